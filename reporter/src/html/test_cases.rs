//! The view of a project's own tests, and which of them reached a line.

use std::collections::{BTreeSet, HashMap};

use hapscope_datahub::TestStatus;
use serde_json::{Value, json};

use super::report::Report;
use crate::text::clip;

/// So many of the tests that reached a line are named beside it.
const MAX_NAMED: usize = 5;

/// Each case, those that failed first.
pub(super) fn cases(report: &Report<'_>) -> Vec<Value> {
    let mut cases = Vec::from_iter(report.summary.tests.iter().flat_map(|tests| &tests.cases));
    cases.sort_by_key(|case| (!case.status.is_bad(), case.status != TestStatus::Skipped));
    let place = |step: usize| Some(report.place(report.step(step)?.test.as_ref()?.location()?));
    let picture = |step: usize| report.picture(report.step(step)?);
    let row = |case: &hapscope_datahub::CaseSummary| {
        json!({
            "case": case, "title": case.title(), "bad": case.status.is_bad(), "place": place(case.step),
            "picture": case.screenshot.as_ref().and_then(|_| picture(case.step)),
        })
    };
    cases.into_iter().map(row).collect()
}

/// For each probe, the steps of the test cases that hit it.
pub(super) struct Reach<'a> {
    report: &'a Report<'a>,
    steps: HashMap<u32, Vec<usize>>,
}

impl<'a> Reach<'a> {
    pub fn of(report: &'a Report<'a>) -> Self {
        let mut steps: HashMap<u32, Vec<usize>> = HashMap::new();
        for step in report.run.steps() {
            for &probe in step.test.iter().flat_map(|case| &case.probes) {
                steps.entry(probe).or_default().push(step.number);
            }
        }
        Self { report, steps }
    }

    /// How many cases hit any of these probes, and the names of the first few.
    pub fn tests(&self, probes: impl Iterator<Item = u32>) -> Option<(usize, Vec<String>)> {
        let steps = BTreeSet::from_iter(probes.filter_map(|probe| self.steps.get(&probe)).flatten());
        let name = |&&step: &&usize| Some(clip(&self.report.step(step)?.test.as_ref()?.to_string(), 100).to_string());
        (!steps.is_empty()).then(|| (steps.len(), steps.iter().take(MAX_NAMED).filter_map(name).collect()))
    }
}
