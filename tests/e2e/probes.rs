//! What probes measure in a running app, and that they change nothing in it.

use hapscope_datahub::{Coverage, RunFolder, Step};

use crate::rig::{quick, stored};
use crate::support::Scratch;

/// Explores the project that holds every construct. Its `hapscope.toml` times and logs many functions.
fn explore_constructs(scratch: &Scratch, words: &str) -> RunFolder {
    let mut arguments = quick(&format!("--steps 150 --no-report --screenshots none -o run {words}"));
    arguments.push(concat!(env!("CARGO_MANIFEST_DIR"), "/instrument/tests/constructs").to_owned());
    scratch.run(&arguments).exits(0);
    stored(scratch, "run")
}

#[test]
fn the_same_events_show_the_same_screens_with_and_without_probes() {
    let trace = |words| {
        let run = explore_constructs(&Scratch::new(), words);
        let shown = |step: &Step| {
            let mut screen = run.screen(step.screen).unwrap();
            // Source positions are asked for only when there is a code map.
            screen.components.iter_mut().for_each(|component| component.source = None);
            (step.event.clone(), screen.id())
        };
        run.steps().iter().map(shown).collect::<Vec<_>>()
    };
    assert_eq!(trace("--policy novelty"), trace("--policy novelty --no-probes"));
}

#[test]
fn every_module_and_thread_reports_and_the_graph_misses_nothing() {
    let scratch = Scratch::new();
    let run = explore_constructs(&scratch, "");
    let (map, measured) = (&run.source().unwrap().maps.probes, run.measurements().unwrap());
    let mut coverage = Coverage::new(map);
    coverage.absorb(measured);
    let calls = |name: &str| {
        let functions = map.files.iter().flat_map(|file| &file.functions).filter(|function| function.name == name);
        functions.map(|function| coverage.count(function.probe)).sum::<u64>()
    };
    // An ability stage, a HAR, an HSP, a second ability, the task pool, a worker, and a shared class.
    for name in ["Stage.onCreate", "Router.open", "Settings.build", "Second.build", "square", "onmessage", "Tally.add"]
    {
        assert!(calls(name) > 0, "{name}");
    }

    let site = map.sites.iter().position(|site| site.name == "StatePage.aboutToAppear").unwrap();
    assert_eq!(measured.timings[&(site as u32)].calls, calls("StatePage.aboutToAppear"));
    assert!(measured.timings.values().any(|timing| timing.total_us > 0));
    let logged = r#"hapscope: Router.open("pages/Threads", false)"#;
    assert!(run.steps().iter().any(|step| run.logs(step).iter().any(|line| line.message == logged)));

    let summary: serde_json::Value = serde_json::from_str(&scratch.read("run/summary.json")).unwrap();
    assert!(summary["graph"]["shared"].as_u64().unwrap() >= 8, "{summary}");
    assert_eq!(summary["graph"]["missed"], serde_json::json!([]));
}

#[test]
fn a_copy_never_replaces_the_project_and_the_graph_is_printed() {
    let scratch = Scratch::new();
    let page = "import { router } from '@kit.ArkUI';
        @Entry @Component struct Index { build() { Row() {
          Button('a').onClick(() => router.pushUrl({ url: 'pages/Gone' }))
          Button('b').onClick(() => router.pushUrl({ url: JSON.parse('1') }))
        } } }";
    scratch.app("app", &[("Index", page)]);
    for output in ["app", ".", "app/entry"] {
        scratch.run(&["instrument", "app", "-o", output]).exits(2).complains("; name a");
    }
    for _ in 0..2 {
        let result = scratch.run(&["instrument", "app", "-o", "app/copy", "--json"]).exits(0).json();
        assert_eq!((result["files"].as_u64(), result["functions"].as_u64()), (Some(2), Some(4)));
    }
    assert_eq!(scratch.read("app/entry/src/main/ets/pages/Index.ets"), page);
    assert!(!scratch.path("app/copy/copy").exists());

    let graph = scratch.run(&["graph", "app"]).exits(0).prints("-> unresolved `JSON.parse('1')`");
    graph.prints("pages/Gone [not declared in the project]").prints("Navigation calls resolved: 2 of 3");
    scratch.run(&["graph", "app", "--dot"]).exits(0).prints(r#""EntryAbility" -> "pages/Index";"#);
}
