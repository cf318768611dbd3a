//! Making the checks' experiments, and giving each finding a script that shows it.
//!
//! Both happen once exploring has ended, on hubs of their own, so they take no step and no coverage from the run.

mod route;

use std::collections::BTreeMap;

use hapscope_checks::{Experiment, Move};
use hapscope_datahub::{Fault, Finding, Hub, Level, Proof, Repro, RunFolder, Step, StopReason};
use hapscope_scenarios::{Command, Replay, Script};

use self::route::{Detail, Router};
use crate::{Error, Limits, Recording, Result, Run, Screenshots, Update};

/// The replays may take this many steps, and one more for each so many of the run's.
const FREE_STEPS: usize = 40;
const RUN_STEPS_PER_STEP: usize = 8;

/// A finding that a replay showed.
struct Sighting {
    finding: Finding,
    /// The commands that had been made by then.
    commands: Vec<Command>,
    picture: Option<Vec<u8>>,
    /// The run's step that the replay set out for.
    step: usize,
}

/// What the replays have shown.
#[derive(Default)]
struct Sightings {
    by_cause: BTreeMap<String, Sighting>,
    /// How many more steps the replays may take.
    allowance: usize,
}

impl Recording {
    /// Makes the experiments that the checks propose, as far as the run's length allows, and gives each finding a
    /// script. `may_replay` says whether scripts may be tried out too.
    pub fn prove_findings(&mut self, may_replay: bool, screenshots: Screenshots) -> Result<()> {
        let has_ended = matches!(self.reason, StopReason::Steps | StopReason::Time | StopReason::Exhausted);
        // On a phone, a start from cleared data takes seconds, and the data is somebody's.
        let may_drive = has_ended && self.writer.info().permissions.is_some() && self.target.session.may_clear();
        let (experiments, length) = (self.running.experiments(), self.hub.steps().len());
        if (experiments.is_empty() || !may_drive) && self.hub.steps().iter().all(|step| step.findings.is_empty()) {
            return Ok(());
        }
        let run = RunFolder::open(self.writer.dir())?;
        let (router, mut sightings) = (Router(&run), Sightings::default());
        sightings.allowance = if may_drive { self.allowance() } else { 0 };
        if may_drive && !experiments.is_empty() {
            self.target.observers.status("Making the checks' experiments");
        }
        for Experiment(moves) in &experiments {
            let step = moves.iter().find_map(|it| if let Move::Reach(step) = it { Some(*step) } else { None });
            self.try_out(router.commands(moves), step.unwrap_or(length), screenshots, &mut sightings)?;
        }

        // Scripts are tried out with what is left, but for that part of it which only experiments are worth.
        sightings.allowance = if may_replay { sightings.allowance.min(FREE_STEPS) } else { 0 };
        let mut proofs = Vec::new();
        for group in run.findings().iter().filter(|group| run.proof(group).is_none()) {
            let (step, mut is_tried) = (group.steps[0], false);
            for detail in [Detail::Plain, Detail::Full] {
                if sightings.allowance > 0
                    && group.finding.level > Level::Note
                    && !sightings.by_cause.contains_key(&group.cause)
                {
                    is_tried = true;
                    self.try_out(router.route(step, detail), step, Screenshots::None, &mut sightings)?;
                }
            }
            let shown = sightings.by_cause.remove(&group.cause).map(|sighting| sighting.commands);
            let is_shown = shown.is_some();
            let commands = shown.unwrap_or_else(|| match is_tried {
                false if group.finding.mark.is_some() => router.route(step, Detail::Plain),
                false => router.route(step, Detail::Full),
                true => router.route(step, Detail::Whole),
            });
            let (proof, script) = self.proof(&group.finding, commands, is_shown)?;
            proofs.push((proof, script, None));
        }
        let is_new = |cause: &String| run.findings().iter().all(|group| group.cause != *cause);
        for (_, Sighting { finding, commands, picture, step }) in
            sightings.by_cause.into_iter().filter(|it| is_new(&it.0))
        {
            let (mut proof, script) = self.proof(&finding, commands, true)?;
            let is_heard = run.source().is_none_or(|source| !source.silences(&finding));
            proof.experiment = Some((step, finding));
            proofs.extend(is_heard.then_some((proof, script, picture)));
        }
        Ok(self.writer.save_proofs(proofs)?)
    }

    /// A run that has long found nothing new has time to spare.
    fn allowance(&self) -> usize {
        let steps = self.hub.steps();
        FREE_STEPS + steps.len() / RUN_STEPS_PER_STEP + Step::idle(steps) / 2
    }

    fn script(&self, commands: Vec<Command>) -> Script {
        let start = Command::restart(self.target.session.may_clear());
        let mut script = Script::new(self.hub.bundle(), [vec![start], commands].concat());
        script.has_server = self.target.session.has_server();
        script.secrets = self.target.secrets.named_in(&script.to_yaml("").unwrap_or_default());
        script
    }

    fn proof(&self, finding: &Finding, commands: Vec<Command>, is_shown: bool) -> Result<(Proof, String)> {
        let place = finding.location.as_ref().map(|at| format!("\nat {at}")).unwrap_or_default();
        let record = match is_shown {
            false => "These are the steps that led to it; they have not been replayed.",
            true => "A replay of these steps showed it.",
        };
        let script = self.script(commands);
        let text = script.to_yaml(&format!("{}: {}{place}\n{record}", finding.check, finding.message))?;
        let (reproduced, steps) = (u32::from(is_shown), script.steps.len());
        let repro = Repro { steps, reproduced, attempts: reproduced, ..Repro::default() };
        Ok((Proof { cause: finding.cause(), repro, experiment: None }, text))
    }

    /// Replays some commands from a clean start, and adds what the checks find to the `sightings`, by its cause.
    fn try_out(
        &mut self,
        commands: Vec<Command>,
        step: usize,
        screenshots: Screenshots,
        sightings: &mut Sightings,
    ) -> Result<()> {
        if sightings.allowance == 0 {
            return Ok(());
        }
        let mut replay = Replay::new(self.script(commands.clone())).skipping_missing(true);
        let mut hub = Hub::new(self.hub.bundle()).with_secrets(self.target.secrets.clone());
        let mut checks = self.checks.start().surveying(false).after(&self.running);
        let limits = Limits { steps: Some(commands.len() * 3 / 2 + 4), ..self.target.unlimited() };
        let mut pictures = BTreeMap::new();
        let run = Run {
            session: &mut self.target.session,
            policy: &mut replay,
            hub: &mut hub,
            folder: None,
            checks: Some(&mut checks),
            limits,
            screenshots: if screenshots == Screenshots::None { screenshots } else { Screenshots::New },
            team: None,
        };
        let outcome = run.run(&mut |update| {
            if let Update::Step(hub, step) = update {
                pictures.extend(hub.picture().map(|picture| (step.number, picture.to_vec())));
            }
        })?;
        sightings.allowance = sightings.allowance.saturating_sub(hub.steps().len());
        if let Some(failure @ Error::Device(_)) = outcome.failure {
            self.target.warn(format!("some of the checks' experiments were not made: {failure}"));
            sightings.allowance = 0;
        }
        let is_new = |cause: String| self.hub.faults().iter().all(|known| known.cause != cause);
        let faults = hub.faults().iter().filter(|group| !group.fault.suspect && is_new(group.cause.clone()));
        let faults: Vec<_> = faults.map(|group| (group.steps[0], group.fault.clone())).collect();
        let mut made = 0;
        for seen in hub.steps() {
            made += usize::from(Replay::is_own(seen));
            let faults = faults.iter().filter(|(at, _)| *at == seen.number).map(|(_, fault)| as_finding(fault));
            for finding in seen.findings.iter().filter(|it| it.level > Level::Note).cloned().chain(faults) {
                // The first that was made is the start.
                let used = replay.made().iter().take(made).filter_map(|index| commands.get(index.checked_sub(1)?));
                let (commands, picture) = (used.cloned().collect(), pictures.get(&seen.number).cloned());
                sightings.by_cause.entry(finding.cause()).or_insert(Sighting { finding, commands, picture, step });
            }
        }
        Ok(())
    }
}

/// A fault belongs to a step of the run, so one that only an experiment met is told as the gravest kind of finding.
fn as_finding(fault: &Fault) -> Finding {
    let mut finding = Finding::new(fault.kind.title(&fault.name, &fault.message)).at(fault.location().cloned());
    "fault-in-experiment".clone_into(&mut finding.check);
    finding.level(Level::Error)
}
