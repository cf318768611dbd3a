//! Probes for statements, and for the branches that statements make.

use hapscope_datahub::BranchKind;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::VisitWith;

use super::{Cover, Ignore, hit};
use crate::syntax::{bare, end, start};

/// Whether statements are ordinary code or describe UI.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Code,
    Ui,
}

impl Dialect {
    pub fn hit(self, probe: u32) -> String {
        match self {
            Self::Code => hit(probe),
            Self::Ui => format!("_hsMark(_hsHit({probe})); "),
        }
    }
}

impl Cover<'_> {
    pub(super) fn module_item(&mut self, item: &ModuleItem) {
        if self.is_ignored(start(item)) {
            return;
        }
        match (item, crate::syntax::declaration(item)) {
            // ArkTS allows nothing but declarations in a namespace, so a variable is counted in its initialiser.
            (_, Some(Decl::Var(variables))) if self.in_namespace => {
                for variable in &variables.decls {
                    self.hint = variable.name.as_ident().map(|name| name.sym.to_string());
                    variable.init.iter().for_each(|value| self.initialiser(variable.span, value));
                }
            }
            (ModuleItem::Stmt(stmt), _) => _ = self.statement(stmt, None),
            (_, Some(decl)) => {
                if runs_code(decl) {
                    self.count(item.span(), None);
                }
                decl.visit_with(self);
            }
            (ModuleItem::ModuleDecl(ModuleDecl::ExportDefaultExpr(export)), _) => {
                if !export.expr.is_ident() {
                    self.count(export.span, None);
                }
                export.expr.visit_with(self);
            }
            (ModuleItem::ModuleDecl(decl), _) => decl.visit_with(self),
        }
    }

    /// `shared` is a probe that has just been hit, and so can stand for the first statement too.
    pub(super) fn statements(&mut self, stmts: &[Stmt], mut shared: Option<u32>) {
        for stmt in stmts {
            shared = self.statement(stmt, shared);
        }
    }

    /// Returns `shared` if no code has run since it was hit.
    fn statement(&mut self, whole: &Stmt, shared: Option<u32>) -> Option<u32> {
        if self.is_ignored(start(whole)) {
            return None;
        }
        let mut stmt = whole;
        while let Stmt::Labeled(labeled) = stmt {
            stmt = &labeled.body;
        }
        match stmt {
            Stmt::Empty(_) => return shared,
            Stmt::Expr(_) if is_directive(stmt) => return shared,
            Stmt::Block(block) => {
                self.statements(&block.stmts, shared);
                return None;
            }
            Stmt::Decl(decl) if !runs_code(decl) => {
                decl.visit_with(self);
                return shared.filter(|_| matches!(decl, Decl::Fn(_) | Decl::Var(_)));
            }
            _ => self.count(whole.span(), shared),
        }
        match stmt {
            Stmt::If(choice) => self.if_statement(choice, Dialect::Code, None),
            Stmt::Switch(switch) => self.switch(start(whole), switch),
            Stmt::Try(attempt) => self.try_statement(attempt),
            Stmt::While(WhileStmt { test, body, .. }) => {
                self.repetition(whole, body, !is_true(test), |cover| cover.condition(test))
            }
            Stmt::DoWhile(DoWhileStmt { test, body, .. }) => {
                self.repetition(whole, body, false, |_| {});
                self.condition(test);
            }
            Stmt::For(ForStmt { init, test, update, body, .. }) => {
                self.repetition(whole, body, test.as_deref().is_some_and(|test| !is_true(test)), |cover| {
                    init.visit_with(cover);
                    test.iter().for_each(|test| cover.condition(test));
                    update.visit_with(cover);
                });
            }
            Stmt::ForIn(ForInStmt { left, right, body, .. }) | Stmt::ForOf(ForOfStmt { left, right, body, .. }) => {
                self.repetition(whole, body, true, |cover| {
                    left.visit_with(cover);
                    right.visit_with(cover);
                });
            }
            Stmt::Expr(statement) if statement.expr.is_assign() => self.value(&statement.expr),
            // The value is dropped, so only its truth matters, as in `ready && start()`.
            Stmt::Expr(statement) => self.condition(&statement.expr),
            Stmt::With(_) => self.cannot_measure("statement", stmt.span(), "`with` is not allowed in a module"),
            _ => stmt.visit_children_with(self),
        }
        None
    }

    fn count(&mut self, span: Span, shared: Option<u32>) {
        let probe = shared.unwrap_or_else(|| {
            let probe = self.new_probe();
            self.splices.insert(start(&span), hit(probe));
            probe
        });
        self.count_statement(span, probe);
    }

    /// Puts braces around a statement that has none, `prefix` first inside them, and visits what is in them.
    fn in_braces(&mut self, body: &Stmt, prefix: &str, visit: impl FnOnce(&mut Self, &[Stmt])) {
        if let Stmt::Block(block) = body {
            self.splices.insert(start(block) + 1, format!(" {prefix}"));
            visit(self, &block.stmts);
        } else {
            self.splices.insert(start(body), format!("{{ {prefix}"));
            visit(self, std::slice::from_ref(body));
            self.splices.insert(end(body), " }");
        }
    }

    /// `entry` is a probe for the `if` itself that has found no place before it, and goes into the condition.
    pub(super) fn if_statement(&mut self, choice: &IfStmt, dialect: Dialect, entry: Option<u32>) {
        match entry {
            Some(probe) => self.preceded(&choice.test, &format!("_hsHit({probe})"), Self::condition),
            None => self.condition(&choice.test),
        }
        let mut arms = Vec::new();
        if self.ignores.has(start(choice), Ignore::If) || self.is_ignored(start(&choice.cons)) {
            self.in_braces(&choice.cons, "", |_, _| {});
        } else {
            arms.push(self.arm(&choice.cons, dialect));
        }
        match choice.alt.as_deref() {
            _ if self.ignores.has(start(choice), Ignore::Else) => {}
            Some(alt) if self.is_ignored(start(alt)) => {}
            // Braces would nest a long `else if` chain as deep as it is long.
            Some(Stmt::If(next)) => {
                let probe = self.new_probe();
                self.count_statement(next.span, probe);
                self.if_statement(next, dialect, Some(probe));
                arms.push((next.span, probe));
            }
            Some(alt) => arms.push(self.arm(alt, dialect)),
            None => {
                let probe = self.new_probe();
                self.splices.insert(end(choice), format!(" else {{ {}}}", dialect.hit(probe)));
                arms.push((choice.span, probe));
            }
        }
        self.count_branch(BranchKind::If, choice.span, arms);
    }

    fn arm(&mut self, body: &Stmt, dialect: Dialect) -> (Span, u32) {
        let probe = self.new_probe();
        self.in_braces(body, &dialect.hit(probe), |cover, stmts| match dialect {
            Dialect::Code => cover.statements(stmts, Some(probe)),
            Dialect::Ui => cover.ui_statements(stmts, Some(probe), usize::MAX),
        });
        (body.span(), probe)
    }

    /// Declares a flag before a statement and counts the returned probe after it, if the flag was never set.
    ///
    /// The flag leaves the statement's own shape alone: an added `default` would make an exhaustive switch look as if
    /// it could fall through.
    fn flag(&mut self, before: usize) -> (String, u32) {
        let probe = self.new_probe();
        let annotation = if self.source.path.ends_with(".js") { "" } else { ": boolean" };
        self.splices.insert(before, format!("let _hs{probe}{annotation} = false; "));
        (format!("_hs{probe}"), probe)
    }

    fn repetition(&mut self, whole: &Stmt, body: &Stmt, can_be_skipped: bool, head: impl FnOnce(&mut Self)) {
        if !can_be_skipped {
            head(self);
            return self.in_braces(body, "", |cover, stmts| cover.statements(stmts, None));
        }
        let (flag, skipped) = self.flag(start(whole));
        head(self);
        let entered = self.new_probe();
        let prefix = format!("{flag} = {flag} || {}", hit(entered));
        self.in_braces(body, &prefix, |cover, stmts| cover.statements(stmts, None));
        self.splices.insert(end(whole), format!(" if (!{flag}) {{ {}}}", hit(skipped)));
        self.count_branch(BranchKind::Loop, whole.span(), [(body.span(), entered), (whole.span(), skipped)]);
    }

    /// A case's arm counts when the case is chosen, not when it is fallen into.
    fn switch(&mut self, before: usize, switch: &SwitchStmt) {
        let (flag, spare) = self.flag(before);
        switch.discriminant.visit_with(self);
        let has_default = switch.cases.iter().any(|case| case.test.is_none());
        let mut spare = Some(spare);
        let mut arms = Vec::new();
        for case in &switch.cases {
            let at = case.cons.first().map_or(end(case), start);
            if self.is_ignored(start(case)) {
                self.splices.insert(at, format!(" {flag} = true; "));
                continue;
            }
            case.test.visit_with(self);
            let probe = spare.take_if(|_| has_default).unwrap_or_else(|| self.new_probe());
            self.splices.insert(at, format!(" {flag} = {flag} || {}", hit(probe)));
            self.statements(&case.cons, None);
            arms.push((case.span, probe));
        }
        if let Some(unmatched) = spare.filter(|_| !has_default) {
            self.splices.insert(end(switch), format!(" if (!{flag}) {{ {}}}", hit(unmatched)));
            arms.push((switch.span, unmatched));
        }
        self.count_branch(BranchKind::Switch, switch.span, arms);
    }

    fn try_statement(&mut self, attempt: &TryStmt) {
        self.statements(&attempt.block.stmts, None);
        if let Some(handler) = attempt.handler.as_ref().filter(|handler| !self.is_ignored(start(handler))) {
            let (finished, caught) = (self.new_probe(), self.new_probe());
            handler.param.visit_with(self);
            self.splices.insert(start(&handler.body) + 1, format!(" {}", hit(caught)));
            self.statements(&handler.body.stmts, Some(caught));
            // Only `finally` sees every way out of the block, `return` and `break` included.
            let settle = format!(" _hsOther({caught}, {finished}); ");
            match &attempt.finalizer {
                Some(block) => self.splices.insert(start(block) + 1, settle),
                None => self.splices.insert(end(attempt), format!(" finally {{{settle}}}")),
            }
            self.count_branch(BranchKind::Try, attempt.span, [(attempt.block.span, finished), (handler.span, caught)]);
        }
        attempt.finalizer.iter().for_each(|block| self.statements(&block.stmts, None));
    }
}

pub(super) fn is_directive(stmt: &Stmt) -> bool {
    stmt.as_expr().is_some_and(|statement| matches!(*statement.expr, Expr::Lit(Lit::Str(_))))
}

fn runs_code(decl: &Decl) -> bool {
    match decl {
        Decl::Var(variables) => !variables.declare && variables.decls.iter().any(|variable| variable.init.is_some()),
        _ => decl.is_using(),
    }
}

fn is_true(expr: &Expr) -> bool {
    matches!(bare(expr), Expr::Lit(Lit::Bool(Bool { value: true, .. })))
}
