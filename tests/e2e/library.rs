//! The library, as a program that depends on the crate uses it.

use std::cell::Cell;
use std::rc::Rc;

use hapscope::prelude::*;
use hapscope::{Compare, Explore, Export, Run, RunConfig, Verdict};

use crate::rig::tiny;

/// Taps whatever says these words, for ever.
struct Insistent(&'static str);

impl Policy for Insistent {
    fn name(&self) -> &str {
        "insistent"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let button = hub.screen().components.iter().find(|component| component.text == self.0);
        Ok(Choice::new(button.map_or(Event::LAUNCH, |it| Event::Click { at: it.bounds.center() }), "").into())
    }
}

#[derive(Clone)]
struct SaysTwo;

impl Check for SaysTwo {
    fn name(&self) -> &str {
        "says-two"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let shown = hub.screen().components.iter().filter(|component| component.text == "count 2");
        shown.map(|component| Finding::new("it is two").at(component.source.clone())).collect()
    }
}

fn quick(config: &mut RunConfig) {
    (config.results.no_report, config.results.shrink_time) = (true, Some(std::time::Duration::ZERO));
}

#[test]
fn a_policy_a_check_and_an_observer_are_values() {
    let (scratch, seen) = (tiny(), Rc::new(Cell::new(0)));
    let explore = |name: &str| Explore::app(scratch.path("app")).output(scratch.path(name)).configure(quick);
    let counter = Rc::clone(&seen);
    let observer = move |step: &Step| counter.set(step.number);
    let run = explore("run").steps(4).policy(Insistent("Add")).check(SaysTwo).observe(observer).run().unwrap();
    assert_eq!((seen.get(), run.summary().verdict, &*run.summary().policy), (4, Verdict::Passed, "insistent"));
    assert_eq!(run.findings()[0].to_string(), "says-two: it is two at entry/src/main/ets/pages/Index.ets:14");
    assert!(run.export(Export::Sarif, None).unwrap().contains("says_two"));

    explore("short").steps(1).run().unwrap();
    assert_eq!(run.compare(&Run::open(scratch.path("short")).unwrap()).lines_lost, 0);
    let again = Explore::like(run.dir()).output(scratch.path("again")).policy(Insistent("Add")).run().unwrap();
    assert_eq!(again.summary().coverage, run.summary().coverage);
}

#[test]
fn avoid_rules_hold_for_a_policy_of_ones_own() {
    let scratch = tiny();
    let verdict = || {
        let explore = Explore::app(scratch.path("app")).output(scratch.path("run")).configure(quick);
        explore.steps(4).policy(Insistent("Fail")).force(true).run().unwrap().summary().faults.len()
    };
    assert_eq!(verdict(), 1);
    scratch.write("app/hapscope.toml", "[[avoid]]\ntext = 'Fail'\n");
    assert_eq!(verdict(), 0);
}

#[test]
fn variants_of_a_policy_are_compared() {
    let scratch = tiny();
    let compare =
        Compare::apps([scratch.path("app")]).output(scratch.path("out")).seeds(1).steps(2, &[]).configure(quick);
    let compared = compare.policy("random").variant("dark", |config| config.device.dark = true).run().unwrap();
    let is_dark = |dir| RunConfig::of_run(&Run::open(dir).unwrap()).unwrap().device.dark;
    assert_eq!(Vec::from_iter(compared.figures.runs.iter().map(|run| is_dark(&run.folder))), [false, true]);
    assert!(compared.plot.is_file());
}
