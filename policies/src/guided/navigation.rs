//! The guided policy's graph, with what its routes need beyond the transitions: which actions each state has, what
//! brings each into view, and where those that have not been tried there are expected to lead.

use hapscope_datahub::{ActionKey, Event, Hub, PageGraph, StateId, Step};
use rustc_hash::{FxHashMap, FxHashSet};

use super::action::Action;
use super::grouping::ScreenSummary;

/// An action in one state. Within its state it goes by its index in [`StateInfo::actions`].
#[derive(Debug, Default)]
pub(super) struct StateAction {
    /// Its number in the [`History`](super::history::History).
    pub action: usize,
    pub is_tried: bool,
    /// How often it has lately led somewhere else than expected.
    pub surprises: u32,
    /// How often it was sought and not found since it was last seen.
    pub misses: u32,
    /// How often it has been set out for since it was last made.
    pub journeys: u32,
    /// For a form, how many steps follow the first.
    pub more_steps: u32,
    /// The state's actions that may bring it into view: the latest to have done so, and the first.
    pub shown_by: [Option<usize>; 2],
}

#[derive(Debug, Default)]
pub(super) struct StateInfo {
    pub actions: Vec<StateAction>,
    by_action: FxHashMap<usize, usize>,
    pub page: u64,
    /// Where going back is expected to lead.
    back_to: Option<StateId>,
    /// The number of the last step that ended in it.
    pub last_visit: usize,
}

/// A screen, in the graph's terms.
#[derive(Debug, Clone)]
pub(super) struct Position {
    pub state: StateId,
    pub screen: ScreenSummary,
    /// The state's action that each candidate is.
    pub in_view: FxHashMap<ActionKey, usize>,
    /// For each of those that is a swipe, the swipe that undoes it.
    pub opposites: FxHashMap<usize, usize>,
}

#[derive(Debug, Default)]
pub(super) struct Navigation {
    pub graph: PageGraph,
    states: Vec<StateInfo>,
    /// Where a plain restart and a clean one last led.
    pub starts: [Option<StateId>; 2],
}

impl std::ops::Index<StateId> for Navigation {
    type Output = StateInfo;

    fn index(&self, state: StateId) -> &StateInfo {
        &self.states[state.index()]
    }
}

impl std::ops::IndexMut<StateId> for Navigation {
    fn index_mut(&mut self, state: StateId) -> &mut StateInfo {
        &mut self.states[state.index()]
    }
}

impl StateInfo {
    /// Notes that an action is in view, and gives its index in this state.
    pub fn see(&mut self, action: usize) -> usize {
        let index = *self.by_action.entry(action).or_insert_with(|| {
            self.actions.push(StateAction { action, ..StateAction::default() });
            self.actions.len() - 1
        });
        self.actions[index].misses = 0;
        index
    }
}

impl Navigation {
    /// The state of the screen that a step has led to.
    pub fn visit(&mut self, hub: &Hub, step: &Step, screen: &ScreenSummary) -> StateId {
        let (state, is_new) = self.graph.visit(screen.key, hub.screen(), step.screen, step.number);
        if is_new {
            self.states.push(StateInfo { page: screen.page, ..StateInfo::default() });
        }
        self[state].last_visit = step.number;
        state
    }

    /// Forgets the steps of an earlier run, but not what they showed.
    pub fn begin_run(&mut self) {
        for state in &mut self.states {
            state.last_visit = 0;
            state.actions.iter_mut().for_each(|action| (action.misses, action.journeys) = (0, 0));
        }
    }

    /// Where a state's action is expected to lead.
    pub fn destination(&self, state: StateId, in_state: &StateAction, action: &Action) -> Option<StateId> {
        let back_to = self[state].back_to;
        if !in_state.is_tried {
            return if action.is_back { back_to } else { action.leads_to };
        }
        let last = self.graph.tries(state, action.key).last_led_to?;
        // Back leads to wherever one came from, unless it has proved not to.
        back_to.filter(|_| action.is_back && last != state && in_state.surprises == 0).or(Some(last))
    }

    /// Notes a try of a state's action, which ended with this step.
    pub fn add_try(&mut self, from: StateId, made: usize, action: &Action, to: Option<StateId>, step: &Step) {
        self.graph.add_try(from, action.key, to, step);
        let in_state = &mut self[from].actions[made];
        (in_state.is_tried, in_state.journeys) = (true, 0);
    }

    /// Learns where an action led.
    pub fn connect(
        &mut self,
        before: &Position,
        made: usize,
        action: &mut Action,
        now: Option<&Position>,
        step: &Step,
    ) {
        let (from, to) = (before.state, now.map(|now| now.state));
        let expected = self.destination(from, &self[from].actions[made], action);
        let in_state = &mut self[from].actions[made];
        // Its values decide where a form leads, so another outcome than the last is no surprise.
        if expected == to || (action.is_form && in_state.is_tried) {
            in_state.surprises = in_state.surprises.saturating_sub(1);
        } else if expected.is_some() || in_state.is_tried {
            in_state.surprises += 1;
        }
        self.add_try(from, made, action, to, step);
        let Some(now) = now else { return action.leads_to = None };
        if now.state == from {
            return self.note_what_moved(made, before, now);
        }
        let has_returned = action.is_back || to == self[from].back_to;
        action.leads_to = to.filter(|_| !has_returned);
        if !has_returned {
            self.note_way_back(before, now);
        }
    }

    /// Learns where Back will lead from a state that has just been gone on to.
    fn note_way_back(&mut self, before: &Position, now: &Position) {
        let (back_to, is_same_page) = (self[before.state].back_to, now.screen.page == before.screen.page);
        self[now.state].back_to = match now.screen.overlays.cmp(&before.screen.overlays) {
            // A dialog is gone by the time that one comes back from the page that it opened.
            _ if !is_same_page && before.screen.overlays > 0 => back_to,
            _ if !is_same_page => Some(before.state),
            std::cmp::Ordering::Greater => Some(before.state),
            std::cmp::Ordering::Equal => back_to,
            std::cmp::Ordering::Less => back_to.map_or(self[now.state].back_to, |page| self[page].back_to),
        };
    }

    /// Learns what brings an action into view, from a step that stayed in its state.
    pub fn note_what_moved(&mut self, made: usize, before: &Position, now: &Position) {
        let actions = &mut self[now.state].actions;
        let was_in_view: FxHashSet<usize> = before.in_view.values().copied().collect();
        // What the keyboard had hidden was there all along.
        let is_news = |index: &&usize| !was_in_view.contains(index) && (now.screen.keyboard || !before.screen.keyboard);
        for &appeared in now.in_view.values().filter(is_news) {
            let [latest, first] = &mut actions[appeared].shown_by;
            *latest = Some(made);
            first.get_or_insert(made);
        }
        if let Some(&undo) = before.opposites.get(&made) {
            for (_, &vanished) in before.in_view.iter().filter(|(key, _)| !now.in_view.contains_key(key)) {
                actions[vanished].shown_by[0] = Some(undo);
            }
        }
    }

    /// Learns where the app starts, if it has just done so.
    pub fn note_start(&mut self, hub: &Hub, state: StateId) {
        // A splash screen that is waited out is no state to plan from.
        let Some(step) = hub.steps().iter().rfind(|step| !matches!(step.event, Event::Wait { .. })) else { return };
        match step.event {
            Event::Restart { clean } => self.starts[usize::from(clean)] = Some(state),
            _ if step.number == 1 => self.starts = [Some(state); 2],
            _ => return,
        }
        self[state].back_to = None;
    }
}
