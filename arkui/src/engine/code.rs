//! Turns source files into functions of the engine, keeping the bytecode: apps restart often.

use std::ffi::{CString, c_int};
use std::sync::{Arc, Mutex};

use rquickjs::{Ctx, Exception, Value, qjs};
use rustc_hash::FxHashMap;

use super::runtime_files::RUNTIME_ROOT;
use crate::lock;
use crate::lower::{self, BareFields, Lowered, Stamped};

struct Compiled {
    bytecode: Vec<u8>,
    /// `None` for code that runs as it was written.
    lowered: Option<Lowered>,
    /// Whether it names `RegExp.$1` or a relative: see `runtime/host/last-match.ts`.
    reads_last_match: bool,
    /// For a method that was translated from bytecode: the line and column that each of its lines came from.
    places: Vec<(u32, u32)>,
}

/// In the name of a method's code, this follows its file's path. No path has it.
pub(super) const PART_MARK: char = '\u{1}';

/// Compiled files, by the name that stack traces give them.
#[derive(Default)]
pub(crate) struct CodeCache(Mutex<FxHashMap<String, Arc<Compiled>>>);

impl CodeCache {
    /// The function that evaluates the module `name`. `read` is called only the first time.
    pub(crate) fn load<'js>(
        &self,
        ctx: &Ctx<'js>,
        name: &str,
        read: impl FnOnce() -> Option<String>,
    ) -> rquickjs::Result<Value<'js>> {
        self.evaluate(ctx, name, || {
            let unreadable = || format!("{name} is missing, too large or not UTF-8 text");
            let text = read().ok_or_else(|| Exception::throw_message(ctx, &unreadable()))?;
            compile(ctx, name, &text)
        })
    }

    /// The value of one method of a compiled file. `translate` gives its code and its places, only the first time.
    pub(crate) fn load_part<'js>(
        &self,
        ctx: &Ctx<'js>,
        path: &str,
        part: &str,
        translate: impl FnOnce() -> rquickjs::Result<(String, Vec<(u32, u32)>)>,
    ) -> rquickjs::Result<Value<'js>> {
        let name = format!("{path}{PART_MARK}{part}");
        self.evaluate(ctx, &name, || {
            let (code, places) = translate()?;
            let bytecode = to_bytecode(ctx, &name, &code, true)?;
            Ok(Compiled { bytecode, lowered: None, reads_last_match: names_last_match(&code), places })
        })
    }

    fn evaluate<'js>(
        &self,
        ctx: &Ctx<'js>,
        name: &str,
        compile: impl FnOnce() -> rquickjs::Result<Compiled>,
    ) -> rquickjs::Result<Value<'js>> {
        let known = lock(&self.0).get(name).cloned();
        let compiled = match known {
            Some(compiled) => compiled,
            None => {
                let compiled = Arc::new(compile()?);
                lock(&self.0).insert(name.to_owned(), compiled.clone());
                compiled
            }
        };
        if compiled.reads_last_match {
            ctx.eval::<(), _>("RegExp.$1")?;
        }
        run(ctx, &compiled.bytecode)
    }

    /// The statements of a compiled file that note when they run.
    pub(crate) fn stamped(&self, name: &str) -> Arc<[Stamped]> {
        lock(&self.0)
            .get(name)
            .and_then(|compiled| Some(compiled.lowered.as_ref()?.stamped.clone()))
            .unwrap_or_default()
    }

    /// Maps a place in the code that ran to the place in the source.
    pub(crate) fn original(&self, name: &str, line: u32, column: u32) -> Option<(u32, u32)> {
        let compiled = lock(&self.0).get(name).cloned()?;
        let unlowered = compiled.places.get(line as usize - 1).copied().unwrap_or((line, column));
        Some(compiled.lowered.as_ref().map_or(unlowered, |lowered| lowered.original(line, column)))
    }
}

fn names_last_match(code: &str) -> bool {
    ["RegExp.$", "RegExp.last", "RegExp.left", "RegExp.right", "RegExp.input"].iter().any(|name| code.contains(name))
}

fn compile(ctx: &Ctx<'_>, name: &str, text: &str) -> rquickjs::Result<Compiled> {
    let reads_last_match = !name.starts_with(RUNTIME_ROOT) && names_last_match(text);
    let compiled = |bytecode, lowered| Compiled { bytecode, lowered, reads_last_match, places: Vec::new() };
    let common_js = |body: &str| {
        let code = format!("(function (m) {{ m.commonJs(function (module, exports, require) {{ {body}\n}}); }})");
        to_bytecode(ctx, name, &code, false).map(|bytecode| compiled(bytecode, None))
    };
    if name.ends_with(".json") {
        return common_js(&format!("module.exports = {text}"));
    }
    // Libraries come as CommonJS too. What has an `import` or an `export` does not compile as such.
    if name.ends_with(".js") || name.ends_with(".cjs") {
        match common_js(text) {
            Ok(compiled) => return Ok(compiled),
            Err(_) => drop(ctx.catch()),
        }
    }
    let is_standard = name.starts_with(RUNTIME_ROOT) || name.ends_with("js");
    let bare_fields = if is_standard { BareFields::Defined } else { BareFields::Absent };
    let lowered =
        lower::module(name, text, bare_fields).map_err(|error| Exception::throw_message(ctx, &error.to_string()))?;
    Ok(compiled(to_bytecode(ctx, name, &lowered.code, true)?, Some(lowered)))
}

fn to_bytecode(ctx: &Ctx<'_>, name: &str, code: &str, strict: bool) -> rquickjs::Result<Vec<u8>> {
    let name = CString::new(name)?;
    let terminated = [code.as_bytes(), &[0]].concat();
    let flags = qjs::JS_EVAL_FLAG_COMPILE_ONLY | if strict { qjs::JS_EVAL_FLAG_STRICT } else { 0 };
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: the context is live and both strings end in NUL. The compiled function is owned by `function`, and
    // the buffer that the engine returns is copied before it is freed with the engine's own `js_free`.
    unsafe {
        let function = qjs::JS_Eval(raw, terminated.as_ptr().cast(), code.len() as _, name.as_ptr(), flags as c_int);
        if qjs::JS_IsException(function) {
            return Err(rquickjs::Error::Exception);
        }
        let function = Value::from_raw(ctx.clone(), function);
        let mut size = 0;
        let flags = qjs::JS_WRITE_OBJ_BYTECODE | qjs::JS_WRITE_OBJ_STRIP_SOURCE;
        let buffer = qjs::JS_WriteObject(raw, &mut size, function.as_raw(), flags as c_int);
        if buffer.is_null() {
            return Err(rquickjs::Error::Exception);
        }
        let bytecode = std::slice::from_raw_parts(buffer, size as usize).to_vec();
        qjs::js_free(raw, buffer.cast());
        Ok(bytecode)
    }
}

fn run<'js>(ctx: &Ctx<'js>, bytecode: &[u8]) -> rquickjs::Result<Value<'js>> {
    let raw = ctx.as_raw().as_ptr();
    // SAFETY: the bytecode was written by `to_bytecode` in this very program. `JS_EvalFunction` consumes the
    // function, and its result is owned by the returned value.
    unsafe {
        let function =
            qjs::JS_ReadObject(raw, bytecode.as_ptr(), bytecode.len() as _, qjs::JS_READ_OBJ_BYTECODE as c_int);
        if qjs::JS_IsException(function) {
            return Err(rquickjs::Error::Exception);
        }
        let result = qjs::JS_EvalFunction(raw, function);
        if qjs::JS_IsException(result) {
            return Err(rquickjs::Error::Exception);
        }
        Ok(Value::from_raw(ctx.clone(), result))
    }
}
