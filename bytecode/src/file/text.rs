//! Strings, which are stored as modified UTF-8 and may hold half of a surrogate pair.

use std::fmt::{self, Write};

use super::Cursor;
use crate::{Error, Result};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Text<'a>(pub(crate) &'a [u8]);

impl<'a> Text<'a> {
    pub(crate) fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        let units = cursor.uleb()? as usize / 2;
        let length = cursor.rest().iter().take(3 * units + 1).position(|&byte| byte == 0);
        let bytes = cursor.take(length.ok_or(Error::Damaged("a string has no end"))? + 1)?;
        Ok(Self(&bytes[..bytes.len() - 1]))
    }

    /// The text, if it needs no decoding, as names never do.
    pub fn as_str(self) -> &'a str {
        str::from_utf8(self.0).unwrap_or_default()
    }

    fn units(self) -> impl Iterator<Item = u16> + 'a {
        let (mut bytes, mut low_half) = (self.0.iter().map(|&byte| u32::from(byte)), None);
        std::iter::from_fn(move || {
            if low_half.is_some() {
                return low_half.take();
            }
            let first = bytes.next()?;
            let more = (first as u8).leading_ones().clamp(1, 4) - 1;
            let lead = if more == 0 { first } else { first & (0x3f >> more) };
            let code = bytes.by_ref().take(more as usize).fold(lead, |code, byte| code << 6 | byte & 0x3f);
            let Some(beyond) = code.checked_sub(0x1_0000) else { return Some(code as u16) };
            low_half = Some(0xdc00 | (beyond & 0x3ff) as u16);
            Some(0xd800 | (beyond >> 10 & 0x3ff) as u16)
        })
    }

    /// Writes it as a string literal of JavaScript and of JSON, in ASCII.
    pub(crate) fn quote(self, out: &mut String) {
        out.push('"');
        for unit in self.units() {
            match u8::try_from(unit) {
                Ok(byte @ b' '..=b'~') if !matches!(byte, b'"' | b'\\') => out.push(byte.into()),
                _ => _ = write!(out, "\\u{unit:04x}"),
            }
        }
        out.push('"');
    }

    pub(crate) fn quoted(self) -> String {
        let mut out = String::new();
        self.quote(&mut out);
        out
    }

    /// Whether it can stand after a dot.
    pub(crate) fn is_name(self) -> bool {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        self.0.first().is_some_and(|first| !first.is_ascii_digit()) && self.0.iter().all(is_part)
    }

    /// Whether it can stand for a variable in strict code.
    pub(crate) fn is_variable(self) -> bool {
        const RESERVED: &str = "arguments async await break case catch class const continue debugger default delete do \
            else enum eval export extends false finally for function if implements import in instanceof interface let \
            new null package private protected public return static struct super switch this throw true try typeof var \
            void while with yield";
        let is_reserved = || RESERVED.split(' ').any(|word| word.as_bytes() == self.0);
        self.is_name() && (!self.0[0].is_ascii_lowercase() || !is_reserved())
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes())
    }
}

impl PartialEq<&str> for Text<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other.as_bytes()
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match str::from_utf8(self.0) {
            Ok(text) => f.write_str(text),
            Err(_) => char::decode_utf16(self.units())
                .try_for_each(|each| f.write_char(each.unwrap_or(char::REPLACEMENT_CHARACTER))),
        }
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.quoted())
    }
}
