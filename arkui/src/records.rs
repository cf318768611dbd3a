//! What a device tells about itself: log lines, faults, installed apps and running processes.

use serde::{Deserialize, Serialize};

/// The clock of a fresh device, in milliseconds since the epoch: Monday 2025-06-16, 10:00 local time.
pub const START_TIME_MS: i64 = 1_750_039_200_000;

/// The fixed time zone, Asia/Shanghai, in minutes east of UTC.
pub const UTC_OFFSET_MINUTES: i32 = 480;

/// How the hilog tags begin that only the device may write: `HapscopeGap`, `HapscopeSimulated`, `HapscopeFailure` and
/// `HapscopeRejection`. Such a line ends in ` at <file>:<line>` if its place is known.
pub const RESERVED_PREFIX: &str = "Hapscope";

/// The hilog domain of those lines.
pub const RESERVED_DOMAIN: u32 = 0xffff;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogLevel {
    Debug,
    Info,
    Warn,
    Error,
    Fatal,
}

impl LogLevel {
    /// The letter that `hilog` prints.
    pub fn letter(self) -> char {
        match self {
            Self::Debug => 'D',
            Self::Info => 'I',
            Self::Warn => 'W',
            Self::Error => 'E',
            Self::Fatal => 'F',
        }
    }
}

/// One hilog line. `text` holds no line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// Virtual time, in milliseconds since the epoch.
    pub time_ms: i64,
    pub pid: u32,
    /// The bundle name.
    pub process: String,
    pub level: LogLevel,
    /// The app's domain, which `hilog` prints as `A` and five hex digits.
    pub domain: u32,
    pub tag: String,
    pub text: String,
}

impl LogLine {
    pub(crate) fn gap(time_ms: i64, pid: u32, process: &str, text: String) -> Self {
        let (process, tag) = (process.to_owned(), format!("{RESERVED_PREFIX}Gap"));
        Self { time_ms, pid, process, level: LogLevel::Warn, domain: RESERVED_DOMAIN, tag, text }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// An uncaught exception, running out of memory included.
    Crash,
    /// Too much work without yielding.
    Freeze,
    /// An error of the engine rejected a promise that nobody handles. The process goes on.
    AsyncError,
}

/// One frame of the app's own code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// `anonymous` for a function with no name.
    pub function: String,
    /// Relative to the project, with forward slashes.
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// What went wrong in a process.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub time_ms: i64,
    pub bundle: String,
    pub pid: u32,
    pub foreground: bool,
    /// The error's name, such as `TypeError`; `THREAD_BLOCK_6S` for a freeze.
    pub name: String,
    pub message: String,
    /// The `code` of a `BusinessError`.
    pub code: Option<String>,
    /// Innermost first.
    pub stack: Vec<Frame>,
    /// The gaps and simulated calls that led to it, by the names that the log gives them.
    pub suspect_of: Vec<String>,
}

/// An installed app.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AppInfo {
    pub bundle: String,
    pub version_code: u64,
    pub version_name: String,
    pub uid: u32,
    /// What the modules request, such as `ohos.permission.INTERNET`.
    pub permissions: Vec<String>,
    /// The entry module first.
    pub modules: Vec<ModuleInfo>,
}

impl AppInfo {
    /// Whether it may send requests at all.
    pub fn uses_network(&self) -> bool {
        self.permissions.iter().any(|name| name == "ohos.permission.INTERNET")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ModuleInfo {
    pub name: String,
    /// `entry`, `feature`, `har` or `shared`.
    pub kind: String,
    pub main_ability: Option<String>,
    pub abilities: Vec<AbilityInfo>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AbilityInfo {
    pub name: String,
    pub exported: bool,
    /// Whether its skills put it on the home screen.
    pub launcher: bool,
}

/// A running app.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProcessInfo {
    pub bundle: String,
    pub pid: u32,
    pub uid: u32,
    pub abilities: Vec<RunningAbility>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct RunningAbility {
    /// The `AbilityRecord ID` of `aa dump`.
    pub id: u32,
    pub name: String,
    pub module: String,
    pub foreground: bool,
}

/// A request to start an ability.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Want {
    #[serde(rename = "bundleName")]
    pub bundle: String,
    /// Empty for the entry module's main ability.
    #[serde(rename = "abilityName")]
    pub ability: String,
    #[serde(rename = "moduleName")]
    pub module: Option<String>,
    pub uri: Option<String>,
    pub action: Option<String>,
    pub parameters: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TouchPhase {
    Down,
    Move,
    Up,
    Cancel,
}

/// One finger's change, in screen pixels. It takes no time: advance the clock between two of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Touch {
    pub phase: TouchPhase,
    pub finger: u32,
    pub x: f32,
    pub y: f32,
}
