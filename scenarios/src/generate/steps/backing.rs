//! When a sentence cannot be done, an earlier one may have been taken for the wrong widget. This goes back to try others.

use std::sync::Arc;

use super::intent::Verb;
use super::ranking::Ranked;
use super::{SentenceResult, Stage, StepFollower};
use crate::recording::Memory;

/// How many sentences back it goes, and how many other widgets it tries for one that cannot be done.
const FURTHEST: usize = 3;
const MOST_TRIES: usize = 4;

/// A widget that a sentence may have meant, and that has not been tried.
pub(super) struct Fork {
    pub sentence: usize,
    /// The script's length, and how many widgets had been meant, when the sentence began.
    pub begun_at: usize,
    pub used: usize,
    pub other: Ranked,
}

/// How things stood when a sentence could not be done.
pub(super) struct Retreat {
    results: Vec<SentenceResult>,
    steps: Vec<Arc<Memory>>,
    used: Vec<u64>,
    /// Those that are left to try, the next one last.
    forks: Vec<Fork>,
    /// The sentence that is being taken another way.
    changed: Option<usize>,
}

impl StepFollower {
    /// Between two sentences: starts on another way, or on the first again if none has helped. Gives whether it has.
    pub(super) fn back_up(&mut self) -> bool {
        let Some(last) = self.results.len().checked_sub(1).filter(|&last| last >= self.settled) else { return false };
        if self.results[last].step.is_some() {
            let ended = self.retreat.take_if(|retreat| retreat.results.len() == self.results.len());
            if let Some(changed) = ended.and_then(|retreat| retreat.changed) {
                let line = self.sentences[last].line;
                self.results[changed].doubt = Some(format!("line {line} could not follow a likelier component"));
            }
            return false;
        }
        if self.retreat.is_none() && matches!(self.intents[last].verb, Verb::Unclear(_)) {
            return false;
        }
        let mut retreat = self.retreat.take().unwrap_or_else(|| {
            let mut forks = std::mem::take(&mut self.forks);
            forks.retain(|fork| fork.sentence + FURTHEST >= last);
            forks.drain(..forks.len().saturating_sub(MOST_TRIES));
            let (results, steps) = (self.results.clone(), self.course.transcript.steps().to_vec());
            Retreat { results, steps, used: self.used.clone(), forks, changed: None }
        });
        self.forks.clear();
        let Some(Fork { sentence, begun_at, used, other }) = retreat.forks.pop() else {
            (self.settled, self.results, self.used) = (retreat.results.len(), retreat.results, retreat.used);
            return retreat.changed.inspect(|_| self.course.start_with(retreat.steps)).is_some();
        };
        (self.results, self.used) = (retreat.results[..sentence].to_vec(), retreat.used[..used].to_vec());
        (self.candidates, self.begun_at, self.stage) = (vec![other], begun_at, Stage::Returning);
        self.course.start_with(retreat.steps.iter().take(begun_at).cloned());
        retreat.changed = Some(sentence);
        self.retreat = Some(retreat);
        true
    }
}
