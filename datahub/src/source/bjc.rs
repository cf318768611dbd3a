//! Reads the `bjc_cov_*.json` files of an app that hvigor built in coverage mode.
//!
//! bjc counts functions, regions and branches, each with its place in the source. Those places are matched with the
//! probe map's, so that the rest of hapscope sees the same probes whoever did the counting.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use super::journal::growth;
use super::{
    BranchKind, BranchProbe, Extent, FileProbes, JournalError, Measurements, ProbeMap, StatementProbe, Unmeasured,
};

/// How the names of bjc's files start. They lie in the entry module's cache folder.
pub const BJC_FILE_PREFIX: &str = "bjc_cov_";

/// bjc's mark on a branch that has an `instrument ignore if` comment.
const IGNORED_IF: u8 = 3;

/// bjc writes its lists as objects with the keys "0", "1" and so on.
type List<T> = BTreeMap<u32, T>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    line_cnt: u32,
    functions: List<Function>,
}

#[derive(Deserialize)]
struct Function {
    /// The first is the whole function.
    regions: List<Region>,
    branches: List<Region>,
}

/// A region or a branch.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Region {
    start_loc: Location,
    end_loc: Location,
    #[serde(default, alias = "trueCount")]
    count: u64,
    #[serde(default)]
    false_count: u64,
    #[serde(default)]
    ignored: u8,
}

#[derive(Clone, Copy, Deserialize)]
struct Location {
    line: u32,
    col: u32,
}

impl Region {
    fn extent(&self) -> Extent {
        [self.start_loc.line, self.start_loc.col, self.end_loc.line, self.end_loc.col].into()
    }
}

impl ProbeMap {
    /// Takes out of the totals what bjc does not count, and lists it as not measured.
    pub fn limit_to_bjc(&mut self) {
        self.sites.clear();
        let mut files = std::mem::take(&mut self.files);
        files.iter_mut().filter(|file| !self.is_broken(&file.path)).for_each(limit_to_bjc);
        self.files = files;
    }
}

fn limit_to_bjc(file: &mut FileProbes) {
    let mut list = |at, what: &str, reason: &str| {
        file.unmeasured.push(Unmeasured { at, what: what.to_owned(), reason: reason.to_owned() });
    };
    let mut functions = file.functions.iter().peekable();
    let mut inside_until = (0, 0);
    file.statements.retain(|statement| {
        while let Some(function) = functions.next_if(|function| function.at.start() <= statement.at.start()) {
            inside_until = inside_until.max(function.at.end());
        }
        let is_counted = statement.at.start() < inside_until;
        if !is_counted {
            list(statement.at, "statement", "bjc counts nothing outside functions");
        }
        is_counted
    });
    file.branches.retain_mut(|branch| {
        let is_counted = matches!(branch.kind, BranchKind::If | BranchKind::Conditional | BranchKind::Switch)
            && file.functions.iter().any(|function| function.at.contains(branch.at));
        if !is_counted {
            list(branch.at, "branch", "bjc counts only `if`, `switch` and `?:`, inside functions");
        } else if branch.kind == BranchKind::Switch {
            branch.arms.retain(|arm| arm.at != branch.at);
        }
        is_counted
    });
    file.unmeasured.sort_by_key(|place| place.at);
}

/// Decodes one app's `bjc_cov_*.json` files as they arrive.
#[derive(Debug, Clone)]
pub struct BjcCounts {
    files: Vec<FileProbes>,
    last_totals: BTreeMap<u32, u64>,
    measurements: Measurements,
}

impl BjcCounts {
    pub fn new(map: &ProbeMap) -> Self {
        let files = map.files.iter().filter(|file| !map.is_broken(&file.path)).cloned().collect();
        Self { files, last_totals: BTreeMap::new(), measurements: Measurements::default() }
    }

    /// Takes one whole file, the running totals of a process, and returns the probes that had never been reported.
    ///
    /// A file that is empty or was cut short gives nothing; the next one holds all that it would have.
    pub fn feed(&mut self, json: &[u8]) -> Result<Vec<u32>, JournalError> {
        // The app writes this file, and may be caught in the middle of a character.
        let reported: BTreeMap<String, File> = match serde_json::from_slice(json) {
            Ok(reported) => reported,
            Err(cause) if cause.is_eof() => return Ok(Vec::new()),
            Err(cause) => return Err(JournalError::NotBjc(cause.to_string())),
        };
        let mut totals = BTreeMap::new();
        for (path, counted) in &reported {
            // Installed packages and excluded files are reported too, but are in no total.
            let Some(file) = self.file_at(path) else { continue };
            if counted.line_cnt != file.line_count {
                return Err(JournalError::OtherSource { path: file.path.clone() });
            }
            for (probe, count) in counts(file, counted) {
                let total = totals.entry(probe).or_default();
                *total = count.max(*total);
            }
        }
        let gains = growth(&self.last_totals, &totals);
        let fresh = gains.filter(|&(probe, hits)| self.measurements.count(probe, hits)).map(|(probe, _)| probe);
        let fresh = fresh.collect();
        self.last_totals = totals;
        Ok(fresh)
    }

    /// Says that the app's process has ended, so that the next file's totals start from nothing.
    pub fn process_ended(&mut self) {
        self.last_totals.clear();
    }

    pub fn measurements(&self) -> &Measurements {
        &self.measurements
    }

    /// bjc names a file by its path on the machine that built the app.
    fn file_at(&self, path: &str) -> Option<&FileProbes> {
        let path = format!("/{}", path.replace('\\', "/"));
        let is_it = |file: &&FileProbes| path.strip_suffix(&file.path).is_some_and(|folder| folder.ends_with('/'));
        self.files.iter().filter(is_it).max_by_key(|file| file.path.len())
    }
}

/// What bjc's counts say of each of a file's probes. A probe may come more than once.
fn counts(file: &FileProbes, counted: &File) -> Vec<(u32, u64)> {
    let functions: Vec<(&Region, &Function)> =
        counted.functions.values().filter_map(|function| Some((function.regions.get(&0)?, function))).collect();
    // The UI compiler prints the arguments of a custom component several times, so the copies are added up.
    let mut calls: BTreeMap<u32, u64> = BTreeMap::new();
    let mut regions: BTreeMap<Extent, u64> = BTreeMap::new();
    let mut wrappers = Vec::new();
    for (index, &(whole, function)) in functions.iter().enumerate() {
        let at = whole.extent();
        let stands_in = stands_in(&functions, index);
        // bjc and the map may differ on whether decorators belong to a function, but not on where it ends.
        let same_end = file.functions.iter().filter(|known| !stands_in && known.at.end() == at.end());
        let written = same_end.min_by_key(|known| known.at.start() != at.start());
        match written {
            Some(known) => add(calls.entry(known.probe).or_default(), whole.count),
            None => wrappers.push(whole),
        }
        let own = function.regions.values().skip(usize::from(written.is_none()));
        own.for_each(|region| add(regions.entry(region.extent()).or_default(), region.count));
    }
    let choices = choices(counted);
    let arms = file.branches.iter().flat_map(|branch| arm_counts(branch, &choices));
    calls.into_iter().chain(statement_counts(file, &regions, &wrappers)).chain(arms).collect()
}

/// The UI compiler wraps each element in a function, to which bjc gives the place of the last thing in it. If that is a
/// handler, the two have to be told apart.
fn stands_in(functions: &[(&Region, &Function)], index: usize) -> bool {
    let at = functions[index].0.extent();
    let is_twin = |(whole, _): &&(&Region, &Function)| whole.extent() == at;
    // Only statements that were written get regions of their own.
    if functions.iter().filter(is_twin).any(|(_, function)| function.regions.len() > 1) {
        return functions[index].1.regions.len() == 1;
    }
    // Otherwise the wrapper comes first, with only the element's earlier handlers between the two.
    let next = functions[index + 1..].iter().find(|(whole, _)| whole.extent().start() >= at.start());
    next.filter(is_twin).is_some() && !functions[..index].iter().any(|function| is_twin(&function))
}

fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

/// bjc's branches in source order, outer ones first, with copies added up.
fn choices(counted: &File) -> Vec<Region> {
    let mut merged = BTreeMap::new();
    for function in counted.functions.values() {
        let mut previous = None;
        for choice in function.branches.values() {
            let at = choice.extent();
            // `if (a ? b : c)` has two branches at one place.
            let is_second = previous.replace(at) == Some(at);
            let empty = Region { count: 0, false_count: 0, ..*choice };
            let sum = merged.entry((at.start(), Reverse(at.end()), is_second)).or_insert(empty);
            add(&mut sum.count, choice.count);
            add(&mut sum.false_count, choice.false_count);
        }
    }
    merged.into_values().collect()
}

/// A statement ran as often as the innermost region around it, and a UI element as often as its wrapper.
fn statement_counts(file: &FileProbes, regions: &BTreeMap<Extent, u64>, wrappers: &[&Region]) -> Vec<(u32, u64)> {
    let mut wrapped: Vec<Option<u64>> = vec![None; file.statements.len()];
    for wrapper in wrappers {
        let at = wrapper.extent();
        let begun = file.statements.partition_point(|statement| statement.at.start() <= at.start());
        if let Some(index) = file.statements[..begun].iter().rposition(|statement| statement.at.contains(at)) {
            wrapped[index] = wrapped[index].max(Some(wrapper.count));
        }
    }
    // What shares its probe with an arm or a function is counted by that, and not by what is further out.
    let arms = file.branches.iter().flat_map(|branch| &branch.arms).map(|arm| arm.probe);
    let shared: HashSet<u32> = arms.chain(file.functions.iter().map(|function| function.probe)).collect();
    let count = |(statement, wrapped): (&StatementProbe, Option<u64>)| {
        // A region with the statement's very place is a loop's, which counts its turns.
        let around = regions.iter().filter(|(at, _)| at.contains(statement.at) && **at != statement.at);
        let innermost = || around.max_by_key(|(at, _)| (at.start(), Reverse(at.end()))).map(|(_, count)| *count);
        let count = wrapped.or_else(|| if shared.contains(&statement.probe) { None } else { innermost() })?;
        Some((statement.probe, count))
    };
    file.statements.iter().zip(wrapped).filter_map(count).collect()
}

/// bjc's branches are at an `if`'s condition, at a `?:`, and at each case's value.
fn arm_counts(branch: &BranchProbe, choices: &[Region]) -> Vec<(u32, u64)> {
    let inside = |place: Extent| {
        let first = choices.partition_point(|choice| choice.extent().start() < place.start());
        choices[first..].iter().take_while(move |choice| choice.extent().start() < place.end())
    };
    if branch.kind == BranchKind::Switch {
        return branch.arms.iter().filter_map(|arm| Some((arm.probe, inside(arm.at).next()?.count))).collect();
    }
    let is_own = |choice: &&Region| branch.kind == BranchKind::If || choice.extent() == branch.at;
    let Some(choice) = inside(branch.at).find(is_own) else { return Vec::new() };
    match branch.arms.as_slice() {
        [yes, no] => vec![(yes.probe, choice.count), (no.probe, choice.false_count)],
        [only] => {
            let is_last = branch.kind == BranchKind::Conditional && only.at.end() == branch.at.end();
            let is_false = is_last || choice.ignored == IGNORED_IF;
            vec![(only.probe, if is_false { choice.false_count } else { choice.count })]
        }
        _ => Vec::new(),
    }
}
