//! Joining runs of one app into one, as if each had followed the last.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::Value;

use super::*;
use crate::{Hub, Measurements, StopReason, stable_hash};

/// Fails, naming both folders and what differs, unless two runs are of the same app, source and probes.
pub fn check_same_source(first: &RunFolder, second: &RunFolder) -> Result<()> {
    let difference = first.differs_from(&second.info().app, second.source());
    let (first, second) = (first.dir().into(), second.dir().into());
    difference.map_or(Ok(()), |difference| Err(RunError::Different { first, second, difference }))
}

impl RunFolder {
    /// What keeps this run from being joined with, or continued by, one of this app and source.
    pub fn differs_from(&self, app: &str, source: Option<&RunSource>) -> Option<String> {
        match (self.source(), source) {
            _ if self.info().app != app => Some(format!("the apps differ, {} and {app}", self.info().app)),
            (Some(first), Some(second)) => source_difference(first, second),
            (None, None) => None,
            _ => Some("only one of the two has the app's source".into()),
        }
    }

    /// The same for two runs if they can be joined. Unlike the runs themselves, it takes no room to keep.
    pub fn source_key(&self) -> (String, Option<u64>) {
        let hash = |source: &RunSource| {
            let files = Vec::from_iter(source.files.iter().map(|(path, text)| (path, Vec::from_iter(text.lines()))));
            stable_hash((files, serde_json::to_vec(&probes_of(source)).unwrap_or_default()))
        };
        (self.info().app.clone(), self.source().map(hash))
    }
}

fn source_difference(first: &RunSource, second: &RunSource) -> Option<String> {
    let paths: BTreeSet<_> = first.files.keys().chain(second.files.keys()).collect();
    let differs = |path: &&String| {
        // One checkout may have CRLF where another has LF.
        let lines = [first, second].map(|source| source.files.get(*path).map(|text| text.lines().collect::<Vec<_>>()));
        lines[0] != lines[1]
    };
    let changed: Vec<&str> = paths.into_iter().filter(differs).map(String::as_str).collect();
    if !changed.is_empty() {
        let more = if changed.len() > 3 { format!(" and {} more", changed.len() - 3) } else { String::new() };
        let named = changed[..changed.len().min(3)].join(", ");
        return Some(format!("the versions of the source differ in {named}{more}"));
    }
    (probes_of(first) != probes_of(second)).then(|| "the source was instrumented with different settings".into())
}

fn probes_of(source: &RunSource) -> impl PartialEq + Serialize {
    let map = &source.maps.probes;
    (Vec::from_iter(map.files.iter().map(|file| (&file.path, &file.probes))), &map.sites)
}

/// Copies a run as it is, but for its reports.
pub fn copy_run(run: &RunFolder, dir: &Path, force: bool) -> Result<()> {
    let _lock = RunWriter::create(dir, moved_info(run, dir), force)?.into_lock();
    for file in replacing::own_files(run.dir()) {
        let to = dir.join(&file);
        to.parent().map_or(Ok(()), fs::create_dir_all).map_err(io_at(&to))?;
        fs::copy(run.dir().join(&file), &to).map_err(io_at(&to))?;
    }
    Ok(())
}

/// A run's info for another folder. The paths in its configuration start from the folder that holds it.
fn moved_info(run: &RunFolder, dir: &Path) -> RunInfo {
    fn rebase(value: &mut Value, moved: &dyn Fn(&str) -> Option<String>) {
        match value {
            Value::String(text) if text.starts_with("./") => moved(text).into_iter().for_each(|new| *text = new),
            Value::Array(items) => items.iter_mut().for_each(|item| rebase(item, moved)),
            Value::Object(fields) => fields.values_mut().for_each(|field| rebase(field, moved)),
            _ => {}
        }
    }
    let mut info = run.info().clone();
    let home = dunce::canonicalize(dir).or_else(|_| std::path::absolute(dir)).unwrap_or_default();
    let moved = |path: &str| {
        let relative = pathdiff::diff_paths(dunce::canonicalize(run.dir().join(path)).ok()?, &home)?;
        Some(Path::new(".").join(relative).to_string_lossy().replace('\\', "/"))
    };
    info.config.iter_mut().for_each(|config| rebase(config, &moved));
    info
}

/// Writes the run that `first` and the runs in the folders `rest` make together into `dir`. One is read at a time.
pub fn merge_runs(first: &RunFolder, rest: &[impl AsRef<Path>], dir: &Path, force: bool) -> Result<RunFolder> {
    let folders = Vec::from_iter([first.dir()].into_iter().chain(rest.iter().map(AsRef::as_ref)));
    let mut named = BTreeSet::new();
    for &folder in folders.iter().chain([&dir]) {
        if fs::canonicalize(folder).is_ok_and(|real| !named.insert(real)) {
            return Err(RunError::Repeated(folder.to_owned()));
        }
    }
    let (mut info, mut known) = (empty_info(moved_info(first, dir)), BTreeSet::new());
    // Nothing is removed from `dir` until every screen is known to be readable.
    for folder in &folders {
        let run = RunFolder::open(folder)?;
        check_same_source(first, &run)?;
        run.check_screens()?;
        add_part(&mut info, &run);
        known.extend(run.info().criteria.known.iter().cloned());
    }
    info.policy = Vec::from_iter(BTreeSet::from_iter(info.merged.iter().map(|run| &*run.policy))).join("+");
    info.warnings = Vec::from_iter(BTreeSet::from_iter(std::mem::take(&mut info.warnings)));
    let mut writer = RunWriter::create(dir, info, force)?;
    first.source().map_or(Ok(()), |source| writer.save_source(source))?;

    let mut hub = Hub::new(&first.info().app);
    let mut measurements = Measurements::default();
    let mut repros: BTreeMap<String, (String, Repro)> = BTreeMap::new();
    let mut elapsed_ms = 0;
    for folder in &folders {
        let run = &RunFolder::open(folder)?;
        let before = hub.steps().len();
        for whole in run.whole_steps() {
            let (mut step, screen) = whole?;
            step.elapsed_ms = step.elapsed_ms.saturating_add(elapsed_ms);
            let step = hub.restore(step, screen).clone();
            writer.append(&step, hub.screen())?;
        }
        for (step, path) in run.screenshots() {
            writer.save_screenshot(before + step, &fs::read(&path).map_err(io_at(&path))?)?;
        }
        add_scripts(&mut writer, run, before)?;
        add_proofs(&mut writer, run, before)?;
        measurements.add(run.measurements().unwrap_or(&Measurements::default()));
        for (group, number) in run.faults().iter().zip(1..) {
            let rank = |repro: &Repro| (!repro.cleared, repro.reproduced == 0, repro.steps);
            let is_better = |new: &Repro| repros.get(&*group.cause).is_none_or(|(_, old)| rank(new) < rank(old));
            let better = run.repro(number).filter(|(_, repro)| is_better(repro));
            repros.extend(better.map(|script| (group.cause.clone(), script)));
        }
        elapsed_ms = hub.last_step().map_or(0, |step| step.elapsed_ms);
    }
    writer.save_measurements(&measurements)?;
    for (group, number) in hub.faults().iter().zip(1..) {
        repros.get(&*group.cause).map_or(Ok(()), |(script, repro)| writer.save_repro(number, script, *repro))?;
    }
    let (steps, seconds) = (hub.steps().len(), elapsed_ms as f64 / 1000.0);
    let known = known.into_iter().collect();
    // A floor is for one run's coverage, so it is not carried over.
    let criteria = Criteria { known, fail_under: Vec::new(), fail_on: first.info().criteria.fail_on.clone() };
    writer.finish(Ending { reason: StopReason::Merged, detail: None, steps, seconds }, |_| criteria)
}

/// Carries over the results of a run's scripts, whose steps now come after `before` others.
fn add_scripts(writer: &mut RunWriter, run: &RunFolder, before: usize) -> Result<()> {
    for mut script in run.info().scripts.iter().cloned() {
        let number = writer.info().scripts.len() + 1;
        let picture = run.expected_picture(&script).and_then(|path| fs::read(path).ok());
        if let Some(divergence) = &mut script.divergence {
            divergence.expected = picture.map(|picture| writer.save_expected(number, &picture)).transpose()?;
        }
        (script.first_step, script.last_step) = (script.first_step + before, script.last_step + before);
        writer.update(|info| info.scripts.push(script))?;
    }
    Ok(())
}

/// Carries over what shows those of a run's findings that no earlier run had.
fn add_proofs(writer: &mut RunWriter, run: &RunFolder, before: usize) -> Result<()> {
    let new = run.findings().iter().filter(|group| writer.info().proofs.iter().all(|it| it.cause != group.cause));
    let proofs = new.filter_map(|group| {
        let mut proof = run.proof(group)?.1.clone();
        proof.experiment.iter_mut().for_each(|(step, _)| *step += before);
        let picture = proof.experiment.as_ref().and_then(|_| fs::read(run.finding_picture(group)?).ok());
        Some((proof, run.finding_script(group)?, picture))
    });
    writer.save_proofs(proofs.collect())
}

/// Notes a further run in a merged run's info.
fn add_part(info: &mut RunInfo, run: &RunFolder) {
    let (folder, own, steps) = (run.dir().display().to_string(), run.info(), run.steps().len());
    info.warnings.extend(run.damage().iter().map(|damage| format!("{folder}: {damage}")).chain(own.warnings.clone()));
    let first_step = info.merged.last().map_or(1, |last| last.first_step + last.steps);
    let (policy, was_cut) = (own.policy.clone(), own.was_cut());
    info.merged.push(MergedRun { folder, policy, seed: own.seed, first_step, steps, was_cut });
}

/// What a merged run keeps of its first run's info.
fn empty_info(first: RunInfo) -> RunInfo {
    RunInfo {
        command: Vec::new(),
        warnings: Vec::new(),
        repros: BTreeMap::new(),
        proofs: Vec::new(),
        checksums: BTreeMap::new(),
        merged: Vec::new(),
        scripts: Vec::new(),
        ending: None,
        ..first
    }
}
