//! The `.abc` file. Opening one checks it and lists its records and methods; all else is read when it is asked for.

mod cursor;
mod literal;
mod method;
mod positions;
mod record;
mod text;

use rustc_hash::FxHashMap;

pub(crate) use self::cursor::Cursor;
pub(crate) use self::literal::Literal;
pub(crate) use self::method::Code;
pub use self::method::{Method, MethodId};
pub use self::positions::{Position, Positions};
pub use self::record::{Export, Import, Links, Record, RecordKind, Request};
pub use self::text::Text;
use crate::error::Budget;
use crate::{Error, Result};

pub(crate) const MAGIC: &[u8; 8] = b"PANDA\0\0\0";
/// Several times what the largest apps have in one module.
pub const MAX_FILE_BYTES: usize = 256 << 20;
const OLDEST_VERSION: u8 = 9;

/// The table through which some methods name strings, methods and literals.
#[derive(Clone, Copy)]
struct Region {
    count: u32,
    table: u32,
}

pub struct Abc {
    bytes: Vec<u8>,
    checksum: u32,
    version: [u8; 4],
    regions: Vec<Region>,
    records: Vec<Record>,
    /// Those of one record lie together.
    methods: Vec<Method>,
    method_at: FxHashMap<u32, MethodId>,
}

impl Abc {
    pub fn open(bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::TooLarge("a file of bytecode may have 256 MB"));
        }
        if !bytes.starts_with(MAGIC) {
            return Err(Error::Encrypted);
        }
        let mut header = Cursor::new(&bytes, MAGIC.len() as u32);
        let (checksum, version, size) = (header.u32()?, header.array::<4>()?, header.u32()? as usize);
        match version {
            [0, 0, 0, ..=2] | [1..OLDEST_VERSION, ..] => return Err(Error::TooOld(dotted(version))),
            [0, ..] => return Err(Error::Static),
            _ if size > bytes.len() => return Err(Error::Damaged("it is shorter than its header says")),
            _ if bytes.get(12..size).is_none_or(|body| simd_adler32::adler32(&body) != checksum) => {
                return Err(Error::Encrypted);
            }
            _ => {}
        }
        let (foreign, foreign_size, class_count, classes) =
            (header.u32()?, header.u32()?, header.u32()?, header.u32()?);
        header.take(16)?;
        let (region_count, mut regions) = (header.u32()?, Cursor::new(&bytes, header.u32()?));
        let region = |_| {
            let mut fields = Cursor::new(regions.take(40)?, 16);
            Ok(Region { count: fields.u32()?, table: fields.u32()? })
        };
        let regions = (0..region_count).map(region).collect::<Result<_>>()?;

        // Methods with the same code may share it, so the sum may be more than the file.
        let mut budget = Budget::new(4 * bytes.len() + (1 << 20), "its records and methods overlap");
        let (mut records, mut methods, mut table) = (Vec::new(), Vec::new(), Cursor::new(&bytes, classes));
        for _ in 0..class_count {
            let offset = table.u32()?;
            if offset.checked_sub(foreign).is_none_or(|inside| inside >= foreign_size) {
                records.extend(Record::read(&bytes, offset, records.len(), &mut methods, &mut budget)?);
            }
        }
        let method_at = methods.iter().zip(0..).map(|(method, index)| (method.offset, MethodId(index))).collect();
        Ok(Self { bytes, checksum, version, regions, records, methods, method_at })
    }

    /// Such as `12.0.6.0`.
    pub fn version(&self) -> String {
        dotted(self.version)
    }

    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn method(&self, id: MethodId) -> &Method {
        &self.methods[id.0 as usize]
    }

    pub(crate) fn cursor(&self, offset: u32) -> Cursor<'_> {
        Cursor::new(&self.bytes, offset)
    }

    pub(crate) fn text(&self, offset: u32) -> Result<Text<'_>> {
        Text::read(&mut self.cursor(offset))
    }

    /// The offset that an operand of one of a method's instructions stands for.
    pub(crate) fn resolve(&self, method: &Method, id: u32) -> Result<u32> {
        let region = self.regions.get(method.region as usize).filter(|region| id < region.count);
        let region = region.ok_or(Error::Damaged("an instruction names what its index region lacks"))?;
        self.cursor(region.table.saturating_add(4 * id)).u32()
    }

    pub(crate) fn method_at(&self, offset: u32) -> Result<MethodId> {
        self.method_at.get(&offset).copied().ok_or(Error::Damaged("a method is missing"))
    }

    /// Adds to an error the method in which it was met.
    pub(crate) fn within<T>(&self, id: MethodId, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|cause| {
            let place = format!("{} in {}", self.label(id), self.records[self.method(id).record].name);
            Error::In { place, cause: Box::new(cause) }
        })
    }
}

fn dotted(version: [u8; 4]) -> String {
    version.map(|part| part.to_string()).join(".")
}
