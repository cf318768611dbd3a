//! Which files get probes, in what encoding, and within what limits.

use std::fs;

use hapscope_datahub::{Coverage, MapError, SourceMaps};
use hapscope_instrument::{Instrumented, Instrumenter, Project, Settings};

use crate::engine;
use crate::support::{App, CODE, constructs, fixture};

const GREETING: &str = "export function run() {\n  return '你好，世界';\n}\n";

fn skipped(instrumented: &Instrumented) -> Vec<String> {
    let files = instrumented.maps.probes.skipped.iter();
    files.map(|file| format!("{}: {}", file.path.rsplit('/').next().unwrap(), file.reason)).collect()
}

#[test]
fn utf16_is_read_and_gbk_is_refused_by_name() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = format!("\u{feff}{GREETING}").encode_utf16().flat_map(bytes).collect();
        assert_eq!(engine::run(&App::of(utf16).instrument()).result, "\"你好，世界\"");
    }
    let app = App::of(b"export const a = '\xc4\xe3\xba\xc3'");
    let error = Instrumenter::new(&Settings::default()).run(&Project::open(app.root()).unwrap()).unwrap_err();
    assert!(error.to_string().contains("Main.ets: the file is not UTF-8; save it as UTF-8"), "{error}");
}

#[test]
fn a_file_that_cannot_be_parsed_is_named_and_left_as_it_is() {
    let app = App::of(GREETING);
    app.code("Broken.ets", "let a = 1;\nexport");
    app.code("Deep.ets", format!("export const a = {}1{}", "(".repeat(100_000), ")".repeat(100_000)));
    app.code("Long.ets", format!("export const a = 1{}", " + 1".repeat(100_000)));
    let instrumented = app.instrument();
    let expected = ["Broken.ets: 2:", "Deep.ets: 1:218: brackets are nested deeper", "Long.ets: 1:"];
    let found = skipped(&instrumented);
    assert!(found.len() == 3 && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)), "{found:?}");
    assert_eq!((instrumented.warnings().len(), instrumented.text(&format!("{CODE}/Broken.ets"))), (3, None));
}

#[test]
fn breaking_a_file_takes_none_of_its_lines_out_of_the_total() {
    let lines = |source: &str| -> Vec<u32> {
        let map = App::of(source).instrument().maps.probes;
        map.files[0].statements.iter().map(|statement| statement.at.line).collect()
    };
    let specs = fs::read_dir(fixture("specs")).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let mut checked = 0;
    for source in specs.chain(constructs().sources().map(|(_, text)| text.to_owned())) {
        let (whole, broken) = (lines(&source), lines(&format!(") /* `\n{source}")));
        assert!(whole.iter().all(|line| broken.contains(&(line + 1))), "{whole:?} {broken:?}\n{source}");
        checked += whole.len();
    }
    assert!(checked > 100);
    assert_eq!(lines("// a\nText(\n\n  'a')\n  .width(1)\n/**\n * b\n */\n}}"), [2, 4]);
}

#[test]
fn only_syntax_errors_that_a_build_would_meet_are_listed() {
    let app = App::of(
        "import { a } from './Excluded'; import './Deep'; import('./Lazy'); export * from 'lib';
         new worker.ThreadWorker('entry/ets/Worker.ets')",
    );
    app.write("entry/src/main/module.json5", "{ module: { name: 'entry', srcEntry: './ets/Main.ets' } }");
    app.write("entry/oh-package.json5", "{ dependencies: { lib: 'file:../lib' } }");
    app.write(
        "entry/build-profile.json5",
        "{ buildOption: { sourceOption: { workers: ['./src/main/ets/Listed.ets'] } } }",
    );
    app.write("lib/oh-package.json5", "{ main: 'Index.ets' }");
    app.code("Deep.ets", format!("{}1{}", "(".repeat(300), ")".repeat(300)));
    app.code("Excluded.ets", "import { b } from './Further'\nlet = = 1");
    ["Further", "Lazy", "Listed", "Stale", "Worker"].iter().for_each(|name| app.code(&format!("{name}.ets"), "f("));
    ["lib/Index.ets", "entry/src/mock/Mock.ets"].iter().for_each(|path| app.write(path, "f("));

    let mut settings = Settings::default();
    settings.exclude = vec!["Excluded.ets".into()];
    let unparsed = app.instrument_with(&Instrumenter::new(&settings)).maps.probes.unparsed;
    let names: Vec<&str> = unparsed.iter().map(|it| it.file.rsplit('/').next().unwrap()).collect();
    assert_eq!(names, ["Excluded.ets", "Further.ets", "Lazy.ets", "Listed.ets", "Worker.ets", "Index.ets"]);
    assert_eq!(unparsed[0].to_string(), format!("{CODE}/Excluded.ets:2:7: Expression expected"));
    assert_eq!(Instrumented::empty(&Project::open(app.root()).unwrap()).maps.probes.unparsed, unparsed);
}

#[test]
fn five_hundred_else_ifs_are_counted() {
    let chain: String = (0..500).map(|n| format!("if (n === {n}) {{ return {n}; }} else\n")).collect();
    let source = format!("function pick(n) {{\n{chain} return -1; }}\nexport function run() {{ return pick(499); }}");
    let instrumented = App::of(source).instrument();
    let outcome = engine::run(&instrumented);
    let mut coverage = Coverage::new(&instrumented.maps.probes);
    coverage.absorb(&outcome.measurements);
    let branches = coverage.totals().branches;
    assert_eq!((outcome.result.as_str(), branches.covered, branches.total), ("499", 500, 1000));
}

#[test]
fn a_long_chain_gets_probes_that_still_parse_or_is_named() {
    let chains = [
        ("export const a = ", "b ? 1 : ", "1"),
        ("export const a = b", " && b.c", ""),
        ("export const a = b", " ?? c", ""),
        ("export const a = ", "b => ", "1"),
        ("@Builder export function a() { ", "if (b) { Row() } else ", "{} }"),
    ];
    let mut refused = 0;
    for ((head, link, tail), links) in chains.into_iter().flat_map(|chain| [90, 1200].map(|links| (chain, links))) {
        let instrumented = App::of(format!("{head}{}{tail}", link.repeat(links))).instrument();
        match instrumented.text(&format!("{CODE}/Main.ets")) {
            Some(text) => assert_eq!(hapscope_arkts::parse("a.ets", text).map(drop), Ok(()), "{link}"),
            None => {
                assert!(links > 90 && skipped(&instrumented)[0].starts_with("Main.ets: with probes, "), "{link}");
                assert_eq!(Coverage::new(&instrumented.maps.probes).totals().lines.total, 1);
                refused += 1;
            }
        }
    }
    assert!(refused > 0);
}

#[test]
fn a_static_constant_stays_as_build_plugins_read_it() {
    let source = "export class Names {\n  static URL: string = 'x'\n  static MADE = String(1)\n}";
    let instrumented = App::of(source).instrument();
    let lines: Vec<&str> = instrumented.text(&format!("{CODE}/Main.ets")).unwrap().lines().collect();
    assert_eq!(lines[1], "  static URL: string = 'x'");
    assert!(lines[2].contains("_hsHit("), "{lines:?}");
}

#[test]
fn files_are_chosen_by_globs_and_comments() {
    let app = App::of(GREETING);
    app.code("mock/数据.ets", GREETING);
    app.code("view/Kept.ets", GREETING);
    app.code("view/Generated.ets", format!("/* instrument ignore file */\n{GREETING}"));
    app.write("entry/src/ohosTest/ets/Test.ets", GREETING);
    let mut settings = Settings::default();
    (settings.include, settings.exclude) = (vec!["view".into(), "mock".into()], vec!["数据.*".into()]);
    let instrumented = app.instrument_with(&Instrumenter::new(&settings));
    assert_eq!(
        instrumented.maps.probes.files.iter().map(|file| &file.path[CODE.len()..]).collect::<Vec<_>>(),
        ["/view/Kept.ets"]
    );
    assert_eq!(
        skipped(&instrumented),
        [
            "Main.ets: it does not match `include`",
            "数据.ets: it matches `exclude`",
            "Generated.ets: it has an `instrument ignore file` comment"
        ]
    );

    settings.exclude = vec!["[".into()];
    let error = Instrumenter::new(&settings).run(&Project::open(app.root()).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("`[` in instrument.exclude is not a valid pattern"), "{error}");
}

#[test]
fn a_script_whose_names_others_use_stays_a_script() {
    let app = App::of("export function run() { return shared(); }");
    app.code("Global.ets", "function shared() { return 1; }");
    let reason = format!("Global.ets: {CODE}/Main.ets uses `shared` without importing it; export and import that name");
    assert_eq!(skipped(&app.instrument()), [reason]);
}

#[test]
fn each_thread_opens_the_journal_unless_a_widget_loads_it() {
    let instrumented = constructs();
    for (path, import) in [
        ("entry/src/main/ets/abilities/Stage.ets", "../_hapscope/journal"),
        ("entry/src/main/ets/abilities/SecondAbility.ts", "../_hapscope/journal"),
        ("entry/src/main/ets/abilities/WidgetAbility.ets", "../_hapscope/journal"),
        ("entry/src/main/ets/workers/Echo.ets", "../_hapscope/journal"),
        ("entry/src/main/ets/pages/Threads.ets", "../_hapscope/journal"),
        ("entry/src/main/ets/model/Shared.ets", "../_hapscope/counter"),
        ("routes/src/main/ets/Router.ets", "./_hapscope/counter"),
        ("settings/src/main/ets/pages/Settings.ets", "../_hapscope/counter"),
    ] {
        assert!(instrumented.text(path).unwrap().contains(&format!(" from '{import}';")), "{path}");
        let target = hapscope_arkts::join(hapscope_arkts::parent(path), import).unwrap();
        assert!(instrumented.text(&format!("{target}.ts")).is_some(), "{target}");
    }
    assert_eq!(skipped(&instrumented), ["Card.ets: it is a widget's page, which runs in a system process"]);
}

#[test]
fn a_probe_map_of_format_1_is_read() {
    let maps = SourceMaps::from_json(&fs::read(fixture("stored/hapscope-probes-1.json")).unwrap()).unwrap();
    let totals = Coverage::new(&maps.probes).totals();
    assert_eq!((totals.lines.total, totals.branches.total, totals.functions.total), (5, 2, 3));
    assert_eq!(maps.code.elements[1].handlers[0].leads_to, ["pages/Index"]);
    assert_eq!(maps.graph.resolved_calls().covered, 2);
    assert!(matches!(SourceMaps::from_json(b"{\"format\":2}"), Err(MapError::Newer { found: 2 })));
}
