//! What stands at the start of a stretch of code that never ran.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Barrier, BarrierKind, Code, RegionId, obstacles};
use crate::{BranchKind, BranchProbe, Declaration, FileProbes, Region, RegionKind, SourcePosition, StaticNode};

/// A line of source is quoted up to so many characters.
const MAX_QUOTE: usize = 120;

#[derive(Clone)]
pub(super) struct Answer {
    pub barrier: Barrier,
    /// The places that would have led here, if none of them ran. Their cause then comes before the barrier.
    pub waits_for: Vec<RegionId>,
}

impl From<Barrier> for Answer {
    fn from(barrier: Barrier) -> Self {
        Self { barrier, waits_for: Vec::new() }
    }
}

pub(super) fn find(code: &Code<'_>) -> BTreeMap<RegionId, Answer> {
    let (obstacles, handlers, pages) = (obstacles::find(code), handlers(code), unopened_pages(code));
    let mut answers = BTreeMap::new();
    for (file, probes) in code.source.maps.probes.files.iter().enumerate() {
        let text = code.source.files.get(&probes.path).map_or("", String::as_str);
        let lines = text.split("\r\n").flat_map(|line| line.split(['\r', '\n'])).collect();
        let (regions, page) = (&code.regions[file].0, pages.get(&*probes.path));
        let inquiry = Inquiry { code, probes, regions, lines, page, obstacles: &obstacles, handlers: &handlers };
        // For each region, the last one directly inside it that ran.
        let mut last_run: FxHashMap<Option<usize>, &Region<'_>> = FxHashMap::default();
        for (index, region) in regions.iter().enumerate() {
            if code.ran(region.probe) {
                last_run.insert(region.parent, region);
            } else if code.start_of((file, index)).1 == index && !code.reach.is_unreachable(region.probe) {
                answers.insert((file, index), inquiry.answer(region, &last_run));
            }
        }
    }
    answers
}

/// The name of each handler, such as `Button("Pay").onClick`, by its probe.
fn handlers(code: &Code<'_>) -> FxHashMap<u32, String> {
    let mut names = FxHashMap::default();
    for element in &code.source.maps.code.elements {
        let text = element.texts.first().map_or(String::new(), |text| format!("({:?})", quote(text)));
        let named = element.handlers.iter().filter_map(|handler| Some((handler.probe?, &handler.name)));
        names.extend(named.map(|(probe, name)| (probe, format!("{}{text}.{name}", element.kind))));
    }
    names
}

/// By the file, for those files none of whose pages was opened.
fn unopened_pages<'a>(code: &Code<'a>) -> FxHashMap<&'a str, Answer> {
    let mut calls: FxHashMap<&str, Vec<RegionId>> = FxHashMap::default();
    for edge in &code.source.maps.graph.edges {
        let Some((target, &file)) = edge.to.as_deref().zip(code.files.get(&*edge.position.file)) else { continue };
        let region = code.regions[file].at((edge.position.line, edge.position.column));
        calls.entry(target).or_default().extend(region.map(|index| (file, index)));
    }
    let answer = |node: &StaticNode, file: &str| {
        let location = Some(SourcePosition { file: file.to_owned(), line: 1, column: 1 });
        let barrier = Barrier { kind: BarrierKind::Page, name: node.name.clone(), arm: None, location };
        let calls = calls.get(&*node.name).map_or(&[][..], Vec::as_slice);
        let was_tried = calls.iter().any(|&(file, index)| code.ran(code.regions[file].0[index].probe));
        Answer { barrier, waits_for: if was_tried { Vec::new() } else { calls.to_vec() } }
    };
    let declared = code.analysis.pages.iter().filter_map(|page| Some((page.declared?, page.first_step.is_some())));
    let declared: Vec<_> = declared.filter_map(|(node, seen)| Some((node, node.file.as_deref()?, seen))).collect();
    let mut pages: FxHashMap<_, _> = declared.iter().rev().map(|&(node, file, _)| (file, answer(node, file))).collect();
    declared.iter().filter(|(_, _, seen)| *seen).for_each(|(_, file, _)| _ = pages.remove(file));
    pages
}

/// Looks into one file.
struct Inquiry<'a> {
    code: &'a Code<'a>,
    probes: &'a FileProbes,
    regions: &'a [Region<'a>],
    lines: Vec<&'a str>,
    page: Option<&'a Answer>,
    obstacles: &'a FxHashMap<u32, Barrier>,
    handlers: &'a FxHashMap<u32, String>,
}

impl Inquiry<'_> {
    fn answer(&self, start: &Region<'_>, last_run: &FxHashMap<Option<usize>, &Region<'_>>) -> Answer {
        if self.code.source.maps.probes.is_broken(&self.probes.path) {
            return self.barrier(BarrierKind::Unparsed, &self.probes.path, 1).into();
        }
        let host = start.parent.map(|index| &self.regions[index]);
        let declaration = self.code.declarations.get(&start.probe).map(|&index| &self.code.reach.declarations[index]);
        match (start.kind, declaration) {
            (RegionKind::Arm(branch, arm), _) => self.condition(branch, arm, host).into(),
            (RegionKind::Function(function), None) => self.callback(start, &function.name, host).into(),
            (RegionKind::Function(function), Some(it)) => self.unused(it, &function.name, start.at.line),
            (RegionKind::Statement, Some(it)) if it.probes.iter().all(|&probe| !self.code.ran(probe)) => {
                let first = it.probes.first().and_then(|probe| self.code.by_probe.get(probe));
                let line = first.and_then(|&(_, index)| self.regions.get(index)).unwrap_or(start).at.line;
                self.unused(it, self.line(line), line)
            }
            (RegionKind::Statement, _) => self.stop(last_run.get(&start.parent).copied().or(host), start).into(),
        }
    }

    fn line(&self, number: u32) -> &str {
        self.lines.get((number as usize).wrapping_sub(1)).map_or("", |line| line.trim_matches([' ', '\t', '{', '}']))
    }

    fn barrier(&self, kind: BarrierKind, name: &str, line: u32) -> Barrier {
        let location = Some(SourcePosition { file: self.probes.path.clone(), line, column: 1 });
        Barrier { kind, name: quote(name).to_owned(), arm: None, location }
    }

    fn obstacle(&self, statement: Option<&Region<'_>>) -> Option<Barrier> {
        self.obstacles.get(&statement?.probe).cloned()
    }

    fn unused(&self, declaration: &Declaration, name: &str, line: u32) -> Answer {
        let never_ran = |it: &&Declaration| !it.used_by.iter().chain(&it.probes).any(|&probe| self.code.ran(probe));
        let class = declaration.class.and_then(|index| self.code.reach.declarations.get(index));
        let idle = class.filter(never_ran).or(Some(declaration).filter(never_ran));
        if let Some(page) = self.page.filter(|_| class.is_none_or(|class| never_ran(&class)) && idle.is_some()) {
            return page.clone();
        }
        let users = idle.into_iter().flat_map(|it| &it.used_by);
        let waits_for = users.filter_map(|probe| self.code.by_probe.get(probe).copied()).collect();
        Answer { barrier: self.barrier(BarrierKind::Uncalled, name, line), waits_for }
    }

    fn callback(&self, start: &Region<'_>, name: &str, host: Option<&Region<'_>>) -> Barrier {
        let (handler, line) = (self.handlers.get(&start.probe), start.at.line);
        // A component can be tapped even if the virtual device lacks one of its attributes.
        let obstacle = self.obstacle(host).filter(|_| handler.is_none_or(|name| !name.ends_with(".onClick")));
        obstacle.unwrap_or_else(|| match handler {
            Some(name) => self.barrier(BarrierKind::Handler, name, line),
            None => self.barrier(BarrierKind::Uncalled, name, line),
        })
    }

    fn condition(&self, branch: &BranchProbe, arm: usize, host: Option<&Region<'_>>) -> Barrier {
        let line = if branch.kind == BranchKind::Switch { branch.arms[arm].at.line } else { branch.at.line };
        let obstacle = self.obstacle(host).or_else(|| self.obstacle(self.tested_assignment(branch)));
        obstacle.filter(|_| branch.kind != BranchKind::Try).unwrap_or_else(|| Barrier {
            arm: Some(branch.arm_name(arm)),
            ..self.barrier(BarrierKind::Condition, self.line(line), line)
        })
    }

    /// The statement before a branch, in the same function, that met an obstacle and set a variable that it tests.
    fn tested_assignment(&self, branch: &BranchProbe) -> Option<&Region<'_>> {
        let before = &self.regions[..self.regions.partition_point(|it| it.at.start() < branch.at.start())];
        let is_around = |it: &Region<'_>| matches!(it.kind, RegionKind::Function(_)) && it.at.contains(branch.at);
        let earlier = before.iter().rev().take_while(|it| it.parent.is_some() && !is_around(it));
        earlier.filter(|it| matches!(it.kind, RegionKind::Statement) && self.obstacles.contains_key(&it.probe)).find(
            |statement| {
                let target = self.line(statement.at.line).split_once('=').and_then(|(left, _)| left.split(':').next());
                let variable = target.and_then(|target| words(target).last());
                variable.is_some_and(|variable| words(self.line(branch.at.line)).any(|word| word == variable))
            },
        )
    }

    /// Why the app never got from the last statement that ran to the next one.
    fn stop(&self, last: Option<&Region<'_>>, next: &Region<'_>) -> Barrier {
        let at = last.unwrap_or(next).at;
        let inside = &self.probes.branches[self.probes.branches.partition_point(|it| it.at.start() < at.start())..];
        let way_past = inside.first().filter(|branch| branch.at == at && at.end() <= next.at.start()).and_then(|it| {
            Some((it, it.arms.iter().rposition(|arm| !self.code.ran(arm.probe) && it.kind != BranchKind::Try)?))
        });
        match way_past {
            Some((branch, arm)) => self.condition(branch, arm, last),
            None => {
                self.obstacle(last).unwrap_or_else(|| self.barrier(BarrierKind::Stopped, self.line(at.line), at.line))
            }
        }
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

fn quote(text: &str) -> &str {
    text.char_indices().nth(MAX_QUOTE).map_or(text, |(end, _)| &text[..end])
}
