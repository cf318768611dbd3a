//! `__bytecode`: the methods of compiled files, and the journal of the blocks that have run.

use std::fmt::Write as _;
use std::io::Write as _;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use hapscope_bytecode::{File, JOURNAL_PATH, MethodId, Role, Tracing, as_written};
use rquickjs::{ArrayBuffer, ArrayBufferSource, Ctx, TypedArray, Value};
use rustc_hash::FxHashMap;

use super::{Host, Natives, Text, fail, native};
use crate::engine::runtime_files;

/// Numbers that the app's code raises through a `Uint32Array`.
#[derive(Clone)]
struct Counts(Arc<[AtomicU32]>);

// SAFETY: the atomics may be written through a shared pointer, and stay where they are for as long as a clone lives.
unsafe impl ArrayBufferSource for Counts {
    fn as_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }

    fn len(&self) -> usize {
        size_of_val(&*self.0)
    }
}

struct Counted {
    counts: Counts,
    /// What the journal has been told of each.
    reported: Vec<u32>,
}

/// The files that a process has loaded, by their first blocks.
#[derive(Default)]
pub(super) struct Counters(FxHashMap<(u32, u32), Counted>);

pub(super) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__bytecode")?;
    natives.0.set("isUsed", !host.launch.package.compiled.program.files().is_empty())?;
    natives.add("support", |ctx: Ctx<'js>| runtime_files::load_support(&ctx))?;
    natives.add("asWritten", |specifier: Text| as_written(&specifier.0))?;
    natives.add("systemResource", |order: f64| runtime_files::system_resource(order))?;
    native!(natives, host, "has", move |path: String| host.launch.package.compiled.program.file(&path).is_some());
    native!(natives, host, "describe", move |ctx: Ctx<'js>, path: String| {
        let file = host.compiled_file(&ctx, &path)?;
        file.abc().describe(file.record(), file.layout()).map_err(|error| fail(&ctx, error))
    });
    native!(natives, host, "counts", move |ctx: Ctx<'js>, path: String| {
        let (blocks, mut counters) = (host.compiled_file(&ctx, &path)?.blocks(), host.counters.borrow_mut());
        let counted = counters.0.entry((blocks.start, blocks.end)).or_insert_with(|| Counted {
            reported: vec![0; blocks.len()],
            counts: Counts(blocks.map(|_| AtomicU32::new(0)).collect()),
        });
        TypedArray::<u32>::from_arraybuffer(ArrayBuffer::from_source(ctx.clone(), counted.counts.clone())?)
    });
    native!(natives, host, "method", move |ctx: Ctx<'js>, path: String, method: u32, role: u8| {
        host.method(&ctx, &path, MethodId(method), role)
    });
    Ok(())
}

impl Host {
    fn compiled_file(&self, ctx: &Ctx<'_>, path: &str) -> rquickjs::Result<&File> {
        self.launch.package.compiled.program.file(path).ok_or_else(|| fail(ctx, format!("{path} is not compiled")))
    }

    fn method<'js>(&self, ctx: &Ctx<'js>, path: &str, method: MethodId, role: u8) -> rquickjs::Result<Value<'js>> {
        let file = self.compiled_file(ctx, path)?;
        let roles = [Role::Function, Role::Constructor, Role::DerivedConstructor];
        let known = roles.get(usize::from(role)).filter(|_| file.record().place_of(method).is_some());
        let &known = known.ok_or_else(|| fail(ctx, format!("{path} has no such method")))?;
        self.launch.package.code.load_part(ctx, path, &format!("{}.{role}", method.0), || {
            let site = |place| {
                let place = file.shown(place);
                format!("{path}({}:{})", place.line, place.column)
            };
            let tracing = Tracing { stamps: file.has_stamps(), site: Some(&site) };
            let translation = file.abc().translate(method, known, file.layout(), tracing);
            let translation = translation.map_err(|error| fail(ctx, error))?;
            let places = translation.origins.iter().map(|origin| file.shown(origin.position));
            Ok((translation.code, places.map(|place| (place.line, place.column)).collect()))
        })
    }

    /// Adds to the journal the blocks that have run for the first time and, if `in_full`, how often each has run.
    /// A project's own probes count for it, and its libraries are not measured.
    pub(super) fn write_blocks(&self, in_full: bool) {
        let compiled = &self.launch.package.compiled;
        if compiled.modules.is_empty() {
            return;
        }
        let mut news = Vec::new();
        for (&(first, _), Counted { counts, reported }) in &mut self.counters.borrow_mut().0 {
            for ((count, reported), block) in counts.0.iter().zip(reported).zip(first..) {
                let count = count.load(Ordering::Relaxed);
                if count > *reported && (in_full || *reported == 0) {
                    news.push((block, count - std::mem::replace(reported, count)));
                }
            }
        }
        let Some(path) = self.launch.sandbox.host_path(JOURNAL_PATH).filter(|_| !news.is_empty()) else { return };
        news.sort_unstable();
        let mut record = format!("@{}\n+", compiled.program.fingerprint());
        news.iter().for_each(|(block, hits)| _ = write!(record, "{block}:{hits} "));
        record.push('\n');
        // Whoever reads the journal tells of its absence.
        let journal = std::fs::File::options().create(true).append(true).open(path);
        _ = journal.and_then(|mut journal| journal.write_all(record.as_bytes()));
    }
}
