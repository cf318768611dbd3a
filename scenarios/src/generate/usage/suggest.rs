//! What to do next for a usage: which canonical screen this is, and which of its widgets leads nearest to the goal.

use hapscope_datahub::Hub;

use super::likeness::{Likeness, is_a};
use super::{Key, Move, Usage};
use crate::generate::Result;
use crate::generate::atlas::{Atlas, Known};
use crate::generate::meanings::Meanings;
use crate::generate::widget::Role;

/// A widget and a canonical one are a pair from the first similarity, or failing any such, from the second.
const THRESHOLDS: [f64; 2] = [0.65, 0.45];
/// What a widget that is known by its sort counts as.
const PICKED: f64 = 0.8;

/// Suggestions are offered in this order, and within it by their scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// It fills the form that the usage has come to.
    Filling,
    /// It ends the usage, here or where the app is known to have the widget for that.
    Ending,
    Here,
    Elsewhere,
    Doubtful,
}

#[derive(Debug, Clone)]
pub(super) struct Suggestion {
    /// An index into the usage's moves.
    pub step: usize,
    /// None for a key.
    pub known: Option<Known>,
    pub is_live: bool,
    pub rank: Rank,
    pub similarity: f64,
    score: f64,
}

/// How far a test has come.
pub(super) struct Situation<'a> {
    pub usage: &'a Usage,
    /// The moves made so far, and the keys of their widgets.
    pub made: &'a [(usize, u64)],
    /// The hubs that this test should pass through, if it has not yet.
    pub hubs: &'a [usize],
}

impl Situation<'_> {
    /// The moves that could come next, best first.
    pub fn suggest(&self, atlas: &Atlas, meanings: &mut Meanings, hub: &Hub) -> Result<Vec<Suggestion>> {
        let (live, here) = (atlas.live(hub), atlas.place_of(hub));
        let likeness = Likeness::prepare(&self.usage.document, live.iter().chain(&atlas.known), meanings)?;
        let routes = atlas.routes(here, &|_| true);
        let is_hidden = |known: &&Known| live.iter().all(|it| it.widget.key != known.widget.key);
        let far = atlas.known.iter().filter(is_hidden).filter_map(|it| Some((it, Some(routes.get(&it.place)?.0))));
        let widgets: Vec<(&Known, Option<usize>)> = live.iter().map(|known| (known, None)).chain(far).collect();

        let mut suggestions = Vec::new();
        for (step, it) in self.usage.document.moves.iter().enumerate().filter(|(_, it)| self.may_come(it)) {
            let (promise, fit) = (self.promise(it), self.screen_score(&it.from, &live, &likeness));
            if it.press.is_some() && self.has_led_to(&it.from) {
                let (rank, score) = (self.rank_here(it), 0.5 * promise * (0.5 + fit));
                suggestions.push(Suggestion { step, known: None, is_live: true, rank, similarity: PICKED, score });
            }
            let is_new = |known: &Known| it.after.is_some() || self.made.iter().all(|made| made.1 != known.widget.key);
            for &(known, steps) in widgets.iter().filter(|(known, _)| is_new(known)) {
                let similarity = similarity(it, known, &likeness);
                let rank = match steps {
                    _ if similarity < THRESHOLDS[1] => None,
                    None => self.rank_of_live(it, known, similarity, &likeness),
                    Some(steps) => {
                        self.rank_of_far(it, known, steps, &likeness).filter(|_| similarity >= THRESHOLDS[0])
                    }
                };
                let score = match (rank, steps) {
                    // A form is filled from its top, and what is out of sight last.
                    (Some(Rank::Filling), _) => {
                        similarity - f64::from(known.widget.at.y) - if steps.is_some() { 1e6 } else { 0.0 }
                    }
                    (_, None) => promise * (0.5 + fit) * similarity.powi(4),
                    // A field is further along than the button that leads to it.
                    (_, Some(steps)) => {
                        promise * if it.fill.is_some() { 1.5 } else { 0.5 } * similarity.powi(4)
                            / (1.0 + 0.3 * steps as f64)
                    }
                };
                suggestions.extend(rank.map(|rank| Suggestion {
                    step,
                    known: Some(known.clone()),
                    is_live: steps.is_none(),
                    rank,
                    similarity,
                    score,
                }));
            }
        }
        suggestions.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.score.total_cmp(&a.score)));
        Ok(suggestions)
    }

    fn rank_here(&self, it: &Move) -> Rank {
        match it.to {
            None => Rank::Filling,
            Some(_) if self.usage.is_end(it.destination()) => Rank::Ending,
            Some(_) => Rank::Here,
        }
    }

    fn rank_of_live(&self, it: &Move, known: &Known, similarity: f64, likeness: &Likeness<'_>) -> Option<Rank> {
        let (rank, follows) = (self.rank_here(it), self.has_led_to(&it.from));
        match rank {
            // What is known only by its sort makes sense only on the screen that it is meant for.
            _ if it.widget().is_none() && !follows => None,
            // Neither has anything after it to show that it was right.
            Rank::Ending | Rank::Filling if similarity < THRESHOLDS[0] => None,
            Rank::Filling if !follows && !likeness.is_on(known, &it.from) => Some(Rank::Doubtful),
            _ if similarity < THRESHOLDS[0] => Some(Rank::Doubtful),
            _ => Some(rank),
        }
    }

    fn rank_of_far(&self, it: &Move, known: &Known, steps: usize, likeness: &Likeness<'_>) -> Option<Rank> {
        let is_in_form = self.moves_made().next_back().is_some_and(|last| last.fill.is_some());
        match self.rank_here(it) {
            _ if known.widget.role == Role::Plain => None,
            // It only has to be scrolled to or uncovered.
            rank if steps == 0 && it.widget().is_some() && self.has_led_to(&it.from) => Some(rank),
            _ if is_in_form || it.after.is_some() => None,
            _ if it.widget().is_none() => (known.opens_page && self.made.is_empty()).then_some(Rank::Elsewhere),
            Rank::Filling => likeness.is_on(known, &it.from).then_some(Rank::Elsewhere),
            Rank::Ending => Some(Rank::Ending),
            _ => Some(Rank::Elsewhere),
        }
    }

    fn moves_made(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.made.iter().map(|&(step, _)| &self.usage.document.moves[step])
    }

    fn has_led_to(&self, screen: &str) -> bool {
        self.moves_made().next_back().map_or(&*self.usage.document.moves[0].from, Move::destination) == screen
    }

    fn may_come(&self, it: &Move) -> bool {
        let has_used = |widget: &str| self.moves_made().any(|made| made.widget() == Some(widget));
        // A form may have two fields of one kind, such as a password and its confirmation.
        let is_repeated = it.fill.is_none()
            && self
                .moves_made()
                .any(|made| made == it || (made.tap.is_some() && made.tap == it.tap && it.after.is_none()));
        // What was typed is left behind with its screen.
        let has_typed = |field: &str| {
            self.moves_made().rev().take_while(|made| made.to.is_none()).any(|made| made.widget() == Some(field))
        };
        let is_field = |widget: &str| self.usage.document.moves.iter().any(|it| it.fill.as_deref() == Some(widget));
        it.after.as_deref().is_none_or(|after| if is_field(after) { has_typed(after) } else { has_used(after) })
            && !is_repeated
    }

    /// The mean intimacy between where a move leads and the key screens: the hubs until one is reached, then the ends.
    fn promise(&self, it: &Move) -> f64 {
        let usage = self.usage;
        let has_passed_hub = self.moves_made().any(|made| self.hubs.contains(&usage.screen(made.destination())));
        let ends: Vec<usize> = usage.document.ends.iter().map(|end| usage.screen(end)).collect();
        let keys = if has_passed_hub || self.hubs.is_empty() { &ends } else { self.hubs };
        let to = usage.screen(it.destination());
        let intimacy = keys.iter().map(|&key| usage.intimacies[to][key]).sum::<f64>() / keys.len() as f64;
        // Intimacy grows with the number of ways, which by itself would keep a test wandering far from its end.
        let distances = usage.graph.distances(to);
        let left = ends.iter().filter_map(|&end| distances[end]).min().map_or(99.0, |left| left as f64);
        (1.0 + intimacy.min(2.0) / 4.0) / (1.0 + left)
    }

    /// How much the screen is like a canonical one: by its widgets, by the way that it was reached, and by its words.
    fn screen_score(&self, name: &str, live: &[Known], likeness: &Likeness<'_>) -> f64 {
        let outgoing = self.usage.document.moves.iter().filter(|it| it.from == name && it.press.is_none());
        let best: Vec<f64> =
            outgoing.map(|it| live.iter().map(|known| similarity(it, known, likeness)).fold(0.0, f64::max)).collect();
        let widgets = best.iter().sum::<f64>() / best.len().max(1) as f64;
        let words = live.first().map_or(0.0, |known| likeness.of_screen(known, name));
        if self.has_led_to(name) { (widgets + 1.0 + words) / 3.0 } else { 0.45 * widgets + 0.55 * words }
    }
}

/// How well a widget suits a move.
fn similarity(it: &Move, known: &Known, likeness: &Likeness<'_>) -> f64 {
    match (it.widget(), it.pick) {
        _ if it.fill.is_some() != (known.widget.role == Role::Field) => 0.0,
        (Some(canonical), _) => likeness.of_widget(&known.widget, canonical),
        (None, Some(pick)) if is_a(pick, known) => PICKED - 0.001 * known.widget.rank.0 as f64,
        _ => 0.0,
    }
}

impl Key {
    pub(super) fn event(self) -> hapscope_datahub::Event {
        match self {
            Self::Enter => hapscope_datahub::Event::Key { codes: vec![hapscope_datahub::Event::KEY_ENTER] },
            Self::Back => hapscope_datahub::Event::Back,
        }
    }
}
