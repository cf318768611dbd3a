//! Persistent memory: the steps of tasks that succeeded, and rules drawn from those that did not.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::roles::quoted;
use crate::ScriptError;
use crate::generate::meanings::{Meanings, plain};
use crate::script::{from_yaml, read_text, to_yaml};

const VERSION: u32 = 1;
const RECALLED_TASKS: usize = 2;
const RECALLED_RULES: usize = 5;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AppMemory {
    /// Each task's needed steps.
    tasks: BTreeMap<String, Vec<String>>,
    rules: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskMemory {
    version: u32,
    #[serde(default)]
    apps: BTreeMap<String, AppMemory>,
}

impl Default for TaskMemory {
    fn default() -> Self {
        Self { version: VERSION, apps: BTreeMap::new() }
    }
}

impl TaskMemory {
    pub fn read(path: &Path) -> Result<Self, ScriptError> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let text = read_text(path)?;
        match from_yaml::<Head>(&text).map_err(|cause| ScriptError::of(path, cause))?.version {
            VERSION => from_yaml(&text).map_err(|cause| ScriptError::of(path, cause)),
            other => {
                Err(ScriptError::of(path, format!("this hapscope reads memories of version {VERSION}, not {other}")))
            }
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), ScriptError> {
        Ok(hapscope_files::replace(path, to_yaml(self)?)?)
    }

    /// The tasks that are most like this one, and the newest rules.
    pub(super) fn recall(&self, bundle: &str, task: &str) -> Vec<String> {
        let Some(app) = self.apps.get(bundle) else { return Vec::new() };
        let likeness = |other: &str| Meanings::default().similarity(&plain(task), &plain(other));
        let mut tasks: Vec<_> = app.tasks.iter().collect();
        tasks.sort_by(|a, b| likeness(b.0).total_cmp(&likeness(a.0)));
        let tasks = tasks
            .into_iter()
            .take(RECALLED_TASKS)
            .map(|(task, steps)| format!("{} took: {}", quoted(task, 200), steps.join("; ")));
        tasks.chain(app.rules.iter().rev().take(RECALLED_RULES).map(|rule| quoted(rule, 200))).collect()
    }

    pub(super) fn learn(&mut self, bundle: &str, task: &str, steps: Option<Vec<String>>, rule: &str) {
        let app = self.apps.entry(bundle.to_owned()).or_default();
        app.tasks.extend(steps.map(|steps| (task.to_owned(), steps)));
        if !rule.trim().is_empty() && !app.rules.iter().any(|known| known == rule.trim()) {
            app.rules.push(rule.trim().to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_still_opens_and_the_likest_task_is_recalled_first() {
        let memory = TaskMemory::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/memory-1.yaml")).unwrap();
        let lessons = memory.recall("com.example.shop", "Sign in as Bob");
        assert_eq!(lessons[0], r#""Sign in" took: tap Column "Me"; tap Button "Sign in""#);
        assert_eq!(lessons.len(), 3);
        assert!(memory.recall("com.example.other", "Sign in").is_empty());
    }
}
