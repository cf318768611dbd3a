//! Candidates from what the components say about themselves, and guesses at what they do not say.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Component, Direction, Event, Hub, Point, Rect, RectIndex, Screen};

use crate::values::Field;
use crate::{Candidate, Dice, PolicyError, Source};

/// Which of the values that fit a field it is given, in turn; `None` stands for [`PLAIN_TEXTS`].
const VALUE_TURNS: [Option<usize>; 8] = [Some(0), Some(0), Some(2), None, Some(0), Some(1), Some(2), None];
/// A turn lasts this many steps, so that the fields of one form agree, and an account that was made is signed in to.
const TURN_LASTS: usize = 40;
const PLAIN_TEXTS: &[&str] =
    &["test", "hello world", "123456", "1", "42", "测试", "你好", "13800138000", "test@example.com", "Abc12345", ""];

/// How many of the components that are drawn after one are checked for lying over it.
const MOST_ABOVE: usize = 200;

/// Proposes every kind of touch on the reachable components of the screen.
///
/// A layout does not show `onTouch` handlers, gestures or swipe actions, so events that could reach those are proposed
/// too, with a low [likelihood](Candidate::likelihood).
#[derive(Debug, Clone, Copy, Default)]
pub struct Widgets;

impl Source for Widgets {
    fn propose(&mut self, hub: &Hub, dice: &mut Dice, candidates: &mut Vec<Candidate>) -> Result<(), PolicyError> {
        let screen = hub.screen();
        let places = RectIndex::new(screen.components.iter().map(|node| node.bounds));
        let has_takers = (0..screen.components.len()).any(|index| hub.ui().takes_taps(index));
        let mut proposals = Proposals { hub, screen, dice, candidates, places, has_takers };
        // For each component: whether it is disabled or only part of a control, and whether an ancestor takes taps.
        let mut above: Vec<(bool, bool)> = Vec::with_capacity(screen.components.len());
        for (index, node) in screen.components.iter().enumerate() {
            let parent = node.parent.filter(|&parent| parent < index);
            let (off, in_taker) =
                parent.map_or((false, false), |up| (above[up].0, above[up].1 || hub.ui().takes_taps(up)));
            let is_part = parent.is_some_and(|up| is_one_control(&screen.components[up]));
            above.push((off || is_part || node.disabled || hub.ui().role(index) == Role::Toast, in_taker));
            if !above[index].0 && node.is_reachable() {
                proposals.declared(index, node);
                proposals.guessed(index, node, in_taker);
            }
        }
        Ok(())
    }
}

/// Whether a component's children are only its wheels or letters.
fn is_one_control(node: &Component) -> bool {
    node.role() == Role::Picker || node.kind == "AlphabetIndexer"
}

/// A point of a component that none of `others`, which lie on top of it, would take for themselves.
pub(crate) fn free_point(bounds: Rect, others: impl Iterator<Item = Rect> + Clone) -> Option<Point> {
    const SHARES: [f64; 5] = [0.5, 0.2, 0.8, 0.03, 0.97];
    let mut points = SHARES.into_iter().flat_map(|down| SHARES.map(|across| bounds.at(across, down)));
    points.find(|&point| !others.clone().any(|other| other.contains(point)))
}

struct Proposals<'a> {
    hub: &'a Hub,
    screen: &'a Screen,
    dice: &'a mut Dice,
    candidates: &'a mut Vec<Candidate>,
    places: RectIndex,
    /// Whether any component takes taps.
    has_takers: bool,
}

impl Proposals<'_> {
    fn add(&mut self, index: usize, event: Event, likelihood: f64) {
        self.candidates.push(Candidate::new(self.hub, event, Some(index)).with_likelihood(likelihood));
    }

    fn swipes(&mut self, index: usize, ways: &[(Direction, f64)]) {
        for &(way, likelihood) in ways {
            let (from, to) = way.stroke(self.screen.components[index].bounds);
            if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) >= 30 {
                self.add(index, Event::Swipe { from, to }, likelihood);
            }
        }
    }

    fn free_point(&self, index: usize) -> Option<Point> {
        let (nodes, bounds) = (&self.screen.components, self.screen.components[index].bounds);
        let (ui, near) = (self.hub.ui(), self.places.meeting(bounds));
        let takers = near.iter().filter(|&&at| at > index && ui.takes_taps(at)).map(|&taker| nodes[taker].bounds);
        // Whatever is drawn over a part of it may block a touch there, even without a handler.
        let later = ui.subtree(index).end..ui.subtree(index).end + MOST_ABOVE;
        let above = near.iter().filter(|&at| later.contains(at)).map(|&at| nodes[at].bounds);
        let overlapping = above.filter(|other| other.intersection(bounds) != bounds);
        free_point(bounds, takers.clone().chain(overlapping)).or_else(|| free_point(bounds, takers))
    }

    fn anywhere(&mut self, area: Rect) -> Point {
        area.at(0.03 + 0.94 * self.dice.unit(), 0.03 + 0.94 * self.dice.unit())
    }

    fn declared(&mut self, index: usize, node: &Component) {
        let center = node.bounds.center();
        if node.is_editable() {
            // A Search and the field inside it are one input.
            if node.parent.is_some_and(|parent| self.screen.components[parent].is_editable()) {
                return;
            }
            let at = center;
            let text = match VALUE_TURNS[self.hub.steps().len() / TURN_LASTS % VALUE_TURNS.len()] {
                Some(turn) => Field::on(self.screen, index).nth_valid(turn),
                None => self.dice.pick(PLAIN_TEXTS).copied().unwrap_or_default().to_owned(),
            };
            self.add(index, Event::Text { at, text }, 1.0);
            self.add(index, Event::Click { at }, 0.1);
            if self.screen.subtree(index).any(|inner| self.screen.components[inner].focused) {
                self.add(index, Event::Key { codes: vec![Event::KEY_ENTER] }, 0.5);
            }
            return;
        }
        if node.is_surface() {
            let at = self.anywhere(node.bounds);
            self.add(index, Event::Click { at }, if node.clickable { 1.0 } else { 0.6 });
            let is_wide = node.bounds.width() > node.bounds.height();
            let likelihood = |way: Direction| match &*node.kind {
                "Slider" if is_wide == way.is_sideways() => 0.5,
                "Slider" => 0.02,
                _ => 0.3,
            };
            self.swipes(index, &Direction::ALL.map(|way| (way, likelihood(way))));
        } else if self.hub.ui().takes_taps(index) {
            // What lies on top may let taps through, so a component with no free point is still worth a try.
            let free = self.free_point(index);
            self.add(index, Event::Click { at: free.unwrap_or(center) }, if free.is_some() { 1.0 } else { 0.15 });
        }
        if node.long_clickable {
            self.add(index, Event::LongClick { at: self.free_point(index).unwrap_or(center) }, 0.8);
        }
        match self.hub.ui().role(index) {
            _ if node.kind == "Refresh" => self.swipes(index, &[(Direction::Down, 0.8)]),
            Role::Surface | Role::Slider => {}
            Role::Picker => self.swipes(index, &[(Direction::Up, 0.8), (Direction::Down, 0.4)]),
            Role::Scroller => self.scrolls(index, node),
            _ if node.scrollable => self.scrolls(index, node),
            _ => {}
        }
    }

    /// A layout does not say which way a component scrolls; its shape and its children's places suggest it.
    fn scrolls(&mut self, index: usize, node: &Component) {
        let rows: Vec<Rect> = self.screen.children(index).map(|child| self.screen.components[child].bounds).collect();
        let stacked = rows.windows(2).any(|pair| pair[1].top >= pair[0].bottom);
        let wide = node.bounds.width() > node.bounds.height() * 2;
        let sideways = node.kind == "Swiper" || (!stacked && (wide || (rows.len() > 1 && node.kind == "List")));
        let sure = if node.scrollable { 1.0 } else { 0.3 };
        let [onward, backward, across, back_across] =
            if sideways { [Direction::Left, Direction::Right, Direction::Up, Direction::Down] } else { Direction::ALL };
        self.swipes(
            index,
            &[(onward, sure), (backward, sure * 0.4), (across, sure * 0.08), (back_across, sure * 0.03)],
        );
        let (from, to) = onward.stroke(node.bounds);
        self.add(index, Event::Fling { from, to }, sure * 0.25);
    }

    fn guessed(&mut self, index: usize, node: &Component, in_taker: bool) {
        let center = node.bounds.center();
        let taker = self.hub.ui().takes_taps(index);
        let large = node.bounds.area() * 5 > self.screen.bounds.area();
        let role = self.hub.ui().role(index);
        let (is_row, is_picture) = (role == Role::Row, role == Role::Picture);
        if !taker && !in_taker && (is_picture || is_row || role == Role::Text) {
            if let Some(at) = self.free_point(index) {
                self.add(index, Event::Click { at }, if is_picture { 0.06 } else { 0.03 });
            }
        } else if node.is_overlay() && !taker {
            // A tap beside a dialog dismisses it.
            self.add(index, Event::Click { at: node.bounds.at(0.5, 0.08) }, 0.1);
        }
        if !node.long_clickable && !node.is_editable() && (is_row || (taker && node.clickable) || node.is_surface()) {
            self.add(index, Event::LongClick { at: center }, if is_row { 0.06 } else { 0.02 });
        }
        if node.kind == "ListItem" {
            self.swipes(index, &[(Direction::Left, 0.1), (Direction::Right, 0.02)]);
        }
        if is_row {
            let to = self.anywhere(node.parent.map_or(node.bounds, |parent| self.screen.components[parent].bounds));
            self.add(index, Event::Drag { from: center, to }, 0.01);
        }
        if node.parent.is_none() {
            self.swipes(index, &Direction::ALL.map(|way| (way, 0.08)));
            // With no tree to go by, as in a game, coordinates are all there is.
            let at = self.anywhere(node.bounds);
            self.add(index, Event::Click { at }, if self.has_takers { 0.03 } else { 0.35 });
        }
        if large && (is_picture || node.is_surface()) {
            let span = node.bounds.width().min(node.bounds.height());
            self.add(index, Event::DoubleClick { at: center }, 0.06);
            self.add(index, Event::Pinch { at: center, from: span / 5, to: span * 3 / 5 }, 0.06);
            self.add(index, Event::Pinch { at: center, from: span * 3 / 5, to: span / 5 }, 0.03);
        }
    }
}
