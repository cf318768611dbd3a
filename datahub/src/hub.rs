//! Everything that a run knows. The loop writes to it and policies read it; it does no I/O.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::lesson::{Lesson, PageAction};
use crate::ui::Ui;
use crate::{
    Choice, Coverage, Fault, Finding, Level, Observation, Outline, PageGraph, Screen, Secrets, SourceMaps, StateId,
    Step, Survey, Touched,
};

/// The occurrences of one cause; see [`Fault::cause`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FaultGroup {
    pub cause: String,
    /// The first occurrence that is not suspect, or else the first.
    pub fault: Fault,
    /// The numbers of the steps at which it occurred.
    pub steps: Vec<usize>,
}

impl FaultGroup {
    /// The faults of some steps, one entry per cause, in the order in which they were first seen.
    pub fn all(steps: &[Step]) -> Vec<Self> {
        let mut groups = Vec::new();
        for step in steps {
            step.faults.iter().for_each(|fault| Self::add(&mut groups, fault, step.number));
        }
        groups
    }

    fn add(groups: &mut Vec<Self>, fault: &Fault, step: usize) {
        let cause = fault.cause();
        match groups.iter_mut().find(|group| group.cause == cause) {
            Some(group) => {
                group.steps.push(step);
                if group.fault.suspect && !fault.suspect {
                    group.fault = fault.clone();
                }
            }
            None => groups.push(Self { cause, fault: fault.clone(), steps: vec![step] }),
        }
    }
}

/// What a run has seen so far.
#[derive(Debug, Clone, Default)]
pub struct Hub {
    bundle: String,
    secrets: Secrets,
    source: Option<(Arc<SourceMaps>, Coverage)>,
    ui: Ui,
    is_on_phone: bool,
    stored_screen: Arc<Screen>,
    outline: Outline,
    state: Option<StateId>,
    graph: PageGraph,
    steps: Vec<Step>,
    covered: FxHashSet<u32>,
    faults: Vec<FaultGroup>,
    picture: Option<Arc<[u8]>>,
    surveys: Vec<Survey>,
    lessons: Vec<Lesson>,
}

impl Hub {
    /// An empty hub for the app with this bundle name.
    pub fn new(bundle: impl Into<String>) -> Self {
        Self { bundle: bundle.into(), ..Self::default() }
    }

    /// Keeps these values out of everything that the hub records, and so out of the run folder's text.
    pub fn with_secrets(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    /// Says whether the device is somebody's phone. If so, what other apps show is kept out of all that is stored.
    pub fn on_phone(self, is_on_phone: bool) -> Self {
        Self { is_on_phone, ..self }
    }

    /// Adds what is known from the app's source. Call it before the first step is recorded.
    pub fn with_source(self, maps: Arc<SourceMaps>) -> Self {
        let coverage = Coverage::new(&maps.probes);
        Self { source: Some((maps, coverage)), ..self }
    }

    /// Adds a PNG or JPEG picture of the current screen, which lasts until the next step.
    pub fn set_picture(&mut self, picture: Arc<[u8]>) {
        self.picture = Some(picture);
    }

    /// A picture of the current screen, for a policy that asks for pictures.
    pub fn picture(&self) -> Option<&Arc<[u8]>> {
        self.picture.as_ref()
    }

    /// Adds surveys of the current screen, which last until the next step.
    pub fn set_surveys(&mut self, mut surveys: Vec<Survey>) {
        let texts = surveys.iter_mut().flat_map(|survey| &mut survey.shapes).flat_map(|shape| &mut shape.text);
        texts.for_each(|text| self.secrets.hide(&mut text.words));
        self.surveys = surveys;
    }

    /// How the current screen is drawn, and then previews of it on changed devices. Only the virtual device tells, and
    /// it is asked only about a screen that shows something new.
    pub fn surveys(&self) -> &[Survey] {
        &self.surveys
    }

    /// Records an event and what followed, `elapsed` after the run began.
    pub fn record(&mut self, mut choice: Choice, mut seen: Observation, elapsed: Duration) -> &Step {
        crate::reserved::interpret(&mut seen);
        self.secrets.conceal(&mut choice, &mut seen);
        let action = self.outline.action(&choice.event, choice.component);
        let target = choice.component.and_then(|index| Touched::of(&self.stored_screen, index));
        let number = self.steps.len() + 1;
        let from = self.state;

        let ui = Ui::of(Arc::new(seen.screen));
        let shown = ui.screen();
        self.stored_screen = if self.is_on_phone { ui.without_other_apps(&self.bundle) } else { shown.clone() };
        let screen = self.stored_screen.id();
        self.outline = Outline::of(shown);
        let in_app = shown.bundle == self.bundle && (!shown.page.is_empty() || shown.components.len() > 1);
        let visit = in_app.then(|| self.graph.visit(self.outline.state(), &self.stored_screen, screen, number));
        self.state = visit.map(|(state, _)| state);
        (self.ui, self.picture, self.surveys) = (ui, None, Vec::new());

        seen.faults.iter().for_each(|fault| FaultGroup::add(&mut self.faults, fault, number));
        seen.probes.retain(|&probe| self.covered.insert(probe));
        if let Some((_, coverage)) = &mut self.source {
            coverage.cover(seen.probes.iter().copied());
        }

        let step = Step {
            number,
            elapsed_ms: elapsed.as_millis() as u64,
            event: choice.event,
            target,
            action,
            reason: choice.reason,
            from,
            to: self.state,
            new_state: visit.is_some_and(|(_, new)| new),
            screen,
            new_probes: seen.probes,
            faults: seen.faults,
            findings: Vec::new(),
            rejections: seen.rejections,
            gaps: seen.gaps,
            simulated: seen.simulated,
            failures: seen.failures,
            requests: seen.requests,
            signs: seen.signs,
            logs: seen.logs,
            performance: seen.performance,
            restless: seen.restless,
            trouble: seen.trouble,
            test: seen.test,
        };
        self.graph.connect(&step);
        self.steps.push(step);
        &self.steps[number - 1]
    }

    /// Records a stored step again, with the screen that it led to. Doing so for each step rebuilds a run's hub.
    pub fn restore(&mut self, step: Step, screen: Screen) -> &Step {
        let choice = Choice {
            event: step.event,
            component: step.target.map(|it| it.index),
            reason: step.reason,
            by_person: false,
        };
        let seen = Observation {
            screen,
            restless: step.restless,
            secure_keyboard: false,
            probes: step.new_probes,
            faults: step.faults,
            rejections: step.rejections,
            gaps: step.gaps,
            simulated: step.simulated,
            failures: step.failures,
            requests: step.requests,
            signs: step.signs,
            logs: step.logs,
            performance: step.performance,
            trouble: step.trouble,
            test: step.test,
        };
        let number = self.record(choice, seen, Duration::from_millis(step.elapsed_ms)).number;
        self.add_findings(step.findings);
        &self.steps[number - 1]
    }

    /// Adds to the last step what the checks found in it.
    pub fn add_findings(&mut self, mut findings: Vec<Finding>) {
        let Some(step) = self.steps.last_mut().filter(|_| !findings.is_empty()) else { return };
        self.secrets.hide_in(&mut findings);
        for fault in findings.extract_if(.., |finding| finding.level == Level::Fault).map(Finding::into_fault) {
            FaultGroup::add(&mut self.faults, &fault, step.number);
            step.faults.push(fault);
        }
        step.findings.append(&mut findings);
    }

    /// What the run's other devices should know of the last step.
    pub fn last_lesson(&self) -> Option<Lesson> {
        let step = self.last_step()?;
        let from = step.from.and_then(|state| self.graph.state(state));
        let action = from.map(|from| PageAction::new(&from.page, from.destination.as_deref(), step.action));
        Some(Lesson { action, has_moved_on: step.from != step.to, probes: step.new_probes.clone() })
    }

    /// Takes in a step of another device. The code that it ran counts as covered, and is no longer new here.
    pub fn learn(&mut self, mut lesson: Lesson) {
        lesson.probes.retain(|&probe| self.covered.insert(probe));
        if let Some((_, coverage)) = &mut self.source {
            coverage.cover(lesson.probes.iter().copied());
        }
        self.lessons.push(lesson);
    }

    /// What the run's other devices have told so far.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// Makes their probes new again, so that their own steps can be recorded here.
    pub fn forget_lessons(&mut self) {
        for probe in self.lessons.drain(..).flat_map(|lesson| lesson.probes) {
            self.covered.remove(&probe);
        }
    }

    /// The bundle name of the app under test.
    pub fn bundle(&self) -> &str {
        &self.bundle
    }

    /// The screen after the last step; empty before the first.
    pub fn screen(&self) -> &Arc<Screen> {
        self.ui.screen()
    }

    /// Whether the device is somebody's phone.
    pub fn is_on_phone(&self) -> bool {
        self.is_on_phone
    }

    /// The current screen as it may be stored or sent elsewhere. On a phone it has only the names of other apps.
    pub fn stored_screen(&self) -> &Arc<Screen> {
        &self.stored_screen
    }

    /// Any screen as it may be stored.
    pub fn storable(&self, screen: &Arc<Screen>) -> Arc<Screen> {
        if self.is_on_phone { Ui::of(screen.clone()).without_other_apps(&self.bundle) } else { screen.clone() }
    }

    /// Whether a picture of the current screen may be stored or sent elsewhere. On a phone it must show no other app.
    pub fn may_photograph(&self) -> bool {
        !self.is_on_phone || self.ui.shows_only(&self.bundle)
    }

    /// What the current screen means: its components' roles and risks, and the system's prompt.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// The structure of the current screen.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The current state; none if the app is not in front.
    pub fn state(&self) -> Option<StateId> {
        self.state
    }

    pub fn graph(&self) -> &PageGraph {
        &self.graph
    }

    /// Every step so far, with its logs, faults and new coverage.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn last_step(&self) -> Option<&Step> {
        self.steps.last()
    }

    /// The probe map, the code map and the static graph; none for an app without source.
    pub fn source(&self) -> Option<&Arc<SourceMaps>> {
        self.source.as_ref().map(|(maps, _)| maps)
    }

    /// What has run so far; none for an app without source.
    pub fn coverage(&self) -> Option<&Coverage> {
        self.source.as_ref().map(|(_, coverage)| coverage)
    }

    /// Whether a probe has been hit in this run.
    pub fn is_covered(&self, probe: u32) -> bool {
        self.covered.contains(&probe)
    }

    /// How many probes have been hit in this run.
    pub fn covered_probes(&self) -> usize {
        self.covered.len()
    }

    /// The faults so far, one entry per cause, in the order in which they were first seen.
    pub fn faults(&self) -> &[FaultGroup] {
        &self.faults
    }

    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }
}
