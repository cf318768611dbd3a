//! Results as text for a terminal. An app's words in it are safe to print, but for those that say otherwise.

mod campaign;
mod graph;
mod screen;
mod summary;
mod test_cases;

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use console::{Alignment, measure_text_width, pad_str};
use hapscope_datahub::Fault;

pub use self::campaign::{missing_shards, shared_faults};
pub use self::graph::{static_graph, static_graph_dot};
pub use self::screen::screen;
pub use self::summary::{campaign, comparison, fault_line, summary};
pub use self::test_cases::test_status;

const SHOWN_FRAMES: usize = 16;

/// A file that a summary names with slashes, as this system writes its path.
fn file_in(dir: &Path, file: &str) -> PathBuf {
    dir.join(PathBuf::from_iter(file.split('/')))
}

/// `text` with its control characters escaped, since an app's messages could otherwise drive the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let shown = |c: char| if is_hidden(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.replace("\r\n", "\n").chars().map(shown).collect())
}

/// Rows of cells in columns, of which `figures` are set to the right. It is not yet [`printable`].
pub fn table(rows: &[Vec<String>], figures: Range<usize>) -> String {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let side = |column| if figures.contains(&column) { Alignment::Right } else { Alignment::Left };
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (it, &width))| pad_str(it, width, side(column), None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A labelled line for each fact that has something to say. It is not yet [`printable`].
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, impl Display)>) -> String {
    let facts = facts.into_iter().map(|(label, value)| (label, value.to_string())).filter(|(_, it)| !it.is_empty());
    facts.fold(String::new(), |text, (label, value)| text + &format!("{label:<13} {value}\n"))
}

/// All that a fault log tells. It is not yet [`printable`].
pub fn fault(fault: &Fault) -> String {
    let telling = ["Module name", "Process name", "Version", "Build info", "Timestamp"];
    let context = fault.context.iter().filter(|(name, _)| telling.contains(&name.as_str()));
    let own = [
        ("Fault", fault.title()),
        ("Kind", fault.kind.name().to_owned()),
        ("Location", fault.culprit().map_or("not in ArkTS code".to_owned(), ToString::to_string)),
        ("Cause", format!("{} (logs with the same cause count as one fault)", fault.cause())),
    ];
    let mut text = facts(own.into_iter().chain(context.map(|(name, value)| (name.as_str(), value.clone()))));
    for frame in fault.frames.iter().take(SHOWN_FRAMES) {
        let place = frame.source.as_ref().map(ToString::to_string).or(frame.library.clone()).unwrap_or_default();
        let function = if frame.function.is_empty() { "?" } else { &frame.function };
        let _ = writeln!(text, "  at {function} ({place})");
    }
    if fault.frames.len() > SHOWN_FRAMES {
        let _ = writeln!(text, "  and {} more, which --json lists", fault.frames.len() - SHOWN_FRAMES);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_shown() {
        assert_eq!(printable("a\u{1b}[2Jb\r\n\t中"), "a\\u{1b}[2Jb\n\t中");
    }
}
