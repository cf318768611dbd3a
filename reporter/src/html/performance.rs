//! The performance view: launches, memory, CPU, and the slowest components, methods and steps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use hapscope_datahub::{SourcePosition, Step, Timing};
use serde_json::{Value, json};

use super::chart::{Chart, Series};
use super::report::Report;
use crate::error::Result;

const MAX_ROWS: usize = 100;
const SLOWEST_STEPS: usize = 8;

pub(super) fn context(report: &Report<'_>) -> Result<Value> {
    let steps = report.run.steps();
    let samples = |value: fn(&Step) -> Option<f64>| {
        Vec::from_iter(steps.iter().filter_map(|step| Some((step.number as f64, value(step)?))))
    };
    let memory = samples(|step| step.performance.memory_kb.map(megabytes));
    let cpu = samples(|step| step.performance.cpu_percent);
    let launches = samples(|step| step.performance.launch_ms.map(|ms| ms as f64));
    let chart = |name, colour, unit, points| {
        Chart { size: (570, 230), last_step: steps.len() as f64, top: None, unit, marks: &[] }
            .draw(&[Series::new(name, colour, points)])
    };
    let mut slowest: Vec<_> = steps.iter().map(|step| (Reverse(report.took_ms(step)), step.number)).collect();
    slowest.sort_unstable();
    let slowest = slowest.iter().take(SLOWEST_STEPS).filter_map(|&(_, number)| report.step(number));
    let (components, methods) = timings(report);
    Ok(json!({
        "launch": spread(&launches),
        "memory": spread(&memory),
        "cpu": spread(&cpu),
        "step": spread(&Vec::from_iter(steps.iter().map(|step| (0.0, report.took_ms(step) as f64)))),
        "memory_chart": chart("memory", 1, " MB", memory)?,
        "cpu_chart": chart("cpu", 2, "%", cpu)?,
        "components": components,
        "methods": methods,
        "steps": Vec::from_iter(slowest.map(|step| json!({ "number": step.number, "action": report.action(step) }))),
    }))
}

fn megabytes(kilobytes: u64) -> f64 {
    (kilobytes as f64 / 102.4).round() / 10.0
}

/// The median and the greatest of some samples; null if there are none.
fn spread(samples: &[(f64, f64)]) -> Value {
    let mut values: Vec<f64> = samples.iter().map(|&(_, value)| value).collect();
    values.sort_by(f64::total_cmp);
    let spread = |most| json!({ "count": values.len(), "median": values[values.len() / 2], "most": most });
    values.last().map_or(Value::Null, spread)
}

/// The timed components and the timed methods, those that took longest in all first.
fn timings(report: &Report<'_>) -> (Vec<Value>, Vec<Value>) {
    let Some((source, measured)) = report.run.source().zip(report.run.measurements()) else {
        return Default::default();
    };
    let timed = measured.timings.iter().filter(|(_, timing)| timing.calls > 0);
    let methods: Vec<_> = timed
        .filter_map(|(&site, &timing)| source.maps.probes.sites.get(site as usize).map(|site| (site, timing)))
        .map(|(site, timing)| (&*site.name, &site.position, timing))
        .collect();

    let owners: HashSet<_> = source.maps.code.elements.iter().map(|it| (&*it.position.file, &*it.owner)).collect();
    let mut components: BTreeMap<(&str, &str), (&SourcePosition, Timing)> = BTreeMap::new();
    for &(name, position, timing) in &methods {
        let key = (&*position.file, name.split_once('.').map_or(name, |(owner, _)| owner));
        if owners.contains(&key) {
            components.entry(key).or_insert((position, Timing::default())).1.add(timing);
        }
    }
    let components = components.into_iter().map(|((_, name), (position, timing))| (name, position, timing));
    (rows(report, components.collect()), rows(report, methods))
}

fn rows(report: &Report<'_>, mut timed: Vec<(&str, &SourcePosition, Timing)>) -> Vec<Value> {
    timed.sort_by_key(|(.., timing)| Reverse(timing.total_us));
    let row = |(name, position, timing): (&str, &SourcePosition, Timing)| {
        let [total, longest] = [timing.total_us, timing.longest_us].map(|us| us as f64 / 1000.0);
        json!({
            "name": name, "place": report.place(position), "calls": timing.calls,
            "total": total, "mean": total / timing.calls as f64, "longest": longest,
        })
    };
    timed.into_iter().take(MAX_ROWS).map(row).collect()
}
