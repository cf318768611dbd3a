//! Finds secrets in a text.

use std::cmp::Reverse;
use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::encodings::{forms, layers, starts_escape};

/// The fewest bytes that are taken for the start of a secret that has been cut off.
pub(super) const SHORTEST_PART: usize = 4;
/// Neither hapscope nor the system's log cuts a text that is shorter than this. A short one that ends as a secret
/// starts, such as "Forgot password", does so by chance.
const SHORTEST_CUT: usize = 200;
/// The longest piece of an escape that a cut can leave.
const LONGEST_STUMP: usize = 11;

pub(super) struct Finder {
    automaton: AhoCorasick,
    /// Each pattern, with the index of its secret. A placeholder has none: nothing inside it is a secret.
    patterns: Vec<(Vec<u8>, Option<usize>)>,
}

impl Finder {
    /// Takes each secret's placeholder and value.
    pub fn new(secrets: &[(String, String)]) -> Self {
        let mut patterns = Vec::new();
        for (index, (placeholder, value)) in secrets.iter().enumerate().filter(|(_, (_, value))| !value.is_empty()) {
            patterns.push((placeholder.clone().into_bytes(), None));
            patterns.extend(forms(value).into_iter().map(|form| (form, Some(index))));
        }
        let automaton = AhoCorasick::new(patterns.iter().map(|(pattern, _)| pattern));
        Self { automaton: automaton.expect("the automaton takes gigabytes of patterns"), patterns }
    }

    /// The place and index of each secret, in order. Two may overlap, but none lies inside another.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let (mut found, cuts) = (Vec::new(), possible_cuts(text));
        self.search(text.as_bytes(), &cuts, |place, secret| found.push((place, secret)));
        for layer in layers(text.as_bytes()) {
            let moved = |at: usize| layer.origins.partition_point(|&origin| origin < at);
            let cuts: Vec<_> = cuts.iter().map(|cut| moved(cut.start)..moved(cut.end)).collect();
            let original = |place: Range<usize>| layer.origins[place.start]..layer.origins[place.end];
            self.search(&layer.bytes, &cuts, |place, secret| found.push((original(place), secret)));
        }
        found.sort_by_key(|(place, secret)| (place.start, Reverse(place.end), *secret));
        let mut reached = 0;
        found.retain(|(place, _)| {
            let is_new = place.end > reached;
            reached = reached.max(place.end);
            is_new
        });
        let whole = |place: Range<usize>| text.floor_char_boundary(place.start)..text.ceil_char_boundary(place.end);
        let secrets = found.into_iter().filter_map(|(place, secret)| Some((whole(place), secret?)));
        secrets.filter(|(place, _)| !is_in_source_position(text, place)).collect()
    }

    fn search(&self, text: &[u8], cuts: &[Range<usize>], mut found: impl FnMut(Range<usize>, Option<usize>)) {
        for hit in self.automaton.find_overlapping_iter(text) {
            found(hit.range(), self.patterns[hit.pattern()].1);
        }
        // The device names a request without its query, which may have begun inside a secret.
        for (pattern, secret) in self.patterns.iter().filter(|(_, secret)| secret.is_some()) {
            let length = pattern.iter().position(|byte| b"?#".contains(byte)).filter(|&it| it >= SHORTEST_PART);
            let Some(length) = length else { continue };
            let mut end = 0;
            for line in text.split(|&byte| byte == b'\n') {
                end += line.len() + 1;
                if line.ends_with(&pattern[..length]) && line.windows(3).any(|it| it == b"://") {
                    found(end - 1 - length..end - 1, *secret);
                }
            }
        }
        for cut in cuts {
            let before = &text[..cut.start];
            for (pattern, secret) in self.patterns.iter().filter(|(_, secret)| secret.is_some()) {
                let mut lengths = (SHORTEST_PART..=pattern.len().min(before.len())).rev();
                if let Some(length) = lengths.find(|&length| before.ends_with(&pattern[..length])) {
                    found(cut.start - length..cut.end, *secret);
                }
            }
        }
    }
}

/// Where a length limit may have cut the text: at its end, at that of a long line, or before dots in one. Each range
/// holds what the cut may have left of an escape or a character.
fn possible_cuts(text: &str) -> Vec<Range<usize>> {
    let (mut ends, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        if line.len() >= SHORTEST_CUT {
            let dots = line.match_indices("...").chain(line.match_indices('…')).map(|(at, _)| at);
            ends.extend(dots.chain([line.trim_end().len()]).map(|at| start + at));
        }
        start += line.len();
    }
    ends.extend((text.len() >= SHORTEST_CUT).then_some(text.len()));
    let with_stumps = |end: usize| {
        let whole = text[..end].trim_end_matches(char::REPLACEMENT_CHARACTER).len();
        let is_in_escape = |byte: u8| starts_escape(byte) || byte.is_ascii_alphanumeric() || b"#{;".contains(&byte);
        let tail = (0..whole).rev().take(LONGEST_STUMP).take_while(move |&at| is_in_escape(text.as_bytes()[at]));
        let escapes = tail.filter(|&at| starts_escape(text.as_bytes()[at]));
        escapes.chain([whole]).map(move |start| start..end)
    };
    ends.into_iter().flat_map(with_stumps).collect()
}

/// Whether a place is part of a source position such as `entry/src/main/ets/Page1234.ets:1234:5`. A short secret turns
/// up in one by chance.
fn is_in_source_position(text: &str, place: &Range<usize>) -> bool {
    const LONGEST_PATH: usize = 1024;
    let is_in_path = |c: &char| c.is_alphanumeric() || "/._-:".contains(*c);
    let length = |chars: &mut dyn Iterator<Item = char>| -> usize {
        chars.take(LONGEST_PATH).take_while(is_in_path).map(char::len_utf8).sum()
    };
    let start = place.start - length(&mut text[..place.start].chars().rev());
    let word = &text[start..place.start + length(&mut text[place.start..].chars())];
    let endings = [".ets:", ".ts:", ".js:"].into_iter().filter_map(|ending| Some(word.find(ending)? + ending.len()));
    endings.min().filter(|_| !word.contains("://")).is_some_and(|line| {
        let numbers = word[line..].split(':').take(2).take_while(|number| number.parse::<u32>().is_ok());
        let end = line + numbers.map(|number| number.len() + 1).sum::<usize>();
        end > line && place.end < start + end
    })
}
