//! What a component is called.

use crate::{Component, Screen};

/// A field's caption is looked for among this many components before it.
const CAPTION_DISTANCE: usize = 6;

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
