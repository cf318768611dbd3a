//! The first screen of a run's report.

use hapscope_datahub::{Analysis, CoverageTotals, Ratio};
use serde_json::{Value, json};

use super::chart::{Chart, Series};
use super::report::Report;
use crate::error::Result;
use crate::text::repeat_command;

/// The overview shows this many pages; the graph has them all.
const MAX_PAGES: usize = 24;

pub(super) fn context(report: &Report<'_>) -> Result<Value> {
    let (analysis, info) = (report.analysis, report.run.info());
    let pages = analysis.pages.iter().enumerate().take(MAX_PAGES).map(|(index, page)| {
        json!({ "index": index, "name": page.name, "step": page.first_step, "picture": report.page_picture(page) })
    });
    Ok(json!({
        "chart": chart(report)?,
        "pages": Vec::from_iter(pages),
        "page_count": analysis.pages.len(),
        "command": repeat_command(report.run),
        "started": info.started.replace('T', " ").replace('Z', " UTC"),
        "merged": info.merged,
        "damage": report.run.damage(),
        "warnings": info.warnings,
    }))
}

fn chart(report: &Report<'_>) -> Result<Value> {
    let (analysis, totals) = (report.analysis, report.summary.coverage);
    let last = report.run.steps().len();
    let pages = analysis.counted_pages().map(|page| page.first_step);
    let series = [
        Series::new("measure.lines", 1, coverage_curve(analysis, |totals| totals.lines)),
        match totals.blocks {
            Some(_) => Series::new("measure.blocks", 2, coverage_curve(analysis, |totals| totals.blocks)),
            None => Series::new("measure.branches", 2, coverage_curve(analysis, |totals| totals.branches)),
        },
        Series::new("measure.functions", 3, coverage_curve(analysis, |totals| totals.functions)),
        Series::new("measure.pages", 4, reach_curve(pages, totals.pages.covered, totals.pages.total, last)),
        Series::new("measure.abilities", 5, {
            let abilities = analysis.abilities.values().copied();
            reach_curve(abilities, totals.abilities.covered, totals.abilities.total, last)
        }),
    ];
    let faults = report.summary.faults.iter().filter(|fault| !fault.suspect);
    let marks: Vec<f64> = faults.map(|fault| fault.first_step as f64).collect();
    Chart { size: (720, 290), last_step: last as f64, top: Some(100.0), unit: "%", marks: &marks }.draw(&series)
}

/// The percentage of a measure over steps.
pub(super) fn coverage_curve(analysis: &Analysis<'_>, measure: fn(CoverageTotals) -> Ratio) -> Vec<(f64, f64)> {
    let rises = analysis.gains.iter().filter_map(|gain| Some((gain.step, measure(gain.totals).percent()?)));
    staircase(rises, analysis.run.steps().len())
}

/// The percentage of pages or abilities over steps. Without a total, it is of those that were seen.
fn reach_curve(
    first_steps: impl Iterator<Item = Option<usize>>,
    seen: u32,
    total: Option<u32>,
    last: usize,
) -> Vec<(f64, f64)> {
    let mut steps: Vec<usize> = first_steps.flatten().collect();
    steps.sort_unstable();
    let total = total.unwrap_or(seen);
    let rises =
        steps.into_iter().zip(1..).filter_map(|(step, covered)| Some((step, Ratio { covered, total }.percent()?)));
    staircase(rises, last)
}

/// A line that starts at 0, and keeps each value until the step of the next.
fn staircase(rises: impl Iterator<Item = (usize, f64)>, last: usize) -> Vec<(f64, f64)> {
    let mut points = Vec::new();
    let mut level = 0.0;
    for (step, value) in rises {
        if value > level || points.is_empty() {
            points.extend([(step as f64, level), (step as f64, value)]);
            level = value;
        }
    }
    if !points.is_empty() {
        points.push((last as f64, level));
    }
    points
}
