//! Remembers the answers to questions that may depend on themselves.

use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

enum Answer<V> {
    /// It is being worked out. To ask again is to go round in a circle, which adds nothing.
    Open,
    /// It rests on a question that was open, so it holds only until that one is answered.
    Partial(Rc<[V]>),
    Whole(Rc<[V]>),
}

/// How the answers of all the memos of one search depend on each other.
#[derive(Default)]
pub struct Circles {
    depth: Cell<usize>,
    /// Counts the uses of open and partial answers.
    met: Cell<u64>,
    /// Counts the outermost questions.
    round: Cell<u64>,
    /// Counts the answers that have been worked out.
    pub work: Cell<u64>,
}

pub struct Memo<K, V>(RefCell<FxHashMap<K, (u64, Answer<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq + Clone, V> Memo<K, V> {
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn get(&self, key: &K, circles: &Circles, work_out: impl FnOnce() -> Vec<V>) -> Rc<[V]> {
        let count = |counter: &Cell<u64>| counter.set(counter.get() + 1);
        let partial = match self.0.borrow().get(key) {
            Some((_, Answer::Whole(known))) => return known.clone(),
            Some((_, Answer::Open)) => Some(Rc::default()),
            Some((round, Answer::Partial(known))) if *round == circles.round.get() => Some(known.clone()),
            _ => None,
        };
        if let Some(partial) = partial {
            count(&circles.met);
            return partial;
        }
        // What a second attempt finds is taken as final, since all that it rests on has been answered once.
        let is_again = self.0.borrow_mut().insert(key.clone(), (0, Answer::Open)).is_some();
        let (depth, met) = (circles.depth.replace(circles.depth.get() + 1), circles.met.get());
        count(&circles.work);
        let found: Rc<[V]> = work_out().into();
        circles.depth.set(depth);
        let is_whole = is_again || depth == 0 || circles.met.get() == met;
        let answer = if is_whole { Answer::Whole(found.clone()) } else { Answer::Partial(found.clone()) };
        self.0.borrow_mut().insert(key.clone(), (circles.round.get(), answer));
        if depth == 0 {
            count(&circles.round);
        }
        found
    }
}
