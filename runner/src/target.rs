//! An app on its device, with all that a run of the loop on it needs.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hapscope_checks::Running;
use hapscope_datahub::{DeviceRecord, Fault, Hub, RunSource, RunWriter, Secrets, SourceMaps};
use hapscope_executor::Session;
use hapscope_policies::Policy;

use crate::{Limits, Member, Observers, Outcome, Result, Run, Screenshots, Update};

/// An app that is ready to be driven.
pub struct Target {
    pub session: Session,
    /// What is known from the app's source, if anything.
    pub source: Option<Arc<RunSource>>,
    /// What guides the policy where nothing counts what runs, as in a compiled package on a phone.
    pub guide: Option<Arc<SourceMaps>>,
    /// A fault for each source file that does not parse.
    pub syntax_errors: Vec<Fault>,
    /// The project's folder as it was named.
    pub project: Option<PathBuf>,
    pub device: DeviceRecord,
    /// Whether the device is to be treated as somebody's own, with data and accounts that matter.
    pub is_phone: bool,
    pub secrets: Secrets,
    pub interrupt: Arc<AtomicBool>,
    pub observers: Observers,
    /// What the user has been warned of, for the report.
    pub warnings: Vec<String>,
    /// Its links to the run's other devices, which last for one run of the loop.
    pub member: Option<Member>,
    /// What keeps a built-in device running. It comes after the session, which needs the device to clear up.
    pub built_in: Option<Box<dyn Any>>,
}

/// One run of the loop on a [`Target`].
pub struct Drive<'a> {
    pub policy: &'a mut dyn Policy,
    pub hub: &'a mut Hub,
    /// Where the steps are stored, and what they are checked with.
    pub record: Option<(&'a mut RunWriter, &'a mut Running)>,
    pub limits: Limits,
    pub screenshots: Screenshots,
}

impl Target {
    pub fn bundle(&self) -> &str {
        &self.session.app().bundle
    }

    /// An empty hub that knows the app's source and secrets.
    pub fn new_hub(&self) -> Hub {
        let hub = Hub::new(self.bundle()).with_secrets(self.secrets.clone()).on_phone(self.is_phone);
        match self.source.as_ref().map(|source| Arc::new(source.maps.clone())).or_else(|| self.guide.clone()) {
            Some(maps) => hub.with_source(maps),
            None => hub,
        }
    }

    /// No limit but Ctrl-C.
    pub fn unlimited(&self) -> Limits {
        Limits { interrupt: self.interrupt.clone(), ..Limits::default() }
    }

    /// Tells the user something once, and keeps it for the report.
    pub fn warn(&mut self, warning: impl Into<String>) {
        warn(&mut self.observers, &mut self.warnings, &self.secrets, warning.into());
    }

    /// Runs the loop to its end, before the observers' eyes. `watch` sees the hub after each step.
    pub fn drive(&mut self, drive: Drive<'_>, watch: &mut dyn FnMut(&Hub)) -> Result<Outcome> {
        let Drive { policy, hub, record, limits, screenshots } = drive;
        let Self { session, observers, warnings, secrets, member, .. } = self;
        let mut member = member.take();
        let (folder, checks) = record.unzip();
        observers.update(Update::Begin(&limits));
        let run = Run { session, policy, hub, folder, checks, limits, screenshots, team: member.as_mut() };
        let outcome = run.run(&mut |update| match update {
            Update::Warning(text) => warn(observers, warnings, secrets, text.to_owned()),
            Update::Step(hub, _) => {
                watch(hub);
                observers.update(update);
            }
            _ => observers.update(update),
        });
        drop(member);
        observers.update(Update::End);
        policy.warnings().into_iter().for_each(|warning| self.warn(warning));
        Ok(outcome?)
    }
}

fn warn(observers: &mut Observers, warnings: &mut Vec<String>, secrets: &Secrets, mut warning: String) {
    secrets.hide(&mut warning);
    if !warnings.contains(&warning) {
        observers.warn(&warning);
        warnings.push(warning);
    }
}
