//! Instruments a whole project, in memory.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use hapscope_arkts::{LineIndex, Module, Project, parse, with_deep_stack};
use hapscope_datahub::{JOURNAL_PATH, SkippedFile, SourceMaps};
use sha2::{Digest, Sha256};

use crate::analysis::Analysis;
use crate::cover::{Anchors, Cover, Source};
use crate::imports::Imports;
use crate::probe::ByName;
use crate::reach::Reachability;
use crate::runtime::Part;
use crate::settings::Patterns;
use crate::{InstrumentError, Instrumented, Probe, Settings, Watch, estimate, limits};

/// From this API level on, the sandbox can be read without the app's help.
const DIRECT_SANDBOX_API: u32 = 15;
const INTERNET: &str = "ohos.permission.INTERNET";
/// From this API level on, there is a clock that is finer than a millisecond.
const FINE_CLOCK_API: u32 = 10;

/// Splices probes into a project's source. The project itself is only read.
pub struct Instrumenter {
    settings: Settings,
    probes: Vec<Arc<dyn Probe>>,
}

impl Instrumenter {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), probes: Vec::new() }
    }

    /// Adds a probe of the caller's own.
    #[must_use]
    pub fn with_probe(mut self, probe: Arc<dyn Probe>) -> Self {
        self.probes.push(probe);
        self
    }

    /// A file that cannot be parsed is left as it is and listed, and the rest goes on.
    pub fn run(&self, project: &Project) -> Result<Instrumented, InstrumentError> {
        if project.locate(SourceMaps::FILE_NAME).is_file() {
            return Err(InstrumentError::AlreadyInstrumented(project.root.clone()));
        }
        let by_name = [
            ByName(Patterns::of_names("time", &self.settings.time)?, Watch::Time),
            ByName(Patterns::of_names("log", &self.settings.log)?, Watch::LogArguments),
        ];
        let named = by_name.iter().filter(|probe| !probe.0.is_empty()).map(|probe| probe as &dyn Probe);
        let mut imports = Imports::new(project);
        let widget_files = imports.reached_from(project.modules.iter().flat_map(|module| &module.widget_pages));
        let mut pass = Pass {
            project,
            include: Patterns::of_paths("include", &self.settings.include)?,
            exclude: Patterns::of_paths("exclude", &self.settings.exclude)?,
            watchers: named.chain(self.probes.iter().map(|probe| &**probe)).collect(),
            widget_files,
            imports,
            journal: match project.compatible_api {
                Some(level)
                    if level >= FINE_CLOCK_API && !(self.settings.time.is_empty() && self.probes.is_empty()) =>
                {
                    Part::Clock
                }
                _ => Part::Journal,
            },
            analysis: Analysis::new(project),
            reachability: Reachability::new(project),
            runtime: BTreeMap::new(),
            out: Instrumented::unchanged(project),
        };
        let (originals, strings) = (pass.read_sources()?, project.string_resources()?);
        pass.analysis.expect_bytes(originals.values().map(String::len).sum());
        with_deep_stack(|| {
            originals.iter().for_each(|(path, text)| pass.file(path, text, &originals));
            let patterns = [&pass.include, &pass.exclude, &by_name[0].0, &by_name[1].0];
            pass.out.warnings.extend(patterns.into_iter().flat_map(Patterns::unused));
            Ok(pass.finish(originals, strings))
        })
    }
}

/// The state of one [`Instrumenter::run`].
struct Pass<'a> {
    project: &'a Project,
    include: Patterns,
    exclude: Patterns,
    watchers: Vec<&'a dyn Probe>,
    /// The widget pages and all that they import. They run in a system process that has no file access.
    widget_files: HashSet<String>,
    imports: Imports<'a>,
    /// What the files that start a thread import.
    journal: Part,
    analysis: Analysis<'a>,
    reachability: Reachability<'a>,
    /// How much of the runtime each module needs, by the module's folder.
    runtime: BTreeMap<&'a str, Part>,
    out: Instrumented,
}

impl<'a> Pass<'a> {
    fn read_sources(&mut self) -> Result<BTreeMap<String, String>, InstrumentError> {
        let mut originals = BTreeMap::new();
        for module in &self.project.modules {
            for path in self.project.sources(module)? {
                let text = self.project.read_text(&path)?;
                originals.insert(path, text);
            }
            self.out.warnings.extend_from_slice(&module.missing);
            for ability in module.abilities.iter().filter(|ability| ability.file.is_none()) {
                let manifest = module.manifest_path();
                self.out.warnings.push(format!("{manifest}: the srcEntry of `{}` does not exist", ability.name));
            }
        }
        Ok(originals)
    }

    fn skip(&mut self, path: &str, reason: String, broken: bool) {
        self.out.maps.probes.skipped.push(SkippedFile { path: path.to_owned(), reason, broken });
    }

    /// Keeps the lines of a file that cannot get probes in the total, so that breaking it never raises the coverage.
    fn skip_broken(&mut self, module: &Module, path: &str, text: &str, reason: String) {
        self.out.warnings.push(format!("{path}:{reason}; the file gets no probes, and its lines count as not covered"));
        self.skip(path, reason.trim_start().to_owned(), true);
        let map = &mut self.out.maps.probes;
        let mut file = estimate::uncovered_file(text, map.probe_count);
        (file.path, file.module, file.hash) = (path.to_owned(), module.name.clone(), hash([text]));
        map.probe_count = file.probes.end;
        map.files.push(file);
    }

    fn file(&mut self, path: &str, text: &str, all: &BTreeMap<String, String>) {
        let Some(module) = self.project.module_of(path) else { return };
        let parsed = parse(path, text);
        self.imports.note(path, text, &parsed);
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                return match self.exclusion(path) {
                    Some(reason) => self.skip(path, reason.to_owned(), false),
                    None => self.skip_broken(
                        module,
                        path,
                        text,
                        format!("{}:{}: {}", error.line, error.column, error.cause),
                    ),
                };
            }
        };
        let source = Source { path, text, lines: &LineIndex::new(text), parsed: &parsed };
        let others = all.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        let obstacle = if module.widget_pages.iter().any(|page| page == path) {
            Some("it is a widget's page, which runs in a system process".to_owned())
        } else {
            limits::script_objection(path, &parsed, others)
        };
        let ignored = source.is_ignored().then_some("it has an `instrument ignore file` comment");
        let exclusion = self.exclusion(path).or(ignored);
        let anchors = obstacle.is_none().then(|| self.cover(module, &source, exclusion.is_none()));
        let anchors = anchors.flatten().unwrap_or_default();
        if let Some(reason) = exclusion.map(str::to_owned).or(obstacle) {
            self.skip(path, reason, false);
        }
        self.analysis.add(&source, &anchors);
        self.reachability.add(&source);
    }

    fn exclusion(&self, path: &str) -> Option<&'static str> {
        let is_included = self.include.is_empty() || self.include.matches(path);
        if self.exclude.matches(path) {
            Some("it matches `exclude`")
        } else {
            (!is_included).then_some("it does not match `include`")
        }
    }

    /// A file that is not counted still gets what makes the others' counts reach the journal.
    fn cover(&mut self, module: &'a Module, source: &Source<'_>, counted: bool) -> Option<Anchors> {
        let before = (self.out.maps.probes.probe_count, self.out.maps.probes.sites.len());
        let is_ability = module.abilities.iter().any(|ability| ability.file.as_deref() == Some(source.path));
        let mut covered = Cover::new(source, &mut self.out.maps.probes, &self.watchers).run(counted, is_ability);
        let is_entry = module.entry_files.iter().any(|file| file == source.path);
        let opens_journal = (is_entry || covered.starts_thread) && !self.widget_files.contains(source.path);
        let part = if opens_journal { self.journal } else { Part::Counter };
        if let Some(text) = covered.text(source, &part.specifier(module, source.path), opens_journal) {
            if let Some(cause) = limits::passed_by_probes(source, &text) {
                self.out.maps.probes.probe_count = before.0;
                self.out.maps.probes.sites.truncate(before.1);
                if counted {
                    self.skip_broken(module, source.path, source.text, format!(" with probes, {cause}"));
                }
                return None;
            }
            let needed = self.runtime.entry(&module.dir).or_insert(part);
            *needed = part.max(*needed);
            self.out.changed.insert(source.path.to_owned(), text);
        }
        if counted {
            (covered.file.module, covered.file.hash) = (module.name.clone(), hash([source.text]));
            self.out.maps.probes.files.push(covered.file);
        }
        Some(covered.anchors)
    }

    fn finish(mut self, originals: BTreeMap<String, String>, strings: BTreeMap<String, Vec<String>>) -> Instrumented {
        let map = &mut self.out.maps.probes;
        map.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        (self.out.compiled, map.unparsed) = self.imports.compiled();
        map.journal = Some(JOURNAL_PATH.to_owned());
        map.fingerprint = fingerprint(&self.out.changed);
        for module in &self.project.modules {
            let part = self.runtime.get(module.dir.as_str());
            self.out.changed.extend(part.into_iter().flat_map(|part| part.files(module, map)));
        }
        if self.project.compatible_api.is_none_or(|level| level < DIRECT_SANDBOX_API) {
            self.out.request_permission(INTERNET);
        }
        self.out.maps.reach = Some(self.reachability.finish(&self.out.compiled, &self.out.maps.probes, &originals));
        (self.out.maps.code, self.out.maps.graph) = self.analysis.finish(strings);
        Instrumented { originals, ..self.out }
    }
}

/// Identifies an instrumentation by the path and text of each source file that it changed.
pub(crate) fn fingerprint(changed: &BTreeMap<String, String>) -> String {
    hash(changed.iter().flat_map(|(path, text)| [path.as_str(), text]))[..16].to_owned()
}

/// SHA-256, in hexadecimal.
pub(crate) fn hash<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let digest = parts.into_iter().fold(Sha256::new(), |hasher, part| hasher.chain_update(part)).finalize();
    digest.iter().flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|half| char::from_digit(half.into(), 16)).collect()
}
