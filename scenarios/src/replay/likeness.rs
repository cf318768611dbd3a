//! Finds a recorded component on a screen that may have another size, language or version.
//!
//! Its words must be the recorded ones, but for a counter, a translation or a synonym. Neither its place nor its id makes
//! up for other words, since `Cancel order 47` has the place and the id that `Cancel order 12` had.

use std::collections::HashMap;

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Outline, Screen};

use super::words::{Translation, digits};
use crate::phrase::{has_letters, has_numbers_of, is_recount, is_synonym, pattern};

/// A component that holds more texts than this is a container, which does not go by the first of them.
const MOST_TEXTS_OF_A_CONTROL: usize = 8;
const MOST_TWINS: usize = 11;

/// The component that is most like the recorded one, and those that nothing on the screen tells from it.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Found {
    /// Best first.
    pub twins: Vec<usize>,
    /// Only its outcome can show that the first is the right one.
    pub is_guess: bool,
}

/// A screen with what is worked out about it once.
struct Look<'a> {
    screen: &'a Screen,
    outline: Outline,
    /// How often each text occurs.
    texts: HashMap<&'a str, usize>,
    /// Each component's place among its siblings of the same type.
    ordinals: Vec<usize>,
}

impl<'a> Look<'a> {
    fn of(screen: &'a Screen) -> Self {
        let (mut texts, mut siblings) = (HashMap::new(), HashMap::new());
        let mut ordinals = Vec::with_capacity(screen.components.len());
        for node in &screen.components {
            *texts.entry(node.words()).or_default() += 1;
            let earlier: &mut usize = siblings.entry((node.parent, &node.kind)).or_default();
            ordinals.push(std::mem::replace(earlier, *earlier + 1));
        }
        Self { screen, outline: Outline::of(screen), texts, ordinals }
    }

    fn kind(&self, index: usize) -> &'a str {
        &self.screen.components[index].kind
    }

    fn label(&self, index: usize) -> &'a str {
        let is_container = self.screen.components[index].scrolls()
            || self.screen.words_in(index).nth(MOST_TEXTS_OF_A_CONTROL).is_some();
        if is_container { "" } else { self.screen.label(index) }
    }

    fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::once(index).chain(self.screen.ancestors(index))
    }

    /// The reachable components with this one's type, path and label, itself included.
    fn twins(&self, index: usize) -> Vec<usize> {
        let is_twin = |&other: &usize| {
            self.outline.family(other) == self.outline.family(index)
                && self.screen.components[other].is_reachable()
                && self.label(other) == self.label(index)
        };
        (0..self.screen.components.len()).filter(is_twin).collect()
    }

    /// The first few texts of the smallest box around a component that holds any but its own.
    fn context(&self, index: usize) -> Vec<&'a str> {
        let own = self.screen.words_in(index).count();
        let around = self.screen.ancestors(index).find(|&outer| self.screen.words_in(outer).nth(own).is_some());
        around.map(|outer| self.screen.words_in(outer).take(MOST_TEXTS_OF_A_CONTROL).collect()).unwrap_or_default()
    }

    /// The texts of the box so many levels above a component.
    fn context_of_row(&self, index: usize, height: usize) -> impl Iterator<Item = &'a str> + '_ {
        self.lineage(index).nth(height).into_iter().flat_map(|row| self.screen.words_in(row))
    }

    /// Whether no other text differs from this one in its counter alone, which would then be what tells the two apart.
    fn is_only_counter(&self, text: &str) -> bool {
        self.texts.keys().all(|other| *other == text || !is_recount(other, text))
    }
}

/// The numbers of a text that are written in digits, with a space between them.
fn digits_apart(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_digit() && c != '.' && c != ',', " ")
}

/// What tells a component from its twins in other rows.
struct Row<'a> {
    /// How many levels above the component the row is.
    height: usize,
    keys: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grade {
    Plausible,
    Sure,
}

/// Whether a component of one screen is on another too.
pub(crate) fn is_in_sight(recorded: &Screen, target: usize, now: &Screen) -> bool {
    recorded.page == now.page && Matcher::new(recorded, target, now, Translation::None).find(false).is_some()
}

pub(super) struct Matcher<'a> {
    old: Look<'a>,
    new: Look<'a>,
    target: usize,
    translation: Translation,
}

impl<'a> Matcher<'a> {
    pub fn new(recorded: &'a Screen, target: usize, now: &'a Screen, translation: Translation) -> Self {
        Self { old: Look::of(recorded), new: Look::of(now), target, translation }
    }

    /// The best match. With `guessing`, a synonym will do if it has the recorded one's place.
    pub fn find(&self, guessing: bool) -> Option<Found> {
        let old_twins = self.old.twins(self.target);
        let row = self.row(&old_twins);
        let of_its_type = |&index: &usize| {
            self.new.kind(index) == self.old.kind(self.target) && self.new.screen.components[index].is_reachable()
        };
        let graded = (0..self.new.screen.components.len()).filter(of_its_type).filter_map(|index| {
            let grade = self.grade(index, row.as_ref()).filter(|&grade| guessing || grade == Grade::Sure)?;
            Some((index, grade, self.score(index)))
        });
        let mut graded: Vec<(usize, Grade, f64)> = graded.collect();
        graded.sort_by(|a, b| (b.1, b.2).partial_cmp(&(a.1, a.2)).unwrap_or(std::cmp::Ordering::Equal));
        let &(best, grade, _) = graded.first()?;
        let new_twins = self.new.twins(best);
        let is_twin = |other: &usize| new_twins.contains(other) && self.same_id(*other) == self.same_id(best);
        let twins = graded.iter().filter(|other| other.1 == grade).map(|other| other.0).filter(is_twin);
        // When one of some nameless siblings has gone, its neighbour has its place and its look.
        let twins_changed = row.is_none() && old_twins.len() > 1 && old_twins.len() != new_twins.len();
        Some(Found { twins: twins.take(MOST_TWINS + 1).collect(), is_guess: grade != Grade::Sure || twins_changed })
    }

    /// The translation of a recorded text: in its place, with its numbers.
    pub fn translation(&self) -> Option<usize> {
        let (found, old) = (self.find(false)?.twins[0], self.old.label(self.target));
        let new = self.new.label(found);
        (self.translates(old, new)
            && has_numbers_of(new, &digits_apart(old))
            && has_numbers_of(old, &digits_apart(new)))
        .then_some(found)
    }

    /// Whether a component has the recorded one's first words, even if it holds too many to go by them.
    pub fn starts_the_same(&self, index: usize) -> bool {
        let (old, new) = (self.old.screen.label(self.target), self.new.screen.label(index));
        !self.old.label(self.target).is_empty() || self.says_the_same(old, new) || self.translates(old, new)
    }

    fn row(&self, twins: &[usize]) -> Option<Row<'a>> {
        let (old, label) = (&self.old, self.old.label(self.target));
        let is_item = |index: usize| old.screen.components[index].role() == Role::Row;
        let is_alone = |&outer: &usize| {
            let inside = old.screen.subtree(outer);
            twins.iter().all(|twin| *twin == self.target || !inside.contains(twin))
        };
        let boxes: Vec<usize> = old.lineage(self.target).take_while(is_alone).collect();
        let item = boxes.iter().position(|&outer| is_item(outer));
        let height = match twins.len() {
            0 | 1 if has_letters(label) || old.screen.components[self.target].scrolls() => return None,
            0 | 1 => item?,
            _ => item.unwrap_or(boxes.len().checked_sub(1)?),
        };
        let keys = old.screen.words_in(boxes[height]).filter(|text| *text != label && old.texts[text] == 1);
        let mut keys: Vec<&str> = keys.take(MOST_TEXTS_OF_A_CONTROL).collect();
        if keys.iter().any(|key| has_letters(key)) {
            keys.retain(|key| has_letters(key));
        }
        (!keys.is_empty()).then_some(Row { height, keys })
    }

    fn grade(&self, index: usize, row: Option<&Row<'_>>) -> Option<Grade> {
        let (old, new) = (self.old.label(self.target), self.new.label(index));
        let same_path = self.old.outline.family(self.target) == self.new.outline.family(index);
        if !same_path && self.is_another_recorded(index) {
            return None;
        }
        if let Some(row) = row.filter(|row| !self.is_in_row(index, row)) {
            // A row that is known only by a time may be a clock's.
            let may_tick = pattern!(r"^[0-9 /.-]*[0-9](?::[0-9]{2})+$").is_match(row.keys[0])
                && old == new
                && self.same_place(index);
            return may_tick.then_some(Grade::Plausible);
        }
        let has_own_id = self.has_its_own_id(index);
        if old.is_empty() && new.is_empty() {
            let is_near = same_path || self.lineage_likeness(index) > 0.75;
            let is_placed = row.is_some() || self.same_place(index) || self.context_likeness(index) >= 0.5;
            let is_only = same_path && self.old.twins(self.target).len() == 1 && self.new.twins(index).len() == 1;
            let is_scroller = same_path && self.new.screen.components[index].scrolls();
            return match is_near {
                _ if has_own_id || is_scroller => Some(Grade::Sure),
                true if is_placed || (is_only && !self.old.outline.is_scrolled(self.target)) => Some(Grade::Sure),
                _ => same_path.then_some(Grade::Plausible),
            };
        }
        // A bare number may be a day or a key. It is a counter only if its id says so.
        let is_tally = [old, new].iter().all(|text| pattern!(r"^[0-9]{1,4}\+?$").is_match(text))
            && pattern!("like|count|badge|unread|comment|vote").is_match(&self.old.screen.components[self.target].id);
        let may_be_it = old.is_empty() || new.is_empty() || is_tally || is_synonym(old, new);
        let is_translation = self.translates(old, new) && (has_own_id || self.same_place(index));
        if self.says_the_same(old, new) || is_translation || (has_own_id && may_be_it) {
            return Some(Grade::Sure);
        }
        let is_renamed = may_be_it && !self.new.texts.contains_key(old) && !self.old.texts.contains_key(new);
        // In a list, other words are another item.
        let is_data = self.old.lineage(self.target).any(|outer| self.old.kind(outer).ends_with("Item"));
        let has_its_place = self.same_place(index) && is_renamed && (!is_data || !has_letters(old));
        (has_its_place || (same_path && self.translates(old, new))).then_some(Grade::Plausible)
    }

    fn score(&self, index: usize) -> f64 {
        let (old, new) = (self.old.label(self.target), self.new.label(index));
        let says = f64::from(u8::from(old == new) + u8::from(digits(old) == digits(new)));
        let share = |look: &Look<'_>, index: usize| {
            let (middle, screen) = (look.screen.components[index].bounds.center(), look.screen.bounds);
            let share = |offset: i32, length: i32| f64::from(offset) / f64::from(length.max(1));
            (share(middle.x, screen.width()), share(middle.y, screen.height()))
        };
        let (then, now) = (share(&self.old, self.target), share(&self.new, index));
        let moved = (then.0 - now.0).hypot(then.1 - now.1);
        2.0 * says
            + 3.0 * f64::from(u8::from(self.same_id(index)))
            + self.context_likeness(index)
            + 3.0 * self.lineage_likeness(index)
            + 2.0 * self.ordinal_likeness(index)
            - 0.02 * moved
    }

    fn same_id(&self, index: usize) -> bool {
        let id = &self.old.screen.components[self.target].id;
        !id.is_empty() && *id == self.new.screen.components[index].id
    }

    pub fn has_its_own_id(&self, index: usize) -> bool {
        let id = &self.old.screen.components[self.target].id;
        // An id with a number in it is likely to be a row's position, and not the name of what it shows.
        self.same_id(index)
            && digits(id).is_empty()
            && self.old.screen.components.iter().filter(|node| node.id == *id).count() == 1
    }

    /// Whether the recorded screen has this component too, as something else than the target.
    fn is_another_recorded(&self, index: usize) -> bool {
        (0..self.old.screen.components.len()).any(|other| {
            self.old.outline.family(other) == self.new.outline.family(index)
                && self.old.label(other) == self.new.label(index)
        })
    }

    fn is_in_row(&self, index: usize, row: &Row<'_>) -> bool {
        let Some(outer) = self.new.lineage(index).nth(row.height) else { return false };
        let texts: Vec<&str> = self.new.screen.words_in(outer).collect();
        let has = |key: &str, same: &dyn Fn(&str, &str) -> bool| texts.iter().any(|text| same(key, text));
        let present = row.keys.iter().filter(|key| has(key, &|key, text| self.says_the_same(key, text))).count();
        // The first text is usually the row's name. If it is cut off, most of the rest must be there.
        let name = self.old.screen.components.iter().position(|node| node.words() == row.keys[0]);
        let is_another_name = |other: usize| {
            let text = self.new.screen.components[other].words();
            name.is_some_and(|name| self.old.outline.family(name) == self.new.outline.family(other))
                && !text.is_empty()
                && !self.old.context_of_row(self.target, row.height).any(|old| old == text)
        };
        let is_cut_off =
            || !self.new.texts.contains_key(row.keys[0]) && !self.new.screen.subtree(outer).any(is_another_name);
        has(row.keys[0], &|key, text| self.says_the_same(key, text))
            || (present * 2 > row.keys.len() && is_cut_off())
            || (has(row.keys[0], &|key, text| self.translates(key, text)) && (present > 0 || self.same_place(index)))
    }

    fn says_the_same(&self, old: &str, new: &str) -> bool {
        old == new || (is_recount(old, new) && self.old.is_only_counter(old) && self.new.is_only_counter(new))
    }

    fn translates(&self, old: &str, new: &str) -> bool {
        self.translation.allows(old, new) && !self.old.texts.contains_key(new)
    }

    fn same_place(&self, index: usize) -> bool {
        self.old.outline.family(self.target) == self.new.outline.family(index) && self.ordinal_likeness(index) == 1.0
    }

    /// How well the two lines of ancestors agree, from 0 to 1. The nearest count most.
    fn agreement(&self, index: usize, agree: impl Fn(usize, usize) -> bool) -> f64 {
        let pairs = self.old.lineage(self.target).zip(self.new.lineage(index));
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * 0.85));
        let add = |(agreed, total): (f64, f64), ((old, new), weight): ((usize, usize), f64)| {
            (if agree(old, new) { agreed + weight } else { agreed }, total + weight)
        };
        let (agreed, total) = pairs.zip(weights).fold((0.0, 0.0), add);
        agreed / total
    }

    fn lineage_likeness(&self, index: usize) -> f64 {
        self.agreement(index, |old, new| self.old.kind(old) == self.new.kind(new))
    }

    fn ordinal_likeness(&self, index: usize) -> f64 {
        self.agreement(index, |old, new| self.old.ordinals[old] == self.new.ordinals[new])
    }

    fn context_likeness(&self, index: usize) -> f64 {
        let (old, new) = (self.old.context(self.target), self.new.context(index));
        let shared = old.iter().filter(|text| new.contains(text)).count();
        shared as f64 / old.len().min(new.len()).max(1) as f64
    }
}
