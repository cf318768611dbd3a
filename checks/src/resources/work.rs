//! Work that keeps the main thread from drawing frames. It is counted, and not timed, so any machine finds the same.

use hapscope_datahub::{Advice, Finding, Hub, SignKind, SourcePosition};

use crate::{Check, from_signs};

/// A loop is caught at any of its lines, so those that lie this near each other are one finding.
const NEARBY_LINES: u32 = 6;

/// Reports a long task of the main thread, and a list that builds far more rows than it has to.
#[derive(Debug, Clone, Default)]
pub struct MainThreadWork {
    /// The functions that have been reported, each with its line.
    busy: Vec<(String, SourcePosition)>,
}

impl Check for MainThreadWork {
    fn name(&self) -> &str {
        "main-thread-work"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        // A freeze is a fault already.
        let Some(step) = hub.last_step().filter(|step| !step.ended_app()) else { return Vec::new() };
        let mut findings = from_signs(hub, SignKind::Work, |sign| {
            format!("One task of the main thread counted {:.1} million units of work", sign.count as f64 / 1e6)
        });
        for (finding, sign) in findings.iter_mut().zip(step.signs(SignKind::Work)) {
            let Some(at) = &mut finding.location else { continue };
            let is_same = |(function, known): &&(String, SourcePosition)| {
                *function == sign.text && known.file == at.file && known.line.abs_diff(at.line) <= NEARBY_LINES
            };
            match self.busy.iter().find(is_same) {
                Some((_, known)) => at.clone_from(known),
                None => self.busy.push((sign.text.clone(), at.clone())),
            }
        }
        let waits = from_signs(hub, SignKind::BusyWait, |sign| {
            format!("The main thread waited for over {} ms by reading the clock in a loop", sign.count)
        });
        findings.retain(|_| waits.is_empty());
        let rows = from_signs(hub, SignKind::Rows, |sign| format!("{} rows were built at once", sign.count));
        let rebuilt = from_signs(hub, SignKind::Rebuilt, |sign| {
            format!("{} rows were destroyed and built again as they were, since their keys changed", sign.count)
        });
        [findings, waits, rows, rebuilt].concat()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "No frame is drawn and no touch is answered until the work is done.",
                "这项工作完成之前，界面不会刷新，也不会响应触摸。",
            ],
            [
                "Move the work to taskpool or split it up; for a list, use LazyForEach and keys that stay the same for an item.",
                "把工作移到 taskpool 或拆成小块；列表请使用 LazyForEach，并为每一项使用不变的键值。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}
