//! The part of `__host` that reports faults, and keeps track of what may have led to them.

use std::rc::Rc;

use rquickjs::Ctx;
use serde::Deserialize;

use super::{Host, Natives, Text, fail, native};
use crate::blame::{Given, Symptom};
use crate::engine::{Halt, OUT_OF_MEMORY, Thrown, stack};
use crate::{Fault, FaultKind, Frame, LogLine, lock};

/// A task that has been given this many inventions may be a loop that waits on one. It is looked at again each time
/// that the count doubles.
const MANY_INVENTIONS: u32 = 256;

fn parse<T: for<'a> Deserialize<'a>>(ctx: &Ctx<'_>, json: &Text) -> rquickjs::Result<T> {
    serde_json::from_str(&json.0).map_err(|error| fail(ctx, error))
}

pub(super) fn add<'js>(natives: &Natives<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let watcher = Rc::downgrade(host);
    host.limits.on_long_task.get_or_init(|| {
        Box::new(move || {
            if let Some(host) = watcher.upgrade() {
                host.long_since.set(lock(&host.launch.blame).now());
                host.end_loop_on_gap();
            }
        })
    });
    native!(natives, host, "stamps", move |ctx: Ctx<'js>, path: String| lock(&host.launch.blame).stamps(&ctx, &path));
    native!(natives, host, "gave", move |ctx: Ctx<'js>, given: Text| {
        lock(&host.launch.blame).note(parse::<Given>(&ctx, &given)?);
        let (task, count) = host.inventions.get();
        let count = if task == host.limits.task() { count + 1 } else { 1 };
        host.inventions.set((host.limits.task(), count));
        if count >= MANY_INVENTIONS && count.is_power_of_two() {
            host.end_loop_on_gap();
        }
        rquickjs::Result::Ok(())
    });
    native!(natives, host, "suspects", move |message: Text, trace: Text| {
        host.suspects(Symptom::Error(&message.0), &stack::app_frames(&trace.0))
    });
    native!(natives, host, "asyncError", move |ctx: Ctx<'js>, thrown: Text| {
        let thrown: Thrown = parse(&ctx, &thrown)?;
        let frames = stack::app_frames(&thrown.stack);
        let fault = host.fault(FaultKind::AsyncError, thrown, frames);
        host.outbox.borrow_mut().faults.push(fault);
        rquickjs::Result::Ok(())
    });
    native!(natives, host, "crash", move |ctx: Ctx<'js>, thrown: Text| {
        let thrown: Thrown = parse(&ctx, &thrown)?;
        let trace = thrown.stack.clone();
        Err::<(), _>(host.limits.stop(&ctx, Halt::Crash(thrown), Some(trace)))
    });
    native!(natives, host, "freeze", move |ctx: Ctx<'js>| {
        host.long_since.set(0);
        Err::<(), _>(host.limits.stop(&ctx, Halt::Freeze, None))
    });
    Ok(())
}

impl Host {
    fn now_ms(&self) -> i64 {
        self.outbox.borrow().now
    }

    fn suspects(&self, symptom: Symptom<'_>, frames: &[Frame]) -> Vec<String> {
        lock(&self.launch.blame).suspects(symptom, frames, self.now_ms())
    }

    fn end_loop_on_gap(&self) {
        let Some((name, place)) = lock(&self.launch.blame).end_loop_on_gap(self.now_ms()) else { return };
        let text = format!("{name} (a loop that waited on it was ended) at {place}");
        let line = LogLine::gap(self.now_ms(), self.launch.pid, &self.launch.package.manifest.info.bundle, text);
        self.outbox.borrow_mut().logs.push(line);
    }

    /// The device says whether the app was in front.
    fn fault(
        &self,
        kind: FaultKind,
        Thrown { name, message, code, suspect_of, .. }: Thrown,
        stack: Vec<Frame>,
    ) -> Fault {
        let (bundle, pid) = (self.launch.package.manifest.info.bundle.clone(), self.launch.pid);
        Fault { kind, time_ms: self.now_ms(), bundle, pid, foreground: false, name, message, code, stack, suspect_of }
    }

    /// The fault with which the process has halted, if any. It is an error if the runtime itself has hung.
    pub(crate) fn last_fault(&self, halt: Halt, trace: &str) -> Result<Option<Fault>, String> {
        let mut frames = stack::app_frames(trace);
        let (kind, mut thrown) = match halt {
            Halt::Exit => return Ok(None),
            Halt::Crash(thrown) if thrown.name != OUT_OF_MEMORY => {
                return Ok(Some(self.fault(FaultKind::Crash, thrown, frames)));
            }
            Halt::Crash(thrown) => (FaultKind::Crash, thrown),
            Halt::Freeze => {
                let (name, message) = ("THREAD_BLOCK_6S".into(), "App main thread is not response!".into());
                (FaultKind::Freeze, Thrown { name, message, ..Thrown::default() })
            }
        };
        // Between two promise jobs or two timers, none of the app's code is on the stack.
        if frames.is_empty() && kind == FaultKind::Freeze {
            frames.extend(lock(&self.launch.blame).last_statement(self.long_since.get()));
        }
        if frames.is_empty() {
            return Err(format!("{} outside the app's code {trace}", thrown.name));
        }
        thrown.suspect_of = self.suspects(Symptom::Exhaustion, &frames);
        Ok(Some(self.fault(kind, thrown, frames)))
    }
}
