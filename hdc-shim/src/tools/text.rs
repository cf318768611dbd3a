//! The toybox programs that make and filter text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use md5::{Digest, Md5};
use regex::bytes::RegexBuilder;
use sha2::Sha256;

use super::{Call, Failure, Flags, Outcome, number, status};
use crate::phone::files::FileEnd;
use crate::phone::hex;

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// Reads `\n`, `\t`, `\x41`, `\101` and their like.
fn unescape(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    while let Some((&byte, tail)) = rest.split_first() {
        rest = tail;
        let (radix, skip, longest) = match rest.first().filter(|_| byte == b'\\') {
            Some(b'x') => (16, 1, 2),
            Some(b'0'..=b'7') => (8, 0, 3),
            letter => {
                let known = letter.and_then(|letter| b"ntre\\".iter().position(|known| known == letter));
                bytes.push(known.map_or(byte, |index| b"\n\t\r\x1b\\"[index]));
                rest = &rest[usize::from(known.is_some())..];
                continue;
            }
        };
        let digits: Vec<u32> =
            rest[skip..].iter().take(longest).map_while(|&b| char::from(b).to_digit(radix)).collect();
        bytes.push(digits.iter().fold(0, |value, digit| value * radix + digit) as u8);
        rest = &rest[skip + digits.len()..];
    }
    bytes
}

/// The `echo` built into mksh, which reads backslash escapes unless given `-E`.
pub fn echo(call: &Call) -> Outcome {
    let is_option =
        |arg: &&String| arg.strip_prefix('-').is_some_and(|l| !l.is_empty() && l.chars().all(|c| "neE".contains(c)));
    let (options, words) = call.args.split_at(call.args.iter().take_while(is_option).count());
    let (options, text) = (options.concat(), words.join(" "));
    call.print(if options.contains('E') { text.into_bytes() } else { unescape(&text) });
    if options.contains('n') { Ok(()) } else { call.say("") }
}

pub fn printf(call: &Call) -> Outcome {
    let (format, mut values) = call.args.split_first().ok_or_else(|| Failure::new("Needs 1 argument"))?;
    loop {
        let before = values.len();
        let mut rest = format.as_str();
        while let Some((text, directive)) = rest.split_once('%') {
            call.print(unescape(text));
            let mut value = || values.split_off_first().map_or("", String::as_str);
            match directive.chars().next() {
                Some('%') => call.print("%"),
                Some('s') => call.print(value()),
                Some('b') => call.print(unescape(value())),
                Some('d') => call.print(number::<i64>(value())?.to_string()),
                _ => return Err(Failure::new(format!("bad %{directive}"))),
            }
            rest = &directive[1..];
        }
        call.print(unescape(rest));
        if values.is_empty() || values.len() == before {
            return Ok(());
        }
    }
}

/// Goes on printing what is added to a file, for as long as the client stays.
fn follow(call: &mut Call, operands: &[&str]) -> Outcome {
    let [path] = operands else { return Err(Failure::new("-f takes one file here")) };
    let (view, path) = (call.view.clone(), (*path).to_owned());
    let mut printed = call.phone.read_file(&view, &path).map_err(|error| Failure::file(&path, error))?.len();
    let process = call.phone.attach(format!("tail {}", call.args.join(" ")));
    call.follower = Some(Box::new(move |phone| {
        let bytes = phone.read_file(&view, &path).unwrap_or_default();
        let news = String::from_utf8_lossy(bytes.get(printed..).unwrap_or_default()).into_owned();
        printed = printed.max(bytes.len());
        process.is_running().then_some(news)
    }));
    Ok(())
}

pub fn head_or_tail(call: &mut Call) -> Outcome {
    let mut args = call.args.to_vec();
    if let Some(first) = args.first_mut().filter(|arg| arg.strip_prefix('-').is_some_and(|n| n.parse::<u32>().is_ok()))
    {
        first.insert(1, 'n');
    }
    let flags = Flags::parse(&args, if call.name == "tail" { "n:c:qvf" } else { "n:c:qv" })?;
    if flags.has('f') {
        follow(call, &flags.operands)?;
    }
    let amount = flags.value('c').or(flags.value('n')).unwrap_or("10");
    let count: usize = number(amount.trim_start_matches('-'))?;
    let titled = call.name == "head" && flags.has('v') || flags.operands.len() > 1 && !flags.has('q');
    let range = |length: usize| match call.name {
        "head" => 0..count.min(length),
        _ if amount.starts_with('+') => count.saturating_sub(1).min(length)..length,
        _ => length.saturating_sub(count)..length,
    };
    let mut separator = "";
    let skips_bytes = call.name == "tail" && flags.has('c') && amount.starts_with('+');
    let offset = if skips_bytes { count.saturating_sub(1) as u64 } else { 0 };
    call.each_end(&flags.operands, offset, |path, FileEnd { bytes, .. }| {
        if titled {
            call.print(format!("{separator}==> {path} <==\n"));
            separator = "\n";
        }
        if skips_bytes {
            call.print(bytes);
        } else if flags.has('c') {
            call.print(&bytes[range(bytes.len())]);
        } else {
            let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
            call.print(lines[range(lines.len())].concat());
        }
    })
}

pub fn wc(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "lwc")?;
    let all = !"lwc".chars().any(|letter| flags.has(letter));
    let offset = if all || flags.has('l') || flags.has('w') { 0 } else { u64::MAX };
    call.each_end(&flags.operands, offset, |path, FileEnd { skipped, bytes }| {
        let count = |letter| match letter {
            'l' => bytes.iter().filter(|&&byte| byte == b'\n').count(),
            'w' => bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count(),
            _ => skipped as usize + bytes.len(),
        };
        let shown = "lwc".chars().filter(|&letter| all || flags.has(letter)).map(|letter| count(letter).to_string());
        let columns: Vec<_> = shown.chain((path != "-").then(|| path.to_owned())).collect();
        call.streams.output.line(columns.join(" "));
    })
}

/// Rewrites a basic regular expression as an extended one: the two differ in which characters need a backslash.
fn extended(basic: &str) -> String {
    let mut pattern = String::new();
    let mut chars = basic.chars();
    while let Some(c) = chars.next() {
        let (escaped, c) = if c == '\\' { (true, chars.next().unwrap_or('\\')) } else { (false, c) };
        if escaped != "|+?(){}".contains(c) {
            pattern.push('\\');
        }
        pattern.push(c);
    }
    pattern
}

pub fn grep(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "e:m:A:EFacHhilnoqsvwx")?;
    let (mut patterns, mut files): (Vec<_>, _) = (flags.values('e').collect(), &flags.operands[..]);
    if patterns.is_empty() {
        patterns.push(files.split_off_first().ok_or_else(|| Failure::new("no REGEX"))?);
    }
    let translate = |pattern| match (flags.has('F'), flags.has('E')) {
        (true, _) => regex::escape(pattern),
        (_, true) => pattern.to_owned(),
        _ => extended(pattern),
    };
    let (before, after) = if flags.has('x') {
        ("^", "$")
    } else if flags.has('w') {
        ("\\b", "\\b")
    } else {
        ("", "")
    };
    let any = patterns.into_iter().map(translate).collect::<Vec<_>>().join("|");
    let regex = RegexBuilder::new(&format!("{before}(?:{any}){after}")).case_insensitive(flags.has('i')).build();
    let regex = regex.map_err(|_| Failure::new(format!("bad REGEX '{any}'")))?;
    let (most, context) = (flags.number('m')?.unwrap_or(usize::MAX), flags.number('A')?.unwrap_or(0_usize));
    let named = flags.has('H') || files.len() > 1 && !flags.has('h');
    let listing = !"qcl".chars().any(|letter| flags.has(letter));
    let mut found = false;
    let read = call.each_input(files, |path, bytes| {
        let name = if named { format!("{path}:") } else { String::new() };
        let (mut count, mut trailing) = (0, 0);
        for (index, line) in lines(&bytes).enumerate() {
            if count < most && regex.is_match(line) != flags.has('v') {
                count += 1;
                trailing = context;
            } else if trailing > 0 {
                trailing -= 1;
            } else {
                continue;
            }
            let shown = if flags.has('o') { regex.find_iter(line).map(|m| m.as_bytes()).collect() } else { vec![line] };
            for text in shown.into_iter().filter(|_| listing) {
                call.print(if flags.has('n') { format!("{name}{}:", index + 1) } else { name.clone() });
                call.streams.output.line(text);
            }
        }
        found |= count > 0;
        if flags.has('c') {
            call.print(format!("{name}{count}\n"));
        } else if flags.has('l') && count > 0 {
            call.streams.output.line(path);
        }
    });
    read.map_err(|_| Failure::Status(2)).and(status(found))
}

pub fn cut(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "d:f:c:")?;
    let list = flags.value('f').or(flags.value('c')).ok_or_else(|| Failure::new("Needs -f or -c"))?;
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { number::<usize>(text) };
    let ranges = list.split(',').map(|range| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Ok(bound(first, 1)?..=bound(last, usize::MAX)?)
    });
    let ranges = ranges.collect::<Result<Vec<_>, Failure>>()?;
    let delimiter = if flags.has('c') { "" } else { flags.value('d').unwrap_or("\t") };
    call.each_input(&flags.operands, |_, bytes| {
        for line in String::from_utf8_lossy(&bytes).lines() {
            // Splitting on the empty string yields one empty piece before the first character.
            let pieces = line.split(delimiter).skip(usize::from(delimiter.is_empty())).zip(1..);
            let kept =
                pieces.filter(|(_, place)| !line.contains(delimiter) || ranges.iter().any(|r| r.contains(place)));
            call.streams.output.line(kept.map(|(piece, _)| piece).collect::<Vec<_>>().join(delimiter));
        }
    })
}

pub fn tr(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "ds")?;
    let set = |index: usize| {
        let text = unescape(flags.operands.get(index).copied().unwrap_or(""));
        let is_range = |at: usize| text[at] == b'-' && at > 0 && at + 1 < text.len();
        let span = |at: usize| {
            if is_range(at) {
                text[at - 1].saturating_add(1)..=text[at + 1].saturating_sub(1)
            } else {
                text[at]..=text[at]
            }
        };
        (0..text.len()).flat_map(span).collect::<Vec<u8>>()
    };
    let (from, to) = (set(0), set(1));
    let translate = |byte| match from.iter().position(|&b| b == byte) {
        Some(_) if flags.has('d') => None,
        Some(index) => Some(to.get(index).or(to.last()).copied().unwrap_or(byte)),
        None => Some(byte),
    };
    let mut bytes: Vec<u8> = call.streams.input.take().into_iter().filter_map(translate).collect();
    let squeezed = if to.is_empty() { &from } else { &to };
    bytes.dedup_by(|a, b| flags.has('s') && a == b && squeezed.contains(a));
    call.print(bytes);
    Ok(())
}

pub fn sort(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "nru")?;
    let mut all = Vec::new();
    let read = call.each_input(&flags.operands, |_, bytes| all.extend(lines(&bytes).map(<[u8]>::to_vec)));
    let leading = |line: &[u8]| String::from_utf8_lossy(line).split_whitespace().next()?.parse::<i64>().ok();
    all.sort_by_cached_key(|line| (leading(line).filter(|_| flags.has('n')), line.clone()));
    all.dedup_by(|a, b| flags.has('u') && a == b);
    if flags.has('r') {
        all.reverse();
    }
    all.iter().for_each(|line| call.streams.output.line(line));
    read
}

pub fn base64(call: &Call) -> Outcome {
    let flags = Flags::parse(call.args, "dw:")?;
    let mut input = Vec::new();
    call.each_input(&flags.operands, |_, bytes| input.extend(bytes))?;
    if flags.has('d') {
        input.retain(|byte| !byte.is_ascii_whitespace());
        call.print(STANDARD.decode(input).map_err(|_| Failure::new("invalid input"))?);
    } else {
        let width = Some(flags.number('w')?.unwrap_or(76)).filter(|&width| width > 0).unwrap_or(usize::MAX);
        STANDARD.encode(input).as_bytes().chunks(width).for_each(|line| call.streams.output.line(line));
    }
    Ok(())
}

pub fn checksum(call: &Call) -> Outcome {
    call.each_input(&call.words(), |path, bytes| {
        let sum = if call.name == "md5sum" { hex(&Md5::digest(&bytes)) } else { hex(&Sha256::digest(&bytes)) };
        call.print(format!("{sum}  {path}\n"));
    })
}
