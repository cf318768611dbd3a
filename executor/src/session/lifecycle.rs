//! Starting, stopping and clearing the app.

use std::time::{Duration, Instant};

use super::Drive;
use super::probes::BY_DUMP;
use super::system::PASTED_MARK;
use crate::app::{Ability, App, check_bundle};
use crate::error::{Error, Result};
use crate::shell::quote;

const SCREEN_LOCKED: &str = "10106102";
/// Between looks at an app that is starting. They add up to the 10 s that the system allows an ability for loading.
const LAUNCH_PAUSES_MS: [u64; 16] =
    [50, 50, 100, 100, 100, 200, 200, 200, 500, 500, 1000, 1000, 1000, 1000, 2000, 2000];

impl Drive {
    /// Brings the device to where a run begins: awake, the app stopped, and nothing left over from before.
    pub(super) async fn prepare(&mut self) -> Result<()> {
        self.unlock().await?;
        let (stop, log) = (format!("aa force-stop {}", self.app.bundle), self.log.command());
        let [_, log, pasted] = self.link.shells([&stop, &log, &format!("ls {PASTED_MARK} 2>/dev/null")]).await?;
        self.log.skip(log);
        self.changes.has_pasted_secret = pasted.trim() == PASTED_MARK;
        self.overwrite_clipboard().await?;
        self.changes.first_rotation = self.device.driver.rotation().await?;
        self.ask_for_network().await?;
        self.prepare_sandbox().await?;
        match &mut self.probes {
            Some(probes) => probes.clear_leftovers().await,
            None => Ok(()),
        }
    }

    pub(super) async fn prepare_sandbox(&mut self) -> Result<()> {
        let Some(probes) = &mut self.probes else { return Ok(()) };
        probes.sandbox.prepare().await?;
        if probes.sandbox.route().is_none() {
            let why = probes.sandbox.failures();
            if self.options.route.is_some() {
                return Err(Error::Sandbox(why));
            }
            let result = if probes.reports_in_dump() { BY_DUMP } else { "there is no coverage" };
            self.note(format!("the app's sandbox cannot be read ({why}); {result}"));
        }
        Ok(())
    }

    /// Starts the app or brings it to the front, and waits until it shows a page.
    pub(super) async fn launch(&mut self, ability: Option<&str>, uri: Option<&str>) -> Result<()> {
        let (entry, uri) = match ability {
            None => (self.entry.clone(), uri.or(self.options.uri.as_deref()).map(str::to_owned)),
            Some(name) => match self.app.entry(None, Some(name)) {
                Ok(ability) => (ability.clone(), uri.map(str::to_owned)),
                Err(error) => {
                    self.trouble(error.to_string());
                    return Ok(());
                }
            },
        };
        let (bundle, is_cold, began) = (self.app.bundle.clone(), self.pid.is_none(), Instant::now());
        if !self.start(&bundle, &entry, uri.as_deref()).await? {
            return Ok(());
        }
        self.expects_process = true;
        let (pidof, link) = (format!("pidof {bundle}"), self.link.clone());
        let mut absences = 0;
        for pause in LAUNCH_PAUSES_MS {
            let (layout, pids) = tokio::join!(self.look(), link.shell(&pidof));
            let screen = layout?.screen;
            self.see_process(&pids?);
            if screen.bundle == bundle && screen.components.len() > 1 {
                self.news.performance.launch_ms = is_cold.then(|| began.elapsed().as_millis() as u64);
                break;
            }
            // A process that has not come in a second has already gone again.
            absences += usize::from(self.pid.is_none());
            if absences > 8 {
                break;
            }
            self.wait(Duration::from_millis(pause)).await?;
        }
        Ok(())
    }

    /// Returns whether the system took the request.
    async fn start(&mut self, bundle: &str, ability: &Ability, uri: Option<&str>) -> Result<bool> {
        let mut command = format!("aa start -b {bundle} -a {} -m {}", quote(&ability.name), quote(&ability.module));
        if let Some(uri) = uri {
            command += &format!(" -U {}", quote(uri));
        }
        let mut said = self.link.shell(&command).await?;
        if said.contains(SCREEN_LOCKED) {
            self.unlock().await?;
            said = self.link.shell(&command).await?;
        }
        let started = said.contains("successfully");
        if !started {
            let reason = said.lines().find(|line| line.contains("Error Code")).unwrap_or(said.trim());
            let why = format!("{bundle} did not start: {}", reason.trim());
            self.note(why.clone());
            self.trouble(why);
        }
        Ok(started)
    }

    /// Ends the app's process, after saving its counts; and clears its data if asked to.
    pub(super) async fn stop(&mut self, clear: bool) -> Result<()> {
        if self.pid.is_some() {
            self.flush_probes().await?;
        }
        let bundle = self.app.bundle.clone();
        let may_clear = clear && self.options.allow_clear;
        let clean = if may_clear { format!("bm clean -n {bundle} -d; bm clean -n {bundle} -c") } else { "true".into() };
        (self.pid, self.expects_process) = (None, false);
        let [_, cleaned] = self.link.shells([&format!("aa force-stop {bundle}"), &clean]).await?;
        if let Some(inspector) = &mut self.inspector {
            inspector.disconnect();
        }
        if let Some(probes) = &mut self.probes {
            probes.process_ended();
            if cleaned.contains("successfully") {
                probes.data_cleared();
            }
        }
        if clear && !may_clear {
            self.trouble("the app's data was not cleared; that takes --allow-clear");
        } else if clear && !cleaned.contains("data files successfully") {
            self.trouble(format!("the app's data was not cleared: {}", cleaned.trim()));
        }
        // An FTP server runs as the app, and may have ended with it.
        self.prepare_sandbox().await
    }

    pub(super) async fn switch_app(&mut self, bundle: &str) -> Result<()> {
        if bundle == self.app.bundle {
            return self.launch(None, None).await;
        }
        let other = match check_bundle(bundle) {
            Ok(()) => App::from_dump(bundle, &self.link.shell(&format!("bm dump -n {bundle}")).await?),
            Err(error) => Err(error),
        };
        match other.and_then(|other| other.entry(None, None).cloned()) {
            Ok(entry) => self.start(bundle, &entry, None).await.map(drop),
            Err(error) => {
                self.trouble(error.to_string());
                Ok(())
            }
        }
    }
}
