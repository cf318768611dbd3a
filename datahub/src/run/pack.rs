//! An append-only file of compressed records, each found by a number.
//!
//! A record is a header of three little-endian `u64`s (its key, its base's key, its length) and a zstd frame. The
//! frame is compressed against the content of the base, an earlier record that resembles it, so the many screens of
//! one state cost little more than their differences. A record that is its own base stands alone.

use std::cell::RefCell;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use zstd::zstd_safe::{CParameter, DCtx, get_frame_content_size};

const HEADER: usize = 24;
/// A record that unpacks to more than this is damaged.
const MAX_RECORD: u64 = 256 << 20;
/// The writer forgets its bases when they take this much memory.
const MAX_BASES: usize = 16 << 20;

thread_local! {
    /// Making one takes longer than unpacking a screen.
    static DECOMPRESSOR: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
}

/// The whole records of a pack. A kill may leave half of one at the end, which is ignored.
#[derive(Debug, Default)]
pub(super) struct Pack {
    bytes: Vec<u8>,
    records: FxHashMap<u64, (u64, Range<usize>)>,
}

impl Pack {
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut records = FxHashMap::default();
        let mut at = 0;
        while let Some((key, base, frame)) = record_at(&bytes, at) {
            at = frame.end;
            records.insert(key, (base, frame));
        }
        Self { bytes, records }
    }

    pub fn contains(&self, key: u64) -> bool {
        self.records.contains_key(&key)
    }

    /// A record's content; none if it is missing or damaged.
    pub fn get(&self, key: u64) -> Option<Vec<u8>> {
        let &(base, _) = self.records.get(&key)?;
        let prefix = if base == key { Vec::new() } else { self.unpack(base, &[])? };
        self.unpack(key, &prefix)
    }

    fn unpack(&self, key: u64, prefix: &[u8]) -> Option<Vec<u8>> {
        let frame = &self.bytes[self.records.get(&key)?.1.clone()];
        let length = get_frame_content_size(frame).ok()?.filter(|&length| length <= MAX_RECORD)?;
        let mut content = Vec::with_capacity(length as usize);
        DECOMPRESSOR.with_borrow_mut(|it| it.decompress_using_dict(&mut content, frame, prefix)).ok()?;
        Some(content)
    }
}

fn record_at(bytes: &[u8], at: usize) -> Option<(u64, u64, Range<usize>)> {
    let word = |index: usize| Some(u64::from_le_bytes(*bytes.get(at + index * 8..)?.first_chunk()?));
    let end = (at + HEADER).checked_add(usize::try_from(word(2)?).ok()?)?;
    (end <= bytes.len() && end > at + HEADER).then_some((word(0)?, word(1)?, at + HEADER..end))
}

pub(super) struct PackWriter {
    file: File,
    compressor: zstd::bulk::Compressor<'static>,
    /// The first record of each family, with its key.
    bases: FxHashMap<u64, (u64, Vec<u8>)>,
    base_bytes: usize,
}

impl PackWriter {
    /// Opens the file for appending after those first records of `existing` whose keys `keep` accepts.
    pub fn open(path: &Path, existing: &Pack, mut keep: impl FnMut(u64) -> bool) -> io::Result<Self> {
        let mut length = 0;
        while let Some((_, _, frame)) = record_at(&existing.bytes, length).filter(|&(key, ..)| keep(key)) {
            length = frame.end;
        }
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        compressor.set_parameter(CParameter::ChecksumFlag(true))?;
        Ok(Self { file: append_after(path, length as u64)?, compressor, bases: FxHashMap::default(), base_bytes: 0 })
    }

    /// Adds a record, in one write. Records of one `family` are expected to be alike.
    pub fn append(&mut self, key: u64, family: u64, content: Vec<u8>) -> io::Result<()> {
        let (base, frame) = match self.bases.get(&family) {
            Some((base, prefix)) => (*base, self.compressor.compress_with_prefix(&content, prefix)?),
            None => (key, self.compressor.compress(&content)?),
        };
        let header = [key, base, frame.len() as u64].map(u64::to_le_bytes);
        self.file.write_all(&[header.as_flattened(), &frame].concat())?;
        if base == key {
            if self.base_bytes > MAX_BASES {
                self.bases.clear();
                self.base_bytes = 0;
            }
            self.base_bytes += content.len();
            self.bases.insert(family, (key, content));
        }
        Ok(())
    }
}

/// Opens a file for appending, first cutting it to `length` bytes.
pub(super) fn append_after(path: &Path, length: u64) -> io::Result<File> {
    // Windows does not let a file that is open for appending be cut.
    OpenOptions::new().write(true).create(true).truncate(false).open(path)?.set_len(length)?;
    OpenOptions::new().append(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(key: u64) -> Vec<u8> {
        (0..400).flat_map(|row| format!("row {} of {key};", crate::stable_hash(row)).into_bytes()).collect()
    }

    fn packed(keys: Range<u64>) -> Vec<u8> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut writer = PackWriter::open(file.path(), &Pack::default(), |_| true).unwrap();
        keys.for_each(|key| writer.append(key, 0, content(key)).unwrap());
        std::fs::read(file.path()).unwrap()
    }

    #[test]
    fn records_of_a_family_share_their_bulk() {
        assert!(packed(1..11).len() < 4 * packed(1..2).len());
    }

    #[test]
    fn a_cut_or_a_flipped_byte_loses_only_its_record() {
        let mut bytes = packed(1..4);
        let cut = Pack::new(bytes[..bytes.len() - 1].to_vec());
        assert_eq!([cut.get(1), cut.get(2), cut.get(3)], [Some(content(1)), Some(content(2)), None]);

        bytes[packed(1..2).len() + HEADER + 40] ^= 0x55;
        let flipped = Pack::new(bytes);
        assert_eq!([flipped.get(1), flipped.get(2), flipped.get(3)], [Some(content(1)), None, Some(content(3))]);
    }
}
