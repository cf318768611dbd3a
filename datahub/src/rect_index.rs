//! Finds the rectangles that meet an area, without looking at each of them.

use crate::Rect;

/// A tree over a list of rectangles, in which each node is the box around its two halves.
///
/// The components of a screen come in the order of its layout, so those that are close in the list are close on the screen.
#[derive(Debug, Clone)]
pub struct RectIndex {
    /// Node `n` has the halves `2n` and `2n + 1`. The second half of the nodes are the rectangles themselves.
    boxes: Vec<Rect>,
}

fn around(a: Rect, b: Rect) -> Rect {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => Rect::new(a.left.min(b.left), a.top.min(b.top), a.right.max(b.right), a.bottom.max(b.bottom)),
    }
}

impl RectIndex {
    pub fn new(rects: impl ExactSizeIterator<Item = Rect>) -> Self {
        let leaves = rects.len().next_power_of_two();
        let mut boxes = vec![Rect::default(); leaves];
        boxes.extend(rects);
        boxes.resize(2 * leaves, Rect::default());
        for node in (1..leaves).rev() {
            boxes[node] = around(boxes[2 * node], boxes[2 * node + 1]);
        }
        Self { boxes }
    }

    /// The places in the list of the rectangles that share a pixel with `area`, in order.
    pub fn meeting(&self, area: Rect) -> Vec<usize> {
        let (leaves, mut found, mut open) = (self.boxes.len() / 2, Vec::new(), vec![1_usize]);
        while let Some(node) = open.pop() {
            match node.checked_sub(leaves) {
                _ if self.boxes[node].intersection(area).is_empty() => {}
                Some(place) => found.push(place),
                None => open.extend([2 * node + 1, 2 * node]),
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_finds_what_looking_at_each_finds(
            rects in prop::collection::vec(prop::array::uniform4(-20..20), 0..40),
            area in prop::array::uniform4(-20..20),
        ) {
            let (rects, area) = (Vec::from_iter(rects.into_iter().map(Rect::from)), Rect::from(area));
            let expected = Vec::from_iter((0..rects.len()).filter(|&at| !rects[at].intersection(area).is_empty()));
            prop_assert_eq!(RectIndex::new(rects.into_iter()).meeting(area), expected);
        }
    }
}
