//! Several apps, several devices, and shards.

use hapscope_hdc_shim::{Mishap, Options, VirtualDevice};
use serde_json::Value;

use crate::rig::{PAGE, another_app, await_steps, explore, explore_on, quick, stored, tiny, with_installed};
use crate::support::{Finished, Scratch};

fn apps(result: &Value) -> Vec<&str> {
    result["runs"].as_array().unwrap().iter().map(|run| run["summary"]["app"].as_str().unwrap_or("-")).collect()
}

fn three_apps() -> Scratch {
    let scratch = Scratch::new();
    for folder in ["apps/one", "apps/two", "apps/three"] {
        another_app(&scratch, folder, PAGE);
    }
    scratch
}

#[test]
fn a_bad_app_is_in_the_table_and_the_rest_go_on() {
    let scratch = three_apps();
    scratch.write("apps/three/AppScope/app.json5", "{");
    let finished = explore(&scratch, "--all apps -j 2 -o all --steps 2 --exit-zero").exits(2).complains("app.json5");
    let rows: Vec<&str> = finished.stdout.lines().collect();
    assert!(rows[0].starts_with("app") && rows[2].contains("app.json5") && rows[4].starts_with("Report:"), "{rows:?}");
    assert_eq!([stored(&scratch, "all/one").steps().len(), stored(&scratch, "all/two").steps().len()], [2, 2]);

    explore(&scratch, "--all apps --exclude thr* -o all --steps 4 --resume --exit-zero").exits(0);
    assert_eq!(stored(&scratch, "all/two").steps().len(), 4);
}

#[test]
fn installed_apps_are_shared_out_over_every_device() {
    let scratch = three_apps();
    let options = Options { devices: 2, ..Options::default() };
    let server = with_installed(&scratch, &["apps/one", "apps/two", "apps/three"], options);
    let result = explore_on(&scratch, &server, "-i ALL -t all --exclude *.two --steps 3 --json --exit-zero").json();
    assert_eq!(apps(&result), ["com.example.one", "com.example.three"]);
    explore_on(&scratch, &server, "com.example.one").exits(2).complains("choose one with -t");
    explore_on(&scratch, &server, "com.example.one -t absent").exits(3).complains("hapscope-virtual-2");
}

#[test]
fn a_lost_device_hands_its_app_to_another() {
    let scratch = three_apps();
    scratch.write("hapscope.toml", "[waits]\nrecovery = '300ms'\n");
    let server = VirtualDevice::start(Options { devices: 2, ..Options::default() }).unwrap();
    let words = format!("apps/one apps/two -t all -o all --steps 150 --json --exit-zero --server {}", server.address());
    let mut command = scratch.command(&quick(&words));
    let running = std::thread::spawn(move || command.output().unwrap());
    await_steps(&scratch, "all/one", 1);
    while !running.is_finished() {
        server.inject(Mishap::PulledCable);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let result = Finished::from(running.join().unwrap()).exits(0).json();
    assert_eq!([0, 1].map(|run| result["runs"][run]["summary"]["stop_reason"].as_str()), [Some("steps"); 2]);
}

#[test]
fn shards_split_the_apps_and_merge_joins_them() {
    let scratch = three_apps();
    let shard = |part| explore(&scratch, &format!("--all apps --shard {part}/2 -o s{part} --steps 1 --json")).json();
    assert_eq!(apps(&shard(0)), ["com.example.one", "com.example.two"]);
    assert_eq!(apps(&shard(1)), ["com.example.three"]);
    scratch.run(&["merge", "s0", "s1", "-o", "both"]).exits(0);
    assert_eq!(hapscope_datahub::Campaign::open(&scratch.path("both")).unwrap().entries.len(), 3);
}

#[test]
fn a_repeated_job_keeps_what_has_finished_and_makes_a_killed_run_from_its_start() {
    let scratch = three_apps();
    let words = |steps| format!("apps/one apps/two -o all --steps {steps} --keep-finished --no-report --exit-zero");
    let events = |app: &str| Vec::from_iter(stored(&scratch, app).steps().iter().map(|step| step.event.clone()));
    explore(&scratch, &words(12)).exits(0);
    let (whole, log) = (events("all/two"), scratch.read("all/two/steps.jsonl"));
    scratch.write("all/two/steps.jsonl", &log[..log.len() / 2]);
    std::fs::remove_file(scratch.path("all/two/summary.json")).unwrap();
    scratch.write("all/one/summary.json", "untouched");

    explore(&scratch, &words(12)).exits(0);
    assert_eq!((events("all/two"), &*scratch.read("all/one/summary.json")), (whole, "untouched"));
    explore(&scratch, &words(3)).exits(0);
    assert_eq!(events("all/one").len(), 3);
}

#[test]
fn a_merged_campaign_ranks_its_apps_groups_a_librarys_crash_and_names_what_it_lacks() {
    let scratch = Scratch::new();
    let calling = format!("import {{ parse }} from 'dates';\n{}", PAGE.replace("JSON.parse", "parse"));
    let sound = PAGE.replace("JSON.parse('{')", "JSON.parse('1')");
    for (name, page) in [("a", &*sound), ("b", &calling), ("c", &calling), ("d", PAGE), ("e", PAGE), ("f", PAGE)] {
        another_app(&scratch, &format!("apps/{name}"), page);
        let write = |path: &str, text: &str| scratch.write(&format!("apps/{name}/{path}"), text);
        write("oh-package.json5", "{ dependencies: { dates: '1.0.0' } }");
        write("oh_modules/dates/oh-package.json5", "{ name: 'dates', main: 'Index.ets' }");
        write("oh_modules/dates/Index.ets", "export function parse(text: string) {\n  JSON.parse(text);\n}");
    }
    for part in 0..5 {
        explore(&scratch, &format!("--all apps --shard {part}/6 -o parts/{part} --steps 25 --no-report"));
    }
    scratch.write("parts/4/e/screens.pack", "");
    let merged =
        scratch.run(&["merge", "parts", "-o", "all", "--json"]).exits(0).complains("lacks 1 shard: 5/6").json();
    assert_eq!(merged["shared_faults"].as_array().unwrap().len(), 1);
    assert_eq!(merged["shared_faults"][0]["library"]["name"], "dates");
    assert_eq!(merged["shared_faults"][0]["apps"], serde_json::json!(["com.example.b", "com.example.c"]));
    assert!(merged["runs"][4]["error"].as_str().unwrap().contains("screens.pack"));
    let page = scratch.read("all/report/index.html").replace("&#x2f;", "/").replace('\\', "/");
    let places = ["d", "e", "a"].map(|app| page.find(&format!("title=\"apps/{app}\"")).unwrap());
    assert!(places.is_sorted() && page.contains("Index.ets parse"), "{places:?}");
    scratch.run(&["replay", "all/4-com.example.d/faults/1/repro.yaml", "--no-report"]).exits(1);
    scratch.run(&["merge", "parts/0", "parts/0", "-o", "twice"]).exits(2).complains("is named twice");
}

#[test]
fn each_shard_gives_one_app_a_seed_of_its_own() {
    let scratch = tiny();
    let seeds = |part| {
        let result = explore(&scratch, &format!("app -j 2 --shard {part}/2 --steps 1 --no-report --json")).json();
        result["seed"].as_u64().unwrap()
    };
    assert_eq!([seeds(1), seeds(2)], [2, 1]);
}
