//! Prints a compiled file as ArkTS again, for the analyses that read source. The text is never run.
//!
//! It keeps where values go and what decides whether code runs. Structs, their fields and their UI statements are as
//! people write them, in the form that the parser gives a child block: `Row().__children(() => { ... })`.

mod classes;
mod expressions;
mod frame;
mod statements;
mod ui;

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use self::frame::{Frame, Place};
use crate::file::{Links, MethodId, Position, Text};
use crate::tree::{Role, Tree};
use crate::{File, Program};

/// Past these, the rest of a file is left out.
const MAX_TEXT_BYTES: usize = 8 << 20;
const MAX_NESTING: usize = 40;

/// A file's text, and what its offsets stand for. Each list is in the order of the text.
#[derive(Debug, Default)]
pub struct Decompiled {
    pub text: String,
    /// Names and calls, each with the place that a stack trace or the inspector shows for it.
    pub places: Vec<(usize, Position)>,
    /// Statements, each with the slot in which it notes when it ran.
    pub statements: Vec<(usize, u32)>,
    /// Functions, each with its own blocks among the app's.
    pub functions: Vec<(usize, Range<u32>)>,
    /// UI elements, each with the block that creates it.
    pub elements: Vec<(usize, u32)>,
}

impl Decompiled {
    /// The place that is shown for what stands at an offset.
    pub fn place(&self, offset: usize) -> Option<Position> {
        let next = self.places.partition_point(|&(at, _)| at < offset);
        self.places.get(next).or(self.places.last()).map(|&(_, place)| place)
    }
}

struct Printer<'t, 'a> {
    file: &'a File,
    program: &'a Program,
    links: Links<'a>,
    /// Of the record's methods, in order. None for one that cannot be read.
    trees: &'t [Option<Tree<'a>>],
    out: Decompiled,
    /// Each method is printed once at most.
    entered: FxHashSet<MethodId>,
    nesting: usize,
    /// The scope around each.
    scopes: Vec<Option<usize>>,
    /// The names of the variables that only stand for something else: `this`, a parameter, a class or a function.
    aliases: FxHashMap<Place, String>,
    titles: FxHashMap<MethodId, String>,
    imports: Vec<String>,
    taken: FxHashSet<String>,
    /// Each variable that has been named, with whether it has been declared.
    variables: FxHashMap<Place, bool>,
    /// The functions that the UI compiler has put into variables, each with its scope.
    deferred: FxHashMap<Place, (MethodId, Option<usize>)>,
    labels: Vec<(MethodId, usize)>,
    is_in_struct: bool,
}

impl File {
    /// Call it with a deep stack.
    pub(crate) fn decompile(&self, program: &Program) -> Decompiled {
        let (abc, record) = (self.abc(), self.record());
        if let Ok(Some(json)) = abc.json(record) {
            return Decompiled { text: json.to_string(), ..Decompiled::default() };
        }
        let trees: Vec<_> = record.methods().map(|method| Tree::of(abc, method, Role::Function).ok()).collect();
        let mut printer = Printer {
            file: self,
            program,
            links: abc.links(record).unwrap_or_default(),
            trees: &trees,
            out: Decompiled::default(),
            entered: FxHashSet::default(),
            nesting: 0,
            scopes: Vec::new(),
            aliases: FxHashMap::default(),
            titles: FxHashMap::default(),
            imports: Vec::new(),
            taken: FxHashSet::default(),
            variables: FxHashMap::default(),
            deferred: FxHashMap::default(),
            labels: Vec::new(),
            is_in_struct: false,
        };
        printer.module();
        printer.out
    }
}

impl<'t, 'a> Printer<'t, 'a> {
    fn push(&mut self, text: &str) {
        self.out.text.push_str(text);
    }

    fn write(&mut self, text: std::fmt::Arguments<'_>) {
        _ = self.out.text.write_fmt(text);
    }

    fn offset(&self) -> usize {
        self.out.text.len()
    }

    /// What follows comes of this instruction.
    fn mark(&mut self, frame: &Frame<'t, 'a>, at: u32) {
        let place = self.file.shown(frame.positions.nearest(frame.tree.offsets[at as usize]));
        self.out.places.push((self.offset(), place));
    }

    /// A statement follows, which notes its runs in the slot of this instruction.
    fn begin(&mut self, frame: &Frame<'t, 'a>, at: u32) {
        self.out.statements.push((self.offset(), self.file.layout().first_instruction(frame.method) + at));
    }

    fn blocks(&self, method: MethodId) -> Range<u32> {
        let (first, own) = (self.file.blocks().start, self.file.layout().blocks(method));
        first + own.start..first + own.end
    }

    /// A name that nothing else in the file has.
    fn fresh(&mut self, wanted: Text<'_>) -> String {
        let stem = if wanted.is_variable() { wanted.as_str() } else { "unnamed" };
        let name = if self.taken.contains(stem) { format!("{stem}_{}", self.taken.len()) } else { stem.to_owned() };
        self.taken.insert(name.clone());
        name
    }

    /// The name under which a function or a class is declared.
    fn title(&mut self, method: MethodId) -> String {
        if !self.titles.contains_key(&method) {
            let title = self.fresh(self.file.abc().name(method));
            self.titles.insert(method, title);
        }
        self.titles[&method].clone()
    }

    fn specifier(&self, request: usize) -> String {
        let compiled = self.links.requests.get(request).map(|it| it.specifier.to_string()).unwrap_or_default();
        Text::from(&*self.program.specifier(self.file, &compiled)).quoted()
    }

    fn module(&mut self) {
        let Links { requests, imports, exports, reexports, stars, .. } = self.links.clone();
        let word = |name: Text<'_>| if name.is_name() { name.to_string() } else { name.quoted() };
        for import in imports {
            let (local, from) = (self.fresh(import.local), self.specifier(import.request));
            match import.imported == "default" {
                true => self.write(format_args!("import {local} from {from};\n")),
                false => self.write(format_args!("import {{ {} as {local} }} from {from};\n", word(import.imported))),
            }
            self.imports.push(local);
        }
        for request in 0..requests.len() {
            let from = self.specifier(request);
            self.write(format_args!("import * as module{request} from {from};\n"));
        }
        if let Some(frame) = self.file.record().main.and_then(|main| self.enter(main, None)) {
            self.statements(&frame, &frame.tree.body);
        }
        for export in exports {
            let local = self.name(Place::Export(export.variable));
            if local != "this" {
                self.write(format_args!("export {{ {local} as {} }};\n", word(export.exported)));
            }
        }
        for export in reexports {
            let from = self.specifier(export.request);
            self.write(format_args!("export {{ {} as {} }} from {from};\n", word(export.imported), word(export.local)));
        }
        for from in stars.into_iter().map(|request| self.specifier(request)).collect::<Vec<_>>() {
            self.write(format_args!("export * from {from};\n"));
        }
        let mut undeclared: Vec<Place> = self.variables.iter().filter(|it| !it.1).map(|it| *it.0).collect();
        undeclared.sort_unstable();
        for place in undeclared {
            let name = self.name(place);
            self.write(format_args!("var {name};\n"));
        }
    }
}
