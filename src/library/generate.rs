//! Scripts from steps in plain language, from a task, or from a usage.

use std::path::{Path, PathBuf};

use hapscope_datahub::RunFolder;
use hapscope_runner::{SavedScript, Workbench};
use hapscope_scenarios::generate::{
    Chooser, Download, Meanings, ModelSource, Setting, Spending, StepFollower, TaskAgent, TaskMemory, Usage,
    UsageTester, read_sentences,
};

use super::builder::{Builder, Recipe};
use super::scripts::check_free;
use super::target::Prepared;
use crate::{Error, Result};

/// How long to explore first, on the virtual device and on a phone, which makes about a step a second.
const EXPLORED_STEPS: (usize, usize) = (800, 150);

/// Makes scripts that reach a [`Goal`], and replays each to prove it.
pub type Generate = Builder<Generating>;

/// What the scripts are to do.
#[non_exhaustive]
pub enum Goal {
    /// The steps in this text file, one sentence a line.
    Steps(PathBuf),
    /// So many different ways to a usage, which is a built-in name or a file. `ask` may choose at each step.
    Usage { name: String, scripts: usize, ask: Option<Chooser> },
    /// A task for the language model, in so many actions at most, with the memory of earlier tasks, to `learn` into.
    Task { text: String, max_steps: usize, memory: Option<PathBuf>, learn: bool },
}

pub struct Generating {
    goal: Goal,
    explore_steps: Option<usize>,
    /// None to match words by their spelling alone.
    model: Option<Option<String>>,
}

/// What came of generating.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The scripts that were saved.
    pub scripts: Vec<SavedScript>,
    /// What a language model was asked.
    pub spent: Option<Spending>,
    /// What cut the work short, if anything did.
    #[serde(skip)]
    pub failure: Option<Error>,
}

impl Generate {
    /// `output` is the script to write or, for a usage, the folder to write scripts into.
    pub fn app(app: impl Into<PathBuf>, goal: Goal, output: impl Into<PathBuf>) -> Self {
        let generate = Self::new([app], Generating { goal, explore_steps: None, model: Some(None) }).output(output);
        generate.configure(|config| config.explore.seed = None)
    }

    /// How long the app is explored first, unless `policy.from` names a run that has the ways through it.
    pub fn explore_steps(mut self, steps: Option<usize>) -> Self {
        self.job.explore_steps = steps;
        self
    }

    /// Matches words by spelling alone if `literal`; else with the sentence model from this folder or mirror.
    pub fn matching(mut self, literal: bool, model: Option<String>) -> Self {
        self.job.model = (!literal).then_some(model);
        self
    }

    /// Makes the scripts. `watch` is told of the sentence model's download, which is made once.
    pub fn run(self, watch: &mut dyn FnMut(Download<'_>)) -> Result<Generated> {
        let Self { recipe, observers, job: Generating { goal, explore_steps, model } } = self;
        let (mut setup, output) = (recipe.setup(None)?, recipe.output.clone().unwrap_or_default());
        let earlier = setup.config.policy.from.as_ref().map(RunFolder::open).transpose()?;
        let (secrets, app) = (setup.config.rules().secrets()?, Prepared::new(&mut setup)?);
        let open = || {
            let target = app.open(&setup, secrets, observers)?;
            let (bundle, locale, rules) =
                (target.bundle().to_owned(), target.device.locale.clone(), setup.options(&target));
            Ok::<_, Error>((
                Workbench { target, failure: None },
                Setting { bundle, locale, may_clear: rules.may_clear, rules },
            ))
        };
        let atlas = |bench: &mut Workbench, Setting { rules, .. }: &Setting| {
            let steps = explore_steps.unwrap_or(if rules.real_device { EXPLORED_STEPS.1 } else { EXPLORED_STEPS.0 });
            bench.atlas(earlier.as_ref(), &mut *hapscope_policies::build("guided", rules)?, steps)
        };
        let (scripts, spent, bench) = match goal {
            Goal::Steps(file) => {
                let sentences = read_sentences(&file)?;
                check_free(&output, recipe.force && file.canonicalize().ok() != output.canonicalize().ok())?;
                let (meanings, (mut bench, setting)) = (meanings(model, &recipe, watch)?, open()?);
                let mut follower = StepFollower::new(sentences, atlas(&mut bench, &setting)?, meanings, &setting);
                (bench.generate(&mut follower, &|_| output.clone())?, None, bench)
            }
            Goal::Usage { name, scripts, ask } => {
                let usage = Usage::find(&name)?;
                let name = usage.name.clone();
                (1..=scripts).try_for_each(|number| check_free(&numbered(&output, &name, number), recipe.force))?;
                let (meanings, (mut bench, setting)) = (meanings(model, &recipe, watch)?, open()?);
                let tester = UsageTester::new(usage, scripts, atlas(&mut bench, &setting)?, meanings, &setting);
                let mut tester = ask.into_iter().fold(tester, UsageTester::asking);
                (bench.generate(&mut tester, &|number| numbered(&output, &name, number))?, None, bench)
            }
            Goal::Task { text, max_steps, memory: file, learn } => {
                check_free(&output, recipe.force)?;
                let memory =
                    file.as_deref().filter(|path| path.exists() || !learn).map(TaskMemory::read).transpose()?;
                let chat = setup.chat()?.filter(|_| !text.trim().is_empty());
                let chat = chat.ok_or_else(|| Error::input("--task is empty, or has no model to carry it out"))?;
                let (mut memory, (mut bench, setting)) = (memory.unwrap_or_default(), open()?);
                let mut agent = TaskAgent::new(&text, max_steps, &memory, chat, &setting);
                let scripts = bench.generate(&mut agent, &|_| output.clone())?;
                if let Some(path) = file.filter(|_| learn && bench.failure.is_none()) {
                    let learned = agent.reflect(&setting.bundle, &mut memory).map_err(Error::input);
                    bench.failure = learned.and_then(|()| Ok(memory.write(&path)?)).err();
                }
                (scripts, Some(agent.chat.spending), bench)
            }
        };
        Ok(Generated { scripts, spent, failure: bench.failure })
    }
}

fn meanings(model: Option<Option<String>>, recipe: &Recipe, watch: &mut dyn FnMut(Download<'_>)) -> Result<Meanings> {
    let Some(named) = model else { return Ok(Meanings::default()) };
    let cache = super::cache_folder().unwrap_or_else(|| std::env::temp_dir().join("hapscope"));
    let named = named.or(std::env::var("HF_ENDPOINT").ok().filter(|url| !url.is_empty()));
    Meanings::with_model(&ModelSource { named, cache, interrupt: recipe.interrupt.clone() }, watch)
        .map_err(Error::input)
}

fn numbered(output: &Path, usage: &str, number: usize) -> PathBuf {
    let is_file = output.extension().is_some_and(|it| it == "yaml" || it == "yml");
    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    match number {
        1 if is_file => output.to_owned(),
        _ if is_file => output.with_file_name(format!("{stem}-{number}.yaml")),
        _ => output.join(format!("{usage}-{number}.yaml")),
    }
}
