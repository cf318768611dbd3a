//! Texts and controls that are cut off, or lie where no scrolling reaches them.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Advice, Finding, Hub, Rect};
use rustc_hash::FxHashSet;

use super::Layouts;
use crate::drawing::{Drawing, is_readable, share_in};
use crate::{Check, Experiment};

/// A text or a control is cut off if less of it than this can be brought into view.
const LEAST_SHARE: f32 = 0.8;

/// Reports text that ends with no sign of it, a button whose label does not fit, and what lies beyond an edge.
#[derive(Debug, Clone, Default)]
pub struct Clipped(Layouts);

impl Check for Clipped {
    fn name(&self) -> &str {
        "clipped"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        self.0.look(hub, cuts)
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            ["The user cannot read all of it, or cannot reach it at all.", "用户无法看全这些内容，或根本够不到它。"],
            [
                "Let the box grow, wrap or scroll in place of a fixed size, or end the text with an ellipsis.",
                "不要使用固定尺寸，让容器伸展、换行或滚动，或者用省略号结束文本。",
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

fn cuts(drawing: &Drawing<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    // All that follows a first thing over an edge is over it too.
    let mut edges = FxHashSet::default();
    for index in drawing.own().filter(|&index| !drawing.settings[index].is_distorted) {
        let how = match does_not_fit(drawing, index) {
            None => out_of_reach(drawing, index).filter(|&(edge, _)| edges.insert(edge)).map(|(_, how)| how),
            how => how,
        };
        findings.extend(how.map(|how| drawing.finding(index, format!("{} {how}", drawing.name(index)))));
    }
    findings
}

/// How a text fails to fit its own box.
fn does_not_fit(drawing: &Drawing<'_>, index: usize) -> Option<&'static str> {
    let shape = &drawing[index];
    let text = shape.text.as_ref().filter(|text| is_readable(&text.words) && !text.may_be_invented)?;
    let how = match drawing.role(index) {
        Role::Button if text.is_truncated => "is too narrow for its label",
        Role::Text if text.may_be_shortened => return None,
        Role::Text if text.is_truncated => "is cut off with no ellipsis",
        Role::Text if text.is_too_tall => "needs more lines than its height has room for",
        Role::Text if shape.clips && share_in(text.ink, shape.bounds) < LEAST_SHARE => "is taller than its box",
        _ => return None,
    };
    drawing.is_in_view(index).then_some(how)
}

/// The box whose edge cuts off a text or a control, however the user scrolls, and how it does.
fn out_of_reach(drawing: &Drawing<'_>, index: usize) -> Option<(usize, &'static str)> {
    let shape = &drawing[index];
    let is_control = shape.kind == "Button" || matches!(drawing.role(index), Role::Field | Role::Switch);
    let text = shape.text.as_ref().filter(|it| drawing.role(index) == Role::Text && is_readable(&it.words));
    let area = if is_control { shape.bounds } else { text?.ink };
    if area.is_empty() || shape.bounds.is_empty() || share_in(area, drawing.settings[index].clip) >= LEAST_SHARE {
        return None;
    }
    // A button whose words show can do without its rim, and a small one may hang over a corner.
    let ink = drawing.subtree(index).find_map(|inner| drawing[inner].text.as_ref()).map(|text| text.ink);
    let is_small = drawing.vp(area.width().max(area.height())) < 32.0;
    let is_usable = |window: Rect| match share_in(area, window) {
        share if is_control && is_small => share > 0.4,
        share if is_control && ink.is_none_or(|ink| share_in(ink, window) > 0.95) => share > 0.65,
        share => share >= LEAST_SHARE,
    };
    let is_sideways = |edge: Rect| area.left < edge.left || area.right > edge.right;
    // How far scrolling may yet move it into view from each side.
    let mut room = [0_i32; 4];
    let widened = |it: Rect, [left, top, right, bottom]: [i32; 4]| {
        Rect::new(it.left - left, it.top - top, it.right.saturating_add(right), it.bottom.saturating_add(bottom))
    };
    for outer in drawing.ancestors(index) {
        let (holder, is_root) = (&drawing[outer], drawing[outer].parent.is_none());
        // A drawer, a row that slides, a footer that is pulled in and a closed panel lie beyond the edge on purpose.
        let is_pulled_in = holder.is_placed && !is_sideways(drawing.settings[index].clip);
        if holder.is_movable || is_pulled_in || holder.bounds.is_empty() || holder.kind == "Marquee" {
            return None;
        }
        let more = holder.scroll_room.unwrap_or_default();
        room = std::array::from_fn(|side| room[side].saturating_add(more[side]));
        let edge = if is_root { drawing.survey.bounds } else { holder.bounds };
        let share = share_in(area, widened(edge, room));
        if is_usable(widened(edge, room)) || !(holder.clips || is_root) {
            continue;
        }
        // What a box of the app's hides wholly, it has folded away. A pager shows its other pages at its sides.
        let is_page = edge.area() > drawing.survey.bounds.area() / 3;
        let is_put_away = share < 0.05 && (!is_page || shape.is_movable || area.right <= 0 || area.bottom <= 0);
        let is_paged = is_sideways(edge) && ((holder.kind == "Swiper" && share < 0.05) || holder.kind == "ListItem");
        let is_pushed = drawing.subtree(outer).any(|it| drawing[it].text.as_ref().is_some_and(|it| it.may_be_invented));
        let seen = drawing.visible(outer);
        if is_put_away || is_paged || is_pushed || seen.is_empty() || drawing.is_covered(index, seen) {
            return None;
        }
        return Some((
            outer,
            if share < 0.05 { "lies where no scrolling reaches it" } else { "is cut off by an edge" },
        ));
    }
    None
}
