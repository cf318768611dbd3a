//! An app's process: an engine and a scene of its own, which the device calls one request at a time.
//!
//! It runs on the device's thread. A step makes dozens of calls, and waking another thread for each would cost more
//! than most of them do.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use hapscope_arkts::with_deep_stack;
use rquickjs::{Function, Object};
use serde_json::Value;

use crate::engine::{self, Engine, Halt};
use crate::native::{self, Host, Launch, Outbox};
use crate::scene;

/// What a process is made of.
pub(super) struct Running {
    pub(super) engine: Engine,
    pub(super) host: Rc<Host>,
}

/// What came of one call into the runtime.
pub(super) struct Reply {
    /// The answer, or `None` if the process has ended. It is an error if the runtime itself has failed.
    pub(super) value: Result<Option<Value>, String>,
    pub(super) outbox: Outbox,
}

impl Running {
    fn new(launch: Launch) -> Result<Self, String> {
        let engine = Engine::new(launch.package.code.clone(), launch.task_budget).map_err(|error| error.to_string())?;
        let host = Rc::new(Host::new(launch, engine.limits.clone()));
        engine.with(|ctx| {
            native::install(ctx, &host)?;
            scene::install(ctx, host.scene.clone())?;
            engine::boot(ctx)
        })?;
        Ok(Self { engine, host })
    }

    /// Calls a method that `runtime/main.ts` offers.
    pub(super) fn call(&self, method: &str, args: &str) -> Reply {
        let answer = self.engine.with(|ctx| {
            ctx.globals().get::<_, Object>("__host")?.get::<_, Function>("call")?.call::<_, String>((method, args))
        });
        let value = answer.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string()));
        // The engine lets nobody catch this error, and a phone runs out of memory long before it.
        let too_long = value.as_ref().err().and_then(|error| error.strip_prefix("string too long "));
        let halt = self.engine.limits.halt().or_else(|| Some((Halt::out_of_memory(), too_long?.to_owned())));
        self.host.write_journal(halt.is_some() || method == "dump");
        let Some((halt, trace)) = halt else {
            return Reply { value: value.map(Some), outbox: self.host.take_outbox() };
        };
        let (end, mut outbox) = (self.host.last_fault(halt, &trace), self.host.take_outbox());
        let value = end.map(|fault| {
            outbox.faults.extend(fault);
            None
        });
        Reply { value, outbox }
    }
}

/// It is empty only while it is dropped.
pub(super) struct Process(Option<Running>);

/// Runs `work` with the stack that an engine needs. `None` if it has panicked, which must not end the device.
fn sheltered<T>(work: impl FnOnce() -> T) -> Option<T> {
    with_deep_stack(|| catch_unwind(AssertUnwindSafe(work)).ok())
}

impl Process {
    /// Starts an engine, and loads the runtime into it.
    pub(super) fn spawn(launch: Launch) -> Result<Self, String> {
        let running = sheltered(|| Running::new(launch)).unwrap_or_else(|| Err("it panicked".to_owned()))?;
        Ok(Self(Some(running)))
    }

    /// Runs `work` in the process. `None` if it has panicked.
    pub(super) fn ask<T>(&self, work: impl FnOnce(&Running) -> T) -> Option<T> {
        sheltered(|| self.0.as_ref().map(work)).flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ask(|running| running.host.close_files());
        sheltered(|| drop(self.0.take()));
        // The limits that it reached as it ended are not the next process's.
        drop(crate::caps::take());
    }
}
