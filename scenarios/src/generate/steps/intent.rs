//! Reads one sentence, in Chinese or English, as a verb, a noun phrase, perhaps a position, and perhaps a text to type.

use hapscope_datahub::Direction;
use regex::Regex;

use super::checks::Check;
use super::position::Position;
use super::sentence::{bare, doubt, narrowed, objection, unquoted};
use crate::phrase::{pattern, plain};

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
    Check(Check),
    /// Why it is not carried out, unless it is the very label of a widget, as `Not now` may be.
    Unclear(&'static str),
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
    /// What names the widget, as it was written.
    pub said: String,
    pub quoted: Option<String>,
    /// Whether it asks for a switch to be on, or off.
    pub turns_on: Option<bool>,
    pub position: Position,
    pub sort: Option<Sort>,
    /// It asks to be shown something, which a widget that leads elsewhere is likelier to do.
    pub opens: bool,
}

impl Intent {
    pub fn of(sentence: &str) -> Self {
        let (verb, about) = verb_of(&bare(sentence));
        let is_label = matches!(verb, Verb::Unclear(_));
        let (position, about) = if is_label { (Position::default(), about) } else { Position::take_from(&about) };
        let says = |pattern: &Regex| pattern.is_match(about.trim());
        let turns_on = says(pattern!(r"^(?:(?:turn|switch|toggle)\b.*\boff\b|disable|deactivate|un(?:tick|check)|deselect)|^(?:关闭|关掉|禁用|停用|取消勾选|取消选中)"))
            .then_some(false)
            .or(says(pattern!(r"^(?:(?:turn|switch|toggle)\b.*\bon\b|enable|activate|tick|check)|^(?:开启|打开|启用|勾选|选中)")).then_some(true));
        let said = about.trim().to_owned();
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
        let about = pattern!(r"\b(?:the|(?-i:an?))\b|\s+(?:button|icon|tab|option|link|field|box|switch|toggle)\s*$|^的|(?:的)?(?:按钮|图标|标签页?|选项卡?|输入框|入口|一栏)$")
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
        Self { verb, phrases, said, quoted, turns_on, position, sort, opens: opens && sort != Some(Sort::Switch) }
    }

    pub fn needs_widget(&self) -> bool {
        matches!(self.verb, Verb::Tap | Verb::DoubleTap | Verb::LongPress | Verb::Type(_))
    }
}

/// What to do, and the part of the sentence that says to what.
fn verb_of(written: &str) -> (Verb, String) {
    let sentence = &narrowed(written);
    let form = pattern!("Q").replace_all(sentence, "§");
    let part = |pattern: &Regex| {
        let found = pattern.captures(sentence)?;
        // What is typed keeps its full-width characters.
        let text = found.name("text").map_or(String::new(), |text| {
            written.chars().skip(sentence[..text.start()].chars().count()).take(text.as_str().chars().count()).collect()
        });
        Some((unquoted(&text), found.name("what").map_or("", |what| what.as_str()).to_owned()))
    };
    let starts_with_touch =
        pattern!(r"^(?:(?:tap|click|press|type|open|select)\b|点击|单击|长按|双击|打开|选择)").is_match(&form);
    if let Some(check) = Check::of(sentence).filter(|_| !starts_with_touch) {
        return (Verb::Check(check), String::new());
    }
    if let Some(objection) = objection(&form) {
        return (Verb::Unclear(objection), sentence.clone());
    }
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
    let is_checked = pattern!(r"^(?:断言|检查|校验|确保|验证[^码])").is_match(&form);
    if let Some((text, what)) = typing.into_iter().find_map(part).filter(|_| !is_checked) {
        return (Verb::Type(text), what);
    }
    if let Some((seconds, _)) = part(pattern!(
        r"^(?:wait(?: for)?|等待|等)\s*(?<text>[0-9]{1,3})?\s*(?:s|seconds?|a moment|秒钟?|一下|一会儿?)?$"
    )) {
        return (Verb::Wait(narrowed(&seconds).parse::<u32>().unwrap_or(3) * 1000), String::new());
    }
    let stroke = pattern!(
        r"(?: (?:on )?the (?:page|screen|list))?(?: a (?:bit|little)| once| to refresh)?$|动?(?:一下|一次)?(?:页面|屏幕|列表|刷新)?$"
    );
    let stroke = stroke.replace(sentence, "");
    let plain_verbs = [
        (
            pattern!(
                r"^(?:(?:go|navigate|press) )?back(?: to .*)?$|^return(?: to .*)?$|^(?:返回|后退|退回|回到上一)(?:上一?|到|$|[页级层])|^按返回键$"
            ),
            Verb::Back,
        ),
        (pattern!(r"^(?:press|hit) (?:the )?(?:enter|return)(?: key)?$|^按?下?回车键?$"), Verb::Enter),
        (pattern!(r"^(?:swipe up|scroll down|[向往]?上[滑划]|[向往]下[滚翻]页?)$"), Verb::Swipe(Direction::Up)),
        (
            pattern!(r"^(?:swipe down|scroll up|pull down|[向往]?下[滑划拉]|[向往]上[滚翻]页?)$"),
            Verb::Swipe(Direction::Down),
        ),
        (pattern!(r"^(?:swipe left|scroll right|[向往]?左[滑划])$"), Verb::Swipe(Direction::Left)),
        (pattern!(r"^(?:swipe right|scroll left|[向往]?右[滑划])$"), Verb::Swipe(Direction::Right)),
    ];
    if let Some((_, verb)) = plain_verbs.into_iter().find(|(it, _)| it.is_match(sentence) || it.is_match(&stroke)) {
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
                r"^(?:(?:tap|click|press|hit|touch)(?: on)?\s|点击|单击|点按|轻触|按下|点一下|点开|点)[:\s]*(?<what>.+)$"
            ),
            Verb::Tap,
        ),
    ];
    let touch = touching.into_iter().find_map(|(pattern, verb)| Some((verb, part(pattern)?.1)));
    touch.unwrap_or_else(|| (doubt(&form).map_or(Verb::Tap, Verb::Unclear), sentence.clone()))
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
        check("向下滚动页面", Verb::Swipe(Direction::Up), "");
    }

    #[test]
    fn odd_spaces_and_widths_make_no_difference_except_to_what_is_typed() {
        let gone = Verb::Check(Check { text: "Tea".into(), is_shown: false, is_quoted: true });
        check("１．\u{3000}Check\u{a0}that\u{200b} ＂Tea＂\u{202f}is  not\u{a0}shown。", gone.clone(), "");
        check("（2）验证：页面不显示【Tea】！", gone, "");
        check("Ｔａｐ\u{a0}Ｓａｖｅ", Verb::Tap, "save");
        check("等待５秒", Verb::Wait(5000), "");
        check("在备注中输入“你好，\u{a0}世界！”", Verb::Type("你好，\u{a0}世界！".into()), "备注");
    }

    #[test]
    fn what_is_not_one_thing_to_do_is_never_a_tap() {
        let sentences = "Do not tap Pay | 不要点击支付 | If there is a dialog, tap OK | 如果有弹窗就关闭 | Tap Pay twice
            Open the cart and check that 'Tea' is shown | 点击购物车，显示“茶” | Tap 'A' and 'B' | Check that 'Pay' is disabled
            The cart is empty | 购物车为空 | 订单提交成功 | Order confirmed | Tea costs 45 | Frobnicate the cart | Check my orders
            Is the cart empty? | Verify the total | 验证总价正确 | Swipe left on Tea | Drag Tea to the cart | Take a screenshot
            Login succeeds | 确认购物车为空 | Make sure the order went through | 验证不能输入“abc” | Wait for the cart to load
            Tap anything except 'Tea' | 点击“茶”以外的商品 | Skip tapping Pay | Show 'Tea' on the screen";
        let is_carried_out = |sentence: &&str| !matches!(Intent::of(sentence).verb, Verb::Unclear(_));
        assert_eq!(sentences.split(['|', '\n']).filter(is_carried_out).collect::<Vec<_>>(), [""; 0]);
        check("Confirm the order", Verb::Tap, "confirm order");
        check("把二维码存到相册", Verb::Tap, "把二维码存到相册");
    }
}
