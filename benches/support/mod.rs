//! What the benchmarks of scripts share: an app on the virtual device, and a judge that goes by the code that ran.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hapscope_datahub::{Choice, Decision, Hub, Journal, Screen, SourceMaps};
use hapscope_executor::{Device, DeviceOptions, Package, Probes, Server, Session, SessionOptions};
use hapscope_hdc_shim::{Options, Profile, VirtualDevice};
use hapscope_instrument::{Instrumenter, Project, Settings};
use hapscope_policies::Policy;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The projects that the command line names: each argument is one, or a folder of them.
pub fn projects() -> Result<Vec<PathBuf>> {
    let mut projects = Vec::new();
    for named in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).map(PathBuf::from) {
        if named.join("AppScope").is_dir() {
            projects.push(named);
        } else {
            projects.extend(std::fs::read_dir(named)?.flatten().map(|entry| entry.path()).filter(|path| path.is_dir()));
        }
    }
    projects.sort();
    if projects.is_empty() { Err("name some projects, or a folder of them".into()) } else { Ok(projects) }
}

/// The value of `--name=value` on the command line, which is empty for a plain `--name`.
pub fn flag(name: &str) -> Option<String> {
    std::env::args()
        .find_map(|argument| Some(argument.strip_prefix("--")?.strip_prefix(name)?.trim_start_matches('=').to_owned()))
}

/// With `--trace`, prints the last step and the texts of the screen after it.
pub fn trace(hub: &Hub) {
    let Some(step) = hub.last_step().filter(|_| flag("trace").is_some()) else { return };
    let target = step.target.as_ref().map(ToString::to_string).unwrap_or_default();
    let texts = hub.screen().components.iter().filter(|node| node.is_reachable() && !node.text.is_empty());
    let texts = Vec::from_iter(texts.map(|node| node.text.chars().take(12).collect::<String>()).take(12));
    eprintln!("    {}: {} {target} -> {} {texts:?}", step.reason.summary, step.event, hub.screen().page_name());
}

/// A project with probes in it, packed for the virtual device.
pub struct App {
    pub maps: Arc<SourceMaps>,
    folder: tempfile::TempDir,
}

impl App {
    pub fn prepare(project: &Path) -> Result<Self> {
        let copy = Instrumenter::new(&Settings::default()).run(&Project::open(project)?)?;
        let folder = tempfile::tempdir()?;
        copy.write_package(&folder.path().join("source.hap"))?;
        Ok(Self { maps: Arc::new(copy.maps.clone()), folder })
    }

    /// With `inspect`, components come with their source positions.
    pub fn install(&self, profile: Profile, inspect: bool) -> Result<Rig> {
        let server = VirtualDevice::start(Options { profile, seed: 1, ..Options::default() })?;
        let mut device = Device::connect(&Server::built_in(server.address()), None, &DeviceOptions::default())?;
        let app = device.install(&[Package::open(&self.folder.path().join("source.hap"))?])?;
        let probes = Some(Probes::Journal(Journal::new(&self.maps.probes)));
        let options = SessionOptions { allow_clear: true, probes, inspect, ..SessionOptions::default() };
        Ok(Rig { session: Session::open(device, app, options)?, counts: BTreeMap::new(), _server: server })
    }
}

/// An app on a virtual device.
pub struct Rig {
    pub session: Session,
    counts: BTreeMap<u32, u64>,
    _server: VirtualDevice,
}

impl Rig {
    /// A hub that knows nothing of the source, so that no policy can see what the judge goes by.
    pub fn hub(&self) -> Hub {
        Hub::new(&self.session.app().bundle)
    }

    /// Makes an event, and gives the probes that it hit, for the first time or not.
    pub fn step(&mut self, choice: Choice, with_picture: bool, hub: &mut Hub) -> Result<BTreeSet<u32>> {
        let mut seen = self.session.step(&choice.event)?;
        seen.faults.extend(self.session.finish()?.faults);
        seen.probes.clear();
        hub.record(choice, seen, Duration::ZERO);
        if let Some(picture) = with_picture.then(|| self.session.screenshot()).transpose()?.flatten() {
            hub.set_picture(picture.into());
        }
        let counts = self.session.measurements().map(|it| it.counts.clone()).unwrap_or_default();
        let earlier = std::mem::replace(&mut self.counts, counts);
        Ok(self
            .counts
            .iter()
            .filter(|&(probe, count)| earlier.get(probe) != Some(count))
            .map(|(&probe, _)| probe)
            .collect())
    }

    /// Runs a policy to its end. `watch` is given the screen before each step, the hub after it, and what it hit.
    pub fn run(&mut self, policy: &mut dyn Policy, mut watch: impl FnMut(&Screen, &Hub, BTreeSet<u32>)) -> Result<Hub> {
        let mut hub = self.hub();
        while let Decision::Act(choice) = policy.decide(&hub)? {
            let before = hub.screen().clone();
            let hit = self.step(choice, policy.wants_picture(), &mut hub)?;
            watch(&before, &hub, hit);
        }
        Ok(hub)
    }
}
