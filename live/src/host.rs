//! What a session needs from the program that runs it.

use std::path::{Path, PathBuf};

use hapscope_checks::Running;
use hapscope_datahub::Secrets;
use hapscope_runner::{Result, Target};

use crate::Answer;

/// Which app runs, and on what. What is not given is left to the program's own settings.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    pub app: Option<PathBuf>,
    /// A key from `hdc list targets`, or `virtual`.
    pub device: Option<String>,
    pub screen: Option<String>,
    pub locale: Option<String>,
    pub dark: Option<bool>,
}

/// An exploration that begins with a script.
pub struct Exploration<'a> {
    pub setup: Option<&'a Path>,
    /// The values of that script's secrets.
    pub secrets: Vec<(String, String)>,
    pub steps: Option<u32>,
}

/// Puts apps onto devices, and runs the jobs that leave a run folder.
pub trait Host {
    /// Reads the app as it is now, and installs it. `secrets` are those of the session so far, if it has begun.
    fn open(&self, launch: &Launch, secrets: Option<Secrets>) -> Result<Target>;

    /// The checks, as they are at the start of a run.
    fn checks(&self) -> Running;

    /// The names of the pages, destinations and `@Preview` components that can be opened directly.
    fn pages(&self, target: &Target) -> Vec<String>;

    /// The link that starts the app and opens one of those.
    fn link(&self, target: &Target, page: &str) -> Result<String>;

    fn explore(&self, launch: &Launch, exploration: Exploration<'_>) -> Result<Answer>;

    /// Runs the project's own tests, or those that match a filter.
    fn test(&self, launch: &Launch, filter: Option<&str>) -> Result<Answer>;
}
