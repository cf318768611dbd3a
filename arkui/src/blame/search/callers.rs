//! Who calls a function: the app, the platform, or a gap that was handed it.

use super::*;

/// How many calls deep the search tells one call of a function from another.
const CONTEXT_DEPTH: usize = 8;

/// One call of one of the app's functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Invocation {
    pub function: FunctionId,
    pub call: At,
    /// Its place among the call's arguments, if it is a callback and not the callee.
    pub passed_as: Option<usize>,
    /// The context in which the function was made.
    pub outer: Context,
}

/// A call that leads to a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Called(TermId),
    /// It is handed to the platform or to a library, as the argument with this index.
    Passed(TermId, usize),
}

impl Use {
    pub fn call(self) -> TermId {
        let (Self::Called(call) | Self::Passed(call, _)) = self;
        call
    }

    pub fn passed_as(self) -> Option<usize> {
        if let Self::Passed(_, index) = self { Some(index) } else { None }
    }
}

impl Search<'_> {
    pub(super) fn enter(&self, invocation: Invocation) -> Context {
        let mut all = self.invocations.borrow_mut();
        let calls = std::iter::successors(invocation.call.context, |&context| all[context].call.context);
        let is_too_deep =
            calls.clone().count() >= CONTEXT_DEPTH || calls.clone().any(|it| all[it].call.term == invocation.call.term);
        let invocation = if is_too_deep {
            Invocation { call: At { context: None, ..invocation.call }, outer: None, ..invocation }
        } else {
            invocation
        };
        Some(*self.contexts.borrow_mut().entry(invocation).or_insert_with(|| {
            all.push(invocation);
            all.len() - 1
        }))
    }

    /// The part of a context that tells of a function or of those around it.
    pub(super) fn visible(&self, function: FunctionId, context: Context) -> Context {
        let all = self.invocations.borrow();
        let around = || std::iter::successors(Some(function), |&each| self.program.functions[each].outer);
        std::iter::successors(context, |&each| all[each].outer)
            .find(|&each| around().any(|it| it == all[each].function))
    }

    pub(super) fn invocation(&self, function: FunctionId, context: Context) -> Option<Invocation> {
        let invocation = self.invocations.borrow()[self.visible(function, context)?];
        (invocation.function == function).then_some(invocation)
    }

    fn constructor(&self, class: ClassId) -> Option<FunctionId> {
        self.lineage(class).into_iter().find_map(|class| self.program.classes[class].constructor)
    }

    /// The context of one of the constructors that `made` ran, going up through the calls of `super`.
    pub(super) fn construction(&self, class: ClassId, made: At, wanted: FunctionId) -> Context {
        let program = self.program;
        let mut call = made;
        for function in self.lineage(class).into_iter().filter_map(|class| program.classes[class].constructor) {
            let context = self.enter(Invocation { function, call, passed_as: None, outer: None });
            if function == wanted {
                return context;
            }
            let mut terms = program
                .within(program.functions[function].body)
                .into_iter()
                .flat_map(|it| &program.statements[it].terms);
            let is_super = |&&term: &&TermId| {
                program.call(term).is_some_and(|it| !it.is_new && !self.classes(self.at(it.callee, None)).is_empty())
            };
            call = At { term: *terms.find(is_super)?, context };
        }
        None
    }

    /// The app's functions that a value may be, each with the context in which it was made.
    pub(super) fn functions(&self, at: At) -> Vec<(FunctionId, Context)> {
        let function = |(object, _): &(Object, bool)| match object {
            Object::Made(made) if let TermKind::Function(function) = self.program.terms[made.term].kind => {
                Some((function, made.context))
            }
            Object::Class(class) => Some((self.constructor(*class)?, None)),
            _ => None,
        };
        self.objects(at).iter().filter_map(function).collect()
    }

    /// The app's functions that a call runs, with their contexts: its callee, or else the callback with this index.
    pub(super) fn run_by(&self, call: At, passed_as: Option<usize>) -> Vec<(FunctionId, Context)> {
        let Some(Call { callee, args, .. }) = self.program.call(call.term) else { return Vec::new() };
        let Some(&term) = passed_as.map_or(Some(callee), |index| args.get(index)) else { return Vec::new() };
        let functions = self.functions(self.at(term, call.context)).into_iter();
        functions
            .map(|(function, outer)| (function, self.enter(Invocation { function, call, passed_as, outer })))
            .collect()
    }

    /// The calls that lead to the function, class or `resolve` that a term makes.
    pub(super) fn uses(&self, made: TermId) -> Rc<[Use]> {
        let program = self.program;
        let is_it = |(object, _): &(Object, bool)| match object {
            Object::Made(at) => at.term == made,
            Object::Class(class) => program.classes[*class].term == made,
            _ => false,
        };
        let holds_it = |term: &TermId| self.objects(self.at(*term, None)).iter().any(is_it);
        self.uses.get(&made, &self.circles, || {
            let (mut open, mut seen, mut uses) = (vec![made], FxHashSet::default(), Vec::new());
            while let Some(id) = open.pop() {
                if !seen.insert(id) {
                    continue;
                }
                let term = &program.terms[id];
                for &store in &term.stored_by {
                    match &program.stores[store].place {
                        Place::Variable(variable) => open.extend(&program.variables[*variable].reads),
                        Place::Property(_, Key::Name(name)) if !Wanted::named(name).is_element() => {
                            open.extend(program.members.get(name).into_iter().flatten().copied().filter(holds_it));
                        }
                        Place::Property(..) => open.extend(self.unnamed_callees().filter(holds_it)),
                    }
                }
                let Some(parent) = term.parent else { continue };
                match &program.terms[parent].kind {
                    TermKind::Call(call) if call.callee == id => uses.push(Use::Called(parent)),
                    TermKind::Call(call) => {
                        let index = call.args.iter().position(|&arg| arg == id).unwrap_or_default();
                        let callees = self.functions(self.at(call.callee, None));
                        open.extend(
                            callees.iter().filter_map(|(callee, _)| program.functions[*callee].parameters.get(index)),
                        );
                        uses.extend(callees.is_empty().then_some(Use::Passed(parent, index)));
                    }
                    TermKind::Member { .. } if program.name_of(parent) == Some("bind") => {
                        open.extend(program.terms[parent].parent)
                    }
                    TermKind::Choice { .. } => open.push(parent),
                    _ => {}
                }
            }
            uses
        })
    }

    /// The callees that may be an element of a collection, as in `listeners.forEach((each) => each())`.
    fn unnamed_callees(&self) -> impl Iterator<Item = TermId> {
        let program = self.program;
        let callees = (0..program.terms.len()).filter_map(|term| Some(program.call(term)?.callee));
        callees.filter(|&callee| program.name_of(callee).is_none())
    }

    pub(super) fn callers(&self, function: FunctionId) -> Rc<[Use]> {
        let Function { term, role, .. } = self.program.functions[function];
        self.uses(if let Role::Constructor(class) = role { self.program.classes[class].term } else { term })
    }

    fn invocation_by(&self, function: FunctionId, caller: Use, context: Context) -> Invocation {
        Invocation {
            function,
            call: self.at(caller.call(), context),
            passed_as: caller.passed_as(),
            outer: self.visible(function, context),
        }
    }

    /// The calls that may have entered a function the last time: the one in the context, or else the latest before it
    /// began and those that have run since.
    pub(super) fn entered_by(&self, function: FunctionId, context: Context) -> Vec<Invocation> {
        if let Some(invocation) = self.invocation(function, context) {
            return vec![invocation];
        }
        let time = |caller: &Use| self.stamp(self.program.terms[caller.call()].statement);
        let (callers, began) = (self.callers(function), self.stamp(self.program.functions[function].body));
        let latest = callers.iter().map(time).filter(|&time| time < began).max().unwrap_or_default();
        callers
            .iter()
            .filter(|caller| time(caller) >= latest.max(1))
            .map(|&caller| self.invocation_by(function, caller, context))
            .collect()
    }

    /// A context for each caller of a statement's function, and for each of theirs.
    pub(super) fn all_contexts(&self, statement: StatementId) -> Vec<Context> {
        let calls_of = |statement: StatementId, outer: &dyn Fn(StatementId) -> Vec<Context>| {
            let around = std::iter::successors(Some(self.program.statements[statement].function), |&it| {
                self.program.functions[it].outer
            });
            let mut contexts = Vec::new();
            // A callback runs for the function that made it.
            for function in around.filter(|&it| self.callers(it).iter().any(|it| it.passed_as().is_none())).take(1) {
                for &caller in self.callers(function).iter() {
                    let statement = self.program.terms[caller.call()].statement;
                    let outers = outer(statement);
                    contexts.extend(
                        outers.into_iter().map(|context| self.enter(self.invocation_by(function, caller, context))),
                    );
                }
            }
            if contexts.is_empty() { vec![None] } else { contexts }
        };
        calls_of(statement, &|caller| calls_of(caller, &|_| vec![None]))
    }

    /// The calls that met a gap, each with its mark.
    pub(super) fn calls_of_gaps(&self) -> Vec<(TermId, usize)> {
        let program = self.program;
        let statements: BTreeSet<StatementId> = self.marked.keys().map(|&term| program.terms[term].statement).collect();
        let terms = statements.into_iter().flat_map(|statement| program.statements[statement].terms.iter().copied());
        let calls =
            terms.filter_map(|term| Some((term, self.invention_in(self.at(program.call(term)?.callee, None))?)));
        calls.filter(|&(_, mark)| !self.origin(mark).is_plausible() && self.origin(mark) != Origin::Real).collect()
    }

    /// The functions that were handed to a gap, alone or in an object, each with that call and its mark.
    pub(super) fn handed_to_gaps(&self) -> Rc<[(FunctionId, TermId, usize)]> {
        let program = self.program;
        self.handed.get(&(), &self.circles, || {
            let mut handed = Vec::new();
            for (term, mark) in self.calls_of_gaps() {
                // What stands in for a component is tapped like any other.
                let is_delivered = |call: &&Call| {
                    matches!(
                        program.name_of(call.callee),
                        Some("onClick" | "then" | "catch" | "finally" | hapscope_arkts::CHILDREN)
                    )
                };
                let args =
                    program.call(term).filter(|call| !is_delivered(call)).into_iter().flat_map(|call| &call.args);
                let (mut open, mut seen): (Vec<At>, _) =
                    (args.map(|&arg| self.at(arg, None)).collect(), FxHashSet::default());
                while let Some(at) = open.pop() {
                    for (object, _) in self.objects(at).iter().filter(|(object, _)| seen.insert(object.clone())) {
                        match object {
                            Object::Made(made) => match &program.terms[made.term].kind {
                                TermKind::Function(function) => handed.push((*function, term, mark)),
                                TermKind::Literal { stores, .. } => {
                                    open.extend(stores.iter().map(|&it| self.at(program.stores[it].value, None)))
                                }
                                _ => {}
                            },
                            Object::Instance(class, _) | Object::Class(class) => {
                                handed.extend(self.hooks(*class).map(|hook| (hook, term, mark)))
                            }
                            _ => {}
                        }
                    }
                }
            }
            handed
        })
    }

    /// The methods of a class that the app never calls, so that they are there for others to call.
    fn hooks(&self, class: ClassId) -> impl Iterator<Item = FunctionId> {
        let functions = &self.program.functions;
        (0..functions.len())
            .filter(move |&each| functions[each].role == Role::Method(class) && self.callers(each).is_empty())
    }
}
