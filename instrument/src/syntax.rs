//! Questions about SWC's tree that both the probes and the analysis ask.

use std::collections::HashMap;

use hapscope_arkts::{CHILDREN, byte_range};
use swc_common::Spanned;
use swc_ecma_ast::*;

pub(crate) fn start(node: &impl Spanned) -> usize {
    byte_range(node.span()).start
}

pub(crate) fn end(node: &impl Spanned) -> usize {
    byte_range(node.span()).end
}

/// An expression without the parentheses and type syntax around it.
pub(crate) fn bare(mut expr: &Expr) -> &Expr {
    loop {
        expr = match expr {
            Expr::Paren(ParenExpr { expr, .. })
            | Expr::TsAs(TsAsExpr { expr, .. })
            | Expr::TsNonNull(TsNonNullExpr { expr, .. })
            | Expr::TsConstAssertion(TsConstAssertion { expr, .. })
            | Expr::TsSatisfies(TsSatisfiesExpr { expr, .. })
            | Expr::TsTypeAssertion(TsTypeAssertion { expr, .. }) => expr,
            _ => return expr,
        };
    }
}

pub(crate) fn is_function(expr: &Expr) -> bool {
    matches!(bare(expr), Expr::Arrow(_) | Expr::Fn(_))
}

/// Whether an expression is a function or class that takes its name from what it is assigned to.
pub(crate) fn is_anonymous(expr: &Expr) -> bool {
    matches!(
        bare(expr),
        Expr::Arrow(_) | Expr::Fn(FnExpr { ident: None, .. }) | Expr::Class(ClassExpr { ident: None, .. })
    )
}

pub(crate) fn is_literal(expr: &Expr) -> bool {
    bare(expr).is_lit() || bare(expr).as_tpl().is_some_and(|template| template.exprs.is_empty())
}

pub(crate) fn ident_name(expr: &Expr) -> Option<&str> {
    bare(expr).as_ident().map(|ident| &*ident.sym)
}

/// The object and property of `a.b` or `a?.b`.
pub(crate) fn member(expr: &Expr) -> Option<(&Expr, &str)> {
    let member = match bare(expr) {
        Expr::Member(member) => member,
        Expr::OptChain(chain) => chain.base.as_member()?,
        _ => return None,
    };
    Some((&member.obj, &member.prop.as_ident()?.sym))
}

/// The last name in `f` or `a.b.f`.
pub(crate) fn last_name(expr: &Expr) -> Option<&str> {
    member(expr).map(|(_, name)| name).or_else(|| ident_name(expr))
}

/// The names in `a.b.c` or `this.b`; none for anything else.
pub(crate) fn dotted(mut expr: &Expr) -> Option<Vec<&str>> {
    let mut names = Vec::new();
    while let Some((object, name)) = member(expr) {
        names.push(name);
        expr = object;
    }
    names.push(if bare(expr).is_this() { "this" } else { ident_name(expr)? });
    names.reverse();
    Some(names)
}

pub(crate) fn callee(call: &CallExpr) -> Option<&Expr> {
    call.callee.as_expr().map(|expr| &**expr)
}

pub(crate) fn key_name(key: &PropName) -> String {
    match key {
        PropName::Ident(name) => name.sym.to_string(),
        PropName::Str(name) => string(name),
        PropName::Num(number) => number.value.to_string(),
        PropName::Computed(_) | PropName::BigInt(_) => "[computed]".to_owned(),
    }
}

pub(crate) fn string(literal: &Str) -> String {
    literal.value.to_string_lossy().into_owned()
}

/// Whether one of the decorators has one of these names.
pub(crate) fn is_decorated(decorators: &[Decorator], names: &[&str]) -> bool {
    let name = |decorator: &'_ Decorator| -> bool {
        let target = decorator.expr.as_call().and_then(callee).unwrap_or(&decorator.expr);
        ident_name(target).is_some_and(|name| names.contains(&name))
    };
    decorators.iter().any(name)
}

/// What a function's body holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BodyKind {
    Code,
    /// A struct's `build`, which has one root.
    Build,
    /// Other UI code: a builder, an item builder or `pageTransition`.
    Builder,
    /// One chain of attributes.
    Styles,
}

impl BodyKind {
    /// `struct_method` is the function's name if it is a method of a struct.
    pub fn of(function: &Function, struct_method: Option<&str>) -> Self {
        match struct_method {
            Some("build") => Self::Build,
            Some("pageTransition") => Self::Builder,
            _ if is_decorated(&function.decorators, &["Builder", "LocalBuilder"]) => Self::Builder,
            _ if is_decorated(&function.decorators, &["Styles", "Extend", "AnimatableExtend"]) => Self::Styles,
            _ => Self::Code,
        }
    }
}

/// The body of any kind of function.
#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    Block(&'a FunctionBody),
    Expr(&'a Expr),
}

impl<'a> Body<'a> {
    pub fn of_arrow(arrow: &'a ArrowExpr) -> Self {
        match &*arrow.body {
            ArrowFunctionBody::FunctionBody(block) => Self::Block(block),
            ArrowFunctionBody::Expr(expr) => Self::Expr(expr),
        }
    }
}

/// A UI statement, taken apart: `Row(a) { children }.width(1).height(2)`.
pub(crate) struct Chain<'a> {
    pub head: &'a CallExpr,
    /// The last name of the head's callee.
    pub name: &'a str,
    pub children: Option<&'a FunctionBody>,
    pub attributes: Vec<(&'a str, &'a CallExpr)>,
}

impl<'a> Chain<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let (mut head, mut children, mut attributes) = (expr.as_call()?, None, Vec::new());
        while let Some((Expr::Call(inner), name)) = callee(head).and_then(member) {
            match head.args.first().and_then(|argument| argument.expr.as_arrow()).map(Body::of_arrow) {
                Some(Body::Block(block)) if name == CHILDREN => children = Some(block),
                _ => attributes.push((name, head)),
            }
            head = inner;
        }
        attributes.reverse();
        Some(Self { head, name: callee(head).and_then(last_name).unwrap_or_default(), children, attributes })
    }

    /// The head and then the attributes.
    pub fn calls(&self) -> impl Iterator<Item = (&'a str, &'a CallExpr)> + '_ {
        [(self.name, self.head)].into_iter().chain(self.attributes.iter().copied())
    }

    /// Whether an argument of one of the calls describes the UI of a list's items.
    pub fn is_item_builder(&self, call: &str, argument: usize) -> bool {
        matches!(
            (self.name, call, argument),
            (_, "ForEach" | "LazyForEach", 1) | ("Repeat", "each", 0) | ("Repeat", "template", 1)
        )
    }
}

/// A file's imports by local name: the specifier and the exported name, which may be `default` or `*`.
pub(crate) fn imports(module: &Module) -> HashMap<String, (String, String)> {
    let mut imports = HashMap::new();
    for import in module.body.iter().filter_map(|item| item.as_module_decl()?.as_import()) {
        for specifier in &import.specifiers {
            let exported = match specifier {
                ImportSpecifier::Named(named) => {
                    named.imported.as_ref().map_or(named.local.sym.to_string(), export_name)
                }
                ImportSpecifier::Default(_) => "default".to_owned(),
                ImportSpecifier::Namespace(_) => "*".to_owned(),
            };
            imports.insert(specifier.local().sym.to_string(), (string(&import.src), exported));
        }
    }
    imports
}

pub(crate) fn export_name(name: &ModuleExportName) -> String {
    match name {
        ModuleExportName::Ident(ident) => ident.sym.to_string(),
        ModuleExportName::Str(literal) => string(literal),
    }
}

/// The declaration of a top-level item, exported or not.
pub(crate) fn declaration(item: &ModuleItem) -> Option<&Decl> {
    match item {
        ModuleItem::Stmt(stmt) => stmt.as_decl(),
        ModuleItem::ModuleDecl(decl) => decl.as_export_decl().map(|export| &export.decl),
    }
}

/// The names that a declaration declares, but for those inside patterns.
pub(crate) fn declared_names(decl: &Decl) -> Vec<&str> {
    let ident = match decl {
        Decl::Class(ClassDecl { ident, .. }) | Decl::Fn(FnDecl { ident, .. }) => Some(ident),
        Decl::TsInterface(interface) => Some(&interface.id),
        Decl::TsTypeAlias(alias) => Some(&alias.id),
        Decl::TsEnum(enumeration) => Some(&enumeration.id),
        Decl::TsModule(namespace) => namespace.id.as_ident(),
        Decl::Var(variables) => {
            return variables.decls.iter().filter_map(|variable| Some(&*variable.name.as_ident()?.sym)).collect();
        }
        Decl::Using(_) => None,
    };
    ident.map(|ident| &*ident.sym).into_iter().collect()
}
