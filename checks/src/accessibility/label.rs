//! Controls for which a screen reader has nothing to say.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Advice, Finding, Hub, Level};

use crate::Check;
use crate::drawing::Drawing;

/// Reports an icon, a button, a switch or a field that has no words in it, and none that belong to it.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoLabel;

impl Check for NoLabel {
    fn name(&self) -> &str {
        "no-label"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(drawing) = Drawing::usual(hub) else { return Vec::new() };
        let finding = |index| {
            let message = format!("{} takes taps, and has no text for a screen reader", drawing.name(index));
            drawing.finding(index, message).level(Level::Note)
        };
        drawing.own().filter(|&index| is_mute(&drawing, index) && drawing.is_in_view(index)).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "A user who cannot see the screen is not told what the control does.",
                "看不见屏幕的用户无法得知这个控件的用途。",
            ],
            ["Give it an accessibilityText that says what it does.", "为它设置 accessibilityText，说明它的用途。"],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}

fn is_mute(drawing: &Drawing<'_>, index: usize) -> bool {
    let speaks = |inner: usize| drawing[inner].is_described || drawing[inner].text.is_some();
    let holds_words = |outer: usize| drawing.subtree(outer).any(speaks);
    let is_icon = |inner: usize| drawing.role(inner) == Role::Picture || drawing[inner].has_picture;
    let is_large = drawing[index].bounds.area() > drawing.survey.bounds.area() / 8;
    let is_control = match drawing.role(index) {
        // These are named by a text beside them.
        Role::Switch | Role::Field | Role::Slider => {
            let row =
                drawing.ancestors(index).find(|&outer| drawing.subtree(outer).len() > drawing.subtree(index).len() + 1);
            !row.is_some_and(holds_words)
        }
        Role::Button => drawing[index].is_clickable,
        Role::Picture | Role::Layout | Role::Row => drawing[index].is_clickable && drawing.subtree(index).any(is_icon),
        _ => false,
    };
    // The words of a small group stand for what is in it.
    let is_named_outside = || drawing.ancestors(index).take(2).any(|outer| drawing[outer].is_described);
    is_control && !is_large && !drawing.settings[index].is_disabled && !holds_words(index) && !is_named_outside()
}
