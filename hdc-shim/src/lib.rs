//! The virtual device's wire side: an hdc server with a phone's shell tools, uitest socket, sandbox FTP and
//! inspector, around the headless ArkUI of `hapscope-arkui`.
//!
//! It is written from the platform's source and documentation, and knows nothing of hapscope's own client. It listens
//! on the loopback interface only, and starts no program on the host.

mod agent;
pub mod client;
mod ftp;
mod hdc;
mod home;
mod inspector;
mod options;
mod phone;
mod shell;
mod tools;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use hapscope_arkui::{DeviceError, InstallError};
pub use hapscope_arkui::{PAGE_ADDRESS, Profile, START_TIME_MS, font_notice, take_font_notice};
use hapscope_files::FileError;
pub use options::{Agent, Clock, Mishap, Mishaps, Options, SERIAL, rescued_path};
use phone::Phone;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// Apps run on the server's thread. With less than this, each call into one would first have to map a larger stack.
const STACK_BYTES: usize = 160 << 20;
/// A server that is stuck, as in a built-in function that does not return, is left to itself after this long.
const STOP_LIMIT: Duration = Duration::from_secs(if cfg!(test) { 1 } else { 20 });

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("cannot listen on 127.0.0.1:{port}: {source}")]
    Listen { port: u16, source: io::Error },
    #[error("cannot set up the virtual device: {0}")]
    Host(#[from] io::Error),
    #[error("cannot set up the virtual device: {0}")]
    Folder(#[from] FileError),
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error(transparent)]
    Install(#[from] InstallError),
}

/// What has happened on a server's devices, to set beside what a client believes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Shell lines, transfers and RPC calls.
    pub requests: u64,
    /// Crashes and freezes of apps.
    pub faults: u64,
    pub mishaps: u64,
}

#[derive(Clone, Default)]
struct SharedTally(Arc<Mutex<Tally>>);

impl SharedTally {
    fn with<T>(&self, action: impl FnOnce(&mut Tally) -> T) -> T {
        action(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

type Injection = (Mishap, mpsc::Sender<()>);

/// A running hdc server with its devices. Dropping it stops them and removes their files.
pub struct VirtualDevice {
    address: SocketAddr,
    devices: u8,
    tally: SharedTally,
    /// The server runs until this closes.
    control: Option<UnboundedSender<Injection>>,
    /// Hears from the server's thread once that has cleared up.
    stopped: Mutex<mpsc::Receiver<Result<(), StartError>>>,
}

impl VirtualDevice {
    /// Starts the server on a thread of its own, and returns once it answers.
    pub fn start(options: Options) -> Result<Self, StartError> {
        let (port, devices) = (options.port, options.devices.max(1));
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|source| StartError::Listen { port, source })?;
        let address = listener.local_addr()?;
        let (control, injections) = unbounded_channel();
        let (ready, started) = mpsc::channel();
        let tally = SharedTally::default();
        let counted = tally.clone();
        std::thread::Builder::new().name("hdc-shim".into()).stack_size(STACK_BYTES).spawn(move || {
            let served = serve(options, listener, &counted, injections, || drop(ready.send(Ok(()))));
            let _ = ready.send(served);
        })?;
        started.recv().map_err(io::Error::other)??;
        Ok(Self { address, devices, tally, control: Some(control), stopped: Mutex::new(started) })
    }

    /// Where the hdc server listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The connect key of the first device.
    pub fn serial(&self) -> &str {
        SERIAL
    }

    /// The connect keys of all devices.
    pub fn serials(&self) -> Vec<String> {
        (1..=self.devices).map(options::serial).collect()
    }

    pub fn tally(&self) -> Tally {
        self.tally.with(|tally| *tally)
    }

    /// Makes something go wrong with the first device: at once, or with the next reply or fault log.
    pub fn inject(&self, mishap: Mishap) {
        let (done, applied) = mpsc::channel();
        if self.control.as_ref().is_some_and(|control| control.send((mishap, done)).is_ok()) {
            // The sender is dropped once the mishap has happened.
            let _ = applied.recv();
        }
    }
}

impl Drop for VirtualDevice {
    fn drop(&mut self) {
        self.control = None;
        let _ = self.stopped.get_mut().map(|stopped| stopped.recv_timeout(STOP_LIMIT));
    }
}

/// All sockets and devices share one thread, so a request meets no lock and no hand-over on its way to a device.
fn serve(
    mut options: Options,
    listener: std::net::TcpListener,
    tally: &SharedTally,
    mut injections: UnboundedReceiver<Injection>,
    on_ready: impl FnOnce(),
) -> Result<(), StartError> {
    let temp = std::env::temp_dir();
    let folder = home::Home::new(&temp).map_err(FileError::at(&temp))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio::task::LocalSet::new().block_on(&runtime, async {
        let packages = std::mem::take(&mut options.packages);
        let mut phones = Vec::new();
        for number in 1..=options.devices.max(1) {
            let phone = Phone::boot(number, options.clone(), folder.path().join(number.to_string()), tally.clone())?;
            packages.iter().try_for_each(|package| phone.install(package).map(drop))?;
            phones.push(phone);
        }
        let first = Rc::clone(&phones[0]);
        listener.set_nonblocking(true)?;
        tokio::task::spawn_local(hdc::serve(tokio::net::TcpListener::from_std(listener)?, phones));
        on_ready();
        while let Some((mishap, _done)) = injections.recv().await {
            first.suffer(mishap);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_that_is_stuck_does_not_hold_up_its_owner() {
        let device = VirtualDevice::start(Options::default()).unwrap();
        // The server counts each mishap, and so waits for this lock.
        let tally = device.tally.clone();
        let _held = tally.0.lock().unwrap();
        device.control.as_ref().unwrap().send((Mishap::LockedScreen, mpsc::channel().0)).unwrap();
        let (dropped, is_dropped) = mpsc::channel();
        std::thread::spawn(move || {
            drop(device);
            dropped.send(())
        });
        assert_eq!(is_dropped.recv_timeout(30 * STOP_LIMIT), Ok(()));
    }
}
