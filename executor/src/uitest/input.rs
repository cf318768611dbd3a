//! Each input, as the agent's calls and as a `uitest` command line.

use std::time::Duration;

use hapscope_datahub::Point;
use serde_json::{Value, json};

use super::rpc::Rpc;
use crate::error::Result;
use crate::hdc::Link;
use crate::shell::quote;

/// Pixels a second. A swipe is slow enough to leave little momentum; uitest's own default of 600 wastes seconds.
const SWIPE_SPEED: u32 = 2000;
const FLING_SPEED: u32 = 10_000;
const PINCH_STEPS: i32 = 4;
/// No input lasts longer: a long press is 1.5 s, and typing is key by key only up to 200 bytes.
const INPUT_TIME: Duration = Duration::from_secs(20);
/// Old hdc servers cut a longer command line short.
const COMMAND_LINE_BYTES: usize = 3500;

/// What uitest can do to the screen.
pub(crate) enum Input<'a> {
    Click(Point),
    DoubleClick(Point),
    LongClick(Point),
    Swipe(Point, Point),
    Fling(Point, Point),
    Drag(Point, Point),
    Pinch {
        at: Point,
        from: i32,
        to: i32,
    },
    /// Clicks, then types after whatever the field holds.
    Type(Point, &'a str),
    Keys(&'a [u32]),
    Back,
    Home,
    Rotate(u8),
}

impl Input<'_> {
    pub(super) async fn call(&self, rpc: &mut Rpc) -> Result<()> {
        match (self, self.single_call()) {
            (&Self::Pinch { at, from, to }, _) => pinch(rpc, at, from, to).await,
            (_, Some((api, args))) => rpc.call(api, args, self.extra_time(rpc.patience())).await.map(drop),
            (_, None) => Ok(()),
        }
    }

    /// The driver's method and its arguments. A pinch takes several calls.
    pub(super) fn single_call(&self) -> Option<(&'static str, Value)> {
        Some(match *self {
            Self::Click(at) => ("Driver.click", json!([at.x, at.y])),
            Self::DoubleClick(at) => ("Driver.doubleClick", json!([at.x, at.y])),
            Self::LongClick(at) => ("Driver.longClick", json!([at.x, at.y])),
            Self::Swipe(from, to) => ("Driver.swipe", json!([from.x, from.y, to.x, to.y, SWIPE_SPEED])),
            Self::Drag(from, to) => ("Driver.drag", json!([from.x, from.y, to.x, to.y, SWIPE_SPEED])),
            Self::Fling(from, to) => ("Driver.fling", json!([from, to, fling_step(from, to), FLING_SPEED])),
            Self::Pinch { .. } => return None,
            Self::Type(at, text) => ("Driver.inputText", json!([at, text])),
            Self::Keys([code]) => ("Driver.triggerKey", json!([code])),
            Self::Keys(codes) => ("Driver.triggerCombineKeys", json!(codes)),
            Self::Back => ("Driver.pressBack", json!([])),
            Self::Home => ("Driver.pressHome", json!([])),
            Self::Rotate(turns) => ("Driver.setDisplayRotation", json!([turns % 4])),
        })
    }

    /// Returns why the input was not made, if it was not.
    pub(super) async fn run(&self, link: &Link) -> Result<Option<String>> {
        let stroke = |name, from: Point, to: Point| format!("{name} {} {} {} {}", from.x, from.y, to.x, to.y);
        let words = match *self {
            Self::Click(at) => format!("click {} {}", at.x, at.y),
            Self::DoubleClick(at) => format!("doubleClick {} {}", at.x, at.y),
            Self::LongClick(at) => format!("longClick {} {}", at.x, at.y),
            Self::Swipe(from, to) => format!("{} {SWIPE_SPEED}", stroke("swipe", from, to)),
            Self::Drag(from, to) => format!("{} {SWIPE_SPEED}", stroke("drag", from, to)),
            Self::Fling(from, to) => format!("{} {FLING_SPEED} {}", stroke("fling", from, to), fling_step(from, to)),
            Self::Type(at, text) => format!("inputText {} {} {}", at.x, at.y, quote(text)),
            Self::Keys(codes) => codes.iter().fold("keyEvent".to_owned(), |words, code| format!("{words} {code}")),
            Self::Back => "keyEvent Back".to_owned(),
            Self::Home => "keyEvent Home".to_owned(),
            Self::Pinch { .. } | Self::Rotate(_) => return Ok(Some("this input needs uitest's agent".to_owned())),
        };
        if words.len() > COMMAND_LINE_BYTES {
            return Ok(Some("text this long needs uitest's agent".to_owned()));
        }
        let said = link.allowing(self.extra_time(link.patience)).shell(&format!("uitest uiInput {words}")).await?;
        let said = said.trim();
        Ok((!said.is_empty() && !said.contains("No Error")).then(|| format!("uitest refused the input: {said}")))
    }

    /// How much longer than an ordinary reply this one may take.
    fn extra_time(&self, patience: Duration) -> Duration {
        match self {
            Self::Click(_) | Self::Keys(_) | Self::Back | Self::Home => Duration::ZERO,
            _ => INPUT_TIME.min(patience),
        }
    }
}

/// Whether uitest puts a text on the clipboard and pastes it, as it does with what it cannot type key by key.
pub(crate) fn is_pasted(text: &str) -> bool {
    text.len() > 200 || text.bytes().any(|byte| !(b' '..=b'~').contains(&byte))
}

/// uitest refuses a step of zero, or one longer than the stroke.
fn fling_step(from: Point, to: Point) -> u32 {
    (from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) / 10).max(1)
}

async fn pinch(rpc: &mut Rpc, at: Point, from: i32, to: i32) -> Result<()> {
    let now = Duration::ZERO;
    let matrix = rpc.call_on(Value::Null, "PointerMatrix.create", json!([2, PINCH_STEPS]), now).await?;
    for step in 0..PINCH_STEPS {
        let apart = from.saturating_add(to.saturating_sub(from) / (PINCH_STEPS - 1) * step);
        for (finger, offset) in [-apart / 2, apart / 2].into_iter().enumerate() {
            let point = Point::new(at.x.saturating_add(offset).max(0), at.y);
            rpc.call_on(matrix.clone(), "PointerMatrix.setPoint", json!([finger, step, point]), now).await?;
        }
    }
    rpc.call("Driver.injectMultiPointerAction", json!([matrix, SWIPE_SPEED]), rpc.patience()).await?;
    rpc.call_on(Value::Null, "BackendObjectsCleaner", json!([matrix]), now).await.map(drop)
}
