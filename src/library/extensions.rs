//! What a program adds to hapscope, and making the policy that a configuration names.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hapscope_checks::{Check, Checks};
use hapscope_datahub::{Hub, RunFolder};
use hapscope_instrument::{Instrumenter, Probe};
use hapscope_policies::{Options, Pipeline, Policy, PolicyError, RemoteStage};
use hapscope_runner::Target;
use hapscope_scenarios::generate::{Chat, Endpoint};

use super::builder::Setup;
use crate::config::{InstrumentConfig, split_command};
use crate::{Error, Result};

const STAGE_TIMEOUT: Duration = Duration::from_secs(10);
const KEY_VARIABLE: &str = "HAPSCOPE_API_KEY";

/// A policy that has not been started. Only a pipeline can be given more stages.
pub(super) enum AnyPolicy {
    Pipeline(Box<Pipeline>),
    Whole(Box<dyn Policy>),
}

impl AnyPolicy {
    pub fn of<P: Policy + 'static>(policy: P) -> Self {
        match (Box::new(policy) as Box<dyn std::any::Any>).downcast::<Pipeline>() {
            Ok(pipeline) => Self::Pipeline(pipeline),
            Err(other) => Self::Whole(other.downcast::<P>().expect("it was boxed as a P")),
        }
    }
}

type Make = dyn Fn(&Options) -> Result<AnyPolicy, PolicyError> + Send + Sync;

/// Policies, checks and probes of one's own, for any number of runs.
#[derive(Clone)]
pub struct Extensions {
    policies: Vec<(String, Arc<Make>)>,
    pub(super) checks: Checks,
    probes: Vec<Arc<dyn Probe + Send + Sync>>,
}

impl Default for Extensions {
    fn default() -> Self {
        Self { policies: Vec::new(), checks: Checks::built_in(), probes: Vec::new() }
    }
}

impl Extensions {
    /// Adds a policy that runs can name. `make` is called once for each run.
    pub fn policy<P: Policy + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&Options) -> Result<P, PolicyError> + Send + Sync + 'static,
    ) -> Self {
        self.policies.push((name.to_owned(), Arc::new(move |options| make(options).map(AnyPolicy::of))));
        self
    }

    /// Adds a check, in place of any that has its name. Each run gets its own copy of it.
    pub fn check(self, check: impl Check + Clone + Send + Sync + 'static) -> Self {
        Self { checks: self.checks.with(check), ..self }
    }

    /// Adds a probe, which is asked about each function and call of a project.
    pub fn probe(self, probe: impl Probe + Send + Sync + 'static) -> Self {
        self.shared_probe(Arc::new(probe))
    }

    /// The same, for a probe that is also used elsewhere.
    pub fn shared_probe(mut self, probe: Arc<dyn Probe + Send + Sync>) -> Self {
        self.probes.push(probe);
        self
    }

    pub(super) fn instrumenter(&self, settings: &InstrumentConfig) -> Instrumenter {
        self.probes.iter().fold(Instrumenter::new(settings), |all, probe| all.with_probe(probe.clone()))
    }

    /// Refuses a name that is no policy's, before anything slow has been done.
    pub(super) fn check_policy(&self, name: &str) -> Result<()> {
        let own = self.policies.iter().map(|(name, _)| name.as_str());
        let known = Vec::from_iter(hapscope_policies::NAMES.iter().copied().chain(own));
        let unknown = || PolicyError::Unknown { name: name.to_owned(), known: known.join(", ") }.into();
        known.contains(&name).then_some(()).ok_or_else(unknown)
    }

    fn make(&self, name: &str, options: &Options) -> Result<AnyPolicy, PolicyError> {
        Ok(match self.policies.iter().find(|(known, _)| known == name).map(|(_, make)| make(options)).transpose()? {
            Some(AnyPolicy::Pipeline(pipeline)) => AnyPolicy::Pipeline(pipeline.named(name).into()),
            Some(whole) => whole,
            None if name == "manual" => AnyPolicy::Whole(hapscope_policies::build(name, options)?),
            None => AnyPolicy::Pipeline(Pipeline::built_in(name)?.into()),
        })
    }
}

impl Setup {
    /// What a policy needs to know of a run on this target.
    pub fn options(&self, target: &Target) -> Options {
        let mut options = Options::new(self.config.seed() ^ ((self.device_number as u64) << 32), self.config.rules());
        (options.real_device, options.may_clear) = (target.is_phone, target.session.may_clear());
        options.has_server = target.session.has_server();
        options.guided = self.config.guided.clone();
        options
    }

    /// The `given` policy or else the named one, with the stages and the earlier run that the configuration adds.
    pub fn policy(&self, given: Option<AnyPolicy>, target: &mut Target) -> Result<Box<dyn Policy>> {
        let (config, options, name) = (&self.config.policy, self.options(target), self.config.policy_name());
        let mut pipeline = match given.map_or_else(|| self.extensions.make(name, &options), Ok)? {
            AnyPolicy::Pipeline(pipeline) => *pipeline,
            AnyPolicy::Whole(mut whole) if config.stages.is_empty() && config.from.is_none() => {
                return Ok(whole.start(&options).map(|()| whole)?);
            }
            AnyPolicy::Whole(_) => {
                return Err(Error::Input(format!("`{name}` has no stages, so it takes neither --stage nor --from")));
            }
        };
        pipeline.start(&options)?;
        if let Some(Err(cause)) = config.from.as_deref().map(|dir| learn(&mut pipeline, dir, target.new_hub())) {
            target.warn(format!("the earlier run is set aside, and this one starts afresh: {cause}"));
        }
        for line in &config.stages {
            let unclosed = || Error::Input(format!("--stage {line}: a quote is not closed"));
            let command = split_command(&target.secrets.reveal(line)).ok_or_else(unclosed)?;
            target.observers.status(format!("Starting the stage `{line}`"));
            let stage =
                RemoteStage { command, timeout: config.stage_timeout.unwrap_or(STAGE_TIMEOUT), seed: options.seed };
            pipeline = stage.join(pipeline)?;
        }
        Ok(Box::new(pipeline))
    }

    /// The language model, if one is named.
    pub fn chat(&self) -> Result<Option<Chat>> {
        let config = &self.config.model;
        let Some((url, model)) = config.endpoint.clone().zip(config.model.as_ref()) else { return Ok(None) };
        let rest = url.strip_prefix("http://").or(url.strip_prefix("https://"));
        if rest.is_none_or(|rest| rest.is_empty() || rest.contains(['@', '?'])) {
            let advice = format!("write it as http(s)://HOST/v1, and put any key in {KEY_VARIABLE}");
            return Err(Error::Input(format!("--endpoint is not a plain address; {advice}")));
        }
        let roles = [("executor", &None), ("verifier", &config.verifier_model), ("reflector", &config.reflector_model)];
        Ok(Some(Chat::new(Endpoint {
            url,
            key: std::env::var(KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()),
            models: roles.into_iter().map(|(role, own)| (role, own.as_ref().unwrap_or(model).clone())).collect(),
            most_tokens: config.max_tokens.unwrap_or(200_000),
            screen_budget: config.screen_chars.unwrap_or(6_000),
            interrupt: self.interrupt.clone(),
        })))
    }
}

/// Shows a pipeline all the steps of an earlier run.
fn learn(pipeline: &mut Pipeline, dir: &Path, empty: Hub) -> Result<()> {
    let run = RunFolder::open(dir)?;
    if run.info().app != empty.bundle() {
        return Err(Error::Input(format!(
            "{} is a run of {}, not of {}",
            dir.display(),
            run.info().app,
            empty.bundle()
        )));
    }
    if let Some(damage) = run.damage().first() {
        return Err(Error::Input(format!("{}: {damage}", dir.display())));
    }
    run.check_screens()?;
    // Probes are numbered anew when the source changes. The earlier ones then still tell which steps found something.
    let fingerprint = run.source().map(|source| &source.maps.probes.fingerprint);
    let same_source = empty.source().map(|maps| &maps.probes.fingerprint) == fingerprint;
    let mut hub = if same_source { empty } else { Hub::new(empty.bundle()) };
    hapscope_runner::resume(&run, &mut hub, &mut |hub| pipeline.observe(hub))?;
    pipeline.begin_run();
    Ok(())
}
