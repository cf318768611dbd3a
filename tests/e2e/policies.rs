//! Policies through the binary: source knowledge, rules, earlier runs, and comparing.

use std::fs;

use serde_json::Value;

use crate::support::Scratch;

/// Opens only to the source's own constants, typed into both fields.
const GATE: &str = "import { router } from '@kit.ArkUI';

@Entry
@Component
struct Gate {
  @State user: string = '';
  @State key: string = '';

  build() {
    Column() {
      TextInput({ placeholder: '用户名' }).onChange((text: string) => { this.user = text; })
      TextInput({ placeholder: '口令' }).onChange((text: string) => { this.key = text; console.info(text); })
      Button('登录').onClick(() => {
        if (this.user === 'keeper' && this.key === 'mellon') {
          router.pushUrl({ url: 'pages/Inside' });
        }
      })
    }
  }
}
";

/// Has a handler that no layout shows.
const INSIDE: &str = "@Entry
@Component
struct Inside {
  @State zoom: number = 1;

  build() {
    Column() {
      Text('Treasure').width(300).height(300).gesture(PinchGesture().onActionEnd(() => {
        this.zoom = 2;
      }))
    }
  }
}
";

fn gate() -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Gate", GATE), ("Inside", INSIDE)]);
    scratch
}

fn explore(scratch: &Scratch, more: &[&str]) -> crate::support::Finished {
    scratch.run(&[&["explore", "app", "--steps=40", "--json", "--no-report"], more].concat()).exits(0)
}

#[test]
fn the_source_gives_guided_the_keys_and_gestures_that_novelty_lacks() {
    let scratch = gate();
    let guided = explore(&scratch, &["-o", "guided"]).json();
    assert_eq!(guided["coverage"]["lines"]["covered"], guided["coverage"]["lines"]["total"]);
    assert_eq!(explore(&scratch, &["--policy=novelty"]).json()["coverage"]["pages"]["covered"], 1);
    for line in scratch.read("guided/steps.jsonl").lines() {
        assert_ne!(serde_json::from_str::<Value>(line).unwrap()["reason"]["summary"], "", "{line}");
    }
}

#[test]
fn a_run_says_when_it_has_long_found_nothing_new_and_still_uses_its_budget() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", "@Entry @Component struct Index { build() { Button('Hello') } }")]);
    scratch
        .run(&["explore", "app", "--steps=260", "--no-report", "-o", "run"])
        .exits(0)
        .prints("nothing new in the last 2");
    let summary: Value = serde_json::from_str(&scratch.read("run/summary.json")).unwrap();
    assert_eq!(summary["steps"], 260);
    assert!((200..260).contains(&summary["idle_steps"].as_u64().unwrap()), "{summary}");
}

#[test]
fn fixed_inputs_are_typed_a_secret_stays_out_of_the_run_and_an_idle_rule_is_reported() {
    let scratch = gate();
    let rules = "[[input]]\nfield = '用户名'\ntext = 'keeper'\n[[input]]\nfield = '口令'\nenv = 'GATE_KEY'\n";
    scratch.write("app/hapscope.toml", format!("{rules}[[avoid]]\ntext = 'Dragon'\n"));
    let args = ["explore", "app", "-o", "run", "--steps=20", "--json", "--policy=novelty"];
    scratch.run(&args).exits(2).complains("GATE_KEY, which is not set");

    let output = scratch.command(&args).env("GATE_KEY", "mellon").output().unwrap();
    let finished = crate::support::Finished::from(output).exits(0).complains("\"Dragon\" never matched");
    assert_eq!(finished.json()["coverage"]["pages"]["covered"], 2);
    let steps = scratch.read("run/steps.jsonl");
    assert!(steps.contains("${GATE_KEY}") && !steps.contains("mellon"));
}

#[test]
fn a_parameter_changes_what_guided_does_and_a_wrong_one_is_named() {
    let scratch = gate();
    scratch.write("app/hapscope.toml", "[guided]\nsource_values = false\n[guided.priority]\nform = 1\n");
    assert_eq!(explore(&scratch, &[]).json()["coverage"]["pages"]["covered"], 1);
    assert_eq!(explore(&scratch, &["--param=source_values=true"]).json()["coverage"]["pages"]["covered"], 2);
    scratch.run(&["explore", "app", "--param=walk_chance=2"]).exits(2).complains("`walk_chance` in [guided]");
    scratch.run(&["explore", "app", "--param=priority.form=-1"]).exits(2).complains("`form` in [guided.priority]");
}

/// Each control that the word `Wipe` belongs to throws, and the card scrolls away from under its title.
const WIPING: &str = "@Entry
@Component
struct Index {
  wipe(): void {
    throw new Error('wiped');
  }

  build() {
    Scroll() {
      Column() {
        Row() { Text('Wipe nightly'); Toggle({ type: ToggleType.Switch }).onChange(() => this.wipe()) }
        Button('Ask').onClick(() => AlertDialog.show({
          title: 'Wipe it all?', message: '', confirm: { value: 'Do', action: () => this.wipe() } }))
        Column() { Text('Wipe everything') }.width('100%').height(500).onClick(() => this.wipe())
        Blank().height(500)
        Button('Last').onClick(() => console.info('reached the end'))
      }
    }.height('100%')
  }
}
";

#[test]
fn no_policy_sets_off_an_avoided_control_and_the_rest_is_still_explored() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", WIPING)]);
    let run = |policy: &str| crate::rig::explore(&scratch, &format!("app -o run --steps 150 --policy {policy}"));
    run("guided").exits(1).prints("wiped");
    scratch.write("app/hapscope.toml", "[[avoid]]\ntext = 'wipe'\n");
    for policy in ["random", "greedy_dfs", "guided"] {
        run(policy).exits(0);
    }
    let steps = scratch.read("run/steps.jsonl");
    assert!(steps.contains("reached the end") && steps.contains(r#""label":"Ask""#));
}

#[test]
fn an_earlier_run_is_learned_from_and_a_damaged_one_is_set_aside() {
    let scratch = gate();
    explore(&scratch, &["-o", "first"]);
    let warm = explore(&scratch, &["-o", "warm", "--from", "first"]);
    assert!(!warm.stderr.contains("set aside"), "{}", warm.stderr);
    assert_ne!(events(&scratch, "warm"), events(&scratch, "first"));

    fs::write(scratch.path("first/screens.pack"), "junk").unwrap();
    explore(&scratch, &["-o", "cold", "--from", "first"]).complains("set aside");
    assert_eq!(events(&scratch, "cold"), events(&scratch, "first"));
}

fn events(scratch: &Scratch, run: &str) -> Vec<Value> {
    let steps = scratch.read(&format!("{run}/steps.jsonl"));
    steps.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["event"].take()).collect()
}

#[test]
fn a_comparison_has_a_table_and_a_plot_and_can_be_cut_from_longer_runs() {
    let scratch = gate();
    let compare = |more: &[&str]| {
        let args = ["compare", ".", "-o", "out", "--policies=guided,random", "--seeds=2"];
        scratch.run(&[&args, more, &["--", "--no-report"]].concat())
    };
    compare(&["--steps=30", "--at=1"]).exits(0).prints("lines % at 30").prints("±");
    assert!(scratch.read("out/coverage.svg").contains("random"));
    let long: Value = serde_json::from_str(&scratch.read("out/comparison.json")).unwrap();
    let [guided, random] = [0, 1].map(|policy| long["policies"][policy]["lines"]["mean"].as_f64().unwrap());
    assert!(guided > random && random > 0.0, "{guided} and {random}");

    let short = compare(&["--steps=1", "--resume", "--json"]).exits(0).json();
    assert_eq!(short["policies"][0]["lines"], long["policies"][0]["lines_at"][0]);
    assert_eq!(scratch.read("out/runs/app/guided-1/steps.jsonl").lines().count(), 30);

    scratch.run(&["compare", "app", "--policies=gided"]).exits(2).complains("`gided`");
    scratch.run(&["compare", "app/entry"]).exits(2).complains("is no project, and holds none");
}
