//! What is kept beside a script: the screens around each step, and what replays have learned.
//!
//! `login.yaml` has the folder `login.screens`. A script is whole without it; it is then matched by its words alone.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapscope_datahub::{Event, Hub, Screen, ScreenId, stable_hash};
use serde::{Deserialize, Serialize};

use crate::picture::Picture;
use crate::script::is_default;
use crate::{Command, ScriptError};

const VERSION: u32 = 1;
const INDEX: &str = "recording.json";
const MAX_MEGABYTES: u64 = 256;

/// One step as it was recorded.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Memory {
    pub command: Command,
    /// The component of `before` that it was about.
    pub target: Option<usize>,
    /// None for an assertion.
    pub event: Option<Event>,
    pub before: Arc<Screen>,
    pub after: Arc<Screen>,
    /// A small JPEG of `after`.
    pub picture: Option<Arc<[u8]>>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Recording {
    /// The device's language at the time.
    pub locale: Option<String>,
    pub memories: Vec<Arc<Memory>>,
    /// Which of some look-alikes proved best, by a hash of the step and the screen.
    pub learned: BTreeMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    locale: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    learned: BTreeMap<String, usize>,
    steps: Vec<StoredMemory>,
    screens: BTreeMap<ScreenId, Arc<Screen>>,
}

#[derive(Serialize, Deserialize)]
struct StoredMemory {
    command: Command,
    #[serde(default, skip_serializing_if = "is_default")]
    target: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    event: Option<Event>,
    before: ScreenId,
    after: ScreenId,
    /// The file is this number in hexadecimal, with `.jpg`.
    #[serde(default, skip_serializing_if = "is_default")]
    picture: Option<ScreenId>,
}

pub(crate) fn folder_of(script: &Path) -> PathBuf {
    script.with_extension("screens")
}

impl Memory {
    /// A step that is meant on a screen, and has not been made.
    pub fn of(command: Command, target: Option<usize>, screen: &Arc<Screen>) -> Self {
        Self { command, target, event: None, before: screen.clone(), after: screen.clone(), picture: None }
    }

    /// The step without what other apps showed. One that was aimed at those is then found by its words alone.
    pub fn storable(&self, hub: &Hub) -> Self {
        let (before, after) = (hub.storable(&self.before), hub.storable(&self.after));
        let target = self.target.filter(|&index| before.components.get(index) == self.before.components.get(index));
        Self { before, after, target, ..self.clone() }
    }

    /// As it is stored: with a small picture, and without source positions, which change with every edit.
    pub fn kept(&self) -> Self {
        let without_sources = |screen: &Screen| {
            let mut screen = screen.clone();
            screen.components.iter_mut().for_each(|node| node.source = None);
            Arc::new(screen)
        };
        let (before, after) = (without_sources(&self.before), without_sources(&self.after));
        Self { before, after, picture: self.picture.as_deref().and_then(Picture::shrink), ..self.clone() }
    }
}

impl Recording {
    /// The recording beside a script; an empty one if there is none.
    pub fn read(script: &Path) -> Result<Self, ScriptError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let folder = folder_of(script);
        let path = folder.join(INDEX);
        let damaged = |cause: &dyn std::fmt::Display| {
            ScriptError::of(&path, format!("{cause}; restore the file, or delete it and replay with --update"))
        };
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = &hapscope_files::read_text(&path, MAX_MEGABYTES)?;
        let Head { version } = serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        if version > VERSION {
            return Err(ScriptError::of(&path, format!("version {version} needs a newer hapscope")));
        }
        let Stored { locale, learned, steps, screens, .. } = serde_json::from_str(text).map_err(|e| damaged(&e))?;
        let screen = |id: ScreenId| screens.get(&id).filter(|screen| is_tree(screen)).cloned();
        let memory = |StoredMemory { command, target, event, before, after, picture }| {
            let (before, after) = (screen(before)?, screen(after)?);
            let picture = picture.and_then(|id| fs::read(folder.join(format!("{id}.jpg"))).ok()).map(Arc::from);
            let is_sound = target.is_none_or(|target| target < before.components.len());
            is_sound.then(|| Arc::new(Memory { command, target, event, before, after, picture }))
        };
        let memories = steps.into_iter().map(memory).collect::<Option<_>>();
        Ok(Self { locale, learned, memories: memories.ok_or_else(|| damaged(&"a step's screen is damaged"))? })
    }

    pub fn write(&self, script: &Path) -> Result<(), ScriptError> {
        let folder = folder_of(script);
        let mut screens = BTreeMap::new();
        let mut steps = Vec::new();
        for memory in &self.memories {
            let Memory { command, target, event, before, after, picture } = Memory::clone(memory);
            let [before, after] = [before, after].map(|screen| *screens.entry(screen.id()).insert_entry(screen).key());
            let id = picture.as_ref().map(|bytes| ScreenId(stable_hash(bytes)));
            let file = id.map(|id| folder.join(format!("{id}.jpg"))).filter(|file| !file.exists());
            file.zip(picture).map_or(Ok(()), |(file, bytes)| hapscope_files::replace(&file, bytes))?;
            steps.push(StoredMemory { command, target, event, before, after, picture: id });
        }
        let used: Vec<ScreenId> = steps.iter().filter_map(|step| step.picture).collect();
        let (locale, learned) = (self.locale.clone(), self.learned.clone());
        let json = serde_json::to_vec(&Stored { version: VERSION, locale, learned, steps, screens });
        hapscope_files::replace(&folder.join(INDEX), json.map_err(|cause| ScriptError::of(&folder, cause))?)?;
        for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let ours = name.strip_suffix(".jpg").filter(|stem| stem.len() == 16);
            if ours.and_then(|stem| ScreenId::try_from(stem.to_owned()).ok()).is_some_and(|id| !used.contains(&id)) {
                // A picture that is left over does no harm.
                let _ = fs::remove_file(file.path());
            }
        }
        Ok(())
    }

    /// The memory of each step of a script that may have been edited since. A new or changed step has none.
    pub fn align(&self, steps: &[Command]) -> Vec<Option<Arc<Memory>>> {
        let spelled = |command: &Command| serde_json::to_string(command).unwrap_or_default();
        let old: Vec<String> = self.memories.iter().map(|memory| spelled(&memory.command)).collect();
        let new: Vec<String> = steps.iter().map(spelled).collect();
        let mut aligned = vec![None; steps.len()];
        for change in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
            if let similar::DiffOp::Equal { old_index, new_index, len } = change {
                (0..len).for_each(|at| aligned[new_index + at] = Some(self.memories[old_index + at].clone()));
            }
        }
        aligned
    }
}

fn is_tree(screen: &Screen) -> bool {
    screen.components.iter().enumerate().all(|(index, node)| node.parent.is_none_or(|parent| parent < index))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Script;

    #[test]
    fn the_first_version_still_opens_and_follows_its_script_through_an_edit() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/recorded-1.yaml");
        let mut steps = Script::read(&path).unwrap().steps;
        steps.insert(1, Command::Scroll);
        let memories = Recording::read(&path).unwrap().align(&steps);
        assert_eq!(memories.iter().map(Option::is_some).collect::<Vec<_>>(), [true, false, true, true]);
        let tap = memories[2].as_ref().unwrap();
        assert_eq!((tap.before.label(tap.target.unwrap()), &*tap.after.page), ("Pocket atlas", "pages/Detail"));
        assert!(Picture::decode(tap.picture.as_ref().unwrap()).is_some());
    }
}
