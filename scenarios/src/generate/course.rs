//! The script that a generator is making, and the carrying out of its steps.

use std::sync::Arc;

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Choice, Decision, Event, Hub, Screen};
use hapscope_policies::{Policy, PolicyError};

use crate::recording::Memory;
use crate::replay::dismissal;
use crate::transcribe::command_of;
use crate::{Check, Command, Replay, ReplayOptions, Transcript};

/// How long to wait, each time, on a screen that offers nothing, as a splash screen does.
const IDLE_WAITS_MS: [u64; 2] = [3_000, 8_000];
/// How many permission prompts in a row are answered.
const MOST_ANSWERS: usize = 5;

/// What a generator needs to know of the run.
#[derive(Debug, Clone, Default)]
pub struct Setting {
    pub bundle: String,
    pub locale: Option<String>,
    /// Whether the app's data may be cleared, as each script should begin by doing.
    pub may_clear: bool,
    /// The user's rules: what to type, and what to avoid.
    pub rules: hapscope_policies::Options,
}

/// A script that a generator made.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Generated {
    pub transcript: Transcript,
    /// Whether it does all that was asked.
    pub is_complete: bool,
    /// What a reader of the script should know, a line each.
    pub notes: Vec<String>,
}

/// A policy that makes scripts.
pub trait Generator: Policy {
    /// What it has made so far, which is worth keeping even if the run ended in an error.
    fn scripts(&self) -> Vec<Generated>;
}

/// What came of the steps that were under way.
pub(super) enum Progress {
    Act(Decision),
    Done,
    Failed,
}

pub(super) struct Course {
    pub transcript: Transcript,
    /// The next step is the tester's own answer to a permission prompt.
    pub leaves_prompt: bool,
    may_clear: bool,
    options: ReplayOptions,
    running: Option<Replay>,
    /// The screen before the last step, while that is still to be added to the script.
    before: Option<Arc<Screen>>,
    idle_waits: usize,
}

impl Course {
    /// A course whose first step, the start of the app, is under way.
    pub fn new(setting: &Setting) -> Self {
        let locale = setting.locale.clone();
        let transcript = Transcript::new(&setting.bundle, locale.clone());
        let grants_permissions = Some(setting.rules.grants_permissions());
        let options = ReplayOptions {
            continues: true,
            takes_pictures: true,
            locale,
            grants_permissions,
            ..ReplayOptions::default()
        };
        let mut course = Self {
            transcript,
            leaves_prompt: false,
            may_clear: setting.may_clear,
            options,
            running: None,
            before: None,
            idle_waits: 0,
        };
        course.start_over(0);
        course
    }

    pub fn len(&self) -> usize {
        self.transcript.script().steps.len()
    }

    /// Starts the app afresh, and makes the first steps of the script again. The rest are dropped.
    pub fn start_over(&mut self, keeping: usize) {
        let kept = self.transcript.take_steps().into_iter().take(keeping);
        self.start_with(kept);
    }

    /// Drops the script, and makes the steps of another, whose first is the start of the app.
    pub fn start_with(&mut self, steps: impl IntoIterator<Item = Arc<Memory>>) {
        let start = Memory::of(Command::restart(self.may_clear), None, &Arc::default());
        self.transcript.take_steps();
        self.follow(std::iter::once(Arc::new(start)).chain(steps.into_iter().skip(1)).collect());
    }

    /// Carries out steps that were made or meant on other screens, finding each one's target here.
    pub fn follow(&mut self, steps: Vec<Arc<Memory>>) {
        let plan = Transcript::of(steps).plan();
        self.running = Some(Replay::of(plan, self.options.clone()).going_anywhere());
        self.idle_waits = 0;
    }

    /// Does to a component of some screen what `event` would do there.
    pub fn aim(&mut self, event: &Event, target: Option<usize>, screen: &Arc<Screen>) {
        let step = command_of(event, target, screen)
            .map(|command| Memory { event: Some(event.clone()), ..Memory::of(command, target, screen) });
        self.follow(step.map(Arc::new).into_iter().collect());
    }

    /// Goes on with what is under way. When nothing is, the app is in front with no prompt of the system's over it.
    pub fn advance(&mut self, hub: &Hub) -> Result<Progress, PolicyError> {
        if let Some(before) = self.before.take() {
            self.transcript.add_last_step(&before, hub);
        }
        if let Some(mut replay) = self.running.take() {
            if let decision @ Decision::Act(_) = replay.decide(hub)? {
                self.running = Some(replay);
                return Ok(Progress::Act(decision));
            }
            self.transcript.append(&replay.transcript(), hub);
            if replay.divergence().is_some() {
                return Ok(Progress::Failed);
            }
        }
        let screen = hub.screen();
        let grants = self.options.grants_permissions == Some(true);
        let is_due = hub.ui().prompt().is_some() && !self.leaves_prompt && self.idle_waits < MOST_ANSWERS;
        if let Some(button) = dismissal(screen, grants).filter(|_| is_due) {
            (self.before, self.idle_waits) = (Some(screen.clone()), self.idle_waits + 1);
            let tap = Event::Click { at: screen.components[button].bounds.center() };
            let why = if grants { "granting a permission" } else { "refusing a permission" };
            return Ok(Progress::Act(Choice::new(tap, why).on(button).into()));
        }
        let has_just_started = self.transcript.script().steps.last().is_some_and(Command::starts_app);
        let controls =
            screen.components.iter().filter(|node| node.is_reachable() && (node.clickable || node.is_editable()));
        match IDLE_WAITS_MS.get(self.idle_waits).filter(|_| controls.count() <= usize::from(has_just_started)) {
            Some(&ms) => {
                self.idle_waits += 1;
                Ok(Progress::Act(Choice::new(Event::Wait { ms }, "nothing to do yet").into()))
            }
            None if hub.state().is_none() => Ok(Progress::Failed),
            None => Ok(Progress::Done),
        }
    }

    /// Whether the last step changed how the screen looks.
    pub fn has_changed_picture(&self) -> bool {
        matches!(self.transcript.steps(), [.., before, last] if before.picture != last.picture)
    }

    /// Ends the script in an assertion: of a text that its last steps brought onto the screen, or else of a picture.
    pub fn conclude(&mut self, evidence: Option<usize>, hub: &Hub) {
        let screen = hub.screen();
        let is_steady = |index: &usize| {
            let node = &screen.components[*index];
            let is_fleeting = screen.ancestors(*index).any(|outer| hub.ui().role(outer) == Role::Toast);
            node.is_reachable()
                && node.text.chars().any(char::is_alphabetic)
                && !node.text.contains(':')
                && !is_fleeting
        };
        let texts = || (0..screen.components.len()).filter(is_steady);
        let news = self.transcript.screens_before().rev().find_map(|before| {
            texts().find(|&index| before.components.iter().all(|old| old.text != screen.components[index].text))
        });
        match evidence.or(news) {
            Some(component) => self.transcript.add_check(Check::Visible, component, hub),
            None => self.transcript.add_check(Check::Picture, 0, hub),
        }
    }
}
