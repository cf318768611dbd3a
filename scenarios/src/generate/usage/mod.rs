//! Usages: things that many apps let one do, each as a graph of canonical screens and widgets (after GUEST).

mod derive;
mod graph;
mod likeness;
mod suggest;
mod tester;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::json;

use self::graph::Graph;
pub use self::tester::{Chooser, UsageTester};
use super::meanings::plain;
use crate::ScriptError;
use crate::script::{from_yaml, is_default, read_text, to_yaml, unknown};

const VERSION: u32 = 1;
const MOST_SCREENS: usize = 60;
/// How many hubs steer a test. Two did best in the paper.
const HUBS: usize = 2;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../usages/", $name, ".yaml")))),*] };
}

#[rustfmt::skip]
const BUILT_IN: [(&str, &str); 18] = built_in![
    "sign-in", "sign-up", "category", "search", "terms", "account", "detail", "menu", "about", "contact", "help",
    "add-to-cart", "remove-from-cart", "address", "filter", "add-bookmark", "remove-bookmark", "text-size"
];

/// Each name's phrases.
type Words = BTreeMap<String, Vec<String>>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Vocabulary {
    screens: Words,
    widgets: Words,
}

/// The screens and widgets that every usage may name.
static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| from_yaml(include_str!("../../../usages/vocabulary.yaml")).expect("the vocabulary is valid"));

/// A widget that is known by what it is, whatever it says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pick {
    /// A row of a list or a grid.
    Item,
    /// One of several choices.
    Option,
    Checkbox,
    Slider,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Key {
    Enter,
    Back,
}

/// An edge of the graph. It has one of `tap`, `type`, `pick` and `press`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    from: String,
    #[serde(skip_serializing_if = "is_default")]
    tap: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    fill: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    text: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pick: Option<Pick>,
    #[serde(skip_serializing_if = "is_default")]
    press: Option<Key>,
    /// Without one, it stays on its screen.
    #[serde(skip_serializing_if = "is_default")]
    to: Option<String>,
    /// A widget that must have been used before.
    #[serde(skip_serializing_if = "is_default")]
    after: Option<String>,
}

impl Move {
    fn widget(&self) -> Option<&str> {
        self.tap.as_deref().or(self.fill.as_deref())
    }

    fn destination(&self) -> &str {
        self.to.as_ref().unwrap_or(&self.from)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u32,
    /// What it is called, in each language.
    title: Vec<String>,
    ends: Vec<String>,
    moves: Vec<Move>,
    #[serde(default, skip_serializing_if = "is_default")]
    screens: Words,
    #[serde(default, skip_serializing_if = "is_default")]
    widgets: Words,
}

#[derive(Debug, Clone)]
pub struct Usage {
    pub name: String,
    /// The file's text.
    pub text: String,
    document: Document,
    screens: Vec<String>,
    graph: Graph,
    hubs: Vec<usize>,
    intimacies: Vec<Vec<f64>>,
}

impl Usage {
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(|(name, text)| Self::parse(name, text).expect("the built-in usages are valid"))
    }

    /// A built-in usage by its name or title, or else the usage in a file.
    pub fn find(named: &str) -> Result<Self, ScriptError> {
        let (path, wanted) = (Path::new(named), plain(named));
        let is_named = |usage: &Self| usage.titles().iter().chain([&usage.name]).any(|name| plain(name) == wanted);
        match Self::built_in().find(is_named) {
            Some(usage) => Ok(usage),
            None if path.extension().is_some() || path.is_file() => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                Self::parse(&name, &read_text(path)?).map_err(|cause| ScriptError::of(path, cause))
            }
            None => Err(ScriptError::Invalid(unknown("usage", named, BUILT_IN.map(|(name, _)| name)))),
        }
    }

    pub fn titles(&self) -> &[String] {
        &self.document.title
    }

    /// Its graph, with each screen's centralities, its hubs, and each pair's intimacy.
    pub fn measures(&self) -> serde_json::Value {
        let edges: BTreeSet<(&str, &str)> =
            self.document.moves.iter().map(|it| (&*it.from, it.destination())).collect();
        let hubs: Vec<&String> = self.hubs.iter().map(|&hub| &self.screens[hub]).collect();
        json!({
            "name": self.name, "title": self.titles(), "screens": self.screens, "edges": edges, "ends": self.document.ends,
            "centralities": self.graph.centralities(), "hubs": hubs, "intimacies": self.intimacies,
        })
    }

    fn parse(name: &str, text: &str) -> Result<Self, ScriptError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let Head { version } = from_yaml(text)?;
        if version != VERSION {
            return Err(ScriptError::Invalid(format!(
                "this hapscope reads usages of version {VERSION}, not {version}"
            )));
        }
        let document: Document = from_yaml(text)?;
        let named = document.moves.iter().flat_map(|it| [&*it.from, it.destination()]);
        let screens: Vec<String> = named.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
        document.check(&screens).map_err(ScriptError::Invalid)?;
        let number = |name: &str| screens.partition_point(|other| **other < *name);
        let graph =
            Graph::new(screens.len(), document.moves.iter().map(|it| (number(&it.from), number(it.destination()))));
        let too_many =
            || ScriptError::Invalid("it has too many paths between its screens; leave some moves out".into());
        let (hubs, intimacies) = (graph.hubs(HUBS), graph.intimacies().ok_or_else(too_many)?);
        Ok(Self { name: name.to_owned(), text: text.to_owned(), document, screens, graph, hubs, intimacies })
    }

    fn screen(&self, name: &str) -> usize {
        self.screens.partition_point(|other| **other < *name)
    }

    fn is_end(&self, screen: &str) -> bool {
        self.document.ends.iter().any(|end| end == screen)
    }
}

impl Document {
    fn says(&self, widget: &str) -> &[String] {
        self.widgets.get(widget).or(VOCABULARY.widgets.get(widget)).map_or(&[], Vec::as_slice)
    }

    fn describes(&self, screen: &str) -> &[String] {
        self.screens.get(screen).or(VOCABULARY.screens.get(screen)).map_or(&[], Vec::as_slice)
    }

    fn check(&self, screens: &[String]) -> Result<(), String> {
        if screens.len() > MOST_SCREENS || self.ends.is_empty() {
            return Err(format!("a usage has {MOST_SCREENS} screens at most, and at least one of them under `ends`"));
        }
        if let Some(end) = self.ends.iter().find(|end| !screens.contains(end)) {
            return Err(format!("ends: {}", unknown("screen", end, screens.iter().map(String::as_str))));
        }
        for (number, it) in (1..).zip(&self.moves) {
            let given = [it.tap.is_some(), it.fill.is_some(), it.pick.is_some(), it.press.is_some()];
            if given.iter().filter(|&&is_given| is_given).count() != 1 {
                return Err(format!("move {number}: give one of `tap`, `type`, `pick` and `press`"));
            }
            if let Some(widget) = it.widget().into_iter().chain(it.after.as_deref()).find(|it| self.says(it).is_empty())
            {
                let known = self.widgets.keys().chain(VOCABULARY.widgets.keys()).map(String::as_str);
                return Err(format!("move {number}: {}", unknown("widget", widget, known)));
            }
            if self.describes(&it.from).is_empty() {
                let known = self.screens.keys().chain(VOCABULARY.screens.keys()).map(String::as_str);
                return Err(format!("move {number}: {}", unknown("screen", &it.from, known)));
            }
        }
        Ok(())
    }

    fn into_usage(self, name: &str) -> Result<Usage, ScriptError> {
        Usage::parse(name, &to_yaml(&self)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_usage_can_be_ended_from_home_and_speaks_both_languages() {
        for usage in Usage::built_in() {
            let from_home = usage.graph.distances(usage.screen("home"));
            assert!(from_home.iter().all(Option::is_some), "{}", usage.name);
        }
        for (name, says) in VOCABULARY.widgets.iter().chain(&VOCABULARY.screens) {
            assert!(says.iter().any(|it| it.is_ascii()) && says.iter().any(|it| !it.is_ascii()), "{name}");
        }
    }

    #[test]
    fn a_mistake_names_the_nearest_word() {
        let text = "version: 1\ntitle: [X]\nends: [done]\nmoves:\n  - { from: home, tap: setings, to: done }\n";
        assert!(
            Usage::parse("x", text)
                .unwrap_err()
                .to_string()
                .contains("move 1: there is no widget `setings`; did you mean `settings`?")
        );
        assert!(Usage::find("登录").is_ok_and(|usage| usage.name == "sign-in"));
        assert!(Usage::find("signin").unwrap_err().to_string().contains("`sign-in`"));
    }
}
