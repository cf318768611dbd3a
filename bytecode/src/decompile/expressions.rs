//! Expressions.

use super::Printer;
use super::frame::{Frame, Place};
use crate::file::Text;
use crate::translate::number;
use crate::tree::{Expr, Op, Statement};

impl<'t, 'a> Printer<'t, 'a> {
    pub(super) fn stands_for_global(&self, frame: &Frame<'t, 'a>, place: Place) -> bool {
        matches!(place, Place::Variable(_, variable) if frame.value(variable).is_some_and(|it| frame.global(it).is_some()))
    }

    /// Prints an expression so that an operator or a dot may stand beside it.
    pub(super) fn operand(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) {
        use Op::*;
        let is_tight = expr.bare().is_constant() && !matches!(expr.bare().op, Number(_))
            || matches!(expr.bare().op, Variable(_) | Global(_) | Lexical(_) | Import(_) | Export(_) | Namespace(_))
            || matches!(expr.bare().op, Member(_) | Index | Array | Call | CallOn | CallMethod | New);
        self.push(if is_tight { "" } else { "(" });
        self.expr(frame, expr);
        self.push(if is_tight { "" } else { ")" });
    }

    fn list(&mut self, frame: &Frame<'t, 'a>, items: &'t [Expr<'a>]) {
        for (index, item) in items.iter().enumerate() {
            self.push(if index == 0 { "" } else { ", " });
            self.expr(frame, item);
        }
    }

    pub(super) fn arguments(&mut self, frame: &Frame<'t, 'a>, arguments: &'t [Expr<'a>], at: u32) {
        self.push("(");
        self.mark(frame, at);
        self.list(frame, arguments);
        self.push(")");
    }

    pub(super) fn key(&mut self, name: Text<'_>) {
        if name.is_name() { self.push(name.as_str()) } else { name.quote(&mut self.out.text) }
    }

    fn member(&mut self, frame: &Frame<'t, 'a>, owner: &'t Expr<'a>, name: Text<'a>, at: u32) {
        // A struct hands on a variable as `this.__name`.
        let variable = name.as_str().strip_prefix("__").filter(|_| self.is_in_struct && self.is_this(frame, owner));
        let name = variable.map_or(name, Text::from);
        self.operand(frame, owner);
        self.mark(frame, at);
        self.write(format_args!("{}", if name.is_name() { format!(".{name}") } else { format!("[{name:?}]") }));
    }

    fn index(&mut self, frame: &Frame<'t, 'a>, owner: &'t Expr<'a>, key: &'t Expr<'a>, at: u32) {
        if let Op::Text(name) = key.op {
            return self.member(frame, owner, name, at);
        }
        self.operand(frame, owner);
        self.mark(frame, at);
        self.push("[");
        self.expr(frame, key);
        self.push("]");
    }

    fn object(
        &mut self,
        frame: &Frame<'t, 'a>,
        object: &'t Expr<'a>,
        value: fn(&mut Self, &Frame<'t, 'a>, &'t Expr<'a>),
    ) {
        self.push("{ ");
        for [key, each] in object.operands.as_chunks::<2>().0 {
            match key.op {
                Op::Hole => self.push("..."),
                Op::Text(name) => self.key(name),
                _ => {
                    self.push("[");
                    self.expr(frame, key);
                    self.push("]");
                }
            }
            self.push(if key.op == Op::Hole { "" } else { ": " });
            value(self, frame, each);
            self.push(", ");
        }
        self.push("}");
    }

    /// The `$r(...)` that the compiler has made an object of.
    fn resource(&self, object: &Expr<'a>) -> Option<String> {
        let Op::Number(id) = object.property("bundleName").and(object.property("id"))?.op else { return None };
        Some(format!("$r({:?})", Text::from(&*format!("app.{}", self.program.resource(id as u32)?))))
    }

    /// Prints what a function without parameters returns, or else the expression itself.
    pub(super) fn result(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) {
        let closure = self.closure(frame, expr).filter(|it| !self.entered.contains(&it.0));
        let last = closure.and_then(|(method, _)| self.tree(method)?.body.last());
        match last.and_then(|last| if let Statement::Return(value) = last { Some(value) } else { None }) {
            Some(value) => {
                let start = self.offset();
                self.inline(closure, |printer, inner| printer.expr(inner, value));
                self.push(if self.offset() == start { "undefined" } else { "" });
            }
            None => self.expr(frame, expr),
        }
    }

    /// Prints a call without what the UI compiler has put around it.
    fn call(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) {
        let (mut callee, mut arguments) = (&expr.operands[0], &expr.operands[1 + usize::from(expr.op == Op::CallOn)..]);
        match (callee.bare().method_call(), expr.method_call()) {
            (Some((builder, "bind", [_])), _) => callee = builder,
            (_, Some((function, "call", [this, others @ ..]))) if self.is_this(frame, this) => {
                (callee, arguments) = (function, others);
            }
            (_, Some((_, "GetRawObject", [value]))) => return self.operand(frame, value),
            (_, Some((builder, "bind", [this]))) if self.is_this(frame, this) => return self.operand(frame, builder),
            (_, Some((chain, "render", [_]))) if frame.is_inline => return self.operand(frame, chain),
            _ => {}
        }
        if let (Some("makeBuilderParameterProxy"), [_, given]) = (frame.global(callee), arguments)
            && given.bare().op == Op::Object
        {
            return self.object(frame, given.bare(), Self::result);
        }
        // A method that was read before its arguments were worked out.
        if let (Op::CallOn, Op::Variable(_), &Op::Member(name)) = (&expr.op, &callee.op, &frame.resolve(callee).op) {
            self.member(frame, &expr.operands[1], name, expr.at);
        } else {
            self.operand(frame, callee);
        }
        self.arguments(frame, arguments, expr.at);
    }

    fn binary(&mut self, frame: &Frame<'t, 'a>, operator: &str, expr: &'t Expr<'a>) {
        let left = &expr.operands[0];
        if left.bare().op == expr.op && operator != "**" {
            self.expr(frame, left)
        } else {
            self.operand(frame, left)
        }
        self.write(format_args!(" {operator} "));
        self.operand(frame, &expr.operands[1]);
    }

    fn leaf(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) {
        let name = match (self.place(frame, expr), &frame.resolve(expr).op, &expr.op) {
            (_, Op::Global(name), _) if name.is_variable() => name.to_string(),
            (Some(place), ..) => self.name(place),
            (.., Op::This) => "this".to_owned(),
            (.., Op::Arguments) => "arguments".to_owned(),
            (.., &Op::Argument(index)) => frame.parameter(index),
            (.., &Op::Import(index)) if index < self.imports.len() => self.imports[index].clone(),
            (.., Op::Namespace(request)) => format!("module{request}"),
            _ => return self.push("undefined"),
        };
        self.mark(frame, expr.at);
        self.push(&name);
    }

    pub(super) fn expr(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) {
        let expr = expr.bare();
        match (&expr.op, &expr.operands[..]) {
            (Op::Null, _) => self.push("null"),
            (Op::Boolean(value), _) => self.write(format_args!("{value}")),
            (&Op::Number(value), _) => self.push(&number(value)),
            (Op::Text(text), _) => text.quote(&mut self.out.text),
            (&Op::Member(name), [owner]) => self.member(frame, owner, name, expr.at),
            (Op::Index, [owner, key]) => self.index(frame, owner, key, expr.at),
            (Op::Set(_) | Op::Store, [.., value]) => {
                match self.assigned(frame, expr).map(|(place, _)| self.name(place)) {
                    Some(name) if name == "this" => return self.expr(frame, value),
                    Some(name) => self.push(&name),
                    None if matches!(expr.operands[0].op, Op::Member(_) | Op::Index) => {
                        self.expr(frame, &expr.operands[0])
                    }
                    None => self.push("elsewhere"),
                }
                self.push(" = ");
                self.expr(frame, value);
            }
            (Op::Define(_), [owner, key, value]) => {
                self.index(frame, owner, key, expr.at);
                self.push(" = ");
                self.expr(frame, value);
            }
            (Op::Delete, [owner, key]) => {
                self.push("delete ");
                self.index(frame, owner, key, expr.at);
            }
            (Op::Unary(_) | Op::Await | Op::Spread, [operand]) => {
                let unary = if let Op::Unary(operator) = expr.op { operator } else { "await" };
                self.write(format_args!("{} ", if expr.op == Op::Spread { "..." } else { unary }));
                self.operand(frame, operand);
            }
            (Op::Step(operator), [operand]) => {
                self.operand(frame, operand);
                self.write(format_args!(" {} 1", &operator[..1]));
            }
            (Op::Numeric | Op::Truthy | Op::NonZero | Op::Yield, [operand]) => self.expr(frame, operand),
            (Op::Binary(operator), _) => self.binary(frame, operator, expr),
            (Op::And, _) => self.binary(frame, "&&", expr),
            (Op::Or, _) => self.binary(frame, "||", expr),
            (Op::Choice, [test, yes, no])
                if (&yes.bare().op, &no.bare().op) == (&Op::Boolean(true), &Op::Boolean(false)) =>
            {
                self.expr(frame, test);
            }
            (Op::Choice, operands) => {
                for (operand, after) in operands.iter().zip([" ? ", " : ", ""]) {
                    self.operand(frame, operand);
                    self.push(after);
                }
            }
            (Op::Array, items) => {
                self.push("[");
                self.list(frame, items);
                self.push("]");
            }
            (Op::Object, _) => match self.resource(expr) {
                Some(resource) => self.push(&resource),
                None => self.object(frame, expr, Self::expr),
            },
            (Op::Closure(closure), _) => {
                let (start, is_arrow) = (self.offset(), self.file.abc().method(closure.method).is_arrow());
                self.modifiers(closure.method, false);
                self.push(if is_arrow { "" } else { "function" });
                self.function((closure.method, frame.scope(closure.scope)), start, if is_arrow { " =>" } else { "" });
            }
            (Op::Class(class), _) => self.class(frame, expr, class, false),
            (Op::Call | Op::CallOn | Op::CallMethod, _) => self.call(frame, expr),
            (Op::New, [class, arguments @ ..]) => {
                let is_plain = matches!(class.bare().op, Op::Member(_)) || class.bare().operands.is_empty();
                self.push(if is_plain { "new " } else { "new (" });
                self.operand(frame, class);
                self.push(if is_plain { "" } else { ")" });
                self.arguments(frame, arguments, expr.at);
            }
            (Op::Support("superCall"), [_, arguments, _]) => {
                self.push("super");
                self.arguments(frame, &arguments.operands, expr.at);
            }
            (Op::Support("getSuper"), [_, this, key]) => self.index(frame, this, key, expr.at),
            (Op::Support("iterator" | "asyncIterator"), [collection]) => {
                self.operand(frame, collection);
                self.push(".values()");
            }
            (&Op::Support(name) | &Op::Module(name), operands) => {
                self.push(match name {
                    "regExp" => "new RegExp",
                    "copyProperties" => "Object.assign",
                    "import" if operands.len() == 1 => "import",
                    _ => "builtIn",
                });
                self.arguments(frame, operands, expr.at);
            }
            _ => self.leaf(frame, expr),
        }
    }
}
