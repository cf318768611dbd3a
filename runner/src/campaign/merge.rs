//! The shards of a campaign as one campaign. One run is in memory at a time, however many there are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use hapscope_datahub::{Campaign, CampaignEntry, RunError, RunFolder, copy_run, merge_runs};
use hapscope_files::is_occupied;

use super::CampaignRow;
use crate::{Error, Result};

/// The runs of one app and source.
struct Group {
    entry: CampaignEntry,
    runs: Vec<PathBuf>,
}

/// The runs and campaigns in a folder that is neither, in the order of their numbers; otherwise the folder itself.
pub fn parts_in(dir: &Path) -> Vec<PathBuf> {
    let is_part = |dir: &Path| RunFolder::is_run(dir) || Campaign::is_campaign(dir);
    let inner = dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut parts = Vec::from_iter(inner.filter(|part| !is_part(dir) && is_part(part)));
    parts.sort_by(|a, b| (a.as_os_str().len(), a).cmp(&(b.as_os_str().len(), b)));
    if parts.is_empty() { vec![dir.to_owned()] } else { parts }
}

/// Makes one campaign in `output`, with an entry for each app. Runs of the same app and source become one run.
///
/// A run that cannot be read has the reason in its entry, and costs no other.
pub fn merge_campaigns(dirs: &[PathBuf], output: &Path, force: bool) -> Result<Vec<CampaignRow>> {
    let (real_output, mut named) = (output.canonicalize().ok(), HashSet::new());
    for (dir, real) in dirs.iter().filter_map(|dir| Some((dir, dir.canonicalize().ok()?))) {
        if real_output.as_ref().is_some_and(|output| real.starts_with(output)) {
            return Err(Error::Input(format!("{} is being merged, so name another folder with -o", dir.display())));
        }
        if !named.insert(real) {
            return Err(RunError::Repeated(dir.clone()).into());
        }
    }
    let mut campaign = Campaign { merged: true, ..Campaign::default() };
    let groups = group(dirs, &mut campaign)?;

    Campaign::create(output, force)?;
    let mut rows = Vec::new();
    for (number, Group { mut entry, runs }) in (1..).zip(groups) {
        let mut summary = None;
        entry.folder = None;
        if let Some((first, rest)) = runs.split_first() {
            let first = RunFolder::open(first)?;
            let name = first.info().app.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "_");
            let folder = output.join(entry.folder.insert(format!("{number}-{name}")));
            let run = match rest {
                [] => copy_run(&first, &folder, force).map(|()| first)?,
                _ => merge_runs(&first, rest, &folder, force)?,
            };
            summary = Some(run.summary());
        }
        campaign.entries.push(entry.clone());
        rows.push(CampaignRow { entry, summary, failure: None });
    }
    campaign.save(output)?;
    Ok(rows)
}

/// Sorts the runs by app and source, and notes in `merged` which shards there were.
fn group(dirs: &[PathBuf], merged: &mut Campaign) -> Result<Vec<Group>> {
    let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
    // A job may have been killed before it had written anything.
    for dir in dirs.iter().filter(|dir| !dir.is_dir() || is_occupied(dir)) {
        let members = if Campaign::is_campaign(dir) {
            let campaign = Campaign::open(dir)?;
            merged.shards.extend(&campaign.shards);
            entries(dir, campaign).collect()
        } else {
            let app = RunFolder::open(dir)?.info().app.clone();
            vec![(CampaignEntry { app, ..CampaignEntry::default() }, Some(dir.clone()))]
        };
        for (mut entry, folder) in members {
            let key_of =
                |folder: &PathBuf| RunFolder::open(folder).and_then(|it| it.check_screens().map(|()| it.source_key()));
            let Some(key) = folder.as_ref().and_then(|folder| or_note(key_of(folder), &mut entry)) else {
                groups.push(Group { entry, runs: Vec::new() });
                continue;
            };
            let place = *places.entry(key).or_insert(groups.len());
            match groups.get_mut(place) {
                Some(group) => group.entry.error = group.entry.error.take().or(entry.error),
                None => groups.push(Group { entry, runs: Vec::new() }),
            }
            groups[place].runs.extend(folder);
        }
    }
    Ok(groups)
}

/// A campaign's entries, with the folders of their runs.
pub(super) fn entries(dir: &Path, campaign: Campaign) -> impl Iterator<Item = (CampaignEntry, Option<PathBuf>)> {
    campaign.entries.into_iter().map(move |mut entry| {
        let folder = entry.folder.as_ref().map(|name| dir.join(name)).filter(|folder| RunFolder::is_run(folder));
        if folder.is_none() {
            entry.error.get_or_insert_with(|| "it was killed before its first step".to_owned());
        }
        (entry, folder)
    })
}

/// Keeps a failure to read a run in its entry.
pub(super) fn or_note<T>(read: Result<T, RunError>, entry: &mut CampaignEntry) -> Option<T> {
    read.map_err(|cause| entry.error = Some(cause.to_string())).ok()
}
