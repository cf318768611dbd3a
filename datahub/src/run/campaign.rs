//! A folder that holds the runs of several apps.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{REPORT, RUN_FORMAT, Result, RunError, check_replaceable, io_at, read_versioned, replace_with_json};

const INDEX: &str = "hapscope-campaign.json";

/// The index of a campaign's folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Campaign {
    pub format: u32,
    pub entries: Vec<CampaignEntry>,
    /// The parts of a larger campaign that this one holds; empty if that was not divided.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub shards: BTreeSet<Shard>,
    /// Whether it was made by merging, and so is meant to be whole.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub merged: bool,
}

/// One of so many parts of the work, written as `2/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    count: usize,
    index: usize,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    const MAX_COUNT: usize = 1_000_000;

    /// From 0 up to but not including [`Self::count`].
    pub fn index(self) -> usize {
        self.index
    }

    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let numbers: Option<(usize, usize)> =
            text.split_once('/').and_then(|(part, count)| Some((part.parse().ok()?, count.parse().ok()?)));
        match numbers {
            // Kubernetes counts from 0 and most CI systems from 1. With part N the same as part 0, both are whole.
            Some((part, count @ 1..=Self::MAX_COUNT)) if part <= count => Ok(Self { index: part % count, count }),
            _ => {
                Err("write it like 2/5, with the first number no larger than the second, which is a million at most"
                    .into())
            }
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        format!("{}/{}", shard.index, shard.count)
    }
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
        Self { format: RUN_FORMAT, entries: Vec::new(), shards: BTreeSet::new(), merged: false }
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

    /// The parts that a merged campaign lacks.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let counts = BTreeSet::from_iter(self.shards.iter().filter(|_| self.merged).map(|shard| shard.count));
        let all = counts.into_iter().flat_map(|count| (0..count).map(move |index| Shard { index, count }));
        all.filter(|shard| !self.shards.contains(shard)).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_whole_whether_counted_from_0_or_from_1() {
        let indices = |parts: [&str; 3]| parts.map(|part| part.parse::<Shard>().unwrap().index);
        assert_eq!(indices(["0/3", "1/3", "2/3"]), [0, 1, 2]);
        assert_eq!(indices(["1/3", "2/3", "3/3"]), [1, 2, 0]);
        assert!(["4/3", "0/0", "1", "-1/2", "a/b", "1/9999999"].iter().all(|text| text.parse::<Shard>().is_err()));
    }
}
