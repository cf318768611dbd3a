//! A local web page that shows a live session's screen, and takes a person's input.
//!
//! It knows nothing of devices: a touch on the page is an event that the session makes.

mod action;
mod phone;
mod server;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use hapscope_datahub::{Choice, Event, Point, Screen, Step};
use hapscope_live::{Live, Setback, Undone};
use hapscope_runner::{Error, ErrorKind, Result};

use self::action::Action;
use self::phone::Phone;
pub use self::phone::TouchSource;
use self::server::{Field, Notice, Server, View};

/// How often the screen is looked at while nobody does anything.
const IDLE: Duration = Duration::from_secs(1);

pub struct Recorder {
    live: Live,
    /// Where the script is saved, after every step.
    script: PathBuf,
    server: Server,
    actions: Receiver<Action>,
    /// Set when the person touches the device itself, and the page only shows and asserts.
    phone: Option<Phone>,
    /// The screen before the last look, if that is all that has happened since.
    before_looking: Option<Arc<Screen>>,
    /// Where the last step began, if it typed into a field. More typing there is part of it.
    typing: Option<Typing>,
    /// What the person should know about the last step.
    notice: Option<Notice>,
    /// Why the script could not be saved the last time. Its steps are kept for the next attempt.
    unsaved: Option<String>,
}

struct Typing {
    before: Arc<Screen>,
    field: Option<usize>,
    at: Point,
}

impl Recorder {
    /// Starts serving the page, on the loopback interface. Port 0 takes a free one.
    pub fn start(live: Live, script: PathBuf, port: u16) -> io::Result<Self> {
        let (live, (server, actions)) = (live.with_pictures(), Server::start(port)?);
        let (phone, before_looking, typing, notice, unsaved) = Default::default();
        Ok(Self { live, script, server, actions, phone, before_looking, typing, notice, unsaved })
    }

    /// Records the touches on the device itself, in place of those on the page.
    pub fn following(self, touches: TouchSource) -> Self {
        Self { phone: Some(Phone::new(touches)), ..self }
    }

    /// The page's address, with the key without which it is not served.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Starts the app, and records until the person has finished.
    ///
    /// It gives the number of steps that were saved, and what cut the recording short, if anything did.
    pub fn run(mut self) -> Result<(usize, Option<Error>)> {
        let failure = self.record().err();
        self.note_typing();
        self.save()?;
        if let Some((advice, target)) = self.live.advice().zip(self.live.target().ok()) {
            target.warn(advice);
        }
        Ok((self.live.transcript().script().steps.len(), failure))
    }

    fn record(&mut self) -> Result<()> {
        self.live.start(None)?;
        self.note_outcome();
        loop {
            self.unsaved = self.save().err().map(|cause| cause.to_string());
            let Some(action) = self.next_action()? else { continue };
            self.note_typing();
            if matches!(action, Action::Finish) && self.save().is_ok() {
                self.unsaved = None;
                return self.show();
            }
            self.take(action)?;
        }
    }

    /// Keeps the page up to date until the person does something. A touch on the device itself gives no action.
    fn next_action(&mut self) -> Result<Option<Action>> {
        loop {
            self.show()?;
            if self.follow_touch()? {
                return Ok(None);
            }
            match self.actions.recv_timeout(if self.phone.is_some() { Duration::ZERO } else { IDLE }) {
                Ok(action) => return Ok(Some(action)),
                Err(RecvTimeoutError::Disconnected) => return Err(Error::input("the page's server has ended")),
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.before_looking = Some(self.live.hub().screen().clone());
            // The built-in device's clock stands still between events, so it has to be moved along.
            let moves_time = self.live.target()?.built_in.is_some();
            self.live.watch(if moves_time { IDLE.as_millis() as u64 } else { 0 })?;
            self.notice = self.live.hub().last_step().and_then(fault).or(self.notice.take());
        }
    }

    /// Records the next touch on the device, if they are being followed and one comes soon.
    fn follow_touch(&mut self) -> Result<bool> {
        let (Some(phone), earlier) = (&mut self.phone, self.before_looking.take()) else { return Ok(false) };
        // A touch that is already waiting was made during the last look, and so on the screen before that.
        for (patience, screen) in [(Duration::ZERO, earlier), (IDLE, None)] {
            if let Some(event) = (phone.touches)(patience).map_err(Error::Input)? {
                let before = screen.unwrap_or(self.live.hub().screen().clone());
                self.live.perform(Choice::new(event.clone(), "a person's touch"))?;
                let (transcript, hub) = self.live.writing();
                phone.note(&event, &before, transcript, hub);
                self.note_outcome();
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take(&mut self, action: Action) -> Result<()> {
        let typing = self.typing.take();
        self.notice = None;
        match action {
            Action::Finish => {}
            Action::Assert { check, component, screen } if screen == self.live.hub().screen().id() => {
                let (transcript, hub) = self.live.writing();
                transcript.add_check(check, component, hub);
            }
            Action::Assert { .. } => self.notice = Notice::of("The screen had changed; choose again."),
            Action::AssertAbsent { text } if text.trim().is_empty() => {
                self.notice = Notice::of("Enter the text first.")
            }
            Action::AssertAbsent { text } => {
                let (transcript, hub) = self.live.writing();
                if !transcript.add_absence(&text, hub) {
                    self.notice = Notice::of("That text is on the screen, so it cannot be asserted absent.");
                }
            }
            Action::Undo => self.undo()?,
            _ if self.phone.is_some() => self.notice = Notice::of("Touch the phone itself."),
            Action::Reload => match self.live.reload(self.live.launch().clone()) {
                Ok(setbacks) => self.note_setbacks(&setbacks),
                Err(error) if error.kind() == ErrorKind::Input && self.live.target().is_ok() => {
                    self.notice = Notice::about("The app was not reloaded:", error);
                }
                Err(error) => return Err(error),
            },
            action => {
                let typing = typing.filter(|_| matches!(action, Action::Type { is_more: true, .. }));
                match action.choice(self.live.hub(), self.live.repeats_steps()) {
                    Some(choice) => self.make(choice, typing)?,
                    None => self.notice = Notice::of("There is no field to type into; choose one first."),
                }
            }
        }
        Ok(())
    }

    /// Makes an event, which becomes a step or, if it goes on with some typing, replaces that one.
    fn make(&mut self, choice: Choice, typing: Option<Typing>) -> Result<()> {
        let (before, field, earlier) =
            (self.live.hub().screen().clone(), choice.component, self.live.hub().steps().len());
        self.live.perform(choice)?;
        let (transcript, hub) = self.live.writing();
        let Some(step) = hub.steps().get(earlier) else { return Ok(()) };
        if let Event::Text { at, text } = &step.event {
            if typing.is_some() {
                *transcript = transcript.part(0..transcript.script().steps.len() - 1);
            }
            let typing = typing.unwrap_or(Typing { before, field, at: *at });
            transcript.add_event(&Event::Text { at: typing.at, text: text.clone() }, typing.field, &typing.before, hub);
            self.typing = Some(typing);
        } else {
            transcript.add_event(&step.event, field, &before, hub);
        }
        if step.ended_app() {
            transcript.forget_last_outcome();
        }
        self.note_outcome();
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        // While touches are followed, the device takes none from us.
        match self.live.undo(1, self.phone.is_none())? {
            Undone::Nothing => self.notice = Notice::of("There is no step to take back."),
            Undone::InScriptOnly => {
                self.notice = Notice::of("The step is out of the script, but the app stays as it is.")
            }
            Undone::Back(setbacks) => self.note_setbacks(&setbacks),
        }
        Ok(())
    }

    fn note_setbacks(&mut self, setbacks: &[Setback]) {
        let told = |it: &Setback| {
            Notice::about("The app did not follow this step again:", format!("{}. {}", it.step, it.command))
        };
        self.notice = self.live.hub().last_step().and_then(fault).or_else(|| setbacks.first().and_then(told));
    }

    fn note_outcome(&mut self) {
        let step = self.live.hub().last_step();
        self.notice = step.and_then(fault).or_else(|| Notice::about("The device says:", step?.trouble.as_ref()?));
    }

    fn note_typing(&mut self) {
        if let Some(phone) = &mut self.phone {
            let (transcript, hub) = self.live.writing();
            phone.note_typing(hub.screen(), transcript, hub);
        }
    }

    fn save(&self) -> Result<()> {
        if self.live.transcript().script().steps.is_empty() { Ok(()) } else { self.live.save(&self.script) }
    }

    fn show(&mut self) -> Result<()> {
        let picture = self.live.picture()?;
        let (hub, script) = (self.live.hub(), self.live.transcript().script());
        let field = action::focused_field(hub.screen()).filter(|_| self.phone.is_none()).map(|component| Field {
            component,
            is_password: hub.secrets().takes_password(&hub.screen().components[component]),
        });
        let view = View {
            screen: hub.screen().clone(),
            is_in_app: hub.state().is_some() || hub.ui().prompt().is_some(),
            field,
            script: script.to_yaml("")?,
            path: self.script.display().to_string(),
            notice: self.notice.clone(),
            unsaved: self.unsaved.clone(),
            secrets: script.secrets.clone(),
        };
        self.server.show(view, picture);
        Ok(())
    }
}

fn fault(step: &Step) -> Option<Notice> {
    let fault = step.faults.first()?;
    let place = fault.location().map(|at| format!(" ({at})")).unwrap_or_default();
    Notice::about("The app had a fault:", format!("{}{place}", fault.title()))
}
