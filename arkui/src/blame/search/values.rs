//! Where the value of a term came from.

use super::*;

impl Search<'_> {
    /// Another term of the same code, with no more of the context than its function can see.
    pub(super) fn at(&self, term: TermId, context: Context) -> At {
        At { term, context: self.visible(self.program.function_of(term), context) }
    }

    pub(super) fn same(&self, term: TermId, context: Context) -> Edge {
        (Link::Same, Question::Value(self.at(term, context)))
    }

    pub(super) fn part(&self, term: TermId, context: Context) -> Edge {
        derived(Question::Value(self.at(term, context)))
    }

    pub(super) fn is_never_missing(&self, term: TermId) -> bool {
        match &self.program.terms[term].kind {
            TermKind::Call(call) => call.is_new,
            other => matches!(other, TermKind::Operation(_) | TermKind::Literal { .. }),
        }
    }

    pub(super) fn value(&self, at: At) -> Vec<Edge> {
        let (program, context) = (self.program, at.context);
        if let Some(mark) = self.mark_at(at) {
            return vec![found(Object::Invented(mark))];
        }
        let term = &program.terms[at.term];
        match &term.kind {
            TermKind::Nothing => Vec::new(),
            TermKind::Constant(_) | TermKind::Function(_) => vec![found(Object::Made(at))],
            TermKind::Literal { spreads, .. } => {
                spreads.iter().map(|&spread| self.part(spread, context)).chain([found(Object::Made(at))]).collect()
            }
            TermKind::Operation(operands) => {
                operands.iter().map(|&operand| self.part(operand, context)).chain([found(Object::Made(at))]).collect()
            }
            TermKind::Choice { test, options } => {
                let options = options.iter().map(|&option| self.same(option, context));
                options.chain(test.map(|test| self.part(test, context))).collect()
            }
            TermKind::Variable(variable) => self.variable(*variable, at),
            TermKind::Global(name) => vec![found(Object::External(name.clone()))],
            TermKind::Module(Err(name)) => vec![found(Object::External(name.clone()))],
            TermKind::Module(Ok(path)) => vec![found(match program.file_ids.get(path) {
                Some(file) => Object::Module(*file),
                None => self.answer_to_library(path).map_or(Object::External(path.as_str().into()), Object::Invented),
            })],
            TermKind::Class(class) => vec![found(Object::Class(*class))],
            TermKind::This(class, method) => self.this(*class, *method, context),
            TermKind::Component(callee) => {
                let structs =
                    self.classes(self.at(*callee, context)).into_iter().filter(|&it| program.classes[it].is_struct);
                structs.map(|class| found(Object::Instance(class, Some(at)))).collect()
            }
            TermKind::Member { owner, key } => self.member(self.at(*owner, context), key, term.statement),
            TermKind::Call(call) => self.result(at, call),
            TermKind::Parameter(function, index) => self.parameter(*function, *index, at),
            TermKind::Caught(attempt) => self.attempt_failed(*attempt, context).into_iter().collect(),
            TermKind::Await(promise) => vec![(Link::Awaited, Question::Value(self.at(*promise, context)))],
        }
    }

    pub(super) fn member(&self, owner: At, key: &Key, reader: StatementId) -> Vec<Edge> {
        let mut edges = vec![(Link::Owner, Question::Value(owner))];
        let wanted = match key {
            Key::Name(name) => vec![Wanted::named(name)],
            Key::Computed(key) => {
                edges.push(self.part(*key, owner.context));
                self.keys(self.at(*key, owner.context))
            }
            Key::Element | Key::Each => vec![Wanted::ANY],
        };
        edges.extend(wanted.into_iter().map(|wanted| (Link::Same, Question::Property(Some(owner), wanted, reader))));
        edges
    }

    /// What a key stands for: each text or number that it may be, or else any key.
    pub(super) fn keys(&self, key: At) -> Vec<Wanted> {
        let constant = |(object, _): &(Object, bool)| match object {
            Object::Made(at) => match &self.program.terms[at.term].kind {
                TermKind::Constant(text) => Some(Wanted::keyed(text)),
                _ => None,
            },
            _ => None,
        };
        let keys: Option<Vec<Wanted>> = self.objects(key).iter().map(constant).collect();
        keys.filter(|keys| !keys.is_empty()).unwrap_or_else(|| vec![Wanted::ANY])
    }

    /// The object that the method was called on if that is known, and else any instance of its class.
    fn this(&self, class: ClassId, method: Option<FunctionId>, context: Context) -> Vec<Edge> {
        let receiver =
            method.and_then(|method| self.invocation(method, context)).and_then(|Invocation { call, .. }| {
                let made = self.program.call(call.term)?;
                if made.is_new { Some(call) } else { Some(self.at(self.program.owner_of(made.callee)?, call.context)) }
            });
        let objects = receiver.map(|receiver| self.objects(receiver)).unwrap_or_default();
        let instances = objects.iter().filter(|(object, _)| matches!(object, Object::Instance(..)));
        let instances: Vec<Edge> = instances.map(|(object, _)| found(object.clone())).collect();
        if instances.is_empty() { vec![found(Object::Instance(class, None))] } else { instances }
    }

    pub(super) fn classes(&self, at: At) -> Vec<ClassId> {
        let class = |(object, _): &(Object, bool)| if let Object::Class(class) = object { Some(*class) } else { None };
        self.objects(at).iter().filter_map(class).collect()
    }

    /// A class and those that it extends, nearest first.
    pub(super) fn lineage(&self, class: ClassId) -> Vec<ClassId> {
        let mut lineage = vec![class];
        while let Some(base) = self.program.classes[lineage[lineage.len() - 1]].base
            && let Some(base) = self.classes(self.at(base, None)).into_iter().find(|base| !lineage.contains(base))
        {
            lineage.push(base);
        }
        lineage
    }

    /// Whether two objects may be one.
    pub(super) fn may_be(&self, one: &Object, other: &Object) -> bool {
        match (one, other) {
            (Object::Made(one), Object::Made(other)) => one.term == other.term,
            (Object::Instance(_, Some(one)), Object::Instance(_, Some(other))) => one.term == other.term,
            (Object::Instance(one, made), Object::Instance(other, other_made)) => {
                (other_made.is_none() && self.lineage(*one).contains(other))
                    || (made.is_none() && self.lineage(*other).contains(one))
            }
            (Object::Class(one), Object::Class(other)) => self.lineage(*one).contains(other),
            _ => one == other,
        }
    }

    /// Whether the platform or a library made an object, so that the source does not show what is in it.
    pub(super) fn is_foreign(&self, object: &Object) -> bool {
        match object {
            Object::Made(at) if self.is_mapped(*at) => false,
            Object::Made(at) => self.program.call(at.term).is_some_and(|call| {
                !call.is_new || self.program.name_of(call.callee).is_some_and(|name| name.ends_with("Storage"))
            }),
            other => matches!(other, Object::External(_)),
        }
    }

    /// Whether a term is a call of `map`, whose elements are what its callback gave.
    pub(super) fn is_mapped(&self, at: At) -> bool {
        self.program
            .call(at.term)
            .is_some_and(|call| matches!(self.program.name_of(call.callee), Some("map" | "flatMap")))
    }

    /// A component is handed to the platform for the sake of its context, never of its data.
    pub(super) fn contents(&self, at: At) -> Vec<Edge> {
        let mut edges = vec![(Link::Derived, Question::Value(at))];
        if matches!(self.program.terms[at.term].kind, TermKind::This(..)) {
            return edges;
        }
        let objects = self.objects(at);
        let has_data = |(object, _): &&(Object, bool)| match object {
            Object::Made(made) => self.is_never_missing(made.term),
            Object::Instance(class, _) => !self.program.classes[*class].is_struct,
            _ => false,
        };
        let mapped = objects
            .iter()
            .filter_map(|(it, _)| if let Object::Made(it) = it { Some(*it) } else { None })
            .filter(|&it| self.is_mapped(it));
        for (mapper, context) in mapped.flat_map(|call| self.run_by(call, Some(0))) {
            let returns = self.program.functions[mapper].returns.iter().map(|&each| self.program.statements[each].kind);
            let values =
                returns.filter_map(|kind| if let StatementKind::Return(value) = kind { Some(value) } else { None });
            edges.extend(values.map(|value| derived(Question::Contents(self.at(value, context)))));
        }
        for object in objects.iter().filter(has_data) {
            edges.extend(self.everything_in(object).into_iter().map(|value| derived(Question::Contents(value))));
            if let Object::Made(made) = &object.0
                && let TermKind::Literal { spreads, .. } = &self.program.terms[made.term].kind
            {
                edges.extend(spreads.iter().map(|&spread| derived(Question::Contents(self.at(spread, made.context)))));
            }
        }
        edges.push(derived(Question::Property(Some(at), Wanted::SHAPE, self.program.terms[at.term].statement)));
        edges
    }
}
