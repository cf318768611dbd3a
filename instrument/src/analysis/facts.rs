//! What the analysis keeps of the source.

use std::ops::Range;
use std::rc::Rc;

use hapscope_datahub::SourcePosition;
use rustc_hash::FxHashMap;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(super) struct $name(pub u32);
    )*};
}
ids!(Name, TermId, UnitId, ClassId, FileId);

/// The term that may stand for anything.
pub(super) const UNKNOWN: TermId = TermId(0);
/// The term that stands for nothing of interest, such as `null`.
pub(super) const NOTHING: TermId = TermId(1);

/// An expression, reduced to how values flow through it.
#[derive(Debug, Clone)]
pub(super) enum Term {
    Unknown,
    Text(Name),
    Number(f64),
    /// `$r('app.string.NAME')`.
    Resource(Name),
    /// A variable, as seen from a unit.
    Variable(UnitId, Name),
    Parameter(UnitId, u32),
    /// An export of one of the project's files; without a name, all of them.
    Import(FileId, Option<Name>),
    /// Something that the platform or an installed package provides.
    Foreign(Name),
    Function(UnitId),
    Class(ClassId),
    /// An object of the class that the term names, or of one derived from it.
    InstanceOf(TermId),
    Member(TermId, Name),
    /// Any item of an array, or any value of an object.
    Item(TermId),
    Object(Box<[(Name, TermId)]>),
    Array(Box<[TermId]>),
    /// What calling the term returns.
    Result(TermId),
    Concat(TermId, TermId),
    Either(Box<[TermId]>),
    /// The value of a variable or field, whose initialiser is a unit.
    Initialised(UnitId, TermId),
}

/// A piece of code that runs as a whole: a file's top level, a function, an initialiser or a guarded arm.
#[derive(Debug, Clone)]
pub(super) struct Unit {
    pub file: FileId,
    pub parent: Option<UnitId>,
    /// It runs, or may run, whenever its parent does: a callback or an arm, as opposed to a declaration.
    pub is_inline: bool,
    pub entry_probe: Option<u32>,
    pub probes: Range<u32>,
    pub returns: Vec<TermId>,
    /// The variables and members that it mentions.
    pub mentions: Vec<TermId>,
    /// For an arm of `if (name === 'a')` in a builder whose first parameter is `name`: the values that select it.
    pub guards: Vec<TermId>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Class {
    pub parent: Option<TermId>,
    pub is_struct: bool,
    /// Its methods and initialisers.
    pub units: Vec<UnitId>,
    /// What `new` runs.
    pub construction: Vec<UnitId>,
    pub constructor: Option<UnitId>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct File {
    pub path: String,
    /// None until the file has been read.
    pub top: Option<UnitId>,
    pub exports: FxHashMap<Name, TermId>,
    /// The files of `export * from`.
    pub forwards: Vec<FileId>,
    /// Its `@Entry` struct, with the `routeName`.
    pub entry: Option<(ClassId, TermId)>,
    /// What its code compares values with, and whether the other side is a length.
    pub compared: Vec<(TermId, bool)>,
    pub patterns: Vec<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Call {
    pub unit: UnitId,
    pub callee: TermId,
    pub arguments: Box<[TermId]>,
}

/// A line and a column.
pub(super) type Place = (u32, u32);

/// A call or component that may navigate, going by its name.
#[derive(Debug, Clone)]
pub(super) struct NavigationCall {
    pub unit: UnitId,
    pub via: String,
    pub callee: TermId,
    pub argument: TermId,
    pub place: Place,
    pub expression: String,
}

#[derive(Debug, Clone)]
pub(super) struct Element {
    pub unit: UnitId,
    pub kind: Name,
    pub owner: Name,
    pub place: Place,
    pub shift: u32,
    pub parent: Option<u32>,
    pub probe: Option<u32>,
    pub text: TermId,
    pub placeholder: TermId,
    pub id: TermId,
    pub input_type: Option<Name>,
    pub words: Vec<Name>,
    pub handlers: Vec<(Name, TermId)>,
}

/// Texts, each kept once.
#[derive(Default)]
pub(super) struct Names {
    texts: Vec<Rc<str>>,
    by_text: FxHashMap<Rc<str>, Name>,
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let (name, text) = (Name(self.count()), Rc::<str>::from(text));
            self.texts.push(text.clone());
            self.by_text.insert(text, name);
            name
        })
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }

    pub fn text(&self, name: Name) -> &str {
        &self.texts[name.0 as usize]
    }

    pub fn count(&self) -> u32 {
        self.texts.len() as u32
    }
}

/// Everything that was collected from a project.
pub(super) struct Facts {
    pub names: Names,
    file_ids: FxHashMap<String, FileId>,
    pub terms: Vec<Term>,
    pub units: Vec<Unit>,
    pub classes: Vec<Class>,
    pub files: Vec<File>,
    /// Every value that a variable is given, by the unit that declares it.
    pub variables: FxHashMap<(UnitId, Name), Vec<TermId>>,
    /// Every value that a class gives one of its fields or methods, static or not.
    pub members: FxHashMap<(ClassId, Name), Vec<TermId>>,
    /// `target = value`, until [`link`](Self::link) files it.
    pub assignments: Vec<(TermId, TermId)>,
    /// `object.name = value`, by name.
    pub stores: FxHashMap<Name, Vec<(TermId, TermId)>>,
    /// The methods of all classes, by name.
    pub methods: FxHashMap<Name, Vec<UnitId>>,
    pub calls: Vec<Call>,
    pub navigation_calls: Vec<NavigationCall>,
    /// What `.navDestination()` is given.
    pub destination_builders: Vec<TermId>,
    pub elements: Vec<Element>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            names: Names::default(),
            file_ids: FxHashMap::default(),
            terms: vec![Term::Unknown, Term::Either(Box::new([]))],
            units: Vec::new(),
            classes: Vec::new(),
            files: Vec::new(),
            variables: FxHashMap::default(),
            members: FxHashMap::default(),
            assignments: Vec::new(),
            stores: FxHashMap::default(),
            methods: FxHashMap::default(),
            calls: Vec::new(),
            navigation_calls: Vec::new(),
            destination_builders: Vec::new(),
            elements: Vec::new(),
        }
    }
}

impl Facts {
    pub fn intern(&mut self, text: &str) -> Name {
        self.names.intern(text)
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.text(name)
    }

    pub fn add(&mut self, term: Term) -> TermId {
        self.terms.push(term);
        TermId(self.terms.len() as u32 - 1)
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id.0 as usize]
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.0 as usize]
    }

    pub fn class(&self, id: ClassId) -> &Class {
        &self.classes[id.0 as usize]
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[id.0 as usize]
    }

    pub fn find_file(&self, path: &str) -> Option<FileId> {
        self.file_ids.get(path).copied()
    }

    pub fn file_id(&mut self, path: &str) -> FileId {
        self.find_file(path).unwrap_or_else(|| {
            let id = FileId(self.files.len() as u32);
            self.files.push(File { path: path.to_owned(), ..File::default() });
            self.file_ids.insert(path.to_owned(), id);
            id
        })
    }

    pub fn position(&self, unit: UnitId, (line, column): Place) -> SourcePosition {
        SourcePosition { file: self.file(self.unit(unit).file).path.clone(), line, column }
    }

    /// The unit that declares the variable which `from` knows by this name, and the variable's values.
    pub fn declaring(&self, from: UnitId, name: Name) -> Option<(UnitId, &[TermId])> {
        std::iter::successors(Some(from), |&unit| self.unit(unit).parent)
            .find_map(|unit| Some((unit, &self.variables.get(&(unit, name))?[..])))
    }

    /// Files the assignments, now that every declaration is known.
    pub fn link(&mut self) {
        for (target, value) in std::mem::take(&mut self.assignments) {
            match *self.term(target) {
                Term::Variable(from, name) => {
                    if let Some((unit, _)) = self.declaring(from, name) {
                        self.variables.entry((unit, name)).or_default().push(value);
                    }
                }
                Term::Member(object, name) => match self.own_class(object) {
                    Some(class) => self.members.entry((class, name)).or_default().push(value),
                    None => self.stores.entry(name).or_default().push((object, value)),
                },
                _ => {}
            }
        }
    }

    /// The class, if the term is `this`.
    fn own_class(&self, term: TermId) -> Option<ClassId> {
        let Term::InstanceOf(inner) = self.term(term) else { return None };
        if let Term::Class(class) = self.term(*inner) { Some(*class) } else { None }
    }
}
