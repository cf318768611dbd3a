//! One device: the apps that `hapscope-arkui` runs, and the system around them that tools talk to.

mod faultlog;
pub mod files;
pub mod hilog;
pub mod input;
pub mod mishaps;
pub mod processes;
pub mod record;
pub mod screen;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hapscope_arkui::{AppInfo, Device, DeviceError, DeviceOptions, InstallError, UTC_OFFSET_MINUTES, Want};
use tokio::sync::watch;

use crate::{Clock, Options, SharedTally, StartError};

/// How often timers fire under the wall clock when no request comes.
const WALL_TICK: Duration = Duration::from_millis(100);

/// The life of a process, a forward or the cable. What depends on it ends when it is dropped.
#[derive(Default)]
pub struct Life(watch::Sender<()>);

impl Life {
    /// Runs `work` for as long as this lives.
    pub fn bound<F: Future>(&self, work: F) -> impl Future<Output = Option<F::Output>> + use<F> {
        let mut alive = self.0.subscribe();
        async move {
            tokio::select! {
                biased;
                _ = alive.changed() => None,
                output = work => Some(output),
            }
        }
    }
}

pub struct Phone {
    pub serial: String,
    pub options: Options,
    /// The host folder that holds its files.
    root: PathBuf,
    tally: SharedTally,
    device: RefCell<Device>,
    /// The host's time that the device's clock has caught up with, under the wall clock.
    caught_up: Cell<Instant>,
    /// The apps that have run since they were installed; `hdc -b` reaches no other.
    launched: RefCell<BTreeSet<String>>,
    /// What uitest has put on the clipboard in order to paste it, until something else is copied.
    pasted: RefCell<Option<String>>,
    pub log: RefCell<hilog::Hilog>,
    fault_logs: RefCell<faultlog::FaultLogs>,
    services: RefCell<processes::Services>,
    screen: RefCell<screen::Screen>,
    trouble: RefCell<mishaps::Trouble>,
    recorder: record::Recorder,
}

impl Phone {
    pub(crate) fn boot(
        number: u8,
        options: Options,
        root: PathBuf,
        tally: SharedTally,
    ) -> Result<Rc<Self>, StartError> {
        files::format(&root).map_err(hapscope_files::FileError::at(&root))?;
        let device = Device::new(DeviceOptions {
            profile: options.profile.clone(),
            data_dir: root.join("apps"),
            seed: options.seed,
            stand_ins: options.stand_ins.clone(),
            network: options.network.clone(),
        })?;
        let phone = Rc::new(Self {
            serial: crate::options::serial(number),
            trouble: RefCell::new(mishaps::Trouble::new(options.seed.wrapping_add(number.into()), &options.mishaps)),
            options,
            root,
            tally,
            device: RefCell::new(device),
            caught_up: Cell::new(Instant::now()),
            launched: RefCell::default(),
            pasted: RefCell::default(),
            log: RefCell::default(),
            fault_logs: RefCell::default(),
            services: RefCell::default(),
            screen: RefCell::default(),
            recorder: record::Recorder::default(),
        });
        crate::agent::preinstall(&phone).map_err(std::io::Error::other)?;
        if phone.options.clock == Clock::Wall {
            let ticking = Rc::clone(&phone);
            tokio::task::spawn_local(async move {
                loop {
                    tokio::time::sleep(WALL_TICK).await;
                    ticking.catch_up();
                }
            });
        }
        Ok(phone)
    }

    /// Does something that may run apps' code, and files the log lines and faults that come of it.
    pub fn act<T>(&self, action: impl FnOnce(&mut Device) -> T) -> T {
        let mut device = self.device.borrow_mut();
        let result = action(&mut device);
        let (lines, faults) = (device.take_logs(), device.take_faults());
        drop(device);
        lines.into_iter().for_each(|line| self.log.borrow_mut().push(line.into()));
        faults.iter().for_each(|fault| self.record_fault(fault));
        result
    }

    /// Brings the device up to the host's time, under the wall clock.
    fn catch_up(&self) {
        if self.options.clock == Clock::Wall {
            let ms = self.caught_up.get().elapsed().as_millis() as u64;
            if ms == 0 {
                return;
            }
            self.act(|device| device.advance(ms));
            // The time that the apps took is not made up for, or a slow one would fall ever further behind.
            self.caught_up.set(Instant::now());
        }
    }

    /// Lets time pass: at once under the virtual clock.
    pub async fn pass(&self, ms: u64) {
        match self.options.clock {
            Clock::Virtual => self.act(|device| device.advance(ms)),
            Clock::Wall => {
                tokio::time::sleep(Duration::from_millis(ms)).await;
                self.catch_up();
            }
        }
    }

    /// Waits for as long as a message takes to the device and back.
    pub async fn round_trip(&self) {
        if !self.options.latency.is_zero() {
            tokio::time::sleep(self.options.latency).await;
        }
    }

    pub fn now_ms(&self) -> i64 {
        self.device.borrow().now_ms()
    }

    pub fn api_level(&self) -> u32 {
        self.options.profile.api_level
    }

    /// The system version that goes with the API level.
    pub fn system_version(&self) -> &'static str {
        match self.api_level() {
            ..=11 => "4.1.7.5",
            12..=17 => "5.0.0.71",
            18..=19 => "5.1.0.107",
            20..=22 => "6.0.0.47",
            23.. => "6.1.0.31",
        }
    }

    pub fn app(&self, bundle: &str) -> Option<AppInfo> {
        self.device.borrow().app(bundle).cloned()
    }

    pub fn bundle_names(&self) -> Vec<String> {
        self.device.borrow().apps().into_iter().map(|app| app.bundle).collect()
    }

    /// The host folder that stands for an app's `/`.
    pub fn sandbox(&self, bundle: &str) -> Option<PathBuf> {
        self.device.borrow().sandbox(bundle)
    }

    fn storage(&self, bundle: &str) -> Option<PathBuf> {
        Some(self.sandbox(bundle)?.join("data").join("storage"))
    }

    pub fn install(&self, package: &[u8]) -> Result<AppInfo, InstallError> {
        let app = self.act(|device| device.install(package))?;
        self.launched.borrow_mut().remove(&app.bundle);
        Ok(app)
    }

    pub fn start(&self, want: &Want) -> Result<(), DeviceError> {
        self.act(|device| device.start(want))?;
        self.launched.borrow_mut().insert(want.bundle.clone());
        Ok(())
    }

    pub fn start_test(&self, bundle: &str, parameters: &BTreeMap<String, String>) -> Result<u32, DeviceError> {
        let pid = self.act(|device| device.start_test(bundle, parameters))?;
        self.launched.borrow_mut().insert(bundle.to_owned());
        Ok(pid)
    }

    pub fn has_run(&self, bundle: &str) -> bool {
        self.launched.borrow().contains(bundle) && self.sandbox(bundle).is_some()
    }
}

/// A device time as the device's own time zone has it, in a `strftime` format.
pub fn local_time(ms: i64, format: &str) -> String {
    let shifted = jiff::Timestamp::from_millisecond(ms.saturating_add(i64::from(UTC_OFFSET_MINUTES) * 60_000));
    jiff::fmt::strtime::format(format, shifted.unwrap_or_default()).unwrap_or_default()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
