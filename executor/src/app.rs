//! What an app is made of, as its package or the device's bundle manager tells it.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use hapscope_files::{JSON_MEGABYTES, parse_json5, read_text_from};
use serde_json::Value;

use crate::error::{Error, Result};

/// What an `.app` may hold.
const MAX_MODULES: usize = 256;
const MAX_MODULE_MEGABYTES: u64 = 1024;

/// An ability with a window.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ability {
    /// Its name, such as `EntryAbility`.
    pub name: String,
    /// The module that declares it.
    pub module: String,
    /// Whether other programs may start it.
    pub exported: bool,
}

/// An app, installed or in a package.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct App {
    /// The bundle name.
    pub bundle: String,
    /// The version that people see.
    pub version: String,
    /// Only a debug build's sandbox and inspector can be reached.
    pub debug: bool,
    /// Whether it is part of the system.
    pub system: bool,
    /// Its modules' names, the entry module first.
    pub modules: Vec<String>,
    /// Its abilities, the one that the launcher starts first.
    pub abilities: Vec<Ability>,
    /// The permissions that it asks for.
    pub permissions: Vec<String>,
}

/// A HAP or HSP file.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Package {
    /// Where the file is.
    pub path: PathBuf,
    /// Its name in that file, if that is an `.app`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The app, as far as this one module tells.
    pub app: App,
    /// `entry`, `feature` or `shared`.
    pub kind: String,
    /// The router pages that it declares.
    pub pages: Vec<String>,
    /// Whether it holds compiled ArkTS.
    pub has_bytecode: bool,
    /// The system modules that its code imports. This and what follows are empty until the code has been read.
    pub system_modules: Vec<String>,
    /// The libraries that it holds or imports, native ones too.
    pub libraries: Vec<String>,
    /// Why the virtual device cannot run it.
    pub obstacle: Option<String>,
}

/// Refuses a name that could not be a bundle's, before it gets near a shell.
pub(crate) fn check_bundle(name: &str) -> Result<()> {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._".contains(&byte);
    if !name.is_empty() && name.bytes().all(allowed) { Ok(()) } else { Err(Error::BadBundleName(name.to_owned())) }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// A module's abilities, best to start first: the main one, then those with a launcher icon.
fn abilities(list: &Value, module: &str, main: &str) -> Vec<Ability> {
    let mut list: Vec<&Value> = items(list).collect();
    let has_icon = |ability: &Value| ability["skills"].to_string().contains("system.home");
    list.sort_by_key(|ability| (ability["name"] != main, !has_icon(ability)));
    let ability = |ability: &Value| Ability {
        name: text(&ability["name"]),
        module: module.to_owned(),
        exported: ability["visible"] == true || ability["exported"] == true,
    };
    list.into_iter().map(ability).collect()
}

impl App {
    /// Reads the output of `bm dump -n`.
    pub(crate) fn from_dump(bundle: &str, output: &str) -> Result<Self> {
        let start = output.find('{').ok_or_else(|| Error::NotInstalled(bundle.to_owned()))?;
        let info: Value =
            serde_json::from_str(&output[start..]).map_err(|error| Error::unreadable("bm dump", error))?;
        let name =
            |module: &Value| text(Some(&module["moduleName"]).filter(|it| it.is_string()).unwrap_or(&module["name"]));
        let mut modules: Vec<&Value> = items(&info["hapModuleInfos"]).collect();
        modules.sort_by_key(|module| info["entryModuleName"] != name(module));
        let of_module =
            |module: &&Value| abilities(&module["abilityInfos"], &name(module), &text(&module["mainAbility"]));
        Ok(Self {
            bundle: bundle.to_owned(),
            version: text(&info["versionName"]),
            debug: info["applicationInfo"]["debug"] == true,
            system: info["applicationInfo"]["isSystemApp"] == true,
            abilities: modules.iter().flat_map(of_module).collect(),
            modules: modules.into_iter().map(name).collect(),
            permissions: items(&info["reqPermissions"]).map(text).collect(),
        })
    }

    /// The ability to start: the one named, else the module's main one, else the app's.
    pub fn entry(&self, module: Option<&str>, ability: Option<&str>) -> Result<&Ability> {
        let fits =
            |it: &&Ability| module.is_none_or(|name| name == it.module) && ability.is_none_or(|name| name == it.name);
        self.abilities.iter().find(fits).ok_or_else(|| Error::NoAbility {
            bundle: self.bundle.clone(),
            ability: format!("{}{}", module.map(|name| format!("{name}/")).unwrap_or_default(), ability.unwrap_or("*")),
            known: self.abilities.iter().map(|it| format!("{}/{}", it.module, it.name)).collect(),
        })
    }
}

fn read_entry(path: &Path, name: &str) -> Result<Vec<u8>> {
    let read = || {
        let (mut archive, mut bytes) = (zip::ZipArchive::new(File::open(path)?)?, Vec::new());
        let (entry, limit) = (archive.by_name(name)?, MAX_MODULE_MEGABYTES << 20);
        if entry.size() > limit || entry.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(std::io::Error::other(format!("it is larger than {MAX_MODULE_MEGABYTES} MB")));
        }
        Ok(bytes)
    };
    read().map_err(|error| Error::file(path, format!("{name}: {error}")))
}

impl Package {
    /// Reads the manifest of a HAP or an HSP.
    pub fn open(path: &Path) -> Result<Self> {
        Self::in_zip(File::open(path).map_err(|error| Error::file(path, error))?, path, None)
    }

    /// The same, or the manifests of all the modules that an `.app` holds.
    pub fn open_all(path: &Path) -> Result<Vec<Self>> {
        let file = File::open(path).map_err(|error| Error::file(path, error))?;
        let outer = zip::ZipArchive::new(file).ok().filter(|zip| zip.index_for_name("module.json").is_none());
        let names = outer.iter().flat_map(|zip| zip.file_names()).flatten().map(String::from);
        let modules: Vec<String> = names.filter(|name| name.ends_with(".hap") || name.ends_with(".hsp")).collect();
        if modules.len() > MAX_MODULES {
            return Err(Error::file(path, format!("it has more than {MAX_MODULES} modules")));
        }
        let open = |name: String| Self::in_zip(Cursor::new(read_entry(path, &name)?), path, Some(name));
        if modules.is_empty() { Ok(vec![Self::open(path)?]) } else { modules.into_iter().map(open).collect() }
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        let path = self.path.display();
        self.entry.as_ref().map_or_else(|| path.to_string(), |entry| format!("{entry} in {path}"))
    }

    /// Its bytes.
    pub fn read(&self) -> Result<Vec<u8>> {
        let whole = || std::fs::read(&self.path).map_err(|error| Error::file(&self.path, error));
        self.entry.as_ref().map_or_else(whole, |entry| read_entry(&self.path, entry))
    }

    fn in_zip(file: impl Read + Seek, path: &Path, entry: Option<String>) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| Error::file(path, format!("not a HAP or HSP: {cause}"));
        let mut archive = zip::ZipArchive::new(file).map_err(|error| refuse(&error))?;
        let has_bytecode =
            archive.file_names().flatten().any(|name| name.starts_with("ets/") && name.ends_with(".abc"));
        if archive.index_for_name("config.json").is_some() && archive.index_for_name("module.json").is_none() {
            let advice = "install it on a phone with `hdc install`, and name its bundle";
            return Err(Error::file(path, format!("it is of the FA model, which hapscope does not read; {advice}")));
        }
        let mut json = |name: &str| -> Result<Value> {
            let entry = archive.by_name(name).map_err(|_| refuse(&format!("it has no {name}")))?;
            let text = read_text_from(entry, Path::new(name), JSON_MEGABYTES).map_err(|error| refuse(&error))?;
            parse_json5(&text).map_err(|error| refuse(&format!("{name}: {error}")))
        };
        let manifest = json("module.json")?;
        let (app, module) = (&manifest["app"], &manifest["module"]);
        let profile = module["pages"].as_str().and_then(|pages| pages.strip_prefix("$profile:"));
        let pages = profile.and_then(|name| json(&format!("resources/base/profile/{name}.json")).ok());
        let name = text(&module["name"]);
        let app = App {
            bundle: text(&app["bundleName"]),
            version: text(&app["versionName"]),
            debug: app["debug"] == true,
            system: false,
            abilities: abilities(&module["abilities"], &name, &text(&module["mainElement"])),
            modules: vec![name],
            permissions: items(&module["requestPermissions"]).map(|permission| text(&permission["name"])).collect(),
        };
        check_bundle(&app.bundle).map_err(|error| refuse(&error))?;
        let pages = items(&pages.unwrap_or_default()["src"]).map(text).collect();
        Ok(Self {
            path: path.to_owned(),
            entry,
            app,
            kind: text(&module["type"]),
            pages,
            has_bytecode,
            ..Self::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DUMP: &str = r#"com.a:
        { "entryModuleName": "phone", "versionName": "2.0", "applicationInfo": { "debug": true }, "hapModuleInfos": [
          { "name": "camera", "mainAbility": "Shoot", "abilityInfos": [{ "name": "Shoot", "visible": false }] },
          { "name": "phone", "mainAbility": "Main", "abilityInfos": [{ "name": "Share" }, { "name": "Main" }] } ] }"#;

    #[test]
    fn the_entry_modules_main_ability_starts_unless_another_is_named() {
        let app = App::from_dump("com.a", DUMP).unwrap();
        let entry = |module, ability| app.entry(module, ability).map(|ability| ability.name.as_str());
        assert_eq!(entry(None, None).unwrap(), "Main");
        assert_eq!(entry(Some("camera"), None).unwrap(), "Shoot");
        assert_eq!(entry(None, Some("Share")).unwrap(), "Share");
        assert!(entry(None, Some("Nope")).unwrap_err().to_string().ends_with("phone/Main, phone/Share, camera/Shoot"));
    }

    #[test]
    fn a_name_that_a_shell_would_act_on_is_no_bundle_name() {
        assert!(check_bundle("com.example.shop_2").is_ok());
        assert!(["", "a b", "a;b", "$(a)", "-b"].iter().all(|name| check_bundle(name).is_err()));
    }
}
