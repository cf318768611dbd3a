//! The compiled files of an app, through all its modules.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hapscope_arkts::{Archive, with_deep_stack};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::names;
use super::unit::{Entry, Unit};
use crate::{Abc, Decompiled, Layout, Position, Record};

/// Where a device writes which blocks have run, as the app sees it. The format is that of the probes' journal.
pub const JOURNAL_PATH: &str = "/data/storage/el2/base/hapscope.blocks";

/// One record, as a file of the project.
pub struct File {
    /// What the source map says. With no map it is made of the record's name, and names the compiler's input.
    pub path: String,
    /// The number of its first block, among all of the app's.
    first_block: u32,
    unit: Arc<Unit>,
    entry: usize,
    decompiled: OnceLock<Decompiled>,
}

impl File {
    fn entry(&self) -> &Entry {
        &self.unit.entries[self.entry]
    }

    pub fn abc(&self) -> &Abc {
        &self.unit.abc
    }

    pub fn record(&self) -> &Record {
        &self.abc().records()[self.entry().record]
    }

    pub fn layout(&self) -> &Layout {
        &self.entry().layout
    }

    /// The name of the module that holds it.
    pub fn module(&self) -> &str {
        &self.unit.name
    }

    /// Whether it comes from a package that was installed.
    pub fn is_library(&self) -> bool {
        self.entry().is_library
    }

    /// The name of that package.
    pub fn package(&self) -> Option<&str> {
        names::installed(&self.path).map(|(package, _)| package)
    }

    pub fn blocks(&self) -> Range<u32> {
        self.first_block..self.first_block + self.layout().block_count()
    }

    /// Whether its statements note when they run. A library in JavaScript is mostly a tool's output, and is not read.
    pub fn has_stamps(&self) -> bool {
        !(self.is_library() && self.path.ends_with("js"))
    }

    /// Whether places in it are those of the text that people wrote.
    pub fn is_mapped(&self) -> bool {
        self.entry().map.is_some()
    }

    /// The place that a stack trace shows.
    pub fn shown(&self, place: Position) -> Position {
        self.entry().map.as_ref().and_then(|map| map.original(place)).map_or(place, |(original, _)| original)
    }

    /// The place in the text that people wrote. None for what the compiler added, and where there is no map.
    pub fn written(&self, place: Position) -> Option<Position> {
        self.entry().map.as_ref()?.original(place).and_then(|(original, is_own)| is_own.then_some(original))
    }
}

#[derive(Default)]
pub struct Program {
    /// Each with the index of its first file.
    units: Vec<(Arc<Unit>, usize)>,
    files: Vec<File>,
    by_path: FxHashMap<String, usize>,
    /// The `type.name` of each of the app's resources.
    pub(super) resources: FxHashMap<u32, String>,
}

impl Program {
    /// The order in which the units come does not matter.
    pub fn new(units: impl IntoIterator<Item = Arc<Unit>>) -> Self {
        let (mut program, mut units) = (Self::default(), Vec::from_iter(units));
        units.sort_by(|a, b| (&a.name, &a.root).cmp(&(&b.name, &b.root)));
        for unit in units {
            program.units.push((unit.clone(), program.files.len()));
            for (entry, Entry { path, .. }) in unit.entries.iter().enumerate() {
                // Each module has its own copy of a static library.
                let path = match program.by_path.contains_key(path) {
                    true => format!("{}/{entry}/{path}", unit.name),
                    false => path.clone(),
                };
                program.by_path.insert(path.clone(), program.files.len());
                program.files.push(File {
                    path,
                    first_block: program.block_count(),
                    unit: unit.clone(),
                    entry,
                    decompiled: OnceLock::new(),
                });
            }
        }
        program
    }

    /// In the order of their blocks.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.by_path.get(path).map(|&index| &self.files[index])
    }

    pub fn block_count(&self) -> u32 {
        self.files.last().map_or(0, |file| file.blocks().end)
    }

    /// Tells this code from any other build's.
    pub fn fingerprint(&self) -> String {
        let sums: Vec<_> = self.units.iter().map(|(unit, _)| (unit.abc.checksum(), unit.abc.size() as u32)).collect();
        format!("{:016x}", FxBuildHasher.hash_one(sums))
    }

    /// The file that a specifier names. The importer's own module is searched first.
    pub fn resolve(&self, importer: Option<&File>, specifier: &str) -> Option<&File> {
        let names = match (names::record_of(specifier), importer) {
            (Some(record), _) => vec![record.to_owned(), names::plain(record).to_owned()],
            (None, Some(importer)) => names::guesses(&importer.record().name, specifier),
            (None, None) => return None,
        };
        let own = self.units.iter().filter(|(unit, _)| importer.is_some_and(|file| Arc::ptr_eq(unit, &file.unit)));
        names.iter().find_map(|name| {
            let mut units = own.clone().chain(&self.units);
            units.find_map(|(unit, first)| Some(&self.files[first + unit.by_name.get(name)?]))
        })
    }

    /// One of its files as ArkTS.
    pub fn decompiled<'a>(&self, file: &'a File) -> &'a Decompiled {
        file.decompiled.get_or_init(|| with_deep_stack(|| file.decompile(self)))
    }

    /// Puts each file into a project as ArkTS, so that its manifests, imports and analyses find it.
    pub fn add_files(self: &Arc<Self>, project: &mut Archive) {
        for (index, file) in self.files.iter().enumerate() {
            let program = self.clone();
            project.add_made(file.path.clone(), move || program.decompiled(&program.files[index]).text.clone());
        }
    }

    pub(crate) fn resource(&self, id: u32) -> Option<&str> {
        self.resources.get(&id).map(String::as_str)
    }

    /// What a file's source may have had for a specifier of the compiler's.
    pub(crate) fn specifier(&self, importer: &File, compiled: &str) -> String {
        let Some(target) = self.resolve(Some(importer), compiled) else { return names::as_written(compiled) };
        let package = names::package_led_by(&target.path).filter(|_| !importer.is_library());
        package.map_or_else(
            || format!("./{}{}", "../".repeat(importer.path.matches('/').count()), target.path),
            String::from,
        )
    }
}
