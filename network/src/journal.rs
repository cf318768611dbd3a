//! The exchanges of a run, from which archives are written without credentials.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::archive::Exchange;
use crate::message::{Request, Response, Source, parameters};
use crate::words;

/// What each of the two lists may hold. Later exchanges are not kept.
const MOST_BYTES: usize = 64 << 20;
const HIDDEN: &str = "hidden";
/// A shorter credential is hidden only where its name marks it, since it may be a part of any text.
const SHORTEST_SOUGHT: usize = 8;

const CREDENTIALS: &str = "password passwd pwd pass passcode token secret cookie cookies authorization auth jwt apikey \
    accesskey appkey session sessionid sid credential credentials signature sign ticket otp captcha csrf";

/// Whether a field, a parameter or a header of this name lets its holder in.
pub(crate) fn is_credential(name: &str) -> bool {
    let (parts, plain) = (words::split(name), words::plain(name));
    let is_key = parts.last().is_some_and(|last| last == "key")
        && (parts.len() == 1 || words::has(name, "api access app private"));
    is_key
        || parts.last().is_some_and(|last| words::is_among(last, CREDENTIALS))
        || ["token", "password", "secret", "sessionid", "smscode", "verifycode", "verificationcode"]
            .iter()
            .any(|it| plain.contains(it))
}

#[derive(Default)]
struct Exchanges {
    list: Vec<Exchange>,
    bytes: usize,
}

impl Exchanges {
    fn add(&mut self, exchange: Exchange) {
        self.bytes += exchange.url.len() + exchange.sent.len() + exchange.response.body.len();
        self.list.extend((self.bytes <= MOST_BYTES).then_some(exchange));
    }
}

#[derive(Default)]
pub(crate) struct Journal {
    /// The usual answers of the whole run. One that only repeats the last to its request is left out.
    usual: Exchanges,
    last: FxHashMap<u64, u64>,
    /// All that a server has answered since the present script began.
    recent: Exchanges,
    credentials: BTreeSet<String>,
}

impl Journal {
    pub fn add(&mut self, request: &Request, response: &Response, source: Source, is_usual: bool) {
        let is_invented = source == Source::Synthetic;
        let (method, url, sent) = (request.method.clone(), request.url.clone(), request.text().to_owned());
        for (_, value) in request.headers.iter().filter(|(name, _)| is_credential(name)) {
            self.credentials.extend(tokens(value));
        }
        let (asked, given) =
            (words::hash(&format!("{method} {url} {sent}")), xxhash_rust::xxh3::xxh3_64(&response.body));
        let exchange =
            Exchange { method, url, sent, response: response.clone(), is_invented, time_ms: request.time_ms };
        if is_usual && self.last.insert(asked, given) != Some(given) {
            self.usual.add(exchange.clone());
        }
        if matches!(source, Source::Synthetic | Source::Live) {
            self.recent.add(exchange);
        }
    }

    pub fn begin_script(&mut self) {
        self.recent = Exchanges::default();
    }

    /// One of the lists, and whether it is whole.
    pub fn without_credentials(&self, is_recent: bool) -> (Vec<Exchange>, bool) {
        let Exchanges { list, bytes } = if is_recent { &self.recent } else { &self.usual };
        let mut sought = self.credentials.clone();
        let mut hidden: Vec<Exchange> = list.iter().map(|exchange| hide_named(exchange.clone(), &mut sought)).collect();
        let mut sought: Vec<String> = sought.into_iter().filter(|it| it.len() >= SHORTEST_SOUGHT).collect();
        sought.retain(|credential| !crate::synthetic::is_invented(credential));
        sought.sort_by_key(|credential| std::cmp::Reverse(credential.len()));
        let hide = |text: &mut String| {
            let present: Vec<&String> = sought.iter().filter(|it| text.contains(*it)).collect();
            present.into_iter().for_each(|credential| *text = text.replace(credential, HIDDEN));
        };
        for Exchange { url, sent, response, .. } in &mut hidden {
            [url, sent].into_iter().chain(response.headers.iter_mut().map(|header| &mut header.1)).for_each(hide);
            if let Ok(mut text) = String::from_utf8(response.body.clone()) {
                hide(&mut text);
                response.body = text.into_bytes();
            }
        }
        (hidden, *bytes <= MOST_BYTES)
    }
}

/// The values in `Bearer abc` or `id=abc; Path=/`.
fn tokens(header: &str) -> impl Iterator<Item = String> {
    let values = header.split(';').filter_map(|part| {
        let (name, value) = part.trim().split_once(['=', ' ']).unwrap_or(("", part.trim()));
        let is_attribute = words::is_among(&name.to_lowercase(), "path domain expires max-age samesite");
        let is_flag = name.is_empty() && words::is_among(&value.to_lowercase(), "httponly secure partitioned");
        let value = if value.trim_matches('=').is_empty() { part.trim() } else { value };
        (!is_attribute && !is_flag).then_some(value)
    });
    values.map(str::to_owned)
}

/// Hides the values whose names mark them, and adds them to those that are sought everywhere else.
fn hide_named(mut exchange: Exchange, found: &mut BTreeSet<String>) -> Exchange {
    if let Ok(mut url) = url::Url::parse(&exchange.url).map(Box::new)
        && !url.username().is_empty()
    {
        found.extend(url.password().map(str::to_owned));
        let _ = (url.set_username(""), url.set_password(None));
        exchange.url = url.to_string();
    }
    if let Some((path, query)) = exchange.url.split_once('?') {
        exchange.url = format!("{path}?{}", hide_in_text(query, found));
    }
    // A body of several parts may hold anything.
    let is_plain = !parameters("", &exchange.sent).is_empty() && !exchange.sent.starts_with("--");
    exchange.sent = if is_plain { hide_in_text(&exchange.sent, found) } else { String::new() };
    if !exchange.is_invented {
        for (name, value) in &mut exchange.response.headers {
            if name.eq_ignore_ascii_case("set-cookie") {
                found.extend(tokens(value));
                *value = format!("{}={HIDDEN}", value.split('=').next().unwrap_or_default());
            } else if is_credential(name) {
                found.extend(tokens(&std::mem::replace(value, HIDDEN.to_owned())));
            } else if let Some((path, query)) = value.split_once('?') {
                *value = format!("{path}?{}", hide_in_text(query, found));
            }
        }
        if let Ok(text) = str::from_utf8(&exchange.response.body) {
            exchange.response.body = hide_in_text(text, found).into_bytes();
        }
    }
    exchange
}

/// A text of JSON, or of `name=value&…`.
fn hide_in_text(text: &str, found: &mut BTreeSet<String>) -> String {
    if let Ok(mut json) = serde_json::from_str::<Value>(text) {
        return if hide_in_json(&mut json, false, found) { json.to_string() } else { text.to_owned() };
    }
    let pair = |pair: &str| match pair
        .split_once('=')
        .filter(|(name, _)| !name.contains(char::is_whitespace) && is_credential(name))
    {
        Some((name, value)) => {
            found.extend(form_urlencoded::parse(pair.as_bytes()).map(|it| it.1.into_owned()).chain([value.to_owned()]));
            format!("{name}={HIDDEN}")
        }
        None => pair.to_owned(),
    };
    text.split('&').map(pair).collect::<Vec<_>>().join("&")
}

/// Says whether it hid anything.
fn hide_in_json(json: &mut Value, is_marked: bool, found: &mut BTreeSet<String>) -> bool {
    match json {
        // A signed token is known by its form, under whatever name it comes.
        Value::String(text) if (is_marked && !text.is_empty()) || (text.starts_with("eyJ") && text.contains('.')) => {
            found.insert(std::mem::replace(text, HIDDEN.to_owned()));
            true
        }
        Value::Array(items) => items.iter_mut().fold(false, |any, item| hide_in_json(item, is_marked, found) | any),
        Value::Object(fields) => {
            fields.iter_mut().fold(false, |any, (name, value)| hide_in_json(value, is_credential(name), found) | any)
        }
        _ => false,
    }
}
