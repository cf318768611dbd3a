//! Gives each test case its part of the app's log.

use std::collections::BTreeMap;

use hapscope_datahub::LogLine;

use crate::hilog;

/// The test process logs this and a number: 0 as it starts, then 1 as the first case begins, 2 as it ends, and so on.
const MARK: &str = "hapscope-test-mark ";
/// What is said outside any case, or in one, beyond this many bytes is dropped from the middle.
const LONGEST_PART: usize = 1 << 20;

/// The log of one test process, in the parts between its marks.
#[derive(Debug, Default)]
pub struct TestLogs {
    bundle: String,
    pids: Vec<u32>,
    parts: BTreeMap<usize, String>,
    current: usize,
    partial: Vec<u8>,
}

fn mark_in(line: &str) -> Option<usize> {
    line.rsplit_once(MARK)?.1.trim().parse().ok()
}

impl TestLogs {
    pub(crate) fn new(bundle: &str) -> Self {
        Self { bundle: bundle.to_owned(), ..Self::default() }
    }

    /// Takes the output of a `hilog` that goes on running.
    pub(crate) fn follow(&mut self, bytes: &[u8]) {
        self.partial.extend_from_slice(bytes);
        let whole = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let text = crate::shell::text(self.partial.drain(..whole).collect());
        text.lines().for_each(|line| self.line(line));
    }

    /// Adds from the whole log as it is at the end what had not yet been followed.
    pub(crate) fn complete(&mut self, dump: &str) {
        let current = self.current;
        let is_new = |line: &&str| mark_in(line).is_some_and(|mark| mark >= current);
        if current == 0 {
            self.parts.clear();
        }
        dump.lines().skip_while(|line| current > 0 && !is_new(line)).for_each(|line| self.line(line));
    }

    fn line(&mut self, line: &str) {
        if let Some(mark) = mark_in(line) {
            self.pids = Vec::from_iter(hilog::pid_of(line));
            self.current = mark;
            self.parts.retain(|&number, _| number != mark || mark == 0);
            return;
        }
        // Hypium logs all that it reports, too.
        if line.contains("OHOS_REPORT_") || line.contains(": [Hypium]") || line.trim_end().ends_with(':') {
            return;
        }
        let part = self.parts.entry(self.current).or_default();
        part.extend([line, "\n"]);
        if part.len() > LONGEST_PART {
            let (old, new) = part.split_at(part.floor_char_boundary(LONGEST_PART / 2));
            *part =
                old.lines().filter(|line| line.contains("/Hapscope")).flat_map(|line| [line, "\n"]).collect::<String>()
                    + new;
        }
    }

    fn part(&self, number: usize) -> Vec<LogLine> {
        self.parts.get(&number).map(|text| hilog::app_lines(text, &self.bundle, &self.pids)).unwrap_or_default()
    }

    /// What was logged between the case with this index and the one before it.
    pub fn before(&self, case: usize) -> Vec<LogLine> {
        self.part(2 * case)
    }

    /// What was logged while the case with this index ran.
    pub fn during(&self, case: usize) -> Vec<LogLine> {
        self.part(2 * case + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_the_same_however_far_the_log_was_followed() {
        let texts = ["stage", "#0", "load", "#1", "one", "#2", "#3", "two", "[Hypium]noise", "crash"];
        let line = |text: &str| format!("01-01 00:00:00.000 7 7 I A0/T: {}\n", text.replace('#', MARK));
        let log: String = texts.map(line).concat();
        for followed in 0..=log.len() {
            let mut logs = TestLogs::new("com.a");
            logs.follow(&log.as_bytes()[..followed]);
            logs.complete(&log);
            let parts = [logs.before(0), logs.during(0), logs.before(1), logs.during(1)];
            let said = parts.map(|lines| Vec::from_iter(lines.iter().map(|line| &*line.message)).join(" "));
            assert_eq!(said, ["stage load", "one", "", "two crash"], "after {followed} bytes");
        }
    }
}
