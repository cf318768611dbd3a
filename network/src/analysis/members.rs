//! Reading and writing the members of objects, classes and data.

use super::Analysis;
use super::eval::key_name;
use super::program::{Constant, Field, FunctionId, Name, RecordId, THIS};
use super::value::{Atom, Closure, ELEMENT, ObjectId, Scope, ScopeId, Value};
use crate::hints::{Certainty, Kind, Relation, Shape, ShapeId};

/// How many of a computed key's possible names are read.
const MOST_KEYS: usize = 16;
/// The key under which a class notes that a field has been given its first value.
const INITIALISED: &str = "initialised ";

impl<'p> Analysis<'p> {
    /// `owner[key]`
    pub(super) fn keyed(&mut self, owner: &Value, key: &Value) -> Value {
        if key.origins().next().is_some() {
            self.note_lookup(owner, key);
        }
        let names: Vec<&Name> = key.texts().take(MOST_KEYS).collect();
        if !names.is_empty() {
            return names.into_iter().fold(Value::default(), |all, name| all.or(self.member(owner, name)));
        }
        if let [Atom::Constant(place @ Constant::Number(_))] = &key.0[..] {
            self.note_kind(owner, Kind::Array, Certainty::Guessed);
            self.note(&owner.data().map(Atom::Length).collect(), Relation::Length, &place.json(), 0, 0);
            let known =
                owner.objects().fold(Value::default(), |all, id| all.or(self.objects[id].get(&key_name(place))));
            if !known.0.is_empty() {
                return known;
            }
        }
        let mut all = self.element(owner);
        for id in owner.objects().filter(|&id| self.objects[id].class.is_none()) {
            self.objects[id].fields.iter().take(MOST_KEYS).for_each(|(_, part)| all.add(part.clone()));
        }
        all
    }

    /// Data that is looked up in a table is one of the table's keys.
    pub(super) fn note_lookup(&mut self, table: &Value, key: &Value) {
        let is_table = |id: &ObjectId| self.objects[*id].class.is_none() && self.objects[*id].get(ELEMENT).0.is_empty();
        let fields = table.objects().filter(is_table).flat_map(|id| &self.objects[id].fields);
        let names: Vec<Name> = fields.map(|(name, _)| name.clone()).filter(|name| **name != *ELEMENT).collect();
        for name in names.into_iter().take(MOST_KEYS) {
            let constant = name.parse().map_or(Constant::Text(name), Constant::Number);
            self.note(key, Relation::Equal, &constant.json(), 0, 0);
        }
    }

    /// Of a value that may be an answer, only that counts.
    fn data_of(&self, value: &Value) -> Vec<ShapeId> {
        let is_answer = value.data().any(|id| self.shapes[id].is_own);
        value.data().filter(|&id| self.shapes[id].is_own == is_answer).collect()
    }

    pub(super) fn element(&mut self, whole: &Value) -> Value {
        let parts = self.data_of(whole).into_iter().flat_map(|id| self.shapes.parts(id, None));
        let data: Value = parts.map(Atom::Data).collect();
        whole.objects().fold(data, |all, id| all.or(self.objects[id].get(ELEMENT)))
    }

    pub(super) fn member(&mut self, owner: &Value, name: &str) -> Value {
        if name == "length" {
            self.note_kind(owner, Kind::Array, Certainty::Guessed);
            return owner.data().map(Atom::Length).collect();
        }
        let mut found = self.callable(owner, name);
        if !self.carries_answer(&found) || owner.data().any(|id| self.shapes[id].is_own) {
            for id in self.data_of(owner) {
                self.note_kind(&Atom::Data(id).into(), Kind::Object, Certainty::Used);
                found.add(self.shapes.parts(id, Some(name)).into_iter().map(Atom::Data).collect());
            }
        }
        if owner.0.iter().all(|atom| matches!(atom, Atom::Word(_))) {
            found.add(Atom::Data(self.shapes.named(name)).into());
        }
        found
    }

    /// A member of what the code itself has made or declared. It leaves data as it is.
    pub(super) fn callable(&mut self, owner: &Value, name: &str) -> Value {
        let mut found = Value::default();
        let has_instance = owner.objects().any(|id| self.objects[id].class.is_some());
        for atom in &owner.0 {
            found.add(match *atom {
                Atom::Object(id) | Atom::Class(id) => self.field(id, name),
                Atom::Data(id) if !self.shapes[id].is_own && !has_instance => {
                    let classes = self.classes_of(id);
                    let mut all = classes.into_iter().fold(Value::default(), |all, id| all.or(self.field(id, name)));
                    all.0.retain(|atom| !matches!(atom, Atom::Data(_)));
                    all
                }
                Atom::Module(file) => {
                    self.program.find_export(file, name).map(|it| self.global(it)).unwrap_or_default()
                }
                Atom::Platform(ref path) => {
                    Atom::Platform(format!("{}.{name}", path.rsplit('.').next().unwrap_or_default()).into()).into()
                }
                _ => continue,
            });
        }
        found
    }

    /// The class that data is declared to be an instance of.
    fn classes_of(&self, id: ShapeId) -> Option<RecordId> {
        let mut records = self.shapes.declared(id).into_iter().filter_map(|it| self.shapes.records.get(&it).copied());
        records.find(|&record| self.program.records[record].is_class)
    }

    pub(super) fn method(&self, function: FunctionId, this: ObjectId) -> Closure {
        Closure { function, scope: self.program.functions[function].file, this: Some(this) }
    }

    /// `super.name`
    pub(super) fn inherited(&mut self, name: &str, scope: ScopeId) -> Value {
        let owner = self.around(scope).find_map(|scope| self.owners[self.scopes[scope].function?]);
        let (base, this) =
            (owner.and_then(|owner| self.program.base_of(owner)), self.variable(THIS, scope).objects().next());
        base.zip(this).map(|((base, _), this)| self.methods(base, name, this)).unwrap_or_default()
    }

    pub(super) fn methods(&mut self, class: RecordId, name: &str, this: ObjectId) -> Value {
        let program = self.program;
        let named = |class: RecordId| program.records[class].methods.iter().filter(|method| *method.name == *name);
        let Some(owner) = program.lineage(class).find(|&class| named(class).next().is_some()) else {
            return Value::default();
        };
        named(owner).fold(Value::default(), |all, method| {
            let closure = self.method(method.function, this);
            all.or(if method.is_getter { self.apply(closure, &[], &[]) } else { Atom::Function(closure).into() })
        })
    }

    fn field(&mut self, id: ObjectId, name: &str) -> Value {
        let own = self.objects[id].get(name);
        let Some(class) = self.objects[id].class.filter(|_| !self.carries_answer(&own)) else { return own };
        let methods = self.methods(class, name, id);
        if !methods.0.is_empty() {
            return methods;
        }
        let mut found = own.clone();
        if let Some((owner, field)) = self.declared_field(class, name).filter(|_| own.0.is_empty() || id == class) {
            let mark = format!("{INITIALISED}{name}");
            if self.objects[owner].fields.iter().all(|(key, _)| **key != *mark) {
                self.objects[owner].add(&mark, Value::default());
                let evaluate = |this: &mut Self| {
                    let value = this.initial_value(owner, field);
                    this.root.closures.clear();
                    value
                };
                let value = self.as_root(evaluate).0;
                self.store(&Atom::Object(owner).into(), name, value);
            }
            found.add(self.objects[owner].get(name));
        }
        found.or(Atom::Data(self.slot(id, class, name)).into())
    }

    fn declared_field(&self, class: RecordId, name: &str) -> Option<(RecordId, &'p Field)> {
        let program = self.program;
        let within = |owner: RecordId| program.records[owner].fields.iter().find(|field| *field.name == *name);
        program.lineage(class).find_map(|owner| Some((owner, within(owner)?)))
    }

    pub(super) fn initial_value(&mut self, class: RecordId, field: &'p Field) -> Value {
        let file = self.program.records[class].file;
        let scope = self.new_scope(Scope { outer: Some(file), file, ..Scope::default() });
        self.declare(&THIS.into(), Atom::Object(class).into(), None, scope);
        self.eval(&field.value, scope)
    }

    /// The shape that gathers what is done with a field.
    fn slot(&mut self, object: ObjectId, class: RecordId, name: &str) -> ShapeId {
        let Some((owner, field)) = self.declared_field(class, name) else {
            let key = (self.program.lineage(class).last().unwrap_or(class), Name::from(name));
            let shape = self.shapes.of_fields.get(&key).copied().unwrap_or_else(|| self.shapes.add(Shape::default()));
            return *self.shapes.of_fields.entry(key).or_insert(shape);
        };
        let (file, types) = (self.program.records[owner].file, self.class_types(object, owner));
        let scope = if types.is_empty() { file } else { self.new_scope(Scope { file, types, ..Scope::default() }) };
        let shape = self.shape_of(&field.declared, scope);
        if let Some(key) = &field.stored_as {
            let stored = self.shapes.named(key);
            self.shapes.note_flow(stored, shape);
        }
        shape
    }

    /// What the type parameters of a class stand for in an instance of it, or of a subclass.
    pub(super) fn class_types(&mut self, object: ObjectId, wanted: RecordId) -> Vec<(Name, ShapeId)> {
        let program = self.program;
        let Some(class) = self.objects[object].class.filter(|_| !program.records[wanted].type_parameters.is_empty())
        else {
            return Vec::new();
        };
        let mut types = self.objects[object].types.clone();
        for (base, args, file) in program
            .lineage(class)
            .take_while(|&class| class != wanted)
            .filter_map(|class| program.base_of(class).map(|(base, args)| (base, args, program.records[class].file)))
        {
            let scope = self.new_scope(Scope { file, types, ..Scope::default() });
            let args: Vec<ShapeId> = args.iter().map(|arg| self.shape_of(arg, scope)).collect();
            types = self.bind_types(&program.records[base].type_parameters, &args, scope, 0);
        }
        types
    }

    /// What may be kept beyond the present root. An answer may not, or a cache would mix all endpoints up.
    pub(super) fn lasting(&self, value: Value) -> Value {
        let is_lasting = |atom: &Atom| match atom {
            Atom::Data(_) | Atom::Converted(_) | Atom::Json(_) | Atom::Length(_) => false,
            Atom::Object(_) => !self.carries_answer(&atom.clone().into()),
            _ => true,
        };
        Value(value.0.into_iter().filter(is_lasting).collect())
    }

    pub(super) fn store(&mut self, owner: &Value, name: &str, value: Value) {
        for atom in &owner.0 {
            let object = match *atom {
                Atom::Object(id) | Atom::Class(id) => Some(id),
                Atom::Data(id) if !self.shapes[id].is_own => {
                    let key = Some(name).filter(|name| *name != ELEMENT);
                    let declared = self.shapes.declared(id).into_iter().filter_map(|it| self.shapes.own_part(it, key));
                    let mut places: Vec<ShapeId> = declared.collect();
                    if places.is_empty() && self.carries_answer(&value) {
                        places = self.shapes.parts(id, key);
                    }
                    places.into_iter().for_each(|place| self.link(&value, place, 2));
                    self.classes_of(id)
                }
                _ => None,
            };
            let Some(object) = object else { continue };
            let lasting = self.lasting(value.clone());
            if let Some(class) = self.objects[object].class {
                let slot = self.slot(object, class, name);
                self.link(&value, slot, 2);
                self.objects[class].add(name, lasting.clone());
            }
            let is_new = self.objects[object].root == Some(self.root.number);
            self.objects[object].add(name, if is_new { value.clone() } else { lasting });
        }
    }
}
