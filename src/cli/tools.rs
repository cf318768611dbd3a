//! The commands that leave no run: `instrument`, `graph`, `inspect` and `doctor`.

use std::path::PathBuf;

use console::style;
use serde_json::json;

use super::flags::DeviceFlags;
use super::{Exit, Global, interrupt, output};
use crate::device::{Capture, inspect};
use crate::record::Coverage;
use crate::results::{Diagnosis, Status};
use crate::{Builder, Result, Tools, text};

#[derive(clap::Args)]
pub(super) struct InstrumentArgs {
    /// The project's folder, which is only read
    project: PathBuf,
    /// The folder for the copy: new, empty, or an earlier copy, which is brought up to date
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Give probes only to files that match; adds to hapscope.toml
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Give no probes to files that match; adds to hapscope.toml
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Print the result as JSON, with every place that has no probe
    #[arg(long)]
    json: bool,
}

impl InstrumentArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let tools = global.job(Tools::default(), &()).configure(move |config| {
            config.instrument.include.extend_from_slice(&self.include);
            config.instrument.exclude.extend_from_slice(&self.exclude);
        });
        let (maps, dir) = (tools.instrument(&self.project, &self.output)?, self.output.display());
        let (map, totals) = (&maps.probes, Coverage::new(&maps.probes).totals());
        let (files, [lines, branches, functions]) =
            (map.files.len(), [totals.lines, totals.branches, totals.functions].map(|it| it.total));
        let places = map.files.iter().flat_map(|file| file.unmeasured.iter().map(move |place| (&file.path, place)));
        let places = places.map(
            |(path, it)| json!({ "location": format!("{path}:{}", it.at.line), "what": it.what, "reason": it.reason }),
        );
        if self.json {
            output::print_json(&json!({
                "format": 1, "app": maps.bundle, "output": dir.to_string(), "fingerprint": map.fingerprint,
                "files": files, "lines": lines, "statements": totals.statements.total, "branches": branches,
                "functions": functions, "timed": map.sites.len(), "skipped": map.skipped, "unmeasured": Vec::from_iter(places),
            }))?;
            return Ok(Exit::Clean);
        }
        output::print(format_args!(
            "Instrumented {files} files: {lines} lines, {branches} branches, {functions} functions"
        ));
        match (map.skipped.len(), places.count()) {
            (0, 0) => {}
            (files, places) => {
                output::print(format_args!("Without probes (--json says why): files {files}, places {places}"))
            }
        }
        output::print(format_args!("Build the copy in {dir}, then run: hapscope explore APP.hap --source {dir}"));
        Ok(Exit::Clean)
    }
}

#[derive(clap::Args)]
pub(super) struct GraphArgs {
    /// The project's folder
    project: PathBuf,
    /// Print the graph as JSON
    #[arg(long)]
    json: bool,
    /// Print the graph for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
}

impl GraphArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let maps = global.job(Tools::default(), &()).analyse(&self.project)?;
        let (graph, calls) = (&maps.graph, maps.graph.resolved_calls());
        if self.json {
            let calls = json!({ "resolved": calls.covered, "total": calls.total });
            output::print_json(
                &json!({ "format": 1, "app": maps.bundle, "calls": calls, "nodes": graph.nodes, "edges": graph.edges }),
            )?;
        } else {
            output::print(if self.dot { text::static_graph_dot(graph) } else { text::static_graph(graph) });
        }
        Ok(Exit::Clean)
    }
}

#[derive(clap::Args)]
pub(super) struct InspectArgs {
    /// A layout dump, a fault log, a HAP or HSP, or the output of `aa dump` or `netstat` [default: the live screen]
    file: Option<PathBuf>,
    /// Show every component of a screen, not only those with words or actions that a finger can reach
    #[arg(long)]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceFlags,
}

impl InspectArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let capture = match &self.file {
            Some(file) => inspect(file)?,
            None => Capture::Screen(global.job(Tools::default(), &self.device).screen()?),
        };
        let text = match &capture {
            _ if self.json => return output::print_json(&capture.to_json()).map(|()| Exit::Clean),
            Capture::Screen(screen) => text::screen(screen, self.all),
            Capture::Fault(fault) => text::fault(fault),
            Capture::Package(package) => text::facts(package.facts()),
            Capture::Running(running) => running.to_string(),
            Capture::Ports(ports) => ports.to_string(),
        };
        output::print(text.trim_end());
        Ok(Exit::Clean)
    }
}

#[derive(clap::Args)]
pub(super) struct DoctorArgs {
    /// Also build and install this copy of samples/checkup, and try every input, fault and coverage route on it
    #[arg(long, value_name = "PROJECT")]
    checkup: Option<PathBuf>,
    /// Write the results and samples of the device's answers, with nothing personal, into a file for a bug report
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that holds something else
    #[arg(long, requires = "output")]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    device: DeviceFlags,
}

impl DoctorArgs {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let tools = global.job(Tools::default(), &self.device).interrupt(interrupt::flag());
        let tools = self.output.into_iter().fold(tools.force(self.force), Builder::output);
        let (all, is_reached) =
            tools.doctor(self.checkup.as_deref(), &mut if self.json { |_: &_| {} } else { show })?;
        let [failed, limited] =
            [Status::Failed, Status::Limited].map(|status| all.iter().filter(|it| it.status == status).count());
        if self.json {
            output::print_json(&json!({ "format": 1, "ok": failed == 0, "checks": all }))?;
        } else {
            output::print(format_args!("\n{}: {failed} failed, {limited} limited", text::plural(all.len(), "check")));
            if !is_reached {
                output::print("No phone is ready. A project's folder needs none: it runs on the virtual device.");
            }
        }
        Ok(if failed == 0 { Exit::Clean } else { Exit::Device })
    }
}

fn show(Diagnosis { check, status, detail, .. }: &Diagnosis) {
    let mark = match status {
        Status::Ok => style("ok     ").green(),
        Status::Limited => style("limited").yellow(),
        Status::Failed => style("FAILED ").red().bold(),
    };
    let shown = text::printable(detail).replace('\n', &format!("\n{:29}", ""));
    output::print_verbatim(&format!("{}\n", format!("{mark} {check:<20} {shown}").trim_end()));
}
