//! The guided policy's selector: act here, travel to an action that scores more, or leave it to chance.

use std::mem::replace;
use std::ops::Range;

use hapscope_datahub::{Choice, Event, Hub};

use super::Shared;
use super::countdown::Countdowns;
use super::model::Model;
use super::navigation::StateAction;
use super::occasions::Occasions;
use super::route::{Cached, FirstStep, Plan, Router, Target};
use crate::{Candidate, Dice, Options, PolicyError, Selection, Selector};

/// A restart takes longer on a phone, and so costs this many steps more.
const PHONE_RESTART_COST: u32 = 2;
/// A journey is given up after this many times its expected steps, and this many more.
const JOURNEY_ALLOWANCE: (u32, u32) = (2, 5);
/// One step tries this many goals at most.
const MOST_PLANS: usize = 4;
/// An action is sought through a chain of this many others at most, each of which shows the next.
const LONGEST_CHAIN: usize = 4;
/// An action in view that scores this much ends a random walk.
const SCORE_THAT_ENDS_A_WALK: f64 = 0.5;
/// One that scores this much is made before the device is turned upright again.
const SCORE_THAT_KEEPS_IT_TURNED: f64 = 1.0;
/// A turned device stays so for this many steps.
const STEPS_WHILE_TURNED: usize = 2;
/// How many times `walk_chance` the chance is that a journey to a low score is dropped for a walk.
const WALK_BEFORE_JOURNEY: f64 = 1.5;
/// How many steps a random walk takes, and how often one of its touches is repeated.
const WALK_STEPS: Range<usize> = 4..20;
const REPEATS: Range<usize> = 1..12;
/// How much an action's score counts in a random walk, beside its likelihood.
const WALK_SCORE_WEIGHT: f64 = 4.0;
/// Repeating stops once the screen has been the same for this many steps.
const MOST_UNCHANGED: usize = 3;
/// The wait for a restart counts from this many steps before the last discovery, if that is later than the last restart.
const DISCOVERY_DELAY: usize = 60;

/// The way to an action that is out of view.
#[derive(Debug)]
struct Journey {
    target: Target,
    steps_left: u32,
    /// How many ways of bringing an action into view have come to their end.
    dead_ends: usize,
    /// Whether the last step scrolled in search of one.
    is_scrolling: bool,
    /// Whether the target's state has been left since the journey began.
    has_been_away: bool,
    has_restarted: bool,
}

pub(super) struct Planner {
    model: Shared,
    restart_costs: [Option<u32>; 2],
    cache: Vec<Cached>,
    journey: Option<Journey>,
    /// The steps left of a random walk.
    walk: usize,
    /// How many more times to make the last action again.
    repeats: usize,
    /// The number of the last plain restart, and of the last clean one.
    restarted: [usize; 2],
    /// None on a phone, where a link may act on a real account.
    occasions: Option<Occasions>,
    /// None on a phone, where waiting takes real time.
    countdowns: Option<Countdowns>,
}

impl Planner {
    pub fn new(model: Shared, options: &Options) -> Self {
        let plain = options.guided.restart_cost + if options.real_device { PHONE_RESTART_COST } else { 0 };
        let restart_costs = [Some(plain), options.may_clear.then_some(plain + options.guided.clear_cost)];
        let occasions = (options.guided.system_events && !options.real_device).then(Occasions::default);
        Self {
            model,
            restart_costs,
            cache: Vec::new(),
            journey: None,
            walk: 0,
            repeats: 0,
            restarted: [0; 2],
            occasions,
            countdowns: (!options.real_device).then(Countdowns::default),
        }
    }

    fn restart(&mut self, hub: &Hub, clean: bool, why: &str) -> Selection {
        self.restarted[..=usize::from(clean)].fill(hub.steps().len());
        Selection::Other(Choice::new(Event::Restart { clean }, why))
    }

    /// A link or a system event, if one is due and would interrupt nothing.
    fn occasion(&mut self, hub: &Hub, model: &mut Model, best_in_view: f64) -> Option<Choice> {
        let is_free = self.journey.is_none() && best_in_view < SCORE_THAT_ENDS_A_WALK && model.code(hub).is_some();
        let choice = self.occasions.as_mut().filter(|_| is_free)?.next(hub, model.last_discovery)?;
        (self.walk, self.repeats) = (0, 0);
        if matches!(choice.event, Event::System { event } if event.passes_time()) {
            model.note_outside_change(hub.steps().len());
        }
        Some(choice)
    }

    /// The plan to follow, if any scores above `floor`. A journey is kept to until it ends or is given up.
    fn plan(&mut self, model: &mut Model, floor: f64, now: usize) -> Option<Plan> {
        let here = model.here.as_ref().filter(|_| model.params.travel)?;
        let (in_view, restart_costs) = (here.in_view.values().copied().collect(), self.restart_costs);
        let mut router = Router { model, here, in_view, restart_costs, now, cache: &mut self.cache };
        if let Some(journey) = &mut self.journey {
            let (target, is_in_state) = (journey.target, journey.target.state == here.state);
            let has_arrived = is_in_state && router.in_view.contains(&target.index);
            journey.has_been_away |= !is_in_state;
            let shown_by = model.navigation[target.state].actions[target.index].shown_by;
            let is_gone = journey.has_been_away && is_in_state && !here.screen.keyboard && shown_by == [None; 2];
            match router.best(0.0, Some(target)).filter(|_| journey.steps_left > 0 && !is_gone) {
                Some(plan) if plan.score > floor => {
                    journey.steps_left -= 1;
                    return Some(plan);
                }
                None if !has_arrived => {
                    self.give_up(model, None);
                    return self.plan(model, floor, now);
                }
                _ => self.journey = None,
            }
            if has_arrived {
                return None;
            }
        }
        let plan @ Plan { target, .. } = router.best(floor, None)?;
        self.journey = Some(Journey {
            target,
            steps_left: plan.cost * JOURNEY_ALLOWANCE.0 + JOURNEY_ALLOWANCE.1,
            dead_ends: 0,
            is_scrolling: false,
            has_been_away: matches!(plan.first_step, FirstStep::Restart { .. }),
            has_restarted: false,
        });
        model.navigation[target.state].actions[target.index].journeys += 1;
        Some(plan)
    }

    /// Counts a miss of the journey's target, or else of the current state's action that the way to it needed.
    ///
    /// What is missing along with it is likely to be gone for the same reason, and is not sought one by one.
    fn give_up(&mut self, model: &mut Model, needed: Option<usize>) {
        let (Some(Journey { target, .. }), Some(here)) = (self.journey.take(), &model.here) else { return };
        let missing = needed.map_or(target, |index| Target { state: here.state, index });
        let in_view: Vec<usize> = here.in_view.values().copied().filter(|_| missing.state == here.state).collect();
        let actions = &mut model.navigation[missing.state].actions;
        let shown_by = actions[missing.index].shown_by[1];
        for (index, action) in actions.iter_mut().enumerate() {
            action.misses += u32::from(action.shown_by[1] == shown_by && !in_view.contains(&index));
        }
        if missing.state != target.state {
            model.navigation[target.state].actions[target.index].misses += 1;
        }
    }

    /// The candidate that is one of the current state's actions, or that should bring it into view.
    fn towards(&mut self, model: &Model, candidates: &[Candidate], wanted: usize) -> Option<usize> {
        let (here, journey) = (model.here.as_ref()?, self.journey.as_mut()?);
        let actions = &model.navigation[here.state].actions;
        let position = |index| candidates.iter().position(|it| here.in_view.get(&it.action) == Some(&index));
        if let Some(found) = position(wanted) {
            (journey.is_scrolling, journey.dead_ends) = (false, 0);
            return Some(found);
        }
        if here.screen.keyboard && !model.history[actions[wanted].action].needs_keyboard {
            return candidates.iter().position(|candidate| candidate.event == Event::Back);
        }
        journey.dead_ends += usize::from(journey.is_scrolling && !model.changed);
        let mut ways: Vec<usize> = actions[wanted].shown_by.into_iter().flatten().collect();
        ways.dedup();
        let way = *ways.get(journey.dead_ends).filter(|_| model.params.seek_hidden)?;
        let chain = std::iter::successors(Some(way), |&index| actions[index].shown_by[0]);
        let found = chain.take(LONGEST_CHAIN).find_map(position)?;
        // Scrolling is repeated for as long as it moves. Anything else is tried once.
        journey.is_scrolling = candidates[found].event.direction().is_some();
        journey.dead_ends += usize::from(!journey.is_scrolling && position(way).is_some());
        Some(found)
    }

    /// The next step of a plan; none if it cannot be made, which ends the journey.
    fn follow(&mut self, hub: &Hub, model: &mut Model, candidates: &[Candidate], plan: Plan) -> Option<Selection> {
        let why = format!("heading for an event worth {:.2}, {} steps away", plan.score, plan.cost);
        match plan.first_step {
            // A second restart would only lead where the first did.
            FirstStep::Restart { .. }
                if self.journey.as_mut().is_some_and(|it| replace(&mut it.has_restarted, true)) =>
            {
                self.give_up(model, None);
            }
            FirstStep::Restart { clean } => return Some(self.restart(hub, clean, &why)),
            FirstStep::Action(needed) => match self.towards(model, candidates, needed) {
                Some(index) => {
                    model.passing_form = matches!(candidates[index].event, Event::Text { .. });
                    let index = untried_way_back(hub, model, candidates, index).unwrap_or(index);
                    return Some(Selection::Candidate(index, why));
                }
                None => self.give_up(model, Some(needed)),
            },
        }
        None
    }

    /// When nothing scores well: a restart if one is due, or else perhaps a random walk.
    fn try_luck(&mut self, hub: &Hub, dice: &mut Dice, model: &Model, candidates: &[Candidate]) -> Option<Selection> {
        let (params, busy_until) = (&model.params, model.last_discovery.saturating_sub(DISCOVERY_DELAY));
        let is_due = |last: usize, after: usize| after > 0 && hub.steps().len() >= last.max(busy_until) + after;
        let clean = self.restart_costs[1].is_some() && is_due(self.restarted[1], params.clear_after);
        if clean || is_due(self.restarted[0], params.restart_after) {
            self.walk = 0;
            return Some(self.restart(hub, clean, "nothing new for a long time"));
        }
        (self.walk > 0 || dice.chance(params.walk_chance)).then(|| {
            self.walk = WALK_STEPS.start + dice.below(WALK_STEPS.len());
            self.walk_on(hub, dice, model, candidates)
        })
    }

    /// A step of a random walk. Sequences matter to apps in ways that no graph shows, such as ten taps on one button.
    fn walk_on(&mut self, hub: &Hub, dice: &mut Dice, model: &Model, candidates: &[Candidate]) -> Selection {
        self.walk = self.walk.saturating_sub(1);
        let weights = candidates.iter().map(|candidate| {
            let weight = |it: &StateAction| model.history.walk_weight(it.action) + WALK_SCORE_WEIGHT * model.score(it);
            model.find(candidate).map_or(0.0, weight)
        });
        let index = first_field(candidates, dice.weighted(&weights.collect::<Vec<_>>()));
        let is_touch = candidates[index].component.is_some() && hub.screen().keyboard.is_none();
        if is_touch && dice.chance(model.params.repeat_chance) {
            self.repeats = REPEATS.start + dice.below(REPEATS.len());
        }
        Selection::Candidate(index, "walking at random".into())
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
            |&index: &usize| model.find(&candidates[index]).is_some_and(|it| model.uncovered_code(it) > 0.0);
        let again = again.filter(|index| unchanged < MOST_UNCHANGED || has_code_left(index));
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
    if !model.params.back_by_button || candidates[chosen].event != Event::Back || hub.screen().keyboard.is_some() {
        return None;
    }
    let ways = candidates.iter().enumerate().filter_map(|(index, candidate)| {
        let in_state = model.find(candidate)?;
        let action = &model.history[in_state.action];
        (action.closes && action.record.tries == 0).then(|| (index, model.score(in_state)))
    });
    ways.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// The candidate that turns the device upright again, since much of a page is hidden while it is on its side.
fn turning_back(hub: &Hub, candidates: &[Candidate]) -> Option<usize> {
    let upright = candidates.iter().position(|candidate| candidate.event == Event::Rotate { quarter_turns: 0 })?;
    let mut lately = hub.steps().iter().rev().take(STEPS_WHILE_TURNED);
    lately.all(|step| !matches!(step.event, Event::Rotate { .. })).then_some(upright)
}

impl Selector for Planner {
    fn select(
        &mut self,
        hub: &Hub,
        dice: &mut Dice,
        candidates: &[Candidate],
        totals: &[f64],
    ) -> Result<Selection, PolicyError> {
        let shared = self.model.clone();
        let model = &mut *shared.borrow_mut();
        let noisy: Vec<f64> = totals.iter().map(|total| total * (1.0 + model.params.noise * dice.unit())).collect();
        let best = dice.best(noisy.into_iter().enumerate()).unwrap_or(0);
        if let Some(why) = candidates[best].follows_up {
            return Ok(Selection::Candidate(best, why.into()));
        }
        if let Some(wait) = self.countdowns.as_mut().and_then(|countdowns| countdowns.next(hub)) {
            return Ok(Selection::Other(wait));
        }
        let is_idle = self.journey.is_none() && totals[best] < SCORE_THAT_KEEPS_IT_TURNED;
        if let Some(index) = turning_back(hub, candidates).filter(|_| is_idle) {
            return Ok(Selection::Candidate(index, "turning upright again".into()));
        }
        if let Some(choice) = self.occasion(hub, model, totals[best]) {
            return Ok(Selection::Other(choice));
        }
        let best = first_field(candidates, best);
        if totals[best] < SCORE_THAT_ENDS_A_WALK {
            if let Some(again) = self.repeat(hub, model, candidates) {
                return Ok(Selection::Candidate(again, "repeating".into()));
            }
            if self.walk > 0 {
                return Ok(self.walk_on(hub, dice, model, candidates));
            }
        }
        (self.walk, self.repeats) = (0, 0);

        let (was_travelling, low_score) = (self.journey.is_some(), model.params.low_score);
        let mut score = totals[best];
        for _ in 0..MOST_PLANS {
            let Some(plan) = self.plan(model, totals[best], hub.steps().len()) else { break };
            score = plan.score;
            if !was_travelling && score < low_score && dice.chance(WALK_BEFORE_JOURNEY * model.params.walk_chance) {
                (self.journey, self.walk) = (None, 1);
                break;
            }
            if let Some(selection) = self.follow(hub, model, candidates, plan) {
                return Ok(selection);
            }
        }
        let luck = (score < low_score && !was_travelling).then(|| self.try_luck(hub, dice, model, candidates));
        Ok(luck.flatten().unwrap_or_else(|| Selection::Candidate(best, "best score".into())))
    }
}
