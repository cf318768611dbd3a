//! `explore` on a device behind an hdc server: each way onto it and into its sandbox, and each thing that goes wrong.

use hapscope_hdc_shim::{Agent, Mishap, Mishaps, Options, VirtualDevice};

use crate::rig::{
    BUNDLE, KEEPING_PAGE, PAGE, PAGE_FILE, THROW_LINE, at_level, await_steps, explore_on, package, quick, stored, tiny,
    with_installed,
};
use crate::support::{Finished, Scratch};

#[test]
fn every_route_into_the_sandbox_gives_the_same_coverage() {
    let scratch = tiny();
    let counts = |level, route: &str| {
        let device = VirtualDevice::start(Options { locked_down: true, ..at_level(level) }).unwrap();
        let summary = explore_on(&scratch, &device, &format!("app -o run --steps 25 --json {route}")).exits(1).json();
        assert_eq!(summary["faults"][0]["location"], format!("{PAGE_FILE}:{THROW_LINE}"), "API {level} {route}");
        assert_eq!(summary["warnings"], serde_json::json!([]), "API {level} {route}");
        stored(&scratch, "run").steps().iter().map(|step| step.new_probes.clone()).collect::<Vec<_>>()
    };
    let expected = counts(23, "");
    assert!(expected.concat().len() > 10);
    for (level, route) in [(12, ""), (22, "--route ftp"), (12, "--route ftpget")] {
        assert_eq!(counts(level, route), expected, "API {level} {route}");
    }
    let device = VirtualDevice::start(at_level(23)).unwrap();
    explore_on(&scratch, &device, "app --route ftp").exits(3).complains("sandbox cannot be read");
}

#[test]
fn an_installed_bundle_has_coverage_from_its_copy_and_none_from_an_earlier_run() {
    let scratch = tiny();
    let device = with_installed(&scratch, &["app"], Options::default());
    scratch.run(&["instrument", "app", "-o", "copy"]).exits(0);
    let lines = |steps| {
        let words = format!("{BUNDLE} --source copy --as-phone --steps {steps} --json");
        explore_on(&scratch, &device, &words).json()["coverage"]["lines"]["covered"].as_u64().unwrap()
    };
    let (at_launch, explored) = (lines(1), lines(25));
    assert!(explored > at_launch);
    assert_eq!(lines(1), at_launch);

    explore_on(&scratch, &device, "com.example.absent").exits(2).complains("is not installed");
    explore_on(&scratch, &device, "com.example.other --source copy").exits(2).complains("is the source of");
    explore_on(&scratch, &device, &format!("{BUNDLE} --dark")).exits(2).complains("only the built-in");
}

#[test]
fn the_packages_of_one_bundle_are_one_app() {
    let scratch = tiny();
    scratch.app("extra", &[("Index", PAGE)]);
    let manifest = "extra/entry/src/main/module.json5";
    scratch.write(manifest, scratch.read(manifest).replace(r#""name": "entry""#, r#""name": "extra""#));
    scratch.write("extra/build-profile.json5", r#"{ "modules": [{ "name": "extra", "srcPath": "./entry" }] }"#);
    for name in ["app", "extra"] {
        package(&scratch, name);
    }
    let device = VirtualDevice::start(Options::default()).unwrap();
    let summary = explore_on(&scratch, &device, "app.hap extra.hap -o run --steps 1 --json").exits(0).json();
    assert_eq!((summary["app"].as_str(), summary["graph"]["states"].as_u64()), (Some(BUNDLE), Some(1)));
    assert_eq!(hapscope::RunConfig::of_run(&stored(&scratch, "run")).unwrap().app.len(), 2);
}

#[test]
fn without_an_agent_the_command_line_drives_and_says_so() {
    let scratch = tiny();
    scratch.write("agents/none", "");
    let device = VirtualDevice::start(Options { agent: Agent::Refused, ..Options::default() }).unwrap();
    let finished = explore_on(&scratch, &device, "app --steps 25 --agent agents").exits(1);
    finished.complains("uitest command line").prints(&format!("Index.ets:{THROW_LINE}"));
}

#[test]
fn no_crash_is_lost_while_everything_goes_wrong() {
    let scratch = tiny();
    scratch.write("hapscope.toml", "[waits]\nreply = '2s'\nsettle = '1s'\n");
    let mishaps = Mishaps { kinds: Mishap::ALL.to_vec(), every: 40, limit: Some(12) };
    let device = VirtualDevice::start(Options { mishaps, locked_down: true, ..Options::default() }).unwrap();
    let summary = explore_on(&scratch, &device, "app --policy random --steps 200 --json").exits(1).json();
    assert_eq!((summary["stop_reason"].as_str(), device.tally().mishaps), (Some("steps"), 12));
    assert_eq!(summary["faults"][0]["count"], device.tally().faults);
}

#[test]
fn a_device_that_stays_away_ends_the_run_with_its_steps_saved() {
    let scratch = tiny();
    scratch.write("hapscope.toml", "[waits]\nrecovery = '300ms'\n");
    let device = VirtualDevice::start(Options::default()).unwrap();
    let mut command = scratch.command(&quick(&format!("app -o run --time 1h --server {}", device.address())));
    let running = std::thread::spawn(move || command.output().unwrap());
    await_steps(&scratch, "run", 3);
    while !running.is_finished() {
        device.inject(Mishap::PulledCable);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Finished::from(running.join().unwrap()).exits(3).complains("did not come back").prints("index.html");
    assert!(stored(&scratch, "run").steps().len() >= 3);
}

/// Replays a script of these steps on the installed app, as on a phone.
fn replay_on(scratch: &Scratch, device: &VirtualDevice, steps: &str, more: &[&str]) -> Finished {
    scratch.write("script.yaml", format!("version: 1\nsteps: [{steps}]\n"));
    let server = format!("--server={}", device.address());
    scratch.run(&[&["replay", "script.yaml", BUNDLE, "--as-phone", "--no-report", &server], more].concat())
}

#[test]
fn a_phone_is_never_cleared_unasked() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", KEEPING_PAGE)]);
    let device = with_installed(&scratch, &["app"], Options::default());
    let replay = |steps: &str, more: &[&str]| replay_on(&scratch, &device, steps, more);
    let by_script = |more: &[&str]| drop(replay("launchApp: { clearState: true }", more));
    let by_exploring = |more: &[&str]| {
        let words = format!("{BUNDLE} --as-phone --steps 30 --param clear_after=1 --param low_score=9");
        explore_on(&scratch, &device, &format!("{words} {}", more.concat())).exits(0);
    };
    for ask_to_clear in [&by_script as &dyn Fn(&[&str]), &by_exploring] {
        replay("tapOn: Note, inputText: '~'", &[]).exits(0);
        ask_to_clear(&[]);
        replay("assertVisible: kept", &[]).exits(0);
        ask_to_clear(&["--allow-clear"]);
        replay("assertVisible: empty", &[]).exits(0);
    }
}

/// Asks for a permission at once, and has a button that deletes and one that opens the system's photo picker.
const ASKING_PAGE: &str = "import { abilityAccessCtrl } from '@kit.AbilityKit';
import { photoAccessHelper } from '@kit.MediaLibraryKit';

@Entry
@Component
struct Index {
  @State answer: string = '';
  async aboutToAppear() {
    const manager = abilityAccessCtrl.createAtManager();
    const result = await manager.requestPermissionsFromUser(getContext(this), ['ohos.permission.CAMERA']);
    this.answer = result.authResults[0] === 0 ? 'was granted' : 'was refused';
    console.info(this.answer);
  }
  build() {
    Column() {
      Text(this.answer)
      Button('删除').onClick(() => console.info('was deleted'))
      Button('Choose').onClick(() => new photoAccessHelper.PhotoViewPicker().select())
    }
  }
}
";

fn asking() -> (Scratch, VirtualDevice) {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", ASKING_PAGE)]);
    let manifest = "app/entry/src/main/module.json5";
    let asks = r#""requestPermissions": [{ "name": "ohos.permission.CAMERA" }], "name": "entry""#;
    scratch.write(manifest, scratch.read(manifest).replacen(r#""name": "entry""#, asks, 1));
    let device = with_installed(&scratch, &["app"], Options::default());
    (scratch, device)
}

#[test]
fn on_a_phone_nothing_is_deleted_or_granted_unasked_and_nothing_of_other_apps_is_stored() {
    let explore = |settings: &str, flags: &str| {
        let (scratch, device) = asking();
        scratch.write("hapscope.toml", settings);
        explore_on(&scratch, &device, &format!("{BUNDLE} -o run --steps 30 --no-report --screenshots all {flags}"))
            .exits(0);
        let (run, log) = (stored(&scratch, "run"), scratch.read("run/steps.jsonl"));
        let screens: Vec<_> = run.whole_steps().map(|stored| stored.unwrap()).collect();
        let pickers = screens.iter().filter(|(step, _)| step.target.as_ref().is_some_and(|it| it.label == "Choose"));
        let (step, screen) = pickers.into_iter().next().unwrap();
        let picker = screen.components.iter().position(|node| node.kind == "UIExtensionComponent").unwrap();
        let is_photographed = scratch.path(&format!("run/screenshots/{}.jpeg", step.number)).exists();
        [log.contains("was deleted"), log.contains("was granted"), !screen.label(picker).is_empty(), is_photographed]
    };
    assert_eq!(explore("", "--as-phone"), [false; 4]);
    assert_eq!(
        explore("[explore]\navoid_risky = false\ngrant_permissions = true", "--as-phone"),
        [true, true, false, false]
    );
    assert_eq!(explore("", ""), [true; 4]);
}

#[test]
fn a_script_gets_past_a_prompt_inside_the_apps_window_and_grants_on_a_phone_only_if_asked() {
    for (settings, answer) in [("", "was refused"), ("[explore]\ngrant_permissions = true", "was granted")] {
        let (scratch, device) = asking();
        scratch.write("hapscope.toml", settings);
        replay_on(&scratch, &device, &format!("assertVisible: {answer}"), &[]).exits(0);
    }
}

#[test]
fn generating_answers_a_prompt_unless_a_sentence_does() {
    let (scratch, _) = asking();
    for steps in ["Check that \"was granted\" is shown", "点击“不允许”\nCheck that \"was refused\" is shown"] {
        scratch.write("steps.txt", steps);
        scratch
            .run(&[
                "generate",
                "app",
                "--steps-file=steps.txt",
                "--literal",
                "--explore-steps=0",
                "--force",
                "--output=made.yaml",
            ])
            .exits(0);
    }
}

#[test]
fn a_phone_without_probes_starts_from_what_the_virtual_device_learned() {
    let scratch = Scratch::new();
    let idle = "ForEach(['A', 'B', 'C', 'D', 'E', 'F'], (name: string) => { Button(name).onClick(() => {}) })";
    let useful = "Button('G').onClick(() => { this.count++; })";
    let page = &PAGE[..PAGE.find("      Button('Add')").unwrap()];
    scratch.app("app", &[("Index", &format!("{page}{idle}\n{useful}\n}} }} }}"))]);
    scratch.run(&quick("app -o virtual --steps 40 --no-report")).exits(0);
    let device = with_installed(&scratch, &["app"], Options::default());
    let is_found_at_once = |seed: u64, flags: &str| {
        let words = format!("{BUNDLE} --as-phone -o run --steps 4 --seed {seed} --no-report {flags}");
        explore_on(&scratch, &device, &words).exits(0);
        stored(&scratch, "run").steps().iter().any(|step| step.target.as_ref().is_some_and(|it| it.label == "G"))
    };
    assert!((0..4).all(|seed| is_found_at_once(seed, "--from virtual")));
    assert!(!(0..4).all(|seed| is_found_at_once(seed, "")));
}

#[test]
fn the_doctors_file_has_the_form_of_the_devices_answers_and_nothing_personal() {
    let scratch = Scratch::new();
    let page = PAGE.replace("'Add'", "'Meimei 13800138000'").replace("JSON.parse('{')", "throw new Error('Meimei')");
    scratch.app("app", &[("Index", &page.replace("about to fail", "Meimei"))]);
    let device = with_installed(&scratch, &["app"], Options::default());
    replay_on(&scratch, &device, "tapOn: Fail", &[]).exits(1);
    replay_on(&scratch, &device, "assertVisible: Fail", &[]).exits(0);
    let server = format!("--server={}", device.address());
    scratch.run(&["inspect", &server]).prints("Meimei 13800138000");

    scratch.write("hdc", "");
    let mut doctor = scratch.command(&["doctor", &server, "-o", "doctor.json"]);
    Finished::from(doctor.env("HAPSCOPE_HDC", scratch.path("hdc")).output().unwrap()).exits(0).prints("测试");
    let text = scratch.read("doctor.json");
    assert!(["Meimei", "13800138000", BUNDLE, "测试"].iter().all(|word| !text.contains(word)), "{text}");
    let file: serde_json::Value = serde_json::from_str(&text).unwrap();
    let sample = |name: &str| file["samples"][name].as_str().unwrap();
    let screen = hapscope_executor::parse_layout(sample("the layout")).unwrap();
    assert!(screen.components.iter().any(|node| node.kind == "Button" && node.text == "Aaaaaa 99999999999"));
    assert_eq!(hapscope_executor::parse_fault_log("log", sample("a jscrash log")).unwrap().message, "Aaaaaa");

    scratch.run(&["doctor", &server, "-o", "app/build-profile.json5"]).exits(2).complains("did not write");
}

#[test]
fn replaying_a_run_marks_each_fault_as_the_phone_has_it() {
    let scratch = Scratch::new();
    let page = |mended: &str, gone: &str| {
        let buttons = [("Stays", "throw new Error('a')"), ("Mended", mended), (gone, "throw new Error('c')")];
        let buttons =
            buttons.map(|(label, action)| format!("      Button('{label}').onClick(() => {{ {action}; }})\n"));
        format!(
            "@Entry\n@Component\nstruct Index {{\n  build() {{\n    Column({{ space: 30 }}) {{\n{}    }}\n  }}\n}}\n",
            buttons.concat()
        )
    };
    scratch.app("app", &[("Index", &page("throw new Error('b')", "Gone"))]);
    scratch.run(&["explore", "app", "-o", "run", "--steps", "12", "--screenshots", "none"]).exits(1);
    scratch.app("next", &[("Index", &page("console.info('b')", "x").replace("Button('x')", "Row()"))]);
    let device = with_installed(&scratch, &["next"], Options::default());
    let server = format!("--server={}", device.address());
    scratch
        .run(&["replay", "run", BUNDLE, &server, "--as-phone", "--no-report"])
        .exits(1)
        .complains("not confirmed on");

    let summary: serde_json::Value = serde_json::from_str(&scratch.read("run/summary.json")).unwrap();
    let status = |message: &str| {
        let fault = summary["faults"].as_array().unwrap().iter().find(|fault| fault["message"] == message).unwrap();
        summary["confirmations"][fault["cause"].as_str().unwrap()]["status"].as_str().unwrap()
    };
    assert_eq!(["a", "b", "c"].map(status), ["confirmed", "not_confirmed", "untried"]);
    assert!(scratch.read("run/report/index.html").contains("not confirmed on"));
    scratch.run(&["replay", "run", "com.example.other", &server]).exits(2).complains("is a run of");
}
