//! Errors as Ark words them, with stack traces in the app's own lines.

use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::function::This;
use rquickjs::{Array, Ctx, Function, Object, Value, qjs};

use super::code::{CodeCache, PART_MARK};
use super::runtime_files::{self, RUNTIME_ROOT};
use super::{Limits, STACK_LIMIT_BYTES, SYSTEM_CALL_OPERATIONS};
use crate::Frame;

/// Of the runtime's own frames only the innermost few are kept: they tell our defect from the app's.
const RUNTIME_FRAMES: usize = 3;

/// What a tool has added to the app lies in such a folder. Its frames would hide the line that matters.
pub(crate) const PROBE_FOLDER: &str = "/_hapscope/";

/// The engine's maximum. Most frames of a deep trace are the runtime's, and are dropped.
const FRAME_LIMIT: u32 = 64;

/// Makes every error of this context get its trace from [`trace`].
pub(super) fn install<'js>(ctx: &Ctx<'js>, app_code: Arc<CodeCache>, limits: Rc<Limits>) -> rquickjs::Result<()> {
    let prepare = Function::new(ctx.clone(), move |ctx: Ctx<'js>, error: Object<'js>, sites: Array<'js>| {
        limits.spend(SYSTEM_CALL_OPERATIONS);
        // The error may be a stack overflow, and reading its call sites takes a little more stack.
        set_stack_limit(&ctx, 2 * STACK_LIMIT_BYTES);
        let stack = tell_if_mistake(&ctx, &error).and_then(|()| reword(&error)).and_then(|()| trace(&sites, &app_code));
        set_stack_limit(&ctx, STACK_LIMIT_BYTES);
        stack.inspect(|trace| trace.clone_into(&mut limits.latest_trace.borrow_mut()))
    })?;
    let error: Object = ctx.globals().get("Error")?;
    error.set("stackTraceLimit", FRAME_LIMIT)?;
    error.set("prepareStackTrace", prepare)
}

fn set_stack_limit(ctx: &Ctx<'_>, bytes: usize) {
    // SAFETY: the context is live, and the thread's stack is far larger than any limit set here.
    unsafe { qjs::JS_SetMaxStackSize(qjs::JS_GetRuntime(ctx.as_raw().as_ptr()), bytes as _) }
}

/// Parts of the engine's messages for mistakes in code. Input that cannot be parsed is not among them.
#[rustfmt::skip]
const MISTAKES: [&str; 19] = [
    "cannot read property '", "cannot set property '", "not a function", "not a constructor", " is not defined",
    " is not initialized", "not iterable", "cannot convert to object", "Cannot convert undefined or null", "not an object",
    "invalid array length", "invalid number of digits", "invalid repeat count", "circular reference", "' is read-only",
    "Maximum call stack size", "empty array", "object is not extensible", "no setter for property",
];

/// Lets the runtime know of such an error as it is made, whoever comes to catch it.
fn tell_if_mistake<'js>(ctx: &Ctx<'js>, error: &Object<'js>) -> rquickjs::Result<()> {
    let message = error.get::<_, Value>("message")?.as_string().and_then(|text| text.to_string().ok());
    if message.is_some_and(|message| MISTAKES.iter().any(|part| message.contains(part)))
        && let Some(host) = ctx.globals().get::<_, Option<Object>>("__host")?
        && let Some(note) = host.get::<_, Option<Function>>("noteMistake")?
    {
        note.call::<_, ()>((error.clone(),))?;
    }
    Ok(())
}

fn reword(error: &Object<'_>) -> rquickjs::Result<()> {
    let message: Value = error.get("message")?;
    match message.as_string().and_then(|text| ark_wording(&text.to_string().ok()?)) {
        Some(message) => error.set("message", message),
        None => Ok(()),
    }
}

/// Ark's text for the engine errors that apps commonly meet.
fn ark_wording(message: &str) -> Option<String> {
    if let Some(rest) = message.strip_prefix("cannot read property '") {
        return rest.rsplit_once("' of ").map(|(name, holder)| format!("Cannot read property {name} of {holder}"));
    }
    if message.starts_with("cannot set property '") {
        return Some("Obj is not a Valid object".to_owned());
    }
    let fixed = match message {
        "not a function" => "undefined is not callable",
        "not a constructor" => "Constructor is false",
        "Maximum call stack size exceeded" => "Stack overflow!",
        "circular reference" => "stack contains value, usually caused by circular structure",
        "Unexpected end of JSON input" => "Unexpected Text in JSON: Empty Text",
        "invalid array length" => "Invalid array length",
        "Date value is NaN" => "Invalid time value",
        _ if message.contains(" in JSON at position") || message.starts_with("unexpected token: '") => {
            "Unexpected Text in JSON: Invalid Token"
        }
        _ => return None,
    };
    Some(fixed.to_owned())
}

fn trace<'js>(sites: &Array<'js>, app_code: &CodeCache) -> rquickjs::Result<String> {
    let mut stack = String::new();
    let mut runtime_frames = 0;
    let Some(first) = sites.iter::<Object>().next().transpose()? else { return Ok(stack) };
    let method = |name: &str| first.get::<_, Function>(name);
    let (file_name, function_name) = (method("getFileName")?, method("getFunctionName")?);
    let (line_number, column_number) = (method("getLineNumber")?, method("getColumnNumber")?);
    for site in sites.iter::<Object>() {
        let site = site?;
        let ask = |method: &Function<'js>| method.call::<_, Value>((This(site.clone()),));
        let Some(file) = ask(&file_name)?.get::<Option<String>>()? else { continue };
        let in_runtime = file.starts_with(RUNTIME_ROOT);
        if (in_runtime && runtime_frames >= RUNTIME_FRAMES) || file.contains(PROBE_FOLDER) {
            continue;
        }
        let number = |method| ask(method).map(|value| value.as_int().map_or(1, |number| number.max(1) as u32));
        let code = if in_runtime { &*runtime_files::CODE } else { app_code };
        let Some((line, column)) = code.original(&file, number(&line_number)?, number(&column_number)?) else {
            continue;
        };
        runtime_frames = if in_runtime { runtime_frames + 1 } else { RUNTIME_FRAMES };
        let function = ask(&function_name)?.get::<Option<String>>()?.filter(|name| !name.is_empty());
        let file = file.split(PART_MARK).next().unwrap_or_default();
        let _ = writeln!(stack, "    at {} ({file}:{line}:{column})", function.as_deref().unwrap_or("anonymous"));
    }
    Ok(stack)
}

fn frames(stack: &str) -> impl Iterator<Item = Frame> {
    stack.lines().filter_map(|line| {
        let (function, place) = line.strip_prefix("    at ")?.strip_suffix(')')?.split_once(" (")?;
        let (place, column) = place.rsplit_once(':')?;
        let (file, line) = place.rsplit_once(':')?;
        Some(Frame {
            function: function.to_owned(),
            file: file.to_owned(),
            line: line.parse().ok()?,
            column: column.parse().ok()?,
        })
    })
}

/// The app's own frames in a trace, innermost first.
pub(crate) fn app_frames(stack: &str) -> Vec<Frame> {
    frames(stack).filter(|frame| !frame.file.starts_with(RUNTIME_ROOT)).collect()
}

/// Where in the runtime an error began, if it began there.
pub(crate) fn runtime_origin(stack: &str) -> Option<String> {
    let frame = frames(stack).next()?;
    frame.file.strip_prefix(RUNTIME_ROOT).map(|file| format!("{file}:{}", frame.line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_survive_spaces_and_brackets_in_paths() {
        let stack = "    at pad (/system/arkui/core/a.ts:3:1)\n    at 付款 (my entry/页 (1).ets:41:7)\n";
        assert_eq!(runtime_origin(stack).as_deref(), Some("core/a.ts:3"));
        let expected = Frame { function: "付款".into(), file: "my entry/页 (1).ets".into(), line: 41, column: 7 };
        assert_eq!(app_frames(stack), [expected]);
    }
}
