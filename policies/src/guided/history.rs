//! What has come of trying each action, and so how fresh it still is.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{ActionKey, Event, Hub, Lesson, PageAction, Step, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

use super::GuidedParams;
use super::action::Action;
use super::code::CodeIndex;
use crate::Candidate;

/// A family's members past this many count as one, so that endless or ever-changing rows cannot grow the model.
const MOST_MEMBERS: usize = 60;
/// A form takes this many handlers from its fields at most.
const MOST_FIELD_HANDLERS: usize = 20;
/// The share of its fields' code that counts for a form.
const FIELD_CODE_SHARE: f64 = 0.6;

/// What tries count for in an action's [`waste`](Record::waste), where an ordinary one that finds nothing counts 1.
mod waste {
    pub const CRASH: f64 = 4.0;
    /// The screen did not even change.
    pub const NO_CHANGE: f64 = 1.5;
    /// A swipe that showed more rows.
    pub const MORE_ROWS: f64 = 0.2;
    /// What is left after a swipe's discovery, so that scrolling goes on for as long as it shows something.
    pub const AFTER_SWIPE: f64 = 0.1;
    /// What is left after a form's discovery.
    pub const AFTER_FORM: f64 = 0.6;
    /// What is left after a discovery at a later try. Doing the same again seldom brings more, unless it has before.
    pub const AFTER_RETRY: f64 = 0.5;
    /// An attempt at a form, and each of its steps, so that a long form is given up sooner.
    pub const FORM: f64 = 0.2;
    pub const FORM_STEP: f64 = 0.04;
    /// The share that a form keeps when it shows a new field, and one with a handler.
    pub const KEPT_AT_FIELD: f64 = 0.8;
    pub const KEPT_AT_HANDLED_FIELD: f64 = 0.5;
    /// In a family's waste: a first try that showed a new state, one that was a guess, and what a discovery leaves.
    pub const NEW_STATE: f64 = 0.5;
    pub const WRONG_GUESS: f64 = 2.0;
    pub const FAMILY_AFTER_DISCOVERY: f64 = 0.2;
}

/// No family's freshness falls below this, so that each member is tried in the end.
const LEAST_FAMILY_FRESHNESS: f64 = 0.03;
/// A family weighs this many times less on an action that has been tried, which has a record of its own.
const FAMILY_RELIEF: f64 = 3.0;
/// An action is this many times fresher in a state in which it has not been tried.
const OTHER_STATE_BONUS: f64 = 2.0;
/// Each attempt has other values, so a form keeps this share of a freshness that falls slowly.
const FORM_FLOOR: f64 = 0.25;

/// The freshness that a tried action regains after a change.
mod regained {
    /// A button that saves, after an edit; and one whose code has all run.
    pub const SAVE: f64 = 0.55;
    pub const COVERED_SAVE: f64 = 0.1;
    /// Any other action: this share of its code's score, up to a limit.
    pub const CODE_SHARE: f64 = 0.5;
    pub const MOST_FOR_CODE: f64 = 0.3;
    /// The share of that if the app's data has changed, but the page has not been edited.
    pub const WITHOUT_EDIT: f64 = 0.7;
    /// The power by which it falls with the tries since the last discovery; and the same after an edit of a new kind,
    /// which is worth saving however often saving has brought nothing.
    pub const DECAY: f64 = 1.5;
    pub const DECAY_AFTER_NEW_EDIT: f64 = 0.7;
}

/// What an action's priority is multiplied by, if an earlier run found something with it, and if it did not.
const USEFUL_EARLIER: f64 = 2.0;
const USELESS_EARLIER: f64 = 0.3;
/// In a random walk, how many times likelier Back and the like are than their likelihood says, and the share of its
/// weight that an action keeps once it has crashed the app.
const WALK_SYSTEM_EVENTS: f64 = 3.0;
const WALK_CRASHES: f64 = 0.05;

/// The freshness that is left of an action which only another device has tried. One that leads on is still a way that
/// this device may need.
const TRIED_ELSEWHERE: f64 = 0.15;
const WAY_TRIED_ELSEWHERE: f64 = 0.5;

/// What came of trying an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    /// The screen did not change.
    Unchanged,
    /// It changed, to something known.
    Changed,
    /// It showed more members of known families.
    MoreRows,
    /// It showed a new state or a new family, by code that had run before.
    NewState,
    /// New code ran; or, where coverage is not known, a new state or family was seen.
    Discovery,
}

/// The numbers of the last steps that changed what an action may do.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Changes {
    /// The last that changed something on the page that is still shown, and the last to do so in a new way.
    pub last_edit: usize,
    pub last_new_edit: usize,
    /// The last that is likely to have changed the app's data.
    pub last_save: usize,
}

/// How an action has done.
#[derive(Debug, Default)]
pub(super) struct Record {
    pub tries: u32,
    pub has_discovered: bool,
    has_crashed: bool,
    /// The number of the step at which it was last made.
    last_try: usize,
    tries_since_discovery: f64,
    /// A weighted count of its tries that found nothing, which falls back at a discovery.
    waste: f64,
}

/// Actions that the same code is likely to handle, such as a tap on each row of a list.
#[derive(Debug, Default)]
struct Family {
    is_rows: bool,
    members: usize,
    /// A weighted count of the members whose first try found nothing.
    waste: f64,
}

/// Every action that has been seen, by number.
#[derive(Debug, Default)]
pub(super) struct History {
    params: GuidedParams,
    actions: Vec<Action>,
    by_key: FxHashMap<(u64, ActionKey), usize>,
    families: Vec<Family>,
    family_by_key: FxHashMap<u64, usize>,
    by_form: FxHashMap<usize, usize>,
    /// The fields and buttons whose handlers each form has been given.
    parts_of_forms: FxHashSet<(usize, u64)>,
    /// The actions that other devices have tried, each with whether it has led to another state.
    elsewhere: FxHashMap<PageAction, bool>,
}

impl std::ops::Index<usize> for History {
    type Output = Action;

    fn index(&self, action: usize) -> &Action {
        &self.actions[action]
    }
}

impl std::ops::IndexMut<usize> for History {
    fn index_mut(&mut self, action: usize) -> &mut Action {
        &mut self.actions[action]
    }
}

impl History {
    pub fn new(params: &GuidedParams) -> Self {
        Self { params: params.clone(), ..Self::default() }
    }

    /// How many actions and how many families there are.
    pub fn counts(&self) -> (usize, usize) {
        (self.actions.len(), self.families.len())
    }

    /// The number of the action that a candidate is, which is added if it is new.
    pub fn action_of(
        &mut self,
        hub: &Hub,
        page: u64,
        candidate: &Candidate,
        mut code: Option<&mut CodeIndex>,
    ) -> usize {
        // Components with no label are told apart only by their order, which scrolling changes, and by their source.
        let source = candidate.component.and_then(|index| hub.screen().components[index].source.as_ref());
        let is_nameless =
            |index| matches!(candidate.event, Event::Click { .. }) && hub.screen().label(index).is_empty();
        let source = source.filter(|_| code.is_some() && candidate.component.is_some_and(is_nameless));
        let own = ActionKey(stable_hash((candidate.action, source.map(|at| at.line))));
        if let Some(&known) = self.by_key.get(&(page, own)) {
            return known;
        }
        let family = self.family_of(hub, page, candidate, code.as_deref_mut());
        let key = if self.families[family].members < MOST_MEMBERS { own } else { ActionKey(family as u64) };
        *self.by_key.entry((page, key)).or_insert_with(|| {
            self.families[family].members += 1;
            self.actions.push(Action { key, family, page, ..Action::new(hub, candidate, code, &self.params.priority) });
            self.actions.len() - 1
        })
    }

    /// The number of the action of the form that a field belongs to. A field that is new freshens its form.
    pub fn action_of_field(
        &mut self,
        hub: &Hub,
        page: u64,
        form: usize,
        field: &Candidate,
        code: Option<&mut CodeIndex>,
    ) -> usize {
        let action = *self.by_form.entry(form).or_insert_with(|| {
            let family = self.families.len();
            self.families.push(Family { members: 1, ..Family::default() });
            self.actions.push(Action { family, page, ..Action::new(hub, field, None, &self.params.priority) });
            self.actions.len() - 1
        });
        if self.parts_of_forms.insert((form, field.action.0)) {
            let found = field.component.zip(code).map(|(index, code)| code.handlers(hub, index, &field.event));
            let (found, Action { handlers, record, .. }) = (found.unwrap_or_default(), &mut self.actions[action]);
            // It is not made as good as new, since rows with a field each would do that without end.
            record.waste *= if found.is_empty() { waste::KEPT_AT_FIELD } else { waste::KEPT_AT_HANDLED_FIELD };
            let room = MOST_FIELD_HANDLERS.saturating_sub(handlers.len());
            handlers.extend(found.iter().map(|handler| handler.scaled(FIELD_CODE_SHARE)).take(room));
        }
        action
    }

    fn family_of(&mut self, hub: &Hub, page: u64, candidate: &Candidate, code: Option<&mut CodeIndex>) -> usize {
        let (screen, event) = (hub.screen(), (candidate.event.name(), candidate.event.direction()));
        let key = match candidate.component {
            Some(index) => {
                let elements = code.map(|code| code.locate(hub, index));
                stable_hash((&screen.page, hub.outline().family(index), elements, event, candidate.is_guess()))
            }
            None => stable_hash((page, candidate.action)),
        };
        *self.family_by_key.entry(key).or_insert_with(|| {
            let is_row = |index: usize| hub.ui().role(index) == Role::Row;
            let is_rows = candidate.component.is_some_and(|index| is_row(index) || screen.ancestors(index).any(is_row));
            self.families.push(Family { is_rows, ..Family::default() });
            self.families.len() - 1
        })
    }

    /// Makes a form as good as new.
    pub fn renew_form(&mut self, form: usize) {
        if let Some(&action) = self.by_form.get(&form) {
            self.actions[action].record.waste = 0.0;
            self.families[self.actions[action].family].waste = 0.0;
        }
    }

    /// Counts the code of one of a form's buttons for the form too.
    pub fn add_form_button(&mut self, form: usize, button: usize) {
        if let Some(&action) = self.by_form.get(&form).filter(|_| self.parts_of_forms.insert((form, button as u64))) {
            let handlers = self.actions[button].handlers.clone();
            self.actions[action].handlers.extend(handlers);
            self.actions[button].saves = true;
        }
    }

    /// Records an attempt at a form, which took this many steps.
    pub fn record_form(&mut self, action: usize, outcome: Outcome, last: &Step, steps: u32) {
        self.actions[action].try_weight = waste::FORM + waste::FORM_STEP * f64::from(steps);
        self.record(action, outcome, last);
    }

    pub fn record(&mut self, action: usize, outcome: Outcome, step: &Step) {
        let (action, is_fault) = (&mut self.actions[action], !step.faults.is_empty());
        let (record, family, weight) = (&mut action.record, &mut self.families[action.family], action.try_weight);
        if record.tries == 0 {
            family.waste += match outcome {
                Outcome::NewState => waste::NEW_STATE,
                _ if action.is_guess && !action.moves => waste::WRONG_GUESS,
                _ => 1.0,
            };
        }
        let is_discovery = outcome == Outcome::Discovery;
        record.tries_since_discovery = if is_discovery && !is_fault { 0.0 } else { record.tries_since_discovery + 1.0 };
        (record.tries, record.last_try) = (record.tries + 1, step.number);
        record.has_crashed |= is_fault;
        record.waste = match outcome {
            _ if is_fault => record.waste + waste::CRASH,
            Outcome::Discovery | Outcome::NewState if action.moves => waste::AFTER_SWIPE,
            Outcome::MoreRows if action.moves => record.waste + waste::MORE_ROWS,
            Outcome::Discovery if action.is_form => waste::AFTER_FORM * weight,
            Outcome::Discovery if record.tries == 1 => weight,
            Outcome::Discovery => waste::AFTER_RETRY * weight,
            Outcome::Unchanged => record.waste + waste::NO_CHANGE * weight,
            _ => record.waste + weight,
        };
        if is_discovery {
            (record.has_discovered, family.waste) = (true, waste::FAMILY_AFTER_DISCOVERY);
        }
    }

    pub fn record_elsewhere(&mut self, lesson: &Lesson) {
        if let Some(action) = lesson.action {
            *self.elsewhere.entry(action).or_default() |= lesson.has_moved_on;
        }
    }

    /// Forgets what has been tried, but remembers what was worth trying.
    pub fn begin_run(&mut self) {
        for action in self.actions.iter_mut().filter(|action| action.record.tries > 0) {
            let Record { has_discovered, has_crashed, .. } = action.record;
            action.priority *= if has_discovered { USEFUL_EARLIER } else { USELESS_EARLIER };
            action.record = Record { has_discovered, has_crashed, ..Record::default() };
        }
        self.families.iter_mut().for_each(|family| family.waste = 0.0);
    }

    /// How much of an action's first score is left, given how it and its family have done.
    pub fn freshness(&self, action: usize, is_tried_in_state: bool) -> f64 {
        let action = &self.actions[action];
        let family = &self.families[action.family];
        let decay = if family.is_rows { self.params.row_decay } else { self.params.family_decay };
        let of_family = (1.0 / (1.0 + family.waste * decay).powi(2)).max(LEAST_FAMILY_FRESHNESS);
        if action.record.tries == 0 {
            // Each device has its own data, so each has to fill the forms.
            let left = match self.elsewhere.get(&action.on_page).filter(|_| !action.is_form) {
                Some(&leads_on) if leads_on || action.moves => WAY_TRIED_ELSEWHERE,
                Some(_) => TRIED_ELSEWHERE,
                None => 1.0,
            };
            return action.priority * of_family * left;
        }
        let (priority, divisor) = (action.priority.min(1.0), 1.0 + self.params.action_decay * action.record.waste);
        if action.is_form {
            return priority * (1.0 / divisor.powi(2)).max(FORM_FLOOR / divisor);
        }
        let of_action = if is_tried_in_state { 1.0 } else { OTHER_STATE_BONUS } / divisor.powi(2);
        priority * of_action.min(1.0) * if action.moves { 1.0 } else { (FAMILY_RELIEF * of_family).min(1.0) }
    }

    /// The freshness that a tried action regains because the page has been edited, or the app's data has changed,
    /// since its last try. That goes for a button that saves, and for one with much code still to run.
    pub fn regained_freshness(&self, action: usize, changes: Changes, code: Option<&CodeIndex>) -> f64 {
        let (action, Changes { last_edit, last_new_edit, last_save }) = (&self.actions[action], changes);
        let record = &action.record;
        if record.tries == 0 || record.has_crashed || action.is_form || record.last_try >= last_edit.max(last_save) {
            return 0.0;
        }
        let is_edited = record.last_try < last_edit;
        let share = match code.filter(|_| !action.handlers.is_empty()).map(|code| code.score(&action.handlers)) {
            Some(0.0) if action.saves => regained::COVERED_SAVE,
            _ if action.saves && is_edited => regained::SAVE,
            Some(score) => {
                let share = (regained::CODE_SHARE * score).min(regained::MOST_FOR_CODE);
                share * if is_edited { 1.0 } else { regained::WITHOUT_EDIT }
            }
            None => 0.0,
        };
        let of_family = if action.saves { 1.0 } else { 1.0 / (self.families[action.family].members as f64).sqrt() };
        let is_new_choice = action.saves && record.last_try < last_new_edit;
        let decay = if is_new_choice { regained::DECAY_AFTER_NEW_EDIT } else { regained::DECAY };
        let regained = action.priority.min(1.0) * share * of_family / (1.0 + record.tries_since_discovery).powf(decay);
        self.params.retry_after_change * regained
    }

    /// An action's weight in a random walk: high if it does something, and shared out among a family's members.
    pub fn walk_weight(&self, action: usize) -> f64 {
        let action = &self.actions[action];
        let members = self.families[action.family].members as f64;
        let base =
            if action.is_system_event { action.first_likelihood * WALK_SYSTEM_EVENTS } else { action.likelihood() };
        base * if action.record.has_crashed { WALK_CRASHES } else { 1.0 } / members.sqrt()
    }
}
