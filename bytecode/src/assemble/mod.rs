//! A small assembler. Nobody can install the platform's compiler, so tests and benchmarks make their bytecode with it.
//!
//! ```text
//! .record "entry/Index"             ; or .commonjs NAME, .json NAME "text", .alias NAME TARGET
//! .import log "@ohos:hilog" default ; also .lazy with the same operands
//! .export total                     ; also .reexport NAME "specifier" IMPORTED, and .star "specifier"
//! .function func_main_0             ; .function or .arrow, a name, and the number of parameters
//!   .line 3                         ; of what follows, with a column or without
//!   lda.str "a"
//!   jeqz done                       ; an operand is a register, a number, a "text", a label, a @function or a [list]
//!   eval log.info(v0 + 1, @other)   ; see `expression.rs`
//! done:
//!   .try from to handler
//!   returnundefined
//! ```
//!
//! The registers are `v0` to `v15`, `callee`, `target`, `this`, and `a0` onwards. Caches' slots are left out. A `@function`
//! in the place of a number is its number of parameters. A mnemonic that ends in `:1` takes its second encoding.
//! `.version 9` sets the version, `.region` starts an index region, and `.source "name"` is a record's key in a source map.

mod expression;
mod tokens;
mod writer;

use self::tokens::{Token, Tokens};
pub use self::writer::seal;

/// Each mnemonic, with the number of its encodings.
pub fn mnemonics() -> impl Iterator<Item = (&'static str, usize)> {
    crate::isa::INSTRUCTIONS.iter().map(|(name, _, encodings)| (*name, encodings.len()))
}

/// Those that a function may name, and then those in which expressions keep their parts.
const NAMED_REGISTERS: u32 = 16;
const REGISTERS: u32 = 64;

type Outcome<T> = Result<T, String>;

#[derive(Debug, Clone, PartialEq)]
enum Operand {
    Number(f64),
    Text(String),
    /// A label, or a word in a list.
    Word(String),
    Function(String),
    List(Vec<Operand>),
}

#[derive(Debug, Clone)]
enum Line {
    Instruction(String, Vec<Operand>),
    Label(String),
    Position(u32, u32),
}

#[derive(Debug, Default)]
struct Function {
    name: String,
    is_arrow: bool,
    parameters: u32,
    region: usize,
    lines: Vec<Line>,
    tries: Vec<[String; 3]>,
}

#[derive(Debug, Default)]
struct Record {
    name: String,
    /// Its key in a source map.
    source: Option<String>,
    /// Each with a number or a text.
    fields: Vec<(String, Operand)>,
    requests: Vec<(String, bool)>,
    imports: Vec<(String, String, usize)>,
    exports: Vec<String>,
    reexports: Vec<(String, String, usize)>,
    stars: Vec<usize>,
    functions: Vec<Function>,
}

#[derive(Debug, Default)]
struct Program {
    version: u8,
    last_region: usize,
    records: Vec<Record>,
}

/// The bytes of an `.abc` file, or what is wrong with the text.
pub fn assemble(text: &str) -> Result<Vec<u8>, String> {
    let mut program = Program { version: 13, ..Program::default() };
    for (index, line) in text.lines().enumerate() {
        Tokens::of(line).and_then(|tokens| program.read(tokens)).map_err(|why| format!("line {}: {why}", index + 1))?;
    }
    writer::write(&program)
}

impl Program {
    fn read(&mut self, mut tokens: Tokens) -> Outcome<()> {
        if !tokens.take('.') {
            return if tokens.is_empty() { Ok(()) } else { self.record()?.statement(tokens) };
        }
        match &*tokens.word()? {
            "version" => self.version = tokens.number()? as u8,
            "region" => self.last_region += 1,
            kind @ ("record" | "commonjs" | "json" | "alias") => {
                let name = tokens.path()?;
                let field = match kind {
                    "json" => ("jsonFileContent".to_owned(), Operand::Text(tokens.path()?)),
                    "alias" => (tokens.path()?, Operand::Number(0.0)),
                    _ => ("isCommonjs".to_owned(), Operand::Number(f64::from(kind == "commonjs"))),
                };
                self.records.push(Record { name, fields: vec![field], ..Record::default() });
            }
            kind @ ("function" | "arrow") => {
                let (name, is_arrow, region) = (tokens.path()?, kind == "arrow", self.last_region);
                let parameters = if tokens.is_empty() { 0 } else { tokens.number()? as u32 };
                self.record()?.functions.push(Function { name, is_arrow, parameters, region, ..Function::default() });
            }
            other => self.record()?.directive(other, &mut tokens)?,
        }
        tokens.end()
    }

    fn record(&mut self) -> Outcome<&mut Record> {
        self.records.last_mut().ok_or_else(|| "no record has begun".to_owned())
    }
}

impl Record {
    fn function(&mut self) -> Outcome<&mut Function> {
        self.functions.last_mut().ok_or_else(|| "no function has begun".to_owned())
    }

    fn request(&mut self, specifier: String, is_lazy: bool) -> usize {
        self.requests.iter().position(|(known, _)| *known == specifier).unwrap_or_else(|| {
            self.requests.push((specifier, is_lazy));
            self.requests.len() - 1
        })
    }

    fn directive(&mut self, name: &str, tokens: &mut Tokens) -> Outcome<()> {
        match name {
            "import" | "lazy" | "reexport" => {
                let (local, request) = (tokens.word()?, self.request(tokens.path()?, name == "lazy"));
                let imported = if tokens.is_empty() { local.clone() } else { tokens.word()? };
                let list = if name == "reexport" { &mut self.reexports } else { &mut self.imports };
                list.push((local, imported, request));
            }
            "source" => self.source = Some(tokens.path()?),
            "export" => self.exports.push(tokens.word()?),
            "star" => {
                let request = self.request(tokens.path()?, false);
                self.stars.push(request);
            }
            "try" => self.function()?.tries.push([tokens.word()?, tokens.word()?, tokens.word()?]),
            "line" => {
                let (line, column) = (tokens.number()?, if tokens.is_empty() { 1.0 } else { tokens.number()? });
                self.function()?.lines.push(Line::Position(line as u32 - 1, column as u32 - 1));
            }
            _ => return Err(format!("there is no directive .{name}")),
        }
        Ok(())
    }

    fn statement(&mut self, mut tokens: Tokens) -> Outcome<()> {
        let mut name = tokens.word()?;
        if name == "eval" {
            let lines = expression::compile(self, &mut tokens)?;
            self.function()?.lines.extend(lines);
            return tokens.end();
        }
        if tokens.take('.') {
            name = format!("{name}.{}", tokens.word()?);
        }
        let line = match tokens.take(':') {
            true if tokens.is_empty() => Line::Label(name),
            true => Line::Instruction(format!("{name}:{}", tokens.number()?), operands(&mut tokens, None)?),
            false => Line::Instruction(name, operands(&mut tokens, None)?),
        };
        self.function()?.lines.push(line);
        Ok(())
    }
}

fn register(name: &str) -> Option<u32> {
    let hidden = ["callee", "target", "this"].iter().position(|each| *each == name).map(|index| index as u32);
    let numbered = |prefix: char| name.strip_prefix(prefix)?.parse::<u32>().ok();
    numbered('v').or_else(|| Some(REGISTERS + hidden.or_else(|| Some(3 + numbered('a')?))?))
}

fn operands(tokens: &mut Tokens, end: Option<char>) -> Outcome<Vec<Operand>> {
    let mut all = Vec::new();
    while !(end.is_none() && tokens.is_empty() || end.is_some_and(|end| tokens.take(end))) {
        all.push(match tokens.next()? {
            Token::Number(number) => Operand::Number(number),
            Token::Text(text) => Operand::Text(text),
            Token::Word(word) => register(&word).map_or(Operand::Word(word), |it| Operand::Number(it.into())),
            Token::Sign('@') => Operand::Function(tokens.path()?),
            Token::Sign('[') => Operand::List(operands(tokens, Some(']'))?),
            Token::Sign(other) => return Err(format!("`{other}` is no operand")),
        });
        tokens.take(',');
    }
    Ok(all)
}
