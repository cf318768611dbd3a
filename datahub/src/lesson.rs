//! What the devices of one run tell each other while they explore.

use crate::{ActionKey, stable_hash};

/// An action on one page, by a name that is the same on every device.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PageAction(u64);

impl PageAction {
    pub fn new(page: &str, destination: Option<&str>, action: ActionKey) -> Self {
        Self(stable_hash((page, destination, action)))
    }
}

/// What one step on another device has shown.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Lesson {
    /// What was tried; none if the app was not in front.
    pub action: Option<PageAction>,
    /// Whether it led to another state.
    pub has_moved_on: bool,
    /// The probes that no device had been known to hit.
    pub probes: Vec<u32>,
}
