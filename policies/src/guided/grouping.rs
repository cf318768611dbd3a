//! Groups screens into states as the hub does, except that the keyboard makes no new state, however much it hides.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Event, Hub, SourcePosition, stable_hash, steady_label};
use rustc_hash::FxHashMap;

/// What is kept of a screen.
#[derive(Debug, Clone, Default)]
pub(super) struct ScreenSummary {
    /// The key of its state in the graph.
    pub key: u64,
    /// The router page together with the Navigation destination.
    pub page: u64,
    router_page: u64,
    /// A hash of everything that a person would see change, digits aside.
    pub looks: u64,
    pub overlays: usize,
    pub keyboard: bool,
}

#[derive(Debug, Default)]
pub(super) struct Grouping {
    pub uses_source: bool,
    /// The key for each page and state of the hub's.
    keys: FxHashMap<u64, u64>,
}

impl Grouping {
    /// Sums up the hub's screen. `before` is the one on which the last step was made.
    pub fn summarise(&mut self, hub: &Hub, before: Option<&ScreenSummary>) -> ScreenSummary {
        let (screen, outline) = (hub.screen(), hub.outline());
        let mut now = ScreenSummary {
            page: before.filter(|it| only_typed(hub, it)).map_or_else(|| self.page(hub), |it| it.page),
            router_page: stable_hash(&screen.page),
            keyboard: screen.keyboard.is_some(),
            ..ScreenSummary::default()
        };
        let mut toast = 0..0;
        for (index, node) in screen.components.iter().enumerate().filter(|(_, node)| !node.covered) {
            if hub.ui().role(index) == Role::Toast {
                toast = hub.ui().subtree(index);
            }
            if !toast.contains(&index) {
                let marks = (node.checked, node.selected, node.disabled, node.is_editable() && node.text.is_empty());
                now.looks = stable_hash((now.looks, outline.identity(index), marks, node.bounds.top, node.bounds.left));
                now.overlays += usize::from(node.is_overlay());
            }
        }
        let own = stable_hash((now.page, outline.state()));
        let kept = before.filter(|before| stays(hub, before, &now)).map(|before| before.key);
        let known = *self.keys.entry(own).or_insert(kept.unwrap_or(own));
        ScreenSummary { key: kept.unwrap_or(known), ..now }
    }

    /// Names a page. A destination goes by its title, and by where the source creates it if the device tells.
    fn page(&self, hub: &Hub) -> u64 {
        let screen = hub.screen();
        let top = screen.components.iter().rfind(|node| node.kind == "NavDestination");
        let source = top.and_then(|top| top.source.as_ref()).filter(|_| self.uses_source);
        // One component may wrap every destination of an app, and its line then tells nothing.
        let is_own = source.is_some_and(|at| {
            let is_there = |root: &SourcePosition| root.file == at.file && root.line == at.line;
            let nodes = hub.source().into_iter().flat_map(|maps| &maps.graph.nodes);
            nodes.filter(|node| node.roots.iter().any(is_there)).nth(1).is_none()
        });
        let title = match screen.destination.as_deref() {
            Some(name) if name.starts_with("untitled-") => (!is_own).then(|| name.to_owned()),
            name => name.map(steady_label),
        };
        stable_hash((&screen.ability, &screen.page, title, source.map(ToString::to_string)))
    }
}

/// Whether the last step only raised or closed the keyboard, which may hide what a page is known by.
fn only_typed(hub: &Hub, before: &ScreenSummary) -> bool {
    let (screen, Some(step)) = (hub.screen(), hub.last_step()) else { return false };
    let is_typing = matches!(step.event, Event::Text { .. }) && screen.keyboard.is_some();
    before.router_page == stable_hash(&screen.page) && (is_typing || (step.event == Event::Back && before.keyboard))
}

/// Whether the last step left the state as it was, however different the screen now looks.
fn stays(hub: &Hub, before: &ScreenSummary, now: &ScreenSummary) -> bool {
    let Some(step) = hub.last_step().filter(|_| before.page == now.page && before.overlays == now.overlays) else {
        return false;
    };
    match step.event {
        _ if now.keyboard => true,
        Event::Back | Event::Key { .. } => before.keyboard,
        _ => step.event.direction().is_some_and(|way| !way.is_sideways()) && step.from == step.to,
    }
}
