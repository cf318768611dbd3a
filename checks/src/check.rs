//! What a check is to the loop.

use std::sync::Arc;

use hapscope_datahub::{Advice, Event, Finding, Hub, Level};
use rustc_hash::FxHashSet;

use crate::novelty::Novelty;

/// Looks at a run after each step, and reports what is wrong.
pub trait Check {
    /// The name that its findings bear and that `--fail-on` takes, such as `lost-data`.
    fn name(&self) -> &str;

    /// What the hub's last step shows to be wrong. Repeats of a finding are counted as one by the run.
    fn after_step(&mut self, hub: &Hub) -> Vec<Finding>;

    /// Why its findings matter, and how to mend them.
    fn advice(&self) -> Option<Advice> {
        None
    }

    /// Whether it can find nothing without what only the virtual device tells, such as signs and surveys.
    fn needs_virtual_device(&self) -> bool {
        false
    }

    /// What is worth trying once exploring has ended, the most promising first.
    fn experiments(&self) -> Vec<Experiment> {
        Vec::new()
    }
}

/// Moves that may show a problem. They are made from a clean start, before the eyes of new copies of all the checks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Experiment(pub Vec<Move>);

/// A part of an [`Experiment`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// From the app's start, takes a short way that ends with the run's step of this number.
    Reach(usize),
    /// The same, but it only moves from screen to screen, and enters nothing on the way.
    Visit(usize),
    /// Makes that step again.
    Repeat(usize),
    /// Makes an event that is aimed at no component.
    Make(Event),
}

/// A set of checks. Each run, and each replay of a part of one, starts with its own copy of them.
#[derive(Clone, Default)]
pub struct Checks(Vec<(String, Arc<MakeCheck>)>);

type MakeCheck = dyn Fn() -> Box<dyn Check> + Send + Sync;

impl Checks {
    /// Adds a check, in place of any that has its name.
    pub fn with(self, check: impl Check + Clone + Send + Sync + 'static) -> Self {
        let mut others = self.without(check.name());
        others.0.push((check.name().to_owned(), Arc::new(move || Box::new(check.clone()))));
        others
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|(other, _)| other != name);
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn start(&self) -> Running {
        Running { checks: self.0.iter().map(|(_, make)| make()).collect(), ..Running::default() }
    }
}

/// The checks of one run, with what they remember of it.
#[derive(Default)]
pub struct Running {
    checks: Vec<Box<dyn Check>>,
    /// Set if they are to be shown surveys.
    novelty: Option<Novelty>,
    /// The causes of the findings so far.
    causes: FxHashSet<String>,
    has_news: bool,
}

impl Running {
    /// Has them ask for surveys of new screens, and `with_previews` for previews of those too.
    pub fn surveying(self, with_previews: bool) -> Self {
        Self { novelty: Some(Novelty::new(with_previews)), ..self }
    }

    /// Has them take no finding for news that `others` have met.
    pub fn after(self, others: &Self) -> Self {
        Self { causes: others.causes.clone(), ..self }
    }

    pub fn checks(&self) -> impl Iterator<Item = &dyn Check> {
        self.checks.iter().map(|check| &**check as &dyn Check)
    }

    /// Whether they want a survey of the hub's screen and, if so, whether with previews.
    pub fn wants_survey(&mut self, hub: &Hub) -> Option<bool> {
        self.novelty.as_mut()?.look(hub)
    }

    /// What all the checks find in the hub's last step.
    pub fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let mut all = Vec::new();
        self.has_news = false;
        for check in &mut self.checks {
            let mut in_step = FxHashSet::default();
            for mut finding in check.after_step(hub) {
                check.name().clone_into(&mut finding.check);
                self.has_news |= self.causes.insert(finding.cause());
                // Each invariant is a fault of its own.
                if in_step.insert(finding.cause()) || finding.level == Level::Fault {
                    all.push(finding);
                }
            }
        }
        all
    }

    /// Whether the last step had a finding that no earlier one had.
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    /// The checks' experiments, one of each in turn.
    pub fn experiments(&self) -> Vec<Experiment> {
        let lists = self.checks.iter().map(|check| check.experiments().into_iter().enumerate());
        let mut ranked: Vec<(usize, Experiment)> = lists.flatten().collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let mut all = Vec::new();
        for (_, experiment) in ranked {
            all.extend((!all.contains(&experiment)).then_some(experiment));
        }
        all
    }
}
