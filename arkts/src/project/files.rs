//! Which files make up a project.

use super::listing::inside;
use super::storage::Entry;
use super::{BUILD_PROFILE, Module, Project, ProjectError};

/// Joins a relative path to a folder and resolves `.` and `..`. None if it is absolute or leaves the project.
pub fn join(dir: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") {
        return None;
    }
    normalise(&[dir, "/", &path.replace('\\', "/")].concat())
}

/// A path without `.`, `..` and empty parts. None if it climbs above its start.
pub fn normalise(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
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

    /// A module's app code: the sources under `src/main`.
    pub fn sources(&self, module: &Module) -> Result<Vec<String>, ProjectError> {
        let native = module.path("src/main/cpp/");
        let mut files = self.files(&module.path("src/main"))?;
        files.retain(|file| is_source(file) && !file.starts_with(&native) && !is_installed(file));
        Ok(files)
    }
}
