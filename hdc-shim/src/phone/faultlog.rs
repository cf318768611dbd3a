//! Writes crashes and freezes as the files that hiview leaves in the fault log folder.

use std::fmt::Write;
use std::fs;
use std::time::{Duration, Instant};

use hapscope_arkui::{AppInfo, Fault, FaultKind, Frame, RESERVED_DOMAIN, RESERVED_PREFIX};
use sha2::{Digest, Sha256};

use super::files::{FAULT_FOLDER, sorted_names};
use super::hilog::Line;
use super::{Phone, hex, local_time};

/// hiview keeps this many logs for each app and kind.
const KEPT_LOGS: usize = 10;
/// A late log appears after this many requests or this long, whichever comes first.
const LATE_REQUESTS: u32 = 25;
const LATE_TIME: Duration = Duration::from_millis(800);
/// Or once the device's own clock, which may run far ahead, has moved this far.
const LATE_DEVICE_MS: i64 = 5000;

/// The callbacks of an ability whose time the system itself watches.
const STARTING_CALLBACKS: [&str; 3] = ["onCreate", "onWindowStageCreate", "onForeground"];

/// ArkUI's state management is a script, whose frames bear the path at which the system was built.
const STATE_SCRIPT: &str =
    "/usr1/src/foundation/arkui/ace_engine/frameworks/bridge/declarative_frontend/engine/stateMgmt.js";
/// Parts of the messages of its errors, and the functions that throw them.
const STATE_ERRORS: [(&str, &str); 2] =
    [(": missing @Provide property", "initializeConsume"), ("ForEach: use of default id", "forEachUpdateFunction")];

struct Log {
    /// `<kind>-<bundle>-<uid>-`, which the logs that count against one limit share.
    family: String,
    stamp: String,
    text: String,
}

struct LateLog {
    log: Log,
    requests_left: u32,
    since: Instant,
    due_ms: i64,
}

#[derive(Default)]
pub struct FaultLogs {
    /// The time in the newest name. A clean restart turns the clock back, but names must not repeat.
    newest_ms: i64,
    pub(super) delay_next: bool,
    late: Vec<LateLog>,
}

impl Phone {
    /// Whether log names have milliseconds and `.log`, as from system 5.1.0.54.
    pub fn has_long_log_names(&self) -> bool {
        self.api_level() >= 18
    }

    pub(super) fn record_fault(&self, fault: &Fault) {
        self.tally.with(|tally| tally.faults += 1);
        let app = self.app(&fault.bundle).unwrap_or_default();
        let outermost = fault.stack.last().filter(|_| fault.kind == FaultKind::Freeze);
        let is_starting = outermost.is_some_and(|frame| STARTING_CALLBACKS.contains(&&*frame.function));
        let renamed = is_starting.then(|| Fault { name: "LIFECYCLE_TIMEOUT".to_owned(), ..fault.clone() });
        let fault = renamed.as_ref().unwrap_or(fault);
        let (kind, body) = match fault.kind {
            FaultKind::Crash => ("jscrash", self.crash_report(fault)),
            // Only system 6.0 files a lifecycle's timeout under the app.
            FaultKind::Freeze if is_starting && !(20..=22).contains(&self.api_level()) => {
                ("sysfreeze", freeze_report(fault, &app))
            }
            FaultKind::Freeze => ("appfreeze", freeze_report(fault, &app)),
            FaultKind::AsyncError => return self.log_async_error(fault),
        };
        let mut logs = self.fault_logs.borrow_mut();
        logs.newest_ms = fault.time_ms.max(logs.newest_ms + 1000);
        let stamp = if self.has_long_log_names() { "%Y%m%d%H%M%S%3f.log" } else { "%Y%m%d%H%M%S" };
        let log = Log {
            family: format!("{kind}-{}-{}-", app.bundle, app.uid),
            stamp: local_time(logs.newest_ms, stamp),
            text: self.header(fault, &app) + &body,
        };
        if std::mem::take(&mut logs.delay_next) {
            let due_ms = fault.time_ms + LATE_DEVICE_MS;
            logs.late.push(LateLog { log, requests_left: LATE_REQUESTS, since: Instant::now(), due_ms });
        } else {
            self.write_log(&log);
        }
    }

    /// A phone records such an error nowhere, so it goes into hilog under reserved tags: the error, then what it is
    /// suspect of, then its frames.
    fn log_async_error(&self, fault: &Fault) {
        let suspects = fault.suspect_of.iter().map(|name| ("Suspect", name.clone()));
        let frames = fault
            .stack
            .iter()
            .map(|Frame { function, file, line, column }| ("Frame", format!("{function} at {file}:{line}:{column}")));
        for (tag, text) in
            [("AsyncError", format!("{}: {}", fault.name, fault.message))].into_iter().chain(suspects).chain(frames)
        {
            let (process, tag, text) = (fault.bundle.clone(), format!("{RESERVED_PREFIX}{tag}"), one_line(&text));
            let Fault { time_ms, pid, .. } = *fault;
            self.log.borrow_mut().push(Line {
                time_ms,
                pid,
                level: 'E',
                kind: 'A',
                domain: RESERVED_DOMAIN,
                process,
                tag,
                text,
            });
        }
    }

    /// Called for each request, to write the late logs that are due.
    pub(super) fn write_late_logs(&self) {
        self.fault_logs.borrow_mut().late.retain_mut(|LateLog { log, requests_left, since, due_ms }| {
            *requests_left -= 1;
            let due = *requests_left == 0 || since.elapsed() > LATE_TIME || self.now_ms() > *due_ms;
            if due {
                self.write_log(log);
            }
            !due
        });
    }

    fn write_log(&self, log: &Log) {
        let Ok(folder) = self.system_path(FAULT_FOLDER) else { return };
        // As on a phone with a full disk, a log that cannot be written is lost.
        let _ = fs::write(folder.join(format!("{}{}", log.family, log.stamp)), &log.text);
        for old in self.fault_log_names().iter().filter(|name| name.starts_with(&log.family)).skip(KEPT_LOGS) {
            let _ = fs::remove_file(folder.join(old));
        }
    }

    /// Newest first.
    pub fn fault_log_names(&self) -> Vec<String> {
        let mut names = self.system_path(FAULT_FOLDER).ok().and_then(|at| sorted_names(&at).ok()).unwrap_or_default();
        names.sort_by(|a, b| b.rsplit('-').next().cmp(&a.rsplit('-').next()));
        names
    }

    fn header(&self, fault: &Fault, app: &AppInfo) -> String {
        let cause = format!("{} {} {:?}", app.bundle, fault.name, fault.stack.first());
        let mut fields = vec![
            ("Device info", crate::SERIAL.to_owned()),
            ("Build info", format!("OpenHarmony {}", self.system_version())),
            ("Fingerprint", hex(&Sha256::digest(cause))),
            ("Timestamp", local_time(fault.time_ms, "%Y-%m-%d %H:%M:%S%.3f")),
            ("Module name", app.bundle.clone()),
            ("Version", app.version_name.clone()),
            ("VersionCode", app.version_code.to_string()),
            ("PreInstalled", "No".to_owned()),
            ("Foreground", if fault.foreground { "Yes" } else { "No" }.to_owned()),
            ("Pid", fault.pid.to_string()),
            ("Uid", app.uid.to_string()),
            ("Reason", fault.name.clone()),
        ];
        fields.retain(|(name, _)| *name != "Timestamp" || self.api_level() >= 18);
        let suspects = fault.suspect_of.iter().map(|name| format!("{RESERVED_PREFIX}Suspect:{}\n", one_line(name)));
        let lines: String = fields.iter().map(|(name, value)| format!("{name}:{value}\n")).chain(suspects).collect();
        format!("Generated by HiviewDFX@OpenHarmony\n{}\n{lines}", "=".repeat(64))
    }

    /// The part after the header. The dying app also logs it, and from API 20 the file repeats those lines.
    fn crash_report(&self, fault: &Fault) -> String {
        let mut report = format!("Error name:{}\nError message:{}\n", fault.name, fault.message);
        if let Some(code) = &fault.code {
            let _ = writeln!(report, "Error code:{code}");
        }
        report += "Stacktrace:\n";
        if let Some((_, function)) = STATE_ERRORS.iter().find(|(part, _)| fault.message.contains(part)) {
            let _ = writeln!(report, "    at {function} ({STATE_SCRIPT}:1:1)");
        }
        for frame in &fault.stack {
            let _ = writeln!(report, "    {}", frame_text(frame, self.api_level() >= 18));
        }
        let logged =
            format!("{} is about to exit due to RuntimeError\nError type:{}\n{report}", fault.bundle, fault.name);
        let mut repeated = "\nHiLog:\n".to_owned();
        for text in logged.lines() {
            let (process, tag, text) = (fault.bundle.clone(), "AppKit".to_owned(), text.to_owned());
            let Fault { time_ms, pid, .. } = *fault;
            let line = Line { time_ms, pid, level: 'E', kind: 'C', domain: 0x1317, process, tag, text };
            repeated += &line.printed();
            self.log.borrow_mut().push(line);
        }
        if self.api_level() >= 20 { report + &repeated } else { report }
    }
}

fn one_line(text: &str) -> String {
    text.replace(['\r', '\n'], " ")
}

fn frame_text(Frame { function, file, line, column }: &Frame, with_module: bool) -> String {
    let module = file.split_once("/src/").filter(|_| with_module).map(|(folder, _)| super::files::file_name(folder));
    format!("at {function}{} ({file}:{line}:{column})", module.map(|name| format!(" {name}")).unwrap_or_default())
}

fn freeze_report(fault: &Fault, app: &AppInfo) -> String {
    let Fault { bundle, pid, name, message, .. } = fault;
    let (uid, time) = (app.uid, local_time(fault.time_ms, "%Y/%m/%d-%H:%M:%S:%3f"));
    let thread: String = bundle.chars().skip(bundle.chars().count().saturating_sub(15)).collect();
    let frames =
        fault.stack.iter().enumerate().map(|(depth, frame)| format!("#{depth:02} {}\n", frame_text(frame, false)));
    let stack: String = frames.collect();
    let mut report = format!(
        "appfreeze: {bundle} {name} at {}\nDisplayPowerInfo:powerState:AWAKE\n{}\nDOMAIN:AAFWK\nSTRINGID:{name}\n\
         TIMESTAMP:{time}\nPID:{pid}\nUID:{uid}\nPACKAGE_NAME:{bundle}\nPROCESS_NAME:{bundle}\n{}\n",
        local_time(fault.time_ms, "%Y%m%d%H%M%S"),
        ">".repeat(43),
        "*".repeat(43),
    );
    for event in ["THREAD_BLOCK_3S", name] {
        let _ = write!(
            report,
            "start time: {time}\nDOMAIN = AAFWK\nEVENTNAME = {event}\nTIMESTAMP = {time}\nPID = {pid}\nUID = {uid}\n\
             TID = {pid}\nPACKAGE_NAME = {bundle}\nPROCESS_NAME = {bundle}\nMSG = {message}\n\n\
             Tid:{pid}, Name:{thread}\n{stack}\n"
        );
    }
    report
}
