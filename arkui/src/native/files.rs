//! `__files`: the app's files. An error's message is the name of its `errno`.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use rquickjs::Ctx;

use super::{Bytes, Host, Natives, Text, fail, native};
use crate::device::assets::Assets;
use crate::device::sandbox;

const FIRST_DESCRIPTOR: i32 = 32;
/// Apps forget to close files, and the host may allow as few as 256. Past this the least recent one is parked.
const MAX_HOST_FILES: usize = 64;
const MAX_DESCRIPTORS: usize = 30_000;
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_WRITTEN_BYTES: u64 = 1 << 30;

/// The file to which probes add a record at each first hit. Only the host reads it, between two calls.
const JOURNAL: &str = "/hapscope.journal";
const JOURNAL_BUFFER_BYTES: usize = 64 << 10;

/// In the sandbox's root, this and a descriptor name a file that the app has deleted and still holds open.
const DELETED: &str = "deleted-";

const ACCESS_MODE: u32 = 0o3;
const WRITE_ONLY: u32 = 0o1;
const CREATE: u32 = 0o100;
const TRUNCATE: u32 = 0o1000;
const APPEND: u32 = 0o2000;

enum Content {
    Sandbox { path: PathBuf, file: Option<File> },
    Packaged(Arc<[u8]>),
}

struct OpenFile {
    content: Content,
    flags: u32,
    position: u64,
}

#[derive(Default)]
pub(super) struct OpenFiles {
    open: BTreeMap<i32, OpenFile>,
    opened: i32,
    /// The descriptors that hold a file of the host, oldest first.
    holding: Vec<i32>,
    written: u64,
    /// The probes' journal, and its records that have yet to be written. One task may add thousands.
    journal: Option<(i32, Vec<u8>)>,
}

struct Errno(&'static str);

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::NotFound => "ENOENT",
            ErrorKind::PermissionDenied => "EACCES",
            ErrorKind::AlreadyExists => "EEXIST",
            ErrorKind::NotADirectory => "ENOTDIR",
            ErrorKind::IsADirectory => "EISDIR",
            ErrorKind::DirectoryNotEmpty => "ENOTEMPTY",
            ErrorKind::InvalidFilename => "ENAMETOOLONG",
            ErrorKind::InvalidInput => "EINVAL",
            ErrorKind::StorageFull => "ENOSPC",
            _ => "EIO",
        })
    }
}

type Outcome<T> = Result<T, Errno>;

impl OpenFiles {
    fn add(&mut self, content: Content, flags: u32) -> Outcome<i32> {
        if self.open.len() >= MAX_DESCRIPTORS {
            return Err(Errno("EMFILE"));
        }
        let descriptor = FIRST_DESCRIPTOR + self.opened;
        self.opened += 1;
        self.open.insert(descriptor, OpenFile { content, flags, position: 0 });
        Ok(descriptor)
    }

    fn get(&mut self, descriptor: i32) -> Outcome<&mut OpenFile> {
        self.open.get_mut(&descriptor).ok_or(Errno("EBADF"))
    }

    fn paths(&mut self) -> impl Iterator<Item = (i32, &mut PathBuf)> {
        self.open.iter_mut().filter_map(|(descriptor, open)| match &mut open.content {
            Content::Sandbox { path, .. } => Some((*descriptor, path)),
            Content::Packaged(_) => None,
        })
    }

    /// Moves a file or a folder. What is open there stays open.
    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        for (_, path) in self.paths() {
            if let Ok(rest) = path.strip_prefix(from) {
                *path = to.iter().chain(rest).collect();
            }
        }
        Ok(())
    }

    /// On a phone an open file outlives its name. Not every host has that, so such a file is moved aside.
    fn remove(&mut self, path: &Path, root: &Path) -> io::Result<()> {
        let is_folder = fs::metadata(path)?.is_dir();
        let mut is_moved = false;
        loop {
            let held = self.paths().find(|(_, open)| open.starts_with(path) && open.is_file());
            let Some((descriptor, open)) = held.map(|(descriptor, open)| (descriptor, open.clone())) else { break };
            self.rename(&open, &root.join(format!("{DELETED}{descriptor}")))?;
            is_moved = true;
        }
        match (is_folder, is_moved) {
            (true, _) => fs::remove_dir_all(path),
            (false, false) => fs::remove_file(path),
            (false, true) => Ok(()),
        }
    }

    fn close(&mut self, descriptor: i32, root: &Path) -> Outcome<()> {
        self.holding.retain(|held| *held != descriptor);
        self.journal.take_if(|(journal, _)| *journal == descriptor);
        let Content::Sandbox { path, file } = self.open.remove(&descriptor).ok_or(Errno("EBADF"))?.content else {
            return Ok(());
        };
        drop(file);
        let is_deleted = path.strip_prefix(root).is_ok_and(|name| name.to_string_lossy().starts_with(DELETED));
        if is_deleted && self.paths().all(|(_, other)| *other != path) {
            fs::remove_file(path)?;
        }
        Ok(())
    }

    /// The files that the app has deleted go with its process.
    pub(super) fn close_all(mut self, root: &Path) {
        self.flush_journal();
        while let Some((&descriptor, _)) = self.open.last_key_value() {
            _ = self.close(descriptor, root);
        }
    }

    fn host_file(&mut self, descriptor: i32) -> Outcome<&mut File> {
        if matches!(self.get(descriptor)?.content, Content::Sandbox { file: None, .. }) {
            if self.holding.len() >= MAX_HOST_FILES
                && let Some(OpenFile { content: Content::Sandbox { file, .. }, .. }) =
                    self.open.get_mut(&self.holding.remove(0))
            {
                *file = None;
            }
            self.holding.push(descriptor);
        }
        match &mut self.get(descriptor)?.content {
            Content::Sandbox { file: Some(file), .. } => Ok(file),
            Content::Sandbox { path, file } => Ok(file.insert(OpenOptions::new().read(true).write(true).open(path)?)),
            Content::Packaged(_) => Err(Errno("EBADF")),
        }
    }

    fn size(&mut self, descriptor: i32) -> Outcome<u64> {
        match &self.get(descriptor)?.content {
            Content::Packaged(bytes) => Ok(bytes.len() as u64),
            Content::Sandbox { .. } => Ok(self.host_file(descriptor)?.metadata()?.len()),
        }
    }

    /// Reads at `offset`, or else at the file's position, which then moves on.
    fn read(&mut self, descriptor: i32, length: u64, offset: Option<u64>) -> Outcome<Vec<u8>> {
        fn part(mut source: impl Read + Seek, at: u64, length: u64) -> io::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            source.seek(SeekFrom::Start(at))?;
            source.take(length).read_to_end(&mut bytes)?;
            Ok(bytes)
        }
        let open = self.get(descriptor)?;
        let at = offset.unwrap_or(open.position);
        let bytes = match &open.content {
            _ if open.flags & ACCESS_MODE == WRITE_ONLY => return Err(Errno("EBADF")),
            Content::Packaged(bytes) => part(Cursor::new(bytes), at, length)?,
            Content::Sandbox { .. } => part(self.host_file(descriptor)?, at, length)?,
        };
        if offset.is_none() {
            self.get(descriptor)?.position += bytes.len() as u64;
        }
        Ok(bytes)
    }

    fn admit(&mut self, descriptor: i32, end: u64, more: u64) -> Outcome<()> {
        if self.get(descriptor)?.flags & ACCESS_MODE == 0 {
            return Err(Errno("EBADF"));
        }
        self.written += more;
        let is_full = crate::caps::exceeded(end > MAX_FILE_BYTES, MAX_FILE_BYTES >> 20, "MB in a file")
            || crate::caps::exceeded(
                self.written > MAX_WRITTEN_BYTES,
                MAX_WRITTEN_BYTES >> 20,
                "MB written by one process",
            );
        if is_full { Err(Errno("ENOSPC")) } else { Ok(()) }
    }

    /// Whoever reads the journal tells of what it lacks.
    pub(super) fn flush_journal(&mut self) {
        if let Some((descriptor, records)) = self.journal.as_mut().filter(|(_, records)| !records.is_empty()) {
            let (descriptor, records) = (*descriptor, std::mem::take(records));
            _ = self.write_through(descriptor, &records, None);
        }
    }

    fn write(&mut self, descriptor: i32, bytes: &[u8], offset: Option<u64>) -> Outcome<usize> {
        let Some((_, records)) = self.journal.as_mut().filter(|(journal, _)| *journal == descriptor) else {
            return self.write_through(descriptor, bytes, offset);
        };
        records.extend_from_slice(bytes);
        if records.len() > JOURNAL_BUFFER_BYTES {
            self.flush_journal();
        }
        Ok(bytes.len())
    }

    fn write_through(&mut self, descriptor: i32, bytes: &[u8], offset: Option<u64>) -> Outcome<usize> {
        let OpenFile { flags, position, .. } = *self.get(descriptor)?;
        let at = if flags & APPEND != 0 { self.size(descriptor)? } else { offset.unwrap_or(position) };
        let end = at.saturating_add(bytes.len() as u64);
        self.admit(descriptor, end, bytes.len() as u64)?;
        let file = self.host_file(descriptor)?;
        file.seek(SeekFrom::Start(at))?;
        file.write_all(bytes)?;
        if offset.is_none() {
            self.get(descriptor)?.position = end;
        }
        Ok(bytes.len())
    }
}

impl Host {
    fn readable(&self, path: &str) -> Outcome<PathBuf> {
        self.launch.sandbox.host_path(path).ok_or(Errno("ENOENT"))
    }

    fn writable(&self, path: &str) -> Outcome<PathBuf> {
        self.readable(path)?;
        self.launch.sandbox.writable_path(path).ok_or(Errno("EACCES"))
    }

    fn open(&self, path: &str, flags: u32) -> Outcome<i32> {
        if let Some(bytes) = self.assets.installed(path) {
            return self.files.borrow_mut().add(Content::Packaged(bytes), 0);
        }
        let is_journal = path.ends_with(JOURNAL) && flags & APPEND != 0;
        let changes = flags & (ACCESS_MODE | CREATE | TRUNCATE) != 0;
        let path = if changes { self.writable(path)? } else { self.readable(path)? };
        if path.is_dir() && changes {
            return Err(Errno("EISDIR"));
        }
        if !path.is_dir() {
            OpenOptions::new().write(true).create(flags & CREATE != 0).truncate(flags & TRUNCATE != 0).open(&path)?;
        }
        let mut files = self.files.borrow_mut();
        let descriptor = files.add(Content::Sandbox { path, file: None }, flags)?;
        if is_journal {
            files.journal = Some((descriptor, Vec::new()));
        }
        Ok(descriptor)
    }

    /// A file's size, or -1 for a folder.
    fn stat(&self, path: &str) -> Outcome<f64> {
        if let Some(bytes) = self.assets.installed(path) {
            return Ok(bytes.len() as f64);
        }
        let metadata = fs::metadata(self.readable(path)?)?;
        Ok(if metadata.is_dir() { -1.0 } else { metadata.len() as f64 })
    }

    fn list(&self, path: &str) -> Outcome<Vec<String>> {
        let entries = fs::read_dir(self.readable(path)?)?;
        let mut names: Vec<_> =
            entries.flatten().map(|entry| sandbox::unescape(&entry.file_name().to_string_lossy())).collect();
        names.sort();
        Ok(names)
    }
}

pub(super) fn install<'js>(ctx: &Ctx<'js>, host: &Rc<Host>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__files")?;
    /// Adds a native whose body gives an `Outcome`. Nothing is written once the process has ended.
    macro_rules! call {
        ($name:literal, |$host:ident, $($arg:ident: $kind:ty),*| $body:expr) => {
            native!(natives, host, $name, move |ctx: Ctx<'js>, $($arg: $kind),*| {
                host.limits.check(&ctx)?;
                if $name != "write" {
                    host.files.borrow_mut().flush_journal();
                }
                let run = |$host: &Host| -> Outcome<_> { $body };
                run(&host).map_err(|Errno(name)| fail(&ctx, name))
            })
        };
    }
    let offset = |at: Option<f64>| at.map(|at| at as u64);
    call!("open", |host, path: Text, flags: u32| host.open(&path.0, flags));
    call!("openAsset", |host, source: Text| {
        host.files.borrow_mut().add(Content::Packaged(host.assets.read(&source.0).ok_or(Errno("ENOENT"))?), 0)
    });
    call!("close", |host, descriptor: i32| host.files.borrow_mut().close(descriptor, host.launch.sandbox.root()));
    call!("read", |host, descriptor: i32, length: f64, at: Option<f64>| {
        host.files.borrow_mut().read(descriptor, length as u64, offset(at)).map(Bytes)
    });
    call!("write", |host, descriptor: i32, bytes: Bytes, at: Option<f64>| {
        host.files.borrow_mut().write(descriptor, &bytes.0, offset(at))
    });
    call!("position", |host, descriptor: i32, at: Option<f64>| {
        let mut files = host.files.borrow_mut();
        let open = files.get(descriptor)?;
        open.position = offset(at).unwrap_or(open.position);
        Ok(open.position as f64)
    });
    call!("size", |host, descriptor: i32| host.files.borrow_mut().size(descriptor).map(|size| size as f64));
    call!("truncate", |host, descriptor: i32, length: f64| {
        let mut files = host.files.borrow_mut();
        files.admit(descriptor, length as u64, length as u64)?;
        Ok(files.host_file(descriptor)?.set_len(length as u64)?)
    });
    call!("stat", |host, path: Text| host.stat(&path.0));
    call!("statIfAny", |host, path: Text| Ok(host.stat(&path.0).ok()));
    call!("list", |host, path: Text| host.list(&path.0));
    call!("makeFolder", |host, path: Text, parents: bool| {
        let path = host.writable(&path.0)?;
        Ok(if parents { fs::create_dir_all(path) } else { fs::create_dir(path) }?)
    });
    call!("remove", |host, path: Text| {
        Ok(host.files.borrow_mut().remove(&host.writable(&path.0)?, host.launch.sandbox.root())?)
    });
    call!("rename", |host, from: Text, to: Text| {
        Ok(host.files.borrow_mut().rename(&host.writable(&from.0)?, &host.writable(&to.0)?)?)
    });
    Ok(())
}
