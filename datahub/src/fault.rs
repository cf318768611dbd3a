//! What goes wrong in an app, and how occurrences of one cause are recognised.

use serde::{Deserialize, Serialize};

use crate::{SourcePosition, UnparsedFile, is_default, stable_hash};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    #[default]
    ArktsCrash,
    CppCrash,
    Freeze,
    /// A screen broke one of the user's invariants.
    Invariant,
    /// An error of the engine, such as a `TypeError`, rejected a promise that nobody handles. The app goes on.
    AsyncError,
    /// A source file does not parse, so the app cannot be built.
    SyntaxError,
}

impl FaultKind {
    /// The kind's name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::ArktsCrash => "arkts_crash",
            Self::CppCrash => "cpp_crash",
            Self::Freeze => "freeze",
            Self::Invariant => "invariant",
            Self::AsyncError => "async_error",
            Self::SyntaxError => "syntax_error",
        }
    }
}

/// One line of a stack.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// The function or native symbol, without its offset; empty if unknown.
    pub function: String,
    /// For ArkTS code, where it is.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
    /// For native code, the library's path.
    #[serde(skip_serializing_if = "is_default")]
    pub library: Option<String>,
    /// The line as the log has it.
    pub raw: String,
}

/// One crash, freeze or other fault, as its log tells it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fault {
    pub kind: FaultKind,
    /// The error's name, the signal or the freeze's reason: `TypeError`, `SIGSEGV`, `THREAD_BLOCK_6S`.
    pub name: String,
    pub message: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
    /// The log's header: device, build, timestamp and so on.
    pub context: Vec<(String, String)>,
    /// The log's file name on the device.
    pub log_name: String,
    /// The whole log.
    pub log: String,
    /// Whether something that the virtual device lacks or invented led to it.
    pub suspect: bool,
    /// The names of the gaps and simulated calls that led to it. Runs of release 0.1.0 have only `suspect`.
    #[serde(skip_serializing_if = "is_default")]
    pub suspect_of: Vec<String>,
    /// The failures of the network that the run caused and that led to it, such as `timeout GET https://host/feed`.
    #[serde(skip_serializing_if = "is_default")]
    pub injected: Vec<String>,
}

impl Fault {
    /// Whether the app's process ended with it.
    pub fn ended_app(&self) -> bool {
        matches!(self.kind, FaultKind::ArktsCrash | FaultKind::CppCrash | FaultKind::Freeze)
    }

    /// The innermost place in the app's own source, or else in a package that it uses.
    pub fn location(&self) -> Option<&SourcePosition> {
        innermost(&self.frames)
    }

    /// The line that stands for the fault: where a crash was thrown, or the handler that a freeze never returned from.
    pub fn culprit(&self) -> Option<&SourcePosition> {
        match self.kind {
            FaultKind::Freeze => self.frames.iter().rev().find_map(|frame| frame.source.as_ref()),
            _ => self.location(),
        }
    }

    /// Names the cause, so that its occurrences group together whatever their messages, addresses and callers.
    ///
    /// A crash is known by its error's name and its innermost line of source. A freeze is caught at any line of its
    /// loop, so it goes by the outermost function, the handler that never returned. Native stacks go by their top symbols.
    pub fn cause(&self) -> String {
        let symbols = || {
            let native = self.frames.iter().filter_map(|frame| Some((frame.library.as_deref()?, &*frame.function)));
            let named = native.map(|(library, symbol)| (library.rsplit('/').next().unwrap_or(library), symbol));
            let own = named.filter(|(library, _)| !library.starts_with("ld-musl") && !library.starts_with("libc++"));
            own.take(3).map(|(library, symbol)| format!("{library}:{symbol}")).collect::<Vec<_>>().join(" ")
        };
        let place = match (self.kind, self.location()) {
            (FaultKind::Freeze, Some(_)) => self.outermost_function(),
            (FaultKind::ArktsCrash | FaultKind::AsyncError | FaultKind::SyntaxError, Some(location)) => {
                location.to_string()
            }
            _ => symbols(),
        };
        let place = if place.is_empty() { without_values(&self.message) } else { place };
        let name = if self.kind == FaultKind::Freeze { "" } else { &self.name };
        format!("{:016x}", stable_hash((self.kind.name(), name, place)))
    }

    fn outermost_function(&self) -> String {
        let mut placed = self.frames.iter().filter_map(|frame| Some((frame.source.as_ref()?, &frame.function)));
        let Some((at, function)) = placed.next_back() else { return String::new() };
        // A handler that calls out is always caught at its call; one that loops by itself is caught anywhere.
        if placed.next().is_some() { at.to_string() } else { format!("{} {function}", at.file) }
    }
}

impl From<&UnparsedFile> for Fault {
    fn from(unparsed: &UnparsedFile) -> Self {
        let at = SourcePosition { file: unparsed.file.clone(), line: unparsed.line, column: unparsed.column };
        Self {
            kind: FaultKind::SyntaxError,
            name: "SyntaxError".to_owned(),
            message: unparsed.message.clone(),
            frames: vec![Frame::at(at)],
            log: format!("{unparsed}\n"),
            ..Self::default()
        }
    }
}

impl Frame {
    /// A frame of which only the line is known.
    pub fn at(place: SourcePosition) -> Self {
        Self { raw: format!("at {place}"), source: Some(place), ..Self::default() }
    }
}

pub(crate) fn innermost(frames: &[Frame]) -> Option<&SourcePosition> {
    let mut places = frames.iter().flat_map(|frame| &frame.source);
    places.clone().find(|at| !at.file.contains("oh_modules/")).or_else(|| places.next())
}

/// A message without the words that hold digits: counts, ids and addresses.
pub(crate) fn without_values(message: &str) -> String {
    message.split(|c: char| !c.is_ascii_alphanumeric() && c.is_ascii()).fold(String::new(), |kept, word| {
        if word.starts_with("0x") { kept } else { kept + &word.replace(|c: char| c.is_ascii_digit(), "") }
    })
}

/// A promise that the app or the platform rejected on purpose, with nobody listening. It is not a fault.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rejection {
    pub message: String,
    pub frames: Vec<Frame>,
}

impl Rejection {
    /// The innermost place in the app's own source, or else in a package that it uses.
    pub fn location(&self) -> Option<&SourcePosition> {
        innermost(&self.frames)
    }
}

/// A use of something that the virtual device does not model.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gap {
    /// Such as `@ohos.sensor.on`.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

/// A call that the virtual device answered with something invented: a sign-in, a location, a scanned code.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Simulated {
    /// Such as `@ohos.geoLocationManager.getCurrentLocation`.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// A page or a destination that is not registered.
    Route,
    /// A request to a server that failed.
    Request,
    /// A resource that the app does not have.
    Resource,
}

impl FailureKind {
    /// The kind's name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Request => "request",
            Self::Resource => "resource",
        }
    }
}

/// Something that the app asked for and did not get, whether or not it handled the error.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    /// Such as `pages/Main`, `GET https://example.com/feed` or `app.media.logo`. A request's query is left out.
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(kind: FaultKind, message: &str, stack: &[(&str, &str, u32)]) -> Fault {
        let frame = |&(function, file, line): &(&str, &str, u32)| Frame {
            function: function.into(),
            source: Some(SourcePosition { file: file.into(), line, column: 1 }),
            ..Frame::default()
        };
        let frames = stack.iter().map(frame).collect();
        Fault { kind, name: "Error".into(), message: message.into(), frames, ..Fault::default() }
    }

    #[test]
    fn a_crash_is_known_by_its_line_not_its_message_or_caller() {
        let cause = |message, stack| fault(FaultKind::ArktsCrash, message, stack).cause();
        let first = cause("no item 7", &[("total", "Cart.ets", 41), ("pay", "Pay.ets", 9)]);
        assert_eq!(first, cause("no item tea", &[("total", "Cart.ets", 41), ("show", "Cart.ets", 80)]));
        assert_ne!(first, cause("no item 7", &[("total", "Cart.ets", 42), ("pay", "Pay.ets", 9)]));
        assert_eq!(cause("bad read at 0x7fa3, item 12", &[]), cause("bad read at 0x11bc, item 3", &[]));
    }

    #[test]
    fn a_freeze_is_the_same_wherever_its_loop_was_caught() {
        let cause = |stack| fault(FaultKind::Freeze, "", stack).cause();
        assert_eq!(cause(&[("spin", "A.ets", 5)]), cause(&[("spin", "A.ets", 6)]));
        let handler = ("anonymous", "A.ets", 30);
        let (shallow, deep) = ([("spin", "A.ets", 5), handler], [("add", "B.ets", 2), ("spin", "A.ets", 6), handler]);
        assert_eq!(fault(FaultKind::Freeze, "", &shallow).cause(), fault(FaultKind::Freeze, "", &deep).cause());
    }
}
