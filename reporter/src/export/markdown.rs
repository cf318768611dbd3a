//! A short comment for a pull request: the verdict, the problems, and the changed lines that did not run.

use std::fmt::Write;

use hapscope_datahub::{Analysis, DeviceKind, FaultSummary, Objection, Ratio, Summary, plural};

use super::SourceRoot;
use crate::Comparison;
use crate::text::{clip, visible};

/// A job can find its earlier comment by this.
const MARK: &str = "<!-- hapscope -->";
const MAX_LISTED: usize = 10;
const MAX_CHARACTERS: usize = 300;

pub(super) fn write(analysis: &Analysis<'_>, comparison: Option<&Comparison>, root: &SourceRoot) -> String {
    let summary = analysis.summary();
    let mut text = format!("{MARK}\n### hapscope: {}\n\n{}\n", summary.verdict, figures(&summary, comparison));
    let at =
        |place: &Option<String>| place.iter().map(|it| format!(" at {}", code(&root.join(it)))).collect::<String>();
    let fault = |fault: &FaultSummary| code(&fault.title()) + &at(&fault.location);
    let failing = |run: &Summary, numbers: &[usize]| {
        let faults = numbers.iter().filter_map(|number| run.faults.get(number - 1));
        Vec::from_iter(faults.filter(|it| !it.suspect).map(fault))
    };

    let others = summary.objections.iter().filter(|it| !matches!(it, Objection::Fault { .. }));
    section(&mut text, "Why it did not pass", others.map(|it| code(&it.to_string())).collect());
    match comparison {
        Some(comparison) => {
            section(&mut text, "New faults", failing(&summary, &comparison.faults_new));
            section(&mut text, "Faults that the earlier run had too", failing(&summary, &comparison.faults_kept));
            section(&mut text, "Faults that are gone", failing(&comparison.before, &comparison.faults_gone));
        }
        None => section(&mut text, "Faults", summary.faults.iter().filter(|it| it.fails_run()).map(fault).collect()),
    }
    let findings = summary.findings.iter().filter(|it| !it.known);
    let findings = findings.map(|it| code(&format!("{}: {}", it.check, it.message)) + &at(&it.location));
    section(&mut text, "Findings", findings.collect());
    section(&mut text, "Changed lines that did not run", missed_lines(analysis, root));
    text
}

fn figures(summary: &Summary, comparison: Option<&Comparison>) -> String {
    let device = if summary.device.kind == DeviceKind::Virtual { " on the virtual device" } else { "" };
    let mut text = format!("{} ran for {}{device}.", code(&summary.app), plural(summary.steps, "step"));
    if let Some(lines) = summary.coverage.lines {
        let before = comparison.and_then(|it| it.before.coverage.lines).map(|it| format!(", against {it} before"));
        let _ = write!(text, " It covered {lines} of all lines{}.", before.unwrap_or_default());
    }
    let _ = match summary.coverage.changed_lines {
        Some(Ratio { total: 0, .. }) => write!(text, " No line that coverage counts has changed."),
        Some(lines) => write!(text, " Of the changed lines, **{} of {}** ran.", lines.covered, lines.total),
        None => Ok(()),
    };
    text
}

/// For each file, its changed lines that did not run.
fn missed_lines(analysis: &Analysis<'_>, root: &SourceRoot) -> Vec<String> {
    let missed: Vec<_> = analysis.changed_lines().into_iter().flatten().filter(|(.., ran)| !ran).collect();
    let of_file = |lines: &[(&str, u32, bool)]| {
        let ranges = lines.chunk_by(|a, b| a.1 + 1 == b.1).map(|range| match range {
            [first, .., last] => format!("{}–{}", first.1, last.1),
            _ => range[0].1.to_string(),
        });
        format!("{}: {}", code(&root.join(lines[0].0)), clip(&Vec::from_iter(ranges).join(", "), MAX_CHARACTERS))
    };
    missed.chunk_by(|a, b| a.0 == b.0).map(of_file).collect()
}

fn section(text: &mut String, title: &str, items: Vec<String>) {
    if items.is_empty() {
        return;
    }
    let _ = write!(text, "\n**{title}**\n\n");
    text.extend(items.iter().take(MAX_LISTED).map(|item| format!("- {item}\n")));
    if items.len() > MAX_LISTED {
        let _ = writeln!(text, "- and {} more, which the report lists", items.len() - MAX_LISTED);
    }
}

/// The app's text as code, where a service makes no link, mention or markup of it.
fn code(text: &str) -> String {
    let text = visible(&clip(text, MAX_CHARACTERS)).replace('\n', " ");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}
