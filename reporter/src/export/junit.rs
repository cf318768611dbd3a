//! JUnit's XML: a case for the run itself, and one for each script, test, cause of faults, floor and failing finding.

use std::fmt::Write;

use hapscope_datahub::{
    Analysis, CaseSummary, FaultSummary, FindingSummary, Objection, RunFolder, ScriptResult, Summary, TestStatus,
    Verdict,
};

use super::xml::Element;
use super::{SourceRoot, fault_details, finding_details};
use crate::text::{clip, split_path};

const KNOWN: &str = "known: the baseline lists it";

pub(super) fn write(analysis: &Analysis<'_>, root: &SourceRoot) -> String {
    let (run, summary) = (analysis.run, analysis.summary());
    let mut cases = vec![run_case(&summary)];
    cases.extend(summary.scripts.iter().map(|script| script_case(run, script)));
    cases.extend(summary.tests.iter().flat_map(|tests| &tests.cases).map(|test| test_case(run, test, root)));
    cases.extend(summary.faults.iter().enumerate().map(|(index, fault)| fault_case(run, fault, index, root)));
    let criteria = &run.info().criteria;
    let failing = summary.findings.iter().filter(|finding| criteria.fail_on.contains(&finding.check));
    cases.extend(failing.map(|finding| finding_case(run, finding, root)));
    cases.extend(criteria.fail_under.iter().map(|floor| {
        let unmet =
            summary.objections.iter().find(|it| matches!(it, Objection::Coverage { floor: of, .. } if of == floor));
        let failure = unmet.map(|why| Element::new("failure").with("type", "coverage").with("message", why));
        case(&summary.app, "coverage", &floor.measure, 0.0).children(failure)
    }));

    let having = |child: &str| cases.iter().filter(|case| case.has_child(child)).count();
    let counted = |element: Element| {
        let element = element.with("tests", cases.len()).with("time", format!("{:.3}", summary.seconds));
        element.with("failures", having("failure")).with("errors", having("error"))
    };
    let suites = counted(Element::new("testsuites").with("name", "hapscope"));
    let mut suite = counted(Element::new("testsuite").with("name", &summary.app)).with("skipped", having("skipped"));
    if let Some(started) = run.info().started.strip_suffix('Z') {
        suite = suite.with("timestamp", started);
    }
    let facts = [
        ("verdict", summary.verdict.to_string()),
        ("policy", summary.policy.clone()),
        ("seed", summary.seed.to_string()),
    ];
    let facts = facts.into_iter().chain(summary.reasons.iter().map(|reason| ("reason", reason.clone())));
    let properties = facts.map(|(name, value)| Element::new("property").with("name", name).with("value", value));
    suites.children([suite.children([Element::new("properties").children(properties)]).children(cases)]).into_document()
}

fn case(app: &str, group: &str, name: &str, seconds: f64) -> Element {
    let case = Element::new("testcase").with("name", name).with("classname", format!("{app}.{group}"));
    case.with("time", format!("{seconds:.3}"))
}

fn run_case(summary: &Summary) -> Element {
    let doubts = summary.objections.iter().filter(|objection| objection.verdict() == Verdict::Inconclusive);
    let trouble = doubts.map(ToString::to_string).reduce(|all, next| all + " " + &next);
    let detail = summary.stop_detail.as_deref().unwrap_or_default();
    let error = trouble.map(|message| Element::new("error").with("type", "inconclusive").with("message", message));
    let seconds = if summary.scripts.is_empty() && summary.tests.is_none() { summary.seconds } else { 0.0 };
    case(&summary.app, "run", "the run comes to its end", seconds).children(error.map(|error| error.text(detail)))
}

fn script_case(run: &RunFolder, script: &ScriptResult) -> Element {
    let elapsed = |step: usize| run.steps().get(step.wrapping_sub(1)).map_or(0, |step| step.elapsed_ms);
    let ms = elapsed(script.last_step).saturating_sub(elapsed(script.first_step.saturating_sub(1)));
    let name = script.name.as_ref().map_or_else(|| script.file.clone(), |name| format!("{name} ({})", script.file));
    let failure = (!script.passed).then(|| {
        let cut_short = || format!("it ended after {} of its {} steps", script.steps_done, script.steps);
        let why = script.divergence.as_ref().map_or_else(cut_short, ToString::to_string);
        Element::new("failure").with("type", "diverged").with("message", &why).text(&why)
    });
    let repairs = script.repairs.iter().fold(String::new(), |mut text, repair| {
        let _ = writeln!(text, "repaired step {}, {}: {}", repair.step, repair.command, repair.what);
        text
    });
    let output = (!repairs.is_empty()).then(|| Element::new("system-out").text(&repairs));
    case(&run.info().app, "scripts", &name, ms as f64 / 1000.0).children(failure).children(output)
}

fn test_case(run: &RunFolder, test: &CaseSummary, root: &SourceRoot) -> Element {
    let message = test.message.as_deref().unwrap_or_default();
    let mut details = message.to_owned();
    details.extend(test.location.iter().map(|location| format!("\nSource: {}", root.join(location))));
    details.extend(test.gaps.iter().map(|gap| format!("\nThe virtual device does not model {gap}")));
    let bad = |name| Element::new(name).with("message", clip(message, 300)).text(&details);
    let outcome = match test.status {
        TestStatus::Passed => None,
        TestStatus::Failed => Some(bad("failure")),
        TestStatus::Errored => Some(bad("error")),
        TestStatus::Skipped => Some(Element::new("skipped").text(message)),
    };
    let case = case(&test.list.replace('/', "."), &test.suite, &test.name, test.ms as f64 / 1000.0);
    case.children(outcome).children(test.screenshot.iter().map(|file| attachment(run, file)))
}

fn fault_case(run: &RunFolder, fault: &FaultSummary, index: usize, root: &SourceRoot) -> Element {
    // CI follows a case from build to build by its name, so the name leaves out the message, which holds values.
    let name = fault.kind.title(&fault.name, "");
    let place = fault.location.as_ref().map_or(&*fault.cause, |place| split_path(place).1);
    let case = case(&run.info().app, "faults", &format!("{name} at {place}"), 0.0);
    let mut details = fault_details(run, fault, index);
    if let Some(location) = &fault.location {
        let _ = write!(details, "\nSource: {}", root.join(location));
    }
    if !fault.fails_run() {
        let why =
            if fault.known { KNOWN } else { "suspect: something that the virtual device lacks or invented led to it" };
        return case.children([Element::new("skipped").text(why), Element::new("system-out").text(&details)]);
    }
    let title = fault.title();
    let failure = Element::new("failure").with("type", fault.kind.name()).with("message", clip(&title, 300));
    case.children([failure.text(&details)])
}

fn finding_case(run: &RunFolder, finding: &FindingSummary, root: &SourceRoot) -> Element {
    let mut details = finding_details(run, finding);
    details.extend(finding.location.iter().map(|location| format!("\nSource: {}", root.join(location))));
    let picture = finding.screenshot.iter().map(|file| attachment(run, file));
    let place = finding.location.as_ref().map_or(&*finding.cause, |place| split_path(place).1);
    let failure = Element::new("failure").with("type", &finding.check).with("message", clip(&finding.message, 300));
    let outcome = if finding.known { Element::new("skipped").text(KNOWN) } else { failure.text(&details) };
    case(&run.info().app, "findings", &format!("{} at {place}", finding.check), 0.0)
        .children([outcome])
        .children(picture)
}

/// Jenkins and GitLab show the file that such a line names.
fn attachment(run: &RunFolder, file: &str) -> Element {
    Element::new("system-out").text(&format!("[[ATTACHMENT|{}]]", run.dir().join(file).display()))
}
