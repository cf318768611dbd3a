//! What a screen means: each component's role, label and risk, and the system's prompt.
//!
//! Exploring, replaying and generating all ask here, so they agree on what a button or a prompt is.

mod content;
mod label;
mod other_apps;
mod prompt;
mod risk;
mod role;
#[cfg(test)]
mod tests;
pub mod words;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use self::prompt::Prompt;
pub use self::risk::Risk;
pub use self::role::Role;
use crate::Screen;

/// A screen, with what is worked out about it once. [`Hub::ui`](crate::Hub::ui) has the current one.
///
/// Components are named by their index in [`Screen::components`].
#[derive(Debug, Clone, Default)]
pub struct Ui {
    screen: Arc<Screen>,
    roles: Vec<Role>,
    controls: Vec<bool>,
    /// One past each component's last descendant.
    ends: Vec<usize>,
    prompt: Option<Prompt>,
    risks: OnceLock<Vec<Option<Risk>>>,
}

impl Ui {
    pub fn of(screen: Arc<Screen>) -> Self {
        let roles = screen.components.iter().map(|node| node.role()).collect();
        let mut ends: Vec<usize> = (1..=screen.components.len()).collect();
        for (index, node) in screen.components.iter().enumerate().rev() {
            if let Some(parent) = node.parent.filter(|&parent| parent < index) {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        let controls = (0..screen.components.len()).map(|index| screen.is_control(index)).collect();
        Self { roles, controls, ends, prompt: Prompt::on(&screen), risks: OnceLock::new(), screen }
    }

    pub fn screen(&self) -> &Arc<Screen> {
        &self.screen
    }

    pub fn role(&self, index: usize) -> Role {
        self.roles[index]
    }

    /// What a person would call a component; see [`Screen::label`].
    pub fn label(&self, index: usize) -> &str {
        self.screen.label(index)
    }

    /// The harm that a component's own words or id speak of.
    pub fn risk(&self, index: usize) -> Option<Risk> {
        self.risks.get_or_init(|| (0..self.roles.len()).map(|index| Risk::of_component(self, index)).collect())[index]
    }

    /// The system's request for a permission, if one is showing.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.prompt.as_ref()
    }

    /// A component and all that it holds.
    pub fn subtree(&self, index: usize) -> Range<usize> {
        index..self.ends[index]
    }

    /// See [`Screen::is_control`].
    pub fn is_control(&self, index: usize) -> bool {
        self.controls[index]
    }

    /// Whether a tap on a component is expected to do something.
    pub fn takes_taps(&self, index: usize) -> bool {
        self.screen.components[index].is_reachable() && self.is_control(index)
    }

    /// Whether a component takes up most of what the keyboard leaves of the display.
    pub fn fills_screen(&self, index: usize) -> bool {
        let visible = self.screen.bounds.area() - self.screen.keyboard.map_or(0, |keyboard| keyboard.area());
        self.screen.components[index].bounds.area() / 3 >= visible / 4
    }

    /// The dialog, sheet or menu that holds a component.
    pub fn overlay_of(&self, index: usize) -> Option<usize> {
        self.screen.ancestors(index).find(|&outer| self.roles[outer] == Role::Overlay)
    }
}
