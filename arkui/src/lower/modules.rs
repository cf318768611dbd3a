//! Turns imports and exports into calls of the loader's `__module`.
//!
//! QuickJS's own modules load asynchronously and refuse a name that is not exported. Pages must load at once, a type
//! may be re-exported like a value, and a missing package has to become a gap, so the loader does the linking.

use rustc_hash::FxHashMap;
use swc_common::{DUMMY_SP, Span};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::make;
use super::threads::mark_of;

pub const LOADER: &str = "__module";
/// Within a concurrent function: gives a module of the thread that runs the function.
const THREAD: &str = "__thread";

/// The statements of the module's function.
pub fn lower(module: Module, is_runtime: bool) -> Vec<Stmt> {
    let mut linker = Linker { is_runtime, ..Linker::default() };
    for item in module.body {
        match item {
            ModuleItem::Stmt(stmt) => linker.body.push(stmt),
            ModuleItem::ModuleDecl(decl) => linker.declaration(decl),
        }
        linker.body.append(&mut linker.assignments);
    }
    linker.finish()
}

#[derive(Default)]
struct Linker {
    /// An app's export is a getter at first, so that reading it too early throws. The runtime's are only assigned.
    is_runtime: bool,
    /// Those that follow the present declaration.
    assignments: Vec<Stmt>,
    imports: Imports,
    requires: Vec<Stmt>,
    exports: Vec<PropOrSpread>,
    /// Exports that cannot change once the module has run.
    settled: Vec<Expr>,
    body: Vec<Stmt>,
}

pub fn loader_call(span: Span, method: &str, argument: Expr) -> Expr {
    make::method_call(span, LOADER, method, [argument])
}

fn export_name(name: &ModuleExportName) -> String {
    name.atom().to_string()
}

impl Linker {
    /// Loads a module before this one's body runs, and gives the expression for its namespace.
    fn require(&mut self, source: &Str, lazily: bool) -> Expr {
        let load = loader_call(source.span, "require", Expr::Lit(Lit::Str(source.clone())));
        if lazily {
            return load;
        }
        let id = make::name(&format!("__m{}", self.requires.len()));
        self.requires.push(make::variable(VarDeclKind::Const, id.clone(), Some(load)));
        Expr::Ident(id)
    }

    fn export(&mut self, name: &str, value: Expr, settled: bool) {
        if settled && self.is_runtime {
            let target = make::member_at(DUMMY_SP, make::member(make::ident(LOADER), "exports"), name);
            return self.assignments.push(make::statement(DUMMY_SP, make::assign(DUMMY_SP, target.into(), value)));
        }
        self.exports.push(make::property(name, make::thunk(value)));
        if settled {
            self.settled.push(make::string(name));
        }
    }

    fn declaration(&mut self, decl: ModuleDecl) {
        match decl {
            ModuleDecl::Import(import) => self.import(&import),
            ModuleDecl::ExportDecl(ExportDecl { decl, .. }) => {
                let settled = decl.as_var().is_none_or(|var| var.kind == VarDeclKind::Const);
                for id in declared_names(&decl) {
                    self.export(&id.sym.clone(), Expr::Ident(id), settled);
                }
                // A module in a cycle may call a function before this one's body has run.
                if decl.is_fn_decl() {
                    self.requires.splice(..0, self.assignments.drain(..));
                }
                self.body.push(Stmt::Decl(decl));
            }
            ModuleDecl::ExportNamed(named) => self.export_list(&named),
            ModuleDecl::ExportAll(all) => {
                let namespace = self.require(&all.src, false);
                self.requires.push(make::statement(all.span, loader_call(all.span, "reexport", namespace)));
            }
            ModuleDecl::ExportDefaultExpr(default) => {
                self.body.push(make::variable(VarDeclKind::Const, make::name("__default"), Some(*default.expr)));
                self.export("default", make::ident("__default"), true);
            }
            ModuleDecl::ExportDefaultDecl(default) => {
                let named = |id: Option<Ident>| id.unwrap_or_else(|| make::name("__default"));
                let decl = match default.decl {
                    DefaultDecl::Class(ClassExpr { ident, class }) => {
                        Decl::Class(ClassDecl { ident: named(ident), declare: false, class })
                    }
                    DefaultDecl::Fn(FnExpr { ident, function }) => {
                        Decl::Fn(FnDecl { ident: named(ident), declare: false, function })
                    }
                    DefaultDecl::TsInterfaceDecl(_) => return,
                };
                for id in declared_names(&decl) {
                    self.export("default", Expr::Ident(id), true);
                }
                self.body.push(Stmt::Decl(decl));
            }
            // Stripping the types has rewritten or removed these.
            ModuleDecl::TsImportEquals(_) | ModuleDecl::TsExportAssignment(_) | ModuleDecl::TsNamespaceExport(_) => {}
        }
    }

    fn import(&mut self, import: &ImportDecl) {
        let namespace = self.require(&import.src, import.phase == ImportPhase::Defer);
        for specifier in &import.specifiers {
            let name = match specifier {
                ImportSpecifier::Named(named) => {
                    Some(named.imported.as_ref().map_or_else(|| named.local.sym.to_string(), export_name))
                }
                ImportSpecifier::Default(_) => Some("default".to_owned()),
                ImportSpecifier::Namespace(_) => None,
            };
            let binding = Binding { namespace: namespace.clone(), source: (*import.src).clone(), name };
            self.imports.bindings.insert(specifier.local().to_id(), binding);
        }
    }

    fn export_list(&mut self, list: &NamedExport) {
        let namespace = list.src.as_ref().map(|source| self.require(source, false));
        for specifier in &list.specifiers {
            let (name, value) = match (specifier, &namespace) {
                (ExportSpecifier::Named(named), _) => {
                    let value = match (&namespace, &named.orig) {
                        (Some(namespace), orig) => make::member(namespace.clone(), &export_name(orig)),
                        (None, ModuleExportName::Ident(local)) => Expr::Ident(local.clone()),
                        (None, ModuleExportName::Str(_)) => continue,
                    };
                    (named.exported.as_ref().unwrap_or(&named.orig), value)
                }
                (ExportSpecifier::Namespace(whole), Some(namespace)) => (&whole.name, namespace.clone()),
                _ => continue,
            };
            self.export(&export_name(name), value, false);
        }
    }

    fn finish(mut self) -> Vec<Stmt> {
        let mut stmts = vec![make::statement(DUMMY_SP, make::string("use strict"))];
        let tell = |method, argument| make::statement(DUMMY_SP, loader_call(DUMMY_SP, method, argument));
        stmts.extend((!self.exports.is_empty()).then(|| tell("define", make::object(self.exports))));
        stmts.append(&mut self.requires);
        stmts.append(&mut self.body);
        stmts.extend((!self.settled.is_empty()).then(|| tell("settle", make::array(self.settled))));
        stmts.visit_mut_with(&mut self.imports);
        stmts
    }
}

pub fn declared_names(decl: &Decl) -> Vec<Ident> {
    let mut names = Vec::new();
    match decl {
        Decl::Class(ClassDecl { ident, .. }) | Decl::Fn(FnDecl { ident, .. }) => names.push(ident.clone()),
        Decl::Var(var) => var.decls.iter().for_each(|each| bound_names(&each.name, &mut names)),
        _ => {}
    }
    names
}

fn bound_names(pattern: &Pat, names: &mut Vec<Ident>) {
    match pattern {
        Pat::Ident(binding) => names.push(binding.id.clone()),
        Pat::Array(array) => array.elems.iter().flatten().for_each(|each| bound_names(each, names)),
        Pat::Rest(RestPat { arg: inner, .. }) | Pat::Assign(AssignPat { left: inner, .. }) => bound_names(inner, names),
        Pat::Object(object) => {
            for prop in &object.props {
                match prop {
                    ObjectPatProp::KeyValue(KeyValuePatProp { value: inner, .. })
                    | ObjectPatProp::Rest(RestPat { arg: inner, .. }) => bound_names(inner, names),
                    ObjectPatProp::Assign(plain) => names.push(plain.key.id.clone()),
                }
            }
        }
        Pat::Invalid(_) | Pat::Expr(_) => {}
    }
}

/// Where an imported name comes from.
struct Binding {
    namespace: Expr,
    source: Str,
    /// Its name there, unless it is the whole namespace.
    name: Option<String>,
}

/// Has every use of an imported name read it anew, which keeps cycles working.
#[derive(Default)]
struct Imports {
    bindings: FxHashMap<Id, Binding>,
    in_concurrent: bool,
}

impl Imports {
    fn read(&self, id: &Ident) -> Option<Expr> {
        let Binding { namespace, source, name } = self.bindings.get(&id.to_id())?;
        let namespace = if self.in_concurrent {
            let call =
                make::call_with(id.span, make::ident(THREAD), make::plain([Expr::Lit(Lit::Str(source.clone()))]));
            // Without parentheses, `new` would take the call's arguments for its own.
            Expr::Paren(ParenExpr { span: DUMMY_SP, expr: Box::new(call) })
        } else {
            namespace.clone()
        };
        Some(match name {
            Some(name) => Expr::Member(make::member_at(id.span, namespace, name)),
            None => namespace,
        })
    }
}

impl VisitMut for Imports {
    fn visit_mut_function(&mut self, function: &mut Function) {
        if self.in_concurrent || mark_of(function) != Some("concurrent") {
            return function.visit_mut_children_with(self);
        }
        function.params.visit_mut_with(self);
        let Some(body) = &mut function.body else { return };
        self.in_concurrent = true;
        body.visit_mut_with(self);
        self.in_concurrent = false;
        let modules = make::method_call(DUMMY_SP, LOADER, "thread", []);
        body.stmts.insert(0, make::variable(VarDeclKind::Const, make::name(THREAD), Some(modules)));
    }

    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        match expr.as_ident().and_then(|id| self.read(id)) {
            Some(read) => *expr = read,
            None => expr.visit_mut_children_with(self),
        }
    }

    fn visit_mut_prop(&mut self, prop: &mut Prop) {
        if let Prop::Shorthand(id) = prop
            && let Some(read) = self.read(id)
        {
            *prop = Prop::KeyValue(KeyValueProp { key: PropName::Ident(id.clone().into()), value: Box::new(read) });
        } else {
            prop.visit_mut_children_with(self);
        }
    }

    fn visit_mut_callee(&mut self, callee: &mut Callee) {
        match callee {
            Callee::Import(_) => *callee = Callee::Expr(Box::new(make::member(make::ident(LOADER), "import"))),
            _ => callee.visit_mut_children_with(self),
        }
    }
}
