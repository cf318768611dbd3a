//! A run that is being stored, from making its folder to closing it.
//!
//! Every job that leaves a run folder goes through here: [`Recording::start`] or [`Recording::resume`], then
//! [`Recording::drive`] once for each policy, and [`Recording::finish`].

use std::path::Path;
use std::time::{Duration, SystemTime};

use hapscope_checks::{Checks, Running};
use hapscope_datahub::{Criteria, Ending, FaultGroup, Hub, Repro, RunFolder, RunInfo, RunWriter, StopReason};
use hapscope_policies::Policy;
use hapscope_scenarios::{Plan, Replay, ReplayOptions};

use crate::{Drive, Error, Limits, Result, Screenshots, Shrinker, Target};

/// A run that is under way.
pub struct Recording {
    pub target: Target,
    pub(crate) hub: Hub,
    pub(crate) writer: RunWriter,
    pub(crate) checks: Checks,
    pub(crate) running: Running,
    pub(crate) reason: StopReason,
    pub(crate) elapsed: Duration,
    pub(crate) failure: Option<Error>,
}

impl Recording {
    /// Makes the run folder. Of `info` the caller gives how the run was asked for; the rest is filled in.
    pub fn start(mut target: Target, dir: &Path, info: RunInfo, checks: Checks, force: bool) -> Result<Self> {
        let (running, is_watched) = Self::start_checks(&checks, &mut target)?;
        let unable = running.checks().filter(|check| check.needs_virtual_device() && !is_watched);
        let advice = running.checks().filter_map(|check| Some((check.name().to_owned(), check.advice()?)));
        let mut info = RunInfo {
            unable_checks: unable.map(|check| check.name().to_owned()).collect(),
            advice: advice.collect(),
            permissions: is_watched.then(|| target.session.app().permissions.clone()),
            app: target.bundle().to_owned(),
            abilities: target.session.app().abilities.iter().map(|ability| ability.name.clone()).collect(),
            project: target.project.as_ref().map(|folder| folder.to_string_lossy().replace('\\', "/")),
            device: target.device.clone(),
            checks: checks.names().map(str::to_owned).collect(),
            syntax_errors: target.syntax_errors.clone(),
            started: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            warnings: target.warnings.clone(),
            ..info
        };
        info.command.iter_mut().for_each(|word| target.secrets.hide(word));
        let mut writer = RunWriter::create(dir, info, force)?;
        if !writer.info().unable_checks.is_empty() {
            let names = writer.info().unable_checks.join(", ");
            target.warn(format!("these checks cannot run on this device, and need the virtual one: {names}"));
        }
        for script in writer.set_aside() {
            target.warn(format!("a script of the earlier run had been edited, and is kept as {}", script.display()));
        }
        target.source.as_ref().map_or(Ok(()), |source| writer.save_source(source))?;
        Ok(Self::with(target.new_hub(), running, target, writer, checks))
    }

    /// Takes up a stored run of the same app, and tells `policy` and the checks all that it saw.
    pub fn resume(mut target: Target, run: &RunFolder, checks: Checks, policy: &mut dyn Policy) -> Result<Self> {
        let (mut hub, (mut running, _)) = (target.new_hub(), Self::start_checks(&checks, &mut target)?);
        crate::resume(run, &mut hub, &mut |hub| {
            running.after_step(hub);
            policy.observe(hub)
        })?;
        Ok(Self::with(hub, running, target, RunWriter::resume(run)?, checks))
    }

    /// Also says whether the device watches the app for them.
    fn start_checks(checks: &Checks, target: &mut Target) -> Result<(Running, bool)> {
        let is_watched = checks.names().next().is_some() && !target.is_phone && target.session.watch()?;
        Ok((if is_watched { checks.start().surveying(true) } else { checks.start() }, is_watched))
    }

    fn with(hub: Hub, running: Running, target: Target, writer: RunWriter, checks: Checks) -> Self {
        let (reason, elapsed) = (StopReason::Finished, Duration::ZERO);
        Self { target, hub, writer, checks, running, reason, elapsed, failure: None }
    }

    /// Changes what the folder says about the run as a whole.
    pub fn update(&mut self, change: impl FnOnce(&mut RunInfo)) -> Result<()> {
        Ok(self.writer.update(change)?)
    }

    /// Runs the loop until the policy or a limit stops it, and says why it stopped.
    pub fn drive(&mut self, policy: &mut dyn Policy, limits: Limits, screenshots: Screenshots) -> Result<StopReason> {
        let record = Some((&mut self.writer, &mut self.running));
        let outcome =
            self.target.drive(Drive { policy, hub: &mut self.hub, record, limits, screenshots }, &mut |_| {})?;
        (self.reason, self.elapsed, self.failure) = (outcome.reason, outcome.elapsed, outcome.failure);
        if let Some(measurements) = self.target.session.measurements() {
            self.writer.save_measurements(measurements)?;
        }
        Ok(self.reason)
    }

    /// Runs scripts in turn, and keeps what came of each.
    pub fn replay(&mut self, plans: Vec<Plan>, options: &ReplayOptions, screenshots: Screenshots) -> Result<()> {
        for plan in plans {
            let bundle = self.hub.bundle();
            if let Some((path, other)) = plan.path().zip(plan.script().app_id.as_ref().filter(|id| *id != bundle)) {
                self.target.warn(format!("{} was written for {other}, and this is {bundle}", path.display()));
            }
            let mut replay = Replay::of(plan, options.clone());
            let reason = self.drive(&mut replay, self.target.unlimited(), screenshots)?;
            self.keep_result(&replay)?;
            if options.updates {
                for path in replay.write_back()? {
                    self.target.observers.status(format!("Updated {}", path.display()));
                }
            } else if let Err(cause) = replay.keep_learned() {
                self.target.warn(format!("what was learned could not be kept: {cause}"));
            }
            if !matches!(reason, StopReason::Finished | StopReason::Diverged) {
                break;
            }
        }
        Ok(())
    }

    /// Adds a replay's result to the run, with the picture of what a failed step should have shown.
    fn keep_result(&mut self, replay: &Replay) -> Result<()> {
        let mut result = replay.result();
        if let Some((divergence, picture)) = result.divergence.as_mut().zip(replay.expected_picture()) {
            let number = self.writer.info().scripts.len() + 1;
            divergence.expected = Some(self.writer.save_expected(number, picture)?);
        }
        self.update(|info| info.scripts.push(result))
    }

    /// Gives each of the run's faults a script, as short as can be found within `budget` for each.
    pub fn write_scripts(&mut self, budget: Duration) -> Result<()> {
        let (faults, Target { session, secrets, interrupt, observers, .. }) = (self.hub.faults(), &mut self.target);
        if faults.is_empty() {
            return Ok(());
        }
        let run = RunFolder::open(self.writer.dir())?;
        let (checks, interrupt) = (&self.checks, interrupt.clone());
        let (graph, failed) = (self.hub.graph(), Default::default());
        let mut shrinker =
            Shrinker { session, run: &run, graph, secrets, checks, budget, interrupt, failure: None, failed };
        for (number, fault) in (1..).zip(faults) {
            if run.is_repro_edited(number) || run.repro(number).is_some_and(|(_, repro)| repro.minimal) {
                continue;
            }
            if !budget.is_zero() {
                observers.status(format!("Shortening the script of fault {number} of {}", faults.len()));
            }
            let (script, repro) = shrinker.shrink(fault);
            self.writer.save_repro(number, &script.to_yaml(&heading(fault, &repro))?, repro)?;
        }
        if let Some(failure) = shrinker.failure {
            self.target.warn(format!("some scripts were not shortened: {failure}"));
        }
        Ok(())
    }

    /// Has the run count as interrupted if Ctrl-C came after its last step, and so cut the work on its scripts short.
    pub fn note_late_interrupt(&mut self) {
        if self.target.interrupt.load(std::sync::atomic::Ordering::Relaxed) {
            self.reason = StopReason::Interrupted;
        }
    }

    /// Lets go of the device and closes the folder. `judge` says what the whole run is to be judged by.
    ///
    /// Beside the run it gives what cut it short, if the device was lost or the policy failed.
    pub fn finish(self, judge: impl FnOnce(&RunFolder) -> Criteria) -> Result<(RunFolder, Option<Error>)> {
        let Self { mut target, hub, mut writer, reason, elapsed, failure, .. } = self;
        let mut detail = failure.as_ref().map(ToString::to_string);
        detail.iter_mut().for_each(|detail| target.secrets.hide(detail));
        // An error that held a secret is told in the words that are stored.
        let failure = failure.zip(detail.clone()).map(|(error, told)| match error {
            Error::Policy(_) => Error::Input(told),
            error => error,
        });
        let ending = Ending { reason, detail, steps: hub.steps().len(), seconds: elapsed.as_secs_f64() };
        target.warnings.retain(|warning| !writer.info().warnings.contains(warning));
        writer.update(|info| info.warnings.append(&mut target.warnings))?;
        drop((target, hub));
        Ok((writer.finish(ending, judge)?, failure))
    }
}

/// The comment above a fault's script.
fn heading(group: &FaultGroup, repro: &Repro) -> String {
    let fault = &group.fault;
    let message = fault.message.lines().next().unwrap_or_default();
    let place = fault.location().map(|at| format!("\nat {at}")).unwrap_or_default();
    let record = match repro {
        Repro { attempts: 0, .. } => "These are the steps that led to it; they have not been replayed.".to_owned(),
        Repro { reproduced, attempts, minimal, .. } => {
            let length = if *minimal { "No step can be removed." } else { "It may have steps that are not needed." };
            format!("Reproduced in {reproduced} of {attempts} replays. {length}")
        }
    };
    format!("{}: {message}{place}\n{record}", fault.name)
}
