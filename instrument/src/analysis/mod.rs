//! Derives the static graph and the code map.
//!
//! Each file is boiled down to [`facts`] as soon as it is parsed, so that no syntax tree has to be kept. Once all are
//! in, [`values`] answers what a term may stand for, whatever the order in which code runs, and [`calls`] which code
//! may run which.

mod calls;
mod code_map;
mod collect;
mod collect_ui;
mod facts;
mod links;
mod navigation;
mod occasions;
mod terms;
mod values;

use std::collections::BTreeMap;

use hapscope_arkts::Project;
use hapscope_datahub::{CodeMap, StaticGraph};

use crate::cover::{Anchors, Source};
use facts::Facts;

pub(crate) struct Analysis<'a> {
    project: &'a Project,
    facts: Facts,
}

impl<'a> Analysis<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, facts: Facts::default() }
    }

    /// Makes room for the facts of so much source. A list that grows by doubling leaves its old copies behind.
    pub fn expect_bytes(&mut self, bytes: usize) {
        self.facts.terms.reserve(bytes / 8);
        self.facts.units.reserve(bytes / 128);
        self.facts.calls.reserve(bytes / 64);
    }

    pub fn add(&mut self, source: &Source<'_>, anchors: &Anchors) {
        collect::file(self.project, &mut self.facts, source, anchors);
    }

    /// `strings` are the values of the string resources.
    pub fn finish(mut self, strings: BTreeMap<String, Vec<String>>) -> (CodeMap, StaticGraph) {
        self.add_package_indexes();
        self.facts.link();
        let links = links::Links::of(&self.facts);
        let mut values = values::Values::new(&self.facts, &links);
        let calls = calls::CallGraph::build(&mut values);
        values.follow_constants();
        let navigation = navigation::Navigation::build(self.project, &strings, &mut values, &calls);
        let code = code_map::build(strings, &mut values, &calls, &navigation);
        (CodeMap { occasions: occasions::of(self.project, &self.facts), ..code }, navigation.graph)
    }

    /// Reads the files that are imported but are not app code, such as a library's `Index.ets`.
    fn add_package_indexes(&mut self) {
        let mut next = 0;
        while let Some(file) = self.facts.files.get(next) {
            next += 1;
            let path = file.path.clone();
            let is_wanted = file.top.is_none() && !path.ends_with(".js") && hapscope_arkts::is_source(&path);
            let Some(text) = is_wanted.then(|| self.project.read_text(&path).ok()).flatten() else { continue };
            if let Ok(parsed) = hapscope_arkts::parse(&path, &text) {
                let lines = &hapscope_arkts::LineIndex::new(&text);
                self.add(&Source { path: &path, text: &text, lines, parsed: &parsed }, &Anchors::default());
            }
        }
    }
}
