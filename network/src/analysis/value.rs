//! What an expression may be, as far as the analysis can tell.

use super::program::{Constant, FileId, FunctionId, Name, RecordId};
use crate::hints::ShapeId;

pub type ScopeId = usize;
pub type ObjectId = usize;

/// A value that may be more things than this is taken to be only the first of them.
const MOST_ATOMS: usize = 96;

#[derive(Debug, Clone, PartialEq)]
pub enum Atom {
    Constant(Constant),
    /// A constant that has gone into it.
    Word(Name),
    /// A part of an answer, or whatever a field, a parameter or a type may hold.
    Data(ShapeId),
    /// Such data after a conversion, which says nothing of its kind.
    Converted(ShapeId),
    /// Such data as `JSON.stringify` gives it.
    Json(ShapeId),
    Length(ShapeId),
    Object(ObjectId),
    Class(RecordId),
    Function(Closure),
    Module(FileId),
    /// Something of the platform's or of a package's, by its last two names.
    Platform(Name),
    /// The function that settles a promise, whose value is kept as an object's element.
    Resolve(ObjectId),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Closure {
    pub function: FunctionId,
    pub scope: ScopeId,
    pub this: Option<ObjectId>,
}

/// All that it may be. Of an unknown value there is nothing.
#[derive(Debug, Clone, Default)]
pub struct Value(pub Vec<Atom>);

impl From<Atom> for Value {
    fn from(atom: Atom) -> Self {
        Self(vec![atom])
    }
}

impl FromIterator<Atom> for Value {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        Self::default().or(Self(atoms.into_iter().collect()))
    }
}

impl Value {
    /// Of two closures of one function, the later is kept.
    pub fn add(&mut self, other: Self) {
        for atom in other.0 {
            let is_same = |known: &Atom| match (known, &atom) {
                (Atom::Function(known), Atom::Function(new)) => known.function == new.function,
                _ => *known == atom,
            };
            match self.0.iter().position(is_same) {
                Some(at) => self.0[at] = atom,
                None if self.0.len() < MOST_ATOMS => self.0.push(atom),
                None => {}
            }
        }
    }

    pub fn or(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    pub fn data(&self) -> impl Iterator<Item = ShapeId> {
        self.0.iter().filter_map(|atom| if let Atom::Data(shape) = atom { Some(*shape) } else { None })
    }

    /// The data that it is, or was converted from.
    pub fn origins(&self) -> impl Iterator<Item = ShapeId> {
        self.0.iter().filter_map(|atom| match atom {
            Atom::Data(shape) | Atom::Converted(shape) => Some(*shape),
            _ => None,
        })
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.0.iter().filter_map(|atom| if let Atom::Object(object) = atom { Some(*object) } else { None })
    }

    pub fn closures(&self) -> impl Iterator<Item = Closure> {
        self.0.iter().filter_map(|atom| if let Atom::Function(closure) = atom { Some(*closure) } else { None })
    }

    pub fn constants(&self) -> impl Iterator<Item = &Constant> {
        self.0.iter().filter_map(|atom| if let Atom::Constant(constant) = atom { Some(constant) } else { None })
    }

    pub fn texts(&self) -> impl Iterator<Item = &Name> {
        self.constants().filter_map(|constant| if let Constant::Text(text) = constant { Some(text) } else { None })
    }

    pub fn platform(&self) -> Option<&str> {
        self.0.iter().find_map(|atom| if let Atom::Platform(name) = atom { Some(&**name) } else { None })
    }
}

/// The key of an array's elements.
pub const ELEMENT: &str = "[]";

/// An object, an array or an instance that the code makes.
#[derive(Default)]
pub struct Object {
    pub class: Option<RecordId>,
    pub fields: Vec<(Name, Value)>,
    /// The type arguments of its class and of that one's bases.
    pub types: Vec<(Name, ShapeId)>,
    /// The root during which it was made. The one object that stands for all instances of a class has none.
    pub root: Option<u32>,
    pub client: Option<Client>,
}

impl Object {
    pub fn get(&self, name: &str) -> Value {
        self.fields.iter().find(|(key, _)| **key == *name).map(|(_, value)| value.clone()).unwrap_or_default()
    }

    pub fn add(&mut self, name: &str, value: Value) {
        match self.fields.iter_mut().find(|(key, _)| **key == *name) {
            Some((_, known)) => known.add(value),
            None => self.fields.push((name.into(), value)),
        }
    }
}

/// The ways to a server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Client {
    Http,
    Axios,
    Session,
    Socket,
}

/// One call of a function. Its blocks have no scopes of their own.
#[derive(Default)]
pub struct Scope {
    pub outer: Option<ScopeId>,
    pub file: FileId,
    pub function: Option<FunctionId>,
    pub variables: Vec<Variable>,
    pub types: Vec<(Name, ShapeId)>,
    pub returned: Value,
    /// How much better things go if the function gives true.
    pub lean: i8,
}

pub struct Variable {
    pub name: Name,
    pub value: Value,
    pub declared: Option<ShapeId>,
}
