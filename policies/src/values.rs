//! What to type into a field.

use hapscope_datahub::{FileConstants, Screen};
use regex::RegexBuilder;

use crate::Dice;
use hapscope_datahub::ui::words::{self, mentions};

const CODE_WORDS: &[&str] = &["verification", "captcha", "otp", "sms code", "code", "验证码", "驗證碼", "校验码"];

type Kind = (Role, &'static [&'static str], &'static [&'static str], &'static [&'static str]);

/// What a field asks for: its role, the words that give it away, its `InputType`s, and fitting values, the likeliest first.
///
/// The first value is always the same, so the account that one form registers is the one that another signs in with.
/// Addresses and numbers are from the ranges reserved for examples, since a real app may write to them.
#[rustfmt::skip]
const KINDS: &[Kind] = &[
    (Role::Password, words::PASSWORD, &["Password", "NEW_PASSWORD"],
        &["Abc12345", "Abc@12345", "123456", "abc123", "Abcdef@123456"]),
    (Role::Password, words::PIN, &["NUMBER_PASSWORD"], &["123456", "1234"]),
    (Role::Code, CODE_WORDS, &["ONE_TIME_CODE"], &["123456", "1234", "000000"]),
    (Role::Phone, &["phone", "mobile", "tel", "手机", "电话", "手機", "联系方式"], &["PhoneNumber"], &["13800138000", "2025550123"]),
    (Role::Email, &["email", "e mail", "mail", "邮箱", "邮件", "郵箱"], &["Email"], &["test@example.com"]),
    (Role::Other, &["url", "link", "website", "http", "https", "server", "网址", "链接", "服务器", "后端", "接口地址"], &["URL"],
        &["https://example.com", "example.com"]),
    (Role::Other, &["host", "domain", "主机", "域名"], &[], &["example.com", "https://example.com"]),
    (Role::Other, &["secret", "token", "api key", "密钥", "秘钥", "令牌"], &[], &["JBSWY3DPEHPK3PXP"]),
    (Role::Other, &["ip"], &[], &["192.0.2.1"]),
    (Role::Other, &["port", "端口"], &[], &["8080"]),
    (Role::Other, &["id card", "身份证"], &[], &["110101199001010015"]),
    (Role::Other, &["zip", "postcode", "postal", "邮编", "邮政编码"], &[], &["100000", "10001"]),
    (Role::Other, &["date", "birthday", "yyyy", "日期", "生日"], &[], &["2024-05-20", "2024/05/20", "20240520"]),
    (Role::Other, &["time", "hh:mm", "时间"], &[], &["08:30", "30"]),
    (Role::Other, &["year", "年份"], &[], &["2024"]),
    (Role::Other, &["age", "年龄"], &[], &["25"]),
    (Role::Other, &["height", "身高"], &[], &["170"]),
    (Role::Other, &["weight", "体重"], &[], &["60"]),
    (Role::Other, &["price", "amount", "money", "budget", "金额", "价格", "单价", "预算", "¥", "￥"], &["NUMBER_DECIMAL"],
        &["12", "12.5", "100"]),
    (Role::User, &["user", "username", "account", "login", "账号", "帐号", "账户", "用户名"], &["USER_NAME"],
        &["tester", "13800138000", "admin", "test@example.com", "tester01"]),
    (Role::Other, &["number", "count", "quantity", "qty", "score", "minutes", "seconds", "数量", "数字", "数值", "次数", "分数",
        "分钟", "秒", "个数", "天数", "步数"], &["Number"], &["2", "10", "1", "123456", "100"]),
    (Role::Other, &["姓名", "名字", "昵称", "联系人", "收货人", "收件人"], &[], &["张三"]),
    (Role::Other, &["name", "nickname"], &[], &["Alice"]),
    (Role::Other, &["城市"], &[], &["北京", "上海"]),
    (Role::Other, &["city"], &[], &["London", "Beijing"]),
    (Role::Other, &["地址"], &[], &["北京市朝阳区示例路1号"]),
    (Role::Other, &["address", "street"], &[], &["1 Example Street"]),
];

/// Values that programs tend not to expect.
const ODD: &[&str] = &[
    "",
    "",
    " ",
    "0",
    "-1",
    "1.5",
    "99999999999",
    "abc",
    "a",
    "%",
    "(",
    "[*\\",
    "'\"<b>&",
    "😀",
    "中文",
    "{",
    "a b,c",
];

/// What a field is for, as far as that matters beyond its values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Password,
    Code,
    Phone,
    Email,
    User,
    Search,
    Other,
}

/// What is known of one field.
pub(crate) struct Field<'a> {
    /// Its hint, id, description and caption.
    pub names: [&'a str; 4],
    /// The `InputType` that its source gives it.
    pub input_type: Option<&'a str>,
    pub is_search_box: bool,
    /// The constants of the code that may read it.
    pub constants: Vec<&'a FileConstants>,
}

impl<'a> Field<'a> {
    /// A field that is known only from the screen.
    pub fn on(screen: &'a Screen, index: usize) -> Self {
        let is_search_box = screen.components[index].kind.starts_with("Search");
        Self { names: screen.field_names(index), input_type: None, is_search_box, constants: Vec::new() }
    }

    pub fn role(&self) -> Role {
        if self.is_search_box || self.names[..3].iter().any(|name| mentions(name, words::SEARCH)) {
            return Role::Search;
        }
        self.kind().map_or(Role::Other, |&(role, ..)| role)
    }

    fn kind(&self) -> Option<&'static Kind> {
        let by_name = self.names.iter().find_map(|name| KINDS.iter().find(|(_, words, ..)| mentions(name, words)));
        let input_type = self.input_type.or(self.names[0].parse::<f64>().is_ok().then_some("Number"));
        let by_type = input_type.and_then(|given| KINDS.iter().find(|(_, _, types, _)| types.contains(&given)));
        let is_numeric = |kind: &Kind| kind.3[0].chars().all(|c| c.is_ascii_digit());
        // A numeric field drops letters, so its type decides unless its name asks for digits too.
        let suits_type = |named: &&Kind| match by_type {
            Some(typed) if typed.0 == Role::Password => named.0 == Role::Password,
            Some(typed) => !is_numeric(typed) || is_numeric(named),
            None => true,
        };
        by_name.filter(suits_type).or(by_type)
    }

    /// The example in a hint such as `e.g. Paris` or `例如：客厅`.
    fn example(&self) -> Option<&str> {
        let marks = ["例如", "比如", "如:", "如：", "e.g.", "E.g.", "example:"];
        let (_, rest) = marks.iter().find_map(|mark| self.names[0].split_once(mark))?;
        let rest = rest.trim_start_matches([':', '：', ',', '，', ' ']);
        let example = rest.split(['、', ',', '，', ')', '）', '…', '等']).next()?.trim().trim_end_matches('.');
        (!example.is_empty()).then_some(example)
    }

    fn fitting_values(&self) -> &'static [&'static str] {
        match self.kind() {
            Some((.., values)) => values,
            None if self.names.iter().all(|name| name.is_ascii()) => &["test", "12", "hello world", "123456"],
            None => &["测试", "12", "test", "123456"],
        }
    }

    /// The likeliest value to be accepted: the first that one of the code's own patterns matches.
    pub fn valid(&self) -> String {
        if let Some(example) = self.example() {
            return example.to_owned();
        }
        let values = self.fitting_values();
        let is_free_text = values.contains(&"12") && values.len() > 3;
        if is_free_text || values.len() == 1 {
            return values[0].to_owned();
        }
        let patterns = self.constants.iter().flat_map(|file| &file.patterns).filter(|pattern| pattern.starts_with('^'));
        let patterns: Vec<_> =
            patterns.take(8).flat_map(|text| RegexBuilder::new(text).size_limit(1 << 18).build()).collect();
        let matched = values.iter().find(|value| patterns.iter().any(|pattern| pattern.is_match(value)));
        (*matched.unwrap_or(&values[0])).to_owned()
    }

    pub fn nth_valid(&self, n: usize) -> String {
        self.fitting_values().get(n).filter(|_| n > 0).map_or_else(|| self.valid(), |&value| value.to_owned())
    }

    pub fn other_valid(&self, dice: &mut Dice) -> String {
        dice.pick(self.fitting_values()).copied().unwrap_or_default().to_owned()
    }

    /// The strings that the code compares with, in source order; a sign-in check names the account, then the password.
    pub fn strings(&self) -> Vec<&str> {
        let all = self.constants.iter().flat_map(|file| &file.strings).map(String::as_str);
        all.filter(|text| !text.trim().is_empty() && text.len() <= 64).collect()
    }

    /// An empty, huge or strange value, or one at a limit that the code names. The commonest mistakes come first.
    pub fn odd(&self, round: usize, dice: &mut Dice) -> String {
        let numbers: Vec<f64> = self.constants.iter().flat_map(|file| &file.numbers).copied().collect();
        let lengths: Vec<u32> = self.constants.iter().flat_map(|file| &file.lengths).copied().collect();
        let nudge = dice.below(3) as f64 - 1.0;
        let filler = self.valid();
        let of_length = |length: f64| filler.chars().cycle().take(length.clamp(0.0, 2_000.0) as usize).collect();
        match (dice.below(10), dice.pick(&numbers), dice.pick(&lengths)) {
            _ if round == 0 => String::new(),
            _ if round == 1 => if filler.parse::<f64>().is_ok() { "0" } else { "a" }.to_owned(),
            _ if round == 2 => of_length(300.0),
            _ if round == 3 => "-1.5".to_owned(),
            (0 | 1, Some(number), _) => (number + nudge).to_string(),
            (2, _, Some(&length)) => of_length(f64::from(length) + nudge),
            (3, ..) => of_length(300.0),
            _ => dice.pick(ODD).copied().unwrap_or_default().to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn valid(hint: &str, input_type: Option<&str>, patterns: &[&str]) -> String {
        let file = FileConstants { patterns: patterns.iter().map(|&text| text.into()).collect(), ..Default::default() };
        Field { names: [hint, "", "", ""], input_type, is_search_box: false, constants: vec![&file] }.valid()
    }

    #[test]
    fn values_fit_the_hint_in_either_language() {
        assert_eq!(valid("请输入手机号", None, &[]), "13800138000");
        assert_eq!(valid("Your e-mail", None, &[]), "test@example.com");
        assert_eq!(valid("确认密码", None, &[]), valid("Password", None, &[]));
        assert_eq!(valid("Message", None, &[]), "test");
        assert_eq!(valid("颜色 (如: #1A2B3C)", None, &[]), "#1A2B3C");
        assert_eq!(valid("0.00", None, &[]), "2");
    }

    #[test]
    fn the_type_and_the_codes_patterns_narrow_the_choice() {
        assert_eq!(valid("账号", Some("Number"), &[]), "2");
        assert_eq!(valid("", Some("Email"), &[]), "test@example.com");
        assert_eq!(valid("账号", None, &[r"^1\d{10}$", "^(?=look-ahead is not supported)"]), "13800138000");
    }
}
