//! The user's rules, on drawn screens and with policies that try to get round them.

use std::time::Duration;

use hapscope_datahub::{
    Choice, Component, Decision, Event, Hub, Observation, Point, Rect, Screen, Secrets, StopReason,
};
use hapscope_policies::stages::Widgets;
use hapscope_policies::{
    Candidate, Dice, Guard, Guarded, Options, Pipeline, Policy, PolicyError, Rules, Selection, Selector,
};
use serde_json::{from_value, json, to_value};

use crate::toy::Toy;

/// Draws a screen. Each line is `Type` or `Type text`, indented by its depth, and a box shares its room evenly among
/// its children. After the type, `!` takes taps, `^` has the focus, `-` must be avoided and `+` must not.
fn draw(tree: &str) -> Screen {
    let bounds = Rect::new(0, 0, 1000, 2000);
    let mut nodes = vec![Component { kind: "root".into(), bounds, ..Component::default() }];
    let mut open = vec![0];
    for line in tree.lines() {
        open.truncate(1 + line.len() - line.trim_start().len());
        let (kind, text) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        nodes.push(Component {
            kind: kind.trim_end_matches(['!', '^', '-', '+']).into(),
            id: kind.replace(|c| !"-+".contains(c), ""),
            clickable: kind.contains('!'),
            focused: kind.contains('^'),
            text: text.into(),
            parent: open.last().copied(),
            ..Component::default()
        });
        open.push(nodes.len() - 1);
    }
    let mut screen =
        Screen { bounds, bundle: Toy::hub().bundle().into(), page: "p".into(), components: nodes, ..Screen::default() };
    for parent in 0..screen.components.len() {
        let (children, room) = (screen.children(parent).collect::<Vec<_>>(), screen.components[parent].bounds);
        let [width, height] = [room.width(), room.height()].map(|side| side / children.len().max(1) as i32);
        for (nth, child) in (0..).zip(children) {
            let Rect { left, top, right, bottom } = match &*screen.components[parent].kind {
                "Stack" => room,
                "Row" => Rect { left: room.left + nth * width, right: room.left + (nth + 1) * width, ..room },
                _ => Rect { top: room.top + nth * height, bottom: room.top + (nth + 1) * height, ..room },
            };
            screen.components[child].bounds = Rect::new(left + 5, top + 5, right - 5, bottom - 5);
        }
    }
    screen
}

fn show(hub: &mut Hub, screen: Screen) {
    hub.record(Choice::new(Event::LAUNCH, ""), Observation { screen, ..Observation::default() }, Duration::ZERO);
}

fn hub_showing(tree: &str) -> Hub {
    let mut hub = Toy::hub();
    show(&mut hub, draw(tree));
    hub
}

fn avoiding(text: &str) -> Options {
    Options::new(0, from_value(json!({ "avoid": [{ "text": text }] })).unwrap())
}

fn on_phone() -> Options {
    let mut options = Options::default();
    options.real_device = true;
    options
}

/// Checks each kind of touch, with no component named, at the corner of each marked component.
fn check(options: &Options, tree: &str) {
    let hub = hub_showing(tree);
    for node in hub.screen().components.iter().filter(|node| !node.id.is_empty()) {
        let at = Point::new(node.bounds.left + 1, node.bounds.top + 1);
        let (from, to) = (at, Point::new(0, 0));
        let text = Event::Text { at, text: "a".into() };
        for event in [Event::Click { at }, Event::LongClick { at }, Event::Swipe { from, to }, text] {
            let choice = Choice::new(event, "");
            let is_allowed = Guard::new(options).allows(&hub, &choice);
            assert_eq!(is_allowed, node.id == "+", "{} on {} {:?} of\n{tree}", choice.event, node.kind, node.text);
            assert!(Guard::new(&Options::default()).allows(&hub, &choice));
        }
    }
}

#[test]
fn a_rule_holds_for_the_whole_control_that_bears_its_words() {
    for tree in [
        "Button!+ Count\nColumn!-\n Column\n  Text- Wipe everything\n Image-",
        "Column!-\n Text Wipe\n Button!+ Cancel",
        "Column!-\n Column\n  Text Wipe\n  Button!- Begin\n Button!+ Count\n Button!+ Help",
        "Row!-\n Image!-\n Text Wipe\nRow!+\n Image!+\n Text Keep",
        "Row\n Image!-\n Text!- Wipe\nButton!+ Count",
        "Row!-\n Image\n Button!- Wipe\nRow!+\n Text Note\n Button!- Wipe",
        "Column-\n Text Wipe\n Text with a gesture that no layout shows\nButton!+ Count",
        "Stack\n Button! Wipe\n Image-\nButton!+ Count",
        "Stack\n Text Wipe\n Column!-\nButton!+ Count",
    ] {
        check(&avoiding("wipe"), tree);
    }
    check(&avoiding("删除"), "Button!- 删 除\nButton!+ 保存");
}

#[test]
fn a_rule_holds_for_the_controls_that_a_text_is_the_label_of() {
    for tree in [
        "Row\n Text Wipe nightly\n Toggle-\nRow\n Text Dark\n Toggle+",
        "Row\n Text Wipe\n Button!- Now\n Button!- Tonight\nButton!+ Count",
        "Text Wipe\nImage!-\nButton!+ Count\nButton!- Continue",
        "Button!+ Count\nDialog!\n Text Wipe it all?\n Row\n  Button!+ Cancel\n  Button!- Erase",
        "Button!+ Count\nColumn\n Text Wipe it all?\n Button!+ 取消\n Button!- Now\n Button!- Tonight",
        "List\n ListItem-\n  Text Wipe\n ListItem\n  Button!+ OK",
        "Dialog!\n Text You may wipe your data at any time, as the terms say.\n Button!+ Agree",
    ] {
        check(&avoiding("wipe"), tree);
    }
}

#[test]
fn a_phone_is_kept_from_harm_and_from_other_apps_by_default() {
    for label in ["Delete", "Clear all", "Send", "Share", "Publish", "Call", "Pay", "Sign out", "Reset", "发送", "清空"]
    {
        check(&on_phone(), &format!("Button!- {label}\nButton!+ Open"));
    }
    check(&on_phone(), "Dialog!\n Text 确定要删除这条笔记吗？\n Button!+ 取消\n Button!- 确定");
    check(&on_phone(), "Button!+ Open\nUIExtensionComponent\n Image!-");
}

#[test]
fn a_permission_is_granted_on_a_phone_only_if_asked() {
    let hub = hub_showing("UIExtensionComponent\n Dialog!\n  Text 允许拨打电话？\n  Button! 禁止\n  Button! 允许");
    let answer = |options: &Options| {
        let Decision::Act(choice) = hapscope_policies::build("guided", options).unwrap().decide(&hub).unwrap() else {
            panic!()
        };
        hub.screen().label(choice.component.unwrap())
    };
    let mut asked = on_phone();
    asked.rules.grant_permissions = Some(true);
    assert_eq!(
        [&on_phone(), &asked, &Options::default(), &avoiding("电话")].map(answer),
        ["禁止", "允许", "允许", "禁止"]
    );
    check(&on_phone(), "UIExtensionComponent\n Dialog!\n  Button!+ Deny\n  Button!- Allow");
}

#[test]
fn a_key_is_refused_where_it_would_press_an_avoided_control() {
    let enter = Choice::new(Event::Key { codes: vec![Event::KEY_ENTER] }, "");
    let allows = |options: &Options, tree| Guard::new(options).allows(&hub_showing(tree), &enter);
    assert!(!allows(&avoiding("wipe"), "Button!^ Wipe\nButton! Count"));
    assert!(allows(&avoiding("wipe"), "Button! Wipe\nButton!^ Count"));
    assert!(!allows(&avoiding("wipe"), "Row\n TextInput^\n Button! Wipe\nButton! Count"));
    assert!(allows(&avoiding("wipe"), "Row\n TextInput^\n Button! Count\nButton! Wipe"));
    assert!(!allows(&on_phone(), "TextInput^") && allows(&on_phone(), "Search\n SearchField^"));
}

#[test]
fn a_list_is_scrolled_from_beside_its_avoided_row() {
    let hub = hub_showing("List\n ListItem! A\n ListItem! B\n ListItem! Wipe");
    let (from, to) = hapscope_datahub::Direction::Up.stroke(hub.screen().components[1].bounds);
    let (swipe, row) = (Event::Swipe { from, to }, hub.screen().components[4].bounds);
    let mut candidates = vec![Candidate::new(&hub, swipe.clone(), Some(1))];
    Guard::new(&avoiding("wipe")).vet(&hub, &mut candidates);
    assert_eq!(candidates[0].event.direction(), swipe.direction());
    assert!(row.contains(from) && !row.contains(candidates[0].event.point().unwrap()));
}

#[test]
fn a_card_stays_avoided_once_its_words_have_scrolled_away() {
    let (mut hub, mut guard) = (hub_showing("List\n Column!\n  Text Wipe\n Button A"), Guard::new(&avoiding("wipe")));
    let tap = Choice::new(Event::Click { at: Point::new(500, 20) }, "");
    assert!(!guard.allows(&hub, &tap));
    let mut scrolled = draw("List\n Column!\n  Text for good\n Button A\n Button B");
    scrolled.components[2].bounds.top = 0;
    show(&mut hub, scrolled);
    assert!(!guard.allows(&hub, &tap) && Guard::new(&avoiding("wipe")).allows(&hub, &tap));
}

/// Starts the app, and then always makes one event.
struct Stubborn(Event);

impl Policy for Stubborn {
    fn name(&self) -> &str {
        "stubborn"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        Ok(Choice::new(if hub.state().is_some() { self.0.clone() } else { Event::LAUNCH }, "").into())
    }
}

impl Selector for Stubborn {
    fn select(&mut self, _: &Hub, _: &mut Dice, _: &[Candidate], _: &[f64]) -> Result<Selection, PolicyError> {
        Ok(Selection::Other(Choice::new(self.0.clone(), "")))
    }
}

#[test]
fn a_policy_that_insists_is_refused_until_the_run_ends() {
    let stubborn = || Stubborn(Event::Click { at: Point::new(500, 150) });
    let run = |policy: Box<dyn Policy>, options: &Options| {
        let mut policy = Guarded::new(policy, options);
        policy.start(options).unwrap();
        let (hub, stopped) = Toy::new("home: Wipe>crash, Idle").run(&mut policy, Toy::hub(), 100);
        (hub.faults().len(), stopped, policy.warnings().concat().contains("events were refused"))
    };
    assert_eq!(run(Box::new(stubborn()), &Options::default()), (1, None, false));
    for policy in [Box::new(stubborn()) as Box<dyn Policy>, Box::new(Pipeline::random().select(stubborn()))] {
        assert_eq!(run(policy, &avoiding("wipe")), (0, Some(StopReason::Exhausted), true));
    }
}

#[test]
fn a_pipeline_of_ones_own_gets_the_rules_when_it_starts() {
    let faults = |options: &Options| {
        let mut pipeline = Pipeline::new("own", 3).source(Widgets);
        pipeline.start(options).unwrap();
        Toy::new("home: Wipe>crash, Idle").run(&mut pipeline, Toy::hub(), 100).0.faults().len()
    };
    assert_eq!((faults(&avoiding("wipe")), faults(&Options::default())), (0, 1));
}

#[test]
fn a_whole_policy_types_the_users_secret() {
    let rules = from_value(json!({ "inputs": [{ "field": "password", "env": "KEY" }] })).unwrap();
    let (at, mut secrets) = (Point::new(500, 1500), Secrets::default());
    secrets.insert("KEY", "open sesame");
    let mut hub = Toy::hub().with_secrets(secrets);
    show(&mut hub, draw("Text Password\nTextInput"));
    let mut policy =
        Guarded::new(Box::new(Stubborn(Event::Text { at, text: "guess".into() })), &Options::new(0, rules));
    assert_eq!(policy.decide(&hub).unwrap(), Choice::new(Event::Text { at, text: "open sesame".into() }, "").into());
}

#[test]
fn rules_are_written_as_they_were_read() {
    let written = json!({
        "inputs": [{ "field": "Account", "text": "tester" }, { "field": "密码", "page": "Login", "env": "KEY" }],
        "avoid": [{ "text": "Wipe", "type": "Button" }, { "page": "Admin" }],
        "grant_permissions": true,
    });
    assert_eq!(to_value(from_value::<Rules>(written.clone()).unwrap()).unwrap(), written);
}
