//! Checks look for the problems that do not end an app, and a baseline lists the problems that are known.
//!
//! A check reads the hub and never touches the device.

mod baseline;
mod check;
mod invariant;
mod memory;
mod rejection;

pub use baseline::{Baseline, BaselineError};
pub use check::{Check, Checks, Running};
pub use invariant::Invariant;
pub use memory::MemoryGrowth;
pub use rejection::UnhandledRejection;

impl Checks {
    /// The checks that every run has.
    pub fn built_in() -> Self {
        Self::default().with(UnhandledRejection).with(MemoryGrowth::default())
    }
}
