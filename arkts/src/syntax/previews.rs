//! The structs that a file offers to a previewer.

use swc_ecma_ast::{Class, Decl, DefaultDecl, Expr, Ident, ModuleDecl, ModuleItem, Stmt};

use super::{parse, with_deep_stack};

/// The names of a file's `@Preview` structs. A file that does not parse has none.
pub fn previews(path: &str, text: &str) -> Vec<String> {
    if !text.contains("@Preview") {
        return Vec::new();
    }
    with_deep_stack(|| {
        let Ok(parsed) = parse(path, text) else { return Vec::new() };
        let classes = parsed.module.body.iter().filter_map(declared_class);
        let previewed = classes.filter(|(_, class)| parsed.is_struct(class) && is_previewed(class));
        previewed.map(|(name, _)| name.sym.to_string()).collect()
    })
}

fn declared_class(item: &ModuleItem) -> Option<(&Ident, &Class)> {
    let declaration = match item {
        ModuleItem::Stmt(Stmt::Decl(declaration)) => declaration,
        ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(export)) => &export.decl,
        ModuleItem::ModuleDecl(ModuleDecl::ExportDefaultDecl(export)) => {
            let DefaultDecl::Class(default) = &export.decl else { return None };
            return Some((default.ident.as_ref()?, &default.class));
        }
        _ => return None,
    };
    let Decl::Class(declared) = declaration else { return None };
    Some((&declared.ident, &declared.class))
}

fn is_previewed(class: &Class) -> bool {
    class.decorators.iter().any(|decorator| {
        let called = decorator.expr.as_call().and_then(|call| call.callee.as_expr());
        matches!(&**called.unwrap_or(&decorator.expr), Expr::Ident(name) if name.sym == "Preview")
    })
}
