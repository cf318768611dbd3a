//! A table with a row for each step: what was done, the coverage so far, and what was found.

use hapscope_datahub::{Analysis, CoverageTotals, Step};

use crate::text::visible;

const HEAD: &str = "step,elapsed_ms,event,component,label,page,state,lines,branches,functions,faults,findings";

pub(super) fn write(analysis: &Analysis<'_>) -> String {
    // Without a byte order mark, Excel takes Chinese for the system's legacy encoding.
    let mut table = csv::Writer::from_writer(Vec::from(format!("\u{feff}{HEAD}\n")));
    for step in analysis.run.steps() {
        table.write_record(row(analysis, step)).expect("every row has the same length, and goes into memory");
    }
    String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned()
}

fn row(analysis: &Analysis<'_>, step: &Step) -> [String; 12] {
    let gained = &analysis.gains[..analysis.gains.partition_point(|gain| gain.step <= step.number)];
    let totals = analysis.coverage.as_ref().map(|_| gained.last().map_or_else(CoverageTotals::default, |it| it.totals));
    let covered = |of: fn(CoverageTotals) -> u32| totals.map(|it| of(it).to_string()).unwrap_or_default();
    let faults = step.faults.iter().map(|fault| fault.kind.title(&fault.name, &fault.message));
    // What an experiment found is in no step of its own, so it goes with the step that the experiment began from.
    let first_here = analysis.run.findings().iter().filter(|group| group.steps[0] == step.number);
    let tried = first_here.map(|group| &group.finding).filter(|finding| !step.findings.contains(finding));
    let findings = step.findings.iter().chain(tried).map(|finding| format!("{}: {}", finding.check, finding.message));
    [
        step.number.to_string(),
        step.elapsed_ms.to_string(),
        cell(&step.event.to_string()),
        cell(step.target.as_ref().map_or("", |target| &target.kind)),
        cell(step.target.as_ref().map_or("", |target| &target.label)),
        cell(step.to.map_or("", |state| &analysis.pages[analysis.page_of(state)].name)),
        step.to.map(|state| state.to_string()).unwrap_or_default(),
        covered(|it| it.lines.covered),
        covered(|it| it.branches.covered),
        covered(|it| it.functions.covered),
        cell(&Vec::from_iter(faults).join("\n")),
        cell(&Vec::from_iter(findings).join("\n")),
    ]
}

/// The app's text, which a spreadsheet must not take for a formula.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, visible(text))
}
