//! What every policy is to the loop.

use hapscope_datahub::{Choice, Decision, Hub, NetworkStart};

use crate::Options;

/// Decides what to do next. A policy reads the hub and never touches the device.
pub trait Policy {
    /// The name that the run's summary shows.
    fn name(&self) -> &str;

    /// Called once, before any other call but [`name`](Self::name), with the run's seed, rules and parameters.
    fn start(&mut self, _options: &Options) -> Result<(), PolicyError> {
        Ok(())
    }

    /// Called before each step. At the first call the hub may be empty: starting the app is the policy's first event.
    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError>;

    /// Called in place of [`decide`](Self::decide) for each stored step of a run that is being resumed.
    fn observe(&mut self, _hub: &Hub) -> Result<(), PolicyError> {
        Ok(())
    }

    /// Called when the user's rules forbid the event that the policy has just chosen. It is then asked again.
    fn refused(&mut self, _hub: &Hub, _choice: &Choice) {}

    /// How the virtual device's network is to be before the first step.
    fn network(&self) -> NetworkStart<'_> {
        NetworkStart::default()
    }

    /// Whether it goes on from an earlier run of the loop, so that the network is left as it is.
    fn continues(&self) -> bool {
        false
    }

    /// Whether the policy needs [`Hub::picture`] after the step that it has just chosen.
    fn wants_picture(&self) -> bool {
        false
    }

    /// What the user should know once the run has ended, such as a rule that never matched.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Why a policy could not be made, or could not decide.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    #[error("there is no policy named `{name}`; the policies are {known}")]
    Unknown { name: String, known: String },
    #[error("{0}")]
    Settings(String),
    #[error("the stage `{stage}` failed: {reason}")]
    Stage { stage: String, reason: String },
}
