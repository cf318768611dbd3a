//! The table of a campaign: a row for each app, the worst first, which leads to its own report.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hapscope_datahub::{Analysis, Campaign, CampaignEntry, Level, RunFolder, SharedFaults, Summary, Verdict};
use serde_json::{Value, json};

use super::site::Site;
use super::words::LANGUAGES;
use super::write_html;
use crate::error::Result;
use crate::text::uri_path;

/// Writes the table of the campaign in `campaign` into `dir`, and gives the path of its page.
///
/// In the campaign's own `report` folder it links to each run's report. Anywhere else it takes them along.
pub fn write_campaign(campaign: &Path, dir: &Path) -> Result<PathBuf> {
    let index = Campaign::open(campaign)?;
    let home = Campaign::report_dir(campaign);
    let site = Site::create(dir, &home)?;
    let mut rows = Vec::new();
    let (mut shares, mut shared, mut links) = (Vec::new(), SharedFaults::default(), BTreeMap::new());
    let (mut faults, mut steps) = (0, 0);
    for (number, entry) in (1..).zip(&index.entries) {
        let mut row = json!({ "name": entry.app, "error": entry.error, "verdict": Verdict::Inconclusive });
        let mut rank = Rank::of(None);
        match open(campaign, entry) {
            Some((folder, Ok(run))) => {
                let analysis = Analysis::of(&run);
                let summary = analysis.summary();
                let found = summary.faults.iter().filter(|fault| fault.fails_run()).count();
                (faults, steps) = (faults + found, steps + summary.steps);
                shares.extend(summary.coverage.lines.and_then(|lines| lines.percent()));
                row["link"] = link(&analysis, folder, (dir != home).then_some(dir))?.into();
                row["picture"] = cover(&analysis).and_then(|path| site.picture(&path, &number.to_string())).into();
                row["faults"] = found.into();
                row["verdict"] = json!(summary.verdict);
                row["objections"] = json!(summary.objections.iter().take(1).collect::<Vec<_>>());
                row["summary"] = figures(&summary);
                links.entry(summary.app.clone()).or_insert_with(|| row["link"].clone());
                shared.add(&summary);
                rank = Rank::of(Some(&summary));
            }
            Some((_, Err(cause))) if entry.error.is_none() => row["error"] = cause.to_string().into(),
            _ => {}
        }
        rows.push((rank, row));
    }
    rows.sort_by(|(one, _), (other, _)| other.cmp(one));
    shares.sort_by(f64::total_cmp);
    let middle = |&upper: &f64| upper.midpoint(shares[(shares.len() - 1) / 2]);
    let median: Value = shares.get(shares.len() / 2).map(middle).into();
    let missing = Vec::from_iter(index.missing_shards().into_iter().map(String::from));
    let mut context = json!({ "faults": faults, "steps": steps, "median": median, "missing": missing });
    (context["shared"], context["links"]) = (json!(shared.finish()), json!(links));
    context["rows"] = rows.into_iter().map(|(_, row)| row).collect();
    site.pages("campaign.html", &context)
}

/// The greater, the sooner somebody should look at the app.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    verdict: Verdict,
    faults: usize,
    errors: usize,
    findings: usize,
}

impl Rank {
    fn of(summary: Option<&Summary>) -> Self {
        let findings = || summary.iter().flat_map(|it| &it.findings).filter(|finding| !finding.known);
        Self {
            verdict: summary.map_or(Verdict::Inconclusive, |summary| summary.verdict),
            faults: summary.iter().flat_map(|it| &it.faults).filter(|fault| fault.fails_run()).count(),
            errors: findings().filter(|finding| finding.level >= Level::Error).count(),
            findings: findings().count(),
        }
    }
}

/// Only what a row shows, since there may be thousands of them.
fn figures(summary: &Summary) -> Value {
    let Summary { app, coverage, gaps, graph, steps, seconds, .. } = summary;
    json!({
        "app": app, "lines": coverage.lines, "branches": coverage.branches, "pages": coverage.pages,
        "findings": Rank::of(Some(summary)).findings, "gaps": gaps.len(), "states": graph.states, "steps": steps,
        "seconds": seconds,
    })
}

fn open<'a>(campaign: &Path, entry: &'a CampaignEntry) -> Option<(&'a str, Result<RunFolder>)> {
    let folder = entry.folder.as_deref()?;
    Some((folder, RunFolder::open(campaign.join(folder)).map_err(Into::into)))
}

/// The address of the folder of a run's report, which is written inside `elsewhere`, or at home if it is missing.
fn link(analysis: &Analysis<'_>, folder: &str, elsewhere: Option<&Path>) -> Result<String> {
    if let Some(dir) = elsewhere {
        write_html(analysis, &dir.join("runs").join(folder))?;
        return Ok(format!("runs/{}", uri_path(folder)));
    }
    let home = analysis.run.report_dir();
    if !home.join(LANGUAGES[0].page).is_file() {
        write_html(analysis, &home)?;
    }
    Ok(format!("../{}/report", uri_path(folder)))
}

/// The picture of the state that the run saw most.
fn cover(analysis: &Analysis<'_>) -> Option<PathBuf> {
    let step = analysis.states.iter().max_by_key(|state| state.visits)?.first_step;
    analysis.run.screenshots().find(|(number, _)| *number == step).map(|(_, path)| path)
}
