//! The HTTP client, for the model's files and for an endpoint that the user names.

use std::fmt::Display;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

/// A client for one address. A status is never an error by itself.
pub(super) struct Client {
    pub agent: Agent,
    /// The proxy in use, in words, without its password.
    route: Option<String>,
}

impl Client {
    /// Trusts what the system trusts, so that it works behind a company's proxy.
    #[expect(deprecated, reason = "ring is the provider that builds with only a C compiler, on every system")]
    pub fn new(url: &str, patience: Duration, most_redirects: u32) -> Result<Self, String> {
        let proxy = proxy_for(url, &|name| std::env::var(name).ok())?;
        let route =
            proxy.as_ref().map(|(name, it)| format!("the proxy {}:{}, which {name} names", it.host(), it.port()));
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(proxy.map(|(_, proxy)| proxy))
            .http_status_as_error(false)
            .max_redirects(most_redirects)
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_global(Some(patience));
        Ok(Self { agent: config.build().into(), route })
    }

    /// A failure, with the proxy that may be its cause.
    pub fn explain(&self, failure: impl Display) -> String {
        self.route.as_ref().map_or(failure.to_string(), |route| format!("{failure} (through {route})"))
    }
}

/// The proxy for an address and the variable that names it. What is meant for this machine never leaves it.
fn proxy_for(url: &str, variable: &dyn Fn(&str) -> Option<String>) -> Result<Option<(String, Proxy)>, String> {
    let uri: Uri = url.parse().map_err(|cause| format!("it is no web address: {cause}"))?;
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']).trim_end_matches('.').to_lowercase();
    let is_local = |address: IpAddr| address.to_canonical().is_loopback() || address.is_unspecified();
    if host == "localhost" || host.ends_with(".localhost") || host.parse().is_ok_and(is_local) {
        return Ok(None);
    }
    let named = |kind: &str| {
        let names = [format!("{kind}_proxy"), format!("{kind}_proxy").to_uppercase()];
        names.into_iter().find_map(|name| variable(&name).filter(|value| !value.trim().is_empty()).zip(Some(name)))
    };
    let Some((address, name)) = named(uri.scheme_str().unwrap_or("http")).or_else(|| named("all")) else {
        return Ok(None);
    };
    let unusable = |_| format!("{name} is no address of a proxy");
    let given = Proxy::new(address.trim()).map_err(unusable)?;
    let mut proxy = Proxy::builder(given.protocol()).host(given.host()).port(given.port());
    proxy = given.username().into_iter().fold(proxy, |proxy, user| proxy.username(user));
    proxy = given.password().into_iter().fold(proxy, |proxy, password| proxy.password(password));
    let exceptions = named("no").unwrap_or_default().0;
    let proxy =
        exceptions.split(',').fold(proxy, |proxy, host| proxy.no_proxy(host.trim())).build().map_err(unusable)?;
    Ok((!proxy.is_no_proxy(&uri)).then_some((name, proxy)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_proxy_goes_by_the_scheme_and_never_serves_this_machine() {
        let chosen = |url: &str, set: &[(&str, &str)]| {
            let variable = |name: &str| set.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
            proxy_for(url, &variable).map(|proxy| proxy.map(|(_, proxy)| proxy.port()))
        };
        let all =
            [("ALL_PROXY", "socks5://a.test:1"), ("https_proxy", "a.test:2"), ("NO_PROXY", "x.test, inside.test")];
        assert_eq!(chosen("https://model.test/v1", &all), Ok(Some(2)));
        assert_eq!(chosen("http://model.test/v1", &all), Ok(Some(1)));
        assert_eq!(chosen("http://model.test/v1", &all[1..]), Ok(None));
        for host in ["inside.test", "127.0.0.1:8080", "127.8.0.1", "LocalHost:11434", "[::1]:80", "0.0.0.0"] {
            assert_eq!(chosen(&format!("https://{host}/v1"), &all), Ok(None), "{host}");
        }
        assert!(chosen("http://model.test", &[("HTTP_PROXY", "ftp://a.test")]).unwrap_err().contains("HTTP_PROXY"));
    }
}
