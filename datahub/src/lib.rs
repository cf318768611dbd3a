//! The vocabulary that all parts of hapscope share, the record of a run, and the folder that stores it.
//!
//! Nothing here knows of devices or of parsing.

mod event;
mod fault;
mod finding;
mod geometry;
mod graph;
mod hash;
mod hub;
mod lesson;
mod network;
mod observation;
mod outline;
mod phrases;
mod privacy;
mod rect_index;
mod reserved;
mod run;
mod screen;
mod secrets;
mod sign;
mod source;
mod step;
mod survey;
mod system_event;
mod test_case;
pub mod ui;

pub use event::{Direction, Event};
pub use fault::{Failure, FailureKind, Fault, FaultKind, Frame, Gap, Rejection, Simulated};
pub use finding::{Advice, Finding, FindingGroup, Level, Mark, Wording};
pub use geometry::{Point, Rect};
pub use graph::{PageGraph, Route, RouteSearch, State, StateId, Transition, Tries};
pub use hash::{StableHasher, stable_hash};
pub use hub::{FaultGroup, Hub};
pub use lesson::{Lesson, PageAction};
pub use network::{Answerer, CarriedAnswer, NetworkCondition, NetworkStart, NetworkState, Request};
pub use observation::{LogLevel, LogLine, Observation, PerformanceSample};
pub use outline::{ActionKey, Outline, steady_label};
pub use phrases::plural;
pub use rect_index::RectIndex;
pub use run::*;
pub use screen::{Component, Screen, ScreenId, SourcePosition, Window};
pub use secrets::Secrets;
pub use sign::{Sign, SignKind};
pub use source::*;
pub use step::{Choice, Decision, Reason, Step, StopReason, Touched};
pub use survey::{DrawnText, Shape, Survey};
pub use system_event::SystemEvent;
pub use test_case::{CaseSummary, TestCase, TestStatus, TestsSummary};

/// Lets serde leave out empty fields, which keeps a long run small.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
