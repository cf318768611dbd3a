//! A short comment for a pull request: the verdict, the problems, and the changed lines that did not run.

use std::collections::BTreeMap;
use std::fmt::Write;

use hapscope_datahub::{Analysis, DeviceKind, FaultSummary, FindingSummary, Objection, Ratio, Summary, plural};

use super::SourceRoot;
use crate::text::{clip, noise_sentence, visible};
use crate::{Comparison, Fate, Problem};

/// A job can find its earlier comment by this.
const MARK: &str = "<!-- hapscope -->";
const MAX_LISTED: usize = 10;
const MAX_CHARACTERS: usize = 300;
const FATES: [(Fate, &str); 5] = [
    (Fate::New, "New problems"),
    (Fate::NewlySeen, "Newly seen, but perhaps not new"),
    (Fate::Kept, "Faults that the earlier run had too"),
    (Fate::Mended, "Mended"),
    (Fate::NotSeen, "Not seen again, but perhaps not mended"),
];

pub(super) fn write(analysis: &Analysis<'_>, comparison: Option<&Comparison>, root: &SourceRoot) -> String {
    let summary = analysis.summary();
    let mut text = format!("{MARK}\n### hapscope: {}\n\n{}\n", summary.verdict, figures(&summary, comparison));
    let at =
        |place: &Option<String>| place.iter().map(|it| format!(" at {}", code(&root.join(it)))).collect::<String>();
    let fault = |fault: &FaultSummary| code(&fault.title()) + &at(&fault.location);

    let others = summary.objections.iter().filter(|it| !matches!(it, Objection::Fault { .. }));
    section(&mut text, "Why it did not pass", others.map(|it| code(&it.to_string())).collect());
    if let Some(comparison) = comparison {
        for (fate, title) in FATES {
            let is_listed = |it: &&Problem| it.fate == fate && !it.suspect && (!it.known || fate == Fate::Mended);
            // What was there before is not the pull request's business, unless it fails the run.
            let listed =
                comparison.problems.iter().filter(is_listed).filter(|it| fate != Fate::Kept || it.check.is_none());
            section(&mut text, title, listed.map(|it| code(&it.to_string()) + &at(&it.location)).collect());
        }
        let fell = comparison.files.iter().filter(|_| comparison.noise.is_some_and(|noise| noise.coverage_fell));
        let missed = fell.filter(|file| !file.missed.is_empty()).map(|file| lines_in(&file.path, &file.missed, root));
        section(&mut text, "Lines that no longer run", missed.collect());
    } else {
        section(&mut text, "Faults", summary.faults.iter().filter(|it| it.fails_run()).map(fault).collect());
        let findings = summary.findings.iter().filter(|it| !it.known);
        let findings = findings.map(|it| code(&format!("{}: {}", it.check, it.message)) + &at(&it.location));
        section(&mut text, "Findings", findings.collect());
    }
    let listed = |it: &&FindingSummary| text.contains(&code(&format!("{}: {}", it.check, it.message)));
    let advice = summary.findings.iter().filter(listed).filter_map(|it| Some((&it.check, &it.advice.as_ref()?.fix.en)));
    let advice =
        BTreeMap::from_iter(advice).into_iter().map(|(check, fix)| format!("{}: {fix}", code(check))).collect();
    section(&mut text, "How to mend the findings", advice);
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
    text.extend(comparison.and_then(noise_sentence).map(|sentence| format!(" {sentence}")));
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
    let of_file =
        |lines: &[(&str, u32, bool)]| lines_in(lines[0].0, &Vec::from_iter(lines.iter().map(|it| it.1)), root);
    missed.chunk_by(|a, b| a.0 == b.0).map(of_file).collect()
}

fn lines_in(path: &str, lines: &[u32], root: &SourceRoot) -> String {
    let ranges = lines.chunk_by(|a, b| a + 1 == *b).map(|range| match range {
        [first, .., last] => format!("{first}–{last}"),
        _ => range[0].to_string(),
    });
    format!("{}: {}", code(&root.join(path)), clip(&Vec::from_iter(ranges).join(", "), MAX_CHARACTERS))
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
