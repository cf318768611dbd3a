//! Makes a secret of what a person types into a password field.
//!
//! A layout dump does not give a field's type. A password field is known by its dots, by the secure keyboard that it
//! brings up, or by its words.

use super::{Secrets, placeholder};
use crate::ui::words::{PASSWORD, PIN, mentions};
use crate::{Component, Event, Fault, Observation, Rect};

/// What is remembered from one screen to the next.
#[derive(Clone, Default)]
pub(super) struct Watch {
    /// The password fields of the last screen.
    areas: Vec<Rect>,
    entry: Option<Entry>,
}

/// The password in the field that has the focus.
#[derive(Clone)]
struct Entry {
    /// The page, and the field's place among its fields.
    field: (String, usize),
    /// The index of the secret.
    secret: usize,
    /// It was typed in one go, and so does not grow key by key.
    is_whole: bool,
}

impl Secrets {
    /// The placeholder of the password in the field that has the focus. Its value is not known while it is masked.
    pub fn password_in_focus(&self) -> Option<&str> {
        Some(&self.values[self.watch.entry.as_ref()?.secret].0)
    }

    /// Whether a field of the current screen is known to take a password.
    pub fn takes_password(&self, field: &Component) -> bool {
        self.watch.areas.contains(&field.bounds)
    }

    pub(super) fn learn_passwords(&mut self, event: &Event, seen: &Observation) {
        let areas = std::mem::take(&mut self.watch.areas);
        let is_password = |node: &Component| {
            let is_named =
                [&node.hint, &node.id, &node.description].iter().any(|it| mentions(it, PASSWORD) || mentions(it, PIN));
            let is_revealed = event.point().is_some_and(|at| node.bounds.contains(at)) && areas.contains(&node.bounds);
            is_named || is_revealed || node.is_masked() || (node.focused && seen.secure_keyboard)
        };
        let nodes = &seen.screen.components;
        let fields = || nodes.iter().filter(|node| node.is_editable());
        let focused = fields().enumerate().find(|(_, node)| node.focused && is_password(node));
        let field = focused.map(|(place, _)| (seen.screen.page_name(), place));
        self.watch.entry.take_if(|entry| Some(&entry.field) != field.as_ref());

        if let Event::Text { at, text } = event {
            // A field that submits itself may be gone before it has shown what kind it is.
            let is_gone = !fields().any(|node| node.focused)
                && !nodes.iter().any(|node| node.text.contains(text))
                && !seen.faults.iter().any(Fault::ended_app);
            let is_in_one =
                areas.iter().any(|area| area.contains(*at)) || focused.is_some_and(|it| !it.1.text.is_empty());
            if !text.is_empty() && (is_in_one || is_gone) {
                let unused = self.watch.entry.as_ref().map(|it| it.secret).filter(|&it| self.values[it].1.is_empty());
                let secret = self.keep_password(text, unused);
                self.watch.entry = field.clone().map(|field| Entry { field, secret, is_whole: true });
            }
        }
        if let Some(field) =
            field.filter(|_| self.watch.entry.is_none() && focused.is_some_and(|it| !it.1.text.is_empty()))
        {
            self.watch.entry = Some(Entry { field, secret: self.new_password(), is_whole: false });
        }
        for node in fields().filter(|node| is_password(node)) {
            self.watch.areas.push(node.bounds);
            let entry = self.watch.entry.as_ref().filter(|_| node.focused);
            let growing = entry.filter(|it| !it.is_whole).map(|it| it.secret);
            let is_typed = entry.is_some_and(|it| it.is_whole && self.values[it.secret].1.starts_with(&node.text));
            if !node.is_masked() && !node.text.is_empty() && !is_typed {
                self.keep_password(&node.text, growing);
            }
        }
    }

    /// The index of the secret with this value. If there is none, the value goes to `unused` or to a new one.
    fn keep_password(&mut self, value: &str, unused: Option<usize>) -> usize {
        let known = self.values.iter().position(|(_, known)| known == value);
        let secret = known.or(unused).unwrap_or_else(|| self.new_password());
        value.clone_into(&mut self.values[secret].1);
        self.index();
        secret
    }

    fn new_password(&mut self) -> usize {
        let mut name = placeholder("PASSWORD");
        for number in 2.. {
            if self.placeholders().all(|taken| *taken != name) {
                break;
            }
            name = placeholder(&format!("PASSWORD_{number}"));
        }
        self.values.push((name, String::new()));
        self.values.len() - 1
    }
}
