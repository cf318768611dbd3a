//! Projects and packages as people really save them, and those that must be refused.

use std::io::{Cursor, Write};

use crate::rig::{PAGE, PAGE_FILE, explore, tiny};
use crate::support::Scratch;

const STRINGS: &str = "app/entry/src/main/resources/base/element/string.json";
/// 你好 in GBK.
const GBK: &[u8] = b"\xc4\xe3\xba\xc3";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn strings(value: &[u8]) -> Vec<u8> {
    [br#"{ "string": [{ "name": "hi", "value": ""#, value, br#"" }] }"#].concat()
}

#[test]
fn files_in_utf16_are_read_by_the_instrumenter_and_the_device() {
    let scratch = tiny();
    scratch.write(STRINGS, strings("你好".as_bytes()));
    scratch.write(&format!("app/{PAGE_FILE}"), PAGE.replace("'Add'", "$r('app.string.hi')"));
    for file in ["app/AppScope/app.json5", "app/entry/src/main/module.json5", STRINGS, &format!("app/{PAGE_FILE}")] {
        scratch.write(file, utf16(&scratch.read(file)));
    }
    scratch.write("s.yaml", "version: 1\nsteps: [{ tapOn: 你好 }, { assertVisible: count 1 }]");
    for flags in [&[][..], &["--no-probes"]] {
        scratch.run(&[&["replay", "s.yaml", "app", "--no-report"], flags].concat()).exits(0);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_before_anything_runs() {
    let (page, deep) = (format!("app/{PAGE_FILE}"), "[".repeat(100_000).into_bytes());
    for (file, content, cause) in [
        (&*page, [b"// ", GBK, b"\n", PAGE.as_bytes()].concat(), "Index.ets: the file is not UTF-8; save it as UTF-8"),
        (STRINGS, strings(GBK), "string.json: the file is not UTF-8; save it as UTF-8"),
        (STRINGS, deep.clone(), "string.json: brackets are nested deeper"),
        ("app/entry/oh-package.json5", deep, "oh-package.json5: brackets are nested deeper"),
        (STRINGS, vec![b' '; 17 << 20], "string.json: the file may be 16 MB at most"),
    ] {
        let scratch = tiny();
        scratch.write(file, content);
        for flags in ["", "--no-probes"] {
            explore(&scratch, &format!("app -o run --steps 1 {flags}")).exits(2).complains(cause);
            assert!(!scratch.path("run").exists());
        }
    }
}

#[test]
fn a_haps_manifest_has_limits_too() {
    let scratch = Scratch::new();
    for (manifest, cause) in [("[".repeat(100_000), "nested deeper"), (" ".repeat(17 << 20), "16 MB at most")] {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("module.json", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(manifest.as_bytes()).unwrap();
        scratch.write("bad.hap", zip.finish().unwrap().into_inner());
        explore(&scratch, "bad.hap -t virtual").exits(2).complains("bad.hap").complains("module.json").complains(cause);
    }
}

#[test]
fn a_file_that_only_an_import_names_reaches_the_device() {
    let scratch = tiny();
    scratch.write("app/common/Label.ets", "export const LABEL = 'Outside';");
    let page = format!("import {{ LABEL }} from '../../../../../common/Label';\n{}", PAGE.replace("'Add'", "LABEL"));
    scratch.write(&format!("app/{PAGE_FILE}"), page);
    scratch.write("s.yaml", "version: 1\nsteps: [{ assertVisible: Outside }]");
    scratch.run(&["replay", "s.yaml", "app", "--no-report"]).exits(0);
}

#[test]
fn a_module_and_a_package_may_lie_beside_the_project() {
    let scratch = tiny();
    let modules = "[{ name: 'entry', srcPath: './entry' }, { name: 'words', srcPath: '../words' }]";
    scratch.write("app/build-profile.json5", format!("{{ modules: {modules} }}"));
    scratch.write("app/entry/oh-package.json5", "{ dependencies: { words: 'file:../../words' } }");
    scratch.write(
        "words/oh-package.json5",
        "{ name: 'words', main: 'Index.ets', dependencies: { base: 'file:../base' } }",
    );
    scratch.write("words/Index.ets", "export { label } from './src/main/ets/Label';");
    scratch.write("words/src/main/module.json5", "{ module: { name: 'words', type: 'har' } }");
    let label = "import { END } from 'base';\nexport function label(): string {\n  return 'Be' + END;\n}\n";
    scratch.write("words/src/main/ets/Label.ets", label);
    scratch.write("base/oh-package.json5", "{ name: 'base', main: 'Index.ets' }");
    scratch.write("base/Index.ets", "export const END = 'side';");
    let page = format!("import {{ label }} from 'words';\n{}", PAGE.replace("'Add'", "label()"));
    scratch.write(&format!("app/{PAGE_FILE}"), page);
    scratch.write("s.yaml", "version: 1\nsteps: [{ assertVisible: Beside }]");
    scratch.run(&["replay", "s.yaml", "app", "-o", "run"]).exits(0);
    let lcov = scratch.run(&["report", "run", "--format", "lcov"]).exits(0).stdout;
    let record = lcov.split("end_of_record").find(|record| record.contains("../words/src/main/ets/Label.ets")).unwrap();
    assert!(record.contains("DA:3,1"), "{record}");

    scratch.run(&["instrument", "app", "-o", "copy"]).exits(0);
    assert!(scratch.read("copy/hapscope-above/words/src/main/ets/Label.ets").contains("_hsHit("));
    let named_by = |folder: &str, manifest: &str, pointer: &str| {
        let manifest: serde_json::Value =
            serde_json::from_str(&scratch.read(&format!("copy/{folder}/{manifest}"))).unwrap();
        let path = manifest.pointer(pointer).unwrap().as_str().unwrap().trim_start_matches("file:");
        let found = scratch.path(&format!("copy/{folder}/{path}/Index.ets")).canonicalize().unwrap();
        assert!(found.starts_with(scratch.path("copy").canonicalize().unwrap()), "{found:?}");
    };
    named_by(".", "build-profile.json5", "/modules/1/srcPath");
    named_by("entry", "oh-package.json5", "/dependencies/words");
    named_by("hapscope-above/words", "oh-package.json5", "/dependencies/base");
    assert_eq!(scratch.read("words/src/main/ets/Label.ets"), label);
}

#[test]
fn a_file_that_is_imported_by_a_variable_must_be_listed_for_the_build() {
    let runtime_only = "{ buildOption: { arkOptions: { runtimeOnly: { sources: ['./src/main/ets/Late.ets'] } } } }";
    for (profile, shown) in [("{}", "ReferenceError"), (runtime_only, "loaded")] {
        let scratch = tiny();
        scratch.write("app/entry/build-profile.json5", profile);
        scratch.write("app/entry/src/main/ets/Late.ets", "export const word = 'loaded';");
        scratch.write(
            &format!("app/{PAGE_FILE}"),
            "@Entry @Component struct Index {
               @State text: string = '../Late'
               aboutToAppear() { import(this.text).then((it) => this.text = it.word, (error) => this.text = error.name) }
               build() { Button(this.text) }
             }",
        );
        scratch.write("s.yaml", format!("version: 1\nsteps: [{{ assertVisible: {shown} }}]"));
        scratch.run(&["replay", "s.yaml", "app", "--no-report"]).exits(0);
    }
}
