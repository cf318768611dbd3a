//! What the app has shown or been given that a field may ask for later.

use std::sync::LazyLock;

use hapscope_datahub::Hub;
use regex::Regex;

use crate::Dice;
use crate::values::Role;
use hapscope_datahub::ui::words::{self, mentions};

const MOST_LOGINS: usize = 12;
/// How many of a step's log lines, of a screen's texts and of a list's words are read.
const MOST_LOG_LINES: usize = 50;
const MOST_TEXTS: usize = 60;
const MOST_WORDS: usize = 20;
/// How many digits a verification code has.
const CODE_DIGITS: std::ops::RangeInclusive<usize> = 4..=6;
/// How many letters, or Chinese characters, of a word are searched for.
const SEARCH_LETTERS: usize = 12;
const SEARCH_CHARACTERS: usize = 2;

/// An account that may exist.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Login {
    pub name: String,
    pub password: String,
}

impl Login {
    /// Whether its name is of the kind that a field asks for.
    pub fn fits(&self, field: Option<Role>) -> bool {
        match field {
            Some(Role::Email) => self.name.contains('@'),
            Some(Role::Phone) => self.name.chars().all(|c| c.is_ascii_digit()),
            _ => true,
        }
    }

    /// The account in a notice such as `测试账号: admin 密码: 123456`.
    fn shown_in(text: &str) -> Option<Self> {
        static NOTICE: LazyLock<Option<Regex>> = LazyLock::new(|| {
            let name = r"(?:账号|帐号|账户|用户名|手机号|邮箱|account|user ?name|user|e-?mail|login)\s*[:：]\s*([!-~&&[^,;/]]+)";
            Regex::new(&format!(r"(?is){name}.{{0,12}}?(?:(?:密码|password)\s*[:：]|/)\s*([!-~&&[^,;)]]+)")).ok()
        });
        let found = NOTICE.as_ref()?.captures(text)?;
        Some(Self { name: found[1].to_owned(), password: found[2].to_owned() })
    }
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// Accounts that were registered, or that the app has named.
    pub logins: Vec<Login>,
    /// The last verification code that the app announced.
    pub code: Option<String>,
    /// Words of the list on the screen, for a search to find.
    listed: Vec<String>,
}

impl Memory {
    pub fn add_login(&mut self, login: Login) {
        if !self.logins.contains(&login) && self.logins.len() < MOST_LOGINS {
            self.logins.push(login);
        }
    }

    pub fn search_word(&self, dice: &mut Dice) -> String {
        dice.pick(&self.listed).map_or("a", |word| word).to_owned()
    }

    /// Notes what the last step brought.
    pub fn read(&mut self, hub: &Hub) {
        let screen = hub.screen();
        let shown = || screen.components.iter().enumerate().filter(|(_, it)| !it.text.is_empty() && !it.is_editable());
        let logged =
            hub.last_step().into_iter().flat_map(|step| &step.logs).take(MOST_LOG_LINES).map(|line| &*line.message);
        if let Some(code) = logged.chain(shown().map(|(_, node)| &*node.text)).filter_map(announced_code).last() {
            self.code = Some(code.to_owned());
        }
        if screen.components.iter().any(|node| node.is_editable()) {
            let all: Vec<&str> = shown().take(MOST_TEXTS).map(|(_, node)| &*node.text).collect();
            Login::shown_in(&all.join(" ")).into_iter().for_each(|login| self.add_login(login));
        }
        let listed = shown().filter(|&(index, _)| hub.outline().is_scrolled(index));
        let words: Vec<String> = listed.filter_map(|(_, node)| first_word(&node.text)).take(MOST_WORDS).collect();
        if !words.is_empty() {
            self.listed = words;
        }
    }
}

fn announced_code(text: &str) -> Option<&str> {
    let digits = text.split(|c: char| !c.is_ascii_digit()).find(|run| CODE_DIGITS.contains(&run.len()))?;
    mentions(text, words::ANNOUNCE_CODE).then_some(digits)
}

fn first_word(text: &str) -> Option<String> {
    let word = text.split_whitespace().next()?;
    let word: String = word.chars().take(if word.is_ascii() { SEARCH_LETTERS } else { SEARCH_CHARACTERS }).collect();
    word.chars().all(char::is_alphabetic).then_some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_that_the_screen_names_is_read() {
        let login = |name: &str, password: &str| Some(Login { name: name.into(), password: password.into() });
        assert_eq!(Login::shown_in("测试账号：guest 密码：a1b2c3"), login("guest", "a1b2c3"));
        assert_eq!(Login::shown_in("Demo account: a@example.com / secret"), login("a@example.com", "secret"));
        assert_eq!(Login::shown_in("账号： 密码："), None);
    }
}
