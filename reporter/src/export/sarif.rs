//! SARIF 2.1.0, which code scanning reads: each cause of faults, and each finding, at its line.

use std::collections::BTreeMap;

use hapscope_datahub::{
    Analysis, FaultSummary, FindingGroup, FindingSummary, Frame, Level, Objection, RunFolder, SourcePosition, Verdict,
};
use serde_json::{Value, json};

use super::{SourceRoot, fault_details, finding_details};
use crate::text::{uri_path, visible};

/// Each rule's id, name and meaning.
const RULES: [(&str, &str, &str); 8] = [
    ("arkts_crash", "ArktsCrash", "An uncaught exception ended the app."),
    ("cpp_crash", "NativeCrash", "A signal in native code ended the app."),
    ("freeze", "Freeze", "The app's main thread stopped answering."),
    ("invariant", "BrokenInvariant", "A screen broke one of the project's invariants."),
    ("async_error", "AsyncError", "An error of the engine rejected a promise that nobody handles."),
    ("syntax_error", "SyntaxError", "A source file does not parse."),
    ("failed", "Failed", "A script failed, or the run fell short of what was asked of it."),
    ("inconclusive", "Inconclusive", "The app was not really tested."),
];
const HELP: &str = "The run's HTML report has the stack, the log and the steps that led to it.";
/// Code scanning refuses a result that has no place, so one without a stack is put on the app's manifest.
const MANIFEST: &str = "AppScope/app.json5";

pub(super) fn log(analysis: &Analysis<'_>, root: &SourceRoot) -> Value {
    let summary = analysis.summary();
    let rule = |id: &str, name: &str, meaning: &str, help: &str| {
        let meaning = json!({ "text": meaning });
        json!({ "id": id, "name": name, "shortDescription": meaning, "fullDescription": meaning, "help": { "text": help } })
    };
    let run = analysis.run;
    let checks = BTreeMap::from_iter(summary.findings.iter().map(|finding| (&finding.check, &finding.advice)));
    let checks = checks.into_iter().map(|(check, advice)| match advice {
        Some(advice) => rule(&rule_id(check), check, &advice.why.en, &advice.fix.en),
        None => rule(&rule_id(check), check, &format!("A finding of the check {check}."), HELP),
    });
    let rules = Vec::from_iter(RULES.iter().map(|(id, name, meaning)| rule(id, name, meaning, HELP)).chain(checks));
    let faults = summary.faults.iter().enumerate().map(|(index, it)| fault(run, it, index, root));
    let findings = run.findings().iter().zip(&summary.findings).map(|(group, it)| finding(run, group, it, root));
    // Code scanning shows only results, so a reason that has no result of its own gets one.
    let others =
        summary.objections.iter().filter(|it| !matches!(it, Objection::Fault { .. } | Objection::Findings { .. }));
    let others = others.map(|it| {
        let locations = [location(None, root)];
        json!({ "ruleId": it.verdict(), "level": "error", "message": message(&it.to_string()), "locations": locations })
    });
    let results: Vec<Value> = faults.chain(findings).chain(others).collect();
    let notes = summary.warnings.iter().map(|warning| json!({ "level": "warning", "message": message(warning) }));
    let is_tested = summary.verdict != Verdict::Inconclusive;
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "hapscope", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{ "executionSuccessful": is_tested, "toolExecutionNotifications": Vec::from_iter(notes) }],
            "results": results,
            "properties": { "verdict": summary.verdict, "reasons": summary.reasons },
        }],
    })
}

fn fault(run: &RunFolder, summary: &FaultSummary, index: usize, root: &SourceRoot) -> Value {
    let fault = &run.faults()[index].fault;
    let mut text = fault_details(run, summary, index);
    if fault.suspect {
        text += "\nSuspect: something that the virtual device lacks or invented led to it.";
    }
    let mut result = json!({
        "ruleId": fault.kind.name(),
        "level": if summary.fails_run() { "error" } else { "note" },
        "message": message(&text),
        "locations": [location(fault.location(), root)],
        "occurrenceCount": summary.count,
        "partialFingerprints": { "hapscopeCause/v1": summary.cause },
        "properties": { "suspect": fault.suspect, "firstStep": summary.first_step },
    });
    if !fault.frames.is_empty() {
        result["stacks"] = json!([{ "frames": Vec::from_iter(fault.frames.iter().map(|it| frame(it, root))) }]);
    }
    known_if(summary.known, result)
}

fn rule_id(check: &str) -> String {
    check.replace('-', "_")
}

fn finding(run: &RunFolder, group: &FindingGroup, summary: &FindingSummary, root: &SourceRoot) -> Value {
    let (criteria, finding) = (&run.info().criteria, &group.finding);
    let is_known = criteria.known.contains(&group.cause);
    let level = match finding.level {
        _ if is_known => "note",
        _ if criteria.fail_on.contains(&finding.check) => "error",
        Level::Note => "note",
        _ => "warning",
    };
    let result = json!({
        "ruleId": rule_id(&finding.check),
        "level": level,
        "message": message(&finding_details(run, summary)),
        "locations": [location(finding.location.as_ref(), root)],
        "occurrenceCount": group.steps.len(),
        "partialFingerprints": { "hapscopeCause/v1": group.cause },
    });
    known_if(is_known, result)
}

fn known_if(is_known: bool, mut result: Value) -> Value {
    if is_known {
        result["baselineState"] = "unchanged".into();
        result["suppressions"] = json!([{ "kind": "external", "justification": "The baseline lists it." }]);
    }
    result
}

fn frame(frame: &Frame, root: &SourceRoot) -> Value {
    let mut place = frame.source.as_ref().map_or_else(|| json!({}), |at| location(Some(at), root));
    place["message"] = message(frame.raw.trim());
    json!({ "location": place })
}

fn location(at: Option<&SourcePosition>, root: &SourceRoot) -> Value {
    let (file, line) = at.map_or((MANIFEST, 1), |at| (&at.file, at.line.max(1)));
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(root, file) }, "region": { "startLine": line } } })
}

/// In a SARIF message braces are placeholders and square brackets are links, so those of the app are escaped.
fn message(text: &str) -> Value {
    let plain = visible(text).replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]");
    json!({ "text": plain })
}

fn uri(root: &SourceRoot, file: &str) -> String {
    let path = uri_path(root.join(file).trim_start_matches('/'));
    // A drive's colon stays as it is.
    if root.is_absolute() { format!("file:///{}", path.replacen("%3A", ":", 1)) } else { path }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_become_uris() {
        assert_eq!(uri(&SourceRoot::new("my app"), "页#.ets"), "my%20app/%E9%A1%B5%23.ets");
        assert_eq!(uri(&SourceRoot::new("C:\\app"), "A.ets"), "file:///C:/app/A.ets");
        assert_eq!(uri(&SourceRoot::new("/app"), "A.ets"), "file:///app/A.ets");
    }
}
