//! What every view of a run's report draws on: its files, its pictures, and how places and events are told.

use std::cmp::Reverse;
use std::collections::HashMap;

use hapscope_datahub::{
    Analysis, Component, Direction, Event, FileCoverage, FileProbes, RunFolder, ScreenId, SeenPage, SourcePosition,
    StateId, Step, Summary, Touched,
};
use serde::Serialize;
use serde_json::Value;

use super::site::Site;
use crate::text::clip;

/// Lets serde leave out empty fields, which keeps the data of a long run small.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A source file, with what the run did in it.
pub(super) struct File<'a> {
    pub probes: &'a FileProbes,
    pub coverage: FileCoverage,
    /// For each of the coverage's lines, the step that first reached it.
    pub first_steps: Vec<Option<usize>>,
}

/// A line of source, as the page links to it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Place {
    pub path: String,
    pub line: u32,
    /// The index of its file, if the report has the source.
    #[serde(skip_serializing_if = "is_default")]
    pub file: Option<usize>,
}

/// A step's event, in pieces that the page puts into its own language.
#[derive(Serialize)]
pub(super) struct Action {
    event: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    direction: Option<Direction>,
    #[serde(skip_serializing_if = "is_default")]
    detail: String,
    #[serde(skip_serializing_if = "is_default")]
    target: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    parameters: String,
    #[serde(skip_serializing_if = "is_default")]
    place: Option<Place>,
    /// When the step ended, and how long it took.
    ms: u64,
    took: u64,
}

pub(super) struct Report<'a> {
    pub analysis: &'a Analysis<'a>,
    pub run: &'a RunFolder,
    pub summary: Summary,
    /// Empty if coverage was not measured.
    pub files: Vec<File<'a>>,
    file_indices: HashMap<&'a str, usize>,
    /// By step: the lines that it was the first to reach, as a file's index and line numbers.
    new_lines: HashMap<usize, Vec<(usize, Vec<u32>)>>,
    fault_numbers: HashMap<&'a str, usize>,
    pictures: HashMap<usize, String>,
    /// The first step that has a picture of each screen, and of each state.
    pictured_screens: HashMap<ScreenId, usize>,
    pictured_states: HashMap<StateId, usize>,
}

impl<'a> Report<'a> {
    /// Also brings the run's pictures into the site.
    pub fn new(analysis: &'a Analysis<'a>, site: &Site) -> Self {
        let run = analysis.run;
        let files = files(analysis);
        let has_text = |(path, _): &(&str, usize)| run.source().is_some_and(|source| source.files.contains_key(*path));
        let mut report = Self {
            analysis,
            run,
            summary: analysis.summary(),
            file_indices: files.iter().map(|file| &*file.probes.path).zip(0..).filter(has_text).collect(),
            new_lines: new_lines(&files),
            files,
            fault_numbers: run.faults().iter().map(|group| &*group.cause).zip(1..).collect(),
            pictures: HashMap::new(),
            pictured_screens: HashMap::new(),
            pictured_states: HashMap::new(),
        };
        for (number, path) in run.screenshots() {
            let Some((step, address)) = report.step(number).zip(site.picture(&path, &number.to_string())) else {
                continue;
            };
            report.pictures.insert(number, address);
            report.pictured_screens.entry(step.screen).or_insert(number);
            if let Some(state) = step.to {
                report.pictured_states.entry(state).or_insert(number);
            }
        }
        report
    }

    pub fn step(&self, number: usize) -> Option<&'a Step> {
        self.run.steps().get(number.checked_sub(1)?)
    }

    pub fn took_ms(&self, step: &Step) -> u64 {
        step.elapsed_ms.saturating_sub(self.step(step.number - 1).map_or(0, |before| before.elapsed_ms))
    }

    pub fn place(&self, at: &SourcePosition) -> Place {
        self.place_in(&at.file, at.line)
    }

    pub fn place_in(&self, path: &str, line: u32) -> Place {
        Place { path: path.to_owned(), line, file: self.file_indices.get(path).copied() }
    }

    pub fn new_lines(&self, step: usize) -> &[(usize, Vec<u32>)] {
        self.new_lines.get(&step).map_or(&[], Vec::as_slice)
    }

    /// The numbers of the faults that occurred in a step.
    pub fn faults_of(&self, step: &Step) -> Vec<usize> {
        step.faults.iter().filter_map(|fault| self.fault_numbers.get(&*fault.cause()).copied()).collect()
    }

    /// A picture of the screen after a step: its own, or one taken when the screen was just the same.
    pub fn picture(&self, step: &Step) -> Option<&str> {
        self.pictures.get(&self.pictured_at(step)?).map(String::as_str)
    }

    /// The step at which that picture was taken.
    pub fn pictured_at(&self, step: &Step) -> Option<usize> {
        let own = Some(step.number).filter(|number| self.pictures.contains_key(number));
        own.or_else(|| self.pictured_screens.get(&step.screen).copied())
    }

    pub fn state_pictured_at(&self, state: StateId) -> Option<usize> {
        self.pictured_states.get(&state).copied()
    }

    /// Whether a step started the app's process. Coming back from the home screen does not.
    pub fn starts_app(&self, step: &Step) -> bool {
        match step.event {
            Event::Restart { .. } => true,
            Event::System { event } => event.stops_app(),
            Event::Launch { .. } => self
                .step(step.number - 1)
                .is_none_or(|before| before.ended_app() || matches!(before.event, Event::Stop | Event::ClearData)),
            _ => false,
        }
    }

    pub fn state_picture(&self, state: StateId) -> Option<&str> {
        self.pictures.get(self.pictured_states.get(&state)?).map(String::as_str)
    }

    /// The picture that stands for a page: that of its first state that has loaded, with nothing lying over it.
    pub fn page_picture(&self, page: &SeenPage<'_>) -> Option<&str> {
        let size = |id: &StateId| self.analysis.states[id.index()].screen.components.len();
        let largest = page.states.iter().map(size).max()?;
        let fitness = |id: &&StateId| {
            let state = &self.analysis.states[id.index()];
            let is_plain =
                state.screen.keyboard.is_none() && !state.screen.components.iter().any(Component::is_overlay);
            (self.pictured_states.contains_key(id), is_plain, size(id) * 3 >= largest, Reverse(state.first_step))
        };
        self.state_picture(*page.states.iter().max_by_key(fitness)?)
    }

    pub fn action(&self, step: &Step) -> Action {
        let event = &step.event;
        Action {
            event: if *event == (Event::Restart { clean: true }) { "restart_clean" } else { event.name() },
            direction: event.direction(),
            detail: detail(event),
            target: step.target.as_ref().map(target),
            parameters: parameters(event),
            place: step.target.as_ref().and_then(|target| target.source.as_ref()).map(|at| self.place(at)),
            ms: step.elapsed_ms,
            took: self.took_ms(step),
        }
    }
}

fn files<'a>(analysis: &'a Analysis<'a>) -> Vec<File<'a>> {
    let Some((coverage, source)) = analysis.coverage.as_ref().zip(analysis.run.source()) else { return Vec::new() };
    let file = |probes: &'a FileProbes| {
        let lines = probes.statements.chunk_by(|a, b| a.at.line == b.at.line);
        let first_steps = lines.map(|line| line.iter().filter_map(|it| analysis.first_hit(it.probe)).min()).collect();
        File { probes, coverage: coverage.file(probes), first_steps }
    };
    source.maps.probes.files.iter().map(file).collect()
}

fn new_lines(files: &[File<'_>]) -> HashMap<usize, Vec<(usize, Vec<u32>)>> {
    let mut by_step: HashMap<usize, Vec<(usize, Vec<u32>)>> = HashMap::new();
    for (index, file) in files.iter().enumerate() {
        for (line, step) in file.coverage.lines.iter().zip(&file.first_steps) {
            let Some(gained) = step.map(|step| by_step.entry(step).or_default()) else { continue };
            match gained.last_mut().filter(|(last, _)| *last == index) {
                Some((_, lines)) => lines.push(line.line),
                None => gained.push((index, vec![line.line])),
            }
        }
    }
    by_step
}

fn target(touched: &Touched) -> String {
    if touched.label.is_empty() { touched.to_string() } else { format!("{} “{}”", touched.kind, touched.label) }
}

/// What the event's name and direction leave unsaid.
fn detail(event: &Event) -> String {
    match event {
        Event::Text { text, .. } => format!("“{}”", clip(text, 40)),
        Event::Key { codes } if *codes == [Event::KEY_ENTER] => "Enter".into(),
        Event::Rotate { quarter_turns } => format!("{}°", u32::from(*quarter_turns) * 90),
        Event::Restart { .. } => String::new(),
        _ if event.direction().is_some() => String::new(),
        _ => event.to_string().get(event.name().len()..).unwrap_or_default().trim().to_owned(),
    }
}

/// Such as `from (630, 2100), to (630, 400)`.
fn parameters(event: &Event) -> String {
    let Ok(Value::Object(fields)) = serde_json::to_value(event) else { return String::new() };
    let field = |(name, value): (&String, &Value)| match value.get("x").zip(value.get("y")) {
        Some((x, y)) => format!("{name} ({x}, {y})"),
        None => format!("{name} {}", clip(&value.to_string(), 500)),
    };
    fields.iter().filter(|(name, _)| *name != "kind").map(field).collect::<Vec<_>>().join(", ")
}
