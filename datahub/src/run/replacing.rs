//! Making room for a run where an earlier one lies, without losing what the user made or may still want.

use std::fs;
use std::path::{Path, PathBuf};

use hapscope_files::checksum;
use walkdir::WalkDir;

use super::*;

/// Fails unless `dir` is new or empty, or holds a finished run of this app. With `force`, any run will do.
///
/// Before the app is known, `app` is `None`.
pub fn check_replaceable(dir: &Path, app: Option<&str>, force: bool) -> Result<()> {
    if !RunFolder::is_run(dir) {
        let is_leftover = |name: &Path| name == Path::new(LOCK) || hapscope_files::is_draft(name);
        return if is_vacant(dir, is_leftover) { Ok(()) } else { Err(RunError::Occupied(dir.into())) };
    }
    if force || fs::metadata(dir.join(STEPS)).map_or(true, |steps| steps.len() == 0) {
        return Ok(());
    }
    let earlier: RunInfo = read_versioned(&dir.join(INFO))?;
    if app.is_some_and(|app| app != earlier.app) {
        Err(RunError::OtherApp { dir: dir.into(), app: earlier.app })
    } else if earlier.can_go_on() {
        Err(RunError::Unfinished(dir.into()))
    } else {
        Ok(())
    }
}

/// Whether a run in `dir` would remove the file at `path`.
pub fn is_part_of_run(dir: &Path, path: &Path) -> bool {
    let real = fs::canonicalize(dir).ok().zip(fs::canonicalize(path).ok()).filter(|_| RunFolder::is_run(dir));
    real.is_some_and(|(dir, path)| path.strip_prefix(dir).is_ok_and(|it| it == Path::new(INFO) || is_ours(it)))
}

/// Removes what an earlier run wrote. A script that the user has edited is renamed, and its new path is given.
pub(super) fn clear(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut kept = Vec::new();
    let earlier = read_versioned::<RunInfo>(&dir.join(INFO)).unwrap_or_default();
    let faults = fs::read_dir(dir.join(FAULTS)).into_iter().flatten().flatten();
    let faults = faults.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Repro::path);
    for path in faults.chain((1..=earlier.proofs.len()).map(Proof::script_path)) {
        if is_edited(dir, &earlier, &path) {
            let script = dir.join(path);
            let names = (1..).map(|count| script.with_file_name(format!("repro-edited-{count}.yaml")));
            let free = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
            fs::rename(&script, &free).map_err(io_at(&script))?;
            kept.push(free);
        }
    }
    remove_matching(dir, is_ours).map(|()| kept)
}

/// The files that a run wrote, by their paths from its folder, but for its info and its reports.
pub(super) fn own_files(dir: &Path) -> Vec<PathBuf> {
    let is_report = |path: &Path| path.ends_with(REPORT) || path.ends_with(COMPARISON);
    let entries = WalkDir::new(dir).min_depth(1).max_depth(3).into_iter().filter_entry(|it| !is_report(it.path()));
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| Some(file.path().strip_prefix(dir).ok().filter(|it| is_ours(it))?.to_owned())).collect()
}

/// Removes the files of a report from `dir`, and leaves any others.
pub fn clear_report(dir: &Path) -> Result<()> {
    remove_matching(dir, |path| path.components().count() <= 2 && is_of_report(path))
}

/// Whether the script with this path from the folder differs from what was written.
pub(super) fn is_edited(dir: &Path, info: &RunInfo, name: &str) -> bool {
    let path = dir.join(name);
    let modified = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
    fs::read(&path).is_ok_and(|script| match info.checksums.get(name) {
        Some(written) => *written != checksum(&script),
        // Release 0.1.0 kept no checksums. It wrote the run's own file after each script.
        None => modified(&path) > modified(&dir.join(INFO)),
    })
}

fn remove_matching(dir: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<()> {
    let mut emptied = std::collections::BTreeSet::new();
    for entry in WalkDir::new(dir).min_depth(1).max_depth(5).contents_first(true).into_iter().flatten() {
        let path = entry.path();
        if !entry.file_type().is_dir() && path.strip_prefix(dir).is_ok_and(&is_wanted) {
            fs::remove_file(path).map_err(io_at(path))?;
        } else if !emptied.contains(path) || fs::remove_dir(path).is_err() {
            continue;
        }
        emptied.extend(path.parent().map(Path::to_owned));
    }
    Ok(())
}

/// Whether a run writes a file at this path from its folder, beside its info and its lock.
fn is_ours(path: &Path) -> bool {
    let names: Vec<&str> = path.iter().filter_map(|name| name.to_str()).collect();
    match names[..] {
        [name] => [SUMMARY, MEASUREMENTS, CONFIRMATIONS, SOURCE, STEPS, SCREENS, LOGS].contains(&name),
        [SCREENSHOTS | EXPECTED, name] => is_numbered_picture(name),
        [FAULTS, number, "fault.log" | "repro.yaml"] => number.parse::<usize>().is_ok(),
        [FINDINGS, number, "repro.yaml" | "screen.jpeg" | "screen.png"] => number.parse::<usize>().is_ok(),
        [REPORT | COMPARISON, ..] => is_of_report(path),
        _ => false,
    }
}

fn is_of_report(path: &Path) -> bool {
    let mut names = path.iter().rev().filter_map(|name| name.to_str());
    match (names.next().unwrap_or_default(), names.next()) {
        ("index.html" | "index.zh.html" | "hapscope.css" | "hapscope.js", _) => true,
        (name, Some("data")) => name.ends_with(".js"),
        (name, Some("pictures")) => is_numbered_picture(name.trim_start_matches("expected-")),
        _ => false,
    }
}

fn is_numbered_picture(name: &str) -> bool {
    picture_number(name).is_some()
}

/// The number of a picture that is named `17.png` or `17.jpeg`.
pub(super) fn picture_number(name: &str) -> Option<usize> {
    name.strip_suffix(".png").or_else(|| name.strip_suffix(".jpeg"))?.parse().ok()
}
