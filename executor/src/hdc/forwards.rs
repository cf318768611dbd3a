//! Port forwards. They belong to the server and outlive us, so each one is written down until it is removed.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use tempfile::NamedTempFile;

use super::Link;
use crate::error::{Error, Result};

const PORT_ATTEMPTS: usize = 8;

/// A port on the server's machine that leads to a socket on the device.
#[derive(Debug, Clone)]
pub(crate) struct Forward {
    pub(crate) address: SocketAddr,
    rule: String,
}

/// The forwards that we made. A copy lies in a locked file, from which the next run clears up after a kill.
///
/// The file is right in the temporary folder, where each user can make one, and only its owner can read it.
#[derive(Default)]
pub(super) struct Ledger {
    rules: Vec<String>,
    file: Option<NamedTempFile>,
}

impl Ledger {
    /// Failing to write costs only the clearing up after a kill, so it is not an error.
    fn store(&mut self, prefix: &str) -> Option<()> {
        if self.file.is_none() {
            let file = tempfile::Builder::new().prefix(prefix).tempfile().ok()?;
            file.as_file().try_lock().ok()?;
            self.file = Some(file);
        }
        let file = self.file.as_mut()?.as_file_mut();
        file.set_len(0)
            .and_then(|()| file.rewind())
            .and_then(|()| file.write_all(self.rules.join("\n").as_bytes()))
            .ok()
    }
}

impl Link {
    fn ledger_prefix(&self) -> String {
        format!("hapscope-forwards-{}-{}-", self.address, self.key)
            .replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
    }

    /// Forwards a free port to a node such as `tcp:8012`.
    pub(crate) async fn forward(&self, node: &str) -> Result<Forward> {
        let mut attempts = 0;
        loop {
            // Free here is only a good guess for the server's machine, and for the next moment.
            let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
            let rule = format!("tcp:{port} {node}");
            // Written down first: the server may act on a command whose answer is lost.
            self.note(|rules| rules.push(rule.clone()));
            attempts += 1;
            match self.command(&format!("fport {rule}")).await {
                Ok(reply) if reply.contains("OK") => {
                    return Ok(Forward { address: SocketAddr::new(self.address.ip(), port), rule });
                }
                Ok(_) => return Err(Error::CutOff("`fport`".to_owned())),
                Err(error @ Error::Refused { .. }) => {
                    self.note(|rules| rules.retain(|kept| *kept != rule));
                    if attempts == PORT_ATTEMPTS || !error.to_string().contains("listen failed") {
                        return Err(error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Removes a forward. One that cannot be removed now is tried again by [`Link::remove_forwards`].
    pub(crate) async fn unforward(&self, forward: &Forward) {
        self.remove_rule(&forward.rule).await;
    }

    /// Removes every forward that this link made.
    pub(crate) async fn remove_forwards(&self) {
        let rules = self.ledger().rules.clone();
        for rule in rules {
            if !self.remove_rule(&rule).await {
                break;
            }
        }
    }

    /// Removes the forwards to this device that a killed run left behind.
    pub(crate) async fn remove_abandoned_forwards(&self) {
        let prefix = self.ledger_prefix();
        let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix)) {
            let mut rules = String::new();
            let abandoned = File::open(entry.path())
                .is_ok_and(|mut file| file.try_lock().is_ok() && file.read_to_string(&mut rules).is_ok());
            if abandoned {
                for rule in rules.lines().filter(|rule| rule.starts_with("tcp:")) {
                    self.remove_rule(rule).await;
                }
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    async fn remove_rule(&self, rule: &str) -> bool {
        let reply = self.server_command(&format!("fport rm {rule}")).await;
        let gone = reply.map_or_else(|error| matches!(error, Error::Refused { .. }), |text| text.contains("success"));
        if gone {
            self.note(|rules| rules.retain(|kept| kept != rule));
        }
        gone
    }

    fn note(&self, change: impl FnOnce(&mut Vec<String>)) {
        let mut ledger = self.ledger();
        change(&mut ledger.rules);
        ledger.store(&self.ledger_prefix());
    }
}
