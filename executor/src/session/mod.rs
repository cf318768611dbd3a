//! One app on one device: perform an event, wait for quiet, observe.
//!
//! A step is three round trips: the input, the wait, and then the layout, one shell line and the probes' journal at
//! the same time. Whatever is collected goes into `news` at once, so that a link that breaks halfway loses nothing.

mod faults;
mod lifecycle;
mod network;
mod observe;
mod perform;
mod probes;
mod recover;
mod system;
mod testing;
mod vitals;
mod watch;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Weak};
use std::time::Duration;

use hapscope_datahub::{Event, Measurements, Observation, Screen};
use tokio::runtime::Runtime;

use self::faults::FaultWatch;
pub(crate) use self::faults::list_fault_logs;
use self::probes::ProbeChannel;
pub use self::probes::Probes;
use self::system::Changes;
pub(crate) use self::system::{LOCK, POWER};
pub use self::testing::{TestLaunch, TestRemains};
use self::vitals::Vitals;
use crate::app::{Ability, App};
use crate::device::{Device, DeviceInfo, again};
use crate::error::Result;
use crate::hdc::Link;
use crate::hilog;
use crate::inspector::Inspector;
use crate::sandbox::{Route, Sandbox};
use crate::touches::Touches;
use crate::uitest::DriverKind;

/// How an app is to be driven.
#[derive(Debug, Clone)]
pub struct SessionOptions {
    /// The module whose ability starts; by default the entry module.
    pub module: Option<String>,
    /// The ability that starts; by default the module's main one.
    pub ability: Option<String>,
    /// The URI that it starts with.
    pub uri: Option<String>,
    /// Whether the app's data and the device's log may be cleared. If not, a clean restart is a plain one.
    pub allow_clear: bool,
    /// The app's probes, if it has any.
    pub probes: Option<Probes>,
    /// The only route to take into the sandbox; by default the first that works.
    pub route: Option<Route>,
    /// Whether to ask a debug build's inspector for the components' source lines.
    pub inspect: bool,
    /// Whether the app is driven by its own tests, and not by events.
    pub runs_tests: bool,
    /// The screen is at rest once it has not changed for this long.
    pub quiet: Duration,
    /// The longest wait for it to come to rest.
    pub settle_limit: Duration,
    /// How long a lost device is waited for.
    pub recovery_limit: Duration,
    /// The width that screenshots are scaled to, where the device can.
    pub screenshot_width: u32,
    /// Raised to end the wait for a lost device.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for SessionOptions {
    fn default() -> Self {
        Self {
            module: None,
            ability: None,
            uri: None,
            allow_clear: false,
            probes: None,
            route: None,
            inspect: false,
            runs_tests: false,
            quiet: Duration::from_millis(400),
            settle_limit: Duration::from_secs(3),
            recovery_limit: Duration::from_secs(120),
            screenshot_width: 400,
            interrupt: Arc::default(),
        }
    }
}

/// An app that is ready to be driven. Dropping it puts back the settings that were changed, and clears up.
pub struct Session {
    runtime: Arc<Runtime>,
    drive: Drive,
    has_begun: bool,
}

/// A session without its runtime, so that the one can be borrowed while the other runs it.
struct Drive {
    device: Device,
    link: Link,
    app: App,
    entry: Ability,
    options: SessionOptions,
    faults: FaultWatch,
    log: hilog::Reader,
    probes: Option<ProbeChannel>,
    inspector: Option<Inspector>,
    vitals: Vitals,
    changes: Changes,
    network: network::Offer,
    is_watched: bool,
    /// What has been collected since the last step was handed over.
    news: Observation,
    screen: Screen,
    /// The app's process at the last look.
    pid: Option<u32>,
    /// Its recent processes, whose last log lines may be still to come.
    pids: Vec<u32>,
    /// Whether the app should be running, so that its absence suggests a crash.
    expects_process: bool,
    /// Whether a process vanished, and no fault log has come since.
    awaits_log: bool,
    notes: Vec<String>,
    notes_told: usize,
    recoveries: usize,
    /// Alive while a person makes the inputs.
    watcher: Weak<()>,
}

impl Session {
    /// Makes ready to drive an installed app. It is stopped if it runs; the first event starts it.
    pub fn open(mut device: Device, app: App, mut options: SessionOptions) -> Result<Self> {
        crate::app::check_bundle(&app.bundle)?;
        let entry = app.entry(options.module.as_deref(), options.ability.as_deref())?.clone();
        let (runtime, link) = (Arc::clone(&device.runtime), device.link.clone());
        device.claim()?;
        device.driver()?;
        let faults = again(|| runtime.block_on(FaultWatch::start(&link, &app.bundle)))?;
        let probes = options.probes.take().map(|probes| {
            let sandbox = Sandbox::new(link.clone(), &app.bundle, &entry, device.info.api_level, options.route);
            ProbeChannel::new(link.clone(), sandbox, probes, &entry.module, device.take_fresh_install(&app.bundle))
        });
        let inspector = (options.inspect && app.debug).then(|| Inspector::new(link.clone(), &app.bundle));
        let drive = Drive {
            device,
            link,
            app,
            entry,
            log: hilog::Reader::new(options.allow_clear),
            options,
            faults,
            probes,
            inspector,
            vitals: Vitals::default(),
            changes: Changes::default(),
            network: network::Offer::default(),
            is_watched: false,
            news: Observation::default(),
            screen: Screen::default(),
            pid: None,
            pids: Vec::new(),
            expects_process: false,
            awaits_log: false,
            notes: Vec::new(),
            notes_told: 0,
            recoveries: 0,
            watcher: Weak::new(),
        };
        let mut session = Self { runtime, drive, has_begun: false };
        session.drive.note_driver();
        session.runtime.block_on(session.drive.persist(async |drive| drive.prepare().await))?;
        Ok(session)
    }

    /// Performs an event, waits for the screen to come to rest, and collects what happened.
    ///
    /// A broken link is mended on the way. An error means that it could not be, within the limit.
    pub fn step(&mut self, event: &Event) -> Result<Observation> {
        self.has_begun = true;
        self.runtime.block_on(self.drive.step(event))
    }

    /// Says that the text of the last step was a secret. If it went through the clipboard, that is overwritten at the end.
    pub fn note_secret_typed(&mut self) {
        self.runtime.block_on(self.drive.note_secret_typed());
    }

    /// Whether any step has been taken.
    #[must_use]
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Starts to record what a person does to the screen. While the result lives, [`Self::step`] takes touches and
    /// keys as already made, and only observes what followed.
    pub fn watch_touches(&mut self) -> Result<Touches> {
        let token = Arc::new(());
        self.drive.watcher = Arc::downgrade(&token);
        Touches::start(Arc::clone(&self.runtime), self.drive.link.clone(), self.device().api_level, token)
    }

    /// A small picture of the screen; `None` if the device gives none.
    pub fn screenshot(&mut self) -> Result<Option<Vec<u8>>> {
        self.runtime.block_on(self.drive.screenshot())
    }

    /// Fetches the probes' full counts, and whatever has come in since the last step, such as a late fault log.
    pub fn finish(&mut self) -> Result<Observation> {
        self.runtime.block_on(self.drive.finish())
    }

    /// What was collected for a step that could not be completed.
    pub fn salvage(&mut self) -> Observation {
        std::mem::take(&mut self.drive.news)
    }

    /// What the probes have counted and timed; `None` without probes.
    #[must_use]
    pub fn measurements(&self) -> Option<&Measurements> {
        self.drive.probes.as_ref().map(ProbeChannel::measurements)
    }

    /// What the user should be told, each thing once: a fallback that was taken, a link that was mended.
    pub fn take_notes(&mut self) -> Vec<String> {
        let told = std::mem::replace(&mut self.drive.notes_told, self.drive.notes.len());
        self.drive.notes[told..].to_vec()
    }

    /// How often the link had to be mended.
    #[must_use]
    pub fn recoveries(&self) -> usize {
        self.drive.recoveries
    }

    /// The app that is driven.
    #[must_use]
    pub fn app(&self) -> &App {
        &self.drive.app
    }

    /// The device that it is on.
    #[must_use]
    pub fn device(&self) -> &DeviceInfo {
        &self.drive.device.info
    }

    /// The route that is taken into the sandbox; `None` without probes, or if none works.
    #[must_use]
    pub fn route(&self) -> Option<Route> {
        self.drive.probes.as_ref()?.sandbox.route()
    }

    /// Whether a clean restart really clears the app's data.
    #[must_use]
    pub fn may_clear(&self) -> bool {
        self.drive.options.allow_clear
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let drive = &mut self.drive;
        drive.link = drive.link.for_clearing_up();
        // There is nobody left to tell of a failure, and the device's own clearing up must still follow.
        let _ = self.runtime.block_on(async {
            drive.link.shell("true").await?;
            let restored = drive.overwrite_clipboard().await.and(drive.restore_settings().await);
            match &mut drive.probes {
                Some(probes) => probes.sandbox.close(&drive.link).await,
                None => restored,
            }
        });
    }
}

impl Drive {
    fn note(&mut self, text: String) {
        if !self.notes.contains(&text) {
            self.notes.push(text);
        }
    }

    fn note_driver(&mut self) {
        if let Some(DriverKind::CommandLine(why)) = self.device.driver.kind().filter(|_| !self.options.runs_tests) {
            self.note(format!("driving through the slower uitest command line: {why}"));
        }
    }

    /// Records why the event was not carried out as asked. The first reason is the one that counts.
    fn trouble(&mut self, why: impl Into<String>) {
        self.news.trouble.get_or_insert_with(|| why.into());
    }
}
