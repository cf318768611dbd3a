//! Short ways from an app's start to a step of a run, as the commands of a script.
//!
//! A way goes through the steps by which the run first came to each state since its data was cleared.

use std::collections::BTreeMap;

use hapscope_checks::Move;
use hapscope_datahub::ui::Role;
use hapscope_datahub::{Event, NetworkState, RunFolder, Screen, StateId, Step};
use hapscope_scenarios::{Command, command_of, transcribe};

use crate::network::with_network;
use crate::run::{starts_clean, starts_process};

/// How much a route keeps of what the run did on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Only what led to another state.
    Bare,
    /// Also what filled in a form before that, and the last step.
    Plain,
    /// Also the few steps before the last, if they were made in its state.
    Full,
    /// Everything since the app's process began.
    Whole,
}

const FULL_TAIL: usize = 6;

pub(super) struct Router<'a>(pub &'a RunFolder);

impl Router<'_> {
    /// The commands that lead to the step with this number, and make it.
    pub fn route(&self, number: usize, detail: Detail) -> Vec<Command> {
        let steps = &self.0.steps()[..number.min(self.0.steps().len())];
        let indices = match detail {
            Detail::Whole => {
                let start = (0..steps.len()).rfind(|&index| starts_process(steps, index)).unwrap_or(0);
                (start + 1..steps.len()).collect()
            }
            _ => way(steps, detail),
        };
        let asking = indices.iter().copied().filter(|&index| !steps[index].requests.is_empty());
        let mut networks: BTreeMap<usize, Option<Command>> =
            with_network(steps, asking, NetworkState::default()).map(|(network, index)| (index, network)).collect();
        let commands = |index: usize| networks.remove(&index).flatten().into_iter().chain(self.command(index));
        indices
            .into_iter()
            .filter(|&index| !matches!(steps[index].event, Event::Network(_)))
            .flat_map(commands)
            .collect()
    }

    pub fn commands(&self, moves: &[Move]) -> Vec<Command> {
        let commands = |it: &Move| match it {
            Move::Reach(number) => self.route(*number, Detail::Plain),
            Move::Visit(number) => self.route(*number, Detail::Bare),
            Move::Repeat(number) => Vec::from_iter(number.checked_sub(1).and_then(|index| self.command(index))),
            Move::Make(event) => Vec::from_iter(command_of(event, None, &Screen::default())),
            _ => Vec::new(),
        };
        moves.iter().flat_map(commands).collect()
    }

    fn command(&self, index: usize) -> Option<Command> {
        let steps = self.0.steps();
        let (step, before) = (steps.get(index)?, &steps[index.checked_sub(1)?]);
        if matches!(step.event, Event::Launch { .. }) && starts_process(steps, index) {
            return Some(Command::restart(false));
        }
        transcribe(step, &self.0.screen(before.screen)?)
    }
}

/// The indices of the steps that lead to the last of these, in order.
fn way(steps: &[Step], detail: Detail) -> Vec<usize> {
    let start = steps.iter().rposition(starts_clean).unwrap_or(0);
    let Some(last) = steps.len().checked_sub(1).filter(|&last| last > start) else { return Vec::new() };
    let arrival = |state: Option<StateId>, before: usize| (start..before).find(|&index| steps[index].to == state);
    // The state of an app that is not in front says nothing of the way, so that goes on with the step before.
    let earlier = |&index: &usize| match steps[index].from {
        None => Some(index - 1),
        state => arrival(state, index),
    };
    let end = if detail == Detail::Bare { arrival(steps[last].to, last + 1) } else { Some(last) };
    let is_later = |index: &usize| *index > start;
    let mut way = Vec::new();
    for index in std::iter::successors(end.filter(is_later), |index| earlier(index).filter(is_later)) {
        way.push(index);
        let here = steps[index].from;
        let stays = (start + 1..index).rev().take_while(|&it| (steps[it].from, steps[it].to) == (here, here));
        let mut filled = vec![steps[index].action];
        for stay in stays.filter(|_| detail != Detail::Bare) {
            let step = &steps[stay];
            let is_recent = detail == Detail::Full && index == last && last - stay <= FULL_TAIL;
            let is_switch = step.target.as_ref().is_some_and(|target| Role::of(&target.kind) == Role::Switch);
            let fills = (is_switch || matches!(step.event, Event::Text { .. })) && !filled.contains(&step.action);
            if fills || (is_recent && step.target.is_some()) {
                filled.push(step.action);
                way.push(stay);
            }
        }
    }
    way.sort_unstable();
    way.dedup();
    way
}
