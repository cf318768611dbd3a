//! The figures of a comparison, and their rows.

use hapscope_datahub::Verdict;
use serde::Serialize;

use super::Measured;

/// How many points a curve has, at most.
const POINTS: usize = 100;

/// Steps, each with the least, the mean and the most over seeds.
type Curve = Vec<(usize, [f64; 3])>;

/// A mean with its spread over seeds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
struct Spread {
    mean: f64,
    /// The sample standard deviation; none for one seed.
    deviation: Option<f64>,
    least: f64,
    most: f64,
}

impl Spread {
    fn of(values: &[f64]) -> Option<Self> {
        let mean = mean(values.iter().copied())?;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt());
        let (least, most) = (values.iter().copied().fold(mean, f64::min), values.iter().copied().fold(mean, f64::max));
        Some(Self { mean, deviation, least, most })
    }

    /// Takes the mean over apps for each seed, and then the spread of those means.
    fn over_seeds(runs: &[&Measured], figure: impl Fn(&Measured) -> Option<f64>) -> Option<Self> {
        let of_seed = |seed| mean(runs.iter().filter(|run| run.seed == seed).filter_map(|run| figure(run)));
        Self::of(&distinct(runs.iter().map(|run| run.seed)).into_iter().filter_map(of_seed).collect::<Vec<_>>())
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    mean(values.get(values.len().checked_sub(1)? / 2..=values.len() / 2)?.iter().copied())
}

fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.fold(Vec::new(), |mut seen, value| {
        if !seen.contains(&value) {
            seen.push(value);
        }
        seen
    })
}

/// One policy on one app, or on all of them. Counts are means over seeds and sums over apps; speeds are medians.
#[derive(Debug, Serialize)]
struct Row {
    #[serde(skip_serializing_if = "Option::is_none")]
    app: Option<String>,
    policy: String,
    lines: Option<Spread>,
    lines_at: Vec<Option<Spread>>,
    pages: f64,
    pages_total: f64,
    steps_a_second: Option<f64>,
    steps_a_cpu_second: Option<f64>,
    faults: f64,
    suspect_faults: f64,
    gaps: f64,
    stop_reasons: Vec<String>,
    /// How many runs had each verdict.
    passed: usize,
    failed: usize,
    inconclusive: usize,
}

impl Row {
    fn of(all: &[Measured], app: Option<&str>, policy: &str, at: &[usize]) -> Self {
        let runs = select(all, app, policy);
        let seeds = distinct(runs.iter().map(|run| run.seed)).len().max(1) as f64;
        let count = |of: fn(&Measured) -> usize| runs.iter().map(|run| of(run) as f64).sum::<f64>() / seeds;
        let having = |verdict| runs.iter().filter(|run| run.verdict == verdict).count();
        let reason = |run: &&Measured| serde_json::json!(run.stop_reason).as_str().unwrap_or("error").to_owned();
        Self {
            app: app.map(str::to_owned),
            policy: policy.to_owned(),
            lines: Spread::over_seeds(&runs, |run| run.lines),
            lines_at: at.iter().map(|&at| Spread::over_seeds(&runs, |run| run.lines_after(at))).collect(),
            pages: count(|run| run.pages.map_or(0, |pages| pages.covered as usize)),
            pages_total: count(|run| run.pages.and_then(|pages| pages.total).unwrap_or(0) as usize),
            steps_a_second: median(runs.iter().filter_map(|run| run.steps_a_second)),
            steps_a_cpu_second: median(runs.iter().filter_map(|run| run.steps_a_cpu_second)),
            faults: count(|run| run.faults),
            suspect_faults: count(|run| run.suspect_faults),
            gaps: count(|run| run.gaps),
            stop_reasons: distinct(runs.iter().map(reason)),
            passed: having(Verdict::Passed),
            failed: having(Verdict::Failed),
            inconclusive: having(Verdict::Inconclusive),
        }
    }

    fn cells(&self) -> Vec<String> {
        let spread = |spread: Option<Spread>| match spread {
            Some(Spread { mean, deviation: Some(deviation), .. }) => format!("{mean:.1} ± {deviation:.1}"),
            Some(Spread { mean, .. }) => format!("{mean:.1}"),
            None => "-".into(),
        };
        let rate = |rate: Option<f64>| rate.map_or("-".into(), |rate| format!("{rate:.0}"));
        let count = |count: f64| ((count * 10.0).round() / 10.0 + 0.0).to_string();
        let mut cells = vec![self.app.clone().unwrap_or_else(|| "all".into()), self.policy.clone()];
        cells.extend(self.lines_at.iter().copied().map(spread));
        cells.extend([spread(self.lines), format!("{}/{}", count(self.pages), count(self.pages_total))]);
        cells.extend([rate(self.steps_a_second), rate(self.steps_a_cpu_second)]);
        cells.extend([count(self.faults), count(self.suspect_faults), count(self.gaps)]);
        let verdicts = [(self.passed, "passed"), (self.failed, "failed"), (self.inconclusive, "inconclusive")];
        let verdicts = verdicts.iter().filter(|(count, _)| *count > 0).map(|(count, name)| format!("{count} {name}"));
        cells.extend([Vec::from_iter(verdicts).join(", "), self.stop_reasons.join(", ")]);
        cells
    }
}

fn select<'a>(all: &'a [Measured], app: Option<&str>, policy: &str) -> Vec<&'a Measured> {
    all.iter().filter(|run| run.policy == policy && app.is_none_or(|app| run.app == app)).collect()
}

/// `comparison.json`.
#[derive(Debug, Serialize)]
pub struct PolicyComparison {
    format: u32,
    steps: usize,
    at: Vec<usize>,
    policies: Vec<Row>,
    apps: Vec<Row>,
    pub runs: Vec<Measured>,
}

impl PolicyComparison {
    pub fn of(runs: Vec<Measured>, steps: usize, at: &[usize]) -> Self {
        let names = distinct(runs.iter().map(|run| &*run.policy));
        let policies = names.into_iter().map(|policy| Row::of(&runs, None, policy, at)).collect();
        let pairs = distinct(runs.iter().map(|run| (&*run.app, &*run.policy)));
        let apps = pairs.into_iter().map(|(app, policy)| Row::of(&runs, Some(app), policy, at)).collect();
        Self { format: 1, steps, at: at.to_vec(), policies, apps, runs }
    }

    /// Each policy's mean line coverage over steps, between its worst seed and its best.
    pub fn curves(&self) -> Vec<(String, Curve)> {
        let curve = |row: &Row| {
            let runs = select(&self.runs, None, &row.policy);
            let steps = distinct((0..=POINTS).map(|point| point * self.steps / POINTS));
            let points = steps.into_iter().filter_map(|step| {
                let spread = Spread::over_seeds(&runs, |run| run.lines_after(step))?;
                Some((step, [spread.least, spread.mean, spread.most]))
            });
            (row.policy.clone(), points.collect())
        };
        self.policies.iter().map(curve).collect()
    }

    /// The cells of the table, its head first. The first two columns and the last two are text.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let mut head = vec!["app".to_owned(), "policy".to_owned()];
        head.extend(self.at.iter().chain([&self.steps]).map(|steps| format!("lines % at {steps}")));
        let figures = ["pages", "steps/s", "steps/CPU s", "faults", "suspect", "gaps", "verdicts", "stopped by"];
        head.extend(figures.map(String::from));
        let overall = self.policies.iter().filter(|_| self.apps.len() > self.policies.len());
        [head].into_iter().chain(self.apps.iter().chain(overall).map(|row| row.cells())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_is_over_seeds_and_not_over_apps() {
        let run =
            |app: &str, seed, lines| Measured { app: app.into(), seed, lines: Some(lines), ..Measured::default() };
        let runs = vec![run("a", 1, 10.0), run("b", 1, 90.0), run("a", 2, 14.0), run("b", 2, 90.0)];
        let lines = PolicyComparison::of(runs, 10, &[]).policies[0].lines;
        assert_eq!(lines, Some(Spread { mean: 51.0, deviation: Some(2.0_f64.sqrt()), least: 50.0, most: 52.0 }));
        assert_eq!(median([4.0, 1.0, 9.0, 2.0].into_iter()), Some(3.0));
    }
}
