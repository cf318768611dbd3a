//! A safetensors file, read a piece at a time.
//!
//! Four fifths of the model are its table of 250,000 word vectors, of which a run needs a few thousand.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use ndarray::{Array1, Array2};
use serde::Deserialize;

use super::Fallible;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    data_offsets: (u64, u64),
}

pub(super) struct Weights {
    file: File,
    start: u64,
    entries: HashMap<String, Entry>,
}

impl Weights {
    pub fn open(path: &Path) -> Fallible<Self> {
        let mut file = File::open(path)?;
        let (mut length, size) = ([0; 8], file.metadata()?.len());
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length).min(size);
        let header = serde_json::from_reader(BufReader::new((&file).take(length)));
        let entries: HashMap<String, Entry> = header.map_err(|_| "model.safetensors is no safetensors file")?;
        if entries.values().any(|entry| entry.data_offsets.1 > size.saturating_sub(8 + length)) {
            return Err("model.safetensors is cut short; delete it".into());
        }
        Ok(Self { file, start: 8 + length, entries })
    }

    /// One row of a tensor whose rows have this length. A vector is its own row 0.
    pub fn row(&mut self, name: &str, row: usize, length: usize) -> Fallible<Array1<f32>> {
        let entry = self.entries.get(name).filter(|entry| entry.dtype == "F32");
        let (from, to) = entry.ok_or_else(|| format!("it has no F32 tensor {name}"))?.data_offsets;
        let length = (length as u64).saturating_mul(4);
        let offset = from.saturating_add(length.saturating_mul(row as u64));
        if offset.saturating_add(length) > to {
            return Err(format!("{name} is smaller than the tokenizer or config.json needs").into());
        }
        let mut numbers = vec![0.0_f32; length as usize / 4];
        self.file.seek(SeekFrom::Start(self.start + offset))?;
        // The file is little-endian, as is every system that hapscope runs on.
        self.file.read_exact(bytemuck::cast_slice_mut(&mut numbers))?;
        Ok(numbers.into())
    }

    /// The first rows of a tensor.
    pub fn matrix(&mut self, name: &str, rows: usize, columns: usize) -> Fallible<Array2<f32>> {
        Ok(self.row(name, 0, rows.saturating_mul(columns))?.into_shape_with_order((rows, columns))?)
    }
}
