//! How alike two phrases are in meaning.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Result;
pub(super) use crate::phrase::plain;
use crate::phrase::{Terms, is_han, samples};

/// The model tells short English phrases apart better than Chinese ones, so a phrase's English gloss counts for more.
const GLOSS_WEIGHT: f32 = 1.5;

/// Gives each text a vector of length 1.
pub trait Embedder {
    fn embed(&mut self, texts: &[&str]) -> Result<Vec<Vec<f32>>>;
}

/// A phrase as it is compared.
#[derive(Default)]
struct Phrase {
    terms: Terms,
    /// Empty without a model.
    vector: Vec<f32>,
}

/// Compares phrases by their words and, if it has a model, by their sentence embeddings.
#[derive(Default)]
pub struct Meanings {
    embedder: Option<Box<dyn Embedder>>,
    only_spells: bool,
    /// The mean vector of English words of apps, and that of Chinese ones.
    centres: Option<[Vec<f32>; 2]>,
    phrases: HashMap<String, Phrase>,
}

impl Meanings {
    pub fn with(embedder: impl Embedder + 'static) -> Self {
        Self { embedder: Some(Box::new(embedder)), ..Self::default() }
    }

    /// Knows neither a model nor the lexicon. It is the benchmark's baseline.
    pub fn of_spelling() -> Self {
        Self { only_spells: true, ..Self::default() }
    }

    /// Reads the phrases that are about to be compared. Embedding is quicker all at once.
    pub(super) fn prepare<'a>(&mut self, phrases: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let new: BTreeSet<&str> = phrases.into_iter().filter(|phrase| !self.phrases.contains_key(*phrase)).collect();
        let terms: Vec<Terms> = new.iter().map(|phrase| Terms::of(phrase)).collect();
        let glosses: Vec<String> = terms.iter().map(Terms::gloss).collect();
        let texts: Vec<&str> = new.iter().zip(&glosses).flat_map(|(phrase, gloss)| [*phrase, gloss]).collect();
        let vectors = self.centred(&texts)?;
        for ((phrase, terms), gloss) in new.into_iter().zip(terms).zip(&glosses) {
            let parts = [(phrase, 1.0), (gloss, GLOSS_WEIGHT)].map(|(text, weight)| Some((vectors.get(text)?, weight)));
            self.phrases.insert(phrase.to_owned(), Phrase { terms, vector: unit(sum(parts.into_iter().flatten())) });
        }
        Ok(())
    }

    /// The model puts all short labels of one language close together, so what they have in common is taken off.
    fn centred<'a>(&mut self, texts: &[&'a str]) -> Result<HashMap<&'a str, Vec<f32>>> {
        let texts: BTreeSet<&str> = texts.iter().copied().filter(|text| text.contains(char::is_alphabetic)).collect();
        let Some(embedder) = self.embedder.as_mut().filter(|_| !texts.is_empty()) else { return Ok(HashMap::new()) };
        let mut centre = |chinese: bool| -> Result<Vec<f32>> {
            let vectors = embedder.embed(&samples(chinese).collect::<Vec<_>>())?;
            Ok(sum(vectors.iter().map(|vector| (vector, 1.0 / vectors.len() as f32))))
        };
        let centres = match self.centres.take() {
            Some(centres) => centres,
            None => [centre(false)?, centre(true)?],
        };
        let (centres, texts) = (self.centres.insert(centres), Vec::from_iter(texts));
        let centred = |(text, vector): (&&'a str, Vec<f32>)| {
            (*text, unit(sum([(&vector, 1.0), (&centres[usize::from(text.contains(is_han))], -1.0)].into_iter())))
        };
        Ok(texts.iter().zip(embedder.embed(&texts)?).map(centred).collect())
    }

    /// From 0 to 1. Both must be [`plain`] and prepared.
    pub(super) fn similarity(&self, phrase: &str, name: &str) -> f64 {
        self.similarity_on(phrase, name, "")
    }

    /// As `similarity`, where `heading` may say a part of the phrase that the name leaves out.
    pub(super) fn similarity_on(&self, phrase: &str, name: &str, heading: &str) -> f64 {
        let both = self.phrases.get(phrase).zip(self.phrases.get(name));
        let Some((ours, theirs)) = both.filter(|_| !self.only_spells && phrase != name) else {
            return spelling(phrase, name);
        };
        let none = Terms::default();
        let worded = ours.terms.likeness(&theirs.terms, self.phrases.get(heading).map_or(&none, |it| &it.terms));
        if ours.vector.is_empty() || theirs.vector.is_empty() {
            return worded;
        }
        let cosine = f64::from(dot(&ours.vector, &theirs.vector)).clamp(0.0, 1.0);
        0.7 * cosine.max(worded) + 0.3 * cosine.min(worded)
    }

    /// How much of a phrase a text says, whatever else it does.
    pub(super) fn coverage(&self, phrase: &str, text: &str) -> f64 {
        match self.phrases.get(phrase).zip(self.phrases.get(text)).filter(|_| !self.only_spells) {
            Some((ours, theirs)) => ours.terms.covered_by(&theirs.terms, &Terms::default()),
            None => f64::from(u8::from(text.contains(phrase))),
        }
    }
}

fn dot(ours: &[f32], theirs: &[f32]) -> f32 {
    ours.iter().zip(theirs).map(|(a, b)| a * b).sum()
}

fn sum<'a>(weighted: impl Iterator<Item = (&'a Vec<f32>, f32)>) -> Vec<f32> {
    weighted.fold(Vec::new(), |mut total, (vector, weight)| {
        total.resize(vector.len(), 0.0);
        total.iter_mut().zip(vector).for_each(|(total, x)| *total += weight * x);
        total
    })
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(f32::EPSILON);
    vector.into_iter().map(|x| x / length).collect()
}

/// Words, and for Chinese single characters and their pairs.
fn terms(phrase: &str) -> HashSet<String> {
    let mut terms: HashSet<String> = phrase.split(|c| c == ' ' || is_han(c)).map(str::to_owned).collect();
    let chars: Vec<char> = phrase.chars().collect();
    terms.extend(chars.iter().filter(|&&c| is_han(c)).map(char::to_string));
    terms.extend(chars.windows(2).filter(|pair| pair.iter().all(|&c| is_han(c))).map(String::from_iter));
    terms.remove("");
    terms
}

/// How alike two phrases are in spelling. One that the other holds whole counts for much.
fn spelling(ours: &str, theirs: &str) -> f64 {
    if ours == theirs {
        return f64::from(u8::from(!ours.is_empty()));
    }
    if !ours.chars().any(|c| c != ' ' && theirs.contains(c)) {
        return 0.0;
    }
    let (ours, theirs) = (terms(ours), terms(theirs));
    let shared = ours.intersection(&theirs).count();
    let dice = 2.0 * shared as f64 / (ours.len() + theirs.len()).max(1) as f64;
    if shared > 0 && shared == ours.len().min(theirs.len()) { 0.45 + 0.5 * dice } else { 0.9 * dice }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_phrase_inside_another_beats_a_shared_letter() {
        assert!(spelling("打开购物车", "购物车") > spelling("打开购物车", "购买"));
        assert!(spelling("the cart page", "cart") > 0.6);
        assert_eq!(spelling("cart", "chart"), 0.0);
    }
}
