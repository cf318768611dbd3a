//! The virtual device's screen and settings.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use hapscope_files::FileError;
use hapscope_hdc_shim::{Options, Profile};
use serde::{Deserialize, Serialize};

use super::{AllowedHost, NetworkMode, RunConfig};
use hapscope_runner::{Error, Result};

const PIXELS: RangeInclusive<u32> = 200..=8000;
const DENSITIES: RangeInclusive<f32> = 0.5..=8.0;
const API_LEVELS: RangeInclusive<u32> = 9..=99;

/// `[device]`: the virtual device. What is not given is as on an upright phone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DeviceConfig {
    pub screen: Option<ScreenSize>,
    pub locale: Option<Locale>,
    pub dark: bool,
    pub api_level: Option<u32>,
    pub stand_ins: Option<PathBuf>,
    pub har: Option<PathBuf>,
    /// A settings file may not say `live`, nor allow any host.
    pub network: Option<NetworkMode>,
    pub allow_hosts: Vec<AllowedHost>,
}

impl RunConfig {
    /// How this sets a virtual device up.
    pub fn device_options(&self) -> Result<Options> {
        let DeviceConfig { stand_ins, har, .. } = &self.device;
        for path in stand_ins.iter().chain(har) {
            path.metadata().map_err(FileError::at(path))?;
        }
        let (profile, network) = (self.device.profile()?, self.network()?);
        Ok(Options { profile, network, stand_ins: stand_ins.clone(), ..Options::default() })
    }
}

impl DeviceConfig {
    fn profile(&self) -> Result<Profile> {
        let mut profile = Profile { dark: self.dark, ..Profile::default() };
        if let Some(ScreenSize { width, height, density }) = self.screen {
            (profile.width, profile.height, profile.density) = (width, height, density.unwrap_or(profile.density));
        }
        if let Some(Locale(tag)) = &self.locale {
            profile.locale.clone_from(tag);
        }
        profile.api_level = self.api_level.unwrap_or(profile.api_level);
        if !API_LEVELS.contains(&profile.api_level) {
            let (level, oldest, newest) = (profile.api_level, API_LEVELS.start(), API_LEVELS.end());
            return Err(Error::Input(format!("API level {level} is not from {oldest} to {newest}")));
        }
        Ok(profile)
    }

    /// The same device, with each default written out.
    pub(super) fn with_defaults(self) -> Result<Self> {
        let Profile { width, height, density, locale, api_level, .. } = self.profile()?;
        let screen = Some(ScreenSize { width, height, density: Some(density) });
        let network = Some(self.network.unwrap_or_default());
        Ok(Self { screen, locale: Some(Locale(locale)), api_level: Some(api_level), network, ..self })
    }
}

/// A screen's pixels and its pixels per vp, written as `1080x2340@3`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ScreenSize {
    width: u32,
    height: u32,
    density: Option<f32>,
}

impl From<ScreenSize> for String {
    fn from(ScreenSize { width, height, density }: ScreenSize) -> Self {
        format!("{width}x{height}{}", density.map(|density| format!("@{density}")).unwrap_or_default())
    }
}

impl FromStr for ScreenSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (size, density) = text.split_once('@').map_or((text, None), |(size, density)| (size, Some(density)));
            let (width, height) = size.split_once(['x', 'X', '×', '*'])?;
            let pixels = |text: &str| text.trim().parse().ok().filter(|pixels| PIXELS.contains(pixels));
            let density = match density {
                Some(text) => Some(text.trim().parse().ok().filter(|density| DENSITIES.contains(density))?),
                None => None,
            };
            Some(Self { width: pixels(width)?, height: pixels(height)?, density })
        };
        read().ok_or_else(|| "write it like 1080x2340@3, with sides of 200 to 8000 and a density of 0.5 to 8".into())
    }
}

impl TryFrom<String> for ScreenSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A language tag, such as `en-US`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Locale(String);

impl FromStr for Locale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.trim().split(['-', '_']);
        let language =
            parts.next().filter(|part| matches!(part.len(), 2 | 3) && part.bytes().all(|c| c.is_ascii_alphabetic()));
        let in_usual_case = |part: &str| match part.len() {
            _ if !part.bytes().all(|c| c.is_ascii_alphanumeric()) => None,
            2 | 3 => Some(part.to_uppercase()),
            4 => Some(part[..1].to_uppercase() + &part[1..].to_lowercase()),
            _ => None,
        };
        let parts: Option<Vec<_>> =
            [language.map(str::to_lowercase)].into_iter().chain(parts.map(in_usual_case)).collect();
        parts
            .map(|parts| Self(parts.join("-")))
            .ok_or_else(|| "write a language tag, such as en-US or zh-Hans-CN".into())
    }
}

impl TryFrom<String> for Locale {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn screens_are_read_within_limits() {
        assert_eq!("1080X2340@3".parse(), Ok(ScreenSize { width: 1080, height: 2340, density: Some(3.0) }));
        for wrong in ["1080", "0x0", "1080x2340@", "1080x2340@NaN", "99999x1080"] {
            assert!(wrong.parse::<ScreenSize>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn language_tags_get_their_usual_form() {
        assert_eq!("ZH_hans_cn".parse(), Ok(Locale("zh-Hans-CN".into())));
        for wrong in ["", "english", "en-", "中文"] {
            assert!(wrong.parse::<Locale>().is_err(), "{wrong}");
        }
    }
}
