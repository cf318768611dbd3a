//! An app's process: a thread with its own engine and scene, which the device calls one request at a time.

use std::rc::Rc;
use std::sync::mpsc;
use std::thread;

use rquickjs::{Function, Object};
use serde_json::Value;

use crate::engine::{self, Engine, Halt};
use crate::native::{self, Host, Launch, Outbox};
use crate::scene;

type Job = Box<dyn FnOnce(&Running) + Send>;

/// The process as its own thread sees it.
pub(super) struct Running {
    pub(super) engine: Engine,
    pub(super) host: Rc<Host>,
    pub(super) booted: Result<(), String>,
}

/// What came of one call into the runtime.
pub(super) struct Reply {
    /// The answer, or `None` if the process has ended. It is an error if the runtime itself has failed.
    pub(super) value: Result<Option<Value>, String>,
    pub(super) outbox: Outbox,
}

impl Running {
    fn new(launch: Launch) -> rquickjs::Result<Self> {
        let engine = Engine::new(launch.package.code.clone())?;
        let host = Rc::new(Host::new(launch, engine.limits.clone()));
        let booted = engine.with(|ctx| {
            native::install(ctx, &host)?;
            scene::install(ctx, host.scene.clone())?;
            engine::boot(ctx)
        });
        Ok(Self { engine, host, booted })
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
        self.host.write_blocks(halt.is_some() || method == "dump");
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

pub(super) struct Process {
    jobs: mpsc::Sender<Job>,
}

impl Process {
    pub(super) fn spawn(launch: Launch) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::Builder::new().name("app".to_owned()).stack_size(engine::THREAD_STACK_BYTES).spawn(move || {
            if let Ok(running) = Running::new(launch) {
                queue.into_iter().for_each(|job| job(&running));
            }
        })?;
        Ok(Self { jobs })
    }

    /// Runs `work` on the process's thread. `None` if that thread has panicked.
    pub(super) fn ask<T: Send + 'static>(&self, work: impl FnOnce(&Running) -> T + Send + 'static) -> Option<T> {
        let (answer, answered) = mpsc::sync_channel(1);
        self.jobs.send(Box::new(move |running| drop(answer.send(work(running))))).ok()?;
        answered.recv().ok()
    }
}

impl Drop for Process {
    /// Waits only until the sandbox's files are closed. The thread frees the heap in its own time.
    fn drop(&mut self) {
        self.ask(|running| running.host.close_files());
    }
}
