//! What a sentence is, before anything is made of its words: something to do, or something that must not be taken so.

use super::checks::is_cued;
use crate::phrase::{is_invisible, narrow, pattern};

/// A sentence without odd spaces, its number or bullet, its opening word and its full stop. What is quoted stays as it is.
pub(super) fn bare(sentence: &str) -> String {
    let tidy = pattern!(r"(Q)|[\s\p{Cf}]+").replace_all(sentence, |found: &regex::Captures<'_>| match found.get(1) {
        Some(quoted) => quoted.as_str().to_owned(),
        None => if found[0].chars().all(is_invisible) { "" } else { " " }.to_owned(),
    });
    let start = pattern!(
        r"^ ?(?:[-*•·] |(?:step ?|步骤 ?)?\(?\d+ ?(?:[)、:]|\.(?: |\b)) ?|第[\d一二三四五六七八九十]+步[:,、]? ?|[①-⑳] ?)?(?:(?:and )?(?:then|next|finally|now|first|please), ?|(?:and )?(?:then|finally|please|and|but) |然后|接着|最后,|首先|再|请)?,?"
    );
    let narrowed = narrowed(&tidy);
    let skipped = start.find(&narrowed).map_or(0, |found| found.as_str().chars().count());
    let rest: String = tidy.chars().skip(skipped).collect();
    rest.trim_start().trim_end_matches(|c| matches!(narrow(c), '.' | ';' | '!' | ',' | ' ')).to_owned()
}

/// The same text, character for character, in the widths of an English keyboard.
pub(super) fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

pub(super) fn unquoted(text: &str) -> String {
    let mut chars = text.trim().chars();
    if pattern!("^Q$").is_match(text.trim()) {
        chars.next();
        chars.next_back();
    }
    chars.as_str().to_owned()
}

/// Whether a sentence starts as an order to do something in an app does.
pub(super) fn is_imperative(sentence: &str) -> bool {
    pattern!(
        r"(?x)^(?:accept|activate|add|adjust|agree|allow|answer|apply|approve|archive|attach|back|begin|block|book|bookmark
        |bring|browse|buy|calculate|call|cancel|change|check\ (?:out|in|for\ updates?)|checkout|choose|claim|clean|clear|close
        |collapse|collect|comment|complete|compose|confirm|connect|continue|copy|create|customi[sz]e|deactivate|decline|decrease
        |delete|deny|deselect|disable|disagree|discard|disconnect|dismiss|display|download|edit|empty|enable|end|enter|erase|exit
        |expand|explore|export|favou?rite|filter|find|finish|follow|forward|generate|get|give|go|grant|head|hide|import|increase
        |invite|join|jump|keep|launch|leave|like|listen|load|lock|log|login|logout|look\ (?:at|up)|make|manage|mark|modify|move
        |mute|navigate|open|order|pause|pay|pick|pin|place|plan|play|post|preview|proceed|publish|purchase|put|quit|rate|read
        |record|redeem|reduce|refresh|refuse|register|reject|reload|remove|rename|repeat|reply|report|request|resend|reset
        |restore|resume|retry|run|save|scan|schedule|search|see|select|send|set|share|show|sign|skip|sort|start|stop|store
        |submit|subscribe|switch|sync|take|tick|toggle|top\ up|transfer|try|turn|un[a-z]{2,}|update|upgrade|upload|use|view|visit
        |watch|wipe|withdraw|write)\b
        |^(?:立即|马上|立刻|一键|重新|继续|直接|全部|批量|手动|先)?(?:[把将给用从去到看查选换加删改存买开关找写发听搜扫拍填设切调放收归标转造建添打进退登播展清]
        |通过|使用|前往|跳[转过]|浏览|勾选|取消|确[认定]|同意|接受|拒绝|允许|提交|保存|新[增建]|创建|编辑|修改|更[改换新]|移[除动出]|重[置试命]|恢复|撤[销回]
        |复制|粘贴|分享|回复|评[论价]|订阅|购买|下[单载]|上传|结[算束账]|支付|付款|注[册销]|导[入出]|同步|备份|刷新|排[序列]|筛选|管理|计[划算]|记[录一]
        |完成|停止|暂停|启[用动]|禁用|隐藏|显示|生成|预[约览]|领取|申请|邀请|呼叫|拨打|联系|绑定|解[绑锁]|置顶|签到|充值|提现|阅读|增加|减少|检查更新|回到|按)"
    )
    .is_match(sentence)
}

/// Why a sentence is not one thing to do, whatever verb it has. In `form`, `§` stands for a quoted text.
pub(super) fn objection(form: &str) -> Option<&'static str> {
    const NEXT: &str = r"(?:tap|click|press|type|enter|open|select|choose|go|wait|scroll|swipe|check|verify|confirm that|assert|expect|ensure|make sure|see|observe|it|i|you)\b";
    let objections = [
        (
            pattern!(
                r"^(?:do not|don['’]t|never|avoid|without|no need|skip [a-z]+ing)\b|^(?:不要|不得|不能|不用|不必|不可|不点|别|勿|禁止|无需|避免)|(?:不要|不能|无法)(?:点|输入|填)|\b(?:except|other than|besides|instead of|but not)\b|[以之]外|除了|而不是"
            ),
            "says what not to do",
        ),
        (
            pattern!(
                r"^(?:if|when|unless|in case|while|after|before|once)\b|.\b(?:if|unless|until)\b|^(?:如果|若|假如|当[^前])|的话|.直到"
            ),
            "has a condition",
        ),
        (
            pattern!(format!(
                r"(?:[,;]| and|\bthen) {NEXT}|§(?: and| or|[,和与及或、]) ?§|(?:[,;并再后]|然后|接着) ?(?:点击|单击|长按|输入|打开|选择|返回|等待|验证|检查|确认(?:页面|§)|查看|页面|显示|出现|弹出|跳转|进入)"
            )),
            "has more than one step; write each on a line of its own",
        ),
        (
            pattern!(r"\b(?:twice|(?:[2-9]|\d\d+|two|three|four|five) times)$|[2-9两二三四五][次下遍]$|^(?:连续|连点)"),
            "repeats a step; write each time on a line of its own",
        ),
        (
            pattern!(
                r"\b(?:should|must|shall)|\?$|应[该当]|是否|(?:显示|出现|看到|看不到)了?§$|§ (?:is|are|(?:dis)?appears)\b"
            ),
            UNKNOWN_CHECK,
        ),
    ];
    objections.into_iter().find(|(pattern, _)| pattern.is_match(form)).map(|(_, objection)| objection)
}

pub(super) const UNKNOWN_VERB: &str = "is not understood; start it with a verb such as `Tap`, `Type` or `Check that`";
const UNKNOWN_CHECK: &str = "is a check that cannot be made; write `Check that \"TEXT\" is shown`, or `is not shown`";

/// Why a sentence with no verb of touching or typing, such as `Put it in the basket`, is not taken for a tap.
pub(super) fn doubt(form: &str) -> Option<&'static str> {
    let is_choice = pattern!(r"^(?:check (?:out|in|for updates?)$|check .*box$|confirm\b|see [^§]*$|确认|检查更新)");
    let states = pattern!(
        r"\b(?:is|are|was|were|has|have|does|did|will|can|cannot|that|whether|appears?|disappears?|shows|displays|contains|exists|opens|closes|works|succeeds|fails|successful(?:ly)?|failed|visible|shown|displayed)\b|n['’]t\b|^[a-z]+ (?:[a-z]+ )?[a-z]+[^e]ed$|^(?:read|find) §|on (?:the )?screen$|^(?:看[到见不]|找不?到)|成功$|失败$|正[确常]|为空|可见|存在|消失|.(?:显示|出现|包含)(?:[§为在了]|$)|[不没未][^§]*§|§.?.?[不没未已]|确认.*[已不没未]|[^白道懂好算]了$"
    );
    let names_its_object =
        pattern!(r"^(?:open|go to|select|choose|pick|tick|switch to|打开|进入|选择|勾选|切换到)").is_match(form);
    if (is_cued(form) && !is_choice.is_match(form)) || (states.is_match(form) && !names_its_object) {
        Some(UNKNOWN_CHECK)
    } else if !is_imperative(form) && !is_choice.is_match(form) || pattern!(r"^(?:take a screenshot|截[图屏]|(?:launch|start|open|close|quit) the app$|(?:启动|打开|关闭|退出)(?:应用|app)$)").is_match(form) {
        Some(UNKNOWN_VERB)
    } else {
        None
    }
}
