//! What can be told of an action before it is tried, from its component's label, its type and its code.

use hapscope_datahub::ui::Role;
use hapscope_datahub::ui::words::{self, mentions};
use hapscope_datahub::{ActionKey, Component, Event, Hub, PageAction, StateId};

use super::code::{CodeIndex, LikelyHandler};
use super::history::Record;
use super::params::Priorities;
use crate::Candidate;

/// A longer text is not the label of a button.
const LONGEST_LABEL: usize = 24;
/// The most likelihood that Back and the like get. They always work, but are means rather than things to explore.
const SYSTEM_EVENT_LIKELIHOOD: f64 = 0.12;
/// The likelihood of a guess that has once made a discovery.
const PROVEN_GUESS_LIKELIHOOD: f64 = 0.8;
/// An action at least this likely is taken to be sure to call its handlers.
const SURE_LIKELIHOOD: f64 = 0.5;
/// What one try counts for, of an action with many possible values or points.
const VARIED_TRY: f64 = 0.35;

/// One event on one component of a page, in whichever of the page's states.
#[derive(Debug)]
pub(super) struct Action {
    /// Its name in the graph.
    pub key: ActionKey,
    pub on_page: PageAction,
    pub family: usize,
    pub page: u64,
    pub is_back: bool,
    /// It stands for all the steps of filling and sending a form.
    pub is_form: bool,
    pub is_guess: bool,
    /// It is aimed at no component.
    pub is_system_event: bool,
    /// It is a swipe, a fling or a drag.
    pub moves: bool,
    pub needs_keyboard: bool,
    /// It is likely to close its dialog or page, and to do no harm.
    pub closes: bool,
    /// Its label says that it saves, sends or confirms.
    pub saves: bool,
    /// It may change what the page would save.
    pub edits: bool,
    /// The state that it last led to, if that was another and not simply the one before.
    pub leads_to: Option<StateId>,
    /// The likelihood that it was proposed with.
    pub first_likelihood: f64,
    /// Scales its score: less for a way out, or for what an earlier run found useless.
    pub priority: f64,
    /// What one try that finds nothing counts for.
    pub try_weight: f64,
    pub handlers: Vec<LikelyHandler>,
    pub record: Record,
}

impl Action {
    pub fn new(hub: &Hub, candidate: &Candidate, code: Option<&mut CodeIndex>, priorities: &Priorities) -> Self {
        let (screen, event) = (hub.screen(), &candidate.event);
        let node = candidate.component.map(|index| &screen.components[index]);
        let is_form = matches!(event, Event::Text { .. });
        let is_tap = matches!(event, Event::Click { .. }) && !candidate.is_guess();
        let label = candidate.component.filter(|_| is_tap).map_or("", |index| screen.label(index));
        let says = |phrases| label.chars().count() <= LONGEST_LABEL && mentions(label, phrases);
        let (handlers, goes_back) = candidate.component.zip(code).map_or_else(Default::default, |(index, code)| {
            let handlers = code.handlers(hub, index, event);
            let goes_back = code.goes_back(&handlers);
            (handlers, goes_back)
        });
        let is_exit = says(words::LEAVE) || node.is_some_and(|node| node.kind == "BackButton") || goes_back;
        let in_dialog = candidate.component.is_some_and(|index| hub.ui().overlay_of(index).is_some());
        let is_harmful = says(words::SIGN_OUT) || says(words::DESTROY) || says(words::QUIT);
        let is_input = |node: &Component| is_tap || node.is_surface() || node.role() == Role::Picker;
        Self {
            key: candidate.action,
            on_page: PageAction::new(&screen.page, screen.destination.as_deref(), candidate.action),
            family: 0,
            page: 0,
            is_back: *event == Event::Back && screen.keyboard.is_none(),
            is_form,
            is_guess: candidate.is_guess(),
            is_system_event: node.is_none(),
            moves: event.direction().is_some(),
            needs_keyboard: matches!(event, Event::Key { .. }),
            closes: is_tap && !is_harmful && (is_exit || says(words::REFUSE) || (in_dialog && says(words::SUBMIT))),
            saves: says(words::SUBMIT),
            edits: node.is_some_and(is_input) && !says(words::REFUSE),
            leads_to: None,
            first_likelihood: candidate.likelihood.min(if node.is_none() { SYSTEM_EVENT_LIKELIHOOD } else { 1.0 }),
            priority: match () {
                () if says(words::SIGN_OUT) => priorities.sign_out,
                () if says(words::DESTROY) && !in_dialog => priorities.delete,
                () if says(words::QUIT) => priorities.quit,
                () if says(words::REFUSE) => priorities.cancel,
                () if is_exit => priorities.leave,
                () if is_form => priorities.form,
                () => 1.0,
            },
            try_weight: if is_form || node.is_some_and(Component::is_surface) { VARIED_TRY } else { 1.0 },
            handlers,
            record: Record::default(),
        }
    }

    /// How likely the app is to react.
    pub fn likelihood(&self) -> f64 {
        if self.is_guess && self.record.has_discovered { PROVEN_GUESS_LIKELIHOOD } else { self.first_likelihood }
    }

    /// What the code behind it may still bring.
    pub fn code_score(&self, code: &CodeIndex) -> f64 {
        code.score(&self.handlers) * (self.first_likelihood / SURE_LIKELIHOOD).min(1.0)
    }
}
