//! Letting a policy drive an app.

use std::num::{NonZeroU8, NonZeroU32};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hapscope_datahub::{RunError, RunFolder};
use hapscope_policies::{Guarded, Policy};
use hapscope_runner::{Limits, Member, Observers, Recording};
use hapscope_scenarios::generate::Advised;
use hapscope_scenarios::{ReplayOptions, Scripted};

use super::builder::{Builder, Recipe};
use super::extensions::AnyPolicy;
use super::run::Ready;
use super::team::Others;
use crate::config::{VIRTUAL, split_command};
use crate::{Error, Result, Run, RunConfig};

const DEFAULT_STEPS: usize = 1000;
const SHRINK_TIME: Duration = Duration::from_secs(60);

/// Explores one app: `Explore::app("samples/shop").steps(500).run()`.
pub type Explore = Builder<Exploring>;

#[derive(Default)]
pub struct Exploring {
    policy: Option<AnyPolicy>,
    pub(super) start: Start,
    /// Set for a device that works for another one's run.
    member: Option<Member>,
}

/// What an exploration starts from.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Start {
    #[default]
    Settings,
    /// The run in its own folder, if there is one.
    Resume,
    /// The settings, unless its folder already holds the whole run that they ask for.
    KeepFinished,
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
        Self::new(None::<PathBuf>, Exploring { start: Start::Like(run.into()), ..Exploring::default() })
    }

    pub(super) fn of(recipe: Recipe, observers: Observers, start: Start) -> Self {
        Self { recipe, observers, job: Exploring { start, ..Exploring::default() } }
    }

    pub(super) fn member(mut self, member: Member) -> Self {
        self.job.member = Some(member);
        self
    }

    /// Shares the steps out among so many virtual devices, which leave one run. One seed and number give one run.
    pub fn jobs(self, jobs: u8) -> Self {
        self.configure(move |config| config.explore.jobs = NonZeroU8::new(jobs))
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

    /// Keeps the run in the output folder if it is this one and has finished, and otherwise makes it from its start.
    ///
    /// On the virtual device the result is then the same however often the job is killed and repeated.
    pub fn keep_finished(mut self) -> Self {
        self.job.start = Start::KeepFinished;
        self
    }

    /// Explores the app. An error means that there is no run; see [`Run::failure`] for one that was cut short.
    pub fn run(self) -> Result<Run> {
        let Self { mut recipe, observers, job: Exploring { policy, start, member } } = self;
        let dir = recipe.run_folder(start == Start::Resume);
        let earlier = (start == Start::Resume && RunFolder::is_run(&dir)).then(|| RunFolder::open(&dir)).transpose()?;
        earlier.iter().try_for_each(RunFolder::check_resumable)?;
        let like = if let Start::Like(run) = &start { Some(RunFolder::open(run)?) } else { None };
        let mut ready = prepare(&recipe, earlier.as_ref().or(like.as_ref()), policy.is_some())?;
        let stored = (start == Start::KeepFinished).then(|| RunFolder::open(&dir).ok()).flatten();
        if let Some(stored) = stored.filter(|run| run.info().app == ready.app.bundle && run.info().is_exploration()) {
            if is_done(&ready, &stored)? {
                let mut run = Run::of(stored);
                if !ready.setup.config.results.no_report {
                    run.write_report(None, false)?;
                }
                return Ok(run);
            }
            recipe.force = true;
        }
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

        let is_first = member.is_none();
        let (time, steps) = (config.explore.time, config.explore.steps.map(|steps| steps.get() as usize));
        let steps = steps.or((time.is_none() && config.policy_name() != "manual").then_some(DEFAULT_STEPS));
        let jobs = if is_first && earlier.is_none() { ready.devices(steps, policy.is_some())? } else { 1 };
        let mut team = if jobs > 1 { Member::team(jobs) } else { Vec::from_iter(member) };
        let others = (jobs > 1).then(|| Others::start(&recipe, &start, team.split_off(1))).transpose()?;
        // It is declared after the others, so that an error lets go of it before they are waited for.
        let member = team.pop();
        ready.setup.device_number = member.as_ref().map_or(0, |member| member.number);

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
            let steady = Some(launch.setup.steady());
            let replaying = ReplayOptions { locale, grants_permissions, steady, ..ReplayOptions::default() };
            policy = Box::new(Scripted::new(policy, setup, triggers, replaying)?.with_server(options.has_server));
        }
        let steps = steps.map(|steps| member.as_ref().map_or(steps, |member| member.share(steps)));
        let limits = Limits { steps, time, ..target.unlimited() };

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
        let screenshots = config.explore.screenshots.unwrap_or_default();
        member.map_or(Ok(()), |member| recording.join(member, screenshots))?;
        recording.drive(&mut *policy, limits, screenshots)?;
        let together = others.map_or(Ok(Ok(())), |others| others.finish(&mut recording))?;
        if is_first {
            let shrink_time = config.results.shrink_time.unwrap_or(SHRINK_TIME);
            recording.write_scripts(shrink_time)?;
            recording.prove_findings(!shrink_time.is_zero(), screenshots)?;
        }
        // The run is worth keeping even if its suite cannot be written.
        let export =
            |dir| recording.export_suite(dir, &|offset, secrets| launch.setup.with_other_seed(offset, secrets));
        let exported = config.results.export_suite.as_deref().map_or(Ok(()), export);
        if start == Start::KeepFinished {
            recording.note_late_interrupt();
        }
        launch.finish(recording, together.and(exported))
    }
}

/// Does all that needs no device.
pub(super) fn prepare(recipe: &Recipe, stored: Option<&RunFolder>, has_policy: bool) -> Result<Ready> {
    let mut setup = recipe.setup(stored)?;
    if setup.config.explore.jobs.is_some_and(|jobs| jobs.get() > 1) && setup.config.connection.is_unspecified() {
        setup.config.connection.target = Some(VIRTUAL.to_owned());
    }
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

/// Whether a stored run is the whole of the one that is asked for.
fn is_done(ready: &Ready, run: &RunFolder) -> Result<bool> {
    let limits = |config: &RunConfig| (config.explore.steps, config.explore.time);
    let is_as_long = || RunConfig::of_run(run).is_ok_and(|stored| limits(&stored) == limits(&ready.setup.config));
    Ok(run.is_complete() && is_as_long() && ready.difference_from(run)?.is_none())
}

fn refuse_to_resume(run: &RunFolder, cause: Option<String>) -> Result<()> {
    cause.map_or(Ok(()), |cause| Err(RunError::NotResumable { dir: run.dir().to_owned(), cause }.into()))
}
