//! Faults: their scripts, and the baseline of known ones.

use crate::support::Scratch;

/// Crashes at `Fire`, but only after `Load` and then `Aim`. The other buttons are noise.
const GUN: &str = "@Entry
@Component
struct Index {
  @State stage: number = 0;
  @State noise: number = 0;

  build() {
    Column() {
      Text(`${this.noise}`)
      Button('Fire').onClick(() => {
        if (this.stage === 2) {
          throw new Error(`bang after ${this.noise}`);
        }
      })
      Button('Aim').onClick(() => { this.stage = this.stage > 0 ? 2 : 0; })
      Button('Load').onClick(() => { this.stage = 1; })
      Button('Hum').onClick(() => { this.noise++; })
      Button('Whistle').onClick(() => { this.noise += 2; })
    }
  }
}
";

/// `Fire` is behind `Door`, and also at the end of a way from which no step can be left out.
const DETOUR: &str = "@Entry
@Component
struct Index {
  @State room: number = 0;

  build() {
    Column() {
      if (this.room === 0) {
        Button('Door').onClick(() => { this.room = 3; })
        Button('Hall').onClick(() => { this.room = 1; })
      } else if (this.room === 1) {
        Row() { Button('Stairs').onClick(() => { this.room = 2; }) }
      } else if (this.room === 2) {
        Stack() { Button('Ladder').onClick(() => { this.room = 3; }) }
      } else {
        Flex() { Button('Fire').onClick(() => { throw new Error('bang'); }) }
      }
    }
  }
}
";

const TWO_CRASHES: &str = "@Entry
@Component
struct Index {
  build() {
    Column() {
      Button('Old').onClick(() => { throw new Error('old'); })
      Button('New').onClick(() => { /* new */ })
    }
  }
}
";

#[test]
fn a_fault_is_one_group_with_a_script_that_has_only_what_it_needs() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", GUN)]);
    let args = ["explore", "app", "-o", "run", "--policy=random", "--steps=150", "--json", "--no-report"];
    let summary = scratch.run(&args).exits(1).json();
    let [fault] = &summary["faults"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert!(fault["count"].as_u64() > Some(1), "{fault}");
    assert_eq!(fault["repro"], serde_json::json!({ "steps": 4, "reproduced": 3, "attempts": 3, "minimal": true }));
    let script = scratch.read("run/faults/1/repro.yaml");
    let taps: Vec<_> = script.lines().filter_map(|line| Some(line.split_once("tapOn: ")?.1)).collect();
    assert_eq!(taps, ["Load", "Aim", "Fire"], "{script}");
}

#[test]
fn a_baseline_passes_known_faults_even_when_their_lines_move_and_fails_new_ones() {
    let scratch = Scratch::new();
    let explore = |more: &[&str]| {
        let args = ["explore", "app", "-o", "run", "--steps=12", "--shrink-time=0s", "--no-report", "--baseline=known"];
        scratch.run(&[&args, more].concat())
    };
    scratch.app("app", &[("Index", TWO_CRASHES)]);
    explore(&[]).exits(2).complains("--update-baseline creates one");
    explore(&["--update-baseline"]).exits(0);

    scratch.write("known", format!("\u{feff}{}", scratch.read("known").replace('\n', "\r\n")));
    scratch.app("app", &[("Index", &format!("// Two lines\n// more.\n{TWO_CRASHES}"))]);
    explore(&[]).exits(0).prints("1 known fault");

    scratch.app("app", &[("Index", &TWO_CRASHES.replace("/* new */", "throw new Error('new');"))]);
    explore(&[]).exits(1).prints("1 fault found").prints("pages/Index.ets:7");

    scratch.write("known", "version = 1\n[[fault]]\napp = 3\n");
    explore(&[]).exits(2).complains("line 3");
}

#[test]
fn a_script_takes_the_shortest_way_that_the_run_has_found() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", DETOUR)]);
    let taps = "- tapOn: Door\n- launchApp\n- tapOn: Hall\n- tapOn: Stairs\n- tapOn: Ladder\n- tapOn: Fire\n";
    scratch.write("long.yaml", format!("version: 2\nsteps:\n- launchApp\n{taps}"));
    scratch.run(&["explore", "app", "--setup", "long.yaml", "--steps", "7", "-o", "run", "--no-report"]).exits(1);
    assert!(scratch.read("run/faults/1/repro.yaml").ends_with("- tapOn: Door\n- tapOn: Fire\n"));
}

/// `Work` is slow after one `More`, and never ends after two.
const HEAVY: &str = "@Entry @Component struct Index {
  level: number = 0;
  build() { Column() {
    Button('More').onClick(() => { this.level++; })
    Button('Work').onClick(() => { for (let left = [0, 60000, Infinity][this.level]; left > 0; left--) new Error(); })
  } }
}";

#[test]
fn a_freezes_script_keeps_what_makes_it_a_freeze_and_not_only_slow() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", HEAVY)]);
    let taps = "- tapOn: More\n- tapOn: More\n- tapOn: Work\n";
    scratch.write("long.yaml", format!("version: 2\nsteps:\n- launchApp\n- tapOn: Work\n{taps}"));
    scratch.run(&["explore", "app", "--setup", "long.yaml", "--steps", "5", "-o", "run", "--no-report"]).exits(1);
    assert!(scratch.read("run/faults/1/repro.yaml").ends_with(&format!("clearState: true\n{taps}")));
}
