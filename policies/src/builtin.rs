//! The built-in policies.

use crate::manual::Manual;
use crate::stages::{Draw, Greedy, Likelihood, Properties, SystemEvents, Widgets};
use crate::{Guarded, Options, Pipeline, Policy, PolicyError, guided};

/// The names of the built-in policies. The first is the default.
pub const NAMES: &[&str] = &["guided", "novelty", "random", "greedy_dfs", "greedy_bfs", "manual"];

impl Pipeline {
    /// The default policy, which goes for what is untried and for the code that has not run.
    pub fn guided() -> Self {
        Self::empty("guided").built_on(|options| guided::stages(sources(options), options, true))
    }

    /// [`guided`](Self::guided) without coverage or the code map.
    pub fn novelty() -> Self {
        Self::empty("novelty").built_on(|options| guided::stages(sources(options), options, false))
    }

    /// Draws an event, in proportion to how likely the app is to react to it.
    pub fn random() -> Self {
        Self::empty("random").built_on(|options| sources(options).score(1.0, Likelihood).select(Draw))
    }

    /// Tries each event of a state, then goes back to the nearest state that has untried ones.
    pub fn greedy_dfs() -> Self {
        Self::empty("greedy_dfs").built_on(|options| greedy(options, Greedy::depth_first()))
    }

    /// Tries each event of a state, and finishes states in the order in which it found them.
    pub fn greedy_bfs() -> Self {
        Self::empty("greedy_bfs").built_on(|options| greedy(options, Greedy::breadth_first()))
    }

    /// The built-in pipeline with this name.
    pub fn built_in(name: &str) -> Result<Self, PolicyError> {
        match name {
            "guided" => Ok(Self::guided()),
            "novelty" => Ok(Self::novelty()),
            "random" => Ok(Self::random()),
            "greedy_dfs" => Ok(Self::greedy_dfs()),
            "greedy_bfs" => Ok(Self::greedy_bfs()),
            "manual" => Err(PolicyError::Settings("`manual` only watches, so it has no stages".into())),
            _ => Err(PolicyError::Unknown { name: name.to_owned(), known: NAMES.join(", ") }),
        }
    }
}

fn sources(options: &Options) -> Pipeline {
    Pipeline::empty("").source(Widgets).source(SystemEvents::default().with_dark_mode(!options.real_device))
}

fn greedy(options: &Options, order: Greedy) -> Pipeline {
    sources(options).score(1.0, Properties).score(4.0, Likelihood).select(order)
}

/// Makes the built-in policy with this name, started and [`Guarded`].
pub fn build(name: &str, options: &Options) -> Result<Box<dyn Policy>, PolicyError> {
    Ok(match name {
        "manual" => Box::new(Manual::default()),
        _ => Box::new(Guarded::new(Box::new(pipeline(name, options)?), options)),
    })
}

/// Makes a built-in pipeline, to which more stages can be added. It keeps the seed and the parameters of these options,
/// whichever the run has.
pub fn pipeline(name: &str, options: &Options) -> Result<Pipeline, PolicyError> {
    let mut pipeline = Pipeline::built_in(name)?;
    pipeline.start(options)?;
    Ok(pipeline)
}
