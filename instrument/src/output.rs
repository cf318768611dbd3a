//! Writes an instrumented project: as a copy for DevEco Studio, or as a source package for the virtual device.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use hapscope_arkts::{Project, is_source, parent};
use hapscope_datahub::SourceMaps;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::InstrumentError;

const PACKAGE_FORMAT: u32 = 1;
/// Where a copy keeps the original sources, for reports. The toolchain does not look into hidden folders.
pub(crate) const ORIGINALS: &str = ".hapscope/originals.json";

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
    /// The project as it is, without probes.
    pub fn empty(project: &Project) -> Self {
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

    /// What the user should hear of: files that do not parse, patterns that matched nothing, converted encodings.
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

    /// Writes the whole project into `dir`, with its probe map. Build output and caches are left behind.
    pub fn write_copy(&self, dir: &Path) -> Result<(), InstrumentError> {
        let files = self.project.files("")?;
        // The probe map goes first: it marks the folder as ours, even if the rest is never finished.
        write_file(&dir.join(SourceMaps::FILE_NAME), |out| self.maps.write(out))?;
        write_file(&dir.join(ORIGINALS), |out| Ok(serde_json::to_writer(out, &self.originals)?))?;
        let paths: BTreeSet<&str> = files.iter().chain(self.changed.keys()).map(String::as_str).collect();
        let mut made = HashSet::from([""]);
        for path in paths {
            let to = dir.join(path);
            make_folder(dir, parent(path), &mut made).map_err(InstrumentError::io(&to))?;
            match self.text(path) {
                Some(text) => fs::write(&to, text).map_err(InstrumentError::io(&to))?,
                None => {
                    let from = self.project.locate(path);
                    fs::copy(&from, &to).map_err(InstrumentError::io(&from))?;
                }
            }
        }
        Ok(())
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
            let converted =
                (is_source(&path) && !self.changed.contains_key(&path)).then(|| project.read_text(&path).ok());
            match self.text(&path).or(converted.as_ref().and_then(|file| Some(file.as_ref()?.text.as_str()))) {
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
    Instrumented::empty(project).write_package(file)
}

/// Makes a folder and those above it, asking the disk once for each.
fn make_folder<'a>(top: &Path, folder: &'a str, made: &mut HashSet<&'a str>) -> io::Result<()> {
    if made.insert(folder) {
        make_folder(top, parent(folder), made)?;
        fs::create_dir_all(top.join(folder))?;
    }
    Ok(())
}

fn write_file(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), InstrumentError> {
    let attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut out = BufWriter::with_capacity(1 << 16, File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(InstrumentError::io(path))
}
