//! The requests of a run, and how much of its coverage rests on invented answers.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::{Answerer, Event, NetworkCondition, Request, SourcePosition, Step};

/// The requests of one kind that got one kind of answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RequestSummary {
    pub method: String,
    /// Without its query, and with `*` for an id or a page number.
    pub url: String,
    /// Like requests of one step count once.
    pub count: usize,
    pub answer: Answerer,
    /// The conditions by which the run made them fail.
    pub injected: Vec<NetworkCondition>,
    /// `file:line` of the first.
    pub location: Option<String>,
    #[serde(skip)]
    pub source: Option<SourcePosition>,
    pub first_step: usize,
}

/// The covered lines that may need an invented answer. All others first ran before the app had been given one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InventedLines {
    /// Those that first ran in a step in which such an answer came.
    pub with_answer: u32,
    /// Those that first ran in a later step, before the app's data was cleared.
    pub after_answer: u32,
}

impl InventedLines {
    pub fn total(self) -> u32 {
        self.with_answer + self.after_answer
    }
}

/// The names of the requests that got a good answer at least once, so that their failures held nothing back.
pub(super) fn answered(steps: &[Step]) -> FxHashSet<String> {
    let in_step = |step: &Step| {
        let names = step.requests.iter().filter(|it| it.answer != Answerer::Failed);
        let names = names.map(|it| format!("{} {}", it.method, it.url));
        Vec::from_iter(names.filter(|name| step.failures.iter().all(|failure| failure.name != *name)))
    };
    steps.iter().flat_map(in_step).collect()
}

impl Analysis<'_> {
    /// In the order of their addresses, pictures last.
    pub(super) fn requests(&self) -> Vec<RequestSummary> {
        let mut rows = BTreeMap::new();
        for (step, request) in self.run.steps().iter().flat_map(|step| step.requests.iter().map(move |it| (step, it))) {
            let Request { method, answer, source, is_picture, injected, .. } = request.clone();
            let url = request.pattern();
            let row = rows.entry((is_picture, url.clone(), method.clone(), answer)).or_insert_with(|| RequestSummary {
                method,
                url,
                count: 0,
                answer,
                injected: Vec::new(),
                location: source.as_ref().map(ToString::to_string),
                source,
                first_step: step.number,
            });
            row.count += 1;
            row.injected.extend(injected.filter(|it| answer == Answerer::Failed && !row.injected.contains(it)));
        }
        rows.into_values().collect()
    }

    /// None without coverage of lines.
    pub(super) fn invented_lines(&self) -> Option<InventedLines> {
        let (mut lines, mut has_been_given, mut covered) = (InventedLines::default(), false, 0);
        let mut gains = self.gains.iter().peekable();
        for step in self.run.steps() {
            let is_given = step.requests.iter().any(Request::is_invented);
            has_been_given &= !matches!(step.event, Event::Restart { clean: true } | Event::ClearData);
            has_been_given |= is_given;
            let Some(gain) = gains.next_if(|gain| gain.step == step.number) else { continue };
            let new = gain.totals.lines.covered - std::mem::replace(&mut covered, gain.totals.lines.covered);
            lines.with_answer += if is_given { new } else { 0 };
            lines.after_answer += if has_been_given && !is_given { new } else { 0 };
        }
        self.coverage.as_ref().filter(|coverage| !coverage.totals().has_only_blocks()).map(|_| lines)
    }
}
