//! Explores the sample with a scorer of one's own, and sets the run beside another: `cargo run --example library`.

use hapscope::prelude::*;
use hapscope::{Explore, RunFolder, checks};

/// Prefers what has never been tried.
struct Untried;

impl Scorer for Untried {
    fn name(&self) -> &str {
        "untried"
    }

    fn score(&mut self, hub: &Hub, candidate: &Candidate) -> f64 {
        if candidate.times_tried(hub) == 0 { 1.0 } else { 0.0 }
    }
}

fn main() -> hapscope::Result<()> {
    Explore::app("samples/shop").seed(6).steps(50).output("runs/6").run()?;
    let run = Explore::app("samples/shop")
        .seed(7)
        .steps(500)
        .output("runs/7")
        .policy(Pipeline::guided().score(0.5, Untried))
        .check(checks::MemoryGrowth::default())
        .observe(|step: &Step| eprintln!("{}", step.event))
        .run()?;
    for finding in run.findings() {
        println!("{finding}");
    }
    let earlier = RunFolder::open("runs/6")?;
    println!("{}, with {} more lines", run.summary().verdict, run.compare(&earlier).lines_gained);
    Ok(())
}
