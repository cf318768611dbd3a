//! What a term may stand for: the union of all that can flow into it, in any order of execution.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{ClassId, Facts, FileId, Name, Names, Term, TermId, UnitId};
use super::links::{Holder, Links};

/// Past these, the answer includes [`Value::Unknown`].
const MAX_VALUES: usize = 500;
const MAX_DEPTH: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Unknown,
    /// Some text or number, while [constants are not followed](Values::follow_constants).
    Constant,
    /// [`Values::text`] spells it.
    Text(Name),
    /// The bits of an `f64`.
    Number(u64),
    Resource(Name),
    Function(UnitId),
    Class(ClassId),
    Instance(ClassId),
    /// An object or array literal.
    Literal(TermId),
    Exports(FileId),
    /// From the platform or an installed package, by the first name on the way to it.
    Foreign(Name),
    /// Not a value, but a note that getting the value ran this unit.
    Ran(UnitId),
}

/// A value, and the unit that first passed it as an argument, if any did. That tells apart the callers of a wrapper.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flow {
    pub value: Value,
    pub origin: Option<UnitId>,
}

impl From<Value> for Flow {
    fn from(value: Value) -> Self {
        Self { value, origin: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Variable(UnitId, Name),
    Member(ClassId, Name),
    Result(UnitId),
    Export(FileId, Name),
    Term(TermId),
}

/// Most questions add their answer to a list that the caller gives, which spares an allocation for each term.
pub(super) struct Values<'a> {
    pub facts: &'a Facts,
    pub links: &'a Links,
    /// Ranges of `answers`. An entry that is being worked out is empty, which ends cycles.
    known: FxHashMap<Key, Range<u32>>,
    answers: Vec<Flow>,
    seen: FxHashSet<Flow>,
    depth: usize,
    /// The texts that concatenation has made; none while constants are not followed.
    joined: Option<Names>,
}

impl<'a> Values<'a> {
    pub fn new(facts: &'a Facts, links: &'a Links) -> Self {
        let (known, answers, seen) = Default::default();
        Self { facts, links, known, answers, seen, depth: 0, joined: None }
    }

    /// Tells texts and numbers apart from here on. Who calls whom does not depend on them, and they are most values.
    pub fn follow_constants(&mut self) {
        self.known.clear();
        self.answers.clear();
        self.joined = Some(Names::default());
    }

    pub fn text(&self, name: Name) -> &str {
        match self.joined.as_ref().zip(name.0.checked_sub(self.facts.names.count())) {
            Some((joined, index)) => joined.text(Name(index)),
            None => self.facts.text(name),
        }
    }

    pub fn of(&mut self, term: TermId) -> Vec<Flow> {
        collected(|out| self.add(term, out))
    }

    pub fn field(&mut self, object: TermId, name: &str) -> Vec<Flow> {
        collected(|out| self.each(object, out, |values, value, out| out.extend(values.property(value, name))))
    }

    /// The values of a property whose name the source may never mention.
    pub fn property(&mut self, object: Value, name: &str) -> Vec<Flow> {
        match self.facts.names.find(name) {
            Some(name) => collected(|out| self.member(object, name, out)),
            None if matches!(object, Value::Literal(_)) => Vec::new(),
            None => vec![Value::Unknown.into()],
        }
    }

    pub fn add(&mut self, term: TermId, out: &mut Vec<Flow>) {
        let facts = self.facts;
        let value = match *facts.term(term) {
            Term::Unknown => Value::Unknown,
            Term::Text(_) | Term::Number(_) | Term::Resource(_) | Term::Concat(..) if self.joined.is_none() => {
                Value::Constant
            }
            Term::Text(name) => Value::Text(name),
            Term::Number(number) => Value::Number(number.to_bits()),
            Term::Resource(name) => Value::Resource(name),
            Term::Foreign(name) => Value::Foreign(name),
            Term::Function(unit) => Value::Function(unit),
            Term::Class(class) => Value::Class(class),
            Term::Object(_) | Term::Array(_) => Value::Literal(term),
            Term::Either(ref terms) if terms.is_empty() => return,
            Term::Import(file, None) => Value::Exports(file),
            Term::Import(file, Some(name)) => return self.export(file, name, out),
            Term::Variable(from, name) => match facts.declaring(from, name) {
                Some((unit, terms)) => {
                    return self.remember(Key::Variable(unit, name), out, |values, out| values.all(terms, out));
                }
                None => Value::Foreign(name),
            },
            Term::InstanceOf(class) if let Term::Class(class) = *facts.term(class) => Value::Instance(class),
            _ => return self.remember(Key::Term(term), out, |values, out| values.compound(term, out)),
        };
        out.push(value.into());
    }

    fn remember(&mut self, key: Key, out: &mut Vec<Flow>, work_out: impl FnOnce(&mut Self, &mut Vec<Flow>)) {
        if let Some(known) = self.known.get(&key) {
            return out.extend_from_slice(&self.answers[known.start as usize..known.end as usize]);
        }
        if self.depth == MAX_DEPTH {
            return out.push(Value::Unknown.into());
        }
        // A cycle through the term that was asked about also passes a variable, a member or a result, and ends there.
        let is_outermost = matches!(key, Key::Term(_)) && self.depth == 0;
        if !is_outermost {
            self.known.insert(key, 0..0);
        }
        let start = out.len();
        self.depth += 1;
        work_out(self, out);
        self.depth -= 1;
        self.drop_repeats(out, start);
        if !is_outermost {
            let first = self.answers.len() as u32;
            self.answers.extend_from_slice(&out[start..]);
            self.known.insert(key, first..self.answers.len() as u32);
        }
    }

    fn drop_repeats(&mut self, out: &mut Vec<Flow>, start: usize) {
        let (is_short, mut end) = (out.len() - start <= 16, start);
        if !is_short {
            self.seen.clear();
        }
        for index in start..out.len() {
            let flow = out[index];
            if end - start == MAX_VALUES {
                (out[end], end) = (Value::Unknown.into(), end + 1);
                break;
            }
            let is_new = if is_short { !out[start..end].contains(&flow) } else { self.seen.insert(flow) };
            if is_new {
                (out[end], end) = (flow, end + 1);
            }
        }
        out.truncate(end);
    }

    fn all(&mut self, terms: &[TermId], out: &mut Vec<Flow>) {
        terms.iter().for_each(|&term| self.add(term, out));
    }

    fn passed_by(&mut self, unit: UnitId, term: TermId, out: &mut Vec<Flow>) {
        let start = out.len();
        self.add(term, out);
        // Only code is credited to the unit that passed it, until constants are followed.
        let is_credited = |flow: &&mut Flow| flow.origin.is_none() && flow.value != Value::Constant;
        out[start..].iter_mut().filter(is_credited).for_each(|flow| flow.origin = Some(unit));
    }

    fn compound(&mut self, term: TermId, out: &mut Vec<Flow>) {
        let facts = self.facts;
        match *facts.term(term) {
            Term::Either(ref terms) => self.all(terms, out),
            Term::Initialised(unit, value) => {
                out.push(Value::Ran(unit).into());
                self.add(value, out);
            }
            Term::Parameter(unit, index) => {
                let Some(calls) = self.links.callers.get(&unit) else { return out.push(Value::Unknown.into()) };
                for call in calls.iter().map(|&call| &facts.calls[call]) {
                    call.arguments.get(index as usize).into_iter().for_each(|&it| self.passed_by(call.unit, it, out));
                }
            }
            Term::InstanceOf(class) => self.each(class, out, |_, value, out| match value {
                Value::Class(class) => out.push(Value::Instance(class).into()),
                Value::Foreign(name) if facts.text(name) == "NavPathStack" => out.push(value.into()),
                _ => {}
            }),
            Term::Member(object, name) => self.each(object, out, |values, value, out| values.member(value, name, out)),
            Term::Item(collection) => self.each(collection, out, Self::items),
            Term::Result(callee) => self.result(callee, out),
            Term::Concat(left, right) => self.each(left, out, |values, head, out| {
                values.each(right, out, |values, tail, out| out.push(values.concat(head, tail).into()));
            }),
            _ => self.add(term, out),
        }
    }

    /// Maps each value of a term to others, which inherit its origin.
    pub fn each(&mut self, term: TermId, out: &mut Vec<Flow>, mut map: impl FnMut(&mut Self, Value, &mut Vec<Flow>)) {
        let start = out.len();
        self.add(term, out);
        let end = out.len();
        for index in start..end {
            let (Flow { value, origin }, mapped) = (out[index], out.len());
            if !matches!(value, Value::Ran(_)) {
                map(self, value, out);
                out[mapped..].iter_mut().for_each(|flow| flow.origin = flow.origin.or(origin));
            }
            if out.len() - end > MAX_VALUES * 8 {
                out.push(Value::Unknown.into());
                break;
            }
        }
        out.drain(start..end);
    }

    fn member(&mut self, object: Value, name: Name, out: &mut Vec<Flow>) {
        match object {
            Value::Class(class) | Value::Instance(class) => {
                self.remember(Key::Member(class, name), out, |values, out| values.class_member(class, name, out));
            }
            Value::Literal(literal) if let Term::Object(fields) = self.facts.term(literal) => {
                fields.iter().filter(|(field, _)| *field == name).for_each(|&(_, value)| self.add(value, out));
                self.all(listed(&self.links.stored, (Holder::Literal(literal), name)), out);
            }
            Value::Exports(file) => self.export(file, name, out),
            Value::Foreign(_) | Value::Unknown | Value::Constant => out.push(object.into()),
            _ => out.push(Value::Foreign(name).into()),
        }
    }

    fn class_member(&mut self, class: ClassId, name: Name, out: &mut Vec<Flow>) {
        let (facts, links) = (self.facts, self.links);
        if facts.text(name) == "super" {
            return out.extend(links.parents.get(&class).map(|&parent| Flow::from(Value::Class(parent))));
        }
        for class in links.lineage(class).chain(listed(&links.children, class).iter().copied()) {
            self.all(listed(&facts.members, (class, name)), out);
            self.all(listed(&links.stored, (Holder::Class(class), name)), out);
            listed(&links.given, (class, name)).iter().for_each(|&(unit, value)| self.passed_by(unit, value, out));
        }
    }

    fn items(&mut self, collection: Value, out: &mut Vec<Flow>) {
        let Value::Literal(literal) = collection else { return out.push(Value::Unknown.into()) };
        match self.facts.term(literal) {
            Term::Array(items) => self.all(items, out),
            Term::Object(fields) => fields.iter().for_each(|&(_, value)| self.add(value, out)),
            _ => {}
        }
    }

    fn result(&mut self, callee: TermId, out: &mut Vec<Flow>) {
        let facts = self.facts;
        if let Term::Member(receiver, method) = *facts.term(callee) {
            let is_array =
                |flow: &Flow| matches!(flow.value, Value::Literal(term) if matches!(facts.term(term), Term::Array(_)));
            match facts.text(method) {
                "filter" | "slice" | "reverse" | "sort" | "toString" | "trim" => return self.add(receiver, out),
                "find" | "pop" | "shift" | "at" | "get" if self.of(receiver).iter().any(is_array) => {
                    return self.each(receiver, out, Self::items);
                }
                _ => {}
            }
        }
        self.each(callee, out, |values, function, out| match function {
            Value::Function(unit) => {
                values.remember(Key::Result(unit), out, |values, out| values.all(&facts.unit(unit).returns, out));
            }
            _ => out.push(Value::Unknown.into()),
        });
    }

    fn concat(&mut self, head: Value, tail: Value) -> Value {
        let text = match (head, tail) {
            (Value::Text(head), Value::Text(tail)) => [self.text(head), self.text(tail)].concat(),
            (Value::Text(head), Value::Number(tail)) => format!("{}{}", self.text(head), f64::from_bits(tail)),
            (Value::Number(head), Value::Text(tail)) => format!("{}{}", f64::from_bits(head), self.text(tail)),
            _ => return Value::Unknown,
        };
        let names = &self.facts.names;
        let Some(joined) = self.joined.as_mut().filter(|_| text.len() < 400) else { return Value::Unknown };
        Value::Text(names.find(&text).unwrap_or_else(|| Name(names.count() + joined.intern(&text).0)))
    }

    pub fn export(&mut self, file: FileId, name: Name, out: &mut Vec<Flow>) {
        let facts = self.facts.file(file);
        self.remember(Key::Export(file, name), out, |values, out| match facts.exports.get(&name) {
            Some(&term) => values.add(term, out),
            None if facts.top.is_none() => out.push(Value::Unknown.into()),
            None => facts.forwards.iter().for_each(|&other| values.export(other, name, out)),
        });
    }
}

pub(super) fn collected(add: impl FnOnce(&mut Vec<Flow>)) -> Vec<Flow> {
    let mut flows = Vec::new();
    add(&mut flows);
    flows
}

fn listed<K: Eq + std::hash::Hash, T>(lists: &FxHashMap<K, Vec<T>>, key: K) -> &[T] {
    lists.get(&key).map_or(&[], Vec::as_slice)
}
