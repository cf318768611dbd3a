//! Why each line that never ran did not. `docs/coverage.md` gives the rules in words.
//!
//! Code that never ran starts somewhere inside code that did, or at the top of a declaration. [`barriers`] looks at
//! each such start. Where the answer is "because its users never ran", it is handed on from those users here.

mod barriers;
mod obstacles;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::{Coverage, Ratio, Reach, Regions, RunSource, SourcePosition, is_default};
use barriers::Answer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BarrierKind {
    /// Nothing in the app leads to the code.
    Unreachable,
    /// Its file does not parse.
    Unparsed,
    Gap,
    /// A request that always failed.
    Request,
    /// A route that does not exist.
    Route,
    /// A fault or a rejected promise.
    Error,
    /// A page that was never opened.
    Page,
    /// A branch that always went another way.
    Condition,
    /// An event that a component never got.
    Handler,
    /// A function that was never called, although the code that mentions it ran.
    Uncalled,
    /// A statement that the app never got past.
    Stopped,
}

/// What keeps some code from running.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Barrier {
    pub kind: BarrierKind,
    /// The gap, request, page or function; for a condition or a statement, its line of source.
    pub name: String,
    /// For a condition, the arm that was never taken; see [`BranchProbe::arm_name`](crate::BranchProbe::arm_name).
    pub arm: Option<&'static str>,
    pub location: Option<SourcePosition>,
}

/// A barrier that lies behind no other, with all that lies behind it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Remedy {
    pub barrier: Barrier,
    pub lines: u32,
    /// The pages that were never opened because of it.
    pub pages: BTreeSet<String>,
}

/// A [`Remedy`] in `summary.json`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UncoveredSummary {
    pub cause: BarrierKind,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arm: Option<String>,
    /// `file:line`.
    pub location: Option<String>,
    pub lines: u32,
    pub pages: Vec<String>,
}

impl From<&Remedy> for UncoveredSummary {
    fn from(Remedy { barrier, lines, pages }: &Remedy) -> Self {
        Self {
            cause: barrier.kind,
            name: barrier.name.clone(),
            arm: barrier.arm.map(str::to_owned),
            location: barrier.location.as_ref().map(ToString::to_string),
            lines: *lines,
            pages: Vec::from_iter(pages.iter().cloned()),
        }
    }
}

/// The lines that a run did not cover, with their causes.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Uncovered {
    pub barriers: Vec<Barrier>,
    /// For each file of the probe map: each line that never ran, with the index of its nearest barrier.
    pub lines: Vec<Vec<(u32, usize)>>,
    /// The one that would open the most lines first.
    pub remedies: Vec<Remedy>,
    /// The covered lines, of those that something leads to.
    pub reachable_lines: Ratio,
}

/// A file's index in the probe map, and that of one of its regions.
type RegionId = (usize, usize);

/// The nearest barrier before some code, and the first.
#[derive(Clone)]
struct Cause<'a> {
    nearest: &'a Barrier,
    first: &'a Barrier,
}

/// The app's code, and which of it ran.
struct Code<'a> {
    analysis: &'a Analysis<'a>,
    source: &'a RunSource,
    coverage: &'a Coverage,
    reach: &'a Reach,
    regions: Vec<Regions<'a>>,
    files: FxHashMap<&'a str, usize>,
    /// The outermost region of each probe.
    by_probe: FxHashMap<u32, RegionId>,
    /// The index of the declaration that a probe starts.
    declarations: FxHashMap<u32, usize>,
}

impl Analysis<'_> {
    /// None if coverage was not measured, or if the source maps do not say which code uses which.
    pub fn uncovered(&self) -> Option<&Uncovered> {
        self.uncovered.get_or_init(|| Some(Code::of(self)?.uncovered())).as_ref()
    }
}

impl<'a> Code<'a> {
    fn of(analysis: &'a Analysis<'a>) -> Option<Self> {
        let source = analysis.run.source()?;
        let (coverage, reach) = (analysis.coverage.as_ref()?, source.maps.reach.as_ref()?);
        let regions: Vec<Regions<'a>> = source.maps.probes.files.iter().map(Regions::of).collect();
        let mut by_probe = FxHashMap::default();
        for (file, regions) in regions.iter().enumerate() {
            by_probe.extend(regions.0.iter().enumerate().rev().map(|(index, region)| (region.probe, (file, index))));
        }
        let declarations = reach.declarations.iter().enumerate();
        let declarations = declarations.flat_map(|(index, it)| it.probes.iter().map(move |&probe| (probe, index)));
        let files = source.maps.probes.files.iter().map(|file| &*file.path).zip(0..).collect();
        Some(Self { analysis, source, coverage, reach, regions, files, by_probe, declarations: declarations.collect() })
    }

    fn ran(&self, probe: u32) -> bool {
        self.coverage.count(probe) > 0
    }

    /// Where the stretch of code that never ran, and that holds a region, starts.
    fn start_of(&self, (file, index): RegionId) -> RegionId {
        let regions = &self.regions[file];
        let unrun = regions.outwards(index).take_while(|&outer| !self.ran(regions.0[outer].probe));
        (file, unrun.last().unwrap_or(index))
    }

    fn uncovered(&self) -> Uncovered {
        let answers = barriers::find(self);
        let causes = self.hand_on(&answers);
        let unreachable = Barrier { kind: BarrierKind::Unreachable, name: String::new(), arm: None, location: None };
        let mut result = Uncovered { reachable_lines: self.coverage.totals().lines, ..Uncovered::default() };
        let mut indices: FxHashMap<&Barrier, usize> = FxHashMap::default();
        let mut remedies: BTreeMap<&Barrier, Remedy> = BTreeMap::new();
        for file in &self.source.maps.probes.files {
            let lines = file.statements.chunk_by(|a, b| a.at.line == b.at.line);
            let mut explained = Vec::new();
            for line in lines.filter(|line| line.iter().all(|statement| !self.ran(statement.probe))) {
                let live = line.iter().find(|statement| !self.reach.is_unreachable(statement.probe));
                let cause = live.and_then(|it| causes.get(&self.start_of(*self.by_probe.get(&it.probe)?)));
                let nearest = cause.map_or(&unreachable, |cause| cause.nearest);
                let index = *indices.entry(nearest).or_insert_with(|| {
                    result.barriers.push(nearest.clone());
                    result.barriers.len() - 1
                });
                explained.push((line[0].at.line, index));
                result.reachable_lines.total -= u32::from(live.is_none());
                if let Some(&Cause { nearest, first }) = cause {
                    let new = || Remedy { barrier: first.clone(), lines: 0, pages: BTreeSet::new() };
                    let remedy = remedies.entry(first).or_insert_with(new);
                    remedy.lines += 1;
                    if nearest.kind == BarrierKind::Page && nearest != first && !remedy.pages.contains(&nearest.name) {
                        remedy.pages.insert(nearest.name.clone());
                    }
                }
            }
            result.lines.push(explained);
        }
        result.remedies = remedies.into_values().collect();
        result.remedies.sort_by_key(|remedy| Reverse(remedy.lines));
        result
    }

    /// Gives each start its cause, by the shortest way from a barrier.
    fn hand_on<'b>(&self, answers: &'b BTreeMap<RegionId, Answer>) -> FxHashMap<RegionId, Cause<'b>> {
        let mut followers: FxHashMap<RegionId, Vec<RegionId>> = FxHashMap::default();
        for (&start, answer) in answers {
            for &user in &answer.waits_for {
                followers.entry(self.start_of(user)).or_default().push(start);
            }
        }
        let mut causes = FxHashMap::default();
        // What is left after the first round only waits for itself, or for code that has no probes.
        let rounds: [fn(&Answer) -> bool; 3] =
            [|it| it.waits_for.is_empty(), |it| it.barrier.kind == BarrierKind::Page, |_| true];
        for is_source in rounds {
            let sources = answers.iter().filter(|(start, it)| is_source(it) && !causes.contains_key(*start));
            let own = |answer: &'b Answer| Cause { nearest: &answer.barrier, first: &answer.barrier };
            let mut pending: VecDeque<(RegionId, Cause<'b>)> = sources.map(|(&id, it)| (id, own(it))).collect();
            while let Some((start, cause)) = pending.pop_front() {
                if causes.contains_key(&start) {
                    continue;
                }
                for follower in followers.get(&start).into_iter().flatten() {
                    let page = Some(&answers[follower].barrier).filter(|it| it.kind == BarrierKind::Page);
                    pending.push_back((*follower, Cause { nearest: page.unwrap_or(cause.nearest), ..cause }));
                }
                causes.insert(start, cause);
            }
        }
        causes
    }
}
