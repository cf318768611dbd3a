//! How a run is set up: the defaults, under `hapscope.toml`, under what a program or the command line says.

mod network;
mod profile;
mod settings;
mod stored;

use std::collections::BTreeMap;
use std::num::{NonZeroU8, NonZeroU32};
use std::path::PathBuf;
use std::time::Duration;

use hapscope_datahub::Floor;
use hapscope_executor::Route;
use hapscope_instrument::Settings as InstrumentConfig;
pub use hapscope_network::{AllowedHost, Rule as RequestRule};
use hapscope_policies::{AvoidRule, GuidedParams, InputRule};
use hapscope_runner::Screenshots;
use serde::{Deserialize, Serialize};

pub use self::network::NetworkMode;
pub use self::profile::{DeviceConfig, Locale, ScreenSize};
pub use self::settings::Settings;
use self::settings::time;
pub use self::stored::Inputs;
use hapscope_runner::{Error, Result};

/// The key that stands for the built-in device.
pub const VIRTUAL: &str = "virtual";

/// Everything that sets a run up. The run folder keeps it, without the values of secrets.
///
/// The fields from `explore` to `request` are the sections of `hapscope.toml`, which `docs/settings.md` describes. The
/// others are the flags of the same names, which `docs/commands.md` describes. What is `None` has its default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunConfig {
    /// A project's folder, the packages of one app, or an installed bundle's name.
    pub app: Vec<PathBuf>,
    /// The settings file that was read.
    pub settings: Option<PathBuf>,
    pub explore: ExploreConfig,
    pub guided: GuidedParams,
    pub device: DeviceConfig,
    pub instrument: InstrumentConfig,
    pub waits: Waits,
    pub scripts: ScriptsConfig,
    pub input: Vec<InputRule>,
    pub avoid: Vec<AvoidRule>,
    pub request: Vec<RequestRule>,
    pub target: TargetConfig,
    pub connection: ConnectionConfig,
    pub policy: PolicyConfig,
    pub model: ModelConfig,
    pub results: ResultsConfig,
    /// The values of scripts' variables.
    pub env: BTreeMap<String, String>,
    /// Added to the seed, so that the runs of one app in a campaign differ.
    pub seed_offset: u64,
}

/// `[explore]`: how long a run goes on, and what it may do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ExploreConfig {
    pub steps: Option<NonZeroU32>,
    #[serde(with = "time")]
    pub time: Option<Duration>,
    pub seed: Option<u64>,
    /// How many virtual devices share the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jobs: Option<NonZeroU8>,
    pub screenshots: Option<Screenshots>,
    /// The names of the checks to leave out, or `all`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skip_checks: Vec<String>,
    pub avoid_risky: Option<bool>,
    pub grant_permissions: Option<bool>,
}

/// `[waits]`: how long a device is waited for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Waits {
    #[serde(with = "time")]
    pub quiet: Option<Duration>,
    #[serde(with = "time")]
    pub settle: Option<Duration>,
    #[serde(with = "time")]
    pub reply: Option<Duration>,
    #[serde(with = "time")]
    pub recovery: Option<Duration>,
}

/// `[scripts]`: the scripts that take part in a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScriptsConfig {
    pub setup: Option<PathBuf>,
    pub triggers: Vec<PathBuf>,
    pub invariants: Vec<PathBuf>,
}

/// How the app is built, installed and started.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TargetConfig {
    pub source: Option<PathBuf>,
    pub no_probes: bool,
    pub changed_since: Option<String>,
    pub product: Option<String>,
    pub build_dir: Option<PathBuf>,
    pub module: Option<String>,
    pub ability: Option<String>,
    pub uri: Option<String>,
    pub page: Option<String>,
    pub allow_clear: bool,
    pub route: Option<Route>,
}

/// Which device is used, and how it is reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ConnectionConfig {
    /// A key from `hdc list targets`, or [`VIRTUAL`].
    pub target: Option<String>,
    pub server: Option<String>,
    pub agent: Option<PathBuf>,
    pub no_agent: bool,
    pub as_phone: bool,
}

impl ConnectionConfig {
    /// Whether the choice of device is left to the kind of app.
    pub fn is_unspecified(&self) -> bool {
        self.target.is_none() && self.server.is_none()
    }
}

/// What decides.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PolicyConfig {
    pub name: Option<String>,
    /// The command of each stage that runs as another program.
    pub stages: Vec<String>,
    #[serde(with = "time")]
    pub stage_timeout: Option<Duration>,
    pub from: Option<PathBuf>,
}

/// A language model. Nothing is sent anywhere unless there is an endpoint.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ModelConfig {
    pub endpoint: Option<String>,
    pub model: Option<String>,
    pub verifier_model: Option<String>,
    pub reflector_model: Option<String>,
    pub max_tokens: Option<u64>,
    pub screen_chars: Option<usize>,
}

/// What is made of a run once it has ended, and what it is judged by.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ResultsConfig {
    pub shrink_time: Option<Duration>,
    pub export_suite: Option<PathBuf>,
    pub save_har: Option<PathBuf>,
    pub baseline: Option<PathBuf>,
    pub update_baseline: bool,
    pub fail_under: Vec<Floor>,
    pub fail_on: Vec<String>,
    pub no_report: bool,
}

impl RunConfig {
    /// The seed of the policy, and of the virtual device's random numbers.
    pub fn seed(&self) -> u64 {
        self.explore.seed.unwrap_or(1).wrapping_add(self.seed_offset)
    }

    /// The name of the policy.
    pub fn policy_name(&self) -> &str {
        self.policy.name.as_deref().unwrap_or(hapscope_policies::NAMES[0])
    }

    /// Sets one of `guided`'s parameters by its name in `[guided]`, to a value as that section would write it.
    pub fn set_parameter(&mut self, name: &str, value: &str) -> Result<()> {
        let mut all = serde_json::to_value(&self.guided).map_err(Error::input)?;
        let unknown = || Error::Input(format!("`guided` has no parameter `{name}`; docs/exploring.md lists them"));
        let place = all.pointer_mut(&format!("/{}", name.replace('.', "/"))).ok_or_else(unknown)?;
        *place = serde_json::from_str(value).unwrap_or_else(|_| value.into());
        self.guided = serde_json::from_value(all).map_err(|cause| Error::Input(format!("{name}: {cause}")))?;
        Ok(())
    }

    /// What policies are to type and to avoid.
    pub fn rules(&self) -> hapscope_policies::Rules {
        let ExploreConfig { avoid_risky, grant_permissions, .. } = self.explore;
        hapscope_policies::Rules {
            inputs: self.input.clone(),
            avoid: self.avoid.clone(),
            // What is deleted or paid for on a real server is as real as on a phone.
            avoid_risky: avoid_risky.or(self.is_live().then_some(true)),
            grant_permissions,
        }
    }
}

/// A command's words, as this system's shell would split them; none if a quote is not closed.
pub fn split_command(line: &str) -> Option<Vec<String>> {
    #[cfg(windows)]
    return Some(winsplit::split(line));
    #[cfg(not(windows))]
    shlex::split(line)
}
