//! Watching the app from inside the device, where the device offers that. A phone does not.

use hapscope_datahub::Survey;

use super::Session;
use crate::error::{Error, Result};

const TOOL: &str = "hapscope-watch";

impl Session {
    /// Asks the device to log [signs](hapscope_datahub::Sign) of the processes that it starts from now on. Says
    /// whether it does, and so whether it gives [surveys](Self::surveys).
    pub fn watch(&mut self) -> Result<bool> {
        let begin = format!("{TOOL} begin 2>/dev/null");
        let said = self.runtime.block_on(self.drive.persist(async |drive| drive.link.shell(&begin).await))?;
        self.drive.is_watched = said.trim() == "done";
        Ok(self.drive.is_watched)
    }

    /// How the screen is drawn and, `with_previews`, how it would be on changed devices. Empty unless it is watched.
    pub fn surveys(&mut self, with_previews: bool) -> Result<Vec<Survey>> {
        if !self.drive.is_watched {
            return Ok(Vec::new());
        }
        let command = format!("{TOOL} survey{}", if with_previews { " --previews" } else { "" });
        let json = self.runtime.block_on(self.drive.persist(async |drive| drive.link.shell(&command).await))?;
        serde_json::from_str(&json).map_err(|cause| Error::Refused { command, reason: cause.to_string() })
    }
}
