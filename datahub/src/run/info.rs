//! What a run folder says about the run as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Criteria, FAULTS, Proof, RUN_FORMAT};
use crate::{Advice, Fault, SourceMaps, StopReason, is_default};

/// The contents of `hapscope-run.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunInfo {
    pub format: u32,
    /// The version of hapscope that began the run.
    pub hapscope: String,
    /// The bundle name.
    pub app: String,
    /// The abilities that the device lists for the app.
    pub abilities: Vec<String>,
    /// The project's folder as it was named, with `/`. CI formats put it before each file's path.
    pub project: Option<String>,
    pub device: DeviceRecord,
    pub policy: String,
    pub seed: u64,
    /// The command that began the run as it was typed, without the program's name; empty if it had none of its own.
    pub command: Vec<String>,
    /// In a run of release 0.1.0, the arguments of `replay` that follow a script's path and name its app and device.
    #[serde(skip_serializing_if = "is_default")]
    pub replay: Vec<String>,
    /// How the run was set up, with no secret's value. A run of release 0.1.0 has only its command.
    #[serde(skip_serializing_if = "is_default")]
    pub config: Option<serde_json::Value>,
    /// Checksums of the files that the run read, by what they were for.
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: BTreeMap<String, String>,
    /// The names of its checks.
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Vec<String>,
    /// Those of them that cannot run on its device.
    #[serde(skip_serializing_if = "is_default")]
    pub unable_checks: Vec<String>,
    /// By the check's name.
    #[serde(skip_serializing_if = "is_default")]
    pub advice: BTreeMap<String, Advice>,
    /// What shows each finding.
    #[serde(skip_serializing_if = "is_default")]
    pub proofs: Vec<Proof>,
    /// The permissions that the app declares, if the device tells which of them it uses.
    #[serde(skip_serializing_if = "is_default")]
    pub permissions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub criteria: Criteria,
    /// A fault for each source file that does not parse. They belong to no step.
    #[serde(skip_serializing_if = "is_default")]
    pub syntax_errors: Vec<Fault>,
    /// When it began, in RFC 3339.
    pub started: String,
    /// What the user should know: a fallback that was taken, a rule that never matched.
    pub warnings: Vec<String>,
    /// By the fault's number.
    pub repros: BTreeMap<usize, Repro>,
    /// The checksums of the scripts of faults and findings as they were written, by their paths.
    #[serde(skip_serializing_if = "is_default")]
    pub checksums: BTreeMap<String, String>,
    /// For a merged run, the runs that it was made of.
    #[serde(skip_serializing_if = "is_default")]
    pub merged: Vec<MergedRun>,
    /// For a replay, what came of each script.
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<super::ScriptResult>,
    /// None while the run goes on, and after a kill.
    pub ending: Option<Ending>,
}

impl Default for RunInfo {
    fn default() -> Self {
        Self {
            format: RUN_FORMAT,
            hapscope: env!("CARGO_PKG_VERSION").into(),
            app: String::new(),
            abilities: Vec::new(),
            project: None,
            device: DeviceRecord::default(),
            policy: String::new(),
            seed: 0,
            command: Vec::new(),
            replay: Vec::new(),
            config: None,
            inputs: BTreeMap::new(),
            checks: Vec::new(),
            unable_checks: Vec::new(),
            advice: BTreeMap::new(),
            proofs: Vec::new(),
            permissions: None,
            criteria: Criteria::default(),
            syntax_errors: Vec::new(),
            started: String::new(),
            warnings: Vec::new(),
            repros: BTreeMap::new(),
            checksums: BTreeMap::new(),
            merged: Vec::new(),
            scripts: Vec::new(),
            ending: None,
        }
    }
}

impl RunInfo {
    /// Whether `explore` made the run.
    pub fn is_exploration(&self) -> bool {
        self.policy != "replay" && self.merged.is_empty()
    }

    /// Whether the run was stopped from outside. A person ends a run of `manual` with Ctrl-C.
    pub fn was_cut(&self) -> bool {
        match self.ending.as_ref().map(|ending| ending.reason) {
            Some(StopReason::Interrupted) => self.policy != "manual",
            reason => matches!(reason, None | Some(StopReason::DeviceLost | StopReason::PolicyFailed)),
        }
    }

    /// Whether it is an exploration that somebody may still want to finish.
    pub fn can_go_on(&self) -> bool {
        let has_failed = self.ending.as_ref().is_some_and(|ending| ending.reason == StopReason::PolicyFailed);
        self.is_exploration() && self.was_cut() && !has_failed
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DeviceKind {
    /// Ours, whether built in or served.
    Virtual,
    /// A phone or an emulator.
    Real,
    #[default]
    Unknown,
}

/// The device of a run. What it did not tell is `None`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceRecord {
    pub kind: DeviceKind,
    /// Its connect key, as `hdc list targets` shows it.
    pub key: Option<String>,
    pub model: Option<String>,
    pub system: Option<String>,
    pub api_level: Option<u32>,
    /// Such as `1260x2720@3.25`.
    pub screen: Option<String>,
    pub locale: Option<String>,
}

/// How a run ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub reason: StopReason,
    /// The error behind the reason, if there is one.
    #[serde(default)]
    pub detail: Option<String>,
    pub steps: usize,
    /// The loop's wall time.
    pub seconds: f64,
}

/// How well a fault's script reproduces it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Repro {
    pub steps: usize,
    /// How many of the `attempts` to replay it showed the fault.
    pub reproduced: u32,
    pub attempts: u32,
    /// No single step can be left out.
    pub minimal: bool,
    /// The fault was suspect in the run, and the script shows it with nothing invented leading to it.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub cleared: bool,
}

impl Repro {
    /// Where the script of the fault with this number is, from the run folder.
    pub fn path(number: usize) -> String {
        format!("{FAULTS}/{number}/repro.yaml")
    }
}

/// One of the runs inside a merged run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MergedRun {
    pub folder: String,
    pub policy: String,
    pub seed: u64,
    pub first_step: usize,
    pub steps: usize,
    /// It did not come to its end.
    #[serde(skip_serializing_if = "is_default")]
    pub was_cut: bool,
}

/// The app's source, as it was when it ran.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunSource {
    pub maps: SourceMaps,
    /// Each file's original text, by its path.
    pub files: BTreeMap<String, String>,
}
