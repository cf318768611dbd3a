//! Finds what may send a form.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{ActionKey, Component, Event, Hub};

use super::is_field;
use crate::Candidate;
use crate::guided::code::CodeIndex;
use hapscope_datahub::ui::words::{self, mentions};

/// From this score on, a button is taken to be the form's own.
const SURE: f64 = 3.0;
/// Below this score, it is better to send nothing.
const PLAUSIBLE: f64 = 0.9;

/// A longer text is not the label of a button.
const LONGEST_LABEL: usize = 16;

/// What speaks for a candidate. A label such as "Save" alone makes it [`SURE`].
mod points {
    use super::SURE;

    /// Enter: with a handler in the source; in a search field, without source; and in any other field.
    pub const HANDLED_ENTER: f64 = SURE + 2.0;
    pub const SEARCH_ENTER: f64 = SURE + 1.0;
    pub const ENTER: f64 = 1.5;
    /// An icon: one that the source calls "save" or the like; one in the title bar; one just after a search field.
    pub const NAMED_ICON: f64 = SURE + 1.0;
    pub const TITLE_ICON: f64 = SURE + 0.5;
    pub const SEARCH_ICON: f64 = 1.0;
    pub const BUTTON: f64 = 1.3;
    /// It comes just after the last field. That is halved at a distance of [`FAR`] components.
    pub const NEXT: f64 = 1.2;
    pub const FAR: f64 = 10.0;
    /// It stands to the right of a field.
    pub const BESIDE_FIELD: f64 = 1.5;
    /// Its handler only opens a page.
    pub const LINK: f64 = -2.0;
    /// Its handler's code counts 1 at this many probes, and grows as their root up to [`MOST_FOR_CODE`].
    pub const SOME_PROBES: f64 = 9.0;
    pub const MOST_FOR_CODE: f64 = 1.5;
}

#[derive(Debug, Clone)]
pub(super) struct Button {
    pub action: ActionKey,
    pub score: f64,
    pub uses: usize,
    pub is_enter: bool,
    /// It makes an account.
    pub registers: bool,
}

impl Button {
    pub fn is_sure(&self) -> bool {
        self.score >= SURE
    }
}

/// The candidates that may send the form on the screen.
pub(super) fn buttons(hub: &Hub, all: &[Candidate], mut code: Option<&mut CodeIndex>, is_search: bool) -> Vec<Button> {
    let last_field = all.iter().filter(|candidate| is_field(candidate)).filter_map(|field| field.component).max();
    let rate = |candidate: &Candidate| {
        let (screen, index) = (hub.screen(), candidate.component?);
        let is_enter = matches!(candidate.event, Event::Key { .. });
        if !is_enter && (!matches!(candidate.event, Event::Click { .. }) || candidate.is_guess()) {
            return None;
        }
        let work = code.as_mut().map(|code| {
            let handlers = code.handlers(hub, index, &candidate.event);
            code.size(&handlers)
        });
        let mut is_called_so = || {
            let Some(code) = code.as_mut() else { return false };
            let elements = code.locate(hub, index);
            elements.iter().flat_map(|&it| &code.element(it).words).any(|word| mentions(word, words::SUBMIT_IN_CODE))
        };
        let score = match (is_enter, work) {
            (true, Some(Some(_))) => points::HANDLED_ENTER,
            (true, Some(None)) => return None,
            (true, None) if is_search => points::SEARCH_ENTER,
            (true, None) => points::ENTER,
            // An icon at the top of a form is most often its tick.
            (false, _) if !is_search && screen.label(index).is_empty() && is_in_title_menu(hub, index) => {
                points::TITLE_ICON
            }
            (false, _) if !is_search && screen.label(index).is_empty() && is_called_so() => points::NAMED_ICON,
            (false, _) => tap_score(hub, index, last_field, work.flatten(), is_search)?,
        };
        let registers = !is_enter && mentions(screen.label(index), words::REGISTER);
        (score >= PLAUSIBLE).then_some(Button { action: candidate.action, score, uses: 0, is_enter, registers })
    };
    all.iter().filter_map(rate).collect()
}

fn is_in_title_menu(hub: &Hub, index: usize) -> bool {
    hub.screen().ancestors(index).take(2).any(|outer| hub.screen().components[outer].kind == "NavigationMenu")
}

/// How much a component looks like the way to send a form. `work` is how much code a tap on it may run, if known.
fn tap_score(hub: &Hub, index: usize, last_field: Option<usize>, work: Option<f64>, is_search: bool) -> Option<f64> {
    let screen = hub.screen();
    let (node, label) = (&screen.components[index], screen.label(index));
    let is_input = node.checkable || node.role() == Role::Slider || matches!(&*node.kind, "Select" | "BackButton");
    let against = [words::REFUSE, words::LEAVE, words::DESTROY, words::REQUEST_CODE, words::ASIDE];
    if is_input || (against.iter().any(|words| mentions(label, words)) && !mentions(label, words::RESET_PASSWORD)) {
        return None;
    }
    let gap = last_field.and_then(|field| index.checked_sub(screen.subtree(field).end));
    let wanted = if is_search { words::SEARCH } else { words::SUBMIT };
    let is_named = label.chars().count() <= LONGEST_LABEL && (mentions(label, wanted) || mentions(&node.id, wanted));
    if is_search && !is_named {
        // A search that has no button of its own works as it is typed.
        return (gap == Some(0) && label.is_empty()).then_some(points::SEARCH_ICON);
    }
    let is_beside = |field: &Component| {
        field.is_editable() && field.parent == node.parent && field.bounds.right <= node.bounds.left
    };
    let closeness = gap.map_or(0.0, |gap| points::NEXT / (1.0 + gap as f64 / points::FAR))
        + if !label.is_empty() && screen.components[..index].iter().any(is_beside) {
            points::BESIDE_FIELD
        } else {
            0.0
        };
    // A link opens another page and does nothing else, whatever it says. Sending checks the values first.
    let substance = work.map_or(0.0, |probes| {
        if probes == 0.0 {
            points::LINK
        } else {
            (probes.sqrt() / points::SOME_PROBES.sqrt()).min(points::MOST_FOR_CODE)
        }
    });
    Some(
        if is_named { SURE } else { 0.0 }
            + if node.kind == "Button" { points::BUTTON } else { 0.0 }
            + closeness
            + substance,
    )
}
