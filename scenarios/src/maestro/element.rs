//! How a flow names a component.

use std::fmt;

use hapscope_datahub::{Component, Rect, Screen};
use regex::{Captures, Regex, RegexBuilder};

use super::Template;
use super::yaml::{Keys, Node, Read, number};
use crate::phrase::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Relation {
    Below,
    Above,
    LeftOf,
    RightOf,
    ChildOf,
    HasChild,
    HasDescendant,
}

const RELATIONS: [(&str, Relation); 7] = [
    ("below", Relation::Below),
    ("above", Relation::Above),
    ("leftOf", Relation::LeftOf),
    ("rightOf", Relation::RightOf),
    ("childOf", Relation::ChildOf),
    ("containsChild", Relation::HasChild),
    ("containsDescendants", Relation::HasDescendant),
];

type Test = fn(&Component) -> bool;

const STATES: [(&str, Test); 4] = [
    ("enabled", |node| !node.disabled),
    ("checked", |node| node.checked),
    ("selected", |node| node.selected),
    ("focused", |node| node.focused),
];

const TRAITS: [(&str, Test); 3] = [
    ("text", |node| !node.text.is_empty()),
    ("long-text", |node| node.text.chars().count() > 200),
    ("square", |node| (node.bounds.width() - node.bounds.height()).abs() * 100 < node.bounds.height() * 3),
];

#[derive(Debug, Clone, Default)]
pub(super) struct Element {
    text: Option<Template>,
    id: Option<Template>,
    /// Counts from the top left, or from the end if it is negative.
    index: Option<Template>,
    /// Its states and traits: each one's name, its test, and whether that must hold.
    tests: Vec<(&'static str, Test, bool)>,
    width: Option<u16>,
    height: Option<u16>,
    tolerance: u16,
    relatives: Vec<(&'static str, Relation, Element)>,
    pub optional: bool,
}

impl Element {
    pub fn read(node: &Node) -> Read<Self> {
        let mut keys = node.keys("text")?;
        let optional = keys.flag("optional")?.unwrap_or_default();
        let element = Self::take(&mut keys)?;
        keys.pass_over(&["label", "point", "repeat", "delay", "retryTapIfNoChange"]);
        keys.finish()?;
        element.map_or_else(|| node.refuse(Self::NAMELESS), |element| Ok(Self { optional, ..element }))
    }

    pub const NAMELESS: &str = "give a `text`, an `id` or another way to find the element";

    /// Takes the keys that name an element, if there are any.
    pub fn take(keys: &mut Keys) -> Read<Option<Self>> {
        let mut element = Self {
            text: keys.text("text")?,
            id: keys.text("id")?,
            index: keys.amount("index")?,
            width: keys.count("width")?,
            height: keys.count("height")?,
            tolerance: keys.count("tolerance")?.unwrap_or_default(),
            ..Self::default()
        };
        keys.pass_over(&["waitToSettleTimeoutMs", "waitUntilVisible"]);
        for text in element.text.iter().chain(&element.id).filter(|text| !text.contains("${")) {
            Pattern::new(text).map(drop).or_else(|cause| keys.refuse(cause))?;
        }
        for (name, test) in STATES {
            element.tests.extend(keys.flag(name)?.map(|wanted| (name, test, wanted)));
        }
        for word in keys.text("traits")?.unwrap_or_default().to_lowercase().replace('_', "-").split_whitespace() {
            match TRAITS.into_iter().find(|(name, _)| *name == word) {
                Some((name, test)) => element.tests.push((name, test, true)),
                None => return keys.refuse("the `traits` are text, long-text and square"),
            }
        }
        for (key, relation) in RELATIONS {
            let Some(node) = keys.take(key) else { continue };
            for other in if relation == Relation::HasDescendant { node.list()? } else { std::slice::from_ref(&node) } {
                element.relatives.push((key, relation, Self::read(other)?));
            }
        }
        Ok(Some(element).filter(|element| !element.to_string().is_empty()))
    }

    /// The same with its expressions evaluated.
    pub fn filled(&self, fill: &mut dyn FnMut(&str) -> Result<String, String>) -> Result<Self, String> {
        let mut element = self.clone();
        for text in [&mut element.text, &mut element.id, &mut element.index].into_iter().flatten() {
            *text = fill(text)?;
        }
        for (.., other) in &mut element.relatives {
            *other = other.filled(fill)?;
        }
        Ok(element)
    }

    pub fn find(&self, screen: &Screen) -> Result<Option<usize>, String> {
        Ok(self.all(screen)?.first().copied())
    }

    fn all(&self, screen: &Screen) -> Result<Vec<usize>, String> {
        let [text, id] = [&self.text, &self.id].map(|text| text.as_deref().map(Pattern::new).transpose());
        let (text, id, nodes) = (text?, id?, &screen.components);
        let is_sized = |wanted: Option<u16>, length: i32| {
            wanted.is_none_or(|wanted| (length - i32::from(wanted)).abs() <= self.tolerance.into())
        };
        let fits = |&index: &usize| {
            let node = &nodes[index];
            let texts = [&node.text, &node.hint, &node.description];
            let short_id = node.id.rsplit('/').next().unwrap_or_default();
            node.is_reachable()
                && text.as_ref().is_none_or(|it| texts.iter().any(|text| it.matches(text)))
                && id.as_ref().is_none_or(|it| it.matches(&node.id) || it.matches(short_id))
                && self.tests.iter().all(|(_, test, wanted)| test(node) == *wanted)
                && is_sized(self.width, node.bounds.width())
                && is_sized(self.height, node.bounds.height())
        };
        let (fitting, is_named) = (Vec::from_iter((0..nodes.len()).filter(fits)), text.is_some() || id.is_some());
        // Of a match inside another, only the inner one counts.
        let is_innermost =
            |at: usize| fitting.get(at + 1).is_none_or(|next| !screen.subtree(fitting[at]).contains(next));
        let mut found =
            Vec::from_iter((0..fitting.len()).filter(|&at| !is_named || is_innermost(at)).map(|at| fitting[at]));
        for (position, (_, relation, other)) in self.relatives.iter().enumerate() {
            let others = other.all(screen)?;
            let distance = |it: usize| relation.distance(screen, it, &others);
            found.retain(|&it| distance(it).is_some());
            // Only an element that has no words and no id is chosen by its nearness.
            if position == 0 && !is_named {
                found.sort_by_key(|&it| distance(it));
            }
        }
        let Some(index) = self.index.as_deref().map(number).transpose()? else {
            found.sort_by_key(|&it| !nodes[it].clickable);
            return Ok(found);
        };
        found.sort_by_key(|&it| (nodes[it].bounds.top, nodes[it].bounds.left));
        let index = usize::try_from(if index < 0 { index + found.len() as i64 } else { index });
        Ok(Vec::from_iter(index.ok().and_then(|index| found.get(index).copied())))
    }
}

impl Relation {
    /// The square of the distance to the nearest of `others` to which a component has this relation.
    fn distance(self, screen: &Screen, it: usize, others: &[usize]) -> Option<i64> {
        let bounds = |index: usize| -> Rect { screen.components[index].bounds };
        let holds = |&&other: &&usize| match self {
            Self::Below => bounds(it).top > bounds(other).top,
            Self::Above => bounds(it).top < bounds(other).top,
            Self::LeftOf => bounds(it).left < bounds(other).left,
            Self::RightOf => bounds(it).left > bounds(other).left,
            Self::ChildOf => other == others[0] && screen.subtree(other).contains(&it),
            Self::HasChild => screen.components[other].parent == Some(it),
            Self::HasDescendant => screen.ancestors(other).any(|outer| outer == it),
        };
        let apart = |&other: &usize| match (self, bounds(it).center(), bounds(other).center()) {
            (Self::ChildOf, ..) => 0,
            // The smallest box around what is named comes first.
            (Self::HasChild | Self::HasDescendant, ..) => screen.subtree(it).len() as i64,
            (_, ours, theirs) => i64::from(ours.x - theirs.x).pow(2) + i64::from(ours.y - theirs.y).pow(2),
        };
        others.iter().filter(holds).map(apart).min()
    }
}

/// A web page or a word processor puts it into text that is copied, where nobody sees it.
const NO_BREAK_SPACE: char = '\u{a0}';

/// Matches a whole text in any case: as a regular expression, or as it is written.
struct Pattern {
    spaced: String,
    regex: Option<Regex>,
}

impl Pattern {
    fn new(written: &str) -> Result<Self, String> {
        let build = |pattern: &str| {
            // Alone, so that a stray bracket cannot pair with ours.
            Regex::new(pattern).ok()?;
            RegexBuilder::new(&format!(r"\A(?ims:{pattern})\z")).build().ok()
        };
        let spaced = written.replace(NO_BREAK_SPACE, " ");
        let quoted = |found: &Captures<'_>| regex::escape(&found[1]);
        let regex = build(&pattern!(r"(?s-i)\\\x51(.*?)(?:\\E|\z)").replace_all(&spaced, quoted));
        if regex.is_none() && pattern!(r"\(\?(?:[=!>]|<[=!])|\).*\\[1-9]").is_match(written) {
            return Err(format!(
                "{written:?} looks ahead, behind or back, which hapscope's regular expressions cannot"
            ));
        }
        Ok(Self { regex: regex.or_else(|| build(&regex::escape(&spaced))), spaced })
    }

    fn matches(&self, text: &str) -> bool {
        let matches = |text: &str| text == self.spaced || self.regex.as_ref().is_some_and(|it| it.is_match(text));
        let is_unusual_space = |c: char| matches!(c, '\n' | NO_BREAK_SPACE);
        !text.is_empty()
            && (matches(text) || (text.contains(is_unusual_space) && matches(&text.replace(is_unusual_space, " "))))
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tests = self.tests.iter().map(|(name, _, wanted)| format!("{}{name}", if *wanted { "" } else { "not " }));
        let own = [
            self.text.as_ref().map(|text| format!("\"{text}\"")),
            self.id.as_ref().map(|id| format!("#{id}")),
            self.index.as_ref().map(|index| format!("[{index}]")),
            self.width.map(|width| format!("{width} wide")),
            self.height.map(|height| format!("{height} high")),
        ];
        let relatives = self.relatives.iter().map(|(key, _, other)| format!("{key} {other}"));
        f.write_str(&Vec::from_iter(tests.chain(own.into_iter().flatten()).chain(relatives)).join(" "))
    }
}
