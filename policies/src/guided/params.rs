//! The numbers that steer `guided`.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::PolicyError;

/// No parameter may be larger, which keeps scores and costs from overflowing.
const LARGEST: f64 = 1e6;

/// `[guided]`: the parameters of the `guided` and `novelty` policies.
///
/// An untried action that the app is sure to react to scores about 1. A weight, decay or chance of 0 leaves its term
/// out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GuidedParams {
    /// The weight of an action's not having been tried.
    pub novelty: f64,
    /// The weight of the code behind an action that has not run.
    pub uncovered_code: f64,
    /// What a handler that has never been called adds to that.
    pub uncalled_handler: f64,
    /// What a handler that may open an unvisited page adds to that.
    pub unvisited_page: f64,
    /// While changed lines have yet to run, the share of its score that a handler keeps if it leads to none.
    pub unchanged_code: f64,
    /// How fast an action's score falls with its own tries that find nothing.
    pub action_decay: f64,
    /// How fast it falls with those of its family, which are the actions that the same code is likely to handle.
    pub family_decay: f64,
    /// The same, where the family is the rows of a list.
    pub row_decay: f64,
    /// The weight of trying an action again once its page has been edited, or the app's data has changed.
    pub retry_after_change: f64,
    /// Each score in the current state is raised by up to this share, by chance.
    pub noise: f64,
    /// Whether to go to another state for an action that scores more than those in view.
    pub travel: bool,
    /// Whether to bring an action back into view, by repeating the swipe or tap that first showed it.
    pub seek_hidden: bool,
    /// How fast an action's score falls with the journeys to it that did not end in making it.
    pub journey_decay: f64,
    /// Whether to leave a page by its own untried Back or Close button, in place of the system's Back.
    pub back_by_button: bool,
    /// What a restart costs on the way to an action, in steps. On a phone it costs 2 more.
    pub restart_cost: u32,
    /// What clearing the app's data costs on top of that, since all that has been entered is lost.
    pub clear_cost: u32,
    /// When no action scores this much, random walks and restarts are mixed in.
    pub low_score: f64,
    /// The chance that a step then begins a random walk.
    pub walk_chance: f64,
    /// The chance that a touch of a random walk is made several times in a row.
    pub repeat_chance: f64,
    /// The app is then restarted after this many steps, since saved data is only read at a start. 0 is never.
    pub restart_after: usize,
    /// After this many its data is cleared too, where that is allowed, so that a first launch is seen again.
    pub clear_after: usize,
    /// Whether to propose the gestures that only the source reveals.
    pub source_gestures: bool,
    /// Whether to type the strings that the source compares with.
    pub source_values: bool,
    /// Whether to type empty, huge and strange values.
    pub odd_values: bool,
    /// The largest share of the steps that goes to making requests fail, and to other invented answers.
    pub network_share: f64,
    /// Whether to follow the links, and make the system events, that the source reacts to.
    pub system_events: bool,
    /// What the scores of some kinds of action are multiplied by.
    pub priority: Priorities,
}

/// `[guided.priority]`: what ends or destroys something is best left for last. Any other action's priority is 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Priorities {
    /// Signing out.
    pub sign_out: f64,
    /// Quitting, or refusing the app's terms.
    pub quit: f64,
    /// Deleting or clearing, outside a dialog.
    pub delete: f64,
    /// Cancelling or closing.
    pub cancel: f64,
    /// Any other way out of a page.
    pub leave: f64,
    /// Filling a form. It is sent empty first, since one that succeeds may never show again.
    pub form: f64,
}

impl Default for GuidedParams {
    fn default() -> Self {
        Self {
            novelty: 1.0,
            uncovered_code: 1.0,
            uncalled_handler: 0.6,
            unvisited_page: 1.3,
            unchanged_code: 0.3,
            action_decay: 2.0,
            family_decay: 0.3,
            row_decay: 1.0,
            retry_after_change: 1.0,
            noise: 0.1,
            travel: true,
            seek_hidden: true,
            journey_decay: 0.35,
            back_by_button: true,
            restart_cost: 3,
            clear_cost: 12,
            low_score: 0.06,
            walk_chance: 0.1,
            repeat_chance: 0.1,
            restart_after: 120,
            clear_after: 450,
            source_gestures: true,
            source_values: true,
            odd_values: true,
            network_share: 0.25,
            system_events: true,
            priority: Priorities::default(),
        }
    }
}

impl Default for Priorities {
    fn default() -> Self {
        Self { sign_out: 0.1, quit: 0.2, delete: 0.3, cancel: 0.4, leave: 0.55, form: 0.75 }
    }
}

impl GuidedParams {
    /// Refuses a number that is negative or huge, and a chance above 1.
    pub fn check(&self) -> Result<(), PolicyError> {
        check_table("guided", &serde_json::to_value(self).unwrap_or_default())
    }

    /// How many times larger than with the default weights a score may be.
    pub(super) fn largest_weight(&self) -> f64 {
        let Priorities { sign_out, quit, delete, cancel, leave, form } = self.priority;
        let priority = [sign_out, quit, delete, cancel, leave, form, self.retry_after_change];
        self.novelty.max(self.uncovered_code).max(1.0) * priority.into_iter().fold(1.0, f64::max)
    }
}

fn check_table(name: &str, table: &Value) -> Result<(), PolicyError> {
    table.as_object().into_iter().flatten().try_for_each(|(key, value)| {
        let most = if key.ends_with("_chance") { 1.0 } else { LARGEST };
        match value {
            Value::Bool(_) => Ok(()),
            Value::Object(_) => check_table(&format!("{name}.{key}"), value),
            _ if value.as_f64().is_some_and(|number| (0.0..=most).contains(&number)) => Ok(()),
            _ => Err(PolicyError::Settings(format!("`{key}` in [{name}] must be a number from 0 to {most}"))),
        }
    })
}
