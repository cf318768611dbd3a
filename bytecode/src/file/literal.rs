//! Literal arrays: the constant part of an array, an object or a class.

use super::{Abc, MethodId, Text};
use crate::error::Budget;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Literal<'a> {
    /// It may keep the place of a value that is stored later.
    Null,
    /// Keeps the place of a getter or a setter.
    Accessor,
    Boolean(bool),
    Number(f64),
    Text(Text<'a>),
    Function {
        method: MethodId,
        length: u16,
        accessor: Option<&'static str>,
    },
}

impl Abc {
    /// Leaves out what is only a hint to the engine.
    pub(crate) fn literals(&self, offset: u32, budget: &mut Budget) -> Result<Vec<Literal<'_>>> {
        let (mut cursor, mut items) = (self.cursor(offset), Vec::new());
        for _ in 0..cursor.u32()? / 2 {
            budget.spend(64)?;
            let item = match cursor.u8()? {
                0x00 | 0x19 => cursor.u8().map(|_| None)?,
                0x17 | 0x18 | 0x1c => cursor.u32().map(|_| None)?,
                0x01 => Some(Literal::Boolean(cursor.u8()? != 0)),
                0x02 => Some(Literal::Number(f64::from(cursor.u32()? as i32))),
                0x03 => Some(Literal::Number(f32::from_le_bytes(cursor.array()?).into())),
                0x04 => Some(Literal::Number(f64::from_le_bytes(cursor.array()?))),
                0x05 => {
                    let text = self.text(cursor.u32()?)?;
                    budget.spend(text.0.len())?;
                    Some(Literal::Text(text))
                }
                tag @ (0x06 | 0x07 | 0x16 | 0x1a | 0x1b) => {
                    let accessor = [(0x1a, "get"), (0x1b, "set")].into_iter().find(|it| it.0 == tag).map(|it| it.1);
                    Some(Literal::Function { method: self.method_at(cursor.u32()?)?, length: 0, accessor })
                }
                0x09 => {
                    let parameters = cursor.u16()?;
                    if let Some(Literal::Function { length, .. }) = items.last_mut() {
                        *length = parameters;
                    }
                    None
                }
                0x08 => cursor.u8().map(|_| Some(Literal::Accessor))?,
                0xff => cursor.u8().map(|_| Some(Literal::Null))?,
                _ => return Err(Error::Damaged("a literal is of an unknown kind")),
            };
            items.extend(item);
        }
        Ok(items)
    }
}
