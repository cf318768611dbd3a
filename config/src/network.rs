//! Who answers the requests of an app on the virtual device.

use std::str::FromStr;

use hapscope_network::{Mode, Options};
use hapscope_runner::{Error, Result};
use serde::{Deserialize, Serialize};

use super::RunConfig;

/// Who answers what the user's own answers do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NetworkMode {
    /// A server that is invented from the app's code.
    #[default]
    Synthetic,
    /// Nobody.
    Offline,
    /// The real servers, of those hosts that are allowed.
    Live,
}

impl FromStr for NetworkMode {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(name.into()).map_err(|_| "write synthetic, offline or live")
    }
}

impl RunConfig {
    /// How this sets a virtual device's network up.
    pub(super) fn network(&self) -> Result<Options> {
        let hosts = self.device.allow_hosts.clone();
        let mode = match (self.device.network.unwrap_or_default(), hosts.is_empty()) {
            (NetworkMode::Live, true) => {
                return Err(Error::input("--network live needs an --allow-host for each host"));
            }
            (NetworkMode::Live, false) => Mode::Live(hosts),
            (_, false) => return Err(Error::input("--allow-host is for --network live")),
            (NetworkMode::Synthetic, _) => Mode::Synthetic,
            (NetworkMode::Offline, _) => Mode::Offline,
        };
        Ok(Options { mode, har: self.device.har.clone(), rules: self.request.clone() })
    }

    /// Whether the app's requests reach real servers.
    pub fn is_live(&self) -> bool {
        self.device.network == Some(NetworkMode::Live)
    }
}
