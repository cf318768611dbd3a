//! What came of a project's own tests. Each case is one step of a run.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fault::innermost;
use crate::{Event, Frame, RunFolder, SourcePosition, Step, is_default};

/// How a case ended, in Hypium's terms.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestStatus {
    Passed,
    /// An assertion did not hold.
    Failed,
    /// It threw, ran out of time or ended the app.
    #[default]
    Errored,
    Skipped,
}

impl TestStatus {
    /// Whether the case failed or errored.
    pub fn is_bad(self) -> bool {
        matches!(self, Self::Failed | Self::Errored)
    }
}

/// One run of one test case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TestCase {
    /// The folder of its list, from the project's root: `entry/src/test`.
    pub list: String,
    /// Nested suites are joined with dots.
    pub suite: String,
    pub name: String,
    pub status: TestStatus,
    /// Why it did not pass.
    #[serde(skip_serializing_if = "is_default")]
    pub message: String,
    /// Where it failed, innermost first.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<Frame>,
    /// Where its `it` stands.
    #[serde(skip_serializing_if = "is_default")]
    pub declared: Option<SourcePosition>,
    /// By the device's clock.
    pub ms: u64,
    /// How many matchers it ran, if that is known.
    pub assertions: Option<u32>,
    /// Every probe that it hit, with its `beforeEach` and `afterEach`.
    #[serde(skip_serializing_if = "is_default")]
    pub probes: Vec<u32>,
}

impl TestCase {
    /// The line at which it failed, or else the one that declares it.
    pub fn location(&self) -> Option<&SourcePosition> {
        innermost(&self.frames).filter(|at| !at.file.contains("oh_modules/")).or(self.declared.as_ref())
    }
}

impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.suite, self.name)
    }
}

/// The `tests` of a summary.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TestsSummary {
    pub total: usize,
    pub passed: usize,
    pub failed: usize,
    pub errored: usize,
    pub skipped: usize,
    /// Those of `passed` that ran no matcher.
    pub without_assertion: usize,
    pub cases: Vec<CaseSummary>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CaseSummary {
    pub list: String,
    pub suite: String,
    pub name: String,
    pub status: TestStatus,
    pub message: Option<String>,
    /// `file:line` of the failure, or else of the `it`.
    pub location: Option<String>,
    pub ms: u64,
    pub assertions: Option<u32>,
    /// What the virtual device lacked while the case or its suite's `beforeAll` ran.
    pub gaps: Vec<String>,
    /// A picture of the app's window after a failure, from the run folder.
    pub screenshot: Option<String>,
    pub step: usize,
}

impl CaseSummary {
    /// As `--filter` takes it.
    pub fn title(&self) -> String {
        format!("{}#{}", self.suite, self.name)
    }
}

impl TestsSummary {
    /// None if no step ran tests.
    pub(crate) fn of(run: &RunFolder) -> Option<Self> {
        let steps = run.steps();
        steps.iter().find(|step| step.runs_tests())?;
        let pictures = std::collections::BTreeMap::from_iter(run.screenshots());
        let screenshot = |number: usize| {
            let path = pictures.get(&number)?;
            Some(path.strip_prefix(run.dir()).ok()?.to_string_lossy().replace('\\', "/"))
        };
        let case = |step: &Step| {
            let case = step.test.as_ref()?;
            let mut gaps = Vec::from_iter(step.gaps.iter().map(|gap| gap.name.clone()));
            gaps.sort();
            gaps.dedup();
            Some(CaseSummary {
                list: case.list.clone(),
                suite: case.suite.clone(),
                name: case.name.clone(),
                status: case.status,
                message: Some(case.message.clone()).filter(|message| !message.is_empty()),
                location: case.location().map(ToString::to_string),
                ms: case.ms,
                assertions: case.assertions,
                gaps,
                screenshot: screenshot(step.number),
                step: step.number,
            })
        };
        let cases = Vec::from_iter(steps.iter().filter_map(case));
        let having = |status| cases.iter().filter(move |case| case.status == status);
        Some(Self {
            total: cases.len(),
            passed: having(TestStatus::Passed).count(),
            failed: having(TestStatus::Failed).count(),
            errored: having(TestStatus::Errored).count(),
            skipped: having(TestStatus::Skipped).count(),
            without_assertion: having(TestStatus::Passed).filter(|case| case.assertions == Some(0)).count(),
            cases,
        })
    }

    /// The cases that failed or errored.
    pub fn bad(&self) -> impl Iterator<Item = &CaseSummary> {
        self.cases.iter().filter(|case| case.status.is_bad())
    }
}

impl Step {
    /// Whether it is a test case, or what a list of tests did outside its cases.
    pub fn runs_tests(&self) -> bool {
        matches!(self.event, Event::Test { .. })
    }
}
