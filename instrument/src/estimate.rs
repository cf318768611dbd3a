//! The lines of a file that has no tree.
//!
//! Each line is judged by itself, so that an unclosed comment or string cannot hide the rest. It counts unless no
//! statement can start on it, and so the file has at least the lines that it had while it parsed.

use hapscope_datahub::{FileProbes, StatementProbe};

/// A file with one statement on each line of code. They share `probe`, which nothing hits.
pub(crate) fn uncovered_file(text: &str, probe: u32) -> FileProbes {
    let mut file = FileProbes { probes: probe..probe + 1, ..FileProbes::default() };
    let mut follows_call = false;
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        file.line_count = number;
        let code = without_leading_comment(line.trim());
        let is_attribute = follows_call
            && code.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
            && !code.trim_end_matches(';').contains(['{', '}', ';', '>']);
        if !is_attribute && code.contains(|c: char| !")]},; \t".contains(c)) {
            let end = line.encode_utf16().count() as u32 + 1;
            file.statements.push(StatementProbe { at: [number, 1, number, end].into(), probe });
        }
        if !code.is_empty() {
            follows_call = code.ends_with([')', '}']);
        }
    }
    file
}

fn without_leading_comment(line: &str) -> &str {
    let is_in_block = line == "*" || ["/*", "*/", "* "].iter().any(|start| line.starts_with(start));
    match line.split_once("*/") {
        _ if line.starts_with("//") => "",
        // A line that starts with a star may go on with a product.
        _ if !is_in_block || line.contains("=>") => line,
        Some((_, code)) => code.trim_start(),
        None => "",
    }
}
