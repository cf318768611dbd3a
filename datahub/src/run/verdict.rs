//! Whether a run passed, and why not.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Criteria, Floor, Summary};
use crate::{Ratio, SourcePosition, StopReason};

/// What a run says of its app. The later a variant, the graver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The app was tested, and nothing was found that fails it.
    Passed,
    /// The app was not really tested.
    #[default]
    Inconclusive,
    Failed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Passed => "passed",
            Self::Inconclusive => "inconclusive",
            Self::Failed => "failed",
        })
    }
}

/// Something that keeps a run from passing. Its text is an entry of the summary's `reasons`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Objection {
    /// A fault that is neither suspect nor known.
    Fault {
        title: String,
        location: Option<String>,
    },
    Script {
        file: String,
        why: Option<String>,
    },
    /// A test case that failed or errored.
    Test {
        title: String,
        message: Option<String>,
    },
    /// A list of tests did not run to its end.
    TestsCut {
        why: String,
    },
    /// No test case ran.
    NoTests,
    /// The findings of a check that `fail_on` names.
    Findings {
        check: String,
        count: usize,
    },
    Coverage {
        floor: Floor,
        reached: Option<Ratio>,
    },
    /// The run did not come to its end. With no reason, it was killed.
    Cut {
        reason: Option<StopReason>,
    },
    /// Part of the run's folder cannot be read.
    Damaged {
        what: String,
    },
    Untested {
        symptom: Symptom,
        obstacles: Vec<Obstacle>,
    },
}

/// How it shows that an app was not really tested.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Symptom {
    NoPage,
    Blank,
    /// It never got past these pages.
    Stuck {
        pages: String,
    },
    /// It closed itself so many times.
    Relaunching {
        times: usize,
    },
    /// It could not be started again after this step.
    Lost {
        step: usize,
    },
}

/// What stood in the way of an app.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub name: String,
    pub location: Option<SourcePosition>,
}

/// In the order in which they are named: the likeliest cause first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ObstacleKind {
    Crash,
    Route,
    Package,
    Request,
    Rejection,
    Gap,
}

impl Objection {
    /// The verdict of a run that has this objection alone.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Cut { .. } | Self::Damaged { .. } | Self::Untested { .. } => Verdict::Inconclusive,
            Self::TestsCut { .. } | Self::NoTests => Verdict::Inconclusive,
            _ => Verdict::Failed,
        }
    }

    /// What fails a run with this summary.
    pub(super) fn failures(summary: &Summary, criteria: &Criteria) -> Vec<Self> {
        let faults = summary.faults.iter().filter(|fault| fault.fails_run());
        let faults = faults.map(|it| Self::Fault { title: it.title(), location: it.location.clone() });
        // A script that the run's end cut short has not failed.
        let is_cut =
            !matches!(summary.stop_reason, Some(StopReason::Finished | StopReason::Diverged | StopReason::Merged));
        let scripts = summary.scripts.iter().filter(|it| !it.passed && (it.divergence.is_some() || !is_cut));
        let scripts = scripts
            .map(|it| Self::Script { file: it.file.clone(), why: it.divergence.as_ref().map(|at| at.to_string()) });
        let tests = summary.tests.iter().flat_map(|tests| tests.bad());
        let scripts = scripts.chain(tests.map(|it| Self::Test { title: it.title(), message: it.message.clone() }));
        let findings = criteria.fail_on.iter().filter_map(|check| {
            let count = summary.findings.iter().filter(|it| it.check == *check && !it.known).count();
            (count > 0).then(|| Self::Findings { check: check.clone(), count })
        });
        let floors = criteria.fail_under.iter().filter(|floor| !floor.is_met(&summary.coverage));
        let floors = floors.map(|it| Self::Coverage { floor: it.clone(), reached: it.measured(&summary.coverage) });
        faults.chain(scripts).chain(findings).chain(floors).collect()
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault { title, location: Some(at) } => write!(f, "{title} at {at}"),
            Self::Fault { title, .. } => f.write_str(title),
            Self::Script { file, why: Some(why) } => write!(f, "{file} failed at {why}"),
            Self::Script { file, .. } => write!(f, "{file} did not come to its end"),
            Self::Test { title, message: Some(why) } => write!(f, "The test {title} failed: {why}"),
            Self::Test { title, .. } => write!(f, "The test {title} failed"),
            Self::TestsCut { why } => f.write_str(why),
            Self::NoTests => {
                f.write_str("No test ran. A test runs if List.test calls its suite and the filters match it.")
            }
            Self::Findings { check, count } => write!(f, "The check {check} must find nothing, and found {count}"),
            Self::Coverage { floor: Floor { measure, percent }, reached } => match reached {
                Some(reached) => write!(f, "The run covers {reached} of the {measure}, which is under {percent}%"),
                None => write!(f, "The coverage of {measure} must be {percent}%, and was not measured"),
            },
            Self::Cut { reason: Some(reason) } => write!(f, "The run ended early, because {reason}"),
            Self::Cut { reason: None } => f.write_str("The run was killed, or is still going on"),
            Self::Damaged { what } => write!(f, "The run's folder is not whole: {what}"),
            Self::Untested { symptom, obstacles } if obstacles.is_empty() => {
                write!(f, "{symptom} {}", symptom.remedy())
            }
            Self::Untested { symptom, obstacles } => {
                write!(f, "{symptom}")?;
                obstacles.iter().try_for_each(|obstacle| write!(f, " {obstacle}"))
            }
        }
    }
}

impl Symptom {
    /// What to try when the run saw nothing stand in the app's way.
    fn remedy(&self) -> &'static str {
        match self {
            Self::Stuck { .. } => "If it needs a sign-in, give it an [[input]] rule or a --setup script.",
            Self::Lost { .. } => "If it saved something that keeps it closed, clear its data, and avoid that control.",
            _ => "The report's Steps view has its log, which may say why.",
        }
    }
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPage => f.write_str("The app never showed a page."),
            Self::Blank => f.write_str("The app stayed blank."),
            Self::Stuck { pages } => write!(f, "The app never got past {pages}."),
            Self::Relaunching { times } => write!(f, "The app closed by itself soon after it started, {times} times."),
            Self::Lost { step } => write!(f, "The app could not be started again after step {step}."),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, at) = (&self.name, self.location.as_ref().map(|at| format!(" ({at})")).unwrap_or_default());
        match self.kind {
            ObstacleKind::Crash => write!(f, "It failed with {name}{at}; see that fault first."),
            ObstacleKind::Route => {
                write!(f, "The route {name}{at} is not registered; list it in main_pages.json or the route map.")
            }
            ObstacleKind::Package => {
                write!(f, "The package {name}{at} is missing; run `ohpm install`, or write a stand-in for it.")
            }
            ObstacleKind::Request => {
                write!(f, "The request {name}{at} always failed; answer it with a rule, --har or --network synthetic.")
            }
            ObstacleKind::Rejection => write!(f, "Nothing handled {name}{at}; see why that promise was rejected."),
            ObstacleKind::Gap => {
                write!(f, "The virtual device does not model {name}{at}; write a stand-in, or use a phone.")
            }
        }
    }
}
