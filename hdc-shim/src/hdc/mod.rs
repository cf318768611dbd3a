//! The hdc server: it takes one command from each connection, and carries it out on a device.

pub mod channel;
pub mod forward;
mod protobuf;
mod relay;
mod transfer;

use std::io;
use std::rc::Rc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};

use crate::phone::Phone;
use crate::phone::files::View;
use channel::Channel;
use forward::Forwards;

pub const VERSION: &str = "Ver: 3.2.0f";
/// `hdc -b` works from this API level on.
const FIRST_API_WITH_SANDBOX: u32 = 15;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

const NEED_KEY: &str = "[Fail]ExecuteCommand need connect-key? please confirm a device by help info";
const OFFLINE: &str = "[Fail][E001005] Device not found or connected";

struct Server {
    phones: Vec<Rc<Phone>>,
    forwards: Forwards,
}

pub async fn serve(listener: TcpListener, phones: Vec<Rc<Phone>>) {
    let server = Rc::new(Server { phones, forwards: Forwards::default() });
    for id in (1..=u32::MAX).cycle() {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::task::spawn_local(Rc::clone(&server).converse(stream, id))),
            // The host has run out of file descriptors, most likely; connections that end will free some.
            Err(_) => tokio::time::sleep(POLL_INTERVAL).await,
        }
    }
}

/// A client asks for a step's layout, log and coverage at once. If all three answers are ready before the first is
/// sent, its thread is woken once, and waking it costs more than a small answer does.
pub async fn let_others_answer() {
    tokio::task::yield_now().await;
}

/// The first word of a command line, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The view of the file system that a request asks for with `-b`. `invalid` is the code for a bad bundle name.
fn view(phone: &Phone, bundle: Option<&str>, invalid: &str) -> Result<View, String> {
    match bundle {
        Some(_) if phone.api_level() < FIRST_API_WITH_SANDBOX => Err("[Fail][E002105] Unsupport command".to_owned()),
        Some(bundle) if !phone.has_run(bundle) => Err(format!("[Fail][{invalid}] Invalid bundle name: {bundle}")),
        bundle => Ok(View::new(bundle)),
    }
}

impl Server {
    async fn converse(self: Rc<Self>, stream: TcpStream, id: u32) -> io::Result<()> {
        let (mut channel, key) = Channel::open(stream, id).await?;
        if !matches!(key.as_str(), "" | "any") && self.phones.iter().all(|phone| phone.serial != key) {
            channel.status("[Fail]Not match target founded, check connect-key please").await?;
            // Closing over a command that is still unread would reset the connection, and lose the text.
            let _ = tokio::time::timeout(POLL_INTERVAL, channel.receive()).await;
            return Ok(());
        }
        let mut lasting = false;
        loop {
            let line = channel::text(&channel.receive().await?);
            match line.trim() {
                "alive" => lasting = true,
                "hapscope-lasting" => (lasting, channel.held) = (true, Some(Vec::new())),
                _ => {
                    self.command(&mut channel, &key, &line).await?;
                    channel.end_reply().await?;
                }
            }
            if !lasting {
                return Ok(());
            }
        }
    }

    fn phone(&self, key: &str) -> Result<&Rc<Phone>, &'static str> {
        if let Some(named) = self.phones.iter().find(|phone| phone.serial == key) {
            return if named.is_online() { Ok(named) } else { Err(OFFLINE) };
        }
        match self.phones.iter().filter(|phone| phone.is_online()).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => Err(NEED_KEY),
        }
    }

    fn targets(&self, verbose: bool) -> String {
        let row = |phone: &Rc<Phone>| match (verbose, phone.is_online()) {
            (true, true) => format!("{}\t\tUSB\tConnected\tlocalhost\n", phone.serial),
            (true, false) => format!("{}\t\tUSB\tOffline\tlocalhost\n", phone.serial),
            (false, true) => format!("{}\n", phone.serial),
            (false, false) => String::new(),
        };
        Some(self.phones.iter().map(row).collect::<String>())
            .filter(|rows| !rows.is_empty())
            .unwrap_or("[Empty]".into())
    }

    async fn command(&self, channel: &mut Channel, key: &str, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        let text = match (word, split_word(rest)) {
            ("list", ("targets", _)) if !matches!(key, "" | "any") => {
                "[Fail][E002106] Failed to communicate with daemon".to_owned()
            }
            ("list", ("targets", option)) => self.targets(option.contains('v')),
            ("version", _) => format!("{VERSION}\n"),
            ("checkserver", _) => return channel.send_coded(13, VERSION.as_bytes()).await,
            // There is no network behind this server.
            ("tconn", _) => "[Fail]Connect failed".to_owned(),
            ("wait", _) => {
                while self.phones.iter().all(|phone| !phone.is_online()) {
                    tokio::time::sleep(POLL_INTERVAL).await;
                }
                "Wait for connected target is any".to_owned()
            }
            ("fport", ("ls", _)) => self.forwards.list(),
            ("fport", ("rm", rule)) => self.forwards.remove(rule),
            ("shell" | "hilog" | "file" | "install" | "uninstall" | "fport" | "jpid", _) => match self.phone(key) {
                Ok(phone) => {
                    let done = phone.while_plugged(self.on_device(channel, phone, word, rest)).await;
                    return done.unwrap_or_else(|| Err(io::ErrorKind::ConnectionAborted.into()));
                }
                Err(text) => text.to_owned(),
            },
            _ => "[Fail]Unknown command...".to_owned(),
        };
        channel.status(&text).await
    }

    async fn on_device(&self, channel: &mut Channel, phone: &Rc<Phone>, word: &str, rest: &str) -> io::Result<()> {
        phone.round_trip().await;
        channel.delivery = phone.request().await;
        match word {
            "shell" => shell(channel, phone, rest).await,
            "hilog" => shell(channel, phone, &format!("hilog {rest}")).await,
            "fport" => channel.status(&self.forwards.add(phone, rest)).await,
            "jpid" => {
                let pids = phone.act(|device| device.processes()).into_iter().map(|app| format!("{}\n", app.pid));
                channel.output(pids.collect::<String>().as_bytes()).await
            }
            _ => transfer::run(channel, phone, word, rest).await,
        }
    }
}

async fn shell(channel: &mut Channel, phone: &Rc<Phone>, arguments: &str) -> io::Result<()> {
    let (bundle, line) = match split_word(arguments) {
        ("-b", rest) => (Some(split_word(rest).0), split_word(rest).1.trim()),
        _ => (None, arguments.trim()),
    };
    let view = match view(phone, bundle, "E003001") {
        Ok(_) if line.is_empty() => return channel.status("[Fail]The virtual device has no interactive shell").await,
        Ok(view) => view,
        Err(text) => return channel.status(&text).await,
    };
    let line = line.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(line);
    let printed = crate::shell::run(phone, view, line).await;
    channel.output(&printed.bytes).await?;
    let Some(mut follower) = printed.follower else { return Ok(()) };
    while tokio::time::timeout(POLL_INTERVAL, channel.closed()).await.is_err() {
        let Some(news) = follower(phone) else { break };
        channel.output(news.as_bytes()).await?;
    }
    Ok(())
}
