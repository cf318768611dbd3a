//! The default policy. It gives every action that it has seen a score, and makes the best one, here or elsewhere.
//!
//! An action's score is `freshness × (novelty × likelihood + uncovered_code × code)`:
//!
//! - *freshness* starts at the action's priority and falls with each try that finds nothing (`history.rs`);
//! - *likelihood* is how likely the app is to react to it (`action.rs`);
//! - *code* grows with the code behind it that has not run (`code.rs`).
//!
//! The score of an action in another state is divided by one more than the steps to it (`route.rs`). The stages share
//! one [`Model`], which learns from every step. What may be set is in [`GuidedParams`].

mod action;
mod changes;
mod code;
mod countdown;
mod forms;
mod gestures;
mod grouping;
mod history;
mod locate;
mod model;
mod navigation;
mod occasions;
mod params;
mod route;
mod select;

use std::cell::RefCell;
use std::rc::Rc;

use hapscope_datahub::Hub;

use self::model::Model;
use self::navigation::StateAction;
pub use self::params::{GuidedParams, Priorities};
use crate::stage::Observer;
use crate::stages::FollowUp;
use crate::{Candidate, Options, Pipeline, Scorer};

/// The next step of a form outweighs every other action.
const FOLLOW_UP_WEIGHT: f64 = 10.0;

type Shared = Rc<RefCell<Model>>;

/// Adds the guided stages to a pipeline that already proposes the plain candidates.
pub(crate) fn stages(pipeline: Pipeline, options: &Options, uses_source: bool) -> Pipeline {
    let params = &options.guided;
    let model = Rc::new(RefCell::new(Model::new(params, uses_source)));
    let pipeline = if params.source_gestures { pipeline.source(gestures::Gestures(model.clone())) } else { pipeline };
    pipeline
        .source(forms::Forms::new(model.clone(), params))
        .observer(Learn(model.clone()))
        .score(params.novelty, Term { name: "novelty", model: model.clone(), of: Model::novelty })
        .score(params.uncovered_code, Term { name: "uncovered code", model: model.clone(), of: Model::uncovered_code })
        .score(FOLLOW_UP_WEIGHT * params.largest_weight(), FollowUp)
        .trying_network(if options.has_server { params.network_share } else { 0.0 })
        .select(select::Planner::new(model, options))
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

/// One term of the model's score, as a stage.
struct Term {
    name: &'static str,
    model: Shared,
    of: fn(&Model, &StateAction) -> f64,
}

impl Scorer for Term {
    fn name(&self) -> &str {
        self.name
    }

    fn score(&mut self, _: &Hub, candidate: &Candidate) -> f64 {
        let model = self.model.borrow();
        model.find(candidate).map_or(0.0, |action| (self.of)(&model, action))
    }
}
