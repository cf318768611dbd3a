//! Promises that were rejected with nobody listening.

use hapscope_datahub::{Finding, Hub, Rejection};

use crate::Check;

/// Reports each promise that the app left rejected. One that an engine error rejected is a fault instead.
#[derive(Debug, Clone, Copy, Default)]
pub struct UnhandledRejection;

impl Check for UnhandledRejection {
    fn name(&self) -> &str {
        Rejection::CHECK
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        hub.last_step().iter().flat_map(|step| &step.rejections).map(Rejection::finding).collect()
    }
}
