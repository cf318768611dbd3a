//! What can go wrong between the host and a device.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

/// The result of talking to a device.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to reach, prepare or drive a device. The text of each says what to try next.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum Error {
    #[error("`{0}` is not the address of an hdc server; write HOST:PORT or PORT")]
    BadAddress(String),
    #[error("{}: there is no such project or package, and it is no bundle name", .0.display())]
    NoSuchApp(PathBuf),
    #[error("no hdc server answers at {address} ({cause}); start one with `hdc start`, or name another with --server")]
    NoServer { address: SocketAddr, cause: String },
    #[error("the program at {0} is not an hdc server")]
    NotHdc(SocketAddr),
    #[error("no device is connected; plug one in, turn on USB debugging and check `hdc list targets`")]
    NoDevice,
    #[error("several devices are connected ({}); choose one with -t", .0.join(", "))]
    SeveralDevices(Vec<String>),
    #[error("device `{key}` is not connected; the connected ones are: {}", or_none(.connected))]
    UnknownDevice { key: String, connected: Vec<String> },
    #[error("device `{0}` has not approved this computer; unlock it and accept the debugging prompt")]
    Unauthorized(String),
    #[error("device `{key}` is in use by another run of hapscope ({holder}); wait for it, or choose another with -t")]
    InUse { key: String, holder: String },
    #[error("the device is offline: {0}")]
    Offline(String),
    #[error("hdc refused `{command}`: {reason}")]
    Refused { command: String, reason: String },
    #[error("no answer to {what} within {} ms", .waited.as_millis())]
    Timeout { what: String, waited: Duration },
    #[error("the answer to {0} was cut off")]
    CutOff(String),
    #[error("the connection broke: {0}")]
    Connection(#[from] io::Error),
    #[error("could not understand {what}: {cause}")]
    Unreadable { what: String, cause: String },
    #[error("uitest refused {call}: {message}")]
    Uitest { call: String, message: String },
    #[error("the screen is locked; unlock it, and remove its password for unattended runs")]
    Locked,
    #[error("`{0}` is not a bundle name, which has only letters, digits, dots and underscores")]
    BadBundleName(String),
    #[error("`{0}` is not installed on the device; `hdc shell bm dump -a` lists what is")]
    NotInstalled(String),
    #[error("{bundle} has no ability `{ability}` to start; it has: {}", or_none(.known))]
    NoAbility { bundle: String, ability: String, known: Vec<String> },
    #[error("the device refused to install {}: {reason}", .path.display())]
    Install { path: PathBuf, reason: String },
    #[error(transparent)]
    Probes(#[from] hapscope_datahub::JournalError),
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    HostFile(#[from] hapscope_files::FileError),
    #[error("`{tool}` was not found; put DevEco's command line tools on the PATH, or set {variable}")]
    MissingTool { tool: &'static str, variable: &'static str },
    #[error("`{command}` failed:\n{output}")]
    Build { command: String, output: String },
    #[error(
        "a system of API {0} cannot record touches while its screen is read, which takes API 20; leave out --touches, and use the app through the browser"
    )]
    NoTouchRecording(u32),
    #[error("the app's sandbox cannot be read: {0}")]
    Sandbox(String),
    #[error("the device was lost and did not come back within {} s: {cause}", .waited.as_secs())]
    Lost { waited: Duration, cause: Box<Error> },
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Whether the cause lies in what the user gave (a file, a name, a project) rather than in the device.
    #[must_use]
    pub fn is_bad_input(&self) -> bool {
        matches!(
            self,
            Self::BadAddress(_)
                | Self::NoSuchApp(_)
                | Self::BadBundleName(_)
                | Self::SeveralDevices(_)
                | Self::NotInstalled(_)
                | Self::NoAbility { .. }
                | Self::Install { .. }
                | Self::Probes(_)
                | Self::File { .. }
                | Self::HostFile(_)
                | Self::MissingTool { .. }
                | Self::Build { .. }
                | Self::NoTouchRecording(_)
        )
    }

    /// Whether the link failed, so that connecting again may cure it.
    #[must_use]
    pub fn is_transient(&self) -> bool {
        matches!(
            self,
            Self::NoServer { .. }
                | Self::Offline(_)
                | Self::Unauthorized(_)
                | Self::Timeout { .. }
                | Self::CutOff(_)
                | Self::Connection(_)
                | Self::Unreadable { .. }
                | Self::Locked
        )
    }

    pub(crate) fn unreadable(what: &str, cause: impl ToString) -> Self {
        Self::Unreadable { what: what.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

fn or_none(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}

/// Bounds a wait: nothing in this crate waits on a device without it.
///
/// The limit is counted off in short pauses, each of which counts as no more than was asked for. So the time for which
/// this process was stopped, or its host slept, is not held against the device.
pub(crate) async fn within<T>(limit: Duration, what: &str, work: impl Future<Output = Result<T>>) -> Result<T> {
    const PAUSE: Duration = Duration::from_millis(500);
    let (mut work, mut left) = (std::pin::pin!(work), limit);
    loop {
        match tokio::time::timeout(left.min(PAUSE), &mut work).await {
            Ok(result) => return result,
            Err(_) if left <= PAUSE => return Err(Error::Timeout { what: brief(what), waited: limit }),
            Err(_) => left -= PAUSE,
        }
    }
}

/// The start of a command, for a message. The rest may be long, or text that the user wants kept secret.
pub(crate) fn brief(command: &str) -> String {
    let words: Vec<&str> = command.split_whitespace().take(4).collect();
    format!("`{}`", words.join(" ").chars().take(60).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_outlasts_a_stop_of_this_process_but_not_a_silent_device() {
        let (runtime, limit) = (crate::hdc::runtime().unwrap(), Duration::from_millis(600));
        let stopped = async {
            std::thread::sleep(limit);
            tokio::time::sleep(Duration::from_millis(1)).await;
            Ok(())
        };
        assert!(runtime.block_on(within(limit, "ls", stopped)).is_ok());
        let silent = runtime.block_on(within::<()>(limit, "ls", std::future::pending()));
        assert!(matches!(silent, Err(Error::Timeout { .. })));
    }
}
