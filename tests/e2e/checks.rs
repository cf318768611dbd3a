//! The checks: what they find, what shows a finding again, and what silences one.

use std::collections::BTreeSet;
use std::fs;

use hapscope_hdc_shim::Options;
use serde_json::{Value, json};

use crate::rig::{BUNDLE, explore_on, tiny, with_installed};
use crate::support::{Scratch, sample};

const PAGES: &str = "entry/src/main/ets/pages";

/// `<check> at <file>:<line>` for each line of the sample that ends in `// <mark>: <check>`.
fn marked(mark: &str) -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for page in fs::read_dir(format!("{}/{PAGES}", sample("findings"))).unwrap().map(Result::unwrap) {
        for (line, number) in fs::read_to_string(page.path()).unwrap().lines().zip(1..) {
            let check = line.split_once(&format!("// {mark}: ")).map(|(_, check)| check);
            lines.extend(check.map(|check| format!("{check} at {PAGES}/{}:{number}", page.file_name().display())));
        }
    }
    lines
}

fn findings(summary: &Value) -> &Vec<Value> {
    summary["findings"].as_array().unwrap()
}

fn title(finding: &Value) -> String {
    format!("{} at {}", finding["check"].as_str().unwrap(), finding["location"].as_str().unwrap_or_default())
}

fn titles(summary: &Value) -> BTreeSet<String> {
    findings(summary).iter().map(title).collect()
}

fn explore(scratch: &Scratch, flags: &str) -> Value {
    let args = Vec::from_iter("explore app -o run --json --no-report".split(' ').chain(flags.split(' ')));
    scratch.run(&args).exits(0).json()
}

fn page(fields: &str, content: &str) -> String {
    format!("@Entry @Component struct Index {{\n{fields}\nbuild() {{ Column() {{\n{content}\n}} }} }}")
}

#[test]
fn memory_that_is_kept_grows_and_garbage_does_not() {
    let grows = |keeps: &str| {
        let page = format!(
            "const kept: Object[] = [];
            @Entry @Component struct Index {{ build() {{ Button('Go').onClick(() => {{
              const ring: Object[] = [new ArrayBuffer(100000)];
              ring.push(ring);
              {keeps}
            }}) }} }}"
        );
        let scratch = Scratch::new();
        scratch.app("app", &[("Index", &page)]);
        let taps = ["tapOn: Go"; 100].join(", ");
        scratch.write("taps.yaml", format!("version: 1\nsteps: [launchApp, {taps}]\n"));
        let summary = scratch.run(&["replay", "taps.yaml", "app", "--json", "--no-report"]).exits(0).json();
        findings(&summary).iter().any(|finding| finding["check"] == "memory-growth")
    };
    assert!(grows("kept.push(ring);"));
    assert!(!grows(""));
}

#[test]
fn the_samples_bugs_are_found_with_no_set_up_and_its_twins_are_not() {
    let (scratch, app) = (Scratch::new(), sample("findings"));
    let summary = scratch.run(&["explore", &app, "-o", "run", "--json", "--no-report"]).exits(0).json();
    let (bugs, found) = (marked("bug"), titles(&summary));
    assert_eq!(Vec::from_iter(found.difference(&bugs)), [""; 0], "these are no bugs");
    assert_eq!(Vec::from_iter(bugs.difference(&found)), [""; 0], "these were missed");
    for check in summary["checks"].as_array().unwrap().iter().filter(|check| check["name"] != "memory-growth") {
        let twins = marked("twin").iter().filter(|it| it.split(' ').next() == check["name"].as_str()).count();
        assert!(check["ran"] == true && check["findings"].as_u64() >= Some(3) && twins >= 3, "{check}");
    }
    for finding in findings(&summary) {
        assert!(finding["advice"]["why"]["en"].is_string() && finding["advice"]["fix"]["zh"].is_string(), "{finding}");
        assert!(scratch.path(&format!("run/{}", finding["screenshot"].as_str().unwrap())).is_file(), "{finding}");
        scratch.write(
            &format!("scripts/{}.yaml", finding["cause"].as_str().unwrap()),
            scratch.read(&format!("run/{}", finding["script"].as_str().unwrap())),
        );
    }
    assert_eq!(summary["privacy"]["unused_permissions"], json!(["ohos.permission.VIBRATE"]));
    let names = |rows: &str| Vec::from_iter(summary["privacy"][rows].as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!(names("hosts"), ["http://example.com", "http://localhost:8080", "https://example.com"]);
    assert!(names("personal_data").contains(&&json!("the advertising identifier")));

    let replayed = scratch.run(&["replay", "scripts", &app, "-o", "again", "--json", "--no-report"]).exits(0).json();
    assert_eq!(Vec::from_iter(bugs.difference(&titles(&replayed))), [""; 0], "no script shows these");
}

#[test]
fn a_comment_or_a_baseline_silences_a_finding() {
    let scratch = Scratch::new();
    let faint = "Text('One').fontColor('#EEEEEE')\n// hapscope-ignore low-contrast: it is a watermark\n\
                 Text('Two').fontColor('#EEEEEE')\nButton('Next').onClick(() => {})";
    scratch.app("app", &[("Index", &page("", faint))]);
    let summary = explore(&scratch, "--steps 3");
    assert_eq!(Vec::from_iter(titles(&summary)), [format!("low-contrast at {PAGES}/Index.ets:4")]);
    let [left, top, width, height] = [0, 1, 2, 3].map(|side| summary["findings"][0]["mark"][side].as_f64().unwrap());
    assert!(left < 0.2 && (0.04..0.06).contains(&top) && width < 0.2 && height < 0.03, "{summary}");

    scratch.run(&["explore", "app", "--steps", "3", "--fail-on", "low-contrast"]).exits(1);
    explore(&scratch, "--steps 3 --fail-on low-contrast --baseline known --update-baseline");
}

#[test]
fn what_a_gap_led_to_is_no_finding() {
    let swallowed = |value: &str| {
        let scratch = Scratch::new();
        let work = format!(
            "async work() {{ let tag; try {{ tag = await {value}; }} catch (error) {{}}\n\
             try {{ console.info(tag.name); }} catch (error) {{}} }}"
        );
        let page = page(&work, "Button('Read').onClick(() => this.work())");
        scratch.app("app", &[("Index", &format!("import reader from 'tag-reader'; {page}"))]);
        findings(&explore(&scratch, "--steps 5")).len()
    };
    assert_eq!([swallowed("reader.read()"), swallowed("Promise.resolve()")], [0, 1]);
}

#[test]
fn an_app_that_adapts_to_a_small_screen_is_not_judged_by_a_preview() {
    let clipped = |width: &str| {
        let scratch = Scratch::new();
        let row = format!("Row() {{ Text('Size').width({width} - 90)\nButton('Edit').width(90) }}.width('100%')");
        scratch.app("app", &[("Index", &format!("import {{ display }} from '@kit.ArkUI'; {}", page("", &row)))]);
        Vec::from_iter(findings(&explore(&scratch, "--steps 3")).iter().map(|it| it["message"].clone()))
    };
    assert_eq!(clipped("px2vp(display.getDefaultDisplaySync().width)"), [""; 0]);
    assert_eq!(clipped("380"), ["Button “Edit” is cut off by an edge, on a screen 320 vp wide"]);
}

#[test]
fn a_check_that_needs_the_virtual_device_says_so_on_a_phone() {
    let scratch = tiny();
    let device = with_installed(&scratch, &["app"], Options::default());
    let told = |flags: &str| {
        let summary = explore_on(&scratch, &device, &format!("{BUNDLE} --steps 1 --json {flags}")).json();
        let ran =
            |name: &str| summary["checks"].as_array().unwrap().iter().any(|it| it["name"] == name && it["ran"] == true);
        let is_warned = summary["warnings"].to_string().contains("cannot run on this device");
        [ran("lost-input"), ran("leak"), summary["privacy"].is_object(), is_warned]
    };
    assert_eq!(told(""), [true, true, true, false]);
    assert_eq!(told("--as-phone"), [true, false, false, true]);
}

#[test]
fn a_findings_script_that_the_user_has_edited_outlives_the_run() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", &page("", "Text('One').fontColor('#EEEEEE')\nButton('Next').onClick(() => {})"))]);
    explore(&scratch, "--steps 3");
    scratch.write("run/findings/1/repro.yaml", "# Mine");
    explore(&scratch, "--steps 3");
    assert_eq!(scratch.read("run/findings/1/repro-edited-1.yaml"), "# Mine");
    assert!(scratch.read("run/findings/1/repro.yaml").contains("low-contrast"));
}
