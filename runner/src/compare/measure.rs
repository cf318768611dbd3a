//! The figures of one run of a comparison.

use std::fmt;
use std::path::PathBuf;

use hapscope_datahub::{Analysis, Gain, RunFolder, Share, StopReason, Verdict};
use serde::Serialize;

use super::Trial;

/// What came of a trial. A figure that was not measured is `None`.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measured {
    pub app: String,
    pub policy: String,
    pub seed: u64,
    pub folder: PathBuf,
    pub steps: usize,
    /// In percent, at the end and at each step of `--at`.
    pub lines: Option<f64>,
    pub lines_at: Vec<Option<f64>>,
    pub pages: Option<Share>,
    /// By the loop's wall time.
    pub steps_a_second: Option<f64>,
    /// By the processor time of the whole command, from reading the project to writing the report. Only for a
    /// run that this comparison made, in a process of its own.
    pub steps_a_cpu_second: Option<f64>,
    pub faults: usize,
    pub suspect_faults: usize,
    /// How many different ones.
    pub gaps: usize,
    pub stop_reason: Option<StopReason>,
    pub verdict: Verdict,
    pub reasons: Vec<String>,
    /// Why there is no run.
    pub error: Option<String>,
    /// The totals after each step that covered something.
    #[serde(skip)]
    pub gains: Vec<Gain>,
}

impl Trial {
    pub(super) fn unmeasured(&self) -> Measured {
        let (app, policy, folder) = (self.app.clone(), self.variant.clone(), self.dir.clone());
        Measured { app, policy, seed: self.seed, folder, ..Measured::default() }
    }

    /// The figures of a run's first steps, as many as the comparison has.
    pub(super) fn measure(&self, run: &RunFolder, at: &[usize], cpu_seconds: Option<f64>) -> Measured {
        let analysis = Analysis::of(run);
        let summary = analysis.summary();
        let steps = summary.steps.min(self.steps);
        let seconds = run.steps()[..steps].last().map_or(0.0, |step| step.elapsed_ms as f64 / 1000.0);
        let rate = |seconds: f64| (seconds > 0.0).then(|| steps as f64 / seconds);
        let shown = analysis.counted_pages().filter(|page| page.first_step.is_some_and(|step| step <= steps));
        let faults = || summary.faults.iter().filter(|fault| fault.first_step <= steps);
        let is_cut = summary.steps > steps;
        let has_failed =
            !is_cut && matches!(summary.stop_reason, Some(StopReason::DeviceLost | StopReason::PolicyFailed));
        let mut measured = Measured {
            steps,
            pages: Some(Share { covered: shown.count() as u32, ..summary.coverage.pages }),
            steps_a_second: rate(seconds),
            steps_a_cpu_second: cpu_seconds.and_then(rate),
            faults: faults().filter(|fault| !fault.suspect).count(),
            suspect_faults: faults().filter(|fault| fault.suspect).count(),
            gaps: analysis.gaps.iter().filter(|gap| gap.first_step <= steps).count(),
            stop_reason: if is_cut { Some(StopReason::Steps) } else { summary.stop_reason },
            verdict: summary.verdict,
            reasons: summary.reasons.clone(),
            error: summary.stop_detail.clone().filter(|_| has_failed),
            gains: analysis.gains.clone(),
            ..self.unmeasured()
        };
        // An app that ran none of its code still counts towards the mean.
        if let (Some(source), true) = (run.source(), measured.gains.is_empty()) {
            let totals = hapscope_datahub::Coverage::new(&source.maps.probes).totals();
            measured.gains.push(Gain { step: 0, totals });
        }
        measured.lines = measured.lines_after(steps);
        measured.lines_at = at.iter().map(|&at| measured.lines_after(at)).collect();
        measured
    }
}

impl Measured {
    /// The percentage of lines covered after some steps. A run that stopped early keeps what it had.
    pub fn lines_after(&self, steps: usize) -> Option<f64> {
        match self.gains.partition_point(|gain| gain.step <= steps).checked_sub(1) {
            Some(last) => self.gains[last].totals.lines.percent(),
            None => self.gains.first().map(|_| 0.0),
        }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, seed {}: ", self.app, self.policy, self.seed)?;
        match (&self.error, self.lines) {
            (Some(error), _) => f.write_str(error),
            (None, Some(lines)) => write!(f, "{lines:.1}% of lines in {} steps", self.steps),
            (None, None) => write!(f, "{} steps", self.steps),
        }
    }
}
