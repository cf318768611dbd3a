//! `hapscope.toml`: the settings that outlive one command.
//!
//! Each section's type belongs to the part that reads it. Unknown keys are refused, so that a slip of the pen is
//! never silently ignored.

use std::fs;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hapscope_policies::{AvoidRule, InputRule, Rules};
use hapscope_runner::Screenshots;
use serde::{Deserialize, Deserializer};

use crate::error::{Error, Result};
use crate::profile::ProfileArgs;

const FILE_NAME: &str = "hapscope.toml";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// The contents of `hapscope.toml`. Flags on the command line win over it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    /// The file that these settings came from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// Checked before the rest is read, since a newer file may have keys that we do not know.
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub instrument: hapscope_instrument::Settings,
    pub explore: Explore,
    pub device: ProfileArgs,
    pub waits: Waits,
    pub scripts: crate::script_args::ScriptSettings,
    input: Vec<InputRule>,
    avoid: Vec<AvoidRule>,
}

/// `[explore]`: what `explore` does unless a flag says otherwise.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Explore {
    pub steps: Option<NonZeroU32>,
    #[serde(deserialize_with = "duration")]
    pub time: Option<Duration>,
    pub seed: Option<u64>,
    pub screenshots: Option<Screenshots>,
    avoid_risky: Option<bool>,
    grant_permissions: Option<bool>,
}

/// `[waits]`: how long a device is waited for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Waits {
    #[serde(deserialize_with = "duration")]
    pub quiet: Option<Duration>,
    #[serde(deserialize_with = "duration")]
    pub settle: Option<Duration>,
    #[serde(deserialize_with = "duration")]
    pub reply: Option<Duration>,
    #[serde(deserialize_with = "duration")]
    pub recovery: Option<Duration>,
}

fn duration<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<Duration>, D::Error> {
    const ALLOWED: std::ops::RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(24 * 24 * 3600);
    let text = String::deserialize(reader).ok();
    match text.and_then(|text| humantime::parse_duration(&text).ok()).filter(|time| ALLOWED.contains(time)) {
        Some(time) => Ok(Some(time)),
        None => Err(serde::de::Error::custom(r#"write a time from 1 ms to 24 days, such as "400ms", "20s" or "2h""#)),
    }
}

impl Settings {
    /// What the policies are to type and to avoid.
    pub fn rules(&self) -> Rules {
        let Explore { avoid_risky, grant_permissions, .. } = self.explore;
        Rules { inputs: self.input.clone(), avoid: self.avoid.clone(), avoid_risky, grant_permissions }
    }

    /// Reads the named file; else the project's; else the current folder's. With none, all is at its default.
    pub fn find(named: Option<&Path>, project: Option<&Path>) -> Result<Self> {
        let nearby = project.into_iter().chain([Path::new("")]).map(|dir| dir.join(FILE_NAME)).find(|f| f.is_file());
        named.map(Path::to_owned).or(nearby).map_or_else(|| Ok(Self::default()), |path| Self::read(&path))
    }

    /// A path that the file names, which is relative to the file's own folder.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).map_or_else(|| path.to_owned(), |dir| dir.join(path))
    }

    fn read(path: &Path) -> Result<Self> {
        let refuse = |cause: String| Error::Input(format!("{}: {}", path.display(), cause.trim_end()));
        if fs::metadata(path).map_err(Error::file(path))?.len() > MAX_BYTES {
            return Err(refuse("a settings file may be 1 MB at most".into()));
        }
        let bytes = fs::read(path).map_err(Error::file(path))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            return Err(refuse("the file is not UTF-8; save it as UTF-8".into()));
        }
        Ok(Self { path: Some(path.to_owned()), ..Self::parse(&text).map_err(refuse)? })
    }

    fn parse(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Head {
            version: Option<u32>,
        }
        let head: Head = toml::from_str(text).map_err(|cause| cause.to_string())?;
        match head.version {
            Some(version) if version > VERSION => {
                Err(format!("version {version} needs a newer hapscope; this one reads version {VERSION}"))
            }
            _ => toml::from_str(text).map_err(|cause| cause.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newer_version_is_refused_before_its_keys_are_read() {
        let error = Settings::parse("version = 2\n[future]\nx = 1\n").unwrap_err();
        assert!(error.contains("needs a newer hapscope"), "{error}");
    }

    #[test]
    fn an_unknown_key_is_named_with_its_line() {
        let error = Settings::parse("version = 1\n\n[explor]\n").unwrap_err();
        assert!(error.contains("line 3") && error.contains("explor"), "{error}");
    }
}
