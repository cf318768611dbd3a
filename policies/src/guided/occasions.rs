//! When to follow a link or make a system event. The code map says which of them the app reacts to.

use hapscope_datahub::{Choice, Event, Hub, SystemEvent};

/// The app first gets so many steps, in which to store something.
const FIRST_STEP: usize = 60;
/// How many steps lie between two occasions once as many have found nothing, and otherwise. In each later
/// round of all the occasions they are four times as many.
const IDLE_GAP: usize = 8;
const BUSY_GAP: usize = 40;
const LAST_SLOWER_ROUND: usize = 2;
/// Time passes only after so many steps that found nothing, since much of an app shows only what is of today.
const IDLE_BEFORE_TIME: usize = 30;
/// Another screen or language is kept until so many steps have found nothing.
const PATIENCE: usize = 20;

#[derive(Debug, Default)]
pub(super) struct Occasions {
    made: usize,
    /// The number of the step that made the last one, or that put the device back.
    last: usize,
    is_device_changed: bool,
}

impl Occasions {
    /// The next one, if it is due.
    pub fn next(&mut self, hub: &Hub, last_discovery: usize) -> Option<Choice> {
        let (all, now) = (&hub.source()?.code.occasions, hub.steps().len());
        if self.is_device_changed {
            self.is_device_changed =
                hub.steps().iter().skip(self.last).all(|it| it.event != Event::Restart { clean: true });
        }
        let (event, why) = if self.is_device_changed {
            let back = Event::System { event: SystemEvent::UsualDevice };
            (now >= self.last.max(last_discovery) + PATIENCE).then_some((back, "nothing new on the changed device"))?
        } else {
            let is_idle = now >= last_discovery + IDLE_GAP;
            let gap = 4_usize.pow(self.made.checked_div(all.len())?.min(LAST_SLOWER_ROUND) as u32)
                * if is_idle { IDLE_GAP } else { BUSY_GAP };
            let event = all.get(self.made % all.len()).filter(|_| now >= FIRST_STEP.max(self.last + gap))?;
            if matches!(event, Event::System { event } if event.passes_time())
                && now < last_discovery + IDLE_BEFORE_TIME
            {
                return None;
            }
            self.made += 1;
            (event.clone(), "the source reacts to it")
        };
        self.last = now + 1;
        self.is_device_changed = matches!(event, Event::System { event } if event.changes_device());
        Some(Choice::new(event, why))
    }
}
