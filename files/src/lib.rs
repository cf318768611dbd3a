//! The one place where bytes become text, and where a file that may be the user's is replaced.

mod json;
mod output;
mod seal;
mod text;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use json::{JSON_MEGABYTES, JsonError, parse_json5};
pub use output::{Content, OutputFolder, checksum};
pub use seal::{is_sealed, sealed};
pub use text::{NotText, decode, read_text, read_text_from};

/// Why a file cannot be read or written. Each message names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: {NotText}", .0.display())]
    NotText(PathBuf),
    #[error("{}: the file may be {megabytes} MB at most", path.display())]
    TooLarge { path: PathBuf, megabytes: u64 },
    #[error(
        "the temporary folder {} is full; free some space there, or name another folder in the environment variable {}",
        .0.display(), if cfg!(windows) { "TMP" } else { "TMPDIR" }
    )]
    TempFull(PathBuf),
    #[error("{} already holds something else, and is left as it is; name a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} has changes that hapscope did not make, so nothing was written; move it away, or name another folder", .0.display())]
    Changed(PathBuf),
}

impl FileError {
    /// Names the file of an I/O error: `.map_err(FileError::at(path))`.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| match (source.kind(), std::env::temp_dir()) {
            (io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded, temp) if path.starts_with(&temp) => {
                Self::TempFull(temp)
            }
            _ => Self::Io { path: path.to_owned(), source },
        }
    }
}

/// Gives a file this content all at once, so that a kill or a full disk leaves the old content whole.
///
/// Missing folders are made. A link is followed, and a file that exists keeps its permissions.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<(), FileError> {
    let write = || {
        let earlier = fs::metadata(path).ok();
        // A pipe or a device, such as /dev/stdout, cannot be renamed onto.
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return fs::write(path, content);
        }
        let target = if path.is_symlink() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // `tempfile`'s own files can be read by their owner alone, which an ordinary file should not inherit.
        let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |it| fs::File::create_new(it))?;
        draft.as_file_mut().write_all(content.as_ref())?;
        earlier.map_or(Ok(()), |earlier| draft.as_file().set_permissions(earlier.permissions()))?;
        // On Windows, `tempfile`'s own renaming fails for a long path, and for a target that somebody is reading.
        let mut draft = draft.into_temp_path();
        fs::rename(&draft, &target).map(|()| draft.disable_cleanup(true))
    };
    write().map_err(FileError::at(path))
}

const DRAFT_PREFIX: &str = ".hapscope-draft-";

/// Whether this is the name of a file that a killed [`replace`] left.
pub fn is_draft(name: &Path) -> bool {
    name.to_string_lossy().starts_with(DRAFT_PREFIX)
}

/// Whether `path` is a file, or a folder that holds more than what a killed [`replace`] left.
pub fn is_occupied(path: &Path) -> bool {
    path.is_file()
        || fs::read_dir(path).is_ok_and(|entries| !entries.flatten().all(|it| is_draft(it.file_name().as_ref())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_of_the_old_file_never_sees_it_cut() {
        let dir = tempfile::tempdir().unwrap();
        let (path, twin) = (dir.path().join("new folder/a.toml"), dir.path().join("twin"));
        replace(&path, "old").unwrap();
        fs::hard_link(&path, &twin).unwrap();
        replace(&path, "new").unwrap();
        assert_eq!([path, twin].map(|it| fs::read_to_string(it).unwrap()), ["new", "old"]);
    }

    #[test]
    fn a_full_temporary_folder_is_named_as_such() {
        let message = |path: &Path| FileError::at(path)(io::ErrorKind::StorageFull.into()).to_string();
        let temp = std::env::temp_dir();
        assert!(
            message(&temp.join("a/b.hap")).starts_with(&format!("the temporary folder {} is full", temp.display()))
        );
        assert!(message(Path::new("run/steps.jsonl")).starts_with("run/steps.jsonl: "));
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let dir = tempfile::tempdir().unwrap();
        let (file, link) = (dir.path().join("file"), dir.path().join("link"));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
