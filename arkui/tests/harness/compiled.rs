//! The cases that are written in assembly: a compiled app, or a project with a compiled library.

use hapscope_bytecode::assemble::assemble;
use serde_json::json;

use crate::Outcome;
use crate::app::Files;

const MAIN: &str = "entry/src/main/";
const CODE: &str = "ets/modules.abc";

const ABILITY: &str = r#"
.record "com.example.spec/entry/ets/EntryAbility"
.import UIAbility "@ohos:app.ability.UIAbility" default
.export default
.function func_main_0
  eval v0 = UIAbility
  defineclasswithbuffer @EntryAbility, ["onWindowStageCreate", @start, 1], 0, v0
  stmodulevar 0
  returnundefined
.function EntryAbility
  callruntime.supercallforwardallargs callee
  return
.function start 1
  eval a0.loadContent("pages/Index")
  returnundefined
"#;

/// The entries of the package: a HAP if the module has bytecode of its own, and else the project's source package.
pub fn entries(files: &Files) -> Outcome<Files> {
    let mut entries = Files::new();
    let is_compiled = files.contains_key(&format!("{MAIN}{CODE}"));
    for (path, bytes) in files {
        let assembly = str::from_utf8(bytes).ok().filter(|text| path.ends_with(CODE) && !text.starts_with("PANDA"));
        let ability = if is_compiled { ABILITY } else { "" };
        let assembled = assembly.map(|text| assemble(&(text.replace(" | ", "\n") + ability))).transpose()?;
        let name = match path.strip_prefix(MAIN) {
            _ if !is_compiled => format!("src/{path}"),
            Some(inner) if !inner.ends_with(".ets") && inner != "module.json5" => inner.to_owned(),
            _ => continue,
        };
        entries.insert(name, assembled.unwrap_or_else(|| bytes.clone()));
    }
    let (name, manifest) = if is_compiled {
        let mut manifest: serde_json::Value = serde_json::from_slice(&files[&format!("{MAIN}module.json5")])?;
        manifest["app"] = json!({ "bundleName": "com.example.spec" });
        ("module.json", manifest)
    } else {
        ("source.json", json!({ "format": 1 }))
    };
    entries.insert(name.to_owned(), manifest.to_string().into_bytes());
    Ok(entries)
}
