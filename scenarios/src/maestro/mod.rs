//! Flows that were written for Maestro, with Maestro's meaning.
//!
//! Many of its words are also a script's, and mean something else there: its texts are regular expressions, its
//! `inputText` adds to a field, and its `${...}` is JavaScript. So a flow has its own reader and its own player.

mod actions;
mod commands;
mod element;
mod javascript;
mod player;
mod reading;
mod workspace;
mod yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapscope_datahub::Direction;

use self::element::Element;
pub(crate) use self::player::{Player, Progress};
pub use self::workspace::workspace_flows;
use crate::Command;
use crate::phrase::pattern;
use crate::script::variables::Variables;

/// A text in which each `${...}` is evaluated when its step runs.
type Template = String;

/// A flow, with all the flows and programs that it runs read in.
#[derive(Debug)]
pub(crate) struct Flow {
    pub name: Option<String>,
    /// The `appId` of each of its files. Whatever these are, they stand for the app under test.
    app_ids: Vec<Template>,
    /// What it is given from outside.
    pub variables: Variables,
    /// The names of the variables whose values must not be stored.
    pub secrets: Vec<String>,
    pub files: Vec<PathBuf>,
    /// How many commands it has, not counting those that only hold others.
    pub length: usize,
    root: Arc<Step>,
}

#[derive(Debug)]
pub(crate) struct Step {
    pub file: Arc<Path>,
    pub line: u64,
    /// Among the commands of the whole flow, from 1. A group has that of its first command.
    pub number: usize,
    /// Its `label`, or else its command and what that is about.
    pub title: String,
    /// Its failure does not fail the flow.
    optional: bool,
    work: Work,
}

#[derive(Debug)]
enum Work {
    Action(Action),
    Group(Group),
}

/// A file, a `runFlow`, a `repeat` or a `retry`.
#[derive(Debug, Default)]
struct Group {
    /// Is tested before each round.
    condition: Option<Condition>,
    rounds: Rounds,
    /// How often it may start again after a failure.
    retries: Option<Template>,
    env: Vec<(String, Template)>,
    steps: Vec<Arc<Step>>,
    /// These run whether or not the others have passed.
    closing: Vec<Arc<Step>>,
}

#[derive(Debug, Default)]
enum Rounds {
    #[default]
    One,
    Times(Template),
    Endless,
}

#[derive(Debug, Clone, Default)]
struct Condition {
    is_for_another_platform: bool,
    visible: Option<Element>,
    not_visible: Option<Element>,
    is_true: Option<Template>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Touch {
    Tap,
    Double,
    Long,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Random {
    Text,
    Number,
    Email,
    PersonName,
    CityName,
    CountryName,
    ColorName,
}

#[derive(Debug)]
enum Way {
    Across(Direction, Option<Box<Element>>),
    Between(Template, Template),
}

/// `allow`, `deny` or `unset`, by Maestro's name for a permission.
type Permissions = Vec<(String, Template)>;

#[derive(Debug)]
enum Action {
    /// It means what it does in a script.
    Plain(Command),
    Launch {
        app: Option<Template>,
        clears: bool,
        stops: bool,
        permissions: Permissions,
    },
    Stop {
        app: Option<Template>,
        clears: bool,
    },
    SetPermissions(Permissions),
    OpenLink(Template),
    Touch {
        touch: Touch,
        element: Option<Element>,
        point: Option<Template>,
        times: u32,
        retries: bool,
    },
    Assert {
        condition: Condition,
        timeout: Option<Template>,
    },
    Type(Template),
    TypeRandom {
        sort: Random,
        length: usize,
    },
    Erase(Option<Template>),
    Copy(Element),
    SetClipboard(Template),
    Paste,
    Swipe {
        way: Way,
        duration: Option<Template>,
    },
    ScrollTo {
        element: Element,
        direction: Direction,
        timeout: Option<Template>,
        centers: bool,
    },
    /// On, off, or the other way round.
    Airplane(Option<bool>),
    Evaluate(Template),
    RunProgram {
        source: String,
    },
    Picture(Template),
    /// There is nothing to do; perhaps the user should know why.
    Nothing(Option<&'static str>),
}

/// Whether a text that is no script looks like a flow: a header, `---`, and no `steps`.
pub(crate) fn is_flow(text: &str) -> bool {
    pattern!(r"(?mR)^---").is_match(text) && !pattern!(r"(?mR)^steps\s*:").is_match(text)
}

#[cfg(test)]
mod tests;
