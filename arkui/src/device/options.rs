//! How a device is set up, and what can go wrong with it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapscope_files::{FileError, read_text};

use crate::Profile;

const STAND_IN_MEGABYTES: u64 = 16;
const MAX_STAND_IN_DEPTH: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct DeviceOptions {
    pub profile: Profile,
    /// The folder for the apps' sandboxes. The caller makes and removes it.
    pub data_dir: PathBuf,
    /// Seeds `Math.random`, ids and keys.
    pub seed: u64,
    /// A folder of the user's own modules, each named after what it replaces: `@ohos.sensor.ts`, `@ohos/axios.ets`.
    pub stand_ins: Option<PathBuf>,
    /// Who answers the apps' requests. By default nobody does.
    pub network: hapscope_network::Options,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    #[error("no app named {0} is installed")]
    NoSuchBundle(String),
    #[error("{bundle} has no ability named {ability}")]
    NoSuchAbility { bundle: String, ability: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Unreadable(#[from] FileError),
    #[error(transparent)]
    Network(#[from] hapscope_network::Error),
    #[error("the virtual device's runtime does not start, which is a defect of hapscope: {0}")]
    Runtime(String),
}

impl DeviceError {
    pub(super) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

pub(super) type StandIns = Vec<(String, Arc<[u8]>)>;

impl DeviceOptions {
    pub(super) fn read_stand_ins(&self) -> Result<StandIns, DeviceError> {
        let Some(folder) = &self.stand_ins else { return Ok(Vec::new()) };
        fs::read_dir(folder).map_err(|error| DeviceError::file(folder, error))?;
        let mut found = Vec::new();
        for entry in walkdir::WalkDir::new(folder).follow_links(true).max_depth(MAX_STAND_IN_DEPTH) {
            let path = entry.map_err(|error| DeviceError::file(folder, error))?.into_path();
            let is_code = !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
                && path.extension().is_some_and(|ending| ["ets", "ts", "js", "json"].iter().any(|e| ending == *e));
            if let (true, Ok(inner)) = (is_code && path.is_file(), path.strip_prefix(folder)) {
                let name = inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                found.push((name, read_text(&path, STAND_IN_MEGABYTES)?.into_bytes().into()));
            }
        }
        Ok(found)
    }
}
