//! What the project's folders hold. Each is read once, since walks and imports ask about the same ones many times.

use std::sync::Arc;

use super::storage::Entry;
use super::{Project, ProjectError, lock};

impl Project {
    /// A folder's files and folders, by name.
    pub(super) fn listing(&self, dir: &str) -> Result<Arc<[Entry]>, ProjectError> {
        let mut known = lock(&self.cache.listings);
        if let Some(listing) = known.get(dir) {
            return Ok(listing.clone());
        }
        let mut listing = self.storage.list(dir)?;
        listing.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(known.entry(dir.to_owned()).or_insert(listing.into()).clone())
    }

    /// The file at a path, as its folder spells it. Apps are written on Windows and macOS, where a name in the wrong
    /// letter case still builds.
    pub(super) fn file_at(&self, path: &str) -> Option<String> {
        self.spelled(path, false)
    }

    fn spelled(&self, path: &str, is_folder: bool) -> Option<String> {
        if is_folder && lock(&self.cache.listings).get(path).is_some_and(|listing| !listing.is_empty()) {
            return Some(path.to_owned());
        }
        let (dir, name) = match path.rsplit_once('/') {
            Some((dir, name)) => (self.spelled(dir, true)?, name),
            None => (String::new(), path),
        };
        if name == ".." {
            return is_folder.then(|| inside(&dir, name));
        }
        let listing = self.listing(&dir).ok()?;
        let alike = listing.iter().filter(|it| it.is_folder == is_folder && it.name.eq_ignore_ascii_case(name));
        Some(inside(&dir, &alike.min_by_key(|entry| entry.name != name)?.name))
    }
}

pub(super) fn inside(dir: &str, name: &str) -> String {
    if dir.is_empty() { name.to_owned() } else { [dir, "/", name].concat() }
}
