//! Replaying, recording and exporting scripts.

use std::path::{Path, PathBuf};

use hapscope_datahub::RunFolder;
use hapscope_files::{FileError, is_sealed, read_text, replace, sealed};
use hapscope_live::{Launch, Live};
use hapscope_recorder::Recorder;
use hapscope_runner::Screenshots;
use hapscope_scenarios::{Matching, Plan, ReplayOptions, Tool};

use super::builder::Builder;
use super::run::Ready;
use crate::{Error, Result, Run};

/// Runs a script, or a folder of them: `Replay::script("login.yaml").app("samples/shop").run()`.
pub type Replay = Builder<Replaying>;

#[derive(Default)]
pub struct Replaying {
    script: PathBuf,
    matching: Matching,
    update: bool,
    try_alternatives: bool,
}

impl Replay {
    /// `script` is a file, or a folder whose scripts run in the order of their names.
    pub fn script(script: impl Into<PathBuf>) -> Self {
        let replay = Self::new(None::<PathBuf>, Replaying { script: script.into(), ..Replaying::default() });
        replay.configure(|config| (config.scripts.setup, config.scripts.triggers) = (None, Vec::new()))
    }

    /// The app to run on. With none, a script that lies in a run folder is replayed as that run was set up.
    pub fn app(mut self, app: impl Into<PathBuf>) -> Self {
        self.recipe.app = vec![app.into()];
        self
    }

    /// How a step finds its target.
    pub fn matching(mut self, matching: Matching) -> Self {
        self.job.matching = matching;
        self
    }

    /// Writes the repairs of each script that passes back into it, and records its screens anew.
    pub fn update(mut self, update: bool) -> Self {
        self.job.update = update;
        self
    }

    /// Lets look-alikes be tried in turn on a real device too, with the app's data cleared before each try.
    pub fn try_alternatives(mut self, try_alternatives: bool) -> Self {
        self.job.try_alternatives = try_alternatives;
        self
    }

    /// Runs the scripts. What came of each is in the summary.
    pub fn run(self) -> Result<Run> {
        let Self { mut recipe, observers, job } = self;
        let scripts = scripts_in(&job.script)?;
        let whole = std::path::absolute(&job.script).map_err(FileError::at(&job.script))?;
        let home = whole.ancestors().take(4).find(|dir| recipe.app.is_empty() && RunFolder::is_run(dir));
        let home = home.map(RunFolder::open).transpose()?;
        // What the settings or the run say of exploring, and of its result, is not meant for a replay.
        let keeps_seed = home.is_some();
        recipe.edits.insert(
            0,
            std::sync::Arc::new(move |config| {
                (config.explore.screenshots, config.results) = (None, Default::default());
                config.explore.seed.take_if(|_| !keeps_seed);
            }),
        );
        let setup = recipe.setup(home.as_ref())?;
        let plans = setup.plans(&scripts)?;
        let screenshots = setup.config.explore.screenshots.unwrap_or_default();
        let (ready, dir) = (Ready::new(setup, &plans)?, recipe.run_folder(false));
        plans.iter().filter(|_| !job.update).try_for_each(Plan::check_pictures)?;
        ready.check_folder(&dir, recipe.force)?;
        ready.check_har_file(recipe.force)?;

        let (target, mut launch) = ready.open(observers)?;
        let may_start_clean = !target.is_phone || job.try_alternatives;
        let options = ReplayOptions {
            matching: job.matching,
            starts_clean: may_start_clean,
            tries_alternatives: may_start_clean && job.matching == Matching::Outcome,
            locale: target.device.locale.clone(),
            takes_pictures: job.update || screenshots != Screenshots::None,
            updates: job.update,
            grants_permissions: launch.setup.config.explore.grant_permissions,
            steady: Some(launch.setup.steady()),
            ..ReplayOptions::default()
        };
        let mut recording = launch.start(target, &dir, "replay", &recipe)?;
        let replayed = recording.replay(plans, &options, screenshots);
        launch.finish(recording, replayed)
    }
}

fn scripts_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    if let Some(flows) = hapscope_scenarios::workspace_flows(path)? {
        return Ok(flows);
    }
    let is_script = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let is_yaml =
            path.extension().is_some_and(|it| ["yaml", "yml"].iter().any(|known| it.eq_ignore_ascii_case(known)));
        is_yaml && !is_hidden && path.is_file()
    };
    let files = path.read_dir().map_err(FileError::at(path))?.flatten().map(|entry| entry.path());
    let mut scripts: Vec<PathBuf> = files.filter(is_script).collect();
    scripts.sort();
    match scripts.is_empty() {
        true => {
            Err(Error::Input(format!("{} holds no .yaml script; the order is `replay SCRIPT APP`", path.display())))
        }
        false => Ok(scripts),
    }
}

/// Makes a script from what a person does, on a local web page or on the phone itself.
pub type Record = Builder<Recorded>;

#[derive(Default)]
pub struct Recorded {
    port: u16,
    touches: bool,
    secrets: Vec<String>,
}

impl Record {
    /// Records on `app` into `script`. The script's screens go into a folder beside it.
    pub fn app(app: impl Into<PathBuf>, script: impl Into<PathBuf>) -> Self {
        Self::new([app], Recorded::default()).output(script)
    }

    /// The page's port; 0 takes a free one.
    pub fn port(mut self, port: u16) -> Self {
        self.job.port = port;
        self
    }

    /// Takes the touches from the phone itself. The page then only shows the screen and adds assertions.
    pub fn touches(mut self, touches: bool) -> Self {
        self.job.touches = touches;
        self
    }

    /// The environment variables whose values are written as `${NAME}` wherever they are typed.
    pub fn secrets(mut self, names: Vec<String>) -> Self {
        self.job.secrets = names;
        self
    }

    /// Gives `on_ready` the page's address, and records until the person has finished.
    ///
    /// It gives the number of steps that were saved, and what cut the recording short, if anything did.
    pub fn run(self, on_ready: impl FnOnce(&str)) -> Result<(usize, Option<Error>)> {
        let Self { recipe, observers, job } = self;
        let script = recipe.output.clone().unwrap_or_default();
        check_free(&script, recipe.force)?;
        let mut live = Live::open(super::session::host(recipe, observers, job.secrets), Launch::default())?;
        let (touches, port) = (job.touches.then(|| Ok::<_, Error>(live.target()?.session.watch_touches()?)), job.port);
        let (touches, started) = (touches.transpose()?, Recorder::start(live, script, port));
        let mut recorder = started.map_err(|cause| Error::Input(format!("cannot listen on port {port}: {cause}")))?;
        if let Some(mut touches) = touches {
            recorder = recorder.following(Box::new(move |wait| touches.next(wait).map_err(|cause| cause.to_string())));
        }
        on_ready(recorder.url());
        recorder.run()
    }
}

/// Refuses to write a script where there is one, unless `force`.
pub(super) fn check_free(script: &Path, force: bool) -> Result<()> {
    match script.is_dir() || (script.exists() && !force) {
        true => Err(Error::Input(format!(
            "{} exists; name another with -o, or add --force to replace a script",
            script.display()
        ))),
        false => Ok(()),
    }
}

/// A script as a test for another tool. Its last line is a checksum, by which [`write`](crate::script::write) knows it.
pub fn export_script(script: &Path, variables: &[(String, String)], tool: Tool) -> Result<String> {
    let plan = Plan::load(script, variables)?;
    plan.refuse_flows("exported")?;
    let no_app = || Error::Input(format!("{}: give the app's bundle name as `appId`", script.display()));
    let text = hapscope_scenarios::export(&plan, plan.script().app_id.as_deref().ok_or_else(no_app)?, tool)?;
    Ok(sealed(&text, if tool == Tool::Hypium { "//" } else { "#" }))
}

/// Writes an exported test or the schema. Unless `force`, a file is refused if it is the user's, or has been edited.
pub fn write_generated(path: &Path, text: &str, force: bool) -> Result<()> {
    write_unless(path, text, force, |old| !old.is_empty() && old != text && !is_sealed(old))
}

pub(super) fn write_unless(path: &Path, text: &str, force: bool, is_users: impl Fn(&str) -> bool) -> Result<()> {
    if !force && path.is_file() && read_text(path, 1024).map_or(true, |old| is_users(&old)) {
        let advice = "name another file, or add --force";
        return Err(Error::Input(format!("{} holds something that hapscope did not write; {advice}", path.display())));
    }
    Ok(replace(path, text)?)
}
