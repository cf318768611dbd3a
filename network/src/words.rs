//! The words that names are made of.

/// The words of `camelCase`, `snake_case` or a sentence, in lower case.
pub fn split(name: &str) -> Vec<String> {
    let chars: Vec<char> = name.chars().take(200).collect();
    let mut words = vec![String::new()];
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |before| chars[before]);
        let ends_acronym = before.is_uppercase() && chars.get(at + 1).is_some_and(|next| next.is_lowercase());
        if !c.is_alphabetic() || (c.is_uppercase() && (before.is_lowercase() || ends_acronym)) {
            words.push(String::new());
        }
        if let (true, Some(word)) = (c.is_alphabetic(), words.last_mut()) {
            word.extend(c.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Whether a word is in a list that spaces divide.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|each| each == word)
}

/// Whether any word of a name is in such a list.
pub fn has(name: &str, list: &str) -> bool {
    split(name).iter().any(|word| is_among(word, list))
}

/// A name without its case and separators, so that `page_size` and `pageSize` are one.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

const SUCCESS: &str =
    "success successful successfully succeed succeeded succ ok resolve done completed complete finished";
const FAILURE: &str = "fail failed failure error err reject rejected invalid expired expire unauthorized forbidden denied \
    logout timeout exception no not cancelled canceled";

/// 1 for a text that tells of success, -1 for one that tells of failure, and otherwise 0.
pub fn mood(text: &str) -> i8 {
    if has(text, FAILURE)
        || ["失败", "错误", "异常", "过期", "失效", "重新登录", "未登录"].iter().any(|it| text.contains(it))
    {
        -1
    } else {
        i8::from(has(text, SUCCESS) || text.contains("成功"))
    }
}

pub fn is_chinese(text: &str) -> bool {
    text.chars().any(|c| ('\u{4e00}'..='\u{9fff}').contains(&c))
}

/// A number that is the same for one text on every machine.
pub fn hash(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_apart_in_any_style() {
        for name in ["avatarURLList", "avatar_url_list", "AVATAR-URL-LIST", "avatarUrl210List"] {
            assert_eq!(split(name), ["avatar", "url", "list"], "{name}");
        }
    }
}
