//! Probes for functions and classes, and the walk that finds everything else.

use hapscope_datahub::{BranchKind, Extent, FunctionProbe, Site, SourcePosition};
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::expressions::log;
use super::ignore::next_code;
use super::statements::is_directive;
use super::{Cover, hit};
use crate::syntax::{Body, BodyKind, end, is_decorated, is_function, is_literal, key_name, last_name, start};
use crate::{FunctionSite, Watch};

/// Any kind of function that has a body.
pub(super) struct Callable<'a> {
    pub name: String,
    pub span: Span,
    pub decorators: &'a [Decorator],
    pub parameters: Vec<Parameter<'a>>,
    pub body: Body<'a>,
    pub kind: BodyKind,
    /// For `build`: the struct.
    pub owner: Option<&'a Class>,
}

pub(super) enum Parameter<'a> {
    Plain(&'a Pat),
    /// A constructor's `private a = 1`.
    Property(&'a TsParamPropParam),
}

/// What a function does on entry, besides counting itself. Each is an expression that is true.
#[derive(Default)]
pub(super) struct Entry {
    pub calls: Vec<String>,
    pub timed: bool,
}

impl<'a> Callable<'a> {
    pub fn of_function(name: String, function: &'a Function, kind: BodyKind) -> Option<Self> {
        let parameters = function.params.iter().map(|parameter| Parameter::Plain(&parameter.pat)).collect();
        Some(Self {
            name,
            span: function.span,
            decorators: &function.decorators,
            parameters,
            body: Body::Block(function.body.as_ref()?),
            kind,
            owner: None,
        })
    }

    pub fn of_arrow(name: String, arrow: &'a ArrowExpr, kind: BodyKind) -> Self {
        let parameters = arrow.params.iter().map(Parameter::Plain).collect();
        Self { name, span: arrow.span, decorators: &[], parameters, body: Body::of_arrow(arrow), kind, owner: None }
    }
}

impl Cover<'_> {
    /// The name of something declared in the current scope.
    fn qualified(&self, name: &str) -> String {
        if self.scope.is_empty() { name.to_owned() } else { format!("{}.{name}", self.scope) }
    }

    /// A name for a function that has none of its own.
    pub(super) fn callback_name(&mut self) -> String {
        let hint = self.hint.take();
        self.qualified(hint.as_deref().unwrap_or("(anonymous)"))
    }

    /// Visits a declared function. Callbacks in it are named after it.
    fn declared(&mut self, callable: Option<Callable<'_>>) {
        let Some(callable) = callable else { return };
        let outer = std::mem::replace(&mut self.scope, callable.name.clone());
        self.function(&callable);
        self.scope = outer;
    }

    pub(super) fn function(&mut self, callable: &Callable<'_>) {
        self.hint = None;
        let in_ui_argument = std::mem::take(&mut self.in_ui_argument);
        let first = self.map.probe_count;
        let mut entry = Entry::default();
        for parameter in &callable.parameters {
            entry.calls.extend(self.parameter(parameter, callable.kind));
        }
        self.watch(callable, &mut entry);
        let probe = match callable.kind {
            BodyKind::Code => Some(self.code_body(callable, entry)),
            BodyKind::Builder => Some(self.builder_body(callable, entry)),
            BodyKind::Build => Some(self.build_body(callable, entry)),
            BodyKind::Styles => self.styles_body(callable),
        };
        if let Some(probe) = probe {
            let at = self.place(callable);
            self.file.functions.push(FunctionProbe { name: callable.name.clone(), at, probe });
        }
        self.in_ui_argument = in_ui_argument;
        self.anchors.functions.insert(start(&callable.span), (probe, first..self.map.probe_count));
    }

    /// Where a function stands, without its decorators.
    fn place(&self, callable: &Callable<'_>) -> Extent {
        let after = |decorator| next_code(self.source.text, &self.source.parsed.comments, end(decorator));
        let head = callable.decorators.last().map_or(start(&callable.span), after);
        let (line, column) = self.source.lines.position(head);
        Extent { line, column, ..self.source.extent(callable.span) }
    }

    /// Returns the call that counts "a value was given", if the parameter has a default.
    fn parameter(&mut self, parameter: &Parameter<'_>, kind: BodyKind) -> Option<String> {
        let default = match parameter {
            Parameter::Plain(Pat::Assign(default)) | Parameter::Property(TsParamPropParam::Assign(default)) => default,
            Parameter::Plain(pattern) => {
                pattern.visit_with(self);
                return None;
            }
            Parameter::Property(_) => return None,
        };
        if kind == BodyKind::Styles || self.is_ignored(start(default)) {
            default.visit_with(self);
            return None;
        }
        default.left.visit_with(self);
        if self.is_named_by_place(variable(&default.left), default.span, &default.right) {
            return None;
        }
        let (used, given) = (self.default_value(&default.right), self.new_probe());
        self.count_branch(BranchKind::Default, default.span, [(default.right.span(), used), (default.span, given)]);
        Some(format!("_hsOther({used}, {given})"))
    }

    fn watch(&mut self, callable: &Callable<'_>, entry: &mut Entry) {
        let line = self.place(callable).line;
        let site = FunctionSite { name: &callable.name, file: self.source.path, line };
        for watch in self.watchers.iter().filter_map(|probe| probe.function(&site)) {
            match watch {
                _ if callable.kind == BodyKind::Styles => {
                    self.cannot_measure("function", callable.span, "styles can be neither timed nor logged");
                }
                Watch::Time => entry.timed = true,
                Watch::Log(message) => entry.calls.push(log(&message, None)),
                Watch::LogArguments => {
                    let names: Vec<&str> = callable.parameters.iter().filter_map(Parameter::name).collect();
                    entry.calls.push(log(&callable.name, Some(&names.join(", "))));
                }
            }
        }
    }

    /// Registers a timed function and returns its number.
    pub(super) fn new_site(&mut self, callable: &Callable<'_>) -> usize {
        let at = self.place(callable);
        let position = SourcePosition { file: self.source.path.to_owned(), line: at.line, column: at.column };
        self.map.sites.push(Site { name: callable.name.clone(), position });
        self.map.sites.len() - 1
    }

    fn code_body(&mut self, callable: &Callable<'_>, entry: Entry) -> u32 {
        let probe = self.new_probe();
        let mut prefix = format!(" _hsHit({probe}); ");
        prefix.extend(entry.calls.iter().map(|call| format!("{call}; ")));
        let mut suffix = String::new();
        if entry.timed {
            let site = self.new_site(callable);
            prefix += &format!("const _hsStart{site} = _hsNow(); try {{ ");
            suffix = format!(" }} finally {{ _hsTime({site}, _hsStart{site}); }} ");
        }
        match callable.body {
            Body::Expr(expr) => {
                self.splices.insert(start(expr), format!("{{{prefix}return "));
                if !self.is_ignored(start(expr)) {
                    self.count_statement(expr.span(), probe);
                }
                self.value(expr);
                self.splices.insert(end(expr), format!(";{suffix} }}"));
            }
            Body::Block(block) => {
                // Directives must stay first, and older compilers want `super()` first too.
                let directives = block.stmts.iter().take_while(|stmt| is_directive(stmt)).count();
                let parent_call = block.stmts.get(directives).filter(|stmt| is_super_call(stmt));
                if let Some(stmt) = parent_call {
                    self.count_statement(stmt.span(), probe);
                    stmt.visit_children_with(self);
                }
                let (first, rest) = block.stmts.split_at(directives + usize::from(parent_call.is_some()));
                match first.last() {
                    Some(stmt) => self.splices.insert(end(stmt), format!("{}{prefix}", self.terminator(stmt))),
                    None => self.splices.insert(start(block) + 1, prefix),
                }
                self.statements(rest, Some(probe));
                self.splices.insert(end(block) - 1, suffix);
            }
        }
        probe
    }

    /// The semicolon that must follow a statement before another can share its line.
    pub(super) fn terminator(&self, stmt: &Stmt) -> &'static str {
        if self.source.text[..end(stmt)].ends_with(';') { "" } else { ";" }
    }

    /// `is_statement` says that another statement may follow it.
    fn class(&mut self, name: &str, class: &Class, is_statement: bool) {
        if class.decorators.first().is_some_and(|decorator| self.is_ignored(start(decorator))) {
            return;
        }
        class.super_class.visit_with(self);
        let outer = std::mem::replace(&mut self.scope, name.to_owned());
        let is_struct = self.source.parsed.is_struct(class);
        // The probe for `build` may go at the end of `aboutToAppear`, after the probes that are already there.
        let is_build =
            |member: &&ClassMember| member.as_method().is_some_and(|method| key_name(&method.key) == "build");
        let (builds, others): (Vec<_>, Vec<_>) = class.body.iter().partition(|member| is_struct && is_build(member));
        let mut after = String::new();
        for member in others.into_iter().chain(builds) {
            match member {
                _ if self.is_ignored(start(member)) => {}
                // Build plugins read such constants from the source, so they are counted once the class exists.
                ClassMember::ClassProp(ClassProp { is_static: true, key, value: Some(value), .. })
                    if is_statement && is_literal(value) =>
                {
                    let probe = self.new_probe();
                    self.count_statement(key.span().to(value.span()), probe);
                    let declaration = self.in_namespace.then(|| format!("const _hs{probe}: boolean = "));
                    after += &format!(" {}{}", declaration.unwrap_or_default(), hit(probe).trim_end());
                }
                _ => self.class_member(member, is_struct.then_some(class)),
            }
        }
        self.splices.insert(end(class), after);
        self.scope = outer;
    }

    fn class_member(&mut self, member: &ClassMember, owner: Option<&Class>) {
        match member {
            ClassMember::Method(ClassMethod { key, function, .. }) => {
                let name = key_name(key);
                let kind = BodyKind::of(function, owner.map(|_| name.as_str()));
                let callable = Callable::of_function(self.qualified(&name), function, kind);
                self.declared(callable.map(|callable| Callable { owner, ..callable }));
            }
            ClassMember::PrivateMethod(PrivateMethod { key, function, .. }) => {
                let name = self.qualified(&format!("#{}", key.name));
                self.declared(Callable::of_function(name, function, BodyKind::of(function, None)));
            }
            ClassMember::Constructor(constructor) if owner.is_some() => {
                self.cannot_measure("function", constructor.span, "the UI compiler discards a struct's constructor");
            }
            ClassMember::Constructor(Constructor { span, params, body: Some(body), .. }) => {
                let parameters = params.iter().map(|parameter| match parameter {
                    ParamOrTsParamProp::Param(parameter) => Parameter::Plain(&parameter.pat),
                    ParamOrTsParamProp::TsParamProp(property) => Parameter::Property(&property.param),
                });
                let (name, body, parameters) = (self.qualified("constructor"), Body::Block(body), parameters.collect());
                self.declared(Some(Callable {
                    name,
                    span: *span,
                    decorators: &[],
                    parameters,
                    body,
                    kind: BodyKind::Code,
                    owner: None,
                }));
            }
            ClassMember::ClassProp(ClassProp { key, value: Some(value), decorators, .. }) => {
                self.hint = is_function(value).then(|| key_name(key));
                // A builder that is passed on is not code that runs, and the UI compiler must see it bare.
                if is_decorated(decorators, &["BuilderParam"]) {
                    self.value(value);
                } else {
                    self.initialiser(key.span().to(value.span()), value);
                }
            }
            ClassMember::PrivateProp(PrivateProp { key, value: Some(value), .. }) => {
                self.hint = is_function(value).then(|| format!("#{}", key.name));
                self.initialiser(key.span.to(value.span()), value);
            }
            ClassMember::StaticBlock(block) => self.statements(&block.body.stmts, None),
            _ => {}
        }
    }
}

impl Parameter<'_> {
    fn name(&self) -> Option<&str> {
        let pattern = match self {
            Self::Property(TsParamPropParam::Ident(name)) => return Some(&name.sym),
            Self::Property(TsParamPropParam::Assign(default)) | Self::Plain(Pat::Assign(default)) => &*default.left,
            Self::Plain(Pat::Rest(rest)) => &*rest.arg,
            Self::Plain(pattern) => pattern,
        };
        variable(pattern)
    }
}

fn variable(pattern: &Pat) -> Option<&str> {
    pattern.as_ident().map(|name| &*name.sym)
}

fn is_super_call(stmt: &Stmt) -> bool {
    stmt.as_expr().and_then(|statement| statement.expr.as_call()).is_some_and(|call| call.callee.is_super_())
}

impl Visit for Cover<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if self.is_ignored(start(expr)) {
            return;
        }
        if !is_function(expr) && !expr.is_class() {
            self.hint = None;
        }
        match expr {
            Expr::Cond(choice) => self.conditional(choice),
            Expr::Bin(binary) if binary.op.may_short_circuit() => self.logical(binary, false),
            Expr::Unary(UnaryExpr { op: UnaryOp::Bang, arg, .. }) => self.condition(arg),
            Expr::Assign(assignment) if assignment.op.may_short_circuit() => self.logical_assignment(assignment, false),
            Expr::Assign(assignment) => {
                assignment.left.visit_with(self);
                let target = assignment.left.as_simple().and_then(|target| target.as_member()?.prop.as_ident());
                self.hint = target.map(|name| name.sym.to_string());
                self.value(&assignment.right);
            }
            Expr::Call(call) => self.call(expr, call),
            Expr::Arrow(arrow) => {
                let callable = Callable::of_arrow(self.callback_name(), arrow, BodyKind::Code);
                self.function(&callable);
            }
            _ => expr.visit_children_with(self),
        }
    }

    fn visit_opt_call(&mut self, call: &OptCall) {
        self.optional_call(call);
    }

    fn visit_new_expr(&mut self, new: &NewExpr) {
        self.value(&new.callee);
        self.arguments(last_name(&new.callee), new.args.as_deref().unwrap_or_default());
    }

    fn visit_prop(&mut self, prop: &Prop) {
        let (key, value) = match prop {
            _ if self.is_ignored(start(prop)) => return,
            Prop::KeyValue(KeyValueProp { key, value }) => (key, Ok(value)),
            Prop::Method(MethodProp { key, function })
            | Prop::Getter(GetterProp { key, function, .. })
            | Prop::Setter(SetterProp { key, function, .. }) => (key, Err(function)),
            _ => return,
        };
        key.visit_with(self);
        self.hint = Some(key_name(key));
        match value {
            // The UI compiler matches `builder: Dialog({ ... })` by its shape, so the call itself cannot be logged.
            Ok(value) if value.is_call() && key_name(key) == "builder" => value.visit_children_with(self),
            Ok(value) => self.value(value),
            Err(function) => function.visit_with(self),
        }
    }

    fn visit_function(&mut self, function: &Function) {
        let callable = Callable::of_function(self.callback_name(), function, BodyKind::of(function, None));
        callable.iter().for_each(|callable| self.function(callable));
    }

    fn visit_fn_expr(&mut self, FnExpr { ident, function }: &FnExpr) {
        match ident {
            Some(ident) => self.named_function(ident, function),
            None => function.visit_with(self),
        }
    }

    fn visit_fn_decl(&mut self, decl: &FnDecl) {
        self.named_function(&decl.ident, &decl.function);
    }

    fn visit_class_decl(&mut self, decl: &ClassDecl) {
        if !decl.declare {
            self.class(&decl.ident.sym, &decl.class, true);
        }
    }

    fn visit_class_expr(&mut self, expr: &ClassExpr) {
        let name = expr.ident.as_ref().map(|ident| ident.sym.to_string()).or(self.hint.take());
        self.class(name.as_deref().unwrap_or("default"), &expr.class, false);
    }

    fn visit_default_decl(&mut self, decl: &DefaultDecl) {
        match decl {
            DefaultDecl::Class(ClassExpr { ident, class }) => {
                self.class(ident.as_ref().map_or("default", |ident| &ident.sym), class, true);
            }
            _ => decl.visit_children_with(self),
        }
    }

    fn visit_var_decl(&mut self, variables: &VarDecl) {
        self.variables(variables);
    }

    fn visit_assign_pat(&mut self, pattern: &AssignPat) {
        pattern.left.visit_with(self);
        self.pattern_default(variable(&pattern.left), pattern.span, &pattern.right);
    }

    fn visit_assign_pat_prop(&mut self, property: &AssignPatProp) {
        property.value.iter().for_each(|value| self.pattern_default(Some(&property.key.sym), property.span, value));
    }

    fn visit_ts_module_decl(&mut self, namespace: &TsModuleDecl) {
        if !namespace.declare {
            namespace.body.visit_with(self);
        }
    }

    fn visit_ts_module_block(&mut self, block: &TsModuleBlock) {
        let outer = std::mem::replace(&mut self.in_namespace, true);
        block.body.iter().for_each(|item| self.module_item(item));
        self.in_namespace = outer;
    }

    // Enum members and the arguments of decorators must stay constants.
    fn visit_ts_enum_decl(&mut self, _: &TsEnumDecl) {}
    fn visit_decorator(&mut self, _: &Decorator) {}
    fn visit_ts_type(&mut self, _: &TsType) {}
    fn visit_ts_interface_decl(&mut self, _: &TsInterfaceDecl) {}
}

impl Cover<'_> {
    fn named_function(&mut self, name: &Ident, function: &Function) {
        if !function.decorators.first().is_some_and(|decorator| self.is_ignored(start(decorator))) {
            self.declared(Callable::of_function(self.qualified(&name.sym), function, BodyKind::of(function, None)));
        }
    }

    fn pattern_default(&mut self, variable: Option<&str>, whole: Span, value: &Expr) {
        if !self.is_ignored(start(&whole)) && !self.is_named_by_place(variable, whole, value) {
            let probe = self.default_value(value);
            self.count_branch(BranchKind::Default, whole, [(value.span(), probe)]);
        }
    }
}
