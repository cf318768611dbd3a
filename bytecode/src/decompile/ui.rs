//! UI code. The compiler has made each statement a function that describes one node, and flattened their nesting.

use super::Printer;
use super::frame::{Frame, find};
use crate::file::MethodId;
use crate::tree::{Expr, Op, Statement};

/// The globals that only tell the framework of its own state.
const FRAMEWORK: [&str; 7] = ["Context", "ForEach", "If", "PUV2ViewBase", "ViewPU", "ViewStackProcessor", "ViewV2"];

/// A statement of UI code, before it is known what it contains.
#[derive(Clone, Copy)]
enum Item<'t, 'a> {
    /// The function that describes a node, and the component that this creates.
    Node((MethodId, Option<usize>), Option<&'a str>),
    Pop(&'a str),
    Other(&'t Statement<'a>),
}

/// The function that a call such as `this.observeComponentCreation2(describe, Text)` is given.
fn observed<'t, 'a>(call: &'t Expr<'a>) -> Option<&'t Expr<'a>> {
    match call.method_call()? {
        (_, "observeComponentCreation" | "observeComponentCreation2", [describe, ..])
        | (_, "observeRecycleComponentCreation", [_, describe]) => Some(describe),
        _ => None,
    }
}

/// The component, if this is a call such as `Text.create("a")`.
fn created<'a>(call: &Expr<'a>) -> Option<&'a str> {
    let (kind, _) = call.global_call().filter(|(kind, _)| kind.is_variable() && call.operands[0].creates_element())?;
    Some(kind.as_str())
}

/// Statements in the order in which they stand, as if every `if` for which `opens` holds took both its arms.
fn flatten<'t, 'a>(body: &'t [Statement<'a>], opens: &dyn Fn(&Expr<'a>) -> bool, out: &mut Vec<&'t Statement<'a>>) {
    for statement in body {
        match statement {
            Statement::If(test, first, second) if opens(test) => {
                [first, second].into_iter().for_each(|arm| flatten(arm, opens, out));
            }
            Statement::Block(_, body) => flatten(body, opens, out),
            Statement::Return(_) => {}
            _ => out.push(statement),
        }
    }
}

/// The statements of a function that describes a node, whether or not it runs for the first time.
fn described<'t, 'a>(frame: &Frame<'t, 'a>) -> Vec<&'t Statement<'a>> {
    let is_about_the_run = |test: &Expr<'a>| {
        let mut reads_more = false;
        test.visit(&mut |it| {
            reads_more |= matches!(it.op, Op::Member(_) | Op::Lexical(_) | Op::Import(_) | Op::Export(_))
        });
        !reads_more
    };
    let mut all = Vec::new();
    flatten(&frame.tree.body, &is_about_the_run, &mut all);
    all
}

fn effect_of<'t, 'a>(statement: &'t Statement<'a>) -> Option<&'t Expr<'a>> {
    if let Statement::Do(expr) = statement { Some(expr.bare()) } else { None }
}

impl<'t, 'a> Printer<'t, 'a> {
    /// Whether a method is a `build` or a builder.
    pub(super) fn is_ui(&self, method: MethodId) -> bool {
        let adds_nodes = |call: &'t Expr<'a>| {
            let is_builder = call.op == Op::Call && matches!(call.operands[0].method_call(), Some((_, "bind", [_])));
            (observed(call).is_some() || is_builder || created(call) == Some("LazyForEach")).then_some(())
        };
        let tree = self.tree(method).filter(|_| self.file.record().main != Some(method));
        let only_builds = |call: &'t Expr<'a>| adds_nodes(call).filter(|()| call.op != Op::Call);
        // The function of a list's item is called at once.
        let calls_item = |call: &'t Expr<'a>| match call.operands.first().filter(|_| call.op == Op::Call)?.bare().op {
            Op::Closure(closure) => find(&self.tree(closure.method)?.body, only_builds),
            _ => None,
        };
        tree.is_some_and(|tree| {
            let decides = find(&tree.body, |it| matches!(it.op, Op::Store | Op::Await).then_some(it))
                .is_some_and(|it| it.op == Op::Await || matches!(it.operands[0].op, Op::Member(_)));
            find(&tree.body, |it| if decides { only_builds(it) } else { adds_nodes(it) }.or_else(|| calls_item(it)))
                .is_some()
        })
    }

    /// Prints a method as UI code. Only the compiler declares variables or branches there.
    pub(super) fn ui(&mut self, frame: &Frame<'t, 'a>) {
        let (mut statements, mut items) = (Vec::new(), Vec::new());
        flatten(&frame.tree.body, &|_| true, &mut statements);
        for expr in statements.iter().copied().filter_map(effect_of) {
            if let Some((place, value)) = self.assigned(frame, expr)
                && let Op::Closure(closure) = frame.resolve(value).op
            {
                self.deferred.insert(place, (closure.method, frame.scope(closure.scope)));
            }
        }
        for statement in statements {
            let expr = effect_of(statement);
            let describe = expr.and_then(observed).and_then(|describe| self.closure(frame, describe));
            let is_deferred =
                expr.and_then(|it| self.assigned(frame, it)).is_some_and(|it| self.deferred.contains_key(&it.0));
            match (describe, expr.and_then(Expr::global_call)) {
                (Some(it), _) => items.push(Item::Node(it, self.tree(it.0).and_then(|tree| find(&tree.body, created)))),
                (_, Some((kind, method))) if method == "pop" => items.push(Item::Pop(kind.as_str())),
                _ if is_deferred => {}
                _ => items.push(Item::Other(statement)),
            }
        }
        // Where the children of each node end. One that is never popped has none.
        let (mut ends, mut open) = ((1..=items.len()).collect::<Vec<_>>(), Vec::<(usize, &str)>::new());
        for (index, item) in items.iter().enumerate() {
            match *item {
                Item::Node(_, Some(kind)) if kind != "__Recycle__" => open.push((index, kind)),
                Item::Pop(kind) => {
                    if let Some(found) = open.iter().rposition(|it| it.1 == kind) {
                        ends[open[found].0] = index;
                        open.truncate(found);
                    }
                }
                _ => {}
            }
        }
        self.items(frame, &items, &ends, 0..items.len());
    }

    fn items(&mut self, frame: &Frame<'t, 'a>, items: &[Item<'t, 'a>], ends: &[usize], range: std::ops::Range<usize>) {
        let mut next = range.start;
        while next < range.end {
            let (item, children) = (items[next], next + 1..ends[next]);
            next = ends[next];
            match item {
                Item::Pop(_) | Item::Node(_, Some("__Recycle__")) => {}
                Item::Node(describe, kind) => self.inline(Some(describe), |printer, inner| match kind {
                    Some(kind) if !FRAMEWORK.contains(&kind) => {
                        printer.element(inner, kind, |printer| printer.items(frame, items, ends, children));
                    }
                    _ => printer.body(inner, false),
                }),
                Item::Other(statement) => self.other(frame, statement),
            }
        }
    }

    fn other(&mut self, frame: &Frame<'t, 'a>, statement: &'t Statement<'a>) {
        let Some(expr) = effect_of(statement) else { return self.statement(frame, statement) };
        let called = expr.operands.first().filter(|_| expr.op == Op::Call).and_then(|it| self.closure(frame, it));
        match (expr.method_call(), expr.global_call()) {
            _ if called.is_some() => self.inline(called, Self::ui),
            (Some((_, "create", [_, _, list @ ..])), _) if created(expr) == Some("LazyForEach") => {
                self.list_of(frame, "LazyForEach", list, expr.at);
            }
            (Some((_, "reuseOrCreateNewComponent", [given])), _) => {
                let given = frame.resolve(given);
                if let Some((class, values)) = given.property("componentClass").zip(given.property("getParams")) {
                    self.begin(frame, expr.at);
                    self.operand(frame, class);
                    self.push("(");
                    self.result(frame, values);
                    self.push(");\n");
                }
            }
            // A list's item is described again before its content is built.
            (_, Some(_)) => {}
            _ if expr.op == Op::And && find(std::slice::from_ref(statement), |it| frame.global(it)).is_some() => {}
            _ => self.statement(frame, statement),
        }
    }

    fn element(&mut self, frame: &Frame<'t, 'a>, kind: &'a str, children: impl FnOnce(&mut Self)) {
        let (mut create, mut attributes) = (None, Vec::new());
        for statement in described(frame) {
            match effect_of(statement).and_then(|expr| Some((expr, expr.global_call()?.0.as_str()))) {
                Some((expr, _)) if create.is_none() && created(expr).is_some() => create = Some(expr),
                Some((expr, owner)) if owner == kind || owner.contains("Gesture") => attributes.push((expr, owner)),
                _ => self.statement(frame, statement),
            }
        }
        let Some(create) = create else { return children(self) };
        let takes_content = kind.ends_with("Item") || kind == "TabContent" || kind.ends_with("NavDestination");
        let content = create.operands.get(1).filter(|_| takes_content).and_then(|first| self.closure(frame, first));
        self.begin(frame, create.at);
        self.mark(frame, create.operands[0].at);
        self.out.elements.push((self.offset(), self.blocks(frame.method).start));
        self.push(kind);
        self.arguments(frame, if content.is_some() { &[] } else { &create.operands[1..] }, create.at);
        let before = self.offset();
        self.push(".__children(() => {\n");
        let inside = self.offset();
        self.inline(content, Self::ui);
        children(self);
        if self.offset() == inside {
            self.out.text.truncate(before)
        } else {
            self.push("})")
        }
        let mut is_in_gesture = false;
        for (call, owner) in attributes {
            let Some((_, name, arguments)) = call.method_call().filter(|it| crate::Text::from(it.1).is_name()) else {
                continue;
            };
            let is_gesture = owner != kind;
            match name {
                _ if matches!(owner, "Gesture" | "GestureGroup") || name == "debugLine" => continue,
                "pop" => {
                    self.push(if is_gesture && std::mem::take(&mut is_in_gesture) { ")" } else { "" });
                    continue;
                }
                "create" if is_gesture && !is_in_gesture => {
                    is_in_gesture = true;
                    self.write(format_args!(".gesture({owner}"));
                }
                _ => self.write(format_args!(".{name}")),
            }
            let builder =
                arguments.first().and_then(|it| it.bare().property("builder")).filter(|_| name == "navDestination");
            self.arguments(frame, builder.map_or(arguments, std::slice::from_ref), call.at);
        }
        self.push(if is_in_gesture { ");\n" } else { ";\n" });
    }

    /// `ForEach` or `LazyForEach`, of its data and its two functions.
    fn list_of(&mut self, frame: &Frame<'t, 'a>, kind: &str, arguments: &'t [Expr<'a>], at: u32) {
        let [data, functions @ ..] = arguments else { return };
        self.begin(frame, at);
        self.write(format_args!("{kind}("));
        self.mark(frame, at);
        self.expr(frame, data);
        for (function, is_ui) in functions.iter().zip([true, false]) {
            if let Some(inner) = self.closure(frame, function).and_then(|(method, outer)| self.enter(method, outer)) {
                self.write(format_args!(", ({}, {}) => {{\n", inner.parameter(0), inner.parameter(1)));
                self.nested(|printer| printer.body(&inner, is_ui));
                self.push("}");
            }
        }
        self.push(");\n");
    }

    /// Deals with a statement through which a function describes a branch or a list, or talks to the framework.
    pub(super) fn ui_effect(&mut self, frame: &Frame<'t, 'a>, expr: &'t Expr<'a>) -> bool {
        match expr.method_call() {
            Some((_, "ifElseBranchUpdateFunction", [_, content])) => {
                // It stands for the branch, which may be empty.
                self.begin(frame, expr.at);
                self.push("{\n");
                self.inline(self.closure(frame, content), Self::ui);
                self.push("}\n");
            }
            Some((_, "forEachUpdateFunction", [_, list @ ..])) => self.list_of(frame, "ForEach", list, expr.at),
            Some((owner, ..)) => {
                let is_context = owner.bare().op == Op::Member("Context".into()) && frame.is_inline;
                return is_context || frame.global(owner).is_some_and(|it| FRAMEWORK.contains(&it) && it != "Context");
            }
            None => {
                let is_function = matches!(expr.op, Op::Set(_)) && matches!(expr.operands[0].bare().op, Op::Closure(_));
                let is_list =
                    |call: &Expr<'a>| matches!(call.method_call(), Some((_, "forEachUpdateFunction", _))).then_some(());
                return is_function && frame.is_inline && find(&frame.tree.body, is_list).is_some();
            }
        }
        true
    }

    /// Prints `Card({ title })` if that is all that a function does, as for a node or for a dialog's builder.
    pub(super) fn struct_use(&mut self, frame: &Frame<'t, 'a>) -> bool {
        let places = |call: &Expr<'a>| matches!(call.global_call(), Some((it, _)) if it == "ViewPU" || it == "ViewV2");
        if find(&frame.tree.body, |call| places(call).then_some(())).is_none() {
            return false;
        }
        let mut made = None;
        super::frame::walk(&frame.tree.body, &mut |whole| {
            let outermost = [whole].into_iter().chain(&whole.bare().operands).map(Expr::bare);
            let mut options =
                outermost.flat_map(|it| [it].into_iter().chain(it.operands.last().filter(|_| it.op == Op::Choice)));
            let new = options.find(|it| it.bare().op == Op::New && it.bare().operands.len() > 2);
            made = new.map(|new| (whole, new.bare())).or(made);
        });
        let Some((whole, new)) = made else { return true };
        for statement in
            described(frame).into_iter().take_while(|it| effect_of(it).is_none_or(|it| !std::ptr::eq(it, whole.bare())))
        {
            if effect_of(statement)
                .is_some_and(|it| !matches!(it.method_call(), Some((_, "updateStateVarsOfChildByElmtId", _))))
            {
                self.statement(frame, statement);
            }
        }
        let values = new.operands[2].bare();
        let contents =
            values.operands.iter().filter(|_| values.op == Op::Object).filter_map(|it| self.closure(frame, it));
        let contents: Vec<_> = contents.filter(|it| self.is_ui(it.0)).collect();
        // The child block is printed last, but is taken out of the values first.
        let contents: Vec<_> = contents.into_iter().filter_map(|(method, outer)| self.enter(method, outer)).collect();
        self.begin(frame, whole.at);
        self.out.elements.push((self.offset(), self.blocks(frame.method).start));
        self.operand(frame, &new.operands[0]);
        self.arguments(frame, &new.operands[2..3], new.at);
        if !contents.is_empty() {
            self.push(".__children(() => {\n");
            contents.iter().for_each(|content| self.nested(|printer| printer.ui(content)));
            self.push("})");
        }
        self.push(";\n");
        true
    }
}
