//! `summary.json`: a run in a few figures, for programs. Fields are added to it, but never changed or removed.

use serde::{Deserialize, Serialize};

use super::{
    Analysis, CheckSummary, Confirmations, DeviceRecord, FindingSummary, InventedLines, LibraryPlace, Objection,
    PrivacySummary, RUN_FORMAT, Repro, RequestSummary, RunFolder, ScriptResult, Tally, UncoveredSummary, Verdict,
};
use crate::{FaultGroup, FaultKind, Ratio, Step, StopReason};

/// The summary names so many of the causes of uncovered lines.
const MAX_REMEDIES: usize = 20;

/// A run in a few figures. One that was not measured is `None`, never 0.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub format: u32,
    /// The bundle name.
    pub app: String,
    pub verdict: Verdict,
    /// Why it did not pass: the text of each objection.
    pub reasons: Vec<String>,
    #[serde(skip)]
    pub objections: Vec<Objection>,
    pub device: DeviceRecord,
    pub policy: String,
    pub seed: u64,
    pub steps: usize,
    /// How many came after the last that reached a new state or ran new code.
    pub idle_steps: usize,
    /// The loop's wall time.
    pub seconds: f64,
    /// None if the run was killed, or is still going on.
    pub stop_reason: Option<StopReason>,
    pub stop_detail: Option<String>,
    pub coverage: CoverageSummary,
    /// What kept the most lines from running.
    pub uncovered: Vec<UncoveredSummary>,
    pub graph: GraphSummary,
    /// One entry per cause, in the order first seen.
    pub faults: Vec<FaultSummary>,
    /// One entry per cause, the gravest first.
    pub findings: Vec<FindingSummary>,
    pub checks: Vec<CheckSummary>,
    /// None unless the device tells what the app used.
    pub privacy: Option<PrivacySummary>,
    pub rejections: Vec<RejectionSummary>,
    pub gaps: Vec<GapSummary>,
    /// The calls that the virtual device answered with something invented.
    pub simulated: Vec<GapSummary>,
    /// What the app asked of servers on the virtual device, and who answered.
    pub requests: Vec<RequestSummary>,
    /// What came of each script, in a replay.
    pub scripts: Vec<ScriptResult>,
    /// What came of the project's own tests, if they were run.
    pub tests: Option<crate::TestsSummary>,
    /// What came of replaying its faults and findings on another device, by their causes.
    pub confirmations: Confirmations,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CoverageSummary {
    pub lines: Option<Ratio>,
    /// The same lines, of those that something leads to.
    #[serde(default)]
    pub reachable_lines: Option<Ratio>,
    /// Of the lines that have changed, if the run was told since when.
    #[serde(default)]
    pub changed_lines: Option<Ratio>,
    pub statements: Option<Ratio>,
    pub branches: Option<Ratio>,
    pub functions: Option<Ratio>,
    /// The blocks of a compiled package's own bytecode.
    #[serde(default)]
    pub blocks: Option<Ratio>,
    /// Those of the libraries that were compiled into it.
    #[serde(default)]
    pub library_blocks: Option<Ratio>,
    pub pages: Share,
    pub abilities: Share,
    #[serde(default)]
    pub invented_lines: Option<InventedLines>,
}

/// So many of a total that is unknown without the source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub covered: u32,
    pub total: Option<u32>,
}

impl Share {
    pub fn ratio(self) -> Option<Ratio> {
        self.total.map(|total| Ratio { covered: self.covered, total })
    }

    fn of(reached: Ratio, total_is_known: bool) -> Self {
        Self { covered: reached.covered, total: total_is_known.then_some(reached.total) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GraphSummary {
    pub states: usize,
    pub transitions: usize,
    /// Moves between pages that both the source and the run have.
    pub shared: Option<usize>,
    pub static_only: Option<usize>,
    pub dynamic_only: Option<usize>,
    /// Those of `dynamic_only` that no unresolved call could explain.
    pub missed: Option<Vec<crate::PageEdge>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FaultSummary {
    pub kind: FaultKind,
    /// The same in every run that meets this cause.
    pub cause: String,
    /// The error's name, the signal or the freeze's reason.
    pub name: String,
    pub message: String,
    /// `file:line`.
    pub location: Option<String>,
    pub count: usize,
    pub first_step: usize,
    /// Something that the virtual device lacks or invented led to it.
    pub suspect: bool,
    /// The names of those gaps and simulated calls.
    pub suspect_of: Vec<String>,
    /// The failures of the network that the run caused and that led to it.
    #[serde(default)]
    pub injected: Vec<String>,
    /// The baseline lists it.
    pub known: bool,
    /// The script that reproduces it, from the run folder.
    pub script: Option<String>,
    pub repro: Option<Repro>,
    /// Where it arose, if that is in a library.
    #[serde(default)]
    pub library: Option<LibraryPlace>,
}

impl FaultSummary {
    /// Whether it is neither suspect nor known.
    pub fn fails_run(&self) -> bool {
        !self.suspect && !self.known
    }

    /// The fault on one line.
    pub fn title(&self) -> String {
        self.kind.title(&self.name, &self.message)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RejectionSummary {
    pub message: String,
    pub location: Option<String>,
    pub count: usize,
    pub first_step: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GapSummary {
    pub name: String,
    pub count: usize,
    /// Where it first occurred.
    pub location: Option<String>,
}

impl Summary {
    /// Whether the app was really tested, whatever was found.
    pub fn is_conclusive(&self) -> bool {
        self.objections.iter().all(|objection| objection.verdict() != Verdict::Inconclusive)
    }
}

impl RunFolder {
    pub fn summary(&self) -> Summary {
        Analysis::of(self).summary()
    }
}

impl Analysis<'_> {
    pub fn summary(&self) -> Summary {
        let (run, info) = (self.run, self.run.info());
        let elapsed = run.steps().last().map_or(0.0, |step| step.elapsed_ms as f64 / 1000.0);
        let comparison = self.comparison();
        let rejections = self.rejections.iter().map(|tally| RejectionSummary {
            message: tally.name.into(),
            location: tally.location.map(ToString::to_string),
            count: tally.count,
            first_step: tally.first_step,
        });
        let named = |tally: &Tally<'_>| GapSummary {
            name: tally.name.into(),
            count: tally.count,
            location: tally.location.map(ToString::to_string),
        };
        let summary = Summary {
            format: RUN_FORMAT,
            app: info.app.clone(),
            verdict: Verdict::default(),
            reasons: Vec::new(),
            objections: Vec::new(),
            device: info.device.clone(),
            policy: info.policy.clone(),
            seed: info.seed,
            steps: run.steps().len(),
            idle_steps: Step::idle(run.steps()),
            seconds: (info.ending.as_ref().map_or(elapsed, |ending| ending.seconds) * 1000.0).round() / 1000.0,
            stop_reason: info.ending.as_ref().map(|ending| ending.reason),
            stop_detail: info.ending.as_ref().and_then(|ending| ending.detail.clone()),
            coverage: self.coverage_summary(),
            uncovered: self.uncovered().iter().flat_map(|it| &it.remedies).take(MAX_REMEDIES).map(From::from).collect(),
            graph: GraphSummary {
                states: self.states.len(),
                transitions: self.transitions.len(),
                shared: comparison.as_ref().map(|edges| edges.shared.len()),
                static_only: comparison.as_ref().map(|edges| edges.static_only.len()),
                dynamic_only: comparison.as_ref().map(|edges| edges.dynamic_only.len()),
                missed: comparison.as_ref().map(|edges| edges.missed.clone()),
            },
            faults: run.faults().iter().zip(1..).map(|(group, number)| fault_summary(run, group, number)).collect(),
            rejections: rejections.collect(),
            findings: run.finding_summaries(),
            checks: run.check_summaries(),
            privacy: PrivacySummary::of(run),
            gaps: self.gaps.iter().map(named).collect(),
            simulated: self.simulated.iter().map(named).collect(),
            requests: self.requests(),
            scripts: info.scripts.clone(),
            tests: crate::TestsSummary::of(run),
            confirmations: run.confirmations().clone(),
            warnings: run.damage().iter().chain(&info.warnings).cloned().collect(),
        };
        let objections = [Objection::failures(&summary, &info.criteria), self.doubts()].concat();
        let verdict = objections.iter().map(Objection::verdict).max().unwrap_or(Verdict::Passed);
        Summary { verdict, reasons: objections.iter().map(ToString::to_string).collect(), objections, ..summary }
    }

    fn coverage_summary(&self) -> CoverageSummary {
        let totals = self.coverage.as_ref().map(|coverage| coverage.totals());
        let of_source = totals.filter(|totals| totals.blocks.total == 0);
        let has_source = self.static_graph().is_some();
        let lists_abilities = has_source || !self.run.info().abilities.is_empty();
        CoverageSummary {
            lines: totals.filter(|totals| !totals.has_only_blocks()).map(|totals| totals.lines),
            reachable_lines: self.uncovered().map(|uncovered| uncovered.reachable_lines),
            changed_lines: self.changed_lines().map(|lines| lines.into_iter().map(|(.., ran)| ran).collect()),
            statements: of_source.map(|totals| totals.statements),
            branches: of_source.map(|totals| totals.branches),
            functions: totals.map(|totals| totals.functions),
            blocks: totals.map(|totals| totals.blocks).filter(|blocks| blocks.total > 0),
            library_blocks: totals.map(|totals| totals.library_blocks).filter(|blocks| blocks.total > 0),
            pages: Share::of(self.counted_pages().map(|page| page.first_step.is_some()).collect(), has_source),
            abilities: Share::of(self.abilities.values().map(Option::is_some).collect(), lists_abilities),
            invented_lines: self.invented_lines(),
        }
    }
}

fn fault_summary(run: &RunFolder, group: &FaultGroup, number: usize) -> FaultSummary {
    let repro = run.repro(number).map(|(_, repro)| repro);
    FaultSummary {
        kind: group.fault.kind,
        cause: group.cause.clone(),
        name: group.fault.name.clone(),
        message: group.fault.message.clone(),
        location: group.fault.location().map(ToString::to_string),
        count: group.steps.len(),
        first_step: group.steps[0],
        suspect: group.fault.suspect,
        suspect_of: group.fault.suspect_of.clone(),
        injected: group.fault.injected.clone(),
        known: run.info().criteria.known.contains(&group.cause),
        script: repro.map(|_| Repro::path(number)),
        repro,
        library: LibraryPlace::of(&group.fault),
    }
}
