//! A replay that is given up once it has lost its way.

use hapscope_datahub::{Decision, Hub, NetworkStart, StopReason};
use hapscope_policies::{Policy, PolicyError};
use hapscope_scenarios::Replay;

/// A script that has passed over so many separate stretches of its steps hardly ever comes to its fault, and waits for
/// the first target of each.
const MOST_GAPS: usize = 1;

pub(super) struct Trial {
    pub replay: Replay,
}

impl Policy for Trial {
    fn name(&self) -> &str {
        self.replay.name()
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let gaps = self.replay.made().windows(2).filter(|pair| pair[1] > pair[0] + 1).count();
        if gaps > MOST_GAPS { Ok(Decision::Stop(StopReason::Diverged)) } else { self.replay.decide(hub) }
    }

    fn network(&self) -> NetworkStart<'_> {
        self.replay.network()
    }

    fn wants_picture(&self) -> bool {
        self.replay.wants_picture()
    }
}
