//! Chinese for what a run stores in English: why a step was chosen, why a script failed, and what a check found.
//!
//! Each entry of `sayings.json` is a sentence with `{}` for what varies, and its translation, in which `{0}` is the first
//! of those. A sentence that it lacks, such as one of a user's own policy, stays as it is.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::site::asset;

/// How deep one sentence may lie within another.
const DEEPEST: usize = 3;

/// Those that wrap another sentence come first, and then the ones with the most words of their own.
static SAYINGS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let json = asset("sayings.json").unwrap_or_default();
    let all: BTreeMap<String, String> = serde_json::from_str(&json).expect("sayings.json is checked by a test");
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(english, _)| (!english.starts_with("{}"), std::cmp::Reverse(english.len())));
    all
});

pub(super) fn in_chinese(text: &str) -> Option<String> {
    translated(text, 0)
}

fn translated(text: &str, depth: usize) -> Option<String> {
    let (parts, chinese) = SAYINGS.iter().find_map(|(english, chinese)| Some((blanks(english, text)?, chinese)))?;
    let part = |number: &str| {
        let part = parts.get(number.parse::<usize>().ok()?)?;
        (depth < DEEPEST).then(|| translated(part, depth + 1)).flatten().or(Some((*part).to_owned()))
    };
    let pieces = chinese.split(['{', '}']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { Some(piece.to_owned()) } else { part(piece) }).collect()
}

/// What stands for each `{}` of a sentence, if the text is that sentence.
fn blanks<'a>(sentence: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut words: Vec<&str> = sentence.split("{}").collect();
    let mut rest = text.strip_prefix(words.remove(0))?;
    let Some(last) = words.pop() else { return rest.is_empty().then(Vec::new) };
    rest = rest.strip_suffix(last)?;
    let mut parts = Vec::new();
    for word in words {
        let (part, after) = rest.split_once(word)?;
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_translation_has_the_blanks_of_its_sentence() {
        for (english, chinese) in SAYINGS.iter() {
            let blanks = english.matches("{}").count();
            assert_eq!(chinese.matches('{').count(), blanks, "{english}");
            assert!((0..blanks).all(|number| chinese.contains(&format!("{{{number}}}"))), "{english}");
        }
    }

    #[test]
    fn a_sentence_within_another_is_translated_and_the_apps_words_are_not() {
        let text = r#"it is not visible on pages/Index, which shows "best score", "{0}""#;
        assert_eq!(in_chinese(text).unwrap(), r#"目标不可见。当前页面是 pages/Index，显示："best score", "{0}""#);
        assert_eq!(in_chinese("my own policy's reason"), None);
    }
}
