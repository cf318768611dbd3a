//! How a virtual device is set up.

use std::path::PathBuf;
use std::time::Duration;

use hapscope_arkui::Profile;

/// The connect key of the first device on a server. Further ones get `-2`, `-3` and so on.
pub const SERIAL: &str = "hapscope-virtual";

pub(crate) fn serial(number: u8) -> String {
    if number == 1 { SERIAL.to_owned() } else { format!("{SERIAL}-{number}") }
}

/// Where the device collects an app's [`Options::rescued_file`].
pub fn rescued_path(bundle: &str) -> String {
    format!("/data/local/tmp/rescued-{bundle}")
}

/// What moves the device's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Clock {
    /// Only requests do: an input's duration, `waitForIdle` and `sleep`. One seed then gives one trace.
    #[default]
    Virtual,
    /// Time passes as on the host, for tools that wait by sleeping.
    Wall,
}

/// The state of uitest's `agent.so`, which holds the RPC server.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Agent {
    /// It is on the device and its daemon listens, as on a phone that hypium has driven.
    #[default]
    Running,
    /// It is not on the device. A client may send one and start the daemon.
    Absent,
    /// The device loads none, so only the `uitest` command line works.
    Refused,
}

/// Something that goes wrong with a phone in a long run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mishap {
    /// The device is offline for a moment, and its connections and forwards are gone.
    PulledCable,
    /// The uitest daemon dies.
    DeadAgent,
    /// The screen turns off and locks.
    LockedScreen,
    /// A request is carried out, but only half of its reply arrives.
    CutReply,
    /// A request is carried out, but no reply arrives.
    MissingReply,
    /// The next fault log is written late.
    LateFaultLog,
}

impl Mishap {
    pub const ALL: [Self; 6] = [
        Self::PulledCable,
        Self::DeadAgent,
        Self::LockedScreen,
        Self::CutReply,
        Self::MissingReply,
        Self::LateFaultLog,
    ];
}

/// A seeded schedule of mishaps.
#[derive(Debug, Clone, Default)]
pub struct Mishaps {
    /// They take turns. None happens if this is empty.
    pub kinds: Vec<Mishap>,
    /// The mean number of requests from one to the next.
    pub every: u32,
    /// After this many the device behaves.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone)]
pub struct Options {
    /// The hdc server's port on the loopback interface; 0 takes a free one.
    pub port: u16,
    /// How many devices the server offers. They are alike, and share nothing.
    pub devices: u8,
    /// Seeds the apps' random numbers and the mishaps.
    pub seed: u64,
    pub profile: Profile,
    pub clock: Clock,
    /// Behave as a commercial phone: no root, no settings through `param`, and no listing of logs or app data.
    pub locked_down: bool,
    pub agent: Agent,
    /// Added to each round trip between host and device.
    pub latency: Duration,
    pub mishaps: Mishaps,
    /// A folder of the user's own modules, each named after what it replaces.
    pub stand_ins: Option<PathBuf>,
    /// Who answers the apps' requests. By default nobody does.
    pub network: hapscope_network::Options,
    /// Source packages that are installed on every device before the server answers.
    pub packages: Vec<Vec<u8>>,
    /// Whether a client may have the server read and write the host's files, as the platform's `hdc` does. Any user of
    /// this computer can connect, so a device that only hapscope drives should not allow it.
    pub shares_host_files: bool,
    /// A file, as the apps name it, that outlives the clearing of their data: it is first added to [`rescued_path`].
    pub rescued_file: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            port: 0,
            devices: 1,
            seed: 0,
            profile: Profile::default(),
            clock: Clock::default(),
            locked_down: false,
            agent: Agent::default(),
            latency: Duration::ZERO,
            mishaps: Mishaps::default(),
            stand_ins: None,
            network: hapscope_network::Options::default(),
            packages: Vec::new(),
            shares_host_files: true,
            rescued_file: None,
        }
    }
}
