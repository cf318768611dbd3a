//! The numbers in a text, and which of them only count something.

use std::ops::Range;

use super::{folded, pattern};

const DIGITS: [&str; 10] = ["零〇", "一壹", "二两贰", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"];
const POWERS: [(&str, u64); 4] = [("十拾", 10), ("百佰", 100), ("千仟", 1000), ("万", 10_000)];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const ENGLISH: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

pub(super) fn is_numeral(c: char) -> bool {
    DIGITS.iter().chain(POWERS.iter().map(|(names, _)| names)).any(|names| names.contains(c))
}

fn value_of(numerals: &str) -> u64 {
    let (mut total, mut digits) = (0_u64, 0_u64);
    for c in numerals.chars() {
        match (DIGITS.iter().position(|names| names.contains(c)), POWERS.iter().find(|(names, _)| names.contains(c))) {
            (Some(digit), _) => digits = digits.saturating_mul(10).saturating_add(digit as u64),
            (_, Some((_, 10_000))) => (total, digits) = (total.saturating_add(digits).saturating_mul(10_000), 0),
            (_, Some((_, power))) => (total, digits) = (total.saturating_add(digits.max(1).saturating_mul(*power)), 0),
            _ => {}
        }
    }
    total.saturating_add(digits)
}

/// The numbers of a text, however they are written: `06`, `六月` and `June` are all 6.
fn numbers(text: &str) -> Vec<String> {
    // A numeral is also a part of many words, such as 二维码, so it counts only where a number would stand.
    let number = pattern!(format!(
        r"(?x) (?<digits>[0-9]+(?:,[0-9]{{3}})*(?:\.[0-9]+)?)
        | (?:[上下这那每另同换]一)
        | (?:周|星期|礼拜)(?<sunday>[日天])
        | (?:第|周|星期|礼拜)(?<counted>{numerals})
        | (?<measured>{numerals})(?:[号月日年点楼层章节页期季级班元块折星人份天岁集课件杯分秒周]|小时|个月|$)
        | (?-u:\b)(?<month>{months})(?-u:\b) | (?-u:\b)(?<weekday>{weekdays})(?-u:\b)
        | [a-z]\ (?<english>{english})$",
        numerals = "[零〇一二两三四五六七八九十百千万壹贰叁肆伍陆柒捌玖拾佰仟]+",
        months = r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?",
        weekdays = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?",
        english = ENGLISH[1..].join("|"),
    ));
    let value = |found: regex::Captures<'_>| {
        let group = |name: &str| found.name(name).map(|it| it.as_str().to_lowercase());
        let place = |name: &str, words: &[&str]| {
            group(name).and_then(|said| words.iter().position(|word| said.starts_with(word))).map(|at| at as u64 + 1)
        };
        let digits = group("digits").map(|digits| {
            let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
            let number =
                format!("{}.{}", whole.replace(',', "").trim_start_matches('0'), fraction.trim_end_matches('0'));
            number.trim_end_matches('.').to_owned()
        });
        let worded = group("counted").or(group("measured")).map(|it| value_of(&it)).or(group("sunday").map(|_| 7));
        let worded = worded.or(place("month", &MONTHS)).or(place("weekday", &WEEKDAYS)).or(place("english", &ENGLISH));
        digits.or(worded.map(|it| it.to_string().trim_start_matches('0').to_owned()))
    };
    number.captures_iter(&folded(text)).filter_map(value).collect()
}

/// Whether `text` has every number that `other` has.
pub(crate) fn has_numbers_of(text: &str, other: &str) -> bool {
    let mut left = numbers(text);
    numbers(other).iter().all(|number| left.iter().position(|it| it == number).map(|at| left.swap_remove(at)).is_some())
}

/// Where a text has numbers that change by themselves: badges, tallies and countdowns. Any other number may be a name.
fn counters(text: &str) -> Vec<Range<usize>> {
    const COUNT: &str = r"(?<count>[0-9]+(?:[.,][0-9]+)?[kwm万]?\+?)";
    const TALLIES: &str = "likes|comments|replies|views|visits|reviews|votes|followers|fans|stars|shares|messages|notifications|results|clicks|taps|unread";
    let is_named = pattern!(
        r"(?:\b(?:order|invoice|ticket|room|seat|table|item|account|card|page|step|no|id|copy|file|untitled)|[号码桌间位]|副本|(?:取消|删除|支付|确认|查看)订单)\s*[(（]"
    );
    let badge = pattern!(r"[^\s0-9]\s*[(（](?<count>[0-9]{1,3}\+?)\s*[s秒]?[)）]\s*$");
    let others = [
        pattern!(format!(
            r"(?:\b(?:{TALLIES}|cart|basket|inbox|count|counter|clicked|tapped|skip)|点赞|评论|回复|浏览|阅读|粉丝|未读|购物车|收件箱|计数|次数|已选|跳过)\s*[:：·]?\s*{COUNT}(?:\s*(?:items?|times?|[s秒件项次条]))?\s*$"
        )),
        pattern!(format!(
            r"^(?:共\s*)?{COUNT}\s*(?:(?:new )?(?:{TALLIES}|like|comment|view|message)\b|items? in\b|(?:items?|selected)$|[条个次人]?(?:未读|新消息|点赞|赞|评论|回复|浏览|阅读|播放|粉丝|看过|在线|结果))"
        )),
        pattern!(format!(r"\b(?:resend|retry|try again|skip|clos(?:es|ing))\b[^0-9]*{COUNT}\s*(?:s|secs?|seconds?)\b")),
        pattern!(format!(r"(?:重新发送|重新获取|重发|跳过)[^0-9]*{COUNT}\s*[s秒]")),
        pattern!(format!(r"^{COUNT}\s*[s秒]?\s*后?\s*(?:可?重|跳过|自动)")),
        pattern!(format!(r"{COUNT}\s*(?:(?:s|sec|second|m|min|minute|h|hour)s? ago\b|(?:秒|分钟|小时)前)")),
    ];
    let patterns = others.into_iter().chain((!is_named.is_match(text)).then_some(badge));
    patterns.filter_map(|pattern| Some(pattern.captures(text)?.name("count")?.range())).collect()
}

/// The pieces of a text that are left when some are cut out.
fn around(text: &str, mut cuts: Vec<Range<usize>>) -> Vec<&str> {
    cuts.sort_by_key(|cut| cut.start);
    cuts.dedup_by(|later, earlier| later.start < earlier.end);
    let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut.end));
    starts.zip(cuts.iter().map(|cut| cut.start).chain([text.len()])).map(|(start, end)| &text[start..end]).collect()
}

/// Whether two texts differ in nothing but a counter, as `Cart (2)` and `Cart (3)` do.
pub(crate) fn is_recount(ours: &str, theirs: &str) -> bool {
    let rest = |text: &str| around(text, counters(text)).into_iter().map(folded).collect::<Vec<_>>();
    rest(ours) == rest(theirs)
}

/// A regular expression for a text with any value in its counters and timestamps; none if it has neither.
pub(crate) fn changing_pattern(text: &str) -> Option<String> {
    let times =
        pattern!(r"(?:[0-9]{1,4}[-/.年月]){0,2}(?:[0-9]{1,2}日? )?[0-9]{1,2}(?::[0-9]{2}){1,2}").find_iter(text);
    let pieces = around(text, counters(text).into_iter().chain(times.map(|time| time.range())).collect());
    let changing = if text.contains(':') { "[0-9][0-9 :/.年月日+-]*" } else { "[0-9][0-9.,kKwWmM万+]*" };
    (pieces.len() > 1).then(|| pieces.into_iter().map(regex::escape).collect::<Vec<_>>().join(changing))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_the_same_however_it_is_written() {
        for (text, expected) in [
            ("¥1,200.50 × ０２", vec!["1200.5", "2"]),
            ("第一百零五章", vec!["105"]),
            ("六月十六日 周日", vec!["6", "16", "7"]),
            ("Sunday, Jun 16", vec!["7", "6", "16"]),
            ("Chapter two", vec!["2"]),
            ("扫一扫二维码，下一页", vec![]),
        ] {
            assert_eq!(numbers(text), expected, "{text}");
        }
    }

    #[test]
    fn only_badges_tallies_and_countdowns_may_change() {
        let changes = |text: &str| is_recount(&text.replace('#', "12"), &text.replace('#', "47"));
        for text in
            ["Cart (#)", "全部订单（#）", "# likes", "Likes: #", "#条评论", "Resend in #s", "跳过 #", "Bob · # min ago"]
        {
            assert!(changes(text), "{text}");
        }
        for text in [
            "Cancel order #",
            "Cancel order (#)",
            "取消订单(#)",
            "Pay ¥#",
            "Buy # items",
            "5月#日",
            "07:#",
            "Comment #",
            "#",
        ] {
            assert!(!changes(text), "{text}");
        }
        assert!(!is_recount("Order 1 (2)", "Order 2 (2)") && !is_recount("Ann (2)", "Bob (2)"));
    }

    #[test]
    fn a_pattern_lets_counters_and_timestamps_change() {
        let fits = |text: &str, other: &str| pattern_of(text).is_match(other);
        fn pattern_of(text: &str) -> regex::Regex {
            regex::Regex::new(&format!("^{}$", changing_pattern(text).unwrap())).unwrap()
        }
        assert!(fits("Cart (2)", "Cart (99+)") && !fits("Cart (2)", "Card (2)"));
        assert!(fits("Note 1, 2025-01-02 09:41", "Note 1, 2025-01-03 10:05"));
        assert!(!fits("Note 1, 2025-01-02 09:41", "Note 2, 2025-01-02 09:41"));
        assert_eq!(changing_pattern("Order 12"), None);
    }
}
