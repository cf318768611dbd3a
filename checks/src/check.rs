//! What a check is to the loop.

use std::sync::Arc;

use hapscope_datahub::{Finding, Hub};

/// Looks at a run after each step, and reports what is wrong.
pub trait Check {
    /// The name that its findings bear and that `--fail-on` takes, such as `lost-data`.
    fn name(&self) -> &str;

    /// What the hub's last step shows to be wrong. Repeats of a finding are counted as one by the run.
    fn after_step(&mut self, hub: &Hub) -> Vec<Finding>;
}

/// A set of checks. Each run, and each replay of a part of one, starts with its own copy of them.
#[derive(Clone, Default)]
pub struct Checks(Vec<(String, Arc<MakeCheck>)>);

type MakeCheck = dyn Fn() -> Box<dyn Check> + Send + Sync;

impl Checks {
    /// Adds a check, in place of any that has its name.
    pub fn with(mut self, check: impl Check + Clone + Send + Sync + 'static) -> Self {
        self.0.retain(|(name, _)| name != check.name());
        self.0.push((check.name().to_owned(), Arc::new(move || Box::new(check.clone()))));
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn start(&self) -> Running {
        Running(self.0.iter().map(|(_, make)| make()).collect())
    }
}

/// The checks of one run, with what they remember of it.
#[derive(Default)]
pub struct Running(Vec<Box<dyn Check>>);

impl Running {
    /// What all the checks find in the hub's last step.
    pub fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let mut all = Vec::new();
        for check in &mut self.0 {
            for mut finding in check.after_step(hub) {
                check.name().clone_into(&mut finding.check);
                all.push(finding);
            }
        }
        all
    }
}
