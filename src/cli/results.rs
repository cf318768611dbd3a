//! Showing a result and turning it into an exit code; and `hapscope report` and `merge`, which do only that.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::flags::CriteriaFlags;
use super::{Exit, Flags, interrupt, output};
use crate::config::Shard;
use crate::record::StopReason;
use crate::results::{CampaignRow, Objection, SharedFault};
use crate::{CampaignRun, Error, Explored, Export, Result, Run, RunConfig, RunFolder, Summary, Verdict, text};

#[derive(clap::Args)]
#[command(next_help_heading = "Result")]
pub(super) struct Showing {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Open the report in the browser
    #[arg(long)]
    open: bool,
}

/// It borrows the rows, of which there may be thousands.
#[derive(serde::Serialize)]
struct CampaignJson<'a> {
    format: u32,
    verdict: Verdict,
    reasons: Vec<String>,
    runs: &'a [CampaignRow],
    missing_shards: &'a [Shard],
    shared_faults: Vec<SharedFault>,
}

impl Showing {
    fn show(&self, json: &impl serde::Serialize, text: &str, page: Option<&Path>) -> Result<()> {
        if self.json {
            output::print_json(json)?;
        } else {
            output::print_verbatim(text);
        }
        if let Some(page) = page.filter(|_| self.open) {
            output::open(std::path::absolute(page).unwrap_or(page.to_owned()));
        }
        Ok(())
    }

    fn run(&self, run: &Run) -> Result<()> {
        self.show(run.summary(), &text::summary(run.summary(), run.dir(), run.report()), run.report())
    }

    fn campaign(&self, campaign: &CampaignRun) -> Result<()> {
        let (CampaignRun { rows, report, missing, .. }, verdict) = (campaign, campaign.verdict());
        let table = text::campaign(rows.iter().map(|row| (&row.entry, row.summary.as_ref())));
        let page = report.as_ref().map(|page| format!("Report: {}\n", page.display())).unwrap_or_default();
        let (lack, shared_faults) = (text::missing_shards(missing), campaign.shared_faults());
        lack.iter().for_each(output::warn);
        let text = format!("{table}\n{}{page}", text::shared_faults(&shared_faults));
        let reasons = rows.iter().flat_map(|row| row.reasons()).chain(lack).collect();
        let json = CampaignJson { format: 1, verdict, reasons, runs: rows, missing_shards: missing, shared_faults };
        self.show(&json, &text::printable(&text), report.as_deref())
    }
}

/// How a command that has driven an app ends.
#[derive(clap::Args)]
pub(super) struct Ending {
    #[command(flatten)]
    showing: Showing,
    /// Exit with 0 even if faults were found or a script failed
    #[arg(long, help_heading = "Result")]
    exit_zero: bool,
}

impl Ending {
    pub fn of_run(&self, run: &Run) -> Result<Exit> {
        self.showing.run(run)?;
        Ok(run.failure().map_or_else(|| self.exit(run.summary()), output::fail))
    }

    /// The gravest of the runs' exit codes.
    pub fn of_campaign(&self, campaign: &CampaignRun) -> Result<Exit> {
        self.showing.campaign(campaign)?;
        let exits = campaign.rows.iter().map(|row| match (&row.failure, &row.summary) {
            (Some(error), _) => error.kind().into(),
            (None, Some(summary)) => self.exit(summary),
            (None, None) => Exit::Device,
        });
        let interrupted = interrupt::flag().load(Ordering::Relaxed).then_some(Exit::Interrupted);
        Ok(interrupted.or_else(|| exits.max_by_key(|exit| exit.gravity())).unwrap_or(Exit::Clean))
    }

    fn exit(&self, summary: &Summary) -> Exit {
        if summary.stop_reason == Some(StopReason::Interrupted) {
            return Exit::Interrupted;
        }
        let is_forbidden = |it: &Objection| matches!(it, Objection::Coverage { .. } | Objection::Findings { .. });
        let is_doubt = |it: &Objection| it.verdict() == Verdict::Inconclusive;
        let exit = match (summary.verdict, explain(summary, is_forbidden)) {
            (Verdict::Failed, Exit::Clean) if !self.exit_zero => Exit::Failed,
            (_, Exit::Clean) if !summary.is_conclusive() => Exit::Inconclusive,
            (_, exit) => exit,
        };
        explain(summary, is_doubt);
        exit
    }
}

/// Says on standard error which of some objections a run has, and gives the exit code that they alone would give.
fn explain(summary: &Summary, is_meant: impl Fn(&Objection) -> bool) -> Exit {
    let exits = summary.objections.iter().filter(|it| is_meant(it)).map(|objection| {
        output::error(format_args!("{}: {objection}", summary.app));
        let is_unmeasured = matches!(objection, Objection::Coverage { reached: None, .. }) && summary.is_conclusive();
        if is_unmeasured { Exit::Usage } else { Exit::Failed }
    });
    exits.max_by_key(|exit| exit.gravity()).unwrap_or(Exit::Clean)
}

impl CriteriaFlags {
    /// Judges a stored run by these flags. Only they give an exit code, so that a failed run can still be published.
    fn judge(&self, run: &mut Run) -> Result<Exit> {
        run.damage().iter().for_each(|damage| output::warn(format_args!("{}: {damage}", run.dir().display())));
        let mut config = RunConfig::default();
        self.apply(&mut config);
        run.judge(&config.results)?;
        Ok(explain(run.summary(), |objection| match objection {
            Objection::Coverage { floor, .. } => self.fail_under.contains(floor),
            Objection::Findings { check, .. } => self.fail_on.contains(check),
            _ => false,
        }))
    }

    fn judge_all(&self, campaign: &mut CampaignRun) -> Result<Exit> {
        let (mut exits, mut config) = (vec![Exit::Clean], RunConfig::default());
        self.apply(&mut config);
        let has_criteria = config.results.baseline.is_some() || !self.fail_under.is_empty() || !self.fail_on.is_empty();
        for row in campaign.rows.iter_mut().filter(|row| has_criteria && row.summary.is_some()) {
            let mut run = Run::open(campaign.dir.join(row.entry.folder.as_deref().unwrap_or_default()))?;
            exits.push(self.judge(&mut run)?);
            row.summary = Some(run.summary().clone());
        }
        Ok(exits.into_iter().max_by_key(|exit| exit.gravity()).unwrap_or(Exit::Clean))
    }
}

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// The folder of a run, or of a campaign
    run: PathBuf,
    /// What to write: html; lcov or cobertura for coverage; junit or sarif for the verdict; dot or json for the graph; markdown for a pull request; csv for the steps
    #[arg(short, long, default_value = "html", value_parser = format)]
    format: Format,
    /// Where to write it [default: RUN/report for html, else standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace a file that holds something else
    #[arg(long)]
    force: bool,
    /// Set the run beside an earlier one of the same app: lines won and lost, problems new and mended; repeat it for more seeds of the earlier source
    #[arg(long, value_name = "EARLIER_RUN", conflicts_with = "full")]
    compare: Vec<PathBuf>,
    /// Keep the tree and the log of every step, however long the run
    #[arg(long)]
    full: bool,
    /// What source paths start with in the formats for CI [default: the project's folder as it was named]
    #[arg(long, value_name = "DIR")]
    source_root: Option<String>,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    criteria: CriteriaFlags,
}

/// None for the HTML report.
#[derive(Clone, Copy)]
struct Format(Option<Export>);

fn format(name: &str) -> Result<Format, String> {
    (name != "html").then(|| name.parse()).transpose().map(Format)
}

impl ReportArgs {
    pub fn run(self) -> Result<Exit> {
        let (Format(format), output) = (self.format, self.output.as_deref());
        if format.is_some() && (self.showing.open || self.showing.json || self.full) {
            return Err(Error::input("--open, --json and --full go with the html format only"));
        }
        if !self.compare.is_empty() && format.is_some_and(|format| format != Export::Markdown) {
            return Err(Error::input("--compare goes with the html and markdown formats only"));
        }
        if let Some(file) =
            output.filter(|it| format.is_none() && it.extension() == Some("html".as_ref()) && !it.is_dir())
        {
            return Err(Error::Input(format!(
                "{}: the report is a folder, not one file; name a folder with -o",
                file.display()
            )));
        }
        if let Some(mut campaign) = CampaignRun::open(&self.run)? {
            if format.is_some() || !self.compare.is_empty() || self.full {
                let dir = self.run.display();
                return Err(Error::Input(format!(
                    "{dir} is a campaign, which has only a page; name one of the runs in it"
                )));
            }
            let exit = self.criteria.judge_all(&mut campaign)?;
            campaign.write_report(output)?;
            return self.showing.campaign(&campaign).map(|()| exit);
        }
        let mut run = Run::open(&self.run)?;
        let exit = self.criteria.judge(&mut run)?;
        let earlier = self.compare.first().map(Run::open).transpose()?;
        if let Some(earlier) = &earlier {
            run.allow_for_seeds(earlier, self.compare[1..].iter().map(RunFolder::open).collect::<Result<_, _>>()?)?;
        }
        if let Some(format) = format {
            let text = match &earlier {
                Some(earlier) => run.comment(earlier, self.source_root.as_deref())?,
                None => run.export(format, self.source_root.as_deref())?,
            };
            match output.filter(|path| *path != Path::new("-")) {
                Some(path) => run.save_export(&text, path, self.force)?,
                None => output::print_verbatim(&text),
            }
        } else if let Some(earlier) = &earlier {
            let (comparison, page) = run.write_comparison(earlier, output)?;
            self.showing.show(&comparison, &text::comparison(&comparison, &page), Some(&page))?;
        } else {
            run.write_report(output, self.full)?;
            self.showing.run(&run)?;
        }
        Ok(exit)
    }
}

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// The folders of runs of one app, made from the same source; or of campaigns; or one folder that holds them
    #[arg(required = true, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The folder for the merged run
    #[arg(short, long, value_name = "RUN")]
    output: PathBuf,
    /// Replace the run in that folder even if it is unfinished, or of another app
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    criteria: CriteriaFlags,
}

impl MergeArgs {
    pub fn run(self) -> Result<Exit> {
        match crate::merge(&self.runs, &self.output, self.force)? {
            Explored::One(mut run) => {
                let exit = self.criteria.judge(&mut run)?;
                run.write_report(None, false)?;
                self.showing.run(&run).map(|()| exit)
            }
            Explored::Many(mut campaign) => {
                let exit = self.criteria.judge_all(&mut campaign)?;
                campaign.write_report(None)?;
                self.showing.campaign(&campaign).map(|()| exit)
            }
        }
    }
}
