//! Probes inside expressions, in forms that change neither values nor what the type checker can tell.

use std::collections::HashSet;

use hapscope_datahub::BranchKind;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::Cover;
use crate::CallSite;
use crate::syntax::{bare, callee, dotted, end, ident_name, is_anonymous, is_function, last_name, start};

/// How many operands of one chain may each wrap the rest of it, since every one nests the output deeper.
const MAX_WRAPS: usize = 16;

const HIDES_THE_TEST: &str = "a probe here would hide from the type checker what is tested";
const HIDES_THE_NAME: &str = "a probe here would take from the function the name that its place gives it";

/// How to notice that a chain of `&&`, `||` or `??` stopped at an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    /// With more operators. Keeps narrowing, but turns the operand into a boolean.
    Branching,
    /// By passing the operand through a function. Keeps its value, but it no longer narrows.
    WrappingOperand,
    /// By passing the rest of the chain through a function. Keeps values, and narrowing inside the chain.
    WrappingRest,
    Unmeasured,
}

impl Cover<'_> {
    /// Evaluates `probe`, which is true, just before an expression that stands where any expression may.
    pub(super) fn preceded(&mut self, expr: &Expr, probe: &str, visit: impl FnOnce(&mut Self, &Expr)) {
        // `??` may not stand beside `||`, and the rest bind more loosely than it does.
        let needs_parentheses = match expr {
            Expr::Bin(binary) => binary.op == BinaryOp::NullishCoalescing,
            _ => matches!(expr, Expr::Cond(_) | Expr::Assign(_) | Expr::Arrow(_) | Expr::Yield(_) | Expr::Seq(_)),
        };
        let (open, close) = if needs_parentheses { ("(", ")") } else { ("", "") };
        self.splices.insert(start(expr), format!("{probe} && false || {open}"));
        visit(self, expr);
        self.splices.insert(end(expr), close);
    }

    pub(super) fn value(&mut self, expr: &Expr) {
        expr.visit_with(self);
    }

    /// Counts a field, or a namespace's variable, as a statement. One that holds a function or a class is a declaration.
    pub(super) fn initialiser(&mut self, whole: Span, value: &Expr) {
        if is_function(value) || bare(value).is_class() {
            return self.value(value);
        }
        if bare(value).as_new().and_then(|new| ident_name(&new.callee)) == Some("CustomDialogController") {
            self.cannot_measure("statement", whole, "the UI compiler must see a dialog controller as it is written");
            return self.value(value);
        }
        let probe = self.new_probe();
        self.count_statement(whole, probe);
        self.preceded(value, &format!("_hsHit({probe})"), Self::value);
    }

    /// Visits an expression of which only the truth matters.
    pub(super) fn condition(&mut self, expr: &Expr) {
        match expr {
            _ if self.is_ignored(start(expr)) => {}
            Expr::Paren(inner) => self.condition(&inner.expr),
            Expr::Bin(binary) if binary.op.may_short_circuit() => self.logical(binary, true),
            Expr::Assign(assignment) if assignment.op.may_short_circuit() => self.logical_assignment(assignment, true),
            _ => self.value(expr),
        }
    }

    /// Counts in the test and leaves the arms bare, for they may be builders or need their contextual type.
    pub(super) fn conditional(&mut self, choice: &CondExpr) {
        let (yes, no) = (self.new_probe(), self.new_probe());
        self.splices.insert(start(&choice.test), "!!(");
        self.condition(&choice.test);
        self.splices.insert(end(&choice.test), format!(") && (_hsHit({yes}) || true) || _hsHit({no}) && false"));
        let arms = [(choice.cons.span(), yes), (choice.alt.span(), no)];
        let counted: Vec<_> = arms.into_iter().filter(|(span, _)| !self.is_ignored(start(span))).collect();
        self.count_branch(BranchKind::Conditional, choice.span, counted);
        self.value(&choice.cons);
        self.value(&choice.alt);
    }

    /// Gives each operator of `a && b && c` two arms: it went on to its right side, or stopped at its left.
    pub(super) fn logical(&mut self, chain: &BinExpr, is_condition: bool) {
        let operands = operands(chain);
        let stops = stops(chain.op, &operands, is_condition);
        let mut went_on = None;
        for (index, &operand) in operands.iter().enumerate() {
            let stop = stops.get(index).copied();
            let next = operands.get(index + 1).filter(|next| !self.is_ignored(start(next)));
            let mut probes = None;
            if let Some(next) = next {
                let span = operand.span().to(next.span());
                if stop == Some(Stop::Unmeasured) {
                    self.cannot_measure("branch", span, HIDES_THE_TEST);
                } else {
                    let (go, halt) = (self.new_probe(), self.new_probe());
                    self.count_branch(BranchKind::Logical, span, [(next.span(), go), (operand.span(), halt)]);
                    probes = Some((go, halt));
                }
            }
            let (open, close) = match (stop, probes, chain.op) {
                (Some(Stop::WrappingRest), Some((go, halt)), _) => {
                    self.splices.insert(start(operand), format!("_hsValue({go}, {halt}, "));
                    Default::default()
                }
                (Some(Stop::Branching), Some((_, halt)), BinaryOp::LogicalAnd) => {
                    ("(".to_owned(), format!(" || _hsHit({halt}) && false)"))
                }
                (Some(Stop::Branching), Some((_, halt)), _) => {
                    ("(!!(".to_owned(), format!(") && (_hsHit({halt}) || true))"))
                }
                (_, Some((_, halt)), BinaryOp::LogicalAnd) => (format!("_hsIfFalsy({halt}, "), ")".to_owned()),
                (_, Some((_, halt)), BinaryOp::LogicalOr) => (format!("_hsIfTruthy({halt}, "), ")".to_owned()),
                (_, Some((_, halt)), _) => (format!("_hsIfSet({halt}, "), ")".to_owned()),
                (_, None, _) => Default::default(),
            };
            let is_tested = is_condition && chain.op != BinaryOp::NullishCoalescing;
            let visit = |cover: &mut Self, operand: &Expr| {
                cover.splices.insert(start(operand), open);
                if is_tested {
                    cover.condition(operand)
                } else {
                    cover.value(operand)
                }
                cover.splices.insert(end(operand), close);
            };
            match std::mem::replace(&mut went_on, probes.map(|(go, _)| go)) {
                Some(go) => {
                    self.splices.insert(start(operand), "(");
                    self.preceded(operand, &format!("_hsHit({go})"), visit);
                    self.splices.insert(end(operand), ")");
                }
                None => visit(self, operand),
            }
        }
        let is_wrap =
            |index: &usize| stops[*index] == Stop::WrappingRest && !self.is_ignored(start(operands[index + 1]));
        self.splices.insert(end(chain), ")".repeat((0..stops.len()).filter(is_wrap).count()));
    }

    /// `a ??= b`, `a ||= b` and `a &&= b`.
    pub(super) fn logical_assignment(&mut self, assignment: &AssignExpr, is_condition: bool) {
        let target = assignment.left.as_simple().and_then(|target| match target {
            SimpleAssignTarget::TsAs(TsAsExpr { expr, .. })
            | SimpleAssignTarget::TsNonNull(TsNonNullExpr { expr, .. })
            | SimpleAssignTarget::Paren(ParenExpr { expr, .. }) => ident_name(expr),
            _ => Some(&*target.as_ident()?.sym),
        });
        if self.is_named_by_place(target, assignment.span, &assignment.right) {
            return;
        }
        let assigned = self.new_probe();
        let kept = (!is_condition).then(|| self.new_probe());
        match kept {
            Some(kept) => self.splices.insert(start(assignment), format!("_hsValue({assigned}, {kept}, ")),
            None => self.cannot_measure("branch", assignment.span, HIDES_THE_TEST),
        }
        assignment.left.visit_with(self);
        self.preceded(&assignment.right, &format!("_hsHit({assigned})"), Self::value);
        self.splices.insert(end(assignment), if kept.is_some() { ")" } else { "" });
        let arms = [(assignment.right.span(), assigned)].into_iter().chain(kept.map(|kept| (assignment.span, kept)));
        self.count_branch(BranchKind::Logical, assignment.span, arms);
    }

    /// Visits a default or an assigned value if it takes the name of its variable, and so has to stay bare.
    pub(super) fn is_named_by_place(&mut self, variable: Option<&str>, whole: Span, value: &Expr) -> bool {
        let is_named = variable.is_some() && is_anonymous(value);
        if is_named {
            self.cannot_measure("branch", whole, HIDES_THE_NAME);
            self.hint = variable.map(str::to_owned);
            self.value(value);
        }
        is_named
    }

    /// A default in a pattern. Returns its probe.
    pub(super) fn default_value(&mut self, value: &Expr) -> u32 {
        let probe = self.new_probe();
        self.preceded(value, &format!("_hsHit({probe})"), Self::value);
        probe
    }

    /// After `const ok = a !== null && b`, the checker reads `if (ok)` as that test, but only in its plain form.
    pub(super) fn variables(&mut self, variables: &VarDecl) {
        for variable in &variables.decls {
            variable.name.visit_with(self);
            let Some(value) = &variable.init else { continue };
            let name = variable.name.as_ident();
            self.hint = name.map(|name| name.sym.to_string());
            let is_plain_constant =
                |name: &&BindingIdent| variables.kind == VarDeclKind::Const && name.type_ann.is_none();
            match name.filter(is_plain_constant) {
                Some(name) if is_narrowing_test(value, false) && self.is_tested(&name.sym) => {
                    self.aliased_condition(value)
                }
                _ => self.value(value),
            }
            self.hint = None;
        }
    }

    fn aliased_condition(&mut self, expr: &Expr) {
        match expr {
            Expr::Paren(ParenExpr { expr, .. }) | Expr::Unary(UnaryExpr { op: UnaryOp::Bang, arg: expr, .. }) => {
                self.aliased_condition(expr);
            }
            Expr::Bin(binary) if matches!(binary.op, BinaryOp::LogicalAnd | BinaryOp::LogicalOr) => {
                let reason = "the constant is used as a condition, and would narrow no type with a probe in it";
                self.cannot_measure("branch", binary.span, reason);
                self.aliased_condition(&binary.left);
                self.aliased_condition(&binary.right);
            }
            _ => self.value(expr),
        }
    }

    fn is_tested(&mut self, name: &str) -> bool {
        let module = &self.source.parsed.module;
        let find = || {
            let mut tested = TestedNames::default();
            module.visit_with(&mut tested);
            tested.0
        };
        self.tested_names.get_or_insert_with(find).contains(name)
    }

    /// Visits a call, and logs it if a probe asks for that.
    pub(super) fn call(&mut self, expr: &Expr, call: &CallExpr) {
        let messages = callee(call)
            .filter(|callee| !is_optional_chain(callee))
            .map(|callee| self.call_messages(callee))
            .unwrap_or_default();
        let visit = |cover: &mut Self, _: &Expr| {
            call.callee.visit_with(cover);
            cover.arguments(callee(call).and_then(last_name), &call.args);
        };
        if messages.is_empty() {
            return visit(self, expr);
        }
        self.splices.insert(start(expr), "(");
        self.preceded(expr, &messages.join(" && "), visit);
        self.splices.insert(end(expr), ")");
    }

    /// Brackets around `a?.b()` would end the chain, so the log goes into the first argument.
    pub(super) fn optional_call(&mut self, call: &OptCall) {
        self.value(&call.callee);
        let (messages, receiver) = (self.call_messages(&call.callee).join(" && "), last_name(&call.callee));
        match call.args.split_first().filter(|(first, _)| first.spread.is_none()) {
            _ if messages.is_empty() => self.arguments(receiver, &call.args),
            Some((first, rest)) => {
                self.preceded(&first.expr, &messages, |cover, _| cover.arguments(receiver, &call.args[..1]));
                self.arguments(receiver, rest);
            }
            None => {
                self.cannot_measure("call", call.span, "an optional call needs an argument to carry a probe");
                self.arguments(receiver, &call.args);
            }
        }
    }

    pub(super) fn arguments(&mut self, receiver: Option<&str>, arguments: &[ExprOrSpread]) {
        for argument in arguments {
            self.hint = receiver.filter(|_| is_function(&argument.expr)).map(str::to_owned);
            self.value(&argument.expr);
        }
    }

    fn call_messages(&self, callee: &Expr) -> Vec<String> {
        if self.watchers.is_empty() || self.in_ui_argument {
            return Vec::new();
        }
        let Some(mut names) = dotted(callee).or_else(|| Some(vec![last_name(callee)?])) else { return Vec::new() };
        // Resources are found by their shape, and a leading dot cannot be wrapped.
        if matches!(names[0], "$r" | "$rawfile" | hapscope_arkts::SELF) {
            return Vec::new();
        }
        let written = names.join(".");
        let import = dotted(callee).and_then(|_| self.imports.get(names[0])).map(|(module, exported)| {
            names[0] = exported;
            (module.as_str(), names.join("."))
        });
        let site = CallSite {
            callee: &written,
            import: import.as_ref().map(|(module, name)| (*module, name.as_str())),
            caller: &self.scope,
            file: self.source.path,
            line: self.source.lines.line(start(callee)),
        };
        self.watchers.iter().filter_map(|probe| probe.call(&site)).map(|message| log(&message, None)).collect()
    }
}

/// A call that logs a message, and perhaps values.
pub(super) fn log(message: &str, values: Option<&str>) -> String {
    // JSON leaves these two as they are, but they would end the line for the TypeScript compiler.
    let quoted =
        serde_json::Value::from(message).to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
    values.map_or_else(|| format!("_hsLog({quoted})"), |values| format!("_hsLog({quoted}, [{values}])"))
}

fn is_optional_chain(mut expr: &Expr) -> bool {
    loop {
        expr = match expr {
            Expr::Member(MemberExpr { obj: inner, .. }) | Expr::TsNonNull(TsNonNullExpr { expr: inner, .. }) => inner,
            _ => return expr.is_opt_chain(),
        };
    }
}

fn operands(chain: &BinExpr) -> Vec<&Expr> {
    let (mut operands, mut link) = (vec![&*chain.right], chain);
    while let Some(inner) = link.left.as_bin().filter(|inner| inner.op == chain.op) {
        operands.push(&inner.right);
        link = inner;
    }
    operands.push(&link.left);
    operands.reverse();
    operands
}

/// The way to measure each operand but the last.
fn stops(op: BinaryOp, operands: &[&Expr], is_condition: bool) -> Vec<Stop> {
    let (last, others) = (operands[operands.len() - 1], &operands[..operands.len() - 1]);
    let needs_context = matches!(bare(last), Expr::Object(_) | Expr::Array(_) | Expr::Arrow(_) | Expr::Fn(_));
    let mut later = Names::of(last);
    let mut wraps = 0;
    let mut stop = |operand: &Expr| {
        let names = Names::of(operand);
        let may_narrow = !names.is_disjoint(&later) && (op == BinaryOp::LogicalAnd || dotted(operand).is_none());
        later.extend(names);
        match op {
            BinaryOp::NullishCoalescing if is_condition && bare(operand).is_opt_chain() => Stop::Unmeasured,
            BinaryOp::NullishCoalescing => Stop::WrappingOperand,
            _ if is_condition || is_boolean(operand) => Stop::Branching,
            _ if !may_narrow => Stop::WrappingOperand,
            _ if needs_context || wraps == MAX_WRAPS => Stop::Unmeasured,
            _ => {
                wraps += 1;
                Stop::WrappingRest
            }
        }
    };
    let mut stops: Vec<Stop> = others.iter().rev().map(|operand| stop(operand)).collect();
    stops.reverse();
    stops
}

/// Whether an expression is `true` or `false` by its very form.
fn is_boolean(expr: &Expr) -> bool {
    use BinaryOp::*;
    match bare(expr) {
        Expr::Unary(unary) => unary.op == UnaryOp::Bang,
        Expr::Bin(binary) if binary.op.may_short_circuit() => is_boolean(&binary.left) && is_boolean(&binary.right),
        Expr::Bin(binary) => {
            matches!(binary.op, EqEq | NotEq | EqEqEq | NotEqEq | Lt | LtEq | Gt | GtEq | In | InstanceOf)
        }
        _ => false,
    }
}

/// Whether an expression joins tests with `&&` or `||`, of which one could narrow a type.
fn is_narrowing_test(expr: &Expr, is_operand: bool) -> bool {
    use BinaryOp::*;
    match expr {
        Expr::Paren(ParenExpr { expr, .. }) | Expr::Unary(UnaryExpr { op: UnaryOp::Bang, arg: expr, .. }) => {
            is_narrowing_test(expr, is_operand)
        }
        Expr::Bin(BinExpr { op: LogicalAnd | LogicalOr, left, right, .. }) => {
            is_narrowing_test(left, true) || is_narrowing_test(right, true)
        }
        Expr::Bin(binary) => is_operand && matches!(binary.op, EqEq | NotEq | EqEqEq | NotEqEq | In | InstanceOf),
        _ => is_operand && !expr.is_lit(),
    }
}

/// The variables that an expression mentions, and the fields of `this`.
#[derive(Default)]
struct Names(HashSet<String>);

impl Names {
    fn of(expr: &Expr) -> HashSet<String> {
        let mut names = Self::default();
        expr.visit_with(&mut names);
        names.0
    }
}

impl Visit for Names {
    fn visit_ident(&mut self, ident: &Ident) {
        self.0.insert(ident.sym.to_string());
    }

    fn visit_member_expr(&mut self, member: &MemberExpr) {
        match member.prop.as_ident().filter(|_| member.obj.is_this()) {
            Some(field) => _ = self.0.insert(format!("this.{}", field.sym)),
            None => member.visit_children_with(self),
        }
    }
}

/// The variables that stand as a condition, or as an operand of one.
#[derive(Default)]
struct TestedNames(HashSet<String>);

impl TestedNames {
    fn note(&mut self, expr: &Expr) {
        self.0.extend(ident_name(expr).map(str::to_owned));
    }
}

impl Visit for TestedNames {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        if let Stmt::If(IfStmt { test, .. }) | Stmt::While(WhileStmt { test, .. }) = stmt {
            self.note(test);
        }
        stmt.visit_children_with(self);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Cond(CondExpr { test, .. }) | Expr::Unary(UnaryExpr { op: UnaryOp::Bang, arg: test, .. }) => {
                self.note(test)
            }
            Expr::Bin(binary) if binary.op.may_short_circuit() => {
                self.note(&binary.left);
                self.note(&binary.right);
            }
            _ => {}
        }
        expr.visit_children_with(self);
    }
}
