//! Mistakes in the code that a `catch` hides.

use hapscope_datahub::{Advice, Finding, Hub, SignKind};

use crate::{Check, from_signs};

/// Reports an error of the engine, such as reading a property of `undefined`, that the app caught.
#[derive(Debug, Clone, Copy, Default)]
pub struct SwallowedError;

impl Check for SwallowedError {
    fn name(&self) -> &str {
        "swallowed-error"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let is_fault = |finding: &Finding| {
            let line = finding.location.as_ref().map(ToString::to_string);
            hub.faults().iter().any(|group| group.fault.location().map(ToString::to_string) == line)
        };
        // Libraries try things out to learn what the platform has.
        let is_apps = |finding: &Finding| finding.location.as_ref().is_some_and(|at| !at.file.contains("oh_modules/"));
        let mut caught = from_signs(hub, SignKind::Caught, |sign| format!("A catch hides {}", sign.text));
        caught.retain(|finding| is_apps(finding) && !is_fault(finding));
        caught
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "This error comes of a mistake in the code, and the rest of the try block silently does not run.",
                "这个错误源于代码缺陷，try 块中余下的代码会被悄悄跳过。",
            ],
            [
                "Mend the line that throws, for example by checking the value first, and catch only failures that you expect.",
                "修正抛出错误的这一行（例如先检查取值），catch 只用于处理预期内的失败。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}
