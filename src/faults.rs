//! What follows a run's faults: their scripts, and the baseline that tells new ones from known ones.

use std::path::PathBuf;
use std::time::Duration;

use hapscope_datahub::{FaultGroup, Hub, Repro, RunFolder, RunWriter, Summary};
use hapscope_executor::Session;
use hapscope_runner::Shrinker;

use crate::baseline::Baseline;
use crate::error::{Error, Result};
use crate::{interrupt, output};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Faults")]
pub(crate) struct FaultArgs {
    /// How long to spend on shortening each fault's script; with 0 it is written as it happened, untried
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = humantime::parse_duration)]
    pub shrink_time: Duration,
    /// A file of known faults: only others give exit code 1
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Add this run's faults to the baseline, which is created if need be
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
}

impl FaultArgs {
    /// Refuses a baseline that cannot be read before the run, not after it.
    pub fn check(&self) -> Result<()> {
        self.read_baseline().map(drop)
    }

    fn read_baseline(&self) -> Result<Baseline> {
        match &self.baseline {
            Some(path) if path.exists() || !self.update_baseline => Baseline::read(path),
            _ => Ok(Baseline::default()),
        }
    }

    /// Gives each of the run's faults a script, as short as the time allows.
    pub fn write_scripts(&self, session: &mut Session, writer: &mut RunWriter, hub: &Hub, quiet: bool) -> Result<()> {
        if hub.faults().is_empty() {
            return Ok(());
        }
        let run = RunFolder::open(writer.dir()).map_err(Error::input)?;
        let (secrets, budget, interrupt) = (hub.secrets(), self.shrink_time, interrupt::flag());
        let mut shrinker = Shrinker {
            session,
            run: &run,
            secrets,
            invariants: hub.invariants().cloned(),
            budget,
            interrupt,
            failure: None,
        };
        let count = hub.faults().len();
        for (number, fault) in (1..).zip(hub.faults()) {
            if run.repro(number).is_some_and(|(_, repro)| repro.minimal) {
                continue;
            }
            if !quiet && !budget.is_zero() {
                output::note(format_args!("Shortening the script of fault {number} of {count}"));
            }
            let (script, repro) = shrinker.shrink(fault);
            let yaml = script.to_yaml(&heading(fault, &repro)).map_err(Error::input)?;
            writer.save_repro(number, &yaml, repro).map_err(Error::input)?;
        }
        if let Some(failure) = shrinker.failure {
            output::warn(format_args!("some scripts were not shortened: {failure}"));
        }
        Ok(())
    }

    /// How many of a run's faults are reason for exit code 1: those that are neither suspect nor in the baseline.
    pub fn new_faults(&self, run: &RunFolder, summary: &Summary) -> Result<usize> {
        let mut baseline = self.read_baseline()?;
        let certain = || summary.faults.iter().filter(|fault| !fault.suspect);
        let new: Vec<_> = certain().filter(|fault| !baseline.knows(run, fault)).collect();
        let Some(path) = &self.baseline else { return Ok(new.len()) };
        if self.update_baseline {
            new.iter().for_each(|fault| baseline.add(run, fault));
            baseline.write(path)?;
            output::note(format_args!("Faults added to {}: {}", path.display(), new.len()));
            return Ok(0);
        }
        output::note(format_args!(
            "Faults known from {}: {}; new: {}",
            path.display(),
            certain().count() - new.len(),
            new.len()
        ));
        for fault in &new {
            output::note(format_args!("  new: {} {}", fault.name, fault.location.as_ref().unwrap_or(&fault.message)));
        }
        Ok(new.len())
    }
}

/// The comment above a fault's script.
fn heading(group: &FaultGroup, repro: &Repro) -> String {
    let fault = &group.fault;
    let message = fault.message.lines().next().unwrap_or_default();
    let place = fault.location().map(|at| format!("\nat {at}")).unwrap_or_default();
    let record = match repro {
        Repro { attempts: 0, .. } => "These are the steps that led to it; they have not been replayed.".to_owned(),
        Repro { reproduced, attempts, minimal, .. } => {
            let length = if *minimal { "No step can be removed." } else { "It may have steps that are not needed." };
            format!("Reproduced in {reproduced} of {attempts} replays. {length}")
        }
    };
    format!("{}: {message}{place}\n{record}", fault.name)
}
