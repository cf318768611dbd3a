//! What the user says must hold on every screen.

use std::sync::Arc;

use hapscope_datahub::{Finding, Hub, Level, Screen};

use crate::Check;

type Rule = dyn Fn(&Screen) -> Vec<Finding> + Send + Sync;

/// Fails the run at each step that breaks a rule.
#[derive(Clone)]
pub struct Invariant {
    name: String,
    rule: Arc<Rule>,
    /// What the last screen of the app broke.
    broken: Vec<Finding>,
}

impl Invariant {
    /// `rule` gives a finding for each thing that is wrong with a screen of the app.
    pub fn new(name: &str, rule: impl Fn(&Screen) -> Vec<Finding> + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), rule: Arc::new(rule), broken: Vec::new() }
    }
}

impl Check for Invariant {
    fn name(&self) -> &str {
        &self.name
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let now = hub.state().map(|_| (self.rule)(hub.screen())).unwrap_or_default();
        let before = std::mem::replace(&mut self.broken, now);
        // It is the step that breaks a rule that is at fault, not each step for which it stays broken.
        let news = self.broken.iter().filter(|finding| !before.contains(finding));
        news.map(|finding| finding.clone().level(Level::Fault)).collect()
    }
}
