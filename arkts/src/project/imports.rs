//! Which file an import names, as ohpm and the ArkTS compiler decide it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::listing::inside;
use super::{Project, ProjectError, climb, is_outside, join, lock, parent};

const PACKAGE_MANIFESTS: [&str; 2] = ["oh-package.json5", "package.json"];
const DEPENDENCY_LISTS: [&str; 3] = ["dependencies", "dynamicDependencies", "devDependencies"];
const PLATFORM: [&str; 5] = ["@ohos.", "@kit.", "@system.", "@hms.", "@arkts."];
const ENDINGS: [&str; 10] = [".ets", ".ts", ".js", "", ".mjs", ".cjs", ".json", "/index.ets", "/index.ts", "/index.js"];
/// Declarations hold no code, and ohpm unpacks a packed library into `oh_modules`.
const NOT_CODE: [&str; 5] = [".d.ts", ".d.ets", ".har", ".hsp", ".tgz"];

impl Project {
    /// The file that `specifier` names when the file `from` imports it. It may be an installed package's.
    ///
    /// None for platform modules, and for whatever does not exist.
    pub fn resolve_import(&self, from: &str, specifier: &str) -> Option<String> {
        if PLATFORM.iter().any(|prefix| specifier.starts_with(prefix)) {
            return None;
        }
        let key = (parent(from).to_owned(), specifier.to_owned());
        if let Some(known) = lock(&self.cache.imports).get(&key) {
            return known.clone();
        }
        let file = match specifier.starts_with('.') {
            true => join(parent(from), specifier).and_then(|path| self.entry_at(&path)),
            false => self.in_package(parent(from), specifier),
        };
        lock(&self.cache.imports).insert(key, file.clone());
        file
    }

    fn in_package(&self, folder: &str, specifier: &str) -> Option<String> {
        let name_end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, inner) = name_end.map_or((specifier, ""), |(at, _)| (&specifier[..at], &specifier[at + 1..]));
        let within = |root: &str| self.entry_at(&join(root, inner)?);
        let declared = |at: &str| within(&self.local_dependency(at, name)?);
        let installed = |at: &str| within(&join(at, &format!("oh_modules/{name}"))?);
        let in_module = || {
            let modules = || self.modules.iter().chain(self.libraries());
            let module = modules().find(|it| it.package == name).or_else(|| modules().find(|it| it.name == name))?;
            let mut roots = module.source_roots.iter().filter(|_| !inner.is_empty());
            within(&module.dir).or_else(|| roots.find_map(|root| within(root)))
        };
        // Older toolchains also take a path from the module's root or from its `src/main`.
        let from_root = |at: &str| self.source_at(&join(at, specifier)?).filter(|_| !inner.is_empty());
        local_path("", &self.package("")["overrides"][name])
            .and_then(|root| within(&root))
            .or_else(|| ancestors(folder).find_map(|at| declared(at).or_else(|| installed(at))))
            .or_else(|| installed("oh_modules/.ohpm"))
            .or_else(in_module)
            .or_else(|| ancestors(folder).find_map(from_root))
    }

    /// The file at a path that may lack its extension, or name a folder with an index.
    pub fn source_at(&self, path: &str) -> Option<String> {
        let mut alike = None;
        for candidate in ENDINGS.iter().map(|ending| [path, ending].concat()) {
            let candidate = candidate.trim_start_matches('/');
            match self.file_at(candidate).filter(|file| !NOT_CODE.iter().any(|ending| file.ends_with(ending))) {
                Some(file) if file == candidate => return Some(file),
                found => alike = alike.or(found),
            }
        }
        alike
    }

    /// A file, or the entry point of a package's folder.
    pub(super) fn entry_at(&self, path: &str) -> Option<String> {
        let package = self.package(path);
        let named = |key: &str| self.source_at(&join(path, package[key].as_str()?)?);
        named("main").or_else(|| named("module")).or_else(|| self.source_at(path))
    }

    /// A folder's package manifest; null if it has none.
    pub(super) fn read_package(&self, dir: &str) -> Result<Value, ProjectError> {
        let found = PACKAGE_MANIFESTS.iter().find_map(|name| self.file_at(&inside(dir, name)));
        found.map_or(Ok(Value::Null), |path| self.json(&path))
    }

    /// The same, and null too if it is damaged. The manifests of the project's own modules have been checked.
    fn package(&self, dir: &str) -> Arc<Value> {
        let read = || Arc::new(self.read_package(dir).unwrap_or_default());
        lock(&self.cache.packages).entry(dir.to_owned()).or_insert_with(read).clone()
    }

    /// The folder of the project from which a folder's manifest takes a package.
    pub(super) fn local_dependency(&self, dir: &str, name: &str) -> Option<String> {
        let package = self.package(dir);
        DEPENDENCY_LISTS.iter().find_map(|list| local_path(dir, &package[list][name]))
    }

    /// Whether the project, or one of its modules or local packages, lists this package.
    pub(super) fn depends_on(&self, name: &str) -> bool {
        let lists = |dir: &str| DEPENDENCY_LISTS.iter().any(|list| self.package(dir)[list].get(name).is_some());
        lists("") || self.package_folders().iter().any(|dir| lists(dir))
    }

    /// The folders of the modules and of the local packages that they use, directly or not.
    pub fn package_folders(&self) -> BTreeSet<String> {
        let named_by = |dir: &str| -> Vec<String> {
            let folders = self.local_dependencies(dir).into_iter().map(|(.., path)| path);
            // Of what lies outside, only a package is taken.
            folders.filter(|dir| !is_outside(dir) || self.package(dir).is_object()).collect()
        };
        let mut pending: Vec<String> =
            self.modules.iter().map(|module| module.dir.clone()).chain(named_by("")).collect();
        let mut found = BTreeSet::new();
        while let Some(dir) = pending.pop() {
            if found.insert(dir.clone()) {
                pending.extend(named_by(&dir));
            }
        }
        found
    }

    /// What a folder's manifest names by a relative path: each with its list, its name, and its path from the root.
    pub fn local_dependencies(&self, dir: &str) -> Vec<(&'static str, String, String)> {
        let package = self.package(dir);
        let of_list = |list: &'static str| {
            let entries = package[list].as_object().into_iter().flatten();
            entries.filter_map(move |(name, source)| Some((list, name.clone(), local_path(dir, source)?)))
        };
        DEPENDENCY_LISTS.into_iter().chain(["overrides"]).flat_map(of_list).collect()
    }

    /// The path from the root of what a manifest in `dir` names by a relative path. It may lie outside the project.
    pub fn resolve(&self, dir: &str, path: &str) -> Option<String> {
        climb(dir, path)
    }
}

/// The folder that a dependency such as `file:../common` names.
fn local_path(dir: &str, source: &Value) -> Option<String> {
    let source = source.as_str()?;
    climb(dir, source.strip_prefix("file:").or(source.starts_with('.').then_some(source))?)
}

fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |at| (!at.is_empty()).then(|| parent(at)))
}
