//! Finds the offer elsewhere that is most worth the way there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::model::{Here, Model, Offer, Place};

// These bound a search, so that a decision's time does not grow with the model.
/// The nearest offers are always weighed anew.
const NEAR_OFFERS: usize = 2_500;
/// Up to this many, so are those of places whose survey is old or promising.
const MOST_OFFERS: usize = 5_000;
const MOST_PLACES: usize = 1_500;
/// A survey is old after this many steps.
const SURVEY_LASTS: usize = 40;
/// No offer is worth more than this.
const HIGHEST_WORTH: f64 = 8.0;

/// The first step of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hop {
    /// An offer of the current place, which may have to be brought into view first.
    Offer(usize),
    Restart {
        clean: bool,
    },
}

/// An offer, and the way to it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Route {
    pub place: usize,
    pub offer: usize,
    pub hop: Hop,
    /// The expected number of steps before the offer can be made.
    pub cost: u32,
    /// The offer's worth, less for the way there.
    pub value: f64,
}

/// What a search last found of a place.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The number of the step at which it was made, or 0 if it never was.
    step: usize,
    highest_worth: f64,
    /// The offers that lead elsewhere.
    exits: Vec<usize>,
}

fn discounted(worth: f64, cost: u32) -> f64 {
    worth / (1.0 + f64::from(cost))
}

/// Searches by Dijkstra's method from the current place and from where restarts lead.
pub(super) struct Router<'a> {
    pub model: &'a Model,
    pub here: &'a Here,
    /// The offers of the current place that are in view.
    pub in_view: FxHashSet<usize>,
    /// What a plain and a clean restart cost, in steps; none for one that is not allowed.
    pub restart_costs: [Option<u32>; 2],
    /// The number of the last step.
    pub now: usize,
}

impl Router<'_> {
    /// The best route to anything that is not in view, if its value is above `floor`; or with `only`, the route to that.
    pub fn best(&self, floor: f64, only: Option<(usize, usize)>) -> Option<Route> {
        let model = self.model;
        let mut queue = BinaryHeap::from([Reverse((0, self.here.place, None))]);
        for (clean, (start, cost)) in [false, true].into_iter().zip(model.starts.into_iter().zip(self.restart_costs)) {
            queue.extend(
                start
                    .zip(cost)
                    .map(|(start, cost)| Reverse((cost, model.current(start), Some(Hop::Restart { clean })))),
            );
        }
        let mut costs = vec![u32::MAX; model.places.len()];
        let mut settled = vec![false; model.places.len()];
        let (mut best, mut weighed, mut passed) = (None::<Route>, 0, 0);
        while let Some(Reverse((cost, place, first_hop))) = queue.pop() {
            let to_beat = best.map_or(floor, |route| route.value);
            if passed > MOST_PLACES || discounted(HIGHEST_WORTH, cost) <= to_beat {
                break;
            }
            // The current place may be come to again, which brings back what it offered at first.
            if first_hop.is_some() && std::mem::replace(&mut settled[place], true) {
                continue;
            }
            passed += 1;
            let Place { offers, survey, last_visit, .. } = &model.places[place];
            let survey = &mut *survey.borrow_mut();
            let is_old = survey.step < *last_visit || self.now.abs_diff(survey.step) > SURVEY_LASTS;
            let is_due = match only {
                Some((wanted, _)) => place == wanted || first_hop.is_none() || (is_old && weighed < NEAR_OFFERS),
                None if weighed < NEAR_OFFERS => true,
                None => weighed < MOST_OFFERS && (is_old || discounted(survey.highest_worth, cost) > to_beat),
            };
            if is_due {
                weighed += offers.len();
                best = self.weigh(place, (cost, first_hop), only, survey).filter(|it| it.value > to_beat).or(best);
            }
            if only.is_some() && best.is_some() {
                break;
            }
            let leaves = |to: usize| to != place && (to != self.here.place || model.is_other_page(place, to));
            for &index in &survey.exits {
                let Some(to) = model.destination(place, index).filter(|&to| !settled[to] && leaves(to)) else {
                    continue;
                };
                let Some(seeking) = self.seeking_cost(&offers[index], index, first_hop.is_none()) else { continue };
                let Offer { more_steps, surprises, misses, .. } = offers[index];
                let cost = cost + seeking + 1 + more_steps + 2 * surprises + 6 * misses;
                if cost < costs[to] {
                    costs[to] = cost;
                    queue.push(Reverse((cost, to, Some(first_hop.unwrap_or(Hop::Offer(index))))));
                }
            }
        }
        best
    }

    /// Surveys a place anew, and gives the best route that ends there.
    fn weigh(
        &self,
        place: usize,
        (cost, first_hop): (u32, Option<Hop>),
        only: Option<(usize, usize)>,
        survey: &mut Survey,
    ) -> Option<Route> {
        let (model, mut best) = (self.model, None::<Route>);
        (survey.step, survey.highest_worth) = (self.now, 0.0);
        survey.exits.clear();
        for (index, offer) in model.places[place].offers.iter().enumerate() {
            survey.exits.extend(model.destination(place, index).filter(|&to| to != place).map(|_| index));
            let worth = model.novelty(offer) + model.aim(offer);
            let doubted = worth / (1.0 + 0.35 * f64::from(offer.sought * offer.sought));
            survey.highest_worth = survey.highest_worth.max(doubted);
            let is_elsewhere = place != self.here.place || !self.in_view.contains(&index);
            let is_wanted = is_elsewhere && only.is_none_or(|only| only == (place, index));
            let Some(seeking) = self.seeking_cost(offer, index, first_hop.is_none()).filter(|_| is_wanted) else {
                continue;
            };
            let (cost, hop) = (cost + seeking, first_hop.unwrap_or(Hop::Offer(index)));
            let value = discounted(if only.is_some() { worth } else { doubted }, cost);
            if best.is_none_or(|best| value > best.value) {
                best = Some(Route { place, offer: index, hop, cost, value });
            }
        }
        best
    }

    /// The steps that it takes to bring an offer into view, from the current screen or else on coming to its place;
    /// none if no way is known.
    fn seeking_cost(&self, offer: &Offer, index: usize, is_here: bool) -> Option<u32> {
        match offer.shown_by {
            _ if is_here && self.in_view.contains(&index) => Some(0),
            [None, None] if is_here && !self.here.glance.keyboard => None,
            _ if is_here => Some(1),
            [_, first] => Some(u32::from(first.is_some())),
        }
    }
}
