//! The jobs that the crate offers, and the wiring of the other crates that they need.
//!
//! What is not public here is closed to the command line too.

mod builder;
mod campaign;
mod compare;
mod explore;
mod extensions;
mod generate;
mod run;
mod scripts;
mod target;
mod team;
mod test;
mod tools;

pub use self::builder::Builder;
pub use self::campaign::{Campaign, CampaignRun, Explored, merge};
pub use self::compare::{Compare, Compared};
pub use self::explore::Explore;
pub use self::extensions::Extensions;
pub use self::generate::{Generate, Generated, Goal};
pub use self::run::Run;
pub use self::scripts::{Record, Replay, export_script, write_generated};
pub use self::test::Test;
pub use self::tools::{Served, Tools, inspect};
