//! Several devices that explore one app at once, and leave one run.
//!
//! Each has a loop, a hub and a policy of its own, and tells the others what each of its steps has shown. A device hears
//! of a step a fixed number of its own steps later, and waits if the other is that far behind. So what it knows never
//! depends on which was faster, and one seed gives one run. At the end the first device's run takes in the others' steps,
//! which then read as if it had cleared the app's data and made them itself.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use hapscope_datahub::{Choice, Decision, Event, Hub, Lesson, NetworkState, RunFolder, StopReason};
use hapscope_files::FileError;
use hapscope_policies::{Policy, PolicyError};

use crate::{Recording, Result, Screenshots};

/// How many steps old a lesson is when it is heard: the first number, and one more for each so many steps that were made.
/// Early news saves the most work, and late news keeps a slow step from holding the others up.
const DELAY: (usize, usize) = (6, 6);

/// One device's links to the others. Dropping it tells them that no more will come.
pub struct Member {
    /// Its place among the devices, from 0, and how many there are.
    pub number: usize,
    count: usize,
    to: Vec<Sender<Lesson>>,
    from: Vec<Receiver<Lesson>>,
    told: usize,
    heard: usize,
}

impl Member {
    /// The links of so many devices.
    pub fn team(count: usize) -> Vec<Self> {
        let member = |number| Self { number, count, to: Vec::new(), from: Vec::new(), told: 0, heard: 0 };
        let mut team: Vec<Self> = (0..count).map(member).collect();
        for (teller, hearer) in (0..count * count).map(|pair| (pair / count, pair % count)).filter(|(a, b)| a != b) {
            let (sender, receiver) = channel();
            team[teller].to.push(sender);
            team[hearer].from.push(receiver);
        }
        team
    }

    /// Its part of a run's steps.
    pub fn share(&self, steps: usize) -> usize {
        steps / self.count + usize::from(self.number < steps % self.count)
    }

    /// Tells the others of the hub's last step, and the hub of theirs that are due.
    pub(crate) fn exchange(&mut self, hub: &mut Hub) {
        let lesson = hub.last_lesson().unwrap_or_default();
        self.to.retain(|other| other.send(lesson.clone()).is_ok());
        self.told += 1;
        while self.heard + DELAY.0 + self.told / DELAY.1 < self.told {
            self.heard += 1;
            self.from.iter().filter_map(|other| other.recv().ok()).for_each(|lesson| hub.learn(lesson));
        }
    }
}

/// Makes some events, and stops.
struct Opening(std::vec::IntoIter<Event>);

impl Policy for Opening {
    fn name(&self) -> &str {
        "opening"
    }

    fn decide(&mut self, _: &Hub) -> Result<Decision, PolicyError> {
        let choice = |event| Choice::new(event, "starting on another device").into();
        Ok(self.0.next().map_or(Decision::Stop(StopReason::Finished), choice))
    }
}

impl Recording {
    /// Joins a team. All but the first begin with the steps that would undo whatever another device's have left.
    pub fn join(&mut self, member: Member, screenshots: Screenshots) -> Result<()> {
        if member.number > 0 {
            let network = self.target.session.has_server().then(|| Event::Network(NetworkState::default()));
            let events = Vec::from_iter(network.into_iter().chain([Event::Restart { clean: true }]));
            self.drive(&mut Opening(events.into_iter()), self.target.unlimited(), screenshots)?;
        }
        self.target.member = Some(member);
        Ok(())
    }

    /// Adds the steps, pictures and counts of the other devices' runs.
    pub fn take_in<'a>(&mut self, runs: impl Iterator<Item = &'a RunFolder>) -> Result<()> {
        self.hub.forget_lessons();
        let mut measurements = self.target.session.measurements().cloned();
        for run in runs {
            let before = self.hub.steps().len();
            for whole in run.whole_steps() {
                let (mut step, screen) = whole?;
                // The devices ran side by side, and a run's time never goes back.
                step.elapsed_ms = step.elapsed_ms.max(self.hub.last_step().map_or(0, |last| last.elapsed_ms));
                self.elapsed = self.elapsed.max(Duration::from_millis(step.elapsed_ms));
                let step = self.hub.restore(step, screen).clone();
                self.writer.append(&step, self.hub.stored_screen())?;
                // The step has its findings, but the checks may think of experiments.
                self.running.after_step(&self.hub);
            }
            for (step, path) in run.screenshots() {
                self.writer.save_screenshot(before + step, &std::fs::read(&path).map_err(FileError::at(&path))?)?;
            }
            measurements.iter_mut().zip(run.measurements()).for_each(|(all, more)| all.add(more));
            run.info().warnings.iter().for_each(|warning| self.target.warn(warning));
        }
        Ok(measurements.map_or(Ok(()), |all| self.writer.save_measurements(&all))?)
    }
}
