//! What the specs in `tests/specs/visual` cannot see: pixels, the form of a dump, and trees that no sane app builds.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::props::lenient;
use super::tree::Id;
use super::{Detail, ImageFormat, Scene};
use crate::{Assets, Profile};

const RED: u32 = 0xffff_0000;
const BLUE: u32 = 0xff00_00ff;
const WHITE: u32 = 0xffff_ffff;

/// Pictures whose left half is red and whose right half is blue.
struct Halves;

impl Assets for Halves {
    fn read(&self, source: &str) -> Option<Arc<[u8]>> {
        if source.ends_with(".svg") {
            let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1">
                <rect width="1" height="1" fill="red"/><rect x="1" width="1" height="1" fill="blue"/></svg>"#;
            return Some(svg.as_bytes().into());
        }
        let picture =
            image::RgbImage::from_fn(64, 32, |x, _| image::Rgb(if x < 32 { [255, 0, 0] } else { [0, 0, 255] }));
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, image::ImageFormat::from_path(source).ok()?).ok()?;
        Some(file.into_inner().into())
    }
}

/// A screen of 200 by 400 with a pixel to the vp, and the root of its window.
fn screen(dark: bool) -> (Scene, Id) {
    let profile = Profile { width: 200, height: 400, density: 1.0, dark, ..Profile::default() };
    let mut scene = Scene::new(&profile, Arc::new(Halves));
    let root = scene.tree.create("root".into());
    scene.set(root, r#"{"align":[0,0],"padding":[100,0,0,0]}"#.to_owned(), None);
    scene.windows.insert(root, lenient(r#"{"bundle":"com.example","ability":"Main","pagePath":"pages/Index"}"#));
    scene.front = Some(root);
    (scene, root)
}

fn add(scene: &mut Scene, parent: Id, props: &str) -> Id {
    let id = scene.tree.create("Stack".into());
    scene.set(id, props.to_owned(), None);
    scene.tree.set_children(parent, [&scene.tree[parent].children[..], &[id]].concat());
    id
}

/// Each of `nested` lies in the one before it. The first has its corner at (0, 100).
fn showing(nested: &[Value]) -> Scene {
    let (mut scene, root) = screen(false);
    nested.iter().fold(root, |parent, props| add(&mut scene, parent, &props.to_string()));
    scene
}

#[track_caller]
fn check_pixels(mut scene: Scene, expected: &[(u32, u32, u32)]) {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let picture = image::load_from_memory(&scene.screenshot(format, 1.0)).unwrap().into_rgb8();
        for &(x, y, colour) in expected {
            let found = picture.get_pixel(x, y).0;
            let tolerance = if format == ImageFormat::Png { 8 } else { 48 };
            let near = found.iter().zip(&colour.to_be_bytes()[1..]).all(|(a, b)| a.abs_diff(*b) <= tolerance);
            assert!(near, "{format:?} has {found:?} at ({x}, {y}), and not {colour:08x}");
        }
    }
}

#[test]
fn round_corners_clip_children() {
    let outer = json!({ "width": 100, "height": 100, "radius": [50, 50, 50, 50], "clip": true });
    let scene = showing(&[outer, json!({ "width": 300, "height": 300, "background": RED })]);
    check_pixels(scene, &[(50, 150, RED), (4, 104, WHITE), (120, 150, WHITE)]);
}

#[test]
fn borders_and_opacity_are_painted() {
    let outer = json!({ "borderWidth": [16, 16, 16, 16], "borderColour": [BLUE, BLUE, BLUE, BLUE] });
    let scene = showing(&[outer, json!({ "width": 40, "height": 40, "background": RED, "opacity": 0.5 })]);
    check_pixels(scene, &[(8, 136, BLUE), (36, 136, 0xffff_8080)]);
}

#[test]
fn pictures_of_each_format_are_fitted() {
    for source in ["a.png", "a.jpg", "a.gif", "a.webp", "a.svg"] {
        let scene = showing(&[json!({ "width": 100, "height": 100, "image": { "source": source, "fit": "contain" } })]);
        check_pixels(scene, &[(20, 150, RED), (80, 150, BLUE), (20, 108, WHITE)]);
    }
}

#[test]
fn a_turned_node_is_painted_turned() {
    let scene = showing(&[json!({ "width": 100, "height": 100, "rotate": 90, "image": { "source": "a.png" } })]);
    check_pixels(scene, &[(50, 120, RED), (50, 180, BLUE)]);
}

#[test]
fn dark_mode_has_a_black_ground() {
    check_pixels(screen(true).0, &[(100, 200, 0xff00_0000)]);
}

/// Without fonts a character is a box, so this holds on any machine.
#[test]
fn text_is_painted_inside_its_box() {
    for text in ["Hello", "你好吗"] {
        let mut scene = showing(&[json!({ "text": text, "font": { "size": 30, "colour": RED } })]);
        let picture = scene.paint(1.0).unwrap();
        let inked = |x: u32, y: u32| picture.pixel(x, y).is_some_and(|pixel| pixel.red() > 200 && pixel.green() < 60);
        let ink: Vec<(u32, u32)> =
            (0..200 * 400).map(|at| (at % 200, at / 200)).filter(|&(x, y)| inked(x, y)).collect();
        assert!(ink.len() > 100, "{text} has {} pixels", ink.len());
        assert!(ink.iter().all(|&(x, y)| x < 92 && (100..137).contains(&y)), "{text} leaves its box");
    }
}

#[test]
fn a_dump_has_the_attributes_of_a_phone_and_no_others() {
    let wrapper = json!({ "internal": true, "clip": true, "height": 20, "align": [0, 0] });
    let leaf = json!({ "width": 50, "height": 60, "text": "a\"b", "id": "name" });
    let dump: Value = serde_json::from_str(&showing(&[wrapper, leaf]).dump(Detail::Full)).unwrap();
    let [app, status_bar] = dump["children"].as_array().unwrap().as_slice() else { panic!("{dump}") };
    assert_eq!(app["attributes"]["pagePath"], "pages/Index");
    assert_eq!(status_bar["attributes"]["bundleName"], "com.ohos.sceneboard");
    let expected = json!({
        "accessibilityId": "3", "backgroundColor": "#00000000", "backgroundImage": "empty source", "blur": "",
        "bounds": "[0,100][50,120]", "checkable": "false", "checked": "false", "clickable": "false", "description": "",
        "enabled": "true", "focused": "false", "hashcode": "100:3", "hierarchy": "ROOT100,0", "hint": "",
        "hitTestBehavior": "HitTestMode.Default", "hostWindowId": "100", "id": "name", "key": "name",
        "longClickable": "false", "opacity": "1.000000", "origBounds": "[0,100][50,160]", "scrollable": "false",
        "selected": "false", "text": "a\"b", "type": "Stack", "visible": "true", "zIndex": "0",
    });
    assert_eq!(app["children"][0]["attributes"], expected);
}

/// Without the memo, trying each child twice would take 2^200 layouts.
#[test]
fn deep_nests_that_stretch_their_children_are_laid_out() {
    let level = |depth| json!({ "layout": if depth % 2 == 0 { "row" } else { "column" }, "alignItems": "stretch" });
    let mut nested: Vec<Value> = (0..200).map(level).collect();
    nested.push(json!({ "width": 10, "height": 10, "id": "leaf" }));
    assert!(showing(&nested).dump(Detail::Full).contains(r#""id":"leaf""#));
}

/// Members of `Props`, a line each, with `?` for a number.
const FIELDS: &str = r#""width":?
"height":[?,?]
"maxWidth":?
"minHeight":?
"fillWidth":true
"aspectRatio":?
"padding":[?,?,?,?]
"margin":[?,?,?,?]
"layoutWeight":?
"flexGrow":?
"priority":?
"blank":?
"position":[?,null,null,?]
"scale":[?,?]
"rotate":?
"clip":true
"span":[?,?,?]
"cell":[1,-1,?,?]
"space":?
"crossSpace":?
"wrap":true
"scroll":"y"
"columns":"1fr ?"
"rows":"repeat(auto-fill, ?)"
"lanes":?
"horizontal":true
"radius":[?,?,?,?]
"borderWidth":[?,?,?,?]
"background":4278190335
"blur":?
"text":"one two 三四\n\ud83d","font":{"size":?,"lineHeight":?,"letterSpacing":?}
"minFontSize":?,"maxLines":?
"image":{"source":"a.png"}
"backgroundImage":{"source":"a.svg","size":[?,?]}
"figures":[{"oval":true,"stroke":4278190335,"strokeWidth":?}]
"shadow":{"radius":?,"colour":4278190335,"x":?,"y":?}
"gradient":{"angle":?,"stops":[[0,?],[4278190335,?]]}
"rules":{"left":["a",?],"right":["__container__",?]},"id":"a""#;

fn wild_props() -> impl Strategy<Value = String> {
    let layout = select(&["stack", "row", "column", "flex", "list", "grid", "waterFlow", "gridRow", "relative"][..]);
    let number = select(&["0", "1", "-1", "0.5", "3", "40", "500", "1e9", "-1e9", "1e38", "null"][..]);
    (layout, subsequence(Vec::from_iter(FIELDS.lines()), 0..8), prop::collection::vec(number, 32)).prop_map(
        |(layout, fields, numbers)| {
            let template =
                fields.iter().fold(format!(r#"{{"layout":"{layout}""#), |all, field| format!("{all},{field}"));
            let mut numbers = numbers.into_iter().cycle();
            let filled =
                template.split('?').map(String::from).reduce(|all, part| all + numbers.next().unwrap() + &part);
            filled.unwrap() + "}"
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Apps compute negative, huge and missing lengths. None may stop the device, and a tree that was laid out after
    /// each change must end as one that was laid out once.
    #[test]
    fn any_tree_is_laid_out_dumped_and_painted(nodes in prop::collection::vec((any::<Index>(), wild_props()), 1..12)) {
        let build = |stepwise: bool| {
            let (mut scene, root) = screen(false);
            let mut ids = vec![root];
            for (parent, props) in &nodes {
                ids.push(add(&mut scene, *parent.get(&ids), props));
                if stepwise {
                    scene.layout();
                }
            }
            scene
        };
        let mut scene = build(true);
        let dump = scene.dump(Detail::Full);
        prop_assert!(serde_json::from_str::<Value>(&dump).is_ok());
        prop_assert_eq!(dump, build(false).dump(Detail::Full));
        prop_assert_eq!(scene.hit([20.0, 120.0]).last().copied(), scene.front);
        prop_assert!(scene.paint(0.25).is_some());
    }
}
