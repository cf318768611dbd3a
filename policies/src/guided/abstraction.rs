//! Decides which screens are one place. It starts coarse, refines a place where one action proves to lead to different
//! places, and coarsens again where places multiply, as APE does.

use hapscope_datahub::{Direction, Event, Hub, Screen, stable_hash, steady_label};
use rustc_hash::FxHashMap;

/// Screens with the same controls are one place if they share this much of their structure.
const ALIKE: f64 = 0.6;
/// Past this many places, a page's new screens join the place that they are most like.
const MOST_PLACES_OF_PAGE: usize = 48;
/// A refinement that yields more places than this is taken back.
const MOST_VARIANTS: usize = 6;

/// What is kept of a screen.
#[derive(Debug, Clone, Default)]
pub(super) struct Glance {
    pub page: u64,
    router_page: u64,
    /// The graph's state: the page, and its controls outside scrolling areas.
    state: u64,
    /// The sorted families of all that can be seen.
    structure: Vec<u64>,
    /// The labels, ticks and filled fields that a refined place goes by.
    pub detail: u64,
    /// Everything that a person would see change, digits aside.
    pub looks: u64,
    pub overlays: usize,
    pub keyboard: bool,
}

impl Glance {
    pub fn of(hub: &Hub, before: Option<&Self>, uses_source: bool) -> Self {
        let (screen, outline) = (hub.screen(), hub.outline());
        let mut glance = Self {
            page: before.filter(|it| only_typed(hub, it)).map_or_else(|| page(screen, uses_source), |it| it.page),
            router_page: stable_hash(&screen.page),
            state: outline.state(),
            keyboard: screen.keyboard.is_some(),
            ..Self::default()
        };
        let mut toast = 0..0;
        for (index, node) in screen.components.iter().enumerate().filter(|(_, node)| !node.covered) {
            if node.kind == "Toast" {
                toast = screen.subtree(index);
            }
            if toast.contains(&index) {
                continue;
            }
            glance.structure.push(outline.family(index));
            glance.overlays += usize::from(node.is_overlay());
            let marks = (node.checked, node.selected, node.disabled, node.is_editable() && node.text.is_empty());
            glance.looks =
                stable_hash((glance.looks, outline.identity(index), marks, node.bounds.top, node.bounds.left));
            if !outline.is_scrolled(index) || node.checkable || node.is_editable() {
                glance.detail = stable_hash((glance.detail, outline.identity(index), marks));
            }
        }
        glance.structure.sort_unstable();
        glance.structure.dedup();
        glance
    }

    /// The share of two screens' structure that both have.
    fn likeness(&self, other: &Self) -> f64 {
        let shared = self.structure.iter().filter(|family| other.structure.binary_search(family).is_ok()).count();
        shared as f64 / (self.structure.len() + other.structure.len() - shared).max(1) as f64
    }
}

/// Names a page. A destination with no title of its own goes by where the source creates it, if the device tells.
fn page(screen: &Screen, uses_source: bool) -> u64 {
    let top = screen.components.iter().rfind(|node| node.kind == "NavDestination");
    let is_untitled = screen.destination.as_ref().is_some_and(|name| name.starts_with("untitled-"));
    let name = match top.and_then(|top| top.source.as_ref()).filter(|_| is_untitled && uses_source) {
        Some(source) => Some(source.to_string()),
        None if is_untitled => screen.destination.clone(),
        None => screen.destination.as_deref().map(steady_label),
    };
    stable_hash((&screen.ability, &screen.page, name))
}

/// Whether the last step only raised or closed the keyboard, which may hide what a page is known by.
fn only_typed(hub: &Hub, before: &Glance) -> bool {
    let (screen, Some(step)) = (hub.screen(), hub.last_step()) else { return false };
    let is_typing = matches!(step.event, Event::Text { .. }) && screen.keyboard.is_some();
    before.router_page == stable_hash(&screen.page) && (is_typing || (step.event == Event::Back && before.keyboard))
}

#[derive(Debug)]
enum Grain {
    Coarse,
    /// The place for each detail seen.
    Refined(Vec<(u64, usize)>),
    /// Refining was tried, and made too many places.
    Coarsened,
}

/// Numbers places from 0.
#[derive(Debug, Default)]
pub(super) struct Abstraction {
    /// For each place: its first screen, the unrefined place that it is a variant of, and how that is divided.
    places: Vec<(Glance, usize, Grain)>,
    by_structure: FxHashMap<u64, usize>,
    by_page: FxHashMap<u64, Vec<usize>>,
}

impl Abstraction {
    /// The place of the current screen, which is new if it is the next number. `before` is where the last step began.
    pub fn place(&mut self, hub: &Hub, now: &Glance, before: Option<(usize, &Glance)>) -> usize {
        let key = now.structure.iter().fold(now.state, |key, family| stable_hash((key, family)));
        if let Some((place, _)) = before.filter(|(_, before)| stays(hub, before, now)) {
            self.by_structure.entry(key).or_insert(self.places[place].1);
            return place;
        }
        let base = self.by_structure.get(&key).copied().or_else(|| self.most_like(now)).unwrap_or_else(|| {
            self.by_page.entry(now.page).or_default().push(self.places.len());
            self.places.push((now.clone(), self.places.len(), Grain::Coarse));
            self.places.len() - 1
        });
        self.by_structure.insert(key, base);
        self.variant(base, now)
    }

    /// Divides a place by detail from now on. The screens with the detail `kept` keep its number.
    pub fn refine(&mut self, place: usize, kept: u64) {
        if let (_, base, grain @ Grain::Coarse) = &mut self.places[place]
            && *base == place
        {
            *grain = Grain::Refined(vec![(kept, place)]);
        }
    }

    /// The place that stands for this one now, which differs once a refinement has been taken back.
    pub fn current(&self, place: usize) -> usize {
        let base = self.places[place].1;
        if matches!(self.places[base].2, Grain::Coarsened) { base } else { place }
    }

    /// The page of a place, with its number of dialogs.
    pub fn page_of(&self, place: usize) -> (u64, usize) {
        (self.places[place].0.page, self.places[place].0.overlays)
    }

    fn most_like(&self, now: &Glance) -> Option<usize> {
        let of_page = self.by_page.get(&now.page)?;
        let crowded = of_page.len() >= MOST_PLACES_OF_PAGE;
        let firsts = of_page.iter().map(|&place| (place, &self.places[place].0));
        let alike = firsts.filter(|(_, first)| first.state == now.state || (crowded && first.overlays == now.overlays));
        let (place, likeness) =
            alike.map(|(place, first)| (place, first.likeness(now))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (crowded || likeness >= ALIKE).then_some(place)
    }

    fn variant(&mut self, base: usize, now: &Glance) -> usize {
        let next = self.places.len();
        let Grain::Refined(variants) = &mut self.places[base].2 else { return base };
        if let Some(&(_, place)) = variants.iter().find(|(detail, _)| *detail == now.detail) {
            return place;
        }
        if variants.len() >= MOST_VARIANTS {
            self.places[base].2 = Grain::Coarsened;
            return base;
        }
        variants.push((now.detail, next));
        self.places.push((now.clone(), base, Grain::Coarse));
        next
    }
}

/// Whether the last step only moved the view or raised the keyboard, however different the screen now looks.
fn stays(hub: &Hub, before: &Glance, now: &Glance) -> bool {
    let Some(step) = hub.last_step().filter(|_| before.page == now.page && before.overlays == now.overlays) else {
        return false;
    };
    match step.event {
        _ if now.keyboard => true,
        Event::Back | Event::Key { .. } => before.keyboard,
        _ => matches!(step.event.direction(), Some(Direction::Up | Direction::Down)) && before.state == now.state,
    }
}
