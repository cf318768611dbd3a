//! The app's code, reduced to what tells where a value goes and what is asked of it.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::hints::Kind;

pub type Name = Rc<str>;
pub type FileId = usize;
pub type FunctionId = usize;
pub type RecordId = usize;

#[derive(Default)]
pub struct Program {
    pub files: Vec<File>,
    pub functions: Vec<Function>,
    pub records: Vec<Record>,
    /// How many of its texts are in Chinese.
    pub chinese_texts: usize,
    /// The last number that a type, a call or a test was given.
    pub last_id: u32,
}

/// What a namespace or a function declares counts as its file's.
#[derive(Default)]
pub struct File {
    pub path: String,
    pub items: Vec<(Name, Item)>,
    /// The place of each name among the items. A name that is only exported begins with [`EXPORTED`].
    pub names: FxHashMap<Name, usize>,
    /// What `export *` names.
    pub reexports: Vec<FileId>,
    pub body: Vec<Expr>,
}

pub const EXPORTED: &str = "export ";

pub enum Item {
    /// A file of the app or else a module as it is written, and a name in it unless it is the whole.
    Import(Result<FileId, Name>, Option<Name>),
    Variable(Option<Type>, Expr),
    Record(RecordId),
    Alias(Vec<TypeParameter>, Type),
    Enum(Vec<(Name, Constant)>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Constant {
    Text(Name),
    Number(f64),
    Boolean(bool),
}

impl Constant {
    pub fn json(&self) -> Value {
        match *self {
            Self::Text(ref text) => (**text).into(),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => (number as i64).into(),
            Self::Number(number) => number.into(),
            Self::Boolean(truth) => truth.into(),
        }
    }
}

/// Statements are expressions too.
pub enum Expr {
    Unknown,
    Constant(Constant),
    Name(Name),
    Member(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Function(FunctionId),
    Class(RecordId),
    /// Keys and values. The key of a spread is [`Expr::Unknown`].
    Object(Vec<(Expr, Expr)>),
    Array(Vec<Expr>),
    Spread(Box<Expr>),
    /// What a loop over a collection is given.
    Element(Box<Expr>),
    Cast(Box<Expr>, Box<Type>),
    /// A template, or a sum.
    Join(Vec<Expr>),
    Arithmetic(Vec<Expr>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Compare(Box<Compare>),
    /// `typeof`, `instanceof` or `in`.
    KindTest(Box<Expr>),
    If(Box<If>),
    Assign(Box<Expr>, Box<Expr>),
    Declare(Name, Option<Box<Type>>, Box<Expr>),
    Return(Box<Expr>),
    Throw(Box<Expr>),
    /// Its value is that of the last.
    Block(Vec<Expr>),
}

pub const THIS: &str = "this";
pub const SUPER: &str = "super";
pub const CONSTRUCTOR: &str = "constructor";
/// The name of a tuple type, whose arguments are its places.
pub const TUPLE: &str = "[]";

impl Expr {
    pub fn text(text: &str) -> Self {
        Self::Constant(Constant::Text(text.into()))
    }

    pub fn member(self, key: Self) -> Self {
        Self::Member(Box::new(self), Box::new(key))
    }

    /// The last name in `a.b.name`.
    pub fn last_name(&self) -> &str {
        match self {
            Self::Name(name) => name,
            Self::Member(_, key) => key.as_text(),
            _ => "",
        }
    }

    /// The text that it is; empty if it is anything else.
    pub fn as_text(&self) -> &str {
        if let Self::Constant(Constant::Text(text)) = self { text } else { "" }
    }
}

pub struct Call {
    pub id: u32,
    pub callee: Expr,
    pub args: Vec<Expr>,
    pub types: Vec<Type>,
    pub is_new: bool,
    pub file: FileId,
    pub lines: (u32, u32),
}

pub struct Compare {
    pub id: u32,
    /// `left < right`, and not `left == right`.
    pub is_less: bool,
    pub left: Expr,
    pub right: Expr,
}

pub struct If {
    pub test: Expr,
    pub yes: Expr,
    pub no: Expr,
    /// How much better things go if the test holds than if it does not.
    pub lean: i8,
}

pub struct Function {
    pub file: FileId,
    pub is_arrow: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Type>,
    /// None for an abstract method.
    pub body: Option<Expr>,
}

pub struct Parameter {
    pub name: Name,
    /// Without an annotation it is opaque, and still gathers what the function does with it.
    pub declared: Type,
    pub default: Expr,
    pub is_rest: bool,
}

pub struct TypeParameter {
    pub name: Name,
    pub default: Option<Type>,
}

/// A class, a struct, an interface or a type that lists its fields.
#[derive(Default)]
pub struct Record {
    pub name: Name,
    pub file: FileId,
    pub is_class: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub bases: Vec<Type>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The values of its index signature.
    pub values: Option<Type>,
}

pub struct Field {
    pub name: Name,
    pub declared: Type,
    pub is_optional: bool,
    pub is_static: bool,
    pub value: Expr,
    /// The key of `@StorageLink` and the like.
    pub stored_as: Option<Name>,
}

pub struct Method {
    pub name: Name,
    pub function: FunctionId,
    pub is_getter: bool,
}

/// A type as it is written at one place.
pub struct Type {
    pub id: u32,
    pub form: Form,
}

pub enum Form {
    /// `any`, `Object` and whatever else says nothing.
    Opaque,
    Function,
    Plain(Kind),
    Constant(Constant),
    Array(Box<Type>),
    Named(Vec<Name>, Vec<Type>),
    Literal(RecordId),
    Union(Vec<Type>),
    Intersection(Vec<Type>),
}

impl Program {
    /// The item that a name stands for in a file, through imports and exports. It is an import only if that leads out
    /// of the app, or names a whole file.
    pub fn find(&self, file: FileId, name: &str) -> Option<(FileId, usize)> {
        self.follow(file, *self.files[file].names.get(name)?, &mut Vec::new())
    }

    pub fn find_export(&self, file: FileId, name: &str) -> Option<(FileId, usize)> {
        self.exported(file, name, &mut Vec::new())
    }

    fn follow(&self, file: FileId, index: usize, seen: &mut Vec<(FileId, Name)>) -> Option<(FileId, usize)> {
        match &self.files[file].items[index].1 {
            Item::Import(Ok(other), Some(name)) => self.exported(*other, name, seen),
            _ => Some((file, index)),
        }
    }

    fn exported(&self, file: FileId, name: &str, seen: &mut Vec<(FileId, Name)>) -> Option<(FileId, usize)> {
        if seen.iter().any(|(other, known)| *other == file && **known == *name) {
            return None;
        }
        seen.push((file, name.into()));
        let File { names, reexports, .. } = &self.files[file];
        match names.get(&*format!("{EXPORTED}{name}")).or_else(|| names.get(name)) {
            Some(&index) => self.follow(file, index, seen),
            None => reexports.iter().find_map(|&other| self.exported(other, name, seen)),
        }
    }

    pub fn item(&self, (file, index): (FileId, usize)) -> &Item {
        &self.files[file].items[index].1
    }

    /// The item that `a.b.Name` stands for as a type.
    pub fn find_type(&self, file: FileId, path: &[Name]) -> Option<(FileId, usize)> {
        path[1..].iter().try_fold(self.find(file, &path[0])?, |found, name| match self.item(found) {
            Item::Import(Ok(module), None) => self.find_export(*module, name),
            _ => Some(found),
        })
    }

    /// The class that a class extends, with the type arguments that it gives.
    pub fn base_of(&self, record: RecordId) -> Option<(RecordId, &[Type])> {
        let Record { bases, file, .. } = &self.records[record];
        let Form::Named(path, args) = &bases.first()?.form else { return None };
        match self.item(self.find_type(*file, path)?) {
            Item::Record(base) => Some((*base, args)),
            _ => None,
        }
    }

    /// A class and those that it extends.
    pub fn lineage(&self, record: RecordId) -> impl Iterator<Item = RecordId> {
        const DEEPEST: usize = 12;
        std::iter::successors(Some(record), |&record| Some(self.base_of(record)?.0)).take(DEEPEST)
    }
}
