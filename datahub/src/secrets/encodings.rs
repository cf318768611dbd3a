//! The ways in which programs write a value.
//!
//! Encoders disagree on which characters to escape, and their output gets escaped again, so escapes are undone in the
//! text. Base64 and hexadecimal cannot be recognised in a text, so they are applied to the value.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// A shorter encoded form would turn up by chance.
const SHORTEST_ENCODED: usize = 4;
/// The shortest line of a value that is looked for by itself. The log cuts a message into lines.
const SHORTEST_LINE: usize = 8;

/// What to look for in a text, and in that text with its escapes undone.
pub(super) fn forms(value: &str) -> Vec<Vec<u8>> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let mut plain = vec![value.to_owned(), value.replace(' ', "+"), words.join(" ")];
    plain.extend(value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE).map(str::to_owned));

    let hex: String = value.bytes().map(|byte| format!("{byte:02x}")).collect();
    let mut encoded = vec![hex.to_uppercase(), hex];
    for lead in 0..3 {
        // The characters at either end also depend on the bytes beside the value.
        let whole = BASE64_STANDARD.encode([&[0; 2][..lead], value.as_bytes()].concat());
        let (start, own) = ((lead * 8).div_ceil(6), (lead + value.len()) * 8 / 6);
        for form in [&whole[start..], whole[start..].trim_end_matches('='), &whole[start..own]] {
            encoded.extend([form.to_owned(), form.replace('+', "-").replace('/', "_")]);
        }
    }
    encoded.retain(|form| form.len() >= SHORTEST_ENCODED);

    // What only looks like an escape in the value is undone with those of the text.
    let unescaped = plain.iter().flat_map(|form| layers(form.as_bytes())).map(|layer| layer.bytes);
    let mut forms: Vec<Vec<u8>> = unescaped.collect();
    forms.extend(plain.into_iter().chain(encoded).map(String::into_bytes));
    forms.retain(|form| !form.is_empty());
    forms.sort();
    forms.dedup();
    forms
}

/// A text with some rounds of escapes undone.
pub(super) struct Layer {
    pub bytes: Vec<u8>,
    /// For each byte, and for the end, the offset in the original text at which it starts.
    pub origins: Vec<usize>,
}

/// The text with one round of escapes undone, then with two, and so on while any are left.
pub(super) fn layers(text: &[u8]) -> impl Iterator<Item = Layer> {
    const MOST_ROUNDS: usize = 4;
    let next = |outer: &Layer| unescape(&outer.bytes, |at| outer.origins[at]);
    std::iter::successors(unescape(text, |at| at), next).take(MOST_ROUNDS)
}

pub(super) fn starts_escape(byte: u8) -> bool {
    matches!(byte, b'%' | b'\\' | b'&')
}

fn unescape(text: &[u8], origin: impl Fn(usize) -> usize) -> Option<Layer> {
    (0..text.len()).find(|&at| starts_escape(text[at]) && escape_at(&text[at..]).is_some())?;
    let (mut layer, mut at) = (Layer { bytes: Vec::new(), origins: Vec::new() }, 0);
    while at < text.len() {
        let (unit, length) = escape_at(&text[at..]).unwrap_or((Unit::Byte(text[at]), 1));
        match unit {
            Unit::Byte(byte) => layer.bytes.push(byte),
            Unit::Char(c) => layer.bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
        layer.origins.resize(layer.bytes.len(), origin(at));
        at += length;
    }
    layer.origins.push(origin(text.len()));
    Some(layer)
}

enum Unit {
    Byte(u8),
    Char(char),
}

/// What the escape at the start of `text` stands for, and its length.
fn escape_at(text: &[u8]) -> Option<(Unit, usize)> {
    let character = |code: u32, length: usize| Some((Unit::Char(char::from_u32(code)?), length));
    let closed = |start: usize, end: u8, radix: u32| {
        let digits = text[start..].iter().take(9).position(|&byte| byte == end)?;
        character(number(text, start, digits, radix)?, start + digits + 1)
    };
    match text {
        [b'\\', b'u', b'{', ..] => closed(3, b'}', 16),
        [mark @ (b'\\' | b'%'), b'u', ..] => {
            let first = number(text, 2, 4, 16)?;
            character(first, 6).or_else(|| {
                let second = number(text, 8, 4, 16).filter(|_| text[6..8] == [*mark, b'u'])?;
                let pair = char::decode_utf16([first as u16, second as u16]).next()?;
                character(pair.ok()?.into(), 12)
            })
        }
        [b'%', ..] => Some((Unit::Byte(number(text, 1, 2, 16)? as u8), 3)),
        [b'\\', b'x', ..] => Some((Unit::Byte(number(text, 2, 2, 16)? as u8), 4)),
        [b'\\', letter, ..] => {
            let control = b"bfnrt".iter().position(|known| known == letter).map(|index| b"\x08\x0c\n\r\t"[index]);
            Some((Unit::Byte(control.or(b"\"'`/\\".contains(letter).then_some(*letter))?), 2))
        }
        [b'&', b'#', b'x' | b'X', ..] => closed(3, b';', 16),
        [b'&', b'#', ..] => closed(2, b';', 10),
        [b'&', ..] => {
            let named =
                [("&amp;", '&'), ("&lt;", '<'), ("&gt;", '>'), ("&quot;", '"'), ("&apos;", '\''), ("&nbsp;", ' ')];
            let (name, c) = named.into_iter().find(|(name, _)| text.starts_with(name.as_bytes()))?;
            character(c.into(), name.len())
        }
        _ => None,
    }
}

fn number(text: &[u8], start: usize, digits: usize, radix: u32) -> Option<u32> {
    let mut digits = text.get(start..start + digits).filter(|digits| !digits.is_empty())?.iter();
    digits.try_fold(0, |sum, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?))
}
