//! What a check reports.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Fault, FaultKind, Frame, Rect, Rejection, SourcePosition, Step, is_default, stable_hash};

/// How much a finding matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    Note,
    #[default]
    Warning,
    Error,
    /// Something that must always hold is broken. It is recorded as a fault, and fails the run.
    Fault,
}

/// A problem that does not end the app.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Finding {
    /// The name of the check that reported it, which the run fills in.
    pub check: String,
    pub level: Level,
    pub message: String,
    #[serde(skip_serializing_if = "is_default")]
    pub location: Option<SourcePosition>,
    #[serde(skip_serializing_if = "is_default")]
    pub mark: Option<Mark>,
}

/// Where a finding is on its screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub area: Rect,
    /// The whole display.
    pub screen: Rect,
}

impl Mark {
    /// Left, top, width and height as shares of the screen's sides. What lies off the screen is marked at its edge.
    pub fn shares(self) -> [f64; 4] {
        let span = |from: i32, to: i32, side: i32| {
            let share = |pixels: i32| (f64::from(pixels) / f64::from(side.max(1)) * 1000.0).round();
            let start = share(from).clamp(0.0, 980.0);
            [start / 1000.0, (share(to).clamp(start + 20.0, 1000.0) - start) / 1000.0]
        };
        let [left, width] = span(self.area.left, self.area.right, self.screen.width());
        let [top, height] = span(self.area.top, self.area.bottom, self.screen.height());
        [left, top, width, height]
    }
}

/// Why the findings of a check matter, and how to mend them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub why: Wording,
    pub fix: Wording,
}

/// A sentence in English and in Chinese.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording {
    pub en: String,
    pub zh: String,
}

impl Advice {
    /// Each pair is English, and then Chinese.
    pub fn new(why: [&str; 2], fix: [&str; 2]) -> Self {
        let [why, fix] = [why, fix].map(|[en, zh]| Wording { en: en.to_owned(), zh: zh.to_owned() });
        Self { why, fix }
    }
}

impl Finding {
    /// A warning with no place in the source.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn at(self, location: impl Into<Option<SourcePosition>>) -> Self {
        Self { location: location.into(), ..self }
    }

    /// Marks an area of a screen that has these bounds.
    pub fn marking(self, area: Rect, screen: Rect) -> Self {
        Self { mark: Some(Mark { area, screen }), ..self }
    }

    pub fn level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Equal for repeats of one problem: those of one check at one line or, with no line, with like messages.
    pub fn cause(&self) -> String {
        let place =
            self.location.as_ref().map_or_else(|| crate::fault::without_values(&self.message), |at| at.to_string());
        format!("{:016x}", stable_hash((&self.check, place)))
    }

    /// The fault that a finding of [`Level::Fault`] is recorded as. Its cause goes by its name.
    pub(crate) fn into_fault(self) -> Fault {
        Fault {
            kind: FaultKind::Invariant,
            name: self.message,
            message: "the invariant does not hold".to_owned(),
            frames: Vec::from_iter(self.location.map(Frame::at)),
            ..Fault::default()
        }
    }
}

impl Rejection {
    /// The name of the check that reports rejections.
    pub const CHECK: &str = "unhandled-rejection";

    pub fn finding(&self) -> Finding {
        Finding { check: Self::CHECK.into(), ..Finding::new(&self.message).at(self.location().cloned()) }
    }
}

/// The repeats of one finding; see [`Finding::cause`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FindingGroup {
    pub cause: String,
    /// The first of them.
    pub finding: Finding,
    /// The numbers of the steps at which it was reported.
    pub steps: Vec<usize>,
}

impl FindingGroup {
    /// The findings of some steps, one entry per cause, in the order in which they were first seen.
    pub fn all(steps: &[Step]) -> Vec<Self> {
        let (mut groups, mut indices) = (Vec::<Self>::new(), rustc_hash::FxHashMap::default());
        for (step, finding) in steps.iter().flat_map(|step| step.findings.iter().map(move |it| (step.number, it))) {
            let index = *indices.entry(finding.cause()).or_insert_with_key(|cause| {
                groups.push(Self { cause: cause.clone(), finding: finding.clone(), steps: Vec::new() });
                groups.len() - 1
            });
            groups[index].steps.push(step);
        }
        groups
    }
}

impl fmt::Display for FindingGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { check, message, location, .. } = &self.finding;
        write!(f, "{check}: {message}")?;
        location.as_ref().map_or(Ok(()), |at| write!(f, " at {at}"))
    }
}
