//! An instrumented project, and writing it as a source package for the virtual device.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use hapscope_arkts::{Archive, Project, UNBUILT_LIST, is_installed, is_source};
use hapscope_datahub::SourceMaps;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::InstrumentError;
use crate::imports::Imports;

const PACKAGE_FORMAT: u32 = 1;

/// A project with its probes, ready to be written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Instrumented {
    pub maps: SourceMaps,
    pub(crate) project: Project,
    pub(crate) originals: BTreeMap<String, String>,
    /// The text of the files that are new, or differ from the project's.
    pub(crate) changed: BTreeMap<String, String>,
    /// The files that a build compiles.
    pub(crate) compiled: HashSet<String>,
    pub(crate) warnings: Vec<String>,
    /// The folder of each module whose tests have been added, and the manifest of its test module.
    pub(crate) tested: Vec<(String, Value)>,
    /// The text of the files that a build would generate, and so only the source package gets.
    pub(crate) built: BTreeMap<String, String>,
}

impl Instrumented {
    /// The project as it is, without probes. Its map lists nothing but the files that do not parse.
    pub fn empty(project: &Project) -> Self {
        let mut plain = Self::unchanged(project);
        (plain.compiled, plain.maps.probes.unparsed) = Imports::new(project).compiled();
        plain
    }

    pub(crate) fn unchanged(project: &Project) -> Self {
        Self {
            maps: SourceMaps { bundle: project.bundle.clone(), ..SourceMaps::default() },
            project: project.clone(),
            originals: BTreeMap::new(),
            changed: BTreeMap::new(),
            compiled: HashSet::new(),
            warnings: Vec::new(),
            tested: Vec::new(),
            built: BTreeMap::new(),
        }
    }

    /// The path and original text of each file of app code.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.originals.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The text of a file that was changed or added.
    pub fn text(&self, path: &str) -> Option<&str> {
        self.changed.get(path).map(String::as_str)
    }

    /// What the user should hear of: files that do not parse, and patterns that matched nothing.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a permission to the entry module's manifest, if it lacks it.
    pub(crate) fn request_permission(&mut self, permission: &str) {
        let entry = self.project.entry_module().filter(|module| !module.requests_permission(permission));
        let Some(dir) = entry.map(|module| module.dir.clone()) else { return };
        for module in self.project.modules.iter_mut().filter(|module| module.dir == dir) {
            let mut requests = module.manifest["requestPermissions"].as_array().cloned().unwrap_or_default();
            requests.push(json!({ "name": permission }));
            module.manifest["requestPermissions"] = requests.into();
            self.changed.insert(module.manifest_path(), format!("{:#}\n", json!({ "module": module.manifest })));
        }
    }

    /// Writes the source package that the virtual device installs.
    ///
    /// It is a zip with a HAP's `module.json`, a `source.json` with its format, and the project's files under `src/`.
    pub fn write_package(&self, file: &Path) -> Result<(), InstrumentError> {
        let project = &self.project;
        let entry = project.entry_module().map(|it| &it.manifest).or(self.tested.first().map(|(_, manifest)| manifest));
        let entry = entry.ok_or_else(|| InstrumentError::NoAbility(project.root.clone()))?;
        let mut app = project.app.clone();
        app["debug"] = true.into();
        if let Some(level) = project.compatible_api {
            app["minAPIVersion"] = level.into();
        }
        let manifests = [
            ("module.json", json!({ "app": app, "module": entry })),
            ("source.json", json!({ "format": PACKAGE_FORMAT })),
        ];
        // The device would find out only when it came to load such a file.
        project.string_resources()?;
        for path in self.compiled.iter().filter(|path| !self.originals.contains_key(*path)) {
            project.read_text(path)?;
        }
        let mut zip = ZipWriter::new(BufWriter::new(fs::File::create(file).map_err(InstrumentError::io(file))?));
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        let mut add = |name: &str, bytes: &[u8]| {
            zip.start_file(name, options).map_err(InstrumentError::io(file))?;
            zip.write_all(bytes).map_err(InstrumentError::io(file))
        };
        manifests.iter().try_for_each(|(name, manifest)| add(name, manifest.to_string().as_bytes()))?;
        let files = self.package_files()?;
        if let Some(profile) = project.chosen_profile() {
            add("src/build-profile.json5", profile.to_string().as_bytes())?;
        }
        add(&Archive::entry_name("src", UNBUILT_LIST), json!(self.unbuilt(&files)).to_string().as_bytes())?;
        for path in files {
            let (name, from) = (Archive::entry_name("src", &path), project.locate(&path));
            match self.changed.get(&path).or(self.built.get(&path)) {
                Some(text) => add(&name, text.as_bytes())?,
                None => add(&name, &fs::read(&from).map_err(InstrumentError::io(&from))?)?,
            }
        }
        zip.finish().map_err(InstrumentError::io(file))?.flush().map_err(InstrumentError::io(file))
    }

    /// The sources among these files that a build is sure to leave out.
    fn unbuilt<'a>(&self, files: &'a BTreeSet<String>) -> Vec<&'a String> {
        if self.project.may_add_inputs() {
            return Vec::new();
        }
        let is_own = |path: &str| is_source(path) && !is_installed(path) && self.project.module_of(path).is_some();
        files.iter().filter(|path| is_own(path) && !self.compiled.contains(*path)).collect()
    }

    fn package_files(&self) -> Result<BTreeSet<String>, InstrumentError> {
        let project = &self.project;
        let mut folders = project.package_folders();
        folders.extend(["AppScope".to_owned(), "oh_modules".to_owned()]);
        let mut paths: BTreeSet<String> =
            self.changed.keys().chain(self.built.keys()).chain(&self.compiled).cloned().collect();
        for folder in folders {
            let is_needed = |path: &String| {
                let inner = path[folder.len()..].trim_start_matches('/');
                let is_in = |starts: &[&str]| starts.iter().any(|start| inner.starts_with(start));
                let is_tested = self.tested.iter().any(|(dir, _)| *dir == folder);
                !is_in(&["src/main/cpp/", "libs/", "hvigorfile."])
                    && (is_tested || !is_in(&["src/ohosTest/", "src/test/"]))
            };
            paths.extend(project.files(&folder)?.into_iter().filter(is_needed));
        }
        paths.extend(Some("oh-package.json5".to_owned()).filter(|path| project.locate(path).is_file()));
        paths.remove("build-profile.json5");
        Ok(paths)
    }
}

/// Writes the source package of a project as it is, without probes.
pub fn plain_package(project: &Project, file: &Path) -> Result<(), InstrumentError> {
    Instrumented::empty(project).write_package(file)
}
