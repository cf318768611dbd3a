//! `resources.index`, in both of its forms.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::error::Budget;
use crate::file::Cursor;
use crate::{Error, Result};

const VERSION_BYTES: usize = 128;

/// One value of a resource.
#[derive(Debug, Clone, PartialEq)]
pub struct Resource {
    pub id: u32,
    /// Such as `string` or `media`.
    pub kind: &'static str,
    pub name: String,
    /// The qualifier folder that it came from, such as `base` or `zh_CN-dark`.
    pub folder: String,
    /// As an element file has it. Null for a file, which the package holds under its name.
    pub value: Value,
}

struct Reader<'a> {
    bytes: &'a [u8],
    budget: Budget,
    found: Vec<Resource>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Resource>> {
    let budget = Budget::new(32 * bytes.len() + (1 << 20), "its entries overlap");
    let (mut reader, mut header) = (Reader { bytes, budget, found: Vec::new() }, Cursor::new(bytes, 0));
    let (version, _size, sets) = (header.take(VERSION_BYTES)?, header.u32()?, header.u32()?);
    if version.starts_with(b"RestoolV2") {
        header.u32()?;
        let folders = (0..sets).map(|_| qualifier_set(&mut header)).collect::<Result<_>>()?;
        reader.by_type(header, &folders)?;
    } else {
        (0..sets).try_for_each(|_| qualifier_set(&mut header).and_then(|(at, folder)| reader.set(at, &folder)))?;
    }
    Ok(reader.found)
}

/// A set's offset or its id, and the name of its folder.
fn qualifier_set(cursor: &mut Cursor<'_>) -> Result<(u32, String)> {
    if cursor.take(4)? != b"KEYS" {
        return Err(Error::Damaged("a set of qualifiers is missing"));
    }
    let (key, mut pairs) = (cursor.u32()?, cursor.list(|cursor| Ok((cursor.u32()?, cursor.u32()?)))?);
    pairs.truncate(16);
    let letters = |wanted: u32| {
        let bytes = pairs.iter().find(|(kind, _)| *kind == wanted)?.1.to_be_bytes();
        Some(bytes.into_iter().filter(u8::is_ascii_alphanumeric).map(char::from).collect::<String>())
    };
    let locale = [0, 5, 1].into_iter().filter_map(letters).collect::<Vec<_>>().join("_");
    let others = pairs.iter().filter(|(kind, _)| ![0, 5, 1].contains(kind)).map(|pair| match pair {
        (2, 120) => "sdpi",
        (2, 160) => "mdpi",
        (2, 240) => "ldpi",
        (2, 320) => "xldpi",
        (2, 480) => "xxldpi",
        (2, 640) => "xxxldpi",
        (3, 0) => "vertical",
        (3, 1) => "horizontal",
        (4, 0) => "phone",
        (4, 1) => "tablet",
        (4, 2) => "car",
        (4, 4) => "tv",
        (4, 6) => "wearable",
        (4, 7) => "2in1",
        (6, 0) => "dark",
        (6, 1) => "light",
        _ => "other",
    });
    let parts: Vec<&str> = [&*locale].into_iter().filter(|it| !it.is_empty()).chain(others).collect();
    Ok((key, if parts.is_empty() { "base".to_owned() } else { parts.join("-") }))
}

fn sized<'a>(cursor: &mut Cursor<'a>) -> Result<&'a [u8]> {
    cursor.u16().and_then(|length| cursor.take(length.into()))
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned()
}

/// The items of an array or a plural. A NUL follows each.
fn items(bytes: &[u8]) -> Vec<String> {
    let mut cursor = Cursor::new(bytes, 0);
    std::iter::from_fn(|| sized(&mut cursor).ok().map(text).inspect(|_| _ = cursor.u8())).collect()
}

/// A number or a boolean, unless it is a reference.
fn scalar(text: String) -> Value {
    serde_json::from_str(&text).unwrap_or(Value::String(text))
}

impl Reader<'_> {
    fn add(&mut self, id: u32, kind: u32, name: &[u8], folder: &str, value: &[u8]) -> Result<()> {
        self.budget.spend(256 + name.len() + 8 * value.len())?;
        let (kind, value) = match kind {
            8 => ("integer", scalar(text(value))),
            9 => ("string", text(value).into()),
            10 => ("strarray", items(value).into_iter().map(|item| json!({ "value": item })).collect()),
            11 => ("intarray", items(value).into_iter().map(scalar).collect()),
            12 => ("boolean", scalar(text(value))),
            14 => ("color", text(value).into()),
            17 => {
                let form = |[quantity, value]: &[String; 2]| json!({ "quantity": quantity, "value": value });
                ("plural", items(value).as_chunks().0.iter().map(form).collect())
            }
            18 => ("float", text(value).into()),
            19 => ("media", Value::Null),
            20 => ("profile", Value::Null),
            23 => ("symbol", text(value).into()),
            _ => return Ok(()),
        };
        let name = text(name);
        let name = name.split('.').next().unwrap_or_default().to_owned();
        self.found.push(Resource { id, kind, name, folder: folder.to_owned(), value });
        Ok(())
    }

    /// The first form lists the resources of each set.
    fn set(&mut self, offset: u32, folder: &str) -> Result<()> {
        let mut table = Cursor::new(self.bytes, offset.saturating_add(4));
        for _ in 0..table.u32()? {
            let (id, mut entry) = (table.u32()?, Cursor::new(self.bytes, table.u32()?));
            let (_size, kind, _id) = (entry.u32()?, entry.u32()?, entry.u32()?);
            let (value, name) = (sized(&mut entry)?, sized(&mut entry)?);
            self.add(id, kind, name, folder, value)?;
        }
        Ok(())
    }

    /// The second lists each resource once, with its value in each set.
    fn by_type(&mut self, mut table: Cursor<'_>, folders: &FxHashMap<u32, String>) -> Result<()> {
        let (_tag, _length, types, _ids) = (table.u32()?, table.u32()?, table.u32()?, table.u32()?);
        for _ in 0..types {
            let (kind, _length) = (table.u32()?, table.u32()?);
            for _ in 0..table.u32()? {
                let (id, mut values) = (table.u32()?, Cursor::new(self.bytes, table.u32()?.saturating_add(8)));
                let name = table.u32().and_then(|length| table.take(length as usize))?;
                for _ in 0..values.u32()? {
                    let folder = folders.get(&values.u32()?).ok_or(Error::Damaged("a value is in no set"))?;
                    self.add(id, kind, name, folder, sized(&mut Cursor::new(self.bytes, values.u32()?))?)?;
                }
            }
        }
        Ok(())
    }
}
