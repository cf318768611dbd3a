//! The lines of an app that have changed since an earlier version of it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffOp};

use super::{Coverage, FileProbes, ProbeMap};

/// The changed lines that coverage counts, which are those on which a changed statement starts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    /// The earlier version, as the user named it.
    pub since: String,
    /// By the file's path.
    pub lines: BTreeMap<String, BTreeSet<u32>>,
}

impl Changes {
    /// Adds what differs between a file's earlier text and the text that has the probes.
    pub fn add(&mut self, file: &FileProbes, earlier: &str, text: &str) {
        let kept: HashSet<u32> = moved_lines(earlier, text).into_values().collect();
        let changed = text.lines().zip(1..).filter(|(text, line)| !kept.contains(line) && is_code(text));
        let start = |line: u32| {
            let begun = &file.statements[..file.statements.partition_point(|it| it.at.line <= line)];
            begun.iter().rfind(|statement| statement.at.end_line >= line).map(|statement| statement.at.line)
        };
        let lines: BTreeSet<u32> = changed.filter_map(|(_, line)| start(line)).collect();
        self.lines.extend((!lines.is_empty()).then(|| (file.path.clone(), lines)));
    }

    /// The probes of the statements on those lines.
    pub fn probes<'a>(&'a self, map: &'a ProbeMap) -> impl Iterator<Item = u32> + 'a {
        self.files(map).flat_map(|(file, lines)| {
            file.statements.iter().filter(|it| lines.contains(&it.at.line)).map(|statement| statement.probe)
        })
    }

    /// Each changed line with its file, and whether it ran.
    pub(crate) fn outcomes<'a>(&'a self, map: &'a ProbeMap, coverage: &Coverage) -> Vec<(&'a str, u32, bool)> {
        let of_file = |(file, lines): (&'a FileProbes, &'a BTreeSet<u32>)| {
            let changed = coverage.file(file).lines.into_iter().filter(|it| lines.contains(&it.line));
            changed.map(|it| (&*file.path, it.line, it.count > 0))
        };
        self.files(map).flat_map(of_file).collect()
    }

    fn files<'a>(&'a self, map: &'a ProbeMap) -> impl Iterator<Item = (&'a FileProbes, &'a BTreeSet<u32>)> {
        map.files.iter().filter_map(|file| Some((file, self.lines.get(&file.path)?)))
    }
}

/// Whether a line holds more than a comment or the end of a block.
fn is_code(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || "})];,".contains(c));
    !text.is_empty() && !["//", "/*", "*"].iter().any(|start| text.starts_with(start))
}

/// Where each unchanged line of a text went. Indentation makes no difference.
pub fn moved_lines(old: &str, new: &str) -> HashMap<u32, u32> {
    let [old, new] = [old, new].map(|text| text.lines().map(str::trim).collect::<Vec<_>>());
    let mut moved = HashMap::new();
    for change in similar::capture_diff_slices(Algorithm::Patience, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = change {
            moved.extend((1..=len).map(|offset| ((old_index + offset) as u32, (new_index + offset) as u32)));
        }
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StatementProbe;

    #[test]
    fn lines_are_followed_through_an_edit() {
        let moved = moved_lines("a\nb\nc\n", "new\r\na\r\n  c\r\n");
        assert_eq!([1, 2, 3].map(|line| moved.get(&line).copied()), [Some(2), None, Some(3)]);
    }

    #[test]
    fn a_change_counts_for_the_innermost_statement_and_a_comment_for_none() {
        let earlier = "Column() {\nText('a')\n.width(1)\nText('b')\n}";
        let text = "Column() {\n  Text('a')\n  .width(2)\n  // new\n  Text('b')\n\n})";
        let statement = |(line, end)| StatementProbe { at: [line, 1, end, 9].into(), probe: line };
        let statements = [(1, 7), (2, 3), (5, 5)].map(statement).into();
        let mut changes = Changes::default();
        changes.add(&FileProbes { path: "A.ets".into(), statements, ..FileProbes::default() }, earlier, text);
        assert_eq!(changes.lines["A.ets"], [2].into());
    }
}
