//! The code map: each UI element with its labels and handlers, and each file's constants.

use std::collections::BTreeSet;
use std::ops::Range;

use hapscope_datahub::{CodeMap, FileConstants, Handler, NodeKind, UiElement};
use rustc_hash::FxHashSet;

use super::calls::CallGraph;
use super::facts::{Element, File, TermId, UnitId};
use super::navigation::{Move, Navigation, Strings, labels};
use super::values::{Value, Values};

/// How many functions a handler is followed through, nearest first.
const MAX_REACH: usize = 200;
/// How many texts are kept for one element.
const MAX_LABELS: usize = 24;

pub(super) fn build(strings: Strings, values: &mut Values<'_>, calls: &CallGraph, navigation: &Navigation) -> CodeMap {
    let facts = values.facts;
    let mut mapper = Mapper { values, calls, navigation, strings };
    let mut order: Vec<usize> = (0..facts.elements.len()).collect();
    order.sort_by_key(|&index| {
        let element = &facts.elements[index];
        (&facts.file(facts.unit(element.unit).file).path, element.place)
    });
    let mut rank = vec![0; order.len()];
    order.iter().enumerate().for_each(|(position, &index)| rank[index] = position);
    let elements = order.iter().map(|&index| mapper.element(&facts.elements[index], &rank)).collect();

    let mut nodes_of_file = vec![BTreeSet::new(); facts.files.len()];
    for (unit, nodes) in facts.units.iter().zip(&navigation.nodes_of_unit) {
        nodes_of_file[unit.file.0 as usize].extend(nodes);
    }
    let constants = facts.files.iter().zip(nodes_of_file).filter_map(|(file, nodes)| mapper.constants(file, nodes));
    CodeMap { elements, constants: constants.collect(), ..CodeMap::default() }
}

struct Mapper<'a, 'b> {
    values: &'a mut Values<'b>,
    calls: &'a CallGraph,
    navigation: &'a Navigation,
    strings: Strings,
}

impl Mapper<'_, '_> {
    fn pages(&self, nodes: impl IntoIterator<Item = u32>) -> Vec<String> {
        let nodes = nodes.into_iter().map(|node| &self.navigation.graph.nodes[node as usize]);
        nodes.filter(|node| node.kind != NodeKind::Ability).map(|node| node.name.clone()).collect()
    }

    fn labels(&mut self, term: TermId) -> Vec<String> {
        labels(self.values, &self.strings, term).into_iter().take(MAX_LABELS).collect()
    }

    fn element(&mut self, element: &Element, rank: &[usize]) -> UiElement {
        let facts = self.values.facts;
        let ids = self.labels(element.id);
        UiElement {
            kind: facts.text(element.kind).to_string(),
            position: facts.position(element.unit, element.place),
            shift: element.shift,
            owner: facts.text(element.owner).to_string(),
            parent: element.parent.map(|parent| rank[parent as usize]),
            pages: self.pages(self.navigation.nodes_of_unit[element.unit.0 as usize].iter().copied()),
            probe: element.probe,
            texts: self.labels(element.text),
            placeholders: self.labels(element.placeholder),
            id: ids.first().filter(|_| ids.len() == 1).cloned(),
            input_type: element.input_type.map(|name| facts.text(name).to_string()),
            words: element.words.iter().map(|&word| facts.text(word).to_string()).collect(),
            handlers: element
                .handlers
                .iter()
                .filter_map(|&(name, term)| self.handler(facts.text(name), term))
                .collect(),
        }
    }

    fn handler(&mut self, name: &str, term: TermId) -> Option<Handler> {
        let facts = self.values.facts;
        let flows = self.values.of(term);
        let function = |value: &Value| if let Value::Function(unit) = value { Some(*unit) } else { None };
        let roots: Vec<UnitId> = flows.iter().filter_map(|flow| function(&flow.value)).collect();
        let probe = facts.unit(*roots.first()?).entry_probe;
        let units = self.calls.reachable_from(&roots, MAX_REACH);
        let mut handler = Handler { name: name.to_owned(), probe, ..Handler::default() };
        handler.reach = merged(units.iter().map(|&unit| facts.unit(unit).probes.clone()).collect());

        let reached: FxHashSet<UnitId> = units.iter().copied().collect();
        let mut targets = BTreeSet::new();
        for moves in units.iter().filter_map(|unit| self.navigation.moves.get(unit)) {
            // Of all that a shared wrapper is ever given, only what this handler gives it counts.
            let is_own = |step: &&Move| matches!(step, Move::To(_, Some(origin)) if reached.contains(origin));
            let has_own = moves.iter().any(|step| is_own(&step));
            for step in moves.iter().filter(|step| !has_own || is_own(step) || !matches!(step, Move::To(_, Some(_)))) {
                match *step {
                    Move::To(node, _) => _ = targets.insert(node),
                    Move::Back => handler.goes_back = true,
                }
            }
        }
        handler.leads_to = targets.into_iter().map(|node| self.navigation.graph.nodes[node].name.clone()).collect();
        Some(handler)
    }

    fn constants(&mut self, file: &File, nodes: BTreeSet<u32>) -> Option<FileConstants> {
        let mut constants = FileConstants::default();
        for &(term, with_length) in &file.compared {
            self.labels(term).into_iter().for_each(|text| add_once(&mut constants.strings, text));
            for flow in self.values.of(term).iter() {
                match flow.value {
                    Value::Number(bits) if with_length => add_once(&mut constants.lengths, f64::from_bits(bits) as u32),
                    Value::Number(bits) if f64::from_bits(bits).is_finite() => {
                        add_once(&mut constants.numbers, f64::from_bits(bits));
                    }
                    _ => {}
                }
            }
        }
        file.patterns.iter().for_each(|pattern| add_once(&mut constants.patterns, pattern.clone()));
        (constants != FileConstants::default()).then(|| FileConstants {
            file: file.path.clone(),
            pages: self.pages(nodes),
            ..constants
        })
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    const MAX_CONSTANTS: usize = 200;
    if list.len() < MAX_CONSTANTS && !list.contains(&item) {
        list.push(item);
    }
}

fn merged(mut ranges: Vec<Range<u32>>) -> Vec<Range<u32>> {
    ranges.sort_by_key(|range| range.start);
    let mut merged: Vec<Range<u32>> = Vec::new();
    for range in ranges.into_iter().filter(|range| !range.is_empty()) {
        match merged.last_mut().filter(|last| range.start <= last.end) {
            Some(last) => last.end = last.end.max(range.end),
            None => merged.push(range),
        }
    }
    merged
}
