//! Recorded answers, as an HTTP Archive (HAR 1.2) holds them and as a script carries them.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::message::{Answer, Request, Response, Server, Source, is_method, parameters, path_of};

/// One request and its response.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Exchange {
    pub method: String,
    pub url: String,
    pub sent: String,
    pub response: Response,
    pub is_invented: bool,
    pub time_ms: i64,
}

#[derive(Deserialize)]
struct Har {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    request: EntryRequest,
    response: EntryResponse,
    #[serde(default, rename = "_invented")]
    is_invented: bool,
}

#[derive(Deserialize)]
struct EntryRequest {
    method: String,
    url: String,
    #[serde(default, rename = "postData")]
    body: Option<Content>,
}

#[derive(Deserialize)]
struct EntryResponse {
    status: i32,
    #[serde(default)]
    headers: Vec<Header>,
    #[serde(default)]
    content: Content,
    #[serde(default, rename = "redirectURL")]
    redirect: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
    mime_type: Option<String>,
}

impl Entry {
    /// None for a request that was never answered, or that a browser answered from its cache.
    fn exchange(self) -> Result<Option<Exchange>, String> {
        let Self { request, response: EntryResponse { status, headers, content, redirect }, is_invented } = self;
        if !is_method(&request.method) {
            return Err(format!("the request for {} has {:?} as its method", path_of(&request.url), request.method));
        }
        let text = content.text.unwrap_or_default();
        let Some(status) = u16::try_from(status).ok().filter(|&it| it > 0 && !(it == 304 && text.is_empty())) else {
            return Ok(None);
        };
        let body = match content.encoding.as_deref() {
            Some("base64") => BASE64_STANDARD
                .decode(text.replace(|c: char| c.is_ascii_whitespace(), ""))
                .map_err(|cause| format!("the answer to {} is not in Base64: {cause}", path_of(&request.url)))?,
            _ => text.into_bytes(),
        };
        let headers = headers.into_iter().map(|Header { name, value }| (name, value)).collect();
        let mut response = Response { status, headers, body };
        for (name, value) in [("content-type", content.mime_type), ("location", redirect)] {
            let value = value.filter(|value| !value.is_empty() && response.header(name).is_none());
            response.headers.extend(value.map(|value| (name.to_owned(), value)));
        }
        let (method, sent) =
            (request.method.trim().to_uppercase(), request.body.and_then(|it| it.text).unwrap_or_default());
        Ok(Some(Exchange { method, url: request.url, sent, response, is_invented, time_ms: 0 }))
    }
}

/// An address as a browser would write it, so that spelling does not tell two apart.
fn place(url: &str) -> String {
    url::Url::parse(url).map_or_else(|_| path_of(url).to_owned(), |url| path_of(url.as_str()).to_owned())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Carried {
    method: String,
    url: String,
    sent: String,
    status: u16,
    headers: BTreeMap<String, String>,
    body: String,
    invented: bool,
}

struct Recorded {
    exchange: Exchange,
    parameters: BTreeMap<String, Value>,
}

/// Answers that were recorded. Those to one request come in their order, and the last of them stays.
#[derive(Default)]
pub(crate) struct Archive {
    /// By their method and their address without its query.
    recorded: FxHashMap<(String, String), Vec<Recorded>>,
    /// How often each set of equally near entries has answered.
    turns: FxHashMap<(String, String, Vec<usize>), usize>,
}

impl Archive {
    pub fn parse(text: &str) -> Result<Self, String> {
        let har: Har = serde_json::from_str(text).map_err(|cause| format!("not an HTTP Archive: {cause}"))?;
        let exchanges = har.log.entries.into_iter().filter_map(|entry| entry.exchange().transpose());
        exchanges.collect::<Result<_, _>>().map(Self::of)
    }

    pub fn carried(json: &[u8]) -> Result<Self, String> {
        let answers: Vec<Carried> = serde_json::from_slice(json).map_err(|cause| cause.to_string())?;
        let exchange = |Carried { method, url, sent, status, headers, body, invented }| {
            let response = Response { status, headers: Vec::from_iter(headers), body: body.into_bytes() };
            Exchange { method: method.to_uppercase(), url, sent, response, is_invented: invented, time_ms: 0 }
        };
        Ok(Self::of(answers.into_iter().map(exchange).collect()))
    }

    fn of(exchanges: Vec<Exchange>) -> Self {
        let mut archive = Self::default();
        for exchange in exchanges {
            let (key, parameters) =
                ((exchange.method.clone(), place(&exchange.url)), parameters(&exchange.url, &exchange.sent));
            archive.recorded.entry(key).or_default().push(Recorded { exchange, parameters });
        }
        archive
    }

    /// Has each request get its first answer again.
    pub fn rewind(&mut self) {
        self.turns.clear();
    }
}

impl Server for Archive {
    /// A query and a body often hold a time or a token, so the entries that share most of their values are taken.
    fn answer(&mut self, request: &Request) -> Option<Answer> {
        let key = (request.method.clone(), place(&request.url));
        let (recorded, asked) = (self.recorded.get(&key)?, request.parameters());
        let nearness = |Recorded { exchange, parameters }: &Recorded| {
            let shared = parameters.iter().filter(|(name, value)| asked.get(*name) == Some(value)).count();
            let unshared = parameters.keys().filter(|name| !asked.contains_key(*name)).count();
            (shared, std::cmp::Reverse(unshared), exchange.sent == request.text())
        };
        let best = recorded.iter().map(nearness).max()?;
        let nearest: Vec<usize> = (0..recorded.len()).filter(|&index| nearness(&recorded[index]) == best).collect();
        let turn = self.turns.entry((key.0, key.1, nearest.clone())).or_default();
        let Exchange { response, is_invented, .. } = &recorded[nearest[(*turn).min(nearest.len() - 1)]].exchange;
        *turn += 1;
        Some(Answer::new(if *is_invented { Source::Synthetic } else { Source::Recorded }, Ok(response.clone())))
    }
}

/// The JSON of the answers that are text. As the last answer to a request stays, its repeats at the end are left out.
pub(crate) fn carry(exchanges: &[Exchange]) -> String {
    let mut last: FxHashMap<_, (&Response, usize, bool)> = FxHashMap::default();
    let mut is_kept = vec![true; exchanges.len()];
    for (index, Exchange { method, url, sent, response, .. }) in exchanges.iter().enumerate().rev() {
        let (later, at, is_end) = last.entry((method, url, sent)).or_insert((response, index, true));
        *is_end &= *later == response;
        is_kept[*at] &= !*is_end || *at == index;
        *at = if *is_end { index } else { *at };
    }
    let carried = exchanges.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).filter_map(|(exchange, _)| {
        let Exchange { method, url, sent, response: Response { status, headers, body }, is_invented, .. } =
            exchange.clone();
        let (headers, body) = (headers.into_iter().collect(), String::from_utf8(body).ok()?);
        Some(Carried { method, url, sent, status, headers, body, invented: is_invented })
    });
    json!(Vec::from_iter(carried)).to_string()
}

/// The text of an archive. It has no headers of requests, which is where credentials travel.
pub(crate) fn write(exchanges: &[Exchange]) -> String {
    let entry = |Exchange { method, url, sent, response, is_invented, time_ms }: &Exchange| {
        let headers = response.headers.iter().map(|(name, value)| json!({ "name": name, "value": value }));
        let mut content =
            json!({ "size": response.body.len(), "mimeType": response.header("content-type").unwrap_or("") });
        match str::from_utf8(&response.body) {
            Ok(text) => content["text"] = text.into(),
            Err(_) => {
                (content["text"], content["encoding"]) =
                    (BASE64_STANDARD.encode(&response.body).into(), "base64".into())
            }
        }
        let message =
            json!({ "httpVersion": "HTTP/1.1", "cookies": [], "headers": [], "headersSize": -1, "bodySize": -1 });
        let (mut asked, mut answered) = (message.clone(), message);
        (asked["method"], asked["url"], asked["queryString"]) = (json!(method), json!(url), json!([]));
        if !sent.is_empty() {
            let is_json = sent.starts_with(['{', '[']);
            asked["postData"] =
                json!({ "mimeType": if is_json { "application/json" } else { "text/plain" }, "text": sent });
        }
        (answered["status"], answered["statusText"], answered["content"]) =
            (json!(response.status), json!(""), content);
        answered["headers"] = headers.collect();
        answered["redirectURL"] = response.header("location").unwrap_or("").into();
        let mut entry = json!({
            "startedDateTime": jiff::Timestamp::from_millisecond(*time_ms).unwrap_or_default().to_string(),
            "time": 0, "request": asked, "response": answered, "cache": {}, "timings": { "send": 0, "wait": 0, "receive": 0 },
        });
        if *is_invented {
            entry["_invented"] = true.into();
        }
        entry
    };
    let creator = json!({ "name": "hapscope", "version": env!("CARGO_PKG_VERSION") });
    json!({ "log": { "version": "1.2", "creator": creator, "entries": Value::from_iter(exchanges.iter().map(entry)) } })
        .to_string()
}
