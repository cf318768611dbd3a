//! Which files make up a project.

use super::listing::inside;
use super::storage::Entry;
use super::{BUILD_PROFILE, Module, Project, ProjectError};

/// Joins a relative path to a folder and resolves `.` and `..`. None if it is absolute, or lies farther outside the
/// project than the folder does.
pub fn join(dir: &str, path: &str) -> Option<String> {
    let levels_out = |path: &str| path.split('/').take_while(|part| *part == "..").count();
    climb(dir, path).filter(|joined| levels_out(joined) <= levels_out(dir))
}

/// The same, for a manifest's path to a module or a package, which may lie outside the project.
pub(super) fn climb(dir: &str, path: &str) -> Option<String> {
    let is_absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
    (!is_absolute).then(|| resolve_dots(&[dir, "/", &path.replace('\\', "/")].concat()))
}

/// A path without `.`, `..` and empty parts. None if it climbs above its start.
pub fn normalise(path: &str) -> Option<String> {
    Some(resolve_dots(path)).filter(|path| !is_outside(path))
}

/// Only the `..` that lead above the start remain.
fn resolve_dots(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a path leads out of the project's folder.
pub fn is_outside(path: &str) -> bool {
    path.split('/').next() == Some("..")
}

/// The folder of a file.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(dir, _)| dir)
}

/// Whether a path lies in a package that ohpm has installed.
pub fn is_installed(path: &str) -> bool {
    path.split('/').any(|part| part == "oh_modules")
}

/// Whether a file holds code, as opposed to declarations, or a script that is only a resource.
pub fn is_source(path: &str) -> bool {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| path.ends_with(ending));
    ends_with_any(&[".ets", ".ts", ".js"])
        && !ends_with_any(&[".d.ets", ".d.ts"])
        && !path.contains("src/main/resources/")
}

impl Project {
    /// The files under a folder, sorted, without build output and tools' caches. Links are followed.
    pub fn files(&self, dir: &str) -> Result<Vec<String>, ProjectError> {
        let mut found = Vec::new();
        self.walk(dir, &mut found)?;
        Ok(found)
    }

    fn walk(&self, dir: &str, found: &mut Vec<String>) -> Result<(), ProjectError> {
        let listing = self.listing(dir)?;
        for entry in listing.iter() {
            let path = inside(dir, &entry.name);
            match entry.is_folder {
                _ if !entry.is_unicode => return Err(self.invalid(&path, "the name is not Unicode; rename it")),
                _ if self.is_generated(&path, entry, &listing)? => {}
                true => self.walk(&path, found)?,
                false => found.push(path),
            }
        }
        Ok(())
    }

    fn is_generated(&self, path: &str, entry: &Entry, beside: &[Entry]) -> Result<bool, ProjectError> {
        let has = |entries: &[Entry], name: &str| entries.iter().any(|it| it.name == name && !it.is_folder);
        Ok(match &*entry.name {
            ".git" | ".svn" | ".idea" | ".hvigor" | ".preview" | ".cxx" | ".test" | "node_modules" => true,
            "build" if entry.is_folder && has(beside, BUILD_PROFILE) => true,
            // Output of an earlier run or instrumentation, left inside the project.
            _ if entry.is_folder => {
                let held = self.listing(path)?;
                ["hapscope-probes.json", "hapscope-files.txt", "steps.jsonl"].iter().any(|name| has(&held, name))
            }
            _ => false,
        })
    }

    /// A module's app code: the sources under `src/main`, and under the folders that its target adds.
    pub fn sources(&self, module: &Module) -> Result<Vec<String>, ProjectError> {
        let mut files = Vec::new();
        module.source_roots.iter().try_for_each(|root| self.walk(root, &mut files))?;
        let others: Vec<String> =
            module.resource_folders.iter().cloned().chain([module.path("src/main/cpp")]).collect();
        let is_other =
            |file: &str| others.iter().any(|it| file.strip_prefix(it).is_some_and(|rest| rest.starts_with('/')));
        files.retain(|file| is_source(file) && !is_other(file) && !is_installed(file));
        files.sort();
        files.dedup();
        Ok(files)
    }
}
