//! Writes the file. Its records come first, so that all that follows them knows where each method is.

use rustc_hash::FxHashMap;

use super::{Function, Line, Operand, Outcome, Program, REGISTERS, Record};
use crate::file::MAGIC;
use crate::isa::INSTRUCTIONS;

const HEADER_BYTES: usize = 60;

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn offset(&self) -> u32 {
        self.0.len() as u32
    }

    fn u32s(&mut self, values: impl IntoIterator<Item = u32>) {
        self.0.extend(values.into_iter().flat_map(u32::to_le_bytes));
    }

    fn ulebs(&mut self, values: impl IntoIterator<Item = u32>) {
        for mut value in values {
            while value >= 0x80 {
                self.0.push(value as u8 | 0x80);
                value >>= 7;
            }
            self.0.push(value as u8);
        }
    }

    fn text(&mut self, text: &str) {
        self.ulebs([2 * text.encode_utf16().count() as u32 + u32::from(text.is_ascii())]);
        for unit in text.encode_utf16() {
            let tail = |shift: u16| 0x80 | (unit >> shift & 0x3f) as u8;
            match unit {
                1..0x80 => self.0.push(unit as u8),
                0 | 0x80..0x800 => self.0.extend([0xc0 | (unit >> 6) as u8, tail(0)]),
                _ => self.0.extend([0xe0 | (unit >> 12) as u8, tail(6), tail(0)]),
            }
        }
        self.0.push(0);
    }

    /// Leaves room for a u32, and gives its place.
    fn gap(&mut self) -> usize {
        self.u32s([0]);
        self.0.len() - 4
    }

    fn fill(&mut self, gap: usize, value: u32) {
        self.0[gap..gap + 4].copy_from_slice(&value.to_le_bytes());
    }
}

/// Where a record's entry lies, and the gaps in it.
struct Entry {
    offset: u32,
    source: Option<usize>,
    /// For each field: its name and its value.
    fields: Vec<[usize; 2]>,
    /// For each function: its offset, and the gaps for its name, its code and its debug information.
    functions: Vec<(u32, [usize; 3])>,
}

#[derive(Default)]
struct Writer {
    file: Bytes,
    texts: FxHashMap<String, u32>,
    /// The offsets that each region's ids stand for, and the reverse.
    regions: Vec<(Vec<u32>, FxHashMap<u32, u32>)>,
    line_programs: Vec<u32>,
    /// The offset and the number of parameters of each function of the present record.
    functions: FxHashMap<String, (u32, u32)>,
}

pub(super) fn write(program: &Program) -> Outcome<Vec<u8>> {
    let mut writer = Writer { regions: vec![Default::default(); program.last_region + 1], ..Writer::default() };
    writer.file.0.resize(HEADER_BYTES, 0);
    let entries: Vec<Entry> = program.records.iter().map(|record| writer.entry(record)).collect();
    for (record, entry) in program.records.iter().zip(&entries) {
        writer.record(record, entry).map_err(|why| format!("{}: {why}", record.name))?;
    }
    let Writer { mut file, regions, line_programs, .. } = writer;
    let mut table = |items: &[u32]| (items.len() as u32, file.offset(), file.u32s(items.iter().copied()));
    let classes = table(&entries.iter().map(|entry| entry.offset).collect::<Vec<_>>());
    let lines = table(&line_programs);
    let tables: Vec<_> = regions.iter().map(|(offsets, _)| table(offsets)).collect();
    let regions = table(&tables.iter().flat_map(|it| [0, 0, 0, 0, it.0, it.1, 0, 0, 0, 0]).collect::<Vec<_>>());
    let mut header = Bytes(MAGIC.to_vec());
    header.u32s([0, program.version.into(), file.offset(), 0, 0, classes.0, classes.1, lines.0, lines.1]);
    header.u32s([u32::MAX, u32::MAX, tables.len() as u32, regions.1]);
    file.0[..HEADER_BYTES].copy_from_slice(&header.0);
    seal(&mut file.0);
    Ok(file.0)
}

/// Gives a file the checksum of what it now holds.
pub fn seal(file: &mut [u8]) {
    if let Some((head, body)) = file.split_at_mut_checked(12) {
        head[8..].copy_from_slice(&simd_adler32::adler32(&&*body).to_le_bytes());
    }
}

impl Writer {
    fn text(&mut self, text: &str) -> u32 {
        if !self.texts.contains_key(text) {
            self.texts.insert(text.to_owned(), self.file.offset());
            self.file.text(text);
        }
        self.texts[text]
    }

    fn entry(&mut self, record: &Record) -> Entry {
        let (file, field_count) = (&mut self.file, record.fields.len() as u32 + 2);
        let mut entry = Entry { offset: file.offset(), source: None, fields: Vec::new(), functions: Vec::new() };
        file.text(&format!("L{};", record.name));
        file.gap();
        file.ulebs([1, field_count, record.functions.len() as u32]);
        if record.source.is_some() {
            file.ulebs([7]);
            entry.source = Some(file.gap());
        }
        file.ulebs([0]);
        for _ in 0..field_count {
            let (_types, name, (), value) = (file.gap(), file.gap(), file.ulebs([0, 2]), file.gap());
            file.ulebs([0]);
            entry.fields.push([name, value]);
        }
        for function in &record.functions {
            let (offset, _types, name) = (file.offset(), file.gap(), file.gap());
            file.ulebs([8 | (1 + u32::from(function.is_arrow)) << 8 | (function.region as u32) << 16, 1]);
            let (code, (), debug_info) = (file.gap(), file.ulebs([5]), file.gap());
            file.ulebs([0]);
            entry.functions.push((offset, [name, code, debug_info]));
        }
        entry
    }

    fn record(&mut self, record: &Record, entry: &Entry) -> Outcome<()> {
        if let Some((name, gap)) = record.source.as_ref().zip(entry.source) {
            let offset = self.text(name);
            self.file.fill(gap, offset);
        }
        let (links, flags) = (self.links(record), self.file.offset());
        self.file.u32s([record.requests.len() as u32]);
        self.file.0.extend(record.requests.iter().map(|(_, is_lazy)| u8::from(*is_lazy)));
        let added = [("moduleRecordIdx", links), ("moduleRequestPhaseIdx", flags)];
        let added = added.map(|(name, offset)| (name.to_owned(), Operand::Number(offset.into())));
        for ((name, value), gaps) in record.fields.iter().chain(&added).zip(&entry.fields) {
            let values = [self.text(name), self.integer(value)?];
            gaps.iter().zip(values).for_each(|(&gap, value)| self.file.fill(gap, value));
        }
        let functions = || record.functions.iter().zip(&entry.functions);
        self.functions = functions().map(|(it, entry)| (it.name.clone(), (entry.0, it.parameters))).collect();
        for (function, (_, gaps)) in functions() {
            let (code, debug_info) = self.code(function).map_err(|why| format!("{}: {why}", function.name))?;
            let values = [self.text(&function.name), code, debug_info];
            gaps.iter().zip(values).for_each(|(&gap, value)| self.file.fill(gap, value));
        }
        Ok(())
    }

    fn links(&mut self, record: &Record) -> u32 {
        let mut out = Bytes::default();
        out.u32s([0, record.requests.len() as u32]);
        out.u32s(record.requests.iter().map(|(specifier, _)| self.text(specifier)));
        let imports = |writer: &mut Self, out: &mut Bytes, list: &[(String, String, usize)]| {
            out.u32s([list.len() as u32]);
            for (local, imported, request) in list {
                out.u32s([writer.text(local), writer.text(imported)]);
                out.0.extend((*request as u16).to_le_bytes());
            }
        };
        imports(self, &mut out, &record.imports);
        out.u32s([0, record.exports.len() as u32]);
        out.u32s(record.exports.iter().flat_map(|name| [self.text(name); 2]));
        imports(self, &mut out, &record.reexports);
        out.u32s([record.stars.len() as u32]);
        out.0.extend(record.stars.iter().flat_map(|&request| (request as u16).to_le_bytes()));
        self.append(out)
    }

    fn append(&mut self, item: Bytes) -> u32 {
        let offset = self.file.offset();
        self.file.0.extend(item.0);
        offset
    }

    fn function(&self, name: &str) -> Outcome<(u32, u32)> {
        self.functions.get(name).copied().ok_or_else(|| format!("there is no function {name}"))
    }

    /// A number, or the offset of anything else.
    fn integer(&mut self, operand: &Operand) -> Outcome<u32> {
        match operand {
            Operand::Number(number) => Ok(*number as i64 as u32),
            Operand::Text(text) => Ok(self.text(text)),
            Operand::Function(name) => Ok(self.function(name)?.0),
            Operand::List(items) => self.literals(items),
            Operand::Word(word) => Err(format!("{word} is no value")),
        }
    }

    /// A function may follow the word `get` or `set`.
    fn literals(&mut self, items: &[Operand]) -> Outcome<u32> {
        let (mut out, mut count, mut function_tag) = (Bytes(vec![0; 4]), 0, 6);
        for item in items {
            match item {
                Operand::Word(word) if word == "get" || word == "set" => {
                    function_tag = 0x1a + u8::from(word == "set");
                    continue;
                }
                Operand::Word(word) if word == "null" => out.0.extend([0xff, 0]),
                Operand::Word(word) => out.0.extend([1, u8::from(word == "true")]),
                Operand::Number(number) if number.fract() != 0.0 => {
                    out.0.extend([&[4][..], &number.to_le_bytes()].concat())
                }
                Operand::Function(name) => {
                    let (offset, parameters) = self.function(name)?;
                    out.0.push(std::mem::replace(&mut function_tag, 6));
                    out.u32s([offset]);
                    out.0.extend([9, parameters as u8, 0]);
                    count += 2;
                }
                other => {
                    out.0.push(if matches!(other, Operand::Number(_)) { 2 } else { 5 });
                    out.u32s([self.integer(other)?]);
                }
            }
            count += 2;
        }
        out.fill(0, count);
        Ok(self.append(out))
    }

    fn id(&mut self, region: usize, operand: &Operand) -> Outcome<u32> {
        let (offset, (offsets, ids)) = (self.integer(operand)?, &mut self.regions[region]);
        let id = *ids.entry(offset).or_insert_with(|| {
            offsets.push(offset);
            offsets.len() as u32 - 1
        });
        if id > u16::MAX.into() { Err("its region is full".to_owned()) } else { Ok(id) }
    }

    /// Gives the offsets of the code and of the debug information.
    fn code(&mut self, function: &Function) -> Outcome<(u32, u32)> {
        let (mut code, mut labels, mut jumps) = (Bytes::default(), FxHashMap::default(), Vec::new());
        let (mut program, mut pool, mut last) = (Bytes::default(), Bytes::default(), (0, 0));
        for line in &function.lines {
            match line {
                Line::Label(name) => _ = labels.insert(name, code.offset()),
                Line::Position(line, column) => {
                    // Move the address and the line, emit the line with neither moved further, and then the column.
                    program.0.extend([1, 2, 16, 11]);
                    pool.ulebs([code.offset() - last.0]);
                    let step = i64::from(*line) - i64::from(last.1);
                    pool.0.extend(
                        [0, 7, 14, 21, 28].map(|shift| (step >> shift) as u8 & 0x7f | u8::from(shift < 28) << 7),
                    );
                    pool.ulebs([*column]);
                    last = (code.offset(), *line);
                }
                Line::Instruction(name, operands) => {
                    let start = code.offset();
                    let jump = self.instruction(function.region, name, operands, &mut code);
                    jumps.extend(jump.map_err(|why| format!("{name}: {why}"))?.map(|it| (start, code.0.len(), it)));
                }
            }
        }
        let label = |name: &String| labels.get(name).copied().ok_or_else(|| format!("there is no label {name}"));
        for (start, end, (name, size)) in jumps {
            let distance = i64::from(label(name)?) - i64::from(start);
            if distance.unsigned_abs() >> (8 * size - 1) != 0 {
                return Err(format!("{name} is too far for its jump"));
            }
            code.0[end - size..end].copy_from_slice(&distance.to_le_bytes()[..size]);
        }
        let mut item = Bytes::default();
        item.ulebs([REGISTERS, 3 + function.parameters, code.offset(), function.tries.len() as u32]);
        item.0.extend(code.0);
        for [from, to, handler] in &function.tries {
            item.ulebs([label(from)?, label(to)? - label(from)?, 1, 0, label(handler)?, 0]);
        }
        program.0.push(0);
        let (mut debug_info, program) = (Bytes::default(), self.append(program));
        debug_info.ulebs([0, 0, pool.offset()]);
        debug_info.0.extend(pool.0);
        debug_info.ulebs([self.line_programs.len() as u32]);
        self.line_programs.push(program);
        Ok((self.append(item), self.append(debug_info)))
    }

    /// Gives the label and the size of a jump's last operand, which is left empty.
    fn instruction<'o>(
        &mut self,
        region: usize,
        written: &str,
        operands: &'o [Operand],
        code: &mut Bytes,
    ) -> Outcome<Option<(&'o String, usize)>> {
        let (name, chosen) = written.split_once(':').map_or((written, None), |(name, it)| (name, it.parse().ok()));
        let (.., encodings) = INSTRUCTIONS.iter().find(|row| row.0 == name).ok_or("there is no such instruction")?;
        let is_roomy = |(_, format): &&(u16, &str)| !format.contains(['r', 'n', 'j']);
        let chosen = chosen.map_or_else(|| encodings.iter().find(is_roomy), |index: usize| encodings.get(index));
        let &(opcode, format) = chosen.ok_or("there is no such encoding")?;
        code.0.extend(&opcode.to_be_bytes()[usize::from(opcode < 0x100)..]);
        let (mut operands, mut jump, mut is_high_half) = (operands.iter(), None, false);
        for letter in format.chars() {
            let size = ["rn", "vicj", "VI_Jsml", "", "wL", "", "", "", "d"].iter().position(|it| it.contains(letter));
            let size = size.unwrap_or(0);
            let operand = if "c_".contains(letter) {
                &Operand::Number(0.0)
            } else {
                operands.next().ok_or("too few operands")?
            };
            let value = match (letter, operand) {
                ('j' | 'J' | 'L', Operand::Word(label)) => {
                    jump = Some((label, size));
                    0
                }
                ('d', Operand::Number(number)) => number.to_bits(),
                ('s' | 'm' | 'l', _) => self.id(region, operand)?.into(),
                (_, Operand::Function(name)) => self.function(name)?.1.into(),
                _ => self.integer(operand)?.into(),
            };
            match code.0.last_mut() {
                _ if size < 4 && value >> (8 * size).max(4) != 0 => return Err(format!("{value} does not fit")),
                Some(last) if is_high_half => *last |= (value as u8) << 4,
                _ => code.0.extend(&value.to_le_bytes()[..size.max(1)]),
            }
            is_high_half = size == 0 && !is_high_half;
        }
        operands.next().map_or(Ok(jump), |_| Err("too many operands".to_owned()))
    }
}
