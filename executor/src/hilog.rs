//! Reads hilog's lines, and keeps those of one app.

use hapscope_datahub::{LogLevel, LogLine};

/// An app that logs in a loop would otherwise fill the run folder. Warnings and worse get as many again.
const LINES_PER_STEP: usize = 200;
const MESSAGE_BYTES: usize = 4096;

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
