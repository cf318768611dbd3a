//! Whether one phrase denies what another says, in English, in Chinese, or across the two.

use super::lexicon::Term;
use super::{Terms, pattern, plain};

/// A word here stands for every word of the lexicon's line that it heads.
const OPPOSITES: [(&[&str], &[&str]); 19] = [
    (&["agree", "confirm", "save"], &["refuse", "cancel"]),
    (&["allow", "允许"], &["refuse"]),
    (&["enable", "on", "开"], &["disable", "off", "关"]),
    (&["show", "显示", "expand"], &["hide", "collapse"]),
    (&["sign in"], &["sign out"]),
    (&["add", "save"], &["delete"]),
    (&["increase"], &["decrease"]),
    (&["start", "play"], &["stop", "pause"]),
    (&["next", "down", "下"], &["previous", "up", "上"]),
    (&["left", "左"], &["right", "右"]),
    (&["ascending"], &["descending"]),
    (&["import", "download"], &["export", "upload"]),
    (&["buy"], &["sell"]),
    (&["income"], &["expense"]),
    (&["success"], &["failure"]),
    (&["lock"], &["unlock"]),
    (&["male"], &["female"]),
    (&["yesterday"], &["today", "tomorrow"]),
    (&["today"], &["tomorrow"]),
];

/// The terms of a phrase, each with whether it is denied: `not shared`, `unpin`, `取消关注`.
fn stances(phrase: &str) -> Vec<(Term, bool)> {
    let prefix = pattern!(
        r"\b(?:un|non ?)([a-z]{3,})|\b(?:dis(like|connect|allow|approve|arm)|de(select|activate)|in(active|valid|complete|visible))"
    );
    let phrase = plain(&pattern!(r"n['’]t\b").replace_all(phrase, " not"));
    let (mut stances, mut is_denied) = (Vec::new(), false);
    for term in Terms::of(&prefix.replace_all(&phrase, "not $1$2$3$4")) {
        let denies =
            pattern!(r"^(?:not|no|never|cannot|without|cancel|stop|[不未没无非勿别]|没有|不要|尚未|还没|取消|停止)$");
        let denies = denies.is_match(&term.word);
        let (was_denied, says_little) = (is_denied, term.says_nothing());
        is_denied = denies || (was_denied && says_little);
        stances.push((term, was_denied));
    }
    stances
}

pub(crate) fn opposes(ours: &str, theirs: &str) -> bool {
    // `Not yet shipped`, `To be shipped` and `待发货` are one thing.
    let is_pending =
        [ours, theirs].iter().any(|text| pattern!(r"待|\b(?:pending|a?waiting|to be|yet)\b").is_match(text));
    let (ours, theirs) = (stances(ours), stances(theirs));
    let is_denied_by = |(term, is_denied): &(Term, bool), others: &[(Term, bool)]| {
        let mut same = others.iter().filter(|(other, _)| term.means(other)).peekable();
        !term.says_nothing() && same.peek().is_some() && same.all(|(_, other)| other != is_denied)
    };
    // Denying one of two opposites says the other.
    let side = |stances: &[(Term, bool)], (first, second): (&[&str], &[&str])| {
        let has = |words: &[&str], is_denied: bool| {
            stances.iter().any(|(term, denied)| *denied == is_denied && words.iter().any(|word| term.is(word)))
        };
        let sides = (has(first, false) || has(second, true), has(second, false) || has(first, true));
        (sides.0 != sides.1).then_some(sides.0)
    };
    (!is_pending && ours.iter().any(|stance| is_denied_by(stance, &theirs)))
        || OPPOSITES.into_iter().any(|pair| side(&ours, pair).zip(side(&theirs, pair)).is_some_and(|(a, b)| a != b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negations_and_opposites_are_seen_in_and_across_both_languages() {
        for (ours, theirs) in [
            ("Follow", "Unfollow"),
            ("Save", "Don’t save"),
            ("Enable sync", "Disable sync"),
            ("Turn on Wi-Fi", "Turn off Wi-Fi"),
            ("同意", "不同意"),
            ("关注", "取消关注"),
            ("已读", "未读"),
            ("同意", "Decline"),
            ("关注", "Unfollow"),
            ("开启提醒", "Disable reminders"),
            ("Sign in", "退出登录"),
        ] {
            assert!(opposes(ours, theirs) && opposes(theirs, ours), "{ours}, {theirs}");
        }
        for (ours, theirs) in [
            ("取消关注", "Unfollow"),
            ("不同意", "Do not agree"),
            ("以后再说", "Not now"),
            ("取消订单", "Cancel order"),
            ("待发货", "Not shipped"),
            ("解锁", "Unlock"),
            ("Cancel the order", "Cancel"),
        ] {
            assert!(!opposes(ours, theirs), "{ours}, {theirs}");
        }
    }
}
