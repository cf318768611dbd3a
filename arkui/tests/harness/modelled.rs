//! Writes `docs/modelled.md` from what the running runtime offers and from the first comment of each module.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::session::Session;
use crate::spec::Case;
use crate::{Outcome, app};

pub const NAME: &str = "docs/modelled.md is current";

const INTRODUCTION: &str = "# What the virtual device models

This page lists the components and the system modules that the [virtual device](virtual-device.md) has. Each function
or class of a module is one of three kinds. For example, `@ohos.file.fs` really writes files, `getCurrentLocation`
always answers with the same made-up place, and nothing serves `getAddressesFromLocation`.

- A **modelled** call does what it does on a phone, within what the module's description says.
- A **simulated** call gives an answer that is made up. A run lists each one that the app used.
- A **missing** call is a [gap](virtual-device.md#gaps), and so is any component or module that this page does not name.

Every enum and constant of the SDK has its value. An import from `@kit.*` reaches the module that the kit exports.
The page is written by `cargo test -p hapscope-arkui --test specs -- --write-docs`.
";

/// Logs one line for the components, one for each other name of a module, and one for each module and each kind of call in it.
const SURVEY: &str = "
const load = (path) => __host.requireRuntime(path);
console.info(`components ${load('core/element.ts').componentNames().sort().join(' ')}`);
for (const [alias, name] of Object.entries(load('host/system-modules.ts').ALIASES)) console.info(`alias ${alias} ${name}`);
MODULES.forEach((name) => load(`system/${name}.ts`));
for (const name of MODULES) {
  const { default: main, ...named } = load(`system/${name}.ts`);
  const members = typeof main === 'function' ? [main.name] : Object.keys(main ?? {});
  const exported = new Set([...members, ...Object.keys(named)]);
  const own = load('host/invention.ts').simulatedNames().filter((each) => each.startsWith(`${name}.`));
  const simulated = own.map((each) => each.slice(name.length + 1));
  const missing = (load('host/facts.ts').facts(`offers ${name}`)?.split(' ') ?? []).filter((each) => !exported.has(each));
  const modelled = [...exported].filter((each) => !simulated.includes(each));
  console.info(`module ${name}`);
  for (const [kind, names] of Object.entries({ Modelled: modelled, Simulated: simulated, Missing: missing }))
    if (names.length > 0) console.info(`kind ${kind} ${names.sort().join(' ')}`);
}";

fn crate_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn page_path() -> PathBuf {
    crate_folder().join("../docs/modelled.md")
}

/// Each module's name, with the one-line comment that opens its file.
fn modules() -> Outcome<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(crate_folder().join("runtime/system"))? {
        let path = entry?.path();
        let Some(name) = path.file_stem().and_then(|name| name.to_str()).filter(|name| name.starts_with('@')) else {
            continue;
        };
        let text = fs::read_to_string(&path)?;
        let comment = text.lines().next().and_then(|line| line.strip_prefix("/** ")?.strip_suffix(" */"));
        found.insert(
            name.to_owned(),
            comment.ok_or(format!("{name}.ts does not open with a one-line comment"))?.to_owned(),
        );
    }
    Ok(found)
}

fn page() -> Outcome<String> {
    let modules = modules()?;
    let main = SURVEY.replace("MODULES", &serde_json::to_string(&modules.keys().collect::<Vec<_>>())?);
    let case = Case { name: String::new(), sections: vec![("main".to_owned(), main)] };
    let mut session = Session::launch(&app::files(&case)?, &serde_json::Value::Null)?;
    session.finish_main()?;
    session.run(std::iter::empty())?;
    let (mut components, mut rows, mut aliases) = (String::new(), String::new(), String::new());
    for line in session.unchecked_logs() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["components", ref names @ ..] => components = names.join(", ").replace(", __Common__", ""),
            ["alias", alias, name] => writeln!(aliases, "| `{alias}` | `{name}` |")?,
            ["module", name] => writeln!(rows, "\n### `{name}`\n\n{}\n", modules[name])?,
            ["kind", kind, ref names @ ..] => writeln!(rows, "- {kind}: {}", names.join(", "))?,
            _ => return Err(format!("the survey logged {line:?}").into()),
        }
    }
    Ok(format!(
        "{INTRODUCTION}\n## Components\n\n{components}.\n\n\
         ## Modules\n{rows}\n\
         ## Modules that another one serves\n\n| Import | Served by |\n| --- | --- |\n{aliases}"
    ))
}

pub fn write() -> Outcome {
    Ok(fs::write(page_path(), page()?)?)
}

pub fn check() -> Outcome {
    if fs::read_to_string(page_path())?.replace("\r\n", "\n") == page()? {
        return Ok(());
    }
    Err("  run `cargo test -p hapscope-arkui --test specs -- --write-docs`".into())
}
