//! The app's requests, and the state of the network that they meet.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Event, SourcePosition, Step, is_default};

/// What the network does with requests. `docs/network.md` describes each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NetworkCondition {
    #[default]
    Normal,
    NoServer,
    Offline,
    Timeout,
    Unauthorized,
    ServerError,
    NotJson,
    Slow,
    Empty,
    Sparse,
    Refused,
}

impl NetworkCondition {
    pub const ALL: [Self; 11] = {
        use NetworkCondition::*;
        [Normal, NoServer, Offline, Timeout, Unauthorized, ServerError, NotJson, Slow, Empty, Sparse, Refused]
    };

    /// Its name in scripts and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::NoServer => "no-server",
            Self::Offline => "offline",
            Self::Timeout => "timeout",
            Self::Unauthorized => "unauthorized",
            Self::ServerError => "server-error",
            Self::NotJson => "not-json",
            Self::Slow => "slow",
            Self::Empty => "empty",
            Self::Sparse => "sparse",
            Self::Refused => "refused",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|condition| condition.name() == name)
    }
}

/// A condition, and the requests that it holds for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct NetworkState {
    pub condition: NetworkCondition,
    /// A part of their addresses, in which `*` stands for anything. Without it they are all requests.
    #[serde(skip_serializing_if = "is_default")]
    pub url: Option<String>,
    /// Which of the possible values invented answers have. The usual ones are those of 0.
    #[serde(skip_serializing_if = "is_default")]
    pub variant: u32,
}

impl From<NetworkCondition> for NetworkState {
    fn from(condition: NetworkCondition) -> Self {
        Self { condition, ..Self::default() }
    }
}

impl NetworkState {
    /// The state that some steps have left.
    pub fn after(steps: &[Step]) -> Self {
        let set = |step: &Step| if let Event::Network(state) = &step.event { Some(state.clone()) } else { None };
        steps.iter().rev().find_map(set).unwrap_or_default()
    }
}

impl fmt::Display for NetworkState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.condition.name())?;
        if self.variant > 0 {
            write!(f, " (variant {})", self.variant)?;
        }
        self.url.as_ref().map_or(Ok(()), |url| write!(f, " for {url}"))
    }
}

/// Who answered a request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Answerer {
    Recorded,
    Rule,
    Synthetic,
    Live,
    Failed,
}

/// A request that the app made on the virtual device.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    pub method: String,
    /// Without its query.
    pub url: String,
    pub answer: Answerer,
    /// The condition that made it fail, or made it late.
    #[serde(default, skip_serializing_if = "is_default")]
    pub injected: Option<NetworkCondition>,
    /// A component asked for it, to show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_picture: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

impl Request {
    /// Reads `<answer> <condition or -> <data or picture> <method> <url>`.
    pub(crate) fn parse(text: &str, source: Option<SourcePosition>) -> Option<Self> {
        let [answer, injected, kind, method, url] = text.splitn(5, ' ').collect::<Vec<_>>()[..] else { return None };
        let (answer, injected) = (serde_json::from_value(answer.into()).ok()?, NetworkCondition::named(injected));
        Some(Self { method: method.into(), url: url.into(), answer, injected, is_picture: kind == "picture", source })
    }

    /// Its address with `*` for each id or page number in the path, which is the same for all requests of its kind.
    pub fn pattern(&self) -> String {
        let part = |(index, part): (usize, &str)| {
            let (stem, ending) = part.split_at(part.find('.').unwrap_or(part.len()));
            let digits = stem.bytes().filter(u8::is_ascii_digit).count();
            let is_id = digits > 0 && (digits == stem.len() || digits >= 3);
            if index > 2 && is_id { format!("*{ending}") } else { part.to_owned() }
        };
        self.url.split('/').enumerate().map(part).collect::<Vec<_>>().join("/")
    }

    /// Whether the app was given invented data.
    pub fn is_invented(&self) -> bool {
        self.answer == Answerer::Synthetic && !self.is_picture
    }
}

/// An answer that a script carries.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedAnswer {
    pub method: String,
    pub url: String,
    /// The request's body.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sent: String,
    pub status: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: BTreeMap<String, String>,
    #[serde(default)]
    pub body: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub invented: bool,
}

/// How the network is to be as a policy begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct NetworkStart<'a> {
    pub condition: NetworkCondition,
    /// They come before all others.
    pub answers: &'a [CarriedAnswer],
}
