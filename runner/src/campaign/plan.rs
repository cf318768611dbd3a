//! Which runs a list of apps asks for.

use std::fs;
use std::path::{Path, PathBuf};

use globset::Glob;
use hapscope_datahub::Shard;
use hapscope_executor::{AppSpec, Device};
use hapscope_files::FileError;

use crate::{Error, Result};

/// One run that is to be made.
#[derive(Debug, Clone)]
pub struct Job {
    pub name: String,
    /// An app that cannot be opened fails in its turn, and not the whole campaign.
    pub app: Result<AppSpec, String>,
    /// Added to the seed, so that runs of one app differ.
    pub seed_offset: Option<u64>,
    /// The devices that have the app; empty if any will do.
    pub only_on: Vec<String>,
}

/// Which of the named apps are to be run.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// Every app in the named folders or, with none named, every app that a person installed on the devices.
    pub all: bool,
    /// Patterns of names to leave out, such as `com.huawei.*`.
    pub exclude: Vec<String>,
    /// Every so manyth app only or, of a single app, a seed of its own.
    pub shard: Option<Shard>,
}

impl Selection {
    /// The apps that are asked for. `devices` connects to those whose installed apps are meant.
    pub fn apps(&self, named: &[PathBuf], devices: impl FnOnce(&mut Installed) -> Result<()>) -> Result<Vec<Job>> {
        let patterns = self.exclude.iter().map(|it| Ok(Glob::new(it).map_err(Error::input)?.compile_matcher()));
        let patterns = patterns.collect::<Result<Vec<_>>>()?;
        let mut jobs = match (self.all, named) {
            (false, []) => return Err(Error::input("name the app to explore: a project's folder, a HAP or a bundle")),
            (false, apps) => jobs_of(apps),
            (true, []) => {
                let mut installed = Installed(Vec::new());
                devices(&mut installed)?;
                installed.0.sort_by(|a, b| a.name.cmp(&b.name));
                installed.0
            }
            (true, folders) => jobs_of(&folders.iter().map(|it| contents(it)).collect::<Result<Vec<_>>>()?.concat()),
        };
        jobs.retain(|job| !patterns.iter().any(|pattern| job.names().any(|name| pattern.is_match(name))));
        match jobs.is_empty() {
            true => Err(Error::input("there is no app to explore: none was found, or --exclude matches all")),
            false => Ok(jobs),
        }
    }

    /// This shard's part of several apps.
    pub fn share(&self, jobs: Vec<Job>) -> Vec<Job> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        jobs.into_iter().skip(shard.index()).step_by(shard.count()).collect()
    }

    /// A run of one app for each device, with a seed that no other device or shard has.
    pub fn copies(&self, job: &Job, devices: &[Option<String>]) -> Vec<Job> {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let copy = |(number, key): (usize, &Option<String>)| Job {
            name: format!("{} #{}", job.name, number + 1),
            app: job.app.clone(),
            seed_offset: (self.shard.is_some() || devices.len() > 1)
                .then_some((number * shard.count() + shard.index()) as u64),
            only_on: key.iter().cloned().collect(),
        };
        devices.iter().enumerate().map(copy).collect()
    }
}

/// The apps that people installed. The system's own are left out: Settings can wipe the phone.
pub struct Installed(Vec<Job>);

impl Installed {
    pub fn add(&mut self, key: Option<&String>, device: &Device) -> Result<()> {
        for bundle in device.bundles()? {
            if let Some(job) = self.0.iter_mut().find(|job| job.name == bundle) {
                job.only_on.extend(key.cloned());
            } else if device.app(&bundle).is_ok_and(|app| !app.system && !app.abilities.is_empty()) {
                let only_on = key.into_iter().cloned().collect();
                self.0.push(Job { only_on, ..Job::new(bundle.clone(), Ok(AppSpec::Installed(bundle))) });
            }
        }
        Ok(())
    }
}

impl Job {
    fn new(name: String, app: Result<AppSpec, String>) -> Self {
        Self { name, app, seed_offset: None, only_on: Vec::new() }
    }

    /// What an `exclude` pattern may know it by.
    fn names(&self) -> impl Iterator<Item = &Path> {
        let bundle = match &self.app {
            Ok(AppSpec::Packages { packages, .. }) => Some(Path::new(&packages[0].app.bundle)),
            _ => None,
        };
        let name = Path::new(&self.name);
        [Some(name), name.file_name().map(Path::new), bundle].into_iter().flatten()
    }
}

fn jobs_of(apps: &[PathBuf]) -> Vec<Job> {
    let mut jobs: Vec<Job> = Vec::new();
    for path in apps {
        let app = AppSpec::of(path).map_err(|error| error.to_string());
        let mut earlier = jobs.iter_mut().filter_map(|job| job.app.as_mut().ok());
        if !app.as_ref().is_ok_and(|app| earlier.any(|other| other == app || other.absorb(app))) {
            jobs.push(Job::new(path.display().to_string(), app));
        }
    }
    jobs
}

/// The folder itself if it is an app, or else the apps in it, in an order that is the same for every shard.
pub(crate) fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    if AppSpec::is_project(folder) || AppSpec::is_package(folder) {
        return Ok(vec![folder.to_owned()]);
    }
    let entries = fs::read_dir(folder).map_err(FileError::at(folder))?.flatten().map(|entry| entry.path());
    let holds_packages = |path: &Path| path.is_dir() && !AppSpec::packages_in(path).is_empty();
    let mut apps: Vec<PathBuf> = entries.filter(|path| AppSpec::is_project(path) || holds_packages(path)).collect();
    apps.extend(AppSpec::packages_in(folder));
    apps.sort();
    Ok(apps)
}
