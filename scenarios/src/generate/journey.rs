//! Getting to a widget that is somewhere else in the app, one step at a time, planning anew after each.

use std::collections::HashSet;
use std::sync::Arc;

use hapscope_datahub::{ActionKey, Event, Hub};

use super::atlas::{Atlas, Known, PlaceId};
use super::way::{Way, is_filled, typed};
use crate::Command;
use crate::recording::Memory;
use crate::replay::is_in_sight;

const MOST_LEGS: usize = 20;

pub(super) enum Leg {
    /// Steps that lead nearer.
    Go(Vec<Arc<Memory>>),
    /// The widget is here, or only needs scrolling to.
    Arrived,
    Lost,
}

pub(super) struct Journey {
    pub goal: Known,
    /// The ways that have been taken, and so did not lead there.
    spent: HashSet<(PlaceId, ActionKey)>,
    /// The approaches that have been made.
    approached: HashSet<*const Memory>,
    /// The form that is to be sent before the way can go on, and whether one has been.
    errand: Option<Way>,
    has_run_errand: bool,
    legs: usize,
}

impl Journey {
    pub fn new(goal: Known) -> Self {
        Self { goal, spent: HashSet::new(), approached: HashSet::new(), errand: None, has_run_errand: false, legs: 0 }
    }

    pub fn next(&mut self, atlas: &Atlas, hub: &Hub) -> Leg {
        self.legs += 1;
        if self.legs > MOST_LEGS || hub.state().is_none() {
            return Leg::Lost;
        }
        let (here, goal) = (atlas.place_of(hub), &self.goal);
        if let Some(errand) = self.errand.take_if(|errand| errand.from == here || is_at_hand(errand, hub)) {
            self.has_run_errand = true;
            self.spent.clear();
            return self.take(&errand, hub);
        }
        if is_in_sight(&goal.screen, goal.widget.component, hub.screen())
            && (here == goal.place || !goal.widget.label.is_empty())
        {
            return Leg::Arrived;
        }
        if here == goal.place && hub.screen().keyboard.is_some() && goal.screen.keyboard.is_none() {
            return Leg::Go(vec![Arc::new(Memory::of(Command::HideKeyboard, None, hub.screen()))]);
        }
        if here == goal.place {
            return self.approach(goal.approach.clone()).unwrap_or(Leg::Arrived);
        }
        let is_usable = |way: &Way| !self.spent.contains(&(way.from, way.action));
        let routes = atlas.routes(here, &is_usable);
        let wanted = self.errand.as_ref().map_or(goal.place, |errand| errand.from);
        let can_begin = |way: &Way| way.step.before.page_name() == hub.screen().page_name() && is_at_hand(way, hub);
        let own = routes.get(&wanted).and_then(|&(_, first)| first);
        let Some(way) = own.or_else(|| atlas.borrowed_way(wanted, &can_begin, &is_usable)) else { return Leg::Lost };
        if let Some(needed) = way.needs.as_ref().filter(|_| !self.has_run_errand && self.errand.is_none()) {
            self.errand = Some(Way::clone(needed));
            return self.next(atlas, hub);
        }
        let is_hidden = way.step.target.is_some() && !is_at_hand(way, hub);
        self.approach(way.approach.clone().filter(|_| is_hidden)).unwrap_or_else(|| self.take(way, hub))
    }

    fn take(&mut self, way: &Way, hub: &Hub) -> Leg {
        // With the keyboard up, Back only hides it.
        if way.step.event != Some(Event::Back) || hub.screen().keyboard.is_none() {
            self.spent.insert((way.from, way.action));
        }
        // What the tester has typed stays, unless the form wants the very texts of another.
        let is_due = |step: &&Arc<Memory>| {
            is_filled(step, hub.screen()) != Some(true) || (self.has_run_errand && typed(step).is_some())
        };
        Leg::Go(way.form.iter().filter(is_due).chain([&way.step]).cloned().collect())
    }

    fn approach(&mut self, approach: Option<Arc<Memory>>) -> Option<Leg> {
        approach.filter(|step| self.approached.insert(Arc::as_ptr(step))).map(|step| Leg::Go(vec![step]))
    }
}

fn is_at_hand(way: &Way, hub: &Hub) -> bool {
    way.step.target.is_some_and(|target| is_in_sight(&way.step.before, target, hub.screen()))
}
