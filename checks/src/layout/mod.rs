//! Layouts that go wrong, on the run's own device or on a changed one.
//!
//! A preview lays the same components out for a small screen, a large font or another language. It is cheap, but the app
//! has had no chance to adapt, so what it shows is only tried in an experiment on a device that has really been changed.

mod clipped;
mod overlap;

use hapscope_datahub::{Event, Finding, Hub, Survey, SystemEvent};
use rustc_hash::FxHashSet;

pub use self::clipped::Clipped;
pub use self::overlap::Overlap;
use crate::drawing::Drawing;
use crate::{Experiment, Move};

/// A typed text of more characters is one that no layout is made for.
const LONGEST_TYPED: usize = 40;

/// What a check of layout remembers of its surveys.
#[derive(Debug, Clone, Default)]
struct Layouts {
    /// The causes of what has been found, or has been seen in a preview.
    causes: FxHashSet<String>,
    experiments: Vec<Experiment>,
    /// How the overlong texts begin that have been typed.
    overlong: FxHashSet<String>,
}

impl Layouts {
    /// What `judge` finds on the screen itself. What it finds in a preview leads to an experiment.
    fn look(&mut self, hub: &Hub, judge: fn(&Drawing<'_>) -> Vec<Finding>) -> Vec<Finding> {
        let Some(step) = hub.last_step() else { return Vec::new() };
        if let Event::Text { text, .. } = &step.event
            && text.chars().count() > LONGEST_TYPED
        {
            self.overlong.insert(text.chars().take(LONGEST_TYPED / 2).collect());
        }
        let mut found = Vec::new();
        for survey in hub.surveys().iter().filter(|survey| survey.change != Some(SystemEvent::OtherScreen)) {
            let mut texts = survey.shapes.iter().flat_map(|shape| &shape.text);
            if texts.any(|text| self.overlong.iter().any(|start| text.words.contains(start))) {
                break;
            }
            let findings = judge(&Drawing::of(survey));
            let new = findings.iter().filter(|finding| self.causes.insert(finding.cause())).count();
            if survey.is_preview {
                self.experiments.extend(experiment(survey, step.number).filter(|_| new > 0));
            } else {
                found = findings;
                found.iter_mut().for_each(|finding| finding.message += &circumstance(survey));
            }
        }
        found
    }
}

fn experiment(preview: &Survey, step: usize) -> Option<Experiment> {
    Some(Experiment(match preview.language.clone() {
        // The way there is known by its words, so the language is changed last.
        Some(tag) => vec![Move::Reach(step), Move::Make(Event::Language { tag })],
        None => vec![Move::Make(Event::System { event: preview.change? }), Move::Reach(step)],
    }))
}

fn circumstance(survey: &Survey) -> String {
    match (survey.change, &survey.language) {
        (_, Some(tag)) => format!(", in the language {tag}"),
        (Some(SystemEvent::SmallScreen), _) => ", on a screen 320 vp wide".to_owned(),
        (Some(SystemEvent::LargeFont), _) => ", with a large font".to_owned(),
        _ => String::new(),
    }
}
