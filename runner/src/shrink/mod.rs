//! From a fault in a run to a short script that reproduces it.

mod reduce;
mod starts;
mod trial;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use hapscope_checks::Checks;
use hapscope_datahub::{
    Event, Fault, FaultGroup, FaultKind, Hub, NetworkState, PageGraph, Repro, RunFolder, Secrets, StateId, Step,
    stable_hash,
};
use hapscope_executor::Session;
use hapscope_scenarios::{Command, Replay, Script, transcribe};

use self::reduce::{Reducer, Verdict};
use self::starts::{History, RESTART};
use self::trial::Trial;
use crate::network::with_network;
use crate::run::starts_process;
use crate::{Error, Limits, Run, Screenshots};

/// How many times the final script is run, to say how reliable it is.
const CONFIRMATIONS: u32 = 3;
/// The most steps that one shortcut stands for.
const LONGEST_DETOUR: usize = 6;
/// How long a script waits for a fault that comes by itself.
const TIMER_WAIT_MS: u32 = 15_000;

/// The kinds of an item that sets the network: before the app is started, and later.
const NETWORK_AT_START: &str = "network at the start";
const NETWORK: &str = "network";

/// A step of the run, as a script would make it.
#[derive(Clone)]
struct Item {
    command: Command,
    from: Option<StateId>,
    kind: &'static str,
    /// It left the screen as it was and ran no new code.
    is_idle: bool,
}

/// The fault that a script has to show.
#[derive(Clone, Copy)]
struct Goal<'a> {
    cause: &'a str,
    may_be_suspect: bool,
}

impl Goal<'_> {
    fn is(self, fault: &Fault) -> bool {
        fault.cause() == self.cause && (self.may_be_suspect || !fault.suspect)
    }
}

/// Finds short scripts by replaying on the device that the run used.
pub struct Shrinker<'a> {
    /// The app on its device. Each try starts clean where the session may clear data, and by a plain restart otherwise.
    pub session: &'a mut Session,
    /// The run in which the faults occurred.
    pub run: &'a RunFolder,
    /// Its graph, whose short paths may do for the long ways that the run took.
    pub graph: &'a PageGraph,
    /// The values of the run's placeholders.
    pub secrets: &'a Secrets,
    /// What the run checked each step with.
    pub checks: &'a Checks,
    /// The time that one fault may take. With none, its script is the run's own steps, untried.
    pub budget: Duration,
    /// Raised by Ctrl-C, after which scripts are written as they stand.
    pub interrupt: Arc<AtomicBool>,
    /// Set once the device has been lost; scripts are then written as they stand.
    pub failure: Option<Error>,
    /// The tries that have failed for a fault, by their hashes. Cutting up a script comes to the same one again and again.
    pub failed: HashSet<u64>,
}

impl Shrinker<'_> {
    /// The shortest script found for a fault, and how well it does.
    pub fn shrink(&mut self, fault: &FaultGroup) -> (Script, Repro) {
        let deadline = Instant::now() + self.budget;
        let goal = Goal { cause: &fault.cause, may_be_suspect: fault.fault.suspect };
        // Each try that freezes takes seconds, unless the device gives up sooner. The result must hold without that.
        let is_hurried = fault.fault.kind == FaultKind::Freeze && !self.budget.is_zero() && self.set_impatient(true);
        let (mut items, mut minimal) = self.shorten(fault, goal, deadline);
        if is_hurried {
            self.set_impatient(false);
        }
        let left = deadline.saturating_duration_since(Instant::now());
        let (mut reproduced, mut attempts) = self.confirm(&items, goal);
        if is_hurried && reproduced == 0 && attempts > 0 {
            self.failed.clear();
            (items, minimal) = self.shorten(fault, goal, Instant::now() + left);
            (reproduced, attempts) = self.confirm(&items, goal);
        }
        let (mut script, deadline) = (self.script(&items), Instant::now() + self.budget);
        if reproduced > 0 && script.has_server && self.failure.is_none() {
            let mut answers =
                self.session.recent_answers().map_err(|error| self.failure = Some(error.into())).unwrap_or_default();
            self.secrets.hide_in(&mut answers);
            script.carry(answers);
        }
        // The step that met the gap may have been among those that were left out.
        let unaided = Goal { may_be_suspect: false, ..goal };
        let cleared = goal.may_be_suspect && matches!(self.replay(&items, unaided, false, deadline), Verdict::Holds(_));
        let steps = script.steps.len();
        (script, Repro { steps, reproduced, attempts, minimal: minimal && reproduced > 0, cleared })
    }

    /// Says whether the device has taken it up.
    fn set_impatient(&mut self, is_impatient: bool) -> bool {
        self.failure.is_none()
            && self.session.set_impatient(is_impatient).map_err(|error| self.failure = Some(error.into())) == Ok(true)
    }

    /// The fewest steps that were found to show a fault, and whether they are minimal.
    fn shorten(&mut self, fault: &FaultGroup, goal: Goal<'_>, deadline: Instant) -> (Vec<Item>, bool) {
        let mut starts = self.history().starting_points(fault, self.session.may_clear());
        let working = starts.iter().find_map(|steps| {
            let items = self.items(steps, fault);
            match self.attempt(&items, goal, deadline) {
                Verdict::Holds(used) => Some(used.into_iter().map(|index| items[index].clone()).collect()),
                _ => None,
            }
        });
        match working {
            Some(items) => self.reduce(items, goal, deadline),
            None => (self.items(&starts.pop().unwrap_or_default(), fault), false),
        }
    }

    /// How many replays showed the fault, and how many there was time for.
    fn confirm(&mut self, items: &[Item], goal: Goal<'_>) -> (u32, u32) {
        let (deadline, mut reproduced, mut attempts) = (Instant::now() + self.budget, 0, 0);
        while attempts < CONFIRMATIONS {
            match self.replay(items, goal, false, deadline) {
                Verdict::GaveUp => break,
                verdict => reproduced += u32::from(matches!(verdict, Verdict::Holds(_))),
            }
            attempts += 1;
        }
        (reproduced, attempts)
    }

    fn reduce(&mut self, items: Vec<Item>, goal: Goal<'_>, deadline: Instant) -> (Vec<Item>, bool) {
        let mut items = self.ending_in_wait(items, goal, deadline);
        self.bridge_gaps(&mut items, goal, deadline);
        let mut reducer = Reducer::new(items, |items: &[Item]| self.attempt(items, goal, deadline));
        if reducer.items.len() > 12 {
            let last = reducer.items.len() - 1;
            reducer.keep(|index, item| index == last || !item.is_idle);
            reducer.keep(|_, item| {
                matches!(item.kind, "click" | "text" | "back" | "launch" | "restart" | NETWORK | NETWORK_AT_START)
            });
            reducer.cut_loops(|item| item.from);
        }
        let minimal = reducer.minimise();
        let mut items = reducer.items;
        if !minimal || !(self.take_shortcuts(&mut items, goal, deadline) | self.polish(&mut items, goal, deadline)) {
            return (items, minimal);
        }
        let mut reducer = Reducer::new(items, |items: &[Item]| self.attempt(items, goal, deadline));
        let minimal = reducer.cut_singly();
        (reducer.items, minimal)
    }

    /// The items with the graph's shortest way in place of some of them, if that way is shorter.
    fn with_shortcut(&self, items: &[Item], Range { start, end }: Range<usize>) -> Option<Vec<Item>> {
        let way = self.history().shortest_way(items[start].from, items[end].from)?;
        let way = way.into_iter().map(|index| self.item(index)).collect::<Option<Vec<_>>>()?;
        (start + way.len() < end).then(|| [&items[..start], &way, &items[end..]].concat())
    }

    /// Takes out halves, then quarters and so on, and bridges each gap by the graph. A long list loses little otherwise,
    /// since most cuts leave the app on a page where the next step has no target.
    fn bridge_gaps(&mut self, items: &mut Vec<Item>, goal: Goal<'_>, deadline: Instant) {
        let mut size = items.len() / 2;
        while size > LONGEST_DETOUR {
            let mut end = items.len() - 1;
            while end >= size {
                let tried = self.with_shortcut(items, end - size..end).unwrap_or_default();
                if !tried.is_empty()
                    && let Verdict::Holds(used) = self.attempt(&tried, goal, deadline)
                {
                    *items = used.into_iter().map(|index| tried[index].clone()).collect();
                }
                end = (end - size).min(items.len().saturating_sub(1));
            }
            size = size.min(items.len()) / 2;
        }
    }

    /// Puts the graph's shortest way in place of a detour, of which no step could go alone. Says whether it put in any.
    fn take_shortcuts(&mut self, items: &mut Vec<Item>, goal: Goal<'_>, deadline: Instant) -> bool {
        let (length, mut start) = (items.len(), 0);
        while start < items.len() {
            let ends = (start + 2..items.len().min(start + LONGEST_DETOUR + 1)).rev();
            // A detour that ends where it began has been tried as a cut.
            let mut ends = ends.filter(|&end| items[start].from != items[end].from);
            let shortcut = ends.find_map(|end| self.with_shortcut(items, start..end));
            let shorter =
                shortcut.filter(|tried| matches!(self.replay(tried, goal, false, deadline), Verdict::Holds(_)));
            match shorter {
                Some(shorter) => *items = shorter,
                None => start += 1,
            }
        }
        items.len() < length
    }

    /// Puts in plainer steps where they do as well: a tap for a rarer touch, and a restart for a launch that relied on
    /// another crash. Says whether it put in any.
    fn polish(&mut self, items: &mut Vec<Item>, goal: Goal<'_>, deadline: Instant) -> bool {
        let mut has_changed = false;
        for index in 0..items.len() {
            let mut plainer = items.clone();
            plainer[index].command = match &items[index].command {
                Command::LongPressOn(target) | Command::DoubleTapOn(target) => Command::TapOn(target.clone()),
                _ if items[index].kind == "launch" => Command::restart(false),
                _ => continue,
            };
            if matches!(self.replay(&plainer, goal, false, deadline), Verdict::Holds(used) if used.len() == items.len())
            {
                (*items, has_changed) = (plainer, true);
            }
        }
        has_changed
    }

    /// A fault on a timer strikes during whichever steps happen to follow. One wait then does for all of them.
    fn ending_in_wait(&mut self, items: Vec<Item>, goal: Goal<'_>, deadline: Instant) -> Vec<Item> {
        let wait = Item { command: Command::Wait(TIMER_WAIT_MS), from: None, kind: "wait", is_idle: false };
        let waiting: Vec<Item> = items[..items.len().saturating_sub(1)].iter().cloned().chain([wait]).collect();
        match self.replay(&waiting, goal, false, deadline) {
            Verdict::Holds(used) if !items.is_empty() => used.into_iter().map(|index| waiting[index].clone()).collect(),
            _ => items,
        }
    }

    fn history(&self) -> History<'_> {
        History { steps: self.run.steps(), graph: self.graph }
    }

    fn item(&self, index: usize) -> Option<Item> {
        let steps = self.run.steps();
        let step = &steps[index];
        // Such a launch would start no process without the crash before it, which need not be a part of the fault.
        if index == RESTART || (matches!(step.event, Event::Launch { .. }) && starts_process(steps, index)) {
            return Some(Item { command: Command::restart(false), from: None, kind: "restart", is_idle: false });
        }
        let before = steps[index - 1].screen;
        let command = transcribe(step, &self.run.screen(before)?)?;
        let is_idle = step.screen == before && step.new_probes.is_empty();
        Some(Item { command, from: step.from, kind: step.event.name(), is_idle })
    }

    fn items(&self, indices: &[usize], fault: &FaultGroup) -> Vec<Item> {
        let steps = self.run.steps();
        let setting = |command, kind| Item { command, from: None, kind, is_idle: false };
        // With no steps, the fault came with the start itself.
        let first = indices
            .first()
            .copied()
            .or_else(|| fault.steps.iter().copied().find(|&end| end <= steps.len() && starts_process(steps, end - 1)));
        let started = first.and_then(|first| (0..first).rfind(|&index| starts_process(steps, index)));
        let state = NetworkState::after(&steps[..started.unwrap_or(0)]);
        let first = (state != NetworkState::default()).then(|| setting(Command::set_network(&state), NETWORK_AT_START));
        let rest = with_network(steps, indices.iter().copied(), state);
        let rest =
            rest.flat_map(|(change, index)| change.map(|it| setting(it, NETWORK)).into_iter().chain(self.item(index)));
        first.into_iter().chain(rest).collect()
    }

    fn script(&self, items: &[Item]) -> Script {
        let mut commands: Vec<Command> = items.iter().map(|item| item.command.clone()).collect();
        let place = items.iter().take_while(|item| item.kind == NETWORK_AT_START).count();
        commands.insert(place, Command::restart(self.session.may_clear()));
        let mut script = Script::new(&self.run.info().app, commands);
        script.has_server = self.session.has_server();
        script.secrets = self.secrets.named_in(&script.to_yaml("").unwrap_or_default());
        script
    }

    /// Tries some steps, passing over those whose target is gone. What is left must then work by itself.
    fn attempt(&mut self, items: &[Item], goal: Goal<'_>, deadline: Instant) -> Verdict {
        let key = stable_hash((goal.cause, Vec::from_iter(items.iter().map(|item| format!("{:?}", item.command)))));
        if self.failed.contains(&key) {
            return Verdict::Fails;
        }
        let verdict = match self.replay(items, goal, true, deadline) {
            Verdict::Holds(used) if used.last().is_some_and(|&last| last + 1 != used.len()) => {
                let left: Vec<Item> = used.iter().map(|&index| items[index].clone()).collect();
                match self.replay(&left, goal, false, deadline) {
                    Verdict::Holds(again) => Verdict::Holds(again.into_iter().map(|index| used[index]).collect()),
                    other => other,
                }
            }
            verdict => verdict,
        };
        self.failed.extend(matches!(verdict, Verdict::Fails).then_some(key));
        verdict
    }

    fn replay(&mut self, items: &[Item], goal: Goal<'_>, skipping: bool, deadline: Instant) -> Verdict {
        let time = deadline.saturating_duration_since(Instant::now());
        if time.is_zero() || self.failure.is_some() || self.interrupt.load(Ordering::Relaxed) {
            return Verdict::GaveUp;
        }
        let replay = Replay::new(self.script(items)).until_fault(goal.cause).skipping_missing(skipping);
        let mut trial = Trial { replay };
        let mut hub = Hub::new(&self.run.info().app).with_secrets(self.secrets.clone());
        let mut checks = self.checks.start();
        let limits = Limits { steps: None, time: Some(time), interrupt: self.interrupt.clone() };
        let (session, screenshots) = (&mut *self.session, Screenshots::None);
        let run = Run {
            session,
            policy: &mut trial,
            hub: &mut hub,
            folder: None,
            checks: Some(&mut checks),
            limits,
            screenshots,
            team: None,
        };
        self.failure = run.run(&mut |_| {}).map_or_else(|error| Some(error.into()), |outcome| outcome.failure);
        if !hub.faults().iter().any(|group| goal.is(&group.fault)) {
            let cut_short =
                self.failure.is_some() || Instant::now() >= deadline || self.interrupt.load(Ordering::Relaxed);
            return if cut_short { Verdict::GaveUp } else { Verdict::Fails };
        }
        let replay = trial.replay;
        // A timer may go off while a target is awaited. The script would not do without that step, nor pass with it.
        let faulted = hub.steps().iter().rfind(|step| step.faults.iter().any(|fault| goal.is(fault)));
        let is_wait = |step: &Step| matches!(step.event, Event::Wait { ms } if ms > 0);
        let last_made = replay.made().last().and_then(|step| step.checked_sub(1));
        if faulted.is_some_and(is_wait) && last_made.is_none_or(|last| items[last].kind != "wait") {
            return Verdict::Fails;
        }
        // The start is not one of the items. One that comes before it is always made, so the numbers come out the same.
        Verdict::Holds(replay.made().iter().filter_map(|step| step.checked_sub(1)).collect())
    }
}
