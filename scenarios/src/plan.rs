//! A script made ready to run: its sub-scripts read in, its variables filled, its recordings attached.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapscope_datahub::{NetworkCondition, NetworkStart, Secrets};

use crate::recording::{Memory, Recording};
use crate::script::variables::{Variables, fill};
use crate::script::{Condition, Flow, read_text};
use crate::{Command, Script, ScriptError, maestro};

pub(crate) const MAX_STEPS: usize = 20_000;
pub(crate) const MAX_DEPTH: usize = 16;

/// One script file of a plan.
#[derive(Debug, Clone)]
pub(crate) struct Source {
    /// None for a script that is in no file.
    pub path: Option<PathBuf>,
    pub script: Script,
    pub recording: Recording,
}

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly every step is the large one")]
pub(crate) enum Work {
    Do(Command),
    /// Goes on at the step `end` unless the condition holds.
    Guard {
        condition: Box<Condition>,
        end: usize,
    },
    /// A whole Maestro flow, whose steps are known only as it runs.
    Maestro(Arc<maestro::Flow>),
}

#[derive(Debug, Clone)]
pub(crate) struct PlannedStep {
    pub work: Work,
    /// An index into the plan's sources.
    pub source: usize,
    /// The step of that script that it comes from.
    pub position: usize,
    /// It is that very step, not one of a group inside it.
    pub stands_alone: bool,
    /// A variable had a part in naming its target, so the recording may be of another one.
    pub target_varies: bool,
    pub memory: Option<Arc<Memory>>,
}

/// The steps of a script and of all that it runs, in one list. Every mistake has been found by the time there is one.
#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub(crate) sources: Vec<Source>,
    pub(crate) steps: Vec<PlannedStep>,
    /// The variables that it was loaded with.
    given: Variables,
}

/// Where in the scripts the planning is.
#[derive(Clone)]
struct Scope {
    source: usize,
    position: usize,
    variables: Variables,
    secrets: Vec<String>,
    depth: usize,
}

impl Plan {
    /// Reads a script. The given variables win over its own defaults.
    pub fn load(path: &Path, variables: &[(String, String)]) -> Result<Self, ScriptError> {
        let given: Variables = variables.iter().cloned().collect();
        let load = |secrets: Vec<String>| {
            let mut plan = Self { given: given.clone(), ..Self::default() };
            let scope = Scope { source: 0, position: 0, variables: given.clone(), secrets, depth: 0 };
            plan.add_file(path, scope).map(|()| plan)
        };
        let plan = load(Vec::new())?;
        // What only a sub-script calls a secret is one in the scripts around it too.
        let secrets: Vec<String> =
            plan.secret_names().filter(|name| given.contains_key(*name)).map(String::from).collect();
        if secrets.iter().all(|name| plan.script().secrets.contains(name)) { Ok(plan) } else { load(secrets) }
    }

    /// The plan of commands that were written in no file. The scripts that they run are found from `folder`.
    pub fn of_commands(
        commands: &[Command],
        folder: &Path,
        variables: &[(String, String)],
        secrets: Vec<String>,
    ) -> Result<Self, ScriptError> {
        let (place, given) = (folder.join("steps"), Variables::from_iter(variables.iter().cloned()));
        let source = Source { path: Some(place.clone()), script: Script::default(), recording: Recording::default() };
        let scope = Scope { source: 0, position: 0, variables: given.clone(), secrets, depth: 0 };
        let mut plan = Self { sources: vec![source], given, ..Self::default() };
        match commands.iter().try_for_each(|command| plan.add(command, &scope)) {
            Err(ScriptError::File { path, cause }) if path == place => Err(ScriptError::Invalid(cause)),
            added => added.map(|()| plan),
        }
    }

    /// The names of its commands, in order.
    pub fn command_names(&self) -> impl Iterator<Item = &'static str> {
        (0..self.steps.len()).filter_map(|step| self.command(step)).map(Command::name)
    }

    /// The plan of a script that is in no file, and so has no sub-scripts.
    pub fn of(script: Script) -> Self {
        Self::recorded(script, Recording::default())
    }

    pub(crate) fn recorded(script: Script, recording: Recording) -> Self {
        let memories = recording.align(&script.steps);
        let step = |(position, (command, memory)): (usize, (&Command, _))| PlannedStep {
            work: Work::Do(command.clone()),
            source: 0,
            position,
            stands_alone: true,
            target_varies: false,
            memory,
        };
        let steps = script.steps.iter().zip(memories).enumerate().map(step).collect();
        Self { sources: vec![Source { path: None, script, recording }], steps, given: Variables::new() }
    }

    /// The script that was named, as it is written.
    pub fn script(&self) -> &Script {
        &self.sources[0].script
    }

    /// Lets a script of version 1 have the device's server too.
    pub fn use_server(&mut self) {
        self.sources[0].script.has_server = true;
    }

    /// The script that was named decides, whatever those that it runs say.
    pub(crate) fn network(&self) -> NetworkStart<'_> {
        let Script { has_server, answers, .. } = self.script();
        NetworkStart {
            condition: if *has_server { NetworkCondition::Normal } else { NetworkCondition::NoServer },
            answers,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.sources[0].path.as_deref()
    }

    /// The names that any of its scripts lists under `secrets`. A variable of such a name must not be stored.
    pub fn secret_names(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().flat_map(|source| &source.script.secrets).map(String::as_str)
    }

    /// Adds the values of all its scripts' secrets, from the variables that it was loaded with or else the environment.
    pub fn read_secrets(&self, secrets: &mut Secrets) -> Result<(), ScriptError> {
        self.sources.iter().try_for_each(|source| {
            source.script.read_secrets_or(&self.given, secrets).map_err(|cause| source.refuse(None, cause.to_string()))
        })
    }

    /// The files of all its scripts.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let of_flows = (0..self.steps.len()).filter_map(|step| self.flow(step)).flat_map(|flow| &flow.files[1..]);
        self.sources.iter().filter_map(|source| source.path.as_ref()).chain(of_flows).map(PathBuf::as_path)
    }

    /// Refuses a plan whose `assertScreenshot` has no picture to compare with.
    pub fn check_pictures(&self) -> Result<(), ScriptError> {
        for step in &self.steps {
            if let Some(path) = self.picture_of(step).filter(|path| !path.is_file()) {
                let cause = format!("there is no picture {}; replay with --update to take it", path.display());
                return Err(self.sources[step.source].refuse(Some(step.position), cause));
            }
        }
        Ok(())
    }

    /// The file that an `assertScreenshot` names.
    pub(crate) fn picture_of(&self, step: &PlannedStep) -> Option<PathBuf> {
        let Work::Do(Command::AssertScreenshot(screenshot)) = &step.work else { return None };
        let path = self.sources[step.source].beside(screenshot.path.as_deref()?);
        Some(if path.extension().is_none() { path.with_extension("png") } else { path })
    }

    pub(crate) fn command(&self, step: usize) -> Option<&Command> {
        match &self.steps.get(step)?.work {
            Work::Do(command) => Some(command),
            Work::Guard { .. } | Work::Maestro(_) => None,
        }
    }

    pub(crate) fn flow(&self, step: usize) -> Option<&Arc<maestro::Flow>> {
        match &self.steps.get(step)?.work {
            Work::Maestro(flow) => Some(flow),
            _ => None,
        }
    }

    /// How many commands the steps before `end` come to.
    pub(crate) fn commands_before(&self, end: usize) -> usize {
        let count = |step: usize| self.flow(step).map_or(self.command(step).iter().count(), |flow| flow.length);
        (0..end).map(count).sum()
    }

    /// Refuses a plan that has a Maestro flow, for a purpose such as `an invariant`.
    pub fn refuse_flows(&self, purpose: &str) -> Result<(), ScriptError> {
        let flow = (0..self.steps.len()).find_map(|step| self.flow(step));
        let cause =
            format!("a Maestro flow cannot be {purpose}; write a hapscope script, which starts with `version: 1`");
        flow.map_or(Ok(()), |flow| Err(ScriptError::of(&flow.files[0], cause)))
    }

    pub(crate) fn drop_first_step(&mut self) {
        self.steps.remove(0);
        for step in &mut self.steps {
            if let Work::Guard { end, .. } = &mut step.work {
                *end -= 1;
            }
        }
    }

    pub(crate) fn line_of(&self, step: usize) -> Option<u64> {
        let step = self.steps.get(step)?;
        self.sources[step.source].script.line_of(step.position)
    }

    fn add_file(&mut self, path: &Path, mut scope: Scope) -> Result<(), ScriptError> {
        let known = self.sources.iter().position(|source| source.path.as_deref() == Some(path));
        if known.is_none_or(|known| self.sources[known].script.steps.is_empty()) {
            let text = read_text(path)?;
            let script = match Script::parse(&text) {
                Err(_) if maestro::is_flow(&text) => return self.add_maestro(path, scope),
                script => script.map_err(|cause| ScriptError::of(path, cause))?,
            };
            let recording = Recording::read(path)?;
            self.sources.push(Source { path: Some(path.to_owned()), script, recording });
        }
        scope.source = known.unwrap_or(self.sources.len() - 1);
        let Source { script, recording, .. } = self.sources[scope.source].clone();
        scope.secrets.extend(script.secrets);
        for (name, default) in script.env {
            let value =
                fill(&default, &scope.variables, &scope.secrets).map_err(|cause| ScriptError::of(path, cause))?;
            scope.variables.entry(name).or_insert(value);
        }
        for (position, (command, memory)) in script.steps.iter().zip(recording.align(&script.steps)).enumerate() {
            scope.position = position;
            self.add(command, &scope)?;
            if let Some(step) =
                self.steps.last_mut().filter(|_| !matches!(command, Command::RunFlow(_) | Command::Repeat(_)))
            {
                (step.stands_alone, step.memory) = (true, memory);
            }
        }
        Ok(())
    }

    fn add_maestro(&mut self, path: &Path, scope: Scope) -> Result<(), ScriptError> {
        let mut flow = maestro::Flow::load(path, &scope.variables)?;
        let mut script = Script::new("", Vec::new());
        (script.app_id, script.name, script.secrets, script.has_server) =
            (None, flow.name.clone(), flow.secrets.clone(), true);
        flow.secrets.extend(scope.secrets.iter().cloned());
        self.sources.push(Source { path: Some(path.to_owned()), script, recording: Recording::default() });
        self.push(Work::Maestro(Arc::new(flow)), &Scope { source: self.sources.len() - 1, ..scope }, false);
        Ok(())
    }

    fn add(&mut self, command: &Command, scope: &Scope) -> Result<(), ScriptError> {
        if self.steps.len() >= MAX_STEPS {
            return Err(self.refuse(scope, format!("a script may come to {MAX_STEPS} steps at most")));
        }
        if scope.depth >= MAX_DEPTH && matches!(command, Command::RunFlow(_) | Command::Repeat(_)) {
            return Err(self.refuse(scope, format!("flows nest more than {MAX_DEPTH} deep; does one run itself?")));
        }
        match command {
            Command::RunFlow(flow) => self.add_flow(flow, scope),
            Command::Repeat(repeat) => {
                let inner = Scope { depth: scope.depth + 1, ..scope.clone() };
                (0..repeat.times).try_for_each(|_| {
                    let before = self.steps.len();
                    repeat.commands.iter().try_for_each(|command| self.add(command, &inner))?;
                    // Otherwise a nest of empty repeats would never reach the limit of steps.
                    (self.steps.len() > before)
                        .then_some(())
                        .ok_or_else(|| self.refuse(scope, "it repeats nothing".into()))
                })
            }
            _ => {
                let filled = self.filled(command, scope)?;
                let target_varies = filled.target() != command.target();
                self.push(Work::Do(filled), scope, target_varies);
                Ok(())
            }
        }
    }

    fn add_flow(&mut self, flow: &Flow, scope: &Scope) -> Result<(), ScriptError> {
        // The commands are filled one by one, with the flow's own variables.
        let head = Flow { commands: Vec::new(), file: flow.file.clone().or(Some(String::new())), ..flow.clone() };
        let Command::RunFlow(Flow { when, file, env, .. }) = self.filled(&Command::RunFlow(head), scope)? else {
            return Ok(());
        };
        let guard = self.steps.len();
        if let Some(condition) = when.clone() {
            self.push(Work::Guard { condition: Box::new(condition), end: 0 }, scope, false);
        }
        let mut inner = Scope { depth: scope.depth + 1, ..scope.clone() };
        inner.variables.extend(env);
        flow.commands.iter().try_for_each(|command| self.add(command, &inner))?;
        if let Some(file) = file.filter(|_| flow.commands.is_empty()) {
            let path = self.sources[scope.source].beside(&file);
            if !path.is_file() {
                return Err(self.refuse(scope, format!("there is no script {}", path.display())));
            }
            self.add_file(&path, inner)?;
        }
        if let Some(condition) = when {
            self.steps[guard].work = Work::Guard { condition: Box::new(condition), end: self.steps.len() };
        }
        Ok(())
    }

    fn filled(&self, command: &Command, scope: &Scope) -> Result<Command, ScriptError> {
        let filled = command.map_texts(&|text| fill(text, &scope.variables, &scope.secrets));
        filled.map_err(|cause| self.refuse(scope, cause))
    }

    fn push(&mut self, work: Work, scope: &Scope, target_varies: bool) {
        let Scope { source, position, .. } = *scope;
        self.steps.push(PlannedStep { work, source, position, stands_alone: false, target_varies, memory: None });
    }

    fn refuse(&self, scope: &Scope, cause: String) -> ScriptError {
        self.sources[scope.source].refuse(Some(scope.position), cause)
    }
}

impl Source {
    /// A path that the script names. Either kind of slash will do, since scripts travel between systems.
    fn beside(&self, name: &str) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(name.replace('\\', "/"))
    }

    pub fn refuse(&self, position: Option<usize>, cause: String) -> ScriptError {
        let line = position.and_then(|position| self.script.line_of(position));
        let cause = line.map(|line| format!("line {line}: {cause}")).unwrap_or(cause);
        match &self.path {
            Some(path) => ScriptError::of(path, cause),
            None => ScriptError::Invalid(cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_that_a_sub_script_calls_a_secret_is_one_everywhere() {
        let dir = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| std::fs::write(dir.path().join(name), text).unwrap();
        write("main.yaml", "version: 1\nsteps: [{ inputText: '${PIN} ${USER}' }, { runFlow: part.yaml }]");
        write("part.yaml", "version: 1\nsecrets: [PIN]\nsteps: [back]");
        let variables = [("PIN", "8642"), ("USER", "ann")].map(|(name, value)| (name.to_owned(), value.to_owned()));
        let plan = Plan::load(&dir.path().join("main.yaml"), &variables).unwrap();
        assert_eq!(plan.secret_names().collect::<Vec<_>>(), ["PIN"]);
        let typed = format!("{:?}", plan.command(0));
        assert!(typed.contains("${PIN} ann"), "{typed}");
        let mut secrets = Secrets::default();
        plan.read_secrets(&mut secrets).unwrap();
        assert_eq!(secrets.reveal("${PIN}"), "8642");
    }
}
