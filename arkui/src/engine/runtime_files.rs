//! The TypeScript half of the runtime and the SDK's facts, embedded in the binary.

use std::sync::LazyLock;

use rquickjs::{Ctx, Value};
use rust_embed::Embed;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::CodeCache;
use super::stack::PROBE_FOLDER;

#[derive(Embed)]
#[folder = "runtime/"]
struct Files;

/// Where stack traces place the runtime's files. No file of an app has an absolute path.
pub(crate) const RUNTIME_ROOT: &str = "/system/arkui/";

pub(super) static CODE: LazyLock<CodeCache> = LazyLock::new(CodeCache::default);

static NAMES: LazyLock<FxHashSet<String>> = LazyLock::new(|| Files::iter().map(String::from).collect());

static FACTS_TEXT: LazyLock<String> =
    LazyLock::new(|| ["sdk/facts.tsv", "sdk/resources.tsv"].into_iter().filter_map(text).collect());

static FACTS: LazyLock<FxHashMap<&str, &str>> =
    LazyLock::new(|| FACTS_TEXT.lines().filter_map(|line| line.split_once('\t')).collect());

pub(crate) fn text(path: &str) -> Option<String> {
    Files::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}

pub(crate) fn exists(path: &str) -> bool {
    NAMES.contains(path)
}

pub(crate) fn load<'js>(ctx: &Ctx<'js>, path: &str) -> rquickjs::Result<Value<'js>> {
    CODE.load(ctx, &format!("{RUNTIME_ROOT}{path}"), || text(path))
}

/// The helpers of translated bytecode. Their errors are the app's, so traces leave out their frames.
pub(crate) fn load_support<'js>(ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
    CODE.load(ctx, &format!("{PROBE_FOLDER}support.mjs"), || Some(hapscope_bytecode::SUPPORT.to_owned()))
}

/// The runtime's file that `specifier` names in `importer`.
pub(crate) fn resolve(importer: &str, specifier: &str) -> Option<String> {
    let base = crate::package::join(crate::package::parent(importer), specifier)?;
    [format!("{base}.ts"), format!("{base}/index.ts")].into_iter().find(|path| exists(path))
}

pub(crate) fn fact(key: &str) -> Option<&'static str> {
    FACTS.get(key).copied()
}

/// The `type.name` of a system resource, by the distance of its id from the first.
pub(crate) fn system_resource(order: f64) -> Option<&'static str> {
    static NAMES: LazyLock<Vec<String>> =
        LazyLock::new(|| text("sdk/resource-ids.txt").unwrap_or_default().lines().map(String::from).collect());
    NAMES.get(order as usize).filter(|_| order >= 0.0).map(String::as_str)
}

/// The names of the facts of one kind, such as `enum`.
pub(crate) fn fact_names(kind: &str) -> Vec<&'static str> {
    FACTS.keys().filter_map(|key| key.strip_prefix(kind)?.strip_prefix(' ')).collect()
}
