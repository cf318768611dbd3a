//! Why code did not run, for the coverage view and the source view.

use std::collections::HashMap;

use hapscope_datahub::Barrier;
use serde_json::{Value, json};

use super::report::Report;

/// The coverage view lists this many causes.
const MAX_REMEDIES: usize = 12;

fn describe(report: &Report<'_>, barrier: &Barrier) -> Value {
    let place = barrier.location.as_ref().map(|at| report.place(at));
    json!({ "kind": barrier.kind, "name": barrier.name, "arm": barrier.arm, "place": place })
}

pub(super) fn remedies(report: &Report<'_>) -> Value {
    let all = report.analysis.uncovered().map_or(&[][..], |uncovered| &uncovered.remedies);
    let (listed, others) = all.split_at(all.len().min(MAX_REMEDIES));
    let rows = listed.iter().map(|remedy| {
        let mut row = describe(report, &remedy.barrier);
        (row["lines"], row["pages"]) = (json!(remedy.lines), json!(remedy.pages));
        row
    });
    json!({ "listed": Vec::from_iter(rows), "other_lines": others.iter().map(|remedy| remedy.lines).sum::<u32>() })
}

/// The first line of each stretch of a file that never ran for one reason, with that reason.
pub(super) fn stretches(report: &Report<'_>, file: usize) -> Vec<(u32, Value)> {
    let Some(uncovered) = report.analysis.uncovered() else { return Vec::new() };
    let barriers: HashMap<u32, usize> = uncovered.lines[file].iter().copied().collect();
    let lines = &report.files[file].coverage.lines;
    let starts = lines.chunk_by(|a, b| barriers.get(&a.line) == barriers.get(&b.line)).map(|stretch| stretch[0].line);
    starts.filter_map(|line| Some((line, describe(report, &uncovered.barriers[*barriers.get(&line)?])))).collect()
}
