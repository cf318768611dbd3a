//! Memory that keeps rising through the life of one process.

use hapscope_datahub::{Advice, Event, Finding, Hub, Level};

use crate::Check;

/// A process's samples are cut into this many stretches, each of at least as many samples.
const STRETCHES: usize = 6;
const LEAST_GROWTH_KB: u64 = 1024;

/// Reports a process whose memory rises steadily while no new code runs.
#[derive(Debug, Clone, Default)]
pub struct MemoryGrowth {
    /// Each reading's step and kilobytes, since the process began.
    samples: Vec<(usize, u64)>,
    /// The last step that ran new code. Loading code takes memory too.
    last_news: usize,
    has_told: bool,
}

impl Check for MemoryGrowth {
    fn name(&self) -> &str {
        "memory-growth"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(step) = hub.last_step() else { return Vec::new() };
        let restarts = matches!(step.event, Event::Restart { .. } | Event::Stop | Event::ClearData);
        if restarts || step.performance.launch_ms.is_some() || step.faults.iter().any(|fault| fault.ended_app()) {
            *self = Self::default();
        }
        if !step.new_probes.is_empty() {
            self.last_news = step.number;
        }
        let Some(kilobytes) = step.performance.memory_kb else { return Vec::new() };
        self.samples.push((step.number, kilobytes));
        let (first, count) = (self.samples[0].0, self.samples.len());
        let is_due = !self.has_told && count.is_multiple_of(STRETCHES) && self.last_news < self.samples[count / 2].0;
        let Some((from, to)) = is_due.then(|| steady_growth(&self.samples)).flatten() else { return Vec::new() };
        self.has_told = true;
        let [from, to] = [from, to].map(|kilobytes| kilobytes as f64 / 1024.0);
        let message = format!("Memory rose steadily from {from:.1} MB to {to:.1} MB since step {first}");
        vec![Finding::new(message).level(Level::Note)]
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "The same steps take more memory each time, so a long session may end with the system killing the app.",
                "同样的操作每次都会占用更多内存，长时间使用后应用可能被系统终止。",
            ],
            [
                "Mend the leak findings first; then look for a list, a map or a cache that these steps add to and nothing empties.",
                "先修复 leak 检查的发现，再查找这些操作只增不减的数组、Map 或缓存。",
            ],
        ))
    }
}

/// Garbage makes memory rise and fall, so it is the lowest point of each stretch that must rise. It must rise in every
/// stretch by a fair part of the whole, which tells a leak from warming up and from one large load.
fn steady_growth(samples: &[(usize, u64)]) -> Option<(u64, u64)> {
    let length = Some(samples.len() / STRETCHES).filter(|&length| length >= STRETCHES)?;
    let stretches = samples.chunks_exact(length).take(STRETCHES);
    let floors: Vec<u64> = stretches.filter_map(|it| it.iter().map(|&(_, kilobytes)| kilobytes).min()).collect();
    let (from, to) = (floors[0], floors[STRETCHES - 1]);
    let rise = to.checked_sub(from).filter(|&rise| rise >= LEAST_GROWTH_KB.max(from / 10))?;
    let fair_part = rise / (STRETCHES as u64 - 1) / 2;
    floors.windows(2).all(|pair| pair[1].saturating_sub(pair[0]) >= fair_part).then_some((from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grows(kilobytes: fn(u64) -> u64) -> bool {
        steady_growth(&Vec::from_iter((1..=300).map(|step| (step as usize, 50_000 + kilobytes(step))))).is_some()
    }

    #[test]
    fn only_a_floor_that_keeps_rising_is_steady_growth() {
        assert!(grows(|step| step * 100 + step % 20 * 900), "a leak under garbage");
        assert!(!grows(|step| step % 20 * 900), "garbage alone");
        assert!(!grows(|step| step.min(120) * 300), "warming up");
        assert!(!grows(|step| if step > 140 { 40_000 + step } else { step }), "one large load");
        assert!(!grows(|step| step), "too little to matter");
    }
}
