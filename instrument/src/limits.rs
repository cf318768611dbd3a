//! The files that cannot take probes.

use std::collections::BTreeSet;

use hapscope_arkts::{Cause, MAX_FILE_BYTES, Parsed, parse};
use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use crate::cover::Source;
use crate::syntax::{declared_names, is_decorated};

/// Probes make code deeper, but not so much that a file of this depth could reach a limit.
const SAFE_DEPTH: usize = 100;

/// The limit that a file keeps but its instrumented text does not, if there is one.
pub(crate) fn passed_by_probes(source: &Source<'_>, instrumented: &str) -> Option<Cause> {
    let is_at_risk = source.parsed.depth > SAFE_DEPTH || instrumented.len() > MAX_FILE_BYTES;
    is_at_risk.then(|| parse(source.path, instrumented).err())?.map(|error| error.cause)
}

/// Why a file that neither imports nor exports has to stay that way, if it has to.
///
/// An import would make it a module, and hide its top-level names from the other files.
pub(crate) fn script_objection<'a>(
    path: &str,
    parsed: &Parsed,
    others: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<String> {
    if parsed.module.body.iter().any(ModuleItem::is_module_decl) {
        return None;
    }
    if path.ends_with(".js") {
        return Some("it is a CommonJS script, which cannot import the counters".to_owned());
    }
    let is_page = |decl: &&Decl| decl.as_class().is_some_and(|class| is_decorated(&class.class.decorators, &["Entry"]));
    let declarations = parsed.module.body.iter().filter_map(|item| item.as_stmt()?.as_decl());
    let names: Vec<&str> = declarations.filter(|decl| !is_page(decl)).flat_map(declared_names).collect();
    let mut candidates = others.filter(|(other, text)| *other != path && names.iter().any(|name| text.contains(name)));
    candidates.find_map(|(other, text)| {
        let mut usage = Usage::default();
        parse(other, text).ok()?.module.visit_with(&mut usage);
        let name = names.iter().find(|name| usage.used.contains(**name) && !usage.bound.contains(**name))?;
        Some(format!("{other} uses `{name}` without importing it; export and import that name"))
    })
}

/// The names that a file mentions, and those that it declares or imports anywhere.
#[derive(Default)]
struct Usage {
    used: BTreeSet<String>,
    bound: BTreeSet<String>,
}

impl Visit for Usage {
    fn visit_ident(&mut self, ident: &Ident) {
        self.used.insert(ident.sym.to_string());
    }

    fn visit_binding_ident(&mut self, binding: &BindingIdent) {
        self.bound.insert(binding.sym.to_string());
        binding.type_ann.visit_with(self);
    }

    fn visit_import_specifier(&mut self, specifier: &ImportSpecifier) {
        self.bound.insert(specifier.local().sym.to_string());
    }

    fn visit_decl(&mut self, decl: &Decl) {
        self.bound.extend(declared_names(decl).into_iter().map(str::to_owned));
        decl.visit_children_with(self);
    }

    fn visit_default_decl(&mut self, decl: &DefaultDecl) {
        let name = match decl {
            DefaultDecl::Class(ClassExpr { ident, .. }) | DefaultDecl::Fn(FnExpr { ident, .. }) => ident.as_ref(),
            DefaultDecl::TsInterfaceDecl(interface) => Some(&interface.id),
        };
        self.bound.extend(name.map(|name| name.sym.to_string()));
        decl.visit_children_with(self);
    }

    // These hold names that are not variables.
    fn visit_named_export(&mut self, _: &NamedExport) {}
    fn visit_ts_enum_member_id(&mut self, _: &TsEnumMemberId) {}
    fn visit_ts_property_signature(&mut self, property: &TsPropertySignature) {
        property.type_ann.visit_with(self);
    }
}
