//! A run's result in a few lines, for people.

use std::fmt::Write;
use std::path::Path;

use console::{style, truncate_str};
use hapscope_datahub::{
    Answerer, CampaignEntry, DeviceKind, FaultKind, FaultSummary, FindingSummary, GapSummary, Objection,
    PrivacySummary, Ratio, ScriptResult, Share, Step, StopReason, Summary, Verdict, plural,
};

use super::{file_in, printable, table};
use crate::text::noise_sentence;
use crate::{Comparison, Fate};

const MAX_LISTED: usize = 10;
const MAX_NAMES: usize = 3;

/// The title of a fault or a finding, cut to one short line.
pub fn fault_line(title: &str) -> String {
    truncate_str(&printable(title.lines().next().unwrap_or_default()), 110, "…").into_owned()
}

/// The summary of the run in `dir`, and where its report is.
pub fn summary(summary: &Summary, dir: &Path, report: Option<&Path>) -> String {
    let device = if summary.device.kind == DeviceKind::Virtual { " on the virtual device" } else { "" };
    let why = match summary.stop_reason {
        None => "it was killed, or is still going on".into(),
        Some(StopReason::Finished) if !summary.scripts.is_empty() => "every script was tried".into(),
        Some(StopReason::Finished) if summary.tests.is_some() => "every list of tests was tried".into(),
        Some(reason) => reason.to_string(),
    };
    let (app, steps) = (printable(&summary.app), plural(summary.steps, "step"));
    let mut text = format!("{}: {steps} in {:.1} s{device}; {why}\n", style(app).bold(), summary.seconds);
    let mut row = |label: &str, value: &str| _ = writeln!(text, "  {} {value}", style(format!("{label:<10}")).dim());

    let coverage = &summary.coverage;
    let reachable = coverage.reachable_lines.filter(|_| coverage.reachable_lines != coverage.lines);
    let lines = [
        ("lines", coverage.lines),
        ("reachable", reachable),
        ("changed", coverage.changed_lines),
        ("blocks", coverage.blocks),
    ];
    for (label, ratio) in lines.into_iter().chain([
        ("branches", coverage.branches),
        ("functions", coverage.functions),
        ("libraries", coverage.library_blocks),
    ]) {
        if let Some(ratio) = ratio {
            row(label, &format!("{:<6} {}/{}", ratio, ratio.covered, ratio.total));
        }
    }
    let (states, transitions) =
        (plural(summary.graph.states, "state"), plural(summary.graph.transitions, "transition"));
    if summary.tests.is_none() || summary.graph.states > 0 {
        row("pages", &format!("{}, with {states} and {transitions}", share(coverage.pages)));
    }
    if summary.tests.is_none() && summary.scripts.is_empty() {
        Step::idle_remark(summary.idle_steps, summary.steps).inspect(|remark| row("progress", remark));
    }
    if !summary.gaps.is_empty() {
        row("gaps", &format!("the virtual device does not model {}", some_of(&summary.gaps)));
    }
    if !summary.simulated.is_empty() {
        row("simulated", &format!("the virtual device invented the answers of {}", some_of(&summary.simulated)));
    }
    request_line(summary).inspect(|line| row("requests", line));
    summary.privacy.as_ref().and_then(privacy_line).inspect(|line| row("privacy", line));
    let unable = Vec::from_iter(summary.checks.iter().filter(|check| !check.ran).map(|check| &*check.name));
    if !unable.is_empty() {
        row("checks", &format!("these cannot run on this device: {}", printable(&unable.join(", "))));
    }
    text += &script_lines(&summary.scripts);
    text.extend(summary.tests.iter().map(|tests| super::test_cases::test_lines(tests, dir)));
    text += &fault_lines(&summary.faults, dir);
    text += &finding_lines(&summary.findings, dir);
    text += &verdict_lines(summary);
    let (label, path) = report.map_or(("Run", dir), |report| ("Report", report));
    let _ = writeln!(text, "{} {}", style(format!("{label}:")).bold(), printable(&path.display().to_string()));
    text
}

/// Who answered, and how much of the coverage may rest on that.
fn request_line(summary: &Summary) -> Option<String> {
    let answers = [
        (Answerer::Synthetic, "invented"),
        (Answerer::Recorded, "recorded"),
        (Answerer::Rule, "by a rule"),
        (Answerer::Live, "live"),
        (Answerer::Failed, "failed or made to fail"),
    ];
    let count = |answer| summary.requests.iter().filter(|it| it.answer == answer).map(|it| it.count).sum::<usize>();
    let parts =
        answers.into_iter().filter(|it| count(it.0) > 0).map(|(answer, word)| format!("{} {word}", count(answer)));
    let invented = summary.coverage.invented_lines.map(|lines| lines.total()).filter(|&lines| lines > 0);
    let share = invented.zip(summary.coverage.lines).map(|(covered, all)| Ratio { covered, total: all.covered });
    let rests = share.map(|share| format!("; at most {share} of the covered lines rest on invented answers"));
    Some(Vec::from_iter(parts).join(", ") + &rests.unwrap_or_default()).filter(|line| !line.is_empty())
}

fn some_of(all: &[GapSummary]) -> String {
    let names: Vec<_> = all.iter().take(MAX_NAMES).map(|it| printable(&it.name)).collect();
    let more = all.len() - names.len();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// The verdict, with those reasons that the lists of scripts and faults do not already give.
fn verdict_lines(summary: &Summary) -> String {
    let is_clean = summary.faults.is_empty() && summary.scripts.is_empty() && summary.tests.is_none();
    let verdict = match summary.verdict {
        Verdict::Passed if is_clean => style("passed. No faults found").green(),
        Verdict::Passed => style("passed").green(),
        Verdict::Inconclusive => style("inconclusive. The app was not really tested").yellow(),
        Verdict::Failed => style("failed").red(),
    };
    let unlisted = summary
        .objections
        .iter()
        .filter(|it| !matches!(it, Objection::Fault { .. } | Objection::Script { .. } | Objection::Test { .. }));
    let reasons: String = unlisted.map(|it| format!("  {}\n", printable(&it.to_string()))).collect();
    format!("{} {}\n{reasons}", style("Verdict:").bold(), verdict.bold())
}

/// A table with a row for each app of a campaign. It is not yet [`printable`].
pub fn campaign<'a>(rows: impl Iterator<Item = (&'a CampaignEntry, Option<&'a Summary>)>) -> String {
    let row = |(entry, summary): (&CampaignEntry, Option<&Summary>)| {
        let figure = |of: fn(&Summary) -> Option<String>| summary.and_then(of).unwrap_or("-".into());
        let reason = entry.error.as_ref().or(summary.and_then(|summary| summary.reasons.first()));
        vec![
            entry.app.clone(),
            figure(|summary| Some(summary.steps.to_string())),
            figure(|summary| Some(summary.coverage.lines?.to_string())),
            figure(|summary| Some(summary.coverage.pages.covered.to_string())),
            figure(|summary| Some(summary.faults.iter().filter(|fault| !fault.suspect).count().to_string())),
            summary.map_or(Verdict::Inconclusive, |summary| summary.verdict).to_string(),
            reason.and_then(|reason| reason.lines().next()).unwrap_or_default().to_owned(),
        ]
    };
    let head = ["app", "steps", "lines", "pages", "faults", "verdict", "reason"].map(String::from).to_vec();
    table(&Vec::from_iter([head].into_iter().chain(rows.map(row))), 1..5)
}

/// What changed from one run to another, and where the page that shows it is.
pub fn comparison(comparison: &Comparison, page: &Path) -> String {
    let Comparison { before, after, .. } = comparison;
    let mut text = format!("{}: {} steps, then {}\n", style(printable(&after.app)).bold(), before.steps, after.steps);
    if let Some((old, new)) = before.coverage.lines.zip(after.coverage.lines) {
        let (won, lost) = (comparison.lines_gained, comparison.lines_lost);
        let _ = writeln!(text, "  lines      {old} to {new}: {won} won, {lost} lost");
    }
    let _ = writeln!(text, "  pages      {} to {}", share(before.coverage.pages), share(after.coverage.pages));
    let _ = writeln!(text, "  verdict    {} to {}", before.verdict, after.verdict);
    if let Some(sentence) = noise_sentence(comparison) {
        let _ = writeln!(text, "  noise      {sentence}");
    }
    for problems in comparison.problems.chunk_by(|a, b| a.fate == b.fate) {
        let fate = match problems[0].fate {
            Fate::New => "new",
            Fate::NewlySeen => "newly seen",
            Fate::Mended => "mended",
            Fate::NotSeen => "not seen",
            Fate::Untested => "not tested",
            Fate::Kept => "in both",
        };
        for problem in problems.iter().take(MAX_LISTED) {
            let place = problem.location.as_ref().map(|at| format!(" at {}", printable(at))).unwrap_or_default();
            let _ = writeln!(text, "  {fate:<10} {}{place}", fault_line(&problem.to_string()));
        }
        text += &more_line(problems.len());
    }
    text += &verdict_lines(after);
    let _ = writeln!(text, "{} {}", style("Comparison:").bold(), printable(&page.display().to_string()));
    text
}

fn script_lines(scripts: &[ScriptResult]) -> String {
    let failed = scripts.iter().filter(|script| !script.passed).count();
    let mut text = match (failed, plural(scripts.len(), "script")) {
        _ if scripts.is_empty() => return String::new(),
        (0, all) => format!("{}\n", style(format!("{all} passed")).green().bold()),
        (_, all) => format!("{}\n", style(format!("{failed} of {all} failed")).red().bold()),
    };
    for script in scripts.iter().filter(|script| !script.passed || !script.repairs.is_empty()) {
        let what = match &script.divergence {
            Some(divergence) => divergence.to_string(),
            None if script.passed => format!("passed, with {}", plural(script.repairs.len(), "repair")),
            None => format!("the run ended after {} of its {}", script.steps_done, plural(script.steps, "step")),
        };
        let _ = writeln!(text, "  {}: {}", printable(&script.file), printable(&what));
    }
    text
}

fn share(share: Share) -> String {
    share.total.map_or_else(|| share.covered.to_string(), |total| format!("{} of {total}", share.covered))
}

fn fault_lines(faults: &[FaultSummary], dir: &Path) -> String {
    let numbered = || faults.iter().zip(1..);
    let new: Vec<_> = numbered().filter(|(fault, _)| fault.fails_run()).collect();
    let mut text = String::new();
    if !new.is_empty() {
        let _ = writeln!(text, "{}", style(format!("{} found", plural(new.len(), "fault"))).red().bold());
    }
    for (fault, number) in new.iter().take(MAX_LISTED) {
        let _ = writeln!(text, "  {number:>2}. {}", fault_line(&fault.title()));
        let place = fault.location.as_ref().map(|place| format!("at {}, ", printable(place))).unwrap_or_default();
        let _ = match (fault.kind, fault.count) {
            (FaultKind::SyntaxError, _) => writeln!(text, "      {place}so the app cannot be built"),
            (_, 1) => writeln!(text, "      {place}once, at step {}", fault.first_step),
            (_, count) => writeln!(text, "      {place}{count} times, first at step {}", fault.first_step),
        };
        if !fault.injected.is_empty() {
            let _ = writeln!(text, "      after a failure of the network: {}", fault_line(&fault.injected.join(", ")));
        }
        if let Some(script) = &fault.script {
            let _ = writeln!(text, "      {}", style(format!("script: {}", file_in(dir, script).display())).dim());
        }
    }
    text += &more_line(new.len());
    let known = faults.iter().filter(|fault| fault.known).count();
    if known > 0 {
        let _ = writeln!(text, "{} that the baseline lists", plural(known, "known fault"));
    }
    for (fault, number) in numbered().filter(|(fault, _)| fault.suspect).take(MAX_NAMES) {
        let cause = if fault.suspect_of.is_empty() { "a gap".to_owned() } else { fault.suspect_of.join(", ") };
        let (label, title) = (style(format!("Suspect fault {number}")).yellow(), fault_line(&fault.title()));
        let _ = writeln!(text, "{label}: {title}\n      it came of the virtual device: {}", fault_line(&cause));
    }
    let more = faults.iter().filter(|fault| fault.suspect).count().saturating_sub(MAX_NAMES);
    if more > 0 {
        let _ = writeln!(text, "  and {}, which the report lists", plural(more, "more suspect fault"));
    }
    text
}

/// The findings by check, the gravest check first, each with how to mend them.
fn finding_lines(findings: &[FindingSummary], dir: &Path) -> String {
    let mut new: Vec<_> = findings.iter().filter(|finding| !finding.known).collect();
    if new.is_empty() {
        return String::new();
    }
    new.sort_by_cached_key(|finding| findings.iter().position(|first| first.check == finding.check));
    let mut text = format!("{}\n", style(plural(new.len(), "finding")).yellow().bold());
    for of_check in new.chunk_by(|a, b| a.check == b.check) {
        for finding in of_check.iter().take(MAX_NAMES) {
            let place = finding.location.as_ref().map(|place| format!(" at {}", printable(place))).unwrap_or_default();
            let _ = writeln!(text, "  {}: {}{place}", printable(&finding.check), fault_line(&finding.message));
        }
        let more = of_check.len().checked_sub(MAX_NAMES).filter(|&more| more > 0);
        let notes = [
            more.map(|more| format!("and {more} more, which the report lists")),
            of_check[0].advice.as_ref().map(|advice| printable(&advice.fix.en).into_owned()),
            of_check[0].script.as_ref().map(|script| format!("script: {}", file_in(dir, script).display())),
        ];
        notes.iter().flatten().for_each(|note| _ = writeln!(text, "      {}", style(note).dim()));
    }
    text
}

/// The personal data that was read, and the permissions that were declared in vain.
fn privacy_line(privacy: &PrivacySummary) -> Option<String> {
    let read = Vec::from_iter(privacy.personal_data.iter().map(|it| &*it.name));
    let unused = Vec::from_iter(privacy.unused_permissions.iter().filter_map(|name| name.rsplit('.').next()));
    let parts = [("read", read), ("declared and never needed", unused)].into_iter().filter(|(_, all)| !all.is_empty());
    let line = Vec::from_iter(parts.map(|(what, all)| format!("{what} {}", all.join(", ")))).join("; ");
    (!line.is_empty()).then(|| printable(&line).into_owned())
}

fn more_line(count: usize) -> String {
    match count.saturating_sub(MAX_LISTED) {
        0 => String::new(),
        more => format!("  and {more} more, which the report lists\n"),
    }
}
