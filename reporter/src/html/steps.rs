//! The data of the steps view: every step, in files of a few hundred, and the index that all views share.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hapscope_datahub::{Event, LogLevel, Rect, ScreenId, StateId, Step};
use serde::Serialize;
use serde_json::json;

use super::faults;
use super::report::{Action, Report, is_default};
use super::sayings::in_chinese;
use super::site::Site;
use super::trees::{TREES_PER_FILE, Trees};
use crate::error::Result;
use crate::text::clip;

const STEPS_PER_FILE: usize = 500;

/// How much is spent on the trees and logs of steps at which nothing happened. It goes to the earliest.
#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    components: usize,
    log_bytes: usize,
    /// These two hold for every step.
    lines_per_step: usize,
    line_length: usize,
}

impl Budget {
    pub const USUAL: Self = Self { components: 1_000_000, log_bytes: 12 << 20, lines_per_step: 200, line_length: 2000 };
    pub const UNLIMITED: Self =
        Self { components: usize::MAX, log_bytes: usize::MAX, lines_per_step: usize::MAX, line_length: usize::MAX };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    #[serde(flatten)]
    action: Action,
    #[serde(skip_serializing_if = "is_default")]
    component: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    bounds: Option<Rect>,
    #[serde(skip_serializing_if = "is_default")]
    path: Vec<i32>,
    #[serde(skip_serializing_if = "is_default")]
    state: Option<StateId>,
    #[serde(skip_serializing_if = "is_default")]
    new_state: bool,
    #[serde(skip_serializing_if = "is_default")]
    picture: Option<&'a str>,
    /// The other step at which its picture was taken.
    #[serde(skip_serializing_if = "is_default")]
    picture_of: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    tree: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    lines: &'a [(usize, Vec<u32>)],
    why: &'a str,
    /// Its reason, trouble and findings in Chinese, by their English.
    #[serde(skip_serializing_if = "is_default")]
    chinese: BTreeMap<&'a str, String>,
    #[serde(skip_serializing_if = "is_default")]
    starts_app: bool,
    #[serde(skip_serializing_if = "is_default")]
    scores: Vec<(&'a str, f64)>,
    #[serde(skip_serializing_if = "is_default")]
    candidates: usize,
    #[serde(skip_serializing_if = "is_default")]
    faults: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    findings: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    gaps: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    logs: Vec<(LogLevel, String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    logs_left_out: bool,
    #[serde(skip_serializing_if = "is_default")]
    trouble: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    restless: bool,
}

pub(super) fn write(report: &Report<'_>, site: &Site, mut budget: Budget) -> Result<()> {
    let notable = notable_steps(report);
    let trees = write_trees(report, site, &notable, budget)?;
    for (part, steps) in report.run.steps().chunks(STEPS_PER_FILE).enumerate() {
        let with_logs = |step: &Step| {
            let is_wanted = budget.log_bytes > 0 || !step.logs.is_empty() || notable.contains(&step.number);
            if is_wanted { logs(report, step, &mut budget) } else { (Vec::new(), report.run.has_packed_logs(step)) }
        };
        let rows = steps.iter().zip(steps.iter().map(with_logs));
        let rows = rows.map(|(step, (logs, logs_left_out))| Row { logs, logs_left_out, ..row(report, step, &trees) });
        site.data(&format!("steps-{part}"), &Vec::from_iter(rows))?;
    }
    write_index(report, site, &trees)
}

/// The steps that a reader is led to, and those just before them, whose screens they acted on.
fn notable_steps(report: &Report<'_>) -> BTreeSet<usize> {
    let news = report.run.steps().iter().filter(|step| step.new_state || !step.new_probes.is_empty());
    let films = report
        .run
        .faults()
        .iter()
        .flat_map(|group| faults::lead_up(report, group).chain([faults::start_of_life(report, group)]));
    let last = report.run.steps().len();
    let scripts = report.summary.scripts.iter().flat_map(|script| script.first_step..=script.last_step.min(last));
    let numbers = news.map(|step| step.number).chain(films).chain(scripts);
    numbers.flat_map(|number| [number.saturating_sub(1), number]).collect()
}

fn write_trees(
    report: &Report<'_>,
    site: &Site,
    notable: &BTreeSet<usize>,
    budget: Budget,
) -> Result<HashMap<ScreenId, usize>> {
    let mut trees = Trees::new(report, site);
    notable.iter().filter_map(|&number| report.step(number)).try_for_each(|step| trees.add(step.screen))?;
    for step in report.run.steps() {
        if trees.components >= budget.components {
            break;
        }
        trees.add(step.screen)?;
    }
    trees.finish()
}

fn write_index(report: &Report<'_>, site: &Site, trees: &HashMap<ScreenId, usize>) -> Result<()> {
    let steps = report.run.steps();
    let marked = |has: &dyn Fn(&Step) -> bool| Vec::from_iter(steps.iter().filter(|it| has(it)).map(|it| it.number));
    let states = report.analysis.states.iter().zip(0..).map(|(state, id)| {
        let tree = report.step(state.first_step).and_then(|step| trees.get(&step.screen));
        json!({ "page": state.page, "picture": report.state_picture(StateId(id)), "pictureOf": report.state_pictured_at(StateId(id)), "tree": tree })
    });
    let index = json!({
        "total": steps.len(),
        "stepsPerFile": STEPS_PER_FILE,
        "treesPerFile": TREES_PER_FILE,
        "files": Vec::from_iter(report.files.iter().map(|file| &file.probes.path)),
        "pages": Vec::from_iter(report.analysis.pages.iter().map(|page| &page.name)),
        "states": Vec::from_iter(states),
        "marks": {
            "coverage": marked(&|step| !report.new_lines(step.number).is_empty()),
            "states": marked(&|step| step.new_state),
            "faults": marked(&|step| !step.faults.is_empty()),
        },
    });
    site.data("index", &index)
}

fn row<'a>(report: &'a Report<'_>, step: &'a Step, trees: &HashMap<ScreenId, usize>) -> Row<'a> {
    let lifted = match step.event {
        Event::Swipe { to, .. } | Event::Fling { to, .. } | Event::Drag { to, .. } => Some(to),
        _ => None,
    };
    let scores = step.reason.scores.iter().filter(|(_, score)| score.is_finite());
    let said = step.findings.iter().map(|finding| &finding.message).chain(&step.trouble).chain([&step.reason.summary]);
    Row {
        action: report.action(step),
        component: step.target.as_ref().map(|target| target.index),
        bounds: step.target.as_ref().map(|target| target.bounds),
        path: step.event.point().into_iter().chain(lifted).flat_map(|point| [point.x, point.y]).collect(),
        state: step.to,
        new_state: step.new_state,
        picture: report.picture(step),
        picture_of: report.pictured_at(step).filter(|&other| other != step.number),
        starts_app: report.starts_app(step),
        chinese: said.filter_map(|text| Some((&**text, in_chinese(text)?))).collect(),
        tree: trees.get(&step.screen).copied(),
        lines: report.new_lines(step.number),
        why: &step.reason.summary,
        scores: scores.map(|(name, score)| (&**name, (score * 1000.0).round() / 1000.0)).collect(),
        candidates: step.reason.candidates,
        faults: report.faults_of(step),
        findings: step.findings.iter().map(|finding| &*finding.message).collect(),
        gaps: step.gaps.iter().map(|gap| &*gap.name).collect(),
        logs: Vec::new(),
        logs_left_out: false,
        trouble: step.trouble.as_deref(),
        restless: step.restless,
    }
}

/// A step's last log lines, and whether it had more.
fn logs(report: &Report<'_>, step: &Step, budget: &mut Budget) -> (Vec<(LogLevel, String, String)>, bool) {
    let all = report.run.logs(step);
    let left_out = all.len().saturating_sub(budget.lines_per_step);
    let bytes = all.iter().map(|line| 16 + line.tag.len() + line.message.len()).sum();
    budget.log_bytes = budget.log_bytes.saturating_sub(bytes);
    let kept = all[left_out..].iter();
    let lines = kept.map(|line| (line.level, line.tag.clone(), clip(&line.message, budget.line_length).into_owned()));
    (lines.collect(), left_out > 0)
}
