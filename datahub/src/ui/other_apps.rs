//! What a screen shows of other apps. On a person's phone that is private.

use std::ops::Range;
use std::sync::Arc;

use super::Ui;
use crate::{Screen, Window};

/// Parts of the names of the system apps that draw the status and navigation bars.
const BAR_BUNDLES: [&str; 2] = ["sceneboard", "systemui"];
/// A bar takes up less than one in this many parts of the display's height. A notification's banner takes more.
const BARS_PER_DISPLAY: i32 = 8;

/// The parts of a screen that another process draws inside the front app's window, such as a photo picker.
pub(super) fn embedded(screen: &Screen) -> impl Iterator<Item = Range<usize>> + '_ {
    let hosts = screen.components.iter().enumerate().filter(|(_, node)| node.kind.ends_with("UIExtensionComponent"));
    hosts.map(|(index, _)| screen.subtree(index))
}

fn is_bar_or_keyboard(screen: &Screen, window: &Window) -> bool {
    let (bounds, display) = (window.bounds, screen.bounds);
    let is_at_edge = bounds.top <= display.top || bounds.bottom >= display.bottom;
    let is_bar = BAR_BUNDLES.iter().any(|name| window.bundle.contains(name))
        && is_at_edge
        && bounds.height() < display.height() / BARS_PER_DISPLAY;
    is_bar || screen.keyboard.is_some_and(|keyboard| keyboard.intersection(bounds) == bounds)
}

impl Ui {
    /// The components that neither the app with this bundle name nor a permission prompt has made.
    pub fn other_apps(&self, bundle: &str) -> Vec<Range<usize>> {
        let everything = 0..self.screen.components.len();
        let mut parts = if self.screen.bundle == bundle { embedded(&self.screen).collect() } else { vec![everything] };
        parts.retain(|part| self.prompt().is_none_or(|prompt| prompt.components != *part));
        parts
    }

    /// Whether a picture would show only this app, a permission prompt, the system's bars and the keyboard.
    pub fn shows_only(&self, bundle: &str) -> bool {
        let is_known = |window: &Window| window.bundle == bundle || window.bundle == self.screen.bundle;
        self.other_apps(bundle).is_empty()
            && self.screen.windows.iter().all(|window| is_known(window) || is_bar_or_keyboard(&self.screen, window))
    }

    /// The screen with nothing of other apps but their bundle names. What is embedded in this app's window keeps its
    /// components, without their words, so that every index stays the same.
    pub fn without_other_apps(&self, bundle: &str) -> Arc<Screen> {
        let (screen, parts) = (&self.screen, self.other_apps(bundle));
        if parts.is_empty() {
            return screen.clone();
        }
        if screen.bundle != bundle {
            return Arc::new(Screen { bounds: screen.bounds, bundle: screen.bundle.clone(), ..Screen::default() });
        }
        let mut kept = Screen::clone(screen);
        for index in parts.into_iter().flatten() {
            let node = &mut kept.components[index];
            (node.text, node.hint, node.description, node.id) = Default::default();
            if node.kind == "NavDestination" {
                kept.destination = None;
            }
        }
        Arc::new(kept)
    }
}
