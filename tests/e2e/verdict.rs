//! The verdict: an app that was not really tested never passes, and one that was is never doubted.

use serde_json::{Value, json};

use crate::rig::{PAGE, PAGE_FILE, another_app, explore, tiny};
use crate::support::Scratch;

const IMPORTS: &str = "import { router } from '@kit.ArkUI';
import { http } from '@kit.NetworkKit';
import { common } from '@kit.AbilityKit';
";
const HOME: &str = "@Entry @Component struct Home { build() { Button('Start').onClick(() => {}) } }";

/// An app whose first page has these members and this content, and whose second is `pages/Home`.
fn app(members: &str, content: &str) -> Scratch {
    let scratch = Scratch::new();
    let imports = if content.contains("Frame") { "import { Frame } from '@vendor/frame';\n" } else { "" };
    let page = format!(
        "{IMPORTS}{imports}@Entry @Component struct Index {{\n{members}\nbuild() {{ Column() {{\n{content}\n}} }} }}"
    );
    scratch.app("app", &[("Index", &page), ("Home", HOME)]);
    scratch
}

fn later(action: &str) -> String {
    format!("aboutToAppear() {{ setTimeout(() => {{ {action} }}, 1500); }}")
}

#[track_caller]
fn is_inconclusive(scratch: &Scratch, words: &[&str]) {
    let summary = explore(scratch, "app -o run --steps 40 --json --exit-zero --no-report").exits(4).json();
    assert_eq!(summary["verdict"], "inconclusive");
    let reason = summary["reasons"][0].as_str().unwrap();
    assert!(words.iter().all(|word| reason.contains(word)), "{reason}");
}

#[track_caller]
fn passes(scratch: &Scratch) {
    let summary = explore(scratch, "app -o run --steps 40 --json --no-report").exits(0).json();
    assert_eq!((&summary["verdict"], &summary["reasons"]), (&json!("passed"), &json!([])));
}

#[test]
fn a_splash_that_leads_nowhere_names_the_route() {
    is_inconclusive(
        &app(&later("router.replaceUrl({ url: 'pages/Lost' });"), "Text('Hello')"),
        &["pages/Lost", "main_pages.json"],
    );
    let skip = "Button('Skip').onClick(() => { router.pushUrl({ url: 'pages/Lost' }).catch(() => {}); })";
    is_inconclusive(&app("", skip), &["pages/Lost"]);
    passes(&app(&later("router.replaceUrl({ url: 'pages/Home' });"), "Text('Hello')"));
}

#[test]
fn a_splash_that_waits_for_ever_is_stuck() {
    let wait = "async aboutToAppear() { await new Promise<void>(() => {}); router.replaceUrl({ url: 'pages/Home' }); }";
    is_inconclusive(&app(wait, "Text('Hello')"), &["never got past pages/Index"]);
}

#[test]
fn a_blank_app_names_what_it_lacks() {
    is_inconclusive(&app("", "Frame()"), &["blank", "@vendor/frame", "ohpm install"]);
    is_inconclusive(&app("", "LoadingProgress().height(40)"), &["blank"]);
    passes(&app("", "Frame()\nButton('Count').onClick(() => {})"));
}

#[test]
fn an_app_of_one_page_or_with_nothing_to_tap_passes() {
    passes(&app("", "Text('12:00')"));
    let dead_link = "Button('About').onClick(() => { router.pushUrl({ url: 'pages/Lost' }).catch(() => {}); })";
    passes(&app(
        "@State n: number = 0;",
        &format!("Button(`${{this.n}}`).onClick(() => {{ this.n++; }})\n{dead_link}"),
    ));
}

#[test]
fn an_app_that_keeps_closing_is_told_from_one_with_a_button_that_quits() {
    let quit = "(getContext(this) as common.UIAbilityContext).terminateSelf();";
    is_inconclusive(&app(&later(quit), "Button('Wait').onClick(() => {})"), &["closed by itself"]);
    passes(&app("", &format!("Button('Quit').onClick(() => {{ {quit} }})")));
}

#[test]
fn a_file_that_does_not_parse_fails_the_run_and_stays_in_the_total() {
    let scratch = app("", "Button('Fine').onClick(() => {})");
    let unused = format!("export function f() {{\n{}}}\n", "  console.info('x');\n".repeat(100));
    scratch.write("app/entry/src/main/ets/pages/Home.ets", format!("{HOME}\n{unused}"));
    let whole = explore(&scratch, "app --steps 5 --json --no-report").exits(0).json();
    scratch.write("app/entry/src/main/ets/pages/Home.ets", format!("{HOME}\n{unused}let b = ;\n"));
    for flags in ["", "--no-probes"] {
        let broken = explore(&scratch, &format!("app --steps 5 --json {flags}")).exits(1).json();
        let fault = &broken["faults"][0];
        assert_eq!(
            (&fault["kind"], &fault["location"]),
            (&json!("syntax_error"), &json!("entry/src/main/ets/pages/Home.ets:104"))
        );
        assert_eq!((&broken["verdict"], &broken["steps"]), (&json!("failed"), &json!(5)));
        let total = |summary: &Value| summary["coverage"]["lines"]["total"].as_u64();
        assert!(!flags.is_empty() || total(&broken) >= total(&whole));
    }
}

#[test]
fn every_report_gives_the_verdict_and_its_reason() {
    let scratch = app("", "Frame()");
    explore(&scratch, "app -o run --steps 12").exits(4).prints("Verdict: inconclusive").prints("@vendor/frame");
    assert!(scratch.read("run/report/index.html").contains("The app stayed blank."));
    assert!(scratch.read("run/report/index.zh.html").contains("缺少依赖包 @vendor"));
    let junit = scratch.run(&["report", "run", "-f", "junit"]).exits(0).stdout;
    assert!(junit.contains(r#"errors="1""#) && junit.contains(r#"name="verdict" value="inconclusive""#), "{junit}");
    let sarif = scratch.run(&["report", "run", "-f", "sarif"]).json()["runs"][0].clone();
    assert_eq!(
        (&sarif["properties"]["verdict"], &sarif["results"][0]["ruleId"]),
        (&json!("inconclusive"), &json!("inconclusive"))
    );

    another_app(&scratch, "fine", HOME);
    let campaign = explore(&scratch, "app fine -o all --steps 12 --json").exits(4).json();
    assert_eq!(
        (&campaign["verdict"], &campaign["runs"][1]["summary"]["verdict"]),
        (&json!("inconclusive"), &json!("passed"))
    );
    assert!(scratch.read("all/report/index.html").contains("1 app was not really tested"));
    let compare = ["compare", "app", "--policies", "random", "--seeds", "1", "--steps", "12", "--json"];
    assert_eq!(scratch.run(&compare).exits(0).json()["policies"][0]["inconclusive"], 1);

    scratch.write(&format!("app/{PAGE_FILE}"), PAGE);
    explore(&scratch, "app -o earlier --steps 30").exits(1);
    let comparison = scratch.run(&["report", "run", "--compare", "earlier", "--json"]).json();
    assert_eq!(
        [&comparison["verdict"], &comparison["faults_gone"], &comparison["faults_untested"]],
        [&json!("inconclusive"), &json!([]), &json!([1])]
    );
}

#[test]
fn a_known_fault_fails_no_report_of_its_run() {
    let scratch = tiny();
    let failures = |run: &str, more: &[&str]| {
        let [junit, sarif] =
            ["junit", "sarif"].map(|it| scratch.run(&[&["report", run, "-f", it], more].concat()).exits(0).stdout);
        (junit.matches("<failure").count(), sarif.matches(r#""level": "error""#).count())
    };
    explore(&scratch, "app -o plain --steps 30").exits(1);
    assert_eq!(failures("plain", &[]), (1, 1));
    explore(&scratch, "app -o run --steps 30 --baseline known --update-baseline").exits(0).prints("Verdict: passed");
    assert_eq!([failures("run", &[]), failures("plain", &["--baseline", "known"])], [(0, 0); 2]);
}

#[test]
fn a_finding_fails_a_run_only_when_asked_to() {
    let scratch = app("", "Button('Save').onClick(async () => { throw new Error('not saved'); })");
    let summary = explore(&scratch, "app --steps 10 --json").exits(0).json();
    assert_eq!((&summary["findings"][0]["check"], &summary["faults"]), (&json!("unhandled-rejection"), &json!([])));
    explore(&scratch, "app --steps 10 --fail-on unhandled-rejection").exits(1).prints("Verdict: failed");
    explore(&scratch, "app --steps 10 --fail-on unhandled-rejection --baseline known --update-baseline").exits(0);
    explore(&scratch, "app --fail-on typos").exits(2).complains("no check named `typos`");
}
