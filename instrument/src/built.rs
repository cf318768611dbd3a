//! The source of an app that the user built: what `--source DIR` names.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use hapscope_arkts::Project;
use hapscope_datahub::SourceMaps;

use crate::copy::ORIGINALS;
use crate::instrumenter::hash;
use crate::{InstrumentError, Instrumenter, Settings};

/// Whose probes a build carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counting {
    /// Ours: the folder is an instrumented copy, and the app writes a journal.
    Journal,
    /// The folder is a plain project, so the app has probes only if hvigor's coverage mode put bjc's into it.
    Bjc,
}

/// What is known from the source of an app that is already built.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Source {
    pub maps: SourceMaps,
    pub counting: Counting,
    originals: BTreeMap<String, String>,
}

impl Source {
    /// Opens an instrumented copy, or analyses a plain project.
    pub fn open(dir: &Path, settings: &Settings) -> Result<Self, InstrumentError> {
        let is_copy = dir.join(SourceMaps::FILE_NAME).is_file();
        let mut source = if is_copy { Self::of_copy(dir) } else { Self::of_project(dir, settings) }?;
        // The app has been built, so its syntax was accepted.
        source.maps.probes.unparsed.clear();
        Ok(source)
    }

    fn of_project(dir: &Path, settings: &Settings) -> Result<Self, InstrumentError> {
        let mut instrumented = Instrumenter::new(settings).run(&Project::open(dir)?)?;
        instrumented.maps.probes.limit_to_bjc();
        instrumented.maps.code.elements.iter_mut().for_each(|element| element.shift = 0);
        Ok(Self { maps: instrumented.maps, counting: Counting::Bjc, originals: instrumented.originals })
    }

    pub(crate) fn of_copy(dir: &Path) -> Result<Self, InstrumentError> {
        let (map_path, originals_path) = (dir.join(SourceMaps::FILE_NAME), dir.join(ORIGINALS));
        let read = |path| fs::read(path).map_err(InstrumentError::io(path));
        let refuse = |path: &Path, reason: String| InstrumentError::BadCopy { path: path.to_owned(), reason };
        let maps = SourceMaps::from_json(&read(&map_path)?).map_err(|cause| refuse(&map_path, cause.to_string()))?;
        let originals: BTreeMap<String, String> = serde_json::from_slice(&read(&originals_path)?)
            .map_err(|cause| refuse(&originals_path, format!("it is damaged: {cause}")))?;
        let is_intact =
            |path, expected: &str| originals.get(path).is_some_and(|text| hash([text.as_str()]) == expected);
        if let Some(file) = maps.probes.files.iter().find(|file| !is_intact(&file.path, &file.hash)) {
            return Err(refuse(&originals_path, format!("{} is not the file that was instrumented", file.path)));
        }
        Ok(Self { maps, counting: Counting::Journal, originals })
    }

    /// The path and original text of each file of app code.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.originals.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }
}
