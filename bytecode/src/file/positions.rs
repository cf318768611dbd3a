//! Debug information: the line and the column of each instruction, in the text that the compiler was given.

use super::record::short;
use super::{Abc, Cursor, MethodId, Record, Text};
use crate::{Error, Result};

/// Both count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where the instructions of one method came from.
#[derive(Debug, Default)]
pub struct Positions {
    /// Each holds from its offset in the code on, and counts from 0.
    lines: Vec<(u32, u32)>,
    columns: Vec<(u32, u32)>,
    file: Option<u32>,
}

/// The line or column of code that the compiler added.
const NONE: u32 = u32::MAX;

fn entry(table: &[(u32, u32)], offset: u32) -> Option<u32> {
    let index = table.partition_point(|&(start, _)| start <= offset).checked_sub(1)?;
    Some(table[index].1).filter(|&value| value != NONE)
}

impl Positions {
    /// None for code that the compiler added.
    pub fn exact(&self, offset: u32) -> Option<Position> {
        Some(Position { line: entry(&self.lines, offset)? + 1, column: entry(&self.columns, offset).unwrap_or(0) + 1 })
    }

    /// Code that the compiler added goes by what comes after it, or else before it.
    pub fn nearest(&self, offset: u32) -> Position {
        let (before, after) = self.lines.split_at(self.lines.partition_point(|&(start, _)| start <= offset));
        let others = after.iter().take(8).chain(before.iter().rev().take(8)).map(|&(start, _)| start);
        [offset].into_iter().chain(others).find_map(|at| self.exact(at)).unwrap_or(Position { line: 1, column: 1 })
    }
}

impl Abc {
    /// Code runs without its positions too, so a table that is damaged just ends there.
    pub fn positions(&self, id: MethodId) -> Positions {
        let mut positions = Positions::default();
        _ = self.run_line_program(id, &mut positions);
        positions
    }

    /// The name of the text that a record was compiled from, which is its key in a source map.
    pub fn source_name(&self, record: &Record) -> Option<Text<'_>> {
        let offset = record.main.and_then(|main| self.positions(main).file).or(record.source_file)?;
        self.text(offset).and_then(short).ok().filter(|name| !name.0.is_empty())
    }

    fn run_line_program(&self, id: MethodId, found: &mut Positions) -> Result<()> {
        let Some(offset) = self.method(id).debug_info else { return Ok(()) };
        let (code, mut info) = (self.code(id)?, self.cursor(offset));
        let (mut address, mut line) = (0_u32, info.uleb()?);
        // Programs are shared, so a long one must not cost each of many short methods its whole length.
        let most_steps = 16 * code.bytes.len() + 256;
        (0..info.uleb()?).take(most_steps).try_for_each(|_parameter| info.uleb().map(drop))?;
        let mut pool = info.uleb().and_then(|size| info.take(size as usize)).map(|pool| Cursor::new(pool, 0))?;
        let mut header = self.cursor(36);
        let (count, table, index) = (header.u32()?, header.u32()?, info.uleb()?);
        if index >= count {
            return Err(Error::Damaged("a line program is missing"));
        }
        let mut program = self.cursor(self.cursor(table.saturating_add(index.saturating_mul(4))).u32()?);
        found.lines.push((0, line));
        for _ in 0..most_steps {
            match program.u8()? {
                0 => break,
                1 => address = address.saturating_add(pool.uleb()?),
                2 => line = line.wrapping_add_signed(pool.sleb()?),
                3 => _ = (program.sleb()?, pool.uleb()?, pool.uleb()?),
                4 => _ = (program.sleb()?, pool.uleb()?, pool.uleb()?, pool.uleb()?),
                5 | 6 => _ = program.sleb()?,
                7 | 8 => {}
                9 => found.file = Some(pool.uleb()?),
                10 => _ = pool.uleb()?,
                11 => found.columns.push((address, pool.uleb()?)),
                special => {
                    address = address.saturating_add(u32::from(special - 12) / 15);
                    line = line.wrapping_add_signed(i32::from(special - 12) % 15 - 4);
                    found.lines.push((address, line));
                }
            }
        }
        Ok(())
    }
}
