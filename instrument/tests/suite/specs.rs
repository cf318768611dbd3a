//! Runs each file of `tests/specs` before and after it is instrumented. A new case needs no Rust.
//!
//! A spec exports `run`, and gives what that returns in a line `// result: JSON`. A comment `//>` ends each line on
//! which anything is counted, with the exact counts: `f2` for a function, `3` for a statement, `if=1/2` for a branch and
//! its arms, and `no-branch` for a place that is listed as not measurable.

use std::collections::BTreeMap;
use std::fs;

use hapscope_datahub::{FileProbes, Measurements};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engine;
use crate::support::{App, CODE, fixture};

/// The source with each line's `//>` comment replaced by what was really counted.
pub fn annotated(source: &str, file: &FileProbes, measurements: &Measurements) -> String {
    let count = |probe| measurements.counts.get(&probe).copied().unwrap_or(0);
    let functions = file.functions.iter().map(|function| (function.at, format!("f{}", count(function.probe))));
    let statements = file.statements.iter().map(|statement| (statement.at, count(statement.probe).to_string()));
    let branches = file.branches.iter().map(|branch| {
        let arms: Vec<String> = branch.arms.iter().map(|arm| count(arm.probe).to_string()).collect();
        (branch.at, format!("{:?}={}", branch.kind, arms.join("/")).to_lowercase())
    });
    let unmeasured = file.unmeasured.iter().map(|place| (place.at, format!("no-{}", place.what)));
    let mut notes: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for (at, note) in functions.chain(statements).chain(branches).chain(unmeasured) {
        notes.entry(at.line).or_default().push(note);
    }
    let lines = source.lines().zip(1..).map(|(line, number)| {
        let code = line.split(" //>").next().unwrap();
        notes.get(&number).map_or(format!("{code}\n"), |notes| format!("{code} //> {}\n", notes.join(" ")))
    });
    lines.collect()
}

/// The lines on which two texts differ.
pub fn differences(expected: &str, found: &str) -> Vec<String> {
    let pairs = expected.lines().zip(found.lines()).zip(1..).filter(|((expected, found), _)| expected != found);
    pairs.map(|((expected, found), line)| format!("line {line}:\n  expected {expected}\n     found {found}")).collect()
}

fn check(source: &str) -> Vec<String> {
    let instrumented = App::of(source).instrument();
    assert_eq!(instrumented.warnings(), [""; 0]);
    let outcome = engine::run(&instrumented);
    let counted = annotated(source, &instrumented.maps.probes.files[0], &outcome.measurements);
    let mut problems = differences(source, &counted);

    let expected = source.lines().find_map(|line| line.split_once("// result: ")).unwrap().1;
    for (when, result) in [("without", engine::run_original(source)), ("with", outcome.result)] {
        if result != expected {
            problems.push(format!("{when} probes the result is {result}"));
        }
    }
    if !outcome.unflushed.counts.keys().eq(outcome.measurements.counts.keys()) {
        problems.push("a kill would have lost coverage".to_owned());
    }
    let text = instrumented.text(&format!("{CODE}/Main.ets")).unwrap();
    for (before, after) in source.trim_start_matches('\u{feff}').lines().zip(text.lines()) {
        let mut rest = after.chars();
        if !before.chars().all(|wanted| rest.any(|found| found == wanted)) {
            problems.push(format!("this line has moved: {before}"));
        }
    }
    problems
}

fn check_all(save: fn(&str) -> String) {
    let mut problems = Vec::new();
    let specs: Vec<_> = fs::read_dir(fixture("specs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    for path in &specs {
        let found = check(&save(&fs::read_to_string(path).unwrap()));
        problems.extend(found.iter().map(|problem| format!("{}: {problem}", path.file_name().unwrap().display())));
    }
    assert!(!specs.is_empty() && problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn specs_keep_their_results_and_count_exactly() {
    check_all(str::to_owned);
}

#[test]
fn so_they_do_as_windows_saves_them() {
    check_all(|source| format!("\u{feff}{}", source.replace('\n', "\r\n")));
}

/// Expressions over values of every truthiness, whose `t` notes the order of evaluation.
fn expression() -> impl Strategy<Value = String> {
    let leaves = ["a", "b", "a?.x", "t(0)", "t('')", "t(null)", "t(7)", "a === b", "!b", "({ x: a })", "fail(b)"];
    prop::sample::select(leaves.to_vec()).prop_map(str::to_owned).prop_recursive(4, 24, 3, |inner| {
        let forms = [
            "(A && B)",
            "(A || B)",
            "((A) ?? (B))",
            "(A && B && C)",
            "(A || B || C)",
            "(A || B && C)",
            "(A && B || C)",
            "(A ? B : C)",
            "!(A)",
            "(b ||= A)",
            "(a ??= A)",
            "((p = A) => B)()",
            "[A, B]",
        ];
        (prop::sample::select(forms.to_vec()), inner.clone(), inner.clone(), inner)
            .prop_map(|(form, a, b, c)| form.replace('A', &a).replace('B', &b).replace('C', &c))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn probes_change_neither_values_nor_their_order(value in expression(), test in expression()) {
        let source = format!(
            "const seen = []
             function t(value) {{ seen.push(value); return value }}
             function fail(value) {{ if (value === 0) throw new Error(); return value }}
             function once(a, b) {{
               try {{
                 seen.push({value})
                 if ({test}) seen.push('yes'); else seen.push('no')
               }} catch {{ seen.push('threw') }}
             }}
             export function run() {{
               for (const a of [undefined, 0, {{ x: 1 }}]) for (const b of [null, 0, 'b']) once(a, b)
               return seen.map((value) => JSON.stringify(value) ?? 'undefined')
             }}"
        );
        prop_assert_eq!(engine::run(&App::of(&source).instrument()).result, engine::run_original(&source));
    }
}
