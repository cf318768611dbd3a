//! Whether a run really tested its app. `docs/verdict.md` gives these rules in words.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Analysis, Objection, Obstacle, ObstacleKind, Symptom};
use crate::ui::Ui;
use crate::{Event, FailureKind, ScreenId, SourcePosition, Step, StopReason, TestStatus};

/// How many obstacles of one kind a reason names, and how many kinds.
const OBSTACLES_NAMED: usize = 3;
const KINDS_NAMED: usize = 2;
/// An app's start is this many pages at most, such as a splash, a sign-in and a sign-up.
const START_PAGES: usize = 3;
/// With less of its lines run, in percent, an app that stays on its start pages was hardly entered.
const HARDLY_ENTERED: f64 = 25.0;
/// With more, a page that works makes up for a way on that does not.
const MOSTLY_RUN: f64 = 60.0;
/// How many steps show that a run is held up, when it met an obstacle and when it met none.
const ENOUGH_STEPS: (usize, usize) = (10, 100);
/// An app that closes itself within so many steps, on average, leaves no time to test it.
const SHORT_LIFE: usize = 12;

/// What a screen of the app offers.
#[derive(Clone, Copy, Default)]
struct Offer {
    has_content: bool,
    has_controls: bool,
}

struct Inquiry<'a> {
    analysis: &'a Analysis<'a>,
    steps: &'a [Step],
    offers: FxHashMap<ScreenId, Offer>,
}

impl Analysis<'_> {
    /// Why the run is no proof that its app works.
    pub(super) fn doubts(&self) -> Vec<Objection> {
        let damage = self.run.damage().first().map(|what| Objection::Damaged { what: what.clone() });
        // What is wrong with the run says nothing of the app, and may be why the app looks untested.
        if let Some(doubt) = self.cut().or(damage) {
            return vec![doubt];
        }
        let steps = self.run.steps();
        let troubles = steps.iter().filter(|step| step.runs_tests()).filter_map(|step| step.trouble.clone());
        let mut doubts = Vec::from_iter(troubles.map(|why| Objection::TestsCut { why }));
        if steps.is_empty() || !steps.iter().all(Step::runs_tests) {
            doubts.extend(self.untested());
        } else if doubts.is_empty() && steps.iter().flat_map(|it| &it.test).all(|it| it.status == TestStatus::Skipped) {
            doubts.push(Objection::NoTests);
        }
        doubts
    }

    fn untested(&self) -> Option<Objection> {
        let mut inquiry = Inquiry { analysis: self, steps: self.run.steps(), offers: FxHashMap::default() };
        let obstacles = inquiry.obstacles();
        let symptom = inquiry.symptom(&obstacles)?;
        let kinds = obstacles.chunk_by(|a, b| a.kind == b.kind).enumerate();
        let telling = kinds.take(KINDS_NAMED).filter(|(place, same)| *place == 0 || is_strong(&same[0]));
        let obstacles = telling.flat_map(|(_, same)| same.iter().take(OBSTACLES_NAMED)).cloned().collect();
        Some(Objection::Untested { symptom, obstacles })
    }

    fn cut(&self) -> Option<Objection> {
        let info = self.run.info();
        let reason = info.ending.as_ref().map(|ending| ending.reason);
        let is_cut = match reason {
            Some(StopReason::Merged) => info.merged.iter().all(|part| part.was_cut),
            _ => info.was_cut(),
        };
        is_cut.then_some(Objection::Cut { reason: reason.filter(|&reason| reason != StopReason::Merged) })
    }
}

/// Whether it keeps a part of an app from running. Apps do well without most gaps and rejections.
fn is_strong(obstacle: &Obstacle) -> bool {
    obstacle.kind < ObstacleKind::Rejection
}

impl Inquiry<'_> {
    fn symptom(&mut self, obstacles: &[Obstacle]) -> Option<Symptom> {
        let Some(last_shown) = self.steps.iter().rfind(|step| step.to.is_some()) else { return Some(Symptom::NoPage) };
        let pages = self.pages_with_content();
        if let Some(times) = self.relaunches() {
            Some(Symptom::Relaunching { times })
        } else if self.analysis.run.info().ending.as_ref().is_some_and(|it| it.reason == StopReason::AppLost) {
            Some(Symptom::Lost { step: last_shown.number })
        } else if pages.is_empty() {
            Some(Symptom::Blank)
        } else {
            // A script goes where it says, and its assertions judge what it finds there.
            let is_stuck = self.analysis.run.info().scripts.is_empty() && self.is_stuck(&pages, obstacles);
            let names = pages.keys().map(|&page| &*self.analysis.pages[page].name);
            is_stuck.then(|| Symptom::Stuck { pages: Vec::from_iter(names).join(", ") })
        }
    }

    fn offer(&mut self, step: &Step) -> Offer {
        let read = |ui: Ui| Offer {
            has_content: !ui.is_blank() && !ui.is_loading(),
            has_controls: (0..ui.screen().components.len()).any(|index| takes_input(&ui, index)),
        };
        let analysis = self.analysis;
        let stored = || ui_after(analysis, step).map(read).unwrap_or_default();
        if step.to.is_some() { *self.offers.entry(step.screen).or_insert_with(stored) } else { Offer::default() }
    }

    /// The pages that showed something, each with the step at which it first did. It stops once there are many.
    fn pages_with_content(&mut self) -> BTreeMap<usize, usize> {
        let mut pages = BTreeMap::new();
        for step in self.steps {
            let Some(page) = step.to.map(|state| self.analysis.page_of(state)) else { continue };
            if pages.len() <= START_PAGES && !pages.contains_key(&page) && self.offer(step).has_content {
                pages.insert(page, step.number);
            }
        }
        pages
    }

    fn is_stuck(&mut self, pages: &BTreeMap<usize, usize>, obstacles: &[Obstacle]) -> bool {
        if pages.len() > START_PAGES {
            return false;
        }
        let lines = self.analysis.coverage.as_ref().and_then(|coverage| coverage.totals().of_code().1.percent());
        let is_under = |percent: f64| lines.is_some_and(|lines| lines < percent);
        let (is_blocked, has_way_on) = (obstacles.iter().any(is_strong), self.has_way_on(pages));
        let has_dead_route = obstacles.iter().any(|obstacle| obstacle.kind == ObstacleKind::Route);
        let has_waited = self.steps.iter().any(|step| matches!(step.event, Event::Wait { ms } if ms > 0));
        let enough = if is_blocked { ENOUGH_STEPS.0 } else { ENOUGH_STEPS.1 };
        let has_stalled = self.steps.len() >= enough && pages.values().all(|first| first * 2 <= self.steps.len());

        let is_dead_end = has_dead_route || has_way_on || (is_blocked && is_under(MOSTLY_RUN)) || self.went_blank();
        let could_do_nothing = (has_waited || has_stalled) && is_dead_end && !self.used_a_control();
        let is_gated = pages.len() == 1 && has_way_on && is_blocked && is_under(MOSTLY_RUN);
        could_do_nothing || (has_stalled && (is_gated || (is_under(HARDLY_ENTERED) && (has_way_on || is_blocked))))
    }

    /// Whether the source leads from one of these pages to one that never showed anything.
    fn has_way_on(&self, pages: &BTreeMap<usize, usize>) -> bool {
        let Some(graph) = self.analysis.static_graph() else { return false };
        let named = self.analysis.pages.iter().enumerate();
        let (shown, unseen): (Vec<_>, Vec<_>) = named.partition(|(index, _)| pages.contains_key(index));
        // A page that was built and moved on at once was passed, not missed.
        let unseen: Vec<_> = unseen.iter().filter(|(_, it)| it.first_step.is_none() || !it.states.is_empty()).collect();
        let onward = graph.edges.iter().filter(|edge| shown.iter().any(|(_, it)| edge.from.as_ref() == Some(&it.name)));
        let mut ends = onward.map(|edge| edge.to.as_ref());
        ends.any(|end| unseen.iter().any(|(_, page)| end.is_none_or(|end| *end == page.name)))
    }

    /// Whether the app, having shown something, went blank and stayed so through a wait.
    fn went_blank(&mut self) -> bool {
        let waits = self.steps.iter().filter(|step| matches!(step.event, Event::Wait { ms } if ms > 0));
        let (blank, shown): (Vec<_>, Vec<_>) =
            waits.filter(|step| step.to.is_some()).partition(|step| !self.offer(step).has_content);
        blank.len() > shown.len()
    }

    /// Whether any control was used and never led to a dead route, to a blank screen or out of the app.
    fn used_a_control(&mut self) -> bool {
        let (mut used, mut futile) = (FxHashSet::default(), FxHashSet::default());
        for pair in self.steps.windows(2) {
            let (before, step) = (&pair[0], &pair[1]);
            if futile.contains(&step.action) || !self.offer(before).has_controls {
                continue;
            }
            let is_dead = step.failures.iter().any(|failure| failure.kind == FailureKind::Route);
            // A control that crashes the app has been tested.
            let has_effect = !is_dead && (self.offer(step).has_content || step.faults.iter().any(|it| !it.suspect));
            let known = if has_effect { &mut used } else { &mut futile };
            if !known.contains(&step.action) && self.touched_control(before, step) {
                known.insert(step.action);
            }
        }
        used.difference(&futile).next().is_some()
    }

    fn touched_control(&self, before: &Step, step: &Step) -> bool {
        let Some(target) = &step.target else { return false };
        ui_after(self.analysis, before).is_some_and(|ui| {
            [target.index].into_iter().chain(ui.screen().ancestors(target.index)).any(|index| takes_input(&ui, index))
        })
    }

    /// How often the app closed by itself, if that is how most of its short lives ended.
    fn relaunches(&self) -> Option<usize> {
        let is_ours = |event: &Event| {
            event.is_lifecycle() || matches!(event, Event::Back | Event::Home | Event::SwitchApp { .. })
        };
        let closed = |pair: &&[Step]| pair[1].from.is_some() && pair[1].to.is_none() && !is_ours(&pair[1].event);
        let closings: Vec<&[Step]> = self.steps.windows(2).filter(closed).collect();
        let lives = self.steps.iter().filter(|step| step.event.is_lifecycle() && step.to.is_some()).count();
        let is_frequent =
            closings.len() >= 3 && closings.len() * 2 >= lives && closings.len() * SHORT_LIFE >= self.steps.len();
        // Buttons that quit or crash close an app as often, but only when they are pressed.
        let is_unprovoked = || closings.iter().any(|pair| !self.touched_control(&pair[0], &pair[1]));
        (is_frequent && is_unprovoked()).then_some(closings.len())
    }

    /// All that stood in the app's way, by kind and then in the order in which it was met.
    fn obstacles(&self) -> Vec<Obstacle> {
        let (mut all, mut seen) = (Vec::new(), FxHashSet::default());
        let mut add = |kind, name: &str, location: Option<&SourcePosition>| {
            if seen.insert((kind as u8, name.to_owned())) {
                all.push(Obstacle { kind, name: name.to_owned(), location: location.cloned() });
            }
        };
        let answered = super::requests::answered(self.steps);
        for step in self.steps {
            // A fault that a touch or a passing failure of the network sets off does not keep the app from being used.
            for fault in step.faults.iter().filter(|it| (step.target.is_none() || it.suspect) && it.injected.is_empty())
            {
                add(ObstacleKind::Crash, &fault.title(), fault.location());
            }
            for failure in step.failures.iter().filter(|failure| !answered.contains(&failure.name)) {
                match failure.kind {
                    FailureKind::Route => add(ObstacleKind::Route, &failure.name, failure.source.as_ref()),
                    FailureKind::Request => add(ObstacleKind::Request, &failure.name, failure.source.as_ref()),
                    _ => {}
                }
            }
            for gap in &step.gaps {
                match missing_package(&gap.name) {
                    Some(package) => add(ObstacleKind::Package, package, gap.source.as_ref()),
                    None => add(ObstacleKind::Gap, &gap.name, gap.source.as_ref()),
                }
            }
            step.rejections.iter().for_each(|it| add(ObstacleKind::Rejection, &it.message, it.location()));
        }
        all.sort_by_key(|obstacle| obstacle.kind);
        all
    }
}

/// The package that a gap stands for: all of it, or a component such as `@scope/name.Card`.
fn missing_package(gap: &str) -> Option<&str> {
    let owner = gap.split_once('.').map(|(owner, _)| owner).filter(|it| it.starts_with('@') && it.contains('/'));
    let reasons = [" (no source in oh_modules)", " (a shared library that was not given)"];
    reasons.iter().find_map(|reason| gap.strip_suffix(reason)).or(owner)
}

fn ui_after(analysis: &Analysis<'_>, step: &Step) -> Option<Ui> {
    analysis.run.screen(step.screen).map(|screen| Ui::of(screen.into()))
}

fn takes_input(ui: &Ui, index: usize) -> bool {
    let node = ui.screen().components.get(index).filter(|node| node.is_reachable() && !node.disabled);
    node.is_some_and(|node| ui.is_control(index) || node.long_clickable || node.scrollable)
}
