//! The shards of a campaign as one campaign.

use std::path::{Path, PathBuf};

use hapscope_datahub::{Campaign, CampaignEntry, RunFolder, check_same_source, merge_runs};

use super::CampaignRow;
use crate::{Error, Result};

/// Makes one campaign in `output`, with an entry for each app. Runs of the same app and source become one run.
pub fn merge_campaigns(dirs: &[PathBuf], output: &Path, force: bool) -> Result<Vec<CampaignRow>> {
    let real_output = output.canonicalize().ok();
    let is_output =
        |dir: &&PathBuf| dir.canonicalize().ok().zip(real_output.as_ref()).is_some_and(|(a, b)| a.starts_with(b));
    if let Some(dir) = dirs.iter().find(is_output) {
        return Err(Error::Input(format!("{} is being merged, so name another folder with -o", dir.display())));
    }
    let mut groups: Vec<(CampaignEntry, Vec<RunFolder>)> = Vec::new();
    for (entry, run) in dirs.iter().map(|dir| entries(dir)).collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        let is_same = |first: &RunFolder| run.as_ref().is_some_and(|run| check_same_source(first, run).is_ok());
        match groups.iter_mut().find(|(_, runs)| runs.first().is_some_and(is_same)) {
            Some((joined, runs)) => {
                joined.error = joined.error.take().or(entry.error);
                runs.extend(run);
            }
            None => groups.push((entry, Vec::from_iter(run))),
        }
    }

    let mut campaign = Campaign::create(output, force)?;
    let mut rows = Vec::new();
    for (number, (mut entry, runs)) in (1..).zip(groups) {
        let mut summary = None;
        entry.folder = None;
        if let Some((first, rest)) = runs.split_first() {
            let name = first.info().app.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
            let folder = entry.folder.insert(format!("{number}-{name}"));
            summary = Some(merge_runs(first, rest, &output.join(folder), force)?.summary());
        }
        campaign.entries.push(entry.clone());
        rows.push(CampaignRow { entry, summary, failure: None });
    }
    campaign.save(output)?;
    Ok(rows)
}

/// A campaign's entries with their runs. A plain run is a campaign of one.
pub(super) fn entries(dir: &Path) -> Result<Vec<(CampaignEntry, Option<RunFolder>)>> {
    if !Campaign::is_campaign(dir) {
        let run = RunFolder::open(dir)?;
        return Ok(vec![(CampaignEntry { app: run.info().app.clone(), ..CampaignEntry::default() }, Some(run))]);
    }
    let open = |entry: CampaignEntry| {
        // A shard may have been killed before the run that it names had begun.
        let folder = entry.folder.as_ref().map(|name| dir.join(name)).filter(|folder| RunFolder::is_run(folder));
        Ok((entry, folder.map(RunFolder::open).transpose()?))
    };
    Campaign::open(dir)?.entries.into_iter().map(open).collect()
}
