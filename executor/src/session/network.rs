//! The device's network, where the device lets it be set. A phone does not, and is then driven without.

use hapscope_datahub::{CarriedAnswer, NetworkStart, NetworkState};

use super::{Drive, Session};
use crate::error::{Error, Result};
use crate::shell::quote;

const TOOL: &str = "hapscope-network";
const FILE: &str = "/data/local/tmp/hapscope-network.json";

/// What a device offers for an app's requests.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Offer {
    #[default]
    Nothing,
    /// Its network can be set, and has only the user's own answers.
    Conditions,
    /// It also has a server, invented or real.
    Server,
}

impl Session {
    /// Whether the device's network can be set, and has a server for the app.
    #[must_use]
    pub fn has_server(&self) -> bool {
        self.drive.network == Offer::Server
    }

    /// Puts the network as it is to be when a policy begins.
    pub fn start_network(&mut self, start: NetworkStart<'_>) -> Result<()> {
        if self.drive.network == Offer::Nothing {
            return Ok(());
        }
        self.runtime.block_on(self.drive.persist(async |drive| drive.start_network(start).await))
    }

    /// What servers have answered since the network was last started, without credentials.
    pub fn recent_answers(&mut self) -> Result<Vec<CarriedAnswer>> {
        if self.drive.network == Offer::Nothing {
            return Ok(Vec::new());
        }
        let (json, _) = self.runtime.block_on(self.drive.fetch("answers"))?;
        serde_json::from_slice(&json).map_err(|cause| refused("answers", &cause.to_string()))
    }

    /// An HTTP Archive of the usual answers so far, without credentials, and whether it is whole. A phone has none.
    pub fn http_archive(&mut self) -> Result<Option<(Vec<u8>, bool)>> {
        let has_archive = self.drive.network != Offer::Nothing;
        has_archive.then(|| self.runtime.block_on(self.drive.fetch("har"))).transpose()
    }
}

fn refused(command: &str, reason: &str) -> Error {
    Error::Refused { command: format!("{TOOL} {command}"), reason: reason.trim().to_owned() }
}

impl Drive {
    pub(super) async fn ask_for_network(&mut self) -> Result<()> {
        self.network = match self.link.shell(&format!("{TOOL} offer {} 2>/dev/null", self.app.bundle)).await?.trim() {
            "server" => Offer::Server,
            "conditions" => Offer::Conditions,
            _ => Offer::Nothing,
        };
        Ok(())
    }

    pub(super) async fn set_network(&mut self, state: &NetworkState) -> Result<()> {
        if self.network == Offer::Nothing {
            self.trouble("only the virtual device's network can be set");
            return Ok(());
        }
        self.tell("set", &quote(&serde_json::to_string(state).unwrap_or_default())).await.map(drop)
    }

    async fn start_network(&mut self, NetworkStart { condition, answers }: NetworkStart<'_>) -> Result<()> {
        if !answers.is_empty() {
            let file = tempfile::NamedTempFile::new()?;
            std::fs::write(&file, serde_json::to_vec(answers).unwrap_or_default())?;
            self.link.send_file(file.path(), FILE).await?;
        }
        self.tell("begin", if answers.is_empty() { "" } else { FILE }).await?;
        if condition != NetworkState::default().condition {
            self.set_network(&condition.into()).await?;
        }
        Ok(())
    }

    /// Gives what the tool says after `done`.
    async fn tell(&self, command: &str, argument: &str) -> Result<String> {
        let said = self.link.shell(&format!("{TOOL} {command} {argument}")).await?;
        said.trim().strip_prefix("done").map(str::to_owned).ok_or_else(|| refused(command, &said))
    }

    async fn fetch(&self, command: &str) -> Result<(Vec<u8>, bool)> {
        let is_whole = self.tell(command, FILE).await?.is_empty();
        let content = self.link.receive_file(FILE).await?;
        self.link.shell(&format!("rm {FILE}")).await.map(|_| (content, is_whole))
    }
}
