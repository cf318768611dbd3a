//! The tokens of one line of assembly.

use std::collections::VecDeque;

use super::Outcome;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Word(String),
    Number(f64),
    Text(String),
    Sign(char),
}

pub(super) struct Tokens(VecDeque<Token>);

impl Tokens {
    /// A text stands between double or single quotes, and has no escapes.
    pub fn of(line: &str) -> Outcome<Self> {
        let (mut tokens, mut rest) = (VecDeque::new(), line.trim_start());
        while let Some(first) = rest.chars().next().filter(|&first| first != ';') {
            let after = &rest[first.len_utf8()..];
            let run = |is_part: fn(char) -> bool| rest.len() - after.trim_start_matches(is_part).len();
            let is_number = first.is_ascii_digit() || first == '-' && after.starts_with(|c: char| c.is_ascii_digit());
            let (token, length) = if first == '"' || first == '\'' {
                let length = after.find(first).ok_or("a text has no end")?;
                (Token::Text(after[..length].to_owned()), length + 2)
            } else if is_number {
                let length = rest[..run(|c| c.is_ascii_digit() || c == '.')].trim_end_matches('.').len();
                (Token::Number(rest[..length].parse().map_err(|_| "a number is malformed")?), length)
            } else if first.is_alphabetic() || first == '_' {
                let length = run(|c| c.is_alphanumeric() || c == '_');
                (Token::Word(rest[..length].to_owned()), length)
            } else {
                (Token::Sign(first), first.len_utf8())
            };
            tokens.push_back(token);
            rest = rest[length..].trim_start();
        }
        Ok(Self(tokens))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn end(&self) -> Outcome<()> {
        self.0.front().map_or(Ok(()), |token| Err(format!("{token:?} is left over")))
    }

    pub fn next(&mut self) -> Outcome<Token> {
        self.0.pop_front().ok_or_else(|| "the line ends too soon".to_owned())
    }

    pub fn is_at(&self, sign: char) -> bool {
        self.0.front() == Some(&Token::Sign(sign))
    }

    pub fn is_at_comparison(&self) -> bool {
        self.is_at('=') && self.0.get(1) == Some(&Token::Sign('='))
    }

    /// Passes a sign if it comes next.
    pub fn take(&mut self, sign: char) -> bool {
        self.0.pop_front_if(|token| *token == Token::Sign(sign)).is_some()
    }

    pub fn word(&mut self) -> Outcome<String> {
        if let Token::Word(word) = self.next()? { Ok(word) } else { Err("a name is missing".to_owned()) }
    }

    /// A word or a text.
    pub fn path(&mut self) -> Outcome<String> {
        if let Token::Word(it) | Token::Text(it) = self.next()? { Ok(it) } else { Err("a name is missing".to_owned()) }
    }

    pub fn number(&mut self) -> Outcome<f64> {
        if let Token::Number(number) = self.next()? { Ok(number) } else { Err("a number is missing".to_owned()) }
    }
}
