//! The words, in Chinese and English, by which a label gives away what its component does.

/// Whether a text holds one of the lower-case phrases. English ones must stand as whole words, and `userName` and
/// `user_name` both count as `user name`.
pub fn mentions(text: &str, phrases: &[&str]) -> bool {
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
    phrases.iter().any(|phrase| {
        if phrase.is_ascii() { spaced.contains(phrase) && stands_alone(phrase) } else { packed.contains(phrase) }
    })
}

fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    let mut after_lower = false;
    for c in text.chars().take(200) {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        after_lower = c.is_lowercase();
        match c {
            '’' => spaced.push('\''),
            _ if c == '_' || c == '-' || c.is_whitespace() => spaced.push(' '),
            _ => spaced.extend(c.to_lowercase()),
        }
    }
    spaced
}

/// What grants a permission, unless it says one of the [`REFUSE`] words too.
pub const ALLOW: &[&str] = &["allow", "while using", "允许", "允許"];

/// What a tester's sentence says when it answers a permission prompt.
pub const ANSWER_PROMPT: &[&str] = &["permission", "allow", "deny", "权限", "授权", "允许", "禁止", "拒绝", "允許"];

/// What says no, or closes a dialog.
#[rustfmt::skip]
pub const REFUSE: &[&str] = &[
    "cancel", "deny", "don't", "disagree", "decline", "close", "back",
    "not now", "later", "no", "×", "✕", "✖", "暂不", "以后", "取消", "不允许", "不同意", "禁止", "拒绝", "关闭", "返回",
    "do not", "disallow", "forbid", "ban", "不允許", "拒絕", "關閉",
];

/// The whole labels of buttons that put something off. `OK` and `Cancel` are not among them: an error has those too.
#[rustfmt::skip]
pub const PUT_OFF: &[&str] = &[
    "later", "maybe later", "remind me later", "not now", "no thanks", "no, thanks", "skip", "ignore",
    "稍后", "稍后再说", "以后再说", "下次再说", "暂不", "暂不更新", "暂不升级", "暂不开启", "跳过", "忽略", "稍後", "略過",
];

/// What goes ahead without saying with what, so that the text before it must say.
#[rustfmt::skip]
pub const GO_AHEAD: &[&str] = &[
    "ok", "okay", "yes", "sure", "confirm", "continue", "proceed", "next", "go", "start", "run", "do it", "apply", "submit",
    "确定", "确认", "是的", "好的", "继续", "下一步", "开始", "执行", "提交", "前往", "確定", "確認", "繼續",
];

/// What sends a form.
#[rustfmt::skip]
pub const SUBMIT: &[&str] = &[
    "ok", "submit", "save", "send", "confirm", "done", "next", "continue", "search", "add", "create", "apply", "go",
    "login", "log in", "sign in", "sign up", "register", "post", "publish", "finish", "calculate", "verify", "update",
    "确定", "确认", "提交", "保存", "发送", "完成", "下一步", "继续", "搜索", "查询", "添加", "新增", "创建", "新建",
    "登录", "登陆", "注册", "发布", "发表", "计算", "验证", "修改", "生成", "导入", "加入", "应用", "✓", "✔", "√", "確定", "確認", "登入", "註冊",
];

/// What programmers call the icon or the handler that sends a form.
pub const SUBMIT_IN_CODE: &[&str] = &["save", "submit", "send", "confirm", "ok", "checkmark", "done", "commit"];

/// Ways out of a page, a dialog or the app.
#[rustfmt::skip]
pub const LEAVE: &[&str] = &[
    "back", "close", "exit", "quit", "skip", "disagree", "log out", "logout", "sign out",
    "返回", "关闭", "退出", "跳过", "不同意", "注销",
];

/// Buttons that stand beside a form without sending it.
pub const ASIDE: &[&str] = &["reset", "forgot", "forget", "paste", "重置", "忘记", "粘贴"];

/// Buttons that send a form, though they say one of the [`ASIDE`] words.
pub const RESET_PASSWORD: &[&str] = &["reset password", "重置密码"];

/// What a notice says when a form has been accepted.
pub const SUCCESS: &[&str] = &["success", "successful", "successfully", "saved", "成功", "已保存"];

/// Buttons that make an account.
pub const REGISTER: &[&str] = &["register", "sign up", "create account", "注册", "註冊", "创建账", "创建帐"];

/// What names a field for a password, and one for a password of digits.
pub const PASSWORD: &[&str] = &["password", "passwd", "pwd", "密码", "密碼", "口令"];
pub const PIN: &[&str] = &["pin", "passcode"];

/// What names a search field or its button.
pub const SEARCH: &[&str] = &["search", "find", "filter", "keyword", "搜", "查找", "查询", "关键", "🔍"];

/// What agrees to an app's terms.
pub const CONSENT: &[&str] = &["agree", "accept", "terms", "同意", "阅读", "协议", "条款"];

/// What takes away things that other events need.
#[rustfmt::skip]
pub const DESTROY: &[&str] = &[
    "delete", "remove", "clear", "erase", "wipe", "删除", "刪除", "移除", "清空", "清除", "🗑",
];

/// What may end the app.
pub const QUIT: &[&str] = &["exit", "quit", "disagree", "decline", "deny", "退出", "不同意", "拒绝", "不允许"];

/// What ends the session, so that most of the app is out of reach.
pub const SIGN_OUT: &[&str] = &["log out", "logout", "sign out", "退出登", "退出账", "退出帐", "登出", "注销"];

/// Buttons that must be pressed before a form can be finished.
pub const REQUEST_CODE: &[&str] = &["get code", "send code", "获取验证码", "发送验证码", "获取短信"];

/// What a notice says when it gives a verification code.
pub const ANNOUNCE_CODE: &[&str] = &["your code", "code is", "verification code", "sms code", "验证码", "驗證碼"];

/// What costs money.
#[rustfmt::skip]
pub const PAY: &[&str] = &[
    "pay", "buy", "purchase", "checkout", "check out", "place order", "submit order", "confirm order", "order now",
    "subscribe", "top up", "recharge", "transfer", "withdraw", "donate",
    "支付", "付款", "购买", "提交订单", "下单", "结算", "充值", "转账", "提现", "开通", "续费", "打赏", "捐赠",
    "購買", "結算", "儲值", "轉帳",
];

/// What leaves or alters the account, beyond [`SIGN_OUT`].
#[rustfmt::skip]
pub const CHANGE_ACCOUNT: &[&str] = &[
    "signout", "log off", "switch account", "close account", "deactivate", "unbind", "unlink", "change password",
    "退出当前", "切换账", "切换帐", "解绑", "解除绑定", "修改密码", "註銷",
];

/// What throws data away, beyond [`DESTROY`].
#[rustfmt::skip]
pub const RESET: &[&str] = &[
    "reset", "restore", "discard", "trash", "uninstall", "overwrite",
    "重置", "复位", "恢复出厂", "恢复默认", "恢复备份", "还原", "格式化", "清理", "丢弃", "卸载", "抹掉", "重設",
];

/// What other people get to see or hear.
#[rustfmt::skip]
pub const CONTACT: &[&str] = &[
    "send", "resend", "share", "publish", "post", "repost", "reply", "upload", "invite", "call", "dial", "unfollow",
    "report abuse", "block user",
    "发送", "分享", "发布", "发表", "转发", "回复", "上传", "邀请", "拨打", "拨号", "呼叫", "打电话", "发短信", "发邮件",
    "视频通话", "语音通话", "取消关注", "举报", "拉黑", "發送", "傳送", "發佈", "發布", "發表", "轉發", "撥打", "上傳",
];

/// Phrases that hold a risky word, but only describe something, as `发布于` gives a date.
#[rustfmt::skip]
pub const DESCRIPTIVE: &[&str] = &[
    "发布于", "发表于", "发布时间", "发布日期", "发布者", "最新发布", "发送时间", "上传时间", "下单时间", "支付时间",
    "已发布", "已发送", "已删除", "已支付", "已付款", "已购买", "待支付", "待付款",
];

/// What a page says while it has nothing else to show.
pub const LOADING: &[&str] = &[
    "loading",
    "please wait",
    "initializing",
    "加载中",
    "正在加载",
    "载入中",
    "載入中",
    "请稍",
    "請稍",
    "初始化中",
    "正在初始化",
];
