//! One QuickJS runtime with the limits of a phone: a work budget, a memory cap and a stack limit.

pub(crate) mod code;
mod heap;
pub(crate) mod runtime_files;
pub(crate) mod stack;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use rquickjs::{Context, Ctx, Exception, Function, Object, Runtime, Value, qjs};

use self::code::CodeCache;
use self::heap::{CappedAllocator, Heap};

/// Some ten thousand calls deep, which is about where Ark overflows.
const STACK_LIMIT_BYTES: usize = 4 << 20;

/// QuickJS polls its interrupt handler once in this many calls and backward jumps.
const OPERATIONS_PER_POLL: u64 = 10_000;

/// A task of more calls and loop turns than this stands for the six seconds of the system's watchdog.
pub(crate) const TASK_BUDGET_OPERATIONS: u64 = 80_000_000;

/// It leaves room for the look at a long task.
pub(crate) const IMPATIENT_BUDGET_OPERATIONS: u64 = 2 * LONG_TASK_OPERATIONS;

/// What a log line, a stack trace, a file call or a statement counts as. Each takes microseconds on a phone too.
pub(crate) const SYSTEM_CALL_OPERATIONS: u64 = 200;

/// A task is looked at when it has used this much of its budget, for it may be a loop that waits on a gap.
const LONG_TASK_OPERATIONS: u64 = TASK_BUDGET_OPERATIONS / 16;

/// A loop around a slow built-in, such as `sort`, makes few operations, and only the time that it takes can end it.
/// That is the time for which its thread has had a processor: a host that sleeps or is busy freezes no app.
const TASK_BACKSTOP: Duration = Duration::from_millis(if cfg!(test) { 100 } else { 15_000 });

/// The stack of a task is sampled once in this many polls, up to this many times.
const POLLS_PER_SAMPLE: u64 = 16;
const MAX_SAMPLES: usize = 12;

const MAX_LOOKS: u32 = 50;

const MOST_GARBAGE_BYTES: usize = 768 << 10;

pub(crate) const OUT_OF_MEMORY: &str = "OutOfMemoryError";

/// An error of the app's that nothing handled.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Thrown {
    pub(crate) name: String,
    pub(crate) message: String,
    pub(crate) code: Option<String>,
    pub(crate) stack: String,
    pub(crate) suspect_of: Vec<String>,
}

/// Why the engine refuses to run on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Crash(Thrown),
    Freeze,
    Exit,
}

impl Halt {
    pub(crate) fn out_of_memory() -> Self {
        let (name, message) = (OUT_OF_MEMORY.to_owned(), "OutOfMemory when trying to allocate".to_owned());
        Self::Crash(Thrown { name, message, ..Thrown::default() })
    }
}

/// What the engine's callbacks and its natives share.
#[derive(Default)]
pub(crate) struct Limits {
    heap: Rc<Heap>,
    task_budget: u64,
    operations: Cell<u64>,
    system_calls: Cell<u64>,
    task_began: Cell<u64>,
    /// The polls of the present task, and the traces that some of them saw.
    polls: Cell<u64>,
    samples: RefCell<Vec<String>>,
    /// When the task was first polled.
    first_poll: Cell<Option<ThreadTime>>,
    is_long: Cell<bool>,
    /// Called once in each task that runs long.
    pub(crate) on_long_task: OnceCell<Box<dyn Fn()>>,
    looks: Cell<u32>,
    halt: RefCell<Option<(Halt, String)>>,
    /// Set while code runs that stands for another thread. It gets the stack trace if that code is cut off.
    background: RefCell<Option<Option<String>>>,
    /// The trace of the newest error. The engine makes none while it is making another.
    latest_trace: RefCell<String>,
}

impl Limits {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.heap.used()
    }

    pub(crate) fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub(crate) fn begin_task(&self) {
        self.task_began.set(self.operations.get());
        self.first_poll.set(None);
        self.is_long.set(false);
        self.polls.set(0);
        self.samples.borrow_mut().clear();
    }

    /// The calls on files and databases so far.
    pub(crate) fn system_calls(&self) -> u64 {
        self.system_calls.get()
    }

    /// Where the present task has been at work.
    pub(crate) fn samples(&self) -> Vec<String> {
        self.samples.borrow().clone()
    }

    /// Tells the present task from the others.
    pub(crate) fn task(&self) -> u64 {
        self.task_began.get()
    }

    /// Counts work, and says whether the task is now over its budget.
    pub(crate) fn spend(&self, operations: u64) -> bool {
        self.operations.set(self.operations.get() + operations);
        self.operations.get() - self.task_began.get() > self.task_budget
    }

    /// The first reason to halt that came up, with its stack trace.
    pub(crate) fn halt(&self) -> Option<(Halt, String)> {
        if self.heap.exhausted() {
            self.record(Halt::Exit, String::new);
        }
        self.halt.borrow().clone()
    }

    fn record(&self, halt: Halt, stack: impl FnOnce() -> String) {
        if self.halt.borrow().is_some() {
            return;
        }
        let halt = if self.heap.exhausted() { Halt::out_of_memory() } else { halt };
        // Set first: building a trace runs the engine, which may poll.
        self.halt.replace(Some((halt.clone(), String::new())));
        let mut stack = stack();
        if stack.is_empty() && !matches!(&halt, Halt::Crash(Thrown { name, .. }) if name != OUT_OF_MEMORY) {
            stack = self.latest_trace.take();
        }
        self.halt.replace(Some((halt, stack)));
    }

    /// Ends the process from a native: the error passes every `catch` and `finally`.
    pub(crate) fn stop(&self, ctx: &Ctx<'_>, halt: Halt, stack: Option<String>) -> rquickjs::Error {
        self.record(halt, || stack.unwrap_or_else(|| current_stack(ctx)));
        match Exception::from_message(ctx.clone(), "the process has ended") {
            Ok(error) => {
                // SAFETY: both the context and the value are live.
                unsafe { qjs::JS_SetUncatchableError(ctx.as_raw().as_ptr(), error.as_value().as_raw()) };
                error.throw()
            }
            Err(error) => error,
        }
    }

    /// Counts a call on a file or a database. Fails if the process has ended, so that nothing is written after that.
    pub(crate) fn check(&self, ctx: &Ctx<'_>) -> rquickjs::Result<()> {
        self.system_calls.set(self.system_calls.get() + 1);
        self.check_alive(ctx)
    }

    /// Fails if the process has ended.
    pub(crate) fn check_alive(&self, ctx: &Ctx<'_>) -> rquickjs::Result<()> {
        self.spend(SYSTEM_CALL_OPERATIONS);
        if self.heap.exhausted() || self.halt.borrow().is_some() {
            return Err(self.stop(ctx, Halt::Exit, None));
        }
        Ok(())
    }

    /// Calls `work` with a budget of its own. Overrunning it ends only `work`, and gives the trace of that moment.
    pub(crate) fn in_background(&self, ctx: &Ctx<'_>, work: &Function<'_>) -> rquickjs::Result<Option<String>> {
        self.begin_task();
        let outer = self.background.replace(Some(None));
        let outcome = work.call::<_, ()>(());
        let overrun = self.background.replace(outer).flatten();
        self.begin_task();
        if overrun.is_some() {
            drop(ctx.catch());
            return Ok(overrun);
        }
        outcome.map(|()| None)
    }

    /// A freeze is told by the app's line, so a poll that falls between the app's frames waits for the next one.
    fn looks_again(&self, ctx: &Ctx<'_>) -> bool {
        let looks = self.looks.replace(self.looks.get() + 1);
        // A short loop would meet every poll at the same point, so each look shifts the engine's count.
        for _ in 0..looks % 3 {
            drop(ctx.eval::<(), _>("0"));
        }
        looks < MAX_LOOKS && !self.heap.exhausted() && stack::app_frames(&current_stack(ctx)).is_empty()
    }

    fn poll(&self, ctx: &Ctx<'_>) -> bool {
        if self.halt.borrow().is_some() {
            return true;
        }
        let first_poll = self.first_poll.get().unwrap_or_else(ThreadTime::now);
        self.first_poll.set(Some(first_poll));
        if self.operations() - self.task() > LONG_TASK_OPERATIONS && !self.is_long.replace(true) {
            self.on_long_task.get().into_iter().for_each(|look| look());
        }
        self.polls.set(self.polls.get() + 1);
        if self.polls.get().is_multiple_of(POLLS_PER_SAMPLE) && self.samples.borrow().len() < MAX_SAMPLES {
            let trace = current_stack(ctx);
            self.samples.borrow_mut().push(trace);
        }
        let stop = self.spend(OPERATIONS_PER_POLL) || self.heap.exhausted() || first_poll.elapsed() > TASK_BACKSTOP;
        if stop && !self.heap.exhausted() && self.background.borrow().is_some() {
            // Building the trace runs the engine, which must not be stopped again.
            self.begin_task();
            let trace = current_stack(ctx);
            self.background.replace(Some(Some(trace)));
        } else if stop && self.looks_again(ctx) {
            return false;
        } else if stop {
            self.record(Halt::Freeze, || current_stack(ctx));
        }
        stop
    }
}

fn current_stack(ctx: &Ctx<'_>) -> String {
    // SAFETY: the context is live, and the new value is owned by `error`.
    let error = unsafe { Value::from_raw(ctx.clone(), qjs::JS_NewError(ctx.as_raw().as_ptr())) };
    error.as_exception().and_then(Exception::stack).unwrap_or_default()
}

pub(crate) struct Engine {
    context: Context,
    pub(crate) limits: Rc<Limits>,
    /// The lowest size that `live_bytes` has seen since it last collected.
    collected: Cell<usize>,
}

impl Engine {
    /// Make it and use it within [`hapscope_arkts::with_deep_stack`].
    pub(crate) fn new(app_code: Arc<CodeCache>, task_budget: u64) -> rquickjs::Result<Self> {
        let limits = Rc::new(Limits { task_budget, ..Limits::default() });
        let runtime = Runtime::new_with_alloc(CappedAllocator(limits.heap.clone()))?;
        runtime.set_max_stack_size(STACK_LIMIT_BYTES);
        // Start-up makes little garbage, and the default would collect a dozen times during it.
        runtime.set_gc_threshold(24 << 20);
        let context = Context::full(&runtime)?;
        let (polled, raw) = (limits.clone(), context.as_raw());
        // SAFETY: the handler runs only while this context executes, on this thread.
        runtime.set_interrupt_handler(Some(Box::new(move || polled.poll(&unsafe { Ctx::from_raw(raw) }))));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(track_rejection)));
        context.with(|ctx| stack::install(&ctx, app_code, limits.clone()))?;
        Ok(Self { context, limits, collected: Cell::new(0) })
    }

    /// The heap's size, with too little garbage in it to pass for a leak. Cycles pile up for long otherwise.
    pub(crate) fn live_bytes(&self) -> usize {
        let (collected, used) = (self.collected.get(), self.limits.heap_bytes());
        if collected > 0 && used > collected + MOST_GARBAGE_BYTES.max(collected / 12) {
            self.context.runtime().run_gc();
        } else if collected > 0 && used >= collected {
            return used;
        }
        self.collected.set(self.limits.heap_bytes());
        self.collected.get()
    }

    /// Runs `work` in the engine. An exception comes back as its message and trace.
    pub(crate) fn with<T>(&self, work: impl FnOnce(&Ctx<'_>) -> rquickjs::Result<T>) -> Result<T, String> {
        self.limits.begin_task();
        self.context.with(|ctx| {
            // SAFETY: the context is live. No script is running, so the limit may count from this frame.
            unsafe { qjs::JS_UpdateStackTop(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) };
            work(&ctx).map_err(|error| {
                let thrown = ctx.catch();
                match thrown.as_exception() {
                    Some(thrown) => {
                        format!("{} {}", thrown.message().unwrap_or_default(), thrown.stack().unwrap_or_default())
                    }
                    None => error.to_string(),
                }
            })
        })
    }
}

fn track_rejection<'js>(ctx: Ctx<'js>, promise: Value<'js>, reason: Value<'js>, handled: bool) {
    let host = ctx.globals().get::<_, Object>("__host");
    let told =
        host.and_then(|host| host.get::<_, Function>("trackRejection")?.call::<_, ()>((promise, reason, handled)));
    if told.is_err() {
        drop(ctx.catch());
    }
}

/// Evaluates `host/bootstrap.ts`, which imports nothing and loads the rest of the runtime.
pub(crate) fn boot(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    runtime_files::load(ctx, "host/bootstrap.ts")?.get::<Function>()?.call(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How a task ends that calls `pause` between two short loops.
    fn halt_after(pause: fn()) -> Option<Halt> {
        let engine = Engine::new(Arc::default(), TASK_BUDGET_OPERATIONS).unwrap();
        let _ = engine.with(|ctx| {
            ctx.globals().set("pause", Function::new(ctx.clone(), pause)?)?;
            ctx.eval::<(), _>("for (let i = 0; i < 5e4; i++); pause(); for (let i = 0; i < 1e6; i++);")
        });
        engine.limits.halt().map(|(halt, _)| halt)
    }

    #[test]
    fn a_thread_that_is_held_up_is_not_frozen_and_one_that_works_is() {
        assert_eq!(halt_after(|| std::thread::sleep(2 * TASK_BACKSTOP)), None);
        let work = || {
            let began = ThreadTime::now();
            while began.elapsed() < 2 * TASK_BACKSTOP {}
        };
        assert_eq!(halt_after(work), Some(Halt::Freeze));
    }
}
