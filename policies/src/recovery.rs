//! Gets the app in front and showing something to do.

use hapscope_datahub::{Choice, Decision, Event, Hub, StateId, StopReason};
use rustc_hash::FxHashSet;

use crate::{Candidate, Guard};

/// How long to wait, each time, on a screen with nothing to do.
const IDLE_WAITS_MS: [u64; 2] = [3_000, 8_000];
/// A prompt that has had the same answer this many times in a row is left to the stages.
const MOST_ANSWERS: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Recovery {
    may_clear: bool,
    /// How many decisions in a row have found the app not in front.
    away: usize,
    /// How many decisions in a row have waited in the same state.
    waits: usize,
    /// States that waiting has not moved on.
    at_rest: FxHashSet<StateId>,
    /// A refusal lasts until the data is cleared, so the stages may answer prompts only after every other clearing.
    leaves_prompts: bool,
}

impl Recovery {
    pub fn new(may_clear: bool) -> Self {
        Self { may_clear, ..Self::default() }
    }

    /// A decision, if the stages have nothing to work with.
    pub fn decide(&mut self, hub: &Hub, candidates: &[Candidate], guard: &mut Guard) -> Option<Decision> {
        let Some(state) = hub.state() else {
            if let Some(answer) = answer(hub, guard) {
                return Some(answer.into());
            }
            self.away += 1;
            return Some(self.bring_back(hub));
        };
        self.away = 0;
        let last = hub.last_step()?;
        if last.from != last.to {
            self.waits = 0;
        }
        if last.event == (Event::Restart { clean: true }) {
            self.leaves_prompts = !self.leaves_prompts;
        }
        if let Some(answer) = answer(hub, guard).filter(|_| !self.leaves_prompts) {
            return Some(answer.into());
        }
        let idle = !candidates.iter().any(|candidate| candidate.component.is_some() && !candidate.is_guess());
        if idle && !self.at_rest.contains(&state) {
            // Only the screen that a launch ends on is likely to be a splash screen, and so worth a long wait.
            let mut earlier = hub.steps().iter().rev();
            let at_start = earlier.nth(self.waits).is_some_and(|step| step.event.is_lifecycle());
            if let Some(&ms) = IDLE_WAITS_MS.get(self.waits).filter(|_| self.waits == 0 || at_start) {
                self.waits += 1;
                return Some(Choice::new(Event::Wait { ms }, "nothing to do yet").into());
            }
            self.at_rest.insert(state);
        }
        self.waits = 0;
        candidates.is_empty().then(|| Choice::new(Event::Restart { clean: false }, "no candidate was left").into())
    }

    fn bring_back(&mut self, hub: &Hub) -> Decision {
        let Some(last) = hub.last_step() else {
            self.away = 0;
            return Choice::new(Event::LAUNCH, "starting the app").into();
        };
        let screen = hub.screen();
        let at_home = ["launcher", "sceneboard"].iter().any(|name| screen.bundle.contains(name));
        let crashed = last.ended_app();
        let wait = Event::Wait { ms: IDLE_WAITS_MS[0] };
        let (event, why) = match self.away {
            1 if crashed => (Event::LAUNCH, "starting the app after a fault"),
            1 | 2 if screen.bundle == hub.bundle() => (wait, "waiting for a page"),
            1 if !at_home && !screen.bundle.is_empty() => (Event::Back, "leaving another app"),
            1 | 2 => (Event::LAUNCH, "returning to the app"),
            3 => (Event::Restart { clean: false }, "the app did not come back"),
            4 | 7 => (wait, "waiting for a page"),
            5 => (Event::Wake, "the screen may be locked"),
            6 => (Event::Restart { clean: self.may_clear }, "the app did not come back"),
            _ if hub.graph().state_count() == 0 => return Decision::Stop(StopReason::NoPage),
            _ => return Decision::Stop(StopReason::AppLost),
        };
        Choice::new(event, why).into()
    }
}

/// The tap that answers the system's permission prompt: on Allow, unless the user's rules forbid that.
fn answer(hub: &Hub, guard: &mut Guard) -> Option<Choice> {
    let prompt = hub.ui().prompt()?;
    let tap = |button: usize, why| {
        Choice::new(Event::Click { at: hub.screen().components[button].bounds.center() }, why).on(button)
    };
    let refusal = prompt.refuse.map(|button| tap(button, "refusing a permission"));
    let answer =
        [tap(prompt.allow, "granting a permission")].into_iter().chain(refusal).find(|it| guard.allows(hub, it))?;
    let action = hub.outline().action(&answer.event, answer.component);
    let repeats = hub.steps().iter().rev().take(MOST_ANSWERS).filter(|step| step.action == action).count();
    (repeats < MOST_ANSWERS).then_some(answer)
}
