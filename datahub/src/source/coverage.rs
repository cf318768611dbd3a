//! From probe counts to covered lines, branches and functions.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{FileProbes, Measurements, ProbeMap};
use crate::is_default;

/// So many of so many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ratio {
    pub covered: u32,
    pub total: u32,
}

impl Ratio {
    /// None if there is nothing to cover.
    pub fn percent(self) -> Option<f64> {
        (self.total > 0).then(|| f64::from(self.covered) * 100.0 / f64::from(self.total))
    }
}

impl AddAssign for Ratio {
    fn add_assign(&mut self, other: Self) {
        self.covered += other.covered;
        self.total += other.total;
    }
}

/// Counts the items that are true.
impl FromIterator<bool> for Ratio {
    fn from_iter<I: IntoIterator<Item = bool>>(items: I) -> Self {
        items
            .into_iter()
            .fold(Self::default(), |sum, hit| Self { covered: sum.covered + u32::from(hit), total: sum.total + 1 })
    }
}

/// The figures of a file or of the whole app. Branches are counted by arm.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoverageTotals {
    pub lines: Ratio,
    pub statements: Ratio,
    pub branches: Ratio,
    pub functions: Ratio,
    /// Of a compiled package: the blocks of its own bytecode, and of its libraries'.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks: Ratio,
    #[serde(default, skip_serializing_if = "is_default")]
    pub library_blocks: Ratio,
}

impl CoverageTotals {
    /// Whether these are of a compiled package that has no lines.
    pub fn has_only_blocks(&self) -> bool {
        self.lines.total == 0 && self.blocks.total > 0
    }

    /// How much of the code ran, with the name of what is counted: `lines`, or else `blocks`.
    pub fn of_code(&self) -> (&'static str, Ratio) {
        if self.has_only_blocks() { ("blocks", self.blocks) } else { ("lines", self.lines) }
    }

    fn blocks_of(&mut self, is_library: bool) -> &mut Ratio {
        if is_library { &mut self.library_blocks } else { &mut self.blocks }
    }
}

impl AddAssign for CoverageTotals {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.statements += other.statements;
        self.branches += other.branches;
        self.functions += other.functions;
        self.blocks += other.blocks;
        self.library_blocks += other.library_blocks;
    }
}

/// A line on which a statement or UI element starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineCoverage {
    pub line: u32,
    /// How often the busiest of them ran.
    pub count: u64,
    pub statements: Ratio,
    /// The arms of the branches that start on this line.
    pub branches: Ratio,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileCoverage {
    pub totals: CoverageTotals,
    /// In order.
    pub lines: Vec<LineCoverage>,
}

/// What a probe adds to the totals when it is first hit.
#[derive(Debug, Clone, Default)]
struct Worth {
    /// Indexes into [`Coverage::covered_lines`].
    lines: Vec<u32>,
    branches: u32,
    functions: u32,
    /// If it is a block: whether that is a library's.
    block: Option<bool>,
}

/// The counts of an app's probes, with totals that are kept current as hits come in.
#[derive(Debug, Clone, Default)]
pub struct Coverage {
    counts: Vec<u64>,
    worth: Vec<Worth>,
    covered_lines: Vec<bool>,
    totals: CoverageTotals,
}

impl Coverage {
    /// Nothing covered yet.
    pub fn new(map: &ProbeMap) -> Self {
        let mut worth: Vec<Worth> = Vec::new();
        let mut totals = CoverageTotals::default();
        let used = |file: &FileProbes| {
            file.statements.len()
                + file.functions.len()
                + if file.blocks.is_empty() { 0 } else { file.probes.len() }
                + file.branches.iter().map(|branch| branch.arms.len()).sum::<usize>()
        };
        // A damaged count must not decide how much memory is taken; no map has more probes than uses of them.
        let plausible = map.files.iter().map(used).sum::<usize>().clamp(1 << 20, 1 << 24);
        worth.resize((map.probe_count as usize).min(plausible), Worth::default());
        let mut credit = |probe: u32, add: &dyn Fn(&mut Worth)| worth.get_mut(probe as usize).map(add);
        for file in &map.files {
            for line in file.statements.chunk_by(|a, b| a.at.line == b.at.line) {
                for statement in line {
                    credit(statement.probe, &|worth| worth.lines.push(totals.lines.total));
                }
                totals.lines.total += 1;
                totals.statements.total += line.len() as u32;
            }
            for arm in file.branches.iter().flat_map(|branch| &branch.arms) {
                credit(arm.probe, &|worth| worth.branches += 1);
                totals.branches.total += 1;
            }
            for function in &file.functions {
                credit(function.probe, &|worth| worth.functions += 1);
                totals.functions.total += 1;
            }
            for blocks in &file.blocks {
                let known = blocks.clone().map_while(|probe| credit(probe, &|it| it.block = Some(file.is_library)));
                totals.blocks_of(file.is_library).total += known.count() as u32;
            }
        }
        Self { counts: vec![0; worth.len()], worth, covered_lines: vec![false; totals.lines.total as usize], totals }
    }

    /// Notes that probes have been hit at least once. Unknown numbers are ignored.
    pub fn cover(&mut self, probes: impl IntoIterator<Item = u32>) {
        for probe in probes {
            self.raise(probe, 1);
        }
    }

    /// Takes over full counts, wherever they are higher than what is known.
    pub fn absorb(&mut self, measurements: &Measurements) {
        for (&probe, &count) in &measurements.counts {
            self.raise(probe, count);
        }
    }

    fn raise(&mut self, probe: u32, count: u64) {
        let Some(known) = self.counts.get_mut(probe as usize) else { return };
        if *known == 0 && count > 0 {
            let worth = &self.worth[probe as usize];
            for &line in &worth.lines {
                let was_covered = std::mem::replace(&mut self.covered_lines[line as usize], true);
                self.totals.lines.covered += u32::from(!was_covered);
            }
            self.totals.statements.covered += worth.lines.len() as u32;
            self.totals.branches.covered += worth.branches;
            self.totals.functions.covered += worth.functions;
            worth.block.into_iter().for_each(|is_library| self.totals.blocks_of(is_library).covered += 1);
        }
        *known = count.max(*known);
    }

    /// How often a probe was hit; a lower bound if the app died before it wrote its counts.
    pub fn count(&self, probe: u32) -> u64 {
        self.counts.get(probe as usize).copied().unwrap_or(0)
    }

    /// The whole app's figures, in constant time.
    pub fn totals(&self) -> CoverageTotals {
        self.totals
    }

    /// One file's figures, line by line.
    pub fn file(&self, file: &FileProbes) -> FileCoverage {
        let is_hit = |probe| self.count(probe) > 0;
        let mut lines: Vec<LineCoverage> = (file.statements.chunk_by(|a, b| a.at.line == b.at.line))
            .map(|line| LineCoverage {
                line: line[0].at.line,
                count: line.iter().map(|statement| self.count(statement.probe)).max().unwrap_or(0),
                statements: line.iter().map(|statement| is_hit(statement.probe)).collect(),
                branches: Ratio::default(),
            })
            .collect();
        let mut branches = Ratio::default();
        for branch in &file.branches {
            let arms = branch.arms.iter().map(|arm| is_hit(arm.probe)).collect();
            branches += arms;
            if let Ok(index) = lines.binary_search_by_key(&branch.at.line, |line| line.line) {
                lines[index].branches += arms;
            }
        }
        let mut totals = CoverageTotals {
            lines: lines.iter().map(|line| line.count > 0).collect(),
            statements: file.statements.iter().map(|statement| is_hit(statement.probe)).collect(),
            branches,
            functions: file.functions.iter().map(|function| is_hit(function.probe)).collect(),
            ..CoverageTotals::default()
        };
        let blocks = file.blocks.iter().flat_map(|blocks| blocks.start..blocks.end.min(self.counts.len() as u32));
        *totals.blocks_of(file.is_library) = blocks.map(is_hit).collect();
        FileCoverage { totals, lines }
    }
}
