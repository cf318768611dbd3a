//! Comparing what a script or a tester says with what a screen says.

mod lexicon;
mod numbers;
mod opposites;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::lexicon::{Terms, samples};
pub(crate) use self::numbers::{changing_pattern, has_numbers_of, is_recount};
pub(crate) use self::opposites::opposes;

/// More of a text says little about what its widget does, and takes long to embed.
const LONGEST_PHRASE: usize = 64;

/// A pattern that ignores case, and is compiled once. In it, `Q` stands for a text in any kind of quotes.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::phrase::compiled(&$text));
        &*PATTERN
    }};
}
pub(crate) use pattern;

pub(crate) fn compiled(pattern: &str) -> Regex {
    let quoted = r#"(?:["“”＂„][^"“”＂]*["“”＂]|‘[^’]*’|「[^」]*」|『[^』]*』|【[^】]*】|«[^»]*»|`[^`]*`|(?-u:\B)['＇][^'＇]*['＇](?-u:\B))"#;
    Regex::new(&format!("(?i){}", pattern.replace('Q', quoted))).expect("the pattern is valid")
}

pub(crate) fn is_han(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

pub(crate) fn has_letters(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

/// Whether a character takes no room, as a soft hyphen or a mark of direction does.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe0f}' | '\u{feff}')
}

/// The character of an English keyboard for one that is full-width or typeset.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' | '\u{ffe0}'..='\u{ffe6}' => c.nfkc().next().unwrap_or(c),
        '。' => '.',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// A text as a person reads it. Kinds of space and widths of punctuation are gone, and a space stays only between words.
pub(crate) fn folded(text: &str) -> String {
    let is_spelled = |c: char| c.is_alphanumeric() && !is_han(c);
    let (mut folded, mut is_apart) = (String::new(), false);
    for c in text.nfc().filter(|&c| !is_invisible(c)).map(narrow) {
        if is_apart && is_spelled(c) && folded.ends_with(is_spelled) {
            folded.push(' ');
        }
        is_apart = c == ' ';
        match c {
            ' ' => {}
            '“' | '”' => folded.push('"'),
            '‘' | '’' => folded.push('\''),
            '…' => folded.push_str("..."),
            c => folded.push(c),
        }
    }
    folded
}

/// A phrase in lower case, without decoration. `btn_addItem` becomes `btn add item`, and `登 录` becomes `登录`.
pub(crate) fn plain(text: &str) -> String {
    let (mut words, mut previous, mut is_apart) = (String::new(), ' ', false);
    let chars = || text.trim().chars().filter(|&c| !is_invisible(c)).map(narrow).take(LONGEST_PHRASE);
    for c in chars() {
        if !c.is_alphanumeric() {
            is_apart = true;
            continue;
        }
        let starts_word =
            (is_apart && !(is_han(previous) && is_han(c))) || (previous.is_lowercase() && c.is_uppercase());
        if starts_word && !words.is_empty() {
            words.push(' ');
        }
        words.extend(c.to_lowercase());
        (previous, is_apart) = (c, false);
    }
    if words.is_empty() { chars().collect() } else { words }
}

/// Whether a text says `part`, in any case. `Order 12` does not say `Order 1`, nor `不同意` `同意`.
pub(crate) fn mentions(text: &str, part: &str) -> bool {
    let [text, part] = [text, part].map(|it| folded(it).to_lowercase());
    let joins = |left: &str, right: &str| {
        let is_both = |is: fn(char) -> bool| left.ends_with(is) && right.starts_with(is);
        let is_in_number = left.ends_with(|c: char| c.is_ascii_digit())
            && pattern!(r"^[.,]0*[1-9]|^,000").is_match(right)
            || pattern!(r"[0-9][.,]$|(?:^|[^0-9a-z])-$").is_match(left)
                && right.starts_with(|c: char| c.is_ascii_digit());
        is_both(|c| c.is_ascii_alphanumeric()) || is_both(numbers::is_numeral) || is_in_number
    };
    text.match_indices(&part).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + part.len()..]);
        let is_denied = pattern!(r"(?:[不未没无非]|没有|取消|(?:\b(?:not|no|never)|n't) ?)$").is_match(before);
        !joins(before, &part) && !joins(&part, after) && !is_denied
    })
}

/// Whether two texts, in either language, cannot be names of one thing: a number differs, or one denies the other.
pub(crate) fn contradicts(ours: &str, theirs: &str) -> bool {
    !(has_numbers_of(ours, theirs) || has_numbers_of(theirs, ours)) || opposes(ours, theirs)
}

/// Whether two texts say the same in other words, as `Sign in` and `Log in` do. The lexicon must know those words.
pub(crate) fn is_synonym(ours: &str, theirs: &str) -> bool {
    let is_whole = |text: &str| text.chars().count() <= LONGEST_PHRASE;
    let says_all = |ours: &str, theirs: &str| {
        let (terms, other) = (Terms::of(&plain(ours)), Terms::of(&plain(theirs)));
        is_whole(ours)
            && terms.is_said_by(&other)
            && has_numbers_of(theirs, ours)
            && symbols(ours).is_subset(&symbols(theirs))
    };
    says_all(ours, theirs) && says_all(theirs, ours) && !opposes(ours, theirs)
}

/// What tells `+5` from `-5`, `$5` from `¥5` and `Plan A` from `Plan`, though it is no word.
fn symbols(text: &str) -> std::collections::BTreeSet<String> {
    let marks = pattern!(r"[\p{Sc}%]|[+-][0-9]|[a-z][+#]+|(?-i:[^A-Za-z][A-Z](?-u:\b))");
    marks.find_iter(&folded(text)).map(|found| found.as_str().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_and_case_do_not_count() {
        let plains = ["btn_addItem", "登 录", " Sign-in >", "＋", "我的 Ｏrders"].map(plain);
        assert_eq!(plains, ["btn add item", "登录", "sign in", "+", "我的 orders"]);
    }

    #[test]
    fn spaces_and_widths_fold_away_but_digits_do_not_join() {
        assert_eq!(folded("合计：\u{a0}￥１２（含税）\u{200b}"), folded("合计: ¥12 (含税)"));
        assert_eq!(folded("Don’t\u{202f} save…"), "Don't save...");
        assert_ne!(folded("1 2"), folded("12"));
    }

    #[test]
    fn a_mention_is_of_whole_words_and_numbers_and_is_not_denied() {
        for (text, part) in [("Total: ¥90.00", "¥90"), ("订单 1 已提交", "订单1"), ("Hello, Ann!", "hello")] {
            assert!(mentions(text, part), "{text}");
        }
        let others = [
            ("Order 12", "Order 1"),
            ("¥190.00", "90.00"),
            ("¥90.50", "¥90"),
            ("1,250", "250"),
            ("Balance: -5", "5"),
            ("第二十章", "第二"),
            ("Unfollow", "follow"),
            ("不同意", "同意"),
            ("Not signed in", "signed in"),
        ];
        for (text, part) in others {
            assert!(!mentions(text, part), "{text}");
        }
    }

    #[test]
    fn a_synonym_has_no_other_name_number_or_sense() {
        for (ours, theirs) in
            [("Sign in", "Log in"), ("Take all", "Everything"), ("立即购买", "购买"), ("Save", "SAVE!")]
        {
            assert!(is_synonym(ours, theirs), "{ours}");
        }
        let others = [
            ("Call Alice", "Call Bob"),
            ("Call", "Call Bob"),
            ("Plan A", "Plan"),
            ("Pay $5", "Pay ¥5"),
            ("Add 1.5", "Add 5.1"),
            ("Enable sync", "Disable sync"),
            ("上一章", "下一章"),
            ("张三", "张山"),
            ("周一", "周"),
            ("关注", "已关注"),
        ];
        for (ours, theirs) in others {
            assert!(!is_synonym(ours, theirs), "{ours}");
        }
    }
}
