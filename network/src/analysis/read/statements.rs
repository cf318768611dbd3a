//! Statements and patterns. A loop's body is read as if it ran once.

use swc_ecma_ast::{self as ast, Stmt};

use super::{Reader, name};
use crate::analysis::mood;
use crate::analysis::program::{Constant, Expr, If, Name};

pub(super) fn annotation_of(pattern: &ast::Pat) -> Option<&ast::TsTypeAnn> {
    match pattern {
        ast::Pat::Ident(it) => it.type_ann.as_deref(),
        ast::Pat::Array(it) => it.type_ann.as_deref(),
        ast::Pat::Object(it) => it.type_ann.as_deref(),
        ast::Pat::Rest(it) => it.type_ann.as_deref(),
        _ => None,
    }
}

pub(super) fn choice(test: Expr, yes: Expr, no: Expr) -> Expr {
    // What an `else if` leads to is for its own test to say.
    let otherwise = if matches!(no, Expr::If(_)) { 0 } else { mood::of(&no) };
    let lean = (mood::of(&yes) - otherwise).clamp(-mood::PLAIN, mood::PLAIN);
    Expr::If(Box::new(If { test, yes, no, lean }))
}

impl Reader<'_> {
    /// A function may be called above its declaration, so those come first.
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Expr {
        let is_function = |statement: &&Stmt| statement.as_decl().is_some_and(ast::Decl::is_fn_decl);
        let (first, rest): (Vec<_>, Vec<_>) = statements.iter().partition(is_function);
        let read = first.into_iter().chain(rest).map(|statement| self.statement(statement));
        Expr::Block(read.filter(|statement| !matches!(statement, Expr::Unknown)).collect())
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> Expr {
        match statement {
            Stmt::Block(it) => self.block(&it.stmts),
            Stmt::Expr(it) => self.expr(&it.expr),
            Stmt::Return(it) => Expr::Return(Box::new(self.optional(it.arg.as_deref()))),
            Stmt::Throw(it) => Expr::Throw(Box::new(self.expr(&it.arg))),
            Stmt::Labeled(it) => self.statement(&it.body),
            Stmt::If(it) => {
                let no = it.alt.as_ref().map_or(Expr::Unknown, |no| self.statement(no));
                choice(self.expr(&it.test), self.statement(&it.cons), no)
            }
            Stmt::Switch(it) => self.switch(it),
            Stmt::Try(it) => {
                let handler = it.handler.as_ref().map(|handler| &handler.body);
                let mut blocks = [Some(&it.block), handler, it.finalizer.as_ref()].into_iter().flatten();
                let attempt = blocks.next().map(|block| self.block(&block.stmts));
                // What a handler does says nothing of the branch that it lies in.
                let rest = blocks.map(|block| choice(Expr::Unknown, self.block(&block.stmts), Expr::Unknown));
                Expr::Block(attempt.into_iter().chain(rest).collect())
            }
            Stmt::While(ast::WhileStmt { test, body, .. }) | Stmt::DoWhile(ast::DoWhileStmt { test, body, .. }) => {
                Expr::Block(vec![self.statement(body), self.expr(test)])
            }
            Stmt::For(it) => {
                let mut parts = match &it.init {
                    Some(ast::VarDeclOrExpr::VarDecl(variables)) => self.variables(variables),
                    _ => Vec::new(),
                };
                parts.extend([self.optional(it.test.as_deref()), self.statement(&it.body)]);
                Expr::Block(parts)
            }
            Stmt::ForOf(it) => {
                let element = Expr::Element(Box::new(self.expr(&it.right)));
                self.each(&it.left, element, &it.body)
            }
            Stmt::ForIn(it) => {
                let keys = Expr::KindTest(Box::new(self.expr(&it.right)));
                self.each(&it.left, keys, &it.body)
            }
            Stmt::Decl(ast::Decl::Var(variables)) => Expr::Block(self.variables(variables)),
            Stmt::Decl(ast::Decl::Fn(it)) => {
                let function = Expr::Function(self.function(&it.function));
                Expr::Declare(name(&it.ident.sym), None, Box::new(function))
            }
            Stmt::Decl(declaration) => {
                self.declaration(declaration);
                Expr::Unknown
            }
            _ => Expr::Unknown,
        }
    }

    fn each(&mut self, head: &ast::ForHead, value: Expr, body: &Stmt) -> Expr {
        let mut parts = Vec::new();
        if let Some(variable) = head.as_var_decl().and_then(|it| it.decls.first()) {
            self.bind(&variable.name, value, &mut parts);
        }
        parts.push(self.statement(body));
        Expr::Block(parts)
    }

    fn switch(&mut self, switch: &ast::SwitchStmt) -> Expr {
        let subject = self.temporary();
        let mut parts = vec![Expr::Declare(subject.clone(), None, Box::new(self.expr(&switch.discriminant)))];
        let mut test = Expr::Unknown;
        for case in &switch.cases {
            let constant = self.optional(case.test.as_deref());
            test = Expr::Or(Box::new(test), Box::new(self.compare(false, Expr::Name(subject.clone()), constant)));
            let body = self.block(&case.cons);
            if !matches!(&body, Expr::Block(statements) if statements.is_empty())
                || case.cons.iter().any(|it| it.is_break_stmt())
            {
                parts.push(choice(std::mem::replace(&mut test, Expr::Unknown), body, Expr::Unknown));
            }
        }
        parts.push(test);
        Expr::Block(parts)
    }

    pub(super) fn temporary(&mut self) -> Name {
        format!("#{}", self.next_id()).into()
    }

    pub(super) fn variables(&mut self, variables: &ast::VarDecl) -> Vec<Expr> {
        let mut declarations = Vec::new();
        for variable in &variables.decls {
            let value = self.optional(variable.init.as_deref());
            self.bind(&variable.name, value, &mut declarations);
        }
        declarations
    }

    /// Declares the names of a pattern as the parts of a value.
    pub(super) fn bind(&mut self, pattern: &ast::Pat, value: Expr, declarations: &mut Vec<Expr>) {
        match pattern {
            ast::Pat::Assign(it) => {
                let either = Expr::Or(Box::new(value), Box::new(self.expr(&it.right)));
                return self.bind(&it.left, either, declarations);
            }
            ast::Pat::Rest(it) => return self.bind(&it.arg, value, declarations),
            _ => {}
        }
        let declared = annotation_of(pattern).map(|it| Box::new(self.type_of(&it.type_ann)));
        let whole = pattern.as_ident().map_or_else(|| self.temporary(), |id| name(&id.sym));
        declarations.push(Expr::Declare(whole.clone(), declared, Box::new(value)));
        let part = |key: Expr| Expr::Name(whole.clone()).member(key);
        for (index, element) in pattern.as_array().iter().flat_map(|it| it.elems.iter().enumerate()) {
            if let Some(element) = element {
                self.bind(element, part(Expr::Constant(Constant::Number(index as f64))), declarations);
            }
        }
        for property in pattern.as_object().iter().flat_map(|it| &it.props) {
            match property {
                ast::ObjectPatProp::KeyValue(it) => {
                    let value = part(self.key(&it.key));
                    self.bind(&it.value, value, declarations);
                }
                ast::ObjectPatProp::Assign(it) => {
                    self.bind(&it.key.clone().into(), part(Expr::text(&it.key.sym)), declarations);
                }
                ast::ObjectPatProp::Rest(it) => self.bind(&it.arg, Expr::Name(whole.clone()), declarations),
            }
        }
    }
}
