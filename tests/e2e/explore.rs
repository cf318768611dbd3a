//! `hapscope explore` on the built-in device: the main job, its refusals, and stopping and going on.

use std::process::Stdio;

use hapscope_datahub::{Analysis, Event};

use crate::rig::{PAGE_FILE, THROW_LINE, await_steps, explore, quick, stored, tiny};
use crate::support::{Scratch, sample};

#[test]
fn the_shop_gives_up_a_planted_crash_at_its_line() {
    let scratch = Scratch::new();
    let args = ["explore", &sample("shop"), "--steps", "150", "--shrink-time", "0s"];
    scratch.run(&args).exits(1).prints("entry/src/main/ets/model/Account.ets:45").prints("index.html");
    assert!(scratch.path("hapscope-run/report/index.html").is_file());
    let run = stored(&scratch, "hapscope-run");
    assert!(run.screenshots().count() >= run.summary().graph.states);
    assert!(run.steps().iter().flat_map(|step| &step.target).any(|target| target.source.is_some()));
}

#[test]
fn lines_up_to_a_crash_are_covered_and_those_after_it_are_not() {
    let scratch = tiny();
    let summary = explore(&scratch, "app -o run --steps 30 --json --exit-zero").exits(0).json();
    assert_eq!(summary["faults"][0]["location"], format!("{PAGE_FILE}:{THROW_LINE}"));
    let run = stored(&scratch, "run");
    let file = run.source().unwrap().maps.probes.file(PAGE_FILE).unwrap();
    let lines = Analysis::of(&run).coverage.unwrap().file(file).lines;
    let missed: Vec<u32> = lines.iter().filter(|line| line.count == 0).map(|line| line.line).collect();
    assert_eq!(missed, [THROW_LINE + 1]);
}

#[test]
fn one_seed_gives_one_trace_and_another_seed_another() {
    let scratch = Scratch::new();
    let trace = |seed: &str| {
        let mut args = quick(&format!("-o run --steps 80 --exit-zero --seed {seed}"));
        args.insert(1, sample("shop"));
        scratch.run(&args).exits(0);
        let run = stored(&scratch, "run");
        run.steps().iter().map(|step| (step.event.clone(), step.screen, step.new_probes.clone())).collect::<Vec<_>>()
    };
    let first = trace("7");
    assert_eq!(first.len(), 80);
    assert_eq!(first, trace("7"));
    assert_ne!(first, trace("8"));
}

#[test]
fn without_probes_all_but_code_coverage_works() {
    let summary = explore(&tiny(), "app --steps 30 --no-probes --json").exits(1).json();
    assert!(summary["coverage"]["lines"].is_null());
    assert_eq!(summary["faults"][0]["location"], format!("{PAGE_FILE}:{THROW_LINE}"));
}

#[test]
fn bad_input_is_named_and_makes_no_run_folder() {
    let scratch = tiny();
    scratch.write("empty/notes.txt", "");
    scratch.write("text.hap", "not a zip");
    scratch.app("gap", &[("Index", "")]);
    std::fs::remove_file(scratch.path(&format!("gap/{PAGE_FILE}"))).unwrap();
    for (words, cause) in [
        ("empty", "is not an OpenHarmony project"),
        ("nowhere", "nowhere: there is no such project"),
        ("missing.hap", "missing.hap: there is no such"),
        ("text.hap", "text.hap: not a HAP"),
        ("gap", "pages/Index"),
        ("app --policy psychic", "no policy named `psychic`"),
        ("app --ability Other", "entry/EntryAbility"),
        ("app --steps 0", "--steps"),
        ("app --har none.har", "none.har"),
        ("app --source app", "--source is for a HAP"),
        ("com.example.tiny -t virtual", "starts empty"),
        ("", "name the app"),
    ] {
        explore(&scratch, words).exits(2).complains(cause);
        assert!(!scratch.path("hapscope-run").exists(), "{words}");
    }
}

#[test]
fn an_app_that_crashes_at_every_launch_has_failed_and_was_not_tested() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", "throw new Error('no config');\n@Entry @Component struct Index { build() {} }")]);
    explore(&scratch, "app").exits(1);
    explore(&scratch, "app --exit-zero").exits(4).complains("never showed a page").complains("no config");
}

#[test]
fn a_folder_that_holds_something_else_is_left_alone() {
    let scratch = tiny();
    scratch.write("thesis/steps.jsonl", "mine");
    for words in ["app -o thesis", "app -o thesis --resume", "app -o thesis -j 2", "app -o thesis/steps.jsonl"] {
        explore(&scratch, words).exits(2).complains("holds something else");
    }
    assert_eq!(std::fs::read_dir(scratch.path("thesis")).unwrap().count(), 1);
    assert_eq!(scratch.read("thesis/steps.jsonl"), "mine");
}

#[test]
fn haptests_flags_and_policy_names_work() {
    let summary = explore(&tiny(), "-i app -o out -t virtual --coverage --policy naive --steps 3 --json --exit-zero");
    assert_eq!(summary.exits(0).json()["policy"], "greedy_dfs");
}

#[test]
fn settings_give_defaults_that_flags_override() {
    let scratch = tiny();
    scratch.write(
        "app/hapscope.toml",
        "\u{feff}[explore]\r\nsteps = 3\r\nseed = 5\r\n[device]\r\nscreen = '720x1280@2'\r\n",
    );
    let summary = explore(&scratch, "app --seed 6 --json --exit-zero").exits(0).json();
    assert_eq!((summary["steps"].as_u64(), summary["seed"].as_u64()), (Some(3), Some(6)));
    assert_eq!(summary["device"]["screen"], "720x1280@2");

    scratch.write("app/hapscope.toml", "[waits]\nreply = 20\n");
    explore(&scratch, "app").exits(2).complains("hapscope.toml").complains("line 2").complains("\"20s\"");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_complete_run_and_its_report() {
    use hapscope_datahub::StopReason;

    use crate::support::Finished;

    let scratch = tiny();
    let mut command = scratch.command(&quick("app -o run --time 1h"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    await_steps(&scratch, "run", 5);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    Finished::from(child.wait_with_output().unwrap()).exits(130).prints("index.html");
    let summary = stored(&scratch, "run").summary();
    assert_eq!((summary.stop_reason, summary.warnings), (Some(StopReason::Interrupted), Vec::new()));
    assert!(scratch.path("run/report/index.html").is_file());
}

#[test]
fn a_killed_run_has_a_report_and_goes_on_with_its_own_policy_and_seed() {
    let scratch = tiny();
    let mut command = scratch.command(&quick("app -o run --time 1h --policy random --seed 9"));
    // What a killed process cannot remove then goes with the scratch folder.
    let mut child = command.env("TMPDIR", scratch.path("")).stderr(Stdio::null()).spawn().unwrap();
    await_steps(&scratch, "run", 10);
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = stored(&scratch, "run").steps().to_vec();
    scratch.run(&["report", "run"]).exits(0);

    let steps = before.len() + 10;
    explore(&scratch, &format!("app -o run --resume --steps {steps} --exit-zero")).exits(0);
    let run = stored(&scratch, "run");
    assert_eq!((&*run.info().policy, run.info().seed, run.steps().len()), ("random", 9, steps));
    assert_eq!(run.steps()[..before.len()], before);
    assert_eq!(run.steps()[before.len()].event, Event::Restart { clean: false });

    let page = format!("app/{PAGE_FILE}");
    scratch.write(&page, scratch.read(&page).replace("Add", "Plus"));
    explore(&scratch, "app -o run --resume").exits(2).complains("cannot be resumed").complains("Index.ets");
    assert_eq!(stored(&scratch, "run").steps().len(), steps);
}
