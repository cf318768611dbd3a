//! The state of the network, which a run changes as it does the screen's rotation.

use serde::{Deserialize, Serialize};

use crate::message::{Answer, Failure, Purpose, Request, Response, Source};

/// How long a slow answer takes.
pub(crate) const SLOW_MS: u64 = 5000;

/// What a gateway sends when the server behind it is down.
const ERROR_PAGE: &str = "<html><head><title>TITLE</title></head><body><h1>TITLE</h1></body></html>";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    #[default]
    Normal,
    /// Nothing is invented: only what the user has given answers.
    NoServer,
    Offline,
    Timeout,
    Unauthorized,
    ServerError,
    NotJson,
    Slow,
    /// Invented lists are empty.
    Empty,
    /// Invented answers lack all that their types let them lack.
    Sparse,
    /// Invented answers have a code of failure.
    Refused,
}

/// A condition, and the requests that it holds for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct State {
    pub condition: Condition,
    /// A part of their addresses, in which `*` stands for anything. Without it they are all requests.
    pub url: Option<String>,
    /// Which of the possible values invented answers have. The usual ones are those of 0.
    pub variant: u32,
}

/// Whether a text holds a pattern's parts in their order, as they are written or as an address spells them.
pub(crate) fn holds(text: &str, pattern: &str) -> bool {
    let spelled = |byte: u8| match byte.is_ascii_graphic() && !br#""<>\^`{|}"#.contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    [pattern, &String::from_iter(pattern.bytes().map(spelled))].iter().any(|pattern| {
        pattern.split('*').try_fold(text, |rest, part| Some(&rest[rest.find(part)? + part.len()..])).is_some()
    })
}

impl State {
    /// The state as one request meets it.
    pub(crate) fn of(&self, request: &Request) -> (Condition, u32) {
        let applies = self.url.as_ref().is_none_or(|pattern| holds(&request.url, pattern));
        if applies { (self.condition, self.variant) } else { Default::default() }
    }
}

impl Condition {
    /// The failure that it stands for. None of them depends on the app, so any phone may meet it.
    pub(crate) fn failure(self, request: &Request) -> Option<Answer> {
        let page = |status, title| Ok(Response::new(status, "text/html", ERROR_PAGE.replace("TITLE", title)));
        let is_data = !matches!(request.purpose, Purpose::Picture | Purpose::Socket);
        let outcome = match self {
            Self::Offline => Err(Failure::Unreachable),
            Self::Timeout => Err(Failure::TimedOut),
            Self::ServerError => page(500, "500 Internal Server Error"),
            Self::NotJson if is_data => page(200, "Down for maintenance"),
            Self::Unauthorized if is_data => {
                Ok(Response::json(401, &serde_json::json!({ "code": 401, "message": "Unauthorized" })))
            }
            _ => return None,
        };
        Some(Answer { injected: Some(self), ..Answer::new(Source::Failed, outcome) })
    }
}
