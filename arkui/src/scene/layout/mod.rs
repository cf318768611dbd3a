//! ArkUI's layout protocol: constraints go down, sizes come up, and the parent places each child.
//!
//! It differs from CSS in ways that decide what is on screen. A percentage refers to the nearest ancestor with a
//! size of its own; a node that wraps its content is never larger than its parent offers, while one with a size
//! overflows; rows and columns do not shrink their children. So the protocol is written out here, and taffy solves
//! the two cases that do follow CSS: wrapped lines and grid tracks.

mod lanes;
mod linear;
mod relative;
mod tracks;

use super::geometry::{Edges, Pair, pair};
use super::images::Images;
use super::props::{Layout, Length, Props, Visibility};
use super::text::Paragraph;
use super::tree::{Id, MAX_DEPTH, Tree};
use crate::caps;

/// What a parent offers a child, margins included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Constraint {
    max: Pair,
    /// What 100% is.
    reference: Pair,
    /// A size that the parent imposes, over any that the child asks for.
    fixed: [Option<f32>; 2],
}

impl Constraint {
    pub fn exactly(size: Pair) -> Self {
        Self { max: size, reference: size, fixed: size.map(Some) }
    }

    pub fn at_most(size: Pair, reference: Pair) -> Self {
        let reference = pair(|axis| if size[axis].is_finite() { size[axis] } else { reference[axis] });
        Self { max: size, reference, fixed: [None; 2] }
    }

    fn fixing(mut self, axis: usize, length: f32) -> Self {
        self.fixed[axis] = Some(length.max(0.0));
        self
    }

    /// Offers a cell of this length, which percentages then refer to.
    fn within(mut self, axis: usize, length: f32) -> Self {
        if length.is_finite() {
            (self.max[axis], self.reference[axis]) = (length.max(0.0), length.max(0.0));
        }
        self
    }
}

/// The sizes that a node has had since it last changed. Containers try a child under more than one constraint, and
/// without this the work would double with each level of nesting.
#[derive(Default)]
pub(super) struct Memo {
    sizes: Vec<(Constraint, Pair)>,
    /// The entry that the node and its descendants are now laid out for.
    current: Option<(Constraint, Pair)>,
}

impl Memo {
    const CAPACITY: usize = 8;

    pub fn clear(&mut self) {
        self.sizes.clear();
        self.current = None;
    }

    pub fn is_fresh(&self) -> bool {
        self.current.is_some()
    }

    /// The most that the node is now offered.
    pub fn offered(&self) -> Option<Pair> {
        self.current.map(|(offer, _)| pair(|axis| offer.fixed[axis].unwrap_or(offer.max[axis])))
    }

    fn size(&self, constraint: Constraint) -> Option<Pair> {
        self.current.iter().chain(&self.sizes).find(|(known, _)| *known == constraint).map(|&(_, size)| size)
    }

    fn record(&mut self, constraint: Constraint, size: Pair) {
        if let Some(previous) = self.current.replace((constraint, size))
            && !self.sizes.contains(&previous)
        {
            self.sizes.truncate(Self::CAPACITY - 1);
            self.sizes.insert(0, previous);
        }
    }
}

/// The bounds on a node's content box.
#[derive(Clone, Copy)]
struct Room {
    ideal: [Option<f32>; 2],
    min: Pair,
    max: Pair,
    reference: Pair,
}

impl Room {
    /// The bounds on the border box.
    fn new(props: &Props, offer: Constraint, margin: Edges) -> Self {
        let less_margin = |length: f32, axis: usize| (length - margin.total(axis)).max(0.0);
        let own = |length: Option<Length>, axis: usize| length.map(|it| it.of(offer.reference[axis]).max(0.0));
        let min = pair(|axis| own([props.min_width, props.min_height][axis], axis).unwrap_or(0.0));
        // A percentage limit leaves room for the margins, which a percentage size does not.
        let reference = pair(|axis| less_margin(offer.reference[axis], axis));
        let limit = pair(|axis| {
            [props.max_width, props.max_height][axis].map_or(f32::INFINITY, |most| most.of(reference[axis]).max(0.0))
        });
        let max = pair(|axis| less_margin(offer.max[axis], axis).min(limit[axis]).max(min[axis]));
        let ideal = pair(|axis| {
            let imposed = offer.fixed[axis].map(|length| less_margin(length, axis));
            let most = if props.confined { max[axis] } else { limit[axis] };
            imposed.or(own(props.size(axis), axis)).map(|length| length.min(most).max(min[axis]))
        });
        let mut room = Self { ideal, min, max, reference };
        if props.aspect_ratio > 0.0 {
            room.keep_ratio(props.aspect_ratio);
        }
        for (axis, fill) in [props.fill_width, props.fill_height].into_iter().enumerate() {
            if fill && room.max[axis].is_finite() {
                room.ideal[axis].get_or_insert(room.max[axis]);
            }
        }
        room
    }

    /// The width decides, and both give way to the parent's limits.
    fn keep_ratio(&mut self, ratio: f32) {
        self.max[1] = self.max[1].min(self.max[0] / ratio);
        let height = self.ideal[0].map(|width| width / ratio).or(self.ideal[1]).map(|height| height.min(self.max[1]));
        self.ideal = [height.map(|height| height * ratio), height];
    }

    fn inset(self, insets: Edges) -> Self {
        let less = |lengths: Pair| pair(|axis| (lengths[axis] - insets.total(axis)).max(0.0));
        Self {
            ideal: pair(|axis| self.ideal[axis].map(|length| (length - insets.total(axis)).max(0.0))),
            min: less(self.min),
            max: less(self.max),
            reference: less(self.reference),
        }
    }

    /// The most that the content may take along an axis.
    fn limit(&self, axis: usize) -> f32 {
        self.ideal[axis].unwrap_or(self.max[axis])
    }

    /// Like `limit`, for content that has to be divided up and so needs a finite length.
    fn finite_limit(&self, axis: usize) -> f32 {
        Some(self.limit(axis)).filter(|limit| limit.is_finite()).unwrap_or(self.reference[axis])
    }

    fn offer(&self, props: &Props) -> Constraint {
        Constraint {
            max: pair(|axis| if props.scroll_axis() == Some(axis) { f32::INFINITY } else { self.limit(axis) }),
            reference: pair(|axis| self.ideal[axis].unwrap_or(self.reference[axis])),
            fixed: [None; 2],
        }
    }

    /// The size of the content box around content of this size.
    fn settle(&self, content: Pair) -> Pair {
        pair(|axis| self.ideal[axis].unwrap_or(content[axis].min(self.max[axis]).max(self.min[axis])))
    }
}

/// One run of layout over a tree.
pub(super) struct Pass<'a> {
    pub tree: &'a mut Tree,
    pub images: &'a mut Images,
    /// What `safe_area` nodes keep clear above and below.
    pub safe_area: Pair,
    pub depth: usize,
}

impl Pass<'_> {
    /// Lays out a node and all inside it. Returns its size with margins.
    pub fn measure(&mut self, id: Id, offer: Constraint) -> Pair {
        if let Some((known, size)) = self.tree[id].memo.current
            && known == offer
        {
            return size;
        }
        self.depth += 1;
        let size = if caps::exceeded(self.depth > MAX_DEPTH, MAX_DEPTH, "levels of components") {
            [0.0; 2]
        } else {
            self.lay_out(id, offer)
        };
        self.depth -= 1;
        self.tree[id].memo.record(offer, size);
        size
    }

    /// The size that `measure` would give. The node must still be measured afterwards.
    fn probe(&mut self, id: Id, offer: Constraint) -> Pair {
        self.tree[id].memo.size(offer).unwrap_or_else(|| self.measure(id, offer))
    }

    /// Puts a child's margin box at a point of its parent's content box.
    fn place(&mut self, id: Id, at: Pair) {
        let node = &mut self.tree[id];
        node.origin = pair(|axis| at[axis] + node.margin.before[axis]);
    }

    fn lay_out(&mut self, id: Id, offer: Constraint) -> Pair {
        let (props, children) = (self.tree[id].props.clone(), self.tree[id].children.clone());
        let margin = Edges::clockwise(props.margin.map(|side| side.of(offer.reference[0])));
        let mut insets = Edges::clockwise(std::array::from_fn(|side| {
            props.padding[side].of(offer.reference[0]).max(0.0) + props.border_width[side].max(0.0)
        }));
        if props.safe_area {
            insets.before[1] += self.safe_area[0];
            insets.after[1] += self.safe_area[1];
        }
        let room = Room::new(&props, offer, margin).inset(insets);

        // In a stack, a positioned child still counts towards the size.
        let (mut flow, mut positioned) = (Vec::with_capacity(children.len()), Vec::new());
        for &child in children.iter() {
            let node = &mut self.tree[child];
            node.left_out = node.props.visibility == Visibility::None;
            if node.left_out || node.is_layer {
                continue;
            }
            let is_anchored = props.layout == Layout::Relative && node.props.rules.is_some();
            let is_positioned = node.props.position.is_some() && !is_anchored;
            if is_positioned {
                positioned.push(child);
            }
            if !is_positioned || props.layout == Layout::Stack {
                flow.push(child);
            }
        }
        let extent = match props.layout {
            Layout::Stack if props.font.is_some() && props.spans.is_some() && !flow.is_empty() => {
                self.inlines(&props, room, &flow)
            }
            Layout::Stack => self.stack(&props, room, &flow),
            Layout::Flex if props.wrap => self.wrapped(&props, room, &flow),
            Layout::Row | Layout::Column | Layout::Flex => self.linear(&props, room, &flow),
            Layout::List => self.list(&props, room, &flow),
            Layout::WaterFlow => self.water_flow(&props, room, &flow),
            Layout::Grid => self.grid(&props, room, &flow),
            Layout::GridRow => self.grid_row(&props, room, &flow),
            Layout::Relative => self.relative(&props, room, &flow),
        };
        let content = room.settle(extent);
        if props.aspect_ratio > 0.0 && room.ideal[0].is_none() && !flow.is_empty() {
            // Only now is the height known that the children have to fit.
            return self.lay_out(id, offer.fixing(0, content[0] + insets.total(0) + margin.total(0)));
        }
        let child_offer = room.offer(&props);
        for child in positioned {
            self.position(child, child_offer, content);
        }
        for &child in children.iter() {
            self.shift(child, insets.before, child_offer.reference);
        }

        let mut size = pair(|axis| content[axis] + insets.total(axis));
        if props.aspect_ratio > 0.0 {
            size[1] = size[0] / props.aspect_ratio;
        }
        for &child in children.iter() {
            if self.tree[child].is_layer {
                self.measure(child, Constraint::exactly(size));
                self.place(child, [0.0; 2]);
            }
        }
        let node = &mut self.tree[id];
        (node.size, node.margin, node.insets) = (size, margin, insets);
        node.scroll_limit = props.scroll_axis().map_or(0.0, |axis| (extent[axis] - content[axis]).max(0.0));
        pair(|axis| (size[axis] + margin.total(axis)).max(0.0))
    }

    fn position(&mut self, id: Id, offer: Constraint, content: Pair) {
        let size = self.measure(id, offer);
        let [top, right, bottom, left] = self.tree[id].props.position.unwrap_or_default();
        let at = pair(|axis| match [(left, right), (top, bottom)][axis] {
            (Some(before), _) => before.of(offer.reference[axis]),
            (None, Some(after)) => content[axis] - size[axis] - after.of(offer.reference[axis]),
            (None, None) => 0.0,
        });
        self.place(id, at);
    }

    /// Moves a placed child from the content box into the border box, and by its `offset` and `markAnchor`.
    fn shift(&mut self, id: Id, by: Pair, reference: Pair) {
        let node = &mut self.tree[id];
        if !node.left_out {
            let (offset, anchor) = (node.props.offset, node.props.mark_anchor);
            let own = pair(|axis| offset[axis].of(reference[axis]) - anchor[axis].of(node.size[axis]));
            node.origin = pair(|axis| node.origin[axis] + by[axis] + own[axis]);
        }
    }

    /// Each container returns the extent of its content, which may be more than its room.
    fn stack(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let offer = room.offer(props);
        let mut extent = self.own_content(props, room);
        for &child in children {
            let size = self.measure(child, offer);
            extent = pair(|axis| extent[axis].max(size[axis]));
        }
        let content = room.settle(extent);
        for &child in children {
            let size = self.measure(child, offer);
            let anchor = self.tree[child].props.gravity.or(props.align).unwrap_or([0.5; 2]);
            let at = pair(|axis| {
                let free = content[axis] - size[axis];
                anchor[axis] * if props.overhang { free } else { free.max(0.0) }
            });
            self.place(child, at);
        }
        extent
    }

    /// A text whose children lie in its lines.
    fn inlines(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let paragraph = Paragraph::fitted(props, pair(|axis| room.limit(axis)));
        let pieces = paragraph.arranged(props, room.settle(paragraph.size()));
        let mut boxes = pieces.iter().filter_map(|piece| Some((piece.bounds, piece.font.inline?)));
        for &child in children {
            self.measure(child, room.offer(props));
            match boxes.next() {
                Some((bounds, [_, height])) => self.place(child, [bounds.min[0], bounds.max[1] - height]),
                None => self.tree[child].left_out = true,
            }
        }
        paragraph.size()
    }

    fn own_content(&mut self, props: &Props, room: Room) -> Pair {
        if room.ideal.iter().all(Option::is_some) {
            return [0.0; 2];
        }
        if props.font.is_some() {
            return Paragraph::fitted(props, pair(|axis| room.limit(axis))).size();
        }
        let image = props.image.as_ref().and_then(|picture| self.images.get(&picture.source));
        let Some([width, height]) = image.map(|image| image.size()) else { return props.natural };
        // An image keeps its shape, and without any size of its own it takes all that it is offered.
        let scale = match room.ideal {
            [Some(given), _] => given / width,
            [_, Some(given)] => given / height,
            _ if props.natural != [0.0; 2] => return props.natural,
            _ => (room.finite_limit(0) / width).min(room.finite_limit(1) / height),
        };
        [width * scale, height * scale]
    }
}
