//! HTTP answers from a HAR (HTTP Archive) file that the user recorded.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Har {
    log: Recording,
}

#[derive(Deserialize)]
pub(crate) struct Recording {
    entries: Vec<Exchange>,
}

#[derive(Deserialize)]
struct Exchange {
    request: Request,
    response: Response,
}

#[derive(Deserialize)]
struct Request {
    method: String,
    url: String,
    #[serde(default, rename = "postData")]
    body: Content,
}

#[derive(Deserialize)]
struct Response {
    status: i32,
    #[serde(default)]
    headers: Vec<Header>,
    #[serde(default)]
    content: Content,
}

#[derive(Deserialize, Serialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
}

impl Recording {
    pub(crate) fn parse(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str::<Har>(text).map(|har| har.log)
    }

    /// The closest recorded answer, as JSON. The method and the URL up to its query must agree; then the same query
    /// and the same body are preferred, since those often hold a time or a token.
    pub(crate) fn answer(&self, method: &str, url: &str, body: &str) -> Option<String> {
        let path = |url: &str| url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/').to_owned();
        let Exchange { response, .. } = self
            .entries
            .iter()
            .rev()
            .filter(|Exchange { request, response }| {
                response.status > 0 && request.method.eq_ignore_ascii_case(method) && path(&request.url) == path(url)
            })
            .max_by_key(|Exchange { request, .. }| (request.url == url, request.body.text.as_deref() == Some(body)))?;
        let text = response.content.text.clone().unwrap_or_default();
        let body =
            if response.content.encoding.as_deref() == Some("base64") { text } else { BASE64_STANDARD.encode(text) };
        Some(serde_json::json!({ "status": response.status, "headers": response.headers, "body": body }).to_string())
    }
}
