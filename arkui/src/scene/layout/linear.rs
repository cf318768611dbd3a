//! `Row`, `Column` and a `Flex` that does not wrap.

use super::{Constraint, Pass, Room};
use crate::scene::geometry::{Edges, Pair, oriented};
use crate::scene::props::{CrossAlign, Layout, MainAlign, Props};
use crate::scene::tree::Id;

struct Item {
    id: Id,
    offer: Constraint,
    size: Pair,
    weight: f32,
    priority: f32,
    grow: f32,
    shrink: f32,
    /// Along the main axis. It takes no part in shrinking.
    margin: f32,
    align: CrossAlign,
}

impl MainAlign {
    /// The room before the first of `count` children, and that added between neighbours. Children that
    /// overflow start at the start, whatever the alignment.
    fn spread(self, free: f32, count: usize) -> (f32, f32) {
        let (spare, count) = (free.max(0.0), count as f32);
        match self {
            Self::Start => (0.0, 0.0),
            Self::Center => (spare / 2.0, 0.0),
            Self::End => (spare, 0.0),
            Self::Between => (0.0, spare / (count - 1.0).max(1.0)),
            Self::Around => (spare / count / 2.0, spare / count),
            Self::Evenly => (spare / (count + 1.0), spare / (count + 1.0)),
        }
    }
}

impl Pass<'_> {
    pub(super) fn linear(&mut self, props: &Props, mut room: Room, children: &[Id]) -> Pair {
        let (main, cross) = (props.main_axis(), 1 - props.main_axis());
        let spreads = matches!(props.justify, MainAlign::Between | MainAlign::Around | MainAlign::Evenly);
        let space = if spreads { 0.0 } else { props.space.max(0.0) };
        let used = |items: &[Item]| {
            items.iter().map(|item| item.size[main]).sum::<f32>() + space * items.len().saturating_sub(1) as f32
        };

        let mut items: Vec<Item> = children.iter().map(|&id| self.item(id, props, room)).collect();
        let limit = if props.scroll_axis() == Some(main) { f32::INFINITY } else { room.limit(main) };
        while used(&items) > limit + 0.01 && self.drop_lowest(&mut items) {}
        // A row or column without a length of its own stretches only for a blank.
        let flexes = props.layout == Layout::Flex
            || room.ideal[main].is_some()
            || children.iter().any(|&id| self.tree[id].props.blank.is_some());
        if items.iter().any(|item| item.weight > 0.0) {
            let free = room.finite_limit(main) - used(&items);
            self.share(&mut items, main, free.max(0.0), |item| item.weight);
        } else if flexes && limit.is_finite() {
            match limit - used(&items) {
                free if free >= 0.0 => self.share(&mut items, main, free, |item| item.grow),
                free => self.share(&mut items, main, free, |item| item.shrink * (item.size[main] - item.margin)),
            }
        }
        if props.layout == Layout::Flex && !props.hug && limit.is_finite() {
            room.ideal[main] = Some(limit);
        }

        let thickest = items.iter().map(|item| item.size[cross]).fold(0.0, f32::max);
        let content = room.settle(oriented(main, used(&items), thickest));
        for item in &mut items {
            if item.align == CrossAlign::Stretch {
                item.offer = item.offer.fixing(cross, content[cross]);
            }
            item.size = self.measure(item.id, item.offer);
        }

        let length = used(&items);
        let free = content[main] - length;
        let (mut at, between) = props.justify.spread(free, items.len());
        for item in &items {
            let along = if props.reverse { content[main] - at - item.size[main] } else { at };
            self.place(item.id, oriented(main, along, (content[cross] - item.size[cross]) * item.align.share()));
            at += item.size[main] + space + between;
        }
        oriented(main, if props.scroll.is_some() { length } else { content[main] }, thickest)
    }

    /// Leaves out the children of the lowest display priority, unless all have the same.
    fn drop_lowest(&mut self, items: &mut Vec<Item>) -> bool {
        let lowest = items.iter().map(|item| item.priority).fold(f32::INFINITY, f32::min);
        if items.iter().all(|item| item.priority == lowest) {
            return false;
        }
        for item in items.extract_if(.., |item| item.priority == lowest) {
            self.tree[item.id].left_out = true;
        }
        true
    }

    /// A child at the size that it asks for. One with a weight asks for nothing yet.
    fn item(&mut self, id: Id, parent: &Props, room: Room) -> Item {
        let (props, main) = (self.tree[id].props.clone(), parent.main_axis());
        let in_flex = parent.layout == Layout::Flex;
        let mut offer = room.offer(parent);
        let blank = props.blank.filter(|_| props.size(main).is_none());
        let basis = props.flex_basis.map(|basis| basis.of(offer.reference[main])).filter(|&basis| basis > 0.0);
        if let Some(basis) = basis.or(blank) {
            offer = offer.fixing(main, basis);
        }
        let stretches = props.blank.is_some() && props.size(1 - main).is_none();
        let unset = if in_flex { CrossAlign::Start } else { CrossAlign::Center };
        Item {
            id,
            offer,
            size: if props.layout_weight > 0.0 { [0.0; 2] } else { self.probe(id, offer) },
            weight: props.layout_weight,
            priority: props.priority.unwrap_or(1.0).floor().max(1.0),
            grow: if blank.is_some() { 1.0 } else { props.flex_grow },
            shrink: props.flex_shrink.unwrap_or(f32::from(in_flex && blank.is_none())),
            margin: Edges::clockwise(props.margin.map(|side| side.of(offer.reference[0]))).total(main),
            align: props
                .align_self
                .or(stretches.then_some(CrossAlign::Stretch))
                .or(parent.align_items)
                .unwrap_or(unset),
        }
    }

    /// Divides `free` room, or the lack of it, in proportion to a factor.
    fn share(&mut self, items: &mut [Item], main: usize, free: f32, factor: impl Fn(&Item) -> f32) {
        let total: f32 = items.iter().map(|item| factor(item).max(0.0)).sum();
        for item in items.iter_mut().filter(|item| factor(item) > 0.0) {
            item.offer = item.offer.fixing(main, item.size[main] + free * (factor(item) / total));
            item.size = self.probe(item.id, item.offer);
        }
    }
}
