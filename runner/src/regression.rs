//! From a run to a few scripts that keep its coverage.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hapscope_datahub::{FaultKind, Hub, NetworkState, RunFolder, Secrets, Step, StopReason};
use hapscope_executor::Session;
use hapscope_policies::Policy;
use hapscope_scenarios::{Command, Matching, Plan, Replay, ReplayOptions, Script, Transcript, transcribe};

use crate::network::with_network;
use crate::run::{starts_clean, starts_process};
use crate::{Error, Limits, Run, Screenshots};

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
    pub fn make(&mut self) -> Result<RegressionSuite, Error> {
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
                let Some((replay, reached)) = self.replay(self.script(&indices), false)? else { continue };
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
        self.record(cover(found, &wanted), &wanted)
    }

    /// Replays each script once more, to prove it and to record its screens.
    fn record(&mut self, scripts: Vec<Script>, wanted: &BTreeSet<Goal>) -> Result<RegressionSuite, Error> {
        let (mut recorded, mut kept) = (Vec::new(), BTreeSet::new());
        for script in scripts {
            if let Some((replay, reached)) = self.replay(script, true)? {
                recorded.push(replay.transcript());
                kept.extend(reached);
            }
        }
        Ok(RegressionSuite { scripts: recorded, wanted: wanted.len(), kept: kept.intersection(wanted).count() })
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

    /// Replays a script, and gives what it reached; none if it met a fault or, when it is final, did not pass.
    fn replay(&mut self, script: Script, is_final: bool) -> Result<Option<(Replay, BTreeSet<Goal>)>, Error> {
        let (matching, locale) = (Matching::Widget, self.locale.clone());
        let options = ReplayOptions { matching, locale, takes_pictures: is_final, ..ReplayOptions::default() };
        let mut replay = Replay::of(Plan::of(script), options).skipping_missing(!is_final);
        let mut hub = Hub::new(&self.run.info().app).with_secrets(self.secrets.clone()).on_phone(self.is_phone);
        let limits = Limits { interrupt: self.interrupt.clone(), ..Limits::default() };
        // The device tells of each probe's first hit only once, so what this replay reached shows in the counts.
        let counts = |session: &Session| session.measurements().map(|it| it.counts.clone()).unwrap_or_default();
        let before = counts(self.session);
        let (session, policy) = (&mut *self.session, &mut replay as &mut dyn Policy);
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
        let outcome = run.run(&mut |_| {})?;
        outcome.failure.map_or(Ok(()), Err)?;
        let probes = counts(self.session).into_iter().filter(|(probe, count)| before.get(probe) != Some(count));
        let probes = probes.map(|(probe, _)| probe.into());
        let states = replay.states().filter(|_| self.run.source().is_none());
        let reached = probes.chain(states).collect();
        Ok((outcome.reason == StopReason::Finished && !hub.steps().iter().any(is_avoidably_faulty))
            .then_some((replay, reached)))
    }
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
