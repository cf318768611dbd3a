//! Replaying the faults and findings of one run on another device, to see which of them it has too.

use std::path::PathBuf;

use hapscope_datahub::{
    Confirmation, ConfirmationStatus, Confirmations, DeviceKind, Event, Fault, FaultKind, Finding, Proof, Repro,
    RunFolder, Step, StopReason,
};
use hapscope_scenarios::{Command, Plan, Replay, ReplayOptions, Script};

use crate::{Recording, Result, Screenshots};

/// A phone declares a freeze after six seconds, and then takes a while to write its log.
const FREEZE_WAIT_MS: u32 = 15_000;

/// A problem of a stored run, with the script that shows it.
pub struct Claim {
    pub script: PathBuf,
    cause: String,
    problem: Problem,
}

enum Problem {
    Fault(Box<Fault>),
    Finding { finding: Box<Finding>, took_experiment: bool },
}

impl Claim {
    /// Those of a run's faults and findings that have a script.
    pub fn all_of(run: &RunFolder) -> Vec<Self> {
        let claim = |script: String, cause: &String, problem| Self {
            script: run.dir().join(script),
            cause: cause.clone(),
            problem,
        };
        let faults = run.faults().iter().zip(1..);
        let faults =
            faults.map(|(it, number)| claim(Repro::path(number), &it.cause, Problem::Fault(it.fault.clone().into())));
        let findings = run.findings().iter().filter_map(|group| {
            let (number, proof) = run.proof(group)?;
            let problem =
                Problem::Finding { finding: group.finding.clone().into(), took_experiment: proof.experiment.is_some() };
            Some(claim(Proof::script_path(number), &group.cause, problem))
        });
        faults.chain(findings).filter(|claim| claim.script.is_file()).collect()
    }

    /// Engines word one error differently, and a phone may not tell a component's line.
    fn is_shown_by(&self, step: &Step) -> bool {
        match &self.problem {
            Problem::Fault(own) => step.faults.iter().any(|fault| {
                let is_at_same_line =
                    fault.culprit().zip(own.culprit()).is_some_and(|(a, b)| a.to_string() == b.to_string());
                fault.cause() == self.cause || (fault.kind == own.kind && is_at_same_line)
            }),
            Problem::Finding { finding: own, .. } => step.findings.iter().any(|finding| {
                let is_alike =
                    finding.location.is_none() && (&finding.check, &finding.message) == (&own.check, &own.message);
                is_alike || finding.cause() == self.cause
            }),
        }
    }
}

impl Recording {
    /// Replays each claim's script, of which `plans` has one for each, until the run is cut short.
    pub fn confirm(
        &mut self,
        claims: &[Claim],
        plans: Vec<Plan>,
        options: &ReplayOptions,
        screenshots: Screenshots,
    ) -> Result<Confirmations> {
        let mut confirmations = Confirmations::new();
        for (claim, plan) in claims.iter().zip(plans) {
            let (status, detail) = match self.obstacle(claim) {
                Some(why) => (ConfirmationStatus::Untried, Some(why)),
                None => self.try_claim(claim, plan, options, screenshots)?,
            };
            if !matches!(self.reason, StopReason::Finished | StopReason::Diverged) {
                break;
            }
            let confirmation = Confirmation { status, detail, device: self.target.device.clone() };
            self.target.observers.status(format!("{}: {confirmation}", claim.script.display()));
            confirmations.insert(claim.cause.clone(), confirmation);
        }
        Ok(confirmations)
    }

    /// Why no replay could show the problem here.
    fn obstacle(&self, claim: &Claim) -> Option<String> {
        let info = self.writer.info();
        match &claim.problem {
            Problem::Fault(fault) if fault.kind == FaultKind::AsyncError && info.device.kind == DeviceKind::Real => {
                Some("a phone records no error that only rejects a promise".to_owned())
            }
            Problem::Finding { finding, took_experiment } => {
                let can_run = info.checks.contains(&finding.check) && !info.unable_checks.contains(&finding.check);
                (*took_experiment || !can_run)
                    .then(|| format!("the check `{}` cannot look for it in this replay", finding.check))
            }
            Problem::Fault(_) => None,
        }
    }

    fn try_claim(
        &mut self,
        claim: &Claim,
        plan: Plan,
        options: &ReplayOptions,
        screenshots: Screenshots,
    ) -> Result<(ConfirmationStatus, Option<String>)> {
        let before = self.hub.steps().len();
        self.replay(vec![plan], options, screenshots)?;
        let is_freeze = matches!(&claim.problem, Problem::Fault(fault) if fault.kind == FaultKind::Freeze);
        let has_ended_app = self.hub.steps()[before..].iter().any(Step::ended_app);
        if is_freeze && !has_ended_app && self.reason == StopReason::Finished {
            let wait = Plan::of(Script::new(self.hub.bundle(), vec![Command::Wait(FREEZE_WAIT_MS)]));
            let mut wait = Replay::of(wait, ReplayOptions { continues: true, ..ReplayOptions::default() });
            self.drive(&mut wait, self.target.unlimited(), screenshots)?;
        }
        // A check may report a problem only the first time that it meets it, which may be under another script.
        let since = if matches!(claim.problem, Problem::Fault(_)) { before } else { 0 };
        if self.hub.steps()[since..].iter().any(|step| claim.is_shown_by(step)) {
            return Ok((ConfirmationStatus::Confirmed, None));
        }
        let steps = &self.hub.steps()[before..];
        let settings = steps.iter().filter(|step| matches!(step.event, Event::Network(_) | Event::System { .. }));
        let refusal = settings.filter_map(|step| step.trouble.clone()).next();
        let other = steps.iter().flat_map(|step| &step.faults).find(|fault| fault.ended_app());
        let other = other.map(|fault| format!("the app ended with another fault, {}", fault.title()));
        let divergence = self.writer.info().scripts.last().and_then(|script| script.divergence.as_ref());
        Ok(match refusal.or(other).or(divergence.map(ToString::to_string)) {
            Some(why) => (ConfirmationStatus::Untried, Some(why)),
            None => (ConfirmationStatus::NotConfirmed, None),
        })
    }
}
