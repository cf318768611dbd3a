//! A move between two places of an app, with the form that it sends.

use std::collections::HashSet;
use std::sync::Arc;

use hapscope_datahub::{ActionKey, Event, Screen};

use super::atlas::PlaceId;
use crate::recording::Memory;

/// A way from one place to another.
#[derive(Debug, Clone)]
pub(super) struct Way {
    pub from: PlaceId,
    pub to: PlaceId,
    pub action: ActionKey,
    /// The fields that had been filled and the boxes that had been ticked.
    pub form: Vec<Arc<Memory>>,
    pub step: Arc<Memory>,
    pub approach: Option<Arc<Memory>>,
    /// The earlier form that was given the same texts, as an account is made before it is signed in to.
    pub needs: Option<Box<Way>>,
}

impl Way {
    /// Its step, and more where it may fail. A plain tap is surest: a form depends on its data, and a gesture on where
    /// things lie.
    pub fn cost(&self) -> u32 {
        match self.step.event {
            Some(Event::Click { .. }) if !self.form.is_empty() => 2,
            Some(Event::Click { .. } | Event::Back) => 1,
            _ => 3,
        }
    }

    pub fn texts(&self) -> HashSet<&str> {
        self.form.iter().filter_map(|step| typed(step)).filter(|text| !text.is_empty()).collect()
    }
}

pub(super) fn typed(step: &Memory) -> Option<&str> {
    if let Some(Event::Text { text, .. }) = &step.event { Some(text) } else { None }
}

/// Whether the field or box of a form's step holds something on a screen; none if it is not in sight.
pub(super) fn is_filled(step: &Memory, screen: &Screen) -> Option<bool> {
    let node = &screen.components[step.command.target()?.find(screen)?];
    Some(if node.is_editable() { !node.text.is_empty() } else { node.checked })
}
