//! Imports, exports, functions and classes.

use hapscope_arkts::byte_range;
use swc_common::{Span, Spanned};
use swc_ecma_ast::{self as ast, *};

use super::expressions::key_text;
use super::{Reader, This};
use crate::blame::program::{self, ClassId, Name, Place, Role, StatementKind, StoreKind, TermId, TermKind};
use crate::lower::declared_names;

/// A declaration's span leaves out the decorators before it.
fn with_decorators(span: Span, decorators: &[Decorator]) -> Span {
    decorators.first().map_or(span, |first| first.span.to(span))
}

impl Reader<'_> {
    pub(super) fn module(&mut self, module: &Module) {
        let body = self.new_statement(StatementKind::Body, self.range.clone(), None);
        self.new_function(body, None, Role::Plain);
        for import in module.body.iter().filter_map(|item| item.as_module_decl()?.as_import()) {
            self.import(import);
        }
        let exports = self.term(TermKind::Module(Ok(self.program.files[self.file].path.clone())));
        self.items(&module.body, exports);
    }

    pub(super) fn imported(&self, source: &Str) -> Result<String, Name> {
        let written = source.value.to_string_lossy();
        (self.resolve)(&written).ok_or_else(|| (*written).into())
    }

    fn import(&mut self, import: &ImportDecl) {
        let module = self.imported(&import.src);
        for specifier in &import.specifiers {
            let name = match specifier {
                ImportSpecifier::Named(ImportNamedSpecifier { imported: Some(name), .. }) => {
                    Some(name.atom().as_str().into())
                }
                ImportSpecifier::Named(named) => Some((*named.local.sym).into()),
                ImportSpecifier::Default(_) => Some("default".into()),
                ImportSpecifier::Namespace(_) => None,
            };
            self.imports.insert(specifier.local().to_id(), (module.clone(), name));
        }
    }

    /// The items of a file or of a namespace, whose exports become properties of `exports`.
    fn items(&mut self, items: &[ModuleItem], exports: TermId) {
        for item in items {
            match item {
                ModuleItem::Stmt(stmt) => self.stmt(stmt),
                ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(export)) => {
                    for id in self.declaration(&export.decl) {
                        let value = self.name(&id);
                        self.define(exports, &id.sym, value);
                    }
                }
                ModuleItem::ModuleDecl(decl) => {
                    let class = decl.as_export_default_decl().and_then(|default| default.decl.as_class());
                    let span = with_decorators(decl.span(), class.map_or(&[], |it| &it.class.decorators));
                    self.statement(span, |reader| {
                        reader.export(decl, exports);
                        StatementKind::Plain
                    });
                }
            }
        }
    }

    fn export(&mut self, decl: &ModuleDecl, exports: TermId) {
        let default = match decl {
            ModuleDecl::ExportDefaultExpr(default) => self.expr(&default.expr),
            ModuleDecl::ExportDefaultDecl(default) => match &default.decl {
                DefaultDecl::Class(class) => self.class(class.ident.as_ref(), &class.class),
                DefaultDecl::Fn(function) => self.expr(&function.clone().into()),
                DefaultDecl::TsInterfaceDecl(_) => return,
            },
            ModuleDecl::ExportAll(all) => {
                let module = self.term(TermKind::Module(self.imported(&all.src)));
                return self.program.files[self.file].reexports.push(module);
            }
            ModuleDecl::ExportNamed(list) => return self.export_list(list, exports),
            _ => return,
        };
        self.define(exports, "default", default);
    }

    fn export_list(&mut self, list: &NamedExport, exports: TermId) {
        let module = list.src.as_ref().map(|source| self.term(TermKind::Module(self.imported(source))));
        for specifier in &list.specifiers {
            let (name, value) = match (specifier, module) {
                (ExportSpecifier::Named(named), _) => {
                    let value = match (module, &named.orig) {
                        (Some(module), name) => self.member(module, &name.atom()),
                        (None, ModuleExportName::Ident(id)) => self.name(id),
                        (None, ModuleExportName::Str(_)) => continue,
                    };
                    (named.exported.as_ref().unwrap_or(&named.orig), value)
                }
                (ExportSpecifier::Namespace(whole), Some(module)) => (&whole.name, module),
                _ => continue,
            };
            self.define(exports, &name.atom(), value);
        }
    }

    pub(super) fn declare(&mut self, id: &Ident, value: TermId) {
        let variable = self.variable(id.to_id());
        self.store(Place::Variable(variable), value, StoreKind::Initial);
    }

    /// Gives the names that it declares.
    pub(super) fn declaration(&mut self, decl: &Decl) -> Vec<Ident> {
        let mut names = declared_names(decl);
        let span = with_decorators(decl.span(), decl.as_class().map_or(&[], |it| &it.class.decorators));
        self.statement(span, |reader| {
            match decl {
                Decl::Var(var) if !var.declare => reader.variables(var),
                Decl::Fn(FnDecl { ident, function, .. }) if function.body.is_some() => {
                    let value = reader.function(function, Role::Plain);
                    reader.declare(ident, value);
                }
                Decl::Class(ClassDecl { ident, class, .. }) => _ = reader.class(Some(ident), class),
                Decl::TsEnum(choices) => {
                    let object = reader.literal(Vec::new());
                    for (index, member) in choices.members.iter().enumerate() {
                        let value = match &member.init {
                            Some(value) => reader.expr(value),
                            None => reader.term(TermKind::Constant(index.to_string().into())),
                        };
                        member.id.as_ident().into_iter().for_each(|id| reader.define(object, &id.sym, value));
                    }
                    reader.declare(&choices.id, object);
                    names.push(choices.id.clone());
                }
                Decl::TsModule(namespace) => {
                    if let (TsModuleName::Ident(id), Some(TsNamespaceBody::TsModuleBlock(block))) =
                        (&namespace.id, &namespace.body)
                    {
                        let object = reader.literal(Vec::new());
                        reader.declare(id, object);
                        names.push(id.clone());
                        reader.open_block();
                        reader.items(&block.body, object);
                    }
                }
                _ => {}
            }
            StatementKind::Plain
        });
        names
    }

    fn new_function(&mut self, body: usize, outer: Option<usize>, role: Role) -> TermId {
        let term = self.term(TermKind::Function(self.program.functions.len()));
        let (parameters, returns, decorators) = Default::default();
        self.program.functions.push(program::Function { term, body, outer, parameters, returns, decorators, role });
        term
    }

    /// Makes a function. `read` reads its parameters and its body.
    fn callable(&mut self, role: Role, read: impl FnOnce(&mut Self)) -> TermId {
        let outer = (self.function, self.statement, self.block, self.this);
        self.function = self.program.functions.len();
        let body = self.new_statement(StatementKind::Body, self.range.clone(), None);
        let term = self.new_function(body, Some(outer.0), role);
        (self.statement, self.block) = (body, 0);
        if role != Role::Plain {
            self.this = self.this.map(|this| This { method: Some(self.function), ..this });
        }
        read(self);
        (self.function, self.statement, self.block, self.this) = outer;
        term
    }

    fn parameter(&mut self, pattern: &Pat) -> TermId {
        let index = self.program.functions[self.function].parameters.len();
        let term = self.term(TermKind::Parameter(self.function, index));
        self.program.functions[self.function].parameters.push(term);
        let mut value = term;
        if pattern.is_rest() {
            value = self.literal(Vec::new());
            self.store(Place::Property(value, program::Key::Element), term, StoreKind::Initial);
        }
        self.bind(pattern, value, StoreKind::Initial);
        term
    }

    pub(super) fn function(&mut self, function: &ast::Function, role: Role) -> TermId {
        let decorators = self.decorators(&function.decorators);
        self.callable(role, |reader| {
            function.params.iter().for_each(|param| _ = reader.parameter(&param.pat));
            reader.platform_function(function);
            reader.program.functions[reader.function].decorators = decorators;
            function.body.iter().for_each(|body| reader.statements(&body.stmts));
        })
    }

    pub(super) fn arrow(&mut self, arrow: &ArrowExpr) -> TermId {
        self.callable(Role::Plain, |reader| {
            arrow.params.iter().for_each(|param| _ = reader.parameter(param));
            match &*arrow.body {
                ArrowFunctionBody::FunctionBody(body) => reader.statements(&body.stmts),
                ArrowFunctionBody::Expr(value) => {
                    reader.statement(value.unwrap_parens().span(), |reader| StatementKind::Return(reader.expr(value)));
                }
            }
        })
    }

    fn decorators(&mut self, decorators: &[Decorator]) -> Vec<TermId> {
        decorators.iter().map(|decorator| self.expr(&decorator.expr)).collect()
    }

    pub(super) fn class(&mut self, name: Option<&Ident>, class: &ast::Class) -> TermId {
        let id = self.program.classes.len();
        self.program.classes.push(program::Class::default());
        let term = self.term(TermKind::Class(id));
        name.into_iter().for_each(|name| self.declare(name, term));
        self.program.classes[id] = program::Class {
            term,
            base: class.super_class.as_ref().map(|base| self.expr(base)),
            is_struct: self.structs.contains(class),
            decorators: self.decorators(&class.decorators),
            ..program::Class::default()
        };
        let outer = self.this;
        class.body.iter().for_each(|member| self.class_member(id, member));
        self.this = outer;
        term
    }

    fn class_member(&mut self, class: ClassId, member: &ClassMember) {
        let enter = |reader: &mut Self, is_static| {
            reader.this = Some(This { class, is_static, method: None });
            reader.this()
        };
        match member {
            ClassMember::Method(method) if method.function.body.is_some() && method.kind != MethodKind::Setter => {
                let role = if method.kind == MethodKind::Getter { Role::Accessor } else { Role::Method(class) };
                let (owner, value) = (enter(self, method.is_static), self.function(&method.function, role));
                self.define(owner, &key_text(&method.key), value);
            }
            ClassMember::Method(setter) if setter.function.body.is_some() => {
                enter(self, setter.is_static);
                self.function(&setter.function, Role::Accessor);
            }
            ClassMember::PrivateMethod(method) if method.kind == MethodKind::Method => {
                let (owner, value) =
                    (enter(self, method.is_static), self.function(&method.function, Role::Method(class)));
                self.define(owner, &method.key.name, value);
            }
            ClassMember::Constructor(Constructor { params, body: Some(body), .. }) => {
                enter(self, false);
                self.program.classes[class].constructor = Some(self.program.functions.len());
                self.callable(Role::Constructor(class), |reader| {
                    params.iter().for_each(|param| reader.constructor_parameter(param));
                    reader.statements(&body.stmts);
                });
            }
            ClassMember::ClassProp(prop) => {
                let (owner, name) = (enter(self, prop.is_static), key_text(&prop.key));
                for decorator in self.decorators(&prop.decorators) {
                    self.program.classes[class].field_decorators.push((name.as_str().into(), decorator));
                    self.platform_field(owner, &name, decorator);
                }
                prop.value.iter().for_each(|value| self.field(owner, &name, value));
            }
            ClassMember::PrivateProp(PrivateProp { key, value: Some(value), is_static, .. }) => {
                let owner = enter(self, *is_static);
                self.field(owner, &key.name, value);
            }
            ClassMember::StaticBlock(block) => {
                enter(self, true);
                self.open_block();
                self.statements(&block.body.stmts);
            }
            _ => {}
        }
    }

    fn constructor_parameter(&mut self, param: &ParamOrTsParamProp) {
        let (pattern, field) = match param {
            ParamOrTsParamProp::Param(plain) => (plain.pat.clone(), None),
            ParamOrTsParamProp::TsParamProp(TsParamProp { param, .. }) => match param {
                TsParamPropParam::Ident(name) => (Pat::Ident(name.clone()), Some(name)),
                TsParamPropParam::Assign(default) => (Pat::Assign(default.clone()), default.left.as_ident()),
            },
        };
        let (value, this) = (self.parameter(&pattern), self.this());
        field.into_iter().for_each(|name| self.define(this, &name.sym, value));
    }

    /// An initialiser stands in no block, since it runs for each instance and not in its turn.
    fn field(&mut self, owner: TermId, name: &str, value: &Expr) {
        let own = self.new_statement(StatementKind::Plain, byte_range(value.span()), None);
        let outer = std::mem::replace(&mut self.statement, own);
        let value = self.expr(value);
        self.define(owner, name, value);
        self.statement = outer;
    }
}
