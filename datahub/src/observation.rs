//! What is collected from the device after an event.

use serde::{Deserialize, Serialize};

use crate::{Failure, Fault, Gap, Rejection, Request, Screen, Sign, Simulated, is_default};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    Debug,
    #[default]
    Info,
    Warn,
    Error,
    Fatal,
}

/// One line of the app's hilog.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogLine {
    /// As the device prints it: `07-18 20:29:51.001`.
    pub time: String,
    pub level: LogLevel,
    pub tag: String,
    pub message: String,
}

/// The app's use of the device at one step. What was not measured is `None`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PerformanceSample {
    #[serde(skip_serializing_if = "is_default")]
    pub memory_kb: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub cpu_percent: Option<f64>,
    /// How long the app took to start, on a step that started it.
    #[serde(skip_serializing_if = "is_default")]
    pub launch_ms: Option<u64>,
}

/// Everything seen after one event, filtered to the app under test.
///
/// Secrets are hidden in its serialised form, so no field of it may be skipped there.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Observation {
    pub screen: Screen,
    /// The screen was still changing when the wait for quiet ran out.
    pub restless: bool,
    /// The keyboard that is up is the system's own for passwords.
    pub secure_keyboard: bool,
    /// Probes that the device reported as hit since the last observation. Ones already known do no harm.
    pub probes: Vec<u32>,
    pub faults: Vec<Fault>,
    pub rejections: Vec<Rejection>,
    pub gaps: Vec<Gap>,
    pub simulated: Vec<Simulated>,
    pub failures: Vec<Failure>,
    pub requests: Vec<Request>,
    pub signs: Vec<Sign>,
    pub logs: Vec<LogLine>,
    pub performance: PerformanceSample,
    /// Why the event was not carried out as asked: the device refused it, or typed text read back differently.
    pub trouble: Option<String>,
    pub test: Option<Box<crate::TestCase>>,
}
