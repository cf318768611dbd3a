//! `hapscope.toml`: the settings that outlive one command.
//!
//! Each section's type belongs to the part that reads it. Unknown keys are refused, so that a slip of the pen is
//! never silently ignored.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{
    AvoidRule, DeviceConfig, ExploreConfig, GuidedParams, InputRule, InstrumentConfig, NetworkMode, RequestRule,
    RunConfig, ScriptsConfig, Waits,
};
use hapscope_runner::{Error, Result};

const FILE_NAME: &str = "hapscope.toml";
const VERSION: u32 = 1;
const MAX_MEGABYTES: u64 = 1;

/// The parts of a [`RunConfig`] that a file may set. It cannot choose a phone, start a program or reach a server.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The file that these settings came from.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// Checked before the rest is read, since a newer file may have keys that we do not know.
    #[serde(rename = "version", skip_serializing)]
    _version: Option<u32>,
    explore: ExploreConfig,
    guided: GuidedParams,
    device: DeviceConfig,
    instrument: InstrumentConfig,
    #[serde(skip_serializing)]
    pub waits: Waits,
    scripts: ScriptsConfig,
    input: Vec<InputRule>,
    avoid: Vec<AvoidRule>,
    request: Vec<RequestRule>,
}

/// A time as text with a unit.
pub(super) mod time {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    const ALLOWED: std::ops::RangeInclusive<Duration> = Duration::from_millis(1)..=Duration::from_secs(24 * 24 * 3600);

    pub fn serialize<S: Serializer>(time: &Option<Duration>, writer: S) -> Result<S::Ok, S::Error> {
        let allowed = time.map(|time| time.clamp(*ALLOWED.start(), *ALLOWED.end()));
        allowed.map(|time| humantime::format_duration(time).to_string()).serialize(writer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<Duration>, D::Error> {
        let parse = |text: String| humantime::parse_duration(&text).ok().filter(|time| ALLOWED.contains(time));
        let time =
            Option::<String>::deserialize(reader).ok().and_then(|it| it.map_or(Some(None), |it| parse(it).map(Some)));
        time.ok_or_else(|| {
            serde::de::Error::custom(r#"write a time from 1 ms to 24 days, such as "400ms", "20s" or "2h""#)
        })
    }
}

impl Settings {
    /// Reads the named file; else the project's; else the current folder's. With none, all is at its default.
    pub fn find(named: Option<&Path>, project: Option<&Path>) -> Result<Self> {
        let nearby = project.into_iter().chain([Path::new("")]).map(|dir| dir.join(FILE_NAME)).find(|f| f.is_file());
        let Some(path) = named.map(Path::to_owned).or(nearby) else { return Ok(Self::default()) };
        let settings = Self::parse(&hapscope_files::read_text(&path, MAX_MEGABYTES)?);
        let settings = settings.map_err(|cause| Error::Input(format!("{}: {}", path.display(), cause.trim_end())))?;
        Ok(Self { path: Some(path), ..settings })
    }

    /// The defaults with these settings over them. A path that the file names starts from the file's own folder.
    pub fn into_config(self) -> RunConfig {
        let Self {
            path, explore, guided, mut device, instrument, waits, mut scripts, input, avoid, mut request, ..
        } = self;
        let folder = path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let single = [&mut device.stand_ins, &mut device.har, &mut scripts.setup].into_iter().flatten();
        let single = single.chain(request.iter_mut().filter_map(|rule| rule.file.as_mut()));
        single.chain(&mut scripts.triggers).chain(&mut scripts.invariants).for_each(|path| *path = folder.join(&path));
        RunConfig {
            settings: path,
            explore,
            guided,
            device,
            instrument,
            waits,
            scripts,
            input,
            avoid,
            request,
            ..RunConfig::default()
        }
    }

    /// Changes with all that the file says of a run, but for its limits and waits.
    pub fn checksum(&self) -> String {
        let explore = ExploreConfig { steps: None, time: None, screenshots: None, ..self.explore.clone() };
        hapscope_files::checksum(&serde_json::to_vec(&Self { explore, ..self.clone() }).unwrap_or_default())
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
            _ => toml::from_str::<Self>(text).map_err(|cause| cause.to_string())?.checked(),
        }
    }

    fn checked(self) -> Result<Self, String> {
        if self.device.network == Some(NetworkMode::Live) || !self.device.allow_hosts.is_empty() {
            return Err(
                "a settings file cannot let an app reach real servers; use --network live and --allow-host".into()
            );
        }
        match self.request.iter().zip(1..).find_map(|(rule, number)| Some((number, rule.mistake()?))) {
            Some((number, cause)) => Err(format!("[[request]] number {number}: {cause}")),
            None => Ok(self),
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
