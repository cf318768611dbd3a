//! uitest's gestures, as the touches and pauses that it injects.

use hapscope_arkui::{Touch, TouchPhase};

use super::Phone;

pub const KEY_HOME: u32 = 1;
pub const KEY_BACK: u32 = 2;
pub const KEY_POWER: u32 = 18;
const KEY_CONTROL: u32 = 2072;
const KEY_C: u32 = 2019;
const KEY_V: u32 = 2038;
const KEY_X: u32 = 2040;
/// uitest pastes a longer text.
const MOST_TYPED_BYTES: usize = 200;

const CLICK_MS: u64 = 100;
const LONG_CLICK_MS: u64 = 1500;
const DOUBLE_CLICK_GAP_MS: u64 = 200;
/// Between the click that gives a field the focus and the first character.
const FOCUS_MS: u64 = 500;
const KEY_MS: u64 = 100;
/// uitest sends 50 moves. Fewer trace the same line in the same time, and each one runs the app's handlers.
const MOVES: u32 = 16;

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

/// Pixels a second. uitest takes its default, without a word, for a value that is out of range.
#[derive(Debug, Clone, Copy)]
pub struct Speed(f32);

impl Speed {
    pub fn new(given: Option<f32>) -> Self {
        Self(given.filter(|speed| (200.0..=40_000.0).contains(speed)).unwrap_or(600.0))
    }

    fn millis(self, distance: f32) -> u64 {
        (distance * 1000.0 / self.0) as u64
    }
}

/// One finger's place at one step of a gesture, and how long it stays if the client said so.
#[derive(Debug, Clone, Copy, Default)]
pub struct Waypoint {
    pub at: Point,
    pub stay_ms: u64,
}

impl Phone {
    pub fn touch(&self, phase: TouchPhase, finger: u32, Point { x, y }: Point) {
        if !self.is_locked() {
            return self.act(|device| device.touch(Touch { phase, finger, x, y }));
        }
        let travelled = self.screen.borrow().unlock_start - y;
        match phase {
            TouchPhase::Down => self.screen.borrow_mut().unlock_start = y,
            TouchPhase::Up if !self.is_asleep() && travelled > self.profile().screen().1 as f32 / 8.0 => self.unlock(),
            _ => {}
        }
    }

    async fn press(&self, at: Point, ms: u64) {
        self.touch(TouchPhase::Down, 0, at);
        self.pass(ms).await;
        self.touch(TouchPhase::Up, 0, at);
    }

    pub async fn click(&self, at: Point) {
        self.record_touch("click", at, at, CLICK_MS);
        self.press(at, CLICK_MS).await;
    }

    pub async fn long_click(&self, at: Point) {
        self.record_touch("longClick", at, at, LONG_CLICK_MS);
        self.press(at, LONG_CLICK_MS).await;
    }

    pub async fn double_click(&self, at: Point) {
        self.record_touch("doubleClick", at, at, 2 * CLICK_MS + DOUBLE_CLICK_GAP_MS);
        self.press(at, CLICK_MS).await;
        self.pass(DOUBLE_CLICK_GAP_MS).await;
        self.press(at, CLICK_MS).await;
    }

    pub async fn swipe(&self, from: Point, to: Point, speed: Speed) {
        self.slide(from, to, speed, 0).await;
    }

    pub async fn drag(&self, from: Point, to: Point, speed: Speed) {
        self.slide(from, to, speed, LONG_CLICK_MS).await;
    }

    /// Flings from the middle of the screen: 0 to 3 are towards left, right, up and down of the content.
    pub async fn fling_towards(&self, direction: u32, speed: Speed) {
        let (width, height) = self.profile().screen();
        let middle = Point { x: width as f32 / 2.0, y: height as f32 / 2.0 };
        let (dx, dy) = [(-0.5, 0.0), (0.5, 0.0), (0.0, -0.5), (0.0, 0.5)][direction as usize % 4];
        self.swipe(Point { x: middle.x * (1.0 + dx), y: middle.y * (1.0 + dy) }, middle, speed).await;
    }

    async fn slide(&self, from: Point, to: Point, speed: Speed, hold_ms: u64) {
        let ms = speed.millis(from.distance(to));
        self.record_touch(if hold_ms == 0 { "swipe" } else { "drag" }, from, to, ms + hold_ms);
        let interval = (ms / u64::from(MOVES)).max(1);
        let along = (0..=MOVES).map(|step| {
            let part = step as f32 / MOVES as f32;
            let at = Point { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
            Waypoint { at, stay_ms: interval + if step == 0 { hold_ms } else { 0 } }
        });
        self.trace(&[along.collect()], speed).await;
    }

    /// Moves two fingers, either side of `centre`, from one distance from it to another.
    pub async fn pinch(&self, centre: Point, from: f32, to: f32) {
        let finger = |side: f32| {
            let offsets = (0..=MOVES).map(|step| from + (to - from) * step as f32 / MOVES as f32);
            offsets.map(|offset| Waypoint { at: Point { x: centre.x + side * offset, ..centre }, stay_ms: 0 }).collect()
        };
        self.trace(&[finger(-1.0), finger(1.0)], Speed::new(None)).await;
    }

    /// Moves several fingers through their waypoints in step. They lift on reaching the last.
    pub async fn trace(&self, fingers: &[Vec<Waypoint>], speed: Speed) {
        let steps = fingers.iter().map(Vec::len).min().unwrap_or(0);
        for step in 0..steps {
            let phase = if step == 0 { TouchPhase::Down } else { TouchPhase::Move };
            fingers.iter().zip(0..).for_each(|(path, finger)| self.touch(phase, finger, path[step].at));
            if step + 1 == steps {
                fingers.iter().zip(0..).for_each(|(path, finger)| self.touch(TouchPhase::Up, finger, path[step].at));
                break;
            }
            let takes = |path: &Vec<Waypoint>| match path[step].stay_ms {
                0 => speed.millis(path[step].at.distance(path[step + 1].at)),
                stay => stay,
            };
            self.pass(fingers.iter().map(takes).fold(1, u64::max)).await;
        }
    }

    /// Clicks a field and types into it. What it held stays.
    pub async fn input_text(&self, at: Point, text: &str) {
        self.click(at).await;
        self.pass(FOCUS_MS).await;
        self.type_text(text);
    }

    pub fn type_text(&self, text: &str) {
        self.record_text(text);
        if text.len() > MOST_TYPED_BYTES || !text.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
            self.pasted.replace(Some(text.to_owned()));
        }
        if !text.is_empty() {
            self.act(|device| device.type_text(text));
        }
    }

    /// Presses the last key while the others are held.
    pub async fn keys(&self, codes: &[u32]) {
        self.record_keys(codes);
        if matches!(codes, [KEY_CONTROL, KEY_C | KEY_X]) {
            self.pasted.take();
        }
        let pasted = self.pasted.borrow().clone().unwrap_or_default();
        match codes {
            [KEY_CONTROL, KEY_V] if !pasted.is_empty() => self.act(|device| device.type_text(&pasted)),
            [KEY_POWER] if self.is_asleep() => self.wake(),
            [KEY_POWER] => self.suspend(),
            [held @ .., code] => self.act(|device| device.key(*code, held)),
            [] => {}
        }
        self.pass(KEY_MS).await;
    }
}
