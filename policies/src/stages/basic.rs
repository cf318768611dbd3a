//! The small scorers and selectors.

use hapscope_datahub::{Event, Hub};

use crate::{Candidate, Dice, PolicyError, Scorer, Selection, Selector};

/// Scores a candidate by how likely the app is to react to it.
#[derive(Debug, Clone, Copy)]
pub struct Likelihood;

impl Scorer for Likelihood {
    fn name(&self) -> &str {
        "likelihood"
    }

    fn score(&mut self, _: &Hub, candidate: &Candidate) -> f64 {
        candidate.likelihood
    }
}

/// The sum of a component's properties, each times a weight. Fields come before buttons, so that a form is filled
/// before it is sent, and Back comes last.
#[derive(Debug, Clone, Copy)]
pub struct Properties;

impl Scorer for Properties {
    fn name(&self) -> &str {
        "properties"
    }

    fn score(&mut self, hub: &Hub, candidate: &Candidate) -> f64 {
        let Some(index) = candidate.component else { return 0.0 };
        let node = &hub.screen().components[index];
        let properties = [
            (matches!(candidate.event, Event::Text { .. }), 4.0),
            (node.checkable, 2.0),
            (node.clickable, 2.0),
            (node.kind == "Button", 0.25),
            (node.long_clickable, 0.5),
            (node.scrollable, 1.0),
            (!hub.screen().label(index).is_empty(), 0.5),
        ];
        properties.iter().filter(|(has, _)| *has).map(|(_, weight)| weight).sum()
    }
}

/// Gives 1 to a candidate that [continues something](Candidate::follows_up).
#[derive(Debug, Clone, Copy)]
pub struct FollowUp;

impl Scorer for FollowUp {
    fn name(&self) -> &str {
        "follow-up"
    }

    fn score(&mut self, _: &Hub, candidate: &Candidate) -> f64 {
        f64::from(u8::from(candidate.follows_up.is_some()))
    }
}

/// Selects the highest total.
#[derive(Debug, Clone, Copy)]
pub struct Best;

impl Selector for Best {
    fn select(&mut self, _: &Hub, dice: &mut Dice, _: &[Candidate], totals: &[f64]) -> Result<Selection, PolicyError> {
        Ok(Selection::Candidate(dice.best(totals.iter().copied().enumerate()).unwrap_or(0), "best score".into()))
    }
}

/// Selects by chance, in proportion to the totals.
#[derive(Debug, Clone, Copy)]
pub struct Draw;

impl Selector for Draw {
    fn select(&mut self, _: &Hub, dice: &mut Dice, _: &[Candidate], totals: &[f64]) -> Result<Selection, PolicyError> {
        Ok(Selection::Candidate(dice.weighted(totals), "drawn at random".into()))
    }
}
