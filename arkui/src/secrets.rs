//! Finds passwords, tokens and identifiers in what an app logs or sends.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

const PASSWORD: &str = "a password";
const TOKEN: &str = "a token";
const IDENTIFIER: &str = "an identifier";
const LOCATION: &str = "the location";

/// What the runtime gives as the advertising identifier and as the device's own.
const IDENTIFIERS: [&str; 2] = ["5ca1ab1e-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000001"];
/// How its latitude and its longitude begin.
const PLACE: [&str; 2] = ["31.230", "121.473"];
/// A shorter value turns up by chance.
const SHORTEST: usize = 6;
const MOST_VALUES: usize = 256;
const MOST_BYTES: usize = 16 << 10;

/// A word that names a secret, a few words or signs, and a value. `next` and `cut` tell what is no secret after all.
static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x)
        (?: (?<password> (?i-u: password | passwd | pwd | passcode ) | 密码 | 口令 )
          | (?<next> (?i-u: next | page | cancel | continuation | sync ) _? )?
            (?<token> (?i-u: token | secret | api[_-]?key | app[_-]?key | authorization | session[_-]?id | cookie | bearer ) | 令牌 | 密钥 )
          | (?i-u: \b (?: oaid | odid | udid | imei | device_?id ) ) )
        (?: \\? ["']? \ * [:=：] \ * \\? ["']? | (?<loose> (?: \ [a-zA-Z]{2,9} ){0,2} \ * (?: [:=：] | -> | 为 | 是 )? \ * ) )
        (?i-u: bearer\  | basic\  | [a-z_]{2,16}= )?
        (?<value> [0-9A-Za-z_+/@\#!$%=-] (?: \.? [0-9A-Za-z_+/@\#!$%=-] )* ) (?<cut> \* | \.\.\. | … )?"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// What one process has been given.
#[derive(Default)]
pub(crate) struct Secrets {
    /// The latest text of each field, and whether the field is for a password.
    typed: FxHashMap<u32, (String, bool)>,
    /// The tokens that the app has labelled as such, anywhere.
    tokens: FxHashSet<String>,
}

impl Secrets {
    pub(crate) fn typed(&mut self, field: u32, text: String, is_password: bool) {
        if text.len() >= SHORTEST {
            if self.typed.len() >= MOST_VALUES {
                self.typed.clear();
            }
            self.typed.insert(field, (text, is_password));
        }
    }

    /// The kinds of secret that a text holds, the gravest first.
    pub(crate) fn kinds_in(&mut self, text: &str) -> Vec<&'static str> {
        let text = &text[..text.floor_char_boundary(MOST_BYTES)];
        let labelled: Vec<&str> = LABELLED.captures_iter(text).filter_map(|found| self.judge(&found)).collect();
        let is_plain = |value: &String| self.typed.values().any(|(other, is_password)| !is_password && other == value);
        let mut passwords = self.typed.values().filter(|(value, is_password)| *is_password && !is_plain(value));
        let held = [
            (PASSWORD, passwords.any(|(value, _)| stands_in(value, text))),
            (TOKEN, self.tokens.iter().any(|token| stands_in(token, text))),
            (IDENTIFIER, IDENTIFIERS.iter().any(|identifier| text.contains(identifier))),
            (LOCATION, PLACE.iter().all(|degrees| text.contains(degrees))),
        ];
        held.into_iter().filter(|(kind, is_held)| *is_held || labelled.contains(kind)).map(|(kind, _)| kind).collect()
    }

    fn judge(&mut self, found: &regex::Captures<'_>) -> Option<&'static str> {
        let (has, value) = (|group| found.name(group).is_some(), &found["value"]);
        let is_mixed =
            value.contains(|c: char| c.is_ascii_digit()) && value.contains(|c: char| c.is_ascii_alphabetic());
        let is_address = value.starts_with('/') || value.matches('/').count() > 2;
        let shortest = if has("loose") {
            14
        } else if has("password") {
            SHORTEST
        } else {
            8
        };
        let is_value = is_mixed || (!has("loose") && !has("token") && value.contains(|c: char| matches!(c, '1'..='9')));
        if has("next") || has("cut") || is_address || !is_value || value.len() < shortest {
            return None;
        }
        if has("token") && value.len() >= 12 && self.tokens.len() < MOST_VALUES {
            self.tokens.insert(value.to_owned());
        }
        Some([("password", PASSWORD), ("token", TOKEN)].iter().find(|it| has(it.0)).map_or(IDENTIFIER, |it| it.1))
    }
}

/// Whether a value is in a text, and not as a part of a longer word or number.
fn stands_in(value: &str, text: &str) -> bool {
    let is_edge = |side: Option<char>| !side.is_some_and(|c| c.is_ascii_alphanumeric());
    let mut places = text.match_indices(value).map(|(at, _)| (&text[..at], &text[at + value.len()..]));
    places.any(|(before, after)| is_edge(before.chars().next_back()) && is_edge(after.chars().next()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(text: &str) -> String {
        Secrets::default().kinds_in(text).join(", ")
    }

    #[test]
    fn a_labelled_value_is_a_secret_unless_it_is_masked_or_only_describes_one() {
        for text in
            [r#"{"accessToken":"a1b2c3d4e5"}"#, "Authorization: Bearer ey1.ab2.cd3x", "got token 9f8e7d6c5b4a3f2e"]
        {
            assert_eq!(kinds(text), TOKEN, "{text}");
        }
        for text in ["user=li&pwd=123456", r#"{\"password\":\"Abc@12345\"}"#, "密码：abc123"] {
            assert_eq!(kinds(text), PASSWORD, "{text}");
        }
        let harmless = "token: a1b2c3d4****|token: a1b2c3d4e5...|token=undefined|password: <private>|password length: 8|\
                        tokenId: 537000001|nextPageToken=a1b2c3d4e5|password: required|token expires 1750039200000|\
                        GET /token/refresh2/v1/users|oaid: 00000000-0000-0000-0000-000000000000";
        harmless.split('|').for_each(|text| assert_eq!(kinds(text), "", "{text}"));
    }

    #[test]
    fn what_was_typed_or_labelled_before_is_known_without_a_label() {
        let mut secrets = Secrets::default();
        secrets.typed(1, "123456".into(), true);
        secrets.kinds_in("token=a1b2c3d4e5f6");
        assert_eq!(secrets.kinds_in("signing in li/123456 with a1b2c3d4e5f6"), [PASSWORD, TOKEN]);
        assert!(secrets.kinds_in("order 91234567").is_empty());
        secrets.typed(2, "123456".into(), false);
        assert!(secrets.kinds_in("the code is 123456").is_empty(), "it was typed into a plain field too");
    }
}
