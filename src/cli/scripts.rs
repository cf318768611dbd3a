//! The commands about scripts: `replay`, `record`, `generate`, `usages` and `export`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::flags::{ModelFlags, RunFlags, TargetFlags, assignment};
use super::results::Ending;
use super::{Exit, Global, interrupt, output};
use crate::record::Screen;
use crate::script::{self, Chooser, Download, Matching, Plan, Tool, Usage};
use crate::{Builder, Confirm, Error, Generate, Goal, Record, Replay, Result, RunFolder};

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// A script, or a folder whose scripts (not those of its sub-folders) run in the order of their names; or a run, whose faults and findings are then marked as confirmed or not
    script: PathBuf,
    /// A project's folder, a HAP, or an installed bundle's name [default: for a fault's script, as in its run]
    app: Option<PathBuf>,
    /// The run folder [default: hapscope-run, hapscope-run-2...]
    #[arg(short, long, value_name = "RUN")]
    output: Option<PathBuf>,
    /// Replace the run in the folder even if it is unfinished, or of another app
    #[arg(long)]
    force: bool,
    /// How a step finds its target: outcome, widget (the script's words alone) or point (recorded coordinates)
    #[arg(long = "match", value_name = "HOW", default_value = "outcome")]
    matching: Matching,
    /// Write the repairs of each script that passes back into it, and record its screens anew
    #[arg(long)]
    update: bool,
    /// On a real device, try look-alikes in turn; the app's data is cleared before each script and each try
    #[arg(long, requires = "allow_clear")]
    try_alternatives: bool,
    #[command(flatten)]
    flags: RunFlags,
    #[command(flatten)]
    ending: Ending,
}

impl ReplayArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        if RunFolder::is_run(&self.script) {
            if self.update || self.try_alternatives {
                return Err(Error::input("--update and --try-alternatives are for scripts, and this is a run"));
            }
            let confirm = self.app.into_iter().fold(Confirm::of(self.script).force(self.force), Confirm::app);
            let confirm = global.job(self.output.into_iter().fold(confirm, Builder::output), &self.flags);
            return self.ending.of_run(&confirm.interrupt(interrupt::flag()).run()?);
        }
        let replay = Replay::script(self.script).matching(self.matching).update(self.update).force(self.force);
        let replay = self.output.into_iter().fold(self.app.into_iter().fold(replay, Replay::app), Builder::output);
        let replay = global.job(replay.try_alternatives(self.try_alternatives), &self.flags);
        self.ending.of_run(&replay.interrupt(interrupt::flag()).run()?)
    }
}

#[derive(clap::Args)]
pub(super) struct RecordArgs {
    /// A project's folder, a HAP, or an installed bundle's name
    app: PathBuf,
    /// The script to write; its screens go into a folder beside it
    #[arg(short, long, value_name = "SCRIPT")]
    output: PathBuf,
    /// Replace the script if there is one
    #[arg(long)]
    force: bool,
    /// Record touches on the phone itself; the page then only shows the screen and adds assertions
    #[arg(long)]
    touches: bool,
    /// An environment variable whose value is written as ${NAME} wherever it is typed; may be repeated
    #[arg(long = "secret", value_name = "NAME")]
    secrets: Vec<String>,
    /// The page's port [default: a free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Open the page in the browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    target: TargetFlags,
}

impl RecordArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let record = Record::app(self.app, &self.output).port(self.port).touches(self.touches).secrets(self.secrets);
        let record = global.job(record, &self.target).force(self.force).interrupt(interrupt::flag());
        let (steps, failure) = record.run(|url| {
            output::print(url);
            output::note(
                "Open that page to see the app. Press Finish there, or Ctrl-C here; each step is saved as it is made.",
            );
            self.open.then_some(url).into_iter().for_each(output::open);
        })?;
        output::print(format_args!("Saved {steps} steps in {}", self.output.display()));
        failure.map_or(Ok(Exit::Clean), Err)
    }
}

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("what").required(true).args(["steps_file", "task", "usage"])))]
pub(super) struct GenerateArgs {
    /// A project's folder, a HAP, or an installed bundle's name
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
    /// A folder with the sentence model, or a mirror of Hugging Face to fetch it from [default: HF_ENDPOINT, or Hugging Face]
    #[arg(long, value_name = "DIR|URL", env = "HAPSCOPE_EMBEDDING_MODEL", help_heading = "Matching")]
    embedding_model: Option<String>,
    /// Match by spelling and the built-in lexicon alone, with no model
    #[arg(long, help_heading = "Matching")]
    literal: bool,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    target: TargetFlags,
}

impl GenerateArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let Self { max_steps, memory, learn, from, .. } = self;
        let goal = match (self.steps_file, self.usage) {
            (Some(file), _) => Goal::Steps(file),
            (_, Some(name)) => {
                Goal::Usage { name, scripts: self.scripts.into(), ask: self.ask.then(|| Box::new(ask) as Chooser) }
            }
            _ => Goal::Task { text: self.task.unwrap_or_default(), max_steps, memory, learn },
        };
        let generate = Generate::app(self.app, goal, self.output).explore_steps(self.explore_steps).seed(self.seed);
        let generate =
            generate.matching(self.literal, self.embedding_model).force(self.force).interrupt(interrupt::flag());
        let generate =
            global.job(generate, &(self.target, self.model)).configure(move |it| it.policy.from.clone_from(&from));
        let mut bar = None;
        let generated = generate.run(&mut |download| show_download(&mut bar, download))?;
        if self.json {
            output::print_json(
                &serde_json::json!({ "format": 1, "scripts": generated.scripts, "spent": generated.spent }),
            )?;
        } else {
            for script in &generated.scripts {
                let proof = if script.replays == Some(true) { ", and it replays" } else { "" };
                output::print(format_args!("{}: {} steps{proof}", script.file, script.steps));
                script.notes.iter().for_each(|note| output::print(format_args!("  {note}")));
            }
            generated.spent.iter().for_each(|spent| output::print(format_args!("Spent {spent}")));
        }
        generated.failure.map_or(Ok(()), Err)?;
        if generated.scripts.is_empty() {
            output::error(
                "no way was found; the app may not offer it, or need an [[input]] rule or a longer exploration",
            );
        }
        let are_good = generated.scripts.iter().all(|script| script.complete && script.replays != Some(false));
        Ok(if are_good && !generated.scripts.is_empty() { Exit::Clean } else { Exit::Failed })
    }
}

fn show_download(bar: &mut Option<ProgressBar>, Download { file, bytes, total, .. }: Download<'_>) {
    let bar = bar.get_or_insert_with(|| {
        output::note("Fetching the sentence model (480 MB), which is kept for later runs");
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}");
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
    });
    bar.set_message(file.to_owned());
    bar.set_length(total.unwrap_or(bytes));
    bar.set_position(bytes);
}

fn ask(screen: &Screen, choices: &[String]) -> Option<usize> {
    output::note(format_args!("On {}:", screen.page_name()));
    (1..).zip(choices).for_each(|(number, choice)| output::note(format_args!("  {number}. {choice}")));
    loop {
        eprint!("Which? Enter takes 1, and 0 gives this attempt up: ");
        let answer = std::io::stdin().lines().next()?.ok()?;
        match if answer.trim().is_empty() { Ok(1) } else { answer.trim().parse::<usize>() } {
            Ok(number) if number <= choices.len() => return number.checked_sub(1),
            _ => {}
        }
    }
}

#[derive(clap::Args)]
pub(super) struct UsagesArgs {
    /// The usage whose file to print, by its name or its path [default: list them all]
    name: Option<String>,
    /// Print a new usage, made from recorded scripts that each carry it out
    #[arg(long, value_name = "SCRIPT", num_args = 1.., requires = "name")]
    derive_from: Vec<PathBuf>,
    /// Print each usage's graph, centralities, hubs and intimacies as JSON
    #[arg(long)]
    json: bool,
}

impl UsagesArgs {
    pub fn run(self) -> Result<Exit> {
        let plans: Vec<Plan> = self.derive_from.iter().map(|path| Plan::load(path, &[])).collect::<Result<_, _>>()?;
        let usages = match &self.name {
            Some(name) if plans.is_empty() => vec![Usage::find(name)?],
            Some(name) => vec![Usage::derive(name, &plans)?],
            None => Usage::built_in().collect(),
        };
        if self.json {
            output::print_json(&usages.iter().map(Usage::measures).collect::<Vec<_>>())?;
        } else if self.name.is_some() {
            usages.iter().for_each(|usage| output::print_verbatim(&usage.text));
        } else {
            usages
                .iter()
                .for_each(|usage| output::print(format_args!("{:18}{}", usage.name, usage.titles().join(" / "))));
        }
        Ok(Exit::Clean)
    }
}

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    /// The script
    #[arg(required_unless_present = "schema")]
    script: Option<PathBuf>,
    /// The tool: hmdriver2 (Python) or hypium (ArkTS)
    #[arg(long, value_name = "TOOL", required_unless_present = "schema")]
    to: Option<Tool>,
    /// The file to write: a new one, or an earlier export that you have not edited [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file whatever it holds
    #[arg(long)]
    force: bool,
    /// Give the JSON Schema of scripts instead, for an editor
    #[arg(long, conflicts_with_all = ["script", "to"])]
    schema: bool,
    /// The value of a script's variable, which wins over the script's own; may be repeated
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = assignment)]
    env: Vec<(String, String)>,
}

impl ExportArgs {
    pub fn run(self) -> Result<Exit> {
        let exported = self.script.as_ref().zip(self.to).map(|(file, tool)| script::export(file, &self.env, tool));
        let text = exported.transpose()?.unwrap_or_else(|| script::SCHEMA.to_owned());
        let real = |path: &Option<PathBuf>| path.as_ref().and_then(|path| path.canonicalize().ok());
        match &self.output {
            Some(path) if real(&self.script).is_some_and(|script| Some(script) == real(&self.output)) => {
                return Err(crate::Error::Input(format!("{} is the script itself; name another file", path.display())));
            }
            Some(path) => script::write(path, &text, self.force)?,
            None => output::print_verbatim(&text),
        }
        Ok(Exit::Clean)
    }
}
