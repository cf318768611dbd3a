//! Policies that follow a goal, and the scripts that state one.

mod export;
pub mod generate;
mod maestro;
mod phrase;
mod picture;
mod plan;
mod recording;
mod replay;
mod script;
mod scripted;
mod stable;
mod transcribe;
mod transcript;

pub use export::{Tool, export};
pub use maestro::workspace_flows;
pub use picture::cover_secrets;
pub use plan::Plan;
pub use replay::{Matching, Replay, ReplayOptions};
pub use script::{Command, SCHEMA, Script, ScriptError, Selector};
pub use scripted::{Scripted, ScriptedInvariants};
pub use stable::Assertions;
pub use transcribe::{command_of, touched_at, transcribe};
pub use transcript::{Check, Transcript};
