//! A flow's `${...}` and its programs. They run in an engine that has no files and no network.

use std::cell::Cell;
use std::rc::Rc;

use regex::Captures;
use rquickjs::context::EvalOptions;
use rquickjs::convert::Coerced;
use rquickjs::{CatchResultExt, CaughtError, Context, Runtime};
use serde_json::json;

use crate::phrase::pattern;

const MOST_MEGABYTES: usize = 64;
/// The engine asks whether to go on after each 10,000 jumps or calls.
const MOST_POLLS: u32 = 5_000;

pub(super) struct Engine {
    context: Context,
    polls: Rc<Cell<u32>>,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Engine")
    }
}

/// What a flow's JavaScript uses that the engine lacks.
pub(super) fn lacking(code: &str) -> Option<&'static str> {
    match pattern!(r"(?-i)(?:^|[^\w.$])(http|faker)\s*\.\s*\w+\s*\(").captures(code)?.get(1)?.as_str() {
        "http" => Some("hapscope does not let a flow's JavaScript use `http`"),
        _ => Some("hapscope has no `faker`"),
    }
}

/// The code of each `${...}` in a text.
pub(super) fn expressions(text: &str) -> impl Iterator<Item = &str> {
    reference().captures_iter(text).filter(|found| found[1].is_empty()).filter_map(|it| Some(it.get(2)?.as_str()))
}

/// As in Maestro, an expression runs to the last brace before the next dollar sign. A backslash keeps it as text.
fn reference() -> &'static regex::Regex {
    pattern!(r"(\\?)\$\{([^$]*)\}")
}

impl Engine {
    /// With `steady`, a time in milliseconds and a seed, its clock and its random numbers are the same in each run.
    pub fn new(steady: Option<(i64, u64)>) -> Result<Self, String> {
        let (runtime, polls) = (Runtime::new().map_err(|cause| cause.to_string())?, Rc::new(Cell::new(0)));
        let counted = Rc::clone(&polls);
        runtime.set_memory_limit(MOST_MEGABYTES << 20);
        runtime.set_max_stack_size(256 << 10);
        runtime.set_interrupt_handler(Some(Box::new(move || counted.replace(counted.get() + 1) >= MOST_POLLS)));
        let engine = Self { context: Context::full(&runtime).map_err(|cause| cause.to_string())?, polls };
        engine.run(include_str!("../../templates/maestro.js"))?;
        steady.map_or(Ok(()), |(now, seed)| engine.call("steady", json!([now, seed as u32])))?;
        Ok(engine)
    }

    /// A text with each `${...}` replaced by its value.
    pub fn fill(&self, text: &str) -> Result<String, String> {
        let mut failure = None;
        let filled = reference().replace_all(text, |found: &Captures<'_>| match (&found[1], found[2].trim()) {
            ("\\", _) => found[0][1..].to_owned(),
            (_, "") => String::new(),
            (_, code) => self.evaluate(code).unwrap_or_else(|cause| failure.get_or_insert(cause).clone()),
        });
        failure.map_or(Ok(filled.into_owned()), Err)
    }

    /// Runs code in which a name that nothing has defined is `undefined`, and gives its value as a text.
    pub fn evaluate(&self, code: &str) -> Result<String, String> {
        self.run(&format!("undefined; with (__flow.missing) {{ {code}\n}}"))
    }

    /// Calls one of the helpers in `maestro.js`.
    pub fn call(&self, helper: &str, arguments: serde_json::Value) -> Result<(), String> {
        self.run(&format!("__flow.{helper}(...{arguments})")).map(drop)
    }

    fn run(&self, code: &str) -> Result<String, String> {
        self.polls.set(0);
        let mut options = EvalOptions::default();
        options.strict = false;
        self.context.with(|context| {
            match context.eval_with_options::<Coerced<String>, _>(code, options).catch(&context) {
                Ok(value) => Ok(value.0),
                Err(_) if self.polls.get() > MOST_POLLS => Err("its JavaScript does not end".to_owned()),
                Err(CaughtError::Exception(error)) => {
                    Err(format!("its JavaScript threw: {}", error.message().unwrap_or_default()))
                }
                Err(other) => Err(format!("its JavaScript threw: {other}")),
            }
        })
    }
}
