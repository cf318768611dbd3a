//! The lists of a run's steps from which shortening may start.

use std::collections::HashSet;

use hapscope_datahub::{Event, FaultGroup, PageGraph, StateId, Step, Transition};

use crate::run::{starts_clean, starts_process};

/// How many of a fault's occurrences are tried.
const OCCURRENCES: usize = 3;
/// How many of the latest actions near the failing code are taken for possible causes.
const MOST_CAUSES: usize = 12;
/// What is typed is saved within so many steps.
const LONGEST_FORM: usize = 8;

/// The index of a run's first step. In a list it stands for a restart that keeps the app's data.
pub(super) const RESTART: usize = 0;

/// A run's steps and its graph. Steps go by their indices.
#[derive(Clone, Copy)]
pub(super) struct History<'a> {
    pub steps: &'a [Step],
    pub graph: &'a PageGraph,
}

impl History<'_> {
    /// Lists that may reproduce a fault, cheapest first. The last is all that followed a start, clean if `may_clear`.
    pub fn starting_points(self, fault: &FaultGroup, may_clear: bool) -> Vec<Vec<usize>> {
        let steps = self.steps;
        let shortest = |is_start: &dyn Fn(usize) -> bool| {
            let ends = fault.steps.iter().copied().filter(|&end| end <= steps.len());
            let since = |end| Vec::from_iter((0..end).rfind(|&index| is_start(index)).unwrap_or(0) + 1..end);
            let mut stretches = Vec::from_iter(ends.map(since));
            stretches.sort_by_key(Vec::len);
            stretches.truncate(OCCURRENCES);
            stretches
        };
        let lives = shortest(&|index| starts_process(steps, index));
        // What was saved by an earlier process matters only if it is not there anyway.
        let whole = shortest(&|index| starts_clean(&steps[index])).into_iter().next().filter(|_| may_clear);
        let mut starts = whole.as_ref().map_or_else(Vec::new, |whole| self.by_cause(whole, fault));
        for life in &lives {
            starts.extend([3, 12, 48].map(|tail| self.without_loops(life, tail)));
            // Most faults depend only on their last steps, and not on the way there.
            starts.extend([1, 3].into_iter().filter_map(|tail| {
                let tail = &life[life.len().checked_sub(tail)?..];
                Some([&self.shortest_way(steps[life[0]].from, steps[tail[0]].from)?, tail].concat())
            }));
        }
        starts.extend(lives);
        starts.sort_by_key(Vec::len);
        starts.dedup();
        starts.extend(whole);
        starts
    }

    /// The shortest way that the run has found from one state to another. Of equal ones it is the earliest, which
    /// depends on the least.
    pub fn shortest_way(self, from: Option<StateId>, to: Option<StateId>) -> Option<Vec<usize>> {
        let cost = |transition: &Transition| Some((100_000 + 1000 * transition.first_step / self.steps.len()) as u32);
        let route = self.graph.routes(from?, cost).find(|route| Some(route.to) == to)?;
        Some(route.transitions.iter().map(|transition| transition.first_step - 1).collect())
    }

    /// Each possible cause and then the failing step, with and without a restart between them. `whole` is all that led
    /// from a clean start to the fault.
    fn by_cause(self, whole: &[usize], fault: &FaultGroup) -> Vec<Vec<usize>> {
        let Some((&last, earlier)) = whole.split_last() else { return Vec::new() };
        let near = self.near_the_code(earlier, last, fault);
        let mut causes = self.forms_behind(earlier, last, fault);
        // The graph's ways to a form may not work on fresh data, and the run's own always does.
        let own_ways = Vec::from_iter(causes.iter().filter_map(|form| Some(Vec::from_iter(whole[0]..=*form.last()?))));
        causes.extend(own_ways);
        causes.extend(near.iter().rev().map(|&index| vec![index]));
        causes.extend([near, Vec::new()]);
        let has_restarted = |cause: &[usize]| {
            let restarts =
                |index| starts_process(self.steps, index) || matches!(self.steps[index].event, Event::System { .. });
            cause.last().is_some_and(|&since| (since..last).any(restarts))
        };
        let chosen = causes.iter().flat_map(|cause| {
            let with_restart = has_restarted(cause).then(|| [cause, &[RESTART, last][..]].concat());
            [Some([cause, &[last][..]].concat()), with_restart]
        });
        chosen.flatten().filter_map(|chosen| self.joined(whole[0], &chosen)).collect()
    }

    /// The last use of each component that stands in a file of the fault's stack, or on the failing step's screen.
    fn near_the_code(self, earlier: &[usize], last: usize, fault: &FaultGroup) -> Vec<usize> {
        let files: HashSet<&str> =
            fault.fault.frames.iter().filter_map(|it| Some(&*it.source.as_ref()?.file)).collect();
        let mut seen = HashSet::from([self.steps[last].action]);
        let is_near = |&index: &usize| {
            let step = &self.steps[index];
            let Some(target) = step.target.as_ref().filter(|_| !step.ended_app()) else { return false };
            let is_near =
                target.source.as_ref().map_or(step.from == self.steps[last].from, |at| files.contains(&*at.file));
            is_near && seen.insert(step.action)
        };
        let mut near = Vec::from_iter(earlier.iter().rev().copied().filter(is_near).take(MOST_CAUSES));
        near.reverse();
        near
    }

    /// Each typing of a text that the failing step touched or the error quotes, with the steps that left its form.
    fn forms_behind(self, earlier: &[usize], last: usize, fault: &FaultGroup) -> Vec<Vec<usize>> {
        let touched = self.steps[last].target.as_ref().map_or("", |target| &target.label);
        let is_met = |text: &str| !text.is_empty() && (touched.contains(text) || fault.fault.message.contains(text));
        let form = |first: usize| {
            let submits = |&index: &usize| {
                let step = &self.steps[index];
                matches!(step.event, Event::Click { .. }) && step.from != step.to
            };
            (first..last.min(first + LONGEST_FORM)).find(submits).map(|end| Vec::from_iter(first..=end))
        };
        let typed = |&&index: &&usize| matches!(&self.steps[index].event, Event::Text { text, .. } if is_met(text));
        earlier.iter().rev().filter(typed).filter_map(|&first| form(first)).take(OCCURRENCES).collect()
    }

    /// These steps, with the graph's shortest ways before and between them. `first` is a step that followed a clean start.
    fn joined(self, first: usize, chosen: &[usize]) -> Option<Vec<usize>> {
        let steps = self.steps;
        let (mut list, mut at) = (Vec::new(), steps[first].from);
        for &index in chosen {
            if index == RESTART {
                // An app that has run before may begin elsewhere, as behind its introduction.
                let is_plain = |&index: &usize| starts_process(steps, index) && !starts_clean(&steps[index]);
                at = (first..steps.len()).filter(is_plain).find_map(|index| steps[index].to).or(steps[first].from);
            } else {
                if at != steps[index].from {
                    list.extend(self.shortest_way(at, steps[index].from)?);
                }
                at = steps[index].to;
            }
            list.push(index);
        }
        Some(list)
    }

    /// A process's steps with every return to an earlier state cut out, but for typing and the last few steps.
    fn without_loops(self, life: &[usize], tail: usize) -> Vec<usize> {
        let steps = self.steps;
        let (head, tail) = life.split_at(life.len().saturating_sub(tail));
        let mut path: Vec<usize> = Vec::new();
        for &index in head {
            let step = &steps[index];
            path.push(index);
            let prepares =
                matches!(step.event, Event::Text { .. }) || (step.from == step.to && !step.new_probes.is_empty());
            if let Some(since) = path.iter().position(|&earlier| steps[earlier].from == step.to).filter(|_| !prepares) {
                // What was done without leaving the state is kept, since the way on may depend on it.
                let stays =
                    path[since..path.len() - 1].iter().take_while(|&&earlier| steps[earlier].to == step.to).count();
                path.truncate(since + stays);
            }
        }
        path.extend(tail);
        path
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use hapscope_datahub::{Choice, Component, Fault, Frame, Hub, Observation, Point, Screen, SourcePosition};

    use super::*;

    /// A run in which each page has the buttons `a` to `d`, which stand in a file of the page's name. A move is the
    /// button, or `!` for a restart, and the page that follows. The last one crashes in `file`.
    fn starts(moves: &str, file: &str) -> Vec<Vec<usize>> {
        let at = |file: &str| Some(SourcePosition { file: file.into(), line: 1, column: 1 });
        let mut hub = Hub::new("app");
        let moves = Vec::from_iter(moves.split(' ').map(|it| it.split_at(1)));
        for (number, (button, page)) in (1..).zip(&moves) {
            let button_of = |text: char| Component {
                kind: "Button".into(),
                text: text.into(),
                clickable: true,
                source: at(page),
                ..Default::default()
            };
            let components = "abcd".chars().map(button_of).collect();
            let screen = Screen { bundle: "app".into(), page: (*page).into(), components, ..Screen::default() };
            let choice = match "abcd".find(button) {
                Some(index) => Choice::new(Event::Click { at: Point::new(1, 1) }, "").on(index),
                None => Choice::new(Event::Restart { clean: number == 1 }, ""),
            };
            let fault = Fault { frames: vec![Frame { source: at(file), ..Frame::default() }], ..Fault::default() };
            let faults = Vec::from_iter((number == moves.len()).then_some(fault));
            hub.record(choice, Observation { screen, faults, ..Observation::default() }, Duration::ZERO);
        }
        History { steps: hub.steps(), graph: hub.graph() }.starting_points(&hub.faults()[0], true)
    }

    #[test]
    fn a_step_near_the_failing_code_is_tried_alone_even_from_an_earlier_process() {
        let moves =
            "!home anews bnews cnews dhome bsettings asettings dhome anews bnews !home anews dhome bsettings csettings";
        let starts = starts(moves, "settings");
        let place = |wanted: &[usize]| starts.iter().position(|start| start == wanted);
        // Open the settings, change one, restart, open them again, and crash.
        assert!(place(&[5, 6, RESTART, 5, 14]).is_some(), "{starts:?}");
        assert_eq!(place(&Vec::from_iter(1..15)), Some(starts.len() - 1));
        assert!(starts.iter().all(|start| !start.contains(&3) || start.len() == 14), "{starts:?}");
    }
}
