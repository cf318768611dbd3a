//! Turns a method back into statements and expressions.
//!
//! The steps: each instruction becomes an assignment to a register ([`lift`]); each use of a register becomes a variable
//! of its own ([`variables`]); values that are used once move into their users, and small branches become `&&`, `||`
//! and `?:` ([`fold`]); and the jumps that are left become `if`, loops and `try` ([`structure`], or else [`dispatch`]).

mod dispatch;
mod expr;
mod fold;
mod graph;
mod lift;
mod structure;
mod variables;

pub(crate) use self::expr::{Class, Closure, Expr, Lexical, Member, Op, ScopeId, Variable};
use crate::Result;
use crate::file::{Abc, MethodId};
use crate::flow::{Coroutine, Flow};

/// What a method is defined as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Function,
    /// The constructor of a class that extends none.
    Constructor,
    DerivedConstructor,
}

pub(crate) type Label = usize;

#[derive(Debug, Clone)]
pub(crate) enum Statement<'a> {
    Do(Expr<'a>),
    Return(Expr<'a>),
    Throw(Expr<'a>),
    If(Expr<'a>, Vec<Self>, Vec<Self>),
    /// It turns until something leaves it. The number is that of its first instruction.
    Loop(Label, u32, Vec<Self>),
    Continue(Label),
    Block(Label, Vec<Self>),
    Break(Label),
    /// The attempt, the variable for the error, and the handler.
    Try(Vec<Self>, Option<Variable>, Vec<Self>),
    /// No case falls through.
    Switch(Variable, Vec<(usize, Vec<Self>)>),
}

pub(crate) struct Tree<'a> {
    pub body: Vec<Statement<'a>>,
    pub variables: usize,
    pub parameters: u32,
    pub coroutine: Option<Coroutine>,
    /// Around each scope that the method makes: another of its own, or that of its closure.
    pub scopes: Vec<ScopeId>,
    /// The offset of each instruction in the code.
    pub offsets: Vec<u32>,
}

impl<'a> Tree<'a> {
    pub fn of(abc: &'a Abc, method: MethodId, role: Role) -> Result<Self> {
        let flow = Flow::of(abc, method)?;
        let mut graph = lift::graph(abc, method, role, &flow)?;
        let mut variables = variables::separate(&mut graph)?;
        fold::fold(&mut graph, &mut variables);
        let mut variables = variables.len();
        let body = structure::statements(&graph).unwrap_or_else(|| dispatch::statements(&graph, &mut variables));
        let offsets = flow.instructions.iter().map(|instruction| instruction.offset).collect();
        Ok(Self {
            body,
            variables,
            parameters: graph.parameters,
            coroutine: flow.coroutine,
            scopes: graph.scopes,
            offsets,
        })
    }
}
