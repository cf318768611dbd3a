//! Timers, listeners, files, result sets and players that pile up.

use std::collections::BTreeSet;

use hapscope_datahub::{Advice, Event, Finding, Hub, SignKind, SourcePosition, StateId, Step};

use crate::{Check, Experiment, Move, from_signs};

/// Three of these are long enough for the device to take a handle that is still open as left over.
const PATIENCE: Move = Move::Make(Event::Wait { ms: 6500 });

/// Reports a line whose handles stay open after their components have gone, or after it has opened others.
#[derive(Debug, Clone, Default)]
pub struct Leak {
    /// The lines that have been seen to open handles, and the experiments that have them open more.
    lines: BTreeSet<SourcePosition>,
    experiments: Vec<Experiment>,
}

impl Check for Leak {
    fn name(&self) -> &str {
        "leak"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        for line in hub.last_step().iter().flat_map(|step| step.signs(SignKind::Opened)).flat_map(|sign| &sign.source) {
            // A handle may be opened a while after the tap that led to it.
            let step = first_to_run(hub, line).into_iter().chain(hub.last_step()).find(|step| step.target.is_some());
            if let Some(step) = step.filter(|_| self.lines.insert(line.clone())) {
                self.experiments.push(again_and_again(hub, step));
            }
        }
        from_signs(hub, SignKind::Leak, |sign| {
            format!("{} {} from this line are still open, and each use adds another", sign.count, sign.text)
        })
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "Each one keeps its component in memory or goes on working, so the app grows slower the longer it is used.",
                "每一个都会占住组件的内存或继续运行，应用越用越慢。",
            ],
            [
                "Keep the handle, and clear, turn off, close or release it in aboutToDisappear or before you open the next.",
                "保存句柄，并在 aboutToDisappear 中或再次打开之前将其清除、注销、关闭或释放。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }

    fn experiments(&self) -> Vec<Experiment> {
        self.experiments.clone()
    }
}

/// The step in which a line first ran, if the app has probes.
fn first_to_run<'a>(hub: &'a Hub, line: &SourcePosition) -> Option<&'a Step> {
    let file = hub.source()?.probes.files.iter().find(|file| file.path == line.file)?;
    let probe = file.statements.iter().find(|statement| statement.at.line == line.line)?.probe;
    hub.steps().iter().rfind(|step| step.new_probes.contains(&probe))
}

/// Makes a step three times. If it leads elsewhere, each is followed by Back. If not, its page is then left and
/// entered again for one more.
fn again_and_again(hub: &Hub, step: &Step) -> Experiment {
    let (first, again, back) = (Move::Reach(step.number), Move::Repeat(step.number), Move::Make(Event::Back));
    let page =
        |state: Option<StateId>| state.and_then(|it| hub.graph().state(it)).map(|it| (&it.page, &it.destination));
    let entry =
        hub.steps()[..step.number].iter().rfind(|it| page(it.from) != page(it.to)).filter(|it| it.target.is_some());
    let rounds = match entry {
        _ if step.from != step.to => vec![first, back.clone(), again.clone(), back.clone(), again, back],
        Some(entry) => vec![first, again.clone(), again.clone(), back.clone(), Move::Repeat(entry.number), again, back],
        None => vec![first, again.clone(), again],
    };
    Experiment(rounds.into_iter().chain([PATIENCE; 3]).collect())
}
