//! Collecting what an event led to.

use std::time::{Duration, Instant};

use hapscope_datahub::{Observation, PerformanceSample};

use super::Drive;
use super::probes::{Flushed, Found};
use super::recover::is_curable;
use crate::error::{Error, Result};
use crate::hilog;
use crate::layout::Layout;
use crate::uitest::sleep;

/// When the process has vanished, its fault log is looked for after each of these pauses. A later one is still
/// found, at a later step.
const LATE_LOG_PAUSES_MS: [u64; 5] = [100, 200, 400, 800, 1500];
const RECENT_PROCESSES: usize = 4;

impl Drive {
    /// Brings `screen` and `news` up to date.
    pub(super) async fn observe(&mut self) -> Result<()> {
        let mut refusals = 0;
        let collect = async |drive: &mut Self| match drive.collect().await {
            // A frozen app gives uitest nothing to dump, and a new connection does not change that.
            Err(error @ Error::Uitest { .. }) if refusals > 0 => {
                drive.trouble(error.to_string());
                Ok(Layout::default())
            }
            Err(error) => {
                refusals += usize::from(matches!(error, Error::Uitest { .. }));
                Err(error)
            }
            Ok(layout) => drive.look_behind_lock(layout).await,
        };
        let mut layout = self.persist(collect).await?;
        if self.expects_process && self.pid.is_none() {
            self.persist(async |drive| drive.await_fault_log().await).await?;
            self.expects_process = false;
            self.awaits_log |= self.news.faults.is_empty();
            if let Some(probes) = &mut self.probes {
                probes.process_ended();
            }
        }
        if let (Some(inspector), Some(pid)) = (&mut self.inspector, self.pid)
            && layout.screen.bundle == self.app.bundle
            && layout.screen.components.len() > 1
        {
            inspector.annotate(&mut layout, pid).await;
            if inspector.is_useless() {
                self.note("the app's inspector gives no source lines; build it with `-p debugLine=true`".to_owned());
            }
        }
        (self.screen, self.news.secure_keyboard) = (layout.screen, layout.secure_keyboard);
        Ok(())
    }

    /// Hands over what has been collected.
    pub(super) fn take_news(&mut self) -> Observation {
        Observation { screen: self.screen.clone(), ..std::mem::take(&mut self.news) }
    }

    /// The screen alone.
    pub(super) async fn look(&mut self) -> Result<Layout> {
        Layout::parse(&self.device.driver.lean_layout().await?)
    }

    /// Everything at once, over three connections. A part that arrives is kept even if another fails.
    async fn collect(&mut self) -> Result<Layout> {
        let (pidof, asked_pid) = (format!("pidof {}", self.app.bundle), self.pid);
        let (vitals, log) = (self.vitals.command(asked_pid), self.log.command());
        let shell = self.link.shells([&pidof, &vitals, &log, self.faults.listing.command()]);
        let probes = async {
            match &mut self.probes {
                Some(probes) => probes.poll().await,
                None => Ok(Found::Hits(Vec::new())),
            }
        };
        let (dump, shell, found) = tokio::join!(self.device.driver.lean_layout(), shell, probes);
        let found = found.map(|found| self.keep_hits(found));
        let [pids, vitals, log, fault_logs] = shell?;

        self.see_process(&pids);
        if let Some(pid) = self.pid.filter(|_| self.pid == asked_pid) {
            let launch_ms = self.news.performance.launch_ms;
            self.news.performance = PerformanceSample { launch_ms, ..self.vitals.read(pid, &vitals, Instant::now()) };
        }
        let faults = self.collect_faults(&fault_logs).await;
        let log = self.log.news(&self.link, log).await?;
        self.news.logs.extend(hilog::app_lines(&log, &self.app.bundle, &self.pids));
        faults?;
        match found? {
            Found::Refusal(reason) if self.pid.is_some() => self.change_route(&reason).await?,
            Found::NoJournal(_) if self.pid.is_some() => self.flush_probes().await?,
            Found::Leftovers => return self.start_afresh().await,
            _ => {}
        }
        Layout::parse(&dump?)
    }

    fn keep_hits(&mut self, mut found: Found) -> Found {
        if let Found::Hits(hits) = &mut found {
            self.news.probes.append(hits);
        }
        found
    }

    pub(super) async fn collect_faults(&mut self, listing: &str) -> Result<()> {
        for fault in self.faults.collect(&self.link, listing).await? {
            // An app that dies as it starts is never seen by pidof, but its log lines matter most.
            let pid = fault.context.iter().find(|(key, _)| key == "Pid").and_then(|(_, pid)| pid.parse().ok());
            self.remember_process(pid);
            self.news.faults.push(fault);
            self.awaits_log = false;
        }
        Ok(())
    }

    /// Takes the output of pidof.
    pub(super) fn see_process(&mut self, output: &str) {
        self.pid = output.split_whitespace().filter_map(|pid| pid.parse().ok()).min();
        self.expects_process |= self.pid.is_some();
        self.remember_process(self.pid);
    }

    fn remember_process(&mut self, pid: Option<u32>) {
        if let Some(pid) = pid.filter(|pid| !self.pids.contains(pid)) {
            self.pids.insert(0, pid);
            self.pids.truncate(RECENT_PROCESSES);
        }
    }

    /// `hdc -b` refuses although the app runs, so another route is needed.
    async fn change_route(&mut self, reason: &str) -> Result<()> {
        if let Some(probes) = &mut self.probes {
            probes.sandbox.abandon(reason);
        }
        self.prepare_sandbox().await
    }

    /// The sandbox opens only once the app has run, so an earlier run's journal can be deleted only now.
    async fn start_afresh(&mut self) -> Result<Layout> {
        self.pid = None;
        self.stop(false).await?;
        if let Some(probes) = &mut self.probes {
            probes.clear_leftovers().await?;
            probes.data_cleared();
        }
        self.launch(None, None).await?;
        self.device.driver.settle(self.options.quiet, self.options.settle_limit).await?;
        Box::pin(self.collect()).await
    }

    /// When the system is in front, it may be the lock screen.
    async fn look_behind_lock(&mut self, layout: Layout) -> Result<Layout> {
        let front = &layout.screen.bundle;
        let is_system =
            front.is_empty() || ["sceneboard", "systemui", "screenlock"].iter().any(|it| front.ends_with(it));
        if is_system && *front != self.app.bundle && self.unlock().await? {
            self.note("the screen locked, and was unlocked".to_owned());
            self.trouble("the screen had locked");
            return self.collect().await;
        }
        Ok(layout)
    }

    pub(super) async fn await_fault_log(&mut self) -> Result<()> {
        for pause in LATE_LOG_PAUSES_MS.map(Duration::from_millis) {
            if !self.news.faults.is_empty() {
                break;
            }
            let [_, listing] = self.link.allowing(pause).shells([&sleep(pause), self.faults.listing.command()]).await?;
            self.collect_faults(&listing).await?;
        }
        Ok(())
    }

    pub(super) async fn flush_probes(&mut self) -> Result<()> {
        if let Some(probes) = &mut self.probes {
            let Flushed { hits, trouble } = probes.flush().await?;
            self.news.probes.extend(hits);
            if let Some(trouble) = trouble.filter(|_| self.pid.is_some()) {
                self.note(trouble);
            }
        }
        Ok(())
    }

    pub(super) async fn finish(&mut self) -> Result<Observation> {
        self.persist(async |drive| {
            drive.flush_probes().await?;
            let listing = drive.link.shell(drive.faults.listing.command()).await?;
            drive.collect_faults(&listing).await?;
            if drive.awaits_log {
                drive.await_fault_log().await?;
                drive.awaits_log = false;
            }
            Ok(())
        })
        .await?;
        Ok(self.take_news())
    }

    /// A picture is not worth a second attempt, but the link must be whole for the next step.
    pub(super) async fn screenshot(&mut self) -> Result<Option<Vec<u8>>> {
        match self.device.driver.screenshot(self.screen.bounds, self.options.screenshot_width).await {
            Ok(picture) => Ok(Some(picture)),
            Err(error @ (Error::Uitest { .. } | Error::Refused { .. })) => {
                self.note(format!("the device gave no screenshot: {error}"));
                Ok(None)
            }
            Err(error) if is_curable(&error) => self.recover(&error, Instant::now()).await.map(|()| None),
            Err(error) => Err(error),
        }
    }
}
