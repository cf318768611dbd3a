//! What is known of an app's places, their widgets, and the ways between them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use hapscope_datahub::{
    ActionKey, Direction, Event, Hub, Outline, PageGraph, RunError, RunFolder, Screen, SourceMaps, StateId, Step,
    Transition,
};

use super::way::{Way, is_filled};
use super::widget::{Role, Widget, page_words, widgets};
use crate::recording::Memory;
use crate::transcribe;

const MOST_WIDGETS_A_PLACE: usize = 150;

/// The key of a state: its [`Outline::state`], which typing does not change.
pub(super) type PlaceId = u64;

/// A widget that has been seen.
#[derive(Debug, Clone)]
pub(super) struct Known {
    pub widget: Widget,
    pub screen: Arc<Screen>,
    pub place: PlaceId,
    /// The touch that brought it out without leaving the place, such as one on a tab.
    pub approach: Option<Arc<Memory>>,
    /// Where tapping it has led.
    pub leads_to: Option<PlaceId>,
    /// Whether that was onto another page, and not back.
    pub opens_page: bool,
}

/// Whether a step only raised the keyboard or left it up, however much that hides.
fn is_only_typing(step: &Step, before: &Screen, after: &Screen) -> bool {
    let touched = step.target.as_ref().and_then(|target| before.components.get(target.index));
    let is_in_field = touched.is_some_and(|node| node.is_editable()) && !matches!(step.event, Event::Key { .. });
    let has_stayed = before.keyboard.is_some() && before.destination == after.destination;
    after.keyboard.is_some()
        && before.page == after.page
        && before.overlay_count() == after.overlay_count()
        && (is_in_field || has_stayed)
}

/// A step that typed into a field or ticked a box.
#[derive(Debug, Clone)]
struct Filled {
    page: String,
    place: PlaceId,
    action: ActionKey,
    step: Arc<Memory>,
}

#[derive(Debug, Clone, Default)]
pub struct Atlas {
    source: Option<Arc<SourceMaps>>,
    pub(super) known: Vec<Known>,
    by_key: HashMap<(PlaceId, u64), usize>,
    seen: HashSet<hapscope_datahub::ScreenId>,
    graph: PageGraph,
    /// What it takes to make each of the graph's transitions.
    ways: HashMap<(StateId, ActionKey, StateId), Way>,
    /// The last screen and its widgets.
    last: Option<(Arc<Screen>, PlaceId, Vec<Widget>)>,
    /// What has been typed and ticked in this process of the app, in order.
    filled: Vec<Filled>,
    /// The forms that have led to another page since the app's data was cleared.
    sent: Vec<Way>,
    /// The pages that were passed on the way to the current one.
    pages_below: Vec<String>,
    /// The last touch that changed what the current place shows.
    approach: Option<Arc<Memory>>,
}

impl Atlas {
    pub fn new(source: Option<Arc<SourceMaps>>) -> Self {
        Self { source, ..Self::default() }
    }

    /// Learns all that an earlier run saw.
    pub fn read(&mut self, run: &RunFolder) -> Result<(), RunError> {
        run.whole_steps().try_for_each(|stored| stored.map(|(step, screen)| self.add(&step, &Arc::new(screen))))?;
        self.last = None;
        Ok(())
    }

    /// Learns the hub's last step.
    pub fn observe(&mut self, hub: &Hub) {
        hub.last_step().into_iter().for_each(|step| self.add(step, hub.screen()));
    }

    /// The widgets of the current screen, with what was learned of them earlier.
    pub(super) fn live(&self, hub: &Hub) -> Vec<Known> {
        let (screen, place) = (hub.screen(), self.place_of(hub));
        let enriched = |mut widget: Widget| {
            let known = self.find(place, widget.key);
            if let Some(known) = known.filter(|known| known.widget.label == widget.label) {
                known.widget.names.iter().for_each(|(name, weight)| widget.add_name(name, *weight));
                widget.role = known.widget.role;
            }
            let (leads_to, opens_page) = known.map_or((None, false), |known| (known.leads_to, known.opens_page));
            Known { widget, screen: screen.clone(), place, approach: None, leads_to, opens_page }
        };
        widgets(screen, hub.outline(), self.source.as_deref()).into_iter().map(enriched).collect()
    }

    fn find(&self, place: PlaceId, key: u64) -> Option<&Known> {
        self.by_key.get(&(place, key)).map(|&index| &self.known[index])
    }

    /// The current place, whatever the keyboard hides. One from which no way is known stands for the known place of
    /// its page that is most like it.
    pub(super) fn place_of(&self, hub: &Hub) -> PlaceId {
        let (here, outline, screen) = (hub.outline().state(), hub.outline(), hub.screen());
        let has_ways = |place: PlaceId| {
            self.graph.state_with(place).is_some_and(|state| self.graph.outgoing(state).next().is_some())
        };
        let observed = self.last.as_ref().filter(|(last, ..)| Arc::ptr_eq(last, screen));
        let here = observed.map_or(here, |&(_, place, _)| place);
        if has_ways(here) {
            return here;
        }
        let shown: HashSet<u64> = widgets(screen, outline, None).iter().map(|widget| widget.key).collect();
        let mut shared: BTreeMap<PlaceId, usize> = BTreeMap::new();
        let alike = self.known.iter().filter(|it| it.screen.page == screen.page && shown.contains(&it.widget.key));
        alike.for_each(|known| *shared.entry(known.place).or_default() += 1);
        let best = shared.into_iter().filter(|&(place, _)| has_ways(place)).max_by_key(|&(_, count)| count);
        best.filter(|&(_, count)| count * 2 >= shown.len()).map_or(here, |(place, _)| place)
    }

    /// For each place that can be reached by the usable ways: how many steps it takes, and the first way.
    pub(super) fn routes(
        &self,
        from: PlaceId,
        is_usable: &dyn Fn(&Way) -> bool,
    ) -> HashMap<PlaceId, (usize, Option<&Way>)> {
        let way = |transition: &Transition| &self.ways[&(transition.from, transition.action, transition.to)];
        let cost = |transition: &Transition| Some(way(transition)).filter(|way| is_usable(way)).map(Way::cost);
        let routes = self.graph.state_with(from).map(|state| self.graph.routes(state, cost));
        let elsewhere = routes.into_iter().flatten().filter_map(|route| {
            let (first, last) = (way(route.transitions.first()?), way(route.transitions.last()?));
            Some((last.to, (route.cost as usize, Some(first))))
        });
        elsewhere.chain([(from, (0, None))]).collect()
    }

    /// Of the ways that can be begun from here, whatever their place, the one that starts the shortest route to a goal.
    /// A page with other data is another place, though its tabs and buttons lead where they did.
    pub(super) fn borrowed_way(
        &self,
        goal: PlaceId,
        can_begin: &dyn Fn(&Way) -> bool,
        is_usable: &dyn Fn(&Way) -> bool,
    ) -> Option<&Way> {
        let mut lengths = HashMap::new();
        let ranked = self.ways.iter().filter(|(_, way)| is_usable(way) && can_begin(way)).filter_map(|(key, way)| {
            let rest = lengths.entry(way.to).or_insert_with(|| Some(self.routes(way.to, is_usable).get(&goal)?.0));
            Some((((*rest)? + way.cost() as usize, *key), way))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, way)| way)
    }

    fn add(&mut self, step: &Step, screen: &Arc<Screen>) {
        let last = self.last.take().filter(|_| !step.event.is_lifecycle());
        if step.event == (Event::Restart { clean: true }) {
            self.sent.clear();
        }
        if step.to.is_none() {
            // A permission prompt is no place; what follows it comes of the step before.
            self.last = last.filter(|_| crate::replay::is_system_prompt(screen));
            return;
        }
        let outline = Outline::of(screen);
        let stays = last.as_ref().filter(|(before, ..)| is_only_typing(step, before, screen));
        let place = stays.map_or(outline.state(), |&(_, place, _)| place);
        self.graph.visit(place, screen, step.screen, step.number);
        let now = widgets(screen, &outline, self.source.as_deref());
        match last.filter(|_| step.from.is_some()) {
            Some((before, from, then)) => self.connect(step, (&before, from, &then), (screen, place)),
            None => (self.filled, self.pages_below, self.approach) = Default::default(),
        }
        if self.seen.insert(step.screen) {
            let room = MOST_WIDGETS_A_PLACE.saturating_sub(self.known.iter().filter(|it| it.place == place).count());
            // Typing may bring out suggestions or results.
            let typing =
                self.filled.last().filter(|_| matches!(step.event, Event::Text { .. })).map(|it| it.step.clone());
            let is_new = |widget: &&Widget| !self.by_key.contains_key(&(place, widget.key));
            for widget in now.iter().filter(is_new).take(room).cloned().collect::<Vec<_>>() {
                self.by_key.insert((place, widget.key), self.known.len());
                self.known.push(Known {
                    widget,
                    screen: screen.clone(),
                    place,
                    approach: typing.clone().or(self.approach.clone()),
                    leads_to: None,
                    opens_page: false,
                });
            }
        }
        self.last = Some((screen.clone(), place, now));
    }

    fn connect(
        &mut self,
        step: &Step,
        (before, from, then): (&Arc<Screen>, PlaceId, &[Widget]),
        (after, to): (&Arc<Screen>, PlaceId),
    ) {
        let Some(command) = transcribe(step, before) else { return };
        let target = step.target.as_ref().map(|target| target.index);
        let touched =
            then.iter().rfind(|widget| target.is_some_and(|it| before.subtree(widget.component).contains(&it)));
        let (event, picture) = (Some(step.event.clone()), None);
        let memory = Arc::new(Memory { command, target, event, before: before.clone(), after: after.clone(), picture });
        let is_tap = matches!(step.event, Event::Click { .. });
        let (page, next_page) = (before.page_name(), after.page_name());
        let fills =
            matches!(step.event, Event::Text { .. }) || (is_tap && touched.is_some_and(|it| it.role == Role::Switch));
        let leaves_page = page != next_page && !fills;
        let opens_page = leaves_page && self.enter(&page, &next_page);
        let known =
            touched.and_then(|widget| self.by_key.get(&(from, widget.key))).map(|&index| &mut self.known[index]);
        let approach = known.as_ref().and_then(|known| known.approach.clone());
        if let Some(known) = known.filter(|known| is_tap && (from != to || known.leads_to.is_none())) {
            known.note_outcome(after, to, opens_page);
        }
        let is_row_swipe = step.event.direction().is_some_and(Direction::is_sideways)
            && step.target.as_ref().is_some_and(|target| target.kind == "ListItem");
        if fills {
            self.filled.retain(|it| (&it.page, it.action) != (&before.page, step.action));
            self.filled.push(Filled {
                page: before.page.clone(),
                place: from,
                action: step.action,
                step: memory.clone(),
            });
        } else if from == to && (is_tap || is_row_swipe) && before != after {
            self.approach = Some(memory.clone());
        }
        if from != to {
            let is_submitted = !fills && (is_tap || before.keyboard.is_some());
            let form = if is_submitted { self.form_on(before, from) } else { Vec::new() };
            self.add_way(
                Way { from, to, action: step.action, form, step: memory, approach, needs: None },
                leaves_page,
                step,
            );
            self.approach = None;
        }
    }

    /// Notes a move to another page, and says whether it leads on and not back.
    fn enter(&mut self, from: &str, to: &str) -> bool {
        let below = self.pages_below.iter().position(|page| page == to);
        match below {
            Some(index) => self.pages_below.truncate(index),
            None => self.pages_below.push(from.to_owned()),
        }
        below.is_none()
    }

    /// The steps that made a screen's form what it is. A page may keep its texts while another lies over it.
    fn form_on(&mut self, screen: &Screen, place: PlaceId) -> Vec<Arc<Memory>> {
        self.filled.retain(|it| it.page != screen.page || is_filled(&it.step, screen) != Some(false));
        let belongs =
            |it: &&Filled| it.page == screen.page && (it.place == place || is_filled(&it.step, screen).is_some());
        self.filled.iter().filter(belongs).map(|it| it.step.clone()).collect()
    }

    fn add_way(&mut self, mut way: Way, leaves_page: bool, step: &Step) {
        if leaves_page && way.texts().len() > 1 {
            let is_elsewhere = |earlier: &&Way| earlier.step.before.page_name() != way.step.before.page_name();
            let needs = self.sent.iter().filter(is_elsewhere).find(|earlier| earlier.texts().is_superset(&way.texts()));
            way.needs = needs.cloned().map(Box::new);
            self.sent.extend(way.needs.is_none().then(|| way.clone()));
        }
        let Some((from, to)) = self.graph.state_with(way.from).zip(self.graph.state_with(way.to)) else { return };
        self.graph.add_try(from, way.action, Some(to), step);
        let key = (from, way.action, to);
        if self.ways.get(&key).is_none_or(|old| old.form.len() > way.form.len()) {
            self.ways.insert(key, way);
        }
    }
}

impl Known {
    /// Where a tap leads is a part of what the widget may be called.
    fn note_outcome(&mut self, after: &Screen, to: PlaceId, opens_page: bool) {
        (self.leads_to, self.opens_page) = (Some(to), opens_page);
        if to != self.place && self.widget.role == Role::Plain {
            self.widget.role = Role::Control;
        }
        if opens_page && self.widget.names.len() < 16 {
            let weight = if self.widget.label.is_empty() { 0.88 } else { 0.78 };
            self.widget.add_name(after.title().unwrap_or_default(), weight);
            self.widget.add_code_name(&page_words(after), weight);
        }
    }
}
