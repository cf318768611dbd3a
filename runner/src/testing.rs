//! Running a project's own tests. A case that ends the app costs only itself: the rest run in a new process.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hapscope_datahub::{Choice, Event, Fault, LogLine, Observation, StopReason, TestCase, TestStatus};
use hapscope_executor::{Listed, TestEvent, TestLaunch, TestRemains};
use serde_json::json;

use crate::{Recording, Result, Update};

/// What Hypium throws when a matcher fails. Thrown in a callback, it ends the app.
const FAILED_MATCHER: &str = "AssertException";

/// A list of tests that is installed with the app.
#[derive(Debug, Clone)]
pub struct TestList {
    /// Its folder, from the project's root.
    pub folder: String,
    /// The test module that holds it, and the runner in that which starts it.
    pub module: String,
    pub runner: String,
    /// Whether it shows anything that is worth a picture.
    pub has_window: bool,
}

/// Which cases run, and how.
#[derive(Debug, Clone, Default)]
pub struct TestOptions {
    /// Patterns of `SUITE#CASE`. If there are any, only the cases that match one run.
    pub filters: Vec<String>,
    pub skips: Vec<String>,
    pub timeout: Duration,
    /// Further `-s` arguments.
    pub arguments: Vec<(String, String)>,
    pub takes_pictures: bool,
}

/// A case as one process ran it.
struct Ran {
    case: TestCase,
    /// Its index among the cases that the process began, by which its log is found.
    index: Option<usize>,
    setup: Vec<u32>,
    picture: Option<Vec<u8>>,
    at: Duration,
}

/// What one test process has reported.
#[derive(Default)]
struct Attempt {
    /// The cases that have yet to begin. None until the list has been read.
    pending: Option<Vec<Listed>>,
    /// The numbers of the cases that are dealt with.
    done: BTreeSet<usize>,
    ran: Vec<Ran>,
    begun: usize,
    running: Option<Ran>,
    /// The suite whose `beforeAll` is running.
    opening: Option<String>,
    /// What went wrong in `afterAll` hooks.
    hook_errors: Vec<String>,
    is_complete: bool,
    last_words: String,
}

fn is_within(suite: &str, outer: &str) -> bool {
    suite.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl Attempt {
    fn take(&mut self, event: TestEvent, at: Duration) {
        match event {
            TestEvent::Listed(cases) => {
                self.pending = Some(cases);
                self.settle(at, |listed| Some((TestStatus::Skipped, listed.skipped.clone()?)));
            }
            TestEvent::SuiteBegan(suite) => self.opening = Some(suite),
            TestEvent::SuiteEnded(error) => {
                self.opening = None;
                // An error in `beforeAll` is told again, after the cases that it has failed.
                self.hook_errors.extend(error.filter(|error| error.contains("afterAll")));
            }
            TestEvent::Began { case, setup } => {
                self.running =
                    Some(Ran { case: self.identify(case), index: Some(self.begun), setup, picture: None, at });
                (self.begun, self.opening) = (self.begun + 1, None);
            }
            TestEvent::Ended(case, picture) => {
                let Some(ran) = self.running.take() else { return };
                let case = TestCase { suite: ran.case.suite, declared: ran.case.declared, ..case };
                self.ran.push(Ran { case, picture, at, ..ran });
            }
            TestEvent::Completed => self.is_complete = true,
            TestEvent::Stopped(words) => self.last_words = words,
        }
    }

    /// Finds a case among those that are listed. Names repeat, and Hypium does not always give a suite's whole name.
    fn identify(&mut self, case: TestCase) -> TestCase {
        let pending = self.pending.as_deref().unwrap_or_default();
        let named = || pending.iter().enumerate().filter(|(_, listed)| listed.name == case.name);
        let is_repeat = self.ran.last().is_some_and(|last| last.case.to_string() == case.to_string());
        let is_near = |listed: &Listed| is_within(&listed.suite, &case.suite) || listed.suite.ends_with(&case.suite);
        let exact = named().find(|(_, listed)| listed.suite == case.suite);
        let place = exact.or_else(|| named().find(|(_, listed)| !is_repeat && is_near(listed))).map(|(place, _)| place);
        let Some(listed) = place.zip(self.pending.as_mut()).map(|(place, pending)| pending.remove(place)) else {
            return TestCase {
                declared: self.ran.last().filter(|_| is_repeat).and_then(|it| it.case.declared.clone()),
                ..case
            };
        };
        self.done.insert(listed.number);
        TestCase { declared: listed.declared(), suite: listed.suite, ..case }
    }

    /// Gives a result to each pending case for which `judge` has one, without running it.
    fn settle(&mut self, at: Duration, judge: impl Fn(&Listed) -> Option<(TestStatus, String)>) {
        let Self { pending: Some(pending), done, ran, .. } = self else { return };
        pending.retain(|listed| {
            let Some((status, message)) = judge(listed) else { return true };
            let (suite, name, declared) = (listed.suite.clone(), listed.name.clone(), listed.declared());
            let case = TestCase { suite, name, status, message, declared, ..TestCase::default() };
            done.insert(listed.number);
            ran.push(Ran { case, index: None, setup: Vec::new(), picture: None, at });
            false
        });
    }

    /// Lays the end of the process at the door of what was running. Gives the place of the case that has the fault.
    fn blame(&mut self, fault: Option<&Fault>, at: Duration) -> Option<usize> {
        let why = self.cause(fault);
        if let Some(ran) = self.running.take() {
            let frames = fault.map(|fault| fault.frames.clone()).unwrap_or_default();
            let (status, message) = match fault.filter(|fault| fault.name == FAILED_MATCHER) {
                Some(fault) => (TestStatus::Failed, fault.message.clone()),
                None => (TestStatus::Errored, why),
            };
            self.ran.push(Ran { case: TestCase { status, message, frames, ..ran.case }, at, ..ran });
            return Some(self.ran.len() - 1);
        }
        let (suite, first) = (self.opening.take()?, self.ran.len());
        let error = (TestStatus::Errored, format!("{why}, in beforeAll of {suite}"));
        self.settle(at, |listed| is_within(&listed.suite, &suite).then(|| error.clone()));
        (first < self.ran.len()).then_some(first)
    }

    fn cause(&self, fault: Option<&Fault>) -> String {
        match fault {
            Some(fault) => format!("the app ended with {}", fault.title()),
            None if self.last_words.starts_with("it hung") => self.last_words.clone(),
            None => format!("the test process ended: {}", self.last_words),
        }
    }
}

/// Numbers as runs, each a first and a last, which keeps a command line short.
fn runs_of(numbers: &BTreeSet<usize>) -> Vec<[usize; 2]> {
    let numbers = Vec::from_iter(numbers.iter().copied());
    numbers.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
}

impl Recording {
    /// Runs the lists in turn, and records each case as a step.
    pub fn test(&mut self, lists: &[TestList], options: &TestOptions) -> Result<()> {
        let began = Instant::now();
        for list in lists {
            let mut done = BTreeSet::new();
            while self.failure.is_none() && self.reason == StopReason::Finished {
                if !self.attempt(list, options, &mut done, began)? {
                    break;
                }
            }
        }
        self.elapsed = began.elapsed();
        self.target.observers.update(Update::End);
        self.target.session.take_notes().into_iter().for_each(|note| self.target.warn(note));
        Ok(self.target.session.measurements().map_or(Ok(()), |counts| self.writer.save_measurements(counts))?)
    }

    /// Runs one test process on the cases that are not `done`. Says whether another must follow.
    fn attempt(
        &mut self,
        list: &TestList,
        options: &TestOptions,
        done: &mut BTreeSet<usize>,
        began: Instant,
    ) -> Result<bool> {
        let (is_first, pictures) = (done.is_empty(), options.takes_pictures && list.has_window);
        let orders =
            json!({ "filters": options.filters, "skips": options.skips, "done": runs_of(done), "pictures": pictures });
        // A phone's shell and `aa` pass hexadecimal digits on unchanged.
        let orders = orders.to_string().encode_utf16().map(|unit| format!("{unit:04x}")).collect();
        let own = [("timeout".to_owned(), options.timeout.as_millis().to_string()), ("hapscope".to_owned(), orders)];
        let (module, runner) = (list.module.clone(), list.runner.clone());
        let launch =
            TestLaunch { module, runner, arguments: [&own[..], &options.arguments].concat(), starts_clean: is_first };

        let (mut attempt, mut told) = (Attempt::default(), 0);
        let crate::Target { session, observers, secrets, .. } = &mut self.target;
        let mut tell = |attempt: &mut Attempt, listed: Option<usize>| {
            listed.into_iter().for_each(|count| observers.update(Update::Tests(&list.folder, count)));
            for Ran { case, .. } in &mut attempt.ran[told..] {
                case.list.clone_from(&list.folder);
                secrets.hide(&mut case.message);
                observers.update(Update::Case(case));
            }
            told = attempt.ran.len();
        };
        let mut remains = session.run_tests(&launch, &mut |event| {
            let listed = if let TestEvent::Listed(cases) = &event { is_first.then_some(cases.len()) } else { None };
            attempt.take(event, began.elapsed());
            tell(&mut attempt, listed);
        });
        let (is_cut, fatal) =
            (remains.failure.is_some(), remains.seen.faults.iter().rfind(|it| it.ended_app()).cloned());
        let culprit =
            (!attempt.is_complete && !is_cut).then(|| attempt.blame(fatal.as_ref(), began.elapsed())).flatten();
        tell(&mut attempt, None);

        let has_more = !attempt.is_complete && !is_cut && attempt.pending.as_ref().is_none_or(|it| !it.is_empty());
        let goes_on = has_more && !attempt.done.is_empty();
        let cause = attempt.cause(fatal.as_ref());
        let trouble = match &attempt.pending {
            None if has_more => Some(format!("The tests in {} did not run to their end: {cause}", list.folder)),
            Some(left) if has_more && !goes_on => {
                Some(format!("{} tests in {} did not run: {cause}", left.len(), list.folder))
            }
            _ => None,
        };
        if fatal.is_none() && culprit.is_none() && trouble.is_none() && !attempt.is_complete && !is_cut {
            self.target.warn(format!("{}, between two cases: {cause}", list.folder));
        }
        attempt.hook_errors.iter().for_each(|error| self.target.warn(format!("{}: {error}", list.folder)));
        done.append(&mut attempt.done);
        match remains.failure.take() {
            Some(hapscope_executor::Error::Interrupted) => self.reason = StopReason::Interrupted,
            Some(error) => (self.reason, self.failure) = (StopReason::DeviceLost, Some(error.into())),
            None => {}
        }
        remains.seen.trouble = trouble;
        self.keep(list, attempt, culprit, remains, began.elapsed())?;
        Ok(goes_on)
    }

    /// Records the cases of one process, and then what happened in it outside them.
    fn keep(
        &mut self,
        list: &TestList,
        attempt: Attempt,
        culprit: Option<usize>,
        remains: TestRemains,
        end: Duration,
    ) -> Result<()> {
        let TestRemains { seen: mut rest, logs, .. } = remains;
        rest.logs = [logs.before(attempt.begun), logs.during(attempt.begun)].concat();
        // What a suite's `beforeAll` lacked, each of its cases lacks.
        let (mut suite, mut inherited) = (String::new(), Vec::<LogLine>::new());
        for (place, Ran { case, index, setup, picture, at }) in attempt.ran.into_iter().enumerate() {
            let mut seen = Observation { probes: [&setup[..], &case.probes].concat(), ..Observation::default() };
            if let Some(index) = index {
                seen.logs = logs.before(index);
                if is_within(&case.suite, &suite) && !suite.is_empty() {
                    seen.logs.splice(..0, inherited.iter().filter(|_| case.status.is_bad()).cloned());
                } else {
                    (suite, inherited) =
                        (case.suite.clone(), seen.logs.iter().filter(|it| it.is_gap()).cloned().collect());
                }
                seen.logs.extend(logs.during(index));
            } else if case.status.is_bad() {
                seen.logs.extend(rest.logs.iter().filter(|line| line.is_gap()).cloned());
            }
            if culprit == Some(place) {
                seen.probes.append(&mut rest.probes);
                seen.faults.extend(rest.faults.drain(..).filter(|fault| fault.name != FAILED_MATCHER));
            }
            let (name, test) = (case.to_string(), Some(Box::new(case)));
            let number = self.add_step(name, &list.folder, Observation { test, ..seen }, at)?;
            picture.map_or(Ok(()), |picture| self.writer.save_screenshot(number, &picture))?;
        }
        rest.probes.retain(|&probe| !self.hub.is_covered(probe));
        let has_news =
            !(rest.probes.is_empty() && rest.faults.is_empty()) || rest.logs.iter().any(LogLine::is_reserved);
        if has_news || rest.trouble.is_some() || self.hub.steps().is_empty() {
            self.add_step(list.folder.clone(), "outside any case", rest, end)?;
        }
        Ok(())
    }

    fn add_step(&mut self, name: String, why: &str, seen: Observation, at: Duration) -> Result<usize> {
        let number = self.hub.record(Choice::new(Event::Test { name }, why), seen, at).number;
        self.hub.add_findings(self.running.after_step(&self.hub));
        self.writer.append(&self.hub.steps()[number - 1], self.hub.stored_screen())?;
        Ok(number)
    }
}
