//! The page that sets two runs side by side.

use std::path::{Path, PathBuf};

use hapscope_datahub::Analysis;
use serde_json::{Value, json};

use super::chart::{Chart, Series};
use super::overview::coverage_curve;
use super::site::{COMPARED, Site};
use super::write_html;
use crate::compare::{Comparison, FileChange};
use crate::error::Result;
use crate::text::clip;

/// A file shows the text of this many of its changed lines.
const MAX_LINES: usize = 60;

/// Writes the comparison of two runs into `dir`, with the report of each, and gives the path of its page.
pub fn write_comparison(
    comparison: &Comparison,
    before: &Analysis<'_>,
    after: &Analysis<'_>,
    dir: &Path,
) -> Result<PathBuf> {
    let site = Site::create(dir, &after.run.comparison_dir())?;
    for (run, name) in [before, after].into_iter().zip(COMPARED) {
        write_html(run, &dir.join(name))?;
    }
    let series = [
        Series::new("after", 1, coverage_curve(after, |totals| totals.lines)),
        Series::new("before", 5, coverage_curve(before, |totals| totals.lines)),
    ];
    let last_step = comparison.before.steps.max(comparison.after.steps) as f64;
    let chart = Chart { size: (570, 340), last_step, top: Some(100.0), unit: "%", marks: &[] };
    let mut files: Vec<&FileChange> = comparison.files.iter().collect();
    files.sort_by_key(|file| std::cmp::Reverse((file.missed.len(), file.lost.len(), file.won.len())));
    let context = json!({
        "comparison": comparison,
        "folders": { "before": before.run.dir().to_string_lossy(), "after": after.run.dir().to_string_lossy() },
        "chart": chart.draw(&series)?,
        "won": comparison.lines_gained,
        "lost": comparison.lines_lost,
        "objections": comparison.after.objections,
        "files": Vec::from_iter(files.into_iter().map(|change| file(after, change))),
    });
    site.pages("comparison.html", &context)
}

fn file(after: &Analysis<'_>, change: &FileChange) -> Value {
    let source = after.run.source();
    let index = source.and_then(|source| source.maps.probes.files.iter().position(|file| file.path == change.path));
    let text = source.and_then(|source| source.files.get(&change.path));
    let text: Vec<&str> = text.map_or("", String::as_str).lines().collect();
    let lost = change.lost.iter().map(|&line| (line, false));
    let mut lines: Vec<_> = lost.chain(change.won.iter().map(|&line| (line, true))).take(MAX_LINES).collect();
    lines.sort_unstable();
    let more = change.won.len() + change.lost.len() - lines.len();
    let lines = lines.into_iter().map(|(line, won)| {
        let code = text.get((line as usize).wrapping_sub(1)).map(|code| clip(code, 300));
        json!({ "number": line, "won": won, "missed": change.missed.contains(&line), "code": code })
    });
    json!({
        "path": change.path, "index": index, "won": change.won.len(), "lost": change.lost.len(),
        "lines": Vec::from_iter(lines), "more": more,
    })
}
