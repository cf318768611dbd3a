//! A stage that lives in another process. `docs/writing-policies.md` describes the methods that it answers.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use hapscope_datahub::{Event, Hub, StopReason};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::rpc::Client;
use crate::{Candidate, Dice, Filter, Pipeline, PolicyError, Scorer, Selection, Selector, Source};

const PROTOCOL: u32 = 1;

/// A program that plays one or more roles in a pipeline.
#[derive(Debug, Clone)]
pub struct RemoteStage {
    /// The program and its arguments. No shell is involved.
    pub command: Vec<String>,
    /// How long one call may take.
    pub timeout: Duration,
    /// The run's seed, for a program that wants to be repeatable.
    pub seed: u64,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Role {
    Propose,
    Filter,
    Score,
    Select,
}

#[derive(Deserialize)]
struct Greeting {
    protocol: u32,
    name: String,
    roles: Vec<Role>,
    weight: Option<f64>,
}

impl RemoteStage {
    /// Starts the program, asks which roles it plays, and adds it to a pipeline in each. It ends with the pipeline.
    pub fn join(&self, mut pipeline: Pipeline) -> Result<Pipeline, PolicyError> {
        let mut peer = Peer::start(self)?;
        let greeting: Greeting = peer.call("initialize", json!({ "protocol": PROTOCOL, "seed": self.seed }))?;
        if greeting.protocol != PROTOCOL {
            return Err(
                peer.failure(format!("it speaks protocol {}, and hapscope speaks {PROTOCOL}", greeting.protocol))
            );
        }
        if greeting.roles.is_empty() {
            return Err(peer.failure("it named no role".into()));
        }
        peer.name.clone_from(&greeting.name);
        let stage = Remote { name: greeting.name, peer: Rc::new(RefCell::new(peer)) };
        for role in greeting.roles {
            pipeline = match role {
                Role::Propose => pipeline.source(stage.clone()),
                Role::Filter => pipeline.filter(stage.clone()),
                Role::Score => pipeline.score(greeting.weight.unwrap_or(1.0), stage.clone()),
                Role::Select => pipeline.select(stage.clone()),
            };
        }
        Ok(pipeline)
    }
}

struct Peer {
    name: String,
    client: Client,
    /// How many steps and transitions it has been told of; none before the first call about a screen.
    told: Option<(usize, usize)>,
}

impl Peer {
    fn start(stage: &RemoteStage) -> Result<Self, PolicyError> {
        let name = stage.command.join(" ");
        match Client::start(&stage.command, stage.timeout) {
            Ok(client) => Ok(Self { name, client, told: None }),
            Err(cause) => Err(PolicyError::Stage { stage: name, reason: format!("it could not be started: {cause}") }),
        }
    }

    fn failure(&self, reason: String) -> PolicyError {
        PolicyError::Stage { stage: self.name.clone(), reason }
    }

    fn call<T: DeserializeOwned>(&mut self, method: &str, params: Value) -> Result<T, PolicyError> {
        self.client.call(method, &params).map_err(|reason| self.failure(reason))
    }

    /// Calls a role's method. What the hub has gained since the last call goes along, so the program can mirror it.
    fn ask<T: DeserializeOwned>(&mut self, method: &str, hub: &Hub, mut params: Value) -> Result<T, PolicyError> {
        let now = (hub.steps().len(), hub.graph().transition_count());
        if self.told.is_none() {
            params["app"] = json!({ "bundle": hub.bundle(), "source": hub.source() });
        }
        // A hub that has shrunk is a new run's, after the steps of an earlier one.
        let (steps, transitions) = self.told.filter(|told| told.0 <= now.0).unwrap_or_default();
        if self.told.replace(now) != Some(now) {
            params["update"] = json!({
                "steps": hub.steps()[steps..],
                "transitions": hub.graph().transitions().skip(transitions).collect::<Vec<_>>(),
                "state": hub.state(),
                "screen": hub.stored_screen(),
                "coverage": hub.coverage().map(|coverage| coverage.totals()),
            });
        }
        self.call(method, params)
    }
}

#[derive(Clone)]
struct Remote {
    name: String,
    peer: Rc<RefCell<Peer>>,
}

impl Remote {
    /// Calls a method that answers with one value for each candidate.
    fn ask_each<T: DeserializeOwned>(
        &self,
        method: &str,
        hub: &Hub,
        candidates: &[Candidate],
    ) -> Result<Vec<T>, PolicyError> {
        let mut peer = self.peer.borrow_mut();
        let answers: Vec<T> = peer.ask(method, hub, json!({ "candidates": candidates }))?;
        if answers.len() != candidates.len() {
            let reason =
                format!("it answered `{method}` with {} values for {} candidates", answers.len(), candidates.len());
            return Err(peer.failure(reason));
        }
        Ok(answers)
    }
}

impl Source for Remote {
    fn propose(&mut self, hub: &Hub, _: &mut Dice, candidates: &mut Vec<Candidate>) -> Result<(), PolicyError> {
        #[derive(Deserialize)]
        struct Proposal {
            event: Event,
            component: Option<usize>,
            likelihood: Option<f64>,
        }
        let mut peer = self.peer.borrow_mut();
        for proposal in peer.ask::<Vec<Proposal>>("propose", hub, json!({ "candidates": candidates }))? {
            if let Some(index) = proposal.component.filter(|&index| index >= hub.screen().components.len()) {
                return Err(
                    peer.failure(format!("it proposed an event on component {index}, which the screen does not have"))
                );
            }
            let likelihood = proposal.likelihood.unwrap_or(1.0).clamp(0.0, 1.0);
            let candidate = Candidate::new(hub, proposal.event, proposal.component).with_likelihood(likelihood);
            // A proposal of a known action replaces it, which is how a stage supplies a field's text.
            match candidates.iter_mut().find(|known| known.action == candidate.action) {
                Some(known) => (known.event, known.likelihood) = (candidate.event, likelihood),
                None => candidates.push(candidate),
            }
        }
        Ok(())
    }
}

impl Filter for Remote {
    fn keep(&mut self, hub: &Hub, candidate: &Candidate) -> bool {
        self.ask_each("filter", hub, std::slice::from_ref(candidate)).is_ok_and(|kept: Vec<bool>| kept[0])
    }

    fn retain(&mut self, hub: &Hub, candidates: &mut Vec<Candidate>) -> Result<(), PolicyError> {
        let mut kept = self.ask_each::<bool>("filter", hub, candidates)?.into_iter();
        candidates.retain(|_| kept.next() == Some(true));
        Ok(())
    }
}

impl Scorer for Remote {
    fn name(&self) -> &str {
        &self.name
    }

    fn score(&mut self, hub: &Hub, candidate: &Candidate) -> f64 {
        self.score_all(hub, std::slice::from_ref(candidate)).map_or(0.0, |scores| scores[0])
    }

    fn score_all(&mut self, hub: &Hub, candidates: &[Candidate]) -> Result<Vec<f64>, PolicyError> {
        self.ask_each("score", hub, candidates)
    }
}

impl Selector for Remote {
    fn select(
        &mut self,
        hub: &Hub,
        _: &mut Dice,
        candidates: &[Candidate],
        totals: &[f64],
    ) -> Result<Selection, PolicyError> {
        #[derive(Deserialize)]
        struct Answer {
            index: usize,
            reason: Option<String>,
        }
        let params = json!({ "candidates": candidates, "totals": totals });
        Ok(match self.peer.borrow_mut().ask::<Option<Answer>>("select", hub, params)? {
            Some(answer) => Selection::Candidate(answer.index, answer.reason.unwrap_or_else(|| self.name.clone())),
            None => Selection::Stop(StopReason::Finished),
        })
    }
}
