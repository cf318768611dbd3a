//! What a policy is told when a run starts.

use crate::{GuidedParams, Rules};

/// What a policy needs to know of the run.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where all of the policy's chance comes from.
    pub seed: u64,
    /// What the user has said to type and to avoid.
    pub rules: Rules,
    /// The device is somebody's phone, with settings and accounts that matter.
    pub real_device: bool,
    /// Whether a restart may clear the app's data.
    pub may_clear: bool,
    /// Whether the device's network can be set, and has a server for the app.
    pub has_server: bool,
    /// The parameters of `guided` and `novelty`.
    pub guided: GuidedParams,
}

impl Options {
    /// Options for a device on which nothing matters but the app's data, which is not to be cleared.
    pub fn new(seed: u64, rules: Rules) -> Self {
        Self { seed, rules, ..Self::default() }
    }

    /// Whether controls that delete, send, pay or the like are avoided.
    pub fn avoids_risky(&self) -> bool {
        self.rules.avoid_risky.unwrap_or(self.real_device)
    }

    /// Whether the system's permission prompts may be answered with Allow.
    pub fn grants_permissions(&self) -> bool {
        self.rules.grant_permissions.unwrap_or(!self.real_device)
    }
}
