//! Waits for a countdown on the screen to run out, since what follows it is out of any tap's reach.

use hapscope_datahub::{Choice, Event, Hub};
use rustc_hash::FxHashMap;

/// A time that falls by more than this in one step was set, and is not running.
const LONGEST_TICK: u64 = 15;
const LONGEST_COUNTDOWN: u64 = 3600;
/// The executor waits no longer in one step.
const LONGEST_WAIT: u64 = 600;
const SECONDS_AFTER_END: u64 = 2;
/// How many countdowns a run waits for, each of them once.
const MOST_WAITS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Countdowns {
    /// The seconds that each text showed, by its identity, and the number of the step that led to them.
    shown: (FxHashMap<u64, u64>, usize),
    waited_for: Vec<u64>,
    /// The seconds that are left of the present wait.
    left: u64,
}

impl Countdowns {
    /// A wait, if a time on the screen has just fallen.
    pub fn next(&mut self, hub: &Hub) -> Option<Choice> {
        let texts = hub.screen().components.iter().enumerate().filter(|(_, it)| it.is_reachable() && !it.is_editable());
        let times = texts.filter_map(|(index, node)| Some((hub.outline().identity(index), seconds(&node.text)?)));
        let times: Vec<(u64, u64)> = times.collect();
        let (before, step) = std::mem::replace(&mut self.shown, (times.iter().copied().collect(), hub.steps().len()));
        let is_next_step = step + 1 == hub.steps().len() && self.waited_for.len() < MOST_WAITS;
        let is_running = |&&(text, left): &&(u64, u64)| {
            let fall = before.get(&text).and_then(|before| before.checked_sub(left));
            let is_alone = times.iter().filter(|(other, _)| *other == text).count() == 1;
            let is_new = !self.waited_for.contains(&text);
            matches!(fall, Some(1..=LONGEST_TICK)) && (1..=LONGEST_COUNTDOWN).contains(&left) && is_alone && is_new
        };
        if let Some(&(text, left)) = times.iter().find(is_running).filter(|_| is_next_step && self.left == 0) {
            self.waited_for.push(text);
            self.left = left + SECONDS_AFTER_END;
        }
        let wait = self.left.min(LONGEST_WAIT);
        self.left -= wait;
        (wait > 0).then(|| Choice::new(Event::Wait { ms: wait * 1000 }, "waiting for a countdown"))
    }
}

/// Reads `24:59` or `00:24:59`, and a text with one number of seconds such as `Resend (59s)` or `59秒后重发`.
fn seconds(text: &str) -> Option<u64> {
    let is_clock = |c: char| c.is_ascii_digit() || c == ':';
    let from = text.trim_start_matches(|c: char| !c.is_ascii_digit());
    let (number, rest) = from.split_at(from.find(|c| !is_clock(c)).unwrap_or(from.len()));
    let has_unit = number.contains(':') || rest.trim_start().starts_with(['s', 'S', '秒']);
    let mut parts = number.split(':').filter(|_| has_unit && !rest.contains(|c: char| c.is_ascii_digit())).peekable();
    parts.peek()?;
    parts.try_fold(0_u64, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_lone_time_is_read() {
        let texts = ["24:59", "01:00:05", "Resend (59s)", "59 秒后重发", "59 items", "1:05 / 3:20", "12:", "", "s"];
        let expected = [Some(1499), Some(3605), Some(59), Some(59), None, None, None, None, None];
        assert_eq!(texts.map(super::seconds), expected);
    }
}
