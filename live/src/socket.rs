//! Carries requests from the command line to a session that runs in the background.
//!
//! The session listens on the loopback interface, and answers only a request that bears its random key. Port and key are
//! in a file in a folder of the user's own. The session holds a lock beside that file, so that nothing is sent to the
//! port of one that has died.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use hapscope_files::FileError;
use hapscope_runner::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{Answer, Request, Service};

const LONGEST_REQUEST: u64 = 4 << 20;
/// How long a client may take to send its request, or to take its answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often a waiting session looks whether it has been told to end.
const TICK: Duration = Duration::from_millis(200);

/// Where the session of one name is found.
pub struct Address {
    name: String,
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Contact {
    port: u16,
    key: String,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    key: String,
    /// The client's current folder.
    folder: PathBuf,
    request: Request,
}

/// A session's end of an [`Address`], which is free again once this is dropped.
pub struct Listener {
    requests: Receiver<(Envelope, TcpStream)>,
    contact: PathBuf,
    _lock: File,
}

impl Address {
    /// `folder` is made if need be, and closed to other users.
    pub fn new(folder: PathBuf, name: &str) -> Result<Self> {
        if name.is_empty() || name.len() > 64 || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return Err(Error::Input(format!("{name:?} is no name for a session; use letters, digits, - and _")));
        }
        fs::create_dir_all(&folder).map_err(FileError::at(&folder))?;
        // On Windows the folders of a user's profile are closed to others already.
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .map_err(FileError::at(&folder))?;
        Ok(Self { name: name.to_owned(), folder })
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("session-{}.{extension}", self.name))
    }

    fn lock_file(&self) -> Result<File> {
        let path = self.file("lock");
        Ok(File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(FileError::at(&path))?)
    }

    /// Takes the name, and starts to accept requests.
    pub fn listen(&self) -> Result<Listener> {
        let lock = self.lock_file()?;
        if lock.try_lock().is_err() {
            let advice = "end it with `hapscope session stop`, or give this one another --name";
            return Err(Error::Input(format!("the session `{}` is running; {advice}", self.name)));
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(Error::input)?;
        let (port, key) =
            (listener.local_addr().map_err(Error::input)?.port(), format!("{:032x}", rand::random::<u128>()));
        let contact = self.file("json");
        hapscope_files::replace(
            &contact,
            serde_json::to_vec(&Contact { port, key: key.clone() }).map_err(Error::input)?,
        )?;
        let (sender, requests) = channel();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (key, sender) = (key.clone(), sender.clone());
                // A client that says nothing must not keep the others waiting.
                let _ = std::thread::Builder::new().spawn(move || receive(stream, &key, &sender));
            }
        });
        Ok(Listener { requests, contact, _lock: lock })
    }

    /// Sends a request to the session, and waits for its answer.
    pub fn ask(&self, request: Request) -> Result<Answer> {
        let ended = || {
            let advice = "start one with `hapscope session start APP`";
            Error::Input(format!("no session named `{}` is running; {advice}", self.name))
        };
        if self.lock_file()?.try_lock_shared().is_ok() {
            return Err(ended());
        }
        let contact = fs::read(self.file("json")).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let Contact { port, key } = contact.ok_or_else(ended)?;
        let envelope = Envelope { key, folder: std::env::current_dir().unwrap_or_default(), request };
        let exchange = || -> io::Result<Answer> {
            let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
            send(&stream, &envelope)?;
            Ok(serde_json::from_reader(BufReader::new(stream))?)
        };
        exchange().map_err(|cause| Error::NoDevice(format!("the session `{}` did not answer: {cause}", self.name)))
    }
}

fn send(mut stream: &TcpStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    stream.write_all(&line)
}

fn receive(stream: TcpStream, key: &str, requests: &Sender<(Envelope, TcpStream)>) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut line = Vec::new();
    BufReader::new((&stream).take(LONGEST_REQUEST)).read_until(b'\n', &mut line)?;
    let envelope: Envelope = serde_json::from_slice(&line)?;
    if envelope.key == key {
        let _ = requests.send((envelope, stream));
    }
    Ok(())
}

impl Listener {
    /// Answers requests until the session is stopped or interrupted, or none has come for `idle`.
    pub fn serve(self, mut service: Service, idle: Duration, interrupt: &AtomicBool) {
        let mut last = Instant::now();
        while service.is_running() && last.elapsed() < idle && !interrupt.load(Ordering::Relaxed) {
            let Ok((Envelope { folder, request, .. }, stream)) = self.requests.recv_timeout(TICK) else { continue };
            let answer = service.answer(request, Path::new(&folder));
            if !service.is_running() {
                // Whoever hears that it has ended may start another at once.
                drop(self);
                return drop(send(&stream, &answer));
            }
            // A client that has gone away misses its answer, and no more.
            let _ = send(&stream, &answer);
            last = Instant::now();
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.contact);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_request_with_the_key_arrives() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::new(folder.path().join("sessions"), "one").unwrap();
        let listener = address.listen().unwrap();
        let Contact { port, key } = serde_json::from_slice(&fs::read(address.file("json")).unwrap()).unwrap();
        let sent = |key: &str| {
            let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
            send(&stream, &Envelope { key: key.into(), folder: PathBuf::new(), request: Request::Stop {} }).unwrap();
            stream
        };
        assert_eq!(sent("guess").read(&mut [0]).unwrap(), 0);
        assert!(listener.requests.try_recv().is_err());
        let _waiting = sent(&key);
        assert!(matches!(listener.requests.recv().unwrap().0.request, Request::Stop {}));
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&address.folder.metadata().unwrap()) & 0o777, 0o700);
    }

    #[test]
    fn a_name_is_taken_only_while_its_session_lives() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::new(folder.path().into(), "one").unwrap();
        let listener = address.listen().unwrap();
        assert!(address.listen().err().unwrap().to_string().contains("is running"));
        let contact = fs::read(address.file("json")).unwrap();
        drop(listener);
        // A session that was killed leaves its file behind.
        fs::write(address.file("json"), contact).unwrap();
        assert!(address.ask(Request::Log {}).unwrap_err().to_string().contains("no session named `one`"));
        assert!(address.listen().is_ok());
        assert!(Address::new(folder.path().into(), "../one").is_err());
    }
}
