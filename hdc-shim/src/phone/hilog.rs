//! The log's ring buffer, and what `hilog` prints of it.

use std::collections::VecDeque;

use hapscope_arkui::{LogLine, RESERVED_PREFIX};
use regex::Regex;

use super::local_time;

/// As on a phone, old lines give way to new ones.
const CAPACITY_BYTES: usize = 4 << 20;

pub struct Line {
    pub time_ms: i64,
    pub pid: u32,
    pub level: char,
    /// `A` for an app's own lines, `C` for the system's.
    pub kind: char,
    pub domain: u32,
    pub process: String,
    pub tag: String,
    pub text: String,
}

impl From<LogLine> for Line {
    fn from(line: LogLine) -> Self {
        let LogLine { time_ms, pid, process, level, domain, tag, text } = line;
        Self { time_ms, pid, level: level.letter(), kind: 'A', domain, process, tag, text }
    }
}

impl Line {
    pub fn printed(&self) -> String {
        let Self { pid, level, kind, domain, process, tag, text, .. } = self;
        let time = local_time(self.time_ms, "%m-%d %H:%M:%S%.3f");
        format!("{time} {pid:>5} {pid:>5} {level} {kind}{domain:05X}/{process}/{tag}: {text}\n")
    }

    fn size(&self) -> usize {
        size_of::<Self>() + self.text.len()
    }
}

#[derive(Default)]
struct Ring {
    /// Each with its number among all the lines of the log.
    lines: VecDeque<(usize, Line)>,
    bytes: usize,
}

#[derive(Default)]
pub struct Hilog {
    /// The lines with a reserved tag have the second to themselves, so that no flood of an app's pushes them out.
    rings: [Ring; 2],
    written: usize,
}

impl Hilog {
    pub fn push(&mut self, line: Line) {
        let ring = &mut self.rings[usize::from(line.tag.starts_with(RESERVED_PREFIX))];
        ring.bytes += line.size();
        ring.lines.push_back((self.written, line));
        self.written += 1;
        while ring.bytes > CAPACITY_BYTES {
            ring.bytes -= ring.lines.pop_front().map_or(ring.bytes, |(_, line)| line.size());
        }
    }

    pub fn clear(&mut self) {
        self.rings = Default::default();
    }
}

/// A list of accepted values, as `hilog` takes them: separated by commas, and turned around by a leading `^`.
#[derive(Default)]
pub struct Choice(pub Option<String>);

impl Choice {
    fn accepts(&self, matches: impl Fn(&str) -> bool) -> bool {
        self.0.as_ref().is_none_or(|list| list.trim_start_matches('^').split(',').any(matches) != list.starts_with('^'))
    }
}

/// A reader of the log that remembers how far it has come.
#[derive(Default)]
pub struct Reader {
    pub pids: Choice,
    pub levels: Choice,
    pub tags: Choice,
    pub kinds: Choice,
    pub pattern: Option<Regex>,
    pub read: usize,
}

impl Reader {
    /// The lines that it accepts and has not yet seen.
    pub fn news(&mut self, log: &Hilog) -> Vec<String> {
        let lines =
            log.rings.iter().flat_map(|ring| ring.lines.iter().rev().take_while(|(number, _)| *number >= self.read));
        let mut unseen: Vec<_> = lines.filter(|(_, line)| self.accepts(line)).collect();
        unseen.sort_by_key(|(number, _)| *number);
        self.read = log.written;
        unseen.into_iter().map(|(_, line)| line.printed()).collect()
    }

    fn accepts(&self, line: &Line) -> bool {
        self.pids.accepts(|pid| pid.parse() == Ok(line.pid))
            && self.levels.accepts(|level| level.to_uppercase().starts_with(line.level))
            && self.tags.accepts(|tag| tag == line.tag)
            && self.kinds.accepts(|kind| kind.to_uppercase().starts_with(line.kind))
            && self.pattern.as_ref().is_none_or(|pattern| pattern.is_match(&line.text))
    }
}
