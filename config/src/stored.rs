//! A configuration in a run folder, and telling whether another would make the same run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hapscope_datahub::{DeviceKind, RunFolder, RunSource, Secrets};
use hapscope_files::checksum;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{NetworkMode, RunConfig, Settings};
use hapscope_runner::{Error, Result};

/// What may change while a run stays the same: its limits, the way to its device, and what is made of it.
const FREE: [&str; 17] = [
    "/app",
    "/settings",
    "/explore/steps",
    "/explore/time",
    "/explore/seed",
    "/explore/screenshots",
    "/waits",
    "/results",
    "/connection/target",
    "/connection/server",
    "/connection/agent",
    "/connection/no_agent",
    "/target/build_dir",
    "/target/allow_clear",
    "/target/route",
    "/policy/stage_timeout",
    "/model/max_tokens",
];

/// Checksums of the files that a run reads, by what they are for.
#[derive(Clone, Debug, Default)]
pub struct Inputs(pub BTreeMap<String, String>);

impl Inputs {
    /// Adds some files, and all that lies in those that are folders.
    pub fn add(&mut self, what: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let files = paths.into_iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()).flatten();
        let sums: String = files.filter_map(|file| std::fs::read(file.path()).ok()).map(|it| checksum(&it)).collect();
        self.0.insert(what.to_owned(), checksum(sums.as_bytes()));
    }
}

impl RunConfig {
    /// How a stored run was set up.
    ///
    /// A folder may come from anybody, so it cannot have a phone cleared, or anything sent to a model or a server.
    pub fn of_run(run: &RunFolder) -> Result<Self> {
        let (mut config, info) = (Self::recorded_in(run)?, run.info());
        if info.device.kind == DeviceKind::Real {
            config.connection.target = config.connection.target.or(info.device.key.clone());
        }
        (config.target.allow_clear, config.model.endpoint) = (false, None);
        config.device.network.take_if(|mode| *mode == NetworkMode::Live);
        config.device.allow_hosts.clear();
        // Nor does it choose what is written outside itself.
        (config.results.update_baseline, config.results.export_suite, config.target.build_dir) = (false, None, None);
        config.results.save_har = None;
        config.env.retain(|name, value| *value != format!("${{{name}}}"));
        Ok(config)
    }

    fn recorded_in(run: &RunFolder) -> Result<Self> {
        let unreadable =
            |cause| Error::Input(format!("{}: its configuration cannot be read: {cause}", run.dir().display()));
        let Some(stored) = &run.info().config else {
            return serde_json::from_value(migrate(&run.info().command)?).map_err(unreadable);
        };
        let mut config: Self = serde_json::from_value(stored.clone()).map_err(unreadable)?;
        for path in config.paths().filter(|path| path.starts_with(".")) {
            let whole = run.dir().join(&path);
            *path = dunce::canonicalize(&whole).unwrap_or(whole);
        }
        Ok(config)
    }

    /// What a run in `dir` keeps. Paths start from that folder, so that it can be used from anywhere, and moved.
    pub fn to_stored(&self, dir: &Path, secrets: &Secrets) -> Result<Value> {
        let mut config = self.clone();
        let whole = |path: &Path| dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        for path in config.paths().filter(|path| path.exists()) {
            let relative = whole(path).zip(whole(dir)).and_then(|(path, dir)| pathdiff::diff_paths(path, dir));
            let with_slashes = |it: PathBuf| Path::new(".").join(it).to_string_lossy().replace('\\', "/").into();
            *path = relative.map_or_else(|| path.clone(), with_slashes);
        }
        config.hide(secrets);
        serde_json::to_value(config).map_err(Error::input)
    }

    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let Self { app, settings, device, scripts, target, connection, policy, results, request, .. } = self;
        let read = [settings, &mut device.stand_ins, &mut device.har, &mut scripts.setup, &mut target.source];
        let others = [&mut target.build_dir, &mut connection.agent, &mut policy.from, &mut results.baseline];
        let lists = [app, &mut scripts.triggers, &mut scripts.invariants];
        read.into_iter()
            .chain(others)
            .flatten()
            .chain(lists.into_iter().flatten())
            .chain(request.iter_mut().filter_map(|rule| rule.file.as_mut()))
    }

    fn hide(&mut self, secrets: &Secrets) {
        self.texts().for_each(|text| secrets.hide(text));
        secrets.hide_in(&mut self.request);
    }

    /// The texts that may hold a secret.
    pub fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        self.env.values_mut().chain(&mut self.target.uri).chain(&mut self.policy.stages)
    }

    /// All that makes a run the one that it is. A file counts by its content, which is among the inputs.
    fn identity(mut self, secrets: &Secrets) -> Result<Value> {
        self.paths().for_each(|path| *path = "a file".into());
        self.hide(secrets);
        self.env.retain(|name, value| *value != format!("${{{name}}}"));
        (self.seed_offset, self.policy.name) = (self.seed(), Some(self.policy_name().to_owned()));
        self.device = self.device.with_defaults()?;
        let mut all = serde_json::to_value(&self).map_err(Error::input)?;
        FREE.iter().for_each(|key| drop(all.pointer_mut(key).map(Value::take)));
        all["seed"] = all["seed_offset"].take();
        Ok(all)
    }

    /// What keeps a run with this configuration, of this app, from being the stored one.
    pub fn difference_from(
        &self,
        run: &RunFolder,
        (bundle, source): (&str, Option<&RunSource>),
        inputs: &Inputs,
        secrets: &Secrets,
    ) -> Result<Option<String>> {
        let (then, now) = (Self::recorded_in(run)?.identity(secrets)?, self.clone().identity(secrets)?);
        let changed = inputs.0.iter().find(|(what, sum)| run.info().inputs.get(*what).is_some_and(|old| old != *sum));
        let changed = changed.map(|(what, _)| format!("{what} changed since it began"));
        Ok(run.differs_from(bundle, source).or_else(|| first_difference("", &then, &now)).or(changed))
    }
}

fn first_difference(key: &str, then: &Value, now: &Value) -> Option<String> {
    if let (Value::Object(then), Value::Object(now)) = (then, now) {
        let inner = |name: &String| {
            let [then, now] = [then, now].map(|all| all.get(name).unwrap_or(&Value::Null));
            first_difference(format!("{key}.{name}").trim_start_matches('.'), then, now)
        };
        return then.keys().chain(now.keys()).find_map(inner);
    }
    let shown = |value: &Value| if value.is_null() { "not given".to_owned() } else { value.to_string() };
    (then != now).then(|| format!("`{key}` was {}, and is now {}", shown(then), shown(now)))
}

/// The configuration of a run of release 0.1.0, which kept only its command: its apps, then each flag as `--name=value`.
fn migrate(command: &[String]) -> Result<Value> {
    let (flags, words): (Vec<_>, Vec<_>) = command.iter().partition(|word| word.starts_with("--"));
    let flags: Vec<_> = flags.iter().map(|flag| flag[2..].split_once('=').unwrap_or((&flag[2..], "true"))).collect();
    let is_replay = words.first().is_some_and(|word| *word == "replay");
    let app = Vec::from_iter(words.iter().skip(1 + usize::from(is_replay)).map(PathBuf::from));
    let named = |wanted: &str| flags.iter().find(|(name, _)| *name == wanted).map(|(_, value)| Path::new(value));
    let settings = Settings::find(named("config"), app.first().map(PathBuf::as_path).or(named("source")))?;
    let mut config = serde_json::to_value(RunConfig { app, ..settings.into_config() }).map_err(Error::input)?;
    (config["explore"]["steps"], config["explore"]["time"]) = (Value::Null, Value::Null);
    config["device"]["network"] = json!(NetworkMode::Offline);
    for (name, text) in flags.iter().copied() {
        let all = json!(Vec::from_iter(flags.iter().filter(|(other, _)| *other == name).map(|(_, value)| value)));
        let (key, parsed) = (name.replace('-', "_"), serde_json::from_str(text).unwrap_or_default());
        match name {
            "policy" => config["policy"]["name"] = text.into(),
            "stage" => config["policy"]["stages"] = all,
            "trigger" => config["scripts"]["triggers"] = all,
            "invariants" => config["scripts"]["invariants"] = all,
            "env" => text.split_once('=').into_iter().for_each(|(name, value)| config["env"][name] = value.into()),
            _ => {
                let is_text = !matches!(name, "seed" | "steps" | "api-level") && text != "true";
                let sections = ["explore", "device", "scripts", "target", "connection", "policy"];
                let section = sections.into_iter().find(|section| config[section].get(&key).is_some());
                section
                    .into_iter()
                    .for_each(|it| config[it][&key] = if is_text { text.into() } else { Value::clone(&parsed) });
            }
        }
    }
    Ok(config)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_of_release_0_1_0_becomes_a_configuration() {
        let words = "explore app --no-probes --target=12345 --screen=720x1280@2 --dark --api-level=12 --policy=random \
            --seed=9 --time=1h30m --stage=a --stage=b --setup=in.yaml --env=USER=li=1";
        let command = Vec::from_iter(words.split_whitespace().map(str::to_owned));
        let config: RunConfig = serde_json::from_value(migrate(&command).unwrap()).unwrap();
        assert_eq!(
            (config.policy_name(), config.seed(), &config.policy.stages[..]),
            ("random", 9, &["a", "b"].map(String::from)[..])
        );
        assert_eq!((config.explore.steps, config.explore.time.map(|it| it.as_secs())), (None, Some(5400)));
        assert_eq!((config.device.screen, config.device.api_level), ("720x1280@2".parse().ok(), Some(12)));
        assert_eq!((config.connection.target.as_deref(), &*config.env["USER"]), (Some("12345"), "li=1"));
        assert!(config.target.no_probes && config.device.dark && config.scripts.setup.is_some());
    }
}
