//! Which code nothing leads to. In each source, exactly the lines that end in `// dead` must be found.

use std::collections::BTreeSet;

use crate::support::App;

/// An app whose ability is `Main.ets`, which runs `main`, with other files beside it.
fn app(main: &str, others: &[(&str, &str)]) -> App {
    let app = App::of(format!("{main}\nexport default class Main {{}}"));
    let module = "name: 'entry', type: 'entry', abilities: [{ name: 'Main', srcEntry: './ets/Main.ets' }]";
    app.write("entry/src/main/module.json5", format!("{{ module: {{ {module} }} }}"));
    others.iter().for_each(|(path, text)| app.code(path, text));
    app
}

#[track_caller]
fn check(app: &App) {
    let result = app.instrument();
    let reach = result.maps.reach.unwrap();
    let (mut found, mut marked) = (BTreeSet::new(), BTreeSet::new());
    for file in &result.maps.probes.files {
        let text = std::fs::read_to_string(app.root().join(&file.path)).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        let dead = file.statements.iter().filter(|statement| reach.is_unreachable(statement.probe));
        found.extend(dead.map(|statement| lines[statement.at.line as usize - 1].trim().to_owned()));
        marked.extend(lines.iter().filter(|line| line.ends_with("// dead")).map(|line| line.trim().to_owned()));
    }
    assert_eq!(found, marked);
}

#[test]
fn what_nothing_mentions_is_unreachable() {
    let tools = "
        export function used() { return helper() }
        function helper() { return 1 }
        export function unused() { return onlyForUnused() } // dead
        function onlyForUnused() { return unused() } // dead
        export const arrow = () => {
          return 2 // dead
        }
        export class Cart {
          items: number[] = []
          static made: number = count()
          total() { return 3 }
          clear() { return 4 } // dead
        }
        function count() { return 5 }
        export class OnlyAType {
          field: number = 6 // dead
          static constant: number = 7
          total() { return 8 } // dead
        }";
    let main = "import { used, unused, Cart, OnlyAType } from './Tools'\nlet it: OnlyAType\nused(); new Cart().total()";
    check(&app(main, &[("Tools.ets", tools), ("Orphan.ets", "export const level = Math.abs(9) // dead")]));
}

#[test]
fn names_are_followed_through_exports() {
    let files = [
        ("Index.ets", "export * from './A'\nexport { b as renamed } from './B'\nexport * as all from './C'"),
        (
            "A.ets",
            "export * from './Index'\nexport function a() { return 1 }\nexport function z() { return 2 } // dead",
        ),
        ("B.ets", "function b() { return 3 }\nfunction a() { return 4 } // dead\nexport { a, b }"),
        ("C.ets", "export function c() { return 5 }\nfunction hidden() { return 6 } // dead"),
        ("D.ets", "function d() { return 7 }\nexport default d"),
        ("E.ets", "export default function () { return 8 }\nexport function e() { return 9 } // dead"),
        ("Later.ets", "export function later() { return 10 }"),
    ];
    let main = "import { a, renamed, all, absent } from './Index'\nimport d from './D'\nimport e from './E'
        a(); renamed(); all; absent(); d(); e(); import('./Later')";
    check(&app(main, &files));
}

#[test]
fn what_the_system_or_a_tool_calls_is_reachable() {
    let main = "import { Source, Plain } from './Data'\nimport './Page'\nnew Source(); new Plain()";
    let data = "
        class Base { notifyAll() { return 1 } }
        interface Own extends IDataSource {}
        export class Source extends Base implements Own { anything() { return 2 } }
        interface Shape { area(): number }
        export class Plain implements Shape {
          area() { return 3 } // dead
          toJSON() { return 4 }
          set width(value: number) { Math.abs(5) }
        }";
    let page = "
        @Extend(Text) function big(size: number) { .fontSize(size) }
        @Component struct Unused { build() { Text('unused') } } // dead
        @Entry({ routeName: 'named' }) @Component struct Page {
          @State @Watch('changed') count: number = 0
          changed() { Math.abs(6) }
          onPageShow() { Math.abs(7) }
          forgotten() { Math.abs(8) } // dead
          @Builder row() { Text('row') } // dead
          build() { Text('page').big(9) }
        }
        export {}";
    let routed = "import { Route } from '@some/router'\n@Route('a') @Component struct A { build() { Text('a') } }";
    let previewed = "@Preview @Component export struct B { build() { Text('b') } }";
    let files = [("Data.ets", data), ("Page.ets", page), ("Routed.ets", routed), ("Previewed.ets", previewed)];
    let app = app(main, &[&files[..], &[("Tested.ets", "export function tested() { return 10 }")]].concat());
    app.write("entry/src/test/A.test.ets", "import { tested } from '../main/ets/Tested'\ntested()");
    check(&app);
}

#[test]
fn a_computed_name_may_be_any() {
    let bridge = |mark: &str| format!("export class Bridge {{\n  share() {{ return 1 }} {mark}\n}}");
    let main = |code: &str| format!("import {{ Bridge }} from './Bridge'\nconst it = new Bridge()\n{code}");
    for code in [
        "it[name]()",
        "it[name]?.()",
        "it[name].call(it)",
        "const found = (it as ESObject)[name]",
        "const found = it['sh' + name]",
        "Reflect.get(it, name)",
        "Object.getOwnPropertyNames(Bridge.prototype)",
        "const { share } = it",
        "register(it, ['share'])",
        "import native from 'libentry.so'",
    ] {
        check(&app(&main(code), &[("Bridge.ets", &bridge(""))]));
    }
    check(&app(&main("const first = list[index + 1]"), &[("Bridge.ets", &bridge("// dead"))]));

    let lazy = "export function lazy() { return 1 }\nfunction hidden() { return 2 } // dead";
    check(&app("import(name)", &[("Lazy.ets", lazy)]));
}

#[test]
fn nothing_is_ruled_out_beside_a_file_that_does_not_parse() {
    check(&app("import './Broken'", &[("Broken.ets", "use(("), ("Other.ets", "export function f() { return 1 }")]));
}

#[test]
fn a_routes_builder_is_reachable_though_it_is_not_exported() {
    let builders = "
        import { Main } from './Main'
        @Builder function routed() { Text('a') }
        @Builder function other() { Text('b') } // dead";
    let app = app("", &[("Routed.ets", builders)]);
    let ability = "abilities: [{ name: 'Main', srcEntry: './ets/Main.ets' }]";
    let module = format!("{{ module: {{ name: 'entry', type: 'entry', routerMap: '$profile:routes', {ability} }} }}");
    app.write("entry/src/main/module.json5", module);
    let route = r#"{ "name": "a", "pageSourceFile": "src/main/ets/Routed.ets", "buildFunction": "routed" }"#;
    app.write("entry/src/main/resources/base/profile/routes.json", format!(r#"{{ "routerMap": [{route}] }}"#));
    check(&app);
}
