//! Recording what a person does on the phone itself.
//!
//! The touch has already happened when it is heard of, so the event is only observed. Taps on the keyboard and keys
//! pressed in a field are not steps; what they typed becomes one `inputText`.

use std::sync::Arc;
use std::time::Duration;

use hapscope_datahub::{Event, Hub, Screen};
use hapscope_scenarios::{Transcript, touched_at};

const KEY_TAB: u32 = 2049;

/// Gives the next touch on the device, if one comes within the time.
pub type TouchSource = Box<dyn FnMut(Duration) -> Result<Option<Event>, String>>;

pub(crate) struct Phone {
    pub touches: TouchSource,
    /// The screen before the first tap on the keyboard, until the text is in the script.
    typing_since: Option<Arc<Screen>>,
    /// The placeholder for what is being typed, if that is a password. The screen shows only dots for it.
    password: Option<String>,
}

impl Phone {
    pub fn new(touches: TouchSource) -> Self {
        Self { touches, typing_since: None, password: None }
    }

    /// Adds a touch that was made on the screen `before`, and has led to the hub's.
    pub fn note(&mut self, event: &Event, before: &Arc<Screen>, transcript: &mut Transcript, hub: &Hub) {
        let is_on_keyboard = event.point().zip(before.keyboard).is_some_and(|(at, keyboard)| keyboard.contains(at));
        // An emulator takes the computer's keys, whose codes would spell out a password.
        let is_key = matches!(event, Event::Key { codes } if !matches!(codes[..], [Event::KEY_ENTER | KEY_TAB]));
        if is_on_keyboard || (is_key && focused(before).is_some()) {
            self.typing_since.get_or_insert_with(|| before.clone());
            self.password = hub.secrets().password_in_focus().map(str::to_owned).or(self.password.take());
            if is_on_keyboard && hub.screen().keyboard.is_none() {
                // Only the key that submits a field closes the keyboard and changes the page.
                self.note_typing(before, transcript, hub);
                transcript.add_event(&Event::Key { codes: vec![Event::KEY_ENTER] }, None, before, hub);
            }
            return;
        }
        self.note_typing(before, transcript, hub);
        let (component, middle) = event.point().map(|at| touched_at(before, at)).unzip();
        let mut event = event.clone();
        if let (Event::Click { at } | Event::DoubleClick { at } | Event::LongClick { at }, Some(middle)) =
            (&mut event, middle)
        {
            *at = middle;
        }
        transcript.add_event(&event, component.flatten(), before, hub);
    }

    /// Adds what has been typed, as the screen `typed` shows it.
    pub fn note_typing(&mut self, typed: &Arc<Screen>, transcript: &mut Transcript, hub: &Hub) {
        let Some(since) = self.typing_since.take() else { return };
        let password = self.password.take();
        if let Some((field, now)) = focused(&since).zip(focused(typed)) {
            let (at, shown) = (since.components[field].bounds.center(), &typed.components[now]);
            let text = password.filter(|_| shown.is_masked()).unwrap_or_else(|| shown.text.clone());
            transcript.add_passage(&Event::Text { at, text }, Some(field), (&since, typed), hub);
        }
    }
}

fn focused(screen: &Screen) -> Option<usize> {
    screen.components.iter().position(|node| node.is_editable() && node.focused)
}

#[cfg(test)]
mod tests {
    use hapscope_datahub::{Choice, Component, Observation, Point, Rect};

    use super::*;

    /// The script for a field that shows this text after two of these events.
    fn script(event: &Event, shown: &str) -> String {
        let (mut hub, mut transcript) = (Hub::new("app"), Transcript::new("app", None));
        let mut phone = Phone::new(Box::new(|_| Ok(None)));
        for length in 0..=2 {
            let (kind, text, bounds) = ("TextInput".into(), shown[..length].into(), Rect::new(0, 0, 90, 9));
            let field = Component { kind, text, bounds, parent: Some(0), focused: true, ..Component::default() };
            let (keyboard, components) = (Some(Rect::new(0, 50, 90, 90)), vec![Component::default(), field]);
            let screen = Screen { bounds: Rect::new(0, 0, 90, 90), keyboard, components, ..Screen::default() };
            let (before, mut choice) = (hub.screen().clone(), Choice::new(event.clone(), ""));
            choice.by_person = true;
            hub.record(choice, Observation { screen, ..Observation::default() }, Duration::ZERO);
            if length > 0 {
                phone.note(event, &before, &mut transcript, &hub);
            }
        }
        phone.note_typing(hub.screen(), &mut transcript, &hub);
        assert_eq!(transcript.script().steps.len(), 1);
        transcript.script().to_yaml("").unwrap()
    }

    #[test]
    fn typing_becomes_one_step_and_a_password_a_secret() {
        for event in [Event::Click { at: Point::new(5, 60) }, Event::Key { codes: vec![2017] }] {
            assert!(script(&event, "aa").contains("text: aa"));
            assert!(script(&event, "**").contains("text: ${PASSWORD}"));
        }
    }
}
