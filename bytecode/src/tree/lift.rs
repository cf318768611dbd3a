//! What each instruction does, as an expression on registers.

use super::graph::{Exit, Graph, Node};
use super::{Class, Closure, Expr, Lexical, Member, Op, Role, ScopeId, Variable};
use crate::error::Budget;
use crate::file::{Abc, Literal, MethodId, Text};
use crate::flow::{Coroutine, Flow, reverse_postorder};
use crate::isa::{Definition, Instruction, Opcode, Test};
use crate::{Error, Result};

/// The function itself, `new.target` and `this` come before the parameters.
const HIDDEN_ARGUMENTS: u32 = 3;
/// What `getresumemode` gives after `next()`, or after a promise was fulfilled.
const RESUMED_NORMALLY: f64 = 2.0;
const REGEXP_FLAGS: [&str; 7] = ["g", "i", "m", "s", "u", "y", "d"];

struct Lifter<'a> {
    abc: &'a Abc,
    method: MethodId,
    role: Role,
    coroutine: Option<Coroutine>,
    /// Those of the method. After them come one for the value that a coroutine was resumed with, and the accumulator.
    registers: usize,
    budget: Budget,
    scopes: Vec<ScopeId>,
    scope: ScopeId,
    at: u32,
    node: Node<'a>,
}

pub(super) fn graph<'a>(abc: &'a Abc, method: MethodId, role: Role, flow: &Flow) -> Result<Graph<'a>> {
    let code = abc.code(method)?;
    let mut lifter = Lifter {
        abc,
        method,
        role,
        coroutine: flow.coroutine,
        registers: (code.registers + code.arguments) as usize,
        budget: Budget::new(64 << 20, "a method's constants and arguments may take 64 MB"),
        scopes: Vec::new(),
        scope: None,
        at: 0,
        node: Node { exit: Exit::Goto(1), ..Node::default() },
    };
    for index in 0..code.arguments {
        let value = match index {
            0 => lifter.leaf(Op::Callee),
            1 => lifter.leaf(Op::NewTarget),
            2 => lifter.this(),
            _ => lifter.leaf(Op::Argument(index - HIDDEN_ARGUMENTS)),
        };
        lifter.set((code.registers + index) as usize, value);
    }
    let mut nodes = vec![Node::default(); flow.blocks.len() + 1];
    nodes[0] = std::mem::take(&mut lifter.node);

    let mut scopes_on_entry = vec![None; flow.blocks.len()];
    for index in reverse_postorder(flow.blocks.len(), |index| flow.blocks[index].successors()) {
        let (block, node_of) = (&flow.blocks[index], |block: usize| block + 1);
        (lifter.scope, lifter.at) = (scopes_on_entry[index].flatten(), block.instructions.start as u32);
        block.handler.into_iter().for_each(|handler| _ = scopes_on_entry[handler].get_or_insert(lifter.scope));
        lifter.node = Node {
            statements: vec![lifter.leaf(Op::Count(index))],
            exit: block.next.map_or(Exit::Merged, |next| Exit::Goto(node_of(next))),
            handler: block.handler.map(node_of),
            caught: None,
            start: lifter.at,
        };
        for instruction in &flow.instructions[block.instructions.clone()] {
            match (instruction.opcode, block.taken.zip(block.next)) {
                (Opcode::JumpIf(test, is_taken), Some((taken, next))) => {
                    let test = lifter.test(test, instruction)?;
                    let (holds, fails) = if is_taken { (taken, next) } else { (next, taken) };
                    lifter.node.exit = Exit::Branch(test, node_of(holds), node_of(fails));
                }
                _ => lifter.instruction(instruction)?,
            }
            lifter.at += 1;
        }
        block
            .next
            .into_iter()
            .chain(block.taken)
            .for_each(|next| _ = scopes_on_entry[next].get_or_insert(lifter.scope));
        nodes[node_of(index)] = std::mem::take(&mut lifter.node);
    }
    let parameters = code.arguments.saturating_sub(HIDDEN_ARGUMENTS);
    Ok(Graph { nodes, registers: lifter.accumulator() + 1, parameters, scopes: lifter.scopes })
}

impl<'a> Lifter<'a> {
    fn resumed(&self) -> Variable {
        self.registers
    }

    fn accumulator(&self) -> Variable {
        self.registers + 1
    }

    fn leaf(&self, op: Op<'a>) -> Expr<'a> {
        Expr::leaf(op, self.at)
    }

    fn apply(&self, op: Op<'a>, operands: impl Into<Vec<Expr<'a>>>) -> Expr<'a> {
        Expr::new(op, operands.into(), self.at)
    }

    fn support(&self, name: &'static str, operands: impl Into<Vec<Expr<'a>>>) -> Expr<'a> {
        self.apply(Op::Support(name), operands)
    }

    fn number(&self, number: impl Into<f64>) -> Expr<'a> {
        self.leaf(Op::Number(number.into()))
    }

    fn acc(&self) -> Expr<'a> {
        self.leaf(Op::Variable(self.accumulator()))
    }

    fn this(&self) -> Expr<'a> {
        self.leaf(if self.role == Role::DerivedConstructor { Op::Undefined } else { Op::This })
    }

    fn checked(&self, register: u32) -> Result<Variable> {
        Some(register as usize).filter(|&it| it < self.registers).ok_or(Error::Damaged("a register does not exist"))
    }

    fn register(&self, register: u32) -> Result<Expr<'a>> {
        Ok(self.leaf(Op::Variable(self.checked(register)?)))
    }

    /// `head`, then the registers.
    fn with(&mut self, head: &[Expr<'a>], registers: impl IntoIterator<Item = u32>) -> Result<Vec<Expr<'a>>> {
        let all = head.iter().cloned().map(Ok).chain(registers.into_iter().map(|register| self.register(register)));
        let all = all.collect::<Result<Vec<_>>>()?;
        self.budget.spend(64 * all.len()).map(|()| all)
    }

    fn resolve(&self, id: u32) -> Result<u32> {
        self.abc.resolve(self.abc.method(self.method), id)
    }

    fn text(&mut self, id: u32) -> Result<Text<'a>> {
        let text = self.abc.text(self.resolve(id)?)?;
        self.budget.spend(text.0.len()).map(|()| text)
    }

    fn string(&mut self, id: u32) -> Result<Expr<'a>> {
        self.text(id).map(|text| self.leaf(Op::Text(text)))
    }

    fn member(&mut self, object: Expr<'a>, name: u32) -> Result<Expr<'a>> {
        self.text(name).map(|name| self.apply(Op::Member(name), [object]))
    }

    fn global_object(&self) -> Expr<'a> {
        self.leaf(Op::Global("globalThis".into()))
    }

    fn lexical(&mut self, depth: u32, slot: u32) -> Result<Expr<'a>> {
        self.budget.spend(8 * depth as usize)?;
        Ok(self.leaf(Op::Lexical(Lexical { depth, slot, scope: self.scope })))
    }

    /// A method of another record would run among the wrong imports.
    fn closure(&self, method: MethodId, length: u32) -> Result<Closure> {
        if self.abc.method(method).record != self.abc.method(self.method).record {
            return Err(Error::Damaged("a method defines one of another record"));
        }
        Ok(Closure { method, length, scope: self.scope })
    }

    fn defined(&self, id: u32, length: u32) -> Result<Closure> {
        self.closure(self.abc.method_at(self.resolve(id)?)?, length)
    }

    fn literals(&mut self, id: u32) -> Result<Vec<Literal<'a>>> {
        self.abc.literals(self.resolve(id)?, &mut self.budget)
    }

    fn constants(&mut self, id: u32) -> Result<Vec<Expr<'a>>> {
        let literals = self.literals(id)?;
        let constant = |literal| {
            Ok(self.leaf(match literal {
                Literal::Null | Literal::Accessor => Op::Null,
                Literal::Boolean(value) => Op::Boolean(value),
                Literal::Number(value) => Op::Number(value),
                Literal::Text(text) => Op::Text(text),
                Literal::Function { method, length, .. } => Op::Closure(self.closure(method, length.into())?),
            }))
        };
        literals.into_iter().map(constant).collect()
    }

    /// The literal has a name and a function for each member, and then the number of those that are not static.
    fn class(&mut self, [method, literal, length, parent, _]: [u32; 5], is_sendable: bool) -> Result<Expr<'a>> {
        let (literals, mut members) = (self.literals(literal)?, Vec::new());
        let (pairs, [Literal::Number(of_instances)]) = literals.as_chunks::<2>() else {
            return Err(Error::Damaged("a class does not count its methods"));
        };
        for (index, pair) in pairs.iter().enumerate() {
            let &[Literal::Text(name), Literal::Function { method, length, accessor }] = pair else {
                return Err(Error::Damaged("a member of a class is no method"));
            };
            let (function, is_static) = (self.closure(method, length.into())?, index as f64 >= *of_instances);
            members.push(Member { name, function, accessor, is_static });
        }
        let class = Class { constructor: self.defined(method, length)?, members, is_sendable };
        Ok(self.apply(Op::Class(Box::new(class)), [self.register(parent)?]))
    }

    fn super_call(&self, constructor: Expr<'a>, arguments: Expr<'a>) -> Expr<'a> {
        self.support("superCall", [constructor, arguments, self.leaf(Op::NewTarget)])
    }

    fn set(&mut self, variable: Variable, value: Expr<'a>) {
        self.node.statements.push(self.apply(Op::Set(variable), [value]));
    }

    fn test(&self, test: Test, jump: &Instruction) -> Result<Expr<'a>> {
        let (operator, other) = match test {
            Test::Zero => return Ok(self.acc().inside(Op::NonZero).negated()),
            Test::StrictZero => ("===", self.number(0)),
            Test::Nullish => ("==", self.leaf(Op::Null)),
            Test::StrictNull => ("===", self.leaf(Op::Null)),
            Test::StrictUndefined => ("===", self.leaf(Op::Undefined)),
            Test::Equal => ("==", self.register(jump.operands[0])?),
            Test::StrictEqual => ("===", self.register(jump.operands[0])?),
        };
        Ok(self.apply(Op::Binary(operator), [other, self.acc()]))
    }

    fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        use Opcode::*;
        let ([a, b, c, ..], acc) = (instruction.operands, self.acc());
        match instruction.opcode {
            Nothing | Jump | JumpIf(..) | AsyncResolve => {}
            Store => self.set(self.checked(a)?, acc),
            Move => self.set(self.checked(a)?, self.register(b)?),
            Return if matches!(self.node.exit, Exit::Throw(_)) => {}
            Return => self.node.exit = Exit::Return(acc),
            ReturnUndefined => self.node.exit = Exit::Return(self.leaf(Op::Undefined)),
            Throw => self.node.exit = Exit::Throw(acc),
            // A `return` follows, and JavaScript rejects a coroutine's promise with what it throws.
            AsyncReject => self.node.exit = Exit::Throw(acc),
            Fail(error) => {
                let names = self.with(&[], instruction.given().iter().copied())?;
                self.node.exit = Exit::Throw(self.support(error, names));
            }
            NewScope => {
                self.budget.spend(4 * a as usize)?;
                self.node.statements.push(self.leaf(Op::NewScope(a)));
                self.scopes.push(self.scope);
                self.scope = Some(self.scopes.len() as u32 - 1);
                self.set(self.accumulator(), self.leaf(Op::Scope));
            }
            PopScope => {
                self.node.statements.push(self.leaf(Op::PopScope));
                self.scope = self.scope.and_then(|scope| self.scopes[scope as usize]);
            }
            Await | Suspend | AsyncYield => match (self.coroutine, instruction.opcode) {
                (None, _) => return Err(Error::Damaged("a function that is no coroutine waits")),
                (Some(Coroutine::Async), Await) => self.set(self.resumed(), acc.inside(Op::Await)),
                (Some(Coroutine::Async), _) => {}
                (_, Await) => self.set(self.accumulator(), self.support("awaited", [acc])),
                (_, Suspend) => self.set(self.resumed(), acc.inside(Op::Yield)),
                _ => {
                    let result = self.support("iteratorResult", [self.register(b)?, self.register(c)?]);
                    self.set(self.resumed(), result.inside(Op::Yield));
                }
            },
            _ => match self.effect(instruction)? {
                Some(effect) => self.node.statements.push(effect),
                None => self.value(instruction).map(|value| self.set(self.accumulator(), value))?,
            },
        }
        Ok(())
    }

    /// What an instruction does, if it leaves the accumulator as it is.
    fn effect(&mut self, instruction: &Instruction) -> Result<Option<Expr<'a>>> {
        use Opcode::*;
        let ([a, b, c, ..], acc, home) = (instruction.operands, self.acc(), self.leaf(Op::Home));
        let store = |target: Expr<'a>| (Op::Store, vec![target, acc.clone()]);
        let (op, operands) = match instruction.opcode {
            StoreLexical => store(self.lexical(a, b)?),
            StoreExport => store(self.leaf(Op::Export(a as usize))),
            StoreGlobal => store(self.text(a).map(|name| self.leaf(Op::Global(name)))?),
            StoreGlobalProperty => store(self.member(self.global_object(), a)?),
            StoreByName => store(self.member(self.register(b)?, a)?),
            StoreByValue => store(self.apply(Op::Index, [self.register(a)?, self.register(b)?])),
            StoreByIndex => store(self.apply(Op::Index, [self.register(a)?, self.number(b)])),
            StoreThisByName => store(self.member(self.this(), a)?),
            StoreThisByValue => store(self.apply(Op::Index, [self.this(), self.register(a)?])),
            StoreSuperByName => (Op::Support("setSuper"), vec![home, self.register(b)?, self.string(a)?, acc]),
            StoreSuperByValue => (Op::Support("setSuper"), vec![home, self.register(a)?, self.register(b)?, acc]),
            StoreSendable => (Op::Module("setSendable"), vec![self.number(a), self.number(b), acc]),
            NewSendableScope => (Op::Module("newSendableScope"), vec![self.number(a)]),
            StorePatch => (Op::Support("setPatch"), vec![self.number(a), acc]),
            DefineByName(how) => (Op::Define(how), vec![self.register(b)?, self.string(a)?, acc]),
            DefineByValue(how) => (Op::Define(how), vec![self.register(a)?, self.register(b)?, acc]),
            DefineByIndex => (Op::Define(Definition::Own), vec![self.register(a)?, self.number(b), acc]),
            FieldByValue => (Op::Define(Definition::Field), vec![self.register(b)?, self.register(a)?, acc]),
            FieldByIndex => (Op::Define(Definition::Field), vec![self.register(b)?, self.number(a), acc]),
            SetPrototype => (Op::Support("setPrototype"), vec![self.register(a)?, acc]),
            CreatePrivate => {
                let methods = self.constants(b).map(|methods| self.apply(Op::Array, methods))?;
                (Op::Support("createPrivate"), vec![self.leaf(Op::Scope), self.number(a), methods])
            }
            DefinePrivate => (Op::Support("definePrivate"), vec![self.register(c)?, acc, self.lexical(a, b)?]),
            StorePrivate => (Op::Support("setPrivate"), vec![self.register(c)?, acc, self.lexical(a, b)?]),
            CheckObject => (Op::Support("checkObject"), vec![self.register(a)?]),
            CheckRegister => (Op::Support("checkInitialised"), vec![self.register(a)?, self.register(b)?]),
            CheckInitialised => (Op::Initialised(self.text(a)?), vec![acc]),
            CheckThis => (Op::Support(if a == 0 { "checkThis" } else { "checkNoThis" }), vec![acc]),
            _ => return Ok(None),
        };
        Ok(Some(self.apply(op, operands)))
    }

    /// What any other instruction leaves in the accumulator.
    fn value(&mut self, instruction: &Instruction) -> Result<Expr<'a>> {
        use Opcode::*;
        let ([a, b, c, d, _], acc, home) = (instruction.operands, self.acc(), self.leaf(Op::Home));
        let given = instruction.given().iter().copied();
        Ok(match instruction.opcode {
            Load => self.register(a)?,
            Null => self.leaf(Op::Null),
            Hole => self.leaf(Op::Hole),
            Nan => self.number(f64::NAN),
            Infinity => self.number(f64::INFINITY),
            Boolean(value) => self.leaf(Op::Boolean(value)),
            Integer => self.number(a as i32),
            Float => self.number(f64::from_bits(u64::from(b) << 32 | u64::from(a))),
            BigInt => self.string(a).map(|digits| self.support("bigInt", [digits]))?,
            Text => self.string(a)?,
            RegExp => {
                let flags = REGEXP_FLAGS.iter().enumerate().filter(|(bit, _)| b >> bit & 1 != 0);
                let mut operands = vec![self.string(a)?];
                operands.extend(flags.map(|(_, &flag)| self.leaf(Op::Text(flag.into()))));
                self.support("regExp", operands)
            }
            Symbol => self.leaf(Op::Global("Symbol".into())),
            GlobalObject => self.global_object(),

            This => self.this(),
            NewTarget => self.leaf(Op::NewTarget),
            Callee => self.leaf(Op::Callee),
            Arguments => self.leaf(Op::Arguments),
            Rest => self.support("rest", [self.leaf(Op::Arguments), self.number(a)]),

            LoadLexical => self.lexical(a, b)?,
            LoadSendableClass => self.lexical(a, 0)?,
            LoadSendable => self.apply(Op::Module("getSendable"), [self.number(a), self.number(b)]),
            LoadGlobal => self.text(a).map(|name| self.leaf(Op::Global(name)))?,
            LoadGlobalProperty => self.member(self.global_object(), a)?,
            LoadPatch => self.support("getPatch", [self.number(a)]),
            LoadImport => self.leaf(Op::Import(a as usize)),
            LoadExport => self.leaf(Op::Export(a as usize)),
            Namespace => self.leaf(Op::Namespace(a as usize)),
            DynamicImport => self.apply(Op::Module("import"), [acc]),

            Unary(operator) => acc.inside(Op::Unary(operator)),
            Binary(operator) => self.apply(Op::Binary(operator), [self.register(a)?, acc]),
            Step(operator) => acc.inside(Op::Step(operator)),
            Numeric => acc.inside(Op::Numeric),
            IsTrue => acc.inside(Op::Truthy),
            PropertyKey => self.support("propertyKey", [acc]),

            LoadByName => self.member(acc, a)?,
            LoadByValue => self.apply(Op::Index, [self.register(a)?, acc]),
            LoadByIndex => self.apply(Op::Index, [acc, self.number(a)]),
            Delete => self.apply(Op::Delete, [self.register(a)?, acc]),
            ThisByName => self.member(self.this(), a)?,
            ThisByValue => self.apply(Op::Index, [self.this(), acc]),
            SuperByName => self.string(a).map(|name| self.support("getSuper", [home, acc, name]))?,
            SuperByValue => self.support("getSuper", [home, self.register(a)?, acc]),
            Accessors => {
                let mut operands = self.with(&[], [a, b, c, d])?;
                operands.push(acc);
                self.support("accessors", operands)
            }
            LoadPrivate => self.lexical(a, b).map(|name| self.support("getPrivate", [acc, name]))?,
            HasPrivate => self.lexical(a, b).map(|name| self.support("hasPrivate", [acc, name]))?,

            EmptyObject => self.leaf(Op::Object),
            Object => match self.constants(a)? {
                entries if entries.len() % 2 == 0 => self.apply(Op::Object, entries),
                _ => return Err(Error::Damaged("an object has a key without a value")),
            },
            ObjectRest => self.with(&[], [b].into_iter().chain(c..=c + a)).map(|all| self.support("without", all))?,
            CopyProperties => self.support("copyProperties", [self.register(a)?, acc]),
            EmptyArray => self.leaf(Op::Array),
            Array => self.constants(a).map(|items| self.apply(Op::Array, items))?,
            ArraySpread => self.support("spread", [self.register(a)?, self.register(b)?, acc]),
            Template => self.support("template", [acc]),
            Function => self.leaf(Op::Closure(self.defined(a, b)?)),
            Method => acc.inside(Op::Closure(self.defined(a, b)?)),
            Class | SendableClass => self.class(instruction.operands, instruction.opcode == SendableClass)?,

            Call => self.with(&[acc], given).map(|all| self.apply(Op::Call, all))?,
            CallRange => self.with(&[acc], b..b + a).map(|all| self.apply(Op::Call, all))?,
            CallThis => self.with(&[acc], given).map(|all| self.apply(Op::CallOn, all))?,
            CallThisRange => self.with(&[acc], b..=b + a).map(|all| self.apply(Op::CallOn, all))?,
            CallSpread => self.apply(Op::CallOn, [acc, self.register(a)?, self.register(b)?.inside(Op::Spread)]),
            New => self.with(&[], b..b + a.max(1)).map(|all| self.apply(Op::New, all))?,
            NewSpread => self.apply(Op::New, [self.register(a)?, acc.inside(Op::Spread)]),
            SuperCall | SuperCallOf => {
                let arguments = self.with(&[], b..b + a).map(|all| self.apply(Op::Array, all))?;
                self.super_call(if instruction.opcode == SuperCall { self.leaf(Op::Callee) } else { acc }, arguments)
            }
            SuperSpread => self.super_call(acc, self.register(a)?),
            SuperForward => self.super_call(self.register(a)?, self.leaf(Op::Arguments)),

            Iterator => self.support("iterator", [acc]),
            AsyncIterator => self.support("asyncIterator", [acc]),
            CloseIterator => self.support("closeIterator", [self.register(a)?]),
            IteratorResult => self.support("iteratorResult", [self.register(a)?, self.register(b)?]),
            KeyIterator => self.support("keys", [acc]),
            NextKey => self.support("nextKey", [self.register(a)?]),
            ResumeValue => self.leaf(Op::Variable(self.resumed())),
            ResumeMode => match self.coroutine {
                None | Some(Coroutine::Async) => self.number(RESUMED_NORMALLY),
                _ => self.leaf(Op::Generator).inside(Op::Member("mode".into())),
            },
            // The object of a coroutine is only handed to other instructions, which do without it.
            _ => self.leaf(Op::Undefined),
        })
    }
}
