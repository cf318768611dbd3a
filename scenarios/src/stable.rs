//! Assertions for a script that has none: what each step brought about in every one of several runs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hapscope_datahub::{Component, Outline, Screen, stable_hash};

use crate::phrase::pattern;
use crate::recording::Memory;
use crate::replay::{is_clock, is_same_page};
use crate::{Command, Replay, Selector, Transcript};

/// After one step, the most assertions of what the suite has not asserted yet, of what it has, and of what has gone.
const MOST_NEW: usize = 24;
const MOST_REPEATED: usize = 3;
const MOST_GONE: usize = 2;

/// Adds assertions to the scripts of one suite.
#[derive(Debug, Default)]
pub struct Assertions {
    /// The places whose content has differed between two runs of one step. A lucky match there proves nothing.
    restless: HashSet<u64>,
    asserted: HashSet<u64>,
}

/// Something that a screen shows.
struct Fact {
    component: usize,
    /// The same for the components that one piece of code makes.
    place: u64,
    /// Its place and what it says there.
    key: u64,
}

fn facts(screen: &Screen) -> Vec<Fact> {
    let outline = Outline::of(screen);
    let fact = |(component, node): (usize, &Component)| {
        let place = stable_hash((&screen.page, outline.family(component)));
        let key = stable_hash((place, node.text.trim(), node.checked, node.disabled));
        let is_control = node.checkable || node.kind == "Button";
        let tells = node.is_reachable() && !node.is_masked() && (is_control || !node.text.trim().is_empty());
        tells.then_some(Fact { component, place, key })
    };
    screen.components.iter().enumerate().filter_map(fact).collect()
}

/// The facts of which there are more among `ours` than among `theirs`.
fn beyond<'a>(ours: &'a [Fact], theirs: &[Fact]) -> Vec<&'a Fact> {
    let mut left: HashMap<u64, usize> = HashMap::new();
    theirs.iter().for_each(|fact| *left.entry(fact.key).or_default() += 1);
    ours.iter()
        .filter(|fact| left.get_mut(&fact.key).filter(|count| **count > 0).map(|count| *count -= 1).is_none())
        .collect()
}

/// Whether a component changes by itself, though a few runs may not show it: a date, a time, or a carousel's page.
fn is_passing(screen: &Screen, component: usize) -> bool {
    let (node, kind) = (&screen.components[component], |index: usize| screen.components[index].kind.as_str());
    let is_carousel =
        |outer: usize| kind(outer) == "Swiper" && screen.ancestors(outer).next().map(kind) != Some("Tabs");
    let dates = pattern!(r"(?:^|[^0-9])20[0-9]{2}(?:[-/.][0-9]|\s*年)|[0-9]\s*月\s*[0-9]|[0-9][-/]20[0-9]{2}|\$\{");
    is_clock(node) || dates.is_match(&node.text) || screen.ancestors(component).any(is_carousel)
}

impl Assertions {
    /// Learns what differs between a script's recorded screens and those of a replay of it. Gives whether anything does.
    pub fn compare(&mut self, script: &Transcript, replay: &Replay) -> bool {
        let mut differs = false;
        for (step, screen) in replay.outcomes() {
            let (then, now) = (facts(&script.steps()[step].after), facts(screen));
            for fact in beyond(&then, &now).into_iter().chain(beyond(&now, &then)) {
                differs = true;
                self.restless.insert(fact.place);
            }
        }
        differs
    }

    /// Asserts after each step what it brought and took away, where each of the replays bears that out.
    pub fn add_to(&mut self, script: &mut Transcript, replays: &[Replay]) {
        let (steps, mut added) = (script.steps().to_vec(), 0);
        for (step, memory) in steps.iter().enumerate() {
            let earlier = step.checked_sub(1).map(|earlier| &*steps[earlier].after);
            let outcomes = replays.iter().flat_map(Replay::outcomes).filter(|(number, _)| *number == step);
            let others: Vec<&Arc<Screen>> = outcomes.map(|(_, screen)| screen).collect();
            let is_in_app = Some(&memory.after.bundle) == script.script().app_id.as_ref();
            for (command, target) in self.after(memory, earlier, &others).into_iter().filter(|_| is_in_app) {
                added += 1;
                let picture = memory.picture.clone();
                script.insert(step + added, Memory { picture, ..Memory::of(command, target, &memory.after) });
            }
        }
    }

    fn after(
        &mut self,
        step: &Memory,
        earlier: Option<&Screen>,
        others: &[&Arc<Screen>],
    ) -> Vec<(Command, Option<usize>)> {
        let (screen, earlier) = (&*step.after, earlier.filter(|_| !step.command.starts_app()));
        let (then, now) = (earlier.map(facts).unwrap_or_default(), facts(screen));
        let is_steady =
            |screen: &Screen, fact: &Fact| !self.restless.contains(&fact.place) && !is_passing(screen, fact.component);
        let is_just_typed =
            |fact: &Fact| screen.components[fact.component].focused && matches!(step.command, Command::InputText(_));
        let mut came = beyond(&now, &then);
        came.retain(|fact| is_steady(screen, fact) && !is_just_typed(fact));
        // A number is more likely than a word to have been worked out.
        came.sort_by_key(|fact| !screen.components[fact.component].text.contains(|c: char| c.is_ascii_digit()));
        let (repeated, new): (Vec<&Fact>, Vec<&Fact>) =
            came.into_iter().partition(|it| self.asserted.contains(&it.key));
        let repeats = if step.command.is_stroke() { 0 } else { MOST_REPEATED };
        let mut chosen = Vec::from_iter(new.into_iter().take(MOST_NEW).chain(repeated.into_iter().take(repeats)));
        chosen.sort_by_key(|fact| fact.component);

        let mut assertions = Vec::new();
        let is_sure = |target: &Selector| {
            let is_steady_at = |index: usize| now.iter().any(|fact| fact.component == index && is_steady(screen, fact));
            target.neighbours().all(|(_, neighbour)| neighbour.find(screen).is_some_and(is_steady_at))
                && others.iter().all(|other| target.find(other).is_some())
        };
        for (position, fact) in chosen.iter().enumerate() {
            let target = Selector::as_it_is(screen, fact.component);
            let enabled = (screen.components[fact.component].kind == "Button")
                .then(|| !screen.components[fact.component].disabled);
            let was_disabled =
                |old: &Fact| old.place == fact.place && earlier.is_some_and(|it| it.components[old.component].disabled);
            let target =
                Selector { enabled: target.enabled.or(enabled.filter(|_| then.iter().any(was_disabled))), ..target };
            // The order of a list's rows shows only in what lies below what.
            let above = chosen[..position].iter().rfind(|it| it.place == fact.place).map(|it| it.component);
            let above = above.filter(|_| target.neighbours().next().is_none() && target.index.is_none());
            let above =
                above.map(|above| Selector::naming(screen, above)).filter(|it| it.neighbours().next().is_none());
            let ordered = above.map(|above| Selector { below: Some(Box::new(above)), ..target.clone() });
            let found =
                ordered.into_iter().chain([target]).find(|it| it.find(screen) == Some(fact.component) && is_sure(it));
            assertions.extend(found.map(|target| (Command::AssertVisible(target), Some(fact.component))));
        }
        // What a swipe takes out of sight, or a keyboard covers, depends on the screen's size.
        let is_comparable =
            |it: &&Screen| is_same_page(it, screen) && it.keyboard == screen.keyboard && it.bounds == screen.bounds;
        if let Some(earlier) = earlier.filter(is_comparable).filter(|_| !step.command.is_stroke()) {
            let is_replaced = |fact: &Fact| {
                now.iter().filter(|it| it.place == fact.place).count()
                    >= then.iter().filter(|it| it.place == fact.place).count()
            };
            let is_toast = |fact: &Fact| {
                earlier
                    .ancestors(fact.component)
                    .chain([fact.component])
                    .any(|it| earlier.components[it].kind == "Toast")
            };
            let went = beyond(&then, &now)
                .into_iter()
                .filter(|it| is_steady(earlier, it) && !is_replaced(it) && !is_toast(it));
            let texts = went
                .map(|fact| earlier.components[fact.component].text.trim())
                .filter(|it| (1..=60).contains(&it.chars().count()))
                // What is only covered has not gone, and the tools that a script is exported to may still find it.
                .filter(|it| screen.components.iter().all(|node| node.text.trim() != *it));
            let is_nowhere =
                |target: &Selector| others.iter().map(|it| &***it).chain([screen]).all(|it| target.find(it).is_none());
            let mut gone = Vec::from_iter(texts.map(Selector::saying).filter(is_nowhere).take(MOST_GONE));
            gone.dedup();
            assertions.extend(gone.into_iter().map(|target| (Command::AssertNotVisible(target), None)));
        }
        self.asserted.extend(chosen.iter().map(|fact| fact.key));
        assertions
    }
}
