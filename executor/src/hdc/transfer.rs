//! Moving files, in the form that the stock client uses: we read and write the local file ourselves.
//!
//! It is the only form that works with a server on another machine, or under another user, so it is the only one
//! used. A server that does the work itself and answers with text alone is understood too.

use std::path::Path;
use std::time::Duration;

use prost::Message as _;
use tokio::io::AsyncReadExt;

use super::channel::Channel;
use super::{Link, refusal};
use crate::error::{Error, Result, brief, within};
use crate::shell;

const CLOSE: u16 = 2;
const WAKE: u16 = 12;
/// The codes of a transfer count up from one of these: init, check, begin, data, finish.
const FILE: u16 = 3000;
const APP: u16 = 3500;
const CHECK: u16 = 1;
const BEGIN: u16 = 2;
const DATA: u16 = 3;
const FINISH: u16 = 4;

const CHUNK_BYTES: usize = 48 << 10;
const DATA_HEADER_BYTES: usize = 64;
/// `bm` verifies and unpacks a large app before it answers.
const INSTALL_TIME: Duration = Duration::from_secs(300);

enum Message {
    Code(u16, Vec<u8>),
    Text(String),
}

/// One transfer. Each message has its own time limit, so a large file is not mistaken for a dead link.
struct Transfer<'a> {
    link: &'a Link,
    channel: Channel,
    command: String,
    /// What the server said in words.
    said: String,
}

impl<'a> Transfer<'a> {
    async fn start(link: &'a Link, command: String) -> Result<Self> {
        let channel = within(link.patience, &command, link.start(&link.key, &command)).await?;
        Ok(Self { link, channel, command, said: String::new() })
    }

    async fn send(&mut self, code: u16, body: &[u8]) -> Result<()> {
        within(self.link.patience, &self.command, self.channel.send(&[&code.to_le_bytes(), body])).await
    }

    /// The next coded message. Text is put aside, unless it reports a failure.
    async fn next(&mut self) -> Result<Option<(u16, Vec<u8>)>> {
        while let Some(bytes) = within(self.link.patience, &self.command, self.channel.receive()).await? {
            match classify(bytes) {
                Message::Code(CLOSE, _) => break,
                Message::Code(code, body) => return Ok(Some((code, body))),
                Message::Text(text) => match refusal(&self.link.key, &self.command, &text) {
                    Some(error) => return Err(error),
                    None => self.said.push_str(&text),
                },
            }
        }
        Ok(None)
    }

    /// Sends a local file under `base` (`FILE` or `APP`), and returns the server's last word.
    async fn upload(mut self, base: u16, local: &Path, config: Config) -> Result<String> {
        let mut file = tokio::fs::File::open(local).await.map_err(|error| Error::file(local, error))?;
        let size = file.metadata().await.map_err(|error| Error::file(local, error))?.len();
        while let Some((code, body)) = self.next().await? {
            match code.wrapping_sub(base) {
                0 => {
                    self.send(WAKE, &[]).await?;
                    self.send(base + CHECK, &Config { size, ..config.clone() }.encode_to_vec()).await?;
                }
                BEGIN => {
                    let mut offset = 0;
                    loop {
                        let mut chunk = Vec::with_capacity(CHUNK_BYTES);
                        let read = (&mut file).take(CHUNK_BYTES as u64).read_to_end(&mut chunk).await;
                        let length = read.map_err(|error| Error::file(local, error))? as u64;
                        let mut header = Piece { offset, compression: 0, sent: length, length }.encode_to_vec();
                        header.resize(DATA_HEADER_BYTES, 0);
                        self.send(base + DATA, &[header, chunk].concat()).await?;
                        offset += length;
                        if offset >= size || length == 0 {
                            break;
                        }
                    }
                }
                FINISH if base == APP => {
                    let _ = self.send(CLOSE, &[1]).await;
                    return Ok(shell::text(body.get(2..).unwrap_or_default().to_vec()));
                }
                FINISH => self.send(base + FINISH, &[0]).await?,
                _ => {}
            }
        }
        Ok(self.said)
    }
}

/// Coded messages start with a small little-endian number, whose high byte no text starts with.
fn classify(bytes: Vec<u8>) -> Message {
    match bytes.first_chunk().map(|code| u16::from_le_bytes(*code)) {
        Some(code) if code < 256 || (FILE..FILE + 10).contains(&code) || (APP..APP + 10).contains(&code) => {
            Message::Code(code, bytes[2..].to_vec())
        }
        _ => Message::Text(shell::text(bytes)),
    }
}

/// What the receiving side is told about a file. Like the stock client, we write every field, even an empty one.
#[derive(Clone, prost::Message)]
struct Config {
    #[prost(uint64, required, tag = 1)]
    size: u64,
    #[prost(uint64, required)]
    accessed: u64,
    #[prost(uint64, required)]
    modified: u64,
    #[prost(string, required)]
    options: String,
    #[prost(string, required)]
    destination: String,
    #[prost(string, required)]
    name: String,
    #[prost(bool, required)]
    only_if_newer: bool,
    #[prost(uint32, required)]
    compression: u32,
    #[prost(bool, required)]
    keeps_times: bool,
    #[prost(string, required)]
    function: String,
    #[prost(string, required)]
    folder: String,
    #[prost(string, required)]
    bundle: String,
    #[prost(string, required)]
    reserved: String,
}

/// All that we read of a config that we are sent, whose paths may be in any encoding.
#[derive(prost::Message)]
struct Announcement {
    #[prost(uint64, tag = 1)]
    size: u64,
}

/// What stands before each piece of a file.
#[derive(prost::Message)]
struct Piece {
    #[prost(uint64, required, tag = 1)]
    offset: u64,
    #[prost(uint32, required, tag = 2)]
    compression: u32,
    #[prost(uint64, required, tag = 3)]
    sent: u64,
    #[prost(uint64, required, tag = 4)]
    length: u64,
}

/// `-cwd "<folder>/"` and the quoted path, as the stock client writes them.
fn local_arguments(local: &Path) -> Result<(String, String)> {
    let path = std::path::absolute(local).map_err(|error| Error::file(local, error))?;
    if path.to_string_lossy().contains('"') {
        return Err(Error::file(local, "hdc cannot take a path with a double quote in it"));
    }
    let folder = path.parent().unwrap_or(&path).display();
    Ok((format!("-cwd \"{folder}/\""), format!("\"{}\"", path.display())))
}

impl Link {
    /// Copies a local file to a path on the device.
    pub(crate) async fn send_file(&self, local: &Path, destination: &str) -> Result<()> {
        let (cwd, path) = local_arguments(local)?;
        let name = destination.rsplit('/').next().unwrap_or_default();
        let transfer = Transfer::start(self, format!("file send remote {cwd} {path} {destination}")).await?;
        let config = Config { destination: destination.into(), name: name.into(), ..Config::default() };
        let said = transfer.upload(FILE, local, config).await?;
        if said.contains("FileTransfer finish") { Ok(()) } else { Err(Error::CutOff("`file send`".to_owned())) }
    }

    /// Installs one package, replacing an older version, and returns what `bm` said.
    pub(crate) async fn install_file(&self, local: &Path) -> Result<String> {
        let (cwd, path) = local_arguments(local)?;
        let extension = if local.extension().is_some_and(|extension| extension == "hsp") { "hsp" } else { "hap" };
        let name = format!("hapscope{}.{extension}", std::process::id());
        let config = Config { options: "-r".into(), name, function: "install".into(), ..Config::default() };
        let link = self.allowing(INSTALL_TIME);
        Transfer::start(&link, format!("install remote {cwd} -r {path}")).await?.upload(APP, local, config).await
    }

    /// Reads a file of the device, whatever bytes it holds.
    pub(crate) async fn receive_file(&self, source: &str) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        let local = folder.path().join("received");
        let (cwd, path) = local_arguments(&local)?;
        let mut transfer = Transfer::start(self, format!("file recv remote {cwd} {source} {path}")).await?;
        let (mut size, mut content) = (None, Vec::new());
        while let Some((code, body)) = transfer.next().await? {
            match code.wrapping_sub(FILE) {
                CHECK => {
                    size = Announcement::decode(&body[..]).ok().map(|announced| announced.size);
                    transfer.send(FILE + BEGIN, &[0; 8]).await?;
                }
                DATA => {
                    content.extend_from_slice(body.get(DATA_HEADER_BYTES..).unwrap_or_default());
                    if size.is_some_and(|size| content.len() as u64 >= size) {
                        transfer.send(FILE + FINISH, &[1]).await?;
                    }
                }
                FINISH => {
                    let _ = transfer.send(CLOSE, &[1]).await;
                    break;
                }
                _ => {}
            }
        }
        match size {
            Some(size) if size == content.len() as u64 => Ok(content),
            None if transfer.said.contains("FileTransfer finish") => Ok(std::fs::read(&local)?),
            _ => Err(Error::CutOff(brief(&transfer.command))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_is_protobuf() {
        let bytes = Config { size: 300, options: "-r".into(), ..Config::default() }.encode_to_vec();
        assert_eq!(bytes[..11], [0x08, 0xac, 0x02, 0x10, 0, 0x18, 0, 0x22, 2, b'-', b'r']);
        assert_eq!(Announcement::decode(&bytes[..]).unwrap().size, 300);
    }

    #[test]
    fn status_text_is_not_taken_for_a_code() {
        assert!(matches!(classify(b"[Fail]Error opening file".to_vec()), Message::Text(_)));
        assert!(matches!(classify(vec![0xbc, 0x0b, 1]), Message::Code(3004, _)));
    }
}
