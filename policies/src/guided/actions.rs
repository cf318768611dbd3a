//! What has been learned of each action, and so what trying it now is worth.

use hapscope_datahub::{ActionKey, Component, Event, Hub, Step, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

use super::atlas::{Atlas, Lead};
use crate::Candidate;
use hapscope_datahub::ui::words::{self, mentions};

/// A family's members past this many count as one, so that endless or ever-changing rows cannot grow the model.
const MOST_MEMBERS: usize = 60;

/// What came of trying an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Yield {
    /// The screen did not change.
    Nothing,
    /// It changed, to something known.
    Change,
    /// It showed more members of known families.
    More,
    /// A new place or new kinds of control, by code that had run before.
    Sight,
    /// New code ran; or, where coverage is not known, something new was seen.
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

/// One event on one component of a page, in whichever of the page's places.
#[derive(Debug)]
pub(super) struct Action {
    pub family: usize,
    pub page: u64,
    pub is_back: bool,
    /// It stands for all the steps of filling and sending a form.
    pub is_form: bool,
    pub needs_keyboard: bool,
    /// It is likely to close its dialog or page, and to do no harm.
    pub closes: bool,
    /// Its label says that it saves, sends or confirms.
    pub saves: bool,
    /// It may change what the page would save.
    pub edits: bool,
    /// It has changed nothing but numbers, as a stepper does. Such a one has limits to be found.
    pub counts: bool,
    /// The number of the step at which it was last made.
    pub last_try: usize,
    /// How many tries there have been since its last discovery.
    idle_tries: f64,
    /// The place that it last led to, if it was another and not simply the one before.
    pub to: Option<usize>,
    likelihood: f64,
    /// How sure it is to set off its leads.
    sureness: f64,
    /// What is expected of a control that the system makes, such as a tab, whose code the map cannot name.
    hidden_promise: f64,
    /// Scales all its worth: less for a way out, which is best left for last, or for what an earlier run found useless.
    appeal: f64,
    /// How quickly fruitless tries wear it out. An action with many possible values or points wears slowly.
    wear: f64,
    moves: bool,
    component_free: bool,
    crashed: bool,
    leads: Vec<Lead>,
    pub tries: u32,
    fruitful: bool,
    /// Grows with each fruitless try, and falls back at a discovery.
    staleness: f64,
}

/// Actions that the same code is likely to handle, such as a tap on each row of a list.
#[derive(Debug)]
struct Family {
    /// The index of its kind of guess, if its members are guesses.
    guess: Option<usize>,
    is_rows: bool,
    members: usize,
    /// Grows with each member whose first try was fruitless.
    staleness: f64,
}

#[derive(Debug, Default)]
pub(super) struct Actions {
    all: Vec<Action>,
    by_key: FxHashMap<(u64, ActionKey), usize>,
    families: Vec<Family>,
    family_by_key: FxHashMap<u64, usize>,
    /// For each kind of guess (an event on a type of component): how often it was tried, and how often the app reacted.
    guesses: Vec<(f64, f64)>,
    guess_by_key: FxHashMap<u64, usize>,
    by_form: FxHashMap<usize, usize>,
    /// The fields and buttons whose leads each form has been given.
    parts_of_forms: FxHashSet<(usize, u64)>,
}

impl std::ops::Index<usize> for Actions {
    type Output = Action;

    fn index(&self, action: usize) -> &Action {
        &self.all[action]
    }
}

impl Actions {
    pub fn counts(&self) -> (usize, usize) {
        (self.all.len(), self.families.len())
    }

    /// The action that a candidate is, which is added if it is new.
    pub fn intern(&mut self, hub: &Hub, page: u64, candidate: &Candidate, mut atlas: Option<&mut Atlas>) -> usize {
        // Components with no label are told apart only by their order, which scrolling changes, and by their source.
        let source = candidate.component.and_then(|index| hub.screen().components[index].source.as_ref());
        let is_nameless =
            |index| matches!(candidate.event, Event::Click { .. }) && hub.screen().label(index).is_empty();
        let source = source.filter(|_| atlas.is_some() && candidate.component.is_some_and(is_nameless));
        let own = ActionKey(stable_hash((candidate.action, source.map(|at| at.line))));
        if let Some(&known) = self.by_key.get(&(page, own)) {
            return known;
        }
        let family = self.family(hub, page, candidate, atlas.as_deref_mut());
        let key = if self.families[family].members < MOST_MEMBERS { own } else { ActionKey(family as u64) };
        *self.by_key.entry((page, key)).or_insert_with(|| {
            self.families[family].members += 1;
            self.all.push(Action::new(hub, page, candidate, family, atlas));
            self.all.len() - 1
        })
    }

    /// The action of the form that a field belongs to. A field that is new makes the form worth filling again.
    pub fn intern_field(
        &mut self,
        hub: &Hub,
        page: u64,
        form: usize,
        field: &Candidate,
        atlas: Option<&mut Atlas>,
    ) -> usize {
        let action = *self.by_form.entry(form).or_insert_with(|| {
            let family = self.families.len();
            self.families.push(Family { guess: None, is_rows: false, members: 1, staleness: 0.0 });
            self.all.push(Action::new(hub, page, field, family, None));
            self.all.len() - 1
        });
        if self.parts_of_forms.insert((form, field.action.0)) {
            let leads = field.component.zip(atlas).map(|(index, atlas)| atlas.leads(hub, index, &field.event));
            let leads = leads.unwrap_or_default();
            let action = &mut self.all[action];
            // Rows with a field each would otherwise renew it without end.
            action.staleness *= if leads.is_empty() { 0.8 } else { 0.5 };
            action
                .leads
                .extend(leads.iter().map(|lead| lead.scaled(0.6)).take(20_usize.saturating_sub(action.leads.len())));
        }
        action
    }

    /// Makes a form as good as new.
    pub fn renew_form(&mut self, form: usize) {
        if let Some(&action) = self.by_form.get(&form) {
            self.all[action].staleness = 0.0;
            self.families[self.all[action].family].staleness = 0.0;
        }
    }

    fn family(&mut self, hub: &Hub, page: u64, candidate: &Candidate, atlas: Option<&mut Atlas>) -> usize {
        let (screen, event) = (hub.screen(), (candidate.event.name(), candidate.event.direction()));
        let key = match candidate.component {
            Some(index) => {
                let elements = atlas.map(|atlas| atlas.locate(hub, index));
                stable_hash((&screen.page, hub.outline().family(index), elements, event, candidate.is_guess()))
            }
            None => stable_hash((page, candidate.action)),
        };
        *self.family_by_key.entry(key).or_insert_with(|| {
            let kind = candidate.component.map(|index| &screen.components[index].kind);
            let guess = candidate.is_guess().then(|| {
                *self.guess_by_key.entry(stable_hash((kind, event))).or_insert_with(|| {
                    self.guesses.push((0.0, 0.0));
                    self.guesses.len() - 1
                })
            });
            let is_row = |index: usize| matches!(&*screen.components[index].kind, "ListItem" | "GridItem" | "FlowItem");
            let is_rows = candidate.component.is_some_and(|index| is_row(index) || screen.ancestors(index).any(is_row));
            self.families.push(Family { guess, is_rows, members: 0, staleness: 0.0 });
            self.families.len() - 1
        })
    }

    /// Lets a form promise what one of its buttons promises.
    pub fn link(&mut self, form: usize, button: usize) {
        if let Some(&action) = self.by_form.get(&form).filter(|_| self.parts_of_forms.insert((form, button as u64))) {
            let leads = self.all[button].leads.clone();
            self.all[action].leads.extend(leads);
            self.all[button].saves = true;
        }
    }

    /// Lets a swipe that scrolls onward promise what lies out of sight.
    pub fn promise_more(&mut self, swipe: usize, promise: f64) {
        self.all[swipe].hidden_promise = promise;
    }

    pub fn note_counting(&mut self, action: usize) {
        self.all[action].counts = true;
    }

    pub fn set_outcome(&mut self, action: usize, to: Option<usize>) {
        self.all[action].to = to;
    }

    /// Records an attempt at a form. The more steps it takes, the sooner it is given up.
    pub fn record_form(&mut self, action: usize, result: Yield, last: &Step, steps: u32) {
        self.all[action].wear = 0.2 + 0.04 * f64::from(steps);
        self.record(action, result, last);
    }

    pub fn record(&mut self, index: usize, result: Yield, step: &Step) {
        let crashed = !step.faults.is_empty();
        let action = &mut self.all[index];
        action.last_try = step.number;
        action.idle_tries = if result == Yield::Discovery && !crashed { 0.0 } else { action.idle_tries + 1.0 };
        let family = &mut self.families[action.family];
        if action.tries == 0 {
            if let Some((tried, reacted)) = family.guess.map(|guess| &mut self.guesses[guess]) {
                *tried += 1.0;
                *reacted += if result == Yield::Discovery { 1.0 } else { 0.0 };
            }
            family.staleness += match result {
                Yield::Sight => 0.5,
                _ if action.moves || family.guess.is_none() => 1.0,
                _ => 2.0,
            };
        }
        action.tries += 1;
        action.hidden_promise = 0.0;
        action.crashed |= crashed;
        action.staleness = match result {
            _ if crashed => action.staleness + 4.0,
            // Scrolling goes on for as long as it shows something.
            Yield::Discovery | Yield::Sight if action.moves => 0.1,
            Yield::More if action.moves => action.staleness + 0.2,
            Yield::Discovery if action.is_form => 0.6 * action.wear,
            // Doing the same again seldom brings more, unless it has done so before.
            Yield::Discovery if action.tries == 1 => action.wear,
            Yield::Discovery => 0.5 * action.wear,
            Yield::Nothing => action.staleness + 1.5 * action.wear,
            _ => action.staleness + action.wear,
        };
        if result == Yield::Discovery {
            action.fruitful = true;
            family.staleness = 0.2;
        }
    }

    /// Shares a discovery with an action that prepared it.
    pub fn credit(&mut self, action: usize) {
        let action = &mut self.all[action];
        action.staleness = action.staleness.min(0.6 * action.wear);
        action.fruitful = true;
    }

    /// Forgets what has been tried, but remembers what was worth trying.
    pub fn begin_run(&mut self) {
        for action in self.all.iter_mut().filter(|action| action.tries > 0) {
            let is_guess = self.families[action.family].guess.is_some();
            action.appeal *= match action.fruitful {
                // A guess that paid comes after the sure events that did; its kind's record has raised it already.
                true if is_guess || action.component_free => 2.0,
                true => 2.0 / action.likelihood.max(0.5),
                false => 0.3,
            };
            (action.tries, action.staleness, action.fruitful) = (0, 0.0, false);
            (action.last_try, action.idle_tries) = (0, 0.0);
        }
        self.families.iter_mut().for_each(|family| family.staleness = 0.0);
    }

    /// How much of an action's first worth is left, given how it and its family have done.
    pub fn freshness(&self, action: usize, tried_here: bool) -> f64 {
        let action = &self.all[action];
        let family = &self.families[action.family];
        let worn = 1.0 + family.staleness * if family.is_rows { 1.0 } else { 0.3 };
        let of_family = (1.0 / (worn * worn)).max(0.03);
        if action.tries == 0 {
            return action.appeal * of_family;
        }
        let worn = 1.0 + 2.0 * action.staleness;
        if action.is_form {
            // Each attempt has other values, so a form is never quite used up.
            return action.appeal.min(1.0) * (1.0 / (worn * worn)).max(0.25 / worn);
        }
        let of_action = if tried_here { 1.0 } else { 2.0 } / (worn * worn);
        action.appeal.min(1.0) * of_action.min(1.0) * if action.moves { 1.0 } else { (3.0 * of_family).min(1.0) }
    }

    /// How much of its first worth a tried action regains because the page has been edited, or the app's data has
    /// changed, since its last try. That goes for a button that saves, and for one with much code still to run.
    pub fn renewal(&self, action: usize, changes: Changes, atlas: Option<&Atlas>) -> f64 {
        let (action, Changes { last_edit, last_new_edit, last_save }) = (&self.all[action], changes);
        if action.tries == 0 || action.crashed || action.last_try >= last_edit.max(last_save) {
            return 0.0;
        }
        let left = atlas.filter(|_| !action.leads.is_empty()).map(|atlas| atlas.promise(&action.leads));
        let share = match left {
            _ if action.is_form => 0.0,
            Some(0.0) if action.saves => 0.1,
            _ if action.saves && action.last_try < last_edit => 0.55,
            Some(left) => (0.5 * left).min(0.3) * if action.last_try < last_edit { 1.0 } else { 0.7 },
            None => 0.0,
        };
        let of_family = 1.0 / (self.families[action.family].members as f64).sqrt();
        // A choice that has never been made is worth saving, however often saving has brought nothing.
        let decay = if action.saves && action.last_try < last_new_edit { 0.7 } else { 1.5 };
        action.appeal.min(1.0) * share * if action.saves { 1.0 } else { of_family }
            / (1.0 + action.idle_tries).powf(decay)
    }

    /// How likely the app is to react. A kind of guess rises or falls with its record in this app.
    pub fn likelihood(&self, action: usize) -> f64 {
        let action = &self.all[action];
        match self.families[action.family].guess.map(|guess| self.guesses[guess]) {
            Some(_) if action.fruitful => 0.8,
            Some((tried, reacted)) => (action.likelihood * 8.0 + reacted) / (8.0 + tried * 0.5).max(reacted + 3.0),
            None => action.likelihood,
        }
    }

    /// An action's weight in a random walk: high if it does something, and shared out among a family's members.
    pub fn liveliness(&self, index: usize) -> f64 {
        let action = &self.all[index];
        let members = self.families[action.family].members as f64;
        let base = if action.component_free { action.likelihood * 3.0 } else { self.likelihood(index) };
        base * if action.crashed { 0.05 } else { 1.0 } / members.sqrt()
    }

    /// What the code behind an action may still bring.
    pub fn promise(&self, action: usize, atlas: Option<&Atlas>) -> f64 {
        let action = &self.all[action];
        atlas.map_or(0.0, |atlas| atlas.promise(&action.leads) + action.hidden_promise) * action.sureness
    }
}

impl Action {
    fn new(hub: &Hub, page: u64, candidate: &Candidate, family: usize, mut atlas: Option<&mut Atlas>) -> Self {
        let (screen, event) = (hub.screen(), &candidate.event);
        let node = candidate.component.map(|index| &screen.components[index]);
        let is_form = matches!(event, Event::Text { .. });
        let is_tap = matches!(event, Event::Click { .. }) && !candidate.is_guess();
        let label = candidate.component.filter(|_| is_tap).map_or("", |index| screen.label(index));
        let says = |phrases| label.chars().count() <= 24 && mentions(label, phrases);
        let leads = candidate.component.zip(atlas.as_deref_mut()).map(|(index, atlas)| atlas.leads(hub, index, event));
        let has_no_handler = leads.as_ref().is_some_and(Vec::is_empty);
        let leads = leads.unwrap_or_default();
        let is_exit = says(words::LEAVE)
            || node.is_some_and(|node| node.kind == "BackButton")
            || atlas.is_some_and(|atlas| atlas.goes_back(&leads));
        let is_tab = node.and_then(|node| node.parent).is_some_and(|parent| screen.components[parent].kind == "TabBar");
        let in_dialog = |index| screen.ancestors(index).any(|up| screen.components[up].is_overlay());
        let in_dialog = candidate.component.is_some_and(in_dialog);
        let is_harmful = says(words::SIGN_OUT) || says(words::DESTROY) || says(words::QUIT);
        Self {
            family,
            closes: is_tap && !is_harmful && (is_exit || says(words::REFUSE) || (in_dialog && says(words::SUBMIT))),
            page,
            is_back: *event == Event::Back && screen.keyboard.is_none(),
            is_form,
            needs_keyboard: matches!(event, Event::Key { .. }),
            saves: says(words::SUBMIT),
            edits: node.is_some_and(|node| is_tap || node.is_surface() || node.kind.ends_with("Picker"))
                && !says(words::REFUSE),
            counts: false,
            last_try: 0,
            idle_tries: 0.0,
            to: None,
            likelihood: likelihood(candidate, node, has_no_handler),
            sureness: (2.0 * candidate.likelihood).min(1.0),
            hidden_promise: match node.filter(|_| is_tap && has_no_handler && !is_exit) {
                Some(_) if is_tab => 1.4,
                Some(node) if node.kind != "SwiperIndicator" && !node.is_surface() => 0.5,
                _ => 0.0,
            },
            // What ends or destroys something is best left for last. A form is sent empty before it is filled, since
            // one that succeeds may never show again.
            appeal: match () {
                () if says(words::SIGN_OUT) => 0.1,
                () if says(words::DESTROY) && !in_dialog => 0.3,
                () if says(words::QUIT) => 0.2,
                () if says(words::REFUSE) => 0.4,
                () if is_exit => 0.55,
                () if is_form => 0.75,
                () => 1.0,
            },
            wear: if is_form || node.is_some_and(Component::is_surface) { 0.35 } else { 1.0 },
            moves: event.direction().is_some(),
            component_free: node.is_none(),
            crashed: false,
            leads,
            tries: 0,
            fruitful: false,
            staleness: 0.0,
        }
    }
}

/// How likely an event is to bring something about. Some always work, but are means rather than things to explore.
fn likelihood(candidate: &Candidate, node: Option<&Component>, has_no_handler: bool) -> f64 {
    let most = match (&candidate.event, node) {
        (_, None) => 0.12,
        (Event::Key { .. }, _) => 0.05,
        (_, Some(node)) if node.kind == "SwiperIndicator" => 0.2,
        (Event::LongClick { .. }, _) if has_no_handler => 0.1,
        (Event::Click { .. }, Some(node)) if has_no_handler && node.is_surface() && !node.clickable => 0.1,
        (Event::Swipe { .. } | Event::Fling { .. }, _) if candidate.likelihood < 0.45 => 0.12,
        _ => 1.0,
    };
    candidate.likelihood.min(most)
}
