//! YAML as Maestro takes it: each scalar is the text that was written, and knows its line.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{DuplicateKeyPolicy, Spanned};

use crate::script::unknown;

/// What is wrong, and on which line.
pub(super) struct Mistake(pub u64, pub String);

pub(super) type Read<T> = Result<T, Mistake>;

#[derive(Debug, Clone, Default)]
pub(super) struct Node {
    pub line: u64,
    pub value: Value,
}

#[derive(Debug, Clone, Default)]
pub(super) enum Value {
    #[default]
    Null,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

/// As the parser gives it, which makes a number of `007`.
enum Parsed {
    Null,
    Text(String),
    Other(String),
    List(Vec<Spanned<Parsed>>),
    Map(Vec<(String, Spanned<Parsed>)>),
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Parsed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text, a list or keys")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Parsed, E> {
        Ok(Parsed::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Parsed, E> {
        Ok(Parsed::Other(value.to_string()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Parsed, E> {
        Ok(Parsed::Other(value.to_string()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Parsed, E> {
        Ok(Parsed::Other(value.to_string()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Parsed, E> {
        Ok(Parsed::Other(value.to_string()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Parsed, E> {
        Ok(Parsed::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Parsed, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Parsed::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parsed, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Parsed::Map)
    }
}

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

/// The documents of a file that are not empty.
pub(super) fn documents(text: &str) -> Result<Vec<Node>, String> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
    };
    let parsed: Vec<Spanned<Parsed>> =
        serde_saphyr::from_str_multiple_with_options(text, options).map_err(|cause| cause.to_string())?;
    let nodes = parsed.into_iter().map(|document| Node::of(document, text));
    Ok(nodes.filter(|node| !matches!(node.value, Value::Null)).collect())
}

impl Node {
    fn of(parsed: Spanned<Parsed>, source: &str) -> Self {
        let span = parsed.defined.span();
        let place = span.byte_offset().zip(span.byte_len());
        let written = place.and_then(|(start, length)| source.get(start as usize..(start + length) as usize));
        let value = match parsed.value {
            Parsed::Null => Value::Null,
            Parsed::Text(text) => Value::Text(text),
            Parsed::Other(text) => Value::Text(written.map_or(text, str::to_owned)),
            Parsed::List(items) => Value::List(items.into_iter().map(|item| Self::of(item, source)).collect()),
            Parsed::Map(map) => Value::Map(map.into_iter().map(|(key, it)| (key, Self::of(it, source))).collect()),
        };
        Self { line: parsed.referenced.line(), value }
    }

    pub fn refuse<T>(&self, cause: impl Into<String>) -> Read<T> {
        Err(Mistake(self.line, cause.into()))
    }

    pub fn text(&self) -> Read<String> {
        match &self.value {
            Value::Text(text) => Ok(text.clone()),
            _ => self.refuse("a text is expected here"),
        }
    }

    pub fn list(&self) -> Read<&[Self]> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => self.refuse("a list is expected here, with `-` before each item"),
        }
    }

    pub fn texts(&self) -> Read<Vec<String>> {
        self.text().map(|only| vec![only]).or_else(|_| self.list()?.iter().map(Self::text).collect())
    }

    /// Names and their texts, in order.
    pub fn pairs(&self) -> Read<Vec<(String, String)>> {
        self.keys("")?.entries.into_iter().map(|(name, node)| Ok((name, node.text()?))).collect()
    }

    /// Its keys that have a value. A plain text stands for the key `short`, if there is one.
    pub fn keys(&self, short: &str) -> Read<Keys> {
        let entries = match &self.value {
            Value::Map(map) => map.iter().filter(|(_, node)| !matches!(node.value, Value::Null)).cloned().collect(),
            Value::Null => Vec::new(),
            Value::Text(_) if !short.is_empty() => vec![(short.to_owned(), self.clone())],
            _ => return self.refuse("keys are expected here, each with a colon"),
        };
        Ok(Keys { line: self.line, entries, asked: Vec::new() })
    }
}

/// The keys of a command, which are taken one by one. Any that is left over is a mistake.
pub(super) struct Keys {
    line: u64,
    entries: Vec<(String, Node)>,
    asked: Vec<&'static str>,
}

impl Keys {
    pub fn take(&mut self, key: &'static str) -> Option<Node> {
        self.asked.push(key);
        let at = self.entries.iter().position(|(name, _)| name == key)?;
        Some(self.entries.remove(at).1)
    }

    pub fn need(&mut self, key: &'static str) -> Read<Node> {
        self.take(key).map_or_else(|| self.refuse(format!("`{key}` is missing")), Ok)
    }

    pub fn text(&mut self, key: &'static str) -> Read<Option<String>> {
        self.take(key).map(|node| node.text()).transpose()
    }

    pub fn flag(&mut self, key: &'static str) -> Read<Option<bool>> {
        let read = |node: Node| match node.text()?.to_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => node.refuse(format!("`{key}` is true or false")),
        };
        self.take(key).map(read).transpose()
    }

    /// A number, or an expression that may give one.
    pub fn amount(&mut self, key: &'static str) -> Read<Option<String>> {
        let read = |node: Node| match node.text()? {
            text if text.contains("${") || number(&text).is_ok() => Ok(text),
            _ => node.refuse(format!("`{key}` is a number")),
        };
        self.take(key).map(read).transpose()
    }

    pub fn count(&mut self, key: &'static str) -> Read<Option<u16>> {
        let read = |node: Node| node.text()?.parse().or_else(|_| node.refuse(format!("`{key}` is from 0 to 65535")));
        self.take(key).map(read).transpose()
    }

    /// Accepts keys that make no difference here.
    pub fn pass_over(&mut self, keys: &[&'static str]) {
        keys.iter().for_each(|key| drop(self.take(key)));
    }

    pub fn refuse<T>(&self, cause: impl Into<String>) -> Read<T> {
        Err(Mistake(self.line, cause.into()))
    }

    pub fn finish(self) -> Read<()> {
        self.entries.first().map_or(Ok(()), |(key, node)| node.refuse(unknown("key", key, self.asked.iter().copied())))
    }
}

/// A whole number as flows write it, such as `10_000` or `2.0`.
pub(super) fn number(text: &str) -> Result<i64, String> {
    let parsed = text.trim().replace('_', "").parse::<f64>().ok().filter(|number| number.is_finite());
    parsed.map(|number| number as i64).ok_or_else(|| format!("{text:?} is not a number"))
}
