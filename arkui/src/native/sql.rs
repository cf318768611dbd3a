//! `__sql`: SQLite for the relational store, kept inside the sandbox and on the virtual clock.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_int};
use std::path::Path;
use std::rc::Rc;
use std::sync::Once;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rquickjs::{Array, Ctx, FromJs, IntoJs, Object, TypedArray, Value};
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::functions::FunctionFlags;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value as SqlValue, ValueRef};
use rusqlite::{Batch, Connection, OpenFlags, ffi};

use super::{Bytes, Host, Natives, Text, fail, native};
use crate::UTC_OFFSET_MINUTES;
use crate::engine::Halt;

const VFS: &CStr = c"hapscope";
const UNIX_EPOCH_JULIAN_MS: i64 = 210_866_760_000_000;
const STEPS_PER_POLL: c_int = 100_000;
/// A statement that takes more steps than this would block a phone for seconds.
const MAX_POLLS: u32 = 2_000;
const MAX_VALUE_BYTES: i32 = 32 << 20;
const MAX_HEAP_BYTES: i64 = 256 << 20;

/// The app may set these pragmas, and read any. The others name host paths or would lift our limits.
const SETTABLE_PRAGMAS: [&str; 13] = [
    "user_version",
    "application_id",
    "foreign_keys",
    "defer_foreign_keys",
    "recursive_triggers",
    "case_sensitive_like",
    "table_info",
    "table_xinfo",
    "table_list",
    "index_list",
    "index_info",
    "foreign_key_list",
    "integrity_check",
];

thread_local! {
    static NOW_MS: Cell<i64> = const { Cell::new(0) };
    static POLLS: Cell<u32> = const { Cell::new(0) };
}

/// By the app's path.
pub(super) type Databases = BTreeMap<String, Connection>;

/// Registers the host's file system under our name, with `'now'` and `'localtime'` taken from the device.
fn register_clock() {
    unsafe extern "C" fn now(_: *mut ffi::sqlite3_vfs, out: *mut i64) -> c_int {
        // SAFETY: SQLite passes a valid place for the answer.
        unsafe { *out = UNIX_EPOCH_JULIAN_MS + NOW_MS.get() };
        ffi::SQLITE_OK
    }
    /// Fills the six `int`s with which `struct tm` begins on every host.
    unsafe extern "C" fn local_time(seconds: *const i64, out: *mut [c_int; 6]) -> c_int {
        // SAFETY: SQLite passes a `time_t`, which has 64 bits on the hosts that we build for.
        let shifted = unsafe { *seconds }.saturating_add(i64::from(UTC_OFFSET_MINUTES) * 60);
        let Ok(time) = jiff::Timestamp::from_second(shifted) else { return 1 };
        let time = jiff::tz::Offset::UTC.to_datetime(time);
        let [second, minute, hour, day, month] =
            [time.second(), time.minute(), time.hour(), time.day(), time.month()].map(c_int::from);
        // SAFETY: `out` points to a whole `struct tm`.
        unsafe { *out = [second, minute, hour, day, month - 1, c_int::from(time.year()) - 1900] };
        0
    }
    static REGISTERED: Once = Once::new();
    // SAFETY: a default VFS exists on every host, and its copy is leaked, so it lives as long as SQLite needs it.
    REGISTERED.call_once(|| unsafe {
        let mut vfs = *ffi::sqlite3_vfs_find(std::ptr::null());
        vfs.zName = VFS.as_ptr();
        vfs.xCurrentTimeInt64 = Some(now);
        ffi::sqlite3_vfs_register(Box::leak(Box::new(vfs)), 0);
        // This is SQLite's only hook for `'localtime'`; mode 2 has it call our function.
        ffi::sqlite3_test_control(ffi::SQLITE_TESTCTRL_LOCALTIME_FAULT, 2, local_time as *const ());
        ffi::sqlite3_hard_heap_limit64(MAX_HEAP_BYTES);
    });
}

fn authorize(context: AuthContext<'_>) -> Authorization {
    match context.action {
        AuthAction::Attach { .. } | AuthAction::Detach { .. } => Authorization::Deny,
        AuthAction::Pragma { pragma_name, pragma_value } => {
            let name = pragma_name.to_ascii_lowercase();
            let shows_host = ["database_list", "temp_store_directory"].contains(&name.as_str());
            let allowed = (pragma_value.is_none() && !shows_host) || SETTABLE_PRAGMAS.contains(&name.as_str());
            if allowed { Authorization::Allow } else { Authorization::Ignore }
        }
        _ => Authorization::Allow,
    }
}

fn open(path: &Path, seed: u64) -> rusqlite::Result<Connection> {
    register_clock();
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags_and_vfs(path, flags, VFS)?;
    connection.execute_batch(
        "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY; PRAGMA temp_store = MEMORY;
         PRAGMA foreign_keys = OFF; PRAGMA max_page_count = 65536;",
    )?;
    // `VACUUM INTO` attaches its target, so this stops it as well as `ATTACH`.
    connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    connection.authorizer(Some(authorize))?;
    connection.progress_handler(STEPS_PER_POLL, Some(|| POLLS.replace(POLLS.get() + 1) >= MAX_POLLS))?;
    let random = std::sync::Mutex::new(ChaCha8Rng::seed_from_u64(seed));
    connection.create_scalar_function("random", 0, FunctionFlags::SQLITE_UTF8, move |_| {
        Ok(crate::lock(&random).random::<i64>())
    })?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

fn argument<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<SqlValue> {
    Ok(match value.as_number() {
        Some(number) if number.fract() == 0.0 && number.abs() < 9e18 => SqlValue::Integer(number as i64),
        Some(number) => SqlValue::Real(number),
        None if value.is_string() => SqlValue::Text(Text::from_js(ctx, value)?.0),
        None if value.is_object() => SqlValue::Blob(Bytes::from_js(ctx, value)?.0),
        None => SqlValue::Null,
    })
}

fn column<'js>(ctx: &Ctx<'js>, value: ValueRef<'_>) -> rquickjs::Result<Value<'js>> {
    match value {
        ValueRef::Null => Ok(Value::new_null(ctx.clone())),
        ValueRef::Integer(number) => Ok(Value::new_number(ctx.clone(), number as f64)),
        ValueRef::Real(number) => Ok(Value::new_number(ctx.clone(), number)),
        ValueRef::Text(text) => String::from_utf8_lossy(text).as_ref().into_js(ctx),
        ValueRef::Blob(bytes) => TypedArray::<u8>::new_copy(ctx.clone(), bytes)?.into_js(ctx),
    }
}

fn run<'js>(ctx: &Ctx<'js>, connection: &Connection, sql: &str, args: Vec<SqlValue>) -> rquickjs::Result<Object<'js>> {
    let failed = |error: rusqlite::Error| {
        let code = error.sqlite_error().map_or(ffi::SQLITE_ERROR, |error| error.extended_code.get() & 0xff);
        crate::caps::exceeded(code == ffi::SQLITE_TOOBIG, MAX_VALUE_BYTES >> 20, "MB in one value of a database");
        crate::caps::exceeded(
            matches!(code, ffi::SQLITE_FULL | ffi::SQLITE_NOMEM),
            MAX_HEAP_BYTES >> 20,
            "MB in a database",
        );
        fail(ctx, format!("{code} {error}"))
    };
    let (mut cached, mut first);
    let statement = match connection.prepare_cached(sql) {
        // A phone runs the first of several statements, and ignores the rest.
        Err(rusqlite::Error::MultipleStatement) => {
            first = Batch::new(connection, sql).next().map_err(failed)?.ok_or_else(|| fail(ctx, "1 no statement"))?;
            &mut first
        }
        prepared => {
            cached = prepared.map_err(failed)?;
            &mut *cached
        }
    };
    statement.clear_bindings();
    for (index, value) in args.into_iter().enumerate() {
        statement.raw_bind_parameter(index + 1, value).map_err(|error| fail(ctx, format!("25 {error}")))?;
    }
    let rows = Array::new(ctx.clone())?;
    let mut cursor = statement.raw_query();
    while let Some(row) = cursor.next().map_err(failed)? {
        let cells = Array::new(ctx.clone())?;
        for index in 0..row.as_ref().column_count() {
            cells.set(index, column(ctx, row.get_ref(index).map_err(failed)?)?)?;
        }
        rows.set(rows.len(), cells)?;
    }
    drop(cursor);
    let result = Object::new(ctx.clone())?;
    result.set("columns", statement.column_names().collect::<Vec<_>>())?;
    result.set("rows", rows)?;
    result.set("changes", connection.changes() as f64)?;
    result.set("lastRowId", connection.last_insert_rowid() as f64)?;
    Ok(result)
}

pub(super) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__sql")?;
    native!(natives, host, "run", move |ctx: Ctx<'js>, path: Text, sql: Text, args: Vec<Value<'js>>| {
        host.limits.check(&ctx)?;
        let args = args.into_iter().map(|value| argument(&ctx, value)).collect::<Result<_, _>>()?;
        NOW_MS.set(host.outbox.borrow().now);
        POLLS.set(0);
        let mut databases = host.databases.borrow_mut();
        if !databases.contains_key(&path.0) {
            let file = host.launch.sandbox.writable_path(&path.0).ok_or_else(|| fail(&ctx, "14 invalid path"))?;
            let seed = host.random.borrow_mut().random();
            databases.insert(path.0.clone(), open(&file, seed).map_err(|_| fail(&ctx, "14 cannot open the file"))?);
        }
        let result = run(&ctx, &databases[&path.0], &sql.0, args);
        if POLLS.get() > MAX_POLLS {
            return Err(host.limits.stop(&ctx, Halt::Freeze, None));
        }
        result
    });
    native!(natives, host, "close", move |path: Text| drop(host.databases.borrow_mut().remove(&path.0)));
    Ok(())
}
