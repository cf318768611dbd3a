//! Several runs over several devices, with one table at the end.

mod merge;
mod plan;
mod work;

use std::path::{Path, PathBuf};

pub use hapscope_datahub::Shard;
use hapscope_datahub::{Campaign, CampaignEntry, RunFolder, Summary, Verdict};

pub use self::merge::{merge_campaigns, parts_in};
pub(crate) use self::plan::contents;
pub use self::plan::{Installed, Job, Selection};
pub use self::work::{Attempt, Attempted, Work};
use crate::{Error, Result};

/// What came of one app of a campaign.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct CampaignRow {
    /// The app's name, its run's folder, and the text of any error.
    #[serde(flatten)]
    pub entry: CampaignEntry,
    /// None if the run never began.
    pub summary: Option<Summary>,
    /// What kept the run from beginning, or cut it short.
    #[serde(skip)]
    pub failure: Option<Error>,
}

impl CampaignRow {
    /// The rows of the campaign in `dir`.
    pub fn all_in(dir: &Path) -> Result<Vec<Self>> {
        let row = |(mut entry, folder): (CampaignEntry, Option<PathBuf>)| {
            let run = folder.and_then(|folder| merge::or_note(RunFolder::open(folder), &mut entry));
            Self { entry, summary: run.map(|run| run.summary()), failure: None }
        };
        Ok(merge::entries(dir, Campaign::open(dir)?).map(row).collect())
    }

    /// Why it did not pass, each reason after the app's name.
    pub fn reasons(&self) -> impl Iterator<Item = String> {
        let own = self.summary.iter().flat_map(|summary| &summary.reasons);
        own.chain(&self.entry.error).map(|reason| format!("{}: {reason}", self.entry.app))
    }

    /// An app that could not be run is inconclusive.
    pub fn verdict(&self) -> Verdict {
        self.summary.as_ref().map_or(Verdict::Inconclusive, |summary| summary.verdict)
    }
}
