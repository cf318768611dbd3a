//! Carries out the user's rules: what to type, what to avoid, and whether to grant permissions.

mod guarded;
mod inputs;
mod zones;

use std::collections::BTreeSet;
use std::sync::Arc;

use hapscope_datahub::ui::{Risk, Role, Ui};
use hapscope_datahub::{ActionKey, Choice, Event, Hub, Point, Rect, Screen, StateId, stable_hash};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::guarded::Guarded;
use self::inputs::Inputs;
use self::zones::Zones;
use crate::values::{Field, Role as FieldRole};
use crate::{AvoidRule, Candidate, Options};

/// The warning about risky controls names this many of them.
const NAMED_IN_WARNING: usize = 5;

/// Judges events by the user's rules.
#[derive(Debug, Default)]
pub struct Guard {
    inputs: Inputs,
    /// Each rule, and whether it has matched.
    rules: Vec<(AvoidRule, bool)>,
    avoids_risky: bool,
    refuses_permissions: bool,
    avoids_other_apps: bool,
    /// Turning a phone switches its rotation lock off, and nothing can tell whether that was on.
    keeps_rotation: bool,
    /// The actions that have led to an avoided page.
    entrances: FxHashSet<ActionKey>,
    /// The full size of each family of controls that has had an avoided member.
    avoided_sizes: FxHashMap<u64, Rect>,
    /// The labels that were avoided for being risky.
    risky_labels: BTreeSet<String>,
    /// Those of the hub's current screen.
    zones: Zones,
}

impl Guard {
    pub fn new(options: &Options) -> Self {
        Self {
            inputs: Inputs::new(&options.rules.inputs),
            rules: options.rules.avoid.iter().map(|rule| (rule.clone(), false)).collect(),
            avoids_risky: options.avoids_risky(),
            refuses_permissions: !options.grants_permissions(),
            avoids_other_apps: options.real_device,
            keeps_rotation: options.real_device,
            ..Self::default()
        }
    }

    /// Gives fields the texts that are fixed for them, and drops the candidates that must not be made. A swipe that
    /// would begin on an avoided row of its list is moved off it.
    pub fn vet(&mut self, hub: &Hub, candidates: &mut Vec<Candidate>) {
        self.observe(hub);
        candidates.retain_mut(|Candidate { event, component, .. }| {
            self.inputs.fill(hub.screen(), event, *component);
            if self.permits(hub, event, *component) {
                return true;
            }
            let moved = moved_strokes(hub.screen(), event, *component).find(|it| self.permits(hub, it, *component));
            moved.map(|moved| *event = moved).is_some()
        });
    }

    /// Whether a choice may be made on the current screen.
    pub fn allows(&mut self, hub: &Hub, choice: &Choice) -> bool {
        self.observe(hub);
        self.permits(hub, &choice.event, choice.component)
    }

    /// Whether a point of any of the app's screens may be tapped.
    pub fn allows_tap(&mut self, screen: &Arc<Screen>, at: Point) -> bool {
        self.is_idle() || !self.zones_of(&Ui::of(screen.clone()), &screen.bundle).block(&Event::Click { at }, None)
    }

    /// What the user should know once the run has ended.
    pub fn warnings(&self) -> Vec<String> {
        let unmatched = self.rules.iter().filter(|(_, matched)| !matched);
        let unmatched = unmatched.map(|(rule, _)| format!("the [[avoid]] rule with {rule} never matched"));
        let named: Vec<_> = self.risky_labels.iter().take(NAMED_IN_WARNING).map(|it| format!("{it:?}")).collect();
        let risky = (!named.is_empty()).then(|| {
            let advice = "set avoid_risky = false under [explore] to test them too";
            format!("controls that look risky were left alone, such as {}; {advice}", named.join(", "))
        });
        self.inputs.warnings().chain(unmatched).chain(risky).collect()
    }

    fn is_idle(&self) -> bool {
        self.rules.is_empty() && !self.avoids_risky && !self.refuses_permissions && !self.avoids_other_apps
    }

    /// Takes in the hub's current screen, unless it has done so already.
    fn observe(&mut self, hub: &Hub) {
        if self.is_idle() || Arc::ptr_eq(self.zones.screen(), hub.screen()) {
            return;
        }
        let mut zones = self.zones_of(hub.ui(), hub.bundle());
        if self.avoids_risky {
            risky_icons(hub).for_each(|icon| zones.avoid(icon));
        }
        if self.avoids_risky || !self.rules.is_empty() {
            zones.avoid_cut_off(hub.outline(), &mut self.avoided_sizes);
        }
        self.zones = zones;
        if let Some(step) = hub.last_step().filter(|step| step.from != step.to && step.event.point().is_some())
            && self.is_on_avoided_page(hub.screen())
        {
            self.entrances.insert(if step.target.is_some() { step.action } else { bare_touch(step.from, &step.event) });
        }
    }

    fn permits(&self, hub: &Hub, event: &Event, component: Option<usize>) -> bool {
        let action = || match component {
            Some(_) => hub.outline().action(event, component),
            None => bare_touch(hub.state(), event),
        };
        if self.keeps_rotation && matches!(event, Event::Rotate { .. }) {
            return false;
        }
        self.is_idle() || !(self.zones.block(event, component) || self.entrances.contains(&action()))
    }

    fn is_on_avoided_page(&mut self, screen: &Screen) -> bool {
        self.any_rule(|rule| rule.names_page(screen))
    }

    fn any_rule(&mut self, matches: impl Fn(&AvoidRule) -> bool) -> bool {
        let mut any = false;
        for (_, matched) in self.rules.iter_mut().filter(|(rule, _)| matches(rule)) {
            (*matched, any) = (true, true);
        }
        any
    }

    fn zones_of(&mut self, ui: &Ui, bundle: &str) -> Zones {
        let (screen, mut zones) = (ui.screen(), Zones::new(ui.clone()));
        let others = if self.avoids_other_apps { ui.other_apps(bundle) } else { Vec::new() };
        if self.is_on_avoided_page(screen) || (screen.bundle != bundle && !others.is_empty()) {
            zones.avoid_everything();
            return zones;
        }
        for (index, node) in screen.components.iter().enumerate() {
            if others.iter().any(|part| part.contains(&index)) {
                zones.avoid_only(index);
            } else if self.any_rule(|rule| rule.names_component(screen, index)) {
                zones.avoid(index);
            } else if self.avoids_risky && ui.risk(index).is_some() {
                zones.avoid(index);
                self.risky_labels.insert(if node.words().is_empty() { &*node.id } else { node.words() }.to_owned());
            }
        }
        if let Some(prompt) = ui.prompt().filter(|_| self.refuses_permissions) {
            let answers = prompt.components.clone().filter(|&index| ui.is_control(index) && !ui.fills_screen(index));
            answers.filter(|&index| Some(index) != prompt.refuse).for_each(|index| zones.avoid_only(index));
        }
        // Enter sends a message even where no button says so.
        let is_search = |index| Field::on(screen, index).role() == FieldRole::Search;
        let mut fields = (0..screen.components.len()).filter(|&index| ui.role(index) == Role::Field);
        if self.avoids_risky && fields.any(|field| screen.components[field].focused && !is_search(field)) {
            zones.avoid_keys();
        }
        zones
    }
}

/// Names a touch that was aimed at no component.
fn bare_touch(state: Option<StateId>, event: &Event) -> ActionKey {
    ActionKey(stable_hash((state, event)))
}

/// The components without words whose source names a risk, as an icon `ic_delete` or a handler `shareNote` does.
fn risky_icons(hub: &Hub) -> impl Iterator<Item = usize> + '_ {
    let (ui, screen) = (hub.ui(), hub.screen());
    (0..screen.components.len()).filter(move |&index| {
        let is_icon = (ui.role(index) == Role::Picture || ui.is_control(index)) && ui.label(index).is_empty();
        let position = screen.components[index].source.as_ref().filter(|_| is_icon && ui.role(index) != Role::Field);
        let element = position.and_then(|at| hub.source()?.code.element_at(at));
        element.is_some_and(|element| element.words.iter().any(|word| Risk::of(word).is_some()))
    })
}

/// Strokes that scroll a component the same way as `event`, but begin elsewhere on it.
fn moved_strokes(screen: &Screen, event: &Event, component: Option<usize>) -> impl Iterator<Item = Event> + use<> {
    /// How much of the stroke to leave out, and where across the component to make it.
    const SKIPS: [f64; 5] = [0.0, 0.2, 0.4, 0.6, 0.8];
    const LANES: [f64; 3] = [0.5, 0.1, 0.9];
    let scroller = component.map(|index| &screen.components[index]).filter(|node| node.scrolls());
    let stroke = match *event {
        Event::Swipe { from, to } | Event::Fling { from, to } => scroller.map(|node| (from, to, node.bounds)),
        _ => None,
    };
    let is_fling = matches!(event, Event::Fling { .. });
    stroke.into_iter().flat_map(move |(start, end, bounds)| {
        SKIPS.into_iter().flat_map(move |skip| {
            LANES.map(|lane| {
                let along = |start: i32, end: i32| start + (f64::from(end - start) * skip) as i32;
                let Point { x, y } = bounds.at(lane, lane);
                let (from, to) = if start.x.abs_diff(end.x) > start.y.abs_diff(end.y) {
                    (Point::new(along(start.x, end.x), y), Point::new(end.x, y))
                } else {
                    (Point::new(x, along(start.y, end.y)), Point::new(x, end.y))
                };
                if is_fling { Event::Fling { from, to } } else { Event::Swipe { from, to } }
            })
        })
    })
}
