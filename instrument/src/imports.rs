//! Which files a build compiles: those that the manifests name, and all that they import.

use std::collections::{HashMap, HashSet};

use hapscope_arkts::{Cause, ParseError, Parsed, Project, is_installed, is_source, join, parse, with_deep_stack};
use hapscope_datahub::UnparsedFile;
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::syntax::{last_name, string};

/// What the files that have been parsed import, and the errors of those that did not parse.
pub(crate) struct Imports<'a> {
    project: &'a Project,
    specifiers: HashMap<String, Vec<String>>,
    errors: Vec<UnparsedFile>,
}

impl<'a> Imports<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, specifiers: HashMap::new(), errors: Vec::new() }
    }

    /// Takes in a file that the caller has parsed anyway.
    pub fn note(&mut self, path: &str, text: &str, parsed: &Result<Parsed, ParseError>) {
        let specifiers = parsed.as_ref().map_or_else(|_| quoted_after_import(text), |it| specifiers(&it.module, text));
        let is_new = self.specifiers.insert(path.to_owned(), specifiers).is_none();
        // A limit of ours is no fault of the app's.
        if let (true, Err(ParseError { line, column, cause: Cause::Syntax(message), .. })) = (is_new, parsed) {
            let (file, line, column, message) = (path.to_owned(), *line, *column, message.clone());
            self.errors.push(UnparsedFile { file, line, column, message });
        }
    }

    /// These files, and the project's own files that they import, directly or not.
    pub fn reached_from<'b>(&mut self, starts: impl Iterator<Item = &'b String>) -> HashSet<String> {
        let mut pending: Vec<String> = starts.cloned().collect();
        let mut found = HashSet::new();
        while let Some(path) = pending.pop() {
            if !is_source(&path) || is_installed(&path) || !found.insert(path.clone()) {
                continue;
            }
            if !self.specifiers.contains_key(&path) {
                let Ok(text) = self.project.read_text(&path) else { continue };
                with_deep_stack(|| self.note(&path, &text, &parse(&path, &text)));
            }
            pending.extend(self.specifiers[&path].iter().filter_map(|name| self.project.resolve_import(&path, name)));
        }
        found
    }

    /// The files that a build compiles, and the syntax errors in them. It never reads a file that nothing imports.
    pub fn compiled(&mut self) -> (HashSet<String>, Vec<UnparsedFile>) {
        self.compiled_from(self.project.modules.iter().flat_map(|module| module.build_inputs()))
    }

    /// The same, for a build that starts from these files.
    pub fn compiled_from<'b>(
        &mut self,
        starts: impl Iterator<Item = &'b String>,
    ) -> (HashSet<String>, Vec<UnparsedFile>) {
        let compiled = self.reached_from(starts);
        let mut met: Vec<UnparsedFile> = self.errors.iter().filter(|it| compiled.contains(&it.file)).cloned().collect();
        met.sort_by(|a, b| a.file.cmp(&b.file));
        (compiled, met)
    }
}

fn specifiers(module: &Module, text: &str) -> Vec<String> {
    let declared = module.body.iter().filter_map(|item| match item.as_module_decl()? {
        ModuleDecl::Import(ImportDecl { src, .. })
        | ModuleDecl::ExportAll(ExportAll { src, .. })
        | ModuleDecl::ExportNamed(NamedExport { src: Some(src), .. }) => Some(string(src)),
        _ => None,
    });
    let mut loaded = Loaded(declared.collect());
    if ["import(", "import (", "Worker("].iter().any(|call| text.contains(call)) {
        module.visit_with(&mut loaded);
    }
    loaded.0
}

/// The imports of a file that has no tree.
fn quoted_after_import(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let specifier = |line: &str| {
        let mut parts = line.split(['\'', '"']);
        let before = parts.next()?.trim_end_matches([' ', '\t', '(']);
        parts.next().filter(|_| before.ends_with("from") || before.ends_with("import")).map(str::to_owned)
    };
    lines.filter_map(specifier).collect()
}

/// Collects what `import('...')` and `new ThreadWorker('...')` name.
struct Loaded(Vec<String>);

fn literal(arguments: &[ExprOrSpread]) -> Option<String> {
    Some(string(arguments.first()?.expr.as_lit()?.as_str()?))
}

impl Visit for Loaded {
    fn visit_call_expr(&mut self, call: &CallExpr) {
        self.0.extend(literal(&call.args).filter(|_| call.callee.is_import()));
        call.visit_children_with(self);
    }

    fn visit_new_expr(&mut self, new: &NewExpr) {
        let script = new.args.as_deref().and_then(literal).filter(|_| last_name(&new.callee) == Some("ThreadWorker"));
        // A worker goes by a relative path, or by `module/ets/path`.
        let as_import = |url: String| match url.split_once("/ets/").filter(|_| !url.starts_with('.')) {
            Some((module, path)) => join(module, &format!("src/main/ets/{path}")),
            None => Some(url),
        };
        self.0.extend(script.and_then(as_import));
        new.visit_children_with(self);
    }
}
