//! What a run shows while it goes on: a live line on a terminal, and otherwise only what is news.

use std::time::{Duration, Instant};

use console::style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use crate::record::{Hub, Step};
use crate::results::TestCase;
use crate::text::{fault_line, plural, printable, test_status};
use crate::{Limits, Observer, Update};

const REDRAW: Duration = Duration::from_millis(100);
/// A log that is not a terminal gets a line this often, so that CI does not take a long run for a hung one.
const HEARTBEAT: Duration = Duration::from_secs(60);
const WHOLE: f64 = 1000.0;

pub(super) struct Progress {
    bar: ProgressBar,
    limits: Limits,
    quiet: bool,
    /// What each line starts with when several runs share the terminal.
    prefix: String,
    drawn: Instant,
    faults_told: usize,
}

impl Observer for Progress {
    fn update(&mut self, update: Update<'_>) {
        match update {
            Update::Begin(limits) => self.begin(limits),
            Update::Step(hub, step) => self.step(hub, step),
            Update::Tests(folder, count) if !self.quiet => self.begin_tests(folder, count),
            Update::Case(case) if !self.quiet => self.case(case),
            Update::End => self.bar.finish_and_clear(),
            Update::Status(text) if !self.quiet => {
                self.bar.suspend(|| output::note(format_args!("{}{text}", self.prefix)))
            }
            Update::Warning(text) => self.bar.suspend(|| output::warn(format_args!("{}{text}", self.prefix))),
            _ => {}
        }
    }
}

impl Progress {
    /// One of several runs at once has a `name`, which each of its lines starts with, and no live line.
    pub fn new(quiet: bool, name: Option<&str>) -> Self {
        let (bar, prefix) = (ProgressBar::hidden(), name.map(|name| format!("{name}: ")).unwrap_or_default());
        Self { bar, limits: Limits::default(), quiet, prefix, drawn: Instant::now(), faults_told: 0 }
    }

    fn begin(&mut self, limits: &Limits) {
        self.limits = limits.clone();
        if self.quiet || !self.prefix.is_empty() {
            return;
        }
        let is_bounded = limits.steps.is_some() || limits.time.is_some();
        let template = if is_bounded { "{bar:20.cyan/black.bright} {wide_msg}" } else { "{spinner} {wide_msg}" };
        self.bar = ProgressBar::with_draw_target(Some(WHOLE as u64), ProgressDrawTarget::stderr());
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style.progress_chars("━╸─"));
        }
    }

    fn begin_tests(&mut self, folder: &str, count: usize) {
        self.bar.finish_and_clear();
        output::note(format_args!("Running {} in {folder}", plural(count, "test")));
        self.bar = ProgressBar::with_draw_target(Some(count as u64), ProgressDrawTarget::stderr());
        if let Ok(style) = ProgressStyle::with_template("{bar:20.cyan/black.bright} {pos}/{len}") {
            self.bar.set_style(style.progress_chars("━╸─"));
        }
    }

    fn case(&mut self, case: &TestCase) {
        let line = format!(" [{:>8.3}s] {}", case.ms as f64 / 1000.0, fault_line(&case.to_string()));
        self.bar.suspend(|| output::to_stderr(test_status(case.status).for_stderr(), line));
        self.bar.inc(1);
    }

    fn step(&mut self, hub: &Hub, step: &Step) {
        let told = std::mem::replace(&mut self.faults_told, hub.faults().len());
        if self.quiet {
            return;
        }
        for group in hub.faults().iter().skip(told).filter(|group| group.steps[0] == step.number) {
            let fault = &group.fault;
            let what = fault_line(&fault.title());
            let suspect = if fault.suspect { " (suspect)" } else { "" };
            self.bar.suspend(|| output::note(format_args!("{}step {}: {what}{suspect}", self.prefix, step.number)));
        }
        if self.drawn.elapsed() < if self.bar.is_hidden() { HEARTBEAT } else { REDRAW } {
            return;
        }
        self.drawn = Instant::now();
        let status = self.status(hub, step);
        if self.bar.is_hidden() {
            return output::note(format_args!("{}{status}", self.prefix));
        }
        let page = printable(&hub.screen().page_name()).replace('\n', " ");
        self.bar.set_position((self.share_done(step) * WHOLE) as u64);
        self.bar.set_message(format!("{status}  {}", style(page).for_stderr().dim()));
    }

    fn status(&self, hub: &Hub, step: &Step) -> String {
        let budget = self.limits.steps.map(|steps| format!("/{steps}")).unwrap_or_default();
        let rate = step.number as f64 * 1000.0 / step.elapsed_ms.max(1) as f64;
        let mut parts = vec![format!("step {}{budget} ({rate:.*}/s)", step.number, usize::from(rate < 10.0))];
        let covered = hub.coverage().map(|it| it.totals().of_code()).filter(|(_, share)| share.total > 0);
        parts.extend(covered.map(|(unit, share)| format!("{share} of {unit}")));
        parts.extend([plural(hub.graph().state_count(), "state"), plural(hub.faults().len(), "fault")]);
        parts.extend(Step::idle_remark(Step::idle(hub.steps()), step.number));
        parts.join(", ")
    }

    fn share_done(&self, step: &Step) -> f64 {
        let by_steps = self.limits.steps.map_or(0.0, |steps| step.number as f64 / steps as f64);
        let by_time = self.limits.time.map_or(0.0, |time| step.elapsed_ms as f64 / 1000.0 / time.as_secs_f64());
        by_steps.max(by_time).min(1.0)
    }
}
