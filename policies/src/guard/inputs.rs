//! Gives fields the texts of the `[[input]]` rules.

use hapscope_datahub::{Event, Screen};

use crate::InputRule;

/// Each rule, and whether it has matched.
#[derive(Debug, Default)]
pub(super) struct Inputs(Vec<(InputRule, bool)>);

impl Inputs {
    pub fn new(rules: &[InputRule]) -> Self {
        Self(rules.iter().map(|rule| (rule.clone(), false)).collect())
    }

    /// Replaces the text of an event that types into a field for which there is a rule.
    pub fn fill(&mut self, screen: &Screen, event: &mut Event, component: Option<usize>) {
        let Event::Text { at, text } = event else { return };
        let is_there =
            |index: &usize| screen.components[*index].is_editable() && screen.components[*index].bounds.contains(*at);
        let aimed_at = component.filter(|&index| index < screen.components.len());
        let field = aimed_at.or_else(|| (0..screen.components.len()).rfind(is_there));
        if let Some(fixed) = field.and_then(|field| self.text_for(screen, field)) {
            fixed.clone_into(text);
        }
    }

    /// Notes which rules match the fields of a screen, whether or not these get typed into.
    pub fn observe(&mut self, screen: &Screen) {
        for field in (0..screen.components.len()).filter(|&index| screen.components[index].is_editable()) {
            self.text_for(screen, field);
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> + '_ {
        let unmatched = self.0.iter().filter(|(_, matched)| !matched);
        unmatched.map(|(rule, _)| format!("the [[input]] rule for field = {:?} never matched", rule.field))
    }

    fn text_for(&mut self, screen: &Screen, field: usize) -> Option<&str> {
        self.0.first()?;
        let mut names = screen.field_names(field).into_iter();
        let found = names.find_map(|name| self.0.iter().position(|(rule, _)| rule.names_field(screen, name)))?;
        let (rule, matched) = &mut self.0[found];
        *matched = true;
        Some(&rule.text)
    }
}
