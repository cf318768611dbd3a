//! The same app with other random numbers and at other times, to tell what it does from what it happened to do.

use hapscope_datahub::{Choice, Decision, Event, Hub, NetworkStart, Secrets, SystemEvent};
use hapscope_executor::Session;
use hapscope_policies::{Policy, PolicyError};

use crate::{Result, Target};

/// Opens the app on a new built-in device, whose seed is greater by a number.
pub type OtherDevice<'a> = &'a dyn Fn(u64, Secrets) -> Result<Target>;

/// How much later than usual each other device starts. Each has its own seed.
const DELAYS: [Option<SystemEvent>; 6] =
    [Some(SystemEvent::NextMonth), Some(SystemEvent::HoursLater), Some(SystemEvent::NextDay), None, None, None];
/// Keeps these seeds apart from the few that a person would try.
const SEED_GAP: u64 = 1_000;

pub(crate) struct Variations<'a> {
    /// None if the run's device is not built in. That one is then used again, with what its clock and chance give.
    open: Option<OtherDevice<'a>>,
    devices: Vec<Target>,
}

impl<'a> Variations<'a> {
    pub fn new(open: Option<OtherDevice<'a>>) -> Self {
        Self { open, devices: Vec::new() }
    }

    /// How many there are to try. Two are enough for an app that has behaved the same in all so far.
    pub fn count(&self, has_varied: bool) -> usize {
        if has_varied && self.open.is_some() { DELAYS.len() } else { 2 }
    }

    /// A variation's device, if it has its own, and how much later its app is to start. They are asked for in order.
    pub fn get(&mut self, number: usize, secrets: &Secrets) -> Result<Option<(&mut Session, Option<SystemEvent>)>> {
        let Some(open) = self.open else { return Ok(None) };
        while self.devices.len() <= number {
            self.devices.push(open(SEED_GAP * (self.devices.len() as u64 + 1), secrets.clone())?);
        }
        Ok(Some((&mut self.devices[number].session, DELAYS[number])))
    }
}

/// A policy whose clean starts of the app come later, since clearing its data turns the virtual clock back.
pub(crate) struct Delayed<'a> {
    pub policy: &'a mut dyn Policy,
    pub delay: Option<SystemEvent>,
    /// The events that are still to come, the next one last.
    pub held: Vec<Choice>,
}

impl Policy for Delayed<'_> {
    fn name(&self) -> &str {
        self.policy.name()
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        if let Some(choice) = self.held.pop() {
            return Ok(choice.into());
        }
        let decision = self.policy.decide(hub)?;
        if let (Decision::Act(Choice { event: Event::Restart { clean: true }, .. }), Some(event)) =
            (&decision, self.delay)
        {
            self.held = [Event::System { event }, Event::ClearData].map(|it| Choice::new(it, "starting later")).into();
        }
        Ok(decision)
    }

    fn network(&self) -> NetworkStart<'_> {
        self.policy.network()
    }

    fn wants_picture(&self) -> bool {
        self.policy.wants_picture()
    }
}
