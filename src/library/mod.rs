//! The jobs that the crate offers, and the wiring of the other crates that they need.
//!
//! What is not public here is closed to the command line too.

mod builder;
mod campaign;
mod compare;
mod confirm;
mod explore;
mod extensions;
mod generate;
mod run;
mod scripts;
mod session;
mod target;
mod team;
mod test;
mod tools;

use std::path::PathBuf;

pub use self::builder::Builder;
pub use self::campaign::{Campaign, CampaignRun, Explored, merge};
pub use self::compare::{Compare, Compared};
pub use self::confirm::Confirm;
pub use self::explore::Explore;
pub use self::extensions::Extensions;
pub use self::generate::{Generate, Generated, Goal};
pub use self::run::Run;
pub use self::scripts::{Record, Replay, export_script, write_generated};
pub use self::session::{Session, session_address};
pub use self::test::Test;
pub use self::tools::{Served, Tools, inspect};

/// The user's own folder for what hapscope keeps between runs.
fn cache_folder() -> Option<PathBuf> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let caches =
        variable("XDG_CACHE_HOME").or(variable("LOCALAPPDATA")).or(std::env::home_dir().map(|it| it.join(".cache")));
    variable("HAPSCOPE_CACHE").or(caches.map(|caches| caches.join("hapscope")))
}
