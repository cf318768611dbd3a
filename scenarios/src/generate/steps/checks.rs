//! Reads a sentence that checks whether a text is shown.
//!
//! A word that is passed over could turn a check round, so every word must have its place in one of these forms. In
//! them, `§` is the quoted text and `¬` is a negation.

use std::sync::LazyLock;

use hapscope_datahub::Screen;
use regex::Regex;

use super::sentence::{is_imperative, unquoted};
use crate::phrase::{compiled, folded, is_han, mentions, pattern};
use crate::{Command, Selector};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Check {
    pub text: String,
    pub is_shown: bool,
    /// Without quotes, it may describe a thing, as `the error message` does, and not be its text.
    pub is_quoted: bool,
}

const LEAD: &str = r"(?:verify|assert|expect(?:ed)?(?: results?)?|ensure|make (?:sure|certain)|be sure|(?:double-)?check|confirm|validate|observe|notice|note|test|see|result|wait(?: until| till| for)?)(?::| ) ?(?:(?:and |to )(?:see|make sure) )?(?:(?:that|if|whether|for) )?";
const CHINESE_LEAD: &str = r"(?:验证|校验|断言|检查|检验|确认|确保|保证|核实|核对|判断|观察|(?:预期|期望|期待)(?:结果)?|结果|等待|等到|直到)(?:一下)?[:,]?";

impl Check {
    /// The sentence must be [narrow](crate::phrase::narrow).
    pub fn of(sentence: &str) -> Option<Self> {
        match pattern!("Q").find_iter(sentence).collect::<Vec<_>>()[..] {
            [] => Self::without_quotes(sentence),
            [quoted] => {
                let is_shown = verdict(&sentence.replacen(quoted.as_str(), "§", 1))?;
                Some(Self { text: unquoted(quoted.as_str()), is_shown, is_quoted: true })
            }
            _ => None,
        }
        .filter(|check| !check.text.trim().is_empty())
    }

    /// The step that asserts it, if it holds on this screen.
    pub fn assertion(&self, screen: &Screen) -> Option<Command> {
        let shown = screen.components.iter().filter(|node| node.is_reachable());
        let texts = shown.flat_map(|node| [&node.text, &node.hint, &node.description]);
        let mention = texts.filter(|text| mentions(text, &self.text)).min_by_key(|text| text.len());
        let part = Selector { contains: Some(self.text.clone()), ..Selector::default() };
        let is_part_found = part.find(screen).is_some();
        match (mention, self.is_shown) {
            (None, false) => {
                Some(Command::AssertNotVisible(if is_part_found { Selector::saying(&self.text) } else { part }))
            }
            // The whole text is the stricter check, unless it has other numbers, which may change.
            (Some(text), true) => {
                let digits = |text: &str| folded(text).matches(|c: char| c.is_ascii_digit()).count();
                let is_steady = digits(text) == digits(&self.text) && text.chars().count() <= 60;
                Some(Command::AssertVisible(if is_steady || !is_part_found {
                    Selector::saying(text.trim())
                } else {
                    part
                }))
            }
            _ => None,
        }
    }

    fn without_quotes(sentence: &str) -> Option<Self> {
        let places = [
            pattern!(
                r"\b(?:see|sees|shows?|displays?|contains?|there is no|there is) (?<text>.+?)(?: on (?:the )?(?:screen|page))?(?: any ?more)?$"
            ),
            pattern!(format!(
                r"^(?:{LEAD})?(?:no )?(?<text>.+?) (?:is|are|should|must|does|has|isn|aren|shouldn|doesn|(?:dis)?appears|exists|no longer)\b"
            )),
            pattern!(r"(?:显示|展示|出现|看到|看不到|包含|存在|没有)了? ?(?<text>.+)$"),
            pattern!(format!(r"^{CHINESE_LEAD} ?(?<text>.+?) ?(?:不|未|没|已|应|可见|显示|存在|消失|出现)")),
        ];
        // `显示密码` is something to do.
        // So is `See the statistics`.
        let is_statement = !pattern!("^see ").is_match(sentence)
            && (is_cued(sentence)
                || pattern!(r"^(?:当前)?(?:页面|屏幕|界面)|^能?看不?到|^[^\p{Han}]").is_match(sentence));
        places.into_iter().filter(|_| is_statement).find_map(|place| {
            let text = place.captures(sentence)?.name("text")?;
            let is_shown = verdict(&format!("{}§{}", &sentence[..text.start()], &sentence[text.end()..]))?;
            let is_imperative = !is_cued(sentence) && is_imperative(sentence);
            (!is_imperative).then(|| Self { text: text.as_str().to_owned(), is_shown, is_quoted: false })
        })
    }
}

/// Whether a sentence says by its own words that it is a check.
pub(super) fn is_cued(sentence: &str) -> bool {
    pattern!(format!(r"^(?:{LEAD}|{CHINESE_LEAD})|\b(?:should|must|shall)|应[该当]|^应|[不面上中]应|是否"))
        .is_match(sentence)
}

/// Whether the text must be shown; none if this is no check, or one of something else.
fn verdict(form: &str) -> Option<bool> {
    static GRAMMARS: LazyLock<[Grammar; 2]> = LazyLock::new(|| [english(), chinese()]);
    let Grammar { rules, forms, cued_forms } = &GRAMMARS[usize::from(form.contains(is_han))];
    let may_be_order = !is_cued(form) && (!form.contains(is_han) || is_imperative(form));
    let form = rules.iter().fold(form.to_owned(), |form, (rule, by)| rule.replace_all(&form, *by).trim().to_owned());
    let mut forms = forms.iter().chain(cued_forms.iter().filter(|_| !may_be_order));
    let is_gone = forms.find_map(|pattern| pattern.captures(&form))?.name("gone").is_some();
    let denials = form.matches('¬').count();
    (denials < 2).then_some((denials == 1) == is_gone)
}

struct Grammar {
    /// Replacements that leave one spelling of what has many, and drop what says nothing.
    rules: Vec<(Regex, &'static str)>,
    forms: Vec<Regex>,
    /// The forms that an order can have too.
    cued_forms: Vec<Regex>,
}

impl Grammar {
    fn new(rules: &[(&str, &'static str)], forms: &[String], cued_forms: &[String]) -> Self {
        let whole = |forms: &[String]| forms.iter().map(|form| compiled(&format!("^{form}$"))).collect();
        let rules = rules.iter().map(|(rule, by)| (compiled(rule), *by)).collect();
        Self { rules, forms: whole(forms), cued_forms: whole(cued_forms) }
    }
}

fn english() -> Grammar {
    const WORD: &str = "[a-z0-9'-]+";
    const KIND: &str = "(?:text|message|button|label|title|item|words?|string|toast|dialog|pop-?up|error|warning|heading|entry|row|product|tab|link|icon|option|page|screen|name|price|value|element|hint|banner|card|field)";
    const SHOWN: &str = "(?:shown|displayed|visible|present|there|listed|found|seen|rendered|in view|on-?screen|appear(?:s|ed|ing)?|exists?|(?:shows?|showing|displays?|pops?|comes?)(?: up)?)";
    const GONE: &str = "(?<gone>gone|hidden|absent|missing|invisible|removed|deleted|dismissed|disappear(?:s|ed)?|vanish(?:es|ed)?|go(?:es)? away)";
    const HAS: &str =
        "(?:sees?|find|shows?|showing|displays?|displaying|contains?|has|have|includes?|says?|reads?|lists?|mentions?)";
    let place = format!("(?: (?:on|in|at|from|within|inside) (?:(?:the|this|my|our)(?: {WORD}){{1,3}}|screen|page))");
    let thing = format!(
        "(?:(?:the|an?|any) )?(?:(?:{WORD} ){{0,2}}{KIND} (?:(?:called|named|saying|reading|titled|labell?ed|containing|with|with text|with the text|that says) )?)?§(?: {KIND}){{0,2}}"
    );
    let subject = format!("(?:(?:the|this|my)(?: {WORD}){{1,3}}|i|you|we|user|it|page|screen|app|list)");
    let rules = [
        ("§", " § "),
        (r"\b(?:can|won|shan)['’]t\b|\bcannot\b|n['’]t\b|\b(?:no longer|no more|not|never|no|nowhere)\b", " ¬ "),
        (r"['’](?:s|re)\b( +[§¬]| +an?\b)", " is$1"),
        (r"\b(?:(?:has|have) +(¬ +)?been|are|was|were|am|be|gets?|becomes?|remains?|stays?)\b", " is $1"),
        (r"\bhas +(¬ +)?((?:dis)?appeared|gone|vanished)\b", "$1 $2"),
        (r"\b(?:is +)?(¬ +)?able to\b", " $1"),
        (r"\b(?:should|must|shall|will|can|does|do|did|to|now|still|also|again|currently|already)\b", ""),
        (r"\b(?:correctly|successfully|any ?(?:more|longer|where)|at all|yet)\b|[,:]", " "),
        (r"¬ +is\b", "is ¬"),
        (r"\bis +is\b", "is"),
        (" +", " "),
    ];
    let forms = [
        format!("(?:{LEAD})?(?:¬ )?{thing}{place}?(?: is)?(?: ¬)?(?: being)? (?:{SHOWN}|{GONE}){place}?"),
        format!("(?:{LEAD})?(?:¬ )?{thing} is(?: ¬)?{place}"),
        format!(
            "(?:{LEAD})?(?:{subject}(?: is)?(?: ¬)? {HAS}|there is|{subject} is)(?: ¬)? {thing}(?: {SHOWN})?{place}?"
        ),
        format!("(?:{LEAD})(?:the )?(?:presence|visibility|(?<gone>absence)) of {thing}{place}?"),
        format!("¬ see {thing}{place}?"),
        // `Check "X"` may be a box to tick, and `Confirm "X"` a button.
        format!("(?:verify|assert|expect|see|(?:wait|check|look) for)(?: that)?(?: ¬)?(?: {SHOWN})? {thing}{place}?"),
    ];
    let cued_forms = [
        format!("(?:{LEAD})?(?:¬ )?{HAS}(?: ¬)? {thing}{place}?"),
        format!("(?:{LEAD})(?:{WORD} ){{1,3}}?(?:¬ )?(?:{HAS}|is)(?: ¬)? {thing}{place}?"),
    ];
    Grammar::new(&rules, &forms, &cued_forms)
}

fn chinese() -> Grammar {
    const PLACE: &str = "[^§¬,;并且或把将]{0,10}?";
    const KIND: &str = "(?:的?(?:文字|文本|文案|字样|内容|信息|消息|提示语?|按钮|标题|标签|弹窗|对话框|商品|条目|记录|选项|图标|页面|错误|toast|[这那该][个条项一]?|一[个条项]|任何)){0,3}:?";
    const SHOWN: &str = "(?:显示|展示|呈现|出现|存在|可见|看到|看见|见到|找到|弹出)(?:出来?)?";
    const VERY_PLACE: &str = "(?:页面?|屏幕|界面|列表|结果|[上中里])";
    let rules = [
        (" |是否|有没有|是不是", ""),
        ("(?:已经?|被|应[该当]?)+(?:从[^§]{1,8}?)?(?:删除|移除|清除|隐藏)掉?|不见了?$", "消失"),
        ("看不见|[看找见]不到", "¬看到"),
        ("(?:没有?|无)(§|任何)", "¬有$1"),
        ("不再|没有|无法|[不未没]", "¬"),
        ("应[该当]?|必须|将?会|能够?|可以|已经?|仍然?|依然|[还再被也了尚]|正[确常]|成功|当前|现在|此时", ""),
    ];
    let lead = format!("(?:{CHINESE_LEAD})?");
    let has = format!("¬?(?:{SHOWN}|包?含|提示|有)[有为]?{KIND}§{KIND}");
    let forms = [
        format!(
            "{lead}(?:{PLACE}(?:{VERY_PLACE}|的))?{KIND}§{KIND}¬?(?:[在从]{PLACE})?¬?是?(?:{SHOWN}|(?<gone>消失))(?:[在于]{PLACE}|的)?"
        ),
        format!("{lead}{KIND}§{KIND}¬?在(?:{PLACE}{VERY_PLACE})?"),
        format!("{lead}(?:{PLACE}{VERY_PLACE})?{has}"),
        format!("(?:验证[^码§¬]|断言|检查|校验|确保|预期){PLACE}¬?(?:[为是]|等于)§"),
        format!("(?:等待|断言){KIND}§{KIND}"),
    ];
    Grammar::new(&rules, &forms, &[format!("{lead}{PLACE}{has}")])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(sentences: &str, expected: Option<bool>) {
        let is_wrong = |sentence: &&str| {
            let read = Check::of(&sentence.trim().replace('X', "\"Tea\"").replace('Y', "Tea"));
            read.map(|check| (check.text, check.is_shown)) != expected.map(|is_shown| ("Tea".into(), is_shown))
        };
        assert_eq!(sentences.split(['|', '\n']).filter(is_wrong).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn a_text_must_be_shown() {
        check(
            "Check that X is shown | Check X is displayed | I should see X | Verify the page shows X | X appears
            Make sure the X button is visible on the screen | Expect X | Wait until X appears | There should be a X message
            Verify that the title is X | X should not be hidden | Expected: X is listed | Check that Y is shown | I can see X
            Wait for X to appear | Assert cart total shows X | Check if X exists | Expect to see X | X is on the screen
            验证页面显示X | 检查X是否存在 | 应该能看到X | 页面上有X | 确认X已显示 | 断言标题为X | 预期结果:弹出X提示
            X可见 | 购物车中包含X | 验证页面显示Y | 等待X出现 | X显示在列表中 | 检查页面是否显示X | 验证X仍然存在",
            Some(true),
        );
    }

    #[test]
    fn a_text_must_not_be_shown() {
        check(
            "Check that X is not shown | I should not see X | I shouldn't see X | X isn’t displayed | X is no longer visible
            Verify X is gone | X should disappear | Make sure there is no X | The page does not contain X | I can't see X
            Check that no X is shown | Ensure X is absent | X must not appear | Verify the absence of X | I no longer see X
            Wait until X disappears | X has been removed from the list | X should not be on the screen | X doesn't exist
            Check that Y is not shown | Assert not visible X | X is nowhere to be seen | I don't see X anymore | X has disappeared
            The user should not be able to see X | Should not see X | X is not being displayed | X has not appeared | Do not see X
            验证页面不显示X | 页面上没有X | 不应该看到X | 检查X不存在 | 确认X已消失 | X不可见 | 验证X未出现 | 看不到X
            页面不再显示X | 列表中不包含X | X已从列表中移除 | 验证X不在页面上 | 确保没有显示X | 验证页面不显示Y | 页面无X
            验证X已被隐藏 | X不见了 | 不应出现X字样 | 验证找不到X | 等待X消失 | 验证X没有显示在页面上",
            Some(false),
        );
    }

    #[test]
    fn anything_else_is_not_taken_for_a_check() {
        check(
            "Check X | Confirm X | Check that X is disabled | X is on sale | Verify the list lacks X | X and X are shown
            Tap the button that says X | Delete the row that contains X | Show X | I should not not see X | Check the X box
            Verify the Not shipped list shows X | Type X | Verify nothing but X is shown | Verify X is shown twice
            验证X不可点击 | 把X删除 | 把昵称改为X | 确认X | 显示密码 | 验证未读列表显示X | 隐藏X | 验证码输入X | 验证X显示两次",
            None,
        );
    }
}
