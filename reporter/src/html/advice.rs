//! What to do next, the most pressing first.

use hapscope_datahub::{Objection, Ratio, StopReason, Wording};
use serde::Serialize;
use serde_json::{Value, json};

use super::report::{File, Report};
use crate::text::{clip, split_path};

const MAX_ADVICE: usize = 4;
const MAX_NAMES: usize = 3;

#[derive(Serialize)]
pub(super) struct Advice {
    /// Names its two phrases, `advice.KEY` and `advice.KEY.how`.
    key: &'static str,
    link: String,
    blanks: Value,
    /// Stands in the place of the second phrase.
    how: Option<Wording>,
}

fn advice(key: &'static str, link: impl Into<String>, blanks: Value) -> Advice {
    Advice { key, link: link.into(), blanks, how: None }
}

pub(super) fn list(report: &Report<'_>) -> Vec<Advice> {
    if report.summary.objections.iter().any(|it| matches!(it, Objection::Untested { .. })) {
        let start = advice("start", "#steps/1", json!({}));
        return [fault(report), Some(start), gaps(report)].into_iter().flatten().collect();
    }
    let all = [script, test, fault, finding, changed, budget, pages, code, gaps].map(|advise| advise(report));
    all.into_iter().flatten().take(MAX_ADVICE).collect()
}

fn script(report: &Report<'_>) -> Option<Advice> {
    let (script, number) = report.summary.scripts.iter().zip(1..).find(|(script, _)| !script.passed)?;
    let step = script.divergence.as_ref().map_or(script.steps_done + 1, |divergence| divergence.step);
    Some(advice("script", format!("#scripts/{number}"), json!({ "name": split_path(&script.file).1, "step": step })))
}

fn fault(report: &Report<'_>) -> Option<Advice> {
    let (fault, number) = report.summary.faults.iter().zip(1..).find(|(fault, _)| fault.fails_run())?;
    let place = fault.location.as_deref().map_or(&*fault.name, |place| split_path(place).1);
    let link = format!("#faults/{number}");
    Some(match fault.repro.filter(|repro| repro.reproduced > 0) {
        Some(repro) => advice("replay", link, json!({ "number": number, "place": place, "n": repro.steps })),
        None => advice("fault", link, json!({ "number": number, "place": place })),
    })
}

fn test(report: &Report<'_>) -> Option<Advice> {
    let case = report.summary.tests.as_ref()?.cases.iter().find(|case| case.status.is_bad())?;
    Some(advice("test", format!("#tests/{}", case.step), json!({ "name": clip(&case.title(), 100) })))
}

/// The gravest, unless another fails the run.
fn finding(report: &Report<'_>) -> Option<Advice> {
    let news = report.summary.findings.iter().zip(1..).filter(|(finding, _)| !finding.known);
    let (finding, number) = news.min_by_key(|(it, _)| !report.run.info().criteria.fail_on.contains(&it.check))?;
    let place = finding.location.as_deref().map_or(&*finding.check, |place| split_path(place).1);
    let advice = advice("finding", format!("#findings/{number}"), json!({ "number": number, "place": place }));
    Some(Advice { how: finding.advice.as_ref().map(|advice| advice.fix.clone()), ..advice })
}

fn changed(report: &Report<'_>) -> Option<Advice> {
    let missed = Vec::from_iter(report.analysis.changed_lines()?.into_iter().filter(|(.., ran)| !ran));
    let &(path, line, _) = missed.first()?;
    let link = format!("#source/{}/{line}", report.place_in(path, line).file?);
    Some(advice("changed", link, json!({ "n": missed.len(), "place": format!("{}:{line}", split_path(path).1) })))
}

/// More steps are worth taking if the last fifth of them still reached new lines.
fn budget(report: &Report<'_>) -> Option<Advice> {
    let steps = report.summary.steps;
    let last = report.run.steps().iter().rfind(|step| !report.new_lines(step.number).is_empty())?.number;
    let ran_out = matches!(report.summary.stop_reason, Some(StopReason::Steps | StopReason::Time));
    (ran_out && last * 5 > steps * 4).then(|| advice("longer", format!("#steps/{last}"), json!({ "step": last })))
}

fn pages(report: &Report<'_>) -> Option<Advice> {
    let missed = report.analysis.pages.iter().enumerate().filter(|(_, page)| page.first_step.is_none());
    let (indices, names): (Vec<_>, Vec<_>) = missed.map(|(index, page)| (index, split_path(&page.name).1)).unzip();
    let link = format!("#graph/0/{}", indices.first()?);
    Some(advice("pages", link, json!({ "n": names.len(), "names": some_of(&names) })))
}

fn code(report: &Report<'_>) -> Option<Advice> {
    if report.analysis.coverage.is_none() {
        return Some(advice("source", "#coverage", json!({})));
    }
    if let Some(first) = report.summary.uncovered.first() {
        let place = first.location.as_deref().map_or("", |place| split_path(place).1);
        return Some(advice("barrier", "#coverage", json!({ "n": first.lines, "place": place })));
    }
    let missed = |file: &File<'_>| {
        let Ratio { covered, total } = file.coverage.totals.lines;
        total - covered
    };
    let (index, file) = report.files.iter().enumerate().max_by_key(|(_, file)| missed(file))?;
    let blanks = json!({ "name": split_path(&file.probes.path).1, "n": missed(file) });
    (missed(file) > 0).then(|| advice("file", format!("#source/{index}"), blanks))
}

fn gaps(report: &Report<'_>) -> Option<Advice> {
    let names: Vec<&str> = report.analysis.gaps.iter().map(|gap| gap.name).collect();
    (!names.is_empty()).then(|| advice("gaps", "#overview/1", json!({ "names": some_of(&names) })))
}

fn some_of(names: &[&str]) -> String {
    let more = if names.len() > MAX_NAMES { ", …" } else { "" };
    names[..names.len().min(MAX_NAMES)].join(", ") + more
}
