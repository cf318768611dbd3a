//! The network's part in the scripts that are made of a run, and the run's HTTP Archive.

use std::path::Path;

use hapscope_datahub::{Event, NetworkState, Step};
use hapscope_scenarios::Command;
use serde_json::Value;

use crate::{Error, Recording, Result};

/// Some of a run's steps, by their indices, each after the command that gives it the network that it had.
///
/// The steps that set the network are left out, so it does not matter which of those are among the indices.
pub(crate) fn with_network(
    steps: &[Step],
    indices: impl IntoIterator<Item = usize>,
    mut state: NetworkState,
) -> impl Iterator<Item = (Option<Command>, usize)> {
    indices.into_iter().filter(|&index| !matches!(steps[index].event, Event::Network(_))).map(move |index| {
        let then = NetworkState::after(&steps[..index]);
        let change = (then != state).then(|| Command::set_network(&then));
        state = then;
        (change, index)
    })
}

/// An archive is there to be edited, so one that exists is replaced only by `force`.
pub fn check_har_file(path: &Path, force: bool) -> Result<()> {
    match path.is_dir() || (path.exists() && !force) {
        true => {
            Err(Error::Input(format!("{} exists; name another file for --save-har, or add --force", path.display())))
        }
        false => Ok(()),
    }
}

impl Recording {
    /// Writes the answers that the app was given as an HTTP Archive, without secrets or credentials.
    pub fn save_har(&mut self, path: &Path) -> Result<()> {
        let Some((json, is_whole)) = self.target.session.http_archive()? else {
            self.target.warn("no HTTP Archive was saved: only the virtual device tells of its requests");
            return Ok(());
        };
        let mut archive: Value = serde_json::from_slice(&json).map_err(Error::input)?;
        self.hub.secrets().hide_in(&mut archive);
        hapscope_files::replace(path, serde_json::to_string_pretty(&archive).map_err(Error::input)? + "\n")?;
        if !is_whole {
            self.target.warn(format!("{} lacks the later answers, since the device keeps only 64 MB", path.display()));
        }
        Ok(())
    }
}
