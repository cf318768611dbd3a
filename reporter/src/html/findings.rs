//! What the checks found, and what the app used, for the findings view.

use hapscope_datahub::{FindingGroup, FindingSummary, Usage};
use serde_json::{Value, json};

use super::faults::shown_script;
use super::report::Report;
use super::site::Site;
use crate::text::{clip, replay_command};

pub(super) fn findings(report: &Report<'_>, site: &Site) -> Vec<Value> {
    let entry = |((group, summary), number): ((&FindingGroup, &FindingSummary), usize)| {
        // A report's pictures go by their numbers, and these follow the last step's.
        let (picture, name) = (report.run.finding_picture(group), report.summary.steps + number);
        json!({
            "number": number, "check": summary.check, "level": summary.level, "message": clip(&summary.message, 500),
            "known": summary.known, "count": summary.count, "step": summary.first_step,
            "fails": !summary.known && report.run.info().criteria.fail_on.contains(&summary.check),
            "place": group.finding.location.as_ref().map(|at| report.place(at)),
            "advice": summary.advice, "mark": summary.mark, "repro": summary.repro,
            "picture": picture.and_then(|path| site.picture(&path, &name.to_string())),
            "script": report.run.finding_script(group).map(|text| shown_script(&text)),
            "replay": replay_command(report.run, summary.script.as_deref()),
        })
    };
    report.run.findings().iter().zip(&report.summary.findings).zip(1..).map(entry).collect()
}

pub(super) fn privacy(report: &Report<'_>) -> Option<Value> {
    let privacy = report.summary.privacy.as_ref()?;
    let kinds = [("data", &privacy.personal_data), ("permission", &privacy.permissions), ("host", &privacy.hosts)];
    let row = |kind: &str, it: &Usage| {
        let place = it.source.as_ref().map(|at| report.place(at));
        json!({ "kind": kind, "name": clip(&it.name, 300), "count": it.count, "step": it.first_step, "place": place })
    };
    let rows = kinds.into_iter().flat_map(|(kind, all)| all.iter().map(move |it| row(kind, it)));
    Some(json!({
        "rows": Vec::from_iter(rows), "unused": privacy.unused_permissions, "unwatched": privacy.unwatched_permissions,
    }))
}
