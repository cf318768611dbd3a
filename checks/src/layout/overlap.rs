//! Texts and controls that lie on each other.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Advice, Finding, Hub, Rect, RectIndex};

use super::Layouts;
use crate::drawing::{Drawing, is_readable, share_in};
use crate::{Check, Experiment};

/// Two things overlap if they share this much of the smaller, and this many vp each way.
const LEAST_SHARE: f32 = 0.15;
const LEAST_VP: f32 = 4.0;
/// What is no larger than this each way, and lies on something far larger, is a badge.
const BADGE_VP: f32 = 32.0;

/// Reports a text or a control that is drawn over another. Badges, panels, floating buttons and shadows are meant to be.
#[derive(Debug, Clone, Default)]
pub struct Overlap(Layouts);

impl Check for Overlap {
    fn name(&self) -> &str {
        "overlap"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        self.0.look(hub, overlaps)
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "What lies beneath cannot be read, or a tap meant for it goes to the other.",
                "下层的内容无法看清，或点击会落到另一个控件上。",
            ],
            [
                "Let a Row, Column or Flex place them, in place of fixed positions, offsets and sizes.",
                "用 Row、Column 或 Flex 排列它们，不要使用固定的位置、偏移和尺寸。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }

    fn experiments(&self) -> Vec<Experiment> {
        self.0.experiments.clone()
    }
}

/// A control's box, or a text's letters.
#[derive(Clone, Copy)]
struct Item {
    index: usize,
    area: Rect,
    is_control: bool,
}

fn item(drawing: &Drawing<'_>, index: usize) -> Option<Item> {
    let (shape, setting) = (&drawing[index], drawing.settings[index]);
    let is_control = match drawing.role(index) {
        Role::Button => drawing.is_painted(index) || drawing.words(index).is_none(),
        Role::Field | Role::Switch => true,
        Role::Text | Role::Picture => shape.is_clickable && drawing.is_painted(index),
        // A button of the app's own making.
        Role::Layout => shape.is_clickable && drawing.is_painted(index) && drawing.vp(shape.bounds.height()) <= 72.0,
        _ => false,
    };
    let is_legible = |words: &str| is_readable(words) && words.chars().count() > 1;
    let text = shape.text.as_ref().filter(|it| is_legible(&it.words) && !it.may_be_invented);
    let ink = text.filter(|it| it.colour.is_none_or(|colour| colour >> 24 > 0x50)).map(|text| text.ink);
    let area = if is_control { shape.bounds } else { ink? }.intersection(setting.clip);
    let is_backdrop = area.area() > drawing.survey.bounds.area() / 8 && shape.has_picture;
    (!area.is_empty() && !shape.bounds.is_empty() && !is_backdrop && !setting.is_distorted && setting.opacity > 0.4)
        .then_some(Item { index, area, is_control })
}

fn overlaps(drawing: &Drawing<'_>) -> Vec<Finding> {
    let items: Vec<Item> = drawing.own().filter_map(|index| item(drawing, index)).collect();
    let (items, places) = (&items, RectIndex::new(items.iter().map(|item| item.area)));
    let pairs = items.iter().enumerate().flat_map(|(at, &lower)| {
        places.meeting(lower.area).into_iter().filter(move |&other| other > at).map(move |other| (lower, items[other]))
    });
    let finding = |(lower, upper): (Item, Item)| {
        let is_moved = |item: Item| drawing[item.index].is_placed || drawing[item.index].is_movable;
        let (culprit, other) = if is_moved(lower) && !is_moved(upper) { (lower, upper) } else { (upper, lower) };
        let message = format!("{} overlaps {}", drawing.name(culprit.index), drawing.name(other.index));
        drawing.finding(culprit.index, message)
    };
    pairs.filter(|&(lower, upper)| collide(drawing, lower, upper)).map(finding).collect()
}

/// `upper` is painted later.
fn collide(drawing: &Drawing<'_>, lower: Item, upper: Item) -> bool {
    let shared = lower.area.intersection(upper.area);
    let (small, large) = if lower.area.area() < upper.area.area() { (lower, upper) } else { (upper, lower) };
    let share = share_in(small.area, shared);
    if drawing.vp(shared.width().min(shared.height())) < LEAST_VP
        || share < LEAST_SHARE
        || drawing.subtree(lower.index).contains(&upper.index)
        || drawing.settings[lower.index].plane != drawing.settings[upper.index].plane
    {
        return false;
    }
    // The system's own components, such as a row with actions behind it, arrange their parts as they should.
    let holder = drawing.ancestors(upper.index).find(|&outer| outer < lower.index);
    if holder.is_none_or(|outer| drawing[outer].source.is_none() || drawing.role(outer) == Role::Row) {
        return false;
    }
    let words = |item: Item| drawing.words(item.index);
    let is_far_smaller = upper.area.area() * 3 < drawing[lower.index].bounds.area();
    let is_tiny = drawing.vp(upper.area.width().max(upper.area.height())) <= BADGE_VP;
    let is_badge = is_tiny && (is_far_smaller || drawing.is_painted(upper.index) && !upper.is_control);
    // A card, a bar or a tag of the upper one's own hides what is beneath.
    let mut own_boxes = drawing.ancestors(upper.index).take_while(|&outer| outer > lower.index);
    let is_on_panel =
        own_boxes.any(|outer| drawing.is_painted(outer) && drawing[outer].bounds.contains(shared.center()));
    let is_meant = match (lower.is_control, upper.is_control) {
        // One is the other's shadow, or a tag on it.
        (false, false) => words(lower) == words(upper) || drawing.is_painted(upper.index),
        // It is a caption on a picture or a blank button, or a unit or a counter in a field.
        (true, false) => {
            let is_on_label = drawing[lower.index].text.as_ref().is_some_and(|it| share_in(it.ink, upper.area) > 0.2);
            let is_inside = share > 0.9 && !is_on_label;
            words(lower).is_none()
                || is_inside
                || drawing.is_painted(upper.index)
                || drawing.role(lower.index) == Role::Field && share > 0.9
        }
        // A control that cannot be seen only takes the taps for what is beneath.
        (false, true) => !drawing.is_painted(upper.index),
        // It is a part of the larger, as a button at the end of a field is.
        (true, true) => {
            let is_part = share > 0.9 && small.area.area() * 2 < large.area.area();
            let has_label = drawing.role(large.index) == Role::Button && words(large).is_some();
            (is_part && !has_label)
                || [lower, upper].iter().all(|it| drawing.role(it.index) == Role::Picture) && share < 0.5
        }
    };
    !(is_badge
        || is_on_panel
        || is_meant
        || drawing.is_covered(lower.index, shared)
        || drawing.is_covered(upper.index, shared))
}
