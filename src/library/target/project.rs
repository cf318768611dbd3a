//! A project on its way to a device: as a source package to a virtual one, through hvigor to a real one.

use std::path::Path;

use hapscope_arkts::{Module, ModuleKind};
use hapscope_datahub::SourceMaps;
use hapscope_executor::{App, Build, BuildModule, Package};
use hapscope_files::FileError;
use hapscope_instrument::{Instrumented, Project, TestEntry};
use hapscope_runner::Observers;

use super::Connection;
use crate::library::builder::Setup;
use crate::{Error, Result};

pub(in crate::library) struct ProjectApp {
    pub project: Project,
    pub copy: Instrumented,
    pub tests: Vec<TestEntry>,
}

impl ProjectApp {
    /// Reads a project, and splices the probes into it unless none are wanted.
    pub fn open(folder: &Path, setup: &Setup) -> Result<Self> {
        let project = Project::open_product(folder, setup.config.target.product.as_deref()).map_err(Error::input)?;
        let instrumenter = setup.extensions.instrumenter(&setup.config.instrument);
        let copy =
            if setup.config.target.no_probes { Ok(Instrumented::empty(&project)) } else { instrumenter.run(&project) };
        let mut copy = copy.map_err(Error::input)?;
        let tests = setup.tests.as_ref().map(|choice| choice.add_to(&project, &mut copy)).transpose()?;
        Ok(Self { copy, project, tests: tests.unwrap_or_default() })
    }

    pub fn install(&self, connection: &mut Connection, setup: &Setup, observers: &mut Observers) -> Result<App> {
        let scratch = match connection.is_phone {
            true => Build::temporary_folder()?,
            false => {
                tempfile::Builder::new().prefix("hapscope-").tempdir().map_err(FileError::at(&std::env::temp_dir()))?
            }
        };
        let packages = if connection.is_phone {
            let folder = setup.config.target.build_dir.as_deref().unwrap_or(scratch.path());
            observers.status(format!("Building {} with hvigor in {}", self.project.bundle, folder.display()));
            self.build(folder, &connection.device.info().device_type, setup)?
        } else {
            let file = scratch.path().join("source.hap");
            self.copy.write_package(&file).map_err(Error::input)?;
            vec![Package::open(&file)?]
        };
        connection.device.install(&packages).map_err(|error| match error {
            // The package is a temporary file, which the user knows nothing of.
            hapscope_executor::Error::Install { reason, .. } => {
                hapscope_executor::Error::Install { path: self.project.root.clone(), reason }.into()
            }
            other => other.into(),
        })
    }

    /// Writes the copy with its probes, and gives the paths at which the user's changes to it were kept.
    pub fn write_copy(&self, folder: &Path) -> Result<Vec<String>> {
        if dunce::canonicalize(folder).is_ok_and(|folder| self.project.root.starts_with(folder)) {
            return Err(Error::Input(format!("{} holds the project itself; name another folder", folder.display())));
        }
        self.copy.write_copy(folder).map_err(Error::input)
    }

    fn build(&self, folder: &Path, device_type: &str, setup: &Setup) -> Result<Vec<Package>> {
        let modules = self.modules(device_type, setup.config.target.module.as_deref())?;
        self.write_copy(folder)?;
        let hosts = self.project.modules.iter().filter(|module| self.tests.iter().any(|list| list.host == module.name));
        let build = Build {
            folder: folder.to_owned(),
            original: self.project.root.clone(),
            product: self.project.product_name().to_owned(),
            modules,
            tested: hosts.map(to_build).collect(),
            interrupt: setup.interrupt.clone(),
        };
        Ok(build.run()?)
    }

    /// One entry module, since a device takes no more, with the features and shared libraries that suit the device.
    fn modules(&self, device_type: &str, named: Option<&str>) -> Result<Vec<BuildModule>> {
        let all = &self.project.modules;
        if let Some(name) = named.filter(|name| all.iter().all(|module| module.name != *name)) {
            let known: Vec<&str> = all.iter().map(|module| module.name.as_str()).collect();
            return Err(Error::Input(format!("the project has no module `{name}`; it has {}", known.join(", "))));
        }
        let is_named = |module: &Module| named == Some(&module.name);
        let suits = |module: &Module| {
            // A phone is `default` in an OpenHarmony manifest, and `phone` in a HarmonyOS one.
            let plain = |kind: &str| kind.replace("default", "phone");
            let mut kinds = module.manifest["deviceTypes"].as_array().into_iter().flatten();
            kinds.any(|kind| kind.as_str().map(plain) == Some(plain(device_type)))
        };
        let entries = all.iter().filter(|module| module.kind == ModuleKind::Entry);
        let entry = entries.min_by_key(|module| (!is_named(module), !suits(module)));
        let is_wanted = |module: &&Module| match module.kind {
            ModuleKind::Feature => is_named(module) || suits(module) || entry.is_none_or(|entry| !suits(entry)),
            kind => kind == ModuleKind::Hsp,
        };
        Ok(entry.into_iter().chain(all.iter().filter(is_wanted)).map(to_build).collect())
    }
}

fn to_build(module: &Module) -> BuildModule {
    BuildModule {
        name: module.name.clone(),
        target: module.target.clone(),
        folder: SourceMaps::path_in_copy(&module.dir).into(),
        is_shared: matches!(module.kind, ModuleKind::Har | ModuleKind::Hsp),
    }
}
