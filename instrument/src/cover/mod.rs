//! Splices probes into one file.
//!
//! Three forms cover nearly everything:
//!
//! | Place | Probe | Why it is legal |
//! | --- | --- | --- |
//! | statement | `_hsHit(1);` | |
//! | UI statement | `_hsMark(_hsHit(1));` | `_hsMark` is an empty `@Builder`, so this is a builder call that makes no node |
//! | expression `x` | `_hsHit(1) && false \|\| x` | it has the value, type and contextual type of `x`; and since the checker knows that `false` is never true, it narrows as `x` does on both sides |

mod abilities;
mod expressions;
mod functions;
mod ignore;
mod splice;
mod statements;
mod ui;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use hapscope_arkts::{LineIndex, Parsed, byte_range};
use hapscope_datahub::{Arm, BranchKind, BranchProbe, Extent, FileProbes, ProbeMap, StatementProbe, Unmeasured};
use swc_common::Span;
use swc_ecma_ast::{ClassDecl, Decl, FnDecl, ModuleItem};

use crate::Probe;
use crate::syntax::{declaration, imports};
use ignore::{Ignore, Ignores, next_code};
use splice::Splices;

/// What probes call. The last is declared in each file that needs it, and `runtime/counter.ts` offers the others.
const FUNCTIONS: [&str; 15] = [
    "_hsHit",
    "_hsOther",
    "_hsValue",
    "_hsIfTruthy",
    "_hsIfFalsy",
    "_hsIfSet",
    "_hsItems",
    "_hsNow",
    "_hsTime",
    "_hsBegin",
    "_hsEnd",
    "_hsLog",
    "_hsFlush",
    "_hsDump",
    "_hsMark",
];

/// A parsed file.
pub(crate) struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub lines: &'a LineIndex,
    pub parsed: &'a Parsed,
}

impl Source<'_> {
    pub fn is_ignored(&self) -> bool {
        Ignores::read(self.text, &self.parsed.comments).whole_file()
    }

    pub fn extent(&self, span: Span) -> Extent {
        let range = byte_range(span);
        let ((line, column), (end_line, end_column)) =
            (self.lines.position(range.start), self.lines.position(range.end));
        Extent { line, column, end_line, end_column }
    }

    /// Where an import can go without cancelling a `#!` line or a comment that must come first.
    fn first_token(&self) -> usize {
        let after_shebang =
            if self.text.starts_with("#!") { self.text.find('\n').unwrap_or(self.text.len()) } else { 0 };
        next_code(self.text, &self.parsed.comments, after_shebang)
    }
}

/// Which probes belong to a function or UI element, by the offset at which it starts.
#[derive(Default)]
pub(crate) struct Anchors {
    /// The probe on entry, if it has one, and all those inside.
    pub functions: HashMap<usize, (Option<u32>, Range<u32>)>,
    pub elements: HashMap<usize, u32>,
    /// The offset of each insertion, with the columns that it and those before it have added to the file.
    growth: Vec<(usize, u32)>,
}

impl Anchors {
    /// By how many columns probes push the code at an offset to the right.
    pub fn shift(&self, source: &Source<'_>, offset: usize) -> u32 {
        let line = source.lines.line(offset);
        let end = self.growth.partition_point(|&(at, _)| at <= offset);
        let first = self.growth[..end].partition_point(|&(at, _)| source.lines.line(at) < line);
        let added = |insertions: usize| insertions.checked_sub(1).map_or(0, |last| self.growth[last].1);
        added(end) - added(first)
    }
}

/// Collects the probes of one file, numbering them on from those of the map.
pub(crate) struct Cover<'a> {
    source: &'a Source<'a>,
    map: &'a mut ProbeMap,
    watchers: &'a [&'a dyn Probe],
    ignores: Ignores,
    imports: HashMap<String, (String, String)>,
    /// The top-level functions and classes, by name.
    declarations: HashMap<&'a str, &'a Decl>,
    splices: Splices,
    file: FileProbes,
    anchors: Anchors,
    /// The name of the declared function or class that is being visited.
    scope: String,
    /// What to call the next function that has no name of its own.
    hint: Option<String>,
    /// The variables that are used as conditions; found when first needed.
    tested_names: Option<HashSet<String>>,
    /// Directly in an argument of a component or attribute, where a call may be a builder or a gesture.
    in_ui_argument: bool,
    /// Inside a namespace, at whose top ArkTS allows nothing but declarations.
    in_namespace: bool,
    /// The file's code can start a thread of its own, which has to open the journal.
    starts_thread: bool,
}

/// The probes of one file, not yet written into its text.
pub(crate) struct Covered {
    pub file: FileProbes,
    pub anchors: Anchors,
    pub starts_thread: bool,
    splices: Splices,
}

impl<'a> Cover<'a> {
    pub fn new(source: &'a Source<'a>, map: &'a mut ProbeMap, watchers: &'a [&'a dyn Probe]) -> Self {
        let imports = imports(&source.parsed.module);
        let is_worker = ["workerPort", "parentPort"].iter().any(|name| source.text.contains(name));
        Self {
            file: FileProbes { path: source.path.to_owned(), probes: map.probe_count..0, ..FileProbes::default() },
            source,
            map,
            watchers,
            ignores: Ignores::read(source.text, &source.parsed.comments),
            imports,
            declarations: source.parsed.module.body.iter().filter_map(declaration).filter_map(named).collect(),
            splices: Splices::default(),
            anchors: Anchors::default(),
            scope: String::new(),
            hint: None,
            tested_names: None,
            in_ui_argument: false,
            in_namespace: false,
            starts_thread: is_worker || source.text.contains("@Concurrent") || source.text.contains("use concurrent"),
        }
    }

    /// Adds the probes if `counted`, and in any case the hooks by which an ability reports.
    pub fn run(mut self, counted: bool, is_ability: bool) -> Covered {
        let items: &[ModuleItem] = &self.source.parsed.module.body;
        if counted {
            items.iter().for_each(|item| self.module_item(item));
        }
        self.hook_abilities(is_ability);
        self.file.probes.end = self.map.probe_count;
        self.file.line_count = self.source.lines.line_count();
        self.file.statements.sort_by_key(|statement| statement.at);
        self.file.functions.sort_by_key(|function| function.at);
        self.file.branches.sort_by_key(|branch| branch.at);
        self.file.unmeasured.sort_by_key(|place| place.at);
        self.file.statements.shrink_to_fit();
        self.file.functions.shrink_to_fit();
        self.file.branches.shrink_to_fit();
        Covered { file: self.file, anchors: self.anchors, starts_thread: self.starts_thread, splices: self.splices }
    }

    fn new_probe(&mut self) -> u32 {
        self.map.probe_count += 1;
        self.map.probe_count - 1
    }

    fn is_ignored(&self, offset: usize) -> bool {
        self.ignores.has(offset, Ignore::Next)
    }

    fn count_statement(&mut self, span: Span, probe: u32) {
        self.file.statements.push(StatementProbe { at: self.source.extent(span), probe });
    }

    fn count_branch(&mut self, kind: BranchKind, span: Span, arms: impl IntoIterator<Item = (Span, u32)>) {
        let arms: Vec<Arm> =
            arms.into_iter().map(|(span, probe)| Arm { at: self.source.extent(span), probe }).collect();
        if !arms.is_empty() {
            self.file.branches.push(BranchProbe { kind, at: self.source.extent(span), arms });
        }
    }

    fn cannot_measure(&mut self, what: &str, span: Span, reason: &str) {
        self.file.unmeasured.push(Unmeasured {
            at: self.source.extent(span),
            what: what.to_owned(),
            reason: reason.to_owned(),
        });
    }
}

impl Covered {
    /// The file's text with its probes, importing them from `runtime`. None if nothing had to change.
    ///
    /// With `always`, the runtime is imported even if no probe calls it, for the sake of what loading it does.
    pub fn text(&mut self, source: &Source<'_>, runtime: &str, always: bool) -> Option<String> {
        let mut splices = std::mem::take(&mut self.splices);
        let mut used = splices.called(&FUNCTIONS);
        let has_marks = used.pop_if(|name| *name == "_hsMark").is_some();
        let import = match used.join(", ") {
            names if !names.is_empty() => format!("import {{ {names} }} from '{runtime}'; "),
            _ if always => format!("import '{runtime}'; "),
            _ => return None,
        };
        splices.insert_first(source.first_token(), import);
        if has_marks {
            let newline = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
            let mark = format!("{newline}@Builder function _hsMark(hit: boolean) {{}}{newline}");
            splices.insert(source.text.len(), mark);
        }
        Some(splices.apply(source.text, &mut self.anchors.growth))
    }
}

fn named(decl: &Decl) -> Option<(&str, &Decl)> {
    match decl {
        Decl::Fn(FnDecl { ident, .. }) | Decl::Class(ClassDecl { ident, .. }) => Some((&ident.sym, decl)),
        _ => None,
    }
}

/// A statement that counts a probe.
fn hit(probe: u32) -> String {
    format!("_hsHit({probe}); ")
}
