//! Where a project's files are kept: in a folder, or in an [`Archive`](super::Archive).

use std::fmt::Debug;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use hapscope_files::FileError;

/// All that reading a project asks of its files. Paths are from the project's root.
pub(super) trait Storage: Debug + Send + Sync {
    /// What a folder holds, in any order. One that does not exist holds nothing.
    fn list(&self, dir: &str) -> Result<Vec<Entry>, FileError>;

    fn read_text(&self, path: &str, megabytes: u64) -> Result<String, FileError>;
}

#[derive(Debug)]
pub(super) struct Entry {
    pub name: String,
    pub is_unicode: bool,
    pub is_folder: bool,
}

#[derive(Debug)]
pub(super) struct Folder(pub PathBuf);

pub(super) fn locate(root: &Path, path: &str) -> PathBuf {
    let mut full = root.to_owned();
    full.extend(path.split('/').filter(|part| !part.is_empty()));
    full
}

impl Storage for Folder {
    /// A link counts as what it leads to.
    fn list(&self, dir: &str) -> Result<Vec<Entry>, FileError> {
        let folder = locate(&self.0, dir);
        let read = || -> io::Result<Vec<Entry>> {
            let mut listing = Vec::new();
            for entry in fs::read_dir(&folder)? {
                let entry = entry?;
                let kind = match entry.file_type()? {
                    own if !own.is_symlink() => own,
                    _ if is_listed_elsewhere(&entry.path()) => continue,
                    _ => fs::metadata(entry.path())?.file_type(),
                };
                let name = entry.file_name();
                let (name, is_unicode) = (name.to_string_lossy().into_owned(), name.to_str().is_some());
                if kind.is_dir() || kind.is_file() {
                    listing.push(Entry { name, is_unicode, is_folder: kind.is_dir() });
                }
            }
            Ok(listing)
        };
        match read() {
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Vec::new()),
            // Systems differ in the error that they give for a file.
            Err(_) if folder.is_file() => Ok(Vec::new()),
            listing => listing.map_err(FileError::at(&folder)),
        }
    }

    fn read_text(&self, path: &str, megabytes: u64) -> Result<String, FileError> {
        hapscope_files::read_text(&locate(&self.0, path), megabytes)
    }
}

/// Whether a link leads nowhere, leads back to a folder that it was reached through, or is one by which ohpm puts a
/// local package into `oh_modules`. Such files are listed once, where they really are.
fn is_listed_elsewhere(link: &Path) -> bool {
    let Ok(target) = link.canonicalize() else { return true };
    let is_installed = |path: &Path| path.iter().any(|part| part == "oh_modules");
    (is_installed(link) && !is_installed(&target))
        || link.ancestors().skip(1).any(|above| above.canonicalize().is_ok_and(|above| above == target))
}
