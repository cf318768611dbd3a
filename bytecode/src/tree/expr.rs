//! Expressions: an operation, and the operands that are evaluated before it, in order.

use crate::file::{MethodId, Text};
use crate::isa::Definition;

/// A register at first, and later one use of a register.
pub(crate) type Variable = usize;

/// One of the scopes that a method makes, or none for that of its closure.
pub(crate) type ScopeId = Option<u32>;

/// A variable that closures share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lexical {
    /// How many scopes out it lies, from `scope`.
    pub depth: u32,
    pub slot: u32,
    pub scope: ScopeId,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Closure {
    pub method: MethodId,
    /// The function's `length`.
    pub length: u32,
    pub scope: ScopeId,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Member<'a> {
    pub name: Text<'a>,
    pub function: Closure,
    /// `get` or `set`.
    pub accessor: Option<&'static str>,
    pub is_static: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Class<'a> {
    pub constructor: Closure,
    pub members: Vec<Member<'a>>,
    pub is_sendable: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Op<'a> {
    Undefined,
    Null,
    /// The value of a variable that is not yet initialised.
    Hole,
    Boolean(bool),
    Number(f64),
    Text(Text<'a>),
    This,
    NewTarget,
    Callee,
    Argument(u32),
    Variable(Variable),

    Arguments,
    /// The object that `super` is relative to.
    Home,
    /// The innermost scope.
    Scope,
    /// What the running generator is resumed through.
    Generator,
    Global(Text<'a>),
    Lexical(Lexical),
    Import(usize),
    Export(usize),
    Namespace(usize),
    /// Of an object.
    Member(Text<'a>),
    /// Of an object, by a key.
    Index,

    Set(Variable),
    /// A `Global`, `Lexical`, `Export`, `Member` or `Index`, and its new value.
    Store,
    /// An object, a key and a value.
    Define(Definition),
    Delete,
    /// With so many variables.
    NewScope(u32),
    PopScope,

    Unary(&'static str),
    Binary(&'static str),
    /// `++` or `--`, without the assignment.
    Step(&'static str),
    Numeric,
    Truthy,
    /// Neither `false` nor 0, which is what a jump asks.
    NonZero,
    And,
    Or,
    Choice,
    /// Its operand, unless that is the hole. The text names the variable.
    Initialised(Text<'a>),

    Array,
    /// Keys and values by turns. The hole for a key spreads its value.
    Object,
    /// An item of an array or an argument.
    Spread,
    /// A method has its home for an operand.
    Closure(Closure),
    /// Its operand is what it extends, or the hole.
    Class(Box<Class<'a>>),

    /// A function and its arguments.
    Call,
    /// A function, its `this`, and its arguments.
    CallOn,
    /// A `Member` or an `Index`, and its arguments.
    CallMethod,
    New,
    /// A call of the function of this name in `support/support.js`.
    Support(&'static str),
    /// The same, of the running module.
    Module(&'static str),
    Await,
    Yield,

    /// Counts a run of the block of this number, then gives its operand if it has one.
    Count(usize),
    CountAfter(usize),
}

#[derive(Debug, Clone)]
pub(crate) struct Expr<'a> {
    pub op: Op<'a>,
    pub operands: Vec<Self>,
    /// The number of the instruction that it came from.
    pub at: u32,
    pub depth: u16,
}

impl<'a> Expr<'a> {
    pub fn new(op: Op<'a>, operands: Vec<Self>, at: u32) -> Self {
        let depth = operands.iter().map(|operand| operand.depth + 1).max().unwrap_or(0);
        Self { op, operands, at, depth }
    }

    pub fn leaf(op: Op<'a>, at: u32) -> Self {
        Self { op, operands: Vec::new(), at, depth: 0 }
    }

    pub fn inside(self, op: Op<'a>) -> Self {
        let at = self.at;
        Self::new(op, vec![self], at)
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::leaf(Op::Undefined, self.at))
    }

    /// Whether it has the same value wherever it stands in a call.
    pub fn is_constant(&self) -> bool {
        use Op::*;
        matches!(
            self.op,
            Undefined | Null | Hole | Boolean(_) | Number(_) | Text(_) | This | NewTarget | Callee | Argument(_)
        )
    }

    /// Whether nothing is lost if it is not evaluated.
    pub fn is_pure(&self) -> bool {
        use Op::*;
        match self.op {
            Variable(_) | Arguments | Home | Scope | Generator | Lexical(_) | Export(_) => true,
            Array | Closure(_) | Truthy | NonZero | Unary("!" | "typeof") | Binary("===" | "!==") => {
                self.operands.iter().all(Self::is_pure)
            }
            Binary(_) => self.operands.iter().all(|operand| matches!(operand.op, Number(_))),
            _ => self.is_constant(),
        }
    }

    pub fn is_boolean(&self) -> bool {
        match self.op {
            Op::Binary(name) => ["==", "!=", "===", "!==", "<", "<=", ">", ">=", "in", "instanceof"].contains(&name),
            Op::CountAfter(_) => self.operands[0].is_boolean(),
            ref other => matches!(other, Op::Boolean(_) | Op::Truthy | Op::NonZero | Op::Unary("!") | Op::Delete),
        }
    }

    /// The global and the method, if it is a call such as `Text.fontSize(16)`.
    pub fn global_call(&self) -> Option<(Text<'a>, Text<'a>)> {
        let callee = self.operands.first().filter(|_| self.op == Op::CallMethod)?;
        match (&callee.operands[0].op, &callee.op) {
            (&Op::Global(global), &Op::Member(method)) => Some((global, method)),
            _ => None,
        }
    }

    /// Whether it is the `Text.create` of compiled UI code.
    pub fn creates_element(&self) -> bool {
        matches!(self.op, Op::Member(name) if ["create", "createWithLabel", "createWithChild"].contains(&name.as_str()))
            && !matches!(self.operands[0].op, Op::Global(name) if name == "Object")
    }

    /// A test that holds when this one does not.
    pub fn negated(mut self) -> Self {
        self.op = match self.op {
            Op::Unary("!") => return self.operands.remove(0),
            Op::Binary("==") => Op::Binary("!="),
            Op::Binary("!=") => Op::Binary("=="),
            Op::Binary("===") => Op::Binary("!=="),
            Op::Binary("!==") => Op::Binary("==="),
            Op::And | Op::Or | Op::Count(_) => {
                self.operands.iter_mut().for_each(|operand| *operand = operand.take().negated());
                match self.op {
                    Op::And => Op::Or,
                    Op::Or => Op::And,
                    count => count,
                }
            }
            _ => return self.inside(Op::Unary("!")),
        };
        self
    }

    /// Visits the operands, and then itself.
    pub fn visit<'s>(&'s self, visit: &mut impl FnMut(&'s Self)) {
        self.operands.iter().for_each(|operand| operand.visit(visit));
        visit(self);
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.operands.iter_mut().for_each(|operand| operand.visit_mut(visit));
        visit(self);
    }
}
