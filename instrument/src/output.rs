//! An instrumented project, and writing it as a source package for the virtual device.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use hapscope_arkts::Project;
use hapscope_datahub::SourceMaps;
use serde_json::json;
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
    pub(crate) warnings: Vec<String>,
}

impl Instrumented {
    /// The project as it is, without probes. Its map lists nothing but the files that do not parse.
    pub fn empty(project: &Project) -> Self {
        let mut plain = Self::unchanged(project);
        plain.maps.probes.unparsed = Imports::new(project).unparsed();
        plain
    }

    pub(crate) fn unchanged(project: &Project) -> Self {
        Self {
            maps: SourceMaps { bundle: project.bundle.clone(), ..SourceMaps::default() },
            project: project.clone(),
            originals: BTreeMap::new(),
            changed: BTreeMap::new(),
            warnings: Vec::new(),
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
        let entry = project.entry_module().ok_or_else(|| InstrumentError::NoAbility(project.root.clone()))?;
        let mut app = project.app.clone();
        app["debug"] = true.into();
        if let Some(level) = project.compatible_api {
            app["minAPIVersion"] = level.into();
        }
        let manifests = [
            ("module.json", json!({ "app": app, "module": entry.manifest })),
            ("source.json", json!({ "format": PACKAGE_FORMAT })),
        ];
        let paths = self.package_files()?;
        let mut zip = ZipWriter::new(BufWriter::new(File::create(file).map_err(InstrumentError::io(file))?));
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        for (name, manifest) in manifests {
            zip.start_file(name, options).map_err(InstrumentError::io(file))?;
            zip.write_all(manifest.to_string().as_bytes()).map_err(InstrumentError::io(file))?;
        }
        for path in paths {
            zip.start_file(format!("src/{path}"), options).map_err(InstrumentError::io(file))?;
            match self.text(&path) {
                Some(text) => zip.write_all(text.as_bytes()).map_err(InstrumentError::io(file))?,
                None => {
                    let from = project.locate(&path);
                    File::open(&from)
                        .and_then(|mut from| io::copy(&mut from, &mut zip))
                        .map_err(InstrumentError::io(&from))?;
                }
            }
        }
        zip.finish().map_err(InstrumentError::io(file))?.flush().map_err(InstrumentError::io(file))
    }

    fn package_files(&self) -> Result<BTreeSet<String>, InstrumentError> {
        let project = &self.project;
        let modules = project.modules.iter().map(|module| module.dir.as_str());
        let folders: BTreeSet<&str> =
            modules.chain(project.local_packages()).chain(["AppScope", "oh_modules"]).collect();
        let mut paths: BTreeSet<String> = self.changed.keys().cloned().collect();
        for folder in folders {
            let is_needed = |path: &String| {
                let inner = path[folder.len()..].trim_start_matches('/');
                let unused = ["src/ohosTest/", "src/test/", "src/main/cpp/", "libs/", "hvigorfile."];
                !unused.iter().any(|start| inner.starts_with(start))
            };
            paths.extend(project.files(folder)?.into_iter().filter(is_needed));
        }
        let top = ["oh-package.json5", "build-profile.json5"].into_iter().filter(|path| project.locate(path).is_file());
        paths.extend(top.map(str::to_owned));
        Ok(paths)
    }
}

/// Writes the source package of a project as it is, without probes.
pub fn plain_package(project: &Project, file: &Path) -> Result<(), InstrumentError> {
    Instrumented::unchanged(project).write_package(file)
}
