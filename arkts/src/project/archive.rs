//! A zip in memory, from which nothing is ever unpacked to disk.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex};

use hapscope_files::{FileError, read_text_from};
use zip::ZipArchive;

use super::listing::inside;
use super::storage::{Entry, Storage};
use super::{lock, normalise};

const MAX_ENTRIES: usize = 200_000;
const MAX_MEGABYTES: u64 = 256;
/// Stands for `../` in an entry's name, which may not climb.
const UP: &str = "%2E%2E/";

/// Why a zip is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    #[error("the package is no zip file: {0}")]
    NotAZip(#[from] zip::result::ZipError),
    #[error("the package has more than {MAX_ENTRIES} entries")]
    TooManyEntries,
    #[error("{0}: the entry leaves the package")]
    Outside(String),
}

type Zip = Mutex<ZipArchive<Cursor<Vec<u8>>>>;

#[derive(Clone)]
enum Content {
    Zipped(Arc<Zip>, usize),
    Added(Arc<[u8]>),
    Made(Arc<dyn Fn() -> String + Send + Sync>),
}

/// The files of a zip, by their paths.
#[derive(Default)]
pub struct Archive {
    entries: BTreeMap<String, Content>,
}

impl fmt::Debug for Archive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.entries.keys()).finish()
    }
}

impl Archive {
    pub fn open(bytes: Vec<u8>) -> Result<Self, ArchiveError> {
        let zip = ZipArchive::new(Cursor::new(bytes))?;
        if zip.len() > MAX_ENTRIES {
            return Err(ArchiveError::TooManyEntries);
        }
        let (mut entries, zip) = (BTreeMap::new(), Arc::new(Mutex::new(zip)));
        for (index, name) in lock(&zip).file_names().enumerate() {
            let name = String::from(name?);
            if !name.ends_with('/') {
                let path = normalise(&name).ok_or(ArchiveError::Outside(name))?;
                entries.insert(path, Content::Zipped(zip.clone(), index));
            }
        }
        Ok(Self { entries })
    }

    /// The name of the entry that [`within`](Self::within) this folder has this path.
    pub fn entry_name(folder: &str, path: &str) -> String {
        let inner = path.trim_start_matches("../");
        format!("{folder}/{}{inner}", UP.repeat((path.len() - inner.len()) / "../".len()))
    }

    /// Only the files below a folder, by their paths from there.
    #[must_use]
    pub fn within(self, folder: &str) -> Self {
        let inner = |path: String| Some(path.strip_prefix(folder)?.strip_prefix('/')?.replace(UP, "../"));
        let entries = self.entries.into_iter().filter_map(|(path, content)| Some((inner(path)?, content)));
        Self { entries: entries.collect() }
    }

    /// Adds a file that the zip does not hold.
    pub fn add(&mut self, path: String, bytes: Arc<[u8]>) {
        self.entries.insert(path, Content::Added(bytes));
    }

    /// Adds a file whose text is made each time that it is read.
    pub fn add_made(&mut self, path: String, make: impl Fn() -> String + Send + Sync + 'static) {
        self.entries.insert(path, Content::Made(Arc::new(make)));
    }

    /// Adds the files of another archive below a folder.
    pub fn mount(&mut self, folder: &str, other: &Self) {
        self.entries.extend(other.entries.iter().map(|(path, content)| (inside(folder, path), content.clone())));
    }

    pub fn contains(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    /// The files below `folder`, in order, each as its path from there.
    pub fn below<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.entries.range(prefix.clone()..).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    /// None if the file is missing, damaged or larger than the limit.
    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        self.read_bytes(path, MAX_MEGABYTES).ok().map(Arc::from)
    }

    /// Reads a file of at most so many megabytes.
    pub fn read_bytes(&self, path: &str, megabytes: u64) -> io::Result<Vec<u8>> {
        let (mut bytes, limit) = (Vec::new(), megabytes << 20);
        let declared = match self.entries.get(path) {
            Some(Content::Zipped(zip, index)) => lock(zip).by_index_raw(*index)?.size(),
            _ => 0,
        };
        if declared > limit || self.reading(path, |file| file.take(limit + 1).read_to_end(&mut bytes))?? as u64 > limit
        {
            return Err(io::Error::other(format!("it is larger than {megabytes} MB")));
        }
        Ok(bytes)
    }

    /// None if the file cannot be read, or is not text.
    pub fn text(&self, path: &str) -> Option<String> {
        self.read_text(path, MAX_MEGABYTES).ok()
    }

    /// Reads a text file of at most so many megabytes.
    pub fn read_text(&self, path: &str, megabytes: u64) -> Result<String, FileError> {
        let name = Path::new(path);
        self.reading(path, |file| read_text_from(file, name, megabytes)).map_err(FileError::at(name))?
    }

    fn reading<T>(&self, path: &str, read: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        match self.entries.get(path).ok_or(io::ErrorKind::NotFound)? {
            Content::Zipped(zip, index) => Ok(read(&mut lock(zip).by_index(*index)?)),
            Content::Made(make) => Ok(read(&mut make().as_bytes())),
            Content::Added(bytes) => Ok(read(&mut &bytes[..])),
        }
    }
}

impl Storage for Archive {
    fn list(&self, dir: &str) -> Result<Vec<Entry>, FileError> {
        let first_parts = self.below(dir).map(|path| path.split_once('/').map_or((path, false), |(it, _)| (it, true)));
        let mut names: Vec<(&str, bool)> = first_parts.filter(|(name, _)| *name != "..").collect();
        names.dedup();
        Ok(names
            .into_iter()
            .map(|(name, is_folder)| Entry { name: name.into(), is_unicode: true, is_folder })
            .collect())
    }

    fn read_text(&self, path: &str, megabytes: u64) -> Result<String, FileError> {
        Self::read_text(self, path, megabytes)
    }
}
