//! How many unattended scripts achieve their usage, judged by the code that replaying them runs.

use std::collections::BTreeSet;

use hapscope_datahub::SourceMaps;
use hapscope_scenarios::generate::{Generator, Meanings, Usage, UsageTester};
use hapscope_scenarios::{Replay, ReplayOptions};

use crate::support::{Result, flag};
use crate::{Ground, drive};

const SCRIPTS: usize = 3;

pub struct Pair(Vec<&'static str>);

pub fn pairs(project: &str) -> Vec<Pair> {
    let rows = include_str!("usages.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[0] == project).map(Pair).collect()
}

/// The probes of a function, or of the statements that start on some lines.
fn probes(code: &str, maps: &SourceMaps) -> Result<BTreeSet<u32>> {
    let mut probes = BTreeSet::new();
    for (part, file) in code.split('|').flat_map(|part| maps.probes.files.iter().map(move |file| (part, file))) {
        match part.split_once(':') {
            Some((name, lines)) if file.path.ends_with(&format!("/{name}")) => {
                let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
                let lines = first.parse::<u32>()?..=last.parse()?;
                probes.extend(file.statements.iter().filter(|it| lines.contains(&it.at.line)).map(|it| it.probe));
            }
            _ => probes.extend(file.functions.iter().filter(|it| it.name == part).map(|it| it.probe)),
        }
    }
    if probes.is_empty() { Err(format!("there is no code {code}").into()) } else { Ok(probes) }
}

#[derive(Default)]
pub struct Tally {
    pairs: usize,
    /// The pairs whose first script achieves the usage.
    first: usize,
    without_script: usize,
    scripts: usize,
    achieving: usize,
    ways: usize,
    ways_found: usize,
}

impl Tally {
    pub fn measure(&mut self, Pair(row): &Pair, ground: &mut Ground, meanings: &mut Meanings) -> Result<()> {
        let listed = |column: usize| row.get(column).filter(|it| **it != "-").into_iter().flat_map(|it| it.split(','));
        let mut setting = ground.setting.clone();
        for (field, text) in listed(4).filter_map(|input| input.split_once('=')) {
            setting
                .rules
                .rules
                .inputs
                .push(serde_json::from_value(serde_json::json!({ "field": field, "text": text }))?);
        }
        let goal = probes(row[2], &ground.app.maps)?;
        let mut ways: Vec<BTreeSet<u32>> = listed(3).map(|way| probes(way, &ground.app.maps)).collect::<Result<_>>()?;
        let mut tester =
            UsageTester::new(Usage::find(row[1])?, SCRIPTS, ground.atlas.clone(), std::mem::take(meanings), &setting);
        drive(&mut ground.rig, &ground.app, &mut tester, usize::MAX, &mut |_, _| {})?;
        let scripts = tester.scripts();
        *meanings = tester.into_meanings();
        (self.pairs, self.scripts, self.ways) = (self.pairs + 1, self.scripts + scripts.len(), self.ways + ways.len());
        self.without_script += usize::from(scripts.is_empty());
        self.ways_found += ways.len();
        for (number, script) in scripts.iter().enumerate() {
            let (mut replay, mut hits) = (Replay::of(script.transcript.plan(), ReplayOptions::default()), Vec::new());
            ground.rig.run(&mut replay, |_, hub, hit| {
                let is_own = hub.last_step().is_some_and(Replay::is_own);
                hits.extend(is_own.then_some(hit));
            })?;
            let mut last = hits.iter().rev().take(if row[1] == "search" { 2 } else { 1 });
            let achieves = replay.result().passed && last.any(|hit| !hit.is_disjoint(&goal));
            self.achieving += usize::from(achieves);
            self.first += usize::from(achieves && number == 0);
            ways.retain(|way| !achieves || hits.iter().all(|hit| hit.is_disjoint(way)));
            if flag("failures").is_some() {
                let steps: Vec<String> =
                    script.transcript.script().steps.iter().skip(1).map(ToString::to_string).collect();
                eprintln!(
                    "  {} {} {}: {} {:?}",
                    row[1],
                    number + 1,
                    if achieves { "ok" } else { "WRONG" },
                    steps.join("; "),
                    replay.divergence().map(|it| it.step)
                );
            }
        }
        self.ways_found -= ways.len();
        if scripts.is_empty() {
            eprintln!("  {}: no script", row[1]);
        }
        Ok(())
    }

    pub fn print(&self) {
        let Self { pairs, first, without_script, scripts, achieving, ways, ways_found } = self;
        println!(
            "{achieving} of {scripts} scripts achieve their usage. The first does for {first} of {pairs} pairs, and {without_script} have none."
        );
        println!("{ways_found} of {ways} labelled ways were found.");
    }
}
