//! Compiled packages on the virtual device.

use std::io::{Cursor, Write};

use hapscope_bytecode::assemble::assemble;
use serde_json::json;

use crate::rig::{explore, quick, stored};
use crate::support::{Finished, Scratch};

/// A page whose two buttons open another page, and call a function of a shared library that throws.
const ENTRY: &str = include_str!("../fixtures/compiled/entry.txt");
const BANK: &str = include_str!("../fixtures/compiled/bank.txt");

const PAGE: &str = "entry/src/main/ets/pages/Index.ets";

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn module(manifest: serde_json::Value, code: &[u8]) -> Vec<u8> {
    let manifest = json!({ "app": { "bundleName": "com.a" }, "module": manifest }).to_string();
    let maps = json!({ "Index.ts": { "sources": [PAGE], "mappings": "AAAA;AACA;AACA;AACA;AACA;AACA" } }).to_string();
    zip(&[
        ("module.json", manifest.as_bytes()),
        ("ets/modules.abc", code),
        ("ets/sourceMaps.map", maps.as_bytes()),
        ("resources/base/profile/pages.json", br#"{ "src": ["pages/Index", "pages/Two"] }"#),
    ])
}

fn entry(code: &[u8]) -> Vec<u8> {
    let abilities = json!([{ "name": "Main", "srcEntry": "./ets/Main.ets" }]);
    module(json!({ "name": "entry", "type": "entry", "pages": "$profile:pages", "abilities": abilities }), code)
}

fn packages() -> Scratch {
    let (scratch, code) = (Scratch::new(), |text: &str| assemble(&text.replace(" | ", "\n")).unwrap());
    let (hap, hsp) = (entry(&code(ENTRY)), module(json!({ "name": "bank", "type": "shared" }), &code(BANK)));
    scratch.write("all.app", zip(&[("bank.hsp", &hsp), ("entry.hap", &hap), ("pack.info", b"{}")]));
    scratch.write("entry.hap", hap);
    scratch.write("bank.hsp", hsp);
    scratch
}

#[test]
fn an_app_of_two_modules_has_blocks_a_static_graph_and_a_crash_at_its_line() {
    let scratch = packages();
    for named in ["all.app", "entry.hap bank.hsp"] {
        let summary = explore(&scratch, &format!("{named} -t virtual -o run --steps 20 --json")).exits(1).json();
        let (coverage, fault) = (&summary["coverage"], &summary["faults"][0]);
        assert_eq!((&fault["location"], &fault["suspect"]), (&json!("bank/Index.ts:17"), &json!(false)));
        assert_eq!(coverage["blocks"], json!({ "covered": 19, "total": 20 }));
        assert_eq!(coverage["library_blocks"], json!({ "covered": 2, "total": 3 }));
        assert_eq!((&coverage["lines"], &coverage["pages"]["total"]), (&json!(null), &json!(2)));
        assert_eq!((&summary["graph"]["static_only"], &summary["graph"]["missed"]), (&json!(0), &json!([])));
    }
    let run = stored(&scratch, "run");
    let next = run.steps().iter().flat_map(|step| &step.target).find(|target| target.label == "Next").unwrap();
    let element = run.source().unwrap().maps.code.element_at(next.source.as_ref().unwrap()).unwrap();
    assert_eq!((element.position.line, &element.handlers[0].leads_to[..]), (2, &["pages/Two".to_owned()][..]));
    scratch.run(&["report", "run"]).exits(0);
    scratch.run(&["inspect", "entry.hap"]).exits(0).prints("@ohos.router").prints("lib");
}

#[test]
fn a_shared_library_that_is_not_given_is_a_gap_and_the_source_gives_lines() {
    let scratch = packages();
    scratch.write("project/AppScope/app.json5", "{ app: { bundleName: 'com.a' } }");
    scratch.write("project/entry/src/main/module.json5", "{ module: { name: 'entry', type: 'entry' } }");
    scratch.write(&format!("project/{PAGE}"), "let a = 1;\n".repeat(6).replace("let ", ""));
    let summary = explore(&scratch, "entry.hap -t virtual --source project --steps 20 --json").exits(0).json();
    assert_eq!(summary["gaps"][0]["name"], "bank (a shared library that was not given)");
    assert_eq!(summary["coverage"]["lines"], json!({ "covered": 5, "total": 6 }));
}

#[test]
fn on_a_phone_the_code_guides_though_nothing_is_counted() {
    let scratch = packages();
    let is_guided = |flag: &str| {
        explore(&scratch, &format!("all.app -t virtual --no-probes {flag} -o run --steps 3 --force"));
        let run = stored(&scratch, "run");
        let mut scores = run.steps().iter().flat_map(|step| &step.reason.scores);
        run.source().is_none() && scores.any(|(name, score)| name == "uncovered code" && *score > 0.0)
    };
    assert_eq!([is_guided("--as-phone"), is_guided("")], [true, false]);
}

#[test]
fn with_no_phone_a_package_runs_on_the_virtual_device_and_says_so() {
    let scratch = packages();
    // With no device named, the local hdc server is asked. Here it is one that hangs up.
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port().to_string();
    std::thread::spawn(move || server.incoming().for_each(drop));
    let mut command = scratch.command(&quick("entry.hap --steps 5"));
    Finished::from(command.env("OHOS_HDC_SERVER_PORT", port).output().unwrap())
        .exits(0)
        .prints("on the virtual device");
}

#[test]
fn a_package_that_cannot_run_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("store.hap", entry(&[0x5a; 200]));
    scratch.write("old.hap", zip(&[("config.json", b"{}")]));
    explore(&scratch, "store.hap -t virtual").exits(2).complains("store.hap: ets/modules.abc: it is encrypted");
    explore(&scratch, "old.hap -t virtual").exits(2).complains("FA model");
}
