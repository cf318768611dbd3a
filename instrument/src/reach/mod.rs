//! Works out which code nothing can lead to, and which places use the rest. `docs/coverage.md` gives the rules.
//!
//! It goes by names alone, and wherever it is in doubt it takes code to be reachable.

mod outline;
mod search;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use hapscope_arkts::{LineIndex, Project};
use hapscope_datahub::{Declaration, ProbeMap, Reach, Regions};
use rustc_hash::FxHashMap;

use crate::cover::Source;
use outline::{Outline, Role, Words};
use search::{Found, PartId, Search, Use};

/// So many of the places that use a declaration are kept.
const MAX_USES: usize = 8;
const TEST_FOLDERS: [&str; 2] = ["src/test", "src/ohosTest"];

pub(crate) struct Reachability<'a> {
    project: &'a Project,
    words: Words,
    /// Each with its path.
    outlines: Vec<(String, Outline)>,
    /// None for a file that does not parse.
    indices: FxHashMap<String, Option<usize>>,
}

impl<'a> Reachability<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, words: Words::default(), outlines: Vec::new(), indices: FxHashMap::default() }
    }

    pub fn add(&mut self, source: &Source<'_>) {
        self.indices.insert(source.path.to_owned(), Some(self.outlines.len()));
        self.outlines.push((source.path.to_owned(), Outline::of(source, &mut self.words)));
    }

    /// `compiled` are the files that a build takes in, and `texts` those of the files with probes.
    pub fn finish(mut self, compiled: &HashSet<String>, map: &ProbeMap, texts: &BTreeMap<String, String>) -> Reach {
        let found = self.search(compiled);
        let probed = map.files.iter().filter_map(|file| {
            let index = (*self.indices.get(&file.path)?)?;
            Some((index, (Regions::of(file), LineIndex::new(texts.get(&file.path)?))))
        });
        Results { files: &self, found, probed: probed.collect() }.reach(map.probe_count)
    }

    fn search(&mut self, compiled: &HashSet<String>) -> Found {
        let project = self.project;
        let tests = project.modules.iter().flat_map(|module| TEST_FOLDERS.map(|folder| module.path(folder)));
        let tests = tests.flat_map(|folder| project.files(&folder).unwrap_or_default());
        let by_tools = self.outlines.iter().filter(|(_, it)| it.is_found_by_tools).map(|(path, _)| path.clone());
        let mut loaded: Vec<String> = compiled.iter().cloned().chain(tests).chain(by_tools).collect();
        loaded.sort();

        let mut search = Search::new(self);
        loaded.iter().for_each(|path| search.load(path));
        for module in &project.modules {
            let is_page = |path: &&String| module.pages.iter().any(|page| page.file == **path);
            module.build_inputs().filter(|path| !is_page(path)).for_each(|path| search.enter(path));
            // A route map may name a builder in a file that is a page too.
            for route in &module.routes {
                search.enter(&route.file);
                search.enter_name(&route.file, &route.builder);
            }
        }
        // A library's users are unknown.
        if project.main_ability().is_none() {
            search.enter_all();
        }
        search.finish()
    }
}

/// Puts what was found in terms of probes.
struct Results<'a> {
    files: &'a Reachability<'a>,
    found: Found,
    /// By the index of the file's outline.
    probed: BTreeMap<usize, (Regions<'a>, LineIndex)>,
}

impl Results<'_> {
    fn reach(&self, probe_count: u32) -> Reach {
        let mut is_dead: Vec<Option<bool>> = vec![None; probe_count as usize];
        let mut outermost: BTreeMap<PartId, Vec<u32>> = BTreeMap::new();
        for (&file, (regions, _)) in &self.probed {
            let outline = &self.files.outlines[file].1;
            for region in &regions.0 {
                let part = outline.part_at(region.at);
                let is_live = self.found.is_incomplete || self.found.live.contains_key(&(file, part));
                *is_dead[region.probe as usize].get_or_insert(true) &= !is_live;
                if is_live && region.parent.is_none_or(|outer| outline.part_at(regions.0[outer].at) != part) {
                    outermost.entry((file, part)).or_default().push(region.probe);
                    outermost.entry((file, self.class_of((file, part)).unwrap_or(part))).or_default();
                }
            }
        }
        let numbers: FxHashMap<PartId, usize> = outermost.keys().copied().zip(0..).collect();
        let declarations = outermost.into_iter().map(|(id, mut probes)| {
            probes.dedup();
            let class = self.class_of(id).and_then(|class| numbers.get(&(id.0, class)).copied());
            Declaration { probes, used_by: self.used_by(id), class }
        });
        Reach { unreachable: ranges(&is_dead), declarations: declarations.collect() }
    }

    fn class_of(&self, (file, part): PartId) -> Option<usize> {
        let Role::Method { class, .. } = self.files.outlines[file].1.parts[part].role else { return None };
        Some(class)
    }

    fn used_by(&self, id: PartId) -> Vec<u32> {
        let probes_of = |place: Use| match self.probe_at(place) {
            Some(probe) => vec![probe],
            // Such as `extends Base`: whatever uses the class uses its base.
            None => self.uses(place.by).into_iter().filter_map(|outer| self.probe_at(outer)).collect(),
        };
        let mut probes: Vec<u32> = self.uses(id).into_iter().flat_map(probes_of).take(MAX_USES).collect();
        probes.sort_unstable();
        probes.dedup();
        probes
    }

    fn probe_at(&self, place: Use) -> Option<u32> {
        let (regions, lines) = self.probed.get(&place.by.0)?;
        Some(regions.0[regions.at(lines.position(place.offset))?].probe)
    }

    fn uses(&self, id @ (file, part): PartId) -> Vec<Use> {
        let direct = |id: PartId| self.found.live.get(&id).into_iter().flatten().copied();
        let parts = &self.files.outlines[file].1.parts;
        let (name, class) = match parts[part].role {
            Role::Method { name: Some(name), class } => (name, Some(class)),
            Role::Attribute(name) => (name, None),
            _ if part == 0 => {
                let outside = (0..parts.len()).flat_map(|part| direct((file, part))).filter(|it| it.by.0 != file);
                return outside.take(MAX_USES).collect();
            }
            _ => return direct(id).collect(),
        };
        // Methods of other classes may have the same name, so the files that name this class count first.
        let named_in = |scope| self.found.properties.get(&(name, scope)).into_iter().flatten().copied();
        let users = class.into_iter().flat_map(|class| direct((file, class))).map(|it| it.by.0);
        let near = users.chain([file]).flat_map(|file| named_in(Some(file))).filter(|it| it.by != id);
        let near: Vec<Use> = near.collect();
        if near.is_empty() { named_in(None).filter(|it| it.by != id).collect() } else { near }
    }
}

/// The stretches of probes that are known to be dead. A probe with no region of its own ends none.
fn ranges(is_dead: &[Option<bool>]) -> Vec<Range<u32>> {
    let known: Vec<(u32, bool)> = (0..).zip(is_dead).filter_map(|(probe, state)| Some((probe, (*state)?))).collect();
    let stretches = known.chunk_by(|a, b| a.1 == b.1).filter(|stretch| stretch[0].1);
    stretches.map(|stretch| stretch[0].0..stretch[stretch.len() - 1].0 + 1).collect()
}
