//! A script in the making, with the screens around each of its steps.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use hapscope_datahub::{Event, Hub, Screen};

use crate::recording::{Memory, Recording, folder_of};
use crate::script::Screenshot;
use crate::transcribe::command_of;
use crate::{Command, Plan, Script, ScriptError, Selector};

/// What a person may assert of a component.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Check {
    /// It is there, with these words, and checked or disabled as it is now.
    Visible,
    /// It looks as it does now.
    Picture,
}

#[derive(Debug, Clone)]
pub struct Transcript {
    pub(crate) script: Script,
    recording: Recording,
    /// The files that `assertScreenshot` steps name. They go into the folder of screens, which saving names.
    pictures: Vec<(String, Vec<u8>)>,
}

impl Transcript {
    pub fn new(bundle: &str, locale: Option<String>) -> Self {
        let recording = Recording { locale, ..Recording::default() };
        Self { script: Script::new(bundle, Vec::new()), recording, pictures: Vec::new() }
    }

    pub(crate) fn of(memories: Vec<Arc<Memory>>) -> Self {
        let script = Script::new("", memories.iter().map(|memory| memory.command.clone()).collect());
        Self { script, recording: Recording { memories, ..Recording::default() }, pictures: Vec::new() }
    }

    pub(crate) fn steps(&self) -> &[Arc<Memory>] {
        &self.recording.memories
    }

    pub(crate) fn take_steps(&mut self) -> Vec<Arc<Memory>> {
        self.script.steps.clear();
        self.pictures.clear();
        std::mem::take(&mut self.recording.memories)
    }

    /// The screen on which each step but the first was made.
    pub(crate) fn screens_before(&self) -> impl DoubleEndedIterator<Item = &Screen> {
        self.steps().iter().skip(1).map(|memory| &*memory.before)
    }

    /// Adds the steps of another script.
    pub fn append(&mut self, other: &Self, hub: &Hub) {
        other.steps().iter().for_each(|memory| self.add(Memory::clone(memory), hub));
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn set_name(&mut self, name: &str) {
        self.script.name = Some(name.to_owned());
    }

    /// Says whether the app had a server while it was made.
    pub fn set_server(&mut self, has_server: bool) {
        self.script.has_server = has_server;
    }

    /// The plan that replays it.
    pub fn plan(&self) -> Plan {
        Plan::recorded(self.script.clone(), self.recording.clone())
    }

    /// Adds the hub's last step, which was made on the screen `before`.
    pub fn add_last_step(&mut self, before: &Arc<Screen>, hub: &Hub) {
        if let Some(step) = hub.last_step() {
            self.add_event(&step.event, step.target.as_ref().map(|target| target.index), before, hub);
        }
    }

    /// Adds an event that has led from the screen `before` to the hub's.
    pub fn add_event(&mut self, event: &Event, target: Option<usize>, before: &Arc<Screen>, hub: &Hub) {
        self.add_passage(event, target, (before, hub.screen()), hub);
    }

    /// Adds an event that has led from one screen to another.
    pub fn add_passage(
        &mut self,
        event: &Event,
        target: Option<usize>,
        (before, after): (&Arc<Screen>, &Arc<Screen>),
        hub: &Hub,
    ) {
        let Some(command) = command_of(event, target, before) else { return };
        let target = target.filter(|_| command.target().is_some_and(Selector::names_component));
        let (before, after, picture) =
            (before.clone(), after.clone(), hub.picture().filter(|_| after == hub.screen()).cloned());
        self.add(Memory { command, target, event: Some(event.clone()), before, after, picture }, hub);
    }

    /// Adds an assertion about a component of the current screen.
    pub fn add_check(&mut self, check: Check, component: usize, hub: &Hub) {
        let screen = hub.screen();
        let Some(node) = screen.components.get(component) else { return };
        let command = match check {
            Check::Visible => Command::AssertVisible(Selector::as_it_is(screen, component)),
            Check::Picture => {
                let whole = hub.picture().and_then(|bytes| crate::picture::Picture::decode(bytes));
                let part =
                    whole.and_then(|whole| whole.cropped(node.bounds, screen.bounds).encoded(image::ImageFormat::Png));
                let path = format!("expected-{}.png", self.script.steps.len() + 1);
                self.pictures.extend(part.map(|bytes| (path.clone(), bytes)));
                Command::AssertScreenshot(Screenshot {
                    path: Some(path),
                    crop_on: Some(Selector::naming(screen, component)),
                    ..Screenshot::default()
                })
            }
        };
        self.add_look(command, Some(component), hub);
    }

    /// Adds an assertion that a text is not on the screen, if that is so. Returns whether it is.
    pub fn add_absence(&mut self, text: &str, hub: &Hub) -> bool {
        let mut text = text.to_owned();
        hub.secrets().hide(&mut text);
        let target = Selector::saying(&text);
        let is_absent = target.find(hub.screen()).is_none();
        if is_absent {
            self.add_look(Command::AssertNotVisible(target), None, hub);
        }
        is_absent
    }

    /// The same script with only some of its steps.
    pub fn part(&self, steps: Range<usize>) -> Self {
        let mut part = self.clone();
        (part.script.steps, part.recording.memories) =
            (self.script.steps[steps.clone()].to_vec(), self.recording.memories[steps].to_vec());
        let written = serde_json::to_string(&part.script.steps).unwrap_or_default();
        part.script.secrets.retain(|name| written.contains(&format!("${{{name}}}")));
        part
    }

    /// The same, for steps that are made on a device with another language.
    pub fn in_language(mut self, locale: Option<String>) -> Self {
        self.recording.locale = locale;
        self
    }

    /// Says that the last step ended the app. Where it will lead once that is mended is not known.
    pub fn forget_last_outcome(&mut self) {
        if let Some(memory) = self.recording.memories.last_mut() {
            Arc::make_mut(memory).after = Arc::default();
        }
    }

    /// Writes the script, and its screens beside it.
    pub fn save(&self, path: &Path, comment: &str) -> Result<(), ScriptError> {
        let (mut script, mut recording, folder) = (self.script.clone(), self.recording.clone(), folder_of(path));
        for (step, memory) in script.steps.iter_mut().zip(&mut recording.memories) {
            if let Command::AssertScreenshot(Screenshot { path: Some(name), .. }) = step {
                *name = format!("{}/{name}", folder.file_name().unwrap_or_default().to_string_lossy());
            }
            Arc::make_mut(memory).command = step.escaped(&script.secrets)?;
        }
        recording.memories.retain(|memory| *memory.after != Screen::default());
        recording.write(path)?;
        self.pictures.iter().try_for_each(|(name, bytes)| hapscope_files::replace(&folder.join(name), bytes))?;
        Ok(hapscope_files::replace(path, script.to_yaml(comment)?)?)
    }

    fn add_look(&mut self, command: Command, target: Option<usize>, hub: &Hub) {
        let (before, after, picture) = (hub.screen().clone(), hub.screen().clone(), hub.picture().cloned());
        self.add(Memory { command, target, event: None, before, after, picture }, hub);
    }

    pub(crate) fn add(&mut self, memory: Memory, hub: &Hub) {
        let named = hub.secrets().named_in(&serde_json::to_string(&memory.command).unwrap_or_default());
        self.script.secrets.extend(named);
        self.script.secrets.sort();
        self.script.secrets.dedup();
        self.push(&memory.storable(hub));
    }

    /// Puts a step, which is as it is to be kept, before the one at `position`.
    pub(crate) fn insert(&mut self, position: usize, memory: Memory) {
        self.script.steps.insert(position, memory.command.clone());
        self.recording.memories.insert(position, Arc::new(memory));
    }

    pub(crate) fn push(&mut self, memory: &Memory) {
        self.script.steps.push(memory.command.clone());
        self.recording.memories.push(Arc::new(memory.kept()));
    }
}
