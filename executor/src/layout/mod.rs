//! From a layout dump to a [`Screen`]: which window is in front, and what a finger could reach in it.

mod dump;
mod reach;
#[cfg(test)]
mod tests;

use hapscope_datahub::{Component, Rect, Screen, Window, stable_hash};

use self::dump::{Attributes, Node};
use crate::error::Result;

/// Understands the JSON of `uitest dumpLayout`, or of the agent's `captureLayout`.
pub fn parse_layout(json: &str) -> Result<Screen> {
    Ok(Layout::parse(json)?.screen)
}

/// A screen, with what else the dump says of its components.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(crate) screen: Screen,
    /// Each component's rectangle before clipping, which is the one that the inspector reports.
    pub(crate) whole_bounds: Vec<Rect>,
    /// The keyboard for passwords is up.
    pub(crate) secure_keyboard: bool,
}

/// A window's root in the list of nodes.
#[derive(Clone, Copy)]
struct Root<'list, 'a> {
    index: usize,
    bounds: Rect,
    attributes: &'list Attributes<'a>,
}

impl Root<'_, '_> {
    fn is_keyboard(&self) -> bool {
        let name = self.attributes.bundle_name.to_ascii_lowercase();
        ["inputmethod", "kikakeyboard", "kikainput"].iter().any(|word| name.contains(word))
            || self.attributes.id.starts_with("keyboardPanel")
    }

    /// Status and navigation bars, and floating system widgets: small, and of no ability.
    fn is_furniture(&self, display: Rect) -> bool {
        let system = self.attributes.ability_name.is_empty() || self.attributes.bundle_name == "com.ohos.systemui";
        system && self.bounds.area() * 4 < display.area()
    }
}

impl Layout {
    pub(crate) fn parse(json: &str) -> Result<Self> {
        let nodes = dump::nodes(json)?;
        let roots = roots(&nodes);
        let display = Some(rect(nodes[0].attributes.bounds)).filter(|bounds| !bounds.is_empty());
        let display = display.or_else(|| roots.iter().map(|root| root.bounds).reduce(union)).unwrap_or_default();

        // Windows come active one first, so the first that is neither keyboard nor furniture is in front.
        let front = roots.iter().find(|root| !root.is_keyboard() && !root.is_furniture(display));
        let bundle = front.map_or("", |root| &root.attributes.bundle_name);
        let is_own = |root: &&Root<'_, '_>| {
            let stray = root.is_furniture(display) && front.is_some_and(|it| it.attributes.ability_name.is_empty());
            front.is_some() && root.attributes.bundle_name == bundle && !root.is_keyboard() && !stray
        };
        let mut own: Vec<Root<'_, '_>> = roots.iter().filter(is_own).copied().rev().collect();
        // Of several windows the largest is the page, and the others float above it.
        let rank = |root: &Root<'_, '_>| (!root.attributes.page_path.is_empty(), root.bounds.area());
        if let Some(page) = (0..own.len()).max_by_key(|&index| rank(&own[index])) {
            own[..=page].rotate_right(1);
        }

        let window =
            |root: &Root<'_, '_>| Window { bundle: root.attributes.bundle_name.to_string(), bounds: root.bounds };
        let screen = Screen {
            bounds: display,
            bundle: bundle.to_owned(),
            ability: own.first().map(|root| root.attributes.ability_name.to_string()).unwrap_or_default(),
            page: own.first().map(|root| root.attributes.page_path.to_string()).unwrap_or_default(),
            keyboard: roots.iter().filter(|root| root.is_keyboard()).map(|root| root.bounds).reduce(union),
            windows: roots.iter().map(window).collect(),
            ..Screen::default()
        };
        let mut keys =
            roots.iter().filter(|root| root.is_keyboard()).flat_map(|root| &nodes[root.index..nodes[root.index].end]);
        let secure_keyboard =
            keys.any(|node| node.attributes.id == "hideButton" || node.attributes.key == "hideButton");
        let mut layout = Self { screen, whole_bounds: Vec::new(), secure_keyboard };
        let mut stacking = Vec::new();
        for root in &own {
            layout.add_window(&nodes, root, &mut stacking);
        }
        let bars = roots.iter().filter(|root| root.is_furniture(display) && root.attributes.bundle_name != bundle);
        let status_bar = bars.map(|root| root.bounds).find(|bar| bar.top == 0 && bar.width() == display.width());
        reach::mark_covered(&mut layout.screen, &stacking, status_bar);
        layout.screen.destination = destination(&layout.screen);
        Ok(layout)
    }

    fn add_window(&mut self, nodes: &[Node<'_>], root: &Root<'_, '_>, stacking: &mut Vec<reach::Stacking>) {
        let first = self.screen.components.len();
        // What each node lets its children show.
        let mut clips: Vec<Rect> = Vec::with_capacity(nodes[root.index].end - root.index);
        for node in &nodes[root.index..nodes[root.index].end] {
            let attributes = &node.attributes;
            let parent = node.parent.and_then(|parent| parent.checked_sub(root.index));
            let clip = parent.map_or(self.screen.bounds, |parent| clips[parent]);
            let listed = rect(attributes.bounds);
            let hidden = attributes.visible == "false";
            let bounds = if hidden { Rect::default() } else { listed.intersection(clip) };
            clips.push(if parent.is_none() || clips_children(attributes) { bounds } else { clip });
            self.whole_bounds.push(if attributes.orig_bounds.is_empty() {
                listed
            } else {
                rect(attributes.orig_bounds)
            });
            stacking.push(reach::Stacking {
                z_index: attributes.z_index.parse().unwrap_or(0),
                lets_touches_through: ["Transparent", "None"]
                    .iter()
                    .any(|mode| attributes.hit_test_behavior.ends_with(mode)),
                is_painted: attributes.background_color.len() == 9 && !attributes.background_color.starts_with("#00"),
                end: first + node.end - root.index,
            });
            self.screen.components.push(component(attributes, parent.map(|parent| first + parent), bounds));
        }
    }
}

fn roots<'list, 'a>(nodes: &'list [Node<'a>]) -> Vec<Root<'list, 'a>> {
    // A dump of one window has that window at the top.
    let first = usize::from(nodes[0].attributes.bundle_name.is_empty());
    let indices = std::iter::successors(Some(first), |&index| nodes.get(index).map(|node| node.end));
    let root = |index: usize| {
        let attributes = &nodes.get(index)?.attributes;
        Some(Root { index, bounds: rect(attributes.bounds), attributes })
    };
    indices.map_while(root).filter(|root| !root.bounds.is_empty() && root.attributes.visible != "false").collect()
}

/// The device does not always cut a row's bounds to the list that scrolls it.
fn clips_children(attributes: &Attributes<'_>) -> bool {
    attributes.clip == "true" || matches!(&*attributes.kind, "Scroll" | "List" | "Grid" | "WaterFlow" | "Web")
}

fn component(attributes: &Attributes<'_>, parent: Option<usize>, bounds: Rect) -> Component {
    Component {
        kind: attributes.kind.to_string(),
        parent,
        text: attributes.text.to_string(),
        hint: attributes.hint.to_string(),
        description: attributes.description.to_string(),
        id: if attributes.id.is_empty() { attributes.key.to_string() } else { attributes.id.to_string() },
        bounds,
        disabled: attributes.enabled == "false",
        clickable: attributes.clickable == "true",
        long_clickable: attributes.long_clickable == "true",
        scrollable: attributes.scrollable == "true",
        checkable: attributes.checkable == "true",
        checked: attributes.checked == "true",
        selected: attributes.selected == "true",
        focused: attributes.focused == "true",
        ..Component::default()
    }
}

/// The dump does not name a Navigation destination, so it goes by its id, its title, or else its build.
fn destination(screen: &Screen) -> Option<String> {
    let index = screen.components.iter().rposition(|node| node.kind == "NavDestination" && !node.bounds.is_empty())?;
    let title_bar = screen.children(index).find(|&child| screen.components[child].kind == "TitleBar");
    let mut texts = title_bar.into_iter().flat_map(|bar| screen.subtree(bar)).map(|at| &screen.components[at].text);
    let named = std::iter::once(&screen.components[index].id).chain(&mut texts).find(|name| !name.trim().is_empty());
    Some(named.map_or_else(|| format!("untitled-{:04x}", build(screen, index, 3) & 0xffff), |name| name.trim().into()))
}

/// A hash of the types in the top levels of a subtree. Repeats count once, and what scrolls is left out.
fn build(screen: &Screen, index: usize, levels: usize) -> u64 {
    let node = &screen.components[index];
    let mut parts: Vec<u64> = Vec::new();
    if levels > 0 && !node.scrollable {
        parts.extend(screen.children(index).map(|child| build(screen, child, levels - 1)));
        parts.dedup();
    }
    stable_hash((&node.kind, parts))
}

/// Reads `[left,top][right,bottom]`, and the inspector's `[x,y],[x,y]` with decimals. Anything else is empty.
pub(crate) fn rect(text: &str) -> Rect {
    let number = |part: &str| part.parse().ok().or_else(|| part.parse::<f64>().ok().map(|value| value.round() as i32));
    let mut numbers = text.split(['[', ']', ',', ' ']).filter(|part| !part.is_empty()).map(number);
    let mut next = || numbers.next().flatten();
    let mut read = || Some(Rect::new(next()?, next()?, next()?, next()?));
    read().unwrap_or_default()
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::new(a.left.min(b.left), a.top.min(b.top), a.right.max(b.right), a.bottom.max(b.bottom))
}
