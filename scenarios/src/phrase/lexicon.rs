//! Compares phrases word by word, knowing which of the words that apps use mean the same.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::is_han;

/// No word of the lexicon has more English words or Chinese characters.
const LONGEST_WORD: usize = 5;
const SYNONYM: f64 = 0.92;
/// What a word counts for if it is said not by a widget, but by the screen around it.
const IN_CONTEXT: f64 = 0.75;
/// Common family names that start few other words.
const SURNAMES: &str = "王李张刘陈杨赵吴徐孙胡朱郭罗郑梁宋韩冯邓曹彭肖袁潘蒋蔡杜魏吕丁沈姚卢姜崔谭廖贾韦邹孟秦邱侯邵薛";
/// English endings, and what each may have replaced.
const ENDINGS: [(&str, &str); 7] =
    [("s", ""), ("es", ""), ("ies", "y"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e")];

struct Meaning {
    words: Vec<&'static str>,
    weight: f64,
    is_action: bool,
}

#[derive(Default)]
struct Lexicon {
    meanings: Vec<Meaning>,
    by_word: HashMap<&'static str, Vec<usize>>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon::default();
    let mut is_action = false;
    for line in include_str!("../../lexicon.txt").lines().filter(|line| !line.is_empty()) {
        if line.starts_with('#') {
            is_action = line == "# Doing";
            continue;
        }
        let words: Vec<&str> = line.trim_start_matches('~').split(',').map(str::trim).collect();
        words.iter().for_each(|word| lexicon.by_word.entry(word).or_default().push(lexicon.meanings.len()));
        let weight = match line.starts_with('~') {
            true if lexicon.meanings.is_empty() => 0.05,
            true => 0.25,
            false => 1.0,
        };
        lexicon.meanings.push(Meaning { words, weight, is_action });
    }
    lexicon
});

/// Some everyday words of apps, in Chinese or in English.
pub(crate) fn samples(chinese: bool) -> impl Iterator<Item = &'static str> {
    let meanings = LEXICON.meanings.iter().filter(|meaning| meaning.weight == 1.0).step_by(3);
    meanings.filter_map(move |meaning| meaning.words.iter().copied().find(|word| word.starts_with(is_han) == chinese))
}

#[derive(Debug, Clone)]
pub(crate) struct Term {
    pub word: String,
    /// Empty for a word that the lexicon lacks. Of Chinese, that is one character.
    meanings: &'static [usize],
    weight: f64,
}

impl Term {
    fn known(word: String) -> Option<Self> {
        let stems = ENDINGS.iter().filter_map(|(ending, was)| {
            word.strip_suffix(ending).filter(|stem| stem.len() > 2).map(|stem| format!("{stem}{was}"))
        });
        let meanings =
            LEXICON.by_word.get(&*word).or_else(|| stems.into_iter().find_map(|it| LEXICON.by_word.get(&*it)))?;
        Some(Self { weight: LEXICON.meanings[meanings[0]].weight, meanings, word })
    }

    fn unknown(word: &str) -> Self {
        let weight = match word {
            _ if word.starts_with(is_han) => 0.5,
            _ if !word.contains(char::is_alphabetic) => 0.3,
            _ => 1.0,
        };
        Self { word: word.to_owned(), meanings: &[], weight }
    }

    /// Whether it is this word, or on the line that this word heads.
    pub fn is(&self, word: &str) -> bool {
        self.word == word || self.meanings.iter().any(|&meaning| LEXICON.meanings[meaning].words[0] == word)
    }

    /// Whether the two are one word, or on one line of words that say something.
    pub fn means(&self, other: &Self) -> bool {
        let is_shared =
            |meaning: &usize| other.meanings.contains(meaning) && !LEXICON.meanings[*meaning].words[0].is_empty();
        self.word == other.word || self.meanings.iter().any(is_shared)
    }

    pub fn says_nothing(&self) -> bool {
        self.meanings == [0]
    }

    fn says_much(&self) -> bool {
        self.meanings.is_empty() || self.weight == 1.0
    }

    /// How far another term says what this one does.
    fn said_by(&self, other: &Self) -> f64 {
        let shared = self.meanings.iter().filter(|meaning| other.meanings.contains(meaning));
        if self.word == other.word {
            1.0
        } else if let Some(weight) = shared.map(|&meaning| LEXICON.meanings[meaning].weight).reduce(f64::max) {
            // Words that say little are only loosely alike.
            if weight < 1.0 { 0.6 } else { SYNONYM }
        } else {
            let shared = self.word.chars().filter(|&c| is_han(c) && other.word.contains(c)).count();
            let share = shared as f64 / self.word.chars().count() as f64;
            share * if self.meanings.is_empty() { 0.8 } else { 0.45 }
        }
    }
}

/// A phrase, cut into the longest words that the lexicon has.
#[derive(Debug, Clone, Default)]
pub(crate) struct Terms(Vec<Term>);

impl IntoIterator for Terms {
    type Item = Term;
    type IntoIter = std::vec::IntoIter<Term>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Terms {
    /// The phrase must be [`plain`](super::plain).
    pub fn of(phrase: &str) -> Self {
        let mut units: Vec<&str> = Vec::new();
        for piece in phrase.split(' ').flat_map(|word| word.split_inclusive(is_han)) {
            let last = piece.char_indices().next_back().filter(|&(_, c)| is_han(c)).map_or(0, |(at, _)| at);
            units.extend([&piece[..last], &piece[last..]].into_iter().filter(|unit| !unit.is_empty()));
        }
        let (mut terms, mut rest) = (Vec::new(), &units[..]);
        while let Some(first) = rest.first() {
            let glue = if first.starts_with(is_han) { "" } else { " " };
            let mut lengths = (1..=rest.len().min(LONGEST_WORD)).rev();
            let known = lengths.find_map(|length| Some((length, Term::known(rest[..length].join(glue))?)));
            let (length, term) = known.unwrap_or_else(|| (1, Term::unknown(first)));
            terms.push(term);
            rest = &rest[length..];
        }
        Self(terms)
    }

    /// The phrase with each Chinese word or symbol that the lexicon has put into English.
    pub fn gloss(&self) -> String {
        let mut gloss = String::new();
        for Term { word, meanings, .. } in &self.0 {
            let is_english = word.starts_with(|c: char| c.is_ascii_alphanumeric());
            let word = meanings.first().filter(|_| !is_english).map_or(&**word, |&it| LEXICON.meanings[it].words[0]);
            let goes_on = gloss.ends_with(is_han) && word.starts_with(is_han);
            gloss.extend([if goes_on || gloss.is_empty() || word.is_empty() { "" } else { " " }, word]);
        }
        gloss
    }

    pub fn is_unknown(word: &str) -> bool {
        Term::known(word.to_lowercase()).is_none()
    }

    /// The Chinese names of people in it, as far as a family name before an unknown character shows them.
    pub fn people(&self) -> Vec<String> {
        let is_single = |term: &Term| term.meanings.is_empty() && term.word.starts_with(is_han);
        let is_surname = |term: &Term| is_single(term) && SURNAMES.contains(&term.word);
        let is_name = |pair: &&[Term]| {
            (is_surname(&pair[0]) && is_single(&pair[1]))
                || (["小", "老"].contains(&&*pair[0].word) && is_surname(&pair[1]))
        };
        self.0.windows(2).filter(is_name).map(|pair| pair[0].word.clone() + &pair[1].word).collect()
    }

    /// The terms that say much, and that another phrase does not say.
    fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Term> {
        self.0.iter().filter(|term| term.says_much() && !other.0.iter().any(|it| term.means(it)))
    }

    /// Whether another phrase says all that matters in this one, which is not nothing.
    pub fn is_said_by(&self, other: &Self) -> bool {
        self.0.iter().any(Term::says_much) && self.beyond(other).next().is_none()
    }

    /// Whether two phrases are the same but for one place, where each has a noun of its own: `green tea` and `black tea`.
    pub fn swaps_a_noun(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|terms| terms.0.iter().filter(|it| it.says_much()).collect::<Vec<_>>());
        let (mut ours, mut theirs, length) = (&ours[..], &theirs[..], ours.len());
        while let ([a, rest @ ..], [b, others @ ..]) = (ours, theirs)
            && a.means(b)
        {
            (ours, theirs) = (rest, others);
        }
        while let ([rest @ .., a], [others @ .., b]) = (ours, theirs)
            && a.means(b)
        {
            (ours, theirs) = (rest, others);
        }
        let is_noun = |term: &&Term| term.meanings.iter().all(|&meaning| !LEXICON.meanings[meaning].is_action);
        let are_apart =
            |a: &Term, b: &Term| a.said_by(b) == 0.0 && a.word.starts_with(is_han) == b.word.starts_with(is_han);
        ours.len() < length
            && [ours, theirs].iter().all(|terms| terms.iter().any(is_noun))
            && ours.iter().all(|a| theirs.iter().all(|b| are_apart(a, b)))
    }

    /// The share of this phrase that another says, or else its context.
    pub fn covered_by(&self, other: &Self, context: &Self) -> f64 {
        let said = |term: &Term, by: &Self| by.0.iter().map(|other| term.said_by(other)).fold(0.0, f64::max);
        let covered = self.0.iter().map(|term| term.weight * said(term, other).max(IN_CONTEXT * said(term, context)));
        covered.sum::<f64>() / self.0.iter().map(|term| term.weight).sum::<f64>().max(f64::EPSILON)
    }

    /// From 0 to 1: how much of this phrase a name says in its context, and how much of the name the phrase says.
    pub fn likeness(&self, name: &Self, context: &Self) -> f64 {
        let (ours, theirs) = (self.covered_by(name, context), name.covered_by(self, &Self::default()));
        if ours * theirs == 0.0 { 0.0 } else { 2.0 * ours * theirs / (ours + theirs) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(phrase: &str, name: &str, context: &str) -> f64 {
        Terms::of(phrase).likeness(&Terms::of(name), &Terms::of(context))
    }

    #[test]
    fn synonyms_match_across_languages_and_filler_counts_for_little() {
        assert!(likeness("passcode", "请输入密码", "") > 0.8);
        assert!(likeness("removing photos", "删除图片", "") > 0.9);
        assert!(likeness("确认密码", "请输入密码", "") < likeness("确认密码", "再次输入密码", ""));
        assert_eq!(likeness("通知", "通讯录", "").round(), 0.0);
    }

    #[test]
    fn the_screen_may_say_what_a_button_leaves_out_but_cannot_match_by_itself() {
        assert!(likeness("store the order", "保存", "新建订单") > likeness("store the order", "保存", "") + 0.15);
        assert_eq!(likeness("order", "保存", "订单"), 0.0);
    }

    #[test]
    fn a_gloss_keeps_what_the_lexicon_lacks() {
        assert_eq!(Terms::of("删除张三的3d照片").gloss(), "delete 张三 3d photo");
    }
}
