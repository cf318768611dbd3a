//! Collects the facts of one file: its declarations and statements. [`terms`](super::terms) has the expressions.

use hapscope_arkts::Project;
use rustc_hash::FxHashMap;
use swc_common::Span;
use swc_ecma_ast::{self as ast, *};
use swc_ecma_visit::{Visit, VisitWith};

use super::facts::{self, ClassId, Facts, FileId, NOTHING, Name, Term, TermId, UNKNOWN, Unit, UnitId};
use crate::cover::{Anchors, Source};
use crate::syntax::{Body, BodyKind, callee, export_name, ident_name, imports, key_name, start, string};

pub(super) struct Collector<'a> {
    project: &'a Project,
    pub facts: &'a mut Facts,
    pub source: &'a Source<'a>,
    pub anchors: &'a Anchors,
    pub file: FileId,
    pub unit: UnitId,
    /// The term for `this`.
    pub this: TermId,
    /// The struct or top-level function that is being read.
    pub owner: Name,
    /// The first parameter of the builder that is being read.
    pub selector: Option<String>,
    pub enclosing_element: Option<u32>,
    /// One term for each variable that a unit mentions.
    pub mentioned: FxHashMap<(UnitId, Name), TermId>,
    resolved: FxHashMap<String, Option<FileId>>,
}

pub(super) fn file(project: &Project, facts: &mut Facts, source: &Source<'_>, anchors: &Anchors) {
    let (file, owner) = (facts.file_id(source.path), facts.intern(""));
    let mut collector = Collector {
        project,
        facts,
        source,
        anchors,
        file,
        unit: UnitId(0),
        this: UNKNOWN,
        owner,
        selector: None,
        enclosing_element: None,
        mentioned: FxHashMap::default(),
        resolved: FxHashMap::default(),
    };
    collector.unit = collector.new_unit(None, false, None);
    collector.this_file().top = Some(collector.unit);
    let mut imported: Vec<_> = imports(&source.parsed.module).into_iter().collect();
    imported.sort();
    for (local, (specifier, exported)) in imported {
        let value = collector.import(&specifier, &exported, &local);
        collector.declare(&local, value);
    }
    source.parsed.module.body.visit_with(&mut collector);
}

impl Collector<'_> {
    pub fn this_file(&mut self) -> &mut facts::File {
        &mut self.facts.files[self.file.0 as usize]
    }

    pub fn this_unit(&mut self) -> &mut Unit {
        &mut self.facts.units[self.unit.0 as usize]
    }

    fn new_unit(&mut self, parent: Option<UnitId>, is_inline: bool, function: Option<Span>) -> UnitId {
        let anchor = function.and_then(|span| self.anchors.functions.get(&start(&span)));
        let (entry_probe, probes) = anchor.cloned().unwrap_or_default();
        let (returns, mentions, guards) = Default::default();
        self.facts.units.push(Unit {
            file: self.file,
            parent,
            is_inline,
            entry_probe,
            probes,
            returns,
            mentions,
            guards,
        });
        UnitId(self.facts.units.len() as u32 - 1)
    }

    /// Reads something as a new unit inside the current one.
    pub fn in_unit(&mut self, is_inline: bool, function: Option<Span>, read: impl FnOnce(&mut Self)) -> UnitId {
        let unit = self.new_unit(Some(self.unit), is_inline, function);
        let outer = std::mem::replace(&mut self.unit, unit);
        read(self);
        self.unit = outer;
        unit
    }

    fn is_top_level(&self) -> bool {
        self.facts.unit(self.unit).parent.is_none()
    }

    fn resolve(&mut self, specifier: &str) -> Option<FileId> {
        if let Some(known) = self.resolved.get(specifier) {
            return *known;
        }
        let file =
            self.project.resolve_import(self.source.path, specifier).filter(|path| !hapscope_arkts::is_installed(path));
        let file = file.map(|path| self.facts.file_id(&path));
        self.resolved.insert(specifier.to_owned(), file);
        file
    }

    fn import(&mut self, specifier: &str, exported: &str, local: &str) -> TermId {
        let term = match self.resolve(specifier) {
            Some(file) => Term::Import(file, (exported != "*").then(|| self.facts.intern(exported))),
            None if specifier.ends_with(".router") => Term::Foreign(self.facts.intern("router")),
            None => {
                Term::Foreign(self.facts.intern(if matches!(exported, "default" | "*") { local } else { exported }))
            }
        };
        self.facts.add(term)
    }

    pub fn declare(&mut self, name: &str, value: TermId) {
        let name = self.facts.intern(name);
        self.facts.variables.entry((self.unit, name)).or_insert_with(|| Vec::with_capacity(1)).push(value);
    }

    fn export(&mut self, name: &str, value: TermId) {
        let name = self.facts.intern(name);
        self.this_file().exports.insert(name, value);
    }

    /// Declares the variables of a pattern.
    pub fn bind(&mut self, pattern: &Pat, value: TermId) {
        match pattern {
            Pat::Ident(binding) => {
                let typed = self.of_type(binding.type_ann.as_deref());
                self.declare(&binding.sym, value);
                if typed != NOTHING {
                    self.declare(&binding.sym, typed);
                }
            }
            Pat::Assign(default) => {
                let fallback = self.term(&default.right);
                let either = self.either(vec![value, fallback]);
                self.bind(&default.left, either);
            }
            Pat::Array(array) => {
                let item = self.facts.add(Term::Item(value));
                array.elems.iter().flatten().for_each(|pattern| self.bind(pattern, item));
            }
            Pat::Object(object) => {
                for property in &object.props {
                    match property {
                        ObjectPatProp::KeyValue(field) => {
                            let member = self.member(value, &key_name(&field.key));
                            self.bind(&field.value, member);
                        }
                        ObjectPatProp::Assign(field) => {
                            let member = self.member(value, &field.key.sym);
                            self.declare(&field.key.sym, member);
                        }
                        ObjectPatProp::Rest(rest) => self.bind(&rest.arg, value),
                    }
                }
            }
            Pat::Rest(rest) => self.bind(&rest.arg, UNKNOWN),
            Pat::Invalid(_) | Pat::Expr(_) => {}
        }
    }

    /// A declared type tells which class's methods a value has, even where its origin cannot be followed.
    fn of_type(&mut self, annotation: Option<&TsTypeAnn>) -> TermId {
        let types = match annotation.map(|annotation| &annotation.type_ann) {
            Some(single) => match &**single {
                TsType::TsUnionOrIntersectionType(TsUnionOrIntersectionType::TsUnionType(union)) => &union.types[..],
                _ => std::slice::from_ref(single),
            },
            None => return NOTHING,
        };
        let Some(name) = types.iter().find_map(|option| option.as_ts_type_ref()?.type_name.as_ident()) else {
            return NOTHING;
        };
        let class = Term::Variable(self.unit, self.facts.intern(&name.sym));
        let class = self.facts.add(class);
        self.facts.add(Term::InstanceOf(class))
    }

    /// Reads a function's parameters and body into the current unit. `first` is known to be its first argument.
    pub fn body<'p>(
        &mut self,
        parameters: impl Iterator<Item = &'p Pat>,
        body: Body<'_>,
        kind: BodyKind,
        first: Option<TermId>,
    ) {
        let mut selector = None;
        for (index, pattern) in parameters.enumerate() {
            if index == 0 {
                selector = pattern.as_ident().map(|name| name.sym.to_string());
            }
            let value = first
                .filter(|_| index == 0)
                .unwrap_or_else(|| self.facts.add(Term::Parameter(self.unit, index as u32)));
            self.bind(pattern, value);
        }
        let outer = std::mem::replace(&mut self.selector, selector);
        match (body, kind) {
            (Body::Block(block), BodyKind::Build | BodyKind::Builder) => self.ui_statements(&block.stmts),
            (Body::Expr(expr), BodyKind::Builder) => self.element(expr),
            (Body::Block(block), _) => block.stmts.visit_with(self),
            (Body::Expr(expr), _) => {
                let value = self.term(expr);
                self.this_unit().returns.push(value);
            }
        }
        self.selector = outer;
    }

    pub fn function(&mut self, function: &Function, kind: BodyKind, is_inline: bool, first: Option<TermId>) -> UnitId {
        self.in_unit(is_inline, Some(function.span), |collector| {
            let declared = collector.of_type(function.return_type.as_deref());
            collector.this_unit().returns.push(declared);
            if let Some(block) = &function.body {
                collector.body(function.params.iter().map(|parameter| &parameter.pat), Body::Block(block), kind, first);
            }
        })
    }

    fn named_function(&mut self, name: Option<&Ident>, function: &Function) -> TermId {
        let outer = self.owner;
        if self.is_top_level() {
            self.owner = self.facts.intern(name.map_or("default", |name| &name.sym));
        }
        let unit = self.function(function, BodyKind::of(function, None), false, None);
        self.owner = outer;
        let term = self.facts.add(Term::Function(unit));
        name.into_iter().for_each(|name| self.declare(&name.sym, term));
        term
    }

    /// An initialiser runs for whoever uses its variable, so it is a unit of its own.
    fn initialiser(&mut self, value: &Expr) -> (Option<UnitId>, TermId) {
        if value.is_lit() {
            return (None, self.term(value));
        }
        let mut term = NOTHING;
        let unit = self.in_unit(false, None, |collector| term = collector.term(value));
        (Some(unit), self.facts.add(Term::Initialised(unit, term)))
    }

    pub fn class(&mut self, name: Option<&Ident>, class: &ast::Class) -> TermId {
        let id = ClassId(self.facts.classes.len() as u32);
        let parent = class.super_class.as_ref().map(|parent| self.term(parent));
        let mut facts = facts::Class { parent, is_struct: self.source.parsed.is_struct(class), ..Default::default() };
        self.facts.classes.push(facts.clone());
        let term = self.facts.add(Term::Class(id));
        name.into_iter().for_each(|name| self.declare(&name.sym, term));
        let owner = self.facts.intern(name.map_or("default", |name| &name.sym));
        let outer = (std::mem::replace(&mut self.this, self.facts.add(Term::InstanceOf(term))), self.owner);
        self.owner = owner;
        class.body.iter().for_each(|member| self.class_member(id, &mut facts, member));
        (self.this, self.owner) = outer;
        self.facts.classes[id.0 as usize] = facts;

        for decorator in &class.decorators {
            let call = decorator.expr.as_call();
            if ident_name(call.and_then(callee).unwrap_or(&decorator.expr)) == Some("Entry") {
                let options =
                    call.and_then(|call| call.args.first()).map_or(NOTHING, |options| self.term(&options.expr));
                self.this_file().entry = Some((id, self.member(options, "routeName")));
            }
        }
        term
    }

    fn define(&mut self, class: ClassId, name: &str, value: TermId) {
        let name = self.facts.intern(name);
        self.facts.members.entry((class, name)).or_default().push(value);
    }

    fn class_member(&mut self, id: ClassId, class: &mut facts::Class, member: &ClassMember) {
        match member {
            ClassMember::Method(method) if method.function.body.is_some() => {
                let name = key_name(&method.key);
                let kind = BodyKind::of(&method.function, class.is_struct.then_some(&name));
                let unit = self.function(&method.function, kind, false, None);
                class.units.push(unit);
                let mut value = self.facts.add(Term::Function(unit));
                if method.kind == MethodKind::Getter {
                    let result = self.facts.add(Term::Result(value));
                    value = self.facts.add(Term::Initialised(unit, result));
                } else if !method.is_static && !class.is_struct {
                    let name = self.facts.intern(&name);
                    self.facts.methods.entry(name).or_default().push(unit);
                }
                self.define(id, &name, value);
            }
            ClassMember::Constructor(Constructor { span, params, body: Some(block), .. }) => {
                let patterns: Vec<Pat> = params.iter().map(constructor_pattern).collect();
                let unit = self.in_unit(false, Some(*span), |collector| {
                    collector.body(patterns.iter(), Body::Block(block), BodyKind::Code, None);
                    let properties = params.iter().zip(&patterns).filter(|(parameter, _)| parameter.is_ts_param_prop());
                    for name in properties
                        .filter_map(|(_, pattern)| pattern.as_assign().map_or(pattern, |with| &with.left).as_ident())
                    {
                        let value = collector.variable(&name.sym);
                        collector.define(id, &name.sym, value);
                    }
                });
                class.constructor = Some(unit);
                class.construction.push(unit);
                class.units.push(unit);
            }
            ClassMember::ClassProp(field) => {
                let (unit, value) = field.value.as_deref().map_or((None, NOTHING), |value| self.initialiser(value));
                // These are filled from a store whose content is not followed.
                let shared =
                    ["StorageLink", "StorageProp", "LocalStorageLink", "LocalStorageProp", "Consume", "Consumer"];
                let other = if crate::syntax::is_decorated(&field.decorators, &shared) { UNKNOWN } else { NOTHING };
                let typed = self.of_type(field.type_ann.as_deref());
                [value, typed, other]
                    .into_iter()
                    .filter(|&term| term != NOTHING)
                    .for_each(|term| self.define(id, &key_name(&field.key), term));
                class.units.extend(unit);
                class.construction.extend(unit.filter(|_| !field.is_static));
            }
            _ => member.visit_children_with(self),
        }
    }

    /// Exports the names that a declaration declares.
    fn export_declared(&mut self, decl: &Decl) -> Vec<(Name, TermId)> {
        let names = crate::syntax::declared_names(decl);
        names.into_iter().map(|name| (self.facts.intern(name), self.variable(name))).collect()
    }
}

fn constructor_pattern(parameter: &ParamOrTsParamProp) -> Pat {
    match parameter {
        ParamOrTsParamProp::Param(parameter) => parameter.pat.clone(),
        ParamOrTsParamProp::TsParamProp(property) => match &property.param {
            TsParamPropParam::Ident(name) => Pat::Ident(name.clone()),
            TsParamPropParam::Assign(default) => Pat::Assign(default.clone()),
        },
    }
}

impl Visit for Collector<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.term(expr);
    }

    fn visit_module_decl(&mut self, decl: &ModuleDecl) {
        // Being exported is not being used.
        let mentions = self.this_unit().mentions.len();
        match decl {
            ModuleDecl::ExportDecl(export) => {
                export.decl.visit_with(self);
                let exports = self.export_declared(&export.decl);
                self.this_file().exports.extend(exports);
            }
            ModuleDecl::ExportDefaultDecl(export) => {
                let value = match &export.decl {
                    DefaultDecl::Class(class) => self.class(class.ident.as_ref(), &class.class),
                    DefaultDecl::Fn(function) => self.named_function(function.ident.as_ref(), &function.function),
                    DefaultDecl::TsInterfaceDecl(_) => NOTHING,
                };
                self.export("default", value);
            }
            ModuleDecl::ExportDefaultExpr(export) => {
                let (_, value) = self.initialiser(&export.expr);
                self.export("default", value);
            }
            ModuleDecl::ExportNamed(export) => {
                for specifier in &export.specifiers {
                    let (inner, outer) = match specifier {
                        ExportSpecifier::Named(named) => {
                            (export_name(&named.orig), named.exported.as_ref().unwrap_or(&named.orig))
                        }
                        ExportSpecifier::Namespace(all) => ("*".to_owned(), &all.name),
                        ExportSpecifier::Default(_) => continue,
                    };
                    let outer = export_name(outer);
                    let value = match &export.src {
                        Some(from) => self.import(&string(from), &inner, &outer),
                        None => self.variable(&inner),
                    };
                    self.export(&outer, value);
                }
            }
            ModuleDecl::ExportAll(export) => {
                let from = self.resolve(&string(&export.src));
                self.this_file().forwards.extend(from);
            }
            _ => {}
        }
        self.this_unit().mentions.truncate(mentions);
    }

    fn visit_fn_decl(&mut self, decl: &FnDecl) {
        self.named_function(Some(&decl.ident), &decl.function);
    }

    fn visit_function(&mut self, function: &Function) {
        self.function(function, BodyKind::Code, true, None);
    }

    fn visit_class_decl(&mut self, decl: &ClassDecl) {
        self.class(Some(&decl.ident), &decl.class);
    }

    fn visit_var_declarator(&mut self, variable: &VarDeclarator) {
        let value = match &variable.init {
            Some(value) if self.is_top_level() => self.initialiser(value).1,
            Some(value) => self.term(value),
            None => NOTHING,
        };
        self.bind(&variable.name, value);
    }

    fn visit_for_of_stmt(&mut self, stmt: &ForOfStmt) {
        let items = self.term(&stmt.right);
        let item = self.facts.add(Term::Item(items));
        stmt.left
            .as_var_decl()
            .into_iter()
            .flat_map(|decl| &decl.decls)
            .for_each(|variable| self.bind(&variable.name, item));
        stmt.body.visit_with(self);
    }

    fn visit_return_stmt(&mut self, stmt: &ReturnStmt) {
        let value = stmt.arg.as_ref().map(|value| self.term(value));
        self.this_unit().returns.extend(value);
    }

    fn visit_switch_case(&mut self, case: &SwitchCase) {
        case.test.iter().for_each(|test| _ = self.compared(test, false));
        case.cons.visit_with(self);
    }

    fn visit_ts_enum_decl(&mut self, decl: &TsEnumDecl) {
        let members = decl.members.iter().filter_map(|member| Some((member.id.as_ident()?, member.init.as_ref())));
        let field = |(name, value): (&Ident, Option<&Box<Expr>>)| {
            (self.facts.intern(&name.sym), value.map_or(UNKNOWN, |value| self.term(value)))
        };
        let object = Term::Object(members.map(field).collect());
        let object = self.facts.add(object);
        self.declare(&decl.id.sym, object);
    }

    fn visit_ts_module_decl(&mut self, decl: &TsModuleDecl) {
        let (Some(name), Some(TsNamespaceBody::TsModuleBlock(block))) = (decl.id.as_ident(), &decl.body) else {
            return;
        };
        let mut exports = Vec::new();
        self.in_unit(false, None, |collector| {
            for item in &block.body {
                let Some(decl) = crate::syntax::declaration(item) else { continue };
                decl.visit_with(collector);
                exports.extend(collector.export_declared(decl));
            }
        });
        let object = self.facts.add(Term::Object(exports.into()));
        self.declare(&name.sym, object);
    }

    fn visit_ts_type(&mut self, _: &TsType) {}
    fn visit_ts_interface_decl(&mut self, _: &TsInterfaceDecl) {}
    fn visit_decorator(&mut self, _: &Decorator) {}
}
