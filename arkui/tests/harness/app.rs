//! Makes a source package from a case, or from a project's folder.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::Outcome;
use crate::spec::Case;

/// By their paths from the project's root.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const MAIN_ENDED: &str = "main has ended";

const MAIN: &str = "entry/src/main";

const EMPTY_PAGE: &str = "@Entry @Component struct Index { build() { Column() {} } }";

const CHECKS: &str = r#"
export function equal(actual, expected) {
  const text = (value) => JSON.stringify(value, (_, each) =>
    each === undefined ? '<undefined>' : ArrayBuffer.isView(each) ? [...each] : typeof each === 'bigint' ? `${each}n` : each);
  if (text(actual) !== text(expected)) throw new Error(`got ${text(actual)}, expected ${text(expected)}`);
}
export async function fails(call, code) {
  const failure = new Error();
  const error = await (async () => call())().then(() => ({ code: 'success' }), (error) => error);
  failure.message = `got ${error.code} ${error.message}, expected error ${code}`;
  if (error.code !== code) throw failure;
}
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
"#;

fn ability(has_main: bool) -> String {
    let (import, then) = match has_main {
        true => (
            "import main from './Main';",
            format!(
                ".then(() => new Promise((pageIsUp) => setTimeout(pageIsUp, 100)))
                 .then(() => main(this.context)).then(() => console.info('{MAIN_ENDED}'))"
            ),
        ),
        false => ("", String::new()),
    };
    format!(
        "import {{ UIAbility }} from '@kit.AbilityKit'; {import}
         export default class EntryAbility extends UIAbility {{
           onWindowStageCreate(stage) {{ stage.loadContent('pages/Index'){then} }}
         }}"
    )
}

/// Wraps what follows the imports in a function. Every line keeps its number.
fn main_module(text: &str) -> String {
    let body_at: usize = text.split_inclusive('\n').take_while(|line| line.starts_with("import ")).map(str::len).sum();
    let (imports, body) = text.split_at(body_at);
    format!(
        "{imports}import {{ equal, fails, sleep }} from './_hapscope/checks'; \
         export default async function main(context) {{ {body} }}"
    )
}

pub fn files(case: &Case) -> Outcome<Files> {
    let mut texts = BTreeMap::from([
        (
            "AppScope/app.json5".to_owned(),
            r#"{ app: { bundleName: "com.example.spec", versionName: "1.0.0" } }"#.to_owned(),
        ),
        (format!("{MAIN}/ets/EntryAbility.ets"), ability(case.section("main").is_some())),
        (format!("{MAIN}/ets/pages/Index.ets"), EMPTY_PAGE.to_owned()),
        // Traces leave out this folder, so a failed check shows the line that called it.
        (format!("{MAIN}/ets/_hapscope/checks.js"), CHECKS.to_owned()),
    ]);
    for (name, text) in &case.sections {
        match name.as_str() {
            "before" | "steps" | "module" | "device" => None,
            "page" => texts.insert(format!("{MAIN}/ets/pages/Index.ets"), text.clone()),
            "main" => texts.insert(format!("{MAIN}/ets/Main.ets"), main_module(text)),
            _ => texts
                .insert(name.strip_prefix('/').map_or_else(|| format!("{MAIN}/{name}"), String::from), text.clone()),
        };
    }
    let code = format!("{MAIN}/ets/");
    let names = texts.keys().filter_map(|path| path.strip_prefix(&code)?.strip_suffix(".ets"));
    let pages = json!({ "src": names.filter(|name| name.starts_with("pages/")).collect::<Vec<_>>() });
    let mut module = json!({
        "name": "entry", "type": "entry", "mainElement": "EntryAbility",
        "pages": "$profile:main_pages", "routerMap": "$profile:route_map",
        "abilities": [{ "name": "EntryAbility", "srcEntry": "./ets/EntryAbility.ets", "exported": true }],
    });
    for (key, value) in case.json("module")?.as_object().into_iter().flatten() {
        module[key] = value.clone();
    }
    texts.entry(format!("{MAIN}/resources/base/profile/main_pages.json")).or_insert(pages.to_string());
    texts.entry(format!("{MAIN}/module.json5")).or_insert(json!({ "module": module }).to_string());
    Ok(texts.into_iter().map(|(path, text)| (path, text.into_bytes())).collect())
}

pub fn read_project(root: &Path) -> Outcome<Files> {
    let mut files = Files::new();
    let is_source =
        |entry: &walkdir::DirEntry| ![".git", "build", "ohosTest"].iter().any(|name| entry.file_name() == *name);
    for entry in walkdir::WalkDir::new(root).into_iter().filter_entry(is_source) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(root)?.to_string_lossy().replace('\\', "/"), std::fs::read(&path)?);
        }
    }
    Ok(files)
}

pub fn package(files: &Files) -> Outcome<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in crate::compiled::entries(files)? {
        zip.start_file(name, options)?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
