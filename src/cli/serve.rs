//! `hapscope device`: the virtual device as a stand-in phone for other tools.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{env, io};

use clap::ValueEnum;
use serde_json::json;

use super::flags::ProfileFlags;
use super::{Exit, Global, interrupt, output};
use crate::device::client::{self, ClientError, DEFAULT_PORT, PORT_VARIABLE};
use crate::device::{Agent, Clock, Mishap, Mishaps, Options, Served};
use crate::text::plural;
use crate::{Error, Result, Tools};

/// Under this name the program acts as hdc does.
const HDC: &str = "hdc";
const MAX_LATENCY: Duration = Duration::from_secs(60);
/// How soon Ctrl-C and the command's end are noticed.
const TICK: Duration = Duration::from_millis(50);
const COVERAGE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(clap::Subcommand)]
pub(super) enum Action {
    /// Serve virtual devices behind an hdc server on 127.0.0.1, until Ctrl-C or the end of COMMAND
    Serve(Box<Args>),
    /// Act as the hdc program; so does a link to hapscope, or a copy of it, that is named hdc
    #[command(disable_help_flag = true)]
    Hdc {
        /// What hdc would be given, such as: shell bm dump -a
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The hdc server's port; 0 takes a free one [default: 8710, or a free one with COMMAND]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Install a project on every device; may be repeated
    #[arg(long, value_name = "PROJECT")]
    install: Vec<PathBuf>,
    /// Give the installed projects probes, and print their coverage at the end
    #[arg(long, requires = "install", conflicts_with_all = ["devices", "locked_down", "mishap"])]
    coverage: bool,
    /// How many devices to offer
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=32))]
    devices: u8,
    /// What moves the devices' clocks
    #[arg(long, value_enum, default_value_t = ClockArg::Wall)]
    clock: ClockArg,
    /// Seeds the apps' random numbers and the mishaps
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one line of JSON when ready, and one at the end; COMMAND's output goes to standard error
    #[arg(long)]
    json: bool,
    /// A program to run once the devices are up, with an hdc on its PATH that reaches them
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    phone: PhoneArgs,
    #[command(flatten)]
    profile: ProfileFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Behaving like a real phone")]
struct PhoneArgs {
    /// As a commercial phone: no root, no settings through `param`, no listing of fault logs or app data
    #[arg(long)]
    locked_down: bool,
    /// The state of uitest's agent
    #[arg(long, value_enum, default_value_t = AgentArg::Running)]
    agent: AgentArg,
    /// Added to each round trip to a device, such as 20ms
    #[arg(long, value_name = "TIME", default_value = "0ms", value_parser = latency)]
    latency: Duration,
    /// What goes wrong from time to time; the kinds take turns
    #[arg(long, value_enum, value_name = "KIND", value_delimiter = ',')]
    mishap: Vec<MishapArg>,
    /// The mean number of requests from one mishap to the next
    #[arg(long, value_name = "N", default_value_t = 500, requires = "mishap", value_parser = clap::value_parser!(u32).range(1..))]
    mishap_every: u32,
    /// Each device behaves after this many mishaps
    #[arg(long, value_name = "N", requires = "mishap")]
    mishap_limit: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ClockArg {
    /// Time passes as on this computer, for tools that wait by sleeping
    Wall,
    /// Only inputs, waitForIdle and sleep move time, so nothing really waits
    Virtual,
}

#[derive(Clone, Copy, ValueEnum)]
enum AgentArg {
    /// It is on the device, and its daemon listens
    Running,
    /// It is not on the device; a client may send one
    Absent,
    /// The device loads none, so only the uitest command line works
    Refused,
}

#[derive(Clone, Copy, ValueEnum)]
enum MishapArg {
    /// Each of the others
    All,
    /// The device is offline for a moment, and its connections and forwards are gone
    PulledCable,
    /// The uitest daemon dies
    DeadAgent,
    /// The screen turns off and locks
    LockedScreen,
    /// Only half of a reply arrives
    CutReply,
    /// A reply never arrives
    MissingReply,
    /// The next fault log is written late
    LateFaultLog,
}

impl MishapArg {
    fn kinds(&self) -> &'static [Mishap] {
        match self {
            Self::All => &Mishap::ALL,
            Self::PulledCable => &[Mishap::PulledCable],
            Self::DeadAgent => &[Mishap::DeadAgent],
            Self::LockedScreen => &[Mishap::LockedScreen],
            Self::CutReply => &[Mishap::CutReply],
            Self::MissingReply => &[Mishap::MissingReply],
            Self::LateFaultLog => &[Mishap::LateFaultLog],
        }
    }
}

fn latency(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).ok().filter(|time| *time <= MAX_LATENCY);
    time.ok_or_else(|| "write a time of up to a minute, such as 20ms".to_owned())
}

impl Action {
    pub fn run(self, global: &Global) -> Result<Exit> {
        match self {
            Self::Serve(args) => serve(&args, global),
            Self::Hdc { arguments } => hdc(arguments),
        }
    }
}

/// Acts as hdc, if that is the name that this process was started under.
pub(super) fn run_if_named_hdc() -> Option<Result<Exit>> {
    let mut words = env::args_os();
    Path::new(&words.next()?).file_stem()?.eq_ignore_ascii_case(HDC).then(|| hdc(words))
}

fn hdc(arguments: impl IntoIterator<Item = OsString>) -> Result<Exit> {
    let arguments: Vec<String> = arguments.into_iter().map(|word| word.to_string_lossy().into_owned()).collect();
    match client::run(&arguments, &mut io::stdout().lock()) {
        Ok(()) => Ok(Exit::Clean),
        Err(ClientError::Io(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(Exit::Clean),
        Err(error @ (ClientError::Usage | ClientError::Address(_))) => Err(Error::input(error)),
        Err(error) => Err(Error::NoDevice(error.to_string())),
    }
}

fn serve(args: &Args, global: &Global) -> Result<Exit> {
    let (interrupted, no_probes) = (interrupt::flag(), !args.coverage);
    let tools =
        global.job(Tools::default(), &args.profile).configure(move |config| config.target.no_probes = no_probes);
    let mut served = tools.serve(&args.install, |options| *options = args.over(std::mem::take(options)))?;
    announce(&served, args);

    let mut guest = Guest::start(args, served.device.address().port())?;
    let mut polled = Instant::now();
    let exit = loop {
        std::thread::sleep(TICK);
        if interrupted.load(Ordering::SeqCst) {
            break if guest.is_some() { Exit::Interrupted } else { Exit::Clean };
        }
        if let Some(exit) = guest.as_mut().and_then(Guest::exit) {
            break exit;
        }
        if polled.elapsed() > COVERAGE_INTERVAL {
            served.coverage()?;
            polled = Instant::now();
        }
    };
    drop(guest);
    sum_up(&mut served, args.json).map(|()| exit)
}

impl Args {
    fn over(&self, options: Options) -> Options {
        let phone = &self.phone;
        Options {
            port: self.port.unwrap_or(if self.command.is_empty() { DEFAULT_PORT } else { 0 }),
            devices: self.devices,
            seed: self.seed,
            clock: match self.clock {
                ClockArg::Wall => Clock::Wall,
                ClockArg::Virtual => Clock::Virtual,
            },
            locked_down: phone.locked_down,
            agent: match phone.agent {
                AgentArg::Running => Agent::Running,
                AgentArg::Absent => Agent::Absent,
                AgentArg::Refused => Agent::Refused,
            },
            latency: phone.latency,
            mishaps: Mishaps {
                kinds: phone.mishap.iter().flat_map(MishapArg::kinds).copied().collect(),
                every: phone.mishap_every,
                limit: phone.mishap_limit,
            },
            ..options
        }
    }
}

fn announce(Served { device, apps: bundles, .. }: &Served, args: &Args) {
    let (address, serials) = (device.address(), device.serials());
    if args.json {
        let ready =
            json!({ "format": 1, "address": address, "port": address.port(), "devices": serials, "apps": bundles });
        return output::print_verbatim(&format!("{ready}\n"));
    }
    let apps = if bundles.is_empty() { "no apps".to_owned() } else { bundles.join(", ") };
    let text = format!("Serving {} at {address}, with {apps}", serials.join(", "));
    if args.command.is_empty() {
        output::print(text);
        output::note(format_args!("Try: hapscope device hdc -s {address} list targets\nCtrl-C stops it."));
    } else {
        output::note(text);
    }
}

fn sum_up(served: &mut Served, json: bool) -> Result<()> {
    let (tally, coverage) = (served.device.tally(), served.coverage()?);
    if json {
        let coverage = coverage.map(std::collections::BTreeMap::from_iter);
        let (requests, faults, mishaps) = (tally.requests, tally.faults, tally.mishaps);
        let end =
            json!({ "format": 1, "requests": requests, "faults": faults, "mishaps": mishaps, "coverage": coverage });
        output::print_verbatim(&format!("{end}\n"));
        return Ok(());
    }
    let counts = [(tally.requests, "request"), (tally.faults, "app fault"), (tally.mishaps, "mishap")];
    output::note(counts.map(|(count, noun)| plural(count as usize, noun)).join(", "));
    for (bundle, totals) in coverage.into_iter().flatten() {
        let rows = [("lines", totals.lines), ("branches", totals.branches), ("functions", totals.functions)];
        let rows = rows.map(|(name, ratio)| format!("{name} {ratio} ({}/{})", ratio.covered, ratio.total));
        output::print(format_args!("{bundle}: {}", rows.join(", ")));
    }
    Ok(())
}

/// The user's command. It is ended if it outlives the devices.
struct Guest {
    child: Child,
    /// Holds the hdc that it finds.
    _folder: tempfile::TempDir,
}

impl Guest {
    fn start(args: &Args, port: u16) -> Result<Option<Self>> {
        let Some((program, arguments)) = args.command.split_first() else { return Ok(None) };
        let at = |path: &Path, cause: io::Error| Error::Input(format!("{}: {cause}", path.display()));
        let folder =
            tempfile::Builder::new().prefix("hapscope-serve-").tempdir().map_err(|it| at(&env::temp_dir(), it))?;
        let hdc = folder.path().join(format!("{HDC}{}", env::consts::EXE_SUFFIX));
        env::current_exe().and_then(|own| link(&own, &hdc)).map_err(|cause| at(&hdc, cause))?;
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([folder.path().to_owned()].into_iter().chain(env::split_paths(&inherited)));
        let mut command = Command::new(which::which(program).unwrap_or_else(|_| program.into()));
        command.args(arguments).env("PATH", path.map_err(Error::input)?).env(PORT_VARIABLE, port.to_string());
        command.stdout(if args.json { io::stderr().into() } else { Stdio::inherit() });
        command.spawn().map(|child| Some(Self { child, _folder: folder })).map_err(|cause| at(program.as_ref(), cause))
    }

    /// How it ended, once it has.
    fn exit(&mut self) -> Option<Exit> {
        let status = self.child.try_wait().transpose()?;
        Some(if status.is_ok_and(|status| status.success()) { Exit::Clean } else { Exit::Failed })
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[cfg(unix)]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// Symbolic links need a privilege here, and hard links do not cross drives.
#[cfg(not(unix))]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::fs::hard_link(original, link).or_else(|_| std::fs::copy(original, link).map(drop))
}
