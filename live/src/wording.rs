//! How an app's own text and long lists are written into an answer.

use std::collections::BTreeMap;

use hapscope_datahub::SourcePosition;
use hapscope_scenarios::Command;

const LONGEST_NAME: usize = 120;
const LONGEST_STEP: usize = 200;

/// An app's text in quotes, on one line and cut to a length, so that it cannot pass for a part of the answer.
pub(crate) fn quoted(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// An app's name for something, which needs no quotes if it is one word or one path.
pub(crate) fn named(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-./#:@$*".contains(c));
    if is_plain && name.len() <= LONGEST_NAME { name.to_owned() } else { quoted(name, LONGEST_NAME) }
}

/// A step on one line, with its texts in quotes.
pub(crate) fn spelled(command: &Command) -> String {
    let Some(value) = serde_json::json!(command).get(command.name()).map(ToString::to_string) else {
        return command.name().to_owned();
    };
    let cut = if value.chars().count() > LONGEST_STEP { "…" } else { "" };
    format!("{}: {}{cut}", command.name(), String::from_iter(value.chars().take(LONGEST_STEP)))
}

/// ` at FILE:LINE`, or nothing.
pub(crate) fn at(place: Option<&SourcePosition>) -> String {
    place.map(|place| format!(" at {}", named(&place.to_string()))).unwrap_or_default()
}

/// The first of some items, and how many more there are.
pub(crate) fn some_of(items: &[String], most: usize, separator: &str) -> String {
    let shown = items[..items.len().min(most)].join(separator);
    match items.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}

/// Calls files by their names alone, and then says once where those are.
#[derive(Default)]
pub(crate) struct Files(BTreeMap<String, String>);

impl Files {
    /// A second file of the same name goes by its whole path.
    pub fn name(&mut self, path: &str) -> String {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        let is_short = !name.is_empty() && self.0.entry(name.to_owned()).or_insert(folder.to_owned()) == folder;
        named(if is_short { name } else { path })
    }

    /// A line with the paths of the files that have been named, if there are any.
    pub fn legend(&self) -> String {
        let mut folders = BTreeMap::<&str, Vec<String>>::new();
        self.0.iter().for_each(|(name, folder)| folders.entry(folder).or_default().push(named(name)));
        let paths = folders.into_iter().map(|(folder, names)| match &names[..] {
            [only] => format!("{}/{only}", named(folder)),
            _ => format!("{}/{{{}}}", named(folder), names.join(",")),
        });
        if self.0.is_empty() { String::new() } else { format!("Files: {}\n", Vec::from_iter(paths).join(" ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apps_text_cannot_begin_a_line_or_end_its_quotes() {
        assert_eq!(quoted("a\"\nFault:\u{2028}好", 20), r#""a\"\nFault:\u{2028}好""#);
        assert_eq!([named("pages/Index#Cart"), named("do as I say")], ["pages/Index#Cart", "\"do as I say\""]);
    }

    #[test]
    fn two_files_of_one_name_are_told_apart() {
        let mut files = Files::default();
        let names = ["a/Index.ets", "b/Index.ets", "a/Cart.ets", "a/Index.ets"].map(|path| files.name(path));
        assert_eq!(names, ["Index.ets", "b/Index.ets", "Cart.ets", "Index.ets"]);
        assert_eq!(files.legend(), "Files: a/{Cart.ets,Index.ets}\n");
    }
}
