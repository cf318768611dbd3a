//! One module, as its `module.json5` and profiles describe it.

use serde_json::{Map, Value, json};

use super::build::Target;
use super::listing::inside;
use super::{BUILD_PROFILE, MODULE_MANIFEST, MODULE_MANIFESTS, Project, ProjectError, join, list, text};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModuleKind {
    Entry,
    Feature,
    /// A static library.
    Har,
    /// A shared library.
    Hsp,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ability {
    pub name: String,
    /// None if its `srcEntry` does not exist.
    pub file: Option<String>,
    /// The actions that its skills accept.
    pub actions: Vec<String>,
}

/// A page of the router.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Such as `pages/Index`.
    pub name: String,
    pub file: String,
}

/// An entry of a route map.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    pub name: String,
    pub file: String,
    /// The builder that the file exports.
    pub builder: String,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Module {
    pub name: String,
    /// Its folder; empty if that is the project's root.
    pub dir: String,
    /// The folder in it that holds its manifest, code and resources: `src/main`, or `src/ohosTest` for a test module.
    pub source_set: &'static str,
    pub kind: ModuleKind,
    /// The `module` object of its `module.json5`.
    pub manifest: Value,
    pub abilities: Vec<Ability>,
    /// The files that the system itself loads: the ability stage, abilities and extensions.
    pub entry_files: Vec<String>,
    pub pages: Vec<Page>,
    pub routes: Vec<Route>,
    /// The names in its list of pages, whether or not their files exist.
    pub listed_pages: Vec<String>,
    /// Likewise the entries of its route map, each with a `file` that is a path from the project's root.
    pub listed_routes: Vec<Value>,
    /// The pages of its widgets, which run in a system process.
    pub widget_pages: Vec<String>,
    /// What the build takes in although no import names it: workers, start-up tasks, the sources and packages that are
    /// imported by a variable, a shared library's exports, and the files that a router's plugin finds.
    pub(super) extra_inputs: Vec<String>,
    /// A warning for each file that its manifests name but that is not there. A build plugin may generate it.
    pub missing: Vec<String>,
    /// The first of those warnings that is of a page. No plugin generates one, and the app cannot be built without it.
    pub missing_page: Option<String>,
    /// The target that the product builds.
    pub target: String,
    /// What the build profiles add to its `BuildProfile`.
    pub profile_fields: Map<String, Value>,
    /// Its target's `resources` folders. An earlier one wins.
    pub resource_folders: Vec<String>,
    /// The name that it has as a package.
    pub(super) package: String,
    /// The folders that an import of `module/path` may start from.
    pub(super) source_roots: Vec<String>,
}

impl Module {
    /// The path from the project's root of one of its files.
    pub fn path(&self, inner: &str) -> String {
        inside(&self.dir, inner)
    }

    /// The same, for a file of its source set.
    pub fn source_path(&self, inner: &str) -> String {
        self.path(&inside(self.source_set, inner))
    }

    pub fn manifest_path(&self) -> String {
        self.source_path("module.json5")
    }

    /// The ability that the launcher shows, else the one named as `mainElement`, else the first.
    pub fn main_ability(&self) -> Option<&Ability> {
        let is_home = |action: &String| matches!(action.as_str(), "action.system.home" | "ohos.want.action.home");
        let rank =
            |ability: &&Ability| (!ability.actions.iter().any(is_home), self.manifest["mainElement"] != ability.name);
        self.abilities.iter().min_by_key(rank)
    }

    /// The files that a build starts from. It compiles these and what they import, and nothing else.
    pub fn build_inputs(&self) -> impl Iterator<Item = &String> {
        let (pages, routes) = (self.pages.iter().map(|it| &it.file), self.routes.iter().map(|it| &it.file));
        self.entry_files.iter().chain(pages).chain(routes).chain(&self.widget_pages).chain(&self.extra_inputs)
    }

    pub fn requests_permission(&self, permission: &str) -> bool {
        list(&self.manifest["requestPermissions"]).iter().any(|request| request["name"] == permission)
    }

    pub(super) fn runs_on_phones(&self) -> bool {
        list(&self.manifest["deviceTypes"]).iter().any(|device| device == "phone" || device == "default")
    }

    pub(super) fn holds(&self, path: &str) -> bool {
        self.dir.is_empty() || path.strip_prefix(&self.dir).is_some_and(|rest| rest.starts_with('/'))
    }

    pub(super) fn read(project: &Project, dir: String) -> Result<Self, ProjectError> {
        let found = MODULE_MANIFESTS.iter().find_map(|name| project.file_at(&inside(&dir, name)));
        let manifest_path = found.unwrap_or_else(|| inside(&dir, MODULE_MANIFEST));
        Self::read_manifest(project, dir, "src/main", &manifest_path)
    }

    /// The module that holds this one's device tests, if it has a manifest.
    pub fn test_module(&self, project: &Project) -> Result<Option<Self>, ProjectError> {
        let manifest = project.file_at(&self.path("src/ohosTest/module.json5"));
        manifest.map(|path| Self::read_manifest(project, self.dir.clone(), "src/ohosTest", &path)).transpose()
    }

    fn read_manifest(
        project: &Project,
        dir: String,
        source_set: &'static str,
        manifest_path: &str,
    ) -> Result<Self, ProjectError> {
        let manifest = project.json(manifest_path)?.get("module").cloned().unwrap_or_default();
        let name = manifest["name"].as_str().ok_or_else(|| project.invalid(manifest_path, "module.name is missing"))?;
        let target = project.target(name, &project.optional_json(&inside(&dir, BUILD_PROFILE))?);
        let folders = |given: &Value| -> Vec<String> {
            list(given).iter().filter_map(|folder| join(&dir, folder.as_str()?)).collect()
        };
        let is_main = source_set == "src/main";
        let resource_folders = Some(folders(&target.settings["resource"]["directories"]))
            .filter(|folders| is_main && !folders.is_empty())
            .unwrap_or_else(|| vec![inside(&dir, &format!("{source_set}/resources"))]);
        let mut module = Self {
            name: name.to_owned(),
            kind: match manifest["type"].as_str() {
                Some("entry") => ModuleKind::Entry,
                Some("har") => ModuleKind::Har,
                Some("shared") => ModuleKind::Hsp,
                _ => ModuleKind::Feature,
            },
            package: project.read_package(&dir)?["name"].as_str().unwrap_or(name).to_owned(),
            source_roots: [folders(&target.settings["source"]["sourceRoots"]), vec![inside(&dir, "src/main")]].concat(),
            target: target.name.clone(),
            profile_fields: target.fields(),
            resource_folders,
            dir,
            source_set,
            manifest,
            abilities: Vec::new(),
            entry_files: Vec::new(),
            pages: Vec::new(),
            routes: Vec::new(),
            listed_pages: Vec::new(),
            listed_routes: Vec::new(),
            widget_pages: Vec::new(),
            extra_inputs: Vec::new(),
            missing: Vec::new(),
            missing_page: None,
        };
        let (abilities, extensions) =
            (list(&module.manifest["abilities"]), list(&module.manifest["extensionAbilities"]));
        let loaded = abilities.iter().chain(extensions).chain([&module.manifest]);
        module.entry_files = loaded.filter_map(|owner| module.entry_file(project, owner)).collect();
        module.abilities = abilities.iter().map(|ability| module.ability(project, ability)).collect();
        module.read_pages(project, target.settings["source"].get("pages").filter(|_| is_main))?;
        module.read_routes(project)?;
        module.widget_pages = module.read_widget_pages(project)?;
        module.extra_inputs = module.read_extra_inputs(project, &target)?;
        Ok(module)
    }

    /// `folder` is a path from the source set.
    fn source(&self, project: &Project, folder: &str, path: &str) -> Option<String> {
        project.source_at(&join(&self.source_path(folder), path.trim_start_matches('/'))?)
    }

    fn entry_file(&self, project: &Project, owner: &Value) -> Option<String> {
        let path = owner["srcEntry"].as_str().or(owner["srcEntrance"].as_str())?;
        // The toolchain takes a `.ts` entry that has since become `.ets`, and the reverse.
        self.source(project, "", path).or_else(|| self.source(project, "", path.rsplit_once('.')?.0))
    }

    fn ability(&self, project: &Project, ability: &Value) -> Ability {
        let actions = list(&ability["skills"]).iter().flat_map(|skill| list(&skill["actions"]));
        Ability {
            name: text(&ability["name"]),
            file: self.entry_file(project, ability),
            actions: actions.map(text).collect(),
        }
    }

    /// The path and content of the profile that `$profile:name` refers to.
    fn profile(&mut self, project: &Project, reference: &Value) -> Result<(String, Value), ProjectError> {
        let Some(name) = reference.as_str().and_then(|reference| reference.strip_prefix("$profile:")) else {
            return Ok(Default::default());
        };
        let places = self.resource_folders.iter().map(|folder| format!("{folder}/base/profile/{name}.json"));
        let path = places.min_by_key(|path| project.file_at(path).is_none()).unwrap_or_default();
        let content = project.optional_json(&path)?;
        if content.is_null() {
            self.missing
                .push(format!("{}: the profile `{name}` is named, but {path} does not exist", self.manifest_path()));
        }
        Ok((path, content))
    }

    /// A target's own list of pages replaces the profile's.
    fn read_pages(&mut self, project: &Project, of_target: Option<&Value>) -> Result<(), ProjectError> {
        let (path, profile) = match of_target.filter(|pages| !list(pages).is_empty()) {
            Some(pages) => (self.path(BUILD_PROFILE), json!({ "src": pages })),
            None => self.profile(project, &self.manifest["pages"].clone())?,
        };
        for name in list(&profile["src"]).iter().filter_map(|page| page.as_str().or(page["name"].as_str())) {
            let plain = name.trim_start_matches("./").trim_end_matches(".ets").to_owned();
            self.listed_pages.push(plain.clone());
            match self.source(project, "ets", name) {
                Some(file) if self.pages.iter().any(|page| page.file == file) => {}
                Some(file) => self.pages.push(Page { name: plain, file }),
                None => {
                    let expected = self.source_path(&format!("ets/{name}.ets"));
                    let warning = format!("{path}: the page `{name}` is listed, but {expected} does not exist");
                    self.missing_page.get_or_insert_with(|| warning.clone());
                    self.missing.push(warning);
                }
            }
        }
        Ok(())
    }

    fn read_routes(&mut self, project: &Project) -> Result<(), ProjectError> {
        let (path, profile) = self.profile(project, &self.manifest["routerMap"].clone())?;
        for entry in list(&profile["routerMap"]).iter().filter(|entry| entry.is_object()) {
            let (name, source) = (text(&entry["name"]), text(&entry["pageSourceFile"]));
            let (found, expected) = (self.source(project, "../..", &source), self.path(&source));
            let mut listed = entry.clone();
            listed["file"] = found.as_deref().unwrap_or(&expected).into();
            self.listed_routes.push(listed);
            match found {
                Some(file) => self.routes.push(Route { name, file, builder: text(&entry["buildFunction"]) }),
                None => {
                    self.missing.push(format!("{path}: the route `{name}` is listed, but {expected} does not exist"))
                }
            }
        }
        Ok(())
    }

    /// Adds a route that no manifest lists.
    pub(super) fn add_route(&mut self, route: Route) {
        if self.routes.iter().all(|known| known.name != route.name) {
            self.listed_routes.push(json!({ "name": route.name, "file": route.file, "buildFunction": route.builder }));
            self.routes.push(route);
        }
    }

    fn read_widget_pages(&mut self, project: &Project) -> Result<Vec<String>, ProjectError> {
        let mut pages = Vec::new();
        for extension in list(&self.manifest["extensionAbilities"].clone()) {
            for metadata in list(&extension["metadata"]).iter().filter(|item| item["name"] == "ohos.extension.form") {
                let (_, profile) = self.profile(project, &metadata["resource"])?;
                let sources = list(&profile["forms"]).iter().filter_map(|form| form["src"].as_str());
                pages.extend(sources.filter_map(|source| self.source(project, "", source)));
            }
        }
        Ok(pages)
    }

    fn read_extra_inputs(&mut self, project: &Project, target: &Target) -> Result<Vec<String>, ProjectError> {
        let (_, startup) = self.profile(project, &self.manifest["appStartup"].clone())?;
        let tasks =
            list(&startup["startupTasks"]).iter().map(|task| &task["srcEntry"]).chain([&startup["configEntry"]]);
        let mut files: Vec<String> = tasks.filter_map(|path| self.source(project, "", path.as_str()?)).collect();

        let listed = target.listed("/sourceOption/workers").chain(target.listed("/arkOptions/runtimeOnly/sources"));
        for path in listed.filter_map(|path| join(&self.dir, path)) {
            files.extend(project.source_at(&path).into_iter().chain(project.files(&path)?));
        }
        let folder =
            |name: &str| project.local_dependency(&self.dir, name).or_else(|| project.local_dependency("", name));
        let packages = target.listed("/arkOptions/runtimeOnly/packages").filter_map(folder);
        let shared = (self.kind == ModuleKind::Hsp).then(|| self.dir.clone());
        files.extend(packages.chain(shared).filter_map(|dir| project.entry_at(&dir)));
        Ok(files)
    }
}
