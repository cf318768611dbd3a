//! The page transition graph: which event led from which state to which.

mod route;

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::route::{Route, RouteSearch};
use crate::{ActionKey, Event, Screen, ScreenId, Step, Touched};

/// A state's number. States count from 0, in the order in which they were first seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StateId(pub u32);

impl StateId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for StateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Screens that count as the same. In the hub's graph these have the same [`Outline::state`](crate::Outline::state).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    pub id: StateId,
    pub ability: String,
    pub page: String,
    pub destination: Option<String>,
    /// The first screen that showed it.
    pub screen: ScreenId,
    pub first_step: usize,
    pub visits: usize,
}

/// One action that led from one state to another, or to the same one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transition {
    pub from: StateId,
    pub to: StateId,
    pub action: ActionKey,
    /// The event as it was first made.
    pub event: Event,
    pub target: Option<Touched>,
    pub first_step: usize,
    pub count: usize,
}

/// How an action has fared in a state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tries {
    /// How often it was tried, including the times that it crashed or left the app.
    pub count: usize,
    /// Where it last led; none if that was out of the app, or if it was never tried.
    pub last_led_to: Option<StateId>,
}

/// States and the transitions between them. The hub updates its graph after each event.
///
/// A graph is told each screen's key, and screens with one key are one state. A policy that needs to group screens
/// another way than the hub does keeps a graph of its own, with its own keys.
#[derive(Debug, Clone, Default)]
pub struct PageGraph {
    states: Vec<State>,
    transitions: Vec<Transition>,
    /// For each state, the indices of the transitions that leave it.
    outgoing: Vec<Vec<usize>>,
    by_key: FxHashMap<u64, StateId>,
    by_ends: FxHashMap<(StateId, ActionKey, StateId), usize>,
    tries: FxHashMap<(StateId, ActionKey), Tries>,
}

impl PageGraph {
    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn transition_count(&self) -> usize {
        self.transitions.len()
    }

    pub fn state(&self, id: StateId) -> Option<&State> {
        self.states.get(id.index())
    }

    /// The state of the screens with this key, if one has been visited.
    pub fn state_with(&self, key: u64) -> Option<StateId> {
        self.by_key.get(&key).copied()
    }

    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.states.iter()
    }

    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.transitions.iter()
    }

    /// The transitions that leave a state, newest first.
    pub fn outgoing(&self, from: StateId) -> impl Iterator<Item = &Transition> {
        self.outgoing.get(from.index()).into_iter().flatten().rev().map(|&index| &self.transitions[index])
    }

    pub fn tries(&self, state: StateId, action: ActionKey) -> Tries {
        self.tries.get(&(state, action)).copied().unwrap_or_default()
    }

    /// How often an action was tried in a state, including the times that it crashed or left the app.
    pub fn times_tried(&self, state: StateId, action: ActionKey) -> usize {
        self.tries(state, action).count
    }

    /// Counts a visit to the state of the screens with this key, and says whether it is new.
    pub fn visit(&mut self, key: u64, screen: &Screen, id: ScreenId, step: usize) -> (StateId, bool) {
        let next = StateId(self.states.len() as u32);
        let state = *self.by_key.entry(key).or_insert(next);
        if state == next {
            let (ability, page) = (screen.ability.clone(), screen.page.clone());
            let destination = screen.destination.clone();
            self.states.push(State { id: state, ability, page, destination, screen: id, first_step: step, visits: 0 });
            self.outgoing.push(Vec::new());
        }
        self.states[state.index()].visits += 1;
        (state, state == next)
    }

    /// Notes that an action, which ended with this step, led from one state to another or out of the app.
    ///
    /// A restart or a crash is no way from one state to another, so it makes no transition.
    pub fn add_try(&mut self, from: StateId, action: ActionKey, to: Option<StateId>, step: &Step) {
        let tries = self.tries.entry((from, action)).or_default();
        *tries = Tries { count: tries.count + 1, last_led_to: to };
        let Some(to) = to.filter(|_| !step.event.is_lifecycle() && !step.ended_app()) else { return };
        let index = *self.by_ends.entry((from, action, to)).or_insert_with(|| {
            let (event, target) = (step.event.clone(), step.target.clone());
            self.outgoing[from.index()].push(self.transitions.len());
            self.transitions.push(Transition { from, to, action, event, target, first_step: step.number, count: 0 });
            self.transitions.len() - 1
        });
        self.transitions[index].count += 1;
    }

    /// Notes one of the hub's steps.
    pub(crate) fn connect(&mut self, step: &Step) {
        step.from.into_iter().for_each(|from| self.add_try(from, step.action, step.to, step));
    }
}
