//! Checks look for the problems that do not end an app, and a baseline lists the problems that are known.
//!
//! A check reads the hub and never touches the device. To try something out, it proposes an [`Experiment`].

mod accessibility;
mod baseline;
mod check;
mod drawing;
mod errors;
mod invariant;
mod layout;
mod loss;
mod novelty;
mod privacy;
mod resources;

use hapscope_datahub::{Finding, Hub, Sign, SignKind};

pub use accessibility::{LowContrast, NoLabel, SmallTarget};
pub use baseline::{Baseline, BaselineError};
pub use check::{Check, Checks, Experiment, Move, Running};
pub use errors::{DeadRoute, MissingResource, SwallowedError, UnhandledRejection};
pub use invariant::Invariant;
pub use layout::{Clipped, Overlap};
pub use loss::{LostData, LostInput};
pub use privacy::{BeforeConsent, Cleartext, SecretInLog};
pub use resources::{Leak, MainThreadWork, MemoryGrowth};

impl Checks {
    /// The checks that every run has.
    pub fn built_in() -> Self {
        Self::default()
            .with(SwallowedError)
            .with(UnhandledRejection)
            .with(DeadRoute)
            .with(MissingResource)
            .with(LostInput::default())
            .with(LostData::default())
            .with(Overlap::default())
            .with(Clipped::default())
            .with(NoLabel)
            .with(SmallTarget)
            .with(LowContrast)
            .with(Leak::default())
            .with(MainThreadWork::default())
            .with(MemoryGrowth::default())
            .with(SecretInLog::default())
            .with(Cleartext)
            .with(BeforeConsent::default())
    }
}

/// A finding for each of the last step's signs of one kind, at its line. The steps of a test case give none, since a
/// test goes wrong on purpose.
fn from_signs(hub: &Hub, kind: SignKind, message: impl Fn(&Sign) -> String) -> Vec<Finding> {
    let signs = hub.last_step().filter(|step| step.test.is_none()).into_iter().flat_map(|step| step.signs(kind));
    signs.map(|sign| Finding::new(message(sign)).at(sign.source.clone())).collect()
}

/// The start of a text, in quotes.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).map(|c| if c.is_whitespace() { ' ' } else { c }).collect();
    format!("“{start}{}”", if text.chars().nth(24).is_some() { "…" } else { "" })
}
