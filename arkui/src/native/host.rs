//! `__host`: code, logs, resources and the life of the process.

use std::rc::Rc;

use rand::RngExt;
use rquickjs::{Ctx, Function};
use serde_json::json;

use super::{Bytes, Host, Natives, Text, fail, native};
use crate::device::assets::Assets;
use crate::engine::{Halt, SYSTEM_CALL_OPERATIONS, runtime_files, stack};
use crate::{LogLevel, LogLine, Profile, RESERVED_PREFIX, START_TIME_MS, UTC_OFFSET_MINUTES, Want, caps, lock};

/// hilog cuts a message here.
const MAX_LOG_BYTES: usize = 4096;

/// An app that logs in a loop would otherwise fill the host's memory.
const MAX_LINES_PER_CALL: usize = 20_000;

const MAX_SETTINGS_BYTES: usize = 64 << 20;

pub(super) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__host")?;
    natives.0.set("pid", host.launch.pid)?;
    natives.0.set("uid", host.launch.uid)?;
    natives.0.set("startedAt", host.launch.now as f64)?;
    natives.0.set("bootedAt", (START_TIME_MS - 3_600_000) as f64)?;
    natives.0.set("utcOffsetMinutes", UTC_OFFSET_MINUTES)?;
    natives.0.set("taskBudget", host.launch.task_budget as f64)?;
    // Timing probes need the host's clock, in microseconds. No app knows this name, so traces stay repeatable.
    let began = std::time::Instant::now();
    ctx.globals()
        .prop("__hapscopeStopwatch", Function::new(ctx.clone(), move || began.elapsed().as_secs_f64() * 1e6)?)?;
    device(&natives, host)?;
    code(&natives, host)?;
    process(&natives, host)?;
    super::faults::add(&natives, host)?;
    super::watch::add(&natives, host)?;
    resources(&natives, host)
}

fn device<'js>(natives: &Natives<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    native!(natives, host, "profile", move || {
        let profile = host.profile();
        let mut turned = json!(profile);
        (turned["width"], turned["height"]) = (profile.screen().0.into(), profile.screen().1.into());
        turned["deviceType"] = profile.device_type().into();
        turned.to_string()
    });
    native!(natives, host, "rotate", move |turns: u8| lock(&host.launch.shared.profile).rotation = turns % 4);
    native!(natives, host, "showProfile", move |dark: bool| {
        host.scene.borrow_mut().set_profile(&Profile { dark, ..host.profile() });
    });
    native!(natives, host, "manifest", move || host.launch.package.manifest.json.clone());
    native!(natives, host, "random", move || host.random.borrow_mut().random::<f64>());
    native!(natives, host, "log", move |level: i32, domain: f64, tag: Text, text: Text| {
        host.limits.spend(SYSTEM_CALL_OPERATIONS);
        host.log(level, domain as u32, &tag.0, &text.0);
    });
    native!(natives, host, "setting", move |key: Text| lock(&host.launch.settings).get(&key.0).cloned());
    native!(natives, host, "setSetting", move |ctx: Ctx<'js>, key: Text, value: Option<Text>| {
        let mut settings = lock(&host.launch.settings);
        let Some(Text(value)) = value else {
            settings.remove(&key.0);
            return Ok(());
        };
        let is_full = value.len() > 1024 && settings.values().map(String::len).sum::<usize>() > MAX_SETTINGS_BYTES;
        if caps::exceeded(is_full, MAX_SETTINGS_BYTES >> 20, "MB of stored settings") {
            return Err(fail(&ctx, "the app's settings are full"));
        }
        settings.insert(key.0, value);
        Ok(())
    });
    natives.add("capsReached", caps::take)?;
    natives.add("factNames", |kind: Text| runtime_files::fact_names(&kind.0))?;
    natives.add("facts", |key: Text| runtime_files::fact(&key.0))
}

fn code<'js>(natives: &Natives<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    native!(natives, host, "compile", move |ctx: Ctx<'js>, path: String, in_runtime: bool| {
        let package = &host.launch.package;
        if in_runtime {
            return runtime_files::load(&ctx, &path);
        }
        package.code.load(&ctx, &path, || package.files.text(&path))
    });
    native!(natives, host, "resolve", move |importer: String, specifier: Text| {
        host.launch.package.resolve(&importer, &specifier.0)
    });
    natives.add("resolveRuntime", |importer: String, name: String| runtime_files::resolve(&importer, &name))?;
    natives.add("hasRuntimeFile", |path: Text| runtime_files::exists(&path.0))?;
    natives.add("appPlace", |trace: Text| app_place(&trace.0))?;
    natives.add("runtimeOrigin", |trace: Text| stack::runtime_origin(&trace.0))
}

fn app_place(trace: &str) -> Option<String> {
    stack::app_frames(trace).first().map(|frame| format!("{}:{}", frame.file, frame.line))
}

fn process<'js>(natives: &Natives<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    native!(natives, host, "beginTask", move |ctx: Ctx<'js>, now: f64| {
        host.outbox.borrow_mut().now = now as i64;
        host.limits.begin_task();
        host.limits.check_alive(&ctx).map(|()| host.limits.operations() as f64)
    });
    native!(natives, host, "drainJobs", move |ctx: Ctx<'js>| {
        let drained = ctx.drain_jobs();
        host.limits.check_alive(&ctx)?;
        drained.or_else(|error| Err(ctx.throw(error.into_value(&ctx)?)))
    });
    native!(natives, host, "exit", move |ctx: Ctx<'js>| Err::<(), _>(host.limits.stop(&ctx, Halt::Exit, None)));
    native!(natives, host, "inBackground", move |ctx: Ctx<'js>, work: Function<'js>| {
        let overrun = host.limits.in_background(&ctx, &work)?;
        rquickjs::Result::Ok(overrun.map(|trace| app_place(&trace).unwrap_or_default()))
    });
    native!(natives, host, "heapBytes", move || host.limits.heap_bytes() as f64);
    native!(natives, host, "setAbilities", move |abilities: String| {
        host.outbox.borrow_mut().abilities = serde_json::from_str(&abilities).ok();
    });
    native!(natives, host, "requestForTest", move |request: String| {
        host.outbox.borrow_mut().test_requests.extend(serde_json::from_str(&request).ok());
    });
    native!(natives, host, "startAbility", move |want: Text| {
        let Ok(want) = serde_json::from_str::<Want>(&want.0) else { return false };
        let installed = lock(&host.launch.shared.installed);
        let exists = installed.iter().any(|app| app.bundle == want.bundle && app.complete(&want).is_ok());
        host.outbox.borrow_mut().starts.extend(exists.then_some(want));
        exists
    });
    Ok(())
}

fn resources<'js>(natives: &Natives<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    native!(natives, host, "resource", move |kind: Text, name: Text, configuration: String| {
        let configuration = serde_json::from_str(&configuration).ok()?;
        host.launch.package.resources.value(&format!("{}.{}", kind.0, name.0), &configuration).map(|v| v.to_string())
    });
    native!(natives, host, "resourceId", move |kind: Text, name: Text| {
        host.launch.package.resources.id(&format!("{}.{}", kind.0, name.0))
    });
    native!(natives, host, "resourceName", move |id: f64| {
        host.launch.package.resources.name(id as u32).map(String::from)
    });
    native!(natives, host, "rawFile", move |name: Text| {
        let package = &host.launch.package;
        // `[library].a.png` is a file of a shared library.
        let in_library = name.0.strip_prefix('[').and_then(|rest| rest.split_once("]."));
        let name = in_library.map_or(&*name.0, |(_, name)| name);
        package.resources.places(&format!("rawfile/{name}")).find(|place| package.files.contains(place))
    });
    native!(natives, host, "rawFileNames", move |folder: Text| {
        let package = &host.launch.package;
        let inner = format!("rawfile/{}", folder.0);
        let below = package.resources.places(&inner).flat_map(|place| package.files.below(&place));
        let names: std::collections::BTreeSet<&str> = below.filter_map(|path| path.split('/').next()).collect();
        names.into_iter().map(String::from).collect::<Vec<_>>()
    });
    native!(natives, host, "asset", move |source: Text| host.assets.read(&source.0).map(|bytes| Bytes(bytes.to_vec())));
    native!(natives, host, "storeImage", move |bytes: Bytes| host.assets.store(&bytes.0));
    Ok(())
}

impl Host {
    fn log(&self, level: i32, domain: u32, tag: &str, text: &str) {
        let level = match level {
            ..=3 => LogLevel::Debug,
            4 => LogLevel::Info,
            5 => LogLevel::Warn,
            6 => LogLevel::Error,
            _ => LogLevel::Fatal,
        };
        let mut outbox = self.outbox.borrow_mut();
        if !tag.starts_with(RESERVED_PREFIX)
            && caps::exceeded(outbox.logs.len() >= MAX_LINES_PER_CALL, MAX_LINES_PER_CALL, "log lines at once")
        {
            return;
        }
        let tag = tag[..tag.floor_char_boundary(31)].replace(['\n', '\r'], " ");
        for line in text[..text.floor_char_boundary(MAX_LOG_BYTES)].trim_end_matches('\n').split('\n') {
            let time_ms = outbox.now;
            outbox.logs.push(LogLine {
                time_ms,
                pid: self.launch.pid,
                process: self.launch.package.manifest.info.bundle.clone(),
                level,
                domain,
                tag: tag.clone(),
                text: line.replace('\r', ""),
            });
        }
    }
}
