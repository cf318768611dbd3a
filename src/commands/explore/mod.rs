//! `hapscope explore`: lets a policy drive an app, and reports what it found.

mod campaign;
mod overview;
mod plan;

use std::path::{Path, PathBuf};
use std::time::Duration;

use hapscope_datahub::{RunFolder, RunInfo, RunWriter};
use hapscope_runner::{Limits, Screenshots};

pub(crate) use self::overview::show_campaign;
use self::plan::{Plan, PlanArgs};
use crate::cli::Global;
use crate::error::{Error, Exit, Result};
use crate::faults::FaultArgs;
use crate::interrupt;
use crate::policy_args::PolicyArgs;
use crate::progress::Progress;
use crate::recording::{self, Finished, Recording};
use crate::script_args::ExploreScriptArgs;
use crate::target::{AppSpec, TargetArgs, flag};
use crate::verdict::ResultArgs;

const DEFAULT_STEPS: usize = 1000;
const DEFAULT_SEED: u64 = 1;

#[derive(Clone, clap::Args)]
pub(crate) struct Args {
    /// A project's folder, a HAP (with its HSPs, or a folder of them), or an installed bundle's name; or several
    #[arg(value_name = "APP")]
    apps: Vec<PathBuf>,
    /// The run folder: new, empty, or an earlier run, which is replaced [default: hapscope-run, hapscope-run-2...]
    #[arg(short, long, value_name = "RUN")]
    output: Option<PathBuf>,
    /// Stop after this many steps [default: 1000, unless --time is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// Stop after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// On the virtual device, one seed gives one run [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with a run that was killed or interrupted, or make one longer; its policy and seed stay
    #[arg(long)]
    resume: bool,
    /// When to take screenshots: new (each new state and fault), all or none [default: new]
    #[arg(long, value_name = "WHEN")]
    screenshots: Option<Screenshots>,
    /// Write no HTML report; `hapscope report` can do so later
    #[arg(long)]
    no_report: bool,
    /// HapTest's flag. Coverage is measured without it
    #[arg(long = "coverage", hide = true)]
    _coverage: bool,
    #[command(flatten)]
    policy: PolicyArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    scripts: ExploreScriptArgs,
    #[command(flatten)]
    model: crate::language_model::ModelArgs,
    #[command(flatten)]
    faults: FaultArgs,
    #[command(flatten)]
    plan: PlanArgs,
    #[command(flatten)]
    result: ResultArgs,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<Exit> {
    args.policy.check()?;
    args.faults.check()?;
    let dir = match &args.output {
        Some(dir) => dir.clone(),
        None if args.resume => recording::latest_default_folder(),
        None => recording::next_default_folder(),
    };
    match args.plan.plan(&args.apps, &args.target.device, global)? {
        Plan::Campaign { jobs, devices } => campaign::run(args, global, &dir, &jobs, devices),
        Plan::Single { app, seed_offset, device } => {
            let mut args = args.clone();
            args.target.device.targets = Vec::from_iter(device);
            let finished = explore(&args, global, &app, &dir, seed_offset, None)?;
            let new_faults = args.faults.new_faults(&finished.run, &finished.summary)?;
            finished.present_with(&args.result, new_faults)
        }
    }
}

/// One run of one app. With a `label`, it is one of several that share the terminal.
fn explore(
    args: &Args,
    global: &Global,
    app: &AppSpec,
    dir: &Path,
    seed_offset: u64,
    label: Option<&str>,
) -> Result<Finished> {
    RunWriter::check(dir)?;
    let settings = global.settings(app.project().or(args.target.source.as_deref()))?;
    let rules = settings.rules();
    let mut secrets = rules.secrets().map_err(Error::input)?;
    let helpers = args.scripts.helpers(&settings, &mut secrets)?;
    let invariants = args.scripts.checks.invariants(&settings)?;
    // A run that was killed before its first step has nothing to go on from.
    let earlier = (args.resume && RunFolder::is_run(dir)).then(|| RunFolder::open(dir)).transpose()?;
    let earlier = earlier.filter(|run| !run.steps().is_empty());
    let args = &match &earlier {
        Some(run) => args.continuing(run)?,
        None => args.clone(),
    };
    let first_seed = args.seed.or(settings.explore.seed).unwrap_or(DEFAULT_SEED);
    let seed = earlier.as_ref().map_or(first_seed.wrapping_add(seed_offset), |run| run.info().seed);
    let (steps, time) = match (args.steps, args.time) {
        (None, None) => (settings.explore.steps.map(u32::from), settings.explore.time),
        given => given,
    };

    let target = args.target.open_app(app, &settings, seed)?;
    let (real_device, may_clear) = (target.is_phone, target.session.may_clear());
    let mut options = hapscope_policies::Options::new(seed, rules);
    (options.real_device, options.may_clear) = (real_device, may_clear);
    let policy = args.policy.build(&options, &recording::new_hub(&target, secrets.clone()))?;
    let policy = args.model.advising(policy, &options)?;
    let mut policy = helpers.around(policy, &target)?;
    let is_unbounded = time.is_some() || policy.name() == "manual";
    let steps = steps.map(|steps| steps as usize).or((!is_unbounded).then_some(DEFAULT_STEPS));
    let limits = Limits { steps, time, interrupt: interrupt::flag() };

    let command = args.command(&target.arguments, global, seed, &limits);
    let mut recording = match earlier {
        Some(run) => Recording::resume(target, &run, secrets, &mut *policy)?,
        None => {
            let info = RunInfo { policy: policy.name().to_owned(), seed, ..RunInfo::default() };
            Recording::start(target, dir, info, secrets)?
        }
    };
    invariants.apply(&mut recording.hub);
    recording.writer.update(|info| info.command = command)?;
    let mut progress = Progress::new(&limits, global.quiet);
    if let Some(label) = label {
        progress = progress.among_others(label);
    }
    let screenshots = args.screenshots.or(settings.explore.screenshots).unwrap_or_default();
    recording.drive(&mut *policy, limits, screenshots, &mut progress)?;
    args.faults.write_scripts(&mut recording.target.session, &mut recording.writer, &recording.hub, global.quiet)?;
    args.scripts.export_suite(&mut recording)?;
    recording.finish(!args.no_report)
}

impl Args {
    /// These flags, with a stored run's policy, and its limits unless others are given.
    fn continuing(&self, run: &RunFolder) -> Result<Self> {
        let info = run.info();
        let stored = |name: &str| info.command.iter().find_map(|word| word.strip_prefix(name));
        let Some(policy) = stored("--policy=") else {
            return Err(Error::Input(format!("{} cannot be resumed: `explore` did not make it", run.dir().display())));
        };
        let mut args = self.clone();
        policy.clone_into(&mut args.policy.policy);
        if args.steps.is_none() && args.time.is_none() {
            args.steps = stored("--steps=").and_then(|steps| steps.parse().ok());
            args.time = stored("--time=").and_then(|time| humantime::parse_duration(time).ok());
        }
        Ok(args)
    }

    /// The arguments that repeat the run.
    fn command(&self, target: &[String], global: &Global, seed: u64, limits: &Limits) -> Vec<String> {
        let flags = [
            flag("policy", Some(&self.policy.policy)),
            flag("seed", Some(seed)),
            flag("steps", limits.steps),
            flag("time", limits.time.map(|time| humantime::format_duration(time).to_string().replace(' ', ""))),
            flag("from", self.policy.from.as_deref().map(Path::display)),
            flag("config", global.config.as_deref().map(Path::display)),
        ];
        let stages = self.policy.stages.iter().map(|stage| format!("--stage={stage}"));
        ["explore".to_owned()]
            .into_iter()
            .chain(target.to_vec())
            .chain(flags.into_iter().flatten())
            .chain(stages)
            .chain(self.scripts.to_args())
            .collect()
    }
}
