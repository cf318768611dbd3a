//! Knows which handlers lead to changed lines that have yet to run.

use std::collections::{BTreeSet, HashMap};

use hapscope_datahub::{Handler, Hub, SourceMaps};

/// A handler counts this much less for each page between it and a change.
const SHARE_PER_PAGE: f64 = 0.85;

/// The changed code that has not run, and the pages that lead to it.
#[derive(Debug, Default)]
pub(super) struct ChangedCode {
    uncovered: BTreeSet<u32>,
    /// From 0 to 1, by the page's name.
    nearness: HashMap<String, f64>,
}

impl ChangedCode {
    pub fn new(maps: &SourceMaps) -> Self {
        let uncovered = maps.changes.iter().flat_map(|changes| changes.probes(&maps.probes)).collect();
        let mut code = Self { uncovered, ..Self::default() };
        code.find_pages(maps);
        code
    }

    /// Takes new coverage into account.
    pub fn refresh(&mut self, maps: &SourceMaps, hub: &Hub) {
        let before = self.uncovered.len();
        self.uncovered.retain(|&probe| !hub.is_covered(probe));
        if self.uncovered.len() < before {
            self.find_pages(maps);
        }
    }

    /// How near a handler is to a change, from 0 to 1. None if no change is left.
    pub fn nearness(&self, handler: &Handler) -> Option<f64> {
        let of_pages =
            || handler.leads_to.iter().filter_map(|page| self.nearness.get(page).copied()).fold(0.0, f64::max);
        (!self.uncovered.is_empty()).then(|| if self.is_reached_by(handler) { 1.0 } else { of_pages() })
    }

    fn is_reached_by(&self, handler: &Handler) -> bool {
        handler.reach.iter().any(|probes| self.uncovered.range(probes.clone()).next().is_some())
    }

    fn find_pages(&mut self, maps: &SourceMaps) {
        let changed = maps.code.elements.iter().filter(|element| {
            element.probe.is_some_and(|probe| self.uncovered.contains(&probe))
                || element.handlers.iter().any(|handler| self.is_reached_by(handler))
        });
        // What a page's own file does before it builds is in no element.
        let files: BTreeSet<&str> =
            self.uncovered.iter().filter_map(|&it| Some(&*maps.probes.file_of(it)?.path)).collect();
        let own = maps.graph.nodes.iter().filter(|node| node.file.as_deref().is_some_and(|file| files.contains(file)));
        let mut pages: Vec<&String> =
            changed.flat_map(|element| &element.pages).chain(own.map(|it| &it.name)).collect();
        let (mut nearness, mut share) = (HashMap::new(), SHARE_PER_PAGE);
        while !pages.is_empty() {
            nearness.extend(pages.iter().map(|&page| (page.clone(), share)));
            let inward =
                maps.graph.edges.iter().filter(|edge| edge.to.as_ref().is_some_and(|to| nearness.contains_key(to)));
            pages = inward.filter_map(|edge| edge.from.as_ref()).filter(|from| !nearness.contains_key(*from)).collect();
            share *= SHARE_PER_PAGE;
        }
        self.nearness = nearness;
    }
}
