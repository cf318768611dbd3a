//! Running a list of Hypium tests through `aa test`.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use hapscope_datahub::Observation;

use super::probes::Found;
use super::{Drive, Session};
use crate::error::{Error, Result};
use crate::hypium::{Report, TestEvent, TestLogs};
use crate::shell::quote;

/// How long a test process may take to say anything, and how much longer than it has asked for it may be silent.
const GRACE: Duration = Duration::from_secs(60);
const INTERRUPT_LOOK: Duration = Duration::from_millis(100);

/// One start of a test process.
#[derive(Debug, Clone)]
pub struct TestLaunch {
    /// The test module.
    pub module: String,
    /// The name of its runner.
    pub runner: String,
    /// Each is given with `-s`.
    pub arguments: Vec<(String, String)>,
    /// Whether the app's data is cleared first, where that is allowed.
    pub starts_clean: bool,
}

/// What a test process has left behind.
#[derive(Debug)]
pub struct TestRemains {
    /// Its faults, and the probes that its journal holds.
    pub seen: Observation,
    /// Its log.
    pub logs: TestLogs,
    /// What cut it short on our side: Ctrl-C, or a lost device.
    pub failure: Option<Error>,
}

impl Session {
    /// Starts a test process, and tells `watch` what it reports until it ends. One that falls silent is stopped.
    pub fn run_tests(&mut self, launch: &TestLaunch, watch: &mut dyn FnMut(TestEvent)) -> TestRemains {
        let (drive, mut logs) = (&mut self.drive, TestLogs::new(""));
        let failure = self.runtime.block_on(async {
            logs = TestLogs::new(&drive.app.bundle);
            let followed = drive.follow_tests(launch, &mut logs, watch).await;
            let collected = drive.persist(async |drive| drive.collect_tests(&mut logs).await).await;
            followed.and(collected).err()
        });
        TestRemains { seen: self.salvage(), logs, failure }
    }
}

impl Drive {
    async fn follow_tests(
        &mut self,
        launch: &TestLaunch,
        logs: &mut TestLogs,
        watch: &mut dyn FnMut(TestEvent),
    ) -> Result<()> {
        let clear = launch.starts_clean && self.options.allow_clear;
        self.persist(async |drive| {
            drive.unlock().await?;
            drive.stop(clear).await?;
            drive.link.shell("hilog -r").await.map(drop)
        })
        .await?;
        let (bundle, module, runner) = (&self.app.bundle, quote(&launch.module), quote(&launch.runner));
        let mut command = format!("aa test -b {bundle} -m {module} -s unittest {runner}");
        command.extend(launch.arguments.iter().map(|(name, value)| format!(" -s {} {}", quote(name), quote(value))));
        let (mut log, mut output) = (self.link.follow("hilog").await?, self.link.follow(&command).await?);
        let (mut report, mut heard, mut has_log, mut is_complete) = (Report::default(), Instant::now(), true, false);
        let mut watch = |event| {
            is_complete |= event == TestEvent::Completed;
            watch(event);
        };
        loop {
            let patience = report.patience.unwrap_or_default() + GRACE;
            tokio::select! {
                news = output.recv() => {
                    let Some(bytes) = news else { break };
                    heard = Instant::now();
                    report.feed(&bytes).into_iter().for_each(&mut watch);
                }
                news = log.recv(), if has_log => match news {
                    Some(bytes) => logs.follow(&bytes),
                    None => has_log = false,
                },
                () = tokio::time::sleep(INTERRUPT_LOOK) => {}
            }
            if self.options.interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            if heard.elapsed() > patience {
                watch(TestEvent::Stopped(format!("it hung: it said nothing for {} s", patience.as_secs())));
                return Ok(());
            }
        }
        // A link that breaks looks like a command that ends, and is no test's fault.
        let is_whole = report.has_ended();
        report.finish().into_iter().for_each(&mut watch);
        self.awaits_log = !is_complete;
        if is_whole { Ok(()) } else { Err(Error::CutOff("`aa test`".to_owned())) }
    }

    async fn collect_tests(&mut self, logs: &mut TestLogs) -> Result<()> {
        let [log, listing] = self.link.shells(["hilog -x", self.faults.listing.command()]).await?;
        logs.complete(&log);
        self.collect_faults(&listing).await?;
        if std::mem::take(&mut self.awaits_log) {
            self.await_fault_log().await?;
        }
        self.stop(false).await?;
        let Some(probes) = &mut self.probes else { return Ok(()) };
        match probes.poll().await? {
            Found::Hits(hits) => self.news.probes.extend(hits),
            // The tests have reported their probes themselves, so only their counts are lost.
            Found::Leftovers => {
                probes.clear_leftovers().await?;
                probes.data_cleared();
            }
            Found::Refusal(_) | Found::NoJournal(_) => {}
        }
        Ok(())
    }
}
