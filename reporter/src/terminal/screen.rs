//! A screen as an indented list.

use std::collections::BTreeSet;
use std::fmt::Write;

use console::truncate_str;
use hapscope_datahub::{Component, Rect, Screen, plural};

use super::facts;

const WIDEST_TEXT: usize = 60;
/// Deeper components are not indented further, so that lines stay readable.
const DEEPEST_INDENT: usize = 30;

/// The components that have words or take input, or `all` of them. It is not yet [`printable`](super::printable).
pub fn screen(screen: &Screen, all: bool) -> String {
    let others: BTreeSet<_> =
        screen.windows.iter().map(|window| &*window.bundle).filter(|it| *it != screen.bundle).collect();
    let hidden = screen.components.iter().filter(|node| !node.is_reachable()).count();
    let mut text = facts([
        ("Display", format!("{}x{}", screen.bounds.width(), screen.bounds.height())),
        ("In front", format!("{} {}", screen.bundle, screen.ability).trim().to_owned()),
        ("Page", screen.page_name()),
        ("Keyboard", screen.keyboard.map(rectangle).unwrap_or_default()),
        ("Other windows", Vec::from_iter(others).join(", ")),
        ("Tree", format!("{}, {hidden} out of a finger's reach", plural(screen.components.len(), "component"))),
    ]);
    text.push('\n');

    // For each component, how many of it and its ancestors are shown.
    let mut depths: Vec<usize> = Vec::with_capacity(screen.components.len());
    for node in &screen.components {
        let depth = node.parent.and_then(|parent| depths.get(parent).copied()).unwrap_or(0);
        let shown = all || (node.is_reachable() && is_telling(node));
        depths.push(depth + usize::from(shown));
        if shown {
            let _ = writeln!(text, "{}{}", "  ".repeat(depth.min(DEEPEST_INDENT)), line(node));
        }
    }
    text
}

fn is_telling(node: &Component) -> bool {
    let has_words = [&node.text, &node.hint, &node.description].iter().any(|words| !words.trim().is_empty());
    has_words || node.is_overlay() || !traits(node).is_empty()
}

fn traits(node: &Component) -> Vec<&'static str> {
    let all = [
        (node.clickable, "click"),
        (node.long_clickable, "long click"),
        (node.scrollable, "scroll"),
        (node.is_editable(), "type"),
        (node.checkable && node.checked, "checked"),
        (node.checkable && !node.checked, "unchecked"),
        (node.selected, "selected"),
        (node.disabled, "disabled"),
        (node.covered, "covered"),
    ];
    all.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect()
}

fn line(node: &Component) -> String {
    let mut line = node.kind.clone();
    if !node.id.is_empty() {
        let _ = write!(line, " #{}", truncate_str(&node.id, WIDEST_TEXT, "…"));
    }
    for (label, words) in [("", &node.text), ("hint ", &node.hint), ("description ", &node.description)] {
        if !words.is_empty() {
            let _ = write!(line, " {label}\"{}\"", truncate_str(&words.replace('\n', "\\n"), WIDEST_TEXT, "…"));
        }
    }
    format!("{line} {} {}", rectangle(node.bounds), traits(node).join(", ")).trim_end().to_owned()
}

fn rectangle(Rect { left, top, right, bottom }: Rect) -> String {
    format!("[{left},{top}][{right},{bottom}]")
}
