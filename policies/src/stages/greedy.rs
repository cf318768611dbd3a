//! Greedy depth-first and breadth-first search, as in the HapTest paper.

use hapscope_datahub::{ActionKey, Choice, Event, Hub, StateId, Transition, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::values::{Field, Role};
use crate::{Candidate, Dice, PolicyError, Selection, Selector};

/// How many steps a search may spend on getting to a state before it gives that state up for the round.
const PATIENCE: usize = 15;

/// Makes the best untried event of the current state; with none left, goes back to a state that has some.
///
/// When every state is done it begins a new round, in which each event is tried once more. Guesses wait for the second.
/// What a form's buttons do depends on its fields, so these are filled again on each return to it, and a new value
/// makes the buttons untried again.
#[derive(Debug, Default)]
pub struct Greedy {
    breadth_first: bool,
    /// Counts from 0.
    round: usize,
    /// For each state, the actions that it had when last seen, and whether each is a guess.
    actions: Vec<Vec<(ActionKey, bool)>>,
    /// The actions made in this round.
    done: FxHashSet<(StateId, ActionKey)>,
    /// States that have nothing left in this round, or that could not be reached.
    closed: FxHashSet<StateId>,
    /// The fields and boxes that have been filled since the current page was come to.
    filled: FxHashSet<ActionKey>,
    /// The values that each page's first field has had, and the buttons that were tried since the last new one.
    values: FxHashSet<u64>,
    form_buttons: FxHashMap<String, Vec<(StateId, ActionKey)>>,
    /// The last screen's page, and whether it had the keyboard up.
    page: String,
    had_keyboard: bool,
    /// The steps spent on getting to each state since an event was last tried.
    spent: FxHashMap<StateId, usize>,
}

impl Greedy {
    /// Goes back to the nearest state with untried events.
    pub fn depth_first() -> Self {
        Self::default()
    }

    /// Finishes states in the order in which they were found.
    pub fn breadth_first() -> Self {
        Self { breadth_first: true, ..Self::default() }
    }

    fn is_open(&self, state: StateId, (action, guess): (ActionKey, bool)) -> bool {
        (self.round > 0 || !guess) && !self.done.contains(&(state, action))
    }

    fn has_work(&self, state: StateId) -> bool {
        let actions = self.actions.get(state.index());
        !self.closed.contains(&state) && actions.is_some_and(|all| all.iter().any(|&it| self.is_open(state, it)))
    }

    fn learn(&mut self, hub: &Hub, here: StateId, candidates: &[Candidate]) {
        self.actions.resize_with(hub.graph().state_count(), Vec::new);
        // Back is how the search retreats, not something to be searched.
        let searched = candidates.iter().filter(|candidate| candidate.event != Event::Back);
        self.actions[here.index()] = searched.map(|candidate| (candidate.action, candidate.is_guess())).collect();
        self.closed.remove(&here);
        let page = hub.screen().page_name();
        // The keyboard may hide what a page is known by.
        let only_typed = hub.screen().keyboard.is_some() || std::mem::take(&mut self.had_keyboard);
        if (page != self.page && !only_typed) || hub.last_step().is_some_and(|step| step.event.is_lifecycle()) {
            self.filled.clear();
        }
        (self.page, self.had_keyboard) = (page, hub.screen().keyboard.is_some());
        let filled = candidates.iter().filter(|candidate| self.filled.contains(&candidate.action));
        self.done.extend(filled.map(|candidate| (here, candidate.action)));
    }

    fn fill(&mut self, part: &Candidate) {
        let is_first = self.filled.is_empty();
        self.filled.insert(part.action);
        let Event::Text { text, .. } = &part.event else { return };
        if is_first && self.values.insert(stable_hash((&self.page, text))) {
            for button in self.form_buttons.remove(&self.page).unwrap_or_default() {
                self.done.remove(&button);
            }
        }
    }

    /// A field to type into, or a box beside it to tick, before the current state's buttons are tried.
    fn part_to_fill(&self, hub: &Hub, candidates: &[Candidate]) -> Option<usize> {
        let screen = hub.screen();
        // What is typed into a search hides the rows that are still to be tried.
        let is_field = |it: &Candidate| {
            let is_search = |index| Field::on(screen, index).role() == Role::Search;
            matches!(it.event, Event::Text { .. }) && !it.component.is_some_and(is_search)
        };
        let is_empty_box = |it: &Candidate| {
            let node = it.component.map(|index| &screen.components[index]);
            matches!(it.event, Event::Click { .. }) && node.is_some_and(|node| node.checkable && !node.checked)
        };
        let first = candidates.iter().position(is_field)?;
        let is_due = |it: &Candidate| !self.filled.contains(&it.action) && (is_field(it) || is_empty_box(it));
        (first..candidates.len()).find(|&index| is_due(&candidates[index]))
    }

    /// The first step of the shortest known path to a wanted state.
    fn first_hop(
        &self,
        hub: &Hub,
        here: StateId,
        candidates: &[Candidate],
        wanted: impl Fn(StateId) -> bool,
    ) -> Option<(usize, StateId)> {
        let position = |edge: &Transition| candidates.iter().position(|candidate| candidate.action == edge.action);
        let usable = |edge: &Transition| {
            // A transition whose action has since led elsewhere is not relied on.
            hub.graph().tries(edge.from, edge.action).last_led_to == Some(edge.to)
                && (edge.from != here || position(edge).is_some())
        };
        let path = hub.graph().path_to_nearest(here, wanted, usable)?;
        Some((position(path.first()?)?, path.last()?.to))
    }

    /// A step towards a state with work, or `None` if no such state is left.
    fn retreat(&mut self, hub: &Hub, here: StateId, candidates: &[Candidate]) -> Option<Selection> {
        loop {
            let oldest = hub.graph().states().map(|state| state.id).find(|&state| self.has_work(state))?;
            let hop = self.first_hop(hub, here, candidates, |to| {
                if self.breadth_first { to == oldest } else { self.has_work(to) }
            });
            let goal = hop.map_or(oldest, |(_, goal)| goal);
            let spent = *self.spent.entry(goal).and_modify(|spent| *spent += 1).or_insert(1);
            let why = format!("going back to state {goal}");
            let just_started =
                hub.steps().iter().rev().take(spent - 1).any(|step| matches!(step.event, Event::Restart { .. }));
            let back = candidates.iter().position(|candidate| candidate.event == Event::Back);
            let back = back.filter(|&index| {
                let tries = hub.graph().tries(here, candidates[index].action);
                tries.count == 0 || tries.last_led_to.is_some_and(|to| to != here)
            });
            match (hop, back) {
                _ if spent > PATIENCE => {}
                (Some((index, _)), _) | (None, Some(index)) => return Some(Selection::Candidate(index, why)),
                (None, None) if !just_started => return Some(restart(why)),
                (None, None) => {}
            }
            self.closed.insert(goal);
            if self.has_work(here) && !hub.graph().states().any(|state| state.id < here && self.has_work(state.id)) {
                return None;
            }
        }
    }
}

/// Back, once nothing is left to type or to send with Enter. The keyboard may be hiding a form's buttons.
fn keyboard_to_close(hub: &Hub, candidates: &[Candidate], is_open: impl Fn(&Candidate) -> bool) -> Option<usize> {
    let needs_it = |it: &Candidate| matches!(it.event, Event::Text { .. } | Event::Key { .. }) && is_open(it);
    let is_stuck = hub.last_step().is_some_and(|step| step.event == Event::Back);
    let is_due = hub.screen().keyboard.is_some() && !is_stuck && !candidates.iter().any(needs_it);
    candidates.iter().position(|candidate| candidate.event == Event::Back).filter(|_| is_due)
}

fn restart(why: String) -> Selection {
    Selection::Other(Choice::new(Event::Restart { clean: false }, why))
}

impl Selector for Greedy {
    fn select(
        &mut self,
        hub: &Hub,
        dice: &mut Dice,
        candidates: &[Candidate],
        totals: &[f64],
    ) -> Result<Selection, PolicyError> {
        let Some(here) = hub.state() else { return Ok(restart("the app is not in front".into())) };
        self.learn(hub, here, candidates);
        let is_wanted = self.has_work(here) || hub.screen().keyboard.is_some();
        if let Some(index) = self.part_to_fill(hub, candidates).filter(|_| is_wanted) {
            self.fill(&candidates[index]);
            return Ok(Selection::Candidate(index, "filling the form".into()));
        }
        if let Some(index) = keyboard_to_close(hub, candidates, |it| self.is_open(here, (it.action, false))) {
            // What the state still offers is there without the keyboard too.
            self.closed.insert(here);
            return Ok(Selection::Candidate(index, "closing the keyboard".into()));
        }
        let older_first = self.breadth_first && (0..here.0).any(|state| self.has_work(StateId(state)));
        if (older_first || !self.has_work(here))
            && let Some(selection) = self.retreat(hub, here, candidates)
        {
            return Ok(selection);
        }
        let open = candidates.iter().enumerate().filter(|(_, candidate)| {
            candidate.event != Event::Back && self.is_open(here, (candidate.action, candidate.is_guess()))
        });
        let Some(index) = dice.best(open.map(|(index, _)| (index, totals[index]))) else {
            self.round += 1;
            self.done.clear();
            self.closed.clear();
            self.spent.clear();
            return Ok(restart(format!("all was tried, so round {} begins", self.round + 1)));
        };
        self.done.insert((here, candidates[index].action));
        let is_button = candidates[index].component.is_some_and(|on| hub.screen().components[on].kind == "Button");
        if is_button && !candidates[index].is_guess() && !self.filled.is_empty() {
            self.form_buttons.entry(self.page.clone()).or_default().push((here, candidates[index].action));
        }
        self.spent.clear();
        Ok(Selection::Candidate(index, "best untried event".into()))
    }
}
