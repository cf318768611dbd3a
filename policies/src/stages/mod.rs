//! The stages that the built-in policies are made of.

mod basic;
mod greedy;
mod system;
pub(crate) mod widgets;

pub use basic::{Best, Draw, FollowUp, Likelihood, Properties};
pub use greedy::Greedy;
pub use system::SystemEvents;
pub use widgets::Widgets;
