//! Records scenarios on one profile, and replays them on others in each way of matching.
//!
//!     cargo bench --bench replay -- PROJECTS... [--seed=N] [--quick] [--failures] [--trace]
//!
//! `--quick` replays by outcome only.

mod judge;
#[path = "../support/mod.rs"]
mod support;
mod walk;

use std::collections::BTreeMap;

use hapscope_hdc_shim::Profile;
use hapscope_scenarios::{Matching, Replay, ReplayOptions};

use self::judge::{Effect, Judge};
use self::support::{App, Result, Rig, flag, trace};
use self::walk::{STEPS, Scenario, Walker};

const SCENARIOS: usize = 5;
const MOST_WALKS: usize = 15;
const WAYS: [Matching; 3] = [Matching::Point, Matching::Widget, Matching::Outcome];
const OTHER_LANGUAGE: &str = "en-US";

#[derive(Clone, Copy, Default)]
struct Tally {
    scenarios: usize,
    whole: usize,
    right_steps: usize,
}

impl Tally {
    fn add(&mut self, right_steps: usize, is_whole: bool) {
        *self = Self {
            scenarios: self.scenarios + 1,
            whole: self.whole + usize::from(is_whole),
            right_steps: self.right_steps + right_steps,
        };
    }

    fn cells(self) -> String {
        let percent = |part: usize, all: usize| 100.0 * part as f64 / all.max(1) as f64;
        format!(
            "{:.1}% | {:.1}%",
            percent(self.right_steps, self.scenarios * STEPS),
            percent(self.whole, self.scenarios)
        )
    }
}

fn profiles() -> [(&'static str, Profile); 4] {
    let plain = Profile::default;
    [
        ("1. small, 720x1280@2", Profile { width: 720, height: 1280, density: 2.0, ..plain() }),
        ("2. foldable, 2224x2496@3.125", Profile { width: 2224, height: 2496, density: 3.125, ..plain() }),
        ("3. dark", Profile { dark: true, ..plain() }),
        ("4. English", Profile { locale: OTHER_LANGUAGE.into(), ..plain() }),
    ]
}

/// What each step did in the replay's last attempt, why it failed if it did, and every text that it showed.
struct Replayed {
    effects: BTreeMap<usize, Effect>,
    failure: Option<String>,
    texts: Vec<String>,
}

fn replay(rig: &mut Rig, judge: &Judge, scenario: &Scenario, matching: Matching, locale: &str) -> Result<Replayed> {
    let tries_alternatives = matching == Matching::Outcome;
    let options =
        ReplayOptions { matching, tries_alternatives, locale: Some(locale.into()), ..ReplayOptions::default() };
    let mut replay = Replay::of(scenario.transcript.plan(), options);
    let (mut effects, mut texts) = (BTreeMap::new(), Vec::new());
    rig.run(&mut replay, |before, hub, hit| {
        trace(hub);
        let Some(step) = hub.last_step() else { return };
        let number =
            step.reason.summary.strip_prefix("step ").and_then(|rest| rest.split(' ').next()?.parse::<usize>().ok());
        if let Some(number) = number {
            effects.split_off(&(number - 1));
            effects.insert(number - 1, judge.effect(&step.event, before, hub.screen(), &hit));
            texts.extend(hub.screen().components.iter().map(|node| node.text.clone()));
        }
    })?;
    let reached = replay.divergence().map_or(usize::MAX, |divergence| divergence.step - 1);
    // A step that needed no event, such as hiding a keyboard that was not up, is right if it had run no handler.
    for (index, recorded) in scenario.effects.iter().enumerate().take(reached).filter(|(_, it)| it.handlers.is_empty())
    {
        effects.entry(index).or_insert_with(|| recorded.clone());
    }
    Ok(Replayed { effects, failure: replay.divergence().map(ToString::to_string), texts })
}

fn record(app: &App, judge: &Judge, seed: u64) -> Result<Vec<(Scenario, Vec<String>)>> {
    let (profile, mut walker, mut scenarios) = (Profile::default(), Walker::new(seed), Vec::new());
    let mut rig = app.install(profile.clone(), false)?;
    for _ in 0..MOST_WALKS {
        if let Some(scenario) = walker.record(&mut rig, judge, &profile.locale)? {
            let texts = replay(&mut rig, judge, &scenario, Matching::Point, &profile.locale)?.texts;
            scenarios.push((scenario, texts));
        }
        if scenarios.len() == SCENARIOS {
            break;
        }
    }
    Ok(scenarios)
}

fn main() -> Result<()> {
    let seed = flag("seed").map_or(Ok(1), |seed| seed.parse())?;
    let [lists_failures, is_quick] = ["failures", "quick"].map(|name| flag(name).is_some());
    let mut table: BTreeMap<&str, [Tally; 3]> = BTreeMap::new();
    for project in support::projects()? {
        let app = App::prepare(&project)?;
        let judge = Judge::new(&app.maps);
        let scenarios = record(&app, &judge, seed)?;
        let app_name = project.file_name().unwrap_or_default().to_string_lossy();
        eprintln!("{app_name}: {} scenarios", scenarios.len());
        for (name, profile) in profiles() {
            let mut rig = app.install(profile.clone(), false)?;
            let is_translation = profile.locale == OTHER_LANGUAGE;
            for (number, (scenario, recorded_texts)) in (1..).zip(&scenarios) {
                for (way, matching) in WAYS.into_iter().enumerate() {
                    let finds_translation = is_translation && way == 0;
                    if is_quick && matching != Matching::Outcome && !finds_translation {
                        continue;
                    }
                    let Replayed { effects, failure, texts } =
                        replay(&mut rig, &judge, scenario, matching, &profile.locale)?;
                    if finds_translation && texts == *recorded_texts {
                        break;
                    }
                    let is_right = |step: &usize| {
                        effects.get(step).is_some_and(|it| it.matches(&scenario.effects[*step], is_translation))
                    };
                    let right = (1..=STEPS).filter(is_right).count();
                    let is_whole = right == STEPS && failure.is_none();
                    for row in [name, "All"] {
                        table.entry(row).or_default()[way].add(right, is_whole);
                    }
                    if lists_failures && matching == Matching::Outcome && !is_whole {
                        let step = (1..=STEPS).find(|step| !is_right(step)).unwrap_or(0);
                        let command = &scenario.transcript.script().steps[step];
                        eprintln!(
                            "  {number}, {name}: step {} ({command}) did {:?}, not {:?}; {failure:?}",
                            step + 1,
                            effects.get(&step),
                            scenario.effects[step]
                        );
                        scenario.transcript.save(
                            &std::env::temp_dir().join(format!("hapscope-replay/{app_name}-{number}.yaml")),
                            "",
                        )?;
                    }
                }
            }
        }
    }
    println!("| Replayed on | Scenarios | Point: steps | whole | Widget: steps | whole | Outcome: steps | whole |");
    println!("| --- | --: | --: | --: | --: | --: | --: | --: |");
    for (name, tallies) in table {
        let name = name.split_once(". ").map_or(name, |(_, name)| name);
        println!("| {name} | {} | {} |", tallies[2].scenarios, tallies.map(Tally::cells).join(" | "));
    }
    Ok(())
}
