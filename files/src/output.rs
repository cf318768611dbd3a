//! A folder that hapscope writes again and again, while the user adds to it and edits it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::{FileError, is_occupied, read_text, replace};

/// Lists what hapscope wrote: a checksum and a path on each line.
const LIST: &str = "hapscope-files.txt";
const HEADING: &str = "# The files that hapscope wrote here. It replaces or removes only those that are unchanged.\n";

/// Tells whether a file has been edited. Git on Windows changes line ends by itself, so they do not count.
pub fn checksum(bytes: &[u8]) -> String {
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains('\r')).map(|text| text.replace('\r', ""));
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_ref().map_or(bytes, String::as_bytes)))
}

/// What a file is to hold.
pub enum Content<'a> {
    Bytes(Cow<'a, [u8]>),
    /// The same as this file.
    CopyOf(PathBuf),
}

impl Content<'_> {
    fn read(&self) -> Result<Cow<'_, [u8]>, FileError> {
        match self {
            Self::Bytes(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::CopyOf(path) => fs::read(path).map(Cow::Owned).map_err(FileError::at(path)),
        }
    }
}

/// A folder of output that remembers what hapscope wrote, so that nothing else in it is ever lost.
#[derive(Debug)]
pub struct OutputFolder {
    dir: PathBuf,
    /// Checksums by path, which has `/` on every system.
    written: BTreeMap<String, String>,
}

impl OutputFolder {
    /// Opens a folder that is missing, empty, or holds the file named `marker`. Nothing is written yet.
    pub fn open(dir: &Path, marker: &str) -> Result<Self, FileError> {
        let list = dir.join(LIST);
        let text = if list.is_file() { Some(read_text(&list, 256)?) } else { None };
        // A list from elsewhere must not lead us to remove a file outside the folder.
        let is_inside = |path: &str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let rows = text.iter().flat_map(|text| text.lines()).filter(|line| !line.starts_with('#'));
        let rows = rows.filter_map(|line| line.split_once(' ')).filter(|(_, path)| is_inside(path));
        let written: BTreeMap<_, _> = rows.map(|(sum, path)| (path.to_owned(), sum.to_owned())).collect();
        if is_occupied(dir) && !dir.join(marker).is_file() && !written.contains_key(marker) {
            return Err(FileError::Occupied(dir.to_owned()));
        }
        Ok(Self { dir: dir.to_owned(), written })
    }

    /// Takes a file that is not listed for hapscope's own, as it is now. Release 0.1.0 kept no list.
    pub fn adopt(&mut self, path: &str) {
        if let Some(sum) = self.on_disk(path) {
            self.written.entry(path.to_owned()).or_insert(sum);
        }
    }

    /// Takes a file that is not listed for one that hapscope wrote with this content, whatever it holds now.
    pub fn adopt_as(&mut self, path: &str, content: &Content<'_>) -> Result<(), FileError> {
        let sum = checksum(&content.read()?);
        self.written.entry(path.to_owned()).or_insert(sum);
        Ok(())
    }

    /// Whether hapscope is known to have written a file at this path.
    pub fn lists(&self, path: &str) -> bool {
        self.written.contains_key(path)
    }

    /// Whether the user has made or edited the file at this path.
    pub fn is_users(&self, path: &str) -> bool {
        self.on_disk(path).is_some_and(|sum| self.written.get(path) != Some(&sum))
    }

    /// Keeps a file for good, although hapscope wrote it.
    pub fn disown(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.written.retain(|path, _| !is_kept(path));
    }

    fn on_disk(&self, path: &str) -> Option<String> {
        fs::read(self.dir.join(path)).ok().map(|bytes| checksum(&bytes))
    }

    /// Makes these files hapscope's whole output, and gives the paths at which the user's edit was kept instead.
    ///
    /// An edit is kept while hapscope has nothing new for that file. If both have changed it, nothing is written.
    pub fn write(self, files: &BTreeMap<String, Content<'_>>) -> Result<Vec<String>, FileError> {
        let (mut sums, mut due, mut kept) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (path, content) in files {
            let (sum, before) = (checksum(&content.read()?), self.written.get(path));
            match self.on_disk(path) {
                Some(now) if now == sum => {}
                Some(now) if Some(&now) == before => due.push((path, content)),
                Some(_) if Some(&sum) == before => kept.push(path.clone()),
                Some(_) => return Err(FileError::Changed(self.dir.join(path))),
                None => due.push((path, content)),
            }
            sums.insert(path.clone(), sum);
        }
        // The list comes first, so that a folder which a kill leaves half written is still known as ours.
        self.save_list(&sums.clone().into_iter().chain(self.written.clone()).collect())?;
        for path in self.written.keys().filter(|path| !files.contains_key(*path) && !self.is_users(path)) {
            self.remove(path)?;
        }
        for (path, content) in due {
            let file = self.dir.join(path);
            replace(&file, content.read()?)?;
            if let Content::CopyOf(original) = content {
                let permit = |original: fs::Metadata| fs::set_permissions(&file, original.permissions());
                fs::metadata(original).and_then(permit).map_err(FileError::at(&file))?;
            }
        }
        self.save_list(&sums).map(|()| kept)
    }

    /// Removes a file, and the folders that it leaves empty.
    fn remove(&self, path: &str) -> Result<(), FileError> {
        let file = self.dir.join(path);
        if file.is_file() {
            fs::remove_file(&file).map_err(FileError::at(&file))?;
        }
        let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != self.dir);
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }

    fn save_list(&self, sums: &BTreeMap<String, String>) -> Result<(), FileError> {
        let text = sums.iter().fold(HEADING.to_owned(), |text, (path, sum)| text + sum + " " + path + "\n");
        replace(&self.dir.join(LIST), text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(dir: &Path, files: &[(&str, &'static str)]) -> Result<Vec<String>, FileError> {
        let content = |&(path, text): &(&str, &'static str)| (path.to_owned(), Content::Bytes(text.as_bytes().into()));
        OutputFolder::open(dir, "marker")?.write(&files.iter().chain(&[("marker", "")]).map(content).collect())
    }

    fn read(dir: &Path, path: &str) -> Option<String> {
        fs::read_to_string(dir.join(path)).ok()
    }

    #[test]
    fn only_our_unchanged_files_are_replaced_or_removed() {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        write(dir, &[("same", "1"), ("newer", "1\n"), ("old/gone", "1"), ("edited and gone", "1")]).unwrap();
        for (path, text) in [("same", "mine"), ("edited and gone", "mine"), ("added", "mine"), ("newer", "1\r\n")] {
            fs::write(dir.join(path), text).unwrap();
        }
        assert_eq!(write(dir, &[("same", "1"), ("newer", "2")]).unwrap(), ["same"]);
        assert_eq!(["same", "edited and gone", "added"].map(|path| read(dir, path).unwrap()), ["mine"; 3]);
        assert_eq!(read(dir, "newer").unwrap(), "2");
        assert!(!dir.join("old").exists());
    }

    #[test]
    fn nothing_is_written_where_both_have_changed_a_file() {
        let dir = tempfile::tempdir().unwrap();
        let dir = dir.path();
        write(dir, &[("a", "1"), ("b", "1")]).unwrap();
        fs::write(dir.join("b"), "mine").unwrap();
        let refused = write(dir, &[("a", "2"), ("b", "2")]);
        assert!(matches!(refused, Err(FileError::Changed(path)) if path == dir.join("b")));
        assert_eq!(["a", "b"].map(|path| read(dir, path).unwrap()), ["1", "mine"]);
    }

    #[test]
    fn a_folder_of_something_else_is_refused() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("thesis.txt"), "mine").unwrap();
        assert!(matches!(write(dir.path(), &[]), Err(FileError::Occupied(_))));
    }
}
