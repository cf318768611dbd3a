//! Reads hiview's logs of ArkTS crashes, native crashes and freezes, from system 3.2 on.

use std::sync::LazyLock;

use hapscope_datahub::{Fault, FaultKind, Frame, SourceMaps, SourcePosition};
use regex::Regex;

/// A run keeps the start of each log: the header and the stacks come before the memory maps.
const KEPT_BYTES: usize = 64 << 10;
const FRAME_LIMIT: usize = 64;
const MESSAGE_CHARS: usize = 2000;

/// The kind of fault and the process that a log's file name stands for: `<kind>-<process>-<uid>-<time>[.log]`.
pub(crate) fn parse_name(name: &str) -> Option<(FaultKind, &str)> {
    let (kind, rest) = name.split_once('-')?;
    let kind = match kind {
        "jscrash" => FaultKind::ArktsCrash,
        "cppcrash" | "asan" | "hwasan" | "tsan" | "ubsan" | "gwpasan" | "rustpanic" | "fdsan" | "arktsenvsan"
        | "sanitizer" | "cjerror" => FaultKind::CppCrash,
        // Most systems file a lifecycle callback that hangs under the system, but with the app's process in the name.
        "appfreeze" | "sysfreeze" => FaultKind::Freeze,
        _ => return None,
    };
    Some((kind, rest.rsplitn(3, '-').last()?))
}

/// Understands a fault log. The name is its file's; if that does not tell the kind, the text does.
///
/// Returns `None` for text that is no fault log, or that ends before it gives a reason.
#[must_use]
pub fn parse_fault_log(name: &str, text: &str) -> Option<Fault> {
    // The closing hilog section repeats the error and its stack.
    let lines: Vec<&str> = text.lines().take_while(|line| line.trim_end() != "HiLog:").collect();
    let value = |key: &str| lines.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix(':')).map(str::trim);
    let reason = value("Reason").unwrap_or_default();
    let kind = parse_name(name).map(|(kind, _)| kind).or(match () {
        () if value("Error message").is_some() => Some(FaultKind::ArktsCrash),
        () if reason.contains("SIG") => Some(FaultKind::CppCrash),
        () if reason.contains("BLOCK") || reason.contains("TIMEOUT") => Some(FaultKind::Freeze),
        () => None,
    })?;
    let (title, message, frames) = match kind {
        FaultKind::ArktsCrash => {
            let title = value("Error name").or(value("Reason")).filter(|name| !name.is_empty());
            let message = error_message(&lines).or(title.map(|_| String::new()))?;
            let after_title = lines.iter().position(|line| line.starts_with("Stacktrace:")).unwrap_or(0);
            (title.unwrap_or("Error"), message, stack_with_submitter(&lines[after_title..]))
        }
        FaultKind::CppCrash => {
            let detail = value("Reason")?.trim_start_matches("Signal:");
            let signal = detail.split(['(', '@', ' ']).next().unwrap_or_default();
            (signal, value("LastFatalMessage").or(value("Exception info")).unwrap_or(detail).to_owned(), stack(&lines))
        }
        _ => {
            let reason = value("Reason").or(value("STRINGID"))?;
            (reason, freeze_message(reason).to_owned(), frozen_stack(&lines, value("Pid").or(value("PID"))))
        }
    };
    Some(Fault {
        kind,
        name: title.to_owned(),
        message: message.chars().take(MESSAGE_CHARS).collect(),
        frames,
        context: header(&lines),
        log_name: name.to_owned(),
        log: text[..text.floor_char_boundary(KEPT_BYTES)].to_owned(),
        ..Fault::default()
    })
}

fn header(lines: &[&str]) -> Vec<(String, String)> {
    const ENDS: [&str; 8] =
        ["Error ", "Stacktrace", "Summary", "Fault thread", "Tid:", "LastFatal", ">>>", "appfreeze:"];
    let head = lines.iter().take(80).take_while(|line| !ENDS.iter().any(|end| line.starts_with(end)));
    let keyed = head.filter(|line| line.starts_with(char::is_alphabetic)).filter_map(|line| line.split_once(':'));
    let filled = keyed.filter(|(_, value)| !value.trim().is_empty());
    filled.map(|(key, value)| (key.to_owned(), value.trim().to_owned())).collect()
}

/// The message, which runs over several lines if the app's did.
fn error_message(lines: &[&str]) -> Option<String> {
    const ENDS: [&str; 5] = ["Stacktrace:", "SourceCode:", "Error code:", "Cannot get SourceMap", "page:"];
    let start = lines.iter().position(|line| line.starts_with("Error message:"))?;
    let rest = lines[start + 1..].iter().take_while(|line| !ENDS.iter().any(|end| line.starts_with(end)));
    let first = &lines[start]["Error message:".len()..];
    Some(std::iter::once(first).chain(rest.copied()).collect::<Vec<_>>().join("\n").trim().to_owned())
}

fn freeze_message(reason: &str) -> &'static str {
    match reason {
        "APP_INPUT_BLOCK" => "the app did not handle an input in time",
        "LIFECYCLE_TIMEOUT" => "a lifecycle callback did not return in time",
        _ => "the main thread was blocked",
    }
}

/// The main thread's stack. A log has one for the warning and one for the freeze; the one that reaches ArkTS code,
/// else the later one, says most.
fn frozen_stack(lines: &[&str], pid: Option<&str>) -> Vec<Frame> {
    let is_main = |line: &str| {
        let tid = line.strip_prefix("Tid:").and_then(|rest| rest.trim_start().split([',', ' ']).next());
        line.starts_with("Stacktrace:") || (tid.is_some() && tid == pid)
    };
    let stacks = (0..lines.len()).filter(|&at| is_main(lines[at])).map(|at| stack(&lines[at..]));
    stacks.max_by_key(|frames| frames.iter().any(|frame| frame.source.is_some())).unwrap_or_else(|| stack(lines))
}

/// An error of native work has no ArkTS frame of its own. The code that asked for the work is in a second stack.
fn stack_with_submitter(lines: &[&str]) -> Vec<Frame> {
    let mut frames = stack(lines);
    let submitter = lines.iter().position(|line| line.contains("SubmitterStacktrace"));
    if let Some(at) = submitter.filter(|_| frames.iter().all(|frame| frame.source.is_none())) {
        frames.extend(stack(&lines[at..]));
    }
    frames
}

/// The first run of frames.
fn stack(lines: &[&str]) -> Vec<Frame> {
    let is_frame = |line: &str| line.trim_start().starts_with("at ") || NUMBERED.is_match(line);
    let run = lines.iter().skip_while(|line| !is_frame(line)).take_while(|line| is_frame(line));
    run.take(FRAME_LIMIT).map(|line| frame(line)).collect()
}

static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*#[0-9]+ +(?:pc +[0-9a-fA-F]+ *|at )"));
static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+?):([0-9]+)(?::([0-9]+))?$"));
static BUILD_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"\([0-9a-f]{16,}\)$"));

pub(crate) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant")
}

/// Reads one line of an ArkTS or a native stack.
pub(crate) fn frame(line: &str) -> Frame {
    let raw = line.trim();
    let mut frame = Frame { raw: raw.to_owned(), ..Frame::default() };
    let prefix = NUMBERED.find(raw).map_or("", |found| found.as_str());
    let rest = &raw[prefix.len()..];
    if prefix.contains("pc") {
        let rest = BUILD_ID.replace(rest, "");
        let (library, symbol) = rest.split_once('(').unwrap_or((&rest, ""));
        let symbol = symbol.strip_suffix(')').unwrap_or(symbol);
        let has_offset = |(_, offset): &(&str, &str)| offset.bytes().all(|byte| byte.is_ascii_digit());
        symbol.rsplit_once('+').filter(has_offset).map_or(symbol, |(name, _)| name).clone_into(&mut frame.function);
        frame.library = Some(library.trim().to_owned());
    } else {
        let rest = rest.strip_prefix("at ").unwrap_or(rest);
        let (names, place) = rest.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or(("", rest));
        // A debug build writes the module's name after the function's.
        names.split_whitespace().next().unwrap_or_default().clone_into(&mut frame.function);
        // ArkUI's own scripts bear the path at which the system was built, and are no source of the app.
        match place.split_once("/foundation/arkui/") {
            Some((_, inner)) => frame.library = inner.split(':').next().map(str::to_owned),
            None => frame.source = source_position(place),
        }
    }
    frame
}

/// Reads `path:line[:column]`, and spells the path from the project's root as far as it can be told.
pub(crate) fn source_position(place: &str) -> Option<SourcePosition> {
    let parts = PLACE.captures(place.trim())?;
    let path = parts[1].replace('\\', "/").replace("//", "/");
    // Without a source map: `entry|package|version|path`, and a line of the compiled `.ts` file.
    let file = match path.split('|').collect::<Vec<_>>()[..] {
        [.., package, _, file] => format!("{package}/{file}"),
        _ => SourceMaps::path_in_project(path.trim_start_matches('/')),
    };
    let column = parts.get(3).and_then(|column| column.as_str().parse().ok()).unwrap_or(0);
    Some(SourcePosition { file, line: parts[2].parse().ok()?, column })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(frame: &Frame) -> String {
        let place = frame.source.as_ref().map(ToString::to_string).or(frame.library.clone()).unwrap_or_default();
        format!("{} @ {place}", frame.function)
    }

    #[test]
    fn native_work_is_placed_at_the_line_that_asked_for_it() {
        let place = |first: &str| {
            let log =
                format!("Error message:no\nStacktrace:\n{first}\n==SubmitterStacktrace==\n#01 at ask (a/B.ts:5:1)");
            parse_fault_log("log.txt", &log).unwrap().location().map(ToString::to_string)
        };
        assert_eq!(place("#00 pc 00001000 /lib/work.so").as_deref(), Some("a/B.ts:5"));
        assert_eq!(place("    at own (a/A.ts:2:1)").as_deref(), Some("a/A.ts:2"));
    }

    #[test]
    fn every_form_of_frame_is_read() {
        for (line, expected) in [
            ("  at onShow entry (entry/src/main/ets/A.ets:7:13)", "onShow @ entry/src/main/ets/A.ets:7"),
            ("at onShow (entry|har1|1.0.0|src/main/ets/A.ts:7:13)", "onShow @ har1/src/main/ets/A.ts:7"),
            ("at judge (/ets/vm/Name.ts:67:9)", "judge @ ets/vm/Name.ts:67"),
            (r"at f (D:\my app (2)\页.ets:3:1)", "f @ D:/my app (2)/页.ets:3"),
            ("#43 at invoke (entry/B.ets:116:9)", "invoke @ entry/B.ets:116"),
            ("at f words (hapscope-above/words/src/W.ets:2:1)", "f @ ../words/src/W.ets:2"),
            ("at map (native)", "map @ "),
            ("at set (/build/foundation/arkui/engine/stateMgmt.js:41:1)", "set @ engine/stateMgmt.js"),
            ("#01 pc 0009bf14 /lib/a.so(abort+16)(a21aa7b9a98257aa75b223cfa3f19f19)", "abort @ /lib/a.so"),
            ("#02 pc 00086e28 /lib/b.so(end(void (*)())+8)", "end(void (*)()) @ /lib/b.so"),
            ("#03 pc 000144d5 /lib/c.so(c538744302cf1fe799ef510dfc628187)", " @ /lib/c.so"),
            ("#04 pc 00000000000144b8 /system/bin/appspawn", " @ /system/bin/appspawn"),
        ] {
            assert_eq!(describe(&frame(line)), expected);
        }
    }

    #[test]
    fn an_arkts_crash_ignores_the_repeat_in_its_hilog_section() {
        let log = "Generated by HiviewDFX@OpenHarmony\r\n====\r\nModule name:com.a\r\nPid:7\r\nReason:TypeError\r\n\
                   Page switch history:\r\n  14:08:30:327 /ets/pages/Index\r\nError name:TypeError\r\n\
                   Error message:two\r\nlines\r\nCannot get SourceMap info, dump raw stack:\r\nStacktrace:\r\n    \
                   at pay (entry/A.ets:4:2)\r\n\r\nHiLog:\r\n    at pay (entry/A.ets:4:2)\r\n";
        let fault = parse_fault_log("pasted.txt", log).unwrap();
        assert_eq!((fault.kind, &*fault.name, &*fault.message), (FaultKind::ArktsCrash, "TypeError", "two\nlines"));
        assert_eq!(fault.frames.iter().map(describe).collect::<Vec<_>>(), ["pay @ entry/A.ets:4"]);
        assert_eq!(fault.context.iter().map(|(key, _)| &**key).collect::<Vec<_>>(), ["Module name", "Pid", "Reason"]);
    }

    #[test]
    fn a_native_crash_takes_the_faulting_thread_alone() {
        let log = "Reason:Signal:SIGSEGV(SEGV_MAPERR)@0x4 probably caused by NULL pointer dereference\n\
                   Fault thread info:\nTid:9, Name:a\n#00 pc 01 /a.so(f+1)\nRegisters:\nTid:10\n#00 pc 02 /b.so\n";
        let fault = parse_fault_log("cppcrash-com.a-1-2.log", log).unwrap();
        assert_eq!((&*fault.name, fault.frames.len()), ("SIGSEGV", 1));
        assert!(fault.message.ends_with("NULL pointer dereference"));
    }

    #[test]
    fn a_freeze_takes_the_main_thread() {
        let log = "Pid:7\nReason:THREAD_BLOCK_6S\n>>>>\nTid:70, Name:worker\n#00 at idle (W.ets:1:1)\n\
                   Tid:7, Name:a\n#00 pc 01 /ark.so\n#01 at spin (A.ets:9:1)\nTid:8, Name:b\n#00 pc 02 /b.so\n";
        let fault = parse_fault_log("appfreeze-com.a-1-2", log).unwrap();
        assert_eq!(fault.frames.iter().map(describe).collect::<Vec<_>>(), [" @ /ark.so", "spin @ A.ets:9"]);
    }

    #[test]
    fn names_give_the_kind_and_the_process() {
        assert_eq!(parse_name("jscrash-com.a-20010045-20250718202951568.log"), Some((FaultKind::ArktsCrash, "com.a")));
        assert_eq!(
            parse_name("cppcrash-com.a:gpu-x-20010045-20250718202951"),
            Some((FaultKind::CppCrash, "com.a:gpu-x"))
        );
        assert_eq!(parse_name("fdsan-com.a-1-2.log"), Some((FaultKind::CppCrash, "com.a")));
        assert_eq!(parse_name("appfreezewarning-com.a-1-2.log"), None);
    }

    #[test]
    fn other_text_and_half_written_logs_are_no_faults() {
        assert!(parse_fault_log("notes.txt", "Reason:none\n").is_none());
        assert!(parse_fault_log("jscrash-com.a-1-2.log", "Pid:7\n").is_none());
    }
}
