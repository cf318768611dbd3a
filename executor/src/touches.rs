//! What a person does to the screen, as `uitest uiRecord` reports it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hapscope_datahub::{Event, Point};
use serde_json::Value;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

use crate::device::again;
use crate::error::{Error, Result};
use crate::hdc::Link;

/// With `-W false` the recorder looks for no widgets, and so leaves the one accessibility link to the agent.
const RECORD: &str = "uitest uiRecord record -W false";
/// Before system 6.0, the recorder always takes that link.
const FIRST_API: u32 = 20;
const STARTED: &str = "Started Recording Successfully";
/// What the recorder prints is prose. This file has the same in JSON, a line for each action.
const FILE: &str = "/data/local/tmp/record.csv";
const POLL: Duration = Duration::from_millis(100);
const KEY_BACK: u32 = 2;
const KEY_HOME: u32 = 1;

/// The device's recorder of touches and keys, which runs until this is dropped.
pub struct Touches {
    runtime: Arc<Runtime>,
    link: Link,
    recorder: JoinHandle<()>,
    offset: usize,
    waiting: VecDeque<Event>,
    /// While this lives, the session takes inputs as already made.
    _token: Arc<()>,
}

impl Touches {
    pub(crate) fn start(runtime: Arc<Runtime>, link: Link, api_level: u32, token: Arc<()>) -> Result<Self> {
        if (1..FIRST_API).contains(&api_level) {
            return Err(Error::NoTouchRecording(api_level));
        }
        let recorder = again(|| runtime.block_on(link.keep_running(RECORD, STARTED)))?;
        Ok(Self { runtime, link, recorder, offset: 0, waiting: VecDeque::new(), _token: token })
    }

    /// The next thing that the person did, or `None` if they do nothing within `limit`.
    pub fn next(&mut self, limit: Duration) -> Result<Option<Event>> {
        let began = Instant::now();
        while self.waiting.is_empty() {
            let command = format!("tail -c +{} {FILE} 2>/dev/null", self.offset + 1);
            let tail = again(|| self.runtime.block_on(self.link.batch(None, &[&command])))?.concat();
            for line in tail.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
                self.offset += line.len();
                self.waiting.extend(serde_json::from_slice(line).ok().and_then(|record| event(&record)));
            }
            if !self.waiting.is_empty() || began.elapsed() >= limit {
                break;
            }
            if self.recorder.is_finished() {
                return Err(Error::CutOff("`uitest uiRecord`".to_owned()));
            }
            std::thread::sleep(POLL.min(limit));
        }
        Ok(self.waiting.pop_front())
    }
}

impl Drop for Touches {
    fn drop(&mut self) {
        // hdc ends a command whose connection closes.
        self.recorder.abort();
        let _ = self.runtime.block_on(&mut self.recorder);
    }
}

/// Nearly all numbers are strings, and an end coordinate of 0 is an empty one.
fn number(value: &Value) -> i32 {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0.0) as i32
}

fn event(record: &Value) -> Option<Event> {
    let stroke = |finger: usize| {
        let point = |x: &str, y: &str| {
            let finger = &record["fingerList"][finger];
            Point::new(number(&finger[x]), number(&finger[y]))
        };
        (point("X_POSI", "Y_POSI"), point("X2_POSI", "Y2_POSI"))
    };
    let (from, to) = stroke(0);
    Some(match record["OP_TYPE"].as_str().or(record["EVENT_TYPE"].as_str())? {
        "click" => Event::Click { at: from },
        "doubleClick" => Event::DoubleClick { at: from },
        "longClick" => Event::LongClick { at: from },
        "swipe" => Event::Swipe { from, to },
        "fling" => Event::Fling { from, to },
        "drag" => Event::Drag { from, to },
        "pinch" => {
            let (other_from, other_to) = stroke(1);
            let apart = |a: Point, b: Point| f64::from(a.x.abs_diff(b.x)).hypot(a.y.abs_diff(b.y).into()) as i32;
            let at = Point::new(from.x.midpoint(other_from.x), from.y.midpoint(other_from.y));
            Event::Pinch { at, from: apart(from, other_from), to: apart(to, other_to) }
        }
        "back" => Event::Back,
        "home" | "recent" => Event::Home,
        "key" => {
            let codes = ["KeyCode1", "KeyCode2", "KeyCode3"].map(|name| u32::try_from(number(&record[name])));
            match codes.into_iter().flatten().filter(|&code| code > 0).collect::<Vec<_>>()[..] {
                [] => return None,
                [KEY_BACK] => Event::Back,
                [KEY_HOME] => Event::Home,
                ref codes => Event::Key { codes: codes.to_vec() },
            }
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn records_become_events() {
        let finger = |x: &str, to_x: &str| json!({ "X_POSI": x, "Y_POSI": "50", "X2_POSI": to_x, "Y2_POSI": "50" });
        let swipe = json!({ "OP_TYPE": "swipe", "fingerList": [finger("900", "")] });
        assert_eq!(event(&swipe), Some(Event::Swipe { from: Point::new(900, 50), to: Point::new(0, 50) }));
        let pinch = json!({ "OP_TYPE": "pinch", "fingerList": [finger("400", "100"), finger("600", "900")] });
        assert_eq!(event(&pinch), Some(Event::Pinch { at: Point::new(500, 50), from: 200, to: 800 }));
        let keys = json!({ "OP_TYPE": "key", "KeyCode1": "2072", "KeyCode2": 2038, "KeyCode3": "" });
        assert_eq!(event(&keys), Some(Event::Key { codes: vec![2072, 2038] }));
        assert_eq!(event(&json!({ "OP_TYPE": "hover" })), None);
    }
}
