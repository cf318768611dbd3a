//! The virtual device: installed apps, their processes, one screen and one clock.

mod apps;
pub(crate) mod assets;
mod options;
mod process;
pub(crate) mod sandbox;
mod survey;
mod system;
mod testing;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use hapscope_network::Network;
use serde_json::{Value, json};

use self::apps::App;
use self::assets::NoAssets;
use self::options::StandIns;
pub use self::options::{DeviceError, DeviceOptions};
use self::process::{Process, Reply};
pub use self::system::PAGE_ADDRESS;
pub use self::testing::TestRequest;
use crate::engine::{IMPATIENT_BUDGET_OPERATIONS, TASK_BUDGET_OPERATIONS};
use crate::native::{Launch, Shared};
use crate::scene::Scene;
use crate::{Fault, LogLine, ProcessInfo, Profile, START_TIME_MS, Touch, Want, lock};

const KEY_HOME: u32 = 1;
const FIRST_PID: u32 = 4000;

struct Live {
    info: ProcessInfo,
    process: Process,
}

impl Live {
    fn is_in_front(&self) -> bool {
        self.info.abilities.iter().any(|ability| ability.foreground)
    }
}

/// A phone without the hardware. Nothing happens on it between calls: time moves only when it is told to.
pub struct Device {
    shared: Arc<Shared>,
    data_dir: PathBuf,
    seed: u64,
    stand_ins: StandIns,
    /// How the user holds the device. An app may turn the screen, for as long as its process lives.
    rotation: u8,
    /// The settings that it began with.
    usual: Profile,
    is_watched: bool,
    task_budget: u64,
    now: i64,
    next_pid: u32,
    apps: BTreeMap<String, App>,
    running: Vec<Live>,
    logs: Vec<LogLine>,
    faults: Vec<Fault>,
    test_requests: Vec<TestRequest>,
}

impl Device {
    pub fn new(options: DeviceOptions) -> Result<Self, DeviceError> {
        let (stand_ins, network) = (options.read_stand_ins()?, Mutex::new(Network::new(options.network)?));
        Ok(Self {
            rotation: options.profile.rotation,
            usual: options.profile.clone(),
            is_watched: false,
            task_budget: TASK_BUDGET_OPERATIONS,
            shared: Arc::new(Shared { profile: Mutex::new(options.profile), installed: Mutex::default(), network }),
            data_dir: options.data_dir,
            seed: options.seed,
            stand_ins,
            now: START_TIME_MS,
            next_pid: FIRST_PID,
            apps: BTreeMap::new(),
            running: Vec::new(),
            logs: Vec::new(),
            faults: Vec::new(),
            test_requests: Vec::new(),
        })
    }

    pub fn profile(&self) -> Profile {
        lock(&self.shared.profile).clone()
    }

    /// Changes the settings. Running apps are told, as when a phone is turned or put into dark mode.
    pub fn set_profile(&mut self, profile: Profile) {
        self.rotation = profile.rotation;
        *lock(&self.shared.profile) = profile;
        for pid in self.pids() {
            self.call(pid, "configure", json!([]));
        }
    }

    /// Looks at the network, or changes it. Running apps are told if that has cut them off, or connected them again.
    pub fn with_network<T>(&mut self, work: impl FnOnce(&mut Network) -> T) -> T {
        let mut network = lock(&self.shared.network);
        let before = (network.state().clone(), network.is_online());
        let result = work(&mut network);
        let has_changed = (network.state(), network.is_online()) != (&before.0, before.1);
        drop(network);
        for pid in self.pids().into_iter().filter(|_| has_changed) {
            self.call(pid, "network", json!([]));
        }
        result
    }

    /// Has the processes that start from now on freeze sooner, for whoever provokes a known freeze again and again.
    pub fn set_impatient(&mut self, is_impatient: bool) {
        self.task_budget = if is_impatient { IMPATIENT_BUDGET_OPERATIONS } else { TASK_BUDGET_OPERATIONS };
    }

    /// Virtual time, in milliseconds since the epoch.
    pub fn now_ms(&self) -> i64 {
        self.now
    }

    /// Starts an ability, and its app's process if need be, in front of whatever was there.
    pub fn start(&mut self, want: &Want) -> Result<(), DeviceError> {
        if let Some(page) = want.uri.as_deref().and_then(|uri| uri.strip_prefix(PAGE_ADDRESS)) {
            return self.start_at_page(want, page);
        }
        let want = self.installed(&want.bundle)?.info.complete(want)?;
        if self.foreground().is_some_and(|front| front != want.bundle) {
            self.home();
        }
        let pid = match self.live(&want.bundle) {
            Some(live) => live.info.pid,
            None => self.spawn(&want.bundle)?,
        };
        self.call(pid, "start", json!([want]));
        Ok(())
    }

    fn spawn(&mut self, bundle: &str) -> Result<u32, DeviceError> {
        let app = self.apps.get_mut(bundle).ok_or_else(|| DeviceError::NoSuchBundle(bundle.to_owned()))?;
        lock(&self.shared.profile).rotation = self.rotation;
        app.launches += 1;
        self.next_pid += 1;
        let (pid, uid) = (self.next_pid, app.info.uid);
        let launch = Launch {
            shared: self.shared.clone(),
            package: app.package.clone(),
            sandbox: app.sandbox.clone(),
            settings: app.settings.clone(),
            blame: app.blame.clone(),
            is_watched: self.is_watched,
            task_budget: self.task_budget,
            pid,
            uid,
            now: self.now,
            seed: (self.seed, app.launches),
        };
        let process = Process::spawn(launch).map_err(DeviceError::Runtime)?;
        self.running
            .push(Live { info: ProcessInfo { bundle: bundle.to_owned(), pid, uid, abilities: vec![] }, process });
        Ok(pid)
    }

    /// Kills an app's process. None of its code runs.
    pub fn stop(&mut self, bundle: &str) -> Result<(), DeviceError> {
        self.running.retain(|live| live.info.bundle != bundle);
        self.installed(bundle).map(drop)
    }

    /// Sends the app in front to the background.
    pub fn home(&mut self) {
        self.call_front("background", json!([]));
    }

    pub fn processes(&self) -> Vec<ProcessInfo> {
        self.running.iter().map(|live| live.info.clone()).collect()
    }

    /// The bundle name of the app on the screen.
    pub fn foreground(&self) -> Option<&str> {
        self.front().map(|live| live.info.bundle.as_str())
    }

    pub fn touch(&mut self, touch: Touch) {
        self.call_front("touch", json!([touch.phase, touch.finger, touch.x, touch.y]));
    }

    /// Presses and releases a key. Codes are those of `@ohos.multimodalInput.keyCode`.
    pub fn key(&mut self, code: u32, modifiers: &[u32]) {
        if code == KEY_HOME {
            self.home();
        } else {
            self.call_front("key", json!([code, modifiers]));
        }
    }

    /// Types into the field that has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.call_front("text", json!([text]));
    }

    /// Lets time pass. Timers and animations fire as it does.
    pub fn advance(&mut self, ms: u64) {
        self.advance_to(self.now.saturating_add_unsigned(ms), None);
    }

    fn advance_to(&mut self, time: i64, except: Option<u32>) {
        for pid in self.pids().into_iter().filter(|pid| Some(*pid) != except) {
            self.call(pid, "advance", json!([time]));
        }
        self.now = self.now.max(time);
    }

    /// Lets time pass until the screen has not changed for `idle_ms`. False if `timeout_ms` ran out first.
    pub fn wait_for_idle(&mut self, idle_ms: u64, timeout_ms: u64) -> bool {
        let Some(pid) = self.front().map(|live| live.info.pid) else { return true };
        let idle = self.call(pid, "waitForIdle", json!([idle_ms, timeout_ms]));
        self.advance_to(self.now, Some(pid));
        idle != Some(Value::Bool(false))
    }

    /// The screen as `uitest dumpLayout` gives it.
    pub fn dump_layout(&mut self, detail: crate::Detail) -> String {
        self.look(|scene| scene.dump(detail))
    }

    /// The screen as the ArkUI inspector gives it, with source lines.
    pub fn inspector_tree(&mut self) -> String {
        self.look(|scene| scene.inspector())
    }

    /// The screen as a PNG file.
    pub fn screenshot(&mut self, format: crate::ImageFormat, scale: f32) -> Vec<u8> {
        self.look(move |scene| scene.screenshot(format, scale))
    }

    fn look<T>(&self, read: impl Fn(&mut Scene) -> T) -> T {
        self.front()
            .and_then(|live| live.process.ask(|running| read(&mut running.host.scene.borrow_mut())))
            .unwrap_or_else(|| read(&mut Scene::new(&self.profile(), Arc::new(NoAssets))))
    }

    /// Calls `onDump` of the ability with this id, or of all, and gives what each returned.
    pub fn dump_abilities(&mut self, id: Option<u32>, params: &[String]) -> Vec<(u32, Vec<String>)> {
        let answers = self.pids().into_iter().filter_map(|pid| self.call(pid, "dump", json!([id, params])));
        answers.flat_map(|answer| serde_json::from_value::<Vec<_>>(answer).unwrap_or_default()).collect()
    }

    /// The lines logged since the last call.
    pub fn take_logs(&mut self) -> Vec<LogLine> {
        std::mem::take(&mut self.logs)
    }

    /// The faults since the last call.
    pub fn take_faults(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.faults)
    }

    /// The size of a running app's heap.
    pub fn memory_bytes(&self, bundle: &str) -> Option<u64> {
        self.live(bundle)?.process.ask(|running| running.engine.live_bytes() as u64)
    }

    /// The calls and loop turns that a running app has made, to the nearest ten thousand.
    pub fn work(&self, bundle: &str) -> Option<u64> {
        self.live(bundle)?.process.ask(|running| running.engine.limits.operations())
    }

    fn live(&self, bundle: &str) -> Option<&Live> {
        self.running.iter().find(|live| live.info.bundle == bundle)
    }

    fn front(&self) -> Option<&Live> {
        self.running.iter().find(|live| live.is_in_front())
    }

    fn pids(&self) -> Vec<u32> {
        self.running.iter().map(|live| live.info.pid).collect()
    }

    fn call_front(&mut self, method: &'static str, args: Value) {
        if let Some(pid) = self.front().map(|live| live.info.pid) {
            self.call(pid, method, args);
        }
    }

    /// Calls the runtime of one process, and takes in all that it did. `None` if the process has ended.
    fn call(&mut self, pid: u32, method: &'static str, args: Value) -> Option<Value> {
        let at = self.running.iter().position(|live| live.info.pid == pid)?;
        let reply = self.running[at].process.ask(move |running| running.call(method, &args.to_string()));
        let panicked = || Reply { value: Err("the runtime panicked".to_owned()), outbox: Default::default() };
        let Reply { value, outbox } = reply.unwrap_or_else(panicked);
        self.now = self.now.max(outbox.now);
        self.logs.extend(outbox.logs);
        self.test_requests.extend(outbox.test_requests);
        let live = &mut self.running[at];
        if let Some(abilities) = outbox.abilities {
            live.info.abilities = abilities;
        }
        self.faults.extend(outbox.faults.into_iter().map(|fault| Fault { foreground: live.is_in_front(), ..fault }));
        if let Err(cause) = &value {
            // The app is gone, but it did not crash.
            let cause = cause.replace("    at ", "in ").split_whitespace().collect::<Vec<_>>().join(" ");
            self.logs.push(LogLine::gap(self.now, pid, &live.info.bundle, format!("runtime defect: {cause}")));
        }
        let value = value.ok().flatten();
        if value.is_none() {
            self.running.remove(at);
        }
        for want in outbox.starts {
            // The process has checked that the ability exists.
            let _ = self.start(&want);
        }
        value
    }
}
