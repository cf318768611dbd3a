//! Nothing that the user made, or may still want, is lost; and a run that is resumed stays the same run.

use std::fs;

use serde_json::json;

use crate::rig::{PAGE, PAGE_FILE, another_app, explore, stored, tiny};
use crate::support::{Finished, Scratch};

const SCRIPT: &str = "version: 1\nappId: com.example.tiny\nsteps:\n- launchApp\n- tapOn: Add\n";
const AVOID: &str = "[[avoid]]\ntext = 'Fail'\n";

/// Leaves a finished run as a kill would have left it.
fn kill(scratch: &Scratch, run: &str) {
    let path = format!("{run}/hapscope-run.json");
    let mut info: serde_json::Value = serde_json::from_str(&scratch.read(&path)).unwrap();
    info["ending"].take();
    scratch.write(&path, info.to_string());
}

fn add_to(scratch: &Scratch, path: &str, text: &str) -> String {
    let longer = scratch.read(path) + text;
    scratch.write(path, &longer);
    longer
}

#[test]
fn a_resumed_run_keeps_all_that_set_it_up() {
    let scratch = tiny();
    scratch.write("rules.toml", AVOID);
    scratch.write("always.yaml", "version: 1\nsteps:\n- assertNotVisible: count 4\n");
    let flags = "--config rules.toml --screen 720x1280@2 --locale en-US --invariants always.yaml --screenshots none";
    let words = format!("explore app -o run --steps 2 --policy random {flags}");
    scratch.run(&Vec::from_iter(words.split(' '))).exits(0);

    // It is resumed from another folder, with nothing typed again.
    let mut command =
        scratch.command(&["explore", "-o", "../run", "--resume", "--steps", "150", "--json", "--shrink-time=0s"]);
    let summary = Finished::from(command.current_dir(scratch.path("app")).output().unwrap()).exits(1).json();
    assert_eq!(
        Vec::from_iter(summary["faults"].as_array().unwrap().iter().map(|it| &it["kind"])),
        [&json!("invariant")]
    );
    let run = stored(&scratch, "run");
    assert_eq!((run.screenshots().count(), run.screen(run.steps()[2].screen).unwrap().bounds.width()), (0, 720));
    let unruled = explore(&scratch, "app --steps 150 --policy random --json").json();
    assert_eq!(unruled["faults"][0]["kind"], "arkts_crash");
}

#[test]
fn what_would_make_it_another_run_is_refused() {
    let scratch = tiny();
    scratch.write("first.yaml", SCRIPT);
    scratch.write("app/hapscope.toml", "[explore]\nsteps = 4\n");
    explore(&scratch, "app -o run --setup first.yaml --exit-zero").exits(0);
    for (flags, cause) in
        [("--screen 720x1280", "device.screen"), ("--policy random", "policy.name"), ("--seed 2", "seed")]
    {
        explore(&scratch, &format!("app -o run --resume {flags}"))
            .exits(2)
            .complains("cannot be resumed")
            .complains(cause);
    }
    let resources = "app/entry/src/main/resources/base/profile/main_pages.json";
    for (file, more, cause) in [
        ("first.yaml", "- back\n", "a script"),
        ("app/hapscope.toml", AVOID, "settings"),
        (resources, " ", "resources"),
    ] {
        let before = scratch.read(file);
        add_to(&scratch, file, more);
        explore(&scratch, "app -o run --resume").exits(2).complains(cause);
        scratch.write(file, before);
    }
    explore(&scratch, "app -o run --resume --steps 6 --seed 1 --locale zh-Hans-CN --setup ./first.yaml --exit-zero")
        .exits(0);
    assert_eq!(stored(&scratch, "run").steps().len(), 6);
}

#[test]
fn a_run_of_release_0_1_0_is_resumed_as_its_command_set_it_up() {
    let scratch = tiny();
    explore(&scratch, "app -o run --steps 3 --screen 720x1280@2 --policy random --exit-zero").exits(0);
    let mut info: serde_json::Value = serde_json::from_str(&scratch.read("run/hapscope-run.json")).unwrap();
    info.as_object_mut().unwrap().retain(|key, _| !["config", "inputs", "checks"].contains(&&**key));
    info["command"] = json!(["explore", "app", "--screen=720x1280@2", "--policy=random", "--seed=1", "--steps=5"]);
    scratch.write("run/hapscope-run.json", info.to_string());
    explore(&scratch, "app -o run --resume --exit-zero").exits(0);
    let run = stored(&scratch, "run");
    assert_eq!((run.steps().len(), run.screen(run.steps()[3].screen).unwrap().bounds.width()), (5, 720));
}

#[test]
fn a_damaged_run_is_not_resumed_but_a_torn_one_is() {
    let scratch = tiny();
    explore(&scratch, "app -o run --steps 12 --exit-zero").exits(0);
    kill(&scratch, "run");
    let steps = scratch.read("run/steps.jsonl");
    for number in [1, 4] {
        let damaged = steps.replacen(&format!("{{\"number\":{number},"), "{\"numb", 1);
        scratch.write("run/steps.jsonl", &damaged);
        explore(&scratch, "app -o run --resume").exits(2).complains(&format!("damaged at step {number}"));
        assert_eq!(scratch.read("run/steps.jsonl"), damaged);
    }
    scratch.write("run/steps.jsonl", &steps[..steps.len() - 9]);
    explore(&scratch, "app -o run --resume --exit-zero").exits(0);
}

#[test]
fn only_a_finished_run_of_the_same_app_is_replaced_unasked() {
    let scratch = tiny();
    another_app(&scratch, "other", PAGE);
    explore(&scratch, "app -o run --steps 3 --exit-zero").exits(0);
    explore(&scratch, "other -o run").exits(2).complains("another app, com.example.tiny");
    explore(&scratch, "app -o run --steps 2 --exit-zero").exits(0);
    kill(&scratch, "run");
    explore(&scratch, "app -o run").exits(2).complains("--resume");
    assert_eq!(stored(&scratch, "run").steps().len(), 2);
    explore(&scratch, "other -o run --steps 1 --force").exits(0);
    assert_eq!(stored(&scratch, "run").info().app, "com.example.other");

    explore(&scratch, "app other -o all --steps 1").exits(0);
    kill(&scratch, "all/other");
    explore(&scratch, "app other -o all --steps 1").exits(2).complains("--resume");
}

#[test]
fn the_users_files_and_edits_in_a_run_outlive_it() {
    let scratch = tiny();
    explore(&scratch, "app -o run --steps 30").exits(1);
    let notes =
        ["run/faults/1/notes.md", "run/faults/mine.yaml", "run/screenshots/marked.png", "run/report/data/mine.csv"];
    notes.iter().for_each(|path| scratch.write(path, "mine"));
    let edited = add_to(&scratch, "run/faults/1/repro.yaml", "# mine\n");
    explore(&scratch, "app -o run --resume --steps 32").exits(1);
    assert_eq!(scratch.read("run/faults/1/repro.yaml"), edited);

    scratch.run(&["replay", "run/faults/1/repro.yaml", "app", "-o", "run"]).exits(2).complains("part of the run");
    scratch.run(&["replay", "run/faults/1/repro.yaml", "--no-report"]).exits(1).prints(PAGE_FILE);
    explore(&scratch, "app -o run --steps 1").exits(0).complains("repro-edited-1.yaml");
    assert_eq!(
        (notes.map(|path| scratch.read(path)), scratch.read("run/faults/1/repro-edited-1.yaml")),
        (["mine"; 4].map(String::from), edited)
    );
    assert!(!scratch.path("run/faults/1/fault.log").exists());
}

#[test]
fn exporting_a_suite_again_keeps_added_and_edited_scripts() {
    let scratch = tiny();
    scratch.write("app/hapscope.toml", AVOID);
    let export = || explore(&scratch, "app --steps 12 --export-suite suite --no-report").exits(0);
    let scripts = || {
        fs::read_dir(scratch.path("suite"))
            .unwrap()
            .filter(|it| it.as_ref().unwrap().path().extension() == Some("yaml".as_ref()))
            .count()
    };
    export();
    let count = scripts();
    scratch.run(&["replay", "suite", "app", "--no-report"]).exits(0);
    export();
    assert_eq!(scripts(), count);

    scratch.write("suite/mine.yaml", SCRIPT);
    let edited = add_to(&scratch, "suite/01.yaml", "# mine\n");
    export().complains("kept as yours: 01.yaml");
    assert_eq!(
        (scratch.read("suite/01.yaml"), scratch.read("suite/mine.yaml"), scripts()),
        (edited, SCRIPT.into(), count + 2)
    );
    assert!(scratch.path("suite/01.screens/recording.json").is_file());
}

#[test]
fn an_export_replaces_only_an_export_that_was_not_edited() {
    let scratch = tiny();
    scratch.write("add.yaml", SCRIPT);
    let export =
        |more: &[&str]| scratch.run(&[&["export", "add.yaml", "--to", "hmdriver2", "-o", "test.py"], more].concat());
    export(&[]).exits(0);
    add_to(&scratch, "add.yaml", "- back\n");
    export(&[]).exits(0);
    let edited = scratch.read("test.py").replacen("import", "import  ", 1);
    scratch.write("test.py", &edited);
    export(&[]).exits(2).complains("--force");
    assert_eq!(scratch.read("test.py"), edited);
    export(&["--force"]).exits(0);

    explore(&scratch, "app -o run --steps 1").exits(0);
    let report = |file: &str| scratch.run(&["report", "run", "-f", "junit", "-o", file]);
    report("add.yaml").exits(2).complains("did not write");
    report("junit.xml").exits(0);
    report("junit.xml").exits(0);
}

#[test]
fn a_comparison_keeps_only_the_runs_that_it_would_make_again() {
    let scratch = tiny();
    let compare = |more: &str| {
        let words = format!("compare app --policies random --seeds 1 --steps 3 --resume --json -- --no-report {more}");
        // Only a run that has just been made has its processor time.
        scratch.run(&Vec::from_iter(words.split_whitespace())).exits(0).json()["runs"][0]["steps_a_cpu_second"]
            .is_null()
    };
    assert_eq!([compare(""), compare(""), compare("--dark"), compare("--dark")], [false, true, false, true]);
    add_to(&scratch, &format!("app/{PAGE_FILE}"), "// edited\n");
    assert!(!compare("--dark"));
}
