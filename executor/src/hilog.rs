//! Reads hilog's lines, and keeps those of one app.

use std::collections::HashMap;

use hapscope_datahub::{LogLevel, LogLine};

use crate::error::Result;
use crate::hdc::Link;

/// An app that logs in a loop would otherwise fill the run folder. Warnings and worse get as many again.
const LINES_PER_STEP: usize = 200;
const MESSAGE_BYTES: usize = 4096;
/// A phone's whole buffer is megabytes of text, so only this much of its end is read if that is enough.
const TAIL_LINES: usize = 2000;

/// Gives each line of the log once. hilog cannot start from a given line, so either its buffer is emptied after each
/// reading, or the lines of the last reading are looked for in the next.
pub(crate) struct Reader {
    /// The last reading; `None` where the buffer may be emptied.
    last: Option<String>,
}

impl Reader {
    pub(crate) fn new(may_empty: bool) -> Self {
        Self { last: (!may_empty).then(String::new) }
    }

    pub(crate) fn command(&self) -> String {
        if self.last.is_some() { format!("hilog -z {TAIL_LINES}") } else { "hilog -x; hilog -r >/dev/null".to_owned() }
    }

    /// Takes the command's output, all of which is then old.
    pub(crate) fn skip(&mut self, output: String) {
        self.last = self.last.take().map(|_| output);
    }

    /// Takes the command's output, and gives the lines that are new.
    pub(crate) async fn news(&mut self, link: &Link, mut output: String) -> Result<String> {
        let Some(last) = &mut self.last else { return Ok(output) };
        if end_of_old(last, &output).is_none() && output.lines().count() >= TAIL_LINES {
            output = link.shell("hilog -x").await?;
        }
        let news = new_lines(last, &output);
        *last = output;
        Ok(news)
    }
}

/// Where the last of the lines ends that an earlier reading had too. A line may be logged twice in one millisecond.
fn end_of_old(last: &str, output: &str) -> Option<usize> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    last.split_inclusive('\n').for_each(|line| *counts.entry(line).or_default() += 1);
    let (mut read, mut end) = (0, None);
    for line in output.split_inclusive('\n') {
        read += line.len();
        if let Some(count) = counts.get_mut(line).filter(|count| **count > 0) {
            *count -= 1;
            end = Some(read);
        }
    }
    end
}

fn new_lines(last: &str, output: &str) -> String {
    if let Some(end) = end_of_old(last, output) {
        return output[end..].to_owned();
    }
    // Each type of log has its own share of the buffer, so a flood of one type leaves old lines of the others.
    let since = last.lines().rev().find_map(|line| parse(line, "")).map_or("", |line| line.time);
    output.split_inclusive('\n').filter(|line| parse(line, "").is_some_and(|line| line.time >= since)).collect()
}

/// The app's lines among those that `hilog -x` printed: the ones from its processes, known by id or by name.
pub(crate) fn app_lines(output: &str, bundle: &str, pids: &[u32]) -> Vec<LogLine> {
    let own =
        output.lines().filter_map(|line| parse(line, bundle)).filter(|line| line.named || pids.contains(&line.pid));
    let keep = |line: Line<'_>| {
        let kept = &line.message[..line.message.floor_char_boundary(MESSAGE_BYTES)];
        let message = if kept.len() < line.message.len() { format!("{kept}…") } else { kept.to_owned() };
        LogLine { time: line.time.to_owned(), level: line.level, tag: line.tag.to_owned(), message }
    };
    let mut lines: Vec<LogLine> = own.map(keep).collect();
    // The newest are kept: they are the ones that explain a crash.
    let class = |line: &LogLine| (!line.is_reserved()).then_some(usize::from(line.level >= LogLevel::Warn));
    let mut left = [0, 1].map(|each| lines.iter().filter(|line| class(line) == Some(each)).count());
    let is_surplus = |line: &mut LogLine| {
        class(line).is_some_and(|class| {
            left[class] -= 1;
            left[class] >= LINES_PER_STEP
        })
    };
    let surplus: Vec<LogLine> = lines.extract_if(.., is_surplus).collect();
    if let Some(first) = surplus.first() {
        let message = format!("{} earlier lines of this step are left out", surplus.len());
        lines.insert(
            0,
            LogLine { time: first.time.clone(), level: LogLevel::Info, tag: "hapscope".to_owned(), message },
        );
    }
    lines
}

struct Line<'a> {
    time: &'a str,
    pid: u32,
    /// Whether the line names the app as its process.
    named: bool,
    level: LogLevel,
    tag: &'a str,
    message: &'a str,
}

/// `11-15 15:51:02.087  2823  2823 I A01B05/<process>/<tag>: text`, where some builds omit `<process>/`.
fn parse<'a>(line: &'a str, bundle: &str) -> Option<Line<'a>> {
    let word = |text: &'a str| text.trim_start().split_once(' ');
    let (date, rest) = word(line)?;
    let (clock, rest) = word(rest)?;
    let time = line.get(..date.len() + 1 + clock.len())?;
    let (pid, rest) = word(rest)?;
    let (level, rest) = word(word(rest)?.1)?;
    let level = match level {
        "D" => LogLevel::Debug,
        "I" => LogLevel::Info,
        "W" => LogLevel::Warn,
        "E" => LogLevel::Error,
        "F" => LogLevel::Fatal,
        _ => return None,
    };
    let (origin, message) = rest.split_once(": ").or_else(|| Some((rest.strip_suffix(':')?, "")))?;
    let (_domain, tag) = origin.split_once('/')?;
    let process = tag.split_once('/').filter(|(process, _)| is_process_of(process, bundle));
    Some(Line {
        time,
        pid: pid.parse().ok()?,
        named: process.is_some(),
        level,
        tag: process.map_or(tag, |it| it.1),
        message,
    })
}

/// The process that logged a line.
pub(crate) fn pid_of(line: &str) -> Option<u32> {
    parse(line, "").map(|line| line.pid)
}

/// An app's processes are named after its bundle, the lesser ones with a suffix after a colon.
pub(crate) fn is_process_of(process: &str, bundle: &str) -> bool {
    process.strip_prefix(bundle).is_some_and(|suffix| suffix.is_empty() || suffix.starts_with(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_kept_by_process_id_or_name() {
        let output = "11-15 15:51:02.087  2823  2823 I A01B05/com.a/Cart: total: 3\r\n\
                      11-15 15:51:02.088    41    41 E C01406/OHOS::RS: by id\n\
                      11-15 15:51:02.089    99    99 I A00000/com.ab/Cart: another app\n\
                      not a log line\n";
        let lines = app_lines(output, "com.a", &[41]);
        let seen: Vec<_> = lines.iter().map(|line| (&*line.time, line.level, &*line.tag, &*line.message)).collect();
        let first = ("11-15 15:51:02.087", LogLevel::Info, "Cart", "total: 3");
        assert_eq!(seen, [first, ("11-15 15:51:02.088", LogLevel::Error, "OHOS::RS", "by id")]);
    }

    #[test]
    fn only_what_follows_the_last_reading_is_new() {
        let log = |seconds: &str| -> String {
            seconds
                .chars()
                .flat_map(|second| ["01-01 00:00:0".into(), second.to_string(), ".000 1 1 I A0/T: x\n".into()])
                .collect()
        };
        for (last, output, new) in
            [("", "12", "12"), ("12", "12", ""), ("12", "23", "3"), ("12", "122", "2"), ("34", "156", "56")]
        {
            assert_eq!(new_lines(&log(last), &log(output)), log(new), "{last} then {output}");
        }
    }

    #[test]
    fn a_flood_keeps_its_newest_lines_and_its_warnings() {
        let line = |level: &str, number: usize| format!("01-01 00:00:00.000 1 1 {level} A0/T: {number}\n");
        let output = line("W", 0) + &(1..=1000).map(|number| line("I", number)).collect::<String>();
        let lines = app_lines(&output, "com.a", &[1]);
        assert_eq!(lines[0].message, "800 earlier lines of this step are left out");
        assert_eq!((lines.len(), &*lines[1].message, &*lines[2].message), (202, "0", "801"));
    }

    #[test]
    fn a_flood_of_warnings_drops_no_reserved_line() {
        let line = |tag: &str| format!("01-01 00:00:00.000 1 1 W A0/{tag}: text\n");
        let lines = app_lines(&(line("HapscopeGap") + &line("First") + &line("T").repeat(300)), "com.a", &[1]);
        let has = |tag: &str| lines.iter().any(|line| line.tag == tag);
        assert_eq!((has("HapscopeGap"), has("First")), (true, false));
    }
}
