//! Reads what an instrumented app reports.
//!
//! The journal is text that only grows, one record a line. Every record adds to what came before, so the processes and
//! threads of an app can share one file:
//!
//! | Record | Meaning |
//! | --- | --- |
//! | `@FINGERPRINT` | A thread of this build started writing. |
//! | `17` | Probe 17 was hit, for the first time in its thread. |
//! | `+17:40 18:2` | Further hits since the last report. |
//! | `t3 CALLS TOTAL LONGEST` | Further calls of timed site 3, in microseconds. |
//!
//! `onDump` also returns `hapscope-counts FINGERPRINT 17:41 18:3`, the totals of the main thread.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ProbeMap;

/// Where the app writes its journal, as the app sees it. The system or the user may empty a cache folder at any time.
pub const JOURNAL_PATH: &str = "/data/storage/el2/base/files/hapscope.journal";
const PATH_IN_CACHE: &str = "/data/storage/el2/base/cache/hapscope.journal";
/// How much of what has been read is remembered, to tell whether the file is still the same one.
const RECENT_BYTES: usize = 64;

const DUMP_PREFIX: &str = "hapscope-counts ";

/// The calls of one timed place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    pub calls: u64,
    pub total_us: u64,
    pub longest_us: u64,
}

impl Timing {
    pub fn add(&mut self, other: Self) {
        self.calls = self.calls.saturating_add(other.calls);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }
}

/// All that the probes have counted and timed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Measurements {
    /// Hits by probe. After a crash or a kill these are lower bounds.
    pub counts: BTreeMap<u32, u64>,
    /// By index into [`ProbeMap::sites`].
    pub timings: BTreeMap<u32, Timing>,
}

impl Measurements {
    /// Adds those of another run of the same build.
    pub fn add(&mut self, other: &Self) {
        for (&probe, &count) in &other.counts {
            self.count(probe, count);
        }
        for (&site, &timing) in &other.timings {
            self.timings.entry(site).or_default().add(timing);
        }
    }

    /// Adds hits, and says whether they are the probe's first.
    pub(super) fn count(&mut self, probe: u32, hits: u64) -> bool {
        let count = self.counts.entry(probe).or_default();
        std::mem::replace(count, count.saturating_add(hits)) == 0
    }
}

/// The app on the device is not the one that the probe map describes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JournalError {
    #[error(
        "the app on the device has probes {found}, but the source has probes {expected}; \
         build and install the app again from this instrumented copy"
    )]
    OtherBuild { expected: String, found: String },
    #[error("the app on the device was built from another version of {path}; name the source that it was built from")]
    OtherSource { path: String },
    #[error("a bjc_cov file of the app is not in a form that this hapscope knows: {0}")]
    NotBjc(String),
}

/// Decodes one app's reports as they arrive.
#[derive(Debug, Clone)]
pub struct Journal {
    fingerprint: String,
    probe_count: u32,
    path: String,
    offset: u64,
    recent: Vec<u8>,
    /// The start of a record whose end has not arrived.
    partial: Vec<u8>,
    /// The fingerprint of the build that is writing, if it is another.
    other_build: Option<String>,
    last_dump: BTreeMap<u32, u64>,
    measurements: Measurements,
}

impl Journal {
    pub fn new(map: &ProbeMap) -> Self {
        Self {
            fingerprint: map.fingerprint.clone(),
            probe_count: map.probe_count,
            path: map.journal.as_deref().unwrap_or(PATH_IN_CACHE).to_owned(),
            offset: 0,
            recent: Vec::new(),
            partial: Vec::new(),
            other_build: None,
            last_dump: BTreeMap::new(),
            measurements: Measurements::default(),
        }
    }

    /// Where the app writes the file, as the app sees it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The last bytes before [`offset`](Self::offset). A file that does not have them there has been begun anew.
    pub fn recent(&self) -> &[u8] {
        &self.recent
    }

    /// How many bytes of the file have been fed: where the next read starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Starts again at the top of the file, which was deleted or begun anew. Counts are kept.
    pub fn rewind(&mut self) {
        (self.offset, self.other_build) = (0, None);
        self.partial.clear();
        self.recent.clear();
    }

    /// Takes the bytes from [`offset`](Self::offset) on, and returns the probes that had never been reported.
    ///
    /// What an earlier build left in the file is passed over. It is an error only if the newest writer is another build.
    pub fn feed(&mut self, tail: &[u8]) -> Result<Vec<u32>, JournalError> {
        self.offset += tail.len() as u64;
        self.recent.extend_from_slice(&tail[tail.len().saturating_sub(RECENT_BYTES)..]);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_BYTES));
        self.partial.extend_from_slice(tail);
        let whole = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let records: Vec<u8> = self.partial.drain(..whole).collect();
        let mut fresh = Vec::new();
        for record in String::from_utf8_lossy(&records).lines().map(str::trim_end) {
            if let Some(build) = record.strip_prefix('@') {
                self.other_build = (build != self.fingerprint).then(|| build.to_owned());
            } else if self.other_build.is_none() {
                self.record(record, &mut fresh);
            }
        }
        self.other_build.as_deref().map_or(Ok(fresh), |found| Err(self.mismatch(found)))
    }

    /// Takes the output of `aa dump`, for a device whose sandbox cannot be read. Use this or [`feed`](Self::feed),
    /// not both, or hits count twice.
    pub fn feed_dump(&mut self, output: &str) -> Result<Vec<u32>, JournalError> {
        let mut fresh = Vec::new();
        let reports = self.own_totals(output);
        if let Some((build, _)) = dumped(output).next().filter(|_| reports.is_empty()) {
            return Err(self.mismatch(build));
        }
        for totals in reports {
            let earlier = std::mem::replace(&mut self.last_dump, totals.clone());
            for (probe, hits) in growth(&earlier, &totals) {
                self.hit(probe, hits, &mut fresh);
            }
        }
        Ok(fresh)
    }

    /// Raises the counts to the totals in the output of `aa dump`, which makes up for what the file has lost. Gives the
    /// probes that had never been reported; none at all if the output holds no totals of this build.
    pub fn catch_up(&mut self, output: &str) -> Option<Vec<u32>> {
        let mut fresh = Vec::new();
        for (probe, total) in self.own_totals(output).pop()? {
            let known = self.measurements.counts.get(&probe).copied().unwrap_or(0);
            self.hit(probe, total.saturating_sub(known), &mut fresh);
        }
        Some(fresh)
    }

    /// `aa dump` asks every app that is running, and others may have probes too.
    fn own_totals(&self, output: &str) -> Vec<BTreeMap<u32, u64>> {
        dumped(output)
            .filter(|(build, _)| *build == self.fingerprint)
            .map(|(_, counts)| pairs(counts).collect())
            .collect()
    }

    /// Says that the app's process has ended, so that the next dump's totals start from nothing.
    pub fn process_ended(&mut self) {
        self.last_dump.clear();
    }

    pub fn measurements(&self) -> &Measurements {
        &self.measurements
    }

    fn record(&mut self, record: &str, fresh: &mut Vec<u32>) {
        if let Ok(probe) = record.parse() {
            self.hit(probe, 1, fresh);
        } else if let Some(counts) = record.strip_prefix('+') {
            pairs(counts).for_each(|(probe, hits)| self.hit(probe, hits, fresh));
        } else if let Some(timing) = record.strip_prefix('t') {
            let numbers: Result<Vec<u64>, _> = timing.split(' ').map(str::parse).collect();
            if let Ok(&[site, calls, total_us, longest_us]) = numbers.as_deref() {
                self.measurements.timings.entry(site as u32).or_default().add(Timing { calls, total_us, longest_us });
            }
        }
    }

    fn hit(&mut self, probe: u32, hits: u64, fresh: &mut Vec<u32>) {
        if probe < self.probe_count && hits > 0 && self.measurements.count(probe, hits) {
            fresh.push(probe);
        }
    }

    fn mismatch(&self, found: &str) -> JournalError {
        JournalError::OtherBuild { expected: self.fingerprint.clone(), found: found.chars().take(64).collect() }
    }
}

/// What running totals have gained. If any has fallen, they are a new process's and count in full.
pub(super) fn growth<'a>(
    earlier: &'a BTreeMap<u32, u64>,
    totals: &'a BTreeMap<u32, u64>,
) -> impl Iterator<Item = (u32, u64)> + 'a {
    let continues = earlier.iter().all(|(probe, before)| totals.get(probe).unwrap_or(&0) >= before);
    let before = move |probe| earlier.get(probe).filter(|_| continues).unwrap_or(&0);
    totals.iter().map(move |(probe, total)| (*probe, total - before(probe))).filter(|&(_, hits)| hits > 0)
}

/// Each build's fingerprint and counts in the output of `aa dump`.
fn dumped(output: &str) -> impl Iterator<Item = (&str, &str)> {
    let reports = output.lines().filter_map(|line| Some(line.split_once(DUMP_PREFIX)?.1.trim_end()));
    reports.map(|report| report.split_once(' ').unwrap_or((report, "")))
}

fn pairs(text: &str) -> impl Iterator<Item = (u32, u64)> + '_ {
    text.split(' ').filter_map(|pair| {
        let (probe, count) = pair.split_once(':')?;
        Some((probe.parse().ok()?, count.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn journal() -> Journal {
        Journal::new(&ProbeMap { fingerprint: "ab".into(), probe_count: 20, ..ProbeMap::default() })
    }

    #[test]
    fn records_add_up_wherever_the_reads_split_them() {
        let text = b"@ab\n17\n3\n+17:40\nt0 2 30 20\n@ab\n17\n99\nnoise\n\xff\nt0 1 5 5\n4";
        for split in 0..text.len() {
            let mut journal = journal();
            let fresh = [journal.feed(&text[..split]).unwrap(), journal.feed(&text[split..]).unwrap()].concat();
            assert_eq!(fresh, [17, 3]);
            assert_eq!(journal.offset(), text.len() as u64);
            assert_eq!(journal.measurements().counts, BTreeMap::from([(3, 1), (17, 42)]));
            assert_eq!(journal.measurements().timings[&0], Timing { calls: 3, total_us: 35, longest_us: 20 });
        }
    }

    #[test]
    fn another_build_is_an_error_only_if_it_wrote_last() {
        assert_eq!(journal().feed(b"@old\n1\n@ab\n2\n"), Ok(vec![2]));
        assert!(journal().feed(b"@ab\n2\n@old\n1\n").unwrap_err().to_string().contains("has probes old"));
        assert!(journal().feed_dump("hapscope-counts old 1:1").is_err());
    }

    #[test]
    fn a_dump_makes_up_for_what_the_file_lost_and_counts_nothing_twice() {
        let mut journal = journal();
        journal.feed(b"@ab\n1\n+1:4\n").unwrap();
        assert_eq!(journal.catch_up("hapscope-counts other 3:1"), None);
        assert_eq!(journal.catch_up("hapscope-counts other 3:1\nhapscope-counts ab 1:5 2:3"), Some(vec![2]));
        assert_eq!(journal.measurements().counts, BTreeMap::from([(1, 5), (2, 3)]));
    }

    #[test]
    fn a_map_that_does_not_say_has_its_journal_in_the_cache() {
        assert!(journal().path().contains("/cache/"));
    }

    #[test]
    fn dumps_are_running_totals_of_one_process() {
        let mut journal = journal();
        assert_eq!(journal.feed_dump("  AbilityRecord\n    hapscope-counts ab 1:5\r\n"), Ok(vec![1]));
        assert_eq!(journal.feed_dump("hapscope-counts ab 1:7 2:1\nhapscope-counts ab 1:7 2:1"), Ok(vec![2]));
        assert_eq!(journal.feed_dump("hapscope-counts ab 1:2"), Ok(vec![]));
        assert_eq!(journal.measurements().counts, BTreeMap::from([(1, 9), (2, 1)]));
    }
}
