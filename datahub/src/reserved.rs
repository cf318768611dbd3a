//! The log lines by which the virtual device tells what a phone's log would not.

use crate::{
    Failure, FailureKind, Fault, FaultKind, Frame, Gap, LogLine, Observation, Rejection, Request, Sign, Simulated,
    SourcePosition,
};

const PREFIX: &str = "Hapscope";

/// The key, in a fault log's header, of each gap or simulated call that led to the fault.
const SUSPECT_KEY: &str = "HapscopeSuspect";
/// What such a name begins with if it is that of a failure which the run caused, and so no ground for suspicion.
const INJECTED: &str = "injected: ";

impl LogLine {
    /// Whether it tells of a gap, a fault or the like, and is no line of the app's.
    pub fn is_reserved(&self) -> bool {
        self.tag.starts_with(PREFIX)
    }

    pub fn is_gap(&self) -> bool {
        self.tag.strip_prefix(PREFIX) == Some("Gap")
    }
}

/// Moves the lines with a reserved tag out of an observation's logs, into its other lists.
pub(crate) fn interpret(seen: &mut Observation) {
    let mut errors: Vec<Fault> = Vec::new();
    for line in seen.logs.extract_if(.., |line| line.is_reserved()) {
        let (text, source) = split_place(&line.message);
        match (&line.tag[PREFIX.len()..], errors.last_mut()) {
            ("Gap", _) => seen.gaps.push(Gap { name: text.to_owned(), source }),
            ("Simulated", _) => seen.simulated.push(Simulated { name: text.to_owned(), source }),
            ("Failure", _) => seen.failures.extend(failure(text, source)),
            ("Request", _) => seen.requests.extend(Request::parse(text, source)),
            ("Sign", _) => seen.signs.extend(Sign::parse(text, source)),
            ("Rejection", _) => {
                let frame = source.map(|at| Frame { raw: format!("at {at}"), source: Some(at), ..Frame::default() });
                seen.rejections.push(Rejection { message: text.to_owned(), frames: frame.into_iter().collect() });
            }
            ("AsyncError", _) => errors.push(async_error(&line.message)),
            ("Suspect", Some(error)) => error.suspect_of.push(line.message),
            ("Frame", Some(error)) => {
                let raw = format!("at {text} ({})", line.message[text.len()..].trim_start_matches(" at "));
                error.log += &format!("    {raw}\n");
                error.frames.push(Frame { function: text.to_owned(), source, raw, library: None });
            }
            _ => {}
        }
    }
    // They came before whatever ended the process.
    seen.faults.splice(..0, errors);
    for fault in &mut seen.faults {
        fault.suspect_of.extend(fault.context.extract_if(.., |(key, _)| key == SUSPECT_KEY).map(|(_, name)| name));
        let injected = fault.suspect_of.extract_if(.., |name| name.starts_with(INJECTED));
        fault.injected.extend(injected.map(|name| name[INJECTED.len()..].to_owned()));
        fault.suspect |= !fault.suspect_of.is_empty();
    }
}

/// Reads `<name>: <message>`.
fn async_error(text: &str) -> Fault {
    let (name, message) = text.split_once(':').unwrap_or((text, ""));
    let (name, message) = (name.to_owned(), message.trim().to_owned());
    let log = format!(
        "A promise was rejected, and nothing handled that.\nError name:{name}\nError message:{message}\nStacktrace:\n"
    );
    Fault { kind: FaultKind::AsyncError, name, message, log, ..Fault::default() }
}

/// Reads `<kind> <name>`.
fn failure(text: &str, source: Option<SourcePosition>) -> Option<Failure> {
    let (kind, name) = text.split_once(' ')?;
    let kinds = [FailureKind::Route, FailureKind::Request, FailureKind::Resource];
    Some(Failure { kind: kinds.into_iter().find(|each| each.name() == kind)?, name: name.to_owned(), source })
}

/// Splits `text at file:line`, which a column may follow. Both the text and the file may hold spaces, and the place may be absent.
fn split_place(message: &str) -> (&str, Option<SourcePosition>) {
    let placed = message.rsplit_once(" at ").and_then(|(text, place)| {
        let (file, last) = numbered(place).filter(|(file, _)| file.contains('/'))?;
        let (file, line, column) = numbered(file).map_or((file, last, 0), |(file, line)| (file, line, last));
        Some((text, Some(SourcePosition { file: file.to_owned(), line, column })))
    });
    placed.unwrap_or((message, None))
}

fn numbered(text: &str) -> Option<(&str, u32)> {
    text.rsplit_once(':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(tag: &str, message: &str) -> LogLine {
        LogLine { tag: tag.into(), message: message.into(), ..LogLine::default() }
    }

    #[test]
    fn a_fault_is_suspect_only_if_the_device_says_so() {
        let logs = vec![
            line("HapscopeGap", "@ohos.nfc.on at entry/A.ets:3"),
            line("HapscopeAsyncError", "TypeError: Cannot read property a of undefined"),
            line("HapscopeFrame", "total at entry/A.ets:7:12"),
            line("HapscopeFrame", "anonymous at entry/B.ets:2:1"),
            line("HapscopeAsyncError", "SyntaxError: bad"),
            line("HapscopeSuspect", "@ohos.nfc.on"),
        ];
        let context = vec![("Pid".into(), "7".into()), (SUSPECT_KEY.into(), "a gap".into())];
        let faults = vec![Fault { context, ..Fault::default() }, Fault { suspect: true, ..Fault::default() }];
        let mut seen = Observation { logs, faults, ..Observation::default() };
        interpret(&mut seen);
        let marks: Vec<_> =
            seen.faults.iter().map(|it| (it.ended_app(), it.suspect, it.suspect_of.join(" "))).collect();
        let mark = |ended, suspect, of: &str| (ended, suspect, of.to_owned());
        let stored_by_an_earlier_release = mark(true, true, "");
        assert_eq!(
            marks,
            [
                mark(false, false, ""),
                mark(false, true, "@ohos.nfc.on"),
                mark(true, true, "a gap"),
                stored_by_an_earlier_release
            ]
        );
        let stack: Vec<_> = seen.faults[0].frames.iter().map(|frame| &*frame.raw).collect();
        assert_eq!(stack, ["at total (entry/A.ets:7:12)", "at anonymous (entry/B.ets:2:1)"]);
        assert_eq!(seen.faults[0].location().map(|at| (at.line, at.column)), Some((7, 12)));
    }

    #[test]
    fn reserved_lines_leave_the_log_for_their_own_lists() {
        let logs = vec![
            line("HapscopeGap", "@ohos.sensor.on at entry/my pages/A.ets:12"),
            line("app", "hello"),
            line("HapscopeRejection", "Error: closed at 10:30"),
            line("HapscopeSimulated", "scanBarcode.startScanForResult at entry/B.ets:3"),
            line("HapscopeFailure", "request GET https://example.com/feed at entry/C.ets:9"),
        ];
        let mut seen = Observation { logs, ..Observation::default() };
        interpret(&mut seen);
        assert_eq!(seen.logs, [line("app", "hello")]);
        assert_eq!(seen.gaps[0].name, "@ohos.sensor.on");
        assert_eq!(seen.gaps[0].source.as_ref().unwrap().to_string(), "entry/my pages/A.ets:12");
        assert_eq!(seen.rejections, [Rejection { message: "Error: closed at 10:30".into(), frames: vec![] }]);
        assert_eq!(seen.simulated[0].name, "scanBarcode.startScanForResult");
        let failure = &seen.failures[0];
        assert_eq!((failure.kind, &*failure.name), (FailureKind::Request, "GET https://example.com/feed"));
    }
}
