//! Real servers. This is the only way from an app to the host's network, and it leads only to the allowed hosts.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use crate::message::{Answer, Failure, Purpose, Request, Response, Server, Source};

/// The device stands still while it waits, so this is less than the time for which a run waits for the device.
const PATIENCE: Duration = Duration::from_secs(10);
const BODY_BYTES: u64 = 64 << 20;
/// The client sets these itself. With `host` an app could reach another site behind an allowed address.
const OWN_HEADERS: [&str; 5] = ["host", "content-length", "transfer-encoding", "connection", "accept-encoding"];

/// A host that may be reached: `api.example.com`, `*.example.com` or `127.0.0.1:8080`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AllowedHost {
    name: String,
    has_subdomains: bool,
    /// Without one, any will do.
    port: Option<u16>,
}

impl FromStr for AllowedHost {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = text.trim().strip_prefix("*.").unwrap_or(text.trim());
        let (name, port) = match bare.rsplit_once(':').filter(|(_, port)| !port.contains(']')) {
            Some((name, port)) => (name, Some(port.parse().ok())),
            None => (bare, None),
        };
        let name = url::Host::parse(name).ok().filter(|_| !name.contains('*') && port != Some(None));
        let name = name.ok_or("write a host such as api.example.com, *.example.com or 127.0.0.1:8080")?.to_string();
        Ok(Self { name, has_subdomains: bare != text.trim(), port: port.flatten() })
    }
}

impl TryFrom<String> for AllowedHost {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<AllowedHost> for String {
    fn from(AllowedHost { name, has_subdomains, port }: AllowedHost) -> Self {
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}{name}{port}", if has_subdomains { "*." } else { "" })
    }
}

impl AllowedHost {
    fn allows(&self, url: &Url) -> bool {
        let below = url.host_str().and_then(|host| host.strip_suffix(&self.name));
        below.is_some_and(|below| if self.has_subdomains { below.ends_with('.') } else { below.is_empty() })
            && self.port.is_none_or(|port| url.port_or_known_default() == Some(port))
            && matches!(url.scheme(), "http" | "https")
    }
}

pub(crate) struct Live {
    hosts: Vec<AllowedHost>,
    agent: Agent,
}

impl Live {
    /// It follows no redirect by itself, so that each hop is held against the hosts, and it goes through no proxy.
    #[expect(deprecated, reason = "ring is the provider that builds with only a C compiler, on every system")]
    pub fn new(hosts: Vec<AllowedHost>) -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder().tls_config(tls.build()).proxy(None).max_redirects(0);
        let config = config.http_status_as_error(false).allow_non_standard_methods(true).timeout_global(Some(PATIENCE));
        Self { hosts, agent: config.build().into() }
    }

    fn send(&self, request: &Request, url: &Url) -> Result<Response, ureq::Error> {
        let headers = request.headers.iter().filter(|(name, _)| !OWN_HEADERS.contains(&&*name.to_lowercase()));
        let start = ureq::http::Request::builder().method(&*request.method).uri(url.as_str());
        let message = headers.fold(start, |message, (name, value)| message.header(name, value));
        let mut reply =
            match request.body.is_empty() && matches!(&*request.method, "GET" | "HEAD" | "DELETE" | "OPTIONS") {
                true => self.agent.run(message.body(())?)?,
                false => self.agent.run(message.body(&request.body[..])?)?,
            };
        let headers = reply
            .headers()
            .iter()
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned())));
        let (status, headers) = (reply.status().as_u16(), headers.collect());
        Ok(Response { status, headers, body: reply.body_mut().with_config().limit(BODY_BYTES).read_to_vec()? })
    }
}

impl Server for Live {
    /// The address that is checked is the one that is sent: no other parser gets to read the app's spelling of it.
    fn answer(&mut self, request: &Request) -> Option<Answer> {
        let mut url = Url::parse(&request.url).ok().filter(|_| request.purpose != Purpose::Socket)?;
        url.set_fragment(None);
        self.hosts.iter().find(|host| host.allows(&url) && url.username().is_empty() && url.password().is_none())?;
        Some(match self.send(request, &url) {
            Ok(response) => Answer::new(Source::Live, Ok(response)),
            Err(ureq::Error::Timeout(_)) => Answer::new(Source::Failed, Err(Failure::TimedOut)),
            Err(_) => Answer::new(Source::Failed, Err(Failure::Unreachable)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_allows_only_itself() {
        let allows = |host: &str, url: &str| host.parse::<AllowedHost>().unwrap().allows(&url.parse().unwrap());
        assert!(
            allows(" API.Shop.test", "https://api.shop.test:8443/a") && allows("*.shop.test", "http://a.b.shop.test")
        );
        assert!(allows("127.0.0.1:80", "http://127.0.0.1/") && allows("[::1]:81", "http://[::1]:81/"));
        for url in
            ["http://myshop.test", "http://shop.test.other.test", "http://shop.test@other.test", "ftp://shop.test"]
        {
            assert!(!allows("shop.test", url) && !allows("*.shop.test", url), "{url}");
        }
        assert!(!allows("shop.test:81", "http://shop.test/") && !allows("shop.test", "http://a.shop.test"));
        for wrong in ["", "*", "https://shop.test", "shop.test/api", "shop.test:port", "a.*.test"] {
            assert!(wrong.parse::<AllowedHost>().is_err(), "{wrong}");
        }
    }
}
