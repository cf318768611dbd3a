//! The steps that act: finding each one's target, and what to try while it is not there.

use hapscope_datahub::{Choice, Event, Hub, Screen, Touched, stable_hash};

use super::events::{at_recorded_points, event_of, field_in_use, free_point, is_free};
use super::likeness::{Found, Matcher};
use super::outcome::{has_dialog, is_same_page};
use super::prompts::is_system_prompt;
use super::scrolling::{Hint, Scrolling};
use super::{Matching, Next, Replay, WAITS_MS};
use crate::recording::Memory;
use crate::script::ScrollUntilVisible;
use crate::{Command, Selector};

/// How the reason begins for an event that the script itself asks for.
pub(crate) const OWN_STEP: &str = "step ";
pub(super) const MISSING: &str = "it is not visible";

impl Replay {
    pub(super) fn act(&mut self, command: &Command, hub: &Hub) -> Next {
        let (screen, memory) = (hub.screen(), self.memory(self.next));
        let recorded = self.plan.steps[self.next].memory.as_ref().filter(|_| self.options.matching == Matching::Point);
        if let Some(event) = recorded.and_then(|memory| at_recorded_points(memory, hub)) {
            return self.make(command.clone(), None, event, hub);
        }
        if memory.as_ref().is_some_and(|memory| is_system_prompt(&memory.before)) && !is_system_prompt(screen) {
            return self.wait(1).unwrap_or_else(|| {
                self.repair("passed over, as the system did not ask".into());
                self.pass_over()
            });
        }
        match command.target().filter(|target| target.names_component()) {
            Some(target) => self.aim(command, target, memory.as_deref(), hub),
            None => self.act_without_target(command, memory.as_deref(), hub),
        }
    }

    fn act_without_target(&mut self, command: &Command, memory: Option<&Memory>, hub: &Hub) -> Next {
        let screen = hub.screen();
        let mut field = None;
        if command.target().is_none() && matches!(command, Command::InputText(_) | Command::EraseText) {
            field = field_in_use(screen);
            if field.is_none() {
                let cause = "no field has the focus; tap one first, or name it with `into`";
                return self.wait(WAITS_MS.len()).unwrap_or(Next::Fail(cause.into()));
            }
        }
        if let Some(memory) = memory.filter(|_| !command.starts_app()) {
            let would_only_hide = *command == Command::Back && memory.before.keyboard.is_none();
            let mut readying = would_only_hide.then(|| self.hide_keyboard(screen)).flatten();
            if !is_same_page(&memory.before, screen) {
                readying = readying.or_else(|| self.wait(WAITS_MS.len()));
            }
            if let Some(next) = readying {
                return next;
            }
        }
        match event_of(command, field, None, hub) {
            Some(Event::Restart { .. }) if self.next == 0 && self.options.starts_clean => {
                self.make(command.clone(), None, Event::Restart { clean: true }, hub)
            }
            Some(event) => self.make(command.clone(), field, event, hub),
            None => {
                self.complete(command.clone(), None, None, hub);
                Next::GoOn
            }
        }
    }

    fn aim(&mut self, command: &Command, target: &Selector, memory: Option<&Memory>, hub: &Hub) -> Next {
        let screen = hub.screen();
        let recorded = memory.filter(|_| !self.plan.steps[self.next].target_varies);
        let recorded = recorded.and_then(|memory| Some((memory, memory.target?)));
        let found = match recorded {
            Some((memory, index)) => self.recognise(command, memory, index, screen),
            None => target.find(screen).map(|component| Found { twins: vec![component], is_guess: false }),
        };
        let Some(Found { twins, is_guess }) = found else {
            let hint = Hint { recorded: recorded.map(|(memory, index)| (&*memory.before, index)), way: None };
            return self.search(command, hint, hub);
        };
        let choice = self.choose(command, twins.len(), hub);
        let component = twins[choice];
        let middle = (self.options.matching == Matching::Outcome).then(|| free_point(screen, component)).flatten();
        let mut written = command.clone();
        if target.find(screen) != Some(component) {
            written = command.aimed_at(Selector::naming(screen, component));
            let which = if twins.len() > 1 { "the look-alike " } else { "" };
            let name =
                written.target().map(Selector::to_string).or(Touched::of(screen, component).map(|it| it.to_string()));
            self.repair(format!("used {which}{}", name.unwrap_or_default()));
        }
        if let Some(way) = self.effort.scrolling.last {
            let element = Selector { point: None, ..written.target().unwrap_or(target).clone() };
            let scroll = ScrollUntilVisible { element, direction: Some(way.opposite()) };
            self.effort.prelude.push(Command::ScrollUntilVisible(scroll));
            self.repair("scrolled to it".into());
        }
        let Some(event) = event_of(command, Some(component), middle, hub) else { return Next::Fail(MISSING.into()) };
        let next = self.make(written, Some(component), event, hub);
        self.pending.iter_mut().for_each(|done| done.is_guess = is_guess || choice > 0);
        next
    }

    /// The recorded component as it is now, if a finger can get at it.
    fn recognise(&self, command: &Command, memory: &Memory, index: usize, screen: &Screen) -> Option<Found> {
        if !is_same_page(&memory.before, screen) {
            return None;
        }
        let matcher = Matcher::new(&memory.before, index, screen, self.translation(self.next));
        let target = command.target()?;
        let as_written = || match target.all(screen)[..] {
            // The script itself says that its words may change, or names it without them.
            [only] if target.text.is_none() && (target.names_words() || matcher.has_its_own_id(only)) => {
                Some(Found { twins: vec![only], is_guess: false })
            }
            // Its type has changed, so only its words are left to go by.
            [only] if target.kind.is_none() && target.names_words() && self.effort.is_guessing => {
                Some(Found { twins: vec![only], is_guess: true })
            }
            _ => None,
        };
        let mut found = matcher.find(self.effort.is_guessing && self.options.tries_alternatives).or_else(as_written)?;
        let is_as_described = |&twin: &usize| {
            target.has_its_state(&screen.components[twin])
                && (target.text.is_none() || command.is_stroke() || matcher.starts_the_same(twin))
                && target.neighbours().all(|(_, neighbour)| self.is_still_beside(neighbour, memory, twin, screen))
        };
        found.twins.retain(|twin| target.find(screen) == Some(*twin) || is_as_described(twin));
        found.twins.first()?;
        let point = memory.event.as_ref().and_then(Event::point);
        if !command.is_stroke()
            && !self.effort.is_guessing
            && point.is_some_and(|at| is_free(&memory.before, index, at))
        {
            free_point(screen, found.twins[0])?;
            found.twins.retain(|&twin| free_point(screen, twin).is_some());
        }
        Some(found)
    }

    /// Whether a neighbour that the script names by its words is in the same box as a component, as it was when recorded.
    fn is_still_beside(&self, neighbour: &Selector, memory: &Memory, component: usize, screen: &Screen) -> bool {
        let then = &memory.before;
        let Some((anchor, target)) = neighbour.find(then).zip(memory.target).filter(|_| neighbour.names_words()) else {
            return true;
        };
        let height = then.ancestors(target).position(|outer| then.subtree(outer).contains(&anchor));
        let Some(row) = height.and_then(|height| screen.ancestors(component).nth(height)) else { return true };
        let found = Matcher::new(then, anchor, screen, self.translation(self.next)).find(false);
        let mut anchors = found.into_iter().flat_map(|found| found.twins).chain(neighbour.all(screen));
        // On a smaller screen it may be cut off, and then nothing has taken its place.
        let is_known = |index: usize| then.words_in(0).any(|text| text == screen.components[index].words());
        let is_cut_off = || {
            screen.bounds != then.bounds
                && screen.subtree(row).all(|index| screen.components[index].words().is_empty() || is_known(index))
        };
        anchors.any(|anchor| screen.subtree(row).contains(&anchor)) || is_cut_off()
    }

    fn choose(&mut self, command: &Command, count: usize, hub: &Hub) -> usize {
        if count == 1 || command.is_stroke() {
            return 0;
        }
        let step = &self.plan.steps[self.next];
        let key = format!("{:016x}", stable_hash((step.position, command.to_string(), count, hub.outline().state())));
        let learned = self.plan.sources[step.source].recording.learned.get(&key).copied();
        self.trials.choose(self.next, key, count, learned)
    }

    /// The next thing to try for a target that is not on the screen.
    fn search(&mut self, command: &Command, hint: Hint<'_>, hub: &Hub) -> Next {
        let screen = hub.screen();
        let missing = || Next::Fail(MISSING.into());
        if command.is_optional() {
            return self.wait(1).unwrap_or_else(missing);
        }
        if self.options.matching != Matching::Outcome {
            return self.wait(WAITS_MS.len()).unwrap_or_else(missing);
        }
        let recorded = hint.recorded.map(|(recorded, _)| recorded);
        let is_there = recorded.is_none_or(|then| is_same_page(then, screen) && has_dialog(then) == has_dialog(screen));
        if is_there
            && command.is_stroke()
            && recorded.is_some_and(|then| then.bounds != screen.bounds)
            && self.effort.is_guessing
        {
            self.repair("passed over, as this screen has nothing there to move".into());
            return self.pass_over();
        }
        let next = self
            .dismiss(recorded, hub)
            .or_else(|| self.hide_keyboard(screen))
            .or_else(|| self.wait(usize::from(recorded.is_none())))
            .or_else(|| is_there.then(|| self.scroll(hint, hub)).flatten())
            .or_else(|| self.wait(WAITS_MS.len()));
        match next {
            Some(next) => next,
            None if recorded.is_some() && !self.effort.is_guessing => {
                (self.effort.is_guessing, self.effort.scrolling) = (true, Scrolling::default());
                Next::GoOn
            }
            None => missing(),
        }
    }

    pub(super) fn scroll(&mut self, hint: Hint<'_>, hub: &Hub) -> Option<Next> {
        hub.state()?;
        self.effort.scrolling.next(hub.screen(), hub.outline(), hint).map(Next::Act)
    }

    pub(super) fn hide_keyboard(&mut self, screen: &Screen) -> Option<Next> {
        screen.keyboard.filter(|_| !self.effort.hid_keyboard)?;
        self.effort.hid_keyboard = true;
        self.effort.prelude.push(Command::HideKeyboard);
        self.repair("hid the keyboard".into());
        Some(Next::Act(Choice::new(Event::Back, "hiding the keyboard")))
    }

    fn make(&mut self, command: Command, component: Option<usize>, event: Event, hub: &Hub) -> Next {
        let why = format!("{OWN_STEP}{} of the script", self.next + 1);
        self.complete(command, component, Some(event.clone()), hub);
        Next::Act(Choice::new(event, why).on(component))
    }
}
