//! Commands for one device.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::channel::Channel;
use super::forwards::Ledger;
use super::{Server, refusal};
use crate::error::{Error, Result, brief, within};
use crate::shell;

/// Each command costs a connection, and a connection's greeting costs a round trip. Opening a few ahead of need
/// takes that round trip off the step.
const SPARE_CHANNELS: usize = 3;

/// Has the virtual device keep a connection open, and end each reply on it with an empty message.
const LASTING: &str = "hapscope-lasting";

/// The way to one device through the hdc server. Clones share their connections and forwards.
#[derive(Clone)]
pub(crate) struct Link {
    pub(super) address: SocketAddr,
    pub(super) key: Arc<str>,
    /// How long an ordinary reply may take.
    pub(crate) patience: Duration,
    /// See [`Server::built_in`].
    pub(crate) is_built_in: bool,
    spares: Arc<Mutex<VecDeque<JoinHandle<Result<Channel>>>>>,
    /// The lasting connections that are between two commands.
    idle: Arc<Mutex<Vec<Channel>>>,
    ledger: Arc<Mutex<Ledger>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    pub(crate) fn new(server: &Server, key: &str, patience: Duration) -> Self {
        let (spares, idle, ledger) = Default::default();
        Self {
            address: server.address(),
            key: key.into(),
            patience,
            is_built_in: server.is_built_in,
            spares,
            idle,
            ledger,
        }
    }

    /// The same link, for a command that is expected to take this much longer.
    pub(crate) fn allowing(&self, extra: Duration) -> Self {
        Self { patience: self.patience + extra, ..self.clone() }
    }

    /// The same link with little patience, so that a device that is gone does not hold up the end.
    pub(crate) fn for_clearing_up(&self) -> Self {
        Self { patience: self.patience.min(Duration::from_secs(3)), ..self.clone() }
    }

    pub(super) fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    /// Forgets the spare connections, which may have died with whatever broke the last command.
    pub(crate) fn reset(&self) {
        lock(&self.spares).drain(..).for_each(|spare| spare.abort());
        lock(&self.idle).clear();
    }

    /// Connects again to a device on the network. A device on a cable comes back by itself.
    pub(crate) async fn redial(&self) {
        if self.key.parse::<SocketAddr>().is_ok() {
            let _ = self.server_command(&format!("tconn {}", self.key)).await;
        }
    }

    /// A connection on which the command has been sent.
    pub(super) async fn start(&self, key: &str, command: &str) -> Result<Channel> {
        let spare = {
            let mut spares = lock(&self.spares);
            let spare = spares.pop_front();
            while !self.key.is_empty() && spares.len() < SPARE_CHANNELS {
                spares.push_back(tokio::spawn(Channel::open(self.address)));
            }
            spare
        };
        let spare = match spare {
            Some(spare) => spare.await.ok().and_then(Result::ok).filter(Channel::is_open),
            None => None,
        };
        let mut channel = match spare {
            Some(channel) => channel,
            None => Channel::open(self.address).await?,
        };
        channel.start(key, command).await?;
        Ok(channel)
    }

    async fn exchange(&self, key: &str, command: &str) -> Result<Vec<u8>> {
        within(self.patience, command, async { self.start(key, command).await?.reply().await }).await
    }

    /// The same on a lasting connection. One whose command fails or is given up is not used again.
    async fn exchange_lasting(&self, command: &str) -> Result<Vec<u8>> {
        within(self.patience, command, async {
            let idle = lock(&self.idle).pop();
            let mut channel = match idle {
                Some(channel) => channel,
                None => self.start(&self.key, LASTING).await?,
            };
            channel.send(&[command.as_bytes(), &[0]]).await?;
            let reply = channel.reply().await?;
            lock(&self.idle).extend(channel.is_open().then_some(channel));
            Ok(reply)
        })
        .await
    }

    async fn status(&self, key: &str, command: &str) -> Result<String> {
        let reply = shell::text(self.exchange(key, command).await?);
        refusal(&self.key, command, &reply).map_or(Ok(reply), Err)
    }

    /// Runs a command that the server answers itself.
    pub(super) async fn server_command(&self, command: &str) -> Result<String> {
        self.status("", command).await
    }

    /// Runs a command about this device, and returns its status text.
    pub(crate) async fn command(&self, command: &str) -> Result<String> {
        self.status(&self.key, command).await
    }

    /// Runs shell commands in one round trip, inside the sandbox of `bundle` if one is given, and returns the
    /// output of each.
    pub(crate) async fn batch(&self, bundle: Option<&str>, commands: &[impl AsRef<str>]) -> Result<Vec<Vec<u8>>> {
        let sandbox = bundle.map(|bundle| format!("-b {bundle} ")).unwrap_or_default();
        let command = format!("shell {sandbox}{}", shell::batch(commands));
        let output = if self.is_built_in {
            self.exchange_lasting(&command).await
        } else {
            self.exchange(&self.key, &command).await
        }?;
        shell::split(&output, commands.len()).ok_or_else(|| {
            refusal(&self.key, &command, &shell::text(output)).unwrap_or_else(|| Error::CutOff(brief(&command)))
        })
    }

    /// Runs shell commands in one round trip, and returns the text that each printed.
    pub(crate) async fn shells<const N: usize>(&self, commands: [&str; N]) -> Result<[String; N]> {
        let mut outputs = self.batch(None, &commands).await?.into_iter();
        Ok(commands.map(|_| shell::text(outputs.next().unwrap_or_default())))
    }

    /// Starts a command that does not end, and waits for it to say `ready`. It runs as long as the task does.
    pub(crate) async fn keep_running(&self, line: &str, ready: &str) -> Result<JoinHandle<()>> {
        let command = format!("shell {line}");
        let start = async {
            let (mut channel, mut said) = (self.start(&self.key, &command).await?, String::new());
            while let Some(message) = channel.receive().await? {
                said += &shell::text(message);
                if said.contains(ready) {
                    return Ok(tokio::spawn(async move { while let Ok(Some(_)) = channel.receive().await {} }));
                }
            }
            let refused = Error::Refused { command: line.to_owned(), reason: said.trim().to_owned() };
            Err(refusal(&self.key, &command, &said).unwrap_or(refused))
        };
        within(self.patience, line, start).await
    }

    /// Starts a shell command, and gives what it prints as that comes. Dropping the receiver ends the command.
    pub(crate) async fn follow(&self, line: &str) -> Result<mpsc::UnboundedReceiver<Vec<u8>>> {
        let mut channel = within(self.patience, line, self.start(&self.key, &format!("shell {line}"))).await?;
        let (sender, receiver) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let pass_on = async {
                while let Ok(Some(message)) = channel.receive().await {
                    let _ = sender.send(message);
                }
            };
            tokio::select! {
                () = pass_on => {}
                () = sender.closed() => {}
            }
        });
        Ok(receiver)
    }

    /// Runs one shell command, and returns what it printed.
    pub(crate) async fn shell(&self, command: &str) -> Result<String> {
        let [output] = self.shells([command]).await?;
        Ok(output)
    }
}
