//! One app on one device, and the steps that drive and check it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Instant;

use hapscope_arkui::{Device, DeviceOptions, FaultKind, ImageFormat, Profile, RESERVED_PREFIX};
use hapscope_arkui::{Touch, TouchPhase, Want};
use hapscope_network::{Mode, State};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::Outcome;
use crate::app::{self, Files};
use crate::screen::Screen;

const KEY_BACK: u32 = 2;
const SWIPE_MOVES: u64 = 10;
const MAIN_PATIENCE_SECONDS: u32 = 120;

pub struct Session {
    device: Device,
    bundle: String,
    /// The app's lines that no step has checked yet.
    logs: VecDeque<String>,
    /// Faults and reserved lines that no step has expected yet, by the step that would, and how often each came.
    troubles: BTreeMap<(String, String), u32>,
    /// The kinds of these that may stay unexpected.
    allowed: Vec<String>,
    _folder: tempfile::TempDir,
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(complaint().into()) }
}

fn options(files: &Files, settings: &Value, folder: &std::path::Path) -> Outcome<DeviceOptions> {
    let usual = Profile::default();
    let number = |name: &str, usual: u32| settings[name].as_u64().map_or(usual, |number| number as u32);
    let profile = Profile {
        width: number("width", usual.width),
        height: number("height", usual.height),
        density: settings["density"].as_f64().map_or(usual.density, |density| density as f32),
        locale: settings["locale"].as_str().unwrap_or(&usual.locale).to_owned(),
        dark: settings["dark"] == true,
        api_level: number("apiLevel", usual.api_level),
        ..usual
    };
    let har = settings["har"].is_object().then(|| folder.join("recorded.har"));
    if let Some(path) = &har {
        std::fs::write(path, settings["har"].to_string())?;
    }
    let mut stand_ins = None;
    for (path, bytes) in files.iter().filter(|(path, _)| path.starts_with("stand-ins/")) {
        std::fs::create_dir_all(folder.join(path).parent().unwrap_or(folder))?;
        std::fs::write(folder.join(path), bytes)?;
        stand_ins = Some(folder.join("stand-ins"));
    }
    let mode = if settings["synthetic"] == true { Mode::Synthetic } else { Mode::Offline };
    let (data_dir, network) = (folder.join("data"), hapscope_network::Options { mode, har, rules: Vec::new() });
    Ok(DeviceOptions { profile, data_dir, seed: number("seed", 1).into(), stand_ins, network })
}

impl Session {
    pub fn launch(files: &Files, settings: &Value) -> Outcome<Self> {
        let folder = tempfile::tempdir()?;
        let mut device = Device::new(options(files, settings, folder.path())?)?;
        let mut own = files.clone();
        own.retain(|path, _| !path.starts_with("stand-ins/"));
        let bundle = device.install(&app::package(&own)?)?.bundle;
        let allowed = ["simulated", "failure", "request"].map(String::from).into();
        let mut session =
            Self { device, bundle, logs: VecDeque::new(), troubles: BTreeMap::new(), allowed, _folder: folder };
        session.step("launch")?;
        Ok(session)
    }

    /// Lets time pass until `main` has ended. One that waits for an input is left to the steps.
    pub fn finish_main(&mut self) -> Outcome {
        for _ in 0..MAIN_PATIENCE_SECONDS {
            if self.logs.iter().any(|line| line == app::MAIN_ENDED) || !self.screen()?.texts().is_empty() {
                break;
            }
            self.step("wait 1000")?;
        }
        self.troubles.insert(("unfinished".to_owned(), "main".to_owned()), 1);
        self.collect();
        Ok(())
    }

    pub fn run<'a>(&mut self, steps: impl Iterator<Item = &'a str>) -> Outcome {
        for line in steps.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("# ")) {
            if let Err(error) = self.step(line) {
                return Err(format!("  step `{line}`: {error}\n{}{}", self.trouble_list(), self.picture()?).into());
            }
        }
        let logs: Vec<&str> = self.logs.iter().rev().take(10).rev().map(String::as_str).collect();
        self.troubles.retain(|(kind, _), _| !self.allowed.contains(kind));
        require(self.troubles.is_empty(), || format!("{}  last logs: {logs:#?}", self.trouble_list()))
    }

    pub fn unchecked_logs(&self) -> impl Iterator<Item = &String> {
        self.logs.iter()
    }

    fn trouble_list(&self) -> String {
        self.troubles.iter().map(|((kind, text), count)| format!("  {kind} ({count}x): {text}\n")).collect()
    }

    fn picture(&mut self) -> Outcome<String> {
        let logs: String = self.logs.iter().map(|line| format!("log: {line}\n")).collect();
        Ok(format!("{}{logs}", self.screen()?))
    }

    fn screen(&mut self) -> Outcome<Screen> {
        Screen::parse(
            &self.device.dump_layout(hapscope_arkui::Detail::Full),
            &self.bundle,
            self.device.profile().density,
        )
    }

    fn collect(&mut self) {
        for line in self.device.take_logs() {
            match line.tag.strip_prefix(RESERVED_PREFIX) {
                Some(kind) => *self.troubles.entry((kind.to_lowercase(), line.text)).or_default() += 1,
                None => self.logs.push_back(line.text),
            }
        }
        for fault in self.device.take_faults() {
            let places: String = fault.stack.iter().map(|frame| format!(" at {}:{}", frame.file, frame.line)).collect();
            let text = format!("{}: {}{places}", fault.name, fault.message);
            let text =
                if fault.suspect_of.is_empty() { text } else { format!("{text} of {}", fault.suspect_of.join(", ")) };
            let (kind, text) = match fault.kind {
                _ if fault.suspect_of.iter().any(|name| !name.starts_with("injected: ")) => ("suspect", text),
                FaultKind::Crash => ("crash", text),
                FaultKind::Freeze => ("freeze", text),
                FaultKind::AsyncError => ("async-error", text),
            };
            *self.troubles.entry((kind.to_owned(), text)).or_default() += 1;
        }
        let unfinished = ("unfinished".to_owned(), "main".to_owned());
        if self.logs.iter().any(|line| line == app::MAIN_ENDED) && self.troubles.remove(&unfinished).is_some() {
            self.logs.retain(|line| line != app::MAIN_ENDED);
        }
    }

    fn step(&mut self, line: &str) -> Outcome {
        // To a shell, a word that starts with `#` is a comment.
        let words = shlex::split(&line.replace(" #", " \u{1}")).ok_or("a quote is not closed")?;
        let words: Vec<String> = words.iter().map(|word| word.replace('\u{1}', "#")).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        if let ["wait", ms] = words[..] {
            self.device.advance(ms.parse()?);
        } else if self.act(&words)? {
            self.settle();
        } else {
            self.check(&words)?;
        }
        self.collect();
        Ok(())
    }

    fn settle(&mut self) {
        self.device.advance(300);
        self.device.wait_for_idle(300, 1700);
    }

    fn touch(&mut self, phase: TouchPhase, point: [f32; 2]) {
        let [x, y] = point.map(|vp| vp * self.device.profile().density);
        self.device.touch(Touch { phase, finger: 0, x, y });
    }

    fn press(&mut self, point: [f32; 2], ms: u64) {
        self.touch(TouchPhase::Down, point);
        self.device.advance(ms);
        self.touch(TouchPhase::Up, point);
    }

    fn swipe(&mut self, [x, y]: [f32; 2], [dx, dy]: [f32; 2], held_ms: u64, ms: u64) {
        self.touch(TouchPhase::Down, [x, y]);
        self.device.advance(held_ms);
        for part in (1..=SWIPE_MOVES).map(|moves| moves as f32 / SWIPE_MOVES as f32) {
            self.device.advance(ms / SWIPE_MOVES);
            self.touch(TouchPhase::Move, [x + dx * part, y + dy * part]);
        }
        self.touch(TouchPhase::Up, [x + dx, y + dy]);
    }

    /// False if the words name no input.
    fn act(&mut self, words: &[&str]) -> Outcome<bool> {
        match *words {
            [touch @ ("tap" | "long" | "double"), target] => {
                let point = self.screen()?.point(target)?;
                self.press(point, if touch == "long" { 1500 } else { 50 });
                if touch == "double" {
                    self.device.advance(100);
                    self.press(point, 50);
                }
            }
            [drag @ ("swipe" | "carry"), target, dx, dy, ref ms @ ..] => {
                let point = self.screen()?.point(target)?;
                let held_ms = if drag == "carry" { 1000 } else { 0 };
                self.swipe(point, [dx.parse()?, dy.parse()?], held_ms, ms.first().unwrap_or(&"300").parse()?);
            }
            ["type", text] => self.device.type_text(text),
            ["key", code] => self.device.key(code.parse()?, &[]),
            ["back"] => self.device.key(KEY_BACK, &[]),
            ["home"] => self.device.home(),
            ["event", name] => _ = self.device.system_event(&self.bundle, name)?,
            [start @ ("launch" | "restart" | "clear")] => {
                match start {
                    "restart" => self.device.stop(&self.bundle)?,
                    "clear" => self.device.clear_data(&self.bundle)?,
                    _ => {}
                }
                self.device.start(&Want { bundle: self.bundle.clone(), ..Want::default() })?;
            }
            ["rotate", turns] => self.device.set_profile(Profile { rotation: turns.parse()?, ..self.device.profile() }),
            ["network", condition] => {
                let state = State { condition: serde_json::from_value(condition.into())?, ..State::default() };
                self.device.with_network(|network| network.set_state(state));
            }
            ["dark", dark] => self.device.set_profile(Profile { dark: dark.parse()?, ..self.device.profile() }),
            ["random", count] => self.wander(count.parse()?)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn wander(&mut self, count: u32) -> Outcome {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let began = Instant::now();
        for _ in 0..count {
            let screen = self.screen()?;
            let is_live = |name: &&str, node: &crate::screen::Node| node.get(name) == "true";
            let nodes = screen.nodes.iter().filter(|node| node.in_app);
            let live: Vec<_> =
                nodes.filter(|node| ["clickable", "scrollable"].iter().any(|name| is_live(name, node))).collect();
            match live.choose(&mut random).filter(|_| random.random_ratio(9, 10)) {
                _ if self.device.foreground().is_none() => self.step("launch")?,
                None if live.is_empty() && random.random_ratio(3, 4) => self.device.advance(1000),
                None => self.device.key(KEY_BACK, &[]),
                Some(node) if node.get("scrollable") == "true" => {
                    let length = if random.random() { 200.0 } else { -200.0 };
                    self.swipe(node.middle(), if random.random() { [length, 0.0] } else { [0.0, length] }, 0, 300);
                }
                Some(node) => {
                    self.press(node.middle(), 50);
                    if ["TextInput", "TextArea", "Search"].contains(&node.get("type")) {
                        self.device.type_text(&random.random_range(1..200).to_string());
                    }
                }
            }
            self.settle();
            self.collect();
            self.logs.clear();
        }
        let heap = self.device.memory_bytes(&self.bundle).unwrap_or(0) >> 20;
        println!("{:.0} steps a second, heap {heap} MB", f64::from(count) / began.elapsed().as_secs_f64());
        Ok(())
    }

    fn check(&mut self, words: &[&str]) -> Outcome {
        let screen = self.screen()?;
        match *words {
            ["see", ref targets @ ..] => targets.iter().try_for_each(|target| screen.find(target).map(drop)),
            ["absent", ref targets @ ..] => targets
                .iter()
                .try_for_each(|target| require(screen.find(target).is_err(), || format!("{target} is on the screen"))),
            ["texts", ref texts @ ..] => require(screen.texts() == texts, || format!("found {:?}", screen.texts())),
            ["attr", target, name, value] => {
                let found = screen.find(target)?.get(name);
                require(found == value, || format!("found {found:?}"))
            }
            ["rect", target, x, y, width, height] => {
                let found = screen.find(target)?.rect;
                let near = |(wanted, at): (&&str, f32)| {
                    *wanted == "_" || wanted.parse().is_ok_and(|n: f32| (n - at).abs() <= 1.0)
                };
                require([x, y, width, height].iter().zip(found).all(near), || format!("found {found:.1?}"))
            }
            ["log", ref texts @ ..] => texts.iter().try_for_each(|text| {
                let at =
                    self.logs.iter().position(|line| line.contains(text)).ok_or(format!("no line holds {text:?}"))?;
                self.logs.drain(..=at);
                Ok(())
            }),
            ["logs", ref texts @ ..] => {
                require(self.logs.iter().eq(texts), || format!("found {:?}", self.logs))?;
                self.logs.clear();
                Ok(())
            }
            ["allow", ref kinds @ ..] => {
                self.allowed.extend(kinds.iter().map(|&kind| kind.to_owned()));
                Ok(())
            }
            ["no", kind] => {
                require(self.troubles.keys().all(|(found, _)| found != kind), || "there was one".to_owned())
            }
            [
                kind @ ("crash" | "freeze" | "async-error" | "suspect" | "gap" | "simulated" | "failure" | "rejection"
                | "request"),
                text,
            ] => {
                let before = self.troubles.len();
                self.troubles.retain(|(found, described), _| found != kind || !described.contains(text));
                require(self.troubles.len() < before, || format!("there was no such {kind}"))
            }
            ["show"] => self.picture().map(|picture| println!("{picture}")),
            ["dump"] => {
                println!("{}", self.device.dump_layout(hapscope_arkui::Detail::Full));
                Ok(())
            }
            ["shot", path] => Ok(std::fs::write(path, self.device.screenshot(ImageFormat::Png, 0.4))?),
            _ => Err("no such step".into()),
        }
    }
}
