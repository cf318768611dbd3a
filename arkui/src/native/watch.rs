//! The part of `__host` that helps the runtime to tell a run what the app does.

use std::rc::Rc;

use super::{Host, Natives, Text, native};
use crate::Frame;
use crate::engine::{SYSTEM_CALL_OPERATIONS, stack};
use crate::lock;

pub(super) fn add(natives: &Natives<'_>, host: &Rc<Host>) -> rquickjs::Result<()> {
    natives.0.set("isWatched", host.launch.is_watched)?;
    native!(natives, host, "causes", move |message: Text, trace: Text| {
        let now = host.outbox.borrow().now;
        lock(&host.launch.blame).causes(&message.0, &stack::app_frames(&trace.0), now)
    });
    native!(natives, host, "work", move || {
        (lock(&host.launch.blame).now() + host.limits.system_calls() * SYSTEM_CALL_OPERATIONS) as f64
    });
    native!(natives, host, "hotSpot", move || {
        let samples: Vec<Vec<Frame>> = host.limits.samples().iter().map(|trace| stack::app_frames(trace)).collect();
        let frame = hot_spot(&samples).cloned().or_else(|| lock(&host.launch.blame).last_statement(0))?;
        Some(vec![frame.function, format!("{}:{}", frame.file, frame.line)])
    });
    native!(natives, host, "typed", move |field: u32, text: Text, is_password: bool| {
        host.secrets.borrow_mut().typed(field, text.0, is_password);
    });
    native!(natives, host, "secretsIn", move |text: Text| host.secrets.borrow_mut().kinds_in(&text.0));
    Ok(())
}

/// The first busy line of the innermost function that most samples are in. A library's functions are passed over.
fn hot_spot(samples: &[Vec<Frame>]) -> Option<&Frame> {
    let samples: Vec<&Vec<Frame>> = samples.iter().filter(|frames| !frames.is_empty()).collect();
    let like = |frame: &Frame| -> Vec<&Frame> {
        let is_same = |other: &&Frame| other.function == frame.function && other.file == frame.file;
        samples.iter().filter_map(|frames| frames.iter().find(is_same)).collect()
    };
    let deepest = samples.iter().max_by_key(|frames| (like(&frames[0]).len(), frames.len()))?;
    let mut candidates = deepest.iter().filter(|frame| !hapscope_arkts::is_installed(&frame.file)).map(like);
    candidates.find(|seen| seen.len() * 2 > samples.len())?.into_iter().min_by_key(|frame| frame.line)
}
