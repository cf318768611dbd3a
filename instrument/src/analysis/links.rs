//! How values get from one piece of code to another: by calls, stores and inheritance.

use rustc_hash::FxHashMap;

use super::facts::{ClassId, Facts, Name, Term, TermId, UnitId};
use super::values::{Flow, Value, Values};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Class(ClassId),
    Literal(TermId),
}

#[derive(Default)]
pub(super) struct Links {
    /// The calls of each function, as indexes into [`Facts::calls`].
    pub callers: FxHashMap<UnitId, Vec<usize>>,
    /// What components are given, and what code outside a class stores in its fields.
    pub given: FxHashMap<(ClassId, Name), Vec<(UnitId, TermId)>>,
    pub stored: FxHashMap<(Holder, Name), Vec<TermId>>,
    pub parents: FxHashMap<ClassId, ClassId>,
    pub children: FxHashMap<ClassId, Vec<ClassId>>,
}

impl Links {
    /// Works out who calls whom without following arguments, so that later answers can follow them.
    pub fn of(facts: &Facts) -> Self {
        let (none, mut family, mut found) = (Self::default(), Self::default(), Vec::new());
        let mut values = Values::new(facts, &none);
        for (child, class) in (0..).map(ClassId).zip(&facts.classes) {
            let candidates = class.parent.map(|parent| values.of(parent)).unwrap_or_default();
            if let Some(&Flow { value: Value::Class(parent), .. }) = candidates.first() {
                family.parents.insert(child, parent);
                family.children.entry(parent).or_default().push(child);
            }
        }
        let (mut values, mut links) = (Values::new(facts, &family), Self::default());
        for (index, call) in facts.calls.iter().enumerate() {
            values.add(call.callee, &mut found);
            for flow in found.drain(..) {
                match (flow.value, call.arguments.first().map(|&first| facts.term(first))) {
                    (Value::Function(unit), _) => links.callers.entry(unit).or_default().push(index),
                    (Value::Class(class), Some(Term::Object(fields))) if facts.class(class).is_struct => {
                        for &(name, value) in fields {
                            links.given.entry((class, name)).or_default().push((call.unit, value));
                        }
                    }
                    (Value::Class(class), _) => {
                        let constructor = family.lineage(class).find_map(|class| facts.class(class).constructor);
                        constructor.into_iter().for_each(|unit| links.callers.entry(unit).or_default().push(index));
                    }
                    _ => {}
                }
            }
        }
        for (&name, stores) in &facts.stores {
            for &(object, value) in stores {
                values.add(object, &mut found);
                for holder in found.drain(..).filter_map(|flow| holder(flow.value)) {
                    links.stored.entry((holder, name)).or_default().push(value);
                }
            }
        }
        Self { parents: family.parents, children: family.children, ..links }
    }

    /// A class and those that it derives from.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> + '_ {
        std::iter::successors(Some(class), |class| self.parents.get(class).copied()).take(32)
    }
}

fn holder(value: Value) -> Option<Holder> {
    match value {
        Value::Class(class) | Value::Instance(class) => Some(Holder::Class(class)),
        Value::Literal(term) => Some(Holder::Literal(term)),
        _ => None,
    }
}
