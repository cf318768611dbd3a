//! What the virtual device sees an app do that neither its screen nor its log shows.

use serde::{Deserialize, Serialize};

use crate::{SourcePosition, is_default};

/// What a [`Sign`] tells of, and what its `text` and `count` then are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SignKind {
    /// The app caught an error of the engine's, with this name and message.
    Caught,
    /// A gap or an invented value led to the failure or the rejection at this place.
    Suspect,
    /// A handle was opened, and not closed at once. It is told once for each piece of code in a process.
    Opened,
    /// So many handles of this kind, such as `timers`, are open though what opened them is gone or has opened more.
    Leak,
    /// This function did so much work in one task of the main thread, counted in statements.
    Work,
    /// This function waited for so many milliseconds by reading the clock in a loop.
    BusyWait,
    /// So many rows were built at once.
    Rows,
    /// So many rows were destroyed, and built again as they were.
    Rebuilt,
    /// The preference with this key has been put, and not flushed.
    Unflushed,
    /// The app's abilities were destroyed, and that preference has still not been flushed.
    Unsaved,
    /// A secret of this kind, such as `a password`, was logged.
    Logged,
    /// A secret was sent without encryption: its kind, ` to ` and the host.
    Cleartext,
    /// Personal data was sent: its kind, ` to ` and the host.
    Sent,
    /// A call needed this permission, and had it.
    Permission,
}

/// One thing that the app did. It never holds a secret's value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sign {
    pub kind: SignKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

impl Sign {
    /// Reads `<kind> <count> <text>`.
    pub(crate) fn parse(line: &str, source: Option<SourcePosition>) -> Option<Self> {
        let mut words = line.splitn(3, ' ');
        let (kind, count) = (serde_json::from_value(words.next()?.into()).ok()?, words.next()?.parse().ok()?);
        Some(Self { kind, count, text: words.next().unwrap_or_default().trim().to_owned(), source })
    }
}
