//! Comparing what two screens say, when one may be a translation of the other.

use crate::phrase::{Terms, contradicts, has_letters, is_han, mentions, pattern};

/// How the language of a replay differs from that of its recording.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Translation {
    None,
    FromHan,
    ToHan,
    /// Both languages use the same sort of letters.
    Other,
}

impl Translation {
    pub fn between(recorded: Option<&str>, now: Option<&str>) -> Self {
        let Some((recorded, now)) = recorded.zip(now) else { return Self::None };
        let language = |tag: &str| {
            let tag = tag.to_lowercase();
            let is_traditional = ["hant", "tw", "hk"].iter().any(|mark| tag.contains(mark));
            (tag.split(['-', '_']).next().unwrap_or_default().to_owned(), is_traditional)
        };
        let (recorded, now) = (language(recorded), language(now));
        match (recorded.0 == "zh", now.0 == "zh") {
            _ if recorded == now => Self::None,
            (true, false) => Self::FromHan,
            (false, true) => Self::ToHan,
            _ => Self::Other,
        }
    }

    /// Whether one text can be the other's translation: its letters are of the other language, and its numbers, its sense
    /// and the names that are not translated agree.
    pub fn allows(self, old: &str, new: &str) -> bool {
        let is_english_of = |english: &str, chinese: &str| {
            let han = |text: &str| text.matches(is_han).count();
            let mut kept = pattern!(r"\p{Han}+").find_iter(english);
            let mut names = pattern!(r"[a-z]{2,}").find_iter(chinese).filter(|name| Terms::is_unknown(name.as_str()));
            han(english) < han(chinese)
                && pattern!(r"[\p{L}--\p{Han}]").is_match(english)
                && kept.all(|name| chinese.contains(name.as_str()))
                && names.all(|name| english.to_lowercase().contains(&name.as_str().to_lowercase()))
        };
        has_letters(old)
            && has_letters(new)
            && match self {
                Self::None => false,
                Self::FromHan => is_english_of(new, old),
                Self::ToHan => is_english_of(old, new),
                // Texts that start alike have not been translated, and differ in what follows.
                Self::Other => old.split_once(' ').is_none_or(|(first, _)| !mentions(new, first)),
            }
            && !contradicts(old, new)
    }
}

pub(super) fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}
