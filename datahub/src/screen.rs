//! What the device shows: an ability's page, as a tree of components.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Point, Rect, StableHasher, is_default};

/// A place in the app's source. Lines and columns count from 1; a column of 0 is unknown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SourcePosition {
    /// The path from the project's root, with `/`.
    pub file: String,
    pub line: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub column: u32,
}

impl fmt::Display for SourcePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// One node of a screen's tree.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Component {
    /// The ArkUI type, such as `Button`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The parent's index in [`Screen::components`]; a window's root has none.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// A field's placeholder.
    #[serde(skip_serializing_if = "is_default")]
    pub hint: String,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    /// The developer's `.id()`: often empty, and not unique.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// The visible part, cut to the screen and to scrolling ancestors.
    pub bounds: Rect,
    /// Listed by the device, but out of a finger's reach: under a dialog, a prompt or the keyboard.
    #[serde(skip_serializing_if = "is_default")]
    pub covered: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub clickable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub long_clickable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub scrollable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub checkable: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub checked: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub selected: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub focused: bool,
    /// Where the source creates it, if the device tells.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<SourcePosition>,
}

impl Component {
    /// Whether a finger can land on it.
    pub fn is_reachable(&self) -> bool {
        !self.covered && !self.bounds.is_empty()
    }
}

/// A window on the display, the app's or another's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Window {
    pub bundle: String,
    pub bounds: Rect,
}

/// Identifies a screen by its whole content. It is written as 16 hexadecimal digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ScreenId(pub u64);

impl fmt::Display for ScreenId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<ScreenId> for String {
    fn from(id: ScreenId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for ScreenId {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

/// What is in front at one moment.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Screen {
    /// The whole display, as it is turned now.
    pub bounds: Rect,
    /// The bundle in front: the app under test, another app or the launcher.
    pub bundle: String,
    pub ability: String,
    /// The router page, such as `pages/Index`; empty while there is none.
    pub page: String,
    /// What tells the top Navigation destination from the others of its page: its id or title.
    #[serde(skip_serializing_if = "is_default")]
    pub destination: Option<String>,
    /// Where the soft keyboard is, while it is up.
    #[serde(skip_serializing_if = "is_default")]
    pub keyboard: Option<Rect>,
    #[serde(skip_serializing_if = "is_default")]
    pub windows: Vec<Window>,
    /// The trees of the front bundle's windows, flat and in document order: a parent comes before its children, and
    /// what is drawn later comes later. Being flat, a tree of any depth is safe to store and to walk.
    pub components: Vec<Component>,
}

impl Screen {
    pub fn id(&self) -> ScreenId {
        let mut hasher = StableHasher::default();
        self.hash(&mut hasher);
        ScreenId(hasher.finish())
    }

    /// The page as reports name it: `pages/Index`, or `pages/Index#Cart` on a Navigation destination.
    pub fn page_name(&self) -> String {
        match &self.destination {
            Some(destination) => format!("{}#{destination}", self.page),
            None => self.page.clone(),
        }
    }

    /// The indices of a component's ancestors, nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let parent = |&child: &usize| self.components.get(child)?.parent.filter(|&parent| parent < child);
        std::iter::successors(Some(index), parent).skip(1)
    }

    /// The indices of a component and of all that it holds.
    pub fn subtree(&self, index: usize) -> Range<usize> {
        let rest = self.components.get(index + 1..).unwrap_or_default();
        index..index + 1 + rest.iter().take_while(|node| node.parent.is_some_and(|parent| parent >= index)).count()
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.subtree(index).skip(1).filter(move |&child| self.components[child].parent == Some(index))
    }

    /// The topmost reachable component at a point.
    pub fn component_at(&self, point: Point) -> Option<usize> {
        self.components.iter().rposition(|node| node.is_reachable() && node.bounds.contains(point))
    }
}
