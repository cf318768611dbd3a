//! How the functions, statements and arms of a file lie inside one another.

use std::cmp::Reverse;

use super::{BranchKind, BranchProbe, Extent, FileProbes, FunctionProbe};

#[derive(Debug, Clone, Copy)]
pub enum RegionKind<'a> {
    Function(&'a FunctionProbe),
    /// A branch, and which of its arms this is.
    Arm(&'a BranchProbe, usize),
    Statement,
}

/// A stretch of code that can run only if its probe is hit.
#[derive(Debug, Clone, Copy)]
pub struct Region<'a> {
    pub kind: RegionKind<'a>,
    pub at: Extent,
    pub probe: u32,
    /// The index of the region around it.
    pub parent: Option<usize>,
}

/// A file's regions in source order, each before those inside it.
#[derive(Debug, Clone, Default)]
pub struct Regions<'a>(pub Vec<Region<'a>>);

impl<'a> Regions<'a> {
    pub fn of(file: &'a FileProbes) -> Self {
        let region = |kind, at, probe| Region { kind, at, probe, parent: None };
        let mut all = Vec::with_capacity(file.statements.len() * 2);
        for branch in &file.branches {
            let arms = branch.arms.iter().enumerate().filter(|(index, _)| guards_code(branch, *index));
            all.extend(arms.map(|(index, arm)| region(RegionKind::Arm(branch, index), arm.at, arm.probe)));
        }
        all.extend(file.statements.iter().map(|it| region(RegionKind::Statement, it.at, it.probe)));
        all.extend(file.functions.iter().map(|it| region(RegionKind::Function(it), it.at, it.probe)));
        all.sort_by_key(|region| (region.at.start(), Reverse(region.at.end())));
        let mut regions = Self(all);
        for index in 1..regions.0.len() {
            regions.0[index].parent = regions.holding(index - 1, regions.0[index].at);
        }
        regions
    }

    /// The index of the innermost region that holds a place.
    pub fn at(&self, (line, column): (u32, u32)) -> Option<usize> {
        let last = self.0.partition_point(|region| region.at.start() <= (line, column)).checked_sub(1)?;
        self.holding(last, Extent { line, column, end_line: line, end_column: column.saturating_add(1) })
    }

    /// A region's index, and then those of the regions around it.
    pub fn outwards(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&inner| self.0[inner].parent)
    }

    fn holding(&self, from: usize, inner: Extent) -> Option<usize> {
        self.outwards(from).find(|&index| self.0[index].at.contains(inner))
    }
}

/// A `try` block, the left side of `&&` and a list's items run whichever arm is taken.
fn guards_code(branch: &BranchProbe, arm: usize) -> bool {
    let runs_anyway =
        matches!((branch.kind, arm), (BranchKind::Try, 0) | (BranchKind::Logical, 1) | (BranchKind::Items, _));
    !runs_anyway && branch.arms[arm].at != branch.at
}
