//! Why lines were not covered.

use serde_json::{Value, json};

use crate::support::Scratch;

const INDEX: &str = "import { router } from '@kit.ArkUI';
import { wifiManager } from '@kit.ConnectivityKit';
function forgotten(): number {
  return 1;
}
function enter(): void {
  Math.abs(2);
  router.pushUrl({ url: 'pages/Home' });
}
@Entry
@Component
struct Index {
  @State note: string = '';
  check(): void {
    if (Date.now() > 0) return;
    this.note = 'late';
  }
  build() {
    Column() {
      Button('Enter').onClick(() => {
        if (Date.now() < 0) {
          enter();
        }
      })
      Button('Check').onClick(() => this.check())
      Button('Never').enabled(false).onClick(() => {
        this.note = 'never';
      })
      Button('Watch').onClick(() => {
        wifiManager.on('p2pStateChange', () => {
          this.note = 'changed';
        });
      })
    }
  }
}
";

const HOME: &str = "@Entry
@Component
struct Home {
  build() {
    Column() {
      Text('Home')
    }
  }
}
";

#[test]
fn each_uncovered_line_has_a_cause_and_the_largest_comes_first() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", INDEX), ("Home", HOME)]);
    let summary = scratch.run(&["explore", "app", "-o", "run", "--steps", "40", "--json"]).json();

    let brief = |it: &Value| {
        let line = it["location"].as_str().unwrap().rsplit(':').next().unwrap();
        json!([it["cause"], it["arm"], line, it["lines"], it["pages"]])
    };
    assert_eq!(
        Vec::from_iter(summary["uncovered"].as_array().unwrap().iter().map(brief)),
        [
            json!(["condition", "true", "21", 5, ["pages/Home"]]),
            json!(["gap", null, "30", 1, []]),
            json!(["condition", "false", "15", 1, []]),
            json!(["handler", null, "26", 1, []]),
        ]
    );
    let (all, reachable) = (&summary["coverage"]["lines"], &summary["coverage"]["reachable_lines"]);
    let covered = all["covered"].as_u64().unwrap();
    assert_eq!(*reachable, json!({ "covered": covered, "total": covered + 8 }));
    assert_eq!(all["total"], covered + 9);
    assert!(scratch.read("run/report/index.html").contains("if (Date.now() &lt; 0)"));
}
