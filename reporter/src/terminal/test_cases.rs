//! What came of a project's own tests, for people.

use std::fmt::Write;
use std::path::Path;

use console::{StyledObject, style};
use hapscope_datahub::{CaseSummary, TestStatus, TestsSummary, plural};

use super::{fault_line, printable};

/// So many failures are told in full.
const MAX_LISTED: usize = 30;
const MAX_MESSAGE_LINES: usize = 8;
const MAX_GAPS: usize = 3;

/// `PASS`, `FAIL`, `ERROR` or `SKIP`, in its colour and set to the right.
pub fn test_status(status: TestStatus) -> StyledObject<&'static str> {
    match status {
        TestStatus::Passed => style("   PASS").green(),
        TestStatus::Failed => style("   FAIL").red(),
        TestStatus::Errored => style("  ERROR").red(),
        TestStatus::Skipped => style("   SKIP").yellow(),
    }
    .bold()
}

/// Each failure with its place, and then the totals.
pub(super) fn test_lines(tests: &TestsSummary, dir: &Path) -> String {
    let mut text: String = tests.bad().take(MAX_LISTED).map(|case| failure(case, dir)).collect();
    let more = tests.bad().skip(MAX_LISTED).count();
    if more > 0 {
        let _ = writeln!(text, "  and {more} more, which the report lists");
    }
    let others = [(tests.failed, "failed"), (tests.errored, "errored"), (tests.skipped, "skipped")];
    let others = others.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}"));
    let unproven = match tests.without_assertion {
        0 => String::new(),
        count => format!(" ({count} with no assertion)"),
    };
    let totals = format!("{}: {} passed{unproven}", plural(tests.total, "test"), tests.passed);
    let totals = style(totals + &others.collect::<String>()).bold();
    let _ = writeln!(text, "{}", if tests.bad().next().is_some() { totals.red() } else { totals.green() });
    text
}

fn failure(case: &CaseSummary, dir: &Path) -> String {
    let mut lines =
        Vec::from_iter(case.message.iter().flat_map(|it| it.lines()).take(MAX_MESSAGE_LINES).map(fault_line));
    lines.extend(case.location.iter().map(|place| format!("at {}", printable(place))));
    if !case.gaps.is_empty() {
        let names = case.gaps[..case.gaps.len().min(MAX_GAPS)].join(", ");
        lines.push(format!("it may pass on a phone: the virtual device does not model {}", fault_line(&names)));
    }
    lines.extend(case.screenshot.iter().map(|file| format!("screenshot: {}", super::file_in(dir, file).display())));
    let details: String = lines.iter().map(|line| format!("        {line}\n")).collect();
    format!("{} {}\n{details}", test_status(case.status), fault_line(&case.title()))
}
