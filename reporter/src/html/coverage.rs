//! The data of the coverage view and the source view.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use hapscope_datahub::{BranchKind, Coverage, CoverageTotals, Extent, FileProbes, Ratio};
use serde::Serialize;
use serde_json::{Value, json};

use super::report::{File, Report, is_default};
use super::site::Site;
use super::test_cases::Reach;
use super::uncovered;
use crate::error::Result;
use crate::text::split_path;

/// The page lists this many of the places that have no probe; the source view marks them all.
const MAX_UNMEASURED: usize = 300;

#[derive(Default, Serialize)]
struct Row<'a> {
    name: &'a str,
    /// A file's folder, or the file of a class or function.
    within: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    module: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    file: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    step: Option<usize>,
    lines: Ratio,
    /// In the row of a library, they are that library's.
    blocks: Ratio,
    branches: Ratio,
    functions: Ratio,
}

impl<'a> Row<'a> {
    fn new(name: &'a str, within: &'a str, totals: CoverageTotals) -> Self {
        let CoverageTotals { lines, branches, functions, mut blocks, library_blocks, .. } = totals;
        blocks += library_blocks;
        Self { name, within, lines, blocks, branches, functions, ..Self::default() }
    }
}

#[derive(Default, Serialize)]
struct Tables<'a> {
    /// The shares that a row shows. The first is that of its code.
    measures: Vec<&'static str>,
    modules: Vec<Row<'a>>,
    files: Vec<Row<'a>>,
    classes: Vec<Row<'a>>,
    functions: Vec<Row<'a>>,
}

/// What the source view shows beside a line.
#[derive(Default, Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "is_default")]
    hits: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    step: Option<usize>,
    /// How many of the project's tests reached it, and the names of the first few.
    #[serde(skip_serializing_if = "is_default")]
    tests: Option<(usize, Vec<String>)>,
    /// The arms that were not taken of branches that were reached, as keys of phrases.
    #[serde(skip_serializing_if = "is_default")]
    untaken: Vec<&'static str>,
    /// The columns, first and after the last, of what never ran in a line that did.
    #[serde(skip_serializing_if = "is_default")]
    cold: Vec<(u32, u32)>,
    #[serde(skip_serializing_if = "is_default")]
    faults: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    unmeasured: Vec<&'a str>,
    /// Why the stretch that starts here never ran.
    #[serde(skip_serializing_if = "is_default")]
    why: Option<Value>,
}

pub(super) fn write(report: &Report<'_>, site: &Site) -> Result<()> {
    let Some((coverage, source)) = report.analysis.coverage.as_ref().zip(report.run.source()) else { return Ok(()) };
    let (totals, mut libraries) = (coverage.totals(), BTreeMap::<&str, CoverageTotals>::new());
    let mut measures = vec![totals.of_code().0, if totals.blocks.total > 0 { "blocks" } else { "branches" }];
    measures.dedup();
    let (mut tables, reach) = (Tables { measures, ..Tables::default() }, Reach::of(report));
    let mut modules: BTreeMap<&str, CoverageTotals> = BTreeMap::new();
    for (index, file) in report.files.iter().enumerate() {
        let FileProbes { path, module, functions, .. } = file.probes;
        let (folder, name) = split_path(path);
        if file.probes.is_library {
            *libraries.entry(module).or_default() += file.coverage.totals;
            continue;
        }
        let shown = source.files.contains_key(path).then_some(index);
        *modules.entry(module).or_default() += file.coverage.totals;
        tables.files.push(Row { file: shown, module, ..Row::new(name, folder, file.coverage.totals) });
        let part = |name, at: Extent| {
            let totals = totals_within(coverage, file.probes, at);
            Row { file: shown, line: Some(at.line), ..Row::new(name, path, totals) }
        };
        tables.classes.extend(classes(file.probes).into_iter().map(|(name, at)| part(name, at)));
        let starts: BTreeSet<u32> = functions.iter().map(|function| function.probe).collect();
        for function in functions {
            let step = report.analysis.first_hit(function.probe);
            let blocks = blocks_of(coverage, file.probes, &starts, function.probe);
            tables.functions.push(Row { step, blocks, ..part(&function.name, function.at) });
        }
        let Some(text) = source.files.get(path) else { continue };
        let mut lines = source_lines(report, coverage, file);
        for (line, cause) in uncovered::stretches(report, index) {
            lines.entry(line).or_default().why = Some(cause);
        }
        for line in file.probes.statements.chunk_by(|a, b| a.at.line == b.at.line) {
            lines.entry(line[0].at.line).or_default().tests = reach.tests(line.iter().map(|it| it.probe));
        }
        let lines = Vec::from_iter(lines);
        site.data(&format!("source-{index}"), &json!({ "text": text, "lines": lines }))?;
    }
    tables.modules.extend(modules.into_iter().map(|(name, totals)| Row::new(name, "", totals)));
    tables.modules.extend(libraries.into_iter().map(|(name, totals)| Row::new(name, "oh_modules", totals)));
    site.data("coverage", &tables)
}

/// The files and places that have no probes, each with the reason.
pub(super) fn unmeasured(report: &Report<'_>) -> Value {
    let skipped = report.run.source().map_or(&[][..], |source| &source.maps.probes.skipped);
    let files = skipped.iter().map(|file| json!({ "path": file.path, "reason": file.reason, "broken": file.broken }));
    let places = report.files.iter().flat_map(|file| {
        let place = |line| report.place_in(&file.probes.path, line);
        file.probes.unmeasured.iter().map(move |it| json!({ "place": place(it.at.line), "reason": it.reason }))
    });
    let mut all: Vec<Value> = files.chain(places).collect();
    let count = all.len();
    all.truncate(MAX_UNMEASURED);
    json!({ "count": count, "listed": all })
}

/// A file's classes and structs, each with the stretch from its first method to its last.
fn classes(file: &FileProbes) -> BTreeMap<&str, Extent> {
    let functions: HashSet<&str> = file.functions.iter().map(|function| &*function.name).collect();
    let mut classes = BTreeMap::new();
    for function in &file.functions {
        // A callback is named after the function that holds it, just as a method is after its class.
        if let Some((class, _)) = function.name.split_once('.').filter(|(owner, _)| !functions.contains(owner)) {
            let at: &mut Extent = classes.entry(class).or_insert(function.at);
            (at.line, at.column) = at.start().min(function.at.start());
            (at.end_line, at.end_column) = at.end().max(function.at.end());
        }
    }
    classes
}

/// The blocks of the compiled function that starts with `first`. They end where another's start.
fn blocks_of(coverage: &Coverage, file: &FileProbes, starts: &BTreeSet<u32>, first: u32) -> Ratio {
    let counted = file.blocks.get(file.blocks.partition_point(|blocks| blocks.end <= first));
    let next = starts.range(first.saturating_add(1)..).next().copied().unwrap_or(u32::MAX);
    (first..counted.map_or(first, |blocks| blocks.end.min(next))).map(|block| coverage.count(block) > 0).collect()
}

fn totals_within(coverage: &Coverage, file: &FileProbes, outer: Extent) -> CoverageTotals {
    fn inside<T: Clone>(items: &[T], outer: Extent, at: impl Fn(&T) -> Extent) -> Vec<T> {
        let from = &items[items.partition_point(|item| at(item).line < outer.line)..];
        let near = from.iter().take_while(|item| at(item).line <= outer.end_line);
        near.filter(|item| outer.contains(at(item))).cloned().collect()
    }
    let part = FileProbes {
        statements: inside(&file.statements, outer, |statement| statement.at),
        functions: inside(&file.functions, outer, |function| function.at),
        branches: inside(&file.branches, outer, |branch| branch.at),
        ..FileProbes::default()
    };
    coverage.file(&part).totals
}

fn source_lines<'a>(report: &Report<'a>, coverage: &Coverage, file: &File<'a>) -> BTreeMap<u32, Line<'a>> {
    let mut lines = BTreeMap::new();
    for (line, &step) in file.coverage.lines.iter().zip(&file.first_steps) {
        lines.insert(line.line, Line { hits: Some(line.count), step, ..Line::default() });
    }
    let ran = |probe| coverage.count(probe) > 0;
    let mut cold = Vec::from_iter(file.probes.statements.iter().filter(|it| !ran(it.probe)).map(|it| it.at));
    for branch in file.probes.branches.iter().filter(|branch| branch.arms.iter().any(|arm| ran(arm.probe))) {
        for (index, arm) in branch.arms.iter().enumerate().filter(|(_, arm)| !ran(arm.probe)) {
            let line = if branch.kind == BranchKind::Switch { arm.at.line } else { branch.at.line };
            lines.entry(line).or_default().untaken.push(branch.arm_name(index));
            // The other arm of `&&` and its like is the left side, which always runs.
            if matches!((branch.kind, index), (BranchKind::Conditional, _) | (BranchKind::Logical, 0)) {
                cold.push(arm.at);
            }
        }
    }
    for at in cold {
        let line = lines.entry(at.line).or_default();
        if line.hits != Some(0) {
            line.cold.push((at.column, if at.end_line == at.line { at.end_column } else { u32::MAX }));
        }
    }
    for (group, number) in report.run.faults().iter().zip(1..) {
        if let Some(at) = group.fault.location().filter(|at| at.file == file.probes.path) {
            lines.entry(at.line).or_default().faults.push(number);
        }
    }
    for place in &file.probes.unmeasured {
        lines.entry(place.at.line).or_default().unmeasured.push(&place.reason);
    }
    lines
}
