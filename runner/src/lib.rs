//! The one loop that serves every policy (decide, perform, observe, check, record), and all that is made of loops.
//!
//! It knows neither what kind of device it drives nor how a run is shown.

pub mod campaign;
pub mod compare;
mod confirm;
pub mod doctor;
mod error;
mod git;
mod network;
mod observer;
mod proofs;
mod recording;
mod regression;
mod run;
mod shrink;
mod suite;
mod target;
mod team;
mod testing;
mod variations;
mod watch;
mod workbench;

pub use confirm::Claim;
pub use error::{Error, ErrorKind, Result};
pub use git::changes_since;
pub use network::check_har_file;
pub use observer::{Observer, Observers, Update};
pub use recording::Recording;
pub use run::{Limits, Outcome, Run, Screenshots, resume};
use shrink::Shrinker;
pub use suite::check_suite_folder;
pub use target::{Drive, Target};
pub use team::Member;
pub use testing::{TestList, TestOptions};
pub use variations::OtherDevice;
pub use watch::CoverageWatch;
pub use workbench::{SavedScript, Workbench};
