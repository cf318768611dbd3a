//! Requests, and what comes of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Condition;

/// How long a server takes to answer, unless it is slow.
pub(crate) const ROUND_TRIP_MS: u64 = 50;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Request {
    /// In capitals.
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
    #[serde(skip)]
    pub body: Vec<u8>,
    pub purpose: Purpose,
    /// How long the client waits for an answer.
    pub timeout_ms: Option<u64>,
    /// The client is to be given a redirect, and not what that leads to.
    pub keeps_redirects: bool,
    /// The device's clock, in milliseconds since the epoch.
    pub time_ms: i64,
    /// The files and lines of the app's frames, innermost first.
    #[serde(skip)]
    pub stack: Vec<(String, u32)>,
}

/// What the client does with an answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// It hands the app the text.
    #[default]
    Text,
    /// It hands the app what the text holds, if that is JSON.
    Json,
    Stream,
    Bytes,
    Picture,
    /// The body is a message on a web socket, or none as that opens. Each line of the answer is one too.
    Socket,
}

impl Request {
    /// The body; empty if it is not text.
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap_or_default()
    }

    /// The address without its query.
    pub(crate) fn path(&self) -> &str {
        path_of(&self.url)
    }

    pub(crate) fn parameters(&self) -> BTreeMap<String, Value> {
        parameters(&self.url, self.text())
    }
}

/// Whether a text is the name of a method, in any case and with any space around it.
pub(crate) fn is_method(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
}

pub(crate) fn path_of(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/')
}

/// The values in a query and in a body of JSON or of a form, by their names.
pub(crate) fn parameters(url: &str, body: &str) -> BTreeMap<String, Value> {
    fn add(found: &mut BTreeMap<String, Value>, fields: serde_json::Map<String, Value>) {
        for (name, value) in fields {
            match value {
                Value::Object(inner) => add(found, inner),
                value => _ = found.entry(name).or_insert(value),
            }
        }
    }
    let pairs = |text: &str| -> Vec<(String, Value)> {
        form_urlencoded::parse(text.as_bytes()).map(|(name, value)| (name.into_owned(), value.into())).collect()
    };
    let query = url.split('#').next().and_then(|url| url.split_once('?')).unwrap_or_default().1;
    let mut found = BTreeMap::from_iter(pairs(query));
    match serde_json::from_str(body) {
        Ok(Value::Object(fields)) => add(&mut found, fields),
        Err(_) if body.contains('=') => found.extend(pairs(body)),
        _ => {}
    }
    found
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Response {
    pub(crate) fn new(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: vec![("content-type".to_owned(), media_type.to_owned())], body: body.into() }
    }

    pub(crate) fn json(status: u16, body: &Value) -> Self {
        Self::new(status, "application/json; charset=utf-8", body.to_string())
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(each, _)| each.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }
}

/// Why there is no response.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Failure {
    /// Nobody was there to answer it.
    Unanswered,
    /// The host's name was not found, or nothing listens there.
    Unreachable,
    TimedOut,
    TooManyRedirects,
}

/// Who answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Recorded,
    Rule,
    Synthetic,
    Live,
    /// Nobody did, or the request was made to fail.
    Failed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    pub outcome: Result<Response, Failure>,
    pub source: Source,
    /// How long after the request it arrives, by the device's clock.
    pub delay_ms: u64,
    /// The condition that made it fail, or made it late.
    pub injected: Option<Condition>,
}

impl Answer {
    pub(crate) fn new(source: Source, outcome: Result<Response, Failure>) -> Self {
        Self { outcome, source, delay_ms: ROUND_TRIP_MS, injected: None }
    }
}

/// Something that answers requests.
pub(crate) trait Server {
    /// None if the request is not one of its own.
    fn answer(&mut self, request: &Request) -> Option<Answer>;
}
