//! A run leaves a phone as it found it, keeps other runs off it, and goes on counting whatever happens to its files.

use std::process::Stdio;

use hapscope_datahub::{Event, Screen};
use hapscope_executor::{DeviceOptions, SessionOptions};
use hapscope_hdc_shim::{Mishap, Options, Profile, VirtualDevice};

use crate::driving::{connect, find, launched, open};
use crate::rig::{BUNDLE, PAGE, at_level, await_steps, explore_on, quick, stored, tiny, with_installed};
use crate::support::{Finished, Scratch};

#[test]
fn the_display_is_turned_back_to_where_it_was() {
    let profile = Profile { rotation: 1, ..Profile::default() };
    let phone = VirtualDevice::start(Options { profile, ..Options::default() }).unwrap();
    let (mut session, found) = launched(&phone, &DeviceOptions::default());
    assert_ne!(session.step(&Event::Rotate { quarter_turns: 0 }).unwrap().screen.bounds, found.bounds);
    drop(session);
    assert_eq!(connect(&phone, &DeviceOptions::default()).screen().unwrap().bounds, found.bounds);
}

#[test]
fn exploring_does_not_turn_a_phone() {
    let scratch = tiny();
    for (flags, turns) in [("", true), ("--as-phone", false)] {
        let phone = with_installed(&scratch, &["app"], Options::default());
        explore_on(&scratch, &phone, &format!("{BUNDLE} -o run --policy greedy_dfs --steps 150 --no-report {flags}"));
        let run = stored(&scratch, "run");
        assert_eq!(run.steps().iter().any(|step| matches!(step.event, Event::Rotate { .. })), turns, "{flags}");
    }
}

#[test]
fn a_secret_does_not_stay_on_the_clipboard() {
    let scratch = tiny();
    for (source, expected) in [("env: { KEY: 芝麻开门 }", "芝麻开门"), ("secrets: [KEY]", "…")] {
        let phone = VirtualDevice::start(Options::default()).unwrap();
        scratch
            .write("s.yaml", format!("version: 1\n{source}\nsteps: [{{ tapOn: Note }}, {{ inputText: '${{KEY}}' }}]"));
        let mut replay = scratch.command(&["replay", "s.yaml", "app", "--server", &phone.address().to_string()]);
        Finished::from(replay.env("KEY", "芝麻开门").output().unwrap()).exits(0);

        assert!(!is_marked(&phone));
        assert_eq!(clipboard(&phone), expected);
    }
}

fn is_marked(phone: &VirtualDevice) -> bool {
    connect(phone, &DeviceOptions::default()).shell("ls /data/local/tmp").unwrap().contains("hapscope-pasted")
}

/// What a new run finds on the clipboard.
fn clipboard(phone: &VirtualDevice) -> String {
    let (mut session, screen) = launched(phone, &DeviceOptions::default());
    session.step(&Event::Click { at: find(&screen, "Note") }).unwrap();
    let pasted = session.step(&Event::Key { codes: vec![2072, 2038] }).unwrap().screen;
    pasted.components.iter().find(|node| node.is_editable()).unwrap().text.clone()
}

#[test]
fn the_secret_of_a_killed_run_is_overwritten_by_the_next() {
    let scratch = tiny();
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let steps = format!("[{{ tapOn: Note }}, {{ inputText: '${{KEY}}' }}{}]", ", { tapOn: Add }".repeat(1000));
    scratch.write("s.yaml", format!("version: 1\nsecrets: [KEY]\nsteps: {steps}"));
    let mut replay =
        scratch.command(&["replay", "s.yaml", "app", "-o", "run", "--server", &phone.address().to_string()]);
    replay.env("KEY", "芝麻开门").envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path(""))));
    let mut replay = replay.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    await_steps(&scratch, "run", 5);
    replay.kill().and_then(|()| replay.wait()).unwrap();
    assert!(is_marked(&phone));
    assert_eq!(clipboard(&phone), "…");
    assert!(!is_marked(&phone));
}

#[test]
fn a_phones_log_is_kept_and_each_line_is_read_once() {
    let scratch = Scratch::new();
    // The third tap logs more than is read at first.
    let logs =
        "console.warn(`tap ${++this.count}`); for (let i = 0; this.count === 3 && i < 2500; i++) console.info('x');";
    scratch.app("app", &[("Index", &PAGE.replace("this.count++;", logs))]);
    let phone = VirtualDevice::start(Options::default()).unwrap();
    for run in 1..=2 {
        let mut session = open(&scratch, connect(&phone, &DeviceOptions::default()), SessionOptions::default());
        let launched = session.step(&Event::LAUNCH).unwrap();
        let tap = Event::Click { at: find(&launched.screen, "Add") };
        let steps = [launched].into_iter().chain((0..4).map(|_| session.step(&tap).unwrap()));
        let taps =
            steps.map(|seen| String::from_iter(seen.logs.iter().filter_map(|it| it.message.strip_prefix("tap "))));
        assert_eq!(Vec::from_iter(taps), ["", "1", "2", "3", "4"]);
        assert_eq!(connect(&phone, &DeviceOptions::default()).shell("hilog -x").unwrap().matches("tap 1").count(), run);
    }
}

#[test]
fn a_second_run_is_refused_until_the_first_has_ended_even_by_a_kill() {
    let scratch = tiny();
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let mut first = scratch.command(&quick(&format!("app -o first --time 1h --server {}", phone.address())));
    // Another user has a temporary folder of their own, or may be on another computer.
    scratch.write("theirs/.keep", "");
    first.env("USER", "mei").envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path("theirs"))));
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    await_steps(&scratch, "first", 2);
    let second = || explore_on(&scratch, &phone, "app -o second --steps 1");
    let refused = second();
    first.kill().and_then(|()| first.wait()).unwrap();
    refused.exits(3).complains(&format!("in use by another run of hapscope (process {} of the user mei)", first.id()));
    second().exits(0);
}

#[test]
fn a_claim_is_made_again_after_a_pulled_cable_and_leaves_nothing_behind() {
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let traces = || {
        let listing = connect(&phone, &DeviceOptions::default()).shell("ps -ef; ls /data/local/tmp").unwrap();
        listing.matches("hapscope-claim").count()
    };
    let (mut session, _) = launched(&phone, &DeviceOptions::default());
    phone.inject(Mishap::PulledCable);
    session.step(&Event::Wait { ms: 0 }).unwrap();
    assert_eq!(traces(), 1);
    drop(session);
    let (_next, _) = launched(&phone, &DeviceOptions::default());
    assert_eq!(traces(), 1);
}

const CLEANER: &str = "import { fileIo } from '@kit.CoreFileKit';
@Entry @Component struct Index {
  @State count: number = 0;
  build() { Column({ space: 20 }) {
    Button('Clean').onClick(() => {
      const app = getContext(this).getApplicationContext();
      for (const dir of [app.cacheDir, app.filesDir]) {
        fileIo.listFileSync(dir).forEach((name: string) => CLEAN(`${dir}/${name}`));
      }
      this.count = 0;
    })
    Button('Add').onClick(() => { this.count++; })
    Button('Fail').onClick(() => { throw new Error('after cleaning'); })
  }.margin(60) }
}";

/// How many new probes each tap hit, and what the user was told.
fn cleaning(level: u32, clean: &str) -> (Vec<usize>, Vec<String>) {
    let scratch = Scratch::new();
    let helper = "function block(path: string): void { fileIo.unlinkSync(path); fileIo.mkdirSync(path); }";
    scratch.app("app", &[("Index", &format!("{}\n{helper}", CLEANER.replace("CLEAN", clean)))]);
    let phone = VirtualDevice::start(at_level(level)).unwrap();
    let mut session = open(&scratch, connect(&phone, &DeviceOptions::default()), SessionOptions::default());
    let screen: Screen = session.step(&Event::LAUNCH).unwrap().screen;
    let mut tap = |label| session.step(&Event::Click { at: find(&screen, label) }).unwrap().probes.len();
    (["Clean", "Add", "Fail"].map(&mut tap).into(), session.take_notes())
}

#[test]
fn coverage_goes_on_when_the_app_deletes_its_files() {
    let (expected, _) = cleaning(22, "console.info");
    assert!(expected.iter().all(|&probes| probes > 0));
    for level in [22, 12] {
        assert_eq!(cleaning(level, "fileIo.unlinkSync"), (expected.clone(), Vec::new()), "API {level}");
    }
}

#[test]
fn a_journal_that_cannot_be_read_is_reported_and_made_up_for() {
    for level in [22, 12] {
        let (probes, notes) = cleaning(level, "block");
        assert!(probes[0] > 0 && probes[1] > 0, "{probes:?}");
        assert!(notes.iter().any(|note| note.contains("coverage comes through `aa dump`")), "{notes:?}");
    }
}
