//! Which faults and findings two runs share, and whether an edit or chance explains each of the others.

use hapscope_datahub::{Analysis, Fault, FaultGroup, FindingGroup, SourcePosition};
use serde::Serialize;

use super::edits::Edits;

/// The most that chance may account for, where the problem's own files were edited and where only others were.
const CHANCE_NEAR_AN_EDIT: f64 = 0.5;
const CHANCE_ELSEWHERE: f64 = 0.05;

/// What became of a fault or a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// Only the later run has it, and an edit brought it.
    New,
    /// Only the later run has it, but the earlier source may have had it too.
    NewlySeen,
    /// Only the earlier run has it, and an edit took it away.
    Mended,
    /// Only the earlier run has it, but the later source may still have it.
    NotSeen,
    /// Only the earlier run has it, and the later one did not really test the app.
    Untested,
    Kept,
}

/// A fault or a finding of either run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    pub fate: Fate,
    /// The check of a finding; none for a fault.
    pub check: Option<String>,
    /// Its number, from 1, among the faults or the findings of the later run or, if that lacks it, of the earlier.
    pub number: usize,
    pub title: String,
    /// `file:line`.
    pub location: Option<String>,
    pub suspect: bool,
    /// The baseline lists it.
    pub known: bool,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.check.iter().try_for_each(|check| write!(f, "{check}: "))?;
        f.write_str(&self.title)
    }
}

/// A problem as one run saw it.
pub(super) struct Sighting<'a> {
    pub problem: Problem,
    /// The error's or the check's.
    name: &'a str,
    cause: &'a str,
    fault: Option<&'a Fault>,
    /// Its own line, and then those of its callers.
    places: Vec<&'a SourcePosition>,
    /// The text of its own line.
    code: Option<&'a str>,
    count: usize,
}

pub(super) fn sightings<'a>(analysis: &Analysis<'a>) -> Vec<Sighting<'a>> {
    let run = analysis.run;
    let sighting = |number, name: &'a str, cause: &'a String, title, places: Vec<&'a SourcePosition>, count| {
        let line = |at: &&SourcePosition| run.source()?.files.get(&at.file)?.lines().nth(at.line.checked_sub(1)? as _);
        let (location, known) = (places.first().map(ToString::to_string), run.info().criteria.known.contains(cause));
        let problem = Problem { fate: Fate::Kept, check: None, number, title, location, suspect: false, known };
        Sighting {
            problem,
            name,
            cause,
            fault: None,
            code: places.first().and_then(line).map(str::trim),
            places,
            count,
        }
    };
    let faults = run.faults().iter().zip(1..).map(|(FaultGroup { fault, cause, steps, .. }, number)| {
        let places = fault.location().into_iter().chain(fault.frames.iter().flat_map(|frame| &frame.source)).collect();
        let mut seen = sighting(number, &fault.name, cause, fault.title(), places, steps.len());
        (seen.fault, seen.problem.suspect) = (Some(fault), fault.suspect);
        seen
    });
    let findings = run.findings().iter().zip(1..).map(|(FindingGroup { finding, cause, steps, .. }, number)| {
        let places = finding.location.iter().collect();
        let mut seen = sighting(number, &finding.check, cause, finding.message.clone(), places, steps.len());
        seen.problem.check = Some(finding.check.clone());
        seen
    });
    faults.chain(findings).collect()
}

/// For each of `ours`, which of `theirs` it is. `edits` lead from our source to theirs.
pub(super) fn counterparts(ours: &[Sighting<'_>], theirs: &[Sighting<'_>], edits: &Edits<'_>) -> Vec<Option<usize>> {
    let mut found = vec![None; ours.len()];
    // The surest rule comes first, so that a loose one takes nothing that belongs to another problem.
    for rule in [Sighting::is_in_its_place, Sighting::is_in_its_edit, Sighting::has_been_moved] {
        for (index, it) in ours.iter().enumerate() {
            let is_it = |&other: &usize| !found.contains(&Some(other)) && rule(it, &theirs[other], edits);
            found[index] = found[index].or_else(|| (0..theirs.len()).find(is_it));
        }
    }
    found
}

impl Sighting<'_> {
    fn is_of_its_kind(&self, other: &Self) -> bool {
        self.name == other.name && self.fault.map(|it| it.kind) == other.fault.map(|it| it.kind)
    }

    fn is_in_its_place(&self, other: &Self, edits: &Edits<'_>) -> bool {
        let stays = |at: &&SourcePosition| edits.line_now(&at.file, at.line).is_some();
        match (self.fault, self.places.first(), other.places.first()) {
            (Some(fault), at, _) if at.is_none_or(stays) => followed(fault, edits).cause() == other.cause,
            (None, Some(at), Some(now)) => {
                self.is_of_its_kind(other) && at.file == now.file && edits.line_now(&at.file, at.line) == Some(now.line)
            }
            (None, None, None) => self.cause == other.cause,
            _ => false,
        }
    }

    fn is_in_its_edit(&self, other: &Self, edits: &Edits<'_>) -> bool {
        let Some((at, now)) = self.places.first().zip(other.places.first()) else { return false };
        self.is_of_its_kind(other) && at.file == now.file && edits.lines_now(&at.file, at.line).contains(&now.line)
    }

    /// Its line has gone from where it was, and the same text has the same problem elsewhere.
    fn has_been_moved(&self, other: &Self, edits: &Edits<'_>) -> bool {
        let has_gone = self.places.first().is_some_and(|at| edits.line_now(&at.file, at.line).is_none());
        has_gone && self.is_of_its_kind(other) && self.code.is_some() && self.code == other.code
    }

    /// Whether an edit, and not chance, is why the `other` run lacks it. `edits` lead to that run's source.
    pub fn is_due_to_an_edit(&self, own: &Analysis<'_>, other: &Analysis<'_>, edits: &Edits<'_>) -> bool {
        let Some(at) = self.places.first().filter(|_| edits.files().next().is_some()) else { return false };
        let Some(line) = edits.line_now(&at.file, at.line) else {
            // What stands in its place must have run, unless nothing does.
            let lines = edits.lines_now(&at.file, at.line);
            let counts = counts(other, &at.file).into_iter().filter(|(line, _)| lines.contains(line));
            return counts.map(|(_, count)| count).max() != Some(0);
        };
        let hits = |analysis: &Analysis<'_>, line: u32| {
            counts(analysis, &at.file).into_iter().rfind(|(start, _)| *start <= line).map_or(0, |(_, count)| count)
        };
        let (ours, theirs) = (hits(own, at.line).max(self.count as u64), hits(other, line));
        let is_near = self.places.iter().any(|at| edits.files().any(|file| file == at.file));
        match self.fault {
            // A check reports a line once, however often it runs.
            None => theirs > 0 && is_near,
            // Fisher's exact test: that all the occurrences fell among our runs of the line, and none among theirs.
            Some(_) => {
                let chance: f64 =
                    (0..self.count as u64).map(|it| (ours - it) as f64 / (ours + theirs - it) as f64).product();
                chance <= if is_near { CHANCE_NEAR_AN_EDIT } else { CHANCE_ELSEWHERE }
            }
        }
    }

    /// Whether its own line is one that an edit wrote.
    pub fn is_on_an_edited_line(&self, edits: &Edits<'_>) -> bool {
        self.places.first().is_some_and(|at| edits.line_now(&at.file, at.line).is_none())
    }
}

/// How often each line of a file ran.
fn counts(analysis: &Analysis<'_>, path: &str) -> Vec<(u32, u64)> {
    let file = analysis.run.source().and_then(|source| source.maps.probes.files.iter().find(|it| it.path == path));
    let lines = analysis.coverage.as_ref().zip(file).map(|(coverage, file)| coverage.file(file).lines);
    lines.into_iter().flatten().map(|line| (line.line, line.count)).collect()
}

/// The fault as it would be in the other source, so that an edit above it does not make it another.
fn followed(fault: &Fault, edits: &Edits<'_>) -> Fault {
    let mut frames = fault.frames.clone();
    for SourcePosition { file, line, .. } in frames.iter_mut().flat_map(|frame| &mut frame.source) {
        *line = edits.nearest_line_now(file, *line);
    }
    Fault { kind: fault.kind, name: fault.name.clone(), message: fault.message.clone(), frames, ..Fault::default() }
}
