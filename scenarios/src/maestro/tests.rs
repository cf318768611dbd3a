use hapscope_datahub::{Component, Rect, Screen};

use super::element::Element;
use super::javascript::Engine;
use super::yaml::documents;
use super::*;

/// Each row is a text, an id, and the top of a box that is 100 wide and 50 high. One with `*` for an id takes taps.
fn screen(rows: &[(&str, &str, i32)]) -> Screen {
    let root = Component { bounds: Rect::new(0, 0, 1000, 1000), ..Component::default() };
    let row = |&(text, id, top): &(&str, &str, i32)| Component {
        parent: Some(0),
        text: text.into(),
        id: id.into(),
        clickable: id == "*",
        bounds: Rect::new(0, top, 100, top + 50),
        ..Component::default()
    };
    Screen { components: [root].into_iter().chain(rows.iter().map(row)).collect(), ..Screen::default() }
}

fn find(element: &str, screen: &Screen) -> Option<usize> {
    Element::read(&documents(element).unwrap()[0]).ok().unwrap().find(screen).unwrap()
}

fn load(files: &[(&str, &str)]) -> Result<Flow, String> {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(dir.path().join(name), text).unwrap();
    }
    let given = [("PASSWORD", "sesame"), ("USER", "ann"), ("UNUSED_TOKEN", "t")].map(|(a, b)| (a.into(), b.into()));
    Flow::load(&dir.path().join(files[0].0), &given.into()).map_err(|cause| cause.to_string())
}

#[track_caller]
fn check_refused(commands: &str, expected: &[&str]) {
    let error = load(&[("a.yaml", &format!("appId: a\n---\n- launchApp\n{commands}\n"))]).unwrap_err();
    assert!(expected.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_text_is_a_whole_regular_expression_in_any_case_or_itself() {
    let screen = screen(&[("Cart (2)", "", 0), ("Two\nlines", "app:id/note", 100), ("+", "", 200), ("007", "", 300)]);
    for (element, expected) in [
        ("cart.*", Some(1)),
        ("Cart", None),
        ("Cart (2)", Some(1)),
        (r"\QCart (\E\d.", Some(1)),
        ("Two lines", Some(2)),
        ("Cart\u{a0}(2)", Some(1)),
        ("id: n.te", Some(2)),
        ("'+'", Some(3)),
        ("007", Some(4)),
        ("7", None),
        ("x)|(.*", None),
    ] {
        assert_eq!(find(element, &screen), expected, "{element}");
    }
}

#[test]
fn an_index_goes_by_place_and_otherwise_what_takes_taps_comes_first() {
    let screen = screen(&[("Go", "", 300), ("Go", "*", 200), ("Go", "", 0), ("Title", "", 100)]);
    for (element, expected) in [
        ("Go", Some(2)),
        ("{ text: Go, index: 0 }", Some(3)),
        ("{ text: Go, index: -1 }", Some(1)),
        ("{ text: Go, index: 3 }", None),
        ("{ text: Go, above: Title }", Some(3)),
        ("{ containsChild: Title }", Some(0)),
        ("{ text: Go, enabled: false }", None),
    ] {
        assert_eq!(find(element, &screen), expected, "{element}");
    }
}

#[test]
fn expressions_are_javascript_in_which_a_missing_name_is_undefined() {
    let engine = Engine::new(Some((5_000, 1))).unwrap();
    let filled = engine.fill(r"${output.n = 1 + 1} ${output.n} ${NOBODY || 'guest'} \${kept} ${Date.now()}");
    assert_eq!(filled.unwrap(), "2 2 guest ${kept} 5000");
    assert!(engine.fill("${nothing.at.all}").unwrap_err().contains("threw"));
    assert!(engine.evaluate("while (true) {}").unwrap_err().contains("does not end"));
    assert!(engine.evaluate("function f() { f() } f()").is_err());
    assert!(engine.evaluate("'x'.repeat(1 << 28)").is_err());
    let random = |seed| Engine::new(Some((0, seed))).unwrap().fill("${Math.random()}").unwrap();
    assert!(random(1) == random(1) && random(1) != random(2));
}

#[test]
fn what_cannot_be_done_is_refused_by_its_name_and_line() {
    check_refused("- setLocation: { latitude: 1, longitude: 2 }", &["a.yaml: line 4", "cannot do `setLocation`"]);
    check_refused("- repeat:\n    commands:\n      - addMedia: [a.png]", &["line 6", "`addMedia`"]);
    check_refused("- launchApp: { arguments: { a: 1 } }", &["line 4", "`arguments`"]);
    check_refused("- evalScript: ${http.get('https://example.invalid')}", &["line 4", "`http`"]);
    check_refused("- tapOn: (?!Back).*", &["line 4", "looks ahead"]);
    check_refused("- tapon: Go", &["did you mean `tapOn`"]);
    check_refused("- tapOn:\n    txet: Go\n    id: a", &["line 5", "did you mean `text`"]);
    check_refused("- tapOn: { point: middle }", &["is not a point"]);
    check_refused("- runFlow: a.yaml", &["does one run itself"]);
    check_refused("- runFlow: none.yaml", &["line 4", "there is no file"]);
    let error = load(&[("a.yaml", "appId: a\n---\n- runFlow: b.yaml"), ("b.yaml", "appId: a\n---\n\n- travel")]);
    assert!(error.unwrap_err().contains("b.yaml: line 4"));
}

#[test]
fn a_variable_is_a_secret_by_its_name_or_by_the_header() {
    let commands = "---\n- inputText: ${PASSWORD}${USER}\n- back";
    let flow = load(&[("a.yaml", &format!("---\r\nappId: a\r\n{commands}"))]).unwrap();
    assert_eq!((flow.length, flow.secrets), (2, vec!["PASSWORD".to_owned()]));
    assert_eq!(load(&[("a.yaml", &format!("secrets: [USER]\n{commands}"))]).unwrap().secrets, ["PASSWORD", "USER"]);
}

#[test]
fn a_workspace_chooses_and_orders_its_flows() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("in")).unwrap();
    let write = |name: &str, text: &str| std::fs::write(dir.path().join(name), text).unwrap();
    for (name, header) in [("top", ""), ("in/a", ""), ("in/b", "tags: [util]"), ("in/c", "name: First")] {
        write(&format!("{name}.yaml"), &format!("appId: a\n{header}\n---\n- back"));
    }
    assert_eq!(workspace_flows(dir.path()).unwrap(), None);
    write("config.yaml", "flows: [in/*]\nexcludeTags: [util]\nexecutionOrder: { flowsOrder: [First] }");
    assert_eq!(workspace_flows(dir.path()).unwrap().unwrap(), ["in/c.yaml", "in/a.yaml"].map(|it| dir.path().join(it)));
    write("config.yaml", "version: 1\nsteps: [back]");
    assert_eq!(workspace_flows(dir.path()).unwrap(), None);
}
