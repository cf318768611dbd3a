//! Policies decide what to do to the app next. They read the datahub and know nothing of devices.

mod builtin;
mod dice;
mod guard;
mod guided;
mod manual;
mod options;
mod pipeline;
mod policy;
mod recovery;
mod remote;
mod rpc;
mod settings;
mod stage;
pub mod stages;
mod trials;
mod values;

pub use builtin::{NAMES, build, pipeline};
pub use dice::Dice;
pub use guard::{Guard, Guarded};
pub use guided::{GuidedParams, Priorities};
pub use options::Options;
pub use pipeline::Pipeline;
pub use policy::{Policy, PolicyError};
pub use remote::RemoteStage;
pub use settings::{AvoidRule, InputRule, Rules};
pub use stage::{Candidate, Filter, Scorer, Selection, Selector, Source};
