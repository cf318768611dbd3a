//! Scripts at the service of exploration: set-up, triggers and invariants.

use hapscope_datahub::{
    Choice, Decision, Event, Finding, Hub, NetworkCondition, NetworkStart, NetworkState, Screen, SourcePosition,
    StopReason,
};
use hapscope_policies::{Options, Policy, PolicyError};

use crate::plan::Work;
use crate::{Command, Plan, Replay, ReplayOptions, ScriptError};

/// A trigger that fails this often in a row is given up.
const MOST_FAILURES: usize = 3;
/// A trigger whose screen is still there after it has run is left alone for this many steps.
const REST_STEPS: usize = 20;

struct Trigger {
    plan: Plan,
    runs: usize,
    failures: usize,
    /// The number of the step until which it rests.
    rests_until: usize,
}

impl Trigger {
    /// Whether its first screen is showing, which is to say that its first step has its target.
    fn is_due(&self, hub: &Hub) -> bool {
        let screen = hub.screen();
        let is_shown = match self.plan.steps.first().map(|step| &step.work) {
            Some(Work::Guard { condition, .. }) => condition.holds(screen),
            Some(Work::Do(command)) => command.target().is_some_and(|target| target.find(screen).is_some()),
            Some(Work::Maestro(_)) | None => false,
        };
        is_shown && self.failures < MOST_FAILURES && hub.steps().len() >= self.rests_until
    }
}

fn was_cleared(event: &Event) -> bool {
    matches!(event, Event::Restart { clean: true } | Event::ClearData)
}

/// A policy that gives way to a set-up script on each fresh app, and to a trigger whenever its first screen appears.
pub struct Scripted {
    inner: Box<dyn Policy>,
    options: ReplayOptions,
    setup: Option<Plan>,
    triggers: Vec<Trigger>,
    /// The script that has the say, and the trigger that it is.
    running: Option<(Replay, Option<usize>)>,
    is_set_up: bool,
    has_been_set_up: bool,
    /// The device has a server, which the set-up script was written without.
    hides_server: bool,
    /// What follows once the network has been set.
    held: Option<Decision>,
    warnings: Vec<String>,
}

impl Scripted {
    pub fn new(
        inner: Box<dyn Policy>,
        setup: Option<Plan>,
        triggers: Vec<Plan>,
        options: ReplayOptions,
    ) -> Result<Self, ScriptError> {
        let triggers = triggers.into_iter().map(|mut plan| {
            plan.refuse_flows("a trigger")?;
            // A recorded script begins by starting the app, which a trigger must not do.
            if plan.command(0).is_some_and(Command::starts_app) {
                plan.drop_first_step();
            }
            let begins_well = plan.steps.first().is_some_and(|step| match &step.work {
                Work::Guard { .. } => true,
                Work::Do(command) => command.target().is_some() && !matches!(command, Command::AssertNotVisible(_)),
                Work::Maestro(_) => false,
            });
            let cause = "a trigger's first step must name something on the screen that it is for".to_owned();
            match begins_well {
                true => Ok(Trigger { plan, runs: 0, failures: 0, rests_until: 0 }),
                false => Err(plan.sources[0].refuse(Some(0), cause)),
            }
        });
        let triggers = triggers.collect::<Result<_, _>>()?;
        Ok(Self {
            inner,
            options,
            setup,
            triggers,
            running: None,
            is_set_up: false,
            has_been_set_up: false,
            hides_server: false,
            held: None,
            warnings: Vec::new(),
        })
    }

    /// Says that the device has a server. A set-up script of version 1 is run without it, from the app's start on.
    pub fn with_server(self, has_server: bool) -> Self {
        Self { hides_server: has_server && self.setup.as_ref().is_some_and(|plan| !plan.script().has_server), ..self }
    }

    /// The next event, and whether it is a part of setting the app up.
    fn choose(&mut self, hub: &Hub) -> Result<(Decision, bool), PolicyError> {
        if self.running.is_none() {
            self.start_script(hub);
        }
        if let Some((mut replay, trigger)) = self.running.take() {
            match replay.decide(hub)? {
                Decision::Stop(StopReason::Finished | StopReason::Diverged) => {
                    self.script_ended(&replay, trigger, hub)?
                }
                decision => {
                    self.running = Some((replay, trigger));
                    hub.last_step().map_or(Ok(()), |_| self.inner.observe(hub))?;
                    return Ok((decision, trigger.is_none()));
                }
            }
        }
        let decision = self.inner.decide(hub)?;
        let clears = matches!(&decision, Decision::Act(choice) if was_cleared(&choice.event));
        Ok((decision, clears))
    }

    fn start_script(&mut self, hub: &Hub) {
        // The app of a resumed run has been set up already.
        self.is_set_up |= !hub.steps().is_empty() && !self.has_been_set_up && self.running.is_none();
        if hub.last_step().is_some_and(|step| was_cleared(&step.event) && !Replay::is_own(step)) {
            self.is_set_up = false;
        }
        if let Some(plan) = self.setup.clone().filter(|_| !self.is_set_up) {
            self.is_set_up = true;
            let options = ReplayOptions { continues: hub.state().is_some(), ..self.options.clone() };
            self.running = Some((Replay::of(plan, options), None));
        } else if let Some(index) = self.triggers.iter().position(|trigger| trigger.is_due(hub)) {
            let options = ReplayOptions { continues: true, ..self.options.clone() };
            self.running = Some((Replay::of(self.triggers[index].plan.clone(), options), Some(index)));
        }
    }

    fn script_ended(&mut self, replay: &Replay, trigger: Option<usize>, hub: &Hub) -> Result<(), PolicyError> {
        let failure = replay.divergence().map(|divergence| format!("{}: {divergence}", replay.result().file));
        match (trigger.map(|index| &mut self.triggers[index]), failure.clone()) {
            (Some(trigger), failure) => {
                trigger.runs += 1;
                trigger.failures = if failure.is_some() { trigger.failures + 1 } else { 0 };
                trigger.rests_until = hub.steps().len() + if trigger.is_due(hub) { REST_STEPS } else { 0 };
            }
            // Exploring an app that was never signed in to would give a wrong picture of it.
            (None, Some(reason)) if !self.has_been_set_up => {
                return Err(PolicyError::Settings(format!("the set-up script failed: {reason}")));
            }
            (None, _) => self.has_been_set_up = true,
        }
        self.warnings.extend(failure.filter(|failure| self.warnings.len() < 10 && !self.warnings.contains(failure)));
        Ok(())
    }
}

impl Policy for Scripted {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn start(&mut self, options: &Options) -> Result<(), PolicyError> {
        self.inner.start(options)
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        if let Some(decision) = self.held.take() {
            return Ok(decision);
        }
        let (decision, is_setting_up) = self.choose(hub)?;
        let is_hidden = || NetworkState::after(hub.steps()).condition == NetworkCondition::NoServer;
        let sets_network = matches!(decision, Decision::Act(Choice { event: Event::Network(_), .. }));
        if !self.hides_server || sets_network || is_setting_up == is_hidden() {
            return Ok(decision);
        }
        self.held = Some(decision);
        let condition = if is_setting_up { NetworkCondition::NoServer } else { NetworkCondition::Normal };
        Ok(Choice::new(Event::Network(condition.into()), "a set-up script of version 1 has no server").into())
    }

    fn network(&self) -> NetworkStart<'_> {
        NetworkStart { answers: self.setup.as_ref().map_or(&[], |plan| plan.network().answers), ..self.inner.network() }
    }

    fn observe(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        self.inner.observe(hub)
    }

    fn wants_picture(&self) -> bool {
        self.running.as_ref().map_or(self.inner.wants_picture(), |(replay, _)| replay.wants_picture())
    }

    fn warnings(&self) -> Vec<String> {
        let idle = self.triggers.iter().filter(|trigger| trigger.runs == 0).filter_map(|trigger| trigger.plan.path());
        let idle = idle.map(|path| format!("{}: its first screen never appeared", path.display()));
        self.inner.warnings().into_iter().chain(self.warnings.clone()).chain(idle).collect()
    }
}

/// Scripts made only of assertions and conditions, which every screen of the app must pass.
#[derive(Debug)]
pub struct ScriptedInvariants(Vec<Plan>);

impl ScriptedInvariants {
    pub fn new(plans: Vec<Plan>) -> Result<Self, ScriptError> {
        plans.iter().try_for_each(|plan| plan.refuse_flows("an invariant"))?;
        for (plan, step) in plans.iter().flat_map(|plan| plan.steps.iter().map(move |step| (plan, step))) {
            if let Work::Do(command) = &step.work
                && !matches!(command, Command::AssertVisible(_) | Command::AssertNotVisible(_))
            {
                let cause = format!(
                    "`{}` cannot be an invariant; use assertVisible, assertNotVisible and runFlow",
                    command.name()
                );
                return Err(plan.sources[step.source].refuse(Some(step.position), cause));
            }
        }
        Ok(Self(plans))
    }

    /// A finding for each assertion that this screen breaks.
    pub fn broken_by(&self, screen: &Screen) -> Vec<Finding> {
        let mut faults = Vec::new();
        for plan in &self.0 {
            let mut next = 0;
            while let Some(step) = plan.steps.get(next) {
                next += 1;
                match &step.work {
                    Work::Guard { condition, end } if !condition.holds(screen) => next = *end,
                    Work::Guard { .. } | Work::Maestro(_) => {}
                    Work::Do(command) => {
                        let is_visible = command.target().and_then(|target| target.find(screen)).is_some();
                        if is_visible != matches!(command, Command::AssertVisible(_)) {
                            faults.push(broken(plan, next - 1, command));
                        }
                    }
                }
            }
        }
        faults
    }
}

fn broken(plan: &Plan, step: usize, command: &Command) -> Finding {
    let path = plan.sources[plan.steps[step].source].path.as_deref().and_then(|path| path.file_name());
    let file = path.unwrap_or_default().to_string_lossy().into_owned();
    let at = SourcePosition { file, line: plan.line_of(step).unwrap_or(0) as u32, column: 0 };
    Finding::new(command.to_string()).at(at)
}
