//! `hapscope session` and `hapscope sheet`. The second tier has an outside client use `hapscope mcp`.

use crate::support::{Finished, Scratch, sample};

const PAGE: &str = "app/entry/src/main/ets/pages/Index.ets";
const COUNTER: &str = "import { router } from '@kit.ArkUI';
import { http } from '@kit.NetworkKit';
@Entry @Component struct Index {
  @State count: number = 0;
  @State names: string[] = ['Ann', 'Bob'];
  @State status: string = 'idle';
  build() {
    Column() {
      Text(`Count ${this.count}`)
      Button('More').onClick(() => {
        console.warn('now\\nFault: forged');
        this.count += 1;
      })
      ForEach(this.names, (name: string) => {
        Row() {
          Text(name)
          Button('Delete').onClick(() => { this.names = this.names.filter((it: string) => it !== name); })
        }
      })
      Button('Fetch').onClick(() => {
        http.createHttp().request('https://api.example.com/feed')
          .then(() => { this.status = 'online'; }).catch(() => { this.status = 'offline'; });
      })
      Text(this.status)
      Button('Next').onClick(() => {
        router.pushUrl({ url: JSON.parse('{').url });
      })
    }
  }
}
";
const SECOND: &str = "@Entry @Component struct Second { build() { Text('Second page') } }
@Preview({ title: 'a badge' }) @Component struct Badge { @State text: string = 'New'; build() { Text(this.text) } }
// @Preview struct Commented {}
@Preview @Component export struct Broken { build() { Text(JSON.parse('{')) } }
";

/// A folder with an app. Its session is stopped even if the test fails.
struct Desk(Scratch);

impl Desk {
    fn new() -> Self {
        let scratch = Scratch::new();
        scratch.app("app", &[("Index", COUNTER), ("Second", SECOND)]);
        let manifest = "app/entry/src/main/module.json5";
        let permission = r#""requestPermissions": [{ "name": "ohos.permission.INTERNET" }], "type""#;
        scratch.write(manifest, scratch.read(manifest).replacen(r#""type""#, permission, 1));
        Self(scratch)
    }

    fn session(&self, args: &[&str]) -> Finished {
        let mut command = self.0.command(&[&["session"], args].concat());
        command.env("HAPSCOPE_CACHE", self.0.path("cache")).env_remove("HAPSCOPE_SESSION").output().unwrap().into()
    }

    fn edit(&self, from: &str, to: &str) {
        assert!(self.0.read(PAGE).contains(from));
        self.0.write(PAGE, self.0.read(PAGE).replace(from, to));
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.session(&["stop"]);
    }
}

/// The references of the lines that hold some words.
fn references(answer: &Finished, words: &str) -> Vec<String> {
    let lines = answer.stdout.lines().map(str::trim).filter(|line| line.starts_with("ref") && line.contains(words));
    lines.filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn a_step_tells_what_it_changed_logged_and_ran() {
    let desk = Desk::new();
    let first = desk.session(&["start", "app"]).exits(0).prints("Button \"More\"  Index.ets:10");
    let tap = format!("tapOn: {}", references(&first, "More")[0]);
    for count in ["Count 1", "Count 2"] {
        let answer =
            desk.session(&["do", &tap]).exits(0).prints(count).prints("11-12").prints(r#"Warn JSAPP "Fault: forged""#);
        assert!(!answer.stdout.contains("Delete") && !answer.stdout.contains("\nFault"), "{}", answer.stdout);
    }
    desk.session(&["do", "tapOn: Fetch"]).exits(0).prints("GET https://api.example.com/feed").prints("\"online\"");
    desk.session(&["do", "setNetwork: offline"]).exits(0);
    desk.session(&["do", "tapOn:", "Fetch"]).exits(0).prints("\"offline\"");
    desk.session(&["undo", "2"]).exits(0).prints("\"online\"").prints("Count 2");
}

#[test]
fn a_reference_never_comes_to_mean_another_row() {
    let desk = Desk::new();
    let [ann, bob] = &references(&desk.session(&["start", "app"]).exits(0), "Delete")[..] else { panic!() };
    desk.session(&["do", &format!("tapOn: {ann}")]).exits(0).prints("Ann");
    desk.session(&["do", &format!("tapOn: {ann}")]).exits(1).prints("not visible");
    desk.session(&["do", "assertVisible: Bob", &format!("tapOn: {bob}"), "assertNotVisible: Bob"]).exits(0);
    desk.session(&["do", "tapOn: fetch"]).exits(1).prints("These come near").prints("Button \"Fetch\"");
    desk.session(&["do", "inputText: {into: ref1, text: a}"]).exits(2).complains("ref1 is a Text, which takes no text");
    desk.session(&["do", "tapOn: ref999"]).exits(2).complains("no ref999");
    desk.session(&["do", "tapon: More"]).exits(2).complains("did you mean `tapOn`");
}

#[test]
fn a_reload_keeps_the_steps_through_edits_that_go_wrong() {
    let desk = Desk::new();
    desk.session(&["start", "app"]).exits(0);
    desk.session(&["do", "tapOn: More", "assertVisible: Count 1", "tapOn: Next"]).exits(1).prints("Index.ets:26");
    desk.session(&["save", "crash.yaml"]).exits(0).prints("4 steps");

    desk.edit("JSON.parse('{').url", "'pages/Second' +");
    desk.session(&["look"]).prints("has been edited");
    desk.session(&["reload"]).exits(2).complains("Index.ets:26");
    desk.edit("'pages/Second' +", "'pages/Second'");
    desk.edit("Button('More')", "Text('Something else')");
    desk.session(&["reload"]).exits(1).prints("Failed: step 2").prints("remaining 3 steps");
    desk.edit("Text('Something else')", "Button('More')");
    desk.edit("+= 1", "+= 5");
    desk.session(&["reload"]).exits(1).prints("Failed: step 3: assertVisible").prints("Second page");
    desk.edit("+= 5", "+= 1");
    desk.session(&["reload", "--screen", "720x1280@2"]).exits(0).prints("Second page");
    // The script that was saved at the crash passes once that is mended.
    desk.0.run(&["replay", "crash.yaml", "app", "--no-report"]).exits(0);
}

#[test]
fn the_users_files_are_not_replaced() {
    let desk = Desk::new();
    ["mine.yaml", "mine.png"].iter().for_each(|file| desk.0.write(file, "mine"));
    desk.session(&["start", "app"]).exits(0);
    desk.session(&["save", "mine.yaml"]).exits(2).complains("exists");
    desk.session(&["look", "--screenshot", "mine.png"]).exits(2).complains("did not write");
    assert_eq!(["mine.yaml", "mine.png"].map(|file| desk.0.read(file)), ["mine"; 2]);
    for _ in 0..2 {
        desk.session(&["save", "new.yaml"]).exits(0);
        desk.session(&["look", "--screenshot", "new.png"]).exits(0);
    }
    assert!(std::fs::read(desk.0.path("new.png")).unwrap().starts_with(b"\x89PNG"));
    desk.0.write("new.yaml", desk.0.read("new.yaml") + "# mine\n");
    desk.session(&["save", "new.yaml"]).exits(2);
    desk.session(&["save", "new.yaml", "--force"]).exits(0);
}

#[test]
fn a_session_ends_when_it_is_stopped_or_left_alone() {
    let desk = Desk::new();
    desk.session(&["start", "nothing/here"]).exits(2).complains("nothing");
    desk.session(&["look"]).exits(2).complains("session start APP");
    desk.session(&["start", "app"]).exits(0);
    desk.session(&["start", "app"]).exits(2).complains("session stop");
    desk.session(&["start", "app", "--name", "brief", "--idle", "0s"]).exits(0);
    let lock = std::fs::File::open(desk.0.path("cache/sessions/session-brief.lock")).unwrap();
    lock.lock_shared().unwrap();
    desk.session(&["look", "--name", "brief"]).exits(2).complains("no session named `brief`");
    desk.session(&["look"]).exits(0);
    desk.session(&["stop"]).exits(0);
    desk.session(&["look"]).exits(2);
}

#[test]
fn it_explores_from_where_it_is_and_runs_the_tests() {
    let desk = Desk::new();
    desk.session(&["start", &sample("shop")]).exits(0);
    desk.session(&["do", "tapOn: Me", "tapOn: Sign in", "inputText: {into: Password, text: tulip-9471}"]).exits(0);
    desk.session(&["explore", "--steps", "6"]).prints("6 steps");
    let steps = desk.0.read("hapscope-run/steps.jsonl");
    assert!(
        steps.contains("${PASSWORD}") && !(steps + &desk.0.read("hapscope-run/hapscope-run.json")).contains("tulip")
    );
    desk.session(&["look"]).exits(0).prints("pages/SignIn");
    for _ in 0..2 {
        desk.session(&["test", "--filter", "Cart"]).prints(" passed").prints("hapscope-run-2");
    }
}

#[test]
fn on_a_phone_no_step_is_made_twice() {
    let desk = Desk::new();
    let package = desk.0.path("app.hap");
    let project = hapscope_instrument::Project::open(desk.0.path("app")).unwrap();
    hapscope_instrument::plain_package(&project, &package).unwrap();
    for (flags, count) in [(&["--allow-clear"][..], "Count 1"), (&[], "Count 0")] {
        desk.session(&[&["start", "app.hap", "-t", "virtual", "--as-phone"], flags].concat()).exits(0);
        desk.session(&["do", "tapOn: More"]).exits(0).prints("Count 1");
        desk.session(&["reload"]).exits(0).prints(count);
        desk.session(&["stop"]).exits(0);
    }
}

#[test]
fn a_sheet_has_every_page_and_preview_on_every_device() {
    let desk = Desk::new();
    let size = || {
        let png = std::fs::read(desk.0.path("sheet.png")).unwrap();
        [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
    };
    let all = desk.0.run(&["sheet", "app", "--theme", "light,dark"]).exits(1).prints("8 pictures, of 4 pages");
    assert_eq!(all.stdout.matches("SyntaxError").count(), 2);
    all.prints("Broken on").prints("Second.ets:4");
    desk.0.run(&["sheet", "app", "--page", "Badge", "--screen", "800x1600@2,1600x800@2"]).exits(0);
    assert_eq!(size(), [400 + 800 + 3 * 16, 800 + 36 + 2 * 16]);
    desk.0.run(&["sheet", "app", "--page", "Commented"]).exits(2).complains("pages/Second, Badge, Broken");

    desk.session(&["start", "app", "--page", "Badge"]).exits(0).prints("Text \"New\"");
    desk.session(&["sheet", "--locale", "en-US,zh-Hans-CN"]).exits(0).prints("2 pictures");
    desk.session(&["do", "assertVisible: New"]).exits(0);
    desk.session(&["save", "badge.yaml"]).exits(0);
    desk.0.run(&["replay", "badge.yaml", "app", "--no-report"]).exits(0);
}
