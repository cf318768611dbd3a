//! The device's file system: a folder on the host, with each app's sandbox mounted into it.
//!
//! Every path from the wire is normalised here before it meets the host's file system, so none leads outside.

use std::fs;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Phone;

pub const TEMP_FOLDER: &str = "/data/local/tmp";
pub const FAULT_FOLDER: &str = "/data/log/faultlog/faultlogger";
/// Where an app sees its own data.
const SANDBOX_MOUNT: &str = "/data/storage";
/// Where the rest of the system sees the data of all apps, by bundle name.
const APP_DATA: &str = "/data/app/el2/100/base";

/// A failure in the words that the device's C library has for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("No such file or directory")]
    NotFound,
    #[error("Permission denied")]
    Denied,
    #[error("Read-only file system")]
    ReadOnly,
    #[error("Is a directory")]
    IsFolder,
    #[error("Not a directory")]
    NotFolder,
    #[error("File exists")]
    Exists,
    #[error("Directory not empty")]
    NotEmpty,
    #[error("No space left on device (the temporary folder {} is full)", std::env::temp_dir().display())]
    Full,
    #[error("I/O error")]
    Other,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::PermissionDenied => Self::Denied,
            io::ErrorKind::IsADirectory => Self::IsFolder,
            io::ErrorKind::NotADirectory => Self::NotFolder,
            io::ErrorKind::AlreadyExists => Self::Exists,
            io::ErrorKind::DirectoryNotEmpty => Self::NotEmpty,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            _ => Self::Other,
        }
    }
}

/// The last bytes of a file. A file that only grows, such as a journal, is read in this way at every step.
#[derive(Default)]
pub struct FileEnd {
    /// How many bytes lie before them.
    pub skipped: u64,
    pub bytes: Vec<u8>,
}

impl FileEnd {
    pub fn of(mut file: impl Read + Seek, offset: u64) -> io::Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        let mut end = Self { skipped: offset.min(length), bytes: vec![0; length.saturating_sub(offset) as usize] };
        if !end.bytes.is_empty() {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut end.bytes)?;
        }
        Ok(end)
    }
}

/// What one process sees of the file system.
#[derive(Debug, Clone)]
pub struct View {
    /// The app whose sandbox is the root, under `hdc -b`.
    pub bundle: Option<String>,
    /// The working folder.
    pub folder: String,
}

impl View {
    pub fn new(bundle: Option<&str>) -> Self {
        Self { bundle: bundle.map(str::to_owned), folder: "/".to_owned() }
    }

    /// The absolute path without `.` and `..`. As on any Unix, the root is its own parent.
    pub fn absolute(&self, path: &str) -> String {
        let start = if path.starts_with('/') { "" } else { &self.folder };
        let mut names = Vec::new();
        for name in start.split('/').chain(path.split('/')) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop()),
                name => names.push(name),
            }
        }
        format!("/{}", names.join("/"))
    }
}

/// What follows `folder` in `path`, if the path is that folder or lies in it.
fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Joins names that came from the wire to a host folder. Names that a Windows host would read as more than a name
/// are refused on every host, so that the device behaves alike everywhere.
pub fn join(folder: &Path, names: &str) -> Result<PathBuf, FileError> {
    names.split('/').filter(|name| !name.is_empty()).try_fold(folder.to_owned(), |path, name| {
        let refused = name == ".." || name.contains(['\\', ':', '\0']);
        if refused { Err(FileError::NotFound) } else { Ok(path.join(name)) }
    })
}

pub fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or(path)
}

/// Makes the folders that a freshly started device has.
pub(super) fn format(root: &Path) -> io::Result<()> {
    let system = [TEMP_FOLDER, FAULT_FOLDER, "/data/log/faultlog/temp", APP_DATA, "/system/bin"];
    system.iter().try_for_each(|folder| fs::create_dir_all(root.join("system-root").join(&folder[1..])))?;
    fs::create_dir_all(root.join("sandbox-root").join(&SANDBOX_MOUNT[1..]))?;
    crate::tools::PROGRAMS.iter().try_for_each(|name| fs::write(root.join("system-root/system/bin").join(name), ""))
}

impl Phone {
    /// The host path of a device path, with the rights of the system itself.
    pub fn system_path(&self, absolute: &str) -> Result<PathBuf, FileError> {
        if let Some(rest) = below(absolute, APP_DATA).filter(|rest| !rest.is_empty()) {
            let (bundle, rest) = rest.split_once('/').unwrap_or((rest, ""));
            return join(&self.storage(bundle).ok_or(FileError::NotFound)?.join("el2").join("base"), rest);
        }
        join(&self.root.join("system-root"), absolute)
    }

    /// The host path of a file that this view may read.
    pub fn locate(&self, view: &View, path: &str) -> Result<PathBuf, FileError> {
        let path = view.absolute(path);
        match (&view.bundle, below(&path, SANDBOX_MOUNT)) {
            (Some(bundle), Some(rest)) => join(&self.storage(bundle).ok_or(FileError::NotFound)?, rest),
            (Some(_), None) => join(&self.root.join("sandbox-root"), &path),
            (None, _)
                if self.options.locked_down && ["/data/app", "/data/log"].iter().any(|f| below(&path, f).is_some()) =>
            {
                Err(FileError::Denied)
            }
            (None, _) => self.system_path(&path),
        }
    }

    /// The host path of a file that this view may make, change or remove.
    pub fn locate_writable(&self, view: &View, path: &str) -> Result<PathBuf, FileError> {
        let host = self.locate(view, path)?;
        let path = view.absolute(path);
        let folders: &[&str] =
            if view.bundle.is_some() { &[SANDBOX_MOUNT] } else { &[TEMP_FOLDER, FAULT_FOLDER, APP_DATA] };
        let inside = folders.iter().any(|folder| below(&path, folder).is_some_and(|rest| !rest.is_empty()));
        if inside { Ok(host) } else { Err(FileError::ReadOnly) }
    }

    /// As [`Self::locate`], for `hdc file recv`, which may fetch a fault log by name where the shell may not.
    pub fn locate_download(&self, view: &View, path: &str) -> Result<PathBuf, FileError> {
        let absolute = view.absolute(path);
        match below(&absolute, FAULT_FOLDER) {
            Some(name) if view.bundle.is_none() && !name.is_empty() => self.system_path(&absolute),
            _ => self.locate(view, path),
        }
    }

    pub fn metadata(&self, view: &View, path: &str) -> Result<fs::Metadata, FileError> {
        Ok(fs::metadata(self.locate(view, path)?)?)
    }

    pub fn read_file(&self, view: &View, path: &str) -> Result<Vec<u8>, FileError> {
        Ok(self.read_from(view, path, 0)?.bytes)
    }

    /// The end of a file, from an offset or from its very end if that comes first.
    pub fn read_from(&self, view: &View, path: &str, offset: u64) -> Result<FileEnd, FileError> {
        let absolute = view.absolute(path);
        Ok(match below(&absolute, "/proc") {
            _ if absolute == "/dev/null" => FileEnd::default(),
            Some(name) => FileEnd::of(Cursor::new(self.proc_file(name).ok_or(FileError::NotFound)?), offset)?,
            None => {
                let host = self.locate(view, path)?;
                if host.is_dir() {
                    return Err(FileError::IsFolder);
                }
                FileEnd::of(fs::File::open(host)?, offset)?
            }
        })
    }

    pub fn write_file(&self, view: &View, path: &str, bytes: &[u8], append: bool) -> Result<(), FileError> {
        if view.absolute(path) == "/dev/null" {
            return Ok(());
        }
        let host = self.locate_writable(view, path)?;
        let mut file = fs::OpenOptions::new().create(true).write(true).append(append).truncate(!append).open(host)?;
        Ok(file.write_all(bytes)?)
    }

    /// The names in a folder, sorted.
    pub fn list_folder(&self, view: &View, path: &str) -> Result<Vec<String>, FileError> {
        if view.bundle.is_none() && !self.options.locked_down && view.absolute(path) == APP_DATA {
            return Ok(self.bundle_names());
        }
        Ok(sorted_names(&self.locate(view, path)?)?)
    }
}

pub fn sorted_names(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}
