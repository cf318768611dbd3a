//! The whole of hapscope, with a policy that has no stages: `cargo run --example own_policy -- explore APP --policy tour`.

use std::collections::HashSet;

use hapscope::Extensions;
use hapscope::prelude::*;

/// Taps each control of each page once, and goes back when a page has none left.
#[derive(Default)]
struct Tour {
    tapped: HashSet<(String, String)>,
    /// How many steps in a row have found nothing new to tap.
    idle: usize,
}

impl Policy for Tour {
    fn name(&self) -> &str {
        "tour"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let screen = hub.screen();
        self.idle += 1;
        if self.idle > 10 {
            return Ok(Decision::Stop(StopReason::Exhausted));
        }
        if hub.state().is_none() {
            return Ok(Choice::new(Event::LAUNCH, "the app is not in front").into());
        }
        for (index, component) in screen.components.iter().enumerate() {
            let name = (screen.page_name(), screen.label(index).to_owned());
            if component.clickable && component.is_reachable() && self.tapped.insert(name) {
                self.idle = 0;
                let tap = Event::Click { at: component.bounds.center() };
                return Ok(Choice::new(tap, "not tapped yet").on(index).into());
            }
        }
        let event = if self.idle == 1 { Event::Wait { ms: 3000 } } else { Event::Back };
        Ok(Choice::new(event, "nothing is left here").into())
    }
}

fn main() -> std::process::ExitCode {
    hapscope::main_extended(Extensions::default().policy("tour", |_| Ok(Tour::default())))
}
