//! Which files make up a project.

use std::path::Path;

use super::listing::{Entry, inside};
use super::{BUILD_PROFILE, Module, Project, ProjectError};

/// Joins a relative path to a folder and resolves `.` and `..`. None if it is absolute or leaves the project.
pub fn join(dir: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.get(1..2) == Some(":") {
        return None;
    }
    let mut parts = Vec::new();
    for part in dir.split('/').chain(path.split(['/', '\\'])) {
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
            _ if entry.is_link => is_listed_elsewhere(&self.locate(path)),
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
        files.retain(|file| is_source(file) && !file.starts_with(&native) && !file.contains("/oh_modules/"));
        Ok(files)
    }
}

/// Whether a link leads back to a folder that it was reached through, or is one by which ohpm puts a local package
/// into `oh_modules`. Such files are listed once, where they really are.
fn is_listed_elsewhere(link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return true };
    let is_installed = |path: &Path| path.iter().any(|part| part == "oh_modules");
    (is_installed(link) && !is_installed(&target))
        || link.ancestors().skip(1).any(|above| above.canonicalize().is_ok_and(|above| above == target))
}
