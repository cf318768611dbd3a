//! Surviving a pulled cable, a dead agent, a locked screen and lost replies. Every wait here is bounded.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Drive;
use crate::error::{Error, Result};

const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Whether connecting again may cure it. An agent that throws has most often lost its accessibility link.
pub(super) fn is_curable(error: &Error) -> bool {
    error.is_transient() || matches!(error, Error::Uitest { .. })
}

impl Drive {
    /// Does work that can safely be done twice, mending the link as often as it breaks, within the limit.
    pub(super) async fn persist<T>(&mut self, mut work: impl AsyncFnMut(&mut Self) -> Result<T>) -> Result<T> {
        let mut trouble_began = None;
        loop {
            match work(self).await {
                Err(error) if is_curable(&error) => {
                    let error = match trouble_began {
                        Some(began) => self.pause(began, error).await?,
                        None => error,
                    };
                    self.recover(&error, *trouble_began.get_or_insert_with(Instant::now)).await?;
                }
                other => return other,
            }
        }
    }

    /// Connects everything anew, until that works or the time since `began` is up.
    pub(super) async fn recover(&mut self, cause: &Error, began: Instant) -> Result<()> {
        self.recoveries += 1;
        self.note(format!("{}; reconnecting", kind_of(cause)));
        loop {
            match self.reconnect().await {
                Err(error) if is_curable(&error) => {
                    self.pause(began, error).await?;
                    self.link.redial().await;
                }
                other => return other,
            }
        }
    }

    /// Waits before another attempt, longer the longer the trouble has lasted; or gives up. Hands the cause back.
    async fn pause(&mut self, began: Instant, cause: Error) -> Result<Error> {
        if self.options.interrupt.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        let waited = began.elapsed();
        if waited >= self.options.recovery_limit {
            return Err(Error::Lost { waited, cause: Box::new(cause) });
        }
        tokio::time::sleep((waited / 4).clamp(Duration::from_millis(5), LONGEST_PAUSE)).await;
        Ok(cause)
    }

    async fn reconnect(&mut self) -> Result<()> {
        self.link.reset();
        self.link.shell("true").await?;
        self.device.claim.take(&self.link, &self.device.info.key).await?;
        self.device.driver.connect().await?;
        self.note_driver();
        if let Some(inspector) = &mut self.inspector {
            inspector.disconnect();
        }
        self.prepare_sandbox().await
    }
}

/// The user is told of each kind of trouble once, however often it comes.
fn kind_of(error: &Error) -> &'static str {
    match error {
        Error::Offline(_) | Error::Unauthorized(_) => "the device went offline",
        Error::NoServer { .. } => "the hdc server went away",
        Error::Timeout { .. } => "a reply never came",
        Error::Locked => "the screen could not be unlocked",
        Error::Uitest { .. } => "uitest failed",
        _ => "a connection was cut",
    }
}
