//! Which stores gave a variable or a property its value, and which would have if they had run.

use super::*;

/// The property that is asked for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    /// `None` for any.
    name: Option<Name>,
    /// Whether it is asked for as an element or a key, and not as a member.
    is_key: bool,
    /// Whether all that matters is that it is there.
    is_shape: bool,
}

impl Wanted {
    pub const ANY: Self = Self { name: None, is_key: true, is_shape: false };
    pub const SHAPE: Self = Self { name: None, is_key: true, is_shape: true };

    pub fn named(name: &Name) -> Self {
        let is_index = name.starts_with(|first: char| first.is_ascii_digit());
        if matches!(&**name, "length" | "size") { Self::SHAPE } else { Self { is_key: is_index, ..Self::keyed(name) } }
    }

    pub fn keyed(name: &Name) -> Self {
        Self { name: Some(name.clone()), ..Self::ANY }
    }

    pub fn shape(self) -> Self {
        Self { is_shape: true, ..self }
    }

    pub fn is_element(&self) -> bool {
        self.is_key
    }

    pub fn is_known(&self) -> bool {
        self.name.is_some()
    }
}

/// A store that may have given a place its value.
struct Candidate {
    store: StoreId,
    context: Context,
    /// Whether it is surely to this place, and so replaces what was there.
    is_exact: bool,
    link: Link,
}

/// How the names of the calls begin by which a library may fill in what it is given, or the app's storage.
const INITIALISERS: [&str; 12] =
    ["init", "setup", "install", "inject", "register", "bind", "config", "start", "load", "fill", "read", "restore"];

impl Search<'_> {
    pub(super) fn variable(&self, variable: VariableId, read: At) -> Vec<Edge> {
        let program = self.program;
        let (stores, reader) = (&program.variables[variable].stores, program.terms[read.term].statement);
        let function_of = |store: StoreId| program.statements[program.stores[store].statement].function;
        // What a function does to its own variable after a read reaches that read only round a loop.
        let comes_too_late = |store: StoreId| {
            let (statement, function) = (program.stores[store].statement, program.statements[reader].function);
            let is_in_loop = program.is_loop(statement) || program.around(statement).any(|it| program.is_loop(it));
            program.statements[reader].slot.is_some()
                && function_of(stores[0]) == function
                && function_of(store) == function
                && statement > reader
                && !is_in_loop
        };
        let timely = stores.iter().copied().filter(|&store| store == stores[0] || !comes_too_late(store));
        let candidates =
            timely.map(|store| Candidate { store, context: read.context, is_exact: true, link: Link::Same });
        self.choose(&candidates.collect::<Vec<_>>(), &Wanted::ANY, reader)
    }

    pub(super) fn property(&self, owner: Option<At>, wanted: &Wanted, reader: StatementId) -> Vec<Edge> {
        let objects = owner.map_or_else(|| [(Object::External("".into()), true)].into(), |owner| self.objects(owner));
        let mut edges = Vec::new();
        for object in objects.iter() {
            let candidates = self.candidates(object, wanted);
            let stores = || candidates.iter().map(|candidate| &self.program.stores[candidate.store]);
            edges.extend(self.choose(&candidates, wanted, reader));
            edges.extend(self.inherited(object, wanted, reader));
            let is_set = |(store, it): (&Store, &Candidate)| {
                matches!(store.kind, StoreKind::Assign | StoreKind::Add) && self.time(it) > 0
            };
            if stores().zip(&candidates).any(is_set) {
                continue;
            }
            edges.extend(
                self.left_to_library(&object.0, wanted, candidates.is_empty())
                    .map(|mark| derived(Question::Found(Object::Invented(mark)))),
            );
            let is_on_disk =
                matches!(object.0, Object::Made(_)) && self.is_foreign(&object.0) && wanted.is_key && wanted.is_known();
            if is_on_disk || stores().any(|store| store.kind == StoreKind::Persist) {
                edges.push(derived(Question::Earlier(Question::Property(owner, wanted.clone(), reader).into())));
            }
        }
        edges
    }

    /// What an object has by its making: from a spread, from an invention, or from the platform.
    fn inherited(&self, (object, is_copy): &(Object, bool), wanted: &Wanted, reader: StatementId) -> Vec<Edge> {
        let program = self.program;
        let through = |link, sources: &[TermId], context| -> Vec<Edge> {
            let read = |&source: &TermId| Question::Property(Some(self.at(source, context)), wanted.clone(), reader);
            sources.iter().map(|source| (link, read(source))).collect()
        };
        match object {
            Object::Invented(mark) if *is_copy || wanted.is_shape || self.origin(*mark).is_failure() => {
                vec![derived(Question::Found(object.clone()))]
            }
            Object::Invented(_) => vec![found(object.clone())],
            Object::Module(file) => through(Link::Same, &program.files[*file].reexports, None),
            Object::Made(at) if let TermKind::Literal { spreads, .. } = &program.terms[at.term].kind => {
                through(if *is_copy { Link::Copy } else { Link::Same }, spreads, at.context)
            }
            Object::Made(at) if wanted.is_key && self.is_mapped(*at) => {
                let mappers = if wanted.is_shape { Vec::new() } else { self.run_by(*at, Some(0)) };
                let call = program.terms[at.term].statement;
                mappers.into_iter().flat_map(|(mapper, context)| self.returned(mapper, context, call)).collect()
            }
            _ if self.is_foreign(object) => vec![found(Object::External(wanted.name.clone().unwrap_or_default()))],
            _ => Vec::new(),
        }
    }

    fn stores_to(&self, object: &Object, stores: impl Iterator<Item = StoreId>) -> Vec<StoreId> {
        let is_to_object = |&store: &StoreId| match self.program.stores[store].place {
            Place::Property(owner, _) => {
                self.objects(self.at(owner, None)).iter().any(|(it, _)| self.may_be(object, it))
            }
            Place::Variable(_) => false,
        };
        stores.filter(is_to_object).collect()
    }

    fn own_stores(&self, object: &Object) -> (&[StoreId], Context) {
        match object {
            Object::Made(at) if let TermKind::Literal { stores, .. } = &self.program.terms[at.term].kind => {
                (stores, at.context)
            }
            _ => (&[], None),
        }
    }

    /// The values that have been put into an object under any key.
    pub(super) fn everything_in(&self, (object, _): &(Object, bool)) -> Vec<At> {
        let program = self.program;
        let is_data = |&store: &StoreId| {
            let Store { statement, kind, value, place } = &program.stores[store];
            let is_field =
                matches!(place, Place::Property(owner, _) if matches!(program.terms[*owner].kind, TermKind::This(..)));
            let is_method = matches!(program.terms[*value].kind, TermKind::Function(_));
            if *kind == StoreKind::Initial { is_field && !is_method } else { self.has_run(*statement) }
        };
        let (own, context) = self.own_stores(object);
        let others = self.stores_to(object, (0..program.stores.len()).filter(is_data));
        let others = others.into_iter().map(|store| (store, self.context_of(store, object)));
        let all = own.iter().map(|&store| (store, context)).chain(others);
        all.map(|(store, context)| self.at(program.stores[store].value, context)).collect()
    }

    /// What a constructor stores, it stores with the arguments that the object was made with.
    fn context_of(&self, store: StoreId, object: &Object) -> Context {
        let function = self.program.statements[self.program.stores[store].statement].function;
        match (object, self.program.functions[function].role) {
            (Object::Instance(class, Some(made)), Role::Constructor(_)) => self.construction(*class, *made, function),
            (Object::Made(at), _) => self.visible(function, at.context),
            _ => None,
        }
    }

    fn candidates(&self, (object, is_copy): &(Object, bool), wanted: &Wanted) -> Vec<Candidate> {
        let program = self.program;
        let is_foreign = self.is_foreign(object);
        let link = if *is_copy || (is_foreign && wanted.is_key) { Link::Copy } else { Link::Same };
        let named = wanted.name.as_ref().and_then(|name| program.named_stores.get(name)).into_iter().flatten();
        let mut stores = self.stores_to(object, named.copied());
        let is_settled = |&store: &StoreId| {
            let store = &program.stores[store];
            self.has_run(store.statement) && store.kind != StoreKind::Initial
                || matches!(program.terms[store.value].kind, TermKind::Function(_))
        };
        let keyed = program.keyed_stores.iter().copied();
        let is_element = |store: &StoreId| matches!(program.stores[*store].place, Place::Property(_, Key::Element));
        match object {
            Object::Invented(_) | Object::Module(_) => {}
            // The storages of the platform are told apart by their keys alone.
            _ if is_foreign && wanted.is_key && wanted.is_known() => stores.extend(keyed.filter(|&store| {
                let Place::Property(owner, Key::Computed(_)) = program.stores[store].place else { return false };
                self.objects(self.at(owner, None)).iter().all(|(owner, _)| self.is_foreign(owner))
            })),
            Object::External(_) => {}
            _ if wanted.is_key => stores.extend(self.stores_to(object, keyed)),
            _ if is_foreign || stores.iter().any(is_settled) => {}
            _ => stores.extend(self.stores_to(object, keyed.filter(|store| !is_element(store)))),
        }
        let mut found = Vec::new();
        for store in self.own_stores(object).0.iter().copied().chain(stores) {
            let Store { place: Place::Property(_, key), statement, kind, .. } = &program.stores[store] else {
                continue;
            };
            let contexts = match self.context_of(store, object) {
                None if matches!(key, Key::Computed(_) | Key::Element) && *kind != StoreKind::Initial => {
                    self.all_contexts(*statement)
                }
                context => vec![context],
            };
            for context in contexts {
                let keys = match key {
                    Key::Name(name) => vec![Wanted::keyed(name)],
                    Key::Computed(key) => self.keys(self.at(*key, context)),
                    Key::Element | Key::Each => vec![Wanted::ANY],
                };
                let is_named = wanted.is_known() && keys.iter().any(|key| key.name == wanted.name);
                if is_named || !wanted.is_known() || (!keys[0].is_known() && !is_foreign) {
                    found.push(Candidate { store, context, is_exact: is_named && keys.len() == 1, link });
                }
            }
        }
        found
    }

    /// When a candidate last stored its value; 0 if it never has.
    fn time(&self, candidate: &Candidate) -> Tick {
        let Store { statement, kind, .. } = self.program.stores[candidate.store];
        if kind == StoreKind::Initial {
            return self.stamp(statement).max(self.floor.get());
        }
        self.path_to(candidate).map(|each| self.stamp(each)).min().unwrap_or_default()
    }

    /// A store's statement, and for one that many callers share, the calls that lead to it in the candidate's context.
    fn path_to(&self, candidate: &Candidate) -> impl Iterator<Item = StatementId> {
        let Store { place, statement, .. } = &self.program.stores[candidate.store];
        let call = |context: Context| context.map(|context| self.invocations.borrow()[context].call);
        let is_shared = matches!(place, Place::Property(_, Key::Computed(_) | Key::Element));
        let calls = std::iter::successors(call(candidate.context.filter(|_| is_shared)), move |at| call(at.context));
        [*statement].into_iter().chain(calls.map(|at| self.program.terms[at.term].statement))
    }

    /// Whether a term is `undefined`, `null`, `[]` or `{}`. To skip a store of those withholds nothing.
    fn is_empty(&self, term: TermId) -> bool {
        match &self.program.terms[term].kind {
            TermKind::Literal { stores, spreads } => stores.is_empty() && spreads.is_empty(),
            other => matches!(other, TermKind::Nothing),
        }
    }

    /// The last store before the read gave the value. So may one that has run since, having run before it too.
    fn choose(&self, candidates: &[Candidate], wanted: &Wanted, reader: StatementId) -> Vec<Edge> {
        let program = self.program;
        let store_of = |candidate: &Candidate| &program.stores[candidate.store];
        let is_under_way =
            program.is_loop(reader) || !self.has_run(reader) || program.statements[reader].slot.is_none();
        let read_at = if is_under_way { Tick::MAX } else { self.stamp(reader) };
        let replaces =
            |it: &&Candidate| it.is_exact && !matches!(store_of(it).kind, StoreKind::Add | StoreKind::Persist);
        let earlier =
            candidates.iter().filter(replaces).filter(|it| self.time(it) < read_at && store_of(it).statement != reader);
        let winner = earlier.max_by_key(|it| self.time(it));
        let (won_at, since) = (winner.map_or(0, |it| self.time(it)), winner.map(|it| store_of(it).statement));
        // The only store that gives a place a value at all cannot have given it the wrong one by running.
        let is_something = |it: &&Candidate| !matches!(program.terms[store_of(it).value].kind, TermKind::Nothing);
        let mut edges = Vec::new();
        for candidate in candidates {
            let (Store { value, statement, kind, place }, context) = (store_of(candidate), candidate.context);
            let time = self.time(candidate);
            if time == 0 || (time < won_at && replaces(&candidate)) {
                let missed = self.path_to(candidate).filter(|&each| self.stamp(each) == time).last();
                let missed = missed.filter(|_| *kind != StoreKind::Initial && !self.is_empty(*value));
                edges.extend(missed.map(|missed| (Link::Decided, Question::Skipped(missed, since))));
                continue;
            }
            let has_rival = candidates.iter().filter(is_something).any(|other| other.store != candidate.store);
            if *kind != StoreKind::Initial && (has_rival || !candidate.is_exact) {
                edges.push((Link::Decided, Question::Reached(*statement, context, true)));
            }
            let value = self.at(*value, context);
            if let Place::Property(_, Key::Each) = place {
                edges.extend([
                    (Link::Copy, Question::Property(Some(value), wanted.clone(), reader)),
                    derived(Question::Value(value)),
                ]);
            } else if let TermKind::Function(getter) = program.terms[value.term].kind
                && program.functions[getter].role == Role::Accessor
            {
                edges.extend(self.returned(getter, None, reader));
            } else if !wanted.is_shape {
                edges.push((candidate.link, Question::Value(value)));
            }
        }
        edges
    }

    /// The missing library that would have set a property which the app has not: by a decorator, as the base class, or
    /// in a call that sets things up.
    fn left_to_library(&self, object: &Object, wanted: &Wanted, is_never_set: bool) -> impl Iterator<Item = usize> {
        let program = self.program;
        let mut terms = Vec::new();
        if let (Object::Instance(class, _) | Object::Class(class), Some(name)) = (object, &wanted.name) {
            for class in self.lineage(*class).into_iter().map(|class| &program.classes[class]) {
                terms.extend(class.field_decorators.iter().filter(|(field, _)| field == name).map(|(_, term)| *term));
                if is_never_set && !class.is_struct {
                    terms.extend(class.decorators.iter().chain(&class.base));
                }
            }
        }
        let mut marks: Vec<usize> =
            terms.into_iter().filter_map(|term| self.invention_in(self.at(term, None))).collect();
        if is_never_set && wanted.is_known() {
            marks.extend(self.initialisers(object, wanted.is_key));
        }
        marks.into_iter()
    }

    /// The calls of a missing library that may have set up an object: the global one, a storage, or one of their arguments.
    pub(super) fn initialisers(&self, object: &Object, is_key: bool) -> Vec<usize> {
        let program = self.program;
        let is_global =
            matches!(object, Object::External(name) if &**name == "globalThis" || (is_key && &**name == "AppStorage"));
        let sets_up = |&(call, mark): &(TermId, usize)| {
            let Some(Call { callee, args, .. }) = program.call(call) else { return false };
            let name = program.name_of(*callee).unwrap_or_default().to_lowercase();
            let is_given =
                |&arg: &TermId| self.objects(self.at(arg, None)).iter().any(|(it, _)| self.may_be(object, it));
            INITIALISERS.iter().any(|start| name.starts_with(start))
                && if self.is_foreign(object) {
                    is_global && self.origin(mark) == Origin::Package
                } else {
                    args.iter().any(is_given)
                }
        };
        self.calls_of_gaps().into_iter().filter(sets_up).map(|(_, mark)| mark).collect()
    }
}
