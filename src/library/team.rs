//! The further virtual devices of an exploration. Each makes a run of its own, on a thread and in a temporary folder.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use hapscope_files::FileError;
use hapscope_runner::{Member, Observers, Recording};
use tempfile::TempDir;

use super::builder::Recipe;
use super::explore::{Explore, Start};
use super::run::Ready;
use crate::config::{ResultsConfig, VIRTUAL};
use crate::{Error, Result, Run};

/// How often Ctrl-C is looked for while the others are waited for.
const GLANCE: Duration = Duration::from_millis(5);

/// A device is not started for fewer steps than this.
const FEWEST_STEPS: usize = 10;

impl Ready {
    /// How many devices share the exploration.
    pub(super) fn devices(&self, steps: Option<usize>, has_own_policy: bool) -> Result<usize> {
        let config = &self.setup.config;
        let jobs = config.explore.jobs.map_or(1, |jobs| jobs.get().into());
        let obstacle = match () {
            () if jobs == 1 => None,
            () if config.connection.target.as_deref() != Some(VIRTUAL) => {
                Some("is for virtual devices; name real ones with -t")
            }
            () if config.results.save_har.is_some() => {
                Some("cannot go with --save-har, which keeps one device's answers")
            }
            () if config.policy_name() == "manual" => Some("cannot go with the policy `manual`"),
            () if has_own_policy => Some("needs a policy for each device; name one that `Extensions::policy` makes"),
            () => None,
        };
        match obstacle {
            Some(obstacle) => Err(Error::Input(format!("--jobs {obstacle}"))),
            None => Ok(jobs.min(steps.map_or(jobs, |steps| steps / FEWEST_STEPS)).max(1)),
        }
    }
}

/// The devices beside the first. Dropping it stops them.
pub(super) struct Others {
    threads: Vec<JoinHandle<Result<Run>>>,
    stop: Arc<AtomicBool>,
    _folder: TempDir,
}

impl Others {
    pub fn start(recipe: &Recipe, start: &Start, members: Vec<Member>) -> Result<Self> {
        let folder = TempDir::with_prefix("hapscope-devices-").map_err(FileError::at(&std::env::temp_dir()))?;
        let stop = Arc::<AtomicBool>::default();
        let spawn = |member: Member| {
            let (output, start) = (Some(folder.path().join(member.number.to_string())), start.clone());
            // The first device judges the whole run, and writes all that comes of it.
            let recipe = Recipe { output, interrupt: stop.clone(), ..recipe.clone() }.with(|config| {
                config.results = ResultsConfig::default();
                config.results.no_report = true;
            });
            std::thread::spawn(move || Explore::of(recipe, Observers::default(), start).member(member).run())
        };
        Ok(Self { threads: members.into_iter().map(spawn).collect(), stop, _folder: folder })
    }

    /// Waits for them, and adds their steps to the first device's run. The inner error is what cut one of them short.
    pub fn finish(mut self, recording: &mut Recording) -> Result<Result<()>> {
        while !self.threads.iter().all(JoinHandle::is_finished) {
            self.stop.store(recording.target.interrupt.load(Ordering::Relaxed), Ordering::Relaxed);
            std::thread::sleep(GLANCE);
        }
        let (mut runs, mut failure) = (Vec::new(), None::<Error>);
        for thread in self.threads.drain(..) {
            match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(mut run) => {
                    failure = failure.or(run.failure.take());
                    runs.push(run);
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        recording.take_in(runs.iter().map(|run| &**run))?;
        Ok(failure.map_or(Ok(()), Err))
    }
}

impl Drop for Others {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
