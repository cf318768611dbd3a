//! Modules and packages that lie outside the project's folder, which a copy has to hold inside its own.

use std::collections::BTreeMap;

use hapscope_arkts::{Project, is_outside};
use hapscope_datahub::SourceMaps;

use crate::InstrumentError;

const BUILD_PROFILE: &str = "build-profile.json5";
const PACKAGE: &str = "oh-package.json5";

/// What a copy needs beside the files in the project's folder, by their paths from that folder.
#[derive(Default)]
pub(crate) struct Outside {
    pub files: Vec<String>,
    /// The new text of each manifest whose paths cross the edge of the folder.
    pub manifests: BTreeMap<String, String>,
}

impl Outside {
    /// `changed` has the text of the files that are no longer the project's.
    pub fn of(project: &Project, changed: &BTreeMap<String, String>) -> Result<Self, InstrumentError> {
        let read = |path: &str| match changed.get(path).and_then(|text| hapscope_files::parse_json5(text).ok()) {
            Some(manifest) => Ok(manifest),
            None => project.json(path),
        };
        let (mut outside, folders) = (Self::default(), project.package_folders());
        for dir in folders.iter().filter(|dir| is_outside(dir)) {
            outside.files.extend(project.files(dir)?);
        }
        for dir in folders.iter().map(String::as_str).chain([""]) {
            let mut crossing = project.local_dependencies(dir);
            crossing.retain(|(_, _, target)| is_outside(target) || is_outside(dir));
            if crossing.is_empty() {
                continue;
            }
            let path = if dir.is_empty() { PACKAGE.to_owned() } else { format!("{dir}/{PACKAGE}") };
            let mut manifest = read(&path)?;
            for (list, name, target) in crossing {
                manifest[list][name] = format!("file:{}", from_folder(dir, &target)).into();
                // An archive, such as a `.har`.
                outside.files.extend(Some(target).filter(|target| project.locate(target).is_file()));
            }
            outside.manifests.insert(path, format!("{manifest:#}\n"));
        }
        if project.modules.iter().any(|module| is_outside(&module.dir)) {
            let mut profile = read(BUILD_PROFILE)?;
            for module in profile["modules"].as_array_mut().into_iter().flatten() {
                let dir = module["srcPath"].as_str().and_then(|path| project.resolve("", path));
                if let Some(dir) = dir.filter(|dir| is_outside(dir)) {
                    module["srcPath"] = from_folder("", &dir).into();
                }
            }
            outside.manifests.insert(BUILD_PROFILE.to_owned(), format!("{profile:#}\n"));
        }
        Ok(outside)
    }
}

/// The way from a folder to a path, as both lie in the copy.
fn from_folder(dir: &str, target: &str) -> String {
    let up = if dir.is_empty() { "./".to_owned() } else { "../".repeat(dir.split('/').count()) };
    up + &SourceMaps::path_in_copy(target)
}
