//! HapTest's spellings, which its users rely on. Nothing beyond this file knows them.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

const POLICIES: [(&str, &str); 6] = [
    ("manu", "manual"),
    ("naive", "greedy_dfs"),
    ("dfs_naive", "greedy_dfs"),
    ("dfs_greedy", "greedy_dfs"),
    ("bfs_naive", "greedy_bfs"),
    ("bfs_greedy", "greedy_bfs"),
];

#[derive(clap::Args)]
pub(super) struct HapTestFlags {
    /// The same as APP, as HapTest writes it; `-i ALL` is --all
    #[arg(short = 'i', long = "hap", value_name = "APP", hide_short_help = true, help_heading = "Several apps")]
    inputs: Vec<PathBuf>,
    /// Coverage is measured without it
    #[arg(long = "coverage", hide = true)]
    _coverage: bool,
}

impl HapTestFlags {
    /// All the apps that are named, and whether `ALL` was among them.
    pub fn apps(self, mut apps: Vec<PathBuf>) -> (Vec<PathBuf>, bool) {
        apps.extend(self.inputs);
        let is_all = apps.extract_if(.., |app| app == Path::new("ALL") && !app.exists()).count() > 0;
        (apps, is_all)
    }
}

/// Our name for a policy.
pub(super) fn policy(name: &str) -> Result<String, Infallible> {
    Ok(POLICIES.iter().find(|(theirs, _)| *theirs == name).map_or(name, |(_, ours)| ours).to_owned())
}
