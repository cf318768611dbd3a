//! `file send`, `file recv`, `install` and `uninstall`. Without the word `remote`, the server itself reads and writes
//! the host's files; with it, [`super::relay`] carries the bytes.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{fs, io};

use super::channel::Channel;
use super::{relay, split_word};
use crate::phone::Phone;
use crate::phone::files::{self, FileError, View};

/// Files are held in memory on their way.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_FOLDER_DEPTH: usize = 64;

/// Why a transfer ended early.
pub enum Stop {
    /// The text for the client.
    Refused(String),
    Connection(io::Error),
}

impl Stop {
    pub fn fail(text: &str) -> Self {
        Self::Refused(format!("[Fail]{text}"))
    }

    pub fn too_large() -> Self {
        Self::fail("The virtual device takes files of up to 1 GiB")
    }

    fn file(path: impl std::fmt::Display, error: impl Into<FileError>) -> Self {
        Self::fail(&format!("Error opening file: {}, path:{path}", error.into().to_string().to_lowercase()))
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Connection(error)
    }
}

pub struct File {
    /// Its name; for a file of a folder, its path from that folder's parent, with forward slashes.
    pub name: String,
    pub content: Vec<u8>,
}

pub struct Arguments<'a> {
    pub line: &'a str,
    remote: bool,
    /// The client's working folder.
    pub folder: String,
    pub bundle: Option<String>,
    pub paths: Vec<String>,
    pub started: Instant,
}

impl<'a> Arguments<'a> {
    /// Splits as hdc does: at spaces, except between double quotes. A backslash is a plain character.
    fn parse(line: &'a str) -> Self {
        let stretches = line.split('"').enumerate();
        let mut words = stretches
            .flat_map(|(index, text)| if index % 2 == 1 { vec![text] } else { text.split_whitespace().collect() })
            .map(str::to_owned);
        let started = Instant::now();
        let mut arguments =
            Self { line, remote: false, folder: String::new(), bundle: None, paths: Vec::new(), started };
        while let Some(word) = words.next() {
            match word.as_str() {
                "remote" if line.starts_with("remote ") && !arguments.remote => arguments.remote = true,
                "-cwd" => arguments.folder = words.next().unwrap_or_default(),
                "-b" => arguments.bundle = words.next(),
                option if option.starts_with('-') => {}
                _ => arguments.paths.push(word),
            }
        }
        arguments
    }

    fn host_path(&self, path: &str) -> PathBuf {
        Path::new(&self.folder).join(path)
    }
}

pub async fn run(channel: &mut Channel, phone: &Phone, command: &str, rest: &str) -> io::Result<()> {
    let (action, line) = if command == "file" { split_word(rest) } else { (command, rest) };
    match carry_out(channel, phone, action, &Arguments::parse(line)).await {
        Ok(()) => Ok(()),
        Err(Stop::Refused(text)) => channel.status(&text).await,
        Err(Stop::Connection(error)) => Err(error),
    }
}

async fn carry_out(channel: &mut Channel, phone: &Phone, action: &str, arguments: &Arguments<'_>) -> Result<(), Stop> {
    let view = super::view(phone, arguments.bundle.as_deref(), "E005101").map_err(Stop::Refused)?;
    if !arguments.remote && action != "uninstall" && !phone.options.shares_host_files {
        return Err(Stop::fail("This device has no access to the host's files"));
    }
    let text = match (action, &arguments.paths[..]) {
        ("send", [_, _]) if arguments.remote => return relay::send(channel, phone, &view, arguments).await,
        ("send", [source, target]) => {
            let source = arguments.host_path(source);
            let files = gather(&source, &source.file_name().unwrap_or_default().to_string_lossy(), &source.display())?;
            store(phone, &view, target, &files)?;
            summary(&files, arguments.started)
        }
        ("recv", [source, target @ ..]) => {
            let host = phone.locate_download(&view, source).map_err(|error| Stop::file(source, error))?;
            let files = gather(&host, files::file_name(&view.absolute(source)), source)?;
            if arguments.remote {
                return relay::recv(channel, phone, &files, arguments).await;
            }
            let target = target.first().map_or(".", String::as_str);
            let host = arguments.host_path(target);
            place(&host, target, &files).map_err(|error| Stop::file(host.display(), error))?;
            summary(&files, arguments.started)
        }
        ("install", [_, ..]) if arguments.remote => return relay::install(channel, phone, arguments).await,
        ("install", paths @ [_, ..]) => {
            for path in paths.iter().map(|path| arguments.host_path(path)) {
                for file in gather(&path, "", &path.display())? {
                    let said = one_line(crate::tools::install(phone, &file.content));
                    channel.status(&format!("[Info]App install path:{} msg:{said}", path.display())).await?;
                }
            }
            "AppMod finish".to_owned()
        }
        ("uninstall", [bundle]) => {
            let said = one_line(crate::tools::uninstall(phone, bundle));
            channel.status(&format!("[Info]App uninstall path: msg:{said}")).await?;
            "AppMod finish".to_owned()
        }
        ("send" | "recv" | "install" | "uninstall", _) => return Err(Stop::fail("There is no local and remote path")),
        _ => return Err(Stop::fail("Unknown command...")),
    };
    Ok(channel.status(&text).await?)
}

/// bm's output as hdc passes it on.
pub fn one_line(said: Result<String, String>) -> String {
    said.unwrap_or_else(|failure| failure).replace('\n', " ") + " "
}

pub fn summary(files: &[File], started: Instant) -> String {
    let (size, count) = (files.iter().map(|file| file.content.len()).sum::<usize>(), files.len());
    let ms = started.elapsed().as_millis().max(1);
    format!(
        "FileTransfer finish, Size:{size}, File count = {count}, time:{ms}ms rate:{:.2}kB/s",
        size as f64 / ms as f64
    )
}

/// Reads a file, or all files below a folder. `shown` is the path as the client gave it.
fn gather(host: &Path, name: &str, shown: &dyn std::fmt::Display) -> Result<Vec<File>, Stop> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    let mut pending = vec![(host.to_owned(), name.to_owned(), 0)];
    while let Some((path, name, depth)) = pending.pop() {
        let metadata = fs::metadata(&path).map_err(|error| Stop::file(shown, error))?;
        if metadata.is_file() {
            bytes += metadata.len();
            if bytes > MAX_FILE_BYTES {
                return Err(Stop::too_large());
            }
            files.push(File { name, content: fs::read(path).map_err(|error| Stop::file(shown, error))? });
        } else if depth < MAX_FOLDER_DEPTH {
            let names = files::sorted_names(&path).map_err(|error| Stop::file(shown, error))?;
            pending.extend(names.iter().rev().map(|inner| (path.join(inner), format!("{name}/{inner}"), depth + 1)));
        }
    }
    if files.is_empty() { Err(Stop::fail("Operation failed, because the source folder is empty.")) } else { Ok(files) }
}

/// Writes files as hdc does: into the target if that is a folder, and otherwise under the target's name.
fn place(host: &Path, target: &str, files: &[File]) -> Result<(), FileError> {
    let into_folder = host.is_dir() || target.ends_with(['/', '\\']);
    for File { name, content } in files {
        let inner = if into_folder { name } else { name.split_once('/').map_or("", |(_, inner)| inner) };
        let path = files::join(host, inner)?;
        if let Some(folder) = path.parent().filter(|_| name.contains('/')) {
            fs::create_dir_all(folder)?;
        }
        fs::write(path, content)?;
    }
    Ok(())
}

/// Writes files to the device.
pub fn store(phone: &Phone, view: &View, target: &str, files: &[File]) -> Result<(), Stop> {
    let stored = phone.locate(view, target).and_then(|host| {
        phone.locate_writable(view, &if host.is_dir() { format!("{target}/file") } else { target.to_owned() })?;
        place(&host, target, files)
    });
    stored.map_err(|error| Stop::file(target, error))
}
