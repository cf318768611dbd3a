use super::*;
use crate::{Choice, Component, Event, Hub, Observation, Point, Rect, Window};

const APP: &str = "com.example.app";
const DISPLAY: Rect = Rect::new(0, 0, 1000, 2000);

/// Each line is `Type` or `Type text`, indented by its depth. A type that ends in `!` takes taps.
fn screen(bundle: &str, tree: &str) -> Screen {
    let (mut components, mut open) = (Vec::new(), Vec::new());
    for line in tree.lines() {
        open.truncate(line.len() - line.trim_start().len());
        let (kind, text) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let top = components.len() as i32 * 100;
        components.push(Component {
            kind: kind.trim_end_matches('!').into(),
            clickable: kind.ends_with('!'),
            text: text.into(),
            parent: open.last().copied(),
            bounds: if open.is_empty() { DISPLAY } else { Rect::new(0, top, 1000, top + 100) },
            ..Component::default()
        });
        open.push(components.len() - 1);
    }
    Screen { bounds: DISPLAY, bundle: bundle.into(), page: "pages/Index".into(), components, ..Screen::default() }
}

fn ui(tree: &str) -> Ui {
    Ui::of(Arc::new(screen(APP, tree)))
}

#[test]
fn a_screen_is_blank_until_it_shows_something() {
    for tree in ["", "root!", "root\n Navigation\n  Column\n   Text\n  Divider", "root\n Toast\n  Text Failed"] {
        assert!(ui(tree).is_blank() && !ui(tree).is_loading(), "{tree}");
    }
    for shown in ["Text Hi", "Image", "Canvas", "Web", "Video", "XComponent", "Button", "TextInput", "Circle", "Row!"] {
        let ui = ui(&format!("root\n Column\n  {shown}"));
        assert!(!ui.is_blank() && !ui.is_loading(), "{shown}");
    }
}

#[test]
fn a_screen_is_loading_while_it_shows_only_that() {
    for tree in ["root\n LoadingProgress", "root\n Text 正在加载…", "root\n Progress\n Text 40%\n Text Please wait"]
    {
        assert!(ui(tree).is_loading() && !ui(tree).is_blank(), "{tree}");
    }
    for tree in ["root\n LoadingProgress\n Text Inbox", "root\n Progress\n Button Start", "root\n Button Loading"] {
        assert!(!ui(tree).is_loading(), "{tree}");
    }
}

#[test]
fn risks_are_read_in_both_languages() {
    let risky = [
        (Risk::Money, ["Pay now", "立即支付¥5", "Checkout"]),
        (Risk::Account, ["btn_sign_out", "logOutButton", "退 出 登 录"]),
        (Risk::Data, ["Delete", "清空记录", "恢复出厂设置"]),
        (Risk::Contact, ["Send", "分享", "拨打电话"]),
    ];
    for (risk, labels) in risky {
        assert_eq!(labels.map(Risk::of), [Some(risk); 3], "{labels:?}");
    }
    for label in ["Payload size", "Display", "Catalog outline", "登录", "发布于昨天", "Recall", ""] {
        assert_eq!(Risk::of(label), None, "{label}");
    }
}

#[test]
fn prose_is_no_risk_unless_a_dialog_says_it() {
    let prose = "Text This will delete all of your notes for good.";
    assert_eq!(ui(&format!("root\n {prose}")).risk(1), None);
    assert_eq!(ui(&format!("root\n Dialog\n  {prose}")).risk(2), Some(Risk::Data));
}

#[test]
fn a_prompt_is_found_inside_the_apps_window_and_in_one_of_its_own() {
    let answers = |screen: &Screen| {
        Prompt::on(screen).map(|it| [it.allow, it.refuse.unwrap()].map(|index| screen.label(index).to_owned()))
    };
    for (allow, refuse) in [("允许", "禁止"), ("允許", "不允許"), ("Allow only while using the app", "Don’t allow")]
    {
        let dialog = format!("  Dialog!\n   Text 是否允许使用麦克风？\n   Button! {refuse}\n   Button! {allow}");
        let expected = Some([allow.to_owned(), refuse.to_owned()]);
        assert_eq!(answers(&screen(APP, &format!("root\n UIExtensionComponent\n{dialog}"))), expected);
        assert_eq!(answers(&screen("com.ohos.permissionmanager", &format!("root\n Stack\n{dialog}"))), expected);
        assert_eq!(answers(&screen(APP, &format!("root\n Stack\n{dialog}"))), None);
    }
}

/// What a hub stores of a screen and of a tap on its last component, and whether it allows a picture.
fn stored(mut hub: Hub, screen: &Screen) -> (String, bool) {
    let seen = || Observation { screen: screen.clone(), ..Observation::default() };
    let tap = Choice::new(Event::Click { at: Point::new(1, 1) }, "").on(screen.components.len() - 1);
    hub.record(Choice::new(Event::LAUNCH, ""), seen(), Default::default());
    hub.record(tap, seen(), Default::default());
    assert_eq!(hub.steps()[1].screen, hub.stored_screen().id());
    assert_eq!(**hub.screen(), *screen);
    let states: Vec<_> = hub.graph().states().collect();
    (serde_json::to_string(&(hub.steps(), hub.stored_screen(), states)).unwrap(), hub.may_photograph())
}

#[test]
fn of_another_app_only_the_bundle_is_stored() {
    let chat = Screen { page: "pages/Alice".into(), ..screen("com.example.chat", "root\n Button! Alice") };
    let picker = screen(APP, "root\n Text Mine\n UIExtensionComponent\n  NavDestination\n   Button! Alice");
    let picker = Screen { destination: Some("Alice".into()), ..picker };
    for (screen, kept) in [(chat, "com.example.chat"), (picker, "Mine")] {
        let (text, may_photograph) = stored(Hub::new(APP).on_phone(true), &screen);
        assert!(text.contains(kept) && !text.contains("Alice") && !may_photograph, "{text}");
        let (text, may_photograph) = stored(Hub::new(APP), &screen);
        assert!(text.contains("Alice") && may_photograph, "{text}");
    }
    let (text, may_photograph) =
        stored(Hub::new(APP).on_phone(true), &screen(APP, "root\n UIExtensionComponent\n  Button! Allow"));
    assert!(text.contains("Allow") && may_photograph, "{text}");
}

#[test]
fn a_picture_may_show_the_bars_and_the_keyboard_but_no_other_window() {
    let keyboard = Rect::new(0, 1200, 1000, 2000);
    let may_photograph = |bundle: &str, bounds| {
        let windows = vec![Window { bundle: APP.into(), bounds: DISPLAY }, Window { bundle: bundle.into(), bounds }];
        stored(
            Hub::new(APP).on_phone(true),
            &Screen { windows, keyboard: Some(keyboard), ..screen(APP, "root\n Text Mine") },
        )
        .1
    };
    assert!(may_photograph("com.ohos.sceneboard", Rect::new(0, 0, 1000, 100)));
    assert!(may_photograph("com.example.inputmethod", keyboard));
    assert!(!may_photograph("com.ohos.sceneboard", Rect::new(30, 110, 970, 300)));
    assert!(!may_photograph("com.example.chat", Rect::new(0, 0, 1000, 100)));
}
