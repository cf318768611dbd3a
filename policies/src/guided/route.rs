//! Finds the action out of view that is most worth the way there.

use hapscope_datahub::{RouteSearch, StateId};
use rustc_hash::FxHashSet;

use super::model::Model;
use super::navigation::{Position, StateAction};

// These bound a search, so that a decision's time does not grow with the graph.
/// The nearest actions are always scored anew.
const NEAR_ACTIONS: usize = 2_500;
/// Up to this many, so are those of states whose cached score is old or high.
const MOST_ACTIONS: usize = 5_000;
const MOST_STATES: usize = 1_500;
/// A cached score is old after this many steps.
const CACHE_LASTS: usize = 40;
/// With the default weights, no action scores more than this.
const HIGHEST_SCORE: f64 = 8.0;

/// What a transition costs, in steps, for each time that it has led elsewhere, and that its action was not found.
const SURPRISE_COST: u32 = 2;
const MISS_COST: u32 = 6;

/// The first step of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FirstStep {
    /// An action of the current state, which may have to be brought into view first.
    Action(usize),
    Restart {
        clean: bool,
    },
}

/// An action in a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Target {
    pub state: StateId,
    pub index: usize,
}

/// An action, and the way to it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub target: Target,
    pub first_step: FirstStep,
    /// The expected number of steps before the action can be made.
    pub cost: u32,
    /// The action's score, less for the way there.
    pub score: f64,
}

/// What a search last found of a state.
#[derive(Debug, Default)]
pub(super) struct Cached {
    /// The number of the step at which that was, or 0.
    step: usize,
    highest_score: f64,
    /// Its actions that lead elsewhere.
    exits: Vec<usize>,
}

fn discounted(score: f64, cost: u32) -> f64 {
    score / (1.0 + f64::from(cost))
}

/// Searches from the current state, and from where restarts lead.
pub(super) struct Router<'a> {
    pub model: &'a Model,
    pub here: &'a Position,
    /// The actions of the current state that are in view.
    pub in_view: FxHashSet<usize>,
    /// What a plain and a clean restart cost, in steps; none for one that is not allowed.
    pub restart_costs: [Option<u32>; 2],
    /// The number of the last step.
    pub now: usize,
    /// One entry for each state.
    pub cache: &'a mut Vec<Cached>,
}

impl Router<'_> {
    /// The best plan for anything that is not in view, if it scores above `floor`; or with `only`, the plan for that.
    pub fn best(&mut self, floor: f64, only: Option<Target>) -> Option<Plan> {
        let navigation = &self.model.navigation;
        self.cache.resize_with(navigation.graph.state_count(), Cached::default);
        // Of routes that cost the same, the one to the older state wins.
        let mut search = RouteSearch::new(&navigation.graph);
        for clean in [false, true] {
            if let Some((start, cost)) =
                navigation.starts[usize::from(clean)].zip(self.restart_costs[usize::from(clean)])
            {
                search.start_at(start, cost, (start, FirstStep::Restart { clean }));
            }
        }
        // The current state is not settled by starting in it, since coming to it again brings back what it showed first.
        let mut next = Some((self.here.state, 0, None));
        let (mut best, mut scored) = (None::<Plan>, 0);
        let highest = HIGHEST_SCORE * self.model.params.largest_weight();
        for _ in 0..=MOST_STATES {
            let to_beat = best.map_or(floor, |plan| plan.score);
            let Some((state, cost, first_step)) = next.filter(|&(_, cost, _)| discounted(highest, cost) > to_beat)
            else {
                break;
            };
            let cached = &self.cache[state.index()];
            let is_old = cached.step < navigation[state].last_visit || self.now.abs_diff(cached.step) > CACHE_LASTS;
            let is_due = match only {
                Some(target) => state == target.state || first_step.is_none() || (is_old && scored < NEAR_ACTIONS),
                None if scored < NEAR_ACTIONS => true,
                None => scored < MOST_ACTIONS && (is_old || discounted(cached.highest_score, cost) > to_beat),
            };
            if is_due {
                scored += navigation[state].actions.len();
                best = self.best_in(state, cost, first_step, only).filter(|plan| plan.score > to_beat).or(best);
            }
            if only.is_some() && best.is_some() {
                break;
            }
            for (index, to, more) in self.exits(state, first_step.is_none()) {
                search.reach(to, cost + more, (to, first_step.unwrap_or(FirstStep::Action(index))));
            }
            next = search.nearest().map(|(state, cost, (_, first_step))| (state, cost, Some(first_step)));
        }
        best
    }

    fn destination(&self, state: StateId, in_state: &StateAction) -> Option<StateId> {
        let to = self.model.navigation.destination(state, in_state, &self.model.history[in_state.action]);
        to.filter(|&to| to != state)
    }

    /// The actions that lead out of a state, each with where it leads and what that costs.
    fn exits(&self, state: StateId, is_here: bool) -> impl Iterator<Item = (usize, StateId, u32)> + '_ {
        let navigation = &self.model.navigation;
        self.cache[state.index()].exits.iter().filter_map(move |&index| {
            let in_state = &navigation[state].actions[index];
            // Only coming from another page shows the current state afresh.
            let is_useful = |&to: &StateId| to != self.here.state || navigation[state].page != navigation[to].page;
            let to = self.destination(state, in_state).filter(is_useful)?;
            let doubt = SURPRISE_COST * in_state.surprises + MISS_COST * in_state.misses;
            Some((index, to, self.seeking_cost(in_state, index, is_here)? + 1 + in_state.more_steps + doubt))
        })
    }

    /// Scores a state's actions anew, and gives the best plan that ends there.
    fn best_in(
        &mut self,
        state: StateId,
        cost: u32,
        first_step: Option<FirstStep>,
        only: Option<Target>,
    ) -> Option<Plan> {
        let (mut best, mut cached) = (None::<Plan>, Cached { step: self.now, ..Cached::default() });
        for (index, in_state) in self.model.navigation[state].actions.iter().enumerate() {
            cached.exits.extend(self.destination(state, in_state).map(|_| index));
            let (target, full) = (Target { state, index }, self.model.score(in_state));
            let doubted = full / (1.0 + self.model.params.journey_decay * f64::from(in_state.journeys).powi(2));
            cached.highest_score = cached.highest_score.max(doubted);
            let is_out_of_view = state != self.here.state || !self.in_view.contains(&index);
            let is_wanted = is_out_of_view && only.is_none_or(|only| only == target);
            let Some(seeking) = self.seeking_cost(in_state, index, first_step.is_none()).filter(|_| is_wanted) else {
                continue;
            };
            let (cost, first_step) = (cost + seeking, first_step.unwrap_or(FirstStep::Action(index)));
            let score = discounted(if only.is_some() { full } else { doubted }, cost);
            if best.is_none_or(|best| score > best.score) {
                best = Some(Plan { target, first_step, cost, score });
            }
        }
        self.cache[state.index()] = cached;
        best
    }

    /// The steps that it takes to bring an action into view, from the current screen or else on coming to its state;
    /// none if no way is known.
    fn seeking_cost(&self, in_state: &StateAction, index: usize, is_here: bool) -> Option<u32> {
        match if self.model.params.seek_hidden { in_state.shown_by } else { [None; 2] } {
            _ if is_here && self.in_view.contains(&index) => Some(0),
            [None, None] if is_here && !self.here.screen.keyboard => None,
            _ if is_here => Some(1),
            [_, first] => Some(u32::from(first.is_some())),
        }
    }
}
