//! The report's languages, and the template environment that speaks one of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use hapscope_datahub::Ratio;
use minijinja::value::{Kwargs, Serde, Value};
use minijinja::{Environment, Error, ErrorKind, escape_formatter};
use serde::Serialize;

use super::sayings::in_chinese;
use super::site::asset;
use crate::text::{clip, split_path, visible};

#[derive(Serialize)]
pub(super) struct Language {
    /// Its place in each entry of `strings.json`.
    column: usize,
    tag: &'static str,
    /// Its field in a check's advice.
    key: &'static str,
    name: &'static str,
    pub page: &'static str,
}

pub(super) const LANGUAGES: [Language; 2] = [
    Language { column: 0, tag: "en", key: "en", name: "English", page: "index.html" },
    Language { column: 1, tag: "zh-CN", key: "zh", name: "中文", page: "index.zh.html" },
];

fn all_strings() -> BTreeMap<String, [String; 2]> {
    serde_json::from_str(&asset("strings.json").unwrap_or_default()).expect("strings.json is checked by a test")
}

pub(super) fn environment(language: &Language) -> Environment<'static> {
    let own = |(key, all): (String, [String; 2])| (key, all[language.column].clone());
    let strings: Arc<BTreeMap<String, String>> = Arc::new(all_strings().into_iter().map(own).collect());
    let mut environment = Environment::new();
    environment.set_loader(|name| Ok(asset(&format!("templates/{name}"))));
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => escape_formatter(out, state, &Value::from(&*visible(text))),
        _ if value.is_none() => Ok(()),
        _ => escape_formatter(out, state, value),
    });
    environment.add_global("language", Value::from(Serde(language)));
    environment.add_global("other_language", Value::from(Serde(&LANGUAGES[1 - language.column])));
    environment.add_global("strings", Value::from(Serde(&*strings)));
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    environment.add_function("t", move |key: &str, blanks: Kwargs| {
        let missing = || Error::new(ErrorKind::InvalidOperation, format!("strings.json has no {key}"));
        strings.get(key).map(|phrase| fill(phrase, &blanks)).ok_or_else(missing)
    });
    let is_english = language.column == 0;
    environment.add_filter("said", move |text: &str| {
        (!is_english).then(|| in_chinese(text)).flatten().unwrap_or(text.to_owned())
    });
    environment.add_filter("number", grouped);
    environment.add_filter("percent", |ratio: Serde<Ratio>| ratio.0.to_string());
    environment.add_filter("duration", duration);
    environment.add_filter("clip", |text: &str, limit: usize| clip(text, limit).into_owned());
    environment.add_filter("base_name", |path: &str| split_path(path).1.to_owned());
    environment
}

/// A phrase with its `{blanks}` filled. One of the form `singular|plural` goes by the blank `n`.
fn fill(phrase: &str, blanks: &Kwargs) -> String {
    let blank = |name: &str| blanks.peek::<Value>(name).unwrap_or_default();
    let (singular, plural) = phrase.split_once('|').unwrap_or((phrase, phrase));
    let form = if blank("n") == Value::from(1) { singular } else { plural };
    let word = |value: Value| value.as_i64().map_or_else(|| value.to_string(), grouped);
    let pieces = form.split(['{', '}']).enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.to_owned() } else { word(blank(piece)) }).collect()
}

/// Such as `12,345`.
fn grouped(number: i64) -> String {
    match number.abs() {
        0..1000 => number.to_string(),
        size => format!("{},{:03}", grouped(number / 1000), size % 1000),
    }
}

fn duration(ms: f64) -> String {
    let seconds = (ms / 1000.0).round() as u64;
    match ms {
        ..10.0 => format!("{} ms", (ms * 100.0).round() / 100.0),
        ..1000.0 => format!("{ms:.0} ms"),
        ..60_000.0 => format!("{:.1} s", ms / 1000.0),
        ..3_600_000.0 => format!("{} min {} s", seconds / 60, seconds % 60),
        _ => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_languages_have_the_same_blanks() {
        for (key, phrases) in all_strings() {
            let blanks = phrases.each_ref().map(|it| BTreeSet::from_iter(it.split(['{', '}']).skip(1).step_by(2)));
            assert!(blanks[0] == blanks[1] && !phrases[1].is_empty(), "{key}");
        }
    }

    #[test]
    fn a_blank_stays_text() {
        let page =
            "{{ t('steps.n', n=1) }}; {{ t('steps.n', n=12005) }}; {{ t('load.failed', cause='<b>{n}$&\u{7}') }}";
        let filled = environment(&LANGUAGES[0]).render_named_str("page.html", page, ()).unwrap();
        assert!(filled.starts_with("1 step; 12,005 steps; ") && filled.contains("&lt;b&gt;{n}$&amp;␇"), "{filled}");
    }
}
