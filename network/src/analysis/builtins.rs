//! What the language's and the platform's functions do with the data that they are given.

use super::Analysis;
use super::calls::Invocation;
use super::eval::key_name;
use super::program::Constant;
use super::value::{Atom, ELEMENT, Value};
use crate::hints::{Certainty, Kind, Relation, Use};
use crate::words::is_among;

const VISITS: &str = "forEach map flatMap filter find findLast findIndex some every sort reduce each";
const TEXT_METHODS: &str = "substring substr replace replaceAll trim trimStart trimEnd toLowerCase toUpperCase charAt \
    padStart padEnd match localeCompare toLocaleLowerCase toLocaleUpperCase split startsWith endsWith";
const KEEPERS: &str = "set put setOrCreate persistProp putSync SetOrCreate Set setAndProp setAndLink";
const FINDERS: &str = "get getSync Get link prop ref";

impl<'p> Analysis<'p> {
    /// A call of a global or of a system module, by the last two names of the callee.
    pub(super) fn platform_call(&mut self, name: &str, it: &Invocation<'p>) -> Option<Value> {
        let first = it.arg(0);
        Some(
            match name.strip_prefix("json.").map_or(name, |method| if method == "parse" { "JSON.parse" } else { name })
            {
                "JSON.parse" | "ASON.parse" => self.parsed(&first),
                "JSON.stringify" | "ASON.stringify" | "json.stringify" => {
                    first.data().map(Atom::Json).collect::<Value>().or(self.words(&first))
                }
                "Promise" => {
                    let promise = self.new_object();
                    self.invoke(&first, &[Atom::Resolve(promise).into()]);
                    let value = self.objects[promise].get(ELEMENT);
                    it.types.iter().fold(value, |value, &shape| self.typed(value, shape))
                }
                "Promise.resolve" | "Promise.all" | "Object.freeze" | "Array.from" | "Repeat" => first,
                "Promise.race" | "Promise.any" => self.element(&first),
                "Promise.reject" | "Error" => Value::default(),
                "Promise.allSettled" => self.settled(&first),
                "Array.isArray" => {
                    first.data().for_each(|id| self.shapes.note_kind(id, Kind::Array, Certainty::Guessed));
                    self.root.guarded.extend(first.data());
                    Value::default()
                }
                "Object.keys" | "Object.values" | "Object.entries" => self.entries(name, &first),
                "Object.assign" => self.copied(it),
                "Reflect.get" => self.keyed(&first, &it.arg(1)),
                "String" => self.as_text(&first),
                "Number" | "parseInt" | "parseFloat" | "Number.parseInt" | "Number.parseFloat" => {
                    self.note_use(&first.data().map(Atom::Data).collect(), &Use::Numeric);
                    first.origins().map(Atom::Converted).collect()
                }
                "ForEach" | "LazyForEach" => {
                    let getter = self.callable(&first, "getData");
                    self.note_kind(&first, Kind::Array, Certainty::Used);
                    let element = self.element(&first).or(self.invoke(&getter, &[]));
                    it.args.iter().skip(1).for_each(|builder| _ = self.invoke(builder, std::slice::from_ref(&element)));
                    Value::default()
                }
                "taskpool.execute" | "taskpool.Task" if first.closures().next().is_some() => {
                    self.invoke(&first, &it.args[1..])
                }
                "taskpool.execute" => first,
                _ => {
                    let (shown, made) = match name {
                        "Image" | "ImageSpan" => (first, Use::Picture),
                        "Date" | "Date.parse" | "dayjs" if it.args.len() == 1 => (first, Use::Date),
                        "Web" => (self.callable(&first, "src"), Use::Link),
                        "Video" => (self.callable(&first, "src"), Use::Video),
                        _ => return None,
                    };
                    self.note_use(&shown, &made);
                    Value::default()
                }
            },
        )
    }

    /// A constant stays one, since data may be compared with its text.
    fn as_text(&self, value: &Value) -> Value {
        let texts = value.constants().map(|it| Atom::Constant(Constant::Text(key_name(it))));
        self.converted(value).or(texts.collect())
    }

    fn parsed(&mut self, text: &Value) -> Value {
        let parse = |atom: &Atom| match *atom {
            Atom::Json(id) => Some(id),
            Atom::Data(id) if self.shapes.bodies.contains(&id) || self.root.guarded.contains(&id) => Some(id),
            Atom::Data(id) => self.shapes.encoded(id),
            _ => None,
        };
        text.0.iter().filter_map(parse).map(Atom::Data).collect()
    }

    fn settled(&mut self, promises: &Value) -> Value {
        let outcomes = self.new_object();
        for (place, value) in promises.objects().flat_map(|id| self.objects[id].fields.clone()).collect::<Vec<_>>() {
            let outcome = self.new_object();
            self.objects[outcome].add("value", value);
            self.objects[outcomes].add(&place, Atom::Object(outcome).into());
        }
        Atom::Object(outcomes).into()
    }

    fn entries(&mut self, function: &str, whole: &Value) -> Value {
        self.note_kind(whole, Kind::Object, Certainty::Guessed);
        let element = match function {
            "Object.keys" => self.words(whole),
            "Object.values" => self.keyed(whole, &Value::default()),
            _ => {
                let (pair, value) = (self.new_object(), self.keyed(whole, &Value::default()));
                let keys = self.words(whole);
                self.objects[pair].add("0", keys);
                self.objects[pair].add("1", value);
                Atom::Object(pair).into()
            }
        };
        self.array_of(element)
    }

    /// Data that is copied into an instance has the fields of its class.
    fn copied(&mut self, it: &Invocation<'p>) -> Value {
        let all = it.all_args();
        if let Some(class) = it.arg(0).objects().find_map(|id| self.objects[id].class) {
            let shape = self.record(class, Vec::new(), 0);
            self.link(&all, shape, 0);
        }
        all
    }

    /// A call of a method that promises, arrays, texts or numbers have.
    pub(super) fn method_call(&mut self, it: &Invocation<'p>) -> Option<Value> {
        let (owner, first) = (&it.owner, it.arg(0));
        Some(match it.name {
            "then" if first.0.iter().any(|atom| matches!(atom, Atom::Function(_) | Atom::Resolve(_))) => {
                self.invoke(&first, std::slice::from_ref(owner))
            }
            "then" | "catch" | "finally" | "valueOf" => owner.clone(),
            "toString" | "toJSON" => self.as_text(owner),
            name if is_among(name, VISITS) => self.visit(it),
            "push" | "unshift" | "splice" | "concat" => {
                self.note_kind(owner, Kind::Array, Certainty::Guessed);
                let added = if it.name == "concat" { self.element(&it.all_args()) } else { it.all_args() };
                if it.name == "concat" && !self.carries_answer(owner) {
                    owner.data().for_each(|id| self.link(&it.all_args(), id, 1));
                    return Some(owner.clone().or(it.all_args()));
                }
                self.store(owner, ELEMENT, added);
                owner.clone()
            }
            "slice" | "reverse" | "flat" | "virtualScroll" | "key" => owner.clone(),
            "pop" | "shift" | "at" => self.element(owner),
            "join" => {
                self.note_kind(owner, Kind::Array, Certainty::Used);
                self.words(owner)
            }
            "includes" | "indexOf" | "has" | "hasOwnProperty" => self.searched(it),
            name if is_among(name, TEXT_METHODS) => self.text_method(it),
            "toFixed" | "toPrecision" => {
                self.note_kind(owner, Kind::Number, Certainty::Used);
                Value::default()
            }
            "backgroundImage" | "alt" | "fontColor" | "backgroundColor" => {
                self.note_use(&first, if it.name.ends_with("Color") { &Use::Colour } else { &Use::Picture });
                Value::default()
            }
            _ => return None,
        })
    }

    fn visit(&mut self, it: &Invocation<'p>) -> Value {
        self.note_kind(&it.owner, Kind::Array, Certainty::Used);
        let element = self.element(&it.owner).or(self.words(&it.owner));
        let args = match it.name {
            "reduce" => vec![it.arg(1), element.clone()],
            "sort" => vec![element.clone(), element.clone()],
            _ => vec![element.clone(), self.words(&it.owner)],
        };
        let result = self.invoke(&it.arg(0), &args);
        match it.name {
            "map" => self.array_of(result),
            "flatMap" | "reduce" => result,
            "find" | "findLast" => element,
            "filter" | "sort" | "each" => it.owner.clone(),
            _ => Value::default(),
        }
    }

    /// `[200, 201].includes(code)`, or `text.includes('ok')`.
    fn searched(&mut self, it: &Invocation<'p>) -> Value {
        let (sought, lean) = (it.arg(0), it.lean);
        let listed = it.owner.objects().fold(Value::default(), |all, id| all.or(self.objects[id].get(ELEMENT)));
        listed.constants().for_each(|each| self.note(&sought, Relation::Equal, &each.json(), lean, it.call.id));
        if it.name.starts_with("in") {
            sought.constants().for_each(|part| self.note(&it.owner, Relation::Part, &part.json(), lean, it.call.id));
        }
        Value::default()
    }

    fn text_method(&mut self, it: &Invocation<'p>) -> Value {
        self.note_kind(&it.owner, Kind::String, Certainty::Used);
        let (text, given) = (self.converted(&it.owner), it.arg(0));
        match it.name {
            "split" => {
                given.texts().for_each(|mark| self.note_use(&it.owner, &Use::Split(mark.to_string())));
                let lines = text.0.into_iter().filter(|atom| !matches!(atom, Atom::Converted(_))).collect();
                self.array_of(lines)
            }
            "startsWith" | "endsWith" => {
                given.constants().for_each(|part| self.note(&text, Relation::Part, &part.json(), it.lean, it.call.id));
                Value::default()
            }
            "substring" | "substr" | "charAt" | "match" => {
                text.0.into_iter().filter(|atom| !matches!(atom, Atom::Converted(_))).collect()
            }
            _ => text.or(self.words(&it.arg(1))),
        }
    }

    /// Whatever it is, it may call its callbacks, and it may give back its constants or decode an answer.
    pub(super) fn unknown_call(&mut self, it: &Invocation<'p>) -> Value {
        let all = it.all_args();
        if !it.name.starts_with("on") {
            self.invoke(&all, &[]);
        }
        if let Some(class) =
            all.0.iter().find_map(|atom| if let Atom::Class(class) = atom { Some(*class) } else { None })
        {
            return self.transformed(class, &all);
        }
        if let Some(found) = self.stored(it) {
            return found;
        }
        for id in all.objects().filter(|_| it.name.starts_with(char::is_lowercase)) {
            self.hand_over(id, 2);
        }
        let words = self.words(&all);
        self.store(
            &it.owner.objects().filter(|&id| self.objects[id].class.is_none()).map(Atom::Object).collect(),
            ELEMENT,
            words.clone(),
        );
        let bodies: Value =
            all.data().chain(it.owner.data()).filter(|id| self.shapes.bodies.contains(id)).map(Atom::Data).collect();
        match it.call.is_new && bodies.0.is_empty() {
            true => self.array_of(words),
            false => bodies.or(words),
        }
    }

    /// `plainToInstance(User, json)` and the like, which take one object or a list of them.
    fn transformed(&mut self, class: usize, given: &Value) -> Value {
        let (shape, data): (_, Value) = (self.record(class, Vec::new(), 0), given.data().map(Atom::Data).collect());
        data.data().for_each(|id| self.shapes.note_flow(id, shape));
        if self.carries_answer(&data) { data } else { Atom::Object(class).into() }
    }

    /// What is put into a store under a key is what is later found there.
    fn stored(&mut self, it: &Invocation<'p>) -> Option<Value> {
        if is_among(it.name, FINDERS) {
            self.note_lookup(&it.owner, &it.arg(0));
        }
        let key = it.args.first()?.texts().next()?.clone();
        if is_among(it.name, KEEPERS) {
            let place = self.shapes.named(&key);
            it.arg(1).data().for_each(|id| self.shapes.note_flow(id, place));
        }
        if !is_among(it.name, FINDERS) {
            return None;
        }
        let found = match it.owner.data().any(|id| self.shapes[id].is_own) {
            true => self.member(&it.owner, &key),
            false => Atom::Data(self.shapes.named(&key)).into(),
        };
        Some(it.types.iter().take(1).fold(found, |found, &shape| self.typed(found, shape)))
    }

    /// The fields of an object that leaves the app's code, as a page's parameters do, may be read by name elsewhere.
    fn hand_over(&mut self, object: usize, depth: usize) {
        if self.objects[object].root != Some(self.root.number) || depth == 0 {
            return;
        }
        for (name, part) in self.objects[object].fields.clone() {
            for id in part.data().filter(|_| !is_among(&name, "[] 0 1 message")) {
                let place = self.shapes.named(&name);
                self.shapes.note_flow(id, place);
            }
            part.objects().for_each(|inner| self.hand_over(inner, depth - 1));
        }
    }
}
