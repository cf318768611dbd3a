//! Measures `generate` on labelled sentences and usages.
//!
//!     cargo bench --bench generate -- PROJECTS --model=DIR [--steps=first|second|fresh] [--usages] [--quick]
//!
//! A plain `--steps` takes all sets, and `--quick` leaves the baselines out. `--failures` lists the sentences that went
//! wrong, and `--trace` every step.

mod steps;
#[path = "../support/mod.rs"]
mod support;
mod usages;

use std::time::{Duration, Instant};

use hapscope_datahub::{Decision, Hub};
use hapscope_policies::{Options, Policy, Rules};
use hapscope_scenarios::generate::{Atlas, Meanings, ModelSource, Setting};

use self::support::{App, Result, Rig, flag};

/// As `generate` does by default.
const EXPLORED_STEPS: usize = 800;

/// An app that has been explored.
struct Ground {
    app: App,
    rig: Rig,
    atlas: Atlas,
    setting: Setting,
    exploring: Duration,
}

impl Ground {
    fn new(app: App) -> Result<Self> {
        let (started, mut rig) = (Instant::now(), app.install(Default::default(), true)?);
        let mut rules = Options::new(1, Rules::default());
        rules.may_clear = true;
        let (mut atlas, mut policy) = (Atlas::new(Some(app.maps.clone())), hapscope_policies::build("guided", &rules)?);
        drive(&mut rig, &app, &mut *policy, EXPLORED_STEPS, &mut |_, hub| atlas.observe(hub))?;
        let setting = Setting { bundle: rig.hub().bundle().to_owned(), locale: None, may_clear: true, rules };
        Ok(Self { app, rig, atlas, setting, exploring: started.elapsed() })
    }
}

/// Runs a policy that may know the source. `watch` is given the screen before each step, and the hub after it.
fn drive(
    rig: &mut Rig,
    app: &App,
    policy: &mut dyn Policy,
    steps: usize,
    watch: &mut dyn FnMut(&hapscope_datahub::Screen, &Hub),
) -> Result<()> {
    let mut hub = rig.hub().with_source(app.maps.clone());
    while hub.steps().len() < steps
        && let Decision::Act(choice) = policy.decide(&hub)?
    {
        let (before, seen) = (hub.screen().clone(), rig.session.step(&choice.event)?);
        hub.record(choice, seen, Duration::ZERO);
        if let Some(picture) = policy.wants_picture().then(|| rig.session.screenshot()).transpose()?.flatten() {
            hub.set_picture(picture.into());
        }
        watch(&before, &hub);
    }
    Ok(())
}

fn main() -> Result<()> {
    let cache = std::env::temp_dir().join("hapscope-benchmark");
    let source = ModelSource { named: flag("model"), cache, interrupt: Default::default() };
    let mut meanings = Meanings::with_model(&source, &mut |_| {})?;
    let (mut steps, mut usages) = (steps::Tally::default(), usages::Tally::default());
    for project in support::projects()? {
        let name = project.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let scripts = flag("steps").map(|half| steps::scripts(&name, &half)).unwrap_or_default();
        let pairs = flag("usages").map(|_| usages::pairs(&name)).unwrap_or_default();
        if !scripts.is_empty() || !pairs.is_empty() {
            let mut ground = Ground::new(App::prepare(&project)?)?;
            eprintln!("{name}: explored in {:.1} s", ground.exploring.as_secs_f64());
            scripts.iter().try_for_each(|script| steps.measure(script, &mut ground, &mut meanings))?;
            pairs.iter().try_for_each(|pair| usages.measure(pair, &mut ground, &mut meanings))?;
        }
    }
    flag("steps").inspect(|_| steps.print());
    flag("usages").inspect(|_| usages.print());
    Ok(())
}
