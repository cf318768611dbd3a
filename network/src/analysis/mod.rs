//! Tells from an app's source what it expects of its servers.
//!
//! Every function is run once by itself, as a *root*, on values that stand for whatever its parameters may be. Both
//! branches of each test are taken, and a promise or a callback is settled at once. A call that leads to a request, or
//! that is handed a part of an answer, is followed into its callee. So a request is met once for each chain of calls
//! that leads to it, with the constants that name it, and its answer is followed through wrappers and interceptors to
//! the casts, reads and tests that say what it must be.
//!
//! Where an answer is stored in a field or a typed variable, its shape is linked to that place's, which gathers what
//! all other code does with it.

mod builtins;
mod calls;
mod clients;
mod eval;
mod members;
mod mood;
mod program;
mod read;
mod shapes;
mod types;
mod value;

use hapscope_arkts::Project;
use rustc_hash::FxHashMap;

use self::clients::Sent;
use self::program::{Call, Expr, FileId, FunctionId, Item, Program, RecordId};
use self::shapes::Shapes;
use self::value::{Atom, Client, Closure, Object, ObjectId, Scope, ScopeId, Value};
use crate::hints::{Hints, ShapeId};
use crate::words;

/// The second pass knows all that the first has stored: clients, interceptors, callbacks and constants.
const PASSES: u32 = 2;
/// How many expressions a root may evaluate, and all roots together, before calls are no longer followed.
const ROOT_BUDGET: u64 = 60_000;
const WHOLE_BUDGET: u64 = 30_000_000;
/// An app with this many Chinese texts is taken to be in Chinese.
const CHINESE_TEXTS: usize = 5;

/// What a project's code expects. A file that cannot be read or parsed adds nothing.
pub fn expectations(project: &Project) -> Hints {
    hapscope_arkts::with_deep_stack(|| {
        let program = read::project(project);
        let mut analysis = Analysis::new(&program);
        for pass in 1..=PASSES {
            analysis.pass = pass;
            analysis.sent.clear();
            analysis.run_roots();
        }
        let strings = project.string_resources().unwrap_or_default();
        let in_resources = strings.values().filter(|texts| texts.iter().any(|text| words::is_chinese(text))).count();
        Hints { is_chinese: program.chinese_texts + in_resources >= CHINESE_TEXTS, ..analysis.into_hints() }
    })
}

/// What came of running a function as a root.
#[derive(Clone, Default)]
struct Summary {
    pass: u32,
    value: Value,
    sends: bool,
}

/// The state of the root that is being run.
#[derive(Default)]
struct Root<'p> {
    number: u32,
    /// The calls that have been entered, outermost first.
    calls: Vec<&'p Call>,
    functions: Vec<FunctionId>,
    /// How many of those functions are roots of their own.
    followed: usize,
    /// The closures that it has made, to be run at its end if nothing has called them.
    closures: Vec<Closure>,
    /// The shapes whose kind has been tested, so that what follows holds for one of several kinds.
    guarded: Vec<ShapeId>,
    /// How much better things go if the call that is being tested gives true.
    lean: i8,
    spent: u64,
    sends: bool,
}

struct Analysis<'p> {
    program: &'p Program,
    shapes: Shapes,
    /// The first ones are those of the files.
    scopes: Vec<Scope>,
    /// The first ones stand for all instances of each record, and hold its static fields too.
    objects: Vec<Object>,
    globals: FxHashMap<(FileId, usize), Value>,
    summaries: Vec<Summary>,
    /// For each function, the class that it is a method of, and the last root in which it ran.
    owners: Vec<Option<RecordId>>,
    last_ran: Vec<u32>,
    classes_with: FxHashMap<&'p str, Vec<RecordId>>,
    /// By the call that makes each, or by none for one that is known only by its type.
    clients: FxHashMap<(Client, Option<u32>), ObjectId>,
    sent: Vec<Sent<'p>>,
    root: Root<'p>,
    roots: u32,
    pass: u32,
    depth: usize,
    spent: u64,
}

impl<'p> Analysis<'p> {
    fn new(program: &'p Program) -> Self {
        let mut owners = vec![None; program.functions.len()];
        let mut classes_with: FxHashMap<&str, Vec<RecordId>> = FxHashMap::default();
        for (id, record) in program.records.iter().enumerate() {
            for method in &record.methods {
                owners[method.function] = Some(id);
                classes_with.entry(&method.name).or_default().push(id);
            }
        }
        Self {
            program,
            shapes: Shapes::default(),
            scopes: (0..program.files.len()).map(|file| Scope { file, ..Scope::default() }).collect(),
            objects: (0..program.records.len()).map(|id| Object { class: Some(id), ..Object::default() }).collect(),
            globals: FxHashMap::default(),
            summaries: vec![Summary::default(); owners.len()],
            last_ran: vec![0; owners.len()],
            owners,
            classes_with,
            clients: FxHashMap::default(),
            sent: Vec::new(),
            root: Root::default(),
            roots: 0,
            pass: 0,
            depth: 0,
            spent: 0,
        }
    }

    fn run_roots(&mut self) {
        let program = self.program;
        for (id, file) in program.files.iter().enumerate() {
            let values =
                file.items.iter().filter_map(|(_, it)| if let Item::Variable(_, it) = it { Some(it) } else { None });
            for expr in file.body.iter().chain(values) {
                self.as_root(|this| this.eval(expr, id));
            }
        }
        for (id, record) in program.records.iter().enumerate() {
            for field in record.fields.iter().filter(|field| !matches!(field.value, Expr::Unknown | Expr::Constant(_)))
            {
                self.as_root(|this| this.initial_value(id, field));
            }
            for method in program.lineage(id).flat_map(|owner| &program.records[owner].methods) {
                let closure = self.method(method.function, id);
                // A subclass may give an inherited method its address or its type.
                if self.summary(closure).sends && self.owners[method.function] != Some(id) {
                    self.as_root(|this| this.run(closure, &[], &[]));
                }
            }
        }
    }

    /// Gives the root's value, and whether it sends a request.
    fn as_root(&mut self, work: impl FnOnce(&mut Self) -> Value) -> (Value, bool) {
        self.roots += 1;
        let outer = std::mem::replace(&mut self.root, Root { number: self.roots, ..Root::default() });
        let outcome = (work(self), self.root.sends);
        while let Some(closure) = self.root.closures.pop() {
            if self.is_top(closure) {
                self.summary(closure);
            } else if self.last_ran[closure.function] != self.root.number {
                self.root.spent = 0;
                self.run(closure, &[], &[]);
            }
        }
        self.root = outer;
        outcome
    }

    fn summary(&mut self, closure: Closure) -> Summary {
        let id = closure.function;
        if std::mem::replace(&mut self.summaries[id].pass, self.pass) != self.pass {
            let (value, sends) = self.as_root(|this| this.run(Closure { this: this.owners[id], ..closure }, &[], &[]));
            self.summaries[id] = Summary { pass: self.pass, value, sends };
        }
        self.summaries[id].clone()
    }

    /// Whether it is a method or a function of a file, which captures nothing.
    fn is_top(&self, closure: Closure) -> bool {
        closure.scope < self.program.files.len()
    }

    fn has_budget(&self) -> bool {
        self.root.spent < ROOT_BUDGET && self.spent < WHOLE_BUDGET
    }

    fn new_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }

    /// A scope and those around it.
    fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].outer)
    }

    fn new_object(&mut self) -> ObjectId {
        self.objects.push(Object { root: Some(self.root.number), ..Object::default() });
        self.objects.len() - 1
    }

    fn array_of(&mut self, element: Value) -> Value {
        let array = self.new_object();
        self.objects[array].add(value::ELEMENT, element);
        Atom::Object(array).into()
    }

    fn into_hints(mut self) -> Hints {
        let sent = std::mem::take(&mut self.sent);
        let endpoints = sent.into_iter().map(|sent| self.endpoint(sent)).collect();
        Hints { endpoints, ..self.shapes.into_hints() }
    }
}
