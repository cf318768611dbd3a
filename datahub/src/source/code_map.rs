//! From a component on the screen to the code behind it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Event, SourcePosition, is_default};

/// A callback that a UI element was given.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Handler {
    /// The attribute or parameter (`onClick`, `onSubmit`), or for a gesture its kind (`LongPressGesture`).
    pub name: String,
    /// The probe that is hit when it is called.
    #[serde(skip_serializing_if = "is_default")]
    pub probe: Option<u32>,
    /// The probes of its own body and of all that it may call or open, as sorted ranges that do not overlap.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Vec<Range<u32>>,
    /// The names of the [`StaticNode`](crate::StaticNode)s that it may open.
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Vec<String>,
    /// It may leave the page by going back.
    #[serde(skip_serializing_if = "is_default")]
    pub goes_back: bool,
}

impl Handler {
    /// Every probe in [`reach`](Self::reach).
    pub fn probes(&self) -> impl Iterator<Item = u32> + '_ {
        self.reach.iter().cloned().flatten()
    }
}

/// One use of a built-in or custom component in the source.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UiElement {
    /// As the source spells it: `Button`, `CartRow`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Where its name starts.
    pub position: SourcePosition,
    /// How far probes have pushed it to the right in the app that runs, which is what the inspector describes.
    #[serde(skip_serializing_if = "is_default")]
    pub shift: u32,
    /// The struct or global builder that holds it.
    pub owner: String,
    /// The element around it in the same function, as an index into [`CodeMap::elements`].
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    /// The names of the pages and destinations that may show it.
    #[serde(skip_serializing_if = "is_default")]
    pub pages: Vec<String>,
    /// The probe that is hit when it is created.
    #[serde(skip_serializing_if = "is_default")]
    pub probe: Option<u32>,
    /// The texts that it may show, as far as they are constant; a resource gives one for each language.
    #[serde(skip_serializing_if = "is_default")]
    pub texts: Vec<String>,
    /// The placeholders that it may have, likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub placeholders: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<String>,
    /// The member of `InputType` that it is given, such as `Password`.
    #[serde(skip_serializing_if = "is_default")]
    pub input_type: Option<String>,
    /// What hints at its purpose: the names of the resources that it is given (`ic_back`), and of the functions that
    /// its handlers call (`deleteItem`).
    #[serde(skip_serializing_if = "is_default")]
    pub words: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub handlers: Vec<Handler>,
}

/// The constants that one file's code tests values against: likely keys to its forms.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileConstants {
    pub file: String,
    /// The names of the pages and destinations that may run this file's code.
    #[serde(skip_serializing_if = "is_default")]
    pub pages: Vec<String>,
    /// From `===`, `case`, `includes`, `startsWith` and the like, in source order.
    #[serde(skip_serializing_if = "is_default")]
    pub strings: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: Vec<f64>,
    /// Numbers that a `.length` is compared with.
    #[serde(skip_serializing_if = "is_default")]
    pub lengths: Vec<u32>,
    /// Regular expressions, without slashes or flags.
    #[serde(skip_serializing_if = "is_default")]
    pub patterns: Vec<String>,
}

/// The app's UI elements and what they do.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CodeMap {
    /// Sorted by position.
    pub elements: Vec<UiElement>,
    pub constants: Vec<FileConstants>,
    /// The links and the system events that the app reacts to, in the order in which they are best made.
    #[serde(skip_serializing_if = "is_default")]
    pub occasions: Vec<Event>,
}

impl CodeMap {
    /// The element that a component's source position names: the one at that column, or else the line's first.
    pub fn element_at(&self, position: &SourcePosition) -> Option<&UiElement> {
        let wanted = (&position.file, position.line);
        let first = self.elements.partition_point(|element| (&element.position.file, element.position.line) < wanted);
        let mut on_line = self.elements[first..]
            .iter()
            .take_while(|element| (&element.position.file, element.position.line) == wanted);
        on_line
            .clone()
            .find(|element| element.position.column.saturating_add(element.shift) == position.column)
            .or_else(|| on_line.next())
    }

    /// Puts the elements in order again, once their positions have changed.
    pub fn sort_elements(&mut self) {
        let mut numbered: Vec<(usize, UiElement)> =
            std::mem::take(&mut self.elements).into_iter().enumerate().collect();
        numbered.sort_by(|(_, a), (_, b)| a.position.cmp(&b.position));
        let mut new_indices = vec![0; numbered.len()];
        numbered.iter().enumerate().for_each(|(new, (old, _))| new_indices[*old] = new);
        let renumbered =
            |(_, it): (usize, UiElement)| UiElement { parent: it.parent.map(|old| new_indices[old]), ..it };
        self.elements = numbered.into_iter().map(renumbered).collect();
    }

    /// The elements that a page or destination may show.
    pub fn elements_on<'a>(&'a self, page: &'a str) -> impl Iterator<Item = &'a UiElement> {
        self.elements.iter().filter(move |element| element.pages.iter().any(|name| name == page))
    }
}
