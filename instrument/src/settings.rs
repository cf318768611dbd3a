//! The `[instrument]` section of `hapscope.toml`.

use std::cell::Cell;

use globset::{GlobBuilder, GlobMatcher};
use serde::{Deserialize, Serialize};

use crate::InstrumentError;

/// Which files get probes, and which functions get more than counters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Globs over paths from the project's root. If there are any, only files that match one get probes.
    pub include: Vec<String>,
    /// Globs of files that get no probes. They win over `include`.
    pub exclude: Vec<String>,
    /// Names of functions to time, such as `*.aboutToAppear`, `Cart.total` or `*.build`.
    pub time: Vec<String>,
    /// Names of functions whose calls are logged, with their arguments.
    pub log: Vec<String>,
}

/// One setting's patterns, which remember whether they ever matched.
pub(crate) struct Patterns {
    setting: &'static str,
    patterns: Vec<(String, Vec<GlobMatcher>, Cell<bool>)>,
}

impl Patterns {
    /// For names, where `*` stands for any text.
    pub fn of_names(setting: &'static str, patterns: &[String]) -> Result<Self, InstrumentError> {
        Self::new(setting, patterns, |pattern| vec![pattern.to_owned()])
    }

    /// For paths, as in `.gitignore`: a folder stands for all that it holds, and a bare name is found at any depth.
    pub fn of_paths(setting: &'static str, patterns: &[String]) -> Result<Self, InstrumentError> {
        Self::new(setting, patterns, |pattern| {
            let pattern = pattern.replace('\\', "/");
            let pattern = pattern.trim_end_matches('/');
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
            vec![format!("{anywhere}{pattern}"), format!("{anywhere}{pattern}/**")]
        })
    }

    fn new(
        setting: &'static str,
        patterns: &[String],
        forms: fn(&str) -> Vec<String>,
    ) -> Result<Self, InstrumentError> {
        let compile = |pattern: &String| {
            let build = |form: &String| Ok(GlobBuilder::new(form).literal_separator(true).build()?.compile_matcher());
            let matchers: Result<_, globset::Error> = forms(pattern).iter().map(build).collect();
            let refuse = |error: globset::Error| InstrumentError::Pattern {
                setting,
                pattern: pattern.clone(),
                reason: error.kind().to_string(),
            };
            Ok((pattern.clone(), matchers.map_err(refuse)?, Cell::new(false)))
        };
        Ok(Self { setting, patterns: patterns.iter().map(compile).collect::<Result<_, InstrumentError>>()? })
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        let matching = self.patterns.iter().filter(|(_, matchers, _)| matchers.iter().any(|glob| glob.is_match(text)));
        matching.map(|(_, _, used)| used.set(true)).count() > 0
    }

    /// A warning for each pattern that has matched nothing.
    pub fn unused(&self) -> impl Iterator<Item = String> + '_ {
        let unused = self.patterns.iter().filter(|(_, _, used)| !used.get());
        unused.map(|(pattern, ..)| format!("`{pattern}` in instrument.{} matched nothing", self.setting))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_match_as_in_gitignore() {
        let path = "entry/src/main/ets/mock/数据.ets";
        for (pattern, expected) in [
            ("mock", true),
            ("*.ets", true),
            ("./entry/", true),
            ("entry\\src\\**\\数据.ets", true),
            ("**/mock/*", true),
            ("entry/*.ets", false),
            ("ets/mock", false),
        ] {
            let patterns = Patterns::of_paths("exclude", &[pattern.to_owned()]).unwrap();
            assert_eq!((patterns.matches(path), patterns.unused().count() == 0), (expected, expected), "{pattern}");
        }
    }
}
