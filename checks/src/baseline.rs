//! The file of known faults and findings.
//!
//! A baseline outlives edits to the source, so it knows a problem by the text of its line and not by the line's number.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hapscope_datahub::{FaultKind, RunFolder, SourcePosition};
use hapscope_files::FileError;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_MEGABYTES: u64 = 4;

/// Why a baseline cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BaselineError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {}", path.display(), cause.trim_end())]
    Invalid { path: PathBuf, cause: String },
}

/// The problems that do not fail a run.
#[derive(Debug)]
pub struct Baseline {
    path: PathBuf,
    /// As the user keeps it, with its comments.
    text: String,
    entries: Entries,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entries {
    #[serde(rename = "version", skip_serializing)]
    _version: u32,
    #[serde(default, rename = "fault", skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Known>,
    #[serde(default, rename = "finding", skip_serializing_if = "Vec::is_empty")]
    findings: Vec<Known>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    app: String,
    /// None for a finding.
    kind: Option<FaultKind>,
    /// The error's name, or the check's.
    name: String,
    cause: String,
    file: Option<String>,
    /// The text of its line.
    code: Option<String>,
    /// For people only.
    message: Option<String>,
}

impl Known {
    fn is(&self, other: &Self) -> bool {
        let same_place = match (&self.code, &other.code) {
            (Some(code), Some(other_code)) => code == other_code && self.file == other.file,
            _ => self.cause == other.cause,
        };
        same_place
            && self.app == other.app
            && self.kind == other.kind
            && (self.name == other.name || self.kind == Some(FaultKind::Freeze))
    }
}

impl Entries {
    /// The problems of a run, but for its suspect faults.
    fn of(run: &RunFolder) -> Self {
        let entry = |kind, name: &str, cause: &str, message: &str, place: Option<&SourcePosition>| {
            let line = |at: &SourcePosition| {
                run.source()?.files.get(&at.file)?.lines().nth((at.line as usize).checked_sub(1)?)
            };
            Known {
                app: run.info().app.clone(),
                kind,
                name: name.to_owned(),
                cause: cause.to_owned(),
                file: place.map(|at| at.file.clone()),
                code: place.and_then(line).map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
                message: Some(message.chars().take(200).collect()),
            }
        };
        let faults = run.faults().iter().filter(|group| !group.fault.suspect).map(|group| {
            let fault = &group.fault;
            entry(Some(fault.kind), &fault.name, &group.cause, &fault.message, fault.culprit())
        });
        let findings = run.findings().iter().map(|group| {
            let finding = &group.finding;
            entry(None, &finding.check, &group.cause, &finding.message, finding.location.as_ref())
        });
        Self { faults: faults.collect(), findings: findings.collect(), ..Self::default() }
    }

    fn all(&self) -> impl Iterator<Item = &Known> {
        self.faults.iter().chain(&self.findings)
    }

    fn knows(&self, problem: &Known) -> bool {
        self.all().any(|known| known.is(problem))
    }
}

impl Baseline {
    /// Reads a baseline. One that does not exist is empty if it `may_be_new`.
    pub fn open(path: &Path, may_be_new: bool) -> Result<Self, BaselineError> {
        match path.exists() {
            true => Self::parse(path, hapscope_files::read_text(path, MAX_MEGABYTES)?),
            false if may_be_new => Self::parse(path, format!("version = {VERSION}\n")),
            false => Err(invalid(path, "there is no such baseline; --update-baseline creates one")),
        }
    }

    fn parse(path: &Path, text: String) -> Result<Self, BaselineError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let Head { version } = toml::from_str(&text).map_err(|cause| invalid(path, cause))?;
        if version > VERSION {
            return Err(invalid(path, format!("version {version} needs a newer hapscope; this one reads {VERSION}")));
        }
        let entries = toml::from_str(&text).map_err(|cause| invalid(path, cause))?;
        Ok(Self { path: path.to_owned(), text, entries })
    }

    /// The causes of those faults and findings of a run that this lists.
    pub fn known_in(&self, run: &RunFolder) -> BTreeSet<String> {
        Entries::of(run).all().filter(|problem| self.entries.knows(problem)).map(|it| it.cause.clone()).collect()
    }

    /// Adds a run's other problems to the end of the file, which otherwise stays as it is. Gives their number.
    pub fn add(&mut self, run: &RunFolder) -> Result<usize, BaselineError> {
        let mut new = Entries::of(run);
        new.faults.retain(|problem| !self.entries.knows(problem));
        new.findings.retain(|problem| !self.entries.knows(problem));
        self.append(&new).map(|()| new.all().count())
    }

    fn append(&mut self, new: &Entries) -> Result<(), BaselineError> {
        if self.path.exists() && new.all().next().is_none() {
            return Ok(());
        }
        // An empty list, as release 0.1.0 wrote it, cannot be added to.
        let kept = self.text.split_inclusive('\n').filter(|line| line.trim() != "fault = []").collect::<String>();
        let added = format!("\n\n{}", toml::to_string(new).map_err(|cause| invalid(&self.path, cause))?);
        let added = if kept.contains("\r\n") { added.replace('\n', "\r\n") } else { added };
        let longer = Self::parse(&self.path, kept.trim_end().to_owned() + &added)?;
        hapscope_files::replace(&self.path, &longer.text)?;
        *self = longer;
        Ok(())
    }
}

fn invalid(path: &Path, cause: impl ToString) -> BaselineError {
    BaselineError::Invalid { path: path.to_owned(), cause: cause.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = include_str!("../fixtures/baseline-1.toml");

    #[test]
    fn the_first_version_still_opens_and_a_newer_one_is_refused() {
        let baseline = Baseline::parse(Path::new("known"), FIRST.into()).unwrap();
        assert_eq!(baseline.entries.faults[0].code.as_deref(), Some("return this.items[0].price;"));
        let newer = Baseline::parse(Path::new("known"), "version = 2\n[[future]]\n".into());
        assert!(newer.unwrap_err().to_string().contains("needs a newer hapscope"));
    }

    #[test]
    fn adding_keeps_what_the_user_wrote() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("known.toml");
        for (own, count) in [(FIRST, 2), ("version = 1\nfault = []\n", 1)] {
            std::fs::write(&path, format!("# Ask Li before adding to this.\r\n{own}# The end")).unwrap();
            Baseline::open(&path, false).unwrap().append(&toml::from_str(FIRST).unwrap()).unwrap();
            let Baseline { text, entries, .. } = Baseline::open(&path, false).unwrap();
            assert!(text.starts_with("# Ask Li before") && text.contains("# The end\r\n"), "{text}");
            assert_eq!(entries.faults.len(), count);
        }
    }
}
