//! Finds the cheapest routes between states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{PageGraph, StateId, Transition};

/// Dijkstra's search, one state at a time: take the [`nearest`](Self::nearest) state, and say what it can
/// [`reach`](Self::reach). The caller so decides which edges there are, what they cost, and when to stop.
///
/// Each route carries a label, such as its first step. Of two routes that cost the same, the lower label comes first.
#[derive(Debug)]
pub struct RouteSearch<L> {
    queue: BinaryHeap<Reverse<(u32, L, StateId)>>,
    costs: Vec<u32>,
    settled: Vec<bool>,
}

impl<L: Ord> RouteSearch<L> {
    /// A search of a graph's states that has no starting point yet.
    pub fn new(graph: &PageGraph) -> Self {
        let count = graph.state_count();
        Self { queue: BinaryHeap::new(), costs: vec![u32::MAX; count], settled: vec![false; count] }
    }

    /// Adds a starting point, with the cost of getting there.
    pub fn start_at(&mut self, state: StateId, cost: u32, label: L) {
        self.queue.push(Reverse((cost, label, state)));
    }

    /// Offers a route to a state, which is kept if it is cheaper than those offered before.
    pub fn reach(&mut self, state: StateId, cost: u32, label: L) {
        if !self.settled[state.index()] && cost < self.costs[state.index()] {
            self.costs[state.index()] = cost;
            self.start_at(state, cost, label);
        }
    }

    /// The cheapest state that has not been given yet, with its route's cost and label.
    pub fn nearest(&mut self) -> Option<(StateId, u32, L)> {
        loop {
            let Reverse((cost, label, state)) = self.queue.pop()?;
            if !std::mem::replace(&mut self.settled[state.index()], true) {
                return Some((state, cost, label));
            }
        }
    }
}

/// The cheapest known way to a state.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route<'a> {
    pub to: StateId,
    pub cost: u32,
    /// Empty for the state that the search began in.
    pub transitions: Vec<&'a Transition>,
}

impl PageGraph {
    /// The cheapest route to each state that can be reached, nearest first. `cost` gives what a transition costs, or
    /// `None` for one that must not be used.
    pub fn routes(
        &self,
        from: StateId,
        mut cost: impl FnMut(&Transition) -> Option<u32>,
    ) -> impl Iterator<Item = Route<'_>> {
        // A route's label is its position here, so of equal routes the one that was found first wins.
        let mut found: Vec<Option<(usize, &Transition)>> = vec![None];
        let mut search = RouteSearch::new(self);
        self.state(from).inspect(|_| search.start_at(from, 0, 0));
        std::iter::from_fn(move || {
            let (to, so_far, label) = search.nearest()?;
            for transition in self.outgoing(to) {
                if let Some(more) = cost(transition) {
                    search.reach(transition.to, so_far.saturating_add(more), found.len());
                    found.push(Some((label, transition)));
                }
            }
            let back = std::iter::successors(found[label], |&(before, _)| found[before]);
            let mut transitions: Vec<_> = back.map(|(_, transition)| transition).collect();
            transitions.reverse();
            Some(Route { to, cost: so_far, transitions })
        })
    }

    /// The fewest `usable` transitions to any state that is `wanted`.
    pub fn path_to_nearest(
        &self,
        from: StateId,
        mut wanted: impl FnMut(StateId) -> bool,
        mut usable: impl FnMut(&Transition) -> bool,
    ) -> Option<Vec<&Transition>> {
        let mut routes = self.routes(from, |transition| usable(transition).then_some(1));
        routes.find(|route| wanted(route.to)).map(|route| route.transitions)
    }

    /// The fewest transitions from one state to another; empty if they are the same.
    pub fn shortest_path(&self, from: StateId, to: StateId) -> Option<Vec<&Transition>> {
        self.path_to_nearest(from, |state| state == to, |_| true)
    }

    pub fn is_reachable(&self, from: StateId, to: StateId) -> bool {
        self.shortest_path(from, to).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{Choice, Event, Hub, Observation, Screen, StateId, Transition};

    #[test]
    fn the_costs_decide_the_route() {
        let mut hub = Hub::new("app");
        let key = |code| Event::Key { codes: vec![code] };
        for (event, page) in [(Event::LAUNCH, "a"), (key(1), "b"), (key(2), "c"), (Event::Back, "a"), (key(9), "c")] {
            let screen = Screen { bundle: "app".into(), page: page.into(), ..Screen::default() };
            hub.record(Choice::new(event, ""), Observation { screen, ..Observation::default() }, Duration::ZERO);
        }
        let to_c = |shortcut: Option<u32>| {
            let cost = |edge: &Transition| if edge.event == key(9) { shortcut } else { Some(2) };
            let route = hub.graph().routes(StateId(0), cost).find(|route| route.to == StateId(2)).unwrap();
            (route.cost, route.transitions.iter().map(|edge| edge.event.clone()).collect::<Vec<_>>())
        };
        assert_eq!(to_c(Some(3)), (3, vec![key(9)]));
        assert_eq!(to_c(Some(5)), (4, vec![key(1), key(2)]));
        assert_eq!(to_c(None), to_c(Some(5)));
        assert_eq!(hub.graph().routes(StateId(7), |_| Some(1)).count(), 0);
    }
}
