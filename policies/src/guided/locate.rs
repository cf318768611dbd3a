//! Finds the element of the source that made a component.

use std::rc::Rc;
use std::sync::Arc;

use hapscope_datahub::{Hub, Screen, SourceMaps, UiElement, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

/// More equally good matches than this say nothing about a component.
const MOST_MATCHES: usize = 12;
/// How many of a component's descendants, and of an element's children, are compared.
const MOST_DESCENDANTS: usize = 40;
const MOST_CHILDREN: usize = 8;

/// What speaks for or against an element. Each ancestor and child that agrees counts 1, and a child's text half of its own.
mod points {
    pub const SAME_ID: i32 = 8;
    pub const ON_PAGE: i32 = 6;
    pub const SAME_TEXT: i32 = 5;
    pub const OTHER_TEXT: i32 = -4;
    /// Both take taps, or neither does.
    pub const SAME_TAPS: i32 = 2;
}

#[derive(Debug)]
pub(super) struct Locator {
    maps: Arc<SourceMaps>,
    by_kind: FxHashMap<String, Vec<usize>>,
    children: Vec<Vec<usize>>,
    custom_kinds: FxHashSet<String>,
    located: FxHashMap<u64, Rc<[usize]>>,
}

/// Nodes that the system puts between a container and the children that the source gives it.
fn is_inserted(kind: &str) -> bool {
    matches!(kind, "__Common__" | "NavDestinationContent" | "NavBar" | "NavBarContent" | "NavigationContent" | "TabBar")
}

/// Elements of the source that leave no node.
fn is_control_flow(kind: &str) -> bool {
    matches!(kind, "ForEach" | "LazyForEach" | "Repeat" | "If")
}

impl Locator {
    pub fn new(maps: &Arc<SourceMaps>) -> Self {
        let elements = &maps.code.elements;
        let mut locator = Self {
            maps: maps.clone(),
            by_kind: FxHashMap::default(),
            children: vec![Vec::new(); elements.len()],
            custom_kinds: elements.iter().map(|element| element.owner.clone()).collect(),
            located: FxHashMap::default(),
        };
        for (index, element) in elements.iter().enumerate() {
            // A custom component shows in a layout only as the wrapper that carries its attributes.
            let kind = if locator.custom_kinds.contains(&element.kind) { "__Common__" } else { &element.kind };
            locator.by_kind.entry(kind.to_owned()).or_default().push(index);
            if let Some(parent) = locator.container_of(index) {
                locator.children[parent].push(index);
            }
        }
        locator
    }

    fn element(&self, index: usize) -> &UiElement {
        &self.maps.code.elements[index]
    }

    /// The elements that are most likely to have made a component.
    ///
    /// Where the device gives no source position, a component is matched by what the source fixes: its type, id and
    /// text, the types around it and inside it, and that its element has run.
    pub fn locate(&mut self, hub: &Hub, component: usize) -> Rc<[usize]> {
        let screen = hub.screen();
        let node = &screen.components[component];
        let key = stable_hash((&screen.page, &screen.destination, hub.outline().identity(component), &node.source));
        if let Some(found) = self.located.get(&key) {
            return found.clone();
        }
        let told = node.source.as_ref().and_then(|position| self.maps.code.element_at(position));
        let of_kind = self.by_kind.get(&node.kind).map(Vec::as_slice).unwrap_or_default();
        let is_told = |index: usize| told.is_some_and(|told| std::ptr::eq(told, self.element(index)));
        if let Some(&index) = of_kind.iter().find(|&&index| is_told(index)) {
            return self.located.entry(key).or_insert([index].into()).clone();
        }
        let page = self.maps.graph.node_of(screen).map(|node| &node.name);
        let scored = of_kind.iter().filter_map(|&index| {
            let element = self.element(index);
            let has_run = element.probe.is_none_or(|probe| hub.is_covered(probe));
            let on_page = element.pages.iter().any(|name| Some(name) == page || *name == screen.page);
            let depth = self.ancestry(screen, component, index).filter(|_| has_run)?;
            Some((index, i32::from(on_page) * points::ON_PAGE + depth + self.likeness(screen, component, index)?))
        });
        let scored: Vec<(usize, i32)> = scored.collect();
        let best = scored.iter().map(|&(_, score)| score).max();
        let mut found: Vec<usize> =
            scored.iter().filter(|(_, score)| Some(*score) == best).map(|&(at, _)| at).collect();
        if found.len() > MOST_MATCHES {
            found.clear();
        }
        self.located.entry(key).or_insert(found.into()).clone()
    }

    fn container_of(&self, element: usize) -> Option<usize> {
        let mut above = std::iter::successors(self.element(element).parent, |&up| self.element(up).parent);
        above.find(|&up| !is_control_flow(&self.element(up).kind))
    }

    /// How many ancestors agree, or `None` if one does not.
    fn ancestry(&self, screen: &Screen, component: usize, element: usize) -> Option<i32> {
        let kind = |index: usize| &*screen.components[index].kind;
        let is_tab_pager = |index: usize| screen.components[index].parent.is_some_and(|up| kind(up) == "Tabs");
        let shown = screen.ancestors(component).filter(|&up| !is_inserted(kind(up)) && !is_tab_pager(up)).map(kind);
        let written = std::iter::successors(self.container_of(element), |&up| self.container_of(up));
        let written = written.map(|up| &self.element(up).kind).take_while(|kind| !self.custom_kinds.contains(*kind));
        written.zip(shown).try_fold(0, |agreed, (written, shown)| (written == shown).then_some(agreed + 1))
    }

    /// How well an element's own constants and children fit, or `None` if its id does not.
    fn likeness(&self, screen: &Screen, component: usize, index: usize) -> Option<i32> {
        let (node, element) = (&screen.components[component], self.element(index));
        let fit = |constants: &[String], found: bool| {
            if constants.is_empty() {
                0
            } else if found {
                points::SAME_TEXT
            } else {
                points::OTHER_TEXT
            }
        };
        let inside = &screen.components[screen.subtree(component)];
        let shows =
            |element: &UiElement| inside.iter().take(MOST_DESCENDANTS).any(|node| element.texts.contains(&node.text));
        let mut score = match &element.id {
            Some(id) if *id != node.id => return None,
            Some(_) => points::SAME_ID,
            None => 0,
        };
        score += fit(&element.texts, shows(element));
        score += fit(&element.placeholders, inside.iter().any(|node| element.placeholders.contains(&node.hint)));
        let clicks = element.handlers.iter().any(|handler| handler.name == "onClick");
        score += if clicks == node.clickable { points::SAME_TAPS } else { 0 };
        for child in self.children[index].iter().take(MOST_CHILDREN).map(|&child| self.element(child)) {
            if !self.custom_kinds.contains(&child.kind) {
                let present = inside.iter().any(|inner| inner.parent == Some(component) && inner.kind == child.kind);
                score += if present { 1 } else { -1 } + fit(&child.texts, shows(child)) / 2;
            }
        }
        Some(score)
    }
}
