//! A generated file that shows by itself whether it has been edited.

use crate::checksum;

const LABEL: &str = " hapscope checksum: ";

/// `text` with a last line, a comment that starts with `comment`, which holds its checksum.
pub fn sealed(text: &str, comment: &str) -> String {
    format!("{text}{comment}{LABEL}{}\n", checksum(format!("{text}{comment}").as_bytes()))
}

/// Whether a text is as [`sealed`] gave it.
pub fn is_sealed(text: &str) -> bool {
    text.rsplit_once(LABEL).is_some_and(|(body, sum)| checksum(body.as_bytes()) == sum.trim_end())
}
