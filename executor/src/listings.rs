//! Saved output of the device's `aa dump` and `netstat`.

use std::fmt;

use serde::Serialize;

/// What `aa dump -a` or `aa dump -l` says is running.
#[derive(Debug, Default, Serialize)]
pub struct Running {
    missions: Vec<Mission>,
    processes: Vec<Process>,
}

#[derive(Debug, Default, Serialize)]
struct Mission {
    bundle: String,
    ability: String,
    state: String,
}

#[derive(Debug, Default, Serialize)]
struct Process {
    name: String,
    pid: Option<u32>,
    state: String,
}

/// The value of `LABEL [value]` or `LABEL #value`, on a line that starts so.
fn value<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(label)?.trim_start();
    match rest.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next(),
        None => rest.strip_prefix('#')?.split_whitespace().next(),
    }
}

/// The records that start with `opening`. Each runs for as long as the lines are indented further.
fn records<'a>(text: &'a str, opening: &str) -> Vec<Vec<&'a str>> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut lines = text.lines().peekable();
    let mut records = Vec::new();
    while let Some(first) = lines.find(|line| line.trim_start().starts_with(opening)) {
        records.push(std::iter::from_fn(|| lines.next_if(|line| indent(line) > indent(first))).collect());
    }
    records
}

impl Running {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if !text.contains("current mission lists:") && !text.contains("AppRunningRecords:") {
            return None;
        }
        // The first of each label is the record's own; a process's callers and providers follow with theirs.
        let first = |lines: &[&str], label| lines.iter().find_map(|line| value(line, label)).unwrap_or("").to_owned();
        let missions = records(text, "Mission ID #").into_iter().map(|lines| Mission {
            bundle: first(&lines, "bundle name"),
            ability: first(&lines, "main name"),
            state: first(&lines, "state"),
        });
        let processes = records(text, "AppRunningRecord ID #").into_iter().map(|lines| Process {
            name: first(&lines, "process name"),
            pid: first(&lines, "pid").parse().ok(),
            state: first(&lines, "state"),
        });
        Some(Self { missions: missions.collect(), processes: processes.collect() })
    }
}

impl fmt::Display for Running {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Missions: {}", self.missions.len())?;
        for Mission { bundle, ability, state } in &self.missions {
            writeln!(f, "  {state:<11} {bundle} {ability}")?;
        }
        writeln!(f, "Processes: {}", self.processes.len())?;
        for Process { name, pid, state } in &self.processes {
            writeln!(f, "  {state:<11} {name}{}", of_process(*pid))?;
        }
        Ok(())
    }
}

/// The TCP ports that `netstat` shows as listening, which an FTP server for the sandbox has to avoid.
#[derive(Debug, Serialize)]
pub struct Ports(Vec<Port>);

#[derive(Debug, Serialize)]
struct Port {
    port: u16,
    pid: Option<u32>,
}

impl Ports {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let ports = || crate::listening_ports(text).into_iter().map(|(port, pid)| Port { port, pid });
        text.contains("Proto Recv-Q Send-Q").then(|| Self(ports().collect()))
    }
}

impl fmt::Display for Ports {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Listening TCP ports: {}", self.0.len())?;
        self.0.iter().try_for_each(|Port { port, pid }| writeln!(f, "  {port}{}", of_process(*pid)))
    }
}

fn of_process(pid: Option<u32>) -> String {
    pid.map(|pid| format!(" (pid {pid})")).unwrap_or_default()
}
