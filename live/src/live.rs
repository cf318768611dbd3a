//! A running app, and the script of what has been done to it.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::SystemTime;

use hapscope_checks::Running;
use hapscope_datahub::{Choice, Decision, Event, Hub, Step, StopReason};
use hapscope_policies::{Policy, PolicyError};
use hapscope_runner::{Error, Result, Run, Screenshots, Target, Update};
use hapscope_scenarios::{Command, Plan, Replay, ReplayOptions, Transcript, cover_secrets};

use crate::wording::spelled;
use crate::{Host, Launch};

/// An app on its device. Each action runs the loop for as many steps as it takes.
pub struct Live {
    host: Rc<dyn Host>,
    launch: Launch,
    /// None while the device has been let go of.
    target: Option<Target>,
    hub: Hub,
    checks: Running,
    script: Transcript,
    /// The steps that the app would not follow when it was last brought back. The next reload tries them again.
    ahead: Option<Transcript>,
    loaded: SystemTime,
    /// Whether the app's data may be cleared, without which no step is repeated.
    may_clear: bool,
    is_on_phone: bool,
    takes_pictures: bool,
}

/// A step that could not be made again, or an assertion that no longer holds.
#[derive(Debug, Clone)]
pub struct Setback {
    /// Counted from 1.
    pub step: usize,
    pub command: String,
    pub cause: String,
}

/// What came of taking steps back.
#[derive(Debug)]
pub enum Undone {
    /// The first step starts the app, and stays.
    Nothing,
    /// The app may not be started afresh, so only the script has changed.
    InScriptOnly,
    /// The app is where it was, but for these.
    Back(Vec<Setback>),
}

impl Live {
    /// Installs the app. It is not started yet.
    pub fn open(host: Rc<dyn Host>, launch: Launch) -> Result<Self> {
        let (loaded, target) = (SystemTime::now(), host.open(&launch, None)?);
        Ok(Self::on(host, launch, target, loaded))
    }

    fn on(host: Rc<dyn Host>, launch: Launch, target: Target, loaded: SystemTime) -> Self {
        let mut script = Transcript::new(target.bundle(), target.device.locale.clone());
        script.set_server(target.session.has_server());
        Self {
            hub: target.new_hub(),
            checks: host.checks(),
            may_clear: target.session.may_clear(),
            is_on_phone: target.built_in.is_none(),
            target: Some(target),
            host,
            launch,
            script,
            ahead: None,
            loaded,
            takes_pictures: false,
        }
    }

    /// Has the hub hold a picture after every step.
    pub fn with_pictures(self) -> Self {
        Self { takes_pictures: true, ..self }
    }

    pub fn hub(&self) -> &Hub {
        &self.hub
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    pub fn target(&mut self) -> Result<&mut Target> {
        self.target.as_mut().ok_or_else(closed)
    }

    pub fn transcript(&self) -> &Transcript {
        &self.script
    }

    /// The script, for adding a step to it.
    pub fn writing(&mut self) -> (&mut Transcript, &Hub) {
        self.ahead = None;
        (&mut self.script, &self.hub)
    }

    /// Whether steps are made again, which takes an app whose data may be cleared.
    pub fn repeats_steps(&self) -> bool {
        self.may_clear
    }

    /// Whether the device is one that only one job can use at a time.
    pub(crate) fn is_on_phone(&self) -> bool {
        self.is_on_phone
    }

    pub(crate) fn steps_ahead(&self) -> usize {
        self.ahead.as_ref().map_or(0, |ahead| ahead.script().steps.len())
    }

    /// A source file that has been changed since the app was loaded.
    pub(crate) fn edited_file(&self) -> Option<&str> {
        let target = self.target.as_ref()?;
        let (folder, source) = (target.project.as_ref()?, target.source.as_ref()?);
        // A file from another machine may be dated in the future.
        let since = self.loaded..SystemTime::now();
        let is_edited = |path: &&String| {
            folder.join(path).metadata().and_then(|file| file.modified()).is_ok_and(|time| since.contains(&time))
        };
        source.files.keys().find(is_edited).map(String::as_str)
    }

    /// Lets go of the device. [`Self::reload`] takes it again.
    pub fn release(&mut self) {
        self.target = None;
    }

    /// Starts the app afresh, at a page if one is named. That is the script's first step.
    pub fn start(&mut self, page: Option<&str>) -> Result<()> {
        let first = match page {
            Some(page) => {
                let link = self.host.link(self.target.as_ref().ok_or_else(closed)?, page)?;
                serde_json::from_value(serde_json::json!({ "openLink": link })).map_err(Error::input)?
            }
            None => Command::restart(self.may_clear),
        };
        self.script = self.script.part(0..0);
        self.follow(Plan::of_commands(&[first], Path::new(""), &[], Vec::new())?).map(drop)
    }

    /// Makes one event, and leaves the script as it is.
    pub fn perform(&mut self, choice: Choice) -> Result<()> {
        self.drive(&mut Once(Some(choice)), true)
    }

    /// Carries out a plan from where the app is, and adds what was done to the script.
    pub fn follow(&mut self, plan: Plan) -> Result<Replay> {
        let mut secrets = self.hub.secrets().clone();
        plan.read_secrets(&mut secrets)?;
        self.hub = std::mem::take(&mut self.hub).with_secrets(secrets);
        let replay = self.replay(plan)?;
        if !replay.made().is_empty() {
            let (script, hub) = self.writing();
            replay.add_to(script, hub);
        }
        Ok(replay)
    }

    fn replay(&mut self, plan: Plan) -> Result<Replay> {
        let is_first = self.script.script().steps.is_empty();
        let options = ReplayOptions {
            continues: true,
            starts_clean: is_first && self.may_clear,
            locale: self.target()?.device.locale.clone(),
            ..ReplayOptions::default()
        };
        // An edit is meant to change where a step leads.
        let mut replay = Replay::of(plan, options).going_anywhere();
        self.drive(&mut replay, !is_first).map(|()| replay)
    }

    /// Installs the app as its source is now, and makes the steps so far again if it [may](Self::repeats_steps).
    ///
    /// If it does not parse or install, the built-in device goes on with the app as it was.
    pub fn reload(&mut self, launch: Launch) -> Result<Vec<Setback>> {
        if self.is_on_phone {
            self.release();
        }
        let (loaded, target) = (SystemTime::now(), self.host.open(&launch, Some(self.hub.secrets().clone()))?);
        if let Some(error) = target.syntax_errors.first().filter(|_| self.target.is_some()) {
            let at = error.location().map(|at| format!("{at}:{}: ", at.column)).unwrap_or_default();
            return Err(Error::Input(format!(
                "{at}{}\nThe app runs on as it was; mend that and reload.",
                error.message
            )));
        }
        let steps = self.all_steps();
        *self = Self { takes_pictures: self.takes_pictures, ..Self::on(self.host.clone(), launch, target, loaded) };
        if self.may_clear {
            return self.come_back(steps);
        }
        self.script = steps;
        self.follow(Plan::of_commands(&[Command::restart(false)], Path::new(""), &[], Vec::new())?).map(|_| Vec::new())
    }

    /// The same place in a second copy of the app, which is set up in another way.
    pub(crate) fn twin(&self, launch: Launch) -> Result<(Self, Vec<Setback>)> {
        let target = self.host.open(&launch, Some(self.hub.secrets().clone()))?;
        let mut twin = Self::on(self.host.clone(), launch, target, self.loaded);
        twin.come_back(self.script.clone()).map(|setbacks| (twin, setbacks))
    }

    /// Takes back the script's last steps and, if the app `may_move`, puts it where it was before them.
    pub fn undo(&mut self, count: usize, may_move: bool) -> Result<Undone> {
        self.target()?;
        let steps = &self.script.script().steps;
        let kept = steps.len().saturating_sub(count).max(1);
        if kept >= steps.len() {
            return Ok(Undone::Nothing);
        }
        let has_acted = !steps[kept..].iter().all(is_assertion);
        (self.script, self.ahead) = (self.script.part(0..kept), None);
        match (has_acted, may_move && self.may_clear) {
            (false, _) => Ok(Undone::Back(Vec::new())),
            (true, false) => Ok(Undone::InScriptOnly),
            (true, true) => self.come_back(self.script.clone()).map(Undone::Back),
        }
    }

    fn all_steps(&self) -> Transcript {
        let mut all = self.script.clone();
        self.ahead.iter().for_each(|ahead| all.append(ahead, &self.hub));
        all
    }

    /// Makes these steps from a clean start, as far as the app follows them. An assertion that fails stops nothing.
    fn come_back(&mut self, steps: Transcript) -> Result<Vec<Setback>> {
        let (commands, mut setbacks) = (&steps.script().steps, Vec::new());
        let (locale, has_server) = (self.target()?.device.locale.clone(), self.target()?.session.has_server());
        self.script = steps.part(0..0).in_language(locale);
        self.script.set_server(has_server);
        for (index, command) in commands.iter().enumerate() {
            self.ahead = Some(steps.part(index..commands.len()));
            let step = steps.part(index..index + 1);
            // Its picture is in no file until the script is saved.
            if command.name() == "assertScreenshot" {
                self.script.append(&step, &self.hub);
                continue;
            }
            let replay = self.replay(step.plan())?;
            let setback = |cause: &str| Setback { step: index + 1, command: spelled(command), cause: cause.into() };
            match replay.divergence().filter(|_| replay.made().is_empty()) {
                Some(divergence) if is_assertion(command) => {
                    setbacks.push(setback(&divergence.cause));
                    self.script.append(&step, &self.hub);
                }
                Some(divergence) => {
                    setbacks.push(setback(&divergence.cause));
                    return Ok(setbacks);
                }
                None => replay.add_to(&mut self.script, &self.hub),
            }
            let goes_on = commands.get(index + 1).is_none_or(|next| matches!(next.name(), "launchApp" | "openLink"));
            if !goes_on && self.hub.last_step().is_some_and(Step::ended_app) {
                self.ahead = Some(steps.part(index + 1..commands.len()));
                setbacks.push(setback("the app ended there"));
                return Ok(setbacks);
            }
        }
        self.ahead = None;
        Ok(setbacks)
    }

    /// A picture of the screen with its secrets covered; none if it shows another app on somebody's phone.
    pub fn picture(&mut self) -> Result<Option<Arc<[u8]>>> {
        if self.hub.picture().is_none()
            && self.hub.may_photograph()
            && let Some(picture) = self.target()?.session.screenshot()?
            && let Some(picture) = cover_secrets(picture, &self.hub)
        {
            self.hub.set_picture(picture.into());
        }
        Ok(self.hub.picture().cloned())
    }

    /// How to supply the script's secrets, if it has any. A password that was typed is one.
    pub fn advice(&self) -> Option<String> {
        let names = &self.script.script().secrets;
        let advice = "Secrets are not stored. Before you replay the script, set these environment variables";
        (!names.is_empty()).then(|| format!("{advice}: {}", names.join(", ")))
    }

    /// Writes the script, and its screens beside it.
    pub fn save(&self, path: &Path) -> Result<()> {
        let heading = "Recorded with hapscope. The folder beside it holds the screens that replay goes by.";
        let comment = self.advice().map_or(heading.to_owned(), |advice| format!("{heading}\n{advice}"));
        Ok(self.all_steps().save(path, &comment)?)
    }

    fn drive(&mut self, policy: &mut dyn Policy, continues: bool) -> Result<()> {
        let target = self.target.as_mut().ok_or_else(closed)?;
        let (mut policy, mut warnings) = (ByPerson { policy, continues, pictures: self.takes_pictures }, Vec::new());
        let run = Run {
            limits: target.unlimited(),
            session: &mut target.session,
            policy: &mut policy,
            hub: &mut self.hub,
            folder: None,
            checks: Some(&mut self.checks),
            screenshots: Screenshots::None,
            team: None,
        };
        let outcome = run.run(&mut |update| {
            if let Update::Warning(warning) = update {
                warnings.push(warning.to_owned());
            }
        })?;
        warnings.into_iter().for_each(|warning| target.warn(warning));
        outcome
            .failure
            .or((outcome.reason == StopReason::Interrupted).then_some(Error::Interrupted))
            .map_or(Ok(()), Err)
    }

    /// Lets time pass, or with none only looks again. That is no step of the script.
    pub fn watch(&mut self, ms: u64) -> Result<()> {
        self.perform(Choice::new(Event::Wait { ms }, "looking at the screen"))
    }
}

fn closed() -> Error {
    Error::input("the app is not on its device any more; `reload` brings it back, with the steps so far")
}

fn is_assertion(command: &Command) -> bool {
    command.name().starts_with("assert")
}

struct Once(Option<Choice>);

impl Policy for Once {
    fn name(&self) -> &str {
        "session"
    }

    fn decide(&mut self, _: &Hub) -> Result<Decision, PolicyError> {
        Ok(self.0.take().map_or(Decision::Stop(StopReason::Finished), Decision::Act))
    }
}

/// A policy whose events count as a person's, so that what goes into a password field becomes a secret.
struct ByPerson<'a> {
    policy: &'a mut dyn Policy,
    continues: bool,
    pictures: bool,
}

impl Policy for ByPerson<'_> {
    fn name(&self) -> &str {
        self.policy.name()
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let mut decision = self.policy.decide(hub)?;
        if let Decision::Act(choice) = &mut decision {
            choice.by_person = true;
        }
        Ok(decision)
    }

    fn continues(&self) -> bool {
        self.continues
    }

    fn wants_picture(&self) -> bool {
        self.pictures || self.policy.wants_picture()
    }
}
