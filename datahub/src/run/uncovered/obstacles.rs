//! The statements at which a run met a gap, a failed request or an error.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Barrier, BarrierKind, Code};
use crate::run::requests::answered;
use crate::{FailureKind, Frame, RegionKind, SourcePosition};

/// By the statement's probe.
pub(super) fn find(code: &Code<'_>) -> FxHashMap<u32, Barrier> {
    let mut found = FxHashMap::default();
    let mut requests = Vec::new();
    for (kind, name, origin, place) in met(code) {
        let Some(probe) = statement_on(code, place) else { continue };
        let barrier = Barrier { kind, name, arm: None, location: Some(origin.clone()) };
        if found.entry(probe).or_insert(barrier).kind == BarrierKind::Request {
            requests.push(probe);
        }
    }
    // A request is made in a wrapper, and its callers wait for the answer.
    while let Some(probe) = requests.pop() {
        for &caller in callers(code, probe).iter().filter(|&&caller| code.ran(caller)) {
            if !found.contains_key(&caller) {
                found.insert(caller, found[&probe].clone());
                requests.push(caller);
            }
        }
    }
    found
}

/// Each with the place where it arose, and a place that it held up.
fn met<'a>(code: &Code<'a>) -> BTreeSet<(BarrierKind, String, &'a SourcePosition, &'a SourcePosition)> {
    let (mut all, answered) = (BTreeSet::new(), answered(code.analysis.run.steps()));
    for step in code.analysis.run.steps() {
        let gaps = step.gaps.iter().map(|gap| (BarrierKind::Gap, &gap.name, &gap.source));
        let failures = step.failures.iter().filter_map(|failure| match failure.kind {
            FailureKind::Request if answered.contains(&failure.name) => None,
            FailureKind::Request => Some((BarrierKind::Request, &failure.name, &failure.source)),
            FailureKind::Route => Some((BarrierKind::Route, &failure.name, &failure.source)),
            FailureKind::Resource => None,
        });
        for (kind, name, place) in gaps.chain(failures) {
            all.extend(place.as_ref().map(|place| (kind, name.clone(), place, place)));
        }
        let mut thrown = |name: String, origin: Option<&'a SourcePosition>, frames: &'a [Frame]| {
            let places = frames.iter().filter_map(|frame| frame.source.as_ref());
            all.extend(places.filter_map(|place| Some((BarrierKind::Error, name.clone(), origin?, place))));
        };
        step.faults
            .iter()
            .filter(|fault| fault.injected.is_empty())
            .for_each(|fault| thrown(fault.title(), fault.location(), &fault.frames));
        step.rejections.iter().for_each(|it| thrown(it.message.clone(), it.location(), &it.frames));
    }
    all
}

/// The innermost statement that ran, of those that span a line. Probes shift a running app's columns.
fn statement_on(code: &Code<'_>, place: &SourcePosition) -> Option<u32> {
    let regions = &code.regions[*code.files.get(&*place.file)?].0;
    let earlier = regions[..regions.partition_point(|region| region.at.line <= place.line)].iter();
    let mut spanning = earlier.filter(|it| matches!(it.kind, RegionKind::Statement) && it.at.end_line >= place.line);
    spanning.rfind(|region| code.ran(region.probe)).map(|region| region.probe)
}

/// The places that use the declaration around a probe.
fn callers<'a>(code: &Code<'a>, probe: u32) -> &'a [u32] {
    let declaration = code.by_probe.get(&probe).and_then(|&(file, index)| {
        let regions = &code.regions[file];
        regions.outwards(index).find_map(|outer| code.declarations.get(&regions.0[outer].probe))
    });
    declaration.map_or(&[], |&index| &code.reach.declarations[index].used_by)
}
