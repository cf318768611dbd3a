//! Tries all that a run asks of a device, on the app in `samples/checkup`, which says what it has noticed.

use std::path::Path;
use std::sync::atomic::Ordering;

use hapscope_datahub::{Component, Direction, Event, Fault, FaultKind, Observation, Point, Rect, Screen};
use hapscope_executor::{Route, Session};
use hapscope_instrument::Project;

use super::findings::{Checked, Findings};
use crate::error::{Error, Result};
use crate::interrupt;
use crate::settings::Settings;
use crate::target::{DeviceArgs, Target, TargetArgs};
use crate::terminal::plural;

const PAGE: &str = "entry/src/main/ets/pages/Index.ets";
/// On the line of [`PAGE`] that throws.
const CRASH_MESSAGE: &str = "checkup: crashed on request";
const AWKWARD_TEXT: &str = "it's \"$(id)\" `a` & 中文 😀\nsecond line";
/// How often to wait for a fault's log. A freeze is only declared after six seconds.
const LOG_WAITS: usize = 15;
const LOG_WAIT: Event = Event::Wait { ms: 2000 };

/// The line that crashes, if this is the checkup app. Nothing else may be cleared and crashed at will.
pub(super) fn recognise(project: &Path) -> Result<u32> {
    let text = Project::open(project).map_err(Error::input)?.read_text(PAGE).unwrap_or_default();
    let line = text.lines().zip(1..).find(|(line, _)| line.contains(CRASH_MESSAGE)).map(|(_, number)| number);
    line.ok_or_else(|| Error::Input(format!("{} is not a copy of hapscope's samples/checkup", project.display())))
}

pub(super) fn run(project: &Path, device: &DeviceArgs, settings: &Settings, findings: &mut Findings) -> Result<()> {
    let crash_line = recognise(project)?;
    let built = tempfile::tempdir().map_err(Error::file(&std::env::temp_dir()))?;
    let mut args = TargetArgs { allow_clear: true, device: device.clone(), ..TargetArgs::default() };
    if device.targets.is_empty() && device.server.is_none() {
        // With no device named, a project would go to the virtual one.
        args.device.targets.push(device.running_server()?.choose(None)?);
    }
    let first = TargetArgs { build_dir: Some(built.path().to_owned()), ..args.clone() }.open(project, settings, 0);
    let bundle = |target: &Target| target.session.app().bundle.clone();
    let Some(mut target) = findings.link("build and install", first, bundle) else { return Ok(()) };
    let (installed, is_phone) = (bundle(&target), target.is_phone);
    let api_level = target.session.device().api_level;
    check_everything(&mut App::new(&mut target.session), crash_line, findings)?;
    drop(target);

    // A phone keeps the app, so it is built once. The built-in device starts empty each time.
    let app = if is_phone { Path::new(&installed) } else { project };
    args.source = is_phone.then(|| built.path().to_owned());
    let on_fresh_session = |args: &TargetArgs, check: &dyn Fn(&mut App) -> Checked| {
        stop_if_interrupted()?;
        let mut target = args.open(app, settings, 0).map_err(|error| error.to_string());
        Ok::<_, Error>(target.as_mut().map_err(|why| why.clone()).and_then(|target| {
            let mut app = App::new(&mut target.session);
            app.launch().and_then(|_| check(&mut app))
        }))
    };
    for (route, is_offered) in
        [(Route::Hdc, api_level >= 15), (Route::Ftp, api_level < 23), (Route::Ftpget, api_level < 23)]
    {
        let result = match is_offered {
            true => on_fresh_session(&TargetArgs { route: Some(route), ..args.clone() }, &|app| app.counts_by(route))?,
            false => Err(format!("API {api_level} has no such route")),
        };
        findings.want(&format!("route {route}"), result);
    }
    args.device.no_agent = true;
    let fallback = on_fresh_session(&args, &|app| app.click().and_then(|_| app.type_text(AWKWARD_TEXT)))?;
    findings.want("without the agent", fallback);
    Ok(())
}

fn stop_if_interrupted() -> Result<()> {
    if interrupt::flag().load(Ordering::SeqCst) { Err(Error::Interrupted) } else { Ok(()) }
}

fn check_everything(app: &mut App, crash_line: u32, findings: &mut Findings) -> Result<()> {
    let Some(()) = findings.link("launch", app.launch().map(drop), |()| "its first page shows".into()) else {
        return Ok(());
    };
    findings.want("memory", app.memory_kb.map(|kb| format!("{kb} kB")).ok_or("the device does not tell".into()));
    findings.want("source lines", app.source_lines());
    findings.need("click", app.click());
    let logged = app.seen.logs.iter().any(|line| line.message.contains("checkup: clicked"));
    findings.want("hilog", expect(logged, "", "the app's line did not come back"));
    let hits = app.seen.probes.len();
    findings.need("coverage", expect(hits > 0, &plural(hits, "new probe"), "the click was not counted"));

    type Check = fn(&mut App) -> Checked;
    let needed: [(&str, Check); 11] = [
        ("double click", |app| {
            app.gesture("double", "double clicked", |area| Event::DoubleClick { at: area.center() })
        }),
        ("long click", |app| app.gesture("hold", "held", |area| Event::LongClick { at: area.center() })),
        ("swipe", |app| app.stroke(Direction::Right, |from, to| Event::Swipe { from, to })),
        ("fling", |app| app.stroke(Direction::Left, |from, to| Event::Fling { from, to })),
        ("drag", |app| app.stroke(Direction::Right, |from, to| Event::Drag { from, to })),
        ("text", |app| app.type_text(AWKWARD_TEXT)),
        ("replacing text", |app| app.type_text("first").and_then(|_| app.type_text("second"))),
        ("keys", |app| app.submit()),
        ("dialog", |app| app.dialog()),
        ("destination", |app| app.destination()),
        ("home and resume", |app| app.resume()),
    ];
    let wanted: [(&str, Check); 4] = [
        ("pinch", |app| app.gesture("pinch", "pinched", pinch)),
        ("rotation", |app| app.rotate()),
        ("dark mode", |app| app.dark_mode()),
        ("freeze", |app| app.fault("freeze", FaultKind::Freeze).map(|fault| fault.name)),
    ];
    // Each starts from a clean restart, so that one failure does not cause the next.
    for (name, check) in needed {
        stop_if_interrupted()?;
        findings.need(name, app.launch().and_then(|_| check(app)));
    }
    findings.need("crash", app.launch().and_then(|_| app.crash(crash_line)));
    for (name, check) in wanted {
        stop_if_interrupted()?;
        findings.want(name, app.launch().and_then(|_| check(app)));
    }
    Ok(())
}

fn pinch(area: Rect) -> Event {
    Event::Pinch { at: area.center(), from: area.height() / 4, to: area.height() * 3 / 4 }
}

fn expect(holds: bool, found: &str, otherwise: &str) -> Checked {
    if holds { Ok(found.to_owned()) } else { Err(otherwise.to_owned()) }
}

/// The checkup app, and what was seen of it last.
struct App<'a> {
    session: &'a mut Session,
    seen: Observation,
    memory_kb: Option<u64>,
}

impl<'a> App<'a> {
    fn new(session: &'a mut Session) -> Self {
        Self { session, seen: Observation::default(), memory_kb: None }
    }

    fn step(&mut self, event: &Event) -> Result<&Screen, String> {
        self.seen = self.session.step(event).map_err(|error| error.to_string())?;
        self.memory_kb = self.seen.performance.memory_kb.or(self.memory_kb);
        self.seen.trouble.clone().map_or(Ok(&self.seen.screen), Err)
    }

    fn find(&self, id: &str) -> Result<&Component, String> {
        let screen = &self.seen.screen;
        let found = screen.components.iter().find(|node| node.id == id);
        found.ok_or_else(|| format!("no `{id}` is on the screen, which shows {} {}", screen.bundle, screen.page_name()))
    }

    fn press(&mut self, id: &str) -> Result<&Screen, String> {
        self.step(&Event::Click { at: self.find(id)?.bounds.center() })
    }

    fn says(&self, status: &str) -> Checked {
        let shown = &self.find("status")?.text;
        expect(shown == status, "", &format!("the app says `{shown}`, not `{status}`"))
    }

    fn launch(&mut self) -> Checked {
        self.step(&Event::Restart { clean: true })?;
        self.says("ready")
    }

    fn gesture(&mut self, id: &str, status: &str, event: impl Fn(Rect) -> Event) -> Checked {
        self.step(&event(self.find(id)?.bounds))?;
        self.says(status)
    }

    fn click(&mut self) -> Checked {
        self.gesture("click", "clicked", |area| Event::Click { at: area.center() })
    }

    fn stroke(&mut self, direction: Direction, event: fn(Point, Point) -> Event) -> Checked {
        self.gesture("move", &format!("moved {}", direction.name()), |area| {
            let (from, to) = direction.stroke(area);
            event(from, to)
        })
    }

    fn type_text(&mut self, text: &str) -> Checked {
        self.step(&Event::Text { at: self.find("text")?.bounds.center(), text: text.to_owned() })?;
        let held = &self.find("text")?.text;
        expect(held == text, "", &format!("the field holds {held:?}, not {text:?}"))
    }

    fn submit(&mut self) -> Checked {
        self.press("enter")?;
        self.step(&Event::Key { codes: vec![Event::KEY_ENTER] })?;
        self.says("submitted")
    }

    fn dialog(&mut self) -> Checked {
        let is_shown = self.press("dialog")?.components.iter().any(Component::is_overlay);
        expect(is_shown, "", "no dialog is in the layout")?;
        expect(!self.find("click").is_ok_and(Component::is_reachable), "", "the page under it counts as reachable")?;
        self.step(&Event::Back)?;
        expect(self.find("click")?.is_reachable(), "", "Back did not close it")
    }

    fn destination(&mut self) -> Checked {
        let screen = self.press("page")?;
        expect(screen.destination.is_some(), &screen.page_name(), "it is not told from the page that holds it")
    }

    fn resume(&mut self) -> Checked {
        self.click()?;
        self.step(&Event::Home)?;
        expect(self.find("status").is_err(), "", "the app stayed in front")?;
        self.step(&Event::LAUNCH)?;
        self.says("clicked")
    }

    fn rotate(&mut self) -> Checked {
        let upright = self.seen.screen.bounds;
        let turned = self.step(&Event::Rotate { quarter_turns: 1 })?.bounds;
        expect(turned.width() == upright.height(), "", "the display did not turn")
    }

    fn dark_mode(&mut self) -> Checked {
        self.step(&Event::DarkMode { on: true })?;
        self.says("dark")
    }

    fn source_lines(&self) -> Checked {
        let source = self.find("click")?.source.as_ref().map(ToString::to_string);
        source.ok_or_else(|| "the inspector gave no component's line".to_owned())
    }

    fn counts_by(&mut self, route: Route) -> Checked {
        self.click()?;
        let notes = self.session.take_notes().join("\n");
        expect(self.session.route() == Some(route), "", &notes)?;
        expect(!self.seen.probes.is_empty(), "the click was counted", "the click was not counted")
    }

    fn fault(&mut self, id: &str, kind: FaultKind) -> Result<Fault, String> {
        let mut event = Event::Click { at: self.find(id)?.bounds.center() };
        for _ in 0..LOG_WAITS {
            // An app that is frozen or gone takes no input, so trouble is expected here.
            let faults = self.session.step(&event).map_err(|error| error.to_string())?.faults;
            if let Some(fault) = faults.into_iter().find(|fault| fault.kind == kind) {
                return Ok(fault);
            }
            event = LOG_WAIT;
        }
        Err("no fault log came".to_owned())
    }

    fn crash(&mut self, line: u32) -> Checked {
        let place = self.fault("crash", FaultKind::ArktsCrash)?.location().map(ToString::to_string).unwrap_or_default();
        expect(place == format!("{PAGE}:{line}"), &place, &format!("it is placed at `{place}`, not at {PAGE}:{line}"))
    }
}
