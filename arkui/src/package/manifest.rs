//! What the bundle manager and the runtime are told of an app.

use hapscope_arkts::{Annotation, Module, ModuleKind, Project, UNBUILT_LIST, is_installed, list, text};
use serde_json::{Value, json};

use super::InstallError;
use crate::{AbilityInfo, AppInfo, ModuleInfo};

pub(crate) struct Manifest {
    pub(crate) info: AppInfo,
    /// For the runtime; `runtime/host/manifest.ts` gives its shape.
    pub(crate) json: String,
    /// The folders with the code and resources of the test modules, of the app's modules, and of the libraries in `oh_modules`.
    pub(crate) source_sets: Vec<String>,
    /// The `resources` folders of the same, as their targets choose them.
    pub(crate) resource_folders: Vec<String>,
}

impl Manifest {
    pub(super) fn of(project: &Project) -> Result<Self, InstallError> {
        let (app, bundle) = (&project.app, project.bundle.clone());
        let legal = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '-');
        if !bundle.starts_with(|c: char| c.is_ascii_alphabetic()) || !bundle.chars().all(legal) {
            return Err(InstallError::bad("AppScope/app.json5", format!("{bundle:?} is no valid bundleName")));
        }
        let mut modules: Vec<&Module> = project.modules.iter().chain(project.libraries()).collect();
        let started = project.entry_module().map(|module| &module.dir);
        modules.sort_by_cached_key(|module| {
            let kinds = [ModuleKind::Entry, ModuleKind::Feature, ModuleKind::Hsp, ModuleKind::Har];
            let rank = kinds.iter().position(|kind| module.kind == *kind);
            (Some(&module.dir) != started, is_installed(&module.dir), rank, module.manifest_path())
        });
        let tests = project.modules.iter().filter_map(|module| module.test_module(project).transpose());
        let tests = tests.collect::<Result<Vec<_>, _>>()?;
        let source_sets = tests.iter().chain(modules.iter().copied()).map(|it| it.path(it.source_set)).collect();
        let resource_folders =
            tests.iter().chain(modules.iter().copied()).flat_map(|it| it.resource_folders.clone()).collect();
        modules.extend(&tests);
        let requests = modules.iter().flat_map(|module| list(&module.manifest["requestPermissions"]));
        let mut permissions: Vec<String> = requests.map(|request| text(&request["name"])).collect();
        permissions.sort();
        permissions.dedup();
        let info = AppInfo {
            bundle,
            version_code: app["versionCode"].as_u64().unwrap_or(1),
            version_name: text(&app["versionName"]),
            uid: 0,
            permissions,
            modules: modules.iter().copied().filter(|module| !is_installed(&module.dir)).map(module_info).collect(),
        };
        let described: Vec<Value> = modules.iter().copied().map(describe).collect();
        let json = json!({
            "app": app,
            "modules": described,
            "targetApi": project.target_api,
            "product": project.product_name(),
            "annotations": project.annotations.iter().map(describe_annotation).collect::<Value>(),
            "unbuilt": project.json(UNBUILT_LIST).unwrap_or_else(|_| json!([])),
        });
        let json = json.to_string();
        Ok(Self { info, json, source_sets, resource_folders })
    }
}

fn describe(module: &Module) -> Value {
    let mut described = module.manifest.clone();
    described["root"] = module.dir.as_str().into();
    described["sourceSet"] = module.source_set.into();
    described["pageNames"] = module.listed_pages.clone().into();
    described["routes"] = module.listed_routes.clone().into();
    described["target"] = module.target.as_str().into();
    described["profileFields"] = module.profile_fields.clone().into();
    described
}

fn describe_annotation(annotation: &Annotation) -> Value {
    let Annotation { kind, file, place: (line, column), class, method, options, .. } = annotation;
    let (site, destination) = (format!("{file}({line}:{column})"), annotation.destination());
    let options = options.as_object().cloned().unwrap_or_default();
    json!({ "kind": kind, "file": file, "site": site, "class": class, "method": method, "options": options,
        "destination": destination })
}

fn module_info(module: &Module) -> ModuleInfo {
    let ability = |ability: &Value| {
        let mut entities = list(&ability["skills"]).iter().flat_map(|skill| list(&skill["entities"]));
        AbilityInfo {
            name: text(&ability["name"]),
            exported: ability["exported"] == true || ability["visible"] == true,
            launcher: entities.any(|name| name == "entity.system.home"),
        }
    };
    ModuleInfo {
        name: module.name.clone(),
        kind: text(&module.manifest["type"]),
        main_ability: module.manifest["mainElement"].as_str().map(String::from),
        abilities: list(&module.manifest["abilities"]).iter().map(ability).collect(),
    }
}
