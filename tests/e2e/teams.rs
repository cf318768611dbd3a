//! Several virtual devices on one app.

use serde_json::Value;

use crate::rig::explore;
use crate::support::Scratch;

/// An app with so many buttons, each with a line of its own. The last one crashes it.
fn buttons(count: usize) -> Scratch {
    let button = |number| {
        let work = if number == count { "throw new Error('last')" } else { "this.taps++" };
        format!("Button('{}').height(14).onClick(() => {{\n{work};\n}})\n", "b".repeat(number))
    };
    let buttons = String::from_iter((1..=count).map(button));
    let scratch = Scratch::new();
    let page = format!("@Entry @Component struct Index {{ taps: number = 0; build() {{ Column() {{ {buttons} }} }} }}");
    scratch.app("app", &[("Index", &page)]);
    scratch
}

fn trace(scratch: &Scratch, run: &str) -> Vec<Value> {
    let steps = scratch.read(&format!("{run}/steps.jsonl"));
    let steps = steps.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    steps.map(|step| serde_json::json!([step["event"], step["screen"], step["new_probes"]])).collect()
}

#[test]
fn devices_share_the_work_and_leave_one_run_that_is_the_same_each_time() {
    let scratch = buttons(40);
    let run = |words: &str| explore(&scratch, &format!("app --no-report --json {words}")).json();
    let [first, _] = ["a", "b"].map(|name| run(&format!("-j 3 --steps 91 -o {name}")));
    assert_eq!(trace(&scratch, "a"), trace(&scratch, "b"));
    assert_eq!(first["steps"], 91);
    // No device has steps enough for all the buttons.
    let is_whole = |run: &Value| run["coverage"]["lines"]["covered"] == run["coverage"]["lines"]["total"];
    assert!(is_whole(&first), "{}", first["coverage"]);
    assert!(!is_whole(&run("--steps 31 -o alone")));
    scratch.run(&["replay", "a/faults/1/repro.yaml", "app", "-o", "again", "--no-report"]).exits(1).prints("last");
    assert_eq!(run("--resume --steps 95 -o a")["steps"], 95);
}

#[test]
fn what_one_device_alone_can_do_is_refused() {
    explore(&buttons(1), "app -j 2 --save-har a.har").exits(2).complains("--jobs cannot go with --save-har");
}
