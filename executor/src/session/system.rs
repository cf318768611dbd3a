//! The device's own state: the lock screen, rotation, the clipboard and system settings.

use hapscope_datahub::{Direction, Point, Rect, SystemEvent};

use super::Drive;
use crate::error::{Error, Result};
use crate::shell::quote;
use crate::uitest::Input;

pub(crate) const POWER: &str = "hidumper -s PowerManagerService -a -s";
pub(crate) const LOCK: &str = "hidumper -s ScreenlockService -a -all";
/// An empty file that exists while a secret is on the clipboard, so that the run after a killed one overwrites it.
pub(super) const PASTED_MARK: &str = "/data/local/tmp/hapscope-pasted";
const DARK_MODE: &str = "persist.ace.darkmode";
const LANGUAGE: &str = "persist.global.language";

/// What a run has changed, to be put back after it.
#[derive(Default)]
pub(super) struct Changes {
    rotated: bool,
    /// Whether the virtual device has been given another screen or language.
    is_unusual: bool,
    /// The quarter turns that the display had before the app was started.
    pub first_rotation: u8,
    /// Whether the last text that was typed went through the clipboard.
    pub has_just_pasted: bool,
    pub has_pasted_secret: bool,
    /// System parameters, with the values that they had.
    parameters: Vec<(&'static str, String)>,
}

fn is_asleep(power: &str) -> bool {
    power.lines().any(|line| line.contains("Current State:") && !line.contains("Current State: AWAKE"))
}

fn is_locked(lock: &str) -> bool {
    lock.lines().any(|line| line.split_whitespace().skip_while(|word| *word != "screenLocked").nth(1) == Some("true"))
}

impl Drive {
    /// Wakes and unlocks the screen. Returns whether that was needed.
    pub(super) async fn unlock(&mut self) -> Result<bool> {
        let [power, lock] = self.link.shells([POWER, LOCK]).await?;
        if !is_asleep(&power) && !is_locked(&lock) {
            return Ok(false);
        }
        let [_, lock] = self.link.shells(["power-shell wakeup", LOCK]).await?;
        if is_locked(&lock) {
            let display = Some(self.look().await?.screen.bounds).filter(|display| !display.is_empty());
            let (from, to) = Direction::Up.stroke(display.unwrap_or(Rect::new(0, 0, 720, 1280)));
            self.device.driver.input(&Input::Swipe(from, to)).await?;
            self.device.driver.settle(self.options.quiet, self.options.settle_limit).await?;
            if is_locked(&self.link.shell(LOCK).await?) {
                return Err(Error::Locked);
            }
        }
        Ok(true)
    }

    pub(super) async fn rotate(&mut self, quarter_turns: u8) -> Result<()> {
        self.changes.rotated = true;
        self.input(Input::Rotate(quarter_turns)).await
    }

    pub(super) async fn set_dark_mode(&mut self, on: bool) -> Result<()> {
        self.set_parameter(DARK_MODE, if on { "dark" } else { "light" }, "light").await
    }

    pub(super) async fn set_language(&mut self, tag: &str) -> Result<()> {
        self.set_parameter(LANGUAGE, tag, "zh-Hans").await
    }

    /// `unset` is what the system assumes while the parameter has no value.
    async fn set_parameter(&mut self, name: &'static str, value: &str, unset: &str) -> Result<()> {
        if self.changes.parameters.iter().all(|(changed, _)| *changed != name) {
            let before = self.link.shell(&format!("param get {name}")).await?;
            let before = if before.contains("fail!") || before.trim().is_empty() { unset } else { before.trim() };
            self.changes.parameters.push((name, before.to_owned()));
        }
        let said = self.link.shell(&format!("param set {name} {}", quote(value))).await?;
        if !said.contains("success") {
            self.trouble(format!("the device does not allow this setting: {}", said.trim()));
        }
        Ok(())
    }

    pub(super) async fn revoke(&mut self, permission: &str) -> Result<()> {
        let tokens = self.link.shell(&format!("atm dump -t -b {}", self.app.bundle)).await?;
        let after = tokens.split_once("tokenID").map_or("", |(_, after)| after);
        let said = match after.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()) {
            Some(token) => self.link.shell(&format!("atm perm -c -i {token} -p {}", quote(permission))).await?,
            None => tokens,
        };
        if said.to_ascii_lowercase().contains("success") {
            // The system ends an app that loses a permission.
            self.expects_process = false;
        } else {
            self.trouble(format!("the permission was not revoked: {}", said.trim()));
        }
        Ok(())
    }

    /// The app is in front afterwards, as it was before.
    pub(super) async fn system_event(&mut self, event: SystemEvent) -> Result<()> {
        if event.stops_app() {
            self.stop(false).await?;
        } else if event == SystemEvent::Close && self.pid.is_some() {
            self.flush_probes().await?;
        }
        self.changes.is_unusual |= event.changes_device();
        let said = self.tell_system(event).await?;
        if !said.starts_with("done") {
            self.trouble("only the virtual device makes system events");
        } else if event == SystemEvent::Close {
            self.pid = None;
            self.stop(false).await?;
        }
        self.expects_process = true;
        if said.contains("in front") { Ok(()) } else { self.launch(None, None).await }
    }

    async fn tell_system(&self, event: SystemEvent) -> Result<String> {
        self.link.shell(&format!("hapscope-system {} {}", event.name(), self.app.bundle)).await
    }

    pub(super) async fn note_secret_typed(&mut self) {
        if self.changes.has_just_pasted && !std::mem::replace(&mut self.changes.has_pasted_secret, true) {
            // The next step finds out if the link is broken.
            let _ = self.link.shell(&format!("touch {PASTED_MARK}")).await;
        }
    }

    /// uitest writes the clipboard only to paste from it, so a character is typed where nothing takes it.
    pub(super) async fn overwrite_clipboard(&mut self) -> Result<()> {
        if self.changes.has_pasted_secret {
            self.device.driver.input(&Input::Home).await?;
            self.wait(self.options.quiet).await?;
            self.device.driver.input(&Input::Type(Point::new(1, 1), "…")).await?;
            self.link.shell(&format!("rm -f {PASTED_MARK}")).await?;
            self.changes.has_pasted_secret = false;
        }
        Ok(())
    }

    pub(super) async fn restore_settings(&mut self) -> Result<()> {
        if self.changes.rotated {
            self.device.driver.input(&Input::Rotate(self.changes.first_rotation)).await?;
            self.changes.rotated = false;
        }
        if self.changes.is_unusual {
            self.tell_system(SystemEvent::UsualDevice).await?;
            self.changes.is_unusual = false;
        }
        while let Some((name, value)) = self.changes.parameters.last() {
            self.link.shell(&format!("param set {name} {}", quote(value))).await?;
            self.changes.parameters.pop();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_does_not_say_is_taken_as_awake_and_unlocked() {
        assert!(is_asleep("----\nCurrent State: SLEEP  Reason: 2") && !is_asleep("Current State: AWAKE  Reason: 1"));
        assert!(
            is_locked(" * screenLocked  \t\ttrue\t\twhether there is a lock") && !is_locked(" * screenLocked false")
        );
        assert!(!is_asleep("no such service") && !is_locked("no such service"));
    }
}
