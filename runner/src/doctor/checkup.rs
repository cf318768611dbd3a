//! Tries all that a run asks of a device, on the app in `samples/checkup`, which says what it has noticed.

use std::sync::atomic::{AtomicBool, Ordering};

use hapscope_datahub::{Component, Direction, Event, Fault, FaultKind, Observation, Point, Rect, Screen, plural};
use hapscope_executor::{Route, Session};

use super::diagnosis::{Checked, Diagnoses};
use crate::{Error, Result, Target};

const PAGE: &str = "entry/src/main/ets/pages/Index.ets";
/// On the line of [`PAGE`] that throws.
const CRASH_MESSAGE: &str = "checkup: crashed on request";
const AWKWARD_TEXT: &str = "it's \"$(id)\" `a` & 中文 😀\nsecond line";
/// How often to wait for a fault's log. A freeze is only declared after six seconds.
const LOG_WAITS: usize = 15;
const LOG_WAIT: Event = Event::Wait { ms: 2000 };

/// The checkup app, which may be cleared and crashed at will.
pub struct Checkup {
    crash_line: u32,
}

/// How a further session differs from the first.
pub enum Variation {
    Route(Route),
    NoAgent,
}

impl Checkup {
    /// None if this is another project.
    pub fn recognise(project: &std::path::Path) -> Option<Self> {
        let text = hapscope_files::read_text(&project.join(PAGE), 1).ok()?;
        let line = text.lines().zip(1..).find(|(line, _)| line.contains(CRASH_MESSAGE));
        line.map(|(_, crash_line)| Self { crash_line })
    }

    /// Tries everything on the first session, and then each other way in on a session that `reopen` gives.
    pub fn run(
        &self,
        mut target: Target,
        reopen: &dyn Fn(Variation) -> Result<Target>,
        diagnoses: &mut Diagnoses<'_>,
    ) -> Result<()> {
        let (api_level, interrupt) = (target.session.device().api_level, target.interrupt.clone());
        check_everything(&mut App::new(&mut target.session), self.crash_line, &interrupt, diagnoses)?;
        drop(target);
        let on_fresh_session = |variation, check: &dyn Fn(&mut App) -> Checked| {
            stop_if_interrupted(&interrupt)?;
            Ok::<_, Error>(reopen(variation).map_err(|error| error.to_string()).and_then(|mut target| {
                let mut app = App::new(&mut target.session);
                app.launch().and_then(|_| check(&mut app))
            }))
        };
        for (route, is_offered) in
            [(Route::Hdc, api_level >= 15), (Route::Ftp, api_level < 23), (Route::Ftpget, api_level < 23)]
        {
            let result = match is_offered {
                true => on_fresh_session(Variation::Route(route), &|app| app.counts_by(route))?,
                false => Err(format!("API {api_level} has no such route")),
            };
            diagnoses.want(&format!("route {route}"), result);
        }
        let typing = |app: &mut App| app.click().and_then(|_| app.type_text(AWKWARD_TEXT));
        diagnoses.want("without the agent", on_fresh_session(Variation::NoAgent, &typing)?);
        Ok(())
    }
}

fn stop_if_interrupted(interrupt: &AtomicBool) -> Result<()> {
    if interrupt.load(Ordering::SeqCst) { Err(Error::Interrupted) } else { Ok(()) }
}

fn check_everything(
    app: &mut App,
    crash_line: u32,
    interrupt: &AtomicBool,
    diagnoses: &mut Diagnoses<'_>,
) -> Result<()> {
    let Some(()) = diagnoses.link("launch", app.launch().map(drop), |()| "its first page shows".into()) else {
        return Ok(());
    };
    diagnoses.want("memory", app.memory_kb.map(|kb| format!("{kb} kB")).ok_or("the device does not tell".into()));
    diagnoses.want("source lines", app.source_lines());
    diagnoses.need("click", app.click());
    let logged = app.seen.logs.iter().any(|line| line.message.contains("checkup: clicked"));
    diagnoses.want("hilog", expect(logged, "", "the app's line did not come back"));
    let hits = app.seen.probes.len();
    diagnoses.need("coverage", expect(hits > 0, &plural(hits, "new probe"), "the click was not counted"));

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
        stop_if_interrupted(interrupt)?;
        diagnoses.need(name, app.launch().and_then(|_| check(app)));
    }
    diagnoses.need("crash", app.launch().and_then(|_| app.crash(crash_line)));
    for (name, check) in wanted {
        stop_if_interrupted(interrupt)?;
        diagnoses.want(name, app.launch().and_then(|_| check(app)));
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
