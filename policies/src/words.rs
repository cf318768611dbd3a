//! The words, in Chinese and English, by which a label gives away what its component does.

/// Whether a text holds one of the lower-case phrases. English ones must stand as whole words, and `userName` and
/// `user_name` both count as `user name`.
pub(crate) fn mentions(text: &str, phrases: &[&str]) -> bool {
    if text.is_empty() {
        return false;
    }
    let spaced = spaced(text);
    let stands_alone = |phrase: &str| {
        let is_edge = |side: Option<char>| !side.is_some_and(|c| c.is_ascii_alphabetic());
        spaced.match_indices(phrase).any(|(at, _)| {
            is_edge(spaced[..at].chars().next_back()) && is_edge(spaced[at + phrase.len()..].chars().next())
        })
    };
    // Short Chinese labels are often spread out, as in `登 录`.
    let packed = spaced.replace(' ', "");
    phrases.iter().any(|phrase| if phrase.is_ascii() { stands_alone(phrase) } else { packed.contains(phrase) })
}

fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut after_lower = false;
    for c in text.chars().take(200) {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        spaced.extend(if c == '_' || c == '-' || c.is_whitespace() { ' ' } else { c }.to_lowercase());
    }
    spaced
}

pub(crate) const ALLOW: &[&str] = &["allow", "while using", "允许", "允許"];

#[rustfmt::skip]
pub(crate) const REFUSE: &[&str] = &[
    "cancel", "deny", "don't", "disagree", "decline", "close", "back",
    "not now", "later", "no", "×", "✕", "✖", "暂不", "以后", "取消", "不允许", "不同意", "禁止", "拒绝", "关闭", "返回",
];

#[rustfmt::skip]
pub(crate) const SUBMIT: &[&str] = &[
    "ok", "submit", "save", "send", "confirm", "done", "next", "continue", "search", "add", "create", "apply", "go",
    "login", "log in", "sign in", "sign up", "register", "post", "publish", "finish", "calculate", "verify", "update",
    "确定", "确认", "提交", "保存", "发送", "完成", "下一步", "继续", "搜索", "查询", "添加", "新增", "创建", "新建",
    "登录", "登陆", "注册", "发布", "发表", "计算", "验证", "修改", "生成", "导入", "加入", "应用", "✓", "✔", "√", "確定", "確認", "登入", "註冊",
];

/// What programmers call the icon or the handler that sends a form.
pub(crate) const SUBMIT_IN_CODE: &[&str] = &["save", "submit", "send", "confirm", "ok", "checkmark", "done", "commit"];

/// Ways out of a page, a dialog or the app.
#[rustfmt::skip]
pub(crate) const LEAVE: &[&str] = &[
    "back", "close", "exit", "quit", "skip", "disagree", "log out", "logout", "sign out",
    "返回", "关闭", "退出", "跳过", "不同意", "注销",
];

/// Buttons that stand beside a form without sending it.
pub(crate) const ASIDE: &[&str] = &["reset", "forgot", "forget", "paste", "重置", "忘记", "粘贴"];

/// Buttons that send a form, though they say one of the [`ASIDE`] words.
pub(crate) const RESET_PASSWORD: &[&str] = &["reset password", "重置密码"];

/// What a notice says when a form has been accepted.
pub(crate) const SUCCESS: &[&str] = &["success", "successful", "successfully", "saved", "成功", "已保存"];

/// Buttons that make an account.
pub(crate) const REGISTER: &[&str] = &["register", "sign up", "create account", "注册", "註冊", "创建账", "创建帐"];

pub(crate) const SEARCH: &[&str] = &["search", "find", "filter", "keyword", "搜", "查找", "查询", "关键", "🔍"];

pub(crate) const CONSENT: &[&str] = &["agree", "accept", "terms", "同意", "阅读", "协议", "条款"];

/// What takes away things that other events need.
#[rustfmt::skip]
pub(crate) const DESTROY: &[&str] = &[
    "delete", "remove", "clear", "erase", "wipe", "删除", "刪除", "移除", "清空", "清除", "🗑",
];

/// What may end the app.
pub(crate) const QUIT: &[&str] = &["exit", "quit", "disagree", "decline", "deny", "退出", "不同意", "拒绝", "不允许"];

/// What ends the session, so that most of the app is out of reach.
pub(crate) const SIGN_OUT: &[&str] = &["log out", "logout", "sign out", "退出登", "退出账", "退出帐", "登出", "注销"];

/// Buttons that must be pressed before a form can be finished.
pub(crate) const REQUEST_CODE: &[&str] = &["get code", "send code", "获取验证码", "发送验证码", "获取短信"];

/// What costs money or the test account.
#[rustfmt::skip]
pub(crate) const RISKY: &[&str] = &[
    "pay", "buy now", "purchase", "place order", "subscribe", "top up", "transfer", "withdraw",
    "log out", "logout", "sign out", "signout", "log off", "switch account",
    "delete account", "delete my account", "close account", "remove account", "deactivate",
    "支付", "付款", "购买", "提交订单", "确认下单", "充值", "转账", "提现", "开通", "续费",
    "退出登录", "退出登陆", "退出账", "退出帐", "退出当前", "登出", "切换账", "切换帐",
    "注销", "删除账", "删除帐", "購買", "註銷", "刪除帳",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_phrases_are_whole_words_and_chinese_ones_may_be_spread_out() {
        for text in ["Pay now", "btn_sign_out", "logOutButton", "退 出 登 录", "立即支付¥5"] {
            assert!(mentions(text, RISKY), "{text}");
        }
        for text in ["Payload size", "Display", "Catalog outline", "登录", ""] {
            assert!(!mentions(text, RISKY), "{text}");
        }
    }
}
