//! The command line. It reads flags, calls the crate's public API, and prints.

mod compare;
mod explore;
mod flags;
mod haptest;
mod interrupt;
mod output;
mod progress;
mod results;
mod scripts;
mod serve;
mod session;
mod test;
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use clap::{CommandFactory, Parser};

use self::output::Exit;
use self::progress::Progress;
use crate::policy::MakePolicy;
use crate::probe::Probe;
use crate::{Builder, Extensions, Result, RunConfig};

const EXIT_CODES: &str = "Exit codes:
  0    passed: the app was tested, and nothing was found that fails it
  1    failed: a fault, a failed script or test, or what --fail-under or --fail-on forbids
  2    bad usage or input
  3    device trouble
  4    inconclusive: the app was not really tested
  130  interrupted, with the run saved";

/// Explore an OpenHarmony app, and report its coverage, page graph, crashes and performance.
#[derive(Parser)]
#[command(name = "hapscope", bin_name = "hapscope", version, after_long_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Explore an app, and report its coverage, page graph and faults
    Explore(Box<explore::Args>),
    /// Run a project's own Hypium tests, with coverage
    Test(Box<test::Args>),
    /// Build a run's report again, compare it with another, or write it in a format for CI
    Report(results::ReportArgs),
    /// Join several runs of one app into one
    Merge(results::MergeArgs),
    /// Write a copy of a project with probes in it, to build for a real device
    Instrument(tools::InstrumentArgs),
    /// Show the pages of a project and the ways between them, from its source alone
    Graph(tools::GraphArgs),
    /// Keep an app running in the background, to look at it, act on it and reload it after an edit
    Session(Box<session::SessionArgs>),
    /// Offer such a session to a coding agent, as an MCP server on standard input and output
    Mcp(Box<session::McpArgs>),
    /// Draw pages and @Preview components on several screens, in several languages and themes, as one picture
    Sheet(session::SheetArgs),
    /// Make a script from what you do, on a local web page or on the phone
    Record(Box<scripts::RecordArgs>),
    /// Run a script, or a folder of them
    Replay(Box<scripts::ReplayArgs>),
    /// Make scripts from steps in plain language, from a task, or from a usage
    Generate(Box<scripts::GenerateArgs>),
    /// List the usages that `generate` knows, show one, or derive one from scripts
    Usages(scripts::UsagesArgs),
    /// Write a script as a test for hmdriver2 or Hypium
    Export(scripts::ExportArgs),
    /// Run policies over apps and seeds, and show their coverage in a table and a plot
    Compare(compare::Args),
    /// Show how a layout dump, a fault log, a HAP or the live screen is understood
    Inspect(Box<tools::InspectArgs>),
    /// Check each link between this computer and a phone, and say how to mend it
    Doctor(Box<tools::DoctorArgs>),
    /// Offer the virtual device to other tools, as a phone behind an hdc server
    #[command(subcommand)]
    Device(serve::Action),
    /// Print the completion script for a shell
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

/// The flags that every command takes, and what the program has added to all of them.
#[derive(clap::Args)]
#[command(next_help_heading = "General")]
struct Global {
    /// The settings file [default: hapscope.toml in the project, else in the current folder]
    #[arg(long, global = true, value_name = "FILE", env = "HAPSCOPE_CONFIG")]
    config: Option<PathBuf>,
    /// Print no progress; results, warnings and errors still appear
    #[arg(short, long, global = true)]
    quiet: bool,
    #[arg(skip)]
    extensions: Extensions,
}

/// Flags that set a part of a run's configuration.
trait Flags: Clone + Send + Sync + 'static {
    fn apply(&self, config: &mut RunConfig);
}

impl Global {
    /// Gives a job all that it gets from being run on the command line.
    fn job<Job>(&self, job: Builder<Job>, flags: &impl Flags) -> Builder<Job> {
        let (flags, words) =
            (flags.clone(), std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
        let job = self.config.iter().fold(job, Builder::settings).configure(move |config| flags.apply(config));
        job.extensions(self.extensions.clone()).observe(Progress::new(self.quiet, None)).command(words.collect())
    }
}

impl Command {
    fn run(self, global: &Global) -> Result<Exit> {
        match self {
            Self::Explore(args) => args.run(global),
            Self::Test(args) => args.run(global),
            Self::Report(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Instrument(args) => args.run(global),
            Self::Graph(args) => args.run(global),
            Self::Session(args) => args.run(global),
            Self::Mcp(args) => args.run(global),
            Self::Sheet(args) => args.run(global),
            Self::Record(args) => args.run(global),
            Self::Replay(args) => args.run(global),
            Self::Generate(args) => args.run(global),
            Self::Usages(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Compare(args) => args.run(global),
            Self::Inspect(args) => args.run(global),
            Self::Doctor(args) => args.run(global),
            Self::Device(action) => action.run(global),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "hapscope", &mut script);
                output::print_verbatim(&String::from_utf8_lossy(&script));
                Ok(Exit::Clean)
            }
        }
    }
}

static PROBES: Mutex<Vec<Arc<dyn Probe + Send + Sync>>> = Mutex::new(Vec::new());

/// Has every command that instruments a project ask this probe too. Call it before [`main`].
pub fn add_probe(probe: impl Probe + Send + Sync + 'static) {
    PROBES.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::new(probe));
}

/// Runs the `hapscope` command line on this process's arguments.
pub fn main() -> ExitCode {
    main_extended(Extensions::default())
}

/// Runs the command line with more pipelines, which `--policy` and `compare --policies` then take by name.
///
/// `examples/own_stage.rs` is a whole program.
pub fn main_with(policies: &[(&'static str, MakePolicy)]) -> ExitCode {
    main_extended(policies.iter().fold(Extensions::default(), |all, &(name, make)| all.policy(name, make)))
}

/// Runs the command line with more policies of any kind, checks and probes.
pub fn main_extended(extensions: Extensions) -> ExitCode {
    let probes = std::mem::take(&mut *PROBES.lock().unwrap_or_else(PoisonError::into_inner));
    let extensions = probes.into_iter().fold(extensions, Extensions::shared_probe);
    let result = serve::run_if_named_hdc().unwrap_or_else(|| {
        let Cli { command, global } = Cli::parse();
        command.run(&Global { extensions, ..global })
    });
    ExitCode::from(result.unwrap_or_else(|error| output::fail(&error)) as u8)
}
