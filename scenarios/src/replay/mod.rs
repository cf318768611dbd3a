//! The policy that follows a script.

mod aiming;
mod asserting;
mod events;
mod flows;
mod judging;
mod likeness;
mod outcome;
mod prompts;
mod scrolling;
mod transcribing;
mod trials;
mod update;
mod words;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use hapscope_datahub::{
    Choice, Decision, Divergence, Event, FaultKind, Hub, NetworkStart, Repair, Screen, ScriptResult, Step, StopReason,
};
use hapscope_policies::{Policy, PolicyError};

pub(crate) use self::aiming::OWN_STEP;
pub(crate) use self::asserting::next_poll;
pub(crate) use self::events::{event_of, field_in_use, free_point};
pub(crate) use self::likeness::is_in_sight;
pub(crate) use self::outcome::{is_clock, is_same_page};
pub(crate) use self::prompts::{dismissal, is_system_prompt};
use self::scrolling::Scrolling;
use self::trials::Trials;
use self::words::Translation;
use crate::maestro::Player;
use crate::plan::Work;
use crate::recording::Memory;
use crate::{Command, Plan, Script};

/// How long to wait, each time, for something that is not there yet.
const WAITS_MS: [u64; 3] = [1_000, 3_000, 7_000];
const MOST_DISMISSALS: usize = 5;

/// How a step finds its target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Matching {
    /// By its likeness to the recorded one and by where it leads, scrolling and dismissing prompts as needed.
    #[default]
    Outcome,
    /// By the script's words alone.
    Widget,
    /// By the recorded coordinates, scaled to the screen.
    Point,
}

impl FromStr for Matching {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "outcome" => Ok(Self::Outcome),
            "widget" => Ok(Self::Widget),
            "point" => Ok(Self::Point),
            _ => Err("write outcome, widget or point"),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct ReplayOptions {
    pub matching: Matching,
    /// The app's data is cleared before the first step.
    pub starts_clean: bool,
    /// The script goes on from whatever is on the screen, unless its own first step starts the app.
    pub continues: bool,
    /// Look-alikes may be tried in turn, with the app's data cleared in between.
    pub tries_alternatives: bool,
    /// Whether a permission prompt that the script does not answer is granted. Unless set, that is not done on a phone.
    pub grants_permissions: Option<bool>,
    /// The device's language.
    pub locale: Option<String>,
    /// Takes a picture after each step.
    pub takes_pictures: bool,
    /// The replay will be written back, so a picture that `assertScreenshot` lacks is taken.
    pub updates: bool,
    /// The time in milliseconds and the seed with which a Maestro flow's JavaScript starts, except on a phone.
    pub steady: Option<(i64, u64)>,
}

/// A step that has been carried out.
#[derive(Debug, Clone)]
struct Done {
    step: usize,
    /// What was done before it, which the script does not say.
    prelude: Vec<Command>,
    /// The command as it should be written now, and the screens around it. The picture has its full size.
    memory: Memory,
    /// Only its outcome can show that its target was the right one.
    is_guess: bool,
}

/// What has been tried for the current step.
#[derive(Debug, Default)]
struct Effort {
    waits: usize,
    waited_ms: u64,
    dismissals: usize,
    hid_keyboard: bool,
    scrolling: Scrolling,
    /// The search for a sure match is over, and a plausible one will do.
    is_guessing: bool,
    prelude: Vec<Command>,
}

/// What the replay does next.
enum Next {
    Act(Choice),
    /// The step is over, with no event.
    GoOn,
    Fail(String),
}

/// Carries out a plan's steps in order, waiting for each target, and stops at the first that it cannot.
#[derive(Debug)]
pub struct Replay {
    plan: Plan,
    options: ReplayOptions,
    skips_missing: bool,
    /// Its memories say only what the targets are, not where they lead.
    goes_anywhere: bool,
    until_cause: Option<String>,
    /// The run's steps that it has taken, once it has begun.
    span: Option<(usize, usize)>,
    next: usize,
    effort: Effort,
    /// The step whose event has been made, and whose outcome is still to be judged.
    pending: Option<Done>,
    done: Vec<Done>,
    made: Vec<usize>,
    repairs: Vec<Repair>,
    trials: Trials,
    taken_pictures: Vec<(PathBuf, Vec<u8>)>,
    divergence: Option<(Divergence, Option<Arc<[u8]>>)>,
    is_finished: bool,
    /// The Maestro flow that is running.
    player: Option<Player>,
}

impl Replay {
    /// A replay by the script's words alone, with no pictures.
    pub fn new(script: Script) -> Self {
        Self::of(Plan::of(script), ReplayOptions { matching: Matching::Widget, ..ReplayOptions::default() })
    }

    pub fn of(plan: Plan, options: ReplayOptions) -> Self {
        Self {
            plan,
            options,
            skips_missing: false,
            goes_anywhere: false,
            until_cause: None,
            span: None,
            next: 0,
            effort: Effort::default(),
            pending: None,
            done: Vec::new(),
            made: Vec::new(),
            repairs: Vec::new(),
            trials: Trials::default(),
            taken_pictures: Vec::new(),
            divergence: None,
            is_finished: false,
            player: None,
        }
    }

    /// Stops as soon as a fault with this [cause](hapscope_datahub::Fault::cause) has occurred.
    pub fn until_fault(self, cause: &str) -> Self {
        Self { until_cause: Some(cause.to_owned()), ..self }
    }

    /// Passes over a step whose target is missing, where it would otherwise stop.
    pub fn skipping_missing(self, skips_missing: bool) -> Self {
        Self { skips_missing, ..self }
    }

    /// Takes the recorded screens to say what the targets are, but not where they lead.
    pub fn going_anywhere(self) -> Self {
        Self { goes_anywhere: true, ..self }
    }

    /// Whether a run's step is one that a script asked for, and not waiting, scrolling or the like on the way to one.
    pub fn is_own(step: &Step) -> bool {
        step.reason.summary.starts_with(aiming::OWN_STEP)
    }

    /// The steps that have been carried out, counted from 0.
    pub fn made(&self) -> &[usize] {
        &self.made
    }

    /// The screen after each of the steps that passed, by their numbers from 0.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = (usize, &Arc<Screen>)> {
        self.done.iter().map(|done| (done.step, &done.memory.after))
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref().map(|(divergence, _)| divergence)
    }

    /// A picture of the screen that the failed step should have had.
    pub fn expected_picture(&self) -> Option<&[u8]> {
        self.divergence.as_ref()?.1.as_deref()
    }

    pub fn result(&self) -> ScriptResult {
        let (first_step, last_step) = self.span.unwrap_or_default();
        let reached = if self.divergence.is_some() { self.current() } else { self.next };
        let in_flow = self.player.as_ref().map_or(0, |player| player.current.number - 1);
        ScriptResult {
            file: self.plan.path().map(|path| path.to_string_lossy().replace('\\', "/")).unwrap_or_default(),
            name: self.plan.script().name.clone(),
            passed: self.is_finished,
            first_step,
            last_step,
            steps: self.plan.commands_before(self.plan.steps.len()),
            steps_done: self.plan.commands_before(reached) + in_flow,
            retries: self.trials.retries,
            repairs: self.repairs.clone(),
            divergence: self.divergence().cloned(),
        }
    }

    /// The event that must come before the first step, if any.
    fn opening(&self) -> Option<Choice> {
        // Maestro keeps an app's data, and even its screen, from one flow to the next.
        if let Some(flow) = self.plan.flow(0) {
            return (!flow.starts_app()).then(|| Choice::new(Event::LAUNCH, "starting the app"));
        }
        let clean = self.options.starts_clean;
        // The network may be set for the app's very start.
        let mut commands = (0..).map(|step| self.plan.command(step));
        match commands.find(|command| !matches!(command, Some(Command::SetNetwork(_)))).flatten() {
            Some(Command::LaunchApp(launch)) if launch.stop_app != Some(false) => None,
            Some(first) if first.starts_app() => clean.then(|| Choice::new(Event::ClearData, "starting clean")),
            _ if self.options.continues && !clean => None,
            _ => Some(Choice::new(Event::Restart { clean }, "starting the app")),
        }
    }

    fn start_again(&mut self) -> Option<Choice> {
        self.options.starts_clean = true;
        (self.next, self.effort, self.pending) = (0, Effort::default(), None);
        self.player = None;
        self.done.clear();
        self.made.clear();
        self.repairs.clear();
        self.opening()
    }

    /// Why the last event has ended the script, if a fault came of it. An async error leaves the app as it was.
    fn fault(&self, hub: &Hub) -> Option<String> {
        let fault = hub.last_step()?.faults.iter().find(|fault| fault.kind != FaultKind::AsyncError)?;
        let goes_on = self.skips_missing
            || self.plan.command(self.next).is_some_and(Command::starts_app)
            || (self.until_cause.is_some() && hub.state().is_some());
        let at = fault.location().map(|at| format!(" at {at}")).unwrap_or_default();
        (!goes_on).then(|| format!("the app had a fault{at}: {}: {}", fault.name, fault.message))
    }

    fn advance(&mut self, hub: &Hub) -> Next {
        if self.pending.is_some() {
            return self.judge(hub);
        }
        match self.plan.steps[self.next].work.clone() {
            Work::Maestro(flow) => self.play(flow, hub),
            Work::Guard { condition, end } => {
                self.next = if condition.holds(hub.screen()) { self.next + 1 } else { end };
                Next::GoOn
            }
            Work::Do(command) => match self.assert(&command, hub).unwrap_or_else(|| self.act(&command, hub)) {
                Next::Fail(_) if command.is_optional() => self.pass_over(),
                Next::Fail(_) if self.skips_missing => {
                    // What it has waited in vain for one step, it need not wait for the next.
                    self.next += 1;
                    self.effort = Effort { waits: self.effort.waits, ..Effort::default() };
                    Next::GoOn
                }
                Next::Fail(cause) => Next::Fail(format!("{cause} {}", surroundings(hub))),
                next => next,
            },
        }
    }

    fn pass_over(&mut self) -> Next {
        (self.next, self.effort) = (self.next + 1, Effort::default());
        Next::GoOn
    }

    /// Ends the current step. One with an event is judged once that has been made.
    fn complete(&mut self, command: Command, target: Option<usize>, event: Option<Event>, hub: &Hub) -> &mut Done {
        let (before, after, picture) = (hub.screen().clone(), hub.screen().clone(), hub.picture().cloned());
        let is_judged = event.is_some();
        let memory = Memory { command, target, event, before, after, picture }.storable(hub);
        let done = Done { step: self.next, prelude: std::mem::take(&mut self.effort).prelude, memory, is_guess: false };
        self.made.push(self.next);
        self.next += 1;
        if is_judged { self.pending.insert(done) } else { self.done.push_mut(done) }
    }

    fn wait(&mut self, most_waits: usize) -> Option<Next> {
        let ms = *WAITS_MS[..most_waits].get(self.effort.waits)?;
        self.effort.waits += 1;
        Some(Next::Act(Choice::new(
            Event::Wait { ms },
            format!("waiting at step {} of the script", self.current() + 1),
        )))
    }

    /// Gets a prompt out of the way, unless the recorded screen had it too.
    fn dismiss(&mut self, recorded: Option<&Screen>, hub: &Hub) -> Option<Next> {
        let screen = hub.screen();
        let was_recorded =
            recorded.is_some_and(|then| then.bundle == screen.bundle && prompts::dismissal(then, true).is_some());
        let may = self.options.matching == Matching::Outcome && self.effort.dismissals < MOST_DISMISSALS;
        let grants = self.options.grants_permissions.unwrap_or(!hub.is_on_phone());
        let button = prompts::dismissal(screen, grants).filter(|_| may && !was_recorded)?;
        let (node, label) = (&screen.components[button], screen.label(button));
        self.effort.dismissals += 1;
        self.effort.prelude.push(Command::TapOn(crate::Selector { optional: true, ..crate::Selector::saying(label) }));
        self.repair(format!("dismissed a prompt with {label:?}"));
        Some(Next::Act(Choice::new(Event::Click { at: node.bounds.center() }, "dismissing a prompt").on(button)))
    }

    /// The step that is being carried out or judged.
    fn current(&self) -> usize {
        self.pending.as_ref().map_or(self.next, |done| done.step).min(self.plan.steps.len().saturating_sub(1))
    }

    fn memory(&self, step: usize) -> Option<Arc<Memory>> {
        self.plan.steps.get(step)?.memory.clone().filter(|_| self.options.matching == Matching::Outcome)
    }

    fn translation(&self, step: usize) -> Translation {
        let recorded = &self.plan.sources[self.plan.steps[step].source].recording.locale;
        Translation::between(recorded.as_deref(), self.options.locale.as_deref())
    }

    fn repair(&mut self, what: String) {
        let step = self.current();
        let command = self.plan.command(step).map(Command::to_string).unwrap_or_default();
        let repair = Repair { step: step + 1, line: self.plan.line_of(step), command, what };
        if self.repairs.last() != Some(&repair) {
            self.repairs.push(repair);
        }
    }

    fn diverge(&mut self, cause: String) -> Decision {
        let step = self.current();
        let planned = &self.plan.steps[step];
        let path = self.plan.sources[planned.source].path.as_ref().filter(|_| planned.source > 0);
        let shown_by = if self.pending.is_some() { Some(step) } else { step.checked_sub(1) };
        let recorded = shown_by.and_then(|step| self.plan.steps[step].memory.as_ref()?.picture.clone());
        let reference = self.plan.picture_of(planned).and_then(|path| std::fs::read(path).ok()).map(Arc::from);
        let divergence = Divergence {
            step: step + 1,
            file: path.map(|path| path.to_string_lossy().replace('\\', "/")),
            line: self.plan.line_of(step),
            command: self.plan.command(step).map(Command::to_string).unwrap_or_default(),
            cause,
            expected: None,
        };
        self.divergence = Some((self.placed_in_flow(divergence), reference.or(recorded)));
        Decision::Stop(StopReason::Diverged)
    }

    fn may_start_again(&self) -> bool {
        let changed_device = self.made.iter().filter_map(|&step| self.plan.command(step)).any(Command::changes_device);
        self.options.tries_alternatives && !changed_device
    }
}

impl Policy for Replay {
    fn name(&self) -> &str {
        "replay"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let now = hub.steps().len();
        let mut fault = None;
        match &mut self.span {
            None => {
                self.span = Some((now + 1, now));
                if let Some(choice) = self.opening() {
                    return Ok(choice.into());
                }
            }
            Some((_, last)) => {
                *last = now;
                let faults = hub.last_step().map_or(&[][..], |step| &step.faults);
                if faults.iter().any(|fault| self.until_cause.as_ref() == Some(&fault.cause())) {
                    return Ok(Decision::Stop(StopReason::Finished));
                }
                fault = self.fault(hub);
            }
        }
        loop {
            let is_over = self.pending.is_none() && self.next >= self.plan.steps.len();
            let next = match fault.take() {
                Some(cause) => Next::Fail(cause),
                None if is_over => Next::GoOn,
                None => self.advance(hub),
            };
            let starts_again = match next {
                Next::Act(choice) => return Ok(choice.into()),
                Next::GoOn => {
                    self.may_start_again() && self.trials.review(if is_over { usize::MAX } else { self.next })
                }
                Next::Fail(_) if self.may_start_again() && self.trials.fail(self.current()) => true,
                Next::Fail(cause) => return Ok(self.diverge(cause)),
            };
            if starts_again {
                if let Some(choice) = self.start_again() {
                    return Ok(choice.into());
                }
            } else if is_over {
                self.is_finished = true;
                return Ok(Decision::Stop(StopReason::Finished));
            }
        }
    }

    fn network(&self) -> NetworkStart<'_> {
        self.plan.network()
    }

    fn wants_picture(&self) -> bool {
        let compares = matches!(self.plan.command(self.next), Some(Command::AssertScreenshot(_)));
        let is_weighed = self.pending.as_ref().is_some_and(|done| self.trials.is_watching(done.step));
        // While a target is awaited, the picture is of what a failure would end on.
        let is_telling = self.pending.is_some() || self.effort.waits > 0 || self.player.is_some();
        compares || is_weighed || (self.options.takes_pictures && is_telling)
    }
}

/// What the screen does show, to help in seeing what went wrong.
fn surroundings(hub: &Hub) -> String {
    let screen = hub.screen();
    if hub.state().is_none() {
        return "while the app is not in front".into();
    }
    let texts = screen.components.iter().filter(|node| node.is_reachable() && !node.text.trim().is_empty());
    let texts: Vec<String> =
        texts.take(12).map(|node| format!("{:?}", node.text.chars().take(24).collect::<String>())).collect();
    let texts = if texts.is_empty() { "no text".into() } else { texts.join(", ") };
    format!("on {}, which shows {texts}", screen.page_name())
}
