//! What a component is called.

use super::Role;
use crate::{Component, Screen};

/// A field's caption is looked for among this many components before it.
const CAPTION_DISTANCE: usize = 6;
/// A caption lies within this many boxes around its component, and within two of its heights or of this many pixels.
const CAPTION_BOXES: usize = 4;
const LEAST_HEIGHT: i32 = 60;
/// A title is shorter than this.
const LONG_TITLE: usize = 24;

impl Component {
    /// What the component itself says. A field goes by its hint, since its text is whatever was typed.
    pub fn words(&self) -> &str {
        let text = if self.is_editable() { self.hint.trim() } else { self.text.trim() };
        if text.is_empty() { self.description.trim() } else { text }
    }
}

impl Screen {
    /// The words of a component and of all that it holds, in order.
    pub fn words_in(&self, index: usize) -> impl Iterator<Item = &str> {
        let rest = self.components.get(index..).unwrap_or_default().iter().enumerate();
        let inside = rest.take_while(move |(at, node)| *at == 0 || node.parent.is_some_and(|parent| parent >= index));
        inside.map(|(_, node)| node.words()).filter(|words| !words.is_empty())
    }

    /// What a person would call a component: its own [words](Component::words), or else the first inside it.
    pub fn label(&self, index: usize) -> &str {
        self.words_in(index).next().unwrap_or_default()
    }

    /// All that a component and its descendants say, with a description as well as a text where one has both.
    pub fn texts_in(&self, index: usize) -> impl Iterator<Item = &str> {
        let nodes = self.components[self.subtree(index)].iter();
        let said = nodes.flat_map(|node| [if node.is_editable() { &node.hint } else { &node.text }, &node.description]);
        said.map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    /// The text that labels a component from outside: the nearest in the smallest box that holds one, on the left or
    /// above rather than after it.
    pub fn caption(&self, index: usize) -> Option<&Component> {
        let (own, bounds) = (self.subtree(index), self.components[index].bounds);
        let is_caption = |other: &usize| {
            let node = &self.components[*other];
            !own.contains(other) && !node.is_editable() && node.text.chars().any(char::is_alphabetic)
        };
        let distance = |other: &usize| {
            let text = self.components[*other].bounds;
            let down = (text.top - bounds.bottom).max(bounds.top - text.bottom).max(0);
            (down + if *other > index { bounds.height() / 2 } else { 0 }, other.abs_diff(index))
        };
        self.ancestors(index).take(CAPTION_BOXES).find_map(|outer| {
            let nearest = self.subtree(outer).filter(is_caption).min_by_key(distance)?;
            (distance(&nearest).0 < bounds.height().max(LEAST_HEIGHT) * 2).then(|| &self.components[nearest])
        })
    }

    /// What heads the screen: the first words of its dialog, or else of its page.
    pub fn title(&self) -> Option<&str> {
        let shown = self.components.iter().filter(|it| it.is_reachable() && !it.clickable && it.role() == Role::Text);
        let mut texts = shown.map(|node| node.text.trim());
        texts.find(|text| text.chars().any(char::is_alphabetic) && text.chars().count() < LONG_TITLE)
    }

    /// What names a field, best first: its hint, id and description, and the text just before it.
    pub fn field_names(&self, index: usize) -> [&str; 4] {
        let node = &self.components[index];
        let hint = self.subtree(index).map(|inner| &*self.components[inner].hint).find(|hint| !hint.is_empty());
        let before = self.components[..index].iter().rev().take(CAPTION_DISTANCE);
        let mut texts = before.take_while(|other| !other.is_editable()).map(|other| &*other.text);
        let caption = texts.find(|text| text.chars().any(char::is_alphabetic));
        [hint.unwrap_or_default(), &node.id, &node.description, caption.unwrap_or_default()]
    }
}
