//! The whole of hapscope, with one more check: `cargo run --example own_check -- explore APP --fail-on raw-value`.

use hapscope::Extensions;
use hapscope::prelude::*;

/// Reports a screen that shows a value which was never meant for people.
#[derive(Clone)]
struct RawValue;

impl Check for RawValue {
    fn name(&self) -> &str {
        "raw-value"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let is_raw = |text: &str| ["undefined", "NaN", "[object Object]"].iter().any(|value| text.contains(value));
        let shown = hub.screen().components.iter().filter(|it| hub.state().is_some() && is_raw(&it.text));
        shown.map(|it| Finding::new(format!("The screen says {:?}", it.text)).at(it.source.clone())).collect()
    }
}

fn main() -> std::process::ExitCode {
    hapscope::main_extended(Extensions::default().check(RawValue))
}
