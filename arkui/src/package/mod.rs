//! An installed app. It comes as compiled modules, or as a source package: a HAP-shaped zip of its project.

mod compiled;
mod manifest;
mod resources;

use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use hapscope_arkts::parent;
use hapscope_arkts::{Archive, ArchiveError, Project, ProjectError, normalise};
use hapscope_files::parse_json5;
use hapscope_network::Hints;
use rustc_hash::FxHashMap;

use self::compiled::Compiled;
pub(crate) use self::manifest::Manifest;
pub(crate) use self::resources::Resources;
use self::resources::Translation;
use crate::engine::code::CodeCache;
use crate::{Profile, lock};

/// The newest package format that this device reads.
const FORMAT: u64 = 1;
const MARKER: &str = "source.json";
const SOURCES: &str = "src";
const MOST_RESOLVED: usize = 50_000;

/// Where the user's stand-ins appear among an app's files.
pub(crate) const STAND_INS: &str = "stand-ins";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InstallError {
    #[error(transparent)]
    NotAPackage(#[from] ArchiveError),
    #[error(transparent)]
    Bytecode(#[from] hapscope_bytecode::Error),
    #[error("the package has format {0}, and this hapscope reads up to {FORMAT}: update hapscope")]
    NewerFormat(u64),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error("{path}: {cause}")]
    BadFile { path: String, cause: String },
    #[error("cannot make the app's sandbox in the temporary folder: {0}")]
    Sandbox(#[source] std::io::Error),
}

impl InstallError {
    fn bad(path: &str, cause: impl ToString) -> Self {
        Self::BadFile { path: path.to_owned(), cause: cause.to_string() }
    }
}

pub(crate) struct Package {
    /// By their paths from the project's root.
    pub(crate) files: Arc<Archive>,
    pub(crate) compiled: Compiled,
    pub(crate) manifest: Manifest,
    pub(crate) resources: Resources,
    project: Project,
    pub(crate) code: Arc<CodeCache>,
    /// Each launch asks for the same imports.
    resolved: Mutex<FxHashMap<String, Option<String>>>,
    hints: OnceLock<Hints>,
    translations: OnceLock<Vec<Translation>>,
}

impl Package {
    /// `stand_ins` are the user's replacements for modules, by their paths within the stand-in folder.
    pub(crate) fn open<'a>(
        bytes: &[u8],
        stand_ins: &[(String, Arc<[u8]>)],
        installed: impl Iterator<Item = &'a Self>,
    ) -> Result<Self, InstallError> {
        let archive = Archive::open(bytes.to_vec())?;
        let (compiled, mut files) = if archive.contains(MARKER) {
            check_format(&archive)?;
            let mut files = archive.within(SOURCES);
            (Compiled::of_libraries(&mut files), files)
        } else {
            Compiled::of_module(archive, installed)?
        };
        stand_ins.iter().for_each(|(path, bytes)| files.add(format!("{STAND_INS}/{path}"), bytes.clone()));
        let files = Arc::new(files);
        let project = Project::in_archive(files.clone())?;
        let manifest = Manifest::of(&project)?;
        let resources = Resources::read(&project, &files, &manifest.resource_folders)?.with_ids(&compiled.modules);
        let (code, resolved, hints, translations) = Default::default();
        Ok(Self { files, compiled, manifest, resources, project, code, resolved, hints, translations })
    }

    /// What the app expects of its servers. It is worked out when the first answer has to be invented.
    pub(crate) fn hints(&self) -> &Hints {
        self.hints.get_or_init(|| self.with_shown_lines(hapscope_network::expectations(&self.project)))
    }

    /// The app's other languages, as they are on the device that first asks.
    pub(crate) fn translations(&self, profile: &Profile) -> &[Translation] {
        self.translations.get_or_init(|| self.resources.translations(profile))
    }

    /// How far the app's text follows the system's font size. It does not unless its `configuration` says so.
    pub(crate) fn largest_font_scale(&self) -> f32 {
        let read = || {
            let name = self.project.app["configuration"].as_str()?.strip_prefix("$profile:")?;
            let path = self.resources.value(&format!("profile.{name}"), &(&Profile::default()).into())?;
            let settings = &parse_json5(&self.files.text(path.as_str()?)?).ok()?["configuration"];
            let limit = settings["fontSizeMaxScale"].as_str().and_then(|scale| scale.parse().ok());
            (settings["fontSizeScale"] == "followSystem").then(|| limit.unwrap_or(f32::MAX))
        };
        read().unwrap_or(1.0)
    }

    /// The file that `specifier` names when `importer` imports it. A stand-in comes before anything else.
    pub(crate) fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        let key = [importer, "\0", specifier].concat();
        if let Some(known) = lock(&self.resolved).get(&key) {
            return known.clone();
        }
        let found = self.find(importer, specifier);
        let mut resolved = lock(&self.resolved);
        // An app that makes up specifiers without end must not fill the host's memory.
        if resolved.len() >= MOST_RESOLVED {
            resolved.clear();
        }
        resolved.insert(key, found.clone());
        found
    }

    fn find(&self, importer: &str, specifier: &str) -> Option<String> {
        let may_stand_in = !specifier.starts_with('.') && self.files.below(STAND_INS).next().is_some();
        let stand_in = may_stand_in.then(|| self.project.source_at(&join(STAND_INS, specifier)?)).flatten();
        let found = stand_in.or_else(|| self.resolve_compiled(importer, specifier));
        found.or_else(|| self.project.resolve_import(importer, specifier))
    }
}

fn check_format(archive: &Archive) -> Result<(), InstallError> {
    let text = archive.read_text(MARKER, 1).map_err(ProjectError::from)?;
    match parse_json5(&text).map_err(|cause| InstallError::bad(MARKER, cause))?["format"].as_u64() {
        Some(format) if format > FORMAT => Err(InstallError::NewerFormat(format)),
        Some(_) => Ok(()),
        None => Err(InstallError::bad(MARKER, "no format number")),
    }
}

/// Joins paths as the device does, where a backslash is part of a name. None if the result would lie above the root.
pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    normalise(&[folder, "/", relative].concat())
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use super::*;

    const MARKED: (&str, &str) = (MARKER, "{ format: 1 }");

    fn refusal(entries: &[(&str, &str)]) -> String {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in entries {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        Package::open(zip.finish().unwrap().get_ref(), &[], [].into_iter())
            .err()
            .expect("the package is refused")
            .to_string()
    }

    #[test]
    fn a_bad_package_is_refused_with_its_cause() {
        let app = |text: &str| refusal(&[MARKED, ("src/AppScope/app.json5", text)]);
        let module = ("src/entry/src/main/module.json5", "{ module: { name: 'entry' } }");
        let climbing = refusal(&[MARKED, ("src/AppScope/app.json5", "{ app: { bundleName: '../up' } }"), module]);
        assert!(refusal(&[("ets/modules.abc", "")]).contains("module.json"));
        assert!(refusal(&[(MARKER, "{ format: 2 }")]).contains("format 2"));
        assert_eq!(refusal(&[MARKED, ("src/../../a", "")]), "src/../../a: the entry leaves the package");
        assert_eq!(climbing, "AppScope/app.json5: \"../up\" is no valid bundleName");
        assert!(app("\u{feff}{ app: { bundleName: 'a.b' } }").starts_with("the package: it has no module"));
        assert!(app(&"[".repeat(100_000)).starts_with("AppScope/app.json5: brackets are nested deeper"));
        assert!(app("{ app: ").starts_with("AppScope/app.json5: "));
        assert!(matches!(Package::open(b"text", &[], [].into_iter()), Err(InstallError::NotAPackage(_))));
    }
}
