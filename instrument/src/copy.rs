//! Writes an instrumented project as a copy for DevEco Studio, in which the user builds and signs it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use hapscope_arkts::{is_source, parent};
use hapscope_datahub::SourceMaps;
use hapscope_files::{Content, OutputFolder};

use crate::instrumenter::fingerprint;
use crate::outside::Outside;
use crate::{InstrumentError, Instrumented, Source, runtime};

/// Where a copy keeps the original sources, for reports. The toolchain does not look into hidden folders.
pub(crate) const ORIGINALS: &str = ".hapscope/originals.json";

type Files<'a> = BTreeMap<String, Content<'a>>;

impl Instrumented {
    /// Writes the project and its probe map into a new folder, an empty one or an earlier copy.
    ///
    /// What the user has added to an earlier copy stays. So do their edits, whose paths are returned. If a file has
    /// changed both there and in the project, nothing is written.
    pub fn write_copy(&self, dir: &Path) -> Result<Vec<String>, InstrumentError> {
        let mut folder = OutputFolder::open(dir, SourceMaps::FILE_NAME)?;
        let Outside { files: outside, manifests } = Outside::of(&self.project, &self.changed)?;
        let copied = self.project.files("")?.into_iter().chain(outside);
        let copied = copied.map(|path| (Content::CopyOf(self.project.locate(&path)), path));
        let changed = self.changed.iter().chain(&manifests);
        let changed = changed.map(|(path, text)| (Content::Bytes(text.as_bytes().into()), path.clone()));
        let mut files: Files<'_> =
            copied.chain(changed).map(|(content, path)| (SourceMaps::path_in_copy(&path), content)).collect();
        if dir.join(SourceMaps::FILE_NAME).is_file() && !folder.lists(SourceMaps::FILE_NAME) {
            self.adopt(&mut folder, dir, &files)?;
        }
        // The toolchain writes these anew in every build, so a difference in one is nobody's work.
        let is_generated =
            |path: &str| matches!(path.rsplit('/').next(), Some("oh-package-lock.json5" | "BuildProfile.ets"));
        folder.disown(is_generated);
        files.keys().filter(|path| is_generated(path)).for_each(|path| folder.adopt(path));

        let mut maps = Vec::new();
        self.maps.write(&mut maps).map_err(InstrumentError::io(dir))?;
        let originals = serde_json::to_vec(&self.originals).map_err(InstrumentError::io(dir))?;
        files.insert(SourceMaps::FILE_NAME.to_owned(), Content::Bytes(maps.into()));
        files.insert(ORIGINALS.to_owned(), Content::Bytes(originals.into()));
        Ok(folder.write(&files)?)
    }

    /// Works out which files are still as release 0.1.0 wrote them, since it kept no list.
    ///
    /// It wrote the probe map first and the rest in the order of their paths, so a file that is newer than the map and
    /// than one that comes after it has been edited.
    fn adopt(&self, folder: &mut OutputFolder, dir: &Path, files: &Files<'_>) -> Result<(), InstrumentError> {
        let ours = [SourceMaps::FILE_NAME.to_owned(), ORIGINALS.to_owned()];
        let runtime = files.keys().filter(|path| parent(path).ends_with(runtime::FOLDER));
        ours.iter().chain(runtime).chain(&unedited_sources(dir)).for_each(|path| folder.adopt(path));

        let made = modified(&dir.join(SourceMaps::FILE_NAME));
        let mut oldest_after: Option<SystemTime> = None;
        for (path, content) in files.iter().rev() {
            let Some(time) = modified(&dir.join(path)) else { continue };
            if !is_source(path) && modified(&self.project.locate(path)) <= made {
                // The project's file is the one that was copied then, so any difference is the user's edit.
                folder.adopt_as(path, content)?;
            } else if Some(time) <= oldest_after.max(made) {
                folder.adopt(path);
            }
            oldest_after = Some(oldest_after.map_or(time, |oldest| oldest.min(time)));
        }
        Ok(())
    }
}

/// All the sources of a copy, if they still give its fingerprint.
fn unedited_sources(dir: &Path) -> Vec<String> {
    let Ok(copy) = Source::of_copy(dir) else { return Vec::new() };
    let now = |(path, original): (&str, &str)| {
        let text = fs::read_to_string(dir.join(path)).ok().filter(|text| text != original)?;
        Some((path.to_owned(), text))
    };
    let is_unedited = fingerprint(&copy.sources().filter_map(now).collect()) == copy.maps.probes.fingerprint;
    copy.sources().filter(|_| is_unedited).map(|(path, _)| path.to_owned()).collect()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
