//! Modules, their resources, the paths of their files, and their code as ArkTS.

use std::sync::Arc;

use hapscope_arkts::{Archive, Project};
use hapscope_bytecode::assemble::assemble;
use hapscope_bytecode::{App, Hap, Position, as_written};
use serde_json::json;

const MANIFEST: &str = r#"{ "app": { "bundleName": "com.a", "minAPIVersion": 50000012, "targetAPIVersion": 60000020 },
    "module": { "name": "entry", "type": "entry", "pages": "$profile:pages", "routerMap": "$profile:routes" } }"#;

pub const PAGE: &str = r#".record "com.a/entry/ets/pages/Index"
.import router "@ohos:router" default
.function func_main_0
  eval v0 = ViewPU
  defineclasswithbuffer @Index, ["initialRender", @initialRender, "getEntryName", @nothing, 1], 0, v0
  sta v1
  eval registerNamedRoute(@nothing, "")
  returnundefined
.function Index 2
  supercallthisrange 1, a0
  sta this
  eval this.__count = new ObservedPropertySimplePU(7, this, "count")
  lda this
  return
.function initialRender
  newlexenv 1
  eval $0 = this
  eval this.observeComponentCreation2(@column, Column)
  eval this.observeComponentCreation2(@image, Image)
  eval this.observeComponentCreation2(@button, Button)
  eval Button.pop()
  eval Column.pop()
  returnundefined
.arrow column 2
  eval Column.create()
  eval Column.width(9)
  returnundefined
.arrow image 2
  eval Image.create({ id: 16777216, type: 10003, params: [], bundleName: "com.a" })
  returnundefined
.arrow button 2
  eval Button.createWithLabel($0.count)
  eval Button.onClick(@click)
  returnundefined
.arrow click
  eval router.pushUrl({ url: "pages/Two" })
  returnundefined
.arrow nothing
  returnundefined"#;

pub fn module(files: &[(&str, &[u8])]) -> Archive {
    let mut archive = Archive::default();
    archive.add("module.json".into(), MANIFEST.as_bytes().into());
    files.iter().for_each(|&(path, bytes)| archive.add(path.into(), bytes.into()));
    archive
}

fn app(files: &[(&str, &[u8])]) -> App {
    App::new(&[Arc::new(Hap::open(module(files)).unwrap())])
}

fn records(names: &[&str]) -> Vec<u8> {
    assemble(
        &names
            .iter()
            .map(|name| format!(".record '{name}'\n.function func_main_0\nreturnundefined\n"))
            .collect::<String>(),
    )
    .unwrap()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_le_bytes(), bytes].concat()
}

fn header(version: &str) -> Vec<u8> {
    [format!("{version:\0<128}").as_bytes(), &words(&[0, 2])].concat()
}

/// A string for all, and an array for `zh_CN-dark`.
const QUALIFIERS: [u32; 7] = [3, 0, 0x7a68, 1, 0x434e, 6, 0];
const ARRAY: &[u8] = b"\x01\0a\0\x02\0bc\0";

pub fn first_index() -> Vec<u8> {
    let title = [words(&[0, 9, 0x100_0000]), sized("标题\0".as_bytes()), sized(b"title\0")].concat();
    let list = [words(&[0, 10, 0x100_0001]), sized(&[ARRAY, b"\0"].concat()), sized(b"list\0")].concat();
    let sets = [&b"KEYS"[..], &words(&[184, 0]), b"KEYS", &words(&[200]), &words(&QUALIFIERS)].concat();
    let ids =
        [&b"IDSS"[..], &words(&[1, 0x100_0000, 216]), b"IDSS", &words(&[1, 0x100_0001, 216 + title.len() as u32])];
    [header("Restool 5.0"), sets, ids.concat(), title, list].concat()
}

pub fn second_index() -> Vec<u8> {
    let sets = [&words(&[0])[..], b"KEYS", &words(&[0, 0]), b"KEYS", &words(&[1]), &words(&QUALIFIERS)].concat();
    let title = [&words(&[9, 0, 1, 0x100_0000, 261, 5])[..], b"title"].concat();
    let list = [&words(&[10, 0, 1, 0x100_0001, 281, 4])[..], b"list"].concat();
    let values = [words(&[0, 0, 1, 0, 301, 0, 0, 1, 1, 309]), sized("标题".as_bytes()), sized(ARRAY)].concat();
    [header("RestoolV2 6.0"), sets, b"IDSS".to_vec(), words(&[0, 2, 2]), title, list, values].concat()
}

#[test]
fn both_forms_of_the_resource_index_give_the_same_values() {
    for index in [first_index(), second_index()] {
        let resources = Hap::open(module(&[("resources.index", &index)])).unwrap().resources;
        let found: Vec<_> = resources.iter().map(|it| json!([it.id, it.kind, it.name, it.folder, it.value])).collect();
        let list = json!([0x100_0001, "strarray", "list", "zh_CN-dark", [{ "value": "a" }, { "value": "bc" }]]);
        assert_eq!(found, [json!([0x100_0000, "string", "title", "base", "标题"]), list]);
    }
}

#[test]
fn a_record_has_a_path_in_each_spelling_and_is_found_by_its_specifier() {
    let axios = "pkg_modules/.ohpm/@ohos+axios@2.2.0/pkg_modules/@ohos/axios/index";
    let cases = [
        ("com.a/entry/ets/A", "@bundle:com.a/entry/ets/A", "entry/src/main/ets/A.ts", false),
        ("&entry/src/main/ets/B&", "@normalized:N&&&entry/src/main/ets/B&", "entry/src/main/ets/B.ts", false),
        ("com.a/entry@cart/ets/C", "@bundle:com.a/entry@cart/ets/C", "cart/src/main/ets/C.ts", false),
        ("&utils/Index&1.0.0", "utils", "utils/Index.ts", false),
        ("&@x/y/Index&2.1.0", "@normalized:N&&&@x/y/Index&2.0.0", "oh_modules/@x/y@2.1.0/Index.ts", true),
        (axios, "@ohos/axios", "oh_modules/.ohpm/@ohos+axios@2.2.0/oh_modules/@ohos/axios/index.ts", true),
    ];
    let App { program, .. } = app(&[("ets/modules.abc", &records(&cases.map(|case| case.0)))]);
    for (_, specifier, path, is_library) in cases {
        let file = program.resolve(program.files().first(), specifier).unwrap();
        assert_eq!((&*file.path, file.is_library()), (path, is_library));
    }
    assert!(program.resolve(program.files().first(), "@bundle:com.a/other/ets/A").is_none());
    let written = ["@ohos:router", "@native:ohos.curves", "@app:com.a/entry/native", "@normalized:Y&&&libx.so&"];
    assert_eq!(written.map(as_written), ["@ohos.router", "@ohos.curves", "libnative.so", "libx.so"]);
}

#[test]
fn a_source_map_gives_the_paths_and_lines_of_the_project() {
    let code =
        ".record '&entry/src/main/ets/pages/Index&'\n.source 'entry|x.ts'\n.function func_main_0\nreturnundefined";
    let map = json!({ "entry|x.ts": { "sources": ["products/phone/src/main/ets/pages/Index.ets"], "mappings": ";AAIE,UAgBA;" } });
    let routes =
        json!({ "routerMap": [{ "name": "Home", "ohmurl": "@normalized:N&&&entry/src/main/ets/pages/Index&" }] });
    let App { program, files } = app(&[
        ("ets/modules.abc", &assemble(code).unwrap()),
        ("ets/sourceMaps.map", map.to_string().as_bytes()),
        ("resources/base/profile/pages.json", br#"{ "src": ["pages/Index"] }"#),
        ("resources/base/profile/routes.json", routes.to_string().as_bytes()),
    ]);
    let (file, project) = (&program.files()[0], Project::in_archive(Arc::new(files)).unwrap());
    let written = |line, column| file.written(Position { line, column }).map(|it| (it.line, it.column));
    assert_eq!([written(2, 10), written(2, 11), written(3, 1)], [Some((5, 3)), Some((21, 3)), None]);
    assert_eq!(file.shown(Position { line: 3, column: 1 }).line, 21);
    assert_eq!(file.path, "products/phone/src/main/ets/pages/Index.ets");
    assert_eq!([&project.modules[0].pages[0].file, &project.modules[0].routes[0].file], [&file.path; 2]);
    assert_eq!((project.compatible_api, project.target_api), (Some(12), Some(20)));
}

#[test]
fn a_package_that_cannot_run_is_refused_by_what_it_is() {
    let refusal = |files: &[(&str, &[u8])]| Hap::open(module(files)).err().unwrap().to_string();
    assert!(refusal(&[("ets/modules.abc", &[0x5a; 99])]).starts_with("ets/modules.abc: it is encrypted"));
    assert!(refusal(&[("ets/modules_static.abc", b"")]).contains("static ArkTS"));
    assert!(refusal(&[("ets/pages/Index.abc", b"")]).contains("esmodule"));
    assert!(refusal(&[("ets/modules.abc", &records(&["com.a/entry/../../../up"]))]).contains("no path"));
    let mut old = Archive::default();
    old.add("config.json".into(), Arc::default());
    assert!(Hap::open(old).err().unwrap().to_string().contains("FA model"));
}

#[test]
fn a_compiled_struct_reads_as_it_was_written() {
    let App { program, .. } =
        app(&[("ets/modules.abc", &assemble(PAGE).unwrap()), ("resources.index", &first_index())]);
    let text = program.decompiled(&program.files()[0]).text.replace('\n', " ");
    let build = concat!(
        r#"build() { Column().__children(() => { Image($r("app.string.title")); Button(this.count).onClick(() => { "#,
        r#"router.pushUrl({ url: "pages/Two", }); return; }); }).width(9); }"#
    );
    for part in [r#"import router from "@ohos.router";"#, "@Entry @Component struct Index {", "this.count = 7;", build]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    hapscope_arkts::parse("Index.ets", &text).unwrap();
}
