//! A run's findings: which the source silences, what shows each, and how the summary gives them.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{FINDINGS, Repro, RunFolder, RunInfo, RunSource};
use crate::{Advice, Finding, FindingGroup, Level, Step, is_default};

/// A comment with this word silences the checks that it names, on its own line or on the next line of code.
const IGNORE: &str = "hapscope-ignore";
/// After that word, this makes it hold for the whole file.
const WHOLE_FILE: &str = "-file";

/// What the folder `findings/N` holds for one finding. N is the place in [`RunInfo::proofs`], counted from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Proof {
    pub cause: String,
    /// How well its script shows it.
    pub repro: Repro,
    /// If only an experiment showed the finding: the step that the experiment began from, and the finding.
    #[serde(skip_serializing_if = "is_default")]
    pub experiment: Option<(usize, Finding)>,
}

impl Proof {
    /// Where the script of the proof with this number is, from the run folder.
    pub fn script_path(number: usize) -> String {
        format!("{FINDINGS}/{number}/repro.yaml")
    }

    pub(super) fn picture_path(number: usize, extension: &str) -> String {
        format!("{FINDINGS}/{number}/screen.{extension}")
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FindingSummary {
    pub check: String,
    pub level: Level,
    /// The same in every run that meets this problem in the same source.
    pub cause: String,
    pub message: String,
    /// `file:line`.
    pub location: Option<String>,
    pub count: usize,
    /// For a finding of an experiment, the step that the experiment began from.
    pub first_step: usize,
    /// The baseline lists it.
    pub known: bool,
    /// Why it matters, and how to mend it.
    #[serde(default)]
    pub advice: Option<Advice>,
    /// The script that shows it, from the run folder.
    #[serde(default)]
    pub script: Option<String>,
    #[serde(default)]
    pub repro: Option<Repro>,
    /// A picture of the screen that had it, from the run folder.
    #[serde(default)]
    pub screenshot: Option<String>,
    /// Where it is in that picture: left, top, width and height, as shares of the picture's sides.
    #[serde(default)]
    pub mark: Option<[f64; 4]>,
}

/// What came of one check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckSummary {
    pub name: String,
    /// False if it cannot run on the run's device.
    pub ran: bool,
    pub findings: usize,
}

impl RunSource {
    /// Whether a comment silences a finding, as `// hapscope-ignore leak, overlap: it is on purpose` does.
    pub fn silences(&self, finding: &Finding) -> bool {
        let Some((at, text)) = finding.location.as_ref().and_then(|at| Some((at, self.files.get(&at.file)?))) else {
            return false;
        };
        let names = |line: &str, ending: &str| {
            let rest = line.split_once(IGNORE).and_then(|(_, rest)| rest.strip_prefix(ending));
            let mut words = rest.into_iter().flat_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '-'));
            words.next() == Some("") && words.any(|word| word == finding.check)
        };
        if !text.contains(IGNORE) {
            return false;
        }
        let lines: Vec<&str> = text.lines().take(at.line as usize).collect();
        let is_comment = |line: &&&str| ["//", "/*", "*"].iter().any(|start| line.trim_start().starts_with(start));
        let above = lines.iter().rev().skip(1).take_while(is_comment);
        lines.last().into_iter().chain(above).any(|line| names(line, ""))
            || text.lines().any(|it| names(it, WHOLE_FILE))
    }
}

/// The findings of a run, the gravest first. Those that the source silences are taken out of the steps too.
pub(super) fn groups(steps: &mut [Step], info: &RunInfo, source: Option<&RunSource>) -> Vec<FindingGroup> {
    let is_heard = |finding: &Finding| source.is_none_or(|source| !source.silences(finding));
    steps.iter_mut().for_each(|step| step.findings.retain(is_heard));
    let mut groups = FindingGroup::all(steps);
    for Proof { cause, experiment, .. } in &info.proofs {
        let shown = experiment.clone().filter(|(step, finding)| (1..=steps.len()).contains(step) && is_heard(finding));
        let new = shown.filter(|_| groups.iter().all(|group| group.cause != *cause));
        groups.extend(new.map(|(step, finding)| FindingGroup { cause: cause.clone(), finding, steps: vec![step] }));
    }
    groups.sort_by_key(|group| Reverse(group.finding.level));
    groups
}

impl RunFolder {
    /// What shows a finding, with its number.
    pub fn proof(&self, finding: &FindingGroup) -> Option<(usize, &Proof)> {
        (1..).zip(&self.info().proofs).find(|(_, proof)| proof.cause == finding.cause)
    }

    /// The script that shows a finding.
    pub fn finding_script(&self, finding: &FindingGroup) -> Option<String> {
        fs::read_to_string(self.dir().join(Proof::script_path(self.proof(finding)?.0))).ok()
    }

    /// The picture of the screen on which a finding was first seen. [`Finding::mark`] says where it is on that.
    pub fn finding_picture(&self, finding: &FindingGroup) -> Option<PathBuf> {
        match self.proof(finding).filter(|(_, it)| it.experiment.as_ref().is_some_and(|it| it.1 == finding.finding)) {
            Some((number, _)) => ["jpeg", "png"]
                .map(|extension| self.dir().join(Proof::picture_path(number, extension)))
                .into_iter()
                .find(|path| path.is_file() && !path.is_symlink()),
            None => self.screenshot(finding.steps[0]),
        }
    }

    pub(super) fn finding_summaries(&self) -> Vec<FindingSummary> {
        let inner = |path: PathBuf| Some(slashed(path.strip_prefix(self.dir()).ok()?));
        let summary = |group: &FindingGroup| {
            let (finding, proof) = (&group.finding, self.proof(group));
            FindingSummary {
                check: finding.check.clone(),
                level: finding.level,
                cause: group.cause.clone(),
                message: finding.message.clone(),
                location: finding.location.as_ref().map(ToString::to_string),
                count: group.steps.len(),
                first_step: group.steps[0],
                known: self.info().criteria.known.contains(&group.cause),
                advice: self.info().advice.get(&finding.check).cloned(),
                script: proof.map(|(number, _)| Proof::script_path(number)),
                repro: proof.map(|(_, proof)| proof.repro),
                screenshot: self.finding_picture(group).and_then(inner),
                mark: finding.mark.map(|mark| mark.shares()),
            }
        };
        self.findings().iter().map(summary).collect()
    }

    pub(super) fn check_summaries(&self) -> Vec<CheckSummary> {
        let summary = |name: &String| CheckSummary {
            name: name.clone(),
            ran: !self.info().unable_checks.contains(name),
            findings: self.findings().iter().filter(|group| group.finding.check == *name).count(),
        };
        self.info().checks.iter().map(summary).collect()
    }
}

fn slashed(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|name| name.to_string_lossy())).join("/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SourcePosition;

    fn is_silenced(text: &str, line: u32) -> bool {
        let source = RunSource { files: [("A.ets".into(), text.into())].into(), ..RunSource::default() };
        let at = SourcePosition { file: "A.ets".into(), line, column: 0 };
        source.silences(&Finding { check: "leak".into(), ..Finding::new("").at(at) })
    }

    #[test]
    fn a_comment_silences_the_checks_that_it_names_at_its_own_line_of_code() {
        assert!(is_silenced("start() // hapscope-ignore leak", 1));
        assert!(is_silenced("/* hapscope-ignore: overlap，leak */\r\n  // It lives on.\r\nstart()", 3));
        assert!(is_silenced("start()\n// hapscope-ignore-file leak", 1));
        assert!(!is_silenced("// hapscope-ignore overlap\nstart()", 2));
        assert!(!is_silenced("other() // hapscope-ignore leak\nstart()", 2));
        assert!(!is_silenced("// hapscope-ignore leak\nother()\nstart()", 3));
        assert!(!is_silenced("// hapscope-ignored leak\nstart()", 2));
    }
}
