//! Controls that are too small for a finger.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Advice, Finding, Hub, Level};

use crate::Check;
use crate::drawing::Drawing;

/// The standard asks for 40 by 40 vp. Half a vp is lost to rounding.
const LEAST_VP: f32 = 39.5;
/// A control that is long enough one way is still easy to hit, unless it is thinner than this.
const THINNEST_VP: f32 = 23.5;

/// Reports a control whose touch area is under the standard's size both ways, or far under it one way.
#[derive(Debug, Clone, Copy, Default)]
pub struct SmallTarget;

impl Check for SmallTarget {
    fn name(&self) -> &str {
        "small-target"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(drawing) = Drawing::usual(hub) else { return Vec::new() };
        let size = |index: usize| {
            let area = drawing[index].touch_area.unwrap_or(drawing[index].bounds);
            [drawing.vp(area.width()), drawing.vp(area.height())]
        };
        let is_small = |&index: &usize| {
            let ([width, height], setting) = (size(index), drawing.settings[index]);
            // The system's switches widen their own touch areas. A line of running text may hold a link.
            let is_sized_by_app = match drawing.role(index) {
                Role::Button | Role::Picture | Role::Layout | Role::Row => true,
                Role::Text => {
                    drawing.words(index).is_none_or(|words| words.chars().count() <= 20 && !words.contains('《'))
                }
                Role::Switch => width.max(height) < 18.0,
                _ => false,
            };
            let is_in_control = drawing[index].parent.is_some_and(|outer| {
                drawing[outer].is_clickable && size(outer).iter().all(|side| (LEAST_VP..2.0 * LEAST_VP).contains(side))
            });
            let is_under = width.max(height) < LEAST_VP || width.min(height) < THINNEST_VP;
            let is_live = drawing[index].is_clickable && !setting.is_disabled && !setting.is_distorted;
            is_live && is_under && is_sized_by_app && !is_in_control && drawing.is_in_view(index)
        };
        let finding = |index| {
            let ([width, height], name) = (size(index), drawing.name(index));
            let message = format!("{name} takes taps on {width:.0} × {height:.0} vp, where 40 × 40 is the least");
            drawing.finding(index, message).level(Level::Note)
        };
        drawing.own().filter(is_small).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            ["Fingers miss it, or hit what is beside it.", "手指难以点中，或会误触旁边的控件。"],
            [
                "Make it at least 40 by 40 vp, with padding or with a responseRegion.",
                "通过内边距或 responseRegion，把点击热区扩大到至少 40 × 40 vp。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}
