//! Which code may run which.

use rustc_hash::FxHashSet;

use super::facts::{Term, UnitId};
use super::values::{Value, Values};

/// A method on a receiver of unknown class is taken to be any of that name, unless there are more than this.
const MAX_NAMESAKES: usize = 4;

pub(super) struct CallGraph {
    /// What each unit holds or names.
    direct: Vec<Vec<UnitId>>,
    /// The callbacks that each unit was handed. They belong to the page that wrote them, not to each that shares it.
    handed: Vec<Vec<UnitId>>,
}

impl CallGraph {
    pub fn build(values: &mut Values<'_>) -> Self {
        let facts = values.facts;
        let mut graph =
            Self { direct: vec![Vec::new(); facts.units.len()], handed: vec![Vec::new(); facts.units.len()] };
        let mut flows = Vec::new();
        for (index, unit) in facts.units.iter().enumerate() {
            if let Some(parent) = unit.parent.filter(|_| unit.is_inline) {
                graph.direct[parent.0 as usize].push(UnitId(index as u32));
            }
            for &mention in &unit.mentions {
                flows.clear();
                values.add(mention, &mut flows);
                for flow in &flows {
                    let edges = if flow.origin.is_some() { &mut graph.handed[index] } else { &mut graph.direct[index] };
                    match flow.value {
                        Value::Function(target) => edges.push(target),
                        Value::Ran(target) if flow.origin.is_none() => edges.push(target),
                        Value::Class(class) if facts.class(class).is_struct => edges.extend(&facts.class(class).units),
                        _ => {}
                    }
                }
                let is_unknown = flows.iter().all(|flow| flow.value == Value::Unknown);
                if let (Term::Member(_, name), true) = (facts.term(mention), is_unknown) {
                    let namesakes = facts.methods.get(name).filter(|methods| methods.len() <= MAX_NAMESAKES);
                    graph.direct[index].extend(namesakes.into_iter().flatten());
                }
            }
        }
        for call in &facts.calls {
            flows.clear();
            values.add(call.callee, &mut flows);
            for flow in &flows {
                let Value::Class(class) = flow.value else { continue };
                let construction = values.links.lineage(class).flat_map(|class| &facts.class(class).construction);
                graph.direct[call.unit.0 as usize].extend(construction);
            }
        }
        for edges in graph.direct.iter_mut().chain(&mut graph.handed) {
            edges.sort_unstable();
            edges.dedup();
        }
        graph
    }

    /// The units that belong to these, themselves included, without entering any that `is_barred`.
    pub fn belonging_to(&self, roots: &[UnitId], is_barred: impl Fn(UnitId) -> bool) -> Vec<UnitId> {
        search(roots, usize::MAX, |unit| self.direct[unit.0 as usize].iter().filter(|&&next| !is_barred(next)))
    }

    /// The nearest `limit` units that running these may run.
    pub fn reachable_from(&self, roots: &[UnitId], limit: usize) -> Vec<UnitId> {
        search(roots, limit, |unit| self.direct[unit.0 as usize].iter().chain(&self.handed[unit.0 as usize]))
    }
}

fn search<'a, I: Iterator<Item = &'a UnitId>>(
    roots: &[UnitId],
    limit: usize,
    next: impl Fn(UnitId) -> I,
) -> Vec<UnitId> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<UnitId> = roots.iter().copied().filter(|&root| seen.insert(root)).collect();
    let mut index = 0;
    while index < found.len() && found.len() < limit {
        found.extend(next(found[index]).filter(|&&unit| seen.insert(unit)));
        index += 1;
    }
    found
}
