//! Writing a run folder, a step at a time.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hapscope_files::checksum;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pack::{Pack, PackWriter, append_after};
use super::*;
use crate::{FaultGroup, Measurements, Screen, ScreenId, Step, stable_hash};

/// Logs of more than this many bytes go to the pack, so that a talkative app does not swell `steps.jsonl`.
const INLINE_LOGS: usize = 256;
/// A fault's whole log can be large, so it is kept for only the first few occurrences of a cause.
const LOGS_PER_CAUSE: usize = 3;

/// Appends to a run folder. Each call leaves the folder readable.
pub struct RunWriter {
    dir: PathBuf,
    info: RunInfo,
    steps: File,
    screens: PackWriter,
    logs: PackWriter,
    stored: FxHashSet<ScreenId>,
    pictures: FxHashMap<u64, PathBuf>,
    occurrences: FxHashMap<(String, bool), usize>,
    earlier: Measurements,
    set_aside: Vec<PathBuf>,
    _lock: File,
}

impl RunWriter {
    /// Starts a run in a folder that [`check_replaceable`] accepts. The files of an earlier run are removed.
    pub fn create(dir: &Path, info: RunInfo, force: bool) -> Result<Self> {
        check_replaceable(dir, None, true)?;
        fs::create_dir_all(dir).map_err(io_at(dir))?;
        let lock = lock(dir)?;
        check_replaceable(dir, Some(&info.app), force)?;
        let set_aside = replacing::clear(dir)?;
        replace_with_json(&dir.join(INFO), &info)?;
        let empty = Pack::default();
        Ok(Self { set_aside, ..Self::open(dir, info, lock, 0, (&empty, &empty), &[])? })
    }

    /// Where the earlier run's scripts are now, if the user had edited any.
    pub fn set_aside(&self) -> &[PathBuf] {
        &self.set_aside
    }

    /// Goes on after the last whole step of a run. What a kill left of the next one is dropped.
    pub fn resume(run: &RunFolder) -> Result<Self> {
        run.check_resumable()?;
        let dir = run.dir();
        let lock = lock(dir)?;
        let mut info = RunInfo { ending: None, ..run.info().clone() };
        // Release 0.1.0 kept no checksums, and the times that stand in for them are about to change.
        for &number in info.repros.keys() {
            let unedited = run.repro(number).filter(|_| !run.is_repro_edited(number));
            let sum = unedited.map(|(script, _)| checksum(script.as_bytes())).unwrap_or_default();
            info.checksums.entry(Repro::path(number)).or_insert(sum);
        }
        replace_with_json(&dir.join(INFO), &info)?;
        remove(&dir.join(SUMMARY))?;
        run.stray_screenshots().iter().try_for_each(|path| remove(path))?;
        let writer = Self::open(dir, info, lock, run.whole_length(), run.packs(), run.steps())?;
        Ok(Self { earlier: run.measurements().cloned().unwrap_or_default(), ..writer })
    }

    fn open(dir: &Path, info: RunInfo, lock: File, length: u64, packs: (&Pack, &Pack), done: &[Step]) -> Result<Self> {
        let [steps, screens, logs, pictures] = [STEPS, SCREENS, LOGS, SCREENSHOTS].map(|name| dir.join(name));
        fs::create_dir_all(&pictures).map_err(io_at(&pictures))?;
        Ok(Self {
            dir: dir.to_owned(),
            info,
            steps: append_after(&steps, length).map_err(io_at(&steps))?,
            screens: PackWriter::open(&screens, packs.0, |_| true).map_err(io_at(&screens))?,
            logs: PackWriter::open(&logs, packs.1, |step| step <= done.len() as u64).map_err(io_at(&logs))?,
            stored: done.iter().map(|step| step.screen).filter(|id| packs.0.contains(id.0)).collect(),
            pictures: FxHashMap::default(),
            occurrences: FxHashMap::default(),
            earlier: Measurements::default(),
            set_aside: Vec::new(),
            _lock: lock,
        })
    }

    /// Closes the run's files, and goes on keeping other writers out.
    pub(super) fn into_lock(self) -> File {
        self._lock
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn info(&self) -> &RunInfo {
        &self.info
    }

    /// Changes what the folder says about the run as a whole.
    pub fn update(&mut self, change: impl FnOnce(&mut RunInfo)) -> Result<()> {
        change(&mut self.info);
        replace_with_json(&self.dir.join(INFO), &self.info)
    }

    /// Stores the app's source and maps, so that a report needs nothing else.
    pub fn save_source(&mut self, source: &RunSource) -> Result<()> {
        let path = self.dir.join(SOURCE);
        Ok(replace(&path, zstd::bulk::compress(&to_json(source, &path)?, 1).map_err(io_at(&path))?)?)
    }

    /// Stores a step, with the screen that it led to.
    pub fn append(&mut self, step: &Step, screen: &Screen) -> Result<()> {
        let [steps, screens, logs] = [STEPS, SCREENS, LOGS].map(|name| self.dir.join(name));
        let family = step.to.map_or(u64::MAX, |state| state.0.into());
        if self.stored.insert(step.screen) {
            self.screens.append(step.screen.0, family, to_json(screen, &screens)?).map_err(io_at(&screens))?;
        }
        let mut step = Cow::Borrowed(step);
        if step.logs.iter().map(|line| 64 + line.tag.len() + line.message.len()).sum::<usize>() > INLINE_LOGS {
            self.logs.append(step.number as u64, family, to_json(&step.logs, &logs)?).map_err(io_at(&logs))?;
            step.to_mut().logs.clear();
        }
        for index in 0..step.faults.len() {
            let seen = self.occurrences.entry((step.faults[index].cause(), step.faults[index].suspect)).or_default();
            *seen += 1;
            if *seen > LOGS_PER_CAUSE {
                step.to_mut().faults[index].log.clear();
            }
        }
        let mut line = to_json(&step, &steps)?;
        line.push(b'\n');
        self.steps.write_all(&line).map_err(io_at(&steps))
    }

    /// Stores a PNG or JPEG picture of the screen after a step. A picture that is there already takes no more room.
    pub fn save_screenshot(&mut self, step: usize, picture: &[u8]) -> Result<()> {
        let path = self.dir.join(SCREENSHOTS).join(format!("{step}.{}", extension(picture)));
        let twin = self.pictures.entry(stable_hash(picture)).or_insert_with(|| path.clone());
        if *twin != path && fs::hard_link(twin, &path).is_ok() {
            return Ok(());
        }
        Ok(replace(&path, picture)?)
    }

    /// Stores a picture of the screen that the script with this `number` expected, and gives its path from the folder.
    pub fn save_expected(&mut self, number: usize, picture: &[u8]) -> Result<String> {
        let name = format!("{EXPECTED}/{number}.{}", extension(picture));
        Ok(replace(&self.dir.join(&name), picture).map(|()| name)?)
    }

    /// Stores the hit counts and timings since this writer began. Those from before a resume are added to them.
    pub fn save_measurements(&mut self, measurements: &Measurements) -> Result<()> {
        let mut all = self.earlier.clone();
        all.add(measurements);
        let path = self.dir.join(MEASUREMENTS);
        Ok(replace(&path, to_json(&all, &path)?)?)
    }

    /// Stores the script that reproduces the fault with this `number`: its place in `Hub::faults`, counted from 1.
    pub fn save_repro(&mut self, number: usize, script: &str, repro: Repro) -> Result<()> {
        replace(&self.dir.join(Repro::path(number)), script)?;
        self.update(|info| {
            info.repros.insert(number, repro);
            info.checksums.insert(Repro::path(number), checksum(script.as_bytes()));
        })
    }

    /// Stores what shows some findings: for each a script, and a picture if no step has one.
    pub fn save_proofs(&mut self, proofs: Vec<(Proof, String, Option<Vec<u8>>)>) -> Result<()> {
        for (proof, script, picture) in proofs {
            let number = self.info.proofs.len() + 1;
            if let Some(picture) = picture {
                replace(&self.dir.join(Proof::picture_path(number, extension(&picture))), picture)?;
            }
            replace(&self.dir.join(Proof::script_path(number)), &script)?;
            self.info.checksums.insert(Proof::script_path(number), checksum(script.as_bytes()));
            self.info.proofs.push(proof);
        }
        self.update(|_| {})
    }

    /// Ends the run: notes why and what `judge` has it judged by, and writes each fault's log and `summary.json`.
    pub fn finish(mut self, ending: Ending, judge: impl FnOnce(&RunFolder) -> Criteria) -> Result<RunFolder> {
        self.update(|info| info.ending = Some(ending))?;
        let mut run = RunFolder::open(&self.dir)?;
        let criteria = judge(&run);
        self.update(|info| info.criteria.clone_from(&criteria))?;
        run.judge_by(criteria);
        for (FaultGroup { fault, .. }, number) in run.faults().iter().zip(1..) {
            replace(&self.dir.join(format!("{FAULTS}/{number}/fault.log")), &fault.log)?;
        }
        replace_with_json(&self.dir.join(SUMMARY), &run.summary())?;
        Ok(run)
    }
}

/// Keeps a second writer out. The system lets go of the lock when the process ends, however it ends.
pub(super) fn lock(dir: &Path) -> Result<File> {
    let path = dir.join(LOCK);
    let file = File::options().write(true).create(true).truncate(false).open(&path).map_err(io_at(&path))?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(RunError::Busy(dir.to_owned())),
        // Some network file systems have no locks, which is no reason to refuse them.
        Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(file),
    }
}

fn extension(picture: &[u8]) -> &'static str {
    if picture.starts_with(b"\x89PNG") { "png" } else { "jpeg" }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(io_at(path)(cause)),
        _ => Ok(()),
    }
}
