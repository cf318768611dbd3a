//! `bm`, the bundle manager, and `atm`, which grants and revokes permissions.

use hapscope_arkui::AppInfo;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Call, Outcome, after};
use crate::phone::files::View;
use crate::phone::{Phone, hex};

/// An app's access token is its uid plus this.
const TOKEN_OFFSET: u32 = 517_000_000;

/// Installs a package, and gives bm's words for how it went.
pub fn install(phone: &Phone, package: &[u8]) -> Result<String, String> {
    match phone.install(package) {
        Ok(_) => Ok("install bundle successfully.".to_owned()),
        Err(error) => Err(format!("error: failed to install bundle.\ncode:9568263\nerror: {error}.")),
    }
}

pub fn uninstall(phone: &Phone, bundle: &str) -> Result<String, String> {
    rescue(phone, bundle);
    match phone.act(|device| device.uninstall(bundle)) {
        Ok(()) => Ok("uninstall bundle successfully.".to_owned()),
        Err(error) => Err(format!("error: failed to uninstall bundle.\ncode:9568386\nerror: {error}.")),
    }
}

/// Keeps a copy of the file that the device was asked to rescue, if the app has it.
fn rescue(phone: &Phone, bundle: &str) {
    let view = |bundle| View { bundle, folder: "/".to_owned() };
    let file = phone.options.rescued_file.as_ref().filter(|_| phone.app(bundle).is_some());
    if let Some(Ok(bytes)) = file.map(|path| phone.read_file(&view(Some(bundle.to_owned())), path)) {
        let _ = phone.write_file(&view(None), &crate::rescued_path(bundle), &bytes, true);
    }
}

pub fn run(call: &Call) -> Outcome {
    let (phone, words) = (call.phone, call.words());
    let bundle = after(&words, "-n").unwrap_or_default();
    let result = match words[..] {
        ["dump", "-a", ..] => {
            Ok(phone.bundle_names().iter().fold("ID: 100:".to_owned(), |text, name| text + "\n\t" + name))
        }
        ["dump", ..] => phone
            .app(bundle)
            .map(|app| format!("{bundle}:\n{}", indented(&describe(phone, &app))))
            .ok_or_else(|| "error: failed to get information and the parameters may be wrong.".to_owned()),
        ["install", ..] => install_path(call, after(&words, "-p").unwrap_or_default()),
        ["uninstall", ..] => uninstall(phone, bundle),
        ["clean", ..] if words.contains(&"-d") || words.contains(&"-c") => {
            let data = words.contains(&"-d");
            let what = if data { "data" } else { "cache" };
            if data {
                rescue(phone, bundle);
            }
            match phone.act(|device| if data { device.clear_data(bundle) } else { device.clear_cache(bundle) }) {
                Ok(()) => Ok(format!("clean bundle {what} files successfully.")),
                Err(_) => Err(format!("error: failed to clean bundle {what} files.")),
            }
        }
        ["get", "-u" | "--udid"] => {
            Ok(format!("udid of current device is :\n{}", hex(&Sha256::digest(&phone.serial)).to_uppercase()))
        }
        _ => Err("usage: bm install | uninstall | dump | clean | get".to_owned()),
    };
    result.map_or_else(|text| call.refuse(text), |text| call.say(text))
}

/// Installs one file, or each file of a folder.
fn install_path(call: &Call, path: &str) -> Result<String, String> {
    let invalid = || "error: failed to install bundle.\ncode:9568269\nerror: install file path invalid.".to_owned();
    let files = match call.phone.list_folder(call.view, path) {
        Ok(names) => names.iter().map(|name| format!("{path}/{name}")).collect(),
        Err(_) => vec![path.to_owned()],
    };
    let mut said = Err(invalid());
    for file in files {
        said = Ok(install(call.phone, &call.phone.read_file(call.view, &file).map_err(|_| invalid())?)?);
    }
    said
}

fn indented(value: &Value) -> String {
    let mut bytes = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b"    ");
    // Writing a JSON value to memory cannot fail.
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn describe(phone: &Phone, app: &AppInfo) -> Value {
    let installed = || app.modules.iter().filter(|module| module.kind != "har");
    let modules = installed().map(|module| {
        let abilities = module.abilities.iter().map(|ability| {
            let home = json!({ "actions": ["action.system.home"], "entities": ["entity.system.home"] });
            let skills: Vec<_> = ability.launcher.then_some(home).into_iter().collect();
            json!({
                "bundleName": app.bundle, "moduleName": module.name, "name": ability.name, "visible": ability.exported,
                "isLauncherAbility": ability.launcher, "skills": skills,
            })
        });
        let main = module.main_ability.as_deref().unwrap_or_default();
        json!({
            "name": module.name, "moduleName": module.name, "mainAbility": main, "mainElementName": main,
            "moduleType": match module.kind.as_str() { "entry" => 1, "feature" => 2, _ => 3 },
            "abilityInfos": abilities.collect::<Vec<_>>(),
        })
    });
    let entry = app.modules.first().map(|module| &module.name);
    json!({
        "name": app.bundle, "entryModuleName": entry, "mainEntry": entry, "uid": app.uid,
        "versionCode": app.version_code, "versionName": app.version_name, "reqPermissions": app.permissions,
        "targetVersion": phone.api_level(),
        "hapModuleNames": installed().map(|module| &module.name).collect::<Vec<_>>(),
        "hapModuleInfos": modules.collect::<Vec<_>>(),
        "applicationInfo": {
            "accessTokenId": app.uid + TOKEN_OFFSET, "appProvisionType": "debug", "bundleName": app.bundle,
            "debug": true, "isSystemApp": false, "name": app.bundle, "uid": app.uid,
        },
    })
}

pub fn atm(call: &Call) -> Outcome {
    let (phone, words) = (call.phone, call.words());
    let token = after(&words, "-i").and_then(|token| token.parse().ok());
    let mut apps = phone.bundle_names().into_iter().filter_map(|bundle| phone.app(&bundle));
    let app = apps.find(|app| token == Some(app.uid + TOKEN_OFFSET) || after(&words, "-b") == Some(&app.bundle));
    match (&words[..], app, after(&words, "-p")) {
        (["dump", ..], Some(app), _) => {
            call.say(indented(&json!({ "tokenID": app.uid + TOKEN_OFFSET, "userID": 100, "bundleName": app.bundle })))
        }
        (["perm", ..], Some(app), Some(permission))
            if !phone.options.locked_down && app.permissions.iter().any(|requested| requested == permission) =>
        {
            let set = phone.act(|device| device.set_permission(&app.bundle, permission, words.contains(&"-g")));
            set.map_or_else(|_| call.refuse("Failure"), |()| call.say("Success"))
        }
        _ => call.refuse("Failure"),
    }
}
