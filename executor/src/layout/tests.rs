use serde_json::{Value, json};

use super::*;

const WHOLE: &str = "[0,0][1000,2000]";

/// A node from its type, its bounds and `name=value` pairs.
fn node(kind: &str, bounds: &str, more: &str, children: &[Value]) -> Value {
    let mut attributes = json!({ "type": kind, "bounds": bounds });
    for (name, value) in more.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        attributes[name] = value.into();
    }
    json!({ "attributes": attributes, "children": children })
}

fn button(text: &str, bounds: &str) -> Value {
    node("Button", bounds, &format!("text={text} clickable=true"), &[])
}

fn app(children: &[Value]) -> Value {
    node("root", WHOLE, "bundleName=com.a abilityName=Main pagePath=pages/Index", children)
}

fn screen(windows: &[Value]) -> Screen {
    parse_layout(&node("", WHOLE, "", windows).to_string()).unwrap()
}

fn reachable(screen: &Screen) -> Vec<&str> {
    screen.components.iter().filter(|node| node.is_reachable() && !node.text.is_empty()).map(|it| &*it.text).collect()
}

#[test]
fn the_app_is_found_among_the_status_bar_and_the_keyboard() {
    let bar = node("WindowScene", "[0,0][1000,100]", "bundleName=com.ohos.sceneboard", &[button("9:41", "[0,0][9,9]")]);
    let keys = node("root", "[0,1200][1000,2000]", "bundleName=com.huawei.hmos.inputmethod", &[]);
    let page = app(&[button("half", "[0,1100][100,1300]"), button("under", "[0,1500][100,1600]")]);
    let screen = screen(&[keys, bar, page]);
    assert_eq!((&*screen.bundle, &*screen.ability, &*screen.page), ("com.a", "Main", "pages/Index"));
    assert_eq!(screen.keyboard, Some(Rect::new(0, 1200, 1000, 2000)));
    assert_eq!(reachable(&screen), ["half"]);
    assert_eq!(screen.components[1].bounds, Rect::new(0, 1100, 100, 1200));
}

#[test]
fn another_app_in_front_hides_ours() {
    let other = node("root", WHOLE, "bundleName=com.b abilityName=B pagePath=p", &[button("theirs", WHOLE)]);
    let screen = screen(&[other, app(&[button("ours", WHOLE)])]);
    assert_eq!((&*screen.bundle, reachable(&screen)), ("com.b", vec!["theirs"]));
}

#[test]
fn the_largest_window_is_the_page_and_the_others_float_over_it() {
    let floating = "bundleName=com.a abilityName=Main pagePath=pages/Float";
    let small = node("root", "[0,0][300,300]", floating, &[button("float", "[0,0][300,300]")]);
    let screen = screen(&[small, app(&[button("hidden", "[0,0][90,90]"), button("free", "[0,500][90,590]")])]);
    assert_eq!((&*screen.page, reachable(&screen)), ("pages/Index", vec!["free", "float"]));
}

#[test]
fn a_dialog_covers_the_page() {
    let dialog = node("Dialog", WHOLE, "", &[button("Allow", "[0,900][500,1000]")]);
    assert_eq!(reachable(&screen(&[app(&[button("Record", "[0,0][100,100]"), dialog])])), ["Allow"]);
}

#[test]
fn a_mask_covers_what_is_under_it_unless_touches_pass_or_the_order_is_reversed() {
    let with = |button_more: &str, mask_more: &str| {
        let under = node("Button", "[0,0][100,100]", &format!("text=under {button_more}"), &[]);
        let mask = node("Column", WHOLE, &format!("clickable=true {mask_more}"), &[]);
        reachable(&screen(&[app(&[node("Stack", WHOLE, "", &[under, mask])])])).len()
    };
    assert_eq!(with("", ""), 0);
    assert_eq!(with("", "hitTestBehavior=HitTestMode.Transparent"), 1);
    assert_eq!(with("zIndex=2", ""), 1);
}

#[test]
fn a_painted_panel_covers_what_is_under_it_without_a_handler() {
    let with = |layer_more: &str, panel_more: &str, is_first: bool| {
        let layer = node("Column", WHOLE, layer_more, &[node("Column", WHOLE, panel_more, &[])]);
        let mut children = [button("under", "[0,0][100,100]"), layer];
        children.rotate_left(usize::from(is_first));
        reachable(&screen(&[app(&[node("Stack", WHOLE, "", &children)])])).len()
    };
    assert_eq!(with("", "backgroundColor=#80000000", false), 0);
    assert_eq!(with("", "backgroundColor=#00000000", false), 1);
    assert_eq!(with("hitTestBehavior=HitTestMode.Transparent", "backgroundColor=#80000000", false), 1);
    assert_eq!(with("", "backgroundColor=#80000000", true), 1);
    assert_eq!(with("zIndex=9", "backgroundColor=#80000000", true), 0);
}

#[test]
fn rows_are_cut_to_the_list_that_scrolls_them() {
    let rows = [button("in", "[0,-50][100,100]"), button("out", "[0,900][100,1000]")];
    let screen = screen(&[app(&[node("Scroll", "[0,20][1000,500]", "", &rows)])]);
    assert_eq!(reachable(&screen), ["in"]);
    assert_eq!(screen.components[2].bounds, Rect::new(0, 20, 100, 100));
}

#[test]
fn a_destination_goes_by_its_id_then_its_title_then_its_build() {
    let name = |more: &str, children: &[Value]| {
        let content = node("NavigationContent", WHOLE, "", &[node("NavDestination", WHOLE, more, children)]);
        let bar = node("NavBar", WHOLE, "", &[button("home", "[0,0][9,9]")]);
        let screen = screen(&[app(&[node("Navigation", WHOLE, "", &[bar, content])])]);
        assert!(!reachable(&screen).contains(&"home"));
        screen.destination.unwrap()
    };
    let title = [node("TitleBar", WHOLE, "", &[node("Text", WHOLE, "text=购物车", &[])])];
    assert_eq!(name("id=cart", &title), "cart");
    assert_eq!(name("", &title), "购物车");
    let row = |text| button(text, "[0,0][9,9]");
    assert_eq!(name("", &[row("a")]), name("", &[row("b"), row("c")]));
    assert_ne!(name("", &[row("a")]), name("", &[node("Image", WHOLE, "", &[])]));
}

fn nested(depth: usize) -> String {
    let open = format!(r#"{{"attributes":{{"type":"Column","bounds":"{WHOLE}"}},"children":["#).repeat(depth);
    let inner = format!("{open}{}{}", button("deep", WHOLE), "]}".repeat(depth));
    node("", WHOLE, "", &[app(&["INNER".into()])]).to_string().replace("\"INNER\"", &inner)
}

#[test]
fn deep_trees_are_read_up_to_a_stated_limit() {
    for depth in [200, 500] {
        let screen = parse_layout(&nested(depth)).unwrap();
        assert_eq!((screen.components.len(), reachable(&screen)), (depth + 2, vec!["deep"]));
    }
    assert!(parse_layout(&nested(100_000)).unwrap_err().to_string().contains("more than 512 components deep"));
}

#[test]
fn an_unmerged_dump_is_a_list_of_windows() {
    let hidden = node("Button", WHOLE, "text=gone visible=false", &[]);
    let screen = parse_layout(&format!("\n{}", json!([app(&[button("a", "[0,0][9,9]"), hidden])]))).unwrap();
    assert_eq!((screen.bounds, reachable(&screen)), (Rect::new(0, 0, 1000, 2000), vec!["a"]));
}

#[test]
fn what_is_no_dump_is_refused() {
    for text in ["", "null", "{}", "[1]", r#"{"attributes":{},"children":["#, r#"{"name":"x"}"#] {
        assert!(parse_layout(text).is_err(), "{text}");
    }
    assert_eq!(parse_layout("[]").unwrap(), Screen::default());
}
