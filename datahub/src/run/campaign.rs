//! A folder that holds the runs of several apps.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{REPORT, RUN_FORMAT, Result, RunError, check_replaceable, io_at, read_versioned, replace_with_json};

const INDEX: &str = "hapscope-campaign.json";

/// The index of a campaign's folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub format: u32,
    pub entries: Vec<CampaignEntry>,
}

/// What became of one app.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CampaignEntry {
    /// The app as it was named.
    pub app: String,
    /// The name of its run's folder, inside the campaign's; none if the run never began.
    pub folder: Option<String>,
    /// Why it could not be run to its end.
    pub error: Option<String>,
}

impl CampaignEntry {
    /// The error of an app whose turn has not come.
    pub const NOT_RUN: &str = "not run";
}

impl Default for Campaign {
    fn default() -> Self {
        Self { format: RUN_FORMAT, entries: Vec::new() }
    }
}

impl Campaign {
    pub fn is_campaign(dir: &Path) -> bool {
        dir.join(INDEX).is_file()
    }

    /// Where the table of the campaign in `dir` belongs.
    pub fn report_dir(dir: &Path) -> PathBuf {
        dir.join(REPORT)
    }

    /// Marks `dir` as an empty campaign. It must be new or empty, or hold a campaign: a finished one, unless `force`.
    pub fn create(dir: &Path, force: bool) -> Result<Self> {
        if !Self::is_campaign(dir) && hapscope_files::is_occupied(dir) {
            return Err(RunError::Occupied(dir.to_owned()));
        }
        if !force && Self::is_campaign(dir) && Self::open(dir)?.is_unfinished(dir) {
            return Err(RunError::Unfinished(dir.to_owned()));
        }
        fs::create_dir_all(dir).map_err(io_at(dir))?;
        let campaign = Self::default();
        campaign.save(dir).map(|()| campaign)
    }

    fn is_unfinished(&self, dir: &Path) -> bool {
        let is_cut =
            |folder: &String| matches!(check_replaceable(&dir.join(folder), None, false), Err(RunError::Unfinished(_)));
        let has_begun = self.entries.iter().any(|entry| entry.folder.is_some());
        let is_waiting = |entry: &CampaignEntry| has_begun && entry.error.as_deref() == Some(CampaignEntry::NOT_RUN);
        self.entries.iter().any(|entry| is_waiting(entry) || entry.folder.as_ref().is_some_and(is_cut))
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let mut campaign: Self = read_versioned(&dir.join(INDEX))?;
        // An index from elsewhere must not lead us to read, or write a report, outside its folder.
        for entry in &mut campaign.entries {
            entry.folder.take_if(|name| Path::new(name).file_name() != Some(name.as_ref()));
        }
        Ok(campaign)
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        replace_with_json(&dir.join(INDEX), self)
    }
}
