//! The user's own answers, and failures.

use hapscope_network::{Condition, Failure, Mode, Network, Options, Request, Rule, Source, State};
use serde_json::{Value, json};

use crate::{App, body, request};

pub fn entry(url: &str, status: i32, text: &str) -> Value {
    json!({ "request": { "method": "GET", "url": url }, "response": { "status": status, "content": { "text": text } } })
}

fn opened(har: &str, rules: Value) -> Result<Network, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, har).unwrap();
    let rules: Vec<Rule> = serde_json::from_value(rules).unwrap();
    Network::new(Options { mode: Mode::Synthetic, har: Some(file.path().into()), rules }).map_err(|it| it.to_string())
}

pub fn with(entries: &[Value], rules: Value) -> App {
    let network = opened(&json!({ "log": { "entries": entries } }).to_string(), rules).unwrap();
    App { network, hints: Default::default() }
}

#[test]
fn a_rule_comes_before_a_recording_and_that_before_an_invention() {
    let entries = ["a", "b"].map(|name| entry(&format!("https://x.test/{name}"), 200, "recorded"));
    let mut app = with(&entries, json!([{ "url": "x.test/a", "method": "get", "text": "ruled" }]));
    let sources = ["a", "b", "c"].map(|name| app.ask(&format!("GET https://x.test/{name}")).source);
    assert_eq!(sources, [Source::Rule, Source::Recorded, Source::Synthetic]);
    assert_eq!(app.ask("POST https://x.test/a").source, Source::Synthetic);
    app.set(Condition::NoServer, 0);
    assert_eq!(app.text("GET https://x.test/b"), "recorded");
    assert_eq!(app.ask("GET https://x.test/c").outcome, Err(Failure::Unanswered));
}

#[test]
fn a_rule_fits_an_address_however_that_is_spelled() {
    let mut app = with(&[], json!([{ "url": "/茶?kind=a b", "text": "tea" }]));
    assert_eq!(app.text("GET https://x.test/%E8%8C%B6?kind=a%20b"), "tea");
    assert_eq!(app.ask("GET https://x.test/%E8%8C%B7?kind=a%20b").source, Source::Synthetic);
}

#[test]
fn recorded_answers_come_in_their_order_until_they_are_rewound() {
    let mut app = with(&["waiting", "done"].map(|text| entry("https://x.test/job", 200, text)), json!([]));
    assert_eq!([(); 3].map(|()| app.text("GET https://x.test/job")), ["waiting", "done", "done"]);
    app.network.rewind();
    assert_eq!(app.text("GET https://x.test/job"), "waiting");
}

#[test]
fn the_recording_with_the_nearest_query_answers() {
    let entries = ["1", "2"].map(|page| entry(&format!("https://x.test/list?page={page}&t=5"), 200, page));
    assert_eq!(with(&entries, json!([])).text("GET https://X.test:443/list/?t=9&page=2"), "2");
}

#[test]
fn redirects_are_followed_but_not_without_end() {
    let moved = |from: &str, to: &str| {
        let mut moved = entry(&format!("https://x.test/{from}"), 302, "");
        moved["response"]["redirectURL"] = to.into();
        moved
    };
    let mut app = with(&[moved("old", "/new"), entry("https://x.test/new", 200, "here"), moved("on", "on")], json!([]));
    assert_eq!(app.text("GET https://x.test/old"), "here");
    let kept = app.send(Request { keeps_redirects: true, ..request("GET https://x.test/old") });
    assert_eq!(kept.outcome.unwrap().status, 302);
    assert_eq!(app.ask("GET https://x.test/on").outcome, Err(Failure::TooManyRedirects));
}

#[test]
fn a_condition_holds_only_for_its_addresses_and_says_that_it_was_injected() {
    let mut app = with(&[], json!([{ "url": "*", "text": "fine" }]));
    app.network.set_state(State { condition: Condition::ServerError, url: Some("/users/*/cart".into()), variant: 0 });
    let failed = app.ask("GET https://x.test/users/7/cart");
    assert_eq!((failed.outcome.unwrap().status, failed.injected), (500, Some(Condition::ServerError)));
    let other = app.ask("GET https://x.test/users/7");
    assert_eq!((body(&other), other.injected), ("fine", None));
}

#[test]
fn a_slow_answer_times_out_for_a_client_that_will_not_wait() {
    let mut app = with(&[], json!([{ "url": "*", "text": "late" }]));
    let late = app.set(Condition::Slow, 0).ask("GET https://x.test/");
    assert_eq!((body(&late), late.delay_ms), ("late", 5000));
    let hasty = app.send(Request { timeout_ms: Some(3000), ..request("GET https://x.test/") });
    assert_eq!((hasty.outcome, hasty.delay_ms), (Err(Failure::TimedOut), 3000));
}

#[test]
fn a_wrong_archive_or_rule_is_refused_with_its_cause() {
    let empty = r#"{ "log": { "entries": [] } }"#;
    assert!(opened(&format!("\u{feff}{empty}"), json!([])).is_ok());
    for (har, rules, cause) in [
        ("[]", json!([]), "not an HTTP Archive"),
        (&"[".repeat(100_000), json!([]), "not an HTTP Archive"),
        (empty, json!([{ "url": "a", "text": "", "json": {} }]), "only one of"),
        (empty, json!([{ "url": "a", "fail": "empty" }]), "`fail` is"),
        (empty, json!([{ "url": "a", "method": "ＧＥＴ" }]), "`method` is a word"),
        (&json!({ "log": { "entries": [entry("a", 200, "")] } }).to_string().replace("GET", "GET."), json!([]), "GET."),
        (empty, json!([{ "url": "a", "status": 7 }]), "from 100 to 599"),
        (empty, json!([{ "url": "a", "file": "missing.json" }]), "missing.json"),
    ] {
        let error = opened(har, rules).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
