//! Policies that turn what a tester says into scripts: steps (GenDroid), usages (GUEST) and tasks (VisiDroid).

mod atlas;
mod course;
mod journey;
mod meanings;
mod model;
mod steps;
mod task;
mod usage;
mod way;
mod web;
mod widget;

pub use atlas::Atlas;
pub use course::{Generated, Generator, Setting};
pub use meanings::{Embedder, Meanings};
pub use model::{Download, ModelSource};
pub use steps::{Sentence, SentenceResult, StepFollower, read_sentences};
pub use task::{Advised, Chat, Endpoint, Executor, Offer, Reply, Spending, TaskAgent, TaskMemory};
pub use usage::{Chooser, Usage, UsageTester};

/// Why generating could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    #[error("the sentence model {0}")]
    Model(String),
    #[error("{endpoint}: {cause}")]
    Endpoint { endpoint: String, cause: String },
    #[error("{0}")]
    Reply(String),
    #[error("the limit of {0} tokens has been reached")]
    Tokens(u64),
    #[error(transparent)]
    Script(#[from] crate::ScriptError),
    #[error(transparent)]
    Policy(#[from] hapscope_policies::PolicyError),
}

impl From<GenerateError> for hapscope_policies::PolicyError {
    fn from(error: GenerateError) -> Self {
        Self::Settings(error.to_string())
    }
}

type Result<T, E = GenerateError> = std::result::Result<T, E>;
