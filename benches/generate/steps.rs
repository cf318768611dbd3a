//! How many sentences are carried out on the widget that they mean.

use std::collections::{BTreeMap, HashMap};
use std::time::Instant;

use hapscope_datahub::{Point, Screen};
use hapscope_scenarios::generate::{Atlas, Meanings, Sentence, StepFollower};

use crate::support::{Result, flag, trace};
use crate::{Ground, drive};

const WAYS: [&str; 4] = ["All", "Without planning", "Without the model", "By spelling"];

pub struct Script {
    half: &'static str,
    /// Each sentence, and the widget that it means.
    lines: Vec<(&'static str, &'static str)>,
}

/// A project's scripts of one set, or with an empty name, of all.
pub fn scripts(project: &str, half: &str) -> Vec<Script> {
    let script = |block: &'static str| {
        let mut rows = block.lines().filter_map(|line| line.split_once('\t'));
        let (name, its_half) = rows.next()?;
        let lines = rows.map(|(text, rest)| (text, rest.split('\t').next().unwrap_or_default())).collect();
        (name == project && its_half.starts_with(half)).then_some(Script { half: its_half, lines })
    };
    include_str!("steps.tsv").split("\n\n").filter_map(script).collect()
}

fn is_meant(meant: &str, screen: &Screen, touched: usize) -> bool {
    let is_control = |&index: &usize| screen.components[index].clickable && screen.subtree(index).len() < 40;
    let control = std::iter::once(touched).chain(screen.ancestors(touched)).find(is_control).unwrap_or(touched);
    let (node, bounds) = (&screen.components[touched], screen.components[control].bounds);
    let says = |index: usize, words: &str| {
        [&screen.components[index].text, &screen.components[index].hint].iter().any(|it| it.contains(words))
    };
    let point = |at: &str| -> Option<Point> {
        let (x, y) = at.split_once(',')?;
        Some(screen.bounds.at(x.parse::<f64>().ok()? / 100.0, y.parse::<f64>().ok()? / 100.0))
    };
    if let Some(at) = meant.strip_prefix('@').and_then(point) {
        bounds.contains(at) && bounds.area() * 8 < screen.bounds.area()
    } else if let Some((kind, words)) = meant.split_once('~') {
        let is_in_row =
            |index: usize| (bounds.top - 40..bounds.bottom + 40).contains(&screen.components[index].bounds.center().y);
        node.kind == kind && (0..screen.components.len()).any(|index| says(index, words) && is_in_row(index))
    } else if let Some((kind, number)) = meant.split_once('#') {
        node.kind == kind
            && screen.components[..touched].iter().filter(|other| other.kind == kind).count().to_string() == number
    } else {
        screen.subtree(control).any(|index| says(index, meant))
    }
}

#[derive(Default)]
pub struct Tally {
    /// By half: the sentences, and those carried out in each way.
    halves: BTreeMap<&'static str, (usize, [usize; 4])>,
    /// The sentences that were carried out on another widget than the one meant.
    wrong: usize,
    /// Those of them that had no warning, and the right ones that had one.
    unwarned: usize,
    needlessly_warned: usize,
    seconds: Vec<f64>,
    exploring: Vec<f64>,
}

impl Tally {
    pub fn measure(&mut self, script: &Script, ground: &mut Ground, meanings: &mut Meanings) -> Result<()> {
        let sentences: Vec<Sentence> =
            (1..).zip(&script.lines).map(|(line, (text, _))| Sentence { line, text: (*text).into() }).collect();
        let (count, done) = self.halves.entry(script.half).or_default();
        *count += sentences.len();
        for (way, done) in done.iter_mut().enumerate().take(if flag("quick").is_some() { 1 } else { WAYS.len() }) {
            let atlas = if way == 1 { Atlas::new(Some(ground.app.maps.clone())) } else { ground.atlas.clone() };
            let matcher = match way {
                2 => Meanings::default(),
                3 => Meanings::of_spelling(),
                _ => std::mem::take(meanings),
            };
            let (started, mut touches) = (Instant::now(), HashMap::new());
            let mut follower = StepFollower::new(sentences.clone(), atlas, matcher, &ground.setting);
            drive(&mut ground.rig, &ground.app, &mut follower, usize::MAX, &mut |before, hub| {
                trace(hub);
                touches.extend(
                    hub.last_step().and_then(|step| Some((step.number, (before.clone(), step.target.as_ref()?.index)))),
                );
            })?;
            for (result, (text, meant)) in follower.results().iter().zip(&script.lines) {
                let touch = result.step.and_then(|step| touches.get(&step));
                let is_right =
                    touch.is_some_and(|(screen, index)| meant.split('|').any(|it| is_meant(it, screen, *index)));
                *done += usize::from(is_right);
                let is_wrong = way == 0 && !is_right && result.step.is_some();
                self.wrong += usize::from(is_wrong);
                self.unwarned += usize::from(is_wrong && result.doubt.is_none());
                self.needlessly_warned += usize::from(way == 0 && is_right && result.doubt.is_some());
                if way == 0 && (flag("trace").is_some() || !is_right && flag("failures").is_some()) {
                    let verdict = if is_right { "right" } else { "WRONG" };
                    eprintln!("  {verdict}: {text} [{meant}]: {} ({:?})", result.remark, result.doubt);
                }
            }
            if way == 0 {
                self.seconds.push(started.elapsed().as_secs_f64());
                self.exploring.push(ground.exploring.as_secs_f64());
            }
            if way < 2 {
                *meanings = follower.into_meanings();
            }
        }
        Ok(())
    }

    pub fn print(&mut self) {
        println!("| Half | Sentences | {} |\n| --- | --: | --: | --: | --: | --: |", WAYS.join(" | "));
        for (half, (count, done)) in &self.halves {
            println!(
                "| {half} | {count} | {} |",
                done.map(|it| format!("{:.1}%", 100.0 * it as f64 / *count as f64)).join(" | ")
            );
        }
        let [script, exploring] = [&mut self.seconds, &mut self.exploring].map(|times| {
            times.sort_by(f64::total_cmp);
            times.get(times.len() / 2).copied().unwrap_or_default()
        });
        println!("Carried out on another widget: {}, of which {} with no warning", self.wrong, self.unwarned);
        println!("Right, but with a warning: {}", self.needlessly_warned);
        println!("Median: {script:.1} s a script, after {exploring:.1} s of exploring");
    }
}
