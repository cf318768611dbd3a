//! A DevEco project of the Stage model: its modules, abilities, pages and source files.
//!
//! Paths are strings from the project's root, with `/`, on every system.

mod files;
mod imports;
mod listing;
mod module;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use files::{is_source, join, parent};
pub use module::{Ability, Module, ModuleKind, Page, Route};

const APP_MANIFEST: &str = "AppScope/app.json5";
const BUILD_PROFILE: &str = "build-profile.json5";
const MODULE_MANIFEST: &str = "src/main/module.json5";

/// Why a project, or one of its files, could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    #[error("{} is not an OpenHarmony project: {reason}", folder.display())]
    NotAProject { folder: PathBuf, reason: String },
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: {reason}", path.display())]
    Invalid { path: PathBuf, reason: String },
    #[error(transparent)]
    File(#[from] hapscope_files::FileError),
}

/// A project on disk. Nothing here writes to it, and a file that is added after it was opened may not be seen.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Project {
    pub root: PathBuf,
    pub bundle: String,
    /// The `app` object of `AppScope/app.json5`.
    pub app: Value,
    /// The API level of `compatibleSdkVersion`, if the project says.
    pub compatible_api: Option<u32>,
    pub modules: Vec<Module>,
    /// The folders of the local packages that the root's `oh-package.json5` names.
    dependencies: BTreeMap<String, String>,
    listings: listing::Listings,
}

impl Project {
    /// Reads the manifests of the project in `folder`. Without a root build profile, the modules are searched for.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, ProjectError> {
        let folder = folder.as_ref();
        let refuse = |reason: String| ProjectError::NotAProject { folder: folder.to_owned(), reason };
        if !folder.is_dir() {
            return Err(refuse(if folder.exists() { "it is not a folder" } else { "there is no such folder" }.into()));
        }
        let root = dunce::canonicalize(folder).map_err(|source| ProjectError::Io { path: folder.into(), source })?;
        if !root.join(APP_MANIFEST).is_file() {
            return Err(refuse(explain_missing_manifest(&root)));
        }
        let mut project = Self {
            root,
            bundle: String::new(),
            app: Value::Null,
            compatible_api: None,
            modules: Vec::new(),
            dependencies: BTreeMap::new(),
            listings: listing::Listings::default(),
        };
        project.app = project.json(APP_MANIFEST)?.get("app").cloned().unwrap_or_default();
        let bundle = project.app["bundleName"].as_str().filter(|name| !name.is_empty());
        project.bundle = bundle.ok_or_else(|| project.invalid(APP_MANIFEST, "app.bundleName is missing"))?.to_owned();
        project.dependencies = project.local_dependencies("")?;

        let profile = project.optional_json(BUILD_PROFILE)?;
        let levels = [&profile["app"]["compatibleSdkVersion"], &profile["app"]["products"][0]["compatibleSdkVersion"]];
        project.compatible_api = levels.into_iter().find_map(api_level);
        for dir in project.module_folders(&profile)? {
            project.modules.push(Module::read(&project, dir)?);
        }
        if project.modules.is_empty() {
            return Err(refuse(format!("it has no module, that is, no folder with {MODULE_MANIFEST}")));
        }
        Ok(project)
    }

    /// The module that a phone starts: of several entry modules, one that lists phones among its devices.
    pub fn entry_module(&self) -> Option<&Module> {
        let runnable = self.modules.iter().filter(|module| module.main_ability().is_some());
        runnable.min_by_key(|module| (module.kind != ModuleKind::Entry, !module.runs_on_phones()))
    }

    /// The ability that the launcher starts, with its module.
    pub fn main_ability(&self) -> Option<(&Module, &Ability)> {
        let module = self.entry_module()?;
        Some((module, module.main_ability()?))
    }

    /// The module that a file belongs to.
    pub fn module_of(&self, path: &str) -> Option<&Module> {
        self.modules.iter().filter(|module| module.holds(path)).max_by_key(|module| module.dir.len())
    }

    /// Where a file of the project is on disk.
    pub fn locate(&self, path: &str) -> PathBuf {
        let mut full = self.root.clone();
        full.extend(path.split('/').filter(|part| !part.is_empty()));
        full
    }

    pub fn read_text(&self, path: &str) -> Result<String, ProjectError> {
        Ok(hapscope_files::read_text(&self.locate(path), 64)?)
    }

    /// The values of each string resource, in every language and module. Files that cannot be read are passed over.
    pub fn string_resources(&self) -> BTreeMap<String, Vec<String>> {
        let folders = self.modules.iter().map(|module| module.path("src/main/resources"));
        let files = folders.chain(["AppScope/resources".into()]).flat_map(|dir| self.files(&dir).unwrap_or_default());
        let mut strings: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for file in files.filter(|file| file.ends_with(".json") && parent(file).ends_with("/element")) {
            for entry in list(&self.json(&file).unwrap_or_default()["string"]) {
                let (Some(name), Some(value)) = (entry["name"].as_str(), entry["value"].as_str()) else { continue };
                let values = strings.entry(name.to_owned()).or_default();
                if !values.iter().any(|known| known == value) {
                    values.push(value.to_owned());
                }
            }
        }
        strings
    }

    fn module_folders(&self, profile: &Value) -> Result<Vec<String>, ProjectError> {
        if list(&profile["modules"]).is_empty() {
            let manifests = self.files("")?;
            let dirs = manifests.iter().filter(|file| !file.contains("oh_modules/"));
            return Ok(dirs.filter_map(|file| join(file.strip_suffix(MODULE_MANIFEST)?, "")).collect());
        }
        let mut dirs = Vec::new();
        for module in list(&profile["modules"]) {
            let name = module["name"].as_str().unwrap_or_default();
            let path = module["srcPath"].as_str().unwrap_or(name);
            let refuse = |problem| self.invalid(BUILD_PROFILE, format!("module `{name}` at {path} {problem}"));
            let dir = join("", path).ok_or_else(|| refuse("lies outside the project's folder".to_owned()))?;
            if !self.locate(&dir).join(MODULE_MANIFEST).is_file() {
                return Err(refuse(format!("has no {MODULE_MANIFEST}")));
            }
            if !dirs.contains(&dir) {
                dirs.push(dir);
            }
        }
        Ok(dirs)
    }

    fn json(&self, path: &str) -> Result<Value, ProjectError> {
        const MAX_NESTING: usize = 500;
        let text = self.read_text(path)?;
        let mut depth = 0usize;
        for byte in text.bytes() {
            depth = (depth + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
            if depth > MAX_NESTING {
                return Err(self.invalid(path, format!("brackets are nested deeper than the limit of {MAX_NESTING}")));
            }
        }
        crate::with_deep_stack(|| json5::from_str(&text)).map_err(|cause| self.invalid(path, cause))
    }

    fn optional_json(&self, path: &str) -> Result<Value, ProjectError> {
        if self.locate(path).is_file() { self.json(path) } else { Ok(Value::Null) }
    }

    fn invalid(&self, path: &str, reason: impl ToString) -> ProjectError {
        ProjectError::Invalid { path: self.locate(path), reason: reason.to_string() }
    }
}

fn explain_missing_manifest(root: &Path) -> String {
    let children = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut nearby: Vec<PathBuf> = root.ancestors().map(Path::to_owned).chain(children).collect();
    nearby.sort();
    if let Some(project) = nearby.iter().find(|dir| dir.join(APP_MANIFEST).is_file()) {
        format!("it has no {APP_MANIFEST}; did you mean {}?", project.display())
    } else if nearby.iter().any(|dir| dir.starts_with(root) && dir.join("src/main/config.json").is_file()) {
        "it uses the FA model (config.json), and only the Stage model is supported".to_owned()
    } else {
        format!("it has no {APP_MANIFEST}")
    }
}

/// Reads `9`, `"12"` or `"5.0.0(12)"`.
fn api_level(version: &Value) -> Option<u32> {
    let Some(text) = version.as_str() else { return version.as_u64()?.try_into().ok() };
    text.rsplit('(').next()?.trim_end_matches(')').parse().ok()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
