//! A run in the formats that other programs read.

mod cobertura;
mod csv;
mod graph;
mod junit;
mod lcov;
mod markdown;
mod sarif;
mod xml;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use hapscope_datahub::{Analysis, BranchProbe, Coverage, FaultSummary, FileProbes, FindingSummary, RunFolder};

use crate::Comparison;
use crate::error::{Error, Result};
use crate::text::replay_command;

/// A format for other programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    Lcov,
    Cobertura,
    Junit,
    Sarif,
    /// The pages and the ways between them, for Graphviz.
    Dot,
    /// The pages, states and transitions.
    GraphJson,
    /// A short comment for a pull request.
    Markdown,
    /// A row for each step.
    Csv,
}

impl std::str::FromStr for Export {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        let all = [
            ("lcov", Self::Lcov),
            ("cobertura", Self::Cobertura),
            ("junit", Self::Junit),
            ("sarif", Self::Sarif),
            ("dot", Self::Dot),
            ("json", Self::GraphJson),
            ("markdown", Self::Markdown),
            ("csv", Self::Csv),
        ];
        let unknown = || format!("the formats are html, {}", all.map(|(name, _)| name).join(", "));
        all.iter().find(|(known, _)| *known == name).map(|&(_, format)| format).ok_or_else(unknown)
    }
}

/// Gives a run in `format`. Source paths start at `source_root`, or else at the project's folder as it was named.
pub fn export(analysis: &Analysis<'_>, format: Export, source_root: Option<&str>) -> Result<String> {
    let root = SourceRoot::of(analysis.run, source_root);
    Ok(match format {
        Export::Lcov => lcov::write(&Measured::of(analysis)?, &root),
        Export::Cobertura => cobertura::write(&Measured::of(analysis)?, &root, &analysis.run.info().started),
        Export::Junit => junit::write(analysis, &root),
        Export::Sarif => format!("{:#}\n", sarif::log(analysis, &root)),
        Export::Dot => graph::dot(analysis),
        Export::GraphJson => format!("{:#}\n", graph::json(analysis)),
        Export::Markdown => markdown::write(analysis, None, &root),
        Export::Csv => csv::write(analysis),
    })
}

/// The comment of [`Export::Markdown`], which also tells what is new and what is gone since an earlier run.
pub fn comment(analysis: &Analysis<'_>, comparison: &Comparison, source_root: Option<&str>) -> String {
    markdown::write(analysis, Some(comparison), &SourceRoot::of(analysis.run, source_root))
}

/// The folder that goes before each source file's path: empty, or ending with `/`.
struct SourceRoot(String);

impl SourceRoot {
    fn of(run: &RunFolder, named: Option<&str>) -> Self {
        Self::new(named.or(run.info().project.as_deref()).unwrap_or_default())
    }

    fn new(folder: &str) -> Self {
        let folder = folder.replace('\\', "/");
        let names = folder.split('/').filter(|name| !matches!(*name, "" | "."));
        let start = if folder.starts_with('/') { "/" } else { "" };
        Self(names.fold(start.to_owned(), |path, name| path + name + "/"))
    }

    /// By the rules of any system, since a run may have been made on another.
    fn is_absolute(&self) -> bool {
        self.0.starts_with('/') || self.0.get(1..3) == Some(":/")
    }

    fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }
}

/// A run's coverage, with the files that it is of.
struct Measured<'a> {
    coverage: &'a Coverage,
    files: &'a [FileProbes],
}

impl<'a> Measured<'a> {
    fn of(analysis: &'a Analysis<'_>) -> Result<Self> {
        let both = analysis.coverage.as_ref().zip(analysis.run.source());
        let (coverage, source) = both.ok_or_else(|| Error::NoCoverage(analysis.run.dir().to_owned()))?;
        Ok(Self { coverage, files: &source.maps.probes.files })
    }
}

/// A file's branches, by line. Readers lose a branch on a line where no statement starts, so such a one goes to the
/// statement around it, or else to the next.
fn branches_by_line(file: &FileProbes) -> BTreeMap<u32, Vec<&BranchProbe>> {
    let mut lines: BTreeMap<u32, Vec<&BranchProbe>> = BTreeMap::new();
    for branch in &file.branches {
        let line = branch.at.line;
        let (before, after) = file.statements.split_at(file.statements.partition_point(|it| it.at.line <= line));
        let host = before.iter().rfind(|statement| statement.at.end_line >= line).or(after.first()).or(before.last());
        lines.entry(host.map_or(line, |statement| statement.at.line)).or_default().push(branch);
    }
    lines
}

/// The names of a file's functions, made unique, since readers count functions by name.
fn function_names(file: &FileProbes) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = file.functions.iter().map(|function| {
        let name = function.name.replace(|c: char| c == ',' || c.is_control(), "_");
        if taken.insert(name.clone()) { name } else { format!("{name}@{}:{}", function.at.line, function.at.column) }
    });
    unique.collect()
}

/// What a developer needs of a fault, as plain text: the message, the stack, and how to see it again.
fn fault_details(run: &RunFolder, fault: &FaultSummary, index: usize) -> String {
    let mut text = fault.title();
    for line in fault.message.trim().lines().skip(1) {
        let _ = write!(text, "\n{line}");
    }
    for frame in &run.faults()[index].fault.frames {
        let _ = write!(text, "\n    {}", frame.raw.trim());
    }
    let _ = write!(text, "\nFirst seen at step {}; occurrences: {}.", fault.first_step, fault.count);
    if let Some(command) = replay_command(run, fault.script.as_deref()) {
        let _ = write!(text, "\nReplay: {command}");
    }
    text
}

/// The same for a finding: the message, why it matters, how to mend it, and how to see it again.
fn finding_details(run: &RunFolder, finding: &FindingSummary) -> String {
    let mut text = finding.message.clone();
    text.extend(finding.advice.iter().map(|advice| format!("\n{} {}", advice.why.en, advice.fix.en)));
    text.extend(replay_command(run, finding.script.as_deref()).map(|command| format!("\nReplay: {command}")));
    text
}

#[cfg(test)]
mod tests {
    use hapscope_datahub::{BranchKind, StatementProbe};

    use super::*;

    #[test]
    fn a_root_is_tidied_whatever_system_named_it() {
        let cases = [(".", "A.ets"), ("./my app/", "my app/A.ets"), ("/srv//app", "/srv/app/A.ets")];
        for (folder, expected) in cases.into_iter().chain([(r"C:\app", "C:/app/A.ets")]) {
            assert_eq!(SourceRoot::new(folder).join("A.ets"), expected);
        }
        assert_eq!(["C:\\app", "/srv", "../app"].map(|it| SourceRoot::new(it).is_absolute()), [true, true, false]);
    }

    #[test]
    fn every_branch_lands_on_a_line_that_has_a_statement() {
        let statement = |line, end| StatementProbe { at: [line, 1, end, 9].into(), probe: 0 };
        let branch = |line| BranchProbe { kind: BranchKind::Logical, at: [line, 3, line, 8].into(), arms: vec![] };
        let file = FileProbes {
            statements: vec![statement(2, 9), statement(3, 3)],
            branches: [1, 3, 5, 12].map(branch).into(),
            ..FileProbes::default()
        };
        let own_lines = |branches: Vec<&BranchProbe>| Vec::from_iter(branches.iter().map(|branch| branch.at.line));
        let placed: Vec<_> = branches_by_line(&file).into_iter().map(|(line, all)| (line, own_lines(all))).collect();
        assert_eq!(placed, [(2, vec![1, 5]), (3, vec![3, 12])]);
    }
}
