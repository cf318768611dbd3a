//! What changed from one run of an app to another, which may be of a later version of its source.

mod edits;
mod problems;

use std::collections::{BTreeMap, BTreeSet};

use hapscope_datahub::{Analysis, RUN_FORMAT, Summary, Verdict};
use serde::Serialize;

use self::edits::Edits;
pub use self::problems::{Fate, Problem};
use self::problems::{counterparts, sightings};

/// A few seeds do not show the worst that chance can do, so coverage has fallen only at this many times as much.
const MARGIN: usize = 2;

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
    /// The faults and findings of both, the new ones first.
    pub problems: Vec<Problem>,
    /// None without coverage, or with only one earlier run.
    pub noise: Option<Noise>,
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
    /// Those of `lost` that every one of several earlier runs covered.
    pub missed: Vec<u32>,
}

/// Whether fewer lines ran than chance explains, as judged by the earlier source's runs with several seeds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Noise {
    /// How many earlier runs there are.
    pub seeds: usize,
    /// The lines that every one of them ran, and the later run did not.
    pub lines_missed: usize,
    /// The most lines that one of them missed, of those that all the others ran.
    pub most_by_chance: usize,
    /// The source was edited, and clearly more lines were missed than by chance.
    pub coverage_fell: bool,
}

impl Comparison {
    /// `others` are more runs of the earlier source, with other seeds.
    pub fn of(before: &Analysis<'_>, others: &[Analysis<'_>], after: &Analysis<'_>) -> Self {
        let (edits, later) = (Edits::between(before.run, after.run), after.summary());
        let [pages_before, pages_after] = [before, after].map(reached_pages);
        let earlier = Vec::from_iter(std::iter::once(before).chain(others));
        let (files, noise) = file_changes(&earlier, after, &edits);
        let problems = problems(&earlier, after, &edits, later.is_conclusive());
        let faults = |fates: &[Fate]| {
            let faults = problems.iter().filter(|it| it.check.is_none() && fates.contains(&it.fate));
            Vec::from_iter(BTreeSet::from_iter(faults.map(|fault| fault.number)))
        };
        Self {
            format: RUN_FORMAT,
            verdict: later.verdict,
            reasons: later.reasons.clone(),
            before: before.summary(),
            after: later,
            lines_gained: files.iter().map(|file| file.won.len()).sum(),
            lines_lost: files.iter().map(|file| file.lost.len()).sum(),
            files,
            edited: edits.files().map(str::to_owned).collect(),
            pages_won: pages_after.difference(&pages_before).cloned().collect(),
            pages_lost: pages_before.difference(&pages_after).cloned().collect(),
            faults_new: faults(&[Fate::New, Fate::NewlySeen]),
            faults_kept: faults(&[Fate::Kept]),
            faults_gone: faults(&[Fate::Mended, Fate::NotSeen]),
            faults_untested: faults(&[Fate::Untested]),
            problems,
            noise,
        }
    }
}

fn problems(earlier: &[&Analysis<'_>], after: &Analysis<'_>, edits: &Edits<'_>, is_conclusive: bool) -> Vec<Problem> {
    let (old, new, back) =
        (Vec::from_iter(earlier.iter().map(|run| sightings(run))), sightings(after), edits.reversed());
    let met = Vec::from_iter(old.iter().map(|old| counterparts(old, &new, edits)));
    let of_later = new.iter().enumerate().map(|(index, it)| {
        let fate = match () {
            () if met.iter().any(|met| met.contains(&Some(index))) => Fate::Kept,
            () if it.is_on_an_edited_line(&back) => Fate::New,
            () if earlier.iter().any(|before| it.is_due_to_an_edit(after, before, &back)) => Fate::New,
            () => Fate::NewlySeen,
        };
        Problem { fate, ..it.problem.clone() }
    });
    let of_earlier = old[0].iter().zip(&met[0]).filter(|(_, now)| now.is_none()).map(|(it, _)| {
        let is_mended = it.is_due_to_an_edit(earlier[0], after, edits);
        let fate = if !is_conclusive {
            Fate::Untested
        } else if is_mended {
            Fate::Mended
        } else {
            Fate::NotSeen
        };
        Problem { fate, ..it.problem.clone() }
    });
    let mut problems = Vec::from_iter(of_later.chain(of_earlier));
    problems.sort_by_key(|problem| problem.fate);
    problems
}

fn reached_pages(analysis: &Analysis<'_>) -> BTreeSet<String> {
    analysis.counted_pages().filter(|page| page.first_step.is_some()).map(|page| page.name.clone()).collect()
}

fn file_changes(
    earlier: &[&Analysis<'_>],
    after: &Analysis<'_>,
    edits: &Edits<'_>,
) -> (Vec<FileChange>, Option<Noise>) {
    let (Some(old), Some(new)) = (earlier.iter().map(|run| lines_of(run)).collect::<Option<Vec<_>>>(), lines_of(after))
    else {
        return (Vec::new(), None);
    };
    // For each earlier run, how many lines it alone missed.
    let (mut files, mut missed_alone) = (Vec::new(), vec![0; old.len()]);
    for (path, lines) in new {
        let covered = Vec::from_iter(old.iter().map(|run| {
            let covered = run.get(path).into_iter().flatten().filter(|(_, ran)| *ran);
            BTreeSet::from_iter(covered.filter_map(|&(line, _)| edits.line_now(path, line)))
        }));
        let missing = |line: u32| Vec::from_iter((0..old.len()).filter(|&run| !covered[run].contains(&line)));
        let mut change = FileChange { path: path.to_owned(), won: Vec::new(), lost: Vec::new(), missed: Vec::new() };
        for (line, ran) in lines {
            match (ran, &missing(line)[..]) {
                (true, [0, ..]) => change.won.push(line),
                (false, []) if old.len() > 1 => {
                    [&mut change.lost, &mut change.missed].into_iter().for_each(|it| it.push(line))
                }
                (false, missing) if missing.first() != Some(&0) => change.lost.push(line),
                _ => {}
            }
            if let [only] = missing(line)[..] {
                missed_alone[only] += 1;
            }
        }
        files.extend(Some(change).filter(|change| !change.won.is_empty() || !change.lost.is_empty()));
    }
    let lines_missed = files.iter().map(|file| file.missed.len()).sum();
    let most_by_chance = missed_alone.into_iter().max().unwrap_or(0);
    let coverage_fell = edits.files().next().is_some() && lines_missed > MARGIN * most_by_chance;
    (files, (old.len() > 1).then_some(Noise { seeds: old.len(), lines_missed, most_by_chance, coverage_fell }))
}

/// Each file's lines, with whether they ran.
fn lines_of<'a>(analysis: &Analysis<'a>) -> Option<BTreeMap<&'a str, Vec<(u32, bool)>>> {
    let coverage = analysis.coverage.as_ref()?;
    let files = analysis.run.source()?.maps.probes.files.iter();
    let lines = |file| coverage.file(file).lines.iter().map(|line| (line.line, line.count > 0)).collect();
    Some(files.map(|file| (&*file.path, lines(file))).collect())
}
