//! All that the guided policy has learned of the app, and the scores that follow from it.

use hapscope_datahub::{Event, Hub, Step};
use rustc_hash::FxHashMap;

use super::GuidedParams;
use super::code::CodeIndex;
use super::forms::FormStatus;
use super::grouping::Grouping;
use super::history::{Changes, History, Outcome};
use super::navigation::{Navigation, Position, StateAction};
use crate::Candidate;

/// How fast an action's score falls with the times that it was not found where it had been seen.
const MISS_DECAY: f64 = 8.0;
/// A step that hits fewer new probes than this has saved nothing, whatever its button says.
const FEWEST_PROBES_OF_A_SAVE: usize = 6;
/// One that hits this many without leaving its page is taken to have saved something, whatever its button says.
const PROBES_OF_A_SURE_SAVE: usize = 60;

/// The attempt at a form that is under way.
#[derive(Debug)]
struct Filling {
    /// The screen on which it began, and the state's action that it is.
    began: Position,
    index: usize,
    first_step: usize,
    /// Whether any of its steps has made a discovery.
    has_discovered: bool,
}

#[derive(Debug, Default)]
pub(super) struct Model {
    pub params: GuidedParams,
    code: Option<CodeIndex>,
    grouping: Grouping,
    pub history: History,
    pub navigation: Navigation,
    pub here: Option<Position>,
    /// Whether the last step changed what can be seen.
    pub changed: bool,
    /// The number of the last step that made a discovery.
    pub last_discovery: usize,
    /// Set by the stage that fills forms.
    pub form_status: FormStatus,
    /// Set when a form is begun in order to get past it.
    pub passing_form: bool,
    filling: Option<Filling>,
    changes: Changes,
    /// How many of the hub's lessons it has taken in.
    lessons: usize,
}

impl Model {
    /// `uses_source` says whether coverage and the code map may be used.
    pub fn new(params: &GuidedParams, uses_source: bool) -> Self {
        let mut model = Self { params: params.clone(), history: History::new(params), ..Self::default() };
        model.grouping.uses_source = uses_source;
        model
    }

    /// The code map, if there is one and it may be used.
    pub fn code(&mut self, hub: &Hub) -> Option<&mut CodeIndex> {
        if self.code.is_none() && self.grouping.uses_source {
            self.code = hub.source().map(|maps| CodeIndex::new(maps, hub, &self.params));
        }
        self.code.as_mut()
    }

    /// The action that a candidate of the current screen is.
    pub fn find(&self, candidate: &Candidate) -> Option<&StateAction> {
        let here = self.here.as_ref()?;
        Some(&self.navigation[here.state].actions[*here.in_view.get(&candidate.action)?])
    }

    /// The sum of the two terms, each with its weight.
    pub fn score(&self, in_state: &StateAction) -> f64 {
        self.params.novelty * self.novelty(in_state) + self.params.uncovered_code * self.uncovered_code(in_state)
    }

    /// The term for not having been tried, or for having done well.
    pub fn novelty(&self, in_state: &StateAction) -> f64 {
        self.freshness(in_state) * self.history[in_state.action].likelihood()
    }

    /// The term for the uncovered code and unvisited pages behind an action.
    pub fn uncovered_code(&self, in_state: &StateAction) -> f64 {
        let action = &self.history[in_state.action];
        self.code.as_ref().map_or(0.0, |code| self.freshness(in_state) * action.code_score(code))
    }

    fn freshness(&self, &StateAction { action, is_tried, misses, .. }: &StateAction) -> f64 {
        let is_on_page = self.here.as_ref().is_some_and(|here| here.screen.page == self.history[action].page);
        let changes =
            if is_on_page { self.changes } else { Changes { last_edit: 0, last_new_edit: 0, ..self.changes } };
        let regained = self.history.regained_freshness(action, changes, self.code.as_ref());
        let chance_of_finding = 1.0 / (1.0 + MISS_DECAY * f64::from(misses).powi(2));
        self.history.freshness(action, is_tried).max(regained) * chance_of_finding
    }

    /// What the app shows may have changed as much as if it had saved something.
    pub fn note_outside_change(&mut self, step: usize) {
        self.changes.last_save = step;
    }

    pub fn begin_run(&mut self) {
        self.history.begin_run();
        self.navigation.begin_run();
        (self.code, self.here, self.filling) = (None, None, None);
        (self.last_discovery, self.changes) = (0, Changes::default());
    }

    /// Learns from the hub's last step. `candidates` are those of the screen that it led to.
    pub fn observe(&mut self, hub: &Hub, candidates: &[Candidate]) {
        let Some(step) = hub.last_step() else { return };
        let lessons = hub.lessons().get(self.lessons..).unwrap_or_default();
        self.lessons = hub.lessons().len();
        lessons.iter().for_each(|lesson| self.history.record_elsewhere(lesson));
        let has_grown = !step.new_probes.is_empty() || lessons.iter().any(|lesson| !lesson.probes.is_empty());
        if let Some(code) = self.code(hub).filter(|_| has_grown) {
            code.refresh(hub);
        }
        let before = self.here.take();
        let (states, (actions, families)) = (self.navigation.graph.state_count(), self.history.counts());
        let forms = std::mem::take(&mut self.form_status);
        let now = hub.state().map(|_| self.locate(hub, step, candidates, before.as_ref(), &forms));
        self.changed = before.as_ref().map(|at| at.screen.looks) != now.as_ref().map(|at| at.screen.looks);

        // An earlier run's probes tell what was worth doing, even if this run has no source.
        let has_coverage = self.grouping.uses_source && hub.covered_probes() > 0;
        let is_new = self.navigation.graph.state_count() > states || self.history.counts().1 > families;
        let outcome = match () {
            () if has_coverage && !step.new_probes.is_empty() => Outcome::Discovery,
            () if is_new && has_coverage => Outcome::NewState,
            () if is_new => Outcome::Discovery,
            () if self.history.counts().0 > actions => Outcome::MoreRows,
            () if self.changed => Outcome::Changed,
            () => Outcome::Unchanged,
        };
        if outcome == Outcome::Discovery {
            self.last_discovery = step.number;
        }
        self.learn(step, outcome, &forms, before.as_ref(), now.as_ref());
        forms.renewed.iter().for_each(|&form| self.history.renew_form(form));
        if let Some(now) = &now {
            self.navigation.note_start(hub, now.state);
        }
        self.here = now;
    }

    /// Finds the current screen's state, and adds its candidates to the state's actions.
    fn locate(
        &mut self,
        hub: &Hub,
        step: &Step,
        candidates: &[Candidate],
        before: Option<&Position>,
        forms: &FormStatus,
    ) -> Position {
        let screen = self.grouping.summarise(hub, before.map(|before| &before.screen));
        let state = self.navigation.visit(hub, step, &screen);
        let (mut in_view, mut buttons, mut swipes) = (FxHashMap::default(), Vec::new(), FxHashMap::default());
        for candidate in candidates {
            let action = match (&candidate.event, forms.form) {
                (Event::Text { .. }, Some(form)) => {
                    self.history.action_of_field(hub, screen.page, form, candidate, self.code.as_mut())
                }
                _ => self.history.action_of(hub, screen.page, candidate, self.code.as_mut()),
            };
            let index = self.navigation[state].see(action);
            in_view.insert(candidate.action, index);
            match (&candidate.event, candidate.component) {
                _ if forms.buttons.contains(&candidate.action) => buttons.push(action),
                (swipe @ Event::Swipe { .. }, Some(on)) => drop(swipes.insert((on, swipe.direction()), index)),
                _ => {}
            }
        }
        if let Some(form) = forms.form {
            buttons.into_iter().for_each(|button| self.history.add_form_button(form, button));
        }
        let opposites = candidates.iter().filter_map(|candidate| {
            let undo = swipes.get(&(candidate.component?, Some(candidate.event.direction()?.opposite())))?;
            Some((in_view[&candidate.action], *undo))
        });
        Position { state, screen, opposites: opposites.collect(), in_view }
    }

    /// Records what came of the step's action, and where it led.
    fn learn(
        &mut self,
        step: &Step,
        outcome: Outcome,
        forms: &FormStatus,
        before: Option<&Position>,
        now: Option<&Position>,
    ) {
        let made = before.and_then(|before| Some((before, *before.in_view.get(&step.action)?)));
        if let Some((before, index)) = made {
            let action = self.navigation[before.state].actions[index].action;
            if matches!(step.event, Event::Text { .. }) {
                let began = || Filling { began: before.clone(), index, first_step: step.number, has_discovered: false };
                self.filling.get_or_insert_with(began);
            } else {
                self.history.record(action, outcome, step);
                self.note_changes(step, action, outcome, before, now);
            }
            match now.filter(|now| now.state == before.state) {
                _ if self.filling.is_none() => {
                    self.navigation.connect(before, index, &mut self.history[action], now, step);
                }
                Some(now) => self.navigation.note_what_moved(index, before, now),
                None => {}
            }
        }
        if let Some(filling) = &mut self.filling {
            filling.has_discovered |= outcome == Outcome::Discovery;
        }
        if let Some(filling) = self.filling.take_if(|_| !forms.goes_on) {
            self.end_form(&filling, step, outcome, forms, now);
        }
    }

    /// Notes whether a step edited the page or saved something, either of which gives tried actions new outcomes.
    fn note_changes(
        &mut self,
        step: &Step,
        action: usize,
        outcome: Outcome,
        before: &Position,
        now: Option<&Position>,
    ) {
        let (action, Some(now)) = (&self.history[action], now) else { return self.changes.last_edit = 0 };
        let (before, now) = (&before.screen, &now.screen);
        let has_stayed = before.page == now.page && now.overlays <= before.overlays;
        let says_so = action.saves || (self.filling.is_some() && !action.needs_keyboard);
        let saves = match self.code.as_ref().map(|_| step.new_probes.len()) {
            Some(..FEWEST_PROBES_OF_A_SAVE) => false,
            Some(PROBES_OF_A_SURE_SAVE..) => says_so || has_stayed,
            _ => says_so,
        };
        if outcome == Outcome::Discovery && saves {
            self.changes.last_save = step.number;
        }
        if before.page != now.page {
            (self.changes.last_edit, self.changes.last_new_edit) = (0, 0);
        } else if action.edits && outcome > Outcome::Unchanged && has_stayed {
            self.changes.last_edit = step.number;
            if action.record.tries == 1 {
                self.changes.last_new_edit = step.number;
            }
        }
    }

    /// Counts all the steps of an attempt at a form as one action, made when the last of them is.
    fn end_form(&mut self, filling: &Filling, step: &Step, last: Outcome, forms: &FormStatus, now: Option<&Position>) {
        let (from, steps) = (filling.began.state, (step.number - filling.first_step) as u32 + 1);
        let in_state = &mut self.navigation[from].actions[filling.index];
        let (action, has_stayed) = (in_state.action, now.is_some_and(|now| now.state == from));
        self.history.record_form(action, if filling.has_discovered { Outcome::Discovery } else { last }, step, steps);
        if has_stayed {
            self.changes.last_edit = step.number;
        }
        if forms.was_experiment {
            in_state.journeys = 0;
        } else if has_stayed {
            self.navigation.add_try(from, filling.index, &self.history[action], Some(from), step);
        } else {
            in_state.more_steps = steps - 1;
            self.navigation.connect(&filling.began, filling.index, &mut self.history[action], now, step);
        }
    }
}
