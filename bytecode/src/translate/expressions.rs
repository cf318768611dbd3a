//! Expressions. Each is printed so that a dot may follow it.

use super::{MAX_CODE_BYTES, Needs, Printer};
use crate::file::Text;
use crate::isa::Definition;
use crate::tree::{Class, Closure, Expr, Lexical, Op, Variable};
use crate::{Error, Result};

impl<'a> Printer<'_, 'a> {
    pub(super) fn variable(&mut self, variable: Variable) {
        self.needs.variables[variable] = true;
        self.write(format_args!("$v{variable}"));
    }

    fn property(&mut self, name: Text<'_>) {
        if name.is_name() {
            self.write(format_args!(".{name}"));
        } else {
            self.push("[");
            name.quote(&mut self.out);
            self.push("]");
        }
    }

    fn around(&mut self, before: &str, operand: &Expr<'a>, after: &str) -> Result<()> {
        self.push(before);
        self.expr(operand)?;
        self.push(after);
        Ok(())
    }

    /// The last operand of an instruction. If that ends on another line, a name follows it to bring an error back.
    fn last(&mut self, operand: &Expr<'a>, at: u32) -> Result<()> {
        if operand.op == Op::Spread {
            self.push("...");
            return self.last(&operand.operands[0], at);
        }
        let start = self.out.len();
        self.expr(operand)?;
        if self.origins.last().is_some_and(|last| last.position.line != self.origin(at).position.line) {
            self.out.insert_str(start, "($t=");
            self.push(",");
            self.mark(at);
            self.push("$t)");
        }
        Ok(())
    }

    fn arguments(&mut self, arguments: &[Expr<'a>], at: u32) -> Result<()> {
        self.push("(");
        self.mark(at);
        if let [others @ .., last] = arguments {
            others.iter().try_for_each(|argument| self.around("", argument, ","))?;
            self.last(last, at)?;
        }
        self.push(")");
        Ok(())
    }

    fn binary(&mut self, operator: &str, expr: &Expr<'a>) -> Result<()> {
        self.around("(", &expr.operands[0], " ")?;
        self.write(format_args!("{operator} "));
        self.around("", &expr.operands[1], ")")
    }

    fn namespace(&mut self, request: usize) -> Result<()> {
        match self.links.requests.get(request).ok_or(Error::Damaged("an import is missing"))?.is_lazy {
            true => self.write(format_args!("$m.request({request})")),
            false => self.write(format_args!("$n[{request}]")),
        }
        Ok(())
    }

    /// What tells the support of a function: its method, its name and its length.
    fn function(&mut self, Closure { method, length, .. }: Closure) {
        let name = self.abc.name(method).quoted();
        self.write(format_args!("{},{name},{length}", method.0));
    }

    fn closure(&mut self, closure: Closure, expr: &Expr<'a>) -> Result<()> {
        let (method, index) = (self.abc.method(closure.method), self.needs.makers);
        // UI code makes arrows by the thousand. Any other function may be one of many that never run.
        if method.is_arrow() && !self.is_main && self.abc.code(closure.method)?.arguments == closure.length + 3 {
            self.needs.makers += 1;
            self.write(format_args!("($f{index}??=$m.maker({}))($e,$h)", closure.method.0));
            return Ok(());
        }
        self.push(if method.is_concurrent() { "$m.concurrent(" } else { "$m.closure(" });
        self.function(closure);
        self.around(",$e,", expr.operands.first().unwrap_or(&Expr::leaf(Op::Home, expr.at)), ")")
    }

    fn class(&mut self, class: &Class<'a>, parent: &Expr<'a>, at: u32) -> Result<()> {
        self.push("$m.class(");
        self.function(class.constructor);
        self.write(format_args!(",$e,{},[", class.is_sendable));
        for member in &class.members {
            let (key, kind) = (member.name.quoted(), member.accessor.unwrap_or("value"));
            self.write(format_args!("[{key},\"{kind}\",{},", member.is_static));
            self.function(member.function);
            self.push("],");
        }
        self.push("],");
        self.last(parent, at)?;
        self.push(")");
        Ok(())
    }

    fn object(&mut self, entries: &[Expr<'a>]) -> Result<()> {
        self.push("({");
        for [key, value] in entries.as_chunks::<2>().0 {
            match key.op {
                Op::Hole => self.push("..."),
                Op::Text(name) if name != "__proto__" => self.around("", key, ":")?,
                _ => self.around("[", key, "]:")?,
            }
            self.around("", value, ",")?;
        }
        self.push("})");
        Ok(())
    }

    fn member(&mut self, name: Text<'a>, expr: &Expr<'a>) -> Result<()> {
        match self.tracing.site.filter(|_| expr.creates_element()) {
            Some(site) => {
                let site = Text::from(&*site(self.origin(expr.at).position)).quoted();
                self.around(&format!("($.site={site},"), &expr.operands[0], ")")?;
            }
            None => self.last(&expr.operands[0], expr.at)?,
        }
        self.property(name);
        Ok(())
    }

    fn need(&mut self, flag: fn(&mut Needs) -> &mut bool, text: &str) {
        *flag(&mut self.needs) = true;
        self.push(text);
    }

    fn leaf(&mut self, op: &Op<'a>) -> Result<()> {
        match *op {
            Op::Hole => self.push("$H"),
            Op::This => self.need(|needs| &mut needs.this, "$T"),
            Op::NewTarget => self.need(|needs| &mut needs.new_target, "$N"),
            Op::Arguments => self.need(|needs| &mut needs.arguments, "$A"),
            Op::Callee => self.need(|needs| &mut needs.callee, "$s"),
            Op::Argument(index) => self.write(format_args!("$a{index}")),
            Op::Variable(variable) => self.variable(variable),
            Op::Home => self.push("$h"),
            Op::Scope => self.push("$e"),
            Op::Generator => self.push("$g"),
            Op::Global(name) if name.is_variable() && !name.0.starts_with(b"$") => self.push(name.as_str()),
            Op::Global(name) => self.write(format_args!("$.global({name:?})[{name:?}]")),
            Op::Lexical(Lexical { depth, slot, .. }) => {
                self.write(format_args!("$e{}[{}]", "[0]".repeat(depth as usize), slot + 1));
            }
            Op::Import(index) => {
                let import = *self.links.imports.get(index).ok_or(Error::Damaged("an import is missing"))?;
                self.namespace(import.request)?;
                self.property(import.imported);
            }
            Op::Export(index) => self.write(format_args!("$x[{index}]")),
            Op::Namespace(request) => self.namespace(request)?,
            Op::NewScope(size) => {
                self.needs.own_scope = true;
                self.write(format_args!("$e=[$e{}]", ",$H".repeat(size as usize)));
            }
            _ => self.need(|needs| &mut needs.own_scope, "$e=$e[0]"),
        }
        Ok(())
    }

    pub(super) fn expr(&mut self, expr: &Expr<'a>) -> Result<()> {
        if self.out.len() > MAX_CODE_BYTES {
            return Err(Error::TooLarge("a method may become 32 MB of JavaScript"));
        }
        let (operands, at) = (&expr.operands[..], expr.at);
        match expr.op {
            Op::Undefined => self.push("(void 0)"),
            Op::Null => self.push("null"),
            Op::Boolean(value) => self.write(format_args!("{value}")),
            Op::Number(value) => self.write(format_args!("({})", number(value))),
            Op::Text(text) => text.quote(&mut self.out),
            Op::Member(name) => self.member(name, expr)?,
            Op::Index => {
                self.around("", &operands[0], "[")?;
                self.last(&operands[1], at)?;
                self.push("]");
            }

            Op::Set(variable) => {
                self.push("(");
                self.variable(variable);
                self.around("=", &operands[0], ")")?;
            }
            Op::Store => {
                self.around("", &operands[0], "=")?;
                self.last(&operands[1], at)?;
            }
            Op::Define(how) => {
                self.push(match how {
                    Definition::Field => "$.field",
                    Definition::Own => "$.own",
                    Definition::Named => "$.named",
                });
                self.arguments(operands, at)?;
            }
            Op::Delete => {
                self.around("(delete ", &operands[0], "[")?;
                self.around("", &operands[1], "])")?;
            }

            // `typeof` of a bare name would hide that it is not defined.
            Op::Unary("typeof") => self.around("(typeof(0,", &operands[0], "))")?,
            Op::Unary(operator) => self.around(&format!("({operator}"), &operands[0], ")")?,
            Op::Binary(operator) => self.binary(operator, expr)?,
            Op::And => self.binary("&&", expr)?,
            Op::Or => self.binary("||", expr)?,
            Op::Step(operator) => self.around("($t=", &operands[0], &format!(",{operator}$t)"))?,
            Op::Numeric => self.around("($t=", &operands[0], ",$t++)")?,
            Op::Truthy => self.around("(!!", &operands[0], ")")?,
            Op::NonZero => self.around("(($t=", &operands[0], ")!==false&&$t!==0)")?,
            Op::Choice => {
                self.around("(", &operands[0], "?")?;
                self.around("", &operands[1], ":")?;
                self.around("", &operands[2], ")")?;
            }
            Op::Initialised(name) => {
                self.around("(($t=", &operands[0], &format!(")===$H?$.uninitialised({name:?}):$t)"))?;
            }

            Op::Array => {
                self.push("[");
                operands.iter().try_for_each(|item| self.around("", item, ","))?;
                self.push("]");
            }
            Op::Object => self.object(operands)?,
            Op::Spread => self.around("...", &operands[0], "")?,
            Op::Closure(closure) => self.closure(closure, expr)?,
            Op::Class(ref class) => self.class(class, &operands[0], at)?,

            Op::Call | Op::CallMethod | Op::New => {
                let (before, after) = match (&expr.op, &operands[0].op) {
                    (Op::New, _) => ("(new(", ")"),
                    (Op::CallMethod, _) | (_, Op::Variable(_) | Op::Argument(_)) => ("(", ""),
                    _ => ("((0,", ")"),
                };
                self.around(before, &operands[0], after)?;
                self.arguments(&operands[1..], at)?;
                self.push(")");
            }
            Op::CallOn => self.call("$", "call", expr)?,
            Op::Support(name) => self.call("$", name, expr)?,
            Op::Module(name) => self.call("$m", name, expr)?,
            Op::Await => self.around("(await ", &operands[0], ")")?,
            Op::Yield => self.around("(yield(", &operands[0], "))")?,

            Op::Count(block) | Op::CountAfter(block) => {
                let count = format!("$c[{}]++", self.first_block as usize + block);
                match (&expr.op, operands.first()) {
                    (_, None) => self.push(&count),
                    (Op::Count(_), Some(value)) => self.around(&format!("({count},"), value, ")")?,
                    (_, Some(value)) => self.around("($t=", value, &format!(",{count},$t)"))?,
                }
            }
            _ => {
                self.mark(at);
                self.leaf(&expr.op)?;
            }
        }
        Ok(())
    }

    fn call(&mut self, owner: &str, name: &str, expr: &Expr<'a>) -> Result<()> {
        self.write(format_args!("{owner}.{name}"));
        self.arguments(&expr.operands, expr.at)
    }
}

/// A number as JavaScript that does not depend on any global.
pub(crate) fn number(value: f64) -> String {
    match value {
        _ if value.is_nan() => "0/0".to_owned(),
        _ if value.is_infinite() => format!("{}/0", value.signum()),
        _ if value.abs() < 1e15 && value.fract() == 0.0 => format!("{value}"),
        _ => format!("{value:?}"),
    }
}
