//! Flows that were written for Maestro, through the binary.

use serde_json::Value;

use crate::support::{Finished, Scratch};

const PAGE: &str = "PersistentStorage.persistProp('taps', 0);
@Entry @Component struct Index {
  @StorageLink('taps') taps: number = 0;
  @State name: string = '';
  @State secret: string = '';
  @State isLate: boolean = false;
  build() { Column({ space: 8 }) {
    Text(`Taps: ${this.taps}`).id('taps')
    Button('Go').onClick(() => { this.taps++; })
    Button('Soon').onClick(() => { setTimeout(() => { this.isLate = true; }, 5000); })
    if (this.isLate) { Text('At last') }
    TextInput({ placeholder: 'Name' }).onChange((value: string) => { this.name = value; })
    TextInput({ placeholder: 'Password' }).type(InputType.Password).onChange((value: string) => { this.secret = value; })
    Text(`Hello ${this.name}, ${this.secret === 'open sesame!' ? 'come in' : 'stay out'}`)
    List() { ForEach(Array.from({ length: 60 }, (_: number, row: number) => row), (row: number) => {
      ListItem() { Text(`Row ${row}`).height(60) }
    }) }.layoutWeight(1).width('100%')
  }.height('100%') }
}";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", PAGE)]);
    scratch
}

fn flow(scratch: &Scratch, name: &str, header: &str, commands: &[&str]) {
    let commands: String = commands.iter().map(|command| format!("- {command}\n")).collect();
    scratch.write(name, format!("appId: com.android.other\n{header}\n---\n{commands}"));
}

fn replay(scratch: &Scratch, script: &str, more: &[&str]) -> Finished {
    scratch.run(&[&["replay", script, "app", "-o", "run", "--json", "--screenshots", "none"], more].concat())
}

fn divergence(finished: Finished) -> Value {
    finished.exits(1).json()["scripts"][0]["divergence"].clone()
}

#[test]
fn a_flow_types_waits_repeats_and_scrolls_as_maestro_does() {
    let scratch = scratch();
    flow(&scratch, "parts/greet.yaml", "", &["tapOn: name", "inputText: ${WHO}", "inputText: 007", "eraseText: 1"]);
    scratch.write("parts/count.js", "output.wanted = Number(MORE) + 1;");
    let commands = [
        "launchApp: { appId: com.android.other, clearState: true }",
        "runScript: { file: parts/count.js, env: { MORE: 2 } }",
        "repeat: { while: { notVisible: 'Taps: ${output.wanted}' }, commands: [tapOn: GO] }",
        "tapOn: { text: Go, repeat: 2 }",
        "copyTextFrom: { id: ta.s }",
        "assertTrue: \"${maestro.copiedText === 'Taps: 5'}\"",
        "runFlow: { when: { platform: iOS }, commands: [tapOn: Nowhere] }",
        "tapOn: { text: Nowhere, optional: true }",
        "tapOn: Soon",
        "runFlow: { when: { visible: At last }, file: parts/greet.yaml, env: { WHO: '${GUEST}' } }",
        "tapOn: Password",
        "inputText: ${PASSWORD}",
        "inputText: '!'",
        "hideKeyboard",
        "assertVisible: Hello Ann00, come in",
        "assertNotVisible: Row 40",
        "scrollUntilVisible: { element: Row 40 }",
        "retry: { maxRetries: 2, commands: [tapOn: Go, assertVisible: 'Taps: 8'] }",
    ];
    flow(&scratch, "all.yaml", "env: { GUEST: \"${GUEST || 'Ann'}\" }", &commands);
    let summary = replay(&scratch, "all.yaml", &["--env", "PASSWORD=open sesame"]).exits(0).json();
    assert_eq!(summary["scripts"][0]["steps"], summary["scripts"][0]["steps_done"]);
    for file in ["steps.jsonl", "hapscope-run.json", "report/index.html"] {
        assert!(!scratch.read(&format!("run/{file}")).contains("open sesame"), "{file}");
    }
    let failed = divergence(replay(&scratch, "all.yaml", &["--env", "PASSWORD=open sesame", "--env", "GUEST=Bob"]));
    assert_eq!((&failed["line"], &failed["file"]), (&18.into(), &Value::Null), "{failed}");
    assert!(failed["cause"].as_str().unwrap().contains("Hello Bob00"), "{failed}");
}

#[test]
fn a_folder_keeps_the_apps_data_and_a_failed_flow_still_clears_up() {
    let scratch = scratch();
    flow(&scratch, "flows/parts/fail.yaml", "", &["assertVisible: Nowhere"]);
    flow(
        &scratch,
        "flows/a.yaml",
        "onFlowComplete: [tapOn: Go]",
        &["launchApp", "runFlow: parts/fail.yaml", "tapOn: Go"],
    );
    flow(&scratch, "flows/b.yaml", "", &["launchApp", "assertVisible: 'Taps: 1'"]);
    scratch.write("flows/config.yaml", "executionOrder: { flowsOrder: [a, b] }");
    let written = scratch.read("flows/b.yaml");
    let scripts = replay(&scratch, "flows", &["--update"]).exits(1).json()["scripts"].clone();
    let at = &scripts[0]["divergence"];
    assert_eq!((&at["file"], &at["line"], &at["step"]), (&"flows/parts/fail.yaml".into(), &4.into(), &2.into()));
    assert_eq!(scripts[1]["passed"], true, "{scripts}");
    assert!(scratch.read("flows/b.yaml") == written && !scratch.path("flows/b.screens").exists());
}

#[test]
fn a_flow_sets_an_exploration_up_and_is_refused_where_it_cannot_serve() {
    let scratch = scratch();
    flow(&scratch, "in.yaml", "", &["tapOn: Name", "inputText: Zed", "assertVisible: Hello Zed.*"]);
    scratch.run(&["explore", "app", "-o", "set", "--steps", "6", "--setup", "in.yaml", "--no-report"]).exits(0);
    assert!(scratch.read("set/steps.jsonl").contains("\"Zed\""));
    scratch.run(&["export", "in.yaml", "--to", "hypium"]).exits(2).complains("a Maestro flow cannot be exported");
    flow(&scratch, "far.yaml", "", &["launchApp", "setLocation: { latitude: 1, longitude: 2 }"]);
    replay(&scratch, "far.yaml", &[]).exits(2).complains("line 5: hapscope cannot do `setLocation`");
    assert!(!scratch.path("run").exists());
}
