//! What a fault is blamed on, with probes in the source and the wire between: async errors, suspects and failures.

use serde_json::{Value, json};

use crate::support::Scratch;

/// `Add up` fails in an async handler, but only after `Empty`. `Refuse` rejects on purpose.
const ASYNC: &str = "interface Row { price: number }
function total(rows: Row[]): number { return rows[0].price; }
@Entry
@Component
struct Index {
  @State rows: Row[] = [{ price: 1 }];
  build() {
    Column() {
      Button('Add up').onClick(async () => { total(await Promise.resolve(this.rows)); })
      Button('Empty').onClick(() => { this.rows = []; })
      Button('Fill').onClick(() => { this.rows = [{ price: 2 }]; })
      Button('Refuse').onClick(async () => { throw new Error('on purpose'); })
    }
  }
}
";

/// `Link` crashes because a gap never set its field, and `Friend` beside it all by itself.
const TWINS: &str = "import { wifiManager } from '@kit.ConnectivityKit';
import { router } from '@kit.ArkUI';
import { batteryInfo } from '@kit.BasicServicesKit';
class User { name: string = ''; }
@Entry
@Component
struct Index {
  private link: User | undefined = undefined;
  private friend: User | undefined = undefined;
  async aboutToAppear() {
    const info = batteryInfo.batterySOC > 0 && await wifiManager.getLinkedInfo().catch(() => undefined);
    if (!info || this.link !== undefined) { return; }
    this.link = this.friend ?? new User();
  }
  build() {
    Column() {
      Button('Link').onClick(() => console.info(this.link!.name))
      Button('Friend').onClick(() => console.info(wifiManager.isWifiActive() ? 'on' : 'off', this.friend!.name))
      Button('Away').onClick(() => { router.pushUrl({ url: 'pages/Nowhere' }).catch(() => {}); })
    }
  }
}
";

/// The summary and the steps of a run that finds faults.
fn explore(scratch: &Scratch, page: &str, flags: &[&str]) -> (Value, Vec<Value>) {
    scratch.app("app", &[("Index", page)]);
    let args = ["explore", "app", "-o", "run", "--policy=random", "--steps=80", "--json", "--no-report"];
    let summary = scratch.run(&[&args, flags].concat()).exits(1).json();
    (summary, scratch.read("run/steps.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn all<'a>(steps: &'a [Value], list: &'a str) -> impl Iterator<Item = &'a Value> {
    steps.iter().flat_map(move |step| step[list].as_array().into_iter().flatten())
}

#[test]
fn an_async_error_is_one_fault_with_a_short_script_and_the_app_goes_on() {
    let scratch = Scratch::new();
    let (summary, steps) = explore(&scratch, ASYNC, &[]);
    let [fault] = &summary["faults"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert_eq!(
        (&fault["kind"], &fault["name"], &fault["suspect"]),
        (&json!("async_error"), &json!("TypeError"), &json!(false))
    );
    assert!(fault["count"].as_u64() > Some(1), "{fault}");
    assert_eq!(fault["repro"], json!({ "steps": 3, "reproduced": 3, "attempts": 3, "minimal": true }));
    let script = scratch.read("run/faults/1/repro.yaml");
    let taps: Vec<_> = script.lines().filter_map(|line| Some(line.split_once("tapOn: ")?.1)).collect();
    assert_eq!(taps, ["Empty", "Add up"], "{script}");
    scratch.run(&["replay", "run/faults/1/repro.yaml", "app", "-o", "again", "--no-report"]).exits(1);

    let frames = all(&steps, "faults").next().unwrap()["frames"].as_array().unwrap();
    assert_eq!(frames.iter().map(|frame| &frame["source"]["line"]).collect::<Vec<_>>(), [2, 9]);
    assert!(steps.iter().filter(|step| step["faults"].is_array()).all(|step| !step["to"].is_null()));
    assert!(all(&steps, "rejections").any(|rejection| rejection["message"] == "Error: on purpose"));
}

#[test]
fn of_two_crashes_beside_a_gap_only_the_one_that_it_led_to_is_suspect() {
    let (summary, steps) = explore(&Scratch::new(), TWINS, &["--shrink-time=0s"]);
    let mut marks: Vec<_> =
        all(&steps, "faults").map(|it| (it["frames"][0]["source"]["line"].as_u64(), &it["suspect_of"])).collect();
    marks.sort_by_key(|(line, _)| *line);
    marks.dedup();
    let causes = json!(["@ohos.batteryInfo.batterySOC", "@ohos.wifiManager.getLinkedInfo"]);
    assert_eq!(marks, [(Some(17), &causes), (Some(18), &Value::Null)]);
    assert_eq!(summary["faults"].as_array().unwrap().iter().filter(|fault| fault["suspect"] == true).count(), 1);

    assert_eq!(all(&steps, "simulated").next().unwrap()["name"], "@ohos.batteryInfo.batterySOC");
    let failure = all(&steps, "failures").next().unwrap();
    assert_eq!(
        (&failure["kind"], &failure["name"], &failure["source"]["line"]),
        (&json!("route"), &json!("pages/Nowhere"), &json!(19))
    );
}

#[test]
fn an_async_error_at_every_start_does_not_keep_a_script_from_the_crash_behind_it() {
    let page = ASYNC.replace("  build() {", "  async aboutToAppear() { JSON.parse('{'); }\n  build() {");
    let scratch = Scratch::new();
    explore(&scratch, &page.replace("async () => { throw", "() => { throw"), &[]);
    let summary: Value = serde_json::from_str(&scratch.read("run/summary.json")).unwrap();
    let crash = summary["faults"].as_array().unwrap().iter().position(|fault| fault["kind"] == "arkts_crash").unwrap();
    let script = format!("run/faults/{}/repro.yaml", crash + 1);
    let replayed = scratch.run(&["replay", &script, "app", "-o", "again", "--json", "--no-report"]).exits(1).json();
    let kinds: Vec<_> = replayed["faults"].as_array().unwrap().iter().map(|fault| &fault["kind"]).collect();
    assert_eq!(kinds, ["async_error", "arkts_crash"]);
}

#[test]
fn a_fault_is_cleared_of_suspicion_if_its_script_does_without_the_gap() {
    let page = "import { wifiManager } from '@kit.ConnectivityKit';
@Entry @Component struct Index {
  private link?: wifiManager.WifiLinkedInfo;
  private taps: number = 0;
  build() {
    Column() {
      Button('Load').onClick(async () => { this.link = await wifiManager.getLinkedInfo(); })
      Button('Show').onClick(() => { if (++this.taps === 5) console.info(this.link!.ssid); })
    }
  }
}";
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", page)]);
    let explore = |out: &str, steps: &str, time: &str| {
        let flags = ["--policy=random", "--json", "--no-report"];
        scratch.run(&[&["explore", "app", "-o", out, "--steps", steps, "--shrink-time", time], &flags[..]].concat())
    };
    // The run ends with the first crash, since a later one may come without the gap.
    let steps = explore("long", "40", "0s").json()["faults"][0]["first_step"].to_string();
    assert_eq!(explore("untried", &steps, "0s").exits(0).json()["faults"][0]["suspect"], true);
    let fault = &explore("tried", &steps, "60s").exits(1).json()["faults"][0];
    assert_eq!((&fault["suspect"], &fault["repro"]["steps"]), (&json!(false), &json!(6)));
}
