//! Reads numbers from bytes that may end anywhere.

use crate::{Error, Result};

const CUT: Error = Error::Damaged("an item runs past the end of the file");

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], offset: u32) -> Self {
        Self { bytes, offset: offset as usize }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or(CUT)?;
        self.offset += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = *self.rest().first_chunk().ok_or(CUT)?;
        self.offset += N;
        Ok(taken)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// The value of a LEB128 number, and how many bits were written.
    fn leb(&mut self) -> Result<(u32, u32)> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.u8()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((value, shift + 7));
            }
        }
        Err(Error::Damaged("a number has more than 32 bits"))
    }

    pub fn uleb(&mut self) -> Result<u32> {
        Ok(self.leb()?.0)
    }

    pub fn sleb(&mut self) -> Result<i32> {
        let (value, bits) = self.leb()?;
        let unused = 32_u32.saturating_sub(bits);
        Ok((value << unused) as i32 >> unused)
    }

    /// A u32 count, then so many items.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.u32()?).map(|_| item(self)).collect()
    }
}
