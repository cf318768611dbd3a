//! `sourceMaps.map`: from the text that the compiler was given back to the text that people wrote.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::Position;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The map of one file, in version 3 of the format.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SourceMap {
    pub sources: Vec<String>,
    mappings: String,
    /// Places in the compiled text, in order, each with its original.
    #[serde(skip)]
    segments: OnceLock<Vec<(Position, Position)>>,
}

/// By the name of the compiled text.
pub(super) type SourceMaps = FxHashMap<String, SourceMap>;

fn numbers(segment: &str) -> impl Iterator<Item = i32> {
    let mut digits = segment.bytes().map_while(|letter| DIGITS.iter().position(|&digit| digit == letter));
    std::iter::from_fn(move || {
        let mut value = 0_u32;
        for shift in (0..32).step_by(5) {
            let digit = digits.next()? as u32;
            value |= (digit & 31) << shift;
            if digit < 32 {
                break;
            }
        }
        Some(if value & 1 == 0 { (value >> 1) as i32 } else { -((value >> 1) as i32) })
    })
}

impl SourceMap {
    fn decode(&self) -> Vec<(Position, Position)> {
        let (mut segments, mut original) = (Vec::new(), Position { line: 1, column: 1 });
        for (text, line) in self.mappings.split(';').zip(1..) {
            let mut column = 1_u32;
            for mut steps in text.split(',').map(numbers) {
                column = column.saturating_add_signed(steps.next().unwrap_or(0));
                if let Some((lines, columns)) = steps.nth(1).zip(steps.next()) {
                    original.line = original.line.saturating_add_signed(lines);
                    original.column = original.column.saturating_add_signed(columns);
                    segments.push((Position { line, column }, original));
                }
            }
        }
        segments.sort_by_key(|&(compiled, _)| compiled);
        segments
    }

    /// The original of a place, and whether its own line has one. If not, it is that of the code before it.
    pub fn original(&self, place: Position) -> Option<(Position, bool)> {
        let segments = self.segments.get_or_init(|| self.decode());
        let (before, after) = segments.split_at(segments.partition_point(|&(compiled, _)| compiled <= place));
        let around = || before.last().into_iter().chain(after.first());
        let own = around().find(|(compiled, _)| compiled.line == place.line);
        own.or_else(|| around().next()).map(|&(_, original)| (original, own.is_some()))
    }
}
