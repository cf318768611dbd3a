//! The shapes that have been found, and what is noted of them.

use std::ops::{Index, IndexMut};

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::{Name, RecordId};
use super::value::Client;
use crate::hints::{Certainty, Comparison, Field, Hints, Kind, Shape, ShapeId, Use};

/// What one shape may gather of each kind of fact.
const MOST_FACTS: usize = 64;
/// An answer is followed this deep, for a function may walk one without end.
const DEEPEST_PART: usize = 12;

#[derive(Default)]
pub struct Shapes {
    all: Vec<Shape>,
    /// The whole that each part of an answer belongs to.
    parents: FxHashMap<ShapeId, ShapeId>,
    /// The bodies of answers. One is its text as well as what that holds.
    pub bodies: FxHashSet<ShapeId>,
    /// The body of each response.
    pub responses: FxHashMap<ShapeId, ShapeId>,
    pub records: FxHashMap<ShapeId, RecordId>,
    pub clients: FxHashMap<ShapeId, Client>,
    /// The shapes of written types and of records, by the shapes that they are made of.
    pub of_types: FxHashMap<(u32, Vec<ShapeId>), ShapeId>,
    pub of_records: FxHashMap<(RecordId, Vec<ShapeId>), ShapeId>,
    /// Those of fields that a class does not declare.
    pub of_fields: FxHashMap<(RecordId, Name), ShapeId>,
    by_name: FxHashMap<Name, ShapeId>,
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.all[id]
    }
}

impl IndexMut<ShapeId> for Shapes {
    fn index_mut(&mut self, id: ShapeId) -> &mut Shape {
        &mut self.all[id]
    }
}

fn note<T: PartialEq>(facts: &mut Vec<T>, fact: T) {
    if facts.len() < MOST_FACTS && !facts.contains(&fact) {
        facts.push(fact);
    }
}

impl Shapes {
    pub fn add(&mut self, shape: Shape) -> ShapeId {
        self.all.push(shape);
        self.all.len() - 1
    }

    /// What stands for a field of this name in an object of which nothing is known.
    pub fn named(&mut self, name: &str) -> ShapeId {
        self.by_name.get(name).copied().unwrap_or_else(|| {
            let shape = self.add(Shape::default());
            self.by_name.insert(name.into(), shape);
            shape
        })
    }

    pub fn note_kind(&mut self, id: ShapeId, kind: Kind, certainty: Certainty) {
        let is_its_text = kind == Kind::String && self.bodies.contains(&id);
        if !is_its_text && self[id].kind.is_none_or(|(_, known)| known < certainty) {
            self[id].kind = Some((kind, certainty));
        }
    }

    pub fn note_comparison(&mut self, id: ShapeId, comparison: Comparison) {
        note(&mut self[id].comparisons, comparison);
    }

    pub fn note_use(&mut self, id: ShapeId, made: Use) {
        note(&mut self[id].uses, made);
    }

    pub fn note_type(&mut self, id: ShapeId, declared: ShapeId) {
        note(&mut self[id].types, declared);
    }

    pub fn note_flow(&mut self, id: ShapeId, place: ShapeId) {
        if id != place {
            note(&mut self[id].flows, place);
        }
    }

    /// A shape with all that it is declared to be, or to be one of.
    pub fn declared(&self, id: ShapeId) -> Vec<ShapeId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&each) = found.get(next) {
            self[each].types.iter().chain(&self[each].one_of).for_each(|&other| note(&mut found, other));
            next += 1;
        }
        found
    }

    /// A field that a shape has itself; its item if there is no name.
    pub fn own_part(&self, id: ShapeId, name: Option<&str>) -> Option<ShapeId> {
        match name {
            Some(name) => self[id].fields.iter().find(|field| field.name == name).map(|field| field.shape),
            None => self[id].item,
        }
    }

    /// The shapes that stand for a field, or for an item. A part of an answer is one, linked to its declarations.
    pub fn parts(&mut self, id: ShapeId, name: Option<&str>) -> Vec<ShapeId> {
        let is_own = self[id].is_own;
        let types = self.declared(id).into_iter().skip(usize::from(is_own));
        let is_declared = |each: ShapeId| name.is_none() || self[each].name.is_some();
        let declared: Vec<_> = types.filter(|&it| is_declared(it)).filter_map(|it| self.own_part(it, name)).collect();
        if !is_own && !declared.is_empty() {
            return declared;
        }
        let Some(part) = self.own_part(id, name).or_else(|| self.add_part(id, name)) else { return Vec::new() };
        declared.into_iter().for_each(|each| self.note_type(part, each));
        vec![part]
    }

    fn add_part(&mut self, id: ShapeId, name: Option<&str>) -> Option<ShapeId> {
        let part = self.add_child(id)?;
        match name {
            Some(name) => self[id].fields.push(Field { name: name.to_owned(), shape: part, is_optional: false }),
            None => self[id].item = Some(part),
        }
        Some(part)
    }

    fn add_child(&mut self, id: ShapeId) -> Option<ShapeId> {
        (self.ancestors(id).count() < DEEPEST_PART).then(|| {
            let child = self.add(Shape { is_own: self[id].is_own, ..Shape::default() });
            self.parents.insert(child, id);
            child
        })
    }

    /// What a text holds as JSON.
    pub fn encoded(&mut self, id: ShapeId) -> Option<ShapeId> {
        self[id].encoded = self[id].encoded.or_else(|| self.add_child(id));
        self[id].encoded
    }

    pub fn ancestors(&self, id: ShapeId) -> impl Iterator<Item = ShapeId> {
        std::iter::successors(self.parents.get(&id), |parent| self.parents.get(parent)).copied()
    }

    pub fn into_hints(mut self) -> Hints {
        let declared = self.all.iter().filter(|shape| !shape.is_own).flat_map(|shape| &shape.fields);
        let mut fields: Vec<(Name, ShapeId)> =
            declared.map(|field| (field.name.as_str().into(), field.shape)).collect();
        fields.extend(self.of_fields.iter().map(|((_, name), shape)| (name.clone(), *shape)));
        fields.sort();
        let mut hints = Hints::default();
        for (name, shape) in fields {
            let first = self.named(&name);
            note(hints.by_name.entry(name.to_string()).or_insert_with(|| vec![first]), shape);
        }
        for (name, &shape) in &self.by_name {
            hints.by_name.entry(name.to_string()).or_insert_with(|| vec![shape]);
        }
        Hints { shapes: self.all, ..hints }
    }
}
