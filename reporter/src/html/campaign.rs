//! The table of a campaign: a row for each app, which leads to its own report.

use std::path::{Path, PathBuf};

use hapscope_datahub::{Analysis, Campaign, CampaignEntry, RunFolder, Verdict};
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
    let entries = Campaign::open(campaign)?.entries;
    let home = Campaign::report_dir(campaign);
    let site = Site::create(dir, &home)?;
    let mut rows = Vec::new();
    let mut shares = Vec::new();
    let (mut faults, mut steps) = (0, 0);
    for (number, entry) in (1..).zip(&entries) {
        let mut row = json!({ "name": entry.app, "error": entry.error, "verdict": Verdict::Inconclusive });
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
                row["objections"] = json!(summary.objections);
                row["summary"] = json!(summary);
            }
            Some((_, Err(cause))) if entry.error.is_none() => row["error"] = cause.to_string().into(),
            _ => {}
        }
        rows.push(row);
    }
    shares.sort_by(f64::total_cmp);
    let middle = |&upper: &f64| upper.midpoint(shares[(shares.len() - 1) / 2]);
    let median: Value = shares.get(shares.len() / 2).map(middle).into();
    let context = json!({ "rows": rows, "faults": faults, "steps": steps, "median": median });
    site.pages("campaign.html", &context)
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
