//! `eval EXPRESSION` leaves a value in the accumulator, by the instructions that a debug build has for it.
//!
//! An expression is JavaScript's, of literals, names, members, calls, `new`, one `+`, `<` or `===` after another, and
//! `=`. A name is a register, an import, an export or a global. `@name` is a closure of that function, and `$1` is slot
//! 1 of the innermost scope, with one more `$` for each scope further out.

use super::tokens::{Token, Tokens};
use super::{Line, NAMED_REGISTERS, Operand, Outcome, Record, register};

struct Compiler<'a> {
    record: &'a Record,
    tokens: &'a mut Tokens,
    lines: Vec<Line>,
}

pub(super) fn compile(record: &Record, tokens: &mut Tokens) -> Outcome<Vec<Line>> {
    let mut compiler = Compiler { record, tokens, lines: Vec::new() };
    compiler.expression(NAMED_REGISTERS)?;
    Ok(compiler.lines)
}

fn number(value: u32) -> Operand {
    Operand::Number(value.into())
}

/// Each method takes the first register that is free.
impl Compiler<'_> {
    fn emit(&mut self, name: &str, operands: impl Into<Vec<Operand>>) {
        self.lines.push(Line::Instruction(name.to_owned(), operands.into()));
    }

    fn keep(&mut self, register: u32) {
        self.emit("sta", [number(register)]);
    }

    /// Reads a place, or assigns to it if `=` follows.
    fn access(
        &mut self,
        load: &str,
        store: &str,
        mut operands: Vec<Operand>,
        object: Option<u32>,
        free: u32,
    ) -> Outcome<()> {
        if !self.tokens.is_at('=') || self.tokens.is_at_comparison() {
            object.into_iter().for_each(|object| self.emit("lda", [number(object)]));
            self.emit(load, operands);
            return Ok(());
        }
        self.tokens.take('=');
        self.expression(free)?;
        operands.extend(object.map(number));
        self.emit(store, operands);
        Ok(())
    }

    fn expression(&mut self, free: u32) -> Outcome<()> {
        self.chain(free)?;
        let operators = [('+', "add2"), ('<', "less"), ('=', "stricteq")];
        while let Some((sign, operator)) = operators.into_iter().find(|(sign, _)| self.tokens.is_at(*sign)) {
            while self.tokens.take(sign) {}
            self.keep(free);
            self.chain(free + 1)?;
            self.emit(operator, [number(free)]);
        }
        Ok(())
    }

    /// Puts the arguments into the registers from `first` on, and counts them.
    fn arguments(&mut self, first: u32) -> Outcome<u32> {
        let mut count = 0;
        while !self.tokens.take(')') {
            self.expression(first + count)?;
            self.keep(first + count);
            self.tokens.take(',');
            count += 1;
        }
        Ok(count)
    }

    fn chain(&mut self, free: u32) -> Outcome<()> {
        self.primary(free)?;
        let mut has_receiver = false;
        loop {
            if self.tokens.take('.') {
                self.keep(free + 1);
                let name = Operand::Text(self.tokens.word()?);
                self.access("ldobjbyname", "stobjbyname", vec![name], Some(free + 1), free + 2)?;
                has_receiver = true;
            } else if self.tokens.take('(') {
                self.keep(free);
                let count = self.arguments(free + 2)?;
                self.emit("lda", [number(free)]);
                match std::mem::take(&mut has_receiver) {
                    true => self.emit("callthisrange", [number(count), number(free + 1)]),
                    false => self.emit("callrange", [number(count), number(free + 2)]),
                }
            } else {
                return Ok(());
            }
        }
    }

    fn literal(&mut self, end: char, free: u32) -> Outcome<()> {
        self.emit(if end == ']' { "createemptyarray" } else { "createemptyobject" }, []);
        self.keep(free);
        for index in 0.. {
            if self.tokens.take(end) {
                break;
            }
            let key = if end == ']' { None } else { Some(self.tokens.path()?) };
            self.tokens.take(':');
            self.expression(free + 1)?;
            match key {
                Some(key) => self.emit("definepropertybyname", [Operand::Text(key), number(free)]),
                None => self.emit("callruntime.definefieldbyindex", [number(index), number(free)]),
            }
            self.tokens.take(',');
        }
        self.emit("lda", [number(free)]);
        Ok(())
    }

    fn primary(&mut self, free: u32) -> Outcome<()> {
        match self.tokens.next()? {
            Token::Number(value) => self.emit("fldai", [Operand::Number(value)]),
            Token::Text(text) => self.emit("lda.str", [Operand::Text(text)]),
            Token::Sign('[') => self.literal(']', free)?,
            Token::Sign('{') => self.literal('}', free)?,
            Token::Sign('@') => {
                let name = self.tokens.path()?;
                self.emit("definefunc", [Operand::Function(name.clone()), Operand::Function(name)]);
            }
            Token::Sign('$') => {
                let depth = std::iter::from_fn(|| self.tokens.take('$').then_some(())).count() as u32;
                let operands = vec![number(depth), Operand::Number(self.tokens.number()?)];
                self.access("ldlexvar", "stlexvar", operands, None, free)?;
            }
            Token::Word(word) => self.name(word, free)?,
            Token::Sign(other) => return Err(format!("no expression starts with `{other}`")),
        }
        Ok(())
    }

    fn name(&mut self, name: String, free: u32) -> Outcome<()> {
        let import = self.record.imports.iter().position(|(local, ..)| *local == name);
        let export = self.record.exports.iter().position(|exported| *exported == name);
        match (&*name, register(&name), import, export) {
            ("undefined" | "null" | "true" | "false", ..) => self.emit(&format!("ld{name}"), []),
            ("new", ..) => {
                self.primary(free)?;
                self.keep(free);
                let count = if self.tokens.take('(') { self.arguments(free + 1)? } else { 0 };
                self.emit("newobjrange", [number(count + 1), number(free)]);
            }
            (_, Some(register), ..) => self.access("lda", "sta", vec![number(register)], None, free)?,
            (_, _, Some(index), _) => {
                self.emit("ldexternalmodulevar", [number(index as u32)]);
                self.emit("throw.undefinedifholewithname", [Operand::Text(name)]);
            }
            (.., Some(index)) => {
                self.access("ldlocalmodulevar", "stmodulevar", vec![number(index as u32)], None, free)?
            }
            _ => self.access("tryldglobalbyname", "trystglobalbyname", vec![Operand::Text(name)], None, free)?,
        }
        Ok(())
    }
}
