//! Joining runs of one app into one, as if each had followed the last.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::*;
use crate::{Hub, Measurements, StopReason};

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
    let probes = [first, second].map(|source| {
        let map = &source.maps.probes;
        (map.files.iter().map(|file| (&file.path, &file.probes)).collect::<Vec<_>>(), &map.sites)
    });
    (probes[0] != probes[1]).then(|| "the source was instrumented with different settings".into())
}

/// Writes the run that `first` and `rest` make together into `dir`.
pub fn merge_runs(first: &RunFolder, rest: &[RunFolder], dir: &Path, force: bool) -> Result<RunFolder> {
    rest.iter().try_for_each(|run| check_same_source(first, run))?;
    let runs: Vec<&RunFolder> = std::iter::once(first).chain(rest).collect();
    let mut named = BTreeSet::new();
    for folder in runs.iter().map(|run| run.dir()).chain([dir]) {
        if fs::canonicalize(folder).is_ok_and(|real| !named.insert(real)) {
            return Err(RunError::Repeated(folder.to_owned()));
        }
    }
    // Nothing is removed from `dir` until every screen is known to be readable.
    runs.iter().try_for_each(|run| run.check_screens())?;
    let mut writer = RunWriter::create(dir, merged_info(&runs), force)?;
    first.source().map_or(Ok(()), |source| writer.save_source(source))?;

    let mut hub = Hub::new(&first.info().app);
    let mut measurements = Measurements::default();
    let mut repros: BTreeMap<&str, (String, Repro)> = BTreeMap::new();
    let mut elapsed_ms = 0;
    for run in &runs {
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
            repros.extend(better.map(|script| (&*group.cause, script)));
        }
        elapsed_ms = hub.last_step().map_or(0, |step| step.elapsed_ms);
    }
    writer.save_measurements(&measurements)?;
    for (group, number) in hub.faults().iter().zip(1..) {
        repros.get(&*group.cause).map_or(Ok(()), |(script, repro)| writer.save_repro(number, script, *repro))?;
    }
    let (steps, seconds) = (hub.steps().len(), elapsed_ms as f64 / 1000.0);
    let known = runs.iter().flat_map(|run| run.info().criteria.known.clone()).collect();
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

fn merged_info(runs: &[&RunFolder]) -> RunInfo {
    let mut merged = Vec::new();
    let mut warnings = BTreeSet::new();
    let mut first_step = 1;
    for run in runs {
        let (folder, info, steps) = (run.dir().display().to_string(), run.info(), run.steps().len());
        warnings.extend(run.damage().iter().map(|damage| format!("{folder}: {damage}")).chain(info.warnings.clone()));
        let was_cut = info.was_cut();
        merged.push(MergedRun { folder, policy: info.policy.clone(), seed: info.seed, first_step, steps, was_cut });
        first_step += steps;
    }
    let policies: BTreeSet<&str> = merged.iter().map(|run| &*run.policy).collect();
    RunInfo {
        policy: Vec::from_iter(policies).join("+"),
        command: Vec::new(),
        warnings: warnings.into_iter().collect(),
        repros: BTreeMap::new(),
        proofs: Vec::new(),
        checksums: BTreeMap::new(),
        merged,
        scripts: Vec::new(),
        ending: None,
        ..runs[0].info().clone()
    }
}
