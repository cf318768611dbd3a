//! What the build profiles choose for a debug build of one product: each module's target, and its options.

use serde_json::{Map, Value};

use super::{BUILD_PROFILE, Project, ProjectError, list, text};

const DEFAULT: &str = "default";
const BUILD_MODE: &str = "debug";
/// The keys of `app.json5` that a product may replace.
const PRODUCT_KEYS: [&str; 7] = ["bundleName", "bundleType", "vendor", "versionCode", "versionName", "label", "icon"];

/// How one module is built.
pub(super) struct Target {
    pub name: String,
    /// Its entry in the module's `targets`.
    pub settings: Value,
    /// Each `buildOption` that applies. A later one wins.
    pub options: Vec<Value>,
}

impl Target {
    /// The fields that the project adds to the module's `BuildProfile`.
    pub fn fields(&self) -> Map<String, Value> {
        let layers = self.options.iter().filter_map(|options| options["arkOptions"]["buildProfileFields"].as_object());
        layers.flat_map(Map::clone).collect()
    }

    /// The texts of the list at this JSON pointer, in all the options.
    pub fn listed<'a>(&'a self, pointer: &'a str) -> impl Iterator<Item = &'a str> {
        self.options.iter().filter_map(move |options| options.pointer(pointer)).flat_map(list).filter_map(Value::as_str)
    }
}

fn named<'a>(all: &'a Value, name: &str) -> Option<&'a Value> {
    list(all).iter().find(|it| it["name"] == name)
}

fn applies_to(target: &Value, product: &Value) -> bool {
    list(&target["applyToProducts"]).contains(&product["name"])
}

impl Project {
    /// Takes the product with this name, or else the default one, and gives the app what it sets.
    pub(super) fn choose_product(&mut self, wanted: Option<&str>) -> Result<(), ProjectError> {
        let products = &self.profile["app"]["products"];
        self.product = match (named(products, wanted.unwrap_or(DEFAULT)), wanted) {
            (Some(product), _) => product.clone(),
            (None, None) => products[0].clone(),
            (None, Some(wanted)) => {
                let names: Vec<String> = list(products).iter().map(|product| text(&product["name"])).collect();
                let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
                return Err(self.invalid(BUILD_PROFILE, format!("there is no product `{wanted}`; it has {known}")));
            }
        };
        let set = PRODUCT_KEYS.iter().filter_map(|&key| Some((key.to_owned(), self.product.get(key)?.clone())));
        self.app.as_object_mut().into_iter().for_each(|app| app.extend(set.clone()));
        Ok(())
    }

    pub fn product_name(&self) -> &str {
        self.product["name"].as_str().unwrap_or(DEFAULT)
    }

    /// The root build profile with no product but the chosen one, and without the signing keys. None if there is none.
    pub fn chosen_profile(&self) -> Option<Value> {
        let mut profile = self.profile.as_object()?.clone();
        if let Some(app) = profile.get_mut("app").and_then(Value::as_object_mut) {
            app.remove("signingConfigs");
            app.insert("products".into(), Value::Array(vec![self.product.clone()]));
        }
        let modules = list(&self.profile["modules"]).iter().filter(|module| self.is_in_product(module));
        profile.insert("modules".into(), modules.cloned().collect());
        Some(profile.into())
    }

    /// False for an entry of the root profile's `modules` whose targets all belong to other products.
    pub(super) fn is_in_product(&self, module: &Value) -> bool {
        let is_in = |product: &Value| list(&module["targets"]).iter().any(|target| applies_to(target, product));
        is_in(&self.product) || !list(&self.profile["app"]["products"]).iter().any(is_in)
    }

    /// `own` is the build profile of the module with this name.
    pub(super) fn target(&self, module: &str, own: &Value) -> Target {
        let targets = named(&self.profile["modules"], module).map_or(&[][..], |module| list(&module["targets"]));
        let applied = targets.iter().find(|target| applies_to(target, &self.product));
        let name = applied.and_then(|target| target["name"].as_str()).unwrap_or(DEFAULT);
        let settings = named(&own["targets"], name).unwrap_or(&own["targets"][0]);

        let mappings = named(&own["buildModeBinder"], BUILD_MODE).map_or(&[][..], |binder| list(&binder["mappings"]));
        let bound = mappings.iter().find(|mapping| mapping["targetName"] == name);
        let set =
            named(&own["buildOptionSet"], bound.and_then(|it| it["buildOptionName"].as_str()).unwrap_or(BUILD_MODE));
        let layers = [
            named(&self.profile["app"]["buildModeSet"], BUILD_MODE).map(|mode| &mode["buildOption"]),
            Some(&self.product["buildOption"]),
            Some(&own["buildOption"]),
            set.and_then(|set| named(&own["buildOptionSet"], set["copyFrom"].as_str()?)),
            set,
            Some(&settings["config"]["buildOption"]),
        ];
        let options = layers.into_iter().flatten().cloned().collect();
        Target { name: name.to_owned(), settings: settings.clone(), options }
    }

    /// Whether a plugin or a script of the build may take in files that no manifest and no import names.
    pub fn may_add_inputs(&self) -> bool {
        let config = self.optional_json("hvigor/hvigor-config.json5").unwrap_or_default();
        let mut plugins = config["dependencies"].as_object().into_iter().flat_map(Map::keys);
        let scripts = self.modules.iter().map(|module| module.path("hvigorfile.ts")).chain(["hvigorfile.ts".into()]);
        plugins.any(|name| !name.starts_with("@ohos/hvigor"))
            || scripts.filter_map(|path| self.read_text(&path).ok()).any(|script| script.contains("runtimeOnly"))
    }
}
