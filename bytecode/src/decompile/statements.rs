//! Statements, and the functions that hold them.

use super::Printer;
use super::frame::{Frame, Place};
use crate::file::MethodId;
use crate::tree::{Expr, Op, Statement};

impl<'t, 'a> Printer<'t, 'a> {
    /// Prints the parameters, `arrow`, and the body. What the function starts with stands from the offset `start`.
    pub(super) fn function(&mut self, (method, outer): (MethodId, Option<usize>), start: usize, arrow: &str) {
        let Some(frame) = self.enter(method, outer) else { return self.write(format_args!("(){arrow} {{}}")) };
        self.out.functions.push((start, self.blocks(method)));
        let parameters: Vec<String> = (0..frame.tree.parameters.min(64)).map(|it| frame.parameter(it)).collect();
        self.write(format_args!("({}){arrow} {{\n", parameters.join(", ")));
        self.nested(|printer| printer.body(&frame, printer.is_ui(method)));
        self.push("}");
    }

    /// The words before a declared function's name.
    pub(super) fn modifiers(&mut self, method: MethodId, may_be_builder: bool) {
        if may_be_builder && self.is_ui(method) {
            self.push("@Builder ");
        }
        if self.tree(method).is_some_and(|tree| tree.coroutine.is_some()) {
            self.push("async ");
        }
    }

    pub(super) fn body(&mut self, frame: &Frame<'t, 'a>, is_ui: bool) {
        if is_ui {
            self.ui(frame);
        } else if !self.struct_use(frame) {
            self.statements(frame, &frame.tree.body);
        }
    }

    fn block(&mut self, frame: &Frame<'t, 'a>, statements: &'t [Statement<'a>]) {
        self.push("{\n");
        self.statements(frame, statements);
        self.push("}");
    }

    fn labelled(&mut self, frame: &Frame<'t, 'a>, label: usize, body: &'t [Statement<'a>], repeats: Option<u32>) {
        let kind = if repeats.is_some() { "loop" } else { "block" };
        let key = (frame.method, 2 * label + usize::from(repeats.is_some()));
        self.write(format_args!("{kind}{}_{label}: ", frame.method.0));
        if let Some(at) = repeats {
            self.begin(frame, at);
            self.mark(frame, at);
            self.push("for (;;) ");
        }
        self.labels.push(key);
        self.block(frame, body);
        self.labels.pop();
    }

    fn headed(&mut self, frame: &Frame<'t, 'a>, keyword: &str, value: &'t Expr<'a>, after: &str) {
        self.begin(frame, value.at);
        self.push(keyword);
        self.expr(frame, value);
        self.push(after);
    }

    pub(super) fn statements(&mut self, frame: &Frame<'t, 'a>, statements: &'t [Statement<'a>]) {
        statements.iter().for_each(|statement| self.statement(frame, statement));
    }

    pub(super) fn statement(&mut self, frame: &Frame<'t, 'a>, statement: &'t Statement<'a>) {
        let is_open = |key: usize| self.labels.contains(&(frame.method, key));
        let method = frame.method.0;
        match statement {
            Statement::Do(expr) => return self.effect(frame, expr),
            Statement::Return(value) if frame.is_inline || self.is_main(frame) => return self.effect(frame, value),
            Statement::Return(value) if value.bare().op == Op::Undefined => {
                self.begin(frame, value.at);
                self.push("return;");
            }
            Statement::Return(value) => self.headed(frame, "return ", value, ";"),
            Statement::Throw(value) => self.headed(frame, "throw ", value, ";"),
            Statement::If(test, first, second) => {
                let is_idle = |it: &Statement<'_>| matches!(it, Statement::Do(Expr { op: Op::Count(_), .. }));
                let is_empty = |arm: &[Statement<'_>]| arm.iter().all(is_idle);
                let is_turned = is_empty(first);
                self.headed(
                    frame,
                    if is_turned { "if (!(" } else { "if (" },
                    test,
                    if is_turned { ")) " } else { ") " },
                );
                self.block(frame, if is_turned { second } else { first });
                if !is_turned && !is_empty(second) {
                    self.push(" else ");
                    self.block(frame, second);
                }
            }
            Statement::Loop(label, at, body) => self.labelled(frame, *label, body, Some(*at)),
            Statement::Block(label, body) => self.labelled(frame, *label, body, None),
            Statement::Continue(label) if is_open(2 * label + 1) => {
                self.write(format_args!("continue loop{method}_{label};"))
            }
            Statement::Break(label) if is_open(2 * label) => self.write(format_args!("break block{method}_{label};")),
            Statement::Continue(_) | Statement::Break(_) => return,
            Statement::Try(attempt, caught, handler) => {
                self.push("try ");
                self.block(frame, attempt);
                self.push(" catch (caught) {\n");
                if let &Some(variable) = caught {
                    self.declare(frame, Place::Variable(frame.method, variable));
                    self.push("caught;\n");
                }
                self.statements(frame, handler);
                self.push("}");
            }
            Statement::Switch(variable, cases) => {
                let name = self.name(Place::Variable(frame.method, *variable));
                self.write(format_args!("switch ({name}) {{\n"));
                for (number, body) in cases {
                    self.write(format_args!("case {number}:\n"));
                    self.statements(frame, body);
                }
                self.push("}");
            }
        }
        self.push("\n");
    }

    /// Prints the start of an assignment. The first in a variable's own function declares it.
    fn declare(&mut self, frame: &Frame<'t, 'a>, place: Place) {
        let name = self.name(place);
        let is_own = self.owns(frame, place);
        let is_first = is_own && self.variables.get_mut(&place).is_some_and(|it| !std::mem::replace(it, true));
        self.write(format_args!("{}{name} = ", if is_first { "var " } else { "" }));
    }

    /// Prints an expression as a statement, unless it only serves the engine or the framework.
    pub(super) fn effect(&mut self, frame: &Frame<'t, 'a>, whole: &'t Expr<'a>) {
        let expr = whole.bare();
        let is_check = matches!(expr.op, Op::Support(name) if name.starts_with("check"));
        let is_idle = matches!(expr.op, Op::Count(_) | Op::NewScope(_) | Op::PopScope | Op::Import(_) | Op::Global(_));
        if is_check || is_idle || expr.is_pure() || self.is_class_part(frame, expr) || self.ui_effect(frame, expr) {
            return;
        }
        if let Op::Class(class) = &expr.op {
            return self.class(frame, expr, class, true);
        }
        let assigned = self.assigned(frame, expr);
        if let Some((place, value)) = assigned
            && self.declaration(frame, place, value, whole.at)
        {
            return;
        }
        self.begin(frame, whole.at);
        match assigned {
            Some((place, value)) => {
                self.declare(frame, place);
                self.expr(frame, value);
            }
            None if expr.op == Op::Store => self.expr(frame, expr),
            None => self.operand(frame, expr),
        }
        self.push(";\n");
    }

    /// Deals with an assignment that declares a class or a function, or only gives a thing another name.
    fn declaration(&mut self, frame: &Frame<'t, 'a>, place: Place, value: &'t Expr<'a>, at: u32) -> bool {
        let Some(alias) = self.aliases.get(&place).cloned() else {
            return frame.resolve(value).op == Op::Scope
                || matches!(place, Place::Variable(..)) && self.stands_for_global(frame, place);
        };
        let value = value.bare();
        match &value.op {
            Op::Class(class) => {
                self.begin(frame, at);
                self.class(frame, value, class, true);
            }
            Op::Closure(closure) if self.titles.get(&closure.method) == Some(&alias) => {
                self.begin(frame, at);
                let start = self.offset();
                self.modifiers(closure.method, true);
                self.write(format_args!("function {alias}"));
                self.function((closure.method, frame.scope(closure.scope)), start, "");
            }
            Op::Support("superCall") if !self.is_in_struct => {
                self.begin(frame, at);
                self.expr(frame, value);
                self.push(";");
            }
            Op::Argument(_) => return true,
            // A decorator gives back its class.
            _ => return !alias.starts_with("param"),
        }
        self.push("\n");
        true
    }
}
