//! Bytecode in a package: the modules of a compiled app, or the libraries that a project has installed.

use std::sync::Arc;

use hapscope_arkts::{Archive, LineIndex, is_installed, text};
use hapscope_bytecode::{App, CODE_FILE, Decompiled, Hap, Program, Unit, as_written};
use hapscope_files::parse_json5;
use hapscope_network::Hints;
use rustc_hash::FxHashMap;

use super::{InstallError, Package};
use crate::lower::Stamped;

/// What an app has of bytecode.
#[derive(Default)]
pub(crate) struct Compiled {
    pub(crate) program: Arc<Program>,
    /// Empty for an app that came as source.
    pub(crate) modules: Vec<Arc<Hap>>,
}

impl Compiled {
    /// A module joins the others of its build that are installed, as on a phone. Gives the project that they make.
    pub(super) fn of_module<'a>(
        archive: Archive,
        installed: impl Iterator<Item = &'a Package>,
    ) -> Result<(Self, Archive), InstallError> {
        let new = Arc::new(Hap::open(archive)?);
        let belongs = |old: &&Arc<Hap>| {
            let is_same = |key: &str| old.manifest["app"][key] == new.manifest["app"][key];
            is_same("bundleName") && is_same("versionCode") && old.name() != new.name()
        };
        let mut modules: Vec<_> = installed.flat_map(|it| &it.compiled.modules).filter(belongs).cloned().collect();
        modules.push(new);
        let App { program, files } = App::new(&modules);
        Ok((Self { program, modules }, files))
    }

    /// Adds the files of each bytecode library to a project. One that cannot be read stays a missing package.
    pub(super) fn of_libraries(project: &mut Archive) -> Self {
        let folders = project.below("").filter_map(|path| path.strip_suffix(CODE_FILE)?.strip_suffix('/'));
        let folders: Vec<String> = folders.filter(|folder| is_installed(folder)).map(String::from).collect();
        let mut open = |folder: &String| {
            let manifest_path = format!("{folder}/oh-package.json5");
            let mut manifest = parse_json5(&project.text(&manifest_path)?).ok().filter(|it| it.is_object())?;
            let unit = Unit::of_library(project, folder, &text(&manifest["name"])).ok()?;
            // It names only the declarations of its main file.
            let main = text(Some(&manifest["types"]).filter(|it| it.is_string()).unwrap_or(&manifest["main"]));
            manifest["main"] = main.trim_end_matches(".ets").trim_end_matches(".ts").trim_end_matches(".d").into();
            project.add(manifest_path, manifest.to_string().into_bytes().into());
            Some(Arc::new(unit))
        };
        let program = Arc::new(Program::new(folders.iter().filter_map(&mut open)));
        program.add_files(project);
        Self { program, modules: Vec::new() }
    }
}

impl Package {
    /// The file that a specifier of the compiler's names. A bytecode library may import one that came as source.
    pub(super) fn resolve_compiled(&self, importer: &str, specifier: &str) -> Option<String> {
        let program = &self.compiled.program;
        let written = program.file(importer).map(|_| as_written(specifier)).filter(|written| written != specifier);
        let found = program.resolve(program.file(importer), specifier).map(|file| file.path.clone());
        found.or_else(|| self.resolve(importer, &written?))
    }

    /// How many statements of a file that has been loaded note when they run.
    pub(crate) fn stamp_count(&self, path: &str) -> usize {
        match self.compiled.program.file(path) {
            Some(file) => {
                if file.has_stamps() {
                    file.layout().instruction_count() as usize
                } else {
                    0
                }
            }
            None => self.code.stamped(path).len(),
        }
    }

    /// Those statements, by their slots. A compiled file has a slot for each instruction, and most begin none.
    pub(crate) fn stamped(&self, path: &str) -> Arc<[Stamped]> {
        let Some(decompiled) = self.decompiled(path) else { return self.code.stamped(path) };
        let mut all = vec![Stamped { offset: usize::MAX, position: (1, 1) }; self.stamp_count(path)];
        for &(offset, slot) in &decompiled.statements {
            if let Some((stamped, place)) = all.get_mut(slot as usize).zip(decompiled.place(offset)) {
                *stamped = Stamped { offset, position: (place.line, place.column) };
            }
        }
        all.into()
    }

    /// Hints are read from decompiled text, and matched with the lines that a stack trace shows.
    pub(super) fn with_shown_lines(&self, mut hints: Hints) -> Hints {
        let mut indexes = FxHashMap::default();
        for call in hints.endpoints.iter_mut().flat_map(|endpoint| &mut endpoint.calls) {
            let Some(Decompiled { text, places, .. }) = self.decompiled(&call.file) else { continue };
            let index = indexes.entry(call.file.clone()).or_insert_with(|| LineIndex::new(text));
            let up_to = |line: u32| places.partition_point(|&(at, _)| index.position(at).0 < line);
            let shown = || places[up_to(call.lines.0)..up_to(call.lines.1 + 1)].iter().map(|(_, place)| place.line);
            call.lines = shown().min().zip(shown().max()).unwrap_or_default();
        }
        hints
    }

    pub(crate) fn decompiled(&self, path: &str) -> Option<&Decompiled> {
        self.compiled.program.file(path).map(|file| self.compiled.program.decompiled(file))
    }
}
