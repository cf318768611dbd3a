//! Running policies over apps and seeds, to see how they do.

mod measure;
mod table;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use hapscope_datahub::{RunError, RunFolder, StopReason};
use hapscope_files::{FileError, is_occupied, replace};
use serde::{Deserialize, Serialize};

pub use self::measure::Measured;
pub use self::table::PolicyComparison;
use crate::{Error, Result};

const RESULT_FILE: &str = "comparison.json";
/// What that file holds until every run has been made.
const UNFINISHED: &str = "{}";

/// One run of a comparison.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trial {
    /// Its place among the comparison's runs, from 0.
    pub index: usize,
    /// The app's name in the table.
    pub app: String,
    /// The app's folder or package.
    pub path: PathBuf,
    /// The name of the policy, or of a variant of one.
    pub variant: String,
    /// The seed of the run.
    pub seed: u64,
    /// How many steps are measured.
    pub steps: usize,
    /// The run's folder.
    pub dir: PathBuf,
}

/// What is known of a trial beside its run folder.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct TrialOutcome {
    /// Why there is no run.
    pub error: Option<String>,
    /// The processor time of a run that had a process to itself.
    pub cpu_seconds: Option<f64>,
}

impl Trial {
    /// The run in its folder, if that has all the steps that are asked for or ended as it would end again.
    pub fn whole_run(&self) -> Option<RunFolder> {
        let run = RunFolder::open(&self.dir).ok().filter(|run| run.damage().is_empty())?;
        let reason = run.info().ending.as_ref()?.reason;
        let is_over = matches!(reason, StopReason::Finished | StopReason::Exhausted | StopReason::AppLost);
        (is_over || run.steps().len() >= self.steps).then_some(run)
    }
}

/// The runs of a comparison.
pub struct Trials {
    pub dir: PathBuf,
    pub all: Vec<Trial>,
    pub steps: usize,
    /// The numbers of steps after which coverage is also given.
    pub at: Vec<usize>,
}

impl Trials {
    /// A trial for each variant and seed, on each app in or among `apps`.
    pub fn plan(dir: &Path, apps: &[PathBuf], variants: &[&str], seeds: u64, steps: usize) -> Result<Self> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-+.".contains(c));
        for (place, name) in variants.iter().enumerate() {
            if variants[..place].iter().any(|other| other.eq_ignore_ascii_case(name)) {
                return Err(Error::Input(format!("the comparison names {name} twice")));
            } else if !is_name(name) {
                return Err(Error::Input(format!("{name:?} cannot name a folder; use letters, digits, `_` and `-`")));
            }
        }
        let (mut all, mut names) = (Vec::new(), Vec::new());
        for named in apps {
            let found = crate::campaign::contents(named)?;
            if found.is_empty() {
                return Err(Error::Input(format!("{} is no project, and holds none", named.display())));
            }
            for path in found {
                let whole = path.canonicalize().map_err(FileError::at(&path))?;
                let base = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let twins = names.iter().filter(|name| **name == base).count();
                let app = if twins == 0 { base.clone() } else { format!("{base} ({})", twins + 1) };
                names.push(base);
                for (variant, seed) in variants.iter().flat_map(|it| (1..=seeds).map(move |seed| (it, seed))) {
                    let dir = dir.join("runs").join(&app).join(format!("{variant}-{seed}"));
                    let (app, path, variant) = (app.clone(), path.clone(), variant.to_string());
                    all.push(Trial { index: all.len(), app, path, variant, seed, steps, dir });
                }
            }
        }
        Ok(Self { dir: dir.to_owned(), all, steps, at: Vec::new() })
    }

    /// Takes the folder, which must be new or hold a comparison: a finished one, unless it `may_take_over`.
    pub fn claim(&self, may_take_over: bool) -> Result<()> {
        let file = self.dir.join(RESULT_FILE);
        match std::fs::read(&file) {
            Ok(text) if text == UNFINISHED.as_bytes() && !may_take_over => {
                Err(RunError::Unfinished(self.dir.clone()).into())
            }
            Err(_) if is_occupied(&self.dir) => Err(RunError::Occupied(self.dir.clone()).into()),
            _ => Ok(replace(&file, UNFINISHED)?),
        }
    }

    /// Has `make` see to each trial's run, so many at once, and measures them. `tell` hears how many are done.
    pub fn run(
        &self,
        jobs: usize,
        interrupt: &AtomicBool,
        make: &(dyn Fn(&Trial) -> TrialOutcome + Sync),
        tell: &(dyn Fn(usize, &Measured) + Sync),
    ) -> Result<PolicyComparison> {
        let (waiting, done) = (Mutex::new(self.all.iter()), Mutex::new(Vec::new()));
        let next = || waiting.lock().ok()?.next().filter(|_| !interrupt.load(Ordering::Relaxed));
        let work = || {
            while let Some(trial) = next() {
                let TrialOutcome { error, cpu_seconds } = make(trial);
                // A start that fails must not leave an earlier run to be measured in its place.
                let measured = match error.map_or_else(|| RunFolder::open(&trial.dir).map_err(|it| it.to_string()), Err)
                {
                    Ok(run) => trial.measure(&run, &self.at, cpu_seconds),
                    Err(error) => Measured { error: Some(error), ..trial.unmeasured() },
                };
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                tell(done.len() + 1, &measured);
                done.push((trial.index, measured));
            }
        };
        std::thread::scope(|scope| (0..jobs.max(1)).for_each(|_| drop(scope.spawn(work))));
        let mut done = done.into_inner().unwrap_or_default();
        done.sort_by_key(|&(index, _)| index);
        let comparison = PolicyComparison::of(done.into_iter().map(|(_, run)| run).collect(), self.steps, &self.at);
        if !interrupt.load(Ordering::Relaxed) {
            replace(&self.dir.join(RESULT_FILE), serde_json::to_string_pretty(&comparison).map_err(Error::input)?)?;
        }
        Ok(comparison)
    }
}
