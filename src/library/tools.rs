//! The jobs that leave no run: reading and instrumenting a project, looking at a device, and serving virtual ones.

use std::path::{Path, PathBuf};

use hapscope_datahub::{CoverageTotals, Screen, Secrets, SourceMaps};
use hapscope_executor::Capture;
use hapscope_files::FileError;
use hapscope_hdc_shim::{Options, StartError, VirtualDevice};
use hapscope_runner::doctor::{Checkup, Diagnoses, Diagnosis, Record, Variation, check_device, check_tools, describe};
use hapscope_runner::{CoverageWatch, Observers};

use super::builder::{Builder, Recipe, Setup};
use super::scripts::write_unless;
use super::target::{Connection, Prepared, ProjectApp, running_server};
use crate::config::{ConnectionConfig, VIRTUAL};
use crate::{Error, ErrorKind, Result};

/// The jobs that leave no run: `Tools::default().analyse("samples/shop")`.
pub type Tools = Builder<Tooling>;

pub struct Tooling;

/// What a file from a device holds. A package's code is read too.
pub fn inspect(file: impl AsRef<Path>) -> Result<Capture> {
    let mut capture = Capture::read(file.as_ref()).map_err(Error::Input)?;
    if let Capture::Package(package) = &mut capture
        && package.has_bytecode
    {
        super::target::describe(package);
    }
    Ok(capture)
}

impl Default for Tools {
    fn default() -> Self {
        Self::new(None::<PathBuf>, Tooling)
    }
}

/// Virtual devices behind an hdc server. They stop when this is dropped.
pub struct Served {
    watch: Option<CoverageWatch>,
    /// The server.
    pub device: VirtualDevice,
    /// The bundle names of the apps that were installed.
    pub apps: Vec<String>,
}

impl Served {
    /// Each app's coverage so far, if they have probes. Ask often: a tool that clears an app's data deletes its counts.
    pub fn coverage(&mut self) -> Result<Option<Vec<(&str, CoverageTotals)>>> {
        self.watch.as_mut().map(|watch| watch.poll().map(|()| watch.totals().collect())).transpose()
    }
}

impl Tools {
    fn setup_for(&self, project: Option<&Path>) -> Result<Setup> {
        Recipe { app: Vec::from_iter(project.map(Path::to_owned)), ..self.recipe.clone() }.setup(None)
    }

    fn read(&mut self, project: &Path) -> Result<ProjectApp> {
        let app = ProjectApp::open(project, &self.setup_for(Some(project))?)?;
        app.copy.warnings().iter().for_each(|warning| self.observers.warn(warning));
        Ok(app)
    }

    /// What a project's source says: its static graph, its code map and where its probes go.
    pub fn analyse(mut self, project: impl AsRef<Path>) -> Result<SourceMaps> {
        Ok(self.read(project.as_ref())?.copy.maps)
    }

    /// Writes a copy of a project with probes in it. What the user has added to an earlier copy, or changed, is kept.
    pub fn instrument(mut self, project: impl AsRef<Path>, copy: &Path) -> Result<SourceMaps> {
        let app = self.read(project.as_ref())?;
        for path in app.write_copy(copy)? {
            self.observers.status(format!("Kept your changes to {}", copy.join(path).display()));
        }
        Ok(app.copy.maps)
    }

    /// What the connected device shows now.
    pub fn screen(mut self) -> Result<Screen> {
        Ok(self.setup_for(None)?.connect(false, &mut self.observers)?.device.screen()?)
    }

    /// Starts virtual devices, which `shape` may set up further, with these projects on them.
    pub fn serve(mut self, projects: &[PathBuf], shape: impl FnOnce(&mut Options)) -> Result<Served> {
        let mut config = self.setup_for(projects.first().map(PathBuf::as_path))?.config;
        // Other tools cannot tell an invented answer from a true one, so they get none unless that is asked for.
        config.device.network.get_or_insert(crate::config::NetworkMode::Offline);
        let (mut options, mut maps) = (config.device_options()?, Vec::new());
        shape(&mut options);
        options.rescued_file = (!config.target.no_probes).then(|| hapscope_datahub::JOURNAL_PATH.to_owned());
        let scratch = tempfile::tempdir().map_err(FileError::at(&std::env::temp_dir()))?;
        for folder in projects {
            let (copy, file) = (self.read(folder)?.copy, scratch.path().join("package.hap"));
            copy.write_package(&file).map_err(Error::input)?;
            options.packages.push(std::fs::read(&file).map_err(FileError::at(&file))?);
            maps.push(copy.maps);
        }
        let device = VirtualDevice::start(options).map_err(|error| match error {
            StartError::Listen { .. } => Error::NoDevice(format!("{error}; choose another with --port")),
            StartError::Host(_) => Error::NoDevice(error.to_string()),
            _ => Error::input(error),
        })?;
        let watch = (!config.target.no_probes)
            .then(|| CoverageWatch::new(device.address(), &maps, hapscope_hdc_shim::rescued_path))
            .transpose()?;
        Ok(Served { watch, device, apps: maps.into_iter().map(|maps| maps.bundle).collect() })
    }

    /// Tests each link to a device and, given a copy of `samples/checkup`, all that a run asks of it.
    ///
    /// `tell` hears each result at once. The second of what it gives says whether a device was reached. If an
    /// [`output`](Self::output) is named, that file gets the results and samples of the device's answers, with nothing personal.
    pub fn doctor(
        mut self,
        checkup: Option<&Path>,
        tell: &mut dyn FnMut(&Diagnosis),
    ) -> Result<(Vec<Diagnosis>, bool)> {
        let (mut found, mut record) = (Diagnoses { all: Vec::new(), tell }, Record::default());
        let is_reached = self.diagnose(checkup, &mut found, &mut record)?;
        if let Some(file) = &self.recipe.output {
            let is_users = |old: &str| !old.is_empty() && !old.starts_with(Record::OPENING);
            write_unless(file, &record.with(&found.all).map_err(Error::input)?, self.recipe.force, is_users)?;
        }
        Ok((found.all, is_reached))
    }

    fn diagnose(&mut self, checkup: Option<&Path>, found: &mut Diagnoses<'_>, record: &mut Record) -> Result<bool> {
        let other =
            |path: &Path| Error::Input(format!("{} is not a copy of hapscope's samples/checkup", path.display()));
        let checkup = checkup.map(|path| Ok::<_, Error>((Checkup::recognise(path).ok_or_else(|| other(path))?, path)));
        let (checkup, setup) = (checkup.transpose()?, self.setup_for(None)?);
        let named = &setup.config.connection;
        if named.target.as_deref() != Some(VIRTUAL) {
            let mut built_in = Setup { has_own_profile: false, ..setup.clone() };
            built_in.config.connection = ConnectionConfig::default();
            let level = |connection: &Connection| format!("API {}", connection.device.info().api_level);
            found.link("virtual device", built_in.connect(true, &mut self.observers), level);
            let fonts = hapscope_hdc_shim::font_notice().map(String::from);
            found.want("fonts", fonts.map_or(Ok("Chinese text can be painted".into()), Err));
            check_tools(found);
            let server = running_server(named, &mut self.observers);
            let server = server.and_then(|server| Ok(format!("{} at {}", server.version()?, server.address())));
            if found.link("hdc server", server, String::clone).is_none() {
                return Ok(false);
            }
        }
        let connection = match setup.connect(false, &mut self.observers) {
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            other => found.link("device", other, |connection| describe(connection.device.info())),
        };
        let Some(mut connection) = connection else { return Ok(false) };
        check_device(&mut connection.device, found);
        if self.recipe.output.is_some() {
            *record = Record::of(&mut connection.device);
        }
        // With no device named, a project would go to the virtual one.
        let key = named.target.clone().or(connection.record.key.clone());
        drop(connection);
        if let Some((checkup, project)) = checkup {
            run_checkup(&checkup, project, setup, key, found)?;
        }
        Ok(true)
    }
}

fn run_checkup(
    checkup: &Checkup,
    project: &Path,
    mut setup: Setup,
    key: Option<String>,
    found: &mut Diagnoses<'_>,
) -> Result<()> {
    let built = hapscope_executor::Build::temporary_folder()?;
    let open = |mut setup: Setup| Prepared::new(&mut setup)?.open(&setup, Secrets::default(), Observers::default());
    let config = &mut setup.config;
    (config.app, config.connection.target) = (vec![project.to_owned()], key);
    (config.target.allow_clear, config.target.build_dir) = (true, Some(built.path().to_owned()));
    let Some(first) = found.link("build and install", open(setup.clone()), |it| it.bundle().to_owned()) else {
        return Ok(());
    };
    // A phone keeps the app, so it is built once. The built-in device starts empty each time.
    if first.is_phone {
        (setup.config.app, setup.config.target.source) = (vec![first.bundle().into()], Some(built.path().to_owned()));
    }
    let reopen = |variation| {
        let mut setup = setup.clone();
        match variation {
            Variation::Route(route) => setup.config.target.route = Some(route),
            Variation::NoAgent => setup.config.connection.no_agent = true,
        }
        open(setup)
    };
    checkup.run(first, &reopen, found)
}
