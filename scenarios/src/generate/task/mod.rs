//! A task in plain language, carried out by a language model in three roles (after VisiDroid).

mod advised;
mod chat;
mod memory;
mod menu;
mod roles;

use hapscope_datahub::{Decision, Hub, ScreenId, StopReason};
use hapscope_policies::{Guard, Policy, PolicyError};

pub use self::advised::Advised;
pub use self::chat::{Chat, Endpoint, Spending};
pub use self::memory::TaskMemory;
use self::menu::Menu;
use self::roles::quoted;
pub use self::roles::{Executor, Offer, Reply};
use super::course::{Course, Progress};
use super::{GenerateError, Generated, Generator, Result, Setting};

pub struct TaskAgent {
    pub chat: Chat,
    /// The memory of this one task.
    executor: Executor,
    rules: Guard,
    course: Course,
    steps_left: usize,
    /// The screen before the last action, until the verifier has seen what came of it.
    before: Option<ScreenId>,
    /// Whether it succeeded, once it is over.
    outcome: Option<bool>,
    /// Why it stopped short.
    trouble: Option<String>,
}

impl TaskAgent {
    pub fn new(task: &str, most_steps: usize, memory: &TaskMemory, chat: Chat, setting: &Setting) -> Self {
        let executor =
            Executor { task: task.to_owned(), lessons: memory.recall(&setting.bundle, task), ..Executor::default() };
        let (rules, course) = (Guard::new(&setting.rules), Course::new(setting));
        Self { chat, executor, rules, course, steps_left: most_steps, before: None, outcome: None, trouble: None }
    }

    /// Has the reflector turn a finished run into memory.
    pub fn reflect(&mut self, bundle: &str, memory: &mut TaskMemory) -> Result<()> {
        let Some(has_succeeded) = self.outcome else { return Ok(()) };
        let reflection = self.executor.reflect(&mut self.chat, has_succeeded)?;
        let history = &self.executor.history;
        let needed = (0..history.len()).filter(|step| reflection.needed.is_empty() || reflection.needed.contains(step));
        let steps = has_succeeded.then(|| needed.map(|step| history[step].clone()).collect());
        memory.learn(bundle, &self.executor.task, steps, &reflection.rule);
        Ok(())
    }

    /// Whether the verifier finds the task done. If it does, the script gets its assertion.
    fn is_done(&mut self, menu: &Menu, hub: &Hub) -> Result<bool> {
        // A picture cannot be redacted, so none is sent of a screen that shows a secret.
        let shows_secret = menu.texts.iter().any(|(text, _)| !hub.secrets().named_in(text).is_empty());
        let picture = hub.picture().filter(|_| !shows_secret).map(|picture| &**picture);
        let verdict = self.executor.verify(&mut self.chat, &menu.words(), picture)?;
        self.executor.advice = (!verdict.advice.trim().is_empty()).then(|| quoted(verdict.advice.trim(), 300));
        if verdict.done {
            let evidence = verdict.evidence.and_then(|number| menu.texts.get(usize::try_from(number).ok()?));
            self.course.conclude(evidence.map(|&(_, component)| component), hub);
        }
        Ok(verdict.done)
    }

    /// Checks the last action and chooses the next. True once the task is done.
    fn think(&mut self, hub: &Hub) -> Result<bool> {
        let mut menu = Menu::of(hub, &mut self.rules);
        if let Some(before) = self.before.take() {
            let is_idle = before == hub.screen().id();
            self.executor
                .history
                .last_mut()
                .into_iter()
                .filter(|_| is_idle)
                .for_each(|last| *last += " (nothing changed)");
            if self.is_done(&menu, hub)? {
                return Ok(true);
            }
        }
        if self.steps_left == 0 {
            return Ok(false);
        }
        self.steps_left -= 1;
        menu.offers.push(Offer::end());
        let reply = self.executor.choose(&mut self.chat, &menu.other_words(), &menu.offers)?;
        let Some((candidate, words)) = menu.chosen(&reply) else {
            let is_done = self.is_done(&menu, hub)?;
            self.executor.history.extend((!is_done).then(|| "end (refused: the task is not complete)".into()));
            return Ok(is_done);
        };
        self.executor.history.push(words);
        self.before = Some(hub.screen().id());
        self.course.aim(&candidate.event, candidate.component, hub.screen());
        Ok(false)
    }
}

impl Policy for TaskAgent {
    fn name(&self) -> &str {
        "task"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        hub.secrets().hide(&mut self.executor.task);
        while self.outcome.is_none() {
            match self.course.advance(hub)? {
                Progress::Act(decision) => return Ok(decision),
                Progress::Failed if self.before.take().is_some() => {
                    self.executor
                        .history
                        .last_mut()
                        .into_iter()
                        .for_each(|last| *last += " (that closed the app; undone)");
                    self.course.start_over(self.course.len() - 1);
                }
                Progress::Failed => {
                    (self.outcome, self.trouble) = (Some(false), Some("the app could not be started".into()))
                }
                Progress::Done => match self.think(hub) {
                    Ok(true) => self.outcome = Some(true),
                    Ok(false) if self.steps_left == 0 && self.before.is_none() => {
                        (self.outcome, self.trouble) =
                            (Some(false), Some("the limit of steps has been reached".into()));
                    }
                    Ok(false) => {}
                    Err(limit @ GenerateError::Tokens(_)) => {
                        (self.outcome, self.trouble) = (Some(false), Some(limit.to_string()))
                    }
                    Err(error) => return Err(error.into()),
                },
            }
        }
        Ok(Decision::Stop(if self.outcome == Some(true) { StopReason::Finished } else { StopReason::Exhausted }))
    }

    fn wants_picture(&self) -> bool {
        true
    }

    fn warnings(&self) -> Vec<String> {
        self.chat
            .is_blind()
            .then(|| "the model takes no pictures, so the verifier went by the texts alone".into())
            .into_iter()
            .collect()
    }
}

impl Generator for TaskAgent {
    fn scripts(&self) -> Vec<Generated> {
        let is_complete = self.outcome == Some(true);
        let why = self.trouble.as_ref().map(|trouble| format!(" ({trouble})")).unwrap_or_default();
        let verdict = if is_complete { "done, as the verifier judges".to_owned() } else { format!("NOT DONE{why}") };
        let mut transcript = self.course.transcript.clone();
        transcript.set_name(&self.executor.task);
        vec![Generated { transcript, is_complete, notes: vec![format!("{verdict}: {}", self.executor.task)] }]
    }
}
