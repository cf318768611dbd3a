//! Data that the app showed as saved, and that is gone after a restart.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hapscope_datahub::ui::Role;
use hapscope_datahub::ui::words::{DESTROY, REGISTER, SUCCESS, mentions};
use hapscope_datahub::{
    Advice, Component, Event, Finding, Hub, Rect, Screen, SignKind, StateId, Step, SystemEvent, Touched,
};
use rustc_hash::FxHashSet;

use super::{is_telling, shows};
use crate::{Check, Experiment, Move, from_signs, quoted};

const SAVE: &[&str] = &["save", "保存", "儲存"];
const SAVED: &[&str] = &["saved", "已保存", "保存成功"];
const DONE: &[&str] = &["added", "created", "stored", "updated", "已添加", "已创建", "已更新", "已记录"];
/// A notice with one of these says that nothing was saved, or that it is not meant to last.
#[rustfmt::skip]
const NOT_KEPT: &[&str] = &[
    "not", "unsaved", "failed", "error", "invalid", "session", "temporary", "temporarily", "until",
    "失败", "错误", "无效", "不能", "未保存", "临时", "本次",
];
const SIGN_IN: &[&str] = &["login", "log in", "sign in", "登录", "登陆"];
/// A form is saved within so many steps of its first text.
const LONGEST_FORM: usize = 12;
/// For a write that the app puts off, and for a page that reads its data. No other wait is of this length.
const PATIENCE_MS: u64 = 3100;
const CLOSE: Event = Event::System { event: SystemEvent::Close };

/// For each page, and each count of dialogs over it: the last step that showed it, with its state and screen.
type Pages = BTreeMap<(String, usize), (usize, StateId, Arc<Screen>)>;

/// What a page has shown as saved.
#[derive(Debug, Clone)]
struct Claim {
    /// Those that were typed. With none, it is the page's switches that were set.
    texts: Vec<String>,
    button: Touched,
    area: Rect,
    /// The page before they were typed, and after they were saved.
    states: [StateId; 2],
    screens: [Arc<Screen>; 2],
    is_restarted: bool,
}

impl Claim {
    /// Whether a screen is of the same page, and shows no other day, folder or filter of it. A clock may have moved on.
    fn is_about(&self, state: StateId, screen: &Screen) -> bool {
        let known = [texts(&self.screens[0]), texts(&self.screens[1])];
        let is_time = |text: &str| text.contains(':') && text.contains(|c: char| c.is_ascii_digit());
        let is_reset = !self.texts.is_empty() || switches(screen) == switches(&self.screens[0]);
        self.states.contains(&state)
            && is_reset
            && texts(screen).iter().all(|it| is_time(it) || known.iter().any(|all| all.contains(it)))
    }
}

fn switches(screen: &Screen) -> Vec<(Rect, bool)> {
    screen.components.iter().filter(|node| node.role() == Role::Switch).map(|it| (it.bounds, it.checked)).collect()
}

fn texts(screen: &Screen) -> FxHashSet<&str> {
    screen.components.iter().map(|node| node.text.as_str()).collect()
}

/// Reports typed text and switches that are not as the app showed them as saved, and preferences that are never flushed.
#[derive(Debug, Clone, Default)]
pub struct LostData {
    pages: Pages,
    /// The step that began to fill a form, and the pages as they were before it.
    form: Option<(usize, Pages)>,
    before: Arc<Screen>,
    claim: Option<Claim>,
    /// For each page, the first step that set a switch on it, and the first that tapped its Save button.
    settings: BTreeMap<String, [Option<usize>; 2]>,
    planned: BTreeSet<String>,
    experiments: Vec<Experiment>,
}

impl LostData {
    fn plan(&mut self, name: String, saving: Vec<Move>, afterwards: Vec<Move>) {
        let closing = [Event::Wait { ms: PATIENCE_MS }, Event::Home, CLOSE].map(Move::Make).to_vec();
        if self.planned.insert(name) {
            self.experiments.push(Experiment([saving, closing, afterwards].concat()));
        }
    }

    /// Exploring seldom sets a switch and then saves, so an experiment puts the two together.
    fn plan_for_switch(&mut self, step: &Step, page: String) {
        let Some(target) = step.target.as_ref().filter(|_| matches!(step.event, Event::Click { .. })) else { return };
        let kinds = [Role::of(&target.kind) == Role::Switch, mentions(&target.label, SAVE)];
        let Some(kind) = kinds.iter().position(|is| *is).filter(|_| step.from == step.to) else { return };
        let steps = self.settings.entry(page.clone()).or_default();
        steps[kind].get_or_insert(step.number);
        if let [Some(set), Some(save)] = *steps {
            let afterwards = vec![Move::Visit(set), Move::Make(Event::Wait { ms: PATIENCE_MS })];
            self.plan(page, vec![Move::Reach(set), Move::Repeat(save)], afterwards);
        }
    }

    /// What a tap claims to have saved. What went to a server, or met a gap, cannot be judged.
    fn claim(&mut self, hub: &Hub, step: &Step) -> Option<Claim> {
        let ((first, pages), button, screen) = (self.form.as_ref()?, step.target.as_ref()?, hub.screen());
        let in_toast = |screen: &Screen, index| screen.ancestors(index).any(|it| screen.components[it].kind == "Toast");
        let old_texts = texts(&self.before);
        // The toast of the last save may still be showing.
        let is_new = |(index, node): &(usize, &Component)| !old_texts.contains(&*node.text) || in_toast(screen, *index);
        let new_texts = screen.components.iter().enumerate().filter(is_new).map(|(_, node)| &node.text);
        let says = |words| new_texts.clone().any(|text| mentions(text, words));
        let is_account = mentions(&button.label, SIGN_IN) || mentions(&button.label, REGISTER);
        let is_told = says(SUCCESS) || says(DONE);
        if !(is_told || mentions(&button.label, SAVE)) || says(NOT_KEPT) || is_account || !is_local(step) {
            return None;
        }
        let (home, state, earlier) = pages.get(&(screen.page_name(), screen.overlay_count()))?;
        // One page may have several tabs. Only a few texts, such as a hint that its list is empty, go with a save.
        let (then, now) = (texts(earlier), texts(screen));
        if then.difference(&now).count() > (then.len() / 4).max(2) {
            return None;
        }
        let steps = &hub.steps()[*first - 1..];
        let typed =
            steps.iter().filter_map(|it| if let Event::Text { text, .. } = &it.event { Some(text) } else { None });
        let place = |screen: &Screen, text: &str, in_fields: bool| {
            let mut nodes = screen.components.iter().enumerate().filter(|(_, node)| node.text.contains(text));
            nodes
                .find(|&(index, node)| (in_fields || !node.is_editable()) && !in_toast(screen, index))
                .map(|it| it.1.bounds)
        };
        // A dialog that asks whether to save it may quote it.
        let is_in_question =
            |text: &str| screen.components.iter().any(|it| it.is_editable() && it.covered && it.text == text);
        let shown: Vec<(String, Rect)> = (typed.filter(|text| is_telling(text) && !shows(earlier, text)))
            .filter(|text| is_told || (place(&self.before, text, false).is_none() && !is_in_question(text)))
            .filter_map(|text| Some((text.clone(), place(screen, text, is_told)?)))
            .collect();
        // Beside a field, a switch may be part of a new record, which Save has refused without a word.
        let has_field = screen.components.iter().any(Component::is_editable);
        let is_kept = says(SAVED) || (mentions(&button.label, SAVE) && !has_field);
        let mut pairs = switches(earlier).into_iter().zip(switches(screen)).filter(|_| is_kept);
        let flipped = pairs.find(|(then, now)| then.0 == now.0 && then.1 != now.1).map(|(_, now)| now.0);
        let (area, screens) = (shown.first().map(|it| it.1).or(flipped)?, [earlier.clone(), screen.clone()]);
        let states = [*state, step.to?];
        let saving = [Move::Reach(*first)].into_iter().chain((first + 1..=step.number).map(Move::Repeat)).collect();
        let afterwards = vec![Move::Visit(*home), Move::Make(Event::Wait { ms: PATIENCE_MS })];
        self.plan(format!("{} {:?} {}", self.before.page, button.source, button.label), saving, afterwards);
        let texts = shown.into_iter().map(|(text, _)| text).collect();
        Some(Claim { texts, button: button.clone(), area, states, screens, is_restarted: false })
    }

    /// Follows a claim through a restart, and back to its page.
    fn judge(&mut self, step: &Step, screen: &Screen) -> Option<Finding> {
        let mut claim = self.claim.take().filter(|_| is_local(step) && !step.ended_app())?;
        let destroys = step.target.as_ref().is_some_and(|target| mentions(&target.label, DESTROY));
        match step.event {
            _ if claim.is_restarted && claim.texts.iter().any(|text| shows(screen, text)) => return None,
            Event::Wait { ms: PATIENCE_MS } if claim.is_restarted && claim.is_about(step.to?, screen) => {
                let Claim { texts, button, area, .. } = claim;
                let what = texts.first().map_or_else(|| "A switch's setting".to_owned(), |text| quoted(text));
                let message = format!("{what} was shown as saved, and is gone after a restart");
                return Some(Finding::new(message).at(button.source).marking(area, screen.bounds));
            }
            Event::System { event: SystemEvent::Close } => claim.is_restarted = true,
            Event::Wait { .. } | Event::Home => {}
            _ if claim.is_restarted && !destroys && !step.event.is_lifecycle() => {}
            _ => return None,
        }
        self.claim = Some(claim);
        None
    }
}

/// Whether a step asked no server for data, and met no gap that may have kept it from storing or reading any.
fn is_local(step: &Step) -> bool {
    let may_store = |name: &String| {
        ["oh_modules", "native library", "data", "file", "stor", "defect"]
            .iter()
            .any(|it| name.to_lowercase().contains(it))
    };
    step.requests.iter().all(|request| request.is_picture) && !step.gaps.iter().any(|gap| may_store(&gap.name))
}

impl Check for LostData {
    fn name(&self) -> &str {
        "lost-data"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let (Some(step), screen) = (hub.last_step(), hub.screen()) else { return Vec::new() };
        let mut findings = Vec::from_iter(self.judge(step, screen));
        if step.event.is_lifecycle() || step.ended_app() {
            (self.pages, self.form) = Default::default();
        }
        let enters = matches!(step.event, Event::Text { .. })
            || step.target.as_ref().is_some_and(|target| Role::of(&target.kind) == Role::Switch);
        let page = |step: &Step| hub.graph().state(step.from?).map(|state| (&state.page, &state.destination));
        let is_elsewhere = |first: usize| enters && page(&hub.steps()[first - 1]) != page(step);
        self.form.take_if(|(first, _)| step.number > *first + LONGEST_FORM || is_elsewhere(*first));
        if enters {
            self.form.get_or_insert_with(|| (step.number, self.pages.clone()));
        }
        if let Some(claim) = matches!(step.event, Event::Click { .. }).then(|| self.claim(hub, step)).flatten() {
            (self.claim, self.form) = (Some(claim), None);
        }
        self.plan_for_switch(step, screen.page_name());
        for sign in step.signs(SignKind::Unflushed).filter(|_| step.target.is_some()) {
            self.plan(format!("{:?}", sign.source), vec![Move::Reach(step.number)], Vec::new());
        }
        // What the app puts as it starts, it puts again at the next start.
        let is_users = |key: &str| {
            let touches = hub.steps().iter().filter(|step| step.target.is_some());
            touches.flat_map(|step| step.signs(SignKind::Unflushed)).any(|sign| sign.text == key)
        };
        let unsaved = from_signs(hub, SignKind::Unsaved, |sign| {
            format!("The preference {} is put but never flushed, so it is gone after a restart", quoted(&sign.text))
        });
        let keyed = unsaved.into_iter().zip(step.signs(SignKind::Unsaved));
        findings.extend(keyed.filter(|(_, sign)| is_users(&sign.text)).map(|(finding, _)| finding));
        if let Some(state) = step.to {
            self.pages.insert((screen.page_name(), screen.overlay_count()), (step.number, state, screen.clone()));
        }
        self.before = screen.clone();
        findings
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "The user believes that it is kept, and loses it when the system ends the app.",
                "用户以为数据已经保存，应用被系统结束后却会丢失。",
            ],
            [
                "Write it to preferences and flush them, or to a database or a file, and read it back under the same name at the start.",
                "把数据写入首选项并调用 flush，或写入数据库、文件，并在启动时用同一名称读回。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }

    fn experiments(&self) -> Vec<Experiment> {
        self.experiments.clone()
    }
}
