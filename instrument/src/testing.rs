//! Adds to an instrumented project what starts its tests: for each list a runner, and where need be an ability.

use hapscope_arkts::{Module, Project, ProjectError, list};
use serde_json::{Value, json};

use crate::imports::Imports;
use crate::runtime::Part;
use crate::{InstrumentError, Instrumented};

const TEST_SET: &str = "src/ohosTest";
const PAGE: &str = "_hapscope/Page";
const OWN_RUNNER: &str = "OpenHarmonyTestRunner";
const RUNTIME: [(&str, &str); 4] = [
    ("tests.ts", include_str!("../runtime/tests.ts")),
    ("cases.ts", include_str!("../runtime/cases.ts")),
    ("window.ts", include_str!("../runtime/window.ts")),
    ("Page.ets", include_str!("../runtime/templates/Page.ets")),
];

/// The two kinds of test that a module may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TestKind {
    /// Those in `src/test`.
    Local,
    /// Those in `src/ohosTest`.
    Device,
}

/// A list of tests, and how `aa test` starts it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestEntry {
    /// The module that it tests.
    pub host: String,
    pub kind: TestKind,
    /// Its folder, from the project's root.
    pub folder: String,
    /// The test module.
    pub module: String,
    pub runner: String,
}

/// What a list of tests is started from.
enum Start {
    /// The project's own runner, by its path from the `ets` folder.
    Runner(String),
    /// The project's own `TestAbility`, which the runner that DevEco Studio generates would start.
    Ability,
    /// The list's file, by its path from the `ets` folder.
    List(&'static str),
}

impl Start {
    fn file(&self) -> Option<&str> {
        match self {
            Self::Runner(path) => Some(path),
            Self::List(path) => Some(path),
            Self::Ability => None,
        }
    }

    fn of(project: &Project, host: &Module, own: Option<&Module>, kind: TestKind) -> Option<Self> {
        let exists = |path: &str| project.source_at(&host.path(path));
        if kind == TestKind::Local {
            return exists("src/test/List.test").map(|_| Self::List("../../test/List.test"));
        }
        let ets = host.path("src/ohosTest/ets/");
        let runner = exists(&format!("src/ohosTest/ets/testrunner/{OWN_RUNNER}"));
        let runner = runner.and_then(|path| Some(Self::Runner(path.get(ets.len()..)?.rsplit_once('.')?.0.to_owned())));
        let mut abilities = own.iter().flat_map(|module| &module.abilities);
        let ability = abilities.any(|it| it.name == "TestAbility" && it.file.is_some()).then_some(Self::Ability);
        runner.or(ability).or_else(|| exists("src/ohosTest/ets/test/List.test").map(|_| Self::List("test/List.test")))
    }
}

impl Instrumented {
    /// Adds the tests for which `is_wanted` holds, given their module's name and their kind.
    pub fn add_tests(&mut self, is_wanted: impl Fn(&str, TestKind) -> bool) -> Result<Vec<TestEntry>, InstrumentError> {
        let project = self.project.clone();
        let (mut entries, mut inputs) = (Vec::new(), Vec::new());
        for host in &project.modules {
            let kinds = [TestKind::Local, TestKind::Device].into_iter().filter(|&kind| is_wanted(&host.name, kind));
            let kinds = Vec::from_iter(kinds);
            let own = if kinds.is_empty() { None } else { host.test_module(&project)? };
            let start = |kind| Some((kind, Start::of(&project, host, own.as_ref(), kind)?));
            let starts = Vec::from_iter(kinds.into_iter().filter_map(start));
            if starts.is_empty() {
                continue;
            }
            let mut manifest = own.as_ref().map_or_else(|| new_manifest(host), |own| own.manifest.clone());
            let mocks = self.add_mocks(host)?;
            for (kind, start) in &starts {
                entries.push(self.add_start(host, &mut manifest, *kind, start, !mocks.is_empty()));
                if let Some(path) = start.file() {
                    inputs.extend(project.resolve_import(&host.path("src/ohosTest/ets/_"), &format!("./{path}")));
                }
            }
            if starts.iter().any(|(kind, _)| *kind == TestKind::Device) {
                inputs.extend(own.iter().flat_map(Module::build_inputs).cloned());
            }
            inputs.extend(mocks);
            self.add_module(host, own.as_ref(), manifest)?;
        }
        let (compiled, unparsed) = Imports::new(&project).compiled_from(inputs.iter());
        let known = &mut self.maps.probes.unparsed;
        known.extend(Vec::from_iter(unparsed.into_iter().filter(|new| known.iter().all(|old| old.file != new.file))));
        self.compiled.extend(compiled);
        Ok(entries)
    }

    fn add_test_file(&mut self, host: &Module, path: &str, text: impl Into<String>) {
        self.changed.insert(host.path(&format!("{TEST_SET}/{path}")), text.into());
    }

    fn add_start(
        &mut self,
        host: &Module,
        manifest: &mut Value,
        kind: TestKind,
        start: &Start,
        mocks: bool,
    ) -> TestEntry {
        let (word, folder) = if kind == TestKind::Local { ("Local", "src/test") } else { ("Device", TEST_SET) };
        let (runner, ability) = (format!("Hapscope{word}Runner"), format!("Hapscope{word}Ability"));
        let own = |path: &str| include_str!("../runtime/templates/OwnRunner.ets").replace("%RUNNER%", path);
        let starting = |name: &str| include_str!("../runtime/templates/Runner.ets").replace("%ABILITY%", name);
        let text = match start {
            Start::Runner(path) => own(path),
            Start::Ability => starting("TestAbility"),
            Start::List(path) => {
                let file = format!("ets/_hapscope/{ability}.ets");
                self.add_test_file(
                    host,
                    &file,
                    include_str!("../runtime/templates/Ability.ets").replace("%LIST%", path),
                );
                let mut abilities = list(&manifest["abilities"]).to_vec();
                abilities.push(json!({
                    "name": ability, "srcEntry": format!("./{file}"), "exported": true,
                    "startWindowIcon": "$media:hapscope_icon", "startWindowBackground": "$color:hapscope_background",
                }));
                manifest["abilities"] = abilities.into();
                starting(&ability)
            }
        };
        let text = text.replace("%MOCKS%", if mocks { "true" } else { "false" });
        self.add_test_file(host, &format!("ets/testrunner/{runner}.ets"), text);
        let module = hapscope_arkts::text(&manifest["name"]);
        TestEntry { host: host.name.clone(), kind, folder: host.path(folder), module, runner }
    }

    /// Writes the test module's manifest, with our page among its own, and all that the runners import.
    fn add_module(&mut self, host: &Module, own: Option<&Module>, mut manifest: Value) -> Result<(), ProjectError> {
        let pages = own.iter().flat_map(|own| &own.pages).map(|page| &*page.name).chain([PAGE]);
        manifest["pages"] = "$profile:hapscope_pages".into();
        let colours = json!({ "color": [{ "name": "hapscope_background", "value": "#FFFFFF" }] });
        for (path, content) in [
            ("module.json5", json!({ "module": manifest })),
            ("resources/base/profile/hapscope_pages.json", json!({ "src": Vec::from_iter(pages) })),
            ("resources/base/element/hapscope_color.json", colours),
        ] {
            self.add_test_file(host, path, format!("{content:#}\n"));
        }
        let icon = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>"#;
        self.add_test_file(host, "resources/base/media/hapscope_icon.svg", icon);
        let counters = Part::Journal.files(host, &self.maps.probes);
        let counters = counters.filter_map(|(path, text)| Some((path.rsplit_once('/')?.1.to_owned(), text)));
        let files = Vec::from_iter(counters.chain(RUNTIME.map(|(name, text)| (name.to_owned(), text.to_owned()))));
        files.into_iter().for_each(|(name, text)| self.add_test_file(host, &format!("ets/_hapscope/{name}"), text));

        let path = host.path("build-profile.json5");
        let mut profile = self
            .project
            .json(&path)
            .or_else(|error| if self.project.locate(&path).exists() { Err(error) } else { Ok(Value::Null) })?;
        let mut targets = profile["targets"].as_array().cloned().unwrap_or_else(|| vec![json!({ "name": "default" })]);
        if profile.is_object() && targets.iter().all(|target| target["name"] != "ohosTest") {
            targets.push(json!({ "name": "ohosTest" }));
            profile["targets"] = targets.into();
            self.changed.insert(path, format!("{profile:#}\n"));
        }
        self.tested.push((host.dir.clone(), manifest));
        Ok(())
    }

    /// Gives the source package the raw file that hvigor makes of `mock-config.json5`. Returns the mocks' files.
    fn add_mocks(&mut self, host: &Module) -> Result<Vec<String>, ProjectError> {
        let path = host.path("src/mock/mock-config.json5");
        let shown = self.project.locate(&path);
        if !shown.is_file() || self.project.read_text(&path)?.trim().is_empty() {
            return Ok(Vec::new());
        }
        let (config, refuse) =
            (self.project.json(&path)?, |reason| ProjectError::Invalid { path: shown.clone(), reason });
        let source = |(name, mock): (&String, &Value)| {
            let source = mock["source"].as_str().ok_or_else(|| refuse(format!("`{name}` has no source")))?;
            let file = hapscope_arkts::join(&host.dir, source).and_then(|path| self.project.source_at(&path));
            file.ok_or_else(|| refuse(format!("the source of `{name}`, {source}, does not exist")))
        };
        let mocks = config.as_object().ok_or_else(|| refuse("it must be an object".to_owned()))?;
        let files = mocks.iter().map(source).collect::<Result<Vec<_>, _>>()?;
        let raw_file = host.path("src/ohosTest/resources/rawfile/mock/mock-config.json");
        self.built.extend((!files.is_empty()).then(|| (raw_file, config.to_string())));
        Ok(files)
    }
}

fn new_manifest(host: &Module) -> Value {
    json!({
        "name": format!("{}_test", host.name), "type": "feature", "deviceTypes": host.manifest["deviceTypes"],
        "deliveryWithInstall": true, "installationFree": false,
    })
}
