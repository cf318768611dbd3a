//! What a call gives, to its caller and to its callbacks.

use super::*;

/// Methods whose result holds the elements of their object, or is that object.
const KEEP_ELEMENTS: [&str; 13] = [
    "filter",
    "slice",
    "sort",
    "reverse",
    "concat",
    "splice",
    "flat",
    "toSorted",
    "toReversed",
    "values",
    "bind",
    "convertToArray",
    "finally",
];
/// Methods whose result is one of their object's elements.
const GIVE_ELEMENT: [&str; 7] = ["find", "findLast", "pop", "shift", "at", "getFirst", "getLast"];
/// Functions whose result is a copy of their argument.
const COPY: [(&str, &str); 8] = [
    ("JSON", "parse"),
    ("JSON", "stringify"),
    ("Object", "assign"),
    ("Object", "values"),
    ("Object", "freeze"),
    ("Array", "from"),
    ("Promise", "all"),
    ("UIUtils", "makeObserved"),
];
/// Methods that call their callback with each element.
const ITERATE: [&str; 12] =
    ["forEach", "map", "filter", "find", "findLast", "findIndex", "some", "every", "reduce", "sort", "flatMap", "from"];

impl Search<'_> {
    pub(super) fn parameter(&self, function: FunctionId, index: usize, at: At) -> Vec<Edge> {
        let mut edges = Vec::new();
        for Invocation { call, passed_as, .. } in self.entered_by(function, at.context) {
            let Some(made) = self.program.call(call.term) else { continue };
            match passed_as {
                None => edges.extend(made.args.get(index).map(|&arg| self.same(arg, call.context))),
                Some(_) if self.makes_promise(made) => edges.push(found(Object::Made(at))),
                Some(place) => edges.extend(self.given_to_callback(
                    call,
                    made,
                    place,
                    index,
                    self.program.functions[function].parameters.len(),
                )),
            }
        }
        // A listener may reach a gap inside an object.
        let handed = self.handed_to_gaps();
        let gaps = handed.iter().filter(|(it, ..)| {
            *it == function && edges.is_empty() && self.has_run(self.program.functions[function].body)
        });
        let gaps: Vec<Edge> = gaps.map(|&(.., mark)| derived(Question::Found(Object::Invented(mark)))).collect();
        [edges, gaps].concat()
    }

    pub(super) fn makes_promise(&self, call: &Call) -> bool {
        call.is_new && self.program.name_of(call.callee) == Some("Promise")
    }

    /// The parameter with this index, of so many, of the callback at some place among a call's arguments.
    fn given_to_callback(&self, at: At, call: &Call, place: usize, index: usize, count: usize) -> Vec<Edge> {
        let (program, reader) = (self.program, self.program.terms[at.term].statement);
        let owner = program.owner_of(call.callee).map(|owner| self.at(owner, at.context));
        let first = self.at(call.args[0], at.context);
        match (program.name_of(call.callee).unwrap_or_default(), owner) {
            ("then", Some(promise)) if place == 0 => vec![(Link::Awaited, Question::Value(promise))],
            ("then" | "catch", Some(promise)) => vec![derived(Question::Rejected(promise))],
            _ if let Some(mark) = self.invention_in(self.at(call.callee, at.context)) => {
                let is_error = index == 0 && count > 1;
                let link = if self.origin(mark).is_inert() { Link::Derived } else { Link::Same };
                Vec::from_iter(
                    (!is_error || !self.origin(mark).is_plausible())
                        .then_some((link, Question::Found(Object::Invented(mark)))),
                )
            }
            ("ForEach" | "from", _) if index == 0 => self.member(first, &Key::Element, reader),
            ("LazyForEach", _) if index == 0 => {
                let name = "getData".into();
                let getters = self.answer(&Question::Property(Some(first), Wanted::named(&name), reader));
                let getters = getters
                    .iter()
                    .filter_map(|(_, it)| if let Question::Value(it) = it { Some(self.functions(*it)) } else { None });
                getters.flatten().flat_map(|(getter, _)| self.returned(getter, None, reader)).collect()
            }
            (name, Some(owner)) if ITERATE.contains(&name) => {
                let is_element = index == 0 || matches!(name, "sort" | "reduce");
                if is_element { self.member(owner, &Key::Element, reader) } else { Vec::new() }
            }
            (name, _) if is_event(name) => Vec::new(),
            _ => self.opaque(at, call),
        }
    }

    /// What a function gave back, and why it gave nothing else.
    pub(super) fn returned(&self, function: FunctionId, context: Context, caller: StatementId) -> Vec<Edge> {
        let Function { returns, body, .. } = &self.program.functions[function];
        let began = self.stamp(caller).min(self.stamp(*body));
        let has_ended = |statement: StatementId| self.stamp(statement) >= began;
        let edge = |&statement: &StatementId| match self.program.statements[statement].kind {
            StatementKind::Return(value) if has_ended(statement) => self.same(value, context),
            _ => derived(Question::Skipped(statement, Some(*body))),
        };
        returns.iter().map(edge).collect()
    }

    pub(super) fn result(&self, at: At, call: &Call) -> Vec<Edge> {
        let (program, reader) = (self.program, self.program.terms[at.term].statement);
        let callee = self.at(call.callee, at.context);
        let returned = |passed_as| -> Vec<Edge> {
            self.run_by(at, passed_as)
                .into_iter()
                .flat_map(|(function, context)| self.returned(function, context, reader))
                .collect()
        };
        let classes = self.classes(callee);
        if !classes.is_empty() {
            return classes.into_iter().map(|class| found(Object::Instance(class, Some(at)))).collect();
        }
        if !self.functions(callee).is_empty() {
            return returned(None);
        }
        let name = program.name_of(call.callee).unwrap_or_default();
        let owner = program.owner_of(call.callee).map(|owner| self.at(owner, at.context));
        let holder = owner.and_then(|owner| program.name_of(owner.term)).unwrap_or_default();
        let first = call.args.first().map(|&arg| self.at(arg, at.context));
        let has_run =
            |place| self.run_by(at, Some(place)).iter().any(|(it, _)| self.has_run(program.functions[*it].body));
        match (name, owner, first) {
            ("then", Some(promise), _) => {
                let failure = (!has_run(0) || has_run(1)).then(|| derived(Question::Rejected(promise)));
                [returned(Some(0)), returned(Some(1)), Vec::from_iter(failure)].concat()
            }
            ("catch", Some(promise), _) => {
                let failure =
                    has_run(0).then(|| [returned(Some(0)), vec![derived(Question::Rejected(promise))]].concat());
                [vec![(Link::Awaited, Question::Value(promise))], failure.unwrap_or_default()].concat()
            }
            _ if let Some(mark) = self.invention_in(callee) => {
                let link = if matches!(name, "toString" | "valueOf" | "toJSON") { Link::Copy } else { Link::Same };
                vec![(link, Question::Found(Object::Invented(mark)))]
            }
            _ if self.makes_promise(call) => self.resolved(at),
            ("resolve", _, Some(value)) if holder == "Promise" => vec![(Link::Same, Question::Value(value))],
            _ if COPY.contains(&(holder, name)) => {
                let copies = call.args.iter().map(|&arg| (Link::Copy, Question::Value(self.at(arg, at.context))));
                copies.chain([found(Object::Made(at))]).collect()
            }
            ("map" | "flatMap", Some(owner), _) => [self.size_of(owner), vec![found(Object::Made(at))]].concat(),
            (_, Some(owner), _) if KEEP_ELEMENTS.contains(&name) || GIVE_ELEMENT.contains(&name) => {
                let mut edges = if GIVE_ELEMENT.contains(&name) {
                    self.member(owner, &Key::Element, reader)
                } else {
                    vec![(Link::Same, Question::Value(owner))]
                };
                if !matches!(name, "bind" | "finally") {
                    edges.extend(returned(Some(0)).into_iter().map(|(_, question)| derived(question)));
                    edges.extend(call.args.iter().map(|&arg| {
                        if name == "concat" { self.same(arg, at.context) } else { self.part(arg, at.context) }
                    }));
                }
                edges
            }
            ("get" | "Get" | "getSync" | "has", Some(owner), Some(key)) => {
                let default = call.args.get(1).map(|&default| self.same(default, at.context));
                [self.member(owner, &Key::Computed(key.term), reader), Vec::from_iter(default)].concat()
            }
            _ => [self.opaque(at, call), vec![found(Object::Made(at))]].concat(),
        }
    }

    /// What a function of the platform or of a library may have gone by: its object, its arguments, what their
    /// callbacks said, and what is stored under the key that it was given.
    pub(super) fn opaque(&self, at: At, call: &Call) -> Vec<Edge> {
        let (program, reader) = (self.program, self.program.terms[at.term].statement);
        let name = program.name_of(call.callee).unwrap_or_default();
        let inputs = call.args.iter().copied().chain(program.owner_of(call.callee));
        let mut edges: Vec<Edge> =
            inputs.map(|input| derived(Question::Contents(self.at(input, at.context)))).collect();
        edges.push(self.part(call.callee, at.context));
        if ITERATE.contains(&name) {
            let said = self
                .run_by(at, Some(0))
                .into_iter()
                .flat_map(|(function, context)| self.returned(function, context, reader));
            edges.extend(said.map(|(_, question)| derived(question)));
        }
        edges.extend(
            self.listened_for(at, call).into_iter().map(|key| (Link::Copy, Question::Property(None, key, reader))),
        );
        edges
    }

    /// The keys under which a call such as `emitter.on(key, listener)` finds what was emitted or stored.
    pub(super) fn listened_for(&self, at: At, call: &Call) -> Vec<Wanted> {
        let asks = matches!(self.program.name_of(call.callee), Some("on" | "once" | "get" | "link" | "ref" | "prop"));
        let keys = call.args.first().filter(|_| asks).map(|&key| self.keys(self.at(key, at.context)));
        keys.into_iter().flatten().filter(Wanted::is_known).collect()
    }

    /// The uses of `resolve` (0) or `reject` (1) in a `new Promise`, each with its context.
    pub(super) fn settlers(&self, promise: At, index: usize) -> Vec<(Use, At)> {
        let mut found = Vec::new();
        for (executor, context) in self.run_by(promise, Some(0)) {
            let uses = self.program.functions[executor].parameters.get(index).map(|&settle| self.uses(settle));
            found.extend(uses.unwrap_or_default().iter().map(|&each| (each, self.at(each.call(), context))));
        }
        found
    }

    fn resolved(&self, promise: At) -> Vec<Edge> {
        let mut edges = vec![found(Object::Made(promise))];
        for (each, at) in self.settlers(promise, 0) {
            let (Some(call), statement) = (self.program.call(at.term), self.program.terms[at.term].statement) else {
                continue;
            };
            match each {
                _ if !self.has_run(statement) => edges.push(derived(Question::Skipped(statement, None))),
                Use::Called(_) => edges.extend(call.args.first().map(|&value| self.same(value, at.context))),
                Use::Passed(_, place) => edges.extend(self.given_to_callback(at, call, place, 0, 1)),
            }
        }
        edges
    }
}

/// Whether an attribute of this name takes the handler of an event, such as `onClick`.
pub(super) fn is_event(name: &str) -> bool {
    name.strip_prefix("on").is_some_and(|event| event.starts_with(char::is_uppercase))
}
