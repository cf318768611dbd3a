//! Which probe stands for which piece of source.
//!
//! A probe is a counter, numbered from 0 across the whole app. Things that always run together, such as a function and
//! its first statement, share one.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{SourcePosition, is_default};

/// A stretch of a file. Lines and columns count from 1; the end column is that after the last character.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub struct Extent {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Extent {
    pub fn start(self) -> (u32, u32) {
        (self.line, self.column)
    }

    pub fn end(self) -> (u32, u32) {
        (self.end_line, self.end_column)
    }

    pub fn contains(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }
}

impl From<[u32; 4]> for Extent {
    fn from([line, column, end_line, end_column]: [u32; 4]) -> Self {
        Self { line, column, end_line, end_column }
    }
}

impl From<Extent> for [u32; 4] {
    fn from(extent: Extent) -> Self {
        [extent.line, extent.column, extent.end_line, extent.end_column]
    }
}

/// A statement, a UI element or a field's initialiser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatementProbe {
    pub at: Extent,
    pub probe: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionProbe {
    /// Such as `Cart.total` or `Cart.build.onClick`; not unique.
    pub name: String,
    pub at: Extent,
    pub probe: u32,
}

/// The construct that chooses between a branch's arms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BranchKind {
    /// Then, else.
    If,
    /// Each case in order, then "no case matched" if there is no `default`.
    Switch,
    /// Entered, skipped.
    Loop,
    /// Finished without an exception, caught one.
    Try,
    /// `?:`: true, false.
    Conditional,
    /// One `&&`, `||` or `??`: went on to the right side, stopped at the left.
    Logical,
    /// The default was used; and, for a plain parameter, a value was given.
    Default,
    /// `ForEach` or `Repeat`: had items, had none.
    Items,
}

/// One way through a branch. An arm with no code of its own has the extent of the whole branch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    pub at: Extent,
    pub probe: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BranchProbe {
    pub kind: BranchKind,
    pub at: Extent,
    pub arms: Vec<Arm>,
}

impl BranchProbe {
    /// What an arm means, in a word such as `true`, `case` or `caught`.
    pub fn arm_name(&self, index: usize) -> &'static str {
        let [first, other] = match self.kind {
            BranchKind::If | BranchKind::Conditional => ["true", "false"],
            BranchKind::Switch if self.arms[index].at == self.at => ["no_case"; 2],
            BranchKind::Switch => ["case"; 2],
            BranchKind::Loop => ["entered", "skipped"],
            BranchKind::Try => ["no_exception", "caught"],
            BranchKind::Logical => ["right_side", "left_side"],
            BranchKind::Default => ["default", "given"],
            BranchKind::Items => ["items", "no_items"],
        };
        if index == 0 { first } else { other }
    }
}

/// A place that cannot carry a probe, and so is in no total.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unmeasured {
    pub at: Extent,
    /// `function`, `statement`, `branch`, `timing` or `call`.
    pub what: String,
    pub reason: String,
}

/// The probes of one file. Each list is in source order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileProbes {
    /// From the project's root, with `/`.
    pub path: String,
    pub module: String,
    /// SHA-256 of the original text, in hexadecimal.
    pub hash: String,
    /// Counting the one after a final line break.
    pub line_count: u32,
    /// The probes that belong to this file.
    pub probes: Range<u32>,
    pub statements: Vec<StatementProbe>,
    pub functions: Vec<FunctionProbe>,
    pub branches: Vec<BranchProbe>,
    #[serde(skip_serializing_if = "is_default")]
    pub unmeasured: Vec<Unmeasured>,
    /// In a compiled package each probe is a block of bytecode. These are the ones that count.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks: Vec<Range<u32>>,
    /// It is of an installed package that was compiled into the app, and is in no total but that of libraries. Its
    /// `module` is that package.
    #[serde(skip_serializing_if = "is_default")]
    pub is_library: bool,
}

/// A file of app code that has no probes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkippedFile {
    pub path: String,
    /// For a file that does not parse, this starts with the line and column.
    pub reason: String,
    /// Something is wrong with the file, as opposed to its being left out on purpose. Its lines then stay in the total,
    /// uncovered, so it is in [`ProbeMap::files`] too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
}

/// A file that the build compiles, and would refuse for its syntax.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnparsedFile {
    /// From the project's root, with `/`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub message: String,
}

impl fmt::Display for UnparsedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

/// A place that is timed; see [`Measurements::timings`](crate::Measurements::timings).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub name: String,
    pub position: SourcePosition,
}

/// All the probes of an app.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProbeMap {
    /// Identifies this very instrumentation. The app reports it too, so that a stale build is noticed.
    pub fingerprint: String,
    /// Where the app writes its journal. Release 0.1.0 did not say, and had it written in the cache folder.
    #[serde(skip_serializing_if = "is_default")]
    pub journal: Option<String>,
    pub probe_count: u32,
    /// In the order of their probes.
    pub files: Vec<FileProbes>,
    pub skipped: Vec<SkippedFile>,
    /// The syntax errors that keep the app from being built, whether or not their files were to get probes.
    #[serde(skip_serializing_if = "is_default")]
    pub unparsed: Vec<UnparsedFile>,
    /// Timed places, by number.
    #[serde(skip_serializing_if = "is_default")]
    pub sites: Vec<Site>,
}

impl ProbeMap {
    pub fn file(&self, path: &str) -> Option<&FileProbes> {
        self.files.iter().find(|file| file.path == path)
    }

    /// Whether a file's lines were estimated, because it could not be given probes.
    pub(crate) fn is_broken(&self, path: &str) -> bool {
        self.skipped.iter().any(|file| file.broken && file.path == path)
    }

    /// The file that holds a probe.
    pub fn file_of(&self, probe: u32) -> Option<&FileProbes> {
        let file = self.files.get(self.files.partition_point(|file| file.probes.end <= probe))?;
        file.probes.contains(&probe).then_some(file)
    }
}
