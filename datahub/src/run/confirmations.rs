//! What came of replaying a run's faults and findings on another device.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{CONFIRMATIONS, DeviceKind, DeviceRecord, Result, RunFolder, SUMMARY, replace_with_json, writer};

/// By the cause of the fault or the finding.
pub type Confirmations = BTreeMap<String, Confirmation>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConfirmationStatus {
    /// The device showed the same problem.
    Confirmed,
    /// The whole script ran, and the problem did not show.
    NotConfirmed,
    /// The device could not be brought to the place, or cannot show such a problem.
    Untried,
}

/// The latest replay of one fault or finding.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confirmation {
    pub status: ConfirmationStatus,
    /// Why it was not tried, or what happened instead.
    pub detail: Option<String>,
    pub device: DeviceRecord,
}

impl Confirmation {
    /// Whether a real device showed it, so that no gap or invented value can be its cause.
    pub fn is_proof(&self) -> bool {
        self.status == ConfirmationStatus::Confirmed && self.device.kind == DeviceKind::Real
    }
}

impl fmt::Display for Confirmation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let status = match self.status {
            ConfirmationStatus::Confirmed => "confirmed",
            ConfirmationStatus::NotConfirmed => "not confirmed",
            ConfirmationStatus::Untried => "not tried",
        };
        write!(f, "{status} on {}", self.device.model.as_deref().unwrap_or("the device"))?;
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

impl RunFolder {
    /// Stores these in place of earlier ones of the same causes, and gives the run as it then is.
    pub fn add_confirmations(&self, new: Confirmations) -> Result<Self> {
        let _lock = writer::lock(self.dir())?;
        let mut all = self.confirmations().clone();
        all.extend(new);
        replace_with_json(&self.dir().join(CONFIRMATIONS), &all)?;
        let run = Self::open(self.dir())?;
        if run.info().ending.is_some() {
            replace_with_json(&run.dir().join(SUMMARY), &run.summary())?;
        }
        Ok(run)
    }
}
