//! From a run to a few scripts that keep its coverage.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hapscope_datahub::{FaultKind, Hub, NetworkState, RunFolder, Secrets, Step};
use hapscope_executor::Session;
use hapscope_policies::Policy;
use hapscope_scenarios::{Assertions, Command, Matching, Plan, Replay, ReplayOptions, Script, Transcript, transcribe};

use crate::network::with_network;
use crate::run::{starts_clean, starts_process};
use crate::variations::{Delayed, Variations};
use crate::{Error, Limits, Run, Screenshots};

/// How often a script is shortened and tried again, if some of its steps fail with another seed or clock.
const MOST_ATTEMPTS: usize = 10;

/// What a step is the first to reach: a probe, or for an app without source a state.
type Goal = u64;

/// The scripts that keep a run's coverage.
#[derive(Debug)]
#[non_exhaustive]
pub struct RegressionSuite {
    pub scripts: Vec<Transcript>,
    /// How many probes (or states) the run reached in steps that did not end in a fault.
    pub wanted: usize,
    /// How many of those the scripts reach, as measured by replaying them.
    pub kept: usize,
}

/// Cuts a run into scripts, shortens each as far as replaying shows that it may, and drops those that add nothing.
pub struct SuiteMaker<'a> {
    /// It must be allowed to clear the app's data, since each script starts clean.
    pub session: &'a mut Session,
    pub run: &'a RunFolder,
    pub secrets: &'a Secrets,
    pub locale: Option<String>,
    pub is_phone: bool,
    pub interrupt: Arc<AtomicBool>,
}

impl SuiteMaker<'_> {
    pub(crate) fn make(&mut self, variations: &mut Variations<'_>) -> Result<RegressionSuite, Error> {
        let steps = self.run.steps();
        let wanted: BTreeSet<Goal> =
            steps.iter().filter(|step| step.faults.is_empty()).flat_map(|step| self.news(step)).collect();
        let (mut missing, mut found) = (wanted.clone(), Vec::new());
        // A later life passes through much that an earlier one was the first to reach.
        for life in lives(steps).into_iter().rev() {
            let is_needed = |step: &Step| self.news(step).any(|goal| missing.contains(&goal));
            let needed: Vec<usize> = life.clone().filter(|&index| is_needed(&steps[index])).collect();
            let goals: BTreeSet<Goal> = needed.iter().flat_map(|&index| self.news(&steps[index])).collect();
            let Some(&last) = needed.last() else { continue };
            let since_clean = (0..life.start).rev().find(|&index| starts_clean(&steps[index])).unwrap_or(0);
            let since_clean = if starts_clean(&steps[life.start]) { life.start } else { since_clean };
            let mut candidates = vec![
                without_detours(steps, life.start..last + 1, &needed),
                (life.start..=last).collect(),
                (since_clean..=last).collect(),
            ];
            candidates.dedup();
            let mut best: Option<(Script, BTreeSet<Goal>)> = None;
            for indices in candidates {
                let replay = Replay::of(Plan::of(self.script(&indices)), self.options(Matching::Widget));
                let Some((replay, reached)) = self.replay(replay.skipping_missing(true))? else { continue };
                let count = |reached: &BTreeSet<Goal>| reached.intersection(&goals).count();
                if best.as_ref().is_none_or(|(_, best)| count(&reached) > count(best)) {
                    best = Some((replay.transcript().script().clone(), reached));
                }
                // The last twentieth is not worth a script that is many times as long.
                if best.as_ref().is_some_and(|(_, best)| count(best) * 20 >= goals.len() * 19) {
                    break;
                }
            }
            found.extend(best.inspect(|(_, reached)| missing.retain(|goal| !reached.contains(goal))));
        }
        self.record(cover(found, &wanted), &wanted, variations)
    }

    /// Leaves in each script the steps that work in every variation, and asserts what they do in all.
    fn record(
        &mut self,
        scripts: Vec<Script>,
        wanted: &BTreeSet<Goal>,
        variations: &mut Variations<'_>,
    ) -> Result<RegressionSuite, Error> {
        let (mut assertions, mut steady) = (Assertions::default(), Vec::new());
        for script in scripts {
            steady.extend(self.steadied(script, variations, &mut assertions)?);
        }
        let (mut recorded, mut kept) = (Vec::new(), BTreeSet::new());
        for (mut transcript, replays) in steady {
            assertions.add_to(&mut transcript, &replays);
            // The proof: the script as it is stored, replayed as a user would.
            if let Some((_, reached)) = self.replay(Replay::of(transcript.plan(), self.options(Matching::Outcome)))? {
                recorded.push(transcript);
                kept.extend(reached);
            }
        }
        Ok(RegressionSuite { scripts: recorded, wanted: wanted.len(), kept: kept.intersection(wanted).count() })
    }

    /// A script with its screens, without the steps that depend on chance or the clock, and its replay in each variation.
    fn steadied(
        &mut self,
        mut script: Script,
        variations: &mut Variations<'_>,
        assertions: &mut Assertions,
    ) -> Result<Option<(Transcript, Vec<Replay>)>, Error> {
        for attempt in 0..MOST_ATTEMPTS {
            let options = ReplayOptions { takes_pictures: true, ..self.options(Matching::Widget) };
            let Some((replay, _)) = self.replay(Replay::of(Plan::of(script), options).skipping_missing(true))? else {
                break;
            };
            let (transcript, mut replays, mut has_varied) = (replay.transcript(), Vec::new(), attempt > 0);
            script = transcript.script().clone();
            let mut failed = Vec::new();
            while failed.is_empty() && replays.len() < variations.count(has_varied) {
                let mut replay = Replay::of(transcript.plan(), self.options(Matching::Outcome)).skipping_missing(true);
                let (hub, limits) = (self.hub(), self.limits());
                let (session, delay) =
                    variations.get(replays.len(), self.secrets)?.unwrap_or((&mut *self.session, None));
                let hub = run(session, &mut Delayed { policy: &mut replay, delay, held: Vec::new() }, hub, limits)?;
                has_varied |= assertions.compare(&transcript, &replay);
                let faulty = hub.steps().iter().position(is_avoidably_faulty);
                let own_steps = faulty.map(|at| hub.steps()[..=at].iter().filter(|it| Replay::is_own(it)).count());
                let faulty = own_steps.map(|count| replay.made().get(count.saturating_sub(1)).copied().unwrap_or(0));
                let last = replay.divergence().map(|divergence| divergence.step - 1).into_iter().chain(faulty).min();
                let missed = (0..last.unwrap_or(script.steps.len())).filter(|step| !replay.made().contains(step));
                failed = missed.chain(last).collect();
                replays.push(replay);
            }
            match failed.first() {
                None => return Ok(Some((transcript, replays))),
                Some(0) => break,
                // Leaving steps out has not helped, so the script ends before the first that fails.
                Some(&first) if attempt >= MOST_ATTEMPTS / 2 => script.steps.truncate(first),
                Some(_) => failed.iter().rev().for_each(|&step| drop(script.steps.remove(step))),
            }
        }
        Ok(None)
    }

    fn news<'s>(&self, step: &'s Step) -> impl Iterator<Item = Goal> + use<'s> {
        let is_by_states = self.run.source().is_none() && step.new_state;
        let state = is_by_states.then(|| self.run.screen(step.screen)).flatten();
        let state = state.map(|screen| hapscope_datahub::Outline::of(&screen).state());
        step.new_probes.iter().map(|&probe| probe.into()).chain(state)
    }

    fn script(&self, indices: &[usize]) -> Script {
        let steps = self.run.steps();
        let command = |&index: &usize| transcribe(&steps[index], &self.run.screen(steps[index - 1].screen)?);
        // A step with a fault has a script of its own. Here it is left out, and the app is stopped if the fault did so.
        let command = |index: &usize| match &steps[*index] {
            step if step.ended_app() => Some(Command::StopApp),
            step if is_avoidably_faulty(step) => None,
            _ => command(index),
        };
        let commands =
            with_network(steps, indices.iter().copied(), NetworkState::default()).flat_map(|(change, index)| {
                change.into_iter().chain(if index == indices[0] {
                    Some(Command::restart(true))
                } else {
                    command(&index)
                })
            });
        let mut script = Script::new(&self.run.info().app, commands.collect());
        script.has_server = self.session.has_server();
        script.secrets = self.secrets.named_in(&script.to_yaml("").unwrap_or_default());
        script
    }

    fn options(&self, matching: Matching) -> ReplayOptions {
        ReplayOptions { matching, locale: self.locale.clone(), ..ReplayOptions::default() }
    }

    fn hub(&self) -> Hub {
        Hub::new(&self.run.info().app).with_secrets(self.secrets.clone()).on_phone(self.is_phone)
    }

    fn limits(&self) -> Limits {
        Limits { interrupt: self.interrupt.clone(), ..Limits::default() }
    }

    /// Runs a replay, and gives what it reached; none if it met a fault or did not pass.
    fn replay(&mut self, mut replay: Replay) -> Result<Option<(Replay, BTreeSet<Goal>)>, Error> {
        // The device tells of each probe's first hit only once, so what this replay reached shows in the counts.
        let counts = |session: &Session| session.measurements().map(|it| it.counts.clone()).unwrap_or_default();
        let (before, hub, limits) = (counts(self.session), self.hub(), self.limits());
        let hub = run(self.session, &mut replay, hub, limits)?;
        let probes = counts(self.session).into_iter().filter(|(probe, count)| before.get(probe) != Some(count));
        let probes = probes.map(|(probe, _)| probe.into());
        let states = replay.states().filter(|_| self.run.source().is_none());
        let reached = probes.chain(states).collect();
        Ok((replay.result().passed && !hub.steps().iter().any(is_avoidably_faulty)).then_some((replay, reached)))
    }
}

fn run(session: &mut Session, policy: &mut dyn Policy, mut hub: Hub, limits: Limits) -> Result<Hub, Error> {
    let run = Run {
        session,
        policy,
        hub: &mut hub,
        folder: None,
        checks: None,
        limits,
        screenshots: Screenshots::None,
        team: None,
    };
    run.run(&mut |_| {})?.failure.map_or(Ok(hub), Err)
}

/// An async error that comes with every start of the app cannot be kept out of any script.
fn is_avoidably_faulty(step: &Step) -> bool {
    step.faults.iter().any(|fault| fault.kind != FaultKind::AsyncError || !step.event.is_lifecycle())
}

/// The steps of each of the app's processes, from the one that started it to the last before a fault ended it.
fn lives(steps: &[Step]) -> Vec<Range<usize>> {
    let starts = (0..steps.len()).filter(|&index| starts_process(steps, index));
    let starts: Vec<usize> = starts.chain([steps.len()]).collect();
    let life = |pair: &[usize]| pair[0]..(pair[0]..pair[1]).find(|&index| steps[index].ended_app()).unwrap_or(pair[1]);
    starts.windows(2).map(life).collect()
}

/// Some steps without each stretch that came back to the very same screen and holds no needed step.
fn without_detours(steps: &[Step], range: Range<usize>, needed: &[usize]) -> Vec<usize> {
    let (mut path, mut fixed) = (Vec::<usize>::new(), 0);
    for index in range {
        let same = path[fixed..].iter().position(|&earlier| steps[earlier].screen == steps[index].screen);
        match same.filter(|_| !needed.contains(&index)) {
            Some(since) => path.truncate(fixed + since + 1),
            None => path.push(index),
        }
        if needed.contains(&index) {
            fixed = path.len() - 1;
        }
    }
    path
}

/// A few of the scripts that together reach all that any of them does: each time, the one that adds most.
fn cover(mut found: Vec<(Script, BTreeSet<Goal>)>, wanted: &BTreeSet<Goal>) -> Vec<Script> {
    let (mut missing, mut chosen) = (wanted.clone(), Vec::new());
    loop {
        let gain = |index: &usize| found[*index].1.intersection(&missing).count();
        let Some(best) = (0..found.len()).max_by_key(gain).filter(|best| gain(best) > 0) else { return chosen };
        let (script, reached) = found.swap_remove(best);
        missing.retain(|goal| !reached.contains(goal));
        chosen.push(script);
    }
}
