//! A project on its way to a device: as a source package to a virtual one, through hvigor to a real one.

use std::path::Path;

use hapscope_arkts::{Module, ModuleKind};
use hapscope_datahub::SourceMaps;
use hapscope_executor::{App, Build, BuildModule, Package};
use hapscope_instrument::{Instrumented, Project};

use super::app::{Payload, Prepared, journal, run_source};
use super::{Connection, TargetArgs};
use crate::error::{Error, Result};
use crate::settings::Settings;
use crate::{interrupt, output};

pub(super) struct ProjectApp {
    project: Project,
    copy: Instrumented,
}

impl ProjectApp {
    pub fn prepare(folder: &Path, args: &TargetArgs, settings: &Settings) -> Result<Prepared> {
        let project = Project::open(folder).map_err(Error::input)?;
        if let Some(cause) = project.modules.iter().find_map(|module| module.missing_page.as_ref()) {
            return Err(Error::Input(format!("{}: {cause}", folder.display())));
        }
        let copy = if args.no_probes {
            Instrumented::empty(&project)
        } else {
            crate::probe::instrumenter(&settings.instrument).run(&project).map_err(Error::input)?
        };
        Ok(Prepared {
            source: (!args.no_probes).then(|| run_source(&copy.maps, copy.sources())),
            probes: (!args.no_probes).then(|| journal(&copy.maps)),
            warnings: copy.warnings().to_vec(),
            payload: Payload::Project(Box::new(Self { project, copy })),
        })
    }

    pub fn install(&self, connection: &mut Connection, args: &TargetArgs) -> Result<App> {
        let scratch =
            tempfile::Builder::new().prefix("hapscope-").tempdir().map_err(Error::file(&std::env::temp_dir()))?;
        let packages = if connection.is_phone {
            self.build(
                args.build_dir.as_deref().unwrap_or(scratch.path()),
                &connection.device.info().device_type,
                args,
            )?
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

    fn build(&self, folder: &Path, device_type: &str, args: &TargetArgs) -> Result<Vec<Package>> {
        let modules = self.modules(device_type, args.module.as_deref())?;
        if dunce::canonicalize(folder).is_ok_and(|folder| self.project.root.starts_with(folder)) {
            return Err(Error::Input(format!("--build-dir {} holds the project itself", folder.display())));
        }
        output::fresh_folder(folder, SourceMaps::FILE_NAME)?;
        self.copy.write_copy(folder).map_err(Error::input)?;
        output::note(format_args!("Building {} with hvigor in {}", self.project.bundle, folder.display()));
        let build = Build {
            folder: folder.to_owned(),
            original: self.project.root.clone(),
            product: args.product.clone().unwrap_or_else(|| "default".into()),
            modules,
            interrupt: interrupt::flag(),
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
        let describe = |module: &Module| BuildModule {
            name: module.name.clone(),
            folder: module.dir.clone().into(),
            is_shared: module.kind == ModuleKind::Hsp,
        };
        Ok(entry.into_iter().chain(all.iter().filter(is_wanted)).map(describe).collect())
    }
}
