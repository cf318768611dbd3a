//! The report for people: static pages that open from disk.
//!
//! What is short is filled into templates here. What grows with the run or the project is written as data, in pieces,
//! which the page's script loads and draws when it is asked for.

mod advice;
mod campaign;
mod chart;
mod comparison;
mod coverage;
mod faults;
mod findings;
mod graph;
mod layout;
mod overview;
mod performance;
mod report;
mod sayings;
mod site;
mod steps;
mod test_cases;
mod trees;
mod uncovered;
mod words;

use std::path::{Path, PathBuf};

use hapscope_datahub::Analysis;
use serde_json::json;

pub use self::campaign::write_campaign;
pub use self::comparison::write_comparison;
use self::report::Report;
use self::site::Site;
use self::steps::Budget;
use crate::error::Result;

/// Writes a run's report into `dir`, and gives the path of its first page.
///
/// In a very long run, steps at which nothing happened may go without their own trees and logs.
pub fn write_html(analysis: &Analysis<'_>, dir: &Path) -> Result<PathBuf> {
    write(analysis, dir, Budget::USUAL)
}

/// As [`write_html`], but with every step's tree and log, whatever time and room that takes.
pub fn write_full_html(analysis: &Analysis<'_>, dir: &Path) -> Result<PathBuf> {
    write(analysis, dir, Budget::UNLIMITED)
}

fn write(analysis: &Analysis<'_>, dir: &Path, budget: Budget) -> Result<PathBuf> {
    let site = Site::create(dir, &analysis.run.report_dir())?;
    let report = Report::new(analysis, &site);
    // The steps are about half of the work.
    std::thread::scope(|scope| {
        let steps = scope.spawn(|| steps::write(&report, &site, budget));
        let pages = write_pages(&report, &site);
        steps.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(pages)
    })
}

fn write_pages(report: &Report<'_>, site: &Site) -> Result<PathBuf> {
    let analysis = report.analysis;
    coverage::write(report, site)?;
    graph::write(report, site)?;
    let context = json!({
        "summary": report.summary,
        "overview": overview::context(report)?,
        "advice": advice::list(report),
        "faults": faults::faults(report),
        "objections": report.summary.objections,
        "findings": findings::findings(report, site),
        "privacy": findings::privacy(report),
        "simulated": faults::tallies(report, &analysis.simulated),
        "requests": faults::requests(report),
        "gaps": faults::tallies(report, &analysis.gaps),
        "scripts": faults::scripts(report, site),
        "tests": test_cases::cases(report),
        "remedies": uncovered::remedies(report),
        "unmeasured": coverage::unmeasured(report),
        "performance": performance::context(report)?,
    });
    site.pages("run.html", &context)
}
