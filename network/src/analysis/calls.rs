//! Calls of the app's own functions, and which of them are followed.

use super::Analysis;
use super::program::{CONSTRUCTOR, Call, Expr, RecordId, SUPER, THIS};
use super::value::{Atom, Closure, ELEMENT, Scope, ScopeId, Value};
use crate::hints::ShapeId;

/// How many functions deep calls are followed.
const DEEPEST_CALL: usize = 14;
/// A function that only makes an object is followed no deeper than this.
const DEEPEST_FACTORY: usize = 6;
/// A wrapper that takes a callback is entered again when that sends the next request.
const MOST_REENTRIES: usize = 3;
/// A method of an unknown object is sought by its name, if no more classes than this have one.
const MOST_NAMESAKES: usize = 12;
/// The methods that collections and stores have too.
const COMMON_METHODS: &str = "get put set delete add has on off close open start stop init create update query show";

/// A call, with what it is given.
pub(super) struct Invocation<'p> {
    pub call: &'p Call,
    /// What a method is called on.
    pub owner: Value,
    pub name: &'p str,
    pub args: Vec<Value>,
    pub types: Vec<ShapeId>,
    /// How much better things go if it gives true.
    pub lean: i8,
}

impl Invocation<'_> {
    pub fn arg(&self, index: usize) -> Value {
        self.args.get(index).cloned().unwrap_or_default()
    }

    pub fn all_args(&self) -> Value {
        self.args.iter().cloned().fold(Value::default(), Value::or)
    }
}

impl<'p> Analysis<'p> {
    pub(super) fn call(&mut self, call: &'p Call, scope: ScopeId) -> Value {
        let (name, lean) = (call.callee.last_name(), std::mem::take(&mut self.root.lean));
        let (owner, callee) = match &call.callee {
            Expr::Name(_) if name == SUPER => (Value::default(), self.inherited(CONSTRUCTOR, scope)),
            Expr::Member(owner, _) if !name.is_empty() && owner.last_name() != SUPER => {
                let owner = self.eval(owner, scope);
                let callee = self.callable(&owner, name);
                (owner, callee)
            }
            callee => (Value::default(), self.eval(callee, scope)),
        };
        let args = call.args.iter().map(|arg| self.eval(arg, scope)).collect();
        let types = call.types.iter().map(|written| self.shape_of(written, scope)).collect();
        self.root.calls.push(call);
        let value = self.dispatch(&Invocation { call, owner, name, args, types, lean }, &callee);
        self.root.calls.pop();
        self.root.lean = 0;
        value
    }

    fn dispatch(&mut self, it: &Invocation<'p>, callee: &Value) -> Value {
        if let Some(value) = self.client_call(it, callee) {
            return value;
        }
        let is_known = |atom: &Atom| match atom {
            Atom::Function(closure) => self.program.functions[closure.function].body.is_some(),
            atom => matches!(atom, Atom::Class(_) | Atom::Resolve(_)),
        };
        if callee.0.iter().any(is_known) {
            self.root.lean = it.lean;
            return match callee
                .0
                .iter()
                .find_map(|atom| if let Atom::Class(class) = atom { Some(*class) } else { None })
            {
                Some(class) => self.construct(class, it),
                None => self.invoke_with(callee, &it.args, &it.types),
            };
        }
        let built_in = callee.platform().and_then(|name| self.platform_call(name, it)).or_else(|| self.method_call(it));
        built_in.or_else(|| self.namesakes(it, callee)).unwrap_or_else(|| self.unknown_call(it))
    }

    pub(super) fn invoke(&mut self, callee: &Value, args: &[Value]) -> Value {
        self.invoke_with(callee, args, &[])
    }

    fn invoke_with(&mut self, callee: &Value, args: &[Value], types: &[ShapeId]) -> Value {
        let mut result = Value::default();
        for atom in &callee.0 {
            match (atom, args.first()) {
                (Atom::Function(closure), _) => result.add(self.apply(*closure, args, types)),
                (Atom::Resolve(promise), Some(value)) => self.objects[*promise].add(ELEMENT, value.clone()),
                _ => {}
            }
        }
        result
    }

    /// Calls the methods that a call through an interface or an abstract class may reach, where that matters.
    fn namesakes(&mut self, it: &Invocation<'p>, callee: &Value) -> Option<Value> {
        let has_path = |atom: &Atom| matches!(atom, Atom::Word(word) if word.contains('/'));
        let is_common =
            crate::words::is_among(it.name, COMMON_METHODS) && !self.words(&it.arg(0)).0.iter().any(has_path);
        let is_method = matches!(it.call.callee, Expr::Member(..)) && callee.platform().is_none() && !is_common;
        let classes = self.classes_with.get(it.name).filter(|all| is_method && all.len() <= MOST_NAMESAKES)?.clone();
        let (is_given_answer, mut methods) = (self.carries_answer(&it.all_args()), Value::default());
        for class in classes {
            for closure in self.methods(class, it.name, class).closures() {
                if is_given_answer || self.summary(closure).sends {
                    methods.add(Atom::Function(closure).into());
                }
            }
        }
        (!methods.0.is_empty()).then(|| self.invoke_with(&methods, &it.args, &it.types))
    }

    /// Without `new` it is a component, and is given its fields.
    fn construct(&mut self, class: RecordId, it: &Invocation<'p>) -> Value {
        if !it.call.is_new {
            let given: Vec<_> = it.arg(0).objects().flat_map(|id| self.objects[id].fields.clone()).collect();
            given.into_iter().for_each(|(name, value)| self.store(&Atom::Object(class).into(), &name, value));
            return Value::default();
        }
        let (object, record) = (self.new_object(), &self.program.records[class]);
        self.objects[object].class = Some(class);
        self.objects[object].types = self.bind_types(&record.type_parameters, &it.types, record.file, 0);
        let constructor = self.methods(class, CONSTRUCTOR, object);
        self.invoke(&constructor, &it.args);
        Atom::Object(object).into()
    }

    pub(super) fn apply(&mut self, closure: Closure, args: &[Value], types: &[ShapeId]) -> Value {
        let has_callback = args.iter().any(|arg| arg.closures().next().is_some());
        let entries = self.root.functions.iter().filter(|&&function| function == closure.function).count();
        let is_reentrant = has_callback || (!self.is_top(closure) && self.root.followed > 1);
        let may_follow = self.has_budget()
            && self.root.followed < DEEPEST_CALL
            && entries < if is_reentrant || self.summaries[closure.function].sends { MOST_REENTRIES } else { 1 };
        if !self.is_top(closure) {
            return if may_follow { self.run(closure, args, types) } else { Value::default() };
        }
        let summary = self.summary(closure);
        let this = closure.this.map(|this| Value::from(Atom::Object(this))).unwrap_or_default();
        let is_new = closure.this.is_some_and(|this| self.objects[this].root == Some(self.root.number));
        let is_factory = summary.value.objects().any(|id| self.objects[id].root.is_some());
        let gives_answer = summary.value.objects().next().is_some() || self.carries_answer(&summary.value);
        let matters = (summary.sends && (!args.is_empty() || is_new || gives_answer) && (entries == 0 || has_callback))
            || has_callback
            || args.iter().flat_map(Value::objects).any(|id| self.objects[id].client.is_some())
            || args.iter().chain([&this]).any(|value| self.carries_answer(value))
            || (self.root.followed < DEEPEST_FACTORY && (is_factory || (is_new && !args.is_empty())));
        if matters && may_follow {
            return self.run(closure, args, types);
        }
        let scope = self.enter(closure, args, types);
        let words = args.iter().fold(Value::default(), |all, arg| all.or(self.words(arg)));
        let is_shared = |atom: &Atom| !self.carries_answer(&atom.clone().into());
        let value = Value(summary.value.0.into_iter().filter(is_shared).collect()).or(words);
        let value = self.returned(closure, value, scope);
        // Nothing has captured it, and a large app makes millions.
        if scope + 1 == self.scopes.len() {
            self.scopes.pop();
        }
        value
    }

    /// Evaluates a function's body.
    pub(super) fn run(&mut self, closure: Closure, args: &[Value], types: &[ShapeId]) -> Value {
        let lean = std::mem::take(&mut self.root.lean);
        let (scope, is_top) = (self.enter(closure, args, types), self.is_top(closure));
        self.scopes[scope].lean = lean;
        self.last_ran[closure.function] = self.root.number;
        self.root.functions.push(closure.function);
        self.root.followed += usize::from(is_top);
        if let Some(body) = &self.program.functions[closure.function].body {
            self.eval(body, scope);
        }
        self.root.followed -= usize::from(is_top);
        self.root.functions.pop();
        let value = std::mem::take(&mut self.scopes[scope].returned);
        self.returned(closure, value, scope)
    }

    fn returned(&mut self, closure: Closure, value: Value, scope: ScopeId) -> Value {
        let declared = self.program.functions[closure.function].returns.as_ref().map(|it| self.shape_of(it, scope));
        declared.into_iter().fold(value, |value, shape| self.typed(value, shape))
    }

    /// Makes the scope of a call, with its parameters.
    fn enter(&mut self, closure: Closure, args: &[Value], types: &[ShapeId]) -> ScopeId {
        let function = &self.program.functions[closure.function];
        let mut bound = self.bind_types(&function.type_parameters, types, closure.scope, 0);
        if let Some((this, class)) = closure.this.zip(self.owners[closure.function]) {
            bound.extend(self.class_types(this, class));
        }
        let (outer, file) = (Some(closure.scope), function.file);
        let scope =
            self.new_scope(Scope { outer, file, function: Some(closure.function), types: bound, ..Scope::default() });
        if let Some(this) = closure.this.filter(|_| !function.is_arrow) {
            self.declare(&THIS.into(), Atom::Object(this).into(), None, scope);
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            let value = match args.get(index) {
                _ if parameter.is_rest => {
                    self.array_of(args.iter().skip(index).cloned().fold(Value::default(), Value::or))
                }
                Some(given) => given.clone(),
                None if matches!(parameter.default, Expr::Function(_)) => Value::default(),
                None => self.eval(&parameter.default, scope),
            };
            let declared = self.shape_of(&parameter.declared, scope);
            self.declare(&parameter.name, value, Some(declared), scope);
        }
        scope
    }
}
