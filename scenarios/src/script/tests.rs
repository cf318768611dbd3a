use hapscope_datahub::{Point, Rect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn text(text: &str) -> Selector {
    Selector { text: Some(text.into()), ..Selector::default() }
}

fn check_error(steps: &str, expected: &[&str]) {
    let error = Script::parse(&format!("version: 1\nsteps:\n  - back\n{steps}\n")).unwrap_err().to_string();
    assert!(expected.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn the_first_version_still_opens_and_is_written_back_the_same() {
    let script = Script::parse(include_str!("../../fixtures/version-1.yaml")).unwrap();
    assert_eq!(script.steps.len(), 39);
    assert_eq!(script.steps[4..6], [Command::TapOn(text("No")), Command::TapOn(text("007"))]);
    assert!(matches!(&script.steps[9], Command::InputText(input) if input.text.as_deref() == Some("007")));
    assert_eq!(script.line_of(4), Some(12));
    assert_eq!(Script::parse(&script.to_yaml("two\nlines").unwrap()).unwrap().steps, script.steps);
}

#[test]
fn the_second_version_has_a_server_and_its_answers() {
    let script = Script::parse(include_str!("../../fixtures/version-2.yaml")).unwrap();
    assert!(script.has_server && script.answers[0].invented);
    assert_eq!((script.steps.len(), &*script.answers[1].body), (5, "007\n${NOT_A_VARIABLE}"));
    let again = Script::parse(&script.to_yaml("").unwrap()).unwrap();
    assert_eq!((again.steps, again.answers, again.has_server), (script.steps, script.answers, true));
    check_error("  - setNetwork: of line", &["offline, timeout", "line 4"]);
}

#[test]
fn the_schema_and_the_fixtures_have_every_command() {
    let fixtures = [include_str!("../../fixtures/version-1.yaml"), include_str!("../../fixtures/version-2.yaml")];
    for name in spelling::NAMES {
        assert!(SCHEMA.contains(&format!("\"{name}\"")), "{name}");
        assert!(fixtures.iter().any(|fixture| fixture.contains(&format!("- {name}"))), "{name}");
    }
}

#[test]
fn a_bare_list_of_commands_is_told_how_a_script_starts() {
    let error = Script::parse("- back\n- tapOn: Cart\n").unwrap_err().to_string();
    assert!(error.contains("starts with `version: 1`"), "{error}");
}

#[test]
fn a_newer_version_is_refused_before_its_commands_are_read() {
    let error = Script::parse("version: 3\nsteps:\n  - teleport\n").unwrap_err().to_string();
    assert!(error.contains("needs a newer hapscope"), "{error}");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    check_error("  - tapon: Pay", &["did you mean `tapOn`", "line 4"]);
    check_error("  - tapOn", &["needs a value", "line 4"]);
    check_error("  - tapOn: 1.50", &["in quotes", "line 4"]);
    check_error("  - tapOn: { txet: Pay }", &["txet", "line 4"]);
    check_error("  - assertVisible: { enabled: true, text: }", &["has no value", "line 4"]);
    check_error("  - tapOn: {}", &["needs a text", "line 4"]);
    check_error("  - tapOn: Pay\n    index: 2", &["indent it further"]);
    check_error("  - swipe: { start: '1%,1%' }", &["give a `direction`", "line 4"]);
    check_error("  - tapOn: { point: '100,200' }", &["is not a point", "line 4"]);
    check_error("  - pressKey: Entre", &["did you mean `Enter`", "line 4"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_survives_being_written(typed in "(?s).{0,12}|[ -~\n]{0,6}|[0-9.+_xe~-]{1,5}|null|true|No|[$]{1,3}[{]a[}]") {
        let label = if typed.trim().is_empty() { "label" } else { &typed };
        let input = InputText::new(text(label), typed.clone());
        let script = Script::new("app", vec![Command::InputText(input)]);
        let written = Script::parse(&script.to_yaml(&typed).unwrap()).unwrap();
        let filled = written.steps[0].map_texts(&|text| variables::fill(text, &Variables::new(), &[]));
        prop_assert_eq!(&filled.unwrap(), &script.steps[0]);
    }

    #[test]
    fn a_written_point_is_the_same_pixel(width in 1..4000, share in 0.0..1.0) {
        let area = Rect::new(30, 70, 30 + width, 71);
        let point = Point::new(area.at(share, 0.0).x, 70);
        prop_assert_eq!(Spot::try_from(String::from(Spot::of(point, area))).unwrap().within(area), point);
    }
}
