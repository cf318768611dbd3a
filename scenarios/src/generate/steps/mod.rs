//! Steps in plain language, one sentence for each event (after GenDroid).

mod backing;
mod checks;
mod intent;
mod position;
mod ranking;
mod rivals;
mod sentence;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use hapscope_datahub::ui::words;
use hapscope_datahub::{Choice, Decision, Event, Hub, StopReason};
use hapscope_policies::{Policy, PolicyError};

use self::backing::{Fork, Retreat};
use self::checks::Check;
use self::intent::{Intent, Verb};
use self::ranking::{Ranked, Ranking};
use super::course::{Course, Progress};
use super::journey::{Journey, Leg};
use super::widget::Role;
use super::{Atlas, Generated, Generator, Meanings, Setting};
use crate::phrase::{mentions, pattern};
use crate::recording::Memory;
use crate::script::{Stroke, read_text};
use crate::{Command, Replay, ScriptError, Selector};

const MOST_SENTENCES: usize = 500;
const LONGEST_SENTENCE: usize = 2_000;
/// A widget whose confidence is this near to the chosen one's fits as well.
const TIE: f64 = 0.03;
/// How long to wait, each time, for a check to come true.
const WAITS_MS: [u64; 3] = [1_000, 3_000, 7_000];

#[derive(Debug, Clone, PartialEq)]
pub struct Sentence {
    pub line: usize,
    pub text: String,
}

/// The sentences of a file, one a line. Empty lines and those that start with `#` are passed over.
pub fn read_sentences(path: &Path) -> Result<Vec<Sentence>, ScriptError> {
    let text = read_text(path)?;
    let lines = (1..)
        .zip(text.replace("\r\n", "\n").split(['\n', '\r']).map(|line| line.trim().to_owned()).collect::<Vec<_>>());
    let said = lines.filter(|(_, text)| !sentence::bare(text).is_empty() && !text.starts_with('#'));
    let sentences: Vec<Sentence> = said.map(|(line, text)| Sentence { line, text }).collect();
    match sentences.iter().find(|sentence| sentence.text.chars().count() > LONGEST_SENTENCE) {
        Some(long) => Err(ScriptError::of(
            path,
            format!("line {}: a sentence may have {LONGEST_SENTENCE} characters at most", long.line),
        )),
        None if (1..=MOST_SENTENCES).contains(&sentences.len()) => Ok(sentences),
        None => Err(ScriptError::of(path, format!("write from 1 to {MOST_SENTENCES} steps, one sentence a line"))),
    }
}

/// What came of one sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SentenceResult {
    pub sentence: Sentence,
    /// The number of the run's step that carried it out; none if it was not.
    pub step: Option<usize>,
    pub remark: String,
    /// Why the step may not be the one that was meant.
    pub doubt: Option<String>,
}

/// How far the current sentence has come.
enum Stage {
    Ranking,
    /// A check does not hold yet, after so many waits.
    Looking(Check, usize),
    Travelling(Box<Journey>),
    Arrived,
    Acting,
    /// The app is being brought back to where the sentence began.
    Returning,
}

pub struct StepFollower {
    sentences: Vec<Sentence>,
    intents: Vec<Intent>,
    atlas: Atlas,
    /// Whether steps that were left out are looked for.
    plans: bool,
    meanings: Meanings,
    course: Course,
    stage: Stage,
    /// The current sentence's widgets that are still to be tried, the current one first.
    candidates: Vec<Ranked>,
    /// The script's length when the current sentence began.
    begun_at: usize,
    /// The keys of the widgets that sentences have meant.
    used: Vec<u64>,
    /// Every text that has been on the screen.
    seen: HashSet<String>,
    results: Vec<SentenceResult>,
    /// What else the latest sentences may have meant, the likeliest of the last one last.
    forks: Vec<Fork>,
    retreat: Option<Retreat>,
    /// For so many sentences, backing up has been tried and has not helped.
    settled: usize,
}

impl StepFollower {
    /// With an empty atlas, only what is on the screen is matched.
    pub fn new(sentences: Vec<Sentence>, atlas: Atlas, meanings: Meanings, setting: &Setting) -> Self {
        let intents = sentences.iter().map(|sentence| Intent::of(&sentence.text)).collect();
        let (plans, course) = (!atlas.known.is_empty(), Course::new(setting));
        Self {
            sentences,
            intents,
            atlas,
            plans,
            meanings,
            course,
            stage: Stage::Ranking,
            candidates: Vec::new(),
            begun_at: 0,
            used: Vec::new(),
            seen: HashSet::new(),
            results: Vec::new(),
            forks: Vec::new(),
            retreat: None,
            settled: 0,
        }
    }

    pub fn results(&self) -> &[SentenceResult] {
        &self.results
    }

    /// The matcher, with the vectors that it has, for the next script.
    pub fn into_meanings(self) -> Meanings {
        self.meanings
    }

    fn conclude(&mut self, step: Option<usize>, remark: String) {
        let sentence = self.sentences[self.results.len()].clone();
        self.results.push(SentenceResult { sentence, step, remark, doubt: None });
        self.candidates.clear();
        self.stage = Stage::Ranking;
    }

    fn begin(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        let intents = &self.intents[self.results.len()..];
        self.begun_at = self.course.len();
        let command = match intents[0].verb.clone() {
            Verb::Back => Command::Back,
            Verb::Enter => Command::PressKey(crate::script::Keys(vec![Event::KEY_ENTER])),
            Verb::Wait(ms) => Command::Wait(ms),
            Verb::Swipe(way) => Command::Swipe(Stroke { direction: Some(way), ..Stroke::default() }),
            Verb::Check(check) => {
                self.stage = Stage::Looking(check, 0);
                return Ok(());
            }
            _ => {
                let ranked = ranking::rank(intents, &self.used, &self.atlas, self.plans, &mut self.meanings, hub)?;
                self.choose_among(ranked, hub);
                return Ok(());
            }
        };
        let hide = (command == Command::Back && hub.screen().keyboard.is_some()).then_some(Command::HideKeyboard);
        self.carry_out(hide.into_iter().chain([command]), hub);
        Ok(())
    }

    fn carry_out(&mut self, commands: impl IntoIterator<Item = Command>, hub: &Hub) {
        self.course.follow(commands.into_iter().map(|it| Arc::new(Memory::of(it, None, hub.screen()))).collect());
        self.stage = Stage::Acting;
    }

    /// Asserts a check that holds, or gives the wait after which to look again.
    fn look(&mut self, check: Check, waits: usize, hub: &Hub) -> Option<Choice> {
        let labels = self.atlas.known.iter().map(|known| &known.widget.label);
        let is_a_text = check.is_quoted
            || pattern!(r"^(?-i:[A-Z0-9¥$])").is_match(&check.text)
                && !pattern!(r"^(?:the|an?|my|any|all) ").is_match(&check.text)
            || self.seen.iter().chain(labels).any(|text| mentions(text, &check.text));
        match (check.assertion(hub.screen()), WAITS_MS.get(waits)) {
            (Some(assertion), _) if is_a_text => self.carry_out([assertion], hub),
            (None, Some(&ms)) => {
                self.stage = Stage::Looking(check, waits + 1);
                return Some(Choice::new(Event::Wait { ms }, "waiting for a check to hold"));
            }
            _ if !is_a_text => self.conclude(None, format!("no screen says {:?}; put the text in quotes", check.text)),
            _ => self.conclude(None, format!("does not hold: it is {}shown", if check.is_shown { "not " } else { "" })),
        }
        None
    }

    fn choose_among(&mut self, Ranking { meant, closest }: Ranking, hub: &Hub) {
        let closest: Vec<String> = closest.iter().map(describe).collect();
        self.candidates = meant;
        if let (Verb::Unclear(why), true) = (&self.intents[self.results.len()].verb, self.candidates.is_empty()) {
            return self.conclude(None, (*why).into());
        }
        match (self.candidates.is_empty(), closest.is_empty()) {
            (true, true) => self.conclude(None, "matches nothing".into()),
            (true, false) => self.conclude(None, format!("matches nothing; the closest are {}", closest.join(", "))),
            (false, _) => self.try_candidate(hub),
        }
    }

    fn try_candidate(&mut self, hub: &Hub) {
        let Ranked { known, is_live, .. } = self.candidates[0].clone();
        self.stage = Stage::Travelling(Box::new(Journey::new(known)));
        if is_live { self.act(hub) } else { self.travel(hub) }
    }

    fn travel(&mut self, hub: &Hub) {
        let Stage::Travelling(journey) = &mut self.stage else { return };
        match journey.next(&self.atlas, hub) {
            Leg::Go(steps) => self.course.follow(steps),
            Leg::Arrived => self.stage = Stage::Arrived,
            Leg::Lost => self.give_up_candidate("could not be reached"),
        }
    }

    /// The place may hold other data than when it was explored, so a position is looked for again on the live screen.
    fn arrive(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        let intents = &self.intents[self.results.len()..];
        if intents[0].position.is_given() {
            let best = ranking::rank(intents, &self.used, &self.atlas, false, &mut self.meanings, hub)?
                .meant
                .into_iter()
                .next();
            if let Some(best) = best.filter(|best| best.confidence >= self.candidates[0].confidence) {
                self.candidates[0] = best;
            }
        }
        if self.candidates[0].is_in_place {
            self.act(hub)
        } else {
            self.give_up_candidate("is in another place")
        }
        Ok(())
    }

    fn act(&mut self, hub: &Hub) {
        let (known, screen) = (&self.candidates[0].known, hub.screen());
        let switch = self
            .atlas
            .live(hub)
            .into_iter()
            .find(|it| it.widget.key == known.widget.key && it.widget.role == Role::Switch);
        let wanted = self.intents[self.results.len()].turns_on;
        // A tap would turn it the other way.
        if let Some(switch) =
            switch.map(|it| it.widget.component).filter(|&it| Some(screen.components[it].checked) == wanted)
        {
            return self.carry_out([Command::AssertVisible(Selector::with_its_state(screen, switch))], hub);
        }
        let at = known.widget.at;
        let event = match self.intents[self.results.len()].verb.clone() {
            Verb::Type(text) => Event::Text { at, text },
            Verb::DoubleTap => Event::DoubleClick { at },
            Verb::LongPress => Event::LongClick { at },
            _ => Event::Click { at },
        };
        self.course.aim(&event, Some(known.widget.component), &known.screen);
        self.stage = Stage::Acting;
    }

    fn give_up_candidate(&mut self, why: &str) {
        let given_up = (!self.candidates.is_empty()).then(|| self.candidates.remove(0));
        if self.candidates.is_empty() {
            self.conclude(
                None,
                given_up.map_or("did not hold or could not be done".into(), |it| format!("{} {why}", describe(&it))),
            );
        } else {
            self.stage = Stage::Returning;
        }
        self.course.start_over(self.begun_at);
    }

    /// What is amiss with the effect of the step that has just been made on a widget.
    fn lack_of_effect(&self, hub: &Hub) -> Option<&'static str> {
        let Memory { command, before, after, .. } = &**self.course.transcript.steps().last()?;
        match command {
            Command::InputText(_) => hub.last_step()?.trouble.as_ref().map(|_| "the field did not take the text"),
            Command::TapOn(_) | Command::DoubleTapOn(_) | Command::LongPressOn(_) => {
                (before == after && !self.course.has_changed_picture()).then_some("nothing changed on the screen")
            }
            _ => None,
        }
    }

    /// Why the current candidate may not be the one that is meant.
    fn doubt(&self) -> Option<String> {
        let (chosen, others) = self.candidates.split_first()?;
        let is_as_likely = |other: &&Ranked| {
            !other.is_idle
                && other.confidence >= chosen.confidence - TIE
                && other.known.widget.key != chosen.known.widget.key
                && (other.is_live || !chosen.is_live)
        };
        let tie = others.iter().find(is_as_likely).map(|other| format!("{} fits as well", describe(other)));
        tie.or((!chosen.is_literal).then(|| "the sentence does not have its words".to_owned()))
    }

    fn carried_out(&mut self, hub: &Hub) {
        let lack = self.lack_of_effect(hub).filter(|_| !self.candidates.is_empty());
        // It goes to the end of the line, to be taken after all if no other does anything either.
        if lack.is_some() && self.candidates.len() > 1 && !self.candidates[0].is_idle {
            self.candidates[0].is_idle = true;
            self.candidates.rotate_left(1);
            self.stage = Stage::Returning;
            return self.course.start_over(self.begun_at);
        }
        let doubt = lack.map(str::to_owned).or_else(|| self.doubt());
        let (sentence, begun_at, used) = (self.results.len(), self.begun_at, self.used.len());
        let untried = self.candidates.iter().skip(1).filter(|other| !other.is_idle).rev().cloned();
        self.forks.extend(untried.map(|other| Fork { sentence, begun_at, used, other }));
        self.used.extend(self.candidates.first().map(|chosen| chosen.known.widget.key));
        let mut remarks: Vec<String> = self.candidates.first().map(describe).into_iter().collect();
        let added = self.course.len().saturating_sub(self.begun_at + 1);
        remarks.extend((added > 0).then(|| format!("with {added} more step{}", if added == 1 { "" } else { "s" })));
        remarks.extend(
            hub.last_step().and_then(|step| step.faults.first()).map(|it| format!("the app failed: {}", it.message)),
        );
        let made = hub.steps().iter().rfind(|step| Replay::is_own(step));
        self.conclude(made.map(|step| step.number), remarks.join("; "));
        self.results[sentence].doubt = doubt;
    }
}

fn describe(Ranked { known, confidence, .. }: &Ranked) -> String {
    format!("{} on {} ({:.2})", known.widget.describe(&known.screen), known.screen.page_name(), confidence.min(1.0))
}

impl Policy for StepFollower {
    fn name(&self) -> &str {
        "steps"
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        self.atlas.observe(hub);
        self.seen.extend(hub.screen().components.iter().map(|node| node.text.clone()));
        loop {
            let next = self.sentences.get(self.results.len() + usize::from(matches!(self.stage, Stage::Acting)));
            self.course.leaves_prompt = next.is_some_and(|next| words::mentions(&next.text, words::ANSWER_PROMPT));
            let progress = self.course.advance(hub)?;
            if matches!((&progress, &self.stage), (Progress::Done, Stage::Ranking)) && self.back_up() {
                continue;
            }
            let has_crashed = hub.last_step().is_some_and(|step| step.ended_app());
            match (progress, &self.stage) {
                (Progress::Act(decision), _) => return Ok(decision),
                (Progress::Done, Stage::Acting) => self.carried_out(hub),
                (Progress::Failed, Stage::Acting) if has_crashed => self.carried_out(hub),
                (Progress::Failed, Stage::Acting) => self.give_up_candidate("was not there"),
                (_, Stage::Travelling(_)) => self.travel(hub),
                (_, Stage::Arrived) => self.arrive(hub)?,
                (Progress::Done, Stage::Looking(check, waits)) => {
                    if let Some(wait) = self.look(check.clone(), *waits, hub) {
                        return Ok(wait.into());
                    }
                }
                (Progress::Failed, _) => return Ok(Decision::Stop(StopReason::Diverged)),
                (Progress::Done, Stage::Returning) => self.try_candidate(hub),
                (Progress::Done, Stage::Ranking) if self.results.len() < self.sentences.len() => self.begin(hub)?,
                (Progress::Done, Stage::Ranking) => return Ok(Decision::Stop(StopReason::Finished)),
            }
        }
    }

    fn wants_picture(&self) -> bool {
        true
    }
}

impl Generator for StepFollower {
    fn scripts(&self) -> Vec<Generated> {
        let note = |(index, sentence): (usize, &Sentence)| {
            let (verdict, remark) = match self.results.get(index) {
                Some(SentenceResult { doubt: Some(doubt), remark, .. }) => ("UNSURE", format!("{remark}; {doubt}")),
                Some(result) => (if result.step.is_some() { "done" } else { "NOT DONE" }, result.remark.clone()),
                None => ("NOT DONE", "not reached".to_owned()),
            };
            format!(
                "line {}, {verdict}: {}{}{remark}",
                sentence.line,
                sentence.text,
                if remark.is_empty() { "" } else { " -> " }
            )
        };
        let is_complete = self.results.iter().filter(|result| result.step.is_some()).count() == self.sentences.len();
        let notes = self.sentences.iter().enumerate().map(note).collect();
        vec![Generated { transcript: self.course.transcript.clone(), is_complete, notes }]
    }
}
