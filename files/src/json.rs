//! JSON and JSON5, within limits.

use serde_json::Value;

/// The largest manifest, profile or resource file.
pub const JSON_MEGABYTES: u64 = 16;
/// The parser recurses, and so do dropping and printing what it gives.
const MAX_NESTING: usize = 100;

/// Why a text is not taken as JSON5.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JsonError {
    #[error("brackets are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("{0}")]
    Syntax(String),
}

/// Parses JSON5, and so JSON too.
pub fn parse_json5(text: &str) -> Result<Value, JsonError> {
    if is_too_deep(text) {
        return Err(JsonError::TooDeep);
    }
    json5::from_str(text).map_err(|cause| JsonError::Syntax(cause.to_string()))
}

/// Brackets in strings and comments do not count.
fn is_too_deep(text: &str) -> bool {
    let (mut rest, mut depth) = (text.chars(), 0usize);
    while let Some(c) = rest.next().filter(|_| depth <= MAX_NESTING) {
        match (c, rest.as_str()) {
            ('[' | '{', _) => depth += 1,
            (']' | '}', _) => depth = depth.saturating_sub(1),
            ('"' | '\'', _) => {
                while let Some(inner) = rest.next().filter(|&inner| inner != c) {
                    if inner == '\\' {
                        rest.next();
                    }
                }
            }
            ('/', after) if after.starts_with('/') => _ = rest.find(|c| "\n\r\u{2028}\u{2029}".contains(*c)),
            ('/', after) if after.starts_with('*') => rest = after[1..].split_once("*/").unwrap_or_default().1.chars(),
            _ => {}
        }
    }
    depth > MAX_NESTING
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_brackets_count_towards_the_limit() {
        let nested = |opener: &str, depth| parse_json5(&format!("{}1{}", opener.repeat(depth), "]".repeat(depth)));
        for opener in ["[", "[']',", r#"["\"]","#, "[/*/]*/", "[//]\n", "['[[',/*{*/"] {
            assert!(nested(opener, MAX_NESTING).is_ok(), "{opener}");
            assert!(matches!(nested(opener, MAX_NESTING + 1), Err(JsonError::TooDeep)), "{opener}");
        }
    }
}
