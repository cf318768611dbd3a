//! Runs a flow's groups: their conditions, variables, rounds and retries.

use std::collections::HashMap;
use std::sync::Arc;

use hapscope_datahub::{Choice, Event, Hub, ScreenId};
use serde_json::json;

use super::element::Element;
use super::javascript::{Engine, expressions};
use super::yaml::number;
use super::{Condition, Flow, Group, Rounds, Step, Work};
use crate::phrase::pattern;
use crate::plan::MAX_STEPS;
use crate::replay::{OWN_STEP, ReplayOptions, next_poll};

/// How long after the last action an element is waited for, and how long if it is optional or in a condition.
pub(super) const PATIENCE_MS: u64 = 17_000;
pub(super) const SHORT_PATIENCE_MS: u64 = 7_000;
const MOST_RETRIES: i64 = 3;

pub(crate) enum Progress {
    Act(Choice),
    Done,
    Failed(String),
}

/// Why a step is not over.
#[derive(Debug)]
pub(super) enum Halt {
    /// It goes on after this event.
    After(Choice),
    Failed(String),
}

impl From<String> for Halt {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Opening,
    Steps(usize),
    Closing(usize),
    Over,
}

/// A step that has begun.
#[derive(Debug)]
struct Frame {
    step: Arc<Step>,
    phase: Phase,
    /// The rounds that a group has finished, and how often it has started again.
    rounds: i64,
    retries: i64,
    failure: Option<(Arc<Step>, String)>,
}

/// What has been done for the current action or condition.
#[derive(Debug, Default)]
pub(super) struct Effort {
    pub events: u32,
    /// The screen before its last event.
    pub before: ScreenId,
    /// The value of each expression, which is evaluated once however long the step waits.
    values: HashMap<String, String>,
}

#[derive(Debug)]
pub(crate) struct Player {
    flow: Arc<Flow>,
    pub(super) engine: Engine,
    frames: Vec<Frame>,
    /// The step that is running, or that has failed.
    pub current: Arc<Step>,
    pub(super) effort: Effort,
    begun: usize,
    pub(super) idle_ms: u64,
    pub(super) may_grant: bool,
    pub(super) permissions: Vec<(String, String)>,
    pub(super) prompts_answered: usize,
    /// What was last typed into each field, since a password field does not show it.
    pub(super) typed: HashMap<u64, String>,
    /// What the user should know of how a step was done.
    pub notes: Vec<(Arc<Step>, String)>,
}

impl Player {
    pub fn new(flow: Arc<Flow>, options: &ReplayOptions, hub: &Hub) -> Result<Self, String> {
        let engine = Engine::new(options.steady.filter(|_| !hub.is_on_phone()))?;
        let secrets = flow.secrets.iter().map(|name| (name, hub.secrets().reveal(&format!("${{{name}}}"))));
        for (name, value) in flow.variables.iter().map(|(name, value)| (name, value.clone())).chain(secrets) {
            engine.call("define", json!([name, value]))?;
        }
        let mut player = Self {
            current: flow.root.clone(),
            flow,
            engine,
            frames: Vec::new(),
            effort: Effort::default(),
            begun: 0,
            idle_ms: 0,
            may_grant: options.grants_permissions.unwrap_or(!hub.is_on_phone()),
            permissions: Vec::new(),
            prompts_answered: 0,
            typed: HashMap::new(),
            notes: Vec::new(),
        };
        player.begin(player.current.clone());
        Ok(player)
    }

    pub fn advance(&mut self, hub: &Hub) -> Progress {
        if let Some(choice) = self.answer_prompt(hub) {
            return Progress::Act(choice);
        }
        while let Some(step) = self.frames.last().map(|frame| frame.step.clone()) {
            self.current = step.clone();
            if self.begun > MAX_STEPS {
                return Progress::Failed(format!("the flow has not ended after {MAX_STEPS} steps"));
            }
            let outcome = match &step.work {
                Work::Action(action) => self.act(action, hub).inspect(|_| self.enter(Phase::Over)),
                Work::Group(group) => self.go_through(group, hub).map(|()| None),
            };
            let mut failure = None;
            match outcome {
                Ok(None) => {}
                Ok(Some(last)) => {
                    self.frames.pop();
                    return Progress::Act(last);
                }
                Err(Halt::After(choice)) => return Progress::Act(choice),
                Err(Halt::Failed(cause)) => {
                    self.enter(Phase::Over);
                    failure = Some((step, cause));
                }
            }
            let Some(ended) = self.frames.pop_if(|frame| frame.phase == Phase::Over) else { continue };
            match (failure.or(ended.failure), self.frames.last_mut()) {
                (None, _) => {}
                (Some((step, cause)), _) if ended.step.optional => {
                    self.notes.push((step, format!("passed over, as it is optional and {cause}")));
                }
                (Some(failure), Some(outer)) => {
                    outer.failure.get_or_insert(failure);
                    outer.phase = Phase::Closing(if matches!(outer.phase, Phase::Steps(_)) { 0 } else { usize::MAX });
                }
                (Some((step, cause)), None) => {
                    self.current = step;
                    return Progress::Failed(cause);
                }
            }
        }
        Progress::Done
    }

    fn begin(&mut self, step: Arc<Step>) {
        self.begun += 1;
        self.effort = Effort::default();
        self.frames.push(Frame { step, phase: Phase::Opening, rounds: 0, retries: 0, failure: None });
    }

    fn enter(&mut self, phase: Phase) {
        self.effort = Effort::default();
        self.frames.last_mut().into_iter().for_each(|frame| frame.phase = phase);
    }

    /// Takes the innermost group one move further.
    fn go_through(&mut self, group: &Group, hub: &Hub) -> Result<(), Halt> {
        let Some(&Frame { phase, rounds, .. }) = self.frames.last() else { return Ok(()) };
        match phase {
            Phase::Opening => {
                self.begun += 1;
                let most = match &group.rounds {
                    Rounds::One => 1,
                    Rounds::Times(times) => self.number(times)?,
                    Rounds::Endless => i64::MAX,
                };
                let mut holds = |condition| self.wait_for(condition, SHORT_PATIENCE_MS, hub).map(|why| why.is_none());
                let runs = rounds < most && group.condition.as_ref().map_or(Ok(true), &mut holds)?;
                self.enter(if runs { Phase::Steps(0) } else { Phase::Over });
                if runs {
                    self.engine.call("enter", json!([]))?;
                    for (name, value) in &group.env {
                        self.engine.call("define", json!([name, self.engine.fill(value)?]))?;
                    }
                }
            }
            Phase::Steps(next) if next < group.steps.len() => {
                self.enter(Phase::Steps(next + 1));
                self.begin(group.steps[next].clone());
            }
            Phase::Steps(_) => self.enter(Phase::Closing(0)),
            Phase::Closing(next) if next < group.closing.len() => {
                self.enter(Phase::Closing(next + 1));
                self.begin(group.closing[next].clone());
            }
            Phase::Closing(_) | Phase::Over => self.end_round(group)?,
        }
        Ok(())
    }

    fn end_round(&mut self, group: &Group) -> Result<(), String> {
        self.engine.call("leave", json!([]))?;
        let most_retries = group.retries.as_ref().map_or(Ok(0), |most| self.number(most))?.min(MOST_RETRIES);
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        match frame.failure.take_if(|_| frame.retries < most_retries) {
            Some((step, cause)) => {
                frame.retries += 1;
                self.notes.push((step, format!("tried again, as {cause}")));
            }
            None => frame.rounds += 1,
        }
        let phase = if frame.failure.is_some() { Phase::Over } else { Phase::Opening };
        self.enter(phase);
        Ok(())
    }

    /// Waits for a condition to hold. If the time is over, it gives the reason why it does not.
    pub(super) fn wait_for(&mut self, condition: &Condition, ms: u64, hub: &Hub) -> Result<Option<String>, Halt> {
        if condition.is_for_another_platform {
            return Ok(Some("it is for another platform".into()));
        }
        let mut is_shown = |element: &Option<Element>| element.as_ref().map(|it| self.look(it, hub)).transpose();
        let unmet = match (is_shown(&condition.visible)?, is_shown(&condition.not_visible)?) {
            (Some(None), _) => Some("it is not visible"),
            (_, Some(Some(_))) => Some("it is visible"),
            _ => None,
        };
        if let Some(cause) = unmet {
            return self.wait(ms).map(|()| Some(cause.into()));
        }
        let value = condition.is_true.as_ref().map(|code| self.fill(code)).transpose()?;
        let is_false = |value: &String| {
            ["", "false", "undefined", "null"].contains(&value.trim().to_lowercase().as_str())
                || value.parse() == Ok(0.0)
        };
        Ok(value.filter(is_false).map(|value| format!("its value is {value:?}")))
    }

    /// Lets some time pass, unless `ms` have passed since the last action.
    pub(super) fn wait(&mut self, ms: u64) -> Result<(), Halt> {
        let ms = next_poll(self.idle_ms, ms.min(600_000));
        self.idle_ms += ms;
        let why = format!("waiting at step {} of the script", self.current.number);
        if ms == 0 { Ok(()) } else { Err(Halt::After(Choice::new(Event::Wait { ms }, why))) }
    }

    /// The component that an element names now. The screen has a secret's name in the place of its value.
    pub(super) fn look(&mut self, element: &Element, hub: &Hub) -> Result<Option<usize>, String> {
        let mut fill = |text: &str| {
            let mut text = self.fill(text)?;
            hub.secrets().hide(&mut text);
            Ok(text)
        };
        element.filled(&mut fill)?.find(hub.screen())
    }

    pub(super) fn fill(&mut self, text: &str) -> Result<String, String> {
        if !self.effort.values.contains_key(text) {
            for name in expressions(text).map(str::trim).filter(|code| pattern!(r"^[\p{L}_]\w*$").is_match(code)) {
                if self.engine.evaluate(&format!("{name} === undefined"))? == "true" {
                    self.note(format!("took {name} as \"undefined\", as Maestro does; give its value with --env"));
                }
            }
            self.effort.values.insert(text.to_owned(), self.engine.fill(text)?);
        }
        Ok(self.effort.values[text].clone())
    }

    pub(super) fn number(&mut self, text: &str) -> Result<i64, String> {
        number(&self.fill(text)?)
    }

    pub(super) fn note(&mut self, note: String) {
        self.notes.push((self.current.clone(), note));
    }

    /// An event that the flow itself asks for.
    pub(super) fn choice(&mut self, event: Event, hub: &Hub) -> Choice {
        (self.idle_ms, self.prompts_answered) = (0, 0);
        (self.effort.events, self.effort.before) = (self.effort.events + 1, hub.screen().id());
        Choice::new(event, format!("{OWN_STEP}{} of the script", self.current.number))
    }

    /// Whether an `appId` names the app under test, whatever bundle that has here.
    pub(super) fn is_own_app(&self, id: &str, hub: &Hub) -> bool {
        id == hub.bundle() || self.flow.app_ids.iter().any(|own| self.engine.fill(own).is_ok_and(|own| own == id))
    }
}

impl Flow {
    /// Whether it starts the app before it first looks at the screen.
    pub(crate) fn starts_app(&self) -> bool {
        fn first(step: &Step) -> Option<bool> {
            use super::Action::{Airplane, Evaluate, Launch, Nothing, OpenLink, RunProgram, SetPermissions, Stop};
            match &step.work {
                Work::Group(group) if group.condition.is_none() => group.steps.iter().find_map(|step| first(step)),
                Work::Action(Launch { .. } | OpenLink(_)) => Some(true),
                Work::Action(Stop { .. } | Evaluate(_) | RunProgram { .. } | Nothing(_)) => None,
                Work::Action(SetPermissions(_) | Airplane(_)) => None,
                _ => Some(false),
            }
        }
        first(&self.root) == Some(true)
    }
}
