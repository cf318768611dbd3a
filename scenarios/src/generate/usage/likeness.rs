//! How much an app's widgets and screens are like a usage's canonical ones.

use std::collections::BTreeMap;

use hapscope_datahub::Screen;

use super::{Document, Pick, VOCABULARY, Words};
use crate::generate::Result;
use crate::generate::atlas::Known;
use crate::generate::meanings::{Meanings, plain};
use crate::generate::widget::{Role, Widget, page_words};

/// From this likeness on, a screen is taken to be a canonical one.
const SAME_SCREEN: f64 = 0.6;
/// Below this likeness, it does not matter what else a widget is like.
const WORTH_CHECKING: f64 = 0.45;

pub(super) struct Likeness<'a> {
    meanings: &'a Meanings,
    /// The plain phrases of the vocabulary and of the usage.
    widgets: BTreeMap<&'a str, Vec<String>>,
    screens: BTreeMap<&'a str, Vec<String>>,
}

impl<'a> Likeness<'a> {
    pub fn prepare<'k>(
        document: &'a Document,
        known: impl Iterator<Item = &'k Known> + Clone,
        meanings: &'a mut Meanings,
    ) -> Result<Self> {
        let merged = |shared: &'a Words, own: &'a Words| -> BTreeMap<&'a str, Vec<String>> {
            shared.iter().chain(own).map(|(name, says)| (&**name, says.iter().map(|it| plain(it)).collect())).collect()
        };
        let widgets = merged(&VOCABULARY.widgets, &document.widgets);
        let screens = merged(&VOCABULARY.screens, &document.screens);
        let mut shown: Vec<&Screen> = known.clone().map(|known| &*known.screen).collect();
        shown.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let wholes = known.clone().map(|known| whole(&known.widget));
        let derived: Vec<String> = wholes.chain(shown.into_iter().flat_map(headings)).collect();
        let canonical = widgets.values().chain(screens.values()).flatten().chain(&derived).map(String::as_str);
        meanings
            .prepare(canonical.chain(known.map(|known| &known.widget).flat_map(Widget::phrases).collect::<Vec<_>>()))?;
        Ok(Self { meanings, widgets, screens })
    }

    /// A widget that is more like another canonical one, as `Cart` is beside `Add to cart`, counts for much less.
    pub fn of_widget(&self, widget: &Widget, canonical: &str) -> f64 {
        let Some(says) = self.widgets.get(canonical) else { return 0.0 };
        let own = self.of_phrases(widget, says);
        let mut others = self.widgets.values();
        let is_called_so = widget.names.iter().any(|(name, weight)| *weight >= 0.9 && says.contains(name));
        let is_beaten =
            own >= WORTH_CHECKING && !is_called_so && others.any(|other| self.of_phrases(widget, other) > own + 0.03);
        own * if is_beaten { 0.6 } else { 1.0 } * if widget.role == Role::Plain { 0.75 } else { 1.0 }
    }

    /// The mean of how well a widget's best name and all its names together fit. A field's hint may say much besides.
    fn of_phrases(&self, widget: &Widget, says: &[String]) -> f64 {
        let (together, meanings) = (whole(widget), self.meanings);
        let best = |fit: &dyn Fn(&str) -> f64| says.iter().map(|phrase| fit(phrase)).fold(0.0, f64::max);
        let trust = widget.best(|_| 1.0);
        let mean =
            (best(&|it| widget.fit(it, meanings)) + trust * best(&|it| meanings.similarity(it, &together))) / 2.0;
        match widget.role {
            Role::Field => mean.max(0.6 * best(&|it| widget.best(|name| meanings.coverage(it, name))) + 0.4 * mean),
            _ => mean,
        }
    }

    /// How well the words of a widget's screen fit a canonical screen.
    pub fn of_screen(&self, known: &Known, canonical: &str) -> f64 {
        let (described, headings) = (self.screens.get(canonical).into_iter().flatten(), headings(&known.screen));
        described.flat_map(|it| headings.iter().map(|text| self.meanings.similarity(it, text))).fold(0.0, f64::max)
    }

    /// Whether a field is on a canonical screen, or makes one by itself, as a search box does.
    pub fn is_on(&self, field: &Known, canonical: &str) -> bool {
        let says = self.screens.get(canonical).map_or(&[][..], Vec::as_slice);
        let is_named = |phrase: &String| field.widget.best(|name| self.meanings.coverage(phrase, name)) > 0.85;
        self.of_screen(field, canonical) >= SAME_SCREEN || says.iter().any(is_named)
    }
}

/// A screen's page name, its title, and all its texts together.
fn headings(screen: &Screen) -> [String; 3] {
    let texts = screen.components.iter().map(|node| node.text.trim()).filter(|text| !text.is_empty());
    [
        page_words(screen),
        plain(screen.title().unwrap_or_default()),
        plain(&texts.take(24).collect::<Vec<_>>().join(" ")),
    ]
}

/// All that a widget itself is called, together.
fn whole(widget: &Widget) -> String {
    let is_worded = widget.label.contains(char::is_alphabetic) && widget.role != Role::Field;
    let names = widget.names.iter().take(if is_worded { 1 } else { 2 }).map(|(name, _)| &**name);
    plain(&names.collect::<Vec<_>>().join(" "))
}

pub(super) fn is_a(pick: Pick, Known { widget, screen, .. }: &Known) -> bool {
    match pick {
        Pick::Item => {
            widget.role == Role::Control
                && widget.rank.1 > 1
                && (widget.is_row || widget.bounds.width() * 10 > screen.bounds.width() * 8)
        }
        Pick::Option => matches!(widget.role, Role::Control | Role::Switch) && widget.rank.1 > 1 && widget.rank.0 > 0,
        Pick::Checkbox => widget.role == Role::Switch && !screen.components[widget.component].checked,
        Pick::Slider => widget.role == Role::Slider,
    }
}
