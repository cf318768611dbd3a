//! Figures and names as every message and report words them.

use std::fmt;

use crate::{Fault, FaultKind, Ratio};

/// `1 fault`, `2 faults`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `41.7%`. It rounds down, so that only what is complete shows as 100%.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (u64::from(self.covered) * 1000).checked_div(self.total.into()) {
            Some(tenths) => f.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
            None => f.pad("–"),
        }
    }
}

impl FaultKind {
    /// A fault of this kind on one line: its name, or else its kind, and the first line of its message.
    pub fn title(self, name: &str, message: &str) -> String {
        let name = match (self, name.trim()) {
            (Self::Freeze, "") => "Freeze".into(),
            (Self::Freeze, reason) => format!("Freeze ({reason})"),
            (Self::Invariant, "") => "Broken invariant".into(),
            (_, "") => "Crash".into(),
            (_, name) => name.to_owned(),
        };
        match message.trim().lines().next() {
            Some(line) if line != name => format!("{name}: {line}"),
            _ => name,
        }
    }
}

impl Fault {
    /// The fault on one line.
    pub fn title(&self) -> String {
        self.kind.title(&self.name, &self.message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_complete_is_100_percent() {
        let shown = |covered, total| Ratio { covered, total }.to_string();
        assert_eq!([shown(9999, 10_000), shown(3, 3), shown(0, 0)], ["99.9%", "100.0%", "–"]);
    }
}
