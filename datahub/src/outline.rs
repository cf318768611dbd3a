//! The structure of a screen without its content: what makes two screens one state, and two events one action.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Event, Screen, stable_hash};

/// Names an event on a component in a way that survives scrolling and changing text. It is only meaningful within a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ActionKey(pub u64);

impl From<ActionKey> for String {
    fn from(key: ActionKey) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for ActionKey {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

impl fmt::Display for ActionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A screen's structure. Each list has one entry per component.
#[derive(Debug, Clone, Default)]
pub struct Outline {
    /// The types from the root down to the component. The rows of a list share their paths.
    paths: Vec<u64>,
    /// Tells a component from the others with its path.
    identities: Vec<u64>,
    /// Whether it lies in something that scrolls, so that it comes and goes without the state changing.
    scrolled: Vec<bool>,
    state: u64,
    keyboard: bool,
}

/// A label without its digits, since clocks, counts and prices change under a component that stays the same.
pub fn steady_label(label: &str) -> String {
    label.chars().filter(|c| !c.is_ascii_digit()).take(32).collect()
}

impl Outline {
    pub fn of(screen: &Screen) -> Self {
        let count = screen.components.len();
        let mut outline =
            Self { paths: Vec::with_capacity(count), keyboard: screen.keyboard.is_some(), ..Self::default() };
        let mut features = Vec::new();
        let mut twins = FxHashMap::<u64, u32>::default();
        let mut in_toast = Vec::with_capacity(count);
        for (index, node) in screen.components.iter().enumerate() {
            let parent = node.parent.filter(|&parent| parent < index);
            let path = stable_hash((parent.map(|parent| outline.paths[parent]), &node.kind));
            // A tab's content, a destination or a dialog is a place of its own, whatever it is nested in.
            let place = node.is_overlay() || matches!(&*node.kind, "TabContent" | "NavDestination");
            let scrolled = !place && parent.is_some_and(|up| outline.scrolled[up] || screen.components[up].scrolls());
            let toast = node.kind == "Toast" || parent.is_some_and(|parent| in_toast[parent]);
            let label = if node.is_editable() { &node.hint } else { &node.text };
            let label =
                if label.is_empty() && (node.clickable || node.long_clickable) { screen.label(index) } else { label };
            let name = stable_hash((path, &node.id, steady_label(label)));
            let twin = twins.entry(name).or_default();
            outline.identities.push(stable_hash((name, *twin)));
            *twin += 1;
            outline.paths.push(path);
            outline.scrolled.push(scrolled);
            in_toast.push(toast);

            let active =
                node.clickable || node.long_clickable || node.checkable || node.is_editable() || node.scrolls();
            if !node.covered && !toast && (place || (active && !scrolled)) {
                features.push(path);
            }
            if node.selected && screen.is_tab(index) {
                let position = screen.components[..index].iter().filter(|other| other.parent == parent).count();
                features.push(stable_hash((path, position)));
            }
        }
        features.sort_unstable();
        features.dedup();
        let page = stable_hash((&screen.ability, &screen.page, screen.destination.as_deref().map(steady_label)));
        outline.state = features.into_iter().fold(page, |state, feature| stable_hash((state, feature)));
        outline
    }

    /// Equal for two screens of one state: the same page, with the same kinds of control outside its scrolling areas.
    /// A ticking label, a longer list or a moved scroll position leaves it alone; a dialog or another tab changes it.
    pub fn state(&self) -> u64 {
        self.state
    }

    /// Equal for components that the same code is likely to have made, such as the rows of a list.
    pub fn family(&self, component: usize) -> u64 {
        self.paths[component]
    }

    /// Tells a component from every other on the screen, by its place in the tree, its id and its label.
    pub fn identity(&self, component: usize) -> u64 {
        self.identities[component]
    }

    /// Whether a component lies in something that scrolls.
    pub fn is_scrolled(&self, component: usize) -> bool {
        self.scrolled[component]
    }

    /// The key of an event aimed at a component of this screen, or at none. Typed text and exact points do not count.
    pub fn action(&self, event: &Event, component: Option<usize>) -> ActionKey {
        let target = component.and_then(|component| self.identities.get(component));
        ActionKey(match event {
            Event::Pinch { from, to, .. } => stable_hash((event.name(), target, from < to)),
            // While the keyboard is up, Back only closes it.
            Event::Back => stable_hash((event.name(), self.keyboard)),
            Event::Wait { .. } => stable_hash(event.name()),
            _ if event.point().is_some() => {
                stable_hash((event.name(), target, event.direction().map(|way| way.name())))
            }
            _ => stable_hash(event.to_string()),
        })
    }
}
