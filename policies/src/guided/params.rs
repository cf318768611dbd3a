//! The numbers that steer `guided`.

use serde::{Deserialize, Serialize};

/// `[guided]`: the parameters of the `guided` and `novelty` policies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuidedParams {
    /// When nothing scores well, the app is restarted after this many steps, since saved data is only read at a start.
    pub restart_after: usize,
    /// After this many its data is cleared too, where that is allowed, so that a first launch is seen again.
    pub clear_after: usize,
}

impl Default for GuidedParams {
    fn default() -> Self {
        Self { restart_after: 120, clear_after: 450 }
    }
}
