//! `RelativeContainer`: children are anchored to the container, to each other, and to guidelines and barriers.

use rustc_hash::FxHashMap;

use super::{Constraint, Pass, Room};
use crate::scene::geometry::{Pair, Rect, pair};
use crate::scene::props::{AlignRules, ChainStyle, Guide, Props, Rule};
use crate::scene::tree::Id;

const CONTAINER: &str = "__container__";

/// The boxes of the anchors that are placed so far.
type Anchors = FxHashMap<String, Rect>;

/// Where a child's start, middle and end are to lie along one axis.
type Lines = [Option<f32>; 3];

fn line(rule: &Rule, axis: usize, anchors: &Anchors) -> Option<f32> {
    let (name, share) = rule.as_ref()?;
    anchors.get(name).map(|anchor| anchor.min[axis] + anchor.size()[axis] * share)
}

impl AlignRules {
    /// Start, middle and end.
    fn along(&self, axis: usize) -> [&Rule; 3] {
        [[&self.left, &self.middle, &self.right], [&self.top, &self.center, &self.bottom]][axis]
    }
}

impl Guide {
    /// To a rule that crosses it the wrong way, a guide lies at the container's start.
    fn at(&self, place: Pair) -> Rect {
        Rect::new(pair(|axis| if self.vertical == (axis == 0) { place[axis] } else { 0.0 }), [0.0; 2])
    }
}

/// Children that are anchored to each other both ways along one axis, and share the room between the outer anchors.
struct Chain {
    axis: usize,
    style: ChainStyle,
    links: Vec<Id>,
}

impl Pass<'_> {
    pub(super) fn relative(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let whole = pair(|axis| room.finite_limit(axis));
        let mut anchors = Anchors::from_iter([(CONTAINER.to_owned(), Rect::sized(whole))]);
        for guide in props.guides.iter().filter(|guide| guide.of.is_empty()) {
            let length = whole[usize::from(!guide.vertical)];
            let at = guide.start.map(|start| start.of(length)).or(guide.end.map(|end| length - end.of(length)));
            anchors.insert(guide.id.clone(), guide.at([at.unwrap_or(0.0); 2]));
        }

        let chains = self.chains(children);
        let mut waiting = children.to_vec();
        let mut extent = [0.0_f32; 2];
        while !waiting.is_empty() {
            let is_waiting = |name: &str| waiting.iter().any(|&id| self.tree[id].props.id == name);
            let is_open = |name: &str| {
                is_waiting(name) || props.guides.iter().any(|it| it.id == name && it.of.iter().any(|id| is_waiting(id)))
            };
            let is_ready = |&id: &Id| {
                (0..2).flat_map(|axis| self.needs(id, axis, &chains)).flatten().all(|(anchor, _)| !is_open(anchor))
            };
            // In a cycle, the first child goes ahead without the anchors that it lacks.
            let id = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            let mut lines = [0, 1].map(|axis| self.needs(id, axis, &chains).map(|rule| line(rule, axis, &anchors)));
            for chain in chains.iter().filter(|chain| chain.links.contains(&id)) {
                lines[chain.axis] = self.link(id, chain, lines[chain.axis], room.offer(props));
            }
            let frame = self.anchor(id, room.offer(props), lines);
            extent = pair(|axis| extent[axis].max(frame.max[axis] + self.tree[id].margin.after[axis]));
            anchors.insert(self.tree[id].props.id.clone(), frame);
            for barrier in props.guides.iter().filter(|guide| !guide.of.is_empty()) {
                if let Some(around) = barrier.of.iter().filter_map(|id| anchors.get(id).copied()).reduce(Rect::union) {
                    let side = if barrier.side > 0.0 { around.max } else { around.min };
                    anchors.insert(barrier.id.clone(), barrier.at(side));
                }
            }
        }
        extent
    }

    fn rules(&self, id: Id, axis: usize) -> [&Rule; 3] {
        self.tree[id].props.rules.as_ref().map_or([&None; 3], |rules| rules.along(axis))
    }

    /// The rules that place a child. Those of a link are the rules at the two ends of its chain.
    fn needs(&self, id: Id, axis: usize, chains: &[Chain]) -> [&Rule; 3] {
        match chains.iter().find(|chain| chain.axis == axis && chain.links.contains(&id)).map(|it| &it.links[..]) {
            Some(&[first, .., last]) => [self.rules(first, axis)[0], &None, self.rules(last, axis)[2]],
            _ => self.rules(id, axis),
        }
    }

    fn chains(&self, children: &[Id]) -> Vec<Chain> {
        let leads_to = |from: Id, rule: &Rule, side: f32| {
            rule.as_ref().is_some_and(|(name, share)| *name == self.tree[from].props.id && *share == side)
        };
        let from_head = |(head, axis): (Id, usize)| {
            let style = self.tree[head].props.rules.as_ref()?.chain[axis]?;
            let next = |&link: &Id| {
                let is_next = |&other: &Id| {
                    leads_to(other, self.rules(link, axis)[2], 0.0) && leads_to(link, self.rules(other, axis)[0], 1.0)
                };
                children.iter().copied().find(is_next)
            };
            let links: Vec<Id> = std::iter::successors(Some(head), next).take(children.len()).collect();
            (links.len() > 1).then_some(Chain { axis, style, links })
        };
        children.iter().flat_map(|&id| [(id, 0), (id, 1)]).filter_map(from_head).collect()
    }

    /// Where one link starts, and where it ends if it has a weight.
    fn link(&mut self, id: Id, chain: &Chain, ends: Lines, offer: Constraint) -> Lines {
        let (Chain { axis, style, links }, [Some(start), _, Some(end)]) = (chain, ends) else { return [None; 3] };
        let weights: Vec<f32> = links
            .iter()
            .map(|&link| self.tree[link].props.rules.as_ref().map_or(0.0, |rules| rules.chain_weight[*axis].max(0.0)))
            .collect();
        let mut sizes: Vec<f32> = links
            .iter()
            .zip(&weights)
            .map(|(&link, &weight)| if weight > 0.0 { 0.0 } else { self.measure(link, offer)[*axis] })
            .collect();
        let (mut free, weight) = (end - start - sizes.iter().sum::<f32>(), weights.iter().sum::<f32>());
        if weight > 0.0 && free > 0.0 {
            sizes.iter_mut().zip(&weights).for_each(|(size, share)| *size += free * share / weight);
            free = 0.0;
        }
        let (count, head) = (links.len() as f32, &self.tree[links[0]].props.rules);
        let (before, between) = match style {
            ChainStyle::Packed => (free * head.as_ref().and_then(|it| it.bias).unwrap_or([0.5; 2])[*axis], 0.0),
            _ if free < 0.0 => (free / 2.0, 0.0),
            ChainStyle::Spread => (free / (count + 1.0), free / (count + 1.0)),
            ChainStyle::SpreadInside => (0.0, free / (count - 1.0)),
        };
        let index = links.iter().position(|&link| link == id).unwrap_or_default();
        let at = start + before + sizes[..index].iter().map(|size| size + between).sum::<f32>();
        [Some(at), None, (weights[index] > 0.0).then(|| at + sizes[index])]
    }

    /// Measures and places one child. Returns its border box.
    fn anchor(&mut self, id: Id, mut offer: Constraint, lines: [Lines; 2]) -> Rect {
        let props = self.tree[id].props.clone();
        let bias = props.rules.as_ref().and_then(|rules| rules.bias).unwrap_or([0.5; 2]);
        for axis in (0..2).filter(|&axis| props.size(axis).is_none()) {
            match lines[axis] {
                [Some(start), Some(middle), _] => offer = offer.fixing(axis, (middle - start) * 2.0),
                [Some(start), _, Some(end)] => offer = offer.fixing(axis, end - start),
                [_, Some(middle), Some(end)] => offer = offer.fixing(axis, (end - middle) * 2.0),
                _ => {}
            }
        }
        let size = self.measure(id, offer);
        let at = pair(|axis| match lines[axis] {
            [Some(start), None, Some(end)] => start + (end - start - size[axis]) * bias[axis],
            [Some(start), ..] => start,
            [_, Some(middle), _] => middle - size[axis] / 2.0,
            [.., Some(end)] => end - size[axis],
            _ => 0.0,
        });
        self.place(id, at);
        Rect::new(self.tree[id].origin, self.tree[id].size)
    }
}
