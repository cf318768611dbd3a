//! The app's source, reduced to what tells where a value came from and why a statement ran.

use std::ops::Range;

use hapscope_arkts::LineIndex;
use rustc_hash::FxHashMap;

pub type FileId = usize;
pub type StatementId = usize;
pub type TermId = usize;
pub type StoreId = usize;
pub type FunctionId = usize;
pub type ClassId = usize;
pub type VariableId = usize;
pub type Name = std::sync::Arc<str>;

/// The files that have been read so far.
#[derive(Default)]
pub struct Program {
    pub files: Vec<File>,
    pub file_ids: FxHashMap<String, FileId>,
    pub statements: Vec<Statement>,
    pub terms: Vec<Term>,
    pub stores: Vec<Store>,
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub variables: Vec<Variable>,
    /// The terms that read a property of each name.
    pub members: FxHashMap<Name, Vec<TermId>>,
    /// The stores into a property of each name, but for those in an object's literal.
    pub named_stores: FxHashMap<Name, Vec<StoreId>>,
    /// The stores whose key is computed, or which add to a collection.
    pub keyed_stores: Vec<StoreId>,
}

pub struct File {
    pub path: String,
    pub lines: LineIndex,
    pub statements: Range<StatementId>,
    /// What `export *` names.
    pub reexports: Vec<TermId>,
    /// For a file that was decompiled: the offset for each line and column that a stack trace may show.
    pub shown: std::collections::BTreeMap<(u32, u32), usize>,
}

pub struct Statement {
    pub kind: StatementKind,
    pub file: FileId,
    pub range: Range<usize>,
    /// Its place among the file's stamps. A declaration has none.
    pub slot: Option<usize>,
    pub function: FunctionId,
    /// The statement that holds it, and in which of its blocks.
    pub parent: Option<(StatementId, usize)>,
    pub blocks: Vec<Vec<StatementId>>,
    /// Its own terms, without those of the statements and functions inside it.
    pub terms: Vec<TermId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StatementKind {
    Plain,
    /// The body of a function or of a file.
    Body,
    /// `if` or `switch`, with what decides it.
    Branch(TermId),
    /// A loop that goes on while a test holds. There is none in `for (;;)` and `while (true)`.
    While(Option<TermId>),
    /// A loop over a collection.
    Each(TermId),
    /// Its blocks are the attempt, the handler and the finaliser.
    Try,
    Return(TermId),
    Throw,
    /// `break` or `continue`.
    Jump,
}

/// The block of a [`StatementKind::Try`] that handles an error.
pub const HANDLER: usize = 1;

pub struct Term {
    pub kind: TermKind,
    pub statement: StatementId,
    pub range: Range<usize>,
    /// The term that it is a part of.
    pub parent: Option<TermId>,
    /// The stores whose value it is.
    pub stored_by: Vec<StoreId>,
}

pub enum TermKind {
    /// `undefined` or `null`.
    Nothing,
    /// A text or a number.
    Constant(Name),
    Variable(VariableId),
    /// A name that the file neither declares nor imports.
    Global(Name),
    /// What an import names: a file of the app, or else the module as it is written.
    Module(Result<String, Name>),
    /// `this` in a method, or in the initialiser of a field.
    This(ClassId, Option<FunctionId>),
    /// The component that `Card({ ... })` makes, by the term `Card`.
    Component(TermId),
    Class(ClassId),
    Function(FunctionId),
    /// An object or an array.
    Literal {
        stores: Vec<StoreId>,
        spreads: Vec<TermId>,
    },
    Member {
        owner: TermId,
        key: Key,
    },
    Call(Call),
    Parameter(FunctionId, usize),
    /// The error that a `try` caught.
    Caught(StatementId),
    Await(TermId),
    /// One of several values, as `?:`, `&&`, `||` and `??` give.
    Choice {
        test: Option<TermId>,
        options: Vec<TermId>,
    },
    /// A new text, number or truth value that is made from its operands.
    Operation(Vec<TermId>),
}

pub struct Call {
    pub callee: TermId,
    pub args: Vec<TermId>,
    pub is_new: bool,
}

#[derive(Clone)]
pub enum Key {
    Name(Name),
    Computed(TermId),
    /// Some element of a collection.
    Element,
    /// Each property that the stored value has, as `Object.assign` copies them.
    Each,
}

/// A place in the source at which a variable or a property gets a value.
pub struct Store {
    pub place: Place,
    pub value: TermId,
    pub statement: StatementId,
    pub kind: StoreKind,
}

#[derive(Clone)]
pub enum Place {
    Variable(VariableId),
    Property(TermId, Key),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StoreKind {
    /// The value that a place has from its start.
    Initial,
    /// It replaces the earlier value.
    Assign,
    /// Its value is one of several that the place may hold.
    Add,
    /// As `Add`, for a default that gives way to what an earlier process saved.
    Persist,
}

pub struct Function {
    pub term: TermId,
    pub body: StatementId,
    pub outer: Option<FunctionId>,
    pub parameters: Vec<TermId>,
    pub returns: Vec<StatementId>,
    pub decorators: Vec<TermId>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Accessor,
    Method(ClassId),
    Constructor(ClassId),
}

#[derive(Default)]
pub struct Class {
    pub term: TermId,
    pub base: Option<TermId>,
    pub constructor: Option<FunctionId>,
    pub is_struct: bool,
    pub decorators: Vec<TermId>,
    pub field_decorators: Vec<(Name, TermId)>,
}

#[derive(Default)]
pub struct Variable {
    pub stores: Vec<StoreId>,
    pub reads: Vec<TermId>,
}

impl Program {
    /// The innermost statement at a line and a column of a file, with that place's offset.
    pub fn statement_at(&self, file: &str, line: u32, column: u32) -> Option<(StatementId, usize)> {
        let file = &self.files[*self.file_ids.get(file)?];
        let is_before = |offset: usize| file.lines.position(offset) < (line, column);
        let whole = self.statements[file.statements.start].range.end;
        let (mut offset, mut end) = (0, whole);
        while offset < end {
            let middle = offset.midpoint(end);
            if is_before(middle) { offset = middle + 1 } else { end = middle }
        }
        let offset = file.shown.range(..=(line, column)).next_back().map_or(offset, |(_, &offset)| offset);
        let holding = file.statements.clone().filter(|&id| self.statements[id].range.contains(&offset));
        let own = holding.filter(|&id| self.statements[id].kind != StatementKind::Body);
        Some((own.rev().min_by_key(|&id| self.statements[id].range.len())?, offset))
    }

    pub fn call(&self, term: TermId) -> Option<&Call> {
        match &self.terms[term].kind {
            TermKind::Call(call) => Some(call),
            _ => None,
        }
    }

    /// The last name in `a.b.name`, or a global's name.
    pub fn name_of(&self, term: TermId) -> Option<&str> {
        match &self.terms[term].kind {
            TermKind::Member { key: Key::Name(name), .. } | TermKind::Global(name) => Some(name),
            _ => None,
        }
    }

    pub fn owner_of(&self, term: TermId) -> Option<TermId> {
        match self.terms[term].kind {
            TermKind::Member { owner, .. } => Some(owner),
            _ => None,
        }
    }

    /// The calls of a statement whose name or arguments lie at an offset, innermost first.
    pub fn calls_at(&self, statement: StatementId, offset: usize) -> impl Iterator<Item = TermId> {
        self.statements[statement].terms.iter().copied().filter(move |&term| {
            self.call(term).is_some_and(|call| {
                let range = &self.terms[term].range;
                let start = self.owner_of(call.callee).map_or(range.start, |owner| self.terms[owner].range.end);
                (start..=range.end).contains(&offset)
            })
        })
    }

    /// The statements around one, innermost first, as far as the body of its function.
    pub fn around(&self, statement: StatementId) -> impl Iterator<Item = StatementId> {
        let outer = |&id: &StatementId| self.statements[id].parent.map(|(parent, _)| parent);
        std::iter::successors(outer(&statement), outer)
    }

    /// The statements before one in its block, nearest first.
    pub fn before(&self, statement: StatementId) -> impl Iterator<Item = StatementId> {
        let block = self.statements[statement].parent.map(|(parent, block)| &self.statements[parent].blocks[block]);
        block.into_iter().flatten().rev().copied().filter(move |&other| other < statement)
    }

    /// A statement and all that lie in its blocks.
    pub fn within(&self, statement: StatementId) -> Vec<StatementId> {
        let mut found = vec![statement];
        let mut next = 0;
        while let Some(&each) = found.get(next) {
            found.extend(self.statements[each].blocks.iter().flatten());
            next += 1;
        }
        found
    }

    pub fn is_exit(&self, statement: StatementId) -> bool {
        matches!(self.statements[statement].kind, StatementKind::Return(_) | StatementKind::Throw | StatementKind::Jump)
    }

    pub fn is_loop(&self, statement: StatementId) -> bool {
        matches!(self.statements[statement].kind, StatementKind::While(_) | StatementKind::Each(_))
    }

    pub fn function_of(&self, term: TermId) -> FunctionId {
        self.statements[self.terms[term].statement].function
    }
}
