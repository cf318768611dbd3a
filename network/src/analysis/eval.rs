//! Evaluates expressions, and notes the tests that they make of data.

use serde_json::Value as Json;

use super::program::{Compare, Constant, Expr, Item, Name, SUPER, THIS};
use super::value::{Atom, Closure, ELEMENT, ScopeId, Value, Variable};
use super::{Analysis, mood};
use crate::hints::{Certainty, Comparison, Kind, Relation, ShapeId, Use};

/// How deep expressions and the calls that are followed may nest, all told.
const DEEPEST: usize = 2000;
/// The first places of an array are kept apart, for it may be a tuple.
const TUPLE_PLACES: usize = 8;
/// A longer text is no part of an address.
const LONGEST_WORD: usize = 300;

impl<'p> Analysis<'p> {
    pub(super) fn eval(&mut self, expr: &'p Expr, scope: ScopeId) -> Value {
        if self.depth >= DEEPEST {
            return Value::default();
        }
        (self.depth, self.spent, self.root.spent) = (self.depth + 1, self.spent + 1, self.root.spent + 1);
        let value = self.value_of(expr, scope);
        self.depth -= 1;
        value
    }

    fn value_of(&mut self, expr: &'p Expr, scope: ScopeId) -> Value {
        match expr {
            Expr::Unknown => Value::default(),
            Expr::Constant(constant) => Atom::Constant(constant.clone()).into(),
            Expr::Name(name) => self.variable(name, scope),
            Expr::Member(owner, key) if owner.last_name() == SUPER => self.inherited(key.as_text(), scope),
            Expr::Member(owner, key) => {
                let (owner, key) = (self.eval(owner, scope), self.eval(key, scope));
                self.keyed(&owner, &key)
            }
            Expr::Call(call) => self.call(call, scope),
            Expr::Function(function) => {
                let closure = Closure { function: *function, scope, this: None };
                self.root.closures.extend((self.root.followed <= 1).then_some(closure));
                Atom::Function(closure).into()
            }
            Expr::Class(record) => Atom::Class(*record).into(),
            Expr::Object(fields) => self.object(fields, scope),
            Expr::Array(items) => self.array(items, scope),
            Expr::Spread(whole) | Expr::Element(whole) => {
                let whole = self.eval(whole, scope);
                self.note_kind(&whole, Kind::Array, Certainty::Used);
                self.element(&whole)
            }
            Expr::Cast(value, written) => {
                let (value, shape) = (self.eval(value, scope), self.shape_of(written, scope));
                self.typed(value, shape)
            }
            Expr::Join(parts) => {
                let parts = parts.iter().fold(Value::default(), |all, part| all.or(self.eval(part, scope)));
                self.converted(&parts)
            }
            Expr::Arithmetic(operands) => self.arithmetic(operands, scope),
            Expr::Not(_) | Expr::Compare(_) => self.test(expr, scope, 0),
            Expr::And(left, right) => {
                self.test(left, scope, 0);
                self.eval(right, scope)
            }
            Expr::Or(left, right) => self.eval(left, scope).or(self.eval(right, scope)),
            Expr::KindTest(value) => {
                let value = self.eval(value, scope);
                self.root.guarded.extend(value.data().filter(|id| !self.shapes.bodies.contains(id)));
                Value::default()
            }
            Expr::If(choice) => {
                let guarded = self.root.guarded.len();
                self.test(&choice.test, scope, choice.lean);
                let value = self.eval(&choice.yes, scope).or(self.eval(&choice.no, scope));
                self.root.guarded.truncate(guarded);
                value
            }
            Expr::Assign(target, value) => {
                let value = self.eval(value, scope);
                self.assign(target, value.clone(), scope);
                value
            }
            Expr::Declare(name, written, value) => {
                let (value, declared) = (self.eval(value, scope), written.as_ref().map(|it| self.shape_of(it, scope)));
                self.declare(name, value, declared, scope);
                Value::default()
            }
            Expr::Return(value) => {
                let lean = self.scopes[scope].lean;
                let value = if lean == 0 { self.eval(value, scope) } else { self.test(value, scope, lean) };
                self.scopes[scope].returned.add(value);
                Value::default()
            }
            Expr::Throw(value) => {
                self.eval(value, scope);
                Value::default()
            }
            Expr::Block(parts) => parts.iter().fold(Value::default(), |_, part| self.eval(part, scope)),
        }
    }

    pub(super) fn declare(&mut self, name: &Name, value: Value, declared: Option<ShapeId>, scope: ScopeId) {
        let value = declared.into_iter().fold(value, |value, shape| self.typed(value, shape));
        self.scopes[scope].variables.push(Variable { name: name.clone(), value, declared });
    }

    fn local(&self, name: &str, scope: ScopeId) -> Option<(ScopeId, usize)> {
        let within = |scope: ScopeId| self.scopes[scope].variables.iter().rposition(|it| *it.name == *name);
        self.around(scope).find_map(|scope| Some((scope, within(scope)?)))
    }

    pub(super) fn variable(&mut self, name: &str, scope: ScopeId) -> Value {
        if let Some((scope, index)) = self.local(name, scope) {
            return self.scopes[scope].variables[index].value.clone();
        }
        match self.program.find(self.scopes[scope].file, name) {
            Some(found) => self.global(found),
            None if name == THIS => Value::default(),
            None => Atom::Platform(name.into()).into(),
        }
    }

    pub(super) fn global(&mut self, found: (usize, usize)) -> Value {
        if let Some(known) = self.globals.get(&found) {
            return known.clone();
        }
        self.globals.insert(found, Value::default());
        let value = match self.program.item(found) {
            Item::Import(Ok(file), _) => Atom::Module(*file).into(),
            Item::Import(Err(module), name) => self.imported(module, name.as_deref()),
            Item::Record(record) => Atom::Class(*record).into(),
            Item::Alias(..) => Value::default(),
            Item::Enum(members) => {
                let object = self.new_object();
                self.objects[object].root = None;
                members.iter().for_each(|(key, it)| self.objects[object].add(key, Atom::Constant(it.clone()).into()));
                Atom::Object(object).into()
            }
            Item::Variable(written, value) => {
                let evaluate = |this: &mut Self| {
                    let value = this.eval(value, found.0);
                    this.root.closures.clear();
                    value
                };
                let value = self.as_root(evaluate).0;
                let declared = written.as_ref().map(|written| self.shape_of(written, found.0));
                declared.into_iter().fold(value, |value, shape| self.typed(value, shape))
            }
        };
        self.globals.insert(found, value.clone());
        value
    }

    fn assign(&mut self, target: &'p Expr, value: Value, scope: ScopeId) {
        match target {
            Expr::Name(name) => match self.local(name, scope) {
                Some((scope, index)) => {
                    let declared = self.scopes[scope].variables[index].declared;
                    let value = declared.into_iter().fold(value, |value, shape| self.typed(value, shape));
                    self.scopes[scope].variables[index].value.add(value);
                }
                None => {
                    let Some(found) = self.program.find(self.scopes[scope].file, name) else { return };
                    let mut known = self.global(found);
                    let place = known.data().next().unwrap_or_else(|| self.shapes.named(name));
                    self.link(&value, place, 1);
                    known.add(self.lasting(value).or(Atom::Data(place).into()));
                    self.globals.insert(found, known);
                }
            },
            Expr::Member(owner, key) => {
                let (owner, key) = (self.eval(owner, scope), self.eval(key, scope));
                let name = key.texts().next().map_or(ELEMENT, |name| name);
                self.store(&owner, name, value);
            }
            Expr::Cast(target, _) => self.assign(target, value, scope),
            _ => {}
        }
    }

    fn object(&mut self, fields: &'p [(Expr, Expr)], scope: ScopeId) -> Value {
        let object = self.new_object();
        let mut value = Value::from(Atom::Object(object));
        for (key, field) in fields {
            if let Expr::Spread(whole) = field {
                // A copy of data is that data, as far as its fields go.
                let whole = self.eval(whole, scope);
                let copied: Vec<_> = whole.objects().flat_map(|other| self.objects[other].fields.clone()).collect();
                copied.into_iter().for_each(|(name, part)| self.objects[object].add(&name, part));
                value.add(whole.data().map(Atom::Data).collect());
                continue;
            }
            let (key, field) = (self.eval(key, scope), self.eval(field, scope));
            let name = key.constants().next().map_or_else(|| ELEMENT.into(), key_name);
            self.objects[object].add(&name, field);
        }
        value
    }

    fn array(&mut self, items: &'p [Expr], scope: ScopeId) -> Value {
        let array = self.new_object();
        for (index, item) in items.iter().enumerate() {
            let value = self.eval(item, scope);
            if items.len() <= TUPLE_PLACES && items[..=index].iter().all(|it| !matches!(it, Expr::Spread(_))) {
                self.objects[array].add(&index.to_string(), value.clone());
            }
            self.objects[array].add(ELEMENT, value);
        }
        Atom::Object(array).into()
    }

    fn arithmetic(&mut self, operands: &'p [Expr], scope: ScopeId) -> Value {
        let all = operands.iter().fold(Value::default(), |all, operand| all.or(self.eval(operand, scope)));
        self.note_kind(&all, Kind::Number, Certainty::Guessed);
        if matches!(operands, [_, Expr::Constant(Constant::Number(1000.0))]) {
            self.note_use(&all, &Use::Seconds);
        }
        Value::default()
    }

    /// What is left of a value in a text or a number that is made from it.
    pub(super) fn converted(&self, value: &Value) -> Value {
        let left = |atom: &Atom| match *atom {
            Atom::Data(id) if self.shapes.bodies.contains(&id) => Some(Atom::Data(id)),
            Atom::Data(id) => {
                Some(self.shapes.responses.get(&id).map_or(Atom::Converted(id), |&body| Atom::Data(body)))
            }
            Atom::Converted(_) | Atom::Json(_) => Some(atom.clone()),
            _ => None,
        };
        value.0.iter().filter_map(left).collect::<Value>().or(self.words(value))
    }

    /// The constants in a value that may name a request, with the keys of its objects.
    pub(super) fn words(&self, value: &Value) -> Value {
        let mut found = Value::default();
        self.add_words(value, 3, &mut found);
        found
    }

    fn add_words(&self, value: &Value, depth: usize, found: &mut Value) {
        let add = |found: &mut Value, word: &Name| {
            if word.len() <= LONGEST_WORD && word.contains(|c: char| c.is_ascii_alphanumeric()) && !word.contains(' ') {
                found.add(Atom::Word(word.clone()).into());
            }
        };
        for atom in &value.0 {
            match atom {
                Atom::Word(_) => found.add(atom.clone().into()),
                Atom::Constant(constant) => add(found, &key_name(constant)),
                Atom::Platform(name) => {
                    name.strip_prefix("RequestMethod.").into_iter().for_each(|it| add(found, &it.into()))
                }
                Atom::Object(id)
                    if depth > 0 && self.objects[*id].root.is_some() && self.objects[*id].client.is_none() =>
                {
                    for (key, part) in self.objects[*id].fields.iter().filter(|(key, _)| !key.starts_with("header")) {
                        add(found, key);
                        self.add_words(part, depth - 1, found);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn note_kind(&mut self, value: &Value, kind: Kind, certainty: Certainty) {
        for id in value.data() {
            let certainty = if self.root.guarded.contains(&id) { Certainty::Guessed } else { certainty };
            self.shapes.note_kind(id, kind, certainty);
        }
    }

    pub(super) fn note_use(&mut self, value: &Value, made: &Use) {
        value.origins().for_each(|id| self.shapes.note_use(id, made.clone()));
    }

    pub(super) fn note(&mut self, value: &Value, relation: Relation, with: &Json, vote: i8, site: u32) {
        for atom in &value.0 {
            let (id, relation) = match *atom {
                Atom::Data(id) | Atom::Converted(id) => (id, relation),
                Atom::Length(id) if with.is_number() => (id, Relation::Length),
                _ => continue,
            };
            self.shapes.note_comparison(id, Comparison { relation, value: with.clone(), vote, site });
        }
    }

    /// Evaluates a condition. `lean` says how much better things go if it holds.
    fn test(&mut self, expr: &'p Expr, scope: ScopeId, lean: i8) -> Value {
        match expr {
            Expr::Not(inner) => _ = self.test(inner, scope, -lean),
            Expr::And(left, right) | Expr::Or(left, right) => {
                self.test(left, scope, lean);
                self.test(right, scope, lean);
            }
            Expr::Compare(compare) => self.compare(compare, scope, lean),
            _ => {
                self.root.lean = if matches!(expr, Expr::Call(_)) { lean } else { 0 };
                let value = self.eval(expr, scope);
                self.root.lean = 0;
                self.note(&value, Relation::Truth, &Json::Bool(true), lean, 0);
                return value;
            }
        }
        Value::default()
    }

    fn compare(&mut self, compare: &'p Compare, scope: ScopeId, lean: i8) {
        let Compare { id, is_less, left, right } = compare;
        if let (Expr::KindTest(tested), Ok(kind)) = (left, serde_json::from_value(right.as_text().into())) {
            let tested = self.eval(tested, scope);
            self.note_kind(&tested, kind, Certainty::Guessed);
        }
        let values = (self.eval(left, scope), self.eval(right, scope));
        for (data, other, written, step) in [(&values.0, &values.1, right, -1.0), (&values.1, &values.0, left, 1.0)] {
            if matches!(written, Expr::Unknown) {
                self.note(data, Relation::Equal, &Json::Null, lean, *id);
            }
            for constant in other.constants() {
                if !is_less {
                    let vote = Some(mood::of_name(written.last_name())).filter(|vote| *vote != 0).unwrap_or(lean);
                    self.note(data, Relation::Equal, &constant.json(), vote, *id);
                } else if let Constant::Number(limit) = constant {
                    self.note_kind(data, Kind::Number, Certainty::Guessed);
                    self.note(data, Relation::Bound, &Constant::Number(limit + step).json(), lean, *id);
                    self.note(data, Relation::Bound, &constant.json(), -lean, *id);
                }
            }
            // The platform names the statuses of HTTP, which are all that an answer is compared with there.
            let status = other.platform().and_then(|name| match name.rsplit('.').next()? {
                "OK" | "Ok" => Some(200),
                "CREATED" | "Created" => Some(201),
                _ => None,
            });
            status.into_iter().for_each(|status| self.note(data, Relation::Equal, &status.into(), mood::PLAIN, *id));
        }
    }
}

/// A constant as the key of an object.
pub(super) fn key_name(constant: &Constant) -> Name {
    match constant {
        Constant::Text(text) => text.clone(),
        other => other.json().to_string().into(),
    }
}
