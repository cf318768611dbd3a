//! Reads what `aa test` prints: Hypium's report, and the notes that `instrument/runtime/tests.ts` adds to it.

mod logs;

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hapscope_datahub::{Frame, SourcePosition, TestCase, TestStatus};
use serde::Deserialize;

pub use self::logs::TestLogs;
use crate::faultlog::frame;

const REPORT: &str = "OHOS_REPORT_";
const NOTE: &str = "HAPSCOPE_TEST: ";
/// A message or a stack is cut after so many lines.
const LONGEST_VALUE: usize = 200;

/// A case that a list of tests declares, and that the filters let through.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Listed {
    /// Its place among all that the list declares.
    pub number: usize,
    /// Nested suites are joined with dots.
    pub suite: String,
    /// The name that its `it` gives.
    pub name: String,
    /// Why it is skipped, if it is an `xit`.
    pub skipped: Option<String>,
    /// The stack at its `it`.
    stack: String,
}

impl Listed {
    /// Where its `it` stands.
    pub fn declared(&self) -> Option<SourcePosition> {
        let places = frames(&self.stack).into_iter().filter_map(|frame| frame.source);
        places.into_iter().find(|at| !at.file.contains("oh_modules/"))
    }
}

/// What `aa test` has to tell, in the order in which it happens.
#[derive(Debug, Clone, PartialEq)]
pub enum TestEvent {
    /// The cases that are about to run.
    Listed(Vec<Listed>),
    /// A suite begins, with its `beforeAll`.
    SuiteBegan(String),
    /// A suite has ended, with what went wrong in its hooks, if anything did.
    SuiteEnded(Option<String>),
    /// A case begins; only its suite and name are known. `setup` are the probes that were hit since the last one.
    Began {
        /// The case.
        case: TestCase,
        /// Probes that belong to no case.
        setup: Vec<u32>,
    },
    /// A case has ended, maybe with a JPEG picture of the app's window.
    Ended(TestCase, Option<Vec<u8>>),
    /// Hypium has given its totals.
    Completed,
    /// The test process has ended, or `aa` has refused, in these words.
    Stopped(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Note {
    Listed(Vec<Listed>),
    /// The milliseconds for which the tests may print nothing.
    Patience(u64),
    Setup(Vec<u32>),
    Ran(Ran),
}

#[derive(Default, Deserialize)]
struct Ran {
    assertions: u32,
    probes: Vec<u32>,
    picture: Option<String>,
}

/// Turns the output into events as it arrives.
#[derive(Default)]
pub(crate) struct Report {
    partial: Vec<u8>,
    /// The `key=value` lines since the last event. A value may go on over further lines.
    fields: Vec<(String, Vec<String>)>,
    opens_suite: bool,
    /// A suite's last lines are known to be its last only when something else comes.
    closes_suite: bool,
    /// The same for a case, whose time follows its code.
    ended: Option<TestCase>,
    note: String,
    setup: Vec<u32>,
    ran: Option<Ran>,
    /// What is neither Hypium's nor ours, such as a refusal.
    other: Vec<String>,
    has_stopped: bool,
    pub patience: Option<Duration>,
}

/// The frames in the project's code and its packages.
fn frames(stack: &str) -> Vec<Frame> {
    let is_foreign = |line: &&str| line.contains("/_hapscope/") || line.contains("(/system/");
    stack.lines().filter(|line| line.trim_start().starts_with("at ") && !is_foreign(line)).map(frame).collect()
}

impl Report {
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<TestEvent> {
        self.partial.extend_from_slice(bytes);
        let whole = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (text, mut events) = (crate::shell::text(self.partial.drain(..whole).collect()), Vec::new());
        text.lines().for_each(|line| self.line(line, &mut events));
        events
    }

    /// Whether `aa` has said that the tests are over, or has refused to start them.
    pub fn has_ended(&self) -> bool {
        self.has_stopped
            || self.other.iter().chain([&crate::shell::text(self.partial.clone())]).any(|it| it.starts_with("error:"))
    }

    /// What is left once the output has ended.
    pub fn finish(&mut self) -> Vec<TestEvent> {
        let mut events = self.feed(b"\n");
        self.close(&mut events);
        if !self.has_stopped {
            events.push(TestEvent::Stopped(self.other.join(" ")));
        }
        events
    }

    fn line(&mut self, line: &str, events: &mut Vec<TestEvent>) {
        if let Some((tag, value)) = line.strip_prefix(REPORT).and_then(|rest| rest.split_once(':')) {
            self.reported(tag, value.strip_prefix(' ').unwrap_or(value), events);
        } else if let Some(piece) = line.strip_prefix(NOTE) {
            self.noted(piece, events);
        } else if let Some(message) = line.strip_prefix("TestFinished-ResultMsg: ") {
            self.close(events);
            self.has_stopped = true;
            events.push(TestEvent::Stopped(message.to_owned()));
        } else if !line.starts_with("TestFinished-") {
            let lines = self.fields.last_mut().map_or(&mut self.other, |(_, lines)| lines);
            lines.extend((lines.len() < LONGEST_VALUE).then(|| line.to_owned()));
        }
    }

    /// A note comes in pieces, since the system cuts a long message. Each but the last starts with `+`.
    fn noted(&mut self, piece: &str, events: &mut Vec<TestEvent>) {
        let Some((mark, text)) = piece.split_at_checked(1) else { return };
        self.note += text;
        if mark == "+" {
            return;
        }
        match serde_json::from_str(&std::mem::take(&mut self.note)) {
            Ok(Note::Listed(cases)) => events.push(TestEvent::Listed(cases)),
            Ok(Note::Patience(ms)) => self.patience = Some(Duration::from_millis(ms)),
            Ok(Note::Setup(probes)) => self.setup = probes,
            Ok(Note::Ran(ran)) => self.ran = Some(ran),
            Err(_) => {}
        }
    }

    fn reported(&mut self, tag: &str, text: &str, events: &mut Vec<TestEvent>) {
        let (key, value) = text.split_once('=').unwrap_or(("", text));
        match (tag, key) {
            ("STATUS", "consuming") => {
                self.ended.iter_mut().for_each(|case| case.ms = value.trim().parse().unwrap_or(0));
                self.close(events);
            }
            ("STATUS", "skipReason") => self.ended.iter_mut().for_each(|case| value.clone_into(&mut case.message)),
            ("STATUS", "suiteconsuming") => (self.closes_suite, self.fields) = (true, Vec::new()),
            ("STATUS", "class") => {
                self.close(events);
                if std::mem::take(&mut self.opens_suite) {
                    events.push(TestEvent::SuiteBegan(value.to_owned()));
                }
                self.fields = vec![(key.to_owned(), vec![value.to_owned()])];
            }
            ("STATUS", _) if self.closes_suite => self.fields.push(("hook".to_owned(), vec![text.to_owned()])),
            ("STATUS", _) => self.fields.push((key.to_owned(), vec![value.to_owned()])),
            ("STATUS_CODE", _) => self.coded(text.trim(), events),
            ("SUM" | "RESULT", _) => {
                self.close(events);
                self.opens_suite = tag == "SUM";
                events.extend((tag == "RESULT").then_some(TestEvent::Completed));
            }
            _ => {}
        }
    }

    fn field(&self, name: &str) -> String {
        let found = self.fields.iter().rfind(|(key, _)| key == name);
        found.map(|(_, lines)| lines.join("\n").trim_end_matches('\n').to_owned()).unwrap_or_default()
    }

    fn coded(&mut self, code: &str, events: &mut Vec<TestEvent>) {
        let case = TestCase { suite: self.field("class"), name: self.field("test"), ..TestCase::default() };
        let status = match code {
            "1" => return events.push(TestEvent::Began { case, setup: std::mem::take(&mut self.setup) }),
            "0" => TestStatus::Passed,
            "-2" => TestStatus::Failed,
            "-3" => TestStatus::Skipped,
            _ => TestStatus::Errored,
        };
        let message = self.field("stream").replacen(&format!("Error in {}, ", case.name), "", 1);
        let message = message.strip_prefix("message: ").unwrap_or(&message).trim().to_owned();
        self.ended = Some(TestCase { status, message, frames: frames(&self.field("stack")), ..case });
        self.fields.clear();
    }

    fn close(&mut self, events: &mut Vec<TestEvent>) {
        if let Some(mut case) = self.ended.take() {
            let ran = self.ran.take();
            case.assertions = ran.as_ref().map(|ran| ran.assertions);
            let Ran { probes, picture, .. } = ran.unwrap_or_default();
            let picture = picture.and_then(|text| BASE64_STANDARD.decode(text).ok());
            events.push(TestEvent::Ended(TestCase { probes, ..case }, picture));
        }
        if std::mem::take(&mut self.closes_suite) {
            events.push(TestEvent::SuiteEnded(Some(self.field("hook")).filter(|error| !error.is_empty())));
            self.fields.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTPUT: &str = "\r\nOHOS_REPORT_SUM: 1\r\nOHOS_REPORT_STATUS: class=购物车\r\n\r\n\
        OHOS_REPORT_STATUS: class=购物车\nOHOS_REPORT_STATUS: stream=\nOHOS_REPORT_STATUS: test=a = b\n\
        OHOS_REPORT_STATUS_CODE: 1\n\nOHOS_REPORT_STATUS: class=购物车\n\
        OHOS_REPORT_STATUS: stack=    at check (oh_modules/hypium/service.js:9:1)\n    at anonymous (src/A.test.ets:7:3)\n\
        HAPSCOPE_TEST: +{\"ran\":{\"assertions\":2,\nHAPSCOPE_TEST: =\"probes\":[4]}}\n\
        OHOS_REPORT_STATUS: stream=Error in a = b, expect one\ntwo equals 3\nOHOS_REPORT_STATUS: test=a = b\n\
        OHOS_REPORT_STATUS_CODE: -2\nOHOS_REPORT_STATUS: consuming=12\n\nOHOS_REPORT_STATUS: class=购物车\n\
        OHOS_REPORT_STATUS: suiteconsuming=12\nOHOS_REPORT_STATUS: x=1, error in afterAll function\n\
        TestFinished-ResultCode: -1\nTestFinished-ResultMsg: App died\nuser test finished.\n";

    fn events(size: usize) -> Vec<TestEvent> {
        let mut report = Report::default();
        let fed = Vec::from_iter(OUTPUT.as_bytes().chunks(size).flat_map(|piece| report.feed(piece)));
        [fed, report.finish()].concat()
    }

    #[test]
    fn a_report_is_read_the_same_however_it_is_cut() {
        let whole = events(OUTPUT.len());
        let [TestEvent::SuiteBegan(suite), TestEvent::Began { .. }, TestEvent::Ended(case, None), rest @ ..] =
            &whole[..]
        else {
            panic!("{whole:#?}")
        };
        assert_eq!((&**suite, &*case.name, &*case.message), ("购物车", "a = b", "expect one\ntwo equals 3"));
        assert_eq!(
            (case.status, case.ms, case.assertions, &case.probes[..]),
            (TestStatus::Failed, 12, Some(2), &[4][..])
        );
        assert_eq!(case.location().unwrap().to_string(), "src/A.test.ets:7");
        let hook = Some("x=1, error in afterAll function".to_owned());
        assert_eq!(rest, [TestEvent::SuiteEnded(hook), TestEvent::Stopped("App died".into())]);
        assert!((1..9).all(|size| events(size) == whole));
    }

    #[test]
    fn a_refusal_is_told_in_the_systems_words() {
        let mut report = Report::default();
        assert_eq!(report.feed(b"error: failed to start user test."), []);
        assert_eq!(report.finish(), [TestEvent::Stopped("error: failed to start user test.".into())]);
    }
}
