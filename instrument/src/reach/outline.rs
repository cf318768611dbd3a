//! Boils a file down to its parts, and the names that each of them mentions.

use std::collections::HashSet;

use hapscope_datahub::Extent;
use rustc_hash::FxHashMap;
use swc_common::{Span, Spanned};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::cover::Source;
use crate::syntax::{
    BodyKind, bare, callee, declaration, declared_names, dotted, export_name, ident_name, imports, is_decorated,
    is_function, is_literal, key_name, member, start, string,
};

/// The methods that the language or the platform may call on any object, besides those named like `onShown`.
const CALLED_BY_SYSTEM: [&str; 22] = [
    "[computed]",
    "build",
    "pageTransition",
    "toString",
    "toLocaleString",
    "toJSON",
    "valueOf",
    "then",
    "next",
    "return",
    "throw",
    "get",
    "set",
    "totalCount",
    "getData",
    "registerDataChangeListener",
    "unregisterDataChangeListener",
    "marshalling",
    "unmarshalling",
    "callback",
    "success",
    "fail",
];
/// With these, code can find methods whose names it never spells.
const ENUMERATORS: [&str; 3] = ["getOwnPropertyNames", "getOwnPropertyDescriptors", "ownKeys"];
/// A longer string is no method's name.
const MAX_NAME: usize = 100;

/// A name, as its number among [`Words`].
pub(super) type Word = u32;

#[derive(Default)]
pub(super) struct Words(FxHashMap<Box<str>, Word>);

impl Words {
    pub fn of(&mut self, name: &str) -> Word {
        let next = self.0.len() as Word;
        self.0.get(name).copied().unwrap_or_else(|| *self.0.entry(name.into()).or_insert(next))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Mention {
    Variable(Word),
    /// As in `a.name`, or as a string.
    Property(Word),
    /// `import()` of a constant, as an index into [`Outline::loaded_later`].
    Import(usize),
    AnyImport,
    AnyProperty,
}

#[derive(Default)]
pub(super) enum Role {
    /// A function, or the file's top level.
    #[default]
    Plain,
    /// An `@Extend` or `@Styles` function, which is used like a method.
    Attribute(Word),
    /// A class, a struct or an interface, with what it extends or implements; None for a base that is no plain name.
    Class { bases: Vec<Option<Word>>, methods: Vec<usize> },
    /// It has no name if it may be called without one.
    Method { class: usize, name: Option<Word> },
}

/// Code that runs only if something uses it. A class's own code is its constructor and its instances' fields.
#[derive(Default)]
pub(super) struct Part {
    pub role: Role,
    /// Each with its offset.
    pub mentions: Vec<(Mention, usize)>,
    /// It may run as soon as its file is loaded.
    pub is_eager: bool,
    /// A decorator of the app's own has its methods in hand.
    pub is_exposed: bool,
}

pub(super) enum Binding {
    Part(usize),
    /// Another name of this file.
    Alias(Word),
    /// What a specifier exports under a name; with no name, all of it.
    Import(String, Option<Word>),
}

#[derive(Default)]
pub(super) struct Outline {
    /// The first is the top level.
    pub parts: Vec<Part>,
    /// Where the code of the other parts lies, in order.
    pub bodies: Vec<(Extent, usize)>,
    pub names: FxHashMap<Word, Binding>,
    pub exports: FxHashMap<Word, Binding>,
    /// The specifiers of `export * from`.
    pub passed_on: Vec<String>,
    pub loaded_first: Vec<String>,
    pub loaded_later: Vec<String>,
    /// A build plugin or the previewer may load it although nothing imports it.
    pub is_found_by_tools: bool,
}

impl Outline {
    pub fn of(source: &Source<'_>, words: &mut Words) -> Self {
        let module = &source.parsed.module;
        let imported = imports(module);
        let declared = module.body.iter().filter_map(declaration).flat_map(declared_names);
        let own_names = imported.keys().map(String::as_str).chain(declared).collect();
        let outline = Self { parts: vec![Part::default()], ..Self::default() };
        let mut reader = Reader { source, words, own_names, outline, part: 0, is_decorated: false, uses_this: false };
        for (local, (specifier, name)) in &imported {
            let binding = Binding::Import(specifier.clone(), (name != "*").then(|| reader.words.of(name)));
            reader.outline.names.insert(reader.words.of(local), binding);
        }
        module.body.iter().for_each(|item| reader.item(item));
        // The names of a file with no import or export are global.
        if module.body.iter().all(ModuleItem::is_stmt) {
            let shared = reader.outline.parts.iter_mut().filter(|part| !matches!(part.role, Role::Method { .. }));
            shared.for_each(|part| part.is_eager = true);
        }
        reader.outline
    }

    /// The part that a stretch of code belongs to.
    pub fn part_at(&self, inner: Extent) -> usize {
        let before = &self.bodies[..self.bodies.partition_point(|(body, _)| body.start() <= inner.start())];
        before.last().filter(|(body, _)| body.contains(inner)).map_or(0, |(_, part)| *part)
    }
}

struct Reader<'a> {
    source: &'a Source<'a>,
    words: &'a mut Words,
    /// What the file imports or declares. The platform's decorators need neither.
    own_names: HashSet<&'a str>,
    outline: Outline,
    /// The part that is being read.
    part: usize,
    /// A decorator of the app's own, and `this`, have been met since these were last cleared.
    is_decorated: bool,
    uses_this: bool,
}

impl Reader<'_> {
    fn item(&mut self, item: &ModuleItem) {
        if let Some(decl) = declaration(item) {
            for name in declared_names(decl).into_iter().filter(|_| item.is_module_decl()) {
                self.export_alias(name, name);
            }
            return self.declaration(decl);
        }
        match item.as_module_decl() {
            Some(ModuleDecl::Import(import)) => self.load(&import.src),
            Some(ModuleDecl::ExportAll(all)) => {
                self.load(&all.src);
                self.outline.passed_on.push(string(&all.src));
            }
            Some(ModuleDecl::ExportNamed(named)) => self.named_exports(named),
            Some(ModuleDecl::ExportDefaultDecl(default)) => {
                let (ident, part) = match &default.decl {
                    DefaultDecl::Class(it) => (it.ident.as_ref(), self.class(&it.class)),
                    DefaultDecl::Fn(it) => (it.ident.as_ref(), self.function(it.ident.as_ref(), &it.function)),
                    DefaultDecl::TsInterfaceDecl(it) => (Some(&it.id), self.interface(it)),
                };
                ident.into_iter().for_each(|ident| self.bind(ident, part));
                self.outline.exports.insert(self.words.of("default"), Binding::Part(part));
            }
            Some(ModuleDecl::ExportDefaultExpr(default)) => match ident_name(&default.expr) {
                Some(name) => self.export_alias("default", name),
                None => default.visit_with(self),
            },
            _ => item.visit_with(self),
        }
    }

    fn load(&mut self, specifier: &Str) {
        let name = string(specifier);
        // Native code calls back by name.
        if name.ends_with(".so") {
            self.mention(Mention::AnyProperty, specifier);
        }
        self.outline.loaded_first.push(name);
    }

    fn export_alias(&mut self, exported: &str, local: &str) {
        self.outline.exports.insert(self.words.of(exported), Binding::Alias(self.words.of(local)));
    }

    fn named_exports(&mut self, named: &NamedExport) {
        named.src.iter().for_each(|specifier| self.load(specifier));
        for specifier in &named.specifiers {
            let (exported, original) = match specifier {
                ExportSpecifier::Named(it) => (it.exported.as_ref().unwrap_or(&it.orig), Some(export_name(&it.orig))),
                ExportSpecifier::Namespace(it) => (&it.name, None),
                ExportSpecifier::Default(_) => continue,
            };
            let original = original.map(|name| self.words.of(&name));
            let imported = named.src.as_ref().map(|from| Binding::Import(string(from), original));
            let name = self.words.of(&export_name(exported));
            self.outline.exports.extend(imported.or(original.map(Binding::Alias)).map(|binding| (name, binding)));
        }
    }

    fn declaration(&mut self, decl: &Decl) {
        match decl {
            Decl::Fn(it) if it.function.body.is_some() => {
                let part = self.function(Some(&it.ident), &it.function);
                self.bind(&it.ident, part);
            }
            Decl::Fn(_) => {}
            Decl::Class(it) => {
                let part = self.class(&it.class);
                self.bind(&it.ident, part);
            }
            // A class of the same name takes its place.
            Decl::TsInterface(it) => {
                let part = self.interface(it);
                self.outline.names.entry(self.words.of(&it.id.sym)).or_insert(Binding::Part(part));
            }
            Decl::Var(variables) if variables.kind == VarDeclKind::Const => {
                for variable in &variables.decls {
                    match (variable.name.as_ident(), variable.init.as_deref().filter(|value| is_function(value))) {
                        (Some(name), Some(value)) => {
                            let part = self.new_part(Role::Plain);
                            self.read_into(part, bare(value).span(), value);
                            self.bind(name, part);
                        }
                        _ => variable.visit_with(self),
                    }
                }
            }
            _ => decl.visit_with(self),
        }
    }

    fn bind(&mut self, ident: &Ident, part: usize) {
        self.outline.names.insert(self.words.of(&ident.sym), Binding::Part(part));
    }

    fn new_part(&mut self, role: Role) -> usize {
        self.outline.parts.push(Part { role, ..Part::default() });
        self.outline.parts.len() - 1
    }

    fn read_into(&mut self, part: usize, body: Span, code: &impl VisitWith<Self>) {
        self.outline.bodies.push((self.source.extent(body), part));
        self.part = part;
        code.visit_with(self);
        self.part = 0;
    }

    fn function(&mut self, ident: Option<&Ident>, function: &Function) -> usize {
        let attribute = ident.filter(|_| BodyKind::of(function, None) == BodyKind::Styles);
        let role = attribute.map_or(Role::Plain, |ident| Role::Attribute(self.words.of(&ident.sym)));
        let part = self.new_part(role);
        self.is_decorated = false;
        self.read_into(part, function.span, function);
        self.note_decorators(part, &function.decorators);
        part
    }

    fn interface(&mut self, interface: &TsInterfaceDecl) -> usize {
        let bases = interface.extends.iter().map(|base| self.base(&base.expr)).collect();
        self.new_part(Role::Class { bases, methods: Vec::new() })
    }

    fn base(&mut self, base: &Expr) -> Option<Word> {
        ident_name(base).map(|name| self.words.of(name))
    }

    fn class(&mut self, class: &Class) -> usize {
        let own = self.new_part(Role::Plain);
        self.is_decorated = false;
        class.decorators.visit_with(self);
        self.part = if class.super_class.as_deref().and_then(ident_name).is_some() { own } else { 0 };
        class.super_class.visit_with(self);
        self.part = 0;
        let methods = class.body.iter().filter_map(|member| self.member(own, member)).collect();
        let bases = class.super_class.iter().chain(class.implements.iter().map(|it| &it.expr));
        self.outline.parts[own].role = Role::Class { bases: bases.map(|base| self.base(base)).collect(), methods };
        self.note_decorators(own, &class.decorators);
        own
    }

    /// Reads a member into the part that it belongs to, and gives that part if it is a new one.
    fn member(&mut self, class: usize, member: &ClassMember) -> Option<usize> {
        match member {
            ClassMember::Method(method) => {
                method.key.as_computed().into_iter().for_each(|key| key.visit_with(self));
                let name = key_name(&method.key);
                let is_plain = method.function.decorators.is_empty()
                    || is_decorated(&method.function.decorators, &["Builder", "LocalBuilder", "Styles"]);
                let is_named = is_plain && method.kind != MethodKind::Setter && !is_called_by_system(&name);
                let name = is_named.then(|| self.words.of(&name));
                let part = self.new_part(Role::Method { class, name });
                self.read_into(part, method.span, &*method.function);
                return Some(part);
            }
            ClassMember::ClassProp(ClassProp { is_static: true, .. })
            | ClassMember::PrivateProp(PrivateProp { is_static: true, .. })
            | ClassMember::AutoAccessor(_)
            | ClassMember::StaticBlock(_)
            | ClassMember::ClassProp(ClassProp { key: PropName::Computed(_), .. }) => {
                self.uses_this = false;
                member.visit_with(self);
                self.outline.parts[class].is_eager |= self.uses_this;
            }
            _ => self.read_into(class, member.span(), member),
        }
        None
    }

    fn note_decorators(&mut self, part: usize, decorators: &[Decorator]) {
        let is_found = self.is_decorated || is_decorated(decorators, &["Preview"]);
        self.outline.is_found_by_tools |= is_found;
        self.outline.parts[part].is_eager |= is_found || is_decorated(decorators, &["Entry"]);
        self.outline.parts[part].is_exposed = self.is_decorated;
    }

    fn mention(&mut self, mention: Mention, place: &impl Spanned) {
        self.outline.parts[self.part].mentions.push((mention, start(place)));
    }

    fn property(&mut self, name: &str, place: &impl Spanned) {
        let mention = match ENUMERATORS.contains(&name) {
            true => Mention::AnyProperty,
            false => Mention::Property(self.words.of(name)),
        };
        self.mention(mention, place);
    }

    /// A string may name a method, as in `@Watch('onChange')`.
    fn text(&mut self, text: &str, place: &impl Spanned) {
        if text.len() <= MAX_NAME && text.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$')) {
            self.property(text, place);
        }
    }

    fn note_callee(&mut self, called: &Expr) {
        let is_indirect = |(_, name): &(&Expr, &str)| matches!(*name, "call" | "apply" | "bind");
        let function = bare(member(called).filter(is_indirect).map_or(called, |(function, _)| function));
        let access = function.as_member().or_else(|| function.as_opt_chain()?.base.as_member());
        if access.and_then(unknown_key).is_some() {
            self.mention(Mention::AnyProperty, called);
        }
    }
}

fn is_called_by_system(name: &str) -> bool {
    let is_hook = |prefix: &str| name.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_hook("on") || is_hook("aboutTo") || CALLED_BY_SYSTEM.contains(&name)
}

/// The `key` of `object[key]`, unless it is a constant.
fn unknown_key(access: &MemberExpr) -> Option<&Expr> {
    Some(bare(&access.prop.as_computed()?.expr)).filter(|key| !is_literal(key))
}

fn is_joined_text(expr: &Expr) -> bool {
    let is_text = |side: &Expr| matches!(bare(side), Expr::Lit(Lit::Str(_))) || is_joined_text(bare(side));
    expr.is_tpl() || expr.as_bin().is_some_and(|it| it.op == BinaryOp::Add && (is_text(&it.left) || is_text(&it.right)))
}

impl Visit for Reader<'_> {
    fn visit_ts_type(&mut self, _: &TsType) {}

    fn visit_ident(&mut self, ident: &Ident) {
        let name = self.words.of(&ident.sym);
        self.mention(Mention::Variable(name), ident);
    }

    fn visit_ident_name(&mut self, name: &IdentName) {
        self.property(&name.sym, name);
    }

    fn visit_assign_pat_prop(&mut self, taken: &AssignPatProp) {
        self.property(&taken.key.sym, taken);
        taken.visit_children_with(self);
    }

    fn visit_str(&mut self, literal: &Str) {
        self.text(&literal.value.to_string_lossy(), literal);
    }

    fn visit_tpl_element(&mut self, piece: &TplElement) {
        self.text(&piece.raw, piece);
    }

    fn visit_this_expr(&mut self, _: &ThisExpr) {
        self.uses_this = true;
    }

    /// A decorator runs when its file is loaded.
    fn visit_decorator(&mut self, decorator: &Decorator) {
        let target = decorator.expr.as_call().and_then(callee).unwrap_or(&decorator.expr);
        self.is_decorated |= ident_name(target).is_none_or(|name| self.own_names.contains(name));
        let part = std::mem::take(&mut self.part);
        decorator.visit_children_with(self);
        self.part = part;
    }

    fn visit_member_expr(&mut self, access: &MemberExpr) {
        let is_cast = access.obj.unwrap_parens().is_ts_as() || bare(&access.obj).is_this();
        if unknown_key(access).is_some_and(|key| is_cast || is_joined_text(key)) {
            self.mention(Mention::AnyProperty, access);
        }
        access.visit_children_with(self);
    }

    fn visit_opt_call(&mut self, call: &OptCall) {
        self.note_callee(&call.callee);
        call.visit_children_with(self);
    }

    fn visit_call_expr(&mut self, call: &CallExpr) {
        let argument = |index: usize| call.args.get(index).map(|it| bare(&it.expr));
        if call.callee.is_import() || callee(call).and_then(ident_name) == Some("require") {
            let specifier = argument(0).and_then(|it| it.as_lit()?.as_str());
            let index = self.outline.loaded_later.len();
            self.outline.loaded_later.extend(specifier.map(string));
            self.mention(specifier.map_or(Mention::AnyImport, |_| Mention::Import(index)), call);
        } else if let Some(called) = callee(call) {
            let is_reflection = || dotted(called).is_some_and(|names| names == ["Reflect", "get"]);
            if argument(1).is_some_and(|key| !is_literal(key)) && is_reflection() {
                self.mention(Mention::AnyProperty, call);
            }
            self.note_callee(called);
        }
        call.visit_children_with(self);
    }
}
