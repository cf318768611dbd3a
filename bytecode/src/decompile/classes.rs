//! Classes, and structs without what the UI compiler adds to them.

use super::Printer;
use super::frame::{Frame, find, walk};
use crate::file::{MethodId, Text};
use crate::tree::{Class, Expr, Member, Op};

/// The methods that the UI compiler adds to a struct.
const ADDED: [&str; 9] = [
    "aboutToBeDeleted",
    "getEntryName",
    "purgeVariableDependenciesOnElmtId",
    "rerender",
    "resetStateVarsOnReuse",
    "setController",
    "setInitiallyProvidedValue",
    "updateRecycleElmtId",
    "updateStateVars",
];

/// The calls in a struct's constructor that stand for no statement.
const BOOKKEEPING: [&str; 4] = ["addProvidedVar", "declareWatch", "finalizeConstruction", "setInitiallyProvidedValue"];

impl<'t, 'a> Printer<'t, 'a> {
    /// The constructor of the class that an expression is, or is the prototype of; and whether it is the class.
    fn holder(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> Option<(MethodId, bool)> {
        let expr = frame.resolve(expr);
        let is_static = expr.op != Op::Member("prototype".into());
        match &frame.resolve(if is_static { expr } else { &expr.operands[0] }).op {
            Op::Class(class) => Some((class.constructor.method, is_static)),
            _ => None,
        }
    }

    /// The member that a statement after a class gives to it, with that class's constructor.
    fn later_member(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> Option<(MethodId, Member<'a>)> {
        let (holder, key, value, accessor) = match (&expr.op, &expr.operands[..]) {
            (Op::Define(_), [holder, key, value]) => (holder, key, value, None),
            (Op::Support("accessors"), [holder, key, _, set, _]) if frame.resolve(set).op != Op::Undefined => {
                (holder, key, set, Some("set"))
            }
            (Op::Support("accessors"), [holder, key, get, ..]) => (holder, key, get, Some("get")),
            _ => return None,
        };
        let (&Op::Text(name), &Op::Closure(function)) = (&frame.resolve(key).op, &frame.resolve(value).op) else {
            return None;
        };
        let (class, is_static) =
            self.holder(frame, holder).filter(|_| !self.file.abc().method(function.method).is_arrow())?;
        Some((class, Member { name, function, accessor, is_static }))
    }

    /// Whether a statement is printed as a part of a class, or is the framework's own business.
    pub(super) fn is_class_part(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> bool {
        let value = if let Op::Set(_) = expr.op { expr.operands[0].bare() } else { expr };
        let is_prototype = self.holder(frame, value).is_some_and(|(_, is_static)| !is_static);
        let callee = expr.operands.first().filter(|_| expr.op == Op::Call).and_then(|callee| frame.global(callee));
        is_prototype
            || matches!(callee, Some("registerNamedRoute" | "loadDocument"))
            || self.later_member(frame, expr).is_some()
            || self.is_in_struct && self.field(frame, expr)
    }

    /// The name and the value, if a statement gives a struct's variable its cell.
    fn cell(&self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> Option<(&'a str, &'t Expr<'a>)> {
        let ([Expr { op: Op::Member(name), .. }, value], Op::Store) = (&expr.operands[..], &expr.op) else {
            return None;
        };
        let name = name.as_str().strip_prefix("__").filter(|name| Text::from(*name).is_name())?;
        Some((name, frame.resolve(value))).filter(|(_, cell)| matches!(cell.op, Op::New | Op::CallMethod))
    }

    /// Deals with what a struct's constructor does for a variable: it becomes a plain assignment of the first value.
    fn field(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> bool {
        let (name, value) = match (self.cell(frame, expr), expr.method_call()) {
            (Some((name, cell)), _) if cell.op == Op::New => {
                let is_own = frame.global(&cell.operands[0]).is_some_and(|kind| kind.starts_with("Observed"));
                (name, cell.operands.get(1).filter(|_| is_own))
            }
            (Some((name, cell)), _) => {
                (name, cell.operands.get(2).filter(|_| cell.operands.len() > 3 && !is_consume(cell)))
            }
            (_, Some((_, "initParam", [name, value]))) => {
                let value = frame.resolve(value);
                (
                    name.text().unwrap_or_default(),
                    if value.op == Op::Choice { value.operands.last() } else { Some(value) },
                )
            }
            (_, Some((_, name, _))) => return BOOKKEEPING.contains(&name),
            _ => return expr.op == Op::Store && expr.operands[0].op == Op::Member("paramsGenerator_".into()),
        };
        if let Some(value) = value.filter(|_| Text::from(name).is_name()) {
            self.begin(frame, expr.at);
            self.write(format_args!("this.{name} = "));
            self.expr(frame, value);
            self.push(";\n");
        }
        true
    }

    /// Declares the variables of a struct that are shared under a key. Gives the names of all that have cells.
    fn shared_fields(&mut self, constructor: MethodId) -> Vec<&'a str> {
        let mut all = Vec::new();
        self.tree(constructor).into_iter().for_each(|tree| walk(&tree.body, &mut |expr| all.push(expr.bare())));
        let variable = |expr: &Expr<'a>| match expr.bare().op {
            Op::Member(name) if name.is_name() => {
                name.as_str().strip_prefix("__").filter(|it| Text::from(*it).is_name())
            }
            _ => None,
        };
        let mut names = Vec::new();
        for expr in all {
            let stored = expr.operands.first().filter(|_| expr.op == Op::Store).and_then(variable);
            names.extend(stored);
            let call = if stored.is_some() { expr.operands[1].bare() } else { expr };
            let (decorator, key, name) = match call.method_call() {
                Some((_, "addProvidedVar", [key, cell, ..])) => (Some("Provide"), key, variable(cell)),
                Some((_, "initializeConsume", [key, ..])) => (Some("Consume"), key, stored),
                Some((_, method, [key, ..])) => {
                    (method.strip_prefix("create").filter(|it| it.contains("Storage")), key, stored)
                }
                _ => continue,
            };
            if let Some((decorator, name)) = decorator.filter(|it| Text::from(*it).is_name()).zip(name) {
                self.write(format_args!("@{decorator}({:?}) {name};\n", Text::from(key.text().unwrap_or(name))));
            }
        }
        names
    }

    /// `@Entry`, if a file announces this struct as its page.
    fn entry(&self, frame: &Frame<'t, 'a>, class: &Class<'a>, members: &[Member<'a>]) -> Option<String> {
        let (name, arguments) = find(&frame.tree.body, |call| {
            let (callee, arguments) = call.operands.split_first().filter(|_| call.op == Op::Call)?;
            Some((frame.global(callee).filter(|it| ["registerNamedRoute", "loadDocument"].contains(it))?, arguments))
        })?;
        let made = || self.holder(frame, frame.resolve(arguments.first()?).operands.first()?);
        let is_page = members.iter().any(|member| member.name == "getEntryName")
            || name == "loadDocument" && made() == Some((class.constructor.method, true));
        let route = arguments.get(1).and_then(|name| frame.resolve(name).text()).filter(|name| !name.is_empty());
        is_page.then(|| route.map_or("@Entry ".into(), |it| format!("@Entry({{ routeName: {:?} }}) ", Text::from(it))))
    }

    pub(super) fn class(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>, class: &Class<'a>, is_declared: bool) {
        let (constructor, parent) = (class.constructor.method, expr.operands[0].bare());
        let mut members = class.members.clone();
        walk(&frame.tree.body, &mut |statement| {
            members.extend(self.later_member(frame, statement.bare()).filter(|it| it.0 == constructor).map(|it| it.1));
        });
        let is_struct = is_declared && matches!(frame.global(parent), Some("ViewPU" | "ViewV2"));
        let title = self.title(constructor);
        if is_struct {
            let entry = self.entry(frame, class, &members).unwrap_or_default();
            self.write(format_args!("{entry}@Component struct {title}"));
        } else {
            self.write(format_args!("class {title}"));
        }
        if !is_struct && parent.op != Op::Hole {
            self.push(" extends ");
            self.operand(frame, parent);
        }
        self.push(" {\n");
        let outer = std::mem::replace(&mut self.is_in_struct, is_struct);
        let variables = if is_struct { self.shared_fields(constructor) } else { Vec::new() };
        let start = self.offset();
        self.push("constructor");
        self.function((constructor, frame.scope(class.constructor.scope)), start, "");
        for Member { name, function, accessor, is_static } in members {
            let is_added = ADDED.contains(&name.as_str()) || accessor.is_some() && variables.contains(&name.as_str());
            if is_struct && is_added || name == "constructor" {
                continue;
            }
            self.push("\n");
            let (start, is_build) = (self.offset(), is_struct && name == "initialRender");
            if !is_static && accessor.is_none() {
                self.modifiers(function.method, is_struct && !is_build);
            } else {
                self.push(if is_static { "static " } else { "" });
                accessor.into_iter().for_each(|kind| self.write(format_args!("{kind} ")));
                self.modifiers(function.method, false);
            }
            self.key(if is_build { "build".into() } else { name });
            self.function((function.method, frame.scope(function.scope)), start, "");
        }
        self.is_in_struct = outer;
        self.push("\n}");
    }
}

fn is_consume(cell: &Expr<'_>) -> bool {
    matches!(cell.method_call(), Some((_, "initializeConsume", _)))
}
