//! The default policy. Its stages share one [`Model`] of the app, which learns from every step.

mod abstraction;
mod actions;
mod atlas;
mod forms;
mod gestures;
mod model;
mod params;
mod pursue;
mod route;

use std::cell::RefCell;
use std::rc::Rc;

use hapscope_datahub::Hub;

use self::model::{Model, Offer};
pub use self::params::GuidedParams;
use crate::stage::Observer;
use crate::stages::FollowUp;
use crate::{Candidate, Options, Pipeline, Scorer};

type Shared = Rc<RefCell<Model>>;

/// Adds the guided stages to a pipeline that already proposes the plain candidates.
pub(crate) fn stages(pipeline: Pipeline, options: &Options, uses_source: bool) -> Pipeline {
    let model = Rc::new(RefCell::new(Model::new(uses_source)));
    pipeline
        .source(gestures::Gestures(model.clone()))
        .source(forms::Forms::new(model.clone()))
        .observer(Learn(model.clone()))
        .score(1.0, Worth { name: "novelty", model: model.clone(), of: Model::novelty })
        .score(1.0, Worth { name: "uncovered code", model: model.clone(), of: Model::aim })
        .score(10.0, FollowUp)
        .select(pursue::Pursue::new(model, options))
}

struct Learn(Shared);

impl Observer for Learn {
    fn observe(&mut self, hub: &Hub, candidates: &[Candidate]) {
        self.0.borrow_mut().observe(hub, candidates);
    }

    fn begin_run(&mut self) {
        self.0.borrow_mut().begin_run();
    }
}

/// Scores by one of the model's measures, the same that the selector applies to offers elsewhere.
struct Worth {
    name: &'static str,
    model: Shared,
    of: fn(&Model, &Offer) -> f64,
}

impl Scorer for Worth {
    fn name(&self) -> &str {
        self.name
    }

    fn score(&mut self, _: &Hub, candidate: &Candidate) -> f64 {
        let model = self.model.borrow();
        model.offer(candidate).map_or(0.0, |offer| (self.of)(&model, offer))
    }
}
