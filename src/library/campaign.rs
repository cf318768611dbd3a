//! Exploring several apps or on several devices, and joining runs.

use std::num::NonZeroU8;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hapscope_datahub::{Campaign as Index, RunFolder, Shard, SharedFault, SharedFaults, Verdict, merge_runs};
use hapscope_runner::campaign::{Attempt, CampaignRow, Job, Selection, Work, merge_campaigns, parts_in};
use hapscope_runner::{Observer, Observers};

use super::builder::{Builder, Edit, Recipe};
use super::explore::Start;
use super::target::{running_server, runs_on_virtual};
use crate::config::{ConnectionConfig, VIRTUAL};
use crate::{Error, Explore, Result, Run, RunConfig};

/// The key that stands for every connected device.
const EVERY_DEVICE: &str = "all";

/// Explores any number of apps on any number of devices.
pub type Campaign = Builder<Campaigning>;

type MakeObserver = dyn Fn(&str) -> Box<dyn Observer> + Send + Sync;

#[derive(Default)]
pub struct Campaigning {
    selection: Selection,
    jobs: usize,
    start: Start,
    observer: Option<Arc<MakeObserver>>,
}

/// What exploring or merging has left.
#[derive(Debug)]
pub enum Explored {
    /// There was one app and one device, so the folder is a plain run.
    One(Box<Run>),
    /// The folder holds a run for each.
    Many(CampaignRun),
}

/// The runs of a campaign.
#[derive(Debug)]
#[non_exhaustive]
pub struct CampaignRun {
    /// The campaign's folder.
    pub dir: PathBuf,
    /// What came of each app.
    pub rows: Vec<CampaignRow>,
    /// The shards that a merged campaign lacks.
    pub missing: Vec<Shard>,
    /// The first page of the report, if one has been written.
    pub report: Option<PathBuf>,
}

impl CampaignRun {
    /// Opens a stored campaign; none if the folder is not one.
    pub fn open(dir: &Path) -> Result<Option<Self>> {
        Index::is_campaign(dir).then(|| Self::of(dir, CampaignRow::all_in(dir)?)).transpose()
    }

    fn of(dir: &Path, rows: Vec<CampaignRow>) -> Result<Self> {
        Ok(Self { dir: dir.to_owned(), rows, missing: Index::open(dir)?.missing_shards(), report: None })
    }

    /// The gravest of its runs' verdicts. An app that could not be run is inconclusive, as is a missing shard.
    pub fn verdict(&self) -> Verdict {
        let missing = self.missing.first().map(|_| Verdict::Inconclusive);
        self.rows.iter().map(CampaignRow::verdict).chain(missing).max().unwrap_or(Verdict::Passed)
    }

    /// The faults of libraries that struck several of its apps, the most widespread first.
    pub fn shared_faults(&self) -> Vec<SharedFault> {
        let mut shared = SharedFaults::default();
        self.rows.iter().flat_map(|row| &row.summary).for_each(|summary| shared.add(summary));
        shared.finish()
    }

    /// Writes the table and each run's report into `dir`, or into the campaign's own folder.
    pub fn write_report(&mut self, dir: Option<&Path>) -> Result<&Path> {
        let page = hapscope_reporter::write_campaign(&self.dir, dir.unwrap_or(&Index::report_dir(&self.dir)));
        Ok(self.report.insert(page.map_err(Error::input)?))
    }
}

impl Campaign {
    /// Each of `apps` is as for [`Explore::app`]. With none, the stored run that is resumed or repeated names the app.
    pub fn apps(apps: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::new(apps, Campaigning::default())
    }

    /// Which of the apps are run.
    pub fn select(mut self, selection: Selection) -> Self {
        self.job.selection = selection;
        self
    }

    /// How many virtual devices run at once. Real ones are named in `connection.target`, with commas, or as `all`.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.job.jobs = jobs;
        self
    }

    /// As [`Explore::resume`], for each run.
    pub fn resume(mut self) -> Self {
        self.job.start = Start::Resume;
        self
    }

    /// As [`Explore::keep_finished`], for each run.
    pub fn keep_finished(mut self) -> Self {
        self.job.start = Start::KeepFinished;
        self
    }

    /// As [`Explore::like`], for each run.
    pub fn like(mut self, run: impl Into<PathBuf>) -> Self {
        self.job.start = Start::Like(run.into());
        self
    }

    /// Gives each of several runs the observer that `make` gives for its name. It also hears how the run ended.
    pub fn observe_each(mut self, make: impl Fn(&str) -> Box<dyn Observer> + Send + Sync + 'static) -> Self {
        self.job.observer = Some(Arc::new(make));
        self
    }

    /// Makes the runs. In a campaign of several, an app that fails has its error in its row, and the others go on.
    pub fn run(mut self) -> Result<Explored> {
        let dir = self.recipe.run_folder(self.job.start == Start::Resume);
        let Self { recipe, observers, job: Campaigning { selection, start, jobs, .. } } = &mut self;
        let has_stored_app = matches!(start, Start::Like(_)) || (*start == Start::Resume && RunFolder::is_run(&dir));
        let setup = Recipe { app: Vec::new(), ..recipe.clone() }.setup(None)?;
        setup.extensions.check_policy(setup.config.policy_name())?;
        let connection = &setup.config.connection;
        let keys = keys(connection, observers)?;
        if recipe.app.is_empty() && !selection.all && has_stored_app {
            return self.one(dir, keys[0].clone(), None);
        }
        let apps = selection.apps(&recipe.app, |installed| {
            keys.iter().try_for_each(|key| {
                let mut setup = setup.clone();
                setup.config.connection.target.clone_from(key);
                installed.add(key.as_ref(), &setup.connect(false, observers)?.device)
            })
        })?;
        let is_virtual = || apps.iter().all(|job| job.app.as_ref().map_or(true, runs_on_virtual));
        let devices = match *jobs {
            0 | 1 => keys,
            count if keys == [Some(VIRTUAL.to_owned())] || (connection.is_unspecified() && is_virtual()) => {
                vec![Some(VIRTUAL.to_owned()); count]
            }
            _ => return Err(Error::input("--jobs is for virtual devices; name real ones with -t")),
        };
        let jobs = match &apps[..] {
            [app] if !selection.all && (recipe.app.len() == 1 || selection.exclude.is_empty()) => {
                recipe.app = app.app.as_ref().map_err(Error::input)?.named();
                // Virtual devices share one run, and each phone makes its own.
                let count = NonZeroU8::try_from(u8::try_from(*jobs).unwrap_or(u8::MAX)).ok().filter(|it| it.get() > 1);
                let devices = if count.is_some() { &devices[..1] } else { &devices[..] };
                recipe.edits.extend(count.map(|_| Arc::new(move |it: &mut RunConfig| it.explore.jobs = count) as Edit));
                let jobs = selection.copies(app, devices);
                if let [only] = &jobs[..] {
                    return self.one(dir, devices[0].clone(), only.seed_offset);
                }
                jobs
            }
            _ => selection.share(apps),
        };
        if setup.config.results.save_har.is_some() {
            return Err(Error::input("--save-har is for one run, and these are several"));
        }
        let rows = self.many(&dir, &jobs, devices, connection)?;
        let mut campaign = CampaignRun::of(&dir, rows)?;
        if !setup.config.results.no_report {
            campaign.write_report(None)?;
        }
        Ok(Explored::Many(campaign))
    }

    fn one(self, dir: PathBuf, device: Option<String>, seed_offset: Option<u64>) -> Result<Explored> {
        let recipe = placed(self.recipe, dir, device, seed_offset);
        Ok(Explored::One(Explore::of(recipe, self.observers, self.job.start).run()?.into()))
    }

    fn many(
        &self,
        dir: &Path,
        jobs: &[Job],
        devices: Vec<Option<String>>,
        named: &ConnectionConfig,
    ) -> Result<Vec<CampaignRow>> {
        let (recipe, Campaigning { start, observer, .. }) = (&self.recipe, &self.job);
        let observers = |name: &str| Observers(observer.iter().map(|make| make(name)).collect());
        let run = |Attempt { job, device, dir, is_handed_on }: Attempt<'_>| {
            let app = job.app.as_ref().map_err(Error::input)?.named();
            let recipe =
                placed(Recipe { app, command: Vec::new(), ..recipe.clone() }, dir, device.cloned(), job.seed_offset);
            let start = if is_handed_on { Start::Resume } else { start.clone() };
            Explore::of(recipe, observers(&job.name), start).run().map(|run| (run.summary().clone(), run.failure))
        };
        let reach = |key: &str| Ok::<_, Error>(running_server(named, &mut Observers::default())?.choose(Some(key))?);
        let tell = |row: &CampaignRow| match &row.entry.error {
            Some(error) => observers(&row.entry.app).warn(error),
            None => observers(&row.entry.app).status(format!("done, and {}", row.verdict())),
        };
        let shard = self.job.selection.shard;
        let may_take_over = recipe.force || matches!(start, Start::Resume | Start::KeepFinished);
        let is_gone = |key: &str| key != VIRTUAL && reach(key).is_err();
        Work {
            dir,
            jobs,
            shard,
            may_take_over,
            interrupt: &recipe.interrupt,
            run: &run,
            is_gone: &is_gone,
            tell: &tell,
        }
        .share_out(devices)
    }
}

/// The recipe of one run.
fn placed(recipe: Recipe, dir: PathBuf, device: Option<String>, seed_offset: Option<u64>) -> Recipe {
    Recipe { output: Some(dir), ..recipe }.with(move |config| {
        config.connection.target = device.clone().or(config.connection.target.take());
        config.seed_offset = seed_offset.unwrap_or(config.seed_offset);
    })
}

/// A key for each device. With none named, there is one worker, which takes whichever device suits its app.
fn keys(connection: &ConnectionConfig, observers: &mut Observers) -> Result<Vec<Option<String>>> {
    let mut keys = Vec::from_iter(connection.target.iter().flat_map(|all| all.split(',')).map(str::to_owned));
    if keys.iter().any(|key| key == EVERY_DEVICE) {
        let connected = running_server(connection, observers)?.targets()?.into_iter().filter(|it| it.is_connected());
        keys = connected.map(|target| target.key).collect();
        if keys.is_empty() {
            return Err(hapscope_executor::Error::NoDevice.into());
        }
    }
    keys.sort();
    keys.dedup();
    Ok(if keys.is_empty() { vec![None] } else { keys.into_iter().map(Some).collect() })
}

/// Joins runs of one app and source into one run, or campaigns into one campaign. No report is written yet.
///
/// A folder that only holds runs or campaigns stands for those.
pub fn merge(dirs: &[PathBuf], output: &Path, force: bool) -> Result<Explored> {
    let dirs = &Vec::from_iter(dirs.iter().flat_map(|dir| parts_in(dir)));
    if dirs.iter().any(|dir| Index::is_campaign(dir)) {
        let rows = merge_campaigns(dirs, output, force)?;
        return Ok(Explored::Many(CampaignRun::of(output, rows)?));
    }
    let (first, rest) = dirs.split_first().ok_or_else(|| Error::input("name the runs to merge"))?;
    Ok(Explored::One(Run::of(merge_runs(&RunFolder::open(first)?, rest, output, force)?).into()))
}
