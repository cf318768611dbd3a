//! Fills all of a form's fields, then sends it.
//!
//! To the rest of the policy a form is one action. Once its first field has been typed into, this stage marks each
//! further step of the attempt as a follow-up.

mod attempt;
mod form;
mod memory;
mod submit;

use hapscope_datahub::{ActionKey, Event, FileConstants, Hub, Screen, stable_hash};
use rustc_hash::FxHashMap;

use self::attempt::Attempt;
use self::form::Form;
use self::memory::Memory;
use super::Shared;
use super::code::CodeIndex;
use crate::values::{Field, Role};
use crate::{Candidate, Dice, GuidedParams, PolicyError, Source};

/// A field is given the constants of this many files.
const MOST_FILES: usize = 6;

/// What the model needs to know of forms, for the current screen and the step that led to it.
#[derive(Debug, Default)]
pub(super) struct FormStatus {
    /// The number of the form that is on the screen.
    pub form: Option<usize>,
    /// The buttons that send it.
    pub buttons: Vec<ActionKey>,
    /// The next step belongs to the same attempt as the last.
    pub goes_on: bool,
    /// The attempt that has ended was an experiment on a form that is known to lead on.
    pub was_experiment: bool,
    /// The forms for which there are new values that may open them.
    pub renewed: Vec<usize>,
}

pub(super) struct Forms {
    model: Shared,
    params: GuidedParams,
    forms: Vec<Form>,
    /// The form of each field that has been seen.
    by_field: FxHashMap<u64, usize>,
    /// The form that was on the screen before the last step.
    shown: Option<usize>,
    attempt: Option<Attempt>,
    memory: Memory,
}

fn is_field(candidate: &Candidate) -> bool {
    matches!(candidate.event, Event::Text { .. })
}

/// The text that a field shows, which for a `Search` is that of the field inside it.
fn content(screen: &Screen, field: usize) -> &str {
    let inputs = screen.components[screen.subtree(field)].iter().filter(|node| node.is_editable());
    inputs.map(|node| &*node.text).find(|text| !text.is_empty()).unwrap_or_default()
}

impl Forms {
    pub fn new(model: Shared, params: &GuidedParams) -> Self {
        let (by_field, memory) = Default::default();
        Self { model, params: params.clone(), forms: Vec::new(), by_field, shown: None, attempt: None, memory }
    }

    /// The form on the screen. Fields that have been seen together are one form.
    fn identify(&mut self, hub: &Hub, candidates: &[Candidate]) -> Option<usize> {
        let fields = candidates.iter().filter(|candidate| is_field(candidate));
        let keys: Vec<u64> = fields.map(|field| stable_hash((&hub.screen().page, field.action))).collect();
        let scrolled = hub.last_step().is_some_and(|step| step.event.direction().is_some());
        let begun = self.attempt.as_ref().map(|attempt| attempt.form).filter(|_| scrolled);
        let known = begun.or_else(|| keys.iter().find_map(|key| self.by_field.get(key).copied()));
        keys.first()?;
        let form = known.unwrap_or_else(|| {
            self.forms.push(Form::default());
            self.forms.len() - 1
        });
        for key in keys {
            self.by_field.entry(key).or_insert(form);
        }
        Some(form)
    }

    /// Follows the last step: typing begins an attempt, and sending or leaving ends it.
    fn advance(&mut self, hub: &Hub, shown: Option<usize>, dice: &mut Dice, status: &mut FormStatus) {
        let Some(step) = hub.last_step() else { return };
        if let (None, Some(form), Event::Text { .. }) = (&self.attempt, self.shown, &step.event) {
            self.attempt = Some(Attempt::new(form, &self.forms[form], hub, dice));
        }
        let is_on_the_way = std::mem::take(&mut self.model.borrow_mut().passing_form);
        let Some(attempt) = &mut self.attempt else { return };
        let form = &mut self.forms[attempt.form];
        attempt.follow(hub, form);
        if is_on_the_way {
            form.repeat_success();
        }
        let only_moved = step.event.direction().is_some() || attempt.closed_keyboard;
        let is_gone = shown != Some(attempt.form) && (attempt.sent_by.is_some() || !only_moved);
        if attempt.is_over() || is_gone || step.from.is_none() {
            let has_passed = is_gone && step.from.is_some() && !attempt.is_under_new_dialog(hub.screen());
            self.finish(has_passed, status);
        }
    }

    fn finish(&mut self, has_passed: bool, status: &mut FormStatus) {
        let Some(attempt) = self.attempt.take() else { return };
        let form = &mut self.forms[attempt.form];
        for login in form.registered(attempt.sent_by) {
            self.memory.add_login(login);
        }
        status.was_experiment = form.finish(attempt.sent_by, has_passed);
    }

    /// Gives each field the value that the form's plan has for it.
    fn give_values(&mut self, hub: &Hub, form: usize, dice: &mut Dice, candidates: &mut [Candidate]) {
        let (screen, form) = (hub.screen(), &mut self.forms[form]);
        let mut model = self.model.borrow_mut();
        let mut code = model.code(hub);
        let mut fields = Vec::new();
        for (index, candidate) in candidates.iter().enumerate().filter(|(_, candidate)| is_field(candidate)) {
            let Some(component) = candidate.component else { continue };
            let element = code.as_mut().and_then(|code| code.locate(hub, component).first().copied());
            fields.push((index, component, element));
        }
        let code = code.as_deref();
        let describe = |&(index, component, element): &(usize, usize, Option<usize>)| {
            let element = element.zip(code).map(|(element, code)| code.element(element));
            let is_numeric = form.is_numeric(candidates[index].action);
            Field {
                input_type: element.and_then(|it| it.input_type.as_deref()).or(is_numeric.then_some("Number")),
                constants: constants_near(code, element.map(|element| &*element.position.file), &screen.page),
                ..Field::on(screen, component)
            }
        };
        let described: Vec<Field<'_>> = fields.iter().map(describe).collect();
        for (&(index, ..), field) in fields.iter().zip(&described) {
            form.see_field(candidates[index].action, field);
        }
        for (&(index, ..), field) in fields.iter().zip(&described) {
            let value = form.value(candidates[index].action, field, &self.memory, &self.params, dice);
            if let Event::Text { text, .. } = &mut candidates[index].event {
                *text = value;
            }
        }
    }

    /// Drops the fields that already hold their values, so that an attempt begins with one that changes something.
    fn drop_filled(&self, hub: &Hub, form: usize, candidates: &mut Vec<Candidate>) {
        let is_filled = |candidate: &Candidate| self.forms[form].is_filled(hub.screen(), candidate);
        if candidates.iter().any(|candidate| is_field(candidate) && !is_filled(candidate)) {
            candidates.retain(|candidate| !is_filled(candidate));
        }
    }

    /// The forms that ask for a password and have not opened yet.
    fn gates(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.forms.len()).filter(|&form| self.forms[form].has(Role::Password) && !self.forms[form].has_passed())
    }
}

/// The constants of a field's own file first, then those of the other files that its page may run.
fn constants_near<'a>(code: Option<&'a CodeIndex>, file: Option<&str>, page: &str) -> Vec<&'a FileConstants> {
    let all = code.iter().flat_map(|code| &code.maps().code.constants);
    let (own, mut others): (Vec<_>, Vec<_>) = all.partition(|constants| Some(&*constants.file) == file);
    others.retain(|constants| constants.pages.iter().any(|name| name == page));
    // A file that few pages use is likelier to be about this one.
    others.sort_by_key(|constants| constants.pages.len());
    own.into_iter().chain(others).take(MOST_FILES).collect()
}

impl Source for Forms {
    fn propose(&mut self, hub: &Hub, dice: &mut Dice, candidates: &mut Vec<Candidate>) -> Result<(), PolicyError> {
        let mut status = FormStatus::default();
        if hub.last_step().is_some_and(|step| step.number == 1 || step.event == Event::Restart { clean: true }) {
            // The accounts are gone with the data, so the way in must be found again.
            self.attempt = None;
            self.memory.logins.clear();
            self.forms.iter_mut().filter(|form| form.has(Role::Password)).for_each(Form::start_over);
            status.renewed.extend(self.gates());
        }
        let logins = self.memory.logins.len();
        self.memory.read(hub);
        let shown = self.identify(hub, candidates);
        self.advance(hub, shown, dice, &mut status);
        if self.memory.logins.len() > logins {
            for gate in self.gates().collect::<Vec<_>>() {
                if self.attempt.as_ref().is_none_or(|attempt| attempt.form != gate) {
                    self.forms[gate].replan();
                }
                status.renewed.push(gate);
            }
        }
        if let Some(form) = shown {
            self.give_values(hub, form, dice, candidates);
        }
        if let Some(form) = shown.or(self.attempt.as_ref().map(|attempt| attempt.form)) {
            let found =
                submit::buttons(hub, candidates, self.model.borrow_mut().code(hub), self.forms[form].is_search());
            self.forms[form].see_buttons(found);
            self.forms[form].needs_consent |= attempt::has_consent(hub.screen(), candidates);
            status.buttons = self.forms[form].sure_buttons().collect();
        }
        if let Some(attempt) = &mut self.attempt {
            match attempt.next_step(hub, &self.forms[attempt.form], candidates) {
                Some((index, why)) => candidates[index].follows_up = Some(why),
                None => {
                    self.finish(false, &mut status);
                    shown.inspect(|&form| self.give_values(hub, form, dice, candidates));
                }
            }
        }
        if let (None, Some(form)) = (&self.attempt, shown) {
            self.drop_filled(hub, form, candidates);
        }
        (self.shown, status.form, status.goes_on) = (shown, shown, self.attempt.is_some());
        self.model.borrow_mut().form_status = status;
        Ok(())
    }
}
