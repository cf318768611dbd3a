//! `hapscope generate`: scripts from steps in plain language, from a task, or from a usage.

mod matching;
mod workbench;

use std::path::{Path, PathBuf};

use hapscope_datahub::{RunFolder, Screen};
use hapscope_scenarios::generate::{
    Chat, Meanings, Sentence, Setting, StepFollower, TaskAgent, TaskMemory, Usage, UsageTester, read_sentences,
};
use serde_json::{Value, json};

use self::matching::MatchingArgs;
use self::workbench::Workbench;
use crate::cli::Global;
use crate::error::{Error, Exit, Result};
use crate::language_model::ModelArgs;
use crate::output;
use crate::target::{AppSpec, TargetArgs};

/// How long to explore first: a phone makes about a step a second.
const EXPLORED_STEPS: (usize, usize) = (800, 150);

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["steps_file", "task", "usage"])))]
pub(crate) struct Args {
    /// A project's folder, a HAP, or an installed bundle's name
    #[arg(value_name = "APP")]
    app: PathBuf,
    /// A text file of steps, one sentence a line, in Chinese or English
    #[arg(long, value_name = "FILE")]
    steps_file: Option<PathBuf>,
    /// A task for a language model to carry out
    #[arg(long, value_name = "TEXT", requires = "endpoint")]
    task: Option<String>,
    /// A usage to find ways to: a name that `hapscope usages` lists, or a file
    #[arg(long, value_name = "NAME")]
    usage: Option<String>,
    /// The script to write; for a usage, the folder to write scripts into
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Replace scripts that exist
    #[arg(long)]
    force: bool,
    /// Take the ways through the app from this earlier run
    #[arg(long, value_name = "RUN", conflicts_with_all = ["task", "explore_steps"])]
    from: Option<PathBuf>,
    /// Explore this long first; with 0, only what is on the screen is matched [default: 800, on a phone 150]
    #[arg(long, value_name = "N", conflicts_with = "task")]
    explore_steps: Option<usize>,
    /// How many different scripts of a usage to look for
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    scripts: u8,
    /// Offer the best choices at each step of a usage, and ask which to take
    #[arg(long, requires = "usage")]
    ask: bool,
    /// How many actions a task may take
    #[arg(long, value_name = "N", default_value_t = 25)]
    max_steps: usize,
    /// What was learned in earlier tasks
    #[arg(long, value_name = "FILE", requires = "task")]
    memory: Option<PathBuf>,
    /// Add this task to the memory, which is created if need be
    #[arg(long, requires = "memory")]
    learn: bool,
    /// The seed of the exploration, and of the virtual device's random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    matching: MatchingArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    target: TargetArgs,
}

/// What is asked for, with all that it needs read and checked.
enum Goal {
    Steps(Vec<Sentence>, Meanings),
    Usage(Box<Usage>, Meanings),
    Task(String, TaskMemory, Box<Chat>),
}

impl Args {
    fn goal(&self) -> Result<Goal> {
        if let Some(file) = &self.steps_file {
            let sentences = read_sentences(file)?;
            self.check_free(&self.output)?;
            return Ok(Goal::Steps(sentences, self.matching.meanings()?));
        }
        if let Some(name) = &self.usage {
            let usage = Usage::find(name)?;
            (1..=self.scripts).try_for_each(|number| self.check_free(&self.numbered(&usage.name, number.into())))?;
            return Ok(Goal::Usage(Box::new(usage), self.matching.meanings()?));
        }
        self.check_free(&self.output)?;
        let memory =
            self.memory.as_deref().filter(|path| path.exists() || !self.learn).map(TaskMemory::read).transpose()?;
        match self.task.as_ref().filter(|task| !task.trim().is_empty()).zip(self.model.chat()?) {
            Some((task, chat)) => Ok(Goal::Task(task.clone(), memory.unwrap_or_default(), Box::new(chat))),
            None => Err(Error::Input("--task is empty".into())),
        }
    }

    fn check_free(&self, script: &Path) -> Result<()> {
        let is_input = self
            .steps_file
            .as_ref()
            .is_some_and(|file| dunce::canonicalize(file).ok() == dunce::canonicalize(script).ok());
        if script.is_dir() || is_input || (script.exists() && !self.force) {
            return Err(Error::Input(format!(
                "{} exists; name another with -o, or add --force to replace a script",
                script.display()
            )));
        }
        Ok(())
    }

    fn numbered(&self, usage: &str, number: usize) -> PathBuf {
        let is_file = self.output.extension().is_some_and(|it| it == "yaml" || it == "yml");
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        match number {
            1 if is_file => self.output.clone(),
            _ if is_file => self.output.with_file_name(format!("{stem}-{number}.yaml")),
            _ => self.output.join(format!("{usage}-{number}.yaml")),
        }
    }
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let app = AppSpec::of(&args.app)?;
    let settings = global.settings(app.project().or(args.target.source.as_deref()))?;
    let (rules, earlier) = (settings.rules(), args.from.as_deref().map(RunFolder::open).transpose()?);
    let (secrets, goal) = (rules.secrets().map_err(Error::input)?, args.goal()?);
    let target = args.target.open_app(&app, &settings, args.seed)?;
    let (real_device, may_clear) = (target.is_phone, target.session.may_clear());
    let mut rules = hapscope_policies::Options::new(args.seed, rules);
    (rules.real_device, rules.may_clear) = (real_device, may_clear);
    let setting = Setting { bundle: target.session.app().bundle.clone(), locale: target.locale(), may_clear, rules };
    let steps = args.explore_steps.unwrap_or(if real_device { EXPLORED_STEPS.1 } else { EXPLORED_STEPS.0 });
    let mut bench = Workbench { target, setting: setting.clone(), secrets, quiet: global.quiet, failure: None };

    let mut spent = None;
    let scripts = match goal {
        Goal::Steps(sentences, meanings) => {
            let mut follower = StepFollower::new(sentences, bench.atlas(earlier.as_ref(), steps)?, meanings, &setting);
            bench.generate(&mut follower, &|_| args.output.clone())?
        }
        Goal::Usage(usage, meanings) => {
            let (name, atlas) = (usage.name.clone(), bench.atlas(earlier.as_ref(), steps)?);
            let tester = UsageTester::new(*usage, args.scripts.into(), atlas, meanings, &setting);
            let mut tester = if args.ask { tester.asking(Box::new(ask)) } else { tester };
            bench.generate(&mut tester, &|number| args.numbered(&name, number))?
        }
        Goal::Task(task, mut memory, chat) => {
            let mut agent = TaskAgent::new(&task, args.max_steps, &memory, *chat, &setting);
            let scripts = bench.generate(&mut agent, &|_| args.output.clone())?;
            if let Some(path) = args.memory.as_ref().filter(|_| args.learn && bench.failure.is_none()) {
                let learned = agent.reflect(&setting.bundle, &mut memory).map_err(Error::input);
                bench.failure = learned.and_then(|()| Ok(memory.write(path)?)).err();
            }
            spent = Some(agent.chat.spending);
            scripts
        }
    };
    if args.json {
        output::print_json(&json!({ "format": 1, "scripts": scripts, "spent": spent }))?;
    } else {
        scripts.iter().for_each(print_script);
        spent.iter().for_each(|spent| output::print(format_args!("Spent {spent}")));
    }
    bench.failure.map_or(Ok(()), Err)?;
    if scripts.is_empty() {
        output::error("no way was found; the app may not offer it, or need an [[input]] rule or a longer exploration");
    }
    let is_good = |script: &Value| script["complete"] == true && script["replays"] != false;
    Ok(if !scripts.is_empty() && scripts.iter().all(is_good) { Exit::Clean } else { Exit::Findings })
}

fn print_script(script: &Value) {
    let proof = if script["replays"] == true { ", and it replays" } else { "" };
    output::print(format_args!("{}: {} steps{proof}", script["file"].as_str().unwrap_or_default(), script["steps"]));
    for note in script["notes"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        output::print(format_args!("  {}", output::printable(note)));
    }
}

fn ask(screen: &Screen, choices: &[String]) -> Option<usize> {
    eprintln!("On {}:", output::printable(&screen.page_name()));
    (1..).zip(choices).for_each(|(number, choice)| eprintln!("  {number}. {}", output::printable(choice)));
    loop {
        eprint!("Which? Enter takes 1, and 0 gives this attempt up: ");
        let answer = std::io::stdin().lines().next()?.ok()?;
        match if answer.trim().is_empty() { Ok(1) } else { answer.trim().parse::<usize>() } {
            Ok(number) if number <= choices.len() => return number.checked_sub(1),
            _ => {}
        }
    }
}
