//! Values that are typed into the app but never recorded.

use std::fmt;

use crate::{Choice, Event, Frame, Observation};

/// Secret values by the name of the environment variable that holds each. In a record, a value becomes `${NAME}`.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    pub fn insert(&mut self, name: &str, value: &str) {
        let secret = (format!("${{{name}}}"), value.to_owned());
        if !value.is_empty() && !self.0.contains(&secret) {
            self.0.push(secret);
            // One secret may hold another; the longer must go first, or its remainder would show.
            self.0.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        }
    }

    /// Replaces each secret value in a text by its placeholder.
    pub fn hide(&self, text: &mut String) {
        if !self.0.iter().any(|(_, value)| text.contains(value)) {
            return;
        }
        // One pass, so that a short value is never found inside a placeholder.
        let (mut hidden, mut rest) = (String::new(), text.as_str());
        while let Some(next) = rest.chars().next() {
            let found = self.0.iter().find_map(|(placeholder, value)| {
                Some((placeholder, rest.strip_prefix(placeholder).or_else(|| rest.strip_prefix(value))?))
            });
            match found {
                Some((placeholder, after)) => {
                    hidden.push_str(placeholder);
                    rest = after;
                }
                None => {
                    hidden.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        *text = hidden;
    }

    /// The names of the variables whose placeholders a text holds.
    pub fn named_in(&self, text: &str) -> Vec<String> {
        let used = self.0.iter().map(|(placeholder, _)| placeholder).filter(|placeholder| text.contains(*placeholder));
        used.map(|placeholder| placeholder.trim_matches(['$', '{', '}']).to_owned()).collect()
    }

    /// Puts the values back, for typing.
    pub fn reveal(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
    }

    pub(crate) fn conceal(&self, choice: &mut Choice, seen: &mut Observation) {
        if self.0.is_empty() {
            return;
        }
        let mut texts = vec![&mut choice.reason.summary];
        if let Event::Text { text, .. } = &mut choice.event {
            texts.push(text);
        }
        texts.extend(&mut seen.trouble);
        texts.extend(&mut seen.screen.destination);
        for node in &mut seen.screen.components {
            texts.extend([&mut node.text, &mut node.hint, &mut node.description, &mut node.id]);
        }
        texts.extend(seen.logs.iter_mut().flat_map(|line| [&mut line.tag, &mut line.message]));
        texts.extend(seen.failures.iter_mut().map(|failure| &mut failure.name));
        let mut frames: Vec<&mut Frame> = Vec::new();
        for fault in &mut seen.faults {
            texts.extend([&mut fault.name, &mut fault.message, &mut fault.log]);
            texts.extend(&mut fault.suspect_of);
            texts.extend(fault.context.iter_mut().map(|(_, value)| value));
            frames.extend(&mut fault.frames);
        }
        for rejection in &mut seen.rejections {
            texts.push(&mut rejection.message);
            frames.extend(&mut rejection.frames);
        }
        texts.extend(frames.into_iter().map(|frame| &mut frame.raw));
        texts.into_iter().for_each(|text| self.hide(text));
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(placeholder, _)| placeholder)).finish()
    }
}
