//! Whether a screen shows anything.

use super::words::{self, mentions};
use super::{Role, Ui};

/// A longer text says more than that something is loading.
const LONGEST_LOADING_TEXT: usize = 30;

impl Ui {
    /// Whether the screen shows nothing: no text, picture, shape, control, or canvas, web or video surface.
    ///
    /// A layout does not say what colour a box has, so a page of coloured boxes that take no taps counts as blank.
    pub fn is_blank(&self) -> bool {
        self.content().next().is_none()
    }

    /// Whether the screen shows a spinner, a progress bar or words such as "Loading…", and nothing else.
    pub fn is_loading(&self) -> bool {
        let says_loading = |index: usize| {
            let text = &self.screen.components[index].text;
            let is_percentage = text.trim().strip_suffix('%').is_some_and(|share| share.trim().parse::<f64>().is_ok());
            is_percentage || (text.chars().count() <= LONGEST_LOADING_TEXT && mentions(text, words::LOADING))
        };
        let is_indicator =
            |index| !self.is_control(index) && (self.role(index) == Role::Progress || says_loading(index));
        !self.is_blank() && self.content().all(is_indicator)
    }

    /// The components that can be seen for themselves. A toast is no part of the page.
    fn content(&self) -> impl Iterator<Item = usize> + '_ {
        let is_in_toast = |index| self.screen.ancestors(index).any(|outer| self.role(outer) == Role::Toast);
        (0..self.roles.len()).filter(move |&index| self.is_content(index) && !is_in_toast(index))
    }

    fn is_content(&self, index: usize) -> bool {
        let node = &self.screen.components[index];
        let is_leaf = self.subtree(index).len() == 1;
        !node.bounds.is_empty()
            && match self.role(index) {
                Role::Toast => false,
                _ if !node.text.trim().is_empty() => true,
                Role::Layout | Role::Scroller | Role::Row | Role::Overlay | Role::Text => {
                    is_leaf && self.is_control(index) && !self.fills_screen(index)
                }
                Role::Other => is_leaf,
                _ => true,
            }
    }
}
