//! Follows names from where the system enters the app, until no more parts are found.

use hapscope_arkts::{LineIndex, is_installed, is_source, parse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Binding, Mention, Outline, Role, Word};
use super::{MAX_USES, Reachability};
use crate::cover::Source;

/// A file's index, and that of one of its parts.
pub(super) type PartId = (usize, usize);

/// Where a part is mentioned.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub by: PartId,
    pub offset: usize,
}

#[derive(Default)]
pub(super) struct Found {
    /// The parts that may run, each with the first places that name it.
    pub live: FxHashMap<PartId, Vec<Use>>,
    /// The first places at which a property is named: in one file, and with None anywhere.
    pub properties: FxHashMap<(Word, Option<usize>), Vec<Use>>,
    /// A file that is loaded does not parse, so what it uses is unknown.
    pub is_incomplete: bool,
}

pub(super) struct Search<'s, 'a> {
    files: &'s mut Reachability<'a>,
    found: Found,
    pending: Vec<PartId>,
    /// The methods of live classes whose names nothing has mentioned yet.
    waiting: FxHashMap<Word, Vec<PartId>>,
    wholly_used: FxHashSet<usize>,
    /// The classes whose methods code outside the project may call.
    exposed: FxHashSet<PartId>,
    calls_any_method: bool,
    loads_any_file: bool,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(files: &'s mut Reachability<'a>) -> Self {
        Self {
            files,
            found: Found::default(),
            pending: Vec::new(),
            waiting: FxHashMap::default(),
            wholly_used: FxHashSet::default(),
            exposed: FxHashSet::default(),
            calls_any_method: false,
            loads_any_file: false,
        }
    }

    /// Runs a file's top level.
    pub fn load(&mut self, path: &str) {
        self.file(path).into_iter().for_each(|file| self.reach((file, 0), None));
    }

    /// Takes all that a file exports as used.
    pub fn enter(&mut self, path: &str) {
        self.file(path).into_iter().for_each(|file| self.use_exports(file, None));
    }

    /// Takes a name of a file as used, whether or not the file exports it.
    pub fn enter_name(&mut self, path: &str, name: &str) {
        let name = self.files.words.of(name);
        let part = self.file(path).and_then(|file| self.resolve(file, name, None));
        part.into_iter().for_each(|id| self.reach(id, None));
    }

    pub fn enter_all(&mut self) {
        if !std::mem::replace(&mut self.loads_any_file, true) {
            (0..self.files.outlines.len()).for_each(|file| self.use_exports(file, None));
        }
    }

    pub fn finish(mut self) -> Found {
        while let Some(id) = self.pending.pop() {
            self.follow(id);
        }
        self.found
    }

    fn outline(&self, file: usize) -> &Outline {
        &self.files.outlines[file].1
    }

    /// A file that is not app code, such as a library's `Index.ets` or a test, is read when it is first needed.
    fn file(&mut self, path: &str) -> Option<usize> {
        if !self.files.indices.contains_key(path) && is_source(path) && !is_installed(path) {
            let text = self.files.project.read_text(path).ok();
            match text.as_deref().and_then(|text| Some((text, parse(path, text).ok()?))) {
                Some((text, parsed)) => {
                    self.files.add(&Source { path, text, lines: &LineIndex::new(text), parsed: &parsed });
                }
                None => _ = self.files.indices.insert(path.to_owned(), None),
            }
        }
        let index = *self.files.indices.get(path)?;
        self.found.is_incomplete |= index.is_none();
        index
    }

    fn imported(&mut self, from: usize, specifier: &str) -> Option<usize> {
        let path = self.files.project.resolve_import(&self.files.outlines[from].0, specifier)?;
        self.file(&path)
    }

    fn reach(&mut self, id: PartId, place: Option<Use>) {
        let uses = self.found.live.entry(id).or_insert_with(|| {
            self.pending.push(id);
            Vec::new()
        });
        uses.extend(place.filter(|place| place.by != id && uses.len() < MAX_USES));
    }

    fn follow(&mut self, id @ (file, part): PartId) {
        if part == 0 {
            self.follow_file(file);
        }
        self.reach((file, 0), None);
        if let Role::Class { methods, .. } = &self.outline(file).parts[part].role {
            methods.clone().into_iter().for_each(|method| self.offer((file, method)));
            let ancestry = self.ancestry(id);
            if ancestry.iter().any(|it| it.is_none_or(|(file, part)| self.outline(file).parts[part].is_exposed)) {
                ancestry.into_iter().flatten().for_each(|class| self.expose(class));
            }
        }
        for (mention, offset) in std::mem::take(&mut self.files.outlines[file].1.parts[part].mentions) {
            self.mention(mention, Use { by: id, offset });
        }
    }

    fn follow_file(&mut self, file: usize) {
        for specifier in self.outline(file).loaded_first.clone() {
            self.imported(file, &specifier).into_iter().for_each(|other| self.reach((other, 0), None));
        }
        for index in 1..self.outline(file).parts.len() {
            let part = &self.outline(file).parts[index];
            if part.is_eager {
                self.reach((file, index), None);
            } else if matches!(part.role, Role::Attribute(_)) {
                self.offer((file, index));
            }
        }
    }

    /// Reaches a method now, or as soon as its name is mentioned.
    fn offer(&mut self, id @ (file, part): PartId) {
        let is_known = |name| self.calls_any_method || self.found.properties.contains_key(&(name, None));
        match self.outline(file).parts[part].role {
            Role::Method { name: Some(name), .. } | Role::Attribute(name) if !is_known(name) => {
                self.waiting.entry(name).or_default().push(id);
            }
            _ => self.reach(id, None),
        }
    }

    /// A class and all that it extends or implements. None stands for a base from outside the project.
    fn ancestry(&mut self, class: PartId) -> Vec<Option<PartId>> {
        let (mut all, mut next) = (vec![Some(class)], 0);
        while let Some(&known) = all.get(next) {
            next += 1;
            let Some((file, part)) = known else { continue };
            let Role::Class { bases, .. } = &self.outline(file).parts[part].role else {
                all.push(None);
                continue;
            };
            for base in bases.clone() {
                let base = base.and_then(|name| self.resolve(file, name, None));
                all.extend(Some(base).filter(|base| !all.contains(base)));
            }
        }
        all
    }

    fn expose(&mut self, class @ (file, part): PartId) {
        if self.exposed.insert(class)
            && let Role::Class { methods, .. } = &self.outline(file).parts[part].role
        {
            methods.clone().into_iter().for_each(|method| self.reach((file, method), None));
        }
    }

    fn mention(&mut self, mention: Mention, place: Use) {
        let file = place.by.0;
        match mention {
            Mention::Variable(name) => {
                self.resolve(file, name, Some(place)).into_iter().for_each(|id| self.reach(id, Some(place)));
            }
            Mention::Property(name) => {
                for scope in [Some(file), None] {
                    let uses = self.found.properties.entry((name, scope)).or_default();
                    uses.extend(Some(place).filter(|_| uses.len() < MAX_USES));
                }
                self.waiting.remove(&name).into_iter().flatten().for_each(|method| self.reach(method, None));
            }
            Mention::AnyProperty => {
                self.calls_any_method = true;
                std::mem::take(&mut self.waiting).into_values().flatten().for_each(|method| self.reach(method, None));
            }
            Mention::Import(index) => {
                let specifier = self.outline(file).loaded_later[index].clone();
                self.imported(file, &specifier).into_iter().for_each(|other| self.use_exports(other, Some(place)));
            }
            Mention::AnyImport => self.enter_all(),
        }
    }

    fn use_exports(&mut self, file: usize, place: Option<Use>) {
        self.reach((file, 0), place);
        if !self.wholly_used.insert(file) {
            return;
        }
        for name in Vec::from_iter(self.outline(file).exports.keys().copied()) {
            self.find(vec![(file, name, true)], place).into_iter().for_each(|id| self.reach(id, place));
        }
        for specifier in self.outline(file).passed_on.clone() {
            self.imported(file, &specifier).into_iter().for_each(|other| self.use_exports(other, place));
        }
    }

    /// The part that a name stands for in a file.
    fn resolve(&mut self, file: usize, name: Word, place: Option<Use>) -> Option<PartId> {
        self.outline(file).names.contains_key(&name).then(|| self.find(vec![(file, name, false)], place))?
    }

    /// Follows names, each in a file and either exported or local. All exports of a namespace that is met are used.
    fn find(&mut self, mut pending: Vec<(usize, Word, bool)>, place: Option<Use>) -> Option<PartId> {
        let mut seen = FxHashSet::default();
        while let Some(wanted @ (file, name, is_export)) = pending.pop() {
            if !seen.insert(wanted) {
                continue;
            }
            let outline = self.outline(file);
            let (specifiers, name) = match if is_export { &outline.exports } else { &outline.names }.get(&name) {
                Some(Binding::Part(part)) => return Some((file, *part)),
                Some(Binding::Alias(local)) => {
                    pending.push((file, *local, false));
                    continue;
                }
                Some(Binding::Import(specifier, name)) => (vec![specifier.clone()], *name),
                None if is_export => (outline.passed_on.clone(), Some(name)),
                None => continue,
            };
            for specifier in specifiers {
                match (self.imported(file, &specifier), name) {
                    (Some(other), Some(name)) => pending.push((other, name, true)),
                    (Some(other), None) => self.use_exports(other, place),
                    (None, _) => {}
                }
            }
        }
        None
    }
}
