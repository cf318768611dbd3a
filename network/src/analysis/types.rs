//! From written types to shapes, and what a value gains by being given one.

use super::Analysis;
use super::program::{Form, Item, Name, RecordId, TUPLE, Type, TypeParameter};
use super::value::{Atom, Client, ELEMENT, Scope, ScopeId, Value};
use crate::hints::{Certainty, Field, Kind, Shape, ShapeId, Use};

/// A generic type may unfold without end.
const DEEPEST_TYPE: usize = 40;
const MOST_RECORDS: usize = 100_000;
/// How deep in an object a type is applied to the answers that it holds.
const DEEPEST_HOLDER: usize = 3;

fn of_kind(kind: Kind) -> Shape {
    Shape { kind: Some((kind, Certainty::Declared)), ..Shape::default() }
}

fn of_constants(allowed: Vec<serde_json::Value>) -> Shape {
    let base = allowed.first().map(Kind::of).map_or_else(Shape::default, of_kind);
    Shape { allowed, ..base }
}

impl Analysis<'_> {
    /// Each written type has a shape of its own, in which the facts of its variable or field gather.
    pub(super) fn shape_of(&mut self, written: &Type, scope: ScopeId) -> ShapeId {
        self.shape_at(written, scope, 0)
    }

    fn shape_at(&mut self, written: &Type, scope: ScopeId, depth: usize) -> ShapeId {
        let mut all = |types: &[Type]| -> Vec<ShapeId> {
            types.iter().filter(|_| depth < DEEPEST_TYPE).map(|each| self.shape_at(each, scope, depth + 1)).collect()
        };
        let parts = match &written.form {
            Form::Array(item) => all(std::slice::from_ref(item)),
            Form::Union(types) | Form::Intersection(types) => all(types),
            Form::Named(path, args) => {
                let args = all(args);
                return self.named(written.id, path, args, scope, depth);
            }
            Form::Literal(record) => {
                let bound = self.around(scope).flat_map(|scope| self.scopes[scope].types.clone()).collect();
                vec![self.record(*record, bound, depth)]
            }
            _ => Vec::new(),
        };
        self.remembered(written.id, parts, |this, parts| match &written.form {
            Form::Plain(kind) => of_kind(*kind),
            Form::Function => of_kind(Kind::Null),
            Form::Constant(constant) => of_constants(vec![constant.json()]),
            Form::Array(_) => Shape { item: parts.first().copied(), ..of_kind(Kind::Array) },
            Form::Union(_) => this.union(parts),
            _ => Shape { types: parts.to_vec(), ..Shape::default() },
        })
    }

    fn remembered(
        &mut self,
        id: u32,
        parts: Vec<ShapeId>,
        make: impl FnOnce(&mut Self, &[ShapeId]) -> Shape,
    ) -> ShapeId {
        let key = (id, parts);
        self.shapes.of_types.get(&key).copied().unwrap_or_else(|| {
            let shape = make(self, &key.1);
            let shape = self.shapes.add(shape);
            self.shapes.of_types.insert(key, shape);
            shape
        })
    }

    fn union(&self, members: &[ShapeId]) -> Shape {
        let is_null = |id: &ShapeId| matches!(self.shapes[*id].kind, Some((Kind::Null, _)));
        let (nulls, mut one_of): (Vec<ShapeId>, Vec<ShapeId>) = members.iter().partition(|id| is_null(id));
        let is_nullable = !nulls.is_empty();
        if one_of.iter().all(|&id| !self.shapes[id].allowed.is_empty()) && !one_of.is_empty() {
            let allowed = one_of.iter().flat_map(|&id| self.shapes[id].allowed.clone()).collect();
            return Shape { is_nullable, ..of_constants(allowed) };
        }
        let types = if one_of.len() == 1 { std::mem::take(&mut one_of) } else { Vec::new() };
        Shape { is_nullable, one_of, types, ..Shape::default() }
    }

    fn named(&mut self, id: u32, path: &[Name], args: Vec<ShapeId>, scope: ScopeId, depth: usize) -> ShapeId {
        let (program, file) = (self.program, self.scopes[scope].file);
        let mut bound = self.around(scope).flat_map(|scope| &self.scopes[scope].types);
        if let Some(&(_, shape)) = bound.find(|(name, _)| *name == path[0]) {
            return shape;
        }
        drop(bound);
        let found = program.find_type(file, path).filter(|_| depth < DEEPEST_TYPE);
        let declared = match found.map(|found| (found.0, program.item(found))) {
            Some((file, Item::Record(record))) => {
                let bound = self.bind_types(&program.records[*record].type_parameters, &args, file, depth);
                self.record(*record, bound, depth)
            }
            Some((file, Item::Alias(parameters, meaning))) => {
                let types = self.bind_types(parameters, &args, file, depth);
                let scope = self.new_scope(Scope { file, types, ..Scope::default() });
                self.shape_at(meaning, scope, depth + 8)
            }
            Some((_, Item::Enum(members))) => {
                return self.remembered(id, args, |_, _| of_constants(members.iter().map(|it| it.1.json()).collect()));
            }
            _ => return self.built_in(id, &path[path.len() - 1], args),
        };
        self.remembered(id, vec![declared], |this, _| Shape {
            types: vec![declared],
            allowed: this.shapes[declared].allowed.clone(),
            ..Shape::default()
        })
    }

    fn built_in(&mut self, id: u32, name: &str, args: Vec<ShapeId>) -> ShapeId {
        if let (
            "Promise" | "PromiseLike" | "Awaited" | "Partial" | "Required" | "Readonly" | "NonNullable" | "Omit"
            | "Pick",
            Some(&inner),
        ) = (name, args.first())
        {
            return inner;
        }
        let shape = self.remembered(id, args, |_, args| match name {
            "Array" | "ReadonlyArray" | "ArrayList" | "List" | "Set" | "HashSet" => {
                Shape { item: args.first().copied(), ..of_kind(Kind::Array) }
            }
            // ArkTS has no `any`, so code casts to such a type whatever the value is.
            "Record" | "Map" | "HashMap" => {
                Shape { item: args.get(1).copied(), kind: Some((Kind::Object, Certainty::Used)), ..Shape::default() }
            }
            TUPLE => {
                let place = |(index, &shape): (usize, _)| Field { name: index.to_string(), shape, is_optional: false };
                Shape {
                    name: Some(String::new()),
                    fields: args.iter().enumerate().map(place).collect(),
                    ..of_kind(Kind::Array)
                }
            }
            "AxiosResponse" => {
                let data = args.first().map(|&shape| Field { name: "data".to_owned(), shape, is_optional: false });
                Shape { name: Some(name.to_owned()), fields: data.into_iter().collect(), ..Shape::default() }
            }
            "String" | "ResourceStr" | "Resource" => of_kind(Kind::String),
            "ResourceColor" => Shape { uses: vec![Use::Colour], ..of_kind(Kind::String) },
            "Date" => Shape { uses: vec![Use::Date], ..of_kind(Kind::String) },
            "Number" => of_kind(Kind::Number),
            "Boolean" => of_kind(Kind::Boolean),
            "Function" | "PixelMap" => of_kind(Kind::Null),
            _ => Shape::default(),
        });
        self.shapes.clients.extend(Client::of_type(name).map(|client| (shape, client)));
        shape
    }

    /// A parameter without an argument stands for its default or its constraint.
    pub(super) fn bind_types(
        &mut self,
        parameters: &[TypeParameter],
        args: &[ShapeId],
        scope: ScopeId,
        depth: usize,
    ) -> Vec<(Name, ShapeId)> {
        let bind = |(index, parameter): (usize, &TypeParameter)| {
            let default = parameter.default.as_ref().filter(|it| !matches!(it.form, Form::Plain(Kind::Null)));
            let shape = args.get(index).copied().or_else(|| Some(self.shape_at(default?, scope, depth + 8)))?;
            Some((parameter.name.clone(), shape))
        };
        parameters.iter().enumerate().filter_map(bind).collect()
    }

    pub(super) fn record(&mut self, id: RecordId, types: Vec<(Name, ShapeId)>, depth: usize) -> ShapeId {
        let (record, key) = (&self.program.records[id], (id, types.iter().map(|bound| bound.1).collect::<Vec<_>>()));
        if let Some(&known) = self.shapes.of_records.get(&key) {
            return known;
        }
        let shape = self.shapes.add(Shape { name: Some(record.name.to_string()), ..of_kind(Kind::Object) });
        // Only a generic record can come again and again, each time with other arguments.
        let depth = if types.is_empty() { 0 } else { depth + 4 };
        self.shapes.records.insert(shape, id);
        self.shapes.of_records.insert(key, shape);
        if self.shapes.of_records.len() > MOST_RECORDS {
            return shape;
        }
        let scope = self.new_scope(Scope { file: record.file, types, ..Scope::default() });
        for field in record.fields.iter().filter(|it| !it.is_static && !matches!(it.declared.form, Form::Function)) {
            let part = self.shape_at(&field.declared, scope, depth);
            let (name, is_optional) = (field.name.to_string(), field.is_optional);
            self.shapes[shape].fields.push(Field { name, shape: part, is_optional });
        }
        self.shapes[shape].item = record.values.as_ref().map(|values| self.shape_at(values, scope, depth));
        self.shapes[shape].types = record.bases.iter().map(|base| self.shape_at(base, scope, depth)).collect();
        shape
    }

    /// A value as it is after a cast, or once it is in a place with this shape.
    ///
    /// An answer stays itself, so that what follows is noted for its endpoint alone. Other data becomes the place's.
    pub(super) fn typed(&mut self, mut value: Value, shape: ShapeId) -> Value {
        self.link(&value, shape, DEEPEST_HOLDER);
        let is_answer = value.data().any(|id| self.shapes[id].is_own);
        value.0.retain(|atom| !matches!(atom, Atom::Data(id) if !self.shapes[*id].is_own));
        if is_answer { value } else { value.or(Atom::Data(shape).into()) }
    }

    pub(super) fn link(&mut self, value: &Value, shape: ShapeId, depth: usize) {
        let answers: Vec<ShapeId> = value.data().filter(|&id| self.shapes[id].is_own).collect();
        for &id in &answers {
            // Of `json.data ?? json`, the first is what the code is written for.
            let is_fallback = answers.iter().any(|&other| self.shapes.ancestors(other).any(|whole| whole == id));
            match is_fallback || self.root.guarded.contains(&id) {
                true => self.shapes.note_flow(id, shape),
                false => self.shapes.note_type(id, shape),
            }
        }
        value.data().filter(|_| answers.is_empty()).for_each(|id| self.shapes.note_flow(id, shape));
        for object in value.objects().filter(|_| depth > 0) {
            let holds_data = |(name, part): &&(Name, Value)| {
                self.carries_answer(part) || (**name == *ELEMENT && part.data().next().is_some())
            };
            let parts: Vec<(Name, Value)> = self.objects[object].fields.iter().filter(holds_data).cloned().collect();
            for (name, part) in parts {
                let name = Some(&*name).filter(|name| *name != ELEMENT);
                let declared = self.shapes.declared(shape).into_iter().filter_map(|it| self.shapes.own_part(it, name));
                declared.collect::<Vec<_>>().into_iter().for_each(|each| self.link(&part, each, depth - 1));
            }
        }
    }

    /// Whether a value is a part of an answer, or holds one.
    pub(super) fn carries_answer(&self, value: &Value) -> bool {
        self.carries_within(value, DEEPEST_HOLDER)
    }

    fn carries_within(&self, value: &Value, depth: usize) -> bool {
        value.0.iter().any(|atom| match *atom {
            Atom::Data(id) | Atom::Converted(id) | Atom::Json(id) => self.shapes[id].is_own,
            Atom::Object(id) if depth > 0 && self.objects[id].root == Some(self.root.number) => {
                self.objects[id].fields.iter().any(|(_, part)| self.carries_within(part, depth - 1))
            }
            _ => false,
        })
    }
}
