//! A policy made of stages: candidate, filter, score, select.

use hapscope_datahub::{Choice, Decision, Hub, Reason};

use crate::recovery::Recovery;
use crate::stage::Observer;
use crate::stages::Best;
use crate::trials::Trials;
use crate::{Candidate, Dice, Filter, Guard, Options, Policy, PolicyError, Scorer, Selection, Selector, Source};

/// Proposes events, filters them, scores them and selects one.
///
/// The stages only ever see the app in front. The pipeline itself starts the app, brings it back after a crash or after
/// it was left, and waits on a screen that offers nothing to do.
///
/// A pipeline is a recipe: it gets its seed, the user's rules and its parameters when the run [starts](Policy::start).
pub struct Pipeline {
    name: String,
    /// Makes the built-in stages that go before those that were added, once the options are known.
    base: Option<fn(&Options) -> Self>,
    /// None until there is a seed.
    dice: Option<Dice>,
    guard: Guard,
    recovery: Recovery,
    sources: Vec<Box<dyn Source>>,
    filters: Vec<Box<dyn Filter>>,
    observers: Vec<Box<dyn Observer>>,
    scorers: Vec<(f64, Box<dyn Scorer>)>,
    selector: Option<Box<dyn Selector>>,
    trials: Option<Trials>,
    /// The last step that the observers have seen.
    observed: usize,
}

impl Pipeline {
    /// A pipeline with no stages yet, which selects the highest total and takes the run's seed.
    pub fn empty(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            base: None,
            dice: None,
            guard: Guard::default(),
            recovery: Recovery::default(),
            sources: Vec::new(),
            filters: Vec::new(),
            observers: Vec::new(),
            scorers: Vec::new(),
            selector: None,
            trials: None,
            observed: 0,
        }
    }

    /// An [empty](Self::empty) pipeline with a seed of its own.
    pub fn new(name: impl Into<String>, seed: u64) -> Self {
        Self { dice: Some(Dice::new(seed)), ..Self::empty(name) }
    }

    /// Changes the name that the run's summary shows.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Adds a source of candidates, after those that it has.
    pub fn source(mut self, source: impl Source + 'static) -> Self {
        self.sources.push(Box::new(source));
        self
    }

    /// Lets it spend a share of its steps on making the app's requests fail, and on other invented answers.
    pub(crate) fn trying_network(self, share: f64) -> Self {
        Self { trials: (share > 0.0).then(|| Trials::new(share)), ..self }
    }

    /// Adds a filter, which sees what the filters before it have kept.
    pub fn filter(mut self, filter: impl Filter + 'static) -> Self {
        self.filters.push(Box::new(filter));
        self
    }

    /// Adds a scorer, whose scores count `weight` times in the totals.
    pub fn score(mut self, weight: f64, scorer: impl Scorer + 'static) -> Self {
        self.scorers.push((weight, Box::new(scorer)));
        self
    }

    /// Replaces the selector.
    pub fn select(self, selector: impl Selector + 'static) -> Self {
        Self { selector: Some(Box::new(selector)), ..self }
    }

    pub(crate) fn observer(mut self, observer: impl Observer + 'static) -> Self {
        self.observers.push(Box::new(observer));
        self
    }

    pub(crate) fn built_on(self, base: fn(&Options) -> Self) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Says that the steps observed so far were an earlier run's: what was learned of the app is kept, for a new hub.
    pub fn begin_run(&mut self) {
        self.observed = 0;
        self.observers.iter_mut().for_each(|observer| observer.begin_run());
    }

    fn candidates(&mut self, hub: &Hub) -> Result<Vec<Candidate>, PolicyError> {
        let (dice, mut candidates) = (started(&mut self.dice)?, Vec::new());
        if hub.state().is_some() {
            for source in &mut self.sources {
                source.propose(hub, dice, &mut candidates)?;
            }
            self.guard.vet(hub, &mut candidates);
            for filter in &mut self.filters {
                filter.retain(hub, &mut candidates)?;
            }
        }
        if self.observed < hub.steps().len() {
            self.observed = hub.steps().len();
            self.observers.iter_mut().for_each(|observer| observer.observe(hub, &candidates));
        }
        Ok(candidates)
    }

    /// Each scorer's weighted score for each candidate.
    fn scores(&mut self, hub: &Hub, candidates: &[Candidate]) -> Result<Vec<Vec<f64>>, PolicyError> {
        let weighted = self.scorers.iter_mut().map(|(weight, scorer)| {
            let scores = scorer.score_all(hub, candidates)?;
            if scores.len() != candidates.len() || scores.iter().any(|score| !score.is_finite()) {
                let reason = format!("it must give one finite score for each of {} candidates", candidates.len());
                return Err(PolicyError::Stage { stage: scorer.name().to_owned(), reason });
            }
            Ok(scores.into_iter().map(|score| score * *weight).collect())
        });
        weighted.collect()
    }

    fn choose(&mut self, hub: &Hub, candidates: &[Candidate]) -> Result<Decision, PolicyError> {
        let scores = self.scores(hub, candidates)?;
        let totals: Vec<f64> = (0..candidates.len()).map(|index| scores.iter().map(|of| of[index]).sum()).collect();
        let selector = self.selector.get_or_insert_with(|| Box::new(Best));
        let (index, summary) = match selector.select(hub, started(&mut self.dice)?, candidates, &totals)? {
            Selection::Candidate(index, summary) => (index, summary),
            Selection::Other(choice) => return Ok(choice.into()),
            Selection::Stop(reason) => return Ok(Decision::Stop(reason)),
        };
        let Some(chosen) = candidates.get(index) else {
            let reason = format!("it chose candidate {index} of {}", candidates.len());
            return Err(PolicyError::Stage { stage: "select".into(), reason });
        };
        let rounded = |score: f64| (score * 1000.0).round() / 1000.0 + 0.0;
        let named = self.scorers.iter().zip(&scores).map(|((_, by), of)| (by.name().to_owned(), rounded(of[index])));
        let mut choice = Choice::new(chosen.event.clone(), "").on(chosen.component);
        choice.reason = Reason { summary, scores: named.collect(), candidates: candidates.len() };
        Ok(choice.into())
    }
}

fn started(dice: &mut Option<Dice>) -> Result<&mut Dice, PolicyError> {
    dice.as_mut().ok_or_else(|| PolicyError::Settings("the pipeline was used before `Policy::start` was called".into()))
}

impl Policy for Pipeline {
    fn name(&self) -> &str {
        &self.name
    }

    fn start(&mut self, options: &Options) -> Result<(), PolicyError> {
        options.guided.check()?;
        if let Some(base) = self.base.take().map(|make| make(options)) {
            self.sources.splice(..0, base.sources);
            self.filters.splice(..0, base.filters);
            self.observers.splice(..0, base.observers);
            self.scorers.splice(..0, base.scorers);
            self.selector = self.selector.take().or(base.selector);
            self.trials = base.trials;
        }
        self.trials.iter_mut().for_each(|trials| trials.may_clear = options.may_clear);
        self.dice.get_or_insert_with(|| Dice::new(options.seed));
        (self.guard, self.recovery) = (Guard::new(options), Recovery::new(options.may_clear));
        Ok(())
    }

    fn decide(&mut self, hub: &Hub) -> Result<Decision, PolicyError> {
        self.trials.iter_mut().for_each(|trials| trials.observe(hub));
        // The stages do not see a step that sets the network, so what they have planned goes on across it.
        if let Some(choice) = self.trials.as_mut().and_then(|trials| trials.resume(hub)) {
            return Ok(choice.into());
        }
        let candidates = self.candidates(hub)?;
        if let Some(wait) = self.trials.as_ref().and_then(|trials| trials.wait(hub)) {
            return Ok(wait.into());
        }
        let recovery = self.recovery.decide(hub, &candidates, &mut self.guard);
        let is_free = recovery.is_none() && candidates.iter().all(|candidate| candidate.follows_up.is_none());
        Ok(match (recovery.map_or_else(|| self.choose(hub, &candidates), Ok)?, &mut self.trials) {
            (Decision::Act(choice), Some(trials)) => {
                trials.review(hub, started(&mut self.dice)?, &candidates, choice, is_free).into()
            }
            (decision, _) => decision,
        })
    }

    fn observe(&mut self, hub: &Hub) -> Result<(), PolicyError> {
        self.candidates(hub).map(drop)
    }

    fn warnings(&self) -> Vec<String> {
        let sources = self.sources.iter().flat_map(|source| source.warnings());
        sources.chain(self.filters.iter().flat_map(|filter| filter.warnings())).collect()
    }
}
