//! The policy that finds ways to carry out a usage, each from a fresh start.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use hapscope_datahub::{Decision, Event, Hub, Outline, Screen, StopReason};
use hapscope_policies::{Candidate, Guard, Policy, PolicyError};

use super::suggest::{Rank, Situation, Suggestion};
use super::{Pick, Usage};
use crate::generate::atlas::Known;
use crate::generate::course::{Course, Progress};
use crate::generate::journey::{Journey, Leg};
use crate::generate::widget::Role;
use crate::generate::{Atlas, Generated, Generator, Meanings, Setting};

const MOST_EVENTS: usize = 20;
const MOST_ATTEMPTS: usize = 14;
const OFFERED: usize = 5;
/// How much less like its canonical widget the end of a further way may be than that of the first.
const LEEWAY: f64 = 0.2;
/// From this likeness on, a further way may end on another page than the first did.
const UNMISTAKABLE: f64 = 0.85;

/// Shows a person the best choices, and gives the one that they take; none gives the attempt up.
pub type Chooser = Box<dyn FnMut(&Screen, &[String]) -> Option<usize>>;

/// A move and the key of its widget.
type Made = (usize, u64);

enum Stage {
    Choosing,
    Travelling(Box<Journey>, Box<Suggestion>),
    /// With the screen before the move.
    Moving(Arc<Screen>),
}

pub struct UsageTester {
    usage: Usage,
    atlas: Atlas,
    meanings: Meanings,
    guard: Guard,
    course: Course,
    wanted: usize,
    chooser: Option<Chooser>,
    stage: Stage,
    made: Vec<Made>,
    /// Sequences of moves that have been followed to their end, good or bad.
    closed: HashSet<Vec<Made>>,
    /// The canonical screens of the scripts so far. The next steers for the other hubs.
    visited: HashSet<usize>,
    attempts: usize,
    /// How like its canonical widget the last move's was.
    similarity: f64,
    hid_keyboard: bool,
    found: Vec<Found>,
}

struct Found {
    script: Generated,
    /// What it taps, by which it differs from the others.
    taps: BTreeSet<String>,
    last_page: String,
    similarity: f64,
}

impl UsageTester {
    /// Looks for up to `wanted` different scripts.
    pub fn new(usage: Usage, wanted: usize, atlas: Atlas, meanings: Meanings, setting: &Setting) -> Self {
        Self {
            usage,
            atlas,
            meanings,
            guard: Guard::new(&setting.rules),
            course: Course::new(setting),
            wanted,
            chooser: None,
            stage: Stage::Choosing,
            made: Vec::new(),
            closed: HashSet::new(),
            visited: HashSet::new(),
            attempts: 1,
            similarity: 0.0,
            hid_keyboard: false,
            found: Vec::new(),
        }
    }

    pub fn asking(self, chooser: Chooser) -> Self {
        Self { chooser: Some(chooser), ..self }
    }

    /// The matcher, with the vectors that it has, for the next usage.
    pub fn into_meanings(self) -> Meanings {
        self.meanings
    }

    fn event(&self, suggestion: &Suggestion) -> Event {
        let it = &self.usage.document.moves[suggestion.step];
        let Some(Known { widget, screen, .. }) = &suggestion.known else {
            return it.press.map_or(Event::Back, super::Key::event);
        };
        // What to search for is not said, so it is the start of something that the app lists.
        let listed = || {
            let rows =
                self.atlas.known.iter().filter(|known| known.widget.is_row && known.widget.role == Role::Control);
            rows.max_by_key(|known| (known.screen.page == screen.page, known.widget.rank.1))
                .map(|it| it.widget.label.chars().take(2).collect())
        };
        match (&it.fill, it.pick) {
            (Some(_), _) => {
                Event::Text { at: widget.at, text: it.text.clone().or_else(listed).unwrap_or_else(|| "a".into()) }
            }
            (_, Some(Pick::Slider)) => Event::Click { at: widget.bounds.at(0.85, 0.5) },
            _ => widget.tap(),
        }
    }

    /// The event as the user's rules have it; none if they forbid it.
    fn vetted(&mut self, suggestion: &Suggestion, hub: &Hub) -> Result<Option<Event>, PolicyError> {
        let component = suggestion.known.as_ref().map(|known| known.widget.component);
        let mut candidates = vec![Candidate::new(hub, self.event(suggestion), component)];
        self.guard.vet(hub, &mut candidates);
        Ok(candidates.pop().map(|candidate| candidate.event))
    }

    fn choose(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        let hubs: Vec<usize> = self.usage.hubs.iter().copied().filter(|hub| !self.visited.contains(hub)).collect();
        let situation = Situation { usage: &self.usage, made: &self.made, hubs: &hubs };
        let mut open = Vec::new();
        for suggestion in situation.suggest(&self.atlas, &mut self.meanings, hub)? {
            let path = [&self.made[..], &[made_by(&suggestion)]].concat();
            let is_offered = open.iter().any(|other| made_by(other).1 == made_by(&suggestion).1);
            if open.len() < OFFERED
                && !is_offered
                && (self.chooser.is_some() || self.is_worth_trying(&suggestion))
                && !self.closed.contains(&path)
                && (!suggestion.is_live || self.vetted(&suggestion, hub)?.is_some())
            {
                open.push(suggestion);
            }
        }
        // The keyboard may hide the rest of a form.
        if hub.screen().keyboard.is_some()
            && open.first().is_none_or(|best| best.rank > Rank::Ending || !best.is_live)
            && !self.hid_keyboard
        {
            self.course.aim(&Event::Back, None, hub.screen());
            self.hid_keyboard = true;
            return Ok(());
        }
        self.hid_keyboard = false;
        let described: Vec<String> = open.iter().map(|suggestion| self.describe(suggestion)).collect();
        let choice = match &mut self.chooser {
            _ if open.is_empty() || self.course.len() > MOST_EVENTS => None,
            Some(chooser) => chooser(hub.screen(), &described).filter(|&choice| choice < open.len()),
            None => Some(0),
        };
        let Some(suggestion) = choice.map(|choice| open.swap_remove(choice)) else {
            self.start_over();
            return Ok(());
        };
        self.made.push(made_by(&suggestion));
        self.similarity = suggestion.similarity;
        match suggestion.known.clone().filter(|_| !suggestion.is_live) {
            Some(goal) if suggestion.rank != Rank::Filling || !self.guard.allows_tap(&goal.screen, goal.widget.at) => {
                self.stage = Stage::Travelling(Box::new(Journey::new(goal)), Box::new(suggestion));
                self.travel(hub)
            }
            _ => self.make(&suggestion, hub),
        }
    }

    /// Once one way is known, another is not sought through widgets that are much less likely to be the right ones.
    fn is_worth_trying(&self, suggestion: &Suggestion) -> bool {
        let sends_form = self.usage.document.moves[suggestion.step].after.is_some() && suggestion.known.is_some();
        self.found.first().is_none_or(|first| match suggestion.rank {
            Rank::Ending if sends_form => suggestion.similarity >= first.similarity,
            Rank::Ending => suggestion.similarity >= first.similarity - LEEWAY,
            rank => rank != Rank::Doubtful,
        })
    }

    fn describe(&self, suggestion: &Suggestion) -> String {
        let place = |known: &Known| {
            if suggestion.is_live { String::new() } else { format!(" on {}", known.screen.page_name()) }
        };
        let widget =
            suggestion.known.as_ref().map(|known| format!(" {}{}", known.widget.describe(&known.screen), place(known)));
        let to = self.usage.document.moves[suggestion.step].destination();
        format!("{}{} (to {to})", self.event(suggestion), widget.unwrap_or_default())
    }

    fn travel(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        let Stage::Travelling(journey, suggestion) = &mut self.stage else { return Ok(()) };
        match journey.next(&self.atlas, hub) {
            Leg::Go(steps) => self.course.follow(steps),
            Leg::Lost => self.start_over(),
            Leg::Arrived => {
                let suggestion = suggestion.clone();
                // A widget that has only been read about has not been vetted, so the rules are asked on its own screen.
                let is_allowed =
                    suggestion.known.as_ref().is_none_or(|it| self.guard.allows_tap(&it.screen, it.widget.at));
                if is_allowed { self.make(&suggestion, hub)? } else { self.start_over() }
            }
        }
        Ok(())
    }

    fn make(&mut self, suggestion: &Suggestion, hub: &Hub) -> Result<(), PolicyError> {
        let vetted = if suggestion.is_live { self.vetted(suggestion, hub)? } else { None };
        let event = vetted.unwrap_or_else(|| self.event(suggestion));
        let known = suggestion.known.as_ref();
        self.course.aim(
            &event,
            known.map(|known| known.widget.component),
            known.map_or(hub.screen(), |known| &known.screen),
        );
        self.stage = Stage::Moving(hub.screen().clone());
        Ok(())
    }

    fn moved(&mut self, before: &Screen, hub: &Hub) {
        self.stage = Stage::Choosing;
        let Some(it) = self.made.last().map(|&(step, _)| &self.usage.document.moves[step]) else { return };
        // A picture may have changed where the tree has not, as when a star fills.
        let had_effect = *before != **hub.screen()
            || it.tap.is_none()
            || hub.last_step().is_some_and(|step| !step.new_probes.is_empty())
            || self.course.has_changed_picture();
        let had_effect =
            had_effect && (it.pick != Some(Pick::Item) || Outline::of(before).state() != hub.outline().state());
        let has_ended = self.usage.is_end(it.destination());
        if had_effect && has_ended {
            self.keep(hub);
        }
        if !had_effect || has_ended {
            self.start_over();
        }
    }

    /// Keeps the script, unless an earlier one went the same way.
    fn keep(&mut self, hub: &Hub) {
        let moves = || self.made.iter().map(|&(step, _)| &self.usage.document.moves[step]);
        let steps = self.course.transcript.steps();
        // One row of a list is as good as another.
        let is_picked = moves().next_back().is_some_and(|it| it.pick.is_some());
        let taps =
            steps[..steps.len() - usize::from(is_picked)].iter().filter_map(|step| match (&step.event, step.target) {
                (Some(Event::Click { .. }), Some(target)) if !step.before.label(target).is_empty() => {
                    Some(step.before.label(target).to_owned())
                }
                (Some(Event::Click { .. } | Event::Key { .. }), _) => Some(step.command.to_string()),
                _ => None,
            });
        let (taps, last_page): (BTreeSet<String>, _) = (taps.collect(), hub.screen().page_name());
        let is_a_detour = self.found.iter().any(|other| other.taps.is_subset(&taps));
        let strays = self.found.first().is_some_and(|first| first.last_page != last_page);
        if is_a_detour || (strays && self.similarity < UNMISTAKABLE) {
            return;
        }
        let screens: Vec<&str> = moves().map(super::Move::destination).collect();
        self.visited.extend(screens.iter().map(|screen| self.usage.screen(screen)));
        let notes = vec![format!("The usage {}, by way of: {}", self.usage.name, screens.join(", "))];
        self.course.conclude(None, hub);
        let script = Generated { transcript: self.course.transcript.clone(), is_complete: true, notes };
        self.found.push(Found { script, taps, last_page, similarity: self.similarity });
    }

    fn was_filling_more(&self) -> bool {
        let fills = |&(step, _): &Made| self.usage.document.moves[step].fill.is_some();
        matches!(&self.made[..], [.., earlier, last] if fills(earlier) && fills(last))
    }

    /// Closes the way that was being tried, and begins the next attempt.
    fn start_over(&mut self) {
        let path = std::mem::take(&mut self.made);
        self.attempts = if path.is_empty() { usize::MAX } else { self.attempts + 1 };
        // Filling a form in another order is no other way, so the choice to undo is the one that led to the form.
        let is_choice = |&(step, _): &Made| self.usage.document.moves[step].to.is_some();
        let last_choice = path.iter().rposition(is_choice).map_or(path.len().min(1), |index| index + 1);
        self.closed.insert(path[..last_choice].to_vec());
        self.stage = Stage::Choosing;
        self.course.start_over(0);
    }
}

fn made_by(suggestion: &Suggestion) -> Made {
    (suggestion.step, suggestion.known.as_ref().map_or(0, |known| known.widget.key))
}

impl Policy for UsageTester {
    fn name(&self) -> &str {
        "usage"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        self.atlas.observe(hub);
        while self.found.len() < self.wanted && self.attempts <= MOST_ATTEMPTS {
            match (self.course.advance(hub)?, &self.stage) {
                (Progress::Act(decision), _) => return Ok(decision),
                (_, Stage::Travelling(..)) => self.travel(hub)?,
                // A field that was seen on this page earlier may belong to another of its forms.
                (Progress::Failed, Stage::Moving(_)) if self.was_filling_more() => self.stage = Stage::Choosing,
                (Progress::Failed, _) => self.start_over(),
                (Progress::Done, Stage::Moving(before)) => self.moved(&before.clone(), hub),
                (Progress::Done, Stage::Choosing) => self.choose(hub)?,
            }
        }
        Ok(Decision::Stop(if self.found.is_empty() { StopReason::Exhausted } else { StopReason::Finished }))
    }

    fn wants_picture(&self) -> bool {
        true
    }
}

impl Generator for UsageTester {
    fn scripts(&self) -> Vec<Generated> {
        self.found.iter().map(|found| found.script.clone()).collect()
    }
}
