//! Watching the app from inside the device, where the device offers that. A phone does not.

use hapscope_datahub::Survey;

use super::Session;
use crate::error::{Error, Result};

const TOOL: &str = "hapscope-watch";

impl Session {
    /// Asks the device to log [signs](hapscope_datahub::Sign) of the processes that it starts from now on. Says
    /// whether it does, and so whether it gives [surveys](Self::surveys).
    pub fn watch(&mut self) -> Result<bool> {
        self.drive.is_watched = self.ask_watch("begin")?;
        Ok(self.drive.is_watched)
    }

    /// Asks the device to take a task for a freeze after an eighth of the usual work, in the processes that it starts
    /// from now on; or to stop that. Says whether it does.
    ///
    /// Only a built-in device is asked. Another would outlive a run that is killed, and show false freezes to the next.
    pub fn set_impatient(&mut self, is_impatient: bool) -> Result<bool> {
        Ok(self.drive.link.is_built_in && self.ask_watch(if is_impatient { "impatient" } else { "patient" })?)
    }

    fn ask_watch(&mut self, request: &str) -> Result<bool> {
        let command = format!("{TOOL} {request} 2>/dev/null");
        let said = self.runtime.block_on(self.drive.persist(async |drive| drive.link.shell(&command).await))?;
        Ok(said.trim() == "done")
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
