//! Promises that were rejected with nobody listening.

use hapscope_datahub::{Advice, Answerer, FailureKind, Finding, Hub, Rejection};

use super::is_suspect;
use crate::Check;

/// Reports each promise that the app left rejected. One that an engine error rejected is a fault instead.
#[derive(Debug, Clone, Copy, Default)]
pub struct UnhandledRejection;

impl Check for UnhandledRejection {
    fn name(&self) -> &str {
        Rejection::CHECK
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(step) = hub.last_step() else { return Vec::new() };
        // One that has no trace is placed at the request that failed, or else at the control that was touched.
        let failed = step.requests.iter().filter(|request| request.answer == Answerer::Failed).map(|it| &it.source);
        let nearest = failed.chain(step.target.iter().map(|target| &target.source)).flatten().next();
        let finding = |it: &Rejection| it.finding().at(it.location().or(nearest).cloned());
        // A page or a resource that is missing is a finding of its own.
        let is_missing = |it: &Rejection| {
            let mut missing = step.failures.iter().filter(|failure| failure.kind != FailureKind::Request);
            it.location().is_some() && missing.any(|failure| failure.source.as_ref() == it.location())
        };
        step.rejections.iter().filter(|it| !is_suspect(step, it.location()) && !is_missing(it)).map(finding).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            ["The work stops halfway, and the user is told nothing.", "操作中途停止，用户却得不到任何提示。"],
            [
                "Await the promise inside try and catch, or give it a catch handler, and tell the user what failed.",
                "在 try/catch 中 await 这个 Promise，或为它加上 catch，并告知用户哪里失败了。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}
