//! The backward search. Each question about the program is answered by further questions, until some invention is met.

mod callers;
mod calls;
mod control;
mod faults;
mod memo;
mod stores;
mod values;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::callers::{Invocation, Use};
use self::memo::{Circles, Memo};
use self::stores::Wanted;
use super::history::{History, Invention, Origin, Stamps, Tick};
use super::program::*;
use crate::engine::stack;

/// The answers that one search may work out, which is some seconds' work.
const MOST_WORK: u64 = 1_000_000;

/// How often one line of reasoning may turn on whether a store ran. Twice covers a flag that a callback never set, and
/// that kept data from being loaded. Further out, nearly all of an app bears on everything.
const MOST_TURNS: u8 = 2;

/// What a fault is suspect of when its search had to be given up.
const UNTRACED: &str = "a fault whose cause is too tangled to trace";

/// The call by which a function was entered, as an index into the search's invocations; `None` if that is not known.
type Context = Option<usize>;

/// A term, as one call of its function evaluated it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct At {
    term: TermId,
    context: Context,
}

/// What a value may be.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Object {
    /// What a literal, a function, an operation or a call of the platform made.
    Made(At),
    /// An instance of a class: the one that some `new` made, or else any.
    Instance(ClassId, Option<At>),
    Class(ClassId),
    Module(FileId),
    /// Something of the platform's, by the last name that it was reached by.
    External(Name),
    /// By its index among the search's marks.
    Invented(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Question {
    /// Where did this value come from?
    Value(At),
    /// Why may this value have been `undefined` or `null`?
    Missing(At),
    /// What is in this value, at any depth?
    Contents(At),
    /// What did a statement find in this property? With no owner, it is a key of the platform's storages.
    Property(Option<At>, Wanted, StatementId),
    /// Why did this statement run? The flag says whether to ask that of its function's callers too.
    Reached(StatementId, Context, bool),
    /// Why has this statement not run since that one did?
    Skipped(StatementId, Option<StatementId>),
    /// Why did this statement, or the last one in it, throw or never end?
    Failed(StatementId, Context),
    /// Why was this promise rejected, or never settled?
    Rejected(At),
    /// This question, of the processes before this one.
    Earlier(Rc<Question>),
    /// An answer.
    Found(Object),
}

/// How the answer to one question bears on the question that led to it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    /// It is the same value.
    Same,
    /// It is the same data, in which an inert value has become something else.
    Copy,
    /// It is the promise of the value, or the call that would have delivered it later.
    Awaited,
    /// It is what the value was read from.
    Owner,
    /// It had a part in the value.
    Derived,
    /// It decided whether a store ran.
    Decided,
}

type Edge = (Link, Question);

/// What must be true of an invention for it to count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    /// The value was `undefined` or `null`, which no inert value is.
    Missing,
    /// A value that was missing was read from this one, and whatever is read from an inert value is inert.
    Holder,
    /// The answer was to come later. Until it is due, a phone would not have given it either.
    Awaited,
    Any,
    /// It only chose the path to a fault. A simulated answer is one that a phone could give, and so is its path.
    Path,
}

/// A question, with how the search came to it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Lead {
    question: Question,
    mode: Mode,
    /// How often the way to it turned on whether a store ran.
    turns: u8,
}

/// An invention, at the terms that it is the value of.
struct Mark<'a> {
    invention: &'a Invention,
    /// The statement that called the function in which it was given.
    caller: Option<StatementId>,
}

pub struct Search<'a> {
    program: &'a Program,
    history: &'a History,
    stamps: Vec<Option<&'a Stamps>>,
    now_ms: i64,
    /// What ran before this tick counts as never having run.
    floor: Cell<Tick>,
    marks: Vec<Mark<'a>>,
    marked: FxHashMap<TermId, Vec<usize>>,
    /// The answers to what a library asked with none of the app's code on the stack, each with the file that asked.
    asked_by_libraries: Vec<(usize, String)>,
    /// The statements that were under way at the fault.
    running: RefCell<Vec<StatementId>>,
    invocations: RefCell<Vec<Invocation>>,
    contexts: RefCell<FxHashMap<Invocation, usize>>,
    circles: Circles,
    answers: Memo<Question, Edge>,
    objects: Memo<At, (Object, bool)>,
    uses: Memo<TermId, Use>,
    handed: Memo<(), (FunctionId, TermId, usize)>,
}

impl<'a> Search<'a> {
    /// Without `sees_failures`, it is as if no failure had been injected.
    pub fn new(program: &'a Program, history: &'a History, now_ms: i64, sees_failures: bool) -> Self {
        let mut search = Self {
            program,
            history,
            stamps: program.files.iter().map(|file| history.files.get(&file.path)).collect(),
            now_ms,
            floor: Cell::new(history.born),
            marks: Vec::new(),
            marked: FxHashMap::default(),
            asked_by_libraries: Vec::new(),
            running: RefCell::default(),
            invocations: RefCell::default(),
            contexts: RefCell::default(),
            circles: Circles::default(),
            answers: Memo::default(),
            objects: Memo::default(),
            uses: Memo::default(),
            handed: Memo::default(),
        };
        let mut inventions: Vec<_> = history.inventions.iter().filter(|(key, _)| sees_failures || !key.2).collect();
        inventions.sort_by_key(|(key, invention)| (invention.tick, *key));
        let unnamed: Vec<_> = inventions.into_iter().filter_map(|(_, invention)| search.mark(invention)).collect();
        let calls: Vec<_> =
            unnamed.into_iter().filter_map(|(mark, at)| Some((mark, search.foreign_callee(at)?))).collect();
        for (mark, callee) in calls {
            let marks = search.marked.entry(callee).or_default();
            marks.insert(marks.partition_point(|&other| other < mark), mark);
        }
        search.forget_answers();
        search
    }

    fn forget_answers(&self) {
        self.answers.clear();
        self.objects.clear();
        self.uses.clear();
        self.handed.clear();
    }

    /// Marks the terms that name an invention's member. If it is the outcome of a call and none does, gives its place.
    fn mark(&mut self, invention: &'a Invention) -> Option<(usize, (StatementId, usize))> {
        let (program, given, mark) = (self.program, &invention.given, self.marks.len());
        let frames = stack::app_frames(&given.stack);
        let mut places = frames.iter().filter_map(|frame| program.statement_at(&frame.file, frame.line, frame.column));
        let place = places.next();
        self.marks.push(Mark { invention, caller: places.next().map(|(caller, _)| caller) });
        let Some((statement, offset)) = place else {
            let is_answer = matches!(given.origin, Origin::Answer | Origin::Injected);
            self.asked_by_libraries.extend(frames.first().filter(|_| is_answer).map(|it| (mark, it.file.clone())));
            return None;
        };
        let terms = program.statements[statement].terms.iter().copied();
        let mut terms: Vec<TermId> = terms.filter(|&term| program.name_of(term) == Some(&given.member)).collect();
        if terms.len() > 1 {
            let mut callees = program.calls_at(statement, offset).filter_map(|call| Some(program.call(call)?.callee));
            let read = || terms.iter().copied().find(|&term| program.terms[term].range.contains(&offset));
            let here = if given.is_outcome { callees.find(|callee| terms.contains(callee)) } else { read() };
            terms = here.map_or(terms, |term| vec![term]);
        }
        terms.iter().for_each(|&term| self.marked.entry(term).or_default().push(mark));
        (terms.is_empty() && given.is_outcome).then_some((mark, (statement, offset)))
    }

    /// The callee of the outermost call at a place that is neither the app's own nor the language's.
    fn foreign_callee(&self, (statement, offset): (StatementId, usize)) -> Option<TermId> {
        let program = self.program;
        let is_built_in = |callee: TermId| {
            let root = program.owner_of(callee).unwrap_or(callee);
            matches!(program.terms[root].kind, TermKind::Global(_))
        };
        let callees = || program.calls_at(statement, offset).filter_map(|call| Some(program.call(call)?.callee));
        let foreign = || callees().filter(|&callee| self.functions(self.at(callee, None)).is_empty());
        foreign().filter(|&callee| !is_built_in(callee)).last().or_else(|| foreign().next())
    }

    /// The latest invention at a term, unless it was given to another caller than the context's.
    fn mark_at(&self, at: At) -> Option<usize> {
        let marks = self.marked.get(&at.term)?;
        let function = self.program.function_of(at.term);
        let statement_of = |call: TermId| self.program.terms[call].statement;
        let asked = self.invocation(function, at.context).map(|invocation| statement_of(invocation.call.term));
        marks.iter().rev().copied().find(|&id| {
            let Mark { invention, caller } = &self.marks[id];
            let is_for_another = asked.is_some()
                && *caller != asked
                && self.callers(function).iter().any(|call| Some(statement_of(call.call())) == *caller);
            invention.tick >= self.floor.get() && !is_for_another
        })
    }

    /// The latest answer that the library with this entry file got. A client such as axios sends from a promise's
    /// callback, so nothing tells which of the app's calls it served, and all that it gives may be that answer.
    fn answer_to_library(&self, entry: &str) -> Option<usize> {
        let folder = &entry[..=entry.rfind('/')?];
        let is_its = |(mark, file): &&(usize, String)| {
            file.starts_with(folder) && self.marks[*mark].invention.tick >= self.floor.get()
        };
        self.asked_by_libraries.iter().rfind(is_its).map(|&(mark, _)| mark)
    }

    fn origin(&self, mark: usize) -> Origin {
        self.marks[mark].invention.given.origin
    }

    /// When a statement last began; 0 if it never has. One with no stamp goes by what is around it.
    fn stamp(&self, id: StatementId) -> Tick {
        let statement = &self.program.statements[id];
        let Some(stamps) = self.stamps[statement.file] else { return 0 };
        let tick = match (statement.slot, statement.parent) {
            (Some(slot), _) => stamps.get(slot),
            (None, Some((parent, _))) => self.stamp(parent),
            (None, None) if statement.kind == StatementKind::Body => {
                let first = statement.blocks[0].iter().find(|&&first| self.program.statements[first].slot.is_some());
                first.map_or(0, |&first| self.stamp(first))
            }
            (None, None) => self.floor.get(),
        };
        if tick < self.floor.get() { 0 } else { tick }
    }

    fn has_run(&self, statement: StatementId) -> bool {
        self.stamp(statement) > 0
    }

    fn is_exhausted(&self) -> bool {
        self.circles.work.get() > MOST_WORK
    }

    fn answer(&self, question: &Question) -> Rc<[Edge]> {
        self.answers.get(question, &self.circles, || match question {
            _ if self.is_exhausted() => Vec::new(),
            Question::Value(at) => self.value(*at),
            Question::Contents(at) => self.contents(*at),
            Question::Property(owner, wanted, reader) => self.property(*owner, wanted, *reader),
            Question::Reached(statement, context, climbs) => self.reached(*statement, *context, *climbs),
            Question::Skipped(statement, since) => self.skipped(*statement, *since),
            Question::Failed(statement, context) => self.failed(*statement, *context),
            Question::Rejected(at) => self.rejected(*at),
            Question::Missing(_) | Question::Earlier(_) | Question::Found(_) => Vec::new(),
        })
    }

    /// Follows a value back for as long as it is the same one. The flag tells those that were copied on the way.
    fn trace(&self, at: At, stop_at: impl Fn(At) -> bool) -> Vec<(Object, bool)> {
        let mut seen = FxHashSet::default();
        let (mut open, mut found) = (vec![(Question::Value(at), false)], Vec::new());
        while let Some((question, is_copy)) = open.pop() {
            match question {
                _ if !seen.insert((question.clone(), is_copy)) => {}
                Question::Found(object) => found.push((object, is_copy)),
                Question::Value(at) if stop_at(at) => found.push((Object::Made(at), is_copy)),
                _ => {
                    let edges = self.answer(&question);
                    let same = edges.iter().filter(|(link, _)| matches!(link, Link::Same | Link::Copy | Link::Awaited));
                    open.extend(same.map(|(link, next)| (next.clone(), is_copy || *link == Link::Copy)));
                }
            }
        }
        found
    }

    fn objects(&self, at: At) -> Rc<[(Object, bool)]> {
        self.objects.get(&at, &self.circles, || self.trace(at, |_| false))
    }

    /// The invention that a value is, or that it is read from.
    fn invention_in(&self, at: At) -> Option<usize> {
        self.objects(at).iter().find_map(|(object, _)| match object {
            Object::Invented(mark) => Some(*mark),
            _ => None,
        })
    }

    /// Whether a phone would have given what an invention withheld, by now.
    fn is_due(&self, mark: usize) -> bool {
        self.marks[mark].invention.given.time != self.now_ms
    }

    fn counts(&self, mark: usize, mode: Mode) -> bool {
        match (self.origin(mark), mode) {
            (Origin::Real, _) | (Origin::Simulated, Mode::Path) => false,
            (Origin::Inert | Origin::Package, Mode::Missing | Mode::Holder) => false,
            (Origin::Injected, _) => true,
            (_, Mode::Awaited) => self.is_due(mark),
            _ => true,
        }
    }

    /// When a call or an `await` had given its value at the latest, if the statement after it shows that.
    fn done_by(&self, term: TermId) -> Option<Tick> {
        let program = self.program;
        let Term { statement, kind: TermKind::Call(_) | TermKind::Await(_), .. } = program.terms[term] else {
            return None;
        };
        let (parent, block) = program.statements[statement].parent?;
        let next = program.statements[parent].blocks[block].iter().find(|&&next| next > statement)?;
        Some(self.stamp(*next)).filter(|&next| self.has_run(statement) && next > self.stamp(statement))
    }

    /// The names of the inventions that some questions lead to.
    fn inventions(&self, questions: Vec<(Question, Mode)>) -> Vec<String> {
        let start = |(question, mode)| (Lead { question, mode, turns: u8::from(mode == Mode::Path) }, Tick::MAX);
        // Each lead comes with the tick before which an invention must have been given to bear on it.
        let mut open: Vec<(Lead, Tick)> = questions.into_iter().map(start).collect();
        let (mut seen, mut names, mut earlier) = (FxHashMap::default(), BTreeSet::new(), Vec::new());
        while let Some((lead, mut before)) = open.pop() {
            if lead.turns > MOST_TURNS || seen.get(&lead).is_some_and(|&known| known >= before) {
                continue;
            }
            seen.insert(lead.clone(), before);
            let Lead { question, mode, turns } = lead;
            match &question {
                Question::Found(Object::Invented(mark)) => {
                    let Invention { given, first_tick, .. } = self.marks[*mark].invention;
                    names.extend((self.counts(*mark, mode) && *first_tick < before).then(|| given.title()));
                }
                Question::Value(at) if mode == Mode::Missing && self.is_never_missing(at.term) => continue,
                // A promise gets its value after the call that made it.
                Question::Value(at) if mode != Mode::Awaited => {
                    before = before.min(self.done_by(at.term).unwrap_or(before))
                }
                Question::Missing(at) if mode != Mode::Path => {
                    open.push((Lead { question: Question::Value(*at), mode: Mode::Missing, turns }, before));
                }
                Question::Earlier(question) if turns == 0 => earlier.push(((**question).clone(), mode)),
                _ => {}
            }
            for (link, next) in self.answer(&question).iter() {
                let turns = turns + u8::from(*link == Link::Decided);
                open.push((Lead { question: next.clone(), mode: mode.along(*link), turns }, before));
            }
        }
        if !earlier.is_empty() && self.floor.replace(1) > 1 {
            self.forget_answers();
            names.extend(self.inventions(earlier));
        }
        if names.is_empty() && self.is_exhausted() {
            names.insert(UNTRACED.to_owned());
        }
        names.into_iter().collect()
    }
}

impl Mode {
    fn along(self, link: Link) -> Self {
        match (self, link) {
            (Self::Path, _) | (_, Link::Same) => self,
            (Self::Missing | Self::Holder, Link::Owner) => Self::Holder,
            (Self::Awaited, Link::Owner) | (_, Link::Awaited) => Self::Awaited,
            _ => Self::Any,
        }
    }
}

fn derived(question: Question) -> Edge {
    (Link::Derived, question)
}

fn found(object: Object) -> Edge {
    (Link::Same, Question::Found(object))
}
