//! Keeps two runs off one device.
//!
//! The claim is an idle process on the device, with its owner in its command line. Every user of every computer can
//! see it in `ps`, and hdc's daemon ends it when our connection closes, so no kill can leave a claim behind.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use tokio::task::JoinHandle;

use crate::error::{Error, Result};
use crate::hdc::Link;

const FILE_PREFIX: &str = "/data/local/tmp/hapscope-claim-";
const READY: &str = "claimed";
/// The process of a run that has just ended takes a moment to go.
const PAUSES_MS: [u64; 6] = [20, 50, 100, 250, 500, 1000];

pub(crate) struct Claim {
    /// `USER-PID-RANDOM`.
    label: String,
    process: Option<JoinHandle<()>>,
}

impl Claim {
    pub(crate) fn new() -> Self {
        let user = ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok()).unwrap_or_default();
        let user: String = user.chars().filter(char::is_ascii_alphanumeric).take(20).collect();
        let random = RandomState::new().hash_one(0) as u16;
        Self { label: format!("{user}-{}-{random:04x}", std::process::id()), process: None }
    }

    /// Claims the device, unless we still hold it.
    pub(crate) async fn take(&mut self, link: &Link, key: &str) -> Result<()> {
        let mut pauses = PAUSES_MS.into_iter();
        while let Some(holder) = self.attempt(link).await? {
            self.release().await;
            let Some(pause) = pauses.next() else {
                return Err(Error::InUse { key: key.to_owned(), holder: describe(&holder) });
            };
            tokio::time::sleep(Duration::from_millis(pause)).await;
        }
        Ok(())
    }

    /// Gives the label of whoever has the device instead.
    async fn attempt(&mut self, link: &Link) -> Result<Option<String>> {
        let before = claims(&link.shell("ps -ef").await?);
        if self.process.as_ref().is_some_and(|process| !process.is_finished()) && before.contains(&self.label) {
            return Ok(None);
        }
        if let Some(other) = before.into_iter().find(|label| *label != self.label) {
            return Ok(Some(other));
        }
        self.release().await;
        let file = format!("{FILE_PREFIX}{}", self.label);
        // With `exec` the process that hdc's daemon signals is `tail` itself, and not a shell above it.
        match link.keep_running(&format!("echo {READY} >{file}; exec tail -f {file}"), READY).await {
            Ok(process) => self.process = Some(process),
            // A device whose shell cannot do this can still be tested.
            Err(Error::Refused { reason, .. }) if !reason.is_empty() && !READY.starts_with(&reason) => {}
            Err(Error::Refused { .. }) => return Err(Error::CutOff("`tail`".to_owned())),
            Err(error) => return Err(error),
        }
        // Of two runs that began at the same moment, the one whose process came first wins.
        let [processes, _] = link.shells(["ps -ef", &format!("rm -f {file}")]).await?;
        Ok(claims(&processes).into_iter().next().filter(|first| *first != self.label))
    }

    pub(crate) async fn release(&mut self) {
        if let Some(process) = self.process.take() {
            process.abort();
            let _ = process.await;
        }
    }
}

/// The labels of the claims in the output of `ps -ef`, which is in the order of the processes' ids.
fn claims(processes: &str) -> Vec<String> {
    let labels = processes.lines().filter_map(|line| line.split_once(&format!("tail -f {FILE_PREFIX}")));
    labels.map(|(_, label)| label.trim().to_owned()).collect()
}

fn describe(label: &str) -> String {
    match label.split('-').collect::<Vec<_>>()[..] {
        ["", process, _] => format!("process {process}"),
        [user, process, _] => format!("process {process} of the user {user}"),
        _ => label.to_owned(),
    }
}
