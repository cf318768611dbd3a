//! Touching and seeing the screen, through uitest's agent or else its command line.

mod agent;
mod input;
mod rpc;

use std::time::Duration;

use hapscope_datahub::Rect;
use serde_json::json;

use self::agent::Daemon;
pub use self::agent::{agent_name, find_agent};
pub(crate) use self::input::{Input, is_pasted};
use self::rpc::Rpc;
use crate::device::{DeviceInfo, DeviceOptions};
use crate::error::{Error, Result};
use crate::hdc::Link;

const LAYOUT_FILE: &str = "/data/local/tmp/hapscope-layout.json";
const JPEG_FILE: &str = "/data/local/tmp/hapscope-screen.jpeg";
const PNG_FILE: &str = "/data/local/tmp/hapscope-screen.png";
const FIRST_PICTURE_TIME: Duration = Duration::from_secs(2);
/// After so many captures in a row without a picture, the agent is no longer asked for one.
const CAPTURE_FAILURES: u8 = 3;

/// How a device is driven.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DriverKind {
    /// Through the agent's RPC.
    Agent,
    /// Through the `uitest` command line, which is slower and has no multi-touch, for this reason.
    CommandLine(String),
}

pub(crate) struct Driver {
    link: Link,
    info: DeviceInfo,
    daemon: Option<Daemon>,
    rpc: Option<Rpc>,
    kind: Option<DriverKind>,
    failed_captures: u8,
    /// Whether the agent may be sent a call before it has answered the last.
    queues_calls: bool,
    /// Whether there are files of ours on the device.
    left_files: bool,
}

impl Driver {
    pub(crate) fn new(link: Link, info: DeviceInfo, options: &DeviceOptions) -> Self {
        let daemon = (!options.no_agent).then(|| Daemon::new(options.agent.clone()));
        Self { link, info, daemon, rpc: None, kind: None, failed_captures: 0, queues_calls: true, left_files: false }
    }

    /// `None` until the first connection.
    pub(crate) fn kind(&self) -> Option<&DriverKind> {
        self.kind.as_ref()
    }

    /// Connects anew, to the agent if at all possible.
    pub(crate) async fn connect(&mut self) -> Result<()> {
        self.rpc = None;
        let agent = match &mut self.daemon {
            Some(daemon) => daemon.connect(&self.link, &self.info).await?,
            None => Err("the agent was turned off".to_owned()),
        };
        self.kind = Some(agent.as_ref().map_or_else(|why| DriverKind::CommandLine(why.clone()), |_| DriverKind::Agent));
        self.rpc = agent.ok();
        Ok(())
    }

    /// Makes the input. Returns why not, if the device or this way of driving it cannot.
    pub(crate) async fn input(&mut self, input: &Input<'_>) -> Result<Option<String>> {
        match &mut self.rpc {
            Some(rpc) => match input.call(rpc).await {
                Err(error @ Error::Uitest { .. }) if !error.to_string().contains("AAMS") => Ok(Some(error.to_string())),
                other => other.map(|()| None),
            },
            None => input.run(&self.link).await,
        }
    }

    /// Has the input go out with the [`Self::settle`] that must follow, if the device allows that. Says whether it does.
    pub(crate) fn put_off(&mut self, input: &Input<'_>) -> bool {
        let rpc = self.rpc.as_mut().filter(|_| self.link.is_built_in);
        rpc.zip(input.single_call()).map(|(rpc, (api, args))| rpc.put_off(api, &args)).is_some()
    }

    /// Why an input that was put off was not made.
    pub(crate) fn late_refusal(&mut self) -> Option<String> {
        self.rpc.as_mut()?.take_late_error().map(|error| error.to_string())
    }

    /// The display's quarter turns from upright; 0 if this way of driving cannot tell, and so cannot turn it either.
    pub(crate) async fn rotation(&mut self) -> Result<u8> {
        let Some(rpc) = &mut self.rpc else { return Ok(0) };
        match rpc.call("Driver.getDisplayRotation", json!([]), Duration::ZERO).await {
            Err(Error::Uitest { .. }) => Ok(0),
            answer => Ok((answer?.as_u64().unwrap_or(0) % 4) as u8),
        }
    }

    /// Waits until the screen has not changed for `quiet`, for `limit` at most. Returns whether it came to rest.
    pub(crate) async fn settle(&mut self, quiet: Duration, limit: Duration) -> Result<bool> {
        if let Some(rpc) = &mut self.rpc {
            // uitest counts from the screen's last change, and not from the input. So the app is first given time to react.
            let [quiet_ms, limit_ms] = [quiet, limit].map(|time| time.as_millis() as u64);
            let delay = ("Driver.delayMs", json!([quiet_ms.min(limit_ms)]));
            let wait = ("Driver.waitForIdle", json!([quiet_ms, limit_ms.saturating_sub(quiet_ms)]));
            // The agent's source is closed. Whatever goes wrong with two calls at once, they are made singly from then on.
            if std::mem::take(&mut self.queues_calls)
                && let Some(is_idle) = rpc.call_both([delay.clone(), wait.clone()], limit).await?
            {
                self.queues_calls = true;
                return Ok(is_idle == true);
            }
            rpc.call(delay.0, delay.1, limit).await?;
            return Ok(rpc.call(wait.0, wait.1, limit).await? == true);
        }
        // The command line cannot wait for quiet, so looks are compared until two in a row agree.
        let mut last = crate::parse_layout(&self.layout().await?)?;
        for _ in 0..(limit.as_millis() / quiet.as_millis().max(1)).clamp(1, 4) {
            let next = crate::parse_layout(&self.dump(&sleep(quiet)).await?)?;
            if next == last {
                return Ok(true);
            }
            last = next;
        }
        Ok(false)
    }

    /// The layout dump, as JSON text.
    pub(crate) async fn layout(&mut self) -> Result<String> {
        match &mut self.rpc {
            Some(rpc) => rpc.layout(false).await,
            None => self.dump("true").await,
        }
    }

    /// The same, perhaps without what `parse_layout` has no use for.
    pub(crate) async fn lean_layout(&mut self) -> Result<String> {
        match &mut self.rpc {
            Some(rpc) => rpc.layout(self.link.is_built_in).await,
            None => self.layout().await,
        }
    }

    async fn dump(&mut self, before: &str) -> Result<String> {
        self.left_files = true;
        let dump = format!("uitest dumpLayout -p {LAYOUT_FILE}");
        let [_, said, json] = self.link.shells([before, &dump, &format!("cat {LAYOUT_FILE}")]).await?;
        if said.contains("saved to") {
            Ok(json)
        } else {
            Err(Error::Uitest { call: "dumpLayout".to_owned(), message: said.trim().to_owned() })
        }
    }

    /// A picture of the display, scaled to about `width` pixels on its short side if the agent can do that.
    pub(crate) async fn screenshot(&mut self, display: Rect, width: u32) -> Result<Vec<u8>> {
        if let Some(rpc) = self.rpc.as_mut().filter(|_| self.failed_captures < CAPTURE_FAILURES) {
            let scale = f64::from(width) / f64::from(display.width().min(display.height()).max(1));
            let scale = (scale.clamp(0.1, 0.99) * 100.0).round() / 100.0;
            match rpc.picture(scale, FIRST_PICTURE_TIME.min(self.link.patience)).await {
                Ok(Some(picture)) => {
                    self.failed_captures = 0;
                    return Ok(picture);
                }
                Ok(None) | Err(Error::Uitest { .. }) => self.failed_captures += 1,
                Err(error) => return Err(error),
            }
        }
        self.left_files = true;
        if self.link.shell(&format!("snapshot_display -f {JPEG_FILE}")).await?.contains("success") {
            return self.link.receive_file(JPEG_FILE).await;
        }
        // screenCap does not truncate an existing file.
        let [_, said] =
            self.link.shells([&format!("rm -f {PNG_FILE}"), &format!("uitest screenCap -p {PNG_FILE}")]).await?;
        if said.contains("saved to") {
            self.link.receive_file(PNG_FILE).await
        } else {
            Err(Error::Uitest { call: "screenCap".to_owned(), message: said.trim().to_owned() })
        }
    }

    pub(crate) async fn close(&mut self, link: &Link) {
        self.rpc = None;
        if let Some(daemon) = &mut self.daemon {
            daemon.close(link).await;
        }
        if std::mem::take(&mut self.left_files) {
            let _ = link.shell(&format!("rm -f {LAYOUT_FILE} {JPEG_FILE} {PNG_FILE}")).await;
        }
    }
}

/// The command that lets time pass on the device. Its clock, not the host's, is the one that the app runs by.
pub(crate) fn sleep(time: Duration) -> String {
    format!("sleep {}.{:03}", time.as_secs(), time.subsec_millis())
}
