//! Where on a screen an event could set off an avoided control.
//!
//! A rule matches the component that bears its words, which is seldom the one that takes the tap. The control may be
//! around it, as a card is; beside it, as a switch is; over it; or below it, as a dialog's OK is.

use std::ops::Range;
use std::sync::Arc;

use hapscope_datahub::ui::words::{self, mentions};
use hapscope_datahub::ui::{Role, Ui};
use hapscope_datahub::{Event, Outline, Point, Rect, Screen};
use rustc_hash::FxHashMap;

/// A longer text is prose, such as terms of use, which does not say what the button that agrees to it does.
const LONGEST_LABEL: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Free,
    /// It holds avoided words and may have a handler that no layout shows, but the controls on it are free.
    Surrounding,
    Avoided,
}

#[derive(Debug, Default)]
pub(super) struct Zones {
    ui: Ui,
    marks: Vec<Mark>,
    blocks_touches: bool,
    blocks_keys: bool,
}

impl Zones {
    pub fn new(ui: Ui) -> Self {
        Self { marks: vec![Mark::Free; ui.screen().components.len()], ui, ..Self::default() }
    }

    pub fn screen(&self) -> &Arc<Screen> {
        self.ui.screen()
    }

    pub fn avoid_everything(&mut self) {
        (self.blocks_touches, self.blocks_keys) = (true, true);
    }

    pub fn avoid_keys(&mut self) {
        self.blocks_keys = true;
    }

    pub fn avoid_only(&mut self, index: usize) {
        self.marks[index] = Mark::Avoided;
    }

    /// Avoids a component, and every control that its words belong to.
    pub fn avoid(&mut self, bearer: usize) {
        self.marks[self.ui.subtree(bearer)].fill(Mark::Avoided);
        let boxes = self.boxes_around(bearer);
        let owner = std::iter::once(bearer).chain(boxes.iter().copied()).find(|&index| self.ui.is_control(index));
        let mut controls = self.lying_over(bearer);
        match owner {
            Some(owner) if owner == bearer || !self.is_page_like(owner) => controls.push(self.whole_control(owner)),
            _ => {
                let card = boxes.iter().copied().take_while(|&outer| !self.is_page_like(outer));
                for outer in card.chain(owner).collect::<Vec<_>>() {
                    self.marks[outer] = self.marks[outer].max(Mark::Surrounding);
                }
                controls.extend(self.labelled_by(bearer, &boxes));
            }
        }
        controls.into_iter().for_each(|control| self.avoid_whole(control));
    }

    /// Avoids the controls that their list has cut off where avoided words may be, since a layout leaves out what has
    /// scrolled away. `sizes` remembers how large the avoided members of each family were.
    pub fn avoid_cut_off(&mut self, outline: &Outline, sizes: &mut FxHashMap<u64, Rect>) {
        let screen = self.screen().clone();
        for (index, node) in screen.components.iter().enumerate().filter(|(_, node)| node.is_reachable()) {
            let is_card = matches!(self.ui.role(index), Role::Layout | Role::Row) && self.ui.is_control(index);
            let list = screen.ancestors(index).take_while(|_| is_card).find(|&up| screen.components[up].scrolls());
            let Some(list) = list.map(|list| screen.components[list].bounds) else { continue };
            let (bounds, family) = (node.bounds, hapscope_datahub::stable_hash((&screen.page, outline.family(index))));
            if self.marks[index] == Mark::Avoided {
                let size = sizes.entry(family).or_default();
                *size = std::cmp::max_by_key(*size, bounds, |it| it.area());
                continue;
            }
            let (top, bottom) = (bounds.top <= list.top, bounds.bottom >= list.bottom);
            let (left, right) = (bounds.left <= list.left, bounds.right >= list.right);
            let was_avoided = sizes.get(&family).is_some_and(|full| {
                ((top || bottom) && bounds.height() < full.height()) || (left != right && bounds.width() < full.width())
            });
            let is_still_unread = bottom && !top && self.ui.label(index).is_empty();
            if was_avoided || is_still_unread {
                self.marks[self.ui.subtree(index)].fill(Mark::Avoided);
            }
        }
    }

    /// Whether an event could set off something avoided.
    pub fn block(&self, event: &Event, component: Option<usize>) -> bool {
        let fingers = match *event {
            Event::Key { .. } => return self.block_keys(),
            Event::Drag { from, to } => vec![from, to],
            Event::Pinch { at, from, .. } => {
                [-1, 0, 1].map(|side| Point::new(at.x.saturating_add(side * (from / 2)), at.y)).into()
            }
            _ => event.point().into_iter().collect(),
        };
        let is_on_keyboard = |&point: &Point| self.screen().keyboard.is_some_and(|keyboard| keyboard.contains(point));
        let presses_key = matches!(event, Event::Text { text, .. } if text.contains('\n'))
            || (component.is_none() && fingers.iter().any(is_on_keyboard));
        let is_aimed_at_one = component.and_then(|index| self.marks.get(index)) == Some(&Mark::Avoided);
        fingers.iter().any(|&point| self.blocks_touches || is_aimed_at_one || self.block_finger(event, point))
            || (presses_key && self.block_keys())
    }

    fn block_finger(&self, event: &Event, point: Point) -> bool {
        let nodes = &self.screen().components;
        let is_hit = |index: usize| nodes[index].is_reachable() && nodes[index].bounds.contains(point);
        let is_stroke = matches!(event, Event::Swipe { .. } | Event::Fling { .. });
        let is_held = matches!(event, Event::LongClick { .. } | Event::Drag { .. });
        let takes_it = |index: usize| {
            let can = self.ui.is_control(index) || (is_stroke && nodes[index].scrolls());
            self.marks[index] == Mark::Free && is_hit(index) && !nodes[index].disabled && can
        };
        (0..nodes.len()).filter(|&zone| self.marks[zone] != Mark::Free && is_hit(zone)).any(|zone| {
            // What merely lies over an avoided control may let the touch through.
            let end = if self.marks[zone] == Mark::Avoided { self.ui.subtree(zone).end } else { nodes.len() };
            (is_held && nodes[zone].long_clickable) || !(zone + 1..end).any(takes_it)
        })
    }

    /// A key acts on what has the focus, and Enter in a field does what the field's button does.
    fn block_keys(&self) -> bool {
        let (screen, everything) = (self.screen(), 0..self.marks.len());
        let holds_avoided = |range: Range<usize>| self.marks[range].contains(&Mark::Avoided);
        let focused = screen.components.iter().rposition(|node| node.focused && node.is_reachable());
        let reach = focused.map_or(everything, |focused| {
            let is_button = |index: usize| {
                self.ui.is_control(index) && self.ui.role(index) != Role::Field && !self.ui.label(index).is_empty()
            };
            let has_button =
                |&outer: &usize| self.ui.subtree(outer).any(is_button) || holds_avoided(self.ui.subtree(outer));
            let form = screen.ancestors(focused).find(has_button).filter(|_| self.ui.role(focused) == Role::Field);
            self.ui.subtree(form.unwrap_or(focused))
        });
        self.blocks_keys || holds_avoided(reach)
    }

    /// Avoids a control with all that it holds, but for the ways of saying no.
    fn avoid_whole(&mut self, control: usize) {
        let mut spared = 0..0;
        for index in self.ui.subtree(control) {
            if index != control && self.ui.is_control(index) && self.says(index, words::REFUSE) {
                spared = self.ui.subtree(index);
            }
            if !spared.contains(&index) {
                self.marks[index] = Mark::Avoided;
            }
        }
    }

    fn says(&self, index: usize, phrases: &[&str]) -> bool {
        let label = self.ui.label(index);
        label.chars().count() <= LONGEST_LABEL && mentions(label, phrases)
    }

    /// Whether a box is a page, a list or the whole of a list's content, and so no single thing.
    fn is_page_like(&self, index: usize) -> bool {
        let nodes = &self.screen().components;
        let is_content = !self.ui.is_control(index) && nodes[index].parent.is_some_and(|up| nodes[up].kind == "Scroll");
        self.ui.fills_screen(index) || nodes[index].scrolls() || is_content
    }

    /// A component's ancestors, nearest first, as far as the dialog, destination or window that it is in.
    fn boxes_around(&self, index: usize) -> Vec<usize> {
        let mut boxes: Vec<usize> = self.screen().ancestors(index).collect();
        let is_layer = |&outer: &usize| {
            let node = &self.screen().components[outer];
            node.is_overlay() || matches!(&*node.kind, "NavDestination" | "NavBar")
        };
        boxes.truncate(boxes.iter().position(is_layer).map_or(boxes.len(), |layer| layer + 1));
        boxes
    }

    /// The largest box around a control that is still that one control, as a row with an icon and a label is.
    fn whole_control(&self, control: usize) -> usize {
        let (mut whole, mut inner) = (control, control);
        for outer in self.boxes_around(control).into_iter().take_while(|&outer| !self.is_page_like(outer)) {
            let rest = self.ui.subtree(outer).skip(1).filter(|index| !self.ui.subtree(inner).contains(index));
            let nodes = &self.screen().components;
            if rest.clone().any(|index| !nodes[index].words().is_empty() || nodes[index].is_editable()) {
                break;
            }
            match rest.filter(|&index| self.ui.is_control(index)).count() {
                _ if self.ui.is_control(outer) => whole = outer,
                0 => {}
                1 if self.ui.role(control) == Role::Text && whole == control => return outer,
                _ => break,
            }
            inner = outer;
        }
        whole
    }

    /// The controls without words that lie over or under a component.
    fn lying_over(&self, bearer: usize) -> Vec<usize> {
        let (nodes, layer) = (&self.screen().components, self.boxes_around(bearer).pop());
        let bounds = nodes[bearer].bounds;
        let overlaps = |&index: &usize| {
            !bounds.is_empty()
                && nodes[index].bounds.contains(bounds.center())
                && self.ui.is_control(index)
                && !self.ui.subtree(index).contains(&bearer)
                && self.ui.label(index).is_empty()
                && !self.is_page_like(index)
                && self.boxes_around(index).pop() == layer
        };
        (0..nodes.len()).filter(overlaps).collect()
    }

    /// The controls whose meaning comes from a text that is no control itself.
    fn labelled_by(&self, label: usize, boxes: &[usize]) -> Vec<usize> {
        let nodes = &self.screen().components;
        let (text, bounds) = (nodes[label].words(), nodes[label].bounds);
        let Some(&layer) = boxes.last().filter(|_| !text.is_empty() && !bounds.is_empty()) else { return Vec::new() };
        let is_prose = text.chars().count() > LONGEST_LABEL;
        let is_other_control = |&index: &usize| {
            self.ui.is_control(index)
                && !self.is_page_like(index)
                && !self.ui.subtree(index).contains(&label)
                && self.boxes_around(index).last() == Some(&layer)
        };
        let refuses = |index: usize| self.says(index, words::REFUSE) || nodes[index].kind == "BackButton";
        let is_spared = |index: usize| refuses(index) || (is_prose && self.says(index, words::CONSENT));
        let all: Vec<usize> = self.ui.subtree(layer).filter(is_other_control).collect();
        let within = |outer: usize| all.iter().copied().filter(move |index| self.ui.subtree(outer).contains(index));
        let is_question = nodes[layer].is_overlay() && !matches!(&*nodes[layer].kind, "SheetWrapper" | "ModalPage");
        if is_question {
            return within(layer).filter(|&index| !is_spared(index)).collect();
        }

        // A row's words say nothing of the controls outside it.
        let row = boxes.iter().position(|&outer| self.ui.role(outer) == Role::Row);
        let boxes = &boxes[..row.map_or(boxes.len(), |row| row + 1)];
        let Some(&group) = boxes.iter().find(|&&outer| within(outer).next().is_some()) else { return Vec::new() };
        let near: Vec<usize> = within(group).filter(|&index| !is_spared(index)).collect();
        let is_one_thing = !self.is_page_like(group) && (near.len() == 1 || within(group).any(refuses));
        let is_in_line =
            |index: usize| nodes[index].bounds.top < bounds.bottom && bounds.top < nodes[index].bounds.bottom;
        let mut found: Vec<usize> = near.iter().copied().filter(|&index| is_one_thing || is_in_line(index)).collect();
        if found.is_empty() {
            let (before, after) = near.split_at(near.partition_point(|&index| index < label));
            let is_mute = |&index: &usize| !self.ui.label(index).chars().any(char::is_alphabetic);
            let neighbours = after.first().into_iter().chain(before.last()).copied();
            found.extend(neighbours.filter(is_mute));
        }
        let page = within(boxes[boxes.len() - 1]);
        found.extend(page.filter(|&index| !is_spared(index) && self.says(index, words::GO_AHEAD)));
        found
    }
}
