//! What `APP` names: a project, packages, or an installed bundle.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, Package, Result};

/// An app as the user named it.
#[derive(Clone, Debug, PartialEq)]
pub enum AppSpec {
    /// A project's folder.
    Project(PathBuf),
    /// The HAPs and HSPs of one bundle.
    Packages {
        /// The files or the folder.
        named: Vec<PathBuf>,
        /// What they hold.
        packages: Vec<Package>,
    },
    /// The bundle name of an app that is on the device.
    Installed(String),
}

impl AppSpec {
    /// Tells a project's folder, a package, a folder of packages and a bundle's name apart.
    pub fn of(app: &Path) -> Result<Self> {
        let name = app.to_string_lossy();
        let is_bundle = name.split('.').count() > 1
            && name
                .split('.')
                .all(|part| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        if !app.exists() {
            return if is_bundle && !Self::is_package(app) {
                Ok(Self::Installed(name.into_owned()))
            } else {
                Err(Error::NoSuchApp(app.to_owned()))
            };
        }
        let files = if app.is_file() { vec![app.to_owned()] } else { Self::packages_in(app) };
        if files.is_empty() {
            return Ok(Self::Project(app.to_owned()));
        }
        let packages = files.iter().map(|file| Package::open_all(file)).collect::<Result<Vec<_>>>()?.concat();
        Ok(Self::Packages { named: vec![app.to_owned()], packages })
    }

    /// Whether a folder is the root of a project.
    pub fn is_project(folder: &Path) -> bool {
        folder.join("AppScope").is_dir()
    }

    /// Whether a path is named as a package is.
    pub fn is_package(path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| ["hap", "hsp"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }

    /// The packages that lie in a folder which is no project. hvigor leaves an unsigned twin beside each signed one.
    pub fn packages_in(folder: &Path) -> Vec<PathBuf> {
        if Self::is_project(folder) {
            return Vec::new();
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let all: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| Self::is_package(path)).collect();
        let has_signed_twin = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.contains("-unsigned.") && all.contains(&path.with_file_name(name.replace("-unsigned.", "-signed.")))
        };
        let mut files: Vec<PathBuf> = all.iter().filter(|path| !has_signed_twin(path)).cloned().collect();
        files.sort();
        files
    }

    /// Takes in another module of the same bundle, as when a HAP is named with its HSPs. Returns whether it did.
    pub fn absorb(&mut self, other: &Self) -> bool {
        let (Self::Packages { named, packages }, Self::Packages { named: more_named, packages: more }) = (self, other)
        else {
            return false;
        };
        let fits = |new: &Package| {
            packages.iter().all(|old| old.app.bundle == new.app.bundle && old.app.modules != new.app.modules)
        };
        let belongs = more.iter().all(fits);
        if belongs {
            named.extend_from_slice(more_named);
            packages.extend_from_slice(more);
        }
        belongs
    }

    /// The folder, if it is a project.
    pub fn project(&self) -> Option<&Path> {
        match self {
            Self::Project(folder) => Some(folder),
            _ => None,
        }
    }

    /// The files, the folder or the bundle name that named it.
    pub fn named(&self) -> Vec<PathBuf> {
        match self {
            Self::Project(folder) => vec![folder.clone()],
            Self::Packages { named, .. } => named.clone(),
            Self::Installed(bundle) => vec![bundle.into()],
        }
    }

    /// The first of its packages that holds bytecode.
    pub fn bytecode(&self) -> Option<&Package> {
        let Self::Packages { packages, .. } = self else { return None };
        packages.iter().find(|package| package.has_bytecode)
    }
}
