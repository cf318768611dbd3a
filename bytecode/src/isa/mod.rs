//! The instruction set, and its decoder.

mod table;

use std::sync::LazyLock;

pub(crate) use self::table::INSTRUCTIONS;
use crate::file::Cursor;
use crate::{Error, Result};

/// How a property is defined, as opposed to assigned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Definition {
    /// Always enumerable.
    Field,
    /// Enumerable unless it is the member of a class.
    Own,
    /// As `Own`, and a function takes the key for its name.
    Named,
}

/// What a conditional jump asks of the accumulator.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    /// `false` or 0.
    Zero,
    StrictZero,
    Nullish,
    StrictNull,
    StrictUndefined,
    /// These two compare it with a register.
    Equal,
    StrictEqual,
}

/// What an instruction means. Those that differ only in their operands' size, or in hints to the engine, share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Opcode {
    Nothing, Load, Store, Move,
    // Constants.
    Undefined, Null, Hole, Nan, Infinity, Boolean(bool), Integer, Float, BigInt, Text, RegExp, Symbol, GlobalObject,
    // What a call was given.
    This, NewTarget, Callee, Arguments, Rest,
    // Variables.
    NewScope, PopScope, LoadLexical, StoreLexical, NewSendableScope, LoadSendable, StoreSendable, LoadSendableClass,
    LoadGlobal, StoreGlobal, LoadGlobalProperty, StoreGlobalProperty, LoadPatch, StorePatch,
    LoadImport, LoadExport, StoreExport, Namespace, DynamicImport,
    // Operators.
    Unary(&'static str), Binary(&'static str), Step(&'static str), Numeric, IsTrue, PropertyKey,
    // Properties.
    LoadByName, LoadByValue, LoadByIndex, StoreByName, StoreByValue, StoreByIndex, Delete,
    ThisByName, ThisByValue, StoreThisByName, StoreThisByValue,
    SuperByName, SuperByValue, StoreSuperByName, StoreSuperByValue,
    DefineByName(Definition), DefineByValue(Definition), DefineByIndex, FieldByValue, FieldByIndex, Accessors,
    CreatePrivate, DefinePrivate, LoadPrivate, StorePrivate, HasPrivate,
    // Objects, arrays, functions and classes.
    EmptyObject, Object, ObjectRest, CopyProperties, SetPrototype, EmptyArray, Array, ArraySpread, Template,
    Function, Method, Class, SendableClass,
    // Calls.
    Call, CallRange, CallThis, CallThisRange, CallSpread, New, NewSpread,
    SuperCall, SuperCallOf, SuperSpread, SuperForward,
    // Iterators and coroutines.
    Iterator, AsyncIterator, CloseIterator, IteratorResult, KeyIterator, NextKey,
    AsyncEnter, GeneratorEnter, AsyncGeneratorEnter, Await, Suspend, ResumeValue, ResumeMode,
    AsyncResolve, AsyncReject, AsyncYield,
    // Control. A conditional jump is taken if its test comes out as the flag says.
    Jump, JumpIf(Test, bool), Return, ReturnUndefined, Throw, Fail(&'static str),
    CheckObject, CheckRegister, CheckInitialised, CheckThis,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Instruction {
    pub opcode: Opcode,
    /// Where it starts in its method's code.
    pub offset: u32,
    /// A jump's distance has become the offset of its target.
    pub operands: [u32; 5],
    count: u8,
}

impl Instruction {
    pub fn given(&self) -> &[u32] {
        &self.operands[..self.count.into()]
    }

    pub fn target(&self) -> Option<u32> {
        matches!(self.opcode, Opcode::Jump | Opcode::JumpIf(..)).then(|| self.operands[usize::from(self.count) - 1])
    }
}

const FIRST_PREFIX: u8 = 0xfb;

fn index_of(code: u16) -> usize {
    let [prefix, low] = code.to_be_bytes();
    usize::from(prefix.saturating_sub(FIRST_PREFIX - 1)) << 8 | usize::from(low)
}

static ENCODINGS: LazyLock<Vec<Option<(Opcode, &str)>>> = LazyLock::new(|| {
    let mut all = vec![None; index_of(u16::MAX) + 1];
    for &(_, opcode, encodings) in INSTRUCTIONS {
        encodings.iter().for_each(|&(code, format)| all[index_of(code)] = Some((opcode, format)));
    }
    all
});

pub(crate) fn decode(code: &[u8]) -> Result<Vec<Instruction>> {
    let (mut cursor, mut decoded) = (Cursor::new(code, 0), Vec::with_capacity(code.len() / 2));
    let encodings = &*ENCODINGS;
    while cursor.offset < code.len() {
        let (offset, first) = (cursor.offset as u32, cursor.u8()?);
        let code = if first < FIRST_PREFIX { first.into() } else { u16::from_be_bytes([first, cursor.u8()?]) };
        let Some((opcode, format)) = encodings[index_of(code)] else { return Err(Error::Instruction(code)) };
        let (mut instruction, mut high_half) = (Instruction { opcode, offset, operands: [0; 5], count: 0 }, None);
        let mut add = |operand: u32| {
            instruction.operands[usize::from(instruction.count)] = operand;
            instruction.count += 1;
        };
        for letter in format.bytes() {
            match letter {
                b'r' | b'n' => match high_half.take() {
                    Some(half) => add(half),
                    None => {
                        let byte = u32::from(cursor.u8()?);
                        high_half = Some(byte >> 4);
                        add(byte & 15);
                    }
                },
                b'v' | b'i' => add(cursor.u8()?.into()),
                b'w' => add(cursor.u32()?),
                b'd' => [cursor.u32()?, cursor.u32()?].into_iter().for_each(&mut add),
                b'j' => add(offset.wrapping_add_signed((cursor.u8()? as i8).into())),
                b'J' => add(offset.wrapping_add_signed((cursor.u16()? as i16).into())),
                b'L' => add(offset.wrapping_add(cursor.u32()?)),
                b'c' => _ = cursor.u8()?,
                b'_' => _ = cursor.u16()?,
                _ => add(cursor.u16()?.into()),
            }
        }
        decoded.push(instruction);
    }
    Ok(decoded)
}
