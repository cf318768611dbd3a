//! Has each statement note when it last began, which is all that [`crate::blame`] needs to know of a run.
//!
//! A statement is preceded by `__ran[slot] = ++__clock[0]`, and a `while` or `for` loop ends at its next turn once the
//! device has made its stamp negative.

use std::mem::take;

use hapscope_arkts::{LineIndex, SELF, byte_range};
use rustc_hash::FxHashMap;
use swc_common::{DUMMY_SP, Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::make;

pub const STAMPS: &str = "__ran";
pub const CLOCK: &str = "__clock";

/// Where a statement that has a stamp begins in the source.
#[derive(Debug, Clone, Copy)]
pub struct Stamped {
    pub offset: usize,
    pub position: (u32, u32),
}

/// Gives the statements by their slots.
pub fn add(body: &mut Vec<Stmt>, lines: &LineIndex) -> Vec<Stamped> {
    let mut stamper = Stamper { lines, slots: FxHashMap::default(), stamped: Vec::new() };
    body.visit_mut_with(&mut stamper);
    stamper.stamped
}

struct Stamper<'a> {
    lines: &'a LineIndex,
    slots: FxHashMap<usize, usize>,
    stamped: Vec<Stamped>,
}

/// The engine places an error at the last name before it, so each name stands where its statement begins.
fn item(array: &str, index: usize, statement: Span) -> MemberExpr {
    let prop = MemberProp::Computed(ComputedPropName { span: DUMMY_SP, expr: Box::new(make::number(index)) });
    MemberExpr {
        span: DUMMY_SP,
        obj: Box::new(Ident { span: statement.shrink_to_lo(), ..make::name(array) }.into()),
        prop,
    }
}

fn unlabelled(stmt: &Stmt) -> &Stmt {
    stmt.as_labeled().map_or(stmt, |labeled| unlabelled(&labeled.body))
}

/// Whether it was a statement in the source, and runs in its turn. An attribute was a part of its component's.
fn is_own(stmt: &Stmt) -> bool {
    let callee = stmt.as_expr().and_then(|stmt| make::dotted(make::callee(stmt.expr.as_call()?)?));
    let is_attribute = callee.is_some_and(|(object, method)| object.is_ident_ref_to(SELF) && method == "set");
    !stmt.span().is_dummy() && !is_attribute && !matches!(stmt, Stmt::Empty(_) | Stmt::Decl(Decl::Fn(_)))
}

fn as_block(stmt: &mut Stmt) -> &mut Vec<Stmt> {
    if !stmt.is_block() {
        let stmts = vec![take(stmt)];
        *stmt = Stmt::Block(BlockStmt { stmts, ..BlockStmt::default() });
    }
    &mut stmt.as_mut_block().expect("it has just been made one").stmts
}

impl Stamper<'_> {
    fn slot(&mut self, span: Span) -> MemberExpr {
        let offset = byte_range(span).start;
        let slot = *self.slots.entry(offset).or_insert_with(|| {
            self.stamped.push(Stamped { offset, position: self.lines.position(offset) });
            self.stamped.len() - 1
        });
        item(STAMPS, slot, span)
    }

    fn stamp(&mut self, span: Span) -> Expr {
        let arg = Box::new(item(CLOCK, 0, span).into());
        let tick = UpdateExpr { span: DUMMY_SP, op: UpdateOp::PlusPlus, prefix: true, arg };
        make::assign(DUMMY_SP, self.slot(span).into(), tick.into())
    }

    fn precede(&mut self, span: Span, expr: &mut Box<Expr>) {
        **expr = Expr::Seq(SeqExpr { span: DUMMY_SP, exprs: vec![Box::new(self.stamp(span)), take(expr)] });
    }
}

impl VisitMut for Stamper<'_> {
    fn visit_mut_stmts(&mut self, stmts: &mut Vec<Stmt>) {
        for mut stmt in take(stmts) {
            if is_own(unlabelled(&stmt)) {
                stmts.push(make::statement(DUMMY_SP, self.stamp(unlabelled(&stmt).span())));
            }
            stmt.visit_mut_with(self);
            stmts.push(stmt);
        }
    }

    fn visit_mut_block_stmt(&mut self, block: &mut BlockStmt) {
        block.visit_mut_children_with(self);
        if block.stmts.is_empty() && !block.span.is_dummy() {
            block.stmts.push(make::statement(DUMMY_SP, self.stamp(block.span)));
        }
    }

    /// A long chain of `else if` stays as flat as it was written.
    fn visit_mut_if_stmt(&mut self, choice: &mut IfStmt) {
        as_block(&mut choice.cons);
        match choice.alt.as_deref_mut() {
            Some(Stmt::If(next)) if !next.span.is_dummy() => self.precede(next.span, &mut next.test),
            Some(last) => _ = as_block(last),
            None => {}
        }
        choice.visit_mut_children_with(self);
    }

    fn visit_mut_stmt(&mut self, stmt: &mut Stmt) {
        if let Stmt::ForOf(ForOfStmt { body, .. }) | Stmt::ForIn(ForInStmt { body, .. }) = stmt {
            as_block(body);
        }
        let span = stmt.span();
        let Some(body) = turn_of(stmt).filter(|_| !span.is_dummy()) else { return stmt.visit_mut_children_with(self) };
        as_block(body);
        stmt.visit_mut_children_with(self);
        let (left, right) = (Box::new(self.slot(span).into()), Box::new(make::number(0)));
        let test = Box::new(BinExpr { span: DUMMY_SP, op: BinaryOp::Lt, left, right }.into());
        let leave = IfStmt { span: DUMMY_SP, test, cons: Box::new(BreakStmt::default().into()), alt: None };
        turn_of(stmt).into_iter().for_each(|body| as_block(body).insert(0, leave.clone().into()));
    }

    fn visit_mut_arrow_expr(&mut self, arrow: &mut ArrowExpr) {
        arrow.visit_mut_children_with(self);
        if let ArrowFunctionBody::Expr(value) = &mut *arrow.body
            && !arrow.span.is_dummy()
            && !value.span().is_dummy()
        {
            self.precede(value.unwrap_parens().span(), value);
        }
    }
}

/// The body of a loop that goes on while a test holds.
fn turn_of(stmt: &mut Stmt) -> Option<&mut Stmt> {
    match stmt {
        Stmt::While(WhileStmt { body, .. })
        | Stmt::DoWhile(DoWhileStmt { body, .. })
        | Stmt::For(ForStmt { body, .. }) => Some(body),
        _ => None,
    }
}
