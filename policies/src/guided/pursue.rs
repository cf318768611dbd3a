//! The guided policy's selector: act here, or travel to where more is to be had.

use std::mem::replace;

use hapscope_datahub::{Choice, Event, Hub};

use super::Shared;
use super::model::Model;
use super::route::{Hop, Route, Router};
use crate::{Candidate, Dice, GuidedParams, Options, PolicyError, Selection, Selector};

/// Below this value nothing in the model is promising, and chance is as good a guide.
const LEAN: f64 = 0.06;

/// An offer that is being travelled to.
#[derive(Debug)]
struct Goal {
    place: usize,
    offer: usize,
    steps_left: u32,
    /// How many ways of bringing an offer into view have come to their end.
    dead_ends: usize,
    /// Whether the last step was such a try.
    seeking: bool,
    /// Whether its place has been left since it was set.
    has_been_away: bool,
    has_restarted: bool,
}

pub(super) struct Pursue {
    model: Shared,
    params: GuidedParams,
    restart_costs: [Option<u32>; 2],
    goal: Option<Goal>,
    /// The steps left of a random walk.
    wandering: usize,
    /// How many more times to make the last action again.
    repeats: usize,
    /// The number of the last plain restart, and of the last clean one.
    restarted: [usize; 2],
}

impl Pursue {
    pub fn new(model: Shared, options: &Options) -> Self {
        let plain = if options.real_device { 5 } else { 3 };
        // Clearing costs more than its step: all that has been entered into the app is lost.
        let restart_costs = [Some(plain), options.may_clear.then_some(plain + 12)];
        Self {
            model,
            params: options.guided.clone(),
            restart_costs,
            goal: None,
            wandering: 0,
            repeats: 0,
            restarted: [0; 2],
        }
    }

    fn restart(&mut self, hub: &Hub, clean: bool, why: &str) -> Selection {
        self.restarted[..=usize::from(clean)].fill(hub.steps().len());
        Selection::Other(Choice::new(Event::Restart { clean }, why))
    }

    /// The route to follow, if any is better than `floor`. A goal is kept to until it is reached or given up.
    fn route(&mut self, model: &mut Model, floor: f64, now: usize) -> Option<Route> {
        let here = model.here.as_ref()?;
        let in_view = here.offers.values().copied().collect();
        let router = Router { model, here, in_view, restart_costs: self.restart_costs, now };
        if let Some(goal) = &mut self.goal {
            let arrived = goal.place == here.place && router.in_view.contains(&goal.offer);
            goal.has_been_away |= goal.place != here.place;
            let is_hidden = !here.glance.keyboard && model.places[goal.place].offers[goal.offer].shown_by == [None; 2];
            let is_gone = goal.has_been_away && goal.place == here.place && is_hidden;
            match router.best(0.0, Some((goal.place, goal.offer))).filter(|_| goal.steps_left > 0 && !is_gone) {
                Some(route) if route.value > floor => {
                    goal.steps_left -= 1;
                    return Some(route);
                }
                None if !arrived => {
                    self.give_up(model, None);
                    return self.route(model, floor, now);
                }
                _ => {
                    self.goal = None;
                    if arrived {
                        return None;
                    }
                }
            }
        }
        let route = router.best(floor, None)?;
        let steps_left = route.cost * 2 + 5;
        let Route { place, offer, .. } = route;
        let has_been_away = matches!(route.hop, Hop::Restart { .. });
        self.goal =
            Some(Goal { place, offer, steps_left, dead_ends: 0, seeking: false, has_been_away, has_restarted: false });
        model.places[place].offers[offer].sought += 1;
        Some(route)
    }

    /// Marks the goal as stale, or else the offer of the current place that the way to it needed.
    ///
    /// What is missing along with it is likely to be gone for the same reason, and is not sought one by one.
    fn give_up(&mut self, model: &mut Model, hop: Option<usize>) {
        let (Some(goal), Some(here)) = (self.goal.take(), &model.here) else { return };
        let (place, missing) = hop.map_or((goal.place, goal.offer), |hop| (here.place, hop));
        let in_view: Vec<usize> = here.offers.values().copied().filter(|_| place == here.place).collect();
        let offers = &mut model.places[place].offers;
        let shown_by = offers[missing].shown_by[1];
        for (index, offer) in offers.iter_mut().enumerate() {
            if offer.shown_by[1] == shown_by && !in_view.contains(&index) {
                offer.misses += 1;
            }
        }
        if place != goal.place {
            model.places[goal.place].offers[goal.offer].misses += 1;
        }
    }

    /// The candidate that is an offer, or that should bring it into view.
    fn towards(&mut self, model: &Model, candidates: &[Candidate], wanted: usize) -> Option<usize> {
        let (here, goal) = (model.here.as_ref()?, self.goal.as_mut()?);
        let position =
            |offer| candidates.iter().position(|candidate| here.offers.get(&candidate.action) == Some(&offer));
        if let Some(index) = position(wanted) {
            (goal.seeking, goal.dead_ends) = (false, 0);
            return Some(index);
        }
        if here.glance.keyboard && !model.actions[model.places[here.place].offers[wanted].action].needs_keyboard {
            return candidates.iter().position(|candidate| candidate.event == Event::Back);
        }
        goal.dead_ends += usize::from(goal.seeking && !model.changed);
        let offers = &model.places[here.place].offers;
        let mut ways: Vec<usize> = offers[wanted].shown_by.into_iter().flatten().collect();
        ways.dedup();
        let way = *ways.get(goal.dead_ends)?;
        let index = std::iter::successors(Some(way), |&offer| offers[offer].shown_by[0]).take(4).find_map(position)?;
        // Scrolling is repeated for as long as it moves. Anything else is tried once.
        goal.seeking = candidates[index].event.direction().is_some();
        goal.dead_ends += usize::from(!goal.seeking && position(way).is_some());
        Some(index)
    }

    /// A step of a random walk. Sequences matter to apps in ways that no model shows, such as ten taps on one button.
    fn wander(&mut self, hub: &Hub, dice: &mut Dice, model: &Model, candidates: &[Candidate]) -> Selection {
        self.wandering = self.wandering.saturating_sub(1);
        let weights = candidates.iter().map(|candidate| {
            let Some(offer) = model.offer(candidate) else { return 0.0 };
            model.actions.liveliness(offer.action) + 4.0 * (model.novelty(offer) + model.aim(offer))
        });
        let index = first_field(candidates, dice.weighted(&weights.collect::<Vec<_>>()));
        let counts = model.offer(&candidates[index]).is_some_and(|offer| model.actions[offer.action].counts);
        let is_touch = candidates[index].component.is_some() && hub.screen().keyboard.is_none();
        if is_touch && dice.chance(if counts { 0.5 } else { 0.1 }) {
            self.repeats = 1 + dice.below(11);
        }
        Selection::Candidate(index, "wandering".into())
    }

    /// Makes the last action again, or its like on the next row if that one is gone.
    fn repeat(&mut self, hub: &Hub, model: &Model, candidates: &[Candidate]) -> Option<usize> {
        self.repeats = self.repeats.checked_sub(1)?;
        let last = hub.last_step()?;
        let same_spot = |candidate: &Candidate| candidate.event == last.event && !candidate.is_guess();
        let again = candidates.iter().position(|candidate| candidate.action == last.action);
        let again = again.or_else(|| candidates.iter().position(same_spot).filter(|_| last.from == last.to));
        // What has stopped changing the screen goes on only if it has code left, which a hidden count may guard.
        let unchanged = hub.steps().iter().rev().take_while(|step| step.screen == last.screen).count();
        let has_code_left =
            |&index: &usize| model.offer(&candidates[index]).is_some_and(|offer| model.aim(offer) > 0.0);
        let again = again.filter(|index| unchanged < 3 || has_code_left(index));
        if again.is_none() {
            self.repeats = 0;
        }
        again
    }
}

/// A form is one action, and is filled from its top.
fn first_field(candidates: &[Candidate], chosen: usize) -> usize {
    let is_field = |candidate: &Candidate| matches!(candidate.event, Event::Text { .. });
    candidates.iter().position(is_field).filter(|_| is_field(&candidates[chosen])).unwrap_or(chosen)
}

/// A button that has never been pressed and that should do what Back is about to: it runs new code at no cost.
fn untried_way_back(hub: &Hub, model: &Model, candidates: &[Candidate], chosen: usize) -> Option<usize> {
    if candidates[chosen].event != Event::Back || hub.screen().keyboard.is_some() {
        return None;
    }
    let ways = candidates.iter().enumerate().filter_map(|(index, candidate)| {
        let offer = model.offer(candidate)?;
        let action = &model.actions[offer.action];
        (action.closes && action.tries == 0).then(|| (index, model.novelty(offer) + model.aim(offer)))
    });
    ways.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Turns the device upright again, since much of a page is hidden while it is on its side.
fn tidy(hub: &Hub, candidates: &[Candidate]) -> Option<(usize, &'static str)> {
    let upright = candidates.iter().position(|candidate| candidate.event == Event::Rotate { quarter_turns: 0 })?;
    let has_looked = hub.steps().iter().rev().take(2).all(|step| !matches!(step.event, Event::Rotate { .. }));
    has_looked.then_some((upright, "turning upright again"))
}

impl Selector for Pursue {
    fn select(
        &mut self,
        hub: &Hub,
        dice: &mut Dice,
        candidates: &[Candidate],
        totals: &[f64],
    ) -> Result<Selection, PolicyError> {
        let shared = self.model.clone();
        let model = &mut *shared.borrow_mut();
        let jittered: Vec<f64> = totals.iter().map(|total| total * (1.0 + 0.1 * dice.unit())).collect();
        let best = dice.best(jittered.into_iter().enumerate()).unwrap_or(0);
        if let Some(why) = candidates[best].follows_up {
            return Ok(Selection::Candidate(best, why.into()));
        }
        if let Some((index, why)) = tidy(hub, candidates).filter(|_| self.goal.is_none() && totals[best] < 1.0) {
            return Ok(Selection::Candidate(index, why.into()));
        }
        let best = first_field(candidates, best);
        if totals[best] < 0.5 {
            if let Some(again) = self.repeat(hub, model, candidates) {
                return Ok(Selection::Candidate(again, "repeating".into()));
            }
            if self.wandering > 0 {
                return Ok(self.wander(hub, dice, model, candidates));
            }
        }
        (self.wandering, self.repeats) = (0, 0);

        let mut value = totals[best];
        let travelling = self.goal.is_some();
        for _ in 0..4 {
            let Some(route) = self.route(model, totals[best], hub.steps().len()) else { break };
            value = route.value;
            if !travelling && value < LEAN && dice.chance(0.15) {
                self.goal = None;
                self.wandering = 1;
                break;
            }
            let why = format!("heading for an event worth {:.2}, {} steps away", route.value, route.cost);
            match route.hop {
                // A second restart would only lead where the first did.
                Hop::Restart { .. } if self.goal.as_mut().is_some_and(|it| replace(&mut it.has_restarted, true)) => {
                    self.give_up(model, None);
                }
                Hop::Restart { clean } => return Ok(self.restart(hub, clean, &why)),
                Hop::Offer(offer) => match self.towards(model, candidates, offer) {
                    Some(index) => {
                        model.passing_form = matches!(candidates[index].event, Event::Text { .. });
                        let index = untried_way_back(hub, model, candidates, index).unwrap_or(index);
                        return Ok(Selection::Candidate(index, why));
                    }
                    None => self.give_up(model, Some(offer)),
                },
            }
        }

        if value < LEAN && !travelling {
            let since =
                |step: usize| hub.steps().len().saturating_sub(step.max(model.last_discovery.saturating_sub(60)));
            let clean = self.restart_costs[1].is_some() && since(self.restarted[1]) >= self.params.clear_after;
            if clean || since(self.restarted[0]) >= self.params.restart_after {
                self.wandering = 0;
                return Ok(self.restart(hub, clean, "nothing new for a long time"));
            }
            if self.wandering > 0 || dice.chance(0.1) {
                self.wandering = 4 + dice.below(16);
                return Ok(self.wander(hub, dice, model, candidates));
            }
        }
        Ok(Selection::Candidate(best, "best score".into()))
    }
}
