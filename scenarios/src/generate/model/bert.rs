//! A BERT encoder with mean pooling. Each row of a matrix is one token.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;

use hapscope_datahub::stable_hash;
use ndarray::{Array1, Array2, Axis, s};
use serde::Deserialize;

use super::Fallible;
use super::tokenizer::Tokenizer;
use super::weights::Weights;

const WORDS: &str = "embeddings.word_embeddings.weight";
const TEXTS_A_BATCH: usize = 64;

#[derive(Deserialize)]
struct Config {
    hidden_size: NonZeroUsize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: NonZeroUsize,
    layer_norm_eps: f32,
}

fn open(folder: &Path) -> Fallible<(Config, Weights)> {
    let config = serde_json::from_str(&hapscope_files::read_text(&folder.join("config.json"), 1)?);
    Ok((config.map_err(|cause| format!("config.json: {cause}"))?, Weights::open(&folder.join("model.safetensors"))?))
}

/// The length of a model's vectors, and a number that tells it from other models.
pub(super) fn identify(folder: &Path) -> Fallible<(usize, u64)> {
    let (config, mut weights) = open(folder)?;
    let sample = weights.row(WORDS, 5, config.hidden_size.get())?;
    Ok((sample.len(), stable_hash(sample.iter().map(|x| x.to_bits()).collect::<Vec<u32>>())))
}

struct Linear {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

impl Linear {
    fn load(weights: &mut Weights, name: &str, inputs: usize, outputs: usize) -> Fallible<Self> {
        let weight = weights.matrix(&format!("{name}.weight"), outputs, inputs)?;
        Ok(Self { weight, bias: weights.row(&format!("{name}.bias"), 0, outputs)? })
    }

    fn forward(&self, states: &Array2<f32>) -> Array2<f32> {
        states.dot(&self.weight.t()) + &self.bias
    }
}

struct LayerNorm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl LayerNorm {
    fn load(weights: &mut Weights, name: &str, config: &Config) -> Fallible<Self> {
        let mut part = |part: &str| weights.row(&format!("{name}.LayerNorm.{part}"), 0, config.hidden_size.get());
        Ok(Self { weight: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
    }

    fn forward(&self, mut states: Array2<f32>) -> Array2<f32> {
        for mut token in states.rows_mut() {
            let width = token.len() as f32;
            token -= token.sum() / width;
            token /= (token.dot(&token) / width + self.epsilon).sqrt();
        }
        states * &self.weight + &self.bias
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attended: Linear,
    attention_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    norm: LayerNorm,
}

impl Layer {
    fn load(weights: &mut Weights, number: usize, config: &Config) -> Fallible<Self> {
        let name = |part: &str| format!("encoder.layer.{number}.{part}");
        let (width, wide) = (config.hidden_size.get(), config.intermediate_size);
        Ok(Self {
            query: Linear::load(weights, &name("attention.self.query"), width, width)?,
            key: Linear::load(weights, &name("attention.self.key"), width, width)?,
            value: Linear::load(weights, &name("attention.self.value"), width, width)?,
            attended: Linear::load(weights, &name("attention.output.dense"), width, width)?,
            attention_norm: LayerNorm::load(weights, &name("attention.output"), config)?,
            widen: Linear::load(weights, &name("intermediate.dense"), width, wide)?,
            narrow: Linear::load(weights, &name("output.dense"), wide, width)?,
            norm: LayerNorm::load(weights, &name("output"), config)?,
        })
    }

    /// `texts` says which rows belong together: a token attends only to its own text.
    fn forward(&self, states: Array2<f32>, texts: &[Range<usize>], heads: usize) -> Array2<f32> {
        let [query, key, value] = [&self.query, &self.key, &self.value].map(|part| part.forward(&states));
        let (mut mixed, share) = (Array2::zeros(states.dim()), states.ncols() / heads);
        for text in texts {
            for head in 0..heads {
                let block = s![text.clone(), head * share..(head + 1) * share];
                let scores = query.slice(block).dot(&key.slice(block).t()) / (share as f32).sqrt();
                mixed.slice_mut(block).assign(&softmax(scores).dot(&value.slice(block)));
            }
        }
        let states = self.attention_norm.forward(self.attended.forward(&mixed) + states);
        self.norm.forward(self.narrow.forward(&self.widen.forward(&states).mapv_into(gelu)) + states)
    }
}

fn softmax(mut scores: Array2<f32>) -> Array2<f32> {
    for mut row in scores.rows_mut() {
        let most = row.fold(f32::MIN, |most, &score| most.max(score));
        row.mapv_inplace(|score| (score - most).exp());
        row /= row.sum();
    }
    scores
}

fn gelu(x: f32) -> f32 {
    0.5 * x * (1.0 + libm::erff(x * std::f32::consts::FRAC_1_SQRT_2))
}

pub(super) struct Bert {
    config: Config,
    tokenizer: Tokenizer,
    weights: Weights,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn load(folder: &Path) -> Fallible<Self> {
        let (config, mut weights) = open(folder)?;
        let tokenizer = Tokenizer::load(&folder.join("tokenizer.json"))?;
        let norm = LayerNorm::load(&mut weights, "embeddings", &config)?;
        let layers = (0..config.num_hidden_layers).map(|number| Layer::load(&mut weights, number, &config));
        let layers = layers.collect::<Fallible<_>>()?;
        Ok(Self { config, tokenizer, weights, norm, layers })
    }

    /// A vector of length 1 for each text.
    pub fn embed(&mut self, texts: &[&str]) -> Fallible<Vec<Vec<f32>>> {
        let mut vectors = Vec::new();
        for batch in texts.chunks(TEXTS_A_BATCH) {
            let (states, texts) = self.inputs(batch)?;
            let heads = self.config.num_attention_heads.get();
            let states = self.layers.iter().fold(states, |states, layer| layer.forward(states, &texts, heads));
            vectors.extend(texts.into_iter().map(|text| {
                let sum = states.slice(s![text, ..]).sum_axis(Axis(0));
                (&sum / sum.dot(&sum).sqrt()).to_vec()
            }));
        }
        Ok(vectors)
    }

    /// What the first layer is given, and the rows that each text has in it.
    fn inputs(&mut self, texts: &[&str]) -> Fallible<(Array2<f32>, Vec<Range<usize>>)> {
        let width = self.config.hidden_size.get();
        let first_type = self.weights.row("embeddings.token_type_embeddings.weight", 0, width)?;
        let (mut states, mut rows) = (Array2::zeros((0, width)), Vec::new());
        for text in texts {
            let start = states.nrows();
            for (position, token) in self.tokenizer.encode(text).into_iter().enumerate() {
                let position = self.weights.row("embeddings.position_embeddings.weight", position, width)?;
                states.push_row((self.weights.row(WORDS, token as usize, width)? + position + &first_type).view())?;
            }
            rows.push(start..states.nrows());
        }
        Ok((self.norm.forward(states), rows))
    }
}
