//! A method between its instructions and its tree: blocks of statements, with jumps between them.

use super::{Expr, ScopeId, Variable};
use crate::flow::reverse_postorder;

#[derive(Debug, Clone, Default)]
pub(super) enum Exit<'a> {
    Goto(usize),
    /// To the first node if the test holds, else to the second.
    Branch(Expr<'a>, usize, usize),
    Return(Expr<'a>),
    Throw(Expr<'a>),
    /// The node has become a part of another.
    #[default]
    Merged,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Node<'a> {
    pub statements: Vec<Expr<'a>>,
    pub exit: Exit<'a>,
    pub handler: Option<usize>,
    /// Where a handler finds the error.
    pub caught: Option<Variable>,
    /// The number of its first instruction.
    pub start: u32,
}

pub(super) struct Graph<'a> {
    /// The first takes the arguments, and nothing jumps to it. The others are in the order of their code.
    pub nodes: Vec<Node<'a>>,
    /// The last of them is the accumulator.
    pub registers: usize,
    pub parameters: u32,
    pub scopes: Vec<ScopeId>,
}

impl<'a> Exit<'a> {
    pub fn value_mut(&mut self) -> Option<&mut Expr<'a>> {
        match self {
            Self::Branch(value, ..) | Self::Return(value) | Self::Throw(value) => Some(value),
            Self::Goto(_) | Self::Merged => None,
        }
    }

    /// The later one first.
    pub fn targets(&self) -> [Option<usize>; 2] {
        match *self {
            Self::Goto(target) => [Some(target), None],
            Self::Branch(_, first, second) => [Some(first.max(second)), Some(first.min(second))],
            _ => [None, None],
        }
    }
}

impl<'a> Node<'a> {
    pub fn successors(&self) -> [Option<usize>; 3] {
        let [first, second] = self.exit.targets();
        [self.handler, first, second]
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr<'a>> {
        self.statements.iter_mut().chain(self.exit.value_mut())
    }
}

impl Graph<'_> {
    pub fn order(&self) -> Vec<usize> {
        reverse_postorder(self.nodes.len(), |index| self.nodes[index].successors())
    }
}
