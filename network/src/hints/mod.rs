//! What an app expects of its servers, as plain data. Source gives it with types, and compiled code without.

mod matching;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A place in [`Hints::shapes`].
pub type ShapeId = usize;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hints {
    pub endpoints: Vec<Endpoint>,
    pub shapes: Vec<Shape>,
    /// The fields of each name, for a value of which nothing else is known. The first holds what code does with such a
    /// field of an object whose origin was not found.
    pub by_name: BTreeMap<String, Vec<ShapeId>>,
    /// Whether the app's own texts are in Chinese.
    pub is_chinese: bool,
}

/// One way in which the code comes to send a request.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Endpoint {
    /// The calls that lead to it, innermost first.
    pub calls: Vec<Call>,
    /// The constants that go into its method, address and body.
    pub words: Vec<String>,
    pub body: ShapeId,
    pub status: Option<ShapeId>,
    pub headers: Option<ShapeId>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Call {
    pub file: String,
    /// The first line and the last.
    pub lines: (u32, u32),
}

/// What is known of one value.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Shape {
    /// The name of the class or interface that it is. A type that lists its fields and has no name has an empty one.
    pub name: Option<String>,
    /// It is a part of one endpoint's answer, and not a type or a variable that many share.
    pub is_own: bool,
    pub kind: Option<(Kind, Certainty)>,
    pub fields: Vec<Field>,
    /// The elements of an array, or the values of an object with any keys.
    pub item: Option<ShapeId>,
    /// What a text holds as JSON.
    pub encoded: Option<ShapeId>,
    pub is_nullable: bool,
    /// The members of an enum or of a union of constants.
    pub allowed: Vec<Value>,
    /// The members of any other union.
    pub one_of: Vec<ShapeId>,
    /// The shapes that it is declared to have.
    pub types: Vec<ShapeId>,
    /// The variables and parameters that it may be handed on to.
    pub flows: Vec<ShapeId>,
    pub comparisons: Vec<Comparison>,
    pub uses: Vec<Use>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub shape: ShapeId,
    #[serde(default)]
    pub is_optional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

impl Kind {
    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(_) => Self::Number,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    /// The code would also work with another kind.
    Guessed,
    /// The code does with it what only this kind allows.
    Used,
    Declared,
}

/// A test that the code makes of a value.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub relation: Relation,
    pub value: Value,
    /// Above zero if all goes well when the value is so, and below zero if the code then gives up.
    #[serde(default)]
    pub vote: i8,
    /// Equal for tests that are one place in the code.
    #[serde(default)]
    pub site: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Equal,
    /// The value lies just on one side of a limit.
    Bound,
    /// It is a text that holds this one.
    Part,
    /// Its length is compared with this.
    Length,
    /// It is tested for being truthy.
    Truth,
}

/// Something that the code does with a value, which tells what it stands for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Picture,
    Video,
    Link,
    Colour,
    Date,
    /// It is multiplied by a thousand, as a time in seconds is.
    Seconds,
    /// It is converted to a number.
    Numeric,
    /// It is split at this text.
    Split(String),
}
