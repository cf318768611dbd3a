//! The executor's session against the stand-in phone, an event at a time.

use std::time::Duration;

use hapscope_datahub::{Event, Journal, Observation, Point, Screen};
use hapscope_executor::{
    Device, DeviceOptions, DriverKind, Package, Probes, Route, Server, Session, SessionOptions, agent_name,
};
use hapscope_hdc_shim::{Agent, Mishap, Options, VirtualDevice};

use crate::rig::{BUNDLE, KEEPING_PAGE, PAGE, PAGE_FILE, at_level, package, tiny};
use crate::support::Scratch;

pub fn connect(phone: &VirtualDevice, options: &DeviceOptions) -> Device {
    Device::connect(&Server::new(phone.address()), None, options).unwrap()
}

pub fn open(scratch: &Scratch, mut device: Device, options: SessionOptions) -> Session {
    let (file, instrumented) = package(scratch, "app");
    let app = device.install(&[Package::open(&file).unwrap()]).unwrap();
    let probes = Some(Probes::Journal(Journal::new(&instrumented.maps.probes)));
    Session::open(device, app, SessionOptions { probes, ..options }).unwrap()
}

pub fn launched(phone: &VirtualDevice, options: &DeviceOptions) -> (Session, Screen) {
    let mut session = open(&tiny(), connect(phone, options), SessionOptions::default());
    let screen = session.step(&Event::LAUNCH).unwrap().screen;
    (session, screen)
}

pub fn find(screen: &Screen, label: &str) -> Point {
    screen.components.iter().find(|node| node.text == label || node.hint == label).unwrap().bounds.center()
}

fn shows(seen: &Observation, text: &str) -> bool {
    seen.screen.components.iter().any(|node| node.kind == "Text" && node.text == text)
}

#[test]
fn any_text_reaches_a_field_intact_and_replaces_what_was_there() {
    for no_agent in [false, true] {
        let phone = VirtualDevice::start(Options::default()).unwrap();
        let (mut session, screen) = launched(&phone, &DeviceOptions { no_agent, ..DeviceOptions::default() });
        for text in ["it's \"quoted\"", "$(reboot) `id` $HOME; a|b & \\n", "two\nlines", "😀 你好，世界", " -p ", "x"]
        {
            let seen = session.step(&Event::Text { at: find(&screen, "Note"), text: text.into() }).unwrap();
            assert!(shows(&seen, text), "{text:?} with no_agent {no_agent}: {:?}", seen.screen.components);
            assert_eq!(seen.trouble, None);
        }
    }
}

#[test]
fn a_plain_step_makes_six_requests() {
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let (mut session, screen) = launched(&phone, &DeviceOptions::default());
    let before = phone.tally().requests;
    let seen = session.step(&Event::Click { at: find(&screen, "Add") }).unwrap();
    assert!(shows(&seen, "count 1") && !seen.probes.is_empty() && seen.performance.memory_kb.is_some());
    assert_eq!((session.route(), phone.tally().requests - before), (Some(Route::Hdc), 6));
}

#[test]
fn a_step_waits_for_an_app_that_reacts_late() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", &PAGE.replace("this.count++;", "setTimeout(() => this.count++, 300);"))]);
    for no_agent in [false, true] {
        let phone = VirtualDevice::start(Options::default()).unwrap();
        let device = connect(&phone, &DeviceOptions { no_agent, ..DeviceOptions::default() });
        let mut session = open(&scratch, device, SessionOptions::default());
        let tap = Event::Click { at: find(&session.step(&Event::LAUNCH).unwrap().screen, "Add") };
        for count in 1..=5 {
            assert!(shows(&session.step(&tap).unwrap(), &format!("count {count}")), "tap {count}, no_agent {no_agent}");
        }
    }
}

#[test]
fn an_app_that_hangs_while_it_starts_is_a_freeze_on_every_system() {
    let scratch = tiny();
    let ability = "app/entry/src/main/ets/entryability/EntryAbility.ets";
    scratch
        .write(ability, scratch.read(ability).replace("stage.loadContent", "while (stage) {}\n    stage.loadContent"));
    for (level, kind) in [(12, "sysfreeze-"), (22, "appfreeze-")] {
        let phone = VirtualDevice::start(at_level(level)).unwrap();
        let mut session = open(&scratch, connect(&phone, &DeviceOptions::default()), SessionOptions::default());
        let faults = session.step(&Event::LAUNCH).unwrap().faults;
        assert!(faults[0].log_name.starts_with(kind) && faults[0].name == "LIFECYCLE_TIMEOUT", "{faults:?}");
    }
}

#[test]
fn a_crash_in_the_systems_script_is_placed_in_the_app() {
    let scratch = Scratch::new();
    let page = "@Entry @Component struct Index { build() { Column() { Badge() } } }
@Component struct Badge { @Consume tone: string; build() { Text(this.tone) } }";
    scratch.app("app", &[("Index", page)]);
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let mut session = open(&scratch, connect(&phone, &DeviceOptions::default()), SessionOptions::default());
    let fault = session.step(&Event::LAUNCH).unwrap().faults.remove(0);
    assert!(fault.frames[0].raw.contains("stateMgmt.js"), "{fault:?}");
    assert_eq!(fault.location().map(|at| &*at.file), Some(PAGE_FILE), "{fault:?}");
}

#[test]
fn a_system_that_cannot_record_touches_says_what_to_do_instead() {
    let phone = VirtualDevice::start(at_level(18)).unwrap();
    let (mut session, _) = launched(&phone, &DeviceOptions::default());
    assert!(session.watch_touches().err().unwrap().to_string().contains("leave out --touches"));
    let said = connect(&phone, &DeviceOptions::default()).shell("uitest uiRecord record point").unwrap();
    assert!(said.contains("RET_ERR_CONNECTION_EXIST"), "{said}");
}

#[test]
fn a_tap_whose_reply_is_cut_is_not_made_twice() {
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let (mut session, screen) = launched(&phone, &DeviceOptions::default());
    phone.inject(Mishap::CutReply);
    let seen = session.step(&Event::Click { at: find(&screen, "Add") }).unwrap();
    assert!(shows(&seen, "count 1") && seen.trouble.is_some());
}

#[test]
fn a_crash_is_reported_once_through_each_mishap() {
    let phone = VirtualDevice::start(Options { locked_down: true, ..Options::default() }).unwrap();
    let (mut session, screen) = launched(&phone, &DeviceOptions::default());
    let mut found = 0;
    for mishap in [Mishap::PulledCable, Mishap::DeadAgent, Mishap::LockedScreen, Mishap::LateFaultLog] {
        phone.inject(mishap);
        for event in [Event::LAUNCH, Event::Click { at: find(&screen, "Fail") }] {
            found += session.step(&event).unwrap().faults.len();
        }
    }
    // The late log is 5 s away by the device's clock, so it falls due while the session finishes.
    found += session.step(&Event::Wait { ms: 1000 }).unwrap().faults.len();
    found += session.finish().unwrap().faults.len();
    assert_eq!((found, phone.tally().faults), (4, 4));

    drop(session);
    let (mut later, _) = launched(&phone, &DeviceOptions::default());
    assert_eq!(later.finish().unwrap().faults, []);
}

#[test]
fn the_users_agent_is_sent_and_all_that_was_started_is_removed() {
    for level in [12, 22] {
        let scratch = tiny();
        let phone = VirtualDevice::start(Options { agent: Agent::Absent, ..at_level(level) }).unwrap();
        let onlooker = connect(&phone, &DeviceOptions::default());
        scratch.write(&format!("agents/{}", agent_name(onlooker.info()).unwrap()), "UITEST_AGENT_LIBRARY@v1.1.10");
        let mut device = connect(&phone, &DeviceOptions { agent: Some(scratch.path("agents")), ..Default::default() });
        assert_eq!(device.driver().unwrap(), &DriverKind::Agent);
        let mut session = open(&scratch, device, SessionOptions { route: Some(Route::Ftp), ..Default::default() });
        assert!(!session.step(&Event::LAUNCH).unwrap().probes.is_empty());

        let server = Server::new(phone.address());
        let started = || {
            let processes = onlooker.shell("ps -ef").unwrap();
            [processes.contains("singleness"), processes.contains("bftpd"), !server.forwards().unwrap().is_empty()]
        };
        assert_eq!(started(), [true; 3]);
        drop(session);
        assert_eq!(started(), [false; 3]);
    }
}

#[test]
fn system_events_take_effect_and_are_undone_at_the_end() {
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let (mut session, upright) = launched(&phone, &DeviceOptions::default());
    session.step(&Event::Click { at: find(&upright, "Add") }).unwrap();
    assert_ne!(session.step(&Event::Home).unwrap().screen.bundle, BUNDLE);
    assert!(shows(&session.step(&Event::LAUNCH).unwrap(), "count 1"));
    let (from, to) = (Point::new(600, 2000), Point::new(600, 1500));
    for event in [
        Event::Drag { from, to },
        Event::Fling { from, to },
        Event::Pinch { at: from, from: 100, to: 500 },
        Event::Key { codes: vec![2072, 2017] },
        Event::DarkMode { on: true },
        Event::Language { tag: "en-US".into() },
    ] {
        assert_eq!(session.step(&event).unwrap().trouble, None, "{event}");
    }
    let turned = session.step(&Event::Rotate { quarter_turns: 1 }).unwrap().screen.bounds;
    assert_eq!(turned.width(), upright.bounds.height());

    drop(session);
    let mut device = connect(&phone, &DeviceOptions::default());
    assert_eq!(device.screen().unwrap().bounds, upright.bounds);
    assert_eq!(device.shell("param get persist.ace.darkmode").unwrap().trim(), "light");
}

#[test]
fn data_is_cleared_only_where_that_is_allowed() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", KEEPING_PAGE)]);
    for allow_clear in [false, true] {
        let phone = VirtualDevice::start(Options::default()).unwrap();
        let options = SessionOptions { allow_clear, ..SessionOptions::default() };
        let mut session = open(&scratch, connect(&phone, &DeviceOptions::default()), options);
        for clearing in [Event::ClearData, Event::Restart { clean: true }] {
            let at = find(&session.step(&Event::LAUNCH).unwrap().screen, "Note");
            assert!(shows(&session.step(&Event::Text { at, text: "~".into() }).unwrap(), "kept"));
            let is_refused = session.step(&clearing).unwrap().trouble.is_some_and(|it| it.contains("--allow-clear"));
            assert_eq!(is_refused, clearing == Event::ClearData && !allow_clear);
            let seen = session.step(&Event::Restart { clean: false }).unwrap();
            assert!(shows(&seen, if allow_clear { "empty" } else { "kept" }), "{clearing} with {allow_clear}");
        }
    }
}

#[test]
fn a_persons_touch_is_read_and_not_made_again() {
    let phone = VirtualDevice::start(Options::default()).unwrap();
    let (mut session, screen) = launched(&phone, &DeviceOptions::default());
    let mut touches = session.watch_touches().unwrap();
    assert_eq!(touches.next(Duration::ZERO).unwrap(), None);
    let at = find(&screen, "Add");
    connect(&phone, &DeviceOptions::default()).shell(&format!("uitest uiInput click {} {}", at.x, at.y)).unwrap();
    let touch = touches.next(Duration::from_secs(60)).unwrap().unwrap();
    assert_eq!(touch, Event::Click { at });
    assert!(shows(&session.step(&touch).unwrap(), "count 1"));
    drop(touches);
    assert!(shows(&session.step(&touch).unwrap(), "count 2"));
}

/// Each attribute that a lean layout leaves out while it has its usual value has another here.
const UNUSUAL: &str = "@Entry @Component struct Index {
  @State taps: number = 0;
  build() { Column() {
    Button(`Tapped ${this.taps}`).id('count').accessibilityDescription('Counts').onClick(() => { this.taps++; })
    Button('Off').enabled(this.taps > 0).onClick(() => {})
    Toggle({ type: ToggleType.Checkbox, isOn: true })
    TextInput({ placeholder: 'Name' })
    Stack() {
      Button('Above').zIndex(1).onClick(() => {})
      Row().size({ width: 200, height: 60 }).backgroundColor(Color.Red).gesture(LongPressGesture())
    }
    Stack() {
      Button('Beneath').onClick(() => {})
      Row().size({ width: 200, height: 60 }).onClick(() => {}).hitTestBehavior(HitTestMode.Transparent)
    }
    Scroll() { Text('Cut off').height(300) }.height(100)
  } }
}";

#[test]
fn the_built_in_devices_shortcuts_change_nothing_that_a_step_sees() {
    let scratch = Scratch::new();
    scratch.app("app", &[("Index", UNUSUAL)]);
    let [plain, quick] = [Server::new, Server::built_in].map(|server| {
        let phone = VirtualDevice::start(Options::default()).unwrap();
        let device = Device::connect(&server(phone.address()), None, &DeviceOptions::default()).unwrap();
        let mut session = open(&scratch, device, SessionOptions::default());
        let first = session.step(&Event::LAUNCH).unwrap().screen;
        let taps = ["Tapped 0", "Name"].map(|label| find(&first, label)).into_iter().chain([Point::new(-5, -5)]);
        let seen = taps.map(|at| session.step(&Event::Click { at }).unwrap());
        (Vec::from_iter(seen.map(|seen| (seen.screen, seen.probes, seen.trouble))), first)
    });
    assert_eq!(plain, quick);
    let [(_, probes, None), (typing, _, None), (_, _, Some(_))] = &quick.0[..] else { panic!("{quick:?}") };
    assert!(!probes.is_empty() && typing.keyboard.is_some());
}
