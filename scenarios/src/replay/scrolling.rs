//! Looks for something that is out of sight, by sweeping through what scrolls.

use std::collections::{HashMap, HashSet};

use hapscope_datahub::{Choice, Component, Direction, Event, Outline, Rect, Screen, stable_hash};

/// The most swipes in one direction of one container, since some lists never end.
const MOST_SWIPES: usize = 40;

/// Where a search has got to in one container.
#[derive(Debug, Default)]
struct Sweep {
    /// The ways that the finger has still to go, the current one last.
    ways: Vec<Direction>,
    /// What has been seen while going the current way. Seeing it again is the end, or a carousel come round.
    seen: HashSet<u64>,
}

#[derive(Debug, Default)]
pub(super) struct Scrolling {
    sweeps: HashMap<u64, Sweep>,
    /// The way that the finger last went.
    pub last: Option<Direction>,
}

/// What is known of where the thing is.
#[derive(Clone, Copy, Default)]
pub(super) struct Hint<'a> {
    /// The screen on which it was recorded, and its index there.
    pub recorded: Option<(&'a Screen, usize)>,
    /// The way that the finger should go first.
    pub way: Option<Direction>,
}

impl Scrolling {
    /// The next swipe; none once everything has been seen.
    pub fn next(&mut self, screen: &Screen, outline: &Outline, hint: Hint<'_>) -> Option<Choice> {
        for container in containers(screen, outline, hint) {
            let heading = screen.components[container].parent.and_then(|parent| {
                screen.components[parent..container].iter().map(Component::words).find(|words| !words.is_empty())
            });
            let sweep = self
                .sweeps
                .entry(stable_hash((outline.family(container), heading)))
                .or_insert_with(|| Sweep { ways: ways(screen, container, hint), ..Sweep::default() });
            let inside = screen.components[screen.subtree(container)].iter();
            // Numbers may tick, so positions stand in for them.
            let sight = inside
                .fold(0, |sight, node| stable_hash((sight, node.bounds, hapscope_datahub::steady_label(&node.text))));
            if !sweep.seen.insert(sight) || sweep.seen.len() > MOST_SWIPES {
                sweep.ways.pop();
                sweep.seen = HashSet::from([sight]);
            }
            if let Some(&way) = sweep.ways.last() {
                self.last = Some(way);
                let swipe = half_swipe(way, screen.components[container].bounds);
                return Some(Choice::new(swipe, "scrolling to a step's target").on(container));
            }
        }
        None
    }
}

/// Moves by less than a screenful, so that nothing is passed over.
fn half_swipe(way: Direction, area: Rect) -> Event {
    let (from, to) = match way {
        Direction::Up => (area.at(0.5, 0.72), area.at(0.5, 0.27)),
        Direction::Down => (area.at(0.5, 0.27), area.at(0.5, 0.72)),
        Direction::Left => (area.at(0.8, 0.5), area.at(0.2, 0.5)),
        Direction::Right => (area.at(0.2, 0.5), area.at(0.8, 0.5)),
    };
    Event::Swipe { from, to }
}

/// The containers to search, in order: those that held the recorded target, innermost first; or else the largest.
fn containers(screen: &Screen, outline: &Outline, hint: Hint<'_>) -> Vec<usize> {
    let is_container = |screen: &Screen, index: usize| {
        let node = &screen.components[index];
        // Swiping a Tabs' content would change the tab.
        node.scrolls() && node.parent.is_none_or(|parent| screen.components[parent].kind != "Tabs")
    };
    let here = (0..screen.components.len()).filter(|&index| is_container(screen, index));
    let mut here: Vec<usize> = here.filter(|&index| screen.components[index].is_reachable()).collect();
    here.sort_by_key(|&index| std::cmp::Reverse(screen.components[index].bounds.area()));
    if let Some((recorded, target)) = hint.recorded {
        let then = Outline::of(recorded);
        let held: Vec<usize> = recorded.ancestors(target).filter(|&outer| is_container(recorded, outer)).collect();
        let same = |&outer: &usize| {
            let family = then.family(outer);
            here.iter().copied().filter(move |&index| outline.family(index) == family)
        };
        let same: Vec<usize> = held.iter().flat_map(same).collect();
        if !same.is_empty() {
            return same;
        }
        // A layout of another shape may scroll where the recorded one did not.
        here.retain(|&index| (0..recorded.components.len()).all(|old| then.family(old) != outline.family(index)));
    }
    here.retain(|&index| screen.components[index].kind != "Swiper" || hint.way.is_some_and(Direction::is_sideways));
    here.truncate(3);
    here
}

/// The ways to sweep a container, the first one last.
fn ways(screen: &Screen, container: usize, hint: Hint<'_>) -> Vec<Direction> {
    let node = &screen.components[container];
    let mut holder = container;
    while let [only] = screen.children(holder).collect::<Vec<_>>()[..] {
        holder = only;
    }
    let tops: Vec<Rect> = screen.children(holder).map(|child| screen.components[child].bounds).collect();
    let is_one_row = tops.len() > 1 && tops.iter().all(|bounds| bounds.top < tops[0].bottom);
    let is_wide = node.bounds.width() > 2 * node.bounds.height();
    let forward = match hint.way {
        Some(way) => return vec![way.opposite(), way],
        None if node.kind == "Swiper" || (is_one_row && is_wide) => Direction::Left,
        None => Direction::Up,
    };
    let first =
        if hint.recorded.is_some_and(|at| lies_before(at, screen, container)) { forward.opposite() } else { forward };
    // One row of a grid may belong to a container that scrolls either way.
    let across = if forward == Direction::Left { Direction::Up } else { Direction::Left };
    let other_axis = [across.opposite(), across].into_iter().filter(|_| is_one_row && node.kind != "Swiper");
    other_axis.chain([first.opposite(), first]).collect()
}

/// Whether the container now shows more of what followed the recorded target than of what came before it.
fn lies_before((recorded, target): (&Screen, usize), screen: &Screen, container: usize) -> bool {
    let shown: HashSet<&str> = screen.words_in(container).collect();
    let count = |part: &[hapscope_datahub::Component]| {
        part.iter().map(Component::words).filter(|words| shown.contains(words)).collect::<HashSet<_>>().len()
    };
    count(&recorded.components[target..]) > count(&recorded.components[..target])
}
