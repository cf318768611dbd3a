//! Scripts: versioned YAML that a person can read and write, in Maestro's words where they fit.

mod command;
mod selector;
mod spelling;
mod spot;
pub(crate) mod variables;

use std::fmt::{Display, Write};
use std::path::{Path, PathBuf};

use hapscope_datahub::{CarriedAnswer, Secrets};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;

pub use command::Command;
pub(crate) use command::{
    Condition, Flow, InputText, Keys, LaunchApp, OpenLink, Orientation, Pinch, Screenshot, ScrollUntilVisible, Stroke,
};
pub use selector::Selector;
pub(crate) use spelling::unknown;
pub(crate) use spot::Spot;
use variables::Variables;

const MAX_MEGABYTES: u64 = 4;
const MOST_ANSWERS: usize = 2000;

/// The JSON Schema of a script, for editors.
pub const SCHEMA: &str = include_str!("../../script.schema.json");

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Why a script cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Storage(#[from] hapscope_files::FileError),
    #[error("{0}")]
    Invalid(String),
}

impl ScriptError {
    pub(crate) fn of(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// A list of commands for one app.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Script {
    /// The bundle that it was written for.
    pub app_id: Option<String>,
    pub name: Option<String>,
    /// The environment variables whose values `${NAME}` stands for.
    pub secrets: Vec<String>,
    pub steps: Vec<Command>,
    /// Whether the app has a server on the virtual device. In a script of version 1 it has only the user's own answers.
    pub has_server: bool,
    /// What servers answered when it was made.
    pub answers: Vec<CarriedAnswer>,
    /// The defaults of its variables.
    pub(crate) env: Variables,
    /// The line of each step, if the script was read from text. Otherwise its texts hold no variables.
    lines: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Document<Step> {
    version: u32,
    #[serde(skip_serializing_if = "is_default")]
    app_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    env: Variables,
    #[serde(default, skip_serializing_if = "is_default")]
    secrets: Vec<String>,
    steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    answers: Vec<CarriedAnswer>,
}

impl Script {
    /// The newest version of the format that can be read. A script without a server is written as version 1.
    pub const VERSION: u32 = 2;

    pub fn new(app_id: &str, steps: Vec<Command>) -> Self {
        Self { app_id: Some(app_id.to_owned()), steps, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self, ScriptError> {
        Self::parse(&read_text(path)?).map_err(|cause| ScriptError::of(path, cause))
    }

    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a script, which starts with `version: 1`")]
        struct Head {
            version: Option<u32>,
            #[serde(rename = "steps")]
            _steps: Option<IgnoredAny>,
        }
        let refuse = |cause: &str| Err(ScriptError::Invalid(cause.to_owned()));
        // A newer script may have commands that we do not know, so its version is read first.
        let version = match from_yaml::<Head>(text) {
            Err(_) if from_yaml::<Vec<IgnoredAny>>(text).is_ok() => None,
            head => head?.version,
        };
        match version {
            None => return refuse("line 1: a script starts with `version: 1`, and lists its commands under `steps:`"),
            Some(0) => return refuse("there is no version 0; write `version: 1`"),
            Some(version) if version > Self::VERSION => {
                return refuse(&format!("version {version} needs a newer hapscope; this one reads {}", Self::VERSION));
            }
            Some(_) => {}
        }
        let Document { version, app_id, name, env, secrets, steps, answers } =
            from_yaml::<Document<Spanned<Command>>>(text)?;
        if steps.is_empty() {
            return refuse("the script has no steps");
        }
        if version == 1 && !answers.is_empty() {
            return refuse("a script with `answers` starts with `version: 2`");
        }
        let (lines, steps) = steps.into_iter().map(|step| (step.referenced.line(), step.value)).unzip();
        Ok(Self { app_id, name, env, secrets, steps, has_server: version > 1, answers, lines })
    }

    /// The script as YAML, below a comment.
    pub fn to_yaml(&self, comment: &str) -> Result<String, ScriptError> {
        let mut yaml = String::new();
        for line in comment.lines() {
            let plain = |c: char| {
                !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
            };
            let _ = writeln!(yaml, "# {}", line.chars().filter(|&c| plain(c)).take(200).collect::<String>());
        }
        let steps = match self.has_variables() {
            true => self.steps.clone(),
            false => self.steps.iter().map(|step| step.escaped(&self.secrets)).collect::<Result<_, _>>()?,
        };
        let Self { app_id, name, env, secrets, answers, has_server, .. } = self.clone();
        let version = if has_server { Self::VERSION } else { 1 };
        Ok(yaml + &to_yaml(&Document { version, app_id, name, env, secrets, steps, answers })?)
    }

    /// Has it carry these answers, or as many of the first as leave its file small enough to be read.
    pub fn carry(&mut self, mut answers: Vec<CarriedAnswer>) {
        let mut room = (MAX_MEGABYTES << 20) as usize / 2;
        let fits = |answer: &&CarriedAnswer| {
            let size = serde_json::to_string(answer).map_or(usize::MAX, |json| json.len());
            room.checked_sub(size).inspect(|left| room = *left).is_some()
        };
        answers.truncate(answers.iter().take(MOST_ANSWERS).take_while(fits).count());
        self.answers = answers;
    }

    /// Whether `${NAME}` in its texts is a variable, as in a file, and not just text, as on a screen.
    pub(crate) fn has_variables(&self) -> bool {
        !self.lines.is_empty()
    }

    /// The line on which a step, counted from 0, was written.
    pub fn line_of(&self, step: usize) -> Option<u64> {
        self.lines.get(step).copied()
    }

    /// Adds the values of the script's secrets, from the environment.
    pub fn read_secrets(&self, secrets: &mut Secrets) -> Result<(), ScriptError> {
        self.read_secrets_or(&Variables::new(), secrets)
    }

    /// As `read_secrets`, where a given value wins over the environment's.
    pub(crate) fn read_secrets_or(&self, given: &Variables, secrets: &mut Secrets) -> Result<(), ScriptError> {
        for name in &self.secrets {
            // A stored run has the placeholder where the value was given.
            let given = given.get(name).filter(|value| **value != format!("${{{name}}}"));
            let value = given.cloned().or_else(|| std::env::var(name).ok()).filter(|value| !value.is_empty());
            let missing =
                || ScriptError::Invalid(format!("the script needs the environment variable {name}, which is not set"));
            secrets.insert(name, &value.ok_or_else(missing)?);
        }
        Ok(())
    }
}

impl Command {
    /// Reads one step, or a list of them.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, ScriptError> {
        match from_yaml::<Vec<IgnoredAny>>(text) {
            Ok(_) => from_yaml(text),
            Err(_) if text.trim_start().starts_with(['-', '[']) => from_yaml(text),
            Err(_) => from_yaml(text).map(|command| vec![command]),
        }
    }

    /// The command as a file must have it for its texts to be read as they are.
    pub(crate) fn escaped(&self, secrets: &[String]) -> Result<Self, ScriptError> {
        self.map_texts(&|text| Ok(variables::escape(text, secrets))).map_err(ScriptError::Invalid)
    }
}

/// The text of a script, or of another file that a tester writes.
pub(crate) fn read_text(path: &Path) -> Result<String, ScriptError> {
    Ok(hapscope_files::read_text(path, MAX_MEGABYTES)?)
}

pub(crate) fn to_yaml(value: &impl Serialize) -> Result<String, ScriptError> {
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(value, options).map_err(|cause| ScriptError::Invalid(cause.to_string()))
}

pub(crate) fn from_yaml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, ScriptError> {
    // Without strict booleans, a button labelled No would be read as false.
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
    let parsed = serde_saphyr::from_str_with_options(text, options);
    parsed.map_err(|cause| ScriptError::Invalid(spelling::with_suggestion(cause.to_string())))
}

#[cfg(test)]
mod tests;
