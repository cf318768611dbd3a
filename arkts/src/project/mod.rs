//! A DevEco project of the Stage model: its modules, abilities, pages and source files.
//!
//! Paths are strings from the project's root, with `/`, on every system. Those of a module or a local package that
//! lies beside the project begin with `..`.

mod archive;
mod build;
mod constants;
mod files;
mod imports;
mod listing;
mod module;
mod routers;
mod storage;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use hapscope_files::{FileError, JSON_MEGABYTES, parse_json5};
use serde_json::Value;

pub use archive::{Archive, ArchiveError};
use files::climb;
pub use files::{is_installed, is_outside, is_source, join, normalise, parent};
use listing::inside;
pub use module::{Ability, Module, ModuleKind, Page, Route};
pub use routers::Annotation;
use storage::{Entry, Folder, Storage};

/// Where a source package lists the sources that a build leaves out, as a JSON array.
pub const UNBUILT_LIST: &str = ".hapscope/unbuilt.json";
const APP_MANIFEST: &str = "AppScope/app.json5";
const BUILD_PROFILE: &str = "build-profile.json5";
/// The second is what the first becomes when a library is packed.
const MODULE_MANIFESTS: [&str; 2] = [MODULE_MANIFEST, "src/main/module.json"];
const MODULE_MANIFEST: &str = "src/main/module.json5";
/// More than can be parsed, so that the lines of a file which is too large for that can still be counted.
const SOURCE_MEGABYTES: u64 = 64;

/// Why a project, or one of its files, could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    #[error("{} is not an OpenHarmony project: {reason}", folder.display())]
    NotAProject { folder: PathBuf, reason: String },
    #[error("{}: {reason}", path.display())]
    Invalid { path: PathBuf, reason: String },
    #[error(transparent)]
    File(#[from] FileError),
}

/// A project in a folder or a zip. Nothing here writes to it, and a file that is added later may not be seen.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Project {
    /// Empty for a project in a zip.
    pub root: PathBuf,
    pub bundle: String,
    /// The `app` object of `AppScope/app.json5`, with what the product replaces.
    pub app: Value,
    /// The API level of `compatibleSdkVersion`, if the project says.
    pub compatible_api: Option<u32>,
    /// The API level that the app was written for, if the project says.
    pub target_api: Option<u32>,
    /// The modules that the build profile lists for the product.
    pub modules: Vec<Module>,
    /// The pages, interceptors and services that it declares through a router package.
    pub annotations: Vec<Annotation>,
    profile: Value,
    product: Value,
    storage: Arc<dyn Storage>,
    cache: Arc<Cache>,
}

/// What is read only when it is needed, and then only once.
#[derive(Debug, Default)]
struct Cache {
    listings: Mutex<HashMap<String, Arc<[Entry]>>>,
    packages: Mutex<HashMap<String, Arc<Value>>>,
    /// By the importing folder and the specifier.
    imports: Mutex<HashMap<(String, String), Option<String>>>,
    libraries: OnceLock<Vec<Module>>,
}

impl Project {
    /// Reads the manifests of the project in `folder`. Without a root build profile, the modules are searched for.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, ProjectError> {
        Self::open_product(folder, None)
    }

    /// The same, for a product of the build profile other than the default one.
    pub fn open_product(folder: impl AsRef<Path>, product: Option<&str>) -> Result<Self, ProjectError> {
        let folder = folder.as_ref();
        let refuse = |reason: String| ProjectError::NotAProject { folder: folder.to_owned(), reason };
        if !folder.is_dir() {
            return Err(refuse(if folder.exists() { "it is not a folder" } else { "there is no such folder" }.into()));
        }
        let root = dunce::canonicalize(folder).map_err(FileError::at(folder))?;
        if !root.join(APP_MANIFEST).is_file() {
            return Err(refuse(explain_missing_manifest(&root)));
        }
        Self::read(root.clone(), Arc::new(Folder(root)), product)
    }

    /// Reads the manifests of the project that an archive holds.
    pub fn in_archive(archive: Arc<Archive>) -> Result<Self, ProjectError> {
        Self::read(PathBuf::new(), archive, None)
    }

    fn read(root: PathBuf, storage: Arc<dyn Storage>, product: Option<&str>) -> Result<Self, ProjectError> {
        let mut project = Self {
            root,
            bundle: String::new(),
            app: Value::Null,
            compatible_api: None,
            target_api: None,
            modules: Vec::new(),
            annotations: Vec::new(),
            profile: Value::Null,
            product: Value::Null,
            storage,
            cache: Arc::default(),
        };
        project.app = project.json(APP_MANIFEST)?.get("app").cloned().unwrap_or_default();
        project.profile = project.optional_json(BUILD_PROFILE)?;
        project.choose_product(product)?;
        let bundle = project.app["bundleName"].as_str().filter(|name| !name.is_empty());
        project.bundle = bundle.ok_or_else(|| project.invalid(APP_MANIFEST, "app.bundleName is missing"))?.to_owned();
        project.read_package("")?;

        let places = [&project.product, &project.profile["app"]];
        let level = |key: &str| places.iter().find_map(|place| api_level(&place[key]));
        project.compatible_api = level("compatibleSdkVersion");
        project.target_api = level("targetSdkVersion").or(level("compileSdkVersion")).or(project.compatible_api);
        for dir in project.module_folders()? {
            project.modules.push(Module::read(&project, dir)?);
        }
        if project.modules.is_empty() {
            return Err(project.invalid("", format!("it has no module, that is, no folder with {MODULE_MANIFEST}")));
        }
        project.read_routers()?;
        Ok(project)
    }

    /// The modules that the build profile does not list: local packages, and installed ones. A damaged one is left out.
    pub fn libraries(&self) -> &[Module] {
        self.cache.libraries.get_or_init(|| {
            let mut dirs = self.package_folders();
            let holders: BTreeSet<String> = dirs.iter().cloned().chain([String::new()]).collect();
            dirs.extend(
                holders.iter().flat_map(|dir| self.find_modules(&inside(dir, "oh_modules")).unwrap_or_default()),
            );
            dirs.retain(|dir| self.modules.iter().all(|module| module.dir != *dir));
            dirs.into_iter().filter_map(|dir| Module::read(self, dir).ok()).collect()
        })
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
        storage::locate(&self.root, path)
    }

    pub fn read_text(&self, path: &str) -> Result<String, ProjectError> {
        Ok(self.storage.read_text(path, SOURCE_MEGABYTES)?)
    }

    /// Reads a JSON or JSON5 file.
    pub fn json(&self, path: &str) -> Result<Value, ProjectError> {
        parse_json5(&self.storage.read_text(path, JSON_MEGABYTES)?).map_err(|cause| self.invalid(path, cause))
    }

    /// The strings, colours and other values in a `resources` folder: each file's qualifier folder, and its content.
    pub fn elements(&self, resources: &str) -> Result<Vec<(String, Value)>, ProjectError> {
        let mut elements = Vec::new();
        let folders = self.listing(resources)?;
        for qualifiers in folders.iter().map(|it| &it.name).filter(|name| *name != "rawfile" && *name != "resfile") {
            let folder = format!("{resources}/{qualifiers}/element");
            // macOS leaves a hidden twin beside each file that it copies to another file system.
            let is_values =
                |file: &&Entry| !file.is_folder && file.name.ends_with(".json") && !file.name.starts_with('.');
            for file in self.listing(&folder)?.iter().filter(is_values) {
                elements.push((qualifiers.clone(), self.json(&inside(&folder, &file.name))?));
            }
        }
        Ok(elements)
    }

    /// The values of each string resource, in every language and module.
    pub fn string_resources(&self) -> Result<BTreeMap<String, Vec<String>>, ProjectError> {
        let folders = self.modules.iter().flat_map(|module| module.resource_folders.clone());
        let mut strings: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for folder in folders.chain(["AppScope/resources".into()]) {
            for entry in self.elements(&folder)?.iter().flat_map(|(_, file)| list(&file["string"])) {
                let (Some(name), Some(value)) = (entry["name"].as_str(), entry["value"].as_str()) else { continue };
                let values = strings.entry(name.to_owned()).or_default();
                if !values.iter().any(|known| known == value) {
                    values.push(value.to_owned());
                }
            }
        }
        Ok(strings)
    }

    fn module_folders(&self) -> Result<Vec<String>, ProjectError> {
        if list(&self.profile["modules"]).is_empty() {
            return Ok(self.find_modules("")?.into_iter().filter(|dir| !is_installed(dir)).collect());
        }
        let mut dirs = Vec::new();
        for module in list(&self.profile["modules"]).iter().filter(|module| self.is_in_product(module)) {
            let name = module["name"].as_str().unwrap_or_default();
            let path = module["srcPath"].as_str().unwrap_or(name);
            let refuse = |problem| self.invalid(BUILD_PROFILE, format!("module `{name}` at {path} {problem}"));
            let dir = climb("", path).ok_or_else(|| refuse("is not given by a relative path".to_owned()))?;
            let manifest = self.file_at(&inside(&dir, MODULE_MANIFEST));
            let manifest = manifest.ok_or_else(|| refuse(format!("has no {MODULE_MANIFEST}")))?;
            let dir = manifest[..manifest.len() - MODULE_MANIFEST.len()].trim_end_matches('/').to_owned();
            if !dirs.contains(&dir) {
                dirs.push(dir);
            }
        }
        Ok(dirs)
    }

    /// The folders at or below `dir` that have a module's manifest.
    fn find_modules(&self, dir: &str) -> Result<Vec<String>, ProjectError> {
        let folder = |file: &String| normalise(MODULE_MANIFESTS.iter().find_map(|name| file.strip_suffix(name))?);
        let mut folders: Vec<String> = self.files(dir)?.iter().filter_map(folder).collect();
        folders.dedup();
        Ok(folders)
    }

    fn optional_json(&self, path: &str) -> Result<Value, ProjectError> {
        self.file_at(path).map_or(Ok(Value::Null), |path| self.json(&path))
    }

    fn invalid(&self, path: &str, reason: impl ToString) -> ProjectError {
        let path = Some(self.locate(path)).filter(|path| !path.as_os_str().is_empty());
        ProjectError::Invalid { path: path.unwrap_or_else(|| "the package".into()), reason: reason.to_string() }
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

/// Reads `9`, `"12"`, `"5.0.0(12)"` or `"26.0.0"`.
fn api_level(version: &Value) -> Option<u32> {
    /// Before this level, the first of several numbers is the system's version.
    const FIRST_DOTTED: u32 = 26;
    let Some(text) = version.as_str() else { return version.as_u64()?.try_into().ok() };
    let last = text.rsplit('(').next()?.trim_end_matches(')').trim();
    last.parse().ok().or_else(|| last.split('.').next()?.parse().ok().filter(|&level| level >= FIRST_DOTTED))
}

/// The items of a manifest's list; none if it is anything else.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A manifest's string; empty if it is anything else.
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// No cache here is ever left half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
