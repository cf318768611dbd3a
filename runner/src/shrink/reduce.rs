//! Makes a sequence as short as it can be while it still has some effect: delta debugging, with a start from loops.

use std::ops::Range;

/// What came of trying a sequence.
pub(super) enum Verdict {
    /// It had the effect, by the items at these indices alone.
    Holds(Vec<usize>),
    Fails,
    /// There is no time for another try.
    GaveUp,
}

/// A sequence that is known to have the effect, and the means of trying shorter ones.
pub(super) struct Reducer<T, F> {
    pub items: Vec<T>,
    attempt: F,
    gave_up: bool,
}

impl<T: Clone, F: FnMut(&[T]) -> Verdict> Reducer<T, F> {
    pub fn new(items: Vec<T>, attempt: F) -> Self {
        Self { items, attempt, gave_up: false }
    }

    /// Drops the items that are not wanted, if the effect survives that.
    pub fn keep(&mut self, wanted: impl Fn(usize, &T) -> bool) -> bool {
        let kept = self.items.iter().enumerate().filter(|(index, item)| wanted(*index, item));
        let shorter: Vec<T> = kept.map(|(_, item)| item.clone()).collect();
        if self.gave_up || shorter.len() == self.items.len() {
            return false;
        }
        match (self.attempt)(&shorter) {
            Verdict::Holds(used) => {
                self.items = used.into_iter().map(|index| shorter[index].clone()).collect();
                return true;
            }
            Verdict::Fails => {}
            Verdict::GaveUp => self.gave_up = true,
        }
        false
    }

    fn cut(&mut self, range: Range<usize>) -> bool {
        self.keep(|index, _| !range.contains(&index))
    }

    /// Cuts out stretches that end where they began, such as a visit to a page and the way back, longest first.
    pub fn cut_loops<P: PartialEq>(&mut self, place: impl Fn(&T) -> P) {
        let mut start = 0;
        while start < self.items.len() {
            let here = place(&self.items[start]);
            let ends: Vec<usize> =
                (start + 2..self.items.len()).filter(|&end| place(&self.items[end]) == here).collect();
            // The longest loop from here, then one of half as many rounds, and so on.
            let mut tried =
                std::iter::successors(Some(ends.len()), |count| Some(count / 2)).take_while(|&count| count > 0);
            if !tried.any(|count| self.cut(start..ends[count - 1])) {
                start += 1;
            }
        }
    }

    /// Cuts ever smaller chunks. Says whether it got as far as showing that no single item can go.
    pub fn minimise(&mut self) -> bool {
        let mut size = (self.items.len() / 2).max(2);
        while size > 1 {
            let mut start = 0;
            while start < self.items.len() {
                if !self.cut(start..start + size) {
                    // Pairs are tried at every offset, since a step and its undoing can only go together.
                    start += if size == 2 { 1 } else { size };
                }
            }
            size = if size == 3 { 2 } else { size / 2 };
        }
        self.cut_singly()
    }

    /// Goes round the items, backwards, until none has gone for a whole round. Says whether it got that far.
    pub fn cut_singly(&mut self) -> bool {
        let (mut next, mut needed) = (0_usize, 0);
        while needed < self.items.len() && !self.gave_up {
            next = next.min(self.items.len()).checked_sub(1).unwrap_or(self.items.len() - 1);
            needed = if self.cut(next..next + 1) { 0 } else { needed + 1 };
        }
        !self.gave_up
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// An app that fails once it has seen 1, 2 and 3 in that order; a 0 makes it forget.
    fn fails_at(items: &[u8]) -> Option<usize> {
        let mut seen = 0;
        items.iter().position(|&item| {
            seen = if item == 0 { 0 } else { seen + u8::from(item == seen + 1) };
            seen == 3
        })
    }

    fn verdict(items: &[u8]) -> Verdict {
        fails_at(items).map_or(Verdict::Fails, |last| Verdict::Holds((0..=last).collect()))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn only_what_is_needed_remains(mut items in prop::collection::vec(0..9u8, 0..80)) {
            items.extend([1, 7, 2, 7, 3]);
            let mut reducer = Reducer::new(items, verdict);
            reducer.cut_loops(|item| item % 3);
            prop_assert!(reducer.minimise());
            prop_assert_eq!(reducer.items, [1, 2, 3]);
        }
    }

    #[test]
    fn giving_up_keeps_a_sequence_that_works_and_claims_nothing() {
        let mut tries = 0;
        let mut reducer = Reducer::new(vec![5, 5, 5, 5, 5, 1, 6, 2, 6, 3], |items: &[u8]| {
            tries += 1;
            if tries > 1 { Verdict::GaveUp } else { verdict(items) }
        });
        assert!(!reducer.minimise());
        assert_eq!(reducer.items, [1, 6, 2, 6, 3]);
    }
}
