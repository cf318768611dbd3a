//! Works out a constant without running anything, as a build plugin does: through variables, static fields, enums,
//! namespaces and imports.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;
use swc_ecma_ast::*;

use super::Project;
use crate::{Parsed, parse};

/// How many names one constant may lead through.
const MOST_LOOKUPS: u32 = 1000;

pub(super) struct Constants<'a> {
    project: &'a Project,
    files: HashMap<String, Option<Rc<Parsed>>>,
    lookups_left: u32,
    /// The files and names that are being looked up, so that a circle of imports ends.
    open: Vec<(String, String, bool)>,
}

/// A name, and those of the members that are read from it in turn.
type Names<'a> = (&'a str, &'a [&'a str]);

impl<'a> Constants<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, files: HashMap::new(), lookups_left: 0, open: Vec::new() }
    }

    pub fn parsed(&mut self, file: &str) -> Option<Rc<Parsed>> {
        let read = || parse(file, &self.project.read_text(file).ok()?).ok().map(Rc::new);
        self.files.entry(file.to_owned()).or_insert_with(read).clone()
    }

    /// An object's fields and an array's items that are not constant are left out.
    pub fn of(&mut self, file: &str, expr: &Expr) -> Option<Value> {
        self.lookups_left = MOST_LOOKUPS;
        self.value(file, expr, &[])
    }

    /// The value of `expr.members`.
    fn value(&mut self, file: &str, expr: &Expr, members: &[&str]) -> Option<Value> {
        match expr {
            Expr::Paren(ParenExpr { expr, .. })
            | Expr::TsAs(TsAsExpr { expr, .. })
            | Expr::TsConstAssertion(TsConstAssertion { expr, .. }) => self.value(file, expr, members),
            Expr::Seq(sequence) => self.value(file, sequence.exprs.last()?, members),
            Expr::Ident(name) => self.lookup(file, (&name.sym, members), false),
            Expr::Member(access) => {
                self.value(file, &access.obj, &[&[&*access.prop.as_ident()?.sym], members].concat())
            }
            Expr::Object(object) => {
                let fields = object.props.iter().filter_map(|prop| prop.as_prop()?.as_key_value());
                let mut fields = fields.filter_map(|field| Some((key(&field.key)?, &*field.value)));
                match members.split_first() {
                    Some((wanted, rest)) => self.value(file, fields.find(|(key, _)| key == wanted)?.1, rest),
                    None => Some(fields.filter_map(|(key, it)| Some((key, self.value(file, it, &[])?))).collect()),
                }
            }
            _ if !members.is_empty() => None,
            Expr::Lit(Lit::Str(text)) => Some(text.value.as_str()?.into()),
            Expr::Lit(Lit::Bool(truth)) => Some(truth.value.into()),
            Expr::Lit(Lit::Num(number)) => Some(number.value.into()),
            Expr::Array(array) => {
                Some(array.elems.iter().flatten().filter_map(|item| self.value(file, &item.expr, &[])).collect())
            }
            Expr::Bin(BinExpr { op: BinaryOp::Add, left, right, .. }) => {
                Some((self.text(file, left)? + &self.text(file, right)?).into())
            }
            Expr::Tpl(template) => {
                let mut joined = template.quasis.first()?.raw.to_string();
                for (part, quasi) in template.exprs.iter().zip(&template.quasis[1..]) {
                    joined = joined + &self.text(file, part)? + &quasi.raw;
                }
                Some(joined.into())
            }
            _ => None,
        }
    }

    fn text(&mut self, file: &str, expr: &Expr) -> Option<String> {
        self.value(file, expr, &[])?.as_str().map(str::to_owned)
    }

    fn lookup(&mut self, file: &str, names: Names<'_>, is_export: bool) -> Option<Value> {
        self.lookups_left = self.lookups_left.checked_sub(1)?;
        let parsed = self.parsed(file)?;
        let asked = (file.to_owned(), [&[names.0], names.1].concat().join("."), is_export);
        if self.open.contains(&asked) {
            return None;
        }
        self.open.push(asked);
        let found = parsed.module.body.iter().find_map(|item| self.in_item(file, item, names, is_export));
        self.open.pop();
        found
    }

    fn imported(&mut self, file: &str, source: &Str, names: Names<'_>) -> Option<Value> {
        self.lookup(&self.project.resolve_import(file, source.value.as_str()?)?, names, true)
    }

    fn in_item(&mut self, file: &str, item: &ModuleItem, names: Names<'_>, is_export: bool) -> Option<Value> {
        let (name, members) = names;
        let decl = match item {
            ModuleItem::Stmt(stmt) => return self.in_declaration(file, stmt.as_decl().filter(|_| !is_export)?, names),
            ModuleItem::ModuleDecl(decl) => decl,
        };
        match decl {
            ModuleDecl::ExportDecl(export) => self.in_declaration(file, &export.decl, names),
            ModuleDecl::ExportDefaultExpr(export) if name == "default" => self.value(file, &export.expr, members),
            ModuleDecl::ExportDefaultDecl(ExportDefaultDecl { decl: DefaultDecl::Class(it), .. }) => {
                let is_meant = name == "default" || it.ident.as_ref().is_some_and(|own| own.sym == name);
                self.in_class(file, is_meant.then_some(&it.class)?, members)
            }
            ModuleDecl::ExportAll(export) if is_export => self.imported(file, &export.src, names),
            ModuleDecl::ExportNamed(export) if is_export => {
                let mut all = export.specifiers.iter().filter_map(ExportSpecifier::as_named);
                let inner = all.find(|it| *it.exported.as_ref().unwrap_or(&it.orig).atom() == name)?.orig.atom();
                match &export.src {
                    Some(source) => self.imported(file, source, (&inner, members)),
                    None => self.lookup(file, (&inner, members), false),
                }
            }
            ModuleDecl::Import(import) if !is_export => {
                match import.specifiers.iter().find(|specifier| specifier.local().sym == name)? {
                    ImportSpecifier::Named(ImportNamedSpecifier { imported: Some(inner), .. }) => {
                        self.imported(file, &import.src, (&inner.atom(), members))
                    }
                    ImportSpecifier::Named(_) => self.imported(file, &import.src, names),
                    ImportSpecifier::Default(_) => self.imported(file, &import.src, ("default", members)),
                    ImportSpecifier::Namespace(_) => self.imported(file, &import.src, split(members)?),
                }
            }
            _ => None,
        }
    }

    fn in_declaration(&mut self, file: &str, decl: &Decl, (name, members): Names<'_>) -> Option<Value> {
        match decl {
            Decl::Var(all) => {
                let variable = all.decls.iter().find(|it| it.name.as_ident().is_some_and(|own| own.sym == name))?;
                self.value(file, variable.init.as_ref()?, members)
            }
            Decl::Class(class) if class.ident.sym == name => self.in_class(file, &class.class, members),
            Decl::TsEnum(all) if all.id.sym == name => {
                let (wanted, rest) = split(members)?;
                let member = all.members.iter().find(|it| it.id.as_ident().is_some_and(|own| own.sym == wanted))?;
                self.value(file, member.init.as_ref()?, rest)
            }
            Decl::TsModule(space) if space.id.as_ident()?.sym == name => {
                let (items, names) = (&space.body.as_ref()?.as_ts_module_block()?.body, split(members)?);
                items.iter().find_map(|item| self.in_item(file, item, names, true))
            }
            _ => None,
        }
    }

    fn in_class(&mut self, file: &str, class: &Class, members: &[&str]) -> Option<Value> {
        let (wanted, rest) = split(members)?;
        let mut fields = class.body.iter().filter_map(ClassMember::as_class_prop);
        let field = fields.find(|field| field.is_static && key(&field.key) == Some(wanted))?;
        self.value(file, field.value.as_ref()?, rest)
    }
}

fn split<'a>(members: &'a [&'a str]) -> Option<Names<'a>> {
    members.split_first().map(|(first, rest)| (*first, rest))
}

pub(super) fn key(name: &PropName) -> Option<&str> {
    name.as_ident().map(|name| &*name.sym).or_else(|| name.as_str()?.value.as_str())
}
