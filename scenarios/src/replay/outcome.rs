//! Judges a step by where it led: what it changed on the screen, beside what it changed when it was recorded.

use std::collections::HashMap;

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Component, Outline, Screen, stable_hash, steady_label};

use super::prompts::is_system_prompt;
use super::words::{Translation, digits};

/// How often each of some features occurs.
#[derive(Default)]
struct Bag(HashMap<u64, usize>);

impl Bag {
    fn add(&mut self, feature: u64) {
        *self.0.entry(feature).or_default() += 1;
    }

    fn len(&self) -> usize {
        self.0.values().sum()
    }

    fn count(&self, feature: u64) -> usize {
        self.0.get(&feature).copied().unwrap_or(0)
    }

    fn minus(&self, other: &Self) -> Self {
        let left = self.0.iter().map(|(&feature, count)| (feature, count.saturating_sub(other.count(feature))));
        Self(left.filter(|&(_, count)| count > 0).collect())
    }

    fn shared(&self, other: &Self) -> usize {
        self.0.iter().map(|(&feature, &count)| count.min(other.count(feature))).sum()
    }

    /// The share of the smaller bag that is in the larger, since a smaller screen shows a part of a larger one.
    fn overlap(&self, other: &Self) -> f64 {
        share(self.shared(other), self.len(), other.len())
    }
}

fn share(shared: usize, ours: usize, theirs: usize) -> f64 {
    if ours + theirs == 0 { 1.0 } else { shared as f64 / ours.min(theirs).max(1) as f64 }
}

/// What a screen shows, without what changes by itself.
#[derive(Default)]
struct Content {
    texts: Bag,
    /// A toast's arrival is an effect; its leaving is not.
    toasts: Bag,
    /// The types of each component and its two nearest ancestors.
    shapes: Bag,
}

impl Content {
    fn of(screen: &Screen, translated: bool) -> Self {
        let (outline, mut content) = (Outline::of(screen), Self::default());
        let kind = |index: Option<usize>| index.map(|index| screen.components[index].kind.as_str());
        // For each component, whether it is in a toast, and whether it is in a carousel, which turns by itself.
        let mut inside: Vec<(bool, bool)> = Vec::with_capacity(screen.components.len());
        for (index, node) in screen.components.iter().enumerate() {
            let (toast, carousel) = node.parent.map_or((false, false), |parent| inside[parent]);
            let toast = toast || node.role() == Role::Toast;
            let carousel = carousel || (node.kind == "Swiper" && kind(node.parent) != Some("Tabs"));
            inside.push((toast, carousel));
            if carousel {
                continue;
            }
            let text = node.text.trim();
            // `6月` may become `Jun` and `16日` become `16`, so a text's place and its numbers count apart.
            let by_place = translated && !node.is_editable();
            let says = if by_place { stable_hash(outline.family(index)) } else { stable_hash(text) };
            let texts = if toast { &mut content.toasts } else { &mut content.texts };
            if !text.is_empty() && !is_clock(node) {
                texts.add(says);
                if by_place && !digits(text).is_empty() {
                    texts.add(stable_hash((says, digits(text))));
                }
            }
            if node.checked || node.selected {
                texts.add(stable_hash((says, &node.kind, node.checked)));
            }
            if !toast {
                let grandparent = node.parent.and_then(|parent| screen.components[parent].parent);
                content.shapes.add(stable_hash((&node.kind, kind(node.parent), kind(grandparent))));
            }
        }
        if screen.keyboard.is_some() {
            content.texts.add(stable_hash("keyboard"));
        }
        content
    }
}

pub(crate) fn is_clock(node: &Component) -> bool {
    let is_time = |part: &[u8]| part[0].is_ascii_digit() && part[1] == b':' && part[2].is_ascii_digit();
    matches!(&*node.kind, "TextClock" | "TextTimer" | "Progress" | "Slider")
        || (!node.is_editable() && node.text.as_bytes().windows(3).any(is_time))
}

/// What a step changed.
struct Effect {
    after: Content,
    came: Bag,
    went: Bag,
    shapes_came: Bag,
}

impl Effect {
    fn of(before: &Screen, after: &Screen, translated: bool) -> Self {
        let (before, after) = (Content::of(before, translated), Content::of(after, translated));
        let mut came = after.texts.minus(&before.texts);
        came.0.extend(after.toasts.minus(&before.toasts).0);
        Self { came, went: before.texts.minus(&after.texts), shapes_came: after.shapes.minus(&before.shapes), after }
    }

    fn size(&self) -> usize {
        self.came.len() + self.went.len()
    }
}

/// A step's screens, before and after.
pub(super) type Passage<'a> = (&'a Screen, &'a Screen);

pub(super) struct Comparison<'a> {
    expected: &'a Screen,
    actual: &'a Screen,
    recorded: Effect,
    replayed: Effect,
    translated: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(recorded: Passage<'a>, replayed: Passage<'a>, translation: Translation) -> Self {
        let translated = translation != Translation::None;
        let effect = |(before, after): Passage<'_>| Effect::of(before, after, translated);
        Self {
            expected: recorded.1,
            actual: replayed.1,
            recorded: effect(recorded),
            replayed: effect(replayed),
            translated,
        }
    }

    /// How well the outcome matches in text and structure, from 0 to 1.
    pub fn score(&self) -> f64 {
        let (recorded, replayed) = (&self.recorded, &self.replayed);
        let arrivals = recorded.came.overlap(&replayed.came);
        let shared = recorded.came.shared(&replayed.came) + recorded.went.shared(&replayed.went);
        // Whatever leaves a page removes the same texts, so what arrives counts by itself too.
        let effect = (arrivals + share(shared, recorded.size(), replayed.size())) / 2.0;
        let (expected, actual) = (&recorded.after, &replayed.after);
        0.6 * effect + 0.25 * expected.texts.overlap(&actual.texts) + 0.15 * expected.shapes.overlap(&actual.shapes)
    }

    /// Why the step has gone to another place than the recorded one, if it has.
    pub fn wrong_place(&self) -> Option<String> {
        let (expected, actual) = (self.expected, self.actual);
        let title = |screen: &Screen| screen.destination.as_deref().map(steady_label);
        let is_alike = if self.translated {
            self.recorded.after.shapes.overlap(&self.replayed.after.shapes)
        } else {
            self.recorded.after.texts.overlap(&self.replayed.after.texts)
        } >= 0.7;
        if is_system_prompt(expected) && !actual.page.is_empty() {
            // What has been granted is not asked for again.
            None
        } else if expected.bundle != actual.bundle {
            Some(format!("{} is in front, where {} was when it was recorded", actual.bundle, expected.bundle))
        } else if !is_same_page(expected, actual) || (title(expected) != title(actual) && !is_alike) {
            Some(format!("it led to {}, but to {} when it was recorded", actual.page_name(), expected.page_name()))
        } else {
            match (has_dialog(expected), has_dialog(actual)) {
                (true, false) => Some("no dialog is open, though one was when it was recorded".into()),
                (false, true) => Some("a dialog is open, though none was when it was recorded".into()),
                _ => None,
            }
        }
    }

    /// Why a touch has had another effect than the recorded one, beyond what other data or another size explain.
    pub fn wrong_effect(&self) -> Option<String> {
        let (recorded, replayed) = (&self.recorded, &self.replayed);
        let would_show = self.expected.bounds == self.actual.bounds && !self.translated;
        let outstayed = replayed.after.texts.minus(&recorded.after.texts).shared(&recorded.went) > 0;
        let is_missing = recorded.after.texts.minus(&replayed.after.texts).shared(&recorded.came) > 0;
        let is_idle = replayed.size() == 0 && replayed.shapes_came.len() == 0;
        if is_idle && is_missing && (outstayed || would_show) || is_idle && outstayed && would_show {
            return Some("nothing happened, though the screen changed when it was recorded".into());
        }
        let is_other = recorded.came.len() >= 3
            && replayed.came.len() >= 3
            && recorded.came.shared(&replayed.after.texts) == 0
            && recorded.shapes_came.overlap(&replayed.shapes_came) < 0.5;
        is_other.then(|| "it showed something else than when it was recorded".into())
    }
}

pub(crate) fn is_same_page(ours: &Screen, theirs: &Screen) -> bool {
    // Of another app, a recording made on a phone has only the bundle.
    let is_bundle_only = ours.components.is_empty() && ours.page.is_empty();
    ours.bundle == theirs.bundle && (is_bundle_only || (&ours.ability, &ours.page) == (&theirs.ability, &theirs.page))
}

pub(super) fn has_dialog(screen: &Screen) -> bool {
    top_dialog(screen).is_some()
}

/// The dialog, sheet or menu in front. A popup is a hint, which blocks nothing.
pub(super) fn top_dialog(screen: &Screen) -> Option<usize> {
    screen.components.iter().rposition(|node| node.is_overlay() && node.kind != "Popup" && node.is_reachable())
}
