//! Sharing a campaign's runs out over its devices.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hapscope_datahub::{Campaign, CampaignEntry, RunFolder, Shard, Summary};

use super::{CampaignRow, Job};
use crate::{Error, ErrorKind, Result};

/// An app under which devices fail this often may be the cause, and is not tried again.
const LOSSES_PER_APP: usize = 3;

/// One try at a job.
pub struct Attempt<'a> {
    pub job: &'a Job,
    /// The key of the device to use; with none, whichever suits the app.
    pub device: Option<&'a String>,
    pub dir: PathBuf,
    /// A device was lost under it, so its folder holds a run to go on with.
    pub is_handed_on: bool,
}

/// The summary of an attempt's run, and what cut that short, if anything did.
pub type Attempted = Result<(Summary, Option<Error>)>;

/// A campaign that is to be run.
pub struct Work<'a> {
    pub dir: &'a Path,
    pub jobs: &'a [Job],
    /// Which part of a larger campaign these are.
    pub shard: Option<Shard>,
    /// Whether an unfinished campaign in the folder may be taken over, to go on with it or to replace it.
    pub may_take_over: bool,
    pub interrupt: &'a AtomicBool,
    /// Makes one run.
    pub run: &'a (dyn Fn(Attempt<'_>) -> Attempted + Sync),
    /// Whether the device with this key can no longer be reached.
    pub is_gone: &'a (dyn Fn(&str) -> bool + Sync),
    /// Is told of each attempt that has ended.
    pub tell: &'a (dyn Fn(&CampaignRow) + Sync),
}

struct Board {
    waiting: VecDeque<usize>,
    /// For each job, what has become of it and how often a device was lost under it.
    rows: Vec<(CampaignRow, usize)>,
    folders: Vec<String>,
    shard: Option<Shard>,
    saved: Result<()>,
}

impl Board {
    fn save(&mut self, dir: &Path) {
        let entries = self.rows.iter().map(|(row, _)| row.entry.clone()).collect();
        self.saved = Campaign { entries, shards: self.shard.into_iter().collect(), ..Campaign::default() }
            .save(dir)
            .map_err(Error::from);
    }
}

fn lock(board: &Mutex<Board>) -> MutexGuard<'_, Board> {
    board.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Work<'_> {
    /// Runs every job, with a worker for each device.
    pub fn share_out(&self, mut devices: Vec<Option<String>>) -> Result<Vec<CampaignRow>> {
        Campaign::create(self.dir, self.may_take_over)?;
        let pending = |job: &Job| {
            let entry =
                CampaignEntry { app: job.name.clone(), folder: None, error: Some(CampaignEntry::NOT_RUN.into()) };
            (CampaignRow { entry, summary: None, failure: None }, 0)
        };
        let (waiting, rows) = ((0..self.jobs.len()).collect(), self.jobs.iter().map(pending).collect());
        let board =
            Mutex::new(Board { waiting, rows, folders: folder_names(self.jobs), shard: self.shard, saved: Ok(()) });
        lock(&board).save(self.dir);
        // A lost device hands its app back, perhaps after the others have gone idle, so they are asked again.
        let mut before = usize::MAX;
        while devices.len() < before {
            before = devices.len();
            devices = std::thread::scope(|scope| {
                let start = |key: Option<String>| scope.spawn(|| self.serve(&board, key.as_ref()).then_some(key));
                let workers: Vec<_> = devices.into_iter().map(start).collect();
                workers.into_iter().filter_map(|worker| worker.join().ok().flatten()).collect()
            });
        }
        let Board { rows, saved, .. } = board.into_inner().unwrap_or_else(PoisonError::into_inner);
        saved.map(|()| rows.into_iter().map(|(row, _)| row).collect())
    }

    /// Runs jobs on one device until none is left for it. Returns whether the device is still there.
    fn serve(&self, board: &Mutex<Board>, device: Option<&String>) -> bool {
        while let Some((number, attempt)) = self.take(board, device) {
            let defect = |_| Err(Error::input("hapscope itself failed on this app; please report it"));
            let (summary, failure) = match catch_unwind(AssertUnwindSafe(|| (self.run)(attempt))).unwrap_or_else(defect)
            {
                Ok((summary, failure)) => (Some(summary), failure),
                Err(error) => (None, Some(error)),
            };
            if self.note(board, number, summary, failure) && device.is_some_and(|key| (self.is_gone)(key)) {
                return false;
            }
        }
        true
    }

    fn take<'a>(&'a self, board: &Mutex<Board>, device: Option<&'a String>) -> Option<(usize, Attempt<'a>)> {
        if self.interrupt.load(Ordering::Relaxed) {
            return None;
        }
        let mut board = lock(board);
        let fits = |job: &Job| job.only_on.is_empty() || device.is_some_and(|key| job.only_on.contains(key));
        let place = board.waiting.iter().position(|&number| fits(&self.jobs[number]))?;
        let number = board.waiting.remove(place)?;
        // Named before the run, so that the report of a killed campaign has the run that was under way.
        let folder = board.folders[number].clone();
        let (dir, (row, losses)) = (self.dir.join(&folder), &mut board.rows[number]);
        let is_handed_on = *losses > 0 && row.summary.is_some();
        (row.entry.folder, row.entry.error) = (Some(folder), None);
        board.save(self.dir);
        Some((number, Attempt { job: &self.jobs[number], device, dir, is_handed_on }))
    }

    /// Keeps what came of an attempt, and says whether its device was lost.
    fn note(&self, board: &Mutex<Board>, number: usize, summary: Option<Summary>, failure: Option<Error>) -> bool {
        let is_lost = failure.as_ref().is_some_and(|error| error.kind() == ErrorKind::Device);
        let mut board = lock(board);
        let (row, losses) = &mut board.rows[number];
        *losses += usize::from(is_lost);
        row.entry.error = failure.as_ref().map(ToString::to_string);
        (row.summary, row.failure) = (summary.or(row.summary.take()), failure);
        row.entry.folder.take_if(|folder| row.summary.is_none() || !RunFolder::is_run(&self.dir.join(folder)));
        (self.tell)(row);
        let is_handed_back = is_lost && *losses < LOSSES_PER_APP;
        board.waiting.extend(is_handed_back.then_some(number));
        board.save(self.dir);
        is_lost
    }
}

/// A folder for each job, named after its app, and distinct even where names ignore case.
fn folder_names(jobs: &[Job]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for job in jobs {
        let last = Path::new(&job.name).file_name().unwrap_or_default().to_string_lossy().replace(" #", "-");
        let plain = last.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "_");
        let base = Some(plain.trim_matches('.')).filter(|name| !name.is_empty()).unwrap_or("app");
        let is_taken = |name: &String| {
            ["report"].into_iter().chain(names.iter().map(String::as_str)).any(|it| it.eq_ignore_ascii_case(name))
        };
        let mut choices = std::iter::once(base.to_owned()).chain((2..).map(|number| format!("{base}-{number}")));
        names.extend(choices.find(|name| !is_taken(name)));
    }
    names
}
