//! What a policy decides, and the record of what came of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    ActionKey, Event, Failure, Fault, Finding, Gap, LogLine, PerformanceSample, Rect, Rejection, Request, Screen,
    ScreenId, Sign, SignKind, Simulated, SourcePosition, StateId, is_default,
};

/// Why an event won.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reason {
    /// A few words for people, such as `best score` or `going back to state 4`.
    pub summary: String,
    /// What each scoring stage gave the event, weight included.
    #[serde(skip_serializing_if = "is_default")]
    pub scores: Vec<(String, f64)>,
    /// How many candidates were left to choose from.
    #[serde(skip_serializing_if = "is_default")]
    pub candidates: usize,
}

/// An event that a policy chose.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    pub event: Event,
    /// The component that it is aimed at, as an index into the current screen's components.
    pub component: Option<usize>,
    pub reason: Reason,
    /// A person is at the controls, so what goes into a password field becomes a secret.
    pub by_person: bool,
}

impl Choice {
    pub fn new(event: Event, why: impl Into<String>) -> Self {
        Self { event, component: None, reason: Reason { summary: why.into(), ..Reason::default() }, by_person: false }
    }

    pub fn on(self, component: impl Into<Option<usize>>) -> Self {
        Self { component: component.into(), ..self }
    }
}

/// A policy's answer. Waiting and restarting are events too.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    Act(Choice),
    Stop(StopReason),
}

impl From<Choice> for Decision {
    fn from(choice: Choice) -> Self {
        Self::Act(choice)
    }
}

/// Why a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StopReason {
    Steps,
    Time,
    Interrupted,
    /// The policy reached its goal, such as the end of a script.
    Finished,
    /// The policy has nothing left to try.
    Exhausted,
    /// A script could not be followed.
    Diverged,
    /// The app never showed a page.
    NoPage,
    /// The app showed pages, but then could not be started again.
    AppLost,
    DeviceLost,
    PolicyFailed,
    /// It was made of other runs.
    Merged,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Steps => "the step budget was used up",
            Self::Time => "the time was up",
            Self::Interrupted => "it was interrupted",
            Self::Finished => "the policy reached its goal",
            Self::Exhausted => "nothing was left to try",
            Self::Diverged => "the app did not follow the script",
            Self::NoPage => "the app never showed a page",
            Self::AppLost => "the app could not be started again",
            Self::DeviceLost => "the device stopped answering",
            Self::PolicyFailed => "the policy failed",
            Self::Merged => "merged from several runs",
        })
    }
}

/// The component that a step touched, described so that the step can be read without its screen.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Touched {
    /// Its index in the screen before the step.
    pub index: usize,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub label: String,
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    pub bounds: Rect,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

impl Touched {
    pub fn of(screen: &Screen, index: usize) -> Option<Self> {
        let node = screen.components.get(index)?;
        let label = screen.label(index).chars().take(80).collect();
        Some(Self {
            index,
            kind: node.kind.clone(),
            label,
            id: node.id.clone(),
            bounds: node.bounds,
            source: node.source.clone(),
        })
    }
}

impl fmt::Display for Touched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.label, &*self.id) {
            ("", "") => f.write_str(&self.kind),
            ("", id) => write!(f, "{} #{id}", self.kind),
            (label, _) => write!(f, "{} {label:?}", self.kind),
        }
    }
}

/// One event and what came of it: a line of `steps.jsonl`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Counts from 1. The first step launches the app.
    pub number: usize,
    /// Wall time from the start of the run to the end of this step.
    pub elapsed_ms: u64,
    pub event: Event,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Touched>,
    /// Equal for steps that did the same thing to the same component.
    pub action: ActionKey,
    pub reason: Reason,
    /// The state before the event; none while the app was not in front.
    pub from: Option<StateId>,
    /// The state after it; none if the app is not in front.
    pub to: Option<StateId>,
    /// Whether `to` had never been seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_state: bool,
    /// The screen after the event.
    pub screen: ScreenId,
    /// The probes that this step hit for the first time in the run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_probes: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faults: Vec<Fault>,
    /// What the checks found.
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejections: Vec<Rejection>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gaps: Vec<Gap>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub simulated: Vec<Simulated>,
    /// What the app asked for and did not get.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failures: Vec<Failure>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub requests: Vec<Request>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signs: Vec<Sign>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub logs: Vec<LogLine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub performance: PerformanceSample,
    /// The screen was still changing when the wait for quiet ran out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restless: bool,
    /// Why the event was not carried out as asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trouble: Option<String>,
    /// The test case that this step ran.
    #[serde(default, skip_serializing_if = "is_default")]
    pub test: Option<Box<crate::TestCase>>,
}

impl Step {
    /// How many of these steps came after the last that reached a new state or ran new code.
    pub fn idle(steps: &[Self]) -> usize {
        steps.iter().rev().take_while(|step| !step.new_state && step.new_probes.is_empty()).count()
    }

    /// A remark on a run that has been `idle` for long: for 200 steps, and for a third of all its `steps`.
    pub fn idle_remark(idle: usize, steps: usize) -> Option<String> {
        (idle >= 200.max(steps / 3)).then(|| format!("nothing new in the last {idle} steps"))
    }

    /// Whether a crash or a freeze ended the app's process in this step.
    pub fn ended_app(&self) -> bool {
        self.faults.iter().any(Fault::ended_app)
    }

    /// Its signs of one kind.
    pub fn signs(&self, kind: SignKind) -> impl Iterator<Item = &Sign> {
        self.signs.iter().filter(move |sign| sign.kind == kind)
    }

    /// The step in a few words: `click Button "Pay"`.
    pub fn describe(&self) -> String {
        match &self.target {
            Some(target) => format!("{} {target}", self.event),
            None => self.event.to_string(),
        }
    }
}
