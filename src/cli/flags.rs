//! The groups of flags that several commands share. A flag that is not given leaves the configuration as it is.

use std::path::PathBuf;

use super::Flags;
use crate::RunConfig;
use crate::config::{AllowedHost, Floor, Locale, NetworkMode, Route, ScreenSize, Screenshots};

pub(super) fn set<T: Clone>(place: &mut Option<T>, flag: &Option<T>) {
    *place = flag.clone().or(place.take());
}

pub(super) fn set_all<T: Clone>(place: &mut Vec<T>, flags: &[T]) {
    if !flags.is_empty() {
        *place = flags.to_vec();
    }
}

pub(super) fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write NAME=VALUE")
}

impl<A: Flags, B: Flags> Flags for (A, B) {
    fn apply(&self, config: &mut RunConfig) {
        self.0.apply(config);
        self.1.apply(config);
    }
}

impl Flags for () {
    fn apply(&self, _: &mut RunConfig) {}
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "App")]
pub(super) struct TargetFlags {
    /// The source of a HAP or an installed app: the instrumented copy that it was built from, or the plain project
    #[arg(long, value_name = "DIR", conflicts_with = "no_probes")]
    source: Option<PathBuf>,
    /// The module whose ability starts [default: the entry module]
    #[arg(long, value_name = "NAME")]
    module: Option<String>,
    /// The ability that starts [default: the module's main one]
    #[arg(long, value_name = "NAME")]
    ability: Option<String>,
    /// The URI that the ability starts with
    #[arg(long, value_name = "URI")]
    uri: Option<String>,
    /// The page or destination to open after each start, on the virtual device
    #[arg(long, value_name = "NAME", conflicts_with = "uri")]
    page: Option<String>,
    #[command(flatten)]
    build: BuildFlags,
    #[command(flatten)]
    device: DeviceFlags,
}

impl Flags for TargetFlags {
    fn apply(&self, config: &mut RunConfig) {
        let target = &mut config.target;
        set(&mut target.source, &self.source);
        set(&mut target.module, &self.module);
        set(&mut target.ability, &self.ability);
        set(&mut target.uri, &self.uri);
        set(&mut target.page, &self.page);
        self.build.apply(config);
        self.device.apply(config);
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "App")]
pub(super) struct BuildFlags {
    /// Put no probes into a project; everything but code coverage still works
    #[arg(long)]
    no_probes: bool,
    /// Aim at the lines that have changed since this git commit or branch, and say how many of them ran
    #[arg(long, value_name = "REF", conflicts_with = "no_probes")]
    changed_since: Option<String>,
    /// The product of the build profile to run [default: default]
    #[arg(long, value_name = "NAME")]
    product: Option<String>,
    /// Build in this folder, and keep it [default: a temporary one]
    #[arg(long, value_name = "DIR")]
    build_dir: Option<PathBuf>,
    /// Let the app's data be cleared on a real device
    #[arg(long)]
    allow_clear: bool,
    /// Read coverage only by this route: hdc, ftp or ftpget [default: the first that works]
    #[arg(long, value_name = "ROUTE")]
    route: Option<Route>,
}

impl Flags for BuildFlags {
    fn apply(&self, config: &mut RunConfig) {
        let target = &mut config.target;
        set(&mut target.changed_since, &self.changed_since);
        set(&mut target.product, &self.product);
        set(&mut target.build_dir, &self.build_dir);
        set(&mut target.route, &self.route);
        target.no_probes |= self.no_probes;
        target.allow_clear |= self.allow_clear;
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Device")]
pub(super) struct DeviceFlags {
    /// A key from `hdc list targets`, or `virtual` [default: virtual for a project, else the connected device]
    #[arg(short = 't', long = "target", value_name = "KEY")]
    targets: Vec<String>,
    /// The hdc server [default: the local one, which is started if need be]
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<String>,
    /// uitest's agent, or a folder of them [default: the one in your hypium]
    #[arg(long, value_name = "PATH", env = "HAPSCOPE_AGENT")]
    agent: Option<PathBuf>,
    /// Drive through the slower uitest command line
    #[arg(long)]
    no_agent: bool,
    /// Rehearse: treat a virtual device as a phone, so build with hvigor, clear no data and avoid risky buttons
    #[arg(long)]
    as_phone: bool,
    #[command(flatten)]
    profile: ProfileFlags,
}

impl Flags for DeviceFlags {
    fn apply(&self, config: &mut RunConfig) {
        let connection = &mut config.connection;
        set(&mut connection.target, &(!self.targets.is_empty()).then(|| self.targets.join(",")));
        set(&mut connection.server, &self.server);
        set(&mut connection.agent, &self.agent);
        connection.no_agent |= self.no_agent;
        connection.as_phone |= self.as_phone;
        self.profile.apply(config);
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Virtual device")]
pub(super) struct ProfileFlags {
    /// The screen in pixels, and pixels per vp [default: 1260x2720@3.25]
    #[arg(long, value_name = "WxH@DENSITY")]
    screen: Option<ScreenSize>,
    /// The system language, such as en-US [default: zh-Hans-CN]
    #[arg(long, value_name = "TAG")]
    locale: Option<Locale>,
    /// Start in dark mode
    #[arg(long)]
    dark: bool,
    /// The API level that the device reports
    #[arg(long, value_name = "N")]
    api_level: Option<u32>,
    /// A folder of your own modules, each named after the package or system module that it stands in for
    #[arg(long, value_name = "DIR")]
    stand_ins: Option<PathBuf>,
    /// An HTTP Archive that answers the app's requests
    #[arg(long, value_name = "FILE")]
    har: Option<PathBuf>,
    /// Who answers the rest: synthetic (a server invented from the app's code), offline or live [default: synthetic]
    #[arg(long, value_name = "MODE")]
    network: Option<NetworkMode>,
    /// A host that --network live may reach, such as api.example.com or *.example.com; may be repeated
    #[arg(long = "allow-host", value_name = "HOST")]
    allow_hosts: Vec<AllowedHost>,
}

impl Flags for ProfileFlags {
    fn apply(&self, config: &mut RunConfig) {
        let device = &mut config.device;
        set(&mut device.screen, &self.screen);
        set(&mut device.locale, &self.locale);
        set(&mut device.api_level, &self.api_level);
        set(&mut device.stand_ins, &self.stand_ins);
        set(&mut device.har, &self.har);
        set(&mut device.network, &self.network);
        set_all(&mut device.allow_hosts, &self.allow_hosts);
        device.dark |= self.dark;
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Language model")]
pub(super) struct ModelFlags {
    /// An OpenAI-compatible API, such as http://127.0.0.1:8080/v1, which is sent what the app shows; its key is read from HAPSCOPE_API_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    endpoint: Option<String>,
    /// The model of every role that is not given another
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    model: Option<String>,
    /// The model that checks whether a task is done; it should take pictures
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    verifier_model: Option<String>,
    /// The model that turns a run into memory
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    reflector_model: Option<String>,
    /// Ask nothing more once this many tokens have been spent [default: 200000]
    #[arg(long, value_name = "N")]
    max_tokens: Option<u64>,
    /// How many characters of a screen go into a prompt; halved whenever the context overflows [default: 6000]
    #[arg(long, value_name = "N")]
    screen_chars: Option<usize>,
}

impl Flags for ModelFlags {
    fn apply(&self, config: &mut RunConfig) {
        let model = &mut config.model;
        set(&mut model.endpoint, &self.endpoint);
        set(&mut model.model, &self.model);
        set(&mut model.verifier_model, &self.verifier_model);
        set(&mut model.reflector_model, &self.reflector_model);
        set(&mut model.max_tokens, &self.max_tokens);
        set(&mut model.screen_chars, &self.screen_chars);
    }
}

/// The flags of every command that leaves a run folder.
#[derive(Clone, clap::Args)]
pub(super) struct RunFlags {
    /// On the virtual device, one seed gives one run [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When to take screenshots: new (each new state, fault, finding and step of a script), all or none [default: new]
    #[arg(long, value_name = "WHEN")]
    screenshots: Option<Screenshots>,
    /// Leave out these checks, or all
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    skip_checks: Vec<String>,
    /// Write no HTML report; `hapscope report` can do so later
    #[arg(long)]
    no_report: bool,
    /// Write the answers that the app was given to this HTTP Archive, without credentials
    #[arg(long, value_name = "FILE", help_heading = "Virtual device")]
    save_har: Option<PathBuf>,
    /// A script of assertions that every screen must pass; may be repeated
    #[arg(long, value_name = "SCRIPT", help_heading = "Scripts")]
    invariants: Vec<PathBuf>,
    /// The value of a script's variable, which wins over the script's own; may be repeated
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = "Scripts")]
    env: Vec<(String, String)>,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    pub criteria: CriteriaFlags,
}

impl Flags for RunFlags {
    fn apply(&self, config: &mut RunConfig) {
        set(&mut config.explore.seed, &self.seed);
        set(&mut config.explore.screenshots, &self.screenshots);
        set_all(&mut config.explore.skip_checks, &self.skip_checks);
        set_all(&mut config.scripts.invariants, &self.invariants);
        set(&mut config.results.save_har, &self.save_har);
        config.results.no_report |= self.no_report;
        config.env.extend(self.env.clone());
        self.target.apply(config);
        self.criteria.apply(config);
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Verdict")]
pub(super) struct CriteriaFlags {
    /// A file of known faults and findings, which then fail no run
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Fail if coverage is under this: 60 for lines, or such as branches=40,pages=100
    #[arg(long, value_name = "[MEASURE=]PERCENT", value_delimiter = ',')]
    pub fail_under: Vec<Floor>,
    /// Fail if one of these checks finds anything
    #[arg(long, value_name = "CHECK", value_delimiter = ',')]
    pub fail_on: Vec<String>,
}

impl Flags for CriteriaFlags {
    fn apply(&self, config: &mut RunConfig) {
        set(&mut config.results.baseline, &self.baseline);
        set_all(&mut config.results.fail_under, &self.fail_under);
        set_all(&mut config.results.fail_on, &self.fail_on);
    }
}
