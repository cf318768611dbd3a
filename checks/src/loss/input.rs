//! Typed text that goes when the device changes, or the app comes back from the background.

use std::collections::BTreeSet;

use hapscope_datahub::{Advice, Component, Event, Finding, Hub, Screen, Step, SystemEvent};

use super::{is_telling, shows};
use crate::{Check, Experiment, Move, quoted};

const DISTURBANCES: [Event; 6] = [
    Event::Rotate { quarter_turns: 1 },
    Event::Rotate { quarter_turns: 0 },
    Event::DarkMode { on: true },
    Event::Home,
    Event::LAUNCH,
    Event::System { event: SystemEvent::Unfold },
];

/// Reports a field that no longer holds what was typed, though the user has not touched the app since.
#[derive(Debug, Clone, Default)]
pub struct LostInput {
    /// What has been typed since the app was started.
    typed: BTreeSet<String>,
    /// The fields that held some of that after the user's last touch. A password may be cleared on purpose.
    filled: Vec<Component>,
    /// Their page, and how many fields it had.
    form: (String, usize),
    /// The latest thing that has happened to the device since.
    cause: Option<&'static str>,
    /// The fields that some experiment fills.
    planned: BTreeSet<String>,
    /// For each experiment, the steps that fill its fields.
    forms: Vec<Vec<usize>>,
}

impl LostInput {
    fn plan(&mut self, hub: &Hub, step: &Step) {
        let (Event::Text { text, .. }, Some(field)) = (&step.event, &step.target) else { return };
        let name = format!("{} {} {:?}", self.form.0, field.id, field.source.as_ref().ok_or(&field.label));
        let is_held = self.filled.iter().any(|it| it.focused && it.text == *text);
        if !is_held || !is_telling(text) || !self.planned.insert(name) {
            return;
        }
        let is_same_form = |steps: &&mut Vec<usize>| {
            let first = &hub.steps()[steps[0] - 1];
            first.to == step.to || first.from == step.from
        };
        match self.forms.iter_mut().find(is_same_form) {
            Some(steps) => steps.push(step.number),
            None => self.forms.push(vec![step.number]),
        }
    }
}

fn fields(screen: &Screen) -> impl Iterator<Item = &Component> {
    screen.components.iter().filter(|node| node.is_editable() && node.kind != "SearchField")
}

impl Check for LostInput {
    fn name(&self) -> &str {
        "lost-input"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let (Some(step), screen) = (hub.last_step(), hub.screen()) else { return Vec::new() };
        let is_new_process = step.ended_app() || step.performance.launch_ms.is_some();
        self.cause = match &step.event {
            _ if is_new_process => None,
            Event::Rotate { .. } => Some("the device was turned"),
            Event::DarkMode { .. } => Some("the colour mode changed"),
            Event::System { event: SystemEvent::Unfold } => Some("the phone was unfolded"),
            Event::Home => Some("the app went to the background"),
            event if *event == Event::LAUNCH => self.cause,
            _ => None,
        };
        let Some(cause) = self.cause else {
            if is_new_process {
                self.typed.clear();
            }
            if let Event::Text { text, .. } = &step.event {
                self.typed.insert(text.clone());
            }
            let is_filled = |node: &&Component| !node.text.trim().is_empty() && self.typed.contains(&node.text);
            self.filled = fields(screen).filter(is_filled).filter(|node| !node.is_masked()).cloned().collect();
            if !self.filled.is_empty() {
                self.form = (screen.page_name(), fields(screen).count());
                self.plan(hub, step);
            }
            return Vec::new();
        };
        let mut findings = Vec::new();
        let is_same_form = hub.state().is_some() && screen.page == self.form.0.split('#').next().unwrap_or_default();
        self.filled.retain(|field| {
            let mut alike = fields(screen).filter(|it| (&it.hint, &it.id) == (&field.hint, &field.id));
            let only = || fields(screen).next().filter(|_| self.form.1 == 1 && fields(screen).count() == 1);
            let is_whole = !field.hint.is_empty() || !field.id.is_empty() || fields(screen).count() == self.form.1;
            let is_held = fields(screen).any(|it| it.text == field.text && it.hint == field.hint);
            let is_elsewhere = field.hint.is_empty() && shows(screen, &field.text);
            let successor = alike.next().filter(|_| is_whole).or_else(only).filter(|it| it.text != field.text);
            let Some(now) = successor.filter(|_| is_same_form && !is_held && !is_elsewhere) else { return true };
            let name = if field.hint.is_empty() { "a field".to_owned() } else { quoted(&field.hint) };
            let finding = Finding::new(format!("What was typed into {name} was lost when {cause}"));
            findings.push(finding.at(field.source.clone()).marking(now.bounds, screen.bounds));
            false
        });
        findings
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            ["The user has to type it all again.", "用户不得不重新输入。"],
            [
                "Bind the text to state that outlives the field, and do not reset that when the page shows or its size changes.",
                "把文本绑定到比输入框存活更久的状态变量，且不要在页面显示或尺寸变化时重置它。",
            ],
        ))
    }

    fn experiments(&self) -> Vec<Experiment> {
        let experiment = |steps: &Vec<usize>| {
            let typing = [Move::Reach(steps[0])].into_iter().chain(steps[1..].iter().copied().map(Move::Repeat));
            Experiment(typing.chain(DISTURBANCES.map(Move::Make)).collect())
        };
        self.forms.iter().map(experiment).collect()
    }
}
