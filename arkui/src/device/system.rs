//! What happens to an app from outside its window: extensions are started, days pass, and the device changes.

use serde_json::json;

use super::{Device, DeviceError};
use crate::{Profile, Want};

const HOUR_MS: i64 = 3_600_000;
/// How long a process that has no window is left to work.
const EXTENSION_MS: u64 = 3_000;
/// How long an app gets to finish its own start, splash screen and all, before a page is opened over it.
const START_MS: u64 = 6_000;
/// Width, height and density.
const TABLET: (u32, u32, f32) = (2560, 1600, 2.0);
pub(super) const SMALL_SCREEN: (u32, u32, f32) = (720, 1560, 2.25);
const UNFOLDED: (u32, u32, f32) = (2224, 2496, 3.125);
pub(super) const LARGE_FONT: f32 = 1.75;
/// An address that begins with this starts the app as usual, and then opens the page whose name follows.
pub const PAGE_ADDRESS: &str = "hapscope://page/";

/// Those that `runtime/system/ability/system-events.ts` carries out, and whether each starts a process if need be.
const IN_APP: [(&str, bool); 9] = [
    ("close", false),
    ("low-memory", false),
    ("open-notification", true),
    ("add-widgets", true),
    ("update-widgets", true),
    ("tap-widget", true),
    ("remove-widgets", true),
    ("back-up", true),
    ("run-work", true),
];

impl Device {
    /// Makes an event such as `add-widgets` or `next-day` happen. False if there is none of that name.
    pub fn system_event(&mut self, bundle: &str, name: &str) -> Result<bool, DeviceError> {
        self.installed(bundle)?;
        let (now, phone) = (self.profile(), Profile::default());
        let with_screen = |(width, height, density)| Profile { width, height, density, ..now.clone() };
        let usual = self.usual.clone();
        match name {
            "hours-later" => self.skip(5),
            "next-day" => self.skip(24),
            "next-week" => self.skip(7 * 24),
            "next-month" => self.skip(31 * 24),
            "other-screen" if usual.device_type() == "phone" => self.set_profile(with_screen(TABLET)),
            "other-screen" => self.set_profile(with_screen((phone.width, phone.height, phone.density))),
            "small-screen" => self.set_profile(with_screen(SMALL_SCREEN)),
            "unfold" => self.set_profile(with_screen(UNFOLDED)),
            "large-font" => self.set_profile(Profile { font_scale: LARGE_FONT, ..now }),
            "other-language" => {
                let locale = if usual.locale.starts_with("en") { phone.locale } else { "en-US".to_owned() };
                self.set_profile(Profile { locale, ..now });
            }
            "usual-device" => self.set_profile(Profile { dark: now.dark, rotation: now.rotation, ..usual }),
            _ => match IN_APP.iter().find(|(known, _)| *known == name) {
                Some(&(_, starts)) => self.tell_app(bundle, name, starts)?,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    /// No process lives that long.
    fn skip(&mut self, hours: i64) {
        self.running.clear();
        self.now += hours * HOUR_MS;
    }

    fn tell_app(&mut self, bundle: &str, name: &str, starts: bool) -> Result<(), DeviceError> {
        let pid = match self.live(bundle) {
            Some(live) => live.info.pid,
            None if starts => self.spawn(bundle)?,
            None => return Ok(()),
        };
        self.call(pid, "system", json!([name]));
        self.advance(EXTENSION_MS);
        self.running.retain(|live| live.info.pid != pid || !live.info.abilities.is_empty());
        Ok(())
    }

    /// Starts the app without the address, and opens the page if the app was not running.
    pub(super) fn start_at_page(&mut self, want: &Want, page: &str) -> Result<(), DeviceError> {
        let is_cold = self.live(&want.bundle).is_none();
        self.start(&Want { uri: None, ..want.clone() })?;
        if is_cold {
            self.advance(START_MS);
            self.call_front("openPage", json!([page]));
        }
        Ok(())
    }
}
