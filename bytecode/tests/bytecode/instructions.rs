//! What instructions do. The cases are in `instructions.txt`.

use hapscope_bytecode::assemble::mnemonics;

use crate::engine::run;

const CASES: &str = include_str!("instructions.txt");

/// Each case's name, its program, and what that must show.
pub fn cases() -> impl Iterator<Item = (&'static str, String, &'static str)> {
    CASES.split("\n=== ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (body, shown) = rest.split_once("\n--> ").unwrap();
        let head = if body.starts_with(".record") { "" } else { ".record main\n.function func_main_0\n" };
        (name.trim(), format!("{head}{}", body.replace(" | ", "\n")), shown.trim())
    })
}

#[test]
fn each_case_shows_what_the_language_says() {
    let outcomes = cases().map(|(name, program, expected)| (name, run(&program), expected));
    let wrong: Vec<_> = outcomes.filter(|(_, shown, expected)| shown != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_wide_instruction_does_what_its_narrow_one_does() {
    let mut tried = 0;
    for (wide, _) in mnemonics().filter(|(name, _)| name.contains("wide")) {
        let narrow = format!("\n{} ", wide.replace("wide.", "").replace("wide", ""));
        for (name, program, expected) in cases().filter(|(_, program, _)| program.contains(&narrow)).take(1) {
            assert_eq!(run(&program.replace(&narrow, &format!("\n{wide} "))), expected, "{wide} in {name}");
            tried += 1;
        }
    }
    assert!(tried >= 25, "{tried}");
}

#[test]
fn every_instruction_has_a_case() {
    let words: Vec<&str> = CASES.split(|each: char| each.is_whitespace() || each == ':').collect();
    let is_tried =
        |name: &str| words.contains(&name) || words.contains(&&*name.replace("wide.", "").replace("wide", ""));
    let untried: Vec<_> = mnemonics().map(|(name, _)| name).filter(|name| !is_tried(name)).collect();
    assert!(untried.is_empty(), "{untried:?}");
}
