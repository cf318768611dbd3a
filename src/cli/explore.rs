//! `hapscope explore`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{ModelFlags, RunFlags, assignment, set, set_all};
use super::haptest::{self, HapTestFlags};
use super::results::Ending;
use super::{Exit, Flags, Global, Progress, interrupt};
use crate::config::{Selection, Shard};
use crate::{Builder, Campaign, Explored, Result, RunConfig};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A project's folder, a HAP (with its HSPs, or a folder of them), or an installed bundle's name; or several
    #[arg(value_name = "APP")]
    apps: Vec<PathBuf>,
    /// The run folder: new, empty, or a finished run of the app, which is replaced [default: hapscope-run, hapscope-run-2...]
    #[arg(short, long, value_name = "RUN")]
    output: Option<PathBuf>,
    /// Go on with a run that was killed or interrupted, or make one longer, set up as it was
    #[arg(long)]
    resume: bool,
    /// Keep each run in the folder that has finished, and make the others from their start: for jobs that may be repeated
    #[arg(long, requires = "output", conflicts_with_all = ["resume", "like"])]
    keep_finished: bool,
    /// Replace the run in the folder even if it is unfinished, or of another app
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Set the run up as this earlier one was; flags win over that
    #[arg(long, value_name = "RUN", conflicts_with = "resume")]
    like: Option<PathBuf>,
    #[command(flatten)]
    flags: ExploreFlags,
    /// Explore every app that a person installed on the devices; or, given folders, every project and HAP in them
    #[arg(long, help_heading = "Several apps")]
    all: bool,
    /// Leave out the apps with these names, such as 'com.huawei.*'
    #[arg(long, value_name = "PATTERN", num_args = 1.., value_delimiter = ',', help_heading = "Several apps")]
    exclude: Vec<String>,
    /// Do only part I of N, counted from 0 or from 1: every Nth app or, of a single app, a seed of its own
    #[arg(long, value_name = "I/N", help_heading = "Several apps")]
    shard: Option<Shard>,
    /// How many virtual devices to use at once, on one app or on several; for real ones, name several with -t, or -t all
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..), help_heading = "Several apps")]
    jobs: u8,
    #[command(flatten)]
    haptest: HapTestFlags,
    #[command(flatten)]
    ending: Ending,
}

/// The flags that set one exploration up.
#[derive(Clone, clap::Args)]
pub(super) struct ExploreFlags {
    /// Stop after this many steps [default: 1000, unless --time is given]
    #[arg(long, value_name = "N")]
    steps: Option<NonZeroU32>,
    /// Stop after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// What decides: guided, novelty (guided without source knowledge), random, greedy_dfs, greedy_bfs or manual [default: guided]
    #[arg(long, value_name = "NAME", value_parser = haptest::policy, help_heading = "Policy")]
    policy: Option<String>,
    /// Set one of guided's parameters; may be repeated
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter, help_heading = "Policy")]
    parameters: Vec<(String, String)>,
    /// Add a stage that runs as another program, such as "python3 stage.py"; may be repeated
    #[arg(long = "stage", value_name = "COMMAND", help_heading = "Policy")]
    stages: Vec<String>,
    /// How long such a stage may take to answer [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = "Policy")]
    stage_timeout: Option<Duration>,
    /// Start from what an earlier run learned of the app
    #[arg(long, value_name = "RUN", help_heading = "Policy")]
    from: Option<PathBuf>,
    /// A script to run first, and again whenever the app's data has been cleared, such as one that signs in
    #[arg(long, value_name = "SCRIPT", help_heading = "Scripts")]
    setup: Option<PathBuf>,
    /// A script to run whenever its first step's target is on the screen; may be repeated
    #[arg(long = "trigger", value_name = "SCRIPT", help_heading = "Scripts")]
    triggers: Vec<PathBuf>,
    /// Write a few scripts that keep the run's coverage into this folder, as a regression suite
    #[arg(long, value_name = "DIR", help_heading = "Scripts")]
    export_suite: Option<PathBuf>,
    /// How long to spend on shortening each fault's script; with 0s it is written as it happened, untried [default: 1m]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, help_heading = "Scripts")]
    shrink_time: Option<Duration>,
    /// Add this run's faults and findings to the baseline, which is created if need be
    #[arg(long, requires = "baseline", help_heading = "Verdict")]
    update_baseline: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    model: ModelFlags,
}

fn parameter(text: &str) -> Result<(String, String), String> {
    let (name, value) = assignment(text)?;
    RunConfig::default().set_parameter(&name, &value).map(|()| (name, value)).map_err(|error| error.to_string())
}

impl Flags for ExploreFlags {
    fn apply(&self, config: &mut RunConfig) {
        if self.steps.is_some() || self.time.is_some() {
            (config.explore.steps, config.explore.time) = (self.steps, self.time);
        }
        for (name, value) in &self.parameters {
            config.set_parameter(name, value).expect("it was tried when it was read");
        }
        set(&mut config.policy.name, &self.policy);
        set_all(&mut config.policy.stages, &self.stages);
        set(&mut config.policy.stage_timeout, &self.stage_timeout);
        set(&mut config.policy.from, &self.from);
        set(&mut config.scripts.setup, &self.setup);
        set_all(&mut config.scripts.triggers, &self.triggers);
        set(&mut config.results.export_suite, &self.export_suite);
        set(&mut config.results.shrink_time, &self.shrink_time);
        config.results.update_baseline |= self.update_baseline;
        self.run.apply(config);
        self.model.apply(config);
    }
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let ((apps, is_all), quiet) = (self.haptest.apps(self.apps), global.quiet);
        let selection = Selection { all: self.all || is_all, exclude: self.exclude, shard: self.shard };
        let campaign = Campaign::apps(apps).select(selection).jobs(self.jobs.into()).force(self.force);
        let campaign =
            self.like.into_iter().fold(self.output.into_iter().fold(campaign, Builder::output), Campaign::like);
        let campaign = if self.resume { campaign.resume() } else { campaign };
        let campaign = if self.keep_finished { campaign.keep_finished() } else { campaign };
        let campaign = campaign.observe_each(move |name| Box::new(Progress::new(quiet, Some(name))));
        match global.job(campaign, &self.flags).interrupt(interrupt::flag()).run()? {
            Explored::One(run) => self.ending.of_run(&run),
            Explored::Many(campaign) => self.ending.of_campaign(&campaign),
        }
    }
}
