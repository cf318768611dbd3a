//! Splices probes into a project's source, and derives its static page graph and code map. Knows nothing of devices.

mod analysis;
mod built;
mod compiled;
mod copy;
mod cover;
mod error;
mod estimate;
mod imports;
mod instrumenter;
mod limits;
mod output;
mod outside;
mod probe;
mod reach;
mod runtime;
mod settings;
mod syntax;
mod testing;

pub use built::{Counting, Source};
pub use compiled::{CompiledApp, CompiledModule};
pub use error::InstrumentError;
pub use hapscope_arkts::{Project, ProjectError};
pub use instrumenter::Instrumenter;
pub use output::{Instrumented, plain_package};
pub use probe::{CallSite, FunctionSite, Probe, Watch};
pub use settings::Settings;
pub use testing::{TestEntry, TestKind};
