//! The hardware and settings that a virtual device presents to apps.

use serde::Serialize;

/// Screen and system settings. The default is an upright phone.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    /// Width of the upright screen, in pixels.
    pub width: u32,
    /// Height of the upright screen, in pixels.
    pub height: u32,
    /// Pixels per vp.
    pub density: f32,
    /// A BCP 47 tag such as `zh-Hans-CN` or `en-US`.
    pub locale: String,
    pub dark: bool,
    /// How much larger than usual the user wants text to be.
    pub font_scale: f32,
    pub api_level: u32,
    /// Quarter turns, 0 to 3, numbered as `display.rotation` numbers them.
    pub rotation: u8,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            width: 1260,
            height: 2720,
            density: 3.25,
            locale: "zh-Hans-CN".to_owned(),
            dark: false,
            font_scale: 1.0,
            api_level: 22,
            rotation: 0,
        }
    }
}

impl Profile {
    /// Width and height in pixels, as the screen is now turned.
    pub fn screen(&self) -> (u32, u32) {
        if self.rotation % 2 == 1 { (self.height, self.width) } else { (self.width, self.height) }
    }

    /// The first part of the locale, such as `zh`.
    pub(crate) fn language(&self) -> &str {
        self.locale.split(['-', '_']).next().unwrap_or_default()
    }

    /// The device type that apps and resource qualifiers see: a tablet from 600 vp across.
    pub fn device_type(&self) -> &'static str {
        if self.width.min(self.height) as f32 / self.density >= 600.0 { "tablet" } else { "phone" }
    }
}
