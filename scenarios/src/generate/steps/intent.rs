//! Reads one sentence, in Chinese or English, as a verb, a noun phrase, perhaps a position, and perhaps a text to type.

use std::sync::LazyLock;

use hapscope_datahub::Direction;
use regex::Regex;

use super::position::Position;
use crate::generate::meanings::plain;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Verb {
    Tap,
    DoubleTap,
    LongPress,
    Type(String),
    /// The way that the finger goes.
    Swipe(Direction),
    Back,
    Enter,
    Wait(u32),
    Expect(String),
}

/// What sort of widget the sentence says that it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Icon,
    Switch,
    Row,
    Field,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Intent {
    pub verb: Verb,
    /// What names the widget, in plain words: the noun phrase alone, then with a verb that is about the app.
    pub phrases: Vec<String>,
    pub position: Position,
    pub sort: Option<Sort>,
    /// It asks to be shown something, which a widget that leads elsewhere is likelier to do.
    pub opens: bool,
}

/// A pattern that ignores case. In it, `Q` stands for a text in any kind of quotes.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| crate::generate::steps::intent::compiled($text));
        &*PATTERN
    }};
}
pub(super) use pattern;

pub(super) fn compiled(pattern: &str) -> Regex {
    let quoted = r#"(?:"[^"]*"|“[^”]*”|‘[^’]*’|「[^」]*」|『[^』]*』|\B'[^']*'\B)"#;
    Regex::new(&format!("(?i){}", pattern.replace('Q', quoted))).expect("the pattern is valid")
}

fn unquoted(text: &str) -> String {
    let mut chars = text.trim().chars();
    if pattern!("^Q$").is_match(text.trim()) {
        chars.next();
        chars.next_back();
    }
    chars.as_str().to_owned()
}

/// A sentence without its number or bullet, its opening word and its full stop.
pub(super) fn bare(sentence: &str) -> &str {
    let start = pattern!(
        r"^\s*(?:[-*•]\s+|(?:step\s*|步骤\s*)?[(（]?\d+\s*(?:[)）、:：．]|\.(?:\s|\b))\s*|第[\d一二三四五六七八九十]+步[:：，,、]?\s*|[①-⑳]\s*)?(?:(?:and )?(?:then|next|finally|now|first|please),\s*|(?:and )?(?:then|finally|please) |然后|接着|最后[，,]|首先|再|请)?[，,]?"
    );
    sentence[start.find(sentence).map_or(0, |found| found.end())..]
        .trim()
        .trim_end_matches(['.', '。', ';', '；', '!', '！'])
}

impl Intent {
    pub fn of(sentence: &str) -> Self {
        let sentence = bare(sentence);
        let (verb, about) = verb_of(sentence);
        let (position, about) = Position::take_from(&about);
        let sort = [
            (
                pattern!(
                    r"\b(?:switch|toggle|checkbox|check box)$|^(?:turn|switch|toggle) (?:on|off)|^(?:un)?tick\b|开关|复选框|勾选"
                ),
                Sort::Switch,
            ),
            (pattern!(r"\b(?:icon|arrow|symbol)$|图标|箭头"), Sort::Icon),
            (pattern!(r"\b(?:field|box|input)$|输入框|[框栏]$"), Sort::Field),
            (pattern!(r"\b(?:item|row|entry|card|result|record)\b|条目|记录|卡片|列表"), Sort::Row),
        ];
        let sort = sort.into_iter().find(|(pattern, _)| pattern.is_match(about.trim())).map(|(_, sort)| sort);
        let about = pattern!(r"\b(?:the|an?)\b|\s+(?:button|icon|tab|option|link|field|box|switch|toggle)\s*$|^的|(?:的)?(?:按钮|图标|标签页?|选项卡?|输入框|入口|一栏)$")
            .replace_all(about.trim(), " ");
        let noun = pattern!(r"^\s*(?:open|go to|go into|switch to|navigate to|select|choose|pick|view|show|see|enter|visit|look at|check|turn on|turn off|打开|进入|切换到|切换至|切到|跳转到|前往|选择|选中|查看|勾选|开启|去)|(?:\bpage|\bscreen|\bsection|页面|界面|页|功能)\s*$")
            .replace_all(&about, " ");
        let quoted = pattern!("Q").find(&about).map(|found| unquoted(found.as_str()));
        let mut phrases: Vec<String> = quoted.as_deref().into_iter().chain([&*noun, &*about]).map(plain).collect();
        phrases.retain(|phrase| {
            !phrase.is_empty() && !pattern!("^(?:one|item|row|entry|button|icon|按钮|图标|项|条目)$").is_match(phrase)
        });
        phrases.dedup();
        let opens =
            pattern!(r"^\s*(?:open|go to|view|show|see|visit|look at|打开|进入|前往|查看|看|去)").is_match(&about);
        Self { verb, phrases, position, sort, opens: opens && sort != Some(Sort::Switch) }
    }

    pub fn needs_widget(&self) -> bool {
        matches!(self.verb, Verb::Tap | Verb::DoubleTap | Verb::LongPress | Verb::Type(_))
    }
}

/// What to do, and the part of the sentence that says to what.
fn verb_of(sentence: &str) -> (Verb, String) {
    let part = |pattern: &Regex| {
        let found = pattern.captures(sentence)?;
        let group = |name: &str| found.name(name).map_or("", |group| group.as_str()).to_owned();
        Some((unquoted(&group("text")), group("what")))
    };
    let typing = [
        pattern!(r"^(?:type|enter|input|write|fill in)\s+(?:in\s+)?(?<text>Q|.+?)\s+(?:into|in|as|for)\s+(?<what>.+)$"),
        pattern!(r"^(?:fill in|fill|set|change)\s+(?<what>.+?)\s+(?:with|to|as)\s+(?<text>Q)$"),
        pattern!(r"^(?:fill in|fill)\s+(?<what>.+?)\s+with\s+(?<text>.+)$"),
        pattern!(r"^(?:type|enter|input|write|fill in|give)\s+(?<what>.*?)[:\s]*(?<text>Q)$"),
        pattern!(r"^(?<what>search)(?: for)?\s+(?<text>Q)$"),
        pattern!(r"^type\s+(?<text>.+)$"),
        pattern!(r"^[在往向给]?(?<what>.+?)[中里内处]?(?:输入|填写|填入|填上|写上|键入|填)[:：]?\s*(?<text>Q|[ -~]+)$"),
        pattern!(r"^[在往向](?<what>.+?)[中里内处](?:输入|填写|填入|键入)[:：]?\s*(?<text>.+)$"),
        pattern!(r"^(?:输入|填写|填入|键入)(?<what>.*?)为?[:：]?\s*(?<text>Q|[ -~]+)$"),
        pattern!(r"^[把将]?(?<what>.+?)(?:改为|改成|设为|设置为|设成)\s*(?<text>Q)$"),
        pattern!(r"^(?<what>搜索|查找)\s*(?<text>Q)$"),
    ];
    if let Some((text, what)) = typing.into_iter().find_map(part) {
        return (Verb::Type(text), what);
    }
    let expecting = pattern!(
        r"^(?:verify|assert|expect|make sure|ensure|check that|(?:you |i )?should see|验证|断言|检查|应该|应当|确认(?:页面|屏幕|显示|出现)).*?(?<text>Q)"
    );
    if let Some((text, _)) = part(expecting) {
        return (Verb::Expect(text), String::new());
    }
    if let Some((seconds, _)) =
        part(pattern!(r"^(?:wait(?: for)?|等待|等)\s*(?<text>\d{1,3})?\s*(?:s|seconds?|a moment|秒钟?|一下|一会儿?)?$"))
    {
        return (Verb::Wait(seconds.parse::<u32>().unwrap_or(3).min(600) * 1000), String::new());
    }
    let plain_verbs = [
        (
            pattern!(
                r"^(?:(?:go|navigate|press) )?back(?: to .*)?$|^return(?: to .*)?$|^(?:返回|后退|退回|回到上一)(?:上一?|到|$|[页级层])|^按返回键$"
            ),
            Verb::Back,
        ),
        (pattern!(r"^(?:press|hit) (?:the )?(?:enter|return)(?: key)?$|^按?下?回车键?$"), Verb::Enter),
        (pattern!(r"^(?:swipe up|scroll down)|^(?:[向往]?上[滑划]|[向往]下[滚翻])"), Verb::Swipe(Direction::Up)),
        (
            pattern!(r"^(?:swipe down|scroll up|pull down)|^(?:[向往]?下[滑划拉]|[向往]上[滚翻])"),
            Verb::Swipe(Direction::Down),
        ),
        (pattern!(r"^(?:swipe left|scroll right)|^[向往]?左[滑划]"), Verb::Swipe(Direction::Left)),
        (pattern!(r"^(?:swipe right|scroll left)|^[向往]?右[滑划]"), Verb::Swipe(Direction::Right)),
    ];
    if let Some((_, verb)) = plain_verbs.into_iter().find(|(pattern, _)| pattern.is_match(sentence)) {
        return (verb, String::new());
    }
    let touching = [
        (
            pattern!(r"^(?:long[- ]?(?:press|tap|click)(?: on)?|press and hold|hold|长按)\s*(?<what>.+)$"),
            Verb::LongPress,
        ),
        (pattern!(r"^(?:double[- ]?(?:tap|click)(?: on)?|双击)\s*(?<what>.+)$"), Verb::DoubleTap),
        (
            pattern!(
                r"^(?:(?:tap|click|press|hit|touch)(?: on)?\s|点击|单击|点按|轻触|按下|点一下|点开|点)\s*(?<what>.+)$"
            ),
            Verb::Tap,
        ),
    ];
    let touch = touching.into_iter().find_map(|(pattern, verb)| Some((verb, part(pattern)?.1)));
    touch.unwrap_or((Verb::Tap, sentence.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(sentence: &str, verb: Verb, first_phrase: &str) {
        let intent = Intent::of(sentence);
        assert_eq!(
            (intent.verb, intent.phrases.first().map_or("", String::as_str)),
            (verb, first_phrase),
            "{sentence}"
        );
    }

    #[test]
    fn numbers_verbs_and_positions_are_not_part_of_the_name() {
        check("1. Tap the settings icon at the top right.", Verb::Tap, "settings");
        check("３、点击右上角的设置按钮。", Verb::Tap, "设置");
        check("第二步：进入购物车页面", Verb::Tap, "购物车");
        check("- Then long-press the second item", Verb::LongPress, "");
        check("Create a new note", Verb::Tap, "create new note");
    }

    #[test]
    fn typed_text_is_kept_exactly() {
        let typed = |text: &str| Verb::Type(text.into());
        check(r#"Type "Tea in a Box." into the search field"#, typed("Tea in a Box."), "search");
        check("在手机号输入框中输入“138 0013”", typed("138 0013"), "手机号");
        check("输入密码 Abc12345", typed("Abc12345"), "密码");
        check("Fill in the user's name with 'O Neil'", typed("O Neil"), "user s name");
        check("Put it in the basket", Verb::Tap, "put it in basket");
        check("Enter the cart", Verb::Tap, "cart");
    }

    #[test]
    fn some_sentences_need_no_widget() {
        check("Go back", Verb::Back, "");
        check("返回上一页", Verb::Back, "");
        check("向下滚动", Verb::Swipe(Direction::Up), "");
        check("Wait 5 seconds", Verb::Wait(5000), "");
        check("验证页面显示“已下单”", Verb::Expect("已下单".into()), "");
    }
}
