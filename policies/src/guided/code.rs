//! Knows which handlers an event may call, and how much of their code has yet to run.

use std::rc::Rc;
use std::sync::Arc;

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Event, Handler, Hub, SourceMaps, UiElement};

use super::GuidedParams;
use super::changes::ChangedCode;
use super::locate::Locator;

/// A handler's uncovered probes add up to 1 to its score, as the root of their share of this many.
const MANY_PROBES: f64 = 100.0;
/// Once a handler has been called, these shares of its uncovered probes and of its unvisited pages still count.
const PROBES_SHARE_ONCE_CALLED: f64 = 0.6;
const PAGES_SHARE_ONCE_CALLED: f64 = 0.5;
/// An action's handlers together score no more than this, or than one handler does for being new.
const HIGHEST_SCORE: f64 = 2.6;
/// Above this chance, an event is taken to call a handler.
const SURE: f64 = 0.6;
/// A handler with no more probes than these does nothing but open a page, or nothing but go back.
const PROBES_OF_A_LINK: usize = 2;
const PROBES_OF_GOING_BACK: usize = 3;

/// A handler that an action may call.
#[derive(Debug, Clone, Copy)]
pub(super) struct LikelyHandler {
    handler: usize,
    chance: f64,
}

impl LikelyHandler {
    pub fn scaled(self, factor: f64) -> Self {
        Self { chance: self.chance * factor, ..self }
    }
}

/// How much of one handler's code has run.
#[derive(Debug)]
struct Progress {
    is_called: bool,
    /// The probes that it may reach and that have not been hit.
    uncovered: Vec<u32>,
    /// For each page that it may open and that has not been built, that page's probe.
    unvisited: Vec<u32>,
    /// How many probes it may reach in all.
    size: usize,
    only_goes_back: bool,
    /// It does nothing but open a page or go back.
    is_link: bool,
    /// What calling it is likely to bring, given the above.
    score: f64,
}

/// The code map, indexed for questions about screens.
#[derive(Debug)]
pub(super) struct CodeIndex {
    maps: Arc<SourceMaps>,
    params: GuidedParams,
    locator: Locator,
    /// For each element, the index of its first handler in `progress`.
    first_handler: Vec<usize>,
    progress: Vec<Progress>,
    changed: ChangedCode,
}

impl CodeIndex {
    pub fn new(maps: &Arc<SourceMaps>, hub: &Hub, params: &GuidedParams) -> Self {
        let (mut first_handler, mut progress) = (Vec::new(), Vec::new());
        for element in &maps.code.elements {
            first_handler.push(progress.len());
            progress.extend(element.handlers.iter().map(|handler| {
                let size = handler.probes().count();
                Progress {
                    is_called: handler.probe.is_none(),
                    uncovered: handler.probes().collect(),
                    unvisited: handler.leads_to.iter().filter_map(|name| maps.graph.node(name)?.probe).collect(),
                    size,
                    only_goes_back: size <= PROBES_OF_GOING_BACK && handler.goes_back && handler.leads_to.is_empty(),
                    is_link: size <= PROBES_OF_A_LINK && (handler.goes_back || !handler.leads_to.is_empty()),
                    score: 0.0,
                }
            }));
        }
        let (locator, params) = (Locator::new(maps), params.clone());
        let mut index =
            Self { maps: maps.clone(), params, locator, first_handler, progress, changed: ChangedCode::new(maps) };
        index.refresh(hub);
        index
    }

    pub fn maps(&self) -> &SourceMaps {
        &self.maps
    }

    pub fn element(&self, index: usize) -> &UiElement {
        &self.maps.code.elements[index]
    }

    /// The elements that are most likely to have made a component.
    pub fn locate(&mut self, hub: &Hub, component: usize) -> Rc<[usize]> {
        self.locator.locate(hub, component)
    }

    /// Takes new coverage into account.
    pub fn refresh(&mut self, hub: &Hub) {
        self.changed.refresh(&self.maps, hub);
        let handlers = self.maps.code.elements.iter().flat_map(|element| &element.handlers);
        for (progress, handler) in self.progress.iter_mut().zip(handlers) {
            progress.is_called |= handler.probe.is_some_and(|probe| hub.is_covered(probe));
            progress.uncovered.retain(|&probe| !hub.is_covered(probe));
            progress.unvisited.retain(|&probe| !hub.is_covered(probe));
            let probes = ((progress.uncovered.len() as f64).sqrt() / MANY_PROBES.sqrt()).min(1.0);
            let pages = if progress.unvisited.is_empty() { 0.0 } else { self.params.unvisited_page };
            progress.score = if progress.is_called {
                PROBES_SHARE_ONCE_CALLED * probes + PAGES_SHARE_ONCE_CALLED * pages
            } else {
                self.params.uncalled_handler + probes + pages
            };
            if let Some(nearness) = self.changed.nearness(handler) {
                progress.score = (nearness * HIGHEST_SCORE).max(self.params.unchanged_code * progress.score);
            }
        }
    }

    /// What calling some handlers is likely to bring: 0 if all their code has run.
    pub fn score(&self, handlers: &[LikelyHandler]) -> f64 {
        let sum: f64 = handlers.iter().map(|it| it.chance * self.progress[it.handler].score).sum();
        sum.min(HIGHEST_SCORE.max(self.params.uncalled_handler + self.params.unvisited_page))
    }

    /// Whether the handlers do little but go back.
    pub fn goes_back(&self, handlers: &[LikelyHandler]) -> bool {
        handlers.iter().any(|it| it.chance > SURE && self.progress[it.handler].only_goes_back)
    }

    /// How many probes the handlers may reach, covered or not, with a mere link counting as 0; none without handlers.
    pub fn size(&self, handlers: &[LikelyHandler]) -> Option<f64> {
        let working = handlers.iter().filter(|it| !self.progress[it.handler].is_link);
        (!handlers.is_empty()).then(|| working.map(|it| it.chance * self.progress[it.handler].size as f64).sum())
    }

    /// The handlers that an event on a component may call.
    pub fn handlers(&mut self, hub: &Hub, component: usize, event: &Event) -> Vec<LikelyHandler> {
        let screen = hub.screen();
        // The Swiper of a Tabs is the system's; its handlers were given to the Tabs.
        let in_tabs = screen.components[component].parent.filter(|&up| screen.components[up].kind == "Tabs");
        let elements = self.locate(hub, in_tabs.unwrap_or(component));
        let mut found = Vec::new();
        for &index in elements.iter() {
            let element = self.element(index);
            for (offset, handler) in element.handlers.iter().enumerate() {
                let chance = chance_of_calling(event, handler, &element.kind) / elements.len() as f64;
                found.extend(
                    (chance > 0.0).then_some(LikelyHandler { handler: self.first_handler[index] + offset, chance }),
                );
            }
        }
        found
    }
}

/// How likely an event on an element of some type is to call one of its handlers. It is less than 1 where that depends
/// on what the source does not say, such as a gesture's direction or its number of taps.
pub(super) fn chance_of_calling(event: &Event, handler: &Handler, kind: &str) -> f64 {
    let name = &*handler.name;
    let turns_pages = matches!(kind, "Swiper" | "Tabs");
    let slides = turns_pages || kind == "Slider" || Role::of(kind) == Role::Picker;
    let is_drag = name.contains("Drag") || matches!(name, "onDrop" | "onMove");
    let is_motion = ["Scroll", "Reach", "Refresh", "Animation", "Swipe", "swipeAction", "Offset", "StateChange"];
    match event {
        Event::Click { .. } => match name {
            "onClick" | "TapGesture" | "bindMenu" | "onSelect" | "action" => 1.0,
            "onChange" if Role::of(kind) != Role::Field && !turns_pages => 1.0,
            "onTouch" => 0.7,
            _ => 0.0,
        },
        Event::DoubleClick { .. } if name == "TapGesture" => 0.6,
        Event::LongClick { .. } if matches!(name, "LongPressGesture" | "bindContextMenu") => 1.0,
        Event::Swipe { .. } | Event::Fling { .. } => match name {
            "PanGesture" | "SwipeGesture" | "onTouch" => 0.7,
            "onChange" | "onDateChange" if slides => 0.8,
            _ if is_motion.iter().any(|part| name.contains(part)) => 0.7,
            _ => 0.0,
        },
        Event::Drag { .. } if is_drag => 1.0,
        Event::Drag { .. } if name == "PanGesture" => 0.3,
        Event::Pinch { .. } if matches!(name, "PinchGesture" | "RotationGesture") => 0.8,
        Event::Text { .. } if matches!(name, "onChange" | "onEditChange" | "onFocus") => 1.0,
        Event::Key { .. } if name == "onSubmit" => 1.0,
        _ => 0.0,
    }
}
