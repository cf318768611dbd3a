//! Records. Each stands for one source file, and says what that imports and exports.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Abc, Cursor, Method, MethodId, Text};
use crate::error::Budget;
use crate::{Error, Result};

const MAX_NAME_BYTES: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RecordKind {
    Module,
    CommonJs,
    Json,
    /// Another name for the record of this name, such as a package has for its main file.
    Alias(String),
}

#[derive(Debug, Clone)]
pub struct Record {
    /// Such as `com.example.shop/entry/ets/pages/Index` or `&entry/src/main/ets/pages/Index&`.
    pub name: String,
    pub kind: RecordKind,
    /// The method that is the file's top level.
    pub main: Option<MethodId>,
    /// `"use shared"`: all threads have the one evaluation of it.
    pub is_shared: bool,
    methods: Range<u32>,
    pub(super) source_file: Option<u32>,
    links: Option<u32>,
    lazy_requests: Option<u32>,
    json: Option<u32>,
}

#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub specifier: Text<'a>,
    /// `import lazy`: it is loaded when one of its names is first used.
    pub is_lazy: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Import<'a> {
    /// Its name in the importing file; for a re-export, the name under which it is exported.
    pub local: Text<'a>,
    pub imported: Text<'a>,
    pub request: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Export<'a> {
    pub exported: Text<'a>,
    /// An index into [`Links::variables`].
    pub variable: usize,
}

/// A module's imports and exports.
#[derive(Debug, Clone, Default)]
pub struct Links<'a> {
    pub requests: Vec<Request<'a>>,
    pub imports: Vec<Import<'a>>,
    /// The names of the variables that are exported.
    pub variables: Vec<Text<'a>>,
    pub exports: Vec<Export<'a>>,
    pub reexports: Vec<Import<'a>>,
    /// The requests of `export * from`.
    pub stars: Vec<usize>,
}

impl Record {
    pub fn methods(&self) -> impl ExactSizeIterator<Item = MethodId> + use<> {
        self.methods.clone().map(MethodId)
    }

    /// Where one of its methods stands among them.
    pub fn place_of(&self, method: MethodId) -> Option<usize> {
        self.methods.contains(&method.0).then(|| (method.0 - self.methods.start) as usize)
    }

    /// None for a class that only declares an annotation.
    pub(super) fn read(
        bytes: &[u8],
        offset: u32,
        index: usize,
        methods: &mut Vec<Method>,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let mut cursor = Cursor::new(bytes, offset);
        let descriptor = short(Text::read(&mut cursor)?)?.to_string();
        let name = descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(&descriptor).into();
        let (_parent, _flags, field_count, method_count) =
            (cursor.u32()?, cursor.uleb()?, cursor.uleb()?, cursor.uleb()?);
        let first = methods.len() as u32;
        let (main, source_file, links, lazy_requests, json) = Default::default();
        let (kind, mut alias) = (RecordKind::Module, None);
        let mut record =
            Self { name, kind, main, is_shared: false, methods: first..first, source_file, links, lazy_requests, json };
        loop {
            match cursor.u8()? {
                0 => break,
                1 => _ = cursor.uleb().and_then(|interfaces| cursor.take(2 * interfaces as usize))?,
                2 => _ = cursor.u8()?,
                7 => record.source_file = Some(cursor.u32()?),
                _ => _ = cursor.u32()?,
            }
        }
        for _ in 0..field_count {
            let (name, value) = field(&mut cursor)?;
            let name = short(Text::read(&mut Cursor::new(bytes, name))?)?;
            budget.spend(name.0.len() / 16)?;
            match name.as_str() {
                "moduleRecordIdx" => record.links = Some(value),
                "moduleRequestPhaseIdx" => record.lazy_requests = Some(value),
                "jsonFileContent" => (record.kind, record.json) = (RecordKind::Json, Some(value)),
                "isSharedModule" => record.is_shared = value != 0,
                "isCommonjs" if value != 0 => record.kind = RecordKind::CommonJs,
                other if other.contains('/') && !other.starts_with("pkgName@") => alias = Some(name),
                _ => {}
            }
        }
        for _ in 0..method_count {
            let method = Method::read(bytes, &mut cursor, index, budget)?;
            if bytes.get(method.name as usize + 1..).is_some_and(|name| name.starts_with(b"func_main_0\0")) {
                record.main = Some(MethodId(methods.len() as u32));
            }
            methods.push(method);
        }
        budget.spend(cursor.offset - offset as usize + 64)?;
        record.methods.end = methods.len() as u32;
        if record.main.is_none() && record.json.is_none() {
            let Some(target) = alias else {
                methods.truncate(first as usize);
                return Ok(None);
            };
            record.kind = RecordKind::Alias(target.to_string());
        }
        Ok(Some(record))
    }
}

pub(super) fn short(name: Text<'_>) -> Result<Text<'_>> {
    if name.0.len() > MAX_NAME_BYTES { Err(Error::TooLarge("a name may have 4,096 bytes")) } else { Ok(name) }
}

/// The offset of a field's name, and its value.
fn field(cursor: &mut Cursor<'_>) -> Result<(u32, u32)> {
    let (_types, name, _flags, mut value) = (cursor.u32()?, cursor.u32()?, cursor.uleb()?, 0);
    loop {
        match cursor.u8()? {
            0 => return Ok((name, value)),
            1 => value = cursor.sleb()? as u32,
            2 => value = cursor.u32()?,
            _ => _ = cursor.u32()?,
        }
    }
}

impl Abc {
    /// The text of a JSON module.
    pub(crate) fn json(&self, record: &Record) -> Result<Option<Text<'_>>> {
        record.json.map(|offset| self.text(offset)).transpose()
    }

    pub fn links(&self, record: &Record) -> Result<Links<'_>> {
        let Some(offset) = record.links else { return Ok(Links::default()) };
        let mut budget = Budget::new(4 << 20, "a file's imports and exports may have 4 MB");
        let mut name = |cursor: &mut Cursor<'_>| {
            let name = self.text(cursor.u32()?)?;
            budget.spend(name.0.len() + 16).map(|()| name)
        };
        let mut cursor = self.cursor(offset.saturating_add(4));
        let mut requests = cursor.list(|cursor| Ok(Request { specifier: name(cursor)?, is_lazy: false }))?;
        if let Some(offset) = record.lazy_requests {
            let flags = self.cursor(offset.saturating_add(4)).take(requests.len())?;
            requests.iter_mut().zip(flags).for_each(|(request, &flag)| request.is_lazy = flag != 0);
        }
        let request = |cursor: &mut Cursor<'_>| {
            let index = Some(usize::from(cursor.u16()?)).filter(|&index| index < requests.len());
            index.ok_or(Error::Damaged("an import names no module"))
        };
        let imports = cursor
            .list(|cursor| Ok(Import { local: name(cursor)?, imported: name(cursor)?, request: request(cursor)? }))?;
        cursor.list(|cursor| name(cursor).and_then(|_namespace| request(cursor)))?;
        let (mut variables, mut slots) = (Vec::new(), FxHashMap::default());
        let exports = cursor.list(|cursor| {
            let local = name(cursor)?;
            let variable = *slots.entry(local).or_insert_with(|| {
                variables.push(local);
                variables.len() - 1
            });
            Ok(Export { exported: name(cursor)?, variable })
        })?;
        let reexports = cursor
            .list(|cursor| Ok(Import { local: name(cursor)?, imported: name(cursor)?, request: request(cursor)? }))?;
        let stars = cursor.list(|cursor| request(cursor))?;
        Ok(Links { requests, imports, variables, exports, reexports, stars })
    }
}
