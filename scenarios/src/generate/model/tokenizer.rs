//! Cuts text into a model's tokens, as its `tokenizer.json` says. BERT models use Unigram or WordPiece.
//!
//! Hugging Face's own library gives the same tokens, but takes a minute to build for what fits on a page.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use spm_precompiled::Precompiled;
use unicode_normalization::UnicodeNormalization;

use super::Fallible;

const MOST_TOKENS: usize = 64;
/// No token is longer, in characters.
const LONGEST_PIECE: usize = 100;
/// What SentencePiece takes off the score of its rarest piece, for a character that it does not know.
const UNKNOWN_PENALTY: f64 = 10.0;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(default)]
    normalizer: Value,
    #[serde(borrow)]
    model: Model<'a>,
}

#[derive(Deserialize)]
struct Model<'a> {
    #[serde(borrow)]
    vocab: &'a RawValue,
    merges: Option<serde::de::IgnoredAny>,
}

enum Method {
    Unigram { characters: Option<Precompiled>, scores: Vec<f64>, unknown_score: f64 },
    WordPiece { lowercase: bool, strip_accents: bool },
}

pub(super) struct Tokenizer {
    method: Method,
    tokens: FxHashMap<String, u32>,
    start: u32,
    end: u32,
    unknown: u32,
}

impl Tokenizer {
    pub fn load(path: &Path) -> Fallible<Self> {
        Ok(Self::parse(&hapscope_files::read_text(path, 128)?).map_err(|cause| format!("tokenizer.json: {cause}"))?)
    }

    fn parse(text: &str) -> Fallible<Self> {
        let File { normalizer, model } = serde_json::from_str(text)?;
        if model.merges.is_some() {
            return Err("it is a BPE tokenizer, and only Unigram and WordPiece can be used".into());
        }
        let (method, tokens, marks): (_, FxHashMap<String, u32>, _) = if model.vocab.get().starts_with('[') {
            let pieces: Vec<(String, f64)> = serde_json::from_str(model.vocab.get())?;
            let (pieces, scores): (Vec<String>, Vec<f64>) = pieces.into_iter().unzip();
            let mut parts = normalizer["normalizers"].as_array().into_iter().flatten().chain([&normalizer]);
            let characters = parts.find(|part| part["type"] == "Precompiled").map(Precompiled::deserialize);
            let unknown_score = scores.iter().copied().fold(0.0, f64::min) - UNKNOWN_PENALTY;
            let method = Method::Unigram { characters: characters.transpose()?, scores, unknown_score };
            (method, pieces.into_iter().zip(0..).collect(), ["<s>", "</s>", "<unk>"])
        } else {
            let lowercase = normalizer["lowercase"] == true;
            let strip_accents = normalizer["strip_accents"].as_bool().unwrap_or(lowercase);
            let tokens = serde_json::from_str(model.vocab.get())?;
            (Method::WordPiece { lowercase, strip_accents }, tokens, ["[CLS]", "[SEP]", "[UNK]"])
        };
        let [start, end, unknown] = marks.map(|mark| tokens.get(mark).copied().ok_or(format!("it has no {mark}")));
        Ok(Self { method, tokens, start: start?, end: end?, unknown: unknown? })
    }

    /// The first tokens of a text, between the marks of its start and its end.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let framed = |tokens: &mut dyn Iterator<Item = u32>| {
            [self.start].into_iter().chain(tokens.take(MOST_TOKENS - 2)).chain([self.end]).collect()
        };
        match &self.method {
            Method::Unigram { characters, scores, unknown_score } => {
                let text = characters.as_ref().map_or_else(|| text.to_owned(), |map| map.normalize_string(text));
                let pieces = |word| self.likeliest_pieces(&format!("▁{word}"), scores, *unknown_score);
                framed(&mut text.split_whitespace().flat_map(pieces))
            }
            &Method::WordPiece { lowercase, strip_accents } => {
                static UNSEEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\p{Cc}\p{Cf}\p{Co}\x{fffd}--\t\n\r]"));
                static ACCENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Mn}"));
                static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\s\p{P}[:punct:]\p{Han}]+|\S"));
                let mut text = UNSEEN.replace_all(text, "").into_owned();
                if strip_accents {
                    text = ACCENT.replace_all(&text.nfd().collect::<String>(), "").into_owned();
                }
                let text = if lowercase { text.to_lowercase() } else { text };
                let pieces = |word: regex::Match| self.longest_pieces(word.as_str()).unwrap_or(vec![self.unknown]);
                framed(&mut WORD.find_iter(&text).flat_map(pieces))
            }
        }
    }

    /// Unigram: the way to cut a word whose scores add up to the most.
    fn likeliest_pieces(&self, word: &str, scores: &[f64], unknown_score: f64) -> Vec<u32> {
        let edges: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        // For each edge: the best sum up to it, the edge before, and the token between the two.
        let mut best = vec![(0.0, 0, self.unknown)];
        for to in 1..edges.len() {
            let ways = (to.saturating_sub(LONGEST_PIECE)..to).filter_map(|from| {
                let known = self.tokens.get(&word[edges[from]..edges[to]]).map(|&it| (it, scores[it as usize]));
                let (token, score) = known.or((from + 1 == to).then_some((self.unknown, unknown_score)))?;
                Some((best[from].0 + score, from, token))
            });
            let way = ways.reduce(|first, other| if other.0 > first.0 { other } else { first });
            best.extend(way);
        }
        let path = std::iter::successors(best.last(), |way| (way.1 > 0).then(|| &best[way.1]));
        let mut tokens: Vec<u32> = path.map(|way| way.2).collect();
        tokens.dedup_by(|a, b| a == b && *a == self.unknown);
        tokens.reverse();
        tokens
    }

    /// WordPiece: the longest known piece, again and again.
    fn longest_pieces(&self, word: &str) -> Option<Vec<u32>> {
        let (mut tokens, mut rest) = (Vec::new(), Some(word).filter(|word| word.chars().count() <= LONGEST_PIECE)?);
        while !rest.is_empty() {
            let prefix = if tokens.is_empty() { "" } else { "##" };
            let known = |end| Some((end, *self.tokens.get(&format!("{prefix}{}", rest.get(..end)?))?));
            let (end, token) = (1..=rest.len()).rev().find_map(known)?;
            tokens.push(token);
            rest = &rest[end..];
        }
        Some(tokens)
    }
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unigram_takes_the_likeliest_cut_and_joins_what_it_does_not_know() {
        let vocab = r#"[["<s>",0],["</s>",0],["<unk>",0],["▁",-1],["▁ab",-2],["c",-9],["▁a",-3],["bc",-3]]"#;
        let tokenizer = Tokenizer::parse(&format!(r#"{{"model":{{"vocab":{vocab}}}}}"#)).unwrap();
        assert_eq!(tokenizer.encode("abc  ab 你好c"), [0, 6, 7, 4, 3, 2, 5, 1]);
        assert_eq!(tokenizer.encode(&"ab ".repeat(500)).len(), MOST_TOKENS);
    }

    #[test]
    fn wordpiece_takes_the_longest_piece_first() {
        let vocab = r###"{"[CLS]":0,"[SEP]":1,"[UNK]":2,"caf":3,"ca":4,"##e":5,"!":6,"你":7}"###;
        let file = format!(r#"{{"normalizer":{{"lowercase":true}},"model":{{"vocab":{vocab}}}}}"#);
        assert_eq!(Tokenizer::parse(&file).unwrap().encode("Café! 你好 cafx"), [0, 3, 5, 6, 7, 2, 2, 1]);
    }

    #[test]
    fn another_kind_is_refused() {
        let refusal = Tokenizer::parse(r#"{"model":{"vocab":{},"merges":[]}}"#).err().unwrap();
        assert!(refusal.to_string().contains("BPE"));
    }
}
