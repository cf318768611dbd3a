//! One client of `bftpd`: the part of RFC 959 that passive transfers of whole files need, with `SIZE` and `REST`.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use super::PassivePorts;
use crate::phone::files::{View, file_name, join, sorted_names};

const LONGEST_COMMAND: u64 = 8192;
const LARGEST_UPLOAD: u64 = 256 << 20;
const DATA_PATIENCE: Duration = Duration::from_secs(30);

struct Session {
    control: BufReader<TcpStream>,
    root: PathBuf,
    view: View,
    ports: PassivePorts,
    user: String,
    is_logged_in: bool,
    /// Waits for the connection of the next transfer.
    data: Option<TcpListener>,
    /// Where the next download starts.
    offset: usize,
}

/// Serves the files under `root` until the client leaves.
pub(super) async fn serve(stream: TcpStream, root: PathBuf, ports: PassivePorts) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let (control, view, user) = (BufReader::new(stream), View::new(None), String::new());
    let mut session = Session { control, root, view, ports, user, is_logged_in: false, data: None, offset: 0 };
    session.reply("220 bftpd at 127.0.0.1 ready.").await?;
    loop {
        let mut line = String::new();
        (&mut session.control).take(LONGEST_COMMAND).read_line(&mut line).await?;
        let Some(line) = line.strip_suffix('\n').map(|line| line.trim_end_matches('\r')) else { return Ok(()) };
        let (verb, argument) = line.split_once(' ').unwrap_or((line, ""));
        if verb.eq_ignore_ascii_case("QUIT") {
            return session.reply("221 Goodbye.").await;
        }
        let answer = session.answer(&verb.to_ascii_uppercase(), argument).await;
        session.reply(&answer.unwrap_or_else(|error| format!("550 {}.", error.kind()))).await?;
    }
}

impl Session {
    async fn reply(&mut self, line: &str) -> io::Result<()> {
        self.control.write_all(format!("{line}\r\n").as_bytes()).await
    }

    /// The last reply to a command.
    async fn answer(&mut self, verb: &str, argument: &str) -> io::Result<String> {
        Ok(match verb {
            "USER" => {
                (self.user, self.is_logged_in) = (argument.to_owned(), false);
                "331 Password please.".into()
            }
            "PASS" => {
                self.is_logged_in = self.user == "anonymous";
                if self.is_logged_in { "230 Logged in." } else { "530 Login incorrect." }.into()
            }
            _ if !self.is_logged_in => "530 Log in first.".into(),
            "TYPE" | "NOOP" => "200 OK.".into(),
            "SYST" => "215 UNIX Type: L8".into(),
            "PWD" => format!("257 \"{}\" is the working folder.", self.view.folder),
            "CWD" => {
                fs::read_dir(self.locate(argument)?)?;
                self.view.folder = self.view.absolute(argument);
                "250 OK.".into()
            }
            "PASV" => {
                let port = self.data.insert(TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?).local_addr()?.port();
                self.ports.offer(port);
                format!("227 Entering Passive Mode (127,0,0,1,{},{})", port >> 8, port & 0xff)
            }
            "REST" => {
                self.offset = argument.parse().map_err(|_| io::ErrorKind::InvalidInput)?;
                "350 Restarting there.".into()
            }
            "SIZE" => format!("213 {}", fs::metadata(self.locate(argument)?)?.len()),
            "DELE" => fs::remove_file(self.locate(argument)?).map(|()| "250 OK.".into())?,
            "RETR" => {
                let (offset, bytes) = (std::mem::take(&mut self.offset), fs::read(self.locate(argument)?)?);
                self.send(bytes.get(offset..).unwrap_or_default()).await?
            }
            "LIST" | "NLST" => self.send(self.listing(argument, verb == "LIST")?.as_bytes()).await?,
            "STOR" => {
                let (path, mut bytes) = (self.locate(argument)?, Vec::new());
                if self.connection().await?.take(LARGEST_UPLOAD).read_to_end(&mut bytes).await? as u64 == LARGEST_UPLOAD
                {
                    return Err(io::ErrorKind::FileTooLarge.into());
                }
                fs::write(path, bytes).map(|()| "226 Done.".into())?
            }
            _ => "502 The virtual device does not have this command.".into(),
        })
    }

    fn locate(&self, path: &str) -> io::Result<PathBuf> {
        join(&self.root, &self.view.absolute(path)).map_err(|_| io::ErrorKind::NotFound.into())
    }

    /// A line for each file of a folder, or for one file: its name, or the nine columns of `ls -l`.
    fn listing(&self, path: &str, is_long: bool) -> io::Result<String> {
        let host = self.locate(path)?;
        let line = |name: &str, file: PathBuf| {
            let metadata = fs::metadata(file)?;
            let (mode, size) = if metadata.is_dir() { ("drwxrwx---", 4096) } else { ("-rw-rw----", metadata.len()) };
            Ok(if is_long {
                format!("{mode} 1 app app {size:>8} Jan 01 00:00 {name}\r\n")
            } else {
                format!("{name}\r\n")
            })
        };
        if host.is_file() {
            return line(file_name(path), host);
        }
        sorted_names(&host)?.iter().map(|name| line(name, host.join(name))).collect()
    }

    async fn connection(&mut self) -> io::Result<TcpStream> {
        let listener = self.data.take().ok_or(io::ErrorKind::NotConnected)?;
        self.reply("150 Opening the data connection.").await?;
        Ok(tokio::time::timeout(DATA_PATIENCE, listener.accept()).await??.0)
    }

    async fn send(&mut self, bytes: &[u8]) -> io::Result<String> {
        let mut connection = self.connection().await?;
        connection.write_all(bytes).await?;
        connection.shutdown().await?;
        Ok("226 Done.".into())
    }
}
