//! One method while it is printed: its scopes, and what its variables stand for.

use rustc_hash::FxHashMap;

use super::{MAX_NESTING, MAX_TEXT_BYTES, Printer};
use crate::file::{MethodId, Positions};
use crate::tree::{Closure, Expr, Lexical, Op, ScopeId, Statement, Tree, Variable};

/// What a name is given to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Place {
    Variable(MethodId, Variable),
    /// A scope among the printer's, and a slot.
    Lexical(usize, u32),
    Export(usize),
}

pub(super) struct Frame<'t, 'a> {
    pub method: MethodId,
    pub tree: &'t Tree<'a>,
    pub positions: Positions,
    /// Its statements stand among those of another function, so it has no `return`.
    pub is_inline: bool,
    /// The printer's number for the first scope that it makes, and for that of its closure.
    first_scope: usize,
    outer: Option<usize>,
    /// The value of each variable that is given only one.
    values: FxHashMap<Variable, Option<&'t Expr<'a>>>,
}

/// Visits each whole expression of some statements, in order.
pub(super) fn walk<'t, 'a>(statements: &'t [Statement<'a>], visit: &mut impl FnMut(&'t Expr<'a>)) {
    for statement in statements {
        match statement {
            Statement::Do(expr) | Statement::Return(expr) | Statement::Throw(expr) => visit(expr),
            Statement::If(test, first, second) => {
                visit(test);
                [first, second].into_iter().for_each(|arm| walk(arm, visit));
            }
            Statement::Loop(_, _, body) | Statement::Block(_, body) => walk(body, visit),
            Statement::Try(attempt, _, handler) => [attempt, handler].into_iter().for_each(|it| walk(it, visit)),
            Statement::Switch(_, cases) => cases.iter().for_each(|(_, body)| walk(body, visit)),
            Statement::Continue(_) | Statement::Break(_) => {}
        }
    }
}

/// The first expression among some statements, at any depth, of which `wanted` makes something.
pub(super) fn find<'t, 'a, T>(body: &'t [Statement<'a>], wanted: impl Fn(&'t Expr<'a>) -> Option<T>) -> Option<T> {
    let mut found = None;
    walk(body, &mut |whole| whole.visit(&mut |expr| found = found.take().or_else(|| wanted(expr))));
    found
}

impl<'a> Expr<'a> {
    /// Without the counting and the checks around it.
    pub(super) fn bare(&self) -> &Self {
        match (&self.op, self.operands.first()) {
            (Op::Count(_) | Op::CountAfter(_) | Op::Initialised(_) | Op::Support("checkThis"), Some(it)) => it.bare(),
            _ => self,
        }
    }

    /// The object, the method's name and the arguments, if it is a call such as `a.b(c)`.
    pub(super) fn method_call(&self) -> Option<(&Self, &'a str, &[Self])> {
        let (callee, arguments) = self.operands.split_first().filter(|_| self.op == Op::CallMethod)?;
        if let Op::Member(name) = callee.op { Some((&callee.operands[0], name.as_str(), arguments)) } else { None }
    }

    pub(super) fn text(&self) -> Option<&'a str> {
        if let Op::Text(text) = self.bare().op { Some(text.as_str()) } else { None }
    }

    /// The value that an object literal gives to a key.
    pub(super) fn property(&self, key: &str) -> Option<&Self> {
        let entries = self.operands.as_chunks::<2>().0.iter().filter(|_| self.op == Op::Object);
        entries.rev().find(|[name, _]| name.text() == Some(key)).map(|[_, value]| value.bare())
    }
}

impl<'t, 'a> Frame<'t, 'a> {
    pub fn scope(&self, own: ScopeId) -> Option<usize> {
        own.map(|own| self.first_scope + own as usize).or(self.outer)
    }

    pub fn value(&self, variable: Variable) -> Option<&'t Expr<'a>> {
        self.values.get(&variable).copied().flatten()
    }

    /// What an expression is, past any variables that only pass it on.
    pub fn resolve(&self, expr: &'t Expr<'a>) -> &'t Expr<'a> {
        let passed = |expr: &&'t Expr<'a>| match expr.op {
            Op::Variable(variable) => self.value(variable),
            Op::Set(_) => Some(expr.operands[0].bare()),
            _ => None,
        };
        std::iter::successors(Some(expr.bare()), passed).take(8).last().unwrap_or(expr)
    }

    /// The name of the global that an expression is.
    pub fn global(&self, expr: &'t Expr<'a>) -> Option<&'a str> {
        if let Op::Global(name) = self.resolve(expr).op { Some(name.as_str()) } else { None }
    }

    pub fn parameter(&self, index: u32) -> String {
        format!("param{}_{index}", self.method.0)
    }
}

impl<'t, 'a> Printer<'t, 'a> {
    pub(super) fn tree(&self, method: MethodId) -> Option<&'t Tree<'a>> {
        self.trees[self.file.record().place_of(method)?].as_ref()
    }

    /// None for a method that has been printed, cannot be read, or lies beyond a limit.
    pub(super) fn enter(&mut self, method: MethodId, outer: Option<usize>) -> Option<Frame<'t, 'a>> {
        let has_room = self.nesting < MAX_NESTING && self.offset() < MAX_TEXT_BYTES;
        let tree = self.tree(method).filter(|_| has_room && self.entered.insert(method))?;
        let (positions, first_scope) = (self.file.abc().positions(method), self.scopes.len());
        let mut values = FxHashMap::default();
        let mut assignments = Vec::new();
        walk(&tree.body, &mut |whole| {
            whole.visit(&mut |expr| {
                if let Op::Set(variable) = expr.op {
                    values.entry(variable).and_modify(|it| *it = None).or_insert(Some(expr.operands[0].bare()));
                }
                assignments.extend(matches!(expr.op, Op::Set(_) | Op::Store).then_some(expr));
            });
        });
        let frame = Frame { method, tree, positions, is_inline: false, first_scope, outer, values };
        self.scopes.extend(tree.scopes.iter().map(|&around| frame.scope(around)));
        assignments.into_iter().for_each(|assignment| self.note_alias(&frame, assignment));
        Some(frame)
    }

    fn note_alias(&mut self, frame: &Frame<'t, 'a>, assignment: &'t Expr<'a>) {
        let Some((place, value)) = self.assigned(frame, assignment).filter(|it| self.owns(frame, it.0)) else { return };
        let is_variable = matches!(place, Place::Variable(..));
        let alias = match frame.resolve(value).op {
            Op::This | Op::Support("superCall") => "this".to_owned(),
            Op::Argument(index) if !is_variable => frame.parameter(index),
            Op::Class(ref class) if matches!(value.bare().op, Op::Class(_) | Op::Variable(_)) => {
                self.title(class.constructor.method)
            }
            Op::Closure(Closure { method, .. })
                if self.is_main(frame) && !self.file.abc().method(method).is_arrow() =>
            {
                self.title(method)
            }
            _ => return,
        };
        self.aliases.entry(place).or_insert(alias);
    }

    pub(super) fn is_main(&self, frame: &Frame<'t, 'a>) -> bool {
        self.file.record().main == Some(frame.method)
    }

    /// Whether a variable is declared in this method.
    pub(super) fn owns(&self, frame: &Frame<'t, 'a>, place: Place) -> bool {
        match place {
            Place::Variable(..) => true,
            Place::Lexical(scope, _) => {
                (frame.first_scope..frame.first_scope + frame.tree.scopes.len()).contains(&scope)
            }
            Place::Export(_) => self.is_main(frame),
        }
    }

    /// The variable that an expression reads.
    pub(super) fn place(&self, frame: &Frame<'t, 'a>, expr: &Expr<'a>) -> Option<Place> {
        match expr.bare().op {
            Op::Variable(variable) => Some(Place::Variable(frame.method, variable)),
            Op::Export(index) => Some(Place::Export(index)),
            Op::Lexical(Lexical { depth, slot, scope }) => {
                let mut outwards = std::iter::successors(frame.scope(scope), |&inner| self.scopes[inner]);
                outwards.nth(depth.min(1 << 10) as usize).map(|scope| Place::Lexical(scope, slot))
            }
            _ => None,
        }
    }

    /// The variable that an expression assigns to, and the value.
    pub(super) fn assigned(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> Option<(Place, &'t Expr<'a>)> {
        match (&expr.op, &expr.operands[..]) {
            (&Op::Set(variable), [value]) => Some((Place::Variable(frame.method, variable), value)),
            (Op::Store, [target, value]) => Some((self.place(frame, target)?, value)),
            _ => None,
        }
    }

    pub(super) fn name(&mut self, place: Place) -> String {
        if let Some(alias) = self.aliases.get(&place) {
            return alias.clone();
        }
        self.variables.entry(place).or_insert(false);
        match place {
            Place::Variable(method, variable) => format!("local{}_{variable}", method.0),
            Place::Lexical(scope, slot) => format!("shared{scope}_{slot}"),
            Place::Export(index) => format!("exported{index}"),
        }
    }

    pub(super) fn is_this(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> bool {
        let alias = self.place(frame, expr).and_then(|place| self.aliases.get(&place));
        expr.bare().op == Op::This || alias.is_some_and(|alias| alias == "this")
    }

    /// The function that an expression is or names, with its scope.
    pub(super) fn closure(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> Option<(MethodId, Option<usize>)> {
        match frame.resolve(expr) {
            Expr { op: Op::Closure(closure), .. } => Some((closure.method, frame.scope(closure.scope))),
            other => self.deferred.get(&self.place(frame, other)?).copied(),
        }
    }

    /// Prints a method's statements among those of the function around it.
    pub(super) fn inline(
        &mut self,
        closure: Option<(MethodId, Option<usize>)>,
        print: impl FnOnce(&mut Self, &Frame<'t, 'a>),
    ) {
        if let Some(frame) = closure.and_then(|(method, outer)| self.enter(method, outer)) {
            self.nested(|printer| print(printer, &Frame { is_inline: true, ..frame }));
        }
    }

    pub(super) fn nested(&mut self, print: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        print(self);
        self.nesting -= 1;
    }
}
