//! Which widget a sentence means: one on the screen, or one that some left-out steps would lead to.

use std::collections::HashMap;

use hapscope_datahub::{Hub, Screen};

use super::intent::{Intent, Sort, Verb};
use super::rivals::is_rival;
use super::sentence::{UNKNOWN_VERB, doubt};
use crate::generate::Result;
use crate::generate::atlas::{Atlas, Known, PlaceId};
use crate::generate::meanings::{Meanings, plain};
use crate::generate::widget::{Role, Widget};
use crate::phrase::{Terms, folded, is_synonym};

/// How many widgets are tried for one sentence.
const CANDIDATES: usize = 5;
/// From this confidence on, a widget may be what a sentence means.
const SURE: f64 = 0.55;
/// From this one on it may be too, if the sentence picks it out by its place or says all of one of its names.
const LEAST_CONFIDENCE: f64 = 0.3;
/// How much less sure than the best a widget may be, and still be tried when the best cannot be reached.
const LEEWAY: f64 = 0.12;
/// When the likeliest widget is another order or another person, the one that is meant is missing, unless it is this sure.
const SURE_BESIDE_A_RIVAL: f64 = 0.7;
/// How much it counts that the next sentence can be carried out from where a widget leads.
const FORESIGHT: f64 = 0.35;
/// What it takes off a widget's worth that an earlier sentence meant it too.
const AGAIN: f64 = 0.15;
/// How sure it is at least that a text is meant for the screen's only empty field, whatever that is called.
const ONLY_FIELD: f64 = SURE;
/// A widget that fits an ordinal or a neighbour less well than this is not the one that was picked out.
const IN_PLACE: f64 = 0.3;

#[derive(Debug, Clone)]
pub(super) struct Ranked {
    pub known: Known,
    pub is_live: bool,
    pub confidence: f64,
    /// False for one that may only be in its place once its list holds what it should.
    pub is_in_place: bool,
    /// The sentence has the very words that it shows.
    pub is_literal: bool,
    /// It has been tried, and nothing came of it.
    pub is_idle: bool,
    worth: f64,
}

/// What came of looking for a sentence's widget.
pub(super) struct Ranking {
    /// Those that it may mean, best first.
    pub meant: Vec<Ranked>,
    /// The most alike, whether it may mean them or not.
    pub closest: Vec<Ranked>,
}

/// What it takes off a widget's confidence that so many steps would have been left out before it.
fn cost(steps: usize) -> f64 {
    if steps == 0 { 0.05 } else { 0.15 + 0.05 * (steps as f64).ln() }
}

fn confidence(intent: &Intent, widget: &Widget, screen: &Screen, meanings: &Meanings) -> f64 {
    if let Verb::Unclear(_) = intent.verb {
        let [said, label] = [&intent.said, &widget.label].map(|text| folded(text).to_lowercase());
        let is_reworded = || doubt(&intent.said) == Some(UNKNOWN_VERB) && is_synonym(&said, &label);
        let is_its_label = widget.role != Role::Plain && (said == label || is_reworded());
        return f64::from(u8::from(is_its_label));
    }
    let is_typing = matches!(intent.verb, Verb::Type(_));
    if is_typing && widget.role != Role::Field {
        return 0.0;
    }
    let meaning =
        intent.phrases.iter().map(|phrase| widget.fit_on_screen(phrase, meanings)).reduce(f64::max).unwrap_or(0.5);
    let is_its_sort = intent.sort.map(|sort| match sort {
        Sort::Icon => !widget.label.chars().any(char::is_alphabetic),
        Sort::Switch => widget.role == Role::Switch,
        Sort::Row => widget.is_row,
        Sort::Field => widget.role == Role::Field,
    });
    let fitness = match widget.role {
        Role::Field if is_typing => {
            0.15 + 0.1 * f64::from(u8::from(screen.components[widget.component].focused && intent.phrases.is_empty()))
        }
        Role::Switch if is_its_sort == Some(true) => 0.15,
        _ if is_its_sort == Some(true) => 0.08,
        Role::Plain => -0.2,
        Role::Field => -0.1,
        _ => 0.0,
    };
    if !intent.position.is_given() {
        return meaning + fitness;
    }
    let place = intent.position.fit(widget, screen, meanings);
    // Without the neighbour that is named, as when a list held other rows, only the widget's very name is trusted.
    let is_called_so = widget.names.iter().any(|(name, _)| intent.phrases.contains(name));
    let trust = if intent.position.neighbour.is_none() || is_called_so { 1.0 } else { 0.5 + 0.5 * place };
    0.5 * trust * meaning + 0.5 * place + fitness
}

/// The likeliest widgets for the first of some sentences, best first. `used` has the keys of earlier ones.
pub(super) fn rank(
    intents: &[Intent],
    used: &[u64],
    atlas: &Atlas,
    plans: bool,
    meanings: &mut Meanings,
    hub: &Hub,
) -> Result<Ranking> {
    let (intent, here) = (&intents[0], atlas.place_of(hub));
    let following = intents.get(1).filter(|next| next.needs_widget() && plans);
    let live = atlas.live(hub);
    let elsewhere = if plans { &atlas.known[..] } else { &[] };
    let both = || std::iter::once(intent).chain(following);
    let said =
        both().flat_map(|intent| intent.phrases.iter().chain(intent.position.neighbour.as_ref().map(|it| &it.0)));
    let texts: Vec<String> = hub
        .screen()
        .components
        .iter()
        .filter(|_| intent.position.neighbour.is_some())
        .map(|node| plain(&node.text))
        .collect();
    let names = live.iter().chain(elsewhere).flat_map(|known| known.widget.phrases());
    meanings.prepare(names.chain(said.chain(&texts).map(String::as_str)))?;

    let mut fields = live.iter().filter(|it| it.widget.role == Role::Field && !used.contains(&it.widget.key));
    let only_field = fields.next().filter(|_| fields.next().is_none());
    let sure = |intent: &Intent, known: &Known| {
        let opens = intent.opens && known.leads_to.is_some_and(|to| to != known.place);
        let is_only = matches!(intent.verb, Verb::Type(_)) && only_field.is_some_and(|it| std::ptr::eq(it, known));
        let confidence = confidence(intent, &known.widget, &known.screen, meanings) + if opens { 0.05 } else { 0.0 };
        if is_only { confidence.max(ONLY_FIELD) } else { confidence }
    };
    let routes = atlas.routes(here, &|_| true);
    let is_shown = |known: &&Known| known.place == here && live.iter().any(|it| it.widget.key == known.widget.key);
    let far = elsewhere
        .iter()
        .filter(|known| !is_shown(known))
        .filter_map(|known| Some((known, Some(routes.get(&known.place)?.0))));
    let mut ranked: Vec<Ranked> = live
        .iter()
        .map(|known| (known, None))
        .chain(far)
        .map(|(known, steps)| {
            let (confidence, steps) =
                (sure(intent, known), steps.map(|steps| steps + usize::from(known.approach.is_some())));
            Ranked {
                known: known.clone(),
                is_live: steps.is_none(),
                confidence,
                is_literal: intent.phrases.contains(&plain(&known.widget.label)),
                is_idle: false,
                is_in_place: !intent.position.is_exact()
                    || intent.position.fit(&known.widget, &known.screen, meanings) >= IN_PLACE,
                worth: confidence
                    - steps.map_or(0.0, cost)
                    - if used.contains(&known.widget.key) { AGAIN } else { 0.0 },
            }
        })
        .collect();
    ranked.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    let closest: Vec<Ranked> = ranked.iter().take(3).cloned().collect();
    let is_rival =
        |it: &Ranked| (it.is_live && !it.is_in_place) || is_rival(intent, &it.known.widget, &it.known.screen);
    let said_terms = Terms::of(&plain(&intent.said));
    let is_named = |it: &Ranked| {
        (intent.position.is_exact() && it.is_in_place)
            || it.known.widget.names.iter().any(|(name, _)| Terms::of(name).is_said_by(&said_terms))
    };
    let least = match closest.first().filter(|best| best.is_in_place && is_rival(best)) {
        Some(rival) => SURE_BESIDE_A_RIVAL.min(rival.confidence - LEEWAY).max(LEAST_CONFIDENCE),
        None => LEAST_CONFIDENCE,
    };
    let is_meant = |it: &Ranked| it.confidence >= least && (it.confidence >= SURE || is_named(it)) && !is_rival(it);
    let mut ranked: Vec<Ranked> = ranked.into_iter().filter(is_meant).take(4 * CANDIDATES).collect();

    if let Some(following) = following {
        let mut best: HashMap<PlaceId, f64> = HashMap::new();
        for known in elsewhere {
            let entry = best.entry(known.place).or_default();
            *entry = entry.max(sure(following, known));
        }
        let anywhere = best.values().copied().fold(0.0, f64::max) - cost(1);
        for candidate in &mut ranked {
            let stays = (candidate.known.widget.role != Role::Control).then_some(candidate.known.place);
            let onward = candidate.known.leads_to.or(stays).map_or(anywhere, |place| {
                let worth = |(place, (steps, _)): (PlaceId, (usize, _))| {
                    Some(best.get(&place)? - if steps == 0 { 0.0 } else { 1.5 * cost(steps) })
                };
                atlas.routes(place, &|_| true).into_iter().filter_map(worth).fold(0.0, f64::max)
            });
            candidate.worth += FORESIGHT * onward;
        }
        ranked.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    }
    ranked.truncate(CANDIDATES);
    let best = ranked.first().map_or(0.0, |best| best.confidence);
    ranked.retain(|candidate| candidate.confidence >= best - LEEWAY);
    // What is called just so is never given up for what is only like it.
    let is_literal = ranked.first().is_some_and(|best| best.is_literal);
    ranked.retain(|candidate| candidate.is_literal || !is_literal);
    Ok(Ranking { meant: ranked, closest })
}
