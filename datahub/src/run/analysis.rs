//! What a run's steps add up to. The summary and every report take their figures from here, so they always agree.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{RunFolder, Uncovered};
use crate::{
    Coverage, CoverageTotals, GraphComparison, NodeKind, Screen, SourcePosition, StateId, StaticGraph, StaticNode, Step,
};

/// A state, with the first screen that showed it.
#[derive(Debug, Clone)]
pub struct SeenState {
    /// An index into [`Analysis::pages`].
    pub page: usize,
    pub first_step: usize,
    pub visits: usize,
    /// Empty if the folder has lost it.
    pub screen: Screen,
}

/// A page or Navigation destination that the run showed, or that the source declares.
#[derive(Debug, Clone)]
pub struct SeenPage<'run> {
    pub name: String,
    pub declared: Option<&'run StaticNode>,
    /// When it was first shown or built. A page that moves on at once is reached, but has no states.
    pub first_step: Option<usize>,
    pub states: Vec<StateId>,
}

/// One action that led from one state to another, or to the same one.
#[derive(Debug, Clone)]
pub struct SeenTransition<'run> {
    pub from: StateId,
    pub to: StateId,
    pub first: &'run Step,
    pub count: usize,
}

/// The totals after a step that covered something new.
#[derive(Debug, Clone, Copy)]
pub struct Gain {
    pub step: usize,
    pub totals: CoverageTotals,
}

/// How often a gap, a simulated call or a rejection occurred, and where.
#[derive(Debug, Clone)]
pub struct Tally<'run> {
    pub name: &'run str,
    pub count: usize,
    pub first_step: usize,
    /// Where it first occurred.
    pub location: Option<&'run SourcePosition>,
}

/// The graph, coverage and tallies of one run.
#[derive(Debug)]
pub struct Analysis<'run> {
    pub run: &'run RunFolder,
    /// By [`StateId::index`].
    pub states: Vec<SeenState>,
    /// Those that were shown, in that order, then the rest.
    pub pages: Vec<SeenPage<'run>>,
    /// Each ability, and when it was first reached.
    pub abilities: BTreeMap<String, Option<usize>>,
    pub transitions: Vec<SeenTransition<'run>>,
    /// None if no probe ever reported.
    pub coverage: Option<Coverage>,
    pub gains: Vec<Gain>,
    /// The commonest first.
    pub gaps: Vec<Tally<'run>>,
    pub simulated: Vec<Tally<'run>>,
    pub rejections: Vec<Tally<'run>>,
    first_hits: FxHashMap<u32, usize>,
    pub(super) uncovered: OnceLock<Option<Uncovered>>,
}

impl<'run> Analysis<'run> {
    pub fn of(run: &'run RunFolder) -> Self {
        let steps = run.steps();
        let hits = steps.iter().rev().flat_map(|step| step.new_probes.iter().map(|&probe| (probe, step.number)));
        let gaps = steps.iter().flat_map(|step| step.gaps.iter().map(move |gap| (step, gap)));
        let simulated = steps.iter().flat_map(|step| step.simulated.iter().map(move |call| (step, call)));
        let rejections = steps.iter().flat_map(|step| step.rejections.iter().map(move |rejection| (step, rejection)));
        let mut analysis = Self {
            run,
            states: Vec::new(),
            pages: Vec::new(),
            abilities: BTreeMap::new(),
            transitions: transitions(steps),
            coverage: None,
            gains: Vec::new(),
            gaps: tally(gaps.map(|(step, gap)| (step, &*gap.name, gap.source.as_ref())), |_| None),
            simulated: tally(simulated.map(|(step, call)| (step, &*call.name, call.source.as_ref())), |_| None),
            rejections: tally(rejections.map(|(step, it)| (step, &*it.message, it.location())), |place| place),
            first_hits: hits.collect(),
            uncovered: OnceLock::new(),
        };
        analysis.find_states();
        analysis.add_declared();
        analysis.count_coverage();
        analysis
    }

    /// The step that first hit a probe.
    pub fn first_hit(&self, probe: u32) -> Option<usize> {
        self.first_hits.get(&probe).copied()
    }

    pub fn page_of(&self, state: StateId) -> usize {
        self.states[state.index()].page
    }

    /// Each changed line with its file, and whether it ran. None unless the run measured that.
    pub fn changed_lines(&self) -> Option<Vec<(&'run str, u32, bool)>> {
        let maps = &self.run.source()?.maps;
        Some(maps.changes.as_ref()?.outcomes(&maps.probes, self.coverage.as_ref()?))
    }

    pub fn static_graph(&self) -> Option<&'run StaticGraph> {
        self.run.source().map(|source| &source.maps.graph)
    }

    /// The moves between pages that the source has, beside those that the run made.
    pub fn comparison(&self) -> Option<GraphComparison> {
        let node = |step: &Step| Some(&*self.pages[self.page_of(step.to?)].declared?.name);
        let run = self.run.steps().iter().map(|step| (step, node(step)));
        Some(self.static_graph()?.compare_with_hosts(run, |step| self.touches_host(step).unwrap_or(false)))
    }

    /// Whether a step touched the part of a `Navigation` that is its page's own.
    fn touches_host(&self, step: &Step) -> Option<bool> {
        let before = self.run.screen(self.run.steps().get(step.number.checked_sub(2)?)?.screen)?;
        let touched = step.target.as_ref().map(|target| target.index).filter(|&it| it < before.components.len())?;
        let mut kinds = before.ancestors(touched).map(|outer| &*before.components[outer].kind);
        Some(kinds.find(|kind| matches!(*kind, "NavBar" | "NavDestination"))? == "NavBar")
    }

    /// The pages that count towards coverage: with source those that it declares, and else those seen.
    pub fn counted_pages(&self) -> impl Iterator<Item = &SeenPage<'run>> {
        self.pages.iter().filter(|page| page.declared.is_some() || self.static_graph().is_none())
    }

    fn find_states(&mut self) {
        for step in self.run.steps() {
            let Some(state) = step.to else { continue };
            if step.new_state {
                let screen = self.run.screen(step.screen).unwrap_or_default();
                let page = self.page_showing(&screen, step);
                self.pages[page].states.push(state);
                if !screen.ability.is_empty() {
                    self.abilities.entry(screen.ability.clone()).or_insert(Some(step.number));
                }
                self.states.push(SeenState { page, first_step: step.number, visits: 0, screen });
            }
            self.states[state.index()].visits += 1;
        }
    }

    fn page_showing(&mut self, screen: &Screen, step: &Step) -> usize {
        let declared = self.static_graph().and_then(|graph| graph.node_of(screen));
        let name = declared.map_or_else(|| screen.page_name(), |node| node.name.clone());
        let name = if name.is_empty() { screen.ability.clone() } else { name };
        self.pages.iter().position(|page| page.name == name).unwrap_or_else(|| {
            self.pages.push(SeenPage { name, declared, first_step: Some(step.number), states: Vec::new() });
            self.pages.len() - 1
        })
    }

    fn add_declared(&mut self) {
        for node in self.static_graph().iter().flat_map(|graph| &graph.nodes) {
            let built = node.probe.and_then(|probe| self.first_hit(probe));
            match node.kind {
                NodeKind::Ability => _ = self.abilities.entry(node.name.clone()).or_insert(built),
                NodeKind::Page | NodeKind::Destination if self.pages.iter().all(|page| page.name != node.name) => {
                    let name = node.name.clone();
                    self.pages.push(SeenPage { name, declared: Some(node), first_step: built, states: Vec::new() });
                }
                _ => {}
            }
        }
        if self.static_graph().is_none() {
            for name in &self.run.info().abilities {
                self.abilities.entry(name.clone()).or_insert(None);
            }
        }
    }

    fn count_coverage(&mut self) {
        let Some(source) = self.run.source().filter(|_| !self.first_hits.is_empty()) else { return };
        let mut coverage = Coverage::new(&source.maps.probes);
        for step in self.run.steps().iter().filter(|step| !step.new_probes.is_empty()) {
            coverage.cover(step.new_probes.iter().copied());
            self.gains.push(Gain { step: step.number, totals: coverage.totals() });
        }
        // Counts that outlived their steps, in a folder that was cut short, would claim more than the steps show.
        if let Some(measurements) = self.run.measurements().filter(|_| self.run.damage().is_empty()) {
            coverage.absorb(measurements);
        }
        self.coverage = Some(coverage);
    }
}

/// As in the hub's graph, a restart or a crash is no way from one state to another.
fn transitions(steps: &[Step]) -> Vec<SeenTransition<'_>> {
    let mut found: Vec<SeenTransition<'_>> = Vec::new();
    let mut indices = FxHashMap::default();
    for step in steps.iter().filter(|step| !step.event.is_lifecycle() && !step.ended_app()) {
        let (Some(from), Some(to)) = (step.from, step.to) else { continue };
        let index = *indices.entry((from, step.action, to)).or_insert_with(|| {
            found.push(SeenTransition { from, to, first: step, count: 0 });
            found.len() - 1
        });
        found[index].count += 1;
    }
    found
}

type Place<'run> = Option<&'run SourcePosition>;

/// Groups occurrences by the place that `identity` gives for them, or by name where it gives none.
fn tally<'run>(
    occurrences: impl Iterator<Item = (&'run Step, &'run str, Place<'run>)>,
    identity: fn(Place<'run>) -> Place<'run>,
) -> Vec<Tally<'run>> {
    let mut tallies = BTreeMap::new();
    for (step, name, location) in occurrences {
        let first = Tally { name, count: 0, first_step: step.number, location };
        tallies.entry(identity(location).ok_or(name)).or_insert(first).count += 1;
    }
    let mut tallies: Vec<_> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| (std::cmp::Reverse(tally.count), tally.first_step));
    tallies
}
