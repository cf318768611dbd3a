//! Makes an app's requests fail, or gives them other answers, so that the code for those outcomes runs.
//!
//! A *trial* sets the network to some condition, repeats an action that is known to send requests, and sets the network
//! back. Trials are made when exploring has found nothing for a while. Those of a kind that has brought new code come
//! first, and a request for which several have brought none is left alone.

mod accounts;

use hapscope_datahub::NetworkCondition::{self, *};
use hapscope_datahub::{ActionKey, Answerer, Choice, Event, Hub, NetworkState, ScreenId, Step};
use rustc_hash::FxHashMap;

use self::accounts::Accounts;
use crate::{Candidate, Dice};

/// Each kind of trial: a condition, a variant of invented answers, and how much is expected of it at first.
#[rustfmt::skip]
const KINDS: [(NetworkCondition, u32, f64); 15] = [
    (Offline, 0, 1.0), (Refused, 0, 0.9), (Empty, 0, 0.8), (Normal, 1, 0.8), (ServerError, 0, 0.7), (Sparse, 0, 0.5),
    (Normal, 2, 0.5), (Unauthorized, 0, 0.45), (Refused, 1, 0.45), (NotJson, 0, 0.4), (Normal, 3, 0.35), (Slow, 0, 0.25),
    (Timeout, 0, 0.25), (Refused, 2, 0.25), (Sparse, 1, 0.15),
];

/// A trial that is worth 1 is made after this many steps without new code, and one that is worth half after twice that.
const PATIENCE: f64 = 6.0;
/// What a trial is worth beside its kind: with the action that the policy has chosen anyway, and with a restart.
const WORTH_IN_PASSING: f64 = 3.0;
const WORTH_WITH_RESTART: f64 = 0.8;
/// How many steps a trial lasts at most, with a failure and with other answers. One that restarts lasts longer.
const FAILURE_STEPS: usize = 2;
const VARIANT_STEPS: usize = 6;
const RESTART_STEPS: usize = 4;
/// An action that has sent nothing in this many trials is no longer made for their sake.
const MOST_MISSES: u32 = 2;
/// The chance that, of an action's several requests, only one is made to fail.
const SINGLE_CHANCE: f64 = 0.3;
/// The platform's clients give up after a minute, unless the app says otherwise.
const TIMEOUT_MS: u64 = 61_000;

/// The requests of one method and address.
#[derive(Default)]
struct Endpoint {
    pattern: String,
    is_invented: bool,
    tried: [bool; KINDS.len()],
    /// How many of its trials have brought nothing since one last did.
    fruitless: u32,
}

/// An action that sends requests.
#[derive(Default)]
struct Sender {
    endpoints: Vec<usize>,
    misses: u32,
}

struct Trial {
    kind: usize,
    /// None for a start of the app.
    action: Option<ActionKey>,
    /// The number of the step that set the network, and of the last that may follow.
    began: usize,
    last: usize,
    met: Vec<usize>,
    has_gained: bool,
}

#[derive(Default)]
pub(crate) struct Trials {
    /// The most that they may take of a run's steps.
    share: f64,
    pub may_clear: bool,
    accounts: Accounts,
    endpoints: Vec<Endpoint>,
    names: FxHashMap<String, usize>,
    senders: FxHashMap<Option<ActionKey>, Sender>,
    /// For each kind: its trials, and those of them that brought new code.
    yields: [(u32, u32); KINDS.len()],
    trial: Option<Trial>,
    /// The choice that follows once the network has been set, and the screen that it was made for.
    held: Option<(Choice, ScreenId)>,
    state: NetworkState,
    /// Nothing has been done to the app since it was started.
    is_starting: bool,
    seen: usize,
    last_discovery: usize,
    spent: usize,
}

fn is_failure(kind: usize) -> bool {
    !matches!(KINDS[kind].0, Normal | Empty | Sparse | Refused)
}

impl Trials {
    pub fn new(share: f64) -> Self {
        Self { share, ..Self::default() }
    }

    pub fn observe(&mut self, hub: &Hub) {
        if hub.steps().len() < self.seen {
            *self = Self { may_clear: self.may_clear, ..Self::new(self.share) };
        }
        for step in &hub.steps()[std::mem::replace(&mut self.seen, hub.steps().len())..] {
            self.learn(step, hub.covered_probes() > 0);
        }
    }

    fn learn(&mut self, step: &Step, has_coverage: bool) {
        if let Event::Network(state) = &step.event {
            self.state.clone_from(state);
        }
        self.accounts.learn(step);
        let has_gained = !step.new_probes.is_empty() || (step.new_state && !has_coverage);
        let mut met = Vec::new();
        for request in
            step.requests.iter().filter(|it| !it.is_picture && (it.answer != Answerer::Failed || it.injected.is_some()))
        {
            let index = *self.names.entry(format!("{} {}", request.method, request.pattern())).or_insert_with(|| {
                self.endpoints.push(Endpoint { pattern: request.pattern(), ..Endpoint::default() });
                self.endpoints.len() - 1
            });
            self.endpoints[index].is_invented |= request.is_invented();
            met.extend((!met.contains(&index)).then_some(index));
        }
        match &mut self.trial {
            Some(trial) => {
                let is_affected =
                    |index: &usize| self.state.url.as_ref().is_none_or(|url| *url == self.endpoints[*index].pattern);
                trial.met.extend(met.iter().copied().filter(is_affected));
                trial.has_gained |= has_gained;
            }
            None if has_gained => self.last_discovery = step.number,
            None => {}
        }
        // A splash screen sends its requests after a while.
        let is_passive = matches!(step.event, Event::Wait { .. } | Event::Network(_));
        self.is_starting = if is_passive { self.is_starting } else { step.event.is_lifecycle() };
        if !met.is_empty() && (self.is_starting || !is_passive) {
            let sender = self.senders.entry(Some(step.action).filter(|_| !self.is_starting)).or_default();
            met.into_iter()
                .for_each(|index| sender.endpoints.extend((!sender.endpoints.contains(&index)).then_some(index)));
        }
    }

    /// The choice that was held back while the network was set, unless that has changed the screen.
    pub fn resume(&mut self, hub: &Hub) -> Option<Choice> {
        let ((choice, screen), step) = (self.held.take()?, hub.last_step()?);
        (matches!(step.event, Event::Network(_)) && (step.screen == screen || choice.component.is_none()))
            .then_some(choice)
    }

    /// The wait that a request needs in order to time out.
    pub fn wait(&self, hub: &Hub) -> Option<Choice> {
        let step = hub.last_step().filter(|step| !matches!(step.event, Event::Wait { .. }) && self.trial.is_some())?;
        let is_pending = step.requests.iter().any(|request| request.injected == Some(Timeout) && !request.is_picture);
        is_pending.then(|| Choice::new(Event::Wait { ms: TIMEOUT_MS }, "waiting for a request to time out"))
    }

    /// The event to make, given the one that the policy has chosen. `is_free` says that it may be put off.
    pub fn review(
        &mut self,
        hub: &Hub,
        dice: &mut Dice,
        candidates: &[Candidate],
        choice: Choice,
        is_free: bool,
    ) -> Choice {
        let now = hub.steps().len();
        let choice = match is_free && self.may_clear && self.trial.is_none() && self.accounts.is_used_up() {
            true => Choice::new(Event::Restart { clean: true }, "starting afresh, to sign in as somebody else"),
            false => choice,
        };
        let clears = matches!(choice.event, Event::Restart { clean: true } | Event::ClearData);
        if clears {
            self.accounts.leave();
        }
        if let Some(trial) = self.trial.take_if(|trial| {
            clears
                || now >= trial.last
                || (trial.action.is_some()
                    && is_failure(trial.kind)
                    && !trial.met.is_empty()
                    && KINDS[trial.kind].0 != Slow)
        }) {
            self.conclude(trial, now);
        }
        let usual = NetworkState { variant: self.accounts.variant, ..NetworkState::default() };
        if self.trial.is_none() && self.state != usual {
            return self.set(hub, usual, choice, "giving the account's usual answers");
        }
        if self.trial.is_some() || clears || self.spent as f64 >= self.share * now as f64 {
            return choice;
        }
        let Some((kind, action, next)) = self.best(hub, candidates, &choice, is_free) else { return choice };
        let ((condition, variant, _), endpoints) = (KINDS[kind], &self.senders[&action].endpoints);
        let untried: Vec<usize> =
            endpoints.iter().copied().filter(|&index| !self.endpoints[index].tried[kind]).collect();
        let is_single = endpoints.len() > 1
            && condition != Normal
            && (untried.len() < endpoints.len() || dice.chance(SINGLE_CHANCE));
        let url = dice.pick(&untried).filter(|_| is_single).map(|&index| self.endpoints[index].pattern.clone());
        let steps = if is_failure(kind) { FAILURE_STEPS } else { VARIANT_STEPS }
            + if action.is_none() { RESTART_STEPS } else { 0 };
        self.trial =
            Some(Trial { kind, action, began: now + 1, last: now + 1 + steps, met: Vec::new(), has_gained: false });
        let variant = variant + if condition == Normal { usual.variant } else { 0 };
        self.set(hub, NetworkState { condition, url, variant }, next, "trying the network")
    }

    fn set(&mut self, hub: &Hub, state: NetworkState, next: Choice, why: &str) -> Choice {
        self.held = hub.last_step().map(|step| (next, step.screen));
        Choice::new(Event::Network(state), why)
    }

    /// The trial that is worth most, if it is worth enough: its kind, its action, and the choice that makes that.
    fn best(
        &self,
        hub: &Hub,
        candidates: &[Candidate],
        chosen: &Choice,
        is_free: bool,
    ) -> Option<(usize, Option<ActionKey>, Choice)> {
        let own = (!chosen.event.is_lifecycle()).then(|| hub.outline().action(&chosen.event, chosen.component));
        let again = |event: Event, component| Choice::new(event, "sending a request again").on(component);
        let in_view = candidates.iter().filter(|it| {
            is_free && !matches!(it.event, Event::Text { .. }) && self.senders.contains_key(&Some(it.action))
        });
        let ways = in_view.map(|it| (Some(it.action), 1.0, again(it.event.clone(), it.component)));
        let restart = is_free.then(|| (None, WORTH_WITH_RESTART, again(Event::Restart { clean: false }, None)));
        let mut best = (PATIENCE / (hub.steps().len() - self.last_discovery) as f64, None);
        for (action, worth, choice) in [(own, WORTH_IN_PASSING, chosen.clone())].into_iter().chain(ways).chain(restart)
        {
            let Some(sender) =
                self.senders.get(&action).filter(|it| it.misses < MOST_MISSES || worth == WORTH_IN_PASSING)
            else {
                continue;
            };
            for kind in 0..KINDS.len() {
                let worth = worth * self.worth(sender, kind);
                if worth > best.0 {
                    best = (worth, Some((kind, action, choice.clone())));
                }
            }
        }
        best.1
    }

    fn worth(&self, sender: &Sender, kind: usize) -> f64 {
        let (tries, gains) = self.yields[kind];
        let endpoints = sender.endpoints.iter().map(|&index| &self.endpoints[index]);
        let open = endpoints.filter(|it| !it.tried[kind] && (it.is_invented || is_failure(kind)));
        let promise: f64 = open.map(|it| 1.0 / (1.0 + f64::from(it.fruitless) / 3.0)).sum();
        KINDS[kind].2 * (f64::from(2 * gains + 2) / f64::from(tries + 2)).min(1.5) * promise.sqrt()
    }

    fn conclude(&mut self, mut trial: Trial, now: usize) {
        self.spent += 3 + usize::from(trial.action.is_none()) * (now - trial.began);
        let Some(sender) = self.senders.get_mut(&trial.action) else { return };
        if trial.met.is_empty() {
            sender.misses += 1;
            // Whatever it sent before, it is not to be tried with this kind without end.
            return sender
                .endpoints
                .iter()
                .filter(|_| sender.misses > MOST_MISSES)
                .for_each(|&it| self.endpoints[it].tried[trial.kind] = true);
        }
        trial.met.sort_unstable();
        trial.met.dedup();
        sender.endpoints.retain(|index| trial.met.contains(index) || self.state.url.is_some());
        let (tries, gains) = &mut self.yields[trial.kind];
        (*tries, *gains) = (*tries + 1, *gains + u32::from(trial.has_gained));
        for endpoint in trial.met {
            let endpoint = &mut self.endpoints[endpoint];
            endpoint.tried[trial.kind] = true;
            endpoint.fruitless = if trial.has_gained { 0 } else { endpoint.fruitless + 1 };
        }
    }
}
