//! Writing a regression suite into a folder that the user also edits.

use std::collections::BTreeMap;
use std::path::Path;

use hapscope_datahub::RunFolder;
use hapscope_files::{Content, FileError, OutputFolder};
use hapscope_scenarios::{Command, Transcript};
use walkdir::WalkDir;

use crate::regression::SuiteMaker;
use crate::variations::{OtherDevice, Variations};
use crate::{Recording, Result, Target};

/// Marks a folder as one that holds an exported suite.
const MARKER: &str = "hapscope-suite.txt";
const NOTICE: &str = "Exporting into this folder again replaces only the scripts that you have not edited.";

/// Fails if `dir` holds something else than an exported suite.
pub fn check_suite_folder(dir: &Path) -> Result<()> {
    Ok(OutputFolder::open(dir, MARKER).map(drop)?)
}

impl Recording {
    /// Writes a few scripts that keep the run's coverage, and that assert what is the same on other built-in devices.
    pub fn export_suite(&mut self, dir: &Path, with_other_seed: OtherDevice<'_>) -> Result<()> {
        if !self.target.session.may_clear() {
            self.target.warn("no suite was exported: its scripts start clean, which on a phone needs --allow-clear");
            return Ok(());
        }
        let Target { session, secrets, device, is_phone, interrupt, observers, built_in, .. } = &mut self.target;
        observers.status("Making the regression suite");
        let (run, locale, interrupt) = (RunFolder::open(self.writer.dir())?, device.locale.clone(), interrupt.clone());
        let mut variations = Variations::new(built_in.as_ref().map(|_| with_other_seed));
        let mut maker = SuiteMaker { session, run: &run, secrets, locale, is_phone: *is_phone, interrupt };
        let suite = match maker.make(&mut variations) {
            Ok(suite) if !suite.scripts.is_empty() => suite,
            other => {
                let cause = other.map_or_else(|it| it.to_string(), |_| "no part of the run could be replayed".into());
                self.target.warn(format!("no suite was exported: {cause}"));
                return Ok(());
            }
        };
        let commands = suite.scripts.iter().flat_map(|script| &script.script().steps);
        let is_assertion =
            |command: &&Command| matches!(command, Command::AssertVisible(_) | Command::AssertNotVisible(_));
        let assertions = commands.clone().filter(is_assertion).count();
        let steps = commands.count() - assertions;
        let unit = if run.source().is_some() { "probes" } else { "states" };
        let summary = format!(
            "{} scripts of {steps} steps and {assertions} assertions in all keep {} of the {} {unit} that {} steps reached outside faults",
            suite.scripts.len(),
            suite.kept,
            suite.wanted,
            run.steps().len()
        );
        let kept = write(dir, &suite.scripts, &summary)?;
        let kept = if kept.is_empty() { String::new() } else { format!("; kept as yours: {}", kept.join(", ")) };
        observers.status(format!("{}: {summary}{kept}", dir.display()));
        Ok(())
    }
}

/// Gives the names of the numbered scripts that are the user's, which the new ones go around.
fn write(dir: &Path, scripts: &[Transcript], summary: &str) -> Result<Vec<String>> {
    let mut folder = OutputFolder::open(dir, MARKER)?;
    folder.adopt(MARKER);
    let stems = |files: &[String]| files.iter().filter_map(|it| it.strip_suffix(".yaml")).map(str::to_owned).collect();
    let present = files_in(dir);
    let (users, ours): (Vec<String>, Vec<String>) =
        Vec::into_iter(stems(&present)).partition(|stem| folder.is_users(&format!("{stem}.yaml")));
    // A script and its screens go together. Replaying adds to the screens, which is no edit of the user's.
    folder.disown(|path| users.iter().any(|stem| path.starts_with(&format!("{stem}."))));
    for learned in ours.iter().map(|stem| format!("{stem}.screens/recording.json")) {
        folder.disown(|path| path == learned);
        folder.adopt(&learned);
    }

    let drafts = tempfile::tempdir().map_err(FileError::at(&std::env::temp_dir()))?;
    let is_free = |stem: &String| !present.iter().any(|it| it.starts_with(&format!("{stem}.")) && folder.is_users(it));
    for (stem, script) in (1..).map(|number| format!("{number:02}")).filter(is_free).zip(scripts) {
        script.save(&drafts.path().join(format!("{stem}.yaml")), "Made by hapscope from an exploration.")?;
    }
    let copy = |path: String| (path.clone(), Content::CopyOf(drafts.path().join(path)));
    let mut files: BTreeMap<_, _> = files_in(drafts.path()).into_iter().map(copy).collect();
    files.insert(MARKER.to_owned(), Content::Bytes(format!("{summary}.\n{NOTICE}\n").into_bytes().into()));
    folder.write(&files)?;
    Ok(users.into_iter().filter(|stem| stem.parse::<u32>().is_ok()).map(|stem| stem + ".yaml").collect())
}

/// The paths of the scripts in a folder, and of the files in the folders beside them.
fn files_in(dir: &Path) -> Vec<String> {
    let files = WalkDir::new(dir).max_depth(2).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(dir).ok()?.to_str()?.replace('\\', "/"))).collect()
}
