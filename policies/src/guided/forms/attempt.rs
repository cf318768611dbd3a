//! One filling of a form, step by step.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{ActionKey, Direction, Event, Hub, Screen};
use rustc_hash::{FxHashMap, FxHashSet};

use super::form::Form;
use super::submit::Button;
use super::{content, is_field};
use crate::{Candidate, Dice, values};
use hapscope_datahub::ui::words::{self, mentions};

/// An attempt is given up after this many steps.
const MOST_STEPS: usize = 30;
const MOST_SCROLLS: usize = 4;
/// A code that was asked for within this many steps is not asked for again.
const CODE_LASTS: usize = 8;
/// The words of a box's terms are looked for among this many components after it.
const CONSENT_DISTANCE: usize = 6;
/// The chance that an attempt with an odd value agrees to the terms all the same.
const ODD_ATTEMPT_AGREES: f64 = 0.7;
/// A form with more fields than this may go on out of view.
const SHORT_FORM: usize = 2;
/// Only a list that takes up one in this many parts of the screen is scrolled for the rest of a form.
const SCROLLERS_PER_SCREEN: i64 = 4;
const ASKING: &str = "asking for a code";

/// The index of a candidate, and why it is next.
type Next = (usize, &'static str);

#[derive(Debug)]
pub(super) struct Attempt {
    pub form: usize,
    /// What sent the form, once that has been proposed.
    pub sent_by: Option<ActionKey>,
    /// Whether the keyboard has been closed since the last typing.
    pub closed_keyboard: bool,
    /// The value that each field has been given.
    given: FxHashMap<ActionKey, String>,
    tapped: FxHashSet<ActionKey>,
    steps: usize,
    scrolls: usize,
    ticks_boxes: bool,
    dialogs: usize,
    /// The app has said that it took the form, and is being given time to move on.
    is_lingering: bool,
}

/// The sure taps among the candidates, each with its index and its component's.
fn taps(candidates: &[Candidate]) -> impl Iterator<Item = (usize, usize)> + '_ {
    let is_tap = |candidate: &Candidate| matches!(candidate.event, Event::Click { .. }) && !candidate.is_guess();
    let taps = candidates.iter().enumerate().filter(move |(_, candidate)| is_tap(candidate));
    taps.filter_map(|(index, candidate)| Some((index, candidate.component?)))
}

/// Whether a component is the box by which one agrees to an app's terms.
fn is_consent(screen: &Screen, index: usize) -> bool {
    let node = &screen.components[index];
    let beside = || screen.components[index..].iter().take(CONSENT_DISTANCE);
    (node.checkable || node.role() == Role::Switch) && beside().any(|other| mentions(&other.text, words::CONSENT))
}

impl Attempt {
    pub fn new(number: usize, form: &Form, hub: &Hub, dice: &mut Dice) -> Self {
        Self {
            form: number,
            sent_by: None,
            closed_keyboard: false,
            given: FxHashMap::default(),
            tapped: FxHashSet::default(),
            steps: 0,
            scrolls: 0,
            ticks_boxes: !form.is_planned_odd() || dice.chance(ODD_ATTEMPT_AGREES),
            dialogs: hub.screen().overlay_count(),
            is_lingering: false,
        }
    }

    pub fn is_over(&self) -> bool {
        (self.sent_by.is_some() && !self.is_lingering) || self.steps >= MOST_STEPS
    }

    /// Whether the form has only been covered, as by a complaint about its values.
    pub fn is_under_new_dialog(&self, screen: &Screen) -> bool {
        screen.overlay_count() > self.dialogs
    }

    /// Takes note of the last step.
    pub fn follow(&mut self, hub: &Hub, form: &mut Form) {
        let (screen, [.., before, step]) = (hub.screen(), hub.steps()) else { return };
        self.steps += 1;
        let mut toasts = (0..screen.components.len()).filter(|&index| hub.ui().role(index) == Role::Toast);
        self.is_lingering =
            self.sent_by == Some(step.action) && toasts.any(|toast| mentions(screen.label(toast), words::SUCCESS));
        if step.event.direction().is_some() && step.screen == before.screen {
            self.scrolls = MOST_SCROLLS;
        }
        let Event::Text { text, .. } = &step.event else { return };
        self.closed_keyboard = false;
        let focused = screen.components.iter().position(|node| node.is_editable() && node.focused);
        let kept = focused.map(|field| content(screen, field));
        let lost_letters = text.chars().any(char::is_alphabetic)
            && kept.is_some_and(|kept| kept.chars().all(|c| c.is_ascii_digit()))
            && step.trouble.is_some();
        self.given.extend(form.note_typing(step.action, lost_letters).map(|value| (step.action, value)));
    }

    /// The attempt's next step; none if there is nothing to send the form with.
    pub fn next_step(&mut self, hub: &Hub, form: &Form, candidates: &[Candidate]) -> Option<Next> {
        if self.is_lingering {
            let wait = candidates.iter().position(|candidate| matches!(candidate.event, Event::Wait { .. }))?;
            return Some((wait, "waiting for the form to close"));
        }
        if let Some(next) = self.fill(hub, form, candidates).or_else(|| self.tick(hub.screen(), candidates)) {
            return Some(next);
        }
        let position = |button: &Button| candidates.iter().position(|candidate| candidate.action == button.action);
        // Enter cannot be looked for: it is there only while its field has the focus.
        let wanted = form.choose_button(|button| !button.is_enter || position(button).is_some());
        let is_ready = wanted.is_some_and(|button| button.is_sure() && position(button).is_some());
        let has_more = form.has_fields_after(|field| self.given.contains_key(&field))
            || (self.ticks_boxes && form.needs_consent && !has_consent(hub.screen(), candidates));
        if !is_ready || has_more {
            let is_hidden = has_more || wanted.is_some_and(|button| position(button).is_none());
            if let Some(next) = self.uncover(hub.screen(), candidates, is_hidden || form.field_count() > SHORT_FORM) {
                return Some(next);
            }
        }
        let button = form.choose_button(|button| position(button).is_some())?;
        self.sent_by = Some(button.action);
        Some((position(button)?, "sending the form"))
    }

    /// Types into the first field that lacks its value, or first asks for the code that it wants.
    fn fill(&mut self, hub: &Hub, form: &Form, candidates: &[Candidate]) -> Option<Next> {
        for (index, candidate) in candidates.iter().enumerate().filter(|(_, candidate)| is_field(candidate)) {
            let Event::Text { text, .. } = &candidate.event else { continue };
            if self.given.get(&candidate.action) == Some(text) {
                continue;
            }
            if form.role(candidate.action) == Some(values::Role::Code)
                && let Some(request) = self.request_code(hub, candidates)
            {
                return Some(request);
            }
            // It counts as given from here on, since a filter may yet rule it out.
            self.given.insert(candidate.action, text.clone());
            if !form.is_filled(hub.screen(), candidate) {
                return Some((index, "filling the form"));
            }
        }
        None
    }

    fn request_code(&mut self, hub: &Hub, candidates: &[Candidate]) -> Option<Next> {
        let (index, _) = taps(candidates).find(|&(_, on)| mentions(hub.screen().label(on), words::REQUEST_CODE))?;
        let action = candidates[index].action;
        let is_fresh = hub.steps().iter().rev().take(CODE_LASTS).any(|step| step.reason.summary == ASKING);
        (!is_fresh && self.tapped.insert(action)).then_some((index, ASKING))
    }

    fn tick(&mut self, screen: &Screen, candidates: &[Candidate]) -> Option<Next> {
        let mut boxes = taps(candidates).filter(|&(_, on)| !screen.components[on].checked && is_consent(screen, on));
        let (index, _) = boxes.find(|&(index, _)| self.ticks_boxes && self.tapped.insert(candidates[index].action))?;
        Some((index, "agreeing to the form's terms"))
    }

    /// Shows more of the form, by closing the keyboard or by scrolling.
    fn uncover(&mut self, screen: &Screen, candidates: &[Candidate], may_scroll: bool) -> Option<Next> {
        if screen.keyboard.is_some() && !std::mem::replace(&mut self.closed_keyboard, true) {
            let back = candidates.iter().position(|candidate| candidate.event == Event::Back)?;
            return Some((back, "closing the keyboard"));
        }
        let onward = candidates.iter().enumerate().filter(|(_, candidate)| {
            let area = candidate.component.map_or(0, |on| screen.components[on].bounds.area());
            candidate.event.direction() == Some(Direction::Up)
                && !candidate.is_guess()
                && area * SCROLLERS_PER_SCREEN > screen.bounds.area()
        });
        let (index, _) = onward.min_by_key(|(_, candidate)| candidate.component)?;
        self.scrolls += 1;
        (may_scroll && self.scrolls <= MOST_SCROLLS).then_some((index, "looking for the rest of the form"))
    }
}

pub(super) fn has_consent(screen: &Screen, candidates: &[Candidate]) -> bool {
    taps(candidates).any(|(_, on)| is_consent(screen, on))
}
