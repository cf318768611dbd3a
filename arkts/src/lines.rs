//! Byte offsets to lines and columns.

/// Answers "where is this byte?" in logarithmic time, however long the lines are.
#[derive(Debug, Clone)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// After each non-ASCII character: its end offset, and by how many bytes UTF-8 has outrun UTF-16 so far.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    /// Indexes `text`. LF, CRLF and a lone CR each end a line.
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        let mut surplus = Vec::new();
        let mut total = 0;
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at as u32 + 1);
            } else if byte >= 0xC0 {
                let length = byte.leading_ones();
                total += if length == 2 { 1 } else { 2 };
                surplus.push((at as u32 + length, total));
            }
        }
        Self { starts, surplus }
    }

    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start as usize <= offset).max(1) as u32
    }

    /// The line and column of a byte offset, both from 1. Columns count UTF-16 units, as the toolchain's do.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line(offset);
        let start = self.starts[line as usize - 1];
        (line, self.units_before(offset as u32).saturating_sub(self.units_before(start)) + 1)
    }

    /// How many lines there are, counting the one after a final line break.
    pub fn line_count(&self) -> u32 {
        self.starts.len() as u32
    }

    fn units_before(&self, offset: u32) -> u32 {
        let passed = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_utf16_columns_and_every_kind_of_line_break() {
        let text = "a\r\n中é😀b\rc\nd";
        let index = LineIndex::new(text);
        let found = ['a', 'b', 'c', 'd'].map(|letter| index.position(text.find(letter).unwrap()));
        assert_eq!(found, [(1, 1), (2, 5), (3, 1), (4, 1)]);
    }
}
