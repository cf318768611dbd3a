//! Prints one method as JavaScript that runs beside `support/support.js`.
//!
//! The text is a function of the support (`$`) and the running module (`$m`). That gives the method's maker, which makes
//! a closure of a scope (`$E`), a home object (`$h`), a function to take for itself (`$s`) and a parent class (`$p`).
//! Every name of ours starts with `$`, so any other is a global's.

mod expressions;
mod module;

use std::fmt::Write;

pub(crate) use self::expressions::number;
use crate::file::{Abc, Links, MethodId, Position, Positions};
use crate::flow::Coroutine;
use crate::tree::{Expr, Op, Role, Statement, Tree};
use crate::{Error, Layout, Result};

/// The helpers that translated code calls, as a JavaScript module. Its `link` runs a record.
pub const SUPPORT: &str = include_str!("../../support/support.js");

const MAX_CODE_BYTES: usize = 32 << 20;

/// What translated code does besides its work. It always counts its blocks.
#[derive(Clone, Copy, Default)]
pub struct Tracing<'a> {
    /// Each statement notes when it last ran, and a loop ends once that note has been made negative.
    pub stamps: bool,
    /// Before `X.create()`, the support's `site` is set to the text that this gives for the place.
    pub site: Option<&'a dyn Fn(Position) -> String>,
}

/// Where a piece of translated code came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    /// By the record's [`Layout`].
    pub instruction: u32,
    pub position: Position,
}

#[derive(Debug, Clone)]
pub struct Translation {
    pub code: String,
    /// Of each line of the code.
    pub origins: Vec<Origin>,
}

/// What a method's body turned out to need around it.
#[derive(Default)]
struct Needs {
    this: bool,
    new_target: bool,
    arguments: bool,
    callee: bool,
    own_scope: bool,
    makers: usize,
    variables: Vec<bool>,
}

struct Printer<'p, 'a> {
    abc: &'a Abc,
    links: Links<'a>,
    tree: &'p Tree<'a>,
    tracing: Tracing<'p>,
    positions: Positions,
    is_main: bool,
    first_block: u32,
    first_instruction: u32,
    out: String,
    origins: Vec<Origin>,
    needs: Needs,
    /// The component whose attributes the next statements set.
    element: Option<Op<'a>>,
}

impl Abc {
    /// `layout` is that of the method's record.
    pub fn translate(
        &self,
        method: MethodId,
        role: Role,
        layout: &Layout,
        tracing: Tracing<'_>,
    ) -> Result<Translation> {
        self.within(method, || {
            let (tree, record) = (Tree::of(self, method, role)?, &self.records()[self.method(method).record]);
            let mut printer = Printer {
                abc: self,
                links: self.links(record)?,
                tree: &tree,
                tracing,
                positions: self.positions(method),
                is_main: record.main == Some(method),
                first_block: layout.blocks(method).start,
                first_instruction: layout.first_instruction(method),
                out: String::new(),
                origins: Vec::new(),
                needs: Needs { variables: vec![false; tree.variables], ..Needs::default() },
                element: None,
            };
            printer.origins.push(printer.origin(0));
            printer.statements(&tree.body)?;
            Ok(Translation { code: printer.wrapped(method, role)?, origins: printer.origins })
        })
    }
}

impl<'a> Printer<'_, 'a> {
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn write(&mut self, text: std::fmt::Arguments<'_>) {
        _ = self.out.write_fmt(text);
    }

    fn origin(&self, at: u32) -> Origin {
        let position = self.positions.nearest(self.tree.offsets[at as usize]);
        Origin { instruction: self.first_instruction + at, position }
    }

    /// Starts a line for an instruction. The engine places an error at the last name or call that it has passed.
    fn mark(&mut self, at: u32) {
        if self.origins.last().is_none_or(|last| last.instruction != self.first_instruction + at) {
            self.out.push('\n');
            self.origins.push(self.origin(at));
        }
    }

    /// Puts the body into its function, and that into its maker. None of this adds a line.
    fn wrapped(&self, method: MethodId, role: Role) -> Result<String> {
        let (needs, body, coroutine) = (&self.needs, &self.out, self.tree.coroutine);
        let parameters = (0..self.tree.parameters).map(|index| format!("$a{index}")).collect::<Vec<_>>().join(",");
        let given =
            [(needs.this, ",$T=this"), (needs.new_target, ",$N=new.target"), (needs.arguments, ",$A=arguments")];
        let given: String = given.iter().filter(|(is_needed, _)| *is_needed).map(|(_, text)| *text).collect();
        let mut locals = String::from(if needs.own_scope { "$t,$e=$E" } else { "$t" });
        (0..needs.variables.len()).filter(|&it| needs.variables[it]).for_each(|it| _ = write!(locals, ",$v{it}"));
        let body = match coroutine {
            None | Some(Coroutine::Async) => format!("{{var {locals}{given};{body}}}"),
            Some(kind) => {
                let driver = if kind == Coroutine::Generator { "generator" } else { "asyncGenerator" };
                format!("{{var $t{given};return $.{driver}(function*($g){{var {locals};{body}}})}}")
            }
        };
        let prefix = if coroutine == Some(Coroutine::Async) { "async " } else { "" };
        let function = match role {
            Role::Function if self.abc.method(method).is_arrow() && given.is_empty() => {
                format!("{prefix}({parameters})=>{body}")
            }
            Role::Function => format!("{prefix}function({parameters}){body}"),
            _ if coroutine.is_some() => return Err(Error::Damaged("a constructor is a coroutine")),
            Role::Constructor => format!("class{{constructor({parameters}){body}}}"),
            Role::DerivedConstructor => format!("class extends $p{{constructor({parameters}){body}}}"),
        };
        let function = match self.abc.name(method).quoted() {
            name if name == "\"\"" => format!("(0,{function})"),
            name => format!("({{[{name}]:{function}}})[{name}]"),
        };
        let made = if needs.callee { format!("{{const $F={function};$s??=$F;return $F}}") } else { function };
        let makers: String = (0..needs.makers).map(|index| format!(",$f{index}")).collect();
        let scope = if needs.own_scope { "$E" } else { "$e" };
        Ok(format!(
            "(function($,$m){{\"use strict\";var $H=$.hole,$c=$m.counts,$r=$m.stamps,$k=$m.clock,$n=$m.namespaces,\
             $x=$m.variables{makers};return({scope},$h,$s,$p)=>{made}}})"
        ))
    }

    fn stamp(&mut self, at: u32) {
        if self.tracing.stamps {
            let slot = self.first_instruction + at;
            self.write(format_args!("$r[{slot}]=++$k[0];"));
        }
    }

    /// Whether a statement stood on its own in the source. An attribute was a part of its component's.
    fn is_own(&mut self, statement: &Expr<'a>) -> bool {
        match statement.global_call() {
            Some((global, method)) if method.as_str().starts_with("create") => self.element = Some(Op::Global(global)),
            Some((global, method)) => return method != "pop" && self.element != Some(Op::Global(global)),
            None => {}
        }
        !matches!(statement.op, Op::Count(_) | Op::NewScope(_) | Op::PopScope)
    }

    fn block(&mut self, statements: &[Statement<'a>]) -> Result<()> {
        self.push("{");
        self.statements(statements)?;
        self.push("}");
        Ok(())
    }

    fn headed(&mut self, keyword: &str, value: &Expr<'a>) -> Result<()> {
        self.stamp(value.at);
        self.write(format_args!("{keyword}("));
        self.expr(value)?;
        self.push(")");
        Ok(())
    }

    fn statements(&mut self, statements: &[Statement<'a>]) -> Result<()> {
        for statement in statements {
            match statement {
                Statement::Do(expr) => {
                    if self.is_own(expr) {
                        self.stamp(expr.at);
                    }
                    self.expr(expr)?;
                }
                Statement::Return(value) => self.headed("return", value)?,
                Statement::Throw(value) => self.headed("throw", value)?,
                Statement::If(test, first, second) => {
                    self.headed("if", test)?;
                    self.block(first)?;
                    self.push("else");
                    self.block(second)?;
                }
                Statement::Loop(label, at, body) => {
                    self.stamp(*at);
                    self.write(format_args!("L{label}:for(;;){{"));
                    if self.tracing.stamps && !matches!(body[..], [Statement::Switch(..)]) {
                        let slot = self.first_instruction + at;
                        self.write(format_args!("if($r[{slot}]<0)break;"));
                    }
                    self.statements(body)?;
                    self.push("}");
                }
                Statement::Continue(label) => self.write(format_args!("continue L{label}")),
                Statement::Block(label, body) => {
                    self.write(format_args!("B{label}:"));
                    self.block(body)?;
                }
                Statement::Break(label) => self.write(format_args!("break B{label}")),
                Statement::Try(attempt, caught, handler) => {
                    self.push("try");
                    self.block(attempt)?;
                    self.push("catch($z){");
                    if let &Some(variable) = caught {
                        self.variable(variable);
                        self.push("=$z;");
                    }
                    self.statements(handler)?;
                    self.push("}");
                }
                Statement::Switch(variable, cases) => {
                    self.write(format_args!("switch($v{variable}){{"));
                    for (number, body) in cases {
                        self.write(format_args!("case {number}:"));
                        self.statements(body)?;
                    }
                    self.push("}");
                }
            }
            self.push(";");
        }
        Ok(())
    }
}
