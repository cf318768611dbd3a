//! What changed from one run of an app to another, which may be of a later version of its source.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hapscope_datahub::{
    Analysis, Fault, FaultGroup, RUN_FORMAT, RunFolder, SourcePosition, Summary, Verdict, moved_lines,
};
use serde::Serialize;

/// A later run beside an earlier one. Faults go by their numbers, from 1, in their own run.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    pub format: u32,
    /// The later run's verdict, and its reasons.
    pub verdict: Verdict,
    pub reasons: Vec<String>,
    pub before: Summary,
    pub after: Summary,
    /// How many lines only the later run covers, and how many only the earlier.
    pub lines_gained: usize,
    pub lines_lost: usize,
    /// The files whose covered lines differ; none unless both runs have coverage.
    pub files: Vec<FileChange>,
    /// The files whose text differs, or that only one run has.
    pub edited: Vec<String>,
    pub pages_won: Vec<String>,
    pub pages_lost: Vec<String>,
    /// Of the later run.
    pub faults_new: Vec<usize>,
    /// Of the later run.
    pub faults_kept: Vec<usize>,
    /// Of the earlier run.
    pub faults_gone: Vec<usize>,
    /// Of the earlier run: those that the later did not meet, when it did not really test the app.
    pub faults_untested: Vec<usize>,
}

/// Lines of one file, numbered as in the later run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileChange {
    pub path: String,
    /// Covered now, and before not covered or not there.
    pub won: Vec<u32>,
    /// Covered before, still there, and not covered now.
    pub lost: Vec<u32>,
}

impl Comparison {
    pub fn of(before: &Analysis<'_>, after: &Analysis<'_>) -> Self {
        let edits = Edits::between(before.run, after.run);
        let (old, new) = (before.run.faults(), after.run.faults());
        let is_same = |old: &FaultGroup, new: &FaultGroup| edits.followed(&old.fault).cause() == new.cause;
        let [pages_before, pages_after] = [before, after].map(reached_pages);
        let (files, later) = (file_changes(before, after, &edits), after.summary());
        let unmet = numbers(old, |old| !new.iter().any(|new| is_same(old, new)));
        let (faults_gone, faults_untested) =
            if later.is_conclusive() { (unmet, Vec::new()) } else { (Vec::new(), unmet) };
        Self {
            format: RUN_FORMAT,
            verdict: later.verdict,
            reasons: later.reasons.clone(),
            before: before.summary(),
            after: later,
            lines_gained: files.iter().map(|file| file.won.len()).sum(),
            lines_lost: files.iter().map(|file| file.lost.len()).sum(),
            files,
            edited: edits.0.keys().map(ToString::to_string).collect(),
            pages_won: pages_after.difference(&pages_before).cloned().collect(),
            pages_lost: pages_before.difference(&pages_after).cloned().collect(),
            faults_new: numbers(new, |new| !old.iter().any(|old| is_same(old, new))),
            faults_kept: numbers(new, |new| old.iter().any(|old| is_same(old, new))),
            faults_gone,
            faults_untested,
        }
    }
}

fn numbers(faults: &[FaultGroup], is_wanted: impl Fn(&FaultGroup) -> bool) -> Vec<usize> {
    faults.iter().zip(1..).filter(|(group, _)| is_wanted(group)).map(|(_, number)| number).collect()
}

fn reached_pages(analysis: &Analysis<'_>) -> BTreeSet<String> {
    analysis.counted_pages().filter(|page| page.first_step.is_some()).map(|page| page.name.clone()).collect()
}

fn file_changes(before: &Analysis<'_>, after: &Analysis<'_>, edits: &Edits<'_>) -> Vec<FileChange> {
    let (Some(old), Some(new)) = (lines_of(before), lines_of(after)) else { return Vec::new() };
    let changes = new.into_iter().map(|(path, lines)| {
        let covered = old.get(path).into_iter().flatten().filter(|(_, ran)| *ran);
        let covered: BTreeSet<u32> = covered.filter_map(|&(line, _)| edits.line_now(path, line)).collect();
        let changed_to = |now: bool| {
            let changed = lines.iter().filter(|(line, ran)| *ran == now && covered.contains(line) != now);
            changed.map(|&(line, _)| line).collect()
        };
        FileChange { path: path.to_owned(), won: changed_to(true), lost: changed_to(false) }
    });
    changes.filter(|change| !change.won.is_empty() || !change.lost.is_empty()).collect()
}

/// Each file's lines, with whether they ran.
fn lines_of<'a>(analysis: &Analysis<'a>) -> Option<BTreeMap<&'a str, Vec<(u32, bool)>>> {
    let coverage = analysis.coverage.as_ref()?;
    let files = analysis.run.source()?.maps.probes.files.iter();
    let lines = |file| coverage.file(file).lines.iter().map(|line| (line.line, line.count > 0)).collect();
    Some(files.map(|file| (&*file.path, lines(file))).collect())
}

/// For each edited file, where its unchanged lines went.
#[derive(Default)]
struct Edits<'a>(BTreeMap<&'a str, HashMap<u32, u32>>);

impl<'a> Edits<'a> {
    fn between(before: &'a RunFolder, after: &'a RunFolder) -> Self {
        let (Some(before), Some(after)) = (before.source(), after.source()) else { return Self::default() };
        let paths: BTreeSet<&String> = before.files.keys().chain(after.files.keys()).collect();
        let edited = paths.into_iter().filter_map(|path| {
            let [old, new] = [before, after].map(|source| source.files.get(path).map_or("", String::as_str));
            old.lines().ne(new.lines()).then(|| (&**path, moved_lines(old, new)))
        });
        Self(edited.collect())
    }

    /// None for a line that was changed or removed.
    fn line_now(&self, file: &str, line: u32) -> Option<u32> {
        self.0.get(file).map_or(Some(line), |moved| moved.get(&line).copied())
    }

    /// A line that was itself edited keeps its distance from the unchanged line above it.
    fn nearest_line_now(&self, file: &str, line: u32) -> u32 {
        (1..=line).rev().find_map(|above| Some(self.line_now(file, above)? + line - above)).unwrap_or(line)
    }

    /// The fault as it would be in the later source, so that an edit above it does not make it a new one.
    fn followed(&self, fault: &Fault) -> Fault {
        let mut frames = fault.frames.clone();
        for SourcePosition { file, line, .. } in frames.iter_mut().flat_map(|frame| &mut frame.source) {
            *line = self.nearest_line_now(file, *line);
        }
        Fault { kind: fault.kind, name: fault.name.clone(), message: fault.message.clone(), frames, ..Fault::default() }
    }
}
