//! What is known of an app from its source, and what its probes report.

mod bjc;
mod changes;
mod code_map;
mod comparison;
mod coverage;
mod journal;
mod probe_map;
mod reach;
mod regions;
mod static_graph;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use bjc::{BJC_FILE_PREFIX, BjcCounts};
pub use changes::{Changes, moved_lines};
pub use code_map::{CodeMap, FileConstants, Handler, UiElement};
pub use comparison::{GraphComparison, PageEdge};
pub use coverage::{Coverage, CoverageTotals, FileCoverage, LineCoverage, Ratio};
pub use journal::{JOURNAL_PATH, Journal, JournalError, Measurements, Timing};
pub use probe_map::{
    Arm, BranchKind, BranchProbe, Extent, FileProbes, FunctionProbe, ProbeMap, Site, SkippedFile, StatementProbe,
    Unmeasured, UnparsedFile,
};
pub use reach::{Declaration, Reach};
pub use regions::{Region, RegionKind, Regions};
pub use static_graph::{NodeKind, StaticEdge, StaticGraph, StaticNode};

/// Everything that instrumenting learns, stored as one file beside the instrumented copy and in a run folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceMaps {
    pub bundle: String,
    pub probes: ProbeMap,
    pub code: CodeMap,
    pub graph: StaticGraph,
    /// Release 0.1.0 did not work this out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
    /// Only in a run that was asked about them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
}

/// Why a stored map could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    #[error("it has format {found}, which needs a newer hapscope; this one reads format {}", SourceMaps::FORMAT)]
    Newer { found: u32 },
    #[error("it is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

impl SourceMaps {
    pub const FORMAT: u32 = 1;
    /// The file's name in an instrumented copy.
    pub const FILE_NAME: &str = "hapscope-probes.json";
    /// The folder of an instrumented copy that stands for `..`.
    const ABOVE: &str = "hapscope-above/";

    /// Where a copy holds a file or folder of the project, which may lie outside the project's own folder.
    pub fn path_in_copy(path: &str) -> String {
        path.strip_prefix("../")
            .map_or_else(|| path.to_owned(), |rest| [Self::ABOVE, &Self::path_in_copy(rest)].concat())
    }

    /// The reverse of [`Self::path_in_copy`].
    pub fn path_in_project(path: &str) -> String {
        path.replace(Self::ABOVE, "../")
    }

    /// Writes the maps as JSON, with their format number.
    pub fn write(&self, out: impl std::io::Write) -> std::io::Result<()> {
        #[derive(Serialize)]
        struct Stored<'a> {
            format: u32,
            #[serde(flatten)]
            maps: &'a SourceMaps,
        }
        Ok(serde_json::to_writer(out, &Stored { format: Self::FORMAT, maps: self })?)
    }

    pub fn from_json(json: &[u8]) -> Result<Self, MapError> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
        }
        match read_json::<Head>(json)?.format {
            found if found > Self::FORMAT => Err(MapError::Newer { found }),
            _ => Ok(read_json(json)?),
        }
    }
}

fn read_json<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_str(&hapscope_files::decode(json).map_err(serde::de::Error::custom)?)
}
