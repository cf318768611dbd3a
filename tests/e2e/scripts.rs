//! Scripts through the binary: the format, replay by outcome, and scripts beside exploration.

use serde_json::Value;

use crate::support::{Finished, Scratch, sample};

fn replay(scratch: &Scratch, script: &str, app: &str, more: &[&str]) -> Finished {
    scratch.run(&[&["replay", script, app, "-o", "run", "--json", "--no-report"], more].concat())
}

fn first_script(finished: Finished, code: i32) -> Value {
    finished.exits(code).json()["scripts"][0].clone()
}

fn repairs(script: &Value) -> Vec<&str> {
    script["repairs"].as_array().unwrap().iter().map(|repair| repair["what"].as_str().unwrap()).collect()
}

fn steps(scratch: &Scratch, name: &str, steps: &[&str]) {
    let lines: String = steps.iter().map(|step| format!("  - {step}\n")).collect();
    scratch.write(name, format!("version: 1\nsteps:\n{lines}"));
}

/// Three buttons that look the same. Each leads to the same hall, and only the room beyond tells them apart.
fn doors(scratch: &Scratch, name: &str, rooms: &str) {
    let index = "import { router } from '@kit.ArkUI';
        PersistentStorage.persistProp('knocks', 0);
        @Entry @Component struct Index {
          @StorageLink('knocks') knocks: number = 0;
          build() { Row({ space: 8 }) { ForEach(ROOMS, (room: string) => {
            Button('Open').onClick(() => {
              this.knocks++;
              AppStorage.setOrCreate('room', room);
              router.pushUrl({ url: 'pages/Hall' });
            })
          }) }.height('100%') }
        }";
    let hall = "@Entry @Component struct Hall {
          @State isInside: boolean = false;
          build() { Column() {
            if (this.isInside) { Text(`${AppStorage.get<string>('room')} after ${AppStorage.get<number>('knocks')}`) }
            Button('Go on').onClick(() => { this.isInside = true; })
          }.margin(80) }
        }";
    scratch.app(name, &[("Index", &index.replace("ROOMS", rooms)), ("Hall", hall)]);
}

#[test]
fn of_identical_buttons_in_another_order_the_one_that_leads_to_the_recorded_screen_is_taken() {
    let scratch = Scratch::new();
    doors(&scratch, "old", "['Kitchen', 'Library', 'Garden']");
    doors(&scratch, "new", "['Garden', 'Kitchen', 'Library']");
    // The count of knocks is stored, so it would show if a wrong try left anything behind.
    steps(
        &scratch,
        "s.yaml",
        &["tapOn: { text: Open, index: 1 } # the library", "tapOn: Go on", "assertVisible: Library after 1"],
    );
    replay(&scratch, "s.yaml", "old", &["--update"]).exits(0);

    let by_words = first_script(replay(&scratch, "s.yaml", "new", &["--match", "widget"]), 1);
    assert!(by_words["divergence"]["cause"].as_str().unwrap().contains("Kitchen after 1"), "{by_words}");
    let by_outcome = first_script(replay(&scratch, "s.yaml", "new", &[]), 0);
    assert!(by_outcome["retries"].as_u64() > Some(0));
    assert!(repairs(&by_outcome)[0].contains("look-alike"), "{by_outcome}");
    assert_eq!(first_script(replay(&scratch, "s.yaml", "new", &[]), 0)["retries"], 0, "the choice was learned");

    replay(&scratch, "s.yaml", "new", &["--update"]).exits(0).complains("Updated s.yaml");
    let updated = scratch.read("s.yaml");
    assert!(updated.contains("index: 2") && updated.contains("# the library"), "{updated}");
    replay(&scratch, "s.yaml", "new", &["--match", "widget"]).exits(0);
}

const MENU: &str = "@Entry @Component struct Index {
      @State chosen: string = 'nothing';
      aboutToAppear(): void { PROMPT }
      build() { Column() {
        Text(`Chosen: ${this.chosen}`).margin(40)
        Button(LABEL).onClick(() => { this.chosen = 'all'; })
        List() { ForEach(['Apple', 'Pear', 'Plum', 'Fig', 'Lime', 'Date', 'Kiwi'], (name: string) => {
          ListItem() { Row() { Text(name).layoutWeight(1); Button('Add').onClick(() => { this.chosen = name; }) }.height(90) }
        }) }.layoutWeight(1)
      } }
    }";

fn menu(scratch: &Scratch, name: &str, label: &str, prompt: &str) {
    let prompt =
        format!("AlertDialog.show({{ message: 'A notice', confirm: {{ value: '{prompt}', action: () => {{}} }} }});");
    let prompt = if prompt.contains("value: ''") { "" } else { &prompt };
    scratch.app(name, &[("Index", &MENU.replace("LABEL", label).replace("PROMPT", prompt))]);
}

#[test]
fn a_new_version_on_a_small_screen_is_repaired_but_an_error_dialog_is_not() {
    let scratch = Scratch::new();
    menu(&scratch, "old", "'Take all'", "");
    menu(&scratch, "new", "'Everything'", "Later");
    menu(&scratch, "broken", "'Take all'", "OK");
    steps(
        &scratch,
        "s.yaml",
        &["launchApp", "tapOn: Take all", "tapOn: { text: Add, index: 6 }", "assertVisible: 'Chosen: Kiwi'"],
    );
    replay(&scratch, "s.yaml", "old", &["--update"]).exits(0);

    let small = ["--screen", "720x1000@2"];
    replay(&scratch, "s.yaml", "old", &[&small[..], &["--match", "point"]].concat()).exits(1);
    let repaired = first_script(replay(&scratch, "s.yaml", "new", &[&small[..], &["--update"]].concat()), 0);
    let expected = [
        "dismissed a prompt with \"Later\"",
        "used \"Everything\"",
        "used Button \"Add\" rightOf \"Kiwi\"",
        "scrolled to it",
    ];
    assert_eq!(repairs(&repaired), expected);
    replay(&scratch, "s.yaml", "new", &[&small[..], &["--match", "widget"]].concat()).exits(0);

    let before = scratch.read("s.yaml");
    let failed = first_script(replay(&scratch, "s.yaml", "broken", &["--update"]), 1);
    assert!(scratch.path("run").join(failed["divergence"]["expected"].as_str().unwrap()).is_file());
    assert_eq!(scratch.read("s.yaml"), before);
}

/// Replays a step that was recorded on one body of a page on another, and gives the repairs if it passes.
///
/// Every button does the same, so that no outcome can show a wrong one up. `TAP` stands for its handler.
fn replayed_on(step: &str, recorded: Option<&str>, now: &str, more: &[&str]) -> Option<Vec<String>> {
    let scratch = Scratch::new();
    let write = |body: &str| {
        let body = body.replace("TAP", "onClick(() => { this.isDone = true; console.info('was tapped'); })");
        let page = format!(
            "@Entry @Component struct Index {{ @State isDone: boolean = false;
               build() {{ Column() {{ Text(this.isDone ? 'Done' : 'Ready').margin(40)\n{body} }} }} }}"
        );
        scratch.app("app", &[("Index", &page)]);
    };
    steps(&scratch, "s.yaml", &[step]);
    if let Some(recorded) = recorded {
        write(recorded);
        replay(&scratch, "s.yaml", "app", &["--update", "--screenshots", "none"]).exits(0);
    }
    write(now);
    let script = &replay(&scratch, "s.yaml", "app", &[more, &["--screenshots", "none"]].concat()).json()["scripts"][0];
    assert_eq!(script["passed"], scratch.read("run/steps.jsonl").contains("\"click\""), "{step} on {now}: {script}");
    (script["passed"] == true).then(|| repairs(script).into_iter().map(String::from).collect())
}

fn relabelled(old: &str, new: &str, is_recorded: bool, more: &[&str]) -> Option<Vec<String>> {
    let [before, now] = [old, new].map(|label| format!("Button('{label}').id('action').TAP"));
    replayed_on(&format!("tapOn: '{old}'"), is_recorded.then_some(&before), &now, more)
}

#[test]
fn a_step_never_takes_another_number_name_or_sense() {
    assert_eq!(relabelled("Cart (2)", "Cart (3)", false, &[]), None);
    assert_eq!(relabelled("合计: ¥5 (含税)", "合计：\u{a0}￥5（含税）", false, &[]), Some(vec![]));
    for (old, new) in
        [("Cancel order 12", "Cancel order 47"), ("Call Alice", "Call Bob"), ("同意", "不同意"), ("¥12", "¥47")]
    {
        assert_eq!(relabelled(old, new, true, &[]), None);
    }
    assert_eq!(relabelled("Cart (2)", "Cart (3)", true, &[]).unwrap(), ["used \"Cart (3)\""]);
    assert_eq!(relabelled("Sign in", "Log in", true, &[]).unwrap(), ["used \"Log in\""]);

    let english = ["--locale", "en-US"];
    assert_eq!(relabelled("关注", "Unfollow", true, &english), None);
    assert_eq!(relabelled("第三章", "Chapter 4", true, &english), None);
    assert_eq!(relabelled("第三章", "Chapter 3", true, &english).unwrap(), ["used \"Chapter 3\""]);
}

#[test]
fn a_step_never_takes_another_rows_button() {
    let list = |rows: &str| {
        format!(
            "List() {{ ForEach([{rows}], (row: string[]) => {{ ListItem() {{ Row() {{
               Text(row[0]); Text(row[1]); Text(row[2]); if (row[1] != 'closed') {{ Button('Cancel').TAP }}
             }}.height(70) }} }}) }}"
        )
    };
    let step = "tapOn: { text: Cancel, rightOf: Order 12 }";
    let (ours, other) = ("['Order 12', 'tea', 'today']", "['Order 47', 'tea', 'today']");
    assert_eq!(replayed_on(step, Some(&list(ours)), &list(other), &[]), None);
    let [both, swapped] = [ours, other].map(|row| list(&format!("{row}, ['Order 3', 'jam', 'May']")));
    assert_eq!(replayed_on("tapOn: { text: Cancel, index: 0 }", Some(&both), &swapped, &[]), None);
    assert_eq!(replayed_on(step, None, &list(&format!("['Order 12', 'closed', ''], {other}")), &[]), None);
    assert_eq!(replayed_on(step, Some(&both), &list(&format!("['Order 3', 'jam', 'May'], {ours}")), &[]), Some(vec![]));
}

#[test]
fn a_script_recorded_in_chinese_replays_in_english() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
          @State count: number = 0;
          build() { Column() {
            Button($r('app.string.less')).onClick(() => { this.count--; })
            Button($r('app.string.more')).onClick(() => { this.count++; })
            Text($r('app.string.total', this.count))
          }.margin(80) }
        }";
    for (app, step) in [("app", "this.count++"), ("broken", "this.count += 2")] {
        scratch.app(app, &[("Index", &page.replace("this.count++", step))]);
        for (folder, [less, more, total]) in
            [("base", ["Less", "More", "%d in all"]), ("zh_CN", ["减少", "增加", "共 %d 个"])]
        {
            let strings = [("less", less), ("more", more), ("total", total)]
                .map(|(name, value)| serde_json::json!({ "name": name, "value": value }));
            scratch.write(
                &format!("{app}/entry/src/main/resources/{folder}/element/string.json"),
                serde_json::json!({ "string": strings }).to_string(),
            );
        }
    }
    steps(&scratch, "s.yaml", &["tapOn: 增加", "assertVisible: 共 1 个"]);
    replay(&scratch, "s.yaml", "app", &["--update"]).exits(0);
    let translated = first_script(replay(&scratch, "s.yaml", "app", &["--locale", "en-US"]), 0);
    assert_eq!(repairs(&translated), ["used \"More\"", "took \"1 in all\" for its translation"]);
    replay(&scratch, "s.yaml", "broken", &["--locale", "en-US"]).exits(1);
}

#[test]
fn variables_conditions_repeats_optional_steps_secrets_and_pictures() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
          @State count: number = 0;
          @State typed: string = '';
          aboutToAppear(): void { setTimeout(() => { this.typed = 'late'; }, 20000); }
          build() { Column() {
            TextInput({ placeholder: 'Name' }).onChange((text: string) => { this.typed = text; })
            Button('More').onClick(() => { this.count++; })
            Text(`${this.typed} ${this.count}`)
            Row().id('swatch').width(50).height(50).backgroundColor(this.count > 2 ? Color.Red : Color.Blue)
          }.margin(60) }
        }";
    scratch.app("app", &[("Index", page)]);
    let script = "\u{feff}version: 1\r\nenv: { TIMES: two }\r\nsecrets: [WORD]\r\nsteps:\r
  - extendedWaitUntil: { visible: late 0, timeout: 30000 }
  - tapOn: { text: Accept cookies, optional: true }
  - repeat: { times: 2, commands: [{ tapOn: More }] }
  - runFlow: { when: { visible: { matches: 'late \\d' } }, commands: [{ inputText: '${WORD} $${x} ${TIMES}' }] }
  - runFlow: { when: { notVisible: More }, commands: [stopApp] }
  - assertVisible: '${WORD} $${x} 两次 2'
  - assertScreenshot: { path: swatch, cropOn: { id: swatch } }";
    scratch.write("我的 脚本.yaml", script);
    let run = |more: &[&str]| {
        let args = [&["replay", "我的 脚本.yaml", "app", "-o", "run", "-e", "TIMES=两次"], more].concat();
        Finished::from(scratch.command(&args).env("WORD", "hunter2").output().unwrap())
    };
    scratch.run(&["replay", "我的 脚本.yaml", "app"]).exits(2).complains("WORD");
    run(&[]).exits(2).complains("line 11: there is no picture");
    run(&["--update"]).exits(0);
    assert!(!scratch.read("我的 脚本.screens/recording.json").contains("hunter2"));
    assert!(!scratch.read("run/steps.jsonl").contains("hunter2"));
    run(&[]).exits(0);
    scratch.run(&["replay", "我的 脚本.yaml", "app", "-o", "run", "-e", "TIMES=两次", "-e", "WORD=sesame7"]).exits(0);
    let stored = scratch.read("run/hapscope-run.json") + &scratch.read("run/report/index.html");
    assert!(stored.contains("两次") && !stored.contains("sesame7"));
    scratch.app("app", &[("Index", &page.replace("> 2", "> 1"))]);
    run(&[]).exits(1).prints("of the picture is the same");
}

#[test]
fn mistakes_are_named_before_anything_runs() {
    let scratch = Scratch::new();
    let check = |step: &str, expected: &str| {
        steps(&scratch, "s.yaml", &["back", step]);
        scratch
            .run(&["replay", "s.yaml", "no such app"])
            .exits(2)
            .complains("s.yaml")
            .complains("line 4")
            .complains(expected);
    };
    check("tapOn: { txet: Pay }", "did you mean `text`");
    check("tapOn: '${USER}'", "there is no variable `USER`");
    check("runFlow: other.yaml", "there is no script");
    check("runFlow: s.yaml", "does one run itself");
    check("repeat: { times: 999, commands: [{ repeat: { times: 999, commands: [back] } }] }", "20000 steps");
    assert!(!scratch.path("hapscope-run").exists());
}

#[test]
fn a_folder_runs_as_a_suite_with_coverage_and_junit() {
    let scratch = Scratch::new();
    let summary = replay(&scratch, &format!("{}/scripts", sample("shop")), &sample("shop"), &[]).exits(0).json();
    assert_eq!(summary["scripts"].as_array().unwrap().len(), 3);
    assert!(summary["coverage"]["lines"]["covered"].as_u64() > Some(100), "{summary}");
    scratch.run(&["report", "run", "--format", "junit", "-o", "junit.xml"]).exits(0);
    assert!(scratch.read("junit.xml").contains("Buy a book and some tea"));
}

const VAULT: &str = "@Entry @Component struct Index {
      @State code: string = '';
      @State isOpen: boolean = false;
      @State coins: number = 2;
      build() { Column() {
        if (this.isOpen) {
          Text(`Coins: ${this.coins}`)
          Button('Spend').onClick(() => { this.coins--; })
          Button('Lock').onClick(() => { this.isOpen = false; })
        } else {
          TextInput({ placeholder: 'Code' }).onChange((code: string) => { this.code = code; })
          Button('Unlock').onClick(() => { this.isOpen = Number(this.code) * 7 === 6048105; })
        }
      }.margin(60) }
    }";

#[test]
fn scripts_set_up_unlock_and_check_an_exploration() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", VAULT)]);
    steps(
        &scratch,
        "unlock.yaml",
        &["inputText: { into: Code, text: '864015' }", "tapOn: Unlock", "assertVisible: Spend"],
    );
    steps(&scratch, "wrong.yaml", &["tapOn: Unlock", "assertVisible: Spend"]);
    steps(
        &scratch,
        "rules.yaml",
        &["runFlow: { when: { visible: Spend }, commands: [{ assertNotVisible: { contains: '-' } }] }"],
    );
    let explore = |more: &[&str]| {
        scratch.run(
            &[&["explore", "app", "-o", "run", "--policy", "random", "--steps", "150", "--json", "--no-report"], more]
                .concat(),
        )
    };
    let lines = |finished: Finished| finished.exits(0).json()["coverage"]["lines"]["covered"].as_u64().unwrap();
    assert!(lines(explore(&["--setup", "unlock.yaml"])) > lines(explore(&[])));
    explore(&["--setup", "wrong.yaml"]).exits(2).complains("the set-up script failed").complains("line 4");
    explore(&["--invariants", "wrong.yaml"]).exits(2).complains("cannot be an invariant");

    let summary = explore(&["--trigger", "unlock.yaml", "--invariants", "rules.yaml"]).exits(1).json();
    assert_eq!(summary["faults"][0]["kind"], "invariant");
    assert_eq!(summary["faults"][0]["location"], "rules.yaml:3");
    scratch.write("repro.yaml", scratch.read("run/faults/1/repro.yaml"));
    replay(&scratch, "repro.yaml", "app", &[]).exits(0);
    replay(&scratch, "repro.yaml", "app", &["--invariants", "rules.yaml"]).exits(1);
}

#[test]
fn an_exported_suite_passes_and_keeps_the_coverage() {
    let (scratch, shop) = (Scratch::new(), sample("shop"));
    let flags =
        ["--steps", "150", "--shrink-time", "0s", "--export-suite", "suite", "--exit-zero", "--json", "--no-report"];
    let explored = scratch.run(&[&["explore", &shop], &flags[..]].concat()).exits(0).json();
    let replayed = replay(&scratch, "suite", &shop, &["--screenshots", "none"]).exits(0).json();
    let lines = |summary: &Value| summary["coverage"]["lines"]["covered"].as_f64().unwrap();
    assert!(lines(&replayed) > 0.9 * lines(&explored), "{} of {}", lines(&replayed), lines(&explored));
}
