//! The run folder: everything that a run saw, readable after a kill at any moment.
//!
//! Large files only grow, by whole records, and a step's line is written after what it refers to. Small files are
//! replaced by renaming. `docs/run-folder.md` describes each file.

mod analysis;
mod campaign;
mod confirmations;
mod criteria;
mod doubts;
mod findings;
mod info;
mod merge;
mod pack;
mod privacy;
mod reader;
mod replacing;
mod requests;
mod scripts;
mod shared_faults;
mod summary;
mod uncovered;
mod verdict;
mod writer;

use std::path::{Path, PathBuf};
use std::{fs, io};

use hapscope_files::{FileError, decode, replace};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use analysis::{Analysis, Gain, SeenPage, SeenState, SeenTransition, Tally};
pub use campaign::{Campaign, CampaignEntry, Shard};
pub use confirmations::{Confirmation, ConfirmationStatus, Confirmations};
pub use criteria::{Criteria, Floor};
pub use findings::{CheckSummary, FindingSummary, Proof};
pub use info::{DeviceKind, DeviceRecord, Ending, MergedRun, Repro, RunInfo, RunSource};
pub use merge::{check_same_source, copy_run, merge_runs};
pub use privacy::{PrivacySummary, Usage};
pub use reader::RunFolder;
pub use replacing::{check_replaceable, clear_report, is_part_of_run};
pub use requests::{InventedLines, RequestSummary};
pub use scripts::{Divergence, Repair, ScriptResult};
pub use shared_faults::{LibraryPlace, SharedFault, SharedFaults};
pub use summary::{CoverageSummary, FaultSummary, GapSummary, GraphSummary, RejectionSummary, Share, Summary};
pub use uncovered::{Barrier, BarrierKind, Remedy, Uncovered, UncoveredSummary};
pub use verdict::{Objection, Obstacle, ObstacleKind, Symptom, Verdict};
pub use writer::RunWriter;

/// The version of the folder's layout and of `summary.json`.
pub const RUN_FORMAT: u32 = 1;

const INFO: &str = "hapscope-run.json";
const LOCK: &str = "hapscope-run.lock";
const STEPS: &str = "steps.jsonl";
const SCREENS: &str = "screens.pack";
const LOGS: &str = "logs.pack";
const SCREENSHOTS: &str = "screenshots";
const EXPECTED: &str = "expected";
const SOURCE: &str = "source.json.zst";
const MEASUREMENTS: &str = "measurements.json";
const FAULTS: &str = "faults";
const FINDINGS: &str = "findings";
const CONFIRMATIONS: &str = "confirmations.json";
const SUMMARY: &str = "summary.json";
const REPORT: &str = "report";
const COMPARISON: &str = "comparison";

/// Why a run folder cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} is not a run folder: it has no {INFO}", .0.display())]
    NotARun(PathBuf),
    #[error("{} already holds something else, and is left as it is; name a new or empty folder with -o", .0.display())]
    Occupied(PathBuf),
    #[error("{} holds work that is not finished; go on with --resume, replace it with --force, or name another folder with -o", .0.display())]
    Unfinished(PathBuf),
    #[error("{} holds a run of another app, {app}; replace it with --force, or name another folder with -o", dir.display())]
    OtherApp { dir: PathBuf, app: String },
    #[error("{} cannot be resumed, and is left as it is: {cause}", dir.display())]
    NotResumable { dir: PathBuf, cause: String },
    #[error("{} is being written by another hapscope", .0.display())]
    Busy(PathBuf),
    #[error("{} has format {found}, which needs a newer hapscope; this one reads format {RUN_FORMAT}", path.display())]
    Newer { path: PathBuf, found: u32 },
    #[error("{} is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} and {} cannot be joined: {difference}", first.display(), second.display())]
    Different { first: PathBuf, second: PathBuf, difference: String },
    #[error("{} is named twice; the runs to merge and the folder for the result must all differ", .0.display())]
    Repeated(PathBuf),
}

type Result<T> = std::result::Result<T, RunError>;

fn io_at(path: &Path) -> impl FnOnce(io::Error) -> RunError + '_ {
    move |source| FileError::at(path)(source).into()
}

fn damaged(path: &Path, cause: impl ToString) -> RunError {
    RunError::Damaged { path: path.to_owned(), cause: cause.to_string() }
}

/// Reads a JSON file that has a `format`, which is checked first since a newer file may have any shape.
fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        format: u32,
    }
    let bytes = fs::read(path).map_err(io_at(path))?;
    let text = decode(&bytes).map_err(|cause| damaged(path, cause))?;
    let Head { format } = serde_json::from_str(&text).map_err(|cause| damaged(path, cause))?;
    if format > RUN_FORMAT {
        return Err(RunError::Newer { path: path.to_owned(), found: format });
    }
    serde_json::from_str(&text).map_err(|cause| damaged(path, cause))
}

fn to_json(value: &impl Serialize, path: &Path) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(|cause| io_at(path)(cause.into()))
}

fn replace_with_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(|cause| io_at(path)(cause.into()))?;
    Ok(replace(path, json + "\n")?)
}

/// Whether a folder that we may write into is missing, empty, or holds only what `is_ours` accepts.
fn is_vacant(dir: &Path, is_ours: impl Fn(&Path) -> bool) -> bool {
    match fs::read_dir(dir) {
        Ok(entries) => entries.flatten().all(|entry| is_ours(Path::new(&entry.file_name()))),
        Err(_) => !dir.exists(),
    }
}

#[cfg(test)]
mod tests;
