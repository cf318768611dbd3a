//! Finds the file that an import names, as ohpm and the ArkTS compiler do.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{Files, Manifest, STAND_INS, join, parent};

const PACKAGE_FILES: [&str; 2] = ["oh-package.json5", "package.json"];
const ENDINGS: [&str; 10] = ["", ".ets", ".ts", ".js", ".mjs", ".cjs", ".json", "/index.ets", "/index.ts", "/index.js"];
/// Declarations hold no code, and ohpm unpacks a packed library into `oh_modules`.
const NOT_SOURCE: [&str; 5] = [".d.ts", ".d.ets", ".har", ".hsp", ".tgz"];
const DEPENDENCY_LISTS: [&str; 3] = ["dependencies", "dynamicDependencies", "devDependencies"];

pub(super) struct Imports {
    /// The package file of each folder that has one.
    packages: FxHashMap<String, Value>,
    /// Folders by the names that the project's own modules go by.
    modules: FxHashMap<String, String>,
    /// The `sourceRoots` in each module's `build-profile.json5`, by the module's folder.
    added_roots: FxHashMap<String, Vec<String>>,
    /// Apps are written on Windows and macOS, where an import in the wrong case still builds.
    by_lower_case: FxHashMap<String, String>,
}

impl Imports {
    pub(super) fn read(files: &Files, manifest: &Manifest) -> Self {
        let mut packages = FxHashMap::default();
        for path in files.paths() {
            if PACKAGE_FILES.contains(&path.rsplit('/').next().unwrap_or(path))
                && let Ok(package) = files.json(path)
            {
                packages.entry(parent(path).to_owned()).or_insert(package);
            }
        }
        let mut modules = FxHashMap::default();
        for (module, root) in manifest.info.modules.iter().zip(&manifest.roots) {
            modules.entry(module.name.clone()).or_insert_with(|| root.clone());
            if let Some(name) = packages.get(root).and_then(|package| package["name"].as_str()) {
                modules.insert(name.to_owned(), root.clone());
            }
        }
        let by_lower_case = files.paths().map(|path| (path.to_lowercase(), path.to_owned())).collect();
        let added = |root: &String| {
            let profile = files.json(&join(root, "build-profile.json5")?).ok()?;
            Some((root.clone(), serde_json::from_value(profile["targets"][0]["source"]["sourceRoots"].clone()).ok()?))
        };
        let added_roots = manifest.roots.iter().filter_map(added).collect();
        Self { packages, modules, added_roots, by_lower_case }
    }

    pub(super) fn resolve(&self, files: &Files, importer: &str, specifier: &str) -> Option<String> {
        let folder = parent(importer);
        if specifier.starts_with('.') {
            return self.entry(files, &join(folder, specifier)?);
        }
        if let Some(stand_in) = self.file(files, &join(STAND_INS, specifier)?) {
            return Some(stand_in);
        }
        if ["@ohos.", "@kit.", "@system.", "@hms.", "@arkts."].iter().any(|prefix| specifier.starts_with(prefix)) {
            return None;
        }
        let name_end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, inner) = specifier.split_at(name_end.map_or(specifier.len(), |(at, _)| at));
        let within = |root: &str| self.entry(files, &join(root, inner)?);
        let declared = |at: &str| within(&self.local_dependency(at, name)?);
        let installed = |at: &str| within(&join(at, &format!("oh_modules/{name}"))?);
        // Older toolchains also take a path from the module's root or from its `src/main`.
        let from_root = |at: &str| self.file(files, &join(at, specifier)?).filter(|_| !inner.is_empty());
        ancestors(folder)
            .find_map(|at| declared(at).or_else(|| installed(at)))
            .or_else(|| within(&format!("oh_modules/.ohpm/oh_modules/{name}")))
            .or_else(|| within(self.modules.get(name)?))
            .or_else(|| self.source_roots(name).find_map(|root| within(&root).filter(|_| !inner.is_empty())))
            .or_else(|| ancestors(folder).find_map(from_root))
    }

    /// The folders that `module/path` may start from: those that the module's first target adds, then `src/main`.
    fn source_roots(&self, module: &str) -> impl Iterator<Item = String> {
        self.modules.get(module).into_iter().flat_map(|root| {
            let added = self.added_roots.get(root).into_iter().flatten().map(String::as_str);
            added.chain(["src/main"]).filter_map(|folder| join(root, folder))
        })
    }

    fn local_dependency(&self, folder: &str, name: &str) -> Option<String> {
        let package = self.packages.get(folder)?;
        let target = DEPENDENCY_LISTS.iter().find_map(|list| package[list][name].as_str())?;
        let path = target.strip_prefix("file:").or_else(|| target.starts_with('.').then_some(target))?;
        join(folder, &path.replace('\\', "/"))
    }

    /// A file, or the entry point of a package's folder.
    fn entry(&self, files: &Files, path: &str) -> Option<String> {
        let named = |key: &str| self.file(files, &join(path, self.packages.get(path)?[key].as_str()?)?);
        named("main").or_else(|| named("module")).or_else(|| self.file(files, path))
    }

    fn file(&self, files: &Files, path: &str) -> Option<String> {
        let candidates = || ENDINGS.iter().map(|ending| format!("{path}{ending}"));
        let found = candidates().find(|candidate| files.contains(candidate)).or_else(|| {
            candidates().find_map(|candidate| self.by_lower_case.get(&candidate.to_lowercase()).cloned())
        })?;
        (!NOT_SOURCE.iter().any(|ending| found.ends_with(ending))).then_some(found)
    }
}

fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |at| (!at.is_empty()).then(|| parent(at)))
}
