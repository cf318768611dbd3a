//! Finds where UI code starts (structs, builders, styles) and lowers the declarations around it.

use std::mem::take;

use hapscope_arkts::{LineIndex, Structs};
use rustc_hash::FxHashSet;
use swc_common::{DUMMY_SP, Mark, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::classes::describe_decorators;
use super::make::{self, find_decorator, key_name};
use super::raw_arguments::unwrap_arguments;

const BUILDER: &[&str] = &["Builder", "LocalBuilder"];

pub fn is_builder(function: &Function) -> bool {
    find_decorator(&function.decorators, BUILDER).is_some()
}

/// What UI code may know of the class that it stands in.
#[derive(Default)]
pub struct Enclosing {
    pub is_struct: bool,
    pub fields: FxHashSet<String>,
    /// Builder methods and `@BuilderParam` fields.
    pub builders: FxHashSet<String>,
    pub styles: FxHashSet<String>,
}

/// The state of the UI pass over one file.
pub struct Ui<'a> {
    pub path: &'a str,
    pub lines: &'a LineIndex,
    structs: &'a Structs,
    unresolved: Mark,
    pub global_builders: FxHashSet<String>,
    /// The new names of the file's `@Styles` and `@Extend` functions: see [`style_function_name`].
    pub global_styles: FxHashSet<String>,
    pub class: Enclosing,
    /// The code at hand lies within a builder.
    in_builder: bool,
    /// The `@Entry` struct's name and the decorator's arguments.
    entry: Option<(Ident, Vec<ExprOrSpread>)>,
    /// The file's own builders, by name.
    route_builders: Vec<PropOrSpread>,
    /// Its `@Preview` structs, by name.
    previews: Vec<PropOrSpread>,
}

/// Style functions are renamed, since one name may extend several components, and UI code may shadow it.
pub fn style_function_name(component: &str, name: &str) -> String {
    format!("__{component}__{name}")
}

/// The component that a function extends: `""` for `@Styles`, which suits all.
fn styled_component(function: &Function) -> Option<String> {
    if find_decorator(&function.decorators, &["Styles"]).is_some() {
        return Some(String::new());
    }
    let args = find_decorator(&function.decorators, &["Extend", "AnimatableExtend"])?;
    Some(args.first()?.expr.as_ident()?.sym.to_string())
}

fn declared_function(item: &mut ModuleItem) -> Option<(&mut Ident, &Function)> {
    match item {
        ModuleItem::Stmt(Stmt::Decl(Decl::Fn(decl)))
        | ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(ExportDecl { decl: Decl::Fn(decl), .. })) => {
            Some((&mut decl.ident, &decl.function))
        }
        ModuleItem::ModuleDecl(ModuleDecl::ExportDefaultDecl(ExportDefaultDecl {
            decl: DefaultDecl::Fn(expr),
            ..
        })) => Some((expr.ident.get_or_insert_with(|| make::name("__default")), &expr.function)),
        _ => None,
    }
}

pub fn lower(module: &mut Module, path: &str, lines: &LineIndex, structs: &Structs, unresolved: Mark) {
    let mut ui = Ui {
        path,
        lines,
        structs,
        unresolved,
        global_builders: FxHashSet::default(),
        global_styles: FxHashSet::default(),
        class: Enclosing::default(),
        in_builder: false,
        entry: None,
        route_builders: Vec::new(),
        previews: Vec::new(),
    };
    module.visit_mut_with(&mut ui);

    // The argument of `@Entry` may be declared below the struct, so it is read last.
    if let Some((name, args)) = ui.entry {
        let mut all = make::plain([Expr::Ident(name)]);
        all.extend(args);
        let entry = make::call_with(DUMMY_SP, make::member(make::ident("__ui"), "entry"), all);
        export(module, "__entry", entry);
    }
    // A route map may name a builder that its file does not export.
    if !ui.route_builders.is_empty() {
        export(module, "__builders", make::object(ui.route_builders));
    }
    if !ui.previews.is_empty() {
        export(module, "__previews", make::object(ui.previews));
    }
}

fn export(module: &mut Module, name: &str, value: Expr) {
    let Stmt::Decl(decl) = make::variable(VarDeclKind::Const, make::name(name), Some(value)) else { return };
    module.body.push(ModuleDecl::ExportDecl(ExportDecl { span: DUMMY_SP, decl }).into());
}

impl Ui<'_> {
    /// Whether the file neither declares nor imports this name.
    pub fn is_global(&self, id: &Ident) -> bool {
        id.ctxt.outer() == self.unresolved
    }

    fn lower_class(&mut self, name: Option<&Ident>, class: &mut Class) {
        let outer = std::mem::replace(&mut self.class, survey(class, self.structs.contains(class)));
        if self.class.is_struct && find_decorator(&class.decorators, &["ComponentV2"]).is_none() {
            unwrap_arguments(class);
        }
        class.visit_mut_children_with(self);
        if self.class.is_struct {
            self.lower_struct(name, class);
        }
        self.class = outer;
    }

    /// Turns the fields into a table for the runtime, which decides when each initialiser runs.
    fn lower_struct(&mut self, name: Option<&Ident>, class: &mut Class) {
        if let (Some(name), Some(args)) = (name, find_decorator(&class.decorators, &["Entry"])) {
            self.entry = Some((name.clone(), args.to_vec()));
        }
        if let Some(name) = name.filter(|_| find_decorator(&class.decorators, &["Preview"]).is_some()) {
            self.previews.push(make::property(&name.sym, Expr::Ident(name.clone())));
        }
        let is_dialog = find_decorator(&class.decorators, &["CustomDialog"]).is_some();
        let mut controller = None;
        let mut fields = Vec::new();
        for member in take(&mut class.body) {
            match member {
                ClassMember::Constructor(_) => {}
                ClassMember::ClassProp(prop) if !prop.is_static => {
                    let Some(field) = key_name(&prop.key) else { continue };
                    // A dialog that holds several controllers gets its own in the last one.
                    if is_dialog && prop.type_ann.as_ref().is_some_and(|ann| is_dialog_controller(&ann.type_ann)) {
                        controller = Some(field.to_owned());
                    }
                    let initialiser = prop.value.map_or_else(make::undefined, |value| {
                        make::function(&[], vec![Stmt::Return(ReturnStmt { span: value.span(), arg: Some(value) })])
                    });
                    // The UI compiler moves a key or a watcher's name into the constructor, so it is read that late.
                    let decorators = describe_decorators(prop.decorators, self.unresolved, make::thunk);
                    fields.push(make::array([make::string(field), decorators, initialiser]));
                }
                other => class.body.push(other),
            }
        }
        let is_v2 = find_decorator(&class.decorators, &["ComponentV2"]).is_some();
        // Of a `@Component` the UI compiler keeps only the fields and methods, so a getter reads as `undefined`.
        class.body.retain(|member| is_v2 || member.as_method().is_none_or(|method| method.kind == MethodKind::Method));
        let is_reusable = find_decorator(&class.decorators, &["Reusable", "ReusableV2"]).is_some();
        class.decorators.retain(|each| !make::decorator_parts(each).is_some_and(|(id, _)| self.is_global(id)));
        class.super_class = Some(Box::new(make::member(make::ident("__ui"), "Component")));
        let controller = controller.map_or_else(make::undefined, |field| make::string(&field));
        let args = [make::this(), make::boolean(is_v2), make::array(fields), controller, make::boolean(is_reusable)];
        class.body.insert(0, make::static_block(DUMMY_SP, make::ui(DUMMY_SP, "struct", args)));
    }

    fn lower_function(&mut self, function: &mut Function, is_ui: bool) {
        if let Some(component) = styled_component(function) {
            function.decorators.clear();
            function.params.visit_mut_with(self);
            function.params.insert(0, make::pattern(hapscope_arkts::SELF).into());
            if let Some(body) = &mut function.body {
                self.style_block(&component, &mut body.stmts);
            }
        } else if is_ui || is_builder(function) {
            function.params.visit_mut_with(self);
            let outer = std::mem::replace(&mut self.in_builder, true);
            if let Some(body) = &mut function.body {
                self.ui_block(&mut body.stmts);
            }
            self.in_builder = outer;
        } else {
            function.visit_mut_children_with(self);
        }
    }

    /// `builder: () => { content() }` outside any component, where a builder that it calls has no `this`.
    fn lower_unowned_content(&self, arrow: &mut ArrowExpr) {
        let calls: Vec<&mut Box<Expr>> = match &mut *arrow.body {
            ArrowFunctionBody::Expr(expr) => vec![expr],
            ArrowFunctionBody::FunctionBody(body) => {
                body.stmts.iter_mut().filter_map(|stmt| Some(&mut stmt.as_mut_expr()?.expr)).collect()
            }
        };
        for callee in calls.into_iter().filter_map(|call| call.as_mut_call()?.callee.as_mut_expr()) {
            if callee.as_ident().is_some_and(|id| !self.is_global(id)) {
                **callee = make::ui(callee.span(), "unowned", [take(&mut **callee)]);
            }
        }
    }

    /// `new CustomDialogController({ builder: Dialog(..) })`: the builder is UI code, to be run when it opens.
    fn lower_dialog_options(&mut self, args: &mut Vec<ExprOrSpread>) {
        let Some(Expr::Object(options)) = args.first_mut().map(|arg| &mut *arg.expr) else {
            return args.visit_mut_with(self);
        };
        for prop in &mut options.props {
            match prop.as_mut_prop().and_then(|prop| prop.as_mut_key_value()) {
                Some(pair) if key_name(&pair.key) == Some("builder") && pair.value.is_call() => {
                    let mut code = vec![make::statement(pair.value.span(), take(&mut *pair.value))];
                    self.ui_block(&mut code);
                    *pair.value = make::closure(&[], code);
                }
                Some(pair) => self.lower_value(&mut pair.value, false),
                None => prop.visit_mut_with(self),
            }
        }
        if self.class.is_struct {
            args.push(make::this().into());
        }
    }
}

fn survey(class: &Class, is_struct: bool) -> Enclosing {
    let mut found = Enclosing { is_struct, ..Enclosing::default() };
    for member in &class.body {
        let (key, decorators) = match member {
            ClassMember::ClassProp(prop) => (&prop.key, &prop.decorators),
            ClassMember::Method(method) => (&method.key, &method.function.decorators),
            _ => continue,
        };
        let Some(name) = key_name(key) else { continue };
        if is_struct && member.is_class_prop() {
            found.fields.insert(name.to_owned());
        }
        if find_decorator(decorators, &["Builder", "LocalBuilder", "BuilderParam"]).is_some() {
            found.builders.insert(name.to_owned());
        } else if find_decorator(decorators, &["Styles"]).is_some() {
            found.styles.insert(name.to_owned());
        }
    }
    found
}

fn is_dialog_controller(ty: &TsType) -> bool {
    match ty {
        TsType::TsTypeRef(named) => named.type_name.as_ident().is_some_and(|id| id.sym == "CustomDialogController"),
        TsType::TsUnionOrIntersectionType(TsUnionOrIntersectionType::TsUnionType(union)) => {
            union.types.iter().any(|each| is_dialog_controller(each))
        }
        _ => false,
    }
}

impl VisitMut for Ui<'_> {
    fn visit_mut_ts_module_block(&mut self, block: &mut TsModuleBlock) {
        // The builders of a namespace are out of the file's scope.
        let outer = take(&mut self.route_builders);
        block.visit_mut_children_with(self);
        self.route_builders = outer;
    }

    fn visit_mut_module_items(&mut self, items: &mut Vec<ModuleItem>) {
        let mut builders = Vec::new();
        for (id, function) in items.iter_mut().filter_map(declared_function) {
            if let Some(component) = styled_component(function) {
                id.sym = style_function_name(&component, &id.sym).into();
                self.global_styles.insert(id.sym.to_string());
            } else if function.body.is_some() && is_builder(function) {
                self.global_builders.insert(id.sym.to_string());
                builders.push(Expr::Ident(id.clone()));
                self.route_builders.push(make::property(&id.sym, Expr::Ident(id.clone())));
            }
        }
        items.visit_mut_children_with(self);
        if !builders.is_empty() {
            items.insert(0, make::statement(DUMMY_SP, make::ui(DUMMY_SP, "builders", builders)).into());
        }
    }

    fn visit_mut_class_decl(&mut self, decl: &mut ClassDecl) {
        if !decl.declare {
            self.lower_class(Some(&decl.ident), &mut decl.class);
        }
    }

    fn visit_mut_class_expr(&mut self, expr: &mut ClassExpr) {
        self.lower_class(expr.ident.as_ref(), &mut expr.class);
    }

    fn visit_mut_class_method(&mut self, method: &mut ClassMethod) {
        let is_ui = self.class.is_struct && matches!(key_name(&method.key), Some("build" | "pageTransition"));
        self.lower_function(&mut method.function, is_ui);
    }

    fn visit_mut_function(&mut self, function: &mut Function) {
        self.lower_function(function, false);
        function.decorators.clear();
    }

    fn visit_mut_key_value_prop(&mut self, pair: &mut KeyValueProp) {
        pair.visit_mut_children_with(self);
        if !self.class.is_struct
            && !self.in_builder
            && key_name(&pair.key) == Some("builder")
            && let Expr::Arrow(arrow) = &mut *pair.value
        {
            self.lower_unowned_content(arrow);
        }
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match expr {
            // `$count` is the older spelling of `this.count`.
            Expr::Ident(id) if self.is_global(id) && !matches!(&*id.sym, "$r" | "$rawfile") => {
                if id.sym == "$$this" {
                    *expr = Expr::This(ThisExpr { span: id.span });
                } else if let Some(field) = id.sym.strip_prefix('$').filter(|field| self.class.fields.contains(*field))
                {
                    *expr = Expr::Member(make::member_at(id.span, make::this(), field));
                }
            }
            Expr::New(NewExpr { callee, args: Some(args), .. }) if callee.is_ident_ref_to("CustomDialogController") => {
                self.lower_dialog_options(args);
            }
            _ => expr.visit_mut_children_with(self),
        }
    }
}
