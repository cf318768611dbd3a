//! Finding out which of a run's faults and findings a phone has too.

use std::path::PathBuf;
use std::sync::Arc;

use hapscope_datahub::RunFolder;
use hapscope_runner::{Claim, Screenshots};
use hapscope_scenarios::ReplayOptions;

use super::builder::Builder;
use super::run::Ready;
use super::target::running_server;
use crate::{Error, Result, Run};

/// Replays the script of each fault and finding of a run, and notes in that run what came of it:
/// `Confirm::of("hapscope-run").run()`. With no device named, it takes the connected one.
pub type Confirm = Builder<Confirming>;

pub struct Confirming {
    run: PathBuf,
}

impl Confirm {
    /// `run` is the folder of the run.
    pub fn of(run: impl Into<PathBuf>) -> Self {
        Self::new(None::<PathBuf>, Confirming { run: run.into() })
    }

    /// The app to replay on, such as an installed build of the run's project. By default it is the run's own.
    pub fn app(mut self, app: impl Into<PathBuf>) -> Self {
        self.recipe.app = vec![app.into()];
        self
    }

    /// Gives the run that the replays make.
    pub fn run(self) -> Result<Run> {
        let Self { mut recipe, mut observers, job } = self;
        let (stored, dir) = (RunFolder::open(&job.run)?, recipe.run_folder(false));
        let claims = Claim::all_of(&stored);
        if claims.is_empty() {
            return Err(Error::Input(format!("{} has no fault or finding with a script", job.run.display())));
        }
        // The scripts hold all that led to each problem, and what the run says of its device and result is its own.
        let forget = |config: &mut crate::RunConfig| {
            (config.scripts.setup, config.scripts.triggers) = (None, Vec::new());
            (config.connection, config.results, config.explore.screenshots) = Default::default();
            (config.target.changed_since, config.target.page) = (None, None);
        };
        recipe.edits.insert(0, Arc::new(forget));
        let mut setup = recipe.setup(Some(&stored))?;
        if setup.config.connection.is_unspecified() {
            let key = running_server(&setup.config.connection, &mut observers)?.choose(None)?;
            setup.config.connection.target = Some(key);
        }
        let plans = setup.plans(&Vec::from_iter(claims.iter().map(|claim| claim.script.clone())))?;
        let ready = Ready::new(setup, &plans)?;
        if ready.app.bundle != stored.info().app {
            let (run, own, other) = (job.run.display(), &stored.info().app, &ready.app.bundle);
            return Err(Error::Input(format!("{run} is a run of {own}, not of {other}")));
        }
        ready.check_folder(&dir, recipe.force)?;

        let (target, mut launch) = ready.open(observers)?;
        let explore = launch.setup.config.explore.clone();
        let screenshots = explore.screenshots.unwrap_or_default();
        let options = ReplayOptions {
            locale: target.device.locale.clone(),
            takes_pictures: screenshots != Screenshots::None,
            grants_permissions: explore.grant_permissions,
            ..ReplayOptions::default()
        };
        let mut recording = launch.start(target, &dir, "replay", &recipe)?;
        let noted = recording.confirm(&claims, plans, &options, screenshots).and_then(|confirmations| {
            let mut marked = Run::of(stored.add_confirmations(confirmations)?);
            if marked.report_dir().is_dir() || !launch.setup.config.results.no_report {
                let page = marked.write_report(None, false)?;
                recording.target.observers.status(format!("These results are marked in {}", page.display()));
            }
            Ok(())
        });
        launch.finish(recording, noted)
    }
}
