//! Tells the loader what a file marks for other threads: concurrent and sendable functions, and `use shared`.

use std::mem::take;

use swc_common::DUMMY_SP;
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::make;
use super::modules::loader_call;

/// Each mark of a function: its decorator, and the word of its directive, which is also the loader's method.
const MARKS: [(&str, &str); 2] = [("Concurrent", "concurrent"), ("Sendable", "sendable")];

/// Whether a file can hold any mark. Most cannot, and are spared two passes.
pub fn may_have_marks(text: &str) -> bool {
    ["@Concurrent", "@Sendable", "use concurrent", "use sendable", "use shared"].iter().any(|mark| text.contains(mark))
}

fn is_directive(stmt: &Stmt, word: &str) -> bool {
    let text = stmt.as_expr().and_then(|stmt| stmt.expr.as_lit()?.as_str()?.value.as_str());
    text.and_then(|text| text.strip_prefix("use ")) == Some(word)
}

/// The word of the directive that marks a function.
pub fn mark_of(function: &Function) -> Option<&'static str> {
    let stmts = &function.body.as_ref()?.stmts;
    MARKS.map(|(_, word)| word).into_iter().find(|word| stmts.iter().any(|stmt| is_directive(stmt, word)))
}

/// Turns the decorators into directives, which outlast the other passes.
pub struct Directives;

impl VisitMut for Directives {
    fn visit_mut_function(&mut self, function: &mut Function) {
        function.visit_mut_children_with(self);
        let mark =
            MARKS.iter().find(|(decorator, _)| make::find_decorator(&function.decorators, &[decorator]).is_some());
        if let (Some((_, word)), Some(body)) = (mark, &mut function.body) {
            body.stmts.insert(0, make::statement(DUMMY_SP, make::string(&format!("use {word}"))));
        }
    }
}

/// Adds the loader's calls for the directives.
pub struct Calls;

impl VisitMut for Calls {
    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        stmts.visit_mut_children_with(self);
        let call = |stmt: &Stmt| match stmt {
            Stmt::Decl(Decl::Fn(decl)) => {
                Some(loader_call(DUMMY_SP, mark_of(&decl.function)?, decl.ident.clone().into()))
            }
            _ => is_directive(stmt, "shared").then(|| loader_call(DUMMY_SP, "share", make::undefined())),
        };
        // A function can be used above its declaration.
        let calls: Vec<Stmt> = stmts.iter().filter_map(call).map(|call| make::statement(DUMMY_SP, call)).collect();
        let first = stmts.iter().take_while(|stmt| stmt.as_expr().is_some_and(|stmt| stmt.expr.is_lit())).count();
        stmts.splice(first..first, calls);
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        expr.visit_mut_children_with(self);
        if let Some(word) = expr.as_fn_expr().and_then(|expr| mark_of(&expr.function)) {
            *expr = loader_call(DUMMY_SP, word, take(expr));
        }
    }
}
