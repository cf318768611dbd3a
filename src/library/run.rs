//! The way of every job that leaves a run folder, and the run that it ends with.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use hapscope_checks::{Baseline, Checks, Invariant};
use hapscope_datahub::{Analysis, Criteria, RunFolder, RunInfo, Secrets, Summary, check_replaceable, is_part_of_run};
use hapscope_reporter::{Comparison, Export};
use hapscope_runner::{Observers, Recording, Target};
use hapscope_scenarios::{Plan, ScriptedInvariants};

use super::builder::{Recipe, Setup};
use super::target::Prepared;
use crate::config::{NetworkMode, ResultsConfig};
use crate::{Error, Result};

const ALL_CHECKS: &str = "all";

/// A run whose every input has been read and checked.
pub(super) struct Ready {
    pub setup: Setup,
    pub app: Prepared,
    pub secrets: Secrets,
    checks: Checks,
    baseline: Option<Baseline>,
    pub setup_script: Option<Plan>,
    pub triggers: Vec<Plan>,
    /// Every script that the run reads.
    files: Vec<PathBuf>,
}

/// What a run still needs once its app is on the device.
pub(super) struct Launch {
    pub setup: Setup,
    pub checks: Checks,
    baseline: Option<Baseline>,
}

impl Setup {
    pub fn plans(&self, scripts: &[PathBuf]) -> Result<Vec<Plan>> {
        let variables = Vec::from_iter(self.config.env.clone());
        let mut plans: Vec<Plan> = scripts.iter().map(|path| Plan::load(path, &variables)).collect::<Result<_, _>>()?;
        // A server that the user has asked for is one for scripts of any version.
        if self.config.device.network.is_some_and(|mode| mode != NetworkMode::Offline) {
            plans.iter_mut().for_each(Plan::use_server);
        }
        Ok(plans)
    }

    /// The time and the seed with which a Maestro flow's JavaScript starts on the virtual device.
    pub fn steady(&self) -> (i64, u64) {
        (hapscope_hdc_shim::START_TIME_MS, self.config.seed())
    }

    /// The same app on another built-in device, whose seed is greater by `offset`.
    pub fn with_other_seed(&self, offset: u64, secrets: Secrets) -> Result<Target> {
        let mut setup = self.clone();
        setup.config.seed_offset = setup.config.seed_offset.wrapping_add(offset);
        setup.config.connection.target = Some(crate::config::VIRTUAL.to_owned());
        Prepared::new(&mut setup)?.open(&setup, secrets, Observers::default())
    }
}

impl Ready {
    /// `replayed` are the scripts of a replay, which have been read.
    pub fn new(mut setup: Setup, replayed: &[Plan]) -> Result<Self> {
        let (scripts, results) = (setup.config.scripts.clone(), setup.config.results.clone());
        let (first, triggers) = (setup.plans(scripts.setup.as_slice())?.pop(), setup.plans(&scripts.triggers)?);
        let invariants = setup.plans(&scripts.invariants)?;
        let mut secrets = setup.config.rules().secrets()?;
        let all = || first.iter().chain(&triggers).chain(&invariants).chain(replayed);
        all().try_for_each(|plan| plan.read_secrets(&mut secrets))?;
        first.iter().chain(&triggers).try_for_each(Plan::check_pictures)?;
        let files = Vec::from_iter(all().flat_map(Plan::files).map(Path::to_owned));
        setup.inputs.add("a script", &files);

        let (mut checks, skipped) = (setup.extensions.checks.clone(), &setup.config.explore.skip_checks);
        if !invariants.is_empty() {
            let invariants = ScriptedInvariants::new(invariants)?;
            checks = checks.with(Invariant::new("invariants", move |screen| invariants.broken_by(screen)));
        }
        let mut named = results.fail_on.iter().chain(skipped.iter().filter(|name| *name != ALL_CHECKS));
        if let Some(name) = named.find(|name| checks.names().all(|known| known != *name)) {
            let known = Vec::from_iter(checks.names()).join(", ");
            return Err(Error::Input(format!("there is no check named `{name}`; the checks are {known}")));
        }
        let is_skipped = |name: &&str| skipped.iter().any(|it| it == name || it == ALL_CHECKS);
        let checks = setup.extensions.checks.names().filter(is_skipped).fold(checks, Checks::without);
        if let Some(name) = results.fail_on.iter().find(|name| checks.names().all(|kept| kept != *name)) {
            return Err(Error::Input(format!("the check `{name}` is skipped, so the run cannot fail on it")));
        }
        let baseline = results.baseline.map(|path| Baseline::open(&path, results.update_baseline)).transpose()?;
        let app = Prepared::new(&mut setup)?;
        Ok(Self { setup, app, secrets, checks, baseline, setup_script: first, triggers, files })
    }

    /// Refuses a folder in which a new run would destroy something that matters.
    pub fn check_folder(&self, dir: &Path, force: bool) -> Result<()> {
        if let Some(script) = self.files.iter().find(|script| is_part_of_run(dir, script)) {
            let (script, dir) = (script.display(), dir.display());
            return Err(Error::Input(format!(
                "{script} is part of the run in {dir}, which would be replaced; name another folder with -o"
            )));
        }
        Ok(check_replaceable(dir, Some(&self.app.bundle), force)?)
    }

    pub fn check_har_file(&self, force: bool) -> Result<()> {
        self.setup
            .config
            .results
            .save_har
            .as_deref()
            .map_or(Ok(()), |path| hapscope_runner::check_har_file(path, force))
    }

    /// What keeps this from being the stored run.
    pub fn difference_from(&self, run: &RunFolder) -> Result<Option<String>> {
        let Self { setup, app, secrets, .. } = self;
        setup.config.difference_from(
            run,
            (&app.bundle, app.source_on(run.info().device.kind, setup)),
            &setup.inputs,
            secrets,
        )
    }

    pub fn open(self, observers: Observers) -> Result<(Target, Launch)> {
        let Self { setup, app, secrets, checks, baseline, .. } = self;
        Ok((app.open(&setup, secrets, observers)?, Launch { setup, checks, baseline }))
    }
}

impl Launch {
    /// Makes the run folder.
    pub fn start(&self, target: Target, dir: &Path, policy: &str, recipe: &Recipe) -> Result<Recording> {
        let Setup { config, inputs, .. } = &self.setup;
        let info = RunInfo {
            policy: policy.to_owned(),
            seed: config.seed(),
            command: recipe.command.clone(),
            config: Some(config.to_stored(dir, &target.secrets)?),
            inputs: inputs.0.clone(),
            ..RunInfo::default()
        };
        Recording::start(target, dir, info, self.checks.clone(), recipe.force)
    }

    /// Judges the run, closes its folder and writes its report. `so_far` is what came of the work after the loop.
    pub fn finish(&mut self, mut recording: Recording, mut so_far: Result<()>) -> Result<Run> {
        hapscope_hdc_shim::take_font_notice().into_iter().for_each(|notice| recording.target.observers.warn(notice));
        if let Some(path) = &self.setup.config.results.save_har {
            so_far = so_far.and(recording.save_har(path));
        }
        let mut observers = std::mem::take(&mut recording.target.observers);
        let ResultsConfig { fail_under, fail_on, update_baseline, no_report, .. } = self.setup.config.results.clone();
        let (folder, failure) = recording.finish(|run| {
            match self.baseline.as_mut().filter(|_| update_baseline).map(|baseline| baseline.add(run)) {
                Some(Ok(count)) => observers.status(format!("Entries added to the baseline: {count}")),
                Some(Err(cause)) => so_far = Err(cause.into()),
                None => {}
            }
            let known = self.baseline.as_ref().map(|baseline| baseline.known_in(run)).unwrap_or_default();
            Criteria { known, fail_under, fail_on }
        })?;
        let mut run = Run { failure: failure.or(so_far.err()), ..Run::of(folder) };
        if !no_report {
            run.write_report(None, false)?;
        }
        Ok(run)
    }
}

/// A run that has been saved. All that its [`RunFolder`] offers can be asked of it.
#[derive(Debug)]
pub struct Run {
    folder: RunFolder,
    summary: Summary,
    report: Option<PathBuf>,
    /// More runs of the source that it is compared with.
    other_seeds: Vec<RunFolder>,
    pub(super) failure: Option<Error>,
}

impl Deref for Run {
    type Target = RunFolder;

    fn deref(&self) -> &RunFolder {
        &self.folder
    }
}

impl Run {
    /// Opens a stored run, whether it ended, was killed or is still going on.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::of(RunFolder::open(dir)?))
    }

    pub(super) fn of(folder: RunFolder) -> Self {
        Self { summary: folder.summary(), folder, report: None, other_seeds: Vec::new(), failure: None }
    }

    /// The verdict, its reasons and the figures: what `summary.json` holds.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What cut the job short, such as a lost device or a policy that failed. The steps up to there are saved.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The first page of the report, if one has been written.
    pub fn report(&self) -> Option<&Path> {
        self.report.as_deref()
    }

    /// Judges the run anew by the baseline, floors and checks that `results` names. Its folder is not changed.
    pub fn judge(&mut self, results: &ResultsConfig) -> Result<()> {
        let mut criteria = self.info().criteria.clone();
        if let Some(path) = &results.baseline {
            criteria.known = Baseline::open(path, false)?.known_in(self);
        }
        criteria.fail_under.retain(|floor| results.fail_under.iter().all(|new| new.measure != floor.measure));
        criteria.fail_under.extend_from_slice(&results.fail_under);
        criteria
            .fail_on
            .extend(results.fail_on.iter().filter(|it| !self.info().criteria.fail_on.contains(it)).cloned());
        self.folder.judge_by(criteria);
        self.summary = self.folder.summary();
        Ok(())
    }

    /// Writes the HTML report into `dir`, or into the run's own folder. A `full` one has every step's tree and log.
    pub fn write_report(&mut self, dir: Option<&Path>, full: bool) -> Result<&Path> {
        let write = if full { hapscope_reporter::write_full_html } else { hapscope_reporter::write_html };
        let page = write(&Analysis::of(self), dir.unwrap_or(&self.report_dir())).map_err(Error::input)?;
        Ok(self.report.insert(page))
    }

    /// The run in a format for other programs. Source paths start at `source_root`, or at the project as it was named.
    pub fn export(&self, format: Export, source_root: Option<&str>) -> Result<String> {
        hapscope_reporter::export(&Analysis::of(self), format, source_root).map_err(Error::input)
    }

    /// Writes what [`Self::export`] gave to a file. Unless `force`, one that holds something else is refused.
    pub fn save_export(&self, text: &str, path: &Path, force: bool) -> Result<()> {
        if is_part_of_run(self.dir(), path) {
            return Err(Error::Input(format!("{} is part of the run, and is left as it is", path.display())));
        }
        // Each format opens in a way of its own.
        let opening = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_graphic).take(3));
        super::scripts::write_unless(path, text, force, |old| !old.is_empty() && opening(old) != opening(text))
    }

    /// Names more runs of the same source as `earlier`, with other seeds. Its comparisons with `earlier` then tell a fall
    /// in coverage from chance, and do not call a problem new that one of these had.
    pub fn allow_for_seeds(&mut self, earlier: &RunFolder, others: Vec<RunFolder>) -> Result<()> {
        let mut seeds = vec![earlier.info().seed];
        for other in &others {
            let seed = other.info().seed;
            let is_repeated = seeds.contains(&seed).then(|| format!("its seed, {seed}, has been given already"));
            if let Some(cause) = earlier.differs_from(&other.info().app, other.source()).or(is_repeated) {
                let (other, earlier) = (other.dir().display(), earlier.dir().display());
                return Err(Error::Input(format!("{other} is not {earlier} with another seed: {cause}")));
            }
            seeds.push(seed);
        }
        self.other_seeds = others;
        Ok(())
    }

    /// What changed since an earlier run of the same app, which may be of an earlier version of its source.
    pub fn compare(&self, earlier: &RunFolder) -> Comparison {
        let others = Vec::from_iter(self.other_seeds.iter().map(Analysis::of));
        Comparison::of(&Analysis::of(earlier), &others, &Analysis::of(self))
    }

    /// The same, with a page that shows it in `dir` or in this run's folder. Gives that page's path too.
    pub fn write_comparison(&self, earlier: &RunFolder, dir: Option<&Path>) -> Result<(Comparison, PathBuf)> {
        self.check_same_app(earlier)?;
        let (before, after) = (Analysis::of(earlier), Analysis::of(self));
        let comparison = self.compare(earlier);
        let page =
            hapscope_reporter::write_comparison(&comparison, &before, &after, dir.unwrap_or(&self.comparison_dir()));
        Ok((comparison, page.map_err(Error::input)?))
    }

    /// The same as a short comment for a pull request, in Markdown.
    pub fn comment(&self, earlier: &RunFolder, source_root: Option<&str>) -> Result<String> {
        self.check_same_app(earlier)?;
        Ok(hapscope_reporter::comment(&Analysis::of(self), &self.compare(earlier), source_root))
    }

    fn check_same_app(&self, earlier: &RunFolder) -> Result<()> {
        let [(first, then), (second, now)] = [earlier, self].map(|run| (run.dir().display(), &run.info().app));
        if then == now {
            return Ok(());
        }
        Err(Error::Input(format!("{first} and {second} cannot be compared: they are runs of {then} and of {now}")))
    }
}
