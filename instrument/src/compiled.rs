//! The maps of a compiled app. A block of its bytecode stands where source has a probe.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hapscope_arkts::{Archive, LineIndex, Module, Project, parse, with_deep_stack};
use hapscope_bytecode::{App, Decompiled, File, Hap, JOURNAL_PATH, MethodId, Position, Program, as_written};
use hapscope_datahub::{
    CodeMap, Extent, FileProbes, FunctionProbe, ProbeMap, SkippedFile, SourceMaps, SourcePosition, StatementProbe,
    StaticGraph,
};

use crate::InstrumentError;
use crate::analysis::Analysis;
use crate::cover::{Anchors, Source};

/// The static graph and the code map are made of this much code, which is some 5 MB of it. Pages come first.
const MOST_INSTRUCTIONS: u32 = 1_000_000;

/// What the UI compiler adds to each struct for the framework's own use. No input makes these run.
const HOUSEKEEPING: [&str; 7] = [
    "aboutToBeDeleted",
    "getEntryName",
    "paramsLambda",
    "purgeVariableDependenciesOnElmtId",
    "rerender",
    "resetStateVarsOnReuse",
    "updateRecycleElmtId",
];

/// The modules of an app, read and checked.
pub struct CompiledApp {
    program: Arc<Program>,
    project: Project,
}

/// One HAP or HSP.
pub struct CompiledModule(Arc<Hap>);

impl CompiledModule {
    /// The error says why the virtual device cannot run it.
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        let files = Archive::open(bytes).map_err(|error| error.to_string())?;
        Hap::open(files).map(|module| Self(Arc::new(module))).map_err(|error| error.to_string())
    }
}

fn point(Position { line, column }: Position) -> Extent {
    Extent { line, column, end_line: line, end_column: column.saturating_add(1) }
}

impl CompiledApp {
    pub fn new(modules: impl IntoIterator<Item = CompiledModule>) -> Result<Self, InstrumentError> {
        let App { program, files } = App::new(&Vec::from_iter(modules.into_iter().map(|module| module.0)));
        Ok(Self { program, project: Project::in_archive(Arc::new(files))? })
    }

    /// The system modules that it imports, and the libraries that it holds or imports.
    pub fn dependencies(&self) -> (Vec<String>, Vec<String>) {
        let mut names = BTreeSet::new();
        for file in self.program.files() {
            let requests = file.abc().links(file.record()).unwrap_or_default().requests;
            let specifiers = requests.iter().map(|request| request.specifier.to_string());
            let outside = specifiers.filter(|specifier| self.program.resolve(Some(file), specifier).is_none());
            names.extend(outside.map(|specifier| as_written(&specifier)).chain(file.package().map(String::from)));
        }
        names.into_iter().partition(|name| name.starts_with('@') && !name.contains('/'))
    }

    /// A file has lines if its text is among `texts`, and the package has a source map.
    pub fn maps(&self, texts: &BTreeMap<String, String>) -> SourceMaps {
        let mut probes = ProbeMap {
            fingerprint: self.program.fingerprint(),
            journal: Some(JOURNAL_PATH.to_owned()),
            probe_count: self.program.block_count(),
            ..ProbeMap::default()
        };
        for file in self.program.files().iter().filter(|file| !file.blocks().is_empty()) {
            let text = texts.get(&file.path).filter(|_| file.is_mapped() && !file.is_library());
            let mut measured = self.file_probes(file, text.is_some());
            measured.line_count = text.map_or(0, |text| text.split('\n').count() as u32);
            if measured.statements.last().is_some_and(|last| last.at.line > measured.line_count) {
                measured.statements.clear();
                let reason = "the package was built from a longer version of it, so it has blocks and no lines".into();
                probes.skipped.push(SkippedFile { path: file.path.clone(), reason, broken: false });
            }
            probes.files.push(measured);
        }
        let (code, graph) = with_deep_stack(|| self.analyse());
        SourceMaps { bundle: self.project.bundle.clone(), probes, code, graph, ..SourceMaps::default() }
    }

    /// Reads the decompiled files as source is read, and then gives each place as a device shows it.
    fn analyse(&self) -> (CodeMap, StaticGraph) {
        let mut files: Vec<&File> = self.program.files().iter().filter(|file| !file.is_library()).collect();
        let inputs: BTreeSet<&String> = self.project.modules.iter().flat_map(Module::build_inputs).collect();
        files.sort_by_key(|file| !inputs.contains(&file.path));
        let (mut analysis, mut left, unread) = (Analysis::new(&self.project), MOST_INSTRUCTIONS, Decompiled::default());
        let mut read = BTreeMap::new();
        for file in files {
            left = left.saturating_sub(file.layout().instruction_count());
            let decompiled = if left > 0 { self.program.decompiled(file) } else { &unread };
            let (path, text, lines) = (&*file.path, &*decompiled.text, LineIndex::new(&decompiled.text));
            let Ok(parsed) = parse(path, text) else { continue };
            let mut anchors = Anchors::default();
            let functions = decompiled.functions.iter();
            anchors.functions = functions.map(|(at, blocks)| (*at, (Some(blocks.start), blocks.clone()))).collect();
            anchors.elements = decompiled.elements.iter().copied().collect();
            analysis.add(&Source { path, text, lines: &lines, parsed: &parsed }, &anchors);
            read.insert(path, (decompiled, lines));
        }
        let (mut code, mut graph) = analysis.finish(self.project.string_resources().unwrap_or_default());
        let show = |position: &mut SourcePosition| {
            let Some((Decompiled { places, .. }, lines)) = read.get(&*position.file) else { return };
            let next = places.partition_point(|&(at, _)| lines.position(at) < (position.line, position.column));
            if let Some((_, shown)) = places.get(next) {
                (position.line, position.column) = (shown.line, shown.column);
            }
        };
        code.elements.iter_mut().for_each(|element| show(&mut element.position));
        graph.edges.iter_mut().for_each(|edge| show(&mut edge.position));
        graph.nodes.iter_mut().flat_map(|node| &mut node.roots).for_each(show);
        graph.edges.sort_by(|a, b| a.position.cmp(&b.position));
        code.sort_elements();
        (code, graph)
    }

    fn file_probes(&self, file: &File, has_lines: bool) -> FileProbes {
        let mut probes = FileProbes {
            path: file.path.clone(),
            module: file.package().unwrap_or(file.module()).to_owned(),
            probes: file.blocks(),
            is_library: file.is_library(),
            ..FileProbes::default()
        };
        let (abc, first) = (file.abc(), file.blocks().start);
        for method in file.record().methods().filter(|&it| !HOUSEKEEPING.contains(&abc.name(it).as_str())) {
            let blocks = file.layout().blocks(method);
            match probes.blocks.last_mut().filter(|last| last.end == first + blocks.start) {
                Some(last) => last.end = first + blocks.end,
                None => probes.blocks.push(first + blocks.start..first + blocks.end),
            }
            if file.is_library() {
                continue;
            }
            let lines = if has_lines { lines_of(file, method, first + blocks.start) } else { Vec::new() };
            let places = || lines.iter().map(|line| line.at);
            let start = places().min().unwrap_or_else(|| point(file.shown(abc.positions(method).nearest(0))));
            let (end_line, end_column) = places().max().unwrap_or(start).end();
            let (at, probe) = (Extent { end_line, end_column, ..start }, first + blocks.start);
            let name = if file.record().main == Some(method) { "(top level)".into() } else { abc.label(method) };
            probes.functions.push(FunctionProbe { name, at, probe });
            probes.statements.extend(lines);
        }
        probes.statements.sort_by_key(|statement| statement.at);
        probes.functions.sort_by_key(|function| function.at);
        probes
    }
}

/// For each block of a method, the lines that it has instructions of.
fn lines_of(file: &File, method: MethodId, first_block: u32) -> Vec<StatementProbe> {
    let (positions, mut found) = (file.abc().positions(method), Vec::new());
    for (offsets, probe) in file.abc().blocks(method).unwrap_or_default().iter().zip(first_block..) {
        let places = offsets.iter().filter_map(|&offset| file.written(positions.exact(offset)?));
        let mut places = Vec::from_iter(BTreeSet::from_iter(places));
        places.dedup_by_key(|place| place.line);
        found.extend(places.into_iter().map(|place| StatementProbe { at: point(place), probe }));
    }
    found
}
