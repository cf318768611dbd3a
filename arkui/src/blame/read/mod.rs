//! Reads one source file into the [`Program`].

mod declarations;
mod expressions;
mod platform;
mod statements;

use std::ops::Range;

use hapscope_arkts::{LineIndex, Structs, byte_range};
use rustc_hash::FxHashMap;
use swc_common::{GLOBALS, Globals, Mark, Span};
use swc_ecma_ast::Id;
use swc_ecma_transforms_base::resolver;
use swc_ecma_visit::VisitMutWith;

use super::program::*;
use crate::lower::Stamped;

/// Adds a file whose statements have these stamps. `resolve` gives the file that an import names.
pub fn file(
    program: &mut Program,
    path: &str,
    text: &str,
    stamped: &[Stamped],
    resolve: &dyn Fn(&str) -> Option<String>,
) {
    let Ok(mut parsed) = hapscope_arkts::parse(path, text) else { return };
    GLOBALS.set(&Globals::new(), || {
        let unresolved = Mark::new();
        parsed.module.visit_mut_with(&mut resolver(unresolved, Mark::new(), true));
        let (file, first) = (program.files.len(), program.statements.len());
        program.file_ids.insert(path.to_owned(), file);
        let lines = LineIndex::new(text);
        program.files.push(File {
            path: path.to_owned(),
            lines,
            statements: first..first,
            reexports: Vec::new(),
            shown: Default::default(),
        });
        let mut reader = Reader {
            statement: first,
            block: 0,
            function: program.functions.len(),
            program,
            file,
            resolve,
            unresolved,
            structs: &parsed.structs,
            slots: stamped.iter().enumerate().map(|(slot, stamped)| (stamped.offset, slot)).collect(),
            variables: FxHashMap::default(),
            imports: FxHashMap::default(),
            this: None,
            range: 0..text.len(),
        };
        reader.module(&parsed.module);
        program.files[file].statements.end = program.statements.len();
    });
}

/// What `this` means where the reader is.
#[derive(Clone, Copy)]
struct This {
    class: ClassId,
    is_static: bool,
    method: Option<FunctionId>,
}

struct Reader<'a> {
    program: &'a mut Program,
    file: FileId,
    resolve: &'a dyn Fn(&str) -> Option<String>,
    unresolved: Mark,
    structs: &'a Structs,
    /// The stamp of the statement that begins at each offset.
    slots: FxHashMap<usize, usize>,
    variables: FxHashMap<Id, VariableId>,
    /// The module of each imported name, and the name there unless it is the whole module.
    imports: FxHashMap<Id, (Result<String, Name>, Option<Name>)>,
    this: Option<This>,
    function: FunctionId,
    /// The statement that new terms belong to, and the block of it that new statements go into.
    statement: StatementId,
    block: usize,
    /// The source of the expression that is being read.
    range: Range<usize>,
}

impl Reader<'_> {
    fn term(&mut self, kind: TermKind) -> TermId {
        let id = self.program.terms.len();
        let parts: Vec<TermId> = match &kind {
            TermKind::Member { owner, key: Key::Computed(key) } => vec![*owner, *key],
            TermKind::Member { owner, .. } | TermKind::Await(owner) => vec![*owner],
            TermKind::Call(call) => call.args.iter().copied().chain([call.callee]).collect(),
            TermKind::Choice { test, options } => options.iter().chain(test).copied().collect(),
            TermKind::Operation(operands) => operands.clone(),
            _ => Vec::new(),
        };
        for part in parts {
            self.program.terms[part].parent.get_or_insert(id);
        }
        match &kind {
            TermKind::Variable(variable) => self.program.variables[*variable].reads.push(id),
            TermKind::Member { key: Key::Name(name), .. } => {
                self.program.members.entry(name.clone()).or_default().push(id)
            }
            _ => {}
        }
        let (statement, range) = (self.statement, self.range.clone());
        self.program.terms.push(Term { kind, statement, range, parent: None, stored_by: Vec::new() });
        self.program.statements[statement].terms.push(id);
        id
    }

    fn member(&mut self, owner: TermId, name: &str) -> TermId {
        self.term(TermKind::Member { owner, key: Key::Name(name.into()) })
    }

    fn either(&mut self, first: TermId, second: TermId) -> TermId {
        self.term(TermKind::Choice { test: None, options: vec![first, second] })
    }

    fn literal(&mut self, spreads: Vec<TermId>) -> TermId {
        self.term(TermKind::Literal { stores: Vec::new(), spreads })
    }

    /// A value that iterating over `collection` gives.
    fn element(&mut self, collection: TermId, key: Key) -> TermId {
        let owner = self.literal(vec![collection]);
        self.term(TermKind::Member { owner, key })
    }

    fn variable(&mut self, id: Id) -> VariableId {
        *self.variables.entry(id).or_insert_with(|| {
            self.program.variables.push(Variable::default());
            self.program.variables.len() - 1
        })
    }

    fn store(&mut self, place: Place, value: TermId, kind: StoreKind) {
        let program = &mut *self.program;
        let id = program.stores.len();
        match &place {
            Place::Variable(variable) => program.variables[*variable].stores.push(id),
            Place::Property(owner, key) => match (&mut program.terms[*owner].kind, key) {
                (TermKind::Literal { stores, .. }, _) => stores.push(id),
                (_, Key::Name(name)) => program.named_stores.entry(name.clone()).or_default().push(id),
                _ => program.keyed_stores.push(id),
            },
        }
        program.terms[value].stored_by.push(id);
        program.stores.push(Store { place, value, statement: self.statement, kind });
    }

    /// Gives an object a property from its start.
    fn define(&mut self, owner: TermId, name: &str, value: TermId) {
        self.store(Place::Property(owner, Key::Name(name.into())), value, StoreKind::Initial);
    }

    fn new_statement(
        &mut self,
        kind: StatementKind,
        range: Range<usize>,
        parent: Option<(StatementId, usize)>,
    ) -> StatementId {
        let slot = self.slots.get(&range.start).copied().filter(|_| kind != StatementKind::Body);
        let (file, function) = (self.file, self.function);
        let blocks = vec![Vec::new(); usize::from(kind == StatementKind::Body)];
        self.program.statements.push(Statement {
            kind,
            file,
            range,
            slot,
            function,
            parent,
            blocks,
            terms: Vec::new(),
        });
        self.program.statements.len() - 1
    }

    /// Adds a statement to the current block. `read` reads its parts, and says of what kind it is.
    fn statement(&mut self, span: Span, read: impl FnOnce(&mut Self) -> StatementKind) {
        let outer = (self.statement, self.block);
        let id = self.new_statement(StatementKind::Plain, byte_range(span), Some(outer));
        self.program.statements[outer.0].blocks[outer.1].push(id);
        self.statement = id;
        let kind = read(self);
        self.program.statements[id].kind = kind;
        if matches!(kind, StatementKind::Return(_)) {
            self.program.functions[self.function].returns.push(id);
        }
        (self.statement, self.block) = outer;
    }

    /// Makes the statements that follow go into a new block of the current one.
    fn open_block(&mut self) {
        let blocks = &mut self.program.statements[self.statement].blocks;
        self.block = blocks.len();
        blocks.push(Vec::new());
    }

    fn at<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.range, byte_range(span));
        let result = read(self);
        self.range = outer;
        result
    }
}
