//! A local web page that shows a live screen and takes a person's input, as a policy.
//!
//! It knows nothing of devices: a touch on the page is an event that this policy chooses.

mod action;
mod phone;
mod server;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use hapscope_datahub::{Choice, Decision, Event, Hub, Screen, StopReason};
use hapscope_policies::{Policy, PolicyError};
use hapscope_scenarios::{ScriptError, Transcript};

use self::action::Action;
use self::phone::Phone;
pub use self::phone::TouchSource;
use self::server::{Server, View};

/// How often the screen is looked at while nobody does anything.
const IDLE: Duration = Duration::from_secs(1);
/// The comment above a recorded script.
pub const HEADING: &str = "Recorded with hapscope. The folder beside it holds the screens that replay goes by.";

/// What to record, and how.
#[derive(Debug, Clone)]
pub struct Options {
    /// Where the script is saved, after every step.
    pub script: PathBuf,
    /// 0 takes a free one.
    pub port: u16,
    /// The app's data is cleared first.
    pub starts_clean: bool,
    /// The device's clock stands still between events, so it has to be moved along.
    pub moves_time: bool,
}

pub struct Recorder {
    options: Options,
    server: Server,
    actions: Receiver<Action>,
    transcript: Transcript,
    /// Set when the person touches the device itself, and the page only shows and asserts.
    phone: Option<Phone>,
    /// The screen before the last look, if that is all that has happened since.
    before_looking: Option<Arc<Screen>>,
    /// The screen on which the person's last event was made, until that event is in the script.
    before: Option<Arc<Screen>>,
    /// What the person should know about the last step.
    notice: Option<String>,
    /// Why the script could not be saved the last time. Its steps are kept for the next attempt.
    unsaved: Option<String>,
}

impl Recorder {
    /// Starts serving the page, on the loopback interface.
    pub fn start(transcript: Transcript, options: Options) -> io::Result<Self> {
        let (server, actions) = Server::start(options.port)?;
        Ok(Self {
            options,
            server,
            actions,
            transcript,
            phone: None,
            before_looking: None,
            before: None,
            notice: None,
            unsaved: None,
        })
    }

    /// Records the touches on the device itself, in place of those on the page.
    pub fn following(self, touches: TouchSource) -> Self {
        Self { phone: Some(Phone::new(touches)), ..self }
    }

    /// The page's address, with the key without which it is not served.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// Saves the script with every step that has been made, and gives their number.
    pub fn finish(mut self, hub: &Hub) -> Result<usize, ScriptError> {
        self.note_step(hub);
        self.note_typing(hub);
        self.save().map(|()| self.transcript.script().steps.len())
    }

    /// How to supply the script's secrets, if it has any. A password that was typed is one.
    pub fn advice(&self) -> Option<String> {
        let names = &self.transcript.script().secrets;
        let advice = "Secrets are not stored. Before you replay the script, set these environment variables";
        (!names.is_empty()).then(|| format!("{advice}: {}", names.join(", ")))
    }

    fn note_step(&mut self, hub: &Hub) {
        let Some(step) = hub.last_step() else { return };
        let fault = step.faults.first().map(|fault| {
            let place = fault.location().map(|at| format!(" ({at})")).unwrap_or_default();
            format!("{}: {}{place}", fault.name, fault.message)
        });
        let Some(before) = self.before.take() else {
            self.notice = fault.or(self.notice.take());
            return;
        };
        self.notice = fault.or(step.trouble.clone());
        match &mut self.phone {
            Some(phone) => phone.note(&step.event, &before, &mut self.transcript, hub),
            None => self.transcript.add_last_step(&before, hub),
        }
        self.try_to_save();
    }

    fn note_typing(&mut self, hub: &Hub) {
        self.phone.iter_mut().for_each(|phone| phone.note_typing(hub.screen(), &mut self.transcript, hub));
    }

    /// The next touch on the device, if they are being followed and one comes soon.
    fn touch(&mut self, hub: &Hub) -> Result<Option<Decision>, ScriptError> {
        let (Some(phone), earlier) = (&mut self.phone, self.before_looking.take()) else { return Ok(None) };
        // A touch that is already waiting was made during the last look, and so on the screen before that.
        for (patience, screen) in [(Duration::ZERO, earlier), (IDLE, None)] {
            if let Some(event) = (phone.touches)(patience).map_err(ScriptError::Invalid)? {
                self.before = screen.or(Some(hub.screen().clone()));
                return Ok(Some(Choice::new(event, "a person's touch").into()));
            }
        }
        Ok(None)
    }

    fn save(&self) -> Result<(), ScriptError> {
        match self.transcript.script().steps.is_empty() {
            true => Ok(()),
            false => {
                let comment = self.advice().map_or(HEADING.to_owned(), |advice| format!("{HEADING}\n{advice}"));
                self.transcript.save(&self.options.script, &comment)
            }
        }
    }

    fn try_to_save(&mut self) {
        self.unsaved = self.save().err().map(|cause| cause.to_string());
    }

    fn show(&self, hub: &Hub) -> Result<(), ScriptError> {
        let view = View {
            screen: hub.screen().clone(),
            script: self.transcript.script().to_yaml("")?,
            path: self.options.script.display().to_string(),
            notice: self.notice.clone(),
            unsaved: self.unsaved.clone(),
            secrets: self.transcript.script().secrets.clone(),
        };
        self.server.show(view, hub.picture().cloned());
        Ok(())
    }

    fn make(&mut self, choice: Choice, hub: &Hub) -> Decision {
        self.before = Some(hub.screen().clone());
        choice.into()
    }

    fn next(&mut self, hub: &Hub) -> Result<Decision, ScriptError> {
        if hub.last_step().is_none() {
            let start = Event::Restart { clean: self.options.starts_clean };
            return Ok(self.make(Choice::new(start, "starting the app"), hub));
        }
        self.note_step(hub);
        loop {
            self.show(hub)?;
            if let Some(decision) = self.touch(hub)? {
                return Ok(decision);
            }
            let action = self.actions.recv_timeout(if self.phone.is_some() { Duration::ZERO } else { IDLE });
            action.iter().for_each(|_| self.note_typing(hub));
            match action {
                Err(RecvTimeoutError::Timeout) => {
                    self.before_looking = Some(hub.screen().clone());
                    let ms = if self.options.moves_time { IDLE.as_millis() as u64 } else { 0 };
                    return Ok(Choice::new(Event::Wait { ms }, "looking at the screen").into());
                }
                Ok(Action::Finish) if self.save().is_err() => {}
                Ok(Action::Finish) | Err(RecvTimeoutError::Disconnected) => {
                    self.unsaved = None;
                    return self.show(hub).map(|()| Decision::Stop(StopReason::Finished));
                }
                Ok(Action::Assert { check, component, screen }) if screen == hub.screen().id() => {
                    self.transcript.add_check(check, component, hub);
                }
                Ok(Action::Assert { .. }) => self.notice = Some("The screen had changed; choose again.".into()),
                Ok(Action::AssertAbsent { text }) if !text.trim().is_empty() => {
                    let is_absent = self.transcript.add_absence(&text, hub);
                    self.notice =
                        (!is_absent).then(|| "That text is on the screen, so it cannot be asserted absent.".into());
                }
                Ok(Action::Undo) => self.transcript.remove_last_check(),
                Ok(_) if self.phone.is_some() => self.notice = Some("Touch the phone itself.".into()),
                Ok(action) => match action.choice(hub, self.options.starts_clean) {
                    Some(choice) => return Ok(self.make(choice, hub)),
                    None => self.notice = Some("There is no field to type into; choose one first.".into()),
                },
            }
            self.try_to_save();
        }
    }
}

impl Policy for Recorder {
    fn name(&self) -> &str {
        "record"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        let mut decision = self.next(hub).map_err(|cause| PolicyError::Settings(cause.to_string()))?;
        if let Decision::Act(choice) = &mut decision {
            choice.by_person = true;
        }
        Ok(decision)
    }

    fn warnings(&self) -> Vec<String> {
        self.advice().into_iter().collect()
    }

    fn wants_picture(&self) -> bool {
        true
    }
}
