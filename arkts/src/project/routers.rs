//! The decorators that the build plugins of HMRouter and ZRouter look for. Nothing imports the files that have them.

use serde_json::Value;
use swc_ecma_ast::{Class, Decorator, DefaultDecl, Ident, ModuleDecl, ModuleItem};

use super::constants::{Constants, key};
use super::{Project, ProjectError, Route, is_installed, list, text};
use crate::{LineIndex, byte_range, with_deep_stack};

/// Each router's package, and its decorators.
const ROUTERS: [(&str, &[&str]); 2] = [
    ("@hadss/hmrouter", &["HMRouter", "HMInterceptor", "HMLifecycle", "HMAnimator", "HMService", "HMServiceProvider"]),
    ("@hzw/zrouter", &["Route", "ZRoute", "Service", "ZService", "ZLifecycle", "ZAttribute"]),
];

/// One use of a router's decorator.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Annotation {
    /// The decorator's name.
    pub kind: &'static str,
    pub file: String,
    /// The decorator's line and column.
    pub place: (u32, u32),
    /// The class or struct that it is on, or in.
    pub class: String,
    pub method: Option<String>,
    /// Those of its options that are constants.
    pub options: Value,
}

impl Annotation {
    /// The name of the destination that it declares, if it declares one.
    pub fn destination(&self) -> Option<&str> {
        match self.kind {
            "HMRouter" => self.options["pageUrl"].as_str(),
            "Route" | "ZRoute" => self.options["name"].as_str().or(Some(&self.class)),
            _ => None,
        }
    }
}

impl Project {
    /// Finds the annotations, and gives the modules what the plugins would add to their builds.
    pub(super) fn read_routers(&mut self) -> Result<(), ProjectError> {
        let used = ROUTERS.iter().filter(|(package, _)| self.depends_on(package));
        let kinds: Vec<&'static str> = used.flat_map(|(_, kinds)| kinds.iter().copied()).collect();
        if kinds.is_empty() {
            return Ok(());
        }
        let (mut constants, mut found) = (Constants::new(self), Vec::new());
        for module in self.modules.iter().chain(self.libraries()).filter(|module| !is_installed(&module.dir)) {
            for file in self.sources(module)? {
                let text = self.read_text(&file)?;
                if kinds.iter().any(|kind| text.contains(&format!("@{kind}"))) {
                    with_deep_stack(|| found.extend(annotations(&mut constants, &kinds, &file, &text)));
                }
            }
        }
        for annotation in &found {
            let generated = self.generated_route(annotation);
            let dir = self.module_of(&annotation.file).map(|module| module.dir.clone());
            if let Some(module) = self.modules.iter_mut().find(|module| Some(&module.dir) == dir.as_ref()) {
                module.extra_inputs.push(annotation.file.clone());
                generated.into_iter().for_each(|route| module.add_route(route));
            }
        }
        self.annotations = found;
        Ok(())
    }

    /// The builder that HMRouter's plugin wrote for a page, if the project has kept it. No manifest names its map.
    fn generated_route(&self, page: &Annotation) -> Option<Route> {
        let (name, module) = (page.destination()?, self.module_of(&page.file)?);
        let map = self.optional_json(&module.source_path("resources/base/profile/hm_router_map.json")).ok()?;
        let entry = list(&map["routerMap"]).iter().find(|entry| entry["name"] == name)?;
        let file = self.source_at(&module.path(entry["pageSourceFile"].as_str()?))?;
        Some(Route { name: name.to_owned(), file, builder: text(&entry["buildFunction"]) })
    }
}

fn class_of(item: &ModuleItem) -> Option<(&Ident, &Class)> {
    let decl = match item {
        ModuleItem::Stmt(stmt) => stmt.as_decl()?,
        ModuleItem::ModuleDecl(ModuleDecl::ExportDecl(export)) => &export.decl,
        ModuleItem::ModuleDecl(decl) => {
            let DefaultDecl::Class(it) = &decl.as_export_default_decl()?.decl else { return None };
            return Some((it.ident.as_ref()?, &it.class));
        }
    };
    decl.as_class().map(|it| (&it.ident, &*it.class))
}

/// A file that does not parse has none.
fn annotations(constants: &mut Constants<'_>, kinds: &[&'static str], file: &str, text: &str) -> Vec<Annotation> {
    let Some(parsed) = constants.parsed(file) else { return Vec::new() };
    let (lines, mut found) = (LineIndex::new(text), Vec::new());
    for (name, class) in parsed.module.body.iter().filter_map(class_of) {
        let mut read = |decorator: &Decorator, method: Option<&str>| {
            let call = decorator.expr.as_call()?;
            let written = &call.callee.as_expr()?.as_ident()?.sym;
            Some(Annotation {
                kind: kinds.iter().find(|kind| written == **kind)?,
                file: file.to_owned(),
                place: lines.position(byte_range(decorator.span).start),
                class: name.sym.to_string(),
                method: method.map(str::to_owned),
                options: call.args.first().and_then(|options| constants.of(file, &options.expr)).unwrap_or_default(),
            })
        };
        found.extend(class.decorators.iter().filter_map(|decorator| read(decorator, None)));
        for method in class.body.iter().filter_map(|member| member.as_method()) {
            found.extend(method.function.decorators.iter().filter_map(|it| read(it, key(&method.key))));
        }
    }
    found
}
