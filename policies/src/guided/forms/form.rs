//! What is known of one form, and the values for its next attempt.

use hapscope_datahub::{ActionKey, Event, Screen};
use rustc_hash::FxHashMap;

use super::content;
use super::memory::{Login, Memory};
use super::submit::Button;
use crate::values::{Field, Role};
use crate::{Candidate, Dice, GuidedParams};

const MOST_FIELDS: usize = 64;
const MOST_BUTTONS: usize = 12;
/// Buttons whose score is within this of the best take turns.
const CLOSE_SECOND: f64 = 1.2;
/// That margin grows by this much with each attempt in vain, up to a limit.
const DOUBT_PER_ATTEMPT: f64 = 0.25;
const MOST_DOUBT: f64 = 2.0;
/// A longer form is no sign-in, so the source's strings go to one of its fields and not to all.
const MOST_FIELDS_FOR_CONSTANTS: usize = 3;

/// How the fields of one attempt are filled.
#[derive(Debug, Clone, PartialEq)]
enum Plan {
    Valid,
    OtherValid,
    /// As when the form last led on.
    Again,
    SignIn(Login),
    /// The code's own strings, from this one on, go to the fields in order.
    Constants(usize),
    /// One of the code's strings goes to this field.
    OneConstant(usize),
    /// One field gets an odd value, the mildest in round 0.
    OneOdd {
        field: usize,
        round: usize,
    },
}

#[derive(Debug)]
struct Input {
    action: ActionKey,
    role: Role,
    /// It has dropped the letters that it was given.
    is_numeric: bool,
    last_typed: Option<String>,
}

/// The values and the button with which a form led on.
#[derive(Debug)]
struct Success {
    values: FxHashMap<ActionKey, String>,
    button: Button,
}

#[derive(Debug, Default)]
pub(super) struct Form {
    /// It has a box for agreeing to terms.
    pub needs_consent: bool,
    /// In the order in which they were first seen.
    inputs: Vec<Input>,
    buttons: Vec<Button>,
    plan: Option<Plan>,
    /// The values of the coming or current attempt.
    values: FxHashMap<ActionKey, String>,
    success: Option<Success>,
    /// Whether the last attempt was cut short before it was sent.
    was_cut_short: bool,
    attempts: usize,
    odd_attempts: usize,
    constant_attempts: usize,
    logins_tried: usize,
}

impl Form {
    fn input(&self, action: ActionKey) -> Option<&Input> {
        self.inputs.iter().find(|input| input.action == action)
    }

    pub fn role(&self, field: ActionKey) -> Option<Role> {
        self.input(field).map(|input| input.role)
    }

    pub fn is_numeric(&self, field: ActionKey) -> bool {
        self.input(field).is_some_and(|input| input.is_numeric)
    }

    pub fn has(&self, role: Role) -> bool {
        self.inputs.iter().any(|input| input.role == role)
    }

    pub fn is_search(&self) -> bool {
        self.inputs.iter().all(|input| input.role == Role::Search)
    }

    pub fn field_count(&self) -> usize {
        self.inputs.len()
    }

    pub fn has_passed(&self) -> bool {
        self.success.is_some()
    }

    pub fn is_planned_odd(&self) -> bool {
        matches!(self.plan, Some(Plan::OneOdd { .. }))
    }

    /// Whether fields are known to follow the last one that is `done`.
    pub fn has_fields_after(&self, done: impl Fn(ActionKey) -> bool) -> bool {
        self.inputs.last().is_some_and(|last| !done(last.action))
    }

    /// Whether a candidate would type into a field what it already holds.
    pub fn is_filled(&self, screen: &Screen, candidate: &Candidate) -> bool {
        let (Event::Text { text, .. }, Some(field)) = (&candidate.event, candidate.component) else { return false };
        let held = content(screen, field);
        let is_masked =
            held.chars().all(|c| matches!(c, '•' | '*' | '●')) && held.chars().count() == text.chars().count();
        held == text
            || (is_masked && self.input(candidate.action).is_some_and(|it| it.last_typed.as_ref() == Some(text)))
    }

    pub fn see_field(&mut self, action: ActionKey, field: &Field<'_>) {
        if self.input(action).is_none() && self.inputs.len() < MOST_FIELDS {
            self.inputs.push(Input { action, role: field.role(), is_numeric: false, last_typed: None });
        }
    }

    /// Notes that a field was typed into, and gives the value that it was meant to get.
    pub fn note_typing(&mut self, field: ActionKey, lost_letters: bool) -> Option<String> {
        let input = self.inputs.iter_mut().find(|input| input.action == field)?;
        input.last_typed = self.values.get(&field).cloned();
        if lost_letters && !std::mem::replace(&mut input.is_numeric, true) {
            self.values.remove(&field);
        }
        input.last_typed.clone()
    }

    pub fn see_buttons(&mut self, found: Vec<Button>) {
        for button in found {
            match self.buttons.iter_mut().find(|known| known.action == button.action) {
                Some(known) => known.score = known.score.max(button.score),
                None => self.buttons.push(button),
            }
        }
        self.buttons.sort_by(|a, b| b.score.total_cmp(&a.score));
        self.buttons.truncate(MOST_BUTTONS);
    }

    pub fn sure_buttons(&self) -> impl Iterator<Item = ActionKey> + '_ {
        let best = self.buttons.first().map_or(0.0, |best| best.score);
        let close = self.buttons.iter().filter(move |button| button.is_sure() && button.score >= best - CLOSE_SECOND);
        close.map(|button| button.action)
    }

    /// The button to send the form with: the least used of the best that are `available`.
    pub fn choose_button(&self, available: impl Fn(&Button) -> bool) -> Option<&Button> {
        let suits = |button: &Button| match (&self.plan, &self.success) {
            (Some(Plan::Again), Some(success)) => button.action == success.button.action,
            (Some(Plan::SignIn(_)), _) => !button.registers,
            _ => true,
        };
        let any_suits = self.buttons.iter().any(|button| available(button) && suits(button));
        let usable = || self.buttons.iter().filter(|button| available(button) && (suits(button) || !any_suits));
        let best = usable().next()?.score;
        // The longer a form has been tried in vain, the less its best button is trusted.
        let margin = CLOSE_SECOND
            + if self.has_passed() { 0.0 } else { (DOUBT_PER_ATTEMPT * self.attempts as f64).min(MOST_DOUBT) };
        usable().filter(|button| button.score >= best - margin).min_by_key(|button| button.uses)
    }

    /// The value for a field in the coming or current attempt.
    pub fn value(
        &mut self,
        action: ActionKey,
        field: &Field<'_>,
        memory: &Memory,
        params: &GuidedParams,
        dice: &mut Dice,
    ) -> String {
        if self.plan.is_none() {
            let has_strings = params.source_values && !field.strings().is_empty();
            self.plan = Some(self.next_plan(has_strings, params.odd_values, memory, dice));
        }
        let position = self.inputs.iter().position(|input| input.action == action).unwrap_or(0);
        let is_odd = matches!(self.plan, Some(Plan::OneOdd { field, .. }) if field == position);
        if let Some(code) = memory.code.as_ref().filter(|_| self.role(action) == Some(Role::Code) && !is_odd) {
            self.values.insert(action, code.clone());
        }
        if !self.values.contains_key(&action) {
            let value = self.planned(action, position, field, memory, dice);
            self.values.insert(action, value);
        }
        self.values[&action].clone()
    }

    fn planned(
        &self,
        action: ActionKey,
        position: usize,
        field: &Field<'_>,
        memory: &Memory,
        dice: &mut Dice,
    ) -> String {
        let strings = field.strings();
        let earlier = self.success.as_ref().and_then(|success| success.values.get(&action)).cloned();
        let is_name = self.name_input().is_some_and(|name| name.action == action);
        match (&self.plan, field.role()) {
            (Some(Plan::SignIn(login)), Role::Password) => login.password.clone(),
            (Some(Plan::SignIn(login)), _) if is_name => login.name.clone(),
            (Some(Plan::Constants(first)), _) if !strings.is_empty() => {
                strings[(first + position) % strings.len()].into()
            }
            (&Some(Plan::OneConstant(at)), _) if at == position && !strings.is_empty() => {
                strings[dice.below(strings.len())].into()
            }
            (&Some(Plan::OneOdd { field: at, round }), _) if at == position => field.odd(round, dice),
            (Some(Plan::Valid | Plan::OtherValid), Role::Search) => memory.search_word(dice),
            // The same dice for each field, so that a password and its confirmation agree.
            (Some(Plan::OtherValid), _) => field.other_valid(&mut Dice::new(self.attempts as u64)),
            _ => earlier.unwrap_or_else(|| field.valid()),
        }
    }

    /// The field that names an account.
    fn name_input(&self) -> Option<&Input> {
        self.inputs.iter().find(|input| !matches!(input.role, Role::Password | Role::Code | Role::Search))
    }

    fn next_plan(&mut self, has_strings: bool, may_be_odd: bool, memory: &Memory, dice: &mut Dice) -> Plan {
        let passwords = self.inputs.iter().filter(|input| input.role == Role::Password).count();
        let only_registers = !self.buttons.is_empty() && self.buttons.iter().all(|button| button.registers);
        let signs_in = passwords == 1 && !self.has_passed() && !only_registers;
        let name = self.name_input().map(|input| input.role);
        let mut untried = memory.logins.iter().enumerate().skip(self.logins_tried);
        if let Some((index, login)) = untried.find(|(_, login)| signs_in && login.fits(name)) {
            self.logins_tried = index + 1;
            return Plan::SignIn(login.clone());
        }
        let fields = self.inputs.len().max(1);
        // Of each six attempts, the first has fitting values, the second and fifth the source's, and the rest an odd one.
        match self.attempts % 6 {
            0 if self.attempts == 0 || dice.chance(0.5) => Plan::Valid,
            1 | 4
                if has_strings && fields <= MOST_FIELDS_FOR_CONSTANTS && !(self.attempts == 1 && self.has_passed()) =>
            {
                self.constant_attempts += 1;
                Plan::Constants(self.constant_attempts - 1)
            }
            4 if has_strings => Plan::OneConstant(dice.below(fields)),
            0 | 1 => Plan::OtherValid,
            _ if !may_be_odd => Plan::OtherValid,
            _ => {
                self.odd_attempts += 1;
                Plan::OneOdd { field: (self.odd_attempts - 1) % fields, round: (self.odd_attempts - 1) / fields }
            }
        }
    }

    /// Has the current attempt use the values that have led on before.
    pub fn repeat_success(&mut self) {
        if self.has_passed() {
            self.plan = Some(Plan::Again);
            self.values.clear();
        }
    }

    /// Drops the plan for the coming attempt.
    pub fn replan(&mut self) {
        self.plan = None;
        self.values.clear();
    }

    /// Forgets which accounts work, as they are gone with the app's data.
    pub fn start_over(&mut self) {
        self.replan();
        self.logins_tried = 0;
        if self.buttons.first().is_some_and(|button| button.registers) {
            (self.attempts, self.success) = (0, None);
        }
    }

    /// The ways to sign in to the account that the current attempt has registered, if it is likely to have done so.
    pub fn registered(&self, sent_by: Option<ActionKey>) -> Vec<Login> {
        let registers = self.buttons.iter().any(|button| Some(button.action) == sent_by && button.registers);
        let value = |input: &Input| self.values.get(&input.action).cloned();
        let password = self.inputs.iter().rfind(|input| input.role == Role::Password).and_then(value);
        let Some(password) = password.filter(|_| registers && !self.is_planned_odd()) else { return Vec::new() };
        let others = self.inputs.iter().filter(|input| matches!(input.role, Role::User | Role::Email | Role::Phone));
        let names = self.name_input().into_iter().chain(others).filter_map(value);
        names.map(|name| Login { name, password: password.clone() }).collect()
    }

    /// Ends the current attempt. Says whether the form is known to lead on with other values than these.
    pub fn finish(&mut self, sent_by: Option<ActionKey>, has_passed: bool) -> bool {
        let is_repeat = self.plan == Some(Plan::Again);
        let button = self.buttons.iter_mut().find(|button| Some(button.action) == sent_by);
        // A dialog that cut a form short, such as one that shows a code, says nothing against its values.
        self.was_cut_short = button.is_none() && !self.was_cut_short && self.inputs.len() > 1;
        if self.was_cut_short {
            return self.has_passed();
        }
        let values = std::mem::take(&mut self.values);
        (self.plan, self.attempts) = (None, self.attempts + usize::from(!is_repeat));
        let button = button.map(|button| {
            button.uses += 1;
            button.clone()
        });
        let is_better = |button: &Button| self.success.as_ref().is_none_or(|old| button.score > old.button.score);
        match button.filter(|button| has_passed && (is_repeat || is_better(button))) {
            Some(button) => self.success = Some(Success { values, button }),
            None if is_repeat => self.success = None,
            None => return self.has_passed(),
        }
        false
    }
}
