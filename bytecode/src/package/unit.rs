//! One `modules.abc`, with a path for each of its records.

use hapscope_arkts::{Archive, is_installed, join, normalise};
use rustc_hash::FxHashMap;

use super::names::{self, Origin};
use super::source_map::{SourceMap, SourceMaps};
use super::{named, read};
use crate::{Abc, Error, Layout, Record, RecordKind, Result};

pub const CODE_FILE: &str = "ets/modules.abc";
const MAP_FILE: &str = "ets/sourceMaps.map";
/// The version that a new module is given. One that is never published mostly keeps it.
const FIRST_VERSION: &str = "1.0.0";

/// What is known of a record that has code or data.
pub(super) struct Entry {
    pub record: usize,
    pub path: String,
    pub is_library: bool,
    pub layout: Layout,
    pub map: Option<SourceMap>,
}

pub struct Unit {
    pub(super) abc: Abc,
    /// The name of the module or the package.
    pub(super) name: String,
    /// Its folder in the project.
    pub(super) root: String,
    pub(super) entries: Vec<Entry>,
    /// Indices into `entries`, by a record's whole name and by its plain one.
    pub(super) by_name: FxHashMap<String, usize>,
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(stem, _)| stem)
}

/// The folder from which a mapped path leads to `inner`.
fn root_before<'a>(mapped: &'a str, inner: &str) -> Option<&'a str> {
    let before = without_extension(mapped).strip_suffix(inner)?;
    before.strip_suffix('/').or(before.is_empty().then_some(""))
}

impl Unit {
    /// The code of a HAP or an HSP, which goes by its module's name and its package's.
    pub(super) fn of_module(files: &Archive, names: [&str; 2]) -> Result<Self> {
        Self::open(files, None, &names)
    }

    /// The code of a library that is installed in `folder`.
    pub fn of_library(files: &Archive, folder: &str, package: &str) -> Result<Self> {
        Self::open(files, Some(folder), &[package])
    }

    fn open(files: &Archive, folder: Option<&str>, own: &[&str]) -> Result<Self> {
        let [code_file, map_file] =
            [CODE_FILE, MAP_FILE].map(|name| join(folder.unwrap_or_default(), name).unwrap_or_default());
        let abc = named(&code_file, read(files, &code_file).and_then(Abc::open))?;
        // A phone runs an app whose map is missing or damaged.
        let maps = read(files, &map_file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let mut maps: SourceMaps = maps.unwrap_or_default();
        let mut entries = Vec::new();
        let is_file = |(_, record): &(usize, &Record)| !matches!(record.kind, RecordKind::Alias(_));
        for (index, record) in abc.records().iter().enumerate().filter(is_file) {
            let map = abc.source_name(record).and_then(|name| maps.remove(&name.to_string()));
            let path = map.as_ref().and_then(|map| normalise(&map.sources.first()?.replace('\\', "/")));
            let layout = named(&code_file, Layout::of(&abc, record))?;
            entries.push(Entry { record: index, path: path.unwrap_or_default(), is_library: false, layout, map });
        }
        let shown_root = entries.iter().find_map(|entry| match names::origin(&abc.records()[entry.record].name, own) {
            Origin::Own(inner) => root_before(&entry.path, &inner),
            _ => None,
        });
        let root = folder.or(shown_root.filter(|root| !is_installed(root))).unwrap_or(own[0]).to_owned();
        let mut unit = Self { abc, name: own[0].to_owned(), root, entries, by_name: FxHashMap::default() };
        (0..unit.entries.len()).try_for_each(|index| named(&code_file, unit.place(index, own, folder.is_some())))?;
        for record in unit.abc.records() {
            if let RecordKind::Alias(target) = &record.kind
                && let Some(&index) = unit.by_name.get(target)
            {
                unit.by_name.insert(record.name.clone(), index);
            }
        }
        Ok(unit)
    }

    /// Settles the path of an entry, which until now is what its source map says, or empty.
    fn place(&mut self, index: usize, own: &[&str], is_library: bool) -> Result<()> {
        let entry = &mut self.entries[index];
        let record = &self.abc.records()[entry.record];
        let compiled_from = self.abc.source_name(record).map(|name| name.to_string()).unwrap_or_default();
        let model = if entry.path.is_empty() { &compiled_from } else { &entry.path };
        let extension = match &model[without_extension(model).len()..] {
            _ if record.kind == RecordKind::Json => ".json",
            known @ (".ets" | ".js" | ".mjs" | ".cjs") => known,
            _ => ".ts",
        };
        let path = match names::origin(&record.name, own) {
            Origin::Own(inner) => format!("{}/{inner}{extension}", self.root),
            _ if !entry.path.is_empty() && !is_library => entry.path.clone(),
            Origin::Merged { package, version: "" | FIRST_VERSION, inner } if !is_library => {
                format!("{package}/{inner}{extension}")
            }
            Origin::Merged { package, version, inner } => format!("oh_modules/{package}@{version}/{inner}{extension}"),
            Origin::Installed(inner) => format!("oh_modules/{}{extension}", inner.replace("pkg_modules", "oh_modules")),
        };
        let path = normalise(&path).filter(|path| !path.contains(char::is_control));
        entry.path = path.ok_or(Error::Damaged("the name of a record is no path"))?;
        entry.is_library = is_library || is_installed(&entry.path) || entry.path.contains("node_modules/");
        self.by_name.entry(names::plain(&record.name).to_owned()).or_insert(index);
        self.by_name.extend(names::package_led_by(&entry.path).map(|package| (package.to_owned(), index)));
        self.by_name.insert(record.name.clone(), index);
        Ok(())
    }
}
