//! A method's basic blocks. They are what coverage counts, so those that can never run are left out.

use std::ops::Range;

use crate::error::Budget;
use crate::file::{Abc, Code, MethodId};
use crate::isa::{Instruction, Opcode, Test, decode};
use crate::{Error, Result};

/// How many `try` blocks may lie around one block, on average.
const MOST_TRIES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Coroutine {
    Async,
    Generator,
    AsyncGenerator,
}

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub instructions: Range<usize>,
    /// Where it goes unless it jumps, returns or throws.
    pub next: Option<usize>,
    /// Where its conditional jump leads.
    pub taken: Option<usize>,
    pub handler: Option<usize>,
}

pub(crate) struct Flow {
    pub instructions: Vec<Instruction>,
    /// In the order of their code.
    pub blocks: Vec<Block>,
    pub coroutine: Option<Coroutine>,
}

impl Flow {
    pub fn of(abc: &Abc, method: MethodId) -> Result<Self> {
        let code = abc.code(method)?;
        let instructions = decode(code.bytes)?;
        let coroutine = instructions.iter().find_map(|instruction| match instruction.opcode {
            Opcode::AsyncEnter => Some(Coroutine::Async),
            Opcode::GeneratorEnter => Some(Coroutine::Generator),
            Opcode::AsyncGeneratorEnter => Some(Coroutine::AsyncGenerator),
            _ => None,
        });
        let mut flow = Self { instructions, blocks: Vec::new(), coroutine };
        flow.split(&code)?;
        flow.drop_rethrows();
        flow.drop_unreachable()?;
        Ok(flow)
    }

    fn split(&mut self, code: &Code<'_>) -> Result<()> {
        let (instructions, tries) = (&self.instructions, code.tries()?);
        let index_at = |offset: u32| match instructions.binary_search_by_key(&offset, |it| it.offset) {
            Err(end) if offset as usize == code.bytes.len() => Ok(end),
            found => found.map_err(|_| Error::Damaged("a jump or a try block leads to no instruction")),
        };
        // The last is an empty block, for whatever runs off the end.
        let mut starts = vec![0, instructions.len()];
        for (index, instruction) in instructions.iter().enumerate() {
            starts.extend(instruction.target().map(index_at).transpose()?);
            if instruction.target().is_some() || is_exit(instruction.opcode) {
                starts.push(index + 1);
            }
        }
        for offset in tries.iter().flat_map(|it| [it.range.start, it.range.end, it.handler]) {
            starts.push(index_at(offset)?);
        }
        starts.sort_unstable();
        starts.dedup();
        let block_at = |offset| index_at(offset).map(|index| starts.partition_point(|&start| start < index));
        for (index, &start) in starts.iter().enumerate() {
            let range = start..starts.get(index + 1).map_or(start, |&end| end);
            let (own, following) = (&instructions[range.clone()], Some(index + 1));
            let target = own.last().and_then(Instruction::target).map(block_at).transpose()?;
            let (next, taken) = match own.last().map(|last| last.opcode) {
                Some(Opcode::Jump) => (target, None),
                Some(Opcode::JumpIf(..)) => match self.coroutine.and_then(|kind| outcome_after_await(kind, own)) {
                    Some(is_taken) => (if is_taken { target } else { following }, None),
                    None => (following, target),
                },
                last => (following.filter(|_| last.is_some_and(|opcode| !is_exit(opcode))), None),
            };
            self.blocks.push(Block { instructions: range, next, taken, handler: None });
        }
        let mut budget = Budget::new(MOST_TRIES * starts.len(), "try blocks are nested too deeply");
        for each in &tries {
            let (covered, handler) = (block_at(each.range.start)?..block_at(each.range.end)?, block_at(each.handler)?);
            budget.spend(covered.len())?;
            self.blocks[covered].iter_mut().for_each(|block| _ = block.handler.get_or_insert(handler));
        }
        Ok(())
    }

    /// The compiler wraps each coroutine and each `super()` check in a handler that only passes the error on.
    fn drop_rethrows(&mut self) {
        let only_rethrows = |block: &Block| {
            let mut holder = None;
            let ends = |instruction: &Instruction| match instruction.opcode {
                Opcode::Store => holder.replace(instruction.operands[0]).and(None),
                Opcode::Load if holder == Some(instruction.operands[0]) => None,
                Opcode::Nothing => None,
                Opcode::Throw | Opcode::AsyncReject => Some(true),
                _ => Some(false),
            };
            block.handler.is_none() && self.instructions[block.instructions.clone()].iter().find_map(ends) == Some(true)
        };
        if self.blocks.iter().any(|block| block.handler.is_some()) {
            let is_idle: Vec<bool> = self.blocks.iter().map(only_rethrows).collect();
            self.blocks.iter_mut().for_each(|block| _ = block.handler.take_if(|handler| is_idle[*handler]));
        }
    }

    fn drop_unreachable(&mut self) -> Result<()> {
        let mut reached = reverse_postorder(self.blocks.len(), |index| self.blocks[index].successors());
        reached.sort_unstable();
        if reached.last() == Some(&(self.blocks.len() - 1)) {
            return Err(Error::Damaged("a method runs off the end of its code"));
        }
        let renumber = |old: Option<usize>| old.map(|old| reached.partition_point(|&index| index < old));
        let kept = reached.iter().map(|&index| &self.blocks[index]).map(|block| Block {
            instructions: block.instructions.clone(),
            next: renumber(block.next),
            taken: renumber(block.taken),
            handler: renumber(block.handler),
        });
        self.blocks = kept.collect();
        Ok(())
    }
}

impl Block {
    pub fn successors(&self) -> [Option<usize>; 3] {
        [self.handler, self.next.max(self.taken), self.next.min(self.taken)]
    }
}

fn is_exit(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Return | Opcode::ReturnUndefined | Opcode::Throw | Opcode::Fail(_))
}

/// Whether a block's jump is taken, if it asks "was the awaited promise rejected?". JavaScript's `await` throws by
/// itself, so the answer is always no.
fn outcome_after_await(kind: Coroutine, block: &[Instruction]) -> Option<bool> {
    let mut effects = block.iter().rev().map(|it| it.opcode).filter(|opcode| {
        !matches!(opcode, Opcode::Load | Opcode::Store | Opcode::Move | Opcode::Integer | Opcode::Nothing)
    });
    match (kind, effects.next()?, effects.next()?, effects.next()?) {
        (Coroutine::Async, Opcode::JumpIf(Test::Zero, on_false), Opcode::Binary(test), Opcode::ResumeMode) => {
            ["==", "!="].contains(&test).then_some((test == "==") == on_false)
        }
        _ => None,
    }
}

/// The nodes that node 0 leads to. Each comes before its successors, but for loops; an earlier successor comes later.
pub(crate) fn reverse_postorder(count: usize, successors: impl Fn(usize) -> [Option<usize>; 3]) -> Vec<usize> {
    let (mut seen, mut order, mut path) = (vec![false; count], Vec::with_capacity(count), vec![0]);
    seen[0] = true;
    while let Some(&node) = path.last() {
        match successors(node).into_iter().flatten().find(|&next| !seen[next]) {
            Some(next) => {
                seen[next] = true;
                path.push(next);
            }
            None => order.extend(path.pop()),
        }
    }
    order.reverse();
    order
}
