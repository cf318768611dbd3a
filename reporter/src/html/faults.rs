//! What went wrong, for the faults view and the scripts view.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use hapscope_datahub::{FaultGroup, FaultSummary, LogLine, RequestSummary, Step, Tally};
use serde_json::{Value, json};

use super::report::Report;
use super::site::Site;
use crate::text::{clip, replay_command};

/// A film strip shows this many steps, the last.
const FILM_STEPS: usize = 6;
const LOG_LINES: usize = 40;
const MAX_FRAMES: usize = 60;
const MAX_OCCURRENCES: usize = 12;
const MAX_REQUESTS: usize = 500;
const MAX_TEXT: usize = 20_000;

/// The step whose occurrence stands for a cause.
fn shown_step<'a>(report: &Report<'a>, group: &FaultGroup) -> Option<&'a Step> {
    group.steps.iter().filter_map(|&number| report.step(number)).find(|step| step.faults.contains(&group.fault))
}

/// The last steps up to a fault, no further back than the start of the app's process.
pub(super) fn lead_up(report: &Report<'_>, group: &FaultGroup) -> RangeInclusive<usize> {
    let last = last_step(report, group);
    last.saturating_sub(FILM_STEPS - 1).max(start_of_life(report, group))..=last
}

fn last_step(report: &Report<'_>, group: &FaultGroup) -> usize {
    shown_step(report, group).map_or(group.steps[0], |step| step.number)
}

/// The step that started the process in which a fault occurred.
pub(super) fn start_of_life(report: &Report<'_>, group: &FaultGroup) -> usize {
    let starts_app = |&number: &usize| report.step(number).is_some_and(|step| report.starts_app(step));
    (1..=last_step(report, group)).rfind(starts_app).unwrap_or(1)
}

pub(super) fn faults(report: &Report<'_>) -> Vec<Value> {
    let both = report.run.faults().iter().zip(&report.summary.faults);
    both.zip(1..).map(|((group, summary), number)| fault(report, group, summary, number)).collect()
}

fn fault(report: &Report<'_>, group: &FaultGroup, summary: &FaultSummary, number: usize) -> Value {
    let fault = &group.fault;
    let (first, last) = lead_up(report, group).into_inner();
    let step = report.step(last);
    // A crash takes the app off the screen, so the screen before it says more. Any other fault is on show.
    let scene = if fault.ended_app() { report.step(last - 1) } else { step };
    let state = scene.and_then(|step| step.to);
    let page = state.map(|state| report.analysis.page_of(state));
    let frames = fault.frames.iter().take(MAX_FRAMES).map(|frame| {
        let place = frame.source.as_ref().map(|at| report.place(at));
        json!({ "function": frame.function, "place": place, "raw": frame.raw.trim() })
    });
    json!({
        "number": number,
        "kind": fault.kind,
        "title": clip(&fault.title(), 200),
        "message": clip(fault.message.trim(), MAX_TEXT),
        "suspect": fault.suspect,
        "known": summary.known,
        "gaps": fault.suspect_of,
        "injected": fault.injected,
        "place": fault.location().map(|at| report.place(at)),
        "frames": Vec::from_iter(frames),
        "more_frames": fault.frames.len().saturating_sub(MAX_FRAMES),
        "count": summary.count,
        "steps": group.steps[..group.steps.len().min(MAX_OCCURRENCES)],
        "film": [start_of_life(report, group), first, last],
        "page": page.map(|index| json!({ "index": index, "name": report.analysis.pages[index].name })),
        "picture": scene.and_then(|step| report.picture(step)).or_else(|| report.state_picture(state?)),
        "logs": logs_before(report, first..=last),
        "context": fault.context,
        "log": clip(&fault.log, MAX_TEXT),
        "script": report.run.repro(number).map(|(text, _)| shown_script(&text)),
        "script_path": summary.script,
        "repro": summary.repro,
        "replay": replay_command(report.run, summary.script.as_deref()),
    })
}

/// A script's answers are long, and stay in its file.
pub(super) fn shown_script(script: &str) -> String {
    clip(script.find("\nanswers:").map_or(script, |at| &script[..=at]), MAX_TEXT).into_owned()
}

fn logs_before(report: &Report<'_>, steps: RangeInclusive<usize>) -> Vec<LogLine> {
    let steps = steps.filter_map(|number| report.step(number));
    let mut lines: Vec<LogLine> = steps.flat_map(|step| report.run.logs(step).into_owned()).collect();
    let last = lines.split_off(lines.len().saturating_sub(LOG_LINES));
    last.into_iter().map(|line| LogLine { message: clip(&line.message, 1000).into_owned(), ..line }).collect()
}

/// Gaps or simulated calls, for a table.
pub(super) fn tallies(report: &Report<'_>, tallies: &[Tally<'_>]) -> Vec<Value> {
    let row = |tally: &Tally<'_>| {
        let place = tally.location.map(|at| report.place(at));
        json!({ "name": clip(tally.name, 500), "count": tally.count, "step": tally.first_step, "place": place })
    };
    tallies.iter().map(row).collect()
}

pub(super) fn requests(report: &Report<'_>) -> Vec<Value> {
    let row = |it: &RequestSummary| {
        json!({
            "name": clip(&format!("{} {}", it.method, it.url), 300), "answer": it.answer, "injected": it.injected,
            "count": it.count, "step": it.first_step, "place": it.source.as_ref().map(|at| report.place(at)),
        })
    };
    report.summary.requests.iter().take(MAX_REQUESTS).map(row).collect()
}

pub(super) fn scripts(report: &Report<'_>, site: &Site) -> Vec<Value> {
    let scripts = report.summary.scripts.iter().zip(1..).map(|(script, number)| {
        let expected = report.run.expected_picture(script);
        let expected = expected.and_then(|path| site.picture(&path, &format!("expected-{number}")));
        let steps = script.first_step.max(1)..=script.last_step.min(report.run.steps().len());
        let faults = steps.clone().filter_map(|number| report.step(number)).flat_map(|step| report.faults_of(step));
        json!({
            "number": number,
            "result": script,
            "expected": expected,
            "film": (!steps.is_empty()).then(|| [steps.start(), steps.end()]),
            "faults": BTreeSet::from_iter(faults),
        })
    });
    scripts.collect()
}
