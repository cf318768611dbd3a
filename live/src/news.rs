//! What some steps threw, logged, requested and ran.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use hapscope_datahub::{
    Answerer, Coverage, Fault, FaultGroup, FindingGroup, LogLevel, LogLine, Measurements, Request, RunSource,
    SourcePosition, Step, plural,
};
use hapscope_runner::Result;

use crate::Live;
use crate::wording::{Files, at, named, quoted, some_of};

/// How much of each kind is told.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    items: usize,
    characters: usize,
}

impl Room {
    pub const BRIEF: Self = Self { items: 5, characters: 200 };
    pub const FULL: Self = Self { items: 200, characters: 1000 };

    fn is_full(self) -> bool {
        self.items == Self::FULL.items
    }
}

/// A moment in a session, from which on there is news.
#[derive(Default)]
pub(crate) struct Mark {
    steps: usize,
    counts: Measurements,
}

impl Mark {
    pub fn now(live: &mut Live) -> Result<Self> {
        let counts = live.target()?.session.measurements().cloned().unwrap_or_default();
        Ok(Self { steps: live.hub().steps().len(), counts })
    }
}

#[derive(Default)]
pub(crate) struct News {
    steps: Vec<Step>,
    /// The causes of the findings that earlier steps had.
    known: BTreeSet<String>,
    source: Option<Arc<RunSource>>,
    before: Measurements,
    after: Measurements,
}

impl News {
    pub fn since(mark: Mark, live: &mut Live) -> Result<Self> {
        let (source, after) = (live.target()?.source.clone(), Mark::now(live)?.counts);
        let (earlier, steps) = live.hub().steps().split_at(mark.steps);
        let known = FindingGroup::all(earlier).into_iter().map(|group| group.cause).collect();
        Ok(Self { steps: steps.to_vec(), known, source, before: mark.counts, after })
    }

    /// Whether the app had a fault that a phone would have too.
    pub fn has_fault(&self) -> bool {
        self.steps.iter().flat_map(|step| &step.faults).any(|fault| !fault.suspect)
    }

    pub fn ended_app(&self) -> bool {
        self.steps.last().is_some_and(Step::ended_app)
    }

    /// Faults, findings and the rest, each kind under its own label.
    pub fn told(&self, room: Room) -> String {
        let mut text = String::new();
        for group in FaultGroup::all(&self.steps).iter().take(room.items) {
            text += &self.fault(&group.fault, room);
        }
        let steps = || self.steps.iter();
        let findings = FindingGroup::all(&self.steps).into_iter();
        let findings = findings.filter(|it| room.is_full() || !self.known.contains(&it.cause));
        let findings = findings.map(|FindingGroup { finding, .. }| {
            format!("{} {}{}", finding.check, quoted(&finding.message, room.characters), at(finding.location.as_ref()))
        });
        let placed = |name: &str, place: &Option<SourcePosition>| named(name) + &at(place.as_ref());
        let failures = steps().flat_map(|step| &step.failures);
        let mut list = |label: &str, items: &mut dyn Iterator<Item = String>| text += &listed(label, items, room);
        list("Trouble", &mut steps().filter_map(|step| step.trouble.clone()));
        list("Findings", &mut { findings });
        list("Not obtained", &mut failures.map(|it| format!("{} {}", it.kind.name(), placed(&it.name, &it.source))));
        list("Requests", &mut steps().flat_map(|step| &step.requests).filter(|it| !it.is_picture).map(request));
        let gaps = steps().flat_map(|step| &step.gaps);
        list("The virtual device lacks", &mut gaps.map(|it| placed(&it.name, &it.source)));
        let simulated = steps().flat_map(|step| &step.simulated);
        list("The virtual device invented", &mut simulated.map(|it| placed(&it.name, &it.source)));
        text + &self.log(room)
    }

    pub fn fault(&self, fault: &Fault, room: Room) -> String {
        let (kind, name) = (fault.kind.name(), named(&fault.name));
        let mut text = format!("Fault ({kind}): {name} {}\n", quoted(&fault.message, room.characters));
        let places = Vec::from_iter(fault.frames.iter().filter_map(|frame| frame.source.as_ref()));
        for place in places.into_iter().take(room.items) {
            let code = self.source.as_ref().and_then(|source| source.files.get(&place.file));
            let code = code.and_then(|code| code.lines().nth((place.line as usize).checked_sub(1)?));
            let code = code.map(|code| format!("  {}", quoted(code.trim(), room.characters))).unwrap_or_default();
            let _ = writeln!(text, " {}{code}", at(Some(place)));
        }
        let names = |names: &[String]| some_of(&Vec::from_iter(names.iter().map(|it| named(it))), room.items, ", ");
        if fault.suspect {
            let _ = writeln!(
                text,
                "  A phone may not have it; it came of the virtual device: {}",
                names(&fault.suspect_of)
            );
        }
        if !fault.injected.is_empty() {
            let _ = writeln!(text, "  It came after a failure of the network: {}", names(&fault.injected));
        }
        text
    }

    /// If there is no room for all lines, the gravest and then the latest are kept.
    fn log(&self, room: Room) -> String {
        let mut all: Vec<&LogLine> = self.steps.iter().flat_map(|step| &step.logs).collect();
        // The system's own lines about a crash say what the fault does.
        all.retain(|line| room.is_full() || line.tag != "AppKit" || !self.steps.iter().any(Step::ended_app));
        let mut kept = Vec::from_iter(0..all.len());
        kept.sort_by_key(|&index| std::cmp::Reverse((all[index].level.max(LogLevel::Info), index)));
        kept.truncate(room.items);
        kept.sort_unstable();
        let mut text = match all.len() - kept.len() {
            _ if all.is_empty() => return String::new(),
            0 => "Log:\n".to_owned(),
            _ if room.is_full() => format!("Log ({} of {} lines):\n", kept.len(), all.len()),
            _ => format!("Log ({} of {} lines; `log` has more):\n", kept.len(), all.len()),
        };
        for LogLine { level, tag, message, .. } in kept.into_iter().map(|index| all[index]) {
            let _ = writeln!(text, "  {level:?} {} {}", named(tag), quoted(message, room.characters));
        }
        text
    }

    /// Which lines ran, and how much of the app has run by now.
    pub fn ran(&self, room: Room, files: &mut Files) -> String {
        let Some(source) = self.source.as_ref().filter(|_| !self.steps.is_empty()) else { return String::new() };
        let count = |counts: &Measurements, probe: u32| counts.counts.get(&probe).copied().unwrap_or(0);
        let has_run = |probe: u32| count(&self.after, probe) > count(&self.before, probe);
        let totals = |counts: &Measurements| {
            let mut coverage = Coverage::new(&source.maps.probes);
            coverage.absorb(counts);
            coverage.totals().of_code()
        };
        let ((_, before), (unit, after)) = (totals(&self.before), totals(&self.after));
        let sum = format!("{} new; {after} of the app's {unit} so far", after.covered - before.covered);

        let mut ran = Vec::new();
        for file in source.maps.probes.files.iter().filter(|file| !file.is_library) {
            let mut lines = BTreeMap::<u32, bool>::new();
            file.statements.iter().for_each(|it| *lines.entry(it.at.line).or_default() |= has_run(it.probe));
            let lines = Vec::from_iter(lines);
            let runs = Vec::from_iter(lines.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1));
            let ranges = Vec::from_iter(runs.iter().map(|run| match run {
                [(first, _), .., (last, _)] => format!("{first}-{last}"),
                _ => run[0].0.to_string(),
            }));
            ran.extend(
                (!runs.is_empty()).then(|| (&file.path, runs.iter().map(|run| run.len()).sum::<usize>(), ranges)),
            );
        }
        if ran.is_empty() {
            // A compiled package has blocks, which know their files but not their lines.
            let own =
                source.maps.probes.files.iter().filter(|file| !file.is_library && file.probes.clone().any(has_run));
            let names = Vec::from_iter(own.enumerate().map(|(index, file)| match index < room.items {
                true => files.name(&file.path),
                false => String::new(),
            }));
            return match names.is_empty() {
                true => "None of the app's code ran.\n".into(),
                false => format!("Ran code ({sum}): {}\n", some_of(&names, room.items, " ")),
            };
        }
        let mut text = format!("Ran {} ({sum}):", plural(ran.iter().map(|(_, lines, _)| lines).sum(), "line"));
        let separator = if room.is_full() { "\n  " } else { " " };
        for (path, _, ranges) in ran.iter().take(room.items) {
            let rest = if ranges.len() > room.items { ",…" } else { "" };
            let _ = write!(
                text,
                "{separator}{}:{}{rest}",
                files.name(path),
                ranges[..ranges.len().min(room.items)].join(",")
            );
        }
        if ran.len() > room.items {
            let _ = write!(text, " and {}, which `log` lists", plural(ran.len() - room.items, "more file"));
        }
        text + "\n"
    }
}

fn listed(label: &str, items: &mut dyn Iterator<Item = String>, room: Room) -> String {
    let mut seen = BTreeSet::new();
    let items = Vec::from_iter(items.filter(|item| seen.insert(item.clone())));
    match &items[..] {
        [] => String::new(),
        [only] => format!("{label}: {only}\n"),
        _ => format!("{label}:\n  {}\n", some_of(&items, room.items, "\n  ")),
    }
}

fn request(request: &Request) -> String {
    let answer = match request.answer {
        Answerer::Synthetic => "the answer was invented",
        Answerer::Recorded => "the answer was recorded",
        Answerer::Rule => "answered by a rule",
        Answerer::Live => "answered by the server",
        _ => "it failed",
    };
    let condition = request.injected.map(|condition| format!(": {}", condition.name())).unwrap_or_default();
    format!("{} {} ({answer}{condition}){}", named(&request.method), named(&request.url), at(request.source.as_ref()))
}
