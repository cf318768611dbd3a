//! The things on a screen that a person can mean, and what each may be called. Steps, usages and tasks share them.

use std::sync::Arc;

use hapscope_datahub::{Event, Outline, Point, Rect, Screen, SourceMaps, ui};

use super::meanings::{Meanings, plain};
use crate::replay::free_point;

/// A control that holds more texts than this is a part of the page, not a thing on it.
const MOST_TEXTS: usize = 10;
/// Words of ids and resource names that say nothing of what a widget is for.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "ic", "icon", "img", "image", "btn", "button", "public", "app", "media", "sys", "symbol", "ohos", "png", "svg",
    "filled", "fill", "normal", "selected", "on", "handle", "this", "pages", "page", "view", "string", "color", "float",
];

/// How a widget is used, which is coarser than its [`ui::Role`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Control,
    Field,
    Switch,
    Slider,
    /// A text or a picture that does not say that it takes taps, though it may.
    Plain,
}

#[derive(Debug, Clone)]
pub(super) struct Widget {
    pub component: usize,
    pub role: Role,
    pub at: Point,
    pub bounds: Rect,
    /// What it says, for people.
    pub label: String,
    /// What it may be called, in [`plain`] words, and how far each can be trusted.
    pub names: Vec<(String, f64)>,
    /// What its screen is called, in plain words.
    pub heading: Arc<str>,
    /// Its place among the widgets that the same code made, and their number.
    pub rank: (usize, usize),
    pub is_row: bool,
    /// Tells it from the other widgets of its state.
    pub key: u64,
}

impl Widget {
    pub fn tap(&self) -> Event {
        Event::Click { at: self.at }
    }

    pub fn add_name(&mut self, name: &str, weight: f64) {
        let name = plain(name);
        if !name.is_empty() && self.names.iter().all(|(other, _)| *other != name) {
            self.names.push((name, weight));
        }
    }

    /// Adds a name that a programmer gave it.
    pub fn add_code_name(&mut self, name: &str, weight: f64) {
        let name = plain(name);
        let words: Vec<&str> = name.split(' ').filter(|word| !FILLER.contains(word) && word.len() > 1).collect();
        let words: Vec<&str> = words.into_iter().filter(|word| word.chars().any(char::is_alphabetic)).collect();
        self.add_name(&words.join(" "), weight);
    }

    /// Its names and its heading, to be [prepared](Meanings::prepare).
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(name, _)| name.as_str()).chain([&*self.heading])
    }

    /// How well its best name fits a phrase.
    pub fn fit(&self, phrase: &str, meanings: &Meanings) -> f64 {
        self.best(|name| meanings.similarity(phrase, name))
    }

    /// As `fit`, where the phrase may also say what the screen is about, as in "save the order" for `Save`.
    pub fn fit_on_screen(&self, phrase: &str, meanings: &Meanings) -> f64 {
        self.best(|name| meanings.similarity_on(phrase, name, &self.heading))
    }

    pub fn best(&self, measure: impl Fn(&str) -> f64) -> f64 {
        self.names.iter().map(|(name, weight)| weight * measure(name)).fold(0.0, f64::max)
    }

    pub fn describe(&self, screen: &Screen) -> String {
        let kind = &screen.components[self.component].kind;
        match (&*self.label, self.names.first()) {
            ("", Some((name, _))) => format!("{kind} ({name})"),
            ("", None) => format!("{kind} at {},{}", self.at.x, self.at.y),
            (label, _) => format!("{kind} {label:?}"),
        }
    }
}

fn role(screen: &Screen, index: usize) -> Option<Role> {
    let node = &screen.components[index];
    match node.role() {
        _ if !node.is_reachable() || node.disabled => None,
        ui::Role::Overlay => None,
        ui::Role::Field => node.parent.is_none_or(|up| !screen.components[up].is_editable()).then_some(Role::Field),
        ui::Role::Switch => Some(Role::Switch),
        ui::Role::Slider => Some(Role::Slider),
        _ if screen.is_control(index) || node.long_clickable => Some(Role::Control),
        ui::Role::Text if !node.text.trim().is_empty() => Some(Role::Plain),
        ui::Role::Picture => Some(Role::Plain),
        _ => None,
    }
}

/// The two things that a short label such as `Help & feedback` names.
fn halves(label: &str) -> Option<[&str; 2]> {
    let (first, second) = ["与", "和", "及", "&", "/", " and "].iter().find_map(|word| label.split_once(word))?;
    let is_name = |half: &&str| (2..=if half.is_ascii() { 16 } else { 6 }).contains(&half.trim().chars().count());
    Some([first, second]).filter(|halves| halves.iter().all(is_name))
}

fn described(screen: &Screen, component: usize, role: Role, outline: &Outline, source: Option<&SourceMaps>) -> Widget {
    let node = &screen.components[component];
    let inside: Vec<&str> = screen.texts_in(component).take(MOST_TEXTS).collect();
    let label = inside.iter().find(|text| text.chars().any(char::is_alphabetic)).or(inside.first()).copied();
    let is_row = std::iter::once(component).chain(screen.ancestors(component).take(3)).any(|outer| {
        let item = &screen.components[outer];
        item.role() == ui::Role::Row && node.bounds.area() * 2 > item.bounds.area()
    });
    let mut widget = Widget {
        component,
        role,
        at: free_point(screen, component).unwrap_or(node.bounds.center()),
        bounds: node.bounds,
        label: label.unwrap_or_default().chars().take(60).collect(),
        names: Vec::new(),
        heading: "".into(),
        rank: (0, 1),
        is_row,
        key: hapscope_datahub::stable_hash((
            &screen.page,
            outline.identity(component),
            label.filter(|text| text.len() < 4),
        )),
    };
    let is_mute = label.is_none_or(|label| !label.chars().any(char::is_alphabetic));
    widget.add_name(label.unwrap_or_default(), if is_mute { 0.9 } else { 1.0 });
    halves(label.unwrap_or_default()).into_iter().flatten().for_each(|half| widget.add_name(half, 0.9));
    inside.iter().take(4).for_each(|text| widget.add_name(text, 0.82));
    let is_in_field = screen.ancestors(component).take(2).any(|outer| screen.components[outer].is_editable());
    let is_labelled_outside = matches!(role, Role::Field | Role::Switch | Role::Slider) || node.kind == "Select";
    if let Some(caption) = screen.caption(component).filter(|_| node.kind != "BackButton" && !is_in_field) {
        let (text, beside) = (caption.text.trim(), caption.bounds);
        let is_in_its_row = beside.right <= node.bounds.left && (beside.top..beside.bottom).contains(&widget.at.y);
        let shows_a_value = role == Role::Control && is_in_its_row && !caption.clickable && !is_row;
        if is_labelled_outside {
            widget.add_name(text, 0.97);
        } else if shows_a_value {
            widget.add_name(text, 0.85);
        } else if is_mute {
            widget.add_name(text, 0.7);
        }
    }
    if node.kind == "BackButton" || node.kind == "Search" {
        widget.add_code_name(&node.kind, 1.0);
    }
    // An id that repeats names a kind of thing, and not this one.
    if screen.components.iter().filter(|other| other.id == node.id).count() == 1 {
        widget.add_code_name(&node.id, if is_mute { 0.95 } else { 0.85 });
    }
    let positions = screen.components[screen.subtree(component)].iter().take(6).filter_map(|node| node.source.as_ref());
    for element in positions.filter_map(|at| source?.code.element_at(at)).filter(|_| is_mute) {
        element.words.iter().take(3).for_each(|word| widget.add_code_name(word, 0.9));
        for handler in &element.handlers {
            handler.leads_to.iter().take(2).for_each(|page| widget.add_code_name(page, 0.85));
        }
    }
    widget
}

/// The widgets of a screen, in document order.
pub(super) fn widgets(screen: &Screen, outline: &Outline, source: Option<&SourceMaps>) -> Vec<Widget> {
    let mut found: Vec<Widget> = Vec::new();
    // For each component, whether it is a part of a widget already, or of a toast.
    let mut is_taken: Vec<bool> = Vec::with_capacity(screen.components.len());
    for (index, node) in screen.components.iter().enumerate() {
        let within = node.role() == ui::Role::Toast || node.parent.is_some_and(|parent| is_taken[parent]);
        let is_thing =
            || screen.texts_in(index).nth(MOST_TEXTS).is_none() && node.bounds.area() * 2 < screen.bounds.area();
        let role =
            role(screen, index).filter(|&role| role == Role::Field || (!(within && role == Role::Plain) && is_thing()));
        is_taken.push(within || role.is_some());
        found.extend(role.map(|role| described(screen, index, role, outline, source)));
    }
    let families: Vec<u64> = found.iter().map(|widget| outline.family(widget.component)).collect();
    let heading: Arc<str> = heading(screen).into();
    for (index, widget) in found.iter_mut().enumerate() {
        widget.heading = heading.clone();
        let count = |others: &[u64]| others.iter().filter(|&&other| other == families[index]).count();
        widget.rank = (count(&families[..index]), count(&families));
    }
    found
}

/// The last part of a screen's page name, if people could say it.
pub(super) fn page_words(screen: &Screen) -> String {
    let page = screen.page_name();
    let name = page.rsplit(['/', '#']).next().filter(|name| !name.starts_with("untitled-"));
    plain(name.unwrap_or_default())
}

fn heading(screen: &Screen) -> String {
    plain(&format!("{} {}", screen.title().unwrap_or_default(), page_words(screen)))
}
