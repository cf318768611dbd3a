//! `hapscope compare`.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;

use clap::Parser;

use super::explore::ExploreFlags;
use super::{Exit, Flags, Global, haptest, interrupt, output};
use crate::results::{Trial, TrialOutcome};
use crate::{Compare, Error, Result, text};

/// Has this very command make only the run with that index. No run can then slow or end another.
const TRIAL_VARIABLE: &str = "HAPSCOPE_COMPARE_RUN";

#[derive(clap::Args)]
pub(super) struct Args {
    /// Project folders, or folders of them
    #[arg(required = true, value_name = "APPS")]
    apps: Vec<PathBuf>,
    /// The folder for the runs, the figures and the plot
    #[arg(short, long, value_name = "DIR", default_value = "hapscope-comparison")]
    output: PathBuf,
    /// The policies to compare [default: guided,random,greedy_dfs,greedy_bfs; with --variant, guided]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = haptest::policy)]
    policies: Vec<String>,
    /// One more row, made with these flags of `explore`, such as 'mine=--stage "python3 stage.py"'; may be repeated
    #[arg(long = "variant", value_name = "NAME=FLAGS", value_parser = variant)]
    variants: Vec<(String, Words)>,
    /// How many seeds to run each with, counting from 1
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,
    /// The steps of each run
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    /// Also give the line coverage after these numbers of steps
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    at: Vec<usize>,
    /// Keep each run in the folder that is long enough, and of the same source, settings and program
    #[arg(long)]
    resume: bool,
    /// Start afresh even if the folder holds a comparison that is not finished
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// How many runs to make at once
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// Print comparison.json instead of the tables
    #[arg(long)]
    json: bool,
    /// Flags of `explore` for every run, such as `--shrink-time 1m` (here it is 0 unless given)
    #[arg(last = true, value_name = "FLAGS")]
    explore: Vec<String>,
}

/// Flags of `explore`, as they stand inside this command.
#[derive(Clone, Parser)]
#[command(name = "hapscope compare APPS --", no_binary_name = true)]
struct Words {
    #[command(flatten)]
    flags: ExploreFlags,
    /// Faults never fail a comparison
    #[arg(long = "exit-zero", hide = true)]
    _exit_zero: bool,
}

fn variant(text: &str) -> Result<(String, Words), String> {
    let (name, flags) = super::flags::assignment(text)?;
    let words = crate::config::split_command(&flags).ok_or("a quote is not closed")?;
    Ok((name, Words::try_parse_from(words).map_err(|error| error.to_string())?))
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let usual = ["guided", "random", "greedy_dfs", "greedy_bfs"].map(String::from);
        let usual = &usual[..if self.variants.is_empty() { usual.len() } else { 1 }];
        let policies = if self.policies.is_empty() { usual } else { &self.policies };
        let compare = Compare::apps(self.apps).output(self.output).seeds(self.seeds).steps(self.steps, &self.at);
        let compare = policies.iter().fold(compare, |compare, name| compare.policy(name));
        let compare = self.variants.into_iter().fold(compare, |compare, (name, Words { flags, .. })| {
            compare.variant(&name, move |config| flags.apply(config))
        });
        let compare = compare.resume(self.resume).force(self.force).jobs(self.jobs.into()).interrupt(interrupt::flag());
        let compare = global.job(compare, &Words::parse_from(self.explore).flags);
        if let Some(index) = std::env::var(TRIAL_VARIABLE).ok().and_then(|index| index.parse().ok()) {
            output::print_verbatim(&format!("\n{}", serde_json::json!(compare.make(index)?)));
            return Ok(Exit::Clean);
        }
        let quiet = global.quiet;
        let compared = compare.run_with(&in_own_process, &|done, total, run| {
            if !quiet {
                output::note(format_args!("[{done}/{total}] {run}"));
            }
        })?;
        let (figures, rows) = (&compared.figures, compared.figures.rows());
        if self.json {
            output::print_json(figures)?;
        } else {
            output::print(format_args!(
                "{}\n\nPlot: {}",
                text::table(&rows, 2..rows[0].len() - 2),
                compared.plot.display()
            ));
        }
        match figures.runs.iter().filter(|run| run.error.is_some()).inspect(|run| output::warn(run)).count() {
            _ if interrupt::flag().load(Ordering::Relaxed) => Ok(Exit::Interrupted),
            0 => Ok(Exit::Clean),
            failed => Err(Error::Input(format!(
                "{failed} of {} runs failed; the figures are of what there is",
                figures.runs.len()
            ))),
        }
    }
}

fn in_own_process(trial: &Trial) -> TrialOutcome {
    let attempt = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(std::env::args_os().skip(1)).env(TRIAL_VARIABLE, trial.index.to_string()).stdin(Stdio::null());
        let ended = command.output()?;
        let [said, complaints] = [&ended.stdout, &ended.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        let outcome = said.lines().next_back().and_then(|line| serde_json::from_str(line).ok());
        outcome.ok_or_else(|| std::io::Error::other(format!("{} ({})", complaints.trim_end(), ended.status)))
    };
    attempt().unwrap_or_else(|cause| TrialOutcome { error: Some(cause.to_string()), cpu_seconds: None })
}
