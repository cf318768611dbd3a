//! The system's requests for a permission.

use std::ops::Range;

use super::Role;
use super::other_apps::embedded;
use super::words::{self, mentions};
use crate::Screen;

/// Parts of the names of the system apps that show prompts in windows of their own.
const PROMPTING_BUNDLES: [&str; 2] = ["permissionmanager", "notificationdialog"];
/// A longer text is the question, not an answer.
const LONGEST_ANSWER: usize = 40;

/// A request for a permission. It is the system's, whether it has a window of its own or lies inside the app's.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// The components that it consists of.
    pub components: Range<usize>,
    /// The button that grants the permission.
    pub allow: usize,
    /// The button that refuses it.
    pub refuse: Option<usize>,
}

impl Prompt {
    /// The prompt on a screen, if there is one.
    pub fn on(screen: &Screen) -> Option<Self> {
        let has_own_window = PROMPTING_BUNDLES.iter().any(|name| screen.bundle.contains(name));
        let components = if has_own_window { 0..screen.components.len() } else { embedded(screen).last()? };
        let answers = components.clone().filter(|&index| {
            let node = &screen.components[index];
            let is_button = node.role() == Role::Button || (has_own_window && node.clickable && !node.is_overlay());
            is_button && node.is_reachable() && screen.label(index).chars().count() <= LONGEST_ANSWER
        });
        let refuses = |&index: &usize| mentions(screen.label(index), words::REFUSE);
        let allow = answers.clone().find(|index| mentions(screen.label(*index), words::ALLOW) && !refuses(index))?;
        let refuse = answers.clone().find(refuses);
        Some(Self { components, allow, refuse })
    }
}
