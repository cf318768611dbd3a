//! Counts coverage while another tool drives the device.

use std::net::SocketAddr;
use std::time::Duration;

use hapscope_datahub::{Coverage, CoverageTotals, JOURNAL_PATH, Journal, SourceMaps};
use hapscope_executor::{Device, DeviceOptions, Server};

use crate::{Error, Result};

/// An app's own name for its data folder, and the rest of the system's name for the folder that holds it.
const DATA_AS_SEEN_INSIDE: &str = "/data/storage/el2/base";
const DATA_OF_ALL_APPS: &str = "/data/app/el2/100/base";
/// The device answers nobody while an app computes, and that is no reason to end the other tool's run.
const PATIENCE: Duration = Duration::from_secs(3600);

struct App {
    bundle: String,
    /// Where the device keeps the journals that a clearing of the app's data would have deleted.
    rescued: String,
    journal: Journal,
    coverage: Coverage,
}

/// Follows the probes' journals through the device's shell. It touches neither uitest nor the apps.
pub struct CoverageWatch {
    device: Device,
    apps: Vec<App>,
}

impl CoverageWatch {
    /// `rescued` gives, for a bundle, the file to which the device adds a journal before it clears the app's data.
    pub fn new(server: SocketAddr, maps: &[SourceMaps], rescued: fn(&str) -> String) -> Result<Self> {
        let options = DeviceOptions { patience: PATIENCE, ..DeviceOptions::default() };
        let device = Device::connect(&Server::new(server), None, &options)?;
        let apps = maps.iter().map(|maps| App {
            bundle: maps.bundle.clone(),
            rescued: rescued(&maps.bundle),
            journal: Journal::new(&maps.probes),
            coverage: Coverage::new(&maps.probes),
        });
        Ok(Self { device, apps: apps.collect() })
    }

    /// Takes in what the journals hold.
    pub fn poll(&mut self) -> Result<()> {
        for app in &mut self.apps {
            let path = JOURNAL_PATH.replace(DATA_AS_SEEN_INSIDE, &format!("{DATA_OF_ALL_APPS}/{}", app.bundle));
            // A journal may have been cleared and have grown again since the last look, so it is read from the top.
            let text = self.device.shell(&format!("cat {} {path} 2>/dev/null", app.rescued))?;
            app.journal.rewind();
            app.coverage.cover(app.journal.feed(text.as_bytes()).map_err(Error::input)?);
        }
        Ok(())
    }

    /// Each app's bundle name and coverage.
    pub fn totals(&self) -> impl Iterator<Item = (&str, CoverageTotals)> {
        self.apps.iter().map(|app| (app.bundle.as_str(), app.coverage.totals()))
    }
}
