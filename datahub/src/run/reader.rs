//! Reading a run folder. What is whole is read, and each thing that is not becomes a warning.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::pack::Pack;
use super::*;
use crate::{FaultGroup, FindingGroup, Hub, LogLine, Measurements, Rejection, Screen, ScreenId, Step};

const MAX_SOURCE: u64 = 1 << 30;

/// A run, as its folder holds it.
#[derive(Debug)]
pub struct RunFolder {
    dir: PathBuf,
    info: RunInfo,
    steps: Vec<Step>,
    whole_length: u64,
    /// Whether all that is wrong is half a last line, as a kill leaves it.
    is_only_torn: bool,
    faults: Vec<FaultGroup>,
    findings: Vec<FindingGroup>,
    screens: Pack,
    logs: Pack,
    screenshots: BTreeMap<usize, String>,
    source: Option<RunSource>,
    measurements: Option<Measurements>,
    confirmations: Confirmations,
    damage: Vec<String>,
}

impl RunFolder {
    pub fn is_run(dir: &Path) -> bool {
        dir.join(INFO).is_file()
    }

    /// Opens a run, whether it ended, was killed or is still going on.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self> {
        let dir = dir.as_ref();
        fs::metadata(dir).map_err(io_at(dir))?;
        if !Self::is_run(dir) {
            return Err(RunError::NotARun(dir.to_owned()));
        }
        let mut damage = Vec::new();
        let info = match read_versioned::<RunInfo>(&dir.join(INFO)) {
            Err(error @ RunError::Damaged { .. }) => {
                damage.push(error.to_string());
                RunInfo::default()
            }
            other => other?,
        };
        // The steps come first: whatever they refer to was written before them.
        let lines = read(&dir.join(STEPS))?;
        let (mut steps, whole_length) = read_steps(&lines, &mut damage);
        let rest = &lines[whole_length as usize..];
        let is_torn = !rest.is_empty() && !rest.contains(&b'\n');
        if info.checks.is_empty() {
            // Release 0.1.0 had no checks, and kept rejections by themselves.
            let unchecked = steps.iter_mut().filter(|step| step.findings.is_empty());
            unchecked.for_each(|step| step.findings = step.rejections.iter().map(Rejection::finding).collect());
        }
        if let Some(ending) = info.ending.as_ref().filter(|ending| ending.steps > steps.len()) {
            damage.push(format!("the run took {} steps, but {STEPS} holds only {}", ending.steps, steps.len()));
        }
        let screens = Pack::new(read(&dir.join(SCREENS))?);
        let lost = steps.iter().filter(|step| !screens.contains(step.screen.0)).count();
        if lost > 0 {
            damage.push(format!("{SCREENS} is damaged: the screens of {lost} steps are missing"));
        }
        let source = read_optional(dir, SOURCE, &mut damage, |bytes| {
            let mut json = Vec::new();
            zstd::Decoder::new(bytes)?.take(MAX_SOURCE).read_to_end(&mut json)?;
            Ok(serde_json::from_slice::<RunSource>(&json)?)
        });
        let measurements = read_optional(dir, MEASUREMENTS, &mut damage, parse_json);
        let confirmations = read_optional(dir, CONFIRMATIONS, &mut damage, parse_json).unwrap_or_default();
        let unparsed =
            info.syntax_errors.iter().map(|it| FaultGroup { cause: it.cause(), fault: it.clone(), steps: vec![1] });
        let findings = findings::groups(&mut steps, &info, source.as_ref());
        Ok(Self {
            dir: dir.to_owned(),
            is_only_torn: is_torn && damage.len() == 1,
            faults: fault_groups(&steps, &info, &confirmations).chain(unparsed).collect(),
            findings,
            logs: Pack::new(read(&dir.join(LOGS))?),
            screenshots: list_screenshots(&dir.join(SCREENSHOTS)),
            info,
            steps,
            whole_length,
            screens,
            source,
            measurements,
            confirmations,
            damage,
        })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Where the HTML report belongs.
    pub fn report_dir(&self) -> PathBuf {
        self.dir.join(REPORT)
    }

    /// Where the comparison with an earlier run belongs.
    pub fn comparison_dir(&self) -> PathBuf {
        self.dir.join(COMPARISON)
    }

    /// Has the run judged by other criteria. Its folder is not changed.
    pub fn judge_by(&mut self, criteria: Criteria) {
        self.info.criteria = criteria;
    }

    /// Fails if going on with the run would lose a part of it, or rest on a part that is lost.
    pub fn check_resumable(&self) -> Result<()> {
        let damage = self.damage.first().filter(|_| !self.is_only_torn).cloned();
        let cause = damage.or_else(|| (!self.info.is_exploration()).then(|| "`explore` did not make it".to_owned()));
        cause.map_or(Ok(()), |cause| Err(RunError::NotResumable { dir: self.dir.clone(), cause }))
    }

    pub fn info(&self) -> &RunInfo {
        &self.info
    }

    /// The steps, numbered from 1 with none left out. Their logs are had from [`Self::logs`].
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The faults, one entry per cause. A fault's number is its index here plus 1.
    pub fn faults(&self) -> &[FaultGroup] {
        &self.faults
    }

    /// What the checks found, one entry per cause, the gravest first.
    pub fn findings(&self) -> &[FindingGroup] {
        &self.findings
    }

    /// The app's source and maps; none if it ran without probes.
    pub fn source(&self) -> Option<&RunSource> {
        self.source.as_ref()
    }

    /// Hit counts and timings, if the run got as far as collecting them.
    pub fn measurements(&self) -> Option<&Measurements> {
        self.measurements.as_ref()
    }

    /// What came of replaying its faults and findings on another device.
    pub fn confirmations(&self) -> &Confirmations {
        &self.confirmations
    }

    /// Whether it came to its end, and all its files were written.
    pub fn is_complete(&self) -> bool {
        !self.info.was_cut() && self.damage.is_empty() && self.dir.join(SUMMARY).is_file()
    }

    /// What could not be read.
    pub fn damage(&self) -> &[String] {
        &self.damage
    }

    pub fn screen(&self, id: ScreenId) -> Option<Screen> {
        serde_json::from_slice(&self.screens.get(id.0)?).ok()
    }

    /// What the app logged during a step.
    pub fn logs<'a>(&self, step: &'a Step) -> Cow<'a, [LogLine]> {
        let packed = || serde_json::from_slice(&self.logs.get(step.number as u64)?).ok();
        packed().map_or(Cow::Borrowed(&step.logs), Cow::Owned)
    }

    /// Whether a step logged too much for its own line of `steps.jsonl`.
    pub fn has_packed_logs(&self, step: &Step) -> bool {
        self.logs.contains(step.number as u64)
    }

    /// The pictures that were taken, each with the number of the step that it followed.
    pub fn screenshots(&self) -> impl Iterator<Item = (usize, PathBuf)> + '_ {
        self.screenshots.range(..=self.steps.len()).map(|(&step, name)| (step, self.dir.join(SCREENSHOTS).join(name)))
    }

    /// The picture that followed a step, if one was taken.
    pub fn screenshot(&self, step: usize) -> Option<PathBuf> {
        self.screenshots.get(&step).map(|name| self.dir.join(SCREENSHOTS).join(name))
    }

    /// The picture of the screen that a failed script expected.
    pub fn expected_picture(&self, script: &ScriptResult) -> Option<PathBuf> {
        let name = Path::new(script.divergence.as_ref()?.expected.as_ref()?);
        // A run from elsewhere must not lead us to publish a file from outside its folder.
        Some(self.dir.join(EXPECTED).join(name.file_name()?)).filter(|path| path.is_file() && !path.is_symlink())
    }

    /// The script that reproduces the fault with this number, and how well it does.
    pub fn repro(&self, number: usize) -> Option<(String, Repro)> {
        Some((fs::read_to_string(self.dir.join(Repro::path(number))).ok()?, *self.info.repros.get(&number)?))
    }

    /// Whether the user has changed the script of the fault with this number.
    pub fn is_repro_edited(&self, number: usize) -> bool {
        replacing::is_edited(&self.dir, &self.info, &Repro::path(number))
    }

    /// Each step whole, with its logs and the screen that it led to.
    pub fn whole_steps(&self) -> impl Iterator<Item = Result<(Step, Screen)>> + '_ {
        self.steps.iter().map(|step| {
            let screen = self.screen(step.screen).ok_or_else(|| self.lost_screen(step))?;
            Ok((Step { logs: self.logs(step).into_owned(), ..step.clone() }, screen))
        })
    }

    /// Feeds the run's steps to an empty hub, which then knows all that the run knew.
    pub fn restore(&self, mut hub: Hub) -> Result<Hub> {
        for whole in self.whole_steps() {
            let (step, screen) = whole?;
            hub.restore(step, screen);
        }
        Ok(hub)
    }

    /// Fails if any step's screen cannot be read.
    pub fn check_screens(&self) -> Result<()> {
        let lost = self.steps.iter().find(|step| self.screens.get(step.screen.0).is_none());
        lost.map_or(Ok(()), |step| Err(self.lost_screen(step)))
    }

    fn lost_screen(&self, step: &Step) -> RunError {
        damaged(&self.dir.join(SCREENS), format!("the screen of step {} is missing", step.number))
    }

    pub(super) fn whole_length(&self) -> u64 {
        self.whole_length
    }

    pub(super) fn packs(&self) -> (&Pack, &Pack) {
        (&self.screens, &self.logs)
    }

    /// The pictures of steps that were never stored.
    pub(super) fn stray_screenshots(&self) -> Vec<PathBuf> {
        self.screenshots.range(self.steps.len() + 1..).map(|(_, name)| self.dir.join(SCREENSHOTS).join(name)).collect()
    }
}

/// A file's bytes. A kill can come before it is made, so a missing one is empty.
fn read(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        other => other.map_err(io_at(path)),
    }
}

fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> io::Result<T> {
    Ok(serde_json::from_str(&decode(bytes).map_err(io::Error::other)?)?)
}

fn read_optional<T>(dir: &Path, name: &str, damage: &mut Vec<String>, parse: fn(&[u8]) -> io::Result<T>) -> Option<T> {
    let path = dir.join(name);
    let parsed = path.exists().then(|| parse(&fs::read(&path)?))?;
    parsed.inspect_err(|cause| damage.push(format!("{name} is damaged: {cause}"))).ok()
}

/// The steps up to the first line that is not whole, and how many bytes they take. Later steps depend on that
/// one for their states and coverage, so they are left out too.
fn read_steps(bytes: &[u8], damage: &mut Vec<String>) -> (Vec<Step>, u64) {
    let mut steps: Vec<Step> = Vec::new();
    let mut states = 0;
    let mut length = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        if !line.trim_ascii().is_empty() {
            let number = steps.len() + 1;
            let follows = |step: &Step| {
                let states = states + usize::from(step.new_state);
                let known = step.from.iter().chain(&step.to).all(|state| state.index() < states);
                step.number == number
                    && known
                    && (!step.new_state || step.to.is_some_and(|to| to.index() + 1 == states))
            };
            let step = decode(line).ok().and_then(|text| serde_json::from_str(&text).ok());
            let Some(step) = step.filter(|step| line.ends_with(b"\n") && follows(step)) else {
                damage.push(format!("{STEPS} is cut off or damaged at step {number}; the steps before it were read"));
                break;
            };
            states += usize::from(step.new_state);
            steps.push(step);
        }
        length += line.len();
    }
    (steps, length as u64)
}

fn list_screenshots(dir: &Path) -> BTreeMap<usize, String> {
    let picture = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        Some((replacing::picture_number(&name)?, name))
    };
    fs::read_dir(dir).into_iter().flatten().flatten().filter_map(picture).collect()
}

/// The faults of a run's steps. One that its script or a phone has cleared of suspicion is the app's own.
fn fault_groups(steps: &[Step], info: &RunInfo, confirmed: &Confirmations) -> impl Iterator<Item = FaultGroup> {
    FaultGroup::all(steps).into_iter().zip(1..).map(|(mut group, number)| {
        let is_proven = confirmed.get(&group.cause).is_some_and(Confirmation::is_proof);
        if is_proven || info.repros.get(&number).is_some_and(|repro| repro.cleared) {
            (group.fault.suspect, group.fault.suspect_of) = (false, Vec::new());
        }
        group
    })
}
