//! Comparing policies, stages and parameters over apps and seeds.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hapscope_reporter::{PolicyCurve, plot_policies};
use hapscope_runner::Observers;
use hapscope_runner::compare::{Measured, PolicyComparison, Trial, TrialOutcome, Trials};

use super::builder::{Builder, Edit, Recipe};
use super::explore::{Start, prepare};
use crate::{Error, Explore, Result, RunConfig};

/// Explores apps with several policies and seeds: `Compare::apps(["apps"]).policy("guided").policy("random").run()`.
pub type Compare = Builder<Comparing>;

pub struct Comparing {
    variants: Vec<(String, Edit)>,
    seeds: u64,
    steps: u32,
    at: Vec<usize>,
    resume: bool,
    jobs: usize,
}

/// The result of a comparison.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compared {
    /// What `comparison.json` holds.
    pub figures: PolicyComparison,
    /// The file that shows coverage over steps.
    pub plot: PathBuf,
}

impl Compare {
    /// `apps` are projects, or folders of them. Unless that is changed, each gets 3 seeds of 300 steps.
    pub fn apps(apps: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let job = Comparing { variants: Vec::new(), seeds: 3, steps: 300, at: Vec::new(), resume: false, jobs: 1 };
        let compare = Self::new(apps, job).output("hapscope-comparison");
        compare.configure(|config| config.results.shrink_time = Some(Duration::ZERO))
    }

    /// Adds a policy by its name.
    pub fn policy(self, name: &str) -> Self {
        let policy = name.to_owned();
        self.variant(name, move |config| config.policy.name = Some(policy.clone()))
    }

    /// Adds a row to the table: the runs that `edit` sets up, with any policy, stages and parameters.
    pub fn variant(mut self, name: &str, edit: impl Fn(&mut RunConfig) + Send + Sync + 'static) -> Self {
        self.job.variants.push((name.to_owned(), Arc::new(edit)));
        self
    }

    /// How many seeds each gets, counting from 1.
    pub fn seeds(mut self, seeds: u64) -> Self {
        self.job.seeds = seeds;
        self
    }

    /// The steps of each run, and the smaller numbers of steps after which coverage is given too.
    pub fn steps(mut self, steps: u32, at: &[usize]) -> Self {
        (self.job.steps, self.job.at) = (steps.max(1), at.to_vec());
        self
    }

    /// Keeps each run in the folder that is long enough, and that was made just as it would be made now.
    pub fn resume(mut self, resume: bool) -> Self {
        self.job.resume = resume;
        self
    }

    /// How many runs are made at once.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.job.jobs = jobs;
        self
    }

    /// Makes the runs in this process.
    pub fn run(self) -> Result<Compared> {
        let (recipe, job) = (&self.recipe, &self.job);
        // The processor time of a process is a run's only if nothing else goes on in it.
        let make = |trial: &Trial| {
            let outcome = job.make(recipe, trial);
            TrialOutcome { cpu_seconds: outcome.cpu_seconds.filter(|_| job.jobs <= 1), ..outcome }
        };
        self.run_with(&make, &|_, _, _| {})
    }

    /// Has `make` see to each run, as by calling [`Self::make`] in a process of its own. `tell` is told how many of how
    /// many runs are done, and the last one's figures.
    pub fn run_with(
        &self,
        make: &(dyn Fn(&Trial) -> TrialOutcome + Sync),
        tell: &(dyn Fn(usize, usize, &Measured) + Sync),
    ) -> Result<Compared> {
        let trials = self.trials()?;
        for (_, edit) in &self.job.variants {
            let mut config = RunConfig::default();
            self.recipe.edits.iter().chain([edit]).for_each(|edit| edit(&mut config));
            self.recipe.extensions.check_policy(config.policy_name())?;
        }
        trials.claim(self.job.resume || self.recipe.force)?;
        let figures =
            trials.run(self.job.jobs, &self.recipe.interrupt, make, &|done, it| tell(done, trials.all.len(), it))?;
        let curves = figures.curves().into_iter().map(|(name, points)| PolicyCurve { name, points });
        let plot = trials.dir.join("coverage.svg");
        hapscope_files::replace(&plot, plot_policies(&Vec::from_iter(curves)).map_err(Error::input)?)?;
        Ok(Compared { figures, plot })
    }

    /// Makes the run with this [`Trial::index`], as the only work of this process.
    pub fn make(&self, index: usize) -> Result<TrialOutcome> {
        let trials = self.trials()?;
        let trial = trials.all.get(index).ok_or_else(|| Error::input("the apps changed during the comparison"))?;
        Ok(self.job.make(&self.recipe, trial))
    }

    fn trials(&self) -> Result<Trials> {
        let Comparing { variants, seeds, steps, at, .. } = &self.job;
        if at.iter().any(|&at| at > *steps as usize) {
            return Err(Error::input("--at may not be more than --steps"));
        }
        let (dir, names) =
            (self.recipe.run_folder(false), Vec::from_iter(variants.iter().map(|(name, _)| name.as_str())));
        Ok(Trials { at: at.clone(), ..Trials::plan(&dir, &self.recipe.app, &names, *seeds, *steps as usize)? })
    }
}

impl Comparing {
    fn make(&self, recipe: &Recipe, trial: &Trial) -> TrialOutcome {
        let (app, output, seed, steps) = (vec![trial.path.clone()], Some(trial.dir.clone()), trial.seed, self.steps);
        let mut recipe = Recipe { app, output, force: true, command: Vec::new(), ..recipe.clone() };
        recipe
            .edits
            .extend(self.variants.iter().find(|(name, _)| *name == trial.variant).map(|(_, edit)| edit.clone()));
        recipe.program = Some(hapscope_files::checksum(program().as_bytes()));
        let recipe = recipe
            .with(move |config| (config.explore.seed, config.explore.steps) = (Some(seed), NonZeroU32::new(steps)));
        let is_same =
            |run| prepare(&recipe, None, false).and_then(|it| it.difference_from(&run)).is_ok_and(|it| it.is_none());
        if self.resume && trial.whole_run().is_some_and(is_same) {
            return TrialOutcome::default();
        }
        let started = cpu_time::ProcessTime::try_now();
        let error =
            Explore::of(recipe, Observers::default(), Start::Settings).run().err().map(|error| error.to_string());
        TrialOutcome { error, cpu_seconds: started.and_then(|it| it.try_elapsed()).ok().map(|it| it.as_secs_f64()) }
    }
}

/// Tells one build of the program from another, whose policies may decide otherwise.
fn program() -> String {
    let file = std::env::current_exe().and_then(|path| path.metadata());
    file.map(|file| format!("{} {:?}", file.len(), file.modified().ok())).unwrap_or_default()
}
