//! The built-in policies on toy apps.

mod rules;
mod toy;

use hapscope_datahub::{Event, Hub, Secrets, StateId, StopReason};
use hapscope_policies::{Options, Policy, Rules, build, pipeline};
use serde_json::{from_value, json};

use self::toy::Toy;

const EXPLORERS: [&str; 4] = ["guided", "random", "greedy_dfs", "greedy_bfs"];
const TREE: &str =
    "home: A>a, B>b, Boom>crash, Share>away; a: Deeper>a1; a1: Deepest>a2; a2: Idle; b: Other>b1; b1: Idle";

fn explore(name: &str, options: &Options, app: Toy, steps: usize) -> Hub {
    let (hub, stopped) = app.run(&mut *build(name, options).unwrap(), Toy::hub(), steps);
    assert_eq!(stopped, None, "{name}");
    hub
}

fn pages(hub: &Hub) -> Vec<&str> {
    hub.graph().states().map(|state| &*state.page).collect()
}

fn taps(hub: &Hub, label: &str) -> usize {
    let taps = hub.steps().iter().filter(|step| matches!(step.event, Event::Click { .. }));
    taps.filter(|step| step.target.as_ref().is_some_and(|target| target.label.starts_with(label))).count()
}

#[test]
fn every_policy_reaches_every_page_despite_crashes_and_other_apps() {
    for name in EXPLORERS {
        let hub = explore(name, &Options::default(), Toy::new(TREE), if name == "random" { 600 } else { 60 });
        assert_eq!(pages(&hub).len(), 6, "{name}: {:?}", pages(&hub));
        assert_eq!(hub.faults().len(), 1, "{name}");
        assert!(taps(&hub, "Share") > 0, "{name}");
    }
}

#[test]
fn one_seed_gives_one_run() {
    for name in EXPLORERS {
        let run = |seed| explore(name, &Options::new(seed, Rules::default()), Toy::new(TREE), 400);
        assert_eq!(run(1).steps(), run(1).steps(), "{name}");
        assert_ne!(run(1).steps(), run(2).steps(), "{name}");
    }
}

#[test]
fn depth_first_follows_a_branch_and_breadth_first_finishes_a_level() {
    let app = || Toy::new("home: A>a, B>b; a: On>a1; a1: Idle; b: On>b1; b1: Idle");
    let depths =
        |name| pages(&explore(name, &Options::default(), app(), 40)).iter().map(|page| page.len()).collect::<Vec<_>>();
    assert_eq!(depths("greedy_dfs"), [4, 1, 2, 1, 2]);
    assert_eq!(depths("greedy_bfs"), [4, 1, 1, 2, 2]);
}

#[test]
fn the_graph_gives_shortest_paths_and_no_way_through_a_crash() {
    let hub = explore("greedy_dfs", &Options::default(), Toy::new(TREE), 60);
    let deepest = hub.graph().states().find(|state| state.page == "a2").unwrap().id;
    let path = hub.graph().shortest_path(StateId(0), deepest).unwrap();
    assert_eq!(
        path.iter().map(|edge| &*edge.target.as_ref().unwrap().label).collect::<Vec<_>>(),
        ["A", "Deeper", "Deepest"]
    );
    assert!(hub.graph().transitions().all(|edge| edge.target.as_ref().is_none_or(|target| target.label != "Boom")));
    assert!(!hub.graph().is_reachable(deepest, StateId(99)));
}

#[test]
fn an_app_that_never_shows_a_page_ends_the_run_with_that_reason() {
    let (hub, stopped) = Toy::new("").run(&mut *build("guided", &Options::default()).unwrap(), Toy::hub(), 50);
    assert_eq!(stopped, Some(StopReason::NoPage));
    assert!(hub.steps().len() < 12);
}

#[test]
fn a_clock_and_scrolling_make_no_states_and_rows_are_sampled() {
    let app = Toy::new("home: Item*200>detail, More>more; detail: Like; more: Last>last; last: Idle");
    let hub = explore("guided", &Options::default(), app, 40);
    assert_eq!(pages(&hub).len(), 4);
    assert!((1..=6).contains(&taps(&hub, "Item")), "{}", taps(&hub, "Item"));
}

#[test]
fn a_form_is_filled_with_fitting_values_and_then_sent() {
    let app = || Toy::new("form: [手机号], [邮箱], [密码], [确认密码], 取消, 注册; welcome: Idle");
    let logic: toy::Logic = |_, label, fields| {
        let is_phone = fields[0].len() == 11 && fields[0].starts_with('1');
        (label == "注册" && is_phone && fields[1].contains('@') && fields[2].len() >= 6 && fields[2] == fields[3])
            .then_some("welcome")
    };
    assert!(pages(&explore("guided", &Options::default(), app().with_logic(logic), 12)).contains(&"welcome"));
}

#[test]
fn the_values_that_opened_a_form_open_it_again_after_each_crash() {
    let app = Toy::new("gate: [Account], [Password], Sign in; inside: A>crash, B>crash, C>crash, D>crash, E>crash");
    let logic: toy::Logic =
        |_, label, fields| (label == "Sign in" && fields[..2] == ["tester", "Abc12345"]).then_some("inside");
    let hub = explore("guided", &Options::default(), app.with_logic(logic), 60);
    assert!(["A", "B", "C", "D", "E"].iter().all(|label| taps(&hub, label) > 0));
}

#[test]
fn a_form_gets_empty_and_huge_values_too() {
    let hub = explore("guided", &Options::default(), Toy::new("form: [Title], Save"), 60);
    let typed = hub.steps().iter().filter_map(|step| match &step.event {
        Event::Text { text, .. } => Some(text.len()),
        _ => None,
    });
    let typed: Vec<usize> = typed.collect();
    assert!(typed.contains(&0) && typed.iter().any(|&length| length >= 300), "{typed:?}");
}

#[test]
fn signing_out_and_deleting_come_last() {
    let hub = explore("guided", &Options::default(), Toy::new("home: 退出登录, Delete, A, B, C, D"), 7);
    let labels: Vec<_> = hub.steps().iter().filter_map(|step| Some(&*step.target.as_ref()?.label)).collect();
    assert!(labels[..4].iter().all(|label| label.len() == 1), "{labels:?}");
}

#[test]
fn rules_keep_every_policy_away_and_an_unused_one_is_reported() {
    let avoid = from_value(json!([{ "text": "wipe" }, { "page": "admin" }, { "id": "no_such_id" }])).unwrap();
    let mut options = Options::new(0, Rules { avoid, ..Rules::default() });
    options.real_device = true;
    for name in EXPLORERS {
        let app = Toy::new(
            "home: Wipe all>crash, 退出登录>crash, Pay now>crash, Admin>admin, A>a; admin: Drop>crash; a: Idle",
        );
        let mut policy = build(name, &options).unwrap();
        let (hub, _) = app.run(&mut *policy, Toy::hub(), 400);
        assert!(hub.faults().is_empty() && pages(&hub).contains(&"a"), "{name}");
        assert_eq!(taps(&hub, "Admin"), 1, "{name}");
        let [unmatched, risky] = &policy.warnings()[..] else { panic!("{:?}", policy.warnings()) };
        assert_eq!(unmatched, "the [[avoid]] rule with id = \"no_such_id\" never matched");
        assert!(risky.contains(r#"such as "Pay now", "退出登录";"#), "{risky}");
    }
}

#[test]
fn a_secret_is_typed_but_never_recorded() {
    let inputs = from_value(json!([{ "field": "password", "env": "KEY" }])).unwrap();
    let options = Options::new(0, Rules { inputs, ..Rules::default() });
    let mut secrets = Secrets::default();
    secrets.insert("KEY", "open sesame");
    let app = Toy::new("gate: [Password], Sign in; inside: Idle");
    let app = app.with_logic(|_, label, fields| (label == "Sign in" && fields[0] == "open sesame").then_some("inside"));
    let (hub, _) = app.run(&mut *build("guided", &options).unwrap(), Toy::hub().with_secrets(secrets), 20);
    assert!(pages(&hub).contains(&"inside"));
    let recorded = serde_json::to_string(hub.steps()).unwrap();
    assert!(recorded.contains("${KEY}") && !recorded.contains("sesame"));
}

#[test]
fn an_earlier_run_shows_the_way() {
    let dull = "A, B, C, D, E, F, G, H";
    let app =
        || Toy::new(&format!("p0: {dull}, On>p1; p1: {dull}, On>p2; p2: {dull}, On>p3; p3: {dull}, On>end; end: Idle"));
    let mut policy = pipeline("guided", &Options::default()).unwrap();
    let first_step = |policy: &mut dyn Policy| {
        let (hub, _) = app().run(policy, Toy::hub(), 150);
        hub.graph().states().find(|state| state.page == "end").unwrap().first_step
    };
    assert!(first_step(&mut policy) > 10);
    policy.begin_run();
    let warm = first_step(&mut policy);
    assert!(warm <= 6, "{warm}");
}

#[test]
fn an_unknown_policy_is_refused_with_the_known_ones() {
    let error = build("gready", &Options::default()).err().unwrap().to_string();
    assert!(error.contains("`gready`") && error.contains("greedy_dfs"), "{error}");
}
