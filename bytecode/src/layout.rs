//! Numbers the blocks and the instructions of a record, through all its methods.

use std::ops::Range;

use crate::Result;
use crate::file::{Abc, MethodId, Record};
use crate::flow::Flow;
use crate::isa::Opcode;

/// A block's number is the index of its counter. An instruction's is the slot in which a statement notes when it ran.
#[derive(Debug, Clone)]
pub struct Layout {
    first_method: u32,
    /// The first block and the first instruction of each method, and then the totals.
    starts: Vec<(u32, u32)>,
    /// The exported variables that a function assigns to. The others stay as the top level leaves them.
    pub(crate) changing_exports: Vec<usize>,
}

impl Layout {
    /// This decodes every method, and so finds what is wrong with any.
    pub fn of(abc: &Abc, record: &Record) -> Result<Self> {
        let (mut starts, mut changing_exports, mut next) = (vec![(0, 0)], Vec::new(), (0, 0));
        for method in record.methods() {
            let flow = abc.within(method, || Flow::of(abc, method))?;
            next = (next.0 + flow.blocks.len() as u32, next.1 + flow.instructions.len() as u32);
            starts.push(next);
            let stores =
                flow.instructions.iter().filter(|instruction| matches!(instruction.opcode, Opcode::StoreExport));
            changing_exports.extend(stores.filter(|_| Some(method) != record.main).map(|it| it.operands[0] as usize));
        }
        changing_exports.sort_unstable();
        changing_exports.dedup();
        Ok(Self { first_method: record.methods().next().map_or(0, |first| first.0), starts, changing_exports })
    }

    pub fn block_count(&self) -> u32 {
        self.starts[self.starts.len() - 1].0
    }

    pub fn instruction_count(&self) -> u32 {
        self.starts[self.starts.len() - 1].1
    }

    /// Those of one of the record's methods. The first runs with each call.
    pub fn blocks(&self, method: MethodId) -> Range<u32> {
        let index = (method.0 - self.first_method) as usize;
        self.starts[index].0..self.starts[index + 1].0
    }

    pub(crate) fn first_instruction(&self, method: MethodId) -> u32 {
        self.starts[(method.0 - self.first_method) as usize].1
    }
}

impl Abc {
    /// The offsets of the instructions in each of a method's blocks.
    pub fn blocks(&self, method: MethodId) -> Result<Vec<Vec<u32>>> {
        let flow = self.within(method, || Flow::of(self, method))?;
        let offsets = |range: Range<usize>| flow.instructions[range].iter().map(|it| it.offset).collect();
        Ok(flow.blocks.iter().map(|block| offsets(block.instructions.clone())).collect())
    }
}
