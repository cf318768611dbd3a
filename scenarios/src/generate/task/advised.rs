//! Exploration that asks the language model for a few actions when it is stuck.

use hapscope_datahub::{Choice, Decision, Event, Hub};
use hapscope_policies::{Guard, Options, Policy, PolicyError};

use super::menu::Menu;
use super::{Chat, Executor};

/// After this many steps with no new state and no new code, the run is stuck. Each plea in vain doubles it.
const PATIENCE: usize = 60;
/// How many actions the model gets each time: enough to fill a form and send it.
const TURNS: usize = 6;
const TASK: &str = "Get to a part of this app that has not been seen yet. If a form is in the way, fill it in with \
valid values and send it.";

pub struct Advised {
    inner: Box<dyn Policy>,
    chat: Chat,
    rules: Guard,
    executor: Executor,
    patience: usize,
    idle_steps: usize,
    turns_left: usize,
    /// Why the model is not asked any more.
    failure: Option<String>,
}

impl Advised {
    pub fn new(inner: Box<dyn Policy>, chat: Chat, options: &Options) -> Self {
        let (rules, executor) = (Guard::new(options), Executor { task: TASK.into(), ..Executor::default() });
        Self { inner, chat, rules, executor, patience: PATIENCE, idle_steps: 0, turns_left: 0, failure: None }
    }

    fn ask(&mut self, hub: &Hub) -> crate::generate::Result<Option<Choice>> {
        let menu = Menu::of(hub, &mut self.rules);
        let reply = self.executor.choose(&mut self.chat, &menu.other_words(), &menu.offers)?;
        Ok(menu.chosen(&reply).map(|(mut candidate, words)| {
            self.executor.history.push(words);
            if let Event::Text { text, .. } = &mut candidate.event {
                *text = hub.secrets().reveal(text);
            }
            Choice::new(candidate.event, "the language model's advice").on(candidate.component)
        }))
    }
}

impl Policy for Advised {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn start(&mut self, options: &Options) -> Result<(), PolicyError> {
        self.inner.start(options)
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        self.idle_steps += 1;
        if hub.last_step().is_some_and(|step| step.new_state || !step.new_probes.is_empty()) {
            (self.idle_steps, self.patience) = (0, PATIENCE);
        }
        if self.idle_steps >= self.patience && hub.state().is_some() {
            (self.idle_steps, self.patience, self.turns_left) = (0, self.patience * 2, TURNS);
        }
        if self.turns_left > 0 && self.failure.is_none() && hub.state().is_some() {
            self.turns_left -= 1;
            // The run is worth more than the advice, so it goes on without.
            match self.ask(hub) {
                Ok(Some(choice)) => return self.inner.observe(hub).map(|()| choice.into()),
                Ok(None) => self.turns_left = 0,
                Err(cause) => self.failure = Some(format!("the language model was not asked any more: {cause}")),
            }
        }
        self.inner.decide(hub)
    }

    fn observe(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        self.inner.observe(hub)
    }

    fn refused(&mut self, hub: &Hub, choice: &Choice) {
        self.inner.refused(hub, choice);
    }

    fn wants_picture(&self) -> bool {
        self.inner.wants_picture()
    }

    fn warnings(&self) -> Vec<String> {
        let spent = (self.chat.spending.requests > 0).then(|| format!("advice took {}", self.chat.spending));
        self.inner.warnings().into_iter().chain(self.failure.clone()).chain(spent).collect()
    }
}
