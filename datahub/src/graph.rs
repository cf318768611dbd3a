//! The page transition graph: which event led from which state to which.

use std::collections::VecDeque;
use std::fmt;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{ActionKey, Event, Screen, ScreenId, Step, Touched};

/// A state's number. States count from 0, in the order in which they were first seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StateId(pub u32);

impl StateId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn node(self) -> NodeIndex {
        NodeIndex::new(self.index())
    }
}

impl fmt::Display for StateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The screens of one page that have the same structure; see [`Outline::state`](crate::Outline::state).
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

/// States and the transitions between them. The hub updates it after each event.
#[derive(Debug, Clone, Default)]
pub struct PageGraph {
    graph: DiGraph<State, Transition>,
    by_outline: FxHashMap<u64, StateId>,
    edges: FxHashMap<(StateId, ActionKey, StateId), EdgeIndex>,
    tried: FxHashMap<(StateId, ActionKey), usize>,
}

impl PageGraph {
    pub fn state_count(&self) -> usize {
        self.graph.node_count()
    }

    pub fn transition_count(&self) -> usize {
        self.graph.edge_count()
    }

    pub fn state(&self, id: StateId) -> Option<&State> {
        self.graph.node_weight(id.node())
    }

    pub fn states(&self) -> impl Iterator<Item = &State> {
        self.graph.node_weights()
    }

    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.graph.edge_weights()
    }

    /// The transitions that leave a state, newest first.
    pub fn outgoing(&self, from: StateId) -> impl Iterator<Item = &Transition> {
        self.graph.edges(from.node()).map(|edge| edge.weight())
    }

    /// How often an action was tried in a state, including the times that it crashed or left the app.
    pub fn times_tried(&self, state: StateId, action: ActionKey) -> usize {
        self.tried.get(&(state, action)).copied().unwrap_or(0)
    }

    pub fn is_reachable(&self, from: StateId, to: StateId) -> bool {
        self.shortest_path(from, to).is_some()
    }

    /// The fewest transitions from one state to another; empty if they are the same.
    pub fn shortest_path(&self, from: StateId, to: StateId) -> Option<Vec<&Transition>> {
        self.path_to_nearest(from, |state| state == to, |_| true)
    }

    /// The fewest `usable` transitions to any state that is `wanted`.
    pub fn path_to_nearest(
        &self,
        from: StateId,
        mut wanted: impl FnMut(StateId) -> bool,
        mut usable: impl FnMut(&Transition) -> bool,
    ) -> Option<Vec<&Transition>> {
        self.state(from)?;
        let mut arrival = FxHashMap::<StateId, &Transition>::default();
        let mut seen = FxHashSet::from_iter([from]);
        let mut queue = VecDeque::from([from]);
        while let Some(state) = queue.pop_front() {
            if wanted(state) {
                let back = std::iter::successors(arrival.get(&state), |edge| arrival.get(&edge.from));
                let mut path: Vec<_> = back.copied().collect();
                path.reverse();
                return Some(path);
            }
            for edge in self.graph.edges(state.node()) {
                let transition = edge.weight();
                if !seen.contains(&transition.to) && usable(transition) {
                    seen.insert(transition.to);
                    arrival.insert(transition.to, transition);
                    queue.push_back(StateId(edge.target().index() as u32));
                }
            }
        }
        None
    }

    /// Counts a visit to the state with this outline, and says whether it is new.
    pub(crate) fn visit(&mut self, outline: u64, screen: &Screen, id: ScreenId, step: usize) -> (StateId, bool) {
        let next = StateId(self.graph.node_count() as u32);
        let state = *self.by_outline.entry(outline).or_insert(next);
        if state == next {
            let (ability, page, destination) =
                (screen.ability.clone(), screen.page.clone(), screen.destination.clone());
            self.graph.add_node(State {
                id: state,
                ability,
                page,
                destination,
                screen: id,
                first_step: step,
                visits: 0,
            });
        }
        self.graph[state.node()].visits += 1;
        (state, state == next)
    }

    /// Notes a step. A restart or a crash is no way from one state to another, so it makes no transition.
    pub(crate) fn connect(&mut self, step: &Step) {
        let action = step.action;
        let Some(from) = step.from else { return };
        *self.tried.entry((from, action)).or_default() += 1;
        let Some(to) = step.to.filter(|_| !step.event.is_lifecycle() && !step.ended_app()) else { return };
        let edge = *self.edges.entry((from, action, to)).or_insert_with(|| {
            let (event, target) = (step.event.clone(), step.target.clone());
            let transition = Transition { from, to, action, event, target, first_step: step.number, count: 0 };
            self.graph.add_edge(from.node(), to.node(), transition)
        });
        self.graph[edge].count += 1;
    }
}
