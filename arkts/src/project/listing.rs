//! What the project's folders hold. Each is read once, since walks and imports ask about the same ones many times.

use std::collections::HashMap;
use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Project, ProjectError};

#[derive(Debug)]
pub(super) struct Entry {
    pub name: String,
    pub is_unicode: bool,
    pub is_folder: bool,
    pub is_link: bool,
}

/// A folder's files and folders, by name. A link counts as what it leads to, and one that leads nowhere is left out.
pub(super) type Listing = Arc<[Entry]>;

#[derive(Debug, Clone, Default)]
pub(super) struct Listings(Arc<Mutex<HashMap<String, Listing>>>);

impl Project {
    /// A folder that does not exist holds nothing.
    pub(super) fn listing(&self, dir: &str) -> Result<Listing, ProjectError> {
        let mut known = self.listings.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = known.get(dir) {
            return Ok(listing.clone());
        }
        let listing = read(&self.locate(dir))?;
        known.insert(dir.to_owned(), listing.clone());
        Ok(listing)
    }

    /// The file at a path, as the disk spells it. Apps are written on Windows and macOS, where a name in the wrong
    /// letter case still builds.
    pub(super) fn file_at(&self, path: &str) -> Option<String> {
        self.spelled(path, false)
    }

    fn spelled(&self, path: &str, is_folder: bool) -> Option<String> {
        if is_folder && self.listings.0.lock().is_ok_and(|known| known.get(path).is_some_and(|it| !it.is_empty())) {
            return Some(path.to_owned());
        }
        let (dir, name) = match path.rsplit_once('/') {
            Some((dir, name)) => (self.spelled(dir, true)?, name),
            None => (String::new(), path),
        };
        let listing = self.listing(&dir).ok()?;
        let alike = listing.iter().filter(|it| it.is_folder == is_folder && it.name.eq_ignore_ascii_case(name));
        Some(inside(&dir, &alike.min_by_key(|entry| entry.name != name)?.name))
    }
}

pub(super) fn inside(dir: &str, name: &str) -> String {
    if dir.is_empty() { name.to_owned() } else { [dir, "/", name].concat() }
}

fn read(folder: &Path) -> Result<Listing, ProjectError> {
    let failed = |source: io::Error| ProjectError::Io { path: folder.to_owned(), source };
    let entries = match fs::read_dir(folder) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok([].into()),
        entries => entries.map_err(failed)?,
    };
    let mut listing = Vec::new();
    for entry in entries {
        let entry = entry.map_err(failed)?;
        let own = entry.file_type().map_err(failed)?;
        let kind = if own.is_symlink() { fs::metadata(entry.path()).ok().map(|it| it.file_type()) } else { Some(own) };
        let Some(kind) = kind.filter(|kind: &FileType| kind.is_dir() || kind.is_file()) else { continue };
        let name = entry.file_name();
        let (name, is_unicode) = (name.to_string_lossy().into_owned(), name.to_str().is_some());
        listing.push(Entry { name, is_unicode, is_folder: kind.is_dir(), is_link: own.is_symlink() });
    }
    listing.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Ok(listing.into())
}
