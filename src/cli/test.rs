//! `hapscope test`.

use std::path::PathBuf;
use std::time::Duration;

use super::flags::{BuildFlags, CriteriaFlags, DeviceFlags, assignment, set};
use super::results::Ending;
use super::{Exit, Flags, Global, interrupt};
use crate::config::{Screenshots, TestKind};
use crate::{Builder, Result, RunConfig, Test};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A project's folder
    project: PathBuf,
    /// The run folder [default: hapscope-run, hapscope-run-2...]
    #[arg(short, long, value_name = "RUN")]
    output: Option<PathBuf>,
    /// Replace the run in the folder even if it is unfinished, or of another app
    #[arg(long)]
    force: bool,
    /// Run only the tests of this module; may be repeated
    #[arg(long = "module", value_name = "NAME")]
    modules: Vec<String>,
    /// Run only the local tests (src/test) or the device tests (src/ohosTest)
    #[arg(long, value_name = "KIND", value_parser = ["local", "device"])]
    only: Option<String>,
    /// Run only the cases that match: SUITE, SUITE#CASE or #CASE, where * is any text; may be repeated
    #[arg(long = "filter", value_name = "SUITE#CASE")]
    filters: Vec<String>,
    /// Leave out the cases that match; may be repeated
    #[arg(long = "skip", value_name = "SUITE#CASE")]
    skips: Vec<String>,
    /// How long a case or a hook may take, by the device's clock [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// An argument for Hypium or the tests, as `aa test -s` gives it, such as level=0; may be repeated
    #[arg(long = "arg", value_name = "NAME=VALUE", value_parser = assignment)]
    arguments: Vec<(String, String)>,
    /// An environment variable to give as an argument, whose value is stored nowhere; may be repeated
    #[arg(long = "secret", value_name = "NAME")]
    secrets: Vec<String>,
    #[command(flatten)]
    flags: TestFlags,
    #[command(flatten)]
    ending: Ending,
}

#[derive(Clone, clap::Args)]
struct TestFlags {
    /// Seeds the virtual device's random numbers [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// With none, no picture is taken of a device test that fails
    #[arg(long, value_name = "WHEN")]
    screenshots: Option<Screenshots>,
    /// Write no HTML report; `hapscope report` can do so later
    #[arg(long)]
    no_report: bool,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    device: DeviceFlags,
    #[command(flatten)]
    criteria: CriteriaFlags,
}

impl Flags for TestFlags {
    fn apply(&self, config: &mut RunConfig) {
        set(&mut config.explore.seed, &self.seed);
        set(&mut config.explore.screenshots, &self.screenshots);
        config.results.no_report |= self.no_report;
        self.build.apply(config);
        self.device.apply(config);
        self.criteria.apply(config);
    }
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let kind = self.only.map(|kind| if kind == "local" { TestKind::Local } else { TestKind::Device });
        let test = self.output.into_iter().fold(Test::project(self.project).force(self.force), Builder::output);
        let test = kind.into_iter().fold(self.modules.into_iter().fold(test, Test::module), Test::only);
        let test = self.skips.into_iter().fold(self.filters.into_iter().fold(test, Test::filter), Test::skip);
        let test = self.secrets.into_iter().fold(self.timeout.into_iter().fold(test, Test::timeout), Test::secret);
        let test = self.arguments.into_iter().fold(test, |test, (name, value)| test.argument(name, value));
        self.ending.of_run(&global.job(test, &self.flags).interrupt(interrupt::flag()).run()?)
    }
}
