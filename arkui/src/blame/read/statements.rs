//! Statements, and the patterns that they bind.

use swc_common::Spanned;
use swc_ecma_ast::*;

use super::Reader;
use super::expressions::key_text;
use crate::blame::program::{Key, Place, StatementKind, StoreKind, TermId, TermKind};

impl Reader<'_> {
    pub(super) fn statements(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    pub(super) fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Decl(decl) => drop(self.declaration(decl)),
            Stmt::Labeled(labeled) => self.stmt(&labeled.body),
            Stmt::Empty(_) => {}
            _ => self.statement(stmt.span(), |reader| reader.parts(stmt)),
        }
    }

    /// An empty block stands as a statement of its own, so that it shows whether it was entered.
    fn block(&mut self, block: &BlockStmt) {
        self.open_block();
        if block.stmts.is_empty() {
            self.statement(block.span, |_| StatementKind::Plain);
        }
        self.statements(&block.stmts);
    }

    fn arm(&mut self, stmt: &Stmt) {
        if let Stmt::Block(block) = stmt {
            return self.block(block);
        }
        self.open_block();
        self.stmt(stmt);
    }

    fn repeat(&mut self, test: Option<&Expr>, body: &Stmt) -> StatementKind {
        let is_true = |test: &&Expr| matches!(test.unwrap_parens(), Expr::Lit(Lit::Bool(Bool { value: true, .. })));
        let test = test.filter(|test| !is_true(test)).map(|test| self.expr(test));
        self.arm(body);
        StatementKind::While(test)
    }

    fn each(&mut self, head: &ForHead, collection: &Expr, body: &Stmt) -> StatementKind {
        let collection = self.expr(collection);
        let element = self.element(collection, Key::Element);
        match head {
            ForHead::VarDecl(var) => var.decls.iter().for_each(|it| self.bind(&it.name, element, StoreKind::Initial)),
            ForHead::Pat(pattern) => self.bind(pattern, element, StoreKind::Assign),
            ForHead::UsingDecl(_) => {}
        }
        self.arm(body);
        StatementKind::Each(collection)
    }

    fn parts(&mut self, stmt: &Stmt) -> StatementKind {
        match stmt {
            Stmt::Expr(ExprStmt { expr, .. }) => _ = self.expr(expr),
            Stmt::Block(block) => self.block(block),
            Stmt::Return(exit) => return StatementKind::Return(self.optional(exit.arg.as_deref())),
            Stmt::Throw(exit) => {
                self.expr(&exit.arg);
                return StatementKind::Throw;
            }
            Stmt::Break(_) | Stmt::Continue(_) => return StatementKind::Jump,
            Stmt::If(choice) => {
                let test = self.expr(&choice.test);
                [&choice.cons].into_iter().chain(&choice.alt).for_each(|arm| self.arm(arm));
                return StatementKind::Branch(test);
            }
            Stmt::Switch(switch) => {
                let tests = switch.cases.iter().flat_map(|case| &case.test).chain([&switch.discriminant]);
                let test = self.operation(tests.map(AsRef::as_ref));
                for case in &switch.cases {
                    self.open_block();
                    self.statements(&case.cons);
                }
                return StatementKind::Branch(test);
            }
            Stmt::While(WhileStmt { test, body, .. }) | Stmt::DoWhile(DoWhileStmt { test, body, .. }) => {
                return self.repeat(Some(test), body);
            }
            Stmt::For(counted) => {
                match &counted.init {
                    Some(VarDeclOrExpr::VarDecl(var)) => self.variables(var),
                    Some(VarDeclOrExpr::Expr(expr)) => _ = self.expr(expr),
                    None => {}
                }
                self.optional(counted.update.as_deref());
                return self.repeat(counted.test.as_deref(), &counted.body);
            }
            Stmt::ForOf(ForOfStmt { left, right, body, .. }) | Stmt::ForIn(ForInStmt { left, right, body, .. }) => {
                return self.each(left, right, body);
            }
            Stmt::Try(attempt) => {
                self.block(&attempt.block);
                match &attempt.handler {
                    Some(handler) => {
                        let error = self.term(TermKind::Caught(self.statement));
                        handler.param.iter().for_each(|param| self.bind(param, error, StoreKind::Initial));
                        self.block(&handler.body);
                    }
                    None => self.open_block(),
                }
                attempt.finalizer.iter().for_each(|block| self.block(block));
                return StatementKind::Try;
            }
            _ => {}
        }
        StatementKind::Plain
    }

    pub(super) fn variables(&mut self, var: &VarDecl) {
        for declarator in &var.decls {
            let value = self.optional(declarator.init.as_deref());
            self.at(declarator.span, |reader| reader.bind(&declarator.name, value, StoreKind::Initial));
        }
    }

    /// Stores a value, or its parts, in what a pattern names.
    pub(super) fn bind(&mut self, pattern: &Pat, value: TermId, kind: StoreKind) {
        match pattern {
            Pat::Ident(name) => {
                let variable = self.variable(name.to_id());
                self.store(Place::Variable(variable), value, kind);
            }
            Pat::Array(array) => {
                for (index, each) in array.elems.iter().enumerate() {
                    let Some(each) = each else { continue };
                    let key = Key::Name(index.to_string().into());
                    let part = if each.is_rest() { value } else { self.element(value, key) };
                    self.bind(each, part, kind);
                }
            }
            Pat::Object(object) => {
                for prop in &object.props {
                    match prop {
                        ObjectPatProp::KeyValue(pair) => {
                            let part = self.member(value, &key_text(&pair.key));
                            self.bind(&pair.value, part, kind);
                        }
                        ObjectPatProp::Assign(plain) => {
                            let (part, default) =
                                (self.member(value, &plain.key.sym), self.optional(plain.value.as_deref()));
                            let part = self.either(part, default);
                            self.bind(&Pat::Ident(plain.key.clone()), part, kind);
                        }
                        ObjectPatProp::Rest(rest) => self.bind(&rest.arg, value, kind),
                    }
                }
            }
            Pat::Assign(AssignPat { left, right, .. }) => {
                let default = self.expr(right);
                let value = self.either(value, default);
                self.bind(left, value, kind);
            }
            Pat::Rest(rest) => self.bind(&rest.arg, value, kind),
            Pat::Expr(target) => {
                let target = self.expr(target);
                self.assign(target, value);
            }
            Pat::Invalid(_) => {}
        }
    }
}
