use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Deserialize;

use super::*;
use crate::{Fault, Frame, Gap, SourcePosition};

const VALUE: &str = "p@ss \"w<o>rd\"/密😀&?~";

fn secrets(value: &str) -> Secrets {
    let mut secrets = Secrets::default();
    secrets.insert("KEY", value);
    secrets
}

fn hidden(value: &str, text: &str) -> String {
    let mut text = text.to_owned();
    secrets(value).hide(&mut text);
    text
}

fn percent(text: &str, kept: &str) -> String {
    let is_kept = |byte: u8| byte.is_ascii_alphanumeric() || kept.as_bytes().contains(&byte);
    text.bytes().map(|byte| if is_kept(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

fn json(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

const ESCAPES: [fn(&str) -> String; 11] = [
    |text| percent(text, ""),
    |text| percent(text, "-_.!~*'()"),
    |text| percent(text, "-_.!~*'();/?:@&=+$,#"),
    |text| text.bytes().map(|byte| format!("%{byte:02x}")).collect(),
    json,
    |text| json(text).replace('/', "\\/"),
    |text| text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect(),
    |text| text.escape_default().to_string(),
    |text| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"),
    |text| text.chars().map(|c| format!("&#{};", u32::from(c))).collect(),
    |text| text.chars().map(|c| format!("&#x{:x};", u32::from(c))).collect(),
];

#[test]
fn encoded_values_are_hidden_and_other_text_is_kept() {
    let hex: String = VALUE.bytes().map(|byte| format!("{byte:02x}")).collect();
    let form = percent(VALUE, " ").replace(' ', "+");
    let base64 = BASE64_STANDARD.encode(VALUE);
    let others = [form, hex.to_uppercase(), hex, percent(&base64, ""), base64, BASE64_URL_SAFE_NO_PAD.encode(VALUE)];
    for form in ESCAPES.iter().map(|escape| escape(VALUE)).chain(others) {
        let text = format!("50%25 \\n a={form}&b");
        assert_eq!(hidden(VALUE, &text), "50%25 \\n a=${KEY}&b", "{form}");
        assert_eq!(hidden("another", &text), text);
    }
}

#[test]
fn base64_is_hidden_wherever_the_value_starts() {
    for (before, after) in [("abc", "!"), ("user:x:", "tail"), ("bob::", "")] {
        let text = BASE64_STANDARD.encode(format!("{before}{VALUE}{after}"));
        let left = hidden(VALUE, &text).replace("${KEY}", "");
        assert!(left.len() <= (before.len() + after.len()) * 4 / 3 + 4, "{left} of {text}");
    }
}

#[test]
fn a_value_that_a_limit_has_cut_is_hidden() {
    let filler = "x".repeat(600);
    for form in [VALUE.to_owned(), percent(VALUE, ""), json(&json(VALUE))] {
        for cut in (6..form.len()).filter(|&cut| form.is_char_boundary(cut)) {
            for after in ["", "...\")", "\nnext line"] {
                let text = hidden(VALUE, &format!("{filler}{}{after}", &form[..cut]));
                assert_eq!(text[filler.len()..].trim_end_matches(after).trim_end(), "${KEY}", "{}", &form[..cut]);
            }
        }
    }
    assert_eq!(hidden("password123", "Forgot password"), "Forgot password");
}

#[test]
fn values_that_hold_one_another_leave_nothing_and_placeholders_stay() {
    let mut secrets = secrets("E");
    secrets.insert("LONG", "abEcd");
    secrets.insert("LATER", "cdxy");
    let mut text = "abEcd, E, abEcdxy, ${KEY}".to_owned();
    secrets.hide(&mut text);
    assert_eq!(text, "${LONG}, ${KEY}, ${LONG}${LATER}, ${KEY}");
}

#[test]
fn a_short_value_leaves_pages_and_source_positions_alone() {
    let source = Some(SourcePosition { file: "entry/P1234.ets".into(), line: 1234, column: 0 });
    let frame = Frame { raw: "at f (entry/P1234.ets:1234:5)".into(), source: source.clone(), ..Frame::default() };
    let message = "pin1234 at A.ets:1:2:1234 of https://a/1234/b.js:1".to_owned();
    let mut seen = Observation::default();
    seen.screen.page = "pages/P1234".into();
    seen.faults.push(Fault { message, frames: vec![frame.clone()], ..Fault::default() });
    seen.gaps.push(Gap { name: "GET https://a/?pin=1234".into(), source: source.clone() });
    secrets("1234").conceal(&mut Choice::new(Event::Back, ""), &mut seen);
    assert_eq!((&*seen.screen.page, &seen.faults[0].frames[0], &seen.gaps[0].source), ("pages/P1234", &frame, &source));
    assert_eq!(seen.faults[0].message, "pin${KEY} at A.ets:1:2:${KEY} of https://a/${KEY}/b.js:1");
    assert_eq!(seen.gaps[0].name, "GET https://a/?pin=${KEY}");
}

#[test]
fn any_field_of_a_record_is_searched_but_no_variant_is_renamed() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Answer {
        Recorded,
        Sent { headers: Vec<(String, Option<String>)> },
    }
    let record = |text: &str| [Answer::Recorded, Answer::Sent { headers: vec![(text.into(), Some(text.into()))] }];
    let mut changed = record("Recorded");
    secrets("Recorded").hide_in(&mut changed);
    assert_eq!(changed, record("${KEY}"));
}

#[test]
fn the_start_of_a_value_is_hidden_only_where_a_field_has_cut_it_off() {
    for (typed, expected) in [("admin", "admin"), ("admin123", "${KEY}")] {
        let bounds = Rect::new(0, 0, 9, 9);
        let field =
            Component { kind: "TextInput".into(), text: "admin".into(), focused: true, bounds, ..Component::default() };
        let (mut seen, mut secrets) = (Observation::default(), secrets("admin123"));
        seen.screen.components.push(field);
        secrets.conceal(&mut Choice::new(Event::Text { at: bounds.center(), text: typed.into() }, ""), &mut seen);
        assert_eq!(seen.screen.components[0].text, expected);
        assert_eq!(secrets.areas_on(&seen.screen).len(), usize::from(typed != expected));
        assert_eq!((secrets.reveal("${KEY}"), secrets.named_in("${KEY}")), ("admin123".into(), vec!["KEY".into()]));
    }
}

/// The screen's fields after a person's event, and the text of the event as it is recorded.
fn after(secrets: &mut Secrets, typed: Option<&str>, fields: &[(&str, &str)], is_secure: bool) -> Vec<String> {
    let field = |&(hint, text): &(&str, &str)| {
        let (kind, bounds) = ("TextInput".into(), Rect::new(0, 0, 9, 9));
        Component { kind, hint: hint.into(), text: text.into(), focused: true, bounds, ..Component::default() }
    };
    let mut seen = Observation { secure_keyboard: is_secure, ..Observation::default() };
    seen.screen.components = fields.iter().map(field).collect();
    let event =
        typed.map_or(Event::Wait { ms: 0 }, |text| Event::Text { at: crate::Point::new(1, 1), text: text.into() });
    let mut choice = Choice { by_person: true, ..Choice::new(event, "") };
    secrets.conceal(&mut choice, &mut seen);
    let recorded = if let Event::Text { text, .. } = choice.event { Some(text) } else { None };
    seen.screen.components.into_iter().map(|node| node.text).chain(recorded).collect()
}

#[test]
fn what_a_person_types_into_a_password_field_is_a_secret() {
    let typed = |fields, is_secure| after(&mut Secrets::default(), Some("tiger"), fields, is_secure);
    assert_eq!(typed(&[("", "*****")], false), ["*****", "${PASSWORD}"]);
    assert_eq!(typed(&[("", "tiger")], true), ["${PASSWORD}"; 2]);
    assert_eq!(typed(&[("请输入密码", "tiger")], false), ["${PASSWORD}"; 2]);
    assert_eq!(typed(&[], false), ["${PASSWORD}"]);
    assert_eq!(typed(&[("Name", "tiger")], false), ["tiger"; 2]);

    let mut secrets = secrets("declared");
    let names = ["wrong", "right", "wrong", "declared"]
        .map(|text| after(&mut secrets, Some(text), &[("", "*")], true).remove(1));
    assert_eq!(names, ["${PASSWORD}", "${PASSWORD_2}", "${PASSWORD}", "${KEY}"]);
}

#[test]
fn a_password_that_is_typed_key_by_key_is_one_secret() {
    let mut secrets = Secrets::default();
    assert_eq!(after(&mut secrets, None, &[("", "**")], true), ["**"]);
    assert_eq!(secrets.password_in_focus(), Some("${PASSWORD}"));
    for shown in ["tig", "tigers", "tiger"] {
        assert_eq!(after(&mut secrets, None, &[("", shown)], true), ["${PASSWORD}"]);
    }
    assert_eq!(after(&mut secrets, None, &[("Name", "a tiger, a tight fit")], false), ["a ${PASSWORD}, a tight fit"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_value_is_hidden_after_two_rounds_of_escapes(value in "Q[ -~é中😀]{6,16}Z", first in 0..11usize, second in 0..11usize) {
        let text = format!("[{}]", ESCAPES[second](&ESCAPES[first](&value)));
        prop_assert_eq!(hidden(&value, &text), "[${KEY}]");
    }

    #[test]
    fn no_text_panics(value in "[a%\\\\&#;u0-9中]{1,6}", text in "[a%\\\\&#;xuD8{}0-9中\n.]{0,260}") {
        hidden(&value, &text);
    }
}
