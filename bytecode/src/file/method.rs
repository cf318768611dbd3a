//! Methods. Every function of the source is one, and so is a file's top level.

use std::ops::Range;

use super::record::short;
use super::{Abc, Cursor, Text};
use crate::error::Budget;
use crate::{Error, Result};

const MAX_CODE_BYTES: u32 = 4 << 20;

/// A method's place among all of its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId(pub u32);

#[derive(Debug, Clone)]
pub struct Method {
    /// An index into [`Abc::records`].
    pub record: usize,
    pub(super) offset: u32,
    pub(super) name: u32,
    pub(super) region: u16,
    pub(super) debug_info: Option<u32>,
    kind: u8,
    code: u32,
}

pub(crate) struct Try {
    pub range: Range<u32>,
    pub handler: u32,
}

pub(crate) struct Code<'a> {
    /// Without those of the arguments, which follow them.
    pub registers: u32,
    /// The function itself, `new.target`, `this`, and the parameters.
    pub arguments: u32,
    pub bytes: &'a [u8],
    tries: (u32, Cursor<'a>),
}

impl<'a> Code<'a> {
    fn read(mut cursor: Cursor<'a>) -> Result<Self> {
        let (registers, arguments, length, tries) = (cursor.uleb()?, cursor.uleb()?, cursor.uleb()?, cursor.uleb()?);
        if registers.saturating_add(arguments) > 1 << 16 || length > MAX_CODE_BYTES || tries > length {
            return Err(Error::TooLarge("a method may have 65,536 registers and 4 MB of code"));
        }
        Ok(Self { registers, arguments, bytes: cursor.take(length as usize)?, tries: (tries, cursor) })
    }

    /// Inner ones come first.
    pub fn tries(&self) -> Result<Vec<Try>> {
        let (count, mut cursor) = self.tries.clone();
        let read = |_| {
            let (start, length) = (cursor.uleb()?, cursor.uleb()?);
            if cursor.uleb()? != 1 {
                return Err(Error::Damaged("a try block does not have exactly one handler"));
            }
            let (_type, handler, _length) = (cursor.uleb()?, cursor.uleb()?, cursor.uleb()?);
            Ok(Try { range: start..start.saturating_add(length), handler })
        };
        (0..count).map(read).collect()
    }
}

impl Method {
    pub(super) fn read(bytes: &[u8], cursor: &mut Cursor<'_>, record: usize, budget: &mut Budget) -> Result<Self> {
        let (offset, _types, name, flags) = (cursor.offset as u32, cursor.u32()?, cursor.u32()?, cursor.uleb()?);
        let (kind, region) = ((flags >> 8) as u8 & 7, (flags >> 16) as u16);
        let mut method = Self { record, offset, name, region, debug_info: None, kind, code: 0 };
        loop {
            match cursor.u8()? {
                0 => break,
                1 => method.code = cursor.u32()?,
                2 => _ = cursor.u8()?,
                5 => method.debug_info = Some(cursor.u32()?),
                _ => _ = cursor.u32()?,
            }
        }
        let length = if method.code == 0 { 0 } else { Code::read(Cursor::new(bytes, method.code))?.bytes.len() };
        budget.spend(length + 64)?;
        Ok(method)
    }

    /// An arrow function, whose `this` is that of the code around it.
    pub(crate) fn is_arrow(&self) -> bool {
        matches!(self.kind, 2 | 6)
    }

    /// A `@Concurrent` function.
    pub(crate) fn is_concurrent(&self) -> bool {
        self.kind == 7
    }
}

impl Abc {
    pub(crate) fn code(&self, id: MethodId) -> Result<Code<'_>> {
        match self.method(id).code {
            0 => Err(Error::Damaged("a method has no code")),
            offset => Code::read(self.cursor(offset)),
        }
    }

    /// The function's name in JavaScript, which is empty if it has none.
    ///
    /// The stored name also spells the scopes around it, as in `#~@0>#build`, and is made unique by `^1`. Before
    /// version 12.0.4 only a name that was taken had a prefix, as in `#123#build`.
    pub fn name(&self, id: MethodId) -> Text<'_> {
        let stored = self.text(self.method(id).name).and_then(short).unwrap_or_default().0;
        let name = stored.rsplit(|&byte| byte == b'#').next().unwrap_or(stored);
        Text(name.split(|&byte| byte == b'^').next().unwrap_or(name))
    }

    /// What a stack trace calls the function.
    pub fn label(&self, id: MethodId) -> String {
        Some(self.name(id).to_string()).filter(|name| !name.is_empty()).unwrap_or_else(|| "anonymous".to_owned())
    }
}
