//! Values that are typed into the app but never recorded.

mod encodings;
mod finder;
mod passwords;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::finder::Finder;
use crate::{Choice, Component, Event, Observation, Rect, Screen};

/// The fields that name a part of the app or of the record, and never hold what was typed. Every other text is
/// searched, so a new field is safe from the start.
const NAMES: [&str; 11] =
    ["ability", "bundle", "file", "function", "kind", "level", "library", "log_name", "page", "time", "type"];

/// Secret values by the name of the environment variable that holds each. In a record, a value becomes `${NAME}`.
#[derive(Clone, Default)]
pub struct Secrets {
    /// Each placeholder with its value, which is empty if it is not known. Of two values, the first is the one to type.
    values: Vec<(String, String)>,
    finder: Option<Arc<Finder>>,
    watch: passwords::Watch,
}

impl Secrets {
    pub fn insert(&mut self, name: &str, value: &str) {
        self.add(placeholder(name), value);
    }

    fn add(&mut self, placeholder: String, value: &str) {
        let secret = (placeholder, value.to_owned());
        if !value.is_empty() && !self.values.contains(&secret) {
            self.values.push(secret);
            self.index();
        }
    }

    fn index(&mut self) {
        self.finder = Some(Arc::new(Finder::new(&self.values)));
    }

    /// Replaces each secret in a text by its placeholder, even if it is encoded or has been cut off.
    pub fn hide(&self, text: &mut String) {
        if let Some(hidden) = self.hidden(text) {
            *text = hidden;
        }
    }

    /// Hides the secrets in every text of a record, however deep it lies.
    pub fn hide_in<T: Serialize + DeserializeOwned>(&self, record: &mut T) {
        let Some(Ok(mut tree)) = self.finder.as_ref().map(|_| serde_json::to_value(&*record)) else { return };
        let mut changes = Vec::new();
        self.find_changes(&tree, &mut String::new(), &mut changes);
        if changes.is_empty() || apply(&changes, &mut tree.clone(), record) {
            return;
        }
        // A secret is spelled like the variant of some enum, which has to stay.
        for change in changes.chunks(1) {
            let mut changed = tree.clone();
            if apply(change, &mut changed, record) {
                tree = changed;
            }
        }
    }

    /// The names of the variables whose placeholders a text holds.
    pub fn named_in(&self, text: &str) -> Vec<String> {
        let used: BTreeSet<&String> = self.placeholders().filter(|placeholder| text.contains(*placeholder)).collect();
        used.into_iter().map(|placeholder| placeholder.trim_matches(['$', '{', '}']).to_owned()).collect()
    }

    /// Puts the values back, for typing.
    pub fn reveal(&self, text: &str) -> String {
        self.values.iter().fold(text.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
    }

    /// Where a picture of a recorded screen may show a secret. A masked field counts, since it shows its last
    /// character for a moment, and older systems report it as masked while it shows them all.
    pub fn areas_on(&self, screen: &Screen) -> Vec<Rect> {
        let shows = |node: &&Component| {
            let texts = [&node.text, &node.hint];
            self.placeholders().any(|secret| node.is_masked() || texts.iter().any(|text| text.contains(secret)))
        };
        screen.components.iter().filter(shows).map(|node| node.bounds).filter(|area| !area.is_empty()).collect()
    }

    pub(crate) fn conceal(&mut self, choice: &mut Choice, seen: &mut Observation) {
        if choice.by_person {
            self.learn_passwords(&choice.event, seen);
        }
        if let Event::Text { text, .. } = &choice.event {
            self.learn_start(text, &seen.screen);
        }
        self.hide(&mut choice.reason.summary);
        self.hide_in(&mut choice.event);
        self.hide_in(seen);
    }

    /// A field with a length limit takes only the start of a secret, which from then on is hidden too.
    fn learn_start(&mut self, typed: &str, screen: &Screen) {
        let Some((name, _)) = self.values.iter().find(|(_, value)| value == typed) else { return };
        let is_start = |text: &str| text.len() >= finder::SHORTEST_PART && typed.starts_with(text);
        let held = screen.components.iter().find(|node| node.is_editable() && node.focused && is_start(&node.text));
        if let Some(field) = held {
            self.add(name.clone(), &field.text);
        }
    }

    fn placeholders(&self) -> impl Iterator<Item = &String> {
        self.values.iter().map(|(placeholder, _)| placeholder)
    }

    fn hidden(&self, text: &str) -> Option<String> {
        let found = self.finder.as_ref()?.find(text);
        if found.is_empty() {
            return None;
        }
        let (mut hidden, mut copied) = (String::new(), 0);
        for (place, secret) in found {
            hidden += &text[copied.min(place.start)..place.start];
            hidden += &self.values[secret].0;
            copied = place.end;
        }
        Some(hidden + &text[copied..])
    }

    /// Collects the JSON pointer and the hidden form of each text that holds a secret.
    fn find_changes(&self, value: &Value, pointer: &mut String, changes: &mut Vec<(String, String)>) {
        let mut descend = |key: &str, inner: &Value| {
            let length = pointer.len();
            *pointer += &format!("/{}", key.replace('~', "~0").replace('/', "~1"));
            self.find_changes(inner, pointer, changes);
            pointer.truncate(length);
        };
        match value {
            Value::String(text) => changes.extend(self.hidden(text).map(|hidden| (pointer.clone(), hidden))),
            Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| descend(&index.to_string(), item)),
            Value::Object(fields) => {
                let searched =
                    fields.iter().filter(|(key, inner)| !(inner.is_string() && NAMES.contains(&key.as_str())));
                searched.for_each(|(key, inner)| descend(key, inner));
            }
            _ => {}
        }
    }
}

/// Makes changes to a record's tree and, if it still is such a record, to the record.
fn apply<T: DeserializeOwned>(changes: &[(String, String)], tree: &mut Value, record: &mut T) -> bool {
    for (pointer, hidden) in changes {
        tree.pointer_mut(pointer).into_iter().for_each(|text| *text = hidden.as_str().into());
    }
    T::deserialize(&*tree).map(|changed| *record = changed).is_ok()
}

fn placeholder(name: &str) -> String {
    format!("${{{name}}}")
}

impl PartialEq for Secrets {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Secrets {}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.placeholders()).finish()
    }
}
