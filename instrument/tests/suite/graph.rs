//! The static graph and the code map.

use std::collections::BTreeSet;

use hapscope_datahub::{PageEdge, SourceMaps, SourcePosition, Step, UiElement};
use serde_json::json;

use crate::support::{App, constructs};

fn edges(maps: &SourceMaps) -> Vec<String> {
    let name = |name: &Option<String>| name.clone().unwrap_or("?".into());
    let edges = maps.graph.edges.iter().map(|edge| format!("{} -> {}", name(&edge.from), name(&edge.to)));
    edges.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_way_to_navigate_is_followed() {
    let maps = constructs().maps;
    assert_eq!(
        edges(&maps),
        [
            "MainAbility -> pages/Index",
            "SecondAbility -> pages/Second",
            "first -> last",
            "mapped -> first",
            "pages/Index -> SecondAbility",
            "pages/Index -> com.example.dialer",
            "pages/Index -> pages/Builders",
            "pages/Index -> pages/Settings",
            "pages/Index -> pages/Stack",
            "pages/Index -> pages/State",
            "pages/Index -> pages/StateV2",
            "pages/Index -> pages/Threads",
            "pages/Second -> ?",
            "pages/Second -> pages/State",
            "pages/Stack -> first",
            "pages/Stack -> mapped",
        ]
    );
    let unresolved = maps.graph.edges.iter().find(|edge| edge.to.is_none()).unwrap();
    assert_eq!((unresolved.position.line, &unresolved.expression[..10]), (15, "JSON.parse"));
}

/// Where a page leads that has these members, and calls `this.go()` from a button.
fn targets(top: &str, members: &str) -> Vec<String> {
    let app = App::new();
    app.write("entry/src/main/module.json5", "{ module: { name: 'entry', type: 'entry', pages: '$profile:pages' } }");
    app.write("entry/src/main/resources/base/profile/pages.json", r#"{ "src": ["Home"] }"#);
    let page = "build() { Button().onClick(() => this.go()) }";
    app.code(
        "Home.ets",
        format!("import router from '@ohos.router'\n{top}\n@Entry struct Home {{\n{members}\n{page} }}"),
    );
    edges(&app.instrument().maps).iter().map(|edge| edge.trim_start_matches("Home -> ").to_owned()).collect()
}

#[test]
fn targets_are_followed_through_values() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("", "go() { router.pushUrl({ url: this.on ? 'a' : 'b' }) }", &["a", "b"]),
        ("", "url = 'a'\n go() { router.push({ url: this.url }); this.url = 'b'; [].push({ url: 'c' }) }", &["a", "b"]),
        ("class Item { constructor(public url: string) {} }", "go() { router.pushUrl(new Item('a')) }", &["a"]),
        (
            "const urls = new Map([['k', 'a']])",
            "go() { urls.set('l', 'b'); router.pushUrl({ url: urls.get(k) }) }",
            &["a", "b"],
        ),
        ("const options = { url: '' }", "go() { options.url = 'a'; router.replaceUrl(options) }", &["a"]),
        (
            "function name(n) { switch (n) { case 1: return 'a'; default: return 'b' } }",
            "go() { router.pushUrl({ url: name(1) }) }",
            &["a", "b"],
        ),
        ("function again(url) { again(url); router.pushUrl({ url }) }", "go() { again('a') }", &["a"]),
        ("", "go() { router.pushUrl({ url: this.on ? 'a' : fetch() }) }", &["?", "a"]),
        ("function unused() { router.pushUrl({ url: 'a' }) }", "go() {}", &["? -> a"]),
    ];
    for (top, members, expected) in cases {
        assert_eq!(targets(top, members), *expected, "{top} {members}");
    }
}

#[test]
fn an_element_is_found_by_its_line_with_all_that_its_handler_may_run() {
    let maps = constructs().maps;
    let labelled = |text: &str| maps.code.elements.iter().find(|element| element.texts == [text]).unwrap();
    let threads = labelled("Threads");
    assert_eq!(maps.code.element_at(&threads.position), Some(threads));
    assert_eq!(
        threads.position.to_string().split(':').take(2).collect::<Vec<_>>(),
        ["entry/src/main/ets/pages/Index.ets", "32"]
    );
    assert_eq!(
        (&*threads.kind, &*threads.owner, &threads.pages[..]),
        ("Button", "Index", &["pages/Index".to_owned()][..])
    );

    let handler = &threads.handlers[0];
    let functions = maps.probes.files.iter().flat_map(|file| &file.functions);
    let reached = functions.filter(|function| handler.probes().any(|probe| probe == function.probe));
    assert_eq!(reached.map(|function| &function.name).collect::<Vec<_>>(), ["Index.build.onClick", "Router.open"]);
    assert_eq!(handler.leads_to, ["pages/Threads"]);

    let names = |element: &UiElement| element.handlers.iter().map(|handler| handler.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(labelled("Tap")), ["LongPressGesture", "TapGesture"]);
    assert_eq!(names(labelled("Save")), ["onClick"]);
    assert_eq!(labelled("Save").words, ["save", "open"]);
    let input = maps.code.elements_on("pages/Second").find(|element| element.kind == "TextInput").unwrap();
    assert_eq!((input.id.as_deref(), input.input_type.as_deref()), (Some("page"), Some("URL")));
    assert_eq!(input.placeholders, ["Page"]);
    assert!(maps.code.constants.iter().any(|file| file.pages == ["pages/Second"] && file.strings == ["done"]));
}

#[test]
fn elements_on_one_line_are_told_apart_by_their_columns_in_the_copy() {
    let instrumented = constructs();
    let path = "entry/src/main/ets/pages/Builders.ets";
    for (written, label) in [("Span('a')", "a"), ("Span('b')", "b")] {
        let text = instrumented.text(path).unwrap();
        let (line, column) = hapscope_arkts::LineIndex::new(text).position(text.find(written).unwrap());
        let element = instrumented.maps.code.element_at(&SourcePosition { file: path.into(), line, column });
        assert_eq!(element.unwrap().texts, [label]);
    }
}

#[test]
fn a_run_is_compared_by_its_forward_moves() {
    let mut graph = constructs().maps.graph;
    graph
        .nodes
        .iter_mut()
        .filter(|node| ["last", "mapped"].contains(&&*node.name))
        .for_each(|node| node.titles = vec!["Same".into()]);
    let step = |kind: &str| -> Step {
        let (id, event) = ("0000000000000000", json!({ "kind": kind, "at": { "x": 0, "y": 0 } }));
        let step = json!({ "number": 1, "elapsed_ms": 0, "event": event, "action": id, "reason": { "summary": "" }, "screen": id });
        serde_json::from_value(step).unwrap()
    };
    let (tap, back) = (step("click"), step("back"));
    let run = [
        (&tap, "pages/Index"),
        (&tap, "pages/State"),
        (&back, "pages/Index"),
        // The page in between was never seen.
        (&tap, "first"),
        (&tap, "pages/Stack"),
        // Only `mapped`, which looks the same, can be reached from here.
        (&tap, "last"),
        (&back, "pages/Stack"),
        // It was visited, but is no longer on the stack, so this is no return.
        (&tap, "pages/State"),
        (&tap, "pages/Index"),
        (&tap, "pages/Second"),
        (&tap, "pages/Builders"),
    ];
    let comparison = graph.compare(run.map(|(step, page)| (step, Some(page))));
    let moves = |edges: &[PageEdge]| edges.iter().map(|edge| format!("{} {}", edge.from, edge.to)).collect::<Vec<_>>();
    assert_eq!(
        moves(&comparison.shared),
        [
            "pages/Index pages/Second",
            "pages/Index pages/Stack",
            "pages/Index pages/State",
            "pages/Stack first",
            "pages/Stack mapped"
        ]
    );
    assert_eq!(moves(&comparison.dynamic_only), ["pages/Second pages/Builders", "pages/Stack pages/State"]);
    assert_eq!(moves(&comparison.missed), ["pages/Stack pages/State"]);
    assert!(moves(&comparison.static_only).contains(&"first last".to_owned()));
}

#[test]
fn a_router_package_declares_destinations_and_moves_between_them() {
    let app = App::new();
    app.write("oh-package.json5", "{ dependencies: { '@hadss/hmrouter': '1.0.0', '@hzw/zrouter': '1.0.0' } }");
    app.write("entry/src/main/module.json5", "{ module: { name: 'entry', type: 'entry', pages: '$profile:pages' } }");
    app.write("entry/src/main/resources/base/profile/pages.json", r#"{ "src": ["Home"] }"#);
    app.code(
        "Urls.ets",
        "export class Urls { static readonly LIST = 'list'; static readonly ITEM = Urls.LIST + '/item' }",
    );
    let page = |file: &str, decorator: &str, action: &str| {
        let imports = "import { HMRouter, HMRouterMgr } from '@hadss/hmrouter'; import { Urls } from './Urls';\n\
                       import { Route, ZRouter } from '@hzw/zrouter';";
        let body = format!("build() {{ Button().onClick(() => {{ {action} }}) }}");
        app.code(
            &format!("{file}.ets"),
            format!("{imports}\n{decorator} @Component export struct {file} {{ {body} }}"),
        );
    };
    app.code("Home.ets", "@Entry struct Home { build() { HMNavigation({ homePageUrl: 'list' }) } }");
    page("Rows", "@HMRouter({ pageUrl: Urls.LIST })", "HMRouterMgr.push({ pageUrl: Urls.ITEM })");
    page("Item", "@HMRouter({ pageUrl: Urls.ITEM })", "HMRouterMgr.to('Pay').withParam(1).push(); HMRouterMgr.pop()");
    page("Pay", "@Route()", "ZRouter.getInstance().setParam('x').push('done')");
    page("Done", "@Route({ name: 'done' })", "ZRouter.pop()");
    let maps = app.instrument().maps;
    assert_eq!(edges(&maps), ["Home -> list", "Pay -> done", "list -> list/item", "list/item -> Pay"]);
    assert_eq!(maps.graph.node("done").unwrap().roots[0].line, 3);
}
