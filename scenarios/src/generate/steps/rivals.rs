//! Widgets that are much like what a sentence names, and yet are something else: another order, another person, the
//! opposite button. However high they score, they are not what it means.

use hapscope_datahub::Screen;

use super::intent::{Intent, Verb};
use crate::generate::widget::{Role, Widget};
use crate::phrase::{Terms, contradicts, has_numbers_of, is_han, is_synonym, mentions, opposes, pattern, plain};

/// A box with more components than this is no row.
const LARGEST_ROW: usize = 60;

/// Whether a text names something else than a phrase does, though the two may share words.
pub(super) fn names_another(phrase: &str, text: &str) -> bool {
    contradicts(phrase, text)
        || lacks_a_name(phrase, text)
        || Terms::of(&plain(phrase)).swaps_a_noun(&Terms::of(&plain(text)))
}

/// The words of a phrase that are probably the names of people or products.
fn proper_names(phrase: &str) -> Vec<String> {
    let capitalised =
        pattern!(r"(?-i:[^0-9A-Za-z]([A-Z][a-z]*(?-u:\b)))").captures_iter(phrase).map(|it| it[1].to_owned());
    let unknown = capitalised.filter(|name| name != "I" && (name.len() == 1 || Terms::is_unknown(name)));
    unknown.chain(Terms::of(&plain(phrase)).people()).collect()
}

/// Whether a phrase has a number or a proper name that a text lacks.
fn lacks_a_name(phrase: &str, text: &str) -> bool {
    let mut digits = pattern!(r"[0-9]+(?:[.,][0-9]+)*").find_iter(phrase);
    // A name in Latin letters may be written in Chinese ones on the screen, and the other way round.
    let is_comparable = |name: &&String| name.contains(is_han) == text.contains(is_han);
    digits.any(|number| !has_numbers_of(text, number.as_str()))
        || proper_names(phrase).iter().filter(is_comparable).any(|name| !mentions(text, name))
}

fn words_in(screen: &Screen, component: usize) -> Vec<&str> {
    let nodes = screen.components[screen.subtree(component)].iter();
    nodes.flat_map(|node| [&*node.text, &node.hint, &node.description]).filter(|text| !text.is_empty()).collect()
}

/// The largest box around a widget that holds no other with its words, and whether that is a row. For a lone widget it is
/// all the screen.
fn surroundings(widget: &Widget, screen: &Screen) -> (usize, bool) {
    let (own, label) = (screen.subtree(widget.component), screen.label(widget.component));
    let kind = &screen.components[widget.component].kind;
    let is_twin = |other: usize| {
        !own.contains(&other)
            && screen.components[other].kind == *kind
            && screen.label(other) == label
            && !screen.subtree(other).contains(&widget.component)
    };
    let mut around = widget.component;
    for outer in screen.ancestors(widget.component) {
        if screen.components[around].kind.ends_with("Item") || screen.subtree(outer).any(is_twin) {
            return (around, screen.subtree(around).len() <= LARGEST_ROW);
        }
        around = outer;
    }
    (around, false)
}

pub(super) fn is_rival(intent: &Intent, widget: &Widget, screen: &Screen) -> bool {
    let (said, label) = (&intent.said, &widget.label);
    if intent.phrases.contains(&plain(label)) && has_numbers_of(label, said) {
        return false;
    }
    let own = words_in(screen, widget.component);
    let names: Vec<&str> = own.iter().copied().chain(widget.names.iter().map(|(name, _)| name.as_str())).collect();
    let (around, is_row) = surroundings(widget, screen);
    let context = words_in(screen, around);
    // A switch is tapped to turn it either way, and a field's hint is often an example.
    let is_named_by_its_label = widget.role != Role::Switch && !matches!(intent.verb, Verb::Type(_));
    // `Delete` may be Ann's by its row, but `Call Bob` is not.
    let has_other_names = |ours: &str, theirs: &str| {
        let names = proper_names(ours);
        !names.is_empty() && !names.iter().any(|name| mentions(theirs, name))
    };
    let is_of_another_row = || {
        let (terms, name) = (Terms::of(&plain(said)), context.iter().find(|text| !own.contains(text)));
        !terms.is_said_by(&Terms::of(&plain(&context.join(" "))))
            && name.is_some_and(|name| terms.swaps_a_noun(&Terms::of(&plain(&format!("{label} {name}")))))
    };
    intent.quoted.as_ref().is_some_and(|quoted| !has_quoted_text(quoted, intent, &names, &context))
        || (is_named_by_its_label && says_otherwise(intent, label, &own.join("; ")))
        || (has_other_names(said, &names.join("; ")) && has_other_names(label, said))
        || (lacks_a_name(said, &names.join("; ")) && lacks_a_name(said, &context.join("; ")))
        || (is_row && is_of_another_row())
}

/// Whether a widget goes by a text that the sentence quotes, or is in its row, as in `Delete "Tea"`.
fn has_quoted_text(quoted: &str, intent: &Intent, names: &[&str], context: &[&str]) -> bool {
    let is_called_so = |name: &&str| {
        let is_translation = name.contains(is_han) != quoted.contains(is_han);
        ((mentions(name, quoted) || is_translation) && !contradicts(name, quoted)) || is_synonym(name, quoted)
    };
    names.iter().take(1).any(is_called_so)
        || names.iter().any(|name| mentions(name, quoted))
        || (intent.phrases.len() > 1 && context.iter().any(|text| mentions(text, quoted)))
}

/// Whether a widget's label has another number, the opposite sense, or another noun in the same place.
fn says_otherwise(intent: &Intent, label: &str, all_its_words: &str) -> bool {
    let said = &intent.said;
    opposes(said, label)
        || (contradicts(said, label) && !has_numbers_of(all_its_words, said))
        || intent.phrases.iter().any(|phrase| plain(label) == format!("已{phrase}"))
        || Terms::of(&plain(said)).swaps_a_noun(&Terms::of(&plain(label)))
}
