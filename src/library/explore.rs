//! Letting a policy drive an app.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hapscope_datahub::{RunError, RunFolder};
use hapscope_policies::{Guarded, Policy};
use hapscope_runner::{Limits, Observers, Recording};
use hapscope_scenarios::generate::Advised;
use hapscope_scenarios::{ReplayOptions, Scripted};

use super::builder::{Builder, Recipe};
use super::extensions::AnyPolicy;
use super::run::Ready;
use crate::config::split_command;
use crate::{Error, Result, Run};

const DEFAULT_STEPS: usize = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(60);

/// Explores one app: `Explore::app("samples/shop").steps(500).run()`.
pub type Explore = Builder<Exploring>;

#[derive(Default)]
pub struct Exploring {
    policy: Option<AnyPolicy>,
    pub(super) start: Start,
}

/// What an exploration starts from.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Start {
    #[default]
    Settings,
    /// The run in its own folder, if there is one.
    Resume,
    /// The configuration of this run.
    Like(PathBuf),
}

impl Explore {
    /// `app` is a project's folder, a HAP, a folder of an app's packages, or an installed bundle's name.
    pub fn app(app: impl Into<PathBuf>) -> Self {
        Self::new([app], Exploring::default())
    }

    /// A new run that is set up as this stored one was.
    pub fn like(run: impl Into<PathBuf>) -> Self {
        Self::new(None::<PathBuf>, Exploring { policy: None, start: Start::Like(run.into()) })
    }

    pub(super) fn of(recipe: Recipe, observers: Observers, start: Start) -> Self {
        Self { recipe, observers, job: Exploring { policy: None, start } }
    }

    /// Stops after so many steps, and at least one.
    pub fn steps(self, steps: u32) -> Self {
        self.configure(move |config| config.explore.steps = NonZeroU32::new(steps.max(1)))
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Self {
        self.configure(move |config| config.explore.time = Some(time))
    }

    /// What decides: a [`Pipeline`](crate::policy::Pipeline) or any other policy. The user's avoid rules hold for it.
    pub fn policy(mut self, policy: impl Policy + 'static) -> Self {
        let name = policy.name().to_owned();
        self.job.policy = Some(AnyPolicy::of(policy));
        self.configure(move |config| config.policy.name = Some(name.clone()))
    }

    /// Adds a stage that runs as another program, such as `python3 stage.py`.
    pub fn stage(self, command: &str) -> Self {
        let command = command.to_owned();
        self.configure(move |config| {
            config.policy.stages.retain(|other| *other != command);
            config.policy.stages.push(command.clone());
        })
    }

    /// Goes on with the run in the output folder, as it was set up. What would make it another run is refused.
    pub fn resume(mut self) -> Self {
        self.job.start = Start::Resume;
        self
    }

    /// Explores the app. An error means that there is no run; see [`Run::failure`] for one that was cut short.
    pub fn run(self) -> Result<Run> {
        let Self { recipe, observers, job: Exploring { policy, start } } = self;
        let dir = recipe.run_folder(start == Start::Resume);
        let earlier = (start == Start::Resume && RunFolder::is_run(&dir)).then(|| RunFolder::open(&dir)).transpose()?;
        earlier.iter().try_for_each(RunFolder::check_resumable)?;
        let like = if let Start::Like(run) = &start { Some(RunFolder::open(run)?) } else { None };
        let mut ready = prepare(&recipe, earlier.as_ref().or(like.as_ref()), policy.is_some())?;
        // A run that was killed before its first step has nothing to go on from.
        let earlier = earlier.filter(|run| !run.steps().is_empty());
        match &earlier {
            Some(run) => refuse_to_resume(run, ready.difference_from(run)?)?,
            None => ready.check_folder(&dir, recipe.force)?,
        }
        ready.check_har_file(recipe.force)?;
        let config = ready.setup.config.clone();
        config.results.export_suite.as_deref().map_or(Ok(()), hapscope_runner::check_suite_folder)?;
        let (chat, setup, triggers) =
            (ready.setup.chat()?, ready.setup_script.take(), std::mem::take(&mut ready.triggers));

        let (mut target, mut launch) = ready.open(observers)?;
        let options = launch.setup.options(&target);
        let mut policy = launch.setup.policy(policy, &mut target)?;
        if let Some(chat) = chat {
            policy = Box::new(Advised::new(policy, chat, &options));
        }
        // The user's own scripts may do what the rules forbid a policy.
        policy = Box::new(Guarded::new(policy, &options));
        if setup.is_some() || !triggers.is_empty() {
            let (locale, grants_permissions) = (target.device.locale.clone(), config.explore.grant_permissions);
            let replaying = ReplayOptions { locale, grants_permissions, ..ReplayOptions::default() };
            policy = Box::new(Scripted::new(policy, setup, triggers, replaying)?.with_server(options.has_server));
        }
        let (time, is_watching) = (config.explore.time, policy.name() == "manual");
        let steps = config.explore.steps.map(|steps| steps.get() as usize);
        let limits = Limits {
            steps: steps.or((time.is_none() && !is_watching).then_some(DEFAULT_STEPS)),
            time,
            ..target.unlimited()
        };

        let mut recording = match &earlier {
            Some(run) => {
                let is_elsewhere = run.info().device.kind != target.device.kind;
                refuse_to_resume(run, is_elsewhere.then(|| "it began on another kind of device".to_owned()))?;
                let stored = config.to_stored(&dir, &target.secrets)?;
                let mut recording = Recording::resume(target, run, launch.checks.clone(), &mut *policy)?;
                recording.update(|info| info.config = Some(stored)).map(|()| recording)?
            }
            None => launch.start(target, &dir, policy.name(), &recipe)?,
        };
        recording.drive(&mut *policy, limits, config.explore.screenshots.unwrap_or_default())?;
        recording.write_scripts(config.results.shrink_time.unwrap_or(SHRINK_TIME))?;
        // The run is worth keeping even if its suite cannot be written.
        let exported = config.results.export_suite.as_deref().map_or(Ok(()), |dir| recording.export_suite(dir));
        launch.finish(recording, exported)
    }
}

/// Does all that needs no device.
pub(super) fn prepare(recipe: &Recipe, stored: Option<&RunFolder>, has_policy: bool) -> Result<Ready> {
    let mut setup = recipe.setup(stored)?;
    if !has_policy {
        setup.extensions.check_policy(setup.config.policy_name())?;
    }
    if let Some(dir) = setup.config.policy.from.as_ref().filter(|dir| !dir.exists()) {
        return Err(Error::Input(format!("--from {}: there is no such run", dir.display())));
    }
    let arguments = setup.config.policy.stages.iter().filter_map(|line| split_command(line)).flatten();
    setup.inputs.add("a stage's program", Vec::from_iter(arguments.filter(|word| Path::new(word).is_file())));
    Ready::new(setup, &[])
}

fn refuse_to_resume(run: &RunFolder, cause: Option<String>) -> Result<()> {
    cause.map_or(Ok(()), |cause| Err(RunError::NotResumable { dir: run.dir().to_owned(), cause }.into()))
}
