//! The loop, and taking it up again after a kill.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hapscope_checks::Running;
use hapscope_datahub::{Choice, Decision, Event, Hub, Observation, RunError, RunFolder, RunWriter, Step, StopReason};
use hapscope_executor::Session;
use hapscope_policies::{Policy, PolicyError};

use crate::{Error, Member, Update};

/// After which steps a screenshot is taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Screenshots {
    /// Those that reach a new state, a fault or a new finding.
    #[default]
    New,
    /// Every one.
    All,
    /// None.
    None,
}

impl FromStr for Screenshots {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "new" => Ok(Self::New),
            "all" => Ok(Self::All),
            "none" => Ok(Self::None),
            _ => Err("write new, all or none".to_owned()),
        }
    }
}

/// When the loop ends, if the policy has not ended it. A resumed run's earlier steps and time count.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    /// The number of steps.
    pub steps: Option<usize>,
    /// The loop's wall time.
    pub time: Option<Duration>,
    /// Raised by Ctrl-C.
    pub interrupt: Arc<AtomicBool>,
}

/// How the loop ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Why it stopped.
    pub reason: StopReason,
    /// The loop's wall time, with that of the run that it resumed.
    pub elapsed: Duration,
    /// What went wrong, if the device was lost or the policy failed. The steps up to there are recorded.
    pub failure: Option<Error>,
}

/// Everything that one run of the loop uses.
pub struct Run<'a> {
    /// The app on its device.
    pub session: &'a mut Session,
    /// What decides.
    pub policy: &'a mut dyn Policy,
    /// What is known so far: nothing, or the steps of a run that is being resumed.
    pub hub: &'a mut Hub,
    /// Where the steps are stored. A trial, as when shrinking a script, needs no folder and takes no screenshots.
    pub folder: Option<&'a mut RunWriter>,
    /// What looks at each step.
    pub checks: Option<&'a mut Running>,
    /// When to stop.
    pub limits: Limits,
    /// When to take screenshots.
    pub screenshots: Screenshots,
    /// The other devices of the run, if it has any.
    pub team: Option<&'a mut Member>,
}

/// Tells the hub all that an earlier run saw, and `observe` of each step, so that the loop can go on from there.
pub fn resume(
    run: &RunFolder,
    hub: &mut Hub,
    observe: &mut dyn FnMut(&Hub) -> Result<(), PolicyError>,
) -> Result<(), Error> {
    for stored in run.whole_steps() {
        let (step, screen) = stored?;
        hub.restore(step, screen);
        observe(hub)?;
    }
    Ok(())
}

/// The run's own time, which goes on where a resumed run left off.
struct Clock {
    before: Duration,
    started: Instant,
}

impl Clock {
    fn elapsed(&self) -> Duration {
        self.before + self.started.elapsed()
    }
}

impl Run<'_> {
    /// Runs the loop to its end. Only a run folder that cannot be written is an error; see [`Outcome::failure`].
    ///
    /// The probes' full counts are then in [`Session::measurements`].
    pub fn run(mut self, watch: &mut dyn FnMut(Update<'_>)) -> Result<Outcome, RunError> {
        let before = Duration::from_millis(self.hub.last_step().map_or(0, |step| step.elapsed_ms));
        let clock = Clock { before, started: Instant::now() };
        let (reason, failure) = match self.steps(&clock, watch) {
            Ok(reason) => (reason, None),
            Err(Error::Folder(error)) => return Err(error),
            Err(Error::Device(hapscope_executor::Error::Interrupted)) => (StopReason::Interrupted, None),
            Err(error @ Error::Device(_)) => (StopReason::DeviceLost, Some(error)),
            Err(error) => (StopReason::PolicyFailed, Some(error)),
        };
        let finished = (reason != StopReason::DeviceLost).then(|| self.session.finish().ok()).flatten();
        let last = finished.unwrap_or_else(|| self.session.salvage());
        if !last.faults.is_empty() {
            // Only a step can hold a fault, and a crash is worth one step more than the budget.
            self.record(Choice::new(Event::Wait { ms: 0 }, "a fault log came after the last step"), last, &clock)?;
            self.tell(watch);
        }
        Ok(Outcome { reason, elapsed: clock.elapsed(), failure })
    }

    fn steps(&mut self, clock: &Clock, watch: &mut dyn FnMut(Update<'_>)) -> Result<StopReason, Error> {
        self.tell_notes(watch);
        if !self.policy.continues() {
            self.session.start_network(self.policy.network())?;
        }
        let mut is_resuming = self.hub.last_step().is_some() && !self.session.has_begun();
        loop {
            if let Some(reason) = self.limit_reached(clock) {
                return Ok(reason);
            }
            // The device is not where the stored run left it, so the policy must first see where it is.
            let choice = if std::mem::take(&mut is_resuming) {
                Choice::new(Event::Restart { clean: false }, "resuming the run")
            } else {
                match self.policy.decide(self.hub)? {
                    Decision::Act(choice) => choice,
                    Decision::Stop(reason) => return Ok(reason),
                    _ => return Ok(StopReason::Finished),
                }
            };
            let seen = self.session.step(&choice.event)?;
            self.record(choice, seen, clock)?;
            self.photograph()?;
            self.team.iter_mut().for_each(|team| team.exchange(self.hub));
            self.tell(watch);
        }
    }

    fn limit_reached(&self, clock: &Clock) -> Option<StopReason> {
        if self.limits.interrupt.load(Ordering::Relaxed) {
            Some(StopReason::Interrupted)
        } else if self.limits.steps.is_some_and(|limit| self.hub.steps().len() >= limit) {
            Some(StopReason::Steps)
        } else {
            self.limits.time.is_some_and(|limit| clock.elapsed() >= limit).then_some(StopReason::Time)
        }
    }

    fn record(&mut self, choice: Choice, seen: Observation, clock: &Clock) -> Result<(), RunError> {
        let typed = matches!(choice.event, Event::Text { .. }).then(|| choice.event.clone());
        let recorded = &self.hub.record(choice, seen, clock.elapsed()).event;
        if typed.is_some_and(|typed| typed != *recorded) {
            self.session.note_secret_typed();
        }
        if let Some(checks) = &mut self.checks {
            if let Some(with_previews) = checks.wants_survey(self.hub) {
                // The step is worth keeping without them, and the next one finds out if the device is lost.
                self.hub.set_surveys(self.session.surveys(with_previews).unwrap_or_default());
            }
            self.hub.add_findings(checks.after_step(self.hub));
        }
        match (&mut self.folder, self.hub.last_step()) {
            (Some(folder), Some(step)) => folder.append(step, self.hub.stored_screen()),
            _ => Ok(()),
        }
    }

    fn photograph(&mut self) -> Result<(), Error> {
        let Some(step) = self.hub.last_step() else { return Ok(()) };
        let for_policy = self.policy.wants_picture();
        // A trial has no folder, and is shown a picture only of a finding.
        let has_finding = self.screenshots != Screenshots::None && self.checks.as_ref().is_some_and(|it| it.has_news());
        let wanted = match self.screenshots {
            Screenshots::New => for_policy || has_finding || step.new_state || !step.faults.is_empty(),
            Screenshots::All => true,
            Screenshots::None => false,
        };
        let folder = self.folder.as_mut().filter(|_| wanted);
        if (for_policy || has_finding || folder.is_some())
            && self.hub.may_photograph()
            && let Some(picture) = self.session.screenshot()?
            && let Some(picture) = hapscope_scenarios::cover_secrets(picture, self.hub)
        {
            folder.map_or(Ok(()), |folder| folder.save_screenshot(step.number, &picture))?;
            self.hub.set_picture(picture.into());
        }
        Ok(())
    }

    fn tell(&mut self, watch: &mut dyn FnMut(Update<'_>)) {
        self.tell_notes(watch);
        if let Some(step) = self.hub.last_step() {
            watch(Update::Step(self.hub, step));
        }
    }

    fn tell_notes(&mut self, watch: &mut dyn FnMut(Update<'_>)) {
        self.session.take_notes().iter().for_each(|note| watch(Update::Warning(note)));
    }
}

pub(crate) fn starts_clean(step: &Step) -> bool {
    step.event == Event::Restart { clean: true }
}

/// Whether the step with this index started a process of the app.
pub(crate) fn starts_process(steps: &[Step], index: usize) -> bool {
    match steps[index].event {
        Event::Restart { .. } => true,
        Event::Launch { .. } => index == 0 || steps[index - 1].ended_app(),
        _ => false,
    }
}
