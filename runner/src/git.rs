//! Asks git what has changed in a project.

use std::path::Path;
use std::process::Command;

use hapscope_datahub::{Changes, RunSource};

use crate::{Error, Result};

/// The lines of `source` that differ from the commit at which the project's history left `since`. Edits that are not
/// committed count, and so do new files.
pub fn changes_since(since: &str, project: &Path, source: &RunSource) -> Result<Changes> {
    let git = |args: &[&str]| {
        let refusal = |cause: &str| Error::Input(format!("{}: --changed-since {since}: {cause}", project.display()));
        let output = Command::new("git").arg("-C").arg(project).args(args).output();
        let output = output.map_err(|cause| refusal(&format!("git cannot be run: {cause}")))?;
        match String::from_utf8_lossy(&output.stderr).trim() {
            _ if output.status.success() => Ok(output.stdout),
            "" => Err(refusal("it has no commit in common with HEAD; a shallow clone needs `git fetch --unshallow`")),
            complaint => Err(refusal(complaint)),
        }
    };
    let text = |args: &[&str]| git(args).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let base = text(&["merge-base", "--end-of-options", since, "HEAD"])?.trim().to_owned();
    let edited = text(&["diff", "--name-status", "-z", "--find-renames", "--relative", &base, "--"])?;
    let untracked = text(&["ls-files", "--others", "--exclude-standard", "-z"])?;

    let mut changes = Changes { since: since.to_owned(), ..Changes::default() };
    for (earlier, path) in edited_files(&edited).chain(untracked.split('\0').map(|path| (None, path))) {
        let Some((file, now)) = source.maps.probes.file(path).zip(source.files.get(path)) else { continue };
        let bytes = earlier.map(|path| git(&["cat-file", "blob", &format!("{base}:./{path}")])).transpose()?;
        // What was not text then has no line in common with the file of today.
        changes.add(file, &hapscope_files::decode(&bytes.unwrap_or_default()).unwrap_or_default(), now);
    }
    Ok(changes)
}

/// Each file's earlier path, if it had one, and its present path.
fn edited_files(listing: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    let mut fields = listing.split('\0');
    std::iter::from_fn(move || {
        let (status, path) = (fields.next()?, fields.next()?);
        Some(match status.chars().next()? {
            'A' => (None, path),
            'R' | 'C' => (Some(path), fields.next()?),
            _ => (Some(path), path),
        })
    })
}
