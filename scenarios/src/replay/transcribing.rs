//! Adding what a replay has done to a script in the making.

use hapscope_datahub::{Hub, Step};

use super::{Done, Replay};
use crate::Transcript;
use crate::recording::Memory;

impl Replay {
    /// Adds the steps that have been carried out, as they should be written now. One that ended the app is among them.
    pub fn add_to(&self, transcript: &mut Transcript, hub: &Hub) {
        let own = hub.steps().iter().rfind(|step| Self::is_own(step));
        let last = self.pending.clone().map(|mut done| {
            // The typed text is taken from the record, in which secrets are concealed.
            (done.memory.event, done.memory.after) = (own.map(|step| step.event.clone()), hub.stored_screen().clone());
            done
        });
        let steps = self.span.map_or(&[][..], |(first, _)| hub.steps().get(first - 1..).unwrap_or_default());
        let mut own_steps = steps.iter().filter(|step| Self::is_own(step));
        for Done { prelude, mut memory, .. } in self.done.iter().cloned().chain(last) {
            prelude.into_iter().for_each(|command| transcript.add(Memory::of(command, None, &memory.before), hub));
            let ended_app = memory.event.as_ref().and_then(|_| own_steps.next()).is_some_and(Step::ended_app);
            hub.secrets().hide_in(&mut memory.command);
            transcript.add(memory, hub);
            if ended_app {
                transcript.forget_last_outcome();
            }
        }
    }
}
