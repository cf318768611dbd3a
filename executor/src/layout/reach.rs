//! What lies under something else. A dump lists the page beneath a dialog as if it were in plain view.

use std::cmp::Ordering;

use hapscope_datahub::{Rect, RectIndex, Screen};

/// How a component lies among the others.
pub(super) struct Stacking {
    pub z_index: i32,
    pub lets_touches_through: bool,
    /// It has a background colour that is not wholly transparent.
    pub is_painted: bool,
    /// One past the index of its last descendant.
    pub end: usize,
}

/// Marks the components that a finger cannot reach, and trims those that it reaches only in part.
pub(super) fn mark_covered(screen: &mut Screen, stacking: &[Stacking], status_bar: Option<Rect>) {
    let places = RectIndex::new(screen.components.iter().map(|node| node.bounds));
    for top in 0..screen.components.len() {
        let node = &screen.components[top];
        if node.bounds.is_empty() {
            continue;
        }
        let area = node.bounds;
        if node.is_overlay() && !matches!(&*node.kind, "Popup" | "dialog") && stacking[top].end > top + 1 {
            cover(screen, stacking, top, |_, _| true);
        } else if node.is_overlay() || node.kind == "NavDestination" {
            // A destination shares the page with a tab bar or a side bar outside its own Navigation.
            let navigation = screen.ancestors(top).find(|&at| screen.components[at].kind == "Navigation");
            let first = navigation.filter(|_| !node.is_overlay()).unwrap_or(0);
            cover(screen, stacking, top, |screen, below| {
                below >= first && area.contains(screen.components[below].bounds.center())
            });
        } else if (node.clickable || stacking[top].is_painted) && !node.disabled {
            // A mask or a panel of the app's own making. It takes a touch even if it has no handler.
            for below in
                places.meeting(area).into_iter().filter(|&it| stacking[it].end <= top || stacking[top].end <= it)
            {
                let bounds = screen.components[below].bounds;
                if area.intersection(bounds) == bounds && blocks(screen, stacking, top, below) {
                    screen.components[below].covered = true;
                }
            }
        }
    }
    for node in screen.components.iter_mut().filter(|node| node.parent.is_some() && !node.bounds.is_empty()) {
        if let Some(keyboard) = screen.keyboard.filter(|keyboard| !keyboard.intersection(node.bounds).is_empty()) {
            if node.bounds.top < keyboard.top {
                node.bounds.bottom = keyboard.top;
            } else {
                node.covered = true;
            }
        }
        if let Some(bar) = status_bar.filter(|bar| node.bounds.bottom > bar.bottom) {
            node.bounds.top = node.bounds.top.max(bar.bottom);
        }
    }
}

/// Covers those components that pass the test among the ones drawn before `top`, its ancestors excepted.
fn cover(screen: &mut Screen, stacking: &[Stacking], top: usize, is_under: impl Fn(&Screen, usize) -> bool) {
    for below in (0..top).filter(|&below| stacking[below].end <= top) {
        if is_under(screen, below) {
            screen.components[below].covered = true;
        }
    }
}

/// Whether `top` is drawn over `below` where their branches part, and keeps touches from it.
fn blocks(screen: &Screen, stacking: &[Stacking], top: usize, below: usize) -> bool {
    let branch = |of: usize, other: usize| {
        let apart = screen.ancestors(of).take_while(move |&at| !(at..stacking[at].end).contains(&other));
        std::iter::once(of).chain(apart)
    };
    let (upper, lower) = (branch(top, below).last().unwrap_or(top), branch(below, top).last().unwrap_or(below));
    // What has a handler takes the touch whatever holds it.
    let asked = if screen.components[top].clickable { 1 } else { usize::MAX };
    let is_solid = branch(top, below).take(asked).all(|at| !stacking[at].lets_touches_through);
    // A z-index orders only the parts of one page, and never puts one of them over a dialog or a later window.
    let is_raised = |at: usize| screen.components[at].parent.is_some() && !screen.components[lower].is_overlay();
    let is_over = match stacking[upper].z_index.cmp(&stacking[lower].z_index) {
        Ordering::Equal => upper > lower,
        order => order.is_gt() && (upper > lower || is_raised(upper)),
    };
    is_solid && is_over
}
