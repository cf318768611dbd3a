//! What happens to an app from outside its window: links, widgets, the passing of days, other devices, and `--page`.

use serde_json::{Value, json};

use crate::rig::explore;
use crate::support::Scratch;

const MAIN: &str = "app/entry/src/main";

const HOME: &str = "import { deviceInfo } from '@kit.BasicServicesKit'
import { i18n } from '@kit.LocalizationKit'
@Entry @Component struct Index {
  @StorageProp('cause') cause: string = ''
  build() {
    Column() {
      Button(`day ${new Date().getDate()}`).onClick(() => {})
      Text(deviceInfo.deviceType)
      Text(i18n.System.getSystemLanguage())
      Text(this.cause)
    }
  }
}";

const DETAIL: &str = "import { router } from '@kit.ArkUI'
@Entry @Component struct Detail {
  build() { Button('Show').onClick(() => console.info((router.getParams() as Record<string, string>).id)) }
}";

const ABILITY: &str = "import { UIAbility } from '@kit.AbilityKit'
export default class EntryAbility extends UIAbility {
  onCreate(want) {
    this.onNewWant(want)
  }
  onNewWant(want) {
    if (want.uri === 'tiny://open/offer') {
      AppStorage.setOrCreate('cause', 'offer')
    } else if (want.parameters.params) {
      AppStorage.setOrCreate('cause', JSON.parse(want.parameters.params).from)
    }
  }
  onWindowStageCreate(stage) {
    stage.loadContent('pages/Index')
  }
  onDestroy() {
    console.info('destroyed')
  }
}";

const FORM: &str = "import { FormExtensionAbility, formBindingData, formProvider } from '@kit.FormKit'
export default class Form extends FormExtensionAbility {
  onAddForm() {
    return formBindingData.createFormBindingData({ title: 'added' })
  }
  onUpdateForm(id: string) {
    formProvider.updateForm(id, formBindingData.createFormBindingData({ title: 'updated' }))
  }
  onRemoveForm(id: string) {
    console.info(id)
  }
}";

const CARD: &str = "@Entry(new LocalStorage()) @Component struct Card {
  @LocalStorageProp('title') title: string = ''
  build() {
    Text(this.title).onClick(() => postCardAction(this, { action: 'router', abilityName: 'EntryAbility', params: { from: this.title } }))
  }
}";

fn app() -> Scratch {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", HOME), ("Detail", DETAIL)]);
    let mut manifest: Value = serde_json::from_str(&scratch.read(&format!("{MAIN}/module.json5"))).unwrap();
    manifest["module"]["deviceTypes"] = json!(["phone", "tablet"]);
    manifest["module"]["abilities"][0]["skills"][0]["uris"] = json!([{ "scheme": "tiny", "host": "open" }]);
    manifest["module"]["extensionAbilities"] = json!([{
        "name": "Form", "type": "form", "srcEntry": "./ets/Form.ets",
        "metadata": [{ "name": "ohos.extension.form", "resource": "$profile:forms" }],
    }]);
    let forms = json!({ "forms": [{ "name": "card", "src": "./ets/Card.ets", "supportDimensions": ["2*2"] }] });
    scratch.write(&format!("{MAIN}/module.json5"), manifest.to_string());
    scratch.write(&format!("{MAIN}/resources/base/profile/forms.json"), forms.to_string());
    for (file, text) in [("entryability/EntryAbility", ABILITY), ("Form", FORM), ("Card", CARD)] {
        scratch.write(&format!("{MAIN}/ets/{file}.ets"), text);
    }
    scratch
}

#[test]
fn a_script_makes_system_events() {
    let scratch = app();
    let steps = "[{ assertVisible: day 16 }, { systemEvent: next-week }, { assertVisible: day 23 },
        { systemEvent: other-screen }, { systemEvent: other-language }, { assertVisible: tablet }, { assertVisible: en },
        { systemEvent: usual-device }, { assertVisible: phone }, { assertVisible: zh-Hans },
        { systemEvent: add-widgets }, { systemEvent: tap-widget }, { assertVisible: added },
        { systemEvent: update-widgets }, { systemEvent: tap-widget }, { assertVisible: updated },
        { systemEvent: close }, { assertNotVisible: updated }, { assertVisible: day 23 }]";
    scratch.write("s.yaml", format!("version: 1\nsteps: {steps}"));
    scratch.run(&["replay", "s.yaml", "app", "--no-report"]).exits(0);
    scratch.write("s.yaml", "version: 1\nsteps: [{ systemEvent: tomorrow }]");
    scratch.run(&["replay", "s.yaml", "app", "--no-report"]).exits(2).complains("tomorrow");
}

#[test]
fn exploring_makes_what_the_source_reacts_to() {
    let scratch = app();
    let missed = |flags: &str| {
        explore(&scratch, &format!("app -o run --steps 260 {flags}")).exits(0);
        let lcov = scratch.run(&["report", "run", "--format", "lcov"]).exits(0).stdout;
        let records = lcov.split("end_of_record").filter(|record| !record.contains("Detail.ets"));
        records.flat_map(str::lines).filter(|line| line.starts_with("DA:") && line.ends_with(",0")).count()
    };
    assert_eq!(missed(""), 0);
    assert!(missed("--param system_events=false") >= 6);
}

#[test]
fn a_crash_in_an_extension_is_a_fault_with_a_script() {
    let scratch = app();
    scratch.write(&format!("{MAIN}/ets/Form.ets"), FORM.replace("onAddForm() {", "onAddForm(want) { want.size.width"));
    let summary = explore(&scratch, "app -o run --steps 100 --json").exits(1).json();
    let script = format!("run/{}", summary["faults"][0]["script"].as_str().unwrap());
    assert!(scratch.read(&script).contains("add-widgets"));
    scratch.run(&["replay", &script, "app", "--no-report"]).exits(1);
}

#[test]
fn a_run_may_start_at_a_page_whose_missing_parameters_are_no_fault() {
    let scratch = app();
    let summary = explore(&scratch, "app -o run --steps 4 --page pages/Detail --json").json();
    let fault = &summary["faults"][0];
    assert!(fault["suspect"] == true && fault["location"].as_str().unwrap().ends_with("Detail.ets:3"), "{fault}");
    explore(&scratch, "app -o run --steps 4 --page Cart")
        .exits(2)
        .complains("no page `Cart`")
        .complains("pages/Detail");
}

#[test]
fn a_countdown_is_waited_out() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index {
  @State left: number = 1500
  aboutToAppear() {
    setInterval(() => { if (--this.left === 0) throw new Error('time is up') }, 1000)
  }
  build() { Button(LABEL).onClick(() => {}) }
}";
    for (label, code) in [("`${Math.floor(this.left / 60)}:${this.left % 60}`", 1), ("`${this.left} left`", 0)] {
        scratch.app("app", &[("Index", &page.replace("LABEL", label))]);
        explore(&scratch, "app -o run --steps 20").exits(code);
    }
}
