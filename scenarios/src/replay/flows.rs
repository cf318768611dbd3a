//! The step that is a whole Maestro flow.

use std::sync::Arc;

use hapscope_datahub::{Divergence, Hub, Repair};

use super::{Next, Replay, surroundings};
use crate::maestro::{Flow, Player, Progress};

impl Replay {
    pub(super) fn play(&mut self, flow: Arc<Flow>, hub: &Hub) -> Next {
        let mut player = match self.player.take().map_or_else(|| Player::new(flow, &self.options, hub), Ok) {
            Ok(player) => player,
            Err(cause) => return Next::Fail(cause),
        };
        let progress = player.advance(hub);
        for (step, mut what) in player.notes.drain(..) {
            hub.secrets().hide(&mut what);
            let number = self.plan.commands_before(self.next) + step.number;
            let repair = Repair { step: number, line: Some(step.line), command: step.title.clone(), what };
            if !self.repairs.contains(&repair) {
                self.repairs.push(repair);
            }
        }
        self.player = Some(player).filter(|_| !matches!(progress, Progress::Done));
        match progress {
            Progress::Act(choice) => Next::Act(choice),
            Progress::Done => self.pass_over(),
            Progress::Failed(mut cause) => {
                hub.secrets().hide(&mut cause);
                Next::Fail(format!("{cause} {}", surroundings(hub)))
            }
        }
    }

    /// A failure at the flow's own step, if a flow is running.
    pub(super) fn placed_in_flow(&self, divergence: Divergence) -> Divergence {
        let Some(Player { current, .. }) = &self.player else { return divergence };
        let other_file = Some(&*current.file).filter(|&file| Some(file) != self.plan.path());
        Divergence {
            step: self.plan.commands_before(self.next) + current.number,
            file: other_file.map(|file| file.to_string_lossy().replace('\\', "/")),
            line: Some(current.line),
            command: current.title.clone(),
            ..divergence
        }
    }
}
