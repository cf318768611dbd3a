//! The flags that choose and shape a policy.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use hapscope_datahub::{Hub, RunFolder};
use hapscope_policies::{Guarded, NAMES, Options, Pipeline, Policy, PolicyError, RemoteStage};

use crate::error::{Error, Result};
use crate::output;

/// Makes a policy of one's own from the run's options; see [`main_with`](crate::main_with).
pub type MakePolicy = fn(&Options) -> Result<Pipeline, PolicyError>;

/// The policies that a program built on the library has added.
pub(crate) static ADDED: OnceLock<Vec<(&'static str, MakePolicy)>> = OnceLock::new();

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Policy")]
pub(crate) struct PolicyArgs {
    /// What decides: guided, novelty (guided without source knowledge), random, greedy_dfs, greedy_bfs or manual
    #[arg(long, value_name = "NAME", default_value = NAMES[0], value_parser = own_name)]
    pub policy: String,
    /// Add a stage that runs as another program, such as "python3 stage.py"; may be repeated
    #[arg(long = "stage", value_name = "COMMAND")]
    pub stages: Vec<String>,
    /// How long such a stage may take to answer
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = humantime::parse_duration)]
    pub stage_timeout: Duration,
    /// Start from what an earlier run learned of the app
    #[arg(long, value_name = "RUN")]
    pub from: Option<PathBuf>,
}

impl PolicyArgs {
    /// Refuses an unknown name before anything slow has been done.
    pub fn check(&self) -> Result<()> {
        check_name(&self.policy)?;
        match &self.from {
            Some(dir) if !dir.exists() => Err(Error::Input(format!("--from {}: there is no such run", dir.display()))),
            _ => Ok(()),
        }
    }

    /// Makes the policy for a run whose hub is still empty.
    pub fn build(&self, options: &Options, hub: &Hub) -> Result<Box<dyn Policy>> {
        let added = added(&self.policy);
        if added.is_none() && self.stages.is_empty() && self.from.is_none() {
            return hapscope_policies::build(&self.policy, options).map_err(refuse);
        }
        let make = || match added {
            Some(make) => make(options).map(|pipeline| pipeline.named(&self.policy)).map_err(refuse),
            None => hapscope_policies::pipeline(&self.policy, options).map_err(refuse),
        };
        let make = || make().and_then(|mut pipeline| pipeline.start(options).map(|()| pipeline).map_err(refuse));
        let mut pipeline = make()?;
        if let Some(dir) = &self.from
            && let Err(cause) = learn(&mut pipeline, dir, hub)
        {
            output::warn(format_args!("the earlier run is set aside, and this one starts afresh: {cause}"));
            pipeline = make()?;
        }
        for line in &self.stages {
            let command = split(line).ok_or_else(|| Error::Input(format!("--stage {line}: a quote is not closed")))?;
            let stage = RemoteStage { command, timeout: self.stage_timeout, seed: options.seed };
            pipeline = stage.join(pipeline).map_err(Error::input)?;
        }
        Ok(Box::new(Guarded::new(Box::new(pipeline), options)))
    }
}

/// Our name for a policy that may be spelled as HapTest spells it.
fn own_name(name: &str) -> Result<String, std::convert::Infallible> {
    let own = match name {
        "manu" => "manual",
        "dfs_greedy" | "naive" | "dfs_naive" => "greedy_dfs",
        "bfs_greedy" | "bfs_naive" => "greedy_bfs",
        own => own,
    };
    Ok(own.to_owned())
}

/// Refuses a name that is no policy's.
pub(crate) fn check_name(name: &str) -> Result<()> {
    if added(name).is_none() {
        hapscope_policies::build(name, &Options::default()).map_err(refuse)?;
    }
    Ok(())
}

fn added(name: &str) -> Option<MakePolicy> {
    ADDED.get()?.iter().find(|(known, _)| *known == name).map(|&(_, make)| make)
}

fn refuse(error: PolicyError) -> Error {
    let is_unknown = matches!(error, PolicyError::Unknown { .. });
    let more = ADDED.get().into_iter().flatten().filter(|_| is_unknown).map(|(name, _)| format!(", {name}"));
    Error::Input(error.to_string() + &more.collect::<String>())
}

/// Splits a command into words as a shell would. On Windows a backslash is part of a path, not an escape.
fn split(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&line.replace('\\', "/")) } else { shlex::split(line) }
}

/// Shows a pipeline all the steps of an earlier run.
fn learn(pipeline: &mut Pipeline, dir: &Path, empty: &Hub) -> Result<(), String> {
    let run = RunFolder::open(dir).map_err(|cause| cause.to_string())?;
    if run.info().app != empty.bundle() {
        return Err(format!("{} is a run of {}, not of {}", dir.display(), run.info().app, empty.bundle()));
    }
    if let Some(damage) = run.damage().first() {
        return Err(format!("{}: {damage}", dir.display()));
    }
    // Probes are numbered anew when the source changes. The earlier ones then still tell which steps found something.
    let fingerprint = run.source().map(|source| &source.maps.probes.fingerprint);
    let same_source = empty.source().map(|maps| &maps.probes.fingerprint) == fingerprint;
    let mut hub = if same_source { empty.clone() } else { Hub::new(empty.bundle()) };
    hapscope_runner::resume(&run, &mut hub, pipeline).map_err(|cause| cause.to_string())?;
    pipeline.begin_run();
    Ok(())
}
