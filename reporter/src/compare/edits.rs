//! Where the lines of one version of a source are in another.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use hapscope_datahub::{RunFolder, moved_lines};

/// For each edited file, where its unchanged lines went.
#[derive(Default)]
pub(super) struct Edits<'a>(BTreeMap<&'a str, HashMap<u32, u32>>);

impl<'a> Edits<'a> {
    pub fn between(from: &'a RunFolder, to: &'a RunFolder) -> Self {
        let (Some(from), Some(to)) = (from.source(), to.source()) else { return Self::default() };
        let paths: BTreeSet<&String> = from.files.keys().chain(to.files.keys()).collect();
        let edited = paths.into_iter().filter_map(|path| {
            let [old, new] = [from, to].map(|source| source.files.get(path).map_or("", String::as_str));
            old.lines().ne(new.lines()).then(|| (&**path, moved_lines(old, new)))
        });
        Self(edited.collect())
    }

    /// The same edits, from the other side.
    pub fn reversed(&self) -> Self {
        let back = |moved: &HashMap<u32, u32>| moved.iter().map(|(&from, &to)| (to, from)).collect();
        Self(self.0.iter().map(|(&path, moved)| (path, back(moved))).collect())
    }

    /// The files whose text differs, or that only one side has.
    pub fn files(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.0.keys().copied()
    }

    /// None for a line that was changed or removed.
    pub fn line_now(&self, file: &str, line: u32) -> Option<u32> {
        self.0.get(file).map_or(Some(line), |moved| moved.get(&line).copied())
    }

    /// Where a line is now or, if it was edited, all that stands between the unchanged lines around it.
    pub fn lines_now(&self, file: &str, line: u32) -> Range<u32> {
        if let Some(now) = self.line_now(file, line) {
            return now..now + 1;
        }
        let moved = || self.0.get(file).into_iter().flatten();
        let above = moved().filter(|(from, _)| **from < line).map(|(_, to)| *to).max();
        let below = moved().filter(|(from, _)| **from > line).map(|(_, to)| *to).min();
        above.unwrap_or(0) + 1..below.unwrap_or(u32::MAX)
    }

    /// A line that was itself edited keeps its distance from the unchanged line above it.
    pub fn nearest_line_now(&self, file: &str, line: u32) -> u32 {
        (1..=line).rev().find_map(|above| Some(self.line_now(file, above)? + line - above)).unwrap_or(line)
    }
}
