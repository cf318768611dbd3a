//! The harm that a tap may do on a person's phone.

use super::words::{self, mentions};
use super::{Role, Ui};

/// A longer text is prose that speaks of paying, not a button that pays.
const LONGEST_LABEL: usize = 30;
/// The same for a dialog's message or a question, which says what the buttons under it do.
const LONGEST_QUESTION: usize = 120;

/// What may be lost by using a control, judging by its words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Risk {
    /// It pays or orders.
    Money,
    /// It signs out, or closes the account.
    Account,
    /// It deletes, clears or resets.
    Data,
    /// It reaches other people: it sends, shares, publishes or calls.
    Contact,
}

impl Risk {
    /// The risk that a label speaks of, in Chinese or English.
    pub fn of(label: &str) -> Option<Self> {
        let label = words::DESCRIPTIVE.iter().fold(label.to_owned(), |label, phrase| label.replace(phrase, "·"));
        let lists = [
            (Self::Money, words::PAY),
            (Self::Account, words::SIGN_OUT),
            (Self::Account, words::CHANGE_ACCOUNT),
            (Self::Data, words::DESTROY),
            (Self::Data, words::RESET),
            (Self::Contact, words::CONTACT),
            (Self::Contact, words::REQUEST_CODE),
        ];
        lists.into_iter().find(|(_, phrases)| mentions(&label, phrases)).map(|(risk, _)| risk)
    }

    pub(super) fn of_component(ui: &Ui, index: usize) -> Option<Self> {
        let node = &ui.screen.components[index];
        if ui.role(index) == Role::Field || ui.prompt().is_some_and(|prompt| prompt.components.contains(&index)) {
            return None;
        }
        let asks = node.text.contains(['?', '？']) || ui.overlay_of(index).is_some();
        let longest = if asks { LONGEST_QUESTION } else { LONGEST_LABEL };
        // The id of a page or a section says what it is about, and not what its controls do.
        let is_section = !node.id.is_empty() && ui.subtree(index).skip(1).any(|inner| ui.is_control(inner));
        let names = [&*node.text, &node.description, if is_section { "" } else { &node.id }];
        names.into_iter().filter(|name| (1..=longest).contains(&name.chars().count())).find_map(Self::of)
    }
}
