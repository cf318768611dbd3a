//! Why a statement ran, did not run, or did not end.

use super::calls::is_event;
use super::*;

impl Search<'_> {
    /// What decided whether the blocks of a statement were entered.
    pub(super) fn test_of(&self, statement: StatementId, context: Context) -> Vec<Edge> {
        match self.program.statements[statement].kind {
            StatementKind::Branch(test) | StatementKind::While(Some(test)) => vec![self.part(test, context)],
            StatementKind::Each(collection) => self.size_of(self.at(collection, context)),
            _ => Vec::new(),
        }
    }

    pub(super) fn size_of(&self, collection: At) -> Vec<Edge> {
        let reader = self.program.terms[collection.term].statement;
        [Question::Value(collection), Question::Property(Some(collection), Wanted::SHAPE, reader)].map(derived).into()
    }

    /// The tests of the `?:`, `&&` and `||` that a term is an arm of.
    pub(super) fn guards(&self, at: At) -> Vec<Edge> {
        let terms = &self.program.terms;
        let path: Vec<TermId> = std::iter::successors(Some(at.term), |&term| terms[term].parent).collect();
        let test = |pair: &[TermId]| match terms[pair[1]].kind {
            TermKind::Choice { test: Some(test), .. } if test != pair[0] => Some(self.part(test, at.context)),
            _ => None,
        };
        path.windows(2).filter_map(test).collect()
    }

    /// Why none of the exits inside a statement was taken.
    pub(super) fn not_left(&self, statement: StatementId) -> impl Iterator<Item = Edge> {
        let exits = self.program.within(statement).into_iter().filter(|&each| self.program.is_exit(each));
        exits.map(move |exit| derived(Question::Skipped(exit, Some(statement))))
    }

    pub(super) fn reached(&self, id: StatementId, context: Context, climbs: bool) -> Vec<Edge> {
        let program = self.program;
        let statement = &program.statements[id];
        if statement.kind == StatementKind::Body {
            let callers = if climbs { self.entered_by(statement.function, context) } else { Vec::new() };
            return callers.into_iter().flat_map(|invocation| self.called(invocation)).collect();
        }
        let Some((parent, block)) = statement.parent else { return Vec::new() };
        // The jumps inside a loop or a `switch` lead no further than its end.
        let leaves = |&each: &StatementId| {
            program.within(each).into_iter().any(|it| {
                let ends_inside = program.statements[it].kind == StatementKind::Jump
                    && (program.is_loop(each) || program.statements[each].blocks.len() > 2);
                program.is_exit(it) && !ends_inside
            })
        };
        let mut edges: Vec<Edge> = program.before(id).filter(leaves).flat_map(|each| self.not_left(each)).collect();
        edges.extend(self.test_of(parent, context));
        if program.statements[parent].kind == StatementKind::Try && block == HANDLER {
            edges.extend(self.attempt_failed(parent, context));
        }
        edges.push(derived(Question::Reached(parent, context, climbs)));
        edges
    }

    /// Why a function was called. The handler of an event is called because of the user.
    fn called(&self, Invocation { call: at, passed_as, .. }: Invocation) -> Vec<Edge> {
        let program = self.program;
        let Some(call) = program.call(at.term) else { return Vec::new() };
        let name = program.name_of(call.callee).unwrap_or_default();
        if passed_as.is_some() && is_event(name) {
            return Vec::new();
        }
        let mut edges = self.guards(at);
        edges.push(derived(Question::Reached(program.terms[at.term].statement, at.context, true)));
        if let (("catch", Some(0)) | ("then", Some(1)), Some(promise)) =
            ((name, passed_as), program.owner_of(call.callee))
        {
            edges.push(derived(Question::Rejected(self.at(promise, at.context))));
        }
        edges
    }

    pub(super) fn skipped(&self, id: StatementId, since: Option<StatementId>) -> Vec<Edge> {
        let program = self.program;
        let statement = &program.statements[id];
        if statement.kind == StatementKind::Body {
            return if since == Some(id) { Vec::new() } else { self.not_called(statement.function, since) };
        }
        let Some((parent, _)) = statement.parent else { return Vec::new() };
        let (last, since_tick) = (self.stamp(id), since.map_or(0, |since| self.stamp(since)));
        let is_stamped = |&each: &StatementId| program.statements[each].slot.is_some();
        if let Some(earlier) = program.before(id).filter(is_stamped).find(|&each| self.stamp(each) > last) {
            let stop = self.last_run_in(earlier);
            let is_under_way = self.running.borrow().contains(&stop);
            return match program.statements[stop].kind {
                _ if self.stamp(stop) < since_tick || is_under_way => Vec::new(),
                StatementKind::Return(_) | StatementKind::Jump => vec![derived(Question::Reached(stop, None, false))],
                _ => vec![derived(Question::Failed(stop, None))],
            };
        }
        let was_passed_by = is_stamped(&parent) && self.stamp(parent) > if program.is_loop(parent) { 0 } else { last };
        match () {
            () if !was_passed_by => vec![derived(Question::Skipped(parent, since))],
            () if self.running.borrow().first() == Some(&parent) => Vec::new(),
            () if self.stamp(parent) >= since_tick || program.is_loop(parent) => self.test_of(parent, None),
            () => Vec::new(),
        }
    }

    /// Why a function has not been called since some statement ran.
    fn not_called(&self, id: FunctionId, since: Option<StatementId>) -> Vec<Edge> {
        let program = self.program;
        let function = &program.functions[id];
        let invented = |mark| derived(Question::Found(Object::Invented(mark)));
        // A callback comes after all that the function which asked for it does.
        let is_timely = |call: TermId| {
            let asked = program.terms[call].statement;
            since.is_none_or(|since| {
                self.stamp(since) <= self.stamp(asked)
                    || program.statements[since].function == program.statements[asked].function
            })
        };
        // A library may call back at once, and the platform only later.
        let is_owed = |mark| matches!(self.origin(mark), Origin::Package | Origin::Injected) || self.is_due(mark);
        let handed = self.handed_to_gaps();
        let withheld = handed.iter().filter(|&&(each, call, mark)| each == id && is_timely(call) && is_owed(mark));
        let mut edges: Vec<Edge> = withheld.map(|&(.., mark)| invented(mark)).collect();
        let callers = self.callers(id);
        let mut libraries = function.decorators.clone();
        if let (Role::Method(class), true) = (function.role, callers.is_empty()) {
            libraries.extend(self.lineage(class).into_iter().filter_map(|class| program.classes[class].base));
        }
        edges.extend(libraries.into_iter().filter_map(|term| self.invention_in(self.at(term, None))).map(invented));
        edges.extend(callers.iter().flat_map(|&caller| self.not_called_by(caller, since, is_timely(caller.call()))));
        edges
    }

    fn not_called_by(&self, caller: Use, since: Option<StatementId>, is_timely: bool) -> Vec<Edge> {
        let program = self.program;
        let (at, statement) = (self.at(caller.call(), None), program.terms[caller.call()].statement);
        let Some(call) = program.call(at.term) else { return Vec::new() };
        let (name, owner) = (program.name_of(call.callee).unwrap_or_default(), program.owner_of(call.callee));
        match (caller, owner.map(|owner| self.at(owner, None))) {
            (Use::Passed(..), _) if is_event(name) => Vec::new(),
            _ if !self.has_run(statement) || !is_timely => vec![derived(Question::Skipped(statement, since))],
            (Use::Called(_), _) => self.guards(at),
            (Use::Passed(_, 0), Some(promise)) if name == "then" => vec![derived(Question::Rejected(promise))],
            (Use::Passed(..), Some(collection)) if matches!(name, "forEach" | "map") => self.size_of(collection),
            (Use::Passed(..), _) => {
                let keys = self.listened_for(at, call).into_iter();
                keys.map(|key| derived(Question::Property(None, key.shape(), statement))).collect()
            }
        }
    }

    /// The statement inside this one that began last, or else this one. A finaliser runs whatever happened.
    fn last_run_in(&self, id: StatementId) -> StatementId {
        let statement = &self.program.statements[id];
        let blocks =
            statement.blocks.iter().take(if statement.kind == StatementKind::Try { HANDLER + 1 } else { usize::MAX });
        self.last_run_of(blocks.flatten(), self.stamp(id)).unwrap_or(id)
    }

    fn last_run_of<'s>(&self, statements: impl Iterator<Item = &'s StatementId>, since: Tick) -> Option<StatementId> {
        let stamped = statements.copied().filter(|&each| self.program.statements[each].slot.is_some());
        let last = stamped.max_by_key(|&each| self.stamp(each)).filter(|&last| self.stamp(last) >= since.max(1))?;
        Some(self.last_run_in(last))
    }

    /// Why the first block of a `try` threw.
    pub(super) fn attempt_failed(&self, attempt: StatementId, context: Context) -> Option<Edge> {
        let stop = self.last_run_of(self.program.statements[attempt].blocks[0].iter(), self.stamp(attempt))?;
        Some(derived(Question::Failed(stop, context)))
    }

    pub(super) fn failed(&self, statement: StatementId, context: Context) -> Vec<Edge> {
        let program = self.program;
        let stop = self.last_run_in(statement);
        let Statement { kind, terms, .. } = &program.statements[stop];
        let mut edges = match *kind {
            StatementKind::Throw => return vec![derived(Question::Reached(stop, context, false))],
            StatementKind::Return(value) => vec![derived(Question::Rejected(self.at(value, context)))],
            _ => self.test_of(stop, context),
        };
        let is_awaited = |term: TermId| {
            let mut around = std::iter::successors(Some(term), |&each| program.terms[each].parent);
            around.any(|each| {
                matches!(program.terms[each].kind, TermKind::Await(_)) || *kind == StatementKind::Return(each)
            })
        };
        for &term in terms {
            match &program.terms[term].kind {
                TermKind::Await(promise) => edges.push(derived(Question::Rejected(self.at(*promise, context)))),
                TermKind::Member { owner, .. } => edges.push(derived(Question::Missing(self.at(*owner, context)))),
                TermKind::Call(call) if !is_awaited(term) => edges.extend(self.threw(self.at(term, context), call)),
                _ => {}
            }
        }
        edges
    }

    /// Why a call threw. One of an inert value never does.
    pub(super) fn threw(&self, at: At, call: &Call) -> Vec<Edge> {
        let functions = self.run_by(at, None);
        let is_log = matches!(
            self.program.owner_of(call.callee).and_then(|it| self.program.name_of(it)),
            Some("console" | "hilog")
        );
        match self.invention_in(self.at(call.callee, at.context)) {
            _ if !functions.is_empty() => self.ended_badly(functions),
            Some(mark) if self.origin(mark).is_failure() => vec![derived(Question::Found(Object::Invented(mark)))],
            None if !is_log => self.opaque(at, call).into_iter().map(|(_, question)| derived(question)).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether a callee is neither one of the app's functions nor invented.
    fn is_unknown(&self, at: At, call: &Call) -> bool {
        let callee = self.at(call.callee, at.context);
        self.functions(callee).is_empty() && self.invention_in(callee).is_none()
    }

    fn ended_badly(&self, functions: Vec<(FunctionId, Context)>) -> Vec<Edge> {
        let bodies = functions.into_iter().map(|(function, context)| (self.program.functions[function].body, context));
        bodies
            .filter(|&(body, _)| self.has_run(body))
            .map(|(body, context)| derived(Question::Failed(body, context)))
            .collect()
    }

    pub(super) fn rejected(&self, at: At) -> Vec<Edge> {
        let program = self.program;
        let Some(call) = program.call(at.term) else {
            let calls = self.trace(at, |each| program.call(each.term).is_some()).into_iter();
            let promises =
                calls.filter_map(
                    |(it, _)| if let Object::Made(it) = it { program.call(it.term).and(Some(it)) } else { None },
                );
            return promises.map(|promise| derived(Question::Rejected(promise))).collect();
        };
        let owner = program.owner_of(call.callee).map(|owner| self.at(owner, at.context));
        let is_promise = owner.is_some_and(|owner| program.name_of(owner.term) == Some("Promise"));
        let statement = program.terms[at.term].statement;
        match (program.name_of(call.callee).unwrap_or_default(), owner) {
            (name @ ("then" | "catch" | "finally"), Some(promise)) => {
                let is_passed_on = name == "finally" || (name == "then" && call.args.len() < 2);
                let handlers = (0..call.args.len()).flat_map(|place| self.ended_badly(self.run_by(at, Some(place))));
                handlers.chain(is_passed_on.then(|| derived(Question::Rejected(promise)))).collect()
            }
            ("reject", _) if is_promise => vec![derived(Question::Reached(statement, at.context, false))],
            _ if is_promise => {
                let given: Vec<At> = call.args.iter().map(|&arg| self.at(arg, at.context)).collect();
                let inside = given.iter().flat_map(|&arg| {
                    self.objects(arg).iter().flat_map(|it| self.everything_in(it)).collect::<Vec<_>>()
                });
                inside.chain(given.iter().copied()).map(|promise| derived(Question::Rejected(promise))).collect()
            }
            _ if self.makes_promise(call) => self.unresolved(at),
            // A client in a library may send its request in a later task, where nothing shows who asked for it.
            ("get" | "post" | "put" | "patch" | "delete" | "head" | "request" | "fetch", _)
                if self.is_unknown(at, call) =>
            {
                Vec::new()
            }
            _ => match self.invention_in(self.at(call.callee, at.context)) {
                Some(mark) if !self.origin(mark).is_plausible() => {
                    vec![(Link::Awaited, Question::Found(Object::Invented(mark)))]
                }
                _ => self.threw(at, call),
            },
        }
    }

    /// Why a `new Promise` was rejected, or else why it was never resolved.
    fn unresolved(&self, promise: At) -> Vec<Edge> {
        let program = self.program;
        let statement_of = |at: At| program.terms[at.term].statement;
        let rejections = self.settlers(promise, 1).into_iter().filter(|&(_, at)| self.has_run(statement_of(at)));
        let mut edges: Vec<Edge> = Vec::new();
        for (each, at) in rejections {
            let owner = program.call(at.term).and_then(|call| program.owner_of(call.callee));
            edges.push(derived(match (each, owner) {
                (Use::Passed(..), Some(owner)) => Question::Rejected(self.at(owner, at.context)),
                _ => Question::Reached(statement_of(at), at.context, true),
            }));
        }
        for (each, at) in self.settlers(promise, 0) {
            edges.extend(self.not_called_by(each, None, true));
            let callee = program
                .call(at.term)
                .filter(|_| each.passed_as().is_some())
                .map(|call| self.at(call.callee, at.context));
            let gap = callee.and_then(|callee| self.invention_in(callee)).filter(|&mark| self.origin(mark).is_inert());
            edges.extend(gap.map(|mark| (Link::Awaited, Question::Found(Object::Invented(mark)))));
        }
        edges
    }
}
