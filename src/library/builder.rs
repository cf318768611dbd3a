//! What all jobs share: the layers of their configuration, their extensions and their observers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hapscope_checks::Check;
use hapscope_config::{DeviceConfig, Inputs, Settings};
use hapscope_datahub::{Campaign, RunFolder};
use hapscope_files::is_occupied;
use hapscope_instrument::Probe;
use hapscope_runner::{Observer, Observers};

use crate::{Extensions, Result, RunConfig};

const DEFAULT_FOLDER: &str = "hapscope-run";

/// A job that is being set up. [`Explore`](crate::Explore) and the other jobs are kinds of it.
#[must_use = "a job does nothing until it is run"]
pub struct Builder<Job> {
    pub(super) recipe: Recipe,
    pub(super) observers: Observers,
    pub(super) job: Job,
}

pub(super) type Edit = Arc<dyn Fn(&mut RunConfig) + Send + Sync>;

/// What has been said of a job, which can be used for many runs.
#[derive(Clone, Default)]
pub(super) struct Recipe {
    pub app: Vec<PathBuf>,
    pub settings: Option<PathBuf>,
    /// What is laid over the settings file, or over a stored run's configuration.
    pub edits: Vec<Edit>,
    pub extensions: Extensions,
    pub interrupt: Arc<AtomicBool>,
    pub output: Option<PathBuf>,
    pub force: bool,
    pub command: Vec<String>,
    /// What tells this build of the program from others, where that makes a run another.
    pub program: Option<String>,
}

/// A job with its configuration worked out.
#[derive(Clone)]
pub(super) struct Setup {
    pub config: RunConfig,
    pub inputs: Inputs,
    /// The virtual device was set up by more than the settings file, which a real device would ignore.
    pub has_own_profile: bool,
    /// The project's own tests that are installed with it.
    pub tests: Option<super::test::TestChoice>,
    /// Which of a run's devices it is for, from 0. Each one's policy has a seed of its own.
    pub device_number: usize,
    pub extensions: Extensions,
    pub interrupt: Arc<AtomicBool>,
}

impl<Job> Builder<Job> {
    pub(super) fn new(app: impl IntoIterator<Item = impl Into<PathBuf>>, job: Job) -> Self {
        let recipe = Recipe { app: app.into_iter().map(Into::into).collect(), ..Recipe::default() };
        Self { recipe, observers: Observers::default(), job }
    }

    /// Changes anything in the configuration. It wins over the settings file, and over earlier calls.
    pub fn configure(mut self, edit: impl Fn(&mut RunConfig) + Send + Sync + 'static) -> Self {
        self.recipe.edits.push(Arc::new(edit));
        self
    }

    /// Reads this settings file, and not the `hapscope.toml` of the project or of the current folder.
    pub fn settings(mut self, file: impl Into<PathBuf>) -> Self {
        self.recipe.settings = Some(file.into());
        self
    }

    /// On the virtual device, one seed gives one run.
    pub fn seed(self, seed: u64) -> Self {
        self.configure(move |config| config.explore.seed = Some(seed))
    }

    /// Where the result goes. A run goes by default to the first of `hapscope-run`, `hapscope-run-2`... that is free.
    pub fn output(mut self, path: impl Into<PathBuf>) -> Self {
        self.recipe.output = Some(path.into());
        self
    }

    /// Replaces what is otherwise refused: an unfinished run, another app's run, or a script that exists.
    pub fn force(mut self, force: bool) -> Self {
        self.recipe.force = force;
        self
    }

    /// Uses these policies, checks and probes, in place of any that were added before.
    pub fn extensions(mut self, extensions: Extensions) -> Self {
        self.recipe.extensions = extensions;
        self
    }

    /// Adds a check, in place of any that has its name.
    pub fn check(mut self, check: impl Check + Clone + Send + Sync + 'static) -> Self {
        self.recipe.extensions = self.recipe.extensions.check(check);
        self
    }

    /// Adds a probe, which is asked about each function and call of the project.
    pub fn probe(mut self, probe: impl Probe + Send + Sync + 'static) -> Self {
        self.recipe.extensions = self.recipe.extensions.probe(probe);
        self
    }

    /// Adds an observer, such as a closure that takes each `&Step`. The runs of a campaign have their own.
    pub fn observe(mut self, observer: impl Observer + 'static) -> Self {
        self.observers.0.push(Box::new(observer));
        self
    }

    /// Has the job stop and save itself once this flag is raised.
    pub fn interrupt(mut self, flag: Arc<AtomicBool>) -> Self {
        self.recipe.interrupt = flag;
        self
    }

    /// The words of the command that asked for the job, which its report shows.
    pub fn command(mut self, words: Vec<String>) -> Self {
        self.recipe.command = words;
        self
    }
}

impl Recipe {
    pub fn with(mut self, edit: impl Fn(&mut RunConfig) + Send + Sync + 'static) -> Self {
        self.edits.push(Arc::new(edit));
        self
    }

    /// Lays the edits over a stored run's configuration, or else over the settings file.
    pub fn setup(&self, stored: Option<&RunFolder>) -> Result<Setup> {
        let edited = |mut config: RunConfig| {
            if !self.app.is_empty() {
                config.app.clone_from(&self.app);
            }
            self.edits.iter().for_each(|edit| edit(&mut config));
            config
        };
        let stored = stored.map(RunConfig::of_run).transpose()?;
        let draft = edited(stored.clone().unwrap_or_default());
        let project = draft.target.source.as_ref().or(draft.app.first()).filter(|path| path.is_dir());
        let named = self.settings.as_ref().or(draft.settings.as_ref().filter(|path| path.is_file()));
        let settings = Settings::find(named.map(PathBuf::as_path), project.map(PathBuf::as_path))?;
        let mut inputs = Inputs(self.program.iter().map(|it| ("the program".to_owned(), it.clone())).collect());
        // A run that has been moved away from its settings file still knows what that said.
        if settings.path.is_some() || stored.is_none() {
            inputs.0.insert("the settings file".to_owned(), settings.checksum());
        }
        let base = match stored {
            Some(mut stored) => {
                stored.waits = if settings.path.is_some() { settings.waits } else { stored.waits };
                stored
            }
            None => settings.into_config(),
        };
        let config = edited(base.clone());
        let (DeviceConfig { har, stand_ins, .. }, answers) =
            (&config.device, config.request.iter().flat_map(|it| &it.file));
        inputs.add("the HTTP Archive or a stand-in", har.iter().chain(stand_ins).chain(answers));
        let (extensions, interrupt) = (self.extensions.clone(), self.interrupt.clone());
        Ok(Setup {
            has_own_profile: config.device != base.device,
            tests: None,
            device_number: 0,
            config,
            inputs,
            extensions,
            interrupt,
        })
    }

    /// The folder that is named; else the next default one or, to go on with a run, the last.
    pub fn run_folder(&self, is_resuming: bool) -> PathBuf {
        let defaults = (1..).map(|number| match number {
            1 => PathBuf::from(DEFAULT_FOLDER),
            _ => format!("{DEFAULT_FOLDER}-{number}").into(),
        });
        let is_ours = |dir: &Path| RunFolder::is_run(dir) || Campaign::is_campaign(dir);
        let default = || match is_resuming {
            true => defaults.take_while(|dir| is_occupied(dir)).filter(|dir| is_ours(dir)).last(),
            false => defaults.into_iter().find(|dir| !is_occupied(dir)),
        };
        self.output.clone().or_else(default).unwrap_or_else(|| DEFAULT_FOLDER.into())
    }
}
