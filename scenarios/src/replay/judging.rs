//! After a step's event: whether it did what it did when it was recorded.

use hapscope_datahub::Hub;

use super::outcome::{Comparison, has_dialog, is_same_page};
use super::{Done, Effort, Next, Replay, WAITS_MS};
use crate::Command;
use crate::picture::Picture;
use crate::recording::Memory;

/// How well the outcome must match for a target that was a guess.
const ACCEPTED: f64 = 0.7;
/// The part of a step's score that comes from its picture.
const PICTURE_WEIGHT: f64 = 0.25;
/// Pictures of screens with other sizes, themes or fonts differ this much even when they show the same.
const ALIKE_PICTURES: f64 = 0.9;

impl Replay {
    pub(super) fn judge(&mut self, hub: &Hub) -> Next {
        let Some(done) = self.pending.clone() else { return Next::GoOn };
        if let Some(recorded) = self.memory(done.step).filter(|_| !self.goes_anywhere) {
            // What was recorded of another app may be only its bundle, or may be all that it showed.
            let is_whole = hub.storable(&recorded.after) != recorded.after;
            let passage = (&*done.memory.before, &**if is_whole { hub.screen() } else { hub.stored_screen() });
            let comparison = Comparison::new((&recorded.before, &recorded.after), passage, self.translation(done.step));
            if let Some(cause) = self.mismatch(&done, &recorded, &comparison, hub) {
                let next = self.dismiss(Some(&recorded.after), hub).or_else(|| self.wait(WAITS_MS.len()));
                self.trials.score(done.step, 0.0);
                return next.unwrap_or(Next::Fail(cause));
            }
            if !recorded.command.is_stroke() {
                let score = comparison.score();
                let pictures =
                    recorded.picture.as_ref().zip(hub.picture()).filter(|_| self.trials.is_watching(done.step));
                let pictures = pictures.and_then(|(then, now)| Picture::decode(then).zip(Picture::decode(now)));
                let looks = pictures.map_or(score, |(then, now)| (then.likeness(&now) / ALIKE_PICTURES).min(1.0));
                self.trials.score(done.step, score + PICTURE_WEIGHT * (looks - score));
            }
        }
        // What was dismissed since the event comes before the next step.
        self.effort = Effort { prelude: std::mem::take(&mut self.effort.prelude), ..Effort::default() };
        // The typed text is taken from the record, in which secrets are concealed.
        let made = hub.steps().iter().rfind(|step| Self::is_own(step));
        let event = made.map(|step| step.event.clone());
        let memory =
            Memory { event, after: hub.stored_screen().clone(), picture: hub.picture().cloned(), ..done.memory };
        self.done.push(Done { memory, ..done });
        self.pending = None;
        Next::GoOn
    }

    fn mismatch(&self, done: &Done, recorded: &Memory, comparison: &Comparison<'_>, hub: &Hub) -> Option<String> {
        if let Some(cause) = comparison.wrong_place() {
            // A splash screen may be gone sooner than it was.
            let following = self.memory(done.step + 1).map(|memory| memory.before.clone());
            let is_ahead = following.is_some_and(|then| {
                !is_same_page(&then, &recorded.after)
                    && is_same_page(&then, hub.screen())
                    && has_dialog(&then) == has_dialog(hub.screen())
            });
            return (!is_ahead).then_some(cause);
        }
        let is_touch =
            matches!(recorded.command, Command::TapOn(_) | Command::DoubleTapOn(_) | Command::LongPressOn(_));
        if done.is_guess && !recorded.command.is_stroke() && comparison.score() < ACCEPTED {
            return Some("it is not there, and what is most like it does something else".into());
        }
        comparison.wrong_effect().filter(|_| is_touch)
    }
}
