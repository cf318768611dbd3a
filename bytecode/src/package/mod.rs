//! Compiled packages: a HAP or an HSP, and the app that some of them make.

mod names;
mod program;
mod resources;
mod source_map;
mod unit;

use std::collections::BTreeMap;
use std::sync::Arc;

use hapscope_arkts::{Archive, join, list, text};
use hapscope_files::{JSON_MEGABYTES, parse_json5};
use serde_json::{Value, json};

pub use self::names::as_written;
pub use self::program::{File, JOURNAL_PATH, Program};
pub use self::resources::Resource;
pub use self::unit::{CODE_FILE, Unit};
use crate::{Error, MAX_FILE_BYTES, Result};

const MANIFEST: &str = "module.json";
const INDEX: &str = "resources.index";
const STATIC_CODE: &str = "ets/modules_static.abc";

/// Adds a file's name to what is wrong with it.
fn named<T>(file: &str, result: Result<T>) -> Result<T> {
    result.map_err(|cause| Error::In { place: file.to_owned(), cause: Box::new(cause) })
}

fn read(files: &Archive, path: &str) -> Result<Vec<u8>> {
    files.read_bytes(path, MAX_FILE_BYTES as u64 >> 20).map_err(|cause| Error::Unreadable(cause.to_string()))
}

fn read_json(files: &Archive, path: &str) -> Result<Value> {
    let text = files.read_text(path, JSON_MEGABYTES).map_err(|cause| Error::Unreadable(cause.to_string()))?;
    named(path, parse_json5(&text).map_err(|cause| Error::Unreadable(cause.to_string())))
}

/// One module of an app.
pub struct Hap {
    /// The content of `module.json`.
    pub manifest: Value,
    pub resources: Vec<Resource>,
    /// None for a module that holds only resources.
    unit: Option<Arc<Unit>>,
    files: Archive,
}

impl Hap {
    /// This decodes all the code, and so refuses at once what could not run.
    pub fn open(files: Archive) -> Result<Self> {
        if files.contains("config.json") && !files.contains(MANIFEST) {
            return Err(Error::FaModel);
        }
        if files.contains(STATIC_CODE) {
            return named(STATIC_CODE, Err(Error::Static));
        }
        let manifest = read_json(&files, MANIFEST)?;
        let (name, package) = (text(&manifest["module"]["name"]), text(&manifest["module"]["packageName"]));
        if name.is_empty() || !name.chars().all(|each| each.is_alphanumeric() || each == '_' || each == '-') {
            return named(MANIFEST, Err(Error::Damaged("its module has no valid name")));
        }
        let unit = files.contains(CODE_FILE).then(|| Unit::of_module(&files, [&name, &package])).transpose()?;
        if unit.is_none() && files.below("ets").any(|name| name.ends_with(".abc")) {
            return Err(Error::Bundles);
        }
        let index = files.contains(INDEX).then(|| read(&files, INDEX).and_then(|bytes| resources::read(&bytes)));
        let resources = named(INDEX, index.transpose())?.unwrap_or_default();
        Ok(Self { manifest, resources, unit: unit.map(Arc::new), files })
    }

    pub fn bundle(&self) -> &str {
        self.manifest["app"]["bundleName"].as_str().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.manifest["module"]["name"].as_str().unwrap_or_default()
    }

    fn root(&self) -> &str {
        self.unit.as_ref().map_or(self.name(), |unit| &unit.root)
    }

    /// The files in `element` folders that its resources were made of.
    fn elements(&self) -> BTreeMap<String, Value> {
        let mut files = BTreeMap::<_, BTreeMap<_, Vec<Value>>>::new();
        for Resource { kind, name, folder, value, .. } in self.resources.iter().filter(|it| !it.value.is_null()) {
            let file = files.entry(format!("resources/{folder}/element/values.json")).or_default();
            file.entry(*kind).or_default().push(json!({ "name": name, "value": value }));
        }
        files.into_iter().map(|(path, content)| (path, json!(content))).collect()
    }

    /// Its route map's path and content. The map has the routes of merged libraries too, each with a path in its own.
    fn routes(&self, program: &Program) -> Option<(String, Value)> {
        let name = self.manifest["module"]["routerMap"].as_str()?.strip_prefix("$profile:")?;
        let path = format!("resources/base/profile/{name}.json");
        let mut routes = list(&read_json(&self.files, &path).ok()?["routerMap"]).to_vec();
        let to_project = "../".repeat(self.root().split_terminator('/').count());
        let own = program.files().iter().find(|file| file.module() == self.name());
        for route in &mut routes {
            if let Some(file) = program.resolve(own, &text(&route["ohmurl"])).filter(|_| route.is_object()) {
                route["pageSourceFile"] = format!("{to_project}{}", file.path).into();
            }
        }
        Some((path, json!({ "routerMap": routes })))
    }
}

/// The modules of one bundle.
pub struct App {
    pub program: Arc<Program>,
    /// The project that they were built from, as far as they tell.
    pub files: Archive,
}

impl App {
    pub fn new(modules: &[Arc<Hap>]) -> Self {
        let mut program = Program::new(modules.iter().filter_map(|module| module.unit.clone()));
        let resources = modules.iter().flat_map(|module| &module.resources);
        program.resources = resources.map(|it| (it.id, format!("{}.{}", it.kind, it.name))).collect();
        let program = Arc::new(program);
        let mut files = Archive::default();
        let bytes = |json: Value| json.to_string().into_bytes().into();
        for module in modules {
            let main = join(module.root(), "src/main").unwrap_or_default();
            files.mount(&main, &module.files);
            for (path, content) in module.elements().into_iter().chain(module.routes(&program)) {
                files.add(format!("{main}/{path}"), bytes(content));
            }
        }
        if let Some(first) = modules.iter().min_by_key(|module| module.manifest["module"]["type"] != "entry") {
            let app = &first.manifest["app"];
            // The digits before the last three are the system's version.
            let level = |key: &str| app[key].as_u64().map(|version| version % 1000);
            let levels = json!({ "compatibleSdkVersion": level("minAPIVersion"), "targetSdkVersion": level("targetAPIVersion") });
            files.add("AppScope/app.json5".into(), bytes(json!({ "app": app })));
            files.add("build-profile.json5".into(), bytes(json!({ "app": levels })));
        }
        program.add_files(&mut files);
        Self { program, files }
    }
}
