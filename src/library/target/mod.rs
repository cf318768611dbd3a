//! From a configuration to an app that is ready to be driven.

mod connection;
mod packages;
pub(super) mod pages;
mod project;

use std::path::Path;
use std::sync::Arc;

use hapscope_datahub::{BjcCounts, DeviceKind, Fault, Journal, RunSource, Secrets, SourceMaps};
use hapscope_executor::{App, AppSpec, Probes, Session, SessionOptions};
use hapscope_instrument::{Counting, Source, TestEntry};
use hapscope_runner::{Observers, Target};

pub(super) use self::connection::{Connection, running_server};
pub(super) use self::packages::describe;
pub(super) use self::project::ProjectApp;
use super::builder::Setup;
use crate::{Error, ErrorKind, Result};

/// An app that lacks only a device. What is wrong with the input is found before any device is touched.
pub(super) struct Prepared {
    spec: AppSpec,
    project: Option<ProjectApp>,
    pub bundle: String,
    source: Option<RunSource>,
    probes: Option<Probes>,
    /// For compiled packages: what the virtual device counts in them, or why it cannot run them.
    compiled: Option<Result<RunSource, String>>,
    /// The width of screenshots, if not the usual one.
    pub picture_width: Option<u32>,
}

/// Whether an app comes with the files that the virtual device needs.
pub(super) fn runs_on_virtual(app: &AppSpec) -> bool {
    !matches!(app, AppSpec::Installed(_))
}

fn run_source<'a>(maps: &SourceMaps, files: impl Iterator<Item = (&'a str, &'a str)>) -> RunSource {
    RunSource { maps: maps.clone(), files: files.map(|(path, text)| (path.to_owned(), text.to_owned())).collect() }
}

impl Prepared {
    /// Reads the app and its source, and adds what it has read to the setup's inputs.
    pub fn new(setup: &mut Setup) -> Result<Self> {
        let mut specs = setup.config.app.iter().map(|path| AppSpec::of(path));
        let no_app = || Error::input("name the app: a project's folder, a HAP or a bundle");
        let mut spec = specs.next().ok_or_else(no_app)??;
        if !specs.try_fold(true, |fits, other| other.map(|other| fits && spec.absorb(&other)))? {
            return Err(Error::input("these are several apps, and this job takes one"));
        }
        let (source_folder, journal) =
            (setup.config.target.source.clone(), |maps: &SourceMaps| Journal::new(&maps.probes));
        let since = setup.config.target.changed_since.clone();
        if since.is_some() && (spec.project().is_none() || setup.config.target.no_probes) {
            return Err(Error::input("--changed-since needs a project's folder, with probes"));
        }
        let bundle = match &spec {
            AppSpec::Project(folder) if source_folder.is_some() => {
                let folder = folder.display();
                return Err(Error::Input(format!("--source is for a HAP or a bundle, but {folder} is a project")));
            }
            AppSpec::Project(folder) => {
                let app = ProjectApp::open(folder, setup)?;
                if let Some(cause) = app.project.modules.iter().find_map(|module| module.missing_page.as_ref()) {
                    return Err(Error::Input(format!("{}: {cause}", folder.display())));
                }
                let mains = app.project.modules.iter().map(|module| folder.join(&module.dir).join("src/main"));
                let others = mains.flat_map(|main| [main.join("resources"), main.join("module.json5")]);
                setup.inputs.add("the app's resources or manifests", others.chain([folder.join("AppScope")]));
                let (maps, has_probes) = (&app.copy.maps, !setup.config.target.no_probes);
                let mut source = has_probes.then(|| run_source(maps, app.copy.sources()));
                if let Some((source, since)) = source.as_mut().zip(since) {
                    source.maps.changes = Some(hapscope_runner::changes_since(&since, folder, source)?);
                }
                let (bundle, probes) = (maps.bundle.clone(), has_probes.then(|| Probes::Journal(journal(maps))));
                return Ok(Self {
                    spec,
                    project: Some(app),
                    bundle,
                    source,
                    probes,
                    compiled: None,
                    picture_width: None,
                });
            }
            AppSpec::Packages { packages, .. } => {
                setup.inputs.add("the app's packages", packages.iter().map(|package| &package.path));
                packages[0].app.bundle.clone()
            }
            AppSpec::Installed(bundle) => bundle.clone(),
        };
        let mut prepared =
            Self { spec, project: None, bundle, source: None, probes: None, compiled: None, picture_width: None };
        if let Some(folder) = source_folder {
            let source = Source::open(&folder, &setup.config.instrument).map_err(Error::input)?;
            if source.maps.bundle != prepared.bundle {
                let (folder, other, bundle) = (folder.display(), &source.maps.bundle, &prepared.bundle);
                return Err(Error::Input(format!("{folder} is the source of {other}, not of {bundle}")));
            }
            prepared.probes = Some(match source.counting {
                Counting::Bjc => Probes::Bjc(BjcCounts::new(&source.maps.probes)),
                _ => Probes::Journal(journal(&source.maps)),
            });
            prepared.source = Some(run_source(&source.maps, source.sources()));
        }
        if let (AppSpec::Packages { packages, .. }, Some(_)) = (&prepared.spec, prepared.spec.bytecode()) {
            let texts = prepared.source.as_ref().map(|source| source.files.clone());
            prepared.compiled = Some(packages::read(packages, texts.unwrap_or_default()));
        }
        Ok(prepared)
    }

    /// The lists of tests that are installed with it.
    pub fn tests(&self) -> &[TestEntry] {
        self.project.as_ref().map_or(&[], |app| &app.tests)
    }

    /// What is counted in compiled packages on the virtual device, unless they bring our own probes.
    fn blocks(&self) -> Option<&RunSource> {
        self.compiled.as_ref()?.as_ref().ok().filter(|_| !matches!(self.probes, Some(Probes::Journal(_))))
    }

    /// What a run on this kind of device knows of the app's code.
    pub fn source_on(&self, kind: DeviceKind, setup: &Setup) -> Option<&RunSource> {
        match self.blocks().filter(|_| kind == DeviceKind::Virtual) {
            Some(blocks) => Some(blocks).filter(|_| !setup.config.target.no_probes),
            None => self.source.as_ref(),
        }
    }

    /// Gets the app onto its device.
    pub fn open(mut self, setup: &Setup, secrets: Secrets, mut observers: Observers) -> Result<Target> {
        let (config, copy) = (&setup.config, self.project.as_ref().map(|app| &app.copy));
        let warnings = copy.map(|copy| copy.warnings().to_vec()).unwrap_or_default();
        warnings.iter().for_each(|warning| observers.warn(warning));
        let syntax_errors = copy.iter().flat_map(|copy| &copy.maps.probes.unparsed).map(Fault::from).collect();
        let mut connection = self.connect(setup, &mut observers)?;
        let address = |name| pages::address(self.source.as_ref(), name, connection.is_phone);
        let page = config.target.page.as_deref().map(address).transpose()?;
        let app = self.install(&mut connection, setup, &mut observers)?;
        if self.blocks().is_some() && connection.record.kind == DeviceKind::Virtual {
            self.source = self.source_on(DeviceKind::Virtual, setup).cloned();
            self.probes = self.source.as_ref().map(|source| Probes::Journal(Journal::new(&source.maps.probes)));
        }

        let (Connection { device, record, is_phone, built_in }, defaults) = (connection, SessionOptions::default());
        let guide = self.blocks().filter(|_| is_phone && self.source.is_none()).map(packages::guide);
        let is_closed = self.source.is_some() && !app.debug;
        let options = SessionOptions {
            module: config.target.module.clone(),
            ability: config.target.ability.clone(),
            uri: page.or_else(|| config.target.uri.as_deref().map(|uri| secrets.reveal(uri))),
            allow_clear: config.target.allow_clear || !is_phone,
            probes: self.probes.filter(|_| app.debug),
            route: config.target.route,
            inspect: self.source.is_some(),
            runs_tests: setup.tests.is_some(),
            quiet: config.waits.quiet.unwrap_or(defaults.quiet),
            settle_limit: config.waits.settle.unwrap_or(defaults.settle_limit),
            recovery_limit: config.waits.recovery.unwrap_or(defaults.recovery_limit),
            screenshot_width: self.picture_width.unwrap_or(defaults.screenshot_width),
            interrupt: setup.interrupt.clone(),
        };
        let mut target = Target {
            session: Session::open(device, app, options)?,
            source: self.source.map(Arc::new),
            guide,
            syntax_errors,
            project: self.spec.project().map(Path::to_owned).or_else(|| config.target.source.clone()),
            device: record,
            is_phone,
            secrets,
            interrupt: setup.interrupt.clone(),
            observers,
            warnings,
            member: None,
            built_in: built_in.map(|device| Box::new(device) as _),
        };
        if is_closed {
            target.warn(format!("{} is a release build, whose sandbox is closed, so it has no coverage", self.bundle));
        }
        Ok(target)
    }

    fn install(&self, connection: &mut Connection, setup: &Setup, observers: &mut Observers) -> Result<App> {
        match (&self.project, &self.spec) {
            (Some(project), _) => project.install(connection, setup, observers),
            (None, AppSpec::Packages { packages, .. }) => match &self.compiled {
                Some(Err(why)) if !connection.is_phone => Err(Error::Input(why.clone())),
                _ => Ok(connection.device.install(packages)?),
            },
            _ if connection.built_in.is_some() => Err(Error::Input(format!(
                "the virtual device starts empty, so {} is not on it; name the project's folder",
                self.bundle
            ))),
            _ => Ok(connection.device.app(&self.bundle)?),
        }
    }

    /// With no device named, a project runs on the virtual one, and a compiled package on the phone if there is one.
    fn connect(&self, setup: &Setup, observers: &mut Observers) -> Result<Connection> {
        use hapscope_executor::Error::{SeveralDevices, Unauthorized};
        let prefers_virtual = runs_on_virtual(&self.spec) && (self.compiled.is_none() || setup.has_own_profile);
        let error = match setup.connect(prefers_virtual, observers) {
            Err(error) if error.kind() == ErrorKind::Device && setup.config.connection.is_unspecified() => error,
            connected => return connected,
        };
        match (&self.compiled, &self.spec) {
            (Some(compiled), _) if !matches!(error, Error::Device(SeveralDevices(_) | Unauthorized(_))) => {
                compiled.as_ref().map_err(|why| Error::Input(format!("{why}\n{error}")))?;
                observers.status("No phone answers, so the package runs on the virtual device");
                setup.connect(true, observers)
            }
            (_, AppSpec::Installed(name)) => Err(Error::NoDevice(format!(
                "{error}\n`{name}` is no file or folder, so it was taken for an installed bundle"
            ))),
            _ => Err(error),
        }
    }
}
