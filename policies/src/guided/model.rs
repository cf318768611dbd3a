//! The guided policy's picture of the app: places, the actions that each offers, and where those lead.

use std::cell::RefCell;

use hapscope_datahub::{ActionKey, Direction, Event, Hub, Step};
use rustc_hash::{FxHashMap, FxHashSet};

use super::abstraction::{Abstraction, Glance};
use super::actions::{Actions, Changes, Yield};
use super::atlas::Atlas;
use super::forms::FormNews;
use super::route::Survey;
use crate::Candidate;

/// An action in one place.
#[derive(Debug, Default)]
pub(super) struct Offer {
    pub action: usize,
    pub tries: u32,
    /// Where it last led; none if that was out of the app.
    pub to: Option<usize>,
    /// The [detail](Glance::detail) of the screen on which it was last made.
    detail: u64,
    /// How often it has lately led somewhere unforeseen.
    pub surprises: u32,
    /// How often it was sought and not found since it was last seen.
    pub misses: u32,
    /// How often it has been set out for since it was last made.
    pub sought: u32,
    /// For a form, how many steps follow the first.
    pub more_steps: u32,
    /// The offers that may bring it into view: the latest to have done so, and the first.
    pub shown_by: [Option<usize>; 2],
}

#[derive(Debug, Default)]
pub(super) struct Place {
    pub offers: Vec<Offer>,
    by_action: FxHashMap<usize, usize>,
    /// Where going back is expected to lead.
    pub below: Option<usize>,
    pub last_visit: usize,
    pub survey: RefCell<Survey>,
    /// What seeing it again is worth once the app's data has changed, which may fill a list that was empty.
    appetite: f64,
    /// How many such visits in a row have shown nothing new.
    idle_visits: f64,
}

/// The attempt at a form that is under way.
#[derive(Debug)]
struct Filling {
    /// The screen and the offer with which it began.
    began: Here,
    offer: usize,
    first_step: usize,
    /// Whether any of its steps has made a discovery.
    found: bool,
}

/// The current screen, in the model's terms.
#[derive(Debug, Clone)]
pub(super) struct Here {
    pub place: usize,
    pub glance: Glance,
    /// The offer that each candidate is.
    pub offers: FxHashMap<ActionKey, usize>,
    /// For each offer that is a swipe, the swipe that undoes it.
    opposites: FxHashMap<usize, usize>,
}

#[derive(Debug, Default)]
pub(super) struct Model {
    /// Whether coverage and the code map may be used.
    uses_source: bool,
    atlas: Option<Atlas>,
    abstraction: Abstraction,
    pub actions: Actions,
    pub places: Vec<Place>,
    pub here: Option<Here>,
    /// Where a plain restart and a clean one last led.
    pub starts: [Option<usize>; 2],
    /// Whether the last step changed what can be seen.
    pub changed: bool,
    /// The number of the last step that made a discovery.
    pub last_discovery: usize,
    /// The action that left the app, which is credited with what happens on coming back.
    left_by: Option<usize>,
    /// Set by the stage that fills forms.
    pub form_news: FormNews,
    /// Set when a form is begun in order to get past it.
    pub passing_form: bool,
    filling: Option<Filling>,
    changes: Changes,
}

impl Model {
    pub fn new(uses_source: bool) -> Self {
        Self { uses_source, ..Self::default() }
    }

    /// The code map, if there is one and it may be used.
    pub fn atlas(&mut self, hub: &Hub) -> Option<&mut Atlas> {
        if self.atlas.is_none() && self.uses_source {
            self.atlas = hub.source().map(|maps| Atlas::new(maps, hub));
        }
        self.atlas.as_mut()
    }

    /// The place that stands for one that was recorded earlier.
    pub fn current(&self, place: usize) -> usize {
        self.abstraction.current(place)
    }

    /// The offer that a candidate of the current screen is.
    pub fn offer(&self, candidate: &Candidate) -> Option<&Offer> {
        let here = self.here.as_ref()?;
        Some(&self.places[here.place].offers[*here.offers.get(&candidate.action)?])
    }

    fn freshness(&self, offer: &Offer) -> f64 {
        let is_on_page = self.here.as_ref().is_some_and(|here| here.glance.page == self.actions[offer.action].page);
        let changes =
            if is_on_page { self.changes } else { Changes { last_edit: 0, last_new_edit: 0, ..self.changes } };
        let renewed = self.actions.renewal(offer.action, changes, self.atlas.as_ref());
        self.actions.freshness(offer.action, offer.tries > 0).max(renewed) * presence(offer)
    }

    /// What an offer is worth for leading to a place that has not been seen since the app's data changed.
    fn revisit(&self, offer: &Offer) -> f64 {
        let Some(place) = self.actions[offer.action].to.map(|to| &self.places[to]) else { return 0.0 };
        let (action, last_save) = (&self.actions[offer.action], self.changes.last_save);
        let is_due = place.last_visit < last_save && action.last_try < last_save && !action.is_form && !action.saves;
        if is_due { presence(offer) * place.appetite / (1.0 + 1.5 * place.idle_visits).powi(2) } else { 0.0 }
    }

    pub fn is_other_page(&self, place: usize, other: usize) -> bool {
        self.abstraction.page_of(place).0 != self.abstraction.page_of(other).0
    }

    /// What an offer is worth for not having been tried, or for having done well.
    pub fn novelty(&self, offer: &Offer) -> f64 {
        self.freshness(offer) * self.actions.likelihood(offer.action) + self.revisit(offer)
    }

    /// What an offer is worth for the uncovered code and unvisited pages behind it.
    pub fn aim(&self, offer: &Offer) -> f64 {
        self.freshness(offer) * self.actions.promise(offer.action, self.atlas.as_ref())
    }

    pub fn begin_run(&mut self) {
        self.actions.begin_run();
        for place in &mut self.places {
            place.last_visit = 0;
            place.offers.iter_mut().for_each(|offer| (offer.misses, offer.sought) = (0, 0));
        }
        (self.atlas, self.here, self.left_by, self.filling) = (None, None, None, None);
        (self.last_discovery, self.changes) = (0, Changes::default());
    }

    pub fn observe(&mut self, hub: &Hub, candidates: &[Candidate]) {
        let Some(step) = hub.last_step() else { return };
        if let Some(atlas) = self.atlas(hub).filter(|_| !step.new_probes.is_empty()) {
            atlas.refresh(hub);
        }
        let before = self.here.take();
        let (places, (actions, families)) = (self.places.len(), self.actions.counts());
        let news = std::mem::take(&mut self.form_news);
        let now = hub.state().map(|_| self.survey(hub, candidates, before.as_ref(), &news));
        self.changed = before.as_ref().map(|at| at.glance.looks) != now.as_ref().map(|at| at.glance.looks);

        let has_coverage = self.atlas.is_some() && hub.covered_probes() > 0;
        let sight = self.places.len() > places || self.actions.counts().1 > families;
        let result = match () {
            () if has_coverage && !step.new_probes.is_empty() => Yield::Discovery,
            () if sight => {
                if has_coverage {
                    Yield::Sight
                } else {
                    Yield::Discovery
                }
            }
            () if self.actions.counts().0 > actions => Yield::More,
            () if self.changed => Yield::Change,
            () => Yield::Nothing,
        };
        if result == Yield::Discovery {
            self.last_discovery = step.number;
            self.left_by.inspect(|&action| self.actions.credit(action));
        }
        let made = before.as_ref().and_then(|before| Some((before, *before.offers.get(&step.action)?)));
        let action = made.map(|(before, offer)| self.places[before.place].offers[offer].action);
        self.left_by = action.filter(|_| step.to.is_none() && !step.ended_app());
        let is_text = matches!(step.event, Event::Text { .. });
        if let (None, Some((before, offer)), true) = (&self.filling, made, is_text) {
            self.filling = Some(Filling { began: before.clone(), offer, first_step: step.number, found: false });
        }
        if let Some(action) = action.filter(|_| !is_text) {
            self.actions.record(action, result, step);
            if !self.changed && matches!(hub.steps(), [.., earlier, _] if earlier.screen != step.screen) {
                self.actions.note_counting(action);
            }
            self.note_changes(step, action, result, before.as_ref().zip(now.as_ref()));
        }
        if self.filling.is_some() {
            self.follow_form(step, result, &news, before.as_ref(), now.as_ref());
        } else if let Some((before, offer)) = made {
            self.connect(offer, before, now.as_ref());
        }
        news.renewed.iter().for_each(|&form| self.actions.renew_form(form));
        if let Some(now) = &now {
            self.note_visit(hub, now, before.as_ref(), result);
            self.note_start(hub, now.place);
        }
        self.here = now;
    }

    /// Finds the current screen's place, and adds what it offers.
    fn survey(&mut self, hub: &Hub, candidates: &[Candidate], before: Option<&Here>, news: &FormNews) -> Here {
        let glance = Glance::of(hub, before.map(|before| &before.glance), self.uses_source);
        let index = self.abstraction.place(hub, &glance, before.map(|before| (before.place, &before.glance)));
        if index == self.places.len() {
            self.places.push(Place::default());
        }
        let place = &mut self.places[index];
        let mut offers = FxHashMap::default();
        let (mut buttons, mut swipes) = (Vec::new(), FxHashMap::default());
        for candidate in candidates {
            let action = match (&candidate.event, news.form) {
                (Event::Text { .. }, Some(form)) => {
                    self.actions.intern_field(hub, glance.page, form, candidate, self.atlas.as_mut())
                }
                _ => self.actions.intern(hub, glance.page, candidate, self.atlas.as_mut()),
            };
            let offer = *place.by_action.entry(action).or_insert_with(|| {
                place.offers.push(Offer { action, ..Offer::default() });
                place.offers.len() - 1
            });
            place.offers[offer].misses = 0;
            offers.insert(candidate.action, offer);
            if let (Event::Swipe { .. }, Some(atlas), 1.0) = (&candidate.event, &mut self.atlas, candidate.likelihood) {
                self.actions.promise_more(action, atlas.out_of_sight(hub));
            }
            match (&candidate.event, candidate.component) {
                _ if news.buttons.contains(&candidate.action) => buttons.push(action),
                (swipe @ Event::Swipe { .. }, Some(on)) => drop(swipes.insert((on, swipe.direction()), offer)),
                _ => {}
            }
        }
        if let Some(form) = news.form {
            buttons.into_iter().for_each(|button| self.actions.link(form, button));
        }
        let opposites = candidates.iter().filter_map(|candidate| {
            let undo = swipes.get(&(candidate.component?, Some(opposite(candidate.event.direction()?))))?;
            Some((offers[&candidate.action], *undo))
        });
        Here { place: index, glance, opposites: opposites.collect(), offers }
    }

    /// Notes whether a step edited the page or saved something, either of which gives tried actions new outcomes.
    fn note_changes(&mut self, step: &Step, action: usize, result: Yield, ends: Option<(&Here, &Here)>) {
        let (action, Some((before, now))) = (&self.actions[action], ends) else { return self.changes.last_edit = 0 };
        let (before, now) = (&before.glance, &now.glance);
        let is_large = before.page == now.page && before.overlays >= now.overlays && step.new_probes.len() >= 60;
        let is_slight = self.atlas.is_some() && step.new_probes.len() < 6;
        let saves = action.saves || (self.filling.is_some() && !action.needs_keyboard);
        if result == Yield::Discovery && !is_slight && (saves || (is_large && self.atlas.is_some())) {
            self.changes.last_save = step.number;
        }
        if before.page != now.page {
            (self.changes.last_edit, self.changes.last_new_edit) = (0, 0);
        } else if action.edits && result > Yield::Nothing && now.overlays <= before.overlays {
            self.changes.last_edit = step.number;
            if action.tries == 1 {
                self.changes.last_new_edit = step.number;
            }
        }
    }

    /// Counts all the steps of an attempt at a form as one action, made when the last of them is.
    fn follow_form(&mut self, step: &Step, result: Yield, news: &FormNews, before: Option<&Here>, now: Option<&Here>) {
        let Some(mut filling) = self.filling.take() else { return };
        filling.found |= result == Yield::Discovery;
        if let Some((before, now)) = before.zip(now).filter(|(before, now)| before.place == now.place)
            && let Some(&made) = before.offers.get(&step.action)
        {
            self.note_what_moved(made, before, now);
        }
        if news.goes_on {
            return self.filling = Some(filling);
        }
        let steps = (step.number - filling.first_step) as u32 + 1;
        let offer = &mut self.places[filling.began.place].offers[filling.offer];
        self.actions.record_form(offer.action, if filling.found { Yield::Discovery } else { result }, step, steps);
        if now.is_some_and(|now| now.place == filling.began.place) {
            self.changes.last_edit = step.number;
        }
        if news.was_experiment {
            offer.sought = 0;
        } else if now.is_some_and(|now| now.place == filling.began.place) {
            (offer.tries, offer.sought, offer.to) = (offer.tries + 1, 0, Some(filling.began.place));
        } else {
            // Its values decide where a form leads, so another outcome than the last is no surprise.
            (offer.more_steps, offer.to) = (steps - 1, now.map(|now| now.place));
            self.connect(filling.offer, &filling.began, now);
        }
    }

    fn note_visit(&mut self, hub: &Hub, now: &Here, before: Option<&Here>, result: Yield) {
        let number = hub.steps().len();
        if before.is_none_or(|before| before.place != now.place) {
            let unbuilt = self.atlas.as_mut().and_then(|atlas| atlas.unbuilt(hub));
            let place = &mut self.places[now.place];
            place.appetite = unbuilt.map_or(0.25, |count| 0.08 + (count as f64).sqrt().min(5.0) / 12.0);
            place.appetite *= if now.glance.overlays > 0 { 0.2 } else { 1.0 };
            if result == Yield::Discovery {
                place.idle_visits = 0.0;
            } else if place.last_visit < self.changes.last_save {
                place.idle_visits += 1.0;
            }
        }
        self.places[now.place].last_visit = number;
    }

    /// Learns where an offer led.
    fn connect(&mut self, made: usize, before: &Here, now: Option<&Here>) {
        let (from, to) = (before.place, now.map(|now| now.place));
        let below = self.places[from].below;
        let action = self.places[from].offers[made].action;
        let foreseen = self.destination(from, made);
        let returned = self.actions[action].is_back || (to.is_some() && to == below);

        let offer = &mut self.places[from].offers[made];
        if foreseen == to {
            offer.surprises = offer.surprises.saturating_sub(1);
        } else if foreseen.is_some() || offer.tries > 0 {
            offer.surprises += 1;
            // One action, two outcomes, and the screens did differ: the place was too coarse.
            let pages = [offer.to, to].map(|place| place.map(|place| self.abstraction.page_of(place)));
            if offer.tries > 0
                && !returned
                && !self.actions[action].is_form
                && pages[0] != pages[1]
                && offer.detail != before.glance.detail
            {
                self.abstraction.refine(from, offer.detail);
            }
        }
        (offer.tries, offer.sought, offer.to, offer.detail) = (offer.tries + 1, 0, to, before.glance.detail);
        let Some(now) = now else { return self.actions.set_outcome(action, None) };
        if now.place == from {
            return self.note_what_moved(made, before, now);
        }
        self.actions.set_outcome(action, to.filter(|_| !returned));
        if !returned {
            let same_level = now.glance.page == before.glance.page && now.glance.overlays <= before.glance.overlays;
            // A dialog is gone by the time that one comes back from the page that it opened.
            let from_dialog = before.glance.overlays > 0 && now.glance.page != before.glance.page;
            if now.glance.page != before.glance.page || now.glance.overlays >= before.glance.overlays {
                self.places[now.place].below = if same_level || from_dialog { below } else { Some(from) };
            } else if let Some(below) = below {
                self.places[now.place].below = self.places[below].below;
            }
        }
    }

    /// Learns what brings an offer into view, from a step that stayed in its place.
    fn note_what_moved(&mut self, made: usize, before: &Here, now: &Here) {
        let offers = &mut self.places[now.place].offers;
        let was_in_view: FxHashSet<usize> = before.offers.values().copied().collect();
        // What the keyboard had hidden was there all along.
        let is_news = |offer: &&usize| !was_in_view.contains(offer) && (now.glance.keyboard || !before.glance.keyboard);
        for &appeared in now.offers.values().filter(is_news) {
            let [latest, first] = &mut offers[appeared].shown_by;
            *latest = Some(made);
            first.get_or_insert(made);
        }
        if let Some(&undo) = before.opposites.get(&made) {
            for (_, &vanished) in before.offers.iter().filter(|(key, _)| !now.offers.contains_key(key)) {
                offers[vanished].shown_by[0] = Some(undo);
            }
        }
    }

    fn note_start(&mut self, hub: &Hub, place: usize) {
        // A splash screen that is waited out is no place to plan from.
        let Some(step) = hub.steps().iter().rfind(|step| !matches!(step.event, Event::Wait { .. })) else { return };
        match step.event {
            Event::Restart { clean } => self.starts[usize::from(clean)] = Some(place),
            _ if step.number == 1 => self.starts = [Some(place); 2],
            _ => return,
        }
        self.places[place].below = None;
    }

    /// Where an offer is expected to lead.
    pub fn destination(&self, place: usize, offer: usize) -> Option<usize> {
        let (below, offer) = (self.places[place].below, &self.places[place].offers[offer]);
        let action = &self.actions[offer.action];
        let to = match offer.to {
            Some(to) if action.is_back && to != place && offer.surprises == 0 => below.or(Some(to)),
            _ if offer.tries > 0 => offer.to,
            _ if action.is_back => below,
            _ => action.to,
        };
        to.map(|to| self.current(to))
    }
}

/// How likely an offer is to be found where it was seen.
fn presence(offer: &Offer) -> f64 {
    1.0 / f64::from(1 + 8 * offer.misses * offer.misses)
}

fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}
