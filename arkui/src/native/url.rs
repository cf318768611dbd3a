//! `__url`: URLs, by the WHATWG's rules.

use rquickjs::Ctx;
use url::{Url, quirks};

use super::{Natives, Text};

/// The parts as JSON, under the names of the properties that give them.
fn parts(url: &Url) -> String {
    serde_json::json!({
        "href": quirks::href(url), "origin": quirks::origin(url), "protocol": quirks::protocol(url),
        "username": quirks::username(url), "password": quirks::password(url), "host": quirks::host(url),
        "hostname": quirks::hostname(url), "port": quirks::port(url), "pathname": quirks::pathname(url),
        "search": quirks::search(url), "hash": quirks::hash(url),
    })
    .to_string()
}

/// A value that does not fit leaves the URL as it was.
fn change(url: &mut Url, part: &str, value: &str) {
    match part {
        "protocol" => _ = quirks::set_protocol(url, value),
        "username" => _ = quirks::set_username(url, value),
        "password" => _ = quirks::set_password(url, value),
        "host" => _ = quirks::set_host(url, value),
        "hostname" => _ = quirks::set_hostname(url, value),
        "port" => _ = quirks::set_port(url, value),
        "pathname" => quirks::set_pathname(url, value),
        "search" => quirks::set_search(url, value),
        "hash" => quirks::set_hash(url, value),
        _ => _ = quirks::set_href(url, value),
    }
}

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__url")?;
    natives.add("parse", |text: Text, base: Option<Text>| {
        let base = base.map(|base| Url::parse(&base.0)).transpose().ok()?;
        Some(parts(&Url::options().base_url(base.as_ref()).parse(&text.0).ok()?))
    })?;
    natives.add("change", |href: Text, part: Text, value: Text| {
        let mut url = Url::parse(&href.0).ok()?;
        change(&mut url, &part.0, &value.0);
        Some(parts(&url))
    })
}
