//! What is on the screen, and the lock screen that may be in front of it.

use hapscope_arkui::{Detail, ImageFormat, Profile, Want};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Phone;
use crate::Clock;

#[derive(Default)]
pub struct Screen {
    asleep: bool,
    locked: bool,
    /// The ability that comes back when the screen is unlocked.
    behind_lock: Option<Want>,
    /// Where a finger came down on the lock screen.
    pub(super) unlock_start: f32,
}

impl Phone {
    pub fn is_asleep(&self) -> bool {
        self.screen.borrow().asleep
    }

    pub fn is_locked(&self) -> bool {
        self.screen.borrow().locked
    }

    /// Turns the screen off and locks it. The app in front goes to the background.
    pub fn suspend(&self) {
        let mut screen = self.screen.borrow_mut();
        if !screen.locked {
            screen.behind_lock = self.device.borrow().processes().into_iter().find_map(|app| {
                let front = app.abilities.into_iter().find(|ability| ability.foreground)?;
                Some(Want { bundle: app.bundle, ability: front.name, module: Some(front.module), ..Want::default() })
            });
            self.act(|device| device.home());
        }
        (screen.asleep, screen.locked) = (true, true);
    }

    pub fn wake(&self) {
        self.screen.borrow_mut().asleep = false;
    }

    pub(super) fn unlock(&self) {
        let behind = self.screen.take().behind_lock;
        if let Some(want) = behind.filter(|want| self.processes().iter().any(|app| app.command == want.bundle)) {
            // The ability exists, since its app runs.
            let _ = self.start(&want);
        }
    }

    pub fn profile(&self) -> Profile {
        self.device.borrow().profile()
    }

    pub fn configure(&self, change: impl FnOnce(&mut Profile)) {
        let mut profile = self.profile();
        change(&mut profile);
        if profile != self.profile() {
            self.act(|device| device.set_profile(profile));
        }
    }

    /// The layout as uitest dumps it.
    pub fn layout(&self) -> String {
        self.layout_in(Detail::Full)
    }

    pub fn layout_in(&self, detail: Detail) -> String {
        if !self.is_locked() {
            return self.act(|device| device.dump_layout(detail));
        }
        let (width, height) = self.profile().screen();
        let bounds = format!("[0,0][{width},{height}]");
        let lock = json!({ "children": [], "attributes": {
            "type": "WindowScene", "bundleName": "com.ohos.sceneboard", "abilityName": "", "pagePath": "",
            "id": "ScreenLockRootComponent", "key": "ScreenLockRootComponent", "text": "", "hint": "", "description": "",
            "bounds": bounds, "origBounds": bounds, "accessibilityId": "1", "hostWindowId": "9", "hashcode": "9:1",
            "hierarchy": "ROOT9", "visible": "true", "enabled": "true", "focused": "true", "selected": "false",
            "clickable": "false", "longClickable": "false", "scrollable": "false", "checkable": "false",
            "checked": "false",
        }});
        json!({ "attributes": { "bounds": bounds, "type": "", "text": "", "id": "" }, "children": [lock] }).to_string()
    }

    pub fn layout_tree(&self) -> Value {
        parse_deep(&self.layout())
    }

    pub fn screenshot(&self, format: ImageFormat, scale: f32) -> Vec<u8> {
        self.act(|device| device.screenshot(format, scale))
    }

    /// Waits until the screen has not changed for `idle_ms`. False if `timeout_ms` ran out first.
    pub async fn wait_for_idle(&self, idle_ms: u64, timeout_ms: u64) -> bool {
        let before = self.now_ms();
        let idle = self.act(|device| device.wait_for_idle(idle_ms, timeout_ms));
        if self.options.clock == Clock::Wall {
            // The device has run ahead; it stands still until the host's clock is there too.
            let ahead = std::time::Duration::from_millis(self.now_ms().abs_diff(before));
            self.caught_up.set(std::time::Instant::now() + ahead);
            tokio::time::sleep(ahead).await;
        }
        idle
    }
}

/// Left, top, right and bottom, from a node's attributes.
pub fn bounds(attributes: &Value) -> [i32; 4] {
    let text = attributes["bounds"].as_str().unwrap_or_default();
    let mut numbers = text.split(['[', ']', ',']).filter_map(|number| number.parse().ok());
    [(); 4].map(|()| numbers.next().unwrap_or(0))
}

/// Parses a tree that the device itself has written, and so is of bounded depth.
fn parse_deep(text: &str) -> Value {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    Value::deserialize(&mut reader).unwrap_or_default()
}
