//! Running a project's own Hypium tests.

use std::path::PathBuf;
use std::time::Duration;

use hapscope_instrument::{Instrumented, Project, TestEntry, TestKind};
use hapscope_runner::{Screenshots, TestList, TestOptions};

use super::builder::Builder;
use super::run::Ready;
use crate::{Error, Result, Run};

const LOCAL_LIST: &str = "src/test/List.test.ets";
const DEVICE_LIST: &str = "src/ohosTest/ets/test/List.test.ets";
/// What DevEco Studio gives a case.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);
/// A timer takes no more milliseconds than fit 31 bits, and a hang is told by a multiple of the time-out.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 3600);

/// Runs the tests in `src/test` and `src/ohosTest` of a project's modules: `Test::project("samples/shop").run()`.
pub type Test = Builder<Testing>;

#[derive(Default)]
pub struct Testing {
    choice: TestChoice,
    options: TestOptions,
    secrets: Vec<String>,
}

/// Which lists of tests run.
#[derive(Clone, Default)]
pub(super) struct TestChoice {
    /// All, if there are none.
    pub modules: Vec<String>,
    pub kind: Option<TestKind>,
}

impl TestChoice {
    /// Adds the chosen lists to a project's copy. It is an error if there are none.
    pub fn add_to(&self, project: &Project, copy: &mut Instrumented) -> Result<Vec<TestEntry>> {
        let known = Vec::from_iter(project.modules.iter().map(|module| module.name.as_str()));
        if let Some(name) = self.modules.iter().find(|name| !known.contains(&name.as_str())) {
            return Err(Error::Input(format!("the project has no module `{name}`; it has {}", known.join(", "))));
        }
        let is_wanted = |module: &str, kind| {
            (self.modules.is_empty() || self.modules.iter().any(|name| name == module))
                && self.kind.is_none_or(|it| it == kind)
        };
        let lists = copy.add_tests(is_wanted).map_err(Error::input)?;
        if lists.is_empty() {
            let sought = match self.kind {
                Some(TestKind::Local) => LOCAL_LIST.to_owned(),
                Some(TestKind::Device) => DEVICE_LIST.to_owned(),
                None => format!("{LOCAL_LIST} or {DEVICE_LIST}"),
            };
            let which = if self.modules.is_empty() { "no module" } else { "none of the named modules" };
            return Err(Error::Input(format!("{}: there are no tests: {which} has {sought}", project.root.display())));
        }
        Ok(lists)
    }
}

impl Test {
    /// `project` is the project's folder.
    pub fn project(project: impl Into<PathBuf>) -> Self {
        Self::new([project], Testing::default()).timeout(DEFAULT_TIMEOUT)
    }

    /// Runs only the tests of this module, and of any others that are named.
    pub fn module(mut self, name: impl Into<String>) -> Self {
        self.job.choice.modules.push(name.into());
        self
    }

    /// Runs only the local tests, or only the device tests.
    pub fn only(mut self, kind: TestKind) -> Self {
        self.job.choice.kind = Some(kind);
        self
    }

    /// Runs only the cases that match this or another filter: `Suite`, `Suite#case` or `#case`, where `*` is any text.
    pub fn filter(mut self, pattern: impl Into<String>) -> Self {
        self.job.options.filters.push(pattern.into());
        self
    }

    /// Leaves out the cases that match.
    pub fn skip(mut self, pattern: impl Into<String>) -> Self {
        self.job.options.skips.push(pattern.into());
        self
    }

    /// How long a case or a hook may take, by the device's clock.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.job.options.timeout = timeout;
        self
    }

    /// Gives Hypium and the tests an argument, as `-s NAME VALUE` of `aa test` does.
    pub fn argument(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.job.options.arguments.push((name.into(), value.into()));
        self
    }

    /// Gives them an environment variable as an argument, and keeps its value out of the run folder's text.
    pub fn secret(mut self, name: impl Into<String>) -> Self {
        self.job.secrets.push(name.into());
        self
    }

    /// Runs the tests. What came of each is in the summary.
    pub fn run(self) -> Result<Run> {
        let Self { recipe, observers, job: Testing { choice, mut options, secrets } } = self;
        if !(Duration::from_millis(1)..=LONGEST_TIMEOUT).contains(&options.timeout) {
            return Err(Error::input("the time-out must lie between 1ms and 24h"));
        }
        if let Some(path) = recipe.app.iter().find(|path| !path.is_dir()) {
            return Err(Error::Input(format!(
                "{} is no folder; tests are run from a project's source",
                path.display()
            )));
        }
        let mut setup = recipe.setup(None)?;
        // What the settings say of exploring is not meant for tests, and uitest serves one client: theirs.
        (setup.config.scripts, setup.config.connection.no_agent, setup.tests) =
            (Default::default(), true, Some(choice));
        // No picture can be searched for a secret.
        options.takes_pictures = setup.config.explore.screenshots != Some(Screenshots::None) && secrets.is_empty();
        let (mut ready, dir) = (Ready::new(setup, &[])?, recipe.run_folder(false));
        for name in secrets {
            let value = std::env::var(&name).ok().filter(|value| !value.is_empty());
            let value = value.ok_or_else(|| Error::Input(format!("the environment variable {name} is not set")))?;
            ready.secrets.insert(&name, &value);
            options.arguments.push((name, value));
        }
        ready.check_folder(&dir, recipe.force)?;
        let lists = Vec::from_iter(ready.app.tests().iter().map(|entry| TestList {
            folder: entry.folder.clone(),
            module: entry.module.clone(),
            runner: entry.runner.clone(),
            has_window: entry.kind == TestKind::Device,
        }));

        let (target, mut launch) = ready.open(observers)?;
        let mut recording = launch.start(target, &dir, "test", &recipe)?;
        let tested = recording.test(&lists, &options);
        launch.finish(recording, tested)
    }
}
