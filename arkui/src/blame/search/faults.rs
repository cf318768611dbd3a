//! The first questions to ask of a fault.

use super::*;
use crate::Frame;
use crate::blame::Symptom;

impl Search<'_> {
    pub fn suspects(&self, symptom: Symptom<'_>, frames: &[Frame]) -> Vec<String> {
        let program = self.program;
        let places = frames.iter().filter_map(|frame| program.statement_at(&frame.file, frame.line, frame.column));
        let mut places: Vec<(StatementId, usize)> = places.collect();
        // The stack of an error of the app's own class begins in that class's constructor.
        let is_constructor = |&(id, _): &(StatementId, usize)| {
            let statement = &program.statements[id];
            matches!(program.functions[statement.function].role, Role::Constructor(_))
                || statement.terms.iter().any(|&term| program.classes.iter().any(|class| class.term == term))
        };
        let made = places
            .iter()
            .take_while(|place| is_constructor(place) && program.statements[place.0].kind != StatementKind::Throw)
            .count();
        if places.get(made).is_some_and(|&(id, _)| program.statements[id].kind == StatementKind::Throw) {
            places.drain(..made);
        }
        let Some(&(statement, offset)) = places.first() else { return Vec::new() };
        self.running.replace(places.iter().map(|&(statement, _)| statement).collect());
        let context = self.context_of_stack(&places);
        let is_thrown = program.statements[statement].kind == StatementKind::Throw;
        let is_in_library = !program.file_ids.contains_key(&frames[0].file);
        let path = Question::Reached(statement, context, true);
        let any = |edges: Vec<Edge>| edges.into_iter().map(|(_, question)| (question, Mode::Any)).collect();
        self.inventions(match symptom {
            Symptom::Exhaustion => match self.endless_loop() {
                Some(endless) => any(self.keeps_going(endless)),
                None => vec![(path, Mode::Path)],
            },
            Symptom::Error(message) if message.starts_with("Stack overflow") => {
                let recursion: BTreeSet<StatementId> = places.iter().skip(1).map(|&(statement, _)| statement).collect();
                recursion.into_iter().map(|each| (Question::Reached(each, None, false), Mode::Any)).collect()
            }
            Symptom::Error(message) => {
                let (failing, mut questions) =
                    self.operands(if is_in_library { "" } else { message }, statement, offset, context);
                // The app's own `throw` says that a value was wrong, so the values that it tested are the cause.
                let is_own = failing.iter().any(|&term| program.call(term).is_some_and(|call| call.is_new));
                let mode = if is_thrown || is_own { Mode::Any } else { Mode::Path };
                if is_own && !is_in_library {
                    questions.clear();
                }
                let guards = failing.into_iter().flat_map(|term| self.guards(self.at(term, context)));
                questions.extend(guards.map(|(_, question)| (question, mode)).chain([(path, mode)]));
                questions
            }
        })
    }

    /// The calls that a stack shows, as the context of its innermost statement.
    fn context_of_stack(&self, places: &[(StatementId, usize)]) -> Context {
        let program = self.program;
        places.windows(2).rev().fold(None, |context, pair| {
            let (function, (caller, offset)) = (program.statements[pair[0].0].function, pair[1]);
            let calls = program.calls_at(caller, offset).chain(program.statements[caller].terms.iter().copied());
            let mut entered = calls.filter_map(|call| Some((call, program.call(call)?))).flat_map(|(term, call)| {
                let places = [None].into_iter().chain((0..call.args.len()).map(Some));
                let is_own = !self.functions(self.at(call.callee, context)).is_empty();
                places
                    .filter(move |place| place.is_none() == is_own)
                    .flat_map(move |place| self.run_by(self.at(term, context), place))
            });
            entered.find(|(each, _)| *each == function).and_then(|(_, context)| context)
        })
    }

    /// The terms of a statement that may have raised an error with this message, and the questions about their operands.
    fn operands(
        &self,
        message: &str,
        id: StatementId,
        offset: usize,
        context: Context,
    ) -> (Vec<TermId>, Vec<(Question, Mode)>) {
        let program = self.program;
        let terms = || program.statements[id].terms.iter().copied();
        // The engine places an error at the last name that it has passed, and `this` is none.
        let is_name = |term: TermId| {
            matches!(program.terms[term].kind, TermKind::Variable(_) | TermKind::Global(_) | TermKind::Module(_))
        };
        let next_name = terms()
            .filter(|&term| is_name(term))
            .map(|term| program.terms[term].range.start)
            .filter(|&start| start > offset)
            .min();
        let nearest = |all: Vec<TermId>| {
            let is_here = |&term: &TermId| {
                (offset + 1..=next_name.unwrap_or(usize::MAX)).contains(&program.terms[term].range.end)
            };
            let here: Vec<TermId> = all.iter().copied().filter(is_here).collect();
            if here.is_empty() { all } else { here }
        };
        let missing = |failing: Vec<TermId>, part: &dyn Fn(TermId) -> Option<TermId>| {
            let parts = failing
                .iter()
                .filter_map(|&term| part(term))
                .map(|part| (Question::Value(self.at(part, context)), Mode::Missing));
            (failing.clone(), parts.collect())
        };
        let members = || terms().filter(|&term| program.owner_of(term).is_some());
        if let Some((name, _)) = message.strip_prefix("Cannot read property ").and_then(|rest| rest.rsplit_once(" of "))
        {
            let named: Vec<TermId> = members().filter(|&term| program.name_of(term) == Some(name)).collect();
            let failing = if named.is_empty() {
                members().filter(|&term| program.name_of(term).is_none()).collect()
            } else {
                named
            };
            if !failing.is_empty() {
                return missing(nearest(failing), &|term| program.owner_of(term));
            }
        }
        if message == "Obj is not a Valid object" {
            return missing(members().filter(|&term| program.terms[term].parent.is_none()).collect(), &|term| {
                program.owner_of(term)
            });
        }
        let calls: Vec<TermId> = program.calls_at(id, offset).collect();
        if message.ends_with("is not callable") || message == "Constructor is false" {
            let is_known =
                |callee| program.name_of(callee).is_some() && !self.functions(self.at(callee, context)).is_empty();
            let is_unknown = |&call: &TermId| program.call(call).is_some_and(|call| !is_known(call.callee));
            return missing(calls.into_iter().filter(is_unknown).collect(), &|term| Some(program.call(term)?.callee));
        }
        let any = |edge: Edge| (edge.1, Mode::Any);
        if let Some(name) = message.strip_suffix(" is not defined") {
            let global = Object::External("globalThis".into());
            let stores = program.named_stores.get(name).into_iter().flatten();
            let skipped = stores.map(|&store| derived(Question::Skipped(program.stores[store].statement, None)));
            let libraries = self.initialisers(&global, false).into_iter().map(|mark| found(Object::Invented(mark)));
            return (Vec::new(), skipped.chain(libraries).map(any).collect());
        }
        // A call's place is that of the last name in its arguments, so the one that failed is the innermost that could.
        for &term in &calls {
            let (at, Some(call)) = (self.at(term, context), program.call(term)) else { continue };
            let callee = self.at(call.callee, context);
            let is_inert = self.invention_in(callee).is_some_and(|mark| self.origin(mark).is_inert());
            let is_error = call.is_new && program.name_of(call.callee).is_some_and(|name| name.ends_with("Error"));
            if is_error || (call.is_new && program.statements[id].kind == StatementKind::Throw) {
                return (vec![term], Vec::new());
            }
            if !is_inert && self.functions(callee).is_empty() {
                let outer = calls
                    .iter()
                    .filter(|&&it| it > term)
                    .filter_map(|&it| Some(self.threw(self.at(it, context), program.call(it)?)));
                return (Vec::new(), self.threw(at, call).into_iter().chain(outer.flatten()).map(any).collect());
            }
        }
        let whole = terms().filter(|&term| program.terms[term].parent.is_none());
        (Vec::new(), whole.map(|term| any(self.part(term, context))).collect())
    }

    /// The innermost of the loops that have been turning for most of the time, and still are.
    fn endless_loop(&self) -> Option<StatementId> {
        let (program, now) = (self.program, self.history.now());
        let age = |statement: StatementId| now - self.stamp(statement);
        let is_turning = |&id: &StatementId| {
            let last_turn = program.statements[id].blocks[0].iter().map(|&each| age(each)).min().unwrap_or(now);
            let siblings =
                program.statements[id].parent.map(|(parent, block)| &program.statements[parent].blocks[block]);
            let has_ended = siblings.into_iter().flatten().any(|&each| each > id && age(each) < age(id));
            last_turn <= age(id) / 4 && !has_ended
        };
        let loops = (0..program.statements.len()).filter(|&id| program.is_loop(id) && self.has_run(id));
        let turning: Vec<StatementId> = loops.filter(is_turning).collect();
        let oldest = turning.iter().map(|&id| age(id)).max()?;
        turning.into_iter().filter(|&id| age(id) >= oldest / 2).min_by_key(|&id| age(id))
    }

    fn keeps_going(&self, endless: StatementId) -> Vec<Edge> {
        self.test_of(endless, None).into_iter().chain(self.not_left(endless)).collect()
    }

    /// The running loop whose end depends on a gap, with that gap's name.
    pub fn loop_on_gap(&self) -> Option<(String, StatementId)> {
        let endless = self.endless_loop()?;
        let edges = match self.program.statements[endless].kind {
            StatementKind::While(Some(_)) => self.test_of(endless, None),
            StatementKind::While(None) => self.keeps_going(endless),
            _ => return None,
        };
        let names = self.inventions(edges.into_iter().map(|(_, question)| (question, Mode::Path)).collect());
        Some((names.into_iter().find(|name| name != UNTRACED)?, endless))
    }
}
