//! From a flow's files to its steps. All that cannot be done is refused here, before anything runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::commands::{COMMANDS, REFUSED, action, condition};
use super::javascript::{expressions, lacking};
use super::yaml::{Keys, Mistake, Node, Read, Value, documents};
use super::{Action, Flow, Group, Rounds, Step, Work};
use crate::ScriptError;
use crate::phrase::pattern;
use crate::plan::{MAX_DEPTH, MAX_STEPS};
use crate::script::variables::Variables;
use crate::script::{read_text, unknown};

struct Reader {
    /// The file that is being read.
    file: Arc<Path>,
    depth: usize,
    /// How many steps have been read, and how many of those are no groups.
    steps: usize,
    length: usize,
    name: Option<String>,
    app_ids: Vec<String>,
    secrets: Vec<String>,
    files: Vec<PathBuf>,
    /// All the JavaScript so far.
    code: String,
    /// A mistake in another file than the one that is being read.
    elsewhere: Option<ScriptError>,
}

impl Flow {
    /// Reads a flow, which is given some variables, and those of the environment whose names start with `MAESTRO_`.
    pub(crate) fn load(path: &Path, given: &Variables) -> Result<Self, ScriptError> {
        let mut reader = Reader {
            file: path.into(),
            depth: 0,
            steps: 0,
            length: 0,
            name: None,
            app_ids: Vec::new(),
            secrets: Vec::new(),
            files: Vec::new(),
            code: String::new(),
            elsewhere: None,
        };
        let root = reader.flow(path)?;
        let Reader { length, name, app_ids, mut secrets, files, code, .. } = reader;
        let names = || pattern!(r"[\p{L}_][\p{L}\p{N}_]*").find_iter(&code).map(|name| name.as_str());
        let inherited = names().filter(|name| name.starts_with("MAESTRO_"));
        let mut variables: Variables =
            inherited.filter_map(|name| Some((name.to_owned(), std::env::var(name).ok()?))).collect();
        variables.extend(given.clone());
        // Maestro has no way to call a variable a secret, so its name has to tell.
        let is_secret = |name: &&str| {
            variables.get(*name).is_some_and(|value| !value.is_empty())
                && pattern!(
                    r"(?i)pass(word|wd|code|phrase|$)|pwd|secret|token|phrase|mnemonic|(^|_)(pin|otp|key)($|_)|apikey"
                )
                .is_match(name)
        };
        secrets.extend(names().filter(is_secret).map(str::to_owned));
        secrets.sort();
        secrets.dedup();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        variables.insert("MAESTRO_FILENAME".into(), stem.into_owned());
        Ok(Self { name, app_ids, variables, secrets, files, length, root })
    }
}

impl Reader {
    fn flow(&mut self, path: &Path) -> Result<Arc<Step>, ScriptError> {
        let documents = documents(&read_text(path)?).map_err(|cause| ScriptError::of(path, cause))?;
        let [header, commands] = &documents[..] else {
            let cause =
                "a Maestro flow has a header such as `appId: com.example`, a line `---`, and a list of commands";
            return Err(ScriptError::of(path, cause));
        };
        self.remember(path);
        let (outer, number) = (std::mem::replace(&mut self.file, path.into()), self.length + 1);
        let group = self.whole(header, commands);
        let file = std::mem::replace(&mut self.file, outer);
        let in_file = |Mistake(line, cause)| ScriptError::of(path, format!("line {line}: {cause}"));
        let work = Work::Group(group.map_err(|mistake| self.elsewhere.take().unwrap_or_else(|| in_file(mistake)))?);
        Ok(Arc::new(Step { file, line: header.line, number, title: "env".into(), optional: false, work }))
    }

    fn remember(&mut self, path: &Path) {
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.to_owned());
        }
    }

    /// Maestro lets a header have any other key.
    fn whole(&mut self, header: &Node, commands: &Node) -> Read<Group> {
        let mut keys = header.keys("")?;
        self.app_ids.extend(keys.text("appId")?);
        self.name = keys.text("name")?.filter(|_| self.depth == 0).or(self.name.take());
        self.secrets.extend(keys.take("secrets").map_or(Ok(Vec::new()), |names| names.texts())?);
        [header, commands].into_iter().try_for_each(|node| self.check_code(node))?;
        let mut steps = keys.take("onFlowStart").map_or(Ok(Vec::new()), |list| self.list(&list))?;
        steps.extend(self.list(commands)?);
        let closing = keys.take("onFlowComplete").map_or(Ok(Vec::new()), |list| self.list(&list))?;
        Ok(Group { env: env(&mut keys)?, steps, closing, ..Group::default() })
    }

    fn check_code(&mut self, node: &Node) -> Read<()> {
        match &node.value {
            Value::Null => Ok(()),
            Value::Text(text) => expressions(text).try_for_each(|code| self.add_code(code, node)),
            Value::List(items) => items.iter().try_for_each(|item| self.check_code(item)),
            Value::Map(map) => map.iter().try_for_each(|(_, value)| self.check_code(value)),
        }
    }

    fn add_code(&mut self, code: &str, node: &Node) -> Read<()> {
        self.code.extend([code, "\n"]);
        lacking(code).map_or(Ok(()), |cause| node.refuse(cause))
    }

    fn list(&mut self, commands: &Node) -> Read<Vec<Arc<Step>>> {
        commands.list()?.iter().map(|command| self.step(command).map(Arc::new)).collect()
    }

    fn step(&mut self, node: &Node) -> Read<Step> {
        let nothing = Node { line: node.line, value: Value::Null };
        let (name, value) = match &node.value {
            Value::Text(name) => (name.clone(), &nothing),
            Value::Map(map) => match &map[..] {
                [(key, name)] if key == "action" => (name.text()?, &nothing),
                [(name, value)] => (name.clone(), value),
                [(name, _), (extra, _), ..] => {
                    return node.refuse(format!("`{extra}` stands beside `{name}`; indent it further"));
                }
                [] => return node.refuse("a step is empty"),
            },
            _ => return node.refuse("a command is expected here, such as `back` or `tapOn: Sign in`"),
        };
        if let Some((_, reason)) = REFUSED.iter().find(|(refused, _)| *refused == name) {
            return node.refuse(format!("hapscope cannot do `{name}`: {reason}"));
        }
        let Some((_, short)) = COMMANDS.iter().find(|(known, _)| *known == name) else {
            return node.refuse(unknown("Maestro command", &name, COMMANDS.iter().map(|&(name, _)| name)));
        };
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return node.refuse(format!("a flow may come to {MAX_STEPS} steps at most"));
        }
        let (mut keys, number) = (value.keys(short)?, self.length + 1);
        let (label, optional) = (keys.text("label")?, keys.flag("optional")?.unwrap_or_default());
        let work = match name.as_str() {
            "runFlow" | "runScript" | "repeat" | "retry" => self.group(&name, &mut keys, node).map(Work::Group),
            _ => action(&name, &mut keys).map(Work::Action).inspect(|_| self.length += 1),
        };
        let named = |Mistake(line, cause)| Mistake(line, format!("`{name}`: {cause}"));
        let work = work.and_then(|work| keys.finish().map(|()| work));
        let work = if matches!(name.as_str(), "runFlow" | "repeat" | "retry") { work } else { work.map_err(named) }?;
        let elements = match &work {
            Work::Action(action) => action.elements(),
            Work::Group(_) => Vec::new(),
        };
        let optional = optional || elements.iter().any(|element| element.optional);
        let subject = elements.first().map(ToString::to_string).or(value.text().ok().filter(|_| name != "inputText"));
        let title = label.unwrap_or_else(|| Vec::from_iter([name].into_iter().chain(subject)).join(" "));
        Ok(Step { file: self.file.clone(), line: node.line, number, title, optional, work })
    }

    fn group(&mut self, name: &str, keys: &mut Keys, node: &Node) -> Read<Group> {
        if self.depth >= MAX_DEPTH {
            return node.refuse(format!("flows nest more than {MAX_DEPTH} deep; does one run itself?"));
        }
        let mut group = Group { env: env(keys)?, ..Group::default() };
        let when = keys.take(if name == "repeat" { "while" } else { "when" });
        group.condition = when.map(|when| condition(&when)).transpose()?;
        match name {
            "repeat" => group.rounds = keys.amount("times")?.map_or(Rounds::Endless, Rounds::Times),
            "retry" => group.retries = Some(keys.amount("maxRetries")?.unwrap_or("1".into())),
            _ => {}
        }
        self.depth += 1;
        group.steps = match (keys.text("file")?, keys.take("commands")) {
            (Some(file), None) => vec![self.other_file(name, &file, node)?],
            (None, Some(commands)) => self.list(&commands)?,
            _ => return node.refuse("give either a `file` or `commands`"),
        };
        self.depth -= 1;
        Ok(group)
    }

    fn other_file(&mut self, name: &str, file: &str, node: &Node) -> Read<Arc<Step>> {
        let path = self.file.parent().unwrap_or(Path::new("")).join(file.replace('\\', "/"));
        if !path.is_file() {
            return node.refuse(format!("there is no file {}", path.display()));
        }
        if name != "runScript" {
            return self.flow(&path).or_else(|error| {
                self.elsewhere = Some(error);
                node.refuse("")
            });
        }
        let source = read_text(&path).or_else(|cause| node.refuse(cause.to_string()))?;
        self.add_code(&source, node)?;
        self.remember(&path);
        self.length += 1;
        let (title, work) = (format!("{name} {file}"), Work::Action(Action::RunProgram { source }));
        Ok(Arc::new(Step {
            file: self.file.clone(),
            line: node.line,
            number: self.length,
            title,
            optional: false,
            work,
        }))
    }
}

fn env(keys: &mut Keys) -> Read<Vec<(String, String)>> {
    keys.take("env").map_or(Ok(Vec::new()), |env| env.pairs())
}
