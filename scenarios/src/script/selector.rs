//! How a script names a component.

use std::fmt;

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Component, Rect, Screen};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::spelling::shorthand;
use super::{Spot, is_default};
use crate::phrase::{changing_pattern, folded};

/// A longer label is named by its beginning.
const LONGEST_TEXT: usize = 60;

/// Names a component by what it says, its id, its type or its neighbours. A plain string stands for `text`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Selector {
    /// Its text, hint or description. With a `type` or an `id`, this may be the first text inside it.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub(crate) text: Option<String>,
    /// A part of its text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub(crate) contains: Option<String>,
    /// A regular expression for its whole text.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub(crate) matches: Option<String>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub(crate) id: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "is_default", deserialize_with = "given")]
    pub(crate) kind: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) below: Option<Box<Selector>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) above: Option<Box<Selector>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) left_of: Option<Box<Selector>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) right_of: Option<Box<Selector>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) child_of: Option<Box<Selector>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) enabled: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) checked: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) selected: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) focused: Option<bool>,
    /// Which of several matches, from 0: nearest first if a neighbour is named, else in document order.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) index: Option<usize>,
    /// Where to touch it, if not in the middle; with no other key, a point of the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) point: Option<Spot>,
    /// The step is passed over if the component is not there.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) optional: bool,
}
shorthand!(Selector, text, "a text (in quotes, if it looks like a number), or keys such as text, id and type");

/// A key that has been left empty must not quietly make a target match more.
fn given<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let value = Option::<String>::deserialize(deserializer)?.filter(|value| !value.is_empty());
    value.map(Some).ok_or_else(|| serde::de::Error::custom("a key of a target has no value"))
}

/// Where a component lies, seen from another.
#[derive(Clone, Copy)]
enum Side {
    Right,
    Left,
    Below,
    Above,
}

impl Side {
    /// How far `it` lies from `anchor`, if it is on this side. Being out of line counts more than being far along.
    fn distance(self, screen: &Screen, it: usize, anchor: usize) -> Option<i64> {
        let item = |index: usize| screen.ancestors(index).find(|&outer| screen.components[outer].kind == "ListItem");
        let is_in_another_item = item(it).zip(item(anchor)).is_some_and(|(ours, theirs)| ours != theirs);
        let [it, anchor]: [Rect; 2] = [it, anchor].map(|index| screen.components[index].bounds);
        let apart = |start: i32, end: i32, other_start: i32, other_end: i32| {
            i64::from((start - other_end).max(other_start - end).max(0))
        };
        let across = apart(it.left, it.right, anchor.left, anchor.right);
        let down = apart(it.top, it.bottom, anchor.top, anchor.bottom);
        let middle = it.center();
        match self {
            // A row that has lost its button must not be given the next row's.
            Self::Right | Self::Left if is_in_another_item && down > 0 => None,
            Self::Right => (middle.x >= anchor.right).then_some(across + 100 * down),
            Self::Left => (middle.x < anchor.left).then_some(across + 100 * down),
            Self::Below => (middle.y >= anchor.bottom).then_some(down + 3 * across),
            Self::Above => (middle.y < anchor.top).then_some(down + 3 * across),
        }
    }
}

impl Selector {
    pub(crate) fn saying(text: &str) -> Self {
        Self { text: Some(text.to_owned()), ..Self::default() }
    }

    /// The plainest selector that finds this component: by its words or id, by the row that it is in, or by counting.
    pub fn naming(screen: &Screen, component: usize) -> Self {
        let node = &screen.components[component];
        let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        // What a list shows first depends on how far it has been scrolled.
        let scrolls = node.role() == Role::Scroller || node.kind == "Tabs";
        let label = if scrolls { "" } else { screen.label(component) };
        let text = match label.char_indices().nth(LONGEST_TEXT) {
            Some((cut, _)) => Some(format!("{}…", &label[..cut])),
            None => given(label),
        };
        let (id, kind) = (given(&node.id), Some(node.kind.clone()));
        let full = Self { text: text.clone(), id: id.clone(), kind, ..Self::default() };
        let choices = [Self { text, ..Self::default() }, Self { id, ..Self::default() }, full.clone()];
        let is_unique = |selector: &Self| selector.names_component() && selector.all(screen) == [component];
        choices.into_iter().find(is_unique).or_else(|| full.beside_a_text(screen, component)).unwrap_or_else(|| {
            let index = full.all(screen).iter().position(|&found| found == component);
            Self { index: index.filter(|&index| index > 0), ..full }
        })
    }

    /// As `naming`, with all that an assertion should say: its words, and whether it is checked or disabled.
    pub(crate) fn as_it_is(screen: &Screen, component: usize) -> Self {
        let (node, mut target) = (&screen.components[component], Self::naming(screen, component));
        let says = node.text.trim();
        let is_unsaid = target.text.is_none() || node.is_editable();
        target.text = (is_unsaid && !says.is_empty()).then(|| says.to_owned()).or(target.text);
        target.checked = node.checkable.then_some(node.checked);
        target.enabled = node.disabled.then_some(false);
        // With more said about it, it may have another place among its like.
        target.index = target.all(screen).iter().position(|&it| it == component).filter(|&index| index > 0);
        target
    }

    /// As `naming`, for a switch or a box that must be as it is now.
    pub(crate) fn with_its_state(screen: &Screen, component: usize) -> Self {
        let stated = Self { checked: Some(screen.components[component].checked), ..Self::naming(screen, component) };
        Self { index: stated.all(screen).iter().position(|&it| it == component).filter(|&index| index > 0), ..stated }
    }

    /// The same with any value in its text's counters and timestamps, if it then finds nothing more.
    pub(crate) fn at_any_count(&self, screen: &Screen) -> Self {
        let is_whole = |text: &&str| !text.ends_with('…');
        let pattern = self.text.as_deref().filter(is_whole).and_then(changing_pattern);
        let wider = pattern.map(|pattern| Self { text: None, matches: Some(pattern), ..self.clone() });
        wider.filter(|wider| wider.all(screen) == self.all(screen)).unwrap_or_else(|| self.clone())
    }

    /// Tells a component from those like it by a text that shares a parent with it alone.
    fn beside_a_text(&self, screen: &Screen, component: usize) -> Option<Self> {
        let twins = self.all(screen);
        let is_alone = |&row: &usize| {
            let inside = screen.subtree(row);
            twins.iter().all(|twin| *twin == component || !inside.contains(twin))
        };
        let row = screen.ancestors(component).take_while(is_alone).last()?;
        let texts = screen.subtree(row).map(|index| &screen.components[index]);
        let names = texts.filter(|node| !node.is_editable()).map(|node| node.text.trim());
        let names = names.filter(|text| text.chars().any(char::is_alphabetic) && text.chars().count() <= 30);
        let anchors = names.take(3).map(Self::saying).filter(|anchor| anchor.all(screen).len() == 1);
        let placed = anchors.map(Box::new).map(Some).flat_map(|anchor| {
            [
                Self { right_of: anchor.clone(), ..self.clone() },
                Self { left_of: anchor.clone(), ..self.clone() },
                Self { below: anchor.clone(), ..self.clone() },
                Self { above: anchor, ..self.clone() },
            ]
        });
        placed.into_iter().find(|selector| selector.find(screen) == Some(component))
    }

    fn sides(&self) -> impl Iterator<Item = (Side, &'static str, &Self)> {
        let sides = [
            (Side::Right, "rightOf", &self.right_of),
            (Side::Left, "leftOf", &self.left_of),
            (Side::Below, "below", &self.below),
            (Side::Above, "above", &self.above),
        ];
        sides.into_iter().filter_map(|(side, words, anchor)| Some((side, words, anchor.as_deref()?)))
    }

    /// The selectors inside it, by their keys.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = (&'static str, &Self)> {
        let parent = self.child_of.as_deref().map(|parent| ("childOf", parent));
        self.sides().map(|(_, key, anchor)| (key, anchor)).chain(parent)
    }

    pub(crate) fn names_words(&self) -> bool {
        self.text.is_some() || self.contains.is_some() || self.matches.is_some()
    }

    pub(crate) fn names_component(&self) -> bool {
        *self != Self { index: self.index, point: self.point, optional: self.optional, ..Self::default() }
    }

    fn mistake(&self) -> Option<String> {
        let is_blank = [&self.text, &self.contains].into_iter().flatten().any(|text| text.trim().is_empty());
        if is_blank || (!self.names_component() && (self.point.is_none() || self.index.is_some())) {
            return Some("a target needs a text, an id, a type or a point".into());
        }
        let error = Regex::new(self.matches.as_deref()?).err()?.to_string();
        Some(format!("`matches` is no regular expression: {}", error.lines().last().unwrap_or_default()))
    }

    pub(crate) fn find(&self, screen: &Screen) -> Option<usize> {
        self.all(screen).get(self.index.unwrap_or(0)).copied()
    }

    /// Whether a component is in the states that it asks for.
    pub(crate) fn has_its_state(&self, node: &Component) -> bool {
        let states = [
            (self.enabled, !node.disabled),
            (self.checked, node.checked),
            (self.selected, node.selected),
            (self.focused, node.focused),
        ];
        states.iter().all(|&(wanted, actual)| wanted.is_none_or(|wanted| wanted == actual))
    }

    /// What it names. Kinds of space and widths of punctuation count only if they tell one component from another.
    pub(crate) fn all(&self, screen: &Screen) -> Vec<usize> {
        let as_written = self.spelled(screen, &|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        if as_written.is_empty() && self.names_words() { self.spelled(screen, &folded) } else { as_written }
    }

    fn spelled(&self, screen: &Screen, spelling: &dyn Fn(&str) -> String) -> Vec<usize> {
        let pattern = self.matches.as_ref().and_then(|pattern| Regex::new(&format!("^(?s:{pattern})$")).ok());
        let beginning = self.text.as_ref().and_then(|text| text.strip_suffix('…'));
        let beginning = beginning.filter(|text| text.chars().count() >= LONGEST_TEXT).map(spelling);
        let whole = self.text.as_deref().map(spelling);
        // A space at the edge of a part is meant, and would be lost.
        let part =
            self.contains.as_deref().filter(|part| part.trim() == *part).map(spelling).filter(|it| !it.is_empty());
        let says = |text: &str| {
            let (text, spelled) = (text.trim(), spelling(text));
            (whole.as_ref().is_none_or(|whole| *whole == spelled)
                || beginning.as_ref().is_some_and(|it| spelled.starts_with(it)))
                && (self.contains.as_ref().is_none_or(|it| text.contains(it))
                    || part.as_ref().is_some_and(|it| spelled.contains(it)))
                && self
                    .matches
                    .as_ref()
                    .is_none_or(|_| pattern.as_ref().is_some_and(|it| it.is_match(text) || it.is_match(&spelled)))
        };
        let is_specific = self.id.is_some() || self.kind.is_some();
        let fits = |&index: &usize| {
            let node = &screen.components[index];
            let named = if self.names_words() {
                [&node.text, &node.hint, &node.description].iter().any(|text| !text.is_empty() && says(text))
                    || (is_specific && says(screen.label(index)))
            } else {
                // A neighbour alone names what a person would see as a thing, not the boxes around it.
                is_specific || node.clickable || node.is_editable() || screen.subtree(index).len() == 1
            };
            named && self.has_its_state(node)
        };
        let is_right_sort = |&index: &usize| {
            let node = &screen.components[index];
            node.is_reachable()
                && self.id.as_ref().is_none_or(|id| *id == node.id)
                && self.kind.as_ref().is_none_or(|kind| *kind == node.kind)
        };
        let found = (0..screen.components.len()).filter(is_right_sort).filter(fits).collect();
        self.placed(screen, found).unwrap_or_default()
    }

    /// Those of some components that lie where the selector says, nearest first; none if a neighbour is missing.
    fn placed(&self, screen: &Screen, mut found: Vec<usize>) -> Option<Vec<usize>> {
        if let Some(parent) = &self.child_of {
            let inside = screen.subtree(parent.find(screen)?);
            found.retain(|index| *index != inside.start && inside.contains(index));
        }
        let anchors = self.sides().map(|(side, _, anchor)| Some((side, anchor.find(screen)?)));
        let anchors: Vec<(Side, usize)> = anchors.collect::<Option<_>>()?;
        let distance = |index: usize| -> Option<i64> {
            anchors.iter().map(|&(side, anchor)| side.distance(screen, index, anchor)).sum()
        };
        found.retain(|&index| distance(index).is_some());
        found.sort_by_key(|&index| distance(index));
        Some(found)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state =
            |name: &str, wanted: Option<bool>| wanted.map(|is| format!("{}{name}", if is { "" } else { "not " }));
        let parts = [
            state("enabled", self.enabled),
            state("checked", self.checked),
            state("selected", self.selected),
            state("focused", self.focused),
            self.kind.clone(),
            self.text.as_ref().map(|text| format!("{text:?}")),
            self.contains.as_ref().map(|part| format!("containing {part:?}")),
            self.matches.as_ref().map(|pattern| format!("/{pattern}/")),
            self.id.as_ref().map(|id| format!("#{id}")),
            self.index.map(|index| format!("[{index}]")),
            self.point.map(|point| format!("at {}", String::from(point))),
        ];
        let sides = self.neighbours().map(|(key, anchor)| format!("{key} {anchor}"));
        f.write_str(&parts.into_iter().flatten().chain(sides).collect::<Vec<_>>().join(" "))
    }
}
