//! The log lines by which the virtual device tells what a phone's log would not.

use crate::{Failure, FailureKind, Frame, Gap, Observation, Rejection, Simulated, SourcePosition};

const PREFIX: &str = "Hapscope";

/// Moves the lines with a reserved tag out of an observation's logs, into its other lists.
pub(crate) fn interpret(seen: &mut Observation) {
    for line in seen.logs.extract_if(.., |line| line.tag.starts_with(PREFIX)) {
        let (text, source) = split_place(&line.message);
        match &line.tag[PREFIX.len()..] {
            "Gap" => seen.gaps.push(Gap { name: text.to_owned(), source }),
            "Simulated" => seen.simulated.push(Simulated { name: text.to_owned(), source }),
            "Failure" => seen.failures.extend(failure(text, source)),
            "Rejection" => {
                let frame = source.map(|at| Frame { raw: format!("at {at}"), source: Some(at), ..Frame::default() });
                seen.rejections.push(Rejection { message: text.to_owned(), frames: frame.into_iter().collect() });
            }
            _ => {}
        }
    }
}

/// Reads `<kind> <name>`.
fn failure(text: &str, source: Option<SourcePosition>) -> Option<Failure> {
    let (kind, name) = text.split_once(' ')?;
    let kinds = [FailureKind::Route, FailureKind::Request, FailureKind::Resource];
    Some(Failure { kind: kinds.into_iter().find(|each| each.name() == kind)?, name: name.to_owned(), source })
}

/// Splits `text at file:line`. Both the text and the file may hold spaces, and the place may be absent.
fn split_place(message: &str) -> (&str, Option<SourcePosition>) {
    let placed = message.rsplit_once(" at ").and_then(|(text, place)| {
        let (file, line) = place.rsplit_once(':').filter(|(file, _)| file.contains('/'))?;
        Some((text, Some(SourcePosition { file: file.to_owned(), line: line.parse().ok()?, column: 0 })))
    });
    placed.unwrap_or((message, None))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LogLine;

    fn line(tag: &str, message: &str) -> LogLine {
        LogLine { tag: tag.into(), message: message.into(), ..LogLine::default() }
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
