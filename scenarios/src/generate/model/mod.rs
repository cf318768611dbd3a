//! The local sentence model, and the cache of its vectors.

mod bert;
mod files;
mod tokenizer;
mod weights;

use std::collections::HashMap;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use hapscope_datahub::stable_hash;

use self::bert::Bert;
pub use self::files::{Download, ModelSource};
use super::{Embedder, GenerateError, Meanings, Result};

type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

impl Meanings {
    /// Finds the model's files, fetching them if need be. The model itself is loaded only when a vector is not cached.
    pub fn with_model(source: &ModelSource, watch: &mut dyn FnMut(Download<'_>)) -> Result<Self> {
        let folder = source.folder(watch)?;
        let (width, fingerprint) = bert::identify(&folder).map_err(|cause| unusable(&folder, cause))?;
        let cache = source.cache.join(format!("vectors-1-{fingerprint:016x}.bin"));
        let known = read_vectors(&fs::read(&cache).unwrap_or_default(), width);
        Ok(Self::with(Model { folder, bert: None, cache, known }))
    }
}

fn unusable(folder: &std::path::Path, cause: impl std::fmt::Display) -> GenerateError {
    GenerateError::Model(format!("in {} cannot be used: {cause}", folder.display()))
}

struct Model {
    folder: PathBuf,
    bert: Option<Bert>,
    /// A list of records: a text's hash, its vector, and a hash of both. The texts themselves are not stored.
    cache: PathBuf,
    known: HashMap<u64, Vec<f32>>,
}

fn read_vectors(mut bytes: &[u8], width: usize) -> HashMap<u64, Vec<f32>> {
    let mut known = HashMap::new();
    while let Some((record, rest)) = bytes.split_at_checked(8 + 4 * width + 8) {
        let (body, check) = record.split_at(record.len() - 8);
        let Some((key, vector)) = body.split_first_chunk::<8>().filter(|_| stable_hash(body).to_le_bytes() == check)
        else {
            // A write was cut short; the next whole record starts somewhere after it.
            bytes = &bytes[1..];
            continue;
        };
        known.insert(u64::from_le_bytes(*key), vector.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect());
        bytes = rest;
    }
    known
}

fn record(key: u64, vector: &[f32]) -> Vec<u8> {
    let mut bytes: Vec<u8> = key.to_le_bytes().into_iter().chain(vector.iter().flat_map(|x| x.to_le_bytes())).collect();
    bytes.extend(stable_hash(&bytes[..]).to_le_bytes());
    bytes
}

impl Embedder for Model {
    fn embed(&mut self, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let new: Vec<&str> =
            texts.iter().copied().filter(|text| !self.known.contains_key(&stable_hash(text))).collect();
        if !new.is_empty() {
            let bert = self.bert.take().map_or_else(|| Bert::load(&self.folder), Ok);
            let bert = self.bert.insert(bert.map_err(|cause| unusable(&self.folder, cause))?);
            let vectors = bert.embed(&new).map_err(|cause| unusable(&self.folder, cause))?;
            let keyed: Vec<(u64, Vec<f32>)> = new.iter().map(stable_hash).zip(vectors).collect();
            let records: Vec<u8> = keyed.iter().flat_map(|(key, vector)| record(*key, vector)).collect();
            // Without a cache it is only slower.
            let _ = self.cache.parent().map(fs::create_dir_all);
            let _ =
                OpenOptions::new().create(true).append(true).open(&self.cache).map(|mut file| file.write_all(&records));
            self.known.extend(keyed);
        }
        Ok(texts.iter().map(|text| self.known[&stable_hash(text)].clone()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_was_cut_short_costs_only_itself() {
        let bytes = [record(1, &[0.5, 1.0]), record(2, &[0.0, 0.0])[..11].to_vec(), record(3, &[2.0, 3.0])].concat();
        assert_eq!(read_vectors(&bytes, 2), HashMap::from([(1, vec![0.5, 1.0]), (3, vec![2.0, 3.0])]));
    }
}
