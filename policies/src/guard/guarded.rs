//! Holds any policy to the user's rules.

use hapscope_datahub::{Choice, Decision, Event, Hub, NetworkStart, StopReason};

use super::Guard;
use crate::{Options, Policy, PolicyError};

/// A policy is asked this many times for one step. After that the step is Back.
const MOST_ASKS: usize = 8;
/// The run ends once this many steps have been Back for that reason, with no new state or coverage in between.
const MOST_FORCED_STEPS: usize = 20;

/// A policy whose every event keeps to the user's rules, however it was chosen.
///
/// An event that would act on an avoided control is never performed: the policy is [told](Policy::refused) and asked
/// again. A field with an `[[input]]` rule gets that rule's text, and a secret's placeholder is typed as its value.
pub struct Guarded {
    inner: Box<dyn Policy>,
    guard: Guard,
    refusals: usize,
    forced_steps: usize,
}

impl Guarded {
    pub fn new(inner: Box<dyn Policy>, options: &Options) -> Self {
        Self { inner, guard: Guard::new(options), refusals: 0, forced_steps: 0 }
    }

    fn look(&mut self, hub: &Hub) {
        self.guard.observe(hub);
        self.guard.inputs.observe(hub.screen());
        if hub.last_step().is_some_and(|step| step.new_state || !step.new_probes.is_empty()) {
            self.forced_steps = 0;
        }
    }
}

impl Policy for Guarded {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn start(&mut self, options: &Options) -> Result<(), PolicyError> {
        self.guard = Guard::new(options);
        self.inner.start(options)
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        self.look(hub);
        for _ in 0..MOST_ASKS {
            let mut choice = match self.inner.decide(hub)? {
                Decision::Act(choice) => choice,
                other => return Ok(other),
            };
            self.guard.inputs.fill(hub.screen(), &mut choice.event, choice.component);
            if self.guard.allows(hub, &choice) {
                // Policies, which may be other people's programs, only ever see a secret's placeholder.
                if let Event::Text { text, .. } = &mut choice.event {
                    *text = hub.secrets().reveal(text);
                }
                return Ok(choice.into());
            }
            self.refusals += 1;
            self.inner.refused(hub, &choice);
        }
        self.forced_steps += 1;
        Ok(match self.forced_steps {
            ..=MOST_FORCED_STEPS => Choice::new(Event::Back, "the policy chose only what is to be avoided").into(),
            _ => Decision::Stop(StopReason::Exhausted),
        })
    }

    fn observe(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        self.look(hub);
        self.inner.observe(hub)
    }

    fn refused(&mut self, hub: &Hub, choice: &Choice) {
        self.inner.refused(hub, choice);
    }

    fn network(&self) -> NetworkStart<'_> {
        self.inner.network()
    }

    fn wants_picture(&self) -> bool {
        self.inner.wants_picture()
    }

    fn warnings(&self) -> Vec<String> {
        let refusals = (self.refusals > 0).then(|| {
            let ending =
                if self.forced_steps > MOST_FORCED_STEPS { ", and the run ended as it chose no other" } else { "" };
            format!("{} of the policy's events were refused for acting on what is to be avoided{ending}", self.refusals)
        });
        let inner = self.inner.warnings();
        let own: Vec<_> = self.guard.warnings().into_iter().filter(|warning| !inner.contains(warning)).collect();
        inner.into_iter().chain(own).chain(refusals).collect()
    }
}
